"""Rules as a puzzle book words them: "The wolf must never be with the goat unless…"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import TypeGuard

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.parts import Rule
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.expression import Compare, Expression, Not, Number
from statespace.puzzles.rules.parser import canonical, parse
from statespace.puzzles.values import Exact

NAME_THEIR_PLACE = {
    "one",
    "some",
    "alone",
    "nobody",
    "most",
    "most_everyone",
    "most_weight",
    "under_weight",
}
ABOUT_THE_PAST = {
    "most_elapsed",
    "under_elapsed",
    "most_crossings",
    "most_trips",
    "no_trips",
    "twice",
}
COUNTED = {"one", "group", "everyone", "trips", "crossings"}  # the kinds of name that are whole


@dataclass(frozen=True)
class Name(Expression):
    """A name as it was written: "origin.wolf" is `Name("one", "wolf", ("origin",))`.

    Its kind is "one" for an individual, "group" for a group or a tag, "trips" or "previous" for
    what is remembered of an individual, and otherwise the word itself, such as "weight". Without
    crossing times, that of "elapsed" is "crossings".
    """

    kind: str
    who: str
    places: tuple[str, ...] = ("",)


class Bans(dict[str, Expression]):
    """Words the rules that have a common shape. It is also the scope that they are parsed in."""

    def __init__(self, core: CompiledPuzzle) -> None:
        self.core, self.words, self.groups = core, core.words, core.scope.groups
        self.actors = {canonical(name): index for index, name in enumerate(core.names)}
        self.banks = {canonical(bank): index for index, bank in enumerate(core.banks)}
        super().__init__({n: value for n, value in core.scope.items() if n not in self.groups})

    def __missing__(self, name: str) -> Name:
        place, _, who = name.rpartition(".")
        is_one = who in self.actors and self.core.counts[self.actors[who]] == 1
        if place in ("previous", "trips") and place not in self.banks:
            return Name(place if is_one else name, who)
        is_group = who in self.groups and who != "everyone"
        kind = "crossings" if who == "elapsed" and not self.core.timed else who
        return Name("one" if is_one else "group" if is_group else kind, who, (place,))

    def sentences(self, rule: Rule, where: str) -> list[str]:
        """One for each thing that a rule forbids; none unless they say exactly what it does."""
        if not isinstance(rule.unsafe, str):
            return []
        test = parse(rule.unsafe, self)
        cases = test.parts if isinstance(test, ex.Or) else [test]
        bans = [self._ban(list(_conditions(case)), rule, where) for case in cases]
        return [self.words("ban.sentence", ban=ban) for ban in bans] if all(bans) else []

    def _ban(self, conditions: list[Expression], rule: Rule, where: str) -> str | None:
        """One clause for conditions that must not all hold; None if no sentence says just that."""
        # Those who must be away are the guards: "…unless the farmer is there too".
        words, guards = self.words, [c.parts[0] for c in conditions if isinstance(c, Not)]
        key, parts = _shape([c for c in conditions if not isinstance(c, Not)])
        places = {p.places for c in conditions for p in c.walk() if isinstance(p, Name)}
        met = [m for p in parts.values() if _is_party(p) for m in self.groups[p.who].members]
        overlap = len(set(met)) < len(met)  # the sentence would have someone "with" themselves
        if not key or overlap or len(places) > 1 or not all(map(_is_party, guards)):
            return None
        nouns = {role: self._noun(role, part) for role, part in parts.items()}
        if key in ABOUT_THE_PAST:
            is_narrowed = guards or rule.from_ or rule.to or rule.boat
            return None if is_narrowed else words(f"ban.{key}", **nouns)

        on_trips = self.core.judges_crossings(rule)
        there = words.listing([self._place(place, on_trips) for place in places.pop()], "or")
        ban = words(f"ban.{key}", there=there, **nouns)
        if either := [str(self._noun("guard", guard)) for guard in guards]:
            ban = words("ban.unless", ban=ban, who=words.listing(either, "or", most=len(either)))
        if on_trips and key not in NAME_THEIR_PLACE:
            where = words("ban.among", where=where, there=there)
        return ban if rule.where == "everywhere" else words("ban.where", where=where, ban=ban)

    def _noun(self, role: str, part: Expression) -> object:
        """A number, or a name as its role needs it: "the wolf", "hens", "hen" or "any hen"."""
        if not isinstance(part, Name):
            return ex.as_ratio(part).exactly([])
        naming, who = self.core.naming, self.actors.get(part.who, part.who)
        if part.kind == "one":
            return naming.definite(self.actors[part.who])
        if role in ("few", "many"):
            return naming.plural(who)
        article = "ban.at_least_one" if role == "guard" else "ban.any"
        return naming.each(who) if role == "some" else self.words(article, who=naming.each(who))

    def _place(self, place: str, on_trips: bool) -> str:
        if place in self.banks:
            return self.core.naming.at(self.banks[place])
        return self.words(f"condition.place.{place or 'aboard'}" if on_trips else "ban.present")


def _shape(conditions: list[Expression]) -> tuple[str, dict[str, Expression]]:
    """The sentence under [ban] that forbids just these together, and what fills it; or no key."""
    parties = sorted(filter(_is_party, conditions), key=lambda party: party.kind != "one")
    match parties, [condition for condition in conditions if not _is_party(condition)]:
        case [Name("one") as one, *others], [] if len(others) <= 2:
            key = ("one", "with", "with_both")[len(others)]
            return key, dict(zip(("one", "other", "third"), [one, *others]))
        case [some, *others], [] if len(others) <= 1:
            return "some_with" if others else "some", dict(zip(("some", "other"), [some, *others]))
        case [Name("one") as one], [ex.Or((other, third))] if _is_party(other) and _is_party(third):
            return "with_either", {"one": one, "other": other, "third": third}
        case [Name("one") as one], [Compare((Name("everyone"), Number(1)), ("==",))]:
            return "alone", {"one": one}
        case [Name("one", who) as one], [Name("previous", before)] if before == who:
            return "twice", {"one": one}
        case _, [Compare((Name("group") as few, Name("group") as many), ("<",))]:
            if parties in ([], [few], [few, many], [many, few]):
                return "outnumber" if parties else "more", {"few": few, "many": many}
        case [Name("group") as a, b], [Compare((ex.Sum((few, ex.Negative((many,)))), n), ("<",))]:
            if {few, many} == {a, b} and isinstance(n, Number) and n.number >= 0:
                return "lead" if n.number else "outnumber", {"few": few, "many": many, "n": n}
        case _, [Compare((Name("group") as few, Name("group") as many), ("<=",))]:
            if parties in ([], [many], [few], [few, many], [many, few]):
                key = "majority" if few in parties else "minority" if parties else "always_more"
                return key, {"few": few, "many": many}
        case [], [Compare((Number(0), Name("everyone")), ("<",))]:
            return "nobody", {}
        case [], [Compare((n, Name("weight" | "elapsed" as kind)), ("<=",))] if _amount(n):
            return f"under_{kind}", {"n": n}
        case [], [Compare((Number() as n, Name("group") as many), ("<",))] if n.number > 0:
            return "most", {"many": many, "n": n}
        case _, [Compare((n, Name(kind, who)), ("<",))] if (most := _amount(n)) is not None:
            if kind == "trips" and parties in ([], [Name("one", who)]):
                return "most_trips" if most else "no_trips", {"one": Name("one", who), "n": n}
            if kind in ("everyone", "weight", "elapsed", "crossings") and not parties:
                return f"most_{kind}", {"n": n}
    return "", {}


def _conditions(test: Expression) -> Iterator[Expression]:
    """Tests that all hold just when this one does, each in the one spelling that `_shape` knows."""
    match test:
        case ex.And(parts):
            yield from (condition for part in parts for condition in _conditions(part))
        case Not((ex.Or(parts),)):
            yield from (Not((part,)) for part in parts)
        case Compare((a, b, *others), (sign, *signs)) if others:
            links = Compare((a, b), (sign,)), Compare((b, *others), tuple(signs))
            yield from _conditions(ex.And(links))
        case Compare((a, b), (">" | ">=" as sign,)):
            yield from _conditions(Compare((b, a), (sign.replace(">", "<"),)))
        case Compare() if (strict := _in_whole_numbers(test)) != test:
            yield from _conditions(strict)
        case Compare((Number(0), who), ("<",)) if _is_party(who):
            yield who
        case Compare((who, Number(0)), ("==",)) | Compare((Name() as who, Number(1)), ("<",)) if (
            _is_whole(who)
        ):
            yield Not((who,))
        case Not((ex.Sum() as total,)):
            yield from (Not((name,)) for name in _conditions(total))
        case ex.Sum((Name() as a, Name() as b)) if _is_party(a) and _is_party(b) and a.who == b.who:
            yield replace(a, places=a.places + b.places)  # as in `wolf + island.wolf`
        case _:
            yield test


def _in_whole_numbers(test: Compare) -> Compare:
    """A bound on a count, with "<" and a whole number: `2 <= hens` and `1.5 < hens` are alike."""
    (a, b), [sign] = test.parts, test.signs
    if sign in ("<", "<=") and (n := _amount(a)) is not None and _is_whole(b):
        return Compare((Number(floor(n) if sign == "<" else ceil(n) - 1), b), ("<",))
    if sign in ("<", "<=") and (n := _amount(b)) is not None and _is_whole(a):
        return Compare((a, Number(ceil(n) if sign == "<" else floor(n) + 1)), ("<",))
    return test


def _amount(value: Expression) -> Exact | None:
    """Of a plain number from 0 up. No sentence is made for any other."""
    if not isinstance(value, Number | ex.Ratio):
        return None
    amount = ex.as_ratio(value).exactly([])
    return amount if amount >= 0 else None


def _is_whole(value: Expression) -> bool:
    if isinstance(value, ex.Sum | ex.Negative):
        return all(map(_is_whole, value.parts))
    return isinstance(value, Name) and value.kind in COUNTED


def _is_party(value: Expression) -> TypeGuard[Name]:
    return isinstance(value, Name) and value.kind in ("one", "group")
