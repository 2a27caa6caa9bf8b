"""Builds the heat map of a sweep."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import product
from math import log10, prod
from typing import Any

import numpy as np

from statespace.analysis.sweeps import Sweep
from statespace.drawing.builders.scales import scale_of
from statespace.drawing.options import Options
from statespace.drawing.scenes.results import Axis, HeatMap
from statespace.drawing.scenes.scene import Scale
from statespace.language import Language, load_language
from statespace.space.summary import COUNTS, DRAWABLE_COUNTS
from statespace.support.errors import TooLarge, one_of

MOST_CELLS, MOST_PANELS = 20_000, 36
LOGARITHMIC = 200  # where the most is this many times the least


def heatmap_scene(sweep: Sweep, options: Options) -> HeatMap:
    words = load_language(options.language) if options.language else sweep._words
    value = one_of("value", options.value or "optimum", DRAWABLE_COUNTS)
    axes = [_axis(name, given, words) for name, given in sweep.axes.items()]
    across, down, *others = axes if len(axes) > 1 else [*axes, Axis("", ("",))]
    shape = len(across.values), len(down.values), prod(len(axis.values) for axis in others)
    if prod(shape) > MOST_CELLS or shape[2] > MOST_PANELS:
        raise TooLarge(f"too large: a heat map takes {MOST_CELLS:,} cases in {MOST_PANELS} panels")

    settings = ([f"{axis.name} = {given}" for given in axis.values] for axis in others)
    amounts = [row[value] for row in sweep]
    if COUNTS[value].of_solutions:  # "unsolvable" says it better than 0
        amounts = [None if row["status"] == "unsolvable" else row[value] for row in sweep]
    meaning = words(f"heatmap.value.{value}")
    if value == "optimum" and sweep._measure:  # it is left vague only where the cases differ
        meaning = words(f"summary.meanings.{sweep._measure}")
    return HeatMap(
        title=sweep.name,
        caption=_caption(sweep, words),
        words=words,
        across=across,
        down=down,
        headings=tuple(map(words.commas, product(*settings))),
        statuses=np.reshape([row["status"] for row in sweep], shape),
        texts=np.reshape([_cell_text(amount, words) for amount in amounts], shape),
        scale=_scale(amounts, shape, meaning, words),
    )


def _axis(name: str, settings: Iterable[object], words: Language) -> Axis:
    """Parameters that move together, such as "m,c", are named "m = c"."""
    together = " = ".join(part.strip() for part in name.split(","))
    return Axis(together, tuple(_setting(setting, words) for setting in settings))


def _caption(sweep: Sweep, words: Language) -> str:
    solvable = sum(row["status"] == "solvable" for row in sweep)
    if not sweep.fixed:
        return words("heatmap.caption", n=len(sweep), solvable=solvable)
    fixed = words.listing([f"{name} = {_setting(at, words)}" for name, at in sweep.fixed.items()])
    return words("heatmap.caption_with", n=len(sweep), solvable=solvable, fixed=fixed)


def _scale(amounts: list[Any], shape: tuple[int, ...], name: str, words: Language) -> Scale | None:
    found = [amount for amount in amounts if amount is not None]
    if not found:
        return None
    if max(found) > LOGARITHMIC * max(1, min(found)):
        name = words("heatmap.logarithmic", value=name)
        scale = scale_of(name, amounts, words, place=lambda amount: log10(amount + 1))
    else:
        scale = scale_of(name, amounts, words)
    return replace(scale, fractions=scale.fractions.reshape(shape))


def _cell_text(amount: float | None, words: Language) -> str:
    if amount is None:
        return ""
    if amount < 10**7:
        return words.number(amount)
    return words.numeral(f"{Decimal(amount):.1e}".replace("e+", "e"))


def _setting(value: object, words: Language) -> str:
    """A parameter's value, with the language's decimal sign."""
    return words.numeral(str(value)) if isinstance(value, float) else str(value)
