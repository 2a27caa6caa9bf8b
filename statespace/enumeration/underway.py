"""Judges what happens while the boats are under way: the rules on crossings, on arrays.

Any pair of a state and a move can be judged. Where there are many, `bans` does better: a law
sees a state only through a few sums, such as `origin.men`, so it is enough to judge one of the
states that agree on them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from statespace.enumeration.moves import Fleet, Moves
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.rules.scope import ABOARD, DESTINATION, FIRST_BANK, ORIGIN
from statespace.support.arrays import Array, Lookup, distinct

Row = Callable[[int], Array]  # gives one column of the row that a law judges, for many trips


@dataclass(frozen=True)
class _Course:
    """One boat going from one bank to another.

    Attributes:
        taken: for each move from the mooring, whether it sends the boat there.
        aboard: `[actor, move]`, who is in the boat.
        need: `[actor, bank, move]`, who has left each bank, in any boat.
    """

    origin: int
    destination: int
    laws: Laws
    taken: Array
    aboard: Array
    need: Array

    def row(self, heads: Array, moves: Array | None, memory: Array | None = None) -> Row:
        """For states `heads[actor, bank, ...]` and moves that broadcast with them, or no move."""
        actors, banks = heads.shape[:2]
        ends = {ORIGIN: self.origin, DESTINATION: self.destination}
        first_memory = (FIRST_BANK + banks) * actors

        def column(index: int) -> Array:
            if memory is not None and index >= first_memory:
                return memory[index - first_memory]
            place, actor = divmod(index, actors)
            if place == ABOARD:
                return np.zeros(1, int) if moves is None else self.aboard[actor, moves]
            bank = ends.get(place, place - FIRST_BANK)
            return heads[actor, bank] - (0 if moves is None else self.need[actor, bank, moves])

        return column

    def counts(self, row: Row) -> ex.CountBounds:
        """A row as the laws read it: bounds whose two ends are the same."""
        return ex.CountBounds(lambda index: (row(index),) * 2, self.laws.dtype)


class Underway:
    """The judge of the moves from one mooring."""

    def __init__(self, fleet: Fleet, moves: Moves) -> None:
        self.core, self.moves = fleet.core, moves
        self.courses: list[_Course] = []
        trip_laws = self.core.trip_laws
        for boat, origin in enumerate(moves.mooring if trip_laws.laws else ()):
            aboard = fleet.aboard(moves, boat)
            for destination in self.core.neighbours[origin]:
                laws = trip_laws.on_trip(boat, origin, destination)
                taken = moves.landings[boat] == destination
                if laws.laws and taken.any():
                    course = _Course(origin, destination, laws, taken, aboard, moves.need)
                    self.courses.append(course)

    def allows(self, heads: Array, states: Array, moves: Array, memory: Array | None) -> Array:
        """Which of some moves are legal, given that their loads are.

        Args:
            heads: `[actor, bank, state]`.
            states, moves: the pairs to judge, by their positions.
            memory: `[kind, pair]`, what the rules remember during the move, if anything.
        """
        allowed = np.ones(len(states), bool)
        # Where several boats leave at once, those who stay behind must be safe.
        if len(joint := np.flatnonzero(self.moves.joint[moves])):
            ashore = heads.take(states[joint], axis=2) - self.moves.need.take(moves[joint], axis=2)
            allowed[joint] = (self.core.laws.first_broken(ashore) < 0).all(axis=0)
        for course in self.courses:
            pairs = np.flatnonzero(allowed & course.taken[moves])
            remembered = None if memory is None else memory[:, pairs]
            row = course.row(heads.take(states[pairs], axis=2), moves[pairs], remembered)
            allowed[pairs] = ~self._breaks_a_law(course, row, len(pairs))
        return allowed

    def bans(self, heads: Array) -> Iterator[tuple[Array, Array]]:
        """For each law without memory: each state's group, and `[group, move]`, what it bans."""
        actors, _, states = heads.shape
        for course in self.courses:
            moves = np.flatnonzero(course.taken)
            before = course.counts(course.row(heads, None))
            for test in (part for law, _ in course.laws.expressions for part in alternatives(law)):
                # The first columns are the load. A sum of those alone is the same in every state.
                sums = (s for s in linear_sums(test) if max(s.actors(), default=0) >= actors)
                groups, samples = group([s.value(before)[0] for s in sums], states)
                row = course.row(heads.take(samples, axis=2)[..., None], moves)
                banned = np.zeros((len(samples), len(self.moves)), bool)
                banned[:, moves] = test.truth(course.counts(row))[0]
                yield groups, banned

    def _breaks_a_law(self, course: _Course, row: Row, pairs: int) -> Array:
        laws = course.laws
        if laws.has_functions:  # which may ask for any column
            places = FIRST_BANK + len(self.core.banks)
            width = places * len(self.core.names) + len(self.core.memories)
            whole_row = np.stack([row(index) for index in range(width)])
            return laws.first_broken(whole_row[:, None])[0] >= 0
        counts, broken = course.counts(row), np.zeros(pairs, bool)
        for test, _ in laws.expressions:
            broken |= test.truth(counts)[0]
        return broken


def alternatives(test: ex.Expression) -> tuple[ex.Expression, ...]:
    """The parts of `a or b` can be judged apart, and each depends on less."""
    return test.operands if isinstance(test, ex.Or) else (test,)


def linear_sums(test: ex.Expression) -> list[ex.Expression]:
    """Its largest linear parts. A move changes each by the same amount in every state."""
    if _is_linear(test):
        return [test]
    return [found for part in test.parts for found in linear_sums(part)]


def _is_linear(expression: ex.Expression) -> bool:
    if isinstance(expression, ex.Product):
        varying = [factor for factor in expression.operands if factor.actors()]
        return len(varying) <= 1 and all(map(_is_linear, varying))
    if isinstance(expression, ex.Sum | ex.Negative):
        return all(map(_is_linear, expression.operands))
    return not expression.parts


def group(features: list[Array], states: int) -> tuple[Array, Array]:
    """Groups of the states that agree on every feature: each one's group, and one of each group."""
    which, groups = np.zeros(states, np.int64), 1
    for feature in features:
        low, span = feature.min(), int(feature.max()) - int(feature.min()) + 1
        if feature.dtype == object or span > states:  # then number its values instead
            feature, low, span = np.unique(feature, return_inverse=True)[1], 0, states
        # Split each group so far by this feature, and number the new groups without gaps.
        keys = which * np.int64(span) + feature - low
        found = distinct(keys, groups * span)
        which, groups = Lookup(found, groups * span)(keys), len(found)
    samples = np.empty(groups, np.intp)
    samples[which] = np.arange(states)
    return which, samples
