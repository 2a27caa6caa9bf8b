"""Rules as a puzzle book words them: "The wolf must never be with the goat unless…"."""

import re
from fractions import Fraction

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.parts import Rule
from statespace.puzzles.rules.parser import canonical, words_in

# Each sentence under [ban], with the rules that it says, once their guards ("and not farmer") are
# set aside. ONE is an individual; SOME, FEW and MANY are groups or tags; ANY and ALSO are either.
SHAPES = {
    "one": ["ONE"],
    "some": ["SOME"],
    "alone": ["ONE and everyone == 1", "everyone == 1 and ONE"],
    "with": ["ONE and ANY", "ANY and ONE"],
    "some_with": ["SOME and ANY"],
    "with_both": ["ONE and ANY and ALSO"],
    "with_either": ["ONE and ( ANY or ALSO )", "( ANY or ALSO ) and ONE"],
    "more": ["FEW < MANY"],
    "outnumber": [
        *("0 < FEW < MANY", "MANY > FEW > 0", "FEW and FEW < MANY", "FEW < MANY and FEW"),
        *("FEW and MANY and FEW < MANY", "FEW and MANY and FEW - MANY < 0"),
    ],
    "lead": ["FEW and MANY and FEW - MANY < N"],
    "most": ["N < MANY"],
    "most_of_all": ["N < everyone"],
    "most_weight": ["N < weight"],
    "most_time": ["N < elapsed"],
    "most_trips": ["N < trips: ONE", "ONE and N < trips: ONE"],
    "twice": ["ONE and previous: ONE", "previous: ONE and ONE"],
}
NAMES_ITS_PLACE = {"one", "some", "alone", "most", "most_of_all", "most_weight"}
ABOUT_THE_PAST = {"most_time", "most_trips", "twice"}
SPELLINGS = {  # of an operand of "and", each with the spelling that SHAPES uses
    r"^(\S+) (> 0|>= 1|!= 0)$": r"\1",
    r"^(\S+) == 0$": r"not \1",
    r"^(\S+) > (\S+)$": r"\2 < \1",
    r"^(not )?(\S+) \+ (\S+)\.\2$": r"\1+\3.\2",  # the place "+island" is aboard or on the island
    r"(?<![\w.])(previous|trips)\.": r"\1: ",
}
BUILT_IN_WORDS = {"weight", "turn", "elapsed", "origin", "destination", "previous", "trips"}
_NAME = re.compile(r"(?<!\S)(?!(?:not|or) )(?:(\S+)\.)?([^\W\d][^\s.]*)")  # its place, and who
_GUARDS = re.compile(r"not (\S+)|not \( (\S+(?: or \S+)*) \)")


