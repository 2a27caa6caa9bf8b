"""A puzzle's description worked out into numbers. Checks that span several parts are made here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress
from math import lcm
from typing import Any

import numpy as np

from statespace.language import ENGLISH, load_language
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, Game, Leg, Trip
from statespace.puzzles.naming import Naming, Notation
from statespace.puzzles.parts import Actor, Boat, Position, Rule
from statespace.puzzles.rules.expression import Compare, Not, Number, as_ratio, constant
from statespace.puzzles.rules.laws import NO_LAWS, FunctionTest, Law, Laws
from statespace.puzzles.rules.parser import Scope, canonical, parse_amount, parse_test, tokens_in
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
    laws: Laws = NO_LAWS


class CompiledPuzzle:
    """Everything about a puzzle in numbers. Banks, actors and boats are indices.

    Attributes:
        game: the `Puzzle` itself.
        title: its name, for a heading. Only that of an unnamed one is translated here.
        names, counts: of the actors; `positions` finds an actor by its name.
        starts, goals: for each actor, a head-count per bank; a goal of "any" is None.
        times: for each actor, if the puzzle is `timed`. Multiplied by `time_scale`, all are whole.
        neighbours: for each bank, where a boat can go from it.
        sole_rower: the actor whom the only boat never leaves, if there is one.
        rule_laws: each rule as a law, wherever it applies.
        laws: what makes a bank unsafe.
        trip_laws: what makes a trip illegal, beyond the laws of its boat.
        memories: what those laws remember, and so each state carries, if it `remembers`.
        mentioned: every name in an expression.
    """

    def __init__(self, puzzle: Any) -> None:
        """It is given the `Puzzle`, whose module cannot be imported here."""
        self.game: Game = puzzle
        self.actors: Sequence[Actor] = puzzle.actors
        self.rules: Sequence[Rule] = puzzle.rules
        self.banks: Sequence[str] = puzzle.banks
        self.routes: Sequence[Sequence[str]] | None = puzzle.routes
        self.simultaneous: bool = puzzle.simultaneous
        self.period: int | None = puzzle.period
        self.parameters: Mapping[str, int] = puzzle.parameters
        self.words = load_language(puzzle.language)
        is_unnamed = puzzle.name == ENGLISH("task.untitled")
        self.title: str = self.words("task.untitled") if is_unnamed else puzzle.name
        self.mentioned: set[str] = set()

        actors = self.actors
        with within("actors"):
            self.names = values.unique((actor.name for actor in actors), "actors")
        self.positions = {name: index for index, name in enumerate(self.names)}
        self.counts = tuple(self._number(f"actors.{a.name}.count", a.count, 0) for a in actors)
        self.scope = PlaceScope(actors, self.counts, self.parameters)
        self.starts = tuple(self._split(a, "start", self.banks[0]) for a in actors)
        self.goals = tuple(
            None if a.goal == "any" else self._split(a, "goal", self.banks[-1]) for a in actors
        )
        self.neighbours = self._neighbours()
        self.timed = any(actor.time is not None for actor in actors)
        self.times = required_of_all(actors, "time", "any has one") if self.timed else None
        self.time_scale = lcm(*(time.denominator for time in self.times or ()))

        boats = puzzle.boats
        self.naming = Naming(actors, self.counts, self.banks, [b.name for b in boats], self.words)
        with within("boat.name"):
            values.unique(self.naming.boat_names, "boats")
        afloat = self._compile_rules()
        self.boats = tuple(self._boat(boat, index, afloat) for index, boat in enumerate(boats))
        self.sole_rower = self._sole_rower()
        self.notation = Notation(self.naming, self.memories)

    def judges_crossings(self, rule: Rule) -> bool:
        """A bank that is called "crossings" keeps its name."""
        return rule.where == "crossings" and "crossings" not in self.banks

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
        """A trip by its indices. A user may have made it, so any name in it may be wrong."""
        load = [0] * len(self.names)
        for name, heads in trip.load.items():
            load[self.positions[one_of("actor", name, self.positions)]] = heads
            if isinstance(heads, bool) or not isinstance(heads, int | np.integer) or heads < 0:
                raise InputError(f"a load cannot hold {quote(heads)} of {name}")
        origin, destination = self._bank(trip.origin), self._bank(trip.destination)
        return Leg(self._boat_index(trip.boat), origin, destination, tuple(load))

    def crossing(self, legs: Sequence[Leg]) -> Crossing:
        """The crossing that these legs make together. It takes the time of the slowest afloat."""
        times = [time for leg in legs for time in compress(self.times or (), leg.load)]
        label = "; ".join(map(self._label, legs))
        return Crossing(label, max(times, default=1), tuple(map(self.trip, legs)))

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
        if len(self.banks) == 2 and len(self.boats) == 1:
            return who
        return f"{self.naming.boats[leg.boat]}: {who} → {self.naming.banks[leg.destination]}"

    def _number(self, key: str, value: Any, least: int | None = None) -> Any:
        """A number or an expression as a number: a whole one from `least`, or else an amount."""
        with within(key):
            if isinstance(value, str):
                self.mentioned.update(tokens_in(value))
                value = parse_amount(value, ParameterScope(self.parameters)).exactly([])
            return values.amount(value) if least is None else values.whole(value, least)

    def _bank(self, name: str, *others: str) -> int:
        """The index of a bank. `others` are words that the caller takes too, to be suggested."""
        return self.banks.index(one_of("bank", name, [*self.banks, *others]))

    def _boat_index(self, name: str) -> int:
        return self.naming.boat_names.index(one_of("boat", name, self.naming.boat_names))

    def _split(self, actor: Actor, key: str, default: str) -> tuple[int, ...]:
        """An actor's start or goal, as a head-count for each bank."""
        count = self.counts[self.positions[actor.name]]
        position: Position = default if getattr(actor, key) is None else getattr(actor, key)
        with within(f"actors.{actor.name}.{key}"):
            split = {position: count} if isinstance(position, str) else position
            others = ["any"] if key == "goal" and isinstance(position, str) else []
            heads = {self._bank(b, *others): self._number(b, some, 0) for b, some in split.items()}
            if (total := sum(heads.values())) != count:
                raise InputError(f"the split adds up to {total}, but the count is {count}")
        return tuple(heads.get(bank, 0) for bank in range(len(self.banks)))

    def _neighbours(self) -> tuple[tuple[int, ...], ...]:
        with within("routes"):
            joined = {frozenset(map(self._bank, route)) for route in self.routes or ()}
        banks = range(len(self.banks))
        return tuple(
            tuple(b for b in banks if b != a and (self.routes is None or {a, b} in joined))
            for a in banks
        )

    def _compile_rules(self) -> list[Law]:
        """Sets the laws of the banks and of the trips. Returns those that hold in every boat."""
        trip_scope = TripScope(self.scope, self.banks, self.period, self.time_scale)
        self.rule_laws: list[Law] = []
        ashore, afloat, on_trips = [], [], []
        for position, rule in enumerate(self.rules, 1):
            scope = trip_scope if self.judges_crossings(rule) else self.scope
            self.rule_laws.append(law := self._law(rule, f"rules[{position}]", scope))
            if self.judges_crossings(rule):
                on_trips.append(law)
            elif rule.where != "boats":
                ashore.append(law)
            if rule.where in ("everywhere", "boats"):
                afloat.append(law)
        self.laws, self.trip_laws = Laws(tuple(ashore)), Laws(tuple(on_trips))
        self.memories = trip_scope.seal([test for test, _ in self.trip_laws.expressions])
        self.remembers = bool(self.memories)
        if self.period is not None and all(memory.name != "turn" for memory in self.memories):
            raise InputError("period: no rule on crossings asks whose 'turn' it is")
        return afloat

    def _law(self, rule: Rule, path: str, scope: Scope) -> Law:
        """A rule, compiled. `path` is its place in the file, for errors."""

        def indices(key: str, names: Sequence[str] | None) -> frozenset[int] | None:
            """The boats or the banks to which a key narrows a rule on crossings."""
            if names is None:
                return None
            with within(f"{path}.{key}"):
                if not self.judges_crossings(rule):
                    raise InputError('only a rule with where = "crossings" takes this key')
                return frozenset(map(self._boat_index if key == "boat" else self._bank, names))

        with within(f"{path}.where"):
            one_of("bank", rule.where, [*self.banks, *PLACES, "crossings"])
        bank = self.banks.index(rule.where) if rule.where in self.banks else None
        trips = indices("boat", rule.boat), indices("from", rule.from_), indices("to", rule.to)
        reason = rule.reason or rule.wording or self.words("rule.unnamed")
        if callable(rule.unsafe):
            return Law(FunctionTest(rule.unsafe, self.names, scope), reason, "rule", bank, *trips)
        self.mentioned.update(tokens_in(rule.unsafe))
        with within(f"{path}.unsafe"):
            return Law(parse_test(rule.unsafe, scope), reason, "rule", bank, *trips)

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
        for actor in (self.actors[rower] for rower in rowers):
            if actor.time == 0:  # no crossing may cost nothing
                raise InputError(f"actors.{actor.name}.time: 0 is only for those who cannot row")
        with within(f"{key}.start"):
            start = 0 if boat.start is None else self._bank(boat.start)
        with within(f"{key}.goal"):
            goal = None if boat.goal == "any" else self._bank(boat.goal, "any")
        bare = CompiledBoat(self.naming.boat_names[index], *limits, rowers, start, goal)
        return replace(bare, laws=Laws((*self._limits(bare, self.naming.boats[index]), *rules)))

    def _limits(self, boat: CompiledBoat, label: str) -> Iterator[Law]:
        """A boat's limits as laws, so that loads are found and checked as banks are."""
        everyone, say = self.scope["everyone"], partial(self.words, boat=label)
        if boat.capacity is not None:
            over = Compare((everyone, Number(boat.capacity)), (">",))
            yield Law(over, say("limit.capacity", n=boat.capacity), "capacity")
        if (weight := boat.max_weight) is not None:
            aboard = self.scope.weight("the boat has max_weight")
            over = Compare((aboard, constant(weight)), (">",))
            reason = say("limit.max_weight", weight=weight)
            yield Law(as_ratio(over).numerator, reason, "max_weight")
        under = Compare((everyone, Number(boat.min_load)), ("<",))
        yield Law(under, say("limit.min_load", n=boat.min_load), "min_load")
        if len(boat.rowers) < len(self.names):
            who = self.words.listing(list(map(self.naming.any_one, boat.rowers)), "or", most=8)
            yield Law(Not((self.scope.total(boat.rowers),)), say("limit.rowers", who=who), "rowers")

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
