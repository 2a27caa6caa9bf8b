"""The geometry of pictures. Every shape becomes an outline: absolute moves, lines and curves."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import isfinite, sqrt

from fontTools.misc.bezierTools import calcCubicBounds
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from statespace.support.text import quote

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"

# A step is "M" or "L" with a point, "C" with three, or "Z" with none. A point is x + yj.
Step = tuple[str, tuple[complex, ...]]
Steps = tuple[Step, ...]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom
Point = tuple[float, float]


# The pictures of a problem's states share most of their shapes.
_remembered = lru_cache(maxsize=1024)


def numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(NUMBER, text)]
    if re.sub(NUMBER, "", text).replace(",", "").strip() or not all(map(isfinite, found)):
        raise ValueError(f"{quote(text)} is no list of numbers")
    return found


@_remembered
def outline_of(steps: Steps, digits: int) -> str:
    """As SVG path data, with so many decimals."""
    return "".join(
        verb + " ".join(f"{round(n, digits):g}" for at in points for n in (at.real, at.imag))
        for verb, points in steps
    )


def basic_shape(tag: str, lengths: Mapping[str, float]) -> str:
    """The path data of a line, circle, ellipse or rectangle. A missing length is 0."""

    def get(*keys: str) -> list[float]:
        return [lengths.get(key, 0) for key in keys]

    if tag == "line":
        return "M{} {} {} {}".format(*get("x1", "y1", "x2", "y2"))
    rx = lengths.get("r", lengths.get("rx", lengths.get("ry", 0)))
    ry = lengths.get("ry", rx)
    if tag != "rect":
        x, y = get("cx", "cy")
        arc = f"A{rx} {ry} 0 0 1"
        return f"M{x + rx} {y}{arc} {x - rx} {y}{arc} {x + rx} {y}Z" if min(rx, ry) > 0 else ""
    left, top, width, height = get("x", "y", "width", "height")
    right, bottom = left + width, top + height
    if min(width, height) <= 0:
        return ""
    if min(rx, ry) <= 0:
        return f"M{left} {top}H{right}V{bottom}H{left}Z"
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    arc = f"A{rx} {ry} 0 0 1"
    return (
        f"M{left + rx} {top}H{right - rx}{arc} {right} {top + ry}V{bottom - ry}"
        f"{arc} {right - rx} {bottom}H{left + rx}{arc} {left} {bottom - ry}V{top + ry}"
        f"{arc} {left + rx} {top}Z"
    )


@_remembered
def trace(data: str, transform: Transform = Identity) -> Steps:
    """The steps of any SVG path data."""
    if not re.fullmatch(r"\s*([Mm][-+.,\s\deEMmZzLlHhVvCcSsQqTtAa]*)?", data):
        raise ValueError(f"a shape has the outline {quote(data)}")
    # fontTools would read 05 as two numbers, which it is only in the flags of an arc.
    data = re.sub("(?<=[MmLlHhVvCcSsQqTt])[^A-DF-Za-df-z]+", _respelt, data)
    # Its older releases also fail on a line that goes on from a closed one, unless a move is said.
    data = re.sub(r"[Zz](?=\s*[^\sMmZz])", "zm0 0", data)
    pen = _Tracer(transform)
    parse_path(data, pen)
    return tuple(pen.steps)


def _respelt(arguments: re.Match[str]) -> str:
    return " ".join(map(repr, numbers(arguments[0])))


class _Tracer(BasePen):  # type: ignore[misc]
    """Collects what fontTools reads."""

    def __init__(self, transform: Transform) -> None:
        super().__init__()
        self.transform = transform
        self.steps: list[Step] = []

    def _add(self, verb: str, *points: Point) -> None:
        if verb != "M" and self.steps[-1][0] == "Z":  # it goes on from where the last began
            self.steps.append(next(step for step in reversed(self.steps) if step[0] == "M"))
        placed = tuple(complex(*at) for at in self.transform.transformPoints(points))
        if not all(isfinite(abs(at)) for at in placed):
            raise ValueError("a shape is infinitely large")
        self.steps.append((verb, placed))

    def _moveTo(self, point: Point) -> None:
        self._add("M", point)

    def _lineTo(self, point: Point) -> None:
        self._add("L", point)

    def _curveToOne(self, *points: Point) -> None:
        self._add("C", *points)

    def _closePath(self) -> None:
        self._add("Z")


def contours(steps: Iterable[Step]) -> list[list[Step]]:
    """The steps from each move to the next. A move alone draws nothing, and is left out."""
    found: list[list[Step]] = []
    for step in steps:
        if step[0] == "M":
            found.append([])
        found[-1].append(step)
    return [contour for contour in found if len(contour) > 1]


def segments(contour: list[Step]) -> Iterator[tuple[complex, ...]]:
    """The two points of each line and the four of each curve, but for those of no length."""
    at = start = contour[0][1][0]
    for _, points in contour[1:]:
        segment = (at, *(points or [start]))
        if any(abs(point - at) > 1e-9 for point in segment):
            yield segment
        at = segment[-1]


def with_dots(steps: Steps, speck: float) -> Steps:
    """A contour of no length shows its caps, which Matplotlib draws only if it has a little."""
    result: list[Step] = []
    for contour in contours(steps):
        [start] = contour[0][1]
        is_dot = all(abs(at - start) < speck for _, points in contour for at in points)
        result += [contour[0], ("L", (start + speck,))] if is_dot else contour
    return tuple(result)


def mitres(steps: Steps, width: float, limit: float) -> Steps:
    """The pointed corners of a stroke, to fill. Renderers disagree on which are too long."""
    tips: list[Step] = []
    for contour in contours(steps):
        pieces = list(segments(contour))
        following = pieces[1:] + pieces[:1] if contour[-1][0] == "Z" else pieces[1:]
        for before, after in zip(pieces, following):
            arriving, leaving = -_heading(before[::-1]), _heading(after)
            turn = leaving / arriving
            half_cosine = sqrt(max(0.0, 1 + turn.real) / 2)  # the mitre is width / this long
            if not 1 / limit <= half_cosine < 0.995:
                continue
            corner, outwards = after[0], width / 2 * (-1j if turn.imag > 0 else 1j)
            sides = [corner + arriving * outwards, corner + leaving * outwards]
            tip = corner + (arriving + leaving) * outwards / (1 + turn.real)
            first, last = sides if turn.imag > 0 else sides[::-1]  # all wind one way
            tips += [("M", (corner,)), *(("L", (at,)) for at in (first, tip, last)), ("Z", ())]
    return tuple(tips)


def _heading(segment: tuple[complex, ...]) -> complex:
    """The direction in which it sets out, 1 long."""
    step = next(at - segment[0] for at in segment if abs(at - segment[0]) > 1e-10)
    return step / abs(step)


@_remembered
def bounds_of(steps: Steps) -> Bounds:
    points = [at[-1] for _, at in steps if at]
    for (_, before), (verb, controls) in pairwise(steps):
        if verb == "C":
            box = calcCubicBounds(*((at.real, at.imag) for at in (before[-1], *controls)))
            points += [complex(*box[:2]), complex(*box[2:])]
    xs, ys = [at.real for at in points], [at.imag for at in points]
    return min(xs), min(ys), max(xs), max(ys)


def rectangle_of(steps: Steps) -> Bounds | None:
    """Their bounds, if the steps go round an upright rectangle."""
    if len(contours(steps)) != 1 or any(verb == "C" for verb, _ in steps):
        return None
    left, top, right, bottom = bounds = bounds_of(steps)
    points = [at[0] for _, at in steps if at]
    area = sum((a.conjugate() * b).imag for a, b in zip(points, points[1:] + points)) / 2
    return bounds if abs(abs(area) - (right - left) * (bottom - top)) <= 1e-6 * abs(area) else None
