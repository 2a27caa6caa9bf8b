"""Builds the scenes of a search: its tree or its visits on the space, whole or step by step."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from statespace.analysis.search_tree import Node, Step
from statespace.analysis.searches import Search, search_view
from statespace.drawing.builders.assembly import number_visits
from statespace.drawing.builders.casting import remembered
from statespace.drawing.builders.from_space import (
    drawable_view,
    view_around,
    view_scene,
    with_puzzle_defaults,
)
from statespace.drawing.builders.from_tree import (
    BY_VALUE,
    as_generated,
    exercise_scene,
    tree_scene,
    values_of,
)
from statespace.drawing.builders.scales import scale_of
from statespace.drawing.options import Options
from statespace.drawing.scenes.results import Frame, StepsScene, fields_of
from statespace.drawing.scenes.scene import Scene
from statespace.language import Language
from statespace.puzzles.graph_problem import MapProblem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.translation import translate
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import InputError, TooLarge

WITH_UNSAFE = (None, "all", "frontier")  # the views that show unsafe children
FEW_NODES = 60  # a page has no room for more cards, so a larger tree keeps to its new nodes
FEW_STATES = 40  # past this, numbers may not be drawn, so colours show the order too
MOST_STEPS = 300

Places = dict[Node, int]  # where each node of a search is in a scene


def search_scene(search: Search, options: Options) -> Scene:
    if options.step:
        return steps_scene(search, options)
    search = _in_language(search, options)
    if not _wants_tree(search, options):
        if options.exercise:
            raise InputError("the exercise of a search is its tree; leave out layout and pos")
        return _visits_scene(search, options)[0]
    words, nodes, cut_short = search.puzzle._core.words, _last_round(search), ""
    if options.depth is not None and any(node.depth > options.depth for node in nodes):
        nodes = [node for node in nodes if node.depth <= options.depth]
        cut_short = words("tree.to_depth", depth=options.depth)
    nodes, left_out = _prune(nodes, options.view, len(nodes) > FEW_NODES, words)
    if options.exercise:
        return exercise_scene(search, nodes, options, cut_short, left_out)
    return _with_caption(tree_scene(search, nodes, options), search, cut_short, left_out)


def space_tree_scene(space: StateSpace, options: Options) -> Scene:
    """The breadth-first or depth-first tree of a space's view."""
    if options.paths:
        raise InputError("paths cannot apply to a tree, which marks the solution that it finds")
    words, enumeration = space.puzzle._core.words, space._core.enumeration
    view = drawable_view(space, options.view or "frontier", options.depth)
    search = search_view(view, options.search or "bfs", options.depth, space.limits)
    nodes, left_out = search.nodes, ""
    if options.view is None:
        nodes, left_out = _prune(nodes, None, len(nodes) > FEW_NODES, words)
    elif options.view not in WITH_UNSAFE:
        left_out = words("tree.only_optimal" if options.view == "optimal" else "tree.no_unsafe")
    sizes = None
    if counts := enumeration.size_of(view.codes):
        size_of = dict(zip(enumeration.nodes(view.codes), counts))
        sizes = {at: size_of[node.state] for at, node in enumerate(nodes)}
    scene = _with_caption(tree_scene(search, nodes, options, sizes=sizes), search, left_out)
    return scene if options.paths is None else replace(scene, trails=())


def steps_scene(search: Search, options: Options) -> StepsScene:
    """One graph that gives no step away, and what each step does on it."""
    search = _in_language(search, options)
    steps = _steps_to_lay_out(search, options.step)
    if options.view == "optimal":
        raise InputError('the view "optimal" cannot apply to steps, which may go anywhere')
    if _wants_tree(search, options):
        scene, places = _tree_of_steps(search, options, steps[-1].number)
    else:
        scene, places = _space_of_steps(search, options)
    caption = scene.words.sentences([scene.words(f"tree.steps.{search.strategy}"), scene.caption])
    scene = replace(scene, trails=(), caption=caption)
    if search.strategy == "ids":  # each round would need its own numbers
        scene = scene.with_writing(notes={})
    frames = tuple(_frame(search, step, scene, places) for step in steps)
    still = (options.step or len(steps)) - steps[0].number
    return StepsScene(**fields_of(scene), frames=frames, still=still)


def _steps_to_lay_out(search: Search, asked: int | None) -> list[Step]:
    """All, so that one step looks as it does among the rest; or, of too many, the one asked for."""
    count = len(search.visited)
    if not count:
        raise InputError("this search has no steps to show, for its start is unsafe")
    if asked and asked > count:
        raise InputError(f"step: this search ends at step {count:,}, so it has no step {asked:,}")
    if count <= MOST_STEPS:
        return search.steps
    if not asked:
        raise TooLarge(
            f"too large: this search has {count:,} steps, and a .gif or .pdf holds {MOST_STEPS}; "
            "give a step, or draw its whole tree as .svg or .png"
        )
    return [search.steps[asked - 1]]


def _in_language(search: Search, options: Options) -> Search:
    if not options.language:
        return search
    game = translate(search.puzzle, options.language)
    return Search(game, search.strategy, search.depth, search._tree)


def _wants_tree(search: Search, options: Options) -> bool:
    if options.layout or options.pos is not None:
        return bool(options.layout == "tree")
    return bool(options.exercise or options.direction or not isinstance(search.puzzle, MapProblem))


def _last_round(search: Search) -> list[Node]:
    """The nodes since it last began from the start: all of them, unless it deepens."""
    last_root = max(at for at, node in enumerate(search.nodes) if not node.parent)
    return search.nodes[last_root:]


