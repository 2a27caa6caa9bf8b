"""Turns text into words: a puzzle's actors, banks and boats, numbers, and the grammar's own."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property

from statespace.checking.grammar.spellings import (
    Spellings,
    Tokens,
    grammar_words,
    name_tiers,
    own_names,
    tokens_of,
)
from statespace.checking.grammar.words import Word, kinds_of
from statespace.language.sentences import BUILT_IN
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.translation import translate
from statespace.support.errors import InputError, unknown
from statespace.support.text import listing, quote, singular

_WITH = ("with", "at", "carry")  # after which "a torch" is not the walker a, and the torch
_ANGLES = re.compile(r"<(\d+,[\w, ]{1,80})>")  # a tuple, and not two arrows
_BY_TIME = re.compile(r"(?<=\d)[- ]min(?:ute)? (?:person|walker|man)\b", re.I)  # "5-minute man"
_NUMBER = re.compile(r"\d{1,18}(\.\d{1,18})?")


class Vocabulary:
    """The words of the grammar and, given a puzzle, the ways to write its names.

    The longest match wins. Of equal ones, a name hides a word of the grammar, and that hides a
    made-up symbol.
    """

    def __init__(self, puzzle: Puzzle | None = None) -> None:
        self.puzzle = puzzle

    def words(self, text: str) -> list[Word]:
        tokens = tokens_of(_BY_TIME.sub("", _ANGLES.sub(r"(\1)", text)))
        folded = tuple(map(str.casefold, tokens))
        words: list[Word] = []
        at = 0
        while at < len(tokens):
            found, size = self._longest(tokens, folded, at)
            words += found
            at += size
        words = [word for word in words if word.kind != "quote"]
        return self._settled(words) if self.puzzle else words

    def one(self, kind: str, text: object) -> int:
        """The actor, bank or boat that this text names."""
        names = self._own_names[kind]
        if isinstance(text, str) and text in names:
            return names[text]
        words = self.words(str(text))
        if [word.kind for word in words] != [kind]:
            raise unknown(kind, text, names)
        return words[0].value

    def unknown(self, word: Word) -> InputError:
        """The error for a word that has no meaning here."""
        if word.kind == "amend":
            return InputError("write out each crossing that is made, with no corrections")
        names = [name for names in self._own_names.values() for name in names]
        if self.puzzle and self.puzzle._core.words.code != "en":
            naming = self.puzzle._core.naming
            names = [*naming.labels, *naming.banks, *naming.boats]
        if near := get_close_matches(word.text[:100].casefold(), names, n=1, cutoff=0.7):
            return InputError(f"unknown word {quote(word.text)}; did you mean {quote(near[0])}?")
        return InputError(
            f"unknown word {quote(word.text)}; write only who crosses and where to, with the "
            f"names {listing(names, most=12)}"
        )

    @cached_property
    def tellings(self) -> list[Puzzle]:
        """The puzzle in its own language and the built-in ones, since an answer may be in any."""
        if not (puzzle := self.puzzle):
            return []
        return [puzzle, *(translate(puzzle, c) for c in BUILT_IN if c != puzzle._core.words.code)]

    @cached_property
    def _names(self) -> Spellings:
        return Spellings(name_tiers(self.tellings) if self.puzzle else [])

    @cached_property
    def _own_names(self) -> dict[str, dict[str, int]]:
        names = own_names(self.puzzle) if self.puzzle else {}
        return {kind: {name: i for i, name in enumerate(row)} for kind, row in names.items()}

    @cached_property
    def _initials(self) -> dict[str, int]:
        """The banks by their capital letters, if those differ."""
        initials = {name[0].upper(): bank for name, bank in self._own_names["bank"].items()}
        return initials if len(initials) == len(self._own_names["bank"]) else {}

    @cached_property
    def _symbols(self) -> Spellings:
        return Spellings(
            [
                (symbol, "actor", actor, "symbol")
                for actor, symbol in enumerate(told._core.naming.symbols)
            ]
            for told in self.tellings
        )

    def _longest(self, tokens: Tokens, folded: Tokens, at: int) -> tuple[list[Word], int]:
        """What the tokens from `at` begin with, and how many of them that takes."""
        grammar, longest = grammar_words()
        most = max(longest.get(folded[at], 1), self._names.longest.get(folded[at], 1))
        for end in range(min(at + most, len(tokens)), at, -1):
            if name := self._word(self._names, tokens[at:end]):
                return [name], end - at
            if meanings := grammar.get(folded[at:end]):
                text = " ".join(tokens[at:end])
                return [Word(kind, text, value) for kind, value in meanings], end - at
        return self._other(tokens[at]), 1

    def _word(self, spellings: Spellings, tokens: Tokens) -> Word | None:
        meanings = sorted(spellings.meanings(tokens))
        if not meanings:
            return None
        text = " ".join(tokens)
        if len({meaning[:2] for meaning in meanings}) > 1:
            names = [quote(list(self._own_names[kind])[index]) for kind, index, _ in meanings]
            raise InputError(f"{quote(text)} could be {listing(names, 'or')}")
        kind, value, form = meanings[0]
        return Word(kind, text, value, form)

    def _other(self, token: str) -> list[Word]:
        """An arrow, a number, a symbol, or several run together: "x2", "2hens", "MMC", "1M1C"."""
        if arrow := re.fullmatch(r"[-=]+(>)|<[-=]+", token):
            return [Word("rightward" if arrow[1] else "leftward", token)]
        if _NUMBER.fullmatch(token):
            return [Word("number", token, int(token) if token.isdecimal() else -1)]
        if symbol := self._word(self._symbols, (token,)):
            return [symbol]
        group = self._word(self._names, (singular(token),))
        if (
            group
            and group.kind == "actor"
            and self.puzzle
            and self.puzzle._core.counts[group.value] > 1
        ):
            return [Word("actor", token, group.value, "plural")]  # of a group named "hen"
        if times := re.fullmatch(r"x(\d{1,18})", token):
            return [Word("times", "x"), *self._other(times[1])]
        if counted := re.fullmatch(r"(\d{1,18})(?:x(?=\D))?(\D+)", token):
            rest = self.words(counted[2])
            if len(rest) == 1 and rest[0].kind in ("actor", "measure", "times"):
                return [*self._other(counted[1]), *rest]
        return self._run(token) or [Word("unknown", token)]

    def _run(self, token: str) -> list[Word]:
        """Symbols without spaces. In small letters, only what cannot be a word: "mcc"."""
        if token[0].isdecimal():
            pieces = re.findall(r"\d{1,18}|\D", token)
            if not re.fullmatch(r"(\d+\D)+", token):
                return []
        else:
            pieces = re.findall(r"\D\d*", token)
        any_case = not re.search("[aeiouy]", token)
        words = []
        for piece in pieces:
            if piece.isdecimal():
                words += self._other(piece)
            elif any_case or (piece,) in self._symbols.exact:
                words.append(self._word(self._symbols, (piece,)) or Word("unknown", piece))
            else:
                return []
        if "unknown" in kinds_of(words):
            return []
        return words if token[0].isdecimal() else [word._replace(form="run") for word in words]

    def _settled(self, words: list[Word]) -> list[Word]:
        """Decides the words that could be an actor too, such as "A" or "Go"."""
        for at, word in enumerate(words):
            after = words[at + 1] if at + 1 < len(words) else Word("", "")
            if word.text in ("a", "A"):
                words[at] = self._article_or_actor(words[at - 1], word, after)
            elif word.kind == "title" and after.kind == "actor":
                words[at] = word._replace(kind="article")
            elif word.kind == "unknown" and word.text in self._initials:
                words[at] = Word("bank", word.text, self._initials[word.text])
            elif word.kind != "actor" and word.text[:1].isupper() and len(word.text) < 5:
                words[at] = self._word_or_symbol(word, words)
        return words

    def _article_or_actor(self, before: Word, word: Word, after: Word) -> Word:
        before_name = after.kind == "actor" and not after.is_symbol and len(after.text) > 1
        if after.kind in ("boat", "vessel") and (word.kind != "actor" or before.kind in _WITH):
            return Word("article", word.text)
        if before_name and word.kind != "actor":
            return word
        return word if word.kind == "actor" else self._word(self._symbols, (word.text,)) or word

    def _word_or_symbol(self, word: Word, line: Sequence[Word]) -> Word:
        symbol = (word.text,) in self._symbols.exact and self._word(self._symbols, (word.text,))
        if not symbol:
            return word
        if len(word.text) == 1:
            return symbol
        if len(line) == 1 or any(other.is_symbol for other in line):
            name = list(self._own_names["actor"])[symbol.value]
            raise InputError(f"{quote(word.text)} could be a word or a symbol; write {name}")
        return word
