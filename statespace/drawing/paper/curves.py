"""Curves as arrays of points, and rectangles as pairs of corners.

A point is `[x, y]`, a line is `[[x, y], …]`, and a rectangle is `[[left, top], [right, bottom]]`.
"""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from statespace.support.arrays import Array


def length(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def unit(vectors: Array) -> Array:
    """The same directions, each 1 long."""
    return vectors / np.maximum(length(vectors), 1e-9)[..., None]


def normal(vectors: Array) -> Array:
    """The same lengths, a quarter turn to the left on the page."""
    return vectors[..., ::-1] * [1, -1]


def bezier(*controls: ArrayLike, samples: int = 15) -> Array:
    """A curve from the first point to the last, which those between pull towards them."""
    return _pulls(len(controls) - 1, samples) @ np.array(controls, float)


@cache
def _pulls(order: int, samples: int) -> Array:
    """How much each control of a Bézier curve counts at each point, `[sample, control]`."""
    t = np.linspace(0, 1, samples)
    return np.array([comb(order, k) * t**k * (1 - t) ** (order - k) for k in range(order + 1)]).T


def ease(start: tuple[float, float], end: tuple[float, float]) -> Array:
    """From one level to another, level at both ends."""
    if abs(start[1] - end[1]) < 0.05:
        return np.array([start, end])
    middle = (start[0] + end[0]) / 2
    return bezier(start, (middle, start[1]), (middle, end[1]), end)


def round_corners(points: ArrayLike, radius: float) -> Array:
    """A line of straight pieces, with its corners eased."""
    line = np.array(points, float)
    pieces = [line[:1]]
    for before, corner, after in zip(line, line[1:], line[2:]):
        ends = [
            corner + unit(end - corner) * min(radius, float(length(end - corner)) / 2)
            for end in (before, after)
        ]
        pieces.append(bezier(ends[0], corner, ends[1], samples=7))
    return np.vstack([*pieces, line[-1:]])


def beside(line: Array, distance: float) -> Array:
    """A line that keeps a distance to the right of another."""
    moves_on = length(np.diff(line, axis=0)) > 1e-6
    line = line[np.append(True, moves_on)]  # a repeated point has no heading
    steps = unit(np.diff(line, axis=0))
    arriving, leaving = np.vstack([steps[:1], steps]), np.vstack([steps, steps[-1:]])
    return line - normal(unit(arriving + leaving)) * distance


def along(line: Array, fractions: ArrayLike) -> Array:
    """The points at these fractions of a line's length."""
    walked = np.append(0, np.cumsum(length(np.diff(line, axis=0))))
    distances = np.multiply(fractions, walked[-1])
    return np.stack([np.interp(distances, walked, xs) for xs in line.T], axis=-1)


def around(centres: ArrayLike, size: ArrayLike) -> Array:
    """Rectangles of this size, `[..., corner, axis]`."""
    half = np.divide(size, 2)
    return np.stack([np.subtract(centres, half), np.add(centres, half)], axis=-2)


def pad(rectangles: Array, margin: float) -> Array:
    """The same rectangles, this much larger on every side."""
    return rectangles + np.array([[-margin], [margin]])


def extent(points: Array) -> Array:
    """The least rectangle that holds all the points."""
    flat = points.reshape(-1, 2)
    return np.array([flat.min(axis=0), flat.max(axis=0)])


def outlines(rectangles: Array) -> Array:
    """Rectangles as polygons."""
    (left, right), (top, bottom) = rectangles.T
    return np.stack([[left, right, right, left], [top, top, bottom, bottom]]).T


def overlaps(these: Array, those: Array) -> Array:
    """Which rectangles meet which, `[these, those]`."""
    on_each_axis = (these[:, None, 0] < those[:, 1]) & (those[:, 0] < these[:, None, 1])
    return on_each_axis[..., 0] & on_each_axis[..., 1]


def passes(starts: Array, ends: Array, rectangles: Array) -> tuple[Array, Array]:
    """The fractions at which each segment enters and leaves each rectangle, `[segment, rectangle]`.

    A segment misses a rectangle when it would enter no sooner than it leaves.
    """
    step = np.where(ends == starts, 1e-9, ends - starts)
    sides = rectangles.transpose(1, 2, 0)[:, :, None]
    times = (sides - starts.T[..., None]) / step.T[..., None]  # [corner, axis, segment, rectangle]
    # It is inside once it has entered on both axes, and until it leaves on either.
    first, last = np.minimum(*times), np.maximum(*times)
    return np.maximum(*first).clip(min=0), np.minimum(*last).clip(max=1)
