"""The grammar of a line about a river puzzle: words make pieces, and pieces make steps.

A rule is a regular expression whose letters are kinds of word, or of piece. So `count? actor`
matches "two hens" and "hen". A name in capitals stands for another rule, and `*+` and `++` never
give back what they have matched. The rules account for every word, and leave it one reading.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple

from statespace.checking.lexicon import WORDS
from statespace.checking.steps import Fields, Order, Orders, Position, Step, Time
from statespace.checking.vocabulary import Vocabulary, Word
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError
from statespace.support.text import listing, quote

MOST_JOINTS = 60  # commas, full stops, "and"s and "then"s among the crossings of one line

RULES = {
    # Over words.
    "OPENING": ["^ (heading | then and?)?+"],  # Action:; Finally,
    # Who is meant:
    "MEMBER": [
        "actor (times | colon) number (?! unit)",  # hens x2
        "(number | count) times? actor",  # two hens
        "actor | rower | number (?! unit)",  # hen; he; 10, for the walker who takes that long
    ],
    "PARTY": ["nobody | MEMBER (and* MEMBER)*+"],  # the farmer and 2 hens
    "VESSEL": ["(with | at | bringing) boat (?! carry) | boat colon"],  # with the torch; skiff:
    "FERRY": ["(GO | carry) boat | bringing boat carry"],  # brings the boat; 把船送
    "GLOSS": ["actor open (number unit? | actor) close"],  # a (1 min); farmer (F)
    # States:
    "BOATS": ["(and | open boat close | boat (?! colon))*+"],  # [boat]
    "COMPANY": ["BOATS (nobody | alone | dash | (MEMBER BOATS)*+) BOATS"],  # wolf, goat [boat]
    "SIDE": [
        "bank colon COMPANY",  # left: wolf, goat
        "bank open COMPANY close (open boat close)*+",  # left (wolf, goat) [boat]
    ],
    "MOORING": ["boat colon bank"],  # boat: left
    "GAP": ["(bar | and | stop | semicolon)*+"],
    "NAMED": ["SIDE (GAP (SIDE | MOORING))++"],  # left: WC | right: FG
    "BARRED": ["COMPANY (bar COMPANY)++"],  # WC | FG
    "TUPLE": ["open [^open close] ((and | bar) [^open close])++ close | ^ number $"],  # (3,1,R)
    # Times and directions:
    "TIME": [
        "(total | time) colon? number unit?",  # total: 3
        "(?<! number and) (?<! number) number unit",  # 2 min, but not "1 and 2 min"
        "(?<= [^rightward] open) number (?= close)",  # (2), but not as a link of a chain
        "(?<= colon) number $",  # = 2
    ],
    "WAY": [
        "bank (to | rightward) (?! NAMED) bank",  # left → right
        "(to | from | rightward) (?! NAMED) (bank | other)",  # to the far bank
        "(?<= back) (bank | other)",  # 运回左岸
        "over | back | across | leftward | open (leftward | rightward) close",
    ],
    # Over pieces:
    "BRACKET": ["open (party | way+ | (status? state | lapse | and)+) close"],
    "PAUSE": ["and | colon | dash | stop"],
    "CLAIMS": ["(PAUSE | status? state | lapse)*"],  # . Left: …, right: … (2 min)
    "JOINT": ["(?<= .) (and | then | stop | semicolon)++"],  # goat over, then back
    "GO": ["go | row | move"],
    "CLAUSE": [
        "(way+ colon?)? party? (with party)? GO? way*",  # farmer with goat goes back
        "party? GO? way* with party way*",  # the farmer returns with the goat
        "party? (carry | row | move) way* party (with party)? way*",  # take the goat over
        "party? bringing party (GO | carry | bringing)? way*",  # 农夫把羊运到右岸
    ],
}
_VERBS = {"go", "row", "move", "carry"}
_UNCLEAR = "it is not clear who crosses"

# A character stands for each kind, so that a row of words or pieces is a string to match.
_KINDS = [*WORDS, "actor", "bank", "boat", "number", "count", "party", "way", "state", "lapse"]
_LETTERS = {kind: chr(0x4E00 + at) for at, kind in enumerate(_KINDS)}


class Piece(NamedTuple):
    """Words that work as one, such as a "party" or a "way"; or else any one word."""

    kind: str
    words: Sequence[Word]
    value: Any = None


@cache
def _rule(text: str) -> re.Pattern[str]:
    """A rule as a pattern. Its brackets only group, and braces mark a part to pick out."""

    def expand(name: re.Match[str]) -> str:
        if name[0] in _LETTERS:
            return _LETTERS[name[0]]
        return f"(?:{_rule('|'.join(RULES[name[0]])).pattern})"

    text = re.sub(r"\((?!\?)", "(?:", text).replace("{", "(").replace("}", ")")
    return re.compile(re.sub(r"\w+", expand, text).replace(" ", ""))


def _kinds(row: Sequence[Word] | Sequence[Piece]) -> str:
    return "".join([_LETTERS[item.kind] for item in row])


def _fits(rule: str, row: Sequence[Word] | Sequence[Piece]) -> re.Match[str] | None:
    return _rule(rule).fullmatch(_kinds(row))


def _found(rule: str, words: Sequence[Word]) -> list[Sequence[Word]]:
    """Each stretch of the words that the rule matches."""
    return [words[match.start() : match.end()] for match in _rule(rule).finditer(_kinds(words))]


def _split(pieces: Sequence[Piece], kind: str) -> list[list[Piece]]:
    runs = groupby(pieces, lambda piece: piece.kind == kind)
    return [list(run) for is_gap, run in runs if not is_gap]


class Grammar:
    """Reads the lines of answers to one puzzle.

    Attributes:
        by_times: whether a number may stand for the actor who takes that time.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.game, self.core, self.vocabulary = puzzle, puzzle._core, Vocabulary(puzzle)
        self.by_times = self.core.timed and max(self.core.counts) == 1

    def read(self, text: str) -> list[Step]:
        """The steps on a line, in their order. Arrows may join several."""
        if text.casefold() == self.game.name.casefold():
            raise InputError("this may be a title; end it with a colon")
        text, memory = self._without_memory(text)
        words = self._without_glosses(self.vocabulary.words(text))
        [opening] = _found("OPENING", words)
        pieces = list(self._pieces(words[len(opening) :]))
        links = _split(pieces, "rightward")
        if len(links) < 2 and not any(piece.kind == "state" for piece in pieces):
            links = [pieces]  # its arrow joins nothing, so it is a direction
        steps = [step for link in links for step in self._link(link)]
        if not steps or _fits("move number", words):  # "Move 2" may be a heading
            raise InputError(_UNCLEAR)
        crossings = sum(isinstance(step, Orders) for step in steps)
        # "farmer → goat" may be one load, and "goat over → wolf" may say who is left.
        lists = [link for link in links if _fits("open? party close? stop?", link)]
        rower = self.core.sole_rower
        lacks_rower = rower is not None and any(rower not in p.value for p in _parties(pieces))
        if crossings > 1 and lists and (lacks_rower or len(lists) < crossings):
            raise InputError("write one crossing on each line")
        if memory and isinstance(steps[-1], Position):
            steps[-1] = replace(steps[-1], memory=memory)
        return steps

    def partial_state(self, text: str) -> Step | None:
        """A state that may leave out a bank: whoever is not named stands there."""
        words = self.vocabulary.words(text)
        if _fits("status? (GAP (SIDE | MOORING))+", words):
            return self._named(words, partial=True)
        steps = self.read(text)
        return steps[0] if len(steps) == 1 else None

    def _without_memory(self, text: str) -> tuple[str, tuple[str, ...]]:
        """A state's text without what the rules remember, as in " | turn 2"; and its numbers."""
        *banks, memory = text.split(" | ", len(self.core.banks))
        if self.core.remembers and len(banks) == len(self.core.banks):
            start = self.game.start
            texts = [start, *(told.text(start) for told in self.vocabulary.tellings)]
            endings = (known.split(" | ", len(banks))[-1] for known in texts)
            if re.sub(r"[\W\d]", "", memory) in (re.sub(r"[\W\d]", "", end) for end in endings):
                return " | ".join(banks), tuple(re.findall(r"\d+", memory))
        return text, ()

    def _without_glosses(self, words: list[Word]) -> list[Word]:
        """An individual's own time or symbol, in brackets, is part of the name before it."""
        for found in reversed(list(_rule("GLOSS").finditer(_kinds(words)))):
            actor, gloss = words[found.start()].value, words[found.start() + 2]
            if gloss.kind == "actor":
                is_own = gloss.value == actor and self.core.counts[actor] == 1
            else:
                is_own = bool(self.core.times and self.core.times[actor] == Fraction(gloss.text))
            if is_own:
                del words[found.start() + 1 : found.end()]
        return words

    # From words to pieces.

    def _pieces(self, words: Sequence[Word]) -> Iterator[Piece]:
        """At each place, the first rule that matches and makes sense gives the piece."""
        makers: list[tuple[str, str, Callable[[Sequence[Word]], Any]]] = [
            ("TUPLE", "state", self._fields),
            ("NAMED", "state", self._named),
            ("BARRED", "state", self._barred),
            ("TIME", "lapse", self._time),
            ("WAY", "way", _way),
            ("VESSEL", "vessel", lambda words: next(w.value for w in words if w.kind == "boat")),
            ("FERRY", "go", lambda words: next(w.value for w in words if w.kind == "boat")),
            ("PARTY", "party", self._party),
        ]
        kinds, at = _kinds(words), 0
        while at < len(words):
            piece = Piece(words[at].kind, words[at : at + 1])
            for rule, kind, make in makers:
                found = _rule(rule).match(kinds, at)
                if found and (value := make(words[at : found.end()])) is not None:
                    piece = Piece(kind, words[at : found.end()], value)
                    break
            if piece.kind == "unknown":
                raise InputError(self.vocabulary.complaint(words[at]))
            yield piece
            at += len(piece.words)

    def _party(self, words: Sequence[Word]) -> Counter[int]:
        if self.by_times and {"number", "actor"} <= {word.kind for word in words}:  # "a c 2"
            raise InputError("write who crosses by name or by time, and a time in brackets")
        if _fits(".* and .*", words) and any(word.form == "run" for word in words):  # "MC, M"
            raise InputError("write one crossing on each line, or join crossings with arrows")
        heads = Counter[int]()
        for actor, count in map(self._member, _found("MEMBER", words)):
            heads[actor] += count
        return heads

    def _member(self, words: Sequence[Word]) -> tuple[int, int]:
        """An actor, and how many of it."""
        name = next((word for word in words if word.kind == "actor"), None)
        count = next((word for word in words if word.kind in ("number", "count")), None)
        if name and count and count.value >= 0 and name.form != "run":
            return name.value, count.value
        if name and name.form == "plural" and self.core.counts[name.value] > 2:
            raise InputError(f"say how many of the {name.text}, as in '2 {name.text}'")
        if name and not count:
            return name.value, 2 if name.form == "plural" else 1
        if count and not name and self.by_times:
            time = Fraction(count.text) if count.kind == "number" else count.value
            actors = [at for at, own in enumerate(self.core.times or ()) if own == time]
            if len(actors) == 1:
                return actors[0], 1
            names = listing([self.core.names[actor] for actor in actors], "or", most=8)
            raise InputError(f"{time} could be {names}" if actors else f"nobody's time is {time}")
        if count or self.core.sole_rower is None:
            raise InputError(f"it is not clear whom {quote(words[0].text)} stands for")
        return self.core.sole_rower, 1

    def _fields(self, words: Sequence[Word]) -> Fields | None:
        """Head-counts, and banks by their names or initials. Walkers' times are not a tuple."""
        if not words[1:]:  # "310"
            digits = words[0].text if words[0].value >= 0 and not self.by_times else ""
            return Fields(tuple(map(int, digits))) if digits[2:] else None
        values: list[int | str] = []
        for word in words[1::2]:
            bank = word.value if word.kind == "bank" else self.vocabulary.bank_by_initial(word.text)
            if word.kind == "number" and word.value >= 0:
                values.append(word.value)
            elif bank is None:
                return None
            else:
                values.append(self.core.banks[bank])
        are_times = self.by_times and any(isinstance(n, int) and n > 1 for n in values)
        are_names = all(word.kind == "actor" for word in words[1::2])
        is_short = len(values) < len(self.core.names)
        return None if are_times or are_names or is_short else Fields(tuple(values))

    def _named(self, words: Sequence[Word], partial: bool = False) -> Position:
        parts = _found("MOORING | SIDE", words)
        sides = [(part[0].value, part[1:]) for part in parts if part[0].kind == "bank"]
        moorings = {(part[0].value, part[-1].value) for part in parts if part[0].kind == "boat"}
        if len(dict(sides)) < len(sides):
            raise InputError("a state tells of a bank twice")
        return self._position(sides, moorings, partial)

    def _barred(self, words: Sequence[Word]) -> Position:
        bars = [-1, *(at for at, word in enumerate(words) if word.kind == "bar"), len(words)]
        sides = [words[left + 1 : right] for left, right in pairwise(bars)]
        if len(sides) != len(self.core.banks):
            raise InputError("a state has one part for each bank, with '|' between them")
        return self._position(list(enumerate(sides)), set(), partial=False)

    def _position(
        self, sides: list[tuple[int, Sequence[Word]]], moorings: set[tuple[int, int]], partial: bool
    ) -> Position:
        counts, banks = self.core.counts, range(len(self.core.banks))
        heads = [[0] * len(counts) for _ in banks]
        for bank, side in sides:
            moorings |= {(word.value, bank) for word in side if word.kind == "boat"}
            members = [words for words in _found("MEMBER", side) if words[-1].text != "0"]
            for actor, count in map(self._member, members):
                heads[bank][actor] += count
        untold = set(banks) - dict(sides).keys() or {b for b in banks if not any(heads[b])}
        if partial and len(untold) == 1:
            heads[untold.pop()] = [max(0, n - sum(told)) for n, told in zip(counts, zip(*heads))]
        for name, count, placed in zip(self.core.names, counts, map(sum, zip(*heads))):
            if placed != count:
                raise InputError(f"that state places {placed} of {name}, but there are {count}")
        if len(moorings) > len(dict(moorings)):
            raise InputError("a boat cannot be on two banks")
        return Position(tuple(map(tuple, heads)), tuple(sorted(moorings)))

    def _time(self, words: Sequence[Word]) -> Time | None:
        [number] = (word for word in words if word.kind == "number")
        return Time(Fraction(number.text), words[0].kind == "total") if self.core.timed else None

    # From pieces to steps.

    def _link(self, pieces: Sequence[Piece]) -> list[Step]:
        """A state, a crossing, and then states and times. Each of those may be missing."""
        brackets = _rule("BRACKET").finditer(_kinds(pieces))
        ends = {end for found in brackets for end in (found.start(), found.end() - 1)}
        pieces = [piece for at, piece in enumerate(pieces) if at not in ends]
        if any(piece.kind in ("open", "close") for piece in pieces):
            raise InputError("a bracket may hold only a load, a time, a direction or a state")
        if not (found := _fits("(status? state PAUSE*)? {[^state status lapse]*?} CLAIMS", pieces)):
            raise InputError(_UNCLEAR)
        start, end = found.span(1)
        crossings = self._crossings(pieces[start:end]) if start < end else []
        steps = [*(p.value for p in pieces[:start]), *crossings, *(p.value for p in pieces[end:])]
        return list(filter(None, steps))

    def _crossings(self, pieces: Sequence[Piece]) -> list[Orders]:
        """Several boats that move at once, or else one boat's crossings in a row."""
        if self.core.boats[1:]:
            return [Orders(map(self._order, _split(pieces, "semicolon") or [[]]))]
        errors: list[InputError] = []
        readings = list(islice(self._in_a_row(pieces, None, errors), 2))
        if len(readings) != 1:
            raise InputError("write one crossing on each line") if readings else errors[0]
        return [Orders([order]) for order in readings[0]]

    def _in_a_row(
        self, pieces: Sequence[Piece], last: Order | None, errors: list[InputError]
    ) -> Iterator[list[Order]]:
        """Each way to read them as one crossing, or as several that go opposite ways in turn."""
        joints = [found.span() for found in _rule("JOINT").finditer(_kinds(pieces))]
        if len(joints) > MOST_JOINTS:
            raise InputError("the line is too long; write one crossing on each line")
        for end, resume in [(len(pieces), 0), *joints]:
            clause = pieces[:end]
            try:
                order = self._order(clause)
            except InputError as error:
                errors.append(error)
                continue
            # One of several says that it goes, and has a subject unless there is a sole rower.
            is_whole = _fits(".* (way | go) .*", clause) and (
                self.core.sole_rower is not None or _fits("party .*", clause)
            )
            turns = not last or self._goes_back(order) != self._goes_back(last)
            if not resume and (not last or (is_whole and turns)):
                yield [order]
            elif resume and is_whole and turns:
                rests = self._in_a_row(pieces[resume:], order, errors)
                yield from ([order, *rest] for rest in rests)

    def _goes_back(self, order: Order) -> bool:
        if order.destination is not None:
            return order.destination == self.vocabulary.near
        return bool(order.ways & {"back", "leftward"})

    def _order(self, pieces: Sequence[Piece]) -> Order:
        """One boat's trip. Its boat, "alone", "then" and a bank to go from may stand anywhere."""
        arrow = Order(ways=frozenset(["rightward"]))
        pieces = [Piece("way", p.words, arrow) if p.kind == "rightward" else p for p in pieces]
        said = {piece.kind for piece in pieces}
        boats = {piece.value for piece in pieces if piece.kind in ("vessel", "go")} - {None}
        clause = [
            piece
            for piece, after in zip(pieces, [*(piece.kind for piece in pieces[1:]), ""])
            if piece.kind not in ("vessel", "alone") and piece.words[0].kind != "from"
            if not (piece.kind == "then" and after in _VERBS)
            if not (piece.kind in ("and", "colon") and after == "way")  # "MC, to the right"
        ]
        course = _course([piece.value for piece in pieces if piece.kind == "way"])
        has_verb = "go" in said or (said & _VERBS and "way" in said)
        is_trip = has_verb or said & {"party", "alone"} or course.ways & {"back", "leftward"}
        if len(boats) > 1 or not is_trip or not _fits("CLAUSE", clause):
            raise InputError(_UNCLEAR)
        load = self._load([p for p in clause if p.kind not in ("way", "colon")], "alone" in said)
        return course._replace(load=tuple(sorted(load.items())), boat=min(boats, default=None))

    def _load(self, clause: Sequence[Piece], alone: bool) -> Counter[int]:
        """Those who are named, and a sole rower unless the words say otherwise."""
        load, core = Counter[int](), self.core
        for piece in _parties(clause):
            load.update(piece.value)
        for actor, count in load.items():
            if count > core.counts[actor] == 1:
                raise InputError(f"there is only one {core.naming.labels[actor]}")
        if _fits("party .+", clause) and not clause[0].value:  # "nobody rows"
            raise InputError(_UNCLEAR)
        if core.sole_rower is None:
            # "Return with b" and "take the thief" leave out somebody, who could be one of several.
            if not _fits("party .* | (move | row) party", clause):
                raise InputError("say who is aboard, the rower included")
        elif core.sole_rower not in load:
            takes_oars = _fits("party (carry | row | bringing | move party) .*", clause)
            is_alone = alone and +load and _fits("party .*", clause)  # "the goat crosses alone"
            load[core.sole_rower] = 0 if takes_oars or is_alone else 1
        return +load


def _parties(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.kind == "party"]


def _way(words: Sequence[Word]) -> Order:
    kinds = [word.kind for word in words if word.kind not in ("open", "close")]
    banks = [word.value for word in words if word.kind == "bank"]
    if kinds[0] == "from":  # the other side is whichever the boat is on
        return Order(origin=banks[0] if banks else None)
    if banks:
        return Order(origin=banks[0] if banks[1:] else None, destination=banks[-1])
    return Order(ways=frozenset(["across" if "other" in kinds else kinds[0]]))


def _course(ways: Sequence[Order]) -> Order:
    """What the ways of a clause claim together. "Back across" is one way, and "across back" two."""
    origins = {way.origin for way in ways} - {None}
    destinations = {way.destination for way in ways} - {None}
    words = [word for way in ways for word in way.ways]
    goes_back = [word in ("back", "leftward") for word in words]
    turns = any(goes_back) and not (goes_back[0] and {"over", "rightward"}.isdisjoint(words))
    if turns or len(origins) > 1 or len(destinations) > 1:
        raise InputError("it goes two ways; write one crossing on each line")
    ends = next(iter(origins), None), next(iter(destinations), None)
    return Order((), None, *ends, frozenset(words))
