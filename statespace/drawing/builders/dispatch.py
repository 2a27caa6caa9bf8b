"""Sends each kind of subject to its builder, and gives the scene the user's own words."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

import networkx as nx

from statespace.analysis.comparisons import Comparison, SearchComparison
from statespace.analysis.searches import Search
from statespace.drawing.builders.from_comparison import comparison_scene
from statespace.drawing.builders.from_graph import graph_scene
from statespace.drawing.builders.from_search import search_scene, space_tree_scene, steps_scene
from statespace.drawing.builders.from_solution import diagram_scene, storyboard_scene
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.builders.from_sweep import heatmap_scene
from statespace.drawing.builders.subjects import Unexplored, common_space, explored, kind_of
from statespace.drawing.options import Options, Subject, options_for
from statespace.drawing.paper.formulas import mark
from statespace.drawing.pictures.picture import Picture
from statespace.drawing.scenes.results import ComparisonScene, StepsScene, Storyboard
from statespace.drawing.scenes.scene import Scene, Titled
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import quote

AnyScene = TypeVar("AnyScene", bound=Titled)

# For each kind of subject: what a refusal calls its figure, and the builder of that.
BUILDERS: dict[Subject, tuple[str, Callable[[Any, Options], Titled]]] = {
    Subject.SPACE: ("a space", space_scene),
    Subject.GRAPH: ("a graph", graph_scene),
    Subject.SOLUTION: ("a storyboard", lambda found, asked: storyboard_scene(found, asked.labels)),
    Subject.COMPARISON: ("a comparison", comparison_scene),
    Subject.SEARCH: ("a search", search_scene),
    Subject.SWEEP: ("a heat map", heatmap_scene),
}


def scene_of(subject: Any, options: Options) -> Any:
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
    if options.layout == "tree" and kind is Subject.SPACE:
        build = space_tree_scene
    return _finish(build(subject, options), subject, options)


def scene_of_steps(search: Search, options: Options) -> StepsScene:
    return _finish(steps_scene(search, options), search, options)


def scenes_of_motion(
    subject: StateSpace | Unexplored | Solution, options: Options
) -> tuple[Storyboard, Scene | None]:
    """The river of an animation, and the diagram beside it. A space plays its shortest solution."""
    if isinstance(subject, Solution):
        space, solution = None, subject
    else:
        space = explored(subject)
        solution = space.shortest_path()
    if options.layout == "tree":
        raise InputError('the layout "tree" cannot apply to a solution; animate a search instead')
    story = _finish(storyboard_scene(solution, options.labels), subject, options)
    diagram = diagram_scene(solution, space, options)
    return story, diagram and _finish(diagram, subject, options)


def _finish(scene: AnyScene, subject: object, options: Options) -> AnyScene:
    """With the user's heading and formulas. No caption means no title, unless one is given."""
    if isinstance(scene, Scene) and isinstance(options.edge_labels, Mapping):
        _check_edge_labels(scene, subject, options.edge_labels)
    title, caption = ("", "") if options.caption is False else (scene.title, scene.caption)
    scene = replace(
        scene,
        title=title if options.title is None else options.title,
        caption=options.caption if isinstance(options.caption, str) else caption,
        legend=options.legend,
    )
    return _with_formulas(scene, options) if options.math else scene


def _check_edge_labels(scene: Scene, subject: Any, labels: Mapping[Any, object]) -> None:
    """Each must be for an edge, though perhaps not for a drawn one. Some must be drawn."""
    with suppress(TooLarge):  # then there is no telling
        game, tails = getattr(subject, "puzzle", None), {tail for tail, *_ in labels}
        if isinstance(subject, Comparison):
            subject = common_space(subject)
        elif isinstance(game, Problem) and not tails <= set(scene.nodes):
            # Its functions must be given only states, and only its space knows what those are.
            subject = explore(game) if isinstance(subject, Search | Solution) else explored(subject)
        for edge in labels:
            if not _has_edge(subject, *edge):
                raise InputError(f"edge_labels: there is no edge {quote(edge)}")
    on_cards = any(tail == head for tail, head, *_ in labels)  # as a loop's label is
    if labels and not on_cards and not any(move.text for move in scene.links.moves):
        raise InputError("edge_labels: it has no label for any edge that is drawn")


def _has_edge(subject: Any, tail: Hashable, head: Hashable, *key: Hashable) -> bool:
    if isinstance(subject, nx.Graph):
        return subject.has_edge(tail, head, *(key if subject.is_multigraph() else ()))
    game = subject.puzzle
    node = subject.node if isinstance(subject, StateSpace) else lambda state: state
    try:
        state = node(game._core.read_state(str(tail)) if isinstance(game, Puzzle) else tail)
    except InputError:
        return False
    is_open = state == tail and not game.reason(state)
    return is_open and any(node(then) == head for _, then in game.ways_on(state))


def _with_formulas(scene: Any, options: Options) -> Any:
    """A river puzzle may be a stranger's file, so its own words stay text."""
    is_own = isinstance(scene, Scene | Storyboard) and scene.cast is None
    is_the_users = {
        "title": is_own or options.title,
        "caption": isinstance(options.caption, str),
        "panels": is_own,
        "dangers": is_own,
        "writing": is_own,
        "links": is_own or options.own_edge_labels,
        **dict.fromkeys(["trails", "emphasis", "arrangement"], True),
    }
    parts = {name: part for name, part in vars(scene).items() if is_the_users.get(name)}
    scene = replace(scene, **_marked(parts))
    if isinstance(scene, ComparisonScene):
        named = (replace(timeline, name=mark(timeline.name)) for timeline in scene.timelines)
        scene = replace(scene, timelines=tuple(named))
    if callable(options.labels) and not is_own:
        scene = scene.with_writing(texts=_marked(scene.writing.texts))
    return scene


def _marked(part: Any) -> Any:
    """A part of a scene, with the formulas marked in every text that it holds."""
    if isinstance(part, str):
        return mark(part)
    if type(part) is tuple:
        return tuple(map(_marked, part))
    if isinstance(part, dict):
        return {key: _marked(value) for key, value in part.items()}
    if is_dataclass(part) and not isinstance(part, Picture | type):
        return replace(part, **_marked({it.name: getattr(part, it.name) for it in fields(part)}))
    return part
