"""The digits that count alike units by their patterns, so that a code stands for a class.

A *pattern* is one way for a unit to stand: "he on the left, she on the right". A *lineup* is each
unit's pattern. A class says only how many units stand in each pattern. The member that stands for
it has a falling lineup, so the first couple is the furthest across.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate, chain, pairwise
from math import comb
from operator import mul

import numpy as np

from statespace.enumeration.numbering import Digit, Numbering, digit_of
from statespace.enumeration.sieve import Sieve
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Bounds
from statespace.puzzles.rules.laws import NO_LAWS, Law, Laws
from statespace.puzzles.symmetry.families import Family, placings
from statespace.support.arrays import Array, Lookup, integer_type
from statespace.support.limits import Limits


class FamilyDigit(Digit):
    """Ranks a family's counts by their tails: a sum of one binomial for each, with no gaps.

    Attributes:
        heads: `[role, place, pattern]`.
    """

    def __init__(self, family: Family, counts: Sequence[int], places: int) -> None:
        self.actors, self.units = list(chain(*family.units)), len(family.units)
        self._unit = Numbering([counts[actor] for actor in family.units[0]], places)
        codes = Sieve(self._unit, NO_LAWS, require=lambda _: None).codes()
        self.heads, self._lookup = self._unit.decode(codes), Lookup(codes, self._unit.span)
        self.patterns = len(codes)
        self.radix = comb(self.units + self.patterns - 1, self.units)

    def decode(self, codes: Array) -> Array:
        return self._spread(self.heads, self._falling_lineup(codes))

    def encode(self, heads: Array) -> Array:
        # One count over the cells of `[pattern, n]` does for all the placings at once.
        n = heads.shape[2]
        cells = self.lineup(heads).astype(np.intp) * n + np.arange(n)
        counts = np.bincount(cells.ravel(), minlength=self.patterns * n)
        return self.encode_counts(counts.reshape(self.patterns, n))

    def shift(self, pattern: int, tails: Array) -> Array:
        return self._ranks[pattern, tails] * self.worth

    def bounds(self, pattern: int, codes: Array, low: Array, high: Array) -> Bounds:
        # A unit in the tail has this pattern or a later one, and a unit that may be in the tail
        # has the one before or a later one. Those are the second half of the tables.
        lineup, units = self._falling_lineup(codes), np.arange(self.units)[:, None]
        lineup[units < high] = self.patterns + pattern - 1
        lineup[units < low] = self.patterns + pattern
        backwards = self.heads[..., ::-1]
        least = np.dstack([self.heads, np.minimum.accumulate(backwards, axis=2)[..., ::-1]])
        most = np.dstack([self.heads, np.maximum.accumulate(backwards, axis=2)[..., ::-1]])
        return self._spread(least, lineup), self._spread(most, lineup)

    def counts(self, codes: Array) -> Array:
        """`[pattern, n]`, how many units stand so."""
        rank = digit_of(codes.astype(np.int64, copy=False), self.worth, self.radix)
        counts = np.empty((self.patterns, len(codes)), integer_type(self.units))
        counts[0] = self.units
        for pattern in range(1, self.patterns):
            # The tail is the largest that fits in what is left of the rank.
            counts[pattern] = tail = self._ranks[pattern].searchsorted(rank, "right") - 1
            counts[pattern - 1] -= counts[pattern]
            rank -= self._ranks[pattern, tail]
        return counts

    def encode_counts(self, counts: Array) -> Array:
        """What `counts[pattern, n]` add to a code."""
        tails = counts[::-1].cumsum(axis=0)[::-1]
        return np.take_along_axis(self._ranks, tails, axis=1).sum(axis=0) * self.worth

    def lineup(self, heads: Array) -> Array:
        """`[unit, n]`, from `heads[actor, place, n]` of its own actors."""
        by_unit = heads.reshape(self.units, len(self.heads), *heads.shape[1:])
        return self.pattern_of(by_unit.transpose(1, 2, 0, 3))

    def pattern_of(self, heads: Array) -> Array:
        """The pattern of each unit in `heads[role, place, ...]`."""
        flat = heads.reshape(*heads.shape[:2], -1)
        return self._lookup(self._unit.encode(flat)).reshape(heads.shape[2:])

    def sizes(self, codes: Array) -> Array:
        """In how many ways the units can be dealt to their patterns, as Python's integers."""
        return self._factorials[-1] // self._factorials[self.counts(codes)].prod(axis=0)

    @cached_property
    def _ranks(self) -> Array:
        """`[pattern, tail]`, what each tail adds to the rank. The first is always everyone."""
        ranks = np.zeros((self.patterns, self.units + 1), np.int64)
        ranks[-1] = np.arange(self.units + 1)
        for pattern in range(self.patterns - 2, 0, -1):
            ranks[pattern] = ranks[pattern + 1].cumsum()
        return ranks

    @cached_property
    def _factorials(self) -> Array:
        return np.array([*accumulate(range(1, self.units + 1), mul, initial=1)], object)

    def _falling_lineup(self, codes: Array) -> Array:
        counts, lineup = self.counts(codes), np.zeros((self.units, len(codes)), np.int16)
        units = np.arange(self.units, dtype=counts.dtype)[:, None]
        for tail in counts[:0:-1].cumsum(axis=0, dtype=counts.dtype):  # all but the first
            lineup += units < tail  # a unit's pattern is the number of those that it is in
        return lineup

    def _spread(self, table: Array, lineup: Array) -> Array:
        """`heads[actor, place, n]`, from `table[role, place, pattern]`."""
        # Taking a whole pattern at a time is quicker than taking each head-count.
        by_unit = table.transpose(2, 0, 1).take(lineup, axis=0)  # [unit, n, role, place]
        return by_unit.transpose(0, 2, 3, 1).reshape(len(self.actors), table.shape[1], -1)


