"""Cards in layers, by crossings from the start or by depth in a search tree."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from statespace.drawing.layered.grid import CLEAR, Grid
from statespace.drawing.layered.layered_dots import axis_entries, layers_of_dots, panel_pen
from statespace.drawing.layered.margin import with_margin
from statespace.drawing.layered.routing import Router
from statespace.drawing.layered.stations import (
    Stations,
    can_stagger,
    deepest_rank,
    is_within_layer,
    order,
)
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.axes import Tick, draw_axis
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.fitting import Attempt, graph_attempts
from statespace.drawing.parts.links import draw_link, half_width, link_tokens
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

ROWS = (1, 2, 3)  # of actors on a card
# One more row on its cards counts against a setting as if its pictures were this much smaller.
HANDICAP = 0.8
MANY_LINES = 1.6  # for each state: with more labelled lines than this, labels are made narrow


class Setting(NamedTuple):
    """A way to set a scene, whatever the size of its pictures."""

    direction: str
    rows: int  # on a card
    aside: bool  # whether a card's details are beside its body
    staggered: bool


def layers(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    layout = _Settings(scene, theme)
    axis = axis_entries(scene, theme)
    return graph_attempts(scene, theme, size, layout.with_cards, layers_of_dots, with_margin, axis)


class _Settings:
    """Tries the ways to set a scene. They share their cards and stations, which are made once."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.scene, self.theme = scene, theme
        self.cards = cache(Cards)
        self.stations = cache(lambda staggered: order(Stations(scene, staggered)))
        asked = scene.arrangement.direction
        directions = [asked] if asked else ["down", "right"]
        staggers = (False, True) if can_stagger(scene) else (False,)
        asides = (False, True) if scene.writing.details else (False,)
        self.settings = list(starmap(Setting, product(directions, ROWS, asides, staggers)))

    @cached_property
    def half_widths(self) -> list[float]:
        return [half_width(self.scene, self.theme, link) for link in range(len(self.scene.links))]

    def with_cards(self, scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        """The handsomest drawing within the room."""
        # Lines take more length than the least that they could; one trial tells about how much.
        extra: dict[tuple[str, Stations], Array] = {}
        for grid, least in self._candidates(scene, labelled, room):
            kind = grid.direction, grid.stations
            if (least + extra.get(kind, 0) <= room).all():
                length, breadth = grid.turn(room).tolist()
                grid.place_across(breadth)
                router = Router(grid)
                grid.place_along(length, router.needs)
                if (grid.size <= room + 0.001).all():
                    return _draw(grid, router)
                extra[kind] = np.where(grid.size > room, grid.size - least, 0) * 0.9
        return None

    def _candidates(
        self, scene: Scene, labelled: Sequence[int], room: Array
    ) -> Iterator[tuple[Grid, Array]]:
        """Grids from the best to the worst, each with its least size.

        The marked solution is straight in all but the last, which have the smallest pictures.
        """
        labels_at = cache(partial(link_tokens, scene, self.theme, labelled))

        @cache
        def grid(setting: Setting, height: float | None) -> Grid:
            # Narrow cards get narrow labels, where the labels' width is what counts.
            narrow = setting.direction == "right" or len(labelled) > MANY_LINES * len(scene)
            label_rows = min(setting.rows, 2) if narrow else 1
            labels = labels_at(height, label_rows)
            stations = self.stations(setting.staggered)
            cards = self.cards(scene, self.theme, height, setting.rows, setting.aside)
            return Grid(stations, cards, labels, self.half_widths, setting.direction)

        heights = picture_heights(scene, self.theme)
        settings = [s for s in self.settings if self._cards_alone_fit(scene, s, room)]
        least = {s: grid(s, heights[-1]).least_size(straight=False) for s in settings}
        settings.sort(key=lambda setting: (least[setting] / room).max())

        roomy = [setting for setting in settings if (least[setting] <= room).all()]
        # The sizes at the least and greatest height give a low estimate for those between.
        largest = {s: grid(s, heights[0]).least_size(straight=False) for s in roomy}
        growth = dict(zip(reversed(heights), np.linspace(0, 1, len(heights)) ** 1.5))
        for setting, height in sorted(product(roomy, heights), key=self._merit, reverse=True):
            estimate = least[setting] + growth[height] * (largest[setting] - least[setting])
            if (estimate <= room).all():
                candidate = grid(setting, height)
                yield candidate, candidate.least_size(straight=True)
        for setting in roomy:
            yield grid(setting, heights[-1]), least[setting]

    def _cards_alone_fit(self, scene: Scene, setting: Setting, room: Array) -> bool:
        """A quick test, which spares a hopeless setting the cost of its stations."""
        counts = np.bincount(scene.states.ranks)
        across, along = counts.max() / (2 if setting.staggered else 1), len(counts)
        cards = (across, along) if setting.direction == "down" else (along, across)
        height = picture_heights(scene, self.theme)[-1]
        smallest = self.cards(scene, self.theme, height, setting.rows, setting.aside)
        return bool((smallest.size * cards <= room).all())

    def _merit(self, choice: tuple[Setting, float | None]) -> float:
        setting, height = choice
        on_its_side = self.scene.is_tree and setting.direction == "right"
        drawbacks = [(0.5, setting.aside), (1.5, setting.staggered), (2, on_its_side)]
        faults = setting.rows + sum(weight for weight, applies in drawbacks if applies)
        return float((height or 1) * HANDICAP**faults)


def _draw(grid: Grid, router: Router) -> Sheet:
    scene, stations, sheet = grid.scene, grid.stations, Sheet(grid.theme)
    _draw_backdrop(sheet, grid)
    for link in sorted(range(len(scene.links)), key=scene.is_marked):
        draw_link(sheet, scene, link, grid.turn(router.line(stations.chains[link])))
    _draw_labels(sheet, grid)
    _draw_cards(sheet, grid)
    return sheet


def _draw_labels(sheet: Sheet, grid: Grid) -> None:
    for link, token in grid.labels.items():
        chain = grid.stations.chains[link]
        (length, breadth), station = grid.turn(token.size), chain[1]
        if is_within_layer(chain):  # beyond the turn of its line
            centre = grid.along(station.layer, 0) + length / 2, grid.at[station]
        else:
            clear = grid.half_widths[link] + CLEAR
            centre = grid.along(station.layer, 0.5), grid.at[station] - clear - breadth / 2
        with sheet.part("label", link=grid.scene.links.ends(link)):
            token.centre_on(sheet, *grid.turn(centre))


def _draw_cards(sheet: Sheet, grid: Grid) -> None:
    """With their notes. This sets the spots."""
    stations = grid.stations.cards
    centres = [(grid.along(station.layer, 0.5), grid.at[station]) for station in stations]
    for state, (station, (along, across)) in enumerate(zip(stations, centres)):
        grid.cards.draw(sheet, state, grid.turn((along, across)))
        if note := grid.tokens.get(station):
            edge = across - grid.rooms[station][1]
            middle = edge - 1.3 * CLEAR - grid.turn(note.size)[1] / 2
            with sheet.part("note", state=state):
                note.centre_on(sheet, *grid.turn((along, middle)))
    sheet.spots = around(grid.turn(np.array(centres)), grid.cards.size)


def _draw_backdrop(sheet: Sheet, grid: Grid) -> None:
    """The bands' panels with their names, and the number of each layer."""
    theme = grid.theme
    end = grid.along(len(grid.lengths) - 1, 1)
    for band, station in grid.stations.names.items():
        first, last = grid.panels[band]
        corners = grid.turn(np.array([(-grid.pad, first), (end + grid.pad, last)]))
        sheet.box(corners, panel_pen(theme, band), 6, name=f"panel-{band}")
        name = grid.tokens[station]
        name.centre_on(sheet, *grid.turn((grid.turn(name.size)[0] / 2, grid.at[station])))
    if grid.axis_room:
        edge = min(first for first, _ in grid.panels.values()) + grid.pad
        across = edge - (grid.axis_room + theme.small / 2) / 2
        with sheet.part("axis"):
            draw_axis(sheet, _rank_ticks(grid), across, upright=grid.direction == "down")


def _rank_ticks(grid: Grid) -> Iterator[Tick]:
    """One for each layer of cards that the start leads to. A staggered rank has two."""
    deepest = deepest_rank(grid.scene)
    layers = (card.layer for card in grid.stations.cards)
    for layer, rank in sorted(set(zip(layers, grid.scene.states.ranks.tolist()))):
        if rank <= deepest:
            yield grid.along(layer, 0.5), str(rank)
