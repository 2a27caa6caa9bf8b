"""What the rest of the package needs to know about any enumerated puzzle.

There are five enumerations. Those of a river puzzle are *placed*. A *sieved* one numbers its states
in advance, and a *stored* one keeps every edge in one table:

    RiverEnumeration     placed, sieved            a puzzle whose rules remember nothing
    MemoryEnumeration    placed,         stored    a puzzle whose rules remember
    ProblemEnumeration                   stored    a user's `Problem`
    FoldedEnumeration    placed, sieved, stored    classes, found without their members
    GatheredClasses      placed,         stored    classes, gathered from the named states
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.codebook import Codebook
from statespace.puzzles.game import Crossing
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import NO_LAWS
from statespace.puzzles.state import State, make_states
from statespace.puzzles.values import Exact
from statespace.support.arrays import Array, Lookup
from statespace.support.errors import InputError
from statespace.support.text import plain, quote, simplest


class Exits(NamedTuple):
    """Edges, by the codes at their ends and the number of their move."""

    sources: Array
    targets: Array
    moves: Array

    def pick(self, which: Array) -> "Exits":
        return Exits(self.sources[which], self.targets[which], self.moves[which])


class Enumeration(ABC):
    """Every state has a *code*. A safe state also has a *number*: its position in `safe`.

    Attributes:
        states: how many states there are, safe or not.
        safe: the safe states' codes, sorted.
        numbers: turns codes into numbers; -1 for an unsafe state.
        exits_from: how many edges leave each safe state, those into unsafe states included.
            Like `exits`, it is refused where that takes more loads than can be listed.
        forward: the edges between safe states.
        start: the start's code.
        goals: the goals' numbers.
        scale: the whole weight that stands for a cost of 1.
        reversible: whether every edge between safe states can be taken back, at the same cost.
        folded: whether its states are classes of named states.
    """

    puzzle: Puzzle | Problem
    states: int
    safe: Array
    numbers: Lookup
    exits_from: Array
    forward: Adjacency
    start: int
    goals: Array
    scale: int
    reversible: bool
    folded = False

    def every(self) -> Array:
        """The codes of all states, sorted."""
        return np.arange(self.states)

    @abstractmethod
    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        """The edges out of safe states with these sorted codes, in order, a batch at a time."""

    @abstractmethod
    def crossing(self, move: int) -> Crossing:
        """What a move is to the user."""

    @abstractmethod
    def nodes(self, codes: Array) -> Sequence[Hashable]:
        """The states as users see them."""

    @abstractmethod
    def labels(self, codes: Array) -> list[str]:
        """The states as text."""

    @abstractmethod
    def reasons(self, codes: Array) -> list[str]:
        """Why each of these unsafe states is unsafe."""

    @abstractmethod
    def code(self, node: Hashable) -> int:
        """The code of a state; an `InputError` if it is not one of this space."""

    def all_exits(self, codes: Array, safe_only: bool = False) -> Exits:
        """The same edges as `exits` gives, all at once."""
        none = Exits(codes[:0], codes[:0], codes[:0])
        return Exits(*map(np.concatenate, zip(none, *self.exits(codes, safe_only))))

    def decode(self, codes: Array) -> tuple[Array, Array]:
        """In a river puzzle, `heads[actor, bank, n]` and `moorings[boat, n]`."""
        raise NotImplementedError("only a river puzzle has banks and boats")

    def memory(self, codes: Array) -> Array | None:
        """`[kind, n]`: what the rules remember in these states, if anything."""
        return None

    def alternatives(self, move: int) -> tuple[Crossing, ...]:
        """In a `Problem`, the other moves between the same two states, which make no edge."""
        return ()

    def size_of(self, codes: Array) -> list[int] | None:
        """Where states are classes, how many named states each stands for."""
        return [1] * len(codes) if self.folded else None

    def weight(self, crossing: Crossing) -> int:
        """A crossing's cost as a whole weight."""
        return int(crossing.exact_cost * self.scale)

    def exact_cost(self, weight: int) -> Exact:
        """A whole weight in the user's units."""
        return simplest(Fraction(int(weight), self.scale))

    def cost(self, weight: int) -> int | float:
        """The same, as a float unless it is whole."""
        return plain(self.exact_cost(weight))


class PlacedEnumeration(Enumeration):
    """An enumeration whose codes stand for actors on banks and boats at moorings."""

    puzzle: Puzzle

    @abstractmethod
    def code_of(self, state: State) -> int:
        """The code of one of this puzzle's states."""

    def nodes(self, codes: Array) -> list[State]:
        return make_states(self.puzzle._core, *self.decode(codes), self.memory(codes))

    def labels(self, codes: Array) -> list[str]:
        return self.puzzle._core.notation.lines(
            *self.decode(codes), self.memory(codes), labelled=True
        )

    def reasons(self, codes: Array) -> list[str]:
        laws = self.puzzle._core.laws
        heads, _ = self.decode(codes)
        broken = laws.first_broken(heads)  # [bank, n]; -1 on a safe bank
        first = np.where(broken < 0, len(laws.laws), broken).min(axis=0)
        return np.array([law.reason for law in laws.laws], object)[first].tolist()

    def code(self, node: Hashable) -> int:
        if not isinstance(node, State) or not self.puzzle._core.shares_states_with(node._core):
            raise InputError(f"{quote(node)} is not a state of this space; use space.state(...)")
        return self.code_of(node)


class SievedEnumeration(PlacedEnumeration):
    """An enumeration of all that a codebook has codes for."""

    def __init__(self, codebook: Codebook) -> None:
        self.codebook, self.puzzle, self.scale = codebook, codebook.puzzle, codebook.scale
        self.states = codebook.numbering.size * codebook.per_placing
        self._noun = "classes" if self.folded else "states"
        self.safe = codebook.lawful_codes(codebook.core.laws, f"the safe {self._noun}")
        self.numbers = Lookup(self.safe, int(codebook.first_codes[-1]))
        self.start, self.goals = self.code_of(self.puzzle.start), codebook.goals_among(self.safe)
        self.reversible = not codebook.core.trip_laws.laws

    def every(self) -> Array:
        return self.codebook.lawful_codes(NO_LAWS, f"the {self._noun}")

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.codebook.decode(codes)

    def code_of(self, state: State) -> int:
        return self.codebook.encode(state)


class StoredEnumeration(Enumeration):
    """An enumeration that keeps every edge, those into unsafe states too."""

    def store_states(self, is_safe: Array, is_goal: Array) -> None:
        """Take a flag for each code, where the codes run from 0 with no gaps."""
        self.states, self.safe = len(is_safe), np.flatnonzero(is_safe)
        self.numbers = Lookup(self.safe, self.states)
        self.goals = np.flatnonzero(is_goal[self.safe])

    def store_edges(self, exits: Exits, weights: Array | None) -> None:
        """Take the edges in the order of their sources, with their weights unless all cost 1."""
        starts = np.append(exits.sources.searchsorted(self.safe), len(exits.sources))
        self._exits, self._rows = exits, Adjacency(starts, exits.targets)
        self.exits_from, targets = self._rows.degrees, self.numbers(exits.targets)
        self.forward = Adjacency(starts, targets, weights).only(targets >= 0)

    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        exits = self._exits.pick(self._rows.out_of(self.numbers(codes))[1])
        yield exits.pick(self.numbers(exits.targets) >= 0) if safe_only else exits
