"""What `compare` returns: solutions side by side, or searches."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from statespace.analysis import alignment
from statespace.analysis.alignment import Fork, Meeting, Path
from statespace.analysis.search_tree import state_text
from statespace.analysis.searches import Search, search
from statespace.checking.losses import Loss, excess, losses, losses_in_words, small_space
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Game
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.values import Exact
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits

MOST_COLUMNS = 8  # past this many solutions, a summary
MOST_NAMES = 3  # in a row of that summary
MOST_ACTORS = 16  # whose trips are listed
MOST_FORKS = 6  # that are told

T = TypeVar("T")


def default_names(solutions: Sequence[Solution]) -> list[str]:
    """Names for solutions that were given none."""
    words = solutions[0].puzzle._core.words
    keys = ("compare.attempt" if solution._is_attempt else "compare.name" for solution in solutions)
    return [words(key, number=n) for n, key in enumerate(keys, 1)]


@dataclass(frozen=True, repr=False)
class Comparison(Report):
    """Several solutions of one puzzle. Made by `compare`.

    >>> import statespace as ss
    >>> escort = ss.check("bridge", "a b\\na\\na c\\na\\na d").solution
    >>> comparison = ss.compare({"escort": escort, "best": ss.explore("bridge").shortest_path()})
    >>> comparison.costs, comparison.losses
    ([19, 17], [[0, 0, 2, 0, 0], [0, 0, 0, 0, 0]])

    Attributes:
        solutions, names: in the order given.
        limits: on the space that says what they lost.
        space: if they were picked from a space's optimal solutions, that space.
        optimal_solutions, ideas: how many of those it has; and how many, renamings aside, or
            None if some renamings may have escaped us.
    """

    solutions: Sequence[Solution]
    names: Sequence[str]
    limits: Limits
    space: StateSpace | None = None
    optimal_solutions: int | None = None
    ideas: int | None = None

    @property
    def puzzle(self) -> Game:
        """The puzzle of the first solution."""
        return self.solutions[0].puzzle

    @property
    def lengths(self) -> list[int]:
        """Each solution's number of crossings."""
        return [len(solution) for solution in self.solutions]

    @property
    def costs(self) -> list[int | float]:
        """Each solution's cost."""
        return [solution.cost for solution in self.solutions]

    @cached_property
    def losses(self) -> list[list[Loss]]:
        """What each crossing of each solution lost against best play.

        A loss is None if the space is too large to tell, or the goal is out of reach.
        """
        if self.optimal_solutions:  # they were picked for being optimal
            return [[0] * length for length in self.lengths]
        return [
            losses(space, solution) if space else [None] * len(solution)
            for space, solution in zip(self._spaces, self.solutions)
        ]

    @cached_property
    def excesses(self) -> list[Loss]:
        """What each solution lost in all. It is None for an attempt, which reaches no goal."""
        if self.optimal_solutions:
            return [0] * len(self.solutions)
        return [
            excess(space, solution) if space and not solution._is_attempt else None
            for space, solution in zip(self._spaces, self.solutions)
        ]

    @cached_property
    def _spaces(self) -> list[StateSpace | None]:
        """Each solution's space, or None if it is too large. Each variant has its own."""
        if self.space:
            return [self.space] * len(self.solutions)
        games = [solution.puzzle for solution in self.solutions]
        return _once_each(games, lambda game: small_space(game, self.limits))

    @cached_property
    def trips(self) -> list[dict[str, int]]:
        """For each solution, how often each actor crosses; a group's members are added up."""
        names = self.puzzle._core.names if isinstance(self.puzzle, Puzzle) else ()
        tallies: list[Counter[str]] = [Counter(dict.fromkeys(names, 0)) for _ in self.solutions]
        for tally, solution in zip(tallies, self.solutions):
            for crossing in solution.crossings:
                for trip in crossing.trips:
                    tally.update(trip.load)
        return [dict(tally) for tally in tallies]

    @cached_property
    def _paths(self) -> list[Path]:
        """Each solution's states or, if they were picked from a folded space, its nodes."""
        if self.space and self.space.is_folded:
            return [list(map(self.space.node, solution.states)) for solution in self.solutions]
        return [solution.states for solution in self.solutions]

    @cached_property
    def shared_states(self) -> list[Hashable]:
        """The states on every solution, in the order of the first."""
        shared = set.intersection(*map(set, self._paths))
        return [state for state in dict.fromkeys(self._paths[0]) if state in shared]

    @cached_property
    def _meetings(self) -> list[Meeting]:
        """The places at which the table lines them up: each one's number of crossings so far."""
        return alignment.meetings(self._paths)

    @cached_property
    def forks(self) -> list[Fork]:
        """Where the solutions part and rejoin."""
        return alignment.forks(self._paths, self._meetings)

    @property
    def _is_many(self) -> bool:
        """Whether they are too many to show one by one."""
        return len(self.solutions) > MOST_COLUMNS

    @property
    def _are_unlike(self) -> bool:
        """Whether they were picked from the folded space, so that no two differ only by swaps."""
        if not (self.space and self.optimal_solutions and self.space.symmetry):
            return False
        return len(self.solutions) <= self.space.folded().summary().optimal_solutions

    def _extent(self, at: int) -> str:
        """One solution's length and cost in words, and whether it is unfinished."""
        solution, words = self.solutions[at], self.puzzle._core.words
        extent = solution.extent
        return words("compare.unfinished", extent=extent) if solution._is_attempt else extent

    @property
    def scope(self) -> str:
        """Which solutions these are, in words."""
        words, total, n = self.puzzle._core.words, self.optimal_solutions, len(self.solutions)
        if total is None:
            attempts = sum(solution._is_attempt for solution in self.solutions)
            counts = {"count.solutions": n - attempts, "compare.attempts": attempts}
            return words.listing([words(key, n=count) for key, count in counts.items() if count])
        if n == total:
            return words("compare.scope.all", n=n)
        return words(f"compare.scope.{'ideas' if n == self.ideas else 'some'}", n=n, total=total)

    def __repr__(self) -> str:
        return f"<Comparison of {self.puzzle.name!r}: {self.scope}>"

    def to_dict(self) -> dict[str, Any]:
        """The comparison as JSON holds it.

        >>> import statespace as ss
        >>> ss.compare("wolf-goat-cabbage").to_dict()["forks"]
        [{'parts': (2, 2), 'rejoins': (5, 5)}]
        """
        columns = zip(self.names, self.solutions, self.trips, self.losses)
        return {
            "puzzle": self.puzzle.name,
            "optimal_solutions": self.optimal_solutions,
            "solutions": [
                {"name": name, "solved": not s._is_attempt, "length": len(s)}
                | {"trips": dict(trips), "losses": list(lost)}
                | s.to_dict()
                for name, s, trips, lost in columns
            ],
            "shared_states": [state_text(self.puzzle, state) for state in self.shared_states],
            "forks": [{"parts": fork.parts, "rejoins": fork.rejoins} for fork in self.forks],
        }

    def _report(self) -> list[str | Table]:
        """A few solutions in columns, or many in a summary."""
        words = self.puzzle._core.words
        heading = words("compare.heading", puzzle=self.puzzle._core.title, scope=self.scope)
        shared = _shared_and_forks(self)
        parts: list[str | Table | None]
        if self._is_many:
            parts = [heading, _table_of_extents(self), _table_of_trips(self), shared]
        else:
            totals = [[name, *row] for name, row in {**_extents(self), **_trips(self)}.items()]
            table = Table(["", *self.names], totals, words)
            parts = [heading, table, _lessons(self), shared, _table_of_crossings(self)]
        return [part for part in parts if part]


