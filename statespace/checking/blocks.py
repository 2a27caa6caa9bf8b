"""Finds the one part of a text that is its answer, by its shape."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple
from unicodedata import numeric

from statespace.checking.lexicon import ANSWER, NO_SOLUTION
from statespace.puzzles.game import Game
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError
from statespace.support.text import listing

MAX_PYTHON = 1_000_000  # characters of a list that is not JSON, since Python's parser is greedy

_OPENING = re.compile(r"""\[(?:\s|#.*)*+(?:([\[({])|["'\]])""")  # [[…, or ["…, or []
_BRACKET = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#.*|([\[({])|([])}])""")
_LABEL = re.compile(rf"(?:{ANSWER})[*`\"' ]*[=:：](?:\W|json|python)*\Z", re.I)  # moves =
_NO_MOVES = re.compile(r"(?:state|状态)\W*\Z|(?:^|\s)#(?!#).*\Z", re.I)  # a state, or a comment
_HEADED = re.compile(r"(^|:\n)\s*\Z")  # nothing, or a heading
_FENCE = re.compile(r"```\w*")
_TABLE_ROW = re.compile(r"\|.*\||.*\t|\d+ [ |]")  # what is surely one, even away from its table
_UNSAID = re.compile(r"(^|\s)#(?!#).*|\*\*|^-{3,}$")  # a comment, bold type or a rule
_HEADING = re.compile("[^:：|]*[:：]")
_BULLET = re.compile(r"(##+|[-*•+])\s+")
_STEP = re.compile(
    r"""(?:step|crossing|trip|步骤|第)\ *(\d{1,9})(?!\d|\ *(?:[,+&]|and)\ *\d)\ *步?[.):：–—-]?
      | 第([一二三四五六七八九十]{1,3})[步次趟][:：，、]?
      | move\ *(\d{1,9})\ *[:：]  # without its colon, "move 2" may move walker 2
      | (\d{1,9})\ *(?:[)）]|[.．、:](?!\d))(?=.*\S)""",
    re.I | re.X,
)
_DECODER = json.JSONDecoder()


class Line(NamedTuple):
    """A line without its comment, its Markdown and its step's number; or a table's row.

    Attributes:
        at: its place in the text, from 1.
        step: its number in a numbered list.
    """

    at: int
    text: str
    step: int | None = None
    is_heading: bool = False
    cells: tuple[str, ...] = ()


class TextBlock(NamedTuple):
    """A part of a text, from its first line to its last.

    Attributes:
        shape: "list", "labelled list", "fence", "table", "numbered", "plain" or "no solution".
        content: a list's entries, or None if it is broken; or else its `Line`s.
        lists: how many lists the text has, up to this one.
    """

    shape: str
    first: int
    last: int
    content: Any
    lists: int = 1

    @classmethod
    def of(cls, shape: str, lines: Sequence[Line]) -> "TextBlock":
        return cls(shape, lines[0].at, lines[-1].at, lines)


def plain_spaces(text: str) -> str:
    """A text that was copied from a web page or an email often has no-break spaces."""
    return text.replace("\N{NO-BREAK SPACE}", " ")


def answer_in(text: str, game: Game, has_move: Callable[[str], bool]) -> TextBlock:
    """The block that is judged. It may have no rival, and there may be no move outside it."""
    text = plain_spaces(text)
    before, tag, after = text.rpartition("<answer>")
    if tag:
        above = before.count("\n")
        if "</answer>" not in after:
            raise InputError(f"line {above + 1}: <answer> is never closed")
        text = "\n" * above + after.partition("</answer>")[0]  # its lines keep their numbers
    lists = list(_lists(text))
    block, rivals, outside = _last_list(text, lists) if lists else _clearest_block(text, game)
    moves = (line.at for line in outside if not line.is_heading and has_move(line.text))
    if starts := [*rivals, *islice(moves, 1)]:
        places = listing([str(line) for line in sorted({block.first, *starts})], "or", most=5)
        raise InputError(
            f"the answer may begin on line {places}; keep only the moves, or put them between "
            "<answer> and </answer>"
        )
    if block.shape == "fence":
        inside = "\n".join(line.text for line in block.content)
        return answer_in("\n" * (block.first - 1) + inside, game, has_move)
    return block


# The likeliest block, the first line of each other that may be the answer, and the lines outside.
Choice = tuple[TextBlock, list[int], Iterable[Line]]


def _last_list(text: str, lists: Sequence[TextBlock]) -> Choice:
    """Only if the last list has a label may there be drafts above it."""
    shape, first, last, entries, _ = block = lists[-1]
    if entries is None:
        raise InputError(f"line {last}: the list is cut off, or is not valid JSON")
    if not entries and first > 1:
        raise InputError(f"line {first}: the list is empty; write the moves, or 'no solution'")
    if len(entries) == 2 and all(type(entry) is str and entry.isidentifier() for entry in entries):
        raise InputError(f"line {first}: this may be one load or two; write a list of lists")
    rows = text.split("\n")
    top, drafts = (0, []) if shape == "labelled list" else (first - 1, lists[-5:-1])
    rows[top:last] = [""] * (last - top)
    return block, [draft.first for draft in drafts], _lines(rows)


def _clearest_block(text: str, game: Game) -> Choice:
    """Plain lines are the answer only if nothing has a clearer shape."""
    rows = text.split("\n")
    shaped = [*_take_fences(rows), *_take_tables(rows)]
    lines = _lines(rows)
    shaped += _take_numbered(lines)
    plain = [line for line in lines if not line.is_heading]
    own = re.escape(plain_spaces(game._core.words("prompt.no_solution")))
    denial = re.compile(rf"(answer: *)?\W?({NO_SOLUTION}|{own})[.!。\"”]*", re.I)
    denials = [line for line in plain if denial.fullmatch(line.text)]
    shaped += [TextBlock.of("no solution", [line]) for line in denials[-1:]]
    if shaped:
        block, rivals = shaped[0], [other.first for other in shaped[1:]]
        if block.first == block.last and denial.fullmatch(block.content[0].text):  # "1. 无解"
            block = block._replace(shape="no solution")
        if plain and _is_cast(block.content, game):
            rivals.append(plain[-1].at)  # the prose may hold the moves
        for line in plain if block.shape == "table" else ():
            if line.at > block.last and _TABLE_ROW.match(line.text):
                raise InputError(
                    f"line {block.last + 1} ends the table, but line {line.at} is like one of its "
                    "rows; keep the rows together, with nothing between them"
                )
        return block, rivals, plain

    if not plain:
        raise InputError("it is empty: there are no moves to check")
    gaps = [below.at for above, below in pairwise(plain) if below.at > above.at + 1]
    if len(plain) > 3 and gaps == [plain[1].at] and not plain[0].text.startswith("("):
        raise InputError(
            f"line {plain[0].at} stands apart, so it may be a title; "
            "delete it or, if it is a move, the empty line below it"
        )
    runs = groupby(lines, lambda line: line.is_heading)
    run, *others = (list(run) for is_heading, run in runs if not is_heading)
    return TextBlock.of("plain", run), [other[0].at for other in others], ()


def _is_cast(lines: Sequence[Line], game: Game) -> bool:
    """Whether they only list the actors, one on each line. They may leave out the rower."""
    cast = {name.casefold() for name in game._core.names} if isinstance(game, Puzzle) else set()
    names = {line.text.casefold().removeprefix("the ") for line in lines}
    return names <= cast and len(lines) == len(names) >= len(cast) - 1


def _lists(text: str) -> Iterator[TextBlock]:
    """Each list of lists; and a list of texts that ends the answer, with a label or by itself."""
    end, last, number = 0, 1, 0
    length = len(text.rstrip("` \n"))  # without any closing fence
    while opening := _OPENING.search(text, end):
        start = opening.start()
        first = last + text.count("\n", end, start)
        entries, end = parse(text, start)
        last = first + text.count("\n", start, end - 1)
        before = text[max(0, start - 100) : start]
        is_labelled = _LABEL.search(before)
        is_alone = end == length and (is_labelled or _HEADED.search(before))
        if (opening[1] or is_alone) and not _NO_MOVES.search(before):
            number += 1
            shape = "labelled list" if is_labelled else "list"
            yield TextBlock(shape, first, last, entries, number)


def parse(text: str, start: int) -> tuple[Any, int]:
    """The list or object that opens at `start`, in JSON or Python, or else None; and its end."""
    depth, end = 0, len(text)
    if start < 10_000:  # the quick way, but a failure counts all the lines before it
        with suppress(ValueError, RecursionError):
            return _DECODER.raw_decode(text, start)
    for found in _BRACKET.finditer(text, start):
        depth += bool(found[1]) - bool(found[2])
        if not depth:
            end = found.end()
            break
    with suppress(ValueError, RecursionError):
        return json.loads(text[start:end]), end
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        if end - start <= MAX_PYTHON:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text[start:end]), end
    return None, end


def _lines(rows: Sequence[str]) -> list[Line]:
    """Those that say something. A step's number by itself goes with the line below it."""
    lines: list[Line] = []
    for line in (line_of(at, row) for at, row in enumerate(rows, 1) if row):
        if lines and not lines[-1].text and line.step is None:
            line = line._replace(step=lines.pop().step)
        if line.text or line.step is not None:
            lines.append(line)
    return lines


def line_of(at: int, row: str) -> Line:
    text = _UNSAID.sub("", row).strip()
    is_heading = text.startswith("##") or bool(_HEADING.fullmatch(text))
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if step := _STEP.match(text):
        return Line(at, text[step.end() :].strip(), _number(step[step.lastindex or 0]))
    return Line(at, text, None, is_heading)


def _number(digits: str) -> int:
    """From digits, or from a Chinese numeral below 100."""
    if digits.isdecimal():
        return int(digits)
    tens, ten, units = digits.rpartition("十")
    return int((numeric(tens[:1] or "1") * 10 if ten else 0) + numeric(units[:1] or "0"))


def _take_numbered(lines: list[Line]) -> Iterator[TextBlock]:
    """From the first number to the last, with any lines that are attached below. It is cut out."""
    if numbered := [at for at, line in enumerate(lines) if line.step is not None]:
        end = numbered[-1] + 1
        while end < len(lines) and lines[end].at == lines[end - 1].at + 1:
            end += 1
        yield TextBlock.of("numbered", lines[numbered[0] : end])
        del lines[numbered[0] : end]


def _take_fences(rows: list[str]) -> Iterator[TextBlock]:
    """Each fence of code. Its rows are left empty."""
    edges = [at for at, row in enumerate(rows) if _FENCE.fullmatch(row.strip())]
    for top, bottom in zip(edges[::2], [*edges[1::2], len(rows)]):
        if inside := [Line(at + 1, rows[at]) for at in range(top + 1, bottom)]:
            yield TextBlock.of("fence", inside)
        rows[top : bottom + 1] = [""] * len(rows[top : bottom + 1])


def _take_tables(rows: list[str]) -> Iterator[TextBlock]:
    """Each table, which may have empty lines among its rows. Its rows are left empty."""
    for top in range(len(rows) - 1):
        header, below = rows[top].strip(" "), rows[top + 1].strip(" ")
        if "|" in header and "-" in below and not below.strip("-|: "):  # Markdown
            gap, first = r"(?<!\\)\|", top + 2
        elif header.startswith("#  ") and below.startswith("0  "):  # as `solve` prints it
            gap, first = r"(?<=\S)  +", top + 1
        elif "\t" in below and re.match(r"(#|[^\W\d]\D*)\t", header):  # unlike "1.\tfarmer"
            gap, first = r"\t", top + 1
        else:
            continue
        places, end = [top], first
        for at in (at for at in range(first, len(rows)) if rows[at].strip()):
            goes_on = at == end or (_TABLE_ROW.match(rows[at]) and rows[at] != rows[top])
            if not (goes_on and re.search(gap, rows[at])):
                break
            places.append(at)
            end = at + 1
        lines = [Line(at + 1, "", cells=_cells(rows[at], gap)) for at in places]
        yield TextBlock.of("table", lines)
        rows[top:end] = [""] * (end - top)


def _cells(row: str, gap: str) -> tuple[str, ...]:
    cells = re.split(gap, row.strip(" ").removeprefix("|").removesuffix("|"))
    return tuple(cell.replace("\\|", "|").replace("**", "").strip() for cell in cells)
