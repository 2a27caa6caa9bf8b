"""Everything that the page's script needs to know, as plain data.

A state is its position in the view that is played, and a move its position in `moves`.

    start, goals, unreachable   states
    exits                       for each state, its moves and their outcomes: see `MoveTable`
    moves, refusals             each move, and each sentence that refuses one
    scale                       how many units of a move's weight make a cost of 1
    unsafe, breaches            for each state, positions in `breaches`
    labels, notes               texts for the states' cards
    pictures                    a `Problem`'s picture of each state, and its size, if it has them
    river                       a river's cast, and where everyone is in each state
    map                         how the map is folded and placed
    answers                     distances, hints and solutions; None in an exercise

`explorer.py` adds the page's `words`, its `numerals` and its `script`.
"""

from itertools import chain, islice, pairwise

import numpy as np

from statespace.analysis.compare import compare
from statespace.drawing.builders.from_space import (
    marked_solutions,
    scene_of_view,
    with_puzzle_defaults,
)
from statespace.drawing.options import Options
from statespace.drawing.parts.faces import shows_states
from statespace.drawing.scenes.scene import MOST_CARDS, Role, Scene
from statespace.enumeration.folded.class_graphs import FoldedEnumeration
from statespace.page.move_table import MoveTable, add_closed_moves
from statespace.page.river_data import Data, river_data
from statespace.puzzles.problem import Problem
from statespace.space import views
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import clause

MOST_STATES, MOST_EDGES = 12_000, 150_000
TOO_LARGE = (
    f"too large: an explorer page has a limit of {MOST_STATES:,} states and {MOST_EDGES:,} edges, "
    "the unsafe neighbours included"
)
MOST_PICTURED = 2_000  # states; past these, pictures take too long, and cards show texts
CROWDED = 100  # states on a map in layers; past this it is folded, if it can be
MOST_SOLUTIONS = 20  # in the menu, unless they are given


def game_data(asked: StateSpace, options: Options) -> Data:
    """The data for the space that was asked for, which may be played unfolded."""
    options = with_puzzle_defaults(asked, options)
    if options.view not in (None, "all", "frontier") or options.layout == "tree":
        raise InputError('to be played, a page needs the view "all" or "frontier", and no tree')
    if options.exercise and options.paths:
        raise InputError("paths cannot apply to an exercise, which holds no solution")
    try:  # players move named actors wherever that fits a page, even if the map is to be folded
        with asked._core.advice():
            space = asked.unfolded()
            view = _view_to_play(space, options)
    except TooLarge:
        if not asked.is_folded:
            raise
        space, view = asked, _view_to_play(asked, options)

    scene = scene_of_view(space, view, Options(labels=options.labels))
    game, table = space.puzzle, MoveTable(view)
    if isinstance(game, Problem):
        data = _problem_data(game, scene, table)
    else:
        data = river_data(game, space, scene, table)
    return data | {
        "start": view.start,
        "goals": np.flatnonzero(view.is_goal).tolist(),
        "unreachable": np.flatnonzero(scene.states.roles == Role.UNREACHABLE).tolist(),
        "exits": table.exits_data(),
        "moves": [table.move_data(crossing, space.timed) for crossing in table.moves],
        "refusals": list(table.refusals),
        "scale": str(table.enumeration.scale),
        "labels": scene.writing.texts if not scene.cast or scene.style.labels == "text" else None,
        "notes": scene.writing.details,
        "map": _map_data(space, view, options, fold=asked.is_folded),
        "answers": None if options.exercise else _answers(space, table, options),
    }


def _view_to_play(space: StateSpace, options: Options) -> View:
    """The view that a page holds, which always has the start."""
    if space.symmetry and space.summary().reachable > MOST_STATES:  # known without enumerating
        raise TooLarge(TOO_LARGE)
    solver = space._core.solver
    shows_all = solver.enumeration.states <= MOST_CARDS and not options.exercise
    name = options.view or ("all" if shows_all else "frontier")
    if not views.fits(solver, name, MOST_STATES, MOST_EDGES):
        raise TooLarge(TOO_LARGE)
    if solver.start < 0 and name == "frontier":  # an unsafe start has no frontier
        return views.around_start(solver, name, 0, MOST_STATES)
    return views.select(solver, name, MOST_STATES, MOST_EDGES, "for a page")


def _problem_data(problem: Problem, scene: Scene, table: MoveTable) -> Data:
    """The page's `pictures`, `unsafe` and `breaches`. It also completes the table of moves."""
    add_closed_moves(problem, scene, table)
    pictures = None
    if shows_states(scene) and len(scene) <= MOST_PICTURED:
        pictures = [
            {"symbol": picture.symbol("picture"), "width": picture.width, "height": picture.height}
            for picture in map(scene.picture, range(len(scene)))
        ]
    breaches = [
        {"reason": reason, "sentence": scene.words("page.breach.problem", reason=reason)}
        for reason in map(clause, scene.dangers.rules)
    ]
    unsafe = [scene.dangers.broken.get(state, ()) for state in range(len(scene))]
    return {"pictures": pictures, "unsafe": unsafe, "breaches": breaches}


# The map: which states are alike, and where a layout puts them


def _map_data(space: StateSpace, view: View, options: Options, fold: bool) -> Data:
    """`classes` has each state's node, and `positions` each node's place. Either may be None."""
    in_layers = options.pos is None and options.layout in (None, "layers")  # the script does those
    is_crowded = in_layers and len(view.codes) > CROWDED
    classes = positions = None
    if space.symmetry and not space.is_folded and (fold or is_crowded):
        space = space.folded()
        classes = _classes(space, view).tolist()
    if not in_layers:
        view = _view_to_play(space, Options(view=view.name))  # the same one, perhaps folded
        scene = scene_of_view(space, view, Options(layout=options.layout, pos=options.pos))
        positions = _positions(scene).tolist()
    return {
        "classes": classes,
        "positions": positions,
        "direction": options.direction,
        "dots": options.labels == "none",
    }


