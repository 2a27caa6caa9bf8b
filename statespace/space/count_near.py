"""Counts the simple paths that are little longer than the shortest, however wide the space.

Such a path has no time to go back to any but its last few states, so it can forget the others.
Beginnings that remember the same states are tallied together. Where states are counted by their
classes, so are beginnings that differ only in who is who.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import comb, prod
from typing import NamedTuple

from statespace.space.census import Census, MemberCensus
from statespace.support.limits import Limits
from statespace.support.progress import progress

# What things are worth in partial paths.
STEP_COST = 3  # following an edge, and as much again for each history
SHIFTS_COST = 100  # learning what the units do along an edge between classes
COUNTING = "counting the simple paths"

Shifts = list[tuple[tuple[int, int], int]]  # changes of pattern, with how many units make each
History = tuple[int, ...]  # one unit's pattern in each state that is remembered
Histories = tuple[tuple[History, int], ...]  # each different one, with how many units share it


class _Recent(NamedTuple):
    """The states that a beginning remembers, its last one last. A named state has no units."""

    numbers: tuple[int, ...]
    histories: Histories

    def repeats(self) -> bool:
        """Whether its last state is one of the others."""
        return any(
            number == self.numbers[-1] and all(past[at] == past[-1] for past, _ in self.histories)
            for at, number in enumerate(self.numbers[:-1])
        )

    def only(self, kept: Sequence[int]) -> "_Recent":
        """With just the states at these positions."""
        merged = defaultdict[History, int](int)
        for history, units in self.histories:
            merged[tuple([history[at] for at in kept])] += units
        return _Recent(tuple([self.numbers[at] for at in kept]), tuple(sorted(merged.items())))


def count_near(census: Census, cutoff: int, limits: Limits) -> int:
    """How many solutions of at most `cutoff` crossings repeat no state. The start is no goal."""
    edges, ahead = census.solver.useful_edges(cutoff)
    classes = census.enumeration if isinstance(census, MemberCensus) else None
    units = Counter(zip(classes.lineup(classes.puzzle.start) if classes else ()))
    spent = len(edges.targets) * (SHIFTS_COST if units else 1)
    limits.require("partial_paths", spent, COUNTING)
    onward, to_goal = edges.rows(), ahead.tolist()
    reversible = census.enumeration.reversible

    def round_trip(now: int, then: int) -> int:
        """At least how many crossings it takes to go back to an earlier state, and on to a goal."""
        back = to_goal[then] - to_goal[now] if reversible else 1
        return int(max(1, back) + to_goal[then])

    @cache
    def shifts_along(source: int, target: int) -> list[Shifts]:
        """What the units do, for each different way along an edge."""
        return [each.shifts for each in classes.sailings(source, target)] if classes else [[]]

    def extensions(recent: _Recent, left: int) -> Iterator[tuple[_Recent, int]]:
        """Each different way to add a crossing, and how many named crossings add it."""
        now = recent.numbers[-1]
        for target in (target for target in onward[now] if to_goal[target] <= left):
            for shifts in shifts_along(now, target):
                for histories, ways in _deal_shifts(dict(recent.histories), shifts):
                    yield _Recent((*recent.numbers, target), histories), ways

    tally = {_Recent((census.solver.start,), tuple(units.items())): 1}
    solutions = 0
    for left in progress(range(cutoff - 1, -1, -1), "counting paths"):  # crossings, after this one
        tally, earlier = defaultdict(int), tally
        for recent, beginnings in earlier.items():
            for longer, ways in extensions(recent, left):
                spent += STEP_COST * (1 + len(longer.histories)) + len(longer.numbers)
                limits.require("partial_paths", spent, COUNTING)
                *past, now = longer.numbers
                if not to_goal[now]:
                    solutions += beginnings * ways
                elif not longer.repeats():
                    near = [at for at, then in enumerate(past) if round_trip(now, then) <= left]
                    tally[longer.only([*near, len(past)])] += beginnings * ways
        if not tally:
            break
    return solutions


def _deal_shifts(free: dict[History, int], shifts: Shifts) -> Iterator[tuple[Histories, int]]:
    """The longer histories for each different choice of who shifts, and its number of ways."""
    if not shifts:  # the others stay as they are
        yield tuple([((*past, past[-1]), units) for past, units in free.items() if units]), 1
        return
    ((before, after), wanted), *later = shifts
    able = [past for past, units in free.items() if units and past[-1] == before]
    rooms = [free[past] for past in able]
    for shares in _shares(wanted, rooms):
        shifted = [((*past, after), share) for past, share in zip(able, shares) if share]
        left = free | {past: free[past] - share for past, share in zip(able, shares)}
        choices = prod(map(comb, rooms, shares))
        for histories, ways in _deal_shifts(left, later):
            yield (*shifted, *histories), choices * ways


def _shares(total: int, rooms: list[int]) -> Iterator[tuple[int, ...]]:
    """Each way to split a total into parts that are no larger than these, which can hold it."""
    if len(rooms) == 1:
        yield (total,)
        return
    room, *others = rooms
    for share in range(max(0, total - sum(others)), min(total, room) + 1):
        yield from ((share, *rest) for rest in _shares(total - share, others))
