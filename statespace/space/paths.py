"""Lists solutions, mostly with NetworkX's searches, on graphs that hold only what they can use.

A path here is a list of state numbers. NetworkX is imported only when a search needs it.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.space.solver import Solver
from statespace.support.arrays import Array, integer_type
from statespace.support.limits import Limits
from statespace.support.progress import progress

if TYPE_CHECKING:
    import networkx as nx

SMALL_GRAPH = 2_000  # edges; past this, building a graph would dominate `shortest_path`
END = -1  # a node that every goal leads to, for a search that takes only one target
GRAPH = "the graph that NetworkX must search"
BOUNDED_SEARCH = "the search within that length"

Path = list[int]


def shortest_path(solver: Solver, limits: Limits) -> Path:
    """An optimal solution of a solvable puzzle, by breadth-first search or Dijkstra's."""
    if solver.forward.size > SMALL_GRAPH:
        return next(solver.optimal.paths())
    import networkx as nx

    edges, ahead = solver.useful_edges()
    # Of equally good solutions, the search then finds the one that heads straightest for a goal.
    graph = _graph(edges.sorted_by(ahead[edges.targets]), solver.start, limits)
    paths = nx.shortest_path(graph, solver.start, weight=_weight(edges))
    nearest = solver.is_goal & (solver.from_start == solver.optimum)
    return next(path for end, path in paths.items() if nearest[end])


def past_optimum(solver: Solver, cutoff: int | None, limits: Limits) -> Iterator[Path]:
    """The solutions that repeat no state and are not optimal, the cheapest first.

    It is Yen's method, on ever larger parts of the graph, so that a large space costs little.
    No solution through an edge is cheaper than the edge's *promise*: the best way to it, its
    weight, and the best way on. So the edges that promise less than some bound hold every solution
    that costs less than it. A `cutoff`, on the crossings, is only for a puzzle without times.
    """
    import networkx as nx

    edges, _ = solver.useful_edges(cutoff)
    promises = solver.from_start[edges.sources] + solver.to_goal[edges.targets]
    promises = promises + (1 if edges.weights is None else edges.weights)
    ranked = np.sort(promises)
    low: float = (solver.optimum or 0) + 1  # the least cost that is not yet listed
    included = 0
    while included < len(ranked):
        # Take in at least twice the edges, and some that promise what is not yet listed.
        last = min(max(2 * included, int(ranked.searchsorted(low))), len(ranked) - 1)
        included = int(ranked.searchsorted(ranked[last], "right"))
        high = int(ranked[included]) if included < len(ranked) else np.inf
        graph = _graph(edges.only(promises <= ranked[last]), solver.start, limits)
        goals = [goal for goal in solver.goals.tolist() if goal in graph]
        graph.add_weighted_edges_from((goal, END, 0) for goal in goals)
        for path in nx.shortest_simple_paths(graph, solver.start, END, _weight(edges)):
            cost = nx.path_weight(graph, path, "weight")
            if cost >= high:
                break
            if cutoff is not None and cost > cutoff:
                return
            if cost >= low:
                yield path[:-1]
        low = high


def simple_paths(solver: Solver, cutoff: int | None, limits: Limits) -> Iterator[Path]:
    """Every solution of a solvable puzzle that repeats no state, of at most `cutoff` crossings."""
    edges, ahead = solver.useful_edges(cutoff)
    limits.require("graph_edges", len(edges.targets), GRAPH)
    most = len(edges) if cutoff is None else cutoff
    return _SimplePaths(edges, ahead.tolist(), most).beginning_with([solver.start])


class _SimplePaths:
    """Hands NetworkX's depth-first search only pieces of work in which it cannot get lost.

    On the whole graph, it can wall itself off from the goal with its own path, and wander for
    hours. But given a beginning, the shortest ways on that avoid it make an acyclic graph with no
    dead end. Any other solution follows those for a while and then takes a *detour*: an edge
    outside them, which ends a longer beginning.
    """

    def __init__(self, edges: Adjacency, ahead: list[int], cutoff: int) -> None:
        """`ahead` has the fewest crossings from each state to a goal, so 0 marks a goal."""
        self.onward, self.ahead, self.cutoff = edges.rows(), ahead, cutoff

    def beginning_with(self, first: Path) -> Iterator[Path]:
        """Each solution that starts so: the shortest, and then those after each detour."""
        import networkx as nx

        stack = [iter([first])]
        while stack:
            beginning = next(stack[-1], None)
            if beginning is None:
                stack.pop()
            elif ways := self._shortest_ways(beginning):
                graph = nx.DiGraph()
                graph.add_node(beginning[-1])
                graph.add_edges_from((a, b) for a, targets in ways.items() for b in targets)
                goals = [state for state in ways if not self.ahead[state]]
                for way in nx.all_simple_paths(graph, beginning[-1], goals):
                    yield beginning[:-1] + way
                stack.append(self._detours(beginning, ways))

    def _shortest_ways(self, beginning: Path) -> dict[int, list[int]]:
        """Each state on a shortest way on from a beginning, with its next states on those ways."""
        onward, ahead, seen = self.onward, self.ahead, set(beginning)
        layers = [beginning[-1:]]
        if ahead[beginning[-1]] > self.cutoff - len(beginning) + 1:
            return {}
        while layers[-1] and all(ahead[state] for state in layers[-1]):
            left = self.cutoff - len(beginning) - len(layers) + 1
            found = {b: None for a in layers[-1] for b in onward[a] if b not in seen}
            layers.append([state for state in found if ahead[state] <= left])
            seen.update(found)
        # Go back from the goals, to drop whatever does not lead to one.
        ways: dict[int, list[int]] = {state: [] for state in layers.pop() if not ahead[state]}
        later = dict(ways)
        while layers and later:
            rows = ((a, [b for b in onward[a] if b in later]) for a in layers.pop())
            later = {a: targets for a, targets in rows if targets}
            ways |= later
        return ways

    def _detours(self, beginning: Path, ways: dict[int, list[int]]) -> Iterator[Path]:
        """The longer beginnings: along the shortest ways for a while, and then off them."""
        waiting = [beginning]
        while waiting:
            path = waiting.pop()
            for target in self.onward[path[-1]]:
                if target in ways[path[-1]]:
                    waiting.append([*path, target])
                elif target not in path:
                    yield [*path, target]


def cheapest_first_within(solver: Solver, cutoff: int, limits: Limits) -> Iterator[Path]:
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


def _graph(edges: Adjacency, start: int, limits: Limits) -> nx.DiGraph:
    import networkx as nx

    limits.require("graph_edges", len(edges.targets), GRAPH)
    weights = np.ones(len(edges.targets), int) if edges.weights is None else edges.weights
    graph = nx.DiGraph()
    graph.add_node(start)
    graph.add_weighted_edges_from(
        zip(edges.sources.tolist(), edges.targets.tolist(), weights.tolist())
    )
    return graph


def _weight(edges: Adjacency) -> str | None:
    return None if edges.weights is None else "weight"
