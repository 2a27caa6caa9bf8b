"""Reads what a user asks to have stand out: paths, highlights, notes, colours and thick lines."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import islice
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from statespace.drawing.builders.scales import exact_amount, is_number, scale_of
from statespace.drawing.options import MOST_TRAILS, Options, by_edge
from statespace.drawing.scenes.scene import MOST_CLASSES, Emphasis, Group, Scale, Scene
from statespace.language import Language
from statespace.puzzles import values
from statespace.space.solution import Solution
from statespace.support.errors import InputError, unknown, within
from statespace.support.text import printable, quote

AskedPath = Solution | list[Hashable]
StandIn = Callable[[Hashable], Hashable | None]


def asked_paths(paths: Any, is_node: Callable[[Any], bool]) -> list[tuple[str | None, AskedPath]]:
    """Each path, with its name if it has one.

    Args:
        paths: a solution or a list of nodes; several of those; or a dict from names to them.
    """
    is_listed = isinstance(paths, list | tuple) and paths
    if isinstance(paths, Solution) or (is_listed and is_node(paths[0])):  # one path, not several
        paths = [paths]
    named = paths.items() if isinstance(paths, Mapping) else ((None, path) for path in paths)
    given = list(islice(named, MOST_TRAILS + 1))
    if len(given) > MOST_TRAILS:
        raise InputError(f'paths: at most {MOST_TRAILS} can be told apart; try view="optimal"')
    return [(name and printable(str(name)), _path(path)) for name, path in given]


def _path(path: object) -> AskedPath:
    if isinstance(path, Solution):
        return path
    if isinstance(path, str) or not isinstance(path, Iterable):
        raise InputError("paths: each must be a solution or a list of states")
    return list(path)


def nodes_of(path: AskedPath) -> list[Hashable]:
    return list(path.states) if isinstance(path, Solution) else path


def emphasis_of(
    scene: Scene, options: Options, graph: Callable[[], nx.Graph], stand_in: StandIn
) -> Emphasis:
    """What the options `highlight`, `notes`, `color` and `thickness` ask for."""
    with within("highlight"):
        rings = [] if options.highlight is None else _highlights(scene, options.highlight, stand_in)
    with within("notes"):
        callouts = _callouts(scene, options.notes, stand_in) if options.notes else {}
    with within("color"):
        colours, beyond = (
            ((), ()) if options.color is None else _colours(scene, options.color, graph)
        )
        if len(rings) + len(beyond) > MOST_CLASSES:
            raise InputError("its infinite and NaN values need a ring, and highlight has all")
    with within("thickness"):
        widths = None if options.thickness is None else _thickness(scene, options.thickness, graph)
    return Emphasis((*rings, *beyond), colours, widths, callouts)


def _highlights(scene: Scene, given: object, stand_in: StandIn) -> list[Group]:
    named = given if isinstance(given, dict) else {scene.words("emphasis.highlighted"): given}
    if len(named) > MOST_CLASSES:
        raise InputError(f"at most {MOST_CLASSES} kinds can be told apart")
    shown, groups = set(scene.nodes), []
    for name, members in named.items():
        chosen = set()
        for member in _as_nodes(members, shown):
            node = member if member in shown else stand_in(member)
            if node is None:
                raise InputError(f"{quote(member)} is not a node of this graph")
            chosen.add(node)
        text = values.text(name)
        if hidden := chosen - shown:
            text = scene.words("emphasis.partly_shown", name=text, n=len(hidden))
        states = frozenset(at for at, node in enumerate(scene.nodes) if node in chosen)
        groups.append(Group(text, states))
    return groups


def _as_nodes(given: Any, shown: set[Hashable]) -> list[Hashable]:
    """Some nodes in order. One node may stand alone, even if it is a tuple."""
    try:
        is_node = isinstance(given, Hashable) and given in shown
        alone = is_node or isinstance(given, str) or not isinstance(given, Iterable)
        return list(dict.fromkeys([given] if alone else given))
    except TypeError:
        raise InputError(f"expected nodes, not {quote(given)}") from None


def _callouts(scene: Scene, notes: Mapping[Hashable, str], stand_in: StandIn) -> dict[int, str]:
    """A state that recurs in a tree has its note where it first appears."""
    texts: dict[int, list[str]] = {}  # the states of one class share a card
    for state, text in notes.items():
        node = state if state in scene.nodes else stand_in(state)
        if node not in scene.nodes:
            raise InputError(f"{quote(state)} is not a node that this figure shows")
        texts.setdefault(scene.nodes.index(node), []).append(text)
    return {at: "\n".join(lines) for at, lines in texts.items()}


def _colours(
    scene: Scene, given: str | Mapping[Hashable, Any], graph: Callable[[], nx.Graph]
) -> tuple[Scale | tuple[Group, ...], tuple[Group, ...]]:
    """A scale if every value is a number, or else a group for each; and any states to ring."""
    if isinstance(given, str):
        name, found = printable(given), _attribute(given, list(graph().nodes.values()))
    else:
        name, found = "", [given.get(node) for node in scene.nodes]
    words, present = scene.words, {at: value for at, value in enumerate(found) if _is_value(value)}
    if not present:
        raise InputError("it has no value for any node that is drawn")
    if not all(map(is_number, present.values())):
        groups = _groups(name, present, words)
        if len(groups) > MOST_CLASSES:
            raise InputError(
                f"{len(groups):,} kinds are too many; {MOST_CLASSES} can be told apart"
            )
        return groups, ()
    # Left white, infinity and NaN would pass for the low end of the scale.
    beyond = {
        at: {inf: "∞", -inf: "−∞"}.get(float(value), words("graph.not_a_number"))
        for at, value in enumerate(found)
        if value is not None and at not in present
    }
    name = name or words("emphasis.node_value")
    return scale_of(name, found, words), _groups(name, beyond, words)


def _groups(attribute: str, by_state: Mapping[int, object], words: Language) -> tuple[Group, ...]:
    """One for each value, named as the legend gives it: "safe: yes"."""
    members: dict[str, list[int]] = {}
    for at, value in by_state.items():
        is_flag = isinstance(value, bool | np.bool_)
        text = words("table.yes" if value else "table.no") if is_flag else printable(str(value))
        name = words("emphasis.kind", attribute=attribute, value=text) if attribute else text
        members.setdefault(name, []).append(at)
    return tuple(Group(name, frozenset(members[name])) for name in sorted(members))


def _is_value(value: object) -> bool:
    """None is not, and nor are NaN and infinity, which no scale has a place for."""
    return exact_amount(value) is not None if is_number(value) else value is not None


def _thickness(
    scene: Scene, given: str | Mapping[Any, Any], graph: Callable[[], nx.Graph]
) -> Scale:
    """A line takes the greatest value of the edges that it stands for."""
    if isinstance(given, str):
        name, nodes, edges = printable(given), list(graph()), graph().edges
        weights = zip(edges, _attribute(given, list(edges.values())))
        given = {edge: weight for edge, weight in weights if weight is not None}
    else:
        name, nodes = scene.words("emphasis.edge_value"), list(scene.nodes)
    by_ends: dict[tuple[Hashable, ...], list[Any]] = {}
    for edge, value in by_edge(given).items():
        if not is_number(value):
            raise InputError(f"expected a number for each edge, not {quote(value)}")
        if not _is_value(value):
            raise InputError(f"no line can be {quote(value)} thick; leave out {quote(edge)}")
        by_ends.setdefault(edge[:2], []).append(exact_amount(value))
    pairs, found = dict.fromkeys(scene.links.pairs()), []
    for tail, head in pairs:
        forth = by_ends.get((nodes[tail], nodes[head]), [])
        back = [] if (head, tail) in pairs else by_ends.get((nodes[head], nodes[tail]), [])
        found.append(max(forth + back, default=None))
    if found and all(value is None for value in found):
        raise InputError("it has no value for any edge that is drawn")
    return scale_of(name, found, scene.words)


def _attribute(name: str, records: Sequence[Mapping[str, Any]]) -> list[Any]:
    """Its value, or None, for each node or for each edge."""
    found = [record.get(name) for record in records]
    if all(value is None for value in found):
        raise unknown("attribute", name, sorted({str(key) for record in records for key in record}))
    return found
