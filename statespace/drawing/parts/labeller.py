"""Draws a graph's lines, and finds room among them for labels and notes."""

from functools import cached_property

import numpy as np

from statespace.drawing.paper import curves
from statespace.drawing.paper.curves import around, overlaps, pad
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen
from statespace.drawing.parts.links import draw_link, half_width
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

LINE_GAP, LABEL_GAP = 2.5, 2.0  # from a label to any line, and to another label
# Where along its line a label may stand, as fractions of the length, from the middle outwards.
PLACES = 0.5 + np.array(sorted(range(-13, 14), key=abs)) * 0.03
STUB = 4.5  # of each end of a line, which a label that lies over it leaves to be seen
# The sides of a state where its note may stand, the best first.
_CORNERS = [(x * way, y) for way in (0.55, 1) for y in (-1, 1) for x in (-1, 1)]
SIDES = np.array([(0, -1), (-1, 0), (1, 0), (0, 1), *_CORNERS])
NEAR_SIDES = np.vstack([SIDES, 1.35 * SIDES])


class Labeller:
    """Draws some links' lines, and then places one label or note after another.

    Attributes:
        taken: the rectangles that a label must keep off. The first are the states', in order.
    """

    def __init__(self, sheet: Sheet, scene: Scene, lines: dict[int, Array], taken: Array) -> None:
        self.sheet, self.scene, self.lines, self.taken = sheet, scene, lines, taken
        self._drawn = {}
        optimal = np.zeros(len(scene.links)) if scene.links.optimal is None else scene.links.optimal
        for link in sorted(lines, key=lambda link: (scene.is_marked(link), optimal[link], link)):
            first = len(sheet.shapes)
            draw_link(sheet, scene, link, lines[link])  # the darker on top
            self._drawn[link] = sheet.shapes[first:]

    def label(self, link: int, token: Token, may_cover: float = 0, over: bool = False) -> bool:
        """Near its line's middle: beside it, or else over it and at most `may_cover` other lines.

        With `over`, it would rather lie over its line. False if there is no room.
        """
        line, size = self.lines[link], np.array(token.size)
        on = curves.along(line, PLACES)
        normals = curves.normal(curves.unit(curves.along(line, PLACES + 0.01) - on))
        reach = size / 2 + LINE_GAP + half_width(self.scene, self.sheet.theme, link)
        aside = normals * (abs(normals) @ reach)[:, None]
        sides = np.stack([aside, -aside], axis=1)
        beside, further = ((on[:, None] + times * sides).reshape(-1, 2) for times in (1, 1.3))
        centres = np.vstack([beside, on, further])  # the best first
        is_over = np.repeat([False, True, False], [len(beside), len(on), len(further)])

        # A label keeps further from other lines than from its own, to leave no doubt whose it is.
        own = self._segments[1] == link
        from_others = np.where(is_over[:, None], size + LINE_GAP, size + 4 * LINE_GAP)
        covered = self._count_crossing(around(centres, from_others), ~own)
        free = covered <= np.where(is_over, may_cover, 0)
        free &= ~overlaps(around(centres, size + 2 * LABEL_GAP), self.taken).any(axis=1)
        free &= is_over | (self._count_crossing(around(centres, size + 1.5 * LINE_GAP), own) == 0)
        near_ends = (abs(centres[:, None] - line[[0, -1]]) < size / 2 + STUB).all(axis=2)
        free &= ~(is_over & near_ends.any(axis=1))
        best = np.flatnonzero(free)[np.lexsort((covered[free], over & ~is_over[free]))]
        with self.sheet.part("label", link=self.scene.links.ends(link)):
            return self._draw_at_first(token, centres[best], is_over[best])

    def note(
        self,
        state: int,
        token: Token,
        places: Array = NEAR_SIDES,
        over_lines: bool = False,
        part: str = "note",
    ) -> bool:
        """Beside a state, at the first of the places that has room. False if none has."""
        outline = self.taken[state]
        centres = outline.mean(axis=0) + places * ((np.ptp(outline, axis=0) + token.size) / 2 + 3)
        boxes = around(centres, np.add(token.size, LINE_GAP))
        is_over = self._count_crossing(boxes, self._segments[1] >= 0) > 0
        free = ~overlaps(boxes, self.taken).any(axis=1) & (over_lines | ~is_over)
        with self.sheet.part(part, state=state):
            return self._draw_at_first(token, centres[free], is_over[free])

    @cached_property
    def _segments(self) -> tuple[Array, Array]:
        """The straight pieces of all strands and arrowheads, and each one's link."""
        pieces, links = [np.zeros((0, 2, 2))], []
        for link, shapes in self._drawn.items():
            for shape in shapes:
                pieces.append(np.stack([shape.points[:-1], shape.points[1:]], axis=1))
                links += [link] * len(pieces[-1])
        return np.concatenate(pieces), np.array(links)

    def _draw_at_first(self, token: Token, centres: Array, is_over: Array) -> bool:
        """At the first of the centres, if any. Where that is over lines, it hides them."""
        if not len(centres):
            return False
        box = around(centres[0], token.size)
        self.taken = np.concatenate([self.taken, [box]])
        if is_over[0]:
            self.sheet.box(pad(box, 1), Pen(self.sheet.theme.paper), 3)
        token.centre_on(self.sheet, *centres[0])
        return True

    def _count_crossing(self, boxes: Array, chosen: Array) -> Array:
        """How many of the chosen segments run through each box."""
        segments = self._segments[0][chosen]
        near = segments[overlaps(curves.extent(boxes)[None], np.sort(segments, axis=1))[0]]
        enters, leaves = curves.passes(near[:, 0], near[:, 1], boxes)
        return (enters < leaves).sum(axis=0)
