"""`search`, and what it returns. The search itself is in `search_loop`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from sys import getsizeof
from typing import Any

import numpy as np

from statespace.analysis.heuristics import Heuristic, estimator, suggestion
from statespace.analysis.search_loop import STRATEGIES, Node, Searchable, Tree, run
from statespace.language.report import Cell, Report, Table
from statespace.puzzles import values
from statespace.puzzles.game import Game, Way, state_text
from statespace.puzzles.loading import Source, load
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, source_and_limits
from statespace.space.views import View
from statespace.support.errors import InputError, TooLarge, one_of, within
from statespace.support.limits import Limits, within_memory
from statespace.support.text import quote

MOST_ROWS = 200  # of the visits that a search prints

# What takes as much work as one small node.
BYTES_PER_NODE = 250  # of a `Problem`'s state
TERMS_PER_NODE = 20  # of a river's state and rules: head-counts, names, numbers and operators
LOADS_PER_NODE = 10  # that are looked through, for those at hand


@within_memory
def search(
    puzzle: StateSpace | Source,
    /,
    strategy: str = "bfs",
    *,
    heuristic: Heuristic | None = None,
    depth: int | None = None,
    limits: Limits | None = None,
    **parameters: Any,
) -> Search:
    """Search from the start until a goal is visited, keeping every step. Nothing is enumerated.

    Args:
        puzzle: anything that `explore` takes, or a space.
        strategy: "bfs", "dfs", "ids", "ucs", "greedy" or "astar".
        heuristic: for the last two, an estimate of the cost from a state to the goal. It is a
            function of a state, a dict by state, the name of one that a `Problem` offers or, for
            a river, an expression. A value below 0 counts as 0.
        depth: nodes this many crossings from the start are tested, but not expanded.
        limits: its `search_nodes` bounds the nodes that are generated, and the work on them.
        **parameters: values for the puzzle's parameters.

    Returns:
        The `Search`, whose `solution` is None if it found none.

    Raises:
        InputError: an argument is wrong, or the heuristic raises or gives no number.
        TooLarge: the search is past the limit.

    >>> found = search("missionaries", "bfs")
    >>> len(found.visited), len(found.solution)
    (15, 11)
    >>> search("missionaries", "astar", heuristic="left.everyone - 1").solution.cost
    11
    """
    informed = STRATEGIES[one_of("strategy", strategy, STRATEGIES)].informed
    if heuristic is not None and not informed:
        raise InputError(f"{strategy} uses no heuristic; greedy and astar do")
    with within("depth"):
        depth = None if depth is None else values.whole(depth, 0)
    if isinstance(puzzle, StateSpace) and puzzle.is_folded:
        raise InputError("a search tells every actor apart; give the puzzle, not a folded space")

    source, limits = source_and_limits(puzzle, limits)
    game, tree = load(source, **parameters), Tree(limits)
    searchable = Searchable(game.start, _counted_ways(game, tree), game.is_goal, game.reason)
    if heuristic is not None:
        searchable = searchable._replace(h=estimator(game, heuristic))
    elif informed:
        raise InputError(f"{strategy} needs a heuristic, {suggestion(game)}")
    try:
        run(searchable, STRATEGIES[strategy], depth, tree)
    except RecursionError as error:
        raise TooLarge("too large: a state is nested past Python's limit") from error
    except TypeError:  # from the user's own code, unless the newest state cannot be a key
        _require_hashable(tree.nodes[-1].state)
        raise
    return Search(game, strategy, depth, tree)


def _counted_ways(game: Puzzle | Problem, tree: Tree) -> Callable[[Any], Iterable[Way]]:
    """A game's `ways_on`, which tells the tree of its work, even on moves that make no node."""
    if isinstance(game, Puzzle):
        tests = [*game._core.laws.expressions, *game._core.trip_laws.expressions]
        terms = len(game.actors) * len(game.banks) + sum(test.size() for test, _ in tests)
        tree.work_per_move = max(1, terms / TERMS_PER_NODE)

    def ways_on(state: Any) -> Iterable[Way]:
        if isinstance(game, Puzzle):
            loads = map(game._core.loads, range(len(game._core.boats)))
            tree.work += sum(map(len, loads)) / LOADS_PER_NODE
        elif (size := getsizeof(state)) > BYTES_PER_NODE:
            # States that double in size would fill the memory within a few steps.
            tree.limits.require("search_nodes", size, "the size of one state", per=2)
            tree.work_per_move = size / BYTES_PER_NODE
        else:
            tree.work_per_move = 1
        return game._core.ways_on(state, tree.count_move)

    return ways_on


