"""A station in a layer for each card, label and passing line, ordered so that few lines cross."""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

import numpy as np

from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

CROWDED = 3  # states of one rank and band
SWEEPS = 6  # through the layers, to order them
FULL = 4  # other stations in a layer: among so many, the marked solution keeps to the middle


@dataclass(eq=False)
class Station:
    """A card, a label, a passing line or a band's name.

    Attributes:
        pinned: whether it lies on the straight line of the marked solution.
        state: whose card it holds, if any.
        leader: what it keeps level with. On a line, that is the next station towards a card; in a
            chain of cards, the card before.
        earlier, later: the stations that it is joined to in the layers on each side.
    """

    layer: int
    band: int
    pinned: bool = False
    state: int | None = None
    leader: "Station | None" = field(default=None, repr=False)
    earlier: list["Station"] = field(default_factory=list, repr=False)
    later: list["Station"] = field(default_factory=list, repr=False)

    @property
    def among_labels(self) -> bool:
        return self.layer % 2 == 1

    def join(self, other: "Station") -> None:
        first, second = (self, other) if self.layer < other.layer else (other, self)
        if second not in first.later:
            first.later.append(second)
            second.earlier.append(first)


Layers = list[list[Station]]
Places = dict[Station, float]  # from 0 to 1 across a layer


class Stations:
    """Those of a whole scene. No sizes are known yet.

    Attributes:
        layers: even ones hold cards, and odd ones labels.
        cards: each state's station.
        chains: for each link, the stations from its tail to its head. The second holds its label.
        names: for each band that has a panel, the station of its name.
    """

    def __init__(self, scene: Scene, staggered: bool = False) -> None:
        self.scene = scene
        ranks = (_staggered_ranks(scene) if staggered else scene.states.ranks).tolist()
        bands = scene.states.bands.tolist()
        self.layers: Layers = [[] for _ in range(2 * max(ranks) + 2)]
        panels = sorted(set(bands) - {Band.REACHED})
        self.names = {band: self._add(Station(0, band)) for band in panels}

        pinned = set(spine_of(scene).values())
        self.cards = [
            self._add(Station(2 * rank, band, state in pinned, state))
            for state, (rank, band) in enumerate(zip(ranks, bands))
        ]
        self._shared: dict[tuple[Station, int, int], Station] = {}
        self.chains = [self._chain(link) for link in range(len(scene.links))]
        for chain in self.chains:
            _choose_leaders(chain, always_head=scene.is_tree)
        _level_chains(self.chains)
        if not self.layers[-1]:
            self.layers.pop()

    def _add(self, station: Station) -> Station:
        self.layers[station.layer].append(station)
        return station

    def _chain(self, link: int) -> list[Station]:
        tail, head = (self.cards[end] for end in self.scene.links.ends(link))
        step = 1 if head.layer >= tail.layer else -1
        # A link within a layer dips into the next, where its label is.
        first, *others = range(tail.layer + step, head.layer, step) or [tail.layer + 1]
        band, marked = max(tail.band, head.band), self.scene.is_marked(link)
        ranks = self.scene.states.ranks[list(self.scene.links.ends(link))]
        straight = marked and tail.pinned and head.pinned and abs(ranks[0] - ranks[1]) == 1
        chain = [tail, self._add(Station(first, band, straight))]
        for layer in others:
            if marked or self.scene.emphasis.thickness or self.scene.links.back[link] >= 0:
                chain.append(self._add(Station(layer, band, straight)))
            else:  # long one-way lines into the same state run together
                if (head, layer, band) not in self._shared:
                    self._shared[head, layer, band] = self._add(Station(layer, band))
                chain.append(self._shared[head, layer, band])
        chain.append(head)
        for here, there in pairwise(chain):
            here.join(there)
        return chain


def spine_of(scene: Scene) -> dict[int, int]:
    """For each rank that the first trail reaches, its first state there. These lie in line."""
    spine: dict[int, int] = {}
    for state in scene.trails[0].states if scene.trails else ():
        if state >= 0 and scene.states.bands[state] == Band.REACHED:
            spine.setdefault(int(scene.states.ranks[state]), state)
    return spine


def can_stagger(scene: Scene) -> bool:
    """Whether it has a crowded rank. A tree's children always stand side by side."""
    return not scene.is_tree and rank_sizes(scene).max() >= CROWDED


def deepest_rank(scene: Scene) -> int:
    """Of the states that the start leads to. The layers are numbered so far."""
    return int(scene.states.ranks[scene.states.bands != Band.APART].max(initial=0))


