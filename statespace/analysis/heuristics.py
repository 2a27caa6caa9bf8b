"""A user's heuristic: made safe to call, and tried everywhere to settle its merits."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np

from statespace.analysis.search_tree import Estimate, Estimator, plain_number, state_text
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.loading import Source
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space.machinery import ADVICE
from statespace.space.statespace import StateSpace, as_space
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge, one_of, within
from statespace.support.limits import within_memory
from statespace.support.text import listing, quote

Heuristic = str | Callable[[Any], Estimate] | Mapping[Any, Estimate]


def estimator(game: Game, heuristic: Heuristic) -> Estimator:
    """A function that gives a number from 0 for every state, or else raises `InputError`."""
    function = _as_function(game, heuristic)

    def estimate(state: Hashable) -> Estimate:
        try:
            value = function(state)
        except Exception as error:
            raise InputError(
                f"the heuristic raised {quote(type(error).__name__)} for the state "
                f"{quote(game.text(state))}: {error}"
            ) from error
        if type(value) is not int:  # the usual case needs no more time
            value = _as_estimate(value, game, state)
        return value if value > 0 else 0

    return estimate


def suggestion(game: Game) -> str:
    """What could be given as this game's heuristic, to end an error message with."""
    if not isinstance(game, Problem):
        return "such as 'left.everyone - 1'"
    if game.heuristics:
        return f"such as {listing(list(map(quote, game.heuristics)), 'or')}"
    return "which for this Problem is a Python function of a state, or a dict by state"


def _as_function(game: Game, heuristic: Heuristic) -> Callable[[Any], Estimate]:
    if isinstance(heuristic, Mapping):
        return partial(_look_up, heuristic)
    if callable(heuristic):
        return heuristic
    if not isinstance(heuristic, str):
        raise InputError(
            "heuristic: expected a function of a state, a dict by state, a name or an expression, "
            f"not {quote(heuristic)}"
        )
    if isinstance(game, Puzzle):
        with within("heuristic"):
            return game._core.measure_of(heuristic)
    if isinstance(game, Problem) and game.heuristics:
        return _as_function(game, game.heuristics[one_of("heuristic", heuristic, game.heuristics)])
    raise InputError(
        f"heuristic: {quote(game.name)} offers none by name, and an expression counts the actors "
        "on a river's banks; for a Problem, give a Python function of a state"
    )


def _look_up(estimates: Mapping[Any, Estimate], state: Hashable) -> Estimate:
    try:
        return estimates[state]
    except KeyError:
        raise LookupError("its dict has no value for that state") from None


