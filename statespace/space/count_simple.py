"""Counts simple paths without listing them, by Knuth's SIMPATH method.

Edges are decided one at a time. All that matters about the choices so far is how the loose ends
of the chosen pieces of path pair up, among the states that still have edges to decide: the
*boundary*. Choices that agree on that are tallied together. The goals are merged into one state
and tied to the start, so that a solution is a choice that closes a single ring.

That needs a narrow graph. `count_near` needs a short cutoff instead, and the choice is made here.
"""

from collections import Counter
from contextlib import suppress

import numpy as np

from statespace.space.census import Census, MemberCensus
from statespace.space.count_near import COUNTING, count_near
from statespace.space.machinery import SpaceCore
from statespace.space.solver import Solver
from statespace.support.arrays import Array, run_starts
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits
from statespace.support.progress import progress

# Each state on the boundary has a column. A cell holds one of these or, at the end of a piece, its
# *mate*: the other end's column plus 1, negated where a one-way piece begins.
UNTOUCHED, PASSED = 0, 127
MOST_COLUMNS = 120  # so that a column's number is never mistaken for PASSED
LEAST_COST = 100  # what deciding an edge costs, in partial paths, however few there are
USUAL_WIDTH = 12  # a row of more columns counts as more than one partial path
NEAR = 4  # crossings past the fewest, up to which `count_near` is likely to be quicker
FEWER_CLASSES = 4  # times fewer than the named states, from which it is quicker on the classes

Edge = tuple[int, int]


def count_simple_paths(core: SpaceCore, cutoff: int | None) -> int:
    """How many solutions of at most `cutoff` crossings repeat no state."""
    census, limits = core.census, core.limits
    if not census.solver.optimum:
        return int(census.solver.optimum == 0)
    if cutoff is None or cutoff >= census.count(census.solver.reachable) - 1:  # none is longer
        return _simpath(core.solver, None, limits)
    depths = census.depths[census.solver.goals]
    spare = cutoff - int(depths[depths >= 0].min())
    if spare < 0:
        return 0
    if spare == 0 and not census.timed:
        return census.optimal_count

    def near() -> int:
        return count_near(_by_classes(core), cutoff, limits)

    def narrow() -> int:
        return _simpath(core.solver, cutoff, limits)

    # One method needs a short cutoff and the other a narrow graph, so each may save the other.
    suits_near = spare <= NEAR or isinstance(census, MemberCensus)
    likelier, other = (near, narrow) if suits_near else (narrow, near)
    try:
        return likelier()
    except TooLarge:
        with suppress(TooLarge):
            return other()
        raise


def _by_classes(core: SpaceCore) -> Census:
    """A census of the same states. Classes repay their cost far sooner here than in a summary."""
    from statespace.enumeration.folded.class_graphs import FoldedEnumeration

    if type(core.census) is Census and core.folding.families:
        with suppress(TooLarge):
            classes = core.folding.classes
            is_smaller = classes.totals.safe * FEWER_CLASSES <= core.census.totals.safe
            if is_smaller and isinstance(classes.enumeration, FoldedEnumeration):
                return MemberCensus(classes.solver)
    return core.census


def _simpath(solver: Solver, cutoff: int | None, limits: Limits) -> int:
    useful, _ = solver.useful_edges(cutoff)
    one_way = not solver.enumeration.reversible
    limits.require("partial_paths", len(useful.targets) * LEAST_COST / 2, COUNTING)
    start, goal = solver.start, -1
    pairs = list(zip(useful.sources.tolist(), useful.targets.tolist()))
    # Where every edge can be taken back, one stands for both of its directions.
    twins = set() if one_way else {(b, a) for a, b in pairs if a < b}
    edges = [(a, goal if solver.is_goal[b] else b) for a, b in pairs if (a, b) not in twins]
    edges = min(_narrow_order(edges, start, goal), _narrow_order(edges, goal, start), key=_cost)

    tally = _Tally(one_way, start, goal, cutoff)
    undecided = Counter(state for edge in edges for state in edge)
    spent = 0.0
    for edge in progress(edges, "counting paths"):
        width = len(tally.columns)
        spent += max(LEAST_COST, len(tally.counts) * max(1, (width + (cutoff or 0)) / USUAL_WIDTH))
        limits.require("partial_paths", spent if width < MOST_COLUMNS else np.inf, COUNTING)
        tally.decide(*edge)
        undecided.subtract(edge)
        tally.retire([state for state in edge if not undecided[state]])
    return tally.rings


