"""Plays a script from the start, up to its first wrong step. Nothing is enumerated."""

import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from operator import sub
from typing import Any

from statespace.checking.labels import gist
from statespace.checking.steps import (
    Claim,
    Named,
    Order,
    Orders,
    Position,
    Script,
    Shown,
    Step,
    Stranger,
    Time,
)
from statespace.puzzles.game import Crossing, Game, Refusal, Trip, Way
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.values import Exact
from statespace.support.errors import InputError
from statespace.support.text import listing, printable, quote

MOST_KEPT = 2_000_000  # characters of the states that are kept with the outcomes of their steps

Attempt = tuple[Crossing, Any]  # a step as it was read, and the next state or a `Refusal`


@dataclass(frozen=True)
class Fault:
    """What is wrong with a crossing.

    Attributes:
        crossing: its number, counted from 1. An unsafe start is crossing 0.
        kind: such as "capacity" or "rule"; the same in every language.
        message: a clause, with no full stop.

    >>> import statespace as ss
    >>> ss.check("missionaries", "MMC").fault
    Fault(crossing=1, kind='capacity', message='the boat takes at most 2')
    """

    crossing: int
    kind: str
    message: str


@dataclass
class Play:
    """What came of a script.

    Attributes:
        crossings: those before any fault.
        states: a `Problem`'s, from the start. A river's can be large, and are not kept.
        wrong: the crossing at fault, as it was read.
    """

    status: str
    crossings: list[Crossing] = field(default_factory=list)
    states: list[Hashable] = field(default_factory=list)
    fault: Fault | None = None
    wrong: Crossing | None = None


