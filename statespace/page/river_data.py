"""What the page needs of a river puzzle: its cast, where they are, and who breaks a rule."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, cast

import numpy as np

from statespace.drawing.paper.theme import mix
from statespace.drawing.pictures.library import BUILT_IN, load_picture
from statespace.drawing.scenes.cast import Cast, Craft
from statespace.drawing.scenes.scene import Role, Scene
from statespace.page.move_table import MoveTable, add_missing_moves, load_verdicts
from statespace.page.reasons import time_limit
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Expression
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.state import State
from statespace.support.limits import Limits

DISC = 0.8  # how wide the symbol of an actor with no picture is, for its height
WIDEST = 1.2  # likewise, the most for a picture
GREY = "#a3abb5"  # for a disc whose actor has no colour


def river_data(
    puzzle: Puzzle, scene: Scene, table: MoveTable, limits: Limits, by_hand: bool
) -> dict[str, Any]:
    """The cast, and `heads[bank][actor][state]`.

    If the boats are loaded `by_hand`, and not from a list, this also completes the table of moves.
    """
    assert scene.cast
    boats = [_boat(puzzle, craft) for craft in scene.cast.boats]
    if by_hand:
        for index, boat in enumerate(boats):
            boat.update(load_verdicts(puzzle, index, table, limits))
        add_missing_moves(puzzle, scene, table)

    pictures = (actor.picture for actor in scene.cast.actors if actor.picture)
    icons = [] if scene.style.labels == "letters" else list(dict.fromkeys(pictures))
    torch = ["torch"] if scene.cast.is_bridge else []
    order = scene.cast.order
    return {
        "pictures": [load_picture(icon).symbol("picture") for icon in icons + torch],
        "banks": scene.cast.banks,
        "order": order,
        "places": scene.cast.places,
        "towards": [puzzle._core.naming.the_bank(bank) for bank in range(len(puzzle.banks))],
        "neighbours": [sorted(near, key=order.index) for near in puzzle._core.neighbours],
        "byHand": by_hand,
        "simultaneous": puzzle.simultaneous,
        "bridge": scene.cast.is_bridge,
        "actors": list(_actors(scene.cast, icons)),
        "rower": scene.cast.sole_rower if by_hand else None,
        "boats": boats,
        "limit": _limit(puzzle, table),
        "heads": scene.whereabouts.heads.swapaxes(0, 1).tolist(),
        "moorings": scene.whereabouts.moorings.tolist(),
    }


def breaches_on_banks(
    puzzle: Puzzle, scene: Scene
) -> tuple[dict[int, list[Any]], list[dict[str, Any]]]:
    """For each unsafe state, positions in a list of breaches; and that list."""
    laws, at = puzzle._core.laws, puzzle._core.naming.at
    states = np.flatnonzero(scene.states.roles == Role.UNSAFE)
    heads = scene.whereabouts.heads[..., states]
    broken = laws.first_broken(heads).T.tolist()  # [state][bank]: a law, or -1
    everyone = set(range(len(puzzle.actors)))
    found: dict[tuple[int, int], int] = {}  # a bank and a law, with their position in the list
    unsafe = {}
    for state, by_bank in zip(states.tolist(), broken):
        breaches = [(bank, law) for bank, law in enumerate(by_bank) if law >= 0]
        unsafe[state] = [found.setdefault(breach, len(found)) for breach in breaches]

    def breach(bank: int, law: Law) -> dict[str, Any]:
        # Those whom the rule speaks of are shown up, if they are on that bank.
        actors = law.test.actors() if isinstance(law.test, Expression) else everyone
        return {
            "bank": bank,
            "actors": sorted(actors),
            "reason": law.reason,
            "sentence": puzzle._core.words("page.breach.river", reason=law.reason, place=at(bank)),
        }

    return unsafe, [breach(bank, laws.laws[law]) for bank, law in found]


def _limit(puzzle: Puzzle, table: MoveTable) -> dict[str, Any] | None:
    """The time that a game may take, and the states in which it runs out."""
    if (limit := time_limit(puzzle)) is None:
        return None
    core, view, crossings = puzzle._core, table.view, list(table.moves)
    clock = [memory.name for memory in core.memories].index("elapsed")
    stuck = np.setdiff1d(np.flatnonzero(view.is_reachable), view.sources).tolist()
    late = []
    for state, node in zip(stuck, view.solver.enumeration.nodes(view.codes[stuck])):
        elapsed = Fraction(cast(State, node)._memory[clock], core.memories[clock].scale)
        if any(elapsed + crossings[move].exact_cost > limit for move in table.exits[state]):
            late.append(state)
    most = core.words.number(limit)
    why = core.words("page.limit.time" if core.timed else "page.limit.crossings", limit=most)
    return {"most": most, "late": late, "why": why}


def _actors(cast: Cast, icons: list[str]) -> Iterator[dict[str, Any]]:
    for character in cast.actors:
        tint = mix(character.colour or GREY, "#ffffff", 0.5)
        look: dict[str, Any] = {"aspect": DISC, "tint": tint}
        if character.picture in icons:
            picture = load_picture(character.picture)
            look = {
                "picture": icons.index(character.picture),
                "aspect": round(min(picture.aspect, WIDEST), 2),
                "stature": character.stature,
                "coat": character.colour or picture.coat,
                "number": character.mark if character.mark not in ("", character.time) else None,
                "turns": character.picture in BUILT_IN,  # a user's picture may hold lettering
            }
        yield look | {
            "label": character.label,
            "singular": character.singular,
            "initials": character.initials,
            "count": character.count,
            "time": character.time,
            "weight": character.weight,
        }


def _boat(puzzle: Puzzle, craft: Craft) -> dict[str, Any]:
    plate = craft.label
    if craft.max_weight:
        plate = puzzle._core.words("page.plate_weight", boat=plate, weight=craft.max_weight)
    room = craft.seats or sum(puzzle._core.counts)  # `load_verdicts` may find it to be less
    return {"label": craft.label, "plate": plate, "capacity": craft.seats, "room": room}
