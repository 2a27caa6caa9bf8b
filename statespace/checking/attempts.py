"""Turns a step, with what it leaves unsaid, into a move of the game, and tries it."""

from collections.abc import Hashable, Iterable, Sequence

from statespace.checking.reading.labels import gist
from statespace.checking.reading.steps import Order, Position, ProblemState, Written
from statespace.puzzles.crossing import Crossing, Trip, make_crossing
from statespace.puzzles.game import Game, Refusal, Way
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State, named
from statespace.support.errors import InputError
from statespace.support.text import listing, printable

Attempt = tuple[Crossing, Hashable | Refusal]  # a step as it was read, and what comes of it


def attempt(game: Game, state: Hashable, step: Written) -> Attempt:
    """The step as a crossing from this state, and the next state or why there is none."""
    if isinstance(game, Puzzle) and isinstance(state, State):
        if isinstance(step, tuple):
            return _by_orders(game, state, step)
        if isinstance(step, Position):
            return _by_position(game, state, step)
    if isinstance(step, ProblemState):
        ways = (way for way in game.ways_on(state) if is_at(game, way[1], step))
        return _cheapest(game, ways, str(step.state))
    way = game.attempt(state, step)
    return (Crossing(printable(str(step)), 1), way) if isinstance(way, Refusal) else way


def is_at(game: Game, state: Hashable, step: Position | ProblemState) -> bool:
    """Whether this is the state that a step gives."""
    if isinstance(step, Position):
        return isinstance(state, State) and step.matches(state)
    if isinstance(step.state, str):
        return gist(step.state) in (gist(game.text(state)), gist(str(state)))
    return state == step.state


def _tried(puzzle: Puzzle, state: State, trips: Sequence[Trip]) -> Attempt:
    way = puzzle.attempt(state, trips)
    return (make_crossing(puzzle, trips), way) if isinstance(way, Refusal) else way


def _by_orders(puzzle: Puzzle, state: State, orders: Sequence[Order]) -> Attempt:
    trips = [_trip(puzzle, state, order) for order in orders]
    crossing, after = _tried(puzzle, state, trips)
    for order in orders:
        at = state.moorings[order.boat or 0]
        # A crossing that is illegal whichever way it was meant still gets its verdict.
        could_be_legal = order.hedged or not isinstance(after, Refusal)
        if at in order.hardly_from and at not in order.not_from and could_be_legal:
            raise InputError(
                f"the boat is at {puzzle.banks[at]} here, and the words may mean either way; "
                "name the bank that it goes to, after 'to'"
            )
    return crossing, after


def _trip(puzzle: Puzzle, state: State, order: Order) -> Trip:
    """The trip that was meant, from where the words say that the boat is."""
    banks, boats = puzzle.banks, puzzle.naming.boat_names
    if order.boat is None and boats[1:]:
        raise InputError(f"name its boat ({listing(boats, 'or')}), as in '{boats[0]}: …'")
    at = state.moorings[order.boat or 0]
    shores = [1 - at] if len(banks) == 2 else puzzle.compiled.neighbours[at]
    origin, destination = order.origin, order.destination
    if destination is None and len(shores) != 1:
        raise InputError(f"name its destination, as in '… to {banks[at - 1]}'")
    if destination is None:
        destination = at if at in order.not_from or origin not in (None, at) else shores[0]
    if origin is None:
        origin = (
            shores[0] if len(shores) == 1 and (at in order.not_from or destination == at) else at
        )
    load = {puzzle.compiled.names[actor]: count for actor, count in order.load.items()}
    return Trip(boats[order.boat or 0], banks[origin], banks[destination], load)


def _by_position(puzzle: Puzzle, state: State, position: Position) -> Attempt:
    """One boat's trip follows from who has moved. Those of several boats are searched for."""
    boats, banks = puzzle.naming.boat_names, puzzle.banks
    if boats[1:] and len(position.moorings) < len(boats):
        raise InputError(f"say where each boat is, as in '{banks[0]}: [{boats[0]}]'")
    moved = [boat for boat, at in position.moorings.items() if at != state.moorings[boat]]
    told = " | ".join(map(puzzle.naming.company, position.heads))
    if moved[1:]:
        return _cheapest(puzzle, (w for w in puzzle.ways_on(state) if position.matches(w[1])), told)
    boat = moved[0] if moved else 0
    origin = state.moorings[boat]
    gains = {
        bank: [after - before for after, before in zip(*rows)]
        for bank, rows in enumerate(zip(position.heads, state.heads))
        if rows[0] != rows[1]
    }
    destinations = {*gains, position.moorings.get(boat, origin)} - {origin}
    if len(destinations) == 1 and (moved or not position.moorings):
        [destination] = destinations
        if min(load := gains.get(destination, [0])) >= 0:
            trip = Trip(boats[boat], banks[origin], banks[destination], named(puzzle, load))
            return _tried(puzzle, state, [trip])
    return _cheapest(puzzle, [], told)


def _cheapest(game: Game, ways: Iterable[Way], told: str) -> Attempt:
    """The best of the ways to a state. With none, the state as it was `told` is at fault."""
    refusal = Refusal("no_such_move", game.words(f"verdict.no_step.{game.kind}"))
    stray = Crossing(game.words("verdict.to_state", state=printable(told)), 1), refusal
    return min(ways, key=lambda way: way[0].exact_cost, default=stray)