def _classes(folded: StateSpace, view: View) -> Array:
    """For each named state, its class's position in the same view of the folded space."""
    named, classes = view.solver.enumeration, folded._core.enumeration
    if isinstance(classes, FoldedEnumeration):
        codes = classes.codebook.encode_all(*named.decode(view.codes))
    else:  # states with memory
        codes = np.array([classes.code(node) for node in named.nodes(view.codes)])
    return np.unique(codes, return_inverse=True)[1]  # a view is in the order of its codes


def _positions(scene: Scene) -> Array:
    """Where a layout puts the states, with the nearest two 1 apart."""
    from scipy.spatial import KDTree

    from statespace.drawing.layouts.fit import fit
    from statespace.drawing.paper.sheet import UNLIMITED
    from statespace.drawing.paper.theme import Theme

    if scene.arrangement.positions is None:
        sheet = fit(scene.with_style(edge_labels=False), Theme(), UNLIMITED)
        points = sheet.spots.mean(axis=1)  # the middle of each state's box
    else:
        points = scene.arrangement.positions * [1, -1]  # on a page, y runs down
    distances, _ = KDTree(points).query(points, k=2, p=np.inf)  # to itself, and to the nearest
    gap = distances[:, 1].min()  # infinite if there is only one state
    if gap == 0:
        raise InputError("pos: on a page, each state needs a position of its own, to be clicked")
    return np.round(points / min(gap, np.ptp(points) or 1), 2)


# What an exercise leaves out


def _answers(space: StateSpace, table: MoveTable, options: Options) -> Data:
    """The optimum, each state's cost to the goal and its hint, and the solutions in the menu."""
    view, solver, words = table.view, table.view.solver, space.puzzle._core.words
    to_goal = view.spread(solver.to_goal, -1)
    texts = {w: words.number(table.enumeration.cost(w)) for w in set(to_goal.tolist()) - {-1}}
    unsolvable = words("page.unsolvable", n=space.unfolded().summary().reachable)
    return {
        "optimum": str(solver.optimum) if space.solvable else None,
        "unsolvable": None if space.solvable else unsolvable,
        "left": [texts.get(weight) for weight in to_goal.tolist()],
        "hints": _hints(table, to_goal).tolist(),
        "solutions": [
            {"heading": heading, "name": name, "moves": _moves_of(solution, table)}
            for heading, name, solution in _menu(space, options)
        ],
        "omitted": _omitted(space, view),
    }


def _hints(table: MoveTable, to_goal: Array) -> Array:
    """For each state, the first move that brings the goal nearer by just what it costs; or -1."""
    view = table.view
    before, after = to_goal[view.sources], to_goal[view.targets]
    is_best = (after >= 0) & (after + view.weights[view.moves] == before)
    states, first = np.unique(view.sources[is_best], return_index=True)
    hints = np.full(len(to_goal), -1)
    hints[states] = np.array(list(map(table.move, view.crossings)))[view.moves[is_best][first]]
    return hints


def _menu(space: StateSpace, options: Options) -> list[tuple[str, str, Solution]]:
    """The solutions that were asked for, or else optimal ones: ideas first, and then renamings.

    Each comes after its heading, which may be empty, and its name.
    """
    if options.paths is not None:
        return [("", name, solution) for name, solution in marked_solutions(space, options)]
    if not space.optimum:
        return []
    words, total = space.puzzle._core.words, space.unfolded().summary().optimal_solutions
    ideas = compare(space.folded() if space.symmetry else space, limit=MOST_SOLUTIONS)
    renamings = () if space.is_folded else islice(space.optimal_paths(), MOST_SOLUTIONS)
    unlike = {solution.states: solution for solution in chain(ideas.solutions, renamings)}

    of_ideas = of_others = ""
    if len(ideas.solutions) == ideas.ideas != total:
        of_ideas = words("compare.scope.ideas", n=ideas.ideas, total=total)
        of_others = words("map.renamings")
    menu = []
    for number, solution in enumerate(islice(unlike.values(), MOST_SOLUTIONS), 1):
        name = words("map.one_of", solution=words("page.solution", number=number), total=total)
        menu.append((of_ideas if number <= len(ideas.solutions) else of_others, name, solution))
    return menu


def _moves_of(solution: Solution, table: MoveTable) -> list[int]:
    states = table.view.find(np.array(list(map(table.enumeration.code, solution.states)))).tolist()
    if states[0] != table.view.start:
        raise InputError("paths: on a page, each must set out from the start")
    moves = []
    for (source, target), crossing in zip(pairwise(states), solution.crossings):
        ways = [move for move, outcome in table.exits[source].items() if outcome == target]
        # It may take the dearer of two moves. A game by classes has it under other names.
        moves.append(own if (own := table.moves.get(crossing, -1)) in ways else ways[0])
    return moves


def _omitted(space: StateSpace, view: View) -> dict[str, str]:
    """Sentences on what the whole map leaves out. Which lines it draws depends on its filters."""
    words, total = space.puzzle._core.words, space._core.enumeration.states
    key = "map.some_classes" if space.is_folded else "map.some_states"
    ways_in = np.bincount(view.targets, minlength=len(view.codes))[view.numbers < 0]
    return {
        "states": words(key, shown=len(view.codes), total=total) if len(view.codes) < total else "",
        "lines": words("map.first_ways"),
        "fatalLines": words("map.first_fatal_ways") if (ways_in > 1).any() else "",
    }
