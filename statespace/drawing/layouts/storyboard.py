"""A solution, with a scene for each crossing: in a strip, or in motion beside its diagram."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, product
from math import ceil

import numpy as np

from statespace.drawing.layouts.fit import fit
from statespace.drawing.layouts.riverside import BOARDING, River, rivers, token_count
from statespace.drawing.paper.curves import pad
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, mix
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.legend import cast_entries, key, limits, who_is_who
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.state_pictures import StatePictures, least_height
from statespace.drawing.parts.tokens import Token, disc_token, row, text_token
from statespace.drawing.scenes.results import Storyboard
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array
from statespace.support.errors import TooLarge

MOST_TOKENS = 12_000
HEIGHTS = np.array([36, 33, 30, 28, 26, 24, 22, 20, *range(18, 10, -1)])  # with the usual type
CARD_ROWS = (1, 2, 4)
TEXT_COLUMNS = (4, 5, 6, 8, 3, 2, 1)  # the best first
NARROWEST = 8  # of a `Problem`'s scene, in type sizes: its heading needs room
GAP = 9.0  # between two panels
WIDEST_COLUMN = 300.0  # a tall strip of wider scenes gives way to smaller ones, side by side
RUN = 1.1  # open water, in heights of a picture: enough to tell a boat under way from a moored one

SCREEN = (10.0, 7.0)  # inches, for motion where the user gives no size
SCREEN_HEIGHTS, SCREEN_RUN, SCREEN_GAP = np.geomspace(64, 12, 24), 2.6, 16.0
DIAGRAM_SHARE = 0.55  # the most of the width
CROSSING, REST, END = 1.3, 0.5, 2.5  # seconds
FRAMES, MOST_FRAMES = 13, 420  # for each crossing, and in all


@dataclass(frozen=True)
class Still:
    """Takes a river's place, with nothing that moves: each state's text, picture or card.

    Attributes:
        part: of the page, that the states' shapes belong to.
        fill: of its ground. Cards have none, and no frame either.
        draw: puts a state, by its position in the solution, around a centre.
    """

    part: str
    size: Array
    fill: str | None
    draw: Callable[[Sheet, int, Array], None]

    def draw_waiting(self, sheet: Sheet, index: int, under_way: bool) -> None:
        with sheet.part(self.part, index):
            self.draw(sheet, index, self.size / 2)


Stage = River | Still


def storyboard(story: Storyboard, theme: Theme, size: Size) -> Sheet:
    """With the largest scenes that fit; failing that, as cards, or as a list of the crossings."""
    if story.cast and token_count(story.cast) * len(story.panels) > MOST_TOKENS:
        raise TooLarge(f"too large: a storyboard has a limit of {MOST_TOKENS:,} figures")
    for page, stages in _ever_plainer(story, theme, size):
        if strip := _best_strip(story, stages, page):
            return page.around(strip.draw())

    words, sheet = story.words, Sheet(theme)
    page = Page(story, theme, size, remarks=[words("storyboard.listed")])
    panels = enumerate(story.panels[:-1], 1)
    steps = [words("storyboard.step", number=n, move=panel.heading) for n, panel in panels]
    with sheet.part("steps"):
        sheet.paragraph(0, words.sentences(steps), page.room[0], theme.tiny)
    return page.around(sheet)


def _ever_plainer(
    story: Storyboard, theme: Theme, size: Size
) -> Iterator[tuple[Page, Iterable[Stage]]]:
    """Pages, each with the stages that its legend explains, from the largest to the least."""
    words, cast = story.words, story.cast
    if not cast:
        page, gap = Page(story, theme, size, key=[words("storyboard.key")]), GAP * theme.scale
        widths = [(page.room[0] + gap) / columns - gap - 0.1 for columns in TEXT_COLUMNS]
        yield page, _pictures(story, theme, 2 * HEIGHTS[0] * theme.scale)
        yield page, (_texts(story, theme, width, theme.small) for width in widths)
        return
    actors = cast_entries(replace(cast, boats=()), theme, words=words)  # scenes name the boats
    page = Page(story, theme, size, actors, limits(cast, words))
    yield page, rivers(story, theme, HEIGHTS * theme.scale, RUN)

    states, remarks = story.as_states(), [words("storyboard.cards")]
    page = Page(story, theme, size, who_is_who(states, theme), key(states, ()), remarks)
    shapes = product(picture_heights(states, theme, every=2), CARD_ROWS)
    every = (Cards(states, theme, height, rows) for height, rows in shapes)
    yield page, (Still("card", cards.size, None, cards.draw) for cards in every)


def _texts(story: Storyboard, theme: Theme, width: float, size: float) -> Still:
    """Each state's text, in type of this size, within a width if it can be."""
    words = {word for panel in story.panels for word in f"{panel.heading} {panel.text}".split()}
    # Room for a heading's number and a whole word, unless the word is very long.
    least = min(theme.typeface.widest(words, size) + 2 * size, 10 * size)
    inner = max(width - size, least)
    texts = [theme.typeface.wrap(panel.text, inner, size) for panel in story.panels]

    def draw(sheet: Sheet, index: int, centre: Array) -> None:
        sheet.text(centre, texts[index], size)

    outer = np.array([inner, max(map(len, texts)) * size * LEADING]) + size
    return Still("plaque", outer, mix(theme.paper, theme.water, 0.3), draw)


