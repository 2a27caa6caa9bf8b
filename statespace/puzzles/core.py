"""The machinery behind a `Puzzle`: the one plain definition of a crossing, state by state.

The engine's arrays are its fast path.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, product
from math import prod
from operator import add, ge, sub
from typing import Any, ClassVar

from statespace.puzzles import values
from statespace.puzzles.compiled import CompiledBoat, CompiledPuzzle
from statespace.puzzles.game import Crossing, Leg, Refusal, Trip
from statespace.puzzles.naming import Heads
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.rules.parser import parse_amount
from statespace.puzzles.rules.scope import BankScope, trip_row
from statespace.puzzles.state import State, make_state, why_unsafe
from statespace.support.errors import InputError, TooLarge, one_of, within
from statespace.support.text import clause, quote

MOST_LOADS = 500_000
MOST_HEAD_COUNTS = 20_000_000  # loads × actors

Who = str | Iterable[str] | Mapping[str, int]  # "fox, hens", ["fox", "hens"] or {"hens": 2}
Moored = str | Mapping[str, str] | None  # the bank of every boat, or of each one by its name


class RiverCore(CompiledPuzzle):
    """A puzzle in numbers, with all that can be asked of its states. It is a `Core`."""

    kind: ClassVar[str] = "river"

    def __init__(self, puzzle: Any) -> None:
        super().__init__(puzzle)
        # Each is worked out when it is first needed.
        self._loads: dict[int, list[tuple[int, ...]]] = {}  # by boat
        self._trip_laws: dict[tuple[int, int, int], Laws] = {}  # by boat, origin and destination
        self._crossings: dict[tuple[Leg, ...], Crossing] = {}

    # The start, the goal, and what is unsafe.

    @cached_property
    def start(self) -> State:
        memory = [1 if kind.name == "turn" else 0 for kind in self.memories]
        moorings = [boat.start for boat in self.boats]
        return make_state(self, list(zip(*self.starts)), moorings, memory)

    def is_goal(self, state: State) -> bool:
        """Whether every actor and boat that has a goal is there."""
        heads, moorings = state._heads, state._moorings
        for goal, split in zip(self.goals, zip(*heads)):
            if goal not in (None, split):
                return False
        if any(boat.goal not in (None, at) for boat, at in zip(self.boats, moorings)):
            return False
        # No crossing leaves every boat at an empty bank, so only the start can be such a goal.
        attended = any(any(heads[at]) for at in moorings)
        return attended or (heads, moorings) == (self.start._heads, self.start._moorings)

    def reason(self, state: State, /) -> str | None:
        """The first rule that a state breaks, on any bank; None if it is safe."""
        by_bank = (self.laws.broken_at(here, bank) for bank, here in enumerate(state._heads))
        broken = list(filter(None, by_bank))
        return min(broken, key=self.laws.laws.index).reason if broken else None

    def why_unsafe(self, state: State, /) -> str:
        """Each rule that a state breaks, with its bank and who is there."""
        return why_unsafe(self, state._heads)

    # Crossings.

    def ways_on(
        self, state: State, wasted: Callable[[], None] | None = None
    ) -> Iterator[tuple[Crossing, State]]:
        """Each legal crossing from a state, with the state that it leads to.

        It calls `wasted` for each that it tries and leaves out, so that those can be budgeted.
        """

        def ways() -> Iterator[tuple[Crossing, State]]:
            for legs in self.departures(state._heads, state._moorings):
                if not isinstance(way := self._sail(state, legs), Refusal):
                    yield way
                elif wasted:
                    wasted()

        return iter(sorted(ways(), key=_by_effect)) if self.simultaneous else ways()

    def departures(self, heads: Heads, moorings: Sequence[int]) -> Iterator[tuple[Leg, ...]]:
        """Each way to send off legal loads of those at hand, whatever may happen on the way.

        A boat's loads come smallest first, each with every destination.
        """
        options = [self._legs(boat, at, heads[at]) for boat, at in enumerate(moorings)]
        if not self.simultaneous:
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
        trips = values.several(trips)
        if not trips or not all(isinstance(trip, Trip) for trip in trips):
            raise InputError("a crossing needs a trip: give a Trip for each boat that moves")
        legs = tuple(sorted(map(self.leg, trips)))
        refusal = self._wrong_course(state, legs) or self._absent(state._heads, legs)
        return refusal or self._wrong_load(legs) or self._sail(state, legs)

    def loads(self, boat: int) -> list[tuple[int, ...]]:
        """A boat's `legal_loads`."""
        if boat not in self._loads:
            self._loads[boat] = legal_loads(self, self.boats[boat])
        return self._loads[boat]

    def _legs(self, boat: int, origin: int, here: Sequence[int]) -> list[Leg]:
        """A boat's trips with a legal load of those who are by it."""
        return [
            Leg(boat, origin, destination, load)
            for load in self.loads(boat)
            if all(map(ge, here, load))
            for destination in self.neighbours[origin]
        ]

    def _wrong_course(self, state: State, legs: Sequence[Leg]) -> Refusal | None:
        """Refuses a boat that cannot sail now, or cannot sail that way."""
        if len(legs) > 1 and not self.simultaneous:
            return self._refusal("simultaneous", "one_at_a_time")
        banks = self.naming.banks
        for position, (boat, origin, destination, _) in enumerate(legs):
            name, at = self.naming.boats[boat], state._moorings[boat]
            if any(other.boat == boat for other in legs[:position]):
                return self._refusal("simultaneous", "two_trips", boat=name)
            if origin != at or destination == at:
                return self._refusal("boat_elsewhere", boat=name, bank=banks[at])
            if destination not in self.neighbours[at]:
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
                if needed == self.counts[actor] == 1:
                    return self._refusal("absent", who=self.naming.definite(actor), place=place)
                who = self.naming.labels[actor]
                return self._refusal(
                    "absent", "too_few", who=who, needed=needed, n=there, place=place
                )
        return None

    def _wrong_load(self, legs: Sequence[Leg]) -> Refusal | None:
        """Refuses a load that breaks a boat's limit, or a rule that holds afloat."""
        for leg in legs:
            if law := self.boats[leg.boat].laws.broken_at(leg.load):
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
        # Under one boat's trip, each bank is as it was or as it will be. Not so under several.
        if len(legs) > 1 and (why := why_unsafe(self, heads)):
            return self._refusal("rule", "meanwhile", why=why)

        if legs not in self._crossings:
            self._crossings[legs] = self.crossing(legs)
        crossing = self._crossings[legs]
        during, after = [], []  # what the rules see of each memory, and what the next state carries
        for kind, value in zip(self.memories, state._memory):
            gain = kind.gain([leg.load for leg in legs], crossing.exact_cost)
            seen, kept = kind.advance(value, gain)
            during.append(seen)
            after.append(kept)
        if self.trip_laws.laws and (refusal := self._wrong_trip(legs, heads, during)):
            return refusal

        for boat, _, destination, load in legs:
            heads[destination] = tuple(map(add, heads[destination], load))
            moorings[boat] = destination
        return crossing, make_state(self, heads, moorings, after)

    def _wrong_trip(self, legs: Sequence[Leg], ashore: Heads, memory: list[int]) -> Refusal | None:
        """Refuses a trip that breaks a rule on crossings."""
        for boat, origin, destination, load in legs:
            course = boat, origin, destination
            if course not in self._trip_laws:
                self._trip_laws[course] = self.trip_laws.on_trip(*course)
            row = trip_row(load, origin, destination, ashore, memory)
            if law := self._trip_laws[course].broken_at(row):
                banks, who = self.naming.banks, self.naming.company(load)
                ends = {"origin": banks[origin], "destination": banks[destination]}
                return self._refusal(
                    "rule", "on_the_way", reason=clause(law.reason), who=who, **ends
                )
        return None

    def _refusal(self, kind: str, sentence: str | None = None, /, **values: object) -> Refusal:
        return Refusal(kind, self.words(f"refusal.{sentence or kind}", **values))

    # States and crossings as users read and write them.

    def relabel(self, crossing: Crossing, /) -> Crossing:
        """A crossing of this puzzle in another language, with its label in this one's."""
        return self.crossing(list(map(self.leg, crossing.trips)))

    def companies(self, state: State, /) -> list[str]:
        """For each bank, who is there and which boats, in words."""
        texts = [self.naming.company(here) for here in state._heads]
        for boat, bank in zip(self.naming.boats, state._moorings):
            texts[bank] += f" [{boat}]"
        return texts

    def memory_phrases(self, state: State, /) -> list[str]:
        """A short phrase for each thing that the rules remember in a state, such as "turn 2"."""
        return self.notation.memory_phrases(state._memory)

    def measure_of(self, expression: str, /) -> Callable[[State], values.Exact]:
        """A function of a state, from an expression such as `left.everyone - 1`."""
        amount = parse_amount(expression, BankScope(self.scope, self.banks))
        return lambda state: amount.exactly(state._row)

    def own_state(self, state: str, /) -> State:
        """A user may hand in the text of a state, or a state of some other puzzle."""
        if isinstance(state, State) and self.shares_states_with(state._core):
            return state
        return self.read_state(str(state))

    def read_state(self, text: str, /) -> State:
        """The state whose own text this is, as it comes back from JSON."""
        if found := self.notation.read(text):
            heads, moorings, _ = found
            is_complete = tuple(map(sum, zip(*heads))) == self.counts
            has_rower = self.sole_rower is None or heads[moorings[0]][self.sole_rower]
            if is_complete and has_rower and (state := make_state(self, *found)) == text:
                return state
        raise InputError(f"{quote(text)} is not a state of this puzzle, as {quote(self.start)} is")

    def find_state(self, banks: Mapping[str, Who], boat: Moored = None) -> State:
        """The state with these actors on these banks; the rest are on the one bank not named."""
        if self.remembers:
            raise InputError(
                "this puzzle's states also hold what its rules remember, so give a node's whole "
                f"text, as in {str(self.start)!r}"
            )
        heads = [[0] * len(self.actors) for _ in self.banks]
        for bank, who in banks.items():
            here = heads[self._bank(bank)]
            names = who.replace(",", " ").split() if isinstance(who, str) else who
            counted = names if isinstance(names, Mapping) else Counter(values.several(names))
            for name, some in counted.items():
                actor = self.positions[one_of("actor", name, self.positions)]
                with within(name):
                    here[actor] = values.whole(some, 0)
        unnamed = [here for bank, here in zip(self.banks, heads) if bank not in banks]
        for actor, (name, total) in enumerate(zip(self.names, self.counts)):
            found = sum(here[actor] for here in heads)
            if found < total and len(unnamed) == 1:
                unnamed[0][actor] = total - found
            elif found != total:
                raise InputError(f"that places {found} of {name}, but the puzzle has {total}")
        return make_state(self, heads, self._find_moorings(heads, boat))

    def _find_moorings(self, heads: Heads, boat: Moored) -> list[int]:
        """Each boat's bank. That of a boat with a sole rower may go unsaid."""
        boats = self.naming.boat_names
        given = dict.fromkeys(boats, boat) if isinstance(boat, str) else dict(boat or {})
        at = {one_of("boat", name, boats): self._bank(bank) for name, bank in given.items()}
        if (rower := self.sole_rower) is not None:
            bank = [here[rower] for here in heads].index(1)
            if at.setdefault(boats[0], bank) != bank:
                raise InputError(f"the {boats[0]} is always with {self.names[rower]}")
        if len(at) < len(boats):
            raise InputError("say where each boat is: boat=BANK, or boat={NAME: BANK, ...}")
        return [at[name] for name in boats]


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
