"""One loop for every search. A strategy only orders the frontier and settles repeats."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple, Protocol

from statespace.analysis.search_tree import Estimate, Estimator, Node, Tree
from statespace.puzzles.game import Crossing


class Searchable(Protocol):
    """All that a search sees of a puzzle."""

    @property
    def start(self) -> Hashable: ...
    def ways_on(self, state: Any, /) -> Iterable[tuple[Crossing, Hashable]]: ...
    def is_goal(self, state: Any, /) -> object: ...
    def reason(self, state: Any, /) -> str | None: ...  # why it is unsafe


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


def best_first(game: Searchable, strategy: Strategy, h: Estimator, tree: Tree) -> None:
    """Search until a goal is visited or the frontier is empty. `tree` keeps all that happens."""
    frontier: list[tuple[Estimate, Estimate, int, Node]] = []  # a heap
    best: dict[Hashable, Node] = {}  # for each safe state met so far, the node that counts
    age = count()

    def consider(node: Node) -> None:
        """Put a node on the frontier, unless it is unsafe or its state has a better one."""
        old = best.get(node.state)
        if old is None and game.reason(node.state):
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

    consider(tree.root(game.start))
    while frontier:
        node = heappop(frontier)[-1]
        if node.replaced:  # a heap cannot drop an entry, so it is passed over now
            continue
        tree.visit(node)
        if game.is_goal(node.state):
            tree.goal = node
            return
        if node.depth != tree.depth:
            for crossing, state in game.ways_on(node.state):
                consider(tree.child(node, crossing, state))
    tree.exhausted = all(node.depth != tree.depth for node in best.values())


def run(game: Searchable, strategy: Strategy, h: Estimator, depth: int | None, tree: Tree) -> None:
    """Search once or, to deepen, again and again until depth is no longer what stops it."""
    for limit in count() if strategy.deepens else [depth]:
        tree.depth = limit
        best_first(game, strategy, h, tree)
        if tree.goal or tree.exhausted or limit == depth:
            return