def _extents(comparison: Comparison) -> dict[str, Sequence[Cell]]:
    """Each solution's length; and where they say more, whether it is solved, its cost and loss."""
    words, kind = comparison.puzzle._core.words, comparison.puzzle._core.kind
    found: dict[str, Sequence[Cell]] = {}
    if not all(solved := [not solution._is_attempt for solution in comparison.solutions]):
        found[words("compare.table.solved")] = solved
    found[words(f"compare.table.length.{kind}")] = comparison.lengths
    if any(solution.timed for solution in comparison.solutions):
        found[words(f"compare.table.cost.{kind}")] = comparison.costs
    if any(comparison.excesses):
        found[words("compare.table.lost")] = comparison.excesses
    return found


def _trips(comparison: Comparison) -> dict[str, list[int]]:
    """A row for each actor, if they are few: how often it crosses in each solution."""
    puzzle = comparison.puzzle
    if not isinstance(puzzle, Puzzle) or len(puzzle.actors) > MOST_ACTORS:
        return {}
    return {
        puzzle._core.words("compare.table.trips", actor=label): [t[name] for t in comparison.trips]
        for name, label in zip(puzzle._core.names, puzzle._core.naming.labels)
    }


def _lessons(comparison: Comparison) -> str:
    """A line for each solution that lost something."""
    words = comparison.puzzle._core.words
    lessons = map(losses_in_words, comparison.solutions, comparison.losses)
    return "\n".join(
        words("compare.lesson", name=name, lesson=lesson)
        for name, lesson in zip(comparison.names, lessons)
        if lesson
    )


