"""The budget of work and memory that a state space may spend."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from types import FunctionType
from typing import Any, TypeVar, cast

from statespace.support.errors import InputError, TooLarge
from statespace.support.text import number, quote

INDEXED = ("states", "edges", "problem_states")  # the limits on what SciPy must index
MOST_INDEXED = 2_000_000_000
OUT_OF_MEMORY = "too large: the machine ran out of memory"

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, kw_only=True)
class Limits:
    """How large a job may grow before it is refused with `TooLarge`.

    Attributes:
        states: safe states kept. It also bounds the work of finding them.
        loads: ways to load and send the boats from one mooring.
        edges: crossings between safe states. It also bounds the work of finding them.
        problem_states: states of a `Problem`, which are visited one by one in Python.
        graph_nodes: nodes of a NetworkX graph.
        graph_edges: edges of a NetworkX graph.
        partial_paths: partial paths that `count_simple_paths` tallies, or a search for
            solutions within a cutoff keeps.
        search_nodes: moves that `search` tries. One between large states counts as several.

    Raises:
        InputError: a limit is not a whole number from 1, or is more than SciPy can index.

    >>> Limits(states=100).states
    100
    """

    states: int = 5_000_000
    loads: int = 500_000
    edges: int = 100_000_000
    problem_states: int = 250_000
    graph_nodes: int = 1_000_000
    graph_edges: int = 6_000_000
    partial_paths: int = 5_000_000
    search_nodes: int = 1_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not int or value < 1:
                raise InputError(
                    f"the limit {field.name} must be a whole number from 1, not {quote(value)}"
                )
            if field.name in INDEXED and value > MOST_INDEXED:
                raise InputError(
                    f"the limit {field.name} can be {number(MOST_INDEXED)} at most, "
                    "which is all that SciPy's 32-bit indices can hold"
                )

    def require(self, name: str, amount: float, what: str, per: int = 1) -> None:
        """Refuse an amount that is more than `per` times the limit called `name`."""
        limit = getattr(self, name)
        if amount > limit * per:
            raise TooLarge(
                f"too large: {what} would pass the limit {name}={number(limit)}. "
                f"Raise it with --budget {name}=N, or limits=Limits({name}=N) in Python"
            )


def within_memory(work: F) -> F:
    """Makes a function, or all that is public in a class, raise `TooLarge` for a `MemoryError`.

    So does an iterator that it returns, since that works only when it is read.
    """
    if isinstance(work, type):
        for name, member in vars(work).items():
            if isinstance(member, cached_property):
                member.func = within_memory(member.func)
            elif isinstance(member, property) and member.fget:
                setattr(work, name, member.getter(within_memory(member.fget)))
            elif isinstance(member, FunctionType) and not name.startswith("_"):
                setattr(work, name, within_memory(member))
        return cast(F, work)

    @wraps(work)
    def guarded(*args: Any, **keywords: Any) -> Any:
        with _DropsMemoryError():
            result = work(*args, **keywords)
            return _read_within_memory(result) if isinstance(result, Iterator) else result
        raise TooLarge(OUT_OF_MEMORY)

    return cast(F, guarded)


def _read_within_memory(items: Iterator[Any]) -> Iterator[Any]:
    with _DropsMemoryError():
        yield from items
        return
    raise TooLarge(OUT_OF_MEMORY)


class _DropsMemoryError:
    """It is not kept as a cause, since its traceback holds on to the memory."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        # NumPy raises a `ValueError` instead for more than the machine could address.
        too_big = type(error) is ValueError and str(error).startswith("array is too big")
        return too_big or isinstance(error, MemoryError)
