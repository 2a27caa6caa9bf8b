"""The catalogue's texts. Each is English, and carries what any language needs to say it."""

from collections.abc import Mapping

from statespace.language import ENGLISH, Language


class Phrase(str):
    """A name, a story, a reason or a move.

    Attributes:
        sentences: the key of each under `[catalogue]`, with the values for its placeholders.

    >>> from statespace.language import load_language
    >>> eats = phrase("eats", eater="wolf", eaten="Bob")
    >>> eats, eats.in_language(load_language("zh"))
    ('the wolf eats the Bob', '狼会吃掉Bob')
    """

    sentences: list[tuple[str, Mapping[str, int | str]]]

    def in_language(self, words: Language) -> str:
        """A value that is a well-known name is translated too."""

        def word(value: int | str) -> int | str:
            return (words.name(value) or value) if isinstance(value, str) else value

        return words.sentences(
            words(f"catalogue.{key}", **{name: word(value) for name, value in values.items()})
            for key, values in self.sentences
        )


def phrase(key: str, /, **values: int | str) -> Phrase:
    """One sentence."""
    text = Phrase(ENGLISH(f"catalogue.{key}", **values))
    text.sentences = [(key, values)]
    return text


def paragraph(*phrases: Phrase) -> Phrase:
    """Several in a row."""
    text = Phrase(ENGLISH.sentences(phrases))
    text.sentences = [sentence for part in phrases for sentence in part.sentences]
    return text
