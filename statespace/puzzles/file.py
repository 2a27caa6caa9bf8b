"""Puzzle files: TOML in, and TOML out."""

import os
from collections.abc import Collection, Mapping
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from typing import Any

from statespace.language.sentences import BUILT_IN
from statespace.puzzles import values
from statespace.puzzles.parts import Actor, Boat, Rule
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import MAX_ACTORS, Puzzle, override, require_used, split_language
from statespace.puzzles.translation import translate
from statespace.support.errors import InputError, unknown, within
from statespace.support.files import FilePath, path_from, read_toml
from statespace.support.text import quote

FORMAT = 1
_HEADER = ("name", "description", "source", "banks", "routes", "simultaneous", "period", "language")
_TOP = ("format", *_HEADER, "parameters", "actors", "boat", "rules")
# Where to move a key that was typed under the wrong heading.
_HOMES = {
    **dict.fromkeys(_TOP, "at the top, above every [table]"),
    **dict.fromkeys(("capacity", "max_weight", "min_load", "rowers"), "under [boat]"),
    **dict.fromkeys(("unsafe", "reason", "where"), "under [[rules]]"),
}


def from_toml(text: str, name: str, changes: Mapping[str, Any], folder: Path = Path()) -> Puzzle:
    """The puzzle in a file's text.

    `name` is its default name, `changes` set parameters or the language, and paths start from
    `folder`.
    """
    document = read_toml(text)
    require_format(document, FORMAT)
    _require_keys(document, _TOP)
    if "actors" not in document:
        raise InputError("the file has no [actors] table")
    with within("parameters"):
        parameters = values.table(document.get("parameters", {}))
    asked_language, changes = split_language(changes, parameters)
    with within("actors"):
        actors = list(values.table(document["actors"]).items())
    del actors[MAX_ACTORS + 1 :]  # one too many is enough for `Puzzle` to refuse, and quickly
    rules = _tables(document.get("rules", []), Rule, "rules")
    if any("unsafe" not in rule for rule in rules):
        raise InputError("rules: each rule needs the key 'unsafe'")
    cast = {key: _actor(key, keys) for key, keys in actors}
    header = {"name": name, **{key: document[key] for key in _HEADER if key in document}}
    header = _with_path(header, "language", folder)
    # It is built in English and then translated, so that any texts of the catalogue's change too.
    own_language = header.pop("language", None)
    puzzle = Puzzle(
        [Actor(key, **_with_path(keys, "icon", folder)) for key, keys in cast.items()],
        [Boat(**boat) for boat in _tables(document.get("boat", {}), Boat, "boat")],
        [Rule(**rule) for rule in rules],
        parameters=override(parameters, changes),
        **header,
    )
    require_used(puzzle, changes)
    with within("language"):
        for language in (own_language, asked_language):
            if language is not None:
                puzzle = translate(puzzle, language)
    return puzzle


def _with_path(table: dict[str, Any], key: str, folder: Path) -> dict[str, Any]:
    """A file that a key names is looked for beside the puzzle's."""
    if _names_a_file(key, value := table.get(key), folder):
        return {**table, key: str(folder / str(value))}
    return table


def _names_a_file(key: str, value: object, folder: Path = Path()) -> bool:
    """Whether an icon or a language is the user's own. Only a language's may lack a suffix."""
    if not isinstance(value, str):
        return False
    is_bare_file = key == "language" and value not in BUILT_IN and os.path.isfile(folder / value)
    return bool(Path(value).suffix) or is_bare_file


def require_format(document: Mapping[str, Any], latest: int) -> None:
    """Refuse a file from a later release, before any of its new keys can confuse."""
    with within("format"):
        version = values.whole(document.get("format", 1), 1)
        if version > latest:
            raise InputError(
                f"this file is in format {version}, but this statespace reads up to format "
                f"{latest}; upgrade statespace"
            )


def to_document(puzzle: Puzzle | Problem, folder: FilePath = ".") -> dict[str, Any]:
    """The puzzle as the plain data of a file in a folder, without the keys at their defaults."""
    if not isinstance(puzzle, Puzzle):
        raise InputError("only a river puzzle can be written to a file")
    if not all(isinstance(rule.unsafe, str) for rule in puzzle.rules):
        raise InputError("a rule that is a function cannot be written to a file")
    boats = [_given_keys(boat) for boat in values.several(puzzle.boats)]
    header = {key: value for key, value in _given_keys(puzzle).items() if key in _HEADER}
    actors = {actor.name: _given_keys(actor) for actor in puzzle.actors}
    for table, key in [(header, "language"), *((keys, "icon") for keys in actors.values())]:
        if _names_a_file(key, table.get(key)):
            table[key] = path_from(folder, table[key])
    tables = {
        "parameters": dict(puzzle.parameters),
        "actors": actors,
        "boat": boats if boats[1:] else boats[0],
        "rules": [_given_keys(rule) for rule in puzzle.rules],
    }
    filled = {key: table for key, table in tables.items() if table}
    return {"format": FORMAT, "name": puzzle.name, **header, **filled}


