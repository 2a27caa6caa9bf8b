"""One integer for each class of placings.

A *pattern* is one way for a unit to stand: "he on the left, she on the right". A class says only
how many units of each family stand in each pattern. The member that stands for it has its units
in falling order of their patterns, so the first couple is the furthest across.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import comb
from operator import mul

import numpy as np

from statespace.enumeration.numbering import MAX_CODE, Numbering, digit
from statespace.enumeration.sieve import sieve
from statespace.puzzles.rules.laws import NO_LAWS
from statespace.puzzles.symmetry.families import Family
from statespace.support.arrays import Array, Lookup, batches, integer_type
from statespace.support.errors import TooLarge

MOST_ALIKE = 10_000_000  # in one group: its digit has a table of that length


class Digit:
    """The part of a code that counts some alike units by their patterns.

    The counts are ranked by their *tails*: `tails[p]` units stand in pattern `p` or a later one.
    The rank is a sum of one binomial for each tail, and leaves no gaps.

    Attributes:
        actors: `[unit, role]`.
        copies: how many units there are.
        patterns: `[role, place, pattern]`, the head-counts. Pattern 0 has everyone at place 0.
        radix: how many values the digit can take.
        stride: what 1 in it is worth.
    """

    def __init__(self, actors: Array, copies: int, heads: Sequence[int], places: int) -> None:
        self.actors, self.copies, self.stride = actors, copies, 1
        self._unit = Numbering(heads, places)
        codes = sieve(self._unit, NO_LAWS, slice(None), require=lambda _: None)
        self.patterns, self._lookup = self._unit.decode(codes), Lookup(codes, self._unit.span)
        self.radix = comb(copies + len(self) - 1, copies)

    def __len__(self) -> int:
        return self.patterns.shape[2]

    @cached_property
    def worth(self) -> Array:
        """`[pattern, tail]`, what each tail adds to the rank. The first is always everyone."""
        worth = np.zeros((len(self), self.copies + 1), np.int64)
        worth[-1] = np.arange(self.copies + 1)
        for pattern in range(len(self) - 2, 0, -1):
            worth[pattern] = worth[pattern + 1].cumsum()
        return worth

    def counts(self, codes: Array) -> Array:
        """`[pattern, n]`, how many units stand so."""
        rank = digit(codes.astype(np.int64, copy=False), self.stride, self.radix)
        counts = np.empty((len(self), len(codes)), integer_type(self.copies))
        counts[0] = self.copies
        for pattern in range(1, len(self)):
            # The tail is the largest whose worth fits in what is left of the rank.
            counts[pattern] = tail = self.worth[pattern].searchsorted(rank, "right") - 1
            counts[pattern - 1] -= counts[pattern]
            rank -= self.worth[pattern, tail]
        return counts

    def encode(self, counts: Array) -> Array:
        """What `counts[pattern, n]` add to a code."""
        tails = counts[::-1].cumsum(axis=0)[::-1]
        return np.take_along_axis(self.worth, tails, axis=1).sum(axis=0) * self.stride

    def pattern_of(self, heads: Array) -> Array:
        """The pattern of each unit in `heads[role, place, ...]`."""
        flat = heads.reshape(*heads.shape[:2], -1)
        return self._lookup(self._unit.encode(flat)).reshape(heads.shape[2:])


class FamilyDigit(Digit):
    """Units with names of their own, so that a class has several members."""

    def __init__(self, family: Family, counts: Sequence[int], places: int) -> None:
        heads = [counts[actor] for actor in family.units[0]]
        super().__init__(np.array(family.units), len(family.units), heads, places)

    def lineup(self, counts: Array) -> Array:
        """`[unit, n]`, each unit's pattern in the member that stands for the class."""
        lineup = np.zeros((self.copies, counts.shape[1]), np.int16)
        units = np.arange(self.copies, dtype=counts.dtype)[:, None]
        tails = counts[:0:-1].cumsum(axis=0, dtype=counts.dtype)  # but the first, which is everyone
        for tail in tails:
            lineup += units < tail  # a unit's pattern is the number of tails that it is in
        return lineup

    def spread(self, table: Array, lineup: Array, heads: Array) -> None:
        """Fill in these actors' `heads[actor, place, n]` from `table[role, place, pattern]`."""
        # Taking a whole pattern at a time is quicker than taking each head-count.
        by_unit = np.moveaxis(table, 2, 0).take(lineup, axis=0)  # [unit, n, role, place]
        heads[self.actors] = np.moveaxis(by_unit, 1, 3)

    def lineup_of(self, heads: Array) -> Array:
        """`[unit, n]`, each unit's pattern in `heads[actor, place, n]`."""
        return self.pattern_of(heads[self.actors.T].swapaxes(1, 2))

    def members(self, counts: Array) -> Array:
        """In how many ways the units can be dealt to the patterns."""
        return self._factorials[-1] // self._factorials[counts].prod(axis=0)

    @cached_property
    def _factorials(self) -> Array:
        return np.array([*accumulate(range(1, self.copies + 1), mul, initial=1)], object)


