"""Reads what people write about a puzzle: who crosses and where to, or who stands where."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State, find_state
from statespace.support.errors import InputError, unknown
from statespace.support.text import listing, quoted, singular

_TOKEN = re.compile(r"-+>|=+>|<-+|<=+|\w+|\S")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"both": 2}
_FILLER_WORDS = """the a an alone back over across in on at by bank side boat cross crosses go goes
    return returns row rows take takes bring brings . ( ) [ ] { } ' " ‘ ’ “ ” * ` - – ! 。"""
_FILLERS = set(_FILLER_WORDS.split())
_CONNECTIVES = {
    **dict.fromkeys(["and", "with", ",", "+", "&", "/", "、"], "and"),
    **{"from": "from", ";": "break", "|": "break", "x": "times", "×": "times"},
    **{":": "colon", "=": "colon"},
}
_FORWARD = re.compile(r"-+>|=+>|[→⟶➡>]|to")
_BACKWARD = re.compile(r"<-+|<=+|[←⟵⬅<]")

NOUNS = ("actor", "bank", "boat", "number")
Word = tuple[str, int]  # one of the nouns with its value, or a connective


@dataclass
class Order:
    """One boat's trip as someone wrote it. Names are indices, or None if unsaid."""

    load: Counter[int] = field(default_factory=Counter)
    boat: int | None = None
    origin: int | None = None
    destination: int | None = None


