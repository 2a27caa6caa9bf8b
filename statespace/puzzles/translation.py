"""The same game in another language. The catalogue's texts change, and a user's own do not.

A catalogue `Problem` carries the keys and values of its texts. A `Puzzle` cannot, since it may
have been saved to a file, so its texts are looked up among all that the catalogue might have
written for its cast. Either is the catalogue's only if its name or its story is.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar, cast

from statespace.language import ENGLISH, Language, load_language
from statespace.language.sentences import placeholders, plural_forms
from statespace.puzzles.game import Game
from statespace.puzzles.parts import Actor, Rule
from statespace.puzzles.phrases import Passage, Phrase, Phrasebook, phrasebook, translate_text
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.parser import canonical, words_in
from statespace.support.files import FilePath

SomeGame = TypeVar("SomeGame", bound=Game)

ISLAND_STORY = (Phrase("couples.story"), Phrase("couples_island.story"))  # the only one in parts
SMALL_NUMBERS = range(30)  # always tried: a saved puzzle may lose actors, yet keep its name


def translate(game: SomeGame, language: FilePath) -> SomeGame:
    """The same game in "en", "zh" or the language of a file.

    >>> import statespace as ss
    >>> translate(ss.load("couples"), "zh").name
    '3 对爱吃醋的夫妻'
    """
    assert isinstance(game, Puzzle | Problem)
    new = load_language(language)
    if new is game._core.words:
        texts = {}
    elif isinstance(game, Puzzle):
        texts = _puzzle_texts(game, new)
    else:
        texts = _problem_texts(game, new)
    return cast(SomeGame, replace(game, language=language, **texts))


def _problem_texts(problem: Problem, new: Language) -> dict[str, Any]:
    """The fields of a problem that change with its language."""
    book = phrasebook(problem._passages, problem._core.words)
    figure = dict(problem.figure)
    if book and "axis_labels" in figure:
        figure["axis_labels"] = tuple(translate_text(x, book, new) for x in figure["axis_labels"])
    return {
        "figure": figure,
        "name": translate_text(problem.name, book, new),
        "description": problem.description and translate_text(problem.description, book, new),
    }


def _puzzle_texts(puzzle: Puzzle, new: Language) -> dict[str, Any]:
    """The fields of a puzzle that change with its language."""
    old = puzzle._core.words
    cast_size = len(puzzle.actors)
    titles = _common_phrases(old, (*SMALL_NUMBERS, cast_size // 2, cast_size - 1))  # pairs; items
    if puzzle.name not in titles and puzzle.description not in titles:
        return {}
    later_pairs = tuple(range(len(SMALL_NUMBERS), cast_size // 2))
    book = {**titles, **_common_phrases(old, later_pairs)}
    actors = {canonical(actor.name): actor for actor in puzzle.actors}

    def new_text(text: str | None) -> str | None:
        return text and translate_text(text, book, new)

    def new_actor(actor: Actor) -> Actor:
        label = new_text(actor.label or actor.name)
        return replace(actor, label=None if label == actor.name else label)

    def new_rule(rule: Rule) -> Rule:
        if rule.reason is None:
            return rule
        reasons = book if rule.reason in book else _pair_phrases(old, rule, actors)
        return replace(rule, reason=translate_text(rule.reason, reasons, new))

    return {
        "name": new_text(puzzle.name),
        "description": new_text(puzzle.description),
        "source": new_text(puzzle.source),
        "actors": list(map(new_actor, puzzle.actors)),
        "rules": list(map(new_rule, puzzle.rules)),
    }


@lru_cache(maxsize=8)
def _common_phrases(words: Language, numbers: tuple[int, ...]) -> Phrasebook:
    """The texts that name no actor: the fixed ones, and those with one of these numbers."""
    spellings = {written: n for n in numbers for written in (str(n), words.number(n))}
    return {
        **dict(_fill(words, (), {})),
        **dict(_fill(words, ("n",), spellings)),
        **dict(_fill(words, ("i",), spellings)),
        **phrasebook([ISLAND_STORY], words),
    }


def _pair_phrases(words: Language, rule: Rule, actors: Mapping[str, Actor]) -> Phrasebook:
    """The reasons that name two of a rule's actors, or two well-known ones."""
    involved = [actors[name] for name in words_in(rule.wording or "") if name in actors]
    nouns = [*words.names, *ENGLISH.names.values()]
    nouns += [noun for actor in involved for noun in (actor.name, actor.label) if noun]
    names = {noun: words.names.get(noun, noun) for noun in nouns if noun in (rule.reason or "")}
    return dict([*_fill(words, ("eater", "eaten"), names), *_fill(words, ("a", "b"), names)])


def _fill(
    words: Language, gaps: tuple[str, ...], values: Mapping[str, int | str]
) -> Iterator[tuple[str, Passage]]:
    """Each sentence that has just these placeholders, with each choice of values for them.

    `values` holds each value under the way in which it is written.
    """
    for key, form in _forms_with(words, gaps):
        for choice in product(values, repeat=len(gaps)):
            phrase = Phrase(key, {gap: values[written] for gap, written in zip(gaps, choice)})
            yield form.format_map(dict(zip(gaps, choice))), (phrase,)


@lru_cache(maxsize=40)
def _forms_with(words: Language, gaps: tuple[str, ...]) -> list[tuple[str, str]]:
    """The key and each plural form of the catalogue's sentences that have these placeholders."""
    return [
        (key.removeprefix("catalogue."), form)
        for key, english in ENGLISH.templates.items()
        if key.startswith("catalogue.") and placeholders(english) == set(gaps)
        for form in plural_forms(words.templates.get(key, english))
        if placeholders(form) == set(gaps)  # a form that leaves its number unsaid cannot tell it
    ]
