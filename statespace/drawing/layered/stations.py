"""A station in a layer for each card and each passing line. No sizes are known yet."""

from dataclasses import dataclass, field
from itertools import pairwise, product

import numpy as np

from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

NARROW = 5  # reached states in a layer: with no more, a figure is built around its marked solution
UNEVEN = 0.8  # in lines that are cut: the cost of a column's ending one layer early or late


@dataclass(eq=False)
class Station:
    """A card, or a line that passes through a layer.

    Attributes:
        pinned: whether it lies on the marked solution, which runs straight if there is room.
        state: whose card it holds, if any.
        earlier, later: the stations that it is joined to in the layers on each side.
        mates: those that it is joined to in its own layer.
    """

    layer: int
    band: int
    pinned: bool = False
    state: int | None = None
    earlier: list["Station"] = field(default_factory=list, repr=False)
    later: list["Station"] = field(default_factory=list, repr=False)
    mates: list["Station"] = field(default_factory=list, repr=False)

    def towards(self, other: "Station") -> list["Station"]:
        """Its neighbours in the layer of the other."""
        if other.layer == self.layer:
            return self.mates
        return self.later if other.layer > self.layer else self.earlier


class Stations:
    """Those of a whole scene.

    Attributes:
        cards: the station of each state that is shown.
        chains: for each link, the stations from its tail to its head.
        bands, broadest: those that its states lie in, and the most cards in one layer.
        has_spine: whether it is built around its marked solution, which should run straight.
        twins: of two opposite arrows, the side that each keeps to: -1 or 1.
        is_ordered: whether `ordering.order` has been at its layers.
        lines: how many lines there are in the gap after each layer.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, self.is_ordered = scene, False
        ranks, bands = scene.states.ranks.tolist(), scene.states.bands.tolist()
        sizes = rank_sizes(scene)
        self.layers: list[list[Station]] = [[] for _ in sizes]
        self.bands, self.broadest = {bands[state] for state in scene.shown}, sizes.sum(axis=1).max()
        self.is_narrow = sizes[:, Band.REACHED].max() <= NARROW
        self.has_spine = self.is_narrow or scene.is_tree
        pinned = set(spine_of(scene).values())
        self.cards = {
            state: self._add(Station(ranks[state], bands[state], state in pinned, state))
            for state in scene.shown
        }
        self.chains = [self._chain(self.cards[a], self.cards[b]) for a, b in scene.links.pairs()]
        links = {ends: link for link, ends in enumerate(scene.links.pairs())}
        self.twins = {n: np.sign(n - links[b, a]) for (a, b), n in links.items() if (b, a) in links}
        if not scene.trails and scene.states.counted and self.is_narrow and not scene.is_tree:
            self._pin_longest_way()
        self.lines = [sum(len(s.later) + len(s.mates) for s in layer) for layer in self.layers]

    def _add(self, station: Station) -> Station:
        self.layers[station.layer].append(station)
        return station

    def _chain(self, tail: Station, head: Station) -> list[Station]:
        step = 1 if head.layer > tail.layer else -1
        passed, band = range(tail.layer + step, head.layer, step), max(tail.band, head.band)
        chain = [tail, *(self._add(Station(layer, band)) for layer in passed), head]
        for here, there in pairwise(chain):
            here.towards(there).append(there)
            there.towards(here).append(here)
        return chain

    def _pin_longest_way(self) -> None:
        """With no solution to mark, a way from the start to the furthest state runs straight."""
        way = [station for layer in self.layers for station in layer][::-1]
        while way := [s for s in way if s.band == Band.REACHED and s.state is not None]:
            way[0].pinned, way = True, way[0].earlier

    def level_end(self, link: int) -> Station:
        """A line with elbows turns at its busier end, and runs level with the card at this one."""
        tail, *_, head = self.chains[link]
        busy = (len(tail.towards(head)), tail.pinned) >= (len(head.towards(tail)), head.pinned)
        return head if busy or self.scene.is_tree or tail.band != head.band else tail

    def columns(self, count: int) -> list[range]:
        """The layers in about equal parts, which end where few lines go on."""
        ends, size = [0], len(self.layers)
        for part in range(1, count):
            off_even = abs(np.arange(1, size + 1) - size * part / count)
            costs = np.add(self.lines, UNEVEN * off_even)  # of ending after each layer
            last = size - (count - part)  # each later column needs a layer
            ends.append(ends[-1] + 1 + int(costs[ends[-1] : last].argmin()))
        return [range(first, end) for first, end in pairwise([*ends, size])]

    def lanes(self, columns: list[range]) -> list[list[list[Station]]]:
        """The runs of each column, and then those of the states that lie apart."""
        lanes = []
        for apart, column in product((False, True), columns):
            runs = ([s for s in self.layers[n] if (s.band == Band.APART) == apart] for n in column)
            lanes.append([run for run in runs if run])
        return [lane for lane in lanes if lane]


def spine_of(scene: Scene) -> dict[int, int]:
    """For each rank that the first trail reaches, its first state there. These lie in line."""
    spine: dict[int, int] = {}
    for state in scene.trails[0].states if scene.trails else ():
        if state >= 0 and scene.states.bands[state] == Band.REACHED:
            spine.setdefault(int(scene.states.ranks[state]), state)
    return spine


def deepest_rank(scene: Scene) -> int:
    """Of the states that the start leads to. The layers are numbered so far."""
    return int(scene.states.ranks[scene.states.bands != Band.APART].max(initial=0))


def rank_sizes(scene: Scene) -> Array:
    """How many states are shown, `[rank, band]`."""
    ranks, bands = scene.states.ranks[scene.shown], scene.states.bands[scene.shown]
    counts = np.zeros((ranks.max() + 1, len(Band)), np.intp)
    np.add.at(counts, (ranks, bands), 1)
    return counts
