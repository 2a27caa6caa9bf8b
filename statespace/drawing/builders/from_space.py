"""Builds the scene of a space: chooses the states, ranks them, and marks the solutions."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np

from statespace.drawing.builders import assembly, layering
from statespace.drawing.builders.casting import either, move_maker
from statespace.drawing.builders.emphasis import asked_paths, nodes_of
from statespace.drawing.builders.near_start import near_start_scene
from statespace.drawing.builders.subjects import Unexplored, explored
from statespace.drawing.options import Options, read_options
from statespace.drawing.scenes.cast import Move
from statespace.drawing.scenes.scene import MOST_DOTS, MOST_EDGES, Cells, Role, Scene, Trail
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space import views
from statespace.space.census import MemberCensus
from statespace.space.conversions import to_networkx
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge, within

FEW_UNSAFE = 24  # past this, the unsafe neighbours swamp a figure, so by default they are left out
FEW_WITH_UNSAFE = 100  # as they are past this many states in all
FEW_STATES = 2_000  # up to here, the lattice and the cube show the unsafe states too
OF_A_PROBLEM = ("layout", "pos", "axis_labels", "direction", "view", "labels", "edge_labels")
PLACING = {"layout", "pos", "direction"}  # any one that the user gives overrules them all

Marked = Sequence[tuple[str, Solution]]  # each with its words in the legend


def space_scene(space: StateSpace | Unexplored, options: Options) -> Scene:
    options = with_puzzle_defaults(space, options)
    if options.depth is not None and _is_better_met(space, options):
        marked = [] if isinstance(space, Unexplored) else marked_solutions(space, options)
        scene = near_start_scene(space, options.depth, dict(marked), options)
        scene = replace(scene, caption=_caption(space, None, options.depth))
    else:
        scene = _enumerated_scene(explored(space), options)
    return assembly.as_exercise(scene, space.puzzle, options) if options.exercise else scene


def _is_better_met(space: StateSpace | Unexplored, options: Options) -> bool:
    """Whether its own states have not been enumerated, and nothing asked for needs them."""
    names_attribute = isinstance(options.color, str) or isinstance(options.thickness, str)
    is_unlisted = isinstance(space, Unexplored) or isinstance(space._core.census, MemberCensus)
    return is_unlisted and not (names_attribute or options.layout in ("lattice", "cube"))


def _enumerated_scene(space: StateSpace, options: Options) -> Scene:
    words = space.puzzle._core.words
    view = drawable_view(space, options.view or _default_view(space, options), options.depth)
    marked, captions = marked_solutions(space, options), [_caption(space, view.name, options.depth)]
    if options.paths:  # they are drawn whole, even where they leave the view
        size, view = len(view.codes), _widen(view, [_codes(space, path) for _, path in marked])
        if len(view.codes) > size:
            captions.append(words("caption.beyond", n=len(view.codes) - size))
    scene = replace(scene_of_view(space, view, options, marked), caption=words.sentences(captions))
    if not options.exercise:
        scene = with_least_costs(scene, space)
    if options.paths is None and marked and view.name != "optimal":
        scene = _with_optimal_links(scene, view)

    # Where the user has not said what to show, a layout that is short of room may show less.
    layout = scene.arrangement.layout
    if options.view or options.paths or layout not in ("layers", "spring"):
        return scene
    needs_lines = options.exercise or options.edge_labels or options.thickness
    # Near the start, only the unsafe states that were met can be counted.
    unsafe = space.summary().unsafe if options.depth is None else len(scene.dangers.broken)
    may_thin = layout == "layers" and not needs_lines
    return replace(scene, without_unsafe=_left_out(space, unsafe), may_thin=may_thin)


def _with_optimal_links(scene: Scene, view: View) -> Scene:
    """Where there is another optimal solution than the marked one, their lines stand out."""
    tails, heads = view.numbers[scene.links.tails], view.numbers[scene.links.heads]
    takes = view.solver.optimal.takes
    optimal = takes(tails, heads) | (takes(heads, tails) & (scene.links.back >= 0))
    if optimal.sum() <= len(scene.marked_links):
        return scene
    return replace(scene, links=replace(scene.links, optimal=optimal))


def with_least_costs(scene: Scene, space: StateSpace) -> Scene:
    """In a timed puzzle, cards say how soon they can be reached. Dots have no room to."""
    has_cards = scene.arrangement.layout != "lattice" and scene.fits_cards
    reached = np.flatnonzero(scene.states.roles == Role.SAFE).tolist()
    if not (space.timed and has_cards and reached):
        return scene
    costs = {at: [scene.words.number(space.distance(scene.nodes[at]) or 0)] for at in reached}
    return assembly.with_details(scene, costs, scene.words(f"least_cost.{scene.kind}"))


def solutions_scene(
    space: StateSpace,
    solutions: Sequence[Solution],
    names: Sequence[str],
    options: Options,
    alone: bool = False,
) -> Scene:
    """A view that holds a result's solutions, with no caption yet.

    Args:
        names: in the legend. With none, the solutions are not marked.
        alone: whether to show only their states, unless the options ask for more.
    """
    options = with_puzzle_defaults(space, options)
    name = options.view or (_default_view(space, options) if options.has_grid else "reachable")
    alone = alone and not (options.view or options.has_grid or options.depth)
    view = drawable_view(space, name, 0 if alone else options.depth)
    view = _widen(view, [_codes(space, path) for path in solutions])
    scene = scene_of_view(space, view, options, list(zip(names, solutions)))
    if not alone:
        return scene
    # A layer may be further down than a state's distance, since shorter ways to it are not shown.
    key = "others_in_layers" if scene.arrangement.layout == "layers" else "others"
    return replace(scene, left_out=scene.words(f"left_out.{key}"))


def scene_of_view(space: StateSpace, view: View, options: Options, marked: Marked = ()) -> Scene:
    """With no caption yet. Its states are in the view's order."""
    if options.layout == "lattice" and not marked and options.edge_labels is None:
        # A line's length across and up says who crosses; a label on each would crowd the grid.
        options = replace(options, edge_labels=False)
    game, enumeration, unsafe = space.puzzle, space._core.enumeration, view.numbers < 0
    sources, targets, reachable = view.sources, view.targets, view.is_reachable
    states = layering.states_of(sources, targets, unsafe, view.start, view.is_goal, reachable)
    kept = np.ones(len(sources), bool)
    if view.name != "all":
        kept = layering.first_ways_in(sources, targets, states.ranks, unsafe)
    moves = _moves(space, view, options)
    links = layering.links_of(sources[kept], targets[kept], view.moves[kept], moves, states.ranks)
    scene = assembly.plain_scene(
        game,
        game._core.words,
        nodes=enumeration.nodes(view.codes),
        texts=enumeration.labels(view.codes),
        states=states,
        links=replace(links, onward_only=view.name == "optimal"),
        reasons=dict(zip(np.flatnonzero(unsafe).tolist(), enumeration.reasons(view.codes[unsafe]))),
        sizes=dict(enumerate(map(int, enumeration.size_of(view.codes) or ()))),
    )
    trails = [Trail(name, tuple(view.find(_codes(space, path)).tolist())) for name, path in marked]
    hidden = space.summary().unsafe - int(unsafe.sum()) if options.depth is None else 0
    left_out = _left_out(space, hidden, lines=int((~kept).sum()))
    scene = replace(scene, trails=tuple(trails), left_out=left_out)
    graph, stand_in = cache(partial(to_networkx, view)), partial(_node, space)
    cells = _lattice_cells(space) if options.layout == "lattice" else None
    return assembly.with_options(scene, game, options, graph, stand_in).with_arrangement(
        cells=cells
    )


