"""A solution as a strip of scenes, one for each crossing and one for the end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, product
from math import ceil, sqrt

import numpy as np

from statespace.drawing.layouts.riverside import River, token_count
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, mix
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.fitting import Attempt, first_to_fit
from statespace.drawing.parts.legend import cast_entries, key, limits, who_is_who
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.state_pictures import StatePictures, least_height
from statespace.drawing.parts.tokens import Token, disc_token, row, text_token
from statespace.drawing.scenes.results import Storyboard
from statespace.support.arrays import Array
from statespace.support.errors import TooLarge

MOST_TOKENS = 12_000
HEIGHTS = (36, 33, 30, 28, 26, 24, 22, 20, *range(18, 10, -1))  # of a picture, with the usual type
CARD_ROWS = (1, 2, 4)
PLAQUE_COLUMNS = (4, 5, 6, 8, 3, 2, 1)  # the best first
NARROWEST = 8  # of a `Problem`'s scene, in type sizes: its heading needs room
GAP = 9.0  # between two panels
WIDEST_COLUMN = 300.0  # a tall strip of wider scenes gives way to smaller ones, side by side
RUN = 1.1  # open water, in heights of a picture: enough to tell a boat under way from a moored one


class Plaque:
    """Takes a river's place where there is none, or no room for one: each state as text."""

    def __init__(self, scene: Storyboard, theme: Theme, width: float, size: float) -> None:
        self.theme, self.type_size = theme, size
        words = {word for p in scene.panels for word in f"{p.heading} {p.text}".split()}
        # Room for a heading's number and a whole word, unless the word is very long.
        least = min(theme.typeface.widest(words, size) + 2 * size, 10 * size)
        inner = max(width - size, least)
        self.texts = [theme.typeface.wrap(panel.text, inner, size) for panel in scene.panels]
        height = max(map(len, self.texts)) * size * LEADING
        self.size = np.array([inner, height]) + size

    def draw_scenery(self, sheet: Sheet) -> None:
        sheet.box([0, 0, *self.size], Pen(mix(self.theme.paper, self.theme.water, 0.3)))

    def draw_waiting(self, sheet: Sheet, index: int, under_way: bool) -> None:
        with sheet.part("plaque", index):
            sheet.text(self.size / 2, self.texts[index], self.type_size)


class Tableau:
    """Takes a river's place for a `Problem` that has pictures."""

    def __init__(self, scene: Storyboard, theme: Theme, height: float) -> None:
        self.theme, self.states = theme, scene.pictures
        self.pictures = StatePictures(self.states, theme, height)
        self.size = self.pictures.size + 2 * theme.type_size
        self.size[0] = max(self.size[0], NARROWEST * theme.small)

    def draw_scenery(self, sheet: Sheet) -> None:
        sheet.box([0, 0, *self.size], Pen(self.theme.land))

    def draw_waiting(self, sheet: Sheet, index: int, under_way: bool) -> None:
        with sheet.part("tableau", index):
            self.pictures.draw(sheet, self.states[index], self.size / 2, self.theme.ink)


class Snapshot:
    """Takes a river's place where there is little room: each state as a card."""

    def __init__(self, cards: Cards) -> None:
        self.cards, self.size = cards, cards.size

    def draw_waiting(self, sheet: Sheet, index: int, under_way: bool) -> None:
        self.cards.draw(sheet, index, self.size / 2)


Stage = River | Tableau | Plaque


def storyboard(scene: Storyboard, theme: Theme, size: Size) -> Sheet:
    """With the largest scenes that fit; failing that, as cards, or as a list."""
    cast = scene.cast
    if cast and token_count(cast) * len(scene.panels) > MOST_TOKENS:
        raise TooLarge(f"too large: a storyboard has a limit of {MOST_TOKENS:,} figures")
    return first_to_fit(_attempts(scene, theme, size)).finish()


def _attempts(scene: Storyboard, theme: Theme, size: Size) -> Iterator[Attempt]:
    words = scene.words
    if scene.cast:
        actors = replace(scene.cast, boats=())  # boats are named in the scenes
        heights = [height * theme.scale for height in HEIGHTS]
        page = Page(
            scene, theme, size, cast_entries(actors, theme, words=words), limits(scene.cast, words)
        )
        yield Attempt(page, _draw_strip(scene, rivers(scene, theme, heights, RUN), page))

        states, remarks = scene.as_states(), [words("storyboard.cards")]
        page = Page(scene, theme, size, who_is_who(states, theme), key(states, ()), remarks)
        looks = product(picture_heights(states, theme, every=2), CARD_ROWS)
        snapshots = (Snapshot(Cards(states, theme, height, rows)) for height, rows in looks)
        yield Attempt(page, _draw_strip(scene, snapshots, page))
    else:
        page, gap = Page(scene, theme, size, key=[words("storyboard.key")]), GAP * theme.scale
        widths = [(page.room[0] + gap) / columns - gap - 0.1 for columns in PLAQUE_COLUMNS]
        plaques = (Plaque(scene, theme, width, theme.small) for width in widths)
        stages = chain[Stage](tableaux(scene, theme, 2 * HEIGHTS[0] * theme.scale), plaques)
        yield Attempt(page, _draw_strip(scene, stages, page))

    page = Page(scene, theme, size, remarks=[words("storyboard.listed")])
    yield Attempt(page, _draw_list(scene, page))


