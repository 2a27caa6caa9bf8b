"""The grammar of a line about a river puzzle: words make pieces, and pieces make steps.

Its rules are regular expressions over the kinds of words and of pieces. They account for every
word, and a line that they can read in two ways is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from statespace.checking.lexicon import WORDS
from statespace.checking.steps import Fields, Order, Orders, Position, Step, Time
from statespace.checking.vocabulary import Vocabulary, Word
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError
from statespace.support.text import listing, quote

MOST_JOINS = 60  # commas, "and"s and "then"s between the crossings of one sentence

# A name in capitals stands for its rule, and braces mark a part to pick out.
RULES = {
    "MEMBER": "actor (times | colon) number (?! unit) | (number | count) times? actor"
    "| actor | number (?! unit) | rower",
    "PARTY": "nobody | both? MEMBER (and* MEMBER)*+",
    "BOATS": "(and | open boat close | boat (?! (colon | at) bank))*+",
    "COMPANY": "BOATS (nobody | alone | dash | (MEMBER BOATS)*+) BOATS",
    "SIDE": "bank (colon open COMPANY close | colon COMPANY | open COMPANY close) "
    "(open boat close)*+",
    "MOORING": "boat (colon | at) bank",
    "GAP": "(bar | and | stop | semicolon)*+",
    "NAMED": "SIDE (GAP MOORING)*+ (GAP SIDE (GAP MOORING)*+)++",  # left: WC | right: FG
    "BARRED": "(^ | (?! and | dash)) COMPANY (bar COMPANY)++",  # WC | FG
    "FIELD": "[^open close and bar]",  # a bank's initial may be any word: "R" for rice, or "I"
    "TUPLE": "open FIELD ((and | bar) FIELD)++ close | ^ FIELD (and? FIELD)*+ $",
    "TIME": "(total | time) colon? number unit? | number unit total | (with | at) number unit"
    "| (?<! number and) (?<! number) number unit",
    "BARE_TIME": "(?<= open) number (?= close) | (?<= colon) number (?= stop? $)",
    "WAY": "bank (to | rightward | leftward) (?! NAMED) bank"
    "| (to | from | rightward | leftward) "
    "(?! NAMED) (bank | other) | (?<= back) bank | (?<= back) other | over | back | across"
    "| leftward | open (leftward | rightward) close",
    "VESSEL": "(with | at | bringing) (boat | vessel) (?! carry) | boat colon",
    # From here on, the kinds are those of pieces.
    "GO": "go | row | move",
    "WAYS": "(way+ colon?)?",
    "CLAUSE": """WAYS party? (with party)? GO? WAYS
        | party? bringing party (GO | carry | bringing)? WAYS
        | WAYS party? GO? WAYS with only? party WAYS
        | WAYS party? (carry | row | move) WAYS only? party (with party)? WAYS
        | WAYS (send | GO WAYS colon) WAYS party (with party)? GO? WAYS
        | party? carry party and GO WAYS""",
    "SENTENCE": """and* (status? state PAUSE*)? {((?! state | status | lapse) .)*?}
        (PAUSE | status? state | lapse)*""",
    "LEAD_IN": """^ (then | and)+ | and $ | then (?= GO | carry | bringing)
        | and (?= with | without) | (?<! way) PAUSE (?= way) | (?<= way) dash (?= party)""",
    "FERRY": "(GO | carry | send) (boat | vessel) | bringing boat carry",  # brings the torch
    "PAUSE": "and | colon | dash",
    "JOINT": "rightward | stop | semicolon | and | then",
}
_VERBS = {"go", "row", "move", "carry", "send"}
_UNCLEAR = "it is not clear who crosses"


class Piece(NamedTuple):
    """Words that work as one: a "party", a "way", a "state", a "lapse" of time or an "aboard".

    Any other word is a piece by itself, of its own kind.
    """

    kind: str
    words: Sequence[Word]
    value: Any = None


# A character stands for each kind, so that a row of words or pieces is a string to match.
_KINDS = [
    *WORDS,
    "actor",
    "bank",
    "boat",
    "number",
    "count",
    "party",
    "way",
    "state",
    "lapse",
    "aboard",
]
_LETTERS = {kind: chr(0x4E00 + at) for at, kind in enumerate(_KINDS)}


@cache
def _rule(text: str) -> re.Pattern[str]:
    def expand(name: re.Match[str]) -> str:
        return f"(?:{_rule(RULES[name[0]]).pattern})" if name[0].isupper() else _LETTERS[name[0]]

    text = re.sub(r"\((?!\?)", "(?:", text).replace("{", "(").replace("}", ")")
    return re.compile("".join(re.sub(r"\w+", expand, text).split()))


def _kinds(row: Sequence[Word] | Sequence[Piece]) -> str:
    return "".join([_LETTERS[item.kind] for item in row])


def _fits(rule: str, row: Sequence[Word] | Sequence[Piece]) -> re.Match[str] | None:
    return _rule(rule).fullmatch(_kinds(row))


def _split(pieces: Sequence[Piece], *kinds: str) -> list[list[Piece]]:
    """The stretches between pieces of these kinds."""
    runs = groupby(pieces, lambda piece: piece.kind in kinds)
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
        """The steps on a line, in their order."""
        text, memory = self._without_memory(text)
        readings, errors = set(), []
        for words in self.vocabulary.readings(text):
            try:
                readings.add(tuple(self._line(words)))
            except InputError as error:
                errors.append(error)
        if len(readings) != 1:
            raise errors[0] if errors else InputError("a word here may be a symbol; write names")
        steps = list(readings.pop())
        if memory and isinstance(steps[-1], Position):
            steps[-1] = replace(steps[-1], memory=memory)
        return steps

    def partial_state(self, text: str) -> Step | None:
        """A state that may leave out a bank: whoever is not named stands there."""
        for words in self.vocabulary.readings(text):
            if _fits("status? (GAP (SIDE | MOORING))+ GAP", words):
                return self._named(words, partial=True)
        steps = self.read(text)
        return steps[0] if len(steps) == 1 else None

    def party(self, words: Sequence[Word]) -> Counter[int]:
        """The head-counts in words such as "the farmer and 2 hens", "MMC" or "1 + 2"."""
        heads, groups = Counter[int](), [set[int]()]
        for found in _rule("and | MEMBER").finditer(_kinds(words)):
            if words[found.start()].kind == "and":
                groups.append(set())
                continue
            actor, count = self._member(words[found.start() : found.end()])
            heads[actor] += count
            groups[-1].add(actor)
        if self.by_times and {"number", "actor"} <= {word.kind for word in words}:  # "a c 2"
            raise InputError("write who crosses by name or by time, and a time in brackets")
        has_runs = any(word.form == "run" for word in words)
        if has_runs and sum(map(len, groups)) > len(heads):  # "MC, M, CC"
            raise InputError("write one crossing on each line, or join crossings with arrows")
        return heads

    def _member(self, words: Sequence[Word]) -> tuple[int, int]:
        """An actor, and how many of it."""
        name = next((word for word in words if word.kind == "actor"), None)
        count = next((word for word in words if word.kind in ("number", "count")), None)
        if name and count:
            if count.value < 0 or name.form == "run":
                raise InputError(f"it is not clear what {count.text} counts")
            return name.value, count.value
        if name and name.form == "plural" and self.core.counts[name.value] > 2:
            raise InputError(f"say how many of the {name.text}, as in '2 {name.text}'")
        if name:
            return name.value, 2 if name.form == "plural" else 1
        if count and self.by_times:
            time = Fraction(count.text)
            actors = [at for at, own in enumerate(self.core.times or ()) if own == time]
            if len(actors) == 1:
                return actors[0], 1
            names = listing([self.core.names[actor] for actor in actors], "or", most=8)
            raise InputError(f"{time} could be {names}" if actors else f"nobody's time is {time}")
        if count or self.core.sole_rower is None:
            raise InputError(f"it is not clear who {quote(words[0].text)} is")
        return self.core.sole_rower, 1

    # From words to pieces.

    def _pieces(self, words: Sequence[Word]) -> Iterator[Piece]:
        makers: dict[str, tuple[str, Any]] = {
            "TUPLE": ("state", self._fields),
            "NAMED": ("state", self._named),
            "BARRED": ("state", self._barred),
            "TIME": ("lapse", self._time),
            "BARE_TIME": ("lapse", self._time),
            "WAY": ("way", self._way),
            "VESSEL": ("aboard", list),
            "PARTY": ("party", self.party),
        }
        kinds, at, has_party = _kinds(words), 0, False
        while at < len(words):
            piece = Piece(words[at].kind, words[at : at + 1])
            for rule, (kind, make) in makers.items():
                # In "Back: (1)" nobody has been named yet, so the number is a walker.
                found = (has_party or rule != "BARE_TIME") and _rule(rule).match(kinds, at)
                if found and (value := make(words[at : found.end()])) is not None:
                    piece = Piece(kind, words[at : found.end()], value)
                    break
            if piece.kind == "unknown":
                raise InputError(self.vocabulary.complaint(words[at]))
            yield piece
            at += len(piece.words)
            has_party = piece.kind == "party" or (has_party and not _fits("JOINT", [piece]))

    def _without_glosses(self, words: Sequence[Word]) -> list[Word]:
        """An individual's own time or symbol, as in "a (1 min)", is part of the name before it."""
        kept, times = list(words), self.core.times
        glossed = _rule("actor open (number unit? | actor) close").finditer(_kinds(words))
        for start, end in reversed([found.span() for found in glossed]):
            actor, gloss = words[start].value, words[start + 2]
            if gloss.kind == "actor":
                is_own = gloss.value == actor and self.core.counts[actor] == 1
            else:
                is_own = times is not None and times[actor] == Fraction(gloss.text)
            if is_own:
                del kept[start + 1 : end]
        return kept

    def _fields(self, words: Sequence[Word]) -> Fields | None:
        fields = [word for word in words if word.kind not in ("open", "close", "and", "bar")]
        if len(words) == 1 and words[0].text.isdecimal() and not self.by_times:  # "331"
            fields = [Word("number", digit, int(digit)) for digit in words[0].text]
        values: list[int | str] = []
        for word in fields:
            bank = word.value if word.kind == "bank" else self.vocabulary.bank_by_initial(word.text)
            if word.kind == "number" and word.value >= 0:
                values.append(word.value)
            elif bank is None:
                return None
            else:
                values.append(self.core.banks[bank])
        numbers = [value for value in values if isinstance(value, int)]
        are_names = not numbers and all(word.kind == "actor" for word in fields)
        are_times = self.by_times and (max(numbers, default=0) > 1 or numbers == [1])
        is_short = len(values) < max(2, len(self.core.names))
        return None if are_names or are_times or is_short else Fields(tuple(values))

    def _named(self, words: Sequence[Word], partial: bool = False) -> Position:
        sides: dict[int, list[Word]] = {}
        moorings = []
        for found in _rule("MOORING | SIDE").finditer(_kinds(words)):
            first, *rest = words[found.start() : found.end()]
            if first.kind == "boat":
                moorings.append((first.value, rest[-1].value))
            elif sides.setdefault(first.value, rest) is not rest:
                raise InputError(f"a state tells of {quote(first.text)} twice")
        return self._position(sides, moorings, partial)

    def _barred(self, words: Sequence[Word]) -> Position:
        sides: list[list[Word]] = [[]]
        for word in words:
            if word.kind == "bar":
                sides.append([])
            else:
                sides[-1].append(word)
        if len(self.core.banks) == 2 and len(sides) == 3 and not sides[1]:  # "WC || FG"
            del sides[1]
        if len(sides) != len(self.core.banks):
            raise InputError("a state has one part for each bank, with '|' between them")
        return self._position(dict(enumerate(sides)), [], False)

    def _position(
        self, sides: dict[int, list[Word]], moorings: list[tuple[int, int]], partial: bool
    ) -> Position:
        counts, banks = self.core.counts, range(len(self.core.banks))
        heads = [[0] * len(counts) for _ in banks]
        for bank, side in sides.items():
            moorings += [(word.value, bank) for word in side if word.kind == "boat"]
            is_empty = [word.text for word in side if word.kind in ("number", "actor")] == ["0"]
            for actor, count in ({} if is_empty else self.party(side)).items():
                heads[bank][actor] = count
        untold = [b for b in banks if b not in sides] or [b for b in banks if not any(heads[b])]
        if partial and len(untold) == 1:
            heads[untold[0]] = [max(0, n - sum(placed)) for n, placed in zip(counts, zip(*heads))]
        for name, count, placed in zip(self.core.names, counts, map(sum, zip(*heads))):
            if placed != count:
                raise InputError(
                    f"that state places {placed} of {name}, but the puzzle has {count}"
                )
        if len(set(moorings)) > len(dict(moorings)):
            raise InputError("a boat cannot be on two banks")
        return Position(tuple(map(tuple, heads)), tuple(sorted(set(moorings))))

    def _without_memory(self, text: str) -> tuple[str, tuple[str, ...]]:
        """The text of a state ends with what the rules remember, such as " | turn 2"."""
        *banks, memory = text.split(" | ", len(self.core.banks))
        if self.core.remembers and len(banks) == len(self.core.banks):
            start = self.game.start
            texts = [start, *(told.text(start) for told in self.vocabulary.tellings)]
            endings = (known.split(" | ", len(banks))[-1] for known in texts)
            if re.sub(r"[\W\d]", "", memory) in (re.sub(r"[\W\d]", "", end) for end in endings):
                return " | ".join(banks), tuple(re.findall(r"\d+", memory))
        return text, ()

    def _time(self, words: Sequence[Word]) -> Time | None:
        [number] = (word for word in words if word.kind == "number")
        if not self.core.timed:
            return None
        return Time(Fraction(number.text), any(word.kind == "total" for word in words))

    def _way(self, words: Sequence[Word]) -> Order | None:
        kinds = [word.kind for word in words if word.kind not in ("open", "close")]
        banks = [word.value for word in words if word.kind == "bank"]
        match kinds:
            case ["bank", "leftward", "bank"]:
                return Order(origin=banks[1], destination=banks[0])
            case ["bank", _, "bank"]:
                return Order(origin=banks[0], destination=banks[1])
            case ["from", _]:  # the other side is whichever the boat is on
                return Order(origin=banks[0]) if banks else Order()
            case ["leftward", _] if banks != [0]:  # "← right" may say where from
                return None
            case [*_, "bank"]:
                return Order(destination=banks[0])
        return Order(ways=frozenset(["across" if "other" in kinds else kinds[0]]))

    # From pieces to steps.

    def _line(self, words: Sequence[Word]) -> list[Step]:
        words = self._without_glosses(words[1:] if _fits("heading .+", words) else words)
        one_boat = len(self.core.boats) == 1
        sentences = _split(list(self._pieces(words)), "stop", *["semicolon"] * one_boat)
        steps: list[Step] = []
        bare: list[bool] = []  # for each stretch with crossings, whether it is only names
        for sentence in sentences:
            links = _split(sentence, "rightward")
            is_chain = len(links) > 1 or any(map(_has_position, links))
            for link in links if is_chain else [sentence]:
                found = self._sentence(link, follows=bool(bare) and not is_chain)
                steps += found
                if any(isinstance(step, Orders) for step in found):
                    bare.append(all(piece.kind not in ("way", *_VERBS) for piece in link))
        # Names alone may belong with the rest ("M; C", "farmer → goat"), or say who stays behind.
        rower = self.core.sole_rower
        rowers = sum(word.kind == "actor" and word.value == rower for word in words)
        lacks_rower = rower is not None and rowers < len(bare) == 2
        if bare[1:] and any(bare) and (sentences[1:] or lacks_rower or not all(bare)):
            raise InputError("write one crossing on each line")
        if not steps or _fits("move number stop?", words):  # "Move 2" may be a heading
            raise InputError(_UNCLEAR)
        return steps

    def _sentence(self, pieces: Sequence[Piece], follows: bool) -> list[Step]:
        """A state, some crossings, and then states and times. Each of those may be missing."""
        pieces = self._without_brackets(pieces)
        if _fits("way* state (PAUSE? GO? way)*", pieces) and pieces[1:]:  # "(0, 2) back"
            [state] = (piece.value for piece in pieces if piece.kind == "state")
            if isinstance(state, Fields):
                return [replace(state, course=_course(pieces))]
        if not (found := _fits("SENTENCE", pieces)):
            raise InputError(_UNCLEAR)
        start, end = found.span(1)
        crossings = self._crossings(pieces[start:end], follows) if start < end else []
        before, after = (
            [p.value for p in row if p.value] for row in (pieces[:start], pieces[end:])
        )
        return [*before, *crossings, *after]

    def _without_brackets(self, pieces: Sequence[Piece]) -> list[Piece]:
        """A bracket holds a load, a direction, times or a state. A lone arrow is a direction."""
        kept: list[Piece] = []
        at = 0
        inside = "party | (way | alone | aboard | and)+ | (status? state | lapse | and)+"
        for found in _rule(f"open ({inside}) close").finditer(_kinds(pieces)):
            kept += pieces[at : found.start()]
            kept += pieces[found.start() + 1 : found.end() - 1]
            at = found.end()
        kept += pieces[at:]
        if any(piece.kind in ("open", "close") for piece in kept):
            raise InputError("a bracket may hold only a load, a time, a direction or a state")
        arrow = Order(ways=frozenset(["rightward"]))
        return [Piece("way", p.words, arrow) if p.kind == "rightward" else p for p in kept]

    def _crossings(self, pieces: Sequence[Piece], follows: bool) -> list[Orders]:
        if self.core.boats[1:]:
            trips = _split(pieces, "semicolon") or [[]]
            return [Orders(self._order(trip, follows) for trip in trips)]
        errors: list[InputError] = []
        readings = list(islice(self._in_a_row(pieces, follows, None, errors), 2))
        if len(readings) > 1:
            raise InputError("this may be one crossing or several; write each on its own line")
        if not readings:
            raise errors[0]
        return [Orders([order]) for order in readings[0]]

    def _in_a_row(
        self, pieces: Sequence[Piece], follows: bool, last: Order | None, errors: list[InputError]
    ) -> Iterator[list[Order]]:
        """Each way to read them as crossings that go opposite ways, parted by "and" or "then"."""
        joins = [at for at, piece in enumerate(pieces) if piece.kind in ("and", "then") and at]
        if len(joins) > MOST_JOINS:
            raise InputError("the sentence is too long; write one crossing on each line")
        for end in [len(pieces), *(at for at in joins if pieces[at - 1].kind != "and")]:
            clause = pieces[:end]
            try:
                order = self._order(clause, follows)
            except InputError as error:
                errors.append(error)
                continue
            has_way = any(piece.kind in ("way", "go") for piece in clause)
            if last and not (has_way and self._goes_back(order) != self._goes_back(last)):
                continue
            if end == len(pieces):
                yield [order]
            elif any(piece.kind in ("way", *_VERBS) for piece in clause):
                rests = self._in_a_row(pieces[end + 1 :], True, order, errors)
                yield from ([order, *rest] for rest in rests)

    def _goes_back(self, order: Order) -> bool:
        if order.destination is not None:
            return order.destination == self.vocabulary.near
        return bool(order.ways & {"back", "leftward"})

    def _order(self, pieces: Sequence[Piece], follows: bool) -> Order:
        """The trip in one clause. If it `follows` another, it may have the other's subject."""
        said = {piece.kind for piece in pieces}
        boats = {word.value for piece in pieces for word in piece.words if word.kind == "boat"}
        pieces = _essentials(pieces)
        absent = Counter[int]()
        if _fits(".+ without party", pieces):
            pieces, absent = pieces[:-2], pieces[-1].value
        shape = [piece for piece in pieces if piece.kind != "way" or piece.words[0].kind != "from"]
        if len(boats) > 1 or not _fits("CLAUSE", shape):
            raise InputError(_UNCLEAR)
        load = self._load([piece for piece in pieces if piece.kind != "way"], said, absent, follows)
        course = _course(pieces)
        is_trip = said & {"party", "go", "alone"} or self._goes_back(course)
        if not (is_trip or (said & _VERBS and "way" in said)):  # unlike "Move", or "Over!"
            raise InputError(_UNCLEAR)
        for actor, count in load.items():
            if count > self.core.counts[actor] == 1:
                raise InputError(f"there is only one {self.core.naming.labels[actor]}")
        return course._replace(load=tuple(sorted(load.items())), boat=min(boats, default=None))

    def _load(
        self, roles: Sequence[Piece], said: set[str], absent: Counter[int], follows: bool
    ) -> Counter[int]:
        """Those who are named, and a sole rower unless the words say otherwise."""
        load = Counter[int]()
        for piece in roles:
            load.update(piece.value if piece.kind == "party" else ())
        has_subject, rower = _fits("party .*", roles), self.core.sole_rower
        if rower is None:
            anyone_rows = all(len(boat.rowers) == len(self.core.names) for boat in self.core.boats)
            taken = said & {"carry", "bringing"} and not anyone_rows
            someone_else = follows or taken or _fits("[^party]* with .*", roles)
            if "party" not in said or (someone_else and not has_subject):
                raise InputError("say who is aboard, the rower included")
        elif rower not in load and rower not in absent:
            acts = _fits("party (carry | row | bringing | move party) .*", roles)
            is_alone = "alone" in said and +load and (has_subject or "send" in said)
            load[rower] = 0 if acts or is_alone else 1
        is_nobody = has_subject and not roles[0].value and roles[1:]  # "nobody rows"
        if is_nobody or load & absent or ("together" in said and load.total() < 2):
            raise InputError(_UNCLEAR)
        return +load


