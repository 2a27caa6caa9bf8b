"""Sorts the states of any graph into layers and bands, and joins its edges into links."""

from math import isqrt

import networkx as nx
import numpy as np
from scipy.sparse import csgraph

from statespace.drawing.scenes.cast import Move
from statespace.drawing.scenes.scene import Band, Links, Role, States
from statespace.enumeration.adjacency import Adjacency
from statespace.space.distances import hops
from statespace.support.arrays import Array, run_starts


def states_of(
    sources: Array,
    targets: Array,
    unsafe: Array,
    start: int,
    goals: Array,
    reachable: Array | None = None,
) -> States:
    """Each state's role, layer and band.

    Args:
        start: -1 if there is none. Then nothing lies apart from it.
        reachable: which states are, if these edges are too few to tell.
    """
    size, onward = len(unsafe), ~unsafe[sources]
    steps = np.full(size, -1, np.intp)  # the fewest edges from the start, where there is a way
    if start >= 0:
        edges = Adjacency.of(size, sources[onward], targets[onward], None)
        steps[:] = hops(edges, np.array([start]))
    entered = (steps >= 0) | (start < 0)
    reachable = entered if reachable is None else reachable
    roles = np.select([unsafe, reachable], [Role.UNSAFE, Role.SAFE], Role.UNREACHABLE)
    bands = np.select([roles == Role.SAFE, entered], [Band.REACHED, Band.FATAL], Band.APART)
    # Steps from one start would turn some arrows of an acyclic graph with several sources back.
    firsts = np.setdiff1d(sources, targets[sources != targets])
    ranks = _downhill(size, sources, targets) if len(firsts) > (start >= 0) else None
    if ranks is not None:
        return States(roles, ranks, bands, start, goals, counted=False)
    return States(roles, _ranks(steps, sources, targets), bands, start, goals, counted=start >= 0)


def _downhill(size: int, sources: Array, targets: Array) -> Array | None:
    """Ranks in which every edge leads to a later layer; None if there is a cycle."""
    graph: nx.DiGraph = nx.from_edgelist(zip(sources.tolist(), targets.tolist()), nx.DiGraph)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    if not nx.is_directed_acyclic_graph(graph):
        return None
    ranks = np.zeros(size, np.intp)
    for rank, layer in enumerate(nx.topological_generations(graph)):
        ranks[layer] = rank
    return ranks


def _ranks(steps: Array, sources: Array, targets: Array) -> Array:
    """The steps from the start, with layers found for the states that it does not lead to.

    Those go a joined piece at a time: next to the reached states that the piece leads to, if
    there are any, or else where there is most room.
    """
    ranks, apart = steps.copy(), steps < 0
    if not apart.any():
        return ranks
    inside = apart[sources] & apart[targets]
    pieces, depths = _pieces(apart, sources[inside], targets[inside])
    leaving = apart[sources] & ~apart[targets]
    leads_to = dict(zip(sources[leaving].tolist(), steps[targets[leaving]].tolist()))

    layers = max(steps.max() + 1, depths.max() + 1, isqrt(int(apart.sum())))
    filled = np.zeros(layers, np.intp)
    for members in sorted(pieces, key=lambda piece: (-len(piece), piece[0] not in leads_to)):
        # The layer of the piece's first end. Each member wishes to be just before what it leads to.
        latest = layers - 1 - depths[members].max()
        earliest = min(latest, 1 if steps.max() >= 0 else 0)  # the band's name is in the first
        wishes = [leads_to[m] - 1 - depths[m] for m in members.tolist() if m in leads_to]
        if wishes:
            first = int(np.clip(np.median(wishes), earliest, latest))
        else:
            first = earliest + int(filled[earliest : latest + 1].argmin())
        ranks[members] = first + depths[members]
        np.add.at(filled, ranks[members], 1)
    return ranks


def _pieces(among: Array, sources: Array, targets: Array) -> tuple[list[Array], Array]:
    """The joined pieces of the flagged states, and each state's distance from its piece's end."""
    near, far = np.append(sources, targets), np.append(targets, sources)
    edges = Adjacency.of(len(among), near, far, None)
    _, piece_of = csgraph.connected_components(edges.matrix(), directed=False)
    states = np.flatnonzero(among)
    states = states[np.argsort(piece_of[states], kind="stable")]
    firsts = np.flatnonzero(run_starts(piece_of[states]))

    # The state furthest from any one member is an end of the piece.
    distance = hops(edges, states[firsts])[states]
    ends = states[np.lexsort((-distance, piece_of[states]))[firsts]]
    return np.split(states, firsts[1:]), hops(edges, ends)


def links_of(
    sources: Array,
    targets: Array,
    made: Array,
    moves: tuple[Move, ...],
    ranks: Array,
    apart: bool = False,
) -> Links:
    """One link for an edge and its reverse, which runs from the end in the earlier layer.

    Args:
        made: each edge's move, as a position in `moves`.
        apart: whether the two get an arrow each if their labels differ.
    """
    size = len(ranks)
    if not len(sources):
        return Links(sources, targets, made, made, moves)
    # Number each edge by its ends, and look for the number that its reverse would have.
    keys = sources.astype(np.int64) * size + targets
    reverse_keys = targets.astype(np.int64) * size + sources
    by_key = np.argsort(keys)
    reverse = by_key.take(keys[by_key].searchsorted(reverse_keys), mode="clip")
    back = np.where(keys[reverse] == reverse_keys, made[reverse], -1)
    if apart:
        labels = np.array([move.label for move in moves], object)
        back[labels[made] != labels[back]] = -1

    order = ranks.astype(np.int64) * size + np.arange(size)  # by layer, and then by position
    keep = (sources != targets) & ((back < 0) | (order[sources] < order[targets]))
    return Links(sources[keep], targets[keep], made[keep], back[keep], moves)


def first_ways_in(sources: Array, targets: Array, ranks: Array, unsafe: Array) -> Array:
    """Which edges stay if each unsafe state keeps only its way in from the layer before it."""
    fatal = np.flatnonzero(unsafe[targets])
    layers_off = abs(ranks[targets[fatal]] - 1 - ranks[sources[fatal]])
    fatal = fatal[np.lexsort((layers_off, targets[fatal]))]  # each target's best comes first
    kept = ~unsafe[targets]
    kept[fatal[run_starts(targets[fatal])]] = True
    return kept
