"""Cuts a text into lines, without their comments, Markdown and step numbers."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple
from unicodedata import numeric

from statespace.checking.grammar.vocabulary import Vocabulary
from statespace.checking.reading.tables import DIVIDER, table_lines, unprint
from statespace.support.errors import within

FENCE = re.compile(r"^[ \t]*(```|~~~)[\w ]*$|</?(answer|solution|final)>", re.M | re.I)

_RULE = re.compile(r"([-*_=] *){3,}")
_HEADING = re.compile(r"#{2,} *|#(?=\d)")
_BULLET = re.compile(r"[-*•+] +")
_STEP = re.compile(
    r"""(?:step|crossing|trip|state|步骤)\ *\#?(\d{1,9})\b(?!\ *(?:[,+&]|and)\ *\d)\ *[.):：–—-]?
      | move\ *\#?(\d{1,9})\ *(?:[.):]|$)
      | [(（]?(\d{1,9})\ *(?:[)）]|[.．、](?!\d))(?=.*\S)
      | ([①-⑳])
      | 第\ *(\d{1,9}|[一二三四五六七八九十]+)\ *[步次趟]\ *[:：，,、]?""",
    re.I | re.X,
)
_INLINE_STEP = re.compile(r"(?<![^\s;；。,，])(\d{1,9})[.)、](?!\d)(?=\s*\S)")
_LABEL = re.compile(r"[-*\s]*(\w[\w ]{0,40})\**[:：]")
_DIGITS = "一二三四五六七八九"


class Line(NamedTuple):
    """One line of an answer.

    Attributes:
        where: such as "line 3".
        step: its number in a numbered list.
        heading: the signs that make it a Markdown heading, if any: "###".
    """

    where: str
    text: str
    step: int | None = None
    heading: str = ""


def rows_of(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Each line after where it is, with the rows of tables as plain lines."""
    rows = [row.strip() for row in text.splitlines()]
    for at in range(1, len(rows)):
        if DIVIDER.fullmatch(rows[at]) and "|" in rows[at - 1]:
            end = len(list(takewhile(lambda n: "|" in rows[n], range(at + 1, len(rows))))) + at + 1
            if end > at + 1:
                with within(f"line {at}"):
                    lines = table_lines(rows[at - 1], rows[at + 1 : end], vocabulary)
                rows[at - 1 : end] = ["", "", *lines]
    unprint(rows, vocabulary)
    _join_banks(rows, vocabulary)
    return ((f"line {n}", step) for n, row in enumerate(rows, 1) if row for step in _steps_on(row))


def _join_banks(rows: list[str], vocabulary: Vocabulary) -> None:
    """Puts a state that has a line for each bank, and perhaps for the boat, on its first line."""
    first, seen = 0, set[tuple[str, int]]()
    for at, row in enumerate(rows):
        label = _LABEL.match(row)
        words = [w for w in vocabulary.words(label[1]) if w.kind != "filler"] if label else []
        place = (words[0].kind, words[0].value) if len(words) == 1 else ("", 0)
        if seen and place[0] in ("bank", "boat") and place not in seen:
            rows[first], rows[at] = f"{rows[first]} | {row}", ""
            seen.add(place)
        else:
            first, seen = at, {place} if place[0] == "bank" and "|" not in row else set()


def _steps_on(row: str) -> list[str]:
    """The steps of "1. … 2. … 3. …" on one line, or else just the line."""
    cuts: list[int] = []
    for mark in _INLINE_STEP.finditer(row) if row.startswith("1") else ():
        if mark[1] == str(len(cuts) + 1):
            cuts.append(mark.start())
    if len(cuts) < 3 or cuts[0]:
        return [row]
    return [row[start:end].rstrip(" ;；,，") for start, end in pairwise([*cuts, None])]


def tidied(rows: Iterable[tuple[str, str]], verbatim: Callable[[str], bool]) -> list[Line]:
    """The lines that say something. Text that is `verbatim` a move is left as it is."""
    lines = (_line(where, row, verbatim) for where, row in rows)
    found = [line for line in lines if line.text or line.step is not None]
    if all(line.text.startswith(("->", "→", "=>", "⇒", ">")) for line in found[1:]) and found[2:]:
        return [line._replace(text=line.text.lstrip("-=>→⇒ ")) for line in found]  # as bullets
    return found


def _line(where: str, row: str, verbatim: Callable[[str], bool]) -> Line:
    if verbatim(row):
        return Line(where, row)
    marks = _HEADING.match(row)
    if _RULE.fullmatch(row) or (row.startswith("#") and not marks):
        return Line(where, "")
    heading = marks[0].strip() if marks else ""
    text = row.removeprefix(heading).split(" # ")[0].replace("**", "").strip()
    if heading == "#":
        text = re.sub(r"^(\d+)\b[.):]?", r"step \1:", text)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    number = None
    while not verbatim(text) and (step := _STEP.match(text)):  # "1. Step 1:" has two
        number, text = _number(step[step.lastindex or 0]), text[step.end() :].strip()
        if not text[:1].isalpha():
            break
    return Line(where, text, number, heading)


def _number(digits: str) -> int:
    """From digits, a number in a circle, or a Chinese numeral below 100."""
    if digits.isdecimal():
        return int(digits)
    if "①" <= digits <= "⑳":
        return int(numeric(digits))
    tens, ten, units = digits.rpartition("十")
    value = _DIGITS.find(units) + 1 if units else 0
    return value + 10 * (_DIGITS.find(tens) + 1) if ten else value
