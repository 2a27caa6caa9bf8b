"""Reads what a user asks to have stand out: paths, highlights, notes, colours and thick lines."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from statespace.drawing.builders.scales import exact_amount, is_number, scale_of
from statespace.drawing.options import MOST_TRAILS, Options
from statespace.drawing.scenes.scene import MOST_CLASSES, Emphasis, Group, Links, Scale
from statespace.language import Language
from statespace.puzzles import values
from statespace.space.solution import Solution
from statespace.support.errors import InputError, unknown, within
from statespace.support.text import printable, quote

if TYPE_CHECKING:
    import networkx as nx

Nodes = Sequence[Hashable]
AskedPath = Solution | list[Hashable]


@dataclass(frozen=True)
class GraphLookup:
    """Where to find what the options name.

    Attributes:
        graph: gives the graph that has the attributes. It is called only if one is named.
        nodes: each state's node in that graph. A tree has several for a state that recurs.
        stand_in: for a state that is not drawn, the node that stands for it, if any does.
    """

    graph: Callable[[], nx.Graph]
    nodes: Nodes
    stand_in: Callable[[Hashable], Hashable | None] = lambda state: None


def asked_paths(paths: Any, is_node: Callable[[Any], bool]) -> list[tuple[str | None, AskedPath]]:
    """Each path, with its name if it has one.

    Args:
        paths: a solution or a list of nodes; several of those; or a dict from names to them.
    """
    if isinstance(paths, Solution):
        paths = [paths]
    named = paths.items() if isinstance(paths, Mapping) else ((None, path) for path in paths)
    given = list(islice(named, MOST_TRAILS + 1))
    if given and isinstance(paths, list | tuple) and is_node(paths[0]):  # one path, not several
        given = [(None, paths)]
    with within("paths"):
        if len(given) > MOST_TRAILS:
            raise InputError(f'at most {MOST_TRAILS} can be told apart; try view="optimal"')
        return [(name and printable(str(name)), _path(path)) for name, path in given]


def nodes_of(path: AskedPath) -> list[Hashable]:
    return list(path.states) if isinstance(path, Solution) else path


def _path(path: object) -> AskedPath:
    if isinstance(path, Solution):
        return path
    if isinstance(path, str) or not isinstance(path, Iterable):
        raise InputError("each must be a solution or a list of states")
    return list(path)


def emphasis_of(
    nodes: Nodes, links: Links, lookup: GraphLookup, words: Language, options: Options
) -> Emphasis:
    """What the options `highlight`, `notes`, `color` and `thickness` ask for."""
    found: dict[str, Any] = {}
    if options.highlight is not None:
        with within("highlight"):
            found["highlights"] = _highlights(options.highlight, nodes, lookup, words)
    if options.notes is not None:
        with within("notes"):
            found["callouts"] = _callouts(options.notes, nodes, lookup)
    if options.color is not None:
        with within("color"):
            found["colours"], beyond = _colours(options.color, nodes, lookup, words)
            found["highlights"] = (*found.get("highlights", ()), *beyond)
            if len(found["highlights"]) > MOST_CLASSES:
                raise InputError("its infinite and NaN values need a ring, and highlight has all")
    if options.thickness is not None:
        with within("thickness"):
            found["thickness"] = _thickness(options.thickness, nodes, links, lookup, words)
    return Emphasis(**found)


def _highlights(
    given: Any, nodes: Nodes, lookup: GraphLookup, words: Language
) -> tuple[Group, ...]:
    named = given if isinstance(given, dict) else {words("emphasis.highlighted"): given}
    if len(named) > MOST_CLASSES:
        raise InputError(f"at most {MOST_CLASSES} kinds can be told apart")
    shown, groups = set(nodes), []
    for name, members in named.items():
        chosen = set()
        for member in _as_nodes(members, shown):
            node = member if member in shown else lookup.stand_in(member)
            if node is None:
                raise InputError(f"{quote(member)} is not a node of this graph")
            chosen.add(node)
        text = values.text(name)
        if hidden := chosen - shown:
            text = words("emphasis.partly_shown", name=text, n=len(hidden))
        groups.append(Group(text, frozenset(at for at, node in enumerate(nodes) if node in chosen)))
    return tuple(groups)


def _as_nodes(given: Any, shown: set[Hashable]) -> list[Hashable]:
    """Some nodes in order. One node may stand alone, even if it is a tuple."""
    try:
        is_node = isinstance(given, Hashable) and given in shown
        alone = is_node or isinstance(given, str) or not isinstance(given, Iterable)
        return list(dict.fromkeys([given] if alone else given))
    except TypeError:
        raise InputError(f"expected nodes, not {quote(given)}") from None


def _callouts(notes: Mapping[Hashable, str], nodes: Nodes, lookup: GraphLookup) -> dict[int, str]:
    """A state that recurs in a tree has its note where it first appears."""
    places = {node: at for at, node in reversed(list(enumerate(nodes)))}
    texts: dict[int, list[str]] = {}  # the states of one class share a card
    for state, text in notes.items():
        node = state if state in places else lookup.stand_in(state)
        if node not in places:
            raise InputError(f"{quote(state)} is not a node that this figure shows")
        texts.setdefault(places[node], []).append(text)
    return {at: "\n".join(lines) for at, lines in texts.items()}


def _colours(
    given: Any, nodes: Nodes, lookup: GraphLookup, words: Language
) -> tuple[Scale | tuple[Group, ...], list[Group]]:
    """A scale if every value is a number, or else a group for each; and any states to ring."""
    name, by_node = "", given
    if isinstance(given, str):
        name, nodes = printable(given), lookup.nodes
        by_node = _attribute(given, lookup.graph().nodes(data=True))
    found = [by_node.get(node) for node in nodes]
    present = {at: value for at, value in enumerate(found) if _is_value(value)}
    if not present:
        raise InputError("it has no value for any node that is drawn")
    if all(map(is_number, present.values())):
        name = name or words("emphasis.node_value")
        return scale_of(name, found, words), _off_the_scale(name, found, words)
    members: dict[str, list[int]] = {}
    for at, value in present.items():
        members.setdefault(_group_name(words, name, value), []).append(at)
    if len(members) > MOST_CLASSES:
        raise InputError(f"{len(members):,} kinds are too many; {MOST_CLASSES} can be told apart")
    return tuple(Group(group, frozenset(members[group])) for group in sorted(members)), []


def _off_the_scale(name: str, amounts: Sequence[Any], words: Language) -> list[Group]:
    """A group for each of ∞, -∞ and NaN. Left white, they would pass for the low end."""
    members: dict[str, list[int]] = {}
    for at, amount in enumerate(amounts):
        if amount is not None and not _is_value(amount):
            sign = {inf: "∞", -inf: "−∞"}.get(float(amount), words("graph.not_a_number"))
            members.setdefault(_group_name(words, name, sign), []).append(at)
    return [Group(group, frozenset(members[group])) for group in sorted(members)]


def _is_value(value: object) -> bool:
    """None is not, and nor are NaN and infinity, which no scale has a place for."""
    return exact_amount(value) is not None if is_number(value) else value is not None


def _group_name(words: Language, attribute: str, value: object) -> str:
    """A value that is no number, as the legend gives it: "safe: yes"."""
    if isinstance(value, bool | np.bool_):
        value = words("table.yes" if value else "table.no")
    text = printable(str(value))
    return words("emphasis.kind", attribute=attribute, value=text) if attribute else text


def _thickness(
    given: Any, nodes: Nodes, links: Links, lookup: GraphLookup, words: Language
) -> Scale:
    """A line takes the greatest value of the edges that it stands for."""
    name, by_edge = words("emphasis.edge_value"), given
    if isinstance(given, str):
        name, nodes, graph = printable(given), lookup.nodes, lookup.graph()
        edges = graph.edges(keys=True, data=True) if graph.is_multigraph() else graph.edges.data()
        by_edge = _attribute(given, ((tuple(edge), data) for *edge, data in edges))
    by_ends: dict[tuple[Hashable, ...], list[Any]] = {}
    for edge, value in by_edge.items():
        if not isinstance(edge, tuple) or len(edge) not in (2, 3):
            raise InputError(f"expected edges, such as (u, v), as its keys, not {quote(edge)}")
        if not is_number(value):
            raise InputError(f"expected a number for each edge, not {quote(value)}")
        if not _is_value(value):
            raise InputError(f"no line can be {quote(value)} thick; leave out {quote(edge)}")
        by_ends.setdefault(edge[:2], []).append(exact_amount(value))
    pairs, found = dict.fromkeys(links.pairs()), []
    for tail, head in pairs:
        forth = by_ends.get((nodes[tail], nodes[head]), [])
        back = [] if (head, tail) in pairs else by_ends.get((nodes[head], nodes[tail]), [])
        found.append(max(forth + back, default=None))
    if found and all(value is None for value in found):
        raise InputError("it has no value for any edge that is drawn")
    return scale_of(name, found, words)


def _attribute(name: str, items: Iterable[tuple[Any, Mapping[str, Any]]]) -> dict[Any, Any]:
    """The values of one attribute, by node or by edge."""
    records = list(items)
    found = {key: data[name] for key, data in records if data.get(name) is not None}
    if not found:
        raise unknown("attribute", name, sorted({str(key) for _, data in records for key in data}))
    return found
