"""The machinery behind a `StateSpace`, and its choice between named states and their classes.

The code for classes is imported only by a puzzle that folds, which keeps a small one quick.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import copy
from fractions import Fraction
from functools import cached_property
from math import prod

from statespace.enumeration.base import Enumeration, PlacedEnumeration
from statespace.enumeration.discovery import MemoryEnumeration, ProblemEnumeration
from statespace.enumeration.river import RiverEnumeration
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.symmetry.families import Family, find_families, placings
from statespace.puzzles.values import Exact
from statespace.space import views
from statespace.space.census import Census, ClassCensus, MemberCensus
from statespace.space.solver import Solver
from statespace.support.arrays import Array
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits

FEW_PLACINGS = 5_000  # so few take less time to enumerate than a symmetry takes to find
LEAST_GAIN = 16  # a class costs about as much as so many named states
FEW_PATTERNS = 32  # with more ways for a unit to stand, classes are slow to enumerate by themselves
ADVICE = "Some actors are interchangeable, so space.folded(), or --fold, is smaller"


class SpaceCore:
    """What the rest of the package uses of a `StateSpace`, as `space._core`.

    Attributes:
        folding: shared by the named space and the folded one.
        census: counts and solves this space the quickest way, which may be by classes. So its
            numbers need not be those of `solver`.
    """

    def __init__(self, folding: Folding, is_folded: bool) -> None:
        self.folding, self.is_folded, self.limits = folding, is_folded, folding.limits
        self.census = folding.classes if is_folded else folding.quickest

    @property
    def by_node(self) -> Census:
        """The census of this space's own nodes, which may be enumerated only now."""
        return self.folding.classes if self.is_folded else self.folding.named

    @property
    def solver(self) -> Solver:
        """The distances between this space's own nodes."""
        return self.by_node.solver

    @property
    def enumeration(self) -> Enumeration:
        """This space's own nodes and edges, as arrays."""
        return self.by_node.enumeration

    def select(self, name: str) -> views.View:
        """The same part as `StateSpace.view` gives, as arrays, and with the same errors."""
        most = self.limits.graph_nodes, self.limits.graph_edges
        with self.advice():
            return views.select(self.solver, name, *most, "for a graph (graph_nodes, graph_edges)")

    def list_nodes(self, numbers: Array) -> list[Hashable]:
        """The nodes that some of the census's safe states stand for, within the limits."""
        with self.advice():
            self.limits.require("graph_nodes", self.census.count(numbers), "listing those states")
        return list(self.census.states(numbers))

    def distances_to_goal(self, states: Iterable[Hashable]) -> list[Exact | None]:
        """The least cost from each to a goal; None if there is no way, or it is unsafe."""
        return self.census.costs(self.census.solver.to_goal, states)

    def advice(self) -> AbstractContextManager[None]:
        """Within it, a `TooLarge` points to the folded space, if that would help."""
        return nullcontext() if self.is_folded else self.folding.advice()


class Folding:
    """One puzzle's censuses, named and folded. Each is enumerated at most once.

    Attributes:
        quickest: that of the named puzzle, from its classes where that pays.
    """

    def __init__(self, game: Puzzle | Problem, limits: Limits) -> None:
        self.game, self.limits = game, limits
        self._members: Census | None = None
        self.quickest = self._choose()

    @cached_property
    def families(self) -> tuple[Family, ...]:
        return find_families(self.game._core) if isinstance(self.game, Puzzle) else ()

    @cached_property
    def named(self) -> Census:
        """From every named state."""
        with self.advice():
            if self._members:  # the classes foretell a refusal, and far sooner
                _, safe, _, safe_edges = self._members.totals
                self.limits.require("states", safe, "the safe states")
                self.limits.require("edges", safe_edges, "the crossings between safe states")
            if not isinstance(self.game, Puzzle):
                return Census(Solver(ProblemEnumeration(self.game, self.limits)))
            kind = MemoryEnumeration if self.game._core.remembers else RiverEnumeration
            return Census(Solver(kind(self.game, self.limits)))

    @cached_property
    def classes(self) -> Census:
        """With each class as one state."""
        if not self.families:  # then each class has one member
            enumeration = copy(self.named.enumeration)
            enumeration.folded = True
            return Census(Solver(enumeration))
        from statespace.enumeration.folded.gathered import GatheredClasses

        if self._members:
            return ClassCensus(self._members.solver)
        if self._can_skip_names() and not self._quicker_to_gather():
            return ClassCensus(self._solver_of_classes())
        named = self.named.enumeration
        assert isinstance(named, PlacedEnumeration)
        return ClassCensus(Solver(GatheredClasses(named, self.families, self.limits)))

    @contextmanager
    def advice(self) -> Iterator[None]:
        """Point a refusal of the named states to the folded ones."""
        try:
            yield
        except TooLarge as error:
            if not self._can_skip_names() or ADVICE in str(error):
                raise
            raise TooLarge(f"{error}. {ADVICE}") from None

    def _choose(self) -> Census:
        """The likelier way first. Where both are refused, the refusal of the classes stands."""
        pays = self._pays()
        if not pays:
            try:
                return self.named
            except TooLarge:
                if not self._can_skip_names():
                    raise
        try:
            self._members = MemberCensus(self._solver_of_classes())
        except TooLarge:
            if pays:
                with suppress(TooLarge):
                    return self.named
            raise
        return self._members

    def _solver_of_classes(self) -> Solver:
        from statespace.enumeration.folded.class_graphs import FoldedEnumeration

        assert isinstance(self.game, Puzzle)
        return Solver(FoldedEnumeration(self.game, self.families, self.limits))

    @property
    def _gain(self) -> int | Fraction:
        """How many members a class has, on average."""
        return prod(family.gain for family in self.families)

    def _quicker_to_gather(self) -> bool:
        """Whether the units are large, and the named states few enough to sort into classes."""
        totals, limits = self.named.totals, self.limits
        return (
            any(family.patterns > FEW_PATTERNS for family in self.families)
            and totals.states <= limits.states
            and totals.edges is not None
            and totals.edges <= limits.graph_edges * self._gain
        )

    def _pays(self) -> bool:
        """Whether the classes are likely to be quicker than the named states."""
        if not isinstance(self.game, Puzzle):
            return False
        many = placings(self.game._core.counts, len(self.game.banks)) > FEW_PLACINGS
        return many and self._can_skip_names() and self._gain >= LEAST_GAIN

    def _can_skip_names(self) -> bool:
        """Whether there are classes to enumerate by themselves, which memory rules out."""
        plain = isinstance(self.game, Puzzle) and not self.game._core.remembers
        return plain and bool(self.families)