def _moves(space: StateSpace, view: View, options: Options) -> tuple[Move, ...]:
    """One for each of the view's crossings, which names any others between the same states."""
    every = chain(view.crossings, *view.alternatives)
    timed = space.timed or any(crossing.exact_cost != 1 for crossing in every)
    move_of, words = move_maker(space.puzzle, timed, options.labels), space.puzzle._core.words

    @cache  # a `Problem` lists a crossing for every edge, but has few kinds of them
    def named(*crossings: Crossing) -> Move:
        return either(list(map(move_of, crossings)), words)

    return tuple(named(first, *others) for first, others in zip(view.crossings, view.alternatives))


def with_puzzle_defaults(space: StateSpace | Unexplored, options: Options) -> Options:
    """A `Problem` may say how it is best drawn. The user's own options come first."""
    if not isinstance(space.puzzle, Problem):
        return options
    with within("the Problem's figure"):
        wished = read_options(space.puzzle.figure)
        wished.allow_only(OF_A_PROBLEM, "a default figure")
        if wished.layout not in (None, "layers", "spring"):
            raise InputError('its layout must be "layers" or "spring"')
    settled = set(options.given)
    if settled & PLACING:
        settled |= {*PLACING, "axis_labels"}
    if options.exercise:  # the axes would say what is on each blank card
        settled.add("axis_labels")
    granted = {name: value for name, value in wished.given.items() if name not in settled}
    return replace(options, **granted)


