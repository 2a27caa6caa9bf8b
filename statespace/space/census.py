"""Turns a solver's numbers into what users ask for: counts, states and solutions.

Census          over named states
ClassCensus     over classes, for the folded space
MemberCensus    over classes, for the named space, which is then never enumerated
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise, tee
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.puzzles.game import Crossing
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.values import Exact
from statespace.space.distances import hops
from statespace.space.optimal import depth_first
from statespace.space.solution import Solution
from statespace.space.solver import Solver
from statespace.support.arrays import Array, distinct, offsets
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import quote

if TYPE_CHECKING:
    from statespace.enumeration.folded.class_graphs import FoldedEnumeration
    from statespace.enumeration.folded.gathered import GatheredClasses

MOST_REMEMBERED = 4096  # states whose ways on are kept, while solutions are being listed

# A crossing (none, at the start), the named state after it, and the number of that state's class.
_Step = tuple[Crossing | None, State, int]


class Totals(NamedTuple):
    """How large a space is, which is known before it is solved.

    `edges` is None where a boat has too many loads to list.
    """

    states: int
    safe: int
    edges: int | None
    safe_edges: int


class Census:
    """What a solver's numbers come to, where each of its states counts as one.

    Attributes:
        multiplicities: for each edge, how many it counts as; None if each counts as one.
    """

    multiplicities: Array | None = None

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
        try:
            edges = int(enumeration.exits_from.sum(dtype=np.int64))
        except TooLarge:
            edges = None
        return Totals(enumeration.states, len(forward), edges, forward.size)

    @cached_property
    def depths(self) -> Array:
        """For each safe state, the fewest crossings from the start; -1 if there is no way."""
        solver = self.solver
        if self.timed and solver.start >= 0:
            return hops(solver.forward, np.array([solver.start]))
        return solver.from_start

    @cached_property
    def optimal_count(self) -> int:
        return self.solver.optimal.count(self.multiplicities)

    @property
    def optimum(self) -> int | float | None:
        weight = self.solver.optimum
        return None if weight is None else self.enumeration.cost(weight)

    @property
    def timed(self) -> bool:
        return self.solver.forward.weighted

    @property
    def measure(self) -> str:
        """What the optimum counts, as a key of the language files: "fewest.river"."""
        return f"{'least' if self.timed else 'fewest'}.{self.puzzle._core.kind}"

    def sizes(self, numbers: Array) -> Array:
        """How many states each of these safe ones stands for."""
        return np.broadcast_to(1, len(numbers))

    def count(self, numbers: Array) -> int:
        """How many states they stand for together."""
        return len(numbers)

    def layers(self) -> list[int]:
        """How many states lie at each depth."""
        reachable = self.solver.reachable
        depths = self.depths[reachable]
        sizes = self.sizes(reachable[np.argsort(depths, kind="stable")])
        return list(np.add.reduceat(sizes, offsets(np.bincount(depths))[:-1]).tolist())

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
            return self.puzzle._core.read_state(state)
        # A `Problem`'s own states may be strings, and those come before any label.
        meant = self._by_text.get(state, [state])
        if len(meant) > 1 and state not in meant:
            raise InputError(f"several states are written {quote(state)}")
        return state if state in meant else meant[0]

    def costs(self, weights: Array, states: Iterable[Hashable]) -> list[Exact | None]:
        """Some distances, given for each safe number, looked up for these states."""
        found = (weights[at] if at >= 0 else -1 for at in self._numbers(map(self.read, states)))
        return [self.enumeration.exact_cost(weight) if weight >= 0 else None for weight in found]

    def solution(self, path: Sequence[int]) -> Solution:
        """The solution through these numbers."""
        steps = list(pairwise(path))
        if not steps or not all(map(self._steps.__contains__, steps)):
            self._learn(path, [step for step in steps if step not in self._steps])
        states, crossings = map(self._nodes.__getitem__, path), map(self._steps.__getitem__, steps)
        return Solution(self.puzzle, tuple(states), tuple(crossings))

    def optimal(self) -> Iterator[Solution]:
        """Every optimal solution, lazily."""
        return map(self.solution, self.solver.optimal.paths())

    def random(self, chance: Random) -> Solution:
        """An optimal solution, each as likely as any other. There must be one."""
        return self.solution(self._random_path(chance))

    def follow(self, states: Sequence[Hashable]) -> Solution:
        """The solution through these states, if a crossing joins each to the next."""
        path = self._path(states)
        joined = self.solver.forward.find(path[:-1], path[1:]) >= 0
        if not joined.all():
            raise self._gap(states[int(joined.argmin())])
        return self.solution(path.tolist())

    @cached_property
    def _counts_before(self) -> tuple[Adjacency, Array]:
        return self.solver.optimal.counts_before(self.multiplicities)

    def _random_path(self, chance: Random) -> list[int]:
        """From a goal back to the start, each state is drawn by the solutions that it leaves."""
        optimal, (back, counts) = self.solver.optimal, self._counts_before
        first_goal = int(optimal.layers[-2])
        path = [first_goal + _draw(counts[first_goal:], chance)]
        while path[-1]:  # positions among the optimal states, of which the start is the first
            edges = slice(back.starts[path[-1]], back.starts[path[-1] + 1])
            copies = 1 if back.weights is None else back.weights[edges]
            before = back.targets[edges]
            path.append(int(before[_draw(counts[before] * copies, chance)]))
        return list(optimal.states[path[::-1]].tolist())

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
        step = "crossing" if self.puzzle._core.kind == "river" else "move"
        return InputError(f"no {step} leads from {quote(state)} to the next state")

    def _learn(self, path: Sequence[int], steps: list[tuple[int, int]]) -> None:
        """Make the states and crossings of a path's new steps.

        The states come first, so that a thread that finds a step finds its ends too.
        """
        enumeration = self.enumeration
        new = [number for number in path if number not in self._nodes]
        self._nodes.update(zip(new, enumeration.nodes(enumeration.safe[new])))
        sources = distinct(np.array([source for source, _ in steps], np.intp))
        exits = enumeration.all_exits(enumeration.safe[sources], safe_only=True)
        starts, ends = enumeration.numbers(exits.sources), enumeration.numbers(exits.targets)
        moves = dict(zip(zip(starts.tolist(), ends.tolist()), exits.moves.tolist()))
        for step in steps:
            if (move := moves[step]) not in self._crossings:
                self._crossings[move] = enumeration.crossing(move)
            self._steps[step] = self._crossings[move]


class ClassCensus(Census):
    """Each class counts as one, and each way through classes is one solution."""

    enumeration: FoldedEnumeration | GatheredClasses

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver)
        self._ways: dict[tuple[State, int], tuple[Crossing, State]] = {}

    def solution(self, path: Sequence[int]) -> Solution:
        """A real play through these classes. Its states may be any of their members."""
        states, crossings = self.enumeration.nodes(self.enumeration.safe[path[:1]]), []
        for source, target in pairwise(path):
            if (key := (states[-1], target)) not in self._ways:
                self._ways[key] = next(self.enumeration.ways_into(states[-1], source, target))
            crossing, state = self._ways[key]
            states.append(state)
            crossings.append(crossing)
        return Solution(self.puzzle, tuple(states), tuple(crossings))


class MemberCensus(ClassCensus):
    """Each class counts as all its members, so the results are those of the named puzzle."""

    enumeration: FoldedEnumeration

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver)
        self.multiplicities = self.enumeration.multiplicities
        self._sizes = self.enumeration.units.sizes(self.enumeration.safe)

    @cached_property
    def totals(self) -> Totals:
        enumeration, sizes = self.enumeration, self._sizes
        edges = sum(sizes * enumeration.named_degrees(safe_only=False))
        safe_edges = sum(sizes * enumeration.named_degrees(safe_only=True))
        return Totals(enumeration.named_states, sum(sizes), edges, safe_edges)

    def sizes(self, numbers: Array) -> Array:
        return self._sizes[numbers]

    def count(self, numbers: Array) -> int:
        return sum(self.sizes(numbers))

    def with_one_neighbour(self, numbers: Array) -> Array:
        numbers = numbers[self.enumeration.named_degrees(safe_only=True)[numbers] == 1]
        if self.enumeration.reversible:
            return numbers
        return numbers[np.array([self._has_one_way_in(n) for n in numbers.tolist()], bool)]

    def states(self, numbers: Array) -> Iterator[State]:
        for code in self.enumeration.safe[numbers].tolist():
            yield from self.enumeration.members(code)

    def optimal(self) -> Iterator[Solution]:
        if self.solver.optimum is None:
            return
        classes_after = self.solver.optimal.next_states()

        # A `tee` keeps what it has given, so a state's ways on are worked out once, and lazily.
        @lru_cache(MOST_REMEMBERED)
        def kept_steps(state: State, number: int) -> Iterator[_Step] | None:
            targets = classes_after(number)
            return None if targets is None else tee(self._steps_into(targets, state, number), 1)[0]

        def steps_after(step: _Step) -> Iterator[_Step] | None:
            _, state, number = step
            steps = kept_steps(state, number)
            return None if steps is None else copy(steps)

        first: _Step = (None, self.enumeration.puzzle.start, self.solver.start)
        for path in depth_first(first, steps_after):
            crossings, states, _ = zip(*path)
            yield Solution(self.puzzle, states, crossings[1:])

    def random(self, chance: Random) -> Solution:
        """First the classes, then what the units do at each step, and then which units do it."""
        classes, states, crossings = self.enumeration, [self.enumeration.puzzle.start], []
        for source, target in pairwise(self._random_path(chance)):
            sailings = classes.sailings(source, target, cheapest=True)
            sailing = sailings[_draw([each.ways for each in sailings], chance)]
            lineup = classes.lineup(states[-1])
            shuffled = chance.sample(range(len(lineup)), len(lineup))
            crossing, state = classes.cross(states[-1], next(sailing.legs(lineup, order=shuffled)))
            states.append(state)
            crossings.append(crossing)
        return Solution(self.puzzle, tuple(states), tuple(crossings))

    def follow(self, states: Sequence[Any]) -> Solution:
        path, crossings = self._path(states).tolist(), []
        for ends, numbers in zip(pairwise(states), pairwise(path)):
            if (crossing := self.enumeration.crossing_between(*ends, *numbers)) is None:
                raise self._gap(ends[0])
            crossings.append(crossing)
        return Solution(self.puzzle, tuple(states), tuple(crossings))

    def _has_one_way_in(self, number: int) -> bool:
        """Whether the only edge into a member of this class is the reverse of its only edge out."""
        enumeration, forward = self.enumeration, self.solver.forward
        other = int(forward.targets[forward.starts[number]])
        [state] = enumeration.nodes(enumeration.safe[[number]])
        _, neighbour = next(enumeration.ways_into(state, number, other))
        exits = next(enumeration.exits(enumeration.safe[[other]]))
        [inward] = enumeration.named_edges(exits.pick(exits.targets == enumeration.safe[number]))
        way_back = enumeration.crossing_between(neighbour, state, other, number)
        return bool(way_back and inward == self._sizes[number])

    def _steps_into(self, targets: Iterable[int], state: State, source: int) -> Iterator[_Step]:
        """The cheapest named crossings from a member of one class into each of some others."""
        for target in targets:
            for crossing, reached in self.enumeration.ways_into(state, source, target):
                yield crossing, reached, target


def _draw(weights: Iterable[int], chance: Random) -> int:
    """A position, as likely as its weight. `Random.choices` would round huge ones to floats."""
    running = list(accumulate(weights))
    return bisect_right(running, chance.randrange(running[-1]))
