"""Straight lines between stations, and the room for their labels."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from statespace.drawing.layered.grid import CLEAR, TRACK, Grid
from statespace.drawing.layered.lanes import PINNED, spread
from statespace.drawing.layered.stations import Station
from statespace.drawing.paper import curves
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

# In points.
CORNER = 5.0
LEVEL = 0.3  # ends that are nearer than this, across, are in line
TWIN_BOW = 14.0  # how far the control of an arrow stands out, away from its opposite
FAR = 1e6

FEW_LINKS = 60  # in a graph whose labels are worth covering lines for
STEEP = 0.8  # the slope of a line that runs along
PLACES = 0.5 + np.array(sorted(range(-8, 9), key=abs)) * 0.045  # on a line, from its middle

Point = tuple[float, float]  # along, across


def reach(grid: Grid) -> float:
    """How far from a card's middle a line may meet it."""
    return max(grid.card_breadth / 2 - 4, 2)


def ports(grid: Grid, wishes: Sequence[float], half_widths: Sequence[float]) -> list[float]:
    """Where lines meet one side of a card, from its middle. A level line keeps the middle."""
    steps = [a + b + CLEAR for a, b in pairwise(half_widths)]
    level = [n for n, wish in enumerate(wishes) if abs(wish) < LEVEL]
    half = max(sum(steps[: level[0]]), sum(steps[level[0] :])) if level else sum(steps) / 2
    squeeze = min(1, reach(grid) / max(half, 1e-9))
    weights = [PINNED if n in level else 1 for n in range(len(wishes))]
    return spread(wishes, [step * squeeze for step in steps], weights, (-reach(grid), reach(grid)))


def insists_on_labels(scene: Scene) -> bool:
    """Whether labels may cover other lines: they were asked for, or no card says what they do."""
    is_news = scene.style.costs_only or (not scene.cast and len(scene.links) <= FEW_LINKS)
    return is_news or "edge_labels" in scene.style.asked


def draw_straight_labels(sheet: Sheet, grid: Grid, lines: dict[int, Array], room: Array) -> bool:
    """Whether each found room: hard against a line that runs along, or else on top of its line."""
    words = [shape.points for shape in sheet.shapes if shape.owner.part in ("note", "axis")]
    taken = np.concatenate([sheet.spots[grid.scene.shown], np.reshape(words, (-1, 2, 2))])
    segments = np.vstack([np.stack([line[:-1], line[1:]], axis=1) for line in lines.values()])
    owners = np.repeat(list(lines), [len(line) - 1 for line in lines.values()])
    for link, token in grid.labels.items():
        line, (here, there, *_) = lines[link], grid.stations.chains[link]
        if here.layer != there.layer and min(here.layer, there.layer) in grid.gutters:
            line = line[grid.turn(line)[:, 0] <= 3][-2:]  # the piece above the next column
        centres = on = curves.along(line, PLACES)
        length, breadth = np.ptp(grid.turn(line), axis=0)
        (its_length, its_breadth), insists = grid.turn(token.size), insists_on_labels(grid.scene)
        if breadth < STEEP * length and not grid.scene.style.costs_only:
            clear = grid.half_widths[link] + CLEAR + breadth / length * its_length / 2
            aside = grid.turn((0, its_breadth / 2 + clear))
            centres = np.vstack([np.stack([on - aside, on + aside], axis=1).reshape(-1, 2), on])
        boxes = curves.around(centres, np.add(token.size, 1))
        is_on = np.arange(len(centres)) >= len(centres) - len(on)
        first, last = curves.extent(np.vstack([segments, taken]))
        sizes = np.maximum(boxes[:, 1], last) - np.minimum(boxes[:, 0], first)  # of the drawing
        free = (sizes <= room).all(axis=1)
        free &= ~curves.overlaps(curves.pad(boxes, CLEAR / 2), taken).any(axis=1)
        # One that stands aside keeps well away from other lines, to leave no doubt whose it is.
        margins = np.where(is_on, 0, 1.5 * CLEAR)[:, None, None] * [[-1], [1]]
        starts, ends = segments[owners != link].swapaxes(0, 1)
        enters, leaves = curves.passes(starts, ends, boxes + margins)
        crossed = (enters < leaves).sum(axis=0)
        hides_line = length < 2.2 * its_length and breadth < 2.2 * its_breadth
        may_cover = np.inf if insists else -1 if hides_line else 2 * grid.scene.is_marked(link)
        free &= crossed <= np.where(is_on, may_cover, 0)
        if not free.any():
            return False
        best = np.where(free, crossed, np.inf).argmin()
        taken = np.concatenate([taken, curves.pad(boxes[[best]], CLEAR if insists else 4 * CLEAR)])
        with sheet.part("label", link=grid.scene.links.ends(link)):
            if is_on[best]:
                sheet.box(boxes[best], Pen(grid.theme.paper), 3)
            token.centre_on(sheet, *centres[best])
    return True


class Router:
    """Gives the lines of a grid that has been placed."""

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
        (middle, x), edge = grid.centre(station), grid.along(station.layer, onward)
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
        wishes = [reach(grid) * wish / (abs(wish) + 3 * reach(grid)) for wish in wishes]
        offsets = ports(grid, wishes, [grid.half_widths[link] for link, _ in lines])
        stem, outward = grid.stem(station, onward), 1 if onward else -1
        outline = middle + outward * (grid.card_length / 2 + grid.cards.margin(station.state))
        for (link, _), offset in zip(lines, offsets):
            # Strands beside a slanting line would meet the card, so they leave it squarely.
            stub = grid.half_widths[link] + 1 if len(grid.scene.takers(link)) > 1 else 0
            port, turn = x + (offset if stem is None else stem), edge + outward * stub
            levels = [outline, turn] if abs(turn - outline) >= 3 else [outline]
            self._ends[link, station, onward] = [(level, port) for level in levels]

    def _piece(self, link: int, first: Station, second: Station) -> Array:
        """Across one gap, from the earlier layer."""
        grid, within = self.grid, first.layer == second.layer
        leaving, arriving = self._ends[link, first, True], self._ends[link, second, within][::-1]
        start, end = leaving[-1], arriving[0]
        edge = grid.along(first.layer, 1)
        if within:  # it dips into the gap, the further the longer it is
            gap = 2 * TRACK if first.layer in grid.gutters else grid.gaps[first.layer]
            span = abs(end[1] - start[1])
            gap *= 0.45 if self._twins.get(link) == -1 else 1
            depth = edge + 0.9 * gap * span / (span + 2 * gap) * 4 / 3
            dip = curves.bezier(start, (depth, start[1]), (depth, end[1]), end)
            return np.vstack([leaving, dip, arriving])
        if first.layer in grid.gutters:  # round to the top of the next column
            track, gutter = self._tracks[link, first.layer], grid.gutters[first.layer]
            x = grid.spans[list(grid.gutters).index(first.layer)][1] + track
            foot, top = edge + track, track - gutter - grid.gaps[first.layer]
            turns = [(foot, start[1]), (foot, x), (top, x), (top, end[1])]
            return curves.round_corners([*leaving, *turns, *arriving], CORNER)
        if side := self._twins.get(link):  # bowed, so that each has room for its label
            control = np.add(start, end) / 2 + (0, side * TWIN_BOW)
            return np.vstack([leaving, curves.bezier(start, control, end), arriving])
        return np.array([*leaving, *arriving])
