"""A sweep as a grid of cells: the first parameter across, the second down, a panel for the rest."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, outlines
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, ink_on, mix
from statespace.drawing.parts.axes import Tick, draw_axis
from statespace.drawing.parts.legend import Entry, ramp_entry
from statespace.drawing.parts.page import Page
from statespace.drawing.scenes.results import HeatMap
from statespace.support.arrays import Array

MOST_TEXTS = 1_200
ROOMY_CELL = (38, 26)  # with the usual type
SHADES = 32  # cells of one shade are drawn together
GAP = 16.0  # between two panels
GUTTER = 5.0  # between the values down the side and the cells
OVERHANG = 2.0  # how far the last value across may pass the cells
# For each status but "solvable": its sign, and its marker in a cell that is too small for text.
SIGNS = {
    "unsolvable": ("×", "x"),
    "too large": ("?", "s"),
    "invalid": ("–", "_"),
    "failed": ("!", "|"),
    "interrupted": ("…", "."),
}


def heatmap(scene: HeatMap, theme: Theme, size: Size) -> Sheet:
    """With a number in each cell if there is room; else by colour alone."""
    page = Page(scene, theme, size, _entries(scene, theme, written=True))
    if (panels := _Panels(scene, theme, page.room)).has_room_for_texts:
        return page.around(panels.draw(written=True))
    entries, remarks = _entries(scene, theme, written=False), [scene.words("heatmap.plain")]
    page = Page(scene, theme, size, entries, remarks=remarks)
    return page.around(_Panels(scene, theme, page.room).draw(written=False))


class _Panels:
    """The panels, in the number of columns that leaves the cells largest.

    Attributes:
        texts: each cell's number, and its sign unless it is solvable.
        counts: of a panel's cells, across and down.
        cell: the width and height of one.
        margin: the room to the left of a panel's cells, and above them.
        heading: the width of the widest heading.
    """

    def __init__(self, scene: HeatMap, theme: Theme, room: tuple[float, float]) -> None:
        self.scene, self.theme, typeface = scene, theme, theme.typeface
        self.line = theme.small * LEADING
        self.texts = scene.texts.astype(object)
        for status, (sign, _) in SIGNS.items():
            cases = scene.statuses == status
            self.texts[cases] = [f"{text} {sign}".strip() for text in self.texts[cases]]
        self.counts, panels = np.array(scene.texts.shape[:2]), len(scene.headings)

        names = typeface.widest(scene.down.values, theme.small) + GUTTER
        rows = 3 if any(scene.headings) else 2
        left = max(names, typeface.width(scene.down.name, theme.small, bold=True) + GUTTER)
        self.margin = np.array([left, rows * (self.line + 1) + 2])

        # A cell has the size that its text needs at least, and no more than is roomy.
        few = self.texts.size <= MOST_TEXTS
        widest = typeface.widest(set(self.texts.flat), theme.small) if few else 0
        needed = np.array([widest + 4, self.line + 2])
        widest = max(widest, typeface.widest(scene.across.values[:60], theme.small))
        roomy = np.maximum([widest + 12, 0], np.multiply(ROOMY_CELL, theme.scale))

        def cell(columns: int) -> Array:
            panel = np.add(room, GAP) / [columns, ceil(panels / columns)] - GAP
            return np.clip((panel - self.margin - [OVERHANG, 0]) / self.counts, 0.02, roomy)

        self.heading = typeface.widest(scene.headings, theme.small, bold=True)
        most = np.clip((room[0] + GAP) // (self.heading + GAP), 1, panels)
        self.columns = max(range(1, int(most) + 1), key=lambda n: (min(cell(n) / needed), n))
        self.cell = cell(self.columns)
        self.has_room_for_texts = few and all(self.cell >= needed)

    def draw(self, written: bool) -> Sheet:
        if not written:
            self.cell = np.minimum(self.cell, 1.5 * self.cell.min())  # no cell is a sliver
        sheet, pitch = Sheet(self.theme), self.margin + self.cell * self.counts + GAP
        pitch[0] = max(pitch[0], self.heading + GAP)
        for index, heading in enumerate(self.scene.headings):
            row, column = divmod(index, self.columns)
            corner = pitch * [column, row] + self.margin
            with sheet.part("panel", index):
                self._draw_cells(sheet, index, corner, written)
            with sheet.part("axes", index):
                self._draw_axes(sheet, heading, corner)
        return sheet

    def _draw_cells(self, sheet: Sheet, panel: int, corner: Array, written: bool) -> None:
        theme, scale, statuses = self.theme, self.scene.scale, self.scene.statuses[..., panel]
        places = np.moveaxis(np.indices(statuses.shape), 0, -1)  # [across, down, xy]
        centres = corner + (places + 0.5) * self.cell
        fills = np.full(statuses.shape, theme.paper)
        for status in SIGNS:
            fills[statuses == status] = _blank_pen(theme, status).fill
        if scale:
            levels = looks.levels(scale.fractions[..., panel], SHADES)
            fills[levels >= 0] = np.take(looks.shades(theme, SHADES), levels[levels >= 0])
        rule = mix(theme.paper, theme.line, 0.4) if theme.grey else theme.paper
        side = self.cell.min()
        for fill in np.unique(fills).tolist():
            stroke = rule if side > 4 else fill  # rules would hide tiny cells
            pen = Pen(fill, stroke, min(1, side / 12))
            sheet.mesh(outlines(around(centres[fills == fill], self.cell)), pen)
        if written:
            for at, text in np.ndenumerate(self.texts[..., panel]):
                ink = theme.unsafe_ink if text == "×" else ink_on(theme, str(fills[at]))
                sheet.text(centres[at], text, theme.small, ink)
        else:
            for status, (_, marker) in SIGNS.items():
                pen = Pen(stroke=_blank_pen(theme, status).stroke, width=min(0.6, side / 8))
                sheet.dots(centres[statuses == status], pen, marker, side * 0.45)

    def _draw_axes(self, sheet: Sheet, heading: str, corner: Array) -> None:
        """Three rows above the cells: the values across, their name, and the panel's heading."""
        scene, theme, size = self.scene, self.theme, self.theme.small
        (left, top), (right, bottom) = corner, corner + self.cell * self.counts
        values_y, name_y, heading_y = (top - rows * (self.line + 1) - 1 for rows in (0.5, 1.5, 2.5))
        beside = left - GUTTER
        widths = [theme.typeface.width(value, size) for value in scene.across.values]
        across = _ticks(scene.across.values, widths, 6, left, right + OVERHANG, self.cell[0])
        heights = [self.line] * len(scene.down.values)
        down = _ticks(scene.down.values, heights, 1, top, bottom, self.cell[1])
        draw_axis(sheet, across, values_y)
        draw_axis(sheet, down, beside, upright=True, align=1)
        sheet.text((beside, values_y), scene.down.name, size, bold=True, align=1)
        sheet.text(((left + right) / 2, name_y), scene.across.name, size, bold=True)
        start = left - self.margin[0], heading_y
        sheet.text(start, heading, size, theme.accent, bold=True, align=0)


