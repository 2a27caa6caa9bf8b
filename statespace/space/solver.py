"""How the start and the goals are joined, worked out once and only when asked."""

from functools import cached_property

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Enumeration
from statespace.space.distances import distances, hops
from statespace.space.optimal import Optimal
from statespace.support.arrays import Array


class Solver:
    """Distances and optimal solutions over an enumeration. States go by their numbers.

    Attributes:
        start: the start's number; -1 if it is unsafe.
        from_start, to_goal: for each state, the least whole weight; -1 if there is no way.
    """

    def __init__(self, enumeration: Enumeration) -> None:
        self.enumeration = enumeration
        self.forward = enumeration.forward
        self.start = int(enumeration.numbers(np.array([enumeration.start]))[0])
        self._starts = np.array([self.start] if self.start >= 0 else [], np.intp)

    @cached_property
    def backward(self) -> Adjacency:
        return self.forward if self.enumeration.reversible else self.forward.reversed()

    @cached_property
    def from_start(self) -> Array:
        return distances(self.forward, self._starts)

    @cached_property
    def to_goal(self) -> Array:
        return distances(self.backward, self.enumeration.goals)

    @cached_property
    def reachable(self) -> Array:
        return np.flatnonzero(self.from_start >= 0)

    @cached_property
    def is_goal(self) -> Array:
        flags = np.zeros(len(self.forward), bool)
        flags[self.enumeration.goals] = True
        return flags

    @cached_property
    def goals(self) -> Array:
        """The nearest first, and those that cannot be reached last."""
        goals = self.enumeration.goals
        goals = goals[np.argsort(self.from_start[goals], kind="stable")]
        unreachable = np.count_nonzero(self.from_start[goals] < 0)  # at -1, they sort first
        return np.roll(goals, -unreachable)

    @cached_property
    def optimum(self) -> int | None:
        """The least whole weight of a solution; None if there is none."""
        nearest = self.from_start[self.goals[:1]]
        return int(nearest[0]) if (nearest >= 0).any() else None

    @cached_property
    def optimal(self) -> Optimal:
        nearest = self.goals[self.from_start[self.goals] == self.optimum]
        return Optimal(self.forward, self.backward, self.from_start, nearest)

    def useful_edges(self, cutoff: int | None = None) -> tuple[Adjacency, Array]:
        """The edges that a solution of at most `cutoff` crossings might take.

        They leave no goal, and lead where a goal can still be reached. Also gives the fewest
        crossings from each state to a goal.
        """
        onward = self.forward.only(np.repeat(~self.is_goal, self.forward.degrees))
        behind = hops(onward, self._starts)
        timed = self.forward.weighted
        ahead = hops(self.backward, self.enumeration.goals) if timed else self.to_goal
        before, after = np.repeat(behind, onward.degrees), ahead[onward.targets]
        useful = (before >= 0) & (after >= 0) & (onward.targets != self.start)
        if cutoff is not None:
            useful &= before + after < cutoff
        return onward.only(useful), ahead
