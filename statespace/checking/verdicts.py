"""What a check finds of an answer, and how it is told."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import Any

from statespace.checking.losses import Loss, losses, losses_in_words, small_space
from statespace.checking.scripts import Script
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Crossing
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import Solution, describe_crossing
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import TooLarge
from statespace.support.text import plain

MOST_SHOWN = 40  # crossings that a rejection prints: the last ones


@dataclass(frozen=True)
class Fault:
    """What is wrong with a crossing.

    Attributes:
        crossing: its number, counted from 1. An unsafe start is crossing 0.
        kind: such as "capacity" or "rule"; the same in every language.
        message: a clause, with no full stop.

    >>> import statespace as ss
    >>> ss.check("missionaries", "MMC").fault
    Fault(crossing=1, kind='capacity', message='the boat takes at most 2')
    """

    crossing: int
    kind: str
    message: str


class BestPlay:
    """What the answers to one puzzle are measured against. It is worked out once, when asked."""

    def __init__(self, game: Puzzle | Problem, given: StateSpace | None) -> None:
        self.game, self._given = game, given

    @cached_property
    def space(self) -> StateSpace | None:
        """The one that was given, or else the puzzle's if it is small."""
        return small_space(self.game) if self._given is None else self._given

    @cached_property
    def solvable(self) -> bool | TooLarge:
        """An answer of "no solution" has nothing else to be judged by, so it gets a full budget."""
        try:
            return (explore(self.game) if self.space is None else self.space).solvable
        except TooLarge as error:
            return error


