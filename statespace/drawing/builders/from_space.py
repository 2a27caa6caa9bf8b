"""Builds the scene of a space: chooses the states, ranks them, and marks the solutions."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from statespace.drawing.builders import layering
from statespace.drawing.builders.assembly import arranged, cards_of, end_notes
from statespace.drawing.builders.casting import either, move_of
from statespace.drawing.builders.emphasis import asked_paths, emphasised, nodes_of
from statespace.drawing.options import Options
from statespace.drawing.request import checked
from statespace.drawing.scenes.cast import Cast, Move
from statespace.drawing.scenes.scene import MOST_DOTS, MOST_EDGES, Cells, Role, Scene, Trail
from statespace.puzzles.game import Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space import views
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge, within

if TYPE_CHECKING:
    import networkx as nx

FEW_UNSAFE = 24  # past this, the unsafe neighbours swamp a figure, so by default they are left out
FEW_STATES = 2_000  # up to here, the lattice and the cube show the unsafe states too
OF_A_PROBLEM = ("layout", "pos", "direction", "view", "labels", "edge_labels")

Marked = Sequence[tuple[str, Solution]]  # each with its words in the legend


def space_scene(space: StateSpace, options: Options) -> Scene:
    options = with_puzzle_defaults(space, options)
    name = options.view or default_view(space, options)
    view, marked = chosen(space, name, options.depth), marked_solutions(space, options)
    if options.paths is None:
        return view_scene(space, view, name, options, marked)
    whole = holding(space, view, [solution for _, solution in marked])
    scene, words = view_scene(space, whole, name, options, marked), space.puzzle.words
    if len(whole.codes) == len(view.codes):
        return scene
    more = words("caption.beyond", n=len(whole.codes) - len(view.codes))
    return replace(scene, caption=words.sentences([scene.caption, more]))


def view_scene(
    space: StateSpace, view: View, name: str, options: Options, marked: Marked = ()
) -> Scene:
    """The scene of the view with this name. Its states are in the view's order."""
    if options.layout == "lattice" and not marked and options.edge_labels is None:
        # A line's length across and up says who crosses; a label on each would crowd the grid.
        options = replace(options, edge_labels=False)
    game, enumeration = space.puzzle, space.enumeration
    nodes, unsafe = enumeration.nodes(view.codes), view.numbers < 0
    roles = np.select([unsafe, view.is_reachable], [Role.UNSAFE, Role.SAFE], Role.UNREACHABLE)
    trails = tuple(Trail(text, tuple(view.find(_codes(space, s)).tolist())) for text, s in marked)

    steps = _steps(view, fastest=space.timed and options.depth is None)
    if trails and options.paths is None and options.depth is None:
        steps[list(trails[0].states)] = range(len(trails[0].states))  # of equally fast ways, this
    ranks = layering.ranks_of(steps, view.sources, view.targets)
    kept = np.ones(len(view.sources), bool)
    if name != "all":
        kept = layering.first_ways_in(view.sources, view.targets, ranks, unsafe)

    reasons = dict(zip(np.flatnonzero(unsafe).tolist(), enumeration.reasons(view.codes[unsafe])))
    sizes = enumeration.size_of(view.codes)
    classes = None if sizes is None else dict(enumerate(map(int, sizes)))
    texts = enumeration.labels(view.codes)
    cards = cards_of(game, game.words, nodes, texts, reasons, options, classes)
    scene = Scene(
        title=game.name,
        caption=caption(space, name, options.depth, thinned=not kept.all()),
        roles=roles,
        ranks=ranks,
        bands=layering.bands_of(roles, steps),
        start=view.start,
        goals=view.is_goal,
        links=layering.links_of(view.sources[kept], view.targets[kept], view.moves[kept], ranks),
        moves=_moves(space, view, cards["cast"], options),
        trails=trails,
        onward_only=name == "optimal",
        cells=lattice_cells(space) if options.layout == "lattice" else None,
        notes=end_notes(game.words, view.start, view.is_goal),
        **cards,
    )
    graph = cache(partial(_with_attributes, view))
    scene = emphasised(scene, nodes, options, graph, partial(_node, space))
    return arranged(scene, nodes, options)


def with_puzzle_defaults(space: StateSpace, options: Options) -> Options:
    """A `Problem` may say how it is best drawn. The user's own options come first."""
    if not isinstance(space.puzzle, Problem):
        return options
    with within("the Problem's figure"):
        wished = checked(space.puzzle.figure)
        wished.allow_only(OF_A_PROBLEM, "a default figure")
        if wished.layout not in (None, "layers", "spring"):
            raise InputError('its layout must be "layers" or "spring"')
    settled = set(options.given)
    if settled & (placing := {"layout", "pos", "direction"}):
        settled |= placing
    return replace(options, **{n: getattr(wished, n) for n in wished.given if n not in settled})


def default_view(space: StateSpace, options: Options) -> str:
    """The frontier while it stays readable, or else the reachable states."""
    if options.layout in ("lattice", "cube"):
        return "all" if space.enumeration.states <= FEW_STATES else "safe"
    if options.depth is not None:
        return "frontier"
    if space.is_folded and space.symmetry:  # its cards are large, and most neighbours are unsafe
        return "reachable"
    room = min(len(space.solver.reachable) + FEW_UNSAFE, 100)
    return "frontier" if views.fits(space.solver, "frontier", room, MOST_EDGES) else "reachable"


