"""Reads the entries of a list: loads, trips, states, and a `Problem`'s moves and states."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from statespace.checking.blocks import Line, line_of
from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.scripts import MOST_KEPT, Scripts
from statespace.checking.steps import Named, Order, Orders, Position, Script, Shown, Step, Stranger
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, Trip, trip_data
from statespace.puzzles.state import State
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import quote

_TRIP_KEYS = {"boat": ("boat", "boat"), "from": ("origin", "bank"), "to": ("destination", "bank")}


class Entries:
    """Reads lists about one puzzle. Where they are `exact`, nobody is aboard who is not named."""

    def __init__(self, scripts: Scripts) -> None:
        self.scripts, self.reader = scripts, scripts.reader
        self._individuals = lru_cache(MOST_KEPT)(self._read_individuals)

    def script(self, entries: Sequence[Any], exact: bool = False) -> Script:
        if not exact and all(type(entry) is list for entry in entries):
            with suppress(TypeError):  # from a name that is itself a list
                known = [self._individuals(tuple(entry)) for entry in entries]
                if all(known):
                    return Script(list(filter(None, known)))
        if not exact and entries and all(type(entry) is str for entry in entries):
            lines = [line_of(at, entry) for at, entry in enumerate(entries, 1)]
            if not all(line.step is not None for line in lines):
                lines = [Line(at, entry.strip()) for at, entry in enumerate(entries, 1)]
            return self.scripts.of_lines(lines, "entry")
        # A list that has ["cannibals", "cannibals"] uses a group's name for each one of them.
        each_is_one = exact or any(_repeats(entry) for entry in entries)
        rows = []
        for number, entry in enumerate(entries, 1):
            try:
                if isinstance(self.reader, Labels):
                    step = self._problem_step(self.reader, entry, exact)
                else:
                    step = self._river_step(self.reader, entry, exact, each_is_one)
            except InputError as error:
                raise InputError(f"entry {number}: {error}") from None
            rows.append([step])
        return self.scripts.of_rows([(f"entry {n}", row) for n, row in enumerate(rows, 1)])

    def _read_individuals(self, names: tuple[Any, ...]) -> Orders | None:
        """The commonest load in a batch: some individuals, by their own names."""
        if isinstance(self.reader, Labels):
            return None
        core = self.reader.core
        actors = [core.positions[name] for name in names if name in core.positions]
        is_plain = len(actors) == len(names) and all(core.counts[actor] == 1 for actor in actors)
        return _orders(self.reader, Counter(actors), exact=False) if is_plain else None

    def _problem_step(self, labels: Labels, entry: Any, exact: bool) -> Step:
        if isinstance(entry, Crossing):
            return Named(entry.name or entry.label)
        if isinstance(entry, str):
            return Named(entry) if exact and entry in labels.labels else self._only_step(entry)
        if labels.game.wordings and isinstance(entry, list | tuple):  # it may be a move
            return self._only_step(str(_as_tuples(entry)))
        return Shown(_as_tuples(entry))

    def _river_step(self, grammar: Grammar, entry: Any, exact: bool, each_is_one: bool) -> Step:
        if type(entry) is list and all(type(name) is str for name in entry):
            return self._load(grammar, entry, exact, each_is_one)
        if isinstance(entry, State) and entry._core.shares_states_with(grammar.core):
            return Position.of(entry)
        if isinstance(entry, str):
            return self._only_step(entry)
        if isinstance(entry, Crossing):
            entry = entry.trips
        items = [entry] if isinstance(entry, Mapping) else values.several(entry)
        items = [trip_data(item) if isinstance(item, Trip) else item for item in items]
        if items and all(map(_is_trip, items)):
            return Orders(self._trip(grammar, trip) for trip in items)
        if isinstance(entry, Mapping):
            return _counted(grammar, entry, exact)
        return self._load(grammar, items, exact, each_is_one)

    def _trip(self, grammar: Grammar, trip: Mapping[str, Any]) -> Order:
        step = (
            self._river_step(grammar, trip["load"], True, True) if _is_load(trip["load"]) else None
        )
        if not isinstance(step, Orders):
            raise InputError(f"expected a load, not {quote(trip['load'])}")
        order = step[0]
        for key, name in trip.items():
            if one_of("key", key, ["load", *_TRIP_KEYS]) != "load":
                field, kind = _TRIP_KEYS[key]
                order = order._replace(**{field: grammar.vocabulary.one(kind, name)})  # type: ignore[arg-type]
        return order

    def _load(self, grammar: Grammar, items: Sequence[Any], exact: bool, each_is_one: bool) -> Step:
        """A list of names; or else of anything that would make a line."""
        core = grammar.core
        if all(type(name) is str and name in core.positions for name in items):
            actors = [core.positions[name] for name in items]
            groups = [name for name, actor in zip(items, actors) if core.counts[actor] > 1]
            for name in () if each_is_one else groups:
                if grammar.vocabulary.words(name)[0].form == "plural":
                    raise InputError(f"{quote(name)} may be one or several here; give it a count")
            return _orders(grammar, Counter(actors), exact)
        if "" in items:
            raise InputError("a name is empty")
        if not exact and (stranger := _stranger(grammar, items)):
            return stranger
        if items and all(isinstance(item, list | tuple) for item in items):  # a list for each bank
            return self._only_step(" | ".join(map(_as_text, items)))
        if exact:
            return _counted(grammar, Counter(map(str, items)), exact)
        return self._only_step(f"[{_as_text(items)}]")

    def _only_step(self, text: str) -> Step:
        steps = self.scripts.read(text)
        if len(steps) != 1:
            raise InputError(f"expected one move or one state, not {quote(text)}")
        return steps[0]


def _counted(grammar: Grammar, load: Mapping[Any, Any], exact: bool) -> Step:
    """A load such as `{"farmer": 1, "hens": 2}`."""
    is_plain = not exact and all(type(count) is int and count > 0 for count in load.values())
    if is_plain and (stranger := _stranger(grammar, list(load))):
        return stranger
    heads = Counter[int]()
    for name, count in load.items():
        with within(quote(name)):
            heads[grammar.vocabulary.one("actor", name)] += values.whole(count, 0)
    return _orders(grammar, heads, exact)


def _orders(grammar: Grammar, heads: Counter[int], exact: bool) -> Orders:
    if not exact and grammar.core.sole_rower is not None:
        heads.setdefault(grammar.core.sole_rower, 1)
    return Orders([Order(tuple(sorted(item for item in heads.items() if item[1])))])


def _stranger(grammar: Grammar, names: Sequence[Any]) -> Stranger | None:
    """The first of a load's names that is a single word, and has no meaning."""
    for name in names:
        if isinstance(name, str) and name.isidentifier():
            words = grammar.vocabulary.words(name)
            if words and all(word.kind == "unknown" for word in words):
                return Stranger(name, _as_text(names))
    return None


def _repeats(entry: Any) -> bool:
    is_load = isinstance(entry, list | tuple) and all(type(name) is str for name in entry)
    return is_load and len(set(entry)) < len(entry)


def _is_trip(item: object) -> bool:
    return isinstance(item, Mapping) and isinstance(item.get("load"), Iterable)


def _is_load(load: Any) -> bool:
    return isinstance(load, Mapping) or not any(map(_is_trip, load))


def _as_text(items: Iterable[Any]) -> str:
    for item in items:
        if type(item) not in (str, int, float):
            raise InputError(f"expected a list of names, not {quote(items)}")
    return ", ".join(quote(item) if isinstance(item, int) else str(item) for item in items)


def _as_tuples(entry: Any) -> Hashable:
    """A state as it was before JSON made lists of its tuples."""
    if isinstance(entry, list | tuple):
        return tuple(map(_as_tuples, entry))
    if not isinstance(entry, Hashable):
        raise InputError(f"expected a move's label or a state, not {quote(entry)}")
    return entry
