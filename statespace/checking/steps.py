"""What a reader makes of an answer: steps, which the referee then plays."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from statespace.puzzles.state import State


class Order(NamedTuple):
    """One boat's trip as someone wrote it. Actors, boats and banks are indices, or None if unsaid.

    Attributes:
        load: each actor who is aboard, with a head-count.
        ways: the words of direction that name no bank, such as "back" or "leftward".
        not_from: the bank where those words say that the boat is not.
        hardly_from: likewise, where they can be taken in two senses.
    """

    load: tuple[tuple[int, int], ...] = ()
    boat: int | None = None
    origin: int | None = None
    destination: int | None = None
    ways: frozenset[str] = frozenset()
    not_from: frozenset[int] = frozenset()
    hardly_from: frozenset[int] = frozenset()


class Orders(tuple[Order, ...]):
    """A crossing: a trip for each boat that moves."""

    __slots__ = ()


@dataclass(frozen=True)
class Stranger:
    """A load with someone whom the puzzle does not have."""

    name: str
    load: str


@dataclass(frozen=True)
class Named:
    """A `Problem`'s move, by its label or else by one of its `wordings`."""

    text: str
    is_label: bool = True


@dataclass(frozen=True)
class Position:
    """A river's state as someone wrote it.

    Attributes:
        heads: for each bank, the head-count of each actor.
        moorings: each boat that is named, with its bank.
        memory: the numbers in what it says that the rules remember, if it says that.
    """

    heads: tuple[tuple[int, ...], ...]
    moorings: tuple[tuple[int, int], ...] = ()
    memory: tuple[str, ...] = ()

    @classmethod
    def of(cls, state: State) -> "Position":
        return cls(tuple(state._heads), tuple(enumerate(state._moorings)))

    def matches(self, state: State) -> bool:
        """Whether it has everyone, and the boats that it names, where the state has them."""
        moored = all(state._moorings[boat] == bank for boat, bank in self.moorings)
        return moored and self.heads == tuple(state._heads)


@dataclass(frozen=True)
class Fields:
    """A tuple such as `(3,3,L)` or `(0,2)`, before it is known to be a state or a load."""

    values: tuple[int | str, ...]


@dataclass(frozen=True)
class Shown:
    """A `Problem`'s state: the thing itself, or its text."""

    state: Hashable


@dataclass(frozen=True)
class Time:
    """A claim about the total so far or, unless it `is_total`, about that or the last crossing."""

    amount: Fraction
    is_total: bool


@dataclass(frozen=True)
class Claim:
    """A state beside the moves: where the last has led or, if `ahead`, where the next sets out."""

    state: Position | Shown
    ahead: bool


Move = Orders | Stranger | Named
Step = Move | Position | Fields | Shown | Time | Claim  # a state by itself is a move to it


@dataclass
class Script:
    """One solution, as it was read.

    Attributes:
        steps: None if the answer is that there is no solution.
        places: where each step was found, such as "line 3". Without them, steps are entries.
        rivals: the steps under other meanings of its tuples. If one alone fits, it is refused.
        lines: the first and last that were read, of a text.
        is_part: whether that text has more than those lines.
        lists: how many lists of moves it has.
    """

    steps: Sequence[Step] | None
    places: Sequence[str] = ()
    rivals: Iterable[Sequence[Step]] = ()
    lines: tuple[int, int] | None = None
    is_part: bool = False
    lists: int = 1
