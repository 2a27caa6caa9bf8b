"""Why a puzzle is as it is, which of its states stand out, and why one state is safe or not."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from statespace.checking.losses import small_space
from statespace.enumeration.adjacency import Adjacency
from statespace.language.report import Report, Table
from statespace.puzzles import values
from statespace.puzzles.game import Game
from statespace.puzzles.loading import Source
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import Breach, State
from statespace.puzzles.symmetry.families import family_sentences
from statespace.space.census import Census
from statespace.space.impasse import Impasse
from statespace.space.statespace import StateSpace, as_space
from statespace.support.arrays import Array
from statespace.support.errors import within
from statespace.support.limits import within_memory


@within_memory
def explain(space: StateSpace | Source, /, most: int = 20, **parameters: Any) -> Explanation:
    """Say why a puzzle has no solution, if so, and what is notable about its space.

    Args:
        space: a space, or whatever `explore` takes.
        most: how many states of each kind to print.
        **parameters: as for `explore`.

    Returns:
        The `Explanation`.

    Raises:
        InputError: the puzzle or a parameter is wrong.
        TooLarge: the space is past the limits.

    >>> len(explain("missionaries").unreachable)
    4
    """
    with within("most"):
        most = values.whole(most, 0)
    return Explanation(as_space(space, **parameters), most)


class Explanation(Report):
    """Why there is no solution, if so, who is interchangeable, and the states that stand out.

    Listing more states than the limit `graph_nodes` raises `TooLarge`; printing never does.

    Attributes:
        space: what it explains.
        solvable: whether there is a solution.

    >>> explain("wolf-goat-cabbage").bottlenecks[0]
    'left (wolf, cabbage) | right (farmer, goat) [boat]'
    """

    def __init__(self, space: StateSpace, most: int) -> None:
        self.space, self._most, self.solvable = space, most, space.solvable
        self._census = census = space._core.census
        self._numbers = {  # of the census's safe states, for each kind that stands out
            "unreachable": np.flatnonzero(census.solver.from_start < 0),
            "dead_ends": _dead_ends(census),
            "bottlenecks": _bottlenecks(census),
        }

    @property
    def impasse(self) -> Impasse | None:
        """How far one gets and what blocks every way on; None if there is a solution."""
        return self.space.impasse

    @property
    def unreachable(self) -> Sequence[Hashable]:
        """The safe states that cannot be reached."""
        return self.space._core.list_nodes(self._numbers["unreachable"])

    @property
    def dead_ends(self) -> Sequence[Hashable]:
        """The states from which one can only go straight back, or never reach a reachable goal."""
        return self.space._core.list_nodes(self._numbers["dead_ends"])

    @property
    def bottlenecks(self) -> Sequence[Hashable]:
        """The states between start and goal that every solution passes through, in order."""
        return self.space._core.list_nodes(self._numbers["bottlenecks"])

    def to_dict(self) -> dict[str, Any]:
        """What `explain --json` prints.

        >>> explain("missionaries").to_dict()["dead_ends"]["count"]
        2
        """
        impasse = self.impasse
        if impasse and impasse.furthest is not None:
            impasse = replace(impasse, furthest=str(impasse.furthest))
        kinds = {
            kind: {"count": self._census.count(numbers), "states": self._labels(kind)}
            for kind, numbers in self._numbers.items()
        }
        return {
            "puzzle": self.space.puzzle.name,
            "solvable": self.solvable,
            "impasse": impasse and asdict(impasse),
            "interchangeable": [list(map(list, family)) for family in self.space.symmetry],
            **kinds,
        }

    def _report(self) -> list[str | Table]:
        game, words = self.space.puzzle, self.space.puzzle._core.words
        parts: list[str | Table] = [self._solvability()]
        if isinstance(game, Puzzle) and (families := self.space._core.folding.families):
            parts.append(words.sentences(family_sentences(game._core, families)))
        for kind, numbers in self._numbers.items():
            if kind != "bottlenecks" or len(numbers):  # of the other kinds, none is news too
                count = self._census.count(numbers)
                heading = words(f"explain.{kind}", n=count)
                if count > self._most > 0:
                    heading = words("explain.cut_short", heading=heading, n=self._most)
                parts.append(Table([heading], [[f"  {label}"] for label in self._labels(kind)]))
        return parts

    def _solvability(self) -> str:
        game, words = self.space.puzzle, self.space.puzzle._core.words
        if self.impasse is None:
            extent = self.space.shortest_path().extent
            return words("explain.solvable", name=game._core.title, extent=extent)
        verdict = words("impasse.unsolvable", name=game._core.title, why=self.impasse.message)
        return words.sentences([verdict, self._without_crossing_rules()])

    def _without_crossing_rules(self) -> str | None:
        """That the rules on crossings are to blame, if the puzzle can be solved without them."""
        puzzle = self.space.puzzle
        if not isinstance(puzzle, Puzzle) or not (laws := puzzle._core.trip_laws.laws):
            return None
        rules = [rule for rule in puzzle.rules if not puzzle._core.judges_crossings(rule)]
        freer = small_space(replace(puzzle, rules=rules, period=None), self.space.limits)
        if not (freer and freer.solvable):
            return None
        key = "explain.one_rule_is_why" if len(laws) == 1 else "explain.rules_are_why"
        return puzzle._core.words(key, extent=freer.shortest_path().extent)

    def _labels(self, kind: str) -> list[str]:
        game: Game = self.space.puzzle
        states = self._census.states(self._numbers[kind][: self._most])
        return list(map(game.text, islice(states, self._most)))


def _dead_ends(census: Census) -> Array:
    """Reachable states with no way on but straight back, or from which the goal is lost."""
    solver = census.solver
    forward, backward = solver.forward, solver.backward
    stuck = forward.degrees == 0
    one_in_one_out = np.flatnonzero((forward.degrees == 1) & (backward.degrees == 1))
    goes_to = forward.targets[forward.starts[one_in_one_out]]
    comes_from = backward.targets[backward.starts[one_in_one_out]]
    stuck[census.with_one_neighbour(one_in_one_out[goes_to == comes_from])] = True
    if solver.optimum is not None:
        stuck |= solver.to_goal < 0
    return np.flatnonzero(stuck & (solver.from_start > 0) & ~solver.is_goal)


def _bottlenecks(census: Census) -> Array:
    """Take one solution. A state on it can be avoided just when some detour jumps over it."""
    from scipy.sparse import csgraph

    solver = census.solver
    if solver.optimum is None:
        return np.zeros(0, np.intp)
    forward, path = solver.forward, np.array(next(solver.optimal.paths()))
    # A state's rank is its position on the path. Every goal has the last, and other states none.
    rank = np.full(len(forward), -1)
    rank[solver.goals] = len(path) - 1
    rank[path] = np.arange(len(path))
    ranked = np.flatnonzero(rank >= 0)
    # Leaving the path costs the rank left, and all else is free: so the distance to a state off
    # the path is the earliest rank from which a detour gets there.
    weights = np.repeat(np.maximum(rank, 0), forward.degrees)
    tolls = Adjacency(forward.starts, forward.targets, weights)
    earliest = csgraph.dijkstra(tolls.matrix(), indices=ranked, min_only=True)
    earliest[ranked] = rank[ranked]

    # For each rank, the earliest from which it, or any later one, is entered.
    degrees, edges = solver.backward.out_of(ranked)
    entered, came_from = np.repeat(rank[ranked], degrees), np.full(len(path), np.inf)
    np.minimum.at(came_from, entered, earliest[solver.backward.targets[edges]])
    later_from = np.minimum.accumulate(came_from[::-1])[::-1]
    between = np.arange(1, len(path) - 1)  # the ranks between the start and the goal
    is_jumped_over = later_from[between + 1] < between
    unavoidable = path[between[~is_jumped_over]]
    # Of a class with several members, a solution can take any.
    return unavoidable[census.sizes(unavoidable) == 1]


@dataclass(frozen=True)
class StateExplanation(Report):
    """Whether one state is safe and reachable, and if not, why.

    Attributes:
        state: the state in words.
        safe: whether it breaks no rule.
        reachable: whether there is a way to it from the start.
        message: why not, or else how far it is from the start and from the goal.
        breaches: in a river puzzle, each rule broken, with its bank and who is there.

    >>> explain_state("wolf-goat-cabbage", "right: farmer, goat").reachable
    True
    """

    state: str
    safe: bool
    reachable: bool
    message: str
    breaches: list[Breach]

    def to_dict(self) -> dict[str, Any]:
        """What `explain --state --json` prints.

        >>> explain_state("wolf-goat-cabbage", "right: farmer").to_dict()["safe"]
        False
        """
        return asdict(self)

    def _report(self) -> list[str | Table]:
        return [f"{self.state}\n{self.message}"]


@within_memory
def explain_state(
    space: StateSpace | Source, state: Hashable, /, **parameters: Any
) -> StateExplanation:
    """Say why one state is safe or not, and where it lies.

    Args:
        space: a space, or whatever `explore` takes.
        state: a node, or text in any form that `check` reads states in.
        **parameters: as for `explore`.

    Returns:
        The `StateExplanation`.

    Raises:
        InputError: that is no state of the puzzle.
        TooLarge: the space is past the limits.

    >>> explain_state("wolf-goat-cabbage", "right: farmer, wolf").message
    'Unsafe: the goat eats the cabbage at left (goat, cabbage).'
    """
    space = as_space(space, **parameters)
    game, words = space.puzzle, space.puzzle._core.words
    if type(state) is str:  # a `State` is a kind of `str`, and needs no reading
        from statespace.checking.tuples import read_state

        state = read_state(space, state)
    node: Any = space.unfolded().node(state)
    safe, behind = game.reason(node) is None, space.distance(node)
    if not safe:
        sentences = [words("explain.state.unsafe", why=game._core.why_unsafe(node))]
    elif behind is None:
        sentences = [words("explain.state.unreachable")]
    elif (ahead := space.distance_to_goal(node)) is None:
        sentences = [words("explain.state.lost", behind=behind)]
    else:
        sentences = [words("explain.state.on_the_way", behind=behind, ahead=ahead)]
    if space.is_folded:
        enumeration = space._core.enumeration
        [size] = enumeration.size_of(np.array([enumeration.code(node)])) or [1]
        sentences.append(words("explain.state.size", n=size))
    breaches = node._breaches if isinstance(node, State) else []
    message = words.sentences(sentences)
    return StateExplanation(game.text(node), safe, behind is not None, message, breaches)
