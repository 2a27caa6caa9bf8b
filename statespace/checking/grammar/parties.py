"""Reads who is meant by names, counts and times: "the farmer and 2 hens", "MMC", "1 + 2"."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from statespace.checking.grammar.words import Word, kinds_of, split
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError
from statespace.support.text import listing, quote

MEMBERS = {"actor", "number", "count", "both", "rower", "nobody"}  # a party starts with these
BETWEEN = {"and", "colon", "times", "article"}  # and may have these inside

Party = dict[int, int]  # head-counts by actor; 0 says that an actor is not among them


class Parties:
    """Reads the parties of one puzzle.

    Attributes:
        by_times: whether a number may stand for the actor who takes that time.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.compiled = puzzle._core
        self.by_times = puzzle._core.timed and max(self.compiled.counts) == 1

    def read(self, words: Sequence[Word]) -> Party:
        words = [word for word in words if word.kind not in ("article", "nobody")]
        if self.by_times and kinds_of(words) <= {"number", "and", "both"}:
            return self.joined([{self._by_time(w): 1} for w in words if w.kind == "number"])
        _require_one_load(words)
        found, at = [], 0
        while at < len(words):
            member, size = self._member(words[at : at + 3])
            found.append(member)
            at += size
        return self.joined(found)

    def joined(self, parties: Sequence[Party]) -> Party:
        """Several parties as one, in which no individual can stand twice."""
        total: Party = {}
        for party in parties:
            for actor, count in party.items():
                total[actor] = total.get(actor, 0) + count
                if total[actor] > self.compiled.counts[actor] == 1:
                    name = self.compiled.names[actor]
                    raise InputError(f"there is only one {name}; name each actor once")
        return total

    def _member(self, words: Sequence[Word]) -> tuple[Party, int]:
        """Whom the words start with, and how many words that takes."""
        first = words[0]
        match [word.kind for word in words]:
            case ["and" | "colon" | "both", *_]:  # "both boys" is their plural, or is refused
                return {}, 1
            case ["number" | "count", "actor", *_] if first.value >= 0 and words[1].form != "run":
                return {words[1].value: first.value}, 2
            case ["number", "times", "actor"] if first.value >= 0:
                return {words[2].value: first.value}, 3
            case ["actor", "times" | "colon", "number"] if words[2].value >= 0:
                return {first.value: words[2].value}, 3
            case ["actor", *_]:
                return {first.value: self._uncounted(first)}, 1
            case ["rower", *_] if self.compiled.sole_rower is not None:
                return {self.compiled.sole_rower: 1}, 1
            case ["rower", *_]:
                raise InputError(f"it is not clear who {quote(first.text)} is; write a name")
        raise InputError(f"it is not clear whom {first.text} counts; write it before a name")

    def _uncounted(self, word: Word) -> int:
        """One, unless it is a plural: then both of a pair, and unclear for any more."""
        if word.form != "plural":
            return 1
        if self.compiled.counts[word.value] > 2:
            raise InputError(f"say how many of the {word.text}, as in '2 {word.text}'")
        return 2

    def _by_time(self, word: Word) -> int:
        actors = self._times.get(Fraction(word.text), [])
        if not actors:
            raise InputError(f"nobody's time is {word.text}; write who crosses by name or by time")
        if actors[1:]:
            names = [self.compiled.names[actor] for actor in actors]
            raise InputError(f"{word.text} could be {listing(names, 'or', most=8)}; write a name")
        return actors[0]

    @cached_property
    def _times(self) -> dict[Fraction | int, list[int]]:
        times: dict[Fraction | int, list[int]] = {}
        for actor, time in enumerate(self.compiled.times or ()):
            times.setdefault(time, []).append(actor)
        return times


def _require_one_load(words: Sequence[Word]) -> None:
    """Refuse "MC, M, CC", which is more likely three loads than one."""
    groups = [[w.value for w in group if w.kind == "actor"] for group in split(words, {"and"})]
    mentions = [actor for group in groups for actor in set(group)]
    if len(set(mentions)) < len(mentions) and any(len(group) > 1 for group in groups):
        raise InputError("write one crossing on each line, or join crossings with arrows")
