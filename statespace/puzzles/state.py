"""A state, as users see it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress
from typing import TYPE_CHECKING

from statespace.puzzles.naming import Heads
from statespace.support.arrays import Array

if TYPE_CHECKING:
    from statespace.puzzles.puzzle import Puzzle


class State(str):
    """How many of each actor are on each bank, and where each boat is moored.

    A state is its own description. Being a string makes it quick to hash, and lets any NetworkX
    writer take it as a node.

    >>> import statespace as ss
    >>> start = ss.load("missionaries").start
    >>> start
    'left (3 missionaries, 3 cannibals) [boat] | right ()'
    >>> start.banks["left"], start.boats
    ({'missionaries': 3, 'cannibals': 3}, {'boat': 'left'})
    """

    __slots__ = ("_row", "puzzle")
    _row: tuple[int, ...]  # the head-counts bank by bank, then the moorings, then the memory
    puzzle: Puzzle

    @property
    def heads(self) -> list[tuple[int, ...]]:
        """For each bank, the head-count of each actor."""
        actors = len(self.puzzle.actors)
        return [self._row[b * actors : (b + 1) * actors] for b in range(len(self.puzzle.banks))]

    @property
    def moorings(self) -> tuple[int, ...]:
        """For each boat, the index of its bank."""
        first = len(self.puzzle.actors) * len(self.puzzle.banks)
        return self._row[first : first + len(self.puzzle.compiled.boats)]

    @property
    def memory(self) -> tuple[int, ...]:
        """A whole number for each thing that the puzzle's rules remember."""
        return self._row[len(self._row) - len(self.puzzle.compiled.memories) :]

    @property
    def banks(self) -> dict[str, dict[str, int]]:
        """Who is on each bank: `{"left": {"wolf": 1}, ...}`."""
        return {bank: named(self.puzzle, row) for bank, row in zip(self.puzzle.banks, self.heads)}

    @property
    def boats(self) -> dict[str, str]:
        """Where each boat is: `{"boat": "left"}`."""
        boats = self.puzzle.compiled.boats
        return {boat.name: self.puzzle.banks[bank] for boat, bank in zip(boats, self.moorings)}

    @property
    def companies(self) -> list[str]:
        """For each bank, who is there and which boats, in words."""
        naming = self.puzzle.naming
        texts = [naming.company(row) for row in self.heads]
        for boat, bank in zip(naming.boats, self.moorings):
            texts[bank] += f" [{boat}]"
        return texts

    @property
    def breaches(self) -> list[Breach]:
        """The first rule broken on each unsafe bank; none if the state is safe."""
        return breaches(self.puzzle, self.heads)


@dataclass(frozen=True)
class Breach:
    """A rule that is broken on a bank. It prints as a clause.

    Attributes:
        reason: the rule's.
        bank: its name.
        who: the head-counts there, by name.
        company: the same, in words.
        message: all of that, in words.

    >>> import statespace as ss
    >>> [breach] = ss.explore("wolf-goat-cabbage").state(right=["farmer", "wolf"]).breaches
    >>> print(breach)
    the goat eats the cabbage at left (goat, cabbage)
    """

    reason: str
    bank: str
    who: Mapping[str, int] = field(hash=False)
    company: str
    message: str

    def __str__(self) -> str:
        return self.message


def named(puzzle: Puzzle, heads: Sequence[int]) -> dict[str, int]:
    """Head-counts by name, without those who are absent."""
    return dict(zip(compress(puzzle.compiled.names, heads), filter(None, heads)))


def breaches(puzzle: Puzzle, heads: Heads) -> list[Breach]:
    """The first rule broken on each bank."""
    found, naming = [], puzzle.naming
    for bank, here in enumerate(heads):
        if law := puzzle.compiled.laws.broken_at(here, bank):
            company = naming.company(here)
            key = "breach.ashore" if any(here) else "breach.empty"
            message = puzzle.words(key, reason=law.reason, bank=naming.banks[bank], who=company)
            who = named(puzzle, here)
            found.append(Breach(law.reason, puzzle.banks[bank], who, company, message))
    return found


def why_unsafe(puzzle: Puzzle, heads: Heads) -> str:
    """Those breaches as one clause; empty if there are none."""
    return puzzle.words("list.between_clauses").join(map(str, breaches(puzzle, heads)))


def make_state(
    puzzle: Puzzle, heads: Heads, moorings: Sequence[int], memory: Sequence[int] = ()
) -> State:
    """The state with these head-counts on each bank."""
    state = State(puzzle.notation.line(heads, tuple(moorings), memory, labelled=False))
    state._row, state.puzzle = (*chain(*heads), *moorings, *memory), puzzle
    return state


def make_states(
    puzzle: Puzzle, heads: Array, moorings: Array, memory: Array | None = None
) -> list[State]:
    """The states of `heads[actor, bank, n]`, `moorings[boat, n]` and `memory[k, n]`."""
    states = list(map(State, puzzle.notation.lines(heads, moorings, memory, labelled=False)))
    columns = [column for bank in heads.swapaxes(0, 1).tolist() for column in bank]
    columns += [*moorings.tolist(), *([] if memory is None else memory.tolist())]
    for state, row in zip(states, zip(*columns)):
        state._row, state.puzzle = row, puzzle
    return states
