"""Tells a cast's actors apart: by the letters on their tokens, their colours and their marks."""

import re
from collections.abc import Sequence

from statespace.drawing.pictures.library import COATS
from statespace.puzzles.naming import Naming, spellings_of_others, words_in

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
        if letter and letter.casefold() not in spellings_of_others(naming, actor)
    ]
    for marks in numbers, letters:
        if len(set(marks)) == len(alike):
            return marks
    return [str(number) for number in range(1, len(alike) + 1)]
