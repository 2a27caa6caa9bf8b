"""Everything that the page's script needs to know, as plain data.

A state is its position in the view that is played, and a move its position in `moves`.

    start, goals, unreachable   states
    exits                       for each state, its moves and their outcomes: see `MoveTable`
    moves, refusals             each move, and each sentence that refuses one
    scale                       how many units of a move's weight make a cost of 1
    unsafe, breaches            for each state, positions in `breaches`
    labels, notes               texts for the states' cards
    river                       the cast, and where everyone is in each state; None for a `Problem`
    map                         how the map is folded, placed and drawn
    answers                     distances, hints and solutions; None in an exercise

`page.py` adds the `words` of the page, and the `key` under which a game is saved.
"""

from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

import numpy as np

from statespace.drawing.builders.space import marked_solutions, view_scene, with_puzzle_defaults
from statespace.drawing.options import Options
from statespace.drawing.scenes.scene import MOST_CARDS, Role, Scene
from statespace.enumeration.folded.enumeration import FoldedEnumeration
from statespace.page.move_table import MoveTable
from statespace.page.river_data import breaches_on_banks, river_data
from statespace.puzzles.puzzle import Puzzle
from statespace.space import views
from statespace.space.statespace import StateSpace
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import number


def page_data(asked: StateSpace, options: Options) -> dict[str, Any]:
    options = with_puzzle_defaults(asked, options)
    if options.view not in (None, "all", "frontier") or options.layout == "tree":
        raise InputError('to be played, a page needs the view "all" or "frontier", and no tree')
    if options.exercise and options.paths:
        raise InputError("paths cannot apply to an exercise, which holds no solution")

    space, name, view = played(asked, options)
    scene = view_scene(space, view, name, Options(labels=options.labels))
    table = MoveTable(view)
    if isinstance(space.puzzle, Puzzle):
        river = river_data(space.puzzle, scene, table, space.limits, by_hand=not space.is_folded)
        unsafe, breaches = breaches_on_banks(space.puzzle, scene)
    else:
        river = None
        unsafe, breaches = _breaches(scene)
    return {
        "start": view.start,
        "goals": np.flatnonzero(view.is_goal).tolist(),
        "unreachable": np.flatnonzero(scene.roles == Role.UNREACHABLE).tolist(),
        "exits": table.written_exits(),
        "moves": table.written_moves(space.timed),
        "refusals": list(table.refusals),
        "scale": str(space.enumeration.scale),
        "unsafe": [unsafe.get(state, []) for state in range(len(scene))],
        "breaches": breaches,
        "labels": scene.texts if river is None or scene.labels == "text" else None,
        "notes": scene.details,
        "river": river,
        "map": map_data(space, name, view, scene, options, fold=asked.is_folded),
        "answers": None if options.exercise else answers_data(space, table, options),
    }


def _breaches(scene: Scene) -> tuple[dict[int, list[int | None]], list[dict[str, Any]]]:
    """What is wrong with a `Problem`'s unsafe states."""
    breaches = [
        {"reason": reason, "sentence": scene.words("page.breach.problem", reason=reason)}
        for reason in scene.rules
    ]
    return {state: list(rules) for state, rules in scene.broken.items()}, breaches


MOST_STATES, MOST_EDGES = 12_000, 150_000
TOO_LARGE = (
    f"too large: an explorer page has a limit of {MOST_STATES:,} states and {MOST_EDGES:,} edges, "
    "the unsafe neighbours included"
)


def played(space: StateSpace, options: Options) -> tuple[StateSpace, str, View]:
    """The space to play in, and a view of it with its name.

    Players move named actors wherever that fits a page, even if the map is to be folded.
    """
    try:
        with space.advice():
            return _chosen(space.unfolded(), options)
    except TooLarge:
        if not space.is_folded:
            raise
        return _chosen(space, options)


def _chosen(space: StateSpace, options: Options) -> tuple[StateSpace, str, View]:
    if space.symmetry and space.summary().reachable > MOST_STATES:  # known without enumerating
        raise TooLarge(TOO_LARGE)
    shows_all = space.enumeration.states <= MOST_CARDS and not options.exercise
    name = options.view or ("all" if shows_all else "frontier")
    return space, name, view_of(space, name)