class ActorDigit(Digit):
    """An actor who is in no family. Each head is a nameless unit, whose pattern is its place."""

    def __init__(self, actor: int, count: int, places: int) -> None:
        super().__init__(np.array([[actor]]), count, [1], places)
        self.actor = actor


class ClassNumbering:
    """Mixed-radix codes, with a digit for each family and for each actor who is in none.

    Attributes:
        span: how many classes there are.
    """

    def __init__(
        self, families: Sequence[Family], counts: Sequence[int], places: int, spans: int = 1
    ) -> None:
        """`spans` is how many spans the caller will lay end to end."""
        self.counts, self.places = counts, places
        self.dtype = integer_type(max(counts))
        folded = {actor for family in families for unit in family.units for actor in unit}
        self.families = [FamilyDigit(family, counts, places) for family in families]
        self.others = [ActorDigit(a, n, places) for a, n in enumerate(counts) if a not in folded]
        self.span = 1
        for part in reversed([*self.others, *self.families]):
            part.stride = self.span
            self.span *= part.radix
            if self.span * spans > MAX_CODE or part.copies > MOST_ALIKE:
                raise TooLarge(
                    "too large: even folded, the states cannot be numbered within the limit of "
                    f"62 bits and {MOST_ALIKE:,} in a group. Use fewer actors who differ"
                )

    def decode(self, codes: Array, skipped: Digit | None = None) -> Array:
        """`heads[actor, place, n]` of the members that stand for these classes.

        The rows of a `skipped` family are left for the caller to fill.
        """
        heads = np.empty((len(self.counts), self.places, len(codes)), self.dtype)
        for family in self.families:
            if family is not skipped:
                family.spread(family.patterns, family.lineup(family.counts(codes)), heads)
        for other in self.others:
            heads[other.actor] = other.counts(codes)
        return heads

    def heads(self, codes: Array, actor: int) -> Array:
        """The head-counts, `[place, n]`, of an actor who is in no family."""
        return next(other for other in self.others if other.actor == actor).counts(codes)

    def encode(self, heads: Array) -> Array:
        """The classes of any placings `heads[actor, place, n]`."""
        codes = np.zeros(heads.shape[2], np.int64)
        for family in self.families:
            # One count over the cells of `[pattern, n]` does for all the placings at once.
            cells = family.lineup_of(heads).astype(np.intp) * len(codes) + np.arange(len(codes))
            counts = np.bincount(cells.ravel(), minlength=len(family) * len(codes))
            codes += family.encode(counts.reshape(len(family), -1))
        for other in self.others:
            codes += other.encode(heads[other.actor])
        return codes

    def sizes(self, codes: Array) -> Array:
        """How many placings are in each class, as Python's integers."""
        sizes = np.ones(len(codes), object)
        for family in self.families:
            sizes *= family.members(family.counts(codes))
        return sizes

    def batches(self, rows: int) -> list[slice]:
        """Slices of codes that are few enough to decode at once."""
        return batches(rows, len(self.counts) * self.places, 1 << 24)
