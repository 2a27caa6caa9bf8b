"""Results as paragraphs and tables, for the terminal, notebooks, CSV and JSON."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from statespace.support.text import long_integers, number, printable

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    """Rows of cells under a header, which may be empty."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def text(self) -> str:
        """Columns that line up in a terminal, wide characters included."""
        lines = [self.header, *self.rows] if self.header else self.rows
        columns = [_aligned(column) for column in zip(*lines)]
        return "\n".join("  ".join(row).rstrip() for row in zip(*columns))

    def html(self) -> str:
        def row(cells: Sequence[Cell], tag: str) -> str:
            inside = (f'<{tag} style="text-align:left">{_html(_shown(c))}</{tag}>' for c in cells)
            return f"<tr>{''.join(inside)}</tr>"

        body = "\n".join(row(cells, "td") for cells in self.rows)
        return f"<table><thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"


class Report:
    """A result that prints in a terminal and shows itself in a notebook."""

    def report(self) -> list[str | Table]:
        """Its paragraphs and tables."""
        raise NotImplementedError

    def __str__(self) -> str:
        parts = self.report()
        return "\n\n".join(p.text() if isinstance(p, Table) else printable(p) for p in parts)

    def _repr_html_(self) -> str:
        parts = self.report()
        return "\n".join(p.html() if isinstance(p, Table) else f"<p>{_html(p)}</p>" for p in parts)


def to_json(value: object) -> str:
    with long_integers():
        return json.dumps(value, indent=2, ensure_ascii=False, default=str) + "\n"


def to_csv(table: Table) -> str:
    """CSV in which no text can be taken for a spreadsheet formula."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip(" ").startswith((*"=+-@\t\r\n",))
        return f"'{cell}" if risky else cell

    out = io.StringIO()
    with long_integers():
        lines = [table.header, *table.rows]
        csv.writer(out, lineterminator="\n").writerows(map(inert, line) for line in lines)
    return out.getvalue()


def _shown(cell: Cell) -> str:
    if isinstance(cell, str):
        return printable(cell).replace("\n", " ").replace("\t", " ")
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else number(cell)


def _html(text: str) -> str:
    # Notebooks typeset what stands between two dollar signs in one element.
    return escape(printable(text)).replace("$", "<span>$</span>").replace("\n", "<br>")


def _aligned(column: Sequence[Cell]) -> list[str]:
    """Numbers to the right, anything else to the left."""
    texts = [_shown(cell) for cell in column]
    widths = [len(text) if text.isascii() else _width(text) for text in texts]
    full = max(widths)
    if any(type(cell) in (int, float) for cell in column) and full < 30:
        return [" " * (full - width) + text for text, width in zip(texts, widths)]
    return [text + " " * (full - width) for text, width in zip(texts, widths)]


def _width(text: str) -> int:
    from wcwidth import wcswidth

    return wcswidth(text)