def view_of(space: StateSpace, name: str) -> View:
    """A view that fits a page, and holds the start."""
    if not views.fits(space.solver, name, MOST_STATES, MOST_EDGES):
        raise TooLarge(TOO_LARGE)
    if space.solver.start < 0 and name == "frontier":  # an unsafe start has no frontier
        return views.around_start(space.solver, name, 0, MOST_STATES)
    return views.select(space.solver, name, MOST_STATES, MOST_EDGES, "for a page")


CROWDED = 100  # states on a map in layers; past this it is folded, if it can be


def map_data(
    space: StateSpace, name: str, view: View, scene: Scene, options: Options, fold: bool
) -> dict[str, Any]:
    """`classes` has each state's node, and `positions` each node's place. Either may be None."""
    in_layers = options.pos is None and options.layout in (None, "layers")
    classes = None
    if space.symmetry and not space.is_folded and (fold or (in_layers and len(scene) > CROWDED)):
        space = space.folded()
        classes = _classes(space, view, scene)
    return {
        "classes": classes,
        "positions": None if in_layers else _positions(space, name, options).tolist(),
        "direction": options.direction,
        "dots": scene.labels == "none",
    }


def _classes(folded: StateSpace, view: View, scene: Scene) -> list[int]:
    """For each named state, its class's position in the same view of the folded space."""
    enumeration = folded.enumeration
    if isinstance(enumeration, FoldedEnumeration):
        codes = enumeration.encode(scene.heads, scene.moorings)
    else:  # states with memory
        codes = np.array(list(map(enumeration.code, view.solver.enumeration.nodes(view.codes))))
    return list(np.unique(codes, return_inverse=True)[1].tolist())


def _positions(space: StateSpace, name: str, options: Options) -> Array:
    """Where a layout puts the states, with the nearest two 1 apart."""
    from scipy.spatial import KDTree

    from statespace.drawing.layouts.fit import fit
    from statespace.drawing.paper.size import UNLIMITED
    from statespace.drawing.paper.theme import Theme

    placing = Options(layout=options.layout, pos=options.pos)
    scene = view_scene(space, view_of(space, name), name, placing)
    if scene.positions is None:
        points = fit(replace(scene, edge_labels=False), Theme(), UNLIMITED).spots.mean(axis=1)
    else:
        points = scene.positions * [1, -1]
    gaps = KDTree(points).query(points, k=2, p=np.inf)[0][:, 1]
    if not gaps.all():
        raise InputError("pos: on a page, each state needs a position of its own, to be clicked")
    return np.round(points / min(gaps.min(), np.ptp(points) or 1), 2)


MOST_SOLUTIONS = 20


def answers_data(space: StateSpace, table: MoveTable, options: Options) -> dict[str, Any]:
    view, solver = table.view, space.solver
    to_goal = view.spread(solver.to_goal, -1)

    # A hint is the first move that brings the goal nearer by just what it costs.
    after = to_goal[view.targets]
    best = (after >= 0) & (after + view.weights[view.moves] == to_goal[view.sources])
    states, first = np.unique(view.sources[best], return_index=True)
    hints = np.full(len(to_goal), -1)
    hints[states] = np.array(table.of_view, int)[view.moves[best][first]]

    written = {left: number(space.enumeration.cost(left)) for left in set(to_goal.tolist()) - {-1}}
    unsolvable = None
    if not space.solvable:
        unsolvable = space.puzzle.words("page.unsolvable", n=space.unfolded().summary().reachable)
    return {
        "optimum": str(solver.optimum) if space.solvable else None,
        "unsolvable": unsolvable,
        "left": list(map(written.get, to_goal.tolist())),
        "hints": hints.tolist(),
        "solutions": _solutions(space, table, options),
    }


def _solutions(space: StateSpace, table: MoveTable, options: Options) -> list[dict[str, Any]]:
    """Those that were asked for, or else the first optimal ones."""
    enumeration, words = space.enumeration, space.puzzle.words
    if options.paths is not None:
        marked = [
            (name, np.array(list(map(enumeration.code, solution.states))))
            for name, solution in marked_solutions(space, options)
        ]
    else:
        found = islice(space.solver.optimal.paths(), MOST_SOLUTIONS) if space.optimum else []
        marked = [
            (words("page.solution", number=n), enumeration.safe[path])
            for n, path in enumerate(found, 1)
        ]
    solutions = []
    for name, codes in marked:
        states = table.view.find(codes).tolist()
        if states[0] != table.view.start:
            raise InputError("paths: on a page, each must set out from the start")
        moves = [table.between(*step) for step in pairwise(states)]
        solutions.append({"name": name, "states": states, "moves": moves})
    return solutions
