"""Builds the scene of a comparison: a few solutions as trails and timelines, or many as shares."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from statespace.analysis.comparisons import Comparison, default_names
from statespace.drawing.builders.casting import move_of
from statespace.drawing.builders.from_space import view_around, view_scene, with_puzzle_defaults
from statespace.drawing.options import Options
from statespace.drawing.scenes.results import ComparisonScene, Span, Timeline, fields_of
from statespace.drawing.scenes.scene import Scale, Scene
from statespace.puzzles.state import State
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, explore
from statespace.space.views import View
from statespace.support.errors import InputError


def comparison_scene(comparison: Comparison, options: Options) -> ComparisonScene:
    comparison = _in_language(comparison, options)
    space, solutions = _space_to_draw(comparison), comparison.solutions
    options = with_puzzle_defaults(space, options).but(paths=solutions)
    if options.layout == "tree":
        raise InputError('the layout "tree" cannot apply to a comparison')
    extent = options
    if options.view is None and not options.has_grid:
        extent = options.but(depth=options.depth or 0)  # just the start, and the solutions' states
    name, view = view_around(space, solutions, extent)
    build = _as_shares if comparison._is_many else _as_trails
    scene = build(comparison, space, view, name, options)
    return replace(scene, caption=scene.words("comparison.caption", scope=comparison.scope))


def _as_shares(
    comparison: Comparison, space: StateSpace, view: View, name: str, options: Options
) -> ComparisonScene:
    """Too many solutions to tell apart: the more of them take a line, the thicker it is."""
    scene = view_scene(space, view, name, options.but(edge_labels=options.edge_labels or False))
    if space._core.enumeration.reversible:  # only the solutions go one way, and not the crossings
        scene = replace(scene, links=replace(scene.links, back=scene.links.forth))
    if scene.emphasis.thickness is None:
        scene = scene.with_emphasis(thickness=_shares(comparison, space, view, scene))
    return ComparisonScene(**fields_of(scene), timelines=(), axis="")


def _as_trails(
    comparison: Comparison, space: StateSpace, view: View, name: str, options: Options
) -> ComparisonScene:
    """A trail and a timeline for each solution."""
    marked = list(zip(comparison.names, comparison.solutions))
    scene = view_scene(space, view, name, options, marked)
    if space.is_folded and comparison.space and not comparison.space.is_folded:
        # Nobody asked for classes, so the cards lose their first line, which is their size.
        details = {at: rest for at, lines in scene.writing.details.items() if (rest := lines[1:])}
        scene = scene.with_writing(details=details)
    measure = "cost" if space.timed else "length"
    return ComparisonScene(
        **fields_of(scene),
        timelines=tuple(_timeline(comparison, at, scene) for at in range(len(marked))),
        axis=scene.words(f"compare.table.{measure}.{scene.kind}"),
    )


def _in_language(comparison: Comparison, options: Options) -> Comparison:
    if not options.language:
        return comparison
    solutions = [solution.in_language(options.language) for solution in comparison.solutions]
    unnamed = comparison.names == default_names(comparison.solutions)
    return replace(
        comparison,
        solutions=solutions,
        names=default_names(solutions) if unnamed else comparison.names,
        space=comparison.space and comparison.space.in_language(options.language),
    )


def common_space(comparison: Comparison) -> StateSpace:
    """Of the solutions' variants, the first that holds them all, such as the larger boat's."""
    if comparison.space:
        return comparison.space
    for known, solution in zip(comparison._spaces, comparison.solutions):
        space = known or explore(solution.puzzle)
        if all(_holds(space, other) for other in comparison.solutions):
            return space
    raise InputError(
        "these solutions are of variants, none of which holds them all at their own costs; "
        "draw each by itself"
    )


def _holds(space: StateSpace, solution: Solution) -> bool:
    if solution.puzzle == space.puzzle:
        return True
    try:
        return space.follow(solution.states).costs == solution.costs
    except InputError:
        return False


def _space_to_draw(comparison: Comparison) -> StateSpace:
    """Ideas are drawn on the folded space, where what is left to see is how they differ."""
    space = common_space(comparison)
    return space.folded() if comparison._are_unlike else space


def _shares(comparison: Comparison, space: StateSpace, view: View, scene: Scene) -> Scale:
    """For each link, the fraction of the solutions that take it, either way."""
    states = {state for solution in comparison.solutions for state in solution.states}
    codes = np.array([space._core.enumeration.code(state) for state in states], np.int64)
    places = dict(zip(states, view.find(codes).tolist()))
    takers: Counter[frozenset[int]] = Counter()
    for solution in comparison.solutions:
        trail = [places[state] for state in solution.states]
        takers.update({frozenset(step) for step in pairwise(trail)})
    counts = np.array([takers[frozenset(ends)] for ends in scene.links.pairs()])
    most = counts.max(initial=1)
    share = scene.words.numeral(f"{most / len(comparison.solutions):.2g}")
    return Scale(scene.words("comparison.share"), counts / most, "0", share)


def _timeline(comparison: Comparison, at: int, scene: Scene) -> Timeline:
    solution, lost = comparison.solutions[at], comparison.losses[at]
    apart: set[int] = set()
    for fork in comparison.forks:
        apart.update(range(fork.parts[at], fork.rejoins[at] if fork.rejoins else len(solution)))
    spans = []
    for n, (begins, ends) in enumerate(pairwise(map(float, solution.costs))):
        move = move_of(solution.puzzle, scene.cast, solution.crossings[n], timed=False)
        loss = scene.words("comparison.loss", loss=lost[n]) if lost[n] else ""
        state = solution.states[n]
        heads = tuple(state._heads) if isinstance(state, State) else ()
        spans.append(Span(begins, ends, move, loss, n in apart, heads))
    name = scene.words("trail.named", name=comparison.names[at], extent=comparison._extent(at))
    return Timeline(name, tuple(spans))
