"""Builds the scene of a search tree from some of a search's nodes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from statespace.analysis.searching.search import Search
from statespace.analysis.searching.tree import Node
from statespace.drawing.builders.assembly import arranged, cards_of, end_notes
from statespace.drawing.builders.casting import move_of
from statespace.drawing.builders.emphasis import emphasised
from statespace.drawing.options import Options
from statespace.drawing.scenes.scene import MOST_DOTS, Band, Links, Role, Scene, Trail
from statespace.language import Language
from statespace.puzzles.game import Game
from statespace.support.arrays import Array
from statespace.support.errors import TooLarge

if TYPE_CHECKING:
    import networkx as nx

BY_VALUE = ("ucs", "greedy", "astar")  # the others go by depth, which a tree shows anyway


def scene_of_nodes(
    found: Search,
    nodes: Sequence[Node],
    options: Options,
    places: Mapping[Node, int] | None = None,
    sizes: Mapping[int, int] | None = None,
) -> Scene:
    """A tree with no caption yet.

    Args:
        nodes: each after its parent.
        places: each node's position, where several share one.
        sizes: in a folded space, how many states each node stands for.
    """
    if len(nodes) > MOST_DOTS:
        raise TooLarge(f"too large: the tree has over {MOST_DOTS:,} nodes; give a low depth")
    game: Game = found.puzzle
    words, goal = game.words, found.tree.goal
    places = places or {node: at for at, node in enumerate(nodes)}
    states = [node.state for node in nodes]

    reasons = {at: game.reason(n.state) or "" for at, n in enumerate(nodes) if n.status == "unsafe"}
    cards = cards_of(game, words, states, list(map(game.text, states)), reasons, options, sizes)
    if found.strategy in BY_VALUE:
        cards["key"] = words.sentences([cards["key"], words(f"tree.key.{found.strategy}")])
        for at, node in enumerate(nodes):
            if at not in reasons:
                cards["details"][at] = (*cards["details"].get(at, ()), values_of(found, node))

    crossings = [node.crossing for node in nodes if node.crossing]
    moves = {crossing: at for at, crossing in enumerate(dict.fromkeys(crossings))}
    timed, tuples = any(crossing.exact_cost != 1 for crossing in moves), options.labels == "tuples"
    links = Links(
        tails=np.array([places[node.parent] for node in nodes if node.parent], np.intp),
        heads=np.arange(1, len(nodes)),
        forth=np.array([moves[crossing] for crossing in crossings], np.intp),
        back=np.full(len(crossings), -1),
    )

    trails = []
    if goal and found.solution:
        path = tuple(places.get(node, -1) for node in goal.path)
        trails.append(Trail(words("tree.found", extent=found.solution.extent), path))
    goals = np.array([node is goal for node in nodes])
    visits = {at: [node.visit] for at, node in enumerate(nodes) if node.visit}
    scene = Scene(
        title=game.name,
        caption="",
        roles=_roles(found, nodes),
        ranks=np.array([node.depth for node in nodes]),
        bands=np.full(len(nodes), Band.REACHED),
        start=0,
        goals=goals,
        links=links,
        moves=tuple(move_of(game, cards["cast"], crossing, timed, tuples) for crossing in moves),
        trails=tuple(trails),
        notes=numbered_notes(words, visits, end_notes(words, 0, goals)),
        layout="tree",
        **cards,
    )
    return arranged(_emphasised(scene, nodes, options), states, options)


def values_of(found: Search, node: Node) -> str:
    """What a node's place on the frontier goes by, unless that is just its depth."""
    if found.strategy not in BY_VALUE:
        return ""
    return found.puzzle.words(f"tree.values.{found.strategy}", **node.values)


def numbered_notes(
    words: Language, visits: Mapping[int, Sequence[int]], ends: Mapping[int, str]
) -> dict[int, str]:
    """The numbers of each state's visits, with the word "start" or "goal"."""
    notes = {at: words.commas(map(str, numbers)) for at, numbers in visits.items()}
    for at, end in ends.items():
        notes[at] = words("tree.note", number=notes[at], end=end) if at in notes else end
    return notes


def _roles(found: Search, nodes: Sequence[Node]) -> Array:
    fruitful = {node.parent for node in found.nodes if node.status == "new"}

    def role(node: Node) -> Role:
        if node.status == "unsafe":
            return Role.UNSAFE
        if node.status == "repeated":
            return Role.REPEATED
        if node in fruitful or node is found.tree.goal:
            return Role.SAFE
        return Role.DEAD_END if node.visit and node.depth != found.tree.depth else Role.WAITING

    return np.array(list(map(role, nodes)))


def _emphasised(scene: Scene, nodes: Sequence[Node], options: Options) -> Scene:
    """An attribute is a node's own, but the user's dicts are by state, and a state may recur."""

    def graph() -> "nx.DiGraph":
        import networkx as nx

        tree: nx.DiGraph = nx.DiGraph()
        for node in nodes:
            values = {} if node.status == "unsafe" else node.values
            tree.add_node(node, visit=node.visit, depth=node.depth, status=node.status, **values)
        for parent, node in zip(scene.links.tails.tolist(), nodes[1:]):
            tree.add_edge(nodes[parent], node, weight=node.crossing and node.crossing.cost)
        return tree

    if isinstance(options.color, str):
        scene = emphasised(scene, nodes, Options(color=options.color), graph)
        options = replace(options, color=None)
    if isinstance(options.thickness, str):
        scene = emphasised(scene, nodes, Options(thickness=options.thickness), graph)
        options = replace(options, thickness=None)
    return emphasised(scene, [node.state for node in nodes], options, graph)