def _pictures(story: Storyboard, theme: Theme, height: float) -> Iterator[Still]:
    """A `Problem`'s own, if any: from about this height down to the least that can be made out."""
    if not (states := story.pictures):
        return

    def draw(scaled: StatePictures, sheet: Sheet, index: int, centre: Array) -> None:
        scaled.draw(sheet, states[index], centre, theme.ink)

    least = least_height(states, theme)
    for lower in np.geomspace(max(height, least), least, len(HEIGHTS)):
        scaled = StatePictures(states, theme, lower)
        outer = np.maximum(scaled.size + 2 * theme.type_size, [NARROWEST * theme.small, 0])
        yield Still("tableau", outer, theme.land, partial(draw, scaled))


class _Strip:
    """The panels in as many columns as the page's width takes."""

    def __init__(self, story: Storyboard, stage: Stage, page: Page) -> None:
        theme = page.theme
        self.stage, self.theme, count = stage, theme, len(story.panels)
        width, gap = stage.size[0], GAP * theme.scale
        self.headings = _headings(story, theme, width, theme.small)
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
                _draw_framed(panel, stage, f"panel-{index}")
                stage.draw_waiting(panel, index, under_way=True)
                if isinstance(stage, River):
                    stage.draw_arrows(panel, index)
                    stage.draw_boats(panel, index, moment=0.5)
            with panel.part("heading", index):
                heading.draw(panel, 0, -2 - heading.height / 2)
            down, across = divmod(index, self.columns)
            sheet.overlay(panel, self.pitch * [across, down])
        return sheet


def _best_strip(story: Storyboard, stages: Iterable[Stage], page: Page) -> _Strip | None:
    """On the first of the stages that has room, if any."""
    strips = (_Strip(story, stage, page) for stage in stages if stage.size[0] <= page.room[0])
    fitting = (strip for strip in strips if (strip.size <= page.room).all())
    best = next(fitting, None)
    if best and best.columns == 1 and best.size[1] > best.size[0] > WIDEST_COLUMN:
        return next((strip for strip in fitting if strip.columns > 1), best)
    return best


def _headings(story: Storyboard, theme: Theme, width: float, size: float) -> list[Token]:
    """Each crossing's number and words, within a width. The end has no number."""
    found = []
    for number, panel in enumerate(story.panels, 1):
        disc = disc_token(theme, str(number), size, Pen(theme.accent), theme.paper)
        lead = [disc] if number < len(story.panels) else []
        lines = theme.typeface.wrap(panel.heading, width - row(lead).width - size / 2, size)
        found.append(row([*lead, text_token(theme, lines, size, align=0)], gap=size / 2))
    return found


def _draw_framed(sheet: Sheet, stage: Stage, name: str) -> None:
    """A stage's scenery in a frame."""
    if isinstance(stage, River):
        stage.draw_scenery(sheet)
        sheet.box([0, 0, *stage.size], Pen(None, sheet.theme.line, 0.8), name=name)
    elif stage.fill:
        sheet.box([0, 0, *stage.size], Pen(stage.fill, sheet.theme.line, 0.8), name=name)


