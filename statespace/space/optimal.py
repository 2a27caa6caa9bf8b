"""What lies on the optimal solutions: enough to count them, or list them, at any size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.space.distances import (
    EXACT_IN_FLOAT,
    reachable_from,
    tight_edges,
    waves_worth_trying,
)
from statespace.support.arrays import Array, distinct, integer_type, offsets, run_starts
from statespace.support.progress import progress

WIDE = 500  # edges in a layer, from which a product of matrices beats adding Python's integers
COUNTING = "counting solutions"

T = TypeVar("T")


class Optimal:
    """An acyclic graph of the states and edges on optimal solutions.

    Attributes:
        states: their numbers, from the start to the goals.
        positions: for each state of the space, its place in `states`, or -1.
        layers: where each run of states at one distance begins, and where the last ends.
    """

    def __init__(
        self, forward: Adjacency, backward: Adjacency, from_start: Array, goals: Array
    ) -> None:
        """`goals` are those at the optimum: none, if there is no solution."""
        self._forward, self._from_start = forward, from_start
        states, self._fastest, rows = _fastest_ways_to(goals, backward, from_start)
        spent = from_start.take(states)
        order = np.argsort(spent, kind="stable")
        self.states, self._rows = states[order].astype(np.intp), rows[order]
        self.positions = np.full(len(forward), -1, np.int32)
        self.positions[self.states] = np.arange(len(states), dtype=np.int32)
        self.layers = np.append(np.flatnonzero(run_starts(spent[order])), len(states))

    @cached_property
    def back(self) -> Adjacency:
        """The edges against their direction, between positions in `states`."""
        return Adjacency.stack(
            replace(part, targets=self.positions.take(part.targets, mode="clip"))
            for _, part in self._fastest.pieces(self._rows)
        )

    def count(self, multiplicities: Array | None = None) -> int:
        """How many solutions there are, if each edge of the space stands for that many."""
        return _count_paths(self._back_with(multiplicities), self.layers) if len(self.states) else 0

    def counts_before(self, multiplicities: Array | None) -> tuple[Adjacency, Array]:
        """`back`, weighted by any multiplicities, and the optimal ways to each of `states`."""
        back = self._back_with(multiplicities)
        return back, _paths_from_each(back, self.layers)

    def counts_around(self) -> tuple[Array, Array]:
        """For each of `states`, the optimal ways from the start to it, and from it to a goal."""
        # Numbered from the other end, the onward edges lead into earlier layers too.
        last = len(self.states) - 1
        flipped = Adjacency.of(last + 1, last - self.back.targets, last - self.back.sources, None)
        after = _paths_from_each(flipped, last + 1 - self.layers[::-1])[::-1]
        return _paths_from_each(self.back, self.layers), after

    def takes(self, sources: Array, targets: Array) -> Array:
        """Which of the edges between these state numbers lie on an optimal solution."""
        positions = np.concatenate([self.positions, [-1]])  # so that -1, an unsafe state, stays -1
        sources, targets = positions[sources], positions[targets]
        taken = (sources >= 0) & (targets >= 0)
        taken[taken] = self.back.find(targets[taken], sources[taken]) >= 0
        return taken

    def paths(self) -> Iterator[list[int]]:
        """Each solution's states, by number, in depth-first order."""
        if len(self.states):
            yield from depth_first(int(self.states[0]), self.next_states())

    def next_states(self) -> Callable[[int], Sequence[int] | None]:
        """A function that gives the numbers that may come after a state's; None at a goal."""
        # A memoryview gives Python's integers as quickly as a list does, and copies nothing.
        starts, targets = self._onward.starts.data, self._onward.targets.data
        positions, first_goal = self.positions.data, int(self.layers[-2])

        def after(number: int) -> Sequence[int] | None:
            is_goal = positions[number] >= first_goal
            return None if is_goal else targets[starts[number] : starts[number + 1]]

        return after

    def _back_with(self, multiplicities: Array | None) -> Adjacency:
        if multiplicities is None:
            return self.back
        edges = self._forward.find(self.states[self.back.targets], self.states[self.back.sources])
        return replace(self.back, weights=multiplicities[edges].astype(object))

    @cached_property
    def _onward(self) -> Adjacency:
        """The edges of the space that lie on optimal solutions, in the order of the moves."""
        spent, on = self._from_start[self.states], self.positions >= 0
        remaining = np.full(len(on), -1, spent.dtype)
        remaining[self.states] = spent[-1:] - spent
        rows = Adjacency.stack(tight_edges(self._forward, remaining, np.flatnonzero(on)))
        return replace(rows, starts=rows.starts[offsets(on)])  # the other states get empty rows


def depth_first(first: T, steps_after: Callable[[T], Iterable[T] | None]) -> Iterator[list[T]]:
    """Each path from the first step to a last one, for which `steps_after` gives None."""
    path: list[T] = []
    choices = [iter([first])]  # for each step of the path and the next, those still to try
    while choices:
        for step in choices[-1]:
            following = steps_after(step)
            if following is None:
                yield [*path, step]
            else:
                path.append(step)
                choices.append(iter(following))
                break
        else:  # all were tried, so go back a step
            choices.pop()
            del path[-1:]