class Verdict(Report):
    """What `check` found. It is true when the answer is right.

    Unless it is, the verdict prints the crossings as they were read.

    Attributes:
        puzzle: what the answer was played on.
        status: "solved", "incomplete" (legal, but short of the goal), "illegal", or
            "no solution" if the answer says that there is none.
        valid: whether it is "solved", or rightly says "no solution".
        fault: the first bad crossing, or None.
        crossings: how many legal moves come before any fault.
        lines: the first and the last line that were judged, of an answer in text.
        lists: how many lists of moves the text held.

    >>> import statespace as ss
    >>> verdict = ss.check("bridge", "a b\\na\\na c\\na\\na d")
    >>> verdict.status, verdict.cost, verdict.excess
    ('solved', 19, 2)
    """

    def __init__(
        self,
        best: BestPlay,
        script: Script,
        status: str,
        fault: Fault | None = None,
        read: Sequence[Crossing] = (),  # with the one at fault
        states: Sequence[Hashable] = (),  # after each legal one; a river's are too large to keep
    ) -> None:
        self.puzzle, self._best, self._read, self._states = best.game, best, read, states
        self.lines, self.lists, self._is_part = script.lines, script.lists, script.is_part
        self.status, self.valid, self.fault = status, status == "solved", fault
        self.crossings = len(read[:-1] if fault else read)
        if self.status == "no solution":
            if isinstance(best.solvable, TooLarge):
                raise TooLarge(f'"no solution" cannot be judged: {best.solvable}')
            self.valid = not best.solvable

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return f"<Verdict: {self.message}>"

    @property
    def cost(self) -> int | float:
        """The cost of the legal moves before any fault."""
        return self._legal.cost

    @property
    def optimum(self) -> int | float | None:
        """The least cost of any solution. It is None after a fault, or if the space is large."""
        space = None if self.fault else self._best.space
        return None if space is None or space.optimum is None else plain(space.optimum)

    @property
    def excess(self) -> int | float | None:
        """How much more than the optimum a solution costs."""
        space = self._best.space if self.status == "solved" else None
        if space is None or space.optimum is None:
            return None
        return plain(sum(crossing.exact_cost for crossing in self._legal.crossings) - space.optimum)

    @cached_property
    def losses(self) -> list[Loss] | None:
        """Where there is an optimum, what each crossing lost against best play."""
        space = None if self.optimum is None else self._best.space
        return None if space is None else losses(space, self.solution)

    @cached_property
    def progress(self) -> float | None:
        """From 0 to 1, how much of the optimum the legal moves have put behind them.

        For an answer that is not right, it is None if the space is large or has no solution.
        """
        if self.valid or self.status == "no solution":
            return float(self.valid)
        space = self._best.space
        if space is None or space.optimum is None:
            return None
        [left] = space._core.distances_to_goal(self.solution.states[-1:])
        if left is None or left > space.optimum:
            return 0.0
        return float((space.optimum - left) / space.optimum) if left else 1.0

    @property
    def _legal(self) -> Solution:
        """Without its states, which `solution` works out only if they are asked for."""
        return Solution(self.puzzle, (), tuple(self._read[: self.crossings]))

    @cached_property
    def solution(self) -> Solution:
        """The legal moves before any fault, ready to print, compare or draw."""
        game: Any = self.puzzle
        crossings = self._legal.crossings
        states: Iterable[Hashable] = [game.start, *self._states]
        if game._core.kind == "river":
            after = cache(lambda state, crossing: game.attempt(state, crossing.trips)[1])
            states = accumulate(crossings, after, initial=game.start)
        return Solution(game, tuple(states), crossings)

    @property
    def message(self) -> str:
        """The verdict in a few sentences."""
        return self.puzzle._core.words.sentences(self._sentences())

    @property
    def as_read(self) -> list[str]:
        """Who crosses and which way, for each crossing as it was read, the faulty one included."""
        return [
            self.puzzle._core.words("verdict.as_read", who=who, way=way) if way else who
            for who, way in map(self._who_and_way, self._read)
        ]

    def to_dict(self) -> dict[str, Any]:
        """Its attributes as plain data, which `check --json` prints.

        >>> import statespace as ss
        >>> ss.check("missionaries", "CC").to_dict()["as_read"]
        ['2 cannibals (left → right)']
        """
        keys = "valid status crossings cost optimum excess losses progress message lists as_read"
        found = {key: getattr(self, key) for key in keys.split()}
        fault, lines = self.fault and asdict(self.fault), self.lines and list(self.lines)
        return found | {"fault": fault, "lines": lines}

    def _report(self) -> list[str | Table]:
        words, kind, read = self.puzzle._core.words, self.puzzle._core.kind, self._read
        if self.valid or not read:
            return [self.message]
        first = max(0, len(read) - MOST_SHOWN)
        header = ["#", words(f"verdict.read.{kind}"), words("verdict.direction")]
        rows: list[list[Cell]] = [
            [number, *self._who_and_way(crossing)]
            for number, crossing in enumerate(read[first:], first + 1)
        ]
        width = 3 if kind == "river" else 2  # a `Problem`'s moves have no direction
        return [self.message, Table(header[:width], [row[:width] for row in rows], words)]

    def _who_and_way(self, crossing: Crossing) -> tuple[str, str]:
        if isinstance(self.puzzle, Puzzle) and crossing.trips:
            return describe_crossing(self.puzzle, crossing)
        return crossing.label, ""

    def _sentences(self) -> Iterator[str]:
        words, kind = self.puzzle._core.words, self.puzzle._core.kind
        if self.fault and self.fault.crossing:
            number, why = self.fault.crossing, self.fault.message
            yield words(f"verdict.rejected.{kind}", number=number, why=why)
        elif self.fault:
            yield words("verdict.unsafe_start", why=self.fault.message)
        elif self.status == "no solution":
            yield words("verdict.rightly_none" if self.valid else "verdict.wrongly_none")
        elif not self.valid:
            yield words("verdict.incomplete", extent=self._legal.extent)
            if self._best.space is not None and self.optimum is None:
                yield words("verdict.hopeless")
        else:
            yield words("verdict.solved", extent=self._legal.extent)
            if self.optimum is None:
                yield words("verdict.too_large")
            elif self.excess:
                yield words("verdict.excess", excess=self.excess, optimum=self.optimum)
                yield losses_in_words(self.solution, self.losses or ())
            else:
                yield words("verdict.optimal")
        if self.lists > 1:
            yield words("verdict.last_list", n=self.lists)
        if self.lines and self._is_part:
            first, last = map(str, self.lines)
            key = "verdict.one_line" if first == last else "verdict.lines"
            yield words(key, first=first, last=last)