def motion(
    story: Storyboard, diagram: Scene | None, theme: Theme, size: Size
) -> Iterator[tuple[Sheet, float]]:
    """Each frame, and the seconds that it shows for. The diagram's first trail is the story's."""
    screen = Size(size.width or SCREEN[0], size.height or SCREEN[1])
    remarks = [] if diagram else [story.words("storyboard.no_diagram")]
    page = Page(story, theme, screen, remarks=remarks)
    width, height = page.room
    beside = Sheet(theme)
    if diagram:
        caption = story.words("storyboard.ring") if story.caption else ""
        bare = replace(diagram, title="", caption=caption, legend=False)
        beside = fit(bare, theme, Size(DIAGRAM_SHARE * width / POINTS, height / POINTS))
        width -= beside.size[0] + SCREEN_GAP
    stage, titles = _largest_stage(story, theme, (width, height))
    head = max(title.height for title in titles) + SCREEN_GAP / 2

    drawing = Sheet(theme)
    _draw_framed(drawing, stage, "stage")
    drawing.box([(0, -head), (stage.size[0], 0)], Pen())  # keeps room for the headings
    if diagram:
        top = (stage.size[1] - head - beside.size[1]) / 2
        drawing.paste(beside, stage.size[0] + SCREEN_GAP, top)
    backdrop = page.around(drawing)
    corner = next(shape.points[0] for shape in backdrop.shapes if shape.name == "stage")

    def over(under: Sheet, more: Sheet) -> Sheet:
        """A page with more on its stage. It shares the rest, which is then rendered once."""
        sheet = Sheet(theme)
        sheet.shapes, sheet.spots = list(under.shapes), under.spots
        sheet.overlay(more, corner)
        return sheet

    @cache
    def waiting(index: int, under_way: bool) -> Sheet:
        more = Sheet(theme)
        with more.part("heading"):
            titles[index].draw(more, 0, -head / 2)
        stage.draw_waiting(more, index, under_way)
        return over(backdrop, more)

    for index, moment, seconds in _moments(len(story.panels) - 1, isinstance(stage, River)):
        moving = Sheet(theme)
        if isinstance(stage, River):
            stage.draw_boats(moving, index, moment)
        frame = over(waiting(index, moment > 0), moving)
        if diagram:
            _draw_ring(frame, diagram.trails[0].states[index : index + 2], moment)
        yield frame, seconds


def _largest_stage(
    story: Storyboard, theme: Theme, room: tuple[float, float]
) -> tuple[Stage, list[Token]]:
    """That fits under its headings, or else the states' texts in small type; and those headings."""
    heights, sizes = SCREEN_HEIGHTS * theme.scale, (1.6 * theme.type_size, theme.small)
    texts = [_texts(story, theme, min(room[0], 18 * size), size) for size in sizes]
    pictures = _pictures(story, theme, 2.5 * heights[0])
    for stage in chain[Stage](rivers(story, theme, heights, SCREEN_RUN), pictures, texts):
        if stage.size[0] <= room[0] or stage is texts[-1]:
            titles = _headings(story, theme, stage.size[0], 1.3 * theme.type_size)
            if stage.size[1] + max(title.height for title in titles) + SCREEN_GAP / 2 <= room[1]:
                break
    return stage, titles


def _moments(crossings: int, smooth: bool) -> Iterator[tuple[int, float, float]]:
    """For each frame: its panel, how far that crossing has gone, and its seconds."""
    frames = max(2, min(FRAMES if smooth else FRAMES // 2, MOST_FRAMES // max(1, crossings)))
    for index in range(crossings):
        yield index, 0.0, REST
        for frame in range(1, frames):
            yield index, frame / frames, CROSSING / frames
    yield crossings, 0.0, END


def _draw_ring(frame: Sheet, states: tuple[int, ...], moment: float) -> None:
    """Around the state that the crossing leaves, the one that it reaches, or on the way."""
    if min(states) < 0:  # the diagram leaves this part out
        return
    theme, spots = frame.theme, frame.spots
    crossed = np.interp(moment, [BOARDING, 1 - BOARDING], [0, 1])
    here, there = spots[states[0]], spots[states[-1]]
    corners = here + (there - here) * crossed
    margin = 3 * theme.scale
    pen = Pen(stroke=theme.palette[0], width=margin)
    frame.box(pad(corners, margin), pen, 2 * margin, "now")
