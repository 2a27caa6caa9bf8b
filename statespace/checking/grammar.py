"""The grammar of a line about a river puzzle: words make phrases, and phrases make steps.

A rule is a regular expression whose letters are kinds of word or phrase. So `count? actor`
matches "two hens" and "hen". A name in capitals stands for another rule, and `*+` and `++` never
give back what they have matched. The rules account for every word, and leave it one reading.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby, islice, pairwise
from typing import Any

from statespace.checking.lexicon import WORDS
from statespace.checking.steps import MOST_KEPT, Fields, Order, Orders, Position, Step, Time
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
    # Over phrases:
    "BRACKET": ["open (party | way+ | (status? state | lapse | and)+) close"],
    "PAUSE": ["and | colon | dash | stop"],
    "CLAIMS": ["(PAUSE | status? state | lapse)*"],  # . Left: …, right: … (2 min)
    "JOINT": ["(?<= .) (and | then | stop | semicolon)++"],  # goat over, then back
    "GO": ["go | row | move"],
    "ASIDE": [  # what may stand anywhere in a clause
        "vessel | alone | ^ from | from (?! party)",
        "then (?= GO | carry)",  # the farmer then rows
        "(and | colon) (?= way)",  # MC, to the right
    ],
    "CLAUSE": [
        "(way+ colon?)? party? (with party)? GO? way*",  # farmer with goat goes back
        "party? GO? way* with party way*",  # the farmer returns with the goat
        "party? (carry | row | move) way* party (with party)? way*",  # take the goat over
        "party? bringing party (GO | carry | bringing)? way*",  # 农夫把羊运到右岸
    ],
}
_UNCLEAR = "it is not clear who crosses"

# A character stands for each kind, so that a row of words is a string to match.
_KINDS = [*WORDS, "actor", "bank", "boat", "number", "count", "party", "way", "state", "lapse"]
_LETTERS = {kind: chr(0x4E00 + at) for at, kind in enumerate(_KINDS)}


@cache
def _rule(text: str) -> re.Pattern[str]:
    """A rule as a pattern. Its brackets only group, and braces mark a part to pick out."""

    def expand(name: re.Match[str]) -> str:
        if name[0] in _LETTERS:
            return _LETTERS[name[0]]
        return f"(?:{_rule('|'.join(RULES[name[0]])).pattern})"

    text = re.sub(r"\((?!\?)", "(?:", text).replace("{", "(").replace("}", ")")
    return re.compile(re.sub(r"\w+", expand, text).replace(" ", ""))


def _kinds(words: Sequence[Word]) -> str:
    return "".join([_LETTERS[word.kind] for word in words])


def _fits(rule: str, words: Sequence[Word]) -> re.Match[str] | None:
    return _rule(rule).fullmatch(_kinds(words))


def _spans(rule: str, words: Sequence[Word]) -> list[tuple[int, int]]:
    return [match.span() for match in _rule(rule).finditer(_kinds(words))]


def _found(rule: str, words: Sequence[Word]) -> list[Sequence[Word]]:
    """Each stretch of the words that the rule matches."""
    return [words[start:end] for start, end in _spans(rule, words)]


def _without(rule: str, words: Sequence[Word]) -> list[Word]:
    matched = {at for span in _spans(rule, words) for at in range(*span)}
    return [word for at, word in enumerate(words) if at not in matched]


def _values(words: Sequence[Word], *kinds: str) -> list[Any]:
    return [word.value for word in words if word.kind in kinds]


def _split(words: Sequence[Word], kind: str) -> list[list[Word]]:
    runs = groupby(words, lambda word: word.kind == kind)
    return [list(run) for is_gap, run in runs if not is_gap]


class Grammar:
    """Reads the lines of answers to one puzzle.

    Attributes:
        read: gives the steps on a line, in their order.
        by_times: whether a number may stand for the actor who takes that time.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.game, self.core, self.vocabulary = puzzle, puzzle._core, Vocabulary(puzzle)
        self.by_times = self.core.timed and max(self.core.counts) == 1
        self.read = lru_cache(MOST_KEPT)(self._read)

    def example(self) -> list[str]:
        """Right lines that tell nothing of a solution: one rower goes over and comes back."""
        core, naming, boat = self.core, self.core.naming, self.core.boats[0]
        rower = naming.phrase(max(boat.rowers, key=lambda actor: core.counts[actor] > 0), 1)
        who = f"{naming.boats[0]}: {rower}" if core.boats[1:] else rower
        there = (*core.neighbours[boat.start], boat.start - 1)[0]
        return [f"{who} → {naming.banks[bank]}" for bank in (there, boat.start)]

    def _read(self, text: str) -> list[Step]:
        if text.casefold() == self.game.name.casefold():
            raise InputError("this may be a title; end it with a colon")
        text, memory = self._without_memory(text)
        words = self._without_glosses(self.vocabulary.words(text))
        phrases = list(self._phrases(_without("OPENING", words)))
        links = _split(phrases, "rightward")  # of a chain, such as "MC → M → CC"
        if len(links) < 2 and not _values(phrases, "state"):
            links = [phrases]  # its arrow joins nothing, so it is a direction
        steps = [step for link in links for step in self._link(link)]
        if not steps or _fits("move number", words):  # "Move 2" may be a heading
            raise InputError(_UNCLEAR)
        crossings = sum(isinstance(step, Orders) for step in steps)
        # "farmer → goat" may be one load, and "goat over → wolf" may say who is left.
        lists = [link for link in links if _fits("open? party close? stop?", link)]
        rower = self.core.sole_rower
        lacks_rower = rower is not None and any(rower not in p for p in _values(phrases, "party"))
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
        for start, end in reversed(_spans("GLOSS", words)):
            actor, gloss = words[start].value, words[start + 2]
            if gloss.kind == "actor":
                is_own = gloss.value == actor and self.core.counts[actor] == 1
            else:
                is_own = bool(self.core.times and self.core.times[actor] == Fraction(gloss.text))
            if is_own:
                del words[start + 1 : end]
        return words

    # From words to phrases.

    def _phrases(self, words: Sequence[Word]) -> Iterator[Word]:
        """At each place, the first rule that matches and makes sense; or else the word itself."""
        makers: list[tuple[str, str, Callable[[Sequence[Word]], Any]]] = [
            ("TUPLE", "state", self._fields),
            ("NAMED", "state", self._named),
            ("BARRED", "state", self._barred),
            ("TIME", "lapse", self._time),
            ("WAY", "way", lambda words: _without("open | close", words)),
            ("VESSEL", "vessel", lambda words: _values(words, "boat")[0]),
            ("FERRY", "go", lambda words: _values(words, "boat")[0]),
            ("PARTY", "party", self._party),
        ]
        kinds, at = _kinds(words), 0
        while at < len(words):
            phrase, end = words[at], at + 1
            for rule, kind, make in makers:
                found = _rule(rule).match(kinds, at)
                if found and (value := make(words[at : found.end()])) is not None:
                    phrase, end = Word(kind, "", value), found.end()
                    break
            if phrase.kind == "unknown":
                raise InputError(self.vocabulary.complaint(phrase))
            yield phrase
            at = end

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
        if count and not name and self.by_times:  # the walker who takes that long
            time = Fraction(count.text) if count.kind == "number" else count.value
            actors = [at for at, own in enumerate(self.core.times or ()) if own == time]
            if len(actors) == 1:
                return actors[0], 1
            names = listing([self.core.names[actor] for actor in actors], "or", most=8)
            raise InputError(f"{time} could be {names}" if actors else f"nobody's time is {time}")
        if count or self.core.sole_rower is None:
            raise InputError(f"it is not clear whom {quote(words[0].text)} stands for")
        return self.core.sole_rower, 1  # "he"

    def _fields(self, words: Sequence[Word]) -> Fields | None:
        """Head-counts, and banks by their names or initials. Walkers' times are not a tuple."""
        if not words[1:]:  # "310"
            digits = words[0].text if words[0].value >= 0 and not self.by_times else ""
            return Fields(tuple(map(int, digits))) if digits[2:] else None
        values: list[int | str] = []
        for word in words[1::2]:  # between the brackets and the commas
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
            moorings |= {(boat, bank) for boat in _values(side, "boat")}
            members = [words for words in _found("MEMBER", side) if words[-1].text != "0"]
            for actor, count in map(self._member, members):
                heads[bank][actor] += count
        # The others stand on the one bank that is not named, or else on the one that is empty.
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

    # From phrases to steps.

    def _link(self, phrases: Sequence[Word]) -> list[Step]:
        """A state, a crossing, and then states and times. Each of those may be missing."""
        brackets = {at for start, end in _spans("BRACKET", phrases) for at in (start, end - 1)}
        phrases = [phrase for at, phrase in enumerate(phrases) if at not in brackets]
        if _values(phrases, "open", "close"):
            raise InputError("a bracket may hold only a load, a time, a direction or a state")
        found = _fits("(status? state PAUSE*)? {[^state status lapse]*?} CLAIMS", phrases)
        if not found:
            raise InputError(_UNCLEAR)
        start, end = found.span(1)
        before, after = _values(phrases[:start], "state"), _values(phrases[end:], "state", "lapse")
        return [*before, *self._crossings(phrases[start:end]), *after]

    def _crossings(self, phrases: Sequence[Word]) -> list[Orders]:
        """Several boats that move at once, or else one boat's crossings in a row."""
        if not phrases:
            return []
        if len(self.core.boats) > 1:
            return [Orders(map(self._order, _split(phrases, "semicolon") or [[]]))]
        readings = list(islice(self._in_a_row(phrases, None), 2))
        if len(readings) > 1:
            raise InputError("write one crossing on each line")
        orders = readings[0] if readings else [self._order(phrases)]  # which says what is wrong
        return [Orders([order]) for order in orders]

    def _in_a_row(self, phrases: Sequence[Word], last: Order | None) -> Iterator[list[Order]]:
        """Each way to read them as one crossing, or as several that go opposite ways in turn."""
        joints = _spans("JOINT", phrases)
        if len(joints) > MOST_JOINTS:
            raise InputError("the line is too long; write one crossing on each line")
        for end, resume in [(len(phrases), None), *joints]:
            clause = phrases[:end]
            try:
                order = self._order(clause)
            except InputError:
                continue
            # One of several says that it goes, and has a subject unless there is a sole rower.
            has_subject = self.core.sole_rower is not None or clause[0].kind == "party"
            turns = not last or self._goes_back(order) != self._goes_back(last)
            may_be_one_of_several = _values(clause, "way", "go") and has_subject and turns
            if resume is None and (may_be_one_of_several or not last):
                yield [order]
            elif resume and may_be_one_of_several:
                yield from ([order, *rest] for rest in self._in_a_row(phrases[resume:], order))

    def _goes_back(self, order: Order) -> bool:
        if order.destination is not None:
            return order.destination == self.vocabulary.near
        return bool(order.ways & {"back", "leftward"})

    def _order(self, phrases: Sequence[Word]) -> Order:
        """One boat's trip."""
        phrases = [Word("way", "", [p]) if p.kind == "rightward" else p for p in phrases]
        course = _course(_values(phrases, "way"))
        boats = set(_values(phrases, "vessel", "go")) - {None}
        said = {phrase.kind for phrase in phrases}
        has_verb = "go" in said or (said & {"row", "move", "carry"} and "way" in said)
        is_trip = has_verb or said & {"party", "alone"} or course.ways & {"back", "leftward"}
        # Like an aside, a bank to go from may stand anywhere.
        clause = _without("ASIDE", phrases)
        clause = [p for p in clause if p.kind != "way" or p.value[0].kind != "from"]
        if len(boats) > 1 or not is_trip or not _fits("CLAUSE", clause):
            raise InputError(_UNCLEAR)
        load = self._load(_without("way | colon", clause), "alone" in said)
        return course._replace(load=tuple(sorted(load.items())), boat=min(boats, default=None))

    def _load(self, clause: Sequence[Word], alone: bool) -> Counter[int]:
        """Those who are named, and a sole rower unless the words say otherwise."""
        load, core = Counter[int](), self.core
        for party in _values(clause, "party"):
            load.update(party)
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


def _course(ways: Sequence[Sequence[Word]]) -> Order:
    """What the ways of a clause claim together. "Back across" is one way, and "across back" two."""
    origins, destinations, words = set[int](), set[int](), []
    for way in ways:
        banks = _values(way, "bank")
        if way[0].kind == "from":  # the other side is whichever the boat is on
            origins.update(banks)
        elif banks:
            origins.update(banks[:-1])
            destinations.add(banks[-1])
        else:
            words.append("across" if way[-1].kind == "other" else way[0].kind)
    goes_back = [word in ("back", "leftward") for word in words]
    turns = any(goes_back) and not (goes_back[0] and {"over", "rightward"}.isdisjoint(words))
    if turns or len(origins) > 1 or len(destinations) > 1:
        raise InputError("it goes two ways; write one crossing on each line")
    ends = min(origins, default=None), min(destinations, default=None)
    return Order((), None, *ends, frozenset(words))