def _require_hashable(state: object) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(f"the state {quote(state)} is not hashable; use tuples") from None


def search_view(view: View, strategy: str, depth: int | None, limits: Limits) -> Search:
    """An uninformed search that takes only the view's edges. The view must hold the start."""
    game, nodes = view.solver.enumeration.puzzle, view.solver.enumeration.nodes(view.codes)
    ways: dict[Hashable, list[Way]] = {node: [] for node in nodes}
    for source, target, move in view.edges():
        ways[nodes[source]].append((view.crossings[move], nodes[target]))
    searchable = Searchable(nodes[view.start], ways.__getitem__, game.is_goal, game.reason)
    tree = Tree(limits)
    run(searchable, STRATEGIES[strategy], depth, tree)
    return Search(game, strategy, depth, tree)


@within_memory
class Search(Report):
    """All that one search did. Made by `search`.

    Attributes:
        puzzle: what was searched.
        strategy: such as "bfs".
        depth: the depth that was given, if any.
        status: "solved"; "unsolvable", if every reachable state was expanded; or "cut off", if
            `depth` stopped it first.
        nodes: every `Node`, in the order in which they were generated.
        generated: how many nodes there are, with the start and the unsafe and repeated children.

    >>> found = search("missionaries", "bfs", m=5, c=5)
    >>> found.status, found.solution, len(found.visited), found.largest_frontier
    ('unsolvable', None, 13, 3)
    """

    def __init__(
        self, puzzle: Puzzle | Problem, strategy: str, depth: int | None, tree: Tree
    ) -> None:
        self.puzzle, self.strategy, self.depth, self._tree = puzzle, strategy, depth, tree
        self.status = "solved" if tree.goal else "unsolvable" if tree.exhausted else "cut off"
        self.nodes, self.generated = tree.nodes, len(tree.nodes)
        self._columns = {"greedy": "gh", "astar": "ghf"}.get(strategy, "g")  # those worth showing

    @cached_property
    def solution(self) -> Solution | None:
        """The solution that it found, which need not be optimal; or None."""
        if self._tree.goal is None:
            return None
        path = self._tree.goal.path
        crossings = tuple(node.crossing for node in path if node.crossing)
        return Solution(self.puzzle, tuple(node.state for node in path), crossings)

    @cached_property
    def visited(self) -> list[Hashable]:
        """The states taken from the frontier and tested for the goal, in order, with repeats."""
        return [node.state for node in self._tree.visits]

    @property
    def largest_frontier(self) -> int:
        """The most nodes that waited at once."""
        return max(self._frontiers.sizes)

    @cached_property
    def steps(self) -> list[Step]:
        """A `Step` for each visit."""
        children = defaultdict(list)
        for node in self.nodes:
            children[node.parent].append(node)
        return [
            Step(self, number, node, node.state, children[node], **node.values)
            for number, node in enumerate(self._tree.visits, 1)
        ]

    @property
    def name(self) -> str:
        """Its strategy in words."""
        return self.puzzle._core.words(f"search.name.{self.strategy}")

    @property
    def outcome(self) -> str:
        """What it found, in a sentence."""
        words, visits = self.puzzle._core.words, len(self.visited)
        if self.solution:
            return words("search.solved", n=visits, extent=self.solution.extent)
        if self.status == "unsolvable":
            return words("search.unsolvable", n=visits)
        return words("search.cut_off", n=visits, depth=self.depth)

    def __repr__(self) -> str:
        return f"<Search of {self.puzzle.name!r} by {self.strategy}: {self.outcome}>"

    def to_dict(self, steps: bool = False) -> dict[str, Any]:
        """The search as JSON holds it.

        Args:
            steps: whether to add each step, with its children and its frontier.

        Raises:
            TooLarge: those frontiers together are past the limit on nodes.

        >>> search("wolf-goat-cabbage").to_dict(steps=True)["steps"][0]["frontier"][0]["g"]
        1
        """
        document = {
            "puzzle": self.puzzle.name,
            "strategy": self.strategy,
            "status": self.status,
            "visited": [state_text(self.puzzle, state) for state in self.visited],
            "generated": self.generated,
            "largest_frontier": self.largest_frontier,
            "solution": self.solution and self.solution.to_dict(),
        }
        if steps:
            document["steps"] = [step.to_dict() for step in self._steps_to_write()]
        return document

    def _steps_to_write(self) -> list[Step]:
        """The steps, if all their frontiers are few enough to write out."""
        waiting = sum(self._frontiers.sizes)
        self._tree.limits.require("search_nodes", waiting, "the frontiers of all the steps")
        return self.steps

    @cached_property
    def _frontiers(self) -> _Frontiers:
        return _Frontiers(self._tree)

    def _report(self) -> list[str | Table]:
        words = self.puzzle._core.words
        effort = words("search.effort", n=self.generated, frontier=self.largest_frontier)
        parts: list[str | Table] = [
            words("search.heading", puzzle=self.puzzle._core.title, strategy=self.name),
            words.sentences([self.outcome, effort]),
        ]
        if 0 < len(self.visited) <= MOST_ROWS:
            parts.append(self._table_of_visits())
        if self.solution:
            parts += [words("search.found"), self.solution.table()]
        return parts

    def _table_of_visits(self) -> Table:
        """A row for each step: its state, its values, its children by status, and the frontier."""
        game: Game = self.puzzle
        words, statuses = game._core.words, ("new", "unsafe", "repeated")
        rows: list[list[Cell]] = []
        for step, waiting in zip(self.steps, self._frontiers.sizes[1:]):
            tally: Counter[str] = Counter(child.status for child in step.children)
            numbers = [step.node.values[key] for key in self._columns]
            numbers += [tally[status] for status in statuses]
            rows.append([step.number, game.text(step.state), *numbers, waiting])
        counts = [words(f"search.table.{key}") for key in (*statuses, "frontier")]
        return Table(["#", words("search.table.visited"), *self._columns, *counts], rows, words)


