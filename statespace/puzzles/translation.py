"""The same game in another language."""

from dataclasses import replace
from typing import Any, TypeVar, cast

from statespace.language import Language, load_language
from statespace.puzzles.game import Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.telling.retelling import is_from_catalogue, retold
from statespace.support.files import FilePath

SomeGame = TypeVar("SomeGame", bound=Game)


def translate(game: SomeGame, language: FilePath) -> SomeGame:
    """The same game in "en", "zh" or a file's language. Text of the user's own stays as it is.

    >>> import statespace as ss
    >>> translate(ss.load("couples"), "zh").name
    '3 对爱吃醋的夫妻'
    """
    assert isinstance(game, Puzzle | Problem)
    new = load_language(language)
    texts = retold_parts(game, new) if isinstance(game, Puzzle) else _problem_texts(game, new)
    return cast(SomeGame, replace(game, language=language, **texts))


def _problem_texts(problem: Problem, new: Language) -> dict[str, Any]:
    if not is_from_catalogue(problem):
        return {}
    old = problem._core.words
    description = problem.description and retold(problem.description, old, new)
    return {"name": retold(problem.name, old, new), "description": description}


def retold_parts(puzzle: Puzzle, new: Language) -> dict[str, Any]:
    """The fields of a puzzle that hold text, in the `new` language."""

    def again(text: str | None) -> str | None:
        return text and retold(text, puzzle._core.words, new)

    if not is_from_catalogue(puzzle):
        return {}
    labels = ((actor, again(actor.label or actor.name)) for actor in puzzle.actors)
    return {
        "name": again(puzzle.name),
        "description": again(puzzle.description),
        "source": again(puzzle.source),
        "actors": [replace(a, label=None if label == a.name else label) for a, label in labels],
        "rules": [replace(rule, reason=again(rule.reason)) for rule in puzzle.rules],
    }
