"""Builds the scenes of a search: its tree or its visits on the space, whole or step by step."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from statespace.analysis.searching.search import Search
from statespace.analysis.searching.steps import Step
from statespace.analysis.searching.tree import Node
from statespace.analysis.searching.within import search_view
from statespace.drawing.builders.emphasis import scale_of
from statespace.drawing.builders.from_space import (
    chosen,
    default_view,
    holding,
    view_scene,
    with_puzzle_defaults,
)
from statespace.drawing.builders.from_tree import numbered_notes, scene_of_nodes, values_of
from statespace.drawing.options import Options
from statespace.drawing.scenes.results import Frame, StepsScene, fields_of
from statespace.drawing.scenes.scene import Role, Scene
from statespace.language import Language
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import InputError, TooLarge

WITH_UNSAFE = (None, "all", "frontier")  # the views that show unsafe children
FEW_NODES = 60  # a page has no room for more cards, so a larger tree keeps to its new nodes
FEW_STATES = 40  # past this, numbers may not be drawn, so colours show the order too


def search_scene(found: Search, options: Options) -> Scene:
    found = retold(found, options)
    if not wants_tree(options):
        return visits_scene(found, options)[0]
    nodes, left_out = _last_round(found), []
    if options.depth is not None and any(node.depth > options.depth for node in nodes):
        nodes = [node for node in nodes if node.depth <= options.depth]
        left_out.append(found.puzzle.words("tree.to_depth", depth=options.depth))
    nodes, said = thinned(nodes, options.view, len(nodes) > FEW_NODES, found.puzzle.words)
    return _captioned(scene_of_nodes(found, nodes, options), found, [*left_out, said])


def tree_scene(space: StateSpace, options: Options) -> Scene:
    """The breadth-first or depth-first tree of a space's view."""
    if options.paths:
        raise InputError("paths cannot apply to a tree, which marks the solution that it finds")
    view = chosen(space, options.view or "frontier", options.depth)
    found = search_view(view, options.search or "bfs", options.depth, space.limits)
    nodes, left_out = found.nodes, ""
    if options.view is None:
        nodes, left_out = thinned(nodes, None, len(nodes) > FEW_NODES, space.puzzle.words)
    elif options.view not in WITH_UNSAFE:
        key = "tree.only_optimal" if options.view == "optimal" else "tree.no_unsafe"
        left_out = space.puzzle.words(key)
    sizes = None
    if counts := space.enumeration.size_of(view.codes):
        size = dict(zip(space.enumeration.nodes(view.codes), counts))
        sizes = {at: size[node.state] for at, node in enumerate(nodes)}
    scene = _captioned(scene_of_nodes(found, nodes, options, sizes=sizes), found, [left_out])
    return scene if options.paths is None else replace(scene, trails=())


def visits_scene(found: Search, options: Options) -> tuple[Scene, dict[Hashable, int]]:
    """The space, numbered by the order of visits; and where each state is in it."""
    words, space = found.puzzle.words, explore(found.puzzle, limits=found.tree.limits)
    solutions = [found.solution] if found.solution else []
    options = replace(with_puzzle_defaults(space, options), paths=solutions)
    name = options.view or (default_view(space, options) if options.has_grid else "reachable")
    view = holding(space, chosen(space, name, options.depth), solutions)
    marked = [(words("tree.found", extent=solution.extent), solution) for solution in solutions]
    scene = view_scene(space, view, name, options, marked)

    places = {state: at for at, state in enumerate(space.enumeration.nodes(view.codes))}
    visits: dict[int, list[int]] = {}
    for node in sorted(_last_round(found), key=lambda node: node.visit or 0):
        if node.visit and node.state in places:
            visits.setdefault(places[node.state], []).append(node.visit)
    scene = replace(scene, notes=numbered_notes(words, visits, scene.notes))
    if options.color is None and len(visits) > 1 and len(scene) > FEW_STATES:
        order = [visits[at][0] if at in visits else None for at in range(len(scene))]
        scene = replace(scene, colours=scale_of(words("tree.order"), order))
    return _captioned(scene, found, []), places


def wants_tree(options: Options) -> bool:
    return options.layout in (None, "tree") and options.pos is None


def retold(found: Search, options: Options) -> Search:
    if not options.language:
        return found
    game = found.puzzle.in_language(options.language)
    return Search(game, found.strategy, found.depth, found.tree)