def _prune(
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


def _with_caption(scene: Scene, search: Search, *left_out: str) -> Scene:
    if scene.style.exercise:  # it keeps its own, which gives nothing away
        return scene
    words = scene.words
    sentences = [words(f"tree.heading.{search.strategy}"), search.outcome, *left_out]
    # Only cards have numbers, and only they have a key.
    key = words.sentences([words("tree.numbered") if search.visited else "", scene.writing.key])
    return replace(scene, caption=words.sentences(sentences)).with_writing(key=key)


def _visits_scene(search: Search, options: Options) -> tuple[Scene, dict[Hashable, int]]:
    """The space, numbered by the order of visits; and where each state is in it."""
    words, space = search.puzzle._core.words, explore(search.puzzle, limits=search._tree.limits)
    solutions = [search.solution] if search.solution else []
    options = with_puzzle_defaults(space, options).but(paths=solutions)
    name, view = view_around(space, solutions, options)
    marked = [(words("tree.found", extent=solution.extent), solution) for solution in solutions]
    scene = _without_least_costs(view_scene(space, view, name, options, marked))

    places = {state: at for at, state in enumerate(space._core.enumeration.nodes(view.codes))}
    visits: dict[int, list[int]] = {}
    for node in sorted(_last_round(search), key=lambda node: node.visit or 0):
        if node.visit and node.state in places:
            visits.setdefault(places[node.state], []).append(node.visit)
    scene = number_visits(scene, visits)
    if options.color is None and len(visits) > 1 and len(scene) > FEW_STATES:
        order = [visits[at][0] if at in visits else None for at in range(len(scene))]
        scene = scene.with_emphasis(colours=scale_of(words("tree.order"), order, words))
    return _with_caption(scene, search), places


def _without_least_costs(scene: Scene) -> Scene:
    """The search may never have learnt them, and they would be taken for its own g."""
    writing = scene.writing
    details = {
        at: tuple(line for line in lines if line in writing.memories)
        for at, lines in writing.details.items()
    }
    return scene.with_writing(details={at: kept for at, kept in details.items() if kept}, key="")


def _space_of_steps(search: Search, options: Options) -> tuple[Scene, Places]:
    scene, where = _visits_scene(search, options)
    if options.color is None:  # the colours of the order would give it away
        scene = scene.with_emphasis(colours=())
    places = {node: where[node.state] for node in search.nodes if node.state in where}
    key = scene.words(f"tree.key.{search.strategy}") if search.strategy in BY_VALUE else ""
    return replace(scene, caption="").with_writing(key=key), places


def _tree_of_steps(search: Search, options: Options, last: int) -> tuple[Scene, Places]:
    """What has been generated by the last step, with nothing beside a card but its visit."""
    if options.notes:
        raise InputError("notes cannot apply to a tree that unfolds; highlight can")
    born = [node for node in search.nodes if node.born <= last]
    crowded = len(_overlay_rounds(born)[0]) > FEW_NODES
    kept, left_out = _prune(born, options.view, crowded, search.puzzle._core.words)
    nodes, places = _overlay_rounds(kept)
    scene = as_generated(tree_scene(search, nodes, options, places), nodes)
    notes = {at: str(node.visit) for at, node in enumerate(nodes) if node.visit}
    return replace(scene, caption=left_out).with_writing(notes=notes), places


def _overlay_rounds(nodes: Sequence[Node]) -> tuple[list[Node], Places]:
    """Every round on one tree: the latest node in each place, and the place of each node."""
    children: Counter[Node | None] = Counter()
    known: dict[tuple[int, int] | None, int] = {}
    places: Places = {}
    for node in nodes:
        # In every round, the same child of the same place is the same node.
        children[node.parent] += 1
        descent = (places[node.parent], children[node.parent]) if node.parent else None
        places[node] = known.setdefault(descent, len(known))
    latest = {at: node for node, at in places.items()}
    return list(latest.values()), places


def _frame(search: Search, step: Step, scene: Scene, places: Places) -> Frame:
    game, words, root = search.puzzle, scene.words, step.node.path[0]

    def place_and_lines(node: Node) -> tuple[int, str]:
        lines = [values_of(search, node)]
        if isinstance(game, Puzzle) and isinstance(node.state, State):
            lines = [*remembered(game._core, node.state), *lines]
        return places[node], "\n".join(lines).strip()

    this_round = [node for node in places if root.born < node.born <= step.number and node.parent]
    generated = {places[node] for node in [root, *this_round]}
    numbered = {places.get(node) for node in search._tree.visits[: step.number]}
    frontier = [node for node in step.frontier if node.parent]  # without the next round's start
    everything = frozenset(range(len(scene)))
    heading = words("tree.step", number=step.number, total=len(search.visited))
    if search.strategy == "ids":
        earlier_rounds = sum(not node.parent for node in search._tree.visits[: root.born])
        heading += "\n" + words("tree.limit", depth=earlier_rounds)
    return Frame(
        heading=heading,
        doing=words("tree.goal" if step.node is search._tree.goal else "tree.visiting"),
        waiting=words("tree.frontier", n=len(frontier)) if frontier else words("tree.empty"),
        visited=place_and_lines(step.node),
        frontier=tuple(map(place_and_lines, frontier)),
        hidden=everything - generated if scene.is_tree else frozenset(),
        unnumbered=everything - numbered,
        path=tuple(places[node] for node in step.node.path),
    )
