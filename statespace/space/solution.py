"""A solution, and how it is told."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Crossing, Game, crossing_data
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.translation import translate
from statespace.support.files import FilePath
from statespace.support.text import plain

FORMAT = 1

Column = tuple[str, Sequence[Cell]]  # a heading and its cells


@dataclass(frozen=True, repr=False)
class Solution(Report):
    """Safe states from the start to a goal, and the crossings between them.

    Its length is its number of crossings, and it prints as a table.

    Attributes:
        puzzle: what it solves.
        states: the start, and the state after each crossing.
        crossings: in order.

    >>> import statespace as ss
    >>> solution = ss.explore("bridge").shortest_path()
    >>> len(solution), solution.cost, solution.extent
    (5, 17, '5 crossings, time 17')
    """

    puzzle: Puzzle | Problem = field(compare=False)
    states: tuple[Hashable, ...]
    crossings: tuple[Crossing, ...]

    @property
    def cost(self) -> int | float:
        """The number of crossings or, in a timed puzzle, their total time."""
        return plain(sum(crossing.exact_cost for crossing in self.crossings))

    @property
    def costs(self) -> list[int | float]:
        """The running cost at each state."""
        return list(map(plain, accumulate((c.exact_cost for c in self.crossings), initial=0)))

    @property
    def timed(self) -> bool:
        """Whether its crossings have costs of their own."""
        if isinstance(self.puzzle, Puzzle):
            return self.puzzle._core.timed
        return any(crossing.exact_cost != 1 for crossing in self.crossings)

    @property
    def _is_attempt(self) -> bool:
        """Whether it stops short of a goal, as the `solution` of a verdict may."""
        game: Game = self.puzzle
        return not game.is_goal(self.states[-1])

    @property
    def extent(self) -> str:
        """Its length and cost in words, such as "5 crossings, time 17"."""
        key = "solution.timed" if self.timed else "count.steps"
        return self.puzzle._core.words(
            f"{key}.{self.puzzle._core.kind}", n=len(self), cost=self.cost
        )

    def __len__(self) -> int:
        return len(self.crossings)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Solution of {self.puzzle.name!r}: {self.extent}>"

    def to_dict(self) -> dict[str, Any]:
        """Its entry in a solution file, as new plain data. A `Problem`'s crossings are labels.

        >>> import statespace as ss
        >>> ss.explore("wolf-goat-cabbage").shortest_path().to_dict()["crossings"][0]
        [{'boat': 'boat', 'from': 'left', 'to': 'right', 'load': {'farmer': 1, 'goat': 1}}]
        """
        return {"cost": self.cost, "crossings": list(map(crossing_data, self.crossings))}

    def in_language(self, language: FilePath) -> "Solution":
        """The same solution, told in "en", "zh" or the language of a file.

        Raises:
            InputError: the language is unknown, or its file is broken.

        >>> import statespace as ss
        >>> ss.explore("jugs").shortest_path().in_language("zh").puzzle.language
        'zh'
        """
        game, states = translate(self.puzzle, language), self.states
        if isinstance(game, Puzzle):  # a state speaks its puzzle's language
            states = tuple(game._core.read_state(str(state)) for state in states)
        return Solution(game, states, tuple(map(game._core.relabel, self.crossings)))

    def _report(self) -> list[str | Table]:
        words = self.puzzle._core.words
        title = words("solution.title", name=self.puzzle._core.title, extent=self.extent)
        return [title, self.table()]

    def table(self) -> Table:
        """A row for the start and for each crossing.

        >>> import statespace as ss
        >>> ss.explore("bridge").shortest_path().table().header
        ('#', 'who crosses', 'direction', 'left', 'right', 'time')
        """
        puzzle, words = self.puzzle, self.puzzle._core.words
        columns: list[Column] = [("#", range(len(self.states)))]
        if isinstance(puzzle, Puzzle):
            columns += self._river_columns(puzzle)
        else:
            labels = [crossing.label for crossing in self.crossings]
            columns.append((words("solution.move"), [words("solution.start"), *labels]))
            columns.append((words("solution.state"), list(map(puzzle.text, self.states))))
        if self.timed:
            columns.append((words(f"solution.cost.{puzzle._core.kind}"), self.costs))
        header, cells = zip(*columns)
        return Table(header, list(zip(*cells)), words)

    def _river_columns(self, puzzle: Puzzle) -> list[Column]:
        core, words = puzzle._core, puzzle._core.words
        rows = [describe_crossing(puzzle, crossing) for crossing in self.crossings]
        states = [state for state in self.states if isinstance(state, State)]
        by_bank = zip(*map(core.companies, states))
        columns: list[Column] = [
            (words("solution.who"), [words("solution.start"), *(who for who, _ in rows)]),
            (words("solution.direction"), ["", *(where for _, where in rows)]),
            *zip(core.naming.banks, by_bank),
        ]
        # The time that has passed is a column of its own.
        if any(memory.name != "elapsed" for memory in core.memories):
            remembered = [words.commas(core.memory_phrases(state)) for state in states]
            columns.append((words("solution.memory"), remembered))
        return columns


def solution_file(puzzle: Puzzle | Problem, solutions: Sequence[Solution]) -> dict[str, Any]:
    """The document that `solve --json` writes and `check` reads."""
    return {"format": FORMAT, "puzzle": puzzle.name, "solutions": [s.to_dict() for s in solutions]}


def describe_crossing(puzzle: Puzzle, crossing: Crossing) -> tuple[str, str]:
    """Who crosses, and from where to where."""
    naming, words = puzzle._core.naming, puzzle._core.words
    loads, courses = [], []
    for leg in map(puzzle._core.leg, crossing.trips):
        who = naming.company(leg.load)
        if len(naming.boats) > 1:
            who = words("solution.trip", boat=naming.boats[leg.boat], who=who)
        loads.append(who)
        courses.append(f"{naming.banks[leg.origin]} → {naming.banks[leg.destination]}")
    between = words("list.between_clauses")
    return between.join(loads), between.join(courses)
