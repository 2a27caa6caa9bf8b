"""Reads a line about a `Problem`: moves by their labels or wordings, and states by their text."""

import re
from collections import deque
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache

from statespace.checking.steps import ARROW, MOST_KEPT, Named, Shown, Step, gist, key_words
from statespace.language.sentences import BUILT_IN, load_language
from statespace.puzzles.game import Way
from statespace.puzzles.problem import Problem
from statespace.support.errors import InputError, unknown
from statespace.support.text import listing, quote

MOST_STATES = 1_000  # that are met from the start, to learn labels

_CHAINS = re.compile(ARROW), re.compile(r"[,;，；](?![^(]*\))")  # but not inside a bracket
_THEN_STATE = re.compile(rf"([^(]+?) *(?:{ARROW}|[:.])? *(\(.*\))\.?")  # fill A → (4, 0)
_NUMBER = re.compile(r"\d+(\.\d+)?")


def _outline(text: str, numbers: int = 0) -> str:
    """Its words with any numbers, or any first number, so that a wrong move can still be read.

    Unlike the gist it keeps each "to" in its place: "pour into A B" is not "pour A into B".
    """
    return _NUMBER.sub("0", key_words(text), count=numbers) or text.strip()


def _state_outline(text: str) -> str:
    """Likewise with any capitals, which stand for places in a state such as "AAB"."""
    return _outline(re.sub(r"\b[A-Z]{2,}\b", lambda run: "#" * len(run[0]), text))


class Labels:
    """Reads lines by the labels and states near the start, and those along the answers' ways."""

    def __init__(self, problem: Problem) -> None:
        self.game, self.read = problem, lru_cache(MOST_KEPT)(self._read)
        self._languages = {problem._core.words, *map(load_language, BUILT_IN)}
        self.labels: dict[str, str] = {}  # by the move's name, in the problem's own language
        self._names: dict[str, dict[str, str]] = {}  # by gist, and then by label in any language
        self._outlines: set[str] = set()
        self._states = {gist(problem.text(problem.start))}
        self._state_outlines = {_state_outline(problem.text(problem.start))}
        self._capitals = set[str]()
        self._moves: list[tuple[Hashable, str]] = []  # each that was met, after its state
        met, queue = {problem.start}, deque([problem.start])
        while queue and len(met) < MOST_STATES:
            for _, after in self._learn(queue.popleft()):
                if after not in met:
                    met.add(after)
                    queue.append(after)
        self._knows_all = not queue

    def example(self) -> list[str]:
        """A right line that tells nothing of a solution: if possible, a move that is not open."""
        first = {crossing.label for crossing, _ in self.game.ways_on(self.game.start)}
        labels = sorted(self.labels.values(), key=lambda label: (label in first, label))
        return labels[:1] or [self.game.text(self.game.start)]

    def follow(self, texts: Iterable[str]) -> None:
        """Learns the moves and states along an answer's way, as far as that can be followed."""
        state = self.game.start
        for text in () if self._knows_all else texts:
            for crossing, after in self._learn(state):
                if gist(text) in (gist(crossing.label), gist(self.game.text(after))):
                    state = after

    def _read(self, text: str) -> list[Step]:
        """A move or a state; a chain of them; or a move, and then its state in brackets."""
        if step := self._step(text):
            return [step]
        pieces = ([piece for piece in joint.split(text) if piece.strip()] for joint in _CHAINS)
        chains = [[self._step(piece.strip()) for piece in chain] for chain in pieces]
        if len(text) < 500 and (pair := _THEN_STATE.fullmatch(text)):
            move, state = map(self._step, pair.groups())
            chains.append([move, state if isinstance(state, Shown) else None])
        found = {tuple(filter(None, chain)) for chain in chains if chain and all(chain)}
        if len(found) > 1:
            raise InputError("this can be read in two ways; write one move on each line")
        if not found:
            raise unknown("move", text, sorted(self.labels.values()))
        return list(found.pop())

    def _step(self, text: str) -> Step | None:
        """A label, or else a state, or else a wording. One that is merely alike is a wrong one."""
        names = self._names.get(gist(text), {})
        if text in names:
            return Named(names[text])
        if _outline(text) in self._outlines:
            if len(set(names.values())) > 1:
                choices = listing([quote(label) for label in sorted(names)], "or")
                raise InputError(f"{quote(text)} could be {choices}")
            return Named(min(names.values(), default=text))
        # An arrow joins two steps, unless the problem's states are written with one.
        if "→" not in key_words(text) or "→" in key_words(self.game.text(self.game.start)):
            has_capitals = set(re.findall("[A-Z]", text)) <= self._capitals
            is_alike = has_capitals and _state_outline(text) in self._state_outlines
            if is_alike or gist(text) in self._states:
                return Shown(text)
        return Named(text, is_label=False) if _outline(text, 1) in self._wordings else None

    @cached_property
    def _wordings(self) -> set[str]:
        say = self.game.wordings
        texts = {text for state, name in self._moves for text in say(state, name)} if say else ()
        return {_outline(text, 1) for text in texts}

    def _learn(self, state: Hashable) -> list[Way]:
        ways = [] if self.game.reason(state) else list(self.game.ways_on(state))
        for crossing, after in ways:
            name, text = crossing.name or crossing.label, self.game.text(after)
            if self.game.wordings and len(self._moves) < MOST_STATES:
                self._moves.append((state, name))
            if gist(text) not in self._states:
                self._states.add(gist(text))
                self._state_outlines.add(_state_outline(text))
                self._capitals.update(filter(str.isupper, text))
            if name not in self.labels:
                self.labels[name] = crossing.label
                translations = (self.game._core.move_label(name, w) for w in self._languages)
                for label in {name, *translations}:
                    self._names.setdefault(gist(label), {})[label] = name
                    self._outlines |= {_outline(label), _outline(label).replace(" →", "")}
        return ways
