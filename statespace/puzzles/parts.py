"""The parts that a puzzle is described with. Each checks its own values when it is made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from statespace.puzzles import values
from statespace.support.errors import InputError, within
from statespace.support.files import FilePath

Count = int | str  # a string is an expression over the parameters
Amount = int | float | Decimal | Fraction | str
Position = str | Mapping[str, Count]  # a bank, or a split between banks


def settle(part: object, path: str, **checks: Callable[[Any], object]) -> None:
    """Replace the fields of a frozen dataclass with their checked values."""
    for key, check in checks.items():
        value = getattr(part, key)
        optional = getattr(type(part), key, ...) is None  # its default is None
        if not (optional and value is None):
            with within(path + key.removesuffix("_")):
                object.__setattr__(part, key, check(value))


def _count(least: int) -> Callable[[Any], Count]:
    """The check for a whole number from `least`, or a formula that will give one."""
    return lambda value: value if values.is_formula(value) else values.whole(value, least)


def _position(value: object) -> Position:
    if isinstance(value, Mapping):
        return {values.text(bank): _count(0)(share) for bank, share in value.items()}
    return values.text(value)


def _names(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(values.identifier, values.several(value))))


def _choices(value: object) -> tuple[str, ...]:
    if not (names := tuple(map(values.text, values.several(value)))):
        raise InputError("the list is empty; leave it out to judge every trip")
    return names


@dataclass(frozen=True)
class Actor:
    """One named individual, or a group of `count` interchangeable ones.

    Attributes:
        tags: each is a name, in rules, for the sum of its bearers.
        weight: needed once a boat has `max_weight`.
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
    count: Count = 1
    _: KW_ONLY
    tags: Sequence[str] = ()
    weight: Amount | None = None
    time: Amount | None = None
    start: Position | None = field(default=None, hash=False)
    goal: Position | None = field(default=None, hash=False)
    label: str | None = None
    singular: str | None = None
    symbol: str | None = None
    icon: FilePath | None = None

    def __post_init__(self) -> None:
        with within("actors"):
            values.identifier(self.name)
        settle(
            self,
            f"actors.{self.name}.",
            count=_count(0),
            tags=_names,
            weight=values.amount,
            time=values.amount,
            start=_position,
            goal=_position,
            label=values.title,
            singular=values.title,
            symbol=values.title,
            icon=values.name_or_path,
        )


@dataclass(frozen=True)
class Boat:
    """A boat, or a torch: whatever must go along on a crossing.

    Attributes:
        capacity: seats, the rower's included. By default no limit.
        rowers: actors or tags, one of whom must be aboard. By default anyone can row.
        start: a bank. By default the first.
        goal: a bank, or `"any"`.
        max_weight: the most that it bears. By default no limit.
        min_load: the fewest aboard.
        name: unique among the boats.

    Raises:
        InputError: a value is of the wrong kind, or out of range.

    >>> Boat(2, rowers=["farmer"]).rowers
    ('farmer',)
    """

    capacity: Count | None = None
    _: KW_ONLY
    max_weight: Amount | None = None
    min_load: Count = 1
    rowers: Sequence[str] | None = None
    name: str | None = None
    start: str | None = None
    goal: str = "any"

    def __post_init__(self) -> None:
        settle(
            self,
            "boat.",
            capacity=_count(1),
            max_weight=lambda value: value if values.is_formula(value) else values.amount(value),
            min_load=_count(1),
            rowers=_names,
            name=values.title,
            start=values.text,
            goal=values.text,
        )
        if self.rowers == ():
            raise InputError("boat.rowers: the list is empty; leave it out to let everyone row")


@dataclass(frozen=True)
class Rule:
    """What makes one place unsafe, or one trip illegal.

    Attributes:
        unsafe: an expression such as `"wolf and goat and not farmer"`, or a function that takes
            a `Company` and returns whether it is unsafe.
        reason: text shown to the user. By default the expression, or the function's name.
        where: `"everywhere"`, `"banks"`, `"boats"`, one bank's name, or `"crossings"`.
        from_, to, boat: each a name or a list. They narrow a rule on crossings to some trips.

    Raises:
        InputError: a value is of the wrong kind.

    >>> Rule("goat", "the goat will not go back", "crossings", to="left").to
    ('left',)
    """

    unsafe: str | Callable[[Any], object]
    reason: str | None = None
    where: str = "everywhere"
    _: KW_ONLY
    from_: Sequence[str] | None = None
    to: Sequence[str] | None = None
    boat: Sequence[str] | None = None

    def __post_init__(self) -> None:
        settle(
            self,
            "rules.",
            unsafe=lambda value: value if callable(value) else values.title(value),
            reason=values.title,
            where=values.text,
            from_=_choices,
            to=_choices,
            boat=_choices,
        )

    @property
    def wording(self) -> str | None:
        """The expression on one line, or the function's name if it has one."""
        if isinstance(self.unsafe, str):
            return " ".join(self.unsafe.split())
        name = getattr(self.unsafe, "__name__", "")
        return name.replace("_", " ") if name.isidentifier() else None
