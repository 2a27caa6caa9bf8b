"""Tables from tokens to what they mean: a puzzle's names in each form, and the grammar's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from unicodedata import normalize

from statespace.checking.grammar.lexicon import COUNTS, GRAMMAR, STEMS, VARIANTS
from statespace.puzzles.puzzle import Puzzle
from statespace.support.text import singular

# Chinese has no spaces, so each of its characters is a token.
_LETTER = r"[^\W\u3400-\u9fff]"
_TOKEN = re.compile(rf"[-=]+>|<[-=]+|\\[A-Za-z]+|\d+\.\d+|{_LETTER}+(?:['’][st]\b)?|\S")

Tokens = tuple[str, ...]
Spelling = tuple[str, str, int, str]  # the text, then a word's kind, value and form
Meanings = dict[Tokens, set[tuple[str, int, str]]]


def tokens_of(text: str) -> Tokens:
    return tuple(_TOKEN.findall(normalize("NFKC", text)))


class Spellings:
    """Finds what tokens mean. A spelling in an earlier tier hides the same one in a later."""

    def __init__(self, tiers: Iterable[Iterable[Spelling]]) -> None:
        self.exact: Meanings = {}
        self.folded: Meanings = {}
        for tier in tiers:
            exact: Meanings = {}
            folded: Meanings = {}
            for text, kind, value, form in tier:
                tokens = tokens_of(text)
                exact.setdefault(tokens, set()).add((kind, value, form))
                folded.setdefault(tuple(map(str.casefold, tokens)), set()).add((kind, value, form))
            self.exact, self.folded = exact | self.exact, folded | self.folded
        self.longest = _longest_from(self.folded)

    def meanings(self, tokens: Tokens) -> set[tuple[str, int, str]]:
        """In any letter case, unless the case tells two names apart."""
        return self.exact.get(tokens) or self.folded.get(tuple(map(str.casefold, tokens)), set())


def _longest_from(phrases: Iterable[Tokens]) -> dict[str, int]:
    """For each first token, the length of the longest phrase that it begins."""
    return {phrase[0]: len(phrase) for phrase in sorted(phrases, key=len) if phrase}


@cache
def grammar_words() -> tuple[dict[Tokens, list[tuple[str, int]]], dict[str, int]]:
    """The kinds and values of each phrase in the lexicon, and the longest from each token."""
    entries = [(words, [(kind, 0) for kind in kinds.split()]) for kinds, words in GRAMMAR.items()]
    entries += [(words, [("count", n)]) for n, words in enumerate(COUNTS)]
    grammar = {
        tokens_of(word.casefold().replace("_", " ").strip() or word): meanings
        for words, meanings in entries
        for word in words.split()
    }
    return grammar, _longest_from(grammar)


def own_names(puzzle: Puzzle) -> dict[str, Sequence[str]]:
    """The actors, banks and boats, as files name them."""
    return {
        "actor": puzzle._core.names,
        "bank": puzzle.banks,
        "boat": puzzle._core.naming.boat_names,
    }


def name_tiers(told_in: Sequence[Puzzle]) -> Iterator[list[Spelling]]:
    """Tiers of spellings: names, labels in each language, singulars and chosen symbols."""
    puzzle = told_in[0]
    names, counts = own_names(puzzle), puzzle._core.counts

    def actor(text: str, index: int) -> Spelling:
        plural = counts[index] > 1 and singular(text.casefold()) != text.casefold()
        return text, "actor", index, "plural" if plural else ""

    def places(banks: Sequence[str], boats: Sequence[str]) -> list[Spelling]:
        rows = {"bank": banks, "boat": boats}
        return [(text, kind, i, "") for kind, row in rows.items() for i, text in enumerate(row)]

    yield [actor(name, index) for index, name in enumerate(names["actor"])]
    yield places(names["bank"], names["boat"])
    for told in told_in:
        naming = told._core.naming
        labels = places(naming.banks, naming.boats)
        for index, label in enumerate(naming.labels):
            member = naming.member(index)
            labels.append(actor(member, index))
            if member != label:
                labels.append((label, "actor", index, "plural"))
        yield labels
    groups = [index for index, count in enumerate(counts) if count > 1]
    yield [actor(singular(puzzle._core.naming.labels[index]), index) for index in groups]
    yield [actor(singular(name), index) for index, name in enumerate(names["actor"])]
    yield [(a.symbol, "actor", i, "") for i, a in enumerate(puzzle.actors) if a.symbol]
    yield [
        (variant, kind, index, "")
        for kind, row in names.items()
        for index, name in enumerate(row)
        for variant in _variants(name)
    ]


def _variants(name: str) -> list[str]:
    stem = name.rstrip("0123456789")
    if number := name.removeprefix(stem):
        return [word + gap + number for word in STEMS.get(stem, "").split() for gap in ("", " ")]
    return [word.replace("_", " ") for word in VARIANTS.get(name, "").split()]
