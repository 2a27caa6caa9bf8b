"""What the page needs of a river puzzle: its cast, where they are, and why a game is lost."""

from dataclasses import replace
from math import ceil, sqrt
from typing import Any

import numpy as np

from statespace.drawing.paper.theme import mix
from statespace.drawing.parts.card_legend import how_to_read
from statespace.drawing.pictures.library import BUILT_IN, load_picture
from statespace.drawing.scenes.cast import Character
from statespace.drawing.scenes.scene import Role, Scene
from statespace.page.move_table import MoveTable, add_missing_moves, load_verdicts
from statespace.puzzles.parts import Rule
from statespace.puzzles.prose import ban_sentences, time_limit
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Expression
from statespace.puzzles.rules.laws import Law
from statespace.space.statespace import StateSpace
from statespace.support.text import clause

DISC = 0.8  # how wide the symbol of an actor with no picture is, for its height
WIDEST = 1.2  # likewise, the most for a picture
GREY = "#a3abb5"  # for a disc whose actor has no colour

Data = dict[str, Any]


def river_data(puzzle: Puzzle, space: StateSpace, scene: Scene, table: MoveTable) -> Data:
    """The page's `river`, `unsafe` and `breaches`. It also completes the table of moves.

    The boats are loaded by hand. Only a game by classes has a list of moves to choose from.
    """
    assert scene.cast
    puzzle = replace(puzzle, rules=[_with_clause(puzzle, rule) for rule in puzzle.rules])
    core, cast, by_hand = puzzle._core, scene.cast, not space.is_folded
    boats = []
    for at, boat in enumerate(cast.boats):
        plate = core.words("page.plate_weight", boat=boat.label, weight=boat.max_weight)
        looks = {"label": boat.label, "plate": plate if boat.max_weight else boat.label}
        sizes = {"capacity": boat.seats, "room": boat.seats or sum(core.counts)}
        verdicts = load_verdicts(puzzle, at, table, space.limits) if by_hand else {}
        boats.append(looks | sizes | verdicts)
    if by_hand:
        add_missing_moves(puzzle, scene, table)

    pictures = (actor.picture for actor in cast.actors if actor.picture)
    icons = [] if scene.style.labels == "letters" else list(dict.fromkeys(pictures))
    torch = ["torch"] if cast.is_bridge else []
    river = {
        "pictures": [load_picture(icon).symbol("picture") for icon in icons + torch],
        "banks": cast.banks,
        "order": cast.order,
        "places": cast.places,
        "towards": [core.naming.the_bank(bank) for bank in range(len(cast.banks))],
        "neighbours": [sorted(near, key=cast.order.index) for near in core.neighbours],
        "byHand": by_hand,
        "simultaneous": puzzle.simultaneous,
        "bridge": cast.is_bridge,
        "actors": [_actor(character, icons) for character in cast.actors],
        "rower": cast.sole_rower if by_hand else None,
        "boats": boats,
        "limit": _limit(puzzle, table),
        "heads": scene.whereabouts.heads.swapaxes(0, 1).tolist(),  # [bank][actor][state]
        "moorings": scene.whereabouts.moorings.tolist(),
        "cards": _cards(puzzle, space, scene),
    }
    return {"river": river, **_breaches(puzzle, scene)}


def _with_clause(puzzle: Puzzle, rule: Rule) -> Rule:
    """The rule, with a reason that can stand within the page's sentences."""
    if rule.reason or not rule.wording:
        return replace(rule, reason=rule.reason and clause(rule.reason))
    words = puzzle._core.words
    told = clause(words.sentences(ban_sentences(puzzle._core, rule)))
    return replace(rule, reason=words("page.rule_broken", rule=told or rule.wording))


def _actor(character: Character, icons: list[str]) -> Data:
    """Its words, and its picture or else its disc."""
    words = "label", "singular", "initials", "count", "time", "weight"
    data = {key: getattr(character, key) for key in words}
    if character.picture not in icons:
        return data | {"aspect": DISC, "tint": mix(character.colour or GREY, "#ffffff", 0.5)}
    picture = load_picture(character.picture)
    return data | {
        "picture": icons.index(character.picture),
        "aspect": round(min(picture.aspect, WIDEST), 2),
        "stature": character.stature,
        "coat": character.colour or picture.coat,
        "number": character.mark if character.mark not in ("", character.time) else None,
        "turns": character.picture in BUILT_IN,  # a user's picture may hold lettering
    }


def _cards(puzzle: Puzzle, space: StateSpace, scene: Scene) -> Data:
    """How the map's cards show the actors. `compact` is None if the map's size is to decide."""
    assert scene.cast
    cast, words = scene.cast, scene.words
    actors = [at for at, actor in enumerate(cast.actors) if actor.count]
    if cast.has_couples:  # the two of a couple share a column
        slots = [actors[first : first + 2] for first in range(0, len(actors), 2)]
    else:  # about twice as many columns as rows
        columns = ceil(len(actors) / (round(sqrt(len(actors) / 2)) or 1))
        slots = [actors[column::columns] for column in range(columns)]

    families = []  # those whom a game by classes only counts, with a name for each role in a unit
    for family in space.symmetry if space.is_folded else ():
        units = [[puzzle._core.positions[name] for name in unit] for unit in family]
        ends = zip(units[0], units[-1])
        names = [f"{cast.actors[first].symbol}…{cast.actors[last].symbol}" for first, last in ends]
        families.append({"units": units, "names": names})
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


def _breaches(puzzle: Puzzle, scene: Scene) -> Data:
    """For each state, positions in a list of breaches; and that list."""
    laws, words, at = puzzle._core.laws, puzzle._core.words, puzzle._core.naming.at
    states = np.flatnonzero(scene.states.roles == Role.UNSAFE)
    broken = laws.first_broken(scene.whereabouts.heads[..., states])  # [bank, state]: a law, or -1
    found: dict[tuple[int, int], int] = {}  # a bank and a law, with their position in the list
    unsafe: list[list[int]] = [[]] * len(scene)
    for state, by_bank in zip(states.tolist(), broken.T.tolist()):
        breaches = [(bank, law) for bank, law in enumerate(by_bank) if law >= 0]
        unsafe[state] = [found.setdefault(breach, len(found)) for breach in breaches]

    def breach(bank: int, law: Law) -> Data:
        # Those whom the rule speaks of are shown up, if they are on that bank.
        named = law.test.actors() if isinstance(law.test, Expression) else range(len(puzzle.actors))
        sentence = words("page.breach.river", reason=law.reason, place=at(bank))
        return {"bank": bank, "actors": sorted(named), "reason": law.reason, "sentence": sentence}

    return {"unsafe": unsafe, "breaches": [breach(bank, laws.laws[law]) for bank, law in found]}


def _limit(puzzle: Puzzle, table: MoveTable) -> Data | None:
    """The time that a game may take, and the states in which it runs out."""
    if (limit := time_limit(puzzle._core)) is None:
        return None
    core, view, crossings = puzzle._core, table.view, list(table.moves)
    distances, late = view.distances(), []
    for state in np.setdiff1d(np.flatnonzero(view.is_reachable), view.sources).tolist():
        # It is stuck. And since it remembers the time, every way to it takes as long.
        left = limit - table.enumeration.exact_cost(distances[state])
        if any(crossings[move].exact_cost > left for move in table.exits[state]):
            late.append(state)
    most = core.words.number(limit)
    why = core.words("page.limit.time" if core.timed else "page.limit.crossings", limit=most)
    return {"most": most, "late": late, "why": why}
