"""From whatever names a puzzle to the `Puzzle` or `Problem` itself."""

import inspect
import os
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from statespace.puzzles.catalogue import CATALOGUE
from statespace.puzzles.file import from_toml
from statespace.puzzles.game import Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle, override, require_used, split_language
from statespace.puzzles.translation import translate
from statespace.support.errors import InputError, unknown, within
from statespace.support.files import FilePath, read_text
from statespace.support.text import listing, quote

Source = FilePath | Game | Callable[..., Puzzle | Problem]


def load(puzzle: Source, /, **parameters: Any) -> Puzzle | Problem:
    """Build a puzzle, without enumerating it.

    Args:
        puzzle: a catalogue name, a file's path, a `Puzzle`, a `Problem`, or a function that
            returns one.
        **parameters: values for its parameters. `language` is "en", "zh" or a language file's
            path, unless the puzzle has a parameter of that name.

    Returns:
        The `Puzzle` or `Problem`.

    Raises:
        InputError: the name, the file or a parameter is wrong.

    >>> load("missionaries", m=5).start
    'left (5 missionaries, 3 cannibals) [boat] | right ()'
    """
    if isinstance(puzzle, str) and puzzle in CATALOGUE:
        with within(puzzle):
            return load(CATALOGUE[puzzle], **parameters)
    if not (isinstance(puzzle, Puzzle | Problem) or callable(puzzle)):
        return _read(puzzle, parameters)
    language, parameters = split_language(parameters, defaults(puzzle))
    if isinstance(puzzle, Problem):
        if parameters:
            raise InputError("a Problem has no parameters; build another Problem instead")
        game: Puzzle | Problem = puzzle
    elif isinstance(puzzle, Puzzle):
        game = _with_parameters(puzzle, parameters)
    else:
        game = _build(puzzle, parameters)
    return game if language is None else translate(game, language)


def loads(text: str, /, **parameters: Any) -> Puzzle:
    """Build a puzzle from the text of a puzzle file.

    Args:
        text: TOML. A path in it is taken from the current folder.
        **parameters: as for `load`.

    Returns:
        The `Puzzle`.

    Raises:
        InputError: the text or a parameter is wrong.

    >>> loads("actors = { fox = {}, hens = { count = 2 } }").start
    'left (fox, 2 hens) [boat] | right ()'
    """
    if not isinstance(text, str):
        raise InputError(f"expected the text of a puzzle file, not {quote(text)}")
    return from_toml(text.removeprefix("\ufeff"), Puzzle.name, parameters)


def load_river(puzzle: Source, /, **parameters: Any) -> Puzzle:
    """The same as `load`, where a `Problem` will not do."""
    loaded = load(puzzle, **parameters)
    if not isinstance(loaded, Puzzle):
        raise InputError(f"this needs a river puzzle, but {quote(loaded.name)} has no boat")
    return loaded


def open_source(puzzle: Source) -> Puzzle | Problem | Callable[..., Puzzle | Problem]:
    """A catalogue name as its function and a file as its puzzle, so that it is read only once."""
    entry = CATALOGUE.get(puzzle, puzzle) if isinstance(puzzle, str) else puzzle
    return entry if callable(entry) or isinstance(entry, Puzzle | Problem) else load(entry)


def defaults(puzzle: Source) -> dict[str, Any]:
    """The parameters that a puzzle takes, with their default values."""
    entry = open_source(puzzle)
    if callable(entry):
        return {name: p.default for name, p in inspect.signature(entry).parameters.items()}
    return dict(entry.parameters) if isinstance(entry, Puzzle) else {}


def icons_of(game: object) -> list[FilePath]:
    """The pictures that a puzzle names. No output may replace one that is a file."""
    actors = game.actors if isinstance(game, Puzzle) else ()
    return [actor.icon for actor in actors if actor.icon]


def _with_parameters(puzzle: Puzzle, changes: dict[str, Any]) -> Puzzle:
    if not changes:
        return puzzle
    variant = replace(puzzle, parameters=override(puzzle.parameters, changes))
    require_used(variant, changes)
    return variant


def _build(build: Callable[..., Puzzle | Problem], parameters: dict[str, Any]) -> Puzzle | Problem:
    given = override(defaults(build), parameters)
    if missing := [name for name, value in given.items() if value is inspect.Parameter.empty]:
        raise InputError(f"give a value for the parameter {listing(missing)}")
    built = build(**parameters)
    if not isinstance(built, Puzzle | Problem):
        raise InputError(f"the function must return a Puzzle or a Problem, not {quote(built)}")
    return built


def _read(file: object, parameters: dict[str, Any]) -> Puzzle:
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"expected a catalogue name, a path or a Puzzle, not {quote(file)}")
    path = Path(file)
    if not os.path.lexists(path) and not path.suffix and len(path.parts) == 1:
        files = sorted(map(str, Path().glob("*.toml")))  # only a near one is likely to be a puzzle
        near = get_close_matches(str(file), files, cutoff=0.5)
        raise unknown("puzzle", str(file), [*CATALOGUE, *near])
    with within(path):
        return from_toml(read_text(path), path.stem, parameters, path.parent)
