"""Builds the scene of a space: chooses the states, ranks them, and marks the solutions."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np

from statespace.drawing.builders import layering
from statespace.drawing.builders.assembly import Draft, assemble
from statespace.drawing.builders.casting import cast_of, either, move_of
from statespace.drawing.builders.emphasis import GraphLookup, asked_paths, nodes_of
from statespace.drawing.builders.near_start import near_start_scene
from statespace.drawing.builders.subjects import Unexplored
from statespace.drawing.options import Options, read_options
from statespace.drawing.scenes.cast import Cast, Move
from statespace.drawing.scenes.scene import MOST_CARDS, MOST_DOTS, MOST_EDGES, Cells, Scene, Trail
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


def space_scene(space: StateSpace, options: Options) -> Scene:
    options = with_puzzle_defaults(space, options)
    if options.depth is not None and _is_better_met(space, options):
        marked = None if isinstance(space, Unexplored) else marked_solutions(space, options)
        scene = near_start_scene(space, marked, options)
        caption = scene.caption if options.exercise else _caption(space, "", options.depth)
        return replace(scene, caption=caption)
    name = options.view or _default_view(space, options)
    scene = _marked_scene(space, name, options)
    layout = scene.arrangement.layout
    if options.view is None and layout in ("layers", "spring") and not options.paths:
        needs_lines = options.exercise or options.edge_labels or options.thickness
        may_thin = layout == "layers" and not needs_lines
        # Near the start, only those that were met can be counted.
        unsafe = space.summary().unsafe if options.depth is None else len(scene.dangers.broken)
        return replace(scene, without_unsafe=_left_out(space, unsafe), may_thin=may_thin)
    return scene


def _is_better_met(space: StateSpace, options: Options) -> bool:
    """Whether its own states have not been enumerated, and nothing asked for needs them."""
    names_attribute = isinstance(options.color, str) or isinstance(options.thickness, str)
    is_unlisted = isinstance(space, Unexplored) or isinstance(space._core.census, MemberCensus)
    return is_unlisted and not (names_attribute or options.layout in ("lattice", "cube"))


def _marked_scene(space: StateSpace, name: str, options: Options) -> Scene:
    view, marked = drawable_view(space, name, options.depth), marked_solutions(space, options)
    if options.paths is None:
        scene = view_scene(space, view, name, options, marked)
        return _with_optimal_links(scene, view) if scene.trails and name != "optimal" else scene

    # A path that was asked for is drawn whole, even where it leaves the view.
    wider = _widen(space, view, [solution for _, solution in marked])
    scene = view_scene(space, wider, name, options, marked)
    if added := len(wider.codes) - len(view.codes):
        sentences = [scene.caption, scene.words("caption.beyond", n=added)]
        return replace(scene, caption=scene.words.sentences(sentences))
    return scene


def _with_optimal_links(scene: Scene, view: View) -> Scene:
    """Where there is another optimal solution than the marked one, their lines stand out."""
    tails, heads = view.numbers[scene.links.tails], view.numbers[scene.links.heads]
    takes = view.solver.optimal.takes
    optimal = takes(tails, heads) | (takes(heads, tails) & (scene.links.back >= 0))
    if optimal.sum() <= len(scene.marked_links):
        return scene
    return replace(scene, links=replace(scene.links, optimal=optimal))


def view_scene(
    space: StateSpace, view: View, name: str, options: Options, marked: Marked = ()
) -> Scene:
    """The scene of the view with this name. Its states are in the view's order."""
    if options.layout == "lattice" and not marked and options.edge_labels is None:
        # A line's length across and up says who crosses; a label on each would crowd the grid.
        options = options.but(edge_labels=False)
    game, enumeration, cast = space.puzzle, space._core.enumeration, cast_of(space.puzzle)
    nodes, unsafe = enumeration.nodes(view.codes), view.numbers < 0
    trails = tuple(
        Trail(text, tuple(view.find(_codes(space, solution)).tolist())) for text, solution in marked
    )

    steps = layering.steps_from(view.start, len(nodes), view.sources, view.targets)
    states = layering.states_of(
        steps, view.sources, view.targets, unsafe, view.is_reachable, view.start, view.is_goal
    )
    kept = np.ones(len(view.sources), bool)
    if name != "all":
        kept = layering.first_ways_in(view.sources, view.targets, states.ranks, unsafe)
    links = layering.links_of(
        view.sources[kept],
        view.targets[kept],
        view.moves[kept],
        _moves(space, view, cast, options),
        states.ranks,
    )

    words, costs = game._core.words, _least_costs(space, view, options)
    hidden = space.summary().unsafe - int(unsafe.sum()) if options.depth is None else 0
    draft = Draft(
        title=game._core.title,
        caption=_caption(space, name, options.depth),
        left_out=_left_out(space, hidden, lines=int((~kept).sum())),
        words=words,
        game=game,
        cast=cast,
        nodes=nodes,
        texts=enumeration.labels(view.codes),
        states=states,
        links=replace(links, onward_only=name == "optimal"),
        trails=trails,
        reasons=dict(zip(np.flatnonzero(unsafe).tolist(), enumeration.reasons(view.codes[unsafe]))),
        sizes=dict(enumerate(map(int, enumeration.size_of(view.codes) or ()))),
        lookup=GraphLookup(cache(partial(to_networkx, view)), nodes, partial(_node, space)),
        details=costs,
        key=words(f"least_cost.{game._core.kind}") if costs else "",
        cells=_lattice_cells(space) if options.layout == "lattice" else None,
    )
    return assemble(draft, options)


