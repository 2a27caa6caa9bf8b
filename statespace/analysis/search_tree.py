"""The record of a search: its nodes, and the steps that are told from them afterwards."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any, Literal

import numpy as np

from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.values import Exact
from statespace.support.errors import InputError
from statespace.support.limits import Limits
from statespace.support.text import plain

Estimate = int | float | Fraction
Estimator = Callable[[Hashable], Estimate]  # a heuristic that is safe to call


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """One way to a state that a search has found. A state may have several.

    >>> import statespace as ss
    >>> node = ss.search("jugs", "ucs").steps[0].children[0]
    >>> node.state, node.crossing.label, node.status, node.g
    ((4, 0), 'fill A', 'new', 1)

    Attributes:
        parent, crossing: where it came from, and how; None for the start.
        depth: the number of crossings from the start.
        g: their cost, exactly: a whole number or a `Fraction`.
        born: the step that generated it; 0 is before the first.
        h: the heuristic's estimate of the cost still to come; 0 where none was asked for.
        f: what orders the frontier: g + h in A*, h in greedy search, g in uniform-cost search,
            the depth in breadth-first search, and minus the depth in the other two.
        status: "new" if it joined the frontier, or else "unsafe" or "repeated".
        visit: the step that took it from the frontier and tested it, if any did.
        replaced: the step that preferred another way to its state, if any did.
    """

    # First, so that `pickle` meets the tree's nodes in order and never recurses up a long path.
    _tree: Tree
    state: Hashable
    parent: Node | None
    crossing: Crossing | None
    depth: int
    g: Exact
    born: int
    h: Estimate = 0
    f: Estimate = 0
    status: Literal["new", "unsafe", "repeated"] = "new"
    visit: int | None = None
    replaced: int | None = None

    @property
    def path(self) -> list[Node]:
        """The nodes from the start to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    @property
    def values(self) -> dict[str, int | float]:
        """Its g, h and f, with any fraction as a float."""
        return {"g": plain_number(self.g), "h": plain_number(self.h), "f": plain_number(self.f)}

    def __repr__(self) -> str:
        return f"<Node {self.state!r}: {self.status}, g={self.g}, h={self.h}, f={self.f}>"


def plain_number(value: Estimate) -> int | float:
    """A cost or an estimate as tables take it."""
    return plain(value) if isinstance(value, Fraction) else value


class Tree:
    """Every node of a search, within a limit.

    Attributes:
        nodes: in the order in which they were generated.
        visits: in the order in which they were visited.
        depth: at which nodes are not expanded, if there is any such limit; the latest of several.
        goal: the visit that ended the search, if one did.
        exhausted: whether every reachable state was expanded, which proves that none is a goal.
    """

    def __init__(self, limits: Limits) -> None:
        self.nodes: list[Node] = []
        self.visits: list[Node] = []
        self.depth: int | None = None
        self.goal: Node | None = None
        self.exhausted = False
        self.limits = limits

    def root(self, start: Hashable) -> Node:
        node = Node(self, start, parent=None, crossing=None, depth=0, g=0, born=len(self.visits))
        self.nodes.append(node)
        return node

    def child(self, parent: Node, crossing: Crossing, state: Hashable) -> Node:
        if state is None:
            raise InputError("None cannot be a state; leave out the moves that cannot be made")
        g = parent.g + crossing.exact_cost
        node = Node(self, state, parent, crossing, parent.depth + 1, g, len(self.visits))
        self.nodes.append(node)
        if len(self.nodes) > self.limits.search_nodes:
            self.limits.require("search_nodes", len(self.nodes), "the nodes of this search")
        return node

    def visit(self, node: Node) -> None:
        self.visits.append(node)
        node.visit = len(self.visits)