def _draw_strip(scene: Storyboard, stages: Iterable[Stage | Snapshot], page: Page) -> Sheet | None:
    """On the first of the stages that has room, if any."""
    narrow_enough = (stage for stage in stages if stage.size[0] <= page.room[0])
    strips = (_Strip(scene, stage, page) for stage in narrow_enough)
    fitting = (strip for strip in strips if (strip.size <= page.room).all())
    if not (best := next(fitting, None)):
        return None
    width, height = best.size
    if best.columns == 1 and height > width > WIDEST_COLUMN:
        best = next((strip for strip in fitting if strip.columns > 1), best)
    return best.draw()


def _draw_list(scene: Storyboard, page: Page) -> Sheet:
    """The plainest of all: the crossings alone, in one paragraph."""
    words, sheet = scene.words, Sheet(page.theme)
    panels = enumerate(scene.panels[:-1], 1)
    steps = [words("storyboard.step", number=n, move=panel.heading) for n, panel in panels]
    with sheet.part("steps"):
        sheet.paragraph(0, words.sentences(steps), page.room[0], page.theme.tiny)
    return sheet


def rivers(scene: Storyboard, theme: Theme, heights: list[float], run: float) -> Iterator[River]:
    """For each height of picture in turn, scenes with ever more rows on a bank."""
    if not scene.cast:
        return
    tokens = max(1, token_count(scene.cast))
    fewest = max(2, ceil(sqrt(tokens / 1.7)))  # pictures are taller than they are wide
    choices = [fewest, fewest + 1, fewest * 3 // 2]
    if scene.cast.has_couples:  # the two of a couple stay in one column
        choices = [rows - rows % 2 for rows in choices]
    for height in heights:
        for rows in sorted({min(tokens, rows) for rows in choices}):
            yield River(scene.cast, scene.panels, theme, height, rows, run)


def tableaux(scene: Storyboard, theme: Theme, height: float) -> Iterator[Tableau]:
    """From pictures of about this height, down to the least that can be made out."""
    if scene.pictures:
        least = least_height(scene.pictures, theme)
        for lower in np.geomspace(max(height, least), least, len(HEIGHTS)):
            yield Tableau(scene, theme, lower)


class _Strip:
    """The panels in as many columns as the page's width takes."""

    def __init__(self, scene: Storyboard, stage: Stage | Snapshot, page: Page) -> None:
        theme = page.theme
        self.stage, self.theme, count = stage, theme, len(scene.panels)
        width, gap = stage.size[0], GAP * theme.scale
        self.headings = headings(scene, theme, width, theme.small)
        self.head = max(heading.height for heading in self.headings) + 2
        most = max(1, int((page.room[0] + gap) / (width + gap)))
        rows = ceil(count / most)
        self.columns = ceil(count / rows)  # rows as even as can be
        self.pitch: Array = stage.size + np.array([gap, gap + self.head])
        self.size = self.pitch * [self.columns, rows] - gap

    def draw(self) -> Sheet:
        sheet, theme, stage = Sheet(self.theme), self.theme, self.stage
        for index, heading in enumerate(self.headings):
            panel = Sheet(theme)
            with panel.part("panel", index):
                if not isinstance(stage, Snapshot):
                    stage.draw_scenery(panel)
                    draw_frame(panel, stage, f"panel-{index}")
                stage.draw_waiting(panel, index, under_way=True)
                if isinstance(stage, River):
                    stage.draw_arrows(panel, index)
                    stage.draw_boats(panel, index, moment=0.5)
            with panel.part("heading", index):
                heading.draw(panel, 0, -2 - heading.height / 2)
            down, across = divmod(index, self.columns)
            sheet.overlay(panel, self.pitch * [across, down])
        return sheet


def headings(scene: Storyboard, theme: Theme, width: float, size: float) -> list[Token]:
    """Each crossing's number and words, within a width. The end has no number."""
    found = []
    for number, panel in enumerate(scene.panels, 1):
        disc = disc_token(theme, str(number), size, Pen(theme.accent), theme.paper)
        lead = [disc] if number < len(scene.panels) else []
        lines = theme.typeface.wrap(panel.heading, width - row(lead).width - size / 2, size)
        found.append(row([*lead, text_token(theme, lines, size, align=0)], gap=size / 2))
    return found


def draw_frame(sheet: Sheet, stage: Stage, name: str) -> None:
    sheet.box([0, 0, *stage.size], Pen(stroke=sheet.theme.line, width=0.8), name=name)
