"""What `compare` returns: solutions side by side, or searches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import Any, TypeVar

from statespace.analysis.searches import Search, search
from statespace.checking.losses import Loss, excess, losses, losses_in_words, small_space, stops
from statespace.language import Language
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Game, state_text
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
Meeting = tuple[int, ...]  # for each solution, after how many crossings it is at a shared state


@dataclass(frozen=True)
class Fork:
    """A stretch in which the solutions differ.

    Attributes:
        parts: for each solution, after how many crossings it leaves the others.
        rejoins: after how many it meets them all again; None if they end apart.

    >>> import statespace as ss
    >>> ss.compare("wolf-goat-cabbage").forks
    [Fork(parts=(2, 2), rejoins=(5, 5))]
    """

    parts: tuple[int, ...]
    rejoins: tuple[int, ...] | None


@dataclass(frozen=True, repr=False)
class Comparison(Report):
    """Several solutions of one puzzle. Made by `compare`.

    Attributes:
        solutions: in the order given.
        names: one for each solution.
        limits: the budget for the space that says what they lost.
        space: if they were picked from a space's optimal solutions, that space.
        optimal_solutions: how many optimal solutions that space has.
        ideas: how many it has apart from swaps of interchangeable actors; None if the puzzle may
            have another symmetry.

    >>> import statespace as ss
    >>> escort = ss.check("bridge", "a b\\na\\na c\\na\\na d").solution
    >>> comparison = ss.compare({"escort": escort, "best": ss.explore("bridge").shortest_path()})
    >>> comparison.costs, comparison.losses
    ([19, 17], [[0, 0, 2, 0, 0], [0, 0, 0, 0, 0]])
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
        if self.space:  # they were picked for being optimal
            return [[0] * length for length in self.lengths]
        return [
            losses(space, solution) if space else [None] * len(solution)
            for space, solution in zip(self._spaces, self.solutions)
        ]

    @cached_property
    def excesses(self) -> list[Loss]:
        """What each solution lost in all. It is None for an attempt, which reaches no goal."""
        if self.space:
            return [0] * len(self.solutions)
        return [
            excess(space, solution) if space and not solution._is_attempt else None
            for space, solution in zip(self._spaces, self.solutions)
        ]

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
    def shared_states(self) -> list[Hashable]:
        """The states on every solution, in the order of the first."""
        shared = set.intersection(*map(set, self._paths))
        return [state for state in dict.fromkeys(self._paths[0]) if state in shared]

    @cached_property
    def forks(self) -> list[Fork]:
        """Where the solutions part and rejoin."""
        forks = []
        for first, last in pairwise([*self._meetings, tuple(self.lengths)]):
            stretches = {tuple(path[a : b + 1]) for path, a, b in zip(self._paths, first, last)}
            if len(stretches) > 1:
                end_apart = len({stretch[-1] for stretch in stretches}) > 1
                forks.append(Fork(first, None if end_apart else last))
        return forks

    @property
    def scope(self) -> str:
        """Which solutions these are, in words."""
        words, total, n = self._words, self.optimal_solutions, len(self.solutions)
        if total is None:
            attempts = sum(solution._is_attempt for solution in self.solutions)
            counts = {"count.solutions": n - attempts, "compare.attempts": attempts}
            return words.listing([words(key, n=count) for key, count in counts.items() if count])
        which = "all" if n == total else "ideas" if n == self.ideas else "some"
        return words(f"compare.scope.{which}", n=n, total=total)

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
                {"name": name, "solved": not solution._is_attempt, "length": len(solution)}
                | {"trips": dict(trips), "losses": list(lost), **solution.to_dict()}
                for name, solution, trips, lost in columns
            ],
            "shared_states": [state_text(self.puzzle, state) for state in self.shared_states],
            "forks": list(map(asdict, self.forks)),
        }

    @property
    def _words(self) -> Language:
        return self.puzzle._core.words

    @cached_property
    def _spaces(self) -> list[StateSpace | None]:
        """Each solution's space, or None if it is too large. Each variant has its own."""
        games = [solution.puzzle for solution in self.solutions]
        return _once_each(games, lambda game: self.space or small_space(game, self.limits))

    @cached_property
    def _paths(self) -> list[Sequence[Hashable]]:
        """Each solution's states or, if they were picked from a folded space, its nodes."""
        if self.space and self.space.is_folded:
            return [list(map(self.space.node, solution.states)) for solution in self.solutions]
        return [solution.states for solution in self.solutions]

    @cached_property
    def _meetings(self) -> list[Meeting]:
        """Where all are at one state, in order. A detour gets one before it and one after."""
        routes = [{path[stop.arrives]: stop for stop in stops(path)} for path in self._paths]
        shared = [state for state in routes[0] if all(state in route for route in routes)]
        for route in routes[1:]:
            shared = _in_both_orders(shared, route)
        meetings: list[Meeting] = []
        for state in shared:
            arrivals, departures = zip(*(route[state] for route in routes))
            meetings += [arrivals] if arrivals == departures else [arrivals, departures]
        return meetings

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

    def _report(self) -> list[str | Table]:
        """A few solutions in columns, or many in a summary."""
        words = self._words
        heading = words("compare.heading", puzzle=self.puzzle._core.title, scope=self.scope)
        shared = words("compare.shared", n=len(self.shared_states))
        if self._is_many:
            return [heading, *self._summary(), shared]

        totals = [[name, *row] for name, row in {**self._totals(), **self._trip_rows()}.items()]
        lessons = [
            words("compare.lesson", name=name, lesson=lesson)
            for name, solution, lost in zip(self.names, self.solutions, self.losses)
            if (lesson := losses_in_words(solution, lost))
        ]
        forks = [shared, *map(self._fork_in_words, self.forks[:MOST_FORKS])]
        if more := self.forks[MOST_FORKS:]:
            forks.append(words("compare.more_forks", n=len(more)))
        paragraphs = [lessons, forks if len(self.solutions) > 1 else []]
        told = ["\n".join(lines) for lines in paragraphs if lines]
        return [heading, Table(["", *self.names], totals, words), *told, self._table_of_crossings()]

    def _totals(self) -> dict[str, Sequence[Cell]]:
        """Each one's length; and where they say more, whether it is solved, its cost and loss."""
        words, kind = self._words, self.puzzle._core.kind
        rows: dict[str, Sequence[Cell]] = {}
        if not all(solved := [not solution._is_attempt for solution in self.solutions]):
            rows[words("compare.table.solved")] = solved
        rows[words(f"compare.table.length.{kind}")] = self.lengths
        if any(solution.timed for solution in self.solutions):
            rows[words(f"compare.table.cost.{kind}")] = self.costs
        if any(self.excesses):
            rows[words("compare.table.lost")] = self.excesses
        return rows

    def _trip_rows(self) -> dict[str, list[int]]:
        """A row for each actor, if they are few: how often it crosses in each solution."""
        if not isinstance(self.puzzle, Puzzle) or len(self.puzzle.actors) > MOST_ACTORS:
            return {}
        return {
            self._words("compare.table.trips", actor=label): [trips[name] for trips in self.trips]
            for name, label in zip(self.puzzle._core.names, self.puzzle._core.naming.labels)
        }

    def _fork_in_words(self, fork: Fork) -> str:
        words = self._words

        def numbers(crossings: Sequence[int]) -> str:
            """One number if it is the same for all, or else each solution's."""
            if len(set(crossings)) == 1:
                return words.number(crossings[0])
            named = zip(crossings, self.names)
            return words.listing([words("compare.whose", number=n, name=name) for n, name in named])

        shape = "fork" if fork.rejoins else "split"
        when = "later" if any(fork.parts) else "start"
        key = f"compare.{shape}.{when}.{self.puzzle._core.kind}"
        return words(key, parts=numbers(fork.parts), rejoins=numbers(fork.rejoins or ()))

    def _table_of_crossings(self) -> Table:
        """Their crossings in columns, with gaps so that all come to a shared state in one row."""

        def cell(column: int, at: int) -> str:
            label, loss = self.solutions[column].crossings[at].label, self.losses[column][at]
            key = "compare.table.losing" if loss else "compare.table.crossing"
            return self._words(key, number=at + 1, label=label, loss=loss)

        rows: list[Sequence[Cell]] = []
        for first, last in pairwise([*self._meetings, self.lengths]):
            stretches = enumerate(map(range, first, last))
            columns = ([cell(column, at) for at in stretch] for column, stretch in stretches)
            rows += map(list, zip_longest(*columns, fillvalue=""))
        return Table(self.names, rows)

    def _summary(self) -> list[Table]:
        """How many solutions have each length and cost; and how often each actor crosses."""
        words, totals = self._words, self._totals()
        ranks = [(s._is_attempt, s.cost, len(s)) for s in self.solutions]  # attempts come last
        groups = defaultdict(list)
        for at in sorted(range(len(ranks)), key=ranks.__getitem__):
            groups[tuple(row[at] for row in totals.values())].append(self.names[at])
        header = [words("compare.table.solutions"), *totals, words("compare.table.which")]
        rows: list[list[Cell]] = [
            [len(names), *total, words.listing(names, most=MOST_NAMES)]
            for total, names in groups.items()
        ]
        tables = [Table(header, rows, words)]
        if trips := self._trip_rows():
            header = ["", words("compare.table.least"), words("compare.table.most")]
            rows = [[actor, min(counts), max(counts)] for actor, counts in trips.items()]
            tables.append(Table(header, rows, words))
        return tables


