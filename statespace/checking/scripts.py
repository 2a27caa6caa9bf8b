"""Makes a script of the lines or the table in a block, and settles what needs all of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, pairwise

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
from statespace.checking.tables import TableHeader
from statespace.checking.tuples import header_order, readings
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError
from statespace.support.text import quote

MOST_NAMED = 5  # lines in a refusal
MOST_KEPT = 10_000  # lines whose reading is kept, since answers repeat them

Row = tuple[str, Sequence[Step]]  # where a line is, and its steps

_ON_THE_RIGHT = ("right", "east", "右", "东")


class Scripts:
    """Makes the scripts of answers to one puzzle. `read` gives the steps on a line."""

    def __init__(self, game: Puzzle | Problem) -> None:
        self.reader = Grammar(game) if isinstance(game, Puzzle) else Labels(game)
        self.read = lru_cache(MOST_KEPT)(self.reader.read)

    def has_move(self, text: str) -> bool:
        if isinstance(self.reader, Grammar) and self.reader.vocabulary.is_prose(text):
            return False
        with suppress(InputError):
            return any(isinstance(step, Move) for step in self.read(text))
        return False

    def of_block(self, block: TextBlock) -> Script:
        if block.shape != "table":
            return self.of_lines(block.lines, "line")
        header, *rows = block.lines
        if isinstance(self.reader, Labels):
            self.reader.follow(cell for row in rows for cell in row.cells[1:2])
        read_row = TableHeader(self.reader, self.read, header).steps
        return self.of_rows(self._rows(rows, "line", read_row))

    def of_lines(self, lines: Sequence[Line], noun: str) -> Script:
        order = None
        if isinstance(self.reader, Labels):
            self.reader.follow(line.text for line in lines)
        elif order := header_order(self.reader, lines):
            lines = lines[1:]
        for line in lines if lines[0].step is not None else ():
            if line.step is None and self.has_move(line.text):  # it may tell its step again
                raise InputError(f"{noun} {line.at}: give each move a number of its own")
        numbers = [line for line in lines if line.step is not None]
        for above, line in pairwise(numbers):
            if (line.step or 0) < (above.step or 0):
                raise InputError(f"{noun} {line.at}: the numbers start again; keep one answer")
        return self.of_rows(self._rows(lines, noun, lambda line: self.read(line.text)), order)

    def of_rows(self, rows: Sequence[Row], order: Sequence[int] | None = None) -> Script:
        """`order` is that of the actors in its tuples, if a header gave one."""

        def settled(steps: Sequence[Step]) -> list[Row]:
            rest = iter(steps)
            return list(_with_claims([(at, list(islice(rest, len(row)))) for at, row in rows]))

        written = [step for _, row in rows for step in row]
        if all(isinstance(step, Time) for step in written):
            raise InputError("it has no moves to check")
        senses = map(settled, readings(self.reader, written, order))
        found = next(senses)
        steps = [step for _, row in found for step in row]
        if isinstance(self.reader, Grammar):
            steps = _with_directions(self.reader, steps)
        rivals = ([step for _, row in rival for step in row] for rival in senses)
        return Script(steps, [where for where, row in found for _ in row], rivals)

    def _rows(
        self, lines: Sequence[Line], noun: str, read: Callable[[Line], Sequence[Step]]
    ) -> list[Row]:
        """Reads every line, or else refuses and names those that it cannot."""
        rows: list[Row] = []
        complaints = []
        for line in lines:
            try:
                rows.append((f"{noun} {line.at}", read(line)))
            except InputError as error:
                complaints.append(f"{noun} {line.at}: {error}")
                if len(complaints) == MOST_NAMED:
                    break
        if complaints:
            right = quote(example(self.reader)[0])
            raise InputError("\n".join([*complaints, f"A right line is written like {right}."]))
        return rows


def _with_claims(rows: Sequence[Row]) -> Iterator[Row]:
    """Beside moves, states are claims. Without moves, each state is a move to it."""
    states = [[step for step in row if isinstance(step, Position | Shown)] for _, row in rows]
    moves = [where for where, row in rows for step in row if isinstance(step, Move)]
    if moves and sum(map(len, states)) > 2 * len(moves) + 2:
        raise InputError(f"{moves[0]}: this reads as a move among states; write one or the other")
    in_pairs = all(len(row) == 2 for row in states[1:]) and len(states[0] if states else ()) < 3
    for at, (where, row) in enumerate(rows):
        steps: list[Step] = []
        for index, step in enumerate(row):
            if isinstance(step, Position | Shown):
                if moves:
                    step = Claim(step, any(isinstance(s, Move) for s in row[index : index + 2]))
                elif index == 0 and in_pairs and len(states[at]) == 2 and rows[1:]:
                    step = Claim(step, True)  # each line has the state before, and that after
                elif index == 0 and at and states[at][1:] and states[at - 1][-1:] == [step]:
                    continue  # a chain goes on from where the last line ended
            steps.append(step)
        yield where, steps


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
