"""The face of a compact card: each actor keeps one slot, which is filled once it has crossed."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import ceil

import numpy as np

from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, mix
from statespace.drawing.parts.tokens import Token, actor_token
from statespace.drawing.scenes.cast import Cast
from statespace.support.arrays import Array

PAD, GAP = 1.4, 0.4  # around the slots, and between two of them
SHORE = 2.5  # the water around an island
EMPTY = 1.5  # the dot in an empty slot
BLANK = 17.0  # a slot on a worksheet


class Slots:
    """A panel of slots for each bank that is shown: the far one, and any island.

    Attributes:
        places: `[slot, xy]`, the middle of each slot, from the middle of its panel.
        widths: of the panels, from left to right.
        size: of them all.
    """

    def __init__(
        self, cast: Cast, theme: Theme, height: float, rows: int, to_fill_in: bool
    ) -> None:
        self.cast, self.theme, self.height = cast, theme, height
        self.to_fill_in = to_fill_in
        self.token = cache(self._token)
        self.rows = rows
        fullest = [
            self.token(at, cast.actors[at].count if member is None else None).size
            for at, member in cast.slot_holders
        ]
        sizes = np.maximum(np.reshape(fullest, (-1, 2)), BLANK * to_fill_in)
        # The two of a couple share a column, and so does a group that fills one.
        first = sum(at == cast.slot_holders[0][0] for at, _ in cast.slot_holders)
        self.places, panel = _grid(
            sizes, rows, downwards=rows == (2 if cast.has_couples else first)
        )
        shores = [2 * SHORE * (bank in cast.islands) for bank in cast.shown_banks]
        self.widths = panel[0] + np.array(shores)
        self.size = np.array([self.widths.sum(), panel[1] + max(shores) / 2])

    def spans(self, left: float, right: float) -> dict[int, tuple[float, float]]:
        """The left and right of each panel, by its bank."""
        edges = left + np.cumsum([0, *self.widths]) * (right - left) / self.size[0]
        return dict(zip(self.cast.shown_banks, pairwise(edges)))

    def draw(self, sheet: Sheet, state: int, heads: Sequence[int], centre: Array) -> None:
        """One panel, with these head-counts."""
        empty = []
        for (actor, member), place in zip(self.cast.slot_holders, self.places + centre):
            if heads[actor] > (member or 0):
                self.token(actor, heads[actor] if member is None else None).centre_on(sheet, *place)
            else:
                empty.append(place)
        ink = mix(self.theme.paper, self.theme.line, 0.7)
        pen, size = Pen(ink), EMPTY * self.theme.scale
        if self.to_fill_in:
            pen, size = Pen(None, ink, 0.5), BLANK - 1.5
        with sheet.part("slots", self.rows, state=state):
            sheet.dots(empty, pen, "o", size)

    def _token(self, actor: int, count: int | None) -> Token:
        return actor_token(self.theme, self.cast.actors[actor], self.height, count, tight=True)


def rows_drawn(sheet: Sheet) -> int | None:
    """How many rows of slots the cards on a sheet have, if they are compact."""
    return next((s.owner.numbers[0] for s in sheet.shapes if s.owner.part == "slots"), None)


def _grid(sizes: Array, rows: int, downwards: bool) -> tuple[Array, Array]:
    """The middles of things of these sizes, and the whole's size. A column fits its widest."""
    row, column = np.divmod(np.arange(len(sizes)), max(1, ceil(len(sizes) / rows)))
    if downwards:
        column, row = np.divmod(np.arange(len(sizes)), rows)
    widths = np.zeros(column.max(initial=0) + 1)
    np.maximum.at(widths, column, sizes[:, 0] + GAP)
    step = sizes[:, 1].max(initial=0) + GAP
    inner = np.array([widths.sum(), step * (row.max(initial=0) + 1)])
    middles = np.column_stack([(widths.cumsum() - widths / 2)[column], step * (row + 0.5)])
    return middles - inner / 2, inner + 2 * PAD - GAP
