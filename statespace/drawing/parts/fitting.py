"""Makes a figure plainer, step by step, until it fits. Its text is never shrunk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from statespace.drawing.paper.sheet import UNLIMITED, Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import shows_pictures
from statespace.drawing.parts.dots import lines_left_out
from statespace.drawing.parts.legend import Entry, entries, key, who_is_who
from statespace.drawing.parts.page import Page
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

GROWTHS = (1.2, 1.4, 1.7, 2.5, 5, 20)  # of the page, where no size is given
FEW_STATES, MOST_GROWTH = 28, 1.7
VAST = 1_500.0  # points: the room that a drawing without limits spreads over

# Each gives None if the scene cannot be drawn in the room. The sequence is the links to label.
WithCards = Callable[[Scene, Sequence[int], Array], Sheet | None]
WithMargin = Callable[[Scene, Theme, Array], Sheet | None]
WithDots = Callable[[Scene, Theme, Array], Sheet]


def fit_graph(
    scene: Scene,
    theme: Theme,
    size: Size,
    with_cards: WithCards,
    with_dots: WithDots,
    with_margin: WithMargin | None = None,
    more_entries: Sequence[Entry] = (),
    more_key: Sequence[str] = (),
) -> Sheet:
    """The finished page, from a layout's ways of drawing a scene.

    `with_margin` draws dots, and the cards of the marked solution beside them.
    """
    steps = list(_steps(scene)) if scene.fits_cards else []
    tries = [*product(steps, [1.0]), *product(steps, _growths(scene, size))]
    for (plainer, labelled, remarks), growth in tries:
        legend = [*who_is_who(plainer, theme), *entries(plainer, theme, cards=True), *more_entries]
        page = Page(plainer, theme, size, legend, [*more_key, *key(plainer, labelled)], remarks)
        room = np.minimum(np.multiply(page.room, growth), page.limit)
        if sheet := with_cards(plainer, labelled, room):
            return page.around(sheet)
    if scene.exercise:
        raise InputError(
            "an exercise needs cards, and they do not fit; give it more room, or a depth"
        )

    legend = [*entries(scene, theme, cards=False), *more_entries]
    remarks = ([scene.words("fit.dots")] if scene.fits_cards else []) + lines_left_out(scene)
    if with_margin and size != UNLIMITED:
        scene = replace(scene, trails_only=True)
        sentences = [scene.words("legend.margin"), *key(scene, scene.marked_links)]
        page = Page(scene, theme, size, who_is_who(scene, theme) + legend, sentences, remarks)
        if sheet := with_margin(scene, theme, np.array(page.room)):
            return page.around(sheet)
    page = Page(scene, theme, size, legend, more_key, remarks)
    room = np.where(np.isinf(page.room), VAST, page.room)
    return page.around(with_dots(scene, theme, room))


def _growths(scene: Scene, size: Size) -> Sequence[float]:
    """Cards may pass the page only where dots would be no answer.

    An exercise needs them. A few states as dots say too little. And a direction that was asked
    for may not be the one that suits the page.
    """
    if size.width and size.height:
        return ()
    if scene.exercise:
        return GROWTHS
    worthwhile = (len(scene) <= FEW_STATES and size == Size()) or scene.direction == "right"
    return [growth for growth in GROWTHS if worthwhile and growth <= MOST_GROWTH]


def _steps(scene: Scene) -> Iterator[tuple[Scene, Sequence[int], list[str]]]:
    """From the richest to the plainest: a scene, the links to label, and what to say of it."""
    words = scene.words
    notations: list[tuple[Scene, list[str]]] = [(scene, [])]
    if shows_pictures(scene):
        notations.append((replace(scene, labels="letters"), [words("fit.letters")]))
    links = range(len(scene.links) if scene.edge_labels else 0)
    worded = [link for link in links if scene.link_label(link)]
    marked = sorted(set(worded) & set(scene.marked_links))
    two_way = any(len(scene.link_moves(link)) > 1 for link in marked)
    for plainer, remarks in notations:
        yield plainer, worded, remarks
        if 0 < len(marked) < len(worded):
            trodden = replace(plainer, trails_only=True) if two_way else plainer
            yield trodden, marked, [*remarks, words("fit.marked_labels")]
    for plainer, remarks in notations if worded else ():
        yield plainer, [], [*remarks, words("fit.no_labels")]
