"""A crossing and its trips, as users see them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from statespace.language import Language
from statespace.puzzles import values
from statespace.puzzles.state import named
from statespace.support.files import FilePath
from statespace.support.text import plain

if TYPE_CHECKING:
    from statespace.puzzles.puzzle import Puzzle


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
        boat, origin, destination: their names.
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

    def heads(self, puzzle: Puzzle) -> list[int]:
        """The load as a head-count for each of the puzzle's actors.

        >>> import statespace as ss
        >>> Trip("boat", "left", "right", {"cannibals": 2}).heads(ss.load("missionaries"))
        [0, 2]
        """
        heads = [0] * len(puzzle.actors)
        for name, count in self.load.items():
            heads[puzzle.compiled.positions[name]] = count
        return heads

    def to_dict(self) -> dict[str, Any]:
        """Its entry in a solution file.

        >>> Trip("boat", "left", "right", {"farmer": 1}).to_dict()
        {'boat': 'boat', 'from': 'left', 'to': 'right', 'load': {'farmer': 1}}
        """
        course = {"boat": self.boat, "from": self.origin, "to": self.destination}
        return {**course, "load": dict(self.load)}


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

    def to_data(self) -> list[dict[str, Any]] | str:
        """Its entry in a solution file, which is the same in every language.

        >>> import statespace as ss
        >>> ss.explore("bridge").shortest_path().crossings[0].to_data()
        [{'boat': 'torch', 'from': 'left', 'to': 'right', 'load': {'a': 1, 'b': 1}}]
        """
        return [trip.to_dict() for trip in self.trips] or self.name or self.label

    def __str__(self) -> str:
        return self.label


def make_trip(
    puzzle: Puzzle, boat: int, origin: int, destination: int, load: Sequence[int]
) -> Trip:
    """The trip with these indices, and a head-count for each actor."""
    name, banks = puzzle.naming.boat_names[boat], puzzle.banks
    return Trip(name, banks[origin], banks[destination], named(puzzle, load))


def make_crossing(puzzle: Puzzle, trips: Sequence[Trip]) -> Crossing:
    """The crossing that these trips make together."""
    afloat = [puzzle.compiled.positions[name] for trip in trips for name in trip.load]
    times = puzzle.compiled.times
    cost = max(times[actor] for actor in afloat) if times and afloat else 1
    return Crossing(crossing_label(puzzle, trips, labelled=True), cost, tuple(trips))


def crossing_label(puzzle: Puzzle, trips: Sequence[Trip], labelled: bool) -> str:
    """Who crosses and, unless that says it all, in which boat and to where. `check` reads it."""
    naming, parts = puzzle.naming, []
    for trip in trips:
        who, boat, bank = naming.company(trip.heads(puzzle), labelled), trip.boat, trip.destination
        if labelled:
            boat = naming.boats[naming.boat_names.index(boat)]
            bank = naming.banks[puzzle.banks.index(bank)]
        parts.append(who if puzzle.one_way_across else f"{boat}: {who} → {bank}")
    return "; ".join(parts)


Way = tuple[Crossing, Hashable]  # a crossing, and the state that it leads to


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


class Game(Protocol):
    """A start, the ways on from each state, and a goal.

    Attributes:
        kind: "river" or "problem". It picks between sentences: "3 crossings" or "3 moves".

    >>> import statespace as ss
    >>> game = ss.load("jugs")
    >>> [(crossing.label, state) for crossing, state in game.ways_on(game.start)]
    [('fill A', (4, 0)), ('fill B', (0, 3))]
    """

    kind: ClassVar[str]

    @property
    def name(self) -> str:
        """Its title."""

    @property
    def description(self) -> str | None:
        """Its story, if it has one."""

    @property
    def words(self) -> Language:
        """Says things in the game's language."""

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

    def why_unsafe(self, state: Any, /) -> str:
        """All that is known about an unsafe state, as a clause."""

    def text(self, state: Any, /) -> str:
        """A state in words."""

    def relabelled(self, crossing: Crossing, /) -> Crossing:
        """A crossing of this game in another language, with its label in this one's."""

    def task(self) -> list[str]:
        """The game in plain sentences, complete enough to set as an exercise."""

    def in_language(self, language: FilePath, /) -> Self:
        """The same game, told in "en", "zh" or the language of a file."""
