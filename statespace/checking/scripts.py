"""Makes a script of the steps on an answer's lines, and settles what needs all of them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.steps import Move, MoveTo, Order, Orders, Row, Shown, Step, WrittenState
from statespace.checking.tuples import readings, reread
from statespace.checking.vocabulary import Vocabulary
from statespace.support.errors import InputError

_ON_THE_RIGHT = ("right", "east", "右", "东")

# A place in the answer, the move there, and the states and times that are claimed before and after.
Turn = tuple[str, Move, Sequence[Step], Sequence[Step]]


@dataclass
class Script:
    """One solution, as it was read. It can be played once.

    Attributes:
        turns: None if the answer is that there is no solution.
        rivals: the turns under other meanings of its tuples.
        lines: the first and last that were read, of a text.
        is_part: whether that text has more than those lines.
        lists: how many lists of moves it has.
    """

    turns: Iterable[Turn] | None
    rivals: Iterable[Iterable[Turn]] = ()
    lines: tuple[int, int] | None = None
    is_part: bool = False
    lists: int = 1


def script_of(grammar: Grammar | Labels, rows: Sequence[Row], order: Sequence[int] = ()) -> Script:
    """`order` is that of the actors in its tuples, if a header gave one."""
    if isinstance(grammar, Grammar):
        rows = _with_directions(grammar.vocabulary, rows)
    senses = readings(grammar.game, rows, order)

    def rivals() -> Iterator[list[Turn]]:
        for rival in senses:
            with suppress(InputError):
                yield _turns(grammar.game, rival)

    return Script(_turns(grammar.game, next(senses)), rivals())


def _turns(game: Any, rows: Sequence[Row]) -> list[Turn]:
    """Gives each claim to a move: the last, unless it is a state just ahead of one on its line."""
    moves = [place for place, row in rows for step in row if isinstance(step, Move)]
    states = (step for _, row in rows for step in row if isinstance(step, WrittenState))
    if moves and len(list(states)) > 2 * len(moves) + 2:
        raise InputError(f"{moves[0]}: this reads as a move among states; write one or the other")
    turns: list[Turn] = []
    before: list[Step] = []
    after = before  # whatever is claimed before the first move is about the start
    for place, row in rows if moves else _states_as_moves(game, rows):
        for step, following in zip_longest(row, row[1:]):
            if isinstance(step, Move):
                after = []
                turns.append((place, step, before, after))
                before = []
            elif isinstance(step, WrittenState) and isinstance(following, Move):
                before.append(step)
            else:
                after.append(step)
    return turns


def _states_as_moves(game: Any, rows: Sequence[Row]) -> Iterator[Row]:
    """Each state is a move to it, but for one that says where the answer or its line sets out."""
    states = [[step for step in row if isinstance(step, WrittenState)] for _, row in rows]
    in_pairs = set(map(len, states[1:])) == {2} and len(states[0]) < 3  # before and after
    for at, (place, row) in enumerate(rows):
        steps: list[Step] = [MoveTo(s) if isinstance(s, WrittenState) else s for s in row]
        first: Any = row[0] if row else None
        if len(states[at]) > 1 and (in_pairs or (at > 0 and states[at - 1][-1:] == [first])):
            steps[0] = first
        elif at == 0 and isinstance(first, WrittenState):
            if first.matches(game, game.start):
                steps[0] = first
            # On a river the start may be left out, but not written with the banks swapped.
            elif isinstance(first, Shown) or first.heads == tuple(reversed(game.start._heads)):
                raise InputError(f"the first state must be the start, {game.text(game.start)}")
        yield place, steps


def _with_directions(vocabulary: Vocabulary, rows: Sequence[Row]) -> list[Row]:
    """Turns words of direction into claims. Some take their sense from the rest of the answer."""
    crossings = {step for _, row in rows for step in row if isinstance(step, Orders)}
    used = {way for orders in crossings for order in orders for way in order.ways}
    near, far, banks = vocabulary.near, vocabulary.far, vocabulary.core.banks
    if "leftward" in used and banks[0].casefold().startswith(_ON_THE_RIGHT):
        raise InputError("arrows may follow the map or the banks' order; write 'to' and a bank")

    def directed(order: Order) -> Order:
        ways, firm, soft = order.ways, set[int](), set[int]()
        # A bank's name outweighs the other words: one can well go "back to the right".
        unnamed = order.origin is None and order.destination is None
        if unnamed and ways & {"back", "over"}:
            is_sure = vocabulary.plain and "across" not in ways
            (firm if is_sure else soft).add(near if "back" in ways else far)
        elif unnamed and "across" in ways and "back" in used:
            soft.add(far)
        if "leftward" in ways:
            firm.add(0)
        if "rightward" in ways and "leftward" in used:
            firm.add(len(banks) - 1)
        elif unnamed and ways == {"rightward"}:  # it may be mere punctuation
            soft.add(len(banks) - 1)
        return order._replace(not_from=frozenset(firm), hardly_from=frozenset(soft - firm))

    return reread(rows, {orders: Orders(map(directed, orders)) for orders in crossings})