def chosen(space: StateSpace, name: str, depth: int | None) -> View:
    """A view that is small enough to draw, and never empty: the start is always in it."""
    solver = space.solver
    with space.advice():
        if depth is not None:
            return views.around_start(solver, name, depth, MOST_DOTS)
        try:
            view = views.select(solver, name, MOST_DOTS, MOST_EDGES, "for a figure")
        except TooLarge as error:
            raise TooLarge(f"{error}. A depth, such as 2, draws the part near the start") from None
    if view.start >= 0:
        return view
    codes = np.union1d(view.codes, [space.enumeration.start])
    return views.assemble(solver, codes, views.gather(solver, view.codes, safe_only=True))


def holding(space: StateSpace, view: View, solutions: Sequence[Solution]) -> View:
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
    steps = np.concatenate([shown[:0], *(keys(path[:-1], path[1:]) for path in paths)])
    if len(codes) == len(view.codes) and np.isin(steps, shown).all():
        return view
    safe = codes[space.enumeration.numbers(codes) >= 0]
    exits = views.gather(space.solver, safe, safe_only=False)
    exits = exits.pick(np.isin(exits.targets, codes))
    wanted = np.isin(keys(exits.sources, exits.targets), np.append(shown, steps))
    return views.assemble(space.solver, codes, exits.pick(wanted))


def marked_solutions(space: StateSpace, options: Options) -> Marked:
    """The solutions that were asked for, or else a shortest one."""
    game: Game = space.puzzle
    words = game.words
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


def _steps(view: View, fastest: bool) -> Array:
    """Crossings from the start, if `fastest` along the fastest way; -1 where there is no way."""
    size, sources, targets = len(view.codes), view.sources, view.targets
    fewest = layering.steps_from(view.start, size, sources, targets)
    if not fastest:
        return fewest
    times = view.distances()
    fast = times[sources] + view.weights[view.moves] == times[targets]
    steps = layering.steps_from(view.start, size, sources[fast], targets[fast])
    # A part of a space may lack the fastest way to some of its states.
    return steps if np.array_equal(steps < 0, fewest < 0) else fewest


def _moves(space: StateSpace, view: View, cast: Cast | None, options: Options) -> tuple[Move, ...]:
    others = [other for some in view.alternatives for other in some]
    timed = space.timed or any(crossing.exact_cost != 1 for crossing in [*view.crossings, *others])
    said = partial(move_of, space.puzzle, cast, timed=timed, tuples=options.labels == "tuples")
    return tuple(
        either([said(crossing), *map(said, others)], space.puzzle.words)
        for crossing, others in zip(view.crossings, view.alternatives)
    )


def _codes(space: StateSpace, solution: Solution) -> Array:
    return np.array([space.enumeration.code(state) for state in solution.states], np.int64)


def _node(space: StateSpace, state: Hashable) -> Hashable | None:
    """The node that stands for a state, as one does for its class; None if it is no state."""
    try:
        return space.node(state)
    except (InputError, TypeError):
        return None


def _with_attributes(view: View) -> "nx.DiGraph":
    from statespace.space.graph import to_networkx

    return to_networkx(view)


def caption(space: StateSpace, name: str, depth: int | None, thinned: bool) -> str:
    """`thinned` says that some of the ways into unsafe states are not drawn."""
    words, enumeration = space.puzzle.words, space.enumeration
    line = words("caption.line", shown=_shown(space, name, depth), answer=_answer(space))
    if thinned:
        return words.sentences([line, words("caption.first_ways")])
    if name == "reachable" and enumeration.states > len(enumeration.safe):
        return words.sentences([line, words("caption.no_unsafe")])
    return line


def _shown(space: StateSpace, name: str, depth: int | None) -> str:
    words, kind = space.puzzle.words, space.puzzle.kind
    noun = "classes" if space.is_folded else "states"
    reachable = len(space.solver.reachable)
    if depth is not None:
        return words(f"caption.near.{kind}", n=depth)
    if name in ("frontier", "reachable"):
        return words(f"caption.{noun}.reachable", n=reachable)
    count = {
        "all": space.enumeration.states,
        "safe": len(space.enumeration.safe),
        "optimal": len(space.solver.optimal.states) if name == "optimal" else 0,
    }
    return words(f"caption.{noun}.{name}", n=count[name], reachable=reachable)


def _answer(space: StateSpace) -> str:
    words, kind, summary = space.puzzle.words, space.puzzle.kind, space.summary()
    if summary.optimum is None:
        return words("caption.unsolvable")
    if space.timed:
        return words(f"caption.cheapest.{kind}", n=summary.optimal_solutions, cost=summary.optimum)
    steps = words(f"count.steps.{kind}", n=summary.optimum)
    return words("caption.shortest", n=summary.optimal_solutions, steps=steps)


def lattice_cells(space: StateSpace) -> Cells | None:
    """None where the space does not say which cells are unsafe: it is met from the start."""
    puzzle, enumeration = space.puzzle, space.enumeration
    if not isinstance(puzzle, Puzzle) or puzzle.compiled.remembers:
        return None
    if len(enumeration.safe) > MOST_DOTS:
        raise TooLarge(f"too large: the lattice shades at most {MOST_DOTS:,} safe states")
    heads, _ = enumeration.decode(enumeration.safe)
    cells = heads[np.flatnonzero(puzzle.compiled.counts), 0].T
    stuck = space.solver.optimum is None
    reached = np.unique(cells[space.solver.reachable], axis=0) if stuck else None
    return Cells(np.unique(cells, axis=0), reached)
