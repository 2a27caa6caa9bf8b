"""The cases of a sweep, and what comes of counting one."""

from collections.abc import Iterable
from itertools import islice, product
from math import prod
from typing import Any

from statespace.puzzles.loading import Source, defaults, load
from statespace.puzzles.puzzle import Puzzle, overridden, require_used
from statespace.space.statespace import explore
from statespace.support.errors import InputError, TooLarge
from statespace.support.limits import Limits

MAX_CASES = 100_000
Row = dict[str, Any]


def axis_of(name: str, given: Iterable[Any]) -> list[Any]:
    """A parameter's values, as Python's own types."""
    if not isinstance(given, Iterable) or isinstance(given, str):
        given = [given]
    found = list(islice(sorted(given) if isinstance(given, set) else given, MAX_CASES + 1))
    if not found:
        raise InputError(f"{name}: there are no values to try")
    return [value.tolist() if hasattr(value, "tolist") else value for value in found]


def cases_of(source: Source, axes: dict[str, list[Any]], fixed: Row) -> list[Row]:
    """The varied parameters of each case."""
    names = [name.strip() for axis in axes for name in axis.split(",")]
    overridden(defaults(source), dict.fromkeys([*names, *fixed]))
    if not axes or len({*names, *fixed}) < len(names) + len(fixed):
        raise InputError("vary one or more parameters, and give each only once")
    if isinstance(source, Puzzle):
        require_used(source, [*names, *fixed])
    if prod(map(len, axes.values())) > MAX_CASES:
        raise TooLarge(f"too large: a sweep has a limit of {MAX_CASES:,} cases")
    return [
        {name.strip(): value for axis, value in zip(axes, point) for name in axis.split(",")}
        for point in product(*axes.values())
    ]


def count_case(source: Source, fixed: Row, limits: Limits | None, fold: bool, case: Row) -> Row:
    """Its status and counts, with the `measure` of its optimum; or else why it has none."""
    try:
        space = explore(load(source, **fixed, **case), limits=limits)
        summary = (space.folded() if fold else space).summary()
    except Exception as error:
        return failure(error)
    status = "solvable" if summary.solvable else "unsolvable"
    return {"status": status, **summary, "measure": space._core.census.measure}


def failure(error: BaseException) -> Row:
    if isinstance(error, KeyboardInterrupt):  # a worker of the user's own saw Ctrl-C first
        raise error
    if isinstance(error, TooLarge | MemoryError):
        return {"status": "too large", "message": str(error).removeprefix("too large: ")}
    if isinstance(error, InputError):
        return {"status": "invalid", "message": str(error)}
    return {"status": "failed", "message": f"{type(error).__name__}: {error}"}
