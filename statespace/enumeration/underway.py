"""Judges what happens while the boats are under way: the rules on crossings, on arrays.

Any pair of a state and a move can be judged. Where there are many, `Course.bans` does better: a
law sees a state only through a few sums, such as `origin.men`, so it is enough to judge one of the
states that agree on them.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from statespace.enumeration.moves import Fleet, Moves
from statespace.enumeration.packed import pack, row_length
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.laws import Laws
from statespace.support.arrays import Array, Lookup, batches, distinct

# Who is at a place under way: those who were on some bank, if any, plus `[actor, move]`.
Crowd = tuple[int | None, Array]


class Course:
    """The judge of one boat going from one bank to another.

    Attributes:
        ends: those two banks.
        taken: for each of some moves, whether it sends the boat so.
        crowds: one for each place in the row that a law judges.
    """

    def __init__(
        self, laws: Laws, ends: tuple[int, int], taken: Array, aboard: Crowd, ashore: list[Crowd]
    ) -> None:
        self.laws, self.ends, self.taken = laws, ends, taken
        self.crowds = [aboard, *(ashore[bank] for bank in ends), *ashore]

    @cached_property
    def tests(self) -> list[ex.Expression]:
        """Its laws, with the parts of `a or b` apart, since each depends on less."""
        whole = (test for test, _ in self.laws.expressions)
        return [part for t in whole for part in (t.parts if isinstance(t, ex.Or) else [t])]

    def counts(self, heads: Array, moves: Array, memory: Array | None = None) -> ex.CountBounds:
        """The row, for states `heads[actor, bank, ...]` and moves that broadcast with them."""

        def column(index: int) -> Array:
            place, actor = divmod(index, len(heads))
            if memory is not None and place >= len(self.crowds):
                return memory[index - len(self.crowds) * len(heads)]
            bank, added = self.crowds[place]
            return added[actor].take(moves) + (0 if bank is None else heads[actor, bank])

        return ex.CountBounds(lambda index: (column(index),) * 2, self.laws.dtype)

    def breaks_a_law(self, heads: Array, moves: Array, memory: Array | None) -> Array:
        """For each of some states, whether the move beside it does."""
        counts, broken = self.counts(heads, moves, memory), np.zeros(len(moves), bool)
        if self.laws.has_functions:  # which may ask for any column
            width = len(self.crowds) * len(heads) + (0 if memory is None else len(memory))
            row = np.stack([counts.of_actor(index)[0] for index in range(width)])
            return self.laws.first_broken(row[:, None])[0] >= 0
        for test in self.tests:
            broken |= test.truth(counts)[0]
        return broken

    def bans(self, heads: Array) -> Iterator[Array]:
        """For each test without memory, a row of bits for each state: the moves that break it."""
        moves = np.arange(len(self.taken))
        # A move adds the same to a sum in every state, so any one will do to group them by.
        counts = self.counts(heads, moves[:1])
        for test in self.tests:
            sums = [each.value(counts)[0] for each in _linear_sums(test)]
            groups, samples = group(sums, heads.shape[2])
            banned = np.empty((len(samples), row_length(len(moves))), np.uint64)
            for rows in batches(len(samples), len(moves), 1 << 19):
                broken, _ = test.truth(self.counts(heads[..., samples[rows], None], moves))
                banned[rows] = pack(broken & self.taken[None])
            yield banned.take(groups, axis=0)

    def skip_unbreakable(self, heads: Array) -> None:
        """Drop the tests that no move from these states can break."""
        least_and_most = np.dstack([heads.min(axis=2), heads.max(axis=2)])[..., None]
        counts = self.counts(least_and_most, np.flatnonzero(self.taken))

        def extremes(index: int) -> ex.Bounds:
            values = counts.of_actor(index)[0].clip(0)
            return values.min()[None], values.max()[None]

        bounds = ex.CountBounds(extremes, self.laws.dtype)
        self.tests = [test for test in self.tests if test.truth(bounds)[1].any()]


class Underway:
    """The judge of the moves from one mooring."""

    def __init__(self, fleet: Fleet, moves: Moves) -> None:
        self.core, self.moves = fleet.core, moves
        self.courses: list[Course] = []
        for boat, origin in enumerate(moves.mooring if self.core.trip_laws.laws else ()):
            aboard: Crowd = None, moves.aboard[boat]
            ashore: list[Crowd] = list(enumerate(-moves.need.swapaxes(0, 1)))
            for destination in self.core.neighbours[origin]:
                laws = self.core.trip_laws.on_trip(boat, origin, destination)
                taken = moves.landings[boat] == destination
                if laws.laws and taken.any():
                    self.courses.append(Course(laws, (origin, destination), taken, aboard, ashore))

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
            before = heads.take(states[pairs], axis=2)
            remembered = None if memory is None else memory[:, pairs]
            allowed[pairs] = ~course.breaks_a_law(before, moves[pairs], remembered)
        return allowed


def group(features: list[Array], states: int) -> tuple[Array, Array]:
    """Groups of the states that agree on every feature: each one's group, and one of each group."""
    which, groups = np.zeros(states, np.int64), 1
    for feature in (each for each in features if len(each) > 1):  # the others are constants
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


def _linear_sums(test: ex.Expression) -> list[ex.Expression]:
    """Its largest linear parts. A move changes each by the same amount in every state."""
    if _is_linear(test):
        return [test]
    return [found for part in test.parts for found in _linear_sums(part)]


def _is_linear(expression: ex.Expression) -> bool:
    if isinstance(expression, ex.Product):
        varying = [factor for factor in expression.parts if factor.actors()]
        return len(varying) <= 1 and all(map(_is_linear, varying))
    if isinstance(expression, ex.Sum | ex.Negative):
        return all(map(_is_linear, expression.parts))
    return not expression.parts
