"""How actors, and any company of them, are written."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np

from statespace.puzzles.parts import Actor
from statespace.support.arrays import Array
from statespace.support.text import singular

NOBODY = "-"
MOST_REPEATS = 4  # MMMM, then 5M


class Naming:
    """Names for programs, labels for people and symbols for figures."""

    def __init__(self, actors: Sequence[Actor], counts: Sequence[int]) -> None:
        self.actors, self.counts = actors, counts
        self.labels = tuple(actor.label or actor.name for actor in actors)

    def company(self, heads: Sequence[int], labelled: bool = True) -> str:
        """Who is at one place: "farmer, 2 hens"."""
        return ", ".join(self._phrase(a, n, labelled) for a, n in enumerate(heads) if n) or NOBODY

    def companies(self, heads: Array, labelled: bool, nobody: str = NOBODY) -> list[str]:
        """The same for each column of `heads[actor, n]`, with labels or with names."""
        columns = []
        for actor, row in enumerate(heads):
            counts, which = np.unique(row, return_inverse=True)
            phrases = [
                f"{self._phrase(actor, n, labelled)}, " if n else "" for n in counts.tolist()
            ]
            columns.append(np.array(phrases, object)[which].tolist())
        return [text[:-2] or nobody for text in map("".join, zip(*columns))]

    def member(self, actor: int) -> str:
        """What one of a group is called. A label stays as it was typed."""
        name, label = self.actors[actor].name, self.actors[actor].label
        return label or (name if self.counts[actor] == 1 else singular(name))

    def _phrase(self, actor: int, heads: int, labelled: bool) -> str:
        noun = self.actors[actor].name
        if labelled:
            noun = self.member(actor) if heads == 1 else self.labels[actor]
        return noun if self.counts[actor] == 1 else f"{heads} {noun}"

    def marks(self, heads: Sequence[int]) -> list[str]:
        """Who is at one place, in symbols: ["MMM", "CC"], or ["12M", "7C"] for large groups."""
        return [self._mark(actor, n) for actor, n in enumerate(heads) if n]

    def shorthand(self, heads: Sequence[int]) -> str:
        """The marks as one word where that cannot be misread: "MC", but "H1 W1"."""
        marks = self.marks(heads)
        return ("" if self._letters and not any(m[0].isdigit() for m in marks) else " ").join(marks)

    def _mark(self, actor: int, heads: int) -> str:
        symbol = self.symbols[actor]
        if len(symbol) == 1 and not symbol.isdigit():
            repeat = self.counts[actor] <= MOST_REPEATS or heads == 1
            return symbol * heads if repeat else f"{heads}{symbol}"
        return symbol if heads == 1 else f"{heads}×{symbol}"

    @cached_property
    def _letters(self) -> bool:
        return all(len(symbol) == 1 for symbol in self.symbols)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """Each actor's own symbol, or the shortest start of its label that no other shares."""
        chosen = {index: a.symbol for index, a in enumerate(self.actors) if a.symbol}
        names = {actor.name.casefold() for actor in self.actors}  # no symbol may pass for another
        for attempt in count():
            tries = {
                index: _abbreviation(label, self.actors[index].name, attempt)
                for index, label in enumerate(self.labels)
                if index not in chosen
            }
            if not tries:
                break
            uses = Counter([*tries.values(), *chosen.values()])
            for index, symbol in tries.items():
                own = symbol.casefold() == self.actors[index].name.casefold()
                if uses[symbol] == 1 and (own or symbol.casefold() not in names):
                    chosen[index] = symbol
        return tuple(chosen[index] for index in range(len(self.actors)))


def _abbreviation(label: str, name: str, attempt: int) -> str:
    """Ever longer short forms, which keep a closing number: "W1" for "wife 1"."""
    words = "".join(re.findall(r"[^\W_]", label)) or "".join(label.split())
    stem = words.rstrip("0123456789")
    digits = words[len(stem) :]
    if attempt == 1:  # as typed, which tells a_1 from A_1
        return stem[:1] + digits
    if attempt < 5:
        return stem[: max(1, attempt)].capitalize() + digits
    return name + "'" * (attempt - 5)
