"""Everything that the page's script needs to know, as plain data.

A state is its position in the view that is played, and a move its position in `moves`.

    start, goals, unreachable   states
    exits                       for each state, its moves and their outcomes: see `MoveTable`
    moves, refusals             each move, and each sentence that refuses one
    scale                       how many units of a move's weight make a cost of 1
    unsafe, breaches            for each state, positions in `breaches`
    labels, notes               texts for the states' cards
    pictures                    a `Problem`'s picture of each state, and its size; or None
    river                       the cast, and where everyone is in each state; None for a `Problem`
    map                         how the map is folded, placed and drawn
    answers                     distances, hints and solutions; None in an exercise

`explorer.py` adds the page's `words` and `numerals`, and the `key` under which a game is saved.
"""

from math import ceil
from typing import Any, NamedTuple

import numpy as np

from statespace.drawing.builders.from_space import view_scene, with_puzzle_defaults
from statespace.drawing.options import Options
from statespace.drawing.parts.card_legend import how_to_read
from statespace.drawing.parts.cards import shows_states
from statespace.drawing.scenes.scene import MOST_CARDS, Role, Scene
from statespace.enumeration.folded.class_graphs import FoldedEnumeration
from statespace.page.answer_data import answer_data
from statespace.page.move_table import MoveTable, add_closed_moves
from statespace.page.reasons import with_clauses
from statespace.page.river_data import breaches_on_banks, river_data
from statespace.puzzles.puzzle import Puzzle
from statespace.space import views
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


class Board(NamedTuple):
    """The states that a page holds: a view of a space, and that view's name."""

    space: StateSpace
    view: View
    name: str

    def scene(self, options: Options) -> Scene:
        return view_scene(self.space, self.view, self.name, options)


def game_data(asked: StateSpace, options: Options) -> dict[str, Any]:
    """The data for the space that was asked for, which may be played unfolded."""
    options = with_puzzle_defaults(asked, options)
    if options.view not in (None, "all", "frontier") or options.layout == "tree":
        raise InputError('to be played, a page needs the view "all" or "frontier", and no tree')
    if options.exercise and options.paths:
        raise InputError("paths cannot apply to an exercise, which holds no solution")

    board = _choose_board(asked, options)
    space, view = board.space, board.view
    scene, table = board.scene(Options(labels=options.labels)), MoveTable(view)
    if isinstance(space.puzzle, Puzzle):
        puzzle = with_clauses(space.puzzle)
        river = river_data(puzzle, scene, table, space.limits, by_hand=not space.is_folded)
        unsafe, breaches = breaches_on_banks(puzzle, scene)
    else:
        river = None
        add_closed_moves(space.puzzle, table)
        unsafe, breaches = _breaches_of_a_problem(scene)
    return {
        "start": view.start,
        "goals": np.flatnonzero(view.is_goal).tolist(),
        "unreachable": np.flatnonzero(scene.states.roles == Role.UNREACHABLE).tolist(),
        "exits": table.exits_data(),
        "moves": table.moves_data(space.timed),
        "refusals": list(table.refusals),
        "scale": str(space._core.enumeration.scale),
        "unsafe": [unsafe.get(state, []) for state in range(len(scene))],
        "breaches": breaches,
        "labels": scene.writing.texts if river is None or scene.style.labels == "text" else None,
        "notes": _notes(scene, space.is_folded),
        "pictures": _pictures(scene),
        "river": river,
        "map": _map_data(board, scene, options, fold=asked.is_folded),
        "answers": None if options.exercise else answer_data(space, table, options),
    }


def _notes(scene: Scene, is_folded: bool) -> dict[int, list[str]]:
    """A class's size, and what a state remembers. Its least time would give the answer away."""
    memories = set(scene.writing.memories)
    notes = {
        state: [line for n, line in enumerate(lines) if line in memories or (is_folded and n == 0)]
        for state, lines in scene.writing.details.items()
    }
    return {state: lines for state, lines in notes.items() if lines}


def _breaches_of_a_problem(scene: Scene) -> tuple[dict[int, list[Any]], list[dict[str, Any]]]:
    """For each unsafe state, positions in a list of breaches; and that list."""
    breaches = [
        {"reason": reason, "sentence": scene.words("page.breach.problem", reason=reason)}
        for reason in map(clause, scene.dangers.rules)
    ]
    return {state: list(rules) for state, rules in scene.dangers.broken.items()}, breaches


def _pictures(scene: Scene) -> list[dict[str, Any]] | None:
    if not shows_states(scene) or len(scene) > MOST_PICTURED:
        return None
    return [
        {"symbol": picture.symbol("picture"), "width": picture.width, "height": picture.height}
        for picture in map(scene.picture, range(len(scene)))
    ]


