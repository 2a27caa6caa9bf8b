"""Each kind of subject: the options that it takes, and the builder of its scene."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import networkx as nx

from statespace.analysis.comparisons import Comparison, SearchComparison
from statespace.analysis.searches import Search
from statespace.analysis.sweeps import Sweep
from statespace.drawing.builders.from_comparison import comparison_scene
from statespace.drawing.builders.from_graph import graph_scene
from statespace.drawing.builders.from_search import search_scene, space_tree_scene
from statespace.drawing.builders.from_solution import storyboard_scene
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.builders.from_sweep import heatmap_scene
from statespace.drawing.options import OF_ANY_FIGURE, OF_ANY_GRAPH, OF_EMPHASIS, Options
from statespace.drawing.paper.theme import Theme
from statespace.drawing.scenes.scene import Scene, Titled
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError
from statespace.support.text import quoted

AnyScene = TypeVar("AnyScene", bound=Titled)
OF_A_GRAPH = OF_ANY_GRAPH | OF_EMPHASIS | {"paths", "exercise"}
OF_A_SPACE = OF_A_GRAPH | {"view", "depth"}
OF_A_RESULT = OF_A_SPACE - {"paths", "exercise"}  # a search or a comparison marks its own paths


@dataclass(frozen=True)
class Recipe:
    """What a refusal calls a kind of subject, the options that it takes, and its builder."""

    noun: str
    takes: frozenset[str]
    scene: Callable[[Any, Options], Titled]


def _space(space: StateSpace, options: Options) -> Titled:
    return (space_tree_scene if options.layout == "tree" else space_scene)(space, options)


RECIPES: dict[type, Recipe] = {
    StateSpace: Recipe("a space", OF_A_SPACE | {"search"}, _space),
    nx.Graph: Recipe("a graph", OF_A_GRAPH, graph_scene),
    Solution: Recipe(
        "a storyboard", OF_ANY_FIGURE | {"labels"}, lambda s, o: storyboard_scene(s, o.labels)
    ),
    Comparison: Recipe("a comparison", OF_A_RESULT, comparison_scene),
    Search: Recipe("a search", OF_A_RESULT, search_scene),
    Sweep: Recipe("a heat map", OF_ANY_FIGURE | {"value"}, heatmap_scene),
}


def recipe_for(subject: object) -> Recipe:
    for cls, recipe in RECIPES.items():
        if isinstance(subject, cls):
            return recipe
    if isinstance(subject, SearchComparison):
        raise InputError("a comparison of searches is a table; draw each search by itself")
    raise InputError(
        "expected a puzzle, a space, a graph, a solution, a comparison, a search or a sweep, "
        f"not {quoted(subject)}"
    )


def scene_of(subject: object, options: Options) -> Titled:
    """The subject's scene, once any option that cannot apply to it has been refused."""
    recipe = recipe_for(subject)
    options.allow_only(recipe.takes, recipe.noun)
    return headed(recipe.scene(subject, options), options)


def graph_scene_of(subject: object, options: Options, program: str) -> Scene:
    """The same, for a program that draws only graphs."""
    scene = scene_of(subject, options)
    if not isinstance(scene, Scene):
        raise InputError(f"{program} draws only graphs; write this as .svg, .png or .pdf")
    return scene


def headed(scene: AnyScene, options: Options) -> AnyScene:
    """With the user's title and caption. No caption means no title either, unless one is given."""
    title, caption = (scene.title, scene.caption) if options.caption is not False else ("", "")
    return replace(
        scene,
        title=title if options.title is None else options.title,
        caption=options.caption if isinstance(options.caption, str) else caption,
        legend=options.legend,
    )


def theme_of(options: Options) -> Theme:
    given = options.theme or "light"
    theme = given if isinstance(given, Theme) else Theme.named(given)
    return replace(theme, font=options.font) if options.font else theme
