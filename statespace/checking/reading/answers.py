"""Reads anyone's answer: lines of text, a list among prose, a solution file or Python's objects."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from statespace.checking.grammar.statements import Sentences
from statespace.checking.reading.entries import read_entries
from statespace.checking.reading.labels import Labels
from statespace.checking.reading.lines import FENCE, rows_of, tidied
from statespace.checking.reading.lists import GAP, Found, find_lists, parse
from statespace.checking.reading.scripts import read_script
from statespace.checking.reading.senses import doubt_closing_words, doubt_remarks, settle
from statespace.checking.reading.steps import Script, Written
from statespace.puzzles import values
from statespace.puzzles.file import require_format
from statespace.puzzles.game import Game
from statespace.puzzles.puzzle import MAX_BANKS, Puzzle
from statespace.space.solution import FORMAT, Solution
from statespace.support.errors import InputError
from statespace.support.files import read_text

MAX_MOVES_FILE = 20_000_000
FIRST_LINES = 5_000  # far more than any draft that a later answer might replace
Moves = str | os.PathLike[str] | Solution | Mapping[str, Any] | Iterable[Any]

_FILE_KEYS = {"format", "solutions", "crossings"}
_FILE_NAME = re.compile(r"[^\n]+\.(txt|json|md)", re.I)
_COMMENT = re.compile(r"(^|\s)(#(?![#\d])|//)")
_LABEL = re.compile(r"(moves|solution|answer|path|steps|plan|答案)\W*[=:：]\W*\Z", re.I)


def read_answer(game: Any, moves: Any, is_wrong: Callable[[Script], bool]) -> list[Script]:
    """Each solution given. Only a solution file can hold more than one.

    Of a long text only the first lines are read, if they already make a script that `is_wrong`.
    """
    reader = Sentences(game) if isinstance(game, Puzzle) else Labels(game)
    if isinstance(moves, str) and len(moves) < 256 and _FILE_NAME.fullmatch(moves):
        raise InputError(f"a string is read as text; for a file, give Path({moves!r})")
    if isinstance(moves, os.PathLike):
        moves = read_text(moves, MAX_MOVES_FILE)
    if isinstance(moves, str):
        moves = FENCE.sub("", moves)
        moves = _document(moves) or moves
    if isinstance(moves, str):
        lists = _lists_of_moves(moves, reader)
        if not lists:
            return [_from_lines(game, reader, moves, is_wrong)]
        scripts = [_from_last_list(game, reader, moves, lists)]
    elif isinstance(moves, Mapping) and "moves" in moves and not moves.keys() & _FILE_KEYS:
        scripts = [_from_list(game, reader, values.several(moves["moves"]))]
    elif isinstance(moves, Mapping):
        scripts = _from_solution_file(reader, moves)
    elif isinstance(moves, Solution):
        scripts = [read_entries(moves.crossings, reader, exact=True)]
    else:
        scripts = [_from_list(game, reader, values.several(moves))]
    if isinstance(game, Puzzle):
        for script in scripts:
            settle(game, script)
    return scripts


def _from_lines(
    game: Game, reader: Sentences | Labels, text: str, is_wrong: Callable[[Script], bool]
) -> Script:
    def read(rows: Iterable[tuple[str, str]]) -> Script:
        lines = tidied(rows, reader.verbatim)
        script = read_script(lines, reader, game.name)
        if isinstance(game, Puzzle):
            settle(game, script)
            doubt_closing_words(game, script)
            if script.steps and all(line.step is None for line in lines):
                doubt_remarks(game, script)
        return script

    rows = rows_of(text, reader.vocabulary)
    first = list(islice(rows, FIRST_LINES))
    if len(first) == FIRST_LINES and isinstance(game, Puzzle):  # `Labels` cannot read twice
        with suppress(InputError):
            if is_wrong(script := read(first)):
                return script
    return read(chain(first, rows))


def _from_last_list(
    game: Game, reader: Sentences | Labels, text: str, lists: list[Found]
) -> Script:
    script = _from_list(game, reader, _items(lists[-1], text))
    script.lists = len(lists) if any(other.items != lists[-1].items for other in lists) else 1
    _require_no_other_answer(script, text[lists[-1].end :], reader)
    return script


def _document(text: str) -> Mapping[str, Any] | None:
    """The solution file that the text is, if it is one."""
    if not (opening := re.match(rf"{GAP}(?:\w+\s*=\s*)?(?=\{{{GAP}[\"'])", text)):
        return None
    try:
        document = json.loads(text)  # the quick way, for the files that we write
    except (ValueError, RecursionError):
        document = _items(parse(text, opening.end()), text)
    return document if isinstance(document, dict) and document.keys() & _FILE_KEYS else None


def _from_solution_file(reader: Sentences | Labels, document: Mapping[str, Any]) -> list[Script]:
    require_format(document, FORMAT)
    solutions = values.several(document["solutions"]) if "solutions" in document else [document]
    lists = [values.table(s).get("crossings", s.get("moves")) for s in solutions]
    if not lists or None in lists:
        raise InputError("it holds no solution: expected 'solutions', each with 'crossings'")
    return [read_entries(values.several(entries), reader, exact=True) for entries in lists]


def _from_list(game: Game, reader: Sentences | Labels, entries: Sequence[Any]) -> Script:
    if not entries or not all(type(entry) is str for entry in entries):
        return read_entries(entries, reader, exact=False)
    rows = [(f"entry {number}", entry.strip()) for number, entry in enumerate(entries, 1)]
    for where, entry in rows:
        if not entry:
            raise InputError(f"{where}: it is empty; say who crosses")
    return read_script(tidied(rows, reader.verbatim), reader, game.name)


def _lists_of_moves(text: str, reader: Sentences | Labels) -> list[Found]:
    """The lists that may each be a whole answer, and not just a line's load or state."""

    def labelled(found: Found) -> bool:
        before = text[max(0, found.start - 80) : found.start]
        if len(every) == 1 and not re.search(r"\w", before):
            return found.items != [] or text.strip() == "[]"  # or else it is an empty bank
        return bool(_LABEL.search(before))

    def is_state(found: Found) -> bool:
        if found.items and len(found.items) <= MAX_BANKS + 1:
            with suppress(InputError):
                steps = reader.read(text[found.start : found.end])
                return len(steps) == 1 and not isinstance(steps[0], tuple | str)
        return False

    every = [found for found in find_lists(text) if not _is_comment(found, text)]
    lists = [f for f in every if f.nested or (labelled(f) and not _is_one_load(f, reader))]
    if lists and is_state(lists[-1]):
        return lists if labelled(lists[-1]) and not any(map(is_state, lists[-2:-1])) else []
    return lists


