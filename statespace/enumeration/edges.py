"""Which moves can be made from which states, and where they lead.

A state's candidates are a row of bits, one for each move. The actors are split into a few *blocks*,
and a block's part of the code decides two things about each move: whether those of its actors who
must set out are there, and whether they end up as they stand in some safe state. Both are
tabulated, so a state's row is the AND of a few table rows. Counting the bits of the first kind
counts the edges into unsafe states without visiting them; the second kind leaves few moves to try.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from statespace.enumeration.moves import Fleet, Moves
from statespace.enumeration.numbering import digit
from statespace.enumeration.underway import Underway
from statespace.support.arrays import Array, Lookup, batches, distinct, run_starts
from statespace.support.progress import progress

BLOCK_RADIX = 1024  # a block's table has at most this many rows, unless one group needs more
BLOCK_CELLS = 1 << 22
TRIALS_PER_EDGE = 50  # pairs of a state and a move allowed, for each edge allowed
ONE_BY_ONE_COST = 25  # how many such pairs one is worth where each is judged on its own


class Tries(NamedTuple):
    """The moves worth trying from a batch of states.

    Attributes:
        sources, degrees: each state's code, and how many moves it tries.
        cells: for each move tried, its state's row times the number of moves, plus its column.
        targets: for each move tried, the code that it leads to.
    """

    sources: Array
    degrees: Array
    cells: Array
    targets: Array


@dataclass(frozen=True)
class Candidates:
    """The moves worth trying from some states with the same mooring.

    Attributes:
        bits: `[state, word]`, a bit for each move.
        tried: for each state, how many bits are set.
        legal: for each state, how many moves are legal, worth trying or not.
    """

    codes: Array
    mooring: int
    moves: Moves
    bits: Array
    tried: Array
    legal: Array

    def by_cell(self, values: Array) -> Array:
        """Something known for each move, for each cell that a batch of `tries` can have."""
        return np.tile(values, self._batches()[0].stop)

    def tries(self) -> Iterator[Tries]:
        steps = self.by_cell(self.moves.steps.astype(self.codes.dtype))
        for rows in self._batches():
            cells = np.flatnonzero(_unpack(self.bits[rows], len(self.moves)))
            targets = steps.take(cells, mode="clip")
            targets += self.codes[rows].repeat(self.tried[rows])
            yield Tries(self.codes[rows], self.tried[rows], cells, targets)

    def _batches(self) -> list[slice]:
        return batches(len(self.codes), len(self.moves))


class _Block:
    """Some neighbouring actors, whose digits make one *key* together with the mooring.

    Attributes:
        fitting, promising: for each mooring, a row of bits for each key that a safe state has.
            They say for which moves the block's part of the load is there, and which leave the
            block as it stands in some safe state.
    """

    def __init__(self, fleet: Fleet, actors: range, safe: Array) -> None:
        self.fleet, self.actors = fleet, actors
        numbering = fleet.numbering
        first, last, moorings = actors[0], actors[-1], len(fleet.moves)
        self.worth = numbering.worths[last]
        self.radix = numbering.worths[first] * numbering.radices[first] // self.worth

        span = moorings * self.radix
        keys = distinct(safe // numbering.span * self.radix + self._digits(safe), span)
        self.safe_keys = Lookup(keys, span)
        self.first_keys = keys.searchsorted(np.arange(moorings + 1) * self.radix).tolist()

        digits = keys.astype(np.int64) % self.radix
        by_mooring = (digits[begin:end] for begin, end in pairwise(self.first_keys))
        self.fitting, self.promising = zip(*map(self._tables, fleet.moves, by_mooring))

    def rows(self, codes: Array, mooring: int) -> Array:
        """Where safe states with this mooring stand in its tables."""
        keys = self._digits(codes) + mooring * self.radix
        return self.safe_keys(keys) - self.first_keys[mooring]

    def _digits(self, codes: Array) -> Array:
        return digit(codes, self.worth, self.radix)

    def _tables(self, moves: Moves, digits: Array) -> tuple[Array, Array]:
        """The `fitting` and `promising` rows of one mooring."""
        # What each move adds to a digit, to make the key of the state that it leads to.
        landings = self.fleet.moorings.encode(moves.landings)
        steps = landings * self.radix + moves.shifts[self.actors].sum(axis=0) // self.worth
        fitting, promising = np.empty((2, len(digits), _words(len(moves))), np.uint64)
        for rows in batches(len(digits), len(moves), 1 << 19):
            codes = digits[rows] * self.worth
            fitting[rows] = _pack(moves.fit(self.fleet.numbering, codes, self.actors))
            promising[rows] = _pack(self.safe_keys(digits[rows, None] + steps) >= 0)
        return fitting, promising


class Edges:
    """Finds the candidates of any of a puzzle's safe states."""

    def __init__(self, fleet: Fleet, safe: Array) -> None:
        self.fleet = fleet
        # No table can hold what boats that move at once leave behind, or what a function says.
        self.one_by_one = fleet.joint or fleet.core.trip_laws.has_functions
        most_moves = max(map(len, fleet.moves))
        trials = len(safe) * most_moves * (ONE_BY_ONE_COST if self.one_by_one else 1)
        fleet.limits.require("edges", trials, "trying every load in every state", TRIALS_PER_EDGE)
        radix = min(BLOCK_RADIX, BLOCK_CELLS // max(1, most_moves))
        safe = safe.astype(fleet.code_type)
        self.blocks = [_Block(fleet, run, safe) for run in _runs(fleet.numbering.radices, radix)]

    def candidates(self, codes: Array, safe_only: bool) -> Iterator[Candidates]:
        """Those of safe states with sorted codes; only the promising ones, if `safe_only`."""
        fleet = self.fleet
        bounds = codes.searchsorted(fleet.first_codes)
        for mooring in np.flatnonzero(np.diff(bounds)).tolist():
            here = codes[bounds[mooring] : bounds[mooring + 1]].astype(fleet.code_type)
            moves, underway = fleet.moves[mooring], Underway(fleet, fleet.moves[mooring])
            cells = 1 << 19 if self.one_by_one else 1 << 24
            for part in progress(batches(len(here), len(moves), cells), "trying loads"):
                yield self._candidates(here[part], mooring, underway, safe_only)

    def _candidates(
        self, codes: Array, mooring: int, underway: Underway, safe_only: bool
    ) -> Candidates:
        rows = {block: block.rows(codes, mooring) for block in self.blocks}
        # Keep the moves whose loads are at hand, and that no rule on crossings forbids.
        fitting = (block.fitting[mooring].take(at, axis=0) for block, at in rows.items())
        bits = reduce(np.bitwise_and, fitting)
        if self.one_by_one:
            bits = self._keep_allowed(underway, codes, bits)
        elif underway.courses:
            for at, banned in underway.bans(self.fleet.numbering.decode(codes)):
                bits &= ~_pack(banned).take(at, axis=0)
        tried = legal = _count_bits(bits)
        if safe_only:
            for block, at in rows.items():
                bits &= block.promising[mooring].take(at, axis=0)
            tried = _count_bits(bits)
        return Candidates(codes, mooring, underway.moves, bits, tried, legal)

    def _keep_allowed(self, underway: Underway, codes: Array, bits: Array) -> Array:
        """Keep the moves that are allowed and, of those with the same effect, the first."""
        legal = _unpack(bits, len(underway.moves))
        rows, columns = np.nonzero(legal)
        heads = self.fleet.numbering.decode(codes)
        legal[rows, columns] = underway.allows(heads, rows, columns, None)
        rows, columns = np.nonzero(legal)
        legal[rows, columns] = run_starts(rows) | run_starts(underway.moves.steps[columns])
        return _pack(legal)


def _runs(radices: list[int], most: int) -> Iterator[range]:
    """Runs of actors whose digits together take at most `most` values."""
    first, values = 0, 1
    for actor, radix in enumerate(radices):
        if values > 1 and values * radix > most:
            yield range(first, actor)
            first, values = actor, 1
        values *= radix
    yield range(first, len(radices))


def _words(bits: int) -> int:
    return (bits + 63) // 64


def _pack(flags: Array) -> Array:
    """Each row of flags as a row of 64-bit words."""
    bits = np.zeros((len(flags), _words(flags.shape[1])), np.uint64)
    packed = np.packbits(flags, axis=1, bitorder="little")
    bits.view(np.uint8)[:, : packed.shape[1]] = packed
    return bits


def _unpack(bits: Array, count: int) -> Array:
    return np.unpackbits(bits.view(np.uint8), axis=1, count=count, bitorder="little").view(bool)


def _count_bits(bits: Array) -> Array:
    """How many are set in each row. On short rows, `einsum` is quicker than `sum`."""
    return np.einsum("ij->i", np.bitwise_count(bits), dtype=np.intp)
