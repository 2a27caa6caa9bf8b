"""Who and what appears in the pictures of a river puzzle, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from statespace.language import Language
from statespace.puzzles.game import Leg as Leg  # plain data, which layouts import from here

MOST_REPEATS = 4  # MMMM, then 5M
MOST_SYMBOLS = 40  # in a key


@dataclass(frozen=True)
class Character:
    """An actor as figures show it: one individual, or a group of `count` alike ones.

    Attributes:
        label: what the actor is called, such as "missionaries".
        singular: what one of them is called.
        symbol: the short form, such as "M".
        initials: the one or two letters on its token.
        picture: a built-in picture's name or the path of the user's file, if there is one.
        colour: of its token or its clothes; None leaves a picture as it was drawn.
        stature: the share of the usual height that its picture has.
        mark: tells apart those who share a picture. The two of a couple have the same.
        time, weight: how long the actor takes to cross and what it weighs, if that is given.
    """

    label: str
    singular: str
    symbol: str
    initials: str
    count: int
    picture: str | None = None
    colour: str | None = None
    stature: float = 1.0
    mark: str = ""
    time: str = ""
    weight: str = ""

    def described(self, words: Language, name: str) -> str:
        """Under this name, with any time and weight: "Dad weighs 85"."""
        if self.time and self.weight:
            return words("legend.time_and_weight", who=name, time=self.time, weight=self.weight)
        if self.weight:
            return words("legend.weight", who=name, weight=self.weight)
        return words("legend.time", symbol=name, time=self.time) if self.time else name


@dataclass(frozen=True)
class Craft:
    """A boat. Its picture is "boat", or "torch" for a light that is carried over a bridge."""

    label: str
    picture: str = "boat"
    seats: int | None = None
    max_weight: str = ""


@dataclass(frozen=True)
class Move:
    """A crossing, or a `Problem`'s move.

    Attributes:
        text: in symbols ("MC"), or the `Problem`'s own label.
        cost: its time or cost; empty where every move counts as one.
        legs: none for a `Problem`.
    """

    text: str
    cost: str = ""
    legs: tuple[Leg, ...] = ()

    @cached_property
    def label(self) -> str:
        """The text with the cost: "AB (2)"."""
        return f"{self.text} ({self.cost})" if self.text and self.cost else self.text or self.cost


@dataclass(frozen=True)
class Cast:
    """The actors, banks and boats, in the order of head-counts and moorings.

    Attributes:
        banks, places: their labels, and the same within a sentence: "on the left bank".
        order: the banks from left to right. Those between the first and last are islands.
        home: the bank that compact cards leave out: the outer one where most actors start.
        start_together: whether they all do.
        sole_rower: the actor whom the only boat never leaves, if there is one.
    """

    actors: tuple[Character, ...]
    banks: tuple[str, ...]
    places: tuple[str, ...]
    boats: tuple[Craft, ...]
    order: tuple[int, ...]
    home: int
    start_together: bool
    sole_rower: int | None = None

    @property
    def islands(self) -> tuple[int, ...]:
        return self.order[1:-1]

    @property
    def shown_banks(self) -> list[int]:
        """Those that have slots on a compact card, from left to right."""
        return [bank for bank in self.order if bank != self.home]

    @property
    def has_couples(self) -> bool:
        """Whether the actors come in twos, each with the same mark."""
        marks = [actor.mark for actor in self.actors]
        return all(marks) and marks[::2] == marks[1::2]

    @property
    def is_bridge(self) -> bool:
        """Whether they walk over a bridge by night."""
        return all(boat.picture == "torch" for boat in self.boats)

    @cached_property
    def is_crowd(self) -> bool:
        """Whether groups are written with numbers. If one is, all are: one figure, one notation."""
        return any(actor.count > MOST_REPEATS for actor in self.actors)

    def symbols(self, heads: Sequence[int]) -> list[str]:
        """Who is at one place, in symbols: ["MMM", "CC"], or ["12M", "3C"] in a crowd."""
        return [self._spell(actor, n) for actor, n in zip(self.actors, heads) if n]

    def shorthand(self, heads: Sequence[int]) -> str:
        """Those symbols as one word where that cannot be misread: "MC", but "H1 W1"."""
        letters = not self.is_crowd and all(_is_letter(actor.symbol) for actor in self.actors)
        return ("" if letters else " ").join(self.symbols(heads))

    def slots(self, heads: Sequence[int]) -> str:
        """A compact card's slots, for formats that have only text: "F · G ·"."""
        actors = [(actor, n) for actor, n in zip(self.actors, heads) if actor.count]
        return " ".join(self._spell(actor, n) if n else "·" for actor, n in actors)

    def names(self, heads: Sequence[int], words: Language) -> str:
        """Who is at one place, in words: "Ann and 2 hens"."""
        phrases = [
            words("naming.some", count=n, who=actor.label if n > 1 else actor.singular)
            if actor.count > 1
            else actor.label
            for actor, n in zip(self.actors, heads)
            if n
        ]
        return words.listing(phrases, most=MOST_REPEATS)

    def as_tuple(self, heads: Sequence[Sequence[int]], moorings: Sequence[int]) -> str:
        """`(3,3,L)`: the head-counts on each bank but the last, and where the boats are."""
        initials = [bank[0].upper() for bank in self.banks]
        names = initials if len(set(initials)) == len(initials) else self.banks
        counts = " | ".join(",".join(map(str, here)) for here in heads[:-1])
        return f"({counts},{','.join(names[bank] for bank in moorings)})"

    def key(self, words: Language) -> str:
        """A sentence on what the symbols stand for, without those that are their labels already."""
        pairs = [
            f"{actor.symbol}\xa0=\xa0{actor.singular}"
            for actor in self.actors
            if actor.count and actor.symbol.casefold() != actor.label.casefold()
        ]
        if not pairs:
            return ""
        return words("key.symbols", symbols=words.listing(pairs, most=MOST_SYMBOLS))

    def _spell(self, actor: Character, heads: int) -> str:
        if actor.count == 1:
            return actor.symbol
        if not _is_letter(actor.symbol):
            return f"{heads}×{actor.symbol}"
        return f"{heads}{actor.symbol}" if self.is_crowd else actor.symbol * heads


def _is_letter(symbol: str) -> bool:
    return len(symbol) == 1 and not symbol.isdigit()
