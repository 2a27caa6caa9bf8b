"""The one plain definition of a crossing. The engine's arrays are its fast path."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count, product
from operator import add, ge, sub
from typing import TYPE_CHECKING, NamedTuple

from statespace.puzzles.game import Crossing, Refusal, Trip, make_crossing, make_trip
from statespace.puzzles.naming import Heads
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.rules.scope import slots
from statespace.puzzles.state import State, make_state, why_unsafe
from statespace.support.errors import InputError, TooLarge, one_of

if TYPE_CHECKING:
    from statespace.puzzles.compiled import CompiledBoat, CompiledPuzzle
    from statespace.puzzles.puzzle import Puzzle


class Leg(NamedTuple):
    """A `Trip` in numbers."""

    boat: int
    origin: int
    destination: int
    load: tuple[int, ...]


class Legality:
    """Which crossings of a puzzle are legal, and where they lead."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.compiled = puzzle, puzzle.compiled
        self.naming, self.words = puzzle.naming, puzzle.words
        self._bound = [goal is not None for goal in self.compiled.goals]  # who has a goal
        self._due = list(zip(*filter(None, self.compiled.goals)))  # how many of them, by bank
        self._loads: dict[int, list[tuple[int, ...]]] = {}
        self._trip_laws: dict[tuple[int, int, int], Laws] = {}
        self._made: dict[tuple[Leg, ...], Crossing] = {}

    def start(self) -> State:
        compiled = self.compiled
        memory = [1 if kind.name == "turn" else 0 for kind in compiled.memories]
        moorings = [boat.start for boat in compiled.boats]
        return make_state(self.puzzle, list(zip(*compiled.starts)), moorings, memory)

    def is_goal(self, state: State) -> bool:
        heads, moorings, start = state.heads, state.moorings, self.puzzle.start
        if any(tuple(compress(here, self._bound)) != due for here, due in zip(heads, self._due)):
            return False
        if any(boat.goal not in (None, at) for boat, at in zip(self.compiled.boats, moorings)):
            return False
        # No crossing leaves every boat at an empty bank, so only the start can be such a goal.
        return any(any(heads[at]) for at in moorings) or (
            (heads, moorings) == (start.heads, start.moorings)
        )

    def ways_on(self, state: State) -> Iterator[tuple[Crossing, State]]:
        """By boat, then smallest load first, then by destination."""
        heads = state.heads
        options = [self._legs(boat, at, heads[at]) for boat, at in enumerate(state.moorings)]
        if not self.puzzle.simultaneous:
            return self._legal(state, ((leg,) for legs in options for leg in legs))
        choices = product(*([None, *legs] for legs in options))
        ways = self._legal(state, (tuple(filter(None, legs)) for legs in choices if any(legs)))
        return iter(sorted(ways, key=_by_effect))

    def attempt(self, state: State, trips: Sequence[Trip]) -> tuple[Crossing, State] | Refusal:
        legs = tuple(sorted(map(self._leg, trips)))
        if not legs:
            raise InputError("a crossing needs a trip")
        refusal = self._wrong_course(state, legs) or self._absent(state, legs)
        return refusal or self._wrong_load(legs) or self._sail(state, legs)

    def _legs(self, boat: int, origin: int, here: Sequence[int]) -> list[Leg]:
        """A boat's trips with a legal load of those who are by it."""
        if boat not in self._loads:
            self._loads[boat] = legal_loads(self.compiled, self.compiled.boats[boat])
        return [
            Leg(boat, origin, destination, load)
            for load in self._loads[boat]
            if all(map(ge, here, load))
            for destination in self.compiled.neighbours[origin]
        ]

    def _legal(
        self, state: State, choices: Iterator[tuple[Leg, ...]]
    ) -> Iterator[tuple[Crossing, State]]:
        for legs in choices:
            if len(legs) == 1 or not self._absent(state, legs):  # two boats may want one actor
                way = self._sail(state, legs)
                if not isinstance(way, Refusal):
                    yield way

    def _wrong_course(self, state: State, legs: Sequence[Leg]) -> Refusal | None:
        if len(legs) > 1 and not self.puzzle.simultaneous:
            return self._refusal("simultaneous", "one_at_a_time")
        banks = self.naming.banks
        for position, (boat, origin, destination, _) in enumerate(legs):
            name, at = self.naming.boats[boat], state.moorings[boat]
            if any(other.boat == boat for other in legs[:position]):
                return self._refusal("simultaneous", "two_trips", boat=name)
            if origin != at or destination == at:
                return self._refusal("boat_elsewhere", boat=name, bank=banks[at])
            if destination not in self.compiled.neighbours[at]:
                return self._refusal("no_route", origin=banks[at], destination=banks[destination])
        return None

    def _absent(self, state: State, legs: Sequence[Leg]) -> Refusal | None:
        heads, wanted = state.heads, Counter[tuple[int, int]]()
        for leg in legs:
            for actor in compress(count(), leg.load):
                wanted[leg.origin, actor] += leg.load[actor]
        for (bank, actor), needed in wanted.items():
            if (there := heads[bank][actor]) < needed:
                place = self.naming.at(bank)
                if needed == self.compiled.counts[actor] == 1:
                    return self._refusal("absent", who=self.naming.definite(actor), place=place)
                who = self.naming.labels[actor]
                return self._refusal(
                    "absent", "too_few", who=who, needed=needed, n=there, place=place
                )
        return None

    def _wrong_load(self, legs: Sequence[Leg]) -> Refusal | None:
        for leg in legs:
            if law := self.compiled.boats[leg.boat].laws.broken_at(leg.load):
                if law.kind != "rule":
                    return Refusal(law.kind, law.reason)
                boat, who = self.naming.boats[leg.boat], self.naming.company(leg.load)
                return self._refusal("rule", "afloat", reason=law.reason, boat=boat, who=who)
        return None

    def _sail(self, state: State, legs: tuple[Leg, ...]) -> tuple[Crossing, State] | Refusal:
        """Cross with legal loads, if the rules allow what then happens on the way."""
        heads, moorings = state.heads, list(state.moorings)
        for leg in legs:
            heads[leg.origin] = tuple(map(sub, heads[leg.origin], leg.load))
        if len(legs) > 1 and (why := why_unsafe(self.puzzle, heads)):
            return self._refusal("rule", "meanwhile", why=why)
        crossing = self._crossing(legs)
        during, after = self._memories(state, legs, crossing)
        if self.compiled.trip_laws.laws and (refusal := self._wrong_trip(legs, heads, during)):
            return refusal
        for boat, _, destination, load in legs:
            heads[destination] = tuple(map(add, heads[destination], load))
            moorings[boat] = destination
        return crossing, make_state(self.puzzle, heads, moorings, after)

    def _wrong_trip(self, legs: Sequence[Leg], ashore: Heads, memory: list[int]) -> Refusal | None:
        for boat, origin, destination, load in legs:
            course = boat, origin, destination
            if course not in self._trip_laws:
                self._trip_laws[course] = self.compiled.trip_laws.on_trip(*course)
            row = slots(load, origin, destination, ashore, memory)
            if law := self._trip_laws[course].broken_at(row):
                banks, who = self.naming.banks, self.naming.company(load)
                ends = {"origin": banks[origin], "destination": banks[destination]}
                return self._refusal("rule", "on_the_way", reason=law.reason, who=who, **ends)
        return None

    def _memories(
        self, state: State, legs: Sequence[Leg], crossing: Crossing
    ) -> tuple[list[int], list[int]]:
        """What the rules see during a crossing, and what the next state carries."""
        during, after = [], []
        for kind, value in zip(self.compiled.memories, state.memory):
            if kind.source is not None:
                kept = sum(kind.source.at(leg.load) for leg in legs)
            elif kind.name == "turn":
                kept = 1 if value == self.puzzle.period else value + 1
            else:
                value = kept = value + int(crossing.exact_cost * kind.scale)
            during.append(value)
            after.append(kept)
        return during, after

    def _crossing(self, legs: tuple[Leg, ...]) -> Crossing:
        if legs not in self._made:
            trips = [make_trip(self.puzzle, *leg) for leg in legs]
            self._made[legs] = make_crossing(self.puzzle, trips)
        return self._made[legs]

    def _leg(self, trip: Trip) -> Leg:
        boats, banks = self.naming.boat_names, self.puzzle.banks
        for name, heads in trip.load.items():
            one_of("actor", name, self.compiled.positions)
            if heads < 0:
                raise InputError(f"a load cannot hold {heads} of {name}")
        origin, destination = (one_of("bank", b, banks) for b in (trip.origin, trip.destination))
        boat = boats.index(one_of("boat", trip.boat, boats))
        load = tuple(trip.heads(self.puzzle))
        return Leg(boat, banks.index(origin), banks.index(destination), load)

    def _refusal(self, kind: str, sentence: str | None = None, /, **values: object) -> Refusal:
        return Refusal(kind, self.words(f"refusal.{sentence or kind}", **values))


