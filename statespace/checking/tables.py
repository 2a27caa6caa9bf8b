"""Reads a table: its header says what each column holds, and every cell is read as that."""

import re
from fractions import Fraction

from statespace.checking.blocks import Line, plain_spaces
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.lexicon import TITLES
from statespace.checking.steps import Move, Step, Time
from statespace.support.errors import InputError
from statespace.support.text import quote

_PRINTED = {"who": "move", "move": "move", "direction": "way", "state": "state", "memory": "memory"}
_PRINTED |= {"cost.river": "time", "cost.problem": "time"}  # the keys of `solve`'s own titles
_START = re.compile(r"[-–—]*|\W*(start|开始|起点)\W*", re.I)


class TableHeader:
    """Reads the rows under one header."""

    def __init__(self, reader: Grammar | Labels, header: Line) -> None:
        self.reader, self.read, self.words = reader, reader.read, reader.game._core.words
        titles = {t.replace("_", " "): role for role, row in TITLES.items() for t in row.split()}
        titles |= {self._printed(key).casefold(): role for key, role in _PRINTED.items()}
        self.roles: list[str] = []  # those of `TITLES`, or "bank 0", "actor 0"…
        for title in header.cells:
            role = titles.get(title.casefold().rstrip("."))
            words = reader.vocabulary.words(title) if isinstance(reader, Grammar) else []
            if [word.kind for word in words] in (["bank"], ["actor"]):
                role = f"{words[0].kind} {words[0].value}"
            if not role or role in self.roles:
                raise InputError(
                    f"line {header.at}: the column {quote(title)} is not clear; a table has one "
                    "column each for the move, the direction, the time, and the state or the banks"
                )
            self.roles.append(role)

    def steps(self, row: Line) -> list[Step]:
        """A row's move, then its state and its times. Row 0 holds only the start."""
        texts = list(row.cells)
        if "way" in self.roles and len(texts) == len(self.roles) - 1 and texts[0] == "0":
            texts.insert(self.roles.index("way"), "")  # `solve` prints no direction for the start
        if len(texts) != len(self.roles):
            raise InputError("each row of the table needs a cell for each column")
        cells = dict(zip(self.roles, texts))
        if not re.fullmatch(r"[\d,.]+", cells.get("number", "1")):
            raise InputError(f"{quote(cells['number'])} is not a step's number")
        if any(role.startswith("actor") for role in cells):
            return self._counts(cells)
        times = [self._time(cells[r], r == "total") for r in ("time", "total") if cells.get(r)]
        return [*self._moves(cells), *self._states(cells), *times]

    def _printed(self, key: str) -> str:
        """A word of the table that `solve` prints."""
        return plain_spaces(self.words(f"solution.{key}"))

    def _counts(self, cells: dict[str, str]) -> list[Step]:
        """A column for each actor: a load if it has a direction, and otherwise a tuple's fields."""
        assert isinstance(self.reader, Grammar)
        names = self.reader.core.names
        counts = [cells.pop(f"actor {at}", "?") for at in range(len(names))]
        if cells.keys() - {"number", "move", "way", "from", "to"}:
            raise InputError("beside counts there may be only a direction, or the boat's bank")
        if (way := _way_in(cells)) and "move" not in cells:
            if counts == list(map(str, self.reader.core.counts)):
                raise InputError("this may be a load or the start; leave out the directions")
            return self.read(f"{', '.join(map(' '.join, zip(counts, names)))} ({way})")
        return self.read(f"({', '.join(filter(None, [*counts, cells.get('move')]))}) {way}")

    def _moves(self, cells: dict[str, str]) -> list[Step]:
        who, way = cells.get("move", ""), _way_in(cells)
        is_start = _START.fullmatch(who) or who == self._printed("start")
        if not way and ("move" not in cells or (cells.get("number") == "0" and is_start)):
            return []
        if not who:
            raise InputError("say who crosses")
        trips, ways = ["nothing" if who == "-" else who], [way]
        if re.search("[;；]", way):  # one of each for each boat that moves
            trips, ways = re.split("[;；]", who), re.split("[;；]", way)
        if len(trips) != len(ways):
            raise InputError("give one direction for each boat that moves")
        return self.read("; ".join(f"{t} ({w})" if w else t for t, w in zip(trips, ways)))

    def _states(self, cells: dict[str, str]) -> list[Step]:
        """From a cell of its own, and from those of the banks."""
        texts = [cells["state"]] if cells.get("state") else []
        if isinstance(self.reader, Grammar) and cells.keys() & {"bank 0", "bank 1", "memory"}:
            banks = enumerate(self.reader.core.banks)
            sides = [f"{bank}: {cells.get(f'bank {at}', '')}" for at, bank in banks]
            texts.append(" | ".join(filter(None, [*sides, cells.get("memory")])))
        states = [step for text in texts for step in self.read(text)]
        if len(states) != len(texts) or any(isinstance(step, Move | Time) for step in states):
            raise InputError(f"{quote(texts[0])} is not one state")
        return states

    def _time(self, cell: str, is_total: bool) -> Time:
        """Thousands are parted as the puzzle's language parts them."""
        gap = re.escape(plain_spaces(self.words.number(1_000_000)[1]))
        digits = re.sub(rf"(?<=\d){gap}(?=\d{{3}}(?!\d))| *(min\w*|分钟)$", "", cell)
        if not re.fullmatch(r"\d{1,30}([.,]\d{1,30}|/[1-9]\d{0,9})?", digits):
            raise InputError(f"{quote(cell)} is not a time")
        return Time(Fraction(digits.replace(",", ".")), is_total)


def _way_in(cells: dict[str, str]) -> str:
    ends = [f"{role} {cells[role]}" for role in ("from", "to") if cells.get(role, "").strip("-")]
    return " ".join([*ends, cells.get("way", "").strip("-")]).strip()