class Referee:
    """Plays the answers to one puzzle. What came of a step from a state is worked out once."""

    def __init__(self, game: Game) -> None:
        self.game, self.words = game, game._core.words
        self._unsafe_start = game.reason(game.start) and game._core.why_unsafe(game.start)
        self._starts_at_goal = not self._unsafe_start and bool(game.is_goal(game.start))
        self._outcomes: dict[tuple[Hashable, Step], tuple[Crossing, Any, bool]] = {}
        self._room = MOST_KEPT // (len(game.text(game.start)) + 50)

    def play(self, script: Script) -> Play:
        """Judges the script, unless it fails and its tuples would do well in another sense."""
        if script.steps is None:
            return Play("no solution", states=[self.game.start])
        played = self._play(script.steps, script.places)
        for steps in () if played.status == "solved" else script.rivals:
            with suppress(InputError):
                rival = self._play(steps, ())
                fails_at_once = played.fault and not played.crossings
                is_likelier = fails_at_once and not rival.fault and len(rival.crossings) > 3
                if is_likelier or rival.status == "solved":
                    break
        else:
            return played
        if isinstance(self.game, Puzzle):
            header = ", ".join(self.game._core.naming.symbols[:8])
            advice = f"name them in a header such as ({header}), and begin states with the start"
        else:
            advice = (
                f"keep the order of the task, which starts at {self.game.text(self.game.start)}"
            )
        raise InputError(f"it is not clear what each field of the tuples counts; {advice}")

    def _play(self, steps: Sequence[Step], places: Sequence[str]) -> Play:
        state, arrived, outcomes = self.game.start, self._starts_at_goal, self._outcomes
        keeps_states = isinstance(self.game, Problem)
        played = Play("illegal", [], [state] * keeps_states)
        if self._unsafe_start:
            played.fault = Fault(0, "rule", self._unsafe_start)
            return played
        crossings, counted = played.crossings, 0
        total: Exact = 0  # the cost of as many crossings as are `counted`
        objection = None  # to a claim about where the next crossing sets out
        for at, step in enumerate(steps):
            if type(step) is not Orders:
                if isinstance(step, Claim | Time):
                    total += sum(crossing.exact_cost for crossing in crossings[counted:])
                    counted = len(crossings)
                    false = self._false(step, state, total, crossings)
                    if false and (not crossings or (isinstance(step, Claim) and step.ahead)):
                        objection = objection or false
                    elif false:
                        del played.states[len(crossings) :]
                        return _stopped(played, crossings.pop(), false)
                    continue
                if at == 0 and isinstance(step, Position | Shown) and self._opens(step):
                    continue
            try:
                crossing, after, arrives = outcomes.get((state, step)) or self._outcome(state, step)
            except InputError as error:
                raise InputError(
                    f"{places[at] if places else f'entry {at + 1}'}: {error}"
                ) from None
            if arrived:
                after = Refusal("past_goal", self.words("verdict.past_goal"))
            if objection or type(after) is Refusal:
                return _stopped(played, crossing, objection or after)
            state, arrived = after, arrives
            crossings.append(crossing)
            if keeps_states:
                played.states.append(state)
        played.status = "solved" if arrived else "incomplete"
        return played

    def _opens(self, first: Position | Shown) -> bool:
        """Whether an answer's first state is the start. On a river, it may be the one after."""
        start: Any = self.game.start
        if self._is_at(start, first):
            return True
        if isinstance(first, Shown) or first.heads == tuple(reversed(start._heads)):
            raise InputError(f"the first state must be the start, {self.game.text(start)}")
        return False

    def _outcome(self, state: Any, step: Step) -> tuple[Crossing, Any, bool]:
        """The attempt, refused if it ends in an unsafe state; and whether it ends at a goal."""
        game: Any = self.game
        if isinstance(game, Problem):
            crossing, after = self._problem_move(game, state, step)
        elif isinstance(step, Orders):
            crossing, after = _by_trips(game, state, [_trip(game, state, order) for order in step])
        elif isinstance(step, Stranger):
            why = self.words("verdict.stranger", name=printable(step.name))
            crossing, after = Crossing(printable(step.load), 1), Refusal("unknown_actor", why)
        else:
            assert isinstance(step, Position)
            crossing, after = self._to_position(game, state, step)
        if not isinstance(after, Refusal) and game.reason(after):
            after = Refusal("rule", game._core.why_unsafe(after))
        if len(self._outcomes) > self._room:
            self._outcomes.clear()
        arrives = not isinstance(after, Refusal) and bool(game.is_goal(after))
        return self._outcomes.setdefault((state, step), (crossing, after, arrives))

    def _false(
        self, claim: Claim | Time, state: Hashable, total: Exact, crossings: Sequence[Crossing]
    ) -> Refusal | None:
        """The objection to a state or a time that is not the true one."""
        if isinstance(claim, Claim):
            if self._is_at(state, claim.state):
                return None
            key = "before" if claim.ahead or not crossings else "after"
            return Refusal("false_state", self.words(f"verdict.{key}", state=self.game.text(state)))
        last = crossings[-1].exact_cost if crossings else 0
        if float(claim.amount) in map(float, [total] if claim.is_total else [total, last]):
            return None
        why = self.words("verdict.false_time", said=claim.amount, last=last, total=total)
        return Refusal("false_time", why)

    def _is_at(self, state: Any, written: Position | Shown) -> bool:
        if isinstance(written, Position):
            if written.memory and isinstance(self.game, Puzzle):
                ending = state.split(" | ", len(written.heads))[-1]
                tellings = ending, " ".join(self.game._core.memory_phrases(state))
                if written.memory not in (tuple(re.findall(r"\d+", text)) for text in tellings):
                    return False
            return written.matches(state)
        if isinstance(written.state, str):
            return gist(written.state) in (gist(self.game.text(state)), gist(str(state)))
        return bool(state == written.state)

    def _problem_move(self, game: Problem, state: Hashable, step: Step) -> Attempt:
        if isinstance(step, Shown):
            ways = (way for way in game.ways_on(state) if self._is_at(way[1], step))
            return self._cheapest(ways, str(step.state))
        assert isinstance(step, Named)
        label = step.text
        if game.wordings and not step.is_label:
            names = {crossing.name or crossing.label for crossing, _ in game.ways_on(state)}
            names |= set(game.blocked(state) if game.blocked else ())
            meant = [n for n in names if gist(label) in map(gist, game.wordings(state, n))]
            if meant[1:]:
                raise InputError(f"{quote(label)} could be {listing(sorted(meant), 'or')}")
            label = meant[0] if meant else label
        way = game.attempt(state, label)
        if not isinstance(way, Refusal):
            return way
        if not step.is_label and label == step.text:  # its words fit no move, open or not
            way = Refusal(way.kind, self.words("verdict.false_wording", state=game.text(state)))
        return game._core.relabel(Crossing(printable(label), 1)), way

    def _to_position(self, puzzle: Puzzle, state: State, position: Position) -> Attempt:
        """One boat's trip follows from who has moved. Those of several boats are searched for."""
        boats, banks, moorings = puzzle._core.naming.boat_names, puzzle.banks, position.moorings
        if len(boats) > 1 and len(moorings) < len(boats):
            raise InputError(f"say where each boat is, as in '{banks[0]}: [{boats[0]}]'")
        moved = {boat: at for boat, at in moorings if at != state._moorings[boat]}
        as_written = " | ".join(map(puzzle._core.naming.company, position.heads))
        if len(moved) > 1:
            ways = (way for way in puzzle.ways_on(state) if self._is_at(way[1], position))
            return self._cheapest(ways, as_written)
        boat = min(moved, default=0)
        origin = state._moorings[boat]
        gains = {  # for each bank that has changed, how many more of each actor are there
            bank: list(map(sub, after, before))
            for bank, (after, before) in enumerate(zip(position.heads, state._heads))
            if after != before
        }
        destinations = {*gains, *moved.values()} - {origin}
        if len(destinations) == 1 and (moved or not moorings):
            [destination] = destinations
            load = gains.get(destination, [0])
            if min(load) >= 0:  # nobody went against the boat
                who = puzzle._core.by_name(load)
                trip = Trip(boats[boat], banks[origin], banks[destination], who)
                crossing, after = _by_trips(puzzle, state, [trip])
                if isinstance(after, Refusal) or self._is_at(after, position):
                    return crossing, after
        return self._cheapest((), as_written)

    def _cheapest(self, ways: Iterable[Way], as_written: str) -> Attempt:
        """The best of the ways to a state, or the refusal of a step that no crossing makes."""
        if way := min(ways, key=lambda way: way[0].exact_cost, default=None):
            return way
        crossing = Crossing(self.words("verdict.to_state", state=printable(as_written)), 1)
        why = self.words(f"verdict.no_step.{self.game._core.kind}")
        return crossing, Refusal("no_such_move", why)


