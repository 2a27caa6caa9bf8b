"""Reads a line about a `Problem`: a move by its label, or a state by its text."""

import re
from collections import deque
from collections.abc import Hashable
from unicodedata import normalize

from statespace.checking.grammar.remarks import amends
from statespace.checking.grammar.vocabulary import Vocabulary
from statespace.checking.grammar.words import is_remark
from statespace.checking.reading.steps import ProblemState, Written
from statespace.language.sentences import BUILT_IN, load_language
from statespace.puzzles.problem import Problem
from statespace.support.errors import InputError, unknown
from statespace.support.text import listing, printable, quote

MOST_STATES = 1_000  # that are met from the start, to learn labels

# Words and numbers, and the signs that change their meaning: "+1", "*2", "b <- a".
_TELLING = re.compile(
    r"(?<![^\W_])-(?= ?\d)|[+*/×÷^](?= ?\d)|[<←⟵⬅⇐⟸→]|\d+(?:\.\d+)?"
    r"|[^\W\d_\u3400-\u9fff]+|[\u3400-\u9fff]"
)
_SMALL_WORDS = re.compile(r"^(move |把|将)?(from )?| from (?=.{1,80} (in)?to )| the(?= )")
_ARROW = re.compile(r"(?<!-)-+>|=>|[→⇒⟶➡]")
_TO = re.compile(rf"(?<=\S) (in)?to(?= )|{_ARROW.pattern}")
_STRUCK_OUT = re.compile(r"~~.+~~")
_JOINS = _ARROW, re.compile(r"[;；]"), re.compile(r"[,，]")
_REMARK = re.compile(r"[(\[]([^][()]*)[)\]]\W*$")


def gist(text: str) -> str:
    """The text without what letter case, punctuation and words such as "the" add to it."""
    return " ".join(word for word in _words(text) if word != "→") or _folded(text).strip()


def _folded(text: str) -> str:
    return normalize("NFKC", printable(text)).casefold()


def _words(text: str) -> list[str]:
    """What tells one label from another. Each "to", "into" or arrow is a "→"."""
    return _TELLING.findall(_TO.sub(" → ", _SMALL_WORDS.sub(" ", _folded(text))))


def _shape(text: str) -> str:
    """Its words with any numbers, so that a move that does not exist can still be read.

    Unlike the gist it keeps each "to" in its place: "pour into A B" is not "pour A into B".
    """
    return re.sub(r"[\d.]+", "0", " ".join(_words(text)).strip("→ ") or gist(text))


class Labels:
    """The labels and states that a `Problem` is known to have.

    It learns them near the start, and along the way that the answer goes.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, self.vocabulary = problem, Vocabulary()
        self._languages = {problem._core.words, *map(load_language, BUILT_IN)}
        self._gists: dict[str, list[str]] = {}  # by the move's name
        self._labels: dict[str, dict[str, str]] = {}  # by gist, then as written: the move's name
        self._label_shapes: set[str] = set()
        self._states = {gist(problem.text(problem.start))}
        self._state_shapes = {_shape(problem.text(problem.start))}
        self._look_around()
        self._ways = self._learn(problem.start)

    def verbatim(self, text: str) -> bool:
        """Whether the text is a label as it stands, though it may look like a step's number."""
        labels = self._labels.get(gist(text), {})
        return text in labels if text.startswith("#") else bool(labels)

    def read(self, text: str, alone: bool = False) -> list[Written]:
        if _STRUCK_OUT.search(text):
            raise InputError("write out each move that is made, with none struck out")
        if steps := self._steps(text):
            return steps
        if is_remark(self.vocabulary.words(text), numbers=True):
            return []
        raise unknown("move", text, sorted(set().union(*self._labels.values())))

    def _steps(self, text: str) -> list[Written]:
        """One step, with a remark or without, or several joined by arrows or commas."""
        if step := self._step(text) or self._step(self._without_remark(text)):
            return [step]
        for join in _JOINS:
            pieces = [piece for piece in join.split(text) if piece.strip()]
            if len(pieces) > 1 and all(steps := [self._step(piece) for piece in pieces]):
                return [step for step in steps if step]
        return []

    def _without_remark(self, text: str) -> str:
        """A remark stays if it may change the move, or is a move itself."""
        remark = _REMARK.search(text)
        if not remark or amends(self.vocabulary.words(remark[1])):
            return text
        return text if gist(remark[1]) in self._labels else text[: remark.start()]

    def _step(self, text: str) -> Written | None:
        text, key = text.strip(), gist(text)
        if key in self._ways and key not in self._labels:
            step: Written = ProblemState(text)
        elif (labels := self._labels.get(key)) and _shape(text) in self._label_shapes:
            if text not in labels and len(set(labels.values())) > 1:
                choices = listing([quote(label) for label in sorted(labels)], "or")
                raise InputError(f"{quote(text)} could be {choices}")
            step = labels.get(text) or min(labels.values())
        elif _shape(text) in self._label_shapes:
            step = text
        elif key in self._states or _shape(text) in self._state_shapes:
            step = ProblemState(text)
        else:
            return None
        if key in self._ways:
            self._ways = self._learn(self._ways[key])
        return step

    def _learn(self, state: Hashable) -> dict[str, Hashable]:
        """Notes the ways on from a state, and gives each next state by its gist and its move's."""
        ways: dict[str, Hashable] = {}
        for crossing, after in () if self.problem.reason(state) else self.problem.ways_on(state):
            name = crossing.name or crossing.label
            if name not in self._gists:
                self._gists[name] = self._learn_label(name)
            key = gist(self.problem.text(after))
            self._states.add(key)
            ways |= dict.fromkeys([key, *self._gists[name]], after)
        return ways

    def _learn_label(self, name: str) -> list[str]:
        """Notes a move's label in each language, and gives their gists."""
        labels = {name, *(self.problem._core.move_label(name, words) for words in self._languages)}
        for label in labels:
            self._labels.setdefault(gist(label), {})[label] = name
            self._label_shapes |= {_shape(label), _shape(label).replace(" →", "")}
        return [gist(label) for label in labels]

    def _look_around(self) -> None:
        met, queue = {self.problem.start}, deque([self.problem.start])
        while queue and len(met) < MOST_STATES:
            for after in self._learn(queue.popleft()).values():
                if after not in met:
                    met.add(after)
                    queue.append(after)
