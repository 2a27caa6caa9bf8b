"""What a line of an answer can say, and what that comes to in a state of the puzzle.

A move is attempted from the state. A written state or a time is a claim, which must be true of it.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import sub
from typing import Any, NamedTuple
from unicodedata import normalize

from statespace.puzzles.game import Crossing, Refusal, Trip
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.values import Exact
from statespace.support.errors import InputError
from statespace.support.text import listing, printable, quote

MOST_KEPT = 10_000  # texts whose reading is kept, since answers repeat them
ARROW = r"(?<!-)-+>|=>|[→⇒⟶➡]"

Attempt = tuple[Crossing, Any]  # the crossing as it was read, and the next state or a `Refusal`

_SMALL_WORDS = re.compile(
    r"^ *(move |把|将)?(from )?| from (?=.{1,80} (in)?to )| the(?= )| again\b"
)
_TO = re.compile(rf"(?<=\S) (in)?to(?= )|{ARROW}")
# Numbers, words, and every sign that is not plain punctuation: "+1", "-1", "b < a", "✗".
_WORD = re.compile(
    r"(?<![^\W_])-(?=\d)|\d+(?:\.\d+)?|[^\W\d_\u3400-\u9fff]+|[^][\s(){},;:.!'\"`_。、-]"
)


class Order(NamedTuple):
    """One boat's trip as someone wrote it. Actors, boats and banks are indices, or None if unsaid.

    Attributes:
        load: each actor who is aboard, with a head-count.
        ways: the words of direction that name no bank, such as "back" or "leftward".
        not_from: the banks where those words say that the boat is not.
        hardly_from: likewise, where they can be taken in two senses.
    """

    load: tuple[tuple[int, int], ...] = ()
    boat: int | None = None
    origin: int | None = None
    destination: int | None = None
    ways: frozenset[str] = frozenset()
    not_from: frozenset[int] = frozenset()
    hardly_from: frozenset[int] = frozenset()

    def trip(self, puzzle: Puzzle, state: State) -> Trip:
        """If the words put the boat at the wrong bank, so does the trip, which is then illegal."""
        banks, boats = puzzle.banks, puzzle._core.naming.boat_names
        if self.boat is None and len(boats) > 1:
            raise InputError(f"name its boat ({listing(boats, 'or')}), as in '{boats[0]}: …'")
        boat = self.boat or 0
        at = state._moorings[boat]
        if at in self.hardly_from:
            raise InputError(
                f"the boat is at {banks[at]} here, and the words may mean either way; "
                "name the bank that it goes to, after 'to'"
            )
        shores = [1 - at] if len(banks) == 2 else puzzle._core.neighbours[at]
        origin, destination = self.origin, self.destination
        if destination is None and len(shores) != 1:
            raise InputError(f"name its destination, as in '… to {banks[at - 1]}'")
        # An end that is not named is filled in so as to agree with the words.
        if destination is None:
            sets_out_elsewhere = at in self.not_from or origin not in (None, at)
            destination = at if sets_out_elsewhere else shores[0]
        if origin is None:
            comes_here = at in self.not_from or destination == at
            origin = shores[0] if comes_here and len(shores) == 1 else at
        load = {puzzle._core.names[actor]: count for actor, count in self.load}
        return Trip(boats[boat], banks[origin], banks[destination], load)


class Orders(tuple[Order, ...]):
    """A crossing: an order for each boat that moves."""

    def attempt(self, puzzle: Puzzle, state: State) -> Attempt:
        core, trips = puzzle._core, [order.trip(puzzle, state) for order in self]
        way = puzzle.attempt(state, trips)
        return (core.crossing(list(map(core.leg, trips))), way) if isinstance(way, Refusal) else way


@dataclass(frozen=True)
class Stranger:
    """A load with someone whom the puzzle does not have."""

    name: str
    load: str

    def attempt(self, puzzle: Puzzle, state: State) -> Attempt:
        why = puzzle._core.words("verdict.stranger", name=printable(self.name))
        return Crossing(printable(self.load), 1), Refusal("unknown_actor", why)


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

    def matches(self, puzzle: Puzzle, state: State) -> bool:
        """Whether all that it says is true of the state."""
        if self.memory:  # as a node has it, or as a table does
            ending = state.split(" | ", len(self.heads))[-1]
            tellings = ending, " ".join(puzzle._core.memory_phrases(state))
            if self.memory not in (tuple(re.findall(r"\d+", text)) for text in tellings):
                return False
        moored = all(state._moorings[boat] == bank for boat, bank in self.moorings)
        return moored and self.heads == tuple(state._heads)

    def attempts(self, puzzle: Puzzle, state: State) -> Iterable[Attempt]:
        """The crossings that may be meant to lead here. One boat's follows from who has moved."""
        boats = puzzle._core.naming.boat_names
        if len(boats) > 1 and len(self.moorings) < len(boats):
            raise InputError(f"say where each boat is, as in '{puzzle.banks[0]}: [{boats[0]}]'")
        moved = {boat: bank for boat, bank in self.moorings if bank != state._moorings[boat]}
        if len(moved) > 1:
            return puzzle.ways_on(state)
        boat = min(moved, default=0)
        origin, before = state._moorings[boat], state._heads
        changed = [bank for bank, heads in enumerate(self.heads) if heads != before[bank]]
        destinations = {*changed, *moved.values()} - {origin}
        if len(destinations) != 1 or (self.moorings and not moved):
            return []
        [destination] = destinations
        gains = list(map(sub, self.heads[destination], before[destination]))
        if min(gains) < 0:  # somebody went against the boat
            return []
        load = tuple((actor, count) for actor, count in enumerate(gains) if count)
        return [Orders([Order(load, boat, origin, destination)]).attempt(puzzle, state)]

    def text(self, puzzle: Puzzle) -> str:
        return " | ".join(map(puzzle._core.naming.company, self.heads))


