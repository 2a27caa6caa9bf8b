"""Works out what an answer's tuples stand for: states if the first is the start, or else loads."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, permutations
from typing import NamedTuple

from statespace.checking.blocks import Line
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels, gist
from statespace.checking.steps import Fields, Move, Order, Orders, Position, Shown, Step
from statespace.puzzles.puzzle import Puzzle
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError
from statespace.support.text import quote

MOST_REORDERED = 20_000  # steps, over all the orders of the fields that are tried

_TUPLE = re.compile(r"[(\[（]([^][()（）]{1,400})[)\]）]")
_NUMBERS = re.compile(r"[(\[（] *\d+( *[,，] *\d+){1,5} *[)\]）]")


class Layout(NamedTuple):
    """Where a tuple's fields are.

    Attributes:
        banks: those whose head-counts it gives, in order. With none, it gives each actor's bank.
        boats: where the boats' fields begin, if it has them.
        marks: the bank for each name or number that stands for one.
    """

    banks: tuple[int, ...]
    boats: int | None
    marks: dict[int | str, int]


def header_order(grammar: Grammar, lines: Sequence[Line]) -> list[int] | None:
    """The actors' order, if a first line such as "(C, M, boat)" names the next line's fields."""
    header = _TUPLE.search(lines[0].text) if lines[1:] else None
    if not header or not re.search(r"[(\[（<] *\d+ *[,，]", lines[1].text):
        return None
    if lines[0].at and header[0] != lines[0].text:  # within the block, no other word is passed over
        return None
    words = [word for word in grammar.vocabulary.words(header[1]) if word.kind != "and"]
    order = [word.value for word in words if word.kind == "actor"]
    is_whole = sorted(order) == list(range(len(grammar.core.names)))
    return order if is_whole and all(w.kind in ("actor", "boat") for w in words) else None


def settle_tuples(
    reader: Grammar | Labels,
    rows: Sequence[tuple[str, Sequence[Step]]],
    order: Sequence[int] | None,
) -> tuple[list[Step], Iterator[list[Step]]]:
    """The steps with their tuples read; and, unless a header gave the order, other readings."""
    steps = [step for _, row in rows for step in row]
    most = MOST_REORDERED // (len(steps) + 1)
    if isinstance(reader, Labels):
        return steps, islice(_other_orders(steps), most)
    puzzle, tuples = reader.game, [step for step in steps if isinstance(step, Fields)]
    if not tuples:
        _require_banks_in_order(puzzle, rows)
        return steps, iter(())
    has_moves = any(isinstance(step, Move) for step in steps)

    def put(found: Sequence[Step]) -> list[Step]:
        rest = iter(found)
        return [next(rest) if isinstance(step, Fields) else step for step in steps]

    def readings(order: Sequence[int]) -> list[list[Step]]:
        """The first is the one that counts. Only in the last may the start be left out."""
        fits = list(_as_states(puzzle, tuples, order, _layouts(puzzle)))
        states = [found for found in fits if found[0].matches(puzzle.start)]
        if any(found != states[0] for found in states):
            return []
        if has_moves:  # then a tuple as our figures have it needs no start
            own = list(_as_states(puzzle, tuples, order, [_own_layout(puzzle)]))
            return [put(found) for found in states[:1] or own]
        first: list[Sequence[Step]] = [*states[:1], *_as_loads(puzzle, tuples, order)]
        return [put(found) for found in [*first, *fits]] if first else []

    actors = range(len(puzzle.actors))
    if not (found := readings(order or actors)):
        where = next(where for where, row in rows if tuples[0] in row)
        raise InputError(
            f"{where}: it is not clear what the tuples count; write states as the figures do, "
            f"from the start, {start_tuple(puzzle)}, or write who crosses by name"
        )
    orders = () if order else islice(permutations(actors), 1, most)
    return found[0], chain(found[1:], (r for other in orders for r in readings(other)[:1]))


def _require_banks_in_order(puzzle: Puzzle, rows: Sequence[tuple[str, Sequence[Step]]]) -> None:
    """An answer that begins with the start's mirror image has its banks the other way round."""
    start = tuple(puzzle.start._heads)
    for where, row in rows[:1]:
        is_lone = row and isinstance(row[0], Position) and row[0].heads == start[::-1] != start
        if is_lone:
            raise InputError(
                f"{where}: the first state must be the start, {puzzle.text(puzzle.start)}"
            )


