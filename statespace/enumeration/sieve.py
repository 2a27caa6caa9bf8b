"""Finds the placings of the actors that break no law, without visiting those that do.

Actors are placed one after another. A *box* is a placing of the earlier actors with a range of
head-counts for the current one. The laws judge whole boxes on bounds: a box that is surely unsafe
is dropped, one that is surely safe is kept whole, and any other is cut up and judged again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from statespace.enumeration.numbering import Numbering
from statespace.puzzles.expression import Bounds, Census, Expression
from statespace.puzzles.laws import Laws
from statespace.support.arrays import Array, batches, ranges
from statespace.support.progress import progress

FEW = 512  # so few placings are cheaper to keep than to judge
CUTS = 4  # pieces to cut an undecided box into
STEPS_PER_PLACING = 150  # the work allowed, in array operations, for each placing allowed
STEPS_PER_CALL = 300  # what a call of a user's function is worth in those

Require = Callable[[float], None]  # refuses if that many placings are past the budget
Test = tuple[Expression, int | None]


class Boxes(NamedTuple):
    codes: Array  # with everyone who is not yet placed at place 0
    low: Array
    high: Array

    def pick(self, which: Array | slice) -> "Boxes":
        return Boxes(self.codes[which], self.low[which], self.high[which])


def sieve(numbering: Numbering, laws: Laws, judged: slice, require: Require) -> Array:
    """The sorted codes of the placings that break no law at the `judged` places."""
    return _Sieve(numbering, laws, judged, require).run()


class _Sieve:
    def __init__(self, numbering: Numbering, laws: Laws, judged: slice, require: Require) -> None:
        self.numbering, self.laws, self.judged, self.require = numbering, laws, judged, require
        self.steps = 0

    def run(self) -> Array:
        counts, places = self.numbering.counts, self.numbering.places
        turns = [(a, p) for a, count in enumerate(counts) if count for p in range(1, places)]
        tests = self.laws.expressions
        concerns = [test.actors() for test, _ in tests]
        due = set(range(len(tests)))  # tests not applied since their actors last moved
        codes = np.zeros(1, np.int64)
        for actor, place in progress(turns, "placing actors"):
            due |= {index for index, actors in enumerate(concerns) if actor in actors}
            spare = self.numbering.heads(codes, actor)[0].astype(np.int64)
            boxes = Boxes(codes, np.zeros_like(spare), spare)
            if due and len(codes) * (counts[actor] + 1) > FEW:
                boxes = self._narrowed(boxes, actor, place, [tests[index] for index in due])
                due.clear()
            sizes = boxes.high - boxes.low + 1
            self.require(sizes.sum(dtype=float) - FEW)
            stride = self.numbering.strides[actor, place]
            codes = np.repeat(boxes.codes, sizes) + ranges(boxes.low, sizes) * stride
        codes = self._lawful(codes) if due or self.laws.has_functions else codes
        self.require(len(codes))
        return np.sort(codes)

    def _narrowed(self, boxes: Boxes, actor: int, place: int, tests: Sequence[Test]) -> Boxes:
        """The parts of these boxes that may yet be safe."""
        involved = set().union(*(test.actors() for test, _ in tests))
        cost = sum(test.size() for test, _ in tests) + 2 * len(involved)
        kept = [boxes.pick(slice(0))]
        while len(boxes.codes):
            boxes = self._cut(boxes)
            self._spend(len(boxes.codes) * cost)
            parts = batches(len(boxes.codes), cells=1 << 15)
            verdicts = [self._judge(boxes.pick(part), actor, place, tests) for part in parts]
            surely, possibly = map(np.concatenate, zip(*verdicts))
            undecided = possibly & (boxes.low < boxes.high)
            kept.append(boxes.pick(~surely & ~undecided))
            boxes = boxes.pick(~surely & undecided)
        return Boxes(*map(np.concatenate, zip(*kept)))

    def _cut(self, boxes: Boxes) -> Boxes:
        extent = boxes.high - boxes.low
        width = extent // CUTS + 1
        pieces = np.minimum(extent + 1, CUTS)
        self.require(pieces.sum() / 2)
        codes, low, high, width = (np.repeat(array, pieces) for array in (*boxes, width))
        low += ranges(np.zeros_like(pieces), pieces) * width
        return Boxes(codes, low, np.minimum(low + width - 1, high)).pick(low <= high)

    def _judge(self, boxes: Boxes, actor: int, place: int, tests: Sequence[Test]) -> Bounds:
        """Which boxes surely break a law, and which possibly do."""
        numbering = self.numbering

        def bounds(other: int) -> Bounds:
            if other > actor:
                return np.array([0]), np.array([numbering.counts[other]])
            low = high = numbering.heads(boxes.codes, other)
            if other == actor:
                spare, high = low[0].copy(), low.copy()
                low[place], high[place] = boxes.low, boxes.high
                high[0] = high[place + 1 :] = spare - boxes.low
                low[0] = spare - boxes.high if place == numbering.places - 1 else 0
            return low[self.judged], high[self.judged]

        census = Census(bounds, self.laws.dtype)
        places = len(range(numbering.places)[self.judged])
        surely, possibly = np.zeros((2, places, len(boxes.codes)), bool)
        for test, bank in tests:
            for verdict, truth in zip((surely, possibly), test.truth(census)):
                if bank is None:
                    verdict |= truth
                else:
                    verdict[bank] |= np.broadcast_to(truth, verdict.shape)[bank]
        return surely.max(axis=0), possibly.max(axis=0)

    def _lawful(self, codes: Array) -> Array:
        """Judge finished placings one by one, which is all that a function can do."""
        self._spend(len(codes) * STEPS_PER_CALL * self.laws.has_functions)
        kept = [codes[:0]]
        for part in progress(batches(len(codes), cells=1 << 15), "applying rules"):
            heads = self.numbering.decode(codes[part])[:, self.judged]
            kept.append(codes[part][(self.laws.first_broken(heads) < 0).all(axis=0)])
        return np.concatenate(kept)

    def _spend(self, steps: int) -> None:
        self.steps += steps
        self.require(self.steps / STEPS_PER_PLACING)
