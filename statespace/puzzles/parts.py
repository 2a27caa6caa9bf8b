"""The parts that a puzzle is described with. Each checks its own values when it is made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from statespace.puzzles import values
from statespace.puzzles.values import checked, settle
from statespace.support.errors import InputError, within
from statespace.support.files import FilePath

Count = int | str  # a string is an expression over the parameters
Amount = int | float | Decimal | Fraction | str
Position = str | Mapping[str, Count]  # a bank, or a split between banks


def _count(value: Any, least: int) -> Count:
    """A whole number from `least`, or a formula that will give one."""
    return value if values.is_formula(value) else values.whole(value, least)


def _max_weight(value: Any) -> Amount:
    return value if values.is_formula(value) else values.amount(value)


def _position(value: object) -> Position:
    if isinstance(value, Mapping):
        return {values.text(bank): _count(share, 0) for bank, share in value.items()}
    return values.text(value)


def _names(value: object) -> tuple[str, ...]:
    if isinstance(value, str) and "," in value:
        raise InputError('give several names as a list, such as ["a", "b"]')
    return tuple(dict.fromkeys(map(values.identifier, values.several(value))))


def _rowers(value: object) -> tuple[str, ...]:
    if not (names := _names(value)):
        raise InputError("the list is empty; leave it out to let everyone row")
    return names


def _test(value: object) -> object:
    return value if callable(value) else values.title(value)


def _choices(value: object) -> tuple[str, ...]:
    if not (names := tuple(map(values.text, values.several(value)))):
        raise InputError("the list is empty; leave it out to judge every trip")
    return names


@dataclass(frozen=True)
class Actor:
    """One named individual, or a group of `count` interchangeable ones.

    Attributes:
        name: what rules and files call it: letters, digits and `_`.
        count: how many there are. A string is an expression over the parameters.
        tags: other names for it in rules. A tag counts all the actors who have it.
        weight: the weight of one. Every actor needs it once a boat has `max_weight`.
        time: what a crossing takes with this actor afloat; needed once any actor has one.
        start: a bank, or a split such as `{"left": 2, "right": 1}`. By default the first bank.
        goal: likewise, or `"any"`. By default the last bank.
        label: any text to show instead of the name.
        singular: what one of a group is called, where that differs from the label.
        symbol: a short form for figures.
        icon: the name of a built-in picture, or the path of an SVG or PNG file.

    Raises:
        InputError: a value is of the wrong kind, or out of range.

    >>> Actor("hens", 2, weight=1.5).weight
    Fraction(3, 2)
    """

    name: str
    count: Count = field(default=1, metadata=checked(_count, 0))
    _: KW_ONLY
    tags: Sequence[str] = field(default=(), metadata=checked(_names))
    weight: Amount | None = field(default=None, metadata=checked(values.amount))
    time: Amount | None = field(default=None, metadata=checked(values.amount))
    start: Position | None = field(default=None, hash=False, metadata=checked(_position))
    goal: Position | None = field(default=None, hash=False, metadata=checked(_position))
    label: str | None = field(default=None, metadata=checked(values.title))
    singular: str | None = field(default=None, metadata=checked(values.title))
    symbol: str | None = field(default=None, metadata=checked(values.title))
    icon: FilePath | None = field(default=None, metadata=checked(values.name_or_path))

    def __post_init__(self) -> None:
        with within("actors"):
            values.identifier(self.name)
        settle(self, f"actors.{self.name}.")


@dataclass(frozen=True)
class Boat:
    """A boat, or a torch: whatever must go along on a crossing.

    Attributes:
        capacity: seats, the rower's included. By default no limit.
        rowers: actors or tags, one of whom must be aboard. By default anyone can row.
        start: the bank where it starts. By default the first.
        goal: the bank where it must end, or `"any"`.
        max_weight: the most that it bears. By default no limit.
        min_load: the fewest aboard.
        name: what it is called, such as "torch". No two boats may have the same.

    Raises:
        InputError: a value is of the wrong kind, or out of range.

    >>> Boat(2, rowers=["farmer"]).rowers
    ('farmer',)
    """

    capacity: Count | None = field(default=None, metadata=checked(_count, 1))
    _: KW_ONLY
    max_weight: Amount | None = field(default=None, metadata=checked(_max_weight))
    min_load: Count = field(default=1, metadata=checked(_count, 1))
    rowers: Sequence[str] | None = field(default=None, metadata=checked(_rowers))
    name: str | None = field(default=None, metadata=checked(values.title))
    start: str | None = field(default=None, metadata=checked(values.text))
    goal: str = field(default="any", metadata=checked(values.text))

    def __post_init__(self) -> None:
        settle(self, "boat.")


@dataclass(frozen=True)
class Rule:
    """What makes one place unsafe, or one trip illegal.

    Attributes:
        unsafe: an expression such as `"wolf and goat and not farmer"`, or a function that takes
            a `Company` and returns whether it is unsafe.
        reason: text shown to the user. By default the expression, or the function's name.
        where: `"everywhere"`, `"banks"`, `"boats"`, one bank's name, or `"crossings"`.
        from_: narrows a rule on crossings to the trips from this bank, or from these.
        to: narrows it to the trips to this bank, or to these.
        boat: narrows it to the trips of this boat, or of these.

    Raises:
        InputError: a value is of the wrong kind.

    >>> Rule("goat", "the goat will not go back", "crossings", to="left").to
    ('left',)
    """

    unsafe: str | Callable[[Any], object] = field(metadata=checked(_test))
    reason: str | None = field(default=None, metadata=checked(values.title))
    where: str = field(default="everywhere", metadata=checked(values.text))
    _: KW_ONLY
    from_: Sequence[str] | None = field(default=None, metadata=checked(_choices))
    to: Sequence[str] | None = field(default=None, metadata=checked(_choices))
    boat: Sequence[str] | None = field(default=None, metadata=checked(_choices))

    def __post_init__(self) -> None:
        settle(self, "rules.")

    @property
    def wording(self) -> str | None:
        """The expression on one line, or the function's name if it has one."""
        if isinstance(self.unsafe, str):
            return " ".join(self.unsafe.split())
        name = getattr(self.unsafe, "__name__", "")
        return name.replace("_", " ") if name.isidentifier() else None
