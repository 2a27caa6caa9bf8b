"""Turns tables into lines: Markdown's, by what the header says of each column, and our own."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from operator import sub

from statespace.checking.grammar.vocabulary import Vocabulary
from statespace.checking.grammar.words import kinds_of
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError

DIVIDER = re.compile(r"(?=.*\|)(?=.*--)[-|: ]+")  # under a table's header

_NUMBER = re.compile(
    r"#|(no|nr|n|number|step|trip|(trip|move|crossing) ?(#|no|number))\.?|步骤?|序号", re.I
)
_STEP = re.compile(r"(step *)?\d*\W*|\W*start\W*", re.I)
_ASIDE = re.compile(
    r"time|duration|total|cost|elapsed|minutes|note|comment|remark|reason|why|explanation|safe|valid|check"
    r"|时间|用时|耗时|说明|备注",
    re.I,
)
_ABOARD = re.compile(
    r"row|driv|pilot|passenger|cargo|load|aboard|boat|with|who|way|direction|乘|船|方向", re.I
)
# A walker goes by a time, and a `Problem`'s move by anything.
_NAMES = {"actor", "number", "unknown"}
_COUNT = re.compile(r"[0-9]{1,9}")
_STATE = re.compile(r"state|position|remaining|after|result|状态", re.I)
_EMPTY = re.compile(r"[-–—\s]*|\W*(start|initial( state)?|初始(状态)?|开始)\W*", re.I)
_PRINTED_START = re.compile(r"0  +[(（]")
_PRINTED_ROW = re.compile(r"([\d,]+)  +(.+?)  +(.+?)(  .*)?")  # its number, who, which way


def unprint(rows: list[str], vocabulary: Vocabulary) -> None:
    """Turns each table that `solve` has printed among these rows into a numbered list."""
    inside = False
    for at, row in enumerate(rows):
        if at and _PRINTED_START.match(row) and rows[at - 1].startswith("#  "):
            rows[at], inside = "", True
        elif inside and (cells := _PRINTED_ROW.fullmatch(row)):
            move = cells[2]
            if vocabulary.puzzle:
                trips = zip_longest(*(re.split("[;；]", cells[n]) for n in (2, 3)), fillvalue="?")
                move = "; ".join(f"{who} ({way})" for who, way in trips)
            rows[at] = f"{cells[1].replace(',', '')}. {move}"
        else:
            inside = False


def _cells_of(row: str) -> list[str]:
    inside = row.removeprefix("|").removesuffix("|")
    return [cell.replace("\\|", "|").strip(" *") for cell in re.split(r"(?<!\\)\|", inside)]


def table_lines(header: str, rows: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """For each row its crossing or, where the table has none, its state."""
    titles, body = _cells_of(header), [_cells_of(row) for row in rows]
    if any(len(cells) != len(titles) for cells in body):
        raise InputError("each row of the table needs a cell for each column")
    columns: dict[str, list[list[str]]] = {"crossing": [], "state": [], "aside": []}
    counted: dict[int, list[int]] = {}
    naming = []  # the titles of the crossing's columns that name someone
    for title, cells in zip(titles, zip(*body)):
        words = vocabulary.words(title)
        has_counts = [w.kind for w in words] == ["actor"] and all(map(_COUNT.fullmatch, cells))
        if has_counts and words[0].value not in counted:
            counted[words[0].value] = list(map(int, cells))
            continue
        role, prefix = _role(title, cells, vocabulary)
        if role == "crossing":
            cells = tuple("" if _EMPTY.fullmatch(cell) else cell for cell in cells)
            if any(kinds_of(vocabulary.words(cell)) & _NAMES for cell in cells):
                naming.append(title)
        columns[role].append([prefix + cell if cell or role == "state" else "" for cell in cells])
    if counted and vocabulary.puzzle:
        role, column = _from_counts(counted, vocabulary.puzzle)
        columns[role].insert(0, column)
        naming += ["load"] if role == "crossing" else []
    if naming[1:] and (unclear := [title for title in naming if not _ABOARD.search(title)]):
        raise InputError(f"the column '{unclear[0]}' is not clear; put each load in one cell")
    # Beside states, a column of directions alone does not tell the crossings.
    if not columns["crossing"] or (columns["state"] and not naming):
        return [" | ".join(cells) for cells in zip(*columns["state"])] or [""] * len(rows)
    lines = [" ".join(cell or "nothing" for cell in cells) for cells in zip(*columns["crossing"])]
    # A row for the start has no crossing. In any other, an empty cell is an empty load.
    if (columns["state"] or body[0][0] == "0") and not any(c[0] for c in columns["crossing"]):
        lines[0] = ""
    return lines


def _from_counts(counted: dict[int, list[int]], puzzle: Puzzle) -> tuple[str, list[str]]:
    """A column for each group counts the first bank, from the start on, or else the boat."""
    names, counts = puzzle._core.names, puzzle._core.counts
    rows = [[counted[a][at] for a in sorted(counted)] for at in range(len(min(counted.values())))]

    def party(heads: Iterable[int]) -> str:
        return ", ".join(f"{count} {name}" for count, name in zip(heads, names))

    if len(counted) == len(names) and max(counts) > 1:  # or else 0 and 1 may stand for banks
        if rows[0] == list(counts) == list(puzzle.start._heads[0]) and len(puzzle.banks) == 2:
            first, second = puzzle.banks
            return "state", [
                f"{first}: {party(row)} | {second}: {party(map(sub, counts, row))}" for row in rows
            ]
        seats = max(boat.capacity or 0 for boat in puzzle._core.boats)
        if all(0 < sum(row) <= seats for row in rows):
            return "crossing", [party(row) for row in rows]
    raise InputError("the counts may be of a boat or of a bank; put each load in one cell")


def _role(title: str, cells: Sequence[str], vocabulary: Vocabulary) -> tuple[str, str]:
    """Whether a column tells the crossing, the state or neither, and what each cell follows."""
    kinds = kinds_of(vocabulary.words(title))
    first = 0 if cells[0] == "0" else 1
    in_order = all(cell.rstrip(".") == str(n) for n, cell in enumerate(cells, first))
    if _NUMBER.fullmatch(title) and all(map(_STEP.fullmatch, cells)):
        return "aside", ""
    if _ASIDE.search(title) and not kinds & {"bank", "actor"}:
        return "aside", ""
    if "actor" in kinds:
        raise InputError(f"the column '{title}' is not clear; put each load in one cell")
    if in_order and (cells[1:] or not kinds & {"boat", "vessel"}):
        return "aside", ""
    if title.casefold() in ("from", "to"):
        return "crossing", f"{title} "
    if banks := [word.text for word in vocabulary.words(title) if word.kind == "bank"]:
        return "state", f"{banks[0]}: "
    if kinds & {"boat", "vessel"} and all(_is_bank(cell, vocabulary) for cell in cells):
        return "state", "boat: "
    if kinds & {"stay", "leave"}:
        return "aside", ""
    return ("state" if _STATE.search(title) or kinds & {"near", "far"} else "crossing"), ""


def _is_bank(cell: str, vocabulary: Vocabulary) -> bool:
    return cell in ("L", "R") or kinds_of(vocabulary.words(cell)) - {"filler"} == {"bank"}