def _as_estimate(value: object, game: Game, state: Hashable) -> Estimate:
    """Any kind of number as one that adds to a cost. Infinity is one: it marks a dead end."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Real | Decimal) and value == value:  # NaN is not
        return float(value)
    raise InputError(
        f"the heuristic gave {quote(value)} for the state {quote(game.text(state))}; "
        "it must return a number"
    )


ROUNDING = 1e-12  # by this part of itself, a float may be too high and pass


@dataclass(frozen=True)
class Counterexample:
    """A state where a heuristic is too high.

    >>> case = check_heuristic("missionaries", "left.everyone").overestimate
    >>> case.h, case.bound
    (2, 1)

    Attributes:
        h: the heuristic there.
        bound: the most that it may be. To be admissible, that is the true cost to the goal. To be
            consistent, it is the cost of `crossing` plus `next_h`, the heuristic at `next_state`;
            or 0 at a goal, where those three are None.
    """

    state: Hashable
    h: int | float
    bound: int | float
    crossing: Crossing | None = None
    next_state: Hashable | None = None
    next_h: int | float | None = None


@within_memory
def check_heuristic(
    space: StateSpace | Source, heuristic: Heuristic, /, **parameters: Any
) -> "HeuristicCheck":
    """Try a heuristic on every state that can be reached, and on every crossing between them.

    >>> result = check_heuristic("missionaries", "left.everyone")
    >>> result.admissible, result.overestimate.h, result.overestimate.bound
    (False, 2, 1)
    >>> check_heuristic("missionaries", "left.everyone - 1").admissible
    True

    Args:
        space: a space, or anything that `explore` takes.
        heuristic: as in `search`.
        **parameters: the puzzle's.

    Returns:
        Whether it is admissible and consistent, and the worst case against each.

    Raises:
        InputError: an argument is wrong, or the heuristic raises or gives no number.
        TooLarge: the reachable states are past the limits on a graph.
    """
    space = as_space(space, **parameters)
    if space.is_folded:
        raise InputError("a heuristic may tell alike actors apart; give the space, not its folding")
    estimate = estimator(space.puzzle, heuristic)
    try:
        view = space._core.select("reachable")
    except TooLarge as error:  # folding is no way round
        raise TooLarge(str(error).removesuffix(f". {ADVICE}")) from None
    states = space._core.enumeration.nodes(view.codes)
    h = np.array(list(map(estimate, states)), object)  # objects, so that fractions stay exact

    distances = _distances(view)
    above, worst = _too_high(h, distances), None
    if above:
        at = above[0]
        worst = Counterexample(states[at], plain_number(h[at]), plain_number(distances[at]))
    inconsistency = _inconsistency(view, states, h)
    return HeuristicCheck(space.puzzle, len(states), len(above), worst, inconsistency)


def _distances(view: View) -> Array:
    """The exact cost from each state to the goal, which is infinite where there is no way."""
    weights, scale = view.spread(view.solver.to_goal, -1).tolist(), view.solver.enumeration.scale

    def cost(weight: int) -> Estimate:
        if weight < 0:
            return inf
        return weight if scale == 1 else Fraction(weight, scale)

    costs = {weight: cost(weight) for weight in set(weights)}
    return np.array([costs[weight] for weight in weights], object)


def _inconsistency(view: View, states: Sequence[Hashable], h: Array) -> Counterexample | None:
    """The crossing that lowers h by most beyond its cost, or else a goal with h above 0."""
    costs = np.array([crossing.exact_cost for crossing in view.crossings], object)
    bounds = costs[view.moves] + h[view.targets]
    if edges := _too_high(h[view.sources], bounds):
        worst = edges[0]
        source, target = view.sources[worst], view.targets[worst]
        return Counterexample(
            states[source],
            h=plain_number(h[source]),
            bound=plain_number(bounds[worst]),
            crossing=view.crossings[view.moves[worst]],
            next_state=states[target],
            next_h=plain_number(h[target]),
        )
    if goals := _too_high(h, np.where(view.is_goal, 0, inf)):
        return Counterexample(states[goals[0]], plain_number(h[goals[0]]), 0)
    return None


def _too_high(h: Array, bounds: Array) -> list[int]:
    """The positions of the estimates that are above their bounds, the furthest above first."""
    above = np.flatnonzero(h > bounds).tolist()
    truly_above = [at for at in above if not _is_rounding(h[at], bounds[at])]
    return sorted(truly_above, key=lambda at: bounds[at] - h[at])


def _is_rounding(h: float, bound: float) -> bool:
    """Whether only the rounding of floats parts the two."""
    return float in (type(h), type(bound)) and h * (1 - ROUNDING) <= bound


@dataclass(frozen=True, repr=False)
class HeuristicCheck(Report):
    """What `check_heuristic` found.

    >>> check_heuristic("missionaries", "left.everyone - 1")
    <HeuristicCheck of 'Missionaries and cannibals': admissible, not consistent>

    Attributes:
        states: how many were tried.
        overestimates: at how many of them it is above the true cost to the goal.
        overestimate: the worst case against its being admissible, if there is any.
        inconsistency: the worst case against its being consistent, if there is any.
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
        admissible, consistent = (
            words("heuristic.admissible"),
            words(f"heuristic.consistent.{kind}"),
        )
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
