"""Arranges a layered graph across its layers: an order with few crossings, then positions.

Layers of cards alternate with layers of labels, and a link has a slot in each layer that it
passes. So a line never has to cross a card or a label.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median

import numpy as np
from scipy.optimize import isotonic_regression

SWEEPS, PULLS, STRAIGHTENINGS = 8, 20, 4
FULL = 4  # other slots in a layer
PINNED, CARD_WEIGHT = 1e6, 3.0


@dataclass(eq=False)
class Slot:
    """A card, a label or a passing line.

    Attributes:
        before, after: the room that it needs on each side of its position.
        pinned: whether it lies on the straight line of the marked solution.
        leader: for a slot on a line, the next one towards the card that it keeps level with.
        earlier, later: the slots that it is joined to in the layers on each side.
    """

    layer: int
    band: int
    before: float
    after: float
    pinned: bool = False
    position: float = 0.0
    leader: "Slot | None" = field(default=None, repr=False)
    earlier: list["Slot"] = field(default_factory=list, repr=False)
    later: list["Slot"] = field(default_factory=list, repr=False)

    def join(self, other: "Slot") -> None:
        first, second = (self, other) if self.layer < other.layer else (other, self)
        first.later.append(second)
        second.earlier.append(first)


Layers = list[list[Slot]]


def order(layers: Layers, spine_last: bool) -> None:
    """Sort each layer by the mean place of its neighbours, to and fro, and keep the best.

    The pinned slots come last in their band if `spine_last`. If not, a pinned card keeps to the
    middle of a full layer, so that the figure is balanced.
    """
    best: tuple[int, Layers] | None = None
    for layer in layers:
        _number(layer)
    for turn in range(SWEEPS):
        for layer in layers if turn % 2 == 0 else layers[::-1]:
            _sort(layer, turn % 2 == 0, spine_last)
            _number(layer)
        crossings = sum(map(_crossings, layers))
        if best is None or crossings < best[0]:
            best = crossings, [layer.copy() for layer in layers]
    assert best
    layers[:] = best[1]


def follow_parents(layers: Layers) -> None:
    """Order a tree: siblings stay as they are, under their parent."""
    for layer in layers:
        layer.sort(key=lambda slot: [parent.position for parent in slot.earlier])
        _number(layer)


def _sort(layer: list[Slot], onward: bool, spine_last: bool) -> None:
    means = {
        slot: fmean(other.position for other in (slot.earlier if onward else slot.later) or [slot])
        for slot in layer
    }
    for slot in (slot for slot in layer if slot.pinned):
        peers = [means[other] for other in layer if other.band == slot.band and other is not slot]
        if spine_last:
            means[slot] = np.inf
        elif len(peers) >= FULL and not slot.leader:
            means[slot] = median(peers) + 1e-9
    layer.sort(key=lambda slot: (slot.band, means[slot]))


def place(layers: Layers, band_gap: float) -> None:
    """Position the slots, a band at a time, each band below the last."""
    floor = None
    for band in sorted({slot.band for layer in layers for slot in layer}):
        runs = [run for layer in layers if (run := [slot for slot in layer if slot.band == band])]
        for run in runs:
            _settle(run, [floor or 0.0] * len(run), floor)
        # First every slot seeks the middle of its neighbours; then the lines are pulled straight.
        for turn in range(PULLS + STRAIGHTENINGS):
            for run in runs if turn % 2 == 0 else runs[::-1]:
                if turn < PULLS:
                    wishes = [_between(slot, floor) for slot in run]
                else:
                    if run[0].layer % 2:  # labels, which can follow their leaders' order
                        run.sort(key=lambda slot: (_level(slot), _other_end(slot)))
                    wishes = list(map(_level, run))
                _settle(run, wishes, floor)
        floor = max(run[-1].position + run[-1].after for run in runs) + band_gap
    for layer in layers:
        layer.sort(key=lambda slot: slot.position)


def extent(slots: Iterable[Slot]) -> tuple[float, float]:
    firsts, lasts = zip(*((s.position - s.before, s.position + s.after) for s in slots))
    return min(firsts), max(lasts)


def _between(slot: Slot, floor: float | None) -> float:
    """Midway between the two sides, so that a parent is centred on its children."""
    sides = (
        [o.position for o in side if o.band == slot.band] for side in (slot.earlier, slot.later)
    )
    middles = [sum(side) / len(side) for side in sides if side]
    if floor is not None and not slot.leader:  # a lower band's cards rise to its top
        middles.append(floor)
    return sum(middles) / len(middles) if middles else slot.position


def _level(slot: Slot) -> float:
    return round(slot.leader.position if slot.leader else slot.position, 1)


def _other_end(slot: Slot) -> float:
    return fmean(other.position for other in slot.earlier + slot.later)


def _settle(run: Sequence[Slot], wishes: Sequence[float], floor: float | None) -> None:
    wishes = [0.0 if slot.pinned else wish for slot, wish in zip(run, wishes)]
    rooms = [a.after + b.before for a, b in pairwise(run)]
    weights = [PINNED if slot.pinned else 1 if slot.leader else CARD_WEIGHT for slot in run]
    least = -np.inf if floor is None else floor + run[0].before
    for slot, position in zip(run, spread(wishes, rooms, weights, least)):
        slot.position = position


def spread(
    wishes: Sequence[float],
    rooms: Sequence[float],
    weights: Sequence[float],
    least: float = -np.inf,
) -> list[float]:
    """Positions as near to the wishes as can be, in order, and with this much room between them."""
    packed = np.cumsum([0, *rooms])
    fitted = (
        isotonic_regression(np.subtract(wishes, packed), weights=weights).x if rooms else wishes
    )
    return list(np.maximum(fitted, least) + packed)


def _number(layer: list[Slot]) -> None:
    for index, slot in enumerate(layer):
        slot.position = (index + 0.5) / len(layer)


def _crossings(layer: list[Slot]) -> int:
    ends = np.array([place for slot in layer for place in sorted(o.position for o in slot.later)])
    return int(np.triu(ends[:, None] > ends).sum())
