"""Lines between states that stand anywhere, and the room for labels along such lines."""

from itertools import product

import numpy as np

from statespace.drawing.paper.curves import (
    along,
    around,
    bezier,
    extent,
    length,
    normal,
    overlaps,
    pad,
    passes,
    unit,
)
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.links import half_width
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

CLEAR = 3.0  # between a line and a card that it passes
CREST = 14.0  # the square at the top of a bow, which later bows keep out of if they can
SAMPLES = 25  # points on a bow
BATCH = 12  # bows that are tried at once
LINE_GAP, LABEL_GAP = 2.5, 2.0  # from a label to any line, and to another label
# Where along its line a label may stand, as fractions of the length, from the middle outwards.
PLACES = 0.5 + np.array([0, *(side * k for k in range(1, 14) for side in (-1, 1))]) * 0.03
# The sides of a state where its note may stand, the best first.
_CORNERS = [(x * way, y) for way in (0.55, 1) for y in (-1, 1) for x in (-1, 1)]
SIDES = np.array([(0, -1), (-1, 0), (1, 0), (0, 1), *_CORNERS])


def _bows() -> Array:
    """Curves from 0 to 1 as complex points, the gentlest first.

    Each has two controls, at some heights above the chord and some way in from its ends.
    """
    heights = (0.1, 0.15, 0.2, 0.26, 0.33, 0.42, 0.55, 0.7, 0.9, 1.2)
    even = [(height, height, inset) for height in heights for inset in (0.25, 0.05)]
    uneven = [(a, b, 0.2) for a, b in product((-0.4, -0.15, 0.1, 0.3, 0.6), repeat=2) if a != b]
    curves = [
        bezier((0, 0), (inset, side * a), (1 - inset, side * b), (1, 0), samples=SAMPLES)
        for (a, b, inset), side in product(even + uneven, (1, -1))
    ]
    return np.array(curves) @ [1, 1j]


BOWS = _bows()


