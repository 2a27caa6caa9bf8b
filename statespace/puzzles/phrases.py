"""The catalogue's texts as keys and values, which any language can say."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from statespace.language import Language


class Phrase(NamedTuple):
    """One of a language's `[catalogue]` sentences, with the values for its placeholders."""

    key: str
    values: Mapping[str, int | str] = {}


Passage = tuple[Phrase, ...]  # a name, a reason or a move is one phrase; a story may be several
Phrasebook = Mapping[str, Passage]  # passages, by how one language says them


def say(passage: Passage, words: Language) -> str:
    """A passage in some language. A value that is a well-known name is translated too.

    >>> from statespace.language import load_language
    >>> say((Phrase("eats", {"eater": "wolf", "eaten": "Bob"}),), load_language("zh"))
    '狼会吃掉Bob'
    """

    def word(value: int | str) -> int | str:
        return (words.name(value) or value) if isinstance(value, str) else value

    return words.sentences(
        words(f"catalogue.{key}", **{name: word(value) for name, value in values.items()})
        for key, values in passage
    )


def phrasebook(passages: Iterable[Passage], words: Language) -> Phrasebook:
    return {say(passage, words): passage for passage in passages}


def translate_text(text: str, book: Phrasebook, words: Language) -> str:
    """A text in another language. One that the book lacks is a user's own, and stays as it is."""
    return say(book[text], words) if text in book else text
