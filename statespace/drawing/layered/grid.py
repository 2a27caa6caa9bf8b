"""One way to set a layered scene: the size of everything in it, and then its place."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from statespace.drawing.layered.layered_dots import panel_name
from statespace.drawing.layered.stations import Layers, Station, Stations, is_within_layer
from statespace.drawing.paper.theme import LEADING
from statespace.drawing.parts.cards import Cards
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Band
from statespace.support.arrays import Array

# In points, at the usual type size.
CARD_GAPS = (30.0, 22.0, 16.0, 12.0, 8.0, 4.0)  # from roomy to tight
SHORTEST_LINE, LONGEST_LINE = 13.0, 36.0  # between two layers of cards
STRAIGHT_GAP, TURNING_GAP = 2.0, 8.0  # between a layer of cards and one of labels
PANEL_PAD = 4.0
CLEAR = 2.0  # between a label and a line

PULLS, STRAIGHTENINGS = 10, 3  # passes through the layers
PINNED, CARD_WEIGHT = 1e6, 3.0  # how firmly a station keeps its place, against a line's 1

Rooms = Mapping[Station, tuple[float, float]]  # what a station needs on each side of its position
Positions = dict[Station, float]


class Lane:
    """One band's stations, as a run for each layer, with at least `gap` between any two cards.

    Attributes:
        least: the breadth of its fullest run.
        straight: the breadth that it needs to keep the pinned stations in line.
    """

    def __init__(self, layers: Layers, band: int, rooms: Rooms, gap: float) -> None:
        self.band, self.rooms, self.gap = band, rooms, gap
        self.runs = [run for layer in layers if (run := [s for s in layer if s.band == band])]
        self._steps = {run[0].layer: self._pitches(run) for run in self.runs}
        self.least = self._before_pins = after_pins = 0.0
        for run in self.runs:
            packed = list(accumulate(self._steps[run[0].layer], initial=rooms[run[0]][0]))
            breadth = packed[-1] + rooms[run[-1]][1]
            self.least = max(self.least, breadth)
            for station, position in zip(run, packed):
                if station.pinned:
                    self._before_pins = max(self._before_pins, position)
                    after_pins = max(after_pins, breadth - position)
        self._around_pins = self._before_pins + after_pins
        self.straight = max(self.least, self._around_pins)

    def place(self, start: float, breadth: float) -> Positions:
        """Each station seeks the middle of its neighbours; then lines are pulled straight."""
        spine = start + self._before_pins + (breadth - self._around_pins) / 2
        at = {
            station: spine if self.band == Band.REACHED else start
            for r in self.runs
            for station in r
        }

        def settle(run: list[Station], wishes: list[float]) -> None:
            wishes = [
                spine if station.pinned and station.state is not None else wish
                for station, wish in zip(run, wishes)
            ]
            bounds = start + self.rooms[run[0]][0], start + breadth - self.rooms[run[-1]][1]
            weights = list(map(_weight, run))
            at.update(zip(run, spread(wishes, self._steps[run[0].layer], weights, bounds)))

        for pull in range(PULLS):
            for run in self.runs if pull % 2 == 0 else self.runs[::-1]:
                settle(run, [self._between(station, at, start) for station in run])
        cards = [run for run in self.runs if not run[0].among_labels]
        labels = [run for run in self.runs if run[0].among_labels]
        for run in labels + (cards + labels) * STRAIGHTENINGS:
            if run[0].among_labels:  # labels can change places, to follow their leaders' order
                run.sort(key=lambda station: (_level(station, at), _other_end(station, at)))
                self._steps[run[0].layer] = self._pitches(run)
            settle(run, [_level(station, at) for station in run])
        return at

    def _pitches(self, run: list[Station]) -> list[float]:
        """From each station's position to the next one's, when they are packed."""
        gap = 0 if run[0].among_labels else self.gap
        return [
            self.rooms[a][1] + self.rooms[b][0] + (0 if a.state is b.state else gap)
            for a, b in pairwise(run)
        ]

    def _between(self, station: Station, at: Positions, start: float) -> float:
        """Midway between the two sides, so that a parent is centred on its children."""
        sides = ([at[o] for o in side if o in at] for side in (station.earlier, station.later))
        middles = [sum(side) / len(side) for side in sides if side]
        if self.band != Band.REACHED and not station.leader:  # it keeps close to the band before
            middles.append(start)
        return sum(middles) / len(middles) if middles else at[station]


def spread(
    wishes: Sequence[float],
    steps: Sequence[float],
    weights: Sequence[float],
    bounds: tuple[float, float],
) -> list[float]:
    """Positions as near to the wishes as can be: in order, these steps apart, and within bounds.

    Less their packed positions, they only have to be ascending: that is an isotonic regression.
    """
    packed = list(accumulate(steps, initial=0.0))
    slid = [wish - offset for wish, offset in zip(wishes, packed)]
    if any(a > b for a, b in pairwise(slid)):
        slid = _isotonic(slid, weights)
    least, most = bounds[0], bounds[1] - packed[-1]
    return [max(least, min(slide, most)) + offset for slide, offset in zip(slid, packed)]


def _isotonic(values: Sequence[float], weights: Sequence[float]) -> list[float]:
    """Neighbours that are out of order are pooled at their weighted mean.

    SciPy has this too, but importing `scipy.optimize` takes as long as drawing a figure.
    """
    pools: list[tuple[float, float, int]] = []  # the mean, weight and length of each
    for mean, weight in zip(values, weights):
        length = 1
        while pools and pools[-1][0] > mean:
            before, its_weight, its_length = pools.pop()
            mean = (before * its_weight + mean * weight) / (its_weight + weight)
            weight, length = weight + its_weight, length + its_length
        pools.append((mean, weight, length))
    return [mean for mean, _, length in pools for _ in range(length)]


def _weight(station: Station) -> float:
    if station.pinned:
        return PINNED
    return 1 if station.state is None else CARD_WEIGHT


def _level(station: Station, at: Positions) -> float:
    """A line keeps level with its card; and the card gives way if that is its only line."""
    lines = station.earlier + station.later
    if not station.leader and len(lines) == 1 and lines[0].leader is station:
        return at[lines[0]]
    return at.get(station.leader or station, at[station])


def _other_end(station: Station, at: Positions) -> float:
    """Orders the lines that meet one card. A band that is already placed lies before this one."""
    return sum(at.get(other, -PINNED) for other in station.earlier + station.later)


class Grid:
    """Measures a scene's stations, and then places them: across first, and then along.

    Attributes:
        half_widths: of each link's line.
        tokens: the label, note or band's name that a station holds.
        rooms: what each station needs on either side of its position, across.
        lengths: of each layer, along.
        at: each station's position across, once placed.
        starts: where each layer starts, once placed.
        panels: where each band starts and ends across, once placed.
    """

    def __init__(
        self,
        stations: Stations,
        cards: Cards,
        labels: Mapping[int, Token],
        half_widths: Sequence[float],
        direction: str,
    ) -> None:
        self.stations, self.cards, self.labels, self.direction = stations, cards, labels, direction
        self.scene, self.theme = cards.scene, cards.theme
        self.tokens: dict[Station, Token] = {}
        self.rooms: dict[Station, tuple[float, float]] = {}
        self.lengths = [0.0] * len(stations.layers)
        self.card_length, self.card_breadth = self.turn(cards.size).tolist()
        self.half_widths = half_widths
        self._measure_cards()
        self._measure_lines()
        self._measure_names()
        self._line_up_panels()
        self.pad = PANEL_PAD * self.theme.scale
        # Both ends of a panel are padded, and another pad parts it from the band before.
        self.margins = self.axis_room + 3 * self.pad * len(stations.names)
        self.end_pads = 2 * self.pad if stations.names else 0.0

        self.at: Positions = {}
        self.starts: list[float] = []
        self.panels: dict[int, tuple[float, float]] = {}

    def turn(self, points: Array | tuple[float, float]) -> Array:
        """From (along, across) to (x, y), or back."""
        return np.asarray(points)[..., ::-1] if self.direction == "down" else np.asarray(points)

    @property
    def axis_room(self) -> float:
        """For the layers' numbers, across. A graph with no start has none."""
        if self.scene.states.start < 0:
            return 0
        size = self.theme.small
        number = self.theme.typeface.width(str(len(self.lengths) // 2), size), size * LEADING
        return float(self.turn(number)[1]) + size / 2

    def least_size(self, straight: bool) -> Array:
        """The width and height that it needs at the least, with its solution `straight` or bent."""
        gaps = [
            STRAIGHT_GAP * 2 if len(self.stations.layers[layer]) < 2 else STRAIGHT_GAP + TURNING_GAP
            for layer in range(1, len(self.lengths), 2)
        ]
        length = sum(self.lengths[::2]) + sum(self._lines(gaps)) + self.end_pads
        lanes = self._lanes(CARD_GAPS[-1])
        breadth = sum(lane.straight if straight else lane.least for lane in lanes)
        return self.turn((length, breadth + self.margins))

    def place_along(self, length: float, needs: Sequence[float]) -> None:
        """Start each layer, given the gap that lines need after each. It may pass the length."""
        # Between two layers of cards lie a gap, a layer of labels, and another gap.
        gaps = [*needs, 0.0][: len(self.lengths) // 2 * 2]
        pairs = list(zip(gaps[::2], gaps[1::2]))
        lines = self._lines([before + after for before, after in pairs])
        even = self._even_length(lines, length - self.end_pads - sum(self.lengths[::2]))
        gaps = []
        for (before, after), line, labels in zip(pairs, lines, self.lengths[1::2]):
            extra = max(even, line) - labels - (before + after)
            # Lines that swerve have more use for it.
            first, second = before + TURNING_GAP, after + TURNING_GAP
            gaps.append(before + extra * first / (first + second))
            gaps.append(after + extra * second / (first + second))
        steps = (layer + gap for layer, gap in zip(self.lengths[:-1], gaps))
        self.starts = list(accumulate(steps, initial=0.0))

    @property
    def size(self) -> Array:
        """The width and height, once placed."""
        firsts, lasts = zip(*self.panels.values())
        # Only a panel shows its padding; the reached states have none.
        unpadded = self.pad * [min(self.panels), max(self.panels)].count(Band.REACHED)
        breadth = max(lasts) - min(firsts) + self.axis_room - unpadded
        return self.turn((self.along(len(self.lengths) - 1, 1) + self.end_pads, breadth))

    def along(self, layer: int, fraction: float) -> float:
        """A place in a layer: 0 is where it starts, and 1 where it ends."""
        return self.starts[layer] + self.lengths[layer] * fraction

    def _lines(self, gaps: list[float]) -> list[float]:
        """From each layer of cards to the next, given the gaps around the labels between them."""
        shortest = SHORTEST_LINE * self.theme.scale
        return [max(shortest, gap + labels) for gap, labels in zip(gaps, self.lengths[1::2])]

    def _even_length(self, lines: list[float], room: float) -> float:
        """What the shorter lines can all grow to within the room, to space the layers evenly."""
        longest = max([LONGEST_LINE * self.theme.scale, *(1.25 * line for line in lines)])
        choices = np.linspace(0, longest, 400)
        totals = np.maximum(choices[:, None], lines).sum(axis=1)
        return float(choices[totals <= room].max(initial=0))

    def _lanes(self, gap: float) -> list[Lane]:
        bands = sorted({station.band for station in self.stations.cards})
        return [Lane(self.stations.layers, b, self.rooms, gap * self.theme.scale) for b in bands]

    def place_across(self, breadth: float) -> None:
        """Position the stations in their layers, as roomily as this breadth allows."""
        breadth -= self.margins
        for gap in CARD_GAPS:
            lanes = self._lanes(gap)
            if (spare := breadth - sum(lane.straight for lane in lanes)) >= 0:
                break
        # A panel gets a little of what is spare. The reached states get the rest, or the lack.
        for_panel = float(np.clip(spare / len(lanes), 0, self.card_breadth))
        for_reached = spare - for_panel * len(self.stations.names)
        self.at, start = {}, 0.0
        for lane in lanes:
            extra = min(for_reached, lane.straight) if lane.band == Band.REACHED else for_panel
            at = lane.place(start, max(lane.least, lane.straight + extra))
            first = min(position - self.rooms[station][0] for station, position in at.items())
            last = max(position + self.rooms[station][1] for station, position in at.items())
            self.at |= at
            self.panels[lane.band] = first - self.pad, last + self.pad
            start = last + (2 if lane.band == Band.REACHED else 3) * self.pad

    def _hold(self, station: Station, token: Token) -> float:
        """Give a station its token, and return the token's size across."""
        length, breadth = self.turn(token.size).tolist()
        self.tokens[station] = token
        self.lengths[station.layer] = max(self.lengths[station.layer], length)
        return float(breadth)

    def _measure_cards(self) -> None:
        """A note stands before its card: to the left of it, or above it."""
        widest_line = max(self.half_widths, default=0)
        for state, station in enumerate(self.stations.cards):
            margin = self.cards.margin(state)
            length = self.card_length + 2 * margin
            self.lengths[station.layer] = max(self.lengths[station.layer], length)
            before = after = max(self.card_breadth / 2 + margin, widest_line)
            if note := self.cards.note(state):
                before += self._hold(station, note) + 2 * CLEAR
            self.rooms[station] = before, after

    def _measure_lines(self) -> None:
        """A label stands before its line, or beyond the turn of one that stays within a layer."""
        for link, chain in enumerate(self.stations.chains):
            side = self.half_widths[link] + CLEAR / 2
            self.rooms |= dict.fromkeys(chain[1:-1], (side + CLEAR / 2, side + CLEAR / 2))
            if link in self.labels:
                breadth = self._hold(chain[1], self.labels[link])
                if is_within_layer(chain):
                    self.rooms[chain[1]] = (breadth / 2 + 2 * CLEAR,) * 2
                else:
                    self.rooms[chain[1]] = side + breadth + 3 * CLEAR, side

    def _measure_names(self) -> None:
        for band, station in self.stations.names.items():
            name = panel_name(self.scene, self.theme, band)
            self.rooms[station] = (self._hold(station, name) / 2 + CLEAR,) * 2

    def _line_up_panels(self) -> None:
        """In a panel, the first cards of all layers stand level, however tall their labels are."""
        for band, name in self.stations.names.items():
            runs = (
                [station for station in layer if station.band == band]
                for layer in self.stations.layers
            )
            firsts = [run[0] for run in runs if run and run[0] is not name]
            before = max((self.rooms[station][0] for station in firsts), default=0)
            for station in firsts:
                if station.state is not None:
                    self.rooms[station] = before, self.rooms[station][1]