def rank_sizes(scene: Scene) -> Array:
    """How many states there are, `[rank, band]`."""
    counts = np.zeros((scene.states.ranks.max() + 1, len(Band)), np.intp)
    np.add.at(counts, (scene.states.ranks, scene.states.bands), 1)
    return counts


def _staggered_ranks(scene: Scene) -> Array:
    """Ranks in which a band's fullest have each become two. States with few lines go first."""
    counts = rank_sizes(scene)
    crowded = (counts >= CROWDED) & (counts > 0.7 * counts.max(axis=0))
    is_split = crowded.any(axis=1)
    splits_before = is_split.cumsum() - is_split
    ranks = scene.states.ranks + splits_before[scene.states.ranks]
    lines = np.bincount(np.append(scene.links.tails, scene.links.heads), minlength=len(scene))
    for rank, band in np.argwhere(crowded):
        states = np.flatnonzero((scene.states.ranks == rank) & (scene.states.bands == band))
        by_lines = states[np.argsort(lines[states], kind="stable")]
        ranks[by_lines[len(states) // 2 :]] += 1
    return ranks


def is_within_layer(chain: list[Station]) -> bool:
    return chain[0].layer == chain[-1].layer


def _choose_leaders(chain: list[Station], always_head: bool) -> None:
    """A line swerves once, at its busier end, and runs level with the card at its other end."""

    def busy(card: Station, near: Station) -> tuple[bool, int, bool]:
        lines = card.later if near.layer > card.layer else card.earlier
        return card.band != near.band, len(lines), card.pinned

    if is_within_layer(chain):
        return  # its label stays between its ends
    if not always_head and busy(chain[0], chain[1]) < busy(chain[-1], chain[-2]):
        chain = chain[::-1]
    for station, leader in pairwise(chain[1:]):
        station.leader = station.leader or leader


def _level_chains(chains: list[list[Station]]) -> None:
    """A card follows the one before it, if neither has another line that way within the band."""
    for chain in chains:
        first, second = sorted((chain[0], chain[-1]), key=lambda station: station.layer)
        lines = [station for station in first.later + second.earlier if station.band == first.band]
        if first.layer < second.layer and first.band == second.band and len(lines) == 2:
            second.leader = first


def order(stations: Stations) -> Stations:
    """Sort each layer by the mean place of its neighbours, to and fro, and keep the best.

    In a narrow figure the marked solution runs next to the unsafe states, so that the lines to
    them cross little. In a wide one it keeps to the middle, so that the figure is balanced.
    """
    layers = stations.layers
    places: Places = {}
    for layer in layers:
        _note_places(layer, places)
    if stations.scene.is_tree:  # siblings stay in the order of their moves, under their parent
        for layer in layers:
            layer.sort(key=lambda child: (child.band, [places[parent] for parent in child.earlier]))
            _note_places(layer, places)
        return stations

    narrow = rank_sizes(stations.scene)[:, Band.REACHED].max() <= FULL
    spine_last = narrow and Band.FATAL in stations.names
    tried: list[tuple[int, Layers]] = []
    for sweep in range(SWEEPS):
        onward = sweep % 2 == 0
        for layer in layers if onward else layers[::-1]:
            _sort(layer, places, onward, spine_last)
            _note_places(layer, places)
        crossings = sum(_count_crossings(layer, places) for layer in layers)
        tried.append((crossings, [layer.copy() for layer in layers]))
        if not crossings:
            break
    layers[:] = min(tried, key=lambda attempt: attempt[0])[1]
    return stations


def _sort(layer: list[Station], places: Places, onward: bool, spine_last: bool) -> None:
    means = {}
    for station in layer:
        neighbours = (station.earlier if onward else station.later) or [station]
        means[station] = sum(places[other] for other in neighbours) / len(neighbours)
    for station in layer:
        if station.pinned:
            peers = [means[o] for o in layer if o.band == station.band and o is not station]
            if spine_last:
                means[station] = np.inf
            elif len(peers) >= FULL and station.state is not None:
                means[station] = median(peers) + 1e-9
        elif station.layer == 0 and station.state is None:  # a band's name comes first
            means[station] = -np.inf
    layer.sort(key=lambda station: (station.band, means[station]))


def _note_places(layer: list[Station], places: Places) -> None:
    places.update((station, (index + 0.5) / len(layer)) for index, station in enumerate(layer))


def _count_crossings(layer: list[Station], places: Places) -> int:
    """Between this layer and the next: the pairs of lines whose ends come in opposite orders."""
    far_ends = (sorted(places[other] for other in station.later) for station in layer)
    ends = np.array([place for own in far_ends for place in own])
    return int(np.triu(ends[:, None] > ends).sum())
