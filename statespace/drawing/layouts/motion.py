"""A solution in motion: the boat crosses while a ring moves through the diagram beside it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from statespace.drawing.layouts.fit import fit
from statespace.drawing.layouts.riverside import BOARDING, River
from statespace.drawing.layouts.storyboard import (
    Plaque,
    Stage,
    draw_frame,
    headings,
    rivers,
    tableaux,
)
from statespace.drawing.paper.curves import pad
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.results import Storyboard
from statespace.drawing.scenes.scene import Scene

SCREEN = (10.0, 7.0)  # inches, where the user gives no size
CROSSING, REST, END = 1.3, 0.5, 2.5  # seconds
FRAMES = 13  # for each crossing, while there are no more than `MOST_FRAMES` in all
MOST_FRAMES = 420
GAP = 16.0  # between the stage and the diagram
DIAGRAM_SHARE = 0.55  # the most of the width
HEIGHTS = np.geomspace(64, 12, 24)  # of a picture, with the usual type
RUN = 2.6  # how far a boat travels, in heights of a picture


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
        width -= beside.size[0] + GAP
    stage, titles = _stage(story, theme, (width, height))
    head = max(title.height for title in titles) + GAP / 2

    drawing = Sheet(theme)
    stage.draw_scenery(drawing)
    draw_frame(drawing, stage, "stage")
    drawing.box([(0, -head), (stage.size[0], 0)], Pen())  # keeps room for the headings
    if diagram:
        drawing.paste(beside, stage.size[0] + GAP, (stage.size[1] - head - beside.size[1]) / 2)
    backdrop = page.around(drawing)
    corner = next(shape.points[0] for shape in backdrop.shapes if shape.name == "stage")

    def over(under: Sheet, more: Sheet) -> Sheet:
        """A page with more on its stage. It shares the rest, which is then rendered once."""
        sheet = Sheet(theme)
        sheet.shapes, sheet.spots = list(under.shapes), under.spots
        sheet.overlay(more, corner)
        return sheet

    @cache
    def headed(index: int) -> Sheet:
        heading = Sheet(theme)
        with heading.part("heading"):
            titles[index].draw(heading, 0, -head / 2)
        return over(backdrop, heading)

    @cache
    def still(index: int, under_way: bool) -> Sheet:
        waiting = Sheet(theme)
        stage.draw_waiting(waiting, index, under_way)
        return over(headed(index), waiting)

    for index, moment, seconds in _moments(len(story.panels) - 1, isinstance(stage, River)):
        moving = Sheet(theme)
        if isinstance(stage, River):
            stage.draw_boats(moving, index, moment)
        frame = over(still(index, moment > 0), moving)
        if diagram:
            _draw_ring(frame, diagram.trails[0].states[index : index + 2], moment)
        yield frame, seconds


def _stage(story: Storyboard, theme: Theme, room: tuple[float, float]) -> tuple[Stage, list[Token]]:
    """The largest scene that fits under its headings, and those headings."""
    heights = (HEIGHTS * theme.scale).tolist()
    plaques = [
        Plaque(story, theme, min(room[0], 18 * size), size)
        for size in (1.6 * theme.type_size, theme.small)
    ]
    pictures = tableaux(story, theme, 2.5 * heights[0])
    for stage in chain[Stage](rivers(story, theme, heights, RUN), pictures, plaques):
        if stage.size[0] <= room[0] or stage is plaques[-1]:
            titles = headings(story, theme, stage.size[0], 1.3 * theme.type_size)
            if stage.size[1] + max(title.height for title in titles) + GAP / 2 <= room[1]:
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