def thinned(
    nodes: list[Node], view: str | None, crowded: bool, words: Language
) -> tuple[list[Node], str]:
    """The nodes of a tree that a view shows, and a sentence on those that it leaves out."""
    if view == "optimal":
        raise InputError('the view "optimal" cannot apply to the tree of a search')
    if view == "reachable" or (view is None and crowded):
        statuses, key = {"new"}, "tree.only_new"
    elif view not in WITH_UNSAFE:
        statuses, key = {"new", "repeated"}, "tree.no_unsafe"
    else:
        return nodes, ""
    kept = [node for node in nodes if node.status in statuses or not node.parent]
    return kept, words(key) if len(kept) < len(nodes) else ""


def _last_round(found: Search) -> list[Node]:
    """The nodes since it last began from the start: all of them, unless it deepens."""
    return found.nodes[max(at for at, node in enumerate(found.nodes) if not node.parent) :]


def _captioned(scene: Scene, found: Search, left_out: Sequence[str]) -> Scene:
    """An exercise keeps its own caption, which gives no answer away."""
    sentences = [scene.words(f"tree.caption.{found.strategy}"), found.outcome, *left_out]
    return scene if scene.exercise else replace(scene, caption=scene.words.sentences(sentences))


MOST_STEPS = 300


def steps_scene(found: Search, options: Options) -> StepsScene:
    found = retold(found, options)
    if len(found.visited) > MOST_STEPS:
        raise TooLarge(
            f"too large: this search has {len(found.visited):,} steps, and a .gif or .pdf holds "
            f"{MOST_STEPS}; .svg and .png show its whole tree"
        )
    if not found.visited:
        raise InputError("this search has no steps to show, for its start is unsafe")
    if options.view == "optimal":
        raise InputError('the view "optimal" cannot apply to steps, which may go anywhere')
    scene, places = _tree(found, options) if wants_tree(options) else _space(found, options)
    words = scene.words
    caption = words.sentences([words(f"tree.steps.{found.strategy}"), scene.caption])
    notes = {} if found.strategy == "ids" else scene.notes  # each round would need its own
    scene = replace(scene, trails=(), caption=caption, notes=notes)
    frames = tuple(_frame(found, step, scene, places) for step in found.steps)
    return StepsScene(**fields_of(scene), frames=frames)


def _tree(found: Search, options: Options) -> tuple[Scene, dict[Node, int]]:
    """Every round on one tree: a later round's node takes the place of the same one before."""
    crowded = len(_merged(found.nodes)[0]) > FEW_NODES
    kept, left_out = thinned(found.nodes, options.view, crowded, found.puzzle.words)
    nodes, places = _merged(kept)
    as_generated = {"new": Role.SAFE, "unsafe": Role.UNSAFE, "repeated": Role.REPEATED}
    roles = np.array([as_generated[node.status] for node in nodes])
    scene = scene_of_nodes(found, nodes, options, places)
    return replace(scene, roles=roles, caption=left_out), places


def _merged(every: Sequence[Node]) -> tuple[list[Node], dict[Node, int]]:
    """The latest node in each place, and the place of each node."""
    siblings: Counter[Node | None] = Counter()
    known: dict[tuple[int, int] | None, int] = {}
    places: dict[Node, int] = {}
    for node in every:
        siblings[node.parent] += 1
        key = (places[node.parent], siblings[node.parent]) if node.parent else None
        places[node] = known.setdefault(key, len(known))
    return list({at: node for node, at in places.items()}.values()), places


def _space(found: Search, options: Options) -> tuple[Scene, dict[Node, int]]:
    scene, where = visits_scene(found, options)
    scene = replace(scene, caption="", colours=() if options.color is None else scene.colours)
    return scene, {node: where[node.state] for node in found.nodes if node.state in where}


def _frame(found: Search, step: Step, scene: Scene, places: dict[Node, int]) -> Frame:
    game, words, root = found.puzzle, scene.words, step.node.path[0]

    def shown(node: Node) -> tuple[int, str]:
        state = node.state
        remembered = (
            game.remembered(state) if isinstance(game, Puzzle) and isinstance(state, State) else ()
        )
        return places[node], "\n".join([*remembered, values_of(found, node)]).strip()

    this_round = [node for node in places if root.born < node.born <= step.number and node.parent]
    generated = {places[node] for node in [root, *this_round]}
    numbered = {places[node] for node in found.tree.visits[: step.number]}
    frontier = [node for node in step.frontier if node.parent]  # without the next round's start
    everything = frozenset(range(len(scene)))
    return Frame(
        heading=words("tree.step", number=step.number, total=len(found.steps)),
        doing=words("tree.goal" if step.node is found.tree.goal else "tree.visiting"),
        waiting=words("tree.frontier", n=len(frontier)) if frontier else words("tree.empty"),
        visited=shown(step.node),
        frontier=tuple(map(shown, frontier)),
        hidden=everything - generated if scene.is_tree else frozenset(),
        unnumbered=everything - numbered,
        path=tuple(places[node] for node in step.node.path),
    )
