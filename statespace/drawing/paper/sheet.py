"""A figure as plain shapes, in points, with y running down. Later shapes lie on earlier ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from math import inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from statespace.drawing.paper.curves import extent, length, normal, unit
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.support.arrays import Array

if TYPE_CHECKING:
    from statespace.drawing.pictures.picture import Picture

PAGE = (6.5, 9.0)  # inches: the text block of a book, or of a letter with its margins
POINTS = 72  # in an inch
BASELINE = 0.35  # how far below a line's middle its letters stand, in type sizes
WING = 0.45  # how far an arrow's head reaches to each side, as a share of its length


@dataclass(frozen=True)
class Size:
    """The most inches, margins included. A side that is None aims at a page's, and may pass it."""

    width: float | None = None
    height: float | None = None

    @property
    def aim(self) -> tuple[float, float]:
        """The width and height to stay within, in points."""
        return (self.width or PAGE[0]) * POINTS, (self.height or PAGE[1]) * POINTS

    @property
    def limit(self) -> tuple[float, float]:
        """The width and height never to pass, in points."""
        return (self.width or inf) * POINTS, (self.height or inf) * POINTS


UNLIMITED = Size(inf, inf)  # for a screen that scrolls: nothing gets plainer to fit


class Owner(NamedTuple):
    """What a shape belongs to: `Owner("card", state=3)`, `Owner("label", link=(3, 5))`…

    Attributes:
        part: of a state, its "card", "boat" or "note"; of a link, its "edge" or "label"; or else
            a part of the page, such as "title", "legend", "axis" or "panel".
        numbers: which one, where there are several: the boat, or the panel and then the bank.
        state: its position in the scene.
        link: the states at its tail and its head.
    """

    part: str = ""
    numbers: tuple[int, ...] = ()
    state: int | None = None
    link: tuple[int, int] | None = None


@dataclass(frozen=True)
class Shape:
    """One thing that is drawn.

    Attributes:
        points: x and y run along the last axis.
        name: such as "card-3" or "edge-3-5". A box or a line has it as its id in an SVG file.
    """

    points: Array
    pen: Pen
    _: KW_ONLY
    name: str | None = None
    owner: Owner


@dataclass(frozen=True)
class Box(Shape):
    """Between two corners."""

    radius: float


class Polyline(Shape):
    """A line through the points or, if it has a fill, a polygon."""


@dataclass(frozen=True)
class Mesh(Shape):
    """Many lines or polygons with equally many points, drawn as one collection.

    Attributes:
        links: where each piece belongs to a link, the states at its ends, `[piece, end]`.
    """

    links: Array | None = None


@dataclass(frozen=True)
class Dots(Shape):
    """A Matplotlib marker at each point. Where each belongs to a state, `states` says which."""

    marker: str
    size: float
    states: Array | None = None


@dataclass(frozen=True)
class Pictured(Shape):
    """A picture between two corners."""

    picture: Picture
    mirrored: bool = False


@dataclass(frozen=True)
class Text(Shape):
    """One line, within two corners.

    Attributes:
        text: it may hold formulas, which `formulas.runs` tells from the rest.
        align: 0 for left, 0.5 for centred and 1 for right.
    """

    text: str
    size: float
    bold: bool
    align: float

    @property
    def anchor(self) -> tuple[float, float]:
        """On the baseline."""
        (left, top), (right, bottom) = self.points
        return left + (right - left) * self.align, (top + bottom) / 2 + BASELINE * self.size


