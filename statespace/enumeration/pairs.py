"""Finds the edges between safe states from pairs of them, where those are fewer than the loads.

The two ends of a crossing say which boat went where, and who was in it. So a state's candidates
are a row of bits with one for each safe state, and the laws judge the load that each pair implies.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits
from statespace.enumeration.moves import BOAT, Fleet
from statespace.enumeration.numbering import Numbering
from statespace.enumeration.packed import Candidates, pack, row_length
from statespace.enumeration.underway import Course, Crowd, group
from statespace.puzzles.game import Crossing, Leg
from statespace.puzzles.rules.laws import Laws
from statespace.support.arrays import Array, batches, offsets, ranges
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
        self.loads = Numbering(fleet.core.counts, 2, len(fleet.moorings) ** 2)
        self.firsts = safe.searchsorted(fleet.first_codes)
        self.heads = fleet.numbering.decode(safe)
        self._columns: dict[int, _Columns] = {}  # by mooring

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
                self._columns[mooring] = _Columns(self, mooring)
            columns = self._columns[mooring]
            width = len(columns.numbers)
            for rows in progress(batches(len(here), width, 1 << 24), "trying pairs"):
                bits = columns.legal(self.heads[..., self.safe.searchsorted(here[rows])])
                yield PairCandidates(here[rows], bits, width, self, columns.numbers)

    def moves(self, sources: Array, targets: Array) -> Array:
        """The numbers of the moves between these codes, safe or not."""
        numbering = self.fleet.numbering
        lost = np.zeros((numbering.places, len(sources)), np.int64)  # by each bank, as a code
        for actor, stride in enumerate(self.loads.strides[:, BOAT, None]):
            lost += stride * (numbering.heads(sources, actor) - numbering.heads(targets, actor))
        load = lost.max(axis=0)  # since only the origin loses anyone
        before, after = (codes.astype(np.int64) // numbering.span for codes in (sources, targets))
        return (before * len(self.fleet.moorings) + after) * self.loads.span + load

    def crossing(self, move: int) -> Crossing:
        """What the move with this number is to the user."""
        core, moorings = self.fleet.core, self.fleet.moorings
        ends, code = divmod(move, self.loads.span)
        before, after = (moorings[index].tolist() for index in divmod(ends, len(moorings)))
        boat = next(boat for boat, bank in enumerate(before) if bank != after[boat])
        load = tuple(code // digit.worth % digit.radix for digit in self.loads.digits)
        return core.crossing([Leg(boat, before[boat], after[boat], load)])


@dataclass(frozen=True)
class PairCandidates(Candidates):
    """A bit for each of the safe states with some `numbers`."""

    pairs: Pairs
    numbers: Array

    def exits(self) -> Iterator[Exits]:
        numbers = self.by_cell(self.numbers)
        for codes, tried, cells in self.cells():
            sources, targets = codes.repeat(tried), self.pairs.safe[numbers.take(cells)]
            yield Exits(sources, targets, self.pairs.moves(sources, targets))

    def edges(self) -> Iterator[Adjacency]:
        pairs, numbers = self.pairs, self.by_cell(self.numbers)
        for codes, tried, cells in self.cells():
            targets, weights = numbers.take(cells, mode="clip"), None
            if pairs.fleet.times is not None:
                sources = pairs.safe.searchsorted(codes).repeat(tried)
                moved = pairs.heads.take(sources, axis=2) != pairs.heads.take(targets, axis=2)
                weights = pairs.fleet.paces(moved.any(axis=1))
            yield Adjacency(offsets(tried), targets, weights)


class _Columns:
    """The safe states where the boats can be one crossing after some mooring.

    They stand in the order that the loads to them have in `Fleet.moves`. That is the same from
    every source, since the less a target has left at the origin, the more has gone.

    Attributes:
        numbers, heads: theirs.
        courses: for each boat and destination, the judge of the pairs that it may join.
    """

    def __init__(self, pairs: Pairs, mooring: int) -> None:
        self.pairs, fleet = pairs, pairs.fleet
        # `[way, 3]`: a boat, its origin and a destination.
        banks, neighbours = enumerate(fleet.moorings[mooring]), fleet.core.neighbours
        ways = np.array([(boat, at, to) for boat, at in banks for to in neighbours[at]], np.intp)
        boats, origins, destinations = ways.reshape(-1, 3).T
        shifts = fleet.boat_worths[boats] * (destinations - origins)
        landings = mooring + shifts // fleet.numbering.span
        sizes = np.diff(pairs.firsts)[landings]
        numbers, way = ranges(pairs.firsts[landings], sizes), np.arange(len(ways)).repeat(sizes)
        if fleet.puzzle.simultaneous:
            order = np.argsort(numbers)
        else:  # by boat, then the smallest load, then the first actors' loads, then the way
            left = pairs.heads[:, origins[way], numbers]
            left_code = pairs.loads.strides[:, BOAT] @ left
            order = np.lexsort((way, left_code, -left.sum(axis=0, dtype=np.int64), boats[way]))
        self.numbers = numbers[order].astype(np.int32)
        self.heads = pairs.heads.take(self.numbers, axis=2)
        self.courses = [self._course(way[order] == at, *ways[at]) for at in np.flatnonzero(sizes)]
        for course in self.courses:  # no pair breaks a law that holds only without the rower
            course.skip_unbreakable(pairs.heads[..., slice(*pairs.firsts[mooring : mooring + 2])])

    def legal(self, sources: Array) -> Array:
        """For `sources[actor, bank, n]`, a row of bits: to which of these a crossing leads."""
        states = sources.shape[2]
        legal = np.zeros((states, row_length(len(self.numbers))), np.uint64)
        for course in self.courses:
            bits = pack(course.taken[None]).repeat(states, axis=0)
            for actors in self.pairs.fleet.numbering.runs(BLOCK_RADIX):
                heads = sources[actors, 1:].reshape(-1, states)  # these settle the first bank
                groups, samples = group(list(heads), states)
                bits &= self._fit(actors, sources[..., samples], *course.ends).take(groups, axis=0)
            for banned in course.bans(sources):
                bits &= ~banned
            legal |= bits
        return legal

    def _course(self, taken: Array, boat: int, origin: int, destination: int) -> Course:
        """Under way, the origin is as in the target, and every other bank as in the source."""
        core, left = self.pairs.fleet.core, self.heads[:, origin]
        laws = core.boats[boat].laws.laws + core.trip_laws.on_trip(boat, origin, destination).laws
        kept = tuple(law for law in laws if law.kind != self.pairs.ignored)
        ashore: list[Crowd] = [(bank, np.zeros_like(left)) for bank in range(len(core.banks))]
        ashore[origin] = None, left
        ends, aboard = (origin, destination), (origin, -left)
        return Course(Laws(kept), ends, taken, aboard, ashore)

    def _fit(self, actors: range, sources: Array, origin: int, destination: int) -> Array:
        """Where these actors can get to, if none goes but from the origin to the destination."""
        fits = np.ones((sources.shape[2], len(self.numbers)), bool)
        for actor in actors:
            for bank, (before, after) in enumerate(zip(sources[actor], self.heads[actor])):
                if bank != destination:
                    compare = np.greater_equal if bank == origin else np.equal
                    fits &= compare(before[:, None], after)
        return pack(fits)


def require_pairs(fleet: Fleet, pairs: int) -> None:
    """Refuse to try more pairs than the limit on edges allows."""
    fleet.limits.require("edges", pairs, "trying pairs of safe states", PAIRS_PER_EDGE)
