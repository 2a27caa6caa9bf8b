"""Straight lines between stations: the gaps that they want, and their routes."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from statespace.drawing.layered.grid import CORNER, ROOMY_GAP, SHORTEST_GAP, TRACK, Grid
from statespace.drawing.layered.stations import Station
from statespace.drawing.paper import curves
from statespace.support.arrays import Array

# What a gap wants, in points: in any case, for each line, and for each point that they go across.
SHORT_GAP, PER_LINE, SLOPE = 10.0, 0.25, 0.25
LABEL_GROWTH = 0.3  # n labels need a gap of n to this power, in lengths of a label

TWIN_BOW = 14.0  # how far the control of an arrow stands out, away from its opposite
FAR = 1e6  # across: further than any station
LEAST_STUB = 3.0  # a shorter piece of line would look like a kink
HALF_WAY = 2  # in reaches: a line that goes so far across leaves half way to the card's corner
DEEPEST_DIP, INNER_TWIN = 0.9, 0.45  # shares of a gap, for lines within a layer
CONTROLS = 4 / 3  # how much deeper a dip's controls lie than the dip

Point = tuple[float, float]  # along, across


class StraightLines:
    """Those of a grid that is placed across. A *port* is where one meets a card."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # For each link at each side of each station: its points from there to the layer's edge.
        self._ends: dict[tuple[int, Station, bool], list[Point]] = {}
        # For each link that goes on to the next column: how far it keeps from the last.
        self._tracks: dict[tuple[int, int], float] = {}

    def gaps(self) -> tuple[Array, Array, Array]:
        """For the gap after each layer: its least length, what its lines want, and a roomy one."""
        least, wanted, labels = np.transpose([self._gap(n) for n in range(len(self.grid.lengths))])
        return least, wanted, np.maximum(ROOMY_GAP * self.grid.theme.scale + labels, 1.5 * wanted)

    def routes(self) -> list[Array]:
        """Once the grid is placed along: each line from tail to head, in (along, across)."""
        grid = self.grid
        sides: dict[tuple[Station, bool], list[tuple[int, Station]]] = defaultdict(list)
        going_on: dict[int, list[tuple[float, float, int]]] = defaultdict(list)
        for link, chain in enumerate(grid.stations.chains):
            for here, there in pairwise(chain):
                first, second = sorted((here, there), key=lambda station: station.layer)
                sides[first, True].append((link, second))
                sides[second, first.layer == second.layer].append((link, first))
                if first.layer in grid.gutters and first.layer < second.layer:
                    going_on[first.layer].append((grid.at[first], grid.at[second], link))
        for (station, onward), lines in sides.items():
            self._give_ends(station, onward, lines)
        # The line that starts furthest from a gutter goes outermost, so that none cross there.
        for layer, starts in going_on.items():
            for place, (*_, link) in enumerate(sorted(starts, reverse=True), 2):
                self._tracks[link, layer] = TRACK * place
        return [
            np.vstack([self._piece(link, *ends) for ends in pairwise(chain)])
            for link, chain in enumerate(grid.stations.chains)
        ]

    def _gap(self, layer: int) -> tuple[float, float, float]:
        """Its least length, what its lines want, and the length of all its labels."""
        grid = self.grid
        lines, labels = grid.stations.lines[layer], grid.gap_labels[layer]
        if not lines and layer + 1 == len(grid.lengths):
            return 0, 0, 0
        least = SHORTEST_GAP * grid.theme.scale
        # The further its lines go across, the longer it must be, or they would lie flat.
        joined = ((here, there) for here in grid.stations.layers[layer] for there in here.later)
        ways = [max(0, abs(grid.at[a] - grid.at[b]) - 1.5 * grid.reach) for a, b in joined]
        way = (max(ways) + sum(ways) / len(ways)) / 2 if ways and layer not in grid.gutters else 0
        wanted = SHORT_GAP * grid.theme.scale + PER_LINE * lines + SLOPE * way
        stubs = 2 * max(grid.half_widths, default=0) if len(grid.scene.trails) > 1 else 0
        for_labels = max(labels) * len(labels) ** LABEL_GROWTH + SHORT_GAP if labels else 0
        return max(least + stubs, for_labels), wanted + stubs, sum(labels)

    def _give_ends(self, station: Station, onward: bool, lines: list[tuple[int, Station]]) -> None:
        """To the links at one side of a station, each given with its next station."""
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
            return heading(other), inward * grid.stations.twins.get(link, 0)

        lines.sort(key=place)
        wishes = [heading(other) for _, other in lines]
        wishes = [grid.reach * wish / (abs(wish) + HALF_WAY * grid.reach) for wish in wishes]
        offsets = grid.ports(wishes, [grid.half_widths[link] for link, _ in lines])
        stem, outward = grid.stem(station, onward), 1 if onward else -1
        outline = grid.outline(station, onward)
        for (link, _), offset in zip(lines, offsets):
            # Strands beside a slanting line would meet the card, so they leave it squarely.
            stub = grid.half_widths[link] + 1 if len(grid.scene.takers(link)) > 1 else 0
            port, turn = x + (offset if stem is None else stem), edge + outward * stub
            levels = [outline, turn] if abs(turn - outline) >= LEAST_STUB else [outline]
            self._ends[link, station, onward] = [(level, port) for level in levels]

    def _piece(self, link: int, first: Station, second: Station) -> Array:
        """Across one gap, or within one layer."""
        if second.layer < first.layer:
            return self._piece(link, second, first)[::-1]
        grid, layer, within = self.grid, first.layer, first.layer == second.layer
        leaving, arriving = self._ends[link, first, True], self._ends[link, second, within][::-1]
        start, end, twin = leaving[-1], arriving[0], grid.stations.twins.get(link)
        if within:  # it dips into the gap, the further the longer it is
            span = abs(end[1] - start[1])
            gap = 2 * TRACK if layer in grid.gutters else grid.gaps[layer]
            gap *= INNER_TWIN if twin == -1 else 1
            level = grid.along(layer, 1) + CONTROLS * DEEPEST_DIP * gap * span / (span + 2 * gap)
            dip = curves.bezier(start, (level, start[1]), (level, end[1]), end)
            return np.vstack([leaving, dip, arriving])
        if layer in grid.gutters:  # from a column's foot, up the gutter, to the top of the next
            track = self._tracks[link, layer]
            side = grid.spans[list(grid.gutters).index(layer)][1] + track
            foot, top = grid.along(layer, 1) + track, track - grid.gutters[layer] - grid.gaps[layer]
            turns = (foot, start[1]), (foot, side), (top, side), (top, end[1])
            return curves.round_corners([*leaving, *turns, *arriving], CORNER)
        if twin:  # bowed, so that each has room for its label
            control = np.add(start, end) / 2 + (0, twin * TWIN_BOW)
            return np.vstack([leaving, curves.bezier(start, control, end), arriving])
        return np.array([*leaving, *arriving])
