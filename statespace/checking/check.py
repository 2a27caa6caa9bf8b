"""Judges anyone's solution, or a whole class's."""

import os
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import cached_property
from typing import Any

from statespace.checking.losses import small_space
from statespace.checking.reading.answers import Moves, read_answer
from statespace.checking.referee import play
from statespace.checking.verdicts import Marks, Verdict
from statespace.puzzles.loading import Source, load
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError, StateSpaceError, within


def check(puzzle: StateSpace | Source, moves: Moves, /, **parameters: Any) -> Verdict:
    """Judge a solution by playing it from the start. The space need not be enumerated.

    Args:
        puzzle: a space, or whatever `load` takes.
        moves: text, a file's `Path`, a `Solution`, or a list of lines, loads or states. A `str`
            is always text. Of a solution file with several, the first wrong one is judged.
        **parameters: the puzzle's, and `language`.

    Returns:
        A `Verdict`, which is true if the moves solve the puzzle.

    Raises:
        InputError: the moves cannot be read, or can be read in two ways.

    >>> print(check("wolf-goat-cabbage", "Take the goat over.\\nRow back.\\nTake the goat over."))
    Rejected at crossing 3: the goat is not on the left bank.
    <BLANKLINE>
    #  who crosses, as read  direction
    1  farmer, goat          left → right
    2  farmer                right → left
    3  farmer, goat          left → right
    """
    return _Judge(puzzle, parameters).verdict(moves)


def check_each(puzzle: StateSpace | Source, moves: Moves, /, **parameters: Any) -> list[Verdict]:
    """A verdict for each solution in `moves`."""
    return _Judge(puzzle, parameters).verdicts(moves)


def mark(
    puzzle: StateSpace | Source,
    answers: Mapping[str, Moves] | Iterable[os.PathLike[str]],
    /,
    **parameters: Any,
) -> Marks:
    """Judge many answers to one puzzle. One that cannot be read costs no other its verdict.

    Args:
        puzzle: a space, or whatever `load` takes.
        answers: the `Path`s of files, or a dict from names to whatever `check` takes.
        **parameters: the puzzle's, and `language`.

    Returns:
        `Marks`, which print as a table with a row for each answer.

    Raises:
        InputError: the puzzle is wrong, or an answer without a name is not a `Path`.

    >>> marks = mark("bridge", {"first": "a b", "second": "a flies"}, times=[1, 2])
    >>> marks.verdicts["first"].status, list(marks.unreadable)
    ('solved', ['second'])
    """
    if not isinstance(answers, Mapping):
        paths = list(answers) if isinstance(answers, Iterable) else [None]
        if not all(isinstance(path, os.PathLike) for path in paths):
            raise InputError("give the answers as a list of Paths, or as a dict by their names")
        answers = {str(path): path for path in paths if path}
    judge = _Judge(puzzle, parameters)
    results: dict[str, Verdict | str] = {}
    for name, moves in answers.items():
        try:
            results[name] = judge.verdict(moves)
        except StateSpaceError as error:
            results[name] = str(error).removeprefix(f"{name}: ")
    return Marks(judge.game, results)


class _Judge:
    """Judges answers to one puzzle, whose space it works out at most once."""

    def __init__(self, puzzle: StateSpace | Source, parameters: dict[str, Any]) -> None:
        self.game = load(puzzle.puzzle if isinstance(puzzle, StateSpace) else puzzle, **parameters)
        self._given = puzzle if isinstance(puzzle, StateSpace) and not parameters else None

    @cached_property
    def space(self) -> StateSpace | None:
        return small_space(self.game) if self._given is None else self._given

    def verdicts(self, moves: Moves) -> list[Verdict]:
        with within(moves) if isinstance(moves, os.PathLike) else nullcontext():
            scripts = read_answer(self.game, moves, lambda s: bool(play(self.game, s).fault))
            plays = [(play(self.game, script), script) for script in scripts]
        return [
            Verdict(self.game, played, None if played.fault else self.space, script.lists)
            for played, script in plays
        ]

    def verdict(self, moves: Moves) -> Verdict:
        verdicts = self.verdicts(moves)
        return next((verdict for verdict in verdicts if not verdict), verdicts[0])