def _is_comment(found: Found, text: str) -> bool:
    line = text[max(0, found.start - 200) : found.start].rpartition("\n")[2]
    return bool(_COMMENT.search(line))


def _is_one_load(flat: Found, reader: Sentences | Labels) -> bool:
    """Such as ["farmer", "goat"]."""
    if flat.error or not isinstance(reader, Sentences):
        return False
    names = [item for item in flat.items if str(item) in reader.puzzle._core.positions]
    return len(set(names)) == len(flat.items) > 0


def _items(found: Found, text: str) -> Any:
    if found.error:
        line = text.count("\n", 0, found.end - 1) + 1
        raise InputError(f"line {line}: {found.error}")
    return found.items


def _require_no_other_answer(script: Script, after: str, reader: Sentences | Labels) -> None:
    """Lines after a list may retell it. If they tell of other crossings, it may be a draft."""

    def loads(step: Written) -> object:
        return [order.load for order in step] if isinstance(step, tuple) else step

    listed = iter([loads(step) for _, step in script.steps if isinstance(step, tuple | str)])
    rows = rows_of(after.partition("\n")[2], reader.vocabulary)
    for line in tidied(rows, reader.verbatim):
        steps: list[Written] = []
        with suppress(InputError):
            steps = reader.read(line.text)
        if not all(loads(step) in listed for step in steps if isinstance(step, tuple | str)):
            raise InputError("it has a list of moves, and other moves after it; keep one answer")
