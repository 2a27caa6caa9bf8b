"""A sheet as compact inline SVG, with classes for its pens and for what can be hidden."""

from html import escape

import numpy as np

from statespace.drawing.sheet import Box, Dots, Mark, Sheet, Text
from statespace.drawing.style import Pen
from statespace.support.arrays import Array

_STAR = [(np.sin(a) * r, -np.cos(a) * r) for a, r in zip(np.arange(10) * np.pi / 5, [0.5, 0.2] * 5)]
MARKERS = {
    "x": [(-0.5, -0.5), (0.5, 0.5), (0, 0), (-0.5, 0.5), (0.5, -0.5), (0, 0)],
    "D": [(0, -0.7), (0.7, 0), (0, 0.7), (-0.7, 0)],
    "*": _STAR,
}


class Svg:
    """Collects the styles of all the sheets that it writes."""

    def __init__(self) -> None:
        self.classes: dict[str, str] = {}

    def css(self) -> str:
        return "".join(f".{name}{{{rules}}}" for rules, name in self.classes.items())

    def marks(self, sheet: Sheet) -> str:
        return "".join(map(self._element, sheet.marks))

    def _element(self, mark: Mark) -> str:
        rules = _text_rules(mark) if isinstance(mark, Text) else _pen_rules(mark.pen)
        look = f"{self.classes.setdefault(rules, f'k{len(self.classes)}')} {mark.group}".strip()
        common = f'class="{look}"'
        if isinstance(mark, Text):
            return '<text {} x="{:.0f}" y="{:.1f}">{}</text>'.format(
                common, *mark.anchor, escape(mark.text)
            )
        if isinstance(mark, Box):
            x, y, width, height = _numbers(np.append(mark.points[0], np.ptp(mark.points, axis=0)))
            corner = f' rx="{mark.radius:g}"' * bool(mark.radius)
            return f'<rect {common} x="{x}" y="{y}" width="{width}" height="{height}"{corner}/>'
        if mark.name:
            common += f' id="{mark.name}"'
        return f'<path {common} d="{_outline(mark)}"/>'


def _outline(mark: Mark) -> str:
    pieces = mark.points.reshape(-1, *mark.points.shape[-2:])
    if isinstance(mark, Dots) and mark.marker not in MARKERS:
        r = round(mark.size / 2, 1)
        circle = f"a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"
        return "".join("M{} {}".format(*_numbers(at - [r, 0])) + circle for at in mark.points)
    if isinstance(mark, Dots):
        pieces = mark.points[:, None] + np.array(MARKERS[mark.marker]) * mark.size
    steps = np.diff(pieces.round(1), axis=1, prepend=0)
    close = "z" if mark.pen.fill else ""
    lines = map(_numbers, steps.reshape(len(steps), -1))
    return "".join(f"M{x} {y}l{' '.join(rest)}{close}" for x, y, *rest in lines).replace(" -", "-")


def _numbers(values: Array) -> list[str]:
    return [f"{value:.1f}".removesuffix(".0") for value in values.tolist()]


def _pen_rules(pen: Pen) -> str:
    dash = " ".join(f"{length * pen.width:g}" for length in pen.dash) or "none"
    stroke = f"stroke:{pen.stroke};stroke-width:{pen.width:.2f};stroke-dasharray:{dash}"
    return f"fill:{pen.fill or 'none'};{stroke if pen.stroke else ''}"


def _text_rules(text: Text) -> str:
    anchor = ("start", "middle", "end")[int(text.align * 2)]
    weight = 700 if text.bold else 400
    return (
        f"fill:{text.pen.fill};font-size:{text.size:g}px;font-weight:{weight};text-anchor:{anchor}"
    )
