"""The exceptions, and the wording that says where a mistake is and what was meant."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from statespace.support.text import listing, quoted


class StateSpaceError(Exception):
    """The root of every error that statespace raises."""


class InputError(StateSpaceError, ValueError):
    """A puzzle, a file or an argument is wrong."""


class TooLarge(StateSpaceError):
    """The job is past a limit. This says nothing about whether the puzzle can be solved."""


class Unsolvable(StateSpaceError):
    """The puzzle has no solution. The message says why."""


def unknown(kind: str, name: object, known: Collection[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest that is."""
    folded = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(str(name)[:100].casefold(), folded, n=1, cutoff=0.5):
        hint = f"did you mean {quoted(folded[near[0]])}?"
    elif known:
        hint = f"choose from {listing(list(known), 'or', most=12)}"
    else:
        hint = "there are none"
    return InputError(f"unknown {kind} {quoted(name)}; {hint}")


def one_of(kind: str, name: object, known: Collection[str]) -> str:
    """The name, if it is a known one."""
    if not isinstance(name, str) or name not in known:
        raise unknown(kind, name, known)
    return name


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a file, key or line in front of any complaint about input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
