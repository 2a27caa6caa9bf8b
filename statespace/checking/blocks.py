"""Finds the parts of a text that have the shape of an answer. It knows nothing of puzzles."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import numeric

from statespace.checking.lexicon import ANSWER
from statespace.support.errors import InputError

MAX_PYTHON = 1_000_000  # characters of a list that is not JSON, since Python's parser is greedy

_OPENING = re.compile(r"""\[(?:\s|#.*)*+(?:([\[({])|["'\]])""")  # [[…, or ["…, or []
_BRACKET = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#.*|([\[({])|([])}])""")
_LABEL = re.compile(rf"(?:{ANSWER})[*`\"' ]*[=:：](?:\W|json|python)*\Z", re.I)  # moves =
_NO_MOVES = re.compile(r"(?:state|状态)\W*\Z|(?:^|\s)#(?!#).*\Z", re.I)  # a state, or a comment
_HEADED = re.compile(r"(^|:\n)\s*\Z")  # nothing, or a heading
_FENCE = re.compile(r"```\w*")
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
    """A "table", a "numbered" list, a "plain" run of lines, or a "fence" with its rows as typed."""

    shape: str
    lines: Sequence[Line]


class Listed(NamedTuple):
    """A list in a text, between two offsets. `items` is None if it is broken or cut off."""

    start: int
    end: int
    items: Any
    is_labelled: bool


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def tagged(text: str) -> str | None:
    """What the last `<answer>` tag holds, after as many empty lines as keep its lines' numbers."""
    before, tag, after = text.rpartition("<answer>")
    if not tag:
        return None
    if "</answer>" not in after:
        raise InputError(f"line {line_at(text, len(before))}: <answer> is never closed")
    return "\n" * before.count("\n") + after.partition("</answer>")[0]


def lists_in(text: str) -> Iterator[Listed]:
    """Each list of lists; and a list of texts that ends the answer, with a label or by itself."""
    end = 0
    while opening := _OPENING.search(text, end):
        start = opening.start()
        items, end = parse(text, start)
        before = text[max(0, start - 100) : start]
        is_labelled = bool(_LABEL.search(before))
        is_alone = end == len(text.rstrip("` \n")) and (is_labelled or _HEADED.search(before))
        if (opening[1] or is_alone) and not _NO_MOVES.search(before):
            yield Listed(start, end, items, is_labelled)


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


def lines_of(rows: Sequence[str]) -> list[Line]:
    """Those that say something. A step's number by itself goes with the line below it."""
    lines: list[Line] = []
    for line in (line_of(at, row) for at, row in enumerate(rows, 1) if row):
        if lines and not lines[-1].text and line.step is None:
            line = line._replace(step=lines.pop().step)
        if line.text or line.step is not None:
            lines.append(line)
    return lines


def line_of(at: int, row: str) -> Line:
    text = re.sub(r"(^|\s)#(?!#).*|\*\*|^-{3,}$", "", row).strip()
    is_heading = text.startswith("##") or bool(re.fullmatch("[^:：|]*[:：]", text))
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


def blocks_in(text: str) -> list[TextBlock]:
    """The whole text in blocks, but for the headings between them."""
    rows = text.split("\n")
    blocks = [*_take_fences(rows), *_take_tables(rows)]
    lines = lines_of(rows)
    numbered = [at for at, line in enumerate(lines) if line.step is not None]
    if numbered:  # from the first number to the last, with any lines that are attached below
        end = numbered[-1] + 1
        while end < len(lines) and lines[end].at == lines[end - 1].at + 1:
            end += 1
        blocks.append(TextBlock("numbered", lines[numbered[0] : end]))
        del lines[numbered[0] : end]
    for is_heading, run in groupby(lines, lambda line: line.is_heading):
        if not is_heading:
            blocks.append(TextBlock("plain", list(run)))
    return blocks


def _take_fences(rows: list[str]) -> Iterator[TextBlock]:
    """Each fence of code. Its rows are left empty."""
    edges = [at for at, row in enumerate(rows) if _FENCE.fullmatch(row.strip())]
    for top, bottom in zip(edges[::2], [*edges[1::2], len(rows)]):
        if inside := [Line(at + 1, rows[at]) for at in range(top + 1, bottom)]:
            yield TextBlock("fence", inside)
        rows[top : bottom + 1] = [""] * len(rows[top : bottom + 1])


def _take_tables(rows: list[str]) -> Iterator[TextBlock]:
    """Each table. Its rows are left empty."""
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
        end = first
        while end < len(rows) and re.search(gap, rows[end]):
            end += 1
        places = [top, *range(first, end)]
        yield TextBlock("table", [Line(at + 1, "", cells=_cells(rows[at], gap)) for at in places])
        rows[top:end] = [""] * (end - top)


def _cells(row: str, gap: str) -> tuple[str, ...]:
    cells = re.split(gap, row.strip(" ").removeprefix("|").removesuffix("|"))
    return tuple(cell.replace("\\|", "|").replace("**", "").strip() for cell in cells)
