"""Cards in layers, by crossings from the start or by depth in a search tree.

Of all the settings, each with the largest pictures that it has room for, the handsomest is drawn.
Measuring one is slow, so this is a best-first search: a setting waits in a queue with the best
rank that it might have, and is measured only when it comes to the front.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from heapq import heappop, heappush
from math import isfinite
from typing import NamedTuple

from statespace.drawing.layered.grid import Grid, Setting
from statespace.drawing.layered.grid_sheet import draw_grid
from statespace.drawing.layered.layered_dots import axis_entries, layers_of_dots
from statespace.drawing.layered.ordering import order
from statespace.drawing.layered.settings import crowding, faults, has_plainer_cards, settings_for
from statespace.drawing.layered.stations import Stations, rank_sizes
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.fitting import Attempt, graph_attempts
from statespace.drawing.parts.links import half_width, link_tokens
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

HANDICAP = 0.8  # each of a setting's faults counts as if its pictures were this much smaller
MOST_FAILURES = 4  # to find room for the labels, before they are given up


def layers(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    stock = _Stock(theme)

    def with_cards(version: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        return _Contest(version, labelled, room, stock).handsomest()

    axis = axis_entries(scene, theme)
    return graph_attempts(scene, theme, size, with_cards, layers_of_dots, axis)


class _Stock:
    """What is slow to make, and is the same for several versions of a scene."""

    def __init__(self, theme: Theme) -> None:
        self.theme, self.ordered = theme, cache(order)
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


class _Candidate(NamedTuple):
    """A setting in the queue.

    Attributes:
        rank: the lower the better. Until it is measured, the best that it might be.
        turn: its place among the settings, which breaks ties.
        size: of its pictures, as an index of the heights: 0 is the largest.
    """

    rank: float
    turn: int
    setting: Setting
    size: int
    is_measured: bool


class _Contest:
    """Among the ways to set one version of a scene within a room."""

    def __init__(self, scene: Scene, labelled: Sequence[int], room: Array, stock: _Stock) -> None:
        self.scene, self.labelled, self.room, self.stock = scene, labelled, room, stock
        self.stations, self.heights = stock.stations(scene), picture_heights(scene, stock.theme)
        self.smallest = len(self.heights) - 1
        self.broadest_layer = int(rank_sizes(scene).sum(axis=1).max())
        self.grid, self.labels = cache(self._grid), cache(self._labels)
        self.queue: list[_Candidate] = []

    def handsomest(self) -> Sheet | None:
        settings = settings_for(self.scene, self.stations, self.labelled, self.room)
        for turn, setting in enumerate(settings):
            # Each starts from the largest pictures; but a cramped one has no room to spare.
            self._enqueue(turn, setting, self.smallest if setting.cramped else 0)
        failures = 0
        while self.queue and failures < MOST_FAILURES:
            _, turn, setting, size, is_measured = heappop(self.queue)
            if not is_measured:
                if self._can_fit(setting):
                    self._enqueue(turn, setting, self._largest(setting, size), is_measured=True)
                continue
            grid = self.grid(setting, size)
            if sheet := draw_grid(grid, self.room):
                return sheet
            failures += not setting.elbows
            is_tangled = not isfinite(sum(grid.needs))
            if size < self.smallest and not is_tangled:
                # Corners may need a little more room; labels among straight lines, all there is.
                self._enqueue(turn, setting, size + 1 if setting.elbows else self.smallest)
        return None

    def _enqueue(self, turn: int, setting: Setting, size: int, is_measured: bool = False) -> None:
        against = faults(self.scene, setting)
        if is_measured:
            against += crowding(self.grid(setting, size))
        rank = -(self.heights[size] or 1) * HANDICAP**against
        heappush(self.queue, _Candidate(rank, turn, setting, size, is_measured))

    def _can_fit(self, setting: Setting) -> bool:
        """With the smallest pictures. If the cards alone are too large, no grid is measured."""
        across = 1 if setting.cramped else self.broadest_layer
        along = len(self.stations.layers) / setting.columns
        counts = (across, along) if setting.direction == "down" else (along, across)
        if (self._cards(setting, self.smallest).size * counts > self.room).any():
            return False
        grid = self.grid(setting, self.smallest)
        return grid.fits_with_ease if has_plainer_cards(self.scene) else grid.fits

    def _largest(self, setting: Setting, start: int) -> int:
        """The first size from `start` that fits with ease, or else the smallest."""
        sizes = range(self.smallest)
        return bisect_left(sizes, True, start, key=lambda n: self.grid(setting, n).fits_with_ease)

    def _grid(self, setting: Setting, size: int) -> Grid:
        # Narrow cards get narrow labels, where the labels' width is what counts.
        labels = self.labels(size, min(setting.rows, 2) if setting.direction == "right" else 1)
        stations, cards = self.stock.ordered(self.stations), self._cards(setting, size)
        return Grid(self.scene, stations, cards, labels, self._half_widths, setting, self.room)

    def _cards(self, setting: Setting, size: int) -> Cards:
        return self.stock.cards(self.scene, self.heights[size], setting.rows, setting.aside)

    def _labels(self, size: int, rows: int) -> dict[int, Token]:
        return link_tokens(self.scene, self.stock.theme, self.labelled, self.heights[size], rows)

    @cached_property
    def _half_widths(self) -> list[float]:
        links = range(len(self.scene.links))
        return [half_width(self.scene, self.stock.theme, link) for link in links]
