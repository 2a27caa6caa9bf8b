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

PAD, GAP = 1.5, 0.6  # around the slots, and between two of them
SHORE = 2.5  # the water around an island
EMPTY = 1.5  # the dot in an empty slot
BLANK = 17.0  # a slot on a worksheet


class Slots:
    """A panel of slots for each bank that is shown: the far one, and any island.

    Attributes:
        actors: those who have a slot.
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
        self.actors = [at for at, actor in enumerate(cast.actors) if actor.count]
        fullest = [self.token(at, cast.actors[at].count).size for at in self.actors]
        sizes = np.maximum(np.reshape(fullest, (-1, 2)), BLANK * to_fill_in)
        self.places, panel = _grid(sizes, rows, in_pairs=cast.has_couples)
        shores = [2 * SHORE * (bank in cast.islands) for bank in cast.shown_banks]
        self.widths = panel[0] + np.array(shores)
        self.size = np.array([self.widths.sum(), panel[1] + max(shores) / 2])

    def spans(self, left: float, right: float) -> dict[int, tuple[float, float]]:
        """The left and right of each panel, by its bank."""
        edges = left + np.cumsum([0, *self.widths]) * (right - left) / self.size[0]
        return dict(zip(self.cast.shown_banks, pairwise(edges)))

    def draw(self, sheet: Sheet, heads: Sequence[int], centre: Array) -> None:
        """One panel, with these head-counts."""
        empty = []
        for actor, place in zip(self.actors, self.places + centre):
            if heads[actor]:
                self.token(actor, heads[actor]).centre_on(sheet, *place)
            else:
                empty.append(place)
        ink = mix(self.theme.paper, self.theme.line, 0.7)
        if self.to_fill_in:
            sheet.dots(empty, Pen(None, ink, 0.5), "o", BLANK - 1.5)
        else:
            sheet.dots(empty, Pen(ink), "o", EMPTY * self.theme.scale)

    def _token(self, actor: int, heads: int) -> Token:
        character = self.cast.actors[actor]
        count = heads if character.count > 1 else None
        return actor_token(self.theme, character, self.height, count, tight=True)


def _grid(sizes: Array, rows: int, in_pairs: bool) -> tuple[Array, Array]:
    """The middles of things of these sizes, and the whole's size. A column fits its widest."""
    row, column = np.divmod(np.arange(len(sizes)), max(1, ceil(len(sizes) / rows)))
    if in_pairs and rows == 2:  # the two of a couple share a column
        column, row = np.divmod(np.arange(len(sizes)), rows)
    widths = np.zeros(column.max(initial=0) + 1)
    np.maximum.at(widths, column, sizes[:, 0] + GAP)
    step = sizes[:, 1].max(initial=0) + GAP
    inner = np.array([widths.sum(), step * (row.max(initial=0) + 1)])
    middles = np.column_stack([(widths.cumsum() - widths / 2)[column], step * (row + 0.5)])
    return middles - inner / 2, inner + 2 * PAD - GAP
