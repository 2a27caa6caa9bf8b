"""A user's heuristic: made safe to call, and tried everywhere to settle its merits."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np

from statespace.analysis.search_tree import Estimate, shown, state_text
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.crossing import Crossing
from statespace.puzzles.game import Game
from statespace.puzzles.loading import Source
from statespace.puzzles.puzzle import Puzzle
from statespace.space.folding import ADVICE
from statespace.space.statespace import StateSpace, as_space
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge, within
from statespace.support.text import quoted

Heuristic = str | Callable[[Any], Estimate]


def estimator(game: Game, heuristic: Heuristic) -> Callable[[Hashable], Estimate]:
    """A function that gives a number from 0 for every state, or else raises `InputError`."""
    function = _function(game, heuristic)

    def estimate(state: Hashable) -> Estimate:
        try:
            value = function(state)
        except Exception as error:
            raise InputError(
                f"the heuristic raised {quoted(type(error).__name__)} for the state "
                f"{quoted(game.text(state))}: {error}"
            ) from error
        if type(value) is not int:
            value = _number(value, game, state)
        return value if value > 0 else 0

    return estimate


def _function(game: Game, heuristic: Heuristic) -> Callable[[Any], Estimate]:
    if callable(heuristic):
        return heuristic
    if not isinstance(heuristic, str):
        raise InputError(
            f"heuristic: expected a function of a state or an expression, not {quoted(heuristic)}"
        )
    if not isinstance(game, Puzzle):
        raise InputError(
            "heuristic: an expression counts the actors on a river's banks; "
            "for a Problem, give a Python function of a state"
        )
    with within("heuristic"):
        return game.measure_of(heuristic)


def _number(value: object, game: Game, state: Hashable) -> Estimate:
    """Any kind of number as one that adds to a cost. Infinity is one: it marks a dead end."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Real | Decimal) and value == value:  # NaN is not
        return float(value)
    raise InputError(
        f"the heuristic gave {quoted(value)} for the state {quoted(game.text(state))}; "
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
        view = space.select("reachable")
    except TooLarge as error:  # folding is no way round
        raise TooLarge(str(error).removesuffix(f". {ADVICE}")) from None
    states = space.enumeration.nodes(view.codes)
    h = np.array(list(map(estimate, states)), object)

    distances = _distances(view)
    above = _too_high(h, distances)
    cases = (Counterexample(states[at], shown(h[at]), shown(distances[at])) for at in above)
    inconsistency = _inconsistency(view, states, h)
    return HeuristicCheck(space.puzzle, len(states), len(above), next(cases, None), inconsistency)


def _distances(view: View) -> Array:
    """The exact cost from each state to the goal, which is infinite where there is no way."""
    weights, scale = view.spread(view.solver.to_goal, -1).tolist(), view.solver.enumeration.scale
    costs = {w: inf if w < 0 else w if scale == 1 else Fraction(w, scale) for w in set(weights)}
    return np.array([costs[weight] for weight in weights], object)


def _inconsistency(view: View, states: Sequence[Hashable], h: Array) -> Counterexample | None:
    """The crossing that lowers h by most beyond its cost, or else a goal with h above 0."""
    costs = np.array([crossing.exact_cost for crossing in view.crossings], object)
    bounds = costs[view.moves] + h[view.targets]
    if edges := _too_high(h[view.sources], bounds):
        a, b, move = view.sources[edges[0]], view.targets[edges[0]], view.moves[edges[0]]
        bound, crossing = shown(bounds[edges[0]]), view.crossings[move]
        return Counterexample(states[a], shown(h[a]), bound, crossing, states[b], shown(h[b]))
    if goals := _too_high(h, np.where(view.is_goal, 0, inf)):
        return Counterexample(states[goals[0]], shown(h[goals[0]]), 0)
    return None


def _too_high(h: Array, bounds: Array) -> list[int]:
    """The positions of the estimates that are above their bounds, the furthest above first."""
    above = [at for at in np.flatnonzero(h > bounds).tolist() if not _rounded(h[at], bounds[at])]
    return sorted(above, key=lambda at: bounds[at] - h[at])


def _rounded(h: float, bound: float) -> bool:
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

    def report(self) -> list[str | Table]:
        words, kind, text = self.puzzle.words, self.puzzle.kind, self.puzzle.text
        verdicts = [words("heuristic.admissible"), words(f"heuristic.consistent.{kind}")]
        rows: list[list[Cell]] = []
        if case := self.overestimate:
            verdicts[0] = words(
                "heuristic.inadmissible", n=self.overestimates, h=case.h, distance=case.bound
            )
            rows.append([words("heuristic.table.overestimate"), text(case.state), case.h])
        if (case := self.inconsistency) and case.crossing:
            facts = {"label": case.crossing.label, "cost": case.crossing.cost, "after": case.next_h}
            verdicts[1] = words(f"heuristic.inconsistent.{kind}", before=case.h, **facts)
            rows.append([words("heuristic.table.before"), text(case.state), case.h])
            rows.append([words("heuristic.table.after"), text(case.next_state), case.next_h])
        elif case:
            verdicts[1] = words("heuristic.not_zero", h=case.h)
            rows.append([words("heuristic.table.goal"), text(case.state), case.h])
        header = ["", words("search.table.state"), "h"]
        heading = words("heuristic.heading", puzzle=self.puzzle.name, n=self.states)
        return [heading, "\n".join(verdicts), *([Table(header, rows)] if rows else [])]
