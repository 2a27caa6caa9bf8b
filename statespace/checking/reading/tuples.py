"""Works out what the fields of an answer's tuples stand for, from the first: it is the start."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial
from typing import NamedTuple

from statespace.checking.reading.steps import Fields, Position, Script, Written
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError, within

MOST_REORDERED = 20_000  # tuples, over all the orders of their fields that are tried


class Layout(NamedTuple):
    """Where a tuple's fields are.

    Attributes:
        banks: those whose head-counts it gives, in order. With none, it gives each actor's bank.
        boats: where the boats' fields begin, if it has them.
        marks: the bank for each number that stands for one.
    """

    banks: tuple[int, ...]
    boats: int | None
    marks: dict[int | str, int]


def _own_layout(puzzle: Puzzle) -> Layout:
    """That of our figures, `(3,3,L)`: the head-counts on each bank but the last, then the boats."""
    banks = tuple(range(len(puzzle.banks) - 1))
    return Layout(
        banks, len(banks) * len(puzzle.actors), {b: i for i, b in enumerate(puzzle.banks)}
    )


def example(puzzle: Puzzle) -> str:
    """The start as a tuple in our layout."""
    counts = (count for heads in puzzle.start._heads[:-1] for count in heads)
    fields = [*map(str, counts), *puzzle.start.boats.values()]
    return f"({','.join(fields if len(fields) < 20 else [*fields[:3], '…', fields[-1]])})"


def settle_tuples(puzzle: Puzzle, script: Script) -> None:
    """Turns a script's tuples into states. A program may list the actors in any order."""
    tuples = [(where, step) for where, step in script.steps if isinstance(step, Fields)]
    if not tuples:
        return
    with within(tuples[0][0]):
        layout, found = _read_tuples(puzzle, [fields for _, fields in tuples])
    positions = iter(found)
    script.steps = [(w, next(positions) if isinstance(s, Fields) else s) for w, s in script.steps]
    if layout == _own_layout(puzzle):
        return
    doubt = f"it is not clear which field counts whom; write {example(puzzle)}"
    counts = puzzle._core.counts
    if factorial(len(counts)) * len(tuples) > MOST_REORDERED:
        script.doubts |= dict.fromkeys(("rule", "rowers", "max_weight"), doubt)
        return
    for order in permutations(range(len(counts))):
        if [counts[actor] for actor in order] == list(counts):
            script.rivals.append((_reordered(script, order), doubt))


def _reordered(script: Script, order: Sequence[int]) -> Iterator[tuple[str, Written]]:
    for where, step in script.steps:
        if isinstance(step, Position):
            heads = tuple(tuple(bank[actor] for actor in order) for bank in step.heads)
            step = Position(heads, step.moorings)
        yield where, step


def _read_tuples(puzzle: Puzzle, tuples: Sequence[Fields]) -> tuple[Layout, list[Position]]:
    """The one layout that fits all the tuples and starts at the start, and their states."""
    start = puzzle.start
    readings: list[tuple[Layout, list[Position]]] = []
    for layout in _layouts(puzzle):
        first = _read_tuple(puzzle, tuples[0], layout)
        if first and first.matches(start):
            found = [_read_tuple(puzzle, fields, layout) for fields in tuples]
            if all(found) and all(found != other for _, other in readings):
                readings.append((layout, [position for position in found if position]))
    if len(readings) != 1:
        raise InputError(
            "it is not clear what the tuples count; write states as the figures do, from the "
            f"start, {example(puzzle)}, or write who crosses by name"
        )
    return readings[0]


def read_lone_tuple(puzzle: Puzzle, fields: Fields) -> Position | None:
    """The state that a tuple is in our layout, or else in all those that fit it."""
    own, *others = (_read_tuple(puzzle, fields, layout) for layout in _layouts(puzzle))
    found = {position for position in others if position}
    return own or (found.pop() if len(found) == 1 else None)


def _read_tuple(puzzle: Puzzle, fields: Fields, layout: Layout) -> Position | None:
    """The state that a tuple is in this layout, if it is one."""
    counts, banks = puzzle._core.counts, range(len(puzzle.banks))
    values, boats = list(fields.values), []
    if layout.boats is not None:
        span = slice(layout.boats, layout.boats + len(puzzle._core.boats))
        boats = values[span]
        del values[span]
        if len(boats) < len(puzzle._core.boats):
            return None
    if len(values) != len(counts) * max(1, len(layout.banks)):
        return None
    if not all(mark in layout.marks for mark in (boats if layout.banks else boats + values)):
        return None
    if not layout.banks:
        rows = {b: [int(layout.marks[mark] == b) for mark in values] for b in banks}
    elif len(numbers := [value for value in values if isinstance(value, int)]) == len(values):
        size = len(counts)
        rows = {b: numbers[at * size : (at + 1) * size] for at, b in enumerate(layout.banks)}
    else:
        return None
    rest = [count - sum(placed) for count, placed in zip(counts, zip(*rows.values()))]
    if min(rest) < 0 or (any(rest) and len(rows) == len(banks)):
        return None
    heads = tuple(tuple(rows.get(bank, rest)) for bank in banks)
    return Position(heads, {boat: layout.marks[mark] for boat, mark in enumerate(boats)})


def _layouts(puzzle: Puzzle) -> Iterator[Layout]:
    """Ours and, for two banks, those that programs print: `(3,3,1)`, `(3,3,0,0,L)`, `(0,0,0,0)`."""
    own, size = _own_layout(puzzle), len(puzzle.actors)
    yield own
    if len(puzzle.banks) == 2:
        for banks in [(0,), (1,), (0, 1), ()]:
            for boats in (None, size, 2 * size):
                for left in (0, 1):
                    yield Layout(banks, boats, own.marks | {left: 0, 1 - left: 1})
