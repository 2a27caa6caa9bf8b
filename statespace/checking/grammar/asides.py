"""Takes out of a sentence what boards nobody: remarks in brackets, times, and who is left."""

import re
from collections.abc import Sequence

from statespace.checking.grammar.clauses import JOINERS, MOTION, PLACES, VERBS, Wording
from statespace.checking.grammar.remarks import alters_the_trip
from statespace.checking.grammar.ways import ARROWS, WAYS
from statespace.checking.grammar.words import (
    STRANGE,
    Word,
    kinds_of,
    outermost,
    outside,
    unlabelled,
)
from statespace.puzzles.compiled import CompiledPuzzle
from statespace.support.errors import InputError
from statespace.support.text import quote

_WHERE = {*ARROWS, *PLACES, "to", "from", "article", "filler"}
_DIRECTION = {*_WHERE, *WAYS, *JOINERS, "alone"}
_AROUND_A_LOAD = {*_WHERE, "stop", "and", "colon", "move"}
_TIME = re.compile(  # the kinds of a sentence's last words, backwards: ", taking 2 min", "time: 2"
    r"((measure )+number |number (colon )?(measure )+)"
    r"((with |carry )(?=and )|measure |colon |and |at |then |rightward )*"
)
_SAYS_WHO = re.compile(r"(carry|with|bringing|alone|(row|move) party) ")
_LEAVING = re.compile(
    r"leave (party|it) (alone )?(with party )?(at |filler |alone )*(?=and |then |$)"
)


def without_brackets(words: Sequence[Word], compiled: CompiledPuzzle) -> list[Word]:
    """Without remarks in brackets. A direction stays, and so does a load that is all inside."""
    bare = outside(words)
    named = {word.value for word in bare if word.kind == "actor"}
    around_a_load = _AROUND_A_LOAD
    if compiled.sole_rower is None:  # or else "Return (2)" is whole without its number
        around_a_load = around_a_load | {*WAYS, *VERBS}
    load_is_inside = kinds_of(unlabelled(bare)) <= around_a_load
    kept: list[Word] = []
    for part, bracketed in outermost(words):
        kinds = kinds_of(part)
        if not bracketed or (kinds & {*WAYS, "bank", "alone"} and kinds <= _DIRECTION):
            kept += part
        elif load_is_inside and not _is_prose(part):
            kept += without_brackets(part, compiled) or [Word("nobody", "")]
            load_is_inside = False
        elif alters_the_trip(part, named, compiled) or _is_count(part, kept[-2:], compiled):
            text = quote(" ".join(word.text for word in part))
            raise InputError(f"brackets are for remarks; take {text} out of them, or drop it")
    return kept


def _is_prose(words: Sequence[Word]) -> bool:
    """Whether they are too far from the grammar to be a load with a slip in it."""
    strange = [word for word in words if word.kind in (*STRANGE, "remark")]
    return len(strange) > 1 and len(words) > 3 and MOTION.isdisjoint(kinds_of(words))


def _is_count(inside: Sequence[Word], before: Sequence[Word], compiled: CompiledPuzzle) -> bool:
    """Such as "cannibal (2)"."""
    if kinds_of(inside) != {"number"} or kinds_of(before[-1:]) != {"actor"}:
        return False
    return compiled.counts[before[-1].value] > 1 and not kinds_of(before) & {"number", "count"}


def without_time(words: Sequence[Word]) -> Sequence[Word]:
    """Without the times that a sentence ends with."""
    while time := _TIME.match("".join(f"{word.kind} " for word in words[:-13:-1])):
        size = time[0].count(" ")
        words, gap = words[:-size], words[-size]
        in_a_list = gap.kind in ("number", "and") and gap.text not in ("-", "–", "—")
        if in_a_list and kinds_of(words[-1:]) == {"number"}:  # "1 and 2 minutes" are two walkers
            raise InputError("put a crossing's time in brackets, as in '(2 min)'")
    return words


def without_leaving(phrases: list[Wording], rower: int | None) -> tuple[list[Wording], bool]:
    """Without "and leaves it there"; and whether that came first, where it may tell of a trip."""
    kinds = "".join(f"{phrase.kind} " for phrase in phrases)
    spans = [
        range(kinds.count(" ", 0, found.start()), kinds.count(" ", 0, found.end()))
        for found in _LEAVING.finditer(kinds)
    ]
    dropped = {at for span in spans for at in span}
    rest = [phrase for at, phrase in enumerate(phrases) if at not in dropped]
    moves = next((at for at, phrase in enumerate(phrases) if phrase.kind in MOTION), 0)
    first = any(at < moves for at in dropped)
    left = {word.value for at in dropped for word in phrases[at].words if word.kind == "actor"}
    # "He crosses and leaves the goat there" carries the goat: the rest must say who is aboard,
    # or come back from where the goat was left.
    kinds = "".join(f"{phrase.kind} " for phrase in rest)
    if rower in left or not (_SAYS_WHO.search(kinds) or (first and "back " in kinds)):
        return phrases, False
    return rest, first