class _Frontiers:
    """The frontier after each step, told from the nodes, so that a search never copies one.

    A node is on it from its birth until it is visited or replaced.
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
        self.sizes: list[int] = np.cumsum(arrivals - departures).tolist()  # from step 0

    def after(self, step: int) -> list[Node]:
        return list(self._nodes[(self._born <= step) & (step < self._left)])


@dataclass(repr=False, eq=False)
class Step(Report):
    """One visit: a node is taken from the frontier, tested for the goal and, failing, expanded.

    Attributes:
        number: its place in the order of the visits, from 1.
        node: the node that is visited.
        state: that node's state.
        children: its children, in the order of the moves.
        g: its cost from the start.
        h: the estimate of the cost to come; 0 without a heuristic.
        f: what put it first on the frontier, such as g + h in A*. See `Node`.

    >>> step = search("wolf-goat-cabbage", "bfs").steps[0]
    >>> [(child.crossing.label, child.status) for child in step.children if child.status == "new"]
    [('farmer, goat', 'new')]
    """

    _search: Search
    number: int
    node: Node
    state: Hashable
    children: list[Node]
    g: int | float
    h: int | float
    f: int | float

    @property
    def frontier(self) -> list[Node]:
        """The nodes that wait when this step is over, the next to be visited first."""
        return self._search._frontiers.after(self.number)

    def __repr__(self) -> str:
        return f"<Step {self.number}: {self.state!r}>"

    def to_dict(self) -> dict[str, Any]:
        """The step as JSON holds it. An unsafe child's h and f, and an infinite one, are None.

        >>> search("jugs").steps[0].to_dict()["children"][0]["crossing"]
        'fill A'
        """

        def entry(node: Node) -> dict[str, Any]:
            finite = {key: None if n == inf else n for key, n in _known_values(node).items()}
            return {"state": state_text(self._search.puzzle, node.state), **finite}

        children = [
            {"crossing": str(child.crossing), "status": child.status, **entry(child)}
            for child in self.children
        ]
        frontier = list(map(entry, self.frontier))
        return {"step": self.number, **entry(self.node), "children": children, "frontier": frontier}

    def _report(self) -> list[str | Table]:
        game: Game = self._search.puzzle
        words, columns = game._core.words, self._search._columns

        def cells(node: Node) -> list[Cell]:
            return [game.text(node.state), *map(_known_values(node).get, columns)]

        rows = [[words("search.table.visited"), None, *cells(self.node)]]
        for child in self.children:
            rows.append([words(f"search.child.{child.status}"), str(child.crossing), *cells(child)])
        for place, node in enumerate(self.frontier, 1):
            rows.append([words("search.table.waiting", place=place), None, *cells(node)])
        step = words("search.step", number=self.number)
        by = words(f"search.table.by.{game._core.kind}")
        return [Table([step, by, words("search.table.state"), *columns], rows, words)]


def _known_values(node: Node) -> dict[str, Any]:
    """Its g, h and f. Nobody estimates an unsafe state, so that has only a g."""
    return node.values | ({"h": None, "f": None} if node.status == "unsafe" else {})
