"""Builds the scenes of a search: its tree or its visits on the space, whole or step by step."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np

from statespace.analysis.search_loop import Node
from statespace.analysis.searches import Search, Step, search_view
from statespace.drawing.builders import assembly
from statespace.drawing.builders.casting import move_maker, remembered
from statespace.drawing.builders.from_space import drawable_view, solutions_scene
from statespace.drawing.builders.scales import scale_of
from statespace.drawing.builders.subjects import Unexplored, explored
from statespace.drawing.options import Options
from statespace.drawing.scenes.results import Frame, StepsScene, fields_of
from statespace.drawing.scenes.scene import MOST_DOTS, Band, Links, Role, Scene, States, Trail
from statespace.puzzles.game import Game
from statespace.puzzles.problem import MapProblem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import InputError, TooLarge

BY_VALUE = ("ucs", "greedy", "astar")  # the others go by depth, which a tree shows anyway
ROLE_AT_BIRTH = {"new": Role.SAFE, "unsafe": Role.UNSAFE, "repeated": Role.REPEATED}
WITH_UNSAFE = (None, "all", "frontier")  # the views that show unsafe children
FEW_NODES = 60  # a page has no room for more cards, so a larger tree keeps to its new nodes
FEW_STATES = 40  # past this, numbers may not be drawn, so colours show the order too
MOST_STEPS = 300
BLANK = "___"  # for the number of a visit

Places = dict[Node, int]  # where each node of a search is in a scene


def search_scene(search: Search, options: Options) -> Scene:
    words = search.puzzle._core.words
    if options.step:
        return steps_scene(search, options)
    if not _wants_tree(search, options):
        if options.exercise:
            raise InputError("the exercise of a search is its tree; leave out layout and pos")
        scene, visits = _visits_scene(search, options)
        if options.color is None and len(visits) > 1 and len(scene) > FEW_STATES:
            order = [visits[at][0] if at in visits else None for at in range(len(scene))]
            scene = scene.with_emphasis(colours=scale_of(words("tree.order"), order, words))
        return _with_outcome(scene, search)
    nodes, cut_short = _last_round(search), ""
    if options.depth is not None and any(node.depth > options.depth for node in nodes):
        nodes = [node for node in nodes if node.depth <= options.depth]
        cut_short = words("tree.to_depth", depth=options.depth)
    nodes, left_out = _prune(search, nodes, options.view)
    finish = _with_blanks if options.exercise else _with_visits
    return finish(_tree(search, nodes, options), search, nodes, cut_short, left_out)


def space_tree_scene(subject: StateSpace | Unexplored, options: Options) -> Scene:
    """The breadth-first or depth-first tree of a space's view."""
    if options.paths:
        raise InputError("paths cannot apply to a tree, which marks the solution that it finds")
    space = explored(subject)
    words, enumeration = space.puzzle._core.words, space._core.enumeration
    view = drawable_view(space, options.view or "frontier", options.depth)
    search = search_view(view, options.search or "bfs", options.depth, space.limits)
    nodes, left_out = search.nodes, ""
    if options.view is None:
        nodes, left_out = _prune(search, nodes, None)
    elif options.view not in WITH_UNSAFE:
        left_out = words("tree.only_optimal" if options.view == "optimal" else "tree.no_unsafe")
    counts = enumeration.size_of(view.codes)
    sizes = dict(zip(enumeration.nodes(view.codes), counts)) if counts else None
    tree = _tree(search, nodes, options, sizes=sizes)
    if options.exercise:
        return assembly.as_exercise(tree, space.puzzle, options)
    tree = _with_visits(tree, search, nodes, left_out)
    return tree if options.paths is None else replace(tree, trails=())


def _wants_tree(search: Search, options: Options) -> bool:
    if options.layout or options.pos is not None:
        return options.layout == "tree"
    return bool(options.exercise or options.direction or not isinstance(search.puzzle, MapProblem))


def _last_round(search: Search) -> list[Node]:
    """The nodes since it last began from the start: all of them, unless it deepens."""
    last_root = max(at for at, node in enumerate(search.nodes) if not node.parent)
    return search.nodes[last_root:]


def _prune(search: Search, nodes: list[Node], view: str | None) -> tuple[list[Node], str]:
    """The nodes of a tree that a view shows, and a sentence on those that it leaves out."""
    if view == "optimal":
        raise InputError('the view "optimal" cannot apply to the tree of a search')
    size = len(set(_places(nodes).values())) if search.strategy == "ids" else len(nodes)
    if view == "reachable" or (view is None and size > FEW_NODES):
        statuses, key = {"new"}, "tree.only_new"
    elif view not in WITH_UNSAFE:
        statuses, key = {"new", "repeated"}, "tree.no_unsafe"
    else:
        return nodes, ""
    kept = [node for node in nodes if node.status in statuses or not node.parent]
    return kept, search.puzzle._core.words(key) if len(kept) < len(nodes) else ""


