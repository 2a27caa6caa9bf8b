"""Tells a harmless remark in brackets from one that may change its step."""

import re
from collections.abc import Sequence

from statespace.checking.grammar.clauses import PLACES, VERBS
from statespace.checking.grammar.parties import MEMBERS
from statespace.checking.grammar.words import Word, kinds_of, split
from statespace.puzzles.compiled import CompiledPuzzle

_BANKS = {*PLACES, "bar"}
_ON_A_BANK = {*_BANKS, "state", "stay", "leave"}
_UNDER_WAY = {*VERBS, "bringing", "to"}
_NAMES = {*MEMBERS, "article", "boat"}
_BOATS = {"boat", "vessel"}
_ONLY_THE_BOAT = {*_BOATS, "with", "bringing", "carry", "article", "alone"}


def _any_of(*patterns: str) -> re.Pattern[str]:
    """For a remark's text, in which a space parts all words and all Chinese characters."""
    return re.compile("|".join(patterns), re.I)


_AMENDING = _any_of(
    r"\b(x \d+|\d+ x|(\d+|two|three|four) times|round trip)\b|×|^[三四五] 次|往 返|来 回",
    r"^((and )?then\b|然 后|再)",
    r"^(no|nope|不)\W*$|\b(nobody|no one) rows",
    r"(n['’]t|not|never) (leave|stay|alone|empty)|[不没] ([能是有] )?[留空]",
)
_ABOARD = _any_of(
    r"\b(aboard|on board|(in|on|into) the (boat|raft)|with him|follows?|loaded|swim\w*)\b",
    r"^(?-i:w) /",  # "w/ goat", but not the state "W / FGC"
    r"船 [上里中]|跟 着",
)
_IN_COMPANY = _any_of(r"\b(both|together|along)\b|^every\w+ (comes|goes)|一 [起同]|^两 (个 )?人")
_ANOTHER = _any_of(r"\b(an)?other\b|\bmore\b|另")
_DENIAL = _any_of(r"\b(no|without)\b|[不没]")


def amends(remark: Sequence[Word]) -> bool:
    """Whether a remark takes its step back, repeats it or adds to it: "(and then returns)"."""
    kinds = kinds_of(remark)
    goes_on = kinds_of(remark[:1]) & {"and", "with"} and kinds & {"actor", *VERBS}
    return bool(kinds & {"amend", "also"} or goes_on or _AMENDING.search(_text(remark)))


def alters_the_trip(remark: Sequence[Word], named: set[int], compiled: CompiledPuzzle) -> bool:
    """A remark may name others than those aboard only to say that they are on a bank."""
    kinds = kinds_of(remark)
    if amends(remark) or _may_board(remark) or _may_leave_out(remark, named):
        return True
    if "back" in kinds and kinds & {*VERBS, *MEMBERS}:
        return True
    others = _actors(remark) if _ANOTHER.search(_text(remark)) else _actors(remark) - named
    rower = compiled.sole_rower
    if (rower in others or ("rower" in kinds and rower is not None)) and not kinds & _BANKS:
        return True  # "(the farmer stays)"
    if not others:
        return False
    if re.search(r"bank (right|left)ward bank", " ".join(word.kind for word in remark)):
        return True  # "(goat: right → left)"
    # A clause of names alone belongs with the next or the last: "(wolf, cabbage stay)".
    clauses = [kinds_of(clause) for clause in split(remark, {"and", "semicolon"})]
    told = [clause for clause in clauses if "actor" in clause and not clause <= _NAMES]
    return not all(c & _ON_A_BANK and not c & _UNDER_WAY for c in [kinds, *told])


def _may_board(remark: Sequence[Word]) -> bool:
    """Whether it may add a passenger, named or not: "(with it)", "(the goat stays aboard)"."""
    kinds, text = kinds_of(remark), _text(remark)
    if _ABOARD.search(text):
        return True
    if kinds & {"measure", *_ON_A_BANK} or kinds <= _ONLY_THE_BOAT:
        return False  # "(taking 2 min)", "(both are safe)", "(with the torch)"
    adds = kinds & {"with", "bringing", "carry"} or remark[0].kind == "and"
    return bool(adds or _IN_COMPANY.search(text))


def _may_leave_out(remark: Sequence[Word], named: set[int]) -> bool:
    """Whether it may keep the torch, or someone who is named as aboard, from crossing."""
    kinds = kinds_of(remark)
    if kinds & _BOATS and (kinds & {"stay", "leave"} or _DENIAL.search(_text(remark))):
        return True
    return "without" in kinds and bool(_actors(remark) & named)


def _actors(remark: Sequence[Word]) -> set[int]:
    return {word.value for word in remark if word.kind == "actor"}


def _text(remark: Sequence[Word]) -> str:
    return " ".join(word.text for word in remark)
