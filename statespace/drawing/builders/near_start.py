"""Builds the scene of the states near the start by meeting them, with no enumeration."""

from collections.abc import Hashable, Sequence
from itertools import takewhile

import networkx as nx

from statespace.drawing.builders.from_graph import graph_scene
from statespace.drawing.options import Options
from statespace.drawing.scenes.scene import MOST_DOTS, Scene
from statespace.puzzles.game import Game
from statespace.puzzles.values import Exact
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.support.errors import TooLarge


def near_start_scene(
    space: StateSpace, marked: Sequence[tuple[str, Solution]], options: Options
) -> Scene:
    """A path that was asked for is drawn whole, and the shortest as far as the depth goes."""
    graph = _meet(space, options.view or "frontier", options.depth)
    paths = {}
    for name, solution in marked:
        if options.paths is not None:
            nx.add_path(graph, solution.states)
        paths[name] = list(takewhile(graph.__contains__, solution.states))
    return graph_scene(graph, options.but(paths=paths, view=None, depth=None))


def _meet(space: StateSpace, view: str, depth: int) -> nx.DiGraph:
    """An unsafe state keeps only the first way into it, unless the view is "all"."""
    game: Game = space.puzzle
    graph, layer = nx.DiGraph(name=space.puzzle.name), [space.start]
    graph.add_node(space.start)

    def is_shown(state: Hashable, cost: Exact, then: Hashable) -> bool:
        if game.reason(then):
            return view == "all" or (view == "frontier" and then not in graph)
        if view != "optimal":
            return True
        before, after = space.distance_to_goal(state), space.distance_to_goal(then)
        return after is not None and before == cost + after

    for step in range(depth + 1):  # the last round only joins the states that were met
        met = []
        for state in (state for state in layer if not game.reason(state)):
            for crossing, then in game.ways_on(state):
                if (step < depth or then in graph) and is_shown(state, crossing.exact_cost, then):
                    met += [] if then in graph else [then]
                    graph.add_edge(state, then, weight=crossing.cost)
                if len(graph) > MOST_DOTS:
                    raise TooLarge(
                        f"too large: over {MOST_DOTS:,} states lie that near; lower the depth"
                    )
        if not (layer := met):
            break
    return graph
