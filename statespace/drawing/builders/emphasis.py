"""Reads what a user asks to have stand out: paths, highlights, colours and thick lines."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from math import isfinite, nan
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from statespace.drawing.options import Options
from statespace.drawing.scenes.scene import MOST_CLASSES, MOST_TRAILS, Group, Scale, Scene
from statespace.language import Language
from statespace.puzzles import values
from statespace.space.solution import Solution
from statespace.support.errors import InputError, unknown, within
from statespace.support.text import printable, quoted, rounded

if TYPE_CHECKING:
    import networkx as nx

NodeOf = Callable[[Hashable], Hashable | None]


def emphasised(
    scene: Scene,
    nodes: Sequence[Hashable],
    options: Options,
    graph: "Callable[[], nx.Graph]",
    node_of: NodeOf = lambda state: None,
) -> Scene:
    """The scene with the options `highlight`, `color` and `thickness`.

    Args:
        graph: gives the graph whose attributes the options may name.
        node_of: for a state that is not among the nodes, the one that stands for it, shown or not.
    """
    if options.highlight is not None:
        with within("highlight"):
            scene = replace(scene, highlights=_highlights(scene, nodes, options.highlight, node_of))
    if options.color is not None:
        with within("color"):
            scene = replace(scene, colours=_colours(scene.words, nodes, options.color, graph))
    if options.thickness is not None:
        with within("thickness"):
            scene = replace(scene, thickness=_thickness(scene, nodes, options.thickness, graph))
    return scene


def _highlights(
    scene: Scene, nodes: Sequence[Hashable], given: Any, node_of: NodeOf
) -> tuple[Group, ...]:
    named = given if isinstance(given, dict) else {scene.words("emphasis.highlighted"): given}
    if len(named) > MOST_CLASSES:
        raise InputError(f"at most {MOST_CLASSES} kinds can be told apart")
    shown, groups = set(nodes), []
    for name, members in named.items():
        chosen = set()
        for member in _as_nodes(members, shown):
            if (node := member if member in shown else node_of(member)) is None:
                raise InputError(f"{quoted(member)} is not a node of this graph")
            chosen.add(node)
        hidden = chosen - shown
        text = values.text(name)
        if hidden:
            text = scene.words("emphasis.partly_shown", name=text, n=len(hidden))
        groups.append(Group(text, frozenset(at for at, n in enumerate(nodes) if n in chosen)))
    return tuple(groups)


def _as_nodes(given: Any, shown: set[Hashable]) -> dict[Hashable, None]:
    """Some nodes in order. One node may stand alone, even if it is a tuple."""
    try:
        is_node = isinstance(given, Hashable) and given in shown
        alone = is_node or isinstance(given, str) or not isinstance(given, Iterable)
        return dict.fromkeys([given] if alone else given)
    except TypeError:
        raise InputError(f"expected nodes, not {quoted(given)}") from None


def _colours(
    words: Language, nodes: Sequence[Hashable], given: Any, graph: "Callable[[], nx.Graph]"
) -> Scale | tuple[Group, ...]:
    name = printable(given) if isinstance(given, str) else ""
    known = _attribute(given, graph().nodes(data=True)) if isinstance(given, str) else given
    found = [known.get(node) for node in nodes]
    present = [value for value in found if value is not None]
    if not present:
        raise InputError("it has no value for any node that is drawn")
    if all(map(_is_number, present)):
        return scale_of(name or words("emphasis.node_value"), found)
    members: dict[str, list[int]] = {}
    for at, value in enumerate(found):
        if value is not None:
            members.setdefault(_kind(words, name, value), []).append(at)
    if len(members) > MOST_CLASSES:
        raise InputError(f"{len(members):,} kinds are too many; {MOST_CLASSES} can be told apart")
    return tuple(Group(kind, frozenset(members[kind])) for kind in sorted(members))


def _kind(words: Language, name: str, value: object) -> str:
    """A value that is no number, as the legend gives it."""
    if isinstance(value, bool | np.bool_):
        value = words("table.yes" if value else "table.no")
    text = printable(str(value))
    return words("emphasis.kind", attribute=name, value=text) if name else text


def _thickness(
    scene: Scene, nodes: Sequence[Hashable], given: Any, graph: "Callable[[], nx.Graph]"
) -> Scale:
    """A line takes the greatest value of the edges between its two states."""
    if isinstance(given, str):
        whole = graph()
        keyed = whole.edges(keys=True, data=True) if whole.is_multigraph() else whole.edges.data()
        known = _attribute(given, ((tuple(edge), data) for *edge, data in keyed))
    else:
        known = given
    by_ends: dict[frozenset[Hashable], list[Any]] = {}
    for edge, value in known.items():
        if not isinstance(edge, tuple) or len(edge) not in (2, 3):
            raise InputError(f"expected edges, such as (u, v), as its keys, not {quoted(edge)}")
        if not _is_number(value):
            raise InputError(f"expected a number for each edge, not {quoted(value)}")
        by_ends.setdefault(frozenset(edge[:2]), []).append(value)
    found = [
        max(by_ends.get(frozenset([nodes[tail], nodes[head]]), ()), default=None)
        for tail, head in scene.links.pairs()
    ]
    if found and all(value is None for value in found):
        raise InputError("it has no value for any edge that is drawn")
    name = printable(given) if isinstance(given, str) else scene.words("emphasis.edge_value")
    return scale_of(name, found)


def _attribute(name: str, items: Iterable[tuple[Any, Mapping[str, Any]]]) -> dict[Any, Any]:
    """The values of one attribute, by node or by edge."""
    records = list(items)
    found = {key: data[name] for key, data in records if data.get(name) is not None}
    if not found:
        raise unknown("attribute", name, sorted({str(key) for _, data in records for key in data}))
    return found


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def scale_of(name: str, found: Sequence[Any]) -> Scale:
    """An infinite value or NaN counts as no value. If all are alike, each is in the middle."""
    usable = [v if v is not None and (isinstance(v, int) or isfinite(v)) else None for v in found]
    present = [value for value in usable if value is not None] or [0]
    least, most = min(present), max(present)
    fractions = [
        nan if value is None else 0.5 if least == most else float((value - least) / (most - least))
        for value in usable
    ]
    return Scale(name, np.array(fractions), _short(least), _short(most))


def _short(value: Any) -> str:
    return (
        rounded(int(value)) if value == int(value) or abs(value) >= 100 else f"{float(value):.3g}"
    )


Path = Solution | list[Hashable]


def asked_paths(paths: Any, is_node: Callable[[Any], bool]) -> list[tuple[str | None, Path]]:
    """Each path, with its name if it has one.

    Args:
        paths: a solution or a list of nodes; several of those; or a dict from names to them.
    """
    if isinstance(paths, Solution):
        paths = [paths]
    named = paths.items() if isinstance(paths, Mapping) else ((None, path) for path in paths)
    given = list(islice(named, MOST_TRAILS + 1))
    if given and isinstance(paths, list | tuple) and is_node(paths[0]):
        given = [(None, paths)]
    with within("paths"):
        if len(given) > MOST_TRAILS:
            raise InputError(f'at most {MOST_TRAILS} can be told apart; try view="optimal"')
        return [(name and printable(str(name)), _path(path)) for name, path in given]


def nodes_of(path: Path) -> list[Hashable]:
    return list(path.states) if isinstance(path, Solution) else path


def _path(path: object) -> Path:
    if isinstance(path, Solution):
        return path
    if isinstance(path, str) or not isinstance(path, Iterable):
        raise InputError("each must be a solution or a list of states")
    return list(path)