class Sheet:
    """Shapes in the order that they are painted.

    Attributes:
        spots: for each state of a scene, the corners of its card or dot.
    """

    def __init__(self, theme: Theme) -> None:
        self.theme, self.typeface = theme, theme.typeface
        self.shapes: list[Shape] = []
        self.spots: Array = np.zeros((0, 2, 2))
        self._owner = Owner()

    @contextmanager
    def part(
        self,
        part: str,
        *numbers: int,
        state: int | None = None,
        link: tuple[int, int] | None = None,
    ) -> Iterator[None]:
        """The shapes that are added meanwhile have this `Owner`."""
        before, self._owner = self._owner, Owner(part, numbers, state, link)
        yield
        self._owner = before

    def box(self, corners: ArrayLike, pen: Pen, radius: float = 0, name: str | None = None) -> None:
        points = np.array(corners, float).reshape(2, 2)
        points.sort(axis=0)
        self.shapes.append(Box(points, pen, radius, name=name, owner=self._owner))

    def polyline(self, points: ArrayLike, pen: Pen, name: str | None = None) -> None:
        self.shapes.append(Polyline(np.array(points, float), pen, name=name, owner=self._owner))

    def mesh(
        self, points: Array, pen: Pen, name: str | None = None, links: Array | None = None
    ) -> None:
        if len(points):
            self.shapes.append(Mesh(points, pen, links, name=name, owner=self._owner))

    def dots(
        self,
        points: ArrayLike,
        pen: Pen,
        marker: str,
        size: float,
        name: str | None = None,
        states: Array | None = None,
    ) -> None:
        if len(at := np.array(points, float).reshape(-1, 2)):
            self.shapes.append(Dots(at, pen, marker, size, states, name=name, owner=self._owner))

    def picture(self, corners: ArrayLike, picture: Picture) -> None:
        points = np.array(corners, float).reshape(2, 2)
        self.shapes.append(Pictured(points, Pen(), picture, owner=self._owner))

    def text(
        self,
        at: ArrayLike,
        lines: str | Sequence[str],
        size: float,
        ink: str | None = None,
        bold: bool = False,
        align: float = 0.5,
    ) -> None:
        """Lines of text, centred on the height of `at`. A string is one line, whatever it holds."""
        x, y = np.asarray(at, float)
        lines = [lines.replace("\n", " ").replace("\t", " ")] if isinstance(lines, str) else lines
        step, pen = size * LEADING, Pen(ink or self.theme.ink)
        for row, line in enumerate(lines):
            width = self.typeface.width(line, size, bold)
            left, top = x - width * align, y + (row - len(lines) / 2) * step
            tall = self.typeface.headroom(line) * step
            corners = np.array([[left, top - tall], [left + width, top + step + tall]])
            if line.strip():
                self.shapes.append(Text(corners, pen, line, size, bold, align, owner=self._owner))

    def paragraph(
        self,
        top: float,
        text: str,
        width: float,
        size: float,
        ink: str | None = None,
        bold: bool = False,
    ) -> float:
        """Wrapped text from x = 0. Returns where it ends."""
        lines = self.typeface.wrap(text, width, size, bold) if text else []
        height = len(lines) * size * LEADING
        self.text((0, top + height / 2), lines, size, ink, bold, align=0)
        return top + height

    def arrow(self, points: ArrayLike, pen: Pen, name: str | None = None) -> None:
        """A line whose head ends exactly at the last point."""
        line, head = np.array(points, float), arrowhead(pen)
        tip = line[-1]
        clear_of_head = np.flatnonzero(length(line - tip) >= head)
        shaft = line[: clear_of_head.max(initial=0) + 1]
        heading = unit(tip - shaft[-1])
        base, wing = tip - heading * head, normal(heading) * head * WING
        self.polyline(np.vstack([shaft, base + heading * 0.5]), pen, name)  # just into the head
        self.polyline([tip, base + wing, base - wing], Pen(pen.stroke), name and f"head-{name}")

    def bounds(self) -> Array:
        """The corners of all that is drawn. For a finished page, those of its paper."""
        points = [shape.points.reshape(-1, 2) for shape in self.shapes]
        return extent(np.concatenate(points) if points else np.zeros(2))

    @property
    def size(self) -> Array:
        """The width and height of all that is drawn."""
        return np.ptp(self.bounds(), axis=0)

    def paste(self, other: Sheet, left: float, top: float) -> None:
        """Copy another sheet's shapes, with its top left corner here."""
        self.overlay(other, np.array([left, top]) - other.bounds()[0])

    def overlay(self, other: Sheet, origin: ArrayLike = (0, 0)) -> None:
        """Copy another sheet's shapes, with its (0, 0) here."""
        shift = np.array(origin, float)
        self.shapes += [replace(shape, points=shape.points + shift) for shape in other.shapes]
        self.spots = np.concatenate([self.spots, other.spots + shift])

    def warn_of_missing(self) -> None:
        """Say once which characters no installed font can draw."""
        texts = (shape.text for shape in self.shapes if isinstance(shape, Text))
        self.typeface.warn_of_missing("".join(texts))


def arrowhead(pen: Pen) -> float:
    """The length of the head on an arrow that is drawn with this pen."""
    return 2.8 + 1.5 * pen.width
