"""A puzzle's description worked out into numbers. Checks that span several parts are made here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from math import lcm
from typing import Any

import numpy as np

from statespace.language import ENGLISH, Language
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, Game, Leg, Trip
from statespace.puzzles.naming import Naming, Notation
from statespace.puzzles.parts import Actor, Boat, Position, Rule
from statespace.puzzles.rules.expression import Compare, Not, Number, Ratio, as_ratio
from statespace.puzzles.rules.laws import Law, Laws
from statespace.puzzles.rules.parser import Scope, canonical, parse_amount, parse_test, words_in
from statespace.puzzles.rules.scope import ParameterScope, PlaceScope, TripScope, required_of_all
from statespace.support.arrays import Array
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import quote

PLACES = ("everywhere", "banks", "boats")


@dataclass(frozen=True)
class CompiledBoat:
    """A boat with its names and expressions worked out. Banks and actors are indices."""

    name: str
    capacity: int | None
    max_weight: values.Exact | None
    min_load: int
    rowers: tuple[int, ...]
    start: int
    goal: int | None
    laws: Laws


class CompiledPuzzle:
    """Everything about a puzzle in numbers. Banks, actors and boats are indices.

    Attributes:
        game: the `Puzzle` itself, whose fields the other arguments are.
        names, counts: of the actors; `positions` finds an actor by its name.
        starts, goals: for each actor, a head-count per bank; a goal of "any" is None.
        times: for each actor, in a timed puzzle.
        neighbours: for each bank, where a boat can go from it.
        sole_rower: the actor whom the only boat never leaves, if there is one.
        rule_laws: each rule as a law, wherever it applies.
        laws: what makes a bank unsafe.
        trip_laws: what makes a trip illegal, beyond the laws of its boat.
        memories: what those laws remember, and so each state carries.
        mentioned: every name in an expression.
    """

    def __init__(
        self,
        game: Game,
        actors: Sequence[Actor],
        boats: Sequence[Boat],
        rules: Sequence[Rule],
        *,
        banks: Sequence[str],
        routes: Sequence[Sequence[str]] | None,
        simultaneous: bool,
        period: int | None,
        parameters: Mapping[str, int],
        words: Language,
    ) -> None:
        self.game, self.actors, self.rules, self.words = game, actors, rules, words
        self.banks, self.routes, self.simultaneous = banks, routes, simultaneous
        self.period, self.parameters = period, parameters
        self.mentioned: set[str] = set()

        self.names = tuple(actor.name for actor in actors)
        self.positions = {name: index for index, name in enumerate(self.names)}
        self.counts = tuple(self._number(f"actors.{a.name}.count", a.count, 0) for a in actors)
        self.scope = PlaceScope(actors, self.counts, parameters)
        self.starts = tuple(map(self._start, range(len(actors))))
        self.goals = tuple(map(self._goal, range(len(actors))))
        self.neighbours = self._neighbours(routes)
        timed = any(actor.time is not None for actor in actors)
        self.times = required_of_all(actors, "time", "any has one") if timed else None

        self.naming = Naming(actors, self.counts, banks, [b.name for b in boats], self.words)
        with within("boat.name"):
            values.unique(self.naming.boat_names, "boats")
        afloat = self._compile_rules(rules, period)
        self.boats = tuple(self._boat(boat, index, afloat) for index, boat in enumerate(boats))
        self._require_rowers_to_take_time()
        self.sole_rower = self._sole_rower()
        self.notation = Notation(self.naming, self.memories)

    @property
    def title(self) -> str:
        """The puzzle's name, for a heading. Only that of an unnamed one is translated here."""
        is_unnamed = self.game.name == ENGLISH("task.untitled")
        return self.words("task.untitled") if is_unnamed else self.game.name

    @property
    def timed(self) -> bool:
        """Whether crossings take times of their own."""
        return self.times is not None

    @property
    def one_way_across(self) -> bool:
        """Whether a load says all there is to say about a crossing: one boat, two banks."""
        return len(self.banks) == 2 and len(self.boats) == 1

    @property
    def remembers(self) -> bool:
        """Whether a state holds more than who and what is where."""
        return bool(self.memories)

    def judges_crossings(self, rule: Rule) -> bool:
        """A bank that is called "crossings" keeps its name."""
        return rule.where == "crossings" and "crossings" not in self.banks

    def reason_of(self, rule: Rule) -> str:
        """What users are told when it is broken."""
        return rule.reason or rule.wording or self.words("rule.unnamed")

    def shares_states_with(self, other: "CompiledPuzzle") -> bool:
        """Whether the two have the same states, whatever their rules and seats."""
        return other is self or other._shape_of_states == self._shape_of_states

    def by_name(self, heads: Sequence[int]) -> dict[str, int]:
        """Head-counts by name, without those who are absent."""
        return dict(zip(compress(self.names, heads), filter(None, heads)))

    def trip(self, leg: Leg) -> Trip:
        """A leg by its names."""
        origin, destination = self.banks[leg.origin], self.banks[leg.destination]
        return Trip(self.boats[leg.boat].name, origin, destination, self.by_name(leg.load))

    def leg(self, trip: Trip) -> Leg:
        """A trip by its indices."""
        load = [0] * len(self.names)
        for name, count in trip.load.items():
            load[self.positions[name]] = count
        origin, destination = self.banks.index(trip.origin), self.banks.index(trip.destination)
        return Leg(self.naming.boat_names.index(trip.boat), origin, destination, tuple(load))

    def crossing(self, trips: Sequence[Trip]) -> Crossing:
        """The crossing that these trips make together. It takes the time of the slowest afloat."""
        afloat = [self.positions[name] for trip in trips for name in trip.load]
        cost = max(self.times[actor] for actor in afloat) if self.times and afloat else 1
        label = "; ".join([self._label(self.leg(trip)) for trip in trips])
        return Crossing(label, cost, tuple(trips))

    def at_goal(self, heads: Array, moorings: Array) -> Array:
        """Which of the safe states `heads[actor, bank, n]`, `moorings[boat, n]` are goals."""
        at_start = np.equal(heads.T, np.array(self.starts).T).all(axis=(1, 2))
        at_start &= np.equal(moorings.T, [boat.start for boat in self.boats]).all(axis=1)
        # No crossing leaves every boat at an empty bank, so only the start can be such a goal.
        occupied = heads.any(axis=0)  # [bank, n]
        attended = np.take_along_axis(occupied, moorings, axis=0).any(axis=0)
        arrived = attended | at_start
        for where, goal in zip(heads, self.goals):
            if goal is not None:
                arrived &= np.equal(where.T, goal).all(axis=1)
        for bank, boat in zip(moorings, self.boats):
            if boat.goal is not None:
                arrived &= bank == boat.goal
        return arrived

    @cached_property
    def _shape_of_states(self) -> tuple[object, ...]:
        memories = [(memory.name, memory.scale) for memory in self.memories]
        boats = self.naming.boat_names
        return self.names, self.counts, self.banks, boats, self.sole_rower, memories

    def _label(self, leg: Leg) -> str:
        """Who crosses and, unless that says it all, in which boat and where to."""
        who = self.naming.company(leg.load)
        if self.one_way_across:
            return who
        return f"{self.naming.boats[leg.boat]}: {who} → {self.naming.banks[leg.destination]}"

    def _number(self, key: str, value: Any, least: int | None = None) -> Any:
        """A number or an expression as a number: a whole one from `least`, or else an amount."""
        with within(key):
            if isinstance(value, str):
                self.mentioned.update(words_in(value))
                value = parse_amount(value, ParameterScope(self.parameters)).exactly([])
            return values.amount(value) if least is None else values.whole(value, least)

    def _bank(self, name: str, *others: str) -> int | None:
        """The index of a bank; None for one of the other words allowed."""
        one_of("bank", name, [*self.banks, *others])
        return self.banks.index(name) if name in self.banks else None

    def _start(self, actor: int) -> tuple[int, ...]:
        start = self.actors[actor].start
        return self._split(actor, "start", self.banks[0] if start is None else start)

    def _goal(self, actor: int) -> tuple[int, ...] | None:
        goal = self.actors[actor].goal
        if goal == "any":
            return None
        return self._split(actor, "goal", self.banks[-1] if goal is None else goal)

    def _split(self, actor: int, key: str, position: Position) -> tuple[int, ...]:
        """An actor's start or goal, as a head-count for each bank."""
        count = self.counts[actor]
        with within(f"actors.{self.names[actor]}.{key}"):
            split = {position: count} if isinstance(position, str) else position
            others = ["any"] if key == "goal" and isinstance(position, str) else []
            for bank in split:
                self._bank(bank, *others)
            heads = tuple(self._number(b, split[b], 0) if b in split else 0 for b in self.banks)
            if sum(heads) != count:
                raise InputError(f"the split adds up to {sum(heads)}, but the count is {count}")
        return heads

    def _neighbours(self, routes: Sequence[Sequence[str]] | None) -> tuple[tuple[int, ...], ...]:
        with within("routes"):
            joined = {frozenset(map(self._bank, route)) for route in routes or ()}
        banks = range(len(self.banks))
        return tuple(
            tuple(b for b in banks if b != a and (routes is None or {a, b} in joined))
            for a in banks
        )

    def _compile_rules(self, rules: Sequence[Rule], period: int | None) -> list[Law]:
        """Sets the laws of the banks and of the trips. Returns those that hold in every boat."""
        time_scale = lcm(*(time.denominator for time in self.times or ()))
        trip_scope = TripScope(self.scope, self.banks, period, time_scale)
        self.rule_laws: list[Law] = []
        ashore, afloat, on_trips = [], [], []
        for position, rule in enumerate(rules, 1):
            scope = trip_scope if self.judges_crossings(rule) else self.scope
            self.rule_laws.append(law := self._law(rule, f"rules[{position}]", scope))
            if self.judges_crossings(rule):
                on_trips.append(law)
            elif rule.where != "boats":
                ashore.append(law)
            if rule.where in ("everywhere", "boats"):
                afloat.append(law)
        self.laws = Laws(tuple(ashore), self.names, self.scope)
        self.trip_laws = Laws(tuple(on_trips), self.names, trip_scope)
        trip_scope.seal([test for test, _ in self.trip_laws.expressions])
        self.memories = tuple(trip_scope.memories)
        if period is not None and all(memory.name != "turn" for memory in self.memories):
            raise InputError("period: no rule on crossings asks whose 'turn' it is")
        return afloat

    def _law(self, rule: Rule, path: str, scope: Scope) -> Law:
        """A rule, compiled. `path` is its place in the file, for errors."""

        def indices(key: str, names: Sequence[str] | None) -> frozenset[int] | None:
            """The boats or the banks to which a key narrows a rule on crossings."""
            if names is None:
                return None
            kind = "boat" if key == "boat" else "bank"
            known = self.naming.boat_names if key == "boat" else self.banks
            with within(f"{path}.{key}"):
                if not self.judges_crossings(rule):
                    raise InputError('only a rule with where = "crossings" takes this key')
                return frozenset(known.index(one_of(kind, name, known)) for name in names)

        with within(f"{path}.where"):
            bank = self._bank(rule.where, *PLACES, "crossings")
        trips = indices("boat", rule.boat), indices("from", rule.from_), indices("to", rule.to)
        reason = self.reason_of(rule)
        if callable(rule.unsafe):
            return Law(rule.unsafe, reason, "rule", bank, *trips)
        with within(f"{path}.unsafe"):
            test = parse_test(rule.unsafe, scope)
        self.mentioned.update(words_in(rule.unsafe))
        return Law(test, reason, "rule", bank, *trips)

    def _boat(self, boat: Boat, index: int, rules: Sequence[Law]) -> CompiledBoat:
        """A boat whose laws are its own limits, and then the rules that hold afloat."""
        key = f"boat {index + 1}" if len(self.naming.boat_names) > 1 else "boat"

        def optional(name: str, least: int | None) -> Any:
            value = getattr(boat, name)
            return None if value is None else self._number(f"{key}.{name}", value, least)

        limits = optional("capacity", 1), optional("max_weight", None), optional("min_load", 1)
        with within(f"{key}.rowers"):
            groups = self.scope.groups
            names = [one_of("rower", canonical(n), groups) for n in boat.rowers or ["everyone"]]
            rowers = tuple(sorted({actor for name in names for actor in groups[name].members}))
        with within(f"{key}.start"):
            start = 0 if boat.start is None else self._bank(boat.start) or 0
        with within(f"{key}.goal"):
            goal = self._bank(boat.goal, "any")
        own = self._limits(self.naming.boats[index], *limits, rowers)
        laws = Laws((*own, *rules), self.names, self.scope)
        return CompiledBoat(self.naming.boat_names[index], *limits, rowers, start, goal, laws)

    def _limits(
        self,
        boat: str,
        capacity: int | None,
        max_weight: values.Exact | None,
        min_load: int,
        rowers: Sequence[int],
    ) -> Iterator[Law]:
        """A boat's limits as laws, so that loads are found and checked as banks are."""
        everyone, words = self.scope["everyone"], self.words
        if capacity is not None:
            over = Compare((everyone, Number(capacity)), (">",))
            yield Law(over, words("limit.capacity", boat=boat, n=capacity), "capacity")
        if max_weight is not None:
            most = Ratio(Number(max_weight.numerator), max_weight.denominator)
            over = Compare((self.scope.weight("the boat has max_weight"), most), (">",))
            reason = words("limit.max_weight", boat=boat, weight=max_weight)
            yield Law(as_ratio(over).numerator, reason, "max_weight")
        under = Compare((everyone, Number(min_load)), ("<",))
        yield Law(under, words("limit.min_load", boat=boat, n=min_load), "min_load")
        if len(rowers) < len(self.names):
            who = words.listing([self.naming.any_one(actor) for actor in rowers], "or", most=8)
            reason = words("limit.rowers", boat=boat, who=who)
            yield Law(Not((self.scope.total(rowers),)), reason, "rowers")

    def _require_rowers_to_take_time(self) -> None:
        """No crossing may cost nothing."""
        for rower in (rower for boat in self.boats for rower in boat.rowers):
            if self.times and self.times[rower] == 0:
                raise InputError(
                    f"actors.{self.names[rower]}.time: 0 is only for those who cannot row"
                )

    def _sole_rower(self) -> int | None:
        boat, *others = self.boats
        if others or sum(self.counts[actor] for actor in boat.rowers) != 1:
            return None
        rower = next(actor for actor in boat.rowers if self.counts[actor])
        if not self.starts[rower][boat.start]:
            raise InputError(
                f"boat.start: the {boat.name} starts at {quote(self.banks[boat.start])}, "
                f"away from its only rower, {self.names[rower]}"
            )
        return rower