def states_of(game: Game, played: Play) -> list[Hashable]:
    """The start, and the state after each legal crossing."""

    @cache
    def after(state: Hashable, crossing: Crossing) -> Hashable:
        way = game.attempt(state, crossing.trips)
        assert not isinstance(way, Refusal)
        return way[1]

    return played.states or list(accumulate(played.crossings, after, initial=game.start))


def _stopped(played: Play, wrong: Crossing, refusal: Refusal) -> Play:
    played.fault = Fault(len(played.crossings) + 1, refusal.kind, refusal.message)
    played.wrong = wrong
    return played


def _by_trips(puzzle: Puzzle, state: State, trips: Sequence[Trip]) -> Attempt:
    way = puzzle.attempt(state, trips)
    return (puzzle._core.crossing(trips), way) if isinstance(way, Refusal) else way


def _trip(puzzle: Puzzle, state: State, order: Order) -> Trip:
    """The trip that was meant, from where the words say that the boat is.

    If they put it at the wrong bank, so does the trip, and the puzzle will refuse it.
    """
    banks, boats = puzzle.banks, puzzle._core.naming.boat_names
    if order.boat is None and len(boats) > 1:
        raise InputError(f"name its boat ({listing(boats, 'or')}), as in '{boats[0]}: …'")
    boat = order.boat or 0
    at = state._moorings[boat]
    if at in order.hardly_from:
        raise InputError(
            f"the boat is at {banks[at]} here, and the words may mean either way; "
            "name the bank that it goes to, after 'to'"
        )
    shores = [1 - at] if len(banks) == 2 else puzzle._core.neighbours[at]
    origin, destination = order.origin, order.destination
    if destination is None and len(shores) != 1:
        raise InputError(f"name its destination, as in '… to {banks[at - 1]}'")
    if destination is None:
        sets_out_elsewhere = at in order.not_from or origin not in (None, at)
        destination = at if sets_out_elsewhere else shores[0]
    if origin is None:
        comes_here = at in order.not_from or destination == at
        origin = shores[0] if comes_here and len(shores) == 1 else at
    load = {puzzle._core.names[actor]: count for actor, count in order.load}
    return Trip(boats[boat], banks[origin], banks[destination], load)
