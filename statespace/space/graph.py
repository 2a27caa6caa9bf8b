"""Pours a view into a NetworkX graph."""

import gc
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np

from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.progress import progress

Attributes = dict[str, Any]


def to_networkx(view: View) -> nx.DiGraph:
    enumeration = view.routes.enumeration
    kinds = np.array([{"label": c.label, "weight": c.cost} for c in view.crossings], object)
    with _collector_paused():
        graph = digraph(
            enumeration.nodes(view.codes),
            node_attributes(view),
            view.sources,
            view.targets,
            list(map(dict.copy, kinds[view.moves].tolist())),
        )
    graph.name = enumeration.puzzle.name
    return graph


def node_attributes(view: View) -> list[Attributes]:
    routes, enumeration = view.routes, view.routes.enumeration
    safe = view.numbers >= 0
    reachable = view.spread(routes.from_start, -1) >= 0
    columns = zip(enumeration.labels(view.codes), safe.tolist(), reachable.tolist())
    nodes: list[Attributes] = [{"label": a, "safe": b, "reachable": c} for a, b, c in columns]
    unsafe = np.flatnonzero(~safe)
    for at, reason in zip(unsafe.tolist(), enumeration.reasons(view.codes[unsafe])):
        nodes[at]["reason"] = reason
    to_goal = view.spread(routes.to_goal, -1)
    for key, weights in [("distance", view.distances()), ("distance_to_goal", to_goal)]:
        listed = weights.tolist()
        costs = {weight: enumeration.cost(weight) for weight in set(listed)}
        for node, weight in zip(nodes, listed):
            if weight >= 0:
                node[key] = costs[weight]
    return nodes


def digraph(
    nodes: Sequence[Hashable],
    attributes: Sequence[Attributes],
    sources: Array,
    targets: Array,
    data: Sequence[Attributes],
) -> nx.DiGraph:
    """A graph with its adjacency dicts filled directly, three times as fast as `add_edges_from`.

    This is the only code that relies on NetworkX's private layout.
    """
    graph = nx.DiGraph()
    graph._node.update(zip(nodes, attributes))
    objects, records = np.fromiter(nodes, object, len(nodes)), np.fromiter(data, object, len(data))
    for adjacency, near, far in [(graph._succ, sources, targets), (graph._pred, targets, sources)]:
        order = np.argsort(near, kind="stable")
        pairs = zip(objects[far[order]].tolist(), records[order].tolist())
        degrees = progress(np.bincount(near, minlength=len(nodes)).tolist(), "building the graph")
        adjacency.update(zip(nodes, [dict(islice(pairs, degree)) for degree in degrees]))
    return graph


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Millions of new dicts, none of them garbage, would set it off again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
