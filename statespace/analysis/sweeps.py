"""One puzzle over ranges of its parameters."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, Any

from statespace.analysis.workers import Row, outcomes
from statespace.language import ENGLISH, Language, load_language
from statespace.language.report import Cell, Report, Table, to_csv
from statespace.puzzles import values
from statespace.puzzles.catalogue import CATALOGUE
from statespace.puzzles.loading import Source, defaults, icons_of, load, open_source
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle, override, require_used
from statespace.puzzles.translation import translate
from statespace.space.statespace import StateSpace, explore, source_and_limits
from statespace.space.summary import COUNTS
from statespace.support.errors import InputError, TooLarge, within
from statespace.support.files import FilePath
from statespace.support.limits import Limits
from statespace.support.progress import progress
from statespace.support.text import long_integers, quote

if TYPE_CHECKING:
    import pandas

RESULTS = ("status", *COUNTS, "message")
MAX_CASES = 100_000
LONG = 10**15  # a count that is rounded in the printed table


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
    source = open_source(source)
    known, fixed = defaults(source), dict[str, Any]()
    with within("vary"):
        # A tuple of names is the same as the names joined by commas.
        ranges = {
            ",".join(map(str, values.several(names))): given
            for names, given in values.table(vary or {}).items()
        }
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor: expected an Executor, not {quote(executor)}")
    for name, value in parameters.items():
        many = isinstance(value, Iterable) and not isinstance(value, str)
        takes_a_list = isinstance(known.get(name), tuple)
        if many and not takes_a_list and name not in ranges:  # one given twice is refused later
            ranges[name] = value
        else:
            fixed[name] = value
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
    source, fixed = open_source(puzzle), dict(fixed)
    language = None if "language" in defaults(source) else fixed.pop("language", None)
    title, words = _title_and_words(source, language)
    axes = {name: _axis_of(name, given) for name, given in ranges.items()}
    cases = _cases_of(source, axes, fixed)
    unfinished = dict.fromkeys(RESULTS) | {"status": "interrupted"}
    columns = [f"parameter_{name}" if name in RESULTS else name for name in cases[0]]
    rows = [dict(zip(columns, case.values())) | unfinished for case in cases]
    count = partial(_count_case, source, fixed, limits, fold)
    try:
        with closing(outcomes(count, cases, executor, jobs)) as results:
            for index, got in progress(results, "sweeping", len(cases)):
                rows[index] |= {"status": "failed", "message": got} if isinstance(got, str) else got
    except KeyboardInterrupt:
        done = sum(row["status"] != "interrupted" for row in rows)
        message = f"the sweep was interrupted after {done:,} of {len(rows):,} cases"
        warnings.warn(message, stacklevel=3)
    measures = {row.pop("measure") for row in rows if "measure" in row}
    measure = measures.pop() if len(measures) == 1 else None
    return Sweep(rows, title, axes, fixed, words, measure, icons_of(source))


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
        words: Language,
        measure: str | None,
        icons: Sequence[FilePath],
    ) -> None:
        super().__init__(rows)
        self.name, self.axes, self.fixed = name, axes, fixed
        self._words = words
        self._measure = measure  # what every optimum counts, such as "fewest.river", if they agree
        self._icons = icons  # the files of the puzzle's pictures, which no export may replace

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

        from statespace.space.conversions import column_type

        columns = {key: [row[key] for row in self] for key in self[0]}
        return pandas.DataFrame(
            {key: pandas.Series(cells, dtype=column_type(cells)) for key, cells in columns.items()}
        )

    def _report(self) -> list[str | Table]:
        hidden = {key for key, count in COUNTS.items() if not count.headline}
        keys = [k for k in self[0] if k not in hidden and any(row[k] is not None for row in self)]
        rows = [[self._cell(key, row[key]) for key in keys] for row in self]
        return [Table(list(map(self._heading, keys)), rows, self._words)]

    def _heading(self, key: str) -> str:
        if key in COUNTS:
            return self._words(f"summary.keys.{key}")
        return self._words(f"sweep.{key}") if key in RESULTS else key

    def _cell(self, key: str, value: Any) -> Cell:
        if key == "status":
            return self._words(f"sweep.statuses.{value.replace(' ', '_')}")
        if isinstance(value, int) and value >= LONG:
            return self._words.short_number(value)
        return value if isinstance(value, str | int | float | None) else str(value)


def _title_and_words(source: Source, language: Any) -> tuple[str, Language]:
    """A function's puzzles may each have another name, so the title is its own."""
    if isinstance(source, Puzzle | Problem):
        game = load(source) if language is None else translate(source, language)
        return game._core.title, game._core.words
    words, name = load_language(language or "en"), getattr(source, "__name__", "sweep")
    if source in CATALOGUE.values() and (key := f"sweep.titles.{name}") in ENGLISH.templates:
        return words(key), words
    return name[0].upper() + name[1:].replace("_", " "), words


def _axis_of(name: str, given: Iterable[Any]) -> list[Any]:
    """A parameter's values, as Python's own types."""
    if not isinstance(given, Iterable) or isinstance(given, str):
        given = [given]
    found = list(islice(sorted(given) if isinstance(given, set) else given, MAX_CASES + 1))
    if not found:
        raise InputError(f"{name}: there are no values to try")
    return [value.tolist() if hasattr(value, "tolist") else value for value in found]


def _cases_of(source: Source, axes: dict[str, list[Any]], fixed: Row) -> list[Row]:
    """The varied parameters of each case."""
    names = [name.strip() for axis in axes for name in axis.split(",")]
    override(defaults(source), dict.fromkeys([*names, *fixed]))  # refuses an unknown name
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


def _count_case(source: Source, fixed: Row, limits: Limits | None, fold: bool, case: Row) -> Row:
    """Its status and counts, with the `measure` of its optimum; or else why it has none."""
    try:
        space = explore(load(source, **fixed, **case), limits=limits)
        summary = (space.folded() if fold else space).summary()
    except (TooLarge, MemoryError) as error:
        return {"status": "too large", "message": str(error).removeprefix("too large: ")}
    except InputError as error:
        return {"status": "invalid", "message": str(error)}
    except Exception as error:
        return {"status": "failed", "message": f"{type(error).__name__}: {error}"}
    status = "solvable" if summary.solvable else "unsolvable"
    return {"status": status, **summary, "measure": space._core.census.measure}
