"""Finds the edges between safe states from pairs of them, where those are fewer than the loads.

The two ends of a crossing say which boat went where, and who was in it. So a state's candidates
are a row of bits with one for each safe state, and the laws judge the load that each pair implies.
As in `underway`, a law sees a state only through a few sums, so it judges one of each group.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits
from statespace.enumeration.moves import BOAT, Fleet
from statespace.enumeration.numbering import Numbering, runs_of_actors
from statespace.enumeration.packed import Candidates, count_bits, pack
from statespace.enumeration.underway import alternatives, group, linear_sums
from statespace.puzzles.game import Crossing, Leg
from statespace.puzzles.rules.expression import Bounds, CountBounds, Expression
from statespace.puzzles.rules.scope import ABOARD, DESTINATION, FIRST_BANK, ORIGIN
from statespace.support.arrays import Array, batches, offsets
from statespace.support.errors import TooLarge
from statespace.support.progress import progress

FEW_LOADS = 2048  # so few are always listed
PAIRS_PER_EDGE = 10  # allowed, for each edge allowed
BLOCK_RADIX = 16  # actors whose digits take so many values are looked for together


class Pairs:
    """Finds the candidates of any of a puzzle's safe states. All of them end safely.

    A move's number is that of its two moorings, times the span of the loads, plus its load's code.

    Attributes:
        heads: `[actor, bank, number]`.
        firsts: for each mooring, the number of its first safe state.
        ignored: a kind of the boats' laws that does not apply, if any.
    """

    def __init__(self, fleet: Fleet, safe: Array, ignored: str | None = None) -> None:
        self.fleet, self.safe, self.ignored = fleet, safe, ignored
        self.loads = Numbering(fleet.core.counts, 2, fleet.moorings.count**2)
        self.firsts = safe.searchsorted(fleet.first_codes)
        self.heads = fleet.numbering.decode(safe)
        self._columns: dict[int, Columns] = {}

    @staticmethod
    def can_judge(fleet: Fleet) -> bool:
        """No pair says which of two boats took whom, and a function has no sums to group by."""
        every = [fleet.core.trip_laws, *(boat.laws for boat in fleet.core.boats)]
        return not (fleet.joint or fleet.core.remembers or any(s.has_functions for s in every))

    @classmethod
    def if_fewer(cls, fleet: Fleet, safe: Array) -> "Pairs | None":
        """None where it is better, or the only way, to try the loads."""
        most = int(np.diff(safe.searchsorted(fleet.first_codes)).max())  # at any one mooring
        if cls.can_judge(fleet) and not fleet.has_few_loads(max(FEW_LOADS, most)):
            with suppress(TooLarge):
                require_pairs(fleet, len(safe) * most)
                return cls(fleet, safe)
        return None

    def candidates(self, codes: Array) -> Iterator["PairCandidates"]:
        """Those of safe states with sorted codes."""
        for mooring, here in self.fleet.by_mooring(codes):
            if mooring not in self._columns:
                self._columns[mooring] = Columns(self, mooring)
            columns = self._columns[mooring]
            for rows in progress(batches(len(here), len(columns), 1 << 24), "trying pairs"):
                bits = columns.legal(self.heads[..., self.safe.searchsorted(here[rows])])
                yield PairCandidates(here[rows], bits, len(columns), count_bits(bits), columns)

    def moves(self, sources: Array, targets: Array) -> Array:
        """The numbers of the moves between these codes, safe or not."""
        numbering, moorings = self.fleet.numbering, self.fleet.moorings.count
        lost = np.zeros((numbering.places, len(sources)), np.int64)  # by each bank, as a code
        for actor, stride in enumerate(self.loads.strides[:, BOAT, None]):
            lost += stride * (numbering.heads(sources, actor) - numbering.heads(targets, actor))
        before, after = (codes.astype(np.int64) // numbering.span for codes in (sources, targets))
        return (before * moorings + after) * self.loads.span + lost.max(axis=0)

    def crossing(self, move: int) -> Crossing:
        """What the move with this number is to the user."""
        core, moorings = self.fleet.core, self.fleet.moorings
        ends, code = divmod(move, self.loads.span)
        before, after = moorings.decode(np.array(divmod(ends, moorings.count))).T.tolist()
        boat = next(boat for boat, bank in enumerate(before) if bank != after[boat])
        digits = zip(self.loads.worths, self.loads.radices)
        load = tuple(code // worth % radix for worth, radix in digits)
        return core.crossing([core.trip(Leg(boat, before[boat], after[boat], load))])


class Columns:
    """The safe states where the boats can be one crossing after some mooring.

    They stand in the order that the loads to them have in `Fleet.moves`. That is the same from
    every source, since the less a target has left at the origin, the more has gone.

    Attributes:
        numbers: theirs.
        courses: for each boat and destination, the judge of the pairs that it may join.
    """

    def __init__(self, pairs: Pairs, mooring: int) -> None:
        self.pairs, fleet = pairs, pairs.fleet
        banks = fleet.moorings.decode(np.array(mooring))
        sources = pairs.heads[..., pairs.firsts[mooring] : pairs.firsts[mooring + 1]]
        trips: list[tuple[int, int, int]] = []
        keys = [np.zeros((5, 0), np.int64)]  # to sort by, the last first
        for boat, origin in enumerate(banks.tolist()):
            for destination in fleet.core.neighbours[origin]:
                moored = banks.copy()
                moored[boat] = destination
                landing = int(fleet.moorings.encode(moored))
                numbers = np.arange(pairs.firsts[landing], pairs.firsts[landing + 1])
                left = pairs.heads[:, origin, numbers]
                code, size = pairs.loads.strides[:, BOAT] @ left, left.sum(axis=0, dtype=np.int64)
                keys.append(np.array(np.broadcast_arrays(numbers, len(trips), code, -size, boat)))
                trips.append((boat, origin, destination))
        table = np.concatenate(keys, axis=1)
        order = np.argsort(table[0]) if fleet.puzzle.simultaneous else np.lexsort(table)
        self.numbers, trip_of = table[0, order].astype(np.int32), table[1, order]
        targets = pairs.heads[..., self.numbers]
        self.courses = [
            _PairCourse(pairs, *trip, trip_of == index, sources, targets)
            for index, trip in enumerate(trips)
            if index in trip_of
        ]

    def __len__(self) -> int:
        return len(self.numbers)

    def legal(self, sources: Array) -> Array:
        """For `sources[actor, bank, n]`, a row of bits: to which of these a crossing leads."""
        none = pack(np.zeros((1, len(self)), bool)).repeat(sources.shape[2], axis=0)
        return sum((course.legal(sources) for course in self.courses), none)  # they share no bit


@dataclass(frozen=True)
class PairCandidates(Candidates):
    """A bit for each of some safe states."""

    columns: Columns

    def exits(self) -> Iterator[Exits]:
        pairs, numbers = self.columns.pairs, self.by_cell(self.columns.numbers)
        for codes, tried, cells in self.cells():
            sources, targets = codes.repeat(tried), pairs.safe[numbers.take(cells)]
            yield Exits(sources, targets, pairs.moves(sources, targets))

    def edges(self) -> Iterator[Adjacency]:
        pairs, numbers = self.columns.pairs, self.by_cell(self.columns.numbers)
        for codes, tried, cells in self.cells():
            targets, weights = numbers.take(cells, mode="clip"), None
            if (times := pairs.fleet.times) is not None:
                sources = pairs.safe.searchsorted(codes).repeat(tried)
                weights = np.zeros(len(targets), times.dtype)
                for actor in np.argsort(times):  # the slowest sets the pace
                    heads = pairs.heads[actor]
                    moved = heads.take(sources, axis=1) != heads.take(targets, axis=1)
                    weights[moved.any(axis=0)] = times[actor]
            yield Adjacency(offsets(tried), targets, weights)


class _PairCourse:
    """One boat going from one bank to another, into the states that `taken` flags."""

    def __init__(
        self,
        pairs: Pairs,
        boat: int,
        origin: int,
        destination: int,
        taken: Array,
        sources: Array,
        targets: Array,
    ) -> None:
        core, self.origin, self.destination = pairs.fleet.core, origin, destination
        self.taken, self.sources, self.targets = taken, sources, targets
        self.blocks = list(runs_of_actors(pairs.fleet.numbering.radices, BLOCK_RADIX))
        aboard, on_trip = core.boats[boat].laws, core.trip_laws.on_trip(boat, origin, destination)
        self.dtype = np.promote_types(aboard.dtype, on_trip.dtype)
        tests = [
            test
            for law in (*aboard.laws, *on_trip.laws)
            if law.kind != pairs.ignored and isinstance(law.test, Expression)
            for test in alternatives(law.test)
        ]
        # Many laws can be broken by no pair, such as those that hold only without the rower.
        extremes = CountBounds(self._extremes, self.dtype)
        self.tests = [test for test in tests if test.truth(extremes)[1].any()]

    def legal(self, sources: Array) -> Array:
        """For each of `sources[actor, bank, n]`, a row of bits."""
        states = sources.shape[2]
        bits = pack(self.taken[None]).repeat(states, axis=0)
        for block in self.blocks:
            groups, samples = group(list(sources[block, 1:].reshape(-1, states)), states)
            bits &= self._fitting(block, sources[..., samples]).take(groups, axis=0)
        before = self._counts(sources, np.zeros_like(sources[..., :1]))
        for test in self.tests:
            groups, samples = group([s.value(before)[0] for s in linear_sums(test)], states)
            bits &= ~self._banned(test, sources[..., samples]).take(groups, axis=0)
        return bits

    def _fitting(self, actors: range, sources: Array) -> Array:
        """Where these actors can get to, if none goes but from the origin to the destination."""
        fits = np.ones((sources.shape[2], len(self.taken)), bool)
        for actor in actors:
            for bank, (before, after) in enumerate(zip(sources[actor], self.targets[actor])):
                if bank != self.destination:
                    compare = np.greater_equal if bank == self.origin else np.equal
                    fits &= compare(before[:, None], after)
        return pack(fits)

    def _banned(self, test: Expression, sources: Array) -> Array:
        parts = []
        for rows in batches(sources.shape[2], len(self.taken), 1 << 19):
            broken, _ = test.truth(self._counts(sources[..., rows, None], self.targets))
            parts.append(pack(np.broadcast_to(broken, (rows.stop - rows.start, len(self.taken)))))
        return np.concatenate(parts)

    def _counts(self, sources: Array, targets: Array) -> CountBounds:
        """The row that a law judges, for states `[actor, bank, ...]` that broadcast together."""
        return CountBounds(lambda index: (self._column(index, sources, targets),) * 2, self.dtype)

    def _column(self, index: int, sources: Array, targets: Array) -> Array:
        place, actor = divmod(index, len(sources))
        if place == ABOARD:
            return sources[actor, self.origin] - targets[actor, self.origin]
        ends = {ORIGIN: self.origin, DESTINATION: self.destination}
        bank = ends.get(place, place - FIRST_BANK)
        return (targets if bank == self.origin else sources)[actor, bank]

    def _extremes(self, index: int) -> Bounds:
        """The least and the most that a column can be, in any pair."""
        corners = self._column(index, *self._corners).clip(0)
        return corners.min()[None], corners.max()[None]

    @cached_property
    def _corners(self) -> tuple[Array, Array]:
        """The least and most heads in the sources, against the most and least in the targets."""
        sources, targets = self.sources, self.targets[..., self.taken]
        before, after = (np.dstack([h.min(axis=2), h.max(axis=2)]) for h in (sources, targets))
        return before, after[..., ::-1]


def require_pairs(fleet: Fleet, pairs: int) -> None:
    fleet.limits.require("edges", pairs, "trying pairs of safe states", PAIRS_PER_EDGE)
