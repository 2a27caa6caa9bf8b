"""What a user hands to a drawing. A data file needs this too, so it imports no builder."""

import os
from typing import Any

from statespace.analysis.comparisons import Comparison
from statespace.analysis.searches import Search
from statespace.analysis.sweeps import Sweep
from statespace.drawing.options import Options, Subject
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space
from statespace.support.errors import InputError
from statespace.support.files import FilePath, same_file

KINDS = {
    StateSpace: Subject.SPACE,
    Solution: Subject.SOLUTION,
    Comparison: Subject.COMPARISON,
    Search: Subject.SEARCH,
    Sweep: Subject.SWEEP,
}


def as_subject(given: object, options: Options) -> Any:
    """A puzzle as its space, and that or a solution in the language that was asked for."""
    if isinstance(given, str | os.PathLike | Puzzle | Problem) or callable(given):
        given = as_space(given)
    if options.language and isinstance(given, StateSpace | Solution):
        return given.in_language(options.language)
    return given


def kind_of(subject: object) -> Subject:
    """What is not ours is taken for a graph. Making sure needs NetworkX, so `scene_of` does it."""
    return next((kind for cls, kind in KINDS.items() if isinstance(subject, cls)), Subject.GRAPH)


def spare_icons(subject: object, path: FilePath) -> None:
    """Refuse to write over a picture that the subject's puzzle reads."""
    puzzle = getattr(subject, "puzzle", None)
    if puzzle is None:  # a graph has no puzzle of its own, but each of its states knows one
        states = (node for node in getattr(subject, "nodes", ()) if isinstance(node, State))
        puzzle = next((state._core.game for state in states), None)
    for actor in puzzle.actors if isinstance(puzzle, Puzzle) else ():
        if actor.icon and same_file(actor.icon, path):
            raise InputError(f"cannot write {path}: it is the icon of {actor.name}")
