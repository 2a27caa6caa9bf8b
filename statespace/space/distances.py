"""Distances through safe states, as whole numbers. -1 stands for no way."""

from collections.abc import Iterator
from dataclasses import replace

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
    """The least total weight from any of the sources to each state."""
    if not edges.weighted or not len(sources):
        return hops(edges, sources)
    longest = edges.heaviest * len(edges)  # more than any distance
    if longest >= EXACT_IN_FLOAT:
        return _long_distances(edges, sources)
    dtype = integer_type(2 * longest)
    found = _in_waves(edges, sources, np.array(longest, dtype))
    if found is None:
        from scipy.sparse.csgraph import dijkstra

        found = dijkstra(edges.matrix(), indices=sources, min_only=True)
    return np.where(found < longest, found, -1).astype(dtype)


def waves_worth_trying(edges: Adjacency) -> int:
    """How many steps a search may take in Python, a wave of states at a time, and still pay."""
    return min(MOST_PACKED_WAVES if edges.packed else MOST_WAVES, edges.size // EDGES_PER_WAVE)


def _in_waves(edges: Adjacency, sources: Array, never: Array) -> Array | None:
    """Bellman and Ford's method; None as soon as it turns out slower than Dijkstra's.

    In a shallow space where the fastest ways also take the fewest crossings, as is usual, it
    looks at each edge once and needs no heap.
    """
    found = np.full(len(edges), never)
    found[sources] = 0
    wave, visits = sources, 0
    for _ in range(MOST_WAVES if edges.is_small else waves_worth_trying(edges)):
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


def hops(edges: Adjacency, sources: Array) -> Array:
    """The fewest edges from any of some different sources to each state."""
    if not len(sources):
        return np.full(len(edges), -1, np.int32)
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
    """The states that the sources lead to, themselves included, the nearest first."""
    return _breadth_first(edges, sources)[0]


def _breadth_first(edges: Adjacency, sources: Array) -> tuple[Array, Array]:
    """The order in which states are met from some different sources, and each state's parent."""
    if edges.is_small:
        rows, met, parents = edges.rows(), sources.tolist(), np.full(len(edges), -1)
        seen = set(met)
        for state in met:
            for target in rows[state]:
                if target not in seen:
                    seen.add(target)
                    met.append(target)
                    parents[target] = state
        return np.array(met, np.intp), parents
    if len(sources) == 1:
        from scipy.sparse.csgraph import breadth_first_order

        unweighted = Adjacency(edges.starts, edges.targets, None)
        return breadth_first_order(unweighted.matrix(), sources[0])
    # SciPy takes one source, so add a state with an edge to each.
    starts = np.append(edges.starts, edges.starts[-1] + len(sources))
    joined = Adjacency(starts, np.concatenate([edges.targets, sources], dtype=np.int32), None)
    order, parents = _breadth_first(joined, np.array([len(edges)]))
    return order[1:], parents


def tight_edges(edges: Adjacency, distance: Array, states: Array | None = None) -> Adjacency:
    """The edges that lower `distance` by their weight: a row for each of `states`, or for all."""
    return Adjacency.stack(tight_pieces(edges, distance, states))


def tight_pieces(edges: Adjacency, distance: Array, states: Array | None) -> Iterator[Adjacency]:
    """The same rows, a few at a time."""
    for which, part in edges.pieces(states):
        here = distance[which]
        if part.weights is None:
            wanted = np.repeat(np.where(here > 0, here - 1, -2), part.degrees)  # no state is at -2
        else:
            wanted = np.repeat(here, part.degrees) - part.weights
            wanted[wanted < 0] = -2
        there = distance.take(part.targets, mode="clip")
        yield replace(part, weights=None).only(there == wanted)


def _long_distances(edges: Adjacency, sources: Array) -> Array:
    """Dijkstra on Python's integers, for weights whose sums a float would round."""
    import networkx as nx

    assert edges.weights is not None
    graph = nx.empty_graph(len(edges), nx.DiGraph)
    columns = (edges.sources, edges.targets, edges.weights)
    graph.add_weighted_edges_from(zip(*(column.tolist() for column in columns)))
    found = nx.multi_source_dijkstra_path_length(graph, sources.tolist())
    return np.array([found.get(state, -1) for state in range(len(edges))], object)
