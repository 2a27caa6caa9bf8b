"""A state, as users see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.naming import Heads
from statespace.support.arrays import Array
from statespace.support.text import clause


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

    __slots__ = ("_core", "_row")
    _core: CompiledPuzzle
    _row: tuple[int, ...]  # the head-counts bank by bank, then the moorings, then the memory

    @property
    def banks(self) -> dict[str, dict[str, int]]:
        """The head-count of each actor who is there, for each bank by its name."""
        return dict(zip(self._core.banks, map(self._core.by_name, self._heads)))

    @property
    def boats(self) -> dict[str, str]:
        """The bank where each boat is, by the name of the boat."""
        core = self._core
        return {boat.name: core.banks[bank] for boat, bank in zip(core.boats, self._moorings)}

    @property
    def _heads(self) -> list[tuple[int, ...]]:
        """For each bank, the head-count of each actor."""
        actors, banks = len(self._core.actors), len(self._core.banks)
        return [self._row[bank * actors : (bank + 1) * actors] for bank in range(banks)]

    @property
    def _moorings(self) -> tuple[int, ...]:
        """For each boat, the index of its bank."""
        first = len(self._core.actors) * len(self._core.banks)
        return self._row[first : first + len(self._core.boats)]

    @property
    def _memory(self) -> tuple[int, ...]:
        """A whole number for each thing that the puzzle's rules remember."""
        return self._row[len(self._row) - len(self._core.memories) :]

    @property
    def _breaches(self) -> list["Breach"]:
        """The first rule broken on each unsafe bank; none if the state is safe."""
        return breaches(self._core, self._heads)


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
    >>> [breach] = ss.explain_state("wolf-goat-cabbage", "right: farmer, wolf").breaches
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


def breaches(core: CompiledPuzzle, heads: Heads) -> list[Breach]:
    """The first rule broken on each bank."""
    found, naming = [], core.naming
    for bank, here in enumerate(heads):
        if law := core.laws.broken_at(here, bank):
            company = naming.company(here)
            key = "breach.ashore" if any(here) else "breach.empty"
            message = core.words(
                key, reason=clause(law.reason), bank=naming.banks[bank], who=company
            )
            who = core.by_name(here)
            found.append(Breach(law.reason, core.banks[bank], who, company, message))
    return found


def why_unsafe(core: CompiledPuzzle, heads: Heads) -> str:
    """Those breaches as one clause; empty if there are none."""
    return core.words("list.between_clauses").join(map(str, breaches(core, heads)))


def make_state(
    core: CompiledPuzzle, heads: Heads, moorings: Sequence[int], memory: Sequence[int] = ()
) -> State:
    """The state with these head-counts on each bank."""
    state = State(core.notation.line(heads, tuple(moorings), memory, labelled=False))
    state._row, state._core = (*chain(*heads), *moorings, *memory), core
    return state


def make_states(
    core: CompiledPuzzle, heads: Array, moorings: Array, memory: Array | None = None
) -> list[State]:
    """The states of `heads[actor, bank, n]`, `moorings[boat, n]` and `memory[k, n]`."""
    states = list(map(State, core.notation.lines(heads, moorings, memory, labelled=False)))
    columns = [column for bank in heads.swapaxes(0, 1).tolist() for column in bank]
    columns += [*moorings.tolist(), *([] if memory is None else memory.tolist())]
    for state, row in zip(states, zip(*columns)):
        state._row, state._core = row, core
    return states
