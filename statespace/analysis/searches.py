"""`search`, and what it returns. The search itself is in `search_loop`."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from typing import Any

from statespace.analysis.heuristics import Heuristic, estimator, suggestion
from statespace.analysis.search_budget import Budgeted
from statespace.analysis.search_loop import STRATEGIES, run
from statespace.analysis.search_tree import Frontiers, Node, Step, Tree, state_text
from statespace.language.report import Cell, Report, Table
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, Game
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
) -> "Search":
    """Search from the start until a goal is visited, keeping every step. Nothing is enumerated.

    >>> found = search("missionaries", "bfs")
    >>> len(found.visited), len(found.solution)
    (15, 11)
    >>> search("missionaries", "astar", heuristic="left.everyone - 1").solution.cost
    11

    Args:
        puzzle: anything that `explore` takes, or a space.
        strategy: "bfs", "dfs", "ids", "ucs", "greedy" or "astar".
        heuristic: for the last two, an estimate of the cost from a state to the goal: a function
            of a state, a dict by state, the name of one that a `Problem` offers or, for a river,
            an expression. A value below 0 counts as 0.
        depth: nodes this many crossings from the start are tested, but not expanded.
        limits: its `search_nodes` bounds the nodes that are generated, and the work on them.
        **parameters: the puzzle's.

    Returns:
        The search, whose `solution` is None if it found none.

    Raises:
        InputError: an argument is wrong, or the heuristic raises or gives no number.
        TooLarge: the search is past the limit.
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
    if informed and heuristic is None:
        raise InputError(f"{strategy} needs a heuristic, {suggestion(game)}")
    h = _no_estimate if heuristic is None else estimator(game, heuristic)
    try:
        run(Budgeted(game, limits), STRATEGIES[strategy], h, depth, tree)
    except RecursionError as error:
        raise TooLarge("too large: a state is nested past Python's limit") from error
    except TypeError:  # from the user's own code, unless the newest state cannot be a key
        _require_hashable(tree.nodes[-1].state)
        raise
    return Search(game, strategy, depth, tree)


def _no_estimate(state: Hashable) -> int:
    return 0


def _require_hashable(state: object) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(f"the state {quote(state)} is not hashable; use tuples") from None


def search_view(view: View, strategy: str, depth: int | None, limits: Limits) -> "Search":
    """An uninformed search that takes only the view's edges. The view must hold the start."""
    tree = Tree(limits)
    run(_ViewAsPuzzle(view), STRATEGIES[strategy], _no_estimate, depth, tree)
    return Search(view.solver.enumeration.puzzle, strategy, depth, tree)


class _ViewAsPuzzle:
    """A view as the loop sees a puzzle."""

    def __init__(self, view: View) -> None:
        game, nodes = view.solver.enumeration.puzzle, view.solver.enumeration.nodes(view.codes)
        self.start, self.is_goal, self.reason = nodes[view.start], game.is_goal, game.reason
        self._ways: dict[Hashable, list[tuple[Crossing, Hashable]]] = {node: [] for node in nodes}
        for source, target, move in view.edges():
            self._ways[nodes[source]].append((view.crossings[move], nodes[target]))

    def ways_on(self, state: Hashable) -> list[tuple[Crossing, Hashable]]:
        return self._ways[state]


@within_memory
class Search(Report):
    """All that one search did. Made by `search`.

    >>> found = search("missionaries", "bfs", m=5, c=5)
    >>> found.status, found.solution, len(found.visited), found.largest_frontier
    ('unsolvable', None, 13, 3)

    Attributes:
        puzzle, strategy, depth: as they were given.
        status: "solved"; "unsolvable", if every reachable state was expanded; or "cut off", if
            `depth` stopped it first.
        nodes: every `Node`, in the order in which they were generated.
        generated: how many those are: the start, and unsafe and repeated children too.
    """

    def __init__(
        self, puzzle: Puzzle | Problem, strategy: str, depth: int | None, tree: Tree
    ) -> None:
        self.puzzle, self.strategy, self.depth, self._tree = puzzle, strategy, depth, tree
        if tree.goal:
            self.status = "solved"
        else:
            self.status = "unsolvable" if tree.exhausted else "cut off"
        self.nodes, self.generated = tree.nodes, len(tree.nodes)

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
        children: dict[Node | None, list[Node]] = {}
        for node in self.nodes:
            children.setdefault(node.parent, []).append(node)
        return [
            Step(number, node, children.get(node, []), self.puzzle, self._frontiers, self._columns)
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

        >>> search("wolf-goat-cabbage").to_dict(steps=True)["steps"][0]["frontier"][0]["g"]
        1

        Args:
            steps: whether to add each step, with its children and its frontier.

        Raises:
            TooLarge: those frontiers together are past the limit on nodes.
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

    @cached_property
    def _frontiers(self) -> Frontiers:
        return Frontiers(self._tree)

    @property
    def _columns(self) -> str:
        """Which of g, h and f are worth showing for its strategy."""
        return {"greedy": "gh", "astar": "ghf"}.get(self.strategy, "g")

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
