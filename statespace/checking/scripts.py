"""Makes a script of the lines or the table in a block, and settles what needs all of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from statespace.checking.blocks import Line, TextBlock
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.prompts import example
from statespace.checking.steps import (
    Claim,
    Move,
    Order,
    Orders,
    Position,
    Script,
    Shown,
    Step,
    Time,
)
from statespace.checking.tables import Tables
from statespace.checking.tuples import header_order, settle_tuples
from statespace.support.errors import InputError
from statespace.support.text import quote

MOST_NAMED = 5  # lines in a refusal
MOST_KEPT = 10_000  # lines whose reading is kept, since answers repeat them

Row = tuple[str, Sequence[Step]]  # where a line is, and its steps

_BARE_NUMBER = re.compile(r"#?(\d{1,9})(?: *[:：–-] *|[\s,、]++)(?!and\b|[+&])(.+)")
_ON_THE_RIGHT = ("right", "east", "右", "东")


class Scripts:
    """Makes the scripts of answers to one puzzle.

    Attributes:
        read: gives the steps on a line.
    """

    def __init__(self, reader: Grammar | Labels) -> None:
        self.reader, self.game = reader, reader.game
        self.read = lru_cache(MOST_KEPT)(reader.read)

    def probe(self, text: str) -> Sequence[Step]:
        """The steps on a line, or none if it cannot be read."""
        with suppress(InputError):
            if isinstance(self.reader, Grammar) and self.reader.vocabulary.is_prose(text):
                return ()
            return self.read(text) if len(text) < 500 else ()
        return ()

    def of_block(self, block: TextBlock, above: str) -> Script:
        """`above` is the line before it, which may name the fields of its tuples."""
        if block.shape != "table":
            return self.of_lines(block.lines, "line", above)
        header, *rows = block.lines
        tables = Tables(self.reader, self.read)
        columns = tables.columns(header, rows)
        return self.of_rows(self._rows(rows, "line", partial(tables.row, columns, rows[0])))

    def of_lines(self, lines: Sequence[Line], noun: str, above: str = "") -> Script:
        order = None
        if isinstance(self.reader, Labels):
            self.reader.follow(line.text for line in lines)
        elif (order := header_order(self.reader, lines)) is not None:
            lines = lines[1:]
        else:
            order = header_order(self.reader, [Line(0, above), *lines[:1]])
            lines = self._with_banks_joined(self.reader, lines)
        rows = self._rows(self._numbered(lines, noun), noun, lambda line: self.read(line.text))
        _require_one_move_a_step(lines, dict(rows), noun)
        return self.of_rows(rows, order)

    def of_rows(self, rows: Sequence[Row], order: Sequence[int] | None = None) -> Script:
        """Beside moves, states are claims. Without moves, each state is a move to it."""
        steps, rivals = settle_tuples(self.reader, rows, order)
        if steps and all(isinstance(step, Time) for step in steps):
            raise InputError(f"{rows[0][0]}: a time is no answer without its crossings")
        ends = [0, *accumulate(len(row) for _, row in rows)]

        def settled(steps: Sequence[Step]) -> list[Row]:
            by_row = [(where, steps[a:b]) for (where, _), (a, b) in zip(rows, pairwise(ends))]
            return list(_with_claims(by_row))

        found = settled(steps)
        steps = [step for _, row in found for step in row]
        if isinstance(self.reader, Grammar):
            steps = _with_directions(self.reader, steps)
        others = ([step for _, row in settled(rival) for step in row] for rival in rivals)
        return Script(steps, [where for where, row in found for _ in row], others)

    def _rows(
        self, lines: Sequence[Line], noun: str, read: Callable[[Line], Sequence[Step]]
    ) -> list[Row]:
        """Reads every line, or else refuses and names those that it cannot."""
        rows: list[Row] = []
        complaints: list[str] = []
        for line in lines:
            try:
                if line.text or line.step is None:
                    rows.append((f"{noun} {line.at}", read(line)))
            except InputError as error:
                if len(complaints) == MOST_NAMED:
                    complaints.append("there are more")
                    break
                complaints.append(f"{noun} {line.at}: {error}")
        if complaints:
            right = quote(example(self.reader)[0])
            raise InputError("\n".join([*complaints, f"A right line is written like {right}."]))
        return rows

    def _numbered(self, lines: Sequence[Line], noun: str) -> Sequence[Line]:
        """Rising numbers with no dot after them may be the steps', or counts, or times."""
        if len(lines) < 2 or not _BARE_NUMBER.fullmatch(lines[0].text):
            return lines
        found = [match for line in lines if (match := _BARE_NUMBER.fullmatch(line.text))]
        numbers = [int(match[1]) for match in found]
        if len(found) < len(lines) or numbers[0] > 1 or numbers != sorted(set(numbers)):
            return lines
        stepped = [line._replace(text=match[2]) for line, match in zip(lines, found)]
        as_steps, as_counts = (all(self.probe(n.text) for n in row) for row in (stepped, lines))
        if as_steps and as_counts:
            raise InputError(f"{noun} {lines[0].at}: its number may be the step's; write '1.'")
        return lines if as_counts or not (as_steps or lines[2:]) else stepped

    def _with_banks_joined(self, grammar: Grammar, lines: Sequence[Line]) -> list[Line]:
        """A state may have a line for each bank, and for the boat."""
        joined: list[Line] = []
        seen: set[tuple[str, int]] = set()
        for line in lines:
            title = re.match(r"[\w ]{1,40}(?=[:：][^|]*$)", line.text)
            words = grammar.vocabulary.words(title[0]) if title else []
            place = (words[0].kind, words[0].value) if len(words) == 1 else ("", 0)
            if seen and place[0] in ("bank", "boat") and place not in seen and line.step is None:
                joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} | {line.text}")
                seen.add(place)
            else:
                joined.append(line)
                seen = {place} if place[0] == "bank" else set()
        return joined


