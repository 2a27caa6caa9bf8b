"""What the names in an expression mean. A name that the puzzle defines always comes first.

An expression is judged on one *row* of numbers, and each name stands for some of its columns. For
a rule on one place, the row is the head-counts there. For a rule on crossings it has them at
several places, so that `column = place * len(actors) + actor`: aboard, at the origin, at the
destination and then on each bank, all while the boats are under way. After those comes a column
for each memory.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import lcm
from typing import Any

import numpy as np

from statespace.puzzles.parts import Actor
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.expression import Expression, HeadCount, Number, Ratio
from statespace.puzzles.rules.parser import canonical
from statespace.puzzles.values import Exact
from statespace.support.errors import InputError, one_of, unknown
from statespace.support.text import listing, quote

ABOARD, ORIGIN, DESTINATION, FIRST_BANK = range(4)  # the places in a trip's row
# Only to size the arithmetic: every limit is met long before.
MOST_ELAPSED, MOST_TRIPS = 10**40, 10**9


class ParameterScope(dict[str, Expression]):
    """The names in a count or a capacity."""

    def __init__(self, parameters: Mapping[str, int]) -> None:
        super().__init__({canonical(name): Number(value) for name, value in parameters.items()})

    def __missing__(self, name: str) -> Expression:
        raise unknown("name", name, self)


class PlaceScope(dict[str, Expression]):
    """The names in a rule on one place: actors, tags, parameters, `everyone` and `weight`."""

    def __init__(
        self, actors: Sequence[Actor], counts: Sequence[int], parameters: Mapping[str, int]
    ) -> None:
        self.actors, self.counts = actors, counts
        bearers: dict[str, list[int]] = {}
        for index, actor in enumerate(actors):
            for tag in actor.tags:
                bearers.setdefault(tag, []).append(index)
        meanings: list[tuple[str, str, Expression]] = [
            *(("an actor", actor.name, self.total([i])) for i, actor in enumerate(actors)),
            *(("a tag", tag, self.total(members)) for tag, members in bearers.items()),
            *(("a parameter", name, Number(value)) for name, value in parameters.items()),
            ("the built-in total", "everyone", self.total(range(len(actors)))),
        ]
        super().__init__({canonical(name): meaning for _, name, meaning in meanings})
        if len(self) < len(meanings):
            [(clash, _)] = Counter(canonical(name) for _, name, _ in meanings).most_common(1)
            kinds = [kind for kind, name, _ in meanings if canonical(name) == clash]
            raise InputError(
                f"actors: the name {quote(clash)} clashes: it is both {listing(kinds[:2])}; "
                "rename one of them"
            )

    def __missing__(self, name: str) -> Expression:
        if name == "weight":
            return self.weight("a rule uses it")
        if "." in name or name in ("turn", "elapsed"):
            raise InputError(
                f"{quote(name)} has a meaning only on a crossing; "
                'give this rule where = "crossings"'
            )
        raise unknown("name", name, self)

    @cached_property
    def groups(self) -> dict[str, HeadCount]:
        """The names that count heads: the actors, the tags and `everyone`."""
        return {name: meaning for name, meaning in self.items() if isinstance(meaning, HeadCount)}

    def total(self, members: Sequence[int], first_column: int = 0) -> HeadCount:
        """The head-count of these actors, at the place whose columns begin at `first_column`."""
        columns = tuple(first_column + actor for actor in members)
        return HeadCount(columns, sum(self.counts[actor] for actor in members))

    def weight(self, because: str, first_column: int = 0) -> Ratio:
        """The total weight at a place."""
        weights = required_of_all(self.actors, "weight", because)
        scale = lcm(*(weight.denominator for weight in weights))
        terms = (
            ex.Product((Number(int(weight * scale)), self.total([actor], first_column)))
            for actor, weight in enumerate(weights)
        )
        return Ratio(ex.Sum(tuple(terms)), scale)


def required_of_all(actors: Sequence[Actor], key: str, because: str) -> tuple[Exact, ...]:
    """Everyone's weight, or everyone's time."""
    for actor in actors:
        if getattr(actor, key) is None:
            raise InputError(
                f"actors.{actor.name}.{key}: missing; every actor needs a {key} once {because}"
            )
    return tuple(getattr(actor, key) for actor in actors)


@dataclass(frozen=True)
class Memory:
    """One whole number that each state carries.

    Attributes:
        name: "turn", "elapsed", or such as "previous.weight" or "trips.ann".
        most: a value that it never passes.
        scale: how many of it make 1.
        source: of the previous load, its value in one boat.
        travellers: of a count of trips, the actors whose crossings it counts.
        horizon, cycle: a turn or a count of trips that would reach their sum goes back to the
            horizon. So with a cycle of 1, the horizon stands for that many or more.
    """

    name: str
    most: int
    scale: int = 1
    source: Expression | None = None
    travellers: tuple[int, ...] = ()
    horizon: int = MOST_TRIPS
    cycle: int = 1

    def gain(self, loads: Sequence[Sequence[int]], cost: Exact) -> int:
        """What a crossing gives it, from the load of each boat that moves and from its cost."""
        if self.source is not None:
            return sum(map(self.source.at, loads))
        if self.travellers:
            return int(any(load[actor] for load in loads for actor in self.travellers))
        return 1 if self.name == "turn" else int(cost * self.scale)

    def advance(self, before: Any, gain: Any) -> tuple[Any, Any]:
        """What the rules see during a crossing, and what the next state carries; on arrays too."""
        if self.source is not None:
            return before, gain
        total = before + gain
        if self.name == "elapsed":
            return total, total
        kept = total - (total >= self.horizon + self.cycle) * self.cycle
        return before if self.name == "turn" else kept, kept


def trip_row(
    load: Sequence[int],
    origin: int,
    destination: int,
    ashore: Sequence[Sequence[int]],
    memory: Iterable[int] = (),
) -> tuple[int, ...]:
    """The row for a trip. `ashore` has the head-counts on each bank while it is under way."""
    return (*load, *ashore[origin], *ashore[destination], *chain(*ashore), *memory)


class BankScope(dict[str, Expression]):
    """Names such as `left.wolf` and `left.weight`, and the parameters: enough for a heuristic."""

    def __init__(self, here: PlaceScope, banks: Sequence[str], first_bank: int = 0) -> None:
        parameters = {name: value for name, value in here.items() if name not in here.groups}
        super().__init__(parameters)
        self.here = here
        self.places = {canonical(bank): first_bank + index for index, bank in enumerate(banks)}

    def __missing__(self, name: str) -> Expression:
        place, dot, who = name.partition(".")
        if not dot and (name in self.here or name == "weight"):
            raise InputError(f"say on which bank, as in '{next(iter(self.places))}.{name}'")
        if not dot:
            raise unknown("name", name, {**self.here, **self})
        return self.at_place(who, self.places[one_of("bank", place, self.places)])

    def at_place(self, who: str, place: int) -> Expression:
        """An actor, a tag, `everyone` or `weight` at one of the places."""
        first_column = place * len(self.here.actors)
        if who == "weight" and who not in self.here:
            return self.here.weight("a rule uses it", first_column)
        groups = self.here.groups
        return self.here.total(groups[one_of("actor or tag", who, groups)].members, first_column)


class TripScope(BankScope):
    """The names in a rule on crossings. It notes each memory that is asked for.

    Attributes:
        memories: in the order of their columns.
        sealed: whether the states have their shape, so that no memory can be added.
    """

    def __init__(
        self, here: PlaceScope, banks: Sequence[str], period: int | None, time_scale: int
    ) -> None:
        super().__init__(here, banks, FIRST_BANK)
        self.update(here)
        self.places = {"origin": ORIGIN, "destination": DESTINATION, **self.places}
        self.period, self.time_scale = period, time_scale
        self.first_memory = (FIRST_BANK + len(banks)) * len(here.actors)
        self.memories: list[Memory] = []
        self.sealed = False

    def __missing__(self, name: str) -> Expression:
        place, dot, who = name.partition(".")
        if name == "weight":
            return self.at_place(name, ABOARD)
        if name == "elapsed":
            return self._remember(Memory(name, MOST_ELAPSED, self.time_scale))
        if name == "turn":
            if self.period is None:
                raise InputError("'turn' needs a period at the top of the file, as in period = 2")
            return self._remember(Memory(name, self.period, horizon=1, cycle=self.period))
        if dot and place == "previous" and place not in self.places:
            amount = ex.as_ratio(self.at_place(who, ABOARD))
            source = amount.numerator
            return self._remember(Memory(name, source.ceiling(), amount.denominator, source))
        if dot and place == "trips" and place not in self.places:
            travellers = self.here.groups[one_of("actor or tag", who, self.here.groups)].members
            return self._remember(Memory(name, MOST_TRIPS, travellers=travellers))
        return super().__missing__(name)

    def seal(self, tests: Sequence[Expression]) -> tuple[Memory, ...]:
        """Ends the list of memories, and cuts each count of trips to what the tests need."""
        self.sealed = True
        mosts = [*self.here.counts] * (self.first_memory // len(self.here.counts))
        mosts += [memory.most for memory in self.memories]
        for index, memory in enumerate(self.memories):
            if memory.travellers:
                first, cycle = _horizon(tests, self.first_memory + index, mosts)
                self.memories[index] = replace(memory, horizon=first, cycle=cycle)
                del self[memory.name]  # so that no function is told a count that was cut short
        return tuple(self.memories)

    def _remember(self, memory: Memory) -> Expression:
        """Gives a memory the next column of the row."""
        if self.sealed:
            raise InputError(f"a function cannot ask for {quote(memory.name)}; use an expression")
        column = HeadCount((self.first_memory + len(self.memories),), memory.most)
        self.memories.append(memory)
        self[memory.name] = Ratio(column, memory.scale)
        return self[memory.name]


# How far the rules need a count of trips to go.


def _horizon(tests: Sequence[Expression], column: int, mosts: Sequence[int]) -> tuple[int, int]:
    """A value of a column from which the tests' verdicts repeat, and the length of that cycle.

    To the rule `trips.ann > 3 and bo`, a fourth trip is the same as a fortieth, and to
    `trips.ann % 2` a third is the same as a first. Forgetting that keeps the space finite.

    `mosts` has the largest value of every column. If the verdicts never repeat, as far as bounds
    can tell, the value is the column's own largest, which is never reached.
    """
    tests = [test for test in tests if column in test.actors()]

    def repeat_from(least: int) -> bool:
        def bounds(index: int) -> ex.Bounds:
            low = least if index == column else 0
            return np.array([low], object), np.array([mosts[index]], object)

        counts = ex.CountBounds(bounds, np.dtype(object))
        return all(_repeats(test, column, counts, as_truth=True) for test in tests)

    enough = 1
    while enough < mosts[column] and not repeat_from(enough):
        enough *= 8
    first = bisect_left(range(min(enough, mosts[column])), True, key=repeat_from)
    remainders = [part for test in tests for part in test.walk() if isinstance(part, ex.Remainder)]
    return first, lcm(*(part.modulus for part in remainders if column in part.actors()))


def _repeats(part: Expression, column: int, counts: ex.CountBounds, as_truth: bool) -> bool:
    """Whether, within these bounds, it stays the same when the column grows by a whole cycle."""
    if column not in part.actors():
        return True
    low, high = part.truth(counts) if as_truth else part.value(counts)
    if low[0] == high[0]:
        return True
    if isinstance(part, ex.Remainder):
        return _keeps_remainder(part.operands[0], column, counts)
    logical = isinstance(part, ex.And | ex.Or | ex.Not)
    return bool(part.parts) and all(_repeats(p, column, counts, logical) for p in part.parts)


def _keeps_remainder(part: Expression, column: int, counts: ex.CountBounds) -> bool:
    """The remainder of a sum or a product depends only on the remainders of its parts."""
    if isinstance(part, ex.Sum | ex.Negative | ex.Product | HeadCount):
        return all(_keeps_remainder(inner, column, counts) for inner in part.parts)
    return _repeats(part, column, counts, as_truth=False)