@dataclass(frozen=True)
class Fields:
    """A tuple such as `(3,3,L)` or `(0,2)`, before it is known to be a state or a load."""

    values: tuple[int | str, ...]


@dataclass(frozen=True)
class Named:
    """A `Problem`'s move, by its label or else by one of its `wordings`."""

    text: str
    is_label: bool = True

    def attempt(self, problem: Problem, state: Hashable) -> Attempt:
        label, wordings = self.text, problem.wordings
        if wordings and not self.is_label:
            names = {crossing.name or crossing.label for crossing, _ in problem.ways_on(state)}
            names |= set(problem.blocked(state) if problem.blocked else ())
            meant = [name for name in names if gist(label) in map(gist, wordings(state, name))]
            if len(meant) > 1:
                raise InputError(f"{quote(label)} could be {listing(sorted(meant), 'or')}")
            label = meant[0] if meant else label
        way = problem.attempt(state, label)
        if not isinstance(way, Refusal):
            return way
        if not self.is_label and label == self.text:  # its words fit no move, open or not
            why = problem._core.words("verdict.false_wording", state=problem.text(state))
            way = Refusal(way.kind, why)
        return problem._core.relabel(Crossing(printable(label), 1)), way


@dataclass(frozen=True)
class Shown:
    """A `Problem`'s state: the thing itself, or its text."""

    state: Hashable

    def matches(self, problem: Problem, state: Hashable) -> bool:
        if isinstance(self.state, str):
            return gist(self.state) in (gist(problem.text(state)), gist(str(state)))
        return bool(state == self.state)

    def attempts(self, problem: Problem, state: Hashable) -> Iterable[Attempt]:
        return problem.ways_on(state)

    def text(self, problem: Problem) -> str:
        return str(self.state)


class MoveTo(NamedTuple):
    """A state in an answer that has only states: the cheapest move that leads to it."""

    goal: Position | Shown

    def attempt(self, game: Any, state: Any) -> Attempt:
        ways = [
            (crossing, after)
            for crossing, after in self.goal.attempts(game, state)
            if isinstance(after, Refusal) or self.goal.matches(game, after)
        ]
        if ways:
            return min(ways, key=lambda way: way[0].exact_cost)
        words = game._core.words
        crossing = Crossing(words("verdict.to_state", state=printable(self.goal.text(game))), 1)
        return crossing, Refusal("no_such_move", words(f"verdict.no_step.{game._core.kind}"))


@dataclass(frozen=True)
class Time:
    """A claim about the total so far or, unless it `is_total`, about that or the last crossing."""

    amount: Fraction
    is_total: bool

    def matches(self, last: Exact, total: Exact) -> bool:
        return float(self.amount) in map(float, [total] if self.is_total else [total, last])


Move = Orders | Stranger | Named | MoveTo
WrittenState = Position | Shown
Step = Move | WrittenState | Fields | Time
Row = tuple[str, Sequence[Step]]  # a place, such as "line 3", and the steps there


@lru_cache(MOST_KEPT)
def key_words(text: str) -> str:
    """What tells one of a `Problem`'s labels from another. Each "to", "into" or arrow is a "→"."""
    folded = normalize("NFKC", printable(text)).casefold()
    return " ".join(_WORD.findall(_TO.sub(" → ", _SMALL_WORDS.sub(" ", folded))))


def gist(text: str) -> str:
    """The text without what letter case, punctuation and words such as "the" add to it."""
    return key_words(text).replace(" →", "") or text.strip()
