"""Builds the cast of a river puzzle, and says its crossings in the cast's terms."""

import re
from collections.abc import Sequence

from statespace.drawing.pictures.library import COATS, picture_named
from statespace.drawing.scenes.cast import Cast, Character, Craft, Move
from statespace.language import Language
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.puzzle import Puzzle
from statespace.support.text import number, plain

MOST_NAMED = 6  # of the moves that share a line
LIGHTS = ("torch", "lamp", "lantern", "flashlight", "candle", "火把", "手电筒", "灯")


def cast_of(puzzle: Game | None) -> Cast | None:
    """Only a river puzzle has one."""
    if not isinstance(puzzle, Puzzle):
        return None
    core, naming = puzzle._core, puzzle._core.naming
    pictures = [
        str(actor.icon) if actor.icon else picture_named(actor.name) for actor in puzzle.actors
    ]
    times = [number(plain(time)) for time in core.times or ()] or [""] * len(pictures)
    numbers = _numbers(core.names, pictures, times)
    return Cast(
        actors=tuple(
            Character(
                label=naming.labels[actor],
                singular=naming.member(actor),
                symbol=naming.symbols[actor],
                initials=naming.symbols[actor],
                count=count,
                colour=COATS[(numbers.get(actor, actor + 1) - 1) % len(COATS)]
                if actor in numbers or not pictures[actor]
                else None,
                mark=str(numbers.get(actor, "")),
                picture=pictures[actor],
                number=numbers.get(actor),
                time=times[actor],
            )
            for actor, count in enumerate(core.counts)
        ),
        banks=tuple(naming.banks),
        boats=tuple(
            Craft(label, "torch" if boat.name.lower() in LIGHTS else "boat")
            for boat, label in zip(core.boats, naming.boats)
        ),
        order=tuple(range(len(naming.banks))),
        home=0,
        sole_rower=core.sole_rower,
    )


def move_of(
    game: Game | None, cast: Cast | None, crossing: Crossing, timed: bool, tuples: bool = False
) -> Move:
    """A crossing in symbols or, beside states that are `tuples`, as a tuple of head-counts."""
    cost = number(crossing.cost) if timed else ""
    if not isinstance(game, Puzzle) or cast is None:
        return Move((game._core.relabel(crossing) if game else crossing).label, cost)
    legs = tuple(map(game._core.leg, crossing.trips))
    texts = [
        f"({','.join(map(str, leg.load))})" if tuples else cast.shorthand(leg.load) for leg in legs
    ]
    if len(cast.boats) > 1:
        texts = [f"{cast.boats[leg.boat].label} {text}" for leg, text in zip(legs, texts)]
    return Move(game._core.words.commas(texts), cost, legs)


def either(moves: Sequence[Move], words: Language) -> Move:
    """Several moves between the same two states, as one: "fill or top up"."""
    labels = list(dict.fromkeys(move.label for move in moves if move.label))
    return Move(words.listing(labels, "or", most=MOST_NAMED)) if len(labels) > 1 else moves[0]


def _numbers(
    names: Sequence[str], pictures: Sequence[str | None], times: Sequence[str]
) -> dict[int, int]:
    """For actors who would look alike: the numbers that end their names, or else 1, 2, 3…"""
    bearers: dict[str, list[int]] = {}
    for actor, picture in enumerate(pictures):
        if picture:
            bearers.setdefault(picture, []).append(actor)
    numbers: dict[int, int] = {}
    for actors in bearers.values():
        if len({times[actor] for actor in actors}) == len(actors):
            continue  # alone with this picture, or told apart by their times
        endings = [re.search(r"[0-9]{1,9}$", names[actor]) for actor in actors]
        own = [int(ending[0]) for ending in endings if ending]
        tell_apart = len(set(own)) == len(actors)
        numbers.update(zip(actors, own if tell_apart else range(1, len(actors) + 1)))
    return numbers
