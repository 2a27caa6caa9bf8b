"""Makes a figure plainer, step by step, until it fits. Its text is never shrunk.

A layout gives its attempts lazily, from the richest to the plainest, and `first_to_fit` takes one.
A graph tries the steps of `PLAINER`, then the same on a larger page if that is worthwhile, and at
last becomes dots.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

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
FEW_STATES, MOST_GROWTH = 28, 1.7  # only an exercise grows more
VAST = 1_500.0  # points: the room that a drawing without limits spreads over

# Each gives None if the scene cannot be drawn in the room. The sequence is the links to label.
WithCards = Callable[[Scene, Sequence[int], Array], Sheet | None]
WithMargin = Callable[[Scene, Theme, Array], Sheet | None]
WithDots = Callable[[Scene, Theme, Array], Sheet]


class Attempt(NamedTuple):
    """One way to show a scene.

    Attributes:
        page: the words around it, which say what has been given up.
        drawing: None if it has no room on that page.
        cards: of a graph, the scene as its cards show it; None if it has only dots.
    """

    page: Page
    drawing: Sheet | None
    cards: Scene | None = None

    def finish(self) -> Sheet:
        assert self.drawing
        return self.page.around(self.drawing)


def first_to_fit(attempts: Iterable[Attempt]) -> Attempt:
    """The last of the attempts must have a drawing, whatever the room."""
    return next(attempt for attempt in attempts if attempt.drawing)


class Version(NamedTuple):
    """A graph on cards: its scene, the links that have labels, and remarks on what it lacks."""

    scene: Scene
    labelled: tuple[int, ...]
    remarks: tuple[str, ...] = ()

    def plainer(self, scene: Scene, labelled: Sequence[int], remark: str) -> "Version":
        return Version(scene, tuple(labelled), (*self.remarks, scene.words(remark)))


def _use_letters(version: Version) -> Version | None:
    scene = version.scene
    if not shows_pictures(scene):
        return None
    return version.plainer(scene.with_style(labels="letters"), version.labelled, "fit.letters")


def _label_marked_only(version: Version) -> Version | None:
    scene = version.scene
    marked = [link for link in version.labelled if scene.is_marked(link)]
    if not 0 < len(marked) < len(version.labelled):
        return None
    if any(len(scene.link_moves(link)) > 1 for link in marked):
        scene = scene.with_style(trails_only=True)
    return version.plainer(scene, marked, "fit.marked_labels")


def _drop_labels(version: Version) -> Version | None:
    return version.plainer(version.scene, [], "fit.no_labels") if version.labelled else None


# What a graph's cards give up at each step. A step is skipped if any of its changes gives None,
# having nothing to give up. Within a step, the layout tries ever smaller pictures.
PLAINER: list[list[Callable[[Version], Version | None]]] = [
    [],
    [_label_marked_only],
    [_use_letters],
    [_use_letters, _label_marked_only],
    [_drop_labels],
    [_use_letters, _drop_labels],
]


def graph_attempts(
    scene: Scene,
    theme: Theme,
    size: Size,
    with_cards: WithCards,
    with_dots: WithDots,
    with_margin: WithMargin | None = None,
    more_entries: Sequence[Entry] = (),
    more_key: Sequence[str] = (),
) -> Iterator[Attempt]:
    """From a layout's ways of drawing a graph, and what it adds to the legend.

    `with_margin` draws dots, and the cards of the marked solution beside them.
    """
    versions = list(_versions(scene)) if scene.fits_cards else []
    tries = [*product(versions, [1.0]), *product(versions, _growths(scene, size))]
    for (shown, labelled, given_up), growth in tries:
        legend = [*who_is_who(shown, theme), *entries(shown, theme, cards=True), *more_entries]
        page = Page(shown, theme, size, legend, [*more_key, *key(shown, labelled)], given_up)
        room = np.minimum(np.multiply(page.room, growth), page.limit)
        yield Attempt(page, with_cards(shown, labelled, room), shown)
    if scene.style.exercise:
        raise InputError(
            "an exercise needs cards, and they do not fit; give it more room, or a depth"
        )

    legend = [*entries(scene, theme, cards=False), *more_entries]
    remarks = ([scene.words("fit.dots")] if scene.fits_cards else []) + lines_left_out(scene)
    if with_margin and size != UNLIMITED:
        shown = scene.with_style(trails_only=True)
        sentences = [shown.words("legend.margin"), *key(shown, shown.marked_links)]
        page = Page(shown, theme, size, who_is_who(shown, theme) + legend, sentences, remarks)
        yield Attempt(page, with_margin(shown, theme, np.array(page.room)), shown)

    page = Page(scene, theme, size, legend, more_key, remarks)
    yield Attempt(page, with_dots(scene, theme, np.where(np.isinf(page.room), VAST, page.room)))


def _versions(scene: Scene) -> Iterator[Version]:
    """One for each step of `PLAINER` that applies."""
    links = range(len(scene.links) if scene.style.edge_labels else 0)
    as_asked = Version(scene, tuple(link for link in links if scene.link_label(link)))
    # Steps that begin alike share a scene, so that a layout measures its cards only once.
    apply = cache(lambda change, version: change(version))
    for changes in PLAINER:
        version: Version | None = as_asked
        for change in changes:
            version = version and apply(change, version)
        if version:
            yield version


def _growths(scene: Scene, size: Size) -> Sequence[float]:
    """Cards may pass the page only where dots would be no answer.

    An exercise needs them. A few states as dots say too little. And a direction that was asked
    for may not be the one that suits the page.
    """
    if size.width and size.height:
        return ()
    if scene.style.exercise:
        return GROWTHS
    if (len(scene) <= FEW_STATES and size == Size()) or scene.arrangement.direction == "right":
        return [growth for growth in GROWTHS if growth <= MOST_GROWTH]
    return ()
