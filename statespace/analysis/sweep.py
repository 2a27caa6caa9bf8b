"""One puzzle over ranges of its parameters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice, product
from math import prod
from typing import Any

from statespace.puzzles import values
from statespace.puzzles.loading import Source, defaults, load, opened
from statespace.puzzles.puzzle import overridden
from statespace.space.statespace import StateSpace, explore, source_of
from statespace.space.summary import KEYS
from statespace.support.errors import InputError, TooLarge, within
from statespace.support.limits import Limits
from statespace.support.progress import progress
from statespace.support.report import Report, Table, to_csv
from statespace.support.text import long_integers, quoted, rounded

MAX_CASES = 100_000
RESULTS = ("status", *KEYS, "message")
Row = dict[str, Any]


def sweep(
    puzzle: Source | StateSpace,
    /,
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    executor: Executor | None = None,
    limits: Limits | None = None,
    **parameters: Any,
) -> "Sweep":
    """Count a puzzle for every combination of some parameters' values.

    A keyword with a range or a list of values is varied, and one with a single value is fixed.
    `vary` also takes parameters whose values are lists, and names joined by commas, such as
    "m,c", that move together.

    >>> [row["optimum"] for row in sweep("missionaries", {"m,c": range(2, 5)}, seats=2)]
    [5, 11, None]
    """
    puzzle = opened(source_of(puzzle))
    known, fixed = defaults(puzzle), dict[str, Any]()
    with within("vary"):
        ranges = {
            ",".join(map(str, values.several(k))): v for k, v in values.table(vary or {}).items()
        }
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor: expected an Executor, not {quoted(executor)}")
    for name, value in parameters.items():
        many = isinstance(value, Iterable) and not isinstance(value, str)
        (ranges if many and not isinstance(known.get(name), tuple) else fixed)[name] = value
    return sweep_over(puzzle, ranges, fixed, executor, limits)


def sweep_over(
    puzzle: Source,
    ranges: Mapping[str, Iterable[Any]],
    fixed: dict[str, Any],
    executor: Executor | None,
    limits: Limits | None,
) -> "Sweep":
    source = opened(puzzle)
    axes = {name: _values(name, given) for name, given in ranges.items()}
    names = [name.strip() for axis in axes for name in axis.split(",")]
    overridden(defaults(source), dict.fromkeys([*names, *fixed]))
    if not axes or len({*names, *fixed}) < len(names) + len(fixed):
        raise InputError("vary one or more parameters, and give each only once")
    if prod(map(len, axes.values())) > MAX_CASES:
        raise TooLarge(f"too large: a sweep has a limit of {MAX_CASES:,} cases")

    cases = [
        {name.strip(): value for axis, value in zip(axes, point) for name in axis.split(",")}
        for point in product(*axes.values())
    ]
    results = _results(partial(_count, source, fixed, limits), cases, executor)
    rows = [
        {_column(name): value for name, value in case.items()} | dict.fromkeys(RESULTS) | result
        for case, result in zip(cases, progress(results, "sweeping", len(cases)), strict=True)
    ]
    title = getattr(source, "name", None) or getattr(source, "__name__", "sweep").replace("_", " ")
    return Sweep(rows, title[0].upper() + title[1:], axes, fixed)


class Sweep(Report, list[Row]):
    """A plain list of dicts, one for each case, that `pandas.DataFrame` takes as it is.

    A row has the varied parameters, a `status`, the summary's counts and a `message`. The status
    is "solvable", "unsolvable", "too large", "invalid" or "failed"; the last three have no counts.

    Attributes:
        axes: the values of each varied parameter.
    """

    def __init__(
        self, rows: Sequence[Row], name: str, axes: dict[str, list[Any]], fixed: dict[str, Any]
    ) -> None:
        super().__init__(rows)
        self.name, self.axes, self.fixed = name, axes, fixed

    def __repr__(self) -> str:
        with long_integers():
            return super().__repr__()

    def to_csv(self) -> str:
        return to_csv(Table(list(self[0]), [list(row.values()) for row in self]))

    def report(self) -> list[str | Table]:
        hidden = {"unsafe", "edges", "safe_edges", "solvable"}
        keys = [k for k in self[0] if k not in hidden and any(row[k] is not None for row in self)]
        header = [key.replace("_", " ") if key in RESULTS else key for key in keys]
        return [Table(header, [[_cell(row[key]) for key in keys] for row in self])]


def _values(name: str, given: Iterable[Any]) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        given = [given]
    found = list(islice(sorted(given) if isinstance(given, set) else given, MAX_CASES + 1))
    if not found:
        raise InputError(f"{name}: there are no values to try")
    return [value.tolist() if hasattr(value, "tolist") else value for value in found]


def _column(parameter: str) -> str:
    return f"parameter_{parameter}" if parameter in RESULTS else parameter


def _cell(value: Any) -> Any:
    if isinstance(value, int) and value >= 10**15:
        return rounded(value)
    return value if isinstance(value, str | int | float | None) else str(value)


def _count(source: Source, fixed: Row, limits: Limits | None, case: Row) -> Row:
    try:
        summary = explore(load(source, **fixed, **case), limits=limits).summary()
    except Exception as error:
        return _failure(error)
    return {"status": "solvable" if summary.solvable else "unsolvable", **summary}


def _failure(error: BaseException) -> Row:
    if isinstance(error, TooLarge | MemoryError):
        return {"status": "too large", "message": str(error).removeprefix("too large: ")}
    if isinstance(error, InputError):
        return {"status": "invalid", "message": str(error)}
    return {"status": "failed", "message": f"{type(error).__name__}: {error}"}


def _results(count: partial[Row], cases: list[Row], executor: Executor | None) -> Iterator[Row]:
    if executor is None:
        yield from map(count, cases)
        return
    futures = [executor.submit(count, case) for case in cases]
    try:
        for future in futures:
            error = future.exception()  # such as a worker that was killed
            yield _failure(error) if error else future.result()
    finally:
        for future in futures:
            future.cancel()
