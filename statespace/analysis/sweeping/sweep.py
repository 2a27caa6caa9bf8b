"""One puzzle over ranges of its parameters."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from statespace.analysis.sweeping.cases import Row, axis_of, cases_of, count_case, failure
from statespace.analysis.sweeping.workers import outcomes
from statespace.language import ENGLISH, Language, load_language
from statespace.language.report import Cell, Report, Table, to_csv
from statespace.puzzles import values
from statespace.puzzles.catalogue import CATALOGUE
from statespace.puzzles.loading import Source, defaults, load, opened
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.statespace import StateSpace, source_and_limits
from statespace.space.summary import COUNTS
from statespace.support.errors import InputError, within
from statespace.support.limits import Limits
from statespace.support.progress import progress
from statespace.support.text import long_integers, quoted, rounded

if TYPE_CHECKING:
    import pandas

RESULTS = ("status", *COUNTS, "message")


def sweep(
    puzzle: Source | StateSpace,
    /,
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    executor: Executor | None = None,
    limits: Limits | None = None,
    **parameters: Any,
) -> Sweep:
    """Count a puzzle for every combination of some parameters' values.

    Ctrl-C ends it with a warning, and with the rows that are finished. A case whose worker dies
    fails alone: the others go on in a new process.

    Args:
        puzzle: whatever `explore` takes, or a space. Of a folded space, the classes are counted.
        vary: the values of each parameter. It also takes parameters whose values are lists, and
            names joined by commas, such as "m,c", that move together.
        executor: counts the cases in parallel.
        limits: the budget for each case; by default that of a given space.
        **parameters: one with a range or a list of values is varied, and any other is fixed.

    Returns:
        The `Sweep`.

    Raises:
        InputError: a parameter is unknown, unused or given twice, or none is varied.
        TooLarge: there are over 100,000 cases.

    >>> [row["optimum"] for row in sweep("missionaries", {"m,c": range(2, 5)}, seats=2)]
    [5, 11, None]
    """
    source, limits = source_and_limits(puzzle, limits)
    source = opened(source)
    known, fixed = defaults(source), dict[str, Any]()
    with within("vary"):
        ranges = {
            ",".join(map(str, values.several(k))): v for k, v in values.table(vary or {}).items()
        }
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor: expected an Executor, not {quoted(executor)}")
    for name, value in parameters.items():
        many = isinstance(value, Iterable) and not isinstance(value, str)
        (ranges if many and not isinstance(known.get(name), tuple) else fixed)[name] = value
    fold = isinstance(puzzle, StateSpace) and puzzle.is_folded
    return sweep_over(source, ranges, fixed, limits, fold, executor)


def sweep_over(
    puzzle: Source,
    ranges: Mapping[str, Iterable[Any]],
    fixed: Row,
    limits: Limits | None,
    fold: bool,
    executor: Executor | None = None,
    jobs: int = 1,
) -> Sweep:
    """`sweep`, once the varied parameters are told from the fixed. It may use processes."""
    source, fixed = opened(puzzle), dict(fixed)
    language = None if "language" in defaults(source) else fixed.pop("language", None)
    title, words = _titled(source, language)
    axes = {name: axis_of(name, given) for name, given in ranges.items()}
    cases = cases_of(source, axes, fixed)
    rows = [
        {_column(name): value for name, value in case.items()}
        | dict.fromkeys(RESULTS)
        | {"status": "interrupted"}
        for case in cases
    ]
    count = partial(count_case, source, fixed, limits, fold)
    try:
        with closing(outcomes(count, dict(enumerate(cases)), executor, jobs)) as results:
            for index, result in progress(results, "sweeping", len(cases)):
                rows[index] |= failure(result) if isinstance(result, BaseException) else result
    except KeyboardInterrupt:
        done = sum(row["status"] != "interrupted" for row in rows)
        warnings.warn(
            f"the sweep was interrupted after {done:,} of {len(rows):,} cases", stacklevel=3
        )
    measures = {row.pop("measure") for row in rows if "measure" in row}
    return Sweep(rows, title, axes, fixed, words, measures.pop() if len(measures) == 1 else None)


class SweepCore(NamedTuple):
    """What the package needs to put a sweep into words, as `sweep._core`.

    Attributes:
        measure: what every case's optimum counts, such as "fewest.river"; None if they differ.
    """

    words: Language
    measure: str | None


class Sweep(Report, list[Row]):
    """A plain list of dicts, one for each case. It prints as a table, and draws as a heat map.

    A row has the varied parameters, a `status`, the summary's counts and a `message`. The status
    is "solvable" or "unsolvable" or, with no counts, "too large", "invalid", "failed" or
    "interrupted".

    Attributes:
        name: its title.
        axes: the values of each varied parameter.
        fixed: the value of each other parameter that was given.

    >>> [row["status"] for row in sweep("couples", n=[0, 3, 4])]
    ['invalid', 'solvable', 'unsolvable']
    """

    def __init__(
        self,
        rows: Sequence[Row],
        name: str,
        axes: dict[str, list[Any]],
        fixed: Row,
        words: Language = ENGLISH,
        measure: str | None = None,
    ) -> None:
        super().__init__(rows)
        self.name, self.axes, self.fixed = name, axes, fixed
        self._core = SweepCore(words, measure)

    @property
    def words(self) -> Language:  # FORWARD
        return self._core.words

    @property
    def measure(self) -> str | None:  # FORWARD
        return self._core.measure

    def __repr__(self) -> str:
        with long_integers():
            return super().__repr__()

    def to_csv(self) -> str:
        """The rows as CSV, with every digit.

        >>> sweep("couples", n=[3]).to_csv().splitlines()[1]
        '3,solvable,128,44,84,40,258,120,True,11,486,'
        """
        return to_csv(Table(list(self[0]), [list(row.values()) for row in self]))

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a `DataFrame` in which whole numbers stay exact. It needs pandas.

        A column of them has the type `Int64` or, if any is too long for that, `object`.

        >>> sweep("couples", n=[4, 20], seats=[2, 4]).to_pandas()["optimum"].tolist()
        [<NA>, 5, <NA>, 37]
        """
        import pandas

        columns = {key: [row[key] for row in self] for key in self[0]}
        return pandas.DataFrame(
            {key: pandas.Series(cells, dtype=_dtype(cells)) for key, cells in columns.items()}
        )

    def report(self) -> list[str | Table]:
        hidden = {key for key, count in COUNTS.items() if not count.headline}
        keys = [k for k in self[0] if k not in hidden and any(row[k] is not None for row in self)]
        rows = [[self._cell(key, row[key]) for key in keys] for row in self]
        return [Table(list(map(self._heading, keys)), rows, self._core.words)]

    def _heading(self, key: str) -> str:
        if key in COUNTS:
            return self._core.words(f"summary.keys.{key}")
        return self._core.words(f"sweep.{key}") if key in RESULTS else key

    def _cell(self, key: str, value: Any) -> Cell:
        if key == "status":
            return self._core.words(f"sweep.statuses.{value.replace(' ', '_')}")
        if isinstance(value, int) and value >= 10**15:
            return rounded(value)
        return value if isinstance(value, str | int | float | None) else str(value)


def _titled(source: Source, language: Any) -> tuple[str, Language]:
    """A function's puzzles may each have another name, so the title is its own."""
    if isinstance(source, Puzzle | Problem):
        game = load(source) if language is None else source.in_language(language)
        return game.name, game.words
    words, name = load_language(language or "en"), getattr(source, "__name__", "sweep")
    if source in CATALOGUE.values() and (key := f"sweep.titles.{name}") in ENGLISH.templates:
        return words(key), words
    return name[0].upper() + name[1:].replace("_", " "), words


def _column(parameter: str) -> str:
    return f"parameter_{parameter}" if parameter in RESULTS else parameter


def _dtype(cells: list[Any]) -> str | None:
    """None leaves the choice to pandas, which would take whole numbers with a gap for floats."""
    given = [cell for cell in cells if cell is not None]
    if not given or any(type(cell) is not int for cell in given):
        return None
    return "Int64" if max(map(abs, given)) < 2**63 else "object"
