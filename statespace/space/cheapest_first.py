"""Lists the solutions that repeat no state, in the order of their costs."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.space.paths import Path
from statespace.space.solver import Solver
from statespace.support.arrays import Array, integer_type
from statespace.support.limits import Limits
from statespace.support.progress import progress

BOUNDED_SEARCH = "the search within that length"


def past_optimum(solver: Solver, cutoff: int | None, limits: Limits) -> Iterator[Path]:
    """The solutions that repeat no state and are not optimal, the cheapest first.

    A `cutoff`, on the crossings, is only for a puzzle without times.
    """
    assert solver.optimum is not None
    most_loss = np.inf if cutoff is None else cutoff - solver.optimum
    found = _CheapestFirst(solver, solver.useful_edges(cutoff)[0], limits).paths(most_loss)
    return (path for loss, path in found if loss)


class _Bundle(NamedTuple):
    """The solutions that begin with the first `kept` states of a path, but avoid some next states.

    Attributes:
        loss: the least that any of them may cost above the optimum.
        order: puts the newest first, of those with the same loss.
        is_settled: whether the path is known to be the cheapest of them, at just that loss.
    """

    loss: int
    order: int
    path: Path
    kept: int
    avoided: tuple[int, ...]
    is_settled: bool = False


class _CheapestFirst:
    """Lawler's method: take a bundle's cheapest solution, and split the rest by where they part.

    NetworkX's search compares each solution with all the earlier ones, which takes minutes for a
    few thousand. An edge's *loss* is what it adds to the best total that can still be reached.
    """

    def __init__(self, solver: Solver, edges: Adjacency, limits: Limits) -> None:
        self.start, self.to_goal, self.edges = solver.start, solver.to_goal, edges
        self.limits, self.losses = limits, cache(self._losses)

    def paths(self, most_loss: float) -> Iterator[tuple[int, Path]]:
        """Each solution, after its loss."""
        order = count(0, -1)
        queue = [_Bundle(0, next(order), [self.start], 1, ())]
        while queue and queue[0].loss <= most_loss:
            bundle = heappop(queue)
            if bundle.is_settled:
                yield bundle.loss, bundle.path
            for following in self._split(bundle) if bundle.is_settled else self._settle(bundle):
                heappush(queue, following._replace(order=next(order)))
            self.limits.require("partial_paths", len(queue), "listing those solutions")

    def _settle(self, bundle: _Bundle) -> Iterator[_Bundle]:
        """The bundle with its cheapest solution, if it has any, by A* search."""
        *before, last = bundle.path[: bundle.kept]
        parents = dict(zip(before, [-1, *before]))
        lost = sum(self.losses(a)[b] for a, b in pairwise([*before, last]))
        queue = [(lost, 0, last, before[-1] if before else -1)]
        while queue:
            lost, _, state, parent = heappop(queue)
            if state in parents:
                continue
            parents[state] = parent
            if not self.to_goal[state]:
                path = [state]
                while path[-1] != self.start:
                    path.append(parents[path[-1]])
                yield bundle._replace(loss=lost, path=path[::-1], is_settled=True)
                return
            for target, loss in self.losses(state).items():
                if target not in parents and not (state == last and target in bundle.avoided):
                    heappush(queue, (lost + loss, self.to_goal[target], target, state))

    def _split(self, bundle: _Bundle) -> Iterator[_Bundle]:
        """Its other solutions, by how many states they share with the cheapest."""
        passed, lost = set(), 0
        for kept, (state, following) in enumerate(pairwise(bundle.path), 1):
            passed.add(state)
            losses = self.losses(state)
            if kept >= bundle.kept:
                avoided = (following, *(bundle.avoided if kept == bundle.kept else ()))
                if others := losses.keys() - passed - set(avoided):
                    least = lost + min(losses[target] for target in others)
                    yield _Bundle(least, 0, bundle.path, kept, avoided)
            lost += losses[following]

    def _losses(self, state: int) -> dict[int, int]:
        """Those of the edges out of a state, by their targets."""
        out = self.edges.select(slice(state, state + 1))
        totals = self.to_goal[out.targets] + (1 if out.weights is None else out.weights)
        return dict(zip(out.targets.tolist(), (totals - self.to_goal[state]).tolist()))


def within_cutoff(solver: Solver, cutoff: int, limits: Limits) -> Iterator[Path]:
    """A timed puzzle's solutions of at most `cutoff` crossings, the cheapest first.

    It is A* search over paths, guided by the cheapest way on within the crossings that are left.
    """
    edges, ahead = solver.useful_edges(cutoff)
    assert edges.weights is not None
    if ahead[solver.start] > cutoff:
        return
    costs = _costs_to_goal(edges, solver.is_goal, min(cutoff, len(edges)), limits)
    order = count()
    # An entry is (total promised, -length, age, cost so far, path): so of paths that promise the
    # same, the one that has come furthest is taken first.
    queue = [(0, 0, next(order), 0, [solver.start])]
    while queue:
        *_, spent, path = heappop(queue)
        if solver.is_goal[path[-1]]:
            yield path
            continue
        left = cutoff - len(path)
        rest = costs[min(left, len(costs) - 1)]
        out = slice(edges.starts[path[-1]], edges.starts[path[-1] + 1])
        for target, weight in zip(edges.targets[out].tolist(), edges.weights[out].tolist()):
            if ahead[target] <= left and target not in path:
                cost = spent + weight
                total = cost + int(rest[target])
                heappush(queue, (total, -len(path), next(order), cost, [*path, target]))
        held = len(queue) * max(1, len(path) / 10)  # a long path counts as several
        limits.require("partial_paths", held, BOUNDED_SEARCH)


def _costs_to_goal(edges: Adjacency, is_goal: Array, cutoff: int, limits: Limits) -> list[Array]:
    """`[crossings allowed][state]`, by Bellman and Ford's method, until more would not help."""
    assert edges.weights is not None
    never = int(edges.weights.max(initial=0)) * (cutoff + 1)
    dtype = integer_type(2 * never)
    sources, weights = edges.sources, edges.weights.astype(dtype)
    costs = [np.where(is_goal, 0, np.array(never, dtype))]
    for _ in progress(range(cutoff), "searching"):
        limits.require("edges", len(costs) * max(len(weights), len(edges)), BOUNDED_SEARCH, per=5)
        better = costs[-1].copy()
        np.minimum.at(better, sources, weights + costs[-1][edges.targets])
        if np.array_equal(better, costs[-1]):
            break
        costs.append(better)
    return costs
