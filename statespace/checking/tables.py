"""Reads a table: its header says what each column holds, and every cell is read as that."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from statespace.checking.blocks import Line
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.lexicon import TITLES
from statespace.checking.steps import Move, Step, Time
from statespace.support.errors import InputError
from statespace.support.text import quote

_NOTHING = re.compile(r"[-–—\s]*|\W*(start|initial( state)?|初始(状态)?|开始|起点)\W*", re.I)


class Tables:
    """Reads the tables in answers to one puzzle. `read` gives the steps on a line."""

    def __init__(self, reader: Grammar | Labels, read: Callable[[str], list[Step]]) -> None:
        self.reader, self.game, self.read = reader, reader.game, read

    @cached_property
    def _titles(self) -> dict[str, str]:
        """The role of each title, with those that `solve` prints in the puzzle's language."""
        roles = {t.replace("_", " "): role for role, row in TITLES.items() for t in row.split()}
        own = {"who": "move", "direction": "way", "cost.river": "time", "cost.problem": "time"}
        own |= {key: key for key in ("move", "state", "memory")}
        return roles | {self.game._core.words(f"solution.{k}").casefold(): own[k] for k in own}

    def columns(self, header: Line, rows: Sequence[Line]) -> list[str]:
        """The role of each column: one of `TITLES`, "bank N" or "actor N"."""
        columns = []
        for at, title in enumerate(header.cells):
            cells = [row.cells[at] for row in rows if row.cells[at:]]
            name = re.sub(r" *\((min\w*|s)\)|\.$", "", title.casefold())
            role = self._titles.get(name, "")
            counts_up = [cell.rstrip(".") for cell in cells] in (
                [str(n) for n in range(first, first + len(cells))] for first in (0, 1)
            )
            if at == 0 and name in ("", "move", "trip", "crossing") and counts_up:
                role = "number"
            elif isinstance(self.reader, Grammar) and role != "number":
                words = self.reader.vocabulary.words(title)
                if len(words) == 1 and words[0].kind in ("bank", "actor") and "who" not in name:
                    role = f"{words[0].kind} {words[0].value}"
                elif name == "boat" and all(map(self._is_bank, cells)):
                    role = "mooring"
            if not role or role in columns:
                raise InputError(
                    f"line {header.at}: the column {quote(title)} is not clear; a table has one "
                    "column each for the move, the direction, the time, and the state or the banks"
                )
            columns.append(role)
        if not rows:
            raise InputError(f"line {header.at}: the table has no rows")
        return columns

    def _is_bank(self, cell: str) -> bool:
        words = self.reader.vocabulary.words(cell) if isinstance(self.reader, Grammar) else []
        return cell in ("L", "R") or [word.kind for word in words] == ["bank"]

    def row(self, columns: Sequence[str], first: Line, row: Line) -> list[Step]:
        """Its move, then its state and its times. The `first` row may hold only the start."""
        texts = list(row.cells)
        start = self.game._core.words("solution.start")
        if "way" in columns and len(texts) == len(columns) - 1 and texts[0] == "0":
            texts.insert(columns.index("way"), "")  # `solve` leaves a gap for the start's direction
        if len(texts) < len(columns) or any(texts[len(columns) :]):
            raise InputError("each row of the table needs a cell for each column")
        cells = dict(zip(columns, texts))
        number = cells.get("number", "1")
        if not re.fullmatch(r"(step *)?[\d,.]+", number, re.I) and not _NOTHING.fullmatch(number):
            raise InputError(f"{quote(number)} is not a step's number")
        states = [self._state(text) for text in self._states_in(cells)]
        who = cells.get("move")
        may_start = row is first and (states or number == "0")
        is_still = who is None or who == start or (may_start and _NOTHING.fullmatch(who))
        moves = [] if is_still else self.read(self._move_in(cells))
        if who is None and self._course_in(cells) and "actor 0" not in cells:
            raise InputError("a direction needs a column that says who crosses")
        times = [self._time(cells[r], r == "total") for r in ("time", "total") if r in cells]
        return [*moves, *states, *filter(None, times)]

    def _move_in(self, cells: dict[str, str]) -> str:
        """A row's move with its direction, as a line."""
        who = cells.get("move", "")
        if isinstance(self.reader, Labels):
            return " ".join(filter(None, [who, self._course_in(cells)]))
        if not who:
            raise InputError("its cell is empty; say who crosses")
        trips = re.split("[;；]", "nothing" if not who.strip("-–—") else who)
        courses = re.split("[;；]", self._course_in(cells))
        if len(trips) != len(courses):
            return f"{who} ({';'.join(courses)})" if any(courses) else who
        return "; ".join(f"{trip} ({way})" if way else trip for trip, way in zip(trips, courses))

    def _course_in(self, cells: dict[str, str]) -> str:
        way = cells.get("way", "").strip("-") and cells["way"]
        ends = [f"{role} {cells[role]}" for role in ("from", "to") if cells.get(role)]
        return " ".join([*ends, f"to {way}" if self._is_bank(way) else way]).strip()

    def _states_in(self, cells: dict[str, str]) -> Iterator[str]:
        """A row's state, from a cell of its own, from those of the banks, or as a tuple."""
        if cells.get("state"):
            yield cells["state"]
        if not isinstance(self.reader, Grammar):
            return
        core, boat = self.reader.core, cells.get("mooring")
        sides = [f"{bank}: {cells.get(f'bank {at}')}" for at, bank in enumerate(core.banks)]
        counts = [cells.get(f"actor {at}", "?") for at in range(len(core.names))]
        if any(role.startswith("bank") for role in cells):
            bank = self.reader.vocabulary.bank_by_initial(boat or "")
            sides[-1] += f", boat: {boat if bank is None else core.banks[bank]}" if boat else ""
            yield " | ".join(filter(None, [*sides, cells.get("memory")]))
        elif any(role.startswith("actor") for role in cells):
            course = "" if "move" in cells else self._course_in(cells)
            yield f"({', '.join(filter(None, [*counts, boat]))}) {course}"
        elif boat or cells.get("memory"):
            raise InputError("where the boat is needs columns for the banks beside it")

    def _state(self, text: str) -> Step:
        steps = self.read(text)
        if len(steps) != 1 or isinstance(steps[0], Move | Time):
            raise InputError(f"{quote(text)} is not a state")
        return steps[0]

    def _time(self, cell: str, is_total: bool) -> Time | None:
        """Thousands are parted as the puzzle's language parts them."""
        gap = re.escape(self.game._core.words.number(1_000_000)[1])
        digits = re.sub(rf"(?<=\d){gap}(?=\d{{3}}(?!\d))| *(min\w*|分钟)$", "", cell)
        if re.fullmatch(r"\d{1,30}([.,]\d{1,30}|/[1-9]\d{0,9})?", digits):
            return Time(Fraction(digits.replace(",", ".")), is_total)
        if cell.strip("-–—"):
            raise InputError(f"{quote(cell)} is not a time")
        return None
