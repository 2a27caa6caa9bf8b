"""Sends each kind of subject to its builder, and gives the scene the user's own words."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import networkx as nx

from statespace.analysis.comparisons import SearchComparison
from statespace.analysis.searches import Search
from statespace.drawing.builders.from_comparison import comparison_scene
from statespace.drawing.builders.from_graph import graph_scene
from statespace.drawing.builders.from_search import search_scene, space_tree_scene, steps_scene
from statespace.drawing.builders.from_solution import diagram_scene, storyboard_scene
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.builders.from_sweep import heatmap_scene
from statespace.drawing.builders.own_words import relabel, with_own_words
from statespace.drawing.builders.subjects import kind_of
from statespace.drawing.options import Options, Subject, options_for
from statespace.drawing.scenes.results import StepsScene, Storyboard
from statespace.drawing.scenes.scene import Scene, Titled
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError
from statespace.support.text import quote


def _space_or_tree(space: StateSpace, options: Options) -> Scene:
    return (space_tree_scene if options.layout == "tree" else space_scene)(space, options)


def _storyboard(solution: Solution, options: Options) -> Storyboard:
    return storyboard_scene(solution, options.labels)


# For each kind of subject: what a refusal calls its figure, and the builder of that.
BUILDERS: dict[Subject, tuple[str, Callable[[Any, Options], Titled]]] = {
    Subject.SPACE: ("a space", _space_or_tree),
    Subject.GRAPH: ("a graph", graph_scene),
    Subject.SOLUTION: ("a storyboard", _storyboard),
    Subject.COMPARISON: ("a comparison", comparison_scene),
    Subject.SEARCH: ("a search", search_scene),
    Subject.SWEEP: ("a heat map", heatmap_scene),
}


def scene_of(subject: object, options: Options) -> Any:
    """The scene of a still figure, once any option that cannot apply to it has been refused.

    It is a `Storyboard` for a solution, a `HeatMap` for a sweep, and otherwise a `Scene`.
    """
    kind = kind_of(subject)
    if isinstance(subject, SearchComparison):
        raise InputError("a comparison of searches is a table; draw each search by itself")
    if kind is Subject.GRAPH and not isinstance(subject, nx.Graph):
        raise InputError(
            "expected a puzzle, a space, a graph, a solution, a comparison, a search or a sweep, "
            f"not {quote(subject)}"
        )
    noun, build = BUILDERS[kind]
    options.allow_only(options_for(kind), noun)
    scene = build(subject, options)
    return with_own_words(scene, options) if kind is Subject.GRAPH else _worded(scene, options)


def scene_of_steps(search: Search, options: Options) -> StepsScene:
    return _worded(steps_scene(search, options), options)


def scenes_of_motion(
    subject: StateSpace | Solution, options: Options
) -> tuple[Storyboard, Scene | None]:
    """The river of an animation, and the diagram beside it. A space plays its shortest solution."""
    if isinstance(subject, StateSpace):
        space, solution = subject, subject.shortest_path()
    else:
        space, solution = None, subject
    if options.layout == "tree":
        raise InputError('the layout "tree" cannot apply to a solution; animate a search instead')
    story = with_own_words(_storyboard(solution, options), options)
    diagram = diagram_scene(solution, space, options)
    return story, diagram and _worded(diagram, options)


def _worded(scene: Any, options: Options) -> Any:
    """With the labels of lines too. A graph's builder sets its own, as they may part a line."""
    if options.has_own_edge_labels:
        scene = replace(scene, links=relabel(scene.links, scene.nodes, options.edge_labels))
    return with_own_words(scene, options)
