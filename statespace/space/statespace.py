"""The front door to an enumerated puzzle."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from statespace.language.report import Report, Table
from statespace.puzzles import values
from statespace.puzzles.core import Who
from statespace.puzzles.loading import Source, load
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.translation import translate
from statespace.space import cheapest_first, conversions, paths
from statespace.space.count_simple import count_simple_paths
from statespace.space.impasse import Impasse, impasse
from statespace.space.machinery import Folding, SpaceCore
from statespace.space.solution import Solution
from statespace.space.summary import Summary
from statespace.support.errors import InputError, Unsolvable, within
from statespace.support.files import FilePath
from statespace.support.limits import Limits, within_memory
from statespace.support.text import count_of, quote, short_number

if TYPE_CHECKING:
    import networkx as nx
    import pandas


@within_memory
def explore(puzzle: Source, /, *, limits: Limits | None = None, **parameters: Any) -> StateSpace:
    """Enumerate a puzzle, by its classes of states where that pays.

    Args:
        puzzle: a catalogue name, a file's path, a `Puzzle`, a `Problem`, or a function that
            returns one.
        limits: the budget.
        **parameters: values for its parameters, and `language`.

    Returns:
        Its `StateSpace`.

    Raises:
        InputError: the puzzle or a parameter is wrong.
        TooLarge: the space is past the limits.

    >>> explore("missionaries", m=5, c=5, seats=3).summary().optimal_solutions
    25
    """
    limits = budget(limits, Limits())
    return StateSpace(Folding(load(puzzle, **parameters), limits))


def as_space(subject: StateSpace | Source, /, **parameters: Any) -> StateSpace:
    """The space itself, or that of a puzzle; with parameters, that of its variant."""
    if not isinstance(subject, StateSpace):
        return explore(subject, **parameters)
    if not parameters:
        return subject
    variant = explore(subject.puzzle, **{"limits": subject.limits, **parameters})
    return variant.folded() if subject.is_folded else variant


def source_and_limits(subject: StateSpace | Source, limits: Limits | None) -> tuple[Source, Limits]:
    """The puzzle that is meant, and the budget: the one given, or else that of a given space."""
    if isinstance(subject, StateSpace):
        return subject.puzzle, budget(limits, subject.limits)
    return subject, budget(limits, Limits())


def budget(limits: Limits | None, default: Limits) -> Limits:
    """A user's `limits` argument, checked."""
    if not isinstance(limits, Limits | None):
        raise InputError(f"limits: expected Limits(...), not {quote(limits)}")
    return limits or default


