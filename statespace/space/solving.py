"""Chooses how to find the solutions that a user asks a `StateSpace` for."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import chain
from numbers import Integral
from random import Random

from statespace.puzzles import values
from statespace.space import paths
from statespace.space.count_simple import count_simple_paths
from statespace.space.impasse import Impasse, impasse
from statespace.space.machinery import SpaceCore
from statespace.space.solution import Solution
from statespace.support.errors import InputError, Unsolvable, within
from statespace.support.text import quote


class Solving:
    """Optimal solutions come from the quickest census, and others from the space's own nodes.

    Each method does what its namesake in `StateSpace` says, and checks the user's arguments.
    """

    def __init__(self, core: SpaceCore) -> None:
        self.core, self.census, self.limits = core, core.census, core.limits
        self.puzzle = core.folding.game

    @property
    def solvable(self) -> bool:
        return self.census.solver.optimum is not None

    @cached_property
    def impasse(self) -> Impasse | None:
        return None if self.solvable else impasse(self.census)

    def goals(self) -> tuple[Hashable, ...]:
        goals = self.core.list_nodes(self.census.solver.goals)
        if len(goals) < 2 or not self.solvable:
            return tuple(goals)
        # Of equally near goals, the one that `shortest_path` ends at comes first.
        return tuple(dict.fromkeys([self.core.node(self._shortest.states[-1]), *goals]))

    def shortest_path(self, cutoff: int | None) -> Solution:
        cutoff, words, name = _read_cutoff(cutoff), self.puzzle._core.words, self.puzzle._core.title
        self._require_solution()
        if cutoff is None or len(self._shortest) <= cutoff:
            return self._shortest
        if path := paths.cheapest_within(self.census.solver, cutoff, self.limits):
            return self.census.solution(path)
        key = f"impasse.within.{self.puzzle._core.kind}"
        raise Unsolvable(words(key, name=name, n=cutoff, extent=self._shortest.extent))

    def random_path(self, seed: int | None) -> Solution:
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise InputError(f"seed: expected a whole number from 0, not {quote(seed)}")
        self._require_solution()
        return self.census.random(Random(None if seed is None else int(seed)))

    def shortest_simple_paths(self, cutoff: int | None) -> Iterator[Solution]:
        cutoff, optimum = _read_cutoff(cutoff), self.census.solver.optimum
        if optimum is None:
            return iter(())
        if cutoff is not None and self.census.timed:  # the optimal ones may be too long
            return self._search(paths.cheapest_first_within, cutoff)
        if cutoff is not None and cutoff <= optimum:
            return self.census.optimal() if cutoff == optimum else iter(())
        return chain(self.census.optimal(), self._search(paths.past_optimum, cutoff))

    def all_simple_paths(self, cutoff: int | None) -> Iterator[Solution]:
        cutoff = _read_cutoff(cutoff)
        if not self.solvable:
            return iter(())
        with self.core.advice():
            found = paths.simple_paths(self.core.solver, cutoff, self.limits)
        return map(self.core.by_node.solution, found)

    def count_simple_paths(self, cutoff: int | None) -> int:
        with self.core.advice():
            return count_simple_paths(self.core, _read_cutoff(cutoff))

    @cached_property
    def _shortest(self) -> Solution:
        return self.census.solution(paths.shortest_path(self.census.solver, self.limits))

    def _require_solution(self) -> None:
        if self.impasse:
            words, why = self.puzzle._core.words, self.impasse.message
            raise Unsolvable(words("impasse.unsolvable", name=self.puzzle._core.title, why=why))

    def _search(
        self, find: Callable[..., Iterator[paths.Path]], cutoff: int | None
    ) -> Iterator[Solution]:
        """What a search of the space's own nodes finds. Nothing is enumerated until it begins."""
        with self.core.advice():
            found = find(self.core.solver, cutoff, self.limits)
            yield from map(self.core.by_node.solution, found)


def _read_cutoff(cutoff: int | None) -> int | None:
    with within("cutoff"):
        return None if cutoff is None else values.whole(cutoff, 0)
