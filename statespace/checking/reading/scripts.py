"""Decides which lines of an answer are its solution, and which are said about it."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple, Protocol

from statespace.checking.grammar.clauses import MOTION
from statespace.checking.grammar.vocabulary import Vocabulary
from statespace.checking.grammar.words import kinds_of
from statespace.checking.reading.lines import Line
from statespace.checking.reading.steps import Order, Script, Written, orders_in
from statespace.support.errors import InputError

MOST_PROSE = 200  # lines that are not read, around a solution

_MAYBE_STEP = re.compile(r"(?:move +)?(\d{1,9})(?: *[:：–-] *|[\s,、]++)(?!and\b|[+&])(.+)", re.I)
_LAST_SENTENCE = re.compile(r"(.+)(?:\. |。)(.+)")  # which may be closing words
_TITLE = re.compile(r"solution|answer|puzzle|problem|plan\b|解|答案|方案|问题", re.I)
_OPENING = re.compile(
    rf"{_TITLE.pattern}|here|how\b|steps|moves|follow|solve|safe|(start|goal|initial\w*)\W*:|步骤|如下",
    re.I,
)
_CLOSING = re.compile(
    r"\b((all|every\w+)\b.{0,60}\b(is|are|has|have|now|across)|done|solve\w*|solution|safe\w*|total"
    r"|goal|optimal|success\w*|minim\w+|hope|key|trick|note|never|ensur\w+|let me know"
    r"|\d+ (trips|crossings|steps|moves))\b"
    r"|全部|所有|安全|完成|成功|共",
    re.I,
)
_EXPLAINING = re.compile(r"\b(key|trick|because)\b|关键|因为", re.I)
_NOT_SOLVED = ("incomplete", "illegal")


class Reader(Protocol):
    """Reads single lines, for a river puzzle or a `Problem`."""

    vocabulary: Vocabulary

    def verbatim(self, text: str) -> bool: ...

    def read(self, text: str, alone: bool = False) -> list[Written]: ...


class Reading(NamedTuple):
    """A line with its steps, or with why it has none. A remark has neither."""

    line: Line
    steps: Sequence[Written]
    error: str | None = None

    @property
    def complaint(self) -> str:
        return f"{self.line.where}: {self.error}"


def read_script(lines: Sequence[Line], reader: Reader, title: str) -> Script:
    """The steps of these lines. Only before the first and after the last may there be prose."""
    titles = {title.casefold(), *(told.name.casefold() for told in reader.vocabulary.tellings)}
    if len(lines) > 1 and lines[0].text.rstrip(":").casefold() in titles:
        lines = lines[1:]
    plain = _attempt(lines, reader)
    stepped = _without_bare_numbers(lines)
    script = _either(plain, stepped, reader) if stepped else plain
    if isinstance(script, InputError):
        raise script
    return script


def _either(plain: Script | InputError, stepped: list[Line], reader: Reader) -> Script | InputError:
    """Whichever reads: numbers as counts and times, or as the steps' in the `stepped` lines."""
    other = _attempt(stepped, reader)
    if isinstance(other, InputError):
        return plain if isinstance(plain, Script) or len(stepped) == 1 else other
    unnumbered = {line.where for line in stepped if line.step is None}
    if any(where in unnumbered for where, _ in other.steps):
        return plain
    if isinstance(plain, InputError) or _counts_too_many(plain, reader.vocabulary):
        return other
    if len(plain.steps) == 1:
        return plain
    return InputError(f"{plain.steps[0][0]}: a number may be a count or a step's; write '1.'")


def _counts_too_many(script: Script, vocabulary: Vocabulary) -> bool:
    """Whether a load has more of an actor than there are, as "7 cannibal" has."""
    counts = vocabulary.puzzle._core.counts if vocabulary.puzzle else ()
    loads = (order.load for order in orders_in(step for _, step in script.steps))
    return any(heads > counts[actor] for load in loads for actor, heads in load.items())


def _attempt(lines: Sequence[Line], reader: Reader) -> Script | InputError:
    try:
        return _script(_readings(lines, reader), reader.vocabulary)
    except InputError as error:
        return error


def _without_bare_numbers(lines: Sequence[Line]) -> list[Line] | None:
    """The lines with their leading numbers as steps', if those count up evenly from 0 or 1."""
    matches = [
        None if line.step is not None else _MAYBE_STEP.fullmatch(line.text) for line in lines
    ]
    numbers = [int(match[1]) for match in matches if match]
    strides = {later - earlier for earlier, later in pairwise(numbers)}
    if not numbers or numbers[0] > 1 or len(strides) > 1 or min(strides, default=1) < 1:
        return None
    if not strides and any(match and match[2][0].isdigit() for match in matches):
        return None  # nothing shows that "1, 2" by itself is numbered
    return [
        line._replace(text=match[2], step=int(match[1])) if match else line
        for line, match in zip(lines, matches)
    ]


def _readings(lines: Sequence[Line], reader: Reader) -> list[Reading]:
    """Reads each line. One that cannot be read may be a crossing and then closing words."""
    alone = len(lines) == 1
    readings: list[Reading] = []
    unread = 0
    for line in lines:
        readings.append(reading := _reading(line, reader, alone))
        two = reading.error and _LAST_SENTENCE.fullmatch(line.text)
        if two and (front := _reading(line._replace(text=two[1]), reader, alone)).steps:
            back = _reading(Line(line.where, two[2]), reader, alone)
            if not orders_in(back.steps):  # "Wolf and goat left." is no crossing
                readings[-1:] = front, back
        if readings[-1].error and (unread := unread + 1) > MOST_PROSE:
            raise InputError(next(r for r in readings if r.error).complaint)
    if any(reading.steps and not reading.line.heading for reading in readings):
        # Among plain lines, "#7 farmer" is a comment, and "### Step 7: farmer" may be said twice.
        readings = [reading for reading in readings if reading.line.heading != "#"]
        for line, steps, _ in readings:
            if steps and line.heading:
                raise InputError(f"{line.where}: write the crossings in headings or under them")
    return readings


