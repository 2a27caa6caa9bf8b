"""A sweep as a grid of cells: the first parameter across, the second down, a panel for the rest."""

from math import ceil

import numpy as np

from statespace.drawing.paper.curves import around, outlines
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, ink_on, mix, shade
from statespace.drawing.parts.legend import Entry
from statespace.drawing.parts.page import Page
from statespace.drawing.scenes.heatmap import HeatMap
from statespace.support.arrays import Array

MOST_TEXTS = 1_200
SHADES = 32  # cells of one shade are drawn together
GAP = 16.0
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
    grid = _Panels(scene, theme, page.room)
    if not grid.has_room_for_texts:
        remarks = [scene.words("heatmap.plain")]
        page = Page(scene, theme, size, _entries(scene, theme, written=False), remarks=remarks)
        return page.around(_Panels(scene, theme, page.room).draw(written=False))
    return page.around(grid.draw(written=True))


class _Panels:
    """The panels, in the number of columns that leaves the cells largest.

    Attributes:
        texts: each cell's number, and its sign unless it is solvable.
        margin: the room to the left of a panel's cells, and above them.
        heading: the width of the widest.
    """

    def __init__(self, scene: HeatMap, theme: Theme, room: tuple[float, float]) -> None:
        self.scene, self.theme, typeface = scene, theme, theme.typeface
        self.line = theme.small * LEADING
        self.texts = scene.texts.astype(object)
        for status, (sign, _) in SIGNS.items():
            cases = scene.statuses == status
            self.texts[cases] = [f"{text} {sign}".strip() for text in self.texts[cases]]
        self.counts, panels = np.array(scene.texts.shape[:2]), len(scene.headings)

        names = typeface.widest(scene.down.values, theme.small) + 5
        rows = 3 if any(scene.headings) else 2
        left = max(names, typeface.width(scene.down.name, theme.small, True) + 5)
        self.margin = np.array([left, rows * (self.line + 1) + 2])

        # A cell has the size that its text needs at least, and no more than is roomy.
        few = self.texts.size <= MOST_TEXTS
        widest = typeface.widest(set(self.texts.flat), theme.small) if few else 0
        needed = np.array([widest + 4, self.line + 2])
        widest = max(widest, typeface.widest(scene.across.values[:60], theme.small))
        roomy = np.maximum([widest + 12, 0], np.array([38, 26]) * theme.scale)

        def cell(columns: int) -> Array:
            panel = (np.add(room, GAP)) / [columns, ceil(panels / columns)] - GAP
            return np.clip((panel - self.margin - [2, 0]) / self.counts, 0.02, roomy)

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
            with sheet.part(f"panel-{index}"):
                self._cells(sheet, index, corner, written)
            with sheet.part(f"axes-{index}"):
                self._axes(sheet, heading, corner)
        return sheet

    def _cells(self, sheet: Sheet, panel: int, corner: Array, written: bool) -> None:
        theme, scale, statuses = self.theme, self.scene.scale, self.scene.statuses[..., panel]
        centres = corner + (np.indices(statuses.shape).transpose(1, 2, 0) + 0.5) * self.cell
        fills = np.full(statuses.shape, theme.paper)
        for status in SIGNS:
            fills[statuses == status] = _blank(theme, status).fill
        if scale:
            fractions = scale.fractions[..., panel]
            known = ~np.isnan(fractions)
            shades = np.array([shade(theme, step / SHADES) for step in range(SHADES + 1)])
            fills[known] = shades[(fractions[known] * SHADES).round().astype(int)]
        rule = mix(theme.paper, theme.line, 0.4) if theme.grey else theme.paper
        for fill in np.unique(fills).tolist():
            pen = Pen(fill, rule if self.cell.min() > 4 else fill, min(1, self.cell.min() / 12))
            sheet.mesh(outlines(around(centres[fills == fill], self.cell)), pen)
        if written:
            for at, text in np.ndenumerate(self.texts[..., panel]):
                ink = theme.unsafe_ink if text == "×" else ink_on(theme, str(fills[at]))
                sheet.text(centres[at], text, theme.small, ink)
        else:
            side = self.cell.min()
            for status, (_, marker) in SIGNS.items():
                pen = Pen(stroke=_blank(theme, status).stroke, width=min(0.6, side / 8))
                sheet.dots(centres[statuses == status], pen, marker, side * 0.45)

    def _axes(self, sheet: Sheet, heading: str, corner: Array) -> None:
        theme, across, down, line = self.theme, self.scene.across, self.scene.down, self.line + 1
        (left, top), (width, height), size = corner, self.cell, theme.small
        right = left + width * len(across.values)
        room = theme.typeface.widest(across.values, size) + 6
        for index in range(0, len(across.values), ceil(room / width)):
            x, text = left + (index + 0.5) * width, across.values[index]
            half = theme.typeface.width(text, size) / 2
            x = max(x, left + half)
            if x + half <= right + 2 or not index:
                sheet.text((x, top - 0.5 * line - 1), text, size, theme.muted)
        for index in range(0, len(down.values), ceil(line / height)):
            y = max(top + (index + 0.5) * height, top + self.line / 2)
            if y + self.line / 2 <= top + height * len(down.values) or not index:
                sheet.text((left - 5, y), down.values[index], size, theme.muted, align=1)
        sheet.text((left - 5, top - 0.5 * line - 1), down.name, size, bold=True, align=1)
        sheet.text(((left + right) / 2, top - 1.5 * line - 1), across.name, size, bold=True)
        start = left - self.margin[0], top - 2.5 * line - 1
        sheet.text(start, heading, size, theme.accent, bold=True, align=0)


def _blank(theme: Theme, status: str) -> Pen:
    """The fill of a cell that has no number, and the stroke of its marker."""
    if status == "unsolvable":
        return Pen(theme.pale, theme.unsafe_ink)
    return Pen(
        mix(theme.paper, theme.line, 0.35) if status == "too large" else theme.paper, theme.muted
    )


def _entries(scene: HeatMap, theme: Theme, written: bool) -> list[Entry]:
    entries = []
    if scale := scene.scale:
        entries.append(Entry("ramp", Pen(), scale.name, ends=(scale.least, scale.most)))
    for status, (sign, marker) in SIGNS.items():
        if status in scene.statuses:
            pen, meaning = _blank(theme, status), scene.words(f"heatmap.{status.replace(' ', '_')}")
            patch = Entry("patch", Pen(pen.fill, theme.line, 0.4), meaning, sign)
            entries.append(patch if written else Entry(marker, pen, meaning))
    return entries
