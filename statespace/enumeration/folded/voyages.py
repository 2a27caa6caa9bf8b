"""The crossings out of classes, found without naming who is aboard.

A *sailing* is a load with a pattern for each berth: the pattern that the unit there stood in.
Units of one pattern are alike, so a sailing stands for a product of binomials of named crossings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import combinations, product
from math import comb
from typing import NamedTuple

import numpy as np

from statespace.enumeration.base import whole_weights
from statespace.enumeration.folded.class_sieve import LoadClasses
from statespace.enumeration.folded.classes import ClassNumbering, Digit
from statespace.enumeration.numbering import Moorings
from statespace.enumeration.sieve import Require
from statespace.puzzles.core import RiverCore
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.scope import trip_row
from statespace.puzzles.symmetry.families import Family
from statespace.support.arrays import Array, batches, integer_type, offsets, run_starts
from statespace.support.limits import Limits
from statespace.support.progress import progress

EMPTY = -1  # the pattern in a berth that a load does not need

# What things are worth in named edges, in time and in memory.
SAILING_COST, BERTH_COST = 12, 1
TRIAL_COST = 0.025  # to try one berth of one load in one class
VOYAGE_COST = 50  # what setting up a voyage is worth, in loads

_binomials = np.frompyfunc(comb, 2, 1)  # on Python's integers, which never wrap


@dataclass(frozen=True)
class Sailings:
    """Some sailings of one voyage. The last axis of each array runs over them.

    Attributes:
        sources: the codes of the classes that they leave.
        loads: positions among the voyage's loads.
        patterns: for each family, `[berth, n]`, how the unit in that berth stood.
    """

    sources: Array
    loads: Array
    patterns: tuple[Array, ...] = ()

    def pick(self, which: Array | slice) -> "Sailings":
        patterns = tuple(berths[:, which] for berths in self.patterns)
        return Sailings(self.sources[which], self.loads[which], patterns)

    def counts(self, part: Digit) -> Array:
        """`[pattern, n]` in the sources. Many sailings share one, which is decoded once."""
        firsts = run_starts(self.sources)
        return part.counts(self.sources[firsts]).take(firsts.cumsum() - 1, axis=1)


class Outcomes(NamedTuple):
    """What some sailings do.

    Attributes:
        placings: the classes that they lead to, the boats aside.
        ways: to how many named states each leads, from one member of its source.
        effects: `[berth, n]`, the changes of pattern. Equal effects lead to the same named states.
        disorder: least for the sailing that keeps the units in the order of their patterns.
    """

    placings: Array
    ways: Array
    effects: list[Array]
    disorder: Array


@dataclass(frozen=True, eq=False)
class Voyage:
    """Some boats, each going from one bank to another, with any of their loads."""

    core: RiverCore
    numbering: ClassNumbering
    loads: LoadClasses
    origins: tuple[int, ...]
    destinations: tuple[int, ...]

    def sailings(self, codes: Array, require: Require) -> Sailings:
        """Every legal sailing out of these classes."""
        rows, loads = np.nonzero(self._others_fit(codes))
        found = Sailings(codes[rows], loads)
        for index in range(len(self.numbering.families)):
            found = self._fill_berths(found, index, require)
        if not self._needs_judging:
            return found
        legal = np.empty(len(found.loads), bool)
        for part in self.numbering.batches(len(legal)):
            legal[part] = self._legal(found.pick(part))
        return found.pick(legal)

    def fewest_sailings(self, codes: Array) -> int:
        """A quick lower bound: a unit that stands wholly at the origin can take any berth."""
        if self._needs_judging:
            return 0
        fits = self._others_fit(codes)
        for family, portions in zip(self.numbering.families, self.loads.portions):
            elsewhere = np.delete(family.patterns, self.origins, axis=1).any(axis=(0, 1))
            at_origin = family.counts(codes)[~elsewhere].sum(axis=0)
            fits &= at_origin[:, None] >= np.count_nonzero(portions, axis=0)
        return int(np.count_nonzero(fits))

    def outcomes(self, found: Sailings) -> Outcomes:
        """Move those who are in no family, and then the units of each family."""
        placings, disorder = np.zeros((2, len(found.loads)), np.int64)
        for other in self.numbering.others:
            aboard = self.loads.heads[other.actor]
            change = self._arrivals(aboard) - self._departures(aboard)
            placings += other.encode(found.counts(other) + change[:, found.loads])
        ways, effects = np.ones(len(found.loads), object), []
        for index, (family, before) in enumerate(zip(self.numbering.families, found.patterns)):
            portions = self.loads.portions[index][:, found.loads]
            after = self.patterns_after[index][portions, before]
            # A change of pattern as one number. Sorting brings like changes together.
            effect = np.where(before == after, EMPTY, before.astype(np.int32) * len(family) + after)
            effect.sort(axis=0)
            counts, choices = _apply_changes(effect, found.counts(family))
            placings += family.encode(counts)
            ways *= choices
            disorder += np.square(after - before, dtype=np.int64).sum(axis=0)
            effects += list(effect)
        return Outcomes(placings, ways, effects, disorder)

    @cached_property
    def patterns_after(self) -> list[Array]:
        """For each family, `[portion, pattern]`: a unit's pattern afterwards, or `EMPTY`.

        A unit that stays ashore counts as an empty berth, which is the last column.
        """
        tables = []
        for family, boarding in zip(self.numbering.families, self.loads.ways_to_board):
            aboard = boarding.swapaxes(0, 1)[..., None]  # [boat, role, portion, 1]
            ashore = family.patterns.swapaxes(0, 1)[:, :, None] - self._departures(aboard)
            landed = family.pattern_of((ashore + self._arrivals(aboard)).swapaxes(0, 1))
            table = np.full((boarding.shape[2], len(family) + 1), EMPTY, np.int16)
            table[1:, :-1] = np.where((ashore >= 0).all(axis=(0, 1)), landed, EMPTY)[1:]
            tables.append(table)
        return tables

    @property
    def _needs_judging(self) -> bool:
        """Whether a legal load of those who are at hand may yet be forbidden to sail."""
        return len(self.origins) > 1 or bool(self.core.trip_laws.laws)

    def _others_fit(self, codes: Array) -> Array:
        """`[class, load]`: whether those of the load who are in no family are there to set out."""
        fits = np.ones((len(codes), len(self.loads)), bool)
        for other in self.numbering.others:
            ashore, needed = other.counts(codes), self._departures(self.loads.heads[other.actor])
            for bank in set(self.origins):
                fits &= ashore[bank, :, None] >= needed[bank]
        return fits

    def _departures(self, aboard: Array) -> Array:
        """From `[boat, ...]` to `[bank, ...]`: who sets out from each bank."""
        return self._by_bank(self.origins, aboard)

    def _arrivals(self, aboard: Array) -> Array:
        return self._by_bank(self.destinations, aboard)

    def _by_bank(self, banks: Sequence[int], aboard: Array) -> Array:
        heads = np.zeros((self.numbering.places, *aboard.shape[1:]), aboard.dtype)
        for bank, load in zip(banks, aboard):
            heads[bank] += load
        return heads

    def _fill_berths(self, found: Sailings, index: int, require: Require) -> Sailings:
        """Each sailing so far, once for every way to fill one more family's berths."""
        family, portions = self.numbering.families[index], self.loads.portions[index]
        patterns = np.arange(len(family) + 1)
        able = self.patterns_after[index] != EMPTY  # [portion, pattern]
        able[0, EMPTY] = True  # a berth with no portion takes the last pattern, which is no unit's
        rows = np.arange(len(found.loads))
        empty_berths = np.full(len(rows), len(portions), integer_type(family.copies))
        spare = np.vstack([found.counts(family), empty_berths]).T  # [row, pattern], units ashore
        steps: list[tuple[Array, Array]] = []  # each berth's patterns, and the rows they extend
        for berth, portion in enumerate(portions):
            loads = found.loads[rows]
            options = able.take(portion[loads], axis=0) & (spare > 0)
            if berth:  # units that board alike are taken in the order of their patterns
                last_pattern, _ = steps[-1]
                lowest = np.where(portion[loads] == portions[berth - 1][loads], last_pattern, 0)
                options &= patterns >= lowest[:, None]
            require(int(np.count_nonzero(options)))
            extended, pattern = np.divmod(np.flatnonzero(options), len(patterns))
            rows, spare = rows[extended], spare.take(extended, axis=0)
            spare[np.arange(len(rows)), pattern] -= 1
            steps.append((pattern.astype(np.int16), extended.astype(np.int32)))
        # Follow each finished row back, berth by berth.
        chosen, at = np.empty((len(portions), len(rows)), np.int16), np.arange(len(rows))
        for berth, (pattern, extended) in reversed(list(enumerate(steps))):
            chosen[berth], at = pattern[at], extended[at]
        chosen[chosen == len(family)] = EMPTY
        found = found.pick(rows)
        return replace(found, patterns=(*found.patterns, chosen))

    def _legal(self, found: Sailings) -> Array:
        """Judge the trips and, where several boats are out, those who are left behind."""
        aboard = self._aboard(found)
        ashore = self.numbering.decode(found.sources).swapaxes(0, 1) - self._departures(aboard)
        legal = np.ones(len(found.loads), bool)
        if len(self.origins) > 1:
            legal &= (self.core.laws.first_broken(ashore.swapaxes(0, 1)) < 0).all(axis=0)
        trips = zip(self.loads.boats, self.origins, self.destinations, aboard)
        for boat, origin, destination, load in trips:
            if (laws := self.core.trip_laws.on_trip(boat, origin, destination)).laws:
                rows = np.array([*trip_row(load, origin, destination, list(ashore))])
                legal &= laws.first_broken(rows[:, None])[0] < 0
        return legal

    def _aboard(self, found: Sailings) -> Array:
        """`[boat, actor, n]`: one of the named crossings that each stands for."""
        aboard = self.loads.heads.swapaxes(0, 1)[..., found.loads]
        for index, family in enumerate(self.numbering.families):
            aboard[:, family.actors.ravel()] = 0
            counts = found.counts(family)
            free = family.copies - counts.cumsum(axis=0)  # each pattern's next unit in the lineup
            for portion, pattern in zip(self.loads.portions[index], found.patterns[index]):
                rows = np.flatnonzero(pattern != EMPTY)
                actors = family.actors[free[pattern[rows], rows]].T
                boarding = self.loads.ways_to_board[index][..., portion[found.loads[rows]]]
                aboard[:, actors, rows] = boarding.swapaxes(0, 1)
                free[pattern[rows], rows] += 1
        return aboard


