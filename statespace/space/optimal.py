"""What lies on the optimal solutions: enough to count them, or list them, at any size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from statespace.enumeration.base import Adjacency
from statespace.support.arrays import Array, batches, offsets, run_starts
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
    def of(
        cls, edges: Adjacency, from_start: Array, to_goal: Array, optimum: int | None
    ) -> "Optimal":
        states = np.flatnonzero(
            (from_start + to_goal == optimum) & (from_start >= 0) & (to_goal >= 0)
        )
        states = states[np.argsort(to_goal[states], kind="stable")]
        layers = np.append(np.flatnonzero(run_starts(to_goal[states])), len(states))
        positions = np.empty(len(edges), np.int32)
        positions[states] = np.arange(len(states))

        degrees, targets = [states[:0]], [positions[:0]]
        for part in batches(len(states), len(edges.targets) // max(1, len(edges))):
            sizes, at = edges.out_of(states[part])
            ends = edges.targets[at]
            left = np.repeat(to_goal[states[part]], sizes)
            left -= 1 if edges.weights is None else edges.weights[at]
            tight = np.flatnonzero((to_goal.take(ends) == left) & (left >= 0))
            degrees.append(np.diff(tight.searchsorted(offsets(sizes))))
            targets.append(positions.take(ends[tight]))
        onward = Adjacency(offsets(np.concatenate(degrees)), np.concatenate(targets), None)
        return cls(states, layers, onward)

    def count(self) -> int:
        """How many solutions there are, added up layer by layer from the goals."""
        if not len(self.states):
            return 0
        starts, targets = self.onward.starts, self.onward.targets
        room = 2**62 // max(1, int(self.onward.degrees.max()))
        ways = np.ones(len(self.states), np.int64)
        for first, end in progress(list(pairwise(self.layers[1:].tolist())), "counting solutions"):
            onward = ways.take(targets[starts[first] : starts[end]])
            sums = ways[first:end] = np.add.reduceat(onward, starts[first:end] - starts[first])
            if ways.dtype != object and sums.max() > room:
                ways = ways.astype(object)
        return int(ways[-1])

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