class Vocabulary:
    """The ways to write a puzzle's actors, banks and boats."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        names, naming = puzzle.setting.names, puzzle.naming
        self.spellings = {
            "actor": names,
            "bank": puzzle.banks,
            "boat": [boat.name for boat in puzzle.setting.boats],
        }
        # A spelling in an earlier tier hides the same spelling in a later one.
        tiers: list[list[tuple[str, Sequence[str]]]] = [
            [("actor", names)],
            [("actor", naming.labels), ("bank", puzzle.banks), ("boat", self.spellings["boat"])],
            [("actor", [singular(name) for name in names])],
            [("actor", naming.symbols)],
        ]
        self.exact: dict[tuple[str, ...], set[Word]] = {}
        self.folded: dict[tuple[str, ...], set[Word]] = {}
        for tier in tiers:
            for table in (self.exact, self.folded):
                found: dict[tuple[str, ...], set[Word]] = {}
                for kind, spellings in tier:
                    for index, spelling in enumerate(spellings):
                        key = tuple(
                            _tokens(spelling if table is self.exact else spelling.casefold())
                        )
                        found.setdefault(key, set()).add((kind, index))
                table.update(found | table)
        if not any(len(name) == 1 for name in (*names, *naming.labels)):
            self.folded.pop(("a",), None)  # the article, not the symbol A in another case
        self.longest = max(map(len, self.exact))

    def one(self, kind: str, text: object) -> int:
        """The actor, bank or boat that this text names."""
        if text in self.spellings[kind]:
            return self.spellings[kind].index(str(text))
        found = [value for what, value in self.words(str(text)) if what == kind]
        if len(found) != 1:
            raise unknown(kind, text, self.spellings[kind])
        return found[0]

    def words(self, text: str) -> Iterator[Word]:
        tokens = _tokens(text)
        at = 0
        while at < len(tokens):
            for size in range(min(self.longest, len(tokens) - at), 0, -1):
                if word := self._known(tokens[at : at + size]):
                    yield word
                    break
            else:
                yield from self._other(tokens[at])
            at += size

    def orders(self, text: str) -> list[Order]:
        """The trips of one crossing: "skiff: 2 cannibals to right; canoe: missionary to left"."""
        clauses: list[list[Word]] = [[]]
        for word in self.words(text):
            another_boat = word[0] == "boat" and any(kind == "boat" for kind, _ in clauses[-1])
            if word[0] == "break" or another_boat:
                clauses.append([])
            clauses[-1].append(word)
        clauses = [clause for clause in clauses if any(kind in NOUNS for kind, _ in clause)]
        return [_order(clause) for clause in clauses] or [Order()]

    def _known(self, tokens: list[str]) -> Word | None:
        folded = tuple(map(str.casefold, tokens))
        meanings = self.exact.get(tuple(tokens)) or self.folded.get(folded)
        if meanings and len(meanings) > 1:
            names = [quoted(self.spellings[kind][index]) for kind, index in sorted(meanings)]
            raise InputError(f"{quoted(' '.join(tokens))} could be {listing(names, 'or')}")
        return next(iter(meanings)) if meanings else None

    def _other(self, token: str) -> Iterator[Word]:
        """A number, a connective, or symbols run together as in "2C" and "MMC"."""
        word = token.casefold()
        if word in _NUMBERS or (word.isdecimal() and len(word) < 20):
            yield "number", _NUMBERS.get(word) or int(word)
        elif _FORWARD.fullmatch(word) or _BACKWARD.fullmatch(word):
            yield "to" if _FORWARD.fullmatch(word) else "from", 0
        elif word in _CONNECTIVES:
            yield _CONNECTIVES[word], 0
        elif word not in _FILLERS:
            yield from self._run_together(token)

    def _run_together(self, token: str) -> Iterator[Word]:
        if count := re.fullmatch(r"(\d{1,19})x?(\D.*)?|x(\d{1,19})", token):
            rest = self._known([count[2]]) if count[2] else None
            if rest or not count[2]:
                yield from [("times", 0)] * bool(count[3])
                yield "number", int(count[1] or count[3])
                yield from [rest] if rest else []
                return
        symbols = self.puzzle.naming.symbols
        pieces = re.findall(r"\d{1,19}|\D", token)
        if not all(piece.isdecimal() or piece in symbols for piece in pieces):
            raise unknown(
                "name", token, [name for names in self.spellings.values() for name in names]
            )
        for piece in pieces:
            yield ("actor", symbols.index(piece)) if piece in symbols else ("number", int(piece))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(normalize("NFKC", text))


def _order(words: list[Word]) -> Order:
    order = Order()
    padded = [("", 0)] * 2 + words + [("", 0)] * 2
    kinds = [kind for kind, _ in padded]
    counts: dict[int, int] = {}  # by the position of an actor's name
    for at, (kind, value) in enumerate(padded):
        if kind == "boat":
            order.boat = value
        elif kind == "bank":
            leaves = kinds[at - 1] == "from" or (kinds[at - 1] != "to" and kinds[at + 1] == "to")
            side = "origin" if leaves else "destination"
            if getattr(order, side) is not None:
                raise InputError("two banks are named; write 'left to right', or just 'to right'")
            setattr(order, side, value)
        elif kind == "number":
            name = _counted_name(kinds, at)
            if kinds[name] != "actor" or name in counts:
                raise InputError(f"it is not clear whom {value} counts; write it before a name")
            counts[name] = value
    for at, (kind, actor) in enumerate(padded):
        if kind == "actor" and counts.get(at, 1):
            order.load[actor] += counts.get(at, 1)
    return order


def _counted_name(kinds: list[str], at: int) -> int:
    """Where the name is that a number belongs to: "2 hens", "2 x hens", "hens x 2", "hens: 2"."""
    ahead = at + 1 + (kinds[at + 1] == "times")
    behind = at - 1 - (kinds[at - 1] in ("times", "colon"))
    follows = kinds[at - 1] == "times" or kinds[at - 1] == kinds[at + 2] == "colon"
    return behind if kinds[ahead] != "actor" or (follows and kinds[behind] == "actor") else ahead


def read_state(puzzle: Puzzle, text: str) -> State:
    """A state from text such as "left: wolf, goat | right: farmer, cabbage [boat]"."""
    groups: dict[str, list[Word]] = {}
    words: list[Word] | None = None
    for kind, value in Vocabulary(puzzle).words(text):
        if kind == "bank":
            words = groups.setdefault(puzzle.banks[value], [])
        elif words is None:
            raise InputError(f"a state starts with a bank, as in '{puzzle.banks[-1]}: …'")
        else:
            words.append((kind, value))
    setting = puzzle.setting
    banks = {
        bank: {setting.names[actor]: n for actor, n in _order(words).load.items()}
        for bank, words in groups.items()
    }
    boats = {
        setting.boats[boat].name: bank
        for bank, words in groups.items()
        for kind, boat in words
        if kind == "boat"
    }
    if len(unnamed := [bank for bank in puzzle.banks if bank not in groups]) == 1:
        loose = setting.boats if setting.sole_rower is None else ()
        boats = {boat.name: unnamed[0] for boat in loose} | boats
    return find_state(puzzle, banks, boats)
