"""The enumeration of a river-crossing puzzle, on whole arrays of states."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits, PlacedEnumeration
from statespace.enumeration.edges import Edges
from statespace.enumeration.moves import Fleet
from statespace.enumeration.packed import Candidates, adjacency
from statespace.enumeration.pairs import Pairs
from statespace.puzzles.game import Crossing
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import NO_LAWS
from statespace.puzzles.state import State
from statespace.puzzles.symmetry.families import placings
from statespace.support.arrays import Array, Lookup, ranges
from statespace.support.limits import Limits

FEW_BITS = 1 << 26  # one for each safe state and move; so few are cheaper to keep than to remake


class RiverEnumeration(PlacedEnumeration):
    """Every state of a puzzle whose rules remember nothing. Its codes are its `Fleet`'s.

    Attributes:
        pairs: finds the edges between safe states, if those are fewer than the loads. Then the
            loads are listed only for the edges into unsafe states, which alone may be refused.
    """

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.limits = puzzle, limits
        self.fleet = Fleet(puzzle, limits)
        self.numbering, self.moorings = self.fleet.numbering, self.fleet.moorings
        core = puzzle._core
        self.states = self.moorings.per_placing * placings(core.counts, len(puzzle.banks))
        self.reversible = not core.trip_laws.laws

        self.safe = self.fleet.lawful_codes(core.laws, "the safe states")
        self.numbers = Lookup(self.safe, self.moorings.count * self.numbering.span)
        self.pairs = Pairs.if_fewer(self.fleet, self.safe)
        self.forward = self._adjacency()
        self.scale, self.start = self.fleet.scale, self.fleet.encode(puzzle.start)
        self.goals = self._goals()

    @cached_property
    def edges(self) -> Edges:
        return Edges(self.fleet, self.numbers)

    @cached_property
    def exits_from(self) -> Array:  # type: ignore[override]
        found = self.edges.candidates(self.safe, safe_only=False)
        return _concatenate([legal for _, legal in found])

    def every(self) -> Array:
        return self.fleet.lawful_codes(NO_LAWS, "the states")

    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        if self.pairs and safe_only:
            for candidates in self.pairs.candidates(codes):
                yield from candidates.exits()
            return
        for batch, _ in self.edges.candidates(codes, safe_only):
            for exits in batch.exits():
                if self.pairs:  # a move has one number, however it was found
                    exits = exits._replace(moves=self.pairs.moves(exits.sources, exits.targets))
                yield exits.pick(self.numbers(exits.targets) >= 0) if safe_only else exits

    def crossing(self, move: int) -> Crossing:
        return (self.pairs or self.fleet).crossing(move)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.fleet.decode(codes)

    def code_of(self, state: State) -> int:
        return self.fleet.encode(state)

    def _adjacency(self) -> Adjacency:
        if self.pairs:
            return adjacency(self.fleet, self.safe, self.pairs.candidates(self.safe), all_safe=True)
        edges = self.edges
        many = len(self.safe) * max(map(len, self.fleet.moves)) > FEW_BITS
        again = edges.promising if many and edges.by_tables_alone else None
        return adjacency(
            self.fleet, self.safe, self._candidates(), again=again, all_safe=edges.all_safe
        )

    def _candidates(self) -> Iterator[Candidates]:
        """Those of every safe state, by its loads, which count the `exits_from` on the way."""
        counts = []
        for batch, legal in self.edges.candidates(self.safe, safe_only=True):
            counts.append(legal)
            yield batch
        self.exits_from = _concatenate(counts)

    def _goals(self) -> Array:
        core, numbering = self.puzzle._core, self.numbering
        # Goals agree on the leading actors whose goal is fixed, so at each mooring they lie in
        # one range of codes.
        fixed = list(takewhile(lambda goal: goal is not None, core.goals))
        low = int(np.sum(numbering.strides[: len(fixed)] * np.array(fixed))) if fixed else 0
        width = numbering.worths[len(fixed) - 1] if fixed else numbering.span
        lows = self.fleet.first_codes[:-1] + low
        first, end = self.safe.searchsorted([lows, lows + width])
        numbers = ranges(first, end - first)
        return numbers[core.at_goal(*self.decode(self.safe[numbers]))]


def _concatenate(counts: list[Array]) -> Array:
    """End to end, even if there are none."""
    return np.concatenate([np.zeros(0, np.int32), *counts])
