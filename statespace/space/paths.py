"""Lists solutions with NetworkX's searches, on graphs that hold only what they can use.

A path here is a list of state numbers. NetworkX is imported only when a search needs it.
"""

from collections.abc import Iterator
from itertools import repeat

from statespace.enumeration.adjacency import Adjacency
from statespace.space.solver import Solver
from statespace.support.limits import Limits

SMALL_GRAPH = 2_000  # edges; past this, building a graph would dominate `shortest_path`
GRAPH = "the graph that NetworkX must search"

Path = list[int]


def shortest_path(solver: Solver, limits: Limits) -> Path:
    """An optimal solution of a solvable puzzle, by breadth-first search or Dijkstra's."""
    if solver.forward.size > SMALL_GRAPH:
        return next(solver.optimal.paths())
    import networkx as nx

    edges, ahead = solver.useful_edges()
    limits.require("graph_edges", len(edges.targets), GRAPH)
    # Of equally good solutions, the search then finds the one that heads straightest for a goal.
    edges = edges.sorted_by(ahead[edges.targets])
    weights = repeat(1) if edges.weights is None else edges.weights.tolist()
    graph = nx.DiGraph()
    graph.add_node(solver.start)
    graph.add_weighted_edges_from(zip(edges.sources.tolist(), edges.targets.tolist(), weights))
    paths = nx.shortest_path(graph, solver.start, weight="weight" if edges.weighted else None)
    nearest = solver.is_goal & (solver.from_start == solver.optimum)
    return next(path for end, path in paths.items() if nearest[end])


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
