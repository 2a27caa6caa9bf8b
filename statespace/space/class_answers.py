"""The census of a solver of classes. Every solution is played out with named actors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import pairwise, tee
from typing import Any

import numpy as np

from statespace.enumeration.base import Exits
from statespace.enumeration.folded.enumeration import FoldedEnumeration
from statespace.enumeration.folded.gathered import GatheredClasses
from statespace.puzzles.crossing import Crossing
from statespace.puzzles.state import State
from statespace.puzzles.symmetry.families import alike_laws
from statespace.space.answers import Census, Totals
from statespace.space.solution import Solution
from statespace.space.solver import Solver
from statespace.support.arrays import Array

MOST_REMEMBERED = 4096  # states whose ways on are kept, while solutions are being listed

Step = tuple[Crossing, State, int]  # a crossing, the named state after it, and its class's position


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

    @cached_property
    def totals(self) -> Totals:
        enumeration, sizes = self.enumeration, self._sizes
        edges = sum(sizes * enumeration.named_degrees(safe_only=False))
        safe_edges = sum(sizes * enumeration.named_degrees(safe_only=True))
        return Totals(enumeration.named_states, sum(sizes), edges, safe_edges)

    @cached_property
    def optimal_count(self) -> int:
        return self.solver.optimal.count(self.enumeration.multiplicities)

    def sizes(self, numbers: Array) -> Array:
        return self._sizes[numbers]

    def count(self, numbers: Array) -> int:
        return sum(self.sizes(numbers))

    def with_one_neighbour(self, numbers: Array) -> Array:
        numbers = numbers[self.enumeration.named_degrees(safe_only=True)[numbers] == 1]
        if self.enumeration.reversible:
            return numbers
        return numbers[np.array([self._entered_as_left(n) for n in numbers.tolist()], bool)]

    def states(self, numbers: Array) -> Iterator[State]:
        for code in self.enumeration.safe[numbers].tolist():
            yield from self.enumeration.members(code)

    def fatal(self, exits: Exits) -> Counter[str]:
        """Members of a class break different rules of one kind, so those count as one reason."""
        compiled, edges = self.enumeration.puzzle.compiled, self.enumeration.named_edges(exits)
        heads, _ = self.enumeration.decode(exits.targets)
        counted: Counter[str] = Counter()
        for alike in alike_laws(compiled, self.enumeration.families):
            reason = alike.laws[0].reason
            if any(law.reason != reason for law in alike.laws):
                reason = self.puzzle.words("impasse.and_the_like", reason=reason)
            broken = (alike.first_broken(heads) >= 0).any(axis=0)
            counted[reason] += sum(edges[broken])
            heads, edges = heads[..., ~broken], edges[~broken]
        return +counted

    def optimal(self) -> Iterator[Solution]:
        optimal = self.solver.optimal
        if not len(optimal.states):
            return

        # A `tee` keeps what it has given, so a state's ways on are worked out once, and lazily.
        @lru_cache(MOST_REMEMBERED)
        def remembered(state: State, position: int) -> Iterator[Step]:
            return tee(self._steps_on(state, position), 1)[0]

        start = self.enumeration.puzzle.start
        play: list[Step] = []
        choices = [self._steps_on(start, 0)]  # for each step of the play, the ways still to try
        if not self.solver.optimum:
            yield Solution(self.puzzle, (start,), ())
        while choices:
            step = next(choices[-1], None)
            del play[len(choices) - 1 :]
            if step is None:
                choices.pop()
                continue
            play.append(step)
            _, state, position = step
            if position >= optimal.layers[-2]:
                crossings, states, _ = zip(*play)
                yield Solution(self.puzzle, (start, *states), crossings)
            else:
                choices.append(copy(remembered(state, position)))

    def follow(self, states: Sequence[Any]) -> Solution:
        path, crossings = self._path(states).tolist(), []
        for ends, numbers in zip(pairwise(states), pairwise(path)):
            if (crossing := self.enumeration.crossing_between(*ends, *numbers)) is None:
                raise self._gap(ends[0])
            crossings.append(crossing)
        return Solution(self.puzzle, tuple(states), tuple(crossings))

    @cached_property
    def _sizes(self) -> Array:
        return np.array(self.enumeration.size_of(self.enumeration.safe), object)

    def _entered_as_left(self, number: int) -> bool:
        """Whether the only edge into a member of this class is the reverse of its only edge out."""
        enumeration, forward = self.enumeration, self.solver.forward
        other = int(forward.targets[forward.starts[number]])
        [state] = enumeration.nodes(enumeration.safe[[number]])
        _, neighbour = next(enumeration.ways_into(state, number, other))
        exits = next(enumeration.exits(enumeration.safe[[other]]))
        [inward] = enumeration.named_edges(exits.pick(exits.targets == enumeration.safe[number]))
        way_back = enumeration.crossing_between(neighbour, state, other, number)
        return bool(way_back and inward == self._sizes[number])

    def _steps_on(self, state: State, position: int) -> Iterator[Step]:
        """The named crossings that keep to an optimal solution."""
        optimal = self.solver.optimal
        first, end = optimal.onward.starts[position : position + 2]
        for following in optimal.onward.targets[first:end].tolist():
            source, target = optimal.states[[position, following]]
            for crossing, reached in self.enumeration.ways_into(state, source, target):
                yield crossing, reached, following
