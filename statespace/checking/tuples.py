"""Works out what an answer's tuples stand for: states if the first is the start, or else loads."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, permutations
from typing import Any, NamedTuple

from statespace.checking.grammar import Grammar
from statespace.checking.steps import Fields, Move, Order, Orders, Position, Row, Shown, Step, gist
from statespace.puzzles.game import Game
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
        boats: the fields that give the boats' banks.
        marks: the bank for each name or number that stands for one.
    """

    banks: tuple[int, ...]
    boats: slice
    marks: dict[int | str, int]


def reread(rows: Sequence[Row], sense: Mapping[Any, Step]) -> list[Row]:
    """The rows with each step that has a sense replaced by it."""
    return [(place, [sense.get(step, step) for step in row]) for place, row in rows]


def readings(game: Game, rows: Sequence[Row], order: Sequence[int]) -> Iterator[Sequence[Row]]:
    """The rows with their tuples read; and then with what else the tuples might mean."""
    steps = [step for _, row in rows for step in row]
    tuples = [step for step in steps if isinstance(step, Fields)]
    most = MOST_REORDERED // len(steps)
    if not (tuples and isinstance(game, Puzzle)):
        yield rows
        yield from (reread(rows, sense) for sense in islice(_reordered(steps), most))
        return
    has_moves = any(isinstance(step, Move) for step in steps)
    orders = [order] if order else permutations(range(len(game.actors)))
    for at, actors in enumerate(islice(orders, most + 1)):
        meanings = _meanings(game, tuples, actors, has_moves)
        if not meanings and at == 0:
            raise InputError(
                "it is not clear what the tuples count; write states as the figures do, from the "
                f"start, {_start_tuple(game)}, or write who crosses by name"
            )
        yield from (reread(rows, dict(zip(tuples, meaning))) for meaning in meanings)


def unclear_fields(game: Game) -> InputError:
    """The refusal of tuples that fail as they are read, but do well in another sense."""
    if isinstance(game, Puzzle):
        header = ", ".join(game._core.naming.symbols[:8])
        advice = f"name them in a header such as ({header}), and begin states with the start"
    else:
        advice = f"keep the order of the task, which starts at {game.text(game.start)}"
    return InputError(f"it is not clear what each field of the tuples counts; {advice}")


def _meanings(
    puzzle: Puzzle, tuples: Sequence[Fields], order: Sequence[int], has_moves: bool
) -> Sequence[Sequence[Step]]:
    """What the tuples mean in one order, if that is clear; and then what else they might."""
    by_layout = [_as_states(puzzle, tuples, layout, order) for layout in _layouts(puzzle)]
    fits = [states for states in by_layout if len(states) == len(tuples)]
    from_start = [states for states in fits if states[0].matches(puzzle, puzzle.start)]
    if from_start:
        return from_start[:1] if all(states == from_start[0] for states in from_start) else []
    if has_moves:  # beside them, a tuple as our figures have it needs no start
        return by_layout[:1] if by_layout[0] in fits else []
    loads = [[count for count in fields.values if isinstance(count, int)] for fields in tuples]
    if not all(len(load) == len(t.values) == len(order) for load, t in zip(loads, tuples)):
        return []
    aboard = (sorted(pair for pair in zip(order, load) if pair[1]) for load in loads)
    crossings = [Orders([Order(tuple(load))]) for load in aboard]
    return [crossings, *fits]  # or else states, with the start left out


def _layouts(puzzle: Puzzle) -> Iterator[Layout]:
    """First that of our figures, `(3,3,L)`: the head-counts on each bank but the last, then boats.

    Then, for two banks, those that programs print: `(3,3,1)`, `(3,3,0,0,L)`, `(0,0,0,0)`.
    """
    size, boats, last = len(puzzle.actors), len(puzzle._core.boats), len(puzzle.banks) - 1
    names: dict[int | str, int] = {bank: at for at, bank in enumerate(puzzle.banks)}
    yield Layout(tuple(range(last)), slice(last * size, last * size + boats), names)
    if len(puzzle.banks) == 2:
        for banks in [(0,), (1,), (0, 1), ()]:
            for span in (slice(0, 0), slice(size, size + boats), slice(2 * size, 2 * size + boats)):
                for left in (0, 1):
                    yield Layout(banks, span, names | {left: 0, 1 - left: 1})


def _as_states(
    puzzle: Puzzle, tuples: Sequence[Fields], layout: Layout, order: Sequence[int]
) -> list[Position]:
    """The states that the tuples are in this layout, up to the first that is none."""
    counts, banks, marks = puzzle._core.counts, range(len(puzzle.banks)), layout.marks
    size, states = len(counts), []
    for fields in tuples:
        values: list[Any] = list(fields.values)
        boats = values[layout.boats]
        del values[layout.boats]
        if len(boats) < layout.boats.stop - layout.boats.start or not marks.keys() >= set(boats):
            break
        if not layout.banks and len(values) == size and marks.keys() >= set(values):
            rows = {bank: [int(marks[value] == bank) for value in values] for bank in banks}
        elif len(values) == size * len(layout.banks) and set(map(type, values)) == {int}:
            rows = {bank: values[n * size : (n + 1) * size] for n, bank in enumerate(layout.banks)}
        else:
            break
        rows = {bank: [n for _, n in sorted(zip(order, row))] for bank, row in rows.items()}
        # Whoever is not counted stands on the bank that is not given.
        rest = [count - sum(placed) for count, placed in zip(counts, zip(*rows.values()))]
        if min(rest) < 0 or (any(rest) and len(rows) == len(banks)):
            break
        heads = tuple(tuple(rows.get(bank, rest)) for bank in banks)
        states.append(Position(heads, tuple(enumerate(marks[boat] for boat in boats))))
    return states


def _reordered(steps: Sequence[Step]) -> Iterator[dict[Shown, Shown]]:
    """A `Problem`'s states that are tuples of numbers, with their fields in each other order."""
    texts = {step: str(step.state) for step in steps if isinstance(step, Shown)}
    rows = {step: re.findall(r"\d+", t) for step, t in texts.items() if _NUMBERS.fullmatch(t)}
    if len(sizes := set(map(len, rows.values()))) == 1:
        for order in islice(permutations(range(sizes.pop())), 1, None):
            yield {s: Shown(f"({', '.join(row[at] for at in order)})") for s, row in rows.items()}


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
        own, *others = (_as_states(puzzle, [step], layout, order) for layout in _layouts(puzzle))
        found = set(own) or {state for states in others for state in states}
        step = found.pop() if len(found) == 1 else None
    if not isinstance(step, Position):
        raise InputError(
            f"{quote(text)} is not clearly one state; write one as in {_start_tuple(puzzle)} or "
            f"{quote(str(puzzle.start))}"
        )
    if len(step.moorings) < len(boats) and core.sole_rower is None:
        raise InputError(f"say where each boat is, as in '{puzzle.banks[0]}: [{boats[0]}]'")
    banks = {bank: core.by_name(heads) for bank, heads in zip(puzzle.banks, step.heads)}
    return core.find_state(banks, {boats[boat]: puzzle.banks[at] for boat, at in step.moorings})
