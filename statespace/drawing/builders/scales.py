"""Numbers of any kind and size, as places along a scale and as text."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from math import nan
from numbers import Integral, Real
from typing import Any

import numpy as np

from statespace.drawing.scenes.scene import Scale
from statespace.language import ENGLISH, Language
from statespace.support.text import simplest

FEWEST_DIGITS, MOST_DIGITS = 3, 15

Amount = Fraction | int


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def exact_amount(value: Any) -> Amount | None:
    """As a number that cannot overflow, as NumPy's can. None for None, NaN and infinity."""
    if isinstance(value, Integral):
        return int(value)
    try:
        return None if value is None else simplest(Fraction(*value.as_integer_ratio()))
    except (ValueError, OverflowError):
        return None


def in_digits(amount: Amount, digits: int) -> str:
    """Rounded to so many digits, though never before the point; or else with an exponent.

    >>> in_digits(Fraction(1, 8), 2), in_digits(12345, 2), in_digits(-(10**400), 2)
    ('0.12', '12,345', '-1e400')
    """
    magnitude = _magnitude(amount)
    is_usual = -5 < magnitude < MOST_DIGITS
    context = Context(prec=max(digits, magnitude + 1) if is_usual else digits)
    rounded = context.divide(amount.numerator, amount.denominator).normalize(context)
    return f"{rounded:,f}" if is_usual else f"{rounded:e}".replace("e+", "e")


def scale_of(
    name: str,
    amounts: Sequence[Any],
    words: Language = ENGLISH,
    place: Callable[[Any], Any] = lambda amount: amount,
) -> Scale:
    """The scale of any figure. None, NaN and infinity count as no amount.

    Args:
        place: where an amount lies along the scale, if that is not linear.
    """
    exact = list(map(exact_amount, amounts))
    present = {amount for amount in exact if amount is not None} or {0}
    least, most = min(present), max(present)
    low, span = place(least), place(most) - place(least)
    fractions: dict[Amount | None, float] = {None: nan}
    fractions |= {
        amount: float((place(amount) - low) / span) if span else 0.5 for amount in present
    }
    ends = map(words.numeral, _ends(least, most))
    return Scale(name, np.array([fractions[amount] for amount in exact]), *ends)


def _ends(least: Amount, most: Amount) -> tuple[str, str]:
    """With enough digits to show the first two of their difference."""
    shared = _magnitude(max(-least, most)) - _magnitude(most - least) if least < most else 0
    if (digits := max(FEWEST_DIGITS, shared + 2)) <= MOST_DIGITS:
        return in_digits(least, digits), in_digits(most, digits)
    base = in_digits(least, MOST_DIGITS)
    return base, f"{base} + {in_digits(most - least, FEWEST_DIGITS)}"


def _magnitude(amount: Amount) -> int:
    """The power of ten of its first digit."""
    return (Decimal(amount.numerator) / amount.denominator).adjusted()
