"""The crossings out of classes, found without naming who is aboard.

Each unit that sends anyone aboard takes a *berth*. A *sailing* is a load with a pattern for each
berth: the pattern that the unit there stood in. Units of one pattern are alike, so a sailing
stands for a product of binomials of named crossings.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import comb
from typing import NamedTuple

import numpy as np

from statespace.enumeration.codebook import Codebook
from statespace.enumeration.folded.classes import Units
from statespace.enumeration.moves import LOADING
from statespace.enumeration.numbering import Numbering
from statespace.enumeration.sieve import Require, Sieve
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.rules.scope import trip_row
from statespace.support.arrays import Array, batches, run_starts

EMPTY = -1  # the pattern in a berth that a load does not need

_binomials = np.frompyfunc(comb, 2, 1)  # on Python's integers, which never wrap


class LoadClasses:
    """The classes of legal loads for some boats that set out together, the smallest first.

    A load is a placing between the shore and those boats. A unit's *portion* is its pattern there.

    Attributes:
        heads: `[actor, boat, load]`.
        berths: `[berth, role]`, the actors who take them in those `heads`.
        portions: `[berth, load]`, in falling order; 0 for an empty berth.
        boarders: for each family, how many of its units each load takes.
    """

    def __init__(self, codebook: Codebook, units: Units, boats: Sequence[int]) -> None:
        require = partial(codebook.limits.require, "loads", what=LOADING)
        counts, fleet = codebook.core.counts, [codebook.core.boats[boat] for boat in boats]
        self.boats, self.units = boats, Units(units.families, counts, 1 + len(boats))
        numbering = Numbering(counts, 1 + len(boats), families=self.units.digits)
        laws = (replace(law, bank=at) for at, boat in enumerate(fleet) for law in boat.laws.laws)
        sieve = Sieve(numbering, Laws(tuple(laws)), require, judged=slice(1, None))
        heads = numbering.decode(sieve.codes(sum(boat.capacity or sum(counts) for boat in fleet)))
        heads = heads[..., np.argsort(heads[:, 1:].sum(axis=(0, 1)), kind="stable")]
        self.heads = heads[:, 1:]  # place 0 is the shore
        boards = self.heads[units.actors].any(axis=(1, 2))  # [unit, load]
        self.boarders = [boards[among].sum(axis=0) for among in units.members]
        used = boards.any(axis=1)
        self.berths, self.portions = units.actors[used], (self.units.lineup(heads) * boards)[used]

    def __len__(self) -> int:
        return self.heads.shape[2]


class Sailings(NamedTuple):
    """Some sailings of one voyage. The last axis of each array runs over them.

    Attributes:
        sources: the codes of the classes that they leave.
        loads: positions among the voyage's loads.
        patterns: `[berth, n]`, how the unit in that berth stood.
    """

    sources: Array
    loads: Array
    patterns: Array

    def pick(self, which: Array | slice) -> "Sailings":
        return Sailings(self.sources[which], self.loads[which], self.patterns[:, which])


class Outcomes(NamedTuple):
    """What some sailings do.

    Attributes:
        sources, targets: the codes of the classes at their ends.
        weights: whole numbers.
        ways: to how many named states each leads, from one member of its source.
        disorder: least for the sailing that keeps a falling lineup falling.
    """

    sources: Array
    targets: Array
    weights: Array
    ways: Array
    disorder: Array

    def pick(self, which: Array) -> "Outcomes":
        return Outcomes(*(column[which] for column in self))


class Voyage:
    """Some boats, each going from one bank to another, with any of their loads."""

    def __init__(
        self,
        codebook: Codebook,
        units: Units,
        loads: LoadClasses,
        origins: Sequence[int],
        destinations: Sequence[int],
    ) -> None:
        self.codebook, self.core, self.numbering = codebook, codebook.core, codebook.numbering
        self.units, self.loads = units, loads
        self.origins, self.destinations = origins, destinations
        # A legal load of those who are at hand may yet be forbidden to sail.
        self._needs_judging = len(origins) > 1 or bool(self.core.trip_laws.laws)

    def sailings(self, codes: Array, require: Require) -> Sailings:
        """Every legal sailing out of some sorted classes."""
        rows, loads = np.nonzero(self._loners_fit(codes))
        found = self._fill_berths(codes[rows], loads, require)
        if not self._needs_judging:
            return found
        legal = np.empty(len(found.loads), bool)
        for part in batches(len(legal), cells=self.numbering.batch):
            legal[part] = self._legal(found.pick(part))
        return found.pick(legal)

    def fewest_sailings(self, codes: Array) -> int:
        """A quick lower bound: a unit that stands wholly at the origin can take any berth."""
        if self._needs_judging:
            return 0
        fits = self._loners_fit(codes)
        for digit, boarders in zip(self.units.digits, self.loads.boarders):
            elsewhere = np.delete(digit.heads, self.origins, axis=1).any(axis=(0, 1))
            at_origin = digit.counts(codes)[~elsewhere].sum(axis=0)
            fits &= at_origin[:, None] >= boarders
        return int(np.count_nonzero(fits))

    def outcomes(self, found: Sailings) -> tuple[Sailings, Outcomes]:
        """Where some sailings lead. Of those that lead to the same named states, one is kept."""
        before = found.patterns
        after = self.patterns_after[self.loads.portions[:, found.loads], before]
        # A change of pattern as one number. Sorting brings like changes together.
        changes = before.astype(np.int32) * self.units.patterns + after
        changes = np.sort(np.where(before == after, EMPTY, changes), axis=0)
        counts, ways = _apply_changes(changes, self._counts(found.sources))
        targets = self.units.with_counts(found.sources + self._steps[found.loads], counts)
        paces = self.codebook.paces(self.loads.heads.sum(axis=1))
        weights = np.ones(len(targets), np.int8) if paces is None else paces[found.loads]
        disorder = np.square(after - before, dtype=np.int64).sum(axis=0)
        outcomes = Outcomes(found.sources, targets, weights, ways, disorder)
        if len(self.origins) == 1:
            return found, outcomes
        # Boats that move at once can do one thing in several ways. Keep the cheapest.
        keys = [*changes, targets, found.sources]
        order = np.lexsort([weights, *keys])
        kept = np.sort(order[np.any([run_starts(key[order]) for key in keys], axis=0)])
        return found.pick(kept), outcomes.pick(kept)

    @cached_property
    def patterns_after(self) -> Array:
        """`[portion, pattern]`: a unit's pattern afterwards, or `EMPTY` if it cannot board so.

        There is one more column, the last, for an `EMPTY` berth.
        """
        afloat = self.loads.units
        table = np.full((afloat.patterns, self.units.patterns + 1), EMPTY, np.int16)
        families = zip(self.units.digits, self.units.slots, afloat.digits, afloat.slots)
        for digit, patterns, load_digit, portions in families:
            aboard = load_digit.heads[:, 1:, :, None]  # [role, boat, portion, 1]
            ashore = digit.heads[:, :, None] - self._at(self.origins, aboard)
            landed = digit.pattern_of(ashore + self._at(self.destinations, aboard)) + patterns.start
            table[portions, patterns] = np.where((ashore >= 0).all(axis=(0, 1)), landed, EMPTY)
        table[0] = EMPTY
        return table

    @cached_property
    def _steps(self) -> Array:
        """For each load, what the travels of the loners and the boats add to a code."""
        strides, boats = self.numbering.strides, self.codebook.boat_worths[list(self.loads.boats)]
        per_head = strides[:, self.destinations] - strides[:, self.origins]  # [actor, boat]
        by_boats = boats @ np.subtract(self.destinations, self.origins)
        return np.einsum("ab,abn->n", per_head, self.loads.heads) + by_boats

    def _at(self, banks: Sequence[int], aboard: Array) -> Array:
        """From `[actor, boat, ...]` to `[actor, bank, ...]`, with each boat at one of these."""
        heads = np.zeros((len(aboard), self.numbering.places, *aboard.shape[2:]), aboard.dtype)
        for boat, bank in enumerate(banks):
            heads[:, bank] += aboard[:, boat]
        return heads

    def _counts(self, sources: Array) -> Array:
        """`[pattern, n]`. Many sailings share a source, which is decoded once."""
        firsts = run_starts(sources)
        return self.units.counts(sources[firsts]).take(firsts.cumsum() - 1, axis=1)

    def _loners_fit(self, codes: Array) -> Array:
        """`[class, load]`: whether those of the load who are in no family are there to set out."""
        need = self._at(self.origins, self.loads.heads)
        return self.numbering.fit(codes, need, self.numbering.loners, self.origins)

    def _fill_berths(self, sources: Array, loads: Array, require: Require) -> Sailings:
        """Each of some loads, once for every way to fill its berths from the class beside it."""
        portions, patterns = self.loads.portions, np.arange(self.units.patterns + 1)
        able = self.patterns_after != EMPTY  # [portion, pattern]
        able[0, EMPTY] = True  # a berth with no portion takes the last pattern, which is no unit's
        rows, counts = np.arange(len(loads)), self._counts(sources)
        spare = np.vstack([counts, np.ones_like(counts[0])]).T  # [row, pattern], units ashore
        steps: list[tuple[Array, Array]] = []  # each berth's patterns, and the rows they extend
        for berth, portion in enumerate(portions):
            options = able.take(portion[loads[rows]], axis=0) & (spare > 0)
            if berth:  # units that board alike are taken in the order of their patterns
                alike = (portion == portions[berth - 1])[loads[rows]]
                options &= patterns >= np.where(alike, steps[-1][0], 0)[:, None]
            require(int(np.count_nonzero(options)))
            extended, pattern = np.divmod(np.flatnonzero(options), len(patterns))
            rows, spare = rows[extended], spare.take(extended, axis=0)
            spare[np.arange(len(rows)), pattern] -= 1
            spare[:, EMPTY] = 1
            steps.append((pattern.astype(np.int16), extended.astype(np.int32)))
        # Follow each finished row back, berth by berth.
        chosen, at = np.empty((len(portions), len(rows)), np.int16), np.arange(len(rows))
        for berth, (pattern, extended) in reversed(list(enumerate(steps))):
            chosen[berth], at = pattern[at], extended[at]
        chosen[chosen == patterns[EMPTY]] = EMPTY
        return Sailings(sources[rows], loads[rows], chosen)

    def _legal(self, found: Sailings) -> Array:
        """Judge the trips and, where several boats are out, those who are left behind."""
        aboard = self._aboard(found)
        ashore = self.numbering.decode(found.sources) - self._at(self.origins, aboard)
        legal = np.ones(len(found.loads), bool)
        if len(self.origins) > 1:
            legal &= (self.core.laws.first_broken(ashore) < 0).all(axis=0)
        trips = zip(self.loads.boats, self.origins, self.destinations, aboard.swapaxes(0, 1))
        for boat, origin, destination, load in trips:
            if (laws := self.core.trip_laws.on_trip(boat, origin, destination)).laws:
                rows = np.array(trip_row(load, origin, destination, list(ashore.swapaxes(0, 1))))
                legal &= laws.first_broken(rows[:, None])[0] < 0
        return legal

    def _aboard(self, found: Sailings) -> Array:
        """`[actor, boat, n]`: one of the named crossings that each stands for."""
        heads, actors = self.loads.heads, self.units.actors
        aboard = heads.take(found.loads, axis=2)
        aboard[actors] = 0
        free = len(actors) - self._counts(found.sources).cumsum(axis=0)  # each pattern's next unit
        for berth, pattern in zip(self.loads.berths, found.patterns):
            rows = np.flatnonzero(pattern != EMPTY)
            unit = actors[free[pattern[rows], rows]].T  # [role, row]
            aboard[unit, :, rows] = heads[berth[:, None], :, found.loads[rows]]
            free[pattern[rows], rows] += 1
        return aboard


def _apply_changes(changes: Array, counts: Array) -> tuple[Array, Array]:
    """The counts after sorted `changes[berth, n]`, and the ways to choose who makes them."""
    # Each run of like changes takes some of the units that still stand in one pattern.
    ends = np.ones(changes.shape, bool)
    ends[:-1] = changes[:-1] != changes[1:]
    ways, arrived = np.ones(changes.shape[1], object), np.zeros_like(counts)
    run = np.zeros(changes.shape[1], counts.dtype)
    for change, end in zip(changes, ends):
        run += 1
        rows = np.flatnonzero(end & (change != EMPTY))
        old, new = np.divmod(change[rows], len(counts))
        ways[rows] *= _binomials(counts[old, rows], run[rows])
        counts[old, rows] -= run[rows]
        arrived[new, rows] += run[rows]
        run[end] = 0
    return counts + arrived, ways
