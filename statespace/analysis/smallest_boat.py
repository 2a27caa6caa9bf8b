"""The fewest seats that solve a puzzle."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from math import prod
from typing import Any

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.moves import Fleet
from statespace.enumeration.pairs import Pairs, require_pairs
from statespace.puzzles import values
from statespace.puzzles.loading import Source, load_river
from statespace.puzzles.parts import Boat
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.parser import canonical, parse_amount, tokens_in
from statespace.puzzles.rules.scope import ParameterScope
from statespace.space.statespace import StateSpace, explore, source_and_limits
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge
from statespace.support.limits import Limits, within_memory
from statespace.support.text import quote

FEW_STATES = 250_000  # the most safe states whose pairs are worth searching
FEW_PAIRS = 10_000_000  # so few are searched, however few the loads are
FIRST_BATCH = 16  # states to go on from, before the first look at the goals
MOST_PAIRS = 2_000_000  # in one batch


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
    river = load_river(source, **parameters)
    everyone, linked = sum(river._core.counts), _linked_parameters(river)

    def works(seats: int) -> bool:
        resized = _with_linked(river, seats, linked) if linked else _with_seats(river, seats)
        return resized is not None and explore(resized, limits=limits).solvable

    if linked or any(map(_always_full, values.several(river.boats))):
        # More than the capacity changes, so a larger boat may be worse. Every size is tried.
        return next(filter(works, range(1, max(1, everyone) + 1)), None)

    if pairs := _few_safe_states(river, limits):
        return _seats_by_pairs(pairs)

    solver = explore(_with_seats(river, 1), limits=limits)._core.census.solver
    if solver.optimum is not None:
        return 1
    # No boat changes which states are safe. But where rules remember, only those met are known.
    if solver.start < 0 or not (len(solver.goals) or river._core.remembers):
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


def _with_seats(puzzle: Puzzle, seats: int, /, **changed: int) -> Puzzle:
    """The puzzle with so many seats in each boat, and some parameters changed."""
    boats = [
        replace(boat, capacity=seats, min_load=seats if _always_full(boat) else boat.min_load)
        for boat in values.several(puzzle.boats)
    ]
    return replace(puzzle, boats=boats, parameters={**puzzle.parameters, **changed})


def _with_linked(puzzle: Puzzle, seats: int, linked: list[str]) -> Puzzle | None:
    """The same, with these parameters following the seats; None if they then make no sense."""
    # Take each to go up with the seats, as in "seats" or "cargo + 1", and see whether it does.
    sizes = [boat.capacity for boat in values.several(puzzle.boats) if _names(boat.capacity)]
    change = seats - int(parse_amount(sizes[0], ParameterScope(puzzle.parameters)).exactly([]))
    changed = {name: puzzle.parameters[name] + change for name in linked}
    scope = ParameterScope({**puzzle.parameters, **changed})
    if any(parse_amount(size, scope).exactly([]) != seats for size in sizes):
        raise InputError(
            f"{quote(linked[0])} sets the capacity and something else too, and "
            "cannot give every boat each number of seats; sweep over it instead"
        )
    try:
        return _with_seats(puzzle, seats, **changed)
    except InputError:  # such as min_load = "seats - 1", for one seat
        return None


def _linked_parameters(puzzle: Puzzle) -> list[str]:
    """Those that size the boats and something else too, but do not say who has to cross."""
    boats = values.several(puzzle.boats)
    sizing = _names(*(boat.capacity for boat in boats))
    cast = _names(*(actor.count for actor in puzzle.actors))
    for split in (where for actor in puzzle.actors for where in (actor.start, actor.goal)):
        if isinstance(split, Mapping):
            cast |= _names(*split.values())
    least = (boat.min_load for boat in boats if not _always_full(boat))
    elsewhere = _names(*least, *(boat.max_weight for boat in boats))
    elsewhere |= _names(*(rule.unsafe for rule in puzzle.rules))
    if any(callable(rule.unsafe) for rule in puzzle.rules):  # it may use any parameter
        elsewhere = sizing
    return [name for name in puzzle.parameters if canonical(name) in (sizing & elsewhere) - cast]


def _always_full(boat: Boat) -> bool:
    return isinstance(boat.capacity, str) and boat.min_load == boat.capacity


def _names(*amounts: object) -> set[str]:
    """The words in those of the amounts that are expressions."""
    return {word for amount in amounts if isinstance(amount, str) for word in tokens_in(amount)}


def _few_safe_states(puzzle: Puzzle, limits: Limits) -> Pairs | None:
    """Their pairs, for boats of any size, if those are fewer than the loads of such a boat."""
    with suppress(TooLarge):
        fleet = Fleet(puzzle, replace(limits, states=min(limits.states, FEW_STATES)))
        if Pairs.can_judge(fleet):
            safe = fleet.lawful_codes(puzzle._core.laws, "the safe states")
            loads = prod(count + 1 for count in puzzle._core.counts)
            if len(safe) ** 2 <= max(FEW_PAIRS, loads):
                return Pairs(fleet, safe, ignored="capacity")
    return None


def _seats_by_pairs(pairs: Pairs) -> int | None:
    """One search for all sizes: it takes more seats only when it can get no further without.

    It goes on from the states that its seats reach, and notes for every state the smallest load
    that leads there from one of them. That says how many seats it must take next.
    """
    fleet, safe = pairs.fleet, pairs.safe
    is_start = safe == fleet.encode(fleet.puzzle.start)
    goals = np.flatnonzero(fleet.core.at_goal(*fleet.decode(safe)))
    if not is_start.any() or not len(goals):
        return None
    seats = 1
    never = np.int64(max(seats, sum(fleet.core.counts)) + 1)  # more than any boat that is tried
    smallest_load = np.where(is_start, 0, never)
    crowds = pairs.heads.sum(axis=0, dtype=np.int64)  # [bank, state]
    waiting, expanded = _most_like_first(pairs, goals[0]), 0
    while seats < smallest_load[goals].min():
        # The batches double, since a goal is often met long before the states run out.
        batch = min(FIRST_BATCH + expanded, MOST_PAIRS // len(safe))
        ready = np.flatnonzero(smallest_load[waiting] <= seats)[:batch]
        if not len(ready):
            seats = int(smallest_load[waiting].min())
            continue
        expanded += len(ready)
        require_pairs(fleet, expanded * len(safe) // 2)  # about half are on the other bank
        for found in pairs.candidates(safe[np.sort(waiting[ready])]):
            sources = safe.searchsorted(found.codes).repeat(found.tried)
            targets = Adjacency.stack(found.edges()).targets
            # Only the boat's own bank loses anyone, and what it loses is the load.
            losses = (crowd.take(sources) - crowd.take(targets) for crowd in crowds)
            np.minimum.at(smallest_load, targets, reduce(np.maximum, losses))
        waiting = np.delete(waiting, ready)
    return seats if seats < never else None


def _most_like_first(pairs: Pairs, goal: int) -> Array:
    """The safe states' numbers, from those that are most like a goal.

    The moorings take turns, since a solution has to go back as well as forth.
    """
    moorings = pairs.safe // pairs.fleet.numbering.span
    astray = abs(pairs.heads - pairs.heads[..., [goal]]).sum(axis=(0, 1), dtype=np.int64)
    by_mooring = np.lexsort((astray, moorings))
    rank_in_mooring = np.arange(len(moorings)) - pairs.firsts[moorings]
    return by_mooring[np.argsort(rank_in_mooring, kind="stable")]
