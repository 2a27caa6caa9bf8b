"""One integer for each way to place the actors and moor the boats, so a move is an addition."""

from collections.abc import Callable, Iterator, Sequence
from math import prod

import numpy as np

from statespace.puzzles.core import RiverCore
from statespace.support.arrays import Array, integer_type
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits

MAX_CODE = 2**62
MOORING_COST = 100  # what setting up the moves from one mooring is worth, in loads


class Numbering:
    """Mixed-radix codes with a digit for each actor, the first actor's the most significant.

    An individual's digit is its place. A group's digit is itself a number, in base `count + 1`,
    that gives its head-count at each place but the first. So code 0 has everyone at place 0.

    Attributes:
        worths: for each actor, what 1 in its digit is worth.
        radices: for each actor, how many values its digit can take.
        strides: `[actor, place]`, what each head there adds to the code.
        span: a bound on the codes.
    """

    def __init__(self, counts: Sequence[int], places: int, spans: int = 1) -> None:
        """`spans` is how many spans the caller will lay end to end."""
        self.counts, self.places = counts, places
        self.dtype = integer_type(max(counts))
        self.radices = [places if n == 1 else (n + 1) ** (places - 1) for n in counts]
        self.worths: list[int] = []
        self.span = 1
        for radix in reversed(self.radices):
            self.worths.insert(0, self.span)
            self.span *= radix
            if self.span * spans > MAX_CODE:
                raise TooLarge(
                    "too large: the states cannot be numbered within the limit of 62 bits"
                )
        head_worths = [_head_worths(count, places) for count in counts]
        self.strides = np.array(head_worths, np.int64) * np.array(self.worths, np.int64)[:, None]

    def encode(self, heads: Array) -> Array:
        """The codes of `heads[actor, place, n]`."""
        return np.einsum("ap,apn->n", self.strides, heads)

    def decode(self, codes: Array) -> Array:
        """`heads[actor, place, n]`. Whole spans added to a code are ignored."""
        return np.stack([self.heads(codes, actor) for actor in range(len(self.counts))])

    def heads(self, codes: Array, actor: int) -> Array:
        """One actor's head-counts, `[place, n]`."""
        count = self.counts[actor]
        heads = np.empty((self.places, len(codes)), self.dtype)
        if count == 1:
            places = digit(codes, self.worths[actor], self.places)
            heads[:] = places == np.arange(self.places)[:, None]
        else:
            heads[0] = count
            for place in range(1, self.places):
                heads[place] = digit(codes, int(self.strides[actor, place]), count + 1)
                heads[0] -= heads[place]
        return heads


class Moorings:
    """The ways to moor a puzzle's boats.

    A state's code is its mooring's index times the span of the placings, plus its placing's code.

    Attributes:
        count: how many there are.
        per_placing: how many go with each placing: one, if the boat never leaves its only rower.
    """

    def __init__(self, core: RiverCore, limits: Limits) -> None:
        self.shape = (len(core.banks),) * len(core.boats)
        self.count, self.rower = prod(self.shape), core.sole_rower
        self.per_placing = self.count if self.rower is None else 1
        limits.require("loads", self.count * MOORING_COST, "the ways to moor the boats")

    def encode(self, moorings: Array) -> Array:
        """The indices of `moorings[boat, n]`."""
        return np.ravel_multi_index(tuple(moorings), self.shape).astype(np.int64)

    def decode(self, indices: Array) -> Array:
        """`moorings[boat, n]`."""
        return np.array(np.unravel_index(indices, self.shape))

    def states(self, placings: Array, span: int, heads: Callable[[Array, int], Array]) -> Array:
        """The sorted codes of the states with these placings; `heads` places one actor in them."""
        if self.rower is None:
            return (np.arange(self.count, dtype=np.int64)[:, None] * span + placings).ravel()
        present = heads(placings, self.rower) > 0
        return np.concatenate([bank * span + placings[here] for bank, here in enumerate(present)])


def digit(codes: Array, worth: int, radix: int) -> Array:
    """`codes // worth % radix`, without the `%`, which NumPy does several times slower."""
    high = codes // worth
    return high - high // radix * radix


def runs_of_actors(radices: list[int], most: int) -> Iterator[range]:
    """Runs of actors whose digits together take at most `most` values."""
    first, values = 0, 1
    for actor, radix in enumerate(radices):
        if values > 1 and values * radix > most:
            yield range(first, actor)
            first, values = actor, 1
        values *= radix
    yield range(first, len(radices))


def _head_worths(count: int, places: int) -> list[int]:
    """What one head at each place adds to an actor's digit."""
    if count == 1:
        return list(range(places))
    return [0, *((count + 1) ** power for power in range(places - 1))]