def _default_view(space: StateSpace, options: Options) -> str:
    """The frontier while it stays readable, or else the reachable states."""
    if options.layout in ("lattice", "cube"):
        return "all" if space._core.enumeration.states <= FEW_STATES else "safe"
    if options.depth is not None:
        return "frontier"
    if space.is_folded and space.symmetry:  # its cards are large, and most neighbours are unsafe
        return "reachable"
    solver = space._core.solver
    room = min(len(solver.reachable) + FEW_UNSAFE, FEW_WITH_UNSAFE)
    return "frontier" if views.fits(solver, "frontier", room, MOST_EDGES) else "reachable"


def drawable_view(space: StateSpace, name: str, depth: int | None) -> View:
    """A view that is small enough to draw, and never empty: the start is always in it."""
    solver = space._core.solver
    with space._core.advice():
        if depth is not None:
            return views.around_start(solver, name, depth, MOST_DOTS)
        try:
            view = views.select(solver, name, MOST_DOTS, MOST_EDGES, "for a figure")
        except TooLarge as error:
            raise TooLarge(f"{error}. A depth, such as 2, draws the part near the start") from None
    return view if view.start >= 0 else _widen(view, [np.array([solver.enumeration.start])])


def _widen(view: View, paths: Sequence[Array]) -> View:
    """The view, with whatever it lacks of the states and steps of these paths of codes."""
    codes, enumeration = np.unique(np.concatenate([view.codes, *paths])), view.solver.enumeration
    if len(codes) > MOST_DOTS:
        raise TooLarge(f"too large: with these paths, the figure has over {MOST_DOTS:,} states")

    def keys(sources: Array, targets: Array) -> Array:
        """One number for each edge."""
        tails, heads = codes.searchsorted([sources, targets]).astype(np.int64)
        return tails * len(codes) + heads

    shown = keys(view.codes[view.sources], view.codes[view.targets])
    wanted = np.concatenate([shown, *(keys(path[:-1], path[1:]) for path in paths)])
    if len(codes) == len(view.codes) and np.isin(wanted[len(shown) :], shown).all():
        return view
    # Gather every edge among these states, and keep those that were shown or are steps.
    exits = enumeration.all_exits(codes[enumeration.numbers(codes) >= 0], safe_only=False)
    exits = exits.pick(np.isin(exits.targets, codes))
    exits = exits.pick(np.isin(keys(exits.sources, exits.targets), wanted))
    return views.assemble(view.solver, codes, exits, view.name)


