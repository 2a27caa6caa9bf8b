"""A view as other programs take it: attributes, a table, a NetworkX graph, or a data file."""

from __future__ import annotations

import gc
import json
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from html import escape
from operator import setitem
from typing import TYPE_CHECKING, Any

import numpy as np

from statespace.enumeration.base import PlacedEnumeration
from statespace.language.report import Table, to_csv
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.views import View
from statespace.support.arrays import Array, batches
from statespace.support.progress import progress
from statespace.support.text import plain

if TYPE_CHECKING:
    import networkx as nx
    import pandas

FACTS = ("safe", "reachable", "distance", "distance_to_goal", "reason")
BRIEF_FACTS = ("safe", "reachable", "reason")

Column = tuple[str, list[Any]]  # a heading and its cells
Attributes = dict[str, Any]


def node_attributes(view: View) -> list[Attributes]:
    """What is known about each state, as plain values. What does not apply is left out."""
    solver, enumeration = view.solver, view.solver.enumeration
    safe = view.numbers >= 0
    flags = (safe, view.is_reachable, view.codes == enumeration.start, view.is_goal)
    rows = zip(enumeration.labels(view.codes), *(flag.tolist() for flag in flags))
    nodes: list[Attributes] = [
        {"label": label, "safe": is_safe, "reachable": reachable, "start": start, "goal": goal}
        for label, is_safe, reachable, start, goal in rows
    ]
    unsafe = np.flatnonzero(~safe)
    for at, reason in zip(unsafe.tolist(), enumeration.reasons(view.codes[unsafe])):
        nodes[at]["reason"] = reason
    to_goal = view.spread(solver.to_goal, -1)
    for key, weights in [("distance", view.distances()), ("distance_to_goal", to_goal)]:
        whole = weights.tolist()
        costs = {weight: _amount(view, weight) for weight in set(whole)}
        for node, weight in zip(nodes, whole):
            if weight >= 0:
                node[key] = costs[weight]
    for node, size in zip(nodes, enumeration.size_of(view.codes) or ()):
        node["size"] = size
    if view.name == "optimal":
        for node, share in zip(nodes, view.shares[0].tolist()):
            node["share"] = share
    return nodes


def edge_attributes(view: View) -> tuple[list[Attributes], Array]:
    """The different sets of attributes, and for each edge, which set it has."""
    kinds = [
        {"label": crossing.label, "weight": _amount(view, weight)}
        for crossing, weight in zip(view.crossings, view.weights.tolist())
    ]
    if view.name != "optimal":
        return kinds, view.moves
    edges = zip(view.moves.tolist(), view.shares[1].tolist())
    return [kinds[move] | {"share": share} for move, share in edges], np.arange(len(view.moves))


def _amount(view: View, weight: int) -> int | float:
    """A cost, of one type throughout a space: GEXF and GraphML allow only one for each name."""
    scale = view.solver.enumeration.scale
    return weight if scale == 1 else weight / scale


def state_records(view: View) -> list[dict[str, Any]]:
    """For JSON: each node's attributes and, in a river puzzle, who and what is where."""
    records = node_attributes(view)
    for record, node in zip(records, view.solver.enumeration.nodes(view.codes)):
        if isinstance(node, State):
            record |= {"banks": node.banks, "boats": node.boats}
    return records


def state_table(view: View, brief: bool = False) -> Table:
    """A column for each bank and each boat, or one for a `Problem`'s state, and then the facts.

    A brief table is for people. A full one ends with the columns of numbers, and its headings are
    the same in every language.
    """
    records, enumeration = node_attributes(view), view.solver.enumeration
    puzzle = enumeration.puzzle

    def heading(key: str) -> str:
        return puzzle._core.words(f"listing.{key}") if brief else key

    if isinstance(puzzle, Puzzle):
        columns = _places(view, puzzle, brief)
        if puzzle._core.remembers:
            states: Any = enumeration.nodes(view.codes)
            memories = [
                puzzle._core.words.commas(puzzle._core.memory_phrases(state)) for state in states
            ]
            columns.append((heading("memory"), memories))
    else:
        columns = [(heading("state"), [record["label"] for record in records])]
    facts = _facts(view, BRIEF_FACTS if brief else FACTS)
    columns += [(heading(fact), [record.get(fact) for record in records]) for fact in facts]
    if isinstance(puzzle, Puzzle) and not brief:
        columns += _numbers(view, puzzle)
    header, cells = zip(*columns)
    return Table(header, list(zip(*cells)), puzzle._core.words)