def _reading(line: Line, reader: Reader, alone: bool) -> Reading:
    try:
        steps = reader.read(line.text, alone) if line.text else []
    except InputError as error:
        return Reading(line, (), str(error))
    announces = line.text.endswith((":", "：")) and not _names_anyone(line, reader.vocabulary)
    if steps and line.step is None and (line.heading or announces):
        return Reading(line, (), "a heading is not played; write it as a plain line")
    return Reading(line, steps)


def _script(readings: list[Reading], vocabulary: Vocabulary) -> Script:
    played = [at for at, reading in enumerate(readings) if reading.steps]
    if not played:
        errors = (reading.complaint for reading in readings if reading.error)
        raise InputError(next(errors, "it is empty: there are no moves to check"))
    first, last = played[0], played[-1]
    while first and readings[first].line.step is None and _is_step_heading(readings[first - 1]):
        first -= 1
    _require_no_empty_step(readings[first:])
    body = readings[first : last + 1]
    numbers = _require_one_list(body)
    listed = len(set(numbers)) > 1 and numbers[0] <= 1
    script = Script([(r.line.where, step) for r in body for step in r.steps])
    for reading in readings[:first]:  # whatever stands before a list's step 1 is no part of it
        if reading.error and not (listed and body[0].line.step is not None):
            _pass_opening(reading, script, vocabulary)
        elif reading.error and reading.line.step == 0:  # the start, or else the first crossing
            script.doubts |= dict.fromkeys(_NOT_SOLVED, reading.complaint)
    for reading in readings[last + 1 :]:
        if reading.error:
            _pass_closing(reading, script, vocabulary, listed)
    return script


def _is_step_heading(reading: Reading) -> bool:
    return reading.line.step is not None and not reading.error


def _require_one_list(body: Sequence[Reading]) -> list[int]:
    """The step numbers of lines that are all read, and that make one solution."""
    numbers: list[int] = []
    crossed: Reading | None = None  # the last crossing since a step's number
    for at, reading in enumerate(body):
        where, text, step, _ = reading.line
        if reading.error:
            raise InputError(reading.complaint)
        counts_anew = step is not None and numbers and step < numbers[-1]
        if counts_anew or (at and _TITLE.search(text) and not reading.steps):
            raise InputError(f"{where}: another solution seems to start here; keep one")
        if step is not None:
            if crossed and not numbers and (step <= 1 or not reading.steps):
                raise InputError(f"{crossed.line.where}: number every step, or none")
            numbers.append(step)
            crossed = None
        if orders := orders_in(reading.steps):
            if numbers and crossed and not _goes_on(orders_in(crossed.steps)[-1], orders[0]):
                raise InputError(f"{where}: this may tell its step again; give it a number")
            crossed = reading
    return numbers


def _goes_on(before: Order, order: Order) -> bool:
    """Whether a second trip under one step's number is clearly another."""
    return order.load != before.load and bool(order.ways or order.destination is not None)


def _require_no_empty_step(readings: Sequence[Reading]) -> None:
    """A step's number by itself is a heading, which needs a line under it."""
    for reading, following in zip_longest(readings, readings[1:]):
        empty = reading.line.step and not reading.line.text
        if empty and (following is None or following.line.step is not None):
            raise InputError(f"{reading.line.where}: this step is empty; say who crosses")


def _pass_opening(reading: Reading, script: Script, vocabulary: Vocabulary) -> None:
    """A heading is passed over. So is other prose, if the solution needs nothing before it."""
    line = reading.line
    is_heading = bool(line.heading) or line.text.endswith((":", "："))
    moves = kinds_of(vocabulary.words(line.text)) & MOTION and _names_anyone(line, vocabulary)
    announces = line.heading or _OPENING.search(line.text) or (is_heading and not moves)
    if line.step is not None or not (announces or _is_idle(line, vocabulary)):
        raise InputError(reading.complaint)
    if moves or not is_heading:
        script.doubts |= dict.fromkeys(_NOT_SOLVED, reading.complaint)


def _pass_closing(reading: Reading, script: Script, vocabulary: Vocabulary, listed: bool) -> None:
    """Closing words are passed over, unless the solution stops short: they may be its end."""
    line = reading.line
    kinds = kinds_of(vocabulary.words(line.text))
    if "amend" in kinds:
        raise InputError(f"{line.where}: this may change the answer; keep only the final one")
    # After a numbered list, a way back may be told of as the trick, but not as what comes next.
    comes_next = "then" in kinds and not _EXPLAINING.search(line.text)
    goes_back = "back" in kinds and (comes_next or not listed)
    closes = _CLOSING.search(line.text) and not goes_back
    if line.step is not None or not (closes or line.heading or _is_idle(line, vocabulary)):
        raise InputError(reading.complaint)
    script.doubts.setdefault("incomplete", reading.complaint)


def _is_idle(line: Line, vocabulary: Vocabulary) -> bool:
    """Whether prose has nothing of a crossing. One word by itself may be a misspelt name."""
    words = vocabulary.words(line.text)
    moves = kinds_of(words) & {"rower", "alone", *MOTION} or _names_anyone(line, vocabulary)
    return len(words) > 1 and not moves


def _names_anyone(line: Line, vocabulary: Vocabulary) -> bool:
    """Any words at all may be meant as a `Problem`'s move."""
    return vocabulary.puzzle is None or "actor" in kinds_of(vocabulary.words(line.text))
