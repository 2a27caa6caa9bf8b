"""A NetworkX graph as a `Problem`."""

from __future__ import annotations

import operator
from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from statespace.puzzles import values
from statespace.puzzles.phrases import phrase
from statespace.puzzles.problem import Problem, spell
from statespace.support.errors import InputError, within
from statespace.support.text import printable, quote

if TYPE_CHECKING:
    import networkx as nx


class MapProblem(Problem):
    """One whose states are places. A search of it is drawn on its map, unless asked otherwise."""


def from_graph(graph: nx.Graph, /, start: Hashable, goal: Hashable) -> Problem:
    """The problem of finding a way through a graph, as that graph is now.

    Args:
        graph: any NetworkX graph. An edge's `weight` is its cost, by default 1. A `label` names a
            node or an edge, and a node's `pos` places it in figures.
        start: the node where the way starts.
        goal: the node where it must end.

    Returns:
        A `Problem` whose states are the nodes. A move with no label is named after where it leads.

    Raises:
        InputError: it is no graph, a node is not in it, or a weight is not a positive number.

    >>> import networkx as nx
    >>> import statespace as ss
    >>> roads = nx.Graph()
    >>> roads.add_weighted_edges_from([("A", "B", 2), ("B", "C", 3), ("A", "C", 6)])
    >>> ss.search(from_graph(roads, "A", "C"), "ucs").solution.states
    ('A', 'B', 'C')
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise InputError(f"expected a NetworkX graph, not {quote(graph)}")
    for role, node in ("start", start), ("goal", goal):
        if node not in graph:
            raise InputError(f"{role}: {quote(node)} is not a node of this graph")

    texts = {node: spell(data.get("label", node)) for node, data in graph.nodes(data=True)}
    moves: dict[Hashable, list[tuple[str, Hashable, values.Exact]]] = {node: [] for node in graph}
    for node, neighbours in graph.adjacency():
        for other, found in neighbours.items():
            for data in found.values() if graph.is_multigraph() else [found]:
                cost = _cost(node, other, data.get("weight", 1))
                moves[node].append((str(data.get("label", texts[other])), other, cost))

    positions = nx.get_node_attributes(graph, "pos")
    name, aim = phrase("route.name"), phrase("route.aim", goal=printable(texts[goal]))
    return (MapProblem if positions else Problem)(
        start,
        moves.__getitem__,
        partial(operator.eq, goal),
        name=printable(str(graph.name)) or name,
        description=aim,
        label=texts.__getitem__,
        figure={"pos": positions} if positions else {},
        _phrases=(name, aim),
    )


def _cost(node: Hashable, other: Hashable, weight: object) -> values.Exact:
    if type(weight) is int and 0 < weight <= values.MAX_NUMBER:  # the usual case needs no more time
        return weight
    with within(f"the weight of the edge from {quote(node)} to {quote(other)}"):
        return values.positive(weight)
