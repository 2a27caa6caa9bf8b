"""Results as paragraphs and tables, for the terminal, notebooks, CSV and JSON."""

import csv
import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from statespace.language.sentences import ENGLISH, Language
from statespace.support.text import long_integers, printable

Cell = str | int | float | None
MOST_ROWS, END_ROWS = 100, 10  # past the first, a notebook shows only so many at each end
_FORMULA = re.compile(r" *[-=+@\t\r\n]")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class Table:
    """Rows of cells under a header.

    Attributes:
        header: the name of each column. It may be empty.
        rows: each has a cell for every column: text, a number, True, False or None.
        words: the language in which numbers, yes and no are written.

    >>> print(Table(["actor", "rows"], [["farmer", True], ["wolf", False]]).text())
    actor   rows
    farmer  yes
    wolf    no
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    words: Language = ENGLISH

    def text(self) -> str:
        """Columns that line up in a terminal, wide characters included."""
        lines = [self.header, *self.rows] if self.header else self.rows
        columns = [_align(column, list(map(self._cell_text, column))) for column in zip(*lines)]
        return "\n".join("  ".join(row).rstrip() for row in zip(*columns))

    def html(self) -> str:
        """The table in HTML, for a notebook. A long one shows only its two ends."""

        def row(cells: Sequence[Cell], tag: str) -> str:
            inside = (
                f'<{tag} style="text-align:left">{_html(self._cell_text(c))}</{tag}>' for c in cells
            )
            return f"<tr>{''.join(inside)}</tr>"

        shown, hidden = self.rows, len(self.rows) - 2 * END_ROWS
        if len(self.rows) > MOST_ROWS:
            shown = [*self.rows[:END_ROWS], *self.rows[-END_ROWS:]]
        lines = [row(cells, "td") for cells in shown]
        if len(shown) < len(self.rows):
            gap = _html(self.words("table.left_out", n=hidden))
            cell = f'<td colspan="{len(shown[0])}" style="text-align:center">{gap}</td>'
            lines.insert(END_ROWS, f"<tr>{cell}</tr>")
        body = "\n".join(lines)
        return f"<table><thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"

    def _cell_text(self, cell: Cell) -> str:
        if isinstance(cell, str):
            return printable(cell).replace("\n", " ").replace("\t", " ")
        if isinstance(cell, bool):
            return self.words("table.yes" if cell else "table.no")
        return "" if cell is None else self.words.number(cell)


class Report:
    """A result that prints in a terminal and shows itself in a notebook."""

    def _report(self) -> list[str | Table]:
        """Its paragraphs and tables."""
        raise NotImplementedError

    def __str__(self) -> str:
        parts = self._report()
        return "\n\n".join(p.text() if isinstance(p, Table) else printable(p) for p in parts)

    def _repr_html_(self) -> str:
        parts = self._report()
        return "\n".join(p.html() if isinstance(p, Table) else _paragraph(p) for p in parts)


def to_json(value: object) -> str:
    with long_integers():
        return json.dumps(value, indent=2, ensure_ascii=False, default=str) + "\n"


def to_csv(table: Table) -> str:
    """CSV in which no text can be taken for a spreadsheet formula."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
        return f"'{cell}" if risky else cell

    out = io.StringIO()
    with long_integers():
        lines = [table.header, *table.rows]
        csv.writer(out, lineterminator="\n").writerows(map(inert, line) for line in lines)
    return out.getvalue()


def csv_file(text: str) -> bytes:
    """CSV as a file. Excel takes it for UTF-8 only if it has a byte-order mark."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")


def _paragraph(text: str) -> str:
    return f'<p style="overflow-wrap:anywhere">{_html(text)}</p>'  # a count may have 400 digits


def _html(text: str) -> str:
    # Notebooks typeset what stands between two dollar signs in one element.
    return escape(printable(text)).replace("$", "<span>$</span>").replace("\n", "<br>")


def _align(column: Sequence[Cell], texts: Sequence[str]) -> list[str]:
    """Numbers to the right, anything else to the left."""
    widths = [len(text) if text.isascii() else _width(text) for text in texts]
    full = max(widths)
    if any(type(cell) in (int, float) for cell in column) and full < 30:
        return [" " * (full - width) + text for text, width in zip(texts, widths)]
    return [text + " " * (full - width) for text, width in zip(texts, widths)]


def _width(text: str) -> int:
    from wcwidth import wcswidth

    return wcswidth(text)
