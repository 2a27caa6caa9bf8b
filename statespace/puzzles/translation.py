"""The same game in another language. The catalogue's texts change, and a user's own do not.

A catalogue `Problem` carries its phrases. A `Puzzle` cannot, since it may have been saved to a
file, so its texts are looked up among all that the catalogue might have written for its cast. It
counts as the catalogue's only if its name or its story is.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar, cast

from statespace.language import ENGLISH, Language, load_language
from statespace.language.sentences import placeholders, plural_forms
from statespace.puzzles.catalogue import ISLAND_STORY
from statespace.puzzles.game import Game
from statespace.puzzles.parts import Actor, Rule
from statespace.puzzles.phrases import Phrase, phrase
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.parser import canonical, tokens_in
from statespace.support.files import FilePath

SomeGame = TypeVar("SomeGame", bound=Game)

_NUMBER = re.compile(r"[0-9]{1,3}[^0-9][0-9]{3}|[0-9]{1,5}")  # with or without a separator


def translate(game: SomeGame, language: FilePath) -> SomeGame:
    """The same game in "en", "zh" or the language of a file.

    >>> import statespace as ss
    >>> translate(ss.load("couples"), "zh").name
    '3 对爱吃醋的夫妻'
    """
    assert isinstance(game, Puzzle | Problem)
    old, new = game._core.words, load_language(language)
    if new is old:
        texts = {}
    elif isinstance(game, Puzzle):
        texts = _puzzle_texts(game, old, new)
    else:
        texts = _problem_texts(game, old, new)
    return cast(SomeGame, replace(game, language=language, **texts))


def _problem_texts(problem: Problem, old: Language, new: Language) -> dict[str, Any]:
    """The fields of a problem that change with its language."""
    book = {text.in_language(old): text.in_language(new) for text in problem._phrases}
    figure = dict(problem.figure)
    if book and "axis_labels" in figure:
        figure["axis_labels"] = tuple(book.get(label, label) for label in figure["axis_labels"])
    return {
        "figure": figure,
        "name": book.get(problem.name, problem.name),
        "description": book.get(problem.description or "", problem.description),
    }


def _puzzle_texts(puzzle: Puzzle, old: Language, new: Language) -> dict[str, Any]:
    """The fields of a puzzle that change with its language."""
    if not any(text and _look_up(text, old) for text in (puzzle.name, puzzle.description)):
        return {}
    actors = {canonical(actor.name): actor for actor in puzzle.actors}
    well_known = [*old.names, *ENGLISH.names.values()]

    def new_text(text: str | None, nouns: Sequence[str] = ()) -> str | None:
        # Most need no noun, and to look for all the nouns is slow.
        found = text and (_look_up(text, old) or _look_up(text, old, nouns))
        return found.in_language(new) if found else text

    def new_actor(actor: Actor) -> Actor:
        label = new_text(actor.label or actor.name)
        return replace(actor, label=None if label == actor.name else label)

    def new_rule(rule: Rule) -> Rule:
        involved = [actors[name] for name in tokens_in(rule.wording or "") if name in actors]
        nouns = [noun for actor in involved for noun in (actor.name, actor.label) if noun]
        return replace(rule, reason=new_text(rule.reason, [*well_known, *nouns]))

    return {
        **{key: new_text(getattr(puzzle, key)) for key in ("name", "description", "source")},
        "actors": list(map(new_actor, puzzle.actors)),
        "rules": list(map(new_rule, puzzle.rules)),
    }


def _look_up(text: str, words: Language, nouns: Sequence[str] = ()) -> Phrase | None:
    """The river puzzles' phrase that gives just this text, filled with numbers or these nouns."""
    fixed, forms = _catalogue_in(words)
    if text in fixed:
        return fixed[text]
    numbers = [int(re.sub("[^0-9]", "", digits)) for digits in _NUMBER.findall(text)]
    # The values that each placeholder may have had, under the ways in which they are written.
    choices: dict[str, dict[str, Any]] = {
        "n": {written: n for n in numbers for written in (str(n), words.number(n))},
        "i": {str(n): str(n) for n in numbers},  # a part of a name, so it takes no separator
    }
    names = {noun: words.names.get(noun, noun) for noun in nouns if noun in text}
    choices |= dict.fromkeys(["eater", "eaten", "a", "b"], names)
    for key, gaps, form in forms:
        if text.startswith(form[: form.index("{")]):
            for written in product(*(choices.get(gap, ()) for gap in gaps)):
                if form.format_map(dict(zip(gaps, written))) == text:
                    return phrase(key, **{gap: choices[gap][w] for gap, w in zip(gaps, written)})
    return None


@lru_cache(maxsize=8)
def _catalogue_in(words: Language) -> tuple[dict[str, Phrase], list[tuple[str, set[str], str]]]:
    """The fixed phrases, by their texts; and each form of the rest, with its key and its gaps."""
    fixed, forms = [ISLAND_STORY], []
    for key, english in ENGLISH.templates.items():
        table, _, entry = key.partition(".")
        if table == "catalogue" and (gaps := placeholders(english)):
            own = plural_forms(words.templates.get(key, english))
            # A form that leaves its number unsaid cannot tell it.
            forms += [(entry, gaps, form) for form in own if placeholders(form) == gaps]
        elif table == "catalogue":
            fixed.append(phrase(entry))
    return {text.in_language(words): text for text in fixed}, forms
