"""Orders the stations of each layer so that few lines cross.

Each try sorts the layers by the mean place of each station's neighbours, to and fro. It then
*sifts* them: each station in turn moves to the place where its lines cross the fewest others.
"""

from itertools import accumulate, pairwise
from statistics import median

import numpy as np

from statespace.drawing.layered.stations import Station, Stations
from statespace.drawing.scenes.scene import Band
from statespace.support.arrays import Array

SORTS, SIFTS = 2, 4  # sweeps of each kind, in one try
MOST_TRIES, EFFORT = 8, 12_000  # a try costs the sum of the squares of the layers' sizes
CROSSINGS_PER_TRY = 5  # a first order with few crossings is not worth many more tries
OWN_PLACE = 0.01  # in lines: how much a station's own place counts when its layer is sorted
OFF_CENTRE = 1.6  # in crossings: the cost of the marked solution's lying one place from the middle
NEVER = 1e6  # the cost of standing on the wrong side


def order(stations: Stations) -> None:
    """Put each layer in the best order found, unless that has been done."""
    if stations.is_ordered:
        return
    layers, stations.is_ordered = stations.layers, True
    if stations.scene.is_tree:  # siblings stay in the order of their moves, under their parent
        for parents, children in pairwise(layers):
            children[:] = [child for parent in parents for child in parent.later]
        return

    ordering, random = _Ordering(stations), np.random.default_rng(0)
    tries = [ordering.improve([np.arange(len(layer)) for layer in layers])]
    costs, effort = [ordering.cost(tries[0])], sum(len(layer) ** 2 for layer in layers)
    for _ in range(min(MOST_TRIES, EFFORT // effort, int(costs[0]) // CROSSINGS_PER_TRY)):
        tries.append(ordering.improve([random.permutation(len(layer)) for layer in layers]))
        costs.append(ordering.cost(tries[-1]))
    best = tries[np.argmin(costs)]
    layers[:] = [[layer[at] for at in places] for layer, places in zip(layers, best)]


class _Ordering:
    """A scene's layers as matrices. An *order* lists the positions in one of `layers`.

    Attributes:
        joins: `[station, station of the next layer]`: how many lines join them.
        mates: the same within each layer.
        weights: how many lines of each station are crossed by one that dips under it.
        sides: stations on a lower side come first, whatever their lines.
        centred: whether each station is better in the middle.
    """

    def __init__(self, stations: Stations) -> None:
        self.layers = layers = stations.layers
        self.joins = [_joins(layer, after) for layer, after in pairwise(layers)]
        self.mates = [_joins(layer, layer) for layer in layers]
        self.weights = [np.array([len(s.later) + len(s.mates) / 2 for s in run]) for run in layers]

        # A narrow figure has its unsafe states on one side, and the marked solution next to them.
        parted = stations.is_narrow and Band.FATAL in stations.bands

        def side(station: Station) -> float:
            return station.band + station.pinned / 2 if parted else station.band == Band.APART

        self.sides = [np.array(list(map(side, layer)), float) for layer in layers]
        self.centred = [[station.pinned and not parted for station in layer] for layer in layers]

    def improve(self, orders: list[Array]) -> list[Array]:
        count = len(orders)
        for sweep, rank in np.ndindex(SORTS, count):
            onward = sweep % 2 == 0
            self._sort(orders, rank if onward else count - 1 - rank, onward)
        unsettled = set(range(count))  # sifting any other layer would move nothing
        for sweep in range(SIFTS):
            for rank in range(count) if sweep % 2 == 0 else reversed(range(count)):
                if rank in unsettled and self._sift(orders, rank):
                    unsettled |= {rank - 1, rank + 1}
                else:
                    unsettled.discard(rank)
        return orders

    def cost(self, orders: list[Array]) -> float:
        """In crossings: of lines between layers, and of those that dip under stations."""
        total = 0.0
        for rank, places in enumerate(orders):
            if rank + 1 < len(orders):
                total += np.triu(_crossings(self._lines(orders, rank, rank + 1)[places]), 1).sum()
            from_middle = places.argsort()[self.centred[rank]] - (len(places) - 1) / 2
            total += OFF_CENTRE * abs(from_middle).sum()
            first, last = np.triu(self.mates[rank][places][:, places]).nonzero()
            lines_up_to = self.weights[rank][places].cumsum()
            total += (lines_up_to[last - 1] - lines_up_to[first]).sum()
        return total

    def _lines(self, orders: list[Array], rank: int, other: int) -> Array:
        """From each station of a layer to each place in one beside it."""
        joins = self.joins[rank] if other > rank else self.joins[other].T
        return joins[:, orders[other]]

    def _sort(self, orders: list[Array], rank: int, onward: bool) -> None:
        other, size = rank - 1 if onward else rank + 1, len(orders[rank])
        if size < 2:
            return
        means = (orders[rank].argsort() + 0.5) / size  # a station with no line keeps its place
        if 0 <= other < len(orders):
            lines = self._lines(orders, rank, other)
            places = (np.arange(lines.shape[1]) + 0.5) / lines.shape[1]
            means = (lines @ places + means * OWN_PLACE) / (lines.sum(axis=1) + OWN_PLACE)
        means[self.centred[rank]] = median(means.tolist())
        orders[rank] = np.lexsort((means, self.sides[rank]))

    def _sift(self, orders: list[Array], rank: int) -> bool:
        """Whether any station has moved."""
        if len(orders[rank]) < 2:
            return False
        crossings = NEVER * (self.sides[rank][:, None] > self.sides[rank])
        for other in {rank - 1, rank + 1} & {*range(len(orders))}:
            crossings += _crossings(self._lines(orders, rank, other))
        changes = (crossings.T - crossings).tolist()  # when one station moves past another
        before, has_mates = orders[rank].tolist(), self.mates[rank].any()
        places = before.copy()
        for station in before:
            old = places.index(station)
            del places[old]
            steps = [changes[station][other] for other in places]
            if has_mates:
                steps = (steps + self._changes_of_dips(rank, station, np.array(places))).tolist()
            costs = list(accumulate(steps, initial=0.0))
            if self.centred[rank][station]:
                costs = [c + OFF_CENTRE * abs(at - len(places) / 2) for at, c in enumerate(costs)]
            least = min(costs)
            places.insert(costs.index(least) if least < costs[old] - 1e-6 else old, station)
        orders[rank] = np.array(places, np.intp)
        return places != before

    def _changes_of_dips(self, rank: int, station: int, others: Array) -> Array:
        """What lines within a layer add to the cost, as a station moves past each of the others.

        Such a line dips under the stations between its ends, and crosses their lines. After a
        step, the mover's lines to mates behind it dip under the station that it has passed, and
        those to mates ahead no longer do. For the lines of that station it is the other way round.
        """
        mates, weights = self.mates[rank], self.weights[rank]
        own, theirs = mates[station, others], mates[others][:, others]
        own_so_far, theirs_behind = own.cumsum(), theirs.cumsum(axis=1).diagonal()
        own_behind, own_ahead = own_so_far - own, own_so_far[-1] - own_so_far
        theirs_ahead = theirs.sum(axis=1) - theirs_behind
        under_other, under_mover = own_behind - own_ahead, theirs_ahead - theirs_behind
        return weights[others] * under_other + weights[station] * under_mover


def _joins(these: list[Station], those: list[Station]) -> Array:
    positions = {station: at for at, station in enumerate(those)}
    joins = np.zeros((len(these), len(those)))
    for at, station in enumerate(these if those else ()):
        for other in station.towards(those[0]):
            joins[at, positions[other]] += 1
    return joins


def _crossings(lines: Array) -> Array:
    """`[a, b]`: how many of their lines cross if station a stands before station b."""
    return lines @ (lines.cumsum(axis=1) - lines).T
