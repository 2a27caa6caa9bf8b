"""What a user hands to a drawing. A data file needs this too, so it imports no builder."""

import os
from collections.abc import Hashable, Mapping
from itertools import islice
from typing import Any

from statespace.analysis.comparisons import Comparison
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
from statespace.support.text import quote

KINDS = {
    StateSpace: Subject.SPACE,
    Solution: Subject.SOLUTION,
    Comparison: Subject.COMPARISON,
    Search: Subject.SEARCH,
    Sweep: Subject.SWEEP,
}


class Unexplored(StateSpace):
    """A space that is too large. Whatever needs more than its puzzle meets the same refusal."""

    def __init__(self, puzzle: Puzzle | Problem, limits: Limits, refusal: str) -> None:
        self.puzzle, self.limits, self.is_folded, self.refusal = puzzle, limits, False, refusal

    def _refuse(self) -> Any:
        raise TooLarge(self.refusal)

    _core = _solving = property(_refuse)

    def in_language(self, language: FilePath) -> StateSpace:
        return Unexplored(translate(self.puzzle, language), self.limits, self.refusal)


def space_to_draw(game: Puzzle | Problem, limits: Limits, depth: int | None) -> StateSpace:
    """With a depth, the states near the start can be drawn however large the space is."""
    try:
        return explore(game, limits=limits)
    except TooLarge as error:
        if depth is None:
            raise
        return Unexplored(game, limits, str(error))


def as_subject(given: object, options: Options) -> Any:
    """A puzzle as its space, and that or a solution in the language that was asked for."""
    if isinstance(given, str | os.PathLike | Puzzle | Problem) or callable(given):
        given = space_to_draw(load(given), Limits(), options.depth)
    if options.language and isinstance(given, StateSpace | Solution):
        given = given.in_language(options.language)
    for edge in options.edge_labels if isinstance(options.edge_labels, Mapping) else ():
        if isinstance(edge, tuple) and len(edge) in (2, 3) and not _has_edge(given, *edge):
            raise InputError(f"edge_labels: there is no edge {quote(edge)}")
    return given


def _has_edge(subject: Any, tail: Any, head: Hashable, *key: Hashable) -> bool:
    """Whether it is drawn or not. Where there is no telling, it is taken to be there."""
    if hasattr(subject, "has_edge"):
        return bool(subject.has_edge(tail, head, *(key if subject.is_multigraph() else ())))
    if isinstance(subject, Comparison):
        return any(_has_edge(solution, tail, head) for solution in subject.solutions)
    if not (game := getattr(subject, "puzzle", None)):
        return True
    is_explored = type(subject) is StateSpace
    node = subject.node if is_explored else lambda state: state
    try:
        state = game._core.read_state(tail) if isinstance(game, Puzzle) else tail
        if node(state) != tail or game.reason(state):
            return False
        return any(node(then) == head for _, then in game.ways_on(state))
    except TooLarge:
        return True
    except Exception:  # a `Problem`'s own functions may raise anything at what is no state
        return False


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
