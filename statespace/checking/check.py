"""Judges anyone's solution, or a whole class's."""

import os
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import cached_property
from typing import Any

from statespace.checking.losses import small_space
from statespace.checking.reading.answers import Moves, read_answer
from statespace.checking.reading.steps import Script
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
    by_name = answers if isinstance(answers, Mapping) else _by_path(answers)
    judge = _Judge(puzzle, parameters)
    results: dict[str, Verdict | str] = {}
    for name, moves in by_name.items():
        try:
            results[name] = judge.verdict(moves)
        except StateSpaceError as error:
            results[name] = str(error).removeprefix(f"{name}: ")  # its row names the file
    return Marks(judge.game, results)


def _by_path(answers: object) -> dict[str, Moves]:
    """Files, each under its path as a name."""
    if isinstance(answers, Iterable):
        paths = list(answers)
        if all(isinstance(path, os.PathLike) for path in paths):
            return {str(path): path for path in paths}
    raise InputError("give the answers as a list of Paths, or as a dict by their names")


class _Judge:
    """Judges answers to one puzzle, whose space it works out at most once."""

    def __init__(self, puzzle: StateSpace | Source, parameters: dict[str, Any]) -> None:
        self.game = load(puzzle.puzzle if isinstance(puzzle, StateSpace) else puzzle, **parameters)
        self._given = puzzle if isinstance(puzzle, StateSpace) and not parameters else None

    @cached_property
    def space(self) -> StateSpace | None:
        return small_space(self.game) if self._given is None else self._given

    def verdicts(self, moves: Moves) -> list[Verdict]:
        """One for each solution in the answer. Only legal moves are worth the space."""
        with within(moves) if isinstance(moves, os.PathLike) else nullcontext():
            scripts = read_answer(self.game, moves, self._has_fault)
            plays = [(play(self.game, script), script) for script in scripts]
        return [
            Verdict(self.game, played, None if played.fault else self.space, script.lists)
            for played, script in plays
        ]

    def verdict(self, moves: Moves) -> Verdict:
        """That on the first wrong solution in the answer, or else on the first."""
        verdicts = self.verdicts(moves)
        return next((verdict for verdict in verdicts if not verdict), verdicts[0])

    def _has_fault(self, script: Script) -> bool:
        return play(self.game, script).fault is not None
