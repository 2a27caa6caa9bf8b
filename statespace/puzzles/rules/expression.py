"""The expressions of the rule language, and their values.

`at` gives the value at one place, and is the definition. `value` and `truth` are its fast path over
arrays of places. There each head-count is known only to lie between two bounds, and so is each
result, which lets the engine judge a whole region of states at once.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import lcm, prod
from operator import and_, eq, ge, gt, le, lt, ne, or_
from typing import Any

import numpy as np

from statespace.support.arrays import Array
from statespace.support.text import simplest

Bounds = tuple[Array, Array]  # least and most; of a truth value, "surely" and "possibly"
SIGNS = {"<": lt, ">": gt, "<=": le, ">=": ge, "!=": ne, "==": eq}


class CountBounds:
    """Bounds on the head-counts at many places, each worked out when it is first needed."""

    def __init__(self, of_actor: Callable[[int], Bounds], dtype: np.dtype[Any]) -> None:
        self.of_actor = of_actor
        self.dtype = dtype
        self.known: dict[tuple[int, ...], Bounds] = {}

    def total(self, actors: tuple[int, ...]) -> Bounds:
        if actors not in self.known:
            if len(actors) == 1:
                bounds = self.cast(self.of_actor(actors[0]))
            else:
                lows, highs = zip(self.constant(0), *(self.total((actor,)) for actor in actors))
                bounds = reduce(np.add, lows), reduce(np.add, highs)
            self.known[actors] = bounds
        return self.known[actors]

    def constant(self, value: int) -> Bounds:
        array = np.array([value], self.dtype)
        return array, array

    def cast(self, bounds: Bounds) -> Bounds:
        return bounds[0].astype(self.dtype, copy=False), bounds[1].astype(self.dtype, copy=False)


class Expression:
    """A number, which is true when it is not zero."""

    @property
    def parts(self) -> tuple["Expression", ...]:
        return ()

    def at(self, heads: Sequence[int]) -> int:
        """The value where the head-counts are exactly these."""
        raise NotImplementedError

    def value(self, counts: CountBounds) -> Bounds:
        """The least and the most that it can be. A subclass gives this or `truth`, or both."""
        return counts.cast(self.truth(counts))

    def truth(self, counts: CountBounds) -> Bounds:
        """Whether it is surely true, and whether it is possibly true."""
        low, high = self.value(counts)
        return (low > 0) | (high < 0), (low != 0) | (high != 0)

    def ceiling(self) -> int:
        """A size that neither this value nor any step towards it can pass."""
        return max([1, *(part.ceiling() for part in self.parts)])

    def actors(self) -> set[int]:
        """The actors on whom it depends."""
        return set().union(*(part.actors() for part in self.parts))

    def walk(self) -> Iterator["Expression"]:
        """Itself, and every expression inside it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def size(self) -> int:
        return sum(1 for _ in self.walk())


@dataclass(frozen=True)
class Number(Expression):
    number: int

    def at(self, heads: Sequence[int]) -> int:
        return self.number

    def value(self, counts: CountBounds) -> Bounds:
        return counts.constant(self.number)

    def ceiling(self) -> int:
        return max(1, abs(self.number))


@dataclass(frozen=True)
class HeadCount(Expression):
    """The head-count of an actor, a tag or everyone. Its members are in ascending order."""

    members: tuple[int, ...]
    most: int

    def at(self, heads: Sequence[int]) -> int:
        first, last = self.members[0], self.members[-1]
        if last - first == len(self.members) - 1:  # a run, as `everyone` is
            return sum(heads[first : last + 1])
        return sum(map(heads.__getitem__, self.members))

    def value(self, counts: CountBounds) -> Bounds:
        return counts.total(self.members)

    def truth(self, counts: CountBounds) -> Bounds:
        low, high = self.value(counts)
        return low > 0, high > 0

    def ceiling(self) -> int:
        return max(1, self.most)

    def actors(self) -> set[int]:
        return set(self.members)


@dataclass(frozen=True)
class Operation(Expression):
    """An operator over some operands. Each subclass is one operator."""

    operands: tuple[Expression, ...]

    @property
    def parts(self) -> tuple[Expression, ...]:
        return self.operands


