"""Rules and boat limits, ready to judge one place or arrays of places."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import Any

import numpy as np

from statespace.puzzles.rules.expression import And, CountBounds, Expression, HeadCount, Not, Ratio
from statespace.puzzles.rules.parser import Scope, canonical
from statespace.support.arrays import Array, integer_type


class Company(Mapping[str, Any]):
    """Who is at one place, as a function rule sees it.

    `here["goat"]` and `here.goat` give the value of any name that an expression could use; on a
    crossing, so does `here["origin.goat"]`. `"goat" in here` says whether it is above 0, and
    iterating gives the actors who are there.

    Raises:
        InputError: a name is unknown.

    >>> import statespace as ss
    >>> lonely = ss.Rule(lambda here: list(here) == ["hens"] and here.hens == 1)
    >>> ss.explore(ss.Puzzle([ss.Actor("hens", 2)], rules=[lonely])).summary().safe
    4
    """

    __slots__ = ("_heads", "_names", "_scope")

    def __init__(self, heads: Sequence[int], names: Sequence[str], scope: Scope) -> None:
        self._heads, self._names, self._scope = heads, names, scope

    def __getitem__(self, name: str) -> Any:
        meaning = self._scope.get(name) or self._scope[canonical(name)]
        if isinstance(meaning, Ratio):
            return meaning.exactly(self._heads)
        return meaning.at(self._heads)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __contains__(self, name: object) -> bool:
        return bool(self[str(name)])

    def __iter__(self) -> Iterator[str]:
        return (name for name, count in zip(self._names, self._heads) if count)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"Company({ {name: self[name] for name in self} })"


@lru_cache(maxsize=16)
def company_type(names: tuple[str, ...]) -> type[Company]:
    """A property for each name, so that an actor called `items` is not hidden by that method."""
    properties = {name: property(itemgetter(name)) for name in names if name[0] != "_"}
    return type("Company", (Company,), {"__slots__": (), **properties})


@dataclass(frozen=True, eq=False)
class FunctionTest:
    """A rule that is a user's function, with the actors' names and the scope that it may ask."""

    function: Callable[[Company], object]
    names: tuple[str, ...]
    scope: Scope

    def at(self, heads: Sequence[int]) -> bool:
        return bool(self.function(company_type(tuple(self.scope))(heads, self.names, self.scope)))

    def at_each(self, heads: Array) -> list[bool]:
        """The same for `heads[actor, n]`, with one call for each different company."""
        view = company_type(tuple(self.scope))

        @cache
        def unsafe(*company: int) -> bool:
            return bool(self.function(view(company, self.names, self.scope)))

        return list(map(unsafe, *heads.tolist()))


@dataclass(frozen=True)
class Law:
    """Something that must not hold at a place.

    Attributes:
        kind: "rule", or the boat's key that it enforces, such as "capacity".
        bank: the only bank where it applies, if there is one.
        boats, origins, destinations: of a law on crossings, the trips that it judges; None for all.
    """

    test: Expression | FunctionTest
    reason: str
    kind: str = "rule"
    bank: int | None = None
    boats: frozenset[int] | None = None
    origins: frozenset[int] | None = None
    destinations: frozenset[int] | None = None

    def covers(self, boat: int, origin: int, destination: int) -> bool:
        """Whether it judges this trip."""
        choices = (self.boats, boat), (self.origins, origin), (self.destinations, destination)
        return all(allowed is None or index in allowed for allowed, index in choices)


@dataclass(frozen=True)
class Laws:
    """The laws of one kind of place: the banks, one boat, or trips."""

    laws: tuple[Law, ...]

    @cached_property
    def expressions(self) -> list[tuple[Expression, int | None]]:
        """The tests that can judge bounds, each with its bank."""
        return [(law.test, law.bank) for law in self.laws if isinstance(law.test, Expression)]

    @property
    def has_functions(self) -> bool:
        return len(self.expressions) < len(self.laws)

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        """A type so wide that no law's arithmetic can wrap."""
        return integer_type(max((test.ceiling() for test, _ in self.expressions), default=0))

    def broken_at(self, heads: Sequence[int], bank: int | None = None) -> Law | None:
        """The first law broken at one place."""
        for law, present, absent in self._shortcuts:
            if present is not None and not heads[present]:
                continue
            if absent is not None and heads[absent]:
                continue
            if law.bank in (None, bank) and law.test.at(heads):
                return law
        return None

    def on_trip(self, boat: int, origin: int, destination: int) -> "Laws":
        """Those of the laws on crossings that judge this trip."""
        return Laws(tuple(law for law in self.laws if law.covers(boat, origin, destination)))

    def first_broken(self, heads: Array) -> Array:
        """For `heads[actor, bank, n]`, the first law broken at each `[bank, n]`, or -1."""
        broken = np.full(heads.shape[1:], -1, integer_type(len(self.laws)))
        counts = CountBounds(lambda actor: (heads[actor], heads[actor]), self.dtype)
        for index, law in enumerate(self.laws):
            applies = broken < 0
            if law.bank is not None:
                applies[np.arange(len(applies)) != law.bank] = False
            if isinstance(law.test, Expression):
                surely, _ = law.test.truth(counts)  # the bounds are exact, so the two agree
                applies &= surely
            else:
                applies[applies] = law.test.at_each(heads[:, applies])
            broken[applies] = index
        return broken

    @cached_property
    def _shortcuts(self) -> list[tuple[Law, int | None, int | None]]:
        """Each law, with an actor who must be there and one who must be away for it to hold.

        Looking at those two first passes over most laws of a large cast.
        """
        found = []
        for law in self.laws:
            conditions = law.test.operands if isinstance(law.test, And) else ()
            denied = [c.operands[0] for c in conditions if isinstance(c, Not)]
            found.append((law, _lone_actor(conditions), _lone_actor(denied)))
        return found


NO_LAWS = Laws(())


def _lone_actor(conditions: Sequence[Expression]) -> int | None:
    """The first actor whose head-count is, by itself, one of these conditions."""
    counts = (c.members for c in conditions if isinstance(c, HeadCount))
    return next((members[0] for members in counts if len(members) == 1), None)
