"""A directed graph on numbered states, as arrays."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from statespace.support.arrays import Array, Lookup, batches, distinct, offsets, ranges, run_sums
from statespace.support.errors import TooLarge

FEW_EDGES = 500


@dataclass(eq=False, repr=False)
class Adjacency:
    """Edges in compressed rows: those out of state `s` lie from `starts[s]` to `starts[s + 1]`.

    Attributes:
        targets: for each edge, the state that it leads to.
        weights: for each edge, a whole number; None if all are 1.
    """

    starts: Array
    targets: Array
    weights: Array | None = None

    @classmethod
    def of(cls, size: int, sources: Array, targets: Array, weights: Array | None) -> "Adjacency":
        """From edges in any order."""
        starts = offsets(np.bincount(sources, minlength=size))
        order = np.argsort(sources, kind="stable")
        return cls(starts, targets[order], None if weights is None else weights[order])

    @classmethod
    def stack(cls, parts: Iterable["Adjacency"]) -> "Adjacency":
        """The rows of several parts, one after another, without their weights."""
        degrees, targets = [np.zeros(0, np.int32)], bytearray()  # which grows without a copy
        for part in parts:
            degrees.append(part.degrees.astype(np.int32))
            targets += np.ascontiguousarray(part.targets, np.int32).data
        return cls(offsets(np.concatenate(degrees)), np.frombuffer(targets, np.int32))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def size(self) -> int:
        """How many edges there are."""
        return int(self.starts[-1])

    @property
    def weighted(self) -> bool:
        return self.weights is not None

    @property
    def heaviest(self) -> int:
        """A weight that no edge passes."""
        return 1 if self.weights is None else int(self.weights.max(initial=1))

    @property
    def packed(self) -> bool:
        """Whether reading `targets` or `weights` would first have to make them."""
        return False

    @property
    def degrees(self) -> Array:
        return self.starts[1:] - self.starts[:-1]

    @property
    def sources(self) -> Array:
        return np.repeat(np.arange(len(self)), self.degrees)

    @property
    def is_small(self) -> bool:
        """Whether searching it in Python costs less than calling SciPy, let alone importing it."""
        return max(len(self), self.size) <= FEW_EDGES

    def rows(self) -> list[list[int]]:
        """Each state's targets, for work in plain Python."""
        targets = self.targets.tolist()
        return [targets[first:end] for first, end in pairwise(self.starts.tolist())]

    def pieces(self, states: Array | None = None) -> Iterator[tuple[Array | slice, "Adjacency"]]:
        """Some states, or all, with their rows: so few at a time that they stay in the cache."""
        count = len(self) if states is None else len(states)
        for batch in batches(count, self.size // max(1, len(self)), 1 << 16):
            which = batch if states is None else states[batch]
            yield which, self.select(which)

    def out_of(self, states: Array) -> tuple[Array, Array]:
        """How many edges leave each of these states, and the positions of all those edges."""
        firsts = self.starts.take(states)
        degrees = self.starts.take(states + 1) - firsts
        return degrees, ranges(firsts, degrees)

    def find(self, sources: Array, targets: Array) -> Array:
        """The positions of the edges between these pairs of states; -1 where there is none."""
        rows = distinct(sources)
        degrees, positions = self.out_of(rows)
        # A pair of states as one number needs 64 bits, whatever the platform's default.
        pairs = np.repeat(rows.astype(np.int64), degrees) * len(self) + self.targets[positions]
        order = np.argsort(pairs)
        found = Lookup(pairs[order], 2**63)(sources.astype(np.int64) * len(self) + targets)
        return np.append(positions[order], -1)[found]  # so that -1 stays -1

    def select(self, states: Array | slice) -> "Adjacency":
        """A row for each of these states. The targets keep their numbers."""
        if isinstance(states, slice):
            starts = self.starts[states.start : states.stop + 1]
            return self._with(starts - starts[0], lambda edges: edges[starts[0] : starts[-1]])
        degrees, positions = self.out_of(states)
        return self._with(offsets(degrees), lambda edges: edges.take(positions, mode="clip"))

    def only(self, kept: Array) -> "Adjacency":
        """The same states, with just the flagged edges."""
        return self._with(offsets(run_sums(kept, self.starts)), itemgetter(kept))

    def sorted_by(self, keys: Array) -> "Adjacency":
        """The same edges, with each state's in the order of their keys."""
        return self._with(self.starts, itemgetter(np.lexsort((keys, self.sources))))

    def reversed(self) -> "Adjacency":
        """Each edge turned round. SciPy transposes by counting, far quicker than a sort."""
        if self.is_small:
            return Adjacency.of(len(self), self.targets, self.sources, self.weights)
        count = len(self.targets)
        # Each edge carries its position along, if a weight must be fetched afterwards.
        tags = np.ones(count, bool) if self.weights is None else np.arange(count, dtype=np.int32)
        turned = self.matrix(tags).tocsc()
        weights = None if self.weights is None else self.weights.take(turned.data)
        return Adjacency(turned.indptr.astype(np.intp), turned.indices, weights)

    def matrix(self, data: Array | None = None) -> Any:
        """The graph as SciPy takes it, with its weights or other data. Nothing large is copied."""
        from scipy.sparse import csr_array

        if max(len(self), len(self.targets)) > np.iinfo(np.int32).max:
            raise TooLarge("too large: the graph is past what SciPy's 32-bit indices can hold")
        if data is None:
            ones = np.broadcast_to(1.0, self.targets.shape)
            data = ones if self.weights is None else self.weights.astype(float)
        graph = csr_array((len(self), len(self)))
        graph.data, graph.indices = data, self.targets.astype(np.int32, copy=False)
        graph.indptr = self.starts.astype(np.int32)
        return graph

    def _with(self, starts: Array, pick: Callable[[Array], Array]) -> "Adjacency":
        """New rows, of the edges that `pick` takes from an array of them all."""
        weights = None if self.weights is None else pick(self.weights)
        return Adjacency(starts, pick(self.targets), weights)
