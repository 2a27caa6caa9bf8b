"""Puts the catalogue's texts into another language, wherever they stand: in a saved file too.

A text is the catalogue's if a language's `[catalogue]` sentences spell it whole, and a game is if
its name or its story is. Any other is the user's own, and stays as it is.
"""

import re
from functools import lru_cache
from string import Formatter

from statespace.language import Language
from statespace.puzzles.game import Game

_VALUE = r"[0-9][0-9,]*[0-9]|[^\s,.，。、]{1,40}?"  # a number, or a short name


def retold(text: str, old: Language, new: Language) -> str:
    """The text in the `new` language, if it is the catalogue's in the `old`.

    >>> from statespace.language import ENGLISH, load_language
    >>> retold("3 jealous couples", ENGLISH, load_language("zh"))
    '3 对爱吃醋的夫妻'
    """
    sentences = None if old is new else _sentences(text, old)
    if sentences is None:
        return text
    return new.sentences(
        new(key, **{name: _value(written, old, new) for name, written in values.items()})
        for key, values in sentences
    )


def is_from_catalogue(game: Game) -> bool:
    """Whether its name or its story is one of the catalogue's."""
    return any(_sentences(text, game._core.words) for text in (game.name, game.description or ""))


def _sentences(text: str, words: Language) -> list[tuple[str, dict[str, str]]] | None:
    """The key and the values of each sentence of a text, if all are the catalogue's."""
    found = []
    while text:
        matches = [(m, key) for key, pattern in _patterns(words) if (m := pattern.match(text))]
        if not matches:
            return None
        match, key = max(matches, key=lambda candidate: candidate[0].end())
        found.append((key, match.groupdict()))
        text = text[match.end() :].lstrip()
    return found


@lru_cache(maxsize=8)
def _patterns(words: Language) -> list[tuple[str, re.Pattern[str]]]:
    templates = {**(words.fallback.templates if words.fallback else {}), **words.templates}
    return [
        (key, _pattern(form))
        for key, template in templates.items()
        if key.startswith("catalogue.")
        for form in ([template] if isinstance(template, str) else template.values())
        if form
    ]


def _pattern(template: str) -> re.Pattern[str]:
    """A story's sentence may have others after it. A name or a reason stands alone."""
    pieces, seen = [], set()
    for literal, name, _, _ in Formatter().parse(template):
        pieces.append(re.escape(literal))
        if name is not None:
            value = "[0-9][0-9,]*" if name == "n" else _VALUE
            pieces.append(f"(?P={name})" if name in seen else f"(?P<{name}>{value})")
            seen.add(name)
    return re.compile("".join(pieces) + ("" if template[-1] in ".?。？" else "$"))


def _value(written: str, old: Language, new: Language) -> int | str:
    if re.fullmatch("[0-9][0-9,]{0,30}", written):
        return int(written.replace(",", ""))
    name = old.name_of(written) or written
    return new.name(name) or name
