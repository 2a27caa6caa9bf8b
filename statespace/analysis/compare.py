"""`compare`: works out what it was given and, of a puzzle, picks varied optimal solutions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, overload

from statespace.analysis.comparisons import Comparison, SearchComparison, default_names
from statespace.analysis.searches import Search
from statespace.checking.losses import SMALL
from statespace.puzzles import values
from statespace.puzzles.loading import Source
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.symmetry.families import has_no_other_likeness
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space, budget
from statespace.support.errors import InputError, within
from statespace.support.limits import Limits, within_memory
from statespace.support.text import quote

DEFAULT_LIMIT = 4  # optimal solutions that are picked
MOST_VARIED = 8  # of those, the first so many are picked to differ


@overload
def compare(
    *subjects: Solution | Iterable[Solution] | Mapping[str, Solution] | StateSpace | Source,
    limit: int | None = None,
    limits: Limits | None = None,
    **parameters: Any,
) -> Comparison: ...
@overload
def compare(
    *subjects: Search | Iterable[Search] | Mapping[str, Search], limits: Limits | None = None
) -> SearchComparison: ...
@within_memory
def compare(
    *subjects: Any, limit: int | None = None, limits: Limits | None = None, **parameters: Any
) -> Comparison | SearchComparison:
    """Set solutions, or searches, side by side.

    Args:
        *subjects: solutions or searches: several, a list, or a dict from names to them. Or else
            a puzzle or a space, of which varied optimal solutions are picked.
        limit: how many to pick. By default up to 4 and, if there are more, none that differ
            only by a swap of interchangeable actors.
        limits: on the space, which says what was lost and what is optimal. For solutions and
            searches it is by default worked out only if it is small.
        **parameters: values for the puzzle's parameters.

    Returns:
        A `SearchComparison` if all are searches, or else a `Comparison`.

    Raises:
        InputError: they are not of one puzzle, or an argument is wrong.
        Unsolvable: the puzzle has no solution.
        TooLarge: the puzzle is past the limits.

    >>> [(fork.parts, fork.rejoins) for fork in compare("wolf-goat-cabbage").forks]
    [((2, 2), (5, 5))]
    >>> compare("couples").scope
    'the 4 ideas among 486 optimal solutions'
    """
    given: Any = subjects[0] if len(subjects) == 1 else subjects
    if isinstance(given, Solution | Search):
        raise InputError("compare takes two or more solutions or searches, or a puzzle")
    if isinstance(given, Iterable) and not isinstance(given, str):
        if parameters or limit is not None:
            raise InputError(
                "a limit and parameters go with a puzzle, not with solutions or searches"
            )
        return _compare_given(given, budget(limits, SMALL))

    with within("limit"):
        limit = None if limit is None else values.whole(limit, 1)
    if limits is not None:
        parameters["limits"] = limits
    return _compare_optimal(as_space(given, **parameters), limit)


def _compare_given(given: Iterable[Any], limits: Limits) -> Comparison | SearchComparison:
    """Solutions or searches, in a list or by their names."""
    names = None
    if isinstance(given, Mapping):
        with within("a name"):
            names = list(values.unique((values.title(str(name)) for name in given), "of them"))
    items = tuple(given.values() if isinstance(given, Mapping) else given)
    for item in items or [None]:  # an empty list is refused too
        if not isinstance(item, Solution | Search):
            raise InputError(f"compare takes solutions or searches, not {quote(item)}")
        if item.puzzle.start != items[0].puzzle.start:
            raise InputError("these are of different puzzles: their starts differ")
    if all(isinstance(item, Search) for item in items):
        return SearchComparison(items, names or _strategy_names(items), limits)
    solutions = tuple(map(_solution_of, items))
    if len({solution.states[0] for solution in solutions}) > 1:
        raise InputError("these solutions set out from different states")
    return Comparison(solutions, names or default_names(solutions), limits)


def _strategy_names(searches: Iterable[Search]) -> list[str]:
    """Each search's name, with a number from the second of a kind on."""
    names: list[str] = []
    seen: Counter[str] = Counter()
    for search in searches:
        seen[search.name] += 1
        name, number, words = search.name, seen[search.name], search.puzzle._core.words
        names.append(name if number == 1 else words("search.again", strategy=name, number=number))
    return names


def _solution_of(item: Solution | Search) -> Solution:
    if isinstance(item, Solution):
        return item
    if item.solution is None:
        raise InputError(f"the {item.strategy} search found no solution to compare")
    return item.solution


def _compare_optimal(space: StateSpace, limit: int | None) -> Comparison:
    """All the optimal solutions, if they are few. Or else ideas: those of the folded space."""
    if not space.solvable:
        space.shortest_path()  # which raises `Unsolvable`, and says why
    folded = space.folded() if space.symmetry else space
    total, ideas = space.summary().optimal_solutions, folded.summary().optimal_solutions
    wanted = limit or DEFAULT_LIMIT
    if total <= wanted:
        candidates = space.optimal_paths()
    elif wanted < ideas:  # the first few in order would differ only near their ends
        candidates = chain(_varied_solutions(folded), folded.optimal_paths())
    elif limit:  # renamings make up the number that was asked for
        candidates = chain(folded.optimal_paths(), space.optimal_paths())
    else:
        candidates = folded.optimal_paths()

    chosen: dict[object, Solution] = {}  # by their states, since a candidate may come twice
    for solution in candidates:
        chosen.setdefault(solution.states, solution)
        if len(chosen) == wanted:
            break
    solutions, game, families = tuple(chosen.values()), space.puzzle, space._core.folding.families
    # Where there may be another symmetry than swaps, one idea may be another under other names.
    is_sure = not isinstance(game, Puzzle) or has_no_other_likeness(game._core, families)
    names = default_names(solutions)
    return Comparison(solutions, names, space.limits, space, total, ideas if is_sure else None)


def _varied_solutions(space: StateSpace) -> Iterator[Solution]:
    """A few optimal solutions. At each fork, each goes where the fewest have gone before."""
    solver, enumeration = space._core.solver, space._core.enumeration
    best_after = solver.optimal.next_states()
    taken: Counter[int] = Counter()
    for _ in range(MOST_VARIED):
        path = [solver.start]
        while onward := best_after(path[-1]):
            path.append(min(onward, key=taken.__getitem__))
        taken.update(path)
        yield space.follow(enumeration.nodes(enumeration.safe[path]))