def _has_position(pieces: Sequence[Piece]) -> bool:
    return any(isinstance(piece.value, Position) for piece in pieces)


def _essentials(pieces: Sequence[Piece]) -> list[Piece]:
    """A clause without what may stand anywhere in it, and without what only leads in to a piece."""
    kept = [piece for piece in pieces if piece.kind not in ("aboard", "alone", "together")]
    for found in reversed(list(_rule("LEAD_IN").finditer(_kinds(kept)))):
        del kept[found.start() : found.end()]
    if ferry := _rule("FERRY").search(_kinds(kept)):
        kept[ferry.start() : ferry.end()] = [Piece("go", ())]
    if heading := _fits("[^way]* (GO | carry) party? {bank} (with party)?", kept):  # "go left"
        words = kept[heading.start(1)].words
        kept[heading.start(1)] = Piece("way", words, Order(destination=words[0].value))
    return kept


def _course(pieces: Sequence[Piece]) -> Order:
    """What the ways of a clause claim together. "Back across" is one way, and "across back" two."""
    ways: list[Order] = [piece.value for piece in pieces if piece.kind == "way"]
    origins = {way.origin for way in ways} - {None}
    destinations = {way.destination for way in ways} - {None}
    words = [word for way in ways for word in way.ways]
    goes_back = [word in ("back", "leftward") for word in words]
    turns = any(goes_back) and not (goes_back[0] and {"over", "rightward"}.isdisjoint(words))
    if turns or len(origins) > 1 or len(destinations) > 1:
        raise InputError("it goes two ways; write one crossing on each line")
    ends = next(iter(origins), None), next(iter(destinations), None)
    return Order((), None, *ends, frozenset(words))
