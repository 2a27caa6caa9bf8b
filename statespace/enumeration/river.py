"""The enumeration of a river-crossing puzzle, on whole arrays of states."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits, PlacedEnumeration
from statespace.enumeration.edges import Candidates, Edges
from statespace.enumeration.moves import Fleet
from statespace.enumeration.sieve import sieve
from statespace.puzzles.game import Crossing
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import NO_LAWS, Laws
from statespace.puzzles.state import State
from statespace.puzzles.symmetry.families import placings
from statespace.support.arrays import Array, Lookup, offsets, ranges
from statespace.support.limits import Limits
from statespace.support.progress import progress


class RiverEnumeration(PlacedEnumeration):
    """Every state of a puzzle whose rules remember nothing. Its codes are its `Fleet`'s."""

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.limits = puzzle, limits
        self.fleet = Fleet(puzzle, limits)
        self.numbering, self.moorings = self.fleet.numbering, self.fleet.moorings
        core = puzzle._core
        self.states = self.moorings.per_placing * placings(core.counts, len(puzzle.banks))
        self.reversible = not core.trip_laws.laws

        self.safe = self._lawful_codes(core.laws, "the safe states")
        self.numbers = Lookup(self.safe, self.moorings.count * self.numbering.span)
        self.edges = Edges(self.fleet, self.safe)
        found = self._candidates()
        self.exits_from = _concatenate([batch.legal for batch in found])
        self.forward = self._adjacency(found)
        self.scale, self.start = self.fleet.scale, self.fleet.encode(puzzle.start)
        self.goals = self._goals()

    def every(self) -> Array:
        return self._lawful_codes(NO_LAWS, "the states")

    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        for batch in self.edges.candidates(codes, safe_only):
            first = self.fleet.first_move[batch.mooring]
            moves = batch.by_cell(first + np.arange(len(batch.moves)))
            for sources, degrees, cells, targets in batch.tries():
                exits = Exits(sources.repeat(degrees), targets, moves.take(cells))
                yield exits.pick(self.numbers(targets) >= 0) if safe_only else exits

    def crossing(self, move: int) -> Crossing:
        return self.fleet.crossing(move)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.fleet.decode(codes)

    def code_of(self, state: State) -> int:
        return self.fleet.encode(state)

    def _lawful_codes(self, laws: Laws, what: str) -> Array:
        """The codes of the states that break none of these laws."""

        def require(found: float) -> None:
            self.limits.require("states", found * self.moorings.per_placing, what)

        lawful = sieve(self.numbering, laws, slice(None), require)
        return self.moorings.states(lawful, self.numbering.span, self.numbering.heads)

    def _candidates(self) -> list[Candidates]:
        """Those of every safe state. They are counted, so that a refusal comes before any edge."""
        found, total = [], 0
        for batch in self.edges.candidates(self.safe, safe_only=True):
            found.append(batch)
            total += int(batch.tried.sum())
            self.limits.require("edges", total, "the crossings between safe states")
        return found

    def _adjacency(self, found: list[Candidates]) -> Adjacency:
        """Try each candidate, and keep those that end in a safe state."""
        most, times = sum(int(batch.tried.sum()) for batch in found), self.fleet.times
        targets = np.empty(most, np.int32)
        weights = None if times is None else np.empty(most, times.dtype)
        degrees, end = [], 0
        for batch in progress(found, "finding crossings"):
            move_costs = batch.moves.weights
            cell_costs = None if move_costs is None else batch.by_cell(move_costs)
            for _, tried, cells, codes in batch.tries():
                numbers = self.numbers(codes)
                costs = None if cell_costs is None else cell_costs.take(cells, mode="clip")
                if numbers.min(initial=0) < 0:  # few end unsafely, so take those off the degrees
                    lost = numbers < 0
                    rows = cells[lost] // len(batch.moves)
                    tried = tried - np.bincount(rows, minlength=len(tried))
                    numbers = numbers[~lost]
                    costs = None if costs is None else costs[~lost]
                start, end = end, end + len(numbers)
                targets[start:end] = numbers
                if weights is not None:
                    weights[start:end] = costs
                degrees.append(tried)
        starts = offsets(_concatenate(degrees))
        return Adjacency(starts, targets[:end], None if weights is None else weights[:end])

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
    return np.concatenate([np.zeros(0, np.intp), *counts])
