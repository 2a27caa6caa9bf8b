"""Builds the scene of the states near the start by meeting them, with no enumeration."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise, takewhile

import networkx as nx

from statespace.drawing.builders.emphasis import asked_paths, nodes_of
from statespace.drawing.builders.from_graph import graph_scene
from statespace.drawing.builders.subjects import Unexplored, explored
from statespace.drawing.options import Options
from statespace.drawing.scenes.scene import MOST_DOTS, Scene
from statespace.puzzles.game import Crossing, Game
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.support.errors import TooLarge


def near_start_scene(
    space: StateSpace | Unexplored, depth: int, marked: dict[str, Solution], options: Options
) -> Scene:
    """A path that was asked for is drawn whole, and the shortest as far as the depth goes.

    Args:
        marked: the solutions of an explored space. Without any, the options' paths are marked.
    """
    game: Game = space.puzzle
    graph = _meet(space, options.view or "frontier", depth)
    paths, is_met = marked or options.paths or {}, graph.__contains__
    if options.paths is None:
        paths = {name: list(takewhile(is_met, path.states)) for name, path in marked.items()}
    for solution in marked.values():  # it need not begin near the start
        _add_state(graph, game, solution.states[0])
    for _, path in asked_paths(paths, is_met):
        # Only the legal steps are added. The graph's builder refuses a path that takes any other.
        for state, after in pairwise(nodes_of(path)):
            is_safe = state in graph and graph.nodes[state]["safe"]
            for crossing, then in game.ways_on(state) if is_safe else ():
                if then == after:
                    _join(graph, game, state, crossing, then)
    return graph_scene(graph, replace(options, paths=paths, exercise=False), space.puzzle)


def _meet(space: StateSpace | Unexplored, view: str, depth: int) -> nx.MultiDiGraph:
    """An unsafe state keeps only the first way into it, unless the view is "all"."""
    game: Game = space.puzzle
    graph, layer = nx.MultiDiGraph(), [game.start]
    _add_state(graph, game, game.start)

    def is_shown(state: Hashable, crossing: Crossing, then: Hashable) -> bool:
        if game.reason(then):
            return view == "all" or (view == "frontier" and then not in graph)
        if view != "optimal":
            return True
        before, after = map(explored(space).distance_to_goal, (state, then))
        return after is not None and before == crossing.exact_cost + after

    for step in range(depth + 1):  # the last round only joins the states that were met
        known = len(graph)
        for state in (state for state in layer if graph.nodes[state]["safe"]):
            for crossing, then in game.ways_on(state):
                if (step < depth or then in graph) and is_shown(state, crossing, then):
                    _join(graph, game, state, crossing, then)
        if not (layer := list(graph)[known:]):
            break
    return graph


def _join(
    graph: nx.MultiDiGraph, game: Game, state: Hashable, crossing: Crossing, then: Hashable
) -> None:
    _add_state(graph, game, then)
    graph.add_edge(state, then, crossing.label, label=crossing.label, weight=crossing.exact_cost)


def _add_state(graph: nx.MultiDiGraph, game: Game, state: Hashable) -> None:
    if state in graph:
        return
    if len(graph) == MOST_DOTS:
        raise TooLarge(f"too large: over {MOST_DOTS:,} states lie that near; lower the depth")
    why = game.reason(state)
    is_goal = not why and bool(game.is_goal(state))
    graph.add_node(state, label=game.text(state), safe=not why, reason=why, goal=is_goal)
