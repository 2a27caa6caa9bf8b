"""The values along a drawing's side: of a lattice, a heat map, a timeline, layers or `pos`."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import count
from math import ceil, floor, log10

import numpy as np

from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.support.arrays import Array

TICK, TICK_TO_VALUE = 2.5, 3.0  # how far below a ruled axis its ticks end, and its values begin
CLEAR = 6.0  # between a drawing and the axes around it
MOST_VALUES = 12  # along one of those

Tick = tuple[float, str]  # a position along an axis, and the value there


def round_step(pitch: float, room: float) -> int:
    """The least of 1, 2, 5, 10, 20… steps of this pitch that leaves `room` between two values."""
    return next(n * 10**k for k in count() for n in (1, 2, 5) if n * 10**k * pitch >= room)


def number_ticks(last: int, pitch: float, every: int) -> list[Tick]:
    """For whole numbers from 0, which lies at 0."""
    return [(number * pitch, str(number)) for number in range(0, last + 1, every)]


def draw_axis(
    sheet: Sheet, ticks: Iterable[Tick], level: float, upright: bool = False, align: float = 0.5
) -> None:
    """The values in a row at y = `level` or, if `upright`, in a column at x = `level`."""
    for position, value in ticks:
        at = (level, position) if upright else (position, level)
        sheet.text(at, value, sheet.theme.small, sheet.theme.muted, align=align)


def draw_ruled_axis(
    sheet: Sheet, ticks: Iterable[Tick], span: tuple[float, float], y: float
) -> None:
    """A level line between two x, with a tick above each value."""
    pen, line = Pen(None, sheet.theme.line, 0.6), sheet.theme.small * LEADING
    sheet.polyline([(x, y) for x in span], pen)
    for x, value in ticks:
        sheet.polyline([(x, y), (x, y + TICK)], pen)
        draw_axis(sheet, [(x, value)], y + TICK_TO_VALUE + line / 2)


def axes_room(positions: Array, theme: Theme) -> Array:
    """The width and height that `draw_axes` adds to a drawing."""
    values = [value for _, value in _round_values(positions[:, 1], MOST_VALUES)]
    width, line = theme.typeface.widest(values, theme.small), theme.small * LEADING
    # The last value of a level axis may stand out to the right.
    return np.array([width + TICK_TO_VALUE + theme.small, 3 * line + 2 * TICK_TO_VALUE]) + CLEAR + 2


def draw_axes(sheet: Sheet, positions: Array, titles: tuple[str, str]) -> None:
    """Below and to the left of a drawing whose states stand at `positions`, with y running up."""
    theme, line = sheet.theme, sheet.theme.small * LEADING
    (left, top), (right, bottom) = sheet.bounds() + np.diag([-CLEAR, CLEAR])
    centres, pen = sheet.spots.mean(axis=1), Pen(None, theme.line, 0.6)
    across, up = (_ticks(positions[:, axis], centres[:, axis], theme) for axis in (0, 1))
    x_title, y_title = (theme.typeface.wrap(t, right - left, theme.small) for t in titles)
    with sheet.part("axis-across"):
        draw_ruled_axis(sheet, across, (left, right), bottom)
        y = bottom + TICK_TO_VALUE + line * (1 + len(x_title) / 2)
        sheet.text((right, y), x_title, theme.small, align=1)
    with sheet.part("axis-up"):
        sheet.polyline([(left, top), (left, bottom)], pen)
        for y, _ in up:
            sheet.polyline([(left - TICK, y), (left, y)], pen)
        draw_axis(sheet, up, left - TICK_TO_VALUE - 1, upright=True, align=1)
        y = top - TICK_TO_VALUE - line * len(y_title) / 2
        sheet.text((sheet.bounds()[0, 0], y), y_title, theme.small, align=0)


def _ticks(given: Array, drawn: Array, theme: Theme) -> list[Tick]:
    """As many as have room, from where the states are said to be and where they are drawn."""
    ends = [given.argmin(), given.argmax()]
    widest = theme.typeface.widest([v for _, v in _round_values(given, MOST_VALUES)], theme.small)
    most = np.clip(np.ptp(drawn) / (widest + 2 * theme.small), 1, MOST_VALUES)
    values = _round_values(given, most)
    return [(float(np.interp(at, given[ends], drawn[ends])), value) for at, value in values]


def _round_values(given: Array, most: float) -> list[Tick]:
    """Those within a range, in at most so many steps. Whole numbers get only whole ones."""
    low, high = given.min(), given.max()
    if low == high:
        return [(low, f"{low:g}")]
    power = 0 if (given % 1 == 0).all() else floor(log10((high - low) / MOST_VALUES))
    step = round_step(10.0**power, (high - low) / most) * Decimal(10) ** power
    steps = range(ceil(low / float(step) - 1e-9), floor(high / float(step) + 1e-9) + 1)
    return [(float(n * step), f"{n * step:f}") for n in steps]