class Frontiers:
    """The frontier after each step, told from the nodes, so that a search never copies one.

    A node is on it from its birth until it is visited or replaced.

    Attributes:
        sizes: how many nodes wait after each step, from step 0.
    """

    def __init__(self, tree: Tree) -> None:
        never = len(tree.visits) + 1  # a step after the last
        joined = (node for node in tree.nodes if node.status == "new")
        # In the frontier's order. The sort is stable, so of equals the oldest stays first.
        self._nodes = np.array(sorted(joined, key=lambda node: (node.f, node.h)), object)
        self._born = np.array([node.born for node in self._nodes], np.intp)
        self._left = np.array([n.visit or n.replaced or never for n in self._nodes], np.intp)
        arrivals = np.bincount(self._born, minlength=never)
        departures = np.bincount(self._left, minlength=never)[:never]
        self.sizes: list[int] = np.cumsum(arrivals - departures).tolist()

    def after(self, step: int) -> list[Node]:
        return list(self._nodes[(self._born <= step) & (step < self._left)])


@dataclass(frozen=True, repr=False, eq=False)
class Step(Report):
    """One visit: a node is taken from the frontier, tested for the goal and, failing, expanded.

    >>> import statespace as ss
    >>> step = ss.search("wolf-goat-cabbage", "bfs").steps[0]
    >>> [(child.crossing.label, child.status) for child in step.children if child.status == "new"]
    [('farmer, goat', 'new')]

    Attributes:
        number: from 1.
        node: the node that is visited.
        children: its children, in the order of the moves.
    """

    number: int
    node: Node
    children: Sequence[Node]
    _game: Game = field(repr=False)
    _frontiers: Frontiers = field(repr=False)
    _columns: str = field(repr=False)  # which of g, h and f the strategy goes by

    @property
    def state(self) -> Hashable:
        """The state that is visited."""
        return self.node.state

    @property
    def g(self) -> int | float:
        """The cost from the start."""
        return plain_number(self.node.g)

    @property
    def h(self) -> int | float:
        """The estimate of the cost to come; 0 without a heuristic."""
        return plain_number(self.node.h)

    @property
    def f(self) -> int | float:
        """What put the node first on the frontier, such as g + h in A*. See `Node`."""
        return plain_number(self.node.f)

    @property
    def frontier(self) -> list[Node]:
        """The nodes that wait when this step is over, the next to be visited first."""
        return self._frontiers.after(self.number)

    def __repr__(self) -> str:
        return f"<Step {self.number}: {self.state!r}>"

    def to_dict(self) -> dict[str, Any]:
        """The step as JSON holds it. An unsafe child's h and f, and an infinite one, are None.

        >>> import statespace as ss
        >>> ss.search("jugs").steps[0].to_dict()["children"][0]["crossing"]
        'fill A'
        """

        def entry(node: Node) -> dict[str, Any]:
            known = node.values | ({"h": inf, "f": inf} if node.status == "unsafe" else {})
            finite = {key: None if value == inf else value for key, value in known.items()}
            return {"state": state_text(self._game, node.state), **finite}

        children = [
            {"crossing": str(child.crossing), "status": child.status, **entry(child)}
            for child in self.children
        ]
        frontier = list(map(entry, self.frontier))
        return {"step": self.number, **entry(self.node), "children": children, "frontier": frontier}

    def _report(self) -> list[str | Table]:
        game, words = self._game, self._game._core.words

        def cells(node: Node) -> list[Cell]:
            known = "g" if node.status == "unsafe" else "ghf"  # nobody estimates an unsafe state
            values = [node.values[key] if key in known else None for key in self._columns]
            return [game.text(node.state), *values]

        rows = [[words("search.table.visited"), None, *cells(self.node)]]
        for child in self.children:
            rows.append([words(f"search.child.{child.status}"), str(child.crossing), *cells(child)])
        for place, node in enumerate(self.frontier, 1):
            rows.append([words("search.table.waiting", place=place), None, *cells(node)])
        step = words("search.step", number=self.number)
        by = words(f"search.table.by.{game._core.kind}")
        return [Table([step, by, words("search.table.state"), *self._columns], rows, words)]


def state_text(game: Game, state: Hashable) -> str:
    """A state as JSON holds it: a river's node as it is, the same in every language."""
    return str(state) if game._core.kind == "river" else game.text(state)
