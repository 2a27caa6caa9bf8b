"""Reads anyone's answer: the one part of a text that is it, a solution file or Python's objects."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from statespace.checking import blocks
from statespace.checking.blocks import Line, Listed, TextBlock, line_at
from statespace.checking.entries import Entries
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels, gist
from statespace.checking.lexicon import NO_SOLUTION
from statespace.checking.scripts import Scripts
from statespace.checking.steps import Move, Orders, Position, Script, Shown, Step
from statespace.puzzles import values
from statespace.puzzles.file import require_format
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import FORMAT, Solution
from statespace.support.errors import InputError
from statespace.support.files import read_text
from statespace.support.text import listing, quote

MAX_ANSWER = 20_000_000  # characters
MOST_PROBED = 20  # lines at each end of some prose, in which to look for stray moves
Moves = str | os.PathLike[str] | Solution | Mapping[str, Any] | Iterable[Any]

_FILE_KEYS = {"format", "solutions", "crossings"}
_FILE_NAME = re.compile(r"[^\n]+\.(txt|jsonl?|md)", re.I)
_DOCUMENT = re.compile(rf"\s*(?:```\w*)?{blocks.GAP}(?:\w+\s*=\s*)?(?=\{{{blocks.GAP}[\"'])")
_NO_SOLUTION = re.compile(rf"\W*({NO_SOLUTION})[.!。\s\"'”*`]*", re.I)


class Reader:
    """Reads the answers to one puzzle."""

    def __init__(self, game: Puzzle | Problem) -> None:
        self.game = game

    @cached_property
    def scripts(self) -> Scripts:
        game = self.game
        return Scripts(Grammar(game) if isinstance(game, Puzzle) else Labels(game))

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.scripts)

    def read(self, moves: Any) -> list[Script]:
        """Each solution given. Only a solution file can hold more than one."""
        if isinstance(moves, str):
            if len(moves) < 256 and _FILE_NAME.fullmatch(moves):
                raise InputError(f"a string is read as text; for a file, give Path({moves!r})")
            return self._text(
                moves.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
            )
        if isinstance(moves, os.PathLike):
            return self._text(read_text(moves, MAX_ANSWER))
        if isinstance(moves, Solution):
            return [self.entries.script(moves.crossings, exact=True)]
        if not isinstance(moves, Iterable):
            raise InputError(f"expected text or a list of moves, not {quote(moves)}")
        if not isinstance(moves, Mapping):
            return [self.entries.script(values.several(moves))]
        if "moves" in moves and not moves.keys() & _FILE_KEYS:
            return [self.entries.script(values.several(moves["moves"]))]
        require_format(moves, FORMAT)
        solutions = values.several(moves["solutions"]) if "solutions" in moves else [moves]
        lists = [values.table(s).get("crossings", s.get("moves")) for s in solutions]
        if not lists or None in lists:
            raise InputError("it holds no solution: expected 'solutions', each with 'crossings'")
        return [self.entries.script(values.several(entries), exact=True) for entries in lists]

    def _text(self, text: str) -> list[Script]:
        if opening := _DOCUMENT.match(text):
            document, end = blocks.parse(text, opening.end())
            if document is None:
                raise _broken(text, end)
            if document.keys() & _FILE_KEYS and not text[end:].strip("` \n\t"):
                return self.read(document)
        if (inside := blocks.marked(text)) is not None:
            return self._part(inside, text)
        lists = [found for found in blocks.lists_in(text) if self._is_list_of_moves(found, text)]
        if lists:
            return [self._list(text, lists)]
        found = blocks.blocks_in(text)
        block = self._only_block(found)
        if block.shape == "fence":
            return self._part("\n" * (block.lines[0].at - 1) + block.lines[0].text, text)
        if self._says_no_solution(block.lines[0].text) and len(block.lines) == 1:
            script = Script(None)
        else:
            above = text.split("\n", block.lines[0].at - 1)[:-1]
            script = self.scripts.of_block(block, next(filter(str.strip, reversed(above)), ""))
        script.lines = block.lines[0].at, block.lines[-1].at
        script.is_part = _has_more(text, script.lines)
        return [script]

    def _part(self, part: str, text: str) -> list[Script]:
        scripts = self._text(part)
        for script in scripts:
            script.is_part = script.lines is not None and _has_more(text, script.lines)
        return scripts

    def _is_list_of_moves(self, found: Listed, text: str) -> bool:
        """Unlike one load or one state, which may be written as a list too."""
        items = found.items
        if isinstance(self.game, Puzzle) and items and not found.is_nested:
            names = {name for name in map(str, items) if name in self.game._core.positions}
            if len(names) == len(items):
                return False
        if found.is_labelled:
            return True
        written = text[found.start : found.end]
        if isinstance(self.game, Puzzle):  # a state has a list for each bank
            written = re.sub(r"] *, *\[", "|", written[1:-1])
        if found.start and [*map(type, self.scripts.probe(written))] in ([Shown], [Position]):
            return False
        return found.is_nested or (
            found.end == len(text.rstrip())
            and all(line.mark == "heading" for line in blocks.lines_of(text[: found.start]))
        )

    def _list(self, text: str, lists: Sequence[Listed]) -> Script:
        """The last list, if it is labelled as the answer or is the only one."""
        last = lists[-1]
        if last.items is None:
            raise _broken(text, last.end)
        lines = line_at(text, last.start), line_at(text, last.end - 1)
        others = [line_at(text, f.start) for f in lists[-MOST_PROBED:] if f.items != last.items]
        script = self.entries.script(last.items)
        script.lines, script.lists = lines, len(lists) if others else 1
        script.is_part = _has_more(text, lines)
        if not script.is_part and not others:
            return script
        if not last.items:
            raise InputError(
                f"line {lines[0]}: the list is empty; if that is meant, write 'no solution'"
            )
        # Above a labelled list there may be drafts. Any other line may only tell its moves again.
        if last.is_labelled and last.end >= len(text.rstrip()):
            return script
        above = "\n" * (lines[0] - 1) if last.is_labelled else text[: last.start]
        rest = blocks.lines_of(above + "\n" * (lines[1] - lines[0]) + text[last.end :])
        rivals = self._stray_moves(rest, script.steps or ())[:1]
        rivals += [] if last.is_labelled else others
        if rivals:
            raise _several([lines[0], *rivals])
        return script

    def _only_block(self, found: Sequence[TextBlock]) -> TextBlock:
        """Plain lines are the answer only if nothing has a clearer shape."""
        if found[1:] and found[0].lines[1:] == [] and self._is_title(found[0].lines[0]):
            found = found[1:]
        plain = [line for block in found if block.shape == "plain" for line in block.lines]
        shaped = [block for block in found if block.shape != "plain"]
        denials = [line for line in plain if self._says_no_solution(line.text)]
        shaped += [TextBlock("plain", denials[-1:])] if denials else []
        if not found:
            raise InputError("it is empty: there are no moves to check")
        rivals = [block.lines[0].at for block in shaped or found]
        if shaped:
            rivals += self._stray_moves(plain)[:1]
            rivals += [plain[-1].at] if plain and self._is_cast(shaped[0]) else []
        if len(rivals) > 1:
            raise _several(rivals)
        [block] = shaped or found
        lines = list(block.lines)
        if block.shape == "numbered":  # such as "Start: (3,3,L)" above it, and "Total: 17" below
            above = [line for line in plain if line.at < lines[0].at][-1:]
            below = [line for line in plain if line.at > lines[-1].at][:1]
            first, last = ([n for n in end if self._is_claim(n)] for end in (above, below))
            lines = [*first, *lines, *last]
        elif lines[1:] and self._is_title(lines[0]):
            del lines[0]
        return block._replace(lines=lines)

    def _stray_moves(self, lines: Sequence[Line], known: Iterable[Step] = ()) -> list[int]:
        """Where there are other moves outside the block, which may then not be the whole answer."""
        found = [
            (line.at, step)
            for line in [*lines[:MOST_PROBED], *lines[MOST_PROBED:][-MOST_PROBED:]]
            if line.mark != "heading" and not self._is_title(line)
            for step in self.scripts.probe(line.text)
            if isinstance(step, Move)
        ]
        loads = set(map(_load_of, known)) if found else set()
        return [at for at, step in found if _load_of(step) not in loads]

    def _is_cast(self, block: TextBlock) -> bool:
        """Whether it only names those who must cross, one on each line."""
        names = {line.text.casefold().removeprefix("the ") for line in block.lines}
        cast = self.game._core.names if isinstance(self.game, Puzzle) else ()
        return len(cast) - 1 <= len(block.lines) == len(names & {n.casefold() for n in cast})

    def _is_claim(self, line: Line) -> bool:
        steps = self.scripts.probe(line.text)
        return bool(steps) and not any(isinstance(step, Move) for step in steps)

    def _is_title(self, line: Line) -> bool:
        return line.text.casefold() == self.game.name.casefold()

    def _says_no_solution(self, text: str) -> bool:
        own = self.game._core.words("prompt.no_solution")
        return len(text) < 100 and bool(_NO_SOLUTION.fullmatch(text) or gist(text) == gist(own))


def _load_of(step: Step) -> object:
    return tuple(order.load for order in step) if isinstance(step, Orders) else step


def _has_more(text: str, lines: tuple[int, int]) -> bool:
    """Whether anything but comments, fences and tags stands outside these lines."""
    rows = text.split("\n")
    outside = (row for row in [*rows[: lines[0] - 1], *rows[lines[1] :]] if row)
    return not all(re.fullmatch(r"\s*(#(?!#).*|```\w*|</?\w+>)?\s*", row) for row in outside)


def _broken(text: str, end: int) -> InputError:
    return InputError(f"line {line_at(text, end - 1)}: the list is cut off, or is not valid JSON")


def _several(lines: Iterable[int]) -> InputError:
    places = listing([str(line) for line in sorted(set(lines))], "or", most=5)
    return InputError(
        f"the answer may begin on line {places}; keep only the moves, or put them between "
        "<answer> and </answer>"
    )
