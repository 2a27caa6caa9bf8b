"""Straight lines between stations."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from statespace.drawing.layered.grid import CLEAR, TRACK, Grid
from statespace.drawing.layered.lanes import PINNED, spread
from statespace.drawing.layered.stations import Station
from statespace.drawing.paper import curves
from statespace.support.arrays import Array

# In points.
CORNER = 5.0
LEVEL = 0.3  # ends that are nearer than this, across, are in line
TWIN_BOW = 14.0  # how far the control of an arrow stands out, away from its opposite
FAR = 1e6  # across: further than any station
INSET = 4.0  # from a card's corner to the nearest port
LEAST_STUB = 3.0  # a shorter piece of line would look like a kink
HALF_WAY = 3  # in reaches: a line that goes so far across leaves half way to the card's corner
DEEPEST_DIP, INNER_TWIN = 0.9, 0.45  # shares of a gap, for lines within a layer
CONTROLS = 4 / 3  # how much deeper a dip's controls lie than the dip

Point = tuple[float, float]  # along, across


def reach(grid: Grid) -> float:
    """How far from a card's middle a line may meet it."""
    return max(grid.card_breadth / 2 - INSET, 2)


def ports(grid: Grid, wishes: Sequence[float], half_widths: Sequence[float]) -> list[float]:
    """Where lines meet one side of a card, from its middle. A level line keeps the middle."""
    steps = [a + b + CLEAR for a, b in pairwise(half_widths)]
    level = [n for n, wish in enumerate(wishes) if abs(wish) < LEVEL]
    half = max(sum(steps[: level[0]]), sum(steps[level[0] :])) if level else sum(steps) / 2
    squeeze = min(1, reach(grid) / max(half, 1e-9))
    weights = [PINNED if n in level else 1 for n in range(len(wishes))]
    return spread(wishes, [step * squeeze for step in steps], weights, (-reach(grid), reach(grid)))


class Router:
    """Gives the lines of a grid that has been placed. A *port* is where one meets a card."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # Of two opposite arrows, the side that each keeps to: -1 or 1, in the order of their ports.
        links = {ends: link for link, ends in enumerate(grid.scene.links.pairs())}
        self._twins = {
            link: np.sign(link - links[head, tail])
            for (tail, head), link in links.items()
            if (head, tail) in links
        }
        sides: dict[tuple[Station, bool], list[tuple[int, Station]]] = defaultdict(list)
        going_on: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
        for link, chain in enumerate(grid.stations.chains):
            for here, there in pairwise(chain):
                first, second = sorted((here, there), key=lambda station: station.layer)
                sides[first, True].append((link, second))
                sides[second, first.layer == second.layer].append((link, first))
                if first.layer in grid.gutters and first.layer < second.layer:
                    going_on[first.layer].append((grid.at[first], grid.at[second], link))
        self._ends: dict[tuple[int, Station, bool], list[Point]] = {}
        for (station, onward), lines in sides.items():
            self._give_ends(station, onward, lines)
        # The line that starts furthest from a gutter goes outermost, so that none cross there.
        self._tracks = {
            (link, layer): TRACK * place
            for layer, lines in going_on.items()
            for place, (*_, link) in enumerate(sorted(lines, reverse=True), 2)
        }

    def line(self, link: int) -> Array:
        """From its tail to its head, in (along, across)."""
        pieces = [
            self._piece(link, b, a)[::-1] if b.layer < a.layer else self._piece(link, a, b)
            for a, b in pairwise(self.grid.stations.chains[link])
        ]
        return np.vstack(pieces)

    def _give_ends(self, station: Station, onward: bool, lines: list[tuple[int, Station]]) -> None:
        """For each line at one side of a station: its points from there to the layer's edge."""
        grid = self.grid
        x, edge = grid.at[station], grid.along(station.layer, onward)
        if station.state is None:
            self._ends[lines[0][0], station, onward] = [(edge, x)]
            return

        def heading(other: Station) -> float:
            """Across. Lines within the layer lie outermost, the shortest first."""
            offset = grid.at[other] - x
            if other.layer == station.layer:
                return float(np.sign(offset)) * FAR - offset
            return offset / FAR if min(station.layer, other.layer) in grid.gutters else offset

        def place(line: tuple[int, Station]) -> tuple[float, float]:
            """Within a layer, opposite arrows lie one inside the other."""
            link, other = line
            inward = np.sign(x - grid.at[other]) if other.layer == station.layer else 1
            return heading(other), inward * self._twins.get(link, 0)

        lines.sort(key=place)
        wishes = [heading(other) for _, other in lines]
        wishes = [reach(grid) * wish / (abs(wish) + HALF_WAY * reach(grid)) for wish in wishes]
        offsets = ports(grid, wishes, [grid.half_widths[link] for link, _ in lines])
        stem, outward = grid.stem(station, onward), 1 if onward else -1
        outline = grid.outline(station, onward)
        for (link, _), offset in zip(lines, offsets):
            # Strands beside a slanting line would meet the card, so they leave it squarely.
            stub = grid.half_widths[link] + 1 if len(grid.scene.takers(link)) > 1 else 0
            port, turn = x + (offset if stem is None else stem), edge + outward * stub
            levels = [outline, turn] if abs(turn - outline) >= LEAST_STUB else [outline]
            self._ends[link, station, onward] = [(level, port) for level in levels]

    def _piece(self, link: int, first: Station, second: Station) -> Array:
        """Across one gap, from the earlier layer."""
        grid, within = self.grid, first.layer == second.layer
        leaving, arriving = self._ends[link, first, True], self._ends[link, second, within][::-1]
        start, end = leaving[-1], arriving[0]
        if within:
            return np.vstack([leaving, self._dip(link, first.layer, start, end), arriving])
        if first.layer in grid.gutters:
            turns = self._turns(link, first.layer, start, end)
            return curves.round_corners([*leaving, *turns, *arriving], CORNER)
        if side := self._twins.get(link):  # bowed, so that each has room for its label
            control = np.add(start, end) / 2 + (0, side * TWIN_BOW)
            return np.vstack([leaving, curves.bezier(start, control, end), arriving])
        return np.array([*leaving, *arriving])

    def _dip(self, link: int, layer: int, start: Point, end: Point) -> Array:
        """Within a layer a line dips into the gap, the further the longer it is."""
        grid, span = self.grid, abs(end[1] - start[1])
        gap = 2 * TRACK if layer in grid.gutters else grid.gaps[layer]
        gap *= INNER_TWIN if self._twins.get(link) == -1 else 1
        depth = DEEPEST_DIP * gap * span / (span + 2 * gap)
        level = grid.along(layer, 1) + depth * CONTROLS
        return curves.bezier(start, (level, start[1]), (level, end[1]), end)

    def _turns(self, link: int, layer: int, start: Point, end: Point) -> list[Point]:
        """From the foot of a column, up the gutter, to the top of the next."""
        grid, track = self.grid, self._tracks[link, layer]
        _, side = grid.spans[list(grid.gutters).index(layer)]
        foot, top = grid.along(layer, 1) + track, track - grid.gutters[layer] - grid.gaps[layer]
        return [(foot, start[1]), (foot, side + track), (top, side + track), (top, end[1])]