class _Job(NamedTuple):
    """Some classes of placings to try a voyage from, and what its moorings add to their codes."""

    voyage: Voyage
    placings: Array
    before: int
    after: int


class SailingTable:
    """Every sailing out of the safe classes, a row for each, in the order of their ends.

    No two from one state lead to the same named state.

    Attributes:
        sources, targets: codes of classes. Rows with the same ends come cheapest first.
        weights: whole numbers at `scale`.
        ways: how many named crossings each stands for, out of one member of its source.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        families: Sequence[Family],
        numbering: ClassNumbering,
        safe: Array,
        limits: Limits,
    ) -> None:
        self.puzzle, self.numbering, self.limits = puzzle, numbering, limits
        self.moorings, self._spent = Moorings(puzzle._core, limits), 0.0
        self.scale, times = whole_weights(puzzle._core.times or [1] * len(puzzle.actors))
        self._times = np.array(times, integer_type(max(times)))

        # They are estimated, then found, and only then followed, so that a refusal comes early.
        jobs = list(self._jobs(families, safe))
        fewest = (_cost(job.voyage) * job.voyage.fewest_sailings(job.placings) for job in jobs)
        self._require(sum(fewest))
        found = [(job, self._sailings(job)) for job in progress(jobs, "trying loads")]

        self._batches: list[tuple[Voyage, Sailings]] = []
        no_rows = safe[:0], safe[:0], self._times[:0], np.zeros(0, object), safe[:0]
        parts: list[tuple[Array, ...]] = [no_rows]  # which gives each column its type
        parts += [self._follow(*batch) for batch in progress(found, "making crossings")]
        sources, targets, weights, ways, disorder = map(np.concatenate, zip(*parts))
        self._firsts = offsets(np.array([len(kept.loads) for _, kept in self._batches], int))
        self._order = order = np.lexsort((disorder, weights, targets, sources))
        self.sources, self.targets = sources[order], targets[order]
        self.weights, self.ways = weights[order], ways[order]

    def sailing(self, row: int) -> tuple[Voyage, Sailings]:
        """What one row is."""
        batch = int(self._firsts.searchsorted(self._order[row], "right")) - 1
        voyage, found = self._batches[batch]
        at = self._order[row] - self._firsts[batch]
        return voyage, found.pick(slice(at, at + 1))

    def _jobs(self, families: Sequence[Family], safe: Array) -> Iterator[_Job]:
        """Each voyage, with the safe classes at its mooring in batches."""
        core, span = self.puzzle._core, self.numbering.span
        require = partial(self.limits.require, "loads", what="the ways to load a boat")
        loads = cache(lambda boats: LoadClasses(core, families, boats, require))
        bounds = safe.searchsorted(np.arange(self.moorings.count + 1, dtype=np.int64) * span)
        patterns = max(map(len, self.numbering.families))
        for voyages, (index, boats, landing) in enumerate(self._courses(bounds)):
            self.limits.require("loads", voyages * VOYAGE_COST, "the ways to send the boats")
            mooring = self.moorings.decode(np.array(index))
            origins = tuple(mooring[list(boats)].tolist())
            destinations = tuple(landing[list(boats)].tolist())
            voyage = Voyage(core, self.numbering, loads(boats), origins, destinations)
            placings = safe[bounds[index] : bounds[index + 1]] - index * span
            trials = len(placings) * len(voyage.loads) * max(1, voyage.loads.berths)
            self._spent += trials * TRIAL_COST
            self._require()
            after = int(self.moorings.encode(landing)) * span
            width = patterns + voyage.loads.berths
            for rows in batches(len(placings), len(voyage.loads) * width, 1 << 20):
                yield _Job(voyage, placings[rows], index * span, after)

    def _courses(self, bounds: Array) -> Iterator[tuple[int, tuple[int, ...], Array]]:
        """Each mooring that has safe classes, some boats to send, and where all then are."""
        fleet, neighbours = range(len(self.moorings.shape)), self.puzzle._core.neighbours
        sizes = range(1, len(fleet) + 1) if self.puzzle.simultaneous else [1]
        for index, size in product(np.flatnonzero(np.diff(bounds)).tolist(), sizes):
            mooring = self.moorings.decode(np.array(index))
            for boats in combinations(fleet, size):
                for destinations in product(*(neighbours[mooring[boat]] for boat in boats)):
                    landing = mooring.copy()
                    landing[list(boats)] = destinations
                    yield index, boats, landing

    def _sailings(self, job: _Job) -> Sailings:
        """Those out of a job's classes, within the limits."""
        cost = _cost(job.voyage)
        found = job.voyage.sailings(job.placings, lambda sailings: self._require(sailings * cost))
        self._spent += len(found.loads) * cost
        return found

    def _follow(self, job: _Job, found: Sailings) -> tuple[Array, ...]:
        """Keep a job's sailings, and give their sources, targets, weights, ways and disorder."""
        voyage, outcomes = job.voyage, job.voyage.outcomes(found)
        is_aboard = voyage.loads.heads.any(axis=1)
        slowest = np.where(is_aboard, self._times[:, None], 0).max(axis=0)
        weights = slowest[found.loads]
        joint = len(voyage.origins) > 1
        kept = _without_twins(found, outcomes, weights) if joint else slice(None)
        self._batches.append((voyage, found.pick(kept)))
        sources, targets = found.sources + job.before, outcomes.placings + job.after
        columns = sources, targets, weights, outcomes.ways, outcomes.disorder
        return tuple(column[kept] for column in columns)

    def _require(self, more: float = 0) -> None:
        self.limits.require("edges", self._spent + more, "the crossings between classes")


