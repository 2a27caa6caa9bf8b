"""Edges as rows of bits, and the choice of whether to unpack them.

`edges` and `pairs` both give each state a row of bits: its `Candidates`. Unpacked, an edge takes
four bytes, and is quick to read again. Left as a bit, it takes little room or none, and must be
found again for each pass over the graph. That pays where edges are many and passes few.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Self

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits
from statespace.enumeration.moves import Fleet
from statespace.support.arrays import Array, batches, offsets
from statespace.support.errors import TooLarge
from statespace.support.progress import progress

CROSSINGS = "the crossings between safe states"
PACKED_PER_EDGE = 4  # edges allowed as bits, for each edge allowed
FEW_TO_PACK = 1_000_000  # edges
WIDE = 16  # edges for each state, from which they take more room than the states do
BATCH_ROOM = 1 << 19  # for the bits that are unpacked at once
SMALL_CAST = 100  # so few take few crossings, which makes a space shallow


@dataclass(frozen=True)
class Candidates(ABC):
    """The crossings worth trying from some safe states with the same mooring.

    A *cell* is a bit's row times the `width`, plus its column.

    Attributes:
        bits: `[state, word]`, with `width` bits to a row.
    """

    codes: Array
    bits: Array
    width: int

    @abstractmethod
    def exits(self) -> Iterator[Exits]:
        """The edge that each bit stands for, a batch at a time."""

    @abstractmethod
    def edges(self) -> Iterator[Adjacency]:
        """The same, by the numbers of their targets, and without those that end unsafely."""

    def pick(self, rows: Array) -> Self:
        return replace(self, codes=self.codes.take(rows), bits=self.bits.take(rows, axis=0))

    def cells(self) -> Iterator[tuple[Array, Array, Array]]:
        """For each batch of states: their `codes` and `tried`, and the cells that are set."""
        for rows in self.batches:
            cells = np.flatnonzero(unpack(self.bits[rows], self.width))
            yield self.codes[rows], self.tried[rows], cells

    def by_cell(self, values: Array) -> Array:
        """Something known for each column, for each cell that a batch can have."""
        return np.tile(values, self.batches[0].stop)

    @cached_property
    def tried(self) -> Array:
        """For each state, how many bits are set."""
        return count_bits(self.bits)

    @cached_property
    def size(self) -> int:
        """How many bits are set in all."""
        return int(self.tried.sum(dtype=np.int64))

    @cached_property
    def batches(self) -> list[slice]:
        """Rows that fit the cache together. A bit that is set takes far more of it."""
        room_per_row = self.width + 8 * self.size // len(self.codes)
        return batches(len(self.codes), room_per_row, BATCH_ROOM)


Finder = Callable[[Array], Iterable[Candidates]]  # for safe states, by their sorted codes


def adjacency(
    fleet: Fleet,
    safe: Array,
    found: Iterable[Candidates],
    again: Finder | None = None,
    all_safe: bool = True,
) -> Adjacency:
    """The edges between safe states.

    Args:
        found: the candidates of each in turn.
        again: finds any of those afresh, if that is so cheap that they need not be kept.
        all_safe: whether every candidate is known to end safely.
    """
    # Only a shallow space is solved in waves, and only if its edges need no turning round.
    may_pack = sum(fleet.core.counts) <= SMALL_CAST and not fleet.core.trip_laws.laws
    kept, degrees, edges = [], [np.zeros(0, np.int32)], 0
    for batch in found:  # they are counted first, so that a refusal comes before any edge
        if not again:
            kept.append(batch)
        degrees.append(batch.tried)
        edges += batch.size
        fleet.limits.require("edges", edges, CROSSINGS, PACKED_PER_EDGE if may_pack else 1)
    if edges > np.iinfo(np.intp).max:
        raise TooLarge("too large: the crossings are past what this machine's indices can hold")
    find = again or partial(_pick_from, kept)
    if not (may_pack and _is_worth_packing(len(safe), edges, kept)):
        found = again(safe) if again else progress(kept, "finding crossings")
        return _unpacked(fleet, found, len(safe), edges)
    if not all_safe:  # then the bits have overcounted
        degrees = [part.degrees for batch in find(safe) for part in batch.edges()]
    return PackedAdjacency(fleet, safe, offsets(np.concatenate(degrees)), find)


def _is_worth_packing(states: int, edges: int, kept: Sequence[Candidates]) -> bool:
    """Whether the edges are many, and any bits that must be kept take under half their room."""
    bits_room, edges_room = sum(batch.bits.nbytes for batch in kept), 4 * edges
    return edges > max(FEW_TO_PACK, WIDE * states) and bits_room < edges_room / 2


def _pick_from(kept: Sequence[Candidates], codes: Array) -> Iterator[Candidates]:
    """The rows of some sorted codes, out of the batches that hold them."""
    last_codes = [batch.codes[-1] for batch in kept]
    ends = codes.searchsorted(last_codes, "right").tolist()
    for batch, (begin, end) in zip(kept, pairwise([0, *ends])):
        if begin < end:
            yield batch.pick(batch.codes.searchsorted(codes[begin:end]))


class PackedAdjacency(Adjacency):
    """Edges that stay as bits, since a shallow space is solved by looking at each about once.

    `pieces` unpacks some rows for the moment. Reading `targets` or `weights` unpacks them all, for
    good. Each edge can be taken back, since no rule on crossings judged it.
    """

    def __init__(self, fleet: Fleet, safe: Array, starts: Array, find: Finder) -> None:
        self.starts, self._fleet, self._safe, self._find = starts, fleet, safe, find

    @property
    def packed(self) -> bool:
        return "_whole" not in vars(self)

    @property
    def weighted(self) -> bool:
        return self._fleet.times is not None

    @property
    def heaviest(self) -> int:
        return 1 if self._fleet.times is None else int(self._fleet.times.max())

    @property
    def targets(self) -> Array:  # type: ignore[override]
        return self._whole.targets

    @property
    def weights(self) -> Array | None:  # type: ignore[override]
        return self._whole.weights if self.weighted else None

    def pieces(self, states: Array | None = None) -> Iterator[tuple[Array | slice, Adjacency]]:
        """The states must be sorted."""
        if not self.packed:
            yield from self._whole.pieces(states)
            return
        done = 0
        for batch in self._find(self._safe if states is None else self._safe[states]):
            for part in batch.edges():
                rows = slice(done, done + len(part))
                done = rows.stop
                yield rows if states is None else states[rows], part

    def may_follow(self, states: Array) -> Array:
        """A flag for each state: whether an edge could join it to one of some sorted states.

        A crossing moves a boat, so none joins two states with the same mooring.
        """
        flags = np.ones(len(self), bool)
        for first, end in pairwise(self._safe.searchsorted(self._fleet.first_codes).tolist()):
            if first <= states[0] and states[-1] < end:
                flags[first:end] = False
        return flags

    @cached_property
    def _whole(self) -> Adjacency:
        return _unpacked(self._fleet, self._find(self._safe), len(self), self.size)


def _unpacked(fleet: Fleet, found: Iterable[Candidates], states: int, most: int) -> Adjacency:
    """The edges of so many states, written straight into arrays with room for `most`."""
    fleet.limits.require("edges", most, CROSSINGS)
    starts, targets = np.zeros(states + 1, np.intp), np.empty(most, np.int32)
    weights = None if fleet.times is None else np.empty(most, fleet.times.dtype)
    row = end = 0
    for batch in found:
        for part in batch.edges():
            starts[row + 1 : row + 1 + len(part)] = part.starts[1:] + end
            targets[end : end + part.size] = part.targets
            if weights is not None:
                weights[end : end + part.size] = part.weights
            row, end = row + len(part), end + part.size
    return Adjacency(starts, targets[:end], None if weights is None else weights[:end])


def row_length(bits: int) -> int:
    """In 64-bit words."""
    return (bits + 63) // 64


def pack(flags: Array) -> Array:
    """Each row of flags as a row of 64-bit words."""
    bits = np.zeros((len(flags), row_length(flags.shape[1])), np.uint64)
    packed = np.packbits(flags, axis=1, bitorder="little")
    bits.view(np.uint8)[:, : packed.shape[1]] = packed
    return bits


def unpack(bits: Array, count: int) -> Array:
    """The first `count` flags of each row."""
    return np.unpackbits(bits.view(np.uint8), axis=1, count=count, bitorder="little").view(bool)


def count_bits(bits: Array) -> Array:
    """How many are set in each row. On short rows, `einsum` is quicker than `sum`."""
    return np.einsum("ij->i", np.bitwise_count(bits), dtype=np.int32)