class Bans:
    """Words those rules of a puzzle that have a common shape."""

    def __init__(self, core: CompiledPuzzle) -> None:
        self.core, self.words, self.groups = core, core.words, core.scope.groups
        self.actors = {canonical(name): index for index, name in enumerate(core.names)}
        self.banks = {canonical(bank): index for index, bank in enumerate(core.banks)}
        self.values = {canonical(name): str(value) for name, value in core.parameters.items()}
        self.own_words = BUILT_IN_WORDS & {*core.scope, *self.banks}

    def sentences(self, rule: Rule, where: str) -> list[str]:
        """One for each thing that a rule forbids; none unless they say exactly what it does."""
        tokens = words_in(rule.unsafe) if isinstance(rule.unsafe, str) else []
        if self.own_words.intersection(part for token in tokens for part in token.split(".")):
            return []
        text = " ".join(self.values.get(token, token) for token in tokens)
        cases = [text] if "(" in text else text.split(" or ")
        bans = [self._ban(case, rule, where) for case in cases]
        return [self.words("ban.sentence", ban=ban) for ban in bans] if all(bans) else []

    def _ban(self, case: str, rule: Rule, where: str) -> str | None:
        words, (tokens, guards, places) = self.words, _take_apart(case)
        key, nouns = self._look_up(tokens)
        if not key or len(places) > 1 or not all(self._fits("ANY", who) for who in guards):
            return None
        if key in ABOUT_THE_PAST:
            is_plain = not (guards or rule.from_ or rule.to or rule.boat or any(places))
            key = "most_crossings" if key == "most_time" and not self.core.timed else key
            return words(f"ban.{key}", **nouns) if is_plain else None
        on_trips = self.core.judges_crossings(rule)
        there = self._place(places.pop()) if on_trips else words("ban.present")
        ban = words(f"ban.{key}", there=there, **nouns)
        if guards:
            either = [str(self._noun("GUARD", who)) for who in guards]
            ban = words("ban.unless", ban=ban, who=words.listing(either, "or", most=len(either)))
        if on_trips and key not in NAMES_ITS_PLACE:
            where = words("ban.among", where=where, there=there)
        return ban if rule.where == "everywhere" else words("ban.where", where=where, ban=ban)

    def _look_up(self, tokens: list[str]) -> tuple[str | None, dict[str, object]]:
        """The sentence that has this shape, and the values for its placeholders."""
        for key, shapes in SHAPES.items():
            for shape in (shape.split() for shape in shapes):
                slots = {slot: token for slot, token in zip(shape, tokens) if slot.isupper()}
                is_same = [slots.get(word, word) for word in shape] == tokens
                if is_same and all(self._fits(*slot) for slot in slots.items()):
                    named = [self.groups[who].members for slot, who in slots.items() if slot != "N"]
                    if sum(map(len, named)) == len(
                        set().union(*named)
                    ):  # nobody is with themselves
                        return key, {s.lower(): self._noun(s, who) for s, who in slots.items()}
        return None, {}

    def _fits(self, slot: str, token: str) -> bool:
        if slot == "N":
            return bool(re.fullmatch(r"[0-9.]+", token))
        is_named = token in self.groups and token != "everyone"
        return is_named and (slot in ("ANY", "ALSO") or (slot == "ONE") == self._is_one(token))

    def _is_one(self, who: str) -> bool:
        return who in self.actors and self.core.counts[self.actors[who]] == 1

    def _noun(self, slot: str, who: str) -> object:
        """A name as its slot needs it: "the wolf", "hens", "hen", "any hen", "at least one hen"."""
        naming, actor = self.core.naming, self.actors.get(who, -1)
        if slot == "N":
            return Fraction(who)
        if self._is_one(who):
            return naming.definite(actor)
        if slot in ("FEW", "MANY"):
            return naming.labels[actor] if actor >= 0 else naming.bearers(who)
        member = naming.member(actor) if actor >= 0 else naming.bearer(who)
        article = "ban.at_least_one" if slot == "GUARD" else "ban.any"
        return member if slot == "SOME" else self.words(article, who=member)

    def _place(self, place: str) -> str:
        """Where a rule on crossings counts: aboard, on a bank, or both."""
        if place.startswith("+"):
            return self.words.listing([self._place(""), self._place(place[1:])], "or")
        if place in self.banks:
            return self.core.naming.at(self.banks[place])
        return self.words(f"condition.place.{place or 'aboard'}")


def _take_apart(case: str) -> tuple[list[str], list[str], set[str]]:
    """A rule's tokens without its guards; those guards; and the places before its names' dots."""
    operands, guards, places = list[str](), list[str](), set[str]()
    for operand in case.split(" and "):
        for spelling, usual in SPELLINGS.items():
            operand = re.sub(spelling, usual, operand)
        places |= {place for place, _ in _NAME.findall(operand)}
        operand = _NAME.sub(r"\2", operand)
        if match := _GUARDS.fullmatch(operand):
            guards += (match[1] or match[2]).split(" or ")
        else:
            operands.append(operand)
    return " and ".join(operands).split(), guards, places
