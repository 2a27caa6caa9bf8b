"""What the page needs of a river puzzle: its cast, where they are, and who breaks a rule."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from statespace.drawing.pictures.library import BUILT_IN, load_picture
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Role, Scene
from statespace.page.move_table import MoveTable, add_missing_moves, load_verdicts
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Expression
from statespace.puzzles.rules.laws import Law
from statespace.support.limits import Limits

DISC = 0.8  # how wide the symbol of an actor with no picture is, for its height
WIDEST = 1.2  # likewise, the most for a picture


def river_data(
    puzzle: Puzzle, scene: Scene, table: MoveTable, limits: Limits, by_hand: bool
) -> dict[str, Any]:
    """The cast, and `heads[bank][actor][state]`.

    If the boats are loaded `by_hand`, and not from a list, this also completes the table of moves.
    """
    assert scene.cast
    boats = [_boat(puzzle, index) for index in range(len(scene.cast.boats))]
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
        "places": [puzzle._core.naming.at(bank) for bank in range(len(puzzle.banks))],
        "towards": [puzzle._core.naming.the_bank(bank) for bank in range(len(puzzle.banks))],
        "neighbours": [sorted(near, key=order.index) for near in puzzle._core.neighbours],
        "byHand": by_hand,
        "simultaneous": puzzle.simultaneous,
        "bridge": scene.cast.is_bridge,
        "actors": list(_actors(scene.cast, icons)),
        "boats": boats,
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


def _actors(cast: Cast, icons: list[str]) -> Iterator[dict[str, Any]]:
    for character in cast.actors:
        look: dict[str, Any] = {"aspect": DISC}
        if character.picture in icons:
            picture = load_picture(character.picture)
            look = {
                "picture": icons.index(character.picture),
                "aspect": round(min(picture.aspect, WIDEST), 2),
                "coat": character.colour or picture.coat,
                "number": character.mark or None,
                "turns": character.picture in BUILT_IN,  # a user's picture may hold lettering
            }
        yield look | {
            "label": character.label,
            "singular": character.singular,
            "symbol": character.symbol,
            "count": character.count,
            "time": character.time,
            "weight": character.weight,
        }


def _boat(puzzle: Puzzle, index: int) -> dict[str, Any]:
    boat, label = puzzle._core.boats[index], puzzle._core.naming.boats[index]
    plate = label
    if boat.max_weight is not None:
        plate = puzzle._core.words("page.plate_weight", boat=label, weight=boat.max_weight)
    room = boat.capacity or sum(puzzle._core.counts)  # `load_verdicts` may find it to be less
    return {"label": label, "plate": plate, "capacity": boat.capacity, "room": room}
