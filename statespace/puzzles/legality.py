"""The one plain definition of a crossing. The engine's arrays are its fast path."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count, product
from math import prod
from operator import add, ge, sub

from statespace.puzzles.compiled import CompiledBoat, CompiledPuzzle
from statespace.puzzles.game import Crossing, Leg, Refusal, Trip
from statespace.puzzles.naming import Heads
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.rules.scope import trip_row
from statespace.puzzles.state import State, make_state, why_unsafe
from statespace.support.errors import InputError, TooLarge, one_of
from statespace.support.text import clause

MOST_LOADS = 500_000
MOST_HEAD_COUNTS = 20_000_000  # loads × actors


class Legality:
    """Which crossings of a puzzle are legal, and where they lead."""

    def __init__(self, core: CompiledPuzzle) -> None:
        self.core, self.naming, self.words = core, core.naming, core.words
        self._has_goal = [goal is not None for goal in core.goals]  # for each actor
        self._goal_heads = list(zip(*filter(None, core.goals)))  # of those who have one, by bank
        # Each is worked out when it is first needed.
        self._loads: dict[int, list[tuple[int, ...]]] = {}  # by boat
        self._trip_laws: dict[tuple[int, int, int], Laws] = {}  # by boat, origin and destination
        self._crossings: dict[tuple[Leg, ...], Crossing] = {}

    @cached_property
    def start(self) -> State:
        core = self.core
        memory = [1 if kind.name == "turn" else 0 for kind in core.memories]
        moorings = [boat.start for boat in core.boats]
        return make_state(core, list(zip(*core.starts)), moorings, memory)

    def is_goal(self, state: State) -> bool:
        """Whether every actor and boat that has a goal is there."""
        heads, moorings = state._heads, state._moorings
        for here, wanted in zip(heads, self._goal_heads):
            if tuple(compress(here, self._has_goal)) != wanted:
                return False
        if any(boat.goal not in (None, at) for boat, at in zip(self.core.boats, moorings)):
            return False
        # No crossing leaves every boat at an empty bank, so only the start can be such a goal.
        attended = any(any(heads[at]) for at in moorings)
        return attended or (heads, moorings) == (self.start._heads, self.start._moorings)

    def ways_on(
        self, state: State, wasted: Callable[[], None] | None = None
    ) -> Iterator[tuple[Crossing, State]]:
        """Each legal crossing from a state, with the state that it leads to.

        It calls `wasted` for each that it tries and leaves out, so that those can be budgeted.
        """
        ways = self._ways_on(state, wasted)
        return iter(sorted(ways, key=_by_effect)) if self.core.simultaneous else ways

    def departures(self, heads: Heads, moorings: Sequence[int]) -> Iterator[tuple[Leg, ...]]:
        """Each way to send off legal loads of those at hand, whatever may happen on the way.

        A boat's loads come smallest first, each with every destination.
        """
        options = [self._legs(boat, at, heads[at]) for boat, at in enumerate(moorings)]
        if not self.core.simultaneous:
            return ((leg,) for legs in options for leg in legs)
        if prod(len(legs) + 1 for legs in options) > MOST_LOADS:
            raise TooLarge(
                f"too large: there are over {MOST_LOADS:,} ways to send the boats at once, "
                "which is the limit for trying moves one by one"
            )
        choices = product(*([None, *legs] for legs in options))  # None: that boat stays
        together = (tuple(filter(None, choice)) for choice in choices if any(choice))
        # Two boats may want the same actor.
        return (legs for legs in together if len(legs) == 1 or not self._absent(heads, legs))

    def attempt(self, state: State, trips: Sequence[Trip]) -> tuple[Crossing, State] | Refusal:
        """The crossing that these trips make and the state after it, or the first objection."""
        legs = tuple(sorted(map(self._leg, trips)))
        if not legs:
            raise InputError("a crossing needs a trip")
        refusal = self._wrong_course(state, legs) or self._absent(state._heads, legs)
        return refusal or self._wrong_load(legs) or self._sail(state, legs)

    def loads(self, boat: int) -> list[tuple[int, ...]]:
        """A boat's `legal_loads`."""
        if boat not in self._loads:
            self._loads[boat] = legal_loads(self.core, self.core.boats[boat])
        return self._loads[boat]

    def _ways_on(
        self, state: State, wasted: Callable[[], None] | None
    ) -> Iterator[tuple[Crossing, State]]:
        for legs in self.departures(state._heads, state._moorings):
            if not isinstance(way := self._sail(state, legs), Refusal):
                yield way
            elif wasted:
                wasted()

    def _legs(self, boat: int, origin: int, here: Sequence[int]) -> list[Leg]:
        """A boat's trips with a legal load of those who are by it."""
        return [
            Leg(boat, origin, destination, load)
            for load in self.loads(boat)
            if all(map(ge, here, load))
            for destination in self.core.neighbours[origin]
        ]

    def _wrong_course(self, state: State, legs: Sequence[Leg]) -> Refusal | None:
        """Refuses a boat that cannot sail now, or cannot sail that way."""
        if len(legs) > 1 and not self.core.simultaneous:
            return self._refusal("simultaneous", "one_at_a_time")
        banks = self.naming.banks
        for position, (boat, origin, destination, _) in enumerate(legs):
            name, at = self.naming.boats[boat], state._moorings[boat]
            if any(other.boat == boat for other in legs[:position]):
                return self._refusal("simultaneous", "two_trips", boat=name)
            if origin != at or destination == at:
                return self._refusal("boat_elsewhere", boat=name, bank=banks[at])
            if destination not in self.core.neighbours[at]:
                return self._refusal("no_route", origin=banks[at], destination=banks[destination])
        return None

    def _absent(self, heads: Heads, legs: Sequence[Leg]) -> Refusal | None:
        """Refuses to take more of an actor from a bank than are there."""
        wanted = Counter[tuple[int, int]]()  # by bank and actor
        for leg in legs:
            for actor in compress(count(), leg.load):
                wanted[leg.origin, actor] += leg.load[actor]
        for (bank, actor), needed in wanted.items():
            if (there := heads[bank][actor]) < needed:
                place = self.naming.at(bank)
                if needed == self.core.counts[actor] == 1:
                    return self._refusal("absent", who=self.naming.definite(actor), place=place)
                who = self.naming.labels[actor]
                return self._refusal(
                    "absent", "too_few", who=who, needed=needed, n=there, place=place
                )
        return None

    def _wrong_load(self, legs: Sequence[Leg]) -> Refusal | None:
        """Refuses a load that breaks a boat's limit, or a rule that holds afloat."""
        for leg in legs:
            if law := self.core.boats[leg.boat].laws.broken_at(leg.load):
                if law.kind != "rule":
                    return Refusal(law.kind, law.reason)
                boat, who = self.naming.boats[leg.boat], self.naming.company(leg.load)
                return self._refusal(
                    "rule", "afloat", reason=clause(law.reason), boat=boat, who=who
                )
        return None

    def _sail(self, state: State, legs: tuple[Leg, ...]) -> tuple[Crossing, State] | Refusal:
        """Cross with legal loads, if the rules allow what then happens on the way."""
        heads, moorings = state._heads, list(state._moorings)
        for leg in legs:
            heads[leg.origin] = tuple(map(sub, heads[leg.origin], leg.load))
        if len(legs) > 1 and (why := why_unsafe(self.core, heads)):
            return self._refusal("rule", "meanwhile", why=why)
        crossing = self._crossing(legs)
        during, after = self._memories(state, legs, crossing)
        if self.core.trip_laws.laws and (refusal := self._wrong_trip(legs, heads, during)):
            return refusal
        for boat, _, destination, load in legs:
            heads[destination] = tuple(map(add, heads[destination], load))
            moorings[boat] = destination
        return crossing, make_state(self.core, heads, moorings, after)

    def _wrong_trip(self, legs: Sequence[Leg], ashore: Heads, memory: list[int]) -> Refusal | None:
        """Refuses a trip that breaks a rule on crossings."""
        for boat, origin, destination, load in legs:
            course = boat, origin, destination
            if course not in self._trip_laws:
                self._trip_laws[course] = self.core.trip_laws.on_trip(*course)
            row = trip_row(load, origin, destination, ashore, memory)
            if law := self._trip_laws[course].broken_at(row):
                banks, who = self.naming.banks, self.naming.company(load)
                ends = {"origin": banks[origin], "destination": banks[destination]}
                return self._refusal(
                    "rule", "on_the_way", reason=clause(law.reason), who=who, **ends
                )
        return None

    def _memories(
        self, state: State, legs: Sequence[Leg], crossing: Crossing
    ) -> tuple[list[int], list[int]]:
        """What the rules see during a crossing, and what the next state carries."""
        during, after, loads = [], [], [leg.load for leg in legs]
        for kind, value in zip(self.core.memories, state._memory):
            seen, kept = kind.advance(value, kind.gain(loads, crossing.exact_cost))
            during.append(seen)
            after.append(kept)
        return during, after

    def _crossing(self, legs: tuple[Leg, ...]) -> Crossing:
        if legs not in self._crossings:
            trips = [self.core.trip(leg) for leg in legs]
            self._crossings[legs] = self.core.crossing(trips)
        return self._crossings[legs]

    def _leg(self, trip: Trip) -> Leg:
        """A trip that a user made, in which any name may be wrong."""
        for name, heads in trip.load.items():
            one_of("actor", name, self.core.positions)
            if heads < 0:
                raise InputError(f"a load cannot hold {heads} of {name}")
        one_of("bank", trip.origin, self.core.banks)
        one_of("bank", trip.destination, self.core.banks)
        one_of("boat", trip.boat, self.naming.boat_names)
        return self.core.leg(trip)

    def _refusal(self, kind: str, sentence: str | None = None, /, **values: object) -> Refusal:
        return Refusal(kind, self.words(f"refusal.{sentence or kind}", **values))


def _by_effect(way: tuple[Crossing, State]) -> tuple[object, ...]:
    """Where boats move at once, ways to one state stand together, the cheapest first."""
    crossing, state = way
    by_actor = list(zip(*reversed(state._heads)))  # the last bank first
    return state._moorings, by_actor, crossing.exact_cost


def legal_loads(core: CompiledPuzzle, boat: CompiledBoat) -> list[tuple[int, ...]]:
    """A head-count for each actor: the smallest loads first, and then in the actors' order."""
    counts = core.counts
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
