"""Reads the entries of a list: loads, trips, states, and a `Problem`'s moves and states."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from statespace.checking.grammar.statements import Sentences
from statespace.checking.reading.labels import Labels
from statespace.checking.reading.steps import Order, Position, ProblemState, Script, Written
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, Trip, trip_data
from statespace.puzzles.state import State
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import quote

_TRIP_KEYS = {"boat": ("boat", "boat"), "from": ("origin", "bank"), "to": ("destination", "bank")}


def read_entries(entries: Sequence[Any], reader: Sentences | Labels, exact: bool) -> Script:
    """A step for each entry. Where they are `exact`, nobody is aboard who is not named."""
    read = _Loads(reader, entries, exact).step if isinstance(reader, Sentences) else None
    steps = []
    for number, entry in enumerate(entries, 1):
        where = f"entry {number}"
        with within(where):
            steps.append((where, read(entry) if read else _move(entry, reader)))
    return Script(steps)


def _move(entry: Any, reader: Sentences | Labels) -> Written:
    if isinstance(entry, Crossing):
        return entry.name or entry.label
    return _only_step(entry, reader) if isinstance(entry, str) else ProblemState(_as_tuples(entry))


def _as_tuples(entry: Any) -> Any:
    """A state as it was before JSON made lists of its tuples."""
    if isinstance(entry, list | tuple):
        return tuple(map(_as_tuples, entry))
    if not isinstance(entry, Hashable):
        raise InputError(f"expected a move's label or a state, not {quote(entry)}")
    return entry


def _only_step(text: str, reader: Sentences | Labels) -> Written:
    steps = reader.read(text)
    if len(steps) != 1:
        raise InputError(f"expected one move or one state, not {quote(text)}")
    return steps[0]


class _Loads:
    """Reads the entries of one list about a river puzzle."""

    def __init__(self, reader: Sentences, entries: Sequence[Any], exact: bool) -> None:
        self.reader, self.exact, self.compiled = reader, exact, reader.puzzle._core
        # A list that has ["cannibals", "cannibals"] uses a group's name for each one of them.
        loads = [entry for entry in entries if self._all_names(entry)]
        self.heads_by_name = exact or any(len(set(load)) < len(load) for load in loads)

    def step(self, entry: Any) -> Written:
        if isinstance(entry, State) and entry._core.shares_states_with(self.compiled):
            return Position.of(entry)
        if isinstance(entry, str):
            return _only_step(entry, self.reader)
        if isinstance(entry, Crossing):
            entry = entry.trips
        items = [entry] if isinstance(entry, Mapping) else values.several(entry)
        items = [trip_data(item) if isinstance(item, Trip) else item for item in items]
        if items and all(_is_trip(item) for item in items):
            return tuple(map(self._trip, items))
        return self._load(entry if isinstance(entry, Mapping) else items, self.exact)

    def _all_names(self, entry: Any) -> bool:
        names = self.compiled.positions
        return isinstance(entry, list | tuple) and all(type(n) is str and n in names for n in entry)

    def _trip(self, trip: Mapping[str, Any]) -> Order:
        load = trip["load"]
        step = self._load(load if isinstance(load, Mapping) else values.several(load), exact=True)
        if not isinstance(step, tuple):
            raise InputError(f"expected a load, not {quote(load)}")
        order = Order(step[0].load)
        for key, name in trip.items():
            if one_of("key", key, ["load", *_TRIP_KEYS]) != "load":
                field, kind = _TRIP_KEYS[key]
                setattr(order, field, self.reader.vocabulary.one(kind, name))
        return order

    def _load(self, load: Mapping[Any, Any] | Sequence[Any], exact: bool) -> Written:
        heads: Counter[int] = Counter()
        if isinstance(load, Mapping):
            for name, count in load.items():
                with within(quote(name)):
                    heads[self.reader.vocabulary.one("actor", name)] += values.whole(count, 0)
        elif self._all_names(load) and (self.heads_by_name or self._individuals(load)):
            heads.update(self.compiled.positions[name] for name in load)
        elif self._all_names(load) and (plurals := [n for n in load if self._is_plural(n)]):
            raise InputError(f"{quote(plurals[0])} may be one or several here; give it a count")
        elif exact:
            heads.update(self.reader.clauses.parties.read(self._words(load)))
        else:
            return _only_step(_as_text(load), self.reader)
        if not exact and self.compiled.sole_rower is not None:
            heads.setdefault(self.compiled.sole_rower, 1)
        return (Order({actor: heads[actor] for actor in sorted(heads) if heads[actor]}),)

    def _individuals(self, names: Iterable[str]) -> bool:
        return all(self.compiled.counts[self.compiled.positions[name]] == 1 for name in names)

    def _is_plural(self, name: str) -> bool:
        return any(word.form == "plural" for word in self.reader.vocabulary.words(name))

    def _words(self, load: Sequence[Any]) -> Any:
        return self.reader.vocabulary.words(_as_text(load))[1:-1]


def _is_trip(item: object) -> bool:
    return isinstance(item, Mapping) and isinstance(item.get("load"), Iterable)


def _as_text(entry: Any, depth: int = 0) -> str:
    """A list of names, numbers or such lists, as the line that says the same."""
    if type(entry) in (str, int, float):
        return quote(entry) if isinstance(entry, int) else str(entry)
    if depth > 1 or not isinstance(entry, list | tuple | set | frozenset):
        raise InputError(f"expected a list of names, not {quote(entry)}")
    return f"[{', '.join(_as_text(item, depth + 1) for item in entry)}]"
