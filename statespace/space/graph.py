"""Pours a view into a NetworkX graph."""

import gc
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import networkx as nx
import numpy as np

from statespace.space.attributes import Attributes, edge_attributes, node_attributes
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.progress import progress


def to_networkx(view: View) -> nx.DiGraph:
    enumeration = view.routes.enumeration
    with _collector_paused():
        nodes, edges = node_attributes(view), edge_attributes(view)
        graph = digraph(enumeration.nodes(view.codes), nodes, view.sources, view.targets, edges)
    graph.name = enumeration.puzzle.name
    return graph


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