class Units:
    """The units of all families, with their patterns numbered in one series.

    The first family has the last patterns, so a falling lineup falls from one family to the next.

    Attributes:
        digits, members, slots: for each family, its digit, its units and the slice of its patterns.
        patterns: how many there are in all.
        actors: `[unit, role]`. A unit with fewer roles than another repeats them.
    """

    def __init__(self, families: Sequence[Family], counts: Sequence[int], places: int) -> None:
        self.families = families
        self.digits = [FamilyDigit(family, counts, places) for family in families]
        ends = [*accumulate((digit.patterns for digit in reversed(self.digits)), initial=0)][::-1]
        self.patterns, self.slots = ends[0], list(map(slice, ends[1:], ends))
        firsts = accumulate((digit.units for digit in self.digits), initial=0)
        self.members = [range(first, end) for first, end in pairwise(firsts)]
        units = [unit for family in families for unit in family.units]
        roles = max(map(len, units), default=0)
        self.actors = np.array([(unit * roles)[:roles] for unit in units])

    def counts(self, codes: Array) -> Array:
        """`[pattern, n]`, how many units stand so."""
        return np.vstack([digit.counts(codes) for digit in reversed(self.digits)])

    def with_counts(self, codes: Array, counts: Array) -> Array:
        """The same codes, but for the families, whose digits are the last."""
        span = self.digits[0].worth * self.digits[0].radix
        parts = (digit.encode_counts(counts[slot]) for digit, slot in zip(self.digits, self.slots))
        return sum(parts, codes // span * span)

    def lineup(self, heads: Array) -> Array:
        """`[unit, n]`, from `heads[actor, place, n]`."""
        by_family = zip(self.digits, self.slots)
        return np.vstack([d.lineup(heads[d.actors]) + slot.start for d, slot in by_family])

    def sizes(self, codes: Array) -> Array:
        """How many members each class has, as Python's integers."""
        sizes = np.ones(len(codes), object)
        for digit in self.digits:
            sizes *= digit.sizes(codes)
        return sizes


def lawful_share(
    puzzle: Puzzle, families: Sequence[Family], laws: Sequence[Law], limits: Limits, folded: bool
) -> Fraction:
    """The share of a puzzle's states, or of its classes, that break none of these laws."""
    counts, banks = puzzle._core.counts, len(puzzle.banks)
    units = Units(families, counts, banks)
    numbering = Numbering(counts, banks, families=units.digits)
    require = partial(limits.require, "states", what="the safe states")
    lawful = Sieve(numbering, Laws(tuple(laws)), require).codes()
    if folded:
        return Fraction(len(lawful), numbering.size)
    return Fraction(sum(units.sizes(lawful)), placings(counts, banks))
