"""Reads anyone's answer into scripts: a text, a solution file or Python's objects."""

import os
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any

from statespace.checking.blocks import Line, answer_in, line_of, parse
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.scripts import Script, script_of
from statespace.checking.steps import (
    MOST_KEPT,
    Move,
    Named,
    Order,
    Orders,
    Position,
    Row,
    Shown,
    Step,
    Stranger,
    Time,
)
from statespace.checking.tables import TableHeader
from statespace.puzzles import values
from statespace.puzzles.file import require_format
from statespace.puzzles.game import Crossing, crossing_data
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.solution import FORMAT, Solution
from statespace.support.errors import InputError, one_of, within
from statespace.support.files import read_text
from statespace.support.text import quote, singular

MAX_ANSWER = 20_000_000  # characters
MOST_NAMED = 5  # lines in a refusal

Moves = str | os.PathLike[str] | Solution | Mapping[str, Any] | Iterable[Any]

_FILE_KEYS = {"format", "solutions", "crossings"}
_FILE_NAME = re.compile(r"[^\n]+\.(txt|jsonl?|md)", re.I)
_DOCUMENT = re.compile(r"""(?:\s|(?:```|#|//).*)*+(?=\{\s*["'])""")  # after any fence or comment
_FRAME = re.compile(r"\s*(#(?!#).*|```\w*|</?answer>)?\s*")  # a row that is no part of the text


def is_batch(path: os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".jsonl")


