"""Builds the scene of a search tree from some of a search's nodes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from statespace.analysis.search_tree import Node
from statespace.analysis.searches import Search
from statespace.drawing.builders.assembly import Draft, assemble, number_visits
from statespace.drawing.builders.casting import cast_of, move_of
from statespace.drawing.builders.emphasis import GraphLookup
from statespace.drawing.options import Options
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import (
    MOST_CARDS,
    MOST_DOTS,
    Band,
    Links,
    Role,
    Scene,
    States,
    Trail,
)
from statespace.puzzles.game import Game
from statespace.support.arrays import Array
from statespace.support.errors import TooLarge

if TYPE_CHECKING:
    import networkx as nx

BY_VALUE = ("ucs", "greedy", "astar")  # the others go by depth, which a tree shows anyway
ROLE_AT_BIRTH = {"new": Role.SAFE, "unsafe": Role.UNSAFE, "repeated": Role.REPEATED}
BLANK = "___"  # for the number of a visit


def tree_scene(
    search: Search,
    nodes: Sequence[Node],
    options: Options,
    places: Mapping[Node, int] | None = None,
    sizes: Mapping[int, int] | None = None,
) -> Scene:
    """A tree with no caption yet.

    Args:
        nodes: the root, and then each after its parent.
        places: each node's position, where several share one.
        sizes: in a folded space, how many states each node stands for.
    """
    if len(nodes) > MOST_DOTS:
        raise TooLarge(f"too large: the tree has over {MOST_DOTS:,} nodes; give a low depth")
    game: Game = search.puzzle
    words, cast, goal = game._core.words, cast_of(game), search._tree.goal
    places = places or {node: at for at, node in enumerate(nodes)}
    links = _links(game, cast, nodes, places, options)
    unsafe = {at: node.state for at, node in enumerate(nodes) if node.status == "unsafe"}

    trails = []
    if goal and search.solution:
        path = tuple(places.get(node, -1) for node in goal.path)
        trails.append(Trail(words("tree.found", extent=search.solution.extent), path))
    values, key = {}, ""
    if search.strategy in BY_VALUE:
        values = {at: values_of(search, node) for at, node in enumerate(nodes) if at not in unsafe}
        key = words(f"tree.key.{search.strategy}")

    draft = Draft(
        title=game._core.title,
        caption="",
        words=words,
        game=game,
        cast=cast,
        nodes=[node.state for node in nodes],
        texts=[game.text(node.state) for node in nodes],
        states=States(
            roles=_roles(search, nodes),
            ranks=np.array([node.depth for node in nodes]),
            bands=np.full(len(nodes), Band.REACHED),
            start=0,
            goals=np.array([node is goal for node in nodes]),
        ),
        links=links,
        trails=tuple(trails),
        reasons={at: game.reason(state) or "" for at, state in unsafe.items()},
        sizes=sizes or {},
        lookup=GraphLookup(partial(_with_attributes, nodes, links), nodes),
        details=values,
        key=key,
        layout="tree",
    )
    scene = assemble(draft, options)
    if options.exercise:  # the order of the visits is part of the answer
        return scene
    return number_visits(scene, {at: [node.visit] for at, node in enumerate(nodes) if node.visit})


def exercise_scene(
    search: Search, nodes: Sequence[Node], options: Options, *left_out: str
) -> Scene:
    """The tree with its states, and with blanks for its order and for its g, h and f."""
    if len(nodes) > MOST_CARDS:
        raise TooLarge(
            f"too large: an exercise has room for {MOST_CARDS} cards, and this tree has "
            f"{len(nodes):,} nodes; give a depth"
        )
    scene = as_generated(tree_scene(search, nodes, options.but(exercise=False)), nodes)
    game: Game = search.puzzle
    words, strategy, details = scene.words, search.strategy, dict(scene.writing.details)
    sentences = [words(f"tree.steps.{strategy}"), words("tree.exercise")]
    if strategy in BY_VALUE:  # its values are a card's last line
        sentences.append(words("tree.exercise_values"))
        for at in (at for at, node in enumerate(nodes) if node.status != "unsafe"):
            details[at] = (*details[at][:-1], words(f"tree.blanks.{strategy}"))
    # Every goal is marked, or the one that is would give the end away.
    is_goal = [node.status == "new" and bool(game.is_goal(node.state)) for node in nodes]
    notes = {at: BLANK for at, node in enumerate(nodes) if node.status == "new"}
    return replace(
        scene,
        caption=words.sentences([*sentences, *left_out]),
        name_line=True,
        states=replace(scene.states, goals=np.array(is_goal)),
        trails=(),
    ).with_writing(notes=notes, details=details)


def as_generated(scene: Scene, nodes: Sequence[Node]) -> Scene:
    """A tree whose nodes look as they did at first: none is yet known to be a dead end."""
    roles = np.array([ROLE_AT_BIRTH[node.status] for node in nodes])
    return replace(scene, states=replace(scene.states, roles=roles))


def values_of(search: Search, node: Node) -> str:
    """What a node's place on the frontier goes by, unless that is just its depth."""
    if search.strategy not in BY_VALUE:
        return ""
    return search.puzzle._core.words(f"tree.values.{search.strategy}", **node.values)


def _links(
    game: Game,
    cast: Cast | None,
    nodes: Sequence[Node],
    places: Mapping[Node, int],
    options: Options,
) -> Links:
    """An arrow to each node but the root, from its parent."""
    crossings = [node.crossing for node in nodes if node.crossing]
    numbers = {crossing: number for number, crossing in enumerate(dict.fromkeys(crossings))}
    timed = any(crossing.exact_cost != 1 for crossing in numbers)
    tuples = options.labels == "tuples"
    return Links(
        tails=np.array([places[node.parent] for node in nodes if node.parent], np.intp),
        heads=np.arange(1, len(nodes)),
        forth=np.array([numbers[crossing] for crossing in crossings], np.intp),
        back=np.full(len(crossings), -1),
        moves=tuple(move_of(game, cast, crossing, timed, tuples) for crossing in numbers),
    )


def _roles(search: Search, nodes: Sequence[Node]) -> Array:
    fruitful = {node.parent for node in search.nodes if node.status == "new"}

    def role(node: Node) -> Role:
        if node.status != "new" or node in fruitful or node is search._tree.goal:
            return ROLE_AT_BIRTH[node.status]
        was_expanded = node.visit and node.depth != search._tree.depth  # not cut off at the limit
        return Role.DEAD_END if was_expanded else Role.WAITING

    return np.array(list(map(role, nodes)))


def _with_attributes(nodes: Sequence[Node], links: Links) -> nx.DiGraph:
    import networkx as nx

    tree: nx.DiGraph = nx.DiGraph()
    for node in nodes:
        values = {} if node.status == "unsafe" else node.values
        tree.add_node(node, visit=node.visit, depth=node.depth, status=node.status, **values)
    for parent, node in zip(links.tails.tolist(), nodes[1:]):
        tree.add_edge(nodes[parent], node, weight=node.crossing and node.crossing.cost)
    return tree
