"""Small NumPy idioms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def batches(rows: int, width: int = 1, cells: int = 1 << 17) -> list[slice]:
    """Slices of about `cells` cells each, so that temporary arrays stay in the cache."""
    step = max(1, cells // max(1, width))
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def offsets(sizes: Array) -> Array:
    """Where each of several runs begins when they are laid end to end, and where the last ends."""
    ends = np.zeros(len(sizes) + 1, np.intp)
    np.cumsum(sizes, out=ends[1:])
    return ends


def repeat(values: Array, times: Array) -> Array:
    """`np.repeat`, which on a 32-bit machine takes no 64-bit `times`."""
    return values.repeat(times.astype(np.intp, copy=False))


def ranges(starts: Array, sizes: Array) -> Array:
    """Several ranges, end to end.

    >>> ranges(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    begins = offsets(sizes)
    values = repeat(starts - begins[:-1], sizes)
    values += np.arange(begins[-1])
    return values


def run_sums(flags: Array, starts: Array) -> Array:
    """How many flags are set in each run, given the `offsets` of the runs.

    >>> run_sums(np.array([True, True, False]), np.array([0, 0, 2, 3])).tolist()
    [0, 2, 0]
    """
    sizes = starts[1:] - starts[:-1]
    dtype = integer_type(int(sizes.max(initial=0)))  # the narrower, the quicker
    sums = np.add.reduceat(np.concatenate([flags, [False]]).view(np.int8), starts[:-1], dtype=dtype)
    return np.minimum(sums, sizes)  # for an empty run, `reduceat` gives the next flag


def distinct(values: Array, span: int | None = None) -> Array:
    """The different values, sorted, given a bound on them if one is known.

    `np.unique` hashes, which is many times slower.
    """
    if span is not None and span <= 8 * len(values):
        seen = np.zeros(span, bool)
        seen[values.astype(np.intp, copy=False)] = True
        return np.flatnonzero(seen)
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def run_starts(values: Array) -> Array:
    """Which values differ from the one before."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def integer_type(largest: int) -> np.dtype[Any]:
    """The narrowest signed type for numbers of this size: Python's own past 64 bits."""
    return np.min_scalar_type(-largest - 1)


class Lookup:
    """Finds the positions of codes in a sorted array; -1 for those that are not there."""

    def __init__(self, codes: Array, span: int) -> None:
        self.codes = codes
        self.table = None
        # A table over the whole span is quicker than bisection, unless it would be mostly empty.
        if span <= max(min(1 << 22, 1024 * len(codes)), 16 * len(codes)):
            self.table = np.full(span, -1, np.int32)
            self.table[codes] = np.arange(len(codes))

    def __call__(self, codes: Array) -> Array:
        if self.table is not None:
            return self.table.take(codes, mode="clip")
        if not len(self.codes):
            return np.full(codes.shape, -1, np.int32)
        places = self.codes.searchsorted(codes).astype(np.int32)
        places[self.codes.take(places, mode="clip") != codes] = -1
        return places