class Reader:
    """Reads the answers to one puzzle. Its `grammar` reads each line."""

    def __init__(self, game: Puzzle | Problem) -> None:
        self.game = game
        self.grammar = Grammar(game) if isinstance(game, Puzzle) else Labels(game)
        self._names = lru_cache(MOST_KEPT)(self._read_names)

    def read(self, moves: Any) -> list[Script]:
        """Each solution given. Only a solution file can hold more than one."""
        if isinstance(moves, str):
            if len(moves) < 256 and _FILE_NAME.fullmatch(moves):
                raise InputError(f"a string is read as text; for a file, give Path({moves!r})")
            return self._text(moves.removeprefix("\ufeff").replace("\r\n", "\n"))
        if isinstance(moves, os.PathLike):
            if is_batch(moves):
                raise InputError("it is a batch of answers, which `mark` takes")
            return self._text(read_text(moves, MAX_ANSWER))
        if isinstance(moves, Solution):
            return [self._entries(moves.crossings, exact=True)]
        if not isinstance(moves, Iterable):
            raise InputError(f"expected text or a list of moves, not {quote(moves)}")
        if not isinstance(moves, Mapping):
            return [self._entries(values.several(moves))]
        if "moves" in moves and not moves.keys() & _FILE_KEYS:
            return [self._entries(values.several(moves["moves"]))]
        require_format(moves, FORMAT)
        solutions = values.several(moves["solutions"]) if "solutions" in moves else [moves]
        lists = [values.table(s).get("crossings", s.get("moves")) for s in solutions]
        if not lists or None in lists:
            raise InputError("it holds no solution: expected 'solutions', each with 'crossings'")
        return [self._entries(values.several(entries), exact=True) for entries in lists]

    # Texts.

    def _text(self, text: str) -> list[Script]:
        if opening := _DOCUMENT.match(text):
            document, _ = parse(text, opening.end())
            if not isinstance(document, dict):
                raise InputError("the file is cut off, or is not valid JSON")
            if document.keys() & _FILE_KEYS:
                return self.read(document)
        shape, first, last, content, lists = answer_in(text, self.game, self._has_move)
        if shape == "no solution":
            script = Script(None)
        elif shape == "table":
            script = self._table(content)
        elif shape in ("list", "labelled list"):
            script = self._entries(content)
        else:
            script = self._lines(content, "line")
        rows = text.split("\n")
        script.is_part = not all(map(_FRAME.fullmatch, rows[: first - 1] + rows[last:]))
        script.lines, script.lists = (first, last), lists
        return [script]

    def _has_move(self, text: str) -> bool:
        if isinstance(self.grammar, Grammar) and self.grammar.vocabulary.is_prose(text):
            return False
        with suppress(InputError):
            return any(isinstance(step, Move) for step in self.grammar.read(text))
        return False

    def _table(self, lines: Sequence[Line]) -> Script:
        header, *rows = lines
        if isinstance(self.grammar, Labels):
            self.grammar.follow(cell for row in rows for cell in row.cells[1:2])
        return self._script(rows, "line", TableHeader(self.grammar, header).steps)

    def _lines(self, lines: Sequence[Line], noun: str) -> Script:
        order = []
        if isinstance(self.grammar, Labels):
            self.grammar.follow(line.text for line in lines)
        elif order := _header_order(self.grammar, lines):
            lines = lines[1:]
        for line in lines if lines[0].step is not None else ():
            if line.step is None and self._has_move(line.text):  # it may tell its step again
                raise InputError(f"{noun} {line.at}: give each move a number of its own")
        numbers = [(line.step, line.at) for line in lines if line.step is not None]
        for (above, _), (number, at) in pairwise(numbers):
            if number < above:
                raise InputError(f"{noun} {at}: the numbers start again; keep one answer")
        return self._script(lines, noun, lambda line: self.grammar.read(line.text), order)

    def _script(
        self,
        lines: Sequence[Line],
        noun: str,
        read: Callable[[Line], Sequence[Step]],
        order: Sequence[int] = (),
    ) -> Script:
        """Reads every line, or else refuses and names those that it cannot."""
        rows: list[Row] = []
        complaints = []
        for line in lines:
            try:
                rows.append((f"{noun} {line.at}", read(line)))
            except InputError as error:
                complaints.append(f"{noun} {line.at}: {error}")
                if len(complaints) == MOST_NAMED:
                    break
        if complaints:
            right = quote(self.grammar.example()[0])
            raise InputError("\n".join([*complaints, f"A right line is written like {right}."]))
        if all(isinstance(step, Time) for _, row in rows for step in row):
            raise InputError("it has no moves to check")
        return script_of(self.grammar, rows, order)

    # The entries of a list: loads, trips, states, and a `Problem`'s moves and states.

    def _entries(self, entries: Sequence[Any], exact: bool = False) -> Script:
        """Each is one move or one state. If they are `exact`, nobody is aboard who is not named."""
        if not exact and set(map(type, entries)) == {str}:
            lines = [line_of(at, entry) for at, entry in enumerate(entries, 1)]
            if any(line.step is None for line in lines):  # then a number is part of its entry
                lines = [Line(at, entry.strip()) for at, entry in enumerate(entries, 1)]
            return self._lines(lines, "entry")
        grammar, steps = self.grammar, list[Any]()
        # A list that has ["hens", "hens"] uses a group's name for each one of them.
        has_groups = isinstance(grammar, Grammar) and max(grammar.core.counts) > 1
        each_is_one = has_groups and any(map(_repeats, entries))
        try:
            for entry in entries:
                entry = crossing_data(entry) if isinstance(entry, Crossing) else entry
                if isinstance(grammar, Grammar):
                    steps.append(self._river_step(grammar, entry, exact, each_is_one))
                else:
                    steps.append(self._problem_step(grammar, entry, exact))
        except InputError as error:
            raise InputError(f"entry {len(steps) + 1}: {error}") from None
        places = (f"entry {at + 1}" for at in range(len(steps)))
        if all(type(step) is Orders and not step[0].ways for step in steps):
            return Script(zip(places, steps, repeat(()), repeat(())))  # mere loads claim nothing
        return script_of(grammar, [(place, [step]) for place, step in zip(places, steps)])

    def _problem_step(self, labels: Labels, entry: Any, exact: bool) -> Step:
        if isinstance(entry, str):
            return Named(entry) if exact else self._only_step(entry)
        if labels.game.wordings and isinstance(entry, list | tuple):  # it may be a move
            return self._only_step(str(_as_tuples(entry)))
        return Shown(_as_tuples(entry))

    def _river_step(self, grammar: Grammar, entry: Any, exact: bool, each_is_one: bool) -> Step:
        if isinstance(entry, State) and entry._core.shares_states_with(grammar.core):
            return Position(tuple(entry._heads), tuple(enumerate(entry._moorings)))
        if isinstance(entry, str):
            return self._only_step(entry)
        if type(entry) is list:  # by far the commonest, and the other tests are slow
            items = entry
        elif isinstance(entry, Mapping) and not _is_trip(entry):  # {"farmer": 1, "hens": 2}
            return _counted(grammar, entry, exact)
        else:
            items = [entry] if _is_trip(entry) else list(values.several(entry))
        if set(map(type, items)) <= {str}:
            return self._names(grammar, tuple(items), exact, each_is_one)
        if all(map(_is_trip, items)):
            return Orders(self._trip(grammar, trip) for trip in items)
        if exact or not set(map(type, items)) <= {str, int, float}:
            raise InputError(f"expected a list of names, not {quote(entry)}")
        return self._only_step(f"({', '.join(quote(item) for item in items)})")  # (3, 3, 'L')

    def _read_names(
        self, grammar: Grammar, names: tuple[str, ...], exact: bool, each_is_one: bool
    ) -> Step:
        """Each of an actor's own names is one head. Other words are read as a line would be."""
        core = grammar.core
        if "" in names:
            raise InputError("a name is empty")
        if not (exact or set(names) <= core.positions.keys()):
            return _stranger(grammar, names) or self._only_step(f"({', '.join(names)})")
        heads = Counter(names)
        for name in () if exact or each_is_one else heads:
            if core.counts[core.positions[name]] > 1 and name != singular(name):
                raise InputError(f"{quote(name)} may be one or several; write {singular(name)!r}")
        return _counted(grammar, heads, exact)

    def _trip(self, grammar: Grammar, trip: Mapping[str, Any]) -> Order:
        """As a solution file has it: `{"boat": …, "from": …, "to": …, "load": …}`."""
        for key in trip:
            one_of("key", key, ["load", "boat", "from", "to"])
        load = self._river_step(grammar, trip["load"], exact=True, each_is_one=True)
        if not isinstance(load, Orders):
            raise InputError(f"expected a load, not {quote(trip['load'])}")
        kinds = {"boat": "boat", "from": "bank", "to": "bank"}
        boat, origin, destination = (
            grammar.vocabulary.one(kind, trip[key]) if key in trip else None
            for key, kind in kinds.items()
        )
        return Order(load[0].load, boat, origin, destination)

    def _only_step(self, text: str) -> Step:
        steps = self.grammar.read(text)
        if len(steps) != 1:
            raise InputError(f"expected one move or one state, not {quote(text)}")
        return steps[0]


