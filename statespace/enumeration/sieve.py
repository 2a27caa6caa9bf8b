"""Finds the placings of the actors that break no law, without visiting those that do.

Actors are placed one after another. A *box* is a placing of the earlier actors with a range of
head-counts for the current one. The laws judge whole boxes on bounds: a box that is surely unsafe
is dropped, one that is surely safe is kept whole, and any other is cut up and judged again.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from statespace.enumeration.numbering import Numbering
from statespace.puzzles.rules.expression import Bounds, CountBounds, Expression
from statespace.puzzles.rules.laws import Laws
from statespace.support.arrays import Array, batches, ranges, repeat
from statespace.support.progress import progress

FEW = 2048  # so few placings are cheaper to keep than to judge
BATCH = 1 << 14
CUTS = 4  # pieces to cut an undecided box into
STEPS_PER_PLACE = 120  # the array operations allowed, for each place of each placing allowed
STEPS_PER_BOX, STEPS_PER_CALL = 20, 300  # what cutting a box, or calling a function, is worth

Require = Callable[[float], None]  # refuses if that many placings are past the budget
Test = tuple[Expression, int | None]  # with the only bank where it applies, if there is one


class Boxes(NamedTuple):
    """Placings, each with a range of head-counts for the actor who is being placed."""

    codes: Array  # with everyone who is not yet placed at place 0
    low: Array
    high: Array

    @property
    def sizes(self) -> Array:
        return self.high - self.low + 1

    def pick(self, which: Array | slice) -> "Boxes":
        return Boxes(self.codes[which], self.low[which], self.high[which])

    @staticmethod
    def join(parts: Sequence["Boxes"]) -> "Boxes":
        return Boxes(*map(np.concatenate, zip(*parts)))


def sieve(
    numbering: Numbering, laws: Laws, judged: slice, require: Require, spend: Require | None = None
) -> Array:
    """The sorted codes of the placings that break no law at the `judged` places.

    The work of finding them counts as placings too, for `spend` if that is given.
    """
    work = _Sieve(numbering, laws, judged, require, spend or require)
    if numbering.places == 2 and numbering.span <= FEW:  # then every code is a placing
        codes = work.keep_lawful(np.arange(numbering.span, dtype=np.int64))
    else:
        codes = work.place_in_turn()
    require(len(codes))
    return codes


def narrow(boxes: Boxes, judge: Callable[[Boxes], Bounds], require: Require) -> Boxes:
    """The parts of some boxes that may yet be safe, by a judge that gives their `verdicts`."""
    kept, placings = [boxes.pick(slice(0))], 0.0
    waiting = [boxes]  # a stack of batches, so that the open boxes never pile up
    while waiting:
        boxes = waiting.pop()
        if len(boxes.codes) > BATCH:
            waiting += map(boxes.pick, batches(len(boxes.codes), cells=BATCH))
        elif len(boxes.codes):
            boxes = _cut(boxes)
            surely, possibly = judge(boxes)
            undecided = possibly & (boxes.low < boxes.high)
            waiting.append(boxes.pick(~surely & undecided))
            kept.append(boxes.pick(~surely & ~undecided))
            placings += kept[-1].sizes.sum(dtype=float)
            require(placings - FEW)
    return Boxes.join(kept)


def verdicts(tests: Sequence[Test], counts: CountBounds, shape: tuple[int, int]) -> Bounds:
    """From bounds of the shape `[place, box]`, which boxes surely break a law, and which may."""
    surely, possibly = np.zeros((2, *shape), bool)
    for test, bank in tests:
        for verdict, truth in zip((surely, possibly), test.truth(counts)):
            if bank is None:
                verdict |= truth
            else:
                verdict[bank] |= np.broadcast_to(truth, shape)[bank]
    return surely.max(axis=0), possibly.max(axis=0)


class _Sieve:
    """One run of `sieve`: who is still to be placed, and how many steps have been spent."""

    def __init__(
        self, numbering: Numbering, laws: Laws, judged: slice, require: Require, spend: Require
    ) -> None:
        self.numbering, self.laws, self.judged = numbering, laws, judged
        self.require, self.spend = require, spend
        self.unplaced = set(range(len(numbering.counts)))
        self.steps = 0

    def place_in_turn(self) -> Array:
        """Each turn multiplies the placings so far by the ways to move one actor to one place."""
        counts, places = self.numbering.counts, self.numbering.places
        order = _placing_order(self.laws, len(counts))
        turns = [(a, place) for a in order if counts[a] for place in range(1, places)]
        tests = self.laws.expressions
        actors_in = [test.actors() for test, _ in tests]
        due = set(range(len(tests)))  # tests not applied since their actors last moved
        codes = np.zeros(1, np.int64)
        for actor, place in progress(turns, "placing actors"):
            self.unplaced.discard(actor)
            due |= {index for index, actors in enumerate(actors_in) if actor in actors}
            # Any number of those who are still at place 0 may move to this place.
            spare = self.numbering.heads(codes, actor)[0].astype(np.int64)
            boxes = Boxes(codes, np.zeros_like(spare), spare)
            if due and len(codes) * (counts[actor] + 1) > FEW:
                judge = partial(self._judge, actor, place, [tests[index] for index in due])
                boxes = narrow(boxes, judge, self.require)
                due.clear()
            sizes = boxes.sizes
            self.require(sizes.sum(dtype=float) - FEW)
            stride = self.numbering.strides[actor, place]
            codes = repeat(boxes.codes, sizes) + ranges(boxes.low, sizes) * stride
        codes = self.keep_lawful(codes) if due or self.laws.has_functions else codes
        return np.sort(codes, kind="stable")  # which is quick on runs that are in order

    def keep_lawful(self, codes: Array) -> Array:
        """Judge finished placings one by one, which is all that a function can do."""
        if self.laws.has_functions:
            self._spend(len(codes) * STEPS_PER_CALL)
        kept = [codes[:0]]
        for part in progress(batches(len(codes), cells=BATCH), "applying rules"):
            heads = self.numbering.decode(codes[part])[:, self.judged]
            kept.append(codes[part][(self.laws.first_broken(heads) < 0).all(axis=0)])
        return np.concatenate(kept)

    def _judge(self, actor: int, place: int, tests: Sequence[Test], boxes: Boxes) -> Bounds:
        """The `verdicts` on boxes whose range is how many of `actor` move to `place`."""
        numbering = self.numbering
        involved = set().union(*(test.actors() for test, _ in tests))
        cost = STEPS_PER_BOX + sum(test.size() for test, _ in tests) + 2 * len(involved)
        self._spend(len(boxes.codes) * cost)

        def bounds(other: int) -> Bounds:
            """The least and the most of an actor's heads, as `[place, box]`."""
            if other in self.unplaced:
                return np.array([0]), np.array([numbering.counts[other]])
            low = high = numbering.heads(boxes.codes, other)
            if other == actor:  # whoever does not move now may stay, or move to a later place
                spare, high = low[0].copy(), low.copy()
                low[place], high[place] = boxes.low, boxes.high
                high[0] = high[place + 1 :] = spare - boxes.low
                low[0] = spare - boxes.high if place == numbering.places - 1 else 0
            return low[self.judged], high[self.judged]

        places = len(range(numbering.places)[self.judged])
        return verdicts(tests, CountBounds(bounds, self.laws.dtype), (places, len(boxes.codes)))

    def _spend(self, steps: int) -> None:
        self.steps += steps
        self.spend(self.steps / STEPS_PER_PLACE / self.numbering.places)


def _placing_order(laws: Laws, actors: int) -> list[int]:
    """Those whom the laws name most come first, such as a farmer: until then, little is ruled out.

    A name that stands for several actors counts as a share for each.
    """
    mentions = [0.0] * actors
    waiting = [test for test, _ in laws.expressions]
    while waiting:
        expression = waiting.pop()
        waiting += expression.parts
        if not expression.parts:
            for actor in (named := expression.actors()):
                mentions[actor] += 1 / len(named)
    return sorted(range(actors), key=lambda actor: -mentions[actor])


def _cut(boxes: Boxes) -> Boxes:
    """Each box in up to `CUTS` pieces of one width."""
    pieces = np.minimum(boxes.sizes, CUTS)
    width = (boxes.sizes - 1) // CUTS + 1  # rounded up, so the last pieces may be short or empty
    codes, low, high, width = (repeat(array, pieces) for array in (*boxes, width))
    low += ranges(np.zeros_like(pieces), pieces) * width
    return Boxes(codes, low, np.minimum(low + width - 1, high)).pick(low <= high)
