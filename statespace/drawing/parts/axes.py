"""The values along the side of a drawing: of a lattice, a heat map, a timeline or its layers."""

from collections.abc import Iterable
from itertools import count

from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import LEADING, Pen

TICK, TICK_TO_VALUE = 2.5, 3.0  # how far below a ruled axis its ticks end, and its values begin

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
