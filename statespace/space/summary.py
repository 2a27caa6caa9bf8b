"""The counts of a space, each declared once, in `Summary`. Sweeps and heat maps follow from that.

The command line's help reads this module, so it imports no NumPy.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from statespace.language import ENGLISH
from statespace.language.report import Cell, Report, Table
from statespace.support.text import long_integers

if TYPE_CHECKING:
    from statespace.space.census import Census

LONG = 10**21  # such a count would stretch the table, so it is rounded there and given below

T = TypeVar("T")


@dataclass
class Count(Generic[T]):
    """One key of the summary. As an attribute of a summary, it gives that key's value.

    Attributes:
        find: works it out.
        headline: whether a printed sweep has a column for it. The rows have every count.
        drawable: whether a heat map can show it.
        of_solutions: whether a heat map leaves it out where "unsolvable" says it better than 0.
    """

    find: Callable[[Census], T]
    headline: bool = True
    drawable: bool = True
    of_solutions: bool = False

    def __set_name__(self, owner: type, key: str) -> None:
        self.key = key

    def __get__(self, summary: Summary, owner: type) -> T:
        if summary is None or self.key not in summary:
            raise AttributeError(self.key)
        return summary[self.key]


class Summary(Report, dict[str, Any]):
    """A plain dict of a space's counts, whose keys are attributes too. It prints as a table.

    Attributes:
        states: every state, safe or not.
        safe: those where no rule is broken.
        unsafe: the others.
        reachable: the safe states that are joined to the start.
        edges: the legal crossings out of safe states, each direction counted; None where a boat
            has too many loads to list.
        safe_edges: those that end in a safe state.
        solvable: whether a goal is reachable.
        optimum: the least cost of a solution; None if there is none.
        optimal_solutions: how many solutions cost that.

    >>> import statespace as ss
    >>> summary = ss.explore("missionaries").summary()
    >>> summary.optimum, summary["optimal_solutions"]
    (11, 4)
    """

    states = Count(lambda census: census.totals.states)
    safe = Count(lambda census: census.totals.safe)
    unsafe = Count(lambda census: census.totals.states - census.totals.safe, headline=False)
    reachable = Count(lambda census: census.count(census.solver.reachable))
    edges = Count(lambda census: census.totals.edges, headline=False)
    safe_edges = Count(lambda census: census.totals.safe_edges, headline=False)
    solvable = Count(lambda census: census.optimum is not None, headline=False, drawable=False)
    optimum = Count(lambda census: census.optimum)
    optimal_solutions = Count(lambda census: census.optimal_count, of_solutions=True)

    def __init__(self, census: Census, folded: bool) -> None:
        super().__init__({key: count.find(census) for key, count in COUNTS.items()})
        words = census.puzzle._core.words
        name = census.puzzle._core.title
        self._words, self._folded, self._measure = words, folded, census.measure
        self._title = words("summary.folded.title", name=name) if folded else name

    def __repr__(self) -> str:
        with long_integers():
            return super().__repr__()

    def _report(self) -> list[str | Table]:
        words = self._words
        rows: list[list[Cell]] = []
        exact = []
        for key, value in self.items():
            name = self._sentence(f"summary.keys.{key}")
            if name and isinstance(value, int) and value >= LONG:
                exact.append(words(f"summary.exactly.{key}", count=words.number(value)))
                value = words.short_number(value)
            if key == "edges" and value is None:
                rows.append([name, "?", words("summary.uncounted")])
            elif value is not None:
                rows.append([name or key, value, self._meaning(key)])
        parts: list[str | Table] = [self._title, Table([], rows, words)]
        return [*parts, "\n".join(exact)] if exact else parts

    def _meaning(self, key: str) -> str | None:
        of_classes = self._sentence(f"summary.folded.{key}") if self._folded else None
        key = self._measure if key == "optimum" else key
        return of_classes or self._sentence(f"summary.meanings.{key}")

    def _sentence(self, key: str) -> str | None:
        """Not every key has a meaning to tell, and a user may have added one."""
        return self._words(key) if key in ENGLISH.templates else None


def layer_table(census: Census, folded: bool) -> Table:
    """How many states lie at each depth, as `count --layers` prints it."""
    core = census.puzzle._core
    keys = f"depth.{core.kind}", "classes" if folded else "states"
    header = [core.words(f"layer_counts.{key}") for key in keys]
    return Table(header, list(enumerate(census.layers())), core.words)


COUNTS = {key: count for key, count in vars(Summary).items() if isinstance(count, Count)}
DRAWABLE_COUNTS = tuple(key for key, count in COUNTS.items() if count.drawable)
