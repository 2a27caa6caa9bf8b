"""Makes a figure plainer, step by step, until it fits. Its text is never shrunk.

A layout gives its attempts lazily, from the richest to the plainest, and `first_to_fit` takes one.
A graph gives up the size of its pictures, then the labels of its lines, full cards for compact
ones, its unsafe states, some of its lines, and at last its cards.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.dots import lines_left_out
from statespace.drawing.parts.faces import is_compact, shows_rivers, shows_states
from statespace.drawing.parts.legend import Entry, entries, key, who_is_who
from statespace.drawing.parts.page import LEAST_SHARE, SLACK, Page
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array, run_starts
from statespace.support.errors import InputError

GROWTHS = (1.25, 1.6, 2.5, 5, 20)  # of an exercise's page, where no size is given
FEW_LINES = 40  # so few take too little room to be worth leaving out
MOST_IN_A_GAP = 130  # lines between two layers: no eye can follow one of more
SHARES = (0.65, 0.8)  # of the height, which cards may take from the words rather than become dots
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
    """A graph on cards, as it is tried.

    Attributes:
        labelled, lost: the links that have labels, and the options that it does not keep.
        share: of the height, which the drawing may take from the words.
        growth: how many times the page's room it may fill.
    """

    scene: Scene
    labelled: Sequence[int]
    lost: frozenset[str]
    share: float = LEAST_SHARE
    growth: float = 1

    @property
    def remarks(self) -> list[str]:
        """On a river nothing is lost with a label, for the cards at its ends show who crosses."""
        if "edge_labels" not in self.lost or self.scene.cast:
            return []
        return [self.scene.words("fit.marked_labels" if self.labelled else "fit.no_labels")]

    def room_on(self, page: Page) -> Array:
        return np.minimum(np.multiply(page.room, self.growth), page.limit)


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

    def page_for(version: Version, rows: int | None = None) -> Page:
        shown = version.scene
        legend = [*who_is_who(shown, theme, rows), *entries(shown, theme, True), *more_entries]
        sentences = [*more_key, *key(shown, version.labelled)]
        return Page(shown, theme, size, legend, sentences, version.remarks, version.share)

    def attempt(version: Version, page: Page) -> Attempt:
        draw = partial(with_cards, version.scene, version.labelled)
        drawing = draw(version.room_on(page))
        # The legend's example takes the shape of the compact cards. A tall one leaves less room.
        if drawing and (rows := _slot_rows(drawing)):
            matched = page_for(version, rows)
            room = version.room_on(matched)
            again = drawing if (drawing.size <= room + SLACK / 2).all() else draw(room)
            if again and _slot_rows(again) == rows and matched.remarks == page.remarks:
                page, drawing = matched, again
        return Attempt(page, drawing, version.scene, version.lost & asked)

    # Those whose legend would have to go wait for the rest, unless these lose what was asked for.
    unexplained: list[tuple[Version, Page]] = []
    for version in _in_turn(scene, size) if scene.fits_cards else ():
        if version.lost & asked:
            yield from starmap(attempt, unexplained)
            unexplained.clear()
        if (page := page_for(version)).remarks == version.remarks:
            yield attempt(version, page)
        else:
            unexplained.append((version, page))
    yield from starmap(attempt, unexplained)
    if scene.name_line:
        raise InputError(
            "an exercise needs cards, and they do not fit; give it more room, or a depth"
        )

    legend = [*entries(scene, theme, cards=False), *more_entries]
    remarks = ([scene.words("fit.dots")] if scene.fits_cards else []) + lines_left_out(scene)
    page = Page(scene, theme, size, legend, more_key, remarks)
    dots = with_dots(scene, theme, np.where(np.isinf(page.room), VAST, page.room))
    yield Attempt(page, dots, lost=asked - {"labels"} if scene.style.labels == "none" else asked)


def _slot_rows(sheet: Sheet) -> int | None:
    """How many rows of slots the cards on a sheet have, if they are compact."""
    return next((s.owner.numbers[0] for s in sheet.shapes if s.owner.part == "slots"), None)


def _in_turn(scene: Scene, size: Size) -> list[Version]:
    """What was asked for goes last. Then cards take room from the words, and a worksheet grows."""
    dear = scene.style.asked | ({"labels"} if scene.style.exercise else set())  # easier to fill in
    versions = sorted(_versions(scene), key=lambda version: len(version.lost & dear))
    plainest = versions if scene.name_line else versions[-1:]
    shares = SHARES if size.height else ()
    growths = GROWTHS if scene.name_line and not (size.width and size.height) else ()
    return [
        *versions,
        *(version._replace(share=share) for version, share in product(plainest, shares)),
        *(version._replace(growth=growth) for growth, version in product(growths, versions)),
    ]


def _ever_plainer(scene: Scene) -> Iterator[Scene]:
    """With its own cards, compact ones or texts, and with a letter for each thing remembered."""
    yield scene
    if shows_rivers(scene) and not is_compact(scene):
        yield (scene := scene.with_style(labels="compact"))
    if shows_states(scene):
        yield scene.with_style(labels="letters")
    if can_have_footnotes(scene):
        yield _with_footnotes(scene)


def can_have_footnotes(scene: Scene) -> bool:
    return 0 < len(scene.writing.memories) <= len(FOOTNOTES)


def _with_footnotes(scene: Scene) -> Scene:
    writing, words = scene.writing, scene.words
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
    safe = scene.leave_out_unsafe()
    scenes = [_with_fewer_lines(shown, MOST_IN_A_GAP) for shown in (scene, safe) if shown]
    bare = _with_fewer_lines(safe or scene, 0)
    can_be_bare = max(len(bare.links), FEW_LINES) < len(scenes[-1].links)
    for shown in scenes:  # each tells its layout whether one with fewer lines is to come
        for cards in _ever_plainer(replace(shown, may_thin=can_be_bare)):
            yield from _labellings(cards, scene)
    # At the last, lines make room for cards.
    if can_be_bare:
        *_, cards = _ever_plainer(bare)
        yield from list(_labellings(cards, scene))[-1 - scene.timed :]


def _with_fewer_lines(scene: Scene, most: int) -> Scene:
    """If over `most` leave a layer: a way into each state, and the optimal lines if few."""
    links, ranks = scene.links, scene.states.ranks
    if not scene.may_thin or np.bincount(ranks[links.tails]).max(initial=0) <= most:
        return scene
    marked = np.isin(np.arange(len(links)), scene.marked_links)
    optimal = marked if links.optimal is None else links.optimal
    kept = optimal.copy() if np.bincount(ranks[links.tails], optimal).max() <= most / 4 else marked
    onward = ranks[links.heads] == ranks[links.tails] + 1
    best_first = np.lexsort((~optimal, ~marked, ~onward, links.heads))
    ways_in = best_first[run_starts(links.heads[best_first])]
    kept[ways_in[onward[ways_in]]] = True
    if kept.all():
        return scene
    said = scene.words("left_out.lines.thinned", n=int((~kept).sum()), lines=len(links))
    left_out = scene.words.sentences([scene.left_out, said])
    return replace(scene.with_links(kept), left_out=left_out, may_thin=most > 0)


def _labellings(scene: Scene, given: Scene) -> Iterator[Version]:
    """Labels on all lines, then on the marked ones, then only those lines' costs, and then none."""
    lost = frozenset(() if scene.style.labels == given.style.labels else ["labels"])
    every = scene.labelled_links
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
