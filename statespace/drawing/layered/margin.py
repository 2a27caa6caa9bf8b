"""Layers of dots, with the cards of the marked solution in a column beside them."""

from itertools import pairwise, product

import numpy as np

from statespace.drawing.layered.layered_dots import LONGEST_STEP, layers_of_dots
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import PAD, Cards, picture_heights
from statespace.drawing.parts.links import draw_link, link_tokens
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

WIDEST_SHARE = 0.42  # of the room, for the column
GAPS = (22.0, 3.2)  # between two cards: with room for a label, and the least
SHORTEST_ARROW = 7.0
CLEAR = 5.0


def with_margin(scene: Scene, theme: Theme, room: Array) -> Sheet | None:
    """None unless one solution is marked, goes from layer to layer, and has room for its cards."""
    if (
        len(scene.trails) != 1
        or scene.arrangement.direction == "right"
        or scene.style.labels == "none"
    ):
        return None
    states, count = scene.trails[0].states, int(scene.states.ranks.max()) + 1
    if min(states) < 0 or (np.diff(scene.states.ranks[list(states)]) != 1).any():
        return None
    step = min(room[1] / count, LONGEST_STEP * theme.scale)
    if step < theme.type_size:
        return None
    asides = (False, True) if scene.writing.details else (False,)
    heights = picture_heights(scene, theme, every=3)[-3:]  # the smallest three
    for gap, rows, aside, height in product(GAPS, (1, 2), asides, heights):
        if height and height + 2 * PAD + gap * theme.scale > step:
            continue  # too tall, whoever is on the cards: measuring them would be slow
        cards = Cards(scene, theme, height, rows, aside, states)
        notes = max((note.width for state in states if (note := cards.note(state))), default=0)
        width, length = cards.size + 2 * max(map(cards.margin, states))
        taken = np.array([notes + width + 3 * CLEAR, length / 2])
        if cards.size[1] + gap * theme.scale <= step and taken[0] <= WIDEST_SHARE * room[0]:
            sheet = layers_of_dots(scene.with_arrangement(direction="down"), theme, room - taken)
            _draw_column(sheet, cards, sheet.bounds()[0, 0] - 2 * CLEAR - width / 2, notes)
            return sheet if (sheet.size <= room).all() else None
    return None


def _draw_column(sheet: Sheet, cards: Cards, x: float, notes: float) -> None:
    """Each card level with its dot. Arrows and labels come between them if there is room.

    `notes` is the width that is kept free on the left of the cards.
    """
    scene, theme, states = cards.scene, cards.theme, cards.scene.trails[0].states
    levels = {state: sheet.spots[state, :, 1].mean() for state in states}
    reaches = {state: cards.size / 2 + cards.margin(state) for state in states}
    for state, y in levels.items():
        cards.draw(sheet, state, np.array([x, y]))
        if note := cards.note(state):
            with sheet.part("note", state=state):
                note.draw(sheet, x - reaches[state][0] - CLEAR / 2 - note.width, y)

    ends = {
        (a, b): (levels[a] + reaches[a][1], levels[b] - reaches[b][1]) for a, b in pairwise(states)
    }
    gap = min((bottom - top for top, bottom in ends.values()), default=0)
    links = scene.marked_links if gap >= SHORTEST_ARROW else []
    labels = link_tokens(scene, theme, links if scene.style.edge_labels else [], cards.height)
    room = cards.size[0] / 2 + notes - CLEAR, gap - 2
    labelled = all(np.less_equal(label.size, room).all() for label in labels.values())
    for link in links:
        tail, head = scene.links.ends(link)
        ys = ends.get((tail, head)) or ends[head, tail][::-1]
        draw_link(sheet, scene, link, np.column_stack([[x, x], ys]))
        if labelled and link in labels:
            with sheet.part("label", link=(tail, head)):
                labels[link].draw(sheet, x - CLEAR - labels[link].width, sum(ys) / 2)
