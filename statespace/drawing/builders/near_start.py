"""Builds the scene of the states near the start by meeting them, with no enumeration."""

from collections.abc import Hashable, Sequence
from itertools import pairwise, takewhile

import networkx as nx

from statespace.drawing.builders.emphasis import asked_paths, nodes_of
from statespace.drawing.builders.from_graph import graph_scene
from statespace.drawing.options import Options
from statespace.drawing.scenes.scene import MOST_DOTS, Scene
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.values import Exact
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.support.errors import TooLarge


def near_start_scene(
    space: StateSpace, marked: Sequence[tuple[str, Solution]] | None, options: Options
) -> Scene:
    """A path that was asked for is drawn whole, and the shortest as far as the depth goes.

    Args:
        marked: None if the space is not explored. Then only the paths in the options are marked.
    """
    game, graph = space.puzzle, _meet(space, options.view or "frontier", options.depth)
    paths = options.paths or {}
    if marked is None:
        for _, path in asked_paths(paths, graph.__contains__):
            _add_steps(graph, game, nodes_of(path))
    else:
        for _, solution in marked if options.paths else ():
            graph.add_node(solution.states[0])
            _add_steps(graph, game, solution.states)
        paths = {name: list(takewhile(graph.__contains__, path.states)) for name, path in marked}
    options = options.but(paths=paths, view=None, depth=None)
    if not isinstance(game, Problem):  # a river's states speak for themselves
        return graph_scene(graph, options)
    for state, data in graph.nodes(data=True):
        why = game.reason(state)
        data.update(label=game.text(state), safe=not why, reason=why)
        data.update(goal=not why and bool(game.is_goal(state)))
    return graph_scene(graph, options, game)


def _add_steps(graph: nx.MultiDiGraph, game: Game, states: Sequence[Hashable]) -> None:
    """Those that are legal. The graph's builder refuses a path that takes any other."""
    for state, after in pairwise(states):
        if state in graph and not game.reason(state):
            for crossing, then in game.ways_on(state):
                if then == after:
                    _join(graph, state, crossing, then)


def _join(graph: nx.MultiDiGraph, state: Hashable, crossing: Crossing, then: Hashable) -> None:
    graph.add_edge(state, then, crossing.label, label=crossing.label, weight=crossing.exact_cost)


def _meet(space: StateSpace, view: str, depth: int) -> nx.MultiDiGraph:
    """An unsafe state keeps only the first way into it, unless the view is "all"."""
    game: Game = space.puzzle
    graph, layer = nx.MultiDiGraph(name=space.puzzle.name), [space.start]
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
                    _join(graph, state, crossing, then)
                if len(graph) > MOST_DOTS:
                    raise TooLarge(
                        f"too large: over {MOST_DOTS:,} states lie that near; lower the depth"
                    )
        if not (layer := met):
            break
    return graph
