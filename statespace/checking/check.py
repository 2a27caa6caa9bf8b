"""Checks one answer, or marks many: those of a class, or a benchmark's batch in JSON Lines."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from statespace.checking.answers import Moves, is_batch
from statespace.checking.referee import Referee
from statespace.checking.verdicts import Verdict
from statespace.language.report import Cell, Report, Table, to_csv
from statespace.puzzles.game import Game
from statespace.puzzles.loading import Source
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError, StateSpaceError, TooLarge, within
from statespace.support.files import read_text
from statespace.support.text import quote

if TYPE_CHECKING:
    import pandas

MAX_BATCH = 500_000_000  # characters
COLUMNS = {  # of the marks as a table, with their types in pandas
    "status": None,
    "valid": None,
    "crossings": "Int64",
    "cost": "Float64",
    "optimum": "Float64",
    "excess": "Float64",
    "progress": "Float64",
    "fault_crossing": "Int64",
    "fault_kind": None,
    "first_line": "Int64",
    "last_line": "Int64",
    "message": None,
}


class Mark(NamedTuple):
    """An answer's name, its own parameters, and its verdict or why it has none."""

    name: Any
    parameters: Mapping[str, Any]
    result: Any

    def to_dict(self) -> dict[str, Any]:
        found = {"name": self.name} | ({"parameters": self.parameters} if self.parameters else {})
        if isinstance(self.result, Verdict):
            return found | self.result.to_dict()
        status = "too large" if isinstance(self.result, TooLarge) else "unreadable"
        message = str(self.result).removeprefix(f"{self.name}: ")  # its row names the file
        return found | {"valid": False, "status": status, "message": message}


class Marks(Report):
    """What `mark` found. It is true when every answer is right.

    Attributes:
        puzzle: what the answers were played on, unless they had parameters of their own.
        verdicts: by the answers' names, for those that have one. A name that comes again is
            numbered: "q1", "q1 (2)".
        unreadable: why each of the others has none.

    >>> marks = mark("missionaries", {"a": "CC", "b": "MM"})
    >>> {name: verdict.status for name, verdict in marks.verdicts.items()}
    {'a': 'incomplete', 'b': 'illegal'}
    """

    def __init__(self, puzzle: Game, marks: Sequence[Mark]) -> None:
        self.puzzle, self._marks = puzzle, marks
        self.verdicts: dict[Any, Verdict] = {}
        self.unreadable: dict[Any, str] = {}
        for name, row in zip(free_names(row.name for row in marks), marks):
            if isinstance(row.result, Verdict):
                self.verdicts[name] = row.result
            else:
                self.unreadable[name] = row.to_dict()["message"]

    def __bool__(self) -> bool:
        return not self.unreadable and all(self.verdicts.values())

    def __repr__(self) -> str:
        return f"<Marks: {self._tally()}>"

    def to_dict(self) -> dict[str, Any]:
        """Each verdict's data under "answers", with its `name`. A status may be "unreadable".

        >>> mark("missionaries", ["?"]).to_dict()["answers"][0]["status"]
        'unreadable'
        """
        return {"answers": [row.to_dict() for row in self._marks]}

    def to_csv(self) -> str:
        """A row for each answer, as `check --csv` prints them.

        >>> mark("missionaries", {"Ann": "MM"}).to_csv().splitlines()[1][:43]
        'Ann,illegal,False,0,0,,,0.0,1,rule,1,1,"Rej'
        """
        return to_csv(self._table())

    def to_pandas(self) -> "pandas.DataFrame":
        """The same rows as a `DataFrame`. It needs pandas.

        >>> mark("missionaries", ["CC", "MM", "?"]).to_pandas()["status"].tolist()
        ['incomplete', 'illegal', 'unreadable']
        """
        import pandas

        table = self._table()
        frame = pandas.DataFrame(table.rows, columns=table.header)
        return frame.astype({column: kind for column, kind in COLUMNS.items() if kind})

    def _table(self) -> Table:
        """With a column for each parameter that any answer has of its own."""
        names = list(dict.fromkeys(name for row in self._marks for name in row.parameters))
        rows: list[list[Cell]] = []
        for row in self._marks:
            data = row.to_dict()
            data |= {f"fault_{key}": value for key, value in (data.get("fault") or {}).items()}
            data |= zip(["first_line", "last_line"], data.get("lines") or ())
            given = map(row.parameters.get, names)
            cells = [json.dumps(v) if isinstance(v, list | dict) else v for v in given]
            rows.append([row.name, *cells, *map(data.get, COLUMNS)])
        titles = [f"parameter_{name}" if name in ("name", *COLUMNS) else name for name in names]
        return Table(["name", *titles, *COLUMNS], rows)

    def _report(self) -> list[str | Table]:
        words, rows = self.puzzle._core.words, []
        for data in self.to_dict()["answers"]:
            status = words(f"marks.{data['status'].replace(' ', '_')}")
            rows.append([str(data["name"]), status, data["message"].replace("\n", " | ")])
        header = [words(f"marks.{column}") for column in ("answer", "status", "why")]
        return [Table(header, rows, words), self._tally()]

    def _tally(self) -> str:
        solved = sum(map(bool, self.verdicts.values()))
        return self.puzzle._core.words("marks.tally", solved=solved, n=len(self._marks))