def _places(nodes: Sequence[Node]) -> Places:
    """Each node's position. A search that deepens has all its rounds laid on one tree."""
    children: Counter[Node | None] = Counter()
    known: dict[tuple[int, int] | None, int] = {}
    places: Places = {}
    for node in nodes:
        # In every round, the same child of the same place is the same node.
        children[node.parent] += 1
        descent = (places[node.parent], children[node.parent]) if node.parent else None
        places[node] = known.setdefault(descent, len(known))
    return places


def _tree(
    search: Search,
    every: Sequence[Node],
    options: Options,
    sizes: Mapping[Hashable, int] | None = None,
) -> Scene:
    """The nodes as they were generated, which gives away nothing of how the search went on.

    Args:
        every: each node after its parent. Of those in one place, the latest is drawn.
        sizes: in a folded space, how many named states each state stands for.
    """
    places = _places(every)
    nodes = list({at: node for node, at in places.items()}.values())
    if len(nodes) > MOST_DOTS:
        raise TooLarge(f"too large: the tree has over {MOST_DOTS:,} nodes; give a low depth")
    game: Game = search.puzzle
    crossings = [node.crossing for node in nodes if node.crossing]
    numbers = {crossing: number for number, crossing in enumerate(dict.fromkeys(crossings))}
    timed = any(crossing.exact_cost != 1 for crossing in numbers)
    unsafe = {at: node.state for at, node in enumerate(nodes) if node.status == "unsafe"}
    scene = assembly.plain_scene(
        game,
        game._core.words,
        nodes=[node.state for node in nodes],
        texts=[game.text(node.state) for node in nodes],
        states=States(
            roles=np.array([ROLE_AT_BIRTH[node.status] for node in nodes]),
            ranks=np.array([node.depth for node in nodes]),
            bands=np.full(len(nodes), Band.REACHED),
            start=0,
            goals=np.array([node is search._tree.goal for node in nodes]),
        ),
        links=Links(
            tails=np.array([places[node.parent] for node in nodes if node.parent], np.intp),
            heads=np.arange(1, len(nodes)),
            forth=np.array([numbers[crossing] for crossing in crossings], np.intp),
            back=np.full(len(crossings), -1),
            moves=tuple(map(move_maker(game, timed, options.labels), numbers)),
        ),
        reasons={at: game.reason(state) or "" for at, state in unsafe.items()},
        sizes={at: sizes[node.state] for at, node in enumerate(nodes)} if sizes else {},
    )
    if search.strategy in BY_VALUE:
        blanks = options.exercise and [scene.words(f"tree.blanks.{search.strategy}")]
        safe = {at: node for at, node in enumerate(nodes) if at not in unsafe}
        lines = {at: blanks or _values(search, node) for at, node in safe.items()}
        scene = assembly.with_details(scene, lines, scene.words(f"tree.key.{search.strategy}"))
    graph = partial(_with_attributes, nodes, scene.links)
    return assembly.with_options(scene, game, replace(options, layout="tree"), graph)


def _values(search: Search, node: Node) -> list[str]:
    """A line on what a node's place on the frontier goes by, unless that is just its depth."""
    if search.strategy not in BY_VALUE:
        return []
    return [search.puzzle._core.words(f"tree.values.{search.strategy}", **node.values)]


def _with_attributes(nodes: Sequence[Node], links: Links) -> nx.DiGraph:
    tree: nx.DiGraph = nx.DiGraph()
    for at, node in enumerate(nodes):
        values = {} if node.status == "unsafe" else node.values
        tree.add_node(at, visit=node.visit, depth=node.depth, status=node.status, **values)
    for ends, node in zip(links.pairs(), nodes[1:]):
        tree.add_edge(*ends, weight=node.crossing and node.crossing.cost)
    return tree


def _with_visits(tree: Scene, search: Search, nodes: Sequence[Node], *left_out: str) -> Scene:
    """The tree as the search left it: with its order, its dead ends and its solution."""
    goal, roles = search._tree.goal, tree.states.roles.copy()
    fruitful = {node.parent for node in search.nodes if node.status == "new"}
    for at, node in enumerate(nodes):
        if node.status == "new" and node not in fruitful and node is not goal:
            was_expanded = node.visit and node.depth != search._tree.depth  # and not cut off
            roles[at] = Role.DEAD_END if was_expanded else Role.WAITING
    tree = replace(tree, states=replace(tree.states, roles=roles))
    if goal and search.solution:
        places = {node: at for at, node in enumerate(nodes)}
        name = tree.words("tree.found", extent=search.solution.extent)
        tree = replace(tree, trails=(Trail(name, tuple(places.get(n, -1) for n in goal.path)),))
    visits = {at: [node.visit] for at, node in enumerate(nodes) if node.visit}
    return _with_outcome(_numbered(tree, visits), search, *left_out)


