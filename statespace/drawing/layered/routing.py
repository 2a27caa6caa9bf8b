"""The lines between stations. They turn square corners where few swerve, and curve otherwise."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from statespace.drawing.layered.grid import PINNED, STRAIGHT_GAP, TURNING_GAP, Grid, spread
from statespace.drawing.layered.stations import Station, is_within_layer
from statespace.drawing.paper.curves import bezier, ease, round_corners
from statespace.drawing.paper.looks import link_pen
from statespace.support.arrays import Array

# In points.
ARROW_ROOM = 3.0  # more, where a line turns just before its head
TRACK, MOST_TRACKS = 3.2, 4
CORNER, HAIRPIN = 5.0, 3.5
STUB = 1.0  # a curve leaves its card squarely, so that the strands beside it start level
LEVEL = 0.3  # ends that are nearer than this, across, are in line


@dataclass(eq=False)
class Branch:
    """Lines that leave a card, or a passing station, as one and part on their way to the labels.

    Attributes:
        half_width: of the widest of them.
        port: where they leave, across.
        track: how far from the cards they run across; 0 is the nearest.
    """

    hub: Station
    half_width: float
    ends: list[Station] = field(default_factory=list)
    port: float = 0.0
    track: float = 0.0

    @property
    def overhang(self) -> float:
        """How much further than one arrow its strands reach to each side."""
        return max(0, self.half_width - 2.5)


class Router:
    """Plans the lines of a grid that is placed across, and gives them once it is placed along.

    Attributes:
        curved: the layers of labels whose lines curve, rather than turn square corners.
        needs: the gap that the lines need after each layer.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.curved = {chain[1].layer for chain in grid.stations.chains if is_within_layer(chain)}
        self.needs = self._plan()
        # Gap n follows layer n, so each lies beside the odd layer of its pair.
        if tangled := {gap // 2 * 2 + 1 for gap, need in enumerate(self.needs) if need == np.inf}:
            self.curved |= tangled
            self.needs = self._plan()

    def line(self, chain: list[Station]) -> Array:
        """From a link's tail to its head, in (along, across)."""
        if is_within_layer(chain):
            return self._within_layer(*chain)
        pieces = [
            self._piece(there, here)[::-1] if here.among_labels else self._piece(here, there)
            for here, there in pairwise(chain)
        ]
        return np.vstack(pieces)

    def _plan(self) -> list[float]:
        """Make the branches of each gap, and give them ports and tracks."""
        grid = self.grid
        self.branches: dict[tuple[Station, Station], Branch] = {}  # by a hub, and a label's station
        sides: dict[tuple[Station, int], dict[object, Branch]] = defaultdict(dict)
        for link, chain in enumerate(grid.stations.chains):
            for here, there in pairwise(chain):
                hub, end = (there, here) if here.among_labels else (here, there)
                if (hub, end) not in self.branches:
                    kind = self._kind(link, hub, end, hub is here)
                    new = Branch(hub, grid.half_widths[link])
                    self.branches[hub, end] = sides[hub, end.layer].setdefault(kind, new)
                    self.branches[hub, end].ends.append(end)

        gaps: list[list[Branch]] = [[] for _ in grid.lengths[1:]]
        for (hub, layer), branches in sides.items():
            self._give_ports(hub, list(branches.values()))
            gaps[min(hub.layer, layer)] += branches.values()
        return [self._need(gap, into_cards=n % 2 == 1) for n, gap in enumerate(gaps)]

    def _kind(self, link: int, hub: Station, end: Station, leaving: bool) -> object:
        """Lines of one kind share a branch: those that look alike and turn the same way."""
        grid, scene = self.grid, self.grid.scene
        offset = grid.at[end] - grid.at[hub]
        if (
            end.layer in self.curved
            or scene.is_marked(link)
            or scene.emphasis.thickness
            or abs(offset) < self._reach(hub)
        ):
            return end
        one_way = scene.links.back[link] < 0
        return offset > 0, link_pen(scene, grid.theme, link), one_way, one_way and leaving

    def _reach(self, hub: Station) -> float:
        """How far from a station's middle its ports may lie."""
        return 0 if hub.state is None else max(self.grid.card_breadth / 2 - 4, 2)

    def _give_ports(self, hub: Station, branches: list[Branch]) -> None:
        """In the order of where the lines go, each as nearly in line with that as it can be."""
        at, reach = self.grid.at, self._reach(hub)
        branches.sort(key=lambda branch: at[branch.ends[0]])
        offsets = [at[branch.ends[0]] - at[hub] for branch in branches]
        wishes = [x if abs(x) < reach else np.sign(x) * reach * 0.6 for x in offsets]
        weights = [PINNED if abs(x) < LEVEL else 100 if abs(x) < reach else 1 for x in offsets]
        steps = [a.half_width + b.half_width + 2 for a, b in pairwise(branches)]
        # They close up if need be, so as not to push the marked solution out of line.
        pinned = [n for n, branch in enumerate(branches) if hub.pinned and branch.ends[0].pinned]
        half = max(sum(steps[: pinned[0]]), sum(steps[pinned[0] :])) if pinned else sum(steps) / 2
        squeeze = min(1, reach / max(half, 1e-9))
        ports = spread(wishes, [step * squeeze for step in steps], weights, (-reach, reach))
        for branch, offset in zip(branches, ports):
            branch.port = at[hub] + offset

    def _need(self, branches: list[Branch], into_cards: bool) -> float:
        """The length of one gap; infinite if square corners would be a tangle there."""
        at = self.grid.at
        spans = {b: [b.port, *(at[end] for end in b.ends)] for b in branches}
        spans = {b: [min(xs), max(xs)] for b, xs in spans.items() if max(xs) - min(xs) > LEVEL}
        if not spans:
            return STRAIGHT_GAP
        least = TURNING_GAP + (ARROW_ROOM if into_cards else 0)
        if branches[0].ends[0].layer in self.curved:
            swerve = max(last - first for first, last in spans.values())
            bundle = max(branch.overhang for branch in spans)
            return min(least + 0.05 * swerve + 0.4 * len(spans), 50) + 4 * bundle

        # Of two that turn the same way, the one that starts further on turns first.
        laid: list[Branch] = []
        for branch in sorted(spans, key=lambda b: b.port if b.port > spans[b][0] else -b.port):
            first, last = spans[branch]
            met = [o for o in laid if spans[o][0] < last + TRACK and first - TRACK < spans[o][1]]
            branch.track = max((o.track + _between_tracks(o, branch) for o in met), default=0)
            nearest = max(0, branch.overhang - 3)  # or its inner strand would turn on the card
            branch.track = max(branch.track, nearest)
            # Its stub must not run along the drop of one that has turned already.
            clash = any(abs(at[end] - branch.port) < TRACK for o in met for end in o.ends)
            if clash or branch.track - nearest > (MOST_TRACKS - 0.5) * TRACK:
                return np.inf
            laid.append(branch)
        return least + max(b.track + b.overhang for b in laid)

    def _port(self, hub: Station, end: Station) -> tuple[float, float]:
        """Where a line meets a card's outline; in a passing station, its middle."""
        grid = self.grid
        half = 0 if hub.state is None else grid.card_length / 2 + grid.cards.margin(hub.state)
        along = grid.along(hub.layer, 0.5) + (half if end.layer > hub.layer else -half)
        return along, self.branches[hub, end].port

    def _piece(self, hub: Station, end: Station) -> Array:
        """From a card or a passing station to the near side of a layer of labels."""
        grid, onward = self.grid, end.layer > hub.layer
        port = self._port(hub, end)
        near, far = grid.along(hub.layer, onward), grid.along(end.layer, not onward)
        x, target = port[1], grid.at[end]
        if abs(target - x) <= LEVEL:
            return np.array([port, (far, target)])
        if end.layer in self.curved:
            return np.vstack([port, ease((near + (STUB if onward else -STUB), x), (far, target))])
        spare = abs(far - near) - self.needs[min(hub.layer, end.layer)]
        stub = TURNING_GAP - 3 + (0 if onward else ARROW_ROOM) + spare * 0.6
        turn = near + np.sign(far - near) * (stub + self.branches[hub, end].track)
        beyond = grid.along(end.layer, 0.5)
        return round_corners([port, (turn, x), (turn, target), (beyond, target)], CORNER)

    def _within_layer(self, tail: Station, label: Station, head: Station) -> Array:
        """A link within a layer dips towards its label, and comes back."""
        grid = self.grid
        near, x = grid.along(tail.layer, 1) + STUB, grid.at[label]
        tip = grid.along(label.layer, 0) - self.branches[tail, label].half_width - 1
        (out, first), (back, last) = self._port(tail, label), self._port(head, label)
        # Where its label lies to one side of both cards, it makes a hairpin there.
        tips = [tip, tip]
        if (x - first) * (x - last) > 0:
            tips[0 if abs(x - first) < abs(x - last) else 1] -= HAIRPIN
        going, coming = (
            bezier((near, port), (deepest, port), (deepest, x))
            for port, deepest in zip((first, last), tips)
        )
        beyond = x + np.sign(x - first) * abs(tips[0] - tips[1]) * 0.7
        turn = bezier(going[-1], (tips[0], beyond), (tips[1], beyond), coming[-1], samples=7)
        return np.vstack([(out, first), going, turn, coming[::-1], (back, last)])


def _between_tracks(first: Branch, second: Branch) -> float:
    return max(TRACK, first.half_width + second.half_width - 1)
