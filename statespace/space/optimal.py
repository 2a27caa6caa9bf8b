"""What lies on the optimal solutions: enough to count them, or list them, at any size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from statespace.enumeration.base import Adjacency
from statespace.space.distances import tight_edges
from statespace.support.arrays import Array, run_starts
from statespace.support.progress import progress


@dataclass(frozen=True)
class Optimal:
    """An acyclic graph of the states and edges on optimal solutions.

    Attributes:
        states: their numbers, from the goals back to the start.
        layers: where each run of states at one distance begins, and where the last ends.
        onward: the edges, between positions in `states`.
    """

    states: Array
    layers: Array
    onward: Adjacency

    @classmethod
    def of(cls, edges: Adjacency, from_start: Array, states: Array) -> "Optimal":
        """From the states that lie on optimal solutions."""
        states = states[np.argsort(-from_start[states], kind="stable")]
        layers = np.append(np.flatnonzero(run_starts(from_start[states])), len(states))
        left = np.full(len(edges), -1, from_start.dtype)
        left[states] = from_start[states[:1]] - from_start[states]
        positions = np.empty(len(edges), np.int32)
        positions[states] = np.arange(len(states))
        onward = tight_edges(edges, states, left)
        return cls(states, layers, replace(onward, targets=positions.take(onward.targets)))

    def count(self) -> int:
        """How many solutions there are, added up layer by layer from the goals."""
        if not len(self.states):
            return 0
        starts, degrees = self.onward.starts, self.onward.degrees
        # A state with one way on has as many solutions as the state it leads to, so deep and
        # narrow spaces need a sum only in the few layers that fork.
        same_as = np.arange(len(self.states))
        same_as[degrees == 1] = self.onward.targets[starts[:-1][degrees == 1]]
        while not np.array_equal(further := same_as[same_as], same_as):
            same_as = further
        targets = same_as.take(self.onward.targets)
        forks = np.flatnonzero(np.maximum.reduceat(degrees, self.layers[:-1]) > 1)
        spans = np.column_stack([self.layers[forks], self.layers[forks + 1]]).tolist()
        room = 2**62 // max(1, int(degrees.max()))
        ways = np.ones(len(self.states), np.int64)
        for first, end in progress(spans, "counting solutions"):
            onward = ways.take(targets[starts[first] : starts[end]])
            sums = ways[first:end] = np.add.reduceat(onward, starts[first:end] - starts[first])
            if ways.dtype != object and sums.max() > room:
                ways = ways.astype(object)
        return int(ways[same_as[-1]])

    def paths(self) -> Iterator[list[int]]:
        """Each solution's states, by number."""
        starts, targets = self.onward.starts.data, self.onward.targets.data
        numbers = self.states.data
        path: list[int] = []
        choices = [iter(range(len(numbers))[-1:])]
        while choices:
            position = next(choices[-1], None)
            del path[len(choices) - 1 :]
            if position is None:
                choices.pop()
                continue
            path.append(numbers[position])
            if position < self.layers[1]:
                yield path.copy()
            else:
                choices.append(iter(targets[starts[position] : starts[position + 1]]))
