"""A view as data for other programs: GraphML, node-link JSON and CSV."""

import io
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from statespace.analysis.listing import state_table
from statespace.space.attributes import Attributes, crossing_attributes, node_attributes
from statespace.space.views import View
from statespace.support.report import to_csv


def graphml(view: View) -> str:
    import networkx as nx

    from statespace.space.graph import digraph

    graph = digraph(view, _ids(view), _nodes(view))
    out = io.BytesIO()
    nx.write_graphml_xml(graph, out, infer_numeric_types=True)
    return out.getvalue().decode()


def node_link(view: View) -> str:
    """What `nx.node_link_graph` reads, written without building a graph first."""
    ids, kinds = _ids(view), crossing_attributes(view)
    edges = zip(view.sources.tolist(), view.targets.tolist(), view.moves.tolist())
    document: dict[str, Any] = {
        "directed": True,
        "multigraph": False,
        "graph": {"name": view.routes.enumeration.puzzle.name},
        "nodes": [{"id": name, **node} for name, node in zip(ids, _nodes(view))],
        "edges": [{"source": ids[a], "target": ids[b], **kinds[move]} for a, b, move in edges],
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def csv(view: View) -> str:
    return to_csv(state_table(view))


WRITERS: dict[str, Callable[[View], str]] = {"graphml": graphml, "json": node_link, "csv": csv}


def _ids(view: View) -> list[str]:
    """Generated, because two states of a `Problem` may print alike."""
    return [f"s{position}" for position in range(len(view.codes))]


def _nodes(view: View) -> list[Attributes]:
    starts = np.equal(view.codes, view.routes.enumeration.start).tolist()
    goals = view.spread(view.routes.is_goal, False).tolist()
    return [n | {"start": s, "goal": g} for n, s, g in zip(node_attributes(view), starts, goals)]
