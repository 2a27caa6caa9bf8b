"""One way to set a layered scene: the size of everything in it, and then its place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from statespace.drawing.layered.lanes import Lane, Positions, Run
from statespace.drawing.layered.stations import Station, Stations
from statespace.drawing.paper.theme import LEADING
from statespace.drawing.parts.cards import Cards
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

# In points, at the usual type size.
CLEAR = 2.0  # between a line and a label or a card
PANEL_PAD = 2 * CLEAR  # around the states that lie apart
CARD_GAP, TIER_GAP = 3.0, 1.0  # the least between two cards: side by side, and staggered
STAIR = 3.0  # between the cards of a staggered layer that has more than two tiers
TRACK = 3.2  # between lines that run side by side
# What may be added between two cards. Spread far, a broad figure's lines would lie flat; packed
# tight, it had better bend.
STRAIGHT_SLACKS, BROAD_SLACKS = (27.0, 19.0, 13.0, 9.0, 5.0, 2.0, 0.0), (13.0, 9.0)
SHORTEST_LINE, LONGEST_LINE = 9.0, 36.0  # between two layers that few lines join
ARROW = 6.5  # the shortest line that has room for a head
PER_LINE, SLOPE = 0.16, 0.026  # what a gap gains for each line in it, and for each point across
PER_CROSSING = 0.5  # and, however cramped, for each line that is not a state's only way in

MOST_LINES, MOST_CROSSINGS = 200, 50  # that a gap gains for
MOST_TIERS = 8
CRAMPED, EASE = 0.3, 1.6  # what lines need at the last, and what they would like, as shares
ELBOW_EASE = 1.25  # what elbows would like, as a share of the most that any gap needs
LABEL_GROWTH = 0.3  # n labels need a gap of n to this power, in lengths of a label
BUSY, BUSY_IF_CRAMPED = 8.0, 2.0  # a gap would like its need times its need over this
GROWTH = np.linspace(0, 1, 200)[:, None]  # the shares of their wishes that the gaps may get


class Setting(NamedTuple):
    """A way to set a scene, whatever the size of its pictures.

    Attributes:
        rows, aside: the shape of its cards.
        columns: how many parts the layers are cut into, which stand side by side.
        elbows: whether lines turn square corners, to run level past their labels.
        straight: whether the marked solution must run straight.
        cramped: whether lines are short, and a layer that is too broad is staggered.
    """

    direction: str
    rows: int
    aside: bool
    columns: int
    elbows: bool
    straight: bool
    cramped: bool


class Grid:
    """Measures a scene's stations, and then places them: across first, and then along.

    A staggered layer has its cards in several tiers. Lines reach one that lies behind another by
    a stem, which runs between those in front.

    Attributes:
        length, breadth: the room along, and what the lanes have of that across.
        margin: before each lane, for its layers' numbers or else the edge of its panel.
        rooms: what each station needs on either side of its position, across.
        tiers: for each card of a staggered layer, its tier and how many there are.
        lengths: of each layer, along.
        gap_labels: the length of each label in the gap after each layer.
        gutters: for the last layer of each column but the last, the room for the lines that go on.
        needs: the length of the gap after each layer, at the least.
        at, spans: once placed, each station's position across, and where each lane starts and ends.
        starts, gaps: once placed, where each layer starts, and the length of the gap after it.
    """

    def __init__(
        self,
        scene: Scene,
        stations: Stations,
        cards: Cards,
        labels: Mapping[int, Token],
        half_widths: Sequence[float],
        setting: Setting,
        room: Array,
    ) -> None:
        self.stations, self.cards, self.labels, self.setting = stations, cards, labels, setting
        self.scene, self.theme, self.half_widths = scene, cards.theme, half_widths
        self.card_length, self.card_breadth = self.turn(cards.size).tolist()
        self.length, breadth = self.turn(room).tolist()

        self.rooms: dict[Station, tuple[float, float]] = {}
        self.notes: dict[Station, Token] = {}
        self.tiers: dict[Station, tuple[int, int]] = {}
        self.lengths = [0.0] * len(stations.layers)
        self.gap_labels: dict[int, list[float]] = defaultdict(list)
        self._label_rooms: dict[Station, float] = {}
        self._measure_cards()
        self._measure_lines()

        self.columns = stations.columns(setting.columns)
        self.gutters = {c[-1]: TRACK * (stations.lines[c[-1]] + 2) for c in self.columns[:-1]}
        lanes, apart = self._lanes(apart=False), self._lanes(apart=True)
        lanes, pad = lanes + apart, PANEL_PAD if apart else 0
        self.margin = max(self.axis_room, 3 * pad)
        self.breadth = breadth - self.margin * len(lanes) - pad - sum(self.gutters.values())
        share = self.breadth / len(lanes)
        self.lanes = [Lane([self._run(run, share) for run in lane]) for lane in lanes]
        self.needs = [self._need(layer) for layer in range(len(self.lengths))]

        self.at: Positions = {}
        self.spans: list[tuple[float, float]] = []
        self.starts: list[float] = []
        self.gaps: list[float] = []

    def turn(self, points: Array | tuple[float, float]) -> Array:
        """From (along, across) to (x, y), or back."""
        return np.asarray(points)[..., :: -1 if self.setting.direction == "down" else 1]

    @cached_property
    def axis_room(self) -> float:
        """For the layers' numbers, across. A graph with no start has none."""
        size = self.theme.small
        number = self.theme.typeface.width(str(len(self.lengths)), size), size * LEADING
        return float(self.turn(number)[1]) + size / 2 if self.scene.states.counted else 0

    @property
    def fits(self) -> bool:
        breadth = sum(lane.breadth(self.setting.straight) for lane in self.lanes)
        return breadth <= self.breadth and self.length_with(np.array(self.needs)) <= self.length

    @cached_property
    def fits_with_ease(self) -> bool:
        """Where layers are broad, room for the lines comes before the size of the pictures."""
        ease = 1 if self.stations.is_narrow or self.setting.elbows else EASE
        return self.fits and bool(self.length_with(np.multiply(self.needs, ease)) <= self.length)

    def length_with(self, gaps: Array) -> Array:
        """Of the longest column, given the gaps. One where a column ends lies above the next."""
        above = max((gaps[..., end].max() + room for end, room in self.gutters.items()), default=0)
        lengths = []
        for column in self.columns:
            layers = sum(self.lengths[column.start : column.stop])
            below = self.gutters.get(column[-1], gaps[..., -1])
            lengths.append(layers + gaps[..., column[:-1]].sum(axis=-1) + below)
        return above + reduce(np.maximum, lengths)

    def place_across(self) -> None:
        """The lanes share the breadth by what each needs, but none gets over twice its wish."""
        straight, slack = self._spacing()
        needs = [lane.breadth(straight, slack if straight else 0) for lane in self.lanes]
        start = 0.0
        for lane, need, gutter in zip_longest(self.lanes, needs, self.gutters.values()):
            breadth = min(need * self.breadth / sum(needs), 2 * lane.breadth(straight, slack))
            at = lane.place(start, breadth, straight, slack)
            first, last = lane.span(at)
            self.at |= {station: position + start - first for station, position in at.items()}
            self.spans.append((start, start + last - first))
            start += last - first + self.margin + (gutter or 0)

    def place_along(self) -> None:
        """The gaps grow towards their wishes, all by the same share, while there is room."""
        choices = np.maximum(self.needs, GROWTH * self._wishes())
        fitting = (self.length_with(choices) <= self.length).sum()
        self.gaps = choices[max(0, fitting - 1)].tolist()
        for column in self.columns:
            steps = (self.lengths[layer] + self.gaps[layer] for layer in column[:-1])
            self.starts += accumulate(steps, initial=0.0)

    def along(self, layer: int, fraction: float) -> float:
        """A place in a layer: 0 is where it starts, and 1 where it ends."""
        return self.starts[layer] + self.lengths[layer] * fraction

    def centre(self, station: Station) -> tuple[float, float]:
        tier, tiers = self.tiers.get(station, (0, 1))
        return self.along(station.layer, (tier + 0.5) / tiers), self.at[station]

    def outline(self, station: Station, onward: bool) -> float:
        """Where a card ends, along, on the side of the later layers or of the earlier."""
        assert station.state is not None
        half = self.card_length / 2 + self.cards.margin(station.state)
        return self.centre(station)[0] + (half if onward else -half)

    def stem(self, station: Station, onward: bool) -> float | None:
        """How far across from a card's middle its stem lies, on a side that needs one."""
        tier, tiers = self.tiers.get(station, (0, 1))
        if tier == (tiers - 1 if onward else 0):
            return None
        return 0 if tiers == 2 else (self.card_breadth - STAIR) / (-2 if onward else 2)

    def _spacing(self) -> tuple[bool, float]:
        """Whether the solution has room to run straight, and the most slack that allows it to."""
        scale = self.theme.scale
        slacks = [scale * s for s in (STRAIGHT_SLACKS if self.setting.straight else BROAD_SLACKS)]
        widest = max((self.turn(label.size)[1] for label in self.labels.values()), default=0)
        if not self.setting.elbows and 2 * widest > slacks[0]:  # room for labels between lines
            slacks.insert(0, 2 * widest)
        for slack in slacks:
            if sum(lane.breadth(True, slack) for lane in self.lanes) <= self.breadth:
                return True, slack
        return False, BROAD_SLACKS[0] * scale

    def _wishes(self) -> Array:
        """A handsome length for each gap: all alike for elbows, or else more for a busy one."""
        needs, longest = np.array(self.needs), LONGEST_LINE * self.theme.scale
        if self.setting.elbows:
            wishes = np.full(len(needs), max(longest, ELBOW_EASE * needs.max()))
        else:
            labels = np.array([sum(self.gap_labels[layer]) for layer in range(len(needs))])
            busy = needs**2 / (BUSY_IF_CRAMPED if self.setting.cramped else BUSY)
            wishes = np.maximum(longest + labels, busy)
        wishes[[*self.gutters, -1]] = 0  # no layer follows these in their columns
        return wishes

    def _measure_cards(self) -> None:
        """A note stands before its card: to the left of it, or above it."""
        widest_line = max(self.half_widths, default=0)
        for state, station in self.stations.cards.items():
            margin = self.cards.margin(state)
            length = self.card_length + 2 * margin
            before = after = max(self.card_breadth / 2 + margin, widest_line)
            if note := self.cards.note(state):
                self.notes[station] = note
                its_length, breadth = self.turn(note.size).tolist()
                length, before = max(length, its_length), before + breadth + 2 * CLEAR
            self.rooms[station] = before, after
            self.lengths[station.layer] = max(self.lengths[station.layer], length)

    def _measure_lines(self) -> None:
        """The label of a line with elbows stands before it, where it is level with a card."""
        for link, chain in enumerate(self.stations.chains):
            half_width = self.half_widths[link]
            is_bold = self.scene.is_marked(link) or self.scene.emphasis.thickness
            for station in chain[1:-1]:  # it has no head there
                self.rooms[station] = (half_width, half_width) if is_bold else (0, 0)
            if link in self.labels:
                length, breadth = self.turn(self.labels[link].size).tolist()
                self.gap_labels[min(chain[0].layer, chain[1].layer)].append(length)
                if self.setting.elbows:
                    self._label_rooms[self.stations.level_end(link)] = half_width + breadth + CLEAR

    def _lanes(self, apart: bool) -> list[list[list[Station]]]:
        """For each column, its runs of the states that lie apart, or of the others."""
        layers = self.stations.layers
        runs = [[s for s in layer if (s.band == Band.APART) == apart] for layer in layers]
        lanes = [[runs[layer] for layer in column if runs[layer]] for column in self.columns]
        return [lane for lane in lanes if lane]

    def _run(self, stations: list[Station], most: float) -> Run:
        """In the fewest tiers that keep it within a breadth, if it may be staggered."""
        before = max(self.rooms[stations[0]][0], self._label_rooms.get(stations[0], 0))
        _, after = self.rooms[stations[-1]]
        for tiers in range(1, (MOST_TIERS if self.setting.cramped else 1) + 1):
            if tiers > 1:
                self._stagger(stations, tiers)
            run = Run(stations, [self._step(a, b) for a, b in pairwise(stations)], before, after)
            if run.breadth() <= most:
                break
        if tiers > 1:
            layer = stations[0].layer
            self.lengths[layer] = tiers * (self.lengths[layer] + TIER_GAP)
        return run

    def _stagger(self, stations: list[Station], tiers: int) -> None:
        """Each card takes the next tier: two lie like bricks, and more like stairs."""
        tier = 0
        for station in stations:
            # They start again where a line or a note would be in the way of their stems.
            is_line = station.state is None
            if is_line or (tiers > 2 and station in self.notes):
                tier = 0
            if not is_line:
                self.tiers[station] = tier, tiers
                tier = (tier + 1) % tiers

    def _step(self, first: Station, second: Station) -> float:
        """The least distance across between two neighbours in a run."""
        after, before = self.rooms[first][1], self.rooms[second][0]
        if first.state is None or second.state is None:
            return after + before + CLEAR
        tier, tiers = self.tiers.get(second, (0, 1))
        if tiers == 2:  # like bricks
            return max(after, before) + CLEAR
        if tier:  # one stair on from the last, and more if either has rings or a note
            return STAIR + after + before - self.card_breadth - TIER_GAP
        between = TIER_GAP if tiers > 1 else CARD_GAP * self.theme.scale
        return max(after + before + between, self._label_rooms.get(second, 0) + 4 * CLEAR)

    def _need(self, layer: int) -> float:
        """The least length of the gap after a layer."""
        labels = self.gap_labels[layer]
        if not self.stations.lines[layer]:
            return 0 if layer + 1 == len(self.lengths) else SHORTEST_LINE
        if self.setting.elbows:  # a first guess: the corners are not planned yet
            return max(labels, default=SHORTEST_LINE) + 2 * CLEAR
        for_labels = max(labels) * len(labels) ** LABEL_GROWTH + SHORTEST_LINE if labels else 0
        return max(self._need_of_lines(layer), for_labels)

    def _need_of_lines(self, layer: int) -> float:
        """The more straight lines a gap has, and the further across they go, the longer it is."""
        lines, scale = self.stations.lines[layer], self.theme.scale
        stations = max(map(len, self.stations.layers[layer : layer + 2]))
        across = min((stations - 1) * self.card_breadth, self.breadth)
        need = SHORTEST_LINE * scale + PER_LINE * min(lines, MOST_LINES) + SLOPE * across
        if self.setting.cramped:
            # Lines that may be thinned had better be, than cross in a gap that is too short.
            crossings = min(max(lines - stations, 0), MOST_CROSSINGS) if self.scene.may_thin else 0
            need = max(CRAMPED * need + PER_CROSSING * crossings, ARROW * scale)
        if len(self.scene.trails) > 1:  # their strands leave a card squarely
            need += 2 * max(self.half_widths)
        return need
