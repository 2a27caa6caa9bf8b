"""The enumeration of a river-crossing puzzle, on whole arrays of states."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits, PlacedEnumeration
from statespace.enumeration.edges import Edges, Options
from statespace.enumeration.moves import Fleet
from statespace.enumeration.sieve import sieve
from statespace.puzzles.crossing import Crossing, make_crossing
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
        compiled = puzzle.compiled
        self.states = self.moorings.per_placing * placings(compiled.counts, len(puzzle.banks))
        self.reversible = not compiled.trip_laws.laws

        self.safe = self._lawful(compiled.laws, "the safe states")
        self.numbers = Lookup(self.safe, self.moorings.count * self.numbering.span)
        self.edges = Edges(self.fleet, self.safe)
        options = self._options()
        self.exits_from = _joined([found.legal for found in options])
        self.forward = self._adjacency(options)
        self.scale, self.start = self.fleet.scale, self.fleet.encode(puzzle.start)
        self.goals = self._goals()

    def every(self) -> Array:
        return self._lawful(NO_LAWS, "the states")

    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        for options in self.edges.options(codes, safe_only):
            first = self.fleet.first_move[options.mooring]
            moves = options.by_cell(first + np.arange(len(options.moves)))
            for sources, degrees, cells, targets in options.tries():
                exits = Exits(sources.repeat(degrees), targets, moves.take(cells))
                yield exits.pick(self.numbers(targets) >= 0) if safe_only else exits

    def crossing(self, move: int) -> Crossing:
        return make_crossing(self.puzzle, self.fleet.trips(move))

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.fleet.decode(codes)

    def code_of(self, state: State) -> int:
        return self.fleet.encode(state)

    def _lawful(self, laws: Laws, what: str) -> Array:
        """The codes of the states that break none of these laws."""

        def require(found: float) -> None:
            self.limits.require("states", found * self.moorings.per_placing, what)

        lawful = sieve(self.numbering, laws, slice(None), require)
        return self.moorings.states(lawful, self.numbering.span, self.numbering.heads)

    def _options(self) -> list[Options]:
        """Those of every safe state. They are counted, so that a refusal comes before any edge."""
        found, total = [], 0
        for options in self.edges.options(self.safe, safe_only=True):
            found.append(options)
            total += int(options.tried.sum())
            self.limits.require("edges", total, "the crossings between safe states")
        return found

    def _adjacency(self, found: list[Options]) -> Adjacency:
        """Try each option, and keep those that end in a safe state."""
        most, times = sum(int(options.tried.sum()) for options in found), self.fleet.times
        targets = np.empty(most, np.int32)
        weights = None if times is None else np.empty(most, times.dtype)
        degrees, end = [], 0
        for options in progress(found, "finding crossings"):
            costs = options.moves.weights
            costs = None if costs is None else options.by_cell(costs)
            for _, tried, cells, codes in options.tries():
                numbers = self.numbers(codes)
                batch_weights = None if costs is None else costs.take(cells, mode="clip")
                if numbers.min(initial=0) < 0:  # few end unsafely, so count those
                    lost = numbers < 0
                    rows = cells[lost] // len(options.moves)
                    tried = tried - np.bincount(rows, minlength=len(tried))
                    numbers = numbers[~lost]
                    batch_weights = None if batch_weights is None else batch_weights[~lost]
                start, end = end, end + len(numbers)
                targets[start:end] = numbers
                if weights is not None:
                    weights[start:end] = batch_weights
                degrees.append(tried)
        starts = offsets(_joined(degrees))
        return Adjacency(starts, targets[:end], None if weights is None else weights[:end])

    def _goals(self) -> Array:
        compiled, numbering = self.puzzle.compiled, self.numbering
        # Goals agree on the leading actors whose goal is fixed, so at each mooring they lie in
        # one range of codes.
        fixed = list(takewhile(lambda goal: goal is not None, compiled.goals))
        low = int(np.sum(numbering.strides[: len(fixed)] * np.array(fixed))) if fixed else 0
        width = numbering.worths[len(fixed) - 1] if fixed else numbering.span
        lows = self.fleet.first_codes[:-1] + low
        first, end = self.safe.searchsorted([lows, lows + width])
        numbers = ranges(first, end - first)
        return numbers[compiled.at_goal(*self.decode(self.safe[numbers]))]


def _joined(counts: list[Array]) -> Array:
    """End to end, even if there are none."""
    return np.concatenate([np.zeros(0, np.intp), *counts])
