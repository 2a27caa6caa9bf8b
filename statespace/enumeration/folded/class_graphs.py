"""The enumeration of a puzzle's classes by themselves, and the way back to named actors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, combinations, islice, product
from typing import NamedTuple

import numpy as np

from statespace.enumeration.base import Exits, SievedEnumeration, StoredEnumeration
from statespace.enumeration.codebook import Codebook, heads_of
from statespace.enumeration.folded.classes import Units
from statespace.enumeration.folded.voyages import EMPTY, LoadClasses, Outcomes, Sailings, Voyage
from statespace.puzzles.game import Crossing, Leg, Refusal
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State, make_state
from statespace.puzzles.symmetry.families import Family, placings
from statespace.support.arrays import Array, batches, offsets, run_starts
from statespace.support.limits import Limits
from statespace.support.progress import progress

# What things are worth in named edges, in time and in memory.
SAILING_COST = 12  # and 1 more for each berth
TRIAL_COST = 0.025  # to try one berth of one load in one class
VOYAGE_COST = 50  # what setting up a voyage is worth, in loads

Shift = tuple[int, int]  # a unit's pattern before a crossing, and after it


class Sailing(NamedTuple):
    """Some named crossings that differ only in which units make the shifts.

    Attributes:
        berths: those of the units that make each shift.
        ways: how many such crossings leave any one member of the class.
    """

    voyage: Voyage
    load: int
    berths: dict[Shift, list[int]]
    weight: int
    ways: int

    @property
    def shifts(self) -> list[tuple[Shift, int]]:
        """How many units make each, of those who do not end as they began."""
        return [((old, new), len(at)) for (old, new), at in self.berths.items() if old != new]

    def legs(
        self, lineup: list[int], wanted: list[int] | None = None, order: Sequence[int] = ()
    ) -> Iterator[list[Leg]]:
        """Those of each named crossing, lazily. The first keeps a falling lineup falling, if any.

        Args:
            lineup: that of the state that they leave.
            wanted: lets only those units move that then stand as they do in this lineup.
            order: in which to try the units, if not their own.
        """
        voyage, loads, parties = self.voyage, self.voyage.loads, []
        # Those who rise furthest are taken from the front, and those who fall from the back.
        shifts = sorted(self.berths, key=lambda shift: -abs(shift[1] - shift[0]))
        for old, new in shifts:
            units = [unit for unit in order or range(len(lineup)) if lineup[unit] == old]
            units = [unit for unit in units if wanted[unit] == new] if wanted else units
            # Where boats pass each other, a unit may end as it began. Then any one will do.
            size, most = len(self.berths[old, new]), 1 if old == new else None
            parties.append(_Party(units if new > old else units[::-1], size, most))
        loners = loads.heads[..., self.load].copy()
        seated = loners[loads.berths[[berth for shift in shifts for berth in self.berths[shift]]]]
        loners[voyage.units.actors] = 0
        for units in _deals(parties, []):
            aboard = loners.copy()
            aboard[voyage.units.actors[units]] = seated
            named = map(tuple, aboard.T.tolist())
            yield list(map(Leg, loads.boats, voyage.origins, voyage.destinations, named))


class FoldedEnumeration(SievedEnumeration, StoredEnumeration):
    """Its states are classes. Each edge is a move of its own, made of one or more sailings.

    No two sailings from one state lead to the same named state.

    Attributes:
        multiplicities: for each edge of `forward`, how many named edges of its weight lead from
            one member of its source into its target.
    """

    folded = True

    def __init__(self, puzzle: Puzzle, families: Sequence[Family], limits: Limits) -> None:
        counts, banks = puzzle._core.counts, len(puzzle.banks)
        self.units, self.limits, self._spent = Units(families, counts, banks), limits, 0.0
        super().__init__(Codebook(puzzle, limits, self.units.digits))
        self.named_states = self.codebook.per_placing * placings(counts, banks)

        # Sailings are estimated, then found, and only then followed, so that a refusal comes early.
        jobs = list(self._jobs())
        self._require(sum(_cost(voyage) * voyage.fewest_sailings(codes) for voyage, codes in jobs))
        self._batches = [self._find(*job) for job in progress(jobs, "trying loads")]
        self._table, self._places = self._follow()
        self._first_places = offsets(np.array([len(kept.loads) for _, kept in self._batches], int))
        self._make_edges()

    def crossing(self, move: int) -> Crossing:
        counts = self.units.counts(self._exits.sources[[move]])[:, 0]
        lineup = np.arange(len(counts)).repeat(counts)[::-1]
        legs = next(self._sailings(move)).legs(lineup.tolist())
        return self.puzzle._core.crossing(next(legs))

    def size_of(self, codes: Array) -> list[int]:
        return list(self.units.sizes(codes))

    def lineup(self, state: State) -> list[int]:
        """Each unit's pattern."""
        return list(self.units.lineup(heads_of(state))[:, 0].tolist())

    def members(self, code: int) -> Iterator[State]:
        """The named states of a class, lazily, the one that stands for it first."""
        codes, parties = np.array([code]), []
        for digit, family in zip(self.units.digits, self.units.members):
            parties += [_Party(family, n) for n in digit.counts(codes)[::-1, 0].tolist() if n]
        first, moorings = self.decode(codes)
        for units in _deals(parties, []):
            heads = first.copy()
            heads[self.units.actors[units]] = first[self.units.actors]
            yield make_state(self.puzzle._core, heads[..., 0].T.tolist(), moorings[:, 0].tolist())

    def named_degrees(self, safe_only: bool) -> Array:
        """For each safe class, how many named edges leave one of its members."""
        ways = self._ways * (self.numbers(self._exits.targets) >= 0) if safe_only else self._ways
        return np.diff(np.concatenate([[0], ways.cumsum()])[self._rows.starts])

    def named_edges(self, exits: Exits) -> Array:
        """How many named edges each of these stands for, from all the members of its source."""
        return self.units.sizes(exits.sources) * self._ways[exits.moves]

    def sailings(self, source: int, target: int, cheapest: bool = False) -> list[Sailing]:
        """Those from one safe class into another, by their numbers, the cheapest first."""
        first, end = self._rows.starts[source : source + 2]
        moves = first + np.flatnonzero(self._exits.targets[first:end] == self.safe[target])
        found = list(chain(*map(self._sailings, moves)))
        return [each for each in found if each.weight == found[0].weight] if cheapest else found

    def ways_into(self, state: State, source: int, target: int) -> Iterator[tuple[Crossing, State]]:
        """The cheapest ways from a member of one safe class into another, lazily, by numbers."""
        lineup = self.lineup(state)
        for sailing in self.sailings(source, target, cheapest=True):
            yield from (self.cross(state, legs) for legs in sailing.legs(lineup))

    def crossing_between(
        self, state: State, following: State, source: int, target: int
    ) -> Crossing | None:
        """The cheapest named crossing between members of two safe classes, if there is any."""
        lineup, wanted = self.lineup(state), self.lineup(following)
        for sailing in self.sailings(source, target):
            if legs := next(sailing.legs(lineup, wanted), None):
                crossing, reached = self.cross(state, legs)
                if reached == following:
                    return crossing
        return None

    def cross(self, state: State, legs: list[Leg]) -> tuple[Crossing, State]:
        """The crossing that a sailing's legs make, and the state after it."""
        way = self.puzzle.attempt(state, list(map(self.puzzle._core.trip, legs)))
        assert not isinstance(way, Refusal), way
        return way

    def _jobs(self) -> Iterator[tuple[Voyage, Array]]:
        """Each voyage, with the safe classes at its mooring in batches."""
        loads_for = cache(partial(LoadClasses, self.codebook, self.units))
        for count, (codes, boats, *ends) in enumerate(self._courses()):
            self.limits.require("loads", count * VOYAGE_COST, "the ways to send the boats")
            loads = loads_for(boats)
            self._spent += len(codes) * len(loads) * max(1, len(loads.berths)) * TRIAL_COST
            self._require()
            voyage = Voyage(self.codebook, self.units, loads, *ends)
            width = len(loads) * (self.units.patterns + len(loads.berths))
            yield from ((voyage, codes[rows]) for rows in batches(len(codes), width, 1 << 20))

    def _courses(self) -> Iterator[tuple[Array, tuple[int, ...], list[int], tuple[int, ...]]]:
        """The safe classes at each mooring, with some boats to send, from where and to where."""
        core, fleet = self.puzzle._core, range(len(self.puzzle._core.boats))
        sizes = range(1, len(fleet) + 1) if self.puzzle.simultaneous else [1]
        for (mooring, codes), size in product(self.codebook.by_mooring(self.safe), sizes):
            for boats in combinations(fleet, size):
                origins = self.codebook.moorings[mooring, boats].tolist()
                for destinations in product(*(core.neighbours[bank] for bank in origins)):
                    yield codes, boats, origins, destinations

    def _find(self, voyage: Voyage, codes: Array) -> tuple[Voyage, Sailings]:
        found = voyage.sailings(codes, lambda sailings: self._require(sailings * _cost(voyage)))
        self._spent += len(found.loads) * _cost(voyage)
        return voyage, found

    def _require(self, more: float = 0) -> None:
        self.limits.require("edges", self._spent + more, "the crossings between classes")

    def _follow(self) -> tuple[Outcomes, Array]:
        """The outcomes of all the batches in the order of their ends, and each one's place."""
        codes, small = self.safe[:0], np.zeros(0, np.int8)  # so that there are always columns
        parts = [Outcomes(codes, codes, small, np.zeros(0, object), small)]
        for at, (voyage, found) in enumerate(progress(self._batches, "making crossings")):
            kept, outcomes = voyage.outcomes(found)
            self._batches[at] = voyage, kept
            parts.append(outcomes)
        rows = Outcomes(*map(np.concatenate, zip(*parts)))
        parts.clear()  # before the rows are copied again
        order = np.lexsort((rows.disorder, rows.weights, rows.targets, rows.sources))
        return rows.pick(order), order

    def _make_edges(self) -> None:
        """Make an edge of each run of sailings with the same ends. A run's first is cheapest."""
        sources, targets, weights, ways, _ = self._table
        opens = run_starts(sources) | run_starts(targets)
        firsts = np.flatnonzero(opens)
        exits = Exits(sources[firsts], targets[firsts], np.arange(len(firsts)))
        self.store_edges(exits, weights[firsts] if self.puzzle._core.timed else None)
        self._runs, self._ways = np.append(firsts, len(opens)), np.add.reduceat(ways, firsts)
        cheapest = np.where(weights == weights[firsts][opens.cumsum() - 1], ways, 0)
        self.multiplicities = np.add.reduceat(cheapest, firsts)[self.numbers(exits.targets) >= 0]

    def _sailings(self, move: int) -> Iterator[Sailing]:
        """Those that make one edge."""
        for at in range(*self._runs[move : move + 2]):
            batch = int(self._first_places.searchsorted(self._places[at], "right")) - 1
            voyage, found = self._batches[batch]
            row = self._places[at] - self._first_places[batch]
            load, before = found.loads[row], found.patterns[:, row]
            after = voyage.patterns_after[voyage.loads.portions[:, load], before]
            berths = defaultdict(list)
            for berth, (old, new) in enumerate(zip(before.tolist(), after.tolist())):
                if old != EMPTY:
                    berths[old, new].append(berth)
            yield Sailing(voyage, load, berths, self._table.weights[at], self._table.ways[at])


def _cost(voyage: Voyage) -> int:
    """What each of its sailings is worth in named edges."""
    return SAILING_COST + len(voyage.loads.berths)


class _Party(NamedTuple):
    """So many of some units, who do the same thing, and the most choices of them to try."""

    units: Sequence[int]
    size: int
    most: int | None = None


def _deals(parties: list[_Party], dealt: list[int]) -> Iterator[list[int]]:
    """Each way to fill these parties with different units, after some that are dealt."""
    if not parties:
        yield dealt
        return
    (units, size, most), *later = parties
    taken = set(dealt)
    for chosen in islice(combinations([unit for unit in units if unit not in taken], size), most):
        yield from _deals(later, [*dealt, *chosen])
