"""What a user hands to a drawing. A data file needs this too, so it imports no builder."""

import os
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from statespace.analysis.comparisons import Comparison, default_names
from statespace.analysis.searches import Search
from statespace.analysis.sweeps import Sweep
from statespace.drawing.options import Options, Subject
from statespace.puzzles.loading import icons_of, load
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.translation import translate
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import InputError, TooLarge
from statespace.support.files import FilePath, spare
from statespace.support.limits import Limits


@dataclass(frozen=True)
class Unexplored:
    """A puzzle whose space was refused as too large. The part near its start can still be drawn."""

    puzzle: Puzzle | Problem
    refusal: str


KINDS = {
    StateSpace: Subject.SPACE,
    Unexplored: Subject.SPACE,
    Solution: Subject.SOLUTION,
    Comparison: Subject.COMPARISON,
    Search: Subject.SEARCH,
    Sweep: Subject.SWEEP,
}


def kind_of(subject: object) -> Subject:
    """What is not ours is taken for a graph. Making sure needs NetworkX, so its builder does it."""
    return next((kind for cls, kind in KINDS.items() if isinstance(subject, cls)), Subject.GRAPH)


def space_to_draw(game: Puzzle | Problem, limits: Limits, depth: int | None) -> Any:
    """Its space or, if that is too large and a figure keeps to a depth, an `Unexplored`."""
    try:
        return explore(game, limits=limits)
    except TooLarge as error:
        if depth is None:
            raise
        return Unexplored(game, str(error))


def explored(space: StateSpace | Unexplored) -> StateSpace:
    """For whatever needs more than the states near the start."""
    if isinstance(space, Unexplored):
        raise TooLarge(space.refusal)
    return space


def as_subject(given: object, options: Options) -> Any:
    """A puzzle as its space, and any subject that has a puzzle in the language asked for."""
    if isinstance(given, str | os.PathLike | Puzzle | Problem) or callable(given):
        given = space_to_draw(load(given), Limits(), options.depth)
    return _in_language(given, options.language) if options.language else given


def _in_language(subject: object, language: str) -> Any:
    match subject:
        case StateSpace() | Solution():
            return subject.in_language(language)
        case Unexplored():
            return replace(subject, puzzle=translate(subject.puzzle, language))
        case Search():
            game = translate(subject.puzzle, language)
            return Search(game, subject.strategy, subject.depth, subject._tree)
        case Comparison():
            solutions = [solution.in_language(language) for solution in subject.solutions]
            is_named = subject.names != default_names(subject.solutions)
            names = subject.names if is_named else default_names(solutions)
            space = _in_language(subject.space, language)
            return replace(subject, solutions=solutions, names=names, space=space)
    return subject


def common_space(comparison: Comparison) -> StateSpace:
    """Of the solutions' variants, the first that holds them all, such as the larger boat's."""
    if comparison.space:
        return comparison.space
    for known, solution in zip(comparison._spaces, comparison.solutions):
        space = known or explore(solution.puzzle)
        if all(_holds(space, other) for other in comparison.solutions):
            return space
    raise InputError(
        "these solutions are of variants, none of which holds them all at their own costs; "
        "draw each by itself"
    )


def _holds(space: StateSpace, solution: Solution) -> bool:
    if solution.puzzle == space.puzzle:
        return True
    try:
        return space.follow(solution.states).costs == solution.costs
    except InputError:
        return False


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
    icons += subject._icons if isinstance(subject, Sweep) else ()
    spare([*icons, options.font, getattr(options.theme, "font", None)], path)
