"""Works out what an answer's tuples stand for: states if the first is the start, or else loads."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations, takewhile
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

_NUMBERS = re.compile(r"\( *\d+( *, *\d+){1,5} *\)")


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
    if not (lines[1:] and lines[0].text.startswith("(") and re.match(r"\( *\d", lines[1].text)):
        return None
    words = grammar.vocabulary.words(lines[0].text)
    order = [word.value for word in words if word.kind == "actor"]
    is_plain = {word.kind for word in words} <= {"open", "actor", "and", "boat", "close"}
    return order if is_plain and sorted(order) == list(range(len(grammar.core.names))) else None


def readings(
    reader: Grammar | Labels, steps: Sequence[Step], order: Sequence[int] | None
) -> Iterator[Sequence[Step]]:
    """The steps with their tuples read; and then with what else the tuples might mean."""
    most = MOST_REORDERED // len(steps)
    tuples = [step for step in steps if isinstance(step, Fields)]
    if isinstance(reader, Labels) or not tuples:
        yield steps
        yield from islice(_other_orders(steps), most)
        return
    puzzle, has_moves = reader.game, any(isinstance(step, Move) for step in steps)
    orders = [order] if order else islice(permutations(range(len(puzzle.actors))), most + 1)
    for at, actors in enumerate(orders):
        senses = _senses(puzzle, tuples, actors, has_moves)
        if not senses and not at:
            raise InputError(
                "it is not clear what the tuples count; write states as the figures do, from the "
                f"start, {_start_tuple(puzzle)}, or write who crosses by name"
            )
        for sense in map(iter, senses):
            yield [next(sense) if isinstance(step, Fields) else step for step in steps]


def _senses(
    puzzle: Puzzle, tuples: Sequence[Fields], order: Sequence[int], has_moves: bool
) -> Sequence[Sequence[Step]]:
    """What the tuples mean in one order, if that is clear; and then what else they might."""
    fits = []  # their states, in each layout that fits them all
    for layout in _layouts(puzzle):
        found = list(takewhile(bool, (_position(puzzle, t, layout, order) for t in tuples)))
        if len(found) == len(tuples):
            fits.append((layout, list(filter(None, found))))
    if from_start := [states for _, states in fits if states[0].matches(puzzle.start)]:
        return from_start[:1] if all(states == from_start[0] for states in from_start) else []
    if has_moves:  # beside them, a tuple as our figures have it needs no start
        return [states for layout, states in fits if layout == _own_layout(puzzle)][:1]
    loads = [[count for count in fields.values if isinstance(count, int)] for fields in tuples]
    if not all(len(load) == len(t.values) == len(order) for load, t in zip(loads, tuples)):
        return []
    aboard = (sorted(pair for pair in zip(order, load) if pair[1]) for load in loads)
    crossings = [Orders([Order(tuple(load))]) for load in aboard]
    return [crossings, *(states for _, states in fits)]  # states, with the start left out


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


def _start_tuple(puzzle: Puzzle) -> str:
    counts = (count for heads in puzzle.start._heads[:-1] for count in heads)
    return quote(f"({','.join([*map(str, counts), *puzzle.start.boats.values()])})")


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
    core, boats = puzzle._core, puzzle._core.naming.boat_names
    with suppress(InputError):
        return core.read_state(text)
    step = Grammar(puzzle).partial_state(text)
    if isinstance(step, Fields):  # in our layout, or else in all those that fit it
        order = range(len(core.names))
        own, *others = (_position(puzzle, step, layout, order) for layout in _layouts(puzzle))
        found = set(filter(None, others))
        step = own or (found.pop() if len(found) == 1 else None)
    if not isinstance(step, Position):
        raise InputError(
            f"{quote(text)} is not clearly one state; write one as in {_start_tuple(puzzle)} or "
            f"{quote(str(puzzle.start))}"
        )
    if len(step.moorings) < len(boats) and core.sole_rower is None:
        raise InputError(f"say where each boat is, as in '{puzzle.banks[0]}: [{boats[0]}]'")
    banks = {bank: core.by_name(heads) for bank, heads in zip(puzzle.banks, step.heads)}
    return core.find_state(banks, {boats[boat]: puzzle.banks[at] for boat, at in step.moorings})