def _apply_changes(effect: Array, counts: Array) -> tuple[Array, Array]:
    """One family's counts after its sorted changes, and the ways to choose who makes them."""
    # Each run of like changes takes some of the units that still stand in one pattern.
    ends = np.ones(effect.shape, bool)
    ends[:-1] = effect[:-1] != effect[1:]
    choices, arrived = np.ones(effect.shape[1], object), np.zeros_like(counts)
    run = np.zeros(effect.shape[1], counts.dtype)
    for change, end in zip(effect, ends):
        run += 1
        rows = np.flatnonzero(end & (change != EMPTY))
        old, new = np.divmod(change[rows], len(counts))
        choices[rows] *= _binomials(counts[old, rows], run[rows])
        counts[old, rows] -= run[rows]
        arrived[new, rows] += run[rows]
        run[end] = 0
    return counts + arrived, choices


def _cost(voyage: Voyage) -> int:
    """What each of its sailings is worth in named edges."""
    return SAILING_COST + BERTH_COST * voyage.loads.berths


def _without_twins(found: Sailings, outcomes: Outcomes, weights: Array) -> Array:
    """Boats that move at once can do one thing in several ways. Keep the cheapest."""
    keys = [*outcomes.effects, outcomes.placings, found.sources]
    order = np.lexsort([weights, *keys])
    return order[np.any([run_starts(key[order]) for key in keys], axis=0)]