def _shared_and_forks(comparison: Comparison) -> str:
    """How many states they share, and where they part and rejoin."""
    if len(comparison.solutions) == 1:
        return ""
    words, kind = comparison.puzzle._core.words, comparison.puzzle._core.kind

    def numbers(crossings: tuple[int, ...]) -> str:
        """One number if it is the same for all, or else each solution's."""
        if len(set(crossings)) == 1:
            return words.number(crossings[0])
        named = zip(crossings, comparison.names)
        return words.listing([words("compare.whose", number=n, name=name) for n, name in named])

    lines = [words("compare.shared", n=len(comparison.shared_states))]
    forks = [] if comparison._is_many else comparison.forks
    for fork in forks[:MOST_FORKS]:
        ends = {}
        if any(fork.parts):
            ends["parts"] = numbers(fork.parts)
        if fork.rejoins:
            ends["rejoins"] = numbers(fork.rejoins)
        shape = "fork" if fork.rejoins else "split"
        when = "later" if any(fork.parts) else "start"
        lines.append(words(f"compare.{shape}.{when}.{kind}", **ends))
    if more := forks[MOST_FORKS:]:
        lines.append(words("compare.more_forks", n=len(more)))
    return "\n".join(lines)


def _table_of_crossings(comparison: Comparison) -> Table:
    """Their crossings in columns, with gaps so that all come to a shared state in the same row."""
    words = comparison.puzzle._core.words

    def cell(column: int, number: int | None) -> str:
        if number is None:
            return ""
        label = comparison.solutions[column].crossings[number - 1].label
        if loss := comparison.losses[column][number - 1]:
            return words("compare.table.losing", number=number, label=label, loss=loss)
        return words("compare.table.crossing", number=number, label=label)

    rows = alignment.rows(comparison._paths, comparison._meetings)
    return Table(comparison.names, [[cell(*at) for at in enumerate(row)] for row in rows])


def _table_of_extents(comparison: Comparison) -> Table:
    """A row for each length and cost: how many solutions have them, and which."""
    words, extents = comparison.puzzle._core.words, _extents(comparison)
    ranks = [(s._is_attempt, s.cost, len(s)) for s in comparison.solutions]  # attempts come last
    groups: dict[tuple[Cell, ...], list[str]] = {}
    for at in sorted(range(len(ranks)), key=ranks.__getitem__):
        extent = tuple(column[at] for column in extents.values())
        groups.setdefault(extent, []).append(comparison.names[at])
    rows: list[list[Cell]] = [
        [len(names), *extent, words.listing(names, most=MOST_NAMES)]
        for extent, names in groups.items()
    ]
    header = [words("compare.table.solutions"), *extents, words("compare.table.which")]
    return Table(header, rows, words)


def _table_of_trips(comparison: Comparison) -> Table | None:
    """How little and how much each actor crosses."""
    words = comparison.puzzle._core.words
    rows: list[list[Cell]] = [
        [name, min(trips), max(trips)] for name, trips in _trips(comparison).items()
    ]
    header = ["", words("compare.table.least"), words("compare.table.most")]
    return Table(header, rows, words) if rows else None


