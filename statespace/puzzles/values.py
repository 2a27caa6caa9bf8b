"""Checks on single values, as they come from a file or from Python, and fields that have one."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from statespace.support.errors import InputError, within
from statespace.support.text import printable, quote, simplest

Exact = int | Fraction
MAX_NUMBER = 10**18
MAX_DECIMALS = 30
KEYWORDS = ("and", "or", "not")  # of the rule language

_NUMERAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,9})?")
_RATIO = re.compile(r"[0-9]{1,30}/0*[1-9][0-9]{0,30}")


def checked(check: Callable[..., object], *arguments: object) -> dict[str, Any]:
    """The metadata of a dataclass's field whose value `settle` gives to a check."""
    return {"check": lambda value: check(value, *arguments)}


def settle(part: Any, path: str = "") -> None:
    """Replace the fields of a frozen dataclass with their checked values."""
    for key in fields(part):
        if "check" in key.metadata and (value := getattr(part, key.name)) is not key.default:
            with within(path + key.name.removesuffix("_")):
                object.__setattr__(part, key.name, key.metadata["check"](value))


def exact(value: object) -> Exact:
    """A number as it was typed, quoted or not: 0.1 is one tenth, not the float nearest to it."""
    if type(value) is int and abs(value) <= MAX_NUMBER:  # the usual cases need no more time
        return value
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 18:
        return int(value)
    if isinstance(value, Rational) and not isinstance(value, bool):
        result = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str) and _RATIO.fullmatch(value.strip()):
        result = Fraction(value)
    elif isinstance(value, str | Real | Decimal) and _NUMERAL.fullmatch(str(value).strip()):
        decimal = Decimal(str(value))
        if not -MAX_DECIMALS <= int(decimal.as_tuple().exponent) <= 18 or len(str(value)) > 60:
            raise InputError(f"{quote(value)} is past the limit of 10^18 or of 30 decimal places")
        result = Fraction(decimal)
    else:
        raise InputError(f"expected a number, not {quote(value)}")
    if abs(result) > MAX_NUMBER:
        raise InputError(f"the number {quote(value)} is past the limit of 10^18")
    return simplest(result)


def amount(value: object) -> Exact:
    """A weight or a time."""
    result = exact(value)
    if result < 0:
        raise InputError(f"cannot be negative, but is {quote(value)}")
    return result


def positive(value: object) -> Exact:
    """A cost."""
    if (result := exact(value)) <= 0:
        raise InputError(f"must be positive, but is {quote(value)}")
    return result


def whole(value: object, least: int | None = None) -> int:
    result = exact(value)
    if not isinstance(result, int):
        raise InputError(f"must be a whole number, not the fraction {quote(value)}")
    if least is not None and result < least:
        wanted = "cannot be negative" if least == 0 else f"must be {least} or more"
        raise InputError(f"{wanted}, but is {quote(value)}")
    return result


def is_formula(value: object) -> bool:
    """Whether this is an expression over the parameters, and not just a quoted number."""
    typed = value.strip() if isinstance(value, str) else None
    return typed is not None and not _NUMERAL.fullmatch(typed) and not _RATIO.fullmatch(typed)


def text(value: object) -> str:
    """Any text. Control characters are spelt out here, so that no output has to care."""
    if not isinstance(value, str):
        raise InputError(f"expected text in quotes, not {quote(value)}")
    return printable(value)


def title(value: object) -> str:
    """Text that names something, and so cannot be blank."""
    if not text(value).strip():
        raise InputError("cannot be blank")
    return text(value)


def name_or_path(value: object) -> str:
    return title(os.fspath(value) if isinstance(value, os.PathLike) else value)


def identifier(value: object) -> str:
    """The name of an actor, a tag or a parameter."""
    name = text(value)
    if not name.isidentifier() or name in KEYWORDS:
        raise InputError(
            f"the name {quote(name)} cannot stand in a rule. Use letters, digits and _, start "
            "with a letter, and avoid 'and', 'or' and 'not'; an actor's label can be any text"
        )
    return name


def several(value: object) -> tuple[Any, ...]:
    """A list; a lone item is a list of one. A set is sorted, for the same order on every run."""
    if isinstance(value, Mapping):
        raise InputError(f"expected a list, not the table {quote(value)}")
    if isinstance(value, set | frozenset):
        return tuple(sorted(value, key=repr))
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def table(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"expected a table of keys and values, not {quote(value)}")
    return dict(value)


def flag(value: object) -> bool:
    if str(value).lower() not in ("true", "false"):
        raise InputError(f"expected true or false, not {quote(value)}")
    return str(value).lower() == "true"


def unique(names: Iterable[str], kind: str) -> tuple[str, ...]:
    seen: dict[str, None] = {}
    for name in names:
        if name in seen:
            raise InputError(f"two {kind} are called {quote(name)}")
        seen[name] = None
    return tuple(seen)
