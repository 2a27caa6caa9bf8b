"""One way to set a layered scene: the size of everything in it, and then its place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from statespace.drawing.layered.lanes import PINNED, Lane, Positions, Run, spread
from statespace.drawing.layered.stations import Station, Stations
from statespace.drawing.paper.theme import LEADING
from statespace.drawing.parts.cards import Cards
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

# In points, at the usual type size.
CLEAR = 2.0  # between a line and a label or a card
PANEL_PAD = 2 * CLEAR  # around the states that lie apart
CARD_GAP, TIER_GAP = 3.0, 1.0  # the least between two cards: side by side, and staggered
STAIR = 3.0  # between the cards of a staggered layer that has more than two tiers
TRACK, CORNER = 3.2, 5.0  # between lines that run side by side, and the radius of their turns
INSET = 4.0  # from a card's corner to the nearest place where a line may meet it
LEVEL = 0.3  # ends that are nearer than this, across, are in line
SHORTEST_GAP, ROOMY_GAP = 6.5, 36.0  # the first just has room for an arrow
# What may be added between two cards. A narrow figure closes up so that its solution runs straight,
# where a broad one had better bend.
NARROW_SLACKS, BROAD_SLACKS = (27.0, 19.0, 13.0, 9.0, 5.0, 2.0, 0.0), (13.0, 9.0)

SPREAD = 0.6  # the most slack, as a share of a gap: cards that stand far apart make lines flat
MOST_TIERS = 8
EASES = np.linspace(0, 2, 201)  # those that are tried


class Setting(NamedTuple):
    """A way to set a scene, whatever the size of its pictures.

    Attributes:
        rows, aside: the shape of its cards.
        columns: how many parts the layers are cut into, which stand side by side.
        elbows: whether lines turn square corners, to run level past their labels.
        may_stagger: whether a layer that is too broad may have its cards in several tiers.
    """

    direction: str
    rows: int
    aside: bool
    columns: int
    elbows: bool
    may_stagger: bool

    def turn(self, points: Array | tuple[float, float]) -> Array:
        """From (along, across) to (x, y), or back."""
        return np.asarray(points)[..., :: -1 if self.direction == "down" else 1]


class Grid:
    """Measures a scene's stations, and then places them: across first, and then along.

    Lines reach a card that lies behind others by a stem, which runs between those in front.

    Attributes:
        half_widths: of each link's line.
        length, breadth: the room along, and what the lanes have of that across.
        reach: how far from a card's middle a line may meet it.
        margin: before each lane, for its layers' numbers or else the edge of its panel.
        rooms: what each station needs on either side of its position, across.
        tiers: for each card of a staggered layer, its tier and how many there are.
        lengths: of each layer, along.
        gap_labels: the length of each label in the gap after each layer.
        gutters: for the last layer of each column but the last, the room for the lines that go on.
        at, spans: once placed, each station's position across, and where each lane starts and ends.
        starts, gaps: once placed, where each layer starts, and the length of the gap after it.
        is_straight: once placed, whether the marked solution runs straight.
        ease: once placed, the share that the gaps have of what their lines want.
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
        self.turn = setting.turn
        self.card_length, self.card_breadth = self.turn(cards.size).tolist()
        self.length, breadth = self.turn(room).tolist()
        self.reach = max(self.card_breadth / 2 - INSET, 2)

        self.rooms: dict[Station, tuple[float, float]] = {}
        self.tiers: dict[Station, tuple[int, int]] = {}
        self.lengths = [0.0] * len(stations.layers)
        self.gap_labels: dict[int, list[float]] = defaultdict(list)
        self._label_rooms: dict[Station, float] = {}
        self._measure_cards()
        self._measure_lines()

        size = self.theme.small
        number = self.theme.typeface.width(str(len(self.lengths)), size), size * LEADING
        self.axis_room = float(self.turn(number)[1]) + size / 2 if scene.states.counted else 0
        self.columns = stations.columns(setting.columns)
        self.gutters = {c[-1]: TRACK * (stations.lines[c[-1]] + 2) for c in self.columns[:-1]}
        lanes = stations.lanes(self.columns)
        pad = PANEL_PAD if len(lanes) > len(self.columns) else 0
        self.margin = max(self.axis_room, 3 * pad)
        self.breadth = breadth - self.margin * len(lanes) - pad - sum(self.gutters.values())
        share = self.breadth / len(lanes)
        self.lanes = [Lane([self._run(run, share) for run in lane]) for lane in lanes]

        self.at: Positions = {}
        self.spans: list[tuple[float, float]] = []
        self.starts: list[float] = []
        self.gaps: list[float] = []
        self.is_straight, self.ease = False, 0.0

    def place_across(self) -> bool:
        """False if the cards have no room. Lanes share the breadth by what each needs."""
        columns = (self.lengths[column.start : column.stop] for column in self.columns)
        mean_gap = min((self.length - sum(it)) / max(len(it) - 1, 1) for it in columns)
        breadth = sum(lane.breadth(straight=False) for lane in self.lanes)
        if mean_gap < SHORTEST_GAP * self.theme.scale or breadth > self.breadth:
            return False
        straight, slack = self._spacing(mean_gap)
        if self.gutters and self.stations.has_spine and not (straight or self.setting.may_stagger):
            return False  # thin columns that wander are hard to tell apart
        self.is_straight = straight
        needs = [lane.breadth(straight, slack if straight else 0) for lane in self.lanes]
        start = 0.0
        for lane, need, gutter in zip_longest(self.lanes, needs, self.gutters.values()):
            breadth = min(need * self.breadth / sum(needs), 2 * lane.breadth(straight, slack))
            at, used = lane.place(breadth, straight, slack)
            self.at |= {station: start + position for station, position in at.items()}
            self.spans.append((start, start + used))
            start += used + self.margin + (gutter or 0)
        return True

    def place_along(self, least: Array, wanted: Array, roomy: Array) -> bool:
        """Given three lengths for each gap. False if there is no room for the least.

        The gaps all grow by the same share: to what is wanted at an ease of 1, and on to be roomy.
        """
        if np.isinf(least).any():
            return False
        roomy[[*self.gutters, -1]] = 0  # no layer follows these in their columns
        eases = EASES[:, None]
        choices = np.maximum(least, np.maximum(eases.clip(max=1) * wanted, (eases - 1) * roomy))
        fitting = np.flatnonzero(self._length_with(choices) <= self.length)
        if not len(fitting):
            return False
        self.ease, self.gaps = EASES[fitting[-1]], choices[fitting[-1]].tolist()
        for column in self.columns:
            steps = (self.lengths[layer] + self.gaps[layer] for layer in column[:-1])
            self.starts += accumulate(steps, initial=0.0)
        return True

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

    def ports(self, wishes: Sequence[float], half_widths: Sequence[float]) -> list[float]:
        """Where lines meet one side of a card, from its middle. A level line keeps the middle."""
        steps = [a + b + CLEAR for a, b in pairwise(half_widths)]
        level = [n for n, wish in enumerate(wishes) if abs(wish) < LEVEL]
        half = max(sum(steps[: level[0]]), sum(steps[level[0] :])) if level else sum(steps) / 2
        squeeze = min(1, self.reach / max(half, 1e-9))
        weights = [PINNED if n in level else 1 for n in range(len(wishes))]
        return spread(wishes, [step * squeeze for step in steps], weights, -self.reach, self.reach)

    def _length_with(self, gaps: Array) -> Array:
        """Of the longest column, for each row of gaps. One that ends a column is above the next."""
        above = [gaps[:, end] + gutter for end, gutter in self.gutters.items()]
        lengths = []
        for column in self.columns:
            layers = sum(self.lengths[column.start : column.stop])
            below = self.gutters.get(column[-1], gaps[:, -1])
            lengths.append(layers + gaps[:, column[:-1]].sum(axis=1) + below)
        return np.max(above, axis=0, initial=0) + np.max(lengths, axis=0)

    def _spacing(self, mean_gap: float) -> tuple[bool, float]:
        """Whether the solution has room to run straight, and the most slack that allows it to."""
        scale = self.theme.scale
        most = np.inf if self.setting.elbows else SPREAD * mean_gap
        slacks = NARROW_SLACKS if self.stations.has_spine else BROAD_SLACKS
        for slack in (min(scale * slack, most) for slack in slacks):
            if sum(lane.breadth(True, slack) for lane in self.lanes) <= self.breadth:
                return True, slack
        return False, min(scale * BROAD_SLACKS[0], most)

    def _measure_cards(self) -> None:
        """A note stands before its card: to the left of it, or above it."""
        widest_line = max(self.half_widths, default=0)
        for state, station in self.stations.cards.items():
            margin = self.cards.margin(state)
            length = self.card_length + 2 * margin
            before = after = max(self.card_breadth / 2 + margin, widest_line)
            if note := self.cards.note(state):
                its_length, breadth = self.turn(note.size).tolist()
                length, before = max(length, its_length), before + breadth + 2 * CLEAR
            self.rooms[station] = before, after
            self.lengths[station.layer] = max(self.lengths[station.layer], length)

    def _measure_lines(self) -> None:
        """The label of a line with elbows stands before it, where it is level with a card."""
        for link, chain in enumerate(self.stations.chains):
            half_width = self.half_widths[link]
            for station in chain[1:-1]:  # it has no head there
                is_bold = self.scene.is_marked(link) or self.scene.emphasis.thickness
                self.rooms[station] = (half_width, half_width) if is_bold else (0, 0)
            if link in self.labels:
                length, breadth = self.turn(self.labels[link].size).tolist()
                self.gap_labels[min(chain[0].layer, chain[1].layer)].append(length)
                if self.setting.elbows:
                    self._label_rooms[self.stations.level_end(link)] = half_width + breadth + CLEAR

    def _run(self, stations: list[Station], most: float) -> Run:
        """In the fewest tiers that keep it within a breadth, if it may be staggered."""
        before = max(self.rooms[stations[0]][0], self._label_rooms.get(stations[0], 0))
        _, after = self.rooms[stations[-1]]
        most_tiers = MOST_TIERS if self.setting.may_stagger and not self.setting.elbows else 1
        for tiers in range(1, most_tiers + 1):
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
            if is_line or (tiers > 2 and station.state in self.scene.writing.notes):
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