@dataclass(frozen=True, repr=False)
class SearchComparison(Report):
    """Several searches of one puzzle. Made by `compare`.

    >>> import statespace as ss
    >>> comparison = ss.compare(ss.search("bridge", "bfs"), ss.search("bridge", "ucs"))
    >>> [(row["cost"], row["optimal"]) for row in comparison.rows]
    [(19, False), (17, True)]

    Attributes:
        searches, names: in the order given.
        limits: on the work of finding the optimum.
    """

    searches: Sequence[Search]
    names: Sequence[str]
    limits: Limits

    @property
    def puzzle(self) -> Game:
        """The puzzle of the first search."""
        return self.searches[0].puzzle

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each search, as `pandas.DataFrame` takes them.

        The keys are name, strategy, status, visited, generated, largest_frontier, length, cost and
        optimal. The last three are None without a solution; the last also if the puzzle is too
        large to tell.
        """
        optima = _once_each([found.puzzle for found in self.searches], self._optimum)
        rows = []
        for name, found, optimum in zip(self.names, self.searches, optima):
            goal, solution = found._tree.goal, found.solution
            rows.append(
                {
                    "name": name,
                    "strategy": found.strategy,
                    "status": found.status,
                    "visited": len(found.visited),
                    "generated": found.generated,
                    "largest_frontier": found.largest_frontier,
                    "length": solution and len(solution),
                    "cost": solution and solution.cost,
                    "optimal": None if goal is None or optimum is None else goal.g == optimum,
                }
            )
        return rows

    def __repr__(self) -> str:
        return f"<SearchComparison of {self.puzzle.name!r}: {', '.join(self.names)}>"

    def to_dict(self) -> dict[str, Any]:
        """The comparison as JSON holds it.

        >>> import statespace as ss
        >>> both = ss.compare(ss.search("bridge", "bfs"), ss.search("bridge", "ucs"))
        >>> [row["cost"] for row in both.to_dict()["searches"]]
        [19, 17]
        """
        return {"puzzle": self.puzzle.name, "searches": [dict(row) for row in self.rows]}

    def _report(self) -> list[str | Table]:
        words, kind = self.puzzle._core.words, self.puzzle._core.kind
        efforts = ("visited", "generated", "largest_frontier")
        header = ["", *(words(f"search.table.{key}") for key in efforts)]
        header += [words(f"compare.table.length.{kind}"), words("search.table.cost")]

        def merit(row: dict[str, Any]) -> str:
            if row["status"] != "solved":
                return words("search.table.none_found")
            keys = {True: "table.yes", False: "table.no", None: "search.table.unknown"}
            return words(keys[row["optimal"]])

        cells: list[list[Cell]] = [
            [*(row[key] for key in ("name", *efforts, "length", "cost")), merit(row)]
            for row in self.rows
        ]
        heading = words("search.compared", puzzle=self.puzzle._core.title, n=len(cells))
        return [heading, Table([*header, words("search.table.optimal")], cells, words)]

    def _optimum(self, game: Game) -> Exact | None:
        """The least cost of a solution, if one was found and the least is within reach."""
        solved = [found for found in self.searches if found.solution and found.puzzle == game]
        if not solved:
            return None
        # A uniform-cost search that no depth held back has found it already.
        sure = next((s for s in solved if s.strategy == "ucs" and s.depth is None), None)
        if not sure and (space := small_space(game, self.limits)):
            return space.optimum
        try:  # a space without end still has an optimum
            goal = (sure or search(game, "ucs", limits=self.limits))._tree.goal
        except TooLarge:
            return None
        return goal.g if goal else None


def _once_each(games: Sequence[Game], work: Callable[[Game], T]) -> list[T]:
    """The work's result for each game, done once for equal ones. A game need not be hashable."""
    results: list[T] = []
    for at, game in enumerate(games):
        first = games.index(game)
        results.append(results[first] if first < at else work(game))
    return results