# Which states a page holds


def _choose_board(space: StateSpace, options: Options) -> Board:
    """Players move named actors wherever that fits a page, even if the map is to be folded."""
    try:
        with space._core.advice():
            return _choose_view(space.unfolded(), options)
    except TooLarge:
        if not space.is_folded:
            raise
        return _choose_view(space, options)


def _choose_view(space: StateSpace, options: Options) -> Board:
    if space.symmetry and space.summary().reachable > MOST_STATES:  # known without enumerating
        raise TooLarge(TOO_LARGE)
    shows_all = space._core.enumeration.states <= MOST_CARDS and not options.exercise
    return _board(space, options.view or ("all" if shows_all else "frontier"))


def _board(space: StateSpace, name: str) -> Board:
    """The view of that name, which must fit a page. It always holds the start."""
    solver = space._core.solver
    if not views.fits(solver, name, MOST_STATES, MOST_EDGES):
        raise TooLarge(TOO_LARGE)
    if solver.start < 0 and name == "frontier":  # an unsafe start has no frontier
        view = views.around_start(solver, name, 0, MOST_STATES)
    else:
        view = views.select(solver, name, MOST_STATES, MOST_EDGES, "for a page")
    return Board(space, view, name)


# The map: which states are alike, and where a layout puts them


def _map_data(board: Board, scene: Scene, options: Options, fold: bool) -> dict[str, Any]:
    """`classes` has each state's node, and `positions` each node's place. Either may be None."""
    in_layers = options.pos is None and options.layout in (None, "layers")  # the script does those
    is_crowded = in_layers and len(scene) > CROWDED
    space, classes = board.space, None
    if space.symmetry and not space.is_folded and (fold or is_crowded):
        space = space.folded()
        classes = _classes(space, board.view, scene)
    return {
        "classes": classes,
        "positions": None if in_layers else _positions(_board(space, board.name), options).tolist(),
        "direction": options.direction,
        "dots": scene.style.labels == "none",
        "cast": _cast_data(board.space, scene) if scene.cast else None,
    }


def _cast_data(space: StateSpace, scene: Scene) -> dict[str, Any]:
    """How cards show a river's actors. `compact` is None if the size of the map is to decide."""
    assert scene.cast
    cast, words, families = scene.cast, scene.words, _families(space, scene)
    actors = [at for at, actor in enumerate(cast.actors) if actor.count]
    columns = ceil(len(actors) / (2 if cast.has_couples else round((len(actors) / 2) ** 0.5) or 1))
    slots = [actors[column::columns] for column in range(columns)]
    if cast.has_couples:  # the two of a couple share a column
        slots = [actors[first : first + 2] for first in range(0, len(actors), 2)]
    is_settled = families or "labels" in scene.style.asked
    return {
        "compact": scene.style.labels == "compact" if is_settled else None,
        "slots": slots,
        "shownBanks": cast.shown_banks,
        "isCrowd": cast.is_crowd,
        "families": families,
        "howToRead": how_to_read(cast, words),
        "side": words("legend.side", boat=words.listing([boat.label for boat in cast.boats], "or")),
    }


def _families(space: StateSpace, scene: Scene) -> list[dict[str, Any]]:
    """Those whom a game by classes only counts: their `units`, and a name for each role in one."""
    if not (space.is_folded and isinstance(space.puzzle, Puzzle) and scene.cast):
        return []
    positions, actors = space.puzzle._core.positions, scene.cast.actors
    families = []
    for family in space.symmetry:
        units = [[positions[name] for name in unit] for unit in family]
        names = [f"{actors[role[0]].symbol}…{actors[role[-1]].symbol}" for role in zip(*units)]
        families.append({"units": units, "names": names})
    return families


def _classes(folded: StateSpace, view: View, scene: Scene) -> list[int]:
    """For each named state, its class's position in the same view of the folded space."""
    enumeration = folded._core.enumeration
    if isinstance(enumeration, FoldedEnumeration):
        codes = enumeration.encode(scene.whereabouts.heads, scene.whereabouts.moorings)
    else:  # states with memory
        nodes = view.solver.enumeration.nodes(view.codes)
        codes = np.array([enumeration.code(node) for node in nodes])
    _, positions = np.unique(codes, return_inverse=True)  # a view is in the order of its codes
    return positions.tolist()


def _positions(board: Board, options: Options) -> Array:
    """Where a layout puts the states, with the nearest two 1 apart."""
    from scipy.spatial import KDTree

    from statespace.drawing.layouts.fit import fit
    from statespace.drawing.paper.sheet import UNLIMITED
    from statespace.drawing.paper.theme import Theme

    scene = board.scene(Options(layout=options.layout, pos=options.pos))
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
