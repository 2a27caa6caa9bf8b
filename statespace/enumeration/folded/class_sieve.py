"""Finds the safe classes and the classes of legal loads, by the boxes and bounds of `sieve`.

A family's tails are chosen one after another, so a box is a range for the next tail. The units
that are still to be dealt wait in the last pattern that was reached.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from statespace.enumeration.folded.classes import ClassNumbering, Digit, FamilyDigit
from statespace.enumeration.sieve import Boxes, Require, narrow, verdicts
from statespace.puzzles.core import RiverCore
from statespace.puzzles.rules.expression import Bounds, CountBounds
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.symmetry.families import Family
from statespace.support.arrays import Array, ranges, repeat
from statespace.support.progress import progress

FEW = 1024  # so few classes are cheaper to keep than to judge
GROWTH = 1.5  # by so much the classes may multiply before they are judged again
CELLS_PER_CLASS = 250  # the head-counts that may be judged, for each class allowed

LawsAt = tuple[Laws, slice]  # some laws, and the places where they apply


def sieve_classes(
    numbering: ClassNumbering, laws_at: Sequence[LawsAt], require: Require, seats: int | None = None
) -> Array:
    """The sorted codes of the lawful classes, none with more than `seats` away from place 0."""
    return _ClassSieve(numbering, laws_at, require).run(seats)


class _ClassSieve:
    """One run of `sieve_classes`: the order of the digits, and how many cells have been judged."""

    def __init__(self, numbering: ClassNumbering, laws_at: Sequence[LawsAt], require: Require):
        self.numbering, self.laws_at, self.require = numbering, laws_at, require
        # An actor like no other, such as a farmer, settles more than any one unit does.
        self.order: list[Digit] = [*numbering.others, *numbering.families]
        self.cells = 0

    def run(self, seats: int | None) -> Array:
        codes, judged = np.zeros(1, np.int64), 0.0
        for part in progress(self.order, "placing actors"):
            tails = np.full(len(codes), min(part.copies, seats or part.copies))
            for pattern in range(1, len(part)):
                boxes = Boxes(codes, np.zeros_like(tails), tails)
                if boxes.sizes.sum(dtype=float) > max(FEW, GROWTH * judged):
                    judge = partial(self._judge, part, pattern)
                    boxes = narrow(_ends_apart(boxes), judge, self.require)
                    judged = boxes.sizes.sum(dtype=float)
                self.require(boxes.sizes.sum(dtype=float) - FEW)
                tails = ranges(boxes.low, boxes.sizes)
                codes = repeat(boxes.codes, boxes.sizes)
                codes += part.worth[pattern, tails] * part.stride
        kept = [codes[rows][self._is_lawful(codes[rows])] for rows in self._spend(len(codes))]
        codes = np.concatenate([codes[:0], *kept])
        self.require(len(codes))
        return np.sort(codes)

    def _is_lawful(self, codes: Array) -> Array:
        heads = self.numbering.decode(codes)
        broken = [laws.first_broken(heads[:, places]) for laws, places in self.laws_at]
        return np.vstack(broken).max(axis=0) < 0

    def _judge(self, part: Digit, pattern: int, boxes: Boxes) -> Bounds:
        """Which boxes surely break a law, and which possibly do."""
        surely, possibly = np.zeros((2, len(boxes.codes)), bool)
        for rows in self._spend(len(boxes.codes)):
            low, high = self._bounds(part, pattern, boxes.pick(rows))
            for laws, places in self.laws_at:
                bounds = list(zip(low[:, places], high[:, places]))
                counts = CountBounds(bounds.__getitem__, laws.dtype)
                sure, possible = verdicts(laws.expressions, counts, bounds[0][0].shape)
                surely[rows] |= sure
                possibly[rows] |= possible
        return surely, possibly

    def _bounds(self, part: Digit, pattern: int, boxes: Boxes) -> Bounds:
        """The least and the most of `heads[actor, place, box]`."""
        low = self.numbering.decode(boxes.codes, skipped=part)
        high = low.copy()
        # Those who are not yet placed wait at place 0. Any number of them may end up anywhere.
        for later in self.order[self.order.index(part) + 1 :]:
            actors = later.actors.ravel()
            high[actors] = low[actors, :1]
            low[actors] = 0
        if isinstance(part, FamilyDigit):
            # A unit in the tail has this pattern or a later one, and a unit that may be in the
            # tail has the one before or a later one. Those are the second half of the tables.
            lineup, units = part.lineup(part.counts(boxes.codes)), np.arange(part.copies)[:, None]
            lineup[units < boxes.high] = len(part) + pattern - 1
            lineup[units < boxes.low] = len(part) + pattern
            for heads, extreme in [(low, np.minimum), (high, np.maximum)]:
                onwards = extreme.accumulate(part.patterns[..., ::-1], axis=2)[..., ::-1]
                part.spread(np.concatenate([part.patterns, onwards], axis=2), lineup, heads)
        else:  # an actor's patterns are its places, and its tail leaves the place before
            least, most = low[part.actors.item()], high[part.actors.item()]
            least[pattern - 1] -= boxes.high
            most[pattern - 1] -= boxes.low
            least[pattern] = boxes.low if pattern == len(part) - 1 else 0
            most[pattern:] = boxes.high
        return low, high

    def _spend(self, rows: int) -> list[slice]:
        """Count the work of judging so many, and give the batches to do it in."""
        self.cells += rows * len(self.numbering.counts) * self.numbering.places
        self.require(self.cells / CELLS_PER_CLASS)
        return self.numbering.batches(rows)


def _ends_apart(boxes: Boxes) -> Boxes:
    """Each box as its two ends and its middle.

    Most rules ask whether anyone stands in a pattern, so they judge "none" and "all" unlike
    everything between. Cutting evenly would take many rounds to find that.
    """
    codes, low, high = boxes
    first, middle = Boxes(codes, low, low), Boxes(codes, low + 1, high - 1)
    last = Boxes(codes, high, high)
    return Boxes.join([first, middle.pick(middle.sizes > 0), last.pick(low < high)])


class LoadClasses:
    """The classes of legal loads for some boats that set out together.

    A load is a placing between the shore and those boats. A unit's *portion* is its pattern there.
    Each unit that sends anyone aboard takes a *berth*.

    Attributes:
        heads: `[actor, boat, load]`.
        portions: for each family, `[berth, load]`, in falling order; 0 for an empty berth.
        ways_to_board: for each family, `[role, boat, portion]`.
    """

    def __init__(
        self,
        core: RiverCore,
        families: Sequence[Family],
        boats: Sequence[int],
        require: Require,
    ) -> None:
        numbering = ClassNumbering(families, core.counts, 1 + len(boats))
        fleet = [core.boats[boat] for boat in boats]
        laws_at = [(boat.laws, slice(at, at + 1)) for at, boat in enumerate(fleet, 1)]
        seats = sum(boat.capacity or sum(core.counts) for boat in fleet)
        codes = sieve_classes(numbering, laws_at, require, seats)
        heads = numbering.decode(codes)[:, 1:]  # place 0 is the shore
        order = np.argsort(heads.sum(axis=(0, 1)), kind="stable")  # the smallest first
        self.boats, self.heads = boats, heads[..., order]
        lineups = (family.lineup(family.counts(codes[order])) for family in numbering.families)
        self.portions = [lineup[lineup.any(axis=1)] for lineup in lineups]  # berths that are used
        self.berths = sum(map(len, self.portions))
        self.ways_to_board = [family.patterns[:, 1:] for family in numbering.families]

    def __len__(self) -> int:
        return self.heads.shape[2]
