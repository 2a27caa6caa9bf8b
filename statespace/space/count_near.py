"""Counts the simple paths that are little longer than the shortest, however wide the space.

Such a path has no time to go back to any but its last few states, so it can forget the others.
Beginnings that remember the same states are tallied together. Where states are counted by their
classes, so are beginnings that differ only in who is who.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import factorial, prod
from typing import NamedTuple

from statespace.enumeration.folded.changes import Shift, Stand
from statespace.space.census import Census
from statespace.support.limits import Limits
from statespace.support.progress import progress

STEP_COST = 2  # what following an edge costs, in partial paths, with as much for each history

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
        merged = Counter[History]()
        for history, units in self.histories:
            merged[tuple(history[at] for at in kept)] += units
        return _Recent(tuple(self.numbers[at] for at in kept), tuple(sorted(merged.items())))


def count_near(census: Census, cutoff: int, limits: Limits) -> int:
    """How many solutions of at most `cutoff` crossings repeat no state. The start is no goal."""
    edges, ahead = census.solver.useful_edges(cutoff)
    limits.require("partial_paths", len(edges.targets) * STEP_COST, "counting the simple paths")
    onward, to_goal = edges.rows(), ahead.tolist()
    units = Counter((stand,) for stand in census.stands_at_start())
    tally = Counter({_Recent((census.solver.start,), tuple(units.items())): 1})
    solutions = spent = 0
    for left in progress(range(cutoff - 1, -1, -1), "counting paths"):  # crossings, after this one
        tally, earlier = Counter(), tally
        for recent, beginnings in earlier.items():
            for longer, ways in _extensions(census, recent, onward[recent.numbers[-1]]):
                spent += STEP_COST * (1 + len(longer.histories)) + len(longer.numbers)
                limits.require("partial_paths", spent, "counting the simple paths")
                *past, last = (to_goal[number] for number in longer.numbers)
                if last == 0:
                    solutions += beginnings * ways
                elif last <= left and not longer.repeats():
                    within_reach = [at for at, way_on in enumerate(past) if way_on < left]
                    tally[longer.only([*within_reach, len(past)])] += beginnings * ways
        if not tally:
            break
    return solutions


def _extensions(
    census: Census, recent: _Recent, targets: list[int]
) -> Iterator[tuple[_Recent, int]]:
    """Each different way to add a crossing, and how many named crossings add it."""
    for target in targets:
        for shifts in census.shifts(recent.numbers[-1], target):
            for histories, ways in _deal_shifts(recent.histories, shifts):
                yield _Recent((*recent.numbers, target), histories), ways


def _deal_shifts(histories: Histories, shifts: list[Shift]) -> Iterator[tuple[Histories, int]]:
    """The longer histories for each different way to choose who shifts, and its number of ways."""
    # Each shift in turn is given to a unit that stands as it needs, and has none yet.
    deals: dict[tuple[History, ...], int] = {(): 1}
    for before, after in shifts:
        deals, earlier = Counter(), deals
        for shifted, ways in earlier.items():
            for history, units in histories:
                free = units - sum(other[:-1] == history for other in shifted)
                if free and history[-1] == before:
                    deals[tuple(sorted([*shifted, (*history, after)]))] += ways * free
    orders = prod(map(factorial, Counter(shifts).values()))  # in which like shifts were given
    for shifted, ways in deals.items():
        staying = Counter(dict(histories)) - Counter(history[:-1] for history in shifted)
        longer = [((*history, history[-1]), units) for history, units in staying.items()]
        yield (*longer, *Counter(shifted).items()), ways // orders
