"""Finds the edges by trying every move in every safe state, many at once.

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
from math import prod
from operator import iand

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits
from statespace.enumeration.moves import Fleet, Moves
from statespace.enumeration.numbering import digit_of
from statespace.enumeration.packed import Candidates, count_bits, pack, row_length, unpack
from statespace.enumeration.underway import Underway
from statespace.support.arrays import Array, Lookup, batches, distinct, offsets, run_starts
from statespace.support.progress import progress

BLOCK_RADIX = 1024  # a block's table has at most this many rows, unless one group needs more
DENSE = 0.75  # the share of bits that are set in a nearly full row
BLOCK_CELLS = 1 << 22
TRIALS_PER_EDGE = 50  # pairs of a state and a move allowed, for each edge allowed
ONE_BY_ONE_COST = 25  # how many such pairs one is worth where each is judged on its own


@dataclass(frozen=True)
class LoadCandidates(Candidates):
    """A bit for each of some moves.

    Attributes:
        first_move: the number of the first of them.
        numbers: turns codes into the numbers of safe states.
    """

    moves: Moves
    first_move: int
    numbers: Lookup

    def exits(self) -> Iterator[Exits]:
        moves = self.by_cell(self.first_move + np.arange(self.width))
        for codes, tried, cells, targets in self._tries():
            yield Exits(codes.repeat(tried), targets, moves.take(cells))

    def edges(self) -> Iterator[Adjacency]:
        costs = None if self.moves.weights is None else self.by_cell(self.moves.weights)
        if self.size > DENSE * self.width * len(self.codes):
            yield from self._edges_of_full_rows(costs)
            return
        for _, tried, cells, codes in self._tries():
            targets = self.numbers(codes)
            weights = None if costs is None else costs.take(cells, mode="clip")
            if targets.min(initial=0) < 0:  # few end unsafely, so take those off the degrees
                lost = targets < 0
                tried = tried - np.bincount(cells[lost] // self.width, minlength=len(tried))
                targets, weights = targets[~lost], None if weights is None else weights[~lost]
            yield Adjacency(offsets(tried), targets, weights)

    def _edges_of_full_rows(self, costs: Array | None) -> Iterator[Adjacency]:
        """Where nearly every bit is set, it is quicker to follow them all than to find them."""
        steps = self.by_cell(self.moves.steps)
        for rows in self.batches:
            codes = self.codes[rows].astype(np.int64).repeat(self.width)
            codes += steps[: len(codes)]
            targets, kept = self.numbers(codes), unpack(self.bits[rows], self.width)
            kept &= targets.reshape(kept.shape) >= 0
            degrees, kept = np.einsum("ij->i", kept.view(np.int8), dtype=np.int32), kept.ravel()
            weights = None if costs is None else costs[: len(kept)][kept]
            yield Adjacency(offsets(degrees), targets[kept], weights)

    def _tries(self) -> Iterator[tuple[Array, Array, Array, Array]]:
        """What `cells` gives, and the code that each cell leads to."""
        steps = self.by_cell(self.moves.steps.astype(self.codes.dtype))
        for codes, tried, cells in self.cells():
            targets = steps.take(cells, mode="clip")
            targets += codes.repeat(tried)
            yield codes, tried, cells, targets


class _Block:
    """Some neighbouring actors, whose digits make one *key* together with the mooring.

    Attributes:
        fitting, promising: for each mooring, a row of bits for each key that a safe state has.
            They say for which moves the block's part of the load is there, and which of those leave
            the block as it stands in some safe state.
    """

    def __init__(self, fleet: Fleet, actors: range, safe: Array) -> None:
        self.fleet, self.actors = fleet, actors
        digits = [fleet.numbering.digits[actor] for actor in actors]
        self.worth, self.radix = digits[-1].worth, prod(digit.radix for digit in digits)

        least_keys = np.arange(len(fleet.moorings) + 1, dtype=np.int64) * self.radix
        span = int(least_keys[-1])
        keys = distinct(self._keys(safe, safe // fleet.numbering.span), span)
        self.safe_keys = Lookup(keys, span)
        self.first_keys = keys.searchsorted(least_keys).tolist()  # of each mooring

        values = keys.astype(np.int64) % self.radix
        by_mooring = (values[begin:end] for begin, end in pairwise(self.first_keys))
        self.fitting, self.promising = zip(*map(self._tables, fleet.moves, by_mooring))

    def rows(self, codes: Array, mooring: int) -> Array:
        """Where safe states with this mooring stand in its tables."""
        return self.safe_keys(self._keys(codes, mooring)) - self.first_keys[mooring]

    def _keys(self, codes: Array, moorings: Array | int) -> Array:
        return digit_of(codes, self.worth, self.radix) + moorings * self.radix

    def _tables(self, moves: Moves, values: Array) -> tuple[Array, Array]:
        """The `fitting` and `promising` rows of one mooring, for these values of the digits."""
        numbering = self.fleet.numbering
        # What each move adds to a value, to make the key of the state that it leads to.
        landings = self.fleet.boat_worths @ moves.landings // numbering.span
        steps = landings * self.radix + moves.shifts[self.actors].sum(axis=0) // self.worth
        fitting, promising = np.empty((2, len(values), row_length(len(moves))), np.uint64)
        for rows in batches(len(values), len(moves), 1 << 19):
            codes = values[rows] * self.worth
            fitting[rows] = pack(numbering.fit(codes, moves.need, self.actors, moves.mooring))
            promising[rows] = fitting[rows] & pack(self.safe_keys(values[rows, None] + steps) >= 0)
        return fitting, promising


class Edges:
    """Finds the candidates of any of a puzzle's safe states.

    Attributes:
        one_by_one: whether each pair of a state and a move must be judged on its own.
        by_tables_alone: whether nothing at all is judged under way.
        all_safe: whether every promising move ends safely, as where any mix of safe keys is safe.
    """

    def __init__(self, fleet: Fleet, numbers: Lookup) -> None:
        self.fleet, self.numbers, safe = fleet, numbers, numbers.codes.astype(fleet.code_type)
        # No table can hold what boats that move at once leave behind, or what a function says.
        self.one_by_one = fleet.joint or fleet.core.trip_laws.has_functions
        self.by_tables_alone = not (fleet.joint or fleet.core.trip_laws.laws)
        most_moves = max(map(len, fleet.moves))
        trials = len(safe) * most_moves * (ONE_BY_ONE_COST if self.one_by_one else 1)
        fleet.limits.require("edges", trials, "trying every load in every state", TRIALS_PER_EDGE)
        radix = min(BLOCK_RADIX, BLOCK_CELLS // max(1, most_moves))
        self.blocks = [_Block(fleet, actors, safe) for actors in fleet.numbering.runs(radix)]
        keys = [np.diff(block.first_keys).tolist() for block in self.blocks]  # [block][mooring]
        self.all_safe = sum(map(prod, zip(*keys))) == len(safe)

    def candidates(
        self, codes: Array, safe_only: bool = True, legal: list[Array] | None = None
    ) -> Iterator[LoadCandidates]:
        """Those of safe states with sorted codes; only the promising ones, if `safe_only`.

        For each batch, a `legal` list is given how many moves each state has, promising or not.
        """
        for mooring, here in self.fleet.by_mooring(codes):
            moves, first = self.fleet.moves[mooring], int(self.fleet.first_move[mooring])
            width = max(64, len(moves))  # a row takes a whole word at least
            parts = batches(len(here), width, 1 << 19 if self.one_by_one else 1 << 23)
            for part in progress(parts, "trying loads"):
                bits = self._bits(here[part], mooring, safe_only, legal)
                yield LoadCandidates(here[part], bits, len(moves), moves, first, self.numbers)

    def _bits(
        self, codes: Array, mooring: int, safe_only: bool, legal: list[Array] | None
    ) -> Array:
        rows = [(block, block.rows(codes, mooring)) for block in self.blocks]
        fitting = (block.fitting[mooring].take(at, axis=0) for block, at in rows)
        promising = (block.promising[mooring].take(at, axis=0) for block, at in rows)
        if safe_only and self.by_tables_alone and legal is None:
            return reduce(iand, promising)
        bits = reduce(iand, fitting)
        if not self.by_tables_alone:
            bits = self._keep_allowed(codes, self.fleet.moves[mooring], bits)
        if legal is not None:
            legal.append(count_bits(bits))
        return reduce(iand, promising, bits) if safe_only else bits

    def _keep_allowed(self, codes: Array, moves: Moves, bits: Array) -> Array:
        """Keep the moves that no rule forbids and, of those with the same effect, the first."""
        underway, heads = Underway(self.fleet, moves), self.fleet.numbering.decode(codes)
        if not self.one_by_one:
            bans = (~banned for course in underway.courses for banned in course.bans(heads))
            return reduce(iand, bans, bits)
        legal = unpack(bits, len(moves))
        rows, columns = np.nonzero(legal)
        legal[rows, columns] = underway.allows(heads, rows, columns, None)
        rows, columns = np.nonzero(legal)
        legal[rows, columns] = run_starts(rows) | run_starts(moves.steps[columns])
        return pack(legal)
