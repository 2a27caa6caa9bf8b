"""Reads states: two banks side by side, banks by their names, or tuples."""

from collections.abc import Sequence
from itertools import dropwhile

from statespace.checking.grammar.parties import BETWEEN, MEMBERS, Parties, Party
from statespace.checking.grammar.words import (
    ABOUT,
    Word,
    kinds_of,
    outermost,
    outside,
    split,
)
from statespace.checking.reading.steps import Fields, Position, Written
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError

_BOATS = {"boat", "vessel"}
_PUNCTUATION = {"open", "close", "and", "colon", "bar", "semicolon", "stop"}
_IN_A_STATE = {*MEMBERS, *BETWEEN, *_BOATS, *_PUNCTUATION, "bank", "at", "filler", "alone"}

Sides = dict[int, list[Word]]  # the words that stand on each bank that is told of


class Positions:
    """Reads the states of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.parties = puzzle, Parties(puzzle)

    def read(self, words: Sequence[Word]) -> list[Written]:
        """The states that the words are, a closing remark in brackets aside; or else none."""
        words = list(dropwhile(lambda word: word.kind in (*ABOUT, "colon"), words))
        parts = [part for part, bracketed in outermost(words) if bracketed]
        tuples = [self.fields(part) for part in parts]
        whole = [t for t in tuples if t and len(t.values) > len(self.puzzle.actors)]
        if len(whole) == len(parts) > 1 and kinds_of(outside(words)) <= _PUNCTUATION:
            return list(whole)
        if len(parts) == 1 and not outside(words) and len(inner := self.read(parts[0])) > 1:
            return inner
        if state := self.fields(words) or self.position(words):
            return [state]
        if parts and words[-1].kind == "close" and (front := words[: -len(parts[-1]) - 2]):
            state = self.fields(front) or self.position(front)
        return [state] if state else []

    def fields(self, words: Sequence[Word]) -> Fields | None:
        """A tuple of head-counts and banks, if the words are one."""
        kinds = kinds_of(words)
        if "colon" in kinds or ("open" in kinds and words[0].kind != "open"):
            return None  # a step's number, as in "1: (3,1,R)"
        size = len(self.puzzle.actors)
        digits = words[0].text if len(words) == 1 and not self.parties.by_times else ""
        if digits.isdecimal() and 2 < len(digits) <= size + 1:  # "331"
            words = [Word("number", digit, int(digit)) for digit in digits]
        values: list[int | str] = []
        for word in words:
            if word.kind == "number" and word.value >= 0:
                values.append(word.value)
            elif bank := self._bank(word):
                values.append(bank)
            elif word.kind not in _PUNCTUATION or word.text == "-":
                return None
        numbers = [value for value in values if isinstance(value, int)]
        are_times = self.parties.by_times and (max(numbers, default=0) > 1 or numbers == [1])
        return None if are_times or len(values) < max(2, size) else Fields(tuple(values))

    def position(self, words: Sequence[Word], partial: bool = False) -> Position | None:
        """Who stands where. In a `partial` state, the rest are on the one bank not told of."""
        words = [self._as_boat(word) for word in words]
        if not kinds_of(words) <= _IN_A_STATE:
            return None
        words, moorings = self._moorings(words)
        sides = self._by_name(words) if "bank" in kinds_of(words) else self._in_order(words)
        if len(sides) < (1 if partial else 2):
            return None
        parties = {bank: self._party(side) for bank, side in sides.items()}
        if "actor" not in kinds_of(words) and not partial and not self.parties.by_times:
            return None
        for bank, side in sides.items():
            for word in side:
                if word.kind in _BOATS and moorings.setdefault(word.value, bank) != bank:
                    raise InputError(f"the {word.text} cannot be on two banks")
        heads = self._heads(parties, partial)
        # Without a bar or a colon, "[a, b] [c]" or "left to right" need not be a state at all.
        if problem := self._miscount(heads):
            if partial or kinds_of(words) & {"bar", "colon"}:
                raise InputError(problem)
            return None
        return Position(heads, moorings)

    def _bank(self, word: Word) -> str | None:
        """The bank that a tuple's field names, in full or by its initial."""
        if word.kind == "bank":
            return self.puzzle.banks[word.value]
        banks = [
            bank
            for bank, label in zip(self.puzzle.banks, self.puzzle._core.naming.banks)
            if word.text.casefold() in (bank[0].casefold(), label[0].casefold())
        ]
        return banks[0] if len(banks) == 1 else None

    def _as_boat(self, word: Word) -> Word:
        """A "B" that is nobody's symbol, or any common word for a boat, is the only boat."""
        if word.kind == "vessel" or (word.kind == "unknown" and word.text in ("B", "b")):
            return Word("unknown" if self.puzzle._core.boats[1:] else "boat", word.text)
        return word

    def _moorings(self, words: list[Word]) -> tuple[list[Word], dict[int, int]]:
        """Takes out each "boat: left" and "boat on the left"."""
        words = [word for word in words if word.kind not in ("article", "filler")]
        rest: list[Word] = []
        moorings = {}
        for word in words:
            rest.append(word)
            if [w.kind for w in rest[-3:]] in (["boat", "colon", "bank"], ["boat", "at", "bank"]):
                moorings[rest[-3].value] = word.value
                del rest[-3:]
        return rest, moorings

    def _by_name(self, words: list[Word]) -> Sides:
        """Each bank's name comes before those on it."""
        before, *sides = split([w for w in words if w.kind not in ("open", "close")], {"bank"})
        banks = [word.value for word in words if word.kind == "bank"]
        if not kinds_of(before) <= _PUNCTUATION or len(set(banks)) < len(banks):
            return {}
        return dict(zip(banks, sides))

    def _in_order(self, words: list[Word]) -> Sides:
        """Banks parted by bars, or each in its own brackets."""
        flat = [word for word in words if word.kind not in ("open", "close")]
        if "bar" in kinds_of(words):
            pairs = zip(flat, [None, *flat])
            single = [w for w, last in pairs if not (w.kind == "bar" and w == last)]  # "||"
            sides = split(single if len(self.puzzle.banks) == 2 else flat, {"bar"})
        else:
            groups = [list(part) for part, inside in outermost(words) if inside]
            if len(groups) == 1:
                return self._in_order(groups[0]) if len(groups[0]) == len(words) - 2 else {}
            sides = groups
        return dict(enumerate(sides)) if len(sides) == len(self.puzzle.banks) else {}

    def _party(self, side: Sequence[Word]) -> Party:
        members = [word for word in side if word.kind in MEMBERS | BETWEEN]
        while members and members[0].kind in BETWEEN:
            del members[0]
        empty = [word.text for word in members if word.kind != "and"] == ["0"]
        return {} if empty else self.parties.read(members)

    def _heads(self, parties: dict[int, Party], partial: bool) -> tuple[tuple[int, ...], ...]:
        counts, banks = self.puzzle._core.counts, range(len(self.puzzle.banks))
        heads = [[parties.get(b, {}).get(actor, 0) for actor in range(len(counts))] for b in banks]
        untold = [b for b in banks if b not in parties] or [b for b in banks if not parties[b]]
        if partial and len(untold) == 1:
            heads[untold[0]] = [max(0, n - sum(placed)) for n, placed in zip(counts, zip(*heads))]
        return tuple(map(tuple, heads))

    def _miscount(self, heads: Sequence[Sequence[int]]) -> str | None:
        compiled = self.puzzle._core
        for name, count, placed in zip(compiled.names, compiled.counts, map(sum, zip(*heads))):
            if placed != count:
                return f"that state places {placed} of {name}, but the puzzle has {count}"
        return None