def check(puzzle: StateSpace | Source, moves: Moves, /, **parameters: Any) -> Verdict:
    """Judge a solution by playing it from the start. The space need not be enumerated.

    Args:
        puzzle: a space, or whatever `load` takes.
        moves: text, a file's `Path`, a `Solution`, or a list of lines, loads or states. A `str`
            is always text. Of a solution file with several, the first wrong one is judged.
        **parameters: the puzzle's, and `language`.

    Returns:
        A `Verdict`, which is true if the answer is right.

    Raises:
        InputError: the moves cannot be read, or can be read in two ways.
        TooLarge: the answer is "no solution", and the space is too large to tell.

    >>> print(check("wolf-goat-cabbage", "Take the goat over.\\nRow back.\\nTake the goat over."))
    Rejected at crossing 3: the goat is not on the left bank.
    <BLANKLINE>
    #  who crosses, as read  direction
    1  farmer, goat          left → right
    2  farmer                right → left
    3  farmer, goat          left → right
    """
    return Referee(puzzle, parameters).verdict(moves)


def mark(
    puzzle: StateSpace | Source,
    answers: Mapping[str, Moves] | Iterable[Moves] | os.PathLike[str],
    /,
    **parameters: Any,
) -> Marks:
    """Judge many answers to one puzzle. One that cannot be read costs no other its verdict.

    Args:
        puzzle: a space, or whatever `load` takes.
        answers: a list of whatever `check` takes, or a dict from names to that. In a list, a file
            is named by its `Path` and anything else by its number, from "1". Each line of a
            `.jsonl` file is an object with an `answer`, and perhaps an `id` and `parameters`.
        **parameters: the puzzle's, and `language`.

    Returns:
        `Marks`, which print as a table with a row for each answer.

    Raises:
        InputError: the puzzle is wrong, or a `.jsonl` file cannot be opened or is empty.

    >>> marks = mark("bridge", {"first": "a b", "second": "a flies"}, times=[1, 2])
    >>> marks.verdicts["first"].status, list(marks.unreadable)
    ('solved', ['second'])
    """
    referees = {"{}": Referee(puzzle, parameters)}  # by the answers' own parameters, as JSON
    marks = []
    for name, own, answer in _answers(answers):
        try:
            if isinstance(answer, InputError):
                raise answer
            key = json.dumps(own, sort_keys=True) if own else "{}"
            if key not in referees:
                referees[key] = Referee(puzzle, {**parameters, **own})
            marks.append(Mark(name, own, referees[key].verdict(answer)))
        except StateSpaceError as error:
            marks.append(Mark(name, own, type(error)(str(error))))  # without its traceback
    return Marks(referees["{}"].game, marks)


def free_names(names: Iterable[Any]) -> list[Any]:
    """The names, with a number after any that comes again: "q1", "q1 (2)"."""
    taken: dict[Any, None] = {}
    repeats = Counter[Any]()
    for name in names:
        free = name
        while free in taken:
            repeats[name] += 1
            free = f"{name} ({repeats[name] + 1})"
        taken[free] = None
    return list(taken)


def _answers(answers: Any) -> Iterator[tuple[Any, Mapping[str, Any], Any]]:
    """Each answer after its name and its own parameters."""
    if isinstance(answers, Mapping):
        yield from ((name, {}, answer) for name, answer in answers.items())
        return
    if isinstance(answers, str) or not isinstance(answers, Iterable | os.PathLike):
        raise InputError(
            "give the answers as a list, a dict by their names, or a .jsonl file's Path"
        )
    several = [answers] if isinstance(answers, os.PathLike) else list(answers)
    for number, answer in enumerate(several, 1):
        if not isinstance(answer, os.PathLike):
            yield str(number), {}, answer
        elif is_batch(answer):
            yield from _batch(answer, f"{answer}: " if several[1:] else "")
        else:
            yield str(answer), {}, answer


def _batch(path: os.PathLike[str], prefix: str) -> Iterator[tuple[str, Mapping[str, Any], Any]]:
    """A line is named by its `id`, or else by its number. One that is broken is an error."""
    with within(path):
        if not (text := read_text(path, MAX_BATCH)).strip():
            raise InputError("the file is empty")
        if text.lstrip().startswith("["):
            raise InputError("it holds a JSON list; write one object on each line instead")
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(("#", "//", "```")):
            continue
        row = None
        with suppress(ValueError, RecursionError):
            row = json.loads(line)
        if not isinstance(row, dict):
            why = f"line {number} is not valid JSON, with one whole object on the line"
            yield f"{prefix}{number}", {}, InputError(why)
            continue
        name = f"{prefix}{number if row.get('id') is None else row['id']}"
        own, answer = row.get("parameters") or {}, row.get("answer")
        if not isinstance(own, dict):
            own, answer = {}, InputError(f"'parameters' must be an object, not {quote(own)}")
        yield name, own, InputError(f"line {number} has no 'answer'") if answer is None else answer
