"""Words, and the ways to take a row of them apart."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from statespace.support.errors import InputError

DEEPEST = 20  # brackets inside one another

OF_A_STATE = {"state", "near", "far"}
ABOUT = {"remark", "measure", "label", *OF_A_STATE}  # about a solution, and not part of it
STRANGE = {"unknown", "stay", "also", "amend"}  # with no place in a crossing
_ONCE_MORE = {"again", "same", "more", "再", "又"}
_IDLE = {"article", "filler", "and", "then", "colon", "stop", "at", "open", "close", "count"}


class Word(NamedTuple):
    """A piece of a line, such as `Word("actor", "hens", 2, "plural")`.

    Attributes:
        kind: "actor", "bank", "boat", "number" (in digits), "count" (in words), "unknown", or
            a kind in the lexicon.
        value: an actor's, bank's or boat's index, or a count.
        form: for an actor, "plural"; or, if it is a symbol that we made up, "symbol", or "run"
            among others with no space between.
    """

    kind: str
    text: str
    value: int = 0
    form: str = ""

    @property
    def is_symbol(self) -> bool:
        return self.form in ("symbol", "run")


def kinds_of(words: Iterable[Word]) -> set[str]:
    return {word.kind for word in words}


def outermost(words: Sequence[Word]) -> Iterator[tuple[Sequence[Word], bool]]:
    """The stretches outside brackets and inside the outermost ones, and whether each is inside."""
    start = depth = 0
    for at, word in enumerate(words):
        if word.kind == "open":
            if not depth:
                yield words[start:at], False
                start = at
            depth += 1
            if depth > DEEPEST:
                raise InputError("the brackets are nested too deep")
        elif word.kind == "close" and depth:
            depth -= 1
            if not depth:
                yield words[start + 1 : at], True
                start = at + 1
    yield words[start:], False


def outside(words: Sequence[Word]) -> list[Word]:
    """The words outside all brackets."""
    return [word for part, bracketed in outermost(words) if not bracketed for word in part]


def split(words: Sequence[Word], kinds: Collection[str]) -> list[list[Word]]:
    """The pieces between words of these kinds, which count only outside brackets."""
    pieces: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        if word.kind == "open":
            depth += 1
        elif word.kind == "close" and depth:
            depth -= 1
        if word.kind in kinds and not depth:
            pieces.append([])
        else:
            pieces[-1].append(word)
    return pieces


def unlabelled(words: Sequence[Word]) -> Sequence[Word]:
    """Without a label such as "Move:" or "Initial state:"."""
    for at, word in enumerate(words):
        if word.kind == "label" or (word.kind == "colon" and kinds_of(words[:at]) & ABOUT):
            return words[at + 1 :]
        if word.kind not in (*ABOUT, "article", "then"):
            break
    return words


def is_remark(words: Sequence[Word], numbers: bool) -> bool:
    """Whether the words, such as "Done!", move nobody. `numbers` lets digits be among them."""
    kinds = kinds_of(words) - _IDLE
    if numbers and kinds & ABOUT:
        kinds.discard("number")
    return bool(kinds) and kinds <= ABOUT and not {w.text.casefold() for w in words} & _ONCE_MORE
