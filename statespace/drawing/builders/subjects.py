"""What a user hands to a drawing. A data file needs this too, so it imports no builder."""

import os
from itertools import islice
from typing import Any

from statespace.analysis.comparisons import Comparison
from statespace.analysis.searches import Search
from statespace.analysis.sweeps import Sweep
from statespace.drawing.options import Options, Subject
from statespace.puzzles.loading import icons_of
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space
from statespace.support.files import FilePath, spare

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


def spare_inputs(subject: Any, options: Options, path: FilePath) -> None:
    """Refuse to write over an icon or a font that the figure reads."""
    games: list[object]
    if isinstance(subject, Comparison):
        games = [solution.puzzle for solution in subject.solutions]
    elif hasattr(subject, "puzzle"):
        games = [subject.puzzle]
    else:  # a graph has no puzzle of its own, but each of its states knows one
        states = (node for node in getattr(subject, "nodes", ()) if isinstance(node, State))
        games = [state._core.game for state in islice(states, 1)]
    icons = [icon for game in games for icon in icons_of(game)]
    icons += subject._core.icons if isinstance(subject, Sweep) else ()
    spare([*icons, options.font, getattr(options.theme, "font", None)], path)