def marked_solutions(space: StateSpace, options: Options) -> Marked:
    """The solutions that were asked for, or else a shortest one."""
    game: Game = space.puzzle
    words = game._core.words
    if options.paths is None:
        return [(words("trail.optimal"), space.shortest_path())] if space.solvable else []
    asked = asked_paths(options.paths, lambda state: _node(space, state) is not None)
    marked = []
    for number, (name, given) in enumerate(asked, 1):
        with within("paths"):
            path = space.follow(nodes_of(given))
        if isinstance(given, Solution) and isinstance(space.puzzle, Problem):
            path = replace(path, crossings=given.crossings)  # it may take the dearer of two moves
        solves = path.states[0] == space.start and game.is_goal(path.states[-1])
        if name:
            text = words("trail.named", name=name, extent=path.extent)
        elif len(asked) > 1:
            key = "trail.solution_number" if solves else "trail.path_number"
            text = words(key, number=number, extent=path.extent)
        elif solves and path.cost == space.summary().optimum:
            text = words("trail.optimal")
        else:
            text = words("trail.marked", extent=path.extent)
        marked.append((text, path))
    return marked


def _codes(space: StateSpace, solution: Solution) -> Array:
    return np.array([space._core.enumeration.code(state) for state in solution.states], np.int64)


def _node(space: StateSpace, state: Hashable) -> Hashable | None:
    """The node that stands for a state, as one does for its class; None if it is no state."""
    try:
        return space.node(state)
    except (InputError, TypeError):
        return None


def _left_out(space: StateSpace, unsafe: int, lines: int = 0) -> str:
    """That so many unsafe states are not shown, nor so many lines into those that are."""
    words, kind = space.puzzle._core.words, space.puzzle._core.kind
    counts = {"classes" if space.is_folded else "states": unsafe, f"lines.{kind}": lines}
    things = [words(f"left_out.{thing}", n=n) for thing, n in counts.items() if n]
    return words("left_out.line", things=words.listing(things)) if things else ""


def _caption(space: StateSpace | Unexplored, view: str | None, depth: int | None) -> str:
    words, kind = space.puzzle._core.words, space.puzzle._core.kind
    near = "" if depth is None else words(f"caption.near.{kind}", n=depth)
    if isinstance(space, Unexplored):
        return words("graph.unexplored", shown=near)
    return words("caption.line", shown=near or _extent(space, view), answer=_optimum(space))


def _extent(space: StateSpace, view: str | None) -> str:
    """Such as "16 reachable states"."""
    words, solver = space.puzzle._core.words, space._core.solver
    noun, reachable = "classes" if space.is_folded else "states", len(solver.reachable)
    if view in ("frontier", "reachable"):
        return words(f"caption.{noun}.reachable", n=reachable)
    if view == "optimal":
        shown = len(solver.optimal.states)
    else:
        shown = solver.enumeration.states if view == "all" else len(solver.enumeration.safe)
    return words(f"caption.{noun}.{view}", n=shown, reachable=reachable)


def _optimum(space: StateSpace) -> str:
    """Such as "4 optimal solutions of 11 crossings"."""
    words, kind, summary = space.puzzle._core.words, space.puzzle._core.kind, space.summary()
    if summary.optimum is None:
        return words("caption.unsolvable")
    if space.timed:
        return words(f"caption.cheapest.{kind}", n=summary.optimal_solutions, cost=summary.optimum)
    steps = words(f"count.steps.{kind}", n=summary.optimum)
    return words("caption.shortest", n=summary.optimal_solutions, steps=steps)


def _lattice_cells(space: StateSpace) -> Cells | None:
    """None where the space does not say which cells are unsafe: it is met from the start."""
    puzzle, solver, enumeration = space.puzzle, space._core.solver, space._core.enumeration
    if not isinstance(puzzle, Puzzle) or puzzle._core.remembers:
        return None
    if len(enumeration.safe) > MOST_DOTS:
        raise TooLarge(f"too large: the lattice shades at most {MOST_DOTS:,} safe states")
    heads, _ = enumeration.decode(enumeration.safe)
    groups = np.flatnonzero(puzzle._core.counts)  # those that have anyone in them
    cells = heads[groups, 0].T
    reached = np.unique(cells[solver.reachable], axis=0) if solver.optimum is None else None
    return Cells(np.unique(cells, axis=0), reached)
