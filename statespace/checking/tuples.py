"""Works out what an answer's tuples stand for: states if the first is the start, or else loads."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, permutations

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
    first, start = tuples[0].values, Position.of(puzzle.start)
    signs: dict[int | str, int] = {}
    if len(puzzle.banks) == 2 and first[-1] in (0, 1):  # as in (3,3,1), if that is the start
        near = puzzle.start._moorings[0]
        signs = {first[-1]: near, 1 - int(first[-1]): 1 - near}
    states = list(filter(None, (_position(puzzle, fields, order, signs) for fields in tuples)))
    are_states = len(states) == len(tuples)
    needs_no_start = has_moves and first[-1] in puzzle.banks  # as our figures have it
    if are_states and (needs_no_start or states[0].matches(puzzle.start)):
        return [states]
    loads = [[count for count in fields.values if isinstance(count, int)] for fields in tuples]
    are_loads = all(len(load) == len(t.values) == len(order) for load, t in zip(loads, tuples))
    if has_moves or not are_loads or not any(first):  # (0,0,0,0) may give each actor's bank
        return []
    aboard = (sorted(pair for pair in zip(order, load) if pair[1]) for load in loads)
    crossings = [Orders([Order(tuple(load))]) for load in aboard]
    # They may yet be states, with the start left out.
    return [crossings, [start, *states]] if are_states else [crossings]


def _position(
    puzzle: Puzzle, fields: Fields, order: Sequence[int], signs: Mapping[int | str, int]
) -> Position | None:
    """The state with these head-counts on each bank but the last, and perhaps the boats' banks."""
    counts, size = puzzle._core.counts, len(order) * (len(puzzle.banks) - 1)
    numbers = [value for value in fields.values[:size] if isinstance(value, int)]
    places = dict(signs) | {bank: at for at, bank in enumerate(puzzle.banks)}
    moorings = [places[value] for value in fields.values[size:] if value in places]
    is_whole = len(numbers) == size and len(moorings) in (0, len(puzzle._core.boats))
    if not is_whole or size + len(moorings) < len(fields.values):
        return None
    rows = [numbers[at : at + len(order)] for at in range(0, size, len(order))]
    heads = [tuple(count for _, count in sorted(zip(order, row))) for row in rows]
    rest = tuple(count - sum(placed) for count, placed in zip(counts, zip(*heads)))
    return Position((*heads, rest), tuple(enumerate(moorings))) if min(rest) >= 0 else None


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
    if isinstance(step, Fields):
        step = _position(puzzle, step, range(len(core.names)), {})
    if not isinstance(step, Position):
        raise InputError(
            f"{quote(text)} is not clearly one state; write one as in {_start_tuple(puzzle)} or "
            f"{quote(str(puzzle.start))}"
        )
    if len(step.moorings) < len(boats) and core.sole_rower is None:
        raise InputError(f"say where each boat is, as in '{puzzle.banks[0]}: [{boats[0]}]'")
    banks = {bank: core.by_name(heads) for bank, heads in zip(puzzle.banks, step.heads)}
    return core.find_state(banks, {boats[boat]: puzzle.banks[at] for boat, at in step.moorings})
