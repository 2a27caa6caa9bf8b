"""The grammar of one trip: who is aboard, in which boat, and which way it goes."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from statespace.checking.grammar.parties import BETWEEN, MEMBERS, Parties, Party
from statespace.checking.grammar.ways import ARROWS, WAYS, Compass
from statespace.checking.grammar.words import Word
from statespace.checking.reading.steps import Order
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError

VERBS = {"go", "cross", "carry", "row", "move", "send"}
JOINERS = {"and", "then", "colon"}
PLACES = {"bank", "near", "far", "other"}
MOTION = {*VERBS, *WAYS, "to", "from"}

# Every form of a clause, in the kinds of its phrases. A boat, "alone" and "from" a bank may stand
# anywhere, and "without" someone at the end.
_FORMS = [
    "way? party? (with party)? GO? way?",  # farmer, goat → | farmer with goat goes back
    "way? party? bringing party (GO|carry|bringing)? way?",  # 农夫把羊运到右岸
    "way? party? GO? way? with party way?",  # the farmer returns with the goat
    "way? party? (carry|row|move|send) way? party (with party)? way?",  # take the goat over
    "party? carry party and GO way?",  # the farmer takes the goat and rows over
]
_CLAUSE = re.compile(
    "|".join(
        re.sub(r"\w+", r"(?:<\g<0>>)", form.replace("GO", "(go|cross|row|move)")).replace(" ", "")
        for form in _FORMS
    )
)
# What fits a form, and yet has two senses.
_UNCLEAR = re.compile(
    r"^(boat|vessel) (?!.*party )(?=.*alone )"  # the boat returns by itself
    r"|\b(back|across|to) (and |then )*bringing "  # 回来带羊: with the goat, or to fetch it?
    r"|\b(go|cross|row|move|party) bank (back|over|across) "  # he comes right back
    r"|\b(back|across|over) and party bank "  # return, goat left
)
_TOGETHER = {"together", "both", "一 起", "一 同"}  # which nobody can be alone
# Words that only lead in to the next: "Cross: a, b", "with the torch".
_IDLE_BEFORE = {
    **dict.fromkeys(VERBS, ("colon",)),
    **dict.fromkeys(["with", "at", "bringing"], ("boat", "vessel")),
}


class Wording(NamedTuple):
    """A word, or several that work as one: a party, or a bank with its "to" or "from"."""

    kind: str
    words: Sequence[Word]
    bank: int | None = None


class Clauses:
    """Reads the clauses of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.parties, self.compass = puzzle, Parties(puzzle), Compass(puzzle)

    def phrases(self, words: Sequence[Word]) -> list[Wording]:
        phrases: list[Wording] = []
        at = 0
        while at < len(words):
            phrase = _party(words, at) or self._place(words, at)
            phrases.append(phrase or Wording(words[at].kind, words[at : at + 1]))
            at += len(phrases[-1].words)
        return [phrase for phrase in phrases if phrase.kind != "article"]

    def order(self, phrases: Sequence[Wording]) -> Order:
        """The trip that a clause describes."""
        kinds = [phrase.kind for phrase in phrases]
        boats = {phrase.words[0].value for phrase in phrases if phrase.kind == "boat"}
        if len(boats) > 1:
            raise InputError("put a ';' between the trips of two boats")
        absent: Party = {}
        if kinds[-2:] == ["without", "party"]:
            absent = dict.fromkeys(self.parties.read(phrases[-1].words), 0)
            phrases, kinds = phrases[:-2], kinds[:-2]
        shape = _shape(kinds)
        if (
            not _CLAUSE.fullmatch("".join(f"<{kind}>" for kind in shape))
            or _UNCLEAR.search("".join(f"{kind} " for kind in kinds))
            or ("and" in shape and "back" in kinds)  # "takes the goat and returns": one trip or two
        ):
            raise InputError(self.advice())
        order = Order(self._load(phrases, shape, absent), boats.pop() if boats else None)
        together = any(word.text.casefold() in _TOGETHER for p in phrases for word in p.words)
        if together and sum(order.load.values()) < 2:
            raise InputError(self.advice())
        order.bare = MOTION.isdisjoint(kinds)
        order.vague = _is_vague(phrases)
        self._steer(order, phrases)
        return order

    def advice(self) -> str:
        compiled = self.puzzle._core
        rower = self.puzzle._core.naming.member(compiled.boats[0].rowers[0])
        boat = f"{compiled.boats[0].name}: " if compiled.boats[1:] else ""
        return (
            "it is not clear who crosses; write one crossing on each line, and only who is aboard "
            f"and where to, as in '{boat}{rower} to {self.puzzle.banks[1]}'"
        )

    def _place(self, words: Sequence[Word], at: int) -> Wording | None:
        """Such as "to the far bank", "on the left" or just "left"."""
        end = at + 1
        role = words[at].kind
        if role in ("to", "from", "at"):
            while end < len(words) and words[end].kind == "article":
                end += 1
            end += 1
        elif role in PLACES - {"bank"} and at and words[at - 1].kind in WAYS:  # 返回此岸
            role = "to"
        elif role != "bank":
            return None
        if end > len(words) or words[end - 1].kind not in PLACES:
            return None
        place = words[end - 1]
        if place.kind == "other" and role != "at":  # whichever side the boat is on
            return Wording("across", words[at:end])
        return Wording(role, words[at:end], self.compass.bank(place))

    def _load(self, phrases: Sequence[Wording], shape: list[str], absent: Party) -> Party:
        """Those who are named, and a sole rower unless the words say otherwise."""
        kinds = {phrase.kind for phrase in phrases}
        parties = [self.parties.read(p.words) for p in phrases if p.kind == "party"]
        load = self.parties.joined(parties)
        if any(load.get(actor) for actor in absent):
            raise InputError(self.advice())
        roles = [kind for kind in shape if kind != "way"]
        has_subject = roles[:1] == ["party"] and len(roles) > 1
        has_object = "party" in roles[1:]
        if has_subject and (not parties[0] or "send" in kinds):
            raise InputError(self.advice())  # whoever sends may stay behind, or go along
        rower = self.puzzle._core.sole_rower
        if rower is None:
            rowers = (actor for boat in self.puzzle._core.boats for actor in boat.rowers)
            carried = kinds & {"carry", "bringing", "with"} and not has_subject
            if not any(parties) or (carried and not any(map(load.get, rowers))):
                raise InputError("say who is aboard, the rower included")
        elif rower not in load and rower not in absent:
            if (has_subject and kinds & {"row", "carry", "only"}) or not (parties or _goes(kinds)):
                raise InputError(self.advice())
            if (
                "alone" not in kinds
                or not any(load.values())
                or (has_object and "send" not in kinds)
            ):
                load[rower] = 1
        return {actor: load[actor] for actor in sorted(load) if load[actor]}

    def _steer(self, order: Order, phrases: Sequence[Wording]) -> None:
        """Note what the clause claims about its direction."""
        phrases = [phrase for phrase in phrases if phrase.kind != "filler"]
        kinds = ["", "", *(phrase.kind for phrase in phrases), "", ""]
        for at, phrase in enumerate(phrases, 2):
            beside = {kinds[at - 1], kinds[at + 1]}
            if phrase.kind in WAYS and not (phrase.kind in ARROWS and "bank" in beside):
                order.ways |= {phrase.kind}
            elif phrase.kind in ("to", "from", "bank"):
                side = _side(*kinds[at - 2 : at + 2])
                if phrase.bank is None or getattr(order, side) is not None:
                    raise InputError(self.advice())
                setattr(order, side, phrase.bank)
                # "farmer, left" and "farmer ← right" may say where the farmer was.
                lone = phrase.kind == "bank" and kinds.count("bank") == 1
                if lone and "leftward" in beside and phrase.bank == self.compass.last:
                    raise InputError("write 'from' or 'to' before the bank")
                order.hedged |= lone and order.bare


