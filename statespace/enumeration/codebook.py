"""One integer for each state of a river puzzle, or for each class of them."""

from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from math import lcm

import numpy as np

from statespace.enumeration.numbering import Digit, Numbering
from statespace.enumeration.sieve import Sieve
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.state import State
from statespace.puzzles.values import Exact
from statespace.support.arrays import Array, batches, integer_type, ranges
from statespace.support.limits import Limits

MOORING_COST = 100  # what setting up the moves from one mooring is worth, in loads


class Codebook:
    """A state's code is its mooring's index times the span of the placings, plus its placing's.

    Attributes:
        moorings: `[index, boat]`, each boat's bank.
        per_placing: how many go with each placing: one, if the boat never leaves its only rower.
        first_codes: the least code of each mooring, and then a bound on all codes.
        boat_worths: for each boat, what 1 in its bank adds to the code.
        code_type: an integer type that holds every code; the narrower, the quicker.
        scale, times: the whole weight that stands for a cost of 1, and each actor's weight.
    """

    def __init__(self, puzzle: Puzzle, limits: Limits, families: Sequence[Digit] = ()) -> None:
        self.puzzle, self.core, self.limits = puzzle, puzzle._core, limits
        banks, boats = len(puzzle.banks), len(self.core.boats)
        limits.require("loads", banks**boats * MOORING_COST, "the ways to moor the boats")
        self.moorings = np.array(list(product(range(banks), repeat=boats)))
        self.per_placing = len(self.moorings) if self.core.sole_rower is None else 1
        self.numbering = Numbering(self.core.counts, banks, len(self.moorings), families)
        self.first_codes = np.arange(len(self.moorings) + 1, dtype=np.int64) * self.numbering.span
        self.boat_worths = self.first_codes[banks ** np.arange(boats)[::-1]]
        self.code_type = np.promote_types(integer_type(int(self.first_codes[-1])), np.int32)
        self.scale, times = whole_weights(self.core.times or [1])
        self.times = times if self.core.times else None

    def encode(self, state: State) -> int:
        """The code of who and what is where in a state."""
        return int(self.encode_all(heads_of(state), np.array(state._moorings)[:, None])[0])

    def encode_all(self, heads: Array, moorings: Array) -> Array:
        """The codes of `heads[actor, bank, n]` and `moorings[boat, n]`."""
        return self.boat_worths @ moorings + self.numbering.encode(heads)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        """`heads[actor, bank, n]` and `moorings[boat, n]`."""
        codes = codes.astype(self.code_type, copy=False)  # the default type may have only 32 bits
        return self.numbering.decode(codes), self.moorings[codes // self.numbering.span].T

    def lawful_codes(self, laws: Laws, what: str) -> Array:
        """The sorted codes of the states that break none of these laws."""

        def require(found: float) -> None:
            self.limits.require("states", found * self.per_placing, what)

        placings, firsts = Sieve(self.numbering, laws, require).codes(), self.first_codes[:-1]
        if self.core.sole_rower is None:
            return (firsts[:, None] + placings).ravel()
        present = self.numbering.heads(placings, self.core.sole_rower) > 0
        return np.concatenate([first + placings[here] for first, here in zip(firsts, present)])

    def goals_among(self, safe: Array) -> Array:
        """The positions of the goals among the sorted codes of some safe states."""
        # Goals agree on the leading digits whose goal is fixed, so at each mooring they lie in one
        # range of codes.
        goals, lows, width = self.core.goals, self.first_codes[:-1], self.numbering.span
        for digit in takewhile(lambda d: all(goals[a] for a in d.actors), self.numbering.digits):
            lows = lows + digit.encode(np.array([goals[a] for a in digit.actors])[..., None])
            width = digit.worth
        first, end = safe.searchsorted([lows, lows + width])
        near = ranges(first, end - first)
        parts = (near[rows] for rows in batches(len(near), cells=self.numbering.batch))
        arrived = (part[self.core.at_goal(*self.decode(safe[part]))] for part in parts)
        return np.concatenate([near[:0], *arrived])

    def by_mooring(self, codes: Array) -> Iterator[tuple[int, Array]]:
        """Each mooring that any of some sorted codes have, and those that have it."""
        bounds = codes.searchsorted(self.first_codes)
        for mooring in np.flatnonzero(np.diff(bounds)).tolist():
            yield mooring, codes[bounds[mooring] : bounds[mooring + 1]].astype(self.code_type)

    def paces(self, afloat: Array) -> Array | None:
        """In a timed puzzle, the weight of each `afloat[actor, n]`: the slowest sets the pace."""
        if self.times is None:
            return None
        return np.where(afloat > 0, self.times[:, None], 0).max(axis=0)


def whole_weights(costs: Sequence[Exact]) -> tuple[int, Array]:
    """A scale that makes all these costs whole, and the costs at that scale."""
    scale = lcm(*{cost.denominator for cost in costs})
    weights = [int(cost * scale) for cost in costs]
    return scale, np.array(weights, integer_type(max(weights)))


def heads_of(state: State) -> Array:
    """One state's `heads[actor, bank, n]`, where `n` is only 0."""
    return np.array(state._heads).T[..., None]
