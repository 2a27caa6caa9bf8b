"""Finds the placings that break no law, without visiting those that do.

Digits are settled one after another, and each a tail at a time. A *box* is a placing so far, with
a range for the next tail. The laws judge whole boxes on bounds: a box that is surely unsafe is
dropped, one that is surely safe is kept whole, and any other is cut up and judged again.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from statespace.enumeration.numbering import Digit, Numbering
from statespace.puzzles.rules.expression import Bounds, CountBounds, Expression
from statespace.puzzles.rules.laws import Laws
from statespace.support.arrays import Array, batches, ranges, repeat
from statespace.support.progress import progress

FEW = 2048  # so few placings are cheaper to keep than to judge
GROWTH = 1.5  # by so much they may multiply before they are judged again
CUTS = 4  # pieces to cut an undecided box into
STEPS_PER_PLACE = 120  # the array operations allowed, for each place of each placing allowed
STEPS_PER_BOX, STEPS_PER_CALL = 20, 300  # what cutting a box, or calling a function, is worth

Require = Callable[[float], None]  # refuses if that many placings are past the budget


class _Boxes(NamedTuple):
    codes: Array  # with everyone who is not yet placed at place 0
    low: Array
    high: Array

    @property
    def sizes(self) -> Array:
        return self.high - self.low + 1

    def pick(self, which: Array | slice) -> "_Boxes":
        return _Boxes(self.codes[which], self.low[which], self.high[which])

    def cut(self) -> "_Boxes":
        """Each box in up to `CUTS` pieces of one width."""
        pieces = np.minimum(self.sizes, CUTS)
        width = (self.sizes - 1) // CUTS + 1  # rounded up, so the last pieces may be short or empty
        codes, low, high, width = (repeat(array, pieces) for array in (*self, width))
        low += ranges(np.zeros_like(pieces), pieces) * width
        return _Boxes(codes, low, np.minimum(low + width - 1, high)).pick(low <= high)

    def ends_apart(self) -> "_Boxes":
        """Each box as its two ends and its middle."""
        codes, low, high = self
        first, middle = _Boxes(codes, low, low), _Boxes(codes, low + 1, high - 1)
        last = _Boxes(codes, high, high)
        return _join([first, middle.pick(middle.sizes > 0), last.pick(low < high)])


class Sieve:
    """One search for the placings that break no law.

    Attributes:
        require, spend: refuse too many placings, and work that is worth too many.
        judged: the places where the laws apply.
        unplaced: the digits whose turn has not come.
        due: the positions of the tests that were not applied since their actors last moved.
    """

    def __init__(
        self,
        numbering: Numbering,
        laws: Laws,
        require: Require,
        spend: Require | None = None,
        judged: slice = slice(None),
    ) -> None:
        self.numbering, self.laws, self.judged = numbering, laws, judged
        self.require, self.spend = require, spend or require
        self.unplaced, self.due = set(numbering.digits), set(range(len(laws.expressions)))
        self.steps = 0

    def codes(self, most_away: int | None = None) -> Array:
        """Their sorted codes. It saves work to say if only so many units can leave place 0."""
        if self.numbering.places == 2 and self.numbering.span <= FEW:  # every code is a placing
            codes = self._keep_lawful(np.arange(self.numbering.span, dtype=np.int64))
        else:
            codes = self._place_in_turn(most_away)
        self.require(len(codes))
        return codes

    def _place_in_turn(self, most_away: int | None) -> Array:
        """Each turn multiplies the placings so far by the values that one tail can take."""
        named = [test.actors() for test, _ in self.laws.expressions]
        codes, last_judged = np.zeros(1, np.int64), 0.0
        for digit in progress(self._order(), "placing actors"):
            self.unplaced.remove(digit)
            its_tests = {
                at for at, actors in enumerate(named) if not actors.isdisjoint(digit.actors)
            }
            tails = np.full(len(codes), min(digit.units, most_away or digit.units), np.int64)
            for pattern in range(1, digit.patterns):
                self.due |= its_tests
                boxes = _Boxes(codes, np.zeros_like(tails), tails)  # no tail passes the one before
                if self.due and boxes.sizes.sum(dtype=float) > max(FEW, GROWTH * last_judged):
                    boxes = self._narrow(digit, pattern, boxes)
                    last_judged = boxes.sizes.sum(dtype=float)
                self.require(boxes.sizes.sum(dtype=float) - FEW)
                tails = ranges(boxes.low, boxes.sizes)
                codes = repeat(boxes.codes, boxes.sizes) + digit.shift(pattern, tails)
        codes = self._keep_lawful(codes) if self.due or self.laws.has_functions else codes
        return np.sort(codes, kind="stable")  # which is quick on runs that are in order

    def _order(self) -> list[Digit]:
        """Those whom the laws name most come first, such as a farmer: they rule out the most."""
        names, waiting = Counter[Expression](), [test for test, _ in self.laws.expressions]
        for expression in waiting:
            waiting += expression.parts
            if not expression.parts:
                names[expression] += 1
        mentions = [0.0] * len(self.numbering.counts)
        for name, times in names.items():
            for actor in (actors := name.actors()):  # a name of several is a share for each
                mentions[actor] += times / len(actors)
        digits = (digit for digit in self.numbering.digits if digit.units)
        return sorted(digits, key=lambda digit: (len(digit.actors) > 1, -mentions[digit.actors[0]]))

    def _narrow(self, digit: Digit, pattern: int, boxes: _Boxes) -> _Boxes:
        """The parts of some boxes that may yet be safe, by the tests that are due."""
        tests = [self.laws.expressions[at][0] for at in self.due]
        involved = set().union(*(test.actors() for test in tests))
        cost = STEPS_PER_BOX + sum(test.size() for test in tests) + 2 * len(involved)
        kept, placings = [boxes.pick(slice(0))], 0.0
        # Rules on a family mostly ask whether anyone stands in a pattern, so they judge "none" and
        # "all" unlike everything between. Even cuts would take many rounds to find that.
        waiting = [boxes.ends_apart() if len(digit.actors) > 1 else boxes]
        while waiting:  # a stack of batches, so that the open boxes never pile up
            boxes = waiting.pop()
            if len(boxes.codes) > self.numbering.batch:
                waiting += map(boxes.pick, batches(len(boxes.codes), cells=self.numbering.batch))
            elif len(boxes.codes):
                boxes = boxes.cut()
                self._spend(len(boxes.codes) * cost)
                surely, possibly = self._judge(digit, pattern, boxes)
                undecided = possibly & (boxes.low < boxes.high)
                waiting.append(boxes.pick(~surely & undecided))
                kept.append(boxes.pick(~surely & ~undecided))
                placings += kept[-1].sizes.sum(dtype=float)
                self.require(placings - FEW)
        self.due.clear()
        return _join(kept)

    def _judge(self, digit: Digit, pattern: int, boxes: _Boxes) -> Bounds:
        """Which boxes surely break a law, and which possibly do."""
        numbering = self.numbering
        homes = {a: (each, row) for each in numbering.digits for row, a in enumerate(each.actors)}

        @cache
        def of_digit(other: Digit) -> Bounds:
            if other is digit:
                return digit.bounds(pattern, *boxes)
            return (other.decode(boxes.codes),) * 2

        def of_actor(actor: int) -> Bounds:
            """The least and the most of its heads, as `[place, box]`."""
            other, row = homes[actor]
            if other in self.unplaced:
                return np.array([0]), np.array([numbering.counts[actor]])
            least, most = of_digit(other)
            return least[row, self.judged], most[row, self.judged]

        counts = CountBounds(of_actor, self.laws.dtype)
        shape = len(range(numbering.places)[self.judged]), len(boxes.codes)
        surely, possibly = np.zeros((2, *shape), bool)
        for test, bank in (self.laws.expressions[at] for at in self.due):
            for verdict, truth in zip((surely, possibly), test.truth(counts)):
                if bank is None:
                    verdict |= truth
                else:
                    verdict[bank] |= np.broadcast_to(truth, shape)[bank]
        return surely.max(axis=0), possibly.max(axis=0)

    def _keep_lawful(self, codes: Array) -> Array:
        """Judge finished placings one by one, which is all that a function can do."""
        if self.laws.has_functions:
            self._spend(len(codes) * STEPS_PER_CALL)
        kept = [codes[:0]]
        for part in progress(batches(len(codes), cells=self.numbering.batch), "applying rules"):
            heads = self.numbering.decode(codes[part])[:, self.judged]
            kept.append(codes[part][(self.laws.first_broken(heads) < 0).all(axis=0)])
        return np.concatenate(kept)

    def _spend(self, steps: int) -> None:
        self.steps += steps
        self.spend(self.steps / STEPS_PER_PLACE / self.numbering.places)


def _join(parts: list[_Boxes]) -> _Boxes:
    return _Boxes(*map(np.concatenate, zip(*parts)))
