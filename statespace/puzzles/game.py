"""What a `Puzzle` and a `Problem` have in common: all that a player or a search needs to know."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol

from statespace.language import Language
from statespace.puzzles import values
from statespace.support.text import plain


class Load(dict[str, int]):
    """Head-counts by name. It cannot be changed, since every solution of a space shares it."""

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError("a trip's load cannot be changed; copy it with dict(load)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Load, (dict(self),)


@dataclass(frozen=True)
class Trip:
    """One boat's part in a crossing.

    Attributes:
        boat: the name of the boat.
        origin: the name of the bank that it leaves.
        destination: the name of the bank that it goes to.
        load: the head-count of each actor aboard, by name.

    >>> Trip("boat", "left", "right", {"farmer": 1}).load
    {'farmer': 1}
    """

    boat: str
    origin: str
    destination: str
    load: Mapping[str, int] = field(hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "load", Load(self.load))


class Leg(NamedTuple):
    """A `Trip` as the package handles it: by indices, with a head-count for each actor."""

    boat: int
    origin: int
    destination: int
    load: tuple[int, ...]


@dataclass(frozen=True)
class Crossing:
    """One step of a solution.

    Attributes:
        label: the step in words.
        exact_cost: its cost, as a whole number or a fraction.
        trips: one for each boat that moves. A `Problem`'s move has none.
        name: what a `Problem` calls its move, where the label is a translation of that.

    >>> import statespace as ss
    >>> first = ss.explore("bridge").shortest_path().crossings[0]
    >>> first.label, first.cost, first.trips[0].destination
    ('a, b', 2, 'right')
    """

    label: str
    exact_cost: values.Exact
    trips: tuple[Trip, ...] = ()
    name: str | None = None

    @property
    def cost(self) -> int | float:
        """Its time or, in a puzzle without times, 1."""
        return plain(self.exact_cost)

    def __str__(self) -> str:
        return self.label


Way = tuple[Crossing, Hashable]  # a crossing, and the state that it leads to


def crossing_data(crossing: Crossing) -> list[dict[str, Any]] | str:
    """A crossing's entry in a solution file, which is the same in every language.

    >>> import statespace as ss
    >>> crossing_data(ss.explore("bridge").shortest_path().crossings[0])
    [{'boat': 'torch', 'from': 'left', 'to': 'right', 'load': {'a': 1, 'b': 1}}]
    """
    trips = [
        {"boat": trip.boat, "from": trip.origin, "to": trip.destination, "load": dict(trip.load)}
        for trip in crossing.trips
    ]
    return trips or crossing.name or crossing.label


@dataclass(frozen=True)
class Refusal:
    """Why a move is illegal.

    Attributes:
        kind: such as "capacity", "absent" or "rule"; the same in every language.
        message: a clause, with no full stop.

    >>> import statespace as ss
    >>> puzzle = ss.load("wolf-goat-cabbage")
    >>> puzzle.attempt(puzzle.start, [ss.Trip("boat", "left", "right", {"goat": 1})])
    Refusal(kind='rowers', message='the boat cannot go without the farmer')
    """

    kind: str
    message: str


class Core(Protocol):
    """What the package needs of every game, beyond what users see.

    Attributes:
        kind: "river" or "problem". It picks between sentences: "3 crossings" or "3 moves".
        title: the game's name, for a heading.
        words: says things in the game's language.
    """

    kind: ClassVar[str]
    title: str
    words: Language

    def why_unsafe(self, state: Any, /) -> str:
        """All that is known about an unsafe state, as a clause."""

    def relabel(self, crossing: Crossing, /) -> Crossing:
        """A crossing of this game in another language, with its label in this one's."""


class Game(Protocol):
    """A start, the ways on from each state, and a goal.

    >>> import statespace as ss
    >>> game = ss.load("jugs")
    >>> [(crossing.label, state) for crossing, state in game.ways_on(game.start)]
    [('fill A', (4, 0)), ('fill B', (0, 3))]
    """

    @property
    def name(self) -> str:
        """Its title."""

    @property
    def description(self) -> str | None:
        """Its story, if it has one."""

    @property
    def start(self) -> Hashable:
        """The state before any crossing."""

    def ways_on(self, state: Any, /) -> Iterator[Way]:
        """Each legal crossing from a safe state, with the state, safe or not, that it leads to."""

    def attempt(self, state: Any, move: Any, /) -> Way | Refusal:
        """Where a move leads, or why it is illegal. It is some `Trip`s, or a `Problem`'s label."""

    def is_goal(self, state: Any, /) -> object:
        """Whether a safe state is a goal."""

    def reason(self, state: Any, /) -> str | None:
        """The first rule that a state breaks; None if it is safe."""

    def text(self, state: Any, /) -> str:
        """A state in words."""

    def task(self) -> list[str]:
        """The game in plain sentences, complete enough to set as an exercise."""

    @property
    def _core(self) -> Core:
        """Its machinery, which is for the package alone."""


def state_text(game: Game, state: Hashable) -> str:
    """A state as JSON holds it: a river's node as it is, the same in every language."""
    return str(state) if game._core.kind == "river" else game.text(state)
