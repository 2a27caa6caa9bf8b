"""The catalogue's puzzles that have no river. They hold no lambdas, so that they pickle."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations
from operator import eq
from string import ascii_uppercase as LETTERS

from statespace.puzzles import values
from statespace.puzzles.phrases import paragraph, phrase
from statespace.puzzles.problem import Problem
from statespace.support.errors import InputError, within
from statespace.support.text import count_of, quote

# The water jugs. A state is the litres in each jug.

Litres = tuple[int, ...]  # in each jug

GLASS, WATER = "#f4f9fc", "#6db8ea"
WIDTH, SHORTEST, TALLEST, NECK = 14, 6, 20, 2.5  # of a jug in a picture


def jugs(
    *,
    sizes: Sequence[int] = (4, 3),
    target: int | None = None,
    start: Sequence[int] | None = None,
    goal: Sequence[int] | None = None,
    tap: bool = True,
) -> Problem:
    """Measure an exact amount of water with jugs that have no marks.

    The aim is `target` litres in any one jug, 2 by default, or else the litres of `goal` in each.
    The jugs are empty unless `start` says otherwise. Without a `tap`, water can only be poured.
    """
    with within("sizes"):
        sizes = tuple(values.whole(size, 1) for size in values.several(sizes))
        if not 1 <= len(sizes) <= len(LETTERS):
            raise InputError(f"there must be from 1 to {len(LETTERS)} jugs")
    with within("tap"):
        tap = values.flag(tap)
        if start is None and not tap:
            raise InputError("without one, give a start that has some water")
    with within("start"):
        start = (0,) * len(sizes) if start is None else _litres(start, sizes)
    if goal is None:
        with within("target"):
            target = values.whole(2 if target is None else target, 1)
        is_goal, aim = partial(_holds, target), phrase("jugs.goal", n=target)
    elif target is None:
        with within("goal"):
            goal = _litres(goal, sizes)
        is_goal, aim = partial(eq, goal), phrase("jugs.reach", state=str(goal))
    else:
        raise InputError("give a target for any one jug or a goal for each, but not both")

    row, name = _Jugs(sizes, tap), phrase("jugs.name")
    setting = "story_without_tap" if not tap else "story_with_water" if any(start) else "story"
    each = [phrase("jugs.size", jug=jug, n=size) for jug, size in zip(LETTERS, sizes)]
    story = paragraph(phrase(f"jugs.{setting}"), *each, aim)
    axes = phrase("jugs.axis", jug="A"), phrase("jugs.axis", jug="B")
    return Problem(
        start=start,
        moves=row.moves,
        is_goal=is_goal,
        name=name,
        description=story,
        figure={"pos": tuple, "axis_labels": axes} if len(sizes) == 2 else {},
        picture=row.picture,
        blocked=row.blocked,
        wordings=row.wordings,
        _phrases=(name, story, *axes, *row.said.values(), *row.pourings.values()),
    )


def _litres(given: object, sizes: Litres) -> Litres:
    litres = tuple(values.whole(amount, 0) for amount in values.several(given))
    if len(litres) != len(sizes):
        raise InputError(f"expected {count_of(len(sizes), 'amount')}, one for each jug")
    for jug, amount, size in zip(LETTERS, litres, sizes):
        if amount > size:
            raise InputError(f"jug {jug} holds {count_of(size, 'litre')}, not {amount}")
    return litres


def _holds(target: int, state: Litres) -> bool:
    return target in state


class _Jugs:
    """Jugs of some sizes, and what can be done with them."""

    def __init__(self, sizes: Litres, tap: bool) -> None:
        self.sizes, every = sizes, range(len(sizes))
        self.at_tap = every if tap else range(0)  # the jugs that can be filled and emptied
        self.said = {
            (key, jug): phrase(f"jugs.{key}", jug=LETTERS[jug])
            for key in ("fill", "empty", "is_full", "is_empty")
            for jug in every
        }
        self.pourings = {
            (a, b): phrase("jugs.pour", jug=LETTERS[a], target=LETTERS[b])
            for a, b in permutations(every, 2)
        }

    def moves(self, state: Litres) -> Iterator[tuple[str, Litres]]:
        for jug in self.at_tap:
            yield self.said["fill", jug], (*state[:jug], self.sizes[jug], *state[jug + 1 :])
        for jug in self.at_tap:
            yield self.said["empty", jug], (*state[:jug], 0, *state[jug + 1 :])
        for (jug, target), label in self.pourings.items():
            if state[jug] and (room := self.sizes[target] - state[target]):
                after, poured = list(state), min(state[jug], room)
                after[jug] -= poured
                after[target] += poured
                yield label, tuple(after)

    def blocked(self, state: Litres) -> dict[str, object]:
        full = [n == self.sizes[jug] and self.said["is_full", jug] for jug, n in enumerate(state)]
        empty = [n == 0 and self.said["is_empty", jug] for jug, n in enumerate(state)]
        return {
            **{self.said["fill", jug]: full[jug] for jug in self.at_tap},
            **{self.said["empty", jug]: empty[jug] for jug in self.at_tap},
            **{label: empty[a] or full[b] for (a, b), label in self.pourings.items()},
        }

    def wordings(self, _: Litres, label: str) -> Iterator[str]:
        """A jug may go by its size, unless another has the same."""
        move, *letters = label.replace(" into ", " ").split()
        chinese = {"fill": "装满{}", "empty": "倒空{}", "pour": "{}倒入{}"}[move]
        held = [self.sizes[LETTERS.index(letter)] for letter in letters]
        names = [[f"jug {letter}" for letter in letters], [f"水壶{letter}" for letter in letters]]
        if all(self.sizes.count(size) == 1 for size in held):
            units = [f"{unit}{jug}" for unit in ("litre", "liter", "l") for jug in (" jug", "")]
            units += ["gallon jug", "升壶", "升的壶", "升水壶"]
            names += [[f"{size} {unit}" for size in held] for unit in units]
        verbs = ["pour", "pour water from"] if move == "pour" else [move]
        for named in names:
            english = [f"{verb} {' into '.join(named)}" for verb in verbs]
            yield from english if named[0].isascii() else [chinese.format(*named)]

    def picture(self, state: Litres) -> str:
        """A jug's height goes by its size. It stands under its letter, and over "litres/size"."""
        pitch = max(WIDTH + 8, 0.62 * TYPE * (2 * len(str(max(self.sizes))) + 1) + 2)
        ground, shapes = TYPE + NECK + TALLEST, []
        for jug, (litres, size) in enumerate(zip(state, self.sizes)):
            x, depth = (jug + 0.5) * pitch, max(SHORTEST, TALLEST * size / max(self.sizes))
            left, right, top = x - WIDTH / 2, x + WIDTH / 2, ground - depth - NECK
            foot = f"V{ground - 1.5}q0 1.5 -1.5 1.5H{left + 1.5}q-1.5 0 -1.5 -1.5"
            body = f"M{left - 2} {top:g}H{right}{foot}V{top + NECK:g}z"
            shapes += [
                f'<path d="M{right} {top + 1.5:g}c4 0 4 6 0 6" fill="none" stroke="currentColor"/>',
                f'<path d="{body}" fill="{GLASS}" stroke="none"/>',
            ]
            if litres:
                level = ground - max(1.5, depth * litres / size)
                water = f"M{left} {level:g}H{right}{foot}z"
                shapes.append(f'<path d="{water}" fill="{WATER}" stroke-width="0.4"/>')
            shapes += [
                f'<path d="{body}" fill="none"/>',
                _text(x, top - 1.8, LETTERS[jug]),
                _text(x, ground + TYPE, f"{litres}/{size}"),
            ]
        return _svg(len(self.sizes) * pitch + 1, ground + TYPE + 1.5, shapes)


