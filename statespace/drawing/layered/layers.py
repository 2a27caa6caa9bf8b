"""Cards in layers, by crossings from the start or by depth in a search tree.

Of all the settings, each with the largest pictures that it has room for, the handsomest is drawn.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from statespace.drawing.layered.elbows import Elbows
from statespace.drawing.layered.grid import CLEAR, PANEL_PAD, Grid, Setting
from statespace.drawing.layered.layered_dots import axis_entries, layers_of_dots
from statespace.drawing.layered.ordering import order
from statespace.drawing.layered.settings import (
    faults,
    insists_on_labels,
    least_ease,
    measured_faults,
    settings_for,
)
from statespace.drawing.layered.stations import Stations, deepest_rank
from statespace.drawing.layered.straight_lines import StraightLines
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.axes import draw_axis
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.fitting import Attempt, graph_attempts
from statespace.drawing.parts.links import SIDES, Labeller, half_width, link_tokens
from statespace.drawing.parts.page import SLACK
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

HANDICAP = 0.8  # each fault of a plan counts as if its pictures were this much smaller
TANGLED = 7  # measured faults: with more, a figure had better leave out lines if it may
MOST_FAILURES = 6  # to find room for the labels, before they are given up
MARKED_COVERS = 2  # other lines, that the label of a marked one may lie on
STEEP = 0.4  # the slope of a line that runs along
ABOVE_COLUMN = 3.0  # points along: a line from the last column is above the next until here
NOTE_GAP = 1.3 * CLEAR  # between a note and its card


class Plan(NamedTuple):
    """A grid that has been placed, its lines, and how handsome they are."""

    grid: Grid
    lines: Elbows | StraightLines
    merit: float


def layers(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    stock = _Stock(theme)

    def with_cards(version: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        for plan in islice(_Planner(version, labelled, room, stock).best_first(), MOST_FAILURES):
            if version.may_thin and measured_faults(plan.grid) > TANGLED:
                break  # a version with fewer lines is to come
            if sheet := _draw(plan, room):
                return sheet
        return None

    axis = axis_entries(scene, theme)
    return graph_attempts(scene, theme, size, with_cards, layers_of_dots, axis)


class _Stock:
    """What is slow to make, and is the same for several versions of a scene."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._stations: dict[object, Stations] = {}
        self._cards: dict[object, Cards] = {}

    def stations(self, scene: Scene) -> Stations:
        """Versions only lose states and links, so those with equally many have the same ones."""
        key = len(scene.shown), len(scene.links)
        if key not in self._stations:
            self._stations[key] = Stations(scene)
        return self._stations[key]

    def cards(self, scene: Scene, height: float | None, rows: int, aside: bool) -> Cards:
        """Versions that differ only in their lines have the same cards."""
        key = len(scene.shown), scene.style.labels, id(scene.writing), height, rows, aside
        if key not in self._cards:
            self._cards[key] = Cards(scene, self.theme, height, rows, aside)
        return self._cards[key]


class _Planner:
    """Plans the ways to set one version of a scene within a room."""

    def __init__(self, scene: Scene, labelled: Sequence[int], room: Array, stock: _Stock) -> None:
        theme, stations = stock.theme, stock.stations(scene)
        self.scene, self.theme, self.stations, self.room = scene, theme, stations, room
        self.settings = settings_for(scene, stations, labelled, room)
        self.heights, self.least_ease = picture_heights(scene, theme), least_ease(scene, labelled)
        self.cards = partial(stock.cards, scene)
        self.labels = cache(partial(link_tokens, scene, theme, labelled))
        self.plan = cache(self._plan)

    def best_first(self) -> Iterator[Plan]:
        """Planning is slow, so a setting waits until it could beat those that are planned."""
        planned: list[Plan] = []
        for setting in self.settings:
            at_best = (self.heights[0] or 1) * HANDICAP ** faults(self.scene, setting)
            while planned and planned[0].merit >= at_best:
                yield planned.pop(0)
            planned += filter(None, (self.plan(setting, it) for it in self._heights_for(setting)))
            planned.sort(key=lambda plan: -plan.merit)
        yield from planned

    def _heights_for(self, setting: Setting) -> list[float | None]:
        """Pictures grow for as long as nothing gets worse, and one size more may be worth it.

        The smallest are in reserve, for labels that find no room.
        """
        *larger, least = self.heights
        smallest = self.plan(setting, least)
        if not smallest or smallest.grid.ease < self.least_ease:
            return []
        if smallest.grid.ease < 1 or smallest.grid.tiers:
            return [least]

        def is_no_worse(height: float | None) -> bool:
            plan = self.plan(setting, height)
            return plan is not None and measured_faults(plan.grid) <= measured_faults(smallest.grid)

        largest = bisect_left(larger, True, key=is_no_worse)
        return [*larger[max(largest - 1, 0) : largest + 1], least]

    def _plan(self, setting: Setting, height: float | None) -> Plan | None:
        """None if it has no room."""
        cards = self.cards(height, setting.rows, setting.aside)
        across = 1 if setting.may_stagger else self.stations.broadest
        along = len(self.stations.layers) / setting.columns
        if (cards.size * setting.turn((along, across)) > self.room).any():
            return None  # the cards alone are too large, so nothing needs ordering or measuring
        # Narrow cards get narrow labels, where the labels' width is what counts.
        labels = self.labels(height, min(setting.rows, 2) if setting.direction == "right" else 1)
        order(self.stations)
        grid = Grid(self.scene, self.stations, cards, labels, self._half_widths, setting, self.room)
        if not grid.place_across():
            return None
        lines = Elbows(grid) if setting.elbows else StraightLines(grid)
        if not grid.place_along(*lines.gaps()):
            return None
        against = faults(self.scene, setting) + measured_faults(grid)
        return Plan(grid, lines, (height or 1) * HANDICAP**against)

    @cached_property
    def _half_widths(self) -> list[float]:
        links = range(len(self.scene.links))
        return [half_width(self.scene, self.theme, link) for link in links]