class Sum(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return sum([term.at(heads) for term in self.operands])

    def value(self, counts: CountBounds) -> Bounds:
        return _join(np.add, [term.value(counts) for term in self.operands])

    def ceiling(self) -> int:
        return sum(term.ceiling() for term in self.operands)


class Negative(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return -self.operands[0].at(heads)

    def value(self, counts: CountBounds) -> Bounds:
        low, high = self.operands[0].value(counts)
        return -high, -low


class Product(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return prod([factor.at(heads) for factor in self.operands])

    def value(self, counts: CountBounds) -> Bounds:
        def times(left: Bounds, right: Bounds) -> Bounds:
            corners = [a * b for a in left for b in right]
            return reduce(np.minimum, corners), reduce(np.maximum, corners)

        return reduce(times, (factor.value(counts) for factor in self.operands))

    def ceiling(self) -> int:
        return prod(factor.ceiling() for factor in self.operands)


class Remainder(Operation):
    """`a % b`, where `b` is a number. It has the sign of `b`, as in Python."""

    @property
    def modulus(self) -> int:
        return self.operands[1].at([])

    def at(self, heads: Sequence[int]) -> int:
        return self.operands[0].at(heads) % self.modulus

    def value(self, counts: CountBounds) -> Bounds:
        (low, high), modulus = self.operands[0].value(counts), self.modulus
        least, most = (0, modulus - 1) if modulus > 0 else (modulus + 1, 0)
        wraps = low // modulus != high // modulus  # then it takes every value
        return (
            np.where(wraps, counts.constant(least)[0], low % modulus),
            np.where(wraps, counts.constant(most)[0], high % modulus),
        )


class Minimum(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return min([operand.at(heads) for operand in self.operands])

    def value(self, counts: CountBounds) -> Bounds:
        return _join(np.minimum, [operand.value(counts) for operand in self.operands])


class Maximum(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return max([operand.at(heads) for operand in self.operands])

    def value(self, counts: CountBounds) -> Bounds:
        return _join(np.maximum, [operand.value(counts) for operand in self.operands])


class Not(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return not self.operands[0].at(heads)

    def truth(self, counts: CountBounds) -> Bounds:
        return _negate(self.operands[0].truth(counts))


class And(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return all(operand.at(heads) for operand in self.operands)

    def truth(self, counts: CountBounds) -> Bounds:
        return _join(and_, [operand.truth(counts) for operand in self.operands])


class Or(Operation):
    def at(self, heads: Sequence[int]) -> int:
        return any(operand.at(heads) for operand in self.operands)

    def truth(self, counts: CountBounds) -> Bounds:
        return _join(or_, [operand.truth(counts) for operand in self.operands])


@dataclass(frozen=True)
class Compare(Operation):
    """A chain such as `0 < a < b`."""

    signs: tuple[str, ...]

    def at(self, heads: Sequence[int]) -> int:
        values = [operand.at(heads) for operand in self.operands]
        return all(SIGNS[sign](a, b) for sign, a, b in zip(self.signs, values, values[1:]))

    def truth(self, counts: CountBounds) -> Bounds:
        values = [operand.value(counts) for operand in self.operands]
        links = [_compare(a, sign, b) for sign, (a, b) in zip(self.signs, pairwise(values))]
        return _join(and_, links)


def _negate(truth: Bounds) -> Bounds:
    surely, possibly = truth
    return ~possibly, ~surely


def _join(join: Callable[[Any, Any], Any], bounds: list[Bounds]) -> Bounds:
    """The bounds of an operation whose result never falls when an operand rises."""
    lows, highs = zip(*bounds)
    return reduce(join, lows), reduce(join, highs)


def _compare(a: Bounds, sign: str, b: Bounds) -> Bounds:
    """Whether a comparison surely holds, and whether it possibly does."""
    if sign in ("==", "!="):
        equal = _join(and_, [_compare(a, "<=", b), _compare(a, ">=", b)])
        return equal if sign == "==" else _negate(equal)
    (a_low, a_high), (b_low, b_high) = a, b
    with_a_high, with_a_low = SIGNS[sign](a_high, b_low), SIGNS[sign](a_low, b_high)
    return (with_a_high, with_a_low) if "<" in sign else (with_a_low, with_a_high)


@dataclass(frozen=True)
class Ratio(Expression):
    """A value that need not be whole: a decimal, a weight or a time."""

    numerator: Expression
    denominator: int

    def exactly(self, heads: Sequence[int]) -> int | Fraction:
        """The value where the head-counts are these."""
        return simplest(Fraction(self.numerator.at(heads), self.denominator))


def as_ratio(expression: Expression) -> Ratio:
    """The same value, with no fraction inside its numerator.

    >>> half = Ratio(Number(1), 2)
    >>> as_ratio(Sum((half, Number(3)))).exactly([])
    Fraction(7, 2)
    """
    if isinstance(expression, Ratio):
        return expression
    if not isinstance(expression, Operation):
        return Ratio(expression, 1)
    parts = [as_ratio(operand) for operand in expression.operands]
    operands = tuple(part.numerator for part in parts)
    denominator = 1  # a truth value is whole, and a positive factor does not change it
    if isinstance(expression, Product | Negative):
        denominator = prod(part.denominator for part in parts)
    elif isinstance(expression, Sum | Minimum | Maximum | Remainder | Compare):
        common = lcm(*(part.denominator for part in parts))
        operands = tuple(_times(part.numerator, common // part.denominator) for part in parts)
        denominator = 1 if isinstance(expression, Compare) else common
    return Ratio(replace(expression, operands=operands), denominator)


def constant(value: int | Fraction) -> Expression:
    """A number, which need not be whole."""
    number = Number(value.numerator)
    return number if value.denominator == 1 else Ratio(number, value.denominator)


def _times(expression: Expression, factor: int) -> Expression:
    if isinstance(expression, Number):
        return Number(expression.number * factor)
    return expression if factor == 1 else Product((Number(factor), expression))
