"""Reads the entries of a list: loads, trips, states, and a `Problem`'s moves and states."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.checking.scripts import Script, script_of
from statespace.checking.steps import (
    MOST_KEPT,
    Named,
    Order,
    Orders,
    Position,
    Shown,
    Step,
    Stranger,
)
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, crossing_data
from statespace.puzzles.state import State
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import quote, singular


class Entries:
    """Reads lists about one puzzle. Where they are `exact`, nobody is aboard who is not named."""

    def __init__(self, grammar: Grammar | Labels) -> None:
        self.grammar = grammar
        self._names = lru_cache(MOST_KEPT)(self._read_names)  # answers repeat their loads

    def script(self, entries: Sequence[Any], exact: bool) -> Script:
        """Each entry is one move or one state."""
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
