"""What a check finds of one answer or of many, and how it is told."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import cached_property
from typing import Any

from statespace.checking.losses import Loss, losses, losses_in_words
from statespace.checking.referee import Play, states_of
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import Solution, describe_crossing
from statespace.space.statespace import StateSpace
from statespace.support.text import plain

MOST_SHOWN = 40  # crossings that a rejection prints: the last ones


class Verdict(Report):
    """What `check` found. It is true when the moves solve the puzzle.

    Unless they do, it prints the crossings as they were read.

    Attributes:
        status: "solved", "incomplete" (legal, but short of the goal) or "illegal".
        valid: whether it is "solved".
        fault: the first bad crossing, or None.
        crossings, cost: of the legal moves before any fault.
        optimum: where the space is small, the moves are legal and there is a solution.
        excess: how much more than the optimum a solution costs.
        losses: where there is an optimum, what each crossing lost against best play.
        lists: how many lists of moves the answer held. The last is the one judged.

    >>> import statespace as ss
    >>> verdict = ss.check("bridge", "a b\\na\\na c\\na\\na d")
    >>> verdict.status, verdict.cost, verdict.excess
    ('solved', 19, 2)
    """

    def __init__(
        self, puzzle: Puzzle | Problem, played: Play, space: StateSpace | None, lists: int = 1
    ) -> None:
        self.puzzle, self._played, self.lists = puzzle, played, lists
        self.status, self.fault = played.status, played.fault
        self.valid = self.status == "solved"
        # Without its states, which `solution` works out only if they are asked for.
        self._legal = Solution(puzzle, (), tuple(played.crossings))
        self.crossings, self.cost = len(self._legal), self._legal.cost
        self.optimum: int | float | None = None
        self.excess: int | float | None = None
        self.losses: list[Loss] | None = None
        self._hopeless = False
        if space is not None and not played.fault:
            self._compare_with_best_play(space)

    def _compare_with_best_play(self, space: StateSpace) -> None:
        best = space.optimum
        self._hopeless = best is None
        if best is not None:
            self.optimum, self.losses = plain(best), losses(space, self.solution)
            if self.valid:
                self.excess = plain(sum(c.exact_cost for c in self._legal.crossings) - best)

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return f"<Verdict: {self.message}>"

    @cached_property
    def solution(self) -> Solution:
        """The legal moves before any fault, ready to print, compare or draw."""
        states = states_of(self.puzzle, self._played)
        return Solution(self.puzzle, tuple(states), self._legal.crossings)

    @property
    def message(self) -> str:
        """The verdict in a few sentences."""
        return self.puzzle._core.words.sentences(self._sentences())

    @property
    def as_read(self) -> list[str]:
        """Each crossing as it was read, up to the fault and with it: who crosses, and where to."""
        return [
            self.puzzle._core.words("verdict.as_read", who=who, way=way) if way else who
            for who, way in map(self._who_and_way, self._crossings_read)
        ]

    def to_dict(self) -> dict[str, Any]:
        """Its attributes as plain data, which `check --json` prints.

        >>> import statespace as ss
        >>> ss.check("missionaries", "CC").to_dict()["as_read"]
        ['2 cannibals (left → right)']
        """
        keys = ("valid", "status", "crossings", "cost", "optimum", "excess", "losses", "message")
        fault = self.fault and asdict(self.fault)
        found = {key: getattr(self, key) for key in keys}
        return found | {"fault": fault, "lists": self.lists, "as_read": self.as_read}

    def _report(self) -> list[str | Table]:
        words, kind, read = self.puzzle._core.words, self.puzzle._core.kind, self._crossings_read
        if self.valid or not read:
            return [self.message]
        first = max(0, len(read) - MOST_SHOWN)
        header = ["#", words(f"verdict.read.{kind}"), words("verdict.direction")]
        rows: list[list[Cell]] = [
            [number, *self._who_and_way(crossing)]
            for number, crossing in enumerate(read[first:], first + 1)
        ]
        width = 3 if kind == "river" else 2  # a `Problem`'s moves have no direction
        return [self.message, Table(header[:width], [row[:width] for row in rows])]

    @property
    def _crossings_read(self) -> list[Crossing]:
        """The legal crossings, and then the one at fault."""
        legal, wrong = self._played.crossings, self._played.wrong
        return [*legal, wrong] if wrong else legal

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
        elif not self.valid:
            yield words("verdict.incomplete", extent=self._legal.extent)
            if self._hopeless:
                yield words("verdict.hopeless")
        else:
            yield words("verdict.solved", extent=self._legal.extent)
            if self.losses is None:
                yield words("verdict.too_large")
            elif self.excess:
                yield words("verdict.excess", excess=self.excess, optimum=self.optimum)
                yield losses_in_words(self.solution, self.losses)
            else:
                yield words("verdict.optimal")
        if self.lists > 1:
            yield words("verdict.last_list", n=self.lists)


class Marks(Report):
    """What `mark` found. It is true when every answer solves the puzzle.

    Attributes:
        verdicts: by the answers' names, for those that could be read.
        unreadable: why each of the others could not.

    >>> import statespace as ss
    >>> marks = ss.mark("missionaries", {"a": "CC", "b": "MM"})
    >>> {name: verdict.status for name, verdict in marks.verdicts.items()}
    {'a': 'incomplete', 'b': 'illegal'}
    """

    def __init__(self, puzzle: Game, results: Mapping[str, Verdict | str]) -> None:
        self.puzzle, self._results = puzzle, results
        self.verdicts = {name: r for name, r in results.items() if isinstance(r, Verdict)}
        self.unreadable = {name: r for name, r in results.items() if isinstance(r, str)}

    def __bool__(self) -> bool:
        return not self.unreadable and all(self.verdicts.values())

    def __repr__(self) -> str:
        return f"<Marks: {self._tally()}>"

    def to_dict(self) -> dict[str, Any]:
        """Each verdict's data under "answers", with its `name`. A status may be "unreadable".

        >>> import statespace as ss
        >>> ss.mark("missionaries", {"a": "?"}).to_dict()["answers"][0]["status"]
        'unreadable'
        """
        answers = [
            {"name": name, **result.to_dict()}
            if isinstance(result, Verdict)
            else {"name": name, "valid": False, "status": "unreadable", "message": result}
            for name, result in self._results.items()
        ]
        return {"answers": answers}

    def _report(self) -> list[str | Table]:
        words = self.puzzle._core.words
        rows = [
            [str(name), words(f"marks.{result.status}"), result.message]
            if isinstance(result, Verdict)
            else [str(name), words("marks.unreadable"), result]
            for name, result in self._results.items()
        ]
        header = [words(f"marks.{column}") for column in ("answer", "status", "why")]
        return [Table(header, rows), self._tally()]

    def _tally(self) -> str:
        solved = sum(map(bool, self.verdicts.values()))
        return self.puzzle._core.words("marks.tally", solved=solved, n=len(self._results))