# Hanoi. A state is each disc's peg, the smallest first: so a peg's top is its first letter.

MAX_DISCS = 64
PEGS = "ABC"
MOVES, NO_DISC, TOO_LARGE = (
    {(a, b): phrase(f"hanoi.{key}", origin=a, destination=b) for a, b in permutations(PEGS, 2)}
    for key in ("move", "no_disc", "too_large")
)

WOOD = "#d4a05e"
PAINTS = ("#f6c445", "#d9534f", "#6db8ea", "#8fd6b4", "#9467bd", "#f5b5d0")  # from the smallest
THICKNESS = 4.8  # of a disc in a picture


def hanoi(*, discs: int = 3) -> Problem:
    """Move a tower of discs to another peg, never putting a larger disc on a smaller."""
    with within("discs"):
        discs = values.whole(discs, 1)
        if discs > MAX_DISCS:
            raise InputError(f"is past the limit of {MAX_DISCS}")
    name, story = phrase("hanoi.name", n=discs), phrase("hanoi.story")
    return Problem(
        start="A" * discs,
        moves=_hanoi_moves,
        is_goal=partial(eq, "C" * discs),
        name=name,
        description=story,
        figure={"layout": "spring"},
        picture=_hanoi_picture,
        blocked=_hanoi_blocked,
        wordings=_hanoi_wordings,
        _phrases=(name, story, *MOVES.values(), *NO_DISC.values(), *TOO_LARGE.values()),
    )


