"""The fewest seats that solve a puzzle."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from statespace.puzzles import values
from statespace.puzzles.loading import Source, load_river
from statespace.puzzles.parts import Boat
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.parser import canonical, parse_amount, words_in
from statespace.puzzles.rules.scope import ParameterScope
from statespace.space.statespace import StateSpace, explore, source_and_limits
from statespace.support.errors import InputError
from statespace.support.limits import Limits, within_memory
from statespace.support.text import quote


@within_memory
def smallest_boat(
    puzzle: Source | StateSpace, /, *, limits: Limits | None = None, **parameters: Any
) -> int | None:
    """Find the fewest seats that work, the rower's included.

    Several boats all get the same number. Where the capacity is a parameter, whatever else uses
    that parameter changes with it, but never who has to cross.

    Args:
        puzzle: a river puzzle, as `explore` takes it, or its space.
        limits: the budget for each size; by default that of a given space.
        **parameters: values for its parameters.

    Returns:
        The seats; None if no boat works.

    Raises:
        InputError: the puzzle is wrong, has no boat, or its parameters cannot follow the seats.
        TooLarge: a size that had to be tried is past the limits.

    >>> smallest_boat("missionaries", m=6, c=6)
    4
    """
    source, limits = source_and_limits(puzzle, limits)
    seating = _Seating(load_river(source, **parameters))
    everyone = sum(seating.puzzle._core.counts)

    def works(seats: int) -> bool:
        resized = seating.with_seats(seats)
        return resized is not None and explore(resized, limits=limits).solvable

    if seating.moves_more:  # then a larger boat may be worse, so every size is tried
        return next(filter(works, range(1, max(1, everyone) + 1)), None)

    solver = explore(seating.resize(1, {}), limits=limits)._core.census.solver
    if solver.optimum is not None:
        return 1
    # No boat changes which states are safe. But where rules remember, only those met are known.
    if solver.start < 0 or not (len(solver.goals) or seating.puzzle._core.remembers):
        return None
    # Another seat never takes a load away. But it multiplies the loads, so overshoot only a little.
    too_few = 1
    while too_few < everyone:
        seats = min(everyone, too_few + 1 + too_few // 8)
        if works(seats):
            # The least that works, of those that were stepped over.
            return bisect_left(range(seats), True, too_few + 1, key=works)
        too_few = seats
    return None


class _Seating:
    """Gives a puzzle other boats.

    Attributes:
        linked: the parameters that size the boats and something else too, the cast aside.
        moves_more: whether anything but the capacity changes with the seats.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.boats = puzzle, values.several(puzzle.boats)
        sizing = _names(*(boat.capacity for boat in self.boats))
        cast = _names(*(actor.count for actor in puzzle.actors))
        for split in (where for actor in puzzle.actors for where in (actor.start, actor.goal)):
            if isinstance(split, Mapping):
                cast |= _names(*split.values())
        # With the capacities as plain numbers, any parameter still mentioned has another use.
        elsewhere = self.resize(1, {})._core.mentioned
        if any(callable(rule.unsafe) for rule in puzzle.rules):  # it may use any parameter
            elsewhere = sizing
        self.linked = [p for p in puzzle.parameters if canonical(p) in (sizing & elsewhere) - cast]
        self.moves_more = bool(self.linked) or any(map(_always_full, self.boats))

    def with_seats(self, seats: int) -> Puzzle | None:
        """None if something that changes with the seats makes no sense at that size."""
        if not self.linked:
            return self.resize(seats, {})
        # Take each to go up with the seats, as in "seats" or "cargo + 1", and see whether it does.
        given = [index for index, boat in enumerate(self.boats) if _names(boat.capacity)]
        change = seats - (self.puzzle._core.boats[given[0]].capacity or 0)
        changed = {name: self.puzzle.parameters[name] + change for name in self.linked}
        parameters = {**self.puzzle.parameters, **changed}
        scope = ParameterScope(parameters)
        for index in given:
            if parse_amount(self.boats[index].capacity, scope).exactly([]) != seats:
                raise InputError(
                    f"{quote(self.linked[0])} sets the capacity and something else too, and "
                    "cannot give every boat each number of seats; sweep over it instead"
                )
        try:
            return self.resize(seats, changed)
        except InputError:  # such as min_load = "seats - 1", for one seat
            return None

    def resize(self, seats: int, changed: dict[str, int]) -> Puzzle:
        """The puzzle with so many seats in each boat, and some parameters changed."""
        boats = [
            replace(boat, capacity=seats, min_load=seats if _always_full(boat) else boat.min_load)
            for boat in self.boats
        ]
        return replace(self.puzzle, boats=boats, parameters={**self.puzzle.parameters, **changed})


def _always_full(boat: Boat) -> bool:
    return isinstance(boat.capacity, str) and boat.min_load == boat.capacity


def _names(*amounts: object) -> set[str]:
    """The words in those of the amounts that are expressions."""
    return {word for amount in amounts if isinstance(amount, str) for word in words_in(amount)}
