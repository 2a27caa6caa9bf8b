"""Builds a river puzzle's cast or a `Problem`'s pictures, and says moves in their terms."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache

from statespace.drawing.builders import costumes
from statespace.drawing.pictures.nouns import picture_named
from statespace.drawing.pictures.picture import Picture
from statespace.drawing.pictures.svg_icons import read_svg
from statespace.drawing.scenes.cast import Cast, Character, Craft, Move
from statespace.language import Language
from statespace.puzzles import values
from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.core import RiverCore
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.naming import initials_of, words_in
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.support.errors import InputError, within
from statespace.support.text import number, plain, quote

MOST_NAMED = 6  # of the moves that share a line
LIGHTS = ("torch", "lamp", "lantern", "flashlight", "candle", "火把", "手电筒", "灯")
GAITS = ("runner", "walker", "person", "elder")  # from the fastest
SIDES = {"left": -1, "west": -1, "左": -1, "西": -1, "right": 1, "east": 1, "右": 1, "东": 1}
ISLANDS = {"island", "isle", "岛"}


def cast_of(puzzle: Game | None) -> Cast | None:
    """Only a river puzzle has one."""
    if not isinstance(puzzle, Puzzle):
        return None
    core, naming, order = puzzle._core, puzzle._core.naming, _left_to_right(puzzle.banks)
    at_start = [sum(heads) for heads in zip(*core.starts)]
    home = max(sorted([order[0], order[-1]]), key=at_start.__getitem__)
    return Cast(
        actors=_characters(core),
        banks=tuple(spaced(core, bank) for bank in naming.banks),
        places=tuple(spaced(core, naming.at(bank)) for bank in range(len(order))),
        boats=tuple(_craft(core, boat) for boat in range(len(core.boats))),
        order=order,
        home=home,
        start_together=at_start[home] == sum(at_start),
        sole_rower=core.sole_rower,
    )


def pictures_of(problem: Game | None) -> Callable[[Hashable], Picture] | None:
    """A `Problem`'s picture of any state, which is made when it is first asked for."""
    if not isinstance(problem, Problem) or not (draw := problem.picture):
        return None

    @cache
    def picture_of(state: Hashable) -> Picture:
        with within(f"the picture of the state {quote(problem.text(state))}"):
            try:
                svg = draw(state)
            except Exception as error:
                raise InputError(f"its function raised {type(error).__name__}: {error}") from error
            if not isinstance(svg, str):
                raise InputError(f"expected SVG text, not {quote(svg)}")
            try:
                return read_svg("state.svg", svg.strip())
            except InputError as error:  # only an icon can be a PNG
                raise InputError(re.sub("(;|, or) save it as a PNG$", "", str(error))) from None

    return picture_of


def spaced(core: CompiledPuzzle, text: str) -> str:
    """With spaces for the underscores in the puzzle's names. A label stays as it was typed."""
    if "_" not in text:
        return text
    unlabelled = [at for at, actor in enumerate(core.actors) if not actor.label]
    names = [*core.banks, *core.naming.boat_names, *(core.names[at] for at in unlabelled)]
    names += [core.naming.member(at) for at in unlabelled if not core.actors[at].singular]
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, name.replace("_", " ").strip() or name)
    return text


def remembered(core: RiverCore, state: State) -> list[str]:
    """A phrase for each thing that a state remembers, but none for a load or a trip not made."""
    words, phrases = core.words, []
    for memory, value, phrase in zip(core.memories, state._memory, core.memory_phrases(state)):
        who = memory.name.removeprefix("previous.")
        if not value and (memory.source or memory.travellers):
            continue
        if memory.source and who in core.positions:
            phrase = words(
                "memory.just_crossed", who=core.naming.phrase(core.positions[who], value)
            )
        elif memory.source and who != "weight":
            some = Fraction(value, memory.scale)
            tag = "" if who == "everyone" else words.name(who, value) or who
            key = "memory.some_crossed" if tag else "memory.so_many_crossed"
            phrase = words(key, n=some, who=tag)
        phrases.append(spaced(core, phrase))
    return phrases


