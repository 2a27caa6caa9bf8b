"""Judges anyone's solution."""

import os
from collections.abc import Mapping
from typing import Any

from statespace.checking.answers import Moves, Reader
from statespace.checking.referee import Referee
from statespace.checking.verdicts import BestPlay, Verdict
from statespace.puzzles.loading import Source, load
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError, within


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
    return Judge(puzzle, parameters).verdict(moves)


def is_batch(path: os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".jsonl")


class Judge:
    """Judges answers to one puzzle."""

    def __init__(self, puzzle: StateSpace | Source, parameters: Mapping[str, Any]) -> None:
        self.game = load(puzzle.puzzle if isinstance(puzzle, StateSpace) else puzzle, **parameters)
        given = puzzle if isinstance(puzzle, StateSpace) and not parameters else None
        self._reader, self._referee = Reader(self.game), Referee(self.game)
        self._best = BestPlay(self.game, given)

    def verdicts(self, moves: Moves) -> list[Verdict]:
        """One for each solution in the answer."""
        if not isinstance(moves, os.PathLike):
            return self._verdicts(moves)
        with within(moves):
            if is_batch(moves):
                raise InputError("it is a batch of answers, which `mark` takes")
            return self._verdicts(moves)

    def verdict(self, moves: Moves) -> Verdict:
        """That on the first wrong solution in the answer, or else on the first."""
        verdicts = self.verdicts(moves)
        return next((verdict for verdict in verdicts if not verdict), verdicts[0])

    def _verdicts(self, moves: Moves) -> list[Verdict]:
        try:
            scripts = self._reader.read(moves)
        except RecursionError:
            raise InputError("the answer is nested too deep") from None
        return [Verdict(self._best, script, self._referee.play(script)) for script in scripts]
