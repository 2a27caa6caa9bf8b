"""Builds the heat map of a sweep."""

from decimal import Decimal
from itertools import product
from math import log10, nan, prod
from typing import Any

import numpy as np

from statespace.analysis.sweeping.sweep import Sweep
from statespace.drawing.scenes.results import Axis, HeatMap
from statespace.drawing.scenes.scene import Scale
from statespace.language import Language
from statespace.space.summary import KEYS
from statespace.support.errors import TooLarge, one_of
from statespace.support.text import number

MOST_CELLS, MOST_PANELS = 20_000, 36
LOGARITHMIC = 200  # where the most is this many times the least


def heatmap_scene(sweep: Sweep, value: str | None, words: Language) -> HeatMap:
    """`value` is the key of the summary that the cells show; by default the optimum."""
    value = one_of("value", value or "optimum", [key for key in KEYS if key != "solvable"])
    axes = [Axis(_joined(name), tuple(map(str, given))) for name, given in sweep.axes.items()]
    across, down, *others = axes if len(axes) > 1 else [*axes, Axis("", ("",))]
    shape = len(across.values), len(down.values), prod(len(axis.values) for axis in others)
    if prod(shape) > MOST_CELLS or shape[2] > MOST_PANELS:
        raise TooLarge(f"too large: a heat map takes {MOST_CELLS:,} cases in {MOST_PANELS} panels")
    settings = ([f"{axis.name} = {given}" for given in axis.values] for axis in others)
    amounts = [_amount(row, value) for row in sweep]
    return HeatMap(
        title=sweep.name,
        caption=_caption(sweep, words),
        words=words,
        across=across,
        down=down,
        headings=tuple(map(words.commas, product(*settings))),
        statuses=np.reshape([row["status"] for row in sweep], shape),
        texts=np.reshape(["" if amount is None else _short(amount) for amount in amounts], shape),
        scale=_scale(amounts, shape, _meaning(sweep, value, words), words),
    )


def _joined(name: str) -> str:
    """Parameters that move together: "m = c" for "m,c"."""
    return " = ".join(part.strip() for part in name.split(","))


def _caption(sweep: Sweep, words: Language) -> str:
    solvable = sum(row["status"] == "solvable" for row in sweep)
    if not sweep.fixed:
        return words("heatmap.caption", n=len(sweep), solvable=solvable)
    fixed = words.listing([f"{name} = {given}" for name, given in sweep.fixed.items()])
    return words("heatmap.caption_with", n=len(sweep), solvable=solvable, fixed=fixed)


def _meaning(sweep: Sweep, value: str, words: Language) -> str:
    """What the colours count. Only where the cases differ in that is the optimum left vague."""
    if value == "optimum" and sweep.measure:
        return words(f"summary.meanings.{sweep.measure}")
    return words(f"heatmap.value.{value}")


def _amount(row: dict[str, Any], value: str) -> Any:
    """None where there is no number, or where "unsolvable" says it better than 0."""
    if value == "optimal_solutions" and row["status"] == "unsolvable":
        return None
    return row[value]


def _scale(amounts: list[Any], shape: tuple[int, ...], name: str, words: Language) -> Scale | None:
    found = [amount for amount in amounts if amount is not None]
    if not found:
        return None
    least, most = min(found), max(found)
    logarithmic = most > LOGARITHMIC * max(1, least)

    def place(amount: float) -> float:
        return log10(amount + 1) if logarithmic else amount

    def fraction(amount: float) -> float:
        span = place(most) - place(least)
        return (place(amount) - place(least)) / span if span else 0.5

    fractions = np.reshape([nan if n is None else fraction(n) for n in amounts], shape)
    name = words("heatmap.logarithmic", value=name) if logarithmic else name
    return Scale(name, fractions, _short(least), _short(most))


def _short(amount: float) -> str:
    return number(amount) if amount < 10**7 else f"{Decimal(amount):.1e}".replace("e+", "e")
