"""Turns text into words: a puzzle's actors, banks and boats, numbers, and the lexicon's own."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from statespace.checking.lexicon import COUNTS, STEMS, VARIANTS, WORDS
from statespace.language.sentences import BUILT_IN
from statespace.puzzles.naming import initials_of
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.translation import translate
from statespace.support.errors import InputError, unknown
from statespace.support.text import listing, quote, singular

MOST_INITIALS = 200  # actors; finding initials compares every two

_LETTER = r"[^\W\u3400-\u9fff]"  # Chinese has no spaces, so each of its characters is a token
_TOKEN = re.compile(rf"[-=]+>|<[-=]+|\\[A-Za-z]+|\d+\.\d+|{_LETTER}+|\S")
_LONG_WORD = re.compile(r"(?<!\\)\b[A-Za-z]{2,}\b")
_NUMBER = re.compile(r"\d{1,18}(\.\d{1,18})?")

Tokens = tuple[str, ...]


class Word(NamedTuple):
    """A word, such as `Word("actor", "hens", 2, "plural")`; or a phrase that works as one.

    Attributes:
        kind: "actor", "bank", "boat", "number" (in digits), "count" (in words), or the lexicon's.
        value: an index or a count, which is -1 with a decimal point; or what a phrase means.
        form: for an actor, "plural"; or, if it is a symbol that we made up, "symbol", or "run"
            among others with no space between.
    """

    kind: str
    text: str
    value: Any = None
    form: str = ""


def tokens_of(text: str) -> Tokens:
    return tuple(_TOKEN.findall(normalize("NFKC", text)))


class Spellings:
    """Finds the words that tokens spell. One in an earlier tier hides the same in a later."""

    def __init__(self, tiers: Iterable[Iterable[Word]]) -> None:
        self.exact: dict[Tokens, list[Word]] = {}
        self.folded: dict[Tokens, list[Word]] = {}
        for tier in tiers:
            exact: dict[Tokens, list[Word]] = {}
            folded: dict[Tokens, list[Word]] = {}
            for word in tier:
                tokens = tokens_of(word.text)
                exact.setdefault(tokens, []).append(word)
                folded.setdefault(tuple(map(str.casefold, tokens)), []).append(word)
            self.exact, self.folded = exact | self.exact, folded | self.folded
        # For each first token, the length of the longest spelling that it begins.
        self.longest = {key[0]: len(key) for key in sorted(self.folded, key=len) if key}

    def find(self, tokens: Tokens) -> list[Word]:
        """In any letter case, unless the case tells two names apart."""
        return self.exact.get(tokens) or self.folded.get(tuple(map(str.casefold, tokens)), [])


@cache
def _lexicon() -> Spellings:
    words = [Word(kind, text) for kind, row in WORDS.items() for text in _entries(row)]
    words += [Word("count", text, n) for n, row in enumerate(COUNTS) for text in _entries(row)]
    return Spellings([words])


def _entries(row: str) -> list[str]:
    return [entry.replace("_", " ") for entry in row.split()]


class Vocabulary:
    """The words of answers to one puzzle.

    The longest match wins. Of equal ones, a name hides a word of the lexicon, and that hides a
    symbol that we made up.

    Attributes:
        near, far: where the first boat starts, and the bank at the other end.
        plain: whether all start there, so that "over" and "back" can mean only one thing.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.core = puzzle, puzzle._core
        core = self.core
        self._own = {"actor": core.names, "bank": core.banks, "boat": core.naming.boat_names}
        self.near, last = core.boats[0].start, len(core.banks) - 1
        self.far = 0 if self.near == last else last
        self.plain = all(boat.start == self.near for boat in core.boats) and all(
            start[self.near] == count for start, count in zip(core.starts, core.counts)
        )

    def words(self, text: str) -> list[Word]:
        """Without the fillers."""
        tokens = tokens_of(text)
        words: list[Word] = []
        at = 0
        while at < len(tokens):
            found, size = self._longest(tokens, at)
            words += found
            at += size
        words = [word for word in words if word.kind != "filler"]
        if not words[1:] or any(word.form in ("symbol", "run") for word in words):
            for word in words:  # with a goose, "F Go" may be "F go"
                if word.text[1:] and self._symbol(word):
                    raise InputError(f"{quote(word.text)} may be a word or a symbol; write names")
        return list(map(self._settle, words, [*words[1:], Word("", "")]))

    def is_prose(self, text: str) -> bool:
        """A quick test that it has a word with no meaning here."""
        return any(map(self._is_foreign, _LONG_WORD.findall(text)))

    def one(self, kind: str, text: object) -> int:
        """The actor, bank or boat that this text names."""
        if kind == "actor" and text in self.core.positions:
            return self.core.positions[str(text)]
        if text in self._own[kind]:
            return self._own[kind].index(text)
        words = self.words(str(text))
        if [word.kind for word in words] != [kind]:
            raise unknown(kind, text, self._own[kind])
        return words[0].value

    def bank_by_initial(self, text: str) -> int | None:
        names = enumerate(zip(self.core.banks, self.core.naming.banks))
        banks = [at for at, pair in names if text.upper() in (name[0].upper() for name in pair)]
        return banks[0] if len(banks) == 1 else None

    def complaint(self, word: Word) -> str:
        """About a word that has no meaning here."""
        naming = self.core.naming
        names = [*naming.labels, *naming.banks, *naming.boats]
        near = get_close_matches(word.text[:100].casefold(), names, n=1, cutoff=0.7)
        hint = f" (did you mean {quote(near[0])}?)" if near else ""
        return f"unknown word {quote(word.text)}{hint}"

    @cached_property
    def tellings(self) -> list[Puzzle]:
        """The puzzle in its own language and the built-in ones, since an answer may be in any."""
        others = (code for code in BUILT_IN if code != self.core.words.code)
        return [self.puzzle, *(translate(self.puzzle, code) for code in others)]

    @cached_property
    def _names(self) -> Spellings:
        return Spellings(self._name_tiers())

    @cached_property
    def _symbols(self) -> Spellings:
        """Those of tables, and the shorter initials that figures show."""
        namings = [told._core.naming for told in self.tellings]
        initials = map(initials_of, namings) if len(self.core.names) <= MOST_INITIALS else ()
        rows = map(enumerate, [*(naming.symbols for naming in namings), *initials])
        return Spellings([Word("actor", s, actor, "symbol") for actor, s in row] for row in rows)

    @cached_property
    def _is_foreign(self) -> Callable[[str], bool]:
        known = {token for tokens in [*self._names.folded, *_lexicon().folded] for token in tokens}
        return lru_cache(10_000)(
            lambda word: word.casefold() not in known and self._compound(word)[0].kind == "unknown"
        )

    def _name_tiers(self) -> Iterator[list[Word]]:
        """Names, labels in each language, singulars, chosen symbols and well-known variants."""
        core = self.core

        def actors(texts: Iterable[str]) -> list[Word]:
            return [
                Word("actor", text, at, "plural" if count > 1 and _is_plural(text) else "")
                for at, (text, count) in enumerate(zip(texts, core.counts))
            ]

        def places(banks: Sequence[str], boats: Sequence[str]) -> list[Word]:
            rows = {"bank": banks, "boat": boats}
            return [Word(kind, t, at) for kind, row in rows.items() for at, t in enumerate(row)]

        yield actors(core.names)
        yield places(core.banks, core.naming.boat_names)
        for naming in (told._core.naming for told in self.tellings):
            members = actors(map(naming.member, range(len(core.names))))
            groups = [
                Word("actor", label, member.value, "plural")
                for label, member in zip(naming.labels, members)
                if label != member.text
            ]
            yield [*members, *groups, *places(naming.banks, naming.boats)]
        yield [w for w in actors(map(singular, core.naming.labels)) if core.counts[w.value] > 1]
        yield actors(map(singular, core.names))
        spaced = [name.replace("_", " ") for name in core.names]  # as the task writes them
        yield [*actors(spaced), *actors(map(singular, spaced))]
        yield [Word("actor", a.symbol, at) for at, a in enumerate(core.actors) if a.symbol]
        yield [
            Word(kind, variant, at)
            for kind, row in self._own.items()
            for at, name in enumerate(row)
            for variant in _variants(name)
        ]

    def _longest(self, tokens: Tokens, at: int) -> tuple[list[Word], int]:
        """What the tokens from `at` begin with, and how many of them that takes."""
        first, lexicon = tokens[at].casefold(), _lexicon()
        most = max(lexicon.longest.get(first, 1), self._names.longest.get(first, 1))
        for end in range(min(at + most, len(tokens)), at, -1):
            if name := self._name(self._names, tokens[at:end]):
                return [name], end - at
            for word in lexicon.find(tokens[at:end]):
                text = " ".join(tokens[at:end])
                return [Word(kind, text, word.value) for kind in word.kind.split()], end - at
        return self._compound(tokens[at]), 1

    def _name(self, spellings: Spellings, tokens: Tokens) -> Word | None:
        found, text = spellings.find(tokens), " ".join(tokens)
        if len(meant := {word._replace(text="", form="") for word in found}) > 1:
            names = sorted(quote(self._own[word.kind][word.value]) for word in meant)
            raise InputError(f"{quote(text)} could be {listing(names, 'or')}")
        return found[0]._replace(text=text) if found else None

    def _compound(self, token: str) -> list[Word]:
        """An arrow, a number, a symbol, or several run together: "x2", "2hens", "MMC", "1M1C"."""
        if arrow := re.fullmatch(r"[-=]+(>)|<[-=]+", token):
            return [Word("rightward" if arrow[1] else "leftward", token)]
        if _NUMBER.fullmatch(token):
            return [Word("number", token, int(token) if token.isdecimal() else -1)]
        if symbol := self._name(self._symbols, (token,)):
            return [symbol]
        group = self._name(self._names, (singular(token),))
        if group and group.kind == "actor" and self.core.counts[group.value] > 1:
            return [Word("actor", token, group.value, "plural")]  # of a group named "hen"
        if times := re.fullmatch(r"x(\d{1,18})", token):
            return [Word("times", "x"), *self._compound(times[1])]
        if counted := re.fullmatch(r"(\d{1,18})(?:x(?=\D))?(\D+)", token):
            rest = self.words(counted[2])
            if len(rest) == 1 and rest[0].kind in ("actor", "unit", "times"):
                return [*self._compound(counted[1]), *rest]
        return self._run(token) or [Word("unknown", token)]

    def _run(self, token: str) -> list[Word]:
        """Symbols without spaces. In small letters, only what cannot be a word: "mcc"."""
        is_counted = re.fullmatch(r"(\d{1,18}\D)+", token)
        any_case = not re.search("[aeiouy]", token)
        words = []
        for piece in re.findall(r"\d+|\D" if is_counted else r".\d*", token):
            if is_counted and piece.isdecimal():
                words += self._compound(piece)
            elif (any_case or (piece,) in self._symbols.exact) and (
                symbol := self._name(self._symbols, (piece,))
            ):
                words.append(symbol if is_counted else symbol._replace(form="run"))
            else:
                return []
        return words

    def _symbol(self, word: Word) -> Word | None:
        """The actor whose symbol is written just like a word of the lexicon."""
        is_symbol = word.kind != "actor" and (word.text,) in self._symbols.exact
        return self._name(self._symbols, (word.text,)) if is_symbol else None

    def _settle(self, word: Word, after: Word) -> Word:
        """What a single letter or a general word, such as "far" or "raft", is in this puzzle."""
        if word.kind == "count" and word.text in "aA":
            counts = after.kind == "actor" and after.form in ("", "plural") and after.text[1:]
            return word if counts else self._name(self._symbols, (word.text,)) or word
        if len(word.text) == 1 and word.text.isupper() and (symbol := self._symbol(word)):
            return symbol
        is_boat = word.kind == "vessel" or (word.kind == "unknown" and word.text in "bB")
        if is_boat:  # of several boats, each goes only by its name
            return Word("unknown" if self.core.boats[1:] else "boat", word.text, 0)
        if word.kind in ("near", "far") and self.plain:
            return Word("bank", word.text, self.near if word.kind == "near" else self.far)
        if word.kind == "unknown" and (bank := self.bank_by_initial(word.text)) is not None:
            return Word("bank", word.text, bank)
        return word


def _is_plural(noun: str) -> bool:
    return singular(noun.casefold()) != noun.casefold()


def _variants(name: str) -> list[str]:
    stem = name.rstrip("0123456789")
    if number := name.removeprefix(stem):
        return [word + gap + number for word in STEMS.get(stem, "").split() for gap in ("", " ")]
    return _entries(VARIANTS.get(name, ""))
