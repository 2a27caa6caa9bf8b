"""Finds the edges between safe states from pairs of them, where those are fewer than the loads.

The two ends of a crossing say which boat went where, and who was in it. So a state's candidates
are a row of bits with one for each safe state, and the laws judge the load that each pair implies.
As in `underway`, a law sees a state only through a few sums, so it judges one of each group.

    Pairs          for the whole puzzle: numbers the moves, and keeps the columns
    Columns        for one mooring: the states that the bits stand for
    _PairCourse    for one boat and destination: which of those bits are set
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits
from statespace.enumeration.moves import BOAT, Fleet
from statespace.enumeration.numbering import Numbering, runs_of_actors
from statespace.enumeration.packed import Candidates, count_bits, pack, row_length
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
        loads: gives each load a code.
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
        all_laws = [fleet.core.trip_laws, *(boat.laws for boat in fleet.core.boats)]
        has_functions = any(laws.has_functions for laws in all_laws)
        return not (fleet.joint or fleet.core.remembers or has_functions)

    @classmethod
    def if_fewer(cls, fleet: Fleet, safe: Array) -> "Pairs | None":
        """None where it is better, or the only way, to try the loads."""
        most_targets = int(np.diff(safe.searchsorted(fleet.first_codes)).max())  # at one mooring
        if cls.can_judge(fleet) and not fleet.has_few_loads(max(FEW_LOADS, most_targets)):
            with suppress(TooLarge):
                require_pairs(fleet, len(safe) * most_targets)
                return cls(fleet, safe)
        return None

    def candidates(self, codes: Array) -> Iterator["PairCandidates"]:
        """Those of safe states with sorted codes."""
        for mooring, here in self.fleet.by_mooring(codes):
            if mooring not in self._columns:
                self._columns[mooring] = Columns(self, mooring)
            columns = self._columns[mooring]
            for rows in progress(batches(len(here), len(columns), 1 << 24), "trying pairs"):
                numbers = self.safe.searchsorted(here[rows])
                bits = columns.legal(self.heads[..., numbers])
                yield PairCandidates(here[rows], bits, len(columns), count_bits(bits), columns)

    def moves(self, sources: Array, targets: Array) -> Array:
        """The numbers of the moves between these codes, safe or not."""
        numbering, moorings = self.fleet.numbering, self.fleet.moorings.count
        lost = np.zeros((numbering.places, len(sources)), np.int64)  # by each bank, as a code
        for actor, stride in enumerate(self.loads.strides[:, BOAT, None]):
            lost += stride * (numbering.heads(sources, actor) - numbering.heads(targets, actor))
        load = lost.max(axis=0)  # since only the origin loses anyone
        before, after = (codes.astype(np.int64) // numbering.span for codes in (sources, targets))
        return (before * moorings + after) * self.loads.span + load

    def crossing(self, move: int) -> Crossing:
        """What the move with this number is to the user."""
        core, moorings = self.fleet.core, self.fleet.moorings
        ends, code = divmod(move, self.loads.span)
        before, after = moorings.decode(np.array(divmod(ends, moorings.count))).T.tolist()
        boat = next(boat for boat, bank in enumerate(before) if bank != after[boat])
        digits = zip(self.loads.worths, self.loads.radices)
        load = tuple(code // worth % radix for worth, radix in digits)
        return core.crossing([core.trip(Leg(boat, before[boat], after[boat], load))])


class _Heading(NamedTuple):
    """A boat and its two banks."""

    boat: int
    origin: int
    destination: int


class Columns:
    """The safe states where the boats can be one crossing after some mooring.

    They stand in the order that the loads to them have in `Fleet.moves`. That is the same from
    every source, since the less a target has left at the origin, the more has gone.

    Attributes:
        numbers: theirs.
        courses: for each boat and destination, the judge of the pairs that it may join.
    """

    def __init__(self, pairs: Pairs, mooring: int) -> None:
        self.pairs = pairs
        ends = dict(_courses_from(pairs, mooring))
        numbers = np.concatenate([np.zeros(0, np.intp), *ends.values()])
        sizes = np.array([len(each) for each in ends.values()], np.intp)
        which = np.arange(len(ends)).repeat(sizes)  # each state's course
        if pairs.fleet.puzzle.simultaneous:
            order = np.argsort(numbers)
        else:  # by boat, then the smallest load, then the first actors' loads, then the course
            boats, origins, _ = np.array(list(ends), np.intp).reshape(-1, 3)[which].T
            left = pairs.heads[:, origins, numbers]
            left_code = pairs.loads.strides[:, BOAT] @ left
            order = np.lexsort((which, left_code, -left.sum(axis=0, dtype=np.int64), boats))
        self.numbers, which = numbers[order].astype(np.int32), which[order]

        sources = pairs.heads[..., pairs.firsts[mooring] : pairs.firsts[mooring + 1]]
        targets = pairs.heads[..., self.numbers]
        self.courses = [
            _PairCourse(pairs, heading, which == index, sources, targets)
            for index, heading in enumerate(ends)
            if sizes[index]
        ]

    def __len__(self) -> int:
        return len(self.numbers)

    def legal(self, sources: Array) -> Array:
        """For `sources[actor, bank, n]`, a row of bits: to which of these a crossing leads."""
        bits = np.zeros((sources.shape[2], row_length(len(self))), np.uint64)
        for course in self.courses:
            bits |= course.legal(sources)
        return bits


def _courses_from(pairs: Pairs, mooring: int) -> Iterator[tuple[_Heading, Array]]:
    """Each way for one boat to leave a mooring, and the numbers of the safe states after it."""
    moorings, neighbours = pairs.fleet.moorings, pairs.fleet.core.neighbours
    banks = moorings.decode(np.array(mooring))
    for boat, origin in enumerate(banks.tolist()):
        for destination in neighbours[origin]:
            banks_after = banks.copy()
            banks_after[boat] = destination
            landing = int(moorings.encode(banks_after))
            numbers = np.arange(pairs.firsts[landing], pairs.firsts[landing + 1])
            yield _Heading(boat, origin, destination), numbers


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
                weights = _slowest(times, pairs.heads, sources, targets)
            yield Adjacency(offsets(tried), targets, weights)


def _slowest(times: Array, heads: Array, sources: Array, targets: Array) -> Array:
    """For each pair of numbers, the time of the slowest actor who moves, which sets the pace."""
    weights = np.zeros(len(targets), times.dtype)
    for actor in np.argsort(times):
        moved = heads[actor].take(sources, axis=1) != heads[actor].take(targets, axis=1)
        weights[moved.any(axis=0)] = times[actor]
    return weights


class _PairCourse:
    """Judges the pairs that one boat may join, going from one bank to another.

    Attributes:
        taken: for each column, whether the boat going so can end there.
        sources, targets: `[actor, bank, n]`, every safe state at the mooring, and each column.
        blocks: the actors, in runs that are looked for together.
        tests: the parts of the laws that some pair may break.
    """

    def __init__(
        self, pairs: Pairs, heading: _Heading, taken: Array, sources: Array, targets: Array
    ) -> None:
        core, self.origin, self.destination = pairs.fleet.core, heading.origin, heading.destination
        self.taken, self.sources, self.targets = taken, sources, targets
        self.blocks = list(runs_of_actors(pairs.fleet.numbering.radices, BLOCK_RADIX))
        aboard, on_trip = core.boats[heading.boat].laws, core.trip_laws.on_trip(*heading)
        self.dtype = np.promote_types(aboard.dtype, on_trip.dtype)
        tests = [
            test
            for law in (*aboard.laws, *on_trip.laws)
            if law.kind != pairs.ignored and isinstance(law.test, Expression)
            for test in alternatives(law.test)
        ]
        # Many laws can be broken by no pair, such as those that hold only without the rower.
        extremes = CountBounds(self._extremes, self.dtype)
        possibly_broken = (test.truth(extremes)[1].any() for test in tests)
        self.tests = list(compress(tests, possibly_broken))

    def legal(self, sources: Array) -> Array:
        """For each of `sources[actor, bank, n]`, a row of bits."""
        states = sources.shape[2]
        bits = pack(self.taken[None]).repeat(states, axis=0)
        for block in self.blocks:
            heads = sources[block, 1:].reshape(-1, states)  # the first bank follows from the rest
            groups, samples = group(list(heads), states)
            bits &= self._fitting(block, sources[..., samples]).take(groups, axis=0)
        # A target adds the same to a sum from every source, so any one will do to group them by.
        any_target = np.zeros_like(sources[..., :1])
        counts = self._counts(sources, any_target)
        for test in self.tests:
            sums = [each.value(counts)[0] for each in linear_sums(test)]
            groups, samples = group(sums, states)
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
        """For each source, a row of bits: the columns whose pair breaks this test."""
        parts = []
        for rows in batches(sources.shape[2], len(self.taken), 1 << 19):
            broken, _ = test.truth(self._counts(sources[..., rows, None], self.targets))
            shape = rows.stop - rows.start, len(self.taken)
            parts.append(pack(np.broadcast_to(broken, shape)))
        return np.concatenate(parts)

    def _counts(self, sources: Array, targets: Array) -> CountBounds:
        """The row that a law judges, for states `[actor, bank, ...]` that broadcast together."""
        return CountBounds(lambda index: (self._count(index, sources, targets),) * 2, self.dtype)

    def _count(self, index: int, sources: Array, targets: Array) -> Array:
        """One number of that row. Under way, the origin is as in the target, and no other bank."""
        place, actor = divmod(index, len(sources))
        if place == ABOARD:
            return sources[actor, self.origin] - targets[actor, self.origin]
        ends = {ORIGIN: self.origin, DESTINATION: self.destination}
        bank = ends.get(place, place - FIRST_BANK)
        return (targets if bank == self.origin else sources)[actor, bank]

    def _extremes(self, index: int) -> Bounds:
        """The least and the most that one of those numbers can be, in any pair."""
        corners = self._count(index, *self._corners).clip(0)
        return corners.min()[None], corners.max()[None]

    @cached_property
    def _corners(self) -> tuple[Array, Array]:
        """The least and most heads in the sources, against the most and least in the targets."""
        sources, targets = self.sources, self.targets[..., self.taken]
        return (
            np.dstack([sources.min(axis=2), sources.max(axis=2)]),
            np.dstack([targets.max(axis=2), targets.min(axis=2)]),
        )


def require_pairs(fleet: Fleet, pairs: int) -> None:
    """Refuse to try more pairs than the limit on edges allows."""
    fleet.limits.require("edges", pairs, "trying pairs of safe states", PAIRS_PER_EDGE)