def _ticks(
    values: Sequence[str], lengths: list[float], gap: float, start: float, end: float, cell: float
) -> Iterator[Tick]:
    """As many values as have room, each by its cell. Only the first may pass the end."""
    for index in range(0, len(values), ceil((max(lengths) + gap) / cell)):
        half = lengths[index] / 2
        middle = start + max((index + 0.5) * cell, half)
        if index == 0 or middle + half <= end:
            yield middle, values[index]


def _blank_pen(theme: Theme, status: str) -> Pen:
    """The fill of a cell that has no number, and the stroke of its marker."""
    if status == "unsolvable":
        return Pen(theme.pale, theme.unsafe_ink)
    if status == "too large":
        return Pen(mix(theme.paper, theme.line, 0.35), theme.muted)
    return Pen(theme.paper, theme.muted)


def _entries(scene: HeatMap, theme: Theme, written: bool) -> list[Entry]:
    entries = [ramp_entry(scene.scale)] if scene.scale else []
    for status, (sign, marker) in SIGNS.items():
        if status in scene.statuses:
            pen, key = _blank_pen(theme, status), status.replace(" ", "_")
            meaning = scene.words(f"heatmap.{key}")
            patch = Entry("patch", Pen(pen.fill, theme.line, 0.4), meaning, sign)
            entries.append(patch if written else Entry(marker, pen, meaning))
    return entries
