"""Hanoi. A state is each disc's peg, the smallest first: so a peg's top is its first letter."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from operator import eq

from statespace.language import ENGLISH
from statespace.puzzles import values
from statespace.puzzles.classics.svg import TYPE, rect, svg, text
from statespace.puzzles.phrases import Phrase, say
from statespace.puzzles.problem import Problem
from statespace.support.errors import InputError, within

MAX_DISCS = 64
PEGS = "ABC"
PASSAGES = {
    (key, a, b): (Phrase(f"hanoi.{key}", {"origin": a, "destination": b}),)
    for key in ("move", "no_disc", "too_large")
    for a, b in permutations(PEGS, 2)
}
WORDS = {key: say(passage, ENGLISH) for key, passage in PASSAGES.items()}
LABELS = {(a, b): WORDS["move", a, b] for a, b in permutations(PEGS, 2)}

WOOD = "#d4a05e"
PAINTS = ("#f6c445", "#d9534f", "#6db8ea", "#8fd6b4", "#9467bd", "#f5b5d0")  # from the smallest
THICKNESS = 4.8  # of a disc in a picture


def hanoi(*, discs: int = 3) -> Problem:
    """Move a tower of discs to another peg, never putting a larger disc on a smaller."""
    with within("discs"):
        discs = values.whole(discs, 1)
        if discs > MAX_DISCS:
            raise InputError(f"is past the limit of {MAX_DISCS}")
    name, story = (Phrase("hanoi.name", {"n": discs}),), (Phrase("hanoi.story"),)
    return Problem(
        start="A" * discs,
        moves=_moves,
        is_goal=partial(eq, "C" * discs),
        name=say(name, ENGLISH),
        description=say(story, ENGLISH),
        figure={"layout": "spring"},
        picture=_picture,
        blocked=_blocked,
        wordings=_wordings,
        _passages=(name, story, *PASSAGES.values()),
    )


def _moves(state: str) -> Iterator[tuple[str, str]]:
    for (origin, destination), label in LABELS.items():
        disc = state.find(origin)
        if disc >= 0 and destination not in state[:disc]:
            yield label, state[:disc] + destination + state[disc + 1 :]


def _blocked(state: str) -> dict[str, str]:
    """What would be wrong with each move, were it not open."""
    return {
        label: WORDS["too_large" if origin in state else "no_disc", origin, destination]
        for (origin, destination), label in LABELS.items()
    }


def _wordings(state: str, label: str) -> Iterator[str]:
    """With the disc's number, from 1 for the smallest. In a triple, the pegs are 0, 1 and 2."""
    origin, destination = label[0], label[-1]
    disc = state.find(origin) + 1
    yield f"[{disc}, {PEGS.index(origin)}, {PEGS.index(destination)}]"
    yield f"[{disc}, {origin}, {destination}]"
    for peg in ("", "peg ", "rod "):
        for which in ("", f"disc {disc} ", f"disk {disc} "):
            yield f"move {which}from {peg}{origin} to {peg}{destination}"
    for which in (f"圆盘{disc}", f"{disc}号盘"):
        yield from (f"把{which}从{origin}{peg}移到{destination}{peg}" for peg in ("", "柱"))


def _picture(state: str) -> str:
    widths = [6 + disc * max(2.5, 8 / max(1, len(state) - 1)) for disc in range(len(state))]
    pitch, ground = max(widths[-1], TYPE) + 1, THICKNESS * len(state) + 3.5
    shapes = []
    for place, peg in enumerate(PEGS):
        x = 0.5 + (place + 0.5) * pitch
        shapes += [rect(x - 1, 0.5, 2, ground, WOOD, 1), text(x, ground + TYPE + 1, peg)]
        pile = [disc for disc, its_peg in enumerate(state) if its_peg == peg]
        for level, disc in enumerate(reversed(pile), 1):
            left, top = x - widths[disc] / 2, ground - level * THICKNESS
            shapes.append(rect(left, top, widths[disc], THICKNESS, PAINTS[disc % len(PAINTS)], 2))
    shapes.append(rect(0.5, ground, 3 * pitch, 2.4, WOOD, 1))
    return svg(3 * pitch + 1, ground + TYPE + 1.5, shapes)