def _fastest_ways_to(
    goals: Array, backward: Adjacency, from_start: Array
) -> tuple[Array, Adjacency, Array]:
    """The states on the fastest ways to some goals, the edges back along them, and their rows.

    In a shallow space, walking back in waves looks at few edges. A deep one would take so many
    waves that it is quicker to look at every edge at once.
    """
    if not backward.weighted:  # the narrower, the more of it stays in the cache
        from_start = from_start.astype(integer_type(int(from_start.max(initial=0))))
    least_waves = int(from_start[goals].max(initial=0)) // backward.heaviest
    if least_waves > waves_worth_trying(backward):
        fastest = Adjacency.stack(tight_edges(backward, from_start, None))
        states = reachable_from(fastest, goals)[::-1]
        return states, fastest, states

    unseen, waves = np.ones(len(backward), bool), [goals]
    unseen[goals] = False

    def walk_back() -> Iterator[Adjacency]:
        """Each wave's rows, in pieces, so that they are never held twice."""
        while len(waves[-1]):
            next_wave = []
            for part in tight_edges(backward, from_start, waves[-1]):
                new = distinct(part.targets[unseen.take(part.targets, mode="clip")])
                unseen[new] = False
                next_wave.append(new)
                yield part
            waves.append(np.sort(np.concatenate(next_wave)))

    fastest = Adjacency.stack(walk_back())
    return np.concatenate(waves), fastest, np.arange(len(fastest))


def _count_paths(edges: Adjacency, layers: Array) -> int:
    """How many paths lead from the last layer to the first. See `_paths_from_each`."""
    widest = int(np.diff(layers).max())
    is_wide = len(edges.targets) > len(layers) * max(WIDE, widest // 2)
    if is_wide and edges.weights is None:
        # A matrix joins a layer to the one before. Where times differ, an edge may skip layers.
        earliest = np.minimum.reduceat(edges.targets, edges.starts[layers[1:-1]])
        if (earliest >= layers[:-2]).all():
            return _count_by_matrices(edges, layers)
    return int(_paths_from_each(edges, layers)[layers[-2] :].sum())


def _paths_from_each(edges: Adjacency, layers: Array) -> Array:
    """For each state, how many paths lead from it to the first layer.

    Args:
        edges: into earlier layers; every state past the first layer has some. An edge with a
            weight counts as that many edges.
        layers: where each layer of states begins, and where the last ends.
    """
    starts, degrees, copies = edges.starts, edges.degrees, edges.weights
    # A state with one way on has as many paths as the state that it leads to, so deep and
    # narrow graphs need a sum only in the few layers that fork.
    single = degrees == 1
    if copies is not None:
        single[single] = copies[starts[:-1][single]] == 1
    same_as = np.arange(len(edges))
    same_as[single] = edges.targets[starts[:-1][single]]
    while not np.array_equal(further := same_as[same_as], same_as):
        same_as = further  # which doubles the length of chain that is skipped
    targets = same_as.take(edges.targets)
    all_single = np.logical_and.reduceat(single, layers[:-1])
    forks = np.flatnonzero(~all_single)[1:]  # the first layer has no edges to sum over

    paths = np.ones(len(edges), object)
    for first, end in progress(layers[np.c_[forks, forks + 1]].tolist(), COUNTING):
        span = slice(starts[first], starts[end])
        terms = paths.take(targets[span])
        if copies is not None:
            terms *= copies[span]
        paths[first:end] = np.add.reduceat(terms, starts[first:end] - starts[first])
    return paths[same_as]


def _count_by_matrices(edges: Adjacency, layers: Array) -> int:
    """The same count as a product of one matrix for each layer, which is several times as fast.

    It works from both ends to the middle, which halves the length of the numbers.
    """
    from scipy.sparse import csc_array, csr_array

    bounds, width = layers.tolist(), int(np.diff(layers).max())
    starts = np.pad(edges.starts.astype(np.int32), (0, width), "edge")
    ones = np.ones(np.diff(starts[layers]).max())

    def matrices(square: Any, which: range) -> Iterator[Any]:
        """One matrix, refilled for each layer: a new one costs more to make than to use."""
        for layer in which:
            before, first, end = bounds[layer - 1 : layer + 2]
            low, high = starts[first], starts[end]
            square.indptr = np.minimum(starts[first : first + width + 1], high) - low
            square.indices, square.data = edges.targets[low:high] - before, ones[: high - low]
            yield square

    last = len(layers) - 2
    up = matrices(csr_array((width, width)), range(1, last // 2 + 1))
    down = matrices(csc_array((width, width)), range(last, last // 2, -1))
    return int(_matrix_product(up, width) @ _matrix_product(down, width))


def _matrix_product(matrices: Iterator[Any], width: int) -> Array:
    """A vector of ones multiplied by each matrix of 0s and 1s in turn, as Python's integers.

    Meanwhile each number is a row of *limbs*: its digits in a large base, the lowest first. They
    are floats, which SciPy adds quickest, and are carried before a sum could round.
    """
    room = EXACT_IN_FLOAT >> width.bit_length()  # a sum of `width` such limbs is still exact
    base = min(2**30, room // 4)
    limbs = np.ones((width, 1))
    for matrix in progress(matrices, COUNTING):
        while limbs.max() > room:
            limbs = _carry(limbs, base)
        limbs = matrix @ limbs
    places = np.array([base**place for place in range(limbs.shape[1])], object)
    return limbs.astype(np.int64).astype(object) @ places


def _carry(limbs: Array, base: int) -> Array:
    """The same numbers, with what each limb holds above the base moved to the next."""
    if limbs[:, -1].max() >= base:
        limbs = np.column_stack([limbs, np.zeros(len(limbs))])
    carries = np.floor(limbs / base)
    limbs -= carries * base
    limbs[:, 1:] += carries[:, :-1]
    return limbs
