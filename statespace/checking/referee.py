"""Plays an answer from the start, up to its first wrong crossing. Nothing is enumerated."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from statespace.checking.answers import Moves, Reader
from statespace.checking.scripts import Script, Turn
from statespace.checking.steps import Move, Step, Time, WrittenState
from statespace.checking.tuples import unclear_fields
from statespace.checking.verdicts import BestPlay, Fault, Verdict
from statespace.puzzles.game import Crossing, Refusal
from statespace.puzzles.loading import Source, load
from statespace.puzzles.problem import Problem
from statespace.puzzles.values import Exact
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError, within

MOST_KEPT = 2_000_000  # characters of the states that are kept with the outcomes of their moves


class Referee:
    """Judges the answers to one puzzle. What comes of a move from a state is worked out once."""

    def __init__(self, puzzle: StateSpace | Source, parameters: Mapping[str, Any]) -> None:
        # Its kind is that of the steps which are read for it, and no type can say that.
        game: Any = load(puzzle.puzzle if isinstance(puzzle, StateSpace) else puzzle, **parameters)
        given = puzzle if isinstance(puzzle, StateSpace) and not parameters else None
        self.game, self.words = game, game._core.words
        self.reader, self._best = Reader(game), BestPlay(game, given)
        self._unsafe_start = self._why_unsafe(game.start)
        self._starts_at_goal = not self._unsafe_start and bool(game.is_goal(game.start))
        self._outcome = lru_cache(MOST_KEPT // (len(game.text(game.start)) + 50))(self._attempt)

    def verdicts(self, moves: Moves) -> list[Verdict]:
        """One for each solution in the answer."""
        if isinstance(moves, os.PathLike):
            with within(moves):
                return self._verdicts(moves)
        return self._verdicts(moves)

    def verdict(self, moves: Moves) -> Verdict:
        """That on the first wrong solution in the answer, or else on the first."""
        verdicts = self.verdicts(moves)
        return next((verdict for verdict in verdicts if not verdict), verdicts[0])

    def _verdicts(self, moves: Moves) -> list[Verdict]:
        try:
            scripts = self.reader.read(moves)
        except RecursionError:
            raise InputError("the answer is nested too deep") from None
        return list(map(self._judge, scripts))

    def _judge(self, script: Script) -> Verdict:
        """Refuses a script that fails, if its tuples would do well in another sense."""
        if script.turns is None:
            return Verdict(self._best, script, "no solution")
        verdict = self._play(script, script.turns)
        fails_at_once = verdict.fault and not verdict.crossings
        for turns in () if verdict else script.rivals:
            try:
                rival = self._play(script, turns)
            except InputError:
                continue
            if rival or (fails_at_once and not rival.fault and rival.crossings > 3):
                raise unclear_fields(self.game)
        return verdict

    def _play(self, script: Script, turns: Iterable[Turn]) -> Verdict:
        if self._unsafe_start:
            return Verdict(self._best, script, "illegal", Fault(0, "rule", self._unsafe_start))
        crossings: list[Crossing] = []
        states: list[Hashable] = []
        keeps_states = isinstance(self.game, Problem)
        state, arrived = self.game.start, self._starts_at_goal
        total: Exact = 0
        for place, move, before, after in turns:
            try:
                crossing, reached, arrives = self._outcome(state, move)
            except InputError as error:  # `within` would be slow here
                raise InputError(f"{place}: {error}") from None
            crossings.append(crossing)
            # Of several faults, the one that a reader would come to first is told.
            cost = crossing.exact_cost
            if before and (false := self._false_claim(before, "before", state, 0, total)):
                reached = false
            elif arrived:
                reached = Refusal("past_goal", self.words("verdict.past_goal"))
            elif after and not isinstance(reached, Refusal):
                reached = self._false_claim(after, "after", reached, cost, total + cost) or reached
            if isinstance(reached, Refusal):
                fault = Fault(len(crossings), reached.kind, reached.message)
                return Verdict(self._best, script, "illegal", fault, crossings, states)
            state, total, arrived = reached, total + cost, arrives
            if keeps_states:
                states.append(state)
        status = "solved" if arrived else "incomplete"
        return Verdict(self._best, script, status, None, crossings, states)

    def _attempt(self, state: Any, move: Move) -> tuple[Crossing, Any, bool]:
        """The attempt, refused if it ends in an unsafe state; and whether it ends at a goal."""
        crossing, after = move.attempt(self.game, state)
        if not isinstance(after, Refusal) and (why := self._why_unsafe(after)):
            after = Refusal("rule", why)
        return crossing, after, not isinstance(after, Refusal) and bool(self.game.is_goal(after))

    def _why_unsafe(self, state: Hashable) -> str | None:
        return self.game.reason(state) and self.game._core.why_unsafe(state)

    def _false_claim(
        self, claims: Sequence[Step], when: str, state: Any, last: Exact, total: Exact
    ) -> Refusal | None:
        """The objection to the first state or time that is not the true one."""
        for claim in claims:
            if isinstance(claim, WrittenState) and not claim.matches(self.game, state):
                why = self.words(f"verdict.{when}", state=self.game.text(state))
                return Refusal("false_state", why)
            if isinstance(claim, Time) and not claim.matches(last, total):
                why = self.words("verdict.false_time", said=claim.amount, last=last, total=total)
                return Refusal("false_time", why)
        return None
