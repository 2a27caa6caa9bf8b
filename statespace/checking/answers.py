"""Reads anyone's answer: the one part of a text that is it, a solution file or Python's objects."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from statespace.checking import blocks
from statespace.checking.blocks import Line, Listed, TextBlock, line_at
from statespace.checking.entries import Entries
from statespace.checking.lexicon import NO_SOLUTION
from statespace.checking.scripts import Scripts
from statespace.checking.steps import Script
from statespace.puzzles import values
from statespace.puzzles.file import require_format
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import FORMAT, Solution
from statespace.support.errors import InputError
from statespace.support.files import read_text
from statespace.support.text import listing, quote

MAX_ANSWER = 20_000_000  # characters
Moves = str | os.PathLike[str] | Solution | Mapping[str, Any] | Iterable[Any]

_FILE_KEYS = {"format", "solutions", "crossings"}
_FILE_NAME = re.compile(r"[^\n]+\.(txt|jsonl?|md)", re.I)
_DOCUMENT = re.compile(r"""(?:\s|(?:```|#|//).*)*+(?=\{\s*["'])""")  # after any fence or comment
_FRAME = re.compile(r"\s*(#(?!#).*|```\w*|</?answer>)?\s*")  # a row that is no part of the text


class Reader:
    """Reads the answers to one puzzle."""

    def __init__(self, game: Puzzle | Problem) -> None:
        self.scripts = Scripts(game)
        self.entries = Entries(self.scripts)
        names = game._core.names if isinstance(game, Puzzle) else ()
        self._cast = {name.casefold() for name in names}
        own = re.escape(game._core.words("prompt.no_solution"))
        self._no_solution = re.compile(rf"(answer: *)?\W?({NO_SOLUTION}|{own})[.!。\"”]*", re.I)

    def read(self, moves: Any) -> list[Script]:
        """Each solution given. Only a solution file can hold more than one."""
        if isinstance(moves, os.PathLike):
            return self._text(read_text(moves, MAX_ANSWER))
        if isinstance(moves, str):
            if len(moves) < 256 and _FILE_NAME.fullmatch(moves):
                raise InputError(f"a string is read as text; for a file, give Path({moves!r})")
            return self._text(moves.removeprefix("\ufeff").replace("\r\n", "\n"))
        if isinstance(moves, Solution):
            return [self.entries.script(moves.crossings, exact=True)]
        if not isinstance(moves, Iterable):
            raise InputError(f"expected text or a list of moves, not {quote(moves)}")
        if not isinstance(moves, Mapping):
            return [self.entries.script(values.several(moves))]
        if "moves" in moves and not moves.keys() & _FILE_KEYS:
            return self.read(values.several(moves["moves"]))
        require_format(moves, FORMAT)
        solutions = values.several(moves["solutions"]) if "solutions" in moves else [moves]
        lists = [values.table(s).get("crossings", s.get("moves")) for s in solutions]
        if not lists or None in lists:
            raise InputError("it holds no solution: expected 'solutions', each with 'crossings'")
        return [self.entries.script(values.several(entries), exact=True) for entries in lists]

    def _text(self, text: str) -> list[Script]:
        if opening := _DOCUMENT.match(text):
            document, _ = blocks.parse(text, opening.end())
            if not isinstance(document, dict):
                raise InputError("the file is cut off, or is not valid JSON")
            if document.keys() & _FILE_KEYS:
                return self.read(document)
        inside = blocks.tagged(text)
        script = self._part(text if inside is None else inside)
        first, last = script.lines or (1, 0)
        rows = text.split("\n")
        script.is_part = not all(map(_FRAME.fullmatch, [*rows[: first - 1], *rows[last:]]))
        return [script]

    def _part(self, text: str) -> Script:
        if lists := list(blocks.lists_in(text)):
            return self._list(text, lists)
        block = self._only_block(blocks.blocks_in(text))
        first, last = block.lines[0], block.lines[-1]
        if block.shape == "fence":
            return self._part("\n" * (first.at - 1) + "\n".join(row.text for row in block.lines))
        if first is last and self._no_solution.fullmatch(first.text):
            script = Script(None)
        else:
            script = self.scripts.of_block(block)
        script.lines = first.at, last.at
        return script

    def _list(self, text: str, lists: Sequence[Listed]) -> Script:
        """The last list is the answer. Only if it has a label may there be drafts above it."""
        start, end, items, is_labelled = lists[-1]
        first, last = line_at(text, start), line_at(text, end - 1)
        if items is None:
            raise InputError(f"line {last}: the list is cut off, or is not valid JSON")
        if not items and first > 1:
            raise InputError(f"line {first}: the list is empty; write the moves, or 'no solution'")
        if len(items) == 2 and all(type(item) is str and item.isidentifier() for item in items):
            raise InputError(f"line {first}: this may be one load or two; write a list of lists")
        rows = text.split("\n")
        above = [""] * (first - 1) if is_labelled else rows[: first - 1]
        drafts = [] if is_labelled else [line_at(text, other.start) for other in lists[-5:-1]]
        rest = blocks.lines_of([*above, *[""] * (last - first + 1), *rows[last:]])
        _require_one([first, *drafts, *self._stray_moves(rest)])
        script = self.entries.script(items)
        script.lines, script.lists = (first, last), len(lists)
        return script

    def _only_block(self, found: Sequence[TextBlock]) -> TextBlock:
        """Plain lines are the answer only if nothing has a clearer shape."""
        if not found:
            raise InputError("it is empty: there are no moves to check")
        plain = [line for block in found if block.shape == "plain" for line in block.lines]
        denials = [line for line in plain if self._no_solution.fullmatch(line.text)]
        shaped = [block for block in found if block.shape != "plain"]
        shaped += [TextBlock("plain", [line]) for line in denials[-1:]]
        gaps = [below.at for above, below in pairwise(plain) if below.at > above.at + 1]
        stands_apart = not shaped and len(plain) > 3 and gaps == [plain[1].at]
        if stands_apart and not plain[0].text.startswith("("):  # a tuple is never a title
            raise InputError(
                f"line {plain[0].at} stands apart, so it may be a title; "
                "delete it or, if it is a move, the empty line below it"
            )
        strays = self._stray_moves(plain) if shaped else []
        if plain and shaped and self._is_cast(shaped[0]):  # then the prose may hold the moves
            strays.append(plain[-1].at)
        _require_one([*(block.lines[0].at for block in shaped or found), *strays])
        return (shaped or found)[0]

    def _is_cast(self, block: TextBlock) -> bool:
        """Whether it only lists the actors, one on each line. It may leave out the rower."""
        names = {line.text.casefold().removeprefix("the ") for line in block.lines}
        return names <= self._cast and len(block.lines) == len(names) >= len(self._cast) - 1

    def _stray_moves(self, lines: Iterable[Line]) -> list[int]:
        """The first move outside the block, which may then not be the whole answer."""
        moves = (line for line in lines if not line.is_heading and self.scripts.has_move(line.text))
        return next(([line.at] for line in moves), [])


def _require_one(starts: Sequence[int]) -> None:
    if len(starts) > 1:
        places = listing([str(line) for line in sorted(set(starts))], "or", most=5)
        raise InputError(
            f"the answer may begin on line {places}; keep only the moves, or put them between "
            "<answer> and </answer>"
        )
