"""Places a grid, and draws it: the backdrop, then lines, notes and labels, and the cards on top."""

from math import isfinite

import numpy as np

from statespace.drawing.layered.elbows import Elbows
from statespace.drawing.layered.grid import CLEAR, PANEL_PAD, Grid
from statespace.drawing.layered.routing import Router
from statespace.drawing.layered.stations import deepest_rank
from statespace.drawing.layered.straight_labels import draw_straight_labels
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen
from statespace.drawing.parts.axes import draw_axis
from statespace.drawing.parts.links import draw_link
from statespace.drawing.parts.page import SLACK
from statespace.drawing.scenes.scene import Band
from statespace.support.arrays import Array

NOTE_GAP = 1.3 * CLEAR  # between a note and its card


def draw_grid(grid: Grid, room: Array) -> Sheet | None:
    """None if its lines or its labels turn out to need more room."""
    scene, sheet = grid.scene, Sheet(grid.theme)
    grid.place_across()
    elbows = Elbows(grid) if grid.setting.elbows else None
    for gap, parts in elbows.parts.items() if elbows else ():
        grid.needs[gap] = max(grid.needs[gap], sum(parts))
    if not (isfinite(sum(grid.needs)) and grid.fits):
        return None
    grid.place_along()
    router = elbows or Router(grid)
    lines = {link: grid.turn(router.line(link)) for link in range(len(scene.links))}
    centres = np.full((len(scene), 2), np.nan)
    centres[scene.shown] = grid.turn(np.array(list(map(grid.centre, grid.stations.cards.values()))))
    sheet.spots = around(centres, grid.cards.size)

    _draw_panels(sheet, grid)
    _draw_numbers(sheet, grid)
    optimal = scene.links.optimal if scene.links.optimal is not None else np.zeros(len(lines))
    for link in sorted(lines, key=lambda link: (scene.is_marked(link), optimal[link])):
        draw_link(sheet, scene, link, lines[link])  # the darker on top
    _draw_notes(sheet, grid)
    if elbows:
        elbows.draw_labels(sheet)
    elif grid.labels and not draw_straight_labels(sheet, grid, lines, room):
        return None
    for state in scene.shown:
        grid.cards.draw(sheet, state, centres[state])
    return sheet if (sheet.size <= room + SLACK).all() else None


def _draw_panels(sheet: Sheet, grid: Grid) -> None:
    """Behind the states that lie apart, and behind each staggered layer, to unite its tiers."""
    pen = Pen(grid.theme.pale)

    def corners(first_layer: int, last_layer: int, near: float, far: float) -> Array:
        start, end = grid.along(first_layer, 0), grid.along(last_layer, 1)
        return grid.turn(np.array([(start, near), (end, far)]))

    if len(grid.lanes) > len(grid.columns):  # the last lane is for those apart
        layers = [run.stations[0].layer for run in grid.lanes[-1].runs]
        near, far = grid.spans[-1]
        panel = corners(layers[0], layers[-1], near - PANEL_PAD, far + PANEL_PAD)
        sheet.box(panel, pen, radius=6, name=f"panel-{Band.APART}")
    for layer in sorted({station.layer for station in grid.tiers}):
        places, half = [grid.at[s] for s in grid.stations.layers[layer]], grid.card_breadth / 2
        sheet.box(corners(layer, layer, min(places) - half, max(places) + half), pen, radius=4)


def _draw_numbers(sheet: Sheet, grid: Grid) -> None:
    """Of the layers, before each column."""
    deepest = deepest_rank(grid.scene)
    for column, (near, _) in zip(grid.columns, grid.spans) if grid.axis_room else ():
        ticks = [(grid.along(layer, 0.5), str(layer)) for layer in column if layer <= deepest]
        across = near - (grid.axis_room + grid.theme.small / 2) / 2
        with sheet.part("axis"):
            draw_axis(sheet, ticks, across, upright=grid.setting.direction == "down")


def _draw_notes(sheet: Sheet, grid: Grid) -> None:
    for station, note in grid.notes.items():
        along, across = grid.centre(station)
        _, half_card = grid.rooms[station]
        across -= half_card + NOTE_GAP + grid.turn(note.size)[1] / 2
        with sheet.part("note", state=station.state):
            note.centre_on(sheet, *grid.turn((along, across)))