def _hanoi_moves(state: str) -> Iterator[tuple[str, str]]:
    for (origin, destination), label in MOVES.items():
        disc = state.find(origin)
        if disc >= 0 and destination not in state[:disc]:
            yield label, state[:disc] + destination + state[disc + 1 :]


def _hanoi_blocked(state: str) -> dict[str, str]:
    """What would be wrong with each move, were it not open."""
    return {
        label: (TOO_LARGE if origin in state else NO_DISC)[origin, destination]
        for (origin, destination), label in MOVES.items()
    }


def _hanoi_wordings(state: str, label: str) -> Iterator[str]:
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


def _hanoi_picture(state: str) -> str:
    widths = [6 + disc * max(2.5, 8 / max(1, len(state) - 1)) for disc in range(len(state))]
    pitch, ground = max(widths[-1], TYPE) + 1, THICKNESS * len(state) + 3.5
    shapes = []
    for place, peg in enumerate(PEGS):
        x = 0.5 + (place + 0.5) * pitch
        shapes += [_rect(x - 1, 0.5, 2, ground, WOOD, 1), _text(x, ground + TYPE + 1, peg)]
        pile = [disc for disc, its_peg in enumerate(state) if its_peg == peg]
        for level, disc in enumerate(reversed(pile), 1):
            left, top = x - widths[disc] / 2, ground - level * THICKNESS
            shapes.append(_rect(left, top, widths[disc], THICKNESS, PAINTS[disc % len(PAINTS)], 2))
    shapes.append(_rect(0.5, ground, 3 * pitch, 2.4, WOOD, 1))
    return _svg(3 * pitch + 1, ground + TYPE + 1.5, shapes)