def move_of(
    game: Game | None, cast: Cast | None, crossing: Crossing, timed: bool, tuples: bool = False
) -> Move:
    """A crossing in symbols or, beside states that are `tuples`, as a tuple of head-counts."""
    cost = (game._core.words.number if game else number)(crossing.cost) if timed else ""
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


def _characters(core: RiverCore) -> tuple[Character, ...]:
    naming, words, everyone = core.naming, core.words, range(len(core.actors))
    pictures = _pictures(core)
    times = [words.number(plain(time)) for time in core.times or ()] or [""] * len(pictures)

    # Those who share a picture get a mark: their times, if those tell them apart.
    marks: dict[int, str] = {}
    shared = [picture for picture, n in Counter(pictures).items() if picture and n > 1]
    for picture in shared:
        alike = [actor for actor in everyone if pictures[actor] == picture]
        own = [times[actor] for actor in alike]
        marks.update(
            zip(alike, own if len(set(own)) == len(own) else costumes.marks_of(naming, alike))
        )
    # The same mark is the same number, and so the same colour. The rest get numbers after those.
    numbers = {mark: n for n, mark in enumerate(dict.fromkeys(marks.values()), 1)}
    wanted = {actor: numbers[mark] for actor, mark in marks.items()}
    plain_looks = (None, *GAITS) if core.timed else (None,)
    others = [actor for actor in everyone if actor not in marks and pictures[actor] in plain_looks]
    wanted |= {actor: n for n, actor in enumerate(others, len(numbers) + 1)}
    colours = costumes.colours_of([costumes.named_colour(naming, a) for a in everyone], wanted)

    initials = initials_of(naming)
    return tuple(
        Character(
            label=spaced(core, naming.labels[actor]),
            singular=spaced(core, naming.member(actor)),
            symbol=naming.symbols[actor],
            initials=initials[actor],
            count=core.counts[actor],
            picture=pictures[actor],
            colour=colours[actor],
            stature=costumes.stature_of(naming, actor) if actor in marks else 1.0,
            mark=marks.get(actor, ""),
            time=times[actor],
            weight=_amount(words, core.actors[actor].weight),
        )
        for actor in everyone
    )


def _pictures(core: RiverCore) -> list[str | None]:
    """Walkers who take different times get different gaits."""
    pictures = [
        str(a.icon) if a.icon else picture_named(a.name, a.singular, a.label, *a.tags)
        for a in core.actors
    ]
    walkers = {at: time for at, time in enumerate(core.times or ()) if pictures[at] == "walker"}
    paces = sorted(set(walkers.values()))
    for at, time in walkers.items() if len(paces) > 1 else ():
        pictures[at] = GAITS[round(paces.index(time) / (len(paces) - 1) * (len(GAITS) - 1))]
    return pictures


def _craft(core: RiverCore, index: int) -> Craft:
    boat, label = core.boats[index], spaced(core, core.naming.boats[index])
    picture = "torch" if boat.name.lower() in LIGHTS else "boat"
    return Craft(label, picture, boat.capacity, _amount(core.words, boat.max_weight))


def _amount(words: Language, given: object) -> str:
    return "" if given is None else words.number(plain(values.amount(given)))


def _left_to_right(banks: Sequence[str]) -> tuple[int, ...]:
    """As they were given, but for those whose names say where they lie."""
    named = [{word.casefold() for word in words_in(bank)} for bank in banks]
    sides = [sum(SIDES.get(word, 0) for word in words) for words in named]
    order = list(range(len(banks)))
    islands = [bank for bank in order if named[bank] & ISLANDS]
    if len(shores := [bank for bank in order if bank not in islands]) == 2:
        order = [shores[0], *islands, shores[1]]
    if sides[order[0]] > sides[order[-1]]:
        order.reverse()
    return tuple(sorted(order, key=sides.__getitem__))