def arcs(scene: Scene, theme: Theme, cards: Array) -> dict[int, Array] | None:
    """Each link's line, from outline to outline; None if one can find no way.

    Short links go first, so that the bows along a row of cards lie one within another. Two that
    run opposite ways between the same cards each bow to their own left.
    """
    centres = cards.mean(axis=1)
    lengths = length(centres[scene.links.tails] - centres[scene.links.heads])
    lines, crests = {}, np.zeros((0, 2, 2))
    pairs = set(scene.links.pairs())
    for link in np.argsort(lengths, kind="stable").tolist():
        tail, head = scene.links.ends(link)
        clear = CLEAR + half_width(scene, theme, link)
        others = pad(np.delete(cards, [tail, head], axis=0), clear)
        line = centres[[tail, head]]
        has_twin = (head, tail) in pairs
        if has_twin or _first_clear(line[None], others) is None:
            curves = _bows_between(line, centres[scene.shown].mean(axis=0))
            if has_twin:
                curves = curves[(curves[:, 1] - line[0]) @ normal(line[1] - line[0]) > 0]
            found = _first_clear(curves[: 2 * BATCH], np.concatenate([others, crests]))
            if found is None:  # no gentle bow misses the other bows too
                found = _first_clear(curves, others)
            if found is None:
                return None
            line = curves[found]
            crests = np.concatenate([crests, [around(line[SAMPLES // 2], (CREST, CREST))]])
        # Strands that lie beside the line must clear its own cards too.
        strands = half_width(scene, theme, link) if len(scene.takers(link)) > 1 else 0
        first, last = pad(cards[[tail, head]], 0.7 * strands)
        backwards = _from_outline(line, first)[::-1]
        lines[link] = _from_outline(backwards, last)[::-1]
    return dict(sorted(lines.items()))


def _bows_between(ends: Array, middle: Array) -> Array:
    """Bows between two points. Of two that are alike, the one away from the middle comes first."""
    start, end, centre = np.vstack([ends, middle]) @ [1, 1j]  # as complex numbers
    outward = ((start - centre) / (end - start)).imag >= 0
    curves = start + (end - start) * (BOWS if outward else BOWS.conj())
    return np.stack([curves.real, curves.imag], axis=-1)


def _first_clear(curves: Array, obstacles: Array) -> int | None:
    """Which curve is the first to miss all the obstacles."""
    for first in range(0, len(curves), BATCH):
        batch = curves[first : first + BATCH]
        near = obstacles[overlaps(extent(batch)[None], obstacles)[0]]
        enters, leaves = passes(batch[:, :-1].reshape(-1, 2), batch[:, 1:].reshape(-1, 2), near)
        blocked = (enters < leaves).reshape(len(batch), -1).any(axis=1)
        if not blocked.all():
            return first + int(blocked.argmin())
    return None


def _from_outline(line: Array, card: Array) -> Array:
    """The part of a line from where it first leaves a card."""
    is_outside = ((line < card[0]) | (line > card[1])).any(axis=1)
    first = max(1, int(is_outside.argmax()))
    inside, outside = line[first - 1 : first + 1]
    _, leaves = passes(inside[None], outside[None], card[None])
    return np.vstack([inside + (outside - inside) * leaves[0, 0], line[first:]])


class Labeller:
    """Finds room for labels and notes, one after another, and draws them.

    Attributes:
        segments: the straight pieces of all the lines.
        links, reaches, extents: each segment's link, its further room, and its rectangle.
        taken: the rectangles that a label must keep off.
        dropped: how many labels and notes found no room.
    """

    def __init__(
        self, sheet: Sheet, obstacles: Array, lines: dict[int, Array], halves: dict[int, float]
    ) -> None:
        """`halves` is how far each line's strands reach to either side."""
        self.sheet, self.taken, self.lines, self.halves = sheet, obstacles, lines, halves
        pieces = [np.stack([line[:-1], line[1:]], axis=1) for line in lines.values()]
        counts = [len(piece) for piece in pieces]
        self.segments = np.concatenate([np.zeros((0, 2, 2)), *pieces])
        self.links = np.repeat(list(lines), counts)
        # A bundle of strands reaches further than the room that is kept around a single line.
        self.reaches = np.repeat([max(0, halves[line] - LINE_GAP) for line in lines], counts)
        margins = (self.reaches[:, None, None] + 0.01) * [[-1], [1]]
        self.extents = np.sort(self.segments, axis=1) + margins
        self.dropped = 0

    def label(self, line: int, token: Token) -> bool:
        """Beside the line or else over it, near its middle, and touching no other line."""
        size = np.array(token.size)
        on = along(self.lines[line], PLACES)
        normals = normal(unit(along(self.lines[line], PLACES + 0.01) - on))
        distances = abs(normals) @ (size / 2 + LINE_GAP + self.halves[line])
        aside = normals * distances[:, None]
        sides = np.stack([aside, -aside], axis=1)
        beside, further = ((on[:, None] + times * sides).reshape(-1, 2) for times in (1, 1.3))
        centres = np.vstack([beside, on, further])  # the best first
        is_over = np.repeat([False, True, False], [len(beside), len(on), len(further)])

        # A label keeps further from other lines than from its own, to leave no doubt whose it is.
        own = self.links == line
        from_own = size + LINE_GAP + 2 * min(LINE_GAP, self.halves[line])
        from_others = np.where(is_over[:, None], size + LINE_GAP, size + 4 * LINE_GAP)
        free = ~overlaps(around(centres, size + 2 * LABEL_GAP), self.taken).any(axis=1)
        free &= is_over | ~self._is_crossed(around(centres, from_own), own)
        free &= ~self._is_crossed(around(centres, from_others), ~own)
        if not free.any():
            self.dropped += 1
            return False
        best = int(free.argmax())
        self.taken = np.concatenate([self.taken, [around(centres[best], size)]])
        if is_over[best]:  # it hides its own line
            self.sheet.box(around(centres[best], size + 2), Pen(self.sheet.theme.paper), 3)
        token.centre_on(self.sheet, *centres[best])
        return True

    def note(self, token: Token, centres: Array) -> bool:
        """At the first of these places that is clear of all lines."""
        boxes = around(centres, np.add(token.size, LINE_GAP))
        free = ~overlaps(boxes, self.taken).any(axis=1) & ~self._is_crossed(boxes, self.links >= 0)
        if not free.any():
            self.dropped += 1
            return False
        self.taken = np.concatenate([self.taken, boxes[free][:1]])
        token.centre_on(self.sheet, *centres[free][0])
        return True

    def _is_crossed(self, boxes: Array, chosen: Array) -> Array:
        """Whether any of the chosen segments runs through each box."""
        near = chosen & overlaps(extent(boxes)[None], self.extents)[0]
        crossed = np.zeros(len(boxes), bool)
        for half in np.unique(self.reaches[near]):
            starts, ends = self.segments[near & (self.reaches == half)].swapaxes(0, 1)
            enters, leaves = passes(starts, ends, pad(boxes, half))
            crossed |= (enters < leaves).any(axis=0)
        return crossed
