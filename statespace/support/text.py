"""Numbers, lists and users' text as they are printed."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from threading import RLock

_CAP_LOCK = RLock()

# Characters that a terminal would obey or that XML cannot hold.
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_PASTED = {
    "\xa0": "a no-break space; type a plain space",
    **dict.fromkeys("“”‘’", "a curly quote; type straight quotes, or none inside a rule"),
}
_ALONE = "(?<![a-z])"  # not as the end of a longer word
_SINGULARS = [
    (re.compile(f"{plural}$", re.IGNORECASE), singular)
    for plural, singular in [
        ("(child)ren", r"\1"),
        (f"{_ALONE}(ox)en", r"\1"),
        ("(p)eople", r"\1erson"),
        ("(g)eese", r"\1oose"),
        (f"{_ALONE}(t|f)ee(th|t)", r"\1oo\2"),
        (f"{_ALONE}(m|l|dorm)ice", r"\1ouse"),
        (f"{_ALONE}(o|a|ra|sta|speci)men", r"\g<0>"),
        ("(m)en", r"\1an"),
        (f"(wi|kni|{_ALONE}li)ves", r"\1fe"),
        ("(el|wol|[ch]al|thie|dwar|scar|whar|loa|lea|shea|hoo)ves", r"\1f"),
        ("(zomb|hipp|pix|cook|brown|mov|magp|coll|aunt|gen|rook|budg)ies", r"\1ie"),
        ("(?<=..)ies", "y"),
        ("(her|tomat|potat|mang|mosquit|buffal|ding|flaming|domin|carg)oes", r"\1o"),
        ("(cact|fung|octop|hippopotam)i", r"\1us"),
        (f"({_ALONE}bus|walrus|octopus|platypus|hippopotamus|cactus|virus)es", r"\1"),
        (f"{_ALONE}(axe|pickaxe|quiche|emu|gnu|guru|kiwi|yeti|taxi|ski)s", r"\1"),
        ("(x|ch|sh|ss)es", r"\1"),
        ("(?<=.[^sui])s", ""),
    ]
]


def printable(text: str) -> str:
    """The text with its control characters spelt out. Line breaks and tabs stay."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def pasted_character(text: str) -> str | None:
    """What a word processor or a web page left in the text, if anything."""
    return next((_PASTED[char] for char in text if char in _PASTED), None)


def quote(value: object) -> str:
    """A value as an error message cites it, cut short if it is long."""
    with long_integers():
        text = repr(value) if isinstance(value, str) else printable(str(value))
    return text if len(text) <= 80 else f"{text[:60]}…{text[-10:]}"


def simplest(value: Fraction) -> Fraction | int:
    """The same number, as an integer if it is whole."""
    return int(value) if value.denominator == 1 else value


def plain(value: Fraction | float) -> int | float:
    """A number as tables, JSON and GraphML take it."""
    return float(value) if isinstance(value, float) or value.denominator != 1 else int(value)


def number(value: float) -> str:
    """A number with thousands separators, however many digits it has."""
    if isinstance(value, int):
        return f"{Decimal(value):,}"
    if len(repr(value)) > 15 and float(ratio := Fraction(value).limit_denominator(999)) == value:
        return str(ratio)  # a third is 1/3, not 0.3333333333333333
    return f"{value:,}"


def short_number(value: int) -> str:
    """A count that must fit in a line: exact up to 15 digits."""
    return number(value) if value < 10**15 else f"≈{Decimal(value):.2e}".replace("e+", "e")


def count_of(count: int, noun: str) -> str:
    """A count with its noun.

    >>> count_of(1, "state"), count_of(1200, "state")
    ('1 state', '1,200 states')
    """
    return f"{short_number(count)} {noun}{'' if count == 1 else 's'}"


def singular(noun: str) -> str:
    """One member of a group with an English name; any other name is left alone.

    >>> [singular(noun) for noun in ("missionaries", "wolves", "sheep")]
    ['missionary', 'wolf', 'sheep']
    """
    for plural, ending in _SINGULARS:
        if noun[-1:].islower() and plural.search(noun):  # an acronym is no plural
            return plural.sub(ending, noun)
    return noun


def clause(reason: str) -> str:
    """A user's reason, to stand within a sentence. It may have been written as a whole one.

    >>> clause("The dog bites the cat.")
    'The dog bites the cat'
    """
    return reason.rstrip(".!?。！？؟ ") or reason


def listing(items: Sequence[str], conjunction: str = "and", most: int = 50) -> str:
    """Items as a phrase: "a, b and c"."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


@contextmanager
def long_integers() -> Iterator[None]:
    """Lift Python's cap on digits while writing; it stays on to guard the readers."""
    with _CAP_LOCK:  # or one thread might restore the cap that another had lifted
        cap = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(0)
        try:
            yield
        finally:
            sys.set_int_max_str_digits(cap)