def to_toml(puzzle: Puzzle | Problem, folder: FilePath = ".") -> str:
    """Write a puzzle file, laid out as people write one.

    Args:
        puzzle: a river puzzle whose rules are all expressions.
        folder: where the file will be kept. The paths of its language and icons start from there.

    Returns:
        TOML that opens as the same puzzle; with no `folder`, through `loads` too.

    Raises:
        InputError: it is a `Problem`, or a rule is a function.

    >>> print(to_toml(Puzzle([Actor("hens", 2)], name="Hens")), end="")
    format = 1
    name = "Hens"
    <BLANKLINE>
    [actors]
    hens = { count = 2 }
    """
    document = to_document(puzzle, folder)
    blocks = [_assignments({k: v for k, v in document.items() if k in ("format", *_HEADER)})]
    for key in ("parameters", "actors", "boat", "rules"):
        content = document.get(key, [])
        if isinstance(content, dict):
            blocks.append(f"[{key}]\n{_assignments(content)}")
        else:
            blocks += [f"[[{key}]]\n{_assignments(table)}" for table in content]
    return "\n\n".join(blocks) + "\n"


def _require_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known and key in _HOMES:
            raise InputError(f"the key {quote(key)} belongs {_HOMES[key]}")
        if key not in known:
            raise unknown("key", key, known)


def _keys(kind: type) -> dict[str, str]:
    """The field for each key of a file. `from` is a word of Python's, so its field is `from_`."""
    names = [field.name for field in fields(kind) if field.init]
    return {name.removesuffix("_"): name for name in names if (kind, name) != (Actor, "name")}


def _table(value: object, kind: type, path: str) -> dict[str, Any]:
    """A table of a file, as the keyword arguments of an `Actor`, a `Boat` or a `Rule`."""
    with within(path):
        table = values.table(value)
        _require_keys(table, keys := _keys(kind))
    return {keys[key]: given for key, given in table.items()}


def _actor(name: str, value: object) -> dict[str, Any]:
    """The same for a line under `[actors]`."""
    with within(path := f"actors.{name}"):
        if not isinstance(value, dict):
            hint = "write {} for an individual, or { count = 2 } for a group of two"
            if name in _HOMES:
                hint = f"this key belongs {_HOMES[name]}"
            raise InputError(f"expected a table, not {quote(value)}; {hint}")
        if "name" in value:
            raise InputError("unknown key 'name'; did you mean 'label'?")
    return _table(value, Actor, path)


def _tables(value: object, kind: type, key: str) -> list[dict[str, Any]]:
    """The same for `[key]`, or for each `[[key]]`."""
    if isinstance(value, list):
        return [_table(table, kind, f"{key}[{n}]") for n, table in enumerate(value, 1)]
    return [_table(value, kind, key)]


def _given_keys(part: Any) -> dict[str, Any]:
    """A part as its table in a file, without the keys that are at their defaults."""
    defaults = {field.name: field.default for field in fields(part)}
    return {
        key: _data(getattr(part, name))
        for key, name in _keys(type(part)).items()
        if getattr(part, name) != defaults[name]
    }


def _data(value: Any) -> Any:
    if isinstance(value, Fraction):  # a third has no decimal form, so it goes in quotes
        return float(value) if values.exact(float(value)) == value else str(value)
    return [_data(item) for item in value] if isinstance(value, tuple) else value


def _assignments(table: Mapping[str, Any], separator: str = "\n") -> str:
    """`key = value` for each key, with every value inline, which `tomli_w` has no option for."""
    import tomli_w

    def inline(value: Any) -> str:
        if isinstance(value, dict):
            return f"{{ {_assignments(value, ', ')} }}" if value else "{}"
        if isinstance(value, list):
            return f"[{', '.join(map(inline, value))}]"
        return tomli_w.dumps({"x": value}).removeprefix("x = ").rstrip("\n")

    keys = (tomli_w.dumps({key: 0}).removesuffix(" = 0\n") for key in table)
    return separator.join(f"{key} = {inline(value)}" for key, value in zip(keys, table.values()))
