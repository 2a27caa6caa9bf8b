"""A user's heuristic: made safe to call, and tried everywhere to settle its merits."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np

from statespace.analysis.search_loop import Estimate
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Crossing, Game, state_text
from statespace.puzzles.loading import Source
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.machinery import ADVICE
from statespace.space.statespace import StateSpace, as_space
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge, one_of, within
from statespace.support.limits import within_memory
from statespace.support.text import listing, plain, quote

ROUNDING = 1e-12  # by this part of itself, a float may be too high and pass

Heuristic = str | Callable[[Any], Estimate] | Mapping[Any, Estimate]


def estimator(game: Game, heuristic: Heuristic) -> Callable[[Hashable], Estimate]:
    """A function that gives a number from 0 for every state, or else raises `InputError`."""
    given = _read_heuristic(game, heuristic) if isinstance(heuristic, str) else heuristic
    function = given.__getitem__ if isinstance(given, Mapping) else given
    if not callable(function):
        raise InputError(
            "heuristic: expected a function of a state, a dict by state, a name or an expression, "
            f"not {quote(heuristic)}"
        )

    def where(state: Hashable) -> str:
        return f"for the state {quote(game.text(state))}"

    def estimate(state: Hashable) -> Estimate:
        try:
            value = function(state)
        except Exception as error:
            if isinstance(given, Mapping):
                raise InputError(f"the heuristic's dict has no value {where(state)}") from error
            name = quote(type(error).__name__)
            raise InputError(f"the heuristic raised {name} {where(state)}: {error}") from error
        if type(value) is not int:  # the usual case needs no more time
            if not isinstance(value, Real | Decimal) or value != value:  # NaN is no number
                raise InputError(
                    f"the heuristic gave {quote(value)} {where(state)}; it must return a number"
                )
            if not isinstance(value, Fraction):  # NumPy's numbers and decimals become Python's
                value = int(value) if isinstance(value, Integral) else float(value)
        return value if value > 0 else 0

    return estimate


def _read_heuristic(game: Game, text: str) -> Heuristic:
    """A river's expression, or the name of a heuristic that a `Problem` offers."""
    if isinstance(game, Puzzle):
        with within("heuristic"):
            return game._core.measure_of(text)
    if isinstance(game, Problem) and game.heuristics:
        return game.heuristics[one_of("heuristic", text, game.heuristics)]
    raise InputError(
        f"heuristic: {quote(game.name)} offers none by name, and an expression counts the actors "
        "on a river's banks; for a Problem, give a Python function of a state"
    )


def suggestion(game: Game) -> str:
    """What could be given as this game's heuristic, to end an error message with."""
    if not isinstance(game, Problem):
        return "such as 'left.everyone - 1'"
    if game.heuristics:
        return f"such as {listing(list(map(quote, game.heuristics)), 'or')}"
    return "which for this Problem is a Python function of a state, or a dict by state"


@within_memory
def check_heuristic(
    space: StateSpace | Source, heuristic: Heuristic, /, **parameters: Any
) -> HeuristicCheck:
    """Try a heuristic on every state that can be reached, and on every crossing between them.

    Args:
        space: a space, or anything that `explore` takes.
        heuristic: in any form that `search` takes.
        **parameters: values for the puzzle's parameters.

    Returns:
        Whether it is admissible and consistent, and the worst case against each.

    Raises:
        InputError: an argument is wrong, or the heuristic raises or gives no number.
        TooLarge: the reachable states are past the limits on a graph.

    >>> result = check_heuristic("missionaries", "left.everyone")
    >>> result.admissible, result.overestimate.h, result.overestimate.bound
    (False, 2, 1)
    >>> check_heuristic("missionaries", "left.everyone - 1").admissible
    True
    """
    space = as_space(space, **parameters)
    if space.is_folded:
        raise InputError("a heuristic may tell alike actors apart; give the space, not its folding")
    estimate = estimator(space.puzzle, heuristic)
    try:
        view = space._core.select("reachable")
    except TooLarge as error:  # folding is no way round
        raise TooLarge(str(error).removesuffix(f". {ADVICE}")) from None

    # Arrays of objects, so that fractions stay exact.
    states = space._core.enumeration.nodes(view.codes)
    h = np.array(list(map(estimate, states)), object)
    exact_cost = cache(space._core.enumeration.exact_cost)
    weights = view.spread(view.solver.to_goal, -1).tolist()
    distances = np.array([inf if weight < 0 else exact_cost(weight) for weight in weights], object)

    above, worst = _too_high(h, distances), None
    if above:
        at = above[0]
        worst = Counterexample(states[at], plain(h[at]), plain(distances[at]))
    inconsistency = _inconsistency(view, states, h)
    return HeuristicCheck(space.puzzle, len(states), len(above), worst, inconsistency)


