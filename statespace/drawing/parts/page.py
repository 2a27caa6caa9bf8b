"""Sets a drawing on a page, under its title and caption and over its legend."""

import warnings
from collections.abc import Sequence
from functools import cache

import numpy as np

from statespace.drawing.paper.sheet import PAGE, POINTS, Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.legend import Entry, legend
from statespace.drawing.scenes.scene import Titled
from statespace.support.errors import InputError

MARGIN = 6.0
LEAST_SHARE = 0.5  # of the height, for the drawing itself
NARROWEST = 36  # in type sizes: words are not wrapped to a drawing that is narrower
NAME_LINE = 28  # in type sizes
SLACK = 0.01  # for errors of rounding


class Page:
    """The words around a drawing, and the room that they leave for it.

    Where they would leave it less than its `share` of a given height, the legend goes, then the
    caption; then the title is set as plain bold type, and at last goes too. `remarks` say how the
    figure was made plainer. They join the line under the legend, which says what is left out; a
    figure with neither legend nor caption has no such line, and gives them as a warning.

    Attributes:
        room: the width and height for the drawing to aim at, in points.
        limit: those that it may never pass.
    """

    def __init__(
        self,
        scene: Titled,
        theme: Theme,
        size: Size,
        entries: Sequence[Entry] = (),
        key: Sequence[str] = (),
        remarks: Sequence[str] = (),
        share: float = LEAST_SHARE,
    ) -> None:
        self.theme, self.size, self.words = theme, size, scene.words
        self.title, self.caption, self.remarks = scene.title, scene.caption, list(remarks)
        self.entries = entries if scene.legend else ()
        self.key = scene.words.sentences(key) if scene.legend else ""
        self.left_out, self.has_last_line = scene.left_out, bool(scene.caption or scene.legend)
        self.name_line, self.title_size = scene.name_line, theme.title_size

        self._foot = cache(self._set_foot)  # a legend is slow to set, and is measured often

        aim, limit = np.subtract([size.aim, size.limit], 2 * MARGIN)
        if self._foot(aim[0]).size[0] > limit[0]:
            self._give_way()
        while (taken := self._words_height(aim[0])) > max(0, limit[1] * (1 - share)):
            self._give_way()
        self.room = float(aim[0]), float(max(aim[1] - taken, aim[1] * LEAST_SHARE))
        self.limit = float(limit[0]), float(limit[1] - taken)
        if min(self.room) < theme.type_size:
            raise self._too_small()

    def around(self, drawing: Sheet) -> Sheet:
        """The finished page. It is only as wide as the drawing, unless the words need more."""
        drawn = drawing.size
        width = max(drawn[0], min(self.room[0], self._natural_width()))
        spare_height = max(0, self.room[1] - drawn[1])
        if self._words_height(width) > self._words_height(self.room[0]) + spare_height:
            width = max(width, self.room[0])  # or the words would wrap to too many lines
        head, foot = self._head(width), self._foot(width)
        widest = max(width, head.size[0], foot.size[0])
        whole = np.array([widest, drawn[1] + self._words_height(width)])
        if (whole + 2 * MARGIN > np.add(self.size.limit, SLACK)).any():
            raise self._too_small()

        sheet = _paper(self.theme, *(whole + 2 * MARGIN))
        top = MARGIN + self._height(head)
        sheet.paste(head, MARGIN, MARGIN)
        sheet.paste(drawing, MARGIN + (whole[0] - drawn[0]) / 2, top)
        sheet.paste(foot, MARGIN, top + drawn[1] + self.theme.type_size)
        if self.remarks and not self.has_last_line:
            warnings.warn(self.words.sentences(self.remarks), stacklevel=2)
        return sheet

    def _give_way(self) -> None:
        """Give up the next of the words."""
        self._foot.cache_clear()
        if self.entries:
            self.entries = ()
            self.remarks.append(self.words("fit.no_legend"))
        elif self.key:
            self.key = ""
        elif self.caption:
            self.caption = ""
        elif self.title_size > self.theme.type_size:
            self.title_size = self.theme.type_size
        elif self.title or self.name_line:
            self.title, self.name_line = "", False
        else:
            self.has_last_line = False

    def _head(self, width: float) -> Sheet:
        theme, sheet = self.theme, Sheet(self.theme)
        with sheet.part("title"):
            top = sheet.paragraph(0, self.title, width, self.title_size, bold=True)
        with sheet.part("caption"):
            ink = theme.ink if self.name_line else theme.muted  # a worksheet's rules are to be read
            top = sheet.paragraph(top + 1, self.caption, width, theme.type_size, ink)
        if self.name_line:
            with sheet.part("name"):
                name, size = self.words("worksheet.name"), theme.type_size
                foot = sheet.paragraph(top + 1.5 * size, name, width, size)
                ends = theme.typeface.width(name, size) + size / 2, min(width, NAME_LINE * size)
                sheet.polyline([(x, foot) for x in ends], Pen(None, theme.muted, 0.6))
        return sheet

    def _set_foot(self, width: float) -> Sheet:
        theme, sheet = self.theme, legend(self.theme, self.entries, self.key, width)
        if self.has_last_line:
            top = sheet.bounds()[1, 1] + 2 if sheet.shapes else 0
            with sheet.part("left_out"):
                line = self.words.sentences([self.left_out, *self.remarks])
                sheet.paragraph(top, line, width, theme.small, theme.muted)
        return sheet

    def _height(self, words: Sheet) -> float:
        """With the gap that parts them from the drawing."""
        return float(words.size[1]) + self.theme.type_size if words.shapes else 0.0

    def _words_height(self, width: float) -> float:
        return self._height(self._head(width)) + self._height(self._foot(width))

    def _natural_width(self) -> float:
        """That of the title and caption on a line each, and of a legend that is not cramped."""
        theme, widest = self.theme, PAGE[0] * POINTS * self.theme.scale
        foot = min(self._foot(widest).size[0], NARROWEST * theme.type_size)
        return float(max(self._head(widest).size[0], foot)) + SLACK

    def _too_small(self) -> InputError:
        sides = {"width": self.size.width, "height": self.size.height}
        given = " and ".join(f"a {side} of {n:.3g}" for side, n in sides.items() if n)
        return InputError(
            f"this figure cannot be drawn within {given or 'a page'} inches with type of "
            f"{self.theme.type_size:g} points; give it more room"
        )


def enlarge(page: Sheet, width: float, height: float) -> Sheet:
    """The same shapes in the top left corner of a larger paper."""
    sheet = _paper(page.theme, width, height)
    sheet.shapes += [shape for shape in page.shapes if shape.owner.part != "paper"]
    sheet.spots = page.spots
    return sheet


def _paper(theme: Theme, width: float, height: float) -> Sheet:
    sheet = Sheet(theme)
    with sheet.part("paper"):
        sheet.box([0, 0, width, height], Pen(theme.ground), name="paper")
    return sheet
