"""Reads anyone's answer into scripts: a text, a solution file or Python's objects."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from statespace.checking.blocks import Line, answer_in, line_of, parse
from statespace.checking.entries import Entries
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.scripts import Script, script_of
from statespace.checking.steps import Move, Row, Step, Time
from statespace.checking.tables import TableHeader
from statespace.puzzles import values
from statespace.puzzles.file import require_format
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import FORMAT, Solution
from statespace.support.errors import InputError
from statespace.support.files import read_text
from statespace.support.text import quote

MAX_ANSWER = 20_000_000  # characters
MOST_NAMED = 5  # lines in a refusal

Moves = str | os.PathLike[str] | Solution | Mapping[str, Any] | Iterable[Any]

_FILE_KEYS = {"format", "solutions", "crossings"}
_FILE_NAME = re.compile(r"[^\n]+\.(txt|jsonl?|md)", re.I)
_DOCUMENT = re.compile(r"""(?:\s|(?:```|#|//).*)*+(?=\{\s*["'])""")  # after any fence or comment
_FRAME = re.compile(r"\s*(#(?!#).*|```\w*|</?answer>)?\s*")  # a row that is no part of the text


def is_batch(path: os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".jsonl")


class Reader:
    """Reads the answers to one puzzle. Its `grammar` reads each line."""

    def __init__(self, game: Puzzle | Problem) -> None:
        self.game = game
        self.grammar = Grammar(game) if isinstance(game, Puzzle) else Labels(game)
        self.entries = Entries(self.grammar)

    def read(self, moves: Any) -> list[Script]:
        """Each solution given. Only a solution file can hold more than one."""
        if isinstance(moves, os.PathLike):
            if is_batch(moves):
                raise InputError("it is a batch of answers, which `mark` takes")
            return self._text(read_text(moves, MAX_ANSWER))
        if isinstance(moves, str):
            if len(moves) < 256 and _FILE_NAME.fullmatch(moves):
                raise InputError(f"a string is read as text; for a file, give Path({moves!r})")
            return self._text(moves.removeprefix("\ufeff").replace("\r\n", "\n"))
        if isinstance(moves, Solution):
            return [self._entries(moves.crossings, exact=True)]
        if not isinstance(moves, Iterable):
            raise InputError(f"expected text or a list of moves, not {quote(moves)}")
        if not isinstance(moves, Mapping):
            return [self._entries(values.several(moves))]
        if "moves" in moves and not moves.keys() & _FILE_KEYS:
            return [self._entries(values.several(moves["moves"]))]
        require_format(moves, FORMAT)
        solutions = values.several(moves["solutions"]) if "solutions" in moves else [moves]
        lists = [values.table(s).get("crossings", s.get("moves")) for s in solutions]
        if not lists or None in lists:
            raise InputError("it holds no solution: expected 'solutions', each with 'crossings'")
        return [self._entries(values.several(entries), exact=True) for entries in lists]

    def _text(self, text: str) -> list[Script]:
        if opening := _DOCUMENT.match(text):
            document, _ = parse(text, opening.end())
            if not isinstance(document, dict):
                raise InputError("the file is cut off, or is not valid JSON")
            if document.keys() & _FILE_KEYS:
                return self.read(document)
        shape, first, last, content, lists = answer_in(text, self.game, self._has_move)
        if shape == "no solution":
            script = Script(None)
        elif shape == "table":
            script = self._table(content)
        elif shape in ("list", "labelled list"):
            script = self._entries(content)
        else:
            script = self._lines(content, "line")
        rows = text.split("\n")
        script.is_part = not all(map(_FRAME.fullmatch, [*rows[: first - 1], *rows[last:]]))
        script.lines, script.lists = (first, last), lists
        return [script]

    def _has_move(self, text: str) -> bool:
        if isinstance(self.grammar, Grammar) and self.grammar.vocabulary.is_prose(text):
            return False
        with suppress(InputError):
            return any(isinstance(step, Move) for step in self.grammar.read(text))
        return False

    def _entries(self, entries: Sequence[Any], exact: bool = False) -> Script:
        if exact or set(map(type, entries)) != {str}:
            return self.entries.script(entries, exact)
        lines = [line_of(at, entry) for at, entry in enumerate(entries, 1)]
        if any(line.step is None for line in lines):  # then a number is part of its entry
            lines = [Line(at, entry.strip()) for at, entry in enumerate(entries, 1)]
        return self._lines(lines, "entry")

    def _table(self, lines: Sequence[Line]) -> Script:
        header, *rows = lines
        if isinstance(self.grammar, Labels):
            self.grammar.follow(cell for row in rows for cell in row.cells[1:2])
        return self._script(rows, "line", TableHeader(self.grammar, header).steps)

    def _lines(self, lines: Sequence[Line], noun: str) -> Script:
        order = []
        if isinstance(self.grammar, Labels):
            self.grammar.follow(line.text for line in lines)
        elif order := _header_order(self.grammar, lines):
            lines = lines[1:]
        for line in lines if lines[0].step is not None else ():
            if line.step is None and self._has_move(line.text):  # it may tell its step again
                raise InputError(f"{noun} {line.at}: give each move a number of its own")
        numbers = [(line.step, line.at) for line in lines if line.step is not None]
        for (above, _), (number, at) in pairwise(numbers):
            if number < above:
                raise InputError(f"{noun} {at}: the numbers start again; keep one answer")
        return self._script(lines, noun, lambda line: self.grammar.read(line.text), order)

    def _script(
        self,
        lines: Sequence[Line],
        noun: str,
        read: Callable[[Line], Sequence[Step]],
        order: Sequence[int] = (),
    ) -> Script:
        """Reads every line, or else refuses and names those that it cannot."""
        rows: list[Row] = []
        complaints = []
        for line in lines:
            try:
                rows.append((f"{noun} {line.at}", read(line)))
            except InputError as error:
                complaints.append(f"{noun} {line.at}: {error}")
                if len(complaints) == MOST_NAMED:
                    break
        if complaints:
            right = quote(self.grammar.example()[0])
            raise InputError("\n".join([*complaints, f"A right line is written like {right}."]))
        if all(isinstance(step, Time) for _, row in rows for step in row):
            raise InputError("it has no moves to check")
        return script_of(self.grammar, rows, order)


def _header_order(grammar: Grammar, lines: Sequence[Line]) -> list[int]:
    """The actors' order, if a first line such as "(C, M, boat)" names the next line's fields."""
    if not (lines[1:] and lines[0].text.startswith("(") and re.match(r"\( *\d", lines[1].text)):
        return []
    words = grammar.vocabulary.words(lines[0].text)
    order = [word.value for word in words if word.kind == "actor"]
    is_plain = {word.kind for word in words} <= {"open", "actor", "and", "boat", "close"}
    return order if is_plain and sorted(order) == list(range(len(grammar.core.names))) else []