def _counted(grammar: Grammar, load: Mapping[Any, Any], exact: bool) -> Step:
    if not exact and all(load.values()) and (stranger := _stranger(grammar, load)):
        return stranger
    heads = Counter[int]()
    for name, count in load.items():
        if type(count) is not int or count < 0:
            with within(quote(name)):
                count = values.whole(count, 0)
        heads[grammar.vocabulary.one("actor", name)] += count
    if not exact and grammar.core.sole_rower is not None:
        heads.setdefault(grammar.core.sole_rower, 1)
    return Orders([Order(tuple(sorted(item for item in heads.items() if item[1])))])


def _stranger(grammar: Grammar, names: Iterable[Any]) -> Stranger | None:
    """The first of a load's names that is a single word, and has no meaning."""
    for name in names:
        is_word = name not in grammar.core.positions and str(name).isidentifier()
        if is_word and {word.kind for word in grammar.vocabulary.words(str(name))} == {"unknown"}:
            return Stranger(name, ", ".join(map(str, names)))
    return None


def _repeats(entry: Any) -> bool:
    return isinstance(entry, list | tuple) and len(set(map(str, entry))) < len(entry)


def _is_trip(item: object) -> bool:
    return isinstance(item, Mapping) and isinstance(item.get("load"), Iterable)


def _as_tuples(entry: Any) -> Hashable:
    """A state as it was before JSON made lists of its tuples."""
    if isinstance(entry, list | tuple):
        return tuple(map(_as_tuples, entry))
    if not isinstance(entry, Hashable):
        raise InputError(f"expected a move's label or a state, not {quote(entry)}")
    return entry


def _header_order(grammar: Grammar, lines: Sequence[Line]) -> list[int]:
    """The actors' order, if a first line such as "(C, M, boat)" names the next line's fields."""
    if not (lines[1:] and lines[0].text.startswith("(") and re.match(r"\( *\d", lines[1].text)):
        return []
    words = grammar.vocabulary.words(lines[0].text)
    order = [word.value for word in words if word.kind == "actor"]
    is_plain = {word.kind for word in words} <= {"open", "actor", "and", "boat", "close"}
    return order if is_plain and sorted(order) == list(range(len(grammar.core.names))) else []
