"""Tells a cast's actors apart: by the letters on their tokens, their colours and their marks."""

import re
from collections.abc import Iterator, Sequence

from statespace.drawing.pictures.library import COATS
from statespace.puzzles.naming import Naming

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
STATURES = dict.fromkeys(("middle", "medium", "young", "中"), 0.86) | dict.fromkeys(
    ("small", "little", "tiny", "baby", "小"), 0.74
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[\u4e00-\u9fff]|[^\W\d_]+")  # "oldLion" has two, as has "红马"


def words_in(text: str) -> list[str]:
    """
    >>> words_in("red_knight2"), words_in("Émile Zola")
    (['red', 'knight'], ['Émile', 'Zola'])
    """
    return _WORD.findall(text)


def initials_of(naming: Naming) -> list[str]:
    """Each actor's symbol if that is short or was chosen, or else two letters of its label."""
    found = list(naming.symbols)
    for actor, symbol in enumerate(naming.symbols):
        if len(symbol.rstrip("0123456789")) > 2 and not naming.actors[actor].symbol:
            taken = _spellings_of_others(naming, actor) | {other.casefold() for other in found}
            # A pair of letters must not be two symbols run together either.
            pairs = _pairs(naming.labels[actor])
            free = [
                p for p in pairs if p.casefold() not in taken and not set(p.casefold()) <= taken
            ]
            # The best begins nobody else's name.
            clear = [p for p in free if not any(other.startswith(p.casefold()) for other in taken)]
            found[actor] = [*clear, *free, symbol][0]
    return found


def named_colour(naming: Naming, actor: int) -> str | None:
    """The colour that an actor is called by, as a red knight is."""
    words = words_in(f"{naming.actors[actor].name} {naming.labels[actor]}")
    return next(filter(None, (NAMED_COLOURS.get(word.casefold()) for word in words)), None)


def stature_of(naming: Naming, actor: int) -> float:
    """Less than 1 for an actor who is called small."""
    words = words_in(f"{naming.actors[actor].name} {naming.labels[actor]}")
    return min((STATURES.get(word.casefold(), 1.0) for word in words), default=1.0)


def colours_of(named: Sequence[str | None], wanted: dict[int, int]) -> list[str | None]:
    """The `named` colours, and others for the actors who want one: the same for the same number."""
    spare = [colour for colour in COLOURS if colour not in named] or COLOURS
    return [
        colour or (spare[(wanted[actor] - 1) % len(spare)] if actor in wanted else None)
        for actor, colour in enumerate(named)
    ]


def marks_of(naming: Naming, alike: Sequence[int]) -> list[str]:
    """For actors who share a picture: the numbers that end their names, a letter each, or 1, 2…"""
    endings = [re.search(r"[0-9]{1,9}$", naming.actors[actor].name) for actor in alike]
    numbers = [str(int(ending[0])) for ending in endings if ending]

    # The letter begins the first word of a label that the others lack.
    words = [words_in(naming.labels[actor]) for actor in alike]
    shared = set.intersection(*map(set, words))
    letters = [next((w[0] for w in own if w not in shared), "") for own in words]
    letters = [
        letter
        for actor, letter in zip(alike, letters)
        if letter and letter.casefold() not in _spellings_of_others(naming, actor)
    ]
    for marks in numbers, letters:
        if len(set(marks)) == len(alike):
            return marks
    return [str(number) for number in range(1, len(alike) + 1)]


def _pairs(label: str) -> Iterator[str]:
    """From the best: the initials of two words, then the first letter with a later consonant."""
    if words := words_in(label):
        rest = "".join(words)[1:].lower()
        seconds = [word[0] for word in words[1:]] + sorted(rest, key="aeiou".__contains__)
        yield from (words[0][0].upper() + second.lower() for second in seconds)


def _spellings_of_others(naming: Naming, actor: int) -> set[str]:
    """Whatever an answer could call anyone or anything else."""
    others = [other for other in range(len(naming.actors)) if other != actor]
    rows = naming.symbols, naming.labels, [given.name for given in naming.actors]
    spellings = [row[other] for row in rows for other in others]
    return {text.casefold() for text in (*spellings, *naming.banks, *naming.boats)}