def _by_effect(way: tuple[Crossing, State]) -> tuple[object, ...]:
    """Where boats move at once, ways to one state stand together, the cheapest first."""
    crossing, state = way
    return state.moorings, list(zip(*reversed(state.heads))), crossing.exact_cost


MOST_LOADS = 500_000
MOST_HEAD_COUNTS = 20_000_000  # loads × actors


def legal_loads(compiled: CompiledPuzzle, boat: CompiledBoat) -> list[tuple[int, ...]]:
    """A head-count for each actor: the smallest loads first, and then in the actors' order."""
    counts = compiled.counts
    room = min(MOST_LOADS, MOST_HEAD_COUNTS // len(counts))
    legal = []
    # Each load grows by an actor no earlier than its last, so that it is made only once.
    growing = [((0,) * len(counts), 0)]
    for load, last in growing:
        law = boat.laws.broken_at(load)
        if law is None:
            legal.append(load)
        # Another passenger can mend any other fault, but not a load that is too large.
        if sum(load) != boat.capacity and (law is None or law.kind != "max_weight"):
            growing += [
                ((*load[:actor], load[actor] + 1, *load[actor + 1 :]), actor)
                for actor in range(last, len(counts))
                if load[actor] < counts[actor]
            ]
        if len(growing) > room:
            raise TooLarge(
                f"too large: there are over {room:,} ways to load the {boat.name}, "
                "which is the limit for trying moves one by one"
            )
    return legal
