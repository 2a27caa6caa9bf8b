"""Finds the parts of a text that have the shape of an answer. It knows nothing of puzzles."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple
from unicodedata import numeric

from statespace.checking.lexicon import ANSWER, NO_SOLUTION
from statespace.support.errors import InputError

GAP = r"(?:\s|(?:\#|//).*)*+"  # between the items of a list: comments too
_OPENING = re.compile(rf"""\[{GAP}(?:([\[({{])|["'“‘\]])""")
_ITEM = re.compile(
    rf"""{GAP}(?: (?P<sign>[][(){{}},:]) | (?P<json>"(?:[^"\\\n]|\\.)*+")
        | ['‘“](?P<text>[^'’”\n]*+)['’”] | (?P<bare>[^][(){{}},:"'\#\n]++) )""",
    re.X,
)
_LABELLED = re.compile(rf"(?:{ANSWER})(?: is)?[*`\"' ]*[=:：\n](?:\W|json|python)*\Z", re.I)
_TAG = re.compile(r"<(answer|solution|final)>", re.I)
_ANSWER_HEADING = re.compile(
    r"^[#* ]{0,9}(?:(?:final |my )?answer|(?:最终)?答案)[*:： ]{0,9}"
    rf"(?=$|(?<=[*:： ])(?:{NO_SOLUTION})\W*$)",
    re.I | re.M,
)
_FENCE = re.compile(r"(```|~~~)[\w ]*")
_DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_RULE = re.compile(r"([-*_=] *){3,}")
_BULLET = re.compile(r"[-*•+]\s+")
_NUMBERED = re.compile(
    r"""(?:step|crossing|trip|state|步骤)\ *\#?(\d{1,9})\b(?!\ *(?:[,+&]|and)\ *\d)\ *[.):：–—-]?
      | move\ *\#?(\d{1,9})\ *[:：]
      | [(（]?(\d{1,9})\ *(?:[)）]|[.．、](?!\d))(?=.*\S)
      | ([①-⑳])
      | 第\ *(\d{1,9}|[一二三四五六七八九十]{1,3})\ *[步次趟]\ *[:：，,、]?""",
    re.I | re.X,
)
_DECODER = json.JSONDecoder()
_NUMBER_WITHIN = re.compile(r"(?<![^\s;；。,，])(\d{1,9})[.)、](?!\d)(?=\s*\S)")


class Line(NamedTuple):
    """A line without its comment and its Markdown.

    Attributes:
        at: its place in the text, from 1.
        step: its number in a numbered list.
        mark: "heading", "bullet", "indent" or "".
        cells: of a table's row.
    """

    at: int
    text: str
    step: int | None = None
    mark: str = ""
    cells: tuple[str, ...] = ()


class TextBlock(NamedTuple):
    """A part of a text: a "fence", "table", "numbered" list or "plain" run of lines."""

    shape: str
    lines: Sequence[Line]


class Listed(NamedTuple):
    """A list in a text, between two offsets. `items` is None if it is broken or cut off."""

    start: int
    end: int
    items: Any
    is_nested: bool
    is_labelled: bool


def marked(text: str) -> str | None:
    """What is in the last `<answer>` tag, or else under the last heading such as "Answer:".

    Empty lines come before it, so that its own lines keep their numbers.
    """
    if tags := list(_TAG.finditer(text)):
        start, closer = tags[-1].end(), f"</{tags[-1][1]}>"
        inside, *after = re.split(closer, text[start:], maxsplit=1, flags=re.I)
        if not after:
            raise InputError(f"line {line_at(text, start)}: {tags[-1][0]} is never closed")
    elif headings := list(_ANSWER_HEADING.finditer(text)):
        start = headings[-1].end()
        inside = text[start:]
    else:
        return None
    return "\n" * (line_at(text, start) - 1) + inside


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def lists_in(text: str) -> Iterator[Listed]:
    """Each outermost list that is empty, or begins with a bracket or with quoted text."""
    at = 0
    while opening := _OPENING.search(text, at):
        start = opening.start()
        before = text[max(0, start - 100) : start]
        items, at = parse(text, start)
        if not re.search(r"(?:^|\s)(?:#(?![#\d])|//).*\Z", before):  # or else it is in a comment
            yield Listed(start, at, items, bool(opening[1]), bool(_LABELLED.search(before)))


def parse(text: str, start: int) -> tuple[Any, int]:
    """The list or object that opens at `start`, or None if it is broken; and where it ends.

    It may be written as JSON, as Python prints it, or without its quotes.
    """
    if start < 10_000:  # a failure counts all the lines before it
        with suppress(ValueError, RecursionError):
            return _DECODER.raw_decode(text, start)
    as_json: list[str] = []
    depth, at = 0, start
    while (depth or at == start) and (item := _ITEM.match(text, at)):
        sign, bare, at = item["sign"] or "", (item["bare"] or "").strip(), item.end()
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        if sign in (")", "]", "}") and as_json[-1] == ",":
            as_json.pop()
        if sign or item["json"] or re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", bare):
            as_json.append({"(": "[", ")": "]"}.get(sign, sign) or item["json"] or bare)
        else:
            as_json.append(json.dumps(bare or item["text"]))
    try:
        return json.loads(" ".join(as_json)), at
    except (ValueError, RecursionError):
        return None, at


def lines_of(text: str) -> list[Line]:
    """Those that say something."""
    rows = enumerate(text.split("\n"), 1)
    lines = (line_of(at, step) for at, row in rows if row.strip() for step in _steps_on(row))
    return [line for line in lines if line.text or line.step is not None]


def line_of(at: int, row: str) -> Line:
    text = re.sub(r"(^|\s)#(?![#\d]).*", "", row).replace("**", "").strip()
    if _RULE.fullmatch(text):
        return Line(at, "")
    mark = "indent" if row[:1].isspace() else ""
    if text.startswith("##"):
        text, mark = text.lstrip("# "), "heading"
    elif bullet := _BULLET.match(text := re.sub(r"^> ", "", text)):
        text, mark = text[bullet.end() :], "bullet"
    if numbered := _NUMBERED.match(text):
        number = _number(numbered[numbered.lastindex or 0])
        return Line(at, text[numbered.end() :].strip(), number, mark)
    return Line(at, text, None, "heading" if re.fullmatch("[^:：|]*[:：]", text) else mark)


def _steps_on(row: str) -> list[str]:
    """The steps of "1. … 2. … 3. …" on one line, or else just the line."""
    cuts: list[int] = []
    for number in _NUMBER_WITHIN.finditer(row) if row.startswith("1") else ():
        if number[1] == str(len(cuts) + 1):
            cuts.append(number.start())
    if len(cuts) < 3 or cuts[0]:
        return [row]
    return [row[start:end].rstrip(" ;；,，") for start, end in pairwise([*cuts, None])]


def _number(digits: str) -> int:
    """From digits, a number in a circle, or a Chinese numeral below 100."""
    if digits.isdecimal():
        return int(digits)
    tens, ten, units = digits.rpartition("十")
    return int((numeric(tens[:1] or "1") * 10 if ten else 0) + numeric(units[:1] or "0"))


def blocks_in(text: str) -> list[TextBlock]:
    """The text in blocks, in their order. Headings stand between blocks, and are in none."""
    rows = text.split("\n")
    blocks = list(_take_fences(rows))
    blocks += _take_tables(rows)
    lines, at = lines_of("\n".join(rows)), 0
    walls = {block.lines[0].at for block in blocks}
    # A first or last line that alone is set apart may be a title, or closing words.
    gaps = [below.at for below in lines[1:] if not rows[below.at - 2].strip()]
    if len(lines) > 3 and set(gaps) <= {lines[1].at, lines[-1].at}:
        walls.update(at - 1 for at in gaps)
    while at < len(lines):
        first = lines[at]
        if first.step is not None:
            shape, end = "numbered", _end_of_list(lines, at)
        else:
            shape, end = "plain", at + 1
            while end < len(lines) and _is_plain(lines[end - 1], lines[end], walls):
                end += 1
        if first.step is not None or first.mark != "heading":
            blocks.append(TextBlock(shape, lines[at:end]))
        at = end
    return sorted(blocks, key=lambda block: block.lines[0].at)


def _is_plain(last: Line, line: Line, walls: set[int]) -> bool:
    """Whether a line goes on with a run of plain ones."""
    is_parted = "heading" in (last.mark, line.mark) or walls.intersection(range(last.at, line.at))
    return line.step is None and not is_parted


def _end_of_list(lines: Sequence[Line], start: int) -> int:
    """A list ends where its numbers start again, after the lines that belong to its last step."""
    last, hangs = start, False  # whether its steps have plain lines under them
    for at in range(start + 1, len(lines)):
        step, before = lines[at].step, lines[last].step or 0
        if step is not None:
            if step < before or (step == before and at > last + 1):
                break
            hangs = hangs or any(not line.mark for line in lines[last + 1 : at])
            last = at
    end = last + 1
    while end < len(lines) and lines[end].step is None and lines[end].mark != "heading":
        is_next = lines[end].at == lines[end - 1].at + 1
        is_under = lines[end].mark == "indent" or (is_next and (hangs or lines[end].mark))
        if not (is_under or not lines[end - 1].text):
            break
        end += 1
    return end


def _take_fences(rows: list[str]) -> Iterator[TextBlock]:
    """Each fence, as one line that holds all of its text. Its rows are left empty."""
    edges = [at for at, row in enumerate(rows) if _FENCE.fullmatch(row.strip())]
    for top, bottom in zip(edges[::2], [*edges[1::2], len(rows)]):
        inside = "\n".join(rows[top + 1 : bottom])
        rows[top : bottom + 1] = [""] * len(rows[top : bottom + 1])
        if inside.strip():
            yield TextBlock("fence", [Line(top + 2, inside), Line(bottom, "")])


def _take_tables(rows: list[str]) -> Iterator[TextBlock]:
    """Each table in Markdown, with tabs, or as `solve` prints it. Its rows are left empty."""
    for top in range(len(rows) - 1):
        header, below = rows[top : top + 2]
        if "|" in header and _DIVIDER.fullmatch(below.strip()):
            gap, body = r"(?<!\\)\|", top + 2
        elif header.lstrip().startswith("#  ") and re.match(r" *0  +[(（]", below):
            gap, body = r"(?<=\S)  +", top + 1
        elif "\t" in header.strip() and "\t" in below and _is_title(header.split("\t")[0].strip()):
            gap, body = r"\t", top + 1
        else:
            continue
        end = body
        while end < len(rows) and re.search(gap, rows[end]):
            end += 1
        places = [top, *range(body, end)]
        yield TextBlock("table", [Line(at + 1, "", cells=_cells(rows[at], gap)) for at in places])
        rows[top:end] = [""] * (end - top)


def _is_title(cell: str) -> bool:
    """Unlike a bullet or a step's number, which word processors also follow with a tab."""
    return cell == "#" or (cell[:1].isalpha() and not _NUMBERED.match(cell))


def _cells(row: str, gap: str) -> tuple[str, ...]:
    inside = row.strip().removeprefix("|").removesuffix("|") if "|" in gap else row.strip(" ")
    return tuple(
        cell.replace("\\|", "|").replace("**", "").strip() for cell in re.split(gap, inside)
    )