def _inconsistency(view: View, states: Sequence[Hashable], h: Array) -> Counterexample | None:
    """The crossing that lowers h by most beyond its cost, or else a goal with h above 0."""
    costs = np.array([crossing.exact_cost for crossing in view.crossings], object)
    bounds = costs[view.moves] + h[view.targets]
    if edges := _too_high(h[view.sources], bounds):
        worst = edges[0]
        source, target = view.sources[worst], view.targets[worst]
        before, bound, after = map(plain, (h[source], bounds[worst], h[target]))
        crossing = view.crossings[view.moves[worst]]
        return Counterexample(states[source], before, bound, crossing, states[target], after)
    if goals := _too_high(h, np.where(view.is_goal, 0, inf)):
        return Counterexample(states[goals[0]], plain(h[goals[0]]), 0)
    return None


def _too_high(h: Array, bounds: Array) -> list[int]:
    """The positions of the estimates that are above their bounds, the furthest above first."""

    def is_rounding(at: int) -> bool:
        return float in (type(h[at]), type(bounds[at])) and h[at] * (1 - ROUNDING) <= bounds[at]

    above = [at for at in np.flatnonzero(h > bounds).tolist() if not is_rounding(at)]
    return sorted(above, key=lambda at: bounds[at] - h[at])


@dataclass(frozen=True)
class Counterexample:
    """A state where a heuristic is too high.

    Attributes:
        state: the state.
        h: the heuristic there.
        bound: the most that it may be. To be admissible, that is the true cost to the goal. To be
            consistent, it is the cost of `crossing` plus `next_h`, or 0 at a goal.
        crossing: the crossing that lowers it by too much, if that is the fault.
        next_state: where that crossing leads.
        next_h: the heuristic there.

    >>> case = check_heuristic("missionaries", "left.everyone").overestimate
    >>> case.h, case.bound
    (2, 1)
    """

    state: Hashable
    h: int | float
    bound: int | float
    crossing: Crossing | None = None
    next_state: Hashable | None = None
    next_h: int | float | None = None


@dataclass(frozen=True, repr=False)
class HeuristicCheck(Report):
    """What `check_heuristic` found.

    Attributes:
        puzzle: what the heuristic was tried on.
        states: how many states were tried.
        overestimates: at how many of them it is above the true cost to the goal.
        overestimate: the worst case against its being admissible, if there is any.
        inconsistency: the worst case against its being consistent, if there is any.

    >>> check_heuristic("missionaries", "left.everyone - 1")
    <HeuristicCheck of 'Missionaries and cannibals': admissible, not consistent>
    """

    puzzle: Game
    states: int
    overestimates: int
    overestimate: Counterexample | None
    inconsistency: Counterexample | None

    @property
    def admissible(self) -> bool:
        """Whether it is never above the true cost to the goal."""
        return self.overestimate is None

    @property
    def consistent(self) -> bool:
        """Whether it is 0 at every goal, and no crossing lowers it by more than its cost."""
        return self.inconsistency is None

    def __repr__(self) -> str:
        admissible = "admissible" if self.admissible else "not admissible"
        consistent = "consistent" if self.consistent else "not consistent"
        return f"<HeuristicCheck of {self.puzzle.name!r}: {admissible}, {consistent}>"

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON holds it. An infinite h is None.

        >>> check_heuristic("missionaries", "left.everyone").to_dict()["overestimates"]
        2
        """

        def entry(case: Counterexample) -> dict[str, Any]:
            return {
                "state": state_text(self.puzzle, case.state),
                "h": None if case.h == inf else case.h,
                "bound": case.bound,
                "crossing": case.crossing and case.crossing.label,
                "next_state": case.crossing and state_text(self.puzzle, case.next_state),
                "next_h": case.next_h,
            }

        return {
            "puzzle": self.puzzle.name,
            "states": self.states,
            "admissible": self.admissible,
            "consistent": self.consistent,
            "overestimates": self.overestimates,
            "overestimate": self.overestimate and entry(self.overestimate),
            "inconsistency": self.inconsistency and entry(self.inconsistency),
        }

    def _report(self) -> list[str | Table]:
        words, kind, text = self.puzzle._core.words, self.puzzle._core.kind, self.puzzle.text
        admissible = words("heuristic.admissible")
        consistent = words(f"heuristic.consistent.{kind}")
        rows: list[list[Cell]] = []
        if case := self.overestimate:
            admissible = words(
                "heuristic.inadmissible", n=self.overestimates, h=case.h, distance=case.bound
            )
            rows.append([words("heuristic.table.overestimate"), text(case.state), case.h])
        case = self.inconsistency
        if case and case.crossing:
            facts = {"label": case.crossing.label, "cost": case.crossing.cost, "after": case.next_h}
            consistent = words(f"heuristic.inconsistent.{kind}", before=case.h, **facts)
            rows.append([words("heuristic.table.before"), text(case.state), case.h])
            rows.append([words("heuristic.table.after"), text(case.next_state), case.next_h])
        elif case:
            consistent = words("heuristic.not_zero", h=case.h)
            rows.append([words("heuristic.table.goal"), text(case.state), case.h])

        heading = words("heuristic.heading", puzzle=self.puzzle._core.title, n=self.states)
        parts: list[str | Table] = [heading, f"{admissible}\n{consistent}"]
        if rows:
            parts.append(Table(["", words("search.table.state"), "h"], rows, words))
        return parts
