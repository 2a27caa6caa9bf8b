"""States at the user's positions. Where cards have no room, they are dots with their names."""

from collections.abc import Iterator, Sequence

import numpy as np

from statespace.drawing.layouts.arcs import SIDES, Labeller
from statespace.drawing.layouts.free import free
from statespace.drawing.paper.curves import around, unit
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.cards import Cards
from statespace.drawing.parts.dots import LARGEST_DOT, OVERHANG, draw_dots
from statespace.drawing.parts.fitting import Attempt
from statespace.drawing.parts.legend import entries, key
from statespace.drawing.parts.links import draw_link, half_width, link_tokens
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.tokens import Token, row, text_token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

MOST_STRETCH = 1.3  # of one axis against the other
REFITS = 4


def at_positions(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    """Names come before bare dots and, on a map with costs, before cards that would lose those."""
    attempts = free(scene, theme, size)
    if not (_suits_names(scene) and np.isfinite(size.aim).all()):
        yield from attempts
        return
    links = range(len(scene.links) if scene.style.edge_labels else 0)
    every = [link for link in links if scene.link_label(link)]
    for tried, attempt in enumerate(attempts):
        if attempt.cards is None or (tried == 1 and scene.timed):
            yield _attempt(scene, theme, size, every, [])
        if attempt.cards is None and every and "edge_labels" not in scene.style.asked:
            yield _attempt(scene, theme, size, [], [scene.words("fit.no_labels")])
        yield attempt


def _suits_names(scene: Scene) -> bool:
    """Whether its cards would hold nothing but a text."""
    has_more = scene.cast or scene.picture_of or scene.arrangement.axes or scene.style.exercise
    return scene.fits_cards and not has_more and scene.style.labels != "none"


def _attempt(
    scene: Scene, theme: Theme, size: Size, labelled: Sequence[int], remarks: list[str]
) -> Attempt:
    page = Page(scene, theme, size, entries(scene, theme, False), key(scene, labelled), remarks)
    assert scene.arrangement.positions is not None
    at, room = scene.arrangement.positions * [1.0, -1.0], np.array(page.room)  # their y runs up
    inner = room - 2 * OVERHANG
    for _ in range(REFITS):  # names stand out beyond the dots, so the dots are drawn in
        scales = inner / np.maximum(np.ptp(at, axis=0), 1e-9)
        centres = (at - at.min(axis=0)) * np.minimum(scales, MOST_STRETCH * scales.min())
        if scales.min() <= 0 or not (sheet := _named_dots(scene, theme, centres, labelled)):
            break
        if (sheet.size <= room).all():
            return Attempt(page, sheet)
        over = sheet.size - room
        inner = np.where(over > 0, np.ptp(centres, axis=0) - over - theme.small, inner)
    return Attempt(page, None)


def _named_dots(
    scene: Scene, theme: Theme, centres: Array, labelled: Sequence[int]
) -> Sheet | None:
    """None unless every name and every label finds room."""
    sheet, dot = Sheet(theme), LARGEST_DOT * theme.scale
    ends = centres[np.column_stack([scene.links.tails, scene.links.heads])]
    if (np.ptp(ends, axis=1).max(axis=1) < 2 * dot).any():
        return None
    lines = dict(enumerate(ends + unit(ends[:, ::-1] - ends) * 0.7 * dot))
    for link in sorted(lines, key=scene.is_marked):
        draw_link(sheet, scene, link, lines[link])
    draw_dots(sheet, scene, centres, dot)

    dots = around(centres, (dot + 4, dot + 4))
    labeller = Labeller(sheet, dots, lines, {it: half_width(scene, theme, it) for it in lines})
    cards = Cards(scene, theme)
    for state, centre in enumerate(centres):
        name = _name(cards, state, centre[0])
        reach = (dot + np.array(name.size)) / 2 + 4
        places = centre + np.vstack([SIDES, 1.3 * SIDES]) * reach
        if not labeller.note(name, places):  # as it must, it covers lines
            over_lines = Labeller(sheet, labeller.taken, {}, {})
            if not over_lines.note(_name(cards, state, centre[0], Pen(theme.paper)), places):
                return None
            labeller.taken = over_lines.taken
    for link, token in link_tokens(scene, theme, labelled, None).items():
        with sheet.part("label", link=scene.links.ends(link)):
            if not labeller.label(link, token):
                return None
    return sheet


def _name(cards: Cards, state: int, dot: float, backing: Pen | None = None) -> Token:
    """A state's text over any details. Its note lies on the side away from the x of its dot."""
    theme, writing = cards.theme, cards.scene.writing
    lines = [*writing.texts[state].splitlines(), *writing.details.get(state, ())]
    name, note = text_token(theme, lines, theme.small), cards.note(state)
    whole = row([note, name], gap=theme.small / 3) if note else name

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        right = left + whole.width
        note_first = (left + right) / 2 < dot + 1
        with sheet.part("name", state=state):
            if backing:
                sheet.box(
                    around(np.array([left + whole.width / 2, middle]), whole.size), backing, 3
                )
            name.draw(sheet, right - name.width if note_first else left, middle)
        if note:
            with sheet.part("note", state=state):
                note.draw(sheet, left if note_first else right - note.width, middle)

    return Token(*whole.size, draw)
