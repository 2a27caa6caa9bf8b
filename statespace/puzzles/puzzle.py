"""A river-crossing puzzle: frozen, and checked once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from statespace.language import ENGLISH
from statespace.language.report import Report, Table
from statespace.puzzles import values
from statespace.puzzles.compiled import PLACES
from statespace.puzzles.core import RiverCore
from statespace.puzzles.game import Crossing, Refusal, Trip
from statespace.puzzles.parts import Actor, Boat, Rule
from statespace.puzzles.prose import Task
from statespace.puzzles.rules.parser import canonical
from statespace.puzzles.state import State
from statespace.puzzles.values import checked, settle
from statespace.support.errors import InputError, one_of, within
from statespace.support.files import FilePath
from statespace.support.text import quote

MAX_ACTORS = 10_000
MAX_BANKS = 100
MAX_BOATS = 100
MAX_RULES = 1_000_000


def _parts(given: object, kind: type) -> tuple[Any, ...]:
    """Parts of one kind. A string stands for an actor of that name, or a rule with that test."""
    parts = values.several(given)
    if not parts and kind is not Rule:
        raise InputError("there must be at least one")
    if len(parts) > (most := {Actor: MAX_ACTORS, Boat: MAX_BOATS, Rule: MAX_RULES}[kind]):
        raise InputError(f"there are more than the limit of {most:,}")
    for part in parts:
        if not isinstance(part, kind | str):
            raise InputError(f"expected {kind.__name__}(...), not {quote(part)}")
    return tuple(kind(part) if isinstance(part, str) else part for part in parts)


def _banks(given: Iterable[str]) -> tuple[str, ...]:
    banks = values.unique(map(values.title, values.several(given)), "banks")
    if not 2 <= len(banks) <= MAX_BANKS:
        raise InputError(f"there must be two or more, and at most {MAX_BANKS}")
    for bank in banks:
        if bank in ("any", *PLACES):
            raise InputError(f"{quote(bank)} has a meaning of its own, and cannot name a bank")
    return banks


def _routes(given: object) -> tuple[tuple[str, ...], ...]:
    routes = []
    for pair in values.several(given):
        routes.append(route := tuple(map(values.text, values.several(pair))))
        if len(route) != 2 or route[0] == route[1]:
            raise InputError(f"each must be a pair of different banks, not {quote(pair)}")
    return tuple(routes)


def _parameters(given: object) -> dict[str, int]:
    parameters = {}
    for name, value in values.table(given).items():
        with within(values.identifier(name)):
            parameters[name] = values.whole(value)
    return parameters


@dataclass(frozen=True)
class Puzzle(Report):
    """Who must cross, in which boats, under which rules. It is a `Game`, and prints as its task.

    Its methods take one of its own states, or the text of one.

    Attributes:
        actors: who must cross. A string stands for an `Actor` of that name.
        boats: one `Boat`, or several.
        rules: what is unsafe or illegal. A string stands for a `Rule` with that test.
        name: its title.
        description: its story.
        source: where it comes from.
        banks: the names of two or more banks.
        routes: pairs of banks, usable both ways. By default every pair.
        simultaneous: whether several boats may move at once.
        period: how many crossings pass before `turn` is 1 again.
        language: "en", "zh" or the path of a language file.
        parameters: whole numbers for counts, capacities and rules to refer to.

    Raises:
        InputError: a value is wrong. The message names its key.

    >>> puzzle = Puzzle(
    ...     [Actor("farmer"), Actor("fox"), Actor("hens", 2)],
    ...     Boat(capacity=2, rowers=["farmer"]),
    ...     [Rule("fox and hens and not farmer", "the fox eats a hen")],
    ... )
    >>> [(way.label, puzzle.reason(state)) for way, state in puzzle.ways_on(puzzle.start)][:2]
    [('farmer', 'the fox eats a hen'), ('farmer, fox', None)]
    """

    actors: Sequence[Actor] = field(metadata=checked(_parts, Actor))
    boats: Sequence[Boat] | Boat = field(default_factory=Boat, metadata=checked(_parts, Boat))
    rules: Sequence[Rule] = field(default=(), metadata=checked(_parts, Rule))
    _: KW_ONLY
    name: str = field(default=ENGLISH("task.untitled"), metadata=checked(values.title))
    description: str | None = field(default=None, metadata=checked(values.text))
    source: str | None = field(default=None, metadata=checked(values.text))
    banks: Sequence[str] = field(default=("left", "right"), metadata=checked(_banks))
    routes: Sequence[Sequence[str]] | None = field(default=None, metadata=checked(_routes))
    simultaneous: bool = field(default=False, metadata=checked(values.flag))
    period: int | None = field(default=None, metadata=checked(values.whole, 1))
    language: FilePath = field(default="en", metadata=checked(values.name_or_path))
    parameters: Mapping[str, int] = field(
        default_factory=dict, hash=False, metadata=checked(_parameters)
    )
    _core: RiverCore = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        settle(self)
        object.__setattr__(self, "_core", RiverCore(self))

    @property
    def start(self) -> State:
        """The state before any crossing."""
        return self._core.start

    def ways_on(self, state: State, /) -> Iterator[tuple[Crossing, State]]:
        """Each legal crossing from a safe state, with the state, safe or not, that it leads to.

        Raises:
            TooLarge: a boat has too many loads to try one by one.

        >>> import statespace as ss
        >>> puzzle = ss.load("wolf-goat-cabbage")
        >>> [crossing.label for crossing, _ in puzzle.ways_on(puzzle.start)]
        ['farmer', 'farmer, wolf', 'farmer, goat', 'farmer, cabbage']
        """
        return self._core.ways_on(self._core.own_state(state))

    def attempt(self, state: State, trips: Sequence[Trip], /) -> tuple[Crossing, State] | Refusal:
        """The crossing that these trips make and the state after it, or why they are illegal.

        Args:
            state: a safe one.
            trips: one for each boat that moves.

        Raises:
            InputError: a trip names an unknown actor, bank or boat, or a head-count is not whole.

        >>> import statespace as ss
        >>> puzzle = ss.load("wolf-goat-cabbage")
        >>> puzzle.attempt(puzzle.start, [ss.Trip("boat", "left", "right", {"farmer": 1})])[1]
        'left (wolf, goat, cabbage) | right (farmer) [boat]'
        """
        return self._core.attempt(self._core.own_state(state), trips)

    def is_goal(self, state: State, /) -> bool:
        """Whether a safe state is a goal.

        >>> import statespace as ss
        >>> puzzle = ss.load("wolf-goat-cabbage")
        >>> puzzle.is_goal(puzzle.start)
        False
        """
        return self._core.is_goal(self._core.own_state(state))

    def reason(self, state: State, /) -> str | None:
        """The first rule that a state breaks; None if it is safe.

        >>> import statespace as ss
        >>> puzzle = ss.load("wolf-goat-cabbage")
        >>> puzzle.reason(ss.explore(puzzle).state(right="farmer, wolf"))
        'the goat eats the cabbage'
        """
        return self._core.reason(self._core.own_state(state))

    def text(self, state: State, /) -> str:
        """A state in words.

        >>> import statespace as ss
        >>> puzzle = ss.load("wolf-goat-cabbage")
        >>> puzzle.text(puzzle.start)
        'left: farmer, wolf, goat, cabbage [boat] | right: -'
        """
        state = self._core.own_state(state)
        return self._core.notation.line(state._heads, state._moorings, state._memory, labelled=True)

    def task(self) -> list[str]:
        """The puzzle in plain sentences, complete enough to set as an exercise.

        >>> import statespace as ss
        >>> ss.load("bridge").task()[-1]
        'Find a way with the least total time.'
        """
        return Task(self._core).sentences()

    def _report(self) -> list[str | Table]:
        return Task(self._core).report(self.source)


def override(parameters: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters with new values, all of whose names must be known."""
    for name in changes:
        one_of("parameter", name, parameters)
    return {**parameters, **changes}


def split_language(
    keywords: Mapping[str, Any], parameters: Mapping[str, Any]
) -> tuple[FilePath | None, dict[str, Any]]:
    """The language asked for, and the other keywords. A parameter of that name keeps it."""
    others = dict(keywords)
    language = None if "language" in parameters else others.pop("language", None)
    return language, others


def require_used(puzzle: Puzzle, parameters: Iterable[str]) -> None:
    """Refuse to set what would change nothing. A rule that is a function may use any parameter."""
    if not any(callable(rule.unsafe) for rule in puzzle.rules):
        for name in parameters:
            if canonical(name) not in puzzle._core.mentioned:
                raise InputError(
                    f"nothing uses the parameter {quote(name)}, so setting it would change "
                    f'nothing; write its name where its value should go, as in count = "{name}"'
                )