def _side(earlier: str, before: str, kind: str, after: str) -> str:
    """Whether a place is a trip's origin or its destination, by the kinds of phrase around it."""
    if kind == "from" or (earlier, before, kind) == ("bank", "leftward", "bank"):
        return "origin"
    if kind == "to" or before in ARROWS:
        return "destination"
    if after == "colon" and earlier != "bank":
        raise InputError("write 'from' or 'to' before the bank")
    return "origin" if after in ("to", "rightward") else "destination"


def _goes(kinds: set[str]) -> bool:
    """Whether a clause that names nobody is a trip, unlike the headings "Moves", "Left → right"."""
    if kinds - {"filler", *JOINERS} == {"over"}:  # "Over!" may say that it is finished
        return False
    if "bank" in kinds and not kinds & VERBS:
        return "alone" in kinds
    return bool(
        kinds & {"go", "cross", "alone", *WAYS} or (kinds & VERBS and kinds & {"to", "bank"})
    )


def _is_vague(phrases: Sequence[Wording]) -> bool:
    kinds = {word.kind for phrase in phrases for word in phrase.words}
    has_a_way = kinds & {"back", "leftward"} or (kinds & VERBS and kinds & {*WAYS, *PLACES})
    return not (kinds & {"actor", "number"} or has_a_way)


def _party(words: Sequence[Word], at: int) -> Wording | None:
    """The names and counts from `at`, with whatever stands between them."""
    if words[at].kind not in MEMBERS:
        return None
    end = at + 1
    for ahead in range(end, len(words)):
        if words[ahead].kind in MEMBERS:
            end = ahead + 1
        elif words[ahead].kind not in BETWEEN:
            break
    return Wording("party", words[at:end])


def _shape(kinds: Sequence[str]) -> list[str]:
    """The kinds as the forms have them: without what may stand anywhere, and ways as one."""
    shape = []
    if (
        "carry" in kinds
        and {"boat", "vessel"} & {*kinds}
        and "party" not in kinds[kinds.index("carry") :]
    ):
        kinds = ["go" if kind == "carry" else kind for kind in kinds]  # "brings the torch back"
    for kind, after in zip(kinds, [*kinds[1:], ""]):
        if kind in (*WAYS, "to", "bank"):
            shape.append("way")
        elif after in _IDLE_BEFORE.get(kind, ()):
            continue
        elif kind in JOINERS:
            if after in VERBS and "carry" in shape:
                shape.append("and")
        elif kind not in ("boat", "vessel", "alone", "only", "filler", "from", "label"):
            shape.append(kind)
    return [k for kind, run in groupby(shape) for k in (["way"] if kind == "way" else run)]
