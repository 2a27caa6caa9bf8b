"""Distances through safe states, as whole numbers. -1 stands for no way."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.packed import PackedAdjacency
from statespace.support.arrays import Array, integer_type, run_sums

EXACT_IN_FLOAT = 2**53
MOST_WAVES, MOST_PACKED_WAVES = 64, 256
EDGES_PER_WAVE = 15_000  # what a wave costs, however small it is
MOST_VISITS = 1.5  # to each state, on average
SCOUTS = slice(None, None, 8)  # the states of a wave that go first


def distances(edges: Adjacency, sources: Array) -> Array:
    """The least total weight from any of some sorted sources to each state."""
    if not edges.weighted or not len(sources):
        return hops(edges, sources)
    longest = edges.heaviest * len(edges)  # more than any distance
    dtype = integer_type(2 * longest)
    if edges.is_small or longest >= EXACT_IN_FLOAT:
        return np.array(_in_python(edges, edges.weights, sources), dtype)
    found = _in_waves(edges, sources, np.array(longest, dtype))
    if found is None:
        from scipy.sparse.csgraph import dijkstra

        found = dijkstra(edges.matrix(), indices=sources, min_only=True)
    return np.where(found < longest, found, -1).astype(dtype)


def hops(edges: Adjacency, sources: Array) -> Array:
    """The fewest edges from any of some different sources to each state."""
    if not len(sources):
        return np.full(len(edges), -1, np.int32)
    if edges.is_small:
        return np.array(_in_python(edges, None, sources), np.int32)
    if isinstance(edges, PackedAdjacency) and edges.packed:
        depths = _hops_in_waves(edges, sources)
        if depths is not None:
            return depths
    order, parents = _breadth_first(edges, sources)
    # In breadth-first order, a layer ends with the last child of the layer before.
    children = np.bincount(parents.take(order[len(sources) :]), minlength=len(edges)).take(order)
    found_after = (np.cumsum(children) + len(sources)).data  # a memoryview is quick to index
    ends = [0, len(sources)]  # of the layers
    while ends[-1] < len(order):
        ends.append(found_after[ends[-1] - 1])
    depths = np.full(len(edges), -1, np.int32)
    depths.put(order, np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends)))
    return depths


def reachable_from(edges: Adjacency, sources: Array) -> Array:
    """The states that some different sources lead to, themselves included."""
    if edges.is_small:
        return np.flatnonzero(hops(edges, sources) >= 0)
    return _breadth_first(edges, sources)[0]


def waves_worth_trying(edges: Adjacency) -> int:
    """How many steps a search may take in Python, a wave of states at a time, and still pay."""
    return min(MOST_PACKED_WAVES if edges.packed else MOST_WAVES, edges.size // EDGES_PER_WAVE)


def _in_python(edges: Adjacency, weights: Array | None, sources: Array) -> list[int]:
    """Dijkstra's method, for a graph too small to repay SciPy or sums that a float would round."""
    starts, targets = edges.starts.tolist(), edges.targets.tolist()
    costs = [1] * len(targets) if weights is None else weights.tolist()
    found, queue = [-1] * len(edges), [(0, source) for source in sorted(sources.tolist())]
    while queue:
        distance, state = heappop(queue)
        if found[state] < 0:
            found[state] = distance
            for edge in range(starts[state], starts[state + 1]):
                if found[targets[edge]] < 0:
                    heappush(queue, (distance + costs[edge], targets[edge]))
    return found


def _in_waves(edges: Adjacency, sources: Array, never: Array) -> Array | None:
    """Bellman and Ford's method; None as soon as it turns out slower than Dijkstra's.

    In a shallow space where the fastest ways also take the fewest crossings, as is usual, it
    looks at each edge once and needs no heap.
    """
    found = np.full(len(edges), never)
    found[sources] = 0
    wave, visits = sources, 0
    for _ in range(waves_worth_trying(edges)):
        before = found.copy()
        for states, part in edges.pieces(wave):
            offers = found[states].repeat(part.degrees) + part.weights
            np.minimum.at(found, part.targets, offers.astype(found.dtype, copy=False))
        visits += len(wave)
        wave = np.flatnonzero(found < before)
        if not len(wave):
            return found
        if visits + len(wave) > MOST_VISITS * len(edges):
            break
    return None


def _hops_in_waves(edges: PackedAdjacency, sources: Array) -> Array | None:
    """Breadth-first search that unpacks a few rows at a time; None if the space is deep.

    In a wide space, a few scouts meet most of the next wave. It may then be less work for each
    state that is still unmet to look for a neighbour in this wave than for the others to go on.
    """
    depths, met = np.full(len(edges), -1, np.int32), np.zeros(len(edges), bool)
    wave, degrees = np.sort(sources), edges.degrees

    def go_on_from(states: Array) -> None:
        for _, part in edges.pieces(states):
            met[part.targets.astype(np.intp)] = True

    met[wave] = True
    for depth in range(waves_worth_trying(edges)):
        depths[wave] = depth
        go_on_from(wave[SCOUTS])
        others, unmet = np.delete(wave, SCOUTS), np.flatnonzero(~met & edges.may_follow(wave))
        if degrees[unmet].sum() < degrees[others].sum():
            in_wave = depths == depth
            for states, part in edges.pieces(unmet):
                met[states] = run_sums(in_wave.take(part.targets, mode="clip"), part.starts) > 0
        else:
            go_on_from(others)
        wave = np.flatnonzero(met & (depths < 0))
        if not len(wave):
            return depths
    return None


def _breadth_first(edges: Adjacency, sources: Array) -> tuple[Array, Array]:
    """The order in which states are met from some different sources, and each state's parent."""
    from scipy.sparse.csgraph import breadth_first_order

    if len(sources) == 1:
        return breadth_first_order(Adjacency(edges.starts, edges.targets).matrix(), sources[0])
    # SciPy takes one source, so add a state with an edge to each.
    starts = np.append(edges.starts, edges.size + len(sources))
    joined = Adjacency(starts, np.concatenate([edges.targets, sources], dtype=np.int32))
    order, parents = breadth_first_order(joined.matrix(), len(edges))
    return order[1:], parents


def tight_edges(edges: Adjacency, distance: Array, states: Array | None) -> Iterator[Adjacency]:
    """The edges that lower `distance` by their weight: for some sorted states or all, in pieces."""
    for which, part in edges.pieces(states):
        here = distance[which]
        if part.weights is None:
            wanted = np.repeat(np.where(here > 0, here - 1, -2), part.degrees)  # no state is at -2
        else:
            wanted = np.repeat(here, part.degrees) - part.weights
            wanted[wanted < 0] = -2
        there = distance.take(part.targets, mode="clip")
        yield replace(part, weights=None).only(there == wanted)
