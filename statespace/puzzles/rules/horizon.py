"""How far the rules need a count of trips to go.

To the rule `trips.ann > 3 and bo`, a fourth trip is the same as a fortieth, and to `trips.ann % 2`
a third is the same as a first. A state that forgets such differences keeps the space finite.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import lcm

import numpy as np

from statespace.puzzles.rules import expression as ex


def horizon(tests: Sequence[ex.Expression], column: int, mosts: Sequence[int]) -> tuple[int, int]:
    """A value of a column from which the tests' verdicts repeat, and the length of that cycle.

    `mosts` has the largest value of every column. If the verdicts never repeat, as far as bounds
    can tell, the value is the column's own largest, which is never reached.
    """
    tests = [test for test in tests if column in test.actors()]

    def repeat_from(least: int) -> bool:
        def bounds(index: int) -> ex.Bounds:
            low = least if index == column else 0
            return np.array([low], object), np.array([mosts[index]], object)

        counts = ex.CountBounds(bounds, np.dtype(object))
        return all(_repeats(test, column, counts, as_truth=True) for test in tests)

    enough = 1
    while enough < mosts[column] and not repeat_from(enough):
        enough *= 8
    first = bisect_left(range(min(enough, mosts[column])), True, key=repeat_from)
    return first, lcm(*(modulus for test in tests for modulus in _moduli(test, column)))


def _repeats(part: ex.Expression, column: int, counts: ex.CountBounds, as_truth: bool) -> bool:
    """Whether, within these bounds, it stays the same when the column grows by a whole cycle."""
    if column not in part.actors():
        return True
    low, high = part.truth(counts) if as_truth else part.value(counts)
    if low[0] == high[0]:
        return True
    if isinstance(part, ex.Remainder):
        return _keeps_remainder(part.operands[0], column, counts)
    logical = isinstance(part, ex.And | ex.Or | ex.Not)
    return bool(part.parts) and all(_repeats(p, column, counts, logical) for p in part.parts)


def _keeps_remainder(part: ex.Expression, column: int, counts: ex.CountBounds) -> bool:
    """The remainder of a sum or a product depends only on the remainders of its parts."""
    if isinstance(part, ex.Sum | ex.Negative | ex.Product | ex.HeadCount):
        return all(_keeps_remainder(inner, column, counts) for inner in part.parts)
    return _repeats(part, column, counts, as_truth=False)


def _moduli(part: ex.Expression, column: int) -> Iterator[int]:
    if isinstance(part, ex.Remainder) and column in part.actors():
        yield part.modulus
    for inner in part.parts:
        yield from _moduli(inner, column)
