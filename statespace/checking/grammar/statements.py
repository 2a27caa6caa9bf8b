"""Reads a line about a river puzzle: its states, or its crossings without the remarks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from statespace.checking.grammar.asides import (
    without_brackets,
    without_leaving,
    without_time,
)
from statespace.checking.grammar.clauses import MOTION, VERBS, Clauses, Wording
from statespace.checking.grammar.parties import MEMBERS
from statespace.checking.grammar.positions import Positions
from statespace.checking.grammar.vocabulary import Vocabulary
from statespace.checking.grammar.words import (
    OF_A_STATE,
    STRANGE,
    Word,
    is_remark,
    kinds_of,
    outside,
    split,
    unlabelled,
)
from statespace.checking.reading.steps import Order, Orders, Written
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError


class Sentences:
    """Reads the lines of an answer to one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.vocabulary = Vocabulary(puzzle)
        self.clauses = Clauses(puzzle)
        self.positions = Positions(puzzle)
        self._known: dict[str, list[Written]] = {}  # long solutions repeat their lines

    def verbatim(self, text: str) -> bool:
        """Unlike a `Problem`'s label, no crossing looks like a bullet or a step's number."""
        return False

    def read(self, text: str, alone: bool = False) -> list[Written]:
        """The steps on a line, which are none in a mere remark. It may be `alone` in its answer."""
        if text not in self._known:
            self._known[text] = self._steps(text, alone)
        return self._known[text]

    def _steps(self, text: str, alone: bool) -> list[Written]:
        fields, banks = text.split(" | "), len(self.puzzle.banks)
        if len(fields) == banks + len(self.puzzle._core.memories):
            text = " | ".join(fields[:banks])  # what a state remembers follows from the play
        words = self.vocabulary.words(text)
        pieces = split(words, {"rightward"})
        states = [self.positions.read(piece) for piece in pieces]
        if any(states):
            steps = (found or self._crossings(piece) for found, piece in zip(states, pieces))
            return [step for found in steps for step in found]
        if _is_chain(pieces, least=2 if alone else 3):
            return [step for piece in pieces for step in self._crossings(piece)]
        return self._crossings(words)

    def _crossings(self, words: Sequence[Word]) -> list[Written]:
        several_boats = len(self.puzzle._core.boats) > 1
        stops = {"stop"} if several_boats else {"stop", "semicolon"}
        parts = split(without_brackets(words, self.puzzle._core), stops)
        if words and kinds_of(words) <= stops:  # "..."
            raise InputError(self.clauses.advice())
        sentences = [sentence for part in parts if (sentence := self._sentence(part))]
        if several_boats:
            return [self._at_once(sentence) for sentence in sentences]
        if sentences[1:] and not all(kinds_of(sentence) & MOTION for sentence in sentences):
            raise InputError(self.clauses.advice())  # "farmer; goat" may be one load
        return [
            (order,)
            for at, sentence in enumerate(sentences)
            for order in self._orders(sentence, follows=at > 0)
        ]

    def _at_once(self, sentence: Sequence[Word]) -> Orders:
        """The trips of boats that move together, with a ";" between each two."""
        trips = [trip for trip in split(sentence, {"semicolon"}) if trip]
        if not trips:
            raise InputError(self.clauses.advice())
        return tuple(self._orders(trip, follows=False)[0] for trip in trips)

    def _sentence(self, words: Sequence[Word]) -> Sequence[Word]:
        """Without its label and its time; nothing, if it is only a remark."""
        by_times = self.clauses.parties.by_times
        if is_remark(words, numbers=not by_times or "measure" in kinds_of(words[:1])):
            return []
        rest = unlabelled(words)
        if kinds_of(words[: len(words) - len(rest)]) & OF_A_STATE and not kinds_of(rest) & MOTION:
            raise InputError("a state needs both banks, by their names or with '|' between them")
        words = without_time(rest)
        for word in words:
            if word.kind in STRANGE:
                raise self.vocabulary.unknown(word)
        return words

    def _orders(self, words: Sequence[Word], follows: bool) -> list[Order]:
        """The trips of a sentence, which `follows` another on its line or does not."""
        rower = self.puzzle._core.sole_rower
        phrases, hedged = without_leaving(self.clauses.phrases(words), rower)
        one_boat = len(self.puzzle._core.boats) == 1
        orders = []
        for at, clause in enumerate(self._clauses(phrases) if one_boat else [phrases]):
            roles = [p.kind for p in clause if p.kind in ("party", "with", "bringing", *VERBS)]
            borrows_subject = (at or follows) and roles[:1] != ["party"]
            if borrows_subject and rower is None:
                raise InputError("say who is aboard on each crossing, the rower included")
            orders.append(self.clauses.order(clause))
        orders[0].hedged |= hedged
        return orders

    def _clauses(self, phrases: list[Wording]) -> Iterator[list[Wording]]:
        """A comma or an "and" parts two crossings where the two go opposite ways."""
        cuts = [at for at, phrase in enumerate(phrases) if phrase.kind in ("and", "then")]
        start, heading = 0, None
        for begin, end in pairwise([0, *cuts, len(phrases)]):
            onward = self._goes_back(phrases[begin:end])
            if None not in (heading, onward) and onward != heading:
                yield phrases[start:begin]
                start = begin
            heading = heading if onward is None else onward
        yield phrases[start:]

    def _goes_back(self, phrases: Sequence[Wording]) -> bool | None:
        """Whether these phrases say that the boat goes back; None if they name no way."""
        kinds = {phrase.kind for phrase in phrases}
        if not kinds & {"party", "back", *VERBS}:
            return None
        banks = [phrase.bank for phrase in phrases if phrase.kind in ("to", "bank")]
        if banks and kinds & MOTION:  # "1 cannibal left" may stay
            return banks[-1] == self.clauses.compass.near
        if kinds & {"back", "leftward"}:
            return True
        return False if kinds & {"over", "across", "cross", "rightward"} else None


def _is_chain(pieces: list[list[Word]], least: int) -> bool:
    """Whether arrows join crossings, as in "MC → M → CC", and say nothing of direction.

    Bare loads count only if there are at `least` so many: "farmer → goat" may be one.
    """
    pieces = [piece for piece in pieces if piece]
    return len(pieces) > 1 and all(
        (kinds & VERBS or (kinds & MEMBERS and len(pieces) >= least))
        and not kinds_of(outside(piece)) & {"leftward", "measure"}
        and piece[0].kind not in ("bank", "and", "semicolon", "stop")
        for piece, kinds in zip(pieces, map(kinds_of, pieces))
    )