# The eight-puzzle. A state is nine digits, row by row, with 0 for the gap.

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}  # in rows and columns
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
CHINESE = {"up": "上", "down": "下", "left": "左", "right": "右"}
SLIDES = {phrase(f"eight_puzzle.{way}"): way for way in STEPS}  # each label, with its way
AT_EDGE = phrase("eight_puzzle.at_edge")
PLACES = [divmod(square, 3) for square in range(9)]
# For each square that the gap may be on, the square that each move takes it to.
NEIGHBOURS: list[dict[str, int]] = [
    {
        label: PLACES.index(place)
        for label, way in SLIDES.items()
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
    name = phrase("eight_puzzle.name")
    story = paragraph(phrase("eight_puzzle.story"), phrase("eight_puzzle.goal", state=goal))
    distances = [{tile: _distance(at, goal.index(tile)) for tile in SWAPS} for at in range(9)]
    return Problem(
        start=start,
        moves=_tray_moves,
        is_goal=partial(eq, goal),
        name=name,
        description=story,
        heuristics={
            "manhattan": partial(_manhattan, distances),
            "misplaced": partial(_misplaced, goal),
        },
        picture=_tray_picture,
        blocked=_tray_blocked,
        wordings=_tray_wordings,
        _phrases=(name, story, *SLIDES, AT_EDGE),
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


def _tray_moves(state: str) -> list[tuple[str, str]]:
    neighbours = NEIGHBOURS[state.index("0")].items()
    return [(label, state.translate(SWAPS[state[square]])) for label, square in neighbours]


def _tray_blocked(_: str) -> dict[str, str]:
    return dict.fromkeys(SLIDES, AT_EDGE)


def _distance(square: int, other: int) -> int:
    return sum(abs(a - b) for a, b in zip(PLACES[square], PLACES[other]))


def _manhattan(distances: list[dict[str, int]], state: str) -> int:
    """`distances` has, for each square, how far each tile would be from home there."""
    return sum(far[tile] for far, tile in zip(distances, state) if tile != "0")


def _misplaced(goal: str, state: str) -> int:
    return sum(tile not in ("0", wanted) for tile, wanted in zip(state, goal))


def _tray_wordings(state: str, label: str) -> Iterator[str]:
    """A direction alone is the gap's. With a tile's number it is that tile's, the opposite."""
    way = label.removeprefix("gap ")
    yield from (way, way[0], CHINESE[way], f"{CHINESE[way]}移", f"空格向{CHINESE[way]}移动")
    for gap in ("gap", "blank", "blank tile", "space", "empty space", "empty tile"):
        for verb in ("", "move the ", "slide "):
            yield from (f"{verb}{gap} {way}", f"{verb}{gap} to the {way}")
    if (square := NEIGHBOURS[state.index("0")].get(label)) is not None:
        tile, back = state[square], OPPOSITE[way]
        for named in (tile, f"tile {tile}", f"slide {tile}", f"slide tile {tile}"):
            yield from (f"{named}{how}" for how in ("", f" {back}", f" to {back}"))
        yield from (f"{tile}{CHINESE[back]}移", f"{tile}向{CHINESE[back]}移动", f"移动{tile}")


def _tray_picture(state: str) -> str:
    side = 3 * SIDE + 2 * RIM
    shapes = [_rect(0.5, 0.5, side - 1, side - 1, TRAY, 2.2)]
    for (row, column), tile in zip(PLACES, state):
        if tile != "0":
            x, y = RIM + column * SIDE, RIM + row * SIDE
            shapes.append(_rect(x, y, SIDE, SIDE, TILE, 1.6))
            shapes.append(_text(x + SIDE / 2, y + SIDE / 2 + 3.6, tile, OUTLINE, bold=True))
    return _svg(side, side, shapes)


# What the pictures share: the pictograms' outline, and a size of type.

OUTLINE = "#27303a"
TYPE = 10  # the size of the smallest text, which sets how small a picture may be drawn


def _svg(width: float, height: float, shapes: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'stroke="{OUTLINE}" stroke-width="0.7" stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(shapes)}</svg>"
    )


def _rect(x: float, y: float, width: float, height: float, fill: str, radius: float) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{radius:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}"/>'


def _text(x: float, y: float, words: str, fill: str = "currentColor", bold: bool = False) -> str:
    """Centred on x, with its baseline at y."""
    look = f'font-size="{TYPE}" font-weight="{"bold" if bold else "normal"}" fill="{fill}"'
    return f'<text x="{x:g}" y="{y:g}" text-anchor="middle" stroke="none" {look}>{words}</text>'