def to_pandas(view: View) -> pandas.DataFrame:
    """The columns of numbers, the boats and the nodes' attributes, indexed by the nodes."""
    import pandas

    records, enumeration = node_attributes(view), view.solver.enumeration
    facts = ["label", "start", "goal", *_facts(view, FACTS)]
    cells = {fact: [record.get(fact) for record in records] for fact in facts}
    series = [
        pandas.Series(cells[fact], dtype=column_type(cells[fact]), name=fact) for fact in facts
    ]
    if isinstance(puzzle := enumeration.puzzle, Puzzle):
        names, (_, moorings) = puzzle._core.naming.boat_names, enumeration.decode(view.codes)
        boats = [f"{name} (boat)" if name in facts else name for name in names]
        places = [*_numbers(view, puzzle), *zip(boats, np.take(puzzle.banks, moorings).tolist())]
        series = [*(pandas.Series(column, name=name) for name, column in places), *series]
    index = pandas.Index(_objects(enumeration.nodes(view.codes)), object, name="state")
    return pandas.concat(series, axis=1).set_axis(index)


def column_type(cells: list[Any]) -> str | None:
    """None leaves the choice to pandas, which would take whole numbers with a gap for floats."""
    given = [cell for cell in cells if cell is not None]
    if not given or any(type(cell) is not int for cell in given):
        return None
    return "Int64" if max(map(abs, given)) < 2**63 else "object"


def _facts(view: View, usual: Sequence[str]) -> list[str]:
    """The names of these attributes, and of those that only some views have."""
    size = ["size"] if view.solver.enumeration.folded else []
    return [*size, *usual, *(["share"] if view.name == "optimal" else [])]


def _numbers(view: View, puzzle: Puzzle) -> list[Column]:
    """Each head-count and each memory, under the name that a rule would give it: `left.wolf`."""
    enumeration, core = view.solver.enumeration, puzzle._core
    assert isinstance(enumeration, PlacedEnumeration)
    (heads, _), memory = enumeration.decode(view.codes), enumeration.memory(view.codes)
    columns = [
        (f"{bank}.{name}", counts)
        for bank, here in zip(puzzle.banks, heads.swapaxes(0, 1).tolist())
        for name, counts in zip(core.names, here)
    ]
    for kind, values in zip(core.memories, [] if memory is None else memory.tolist()):
        columns.append((kind.name, [plain(Fraction(value, kind.scale)) for value in values]))
    return columns


def _places(view: View, puzzle: Puzzle, labelled: bool) -> list[Column]:
    """Who is on each bank, and where each boat is."""
    naming, (heads, moorings) = puzzle._core.naming, view.solver.enumeration.decode(view.codes)
    banks, boats = (naming.banks, naming.boats) if labelled else (puzzle.banks, naming.boat_names)
    who = [naming.companies(here, labelled=True, nobody="") for here in heads.swapaxes(0, 1)]
    where = [[banks[bank] for bank in at] for at in moorings.tolist()]
    return [*zip(banks, who), *zip(boats, where)]


def to_networkx(view: View) -> nx.DiGraph:
    """A new graph whose nodes are the states themselves."""
    with _pause_collector():
        attributes = node_attributes(view)
        # GEXF takes a node's "start" for a time, so `nx.write_gexf` needs it to be a number.
        for node in attributes:
            node["start"] = int(node["start"])
        return _build_graph(view, view.solver.enumeration.nodes(view.codes), attributes)