def _require_one_move_a_step(
    lines: Sequence[Line], steps: dict[str, Sequence[Step]], noun: str
) -> None:
    """A second line of moves under one number may only tell the first again."""
    moved = None  # whether there has been a move since the last number
    for line, below in zip(lines, [*lines[1:], None]):
        moves = any(isinstance(step, Move) for step in steps.get(f"{noun} {line.at}", ()))
        if line.step and not line.text and (below is None or below.step is not None):
            raise InputError(f"{noun} {line.at}: this step is empty")
        if line.step is not None:
            moved = moves
        elif moves and moved:
            raise InputError(f"{noun} {line.at}: this may tell its step again; give it a number")
        elif moved is not None:
            moved = moved or moves


def _with_claims(rows: Sequence[Row]) -> Iterator[Row]:
    """Marks the states that are not moves, but only say where the moves lead or set out from."""
    states = [[step for step in row if isinstance(step, Position | Shown)] for _, row in rows]
    moves = [where for where, row in rows for step in row if isinstance(step, Move)]
    if moves and sum(map(len, states)) > 2 * len(moves) + 2:
        raise InputError(f"{moves[0]}: this reads as a move among states; write one or the other")
    in_pairs = all(len(row) == 2 for row in states[1:]) and len(states[0] if states else ()) < 3
    for at, (where, row) in enumerate(rows):
        marked: list[Step] = []
        for index, step in enumerate(row):
            if isinstance(step, Position | Shown):
                if moves:
                    step = Claim(step, any(isinstance(s, Move) for s in row[index : index + 2]))
                elif index == 0 and in_pairs and len(states[at]) == 2 and rows[1:]:
                    step = Claim(step, True)  # each line has the state before, and that after
                elif index == 0 and at and states[at][1:] and states[at - 1][-1:] == [step]:
                    continue  # a chain goes on from where the last line ended
            marked.append(step)
        yield where, marked


def _with_directions(grammar: Grammar, steps: Sequence[Step]) -> list[Step]:
    """Turns words of direction into claims. Some take their sense from the rest of the answer."""
    crossings = {step for step in steps if isinstance(step, Orders)}
    used = {way for orders in crossings for order in orders for way in order.ways}
    near, far, banks = grammar.vocabulary.near, grammar.vocabulary.far, grammar.core.banks
    if "leftward" in used and banks[0].casefold().startswith(_ON_THE_RIGHT):
        raise InputError("arrows may follow the map or the banks' order; write 'to' and a bank")

    def directed(orders: Orders) -> Iterator[Order]:
        for order in orders:
            ways, firm, soft = order.ways, set[int](), set[int]()
            # A bank's name outweighs the other words: one can well go "back to the right".
            unnamed = order.origin is None and order.destination is None
            if unnamed and ways & {"back", "over"}:
                is_sure = grammar.vocabulary.plain and "across" not in ways
                (firm if is_sure else soft).add(near if "back" in ways else far)
            elif unnamed and "across" in ways and "back" in used:
                soft.add(far)
            if "leftward" in ways:
                firm.add(0)
            if "rightward" in ways and "leftward" in used:
                firm.add(len(banks) - 1)
            elif unnamed and ways == {"rightward"}:  # it may be mere punctuation
                soft.add(len(banks) - 1)
            yield order._replace(not_from=frozenset(firm), hardly_from=frozenset(soft - firm))

    changed: dict[Step, Step] = {orders: Orders(directed(orders)) for orders in crossings}
    return [changed[step] if isinstance(step, Orders) else step for step in steps]