@within_memory
class StateSpace(Report):
    """Every state of a puzzle and every legal crossing. Made by `explore`; prints as its summary.

    Attributes:
        puzzle: the `Puzzle` or `Problem`.
        limits: its budget.
        is_folded: whether its states are classes, as in the result of `folded`.

    >>> explore("wolf-goat-cabbage")
    <StateSpace of 'Wolf, goat and cabbage': 16 states, 10 safe>
    """

    def __init__(self, folding: Folding, is_folded: bool = False) -> None:
        self.puzzle, self.limits, self.is_folded = folding.game, folding.limits, is_folded
        self._core = SpaceCore(folding, is_folded)
        self._census = self._core.census

    @property
    def timed(self) -> bool:
        """Whether crossings have costs of their own."""
        return self._census.timed

    @property
    def solvable(self) -> bool:
        """Whether a goal can be reached."""
        return self._census.solver.optimum is not None

    @property
    def optimum(self) -> values.Exact | None:
        """The least cost of a solution, as a whole number or a fraction; None if there is none."""
        optimum = self._census.solver.optimum
        return None if optimum is None else self._census.enumeration.exact_cost(optimum)

    @cached_property
    def impasse(self) -> Impasse | None:
        """How far one gets and what blocks every way on; None if there is a solution."""
        return None if self.solvable else impasse(self._census)

    @property
    def start(self) -> Hashable:
        """The node that every solution leaves from."""
        return self.puzzle.start

    @cached_property
    def goals(self) -> tuple[Hashable, ...]:
        """The goal nodes, the nearest first."""
        goals = self._core.list_nodes(self._census.solver.goals)
        if len(goals) < 2 or not self.solvable:
            return tuple(goals)
        # Of equally near goals, the one that `shortest_path` ends at comes first.
        return tuple(dict.fromkeys([self.node(self._shortest.states[-1]), *goals]))

    @property
    def symmetry(self) -> list[list[tuple[str, ...]]]:
        """Each family of interchangeable units, by the names of their actors.

        >>> explore("couples").symmetry
        [[('h1', 'w1'), ('h2', 'w2'), ('h3', 'w3')]]
        """
        names = self.puzzle._core.names if isinstance(self.puzzle, Puzzle) else ()
        families = self._core.folding.families
        return [[tuple(names[actor] for actor in unit) for unit in f.units] for f in families]

    def folded(self) -> StateSpace:
        """The space of classes: states that differ only by swaps of alike units are one node.

        Returns:
            A space whose summary counts classes and the solutions through them. A node is one
            member of its class, and has the attribute `size`.

        Raises:
            TooLarge: even the classes are past the limits.

        >>> ideas = explore("couples").folded().summary()
        >>> ideas.reachable, ideas.optimal_solutions
        (16, 4)
        """
        return self if self.is_folded else self._folded

    def unfolded(self) -> StateSpace:
        """The space of named states that a folded one was made from.

        >>> explore("couples").folded().unfolded().summary().optimal_solutions
        486
        """
        return StateSpace(self._core.folding) if self.is_folded else self

    def in_language(self, language: FilePath) -> StateSpace:
        """The same space, told in "en", "zh" or the language of a file.

        Raises:
            InputError: the language is unknown, or its file is broken.

        >>> explore("bridge").in_language("zh").puzzle.language
        'zh'
        """
        if language == self.puzzle.language:
            return self
        return StateSpace(Folding(translate(self.puzzle, language), self.limits), self.is_folded)

    def state(
        self,
        banks: str | Mapping[str, Who] | None = None,
        /,
        *,
        boat: str | Mapping[str, str] | None = None,
        **more_banks: Who,
    ) -> Any:
        """The node with these actors on these banks. The rest are on the one bank not named.

        Args:
            banks: who is on each bank, or a node's own text.
            boat: its bank or, with several, a dict of them.
            **more_banks: who is on the bank of that name.

        Returns:
            The `State`; in a folded space, the one that stands for its class.

        Raises:
            InputError: that is no state of the puzzle.

        >>> explore("missionaries").state(right={"cannibals": 2}, boat="right")
        'left (3 missionaries, 1 cannibal) | right (2 cannibals) [boat]'
        """
        if isinstance(banks, str):
            if boat or more_banks:
                raise InputError("give a node's text or who is on each bank, not both")
            return self.node(banks)
        if not isinstance(self.puzzle, Puzzle):
            raise InputError("the nodes of a Problem are its own states; use them as they are")
        return self.node(self.puzzle._core.find_state({**(banks or {}), **more_banks}, boat))

    def node(self, state: Hashable) -> Hashable:
        """The node for a state, or for its text; in a folded space, the one for its class.

        Raises:
            InputError: that is no state of this space.

        >>> space = explore("couples")
        >>> space.folded().node(space.state(right="w3", boat="right"))
        'left (h1, h2, w2, h3, w3) | right (w1) [boat]'
        """
        state, enumeration = self._census.read(state), self._census.enumeration
        [node] = enumeration.nodes(np.array([enumeration.code(state)]))
        # A named space may be counted by its classes, and yet each state is its own node.
        return state if enumeration.folded and not self.is_folded else node

    def distance(self, state: Hashable) -> values.Exact | None:
        """The least cost from the start to a safe state; None if there is no way, or it is unsafe.

        Raises:
            InputError: that is no state of this space.

        >>> space = explore("bridge")
        >>> space.distance(space.goals[0])
        17
        """
        return self._census.costs(self._census.solver.from_start, [state])[0]

    def distance_to_goal(self, state: Hashable) -> values.Exact | None:
        """The least cost from a safe state to a goal; None if there is no way, or it is unsafe.

        Raises:
            InputError: that is no state of this space.

        >>> space = explore("couples", n=50, seats=4)
        >>> space.distance_to_goal(space.start)
        97
        """
        return self._core.distances_to_goal([state])[0]

    def summary(self) -> Summary:
        """The counts, exactly. No NetworkX graph is built.

        >>> explore("couples", n=20, seats=4).summary().reachable
        6291448
        """
        return Summary(self._census, self.is_folded)

    def layers(self) -> list[int]:
        """How many reachable states lie 0, 1, 2… crossings from the start, by the fewest.

        >>> explore("missionaries").layers()
        [1, 3, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1]
        """
        return self._census.layers()

    @cached_property
    def graph(self) -> nx.DiGraph:
        """Every state, and every crossing out of a safe one. Changing it changes no result."""
        return self.view("all")

    def view(self, name: str) -> nx.DiGraph:
        """A new NetworkX graph of some of the states.

        Args:
            name: "all", "safe", "reachable", "frontier" or "optimal".

        Raises:
            InputError: the name is unknown.
            TooLarge: the view is past the graph limits.

        >>> len(explore("missionaries").view("reachable"))
        16
        """
        return conversions.to_networkx(self._core.select(name))

    def to_pandas(self, view: str = "all") -> pandas.DataFrame:
        """A row for each state: who and what is where, and the node's attributes. It needs pandas.

        Args:
            view: the name of a `view`, whose errors it shares.

        >>> int(explore("missionaries").to_pandas("reachable")["left.cannibals"].sum())
        24
        """
        return conversions.to_pandas(self._core.select(view))

    def shortest_path(self, cutoff: int | None = None) -> Solution:
        """An optimal solution.

        Args:
            cutoff: give the best of at most this many crossings instead.

        Raises:
            Unsolvable: there is none. The message says why.

        >>> explore("bridge").shortest_path()
        <Solution of 'Bridge and torch': 5 crossings, time 17>
        """
        cutoff, core = _read_cutoff(cutoff), self.puzzle._core
        self._require_solution()
        if cutoff is None or len(self._shortest) <= cutoff:
            return self._shortest
        if self.timed:  # then a dearer solution may have fewer crossings
            found = cheapest_first.within_cutoff(self._census.solver, cutoff, self.limits)
            if path := next(found, None):
                return self._census.solution(path)
        key, extent = f"impasse.within.{core.kind}", self._shortest.extent
        raise Unsolvable(core.words(key, name=core.title, n=cutoff, extent=extent))

    def optimal_paths(self) -> Iterator[Solution]:
        """Every optimal solution, lazily, however large the space.

        >>> len(list(explore("couples").optimal_paths()))
        486
        """
        return self._census.optimal()

    def random_path(self, seed: int | None = None) -> Solution:
        """An optimal solution, each as likely as any other, however large the space.

        Args:
            seed: a whole number from 0. The same one gives the same solution.

        Raises:
            Unsolvable: there is none. The message says why.

        >>> explore("couples", n=5, seats=3).random_path(seed=1).cost
        11
        """
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise InputError(f"seed: expected a whole number from 0, not {quote(seed)}")
        self._require_solution()
        return self._census.random(Random(None if seed is None else int(seed)))

    def shortest_simple_paths(self, cutoff: int | None = None) -> Iterator[Solution]:
        """Every solution that repeats no state, lazily, the cheapest first.

        Args:
            cutoff: the most crossings.

        Raises:
            TooLarge: the optimal ones have run out, and the rest are past the limits.

        >>> [solution.cost for solution in explore("bridge").shortest_simple_paths(5)][:4]
        [17, 17, 19, 19]
        """
        cutoff, optimum = _read_cutoff(cutoff), self._census.solver.optimum
        if optimum is None:
            return iter(())
        if cutoff is not None and self.timed:  # the optimal ones may be too long
            return self._search(cheapest_first.within_cutoff, cutoff)
        if cutoff is not None and cutoff <= optimum:
            return self._census.optimal() if cutoff == optimum else iter(())
        return chain(self._census.optimal(), self._search(cheapest_first.past_optimum, cutoff))

    def all_simple_paths(self, cutoff: int | None = None) -> Iterator[Solution]:
        """Every solution that repeats no state, lazily.

        Args:
            cutoff: the most crossings.

        Raises:
            TooLarge: the graph to search is past the limits.

        >>> [len(solution) for solution in explore("wolf-goat-cabbage").all_simple_paths()]
        [7, 7]
        """
        cutoff = _read_cutoff(cutoff)
        if not self.solvable:
            return iter(())
        with self._core.advice():
            found = paths.simple_paths(self._core.solver, cutoff, self.limits)
        return map(self._core.by_node.solution, found)

    def count_simple_paths(self, cutoff: int | None = None) -> int:
        """How many solutions repeat no state, counted without listing them.

        Args:
            cutoff: the most crossings.

        Raises:
            TooLarge: the graph is too wide for the limit `partial_paths`.

        >>> explore("missionaries").count_simple_paths()
        4
        """
        with self._core.advice():
            return count_simple_paths(self._core, _read_cutoff(cutoff))

    def follow(self, states: Iterable[Hashable]) -> Solution:
        """A list of nodes, such as a NetworkX function returns, with the crossings between them.

        Args:
            states: nodes, or their plain text.

        Raises:
            InputError: one is unsafe or unknown, or no crossing leads from one to the next.

        >>> space = explore("bridge")
        >>> space.follow(map(str, space.shortest_path().states)).cost
        17
        """
        return self._census.follow(list(map(self._census.read, states)))

    def _report(self) -> list[str | Table]:
        return self.summary()._report()

    def __repr__(self) -> str:
        states, safe, _, _ = self._census.totals
        name = f"{self.puzzle.name!r}, folded" if self.is_folded else repr(self.puzzle.name)
        return f"<StateSpace of {name}: {count_of(states, 'state')}, {short_number(safe)} safe>"

    @cached_property
    def _folded(self) -> StateSpace:
        return StateSpace(self._core.folding, is_folded=True)

    @cached_property
    def _shortest(self) -> Solution:
        return self._census.solution(paths.shortest_path(self._census.solver, self.limits))

    def _require_solution(self) -> None:
        if self.impasse:
            core, why = self.puzzle._core, self.impasse.message
            raise Unsolvable(core.words("impasse.unsolvable", name=core.title, why=why))

    def _search(
        self, find: Callable[..., Iterator[paths.Path]], cutoff: int | None
    ) -> Iterator[Solution]:
        """What a search of the space's own nodes finds. Nothing is enumerated until it begins."""
        with self._core.advice():
            found = find(self._core.solver, cutoff, self.limits)
            yield from map(self._core.by_node.solution, found)


def _read_cutoff(cutoff: int | None) -> int | None:
    with within("cutoff"):
        return None if cutoff is None else values.whole(cutoff, 0)
