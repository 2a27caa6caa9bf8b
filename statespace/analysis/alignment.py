"""Lines solutions up on the states that they share."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

from statespace.checking.losses import stops

Path = Sequence[Hashable]
Meeting = tuple[int, ...]  # for each path, after how many crossings it is at a shared state


@dataclass(frozen=True)
class Fork:
    """After how many crossings each solution leaves the others, and meets them all again.

    >>> import statespace as ss
    >>> ss.compare("wolf-goat-cabbage").forks
    [Fork(parts=(2, 2), rejoins=(5, 5))]

    Attributes:
        rejoins: None if they end apart.
    """

    parts: tuple[int, ...]
    rejoins: tuple[int, ...] | None


def meetings(paths: Sequence[Path]) -> list[Meeting]:
    """Where all the paths are at one state, in order. A detour gets one before it and one after."""
    routes = [{path[stop.arrives]: stop for stop in stops(path)} for path in paths]  # no detours
    shared = [state for state in routes[0] if all(state in route for route in routes)]
    for route in routes[1:]:
        shared = _in_both_orders(shared, route)
    found: list[Meeting] = []
    for state in shared:
        arrivals, departures = zip(*(route[state] for route in routes))
        found += [arrivals] if arrivals == departures else [arrivals, departures]
    return found


def _in_both_orders(states: list[Hashable], route: Iterable[Hashable]) -> list[Hashable]:
    """A route may pass the same states in another order. This keeps those on which both agree."""
    known = set(states)
    theirs = [state for state in route if state in known]
    if theirs == states:
        return states
    blocks = SequenceMatcher(None, states, theirs, autojunk=False).get_matching_blocks()
    return [state for at, _, size in blocks for state in states[at : at + size]]


def forks(paths: Sequence[Path], met: Sequence[Meeting]) -> list[Fork]:
    """The stretches between meetings in which the paths are not all the same."""
    found, ends = [], _ends(paths)
    for first, last in pairwise([*met, ends]):
        stretches = {tuple(path[a : b + 1]) for path, a, b in zip(paths, first, last)}
        if len(stretches) > 1:
            end_apart = last == ends and ends != met[-1]
            found.append(Fork(first, None if end_apart else last))
    return found


def rows(paths: Sequence[Path], met: Sequence[Meeting]) -> list[tuple[int | None, ...]]:
    """The number of each path's crossing in each row of a table; None where it waits."""
    return [
        row
        for first, last in pairwise([*met, _ends(paths)])
        for row in zip_longest(*(range(a + 1, b + 1) for a, b in zip(first, last)))
    ]


def _ends(paths: Sequence[Path]) -> tuple[int, ...]:
    return tuple(len(path) - 1 for path in paths)
