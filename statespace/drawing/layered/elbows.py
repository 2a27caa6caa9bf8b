"""Lines that turn square corners, so that each runs level past its label. They suit few lines."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from statespace.drawing.layered.grid import CLEAR, CORNER, LEVEL, ROOMY_GAP, TRACK, Grid
from statespace.drawing.layered.stations import Station, Stations
from statespace.drawing.paper.curves import round_corners
from statespace.drawing.paper.looks import link_pen
from statespace.drawing.paper.sheet import Sheet
from statespace.support.arrays import Array

MOST_CARDS = 40  # with more, lines are straight, unless they form a tree
MOST_TRACKS = 6
TURNING_GAP, ARROW_ROOM = 8.0, 3.0  # between cards and labels; and more where lines arrive
PORT_SHARE = 0.6  # of its reach: how far from a card's middle a line that turns would like to leave
STUB, STUB_SHARE = 5.0, 0.6  # from a card to the first turn: the least, and its share of spare room
SHORT_GAP, GROWTH = 13.0, 1.25  # a gap with no label; a roomy one, as a share of the longest
ONE_ARROW = 2.5  # the half width of a line with a head


@dataclass(eq=False)
class Branch:
    """Lines that leave a card as one, and part on their way to their labels.

    Attributes:
        half_width: of the widest of them.
        levels, port: where each passes its label, and where they leave the card, across.
        track: how far from the cards they run across; 0 is the nearest.
    """

    half_width: float
    levels: list[float] = field(default_factory=list)
    port: float = 0.0
    track: float = 0.0

    @property
    def overhang(self) -> float:
        """How much further than one arrow its strands reach to each side."""
        return max(0, self.half_width - ONE_ARROW)


def suit_elbows(stations: Stations) -> bool:
    """Whether each line joins neighbouring layers, and has a side of a card to be level with."""
    if len(stations.cards) > MOST_CARDS and not stations.scene.is_tree:
        return False
    ends = [(chain[0].layer, chain[-1].layer) for chain in stations.chains]
    sides = {(stations.level_end(link), min(layers)) for link, layers in enumerate(ends)}
    return len(sides) == len(ends) and all(abs(tail - head) == 1 for tail, head in ends)


class Elbows:
    """The lines of a grid that is placed across.

    A gap has three parts: for turns by the earlier cards, for labels, and for turns by the later.

    Attributes:
        levels: where each link passes its label, across.
        parts: the least length of each part of each gap; infinite if it would be a tangle.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid, chains = grid, grid.stations.chains
        self.levels = [grid.at[grid.stations.level_end(link)] for link in range(len(chains))]
        self._branches: dict[tuple[int, Station], Branch] = {}
        turning: dict[tuple[int, bool], list[Branch]] = defaultdict(list)
        for (card, onward), branches in self._gather_branches().items():
            self._give_ports(card, branches)
            turning[card.layer, onward] += branches
        in_gap: dict[int, list[int]] = defaultdict(list)
        for link, (tail, head) in enumerate(chains):
            in_gap[min(tail.layer, head.layer)].append(link)
        self.parts = {
            gap: (
                _lay_tracks(turning[gap, True], TURNING_GAP),
                max(grid.gap_labels[gap], default=0) if self._are_clear(links) else np.inf,
                _lay_tracks(turning[gap + 1, False], TURNING_GAP + ARROW_ROOM),
            )
            for gap, links in in_gap.items()
        }

    def gaps(self) -> tuple[Array, Array, Array]:
        """For the gap after each layer: its least length, what its lines want, and a roomy one."""
        least = np.append(np.full(len(self.grid.lengths) - 1, SHORT_GAP), 0)
        for gap, parts in self.parts.items():
            least[gap] = sum(parts) if self.grid.gap_labels[gap] else max(SHORT_GAP, sum(parts))
        roomy = max(ROOMY_GAP * self.grid.theme.scale, GROWTH * least.max())
        return least, least, np.full(len(least), roomy)

    def routes(self) -> list[Array]:
        """Once the grid is placed along: each line from tail to head, in (along, across)."""
        return [
            np.vstack([self._half(link, tail, head), self._half(link, head, tail)[::-1]])
            for link, (tail, head) in enumerate(self.grid.stations.chains)
        ]

    def draw_labels(self, sheet: Sheet) -> None:
        """Each has had its room kept."""
        grid = self.grid
        for link, token in grid.labels.items():
            first, last = self._labels_span(min(s.layer for s in grid.stations.chains[link]))
            _, breadth = grid.turn(token.size)
            across = self.levels[link] - grid.half_widths[link] - CLEAR - breadth / 2
            with sheet.part("label", link=grid.scene.links.ends(link)):
                token.centre_on(sheet, *grid.turn(((first + last) / 2, across)))

    def _gather_branches(self) -> dict[tuple[Station, bool], list[Branch]]:
        """Give each end of each link its branch. Returns those at each side of each card."""
        sides: dict[tuple[Station, bool], dict[object, Branch]] = defaultdict(dict)
        for link, (tail, head) in enumerate(self.grid.stations.chains):
            for card, other in (tail, head), (head, tail):
                kinds = sides[card, other.layer > card.layer]
                new = Branch(self.grid.half_widths[link])
                branch = kinds.setdefault(self._kind(link, card, card is tail), new)
                branch.levels.append(self.levels[link])
                self._branches[link, card] = branch
        return {side: list(kinds.values()) for side, kinds in sides.items()}

    def _kind(self, link: int, card: Station, leaving: bool) -> object:
        """Lines of one kind share a branch: those that look alike and turn the same way."""
        grid, scene = self.grid, self.grid.scene
        offset = self.levels[link] - grid.at[card]
        if scene.is_marked(link) or scene.emphasis.thickness or abs(offset) < grid.reach:
            return link
        one_way = scene.links.back[link] < 0
        return offset > 0, link_pen(scene, grid.theme, link), one_way, one_way and leaving

    def _give_ports(self, card: Station, branches: list[Branch]) -> None:
        """In the order of where the lines go, each as nearly in line with that as it can be."""
        x, most = self.grid.at[card], self.grid.reach
        branches = sorted(branches, key=lambda branch: branch.levels[0])
        offsets = [branch.levels[0] - x for branch in branches]
        wishes = [off if abs(off) < most else np.sign(off) * most * PORT_SHARE for off in offsets]
        half_widths = [branch.half_width for branch in branches]
        for branch, port in zip(branches, self.grid.ports(wishes, half_widths)):
            branch.port = x + port

    def _are_clear(self, links: list[int]) -> bool:
        """Whether each of the lines in a gap is clear of the next, and of its label."""
        grid = self.grid
        for first, second in pairwise(sorted(links, key=self.levels.__getitem__)):
            label = grid.turn(grid.labels[second].size)[1] + CLEAR if second in grid.labels else 0
            need = grid.half_widths[first] + grid.half_widths[second] + CLEAR + label
            if self.levels[second] - self.levels[first] < need:
                return False
        return True

    def _labels_span(self, gap: int) -> tuple[float, float]:
        """Where the labels of a gap start and end. Lines that turn have more use for spare room."""
        before, labels, after = self.parts[gap]
        spare = self.grid.gaps[gap] - before - labels - after
        share = (before + TURNING_GAP) / (before + after + 2 * TURNING_GAP)
        start = self.grid.along(gap, 1) + before + spare * share
        return start, start + labels

    def _half(self, link: int, card: Station, other: Station) -> Array:
        """From a card's outline to the middle of the labels."""
        grid, onward, branch = self.grid, other.layer > card.layer, self._branches[link, card]
        gap, sign, level = min(card.layer, other.layer), 1 if onward else -1, self.levels[link]
        labels = self._labels_span(gap)
        start, end = (grid.outline(card, onward), branch.port), (sum(labels) / 2, level)
        if abs(level - branch.port) <= LEVEL:
            return np.array([start, end])
        edge = grid.along(card.layer, onward)
        spare = abs(labels[not onward] - edge) - self.parts[gap][0 if onward else 2]
        stub = STUB + (0 if onward else ARROW_ROOM) + spare * STUB_SHARE
        turn = edge + sign * (stub + branch.track)
        return round_corners([start, (turn, branch.port), (turn, level), end], CORNER)


def _lay_tracks(branches: list[Branch], least: float) -> float:
    """Give a track to each branch that turns, and return the length that they need."""
    spans = {b: (min(b.port, *b.levels), max(b.port, *b.levels)) for b in branches}
    turning = [branch for branch, (first, last) in spans.items() if last - first > LEVEL]
    laid: list[Branch] = []
    # Of two that turn the same way, the one that starts further on turns first.
    for branch in sorted(turning, key=lambda b: b.port if b.port > spans[b][0] else -b.port):
        first, last = spans[branch]
        met = [o for o in laid if spans[o][0] < last + TRACK and first - TRACK < spans[o][1]]
        nearest = max(0, branch.overhang - 3)  # or its inner strand would turn on the card
        beyond = (o.track + max(TRACK, o.half_width + branch.half_width - 1) for o in met)
        branch.track = max([nearest, *beyond])
        # Its stub must not run along the drop of one that has turned already.
        clash = any(abs(level - branch.port) < TRACK for o in met for level in o.levels)
        if clash or branch.track - nearest > MOST_TRACKS * TRACK:
            return np.inf
        laid.append(branch)
    return max((least + branch.track + branch.overhang for branch in laid), default=CLEAR)
