"""Reads anyone's list of moves: lines of text, a JSON list of loads, or a solution file."""

import ast
import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from statespace.analysis.phrases import Order, Vocabulary
from statespace.puzzles import values
from statespace.puzzles.file import require_format
from statespace.puzzles.parser import pasted_character
from statespace.puzzles.state import Crossing, Trip
from statespace.space.solution import FORMAT, Solution
from statespace.support.errors import InputError, one_of, within
from statespace.support.files import FilePath, read_text
from statespace.support.text import quoted

MAX_MOVES_FILE = 20_000_000
Moves = FilePath | Solution | Mapping[str, Any] | Iterable[Any]
Plan = list[tuple[str, Any]]  # each crossing as it was given, after where it was found

_STEP = re.compile(
    r"(?:(?:step|move|crossing|trip) *#?\d+\b *[.):-]?|\(?\d+ *(?:[.):、]|- )|[-*•] )", re.I
)
_BARE_STEP = re.compile(r"(\d{1,9})[\s,]+(.*)")
_ASSIGNMENT = re.compile(r"\A\s*(?:moves|solution)\s*[=:]\s*(?=[\[{])", re.I)
_FENCE = re.compile(r"^[ \t]*(```|~~~).*$", re.M)


def is_file(moves: object) -> bool:
    """A string is a path if it names a file, or looks like the name of a moves file."""
    if isinstance(moves, str):
        return os.path.isfile(moves) or bool(re.fullmatch(r".+\.(txt|json)", moves, re.I))
    return isinstance(moves, os.PathLike)


def read_plans(moves: Any) -> list[Plan]:
    """The crossings of each solution given. Only a solution file can hold more than one."""
    if is_file(moves):
        moves = read_text(moves, MAX_MOVES_FILE)
    if isinstance(moves, str):
        text = _ASSIGNMENT.sub("", _FENCE.sub("", moves))
        if not text.strip():
            raise InputError("it is empty: there are no moves to check")
        if not text.lstrip().startswith(("[", "{")):
            return [_lines(text)]
        moves = _data(text.strip().rstrip(";"))
    if isinstance(moves, Mapping):
        require_format(moves, FORMAT)
        solutions = values.several(moves["solutions"]) if "solutions" in moves else [moves]
        lists = [values.table(s).get("crossings", s.get("moves")) for s in solutions]
        if not lists or None in lists:
            raise InputError("it holds no solution: expected 'solutions', each with 'crossings'")
    else:
        lists = [moves.crossings if isinstance(moves, Solution) else moves]
    return [[(f"crossing {n}", c) for n, c in enumerate(values.several(cs), 1)] for cs in lists]


def read_orders(plan: Plan, vocabulary: Vocabulary) -> list[list[Order]]:
    """The trips of each crossing of a river puzzle."""
    crossings = []
    for where, crossing in _without_bare_steps(plan, vocabulary):
        with within(where):
            crossings.append(_orders(crossing, vocabulary))
    return crossings


def _lines(text: str) -> Plan:
    plan = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            step = _STEP.match(line)
            plan.append((f"line {number}", line[step.end() :].strip() if step else line))
    return plan


def _data(text: str) -> Any:
    """JSON, or the same as Python prints it: models and people write both."""
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            complaint = f"line {error.lineno}: not valid JSON: {error.msg}"
            if stranger := pasted_character(text[error.pos :][:1]):
                complaint = f"line {error.lineno}: there is {stranger}"
            try:
                with warnings.catch_warnings(action="ignore"):
                    return ast.literal_eval(text[:1_000_000])
            except (SyntaxError, ValueError, TypeError):
                pass
    except (RecursionError, MemoryError, ValueError):
        complaint = "the list is nested too deep, or a number has too many digits"
    raise InputError(complaint)


def _without_bare_steps(plan: Plan, vocabulary: Vocabulary) -> Plan:
    """Drop 1, 2, 3… from the starts of the lines, if they cannot all be head-counts."""
    steps = [_BARE_STEP.fullmatch(c) if isinstance(c, str) else None for _, c in plan]
    numbered = [step for n, step in enumerate(steps, 1) if step and int(step[1]) == n]
    if len(numbered) < len(plan):
        return plan
    counts = vocabulary.puzzle.setting.counts
    for (where, _), step in zip(plan, numbered):
        with within(where):
            kind, actor = next(vocabulary.words(step[2]), ("", 0))
        if kind != "actor" or counts[actor] < int(step[1]):
            return [(where, step[2]) for (where, _), step in zip(plan, numbered)]
    return plan


def _orders(crossing: Any, vocabulary: Vocabulary) -> list[Order]:
    if isinstance(crossing, str):
        return vocabulary.orders(crossing)
    if isinstance(crossing, Crossing):
        crossing = crossing.trips
    items = [crossing] if isinstance(crossing, Mapping) else values.several(crossing)
    items = [item.to_dict() if isinstance(item, Trip) else item for item in items]
    if items and all(_is_trip(item) for item in items):
        return [_trip(item, vocabulary) for item in items]
    return [_load(crossing, vocabulary)]


def _is_trip(item: object) -> bool:
    return isinstance(item, Mapping) and isinstance(item.get("load"), Iterable)


def _trip(trip: Mapping[str, Any], vocabulary: Vocabulary) -> Order:
    order = _load(trip["load"], vocabulary)
    meanings = {"boat": ("boat", "boat"), "from": ("origin", "bank"), "to": ("destination", "bank")}
    for key, name in trip.items():
        if one_of("key", key, ["load", *meanings]) != "load":
            setattr(order, meanings[key][0], vocabulary.one(meanings[key][1], name))
    return order


def _load(load: Any, vocabulary: Vocabulary) -> Order:
    order = Order()
    if isinstance(load, Mapping):
        for name, count in load.items():
            with within(quoted(name)):
                heads = values.whole(count, 0)
            order.load[vocabulary.one("actor", name)] += heads
        order.load = +order.load
        return order
    names: Sequence[Any] = values.several(load)
    if not all(type(name) in (str, int) for name in names):
        raise InputError(f"expected a list of names, not {quoted(load)}")
    first, *others = vocabulary.orders(", ".join(map(str, names)))
    if others:
        raise InputError(f"expected one load, not {quoted(load)}")
    return first
