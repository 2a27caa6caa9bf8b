"""Plays a script from the start, up to its first wrong step. Nothing is enumerated."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate

from statespace.checking.attempts import Attempt, attempt, is_at
from statespace.checking.reading.steps import Position, ProblemState, Script, Written
from statespace.puzzles.game import Crossing, Game, Refusal
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError, within

MOST_KEPT = 256  # steps whose outcome is kept, for solutions that go round in circles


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

    crossings: list[Crossing] = field(default_factory=list)
    states: list[Hashable] = field(default_factory=list)
    arrived: bool = False
    fault: Fault | None = None
    wrong: Crossing | None = None

    @property
    def status(self) -> str:
        if self.fault:
            return "illegal"
        return "solved" if self.arrived else "incomplete"


def play(game: Game, script: Script) -> Play:
    """Judges the script, unless its outcome is one that it may have been misread into."""
    played = _play_steps(game, script.steps)
    for outcome in (played.status, played.fault and played.fault.kind):
        if outcome in script.doubts:
            raise InputError(script.doubts[outcome])
    if played.fault:
        for steps, doubt in script.rivals:
            if _gets_further(game, steps, than=played):
                raise InputError(doubt)
    return played


def _gets_further(game: Game, steps: Iterable[tuple[str, Written]], than: Play) -> bool:
    try:
        rival = _play_steps(game, list(steps))
    except InputError:
        return False
    return rival.status == "solved" or len(rival.crossings) > len(than.crossings)


def states_of(game: Game, played: Play) -> list[Hashable]:
    """The start, and the state after each legal crossing."""

    @cache
    def after(state: Hashable, crossing: Crossing) -> Hashable:
        way = game.attempt(state, crossing.trips)
        assert not isinstance(way, Refusal)
        return way[1]

    return played.states or list(accumulate(played.crossings, after, initial=game.start))


def _play_steps(game: Game, steps: Sequence[tuple[str, Written]]) -> Play:
    @lru_cache(MOST_KEPT)
    def outcome(state: Hashable, step: Written) -> tuple[Attempt, bool]:
        """The attempt, refused if it ends in an unsafe state; and whether it ends at a goal."""
        crossing, after = attempt(game, state, step)
        if not isinstance(after, Refusal) and game.reason(after):
            after = Refusal("rule", game._core.why_unsafe(after))
        arrives = not isinstance(after, Refusal) and bool(game.is_goal(after))
        return (crossing, after), arrives

    state = game.start
    played = Play(states=[] if isinstance(game, Puzzle) else [state])
    if game.reason(state):
        played.fault = Fault(0, "rule", game._core.why_unsafe(state))
        return played
    played.arrived = bool(game.is_goal(state))
    # Beside crossings, states only show where those lead.
    has_crossings = not all(isinstance(step, Position | ProblemState) for _, step in steps)
    for at, (where, step) in enumerate(steps):
        with within(where):
            if isinstance(step, Position | ProblemState):
                may_be_no_move = at == 0 or has_crossings or _opens_a_chain(steps, at)
                if may_be_no_move and is_at(game, state, step):
                    continue
                if has_crossings:
                    raise InputError(f"the moves before it lead to {game.text(state)}, not to this")
            (crossing, after), arrives = outcome(state, step)
            if at == 0 and isinstance(step, Position | ProblemState) and _is_stray(after):
                raise InputError(f"the first state must be the start, {game.text(state)}")
        if played.arrived:
            after = Refusal("past_goal", game._core.words("verdict.past_goal"))
        if isinstance(after, Refusal):
            played.fault = Fault(len(played.crossings) + 1, after.kind, after.message)
            played.wrong = crossing
            break
        state, played.arrived = after, arrives
        played.crossings.append(crossing)
        if played.states:
            played.states.append(state)
    return played


def _opens_a_chain(steps: Sequence[tuple[str, Written]], at: int) -> bool:
    """Whether a state is the first of several on a line, as the second B in "A → B, B → C"."""
    if at + 1 == len(steps):
        return False
    before, line, after = (where for where, _ in steps[at - 1 : at + 2])
    return before != line == after


def _is_stray(after: object) -> bool:
    """Whether a first state is no neighbour of the start: it may have its banks the other way."""
    return isinstance(after, Refusal) and after.kind != "rule"
