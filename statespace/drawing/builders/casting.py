"""Builds a river puzzle's cast or a `Problem`'s pictures, and says moves in their terms."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache
from itertools import cycle

from statespace.drawing.pictures.library import COATS
from statespace.drawing.pictures.nouns import picture_named
from statespace.drawing.pictures.picture import Picture
from statespace.drawing.pictures.svg_icons import read_svg
from statespace.drawing.scenes.cast import Cast, Character, Craft, Move
from statespace.language import Language
from statespace.puzzles import values
from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.core import RiverCore
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.naming import Naming, initials_of, spellings_of_others, words_in
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.support.errors import InputError, within
from statespace.support.text import quote

MOST_NAMED = 6  # of the moves that share a line
LIGHTS = ("torch", "lamp", "lantern", "flashlight", "candle", "火把", "手电筒", "灯")
GAITS = ("runner", "walker", "person", "elder")  # from the fastest
SIDES = {"left": -1, "west": -1, "左": -1, "西": -1, "right": 1, "east": 1, "右": 1, "东": 1}
ISLANDS = {"island", "isle", "岛"}
COLOURS = (*COATS, "#f08c2e", "#2aa7a1", "#a9bf3a", "#6d7a8c")
NAMED_COLOURS = {
    word: colour
    for words, colour in {
        "red 红": "#d9534f",
        "orange 橙": "#f08c2e",
        "yellow gold golden 黄 金": "#f6c445",
        "green 绿": "#4fae5c",
        "blue 蓝": "#3d8fd6",
        "purple violet 紫": "#9467bd",
        "pink 粉": "#f5a3c7",
        "brown 棕": "#8c6d4f",
        "grey gray silver 灰 银": "#a3abb5",
        "black 黑": "#3a3f47",
        "white 白": "#fafafa",
    }.items()
    for word in words.split()
}
STATURES = {
    **dict.fromkeys(("middle", "medium", "young", "中"), 0.86),
    **dict.fromkeys(("small", "little", "tiny", "baby", "小"), 0.74),
}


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


def _craft(core: RiverCore, index: int) -> Craft:
    boat, label = core.boats[index], spaced(core, core.naming.boats[index])
    picture = "torch" if boat.name.lower() in LIGHTS else "boat"
    return Craft(label, picture, boat.capacity, _amount(core.words, boat.max_weight))


def _amount(words: Language, given: object) -> str:
    return "" if given is None else words.number(values.amount(given))


def _characters(core: RiverCore) -> tuple[Character, ...]:
    naming, words, pictures = core.naming, core.words, _pictures(core)
    times = [words.number(time) for time in core.times or ()] or [""] * len(pictures)
    # The words that each actor is called by, which may give it a colour or make it small.
    called = [
        [word.casefold() for word in words_in(f"{actor.name} {label}")]
        for actor, label in zip(core.actors, naming.labels)
    ]
    statures = [min((STATURES.get(word, 1.0) for word in own), default=1.0) for own in called]

    marks: dict[int, str] = {}  # for those who share a picture
    for picture in (picture for picture, n in Counter(pictures).items() if picture and n > 1):
        alike = [actor for actor, own in enumerate(pictures) if own == picture]
        marks.update(zip(alike, _marks(naming, alike, times)))

    # Tokens and walkers need a colour each, and those with the same mark need the same one.
    plain_looks = (None, *GAITS) if core.timed else (None,)
    teams: dict[int, object] = dict(marks)
    teams |= {at: at for at, own in enumerate(pictures) if own in plain_looks and at not in marks}
    named = [next(filter(None, map(NAMED_COLOURS.get, own)), None) for own in called]
    spare = [colour for colour in COLOURS if colour not in named] or COLOURS
    colours = dict(zip(dict.fromkeys(teams.values()), cycle(spare)))

    initials = initials_of(naming)
    return tuple(
        Character(
            label=spaced(core, naming.labels[at]),
            singular=spaced(core, naming.member(at)),
            symbol=naming.symbols[at],
            initials=initials[at],
            count=core.counts[at],
            picture=pictures[at],
            colour=named[at] or colours.get(teams.get(at)),
            stature=statures[at] if at in marks else 1.0,
            mark=marks.get(at, ""),
            time=times[at],
            weight=_amount(words, actor.weight),
        )
        for at, actor in enumerate(core.actors)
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


def _marks(naming: Naming, alike: Sequence[int], times: Sequence[str]) -> list[str]:
    """The first to tell them apart: times, the numbers that end their names, letters, or 1, 2…"""
    endings = [re.search(r"[0-9]{1,9}$", naming.actors[actor].name) for actor in alike]
    numbers = [str(int(ending[0])) for ending in endings if ending]

    # The letter begins the first word of a label that the others lack.
    words = [words_in(naming.labels[actor]) for actor in alike]
    shared = set.intersection(*map(set, words))
    letters = [next((w[0] for w in own if w not in shared), "") for own in words]
    letters = [
        letter
        for actor, letter in zip(alike, letters)
        if letter and letter.casefold() not in spellings_of_others(naming, actor)
    ]
    for marks in [times[actor] for actor in alike], numbers, letters:
        if len(set(marks)) == len(alike):
            return marks
    return [str(number) for number in range(1, len(alike) + 1)]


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
            crossed = core.naming.phrase(core.positions[who], value)
            phrase = words("memory.just_crossed", who=crossed)
        elif memory.source and who != "weight":
            some = Fraction(value, memory.scale)
            tag = "" if who == "everyone" else words.name(who, value) or who
            key = "memory.some_crossed" if tag else "memory.so_many_crossed"
            phrase = words(key, n=some, who=tag)
        phrases.append(spaced(core, phrase))
    return phrases


def move_maker(game: Game, timed: bool, labels: object = None) -> Callable[[Crossing], Move]:
    """Gives a crossing in symbols or, where the `labels` are "tuples", as head-counts."""
    cast, words = cast_of(game), game._core.words

    def move_of(crossing: Crossing) -> Move:
        cost = words.number(crossing.cost) if timed else ""
        if not isinstance(game, Puzzle) or cast is None:
            return Move(game._core.relabel(crossing).label, cost)
        legs, texts = tuple(map(game._core.leg, crossing.trips)), []
        for leg in legs:
            counts = f"({','.join(map(str, leg.load))})"
            text = counts if labels == "tuples" else cast.shorthand(leg.load)
            texts.append(f"{cast.boats[leg.boat].label} {text}" if len(cast.boats) > 1 else text)
        return Move(words.commas(texts), cost, legs)

    return move_of


def either(moves: Sequence[Move], words: Language) -> Move:
    """Several moves between the same two states, as one: "fill or top up"."""
    labels = list(dict.fromkeys(move.label for move in moves if move.label))
    return Move(words.listing(labels, "or", most=MOST_NAMED)) if len(labels) > 1 else moves[0]
