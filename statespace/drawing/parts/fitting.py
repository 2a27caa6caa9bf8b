"""Makes a figure plainer, step by step, until it fits. Its text is never shrunk.

A layout gives its attempts lazily, from the richest to the plainest, and `first_to_fit` takes one.
A graph gives up the size of its pictures, then the labels of its lines, full cards for compact
ones, its unsafe states, and at last its cards.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import is_compact, shows_rivers
from statespace.drawing.parts.dots import lines_left_out
from statespace.drawing.parts.legend import Entry, entries, key, who_is_who
from statespace.drawing.parts.page import LEAST_SHARE, Page
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

GROWTHS = (1.25, 1.6, 2.5, 5, 20)  # of the page, where no size is given
FEW_STATES, MOST_GROWTH = 100, 1.6  # only an exercise grows more
MOST_SHARE = 0.8  # of the height, which cards may take from the words rather than become dots
FOOTNOTES = "αβγδεζηθκλμξπρστφχψω"  # no actor is likely to have one as its symbol
VAST = 1_500.0  # points: the room that a drawing without limits spreads over

# Each gives None if the scene cannot be drawn in the room. The sequence is the links to label.
WithCards = Callable[[Scene, Sequence[int], Array], Sheet | None]
WithDots = Callable[[Scene, Theme, Array], Sheet]


class Attempt(NamedTuple):
    """One way to show a scene.

    Attributes:
        page: the words around it, which say what has been given up.
        drawing: None if it has no room on that page.
        cards: of a graph, the scene as its cards show it; None if it has only dots.
        lost: those of the options "labels" and "edge_labels" that were given, and are not kept.
    """

    page: Page
    drawing: Sheet | None
    cards: Scene | None = None
    lost: frozenset[str] = frozenset()

    def finish(self) -> Sheet:
        assert self.drawing
        return self.page.around(self.drawing)


def first_to_fit(attempts: Iterable[Attempt]) -> Attempt:
    """The last of the attempts must have a drawing, whatever the room."""
    return next(attempt for attempt in attempts if attempt.drawing)


class Version(NamedTuple):
    """A graph on cards: its scene, the links that have labels, and the options that it loses."""

    scene: Scene
    labelled: Sequence[int]
    lost: frozenset[str]

    @property
    def remarks(self) -> list[str]:
        """On a river nothing is lost with a label, for the cards at its ends show who crosses."""
        if "edge_labels" not in self.lost or self.scene.cast:
            return []
        return [self.scene.words("fit.marked_labels" if self.labelled else "fit.no_labels")]


def graph_attempts(
    scene: Scene,
    theme: Theme,
    size: Size,
    with_cards: WithCards,
    with_dots: WithDots,
    more_entries: Sequence[Entry] = (),
    more_key: Sequence[str] = (),
) -> Iterator[Attempt]:
    """From a layout's ways of drawing a graph, and what it adds to the legend."""
    asked = scene.style.asked
    versions = list(_versions(scene)) if scene.fits_cards else []
    dear = asked | {"labels"} if scene.style.exercise else asked  # a full card is easier to fill
    versions.sort(key=lambda version: len(version.lost & dear))
    tries = [(version, LEAST_SHARE, 1.0) for version in versions]
    plainest = versions if scene.style.exercise else versions[-1:]
    tries += product(plainest, [MOST_SHARE] if size.height else [], [1.0])
    tries += [(v, LEAST_SHARE, growth) for growth in _growths(scene, size) for v in plainest]

    def attempt(version: Version, page: Page, growth: float) -> Attempt:
        room = np.minimum(np.multiply(page.room, growth), page.limit)
        drawing = with_cards(version.scene, version.labelled, room)
        return Attempt(page, drawing, version.scene, version.lost & asked)

    unexplained = []  # those whose legend would have to go wait for the rest
    for version, share, growth in tries:
        shown = version.scene
        legend = [*who_is_who(shown, theme), *entries(shown, theme, cards=True), *more_entries]
        sentences = [*more_key, *key(shown, version.labelled)]
        page = Page(shown, theme, size, legend, sentences, version.remarks, share)
        if version.lost & asked:
            yield from starmap(attempt, unexplained)
            unexplained.clear()
        if page.remarks == version.remarks:
            yield attempt(version, page, growth)
        else:
            unexplained.append((version, page, growth))
    yield from starmap(attempt, unexplained)
    if scene.style.exercise:
        raise InputError(
            "an exercise needs cards, and they do not fit; give it more room, or a depth"
        )

    legend = [*entries(scene, theme, cards=False), *more_entries]
    remarks = ([scene.words("fit.dots")] if scene.fits_cards else []) + lines_left_out(scene)
    page = Page(scene, theme, size, legend, more_key, remarks)
    dots = with_dots(scene, theme, np.where(np.isinf(page.room), VAST, page.room))
    yield Attempt(page, dots, lost=asked - {"labels"} if scene.style.labels == "none" else asked)


def plainer_cards(scene: Scene) -> Scene | None:
    """Compact ones; and then with a letter for each thing that they remember."""
    if shows_rivers(scene) and not is_compact(scene):
        return scene.with_style(labels="compact")
    writing, words = scene.writing, scene.words
    if not 0 < len(writing.memories) <= len(FOOTNOTES):
        return None
    letters = dict(zip(writing.memories, FOOTNOTES))
    details = {
        state: (" ".join(letters.get(line, line) for line in lines),)
        for state, lines in writing.details.items()
    }
    notes = [words("fit.footnote", letter=letter, memory=line) for line, letter in letters.items()]
    return scene.with_writing(
        details=details, memories=(), key=words.sentences([writing.key, *notes])
    )


def _versions(scene: Scene) -> Iterator[Version]:
    """From the richest to the plainest. With its unsafe states gone, a scene begins again."""
    for shown in scene, scene.leave_out_unsafe():
        while shown:
            is_as_asked = shown.style.labels == scene.style.labels
            yield from _labellings(shown, frozenset(() if is_as_asked else ["labels"]))
            shown = plainer_cards(shown)


def _labellings(scene: Scene, lost: frozenset[str]) -> Iterator[Version]:
    """Labels on all lines, then on the marked ones, then only those lines' costs, and then none."""
    links = range(len(scene.links) if scene.style.edge_labels else 0)
    every = [link for link in links if scene.link_label(link)]
    yield Version(scene, every, lost)
    if not every:
        return
    marked, lost = [link for link in every if scene.is_marked(link)], lost | {"edge_labels"}
    if any(len(scene.link_moves(link)) > 1 for link in marked):
        scene = scene.with_style(trails_only=True)
    if 0 < len(marked) < len(every):
        yield Version(scene, marked, lost)
    if marked and scene.timed:
        yield Version(scene.with_style(costs_only=True), marked, lost)
    yield Version(scene, [], lost)


def _growths(scene: Scene, size: Size) -> Sequence[float]:
    """Cards pass a page that was not given only where dots would be no answer."""
    if scene.style.exercise:
        return () if size.width and size.height else GROWTHS
    if size == Size() and len(scene) <= FEW_STATES:
        return [growth for growth in GROWTHS if growth <= MOST_GROWTH]
    return ()