def _draw(plan: Plan, room: Array) -> Sheet | None:
    """The backdrop, and then lines, notes, cards and labels. None if a label has no room."""
    grid, scene, sheet = plan.grid, plan.grid.scene, Sheet(plan.grid.theme)
    lines = [grid.turn(line) for line in plan.lines.routes()]
    centres = np.full((len(scene), 2), np.nan)
    centres[scene.shown] = grid.turn(np.array(list(map(grid.centre, grid.stations.cards.values()))))
    sheet.spots = around(centres, grid.cards.size)

    _draw_backdrop(sheet, grid)
    labeller = Labeller(sheet, scene, dict(enumerate(lines)), sheet.spots[scene.shown])
    for state, station in grid.stations.cards.items():
        if note := grid.cards.note(state):
            along, across = grid.centre(station)
            across -= grid.rooms[station][1] + NOTE_GAP + grid.turn(note.size)[1] / 2
            with sheet.part("note", state=state):
                note.centre_on(sheet, *grid.turn((along, across)))
    for state in scene.shown:
        grid.cards.draw(sheet, state, centres[state])
    if isinstance(plan.lines, Elbows):
        plan.lines.draw_labels(sheet)
    elif grid.labels and not _draw_labels(labeller, grid, room):
        return None
    return sheet if (sheet.size <= room + SLACK).all() else None


def _draw_labels(labeller: Labeller, grid: Grid, room: Array) -> bool:
    """On straight lines, clear of other words and within the room. False if one finds no place."""
    sheet, scene = labeller.sheet, labeller.scene
    words = [shape.points for shape in sheet.shapes if shape.owner.part in ("note", "axis")]
    beyond = around(sheet.bounds().mean(axis=0) + SIDES[:4] * room, room)
    labeller.taken = np.concatenate([labeller.taken, np.reshape(words, (-1, 2, 2)), beyond])
    for link, token in grid.labels.items():
        covers = np.inf if insists_on_labels(scene) else MARKED_COVERS * scene.is_marked(link)
        ends = [station.layer for station in grid.stations.chains[link][:2]]
        if min(ends) < max(ends) and min(ends) in grid.gutters:  # it stands above the next column
            line = labeller.lines[link]
            labeller.lines[link] = line[grid.turn(line)[:, 0] <= ABOVE_COLUMN][-2:]
        # Beside one of several slanting lines, it would be hard to tell whose a label is.
        length, breadth = np.ptp(grid.turn(labeller.lines[link]), axis=0)
        if not labeller.label(link, token, covers, over=breadth > STEEP * length):
            return False
    return True


def _draw_backdrop(sheet: Sheet, grid: Grid) -> None:
    """Panels behind the states that lie apart and each staggered layer, and the layers' numbers."""
    pen, deepest = Pen(grid.theme.pale), deepest_rank(grid.scene)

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
    for column, (near, _) in zip(grid.columns, grid.spans) if grid.axis_room else ():
        ticks = [(grid.along(layer, 0.5), str(layer)) for layer in column if layer <= deepest]
        across = near - (grid.axis_room + grid.theme.small / 2) / 2
        with sheet.part("axis"):
            draw_axis(sheet, ticks, across, upright=grid.setting.direction == "down")