def with_puzzle_defaults(space: StateSpace, options: Options) -> Options:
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
    return options.but(**granted)


def view_around(
    space: StateSpace, solutions: Sequence[Solution], options: Options
) -> tuple[str, View]:
    """The view on which to draw a result's solutions, with its name."""
    name = options.view or (_default_view(space, options) if options.has_grid else "reachable")
    return name, _widen(space, drawable_view(space, name, options.depth), solutions)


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
    if view.start >= 0:
        return view
    codes = np.union1d(view.codes, [solver.enumeration.start])
    return views.assemble(solver, codes, solver.enumeration.all_exits(view.codes, safe_only=True))


def _widen(space: StateSpace, view: View, solutions: Sequence[Solution]) -> View:
    """The view, with whatever it lacks of the states and steps of these solutions."""
    paths = [_codes(space, solution) for solution in solutions]
    codes = np.unique(np.concatenate([view.codes, *paths]))
    if len(codes) > MOST_DOTS:
        raise TooLarge(f"too large: with these paths, the figure has over {MOST_DOTS:,} states")

    def keys(sources: Array, targets: Array) -> Array:
        """One number for each edge."""
        tails, heads = codes.searchsorted([sources, targets]).astype(np.int64)
        return tails * len(codes) + heads

    shown = keys(view.codes[view.sources], view.codes[view.targets])
    none = shown[:0]  # there may be no path, and NumPy cannot concatenate nothing
    steps = np.concatenate([none, *(keys(path[:-1], path[1:]) for path in paths)])
    if len(codes) == len(view.codes) and np.isin(steps, shown).all():
        return view
    # Gather every edge among these states, and keep those that were shown or are steps.
    enumeration = space._core.enumeration
    exits = enumeration.all_exits(codes[enumeration.numbers(codes) >= 0], safe_only=False)
    exits = exits.pick(np.isin(exits.targets, codes))
    wanted = np.isin(keys(exits.sources, exits.targets), np.append(shown, steps))
    return views.assemble(space._core.solver, codes, exits.pick(wanted))


def marked_solutions(space: StateSpace, options: Options) -> Marked:
    """The solutions that were asked for, or else a shortest one."""
    game: Game = space.puzzle
    words = game._core.words
    if options.paths is None:
        if not space.solvable:
            return []
        return [(words("trail.optimal"), space.shortest_path())]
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


def _least_costs(space: StateSpace, view: View, options: Options) -> dict[int, str]:
    """In a timed puzzle, how soon each state can be reached. Dots have no room to say."""
    if (
        not space.timed
        or options.exercise
        or options.layout == "lattice"
        or len(view.codes) > MOST_CARDS
    ):
        return {}
    words, nodes = space.puzzle._core.words, space._core.enumeration.nodes(view.codes)
    reached = np.flatnonzero(view.is_reachable).tolist()
    return {at: words.number(space.distance(nodes[at]) or 0) for at in reached}


def _moves(space: StateSpace, view: View, cast: Cast | None, options: Options) -> tuple[Move, ...]:
    """One for each of the view's crossings, which names any others between the same states."""
    every = chain(view.crossings, *view.alternatives)
    timed = space.timed or any(crossing.exact_cost != 1 for crossing in every)
    as_move = partial(move_of, space.puzzle, cast, timed=timed, tuples=options.labels == "tuples")

    @cache  # a large space has few kinds of crossing
    def named(*crossings: Crossing) -> Move:
        return either(list(map(as_move, crossings)), space.puzzle._core.words)

    return tuple(named(first, *others) for first, others in zip(view.crossings, view.alternatives))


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


def _caption(space: StateSpace, name: str, depth: int | None) -> str:
    words = space.puzzle._core.words
    if isinstance(space, Unexplored):
        return words("graph.unexplored", shown=_extent(space, name, depth))
    return words("caption.line", shown=_extent(space, name, depth), answer=_optimum(space))


def _extent(space: StateSpace, name: str, depth: int | None) -> str:
    """Such as "16 reachable states"."""
    words, kind = space.puzzle._core.words, space.puzzle._core.kind
    if depth is not None:
        return words(f"caption.near.{kind}", n=depth)
    solver, enumeration = space._core.solver, space._core.enumeration
    noun, reachable = "classes" if space.is_folded else "states", len(solver.reachable)
    if name in ("frontier", "reachable"):
        return words(f"caption.{noun}.reachable", n=reachable)
    if name == "optimal":
        shown = len(solver.optimal.states)
    else:
        shown = enumeration.states if name == "all" else len(enumeration.safe)
    return words(f"caption.{noun}.{name}", n=shown, reachable=reachable)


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