def _other_orders(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """A `Problem`'s states that are tuples of numbers, with their fields in each other order."""
    texts = {step: str(step.state) for step in steps if isinstance(step, Shown)}
    rows = {step: re.findall(r"\d+", t) for step, t in texts.items() if _NUMBERS.fullmatch(t)}
    if len(sizes := set(map(len, rows.values()))) == 1:
        for order in islice(permutations(range(sizes.pop())), 1, None):
            other: dict[Step, Step] = {
                step: Shown(f"({', '.join(row[at] for at in order)})") for step, row in rows.items()
            }
            yield [other.get(step, step) for step in steps]


def _as_loads(puzzle: Puzzle, tuples: Sequence[Fields], order: Sequence[int]) -> list[list[Step]]:
    """Their one reading as loads, if they have it."""
    loads: list[Step] = []
    for fields in tuples:
        counts = [value for value in fields.values if isinstance(value, int)]
        if not len(counts) == len(fields.values) == len(order):
            return []
        load = tuple(sorted((actor, count) for actor, count in zip(order, counts) if count))
        loads.append(Orders([fields.course._replace(load=load)]))
    return [loads]


def _as_states(
    puzzle: Puzzle, tuples: Sequence[Fields], order: Sequence[int], layouts: Iterable[Layout]
) -> Iterator[list[Position]]:
    """Their states, in each layout that fits them all. An arrow may lead on to the next."""
    if {fields.course for fields in tuples} <= {Order(), Order(ways=frozenset(["rightward"]))}:
        for layout in layouts:
            if _position(puzzle, tuples[0], layout, order):
                found = [_position(puzzle, fields, layout, order) for fields in tuples]
                if all(found):
                    yield list(filter(None, found))


def _position(
    puzzle: Puzzle, fields: Fields, layout: Layout, order: Sequence[int]
) -> Position | None:
    """The state that a tuple is in this layout, if it is one."""
    counts, banks = puzzle._core.counts, range(len(puzzle.banks))
    values, boats, size = list(fields.values), [], len(counts)
    if layout.boats is not None:
        span = slice(layout.boats, layout.boats + len(puzzle._core.boats))
        boats = values[span]
        del values[span]
        if len(boats) < len(puzzle._core.boats):
            return None
    if len(values) != size * max(1, len(layout.banks)):
        return None
    if not all(mark in layout.marks for mark in (boats if layout.banks else boats + values)):
        return None
    if not layout.banks:
        rows = {b: [int(layout.marks[mark] == b) for mark in values] for b in banks}
    elif len(numbers := [value for value in values if isinstance(value, int)]) == len(values):
        rows = {b: numbers[at * size : (at + 1) * size] for at, b in enumerate(layout.banks)}
    else:
        return None
    rows = {bank: [count for _, count in sorted(zip(order, row))] for bank, row in rows.items()}
    rest = [count - sum(placed) for count, placed in zip(counts, zip(*rows.values()))]
    if min(rest) < 0 or (any(rest) and len(rows) == len(banks)):
        return None
    heads = tuple(tuple(rows.get(bank, rest)) for bank in banks)
    return Position(heads, tuple(enumerate(layout.marks[mark] for mark in boats)))


def _own_layout(puzzle: Puzzle) -> Layout:
    """That of our figures, `(3,3,L)`: the head-counts on each bank but the last, then the boats."""
    banks = tuple(range(len(puzzle.banks) - 1))
    marks: dict[int | str, int] = {bank: at for at, bank in enumerate(puzzle.banks)}
    return Layout(banks, len(banks) * len(puzzle.actors), marks)


def _layouts(puzzle: Puzzle) -> Iterator[Layout]:
    """Ours and, for two banks, those that programs print: `(3,3,1)`, `(3,3,0,0,L)`, `(0,0,0,0)`."""
    own, size = _own_layout(puzzle), len(puzzle.actors)
    yield own
    if len(puzzle.banks) == 2:
        for banks in [(0,), (1,), (0, 1), ()]:
            for boats in (None, size, 2 * size):
                for left in (0, 1):
                    yield Layout(banks, boats, own.marks | {left: 0, 1 - left: 1})


def start_tuple(puzzle: Puzzle) -> str:
    """The start as a tuple in our layout."""
    counts = (count for heads in puzzle.start._heads[:-1] for count in heads)
    fields = [*map(str, counts), *puzzle.start.boats.values()]
    return f"({','.join(fields if len(fields) < 20 else [*fields[:3], '…', fields[-1]])})"


def read_state(space: StateSpace, text: str) -> Hashable:
    """The state in a node's text, a figure's tuple, "WC / FG" or "right: farmer, goat".

    For a `Problem`, it is the only state that is written so; or else the text itself.
    """
    puzzle = space.puzzle
    if not isinstance(puzzle, Puzzle):
        enumeration = space._core.enumeration
        codes = enumeration.every()
        nodes, labels = enumeration.nodes(codes), enumeration.labels(codes)
        alike = [node for node, label in zip(nodes, labels) if gist(label) == gist(text)]
        return alike[0] if len(alike) == 1 and text not in nodes else text
    core = puzzle._core
    with suppress(InputError):
        return core.read_state(text)
    step = Grammar(puzzle).partial_state(text)
    if isinstance(step, Fields):  # in our layout, or else in all those that fit it
        own, *others = (
            _position(puzzle, step, at, range(len(core.names))) for at in _layouts(puzzle)
        )
        found = set(filter(None, others))
        step = own or (found.pop() if len(found) == 1 else None)
    if not isinstance(step, Position):
        raise InputError(
            f"{quote(text)} is not clearly one state; write one as in {start_tuple(puzzle)} or "
            f"{quote(str(puzzle.start))}"
        )
    boats = core.naming.boat_names
    if len(step.moorings) < len(boats) and core.sole_rower is None:
        raise InputError(f"say where each boat is, as in '{puzzle.banks[0]}: [{boats[0]}]'")
    banks = {bank: core.by_name(heads) for bank, heads in zip(puzzle.banks, step.heads)}
    return core.find_state(banks, {boats[boat]: puzzle.banks[at] for boat, at in step.moorings})
