"""Turns a step, with what it leaves unsaid, into a move of the game, and tries it."""

from collections.abc import Hashable, Iterable, Sequence
from operator import sub

from statespace.checking.reading.labels import gist
from statespace.checking.reading.steps import Order, Position, ProblemState, Written
from statespace.puzzles.game import Crossing, Game, Refusal, Trip, Way
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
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
    # What is left is a `Problem`'s move, by its name.
    way = game.attempt(state, step)
    return (Crossing(printable(str(step)), 1), way) if isinstance(way, Refusal) else way


def is_at(game: Game, state: Hashable, step: Position | ProblemState) -> bool:
    """Whether this is the state that a step gives."""
    if isinstance(step, Position):
        return isinstance(state, State) and step.matches(state)
    if isinstance(step.state, str):
        return gist(step.state) in (gist(game.text(state)), gist(str(state)))
    return state == step.state


def _by_trips(puzzle: Puzzle, state: State, trips: Sequence[Trip]) -> Attempt:
    way = puzzle.attempt(state, trips)
    return (puzzle._core.crossing(trips), way) if isinstance(way, Refusal) else way


def _by_orders(puzzle: Puzzle, state: State, orders: Sequence[Order]) -> Attempt:
    trips = [_trip_meant(puzzle, state, order) for order in orders]
    crossing, after = _by_trips(puzzle, state, trips)
    for order in orders:
        at = state._moorings[order.boat or 0]
        # A crossing that is illegal whichever way it was meant still gets its verdict.
        could_be_legal = order.hedged or not isinstance(after, Refusal)
        if at in order.hardly_from and at not in order.not_from and could_be_legal:
            raise InputError(
                f"the boat is at {puzzle.banks[at]} here, and the words may mean either way; "
                "name the bank that it goes to, after 'to'"
            )
    return crossing, after


def _trip_meant(puzzle: Puzzle, state: State, order: Order) -> Trip:
    """The trip that was meant, from where the words say that the boat is.

    If they put it at the wrong bank, so does the trip, and the puzzle will refuse it.
    """
    banks, boats = puzzle.banks, puzzle._core.naming.boat_names
    if order.boat is None and len(boats) > 1:
        raise InputError(f"name its boat ({listing(boats, 'or')}), as in '{boats[0]}: …'")
    boat = order.boat or 0
    at = state._moorings[boat]
    shores = [1 - at] if len(banks) == 2 else puzzle._core.neighbours[at]
    origin, destination = order.origin, order.destination
    if destination is None and len(shores) != 1:
        raise InputError(f"name its destination, as in '… to {banks[at - 1]}'")
    if destination is None:
        sets_out_elsewhere = at in order.not_from or origin not in (None, at)
        destination = at if sets_out_elsewhere else shores[0]
    if origin is None:
        comes_here = at in order.not_from or destination == at
        origin = shores[0] if comes_here and len(shores) == 1 else at
    load = {puzzle._core.names[actor]: count for actor, count in order.load.items()}
    return Trip(boats[boat], banks[origin], banks[destination], load)


def _by_position(puzzle: Puzzle, state: State, position: Position) -> Attempt:
    """One boat's trip follows from who has moved. Those of several boats are searched for."""
    boats, banks = puzzle._core.naming.boat_names, puzzle.banks
    if len(boats) > 1 and len(position.moorings) < len(boats):
        raise InputError(f"say where each boat is, as in '{banks[0]}: [{boats[0]}]'")
    moved = [boat for boat, at in position.moorings.items() if at != state._moorings[boat]]
    as_written = " | ".join(map(puzzle._core.naming.company, position.heads))
    if len(moved) > 1:
        ways = (way for way in puzzle.ways_on(state) if position.matches(way[1]))
        return _cheapest(puzzle, ways, as_written)

    boat = moved[0] if moved else 0
    origin = state._moorings[boat]
    gains = {  # for each bank that has changed, how many more of each actor are there
        bank: list(map(sub, after, before))
        for bank, (after, before) in enumerate(zip(position.heads, state._heads))
        if after != before
    }
    destinations = {*gains, position.moorings.get(boat, origin)} - {origin}
    boat_stays = bool(position.moorings) and not moved
    if len(destinations) == 1 and not boat_stays:
        [destination] = destinations
        load = gains.get(destination, [0])
        if min(load) >= 0:  # nobody went against the boat
            trip = Trip(boats[boat], banks[origin], banks[destination], puzzle._core.by_name(load))
            return _by_trips(puzzle, state, [trip])
    return _no_way(puzzle, as_written)


def _cheapest(game: Game, ways: Iterable[Way], as_written: str) -> Attempt:
    """The best of the ways to a state, if there are any."""
    return min(ways, key=lambda way: way[0].exact_cost, default=None) or _no_way(game, as_written)


def _no_way(game: Game, as_written: str) -> Attempt:
    """The refusal of a step to a state that no crossing leads to."""
    crossing = Crossing(game._core.words("verdict.to_state", state=printable(as_written)), 1)
    return crossing, Refusal("no_such_move", game._core.words(f"verdict.no_step.{game._core.kind}"))
