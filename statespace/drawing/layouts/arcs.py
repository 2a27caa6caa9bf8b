"""Joins cards that stand anywhere by lines that pass the others, and labels those lines."""

from itertools import product

import numpy as np

from statespace.drawing.paper.curves import (
    around,
    bezier,
    extent,
    length,
    normal,
    overlaps,
    pad,
    passes,
)
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import Cards
from statespace.drawing.parts.links import Labeller, half_width, link_token
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

CLEAR = 3.0  # between a line and a card that it passes
CREST = 14.0  # the square at the top of a bow, which later bows keep out of if they can
SAMPLES = 25  # points on a bow
BATCH = 12  # bows that are tried at once
# Curves from 0 to 1 as complex points, the gentlest first. Each has two controls, at some height
# above the chord and some way in from its ends.
BOWS = np.array(
    [
        bezier((0, 0), (inset, side * y), (1 - inset, side * y), (1, 0), samples=SAMPLES)
        for y in (0.1, 0.15, 0.2, 0.26, 0.33, 0.42, 0.55, 0.7, 0.9, 1.2)
        for inset, side in product((0.25, 0.05), (1, -1))
    ]
) @ [1, 1j]


def cards_at(cards: Cards, at: Array, labels: dict[int, Token]) -> Sheet | None:
    """The graph with the cards that are shown `at` these centres, and these links' labels.

    None unless every line keeps clear of the cards, and every note and label finds room.
    """
    scene, sheet = cards.scene, Sheet(cards.theme)
    centres = np.full((len(scene), 2), np.nan)
    centres[scene.shown] = at
    margins = np.array([cards.margin(state) for state in range(len(scene))])
    outlines = around(centres, cards.size + 2 * margins[:, None])
    if (lines := _lines(scene, cards.theme, outlines)) is None:
        return None
    labeller = Labeller(sheet, scene, lines, outlines)
    for state in scene.shown:
        cards.draw(sheet, state, centres[state])
    sheet.spots = around(centres, cards.size)

    for state in scene.writing.notes:
        if (note := cards.note(state)) and not labeller.note(state, note):
            return None
    for link in sorted(labels, key=scene.is_marked)[::-1]:  # the marked ones choose first
        if not labeller.label(link, labels[link]):
            narrower = link_token(scene, cards.theme, link, cards.height, rows=2)
            if not labeller.label(link, narrower):
                return None
    return sheet


def _lines(scene: Scene, theme: Theme, cards: Array) -> dict[int, Array] | None:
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
            bows = _bows_between(line, centres[scene.shown].mean(axis=0))
            if has_twin:
                bows = bows[(bows[:, 1] - line[0]) @ normal(line[1] - line[0]) > 0]
            found = _first_clear(bows[: 2 * BATCH], np.concatenate([others, crests]))
            if found is None:  # no gentle bow misses the other bows too
                found = _first_clear(bows, others)
            if found is None:
                return None
            line = bows[found]
            crests = np.concatenate([crests, [around(line[SAMPLES // 2], (CREST, CREST))]])
        # Strands that lie beside the line must clear its own cards too.
        strands = half_width(scene, theme, link) if len(scene.takers(link)) > 1 else 0
        first, last = pad(cards[[tail, head]], 0.7 * strands)
        backwards = _from_outline(line, first)[::-1]
        lines[link] = _from_outline(backwards, last)[::-1]
    return lines


def _bows_between(ends: Array, middle: Array) -> Array:
    """Bows between two points. Of two that are alike, the one away from the middle comes first."""
    start, end, centre = np.vstack([ends, middle]) @ [1, 1j]  # as complex numbers
    outward = ((start - centre) / (end - start)).imag >= 0
    bows = start + (end - start) * (BOWS if outward else BOWS.conj())
    return np.stack([bows.real, bows.imag], axis=-1)


def _first_clear(lines: Array, obstacles: Array) -> int | None:
    """Which line is the first to miss all the obstacles."""
    for first in range(0, len(lines), BATCH):
        batch = lines[first : first + BATCH]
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
