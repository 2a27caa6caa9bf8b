"""One loop for every search. A strategy only orders the frontier and settles repeats.

Read `STRATEGIES` and `best_first` first. `Node` and `Tree` are the record of what they do.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import Any, Literal, NamedTuple

from statespace.puzzles.game import Crossing, Way
from statespace.puzzles.values import Exact
from statespace.support.errors import InputError
from statespace.support.limits import Limits
from statespace.support.text import plain

Estimate = int | float | Fraction


class Searchable(NamedTuple):
    """All that a search sees of a puzzle."""

    start: Hashable
    ways_on: Callable[[Any], Iterable[Way]]  # each crossing from a state, and where it leads
    is_goal: Callable[[Any], object]
    is_unsafe: Callable[[Any], object]
    h: Callable[[Any], Estimate] = lambda state: 0


class Strategy(NamedTuple):
    """What tells one search from another.

    Attributes:
        f: the value of a node. The least is visited first; of equals, the one with the least h,
            and then the oldest.
        replaces: whether a new node takes the place of an old one with the same state.
        informed: whether it needs a heuristic.
        deepens: whether it searches to depth 0, then afresh to depth 1, and so on.
    """

    f: Callable[[Node], Estimate]
    replaces: Callable[[Node, Node], bool]
    informed: bool = False
    deepens: bool = False


STRATEGIES = {
    "bfs": Strategy(lambda n: n.depth, lambda new, old: False),
    "dfs": Strategy(lambda n: -n.depth, lambda new, old: new.depth > old.depth and not old.visit),
    "ids": Strategy(lambda n: -n.depth, lambda new, old: new.depth < old.depth, deepens=True),
    "ucs": Strategy(lambda n: n.g, lambda new, old: new.g < old.g),
    "greedy": Strategy(
        lambda n: n.h, lambda new, old: new.g < old.g and not old.visit, informed=True
    ),
    "astar": Strategy(lambda n: n.g + n.h, lambda new, old: new.g < old.g, informed=True),
}


def best_first(game: Searchable, strategy: Strategy, tree: Tree) -> None:
    """Search until a goal is visited or the frontier is empty. `tree` keeps all that happens."""
    start, ways_on, is_goal, is_unsafe, h = game
    frontier: list[tuple[Estimate, Estimate, int, Node]] = []  # a heap
    best: dict[Hashable, Node] = {}  # for each safe state met so far, the node that counts
    age = count()

    def consider(node: Node) -> None:
        """Put a node on the frontier, unless it is unsafe or its state has a better one."""
        old = best.get(node.state)
        if old is None and is_unsafe(node.state):
            node.status = "unsafe"
            return
        node.h = old.h if old else h(node.state)
        node.f = strategy.f(node)
        if old and not strategy.replaces(node, old):
            node.status = "repeated"
            return
        if old:
            old.replaced = node.born
        best[node.state] = node
        heappush(frontier, (node.f, node.h, next(age), node))

    consider(tree.root(start))
    while frontier:
        node = heappop(frontier)[-1]
        if node.replaced:  # a heap cannot drop an entry, so it is passed over now
            continue
        tree.visit(node)
        if is_goal(node.state):
            tree.goal = node
            return
        if node.depth != tree.depth:
            for crossing, state in ways_on(node.state):
                consider(tree.child(node, crossing, state))
    tree.exhausted = all(node.depth != tree.depth for node in best.values())


def run(game: Searchable, strategy: Strategy, depth: int | None, tree: Tree) -> None:
    """Search once or, to deepen, again and again until depth is no longer what stops it."""
    for limit in count() if strategy.deepens else [depth]:
        tree.depth = limit
        best_first(game, strategy, tree)
        if tree.goal or tree.exhausted or limit == depth:
            return


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """One way to a state that a search has found. A state may have several.

    Attributes:
        state: where it leads.
        parent: the node that it came from; None for the start.
        crossing: the crossing from its parent; None for the start.
        depth: the number of crossings from the start.
        g: their cost, exactly: a whole number or a `Fraction`.
        born: the step that generated it; 0 is before the first.
        h: the heuristic's estimate of the cost still to come; 0 where none was asked for.
        f: what orders the frontier. It is g + h in A*, h in greedy search, g in uniform-cost
            search, the depth in breadth-first search, and minus the depth in the other two.
        status: "new" if it joined the frontier, or else "unsafe" or "repeated".
        visit: the step that took it from the frontier and tested it, if any did.
        replaced: the step that preferred another way to its state, if any did.

    >>> import statespace as ss
    >>> node = ss.search("jugs", "ucs").steps[0].children[0]
    >>> node.state, node.crossing.label, node.status, node.g
    ((4, 0), 'fill A', 'new', 1)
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
        return {"g": plain(self.g), "h": plain(self.h), "f": plain(self.f)}

    def __repr__(self) -> str:
        return f"<Node {self.state!r}: {self.status}, g={self.g}, h={self.h}, f={self.f}>"


class Tree:
    """Every node of a search, within the limit `search_nodes`."""

    def __init__(self, limits: Limits) -> None:
        self.nodes: list[Node] = []  # in the order in which they were generated
        self.visits: list[Node] = []  # in the order in which they were visited
        self.depth: int | None = None  # nodes this deep are not expanded
        self.goal: Node | None = None  # the visit that ended the search
        self.exhausted = False  # whether every reachable state was expanded, and none is a goal
        self.limits = limits
        self.work, self.work_per_move = 0.0, 1.0  # in nodes, though a large one counts as several

    def root(self, start: Hashable) -> Node:
        node = Node(self, start, parent=None, crossing=None, depth=0, g=0, born=len(self.visits))
        self.nodes.append(node)
        return node

    def child(self, parent: Node, crossing: Crossing, state: Hashable) -> Node:
        if state is None:
            raise InputError("None cannot be a state; leave out the moves that cannot be made")
        self.count_move()
        g = parent.g + crossing.exact_cost
        node = Node(self, state, parent, crossing, parent.depth + 1, g, len(self.visits))
        self.nodes.append(node)
        return node

    def visit(self, node: Node) -> None:
        self.visits.append(node)
        node.visit = len(self.visits)

    def count_move(self) -> None:
        self.work += self.work_per_move
        if self.work > self.limits.search_nodes:
            self.limits.require("search_nodes", self.work, "the work of this search")