class _Tally:
    """The ways to have decided the edges so far: a row for each pairing, and its counts.

    With a cutoff, a row has a count for each number of edges taken that is below it.
    """

    def __init__(self, one_way: bool, start: int, goal: int, cutoff: int | None) -> None:
        self.cutoff = cutoff
        self.sign = -1 if one_way else 1
        # At first the only piece is the tie from the goal to the start.
        self.columns = {start: 0, goal: 1}
        self.rows = np.full((1, 8), UNTOUCHED, np.int8)
        self.rows[0, :2] = 2, self.sign  # each is the other's mate
        self.counts = np.eye(1, cutoff or 1, dtype=np.int64)
        self.rings = 0

    def decide(self, source: int, target: int) -> None:
        """Keep every row as it is, and add those in which the edge is taken."""
        u, v = self._column(source), self._column(target)
        tail, head = self.rows[:, u], self.rows[:, v]
        # Neither state may be inside a piece, nor at the wrong end of a one-way piece.
        able = (tail != PASSED) & (head != PASSED) & (tail >= 0) & (head * self.sign >= 0)

        # Joining the two ends of one piece closes a ring: a solution, if no other piece is left.
        closing = able & (tail == v + 1)
        closed = self.rows[closing]
        loose_ends = ((closed != UNTOUCHED) & (closed != PASSED)).sum(axis=1)
        self.rings += sum(self.counts[closing][loose_ends == 2].ravel().tolist())

        # Any other use of the edge joins two pieces, whose far ends become each other's mates.
        able &= ~closing
        if self.cutoff is not None:  # an edge must be left over to close the ring
            able &= (self.counts[:, :-1] != 0).any(axis=1)
        rows, counts = self.rows[able], self.counts[able]
        if self.cutoff is not None:
            counts = np.hstack([np.zeros_like(counts[:, :1]), counts[:, :-1]])
        first = np.where(rows[:, u] == UNTOUCHED, u, rows[:, u] - 1)
        last = np.where(rows[:, v] == UNTOUCHED, v, np.abs(rows[:, v]) - 1)
        each = np.arange(len(rows))
        rows[:, u] = rows[:, v] = PASSED
        rows[each, first] = self.sign * (last + 1)
        rows[each, last] = first + 1
        self.rows = np.concatenate([self.rows, rows])
        self.counts = np.concatenate([self.counts, counts])

    def retire(self, states: list[int]) -> None:
        """Drop the rows with a loose end at these states, and merge the rows that then agree."""
        for column in map(self.columns.pop, states):
            tied = (self.rows[:, column] == UNTOUCHED) | (self.rows[:, column] == PASSED)
            self.rows, self.counts = self.rows[tied], self.counts[tied]
            self.rows[:, column] = UNTOUCHED
        if self.counts.dtype != object and self.counts.sum(dtype=float) > 2**62:
            self.counts = self.counts.astype(object)
        # Sorting the rows, eight columns to a word, brings those that agree together.
        words = self.rows.view(np.int64)
        order = np.lexsort(words.T)
        starts = np.flatnonzero(np.any([run_starts(word[order]) for word in words.T], axis=0))
        self.rows = self.rows[order[starts]]
        self.counts = np.add.reduceat(self.counts[order], starts)

    def _column(self, state: int) -> int:
        """A state's column. One that is new to the boundary takes the first that is free."""
        if state not in self.columns:
            if len(self.columns) == self.rows.shape[1]:
                self.rows = np.pad(self.rows, [(0, 0), (0, 8)])  # whole words, for sorting
            self.columns[state] = min(set(range(self.rows.shape[1])) - set(self.columns.values()))
        return self.columns[state]


def _narrow_order(edges: list[Edge], first: int, last: int) -> list[Edge]:
    """The edges in an order that keeps the boundary small: a greedy sweep from one end."""
    waiting: dict[int, set[int]] = {}  # each state's neighbours that have no rank yet
    for a, b in edges:
        waiting.setdefault(a, set()).add(b)
        waiting.setdefault(b, set()).add(a)
    neighbours = {state: list(others) for state, others in waiting.items()}
    rank: dict[int, int] = {}

    def growth(state: int) -> tuple[bool, int, int]:
        """What ranking it next adds to the boundary; ties go to the one that opens least."""
        ranked = [other for other in neighbours[state] if other in rank]
        freed = sum(len(waiting[other]) == 1 for other in ranked)
        joins = 1 if waiting[state] else 0
        return state == last, joins - freed, len(waiting[state]) - len(ranked)

    candidates = {first: None}
    while candidates:
        state = min(list(candidates)[:100], key=growth)  # the longest waiting, to bound the work
        del candidates[state]
        rank[state] = len(rank)
        for other in neighbours[state]:
            waiting[other].discard(state)
        candidates |= dict.fromkeys(sorted(waiting[state]))
    return sorted(edges, key=lambda edge: sorted((rank[edge[0]], rank[edge[1]]), reverse=True))


def _cost(edges: list[Edge]) -> int:
    """A guess at the work: partial paths about treble with each state on the boundary."""
    # A state is on the boundary from its first edge to its last.
    states: Array = np.array(edges).ravel()
    _, opened = np.unique(states, return_index=True)
    _, closed = np.unique(states[::-1], return_index=True)
    change = np.bincount(opened, minlength=len(states))
    change -= np.bincount(closed, minlength=len(states))[::-1]
    return sum(3**width for width in np.cumsum(change).tolist())