def default_names(solutions: Sequence[Solution]) -> list[str]:
    """Names for solutions that were given none."""
    words = solutions[0].puzzle._core.words
    keys = ("compare.attempt" if solution._is_attempt else "compare.name" for solution in solutions)
    return [words(key, number=n) for n, key in enumerate(keys, 1)]


def _in_both_orders(states: list[Hashable], route: Iterable[Hashable]) -> list[Hashable]:
    """A route may pass the same states in another order. This keeps those on which both agree."""
    known = set(states)
    theirs = [state for state in route if state in known]
    blocks = SequenceMatcher(None, states, theirs, autojunk=False).get_matching_blocks()
    return [state for at, _, size in blocks for state in states[at : at + size]]


@dataclass(frozen=True, repr=False)
class SearchComparison(Report):
    """Several searches of one puzzle. Made by `compare`.

    Attributes:
        searches: in the order given.
        names: one for each search.
        limits: the budget for finding the optimum.

    >>> import statespace as ss
    >>> comparison = ss.compare(ss.search("bridge", "bfs"), ss.search("bridge", "ucs"))
    >>> [(row["cost"], row["optimal"]) for row in comparison.rows]
    [(19, False), (17, True)]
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

        The keys are `name`, `strategy`, `status`, `visited`, `generated`, `largest_frontier`,
        `length`, `cost` and `optimal`. The last three are None without a solution, and `optimal`
        also if the puzzle is too large to tell.
        """
        optima = _once_each([found.puzzle for found in self.searches], self._optimum)
        goals = [found._tree.goal for found in self.searches]
        return [
            {
                "name": name,
                "strategy": found.strategy,
                "status": found.status,
                "visited": len(found.visited),
                "generated": found.generated,
                "largest_frontier": found.largest_frontier,
                "length": found.solution and len(found.solution),
                "cost": found.solution and found.solution.cost,
                "optimal": None if goal is None or optimum is None else goal.g == optimum,
            }
            for name, found, goal, optimum in zip(self.names, self.searches, goals, optima)
        ]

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
        words = self.puzzle._core.words
        keys = "visited", "generated", "largest_frontier", "length", "cost"
        length = words(f"compare.table.length.{self.puzzle._core.kind}")
        header = [length if key == "length" else words(f"search.table.{key}") for key in keys]

        def merit(row: dict[str, Any]) -> Cell:
            if row["status"] != "solved":
                return words("search.table.none_found")
            return words("search.table.unknown") if row["optimal"] is None else row["optimal"]

        cells = [[row["name"], *(row[key] for key in keys), merit(row)] for row in self.rows]
        heading = words("search.compared", puzzle=self.puzzle._core.title, n=len(cells))
        return [heading, Table(["", *header, words("search.table.optimal")], cells, words)]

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