def _build_graph(
    view: View, nodes: Sequence[Hashable], attributes: Sequence[Attributes]
) -> nx.DiGraph:
    """Fills the adjacency dicts directly, which is several times as fast as `add_edges_from`.

    This is the only code that relies on NetworkX's private layout.
    """
    import networkx as nx

    graph = nx.DiGraph(name=view.solver.enumeration.puzzle.name)
    different, kind_of = edge_attributes(view)
    keys, kinds = _objects(nodes), _objects(different)
    successors, predecessors = (_objects([{} for _ in nodes]) for _ in range(2))
    for part in progress(batches(len(view.moves), cells=1 << 12), "building the graph"):
        sources, targets = view.sources[part], view.targets[part]
        data = list(map(dict.copy, kinds[kind_of[part]].tolist()))
        # Each edge's dict goes into both its ends' rows. A deque runs the loop in C.
        for rows, near, far in [(successors, sources, targets), (predecessors, targets, sources)]:
            deque(map(setitem, rows[near].tolist(), keys[far].tolist(), data), maxlen=0)
    graph._node.update(zip(nodes, attributes))
    graph._succ.update(zip(nodes, successors))
    graph._pred.update(zip(nodes, predecessors))
    return graph


def _objects(items: Sequence[object]) -> Array:
    """An array of the items themselves: `np.array` would unpack tuples, and copy strings."""
    return np.fromiter(items, object, len(items))


@contextmanager
def _pause_collector() -> Iterator[None]:
    """Millions of new dicts, none of them garbage, would set it off again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def graphml(view: View) -> str:
    """Written from the arrays: NetworkX's writer needs a graph and an element tree first."""
    ids, nodes, (kinds, kind_of) = _ids(view), node_attributes(view), edge_attributes(view)
    amount = "long" if view.solver.enumeration.scale == 1 else "double"
    types = {"distance": amount, "distance_to_goal": amount, "weight": amount}
    types["share"] = "double"
    if max((node.get("size", 0) for node in nodes), default=0) < 2**63:  # or else text
        types["size"] = "long"
    types |= dict.fromkeys(["safe", "reachable", "start", "goal"], "boolean")

    def data(scope: str, attributes: Attributes) -> str:
        texts = {k: json.dumps(v) if k in types else escape(str(v)) for k, v in attributes.items()}
        return "".join(f'<data key="{scope}-{key}">{text}</data>' for key, text in texts.items())

    about = {"name": view.solver.enumeration.puzzle.name}
    keys = (
        f'<key id="{scope}-{key}" for="{scope}" attr.name="{key}" '
        f'attr.type="{types.get(key, "string")}"/>'
        for scope, records in [("graph", [about]), ("node", nodes), ("edge", kinds)]
        for key in dict.fromkeys(key for record in records for key in record)
    )
    moves, edges = [data("edge", kind) for kind in kinds], _edges(view, kind_of)
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *keys,
        f'<graph edgedefault="directed">{data("graph", about)}',
        *(f'<node id="{name}">{data("node", node)}</node>' for name, node in zip(ids, nodes)),
        *(f'<edge source="{ids[a]}" target="{ids[b]}">{moves[m]}</edge>' for a, b, m in edges),
        "</graph></graphml>\n",
    ]
    return "\n".join(lines)


def node_link(view: View) -> str:
    """What `nx.node_link_graph` reads."""
    import networkx as nx

    with _pause_collector():
        graph = _build_graph(view, _ids(view), node_attributes(view))
        document = nx.node_link_data(graph, edges="edges")
    return json.dumps(document, ensure_ascii=False, check_circular=False) + "\n"


def csv(view: View) -> str:
    return to_csv(state_table(view))


WRITERS: dict[str, Callable[[View], str]] = {"graphml": graphml, "json": node_link, "csv": csv}


def _ids(view: View) -> list[str]:
    """Generated, because two states of a `Problem` may print alike."""
    return [f"s{position}" for position in range(len(view.codes))]


def _edges(view: View, kind_of: Array) -> Iterator[tuple[int, int, int]]:
    edges = zip(view.sources.tolist(), view.targets.tolist(), kind_of.tolist())
    return progress(edges, "writing", len(kind_of))
