"""Turns a solver's numbers into what users ask for: counts, states and solutions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from statespace.enumeration.base import Exits
from statespace.puzzles.crossing import Crossing
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.values import Exact
from statespace.space import views
from statespace.space.solution import Solution
from statespace.space.solver import Solver
from statespace.support.arrays import Array, distinct
from statespace.support.errors import InputError
from statespace.support.text import quoted


class Totals(NamedTuple):
    states: int
    safe: int
    edges: int
    safe_edges: int


class Census:
    """What a solver's numbers come to, where each of its states counts as one."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self.enumeration = solver, solver.enumeration
        self.puzzle = solver.enumeration.puzzle
        # Solutions share their states and crossings. Threads may add the same entry twice.
        self._nodes: dict[int, Hashable] = {}
        self._steps: dict[tuple[int, int], Crossing] = {}
        self._crossings: dict[int, Crossing] = {}

    @cached_property
    def totals(self) -> Totals:
        enumeration, forward = self.enumeration, self.solver.forward
        edges = int(enumeration.exits_from.sum(dtype=np.int64))
        return Totals(enumeration.states, len(forward), edges, len(forward.targets))

    @cached_property
    def optimal_count(self) -> int:
        return self.solver.optimal.count()

    @property
    def optimum(self) -> int | float | None:
        weight = self.solver.optimum
        return None if weight is None else self.enumeration.cost(weight)

    @property
    def timed(self) -> bool:
        return self.solver.forward.weights is not None

    @property
    def measure(self) -> str:
        """What the optimum counts, as a key of the language files: "fewest.river"."""
        return f"{'least' if self.timed else 'fewest'}.{self.puzzle.kind}"

    def sizes(self, numbers: Array) -> Array:
        """How many states each of these safe ones stands for."""
        return np.broadcast_to(1, len(numbers))

    def count(self, numbers: Array) -> int:
        """How many states they stand for together."""
        return len(numbers)

    def with_one_neighbour(self, numbers: Array) -> Array:
        """Of safe states with one edge out and its reverse in, those whose members are so too."""
        return numbers

    def states(self, numbers: Array) -> Iterator[Hashable]:
        """The states that these safe ones stand for."""
        return iter(self.enumeration.nodes(self.enumeration.safe[numbers]))

    def read(self, state: Hashable) -> Hashable:
        """A state, given itself or its plain text."""
        if type(state) is not str:
            return state
        if isinstance(self.puzzle, Puzzle):
            return self.puzzle.read_state(state)
        meant = self._by_text.get(state, [state])
        if len(meant) > 1 and state not in meant:
            raise InputError(f"several states are written {quoted(state)}")
        return state if state in meant else meant[0]

    def costs(self, weights: Array, states: Iterable[Hashable]) -> list[Exact | None]:
        """Some distances, given for each safe number, looked up for these states."""
        found = (weights[at] if at >= 0 else -1 for at in self._numbers(map(self.read, states)))
        return [self.enumeration.exact_cost(weight) if weight >= 0 else None for weight in found]

    def fatal(self, exits: Exits) -> Counter[str]:
        """For each reason, how many of these edges into unsafe states it accounts for."""
        return Counter(self.enumeration.reasons(exits.targets))

    def solution(self, path: Sequence[int]) -> Solution:
        """The solution through these numbers."""
        steps = list(pairwise(path))
        if not steps or not all(map(self._steps.__contains__, steps)):
            self._learn(path, [step for step in steps if step not in self._steps])
        states, crossings = map(self._nodes.__getitem__, path), map(self._steps.__getitem__, steps)
        return Solution(self.puzzle, tuple(states), tuple(crossings))

    def optimal(self) -> Iterator[Solution]:
        return map(self.solution, self.solver.optimal.paths())

    def follow(self, states: Sequence[Hashable]) -> Solution:
        path = self._path(states)
        joined = self.solver.forward.find(path[:-1], path[1:]) >= 0
        if not joined.all():
            raise self._gap(states[int(joined.argmin())])
        return self.solution(path.tolist())

    @cached_property
    def _by_text(self) -> dict[str, list[Hashable]]:
        """A `Problem`'s states, by their labels and by how Python prints them."""
        found: dict[str, list[Hashable]] = {}
        every = self.enumeration.every()
        for node, label in zip(self.enumeration.nodes(every), self.enumeration.labels(every)):
            for text in {label, str(node)}:
                found.setdefault(text, []).append(node)
        return found

    def _numbers(self, states: Iterable[Hashable]) -> Array:
        codes = np.array([self.enumeration.code(state) for state in states], np.int64)
        return self.enumeration.numbers(codes)

    def _path(self, states: Sequence[Hashable]) -> Array:
        numbers = self._numbers(states)
        if not len(numbers) or numbers.min() < 0:
            raise InputError("a path needs one or more states, and all must be safe")
        return numbers

    def _gap(self, state: Hashable) -> InputError:
        step = "crossing" if self.puzzle.kind == "river" else "move"
        return InputError(f"no {step} leads from {quoted(state)} to the next state")

    def _learn(self, path: Sequence[int], steps: list[tuple[int, int]]) -> None:
        """The states come first, so that whoever finds a step finds its ends too."""
        enumeration = self.enumeration
        new = [number for number in path if number not in self._nodes]
        self._nodes.update(zip(new, enumeration.nodes(enumeration.safe[new])))
        sources = distinct(np.array([source for source, _ in steps], np.intp))
        exits = views.gather(self.solver, enumeration.safe[sources], safe_only=True)
        ends = (enumeration.numbers(codes).tolist() for codes in (exits.sources, exits.targets))
        moves = dict(zip(zip(*ends), exits.moves.tolist()))
        for step in steps:
            if (move := moves[step]) not in self._crossings:
                self._crossings[move] = enumeration.crossing(move)
            self._steps[step] = self._crossings[move]


Answers = Census  # FORWARD
