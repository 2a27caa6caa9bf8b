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
from math import prod
from operator import iand

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits
from statespace.enumeration.moves import Fleet, Moves
from statespace.enumeration.numbering import digit, runs_of_actors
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
    """A bit for each move.

    Attributes:
        first_move: the number of the first of the `moves`.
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
        numbering = fleet.numbering
        first, last, moorings = actors[0], actors[-1], len(fleet.moves)
        self.worth = numbering.worths[last]
        self.radix = numbering.worths[first] * numbering.radices[first] // self.worth

        span = moorings * self.radix
        keys = distinct(safe // numbering.span * self.radix + self._digits(safe), span)
        self.safe_keys = Lookup(keys, span)
        least_keys = np.arange(moorings + 1, dtype=np.int64) * self.radix  # of each mooring
        self.first_keys = keys.searchsorted(least_keys).tolist()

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
        fitting, promising = np.empty((2, len(digits), row_length(len(moves))), np.uint64)
        for rows in batches(len(digits), len(moves), 1 << 19):
            codes = digits[rows] * self.worth
            fitting[rows] = pack(moves.fit(self.fleet.numbering, codes, self.actors))
            promising[rows] = fitting[rows] & pack(self.safe_keys(digits[rows, None] + steps) >= 0)
        return fitting, promising


class Edges:
    """Finds the candidates of any of a puzzle's safe states.

    Attributes:
        one_by_one: whether each pair of a state and a move must be judged on its own.
        by_tables_alone: whether nothing at all is judged under way.
    """

    def __init__(self, fleet: Fleet, numbers: Lookup) -> None:
        self.fleet, self.numbers, safe = fleet, numbers, numbers.codes
        # No table can hold what boats that move at once leave behind, or what a function says.
        self.one_by_one = fleet.joint or fleet.core.trip_laws.has_functions
        self.by_tables_alone = not (fleet.joint or fleet.core.trip_laws.laws)
        most_moves = max(map(len, fleet.moves))
        trials = len(safe) * most_moves * (ONE_BY_ONE_COST if self.one_by_one else 1)
        fleet.limits.require("edges", trials, "trying every load in every state", TRIALS_PER_EDGE)
        radix = min(BLOCK_RADIX, BLOCK_CELLS // max(1, most_moves))
        safe = safe.astype(fleet.code_type)
        runs = runs_of_actors(fleet.numbering.radices, radix)
        self.blocks = [_Block(fleet, run, safe) for run in runs]

    @property
    def all_safe(self) -> bool:
        """Whether every promising move ends safely, as where any mix of safe keys is safe."""
        keys = [np.diff(block.first_keys).tolist() for block in self.blocks]  # [block][mooring]
        mixes = sum(map(prod, zip(*keys)))
        return mixes == len(self.numbers.codes)

    def candidates(self, codes: Array, safe_only: bool) -> Iterator[tuple[LoadCandidates, Array]]:
        """Those of safe states with sorted codes; only the promising ones, if `safe_only`.

        With each batch comes how many moves are legal from each state, worth trying or not.
        """
        fleet = self.fleet
        for mooring, here in fleet.by_mooring(codes):
            underway = Underway(fleet, fleet.moves[mooring])
            for part in self._batches(here, mooring):
                yield self._candidates(here[part], mooring, underway, safe_only)

    def promising(self, codes: Array) -> Iterator[LoadCandidates]:
        """The same candidates, found quickly `by_tables_alone`."""
        for mooring, here in self.fleet.by_mooring(codes):
            for part in self._batches(here, mooring):
                by_block = (
                    block.promising[mooring].take(block.rows(here[part], mooring), axis=0)
                    for block in self.blocks
                )
                yield self._with_bits(here[part], mooring, reduce(iand, by_block))

    def _batches(self, codes: Array, mooring: int) -> Iterator[slice]:
        width = max(64, len(self.fleet.moves[mooring]))  # a row takes a whole word at least
        cells = 1 << 19 if self.one_by_one else 1 << 23
        return progress(batches(len(codes), width, cells), "trying loads")

    def _with_bits(self, codes: Array, mooring: int, bits: Array) -> LoadCandidates:
        moves, first = self.fleet.moves[mooring], int(self.fleet.first_move[mooring])
        return LoadCandidates(codes, bits, len(moves), count_bits(bits), moves, first, self.numbers)

    def _candidates(
        self, codes: Array, mooring: int, underway: Underway, safe_only: bool
    ) -> tuple[LoadCandidates, Array]:
        rows = {block: block.rows(codes, mooring) for block in self.blocks}
        # Keep the moves whose loads are at hand, and that no rule on crossings forbids.
        fitting = (block.fitting[mooring].take(at, axis=0) for block, at in rows.items())
        bits = reduce(iand, fitting)
        if self.one_by_one:
            bits = self._keep_allowed(underway, codes, bits)
        elif underway.courses:
            for at, banned in underway.bans(self.fleet.numbering.decode(codes)):
                bits &= ~pack(banned).take(at, axis=0)
        legal = count_bits(bits)
        if safe_only:
            for block, at in rows.items():
                bits &= block.promising[mooring].take(at, axis=0)
        return self._with_bits(codes, mooring, bits), legal

    def _keep_allowed(self, underway: Underway, codes: Array, bits: Array) -> Array:
        """Keep the moves that are allowed and, of those with the same effect, the first."""
        legal = unpack(bits, len(underway.moves))
        rows, columns = np.nonzero(legal)
        heads = self.fleet.numbering.decode(codes)
        legal[rows, columns] = underway.allows(heads, rows, columns, None)
        rows, columns = np.nonzero(legal)
        legal[rows, columns] = run_starts(rows) | run_starts(underway.moves.steps[columns])
        return pack(legal)
