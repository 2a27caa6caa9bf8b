"""A link's line, with a strand for each solution that takes it; its label, and room for that."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from statespace.drawing.paper import curves
from statespace.drawing.paper.curves import around, beside, overlaps, pad
from statespace.drawing.paper.looks import label_ink, link_pen
from statespace.drawing.paper.sheet import WING, Sheet, arrowhead
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.cards import LEAST_PICTURE, shows_pictures
from statespace.drawing.parts.tokens import (
    Token,
    block,
    boat_token,
    column,
    company,
    row,
    text_token,
)
from statespace.drawing.scenes.cast import Cast, Move
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

BETWEEN_STRANDS = 2.0
WIDEST = 13  # of a label, in type sizes
SMALLER = 0.85  # a label's pictures against a card's, and a boat against its passengers


def draw_link(sheet: Sheet, scene: Scene, link: int, line: Array) -> None:
    """`line` runs from the link's tail to its head."""
    tail, head = scene.links.ends(link)
    name, takers = f"edge-{tail}-{head}", scene.takers(link)
    with sheet.part("edge", link=(tail, head)):
        if not takers:
            draw = sheet.arrow if scene.links.back[link] < 0 else sheet.polyline
            draw(line, link_pen(scene, sheet.theme, link), name)
        for place, (trail, onward) in enumerate(takers):
            pen = link_pen(scene, sheet.theme, link, trail)
            from_middle = place - (len(takers) - 1) / 2
            strand = beside(line, from_middle * (pen.width + BETWEEN_STRANDS))
            sheet.arrow(strand if onward else strand[::-1], pen, f"{name}-{place}")


def half_width(scene: Scene, theme: Theme, link: int) -> float:
    """How far a link's strands and arrowheads reach to each side of its line."""
    takers = scene.takers(link)
    pen = link_pen(scene, theme, link, takers[0][0] if takers else None)
    if not takers and scene.links.back[link] >= 0:
        return pen.width / 2
    outermost_strand = max(0, len(takers) - 1) * (pen.width + BETWEEN_STRANDS) / 2
    return outermost_strand + WING * arrowhead(pen)


def link_tokens(
    scene: Scene, theme: Theme, links: Iterable[int], height: float | None, rows: int = 1
) -> dict[int, Token]:
    """The labels of these links. Many read and look alike, and are measured once."""
    made: dict[object, Token] = {}
    tokens = {}
    for link in links:
        look = scene.link_label(link), label_ink(scene, theme, link), scene.is_marked(link)
        if look not in made:
            made[look] = link_token(scene, theme, link, height, rows)
        tokens[link] = made[look]
    return tokens


def link_token(
    scene: Scene, theme: Theme, link: int, height: float | None = None, rows: int = 1
) -> Token:
    """`height` is that of the pictures on the cards; `rows` makes a label narrow and tall."""
    ink, moves = label_ink(scene, theme, link), scene.link_moves(link)
    if scene.cast and shows_pictures(scene) and all(move.legs for move in moves):
        height = max(LEAST_PICTURE, theme.type_size, SMALLER * (height or 0))
        # Beside a marked path, which shows its costs, the times on the pictures are enough.
        if scene.trails and not scene.is_marked(link) and any(it.time for it in scene.cast.actors):
            moves = [replace(move, cost="") for move in moves]
        tokens = [in_pictures(theme, scene.cast, move, height, rows, ink) for move in moves]
        if len(tokens) > 1:
            tokens.insert(1, text_token(theme, "/", theme.small, ink))
        return row(tokens, gap=2)
    size, bold = theme.small, scene.is_marked(link)
    text = " /\n".join(move.label for move in moves)
    longest_word = theme.typeface.widest(text.split(), size, bold)
    width = max(WIDEST * size / rows**1.5, longest_word)
    lines = theme.typeface.wrap(text, min(width, WIDEST * size), size, bold)
    return text_token(theme, lines, size, ink, bold)


def in_pictures(theme: Theme, cast: Cast, move: Move, height: float, rows: int, ink: str) -> Token:
    """Who is aboard, each party after its boat if there are several; and any cost."""
    tokens = []
    for leg in move.legs:
        if len(cast.boats) > 1:
            tokens.append(boat_token(theme, cast, leg.boat, SMALLER * height))
        tokens += company(theme, cast, leg.load, height)
    aboard = block(tokens, rows, gap=0.6)
    if not move.cost:
        return aboard
    cost = text_token(theme, f"({move.cost})", theme.small, ink)
    return column([aboard, cost]) if rows > 1 else row([aboard, cost], gap=2)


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
