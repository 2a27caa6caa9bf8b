"""Counts the simple paths that are little longer than the shortest, however wide the space.

Such a path has no time to go back to any but its last few states, so it can forget the others.
Beginnings that remember the same states are tallied together. Where states are counted by their
classes, so are beginnings that differ only in who is who.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb, prod
from typing import NamedTuple

from statespace.enumeration.folded.changes import Shift, Stand
from statespace.space.census import Census
from statespace.support.limits import Limits
from statespace.support.progress import progress

# What things are worth in partial paths.
STEP_COST = 3  # following an edge, and as much again for each history
SHIFTS_COST = 100  # learning what the units do along an edge between classes
COUNTING = "counting the simple paths"

History = tuple[Stand, ...]  # how one unit stood in each state that is remembered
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
    units = Counter((stand,) for stand in census.stands_at_start())
    spent = len(edges.targets) * (SHIFTS_COST if units else 1)
    limits.require("partial_paths", spent, COUNTING)
    onward, to_goal = edges.rows(), ahead.tolist()
    reversible = census.enumeration.reversible

    def round_trip(now: int, then: int) -> int:
        """At least how many crossings it takes to go back to an earlier state, and on to a goal."""
        back = to_goal[then] - to_goal[now] if reversible else 1
        return int(max(1, back) + to_goal[then])

    tally = {_Recent((census.solver.start,), tuple(units.items())): 1}
    solutions = 0
    for left in progress(range(cutoff - 1, -1, -1), "counting paths"):  # crossings, after this one
        tally, earlier = defaultdict(int), tally
        for recent, beginnings in earlier.items():
            targets = [target for target in onward[recent.numbers[-1]] if to_goal[target] <= left]
            for longer, ways in _extensions(census, recent, targets):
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


def _extensions(
    census: Census, recent: _Recent, targets: list[int]
) -> Iterator[tuple[_Recent, int]]:
    """Each different way to add a crossing, and how many named crossings add it."""
    for target in targets:
        for shifts in census.shifts(recent.numbers[-1], target):
            for histories, ways in _deal_shifts(dict(recent.histories), list(shifts.items())):
                yield _Recent((*recent.numbers, target), histories), ways


def _deal_shifts(
    free: dict[History, int], shifts: list[tuple[Shift, int]]
) -> Iterator[tuple[Histories, int]]:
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