def _with_blanks(tree: Scene, search: Search, nodes: Sequence[Node], *left_out: str) -> Scene:
    """The tree as an exercise: it keeps its states, and has blanks for the order of its visits."""
    assembly.require_cards(tree, advice="give a depth")
    game: Game = search.puzzle
    keys = [f"tree.steps.{search.strategy}", "tree.exercise"]
    keys += ["tree.exercise_values"] if search.strategy in BY_VALUE else []
    # Every goal is marked, or the one that is would give the end away.
    is_goal = [node.status == "new" and bool(game.is_goal(node.state)) for node in nodes]
    notes = {at: BLANK for at, node in enumerate(nodes) if node.status == "new"}
    return replace(
        tree.with_writing(notes=notes),
        caption=tree.words.sentences([*map(tree.words, keys), *left_out]),
        name_line=True,
        states=replace(tree.states, goals=np.array(is_goal)),
    )


def _numbered(scene: Scene, visits: Mapping[int, Iterable[int]]) -> Scene:
    """With the numbers of its visits beside each state, before any "start" or "goal"."""
    words = scene.words
    notes = {at: words.commas(map(str, numbers)) for at, numbers in visits.items()}
    for at, end in scene.writing.notes.items():
        notes[at] = words("tree.note", number=notes[at], end=end) if at in notes else end
    return scene.with_writing(notes=notes)


def _with_outcome(scene: Scene, search: Search, *left_out: str) -> Scene:
    words = scene.words
    sentences = [words(f"tree.heading.{search.strategy}"), search.outcome, *left_out]
    # Only cards have numbers, and only they have a key.
    key = words.sentences([words("tree.numbered") if search.visited else "", scene.writing.key])
    return replace(scene, caption=words.sentences(sentences)).with_writing(key=key)


def _visits_scene(search: Search, options: Options) -> tuple[Scene, dict[int, list[int]]]:
    """The space, numbered by the order of visits; and those numbers, for each state."""
    words, space = search.puzzle._core.words, explore(search.puzzle, limits=search._tree.limits)
    solutions = [search.solution] if search.solution else []
    names = [words("tree.found", extent=solution.extent) for solution in solutions]
    scene = solutions_scene(space, solutions, names, options)
    places = {state: at for at, state in enumerate(scene.nodes)}
    visits: dict[int, list[int]] = {}
    for node in sorted(_last_round(search), key=lambda node: node.visit or 0):
        if node.visit and node.state in places:
            visits.setdefault(places[node.state], []).append(node.visit)
    return _numbered(scene, visits), visits


def steps_scene(search: Search, options: Options) -> StepsScene:
    """One graph that gives no step away, and what each step does on it."""
    words, steps = search.puzzle._core.words, _steps_to_lay_out(search, options.step)
    if options.view == "optimal":
        raise InputError('the view "optimal" cannot apply to steps, which may go anywhere')
    if _wants_tree(search, options):
        if options.notes:
            raise InputError("notes cannot apply to a tree that unfolds; highlight can")
        born = [node for node in search.nodes if node.born <= steps[-1].number]
        nodes, left_out = _prune(search, born, options.view)
        scene, places = _tree(search, nodes, options), _places(nodes)
        notes = {at: str(node.visit) for node, at in places.items() if node.visit}
    else:
        scene, _ = _visits_scene(search, options)
        where = {state: at for at, state in enumerate(scene.nodes)}
        places = {node: where[node.state] for node in search.nodes if node.state in where}
        notes, left_out = dict(scene.writing.notes), ""
    scene = scene.with_writing(
        notes={} if search.strategy == "ids" else notes,  # each round would need its own numbers
        key=words(f"tree.key.{search.strategy}") if search.strategy in BY_VALUE else "",
    )
    caption = words.sentences([words(f"tree.steps.{search.strategy}"), left_out])
    return StepsScene(
        **fields_of(replace(scene, trails=(), caption=caption)),
        frames=tuple(_frame(search, step, scene, places) for step in steps),
        still=(options.step or len(steps)) - steps[0].number,
    )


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


def _frame(search: Search, step: Step, scene: Scene, places: Places) -> Frame:
    game, words, root = search.puzzle, scene.words, step.node.path[0]

    def place_and_lines(node: Node) -> tuple[int, str]:
        lines = _values(search, node)
        if isinstance(game, Puzzle) and isinstance(node.state, State):
            lines = [*remembered(game._core, node.state), *lines]
        return places[node], "\n".join(lines)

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
