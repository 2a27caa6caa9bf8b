"""The eight-puzzle. A state is nine digits, row by row, with 0 for the gap."""

from collections.abc import Iterator
from functools import partial
from operator import eq

from statespace.language import ENGLISH
from statespace.puzzles import values
from statespace.puzzles.classics.svg import OUTLINE, rect, svg, text
from statespace.puzzles.phrases import Phrase, say
from statespace.puzzles.problem import Problem
from statespace.support.errors import InputError, within
from statespace.support.text import quote

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}  # in rows and columns
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
CHINESE = {"up": "上", "down": "下", "left": "左", "right": "右"}
PASSAGES = {key: (Phrase(f"eight_puzzle.{key}"),) for key in [*STEPS, "at_edge"]}
WAYS = {say(PASSAGES[way], ENGLISH): way for way in STEPS}  # by their labels
PLACES = [divmod(square, 3) for square in range(9)]
# For each square that the gap may be on, the square that each move takes it to.
NEIGHBOURS = [
    {
        label: PLACES.index(place)
        for label, way in WAYS.items()
        if (place := (row + STEPS[way][0], column + STEPS[way][1])) in PLACES
    }
    for row, column in PLACES
]
SWAPS = {tile: str.maketrans(f"0{tile}", f"{tile}0") for tile in "12345678"}

TRAY, TILE = "#a8743c", "#f9e9c4"
SIDE, RIM = 11.5, 1.3  # of a square and of the tray, in a picture


def eight_puzzle(*, start: str = "413726580", goal: str = "123456780") -> Problem:
    """Slide eight tiles into order. Both boards are digits, row by row, with 0 for the gap."""
    with within("start"):
        start = _board(start)
    with within("goal"):
        goal = _board(goal)
    name = (Phrase("eight_puzzle.name"),)
    story = (Phrase("eight_puzzle.story"), Phrase("eight_puzzle.goal", {"state": goal}))
    distances = [{tile: _distance(at, goal.index(tile)) for tile in SWAPS} for at in range(9)]
    return Problem(
        start=start,
        moves=_slides,
        is_goal=partial(eq, goal),
        name=say(name, ENGLISH),
        description=say(story, ENGLISH),
        heuristics={
            "manhattan": partial(_manhattan, distances),
            "misplaced": partial(_misplaced, goal),
        },
        picture=_picture,
        blocked=_blocked,
        wordings=_wordings,
        _passages=(name, story, *PASSAGES.values()),
    )


def _board(given: object) -> str:
    """From text or a number, or from a list of digits or of rows."""
    parts = (str(part) for row in values.several(given) for part in values.several(row))
    board = "".join("".join(parts).replace("/", " ").split())
    if sorted(board) != list("012345678"):
        raise InputError(
            f"expected each of the digits 0 to 8 once, row by row, not {quote(given)}; 0 is the gap"
        )
    return board


def _slides(state: str) -> list[tuple[str, str]]:
    neighbours = NEIGHBOURS[state.index("0")].items()
    return [(label, state.translate(SWAPS[state[square]])) for label, square in neighbours]


def _blocked(_: str) -> dict[str, str]:
    return dict.fromkeys(WAYS, say(PASSAGES["at_edge"], ENGLISH))


def _distance(square: int, other: int) -> int:
    return sum(abs(a - b) for a, b in zip(PLACES[square], PLACES[other]))


def _manhattan(distances: list[dict[str, int]], state: str) -> int:
    """`distances` has, for each square, how far each tile would be from home there."""
    return sum(far[tile] for far, tile in zip(distances, state) if tile != "0")


def _misplaced(goal: str, state: str) -> int:
    return sum(tile not in ("0", wanted) for tile, wanted in zip(state, goal))


def _wordings(state: str, label: str) -> Iterator[str]:
    """A direction alone is the gap's. With a tile's number it is that tile's, the opposite."""
    way = WAYS[label]
    yield from (way, way[0], CHINESE[way], f"{CHINESE[way]}移", f"空格向{CHINESE[way]}移动")
    for gap in ("gap", "blank", "blank tile", "space", "empty space", "empty tile"):
        for verb in ("", "move the ", "slide "):
            yield from (f"{verb}{gap} {way}", f"{verb}{gap} to the {way}")
    if (square := NEIGHBOURS[state.index("0")].get(label)) is not None:
        tile, back = state[square], OPPOSITE[way]
        for named in (tile, f"tile {tile}", f"slide {tile}", f"slide tile {tile}"):
            yield from (f"{named}{how}" for how in ("", f" {back}", f" to {back}"))
        yield from (f"{tile}{CHINESE[back]}移", f"{tile}向{CHINESE[back]}移动", f"移动{tile}")


def _picture(state: str) -> str:
    side = 3 * SIDE + 2 * RIM
    shapes = [rect(0.5, 0.5, side - 1, side - 1, TRAY, 2.2)]
    for (row, column), tile in zip(PLACES, state):
        if tile != "0":
            x, y = RIM + column * SIDE, RIM + row * SIDE
            shapes.append(rect(x, y, SIDE, SIDE, TILE, 1.6))
            shapes.append(text(x + SIDE / 2, y + SIDE / 2 + 3.6, tile, OUTLINE, bold=True))
    return svg(side, side, shapes)
