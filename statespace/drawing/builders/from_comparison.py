"""Builds the scene of a comparison: a few solutions as trails and timelines, or many as shares."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from statespace.analysis.comparisons import Comparison
from statespace.drawing.builders.casting import move_maker
from statespace.drawing.builders.from_space import solutions_scene, with_least_costs
from statespace.drawing.builders.subjects import common_space
from statespace.drawing.options import Options
from statespace.drawing.scenes.results import ComparisonScene, Span, Timeline, fields_of
from statespace.drawing.scenes.scene import Scale, Scene
from statespace.puzzles.state import State
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError


def comparison_scene(comparison: Comparison, options: Options) -> Scene:
    if options.layout == "tree":
        raise InputError('the layout "tree" cannot apply to a comparison')
    space, names = common_space(comparison), comparison.names
    if comparison._are_unlike:  # on the folded space, what is left to see is how ideas differ
        space = space.folded()
    if comparison._is_many:
        names, options = [], replace(options, edge_labels=options.edge_labels or False)
    scene = solutions_scene(space, comparison.solutions, names, options, alone=True)
    caption = scene.words("comparison.caption", scope=comparison.scope)
    scene = replace(with_least_costs(scene, space), caption=caption)
    return (_with_timelines if names else _with_shares)(scene, comparison, space)


def _with_shares(scene: Scene, comparison: Comparison, space: StateSpace) -> Scene:
    """Too many solutions to tell apart: the more of them take a line, the thicker it is."""
    if space._core.enumeration.reversible:  # only the solutions go one way, and not the crossings
        scene = replace(scene, links=replace(scene.links, back=scene.links.forth))
    if scene.emphasis.thickness:
        return scene
    states = {state for solution in comparison.solutions for state in solution.states}
    nodes = {state: space.node(state) for state in states}
    takers = Counter(
        step
        for solution in comparison.solutions
        for step in set(map(frozenset, pairwise(map(nodes.get, solution.states))))  # either way
    )
    lines = [frozenset([scene.nodes[a], scene.nodes[b]]) for a, b in scene.links.pairs()]
    counts = np.array([takers[line] for line in lines])
    most = counts.max(initial=1)
    share = scene.words.numeral(f"{most / len(comparison.solutions):.2g}")
    scale = Scale(scene.words("comparison.share"), counts / most, "0", share)
    return scene.with_emphasis(thickness=scale)


def _with_timelines(scene: Scene, comparison: Comparison, space: StateSpace) -> ComparisonScene:
    if space.is_folded and comparison.space and not comparison.space.is_folded:
        # Nobody asked for classes, so the cards lose their first line, which is their size.
        details = {at: rest for at, lines in scene.writing.details.items() if (rest := lines[1:])}
        scene = scene.with_writing(details=details)
    measure = "cost" if space.timed else "length"
    return ComparisonScene(
        **fields_of(scene),
        timelines=tuple(_timeline(comparison, at, scene) for at in range(len(scene.trails))),
        axis=scene.words(f"compare.table.{measure}.{scene.kind}"),
    )


def _timeline(comparison: Comparison, at: int, scene: Scene) -> Timeline:
    solution, lost = comparison.solutions[at], comparison.losses[at]
    apart: set[int] = set()
    for fork in comparison.forks:
        apart.update(range(fork.parts[at], fork.rejoins[at] if fork.rejoins else len(solution)))
    move_of, spans = move_maker(solution.puzzle, timed=False), []
    for n, (begins, ends) in enumerate(pairwise(map(float, solution.costs))):
        move = move_of(solution.crossings[n])
        loss = scene.words("comparison.loss", loss=lost[n]) if lost[n] else ""
        state = solution.states[n]
        heads = tuple(state._heads) if isinstance(state, State) else ()
        spans.append(Span(begins, ends, move, loss, n in apart, heads))
    name = scene.words("trail.named", name=comparison.names[at], extent=comparison._extent(at))
    return Timeline(name, tuple(spans))
