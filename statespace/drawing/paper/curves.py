"""Curves as arrays of points, and rectangles as pairs of corners."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from statespace.support.arrays import Array


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def bezier(*controls: ArrayLike, samples: int = 15) -> Array:
    t, order = np.linspace(0, 1, samples)[:, None], len(controls) - 1
    weights = (comb(order, k) * t**k * (1 - t) ** (order - k) for k in range(order + 1))
    return np.sum([weight * np.array(at, float) for weight, at in zip(weights, controls)], axis=0)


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
            corner + unit(end - corner) * min(radius, float(np.hypot(*(end - corner))) / 2)
            for end in (before, after)
        ]
        pieces.append(bezier(ends[0], corner, ends[1], samples=7))
    return np.vstack([*pieces, line[-1:]])


def beside(line: Array, distance: float) -> Array:
    """A line that keeps a distance to the side of another."""
    line = line[np.append(True, np.hypot(*np.diff(line, axis=0).T) > 1e-6)]
    steps = unit(np.diff(line, axis=0))
    heading = unit(np.vstack([steps[:1], steps]) + np.vstack([steps, steps[-1:]]))
    return line + heading[:, ::-1] * [-1, 1] * distance


def along(line: Array, fractions: ArrayLike) -> Array:
    """The points at these fractions of a line's length."""
    walked = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T)))
    return np.stack([np.interp(np.multiply(fractions, walked[-1]), walked, c) for c in line.T], -1)


def around(centres: ArrayLike, size: ArrayLike) -> Array:
    """Rectangles of this size, `[..., corner, axis]`."""
    half = np.divide(size, 2)
    return np.stack([np.subtract(centres, half), np.add(centres, half)], axis=-2)


def outlines(rectangles: Array) -> Array:
    """Rectangles as polygons."""
    return np.stack([rectangles[:, [0, 1, 1, 0], 0], rectangles[:, [0, 0, 1, 1], 1]], axis=-1)


def overlaps(these: Array, those: Array) -> Array:
    """Which rectangles meet which, `[these, those]`."""
    return ((these[:, None, 0] < those[:, 1]) & (those[:, 0] < these[:, None, 1])).min(axis=-1)


def passes(starts: Array, ends: Array, rectangles: Array) -> tuple[Array, Array]:
    """The fractions at which each segment enters and leaves each rectangle, `[segment, rectangle]`.

    A segment misses a rectangle when it would enter no sooner than it leaves.
    """
    step = np.where(ends == starts, 1e-9, ends - starts)
    times = (rectangles - starts[:, None, None]) / step[:, None, None]
    return times.min(axis=2).max(axis=-1).clip(0), times.max(axis=2).min(axis=-1).clip(None, 1)
