"""The water jugs. A state is the litres in each jug."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import permutations
from operator import eq
from string import ascii_uppercase as LETTERS

from statespace.language import ENGLISH
from statespace.puzzles import values
from statespace.puzzles.classics.svg import TYPE, svg, text
from statespace.puzzles.phrases import Passage, Phrase, say
from statespace.puzzles.problem import Problem
from statespace.support.errors import InputError, within
from statespace.support.text import count_of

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
        is_goal, aim = partial(_holds, target), Phrase("jugs.goal", {"n": target})
    elif target is None:
        with within("goal"):
            goal = _litres(goal, sizes)
        is_goal, aim = partial(eq, goal), Phrase("jugs.reach", {"state": str(goal)})
    else:
        raise InputError("give a target for any one jug or a goal for each, but not both")

    letters, name = LETTERS[: len(sizes)], (Phrase("jugs.name"),)
    setting = "story_without_tap" if not tap else "story_with_water" if any(start) else "story"
    story = (
        Phrase(f"jugs.{setting}"),
        *(Phrase("jugs.size", {"jug": jug, "n": size}) for jug, size in zip(letters, sizes)),
        aim,
    )
    grid = {"pos": tuple, "axis_labels": (_words("axis", 0), _words("axis", 1))}
    return Problem(
        start=start,
        moves=partial(_pourings, sizes, tap),
        is_goal=is_goal,
        name=say(name, ENGLISH),
        description=say(story, ENGLISH),
        figure=grid if len(sizes) == 2 else {},
        picture=partial(_picture, sizes),
        blocked=partial(_blocked, sizes, tap),
        wordings=partial(_wordings, sizes),
        _passages=(name, story, *_passages(len(sizes))),
    )


def _litres(given: object, sizes: Litres) -> Litres:
    litres = tuple(values.whole(amount, 0) for amount in values.several(given))
    if len(litres) != len(sizes):
        raise InputError(f"expected {count_of(len(sizes), 'amount')}, one for each jug")
    for jug, amount, size in zip(LETTERS, litres, sizes):
        if amount > size:
            raise InputError(f"jug {jug} holds {count_of(size, 'litre')}, not {amount}")
    return litres


def _passage(key: str, jug: int, target: int = 0) -> Passage:
    return (Phrase(f"jugs.{key}", {"jug": LETTERS[jug], "target": LETTERS[target]}),)


def _passages(count: int) -> Iterator[Passage]:
    """All that may be said of so many jugs."""
    for key in ("fill", "empty", "is_full", "is_empty", "axis"):
        yield from (_passage(key, jug) for jug in range(count))
    yield from (_passage("pour", *pair) for pair in permutations(range(count), 2))


@cache
def _words(key: str, jug: int, target: int = 0) -> str:
    return say(_passage(key, jug, target), ENGLISH)


def _holds(target: int, state: Litres) -> bool:
    return target in state


def _pourings(sizes: Litres, tap: bool, state: Litres) -> Iterator[tuple[str, Litres]]:
    if tap:
        for jug, size in enumerate(sizes):
            yield _words("fill", jug), (*state[:jug], size, *state[jug + 1 :])
        for jug in range(len(sizes)):
            yield _words("empty", jug), (*state[:jug], 0, *state[jug + 1 :])
    for jug, target in permutations(range(len(sizes)), 2):
        if state[jug] and (room := sizes[target] - state[target]):
            after, poured = list(state), min(state[jug], room)
            after[jug] -= poured
            after[target] += poured
            yield _words("pour", jug, target), tuple(after)


def _blocked(sizes: Litres, tap: bool, state: Litres) -> dict[str, object]:
    every = range(len(sizes))
    full = [state[jug] == sizes[jug] and _words("is_full", jug) for jug in every]
    empty = [state[jug] == 0 and _words("is_empty", jug) for jug in every]
    return {
        **{_words("fill", jug): full[jug] for jug in every if tap},
        **{_words("empty", jug): empty[jug] for jug in every if tap},
        **{_words("pour", a, b): empty[a] or full[b] for a, b in permutations(every, 2)},
    }


def _wordings(sizes: Litres, _: Litres, label: str) -> Iterator[str]:
    """A jug may go by its size, unless another has the same."""
    move, *letters = label.replace(" into ", " ").split()
    chinese = {"fill": "装满{}", "empty": "倒空{}", "pour": "{}倒入{}"}[move]
    english = ["pour {} into {}", "pour water from {} into {}"] if letters[1:] else [f"{move} {{}}"]
    held = [sizes[LETTERS.index(letter)] for letter in letters]
    names = [[f"jug {letter}" for letter in letters], [f"水壶{letter}" for letter in letters]]
    if all(sizes.count(size) == 1 for size in held):
        units = [f"{unit}{jug}" for unit in ("litre", "liter", "l") for jug in (" jug", "")]
        units += ["gallon jug", "升壶", "升的壶", "升水壶"]
        names += [[f"{size} {unit}" for size in held] for unit in units]
    for jugs in names:
        yield from (form.format(*jugs) for form in (english if jugs[0].isascii() else [chinese]))


def _picture(sizes: Litres, state: Litres) -> str:
    """A jug's height goes by its size. It stands under its letter, and over "litres/size"."""
    pitch = max(WIDTH + 8, 0.62 * TYPE * (2 * len(str(max(sizes))) + 1) + 2)
    ground, shapes = TYPE + NECK + TALLEST, []
    for jug, (litres, size) in enumerate(zip(state, sizes)):
        x, depth = (jug + 0.5) * pitch, max(SHORTEST, TALLEST * size / max(sizes))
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
            text(x, top - 1.8, LETTERS[jug]),
            text(x, ground + TYPE, f"{litres}/{size}"),
        ]
    return svg(len(sizes) * pitch + 1, ground + TYPE + 1.5, shapes)
