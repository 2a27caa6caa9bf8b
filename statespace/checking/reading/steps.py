"""What a reader makes of an answer: steps, which the referee then plays."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from statespace.puzzles.state import State


@dataclass(eq=False, slots=True)
class Order:
    """One boat's trip as someone wrote it. Actors, boats and banks are indices, or None if unsaid.

    Attributes:
        ways: the words of direction that name no bank, such as "back" or "leftward".
        bare: whether it is only names, with no word of motion.
        vague: whether it names no actor and hardly a way, as closing words may: "We crossed!"
        hedged: whether its direction might have been meant in another sense.
        not_from: the banks that its ways say the boat is not at.
        hardly_from: likewise, where the ways can be taken in two senses.
    """

    load: dict[int, int]
    boat: int | None = None
    origin: int | None = None
    destination: int | None = None
    ways: frozenset[str] = frozenset()
    bare: bool = False
    vague: bool = False
    hedged: bool = False
    not_from: tuple[int, ...] = ()
    hardly_from: tuple[int, ...] = ()


@dataclass(frozen=True)
class Position:
    """A state as someone wrote it: head-counts for each bank, and the bank of each boat named."""

    heads: tuple[tuple[int, ...], ...]
    moorings: Mapping[int, int] = field(hash=False)

    @classmethod
    def of(cls, state: State) -> "Position":
        return cls(tuple(state._heads), dict(enumerate(state._moorings)))

    def matches(self, state: State) -> bool:
        moored = all(state._moorings[boat] == bank for boat, bank in self.moorings.items())
        return moored and self.heads == tuple(state._heads)


@dataclass(frozen=True)
class Fields:
    """A tuple such as `(3,3,L)`, before its layout is known: numbers, and banks by their names."""

    values: tuple[int | str, ...]


@dataclass(frozen=True)
class ProblemState:
    """A `Problem`'s state: the thing itself, or its text."""

    state: Hashable


Orders = tuple[Order, ...]  # a crossing: a trip for each boat that moves
Written = Orders | Position | Fields | ProblemState | str  # a string is a `Problem`'s move


def orders_in(steps: Iterable[Written]) -> list[Order]:
    return [order for step in steps if isinstance(step, tuple) for order in step]


@dataclass
class Script:
    """One solution, as it was read.

    Attributes:
        steps: each after where it was found, such as "line 3".
        doubts: why to refuse, if the play ends in one of these statuses or kinds of fault.
        rivals: less likely readings of it, each with why to refuse if that one gets further.
        lists: how many lists the answer held, of which this is the last.
    """

    steps: list[tuple[str, Written]]
    doubts: dict[str, str] = field(default_factory=dict)
    rivals: list[tuple[Iterable[tuple[str, Written]], str]] = field(default_factory=list)
    lists: int = 1
