"""The exceptions, and the wording that says where a mistake is and what was meant."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from statespace.support.text import listing, quote


class StateSpaceError(Exception):
    """The root of every error that statespace raises.

    >>> import statespace as ss
    >>> issubclass(ss.TooLarge, ss.StateSpaceError)
    True
    """


class InputError(StateSpaceError, ValueError):
    """A puzzle, a file or an argument is wrong.

    >>> import statespace as ss
    >>> ss.load("brige")
    Traceback (most recent call last):
    statespace.support.errors.InputError: unknown puzzle 'brige'; did you mean 'bridge'?
    """


class TooLarge(StateSpaceError):
    """The job is past a limit. This says nothing about whether the puzzle can be solved.

    >>> import statespace as ss
    >>> ss.explore("jugs", limits=ss.Limits(problem_states=5))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    statespace.support.errors.TooLarge: too large: the states of this problem would pass ...
    """


class Unsolvable(StateSpaceError):
    """The puzzle has no solution. The message says why.

    >>> import statespace as ss
    >>> ss.explore("missionaries", m=4, c=4).shortest_path()  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    statespace.support.errors.Unsolvable: Missionaries and cannibals has no solution...
    """


def unknown(kind: str, name: object, known: Collection[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest that is."""
    folded = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(str(name)[:100].casefold(), folded, n=1, cutoff=0.5):
        hint = f"did you mean {quote(folded[near[0]])}?"
    elif known:
        hint = f"choose from {listing(list(known), 'or', most=16)}"
    else:
        hint = "there are none"
    return InputError(f"unknown {kind} {quote(name)}; {hint}")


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
