"""One integer for each way to place the actors, such that a move is an addition."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import comb, prod

import numpy as np

from statespace.puzzles.rules.expression import Bounds
from statespace.support.arrays import Array, integer_type
from statespace.support.errors import TooLarge

MAX_CODE = 2**62


class Digit(ABC):
    """The part of a code that places some alike units: the heads of one actor, or a family.

    Each unit stands in a *pattern*, which for a head is just its place. A pattern's *tail* is how
    many units stand in it or in a later one. Pattern 0 has everyone at place 0.

    Attributes:
        actors: those whom it places.
        units, patterns: how many there are.
        radix, worth: how many values it can take, and what 1 in it adds to a code.
    """

    actors: list[int]
    units: int
    patterns: int
    radix: int
    worth: int

    @abstractmethod
    def decode(self, codes: Array) -> Array:
        """`heads[actor, place, n]` of its own actors."""

    @abstractmethod
    def encode(self, heads: Array) -> Array:
        """What those add to the codes."""

    @abstractmethod
    def shift(self, pattern: int, tails: Array) -> Array:
        """What a code gains when so many units go on to this pattern from the one before."""

    @abstractmethod
    def bounds(self, pattern: int, codes: Array, low: Array, high: Array) -> Bounds:
        """The least and the most `heads`, if from `low` to `high` units go on to it or further."""


class ActorDigit(Digit):
    """An individual's place, or a group's head-counts at all places but the first."""

    def __init__(self, actor: int, count: int, places: int) -> None:
        self.actors, self.units, self.patterns = [actor], count, places
        self.radix = places if count == 1 else (count + 1) ** (places - 1)
        self.dtype = integer_type(count)

    @cached_property
    def strides(self) -> list[int]:
        """What one head at each place adds to a code."""
        if self.units == 1:
            return [self.worth * place for place in range(self.patterns)]
        return [0, *(self.worth * (self.units + 1) ** power for power in range(self.patterns - 1))]

    def decode(self, codes: Array) -> Array:
        places = self.patterns
        heads = np.empty((places, len(codes)), self.dtype)
        if self.units == 1:
            heads[:] = digit_of(codes, self.worth, places) == np.arange(places)[:, None]
        else:
            heads[0] = self.units
            for place in range(1, places):
                heads[place] = digit_of(codes, self.strides[place], self.units + 1)
                heads[0] -= heads[place]
        return heads[None]

    def encode(self, heads: Array) -> Array:
        return np.array(self.strides, np.int64) @ heads[0]

    def shift(self, pattern: int, tails: Array) -> Array:
        return tails * (self.strides[pattern] - self.strides[pattern - 1])

    def bounds(self, pattern: int, codes: Array, low: Array, high: Array) -> Bounds:
        least = self.decode(codes)
        most = least.copy()
        least[0, pattern - 1] -= high
        most[0, pattern - 1] -= low
        least[0, pattern] = low if pattern == self.patterns - 1 else 0  # or all may go further
        most[0, pattern:] = high
        return least, most


class Numbering:
    """Mixed-radix codes, the first digit the most significant. Code 0 has everyone at place 0.

    Attributes:
        digits: one for each of the `loners`, and then one for each family.
        loners: the actors who are in no family, with their digits.
        strides: `[actor, place]`, what each head of a loner adds to the code there.
        size, span: how many codes there are, and a bound on them.
    """

    def __init__(
        self, counts: Sequence[int], places: int, spans: int = 1, families: Sequence[Digit] = ()
    ) -> None:
        """`spans` is how many spans the caller will lay end to end."""
        self.counts, self.places, self.dtype = counts, places, integer_type(max(counts))
        folded = {actor for family in families for actor in family.actors}
        self.loners = {a: ActorDigit(a, n, places) for a, n in enumerate(counts) if a not in folded}
        self.digits, self.span = [*self.loners.values(), *families], 1
        for digit in reversed(self.digits):
            digit.worth = self.span
            self.span *= digit.radix
            if self.span * spans > MAX_CODE:
                why = "the states cannot be numbered within the limit of 62 bits"
                why = f"even folded, {why}. Use fewer actors who differ" if families else why
                raise TooLarge(f"too large: {why}")
        self.size = prod(comb(d.units + d.patterns - 1, d.units) for d in self.digits)
        self.strides = np.zeros((len(counts), places), np.int64)
        for actor, loner in self.loners.items():
            self.strides[actor] = loner.strides

    def encode(self, heads: Array) -> Array:
        """The codes of `heads[actor, place, n]`."""
        codes = np.einsum("ap,apn->n", self.strides, heads)
        for family in self.digits[len(self.loners) :]:
            codes += family.encode(heads[family.actors])
        return codes

    def decode(self, codes: Array) -> Array:
        """`heads[actor, place, n]`. Whole spans added to a code are ignored."""
        heads = np.empty((len(self.counts), self.places, len(codes)), self.dtype)
        for digit in self.digits:
            heads[digit.actors] = digit.decode(codes)
        return heads

    def heads(self, codes: Array, loner: int) -> Array:
        """One loner's head-counts, `[place, n]`."""
        return self.loners[loner].decode(codes)[0]

    def fit(self, codes: Array, need: Array, loners: Iterable[int], places: Sequence[int]) -> Array:
        """`[code, move]`: whether these places have the `need[actor, place, move]` of loners."""
        fits = np.ones((len(codes), need.shape[2]), bool)
        for actor in loners:
            heads = self.heads(codes, actor)
            for place in set(places):
                fits &= heads[place, :, None] >= need[actor, place]
        return fits

    def runs(self, most: int) -> Iterator[range]:
        """Runs of digits that together take at most so many values, unless one alone takes more."""
        first, values = 0, 1
        for position, digit in enumerate(self.digits):
            if values > 1 and values * digit.radix > most:
                yield range(first, position)
                first, values = position, 1
            values *= digit.radix
        yield range(first, len(self.digits))

    @property
    def batch(self) -> int:
        """How many codes are few enough to decode at once."""
        return min(1 << 14, 1 + (1 << 22) // self.strides.size)


def digit_of(codes: Array, worth: int, radix: int) -> Array:
    """`codes // worth % radix`, without the `%`, which NumPy does several times slower."""
    high = codes // worth
    return high - high // radix * radix
