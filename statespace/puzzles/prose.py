"""A puzzle in plain sentences: enough to solve it with nothing else to hand.

`Task` words the facts. `Bans` words a rule as a puzzle book would: "The wolf must never be with the
goat unless…".
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain
from math import ceil, floor
from typing import TypeGuard

from statespace.language import ENGLISH
from statespace.language.report import Table
from statespace.puzzles.compiled import PLACES, CompiledPuzzle
from statespace.puzzles.parts import Rule
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.expression import Compare, Expression, Not, Number
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.rules.parser import canonical, parse, tokens_in
from statespace.puzzles.symmetry.families import family_sentences, find_families
from statespace.puzzles.values import Exact
from statespace.support.text import clause


def boat_sentences(core: CompiledPuzzle) -> list[str]:
    """What each boat cannot do."""
    return list(chain(*map(Task(core).limits, range(len(core.boats)))))


def ban_sentences(core: CompiledPuzzle, rule: Rule) -> list[str]:
    """What one rule forbids; nothing if it can only be quoted."""
    return list(map(core.naming.with_capital, Task(core).bans_of(rule)))


def time_limit(core: CompiledPuzzle) -> Exact | None:
    """The most that a whole game may cost, if a rule on every crossing says so."""
    tick = Fraction(1, core.time_scale)  # the least step
    limits = []
    for rule in filter(core.judges_crossings, core.rules):
        if isinstance(rule.unsafe, str) and not (rule.from_ or rule.to or rule.boat):
            for key, parts in map(_shape, _cases(parse(rule.unsafe, Bans(core)))):
                if key in ("most_elapsed", "most_crossings", "under_elapsed"):
                    bound = ex.as_ratio(parts["n"]).exactly([])
                    is_under = key == "under_elapsed"
                    limits.append((ceil(bound / tick) - 1) * tick if is_under else bound)
    return min(limits, default=None)


class Task:
    """Words every fact that bears on a puzzle's answer."""

    def __init__(self, core: CompiledPuzzle) -> None:
        self.core, self.naming = core, core.naming
        self.words, self.bans = core.words, Bans(core)
        self.cast = [actor for actor, count in enumerate(self.core.counts) if count]

    def sentences(self) -> list[str]:
        """Its story, if it has one, and then the facts."""
        return list(filter(None, chain([self.core.game.description], *self._paragraphs())))

    def report(self, source: str | None) -> list[str | Table]:
        """The same under its name, a sentence to a line; then who is alike, and its source."""
        core, facts = self.core, map("\n".join, self._paragraphs())
        alike = "\n".join(family_sentences(core, find_families(core)))
        source = source and self.words("task.source", source=source)
        return [part for part in (core.title, core.game.description, *facts, alike, source) if part]

    def _paragraphs(self) -> list[list[str]]:
        pace = [self.words("task.slowest")] if self.core.timed else []
        ends = self._positions("start", self.core.starts), self._positions("goal", self.core.goals)
        return [
            [*chain(*ends), *self._routes()],
            [*self._boats(), *self._amounts("weight"), *self._amounts("time"), *pace],
            [*self._rules()],
            [self.words("task.least_time" if self.core.timed else "task.fewest_crossings")],
        ]

    def _say(self, key: str, heads: dict[int, int], **values: object) -> str:
        """A sentence about so many of each of these actors."""
        who = self.words.in_runs([self.naming.some(*some) for some in heads.items()])
        return self.words(f"task.{key}", who=who, n=sum(heads.values()), **values)

    def _all_of(self, actors: Iterable[int]) -> dict[int, int]:
        return {actor: self.core.counts[actor] for actor in actors}

    def _positions(self, key: str, splits: Sequence[Sequence[int] | None]) -> Iterator[str]:
        for bank in range(len(self.core.banks)):
            there = {a: split[bank] for a in self.cast if (split := splits[a]) and split[bank]}
            if there and key == "goal" and there == self._all_of(self.cast):
                yield self.words("task.goal_for_all", place=self.naming.at(bank))
            elif there:
                yield self._say(key, there, place=self.naming.at(bank))
        if free := [actor for actor in self.cast if splits[actor] is None]:
            yield self._say("goal_anywhere", self._all_of(free))

    def _routes(self) -> Iterator[str]:
        words, banks = self.words, [*map(self.naming.the_bank, range(len(self.core.banks)))]
        pairs = [
            words("task.route", a=banks[a], b=banks[b])
            for a, neighbours in enumerate(self.core.neighbours)
            for b in neighbours
            if a < b
        ]
        if not pairs:
            yield words("task.no_routes")
        elif len(banks) > 2 and self.core.routes is None:
            yield words("task.every_route", banks=words.listing(banks, most=len(banks)))
        elif len(banks) > 2:
            yield words("task.routes", routes=words.listing(pairs, "or", most=len(pairs)))

    def _boats(self) -> Iterator[str]:
        for index, boat in enumerate(self.core.boats):
            name = self.naming.boats[index]
            yield self.words("task.boat.start", boat=name, place=self.naming.at(boat.start))
            yield from self.limits(index)
            if len(boat.rowers) == len(self.core.actors):
                yield self.words("task.boat.anyone_rows", boat=name)
        if len(self.core.boats) > 1:
            yield self.words("task.at_once" if self.core.simultaneous else "task.one_at_a_time")

    def limits(self, index: int) -> Iterator[str]:
        boat, say = self.core.boats[index], partial(self.words, boat=self.naming.boats[index])
        if boat.goal is not None:
            yield say("task.boat.goal", place=self.naming.at(boat.goal))
        if boat.capacity is not None:
            yield say("task.boat.capacity", n=boat.capacity)
        if boat.max_weight is not None:
            yield say("task.boat.max_weight", weight=boat.max_weight)
        if boat.min_load > 1:
            yield say("task.boat.min_load", n=boat.min_load)
        if len(boat.rowers) < len(self.core.actors):
            rowers = [self.naming.any_one(actor) for actor in boat.rowers]
            yield say("task.boat.rowers", who=self.words.listing(rowers, "or", most=len(rowers)))

    def _amounts(self, key: str) -> Iterator[str]:
        """One sentence for all the weights, or all the times."""
        by_amount: dict[object, list[int]] = {}
        for actor in self.cast:
            by_amount.setdefault(getattr(self.core.actors[actor], key), []).append(actor)
        by_amount.pop(None, None)
        each = [self._say(f"{key}s.each", self._all_of(w), amount=n) for n, w in by_amount.items()]
        if listed := self.words.listing(each, most=len(each)):
            yield self.naming.with_capital(self.words(f"task.{key}s.all", each=listed))

    def _rules(self) -> Iterator[str]:
        """What the names in the rules mean, and then each rule, once for all that are like it."""
        core, words = self.core, self.words
        told: dict[Hashable, dict[tuple[str, ...], list[str]]] = {}  # by shape, then by names
        quoted: list[Rule] = []  # those that are given as their expressions
        for rule, law in zip(core.rules, core.rule_laws):
            where, (shape, names) = self._where(rule), self._shape(rule)
            bans = self.bans_of(rule)
            if not bans and isinstance(rule.unsafe, str):
                quoted.append(rule)
            alike = told.setdefault((where, bool(bans), shape), {})
            alike.setdefault(names, bans or [self._as_written(rule, law, where)])

        if core.period is not None:
            yield words("task.period", n=core.period)
        yield from self._meanings(quoted)
        if "everywhere" in (wheres := {rule.where for rule in core.rules}):
            is_plain = len(wheres) == 1 and self.naming.boat_names == ("boat",)
            yield words("task.rule.all_everywhere" if is_plain else "task.rule.everywhere")
        for alike in told.values():
            # The first is said in full. A role is a gap that the others fill differently.
            first, *others = alike.values()
            roles = [list(map(self._label, names)) for names in zip(*alike) if len(set(names)) > 1]
            if len(alike) > 2 * max(len(roles), 2):  # fewer are easier to read one by one
                others = [[self._likewise(roles)]]
            yield from map(self.naming.with_capital, chain(first, *others))

    def bans_of(self, rule: Rule) -> list[str]:
        return self.bans.sentences(rule, self._where(rule))

    def _shape(self, rule: Rule) -> tuple[Hashable, tuple[str, ...]]:
        """A rule with gaps for its actors and tags, and the names that fill the gaps."""
        if not isinstance(rule.unsafe, str):
            return id(rule), ()
        groups, gaps, shape = self.bans.groups, dict[str, Hashable](), []
        for place, _, who in (word.rpartition(".") for word in tokens_in(rule.unsafe)):
            if who in groups and who != "everyone":
                gaps.setdefault(who, (len(gaps), who in self.bans.actors, groups[who].most))
            shape.append((place, gaps.get(who, who)))
        return tuple(shape), tuple(gaps)

    def _likewise(self, roles: list[list[str]]) -> str:
        units = [self.words.commas(unit) for unit in zip(*roles)]
        first, *others = (self.words("symmetry.unit", who=u) if roles[1:] else u for u in units)
        return self.words("task.rule.likewise", first=first, others=self.words.in_runs(others))

    def _as_written(self, rule: Rule, law: Law, where: str) -> str:
        if not isinstance(rule.unsafe, str):
            return self.words("task.rule.bare", where=where, condition=law.reason)
        key = "task.rule.with_reason" if rule.reason else "task.rule.bare"
        return self.words(
            key, where=where, condition=f"“{rule.wording}”", reason=clause(rule.reason or "")
        )

    def _meanings(self, quoted: list[Rule]) -> Iterator[str]:
        """Of the tags that the rules use, and of the other words in those that are quoted."""
        bans, words = self.bans, self.words
        own = bans.groups.keys() - {"everyone"}
        tags = own.intersection(w.rpartition(".")[2] for w in self.core.mentioned) - {*bans.actors}
        names = {self._label(tag): tag for tag in sorted(tags)}
        if quoted:
            yield words("task.quoted.names")
        if any(map(self.core.judges_crossings, quoted)):
            yield words("task.quoted.on_trips")
        tokens = [token for rule in quoted for token in tokens_in(str(rule.unsafe))]
        for word in dict.fromkeys(part for token in tokens for part in token.split(".")):
            if word in bans:  # a parameter
                yield words("task.tag", tag=word, who=bans[word].at([]))
            elif word in own:
                names |= {} if word == self._label(word) else {word: word}
            elif f"task.meaning.{word}" in ENGLISH.templates and word not in bans.banks:
                yield words(f"task.meaning.{word}")
        for shown, who in names.items():
            yield self._say("tag", self._all_of(bans.groups[who].members), tag=shown)

    def _label(self, who: str) -> str:
        """Of an actor or a tag."""
        if who in self.bans.actors:
            return self.naming.plural(self.bans.actors[who])
        return self.words.name(who, 2) or who

    def _where(self, rule: Rule) -> str:
        core, words = self.core, self.words
        if rule.where in PLACES:
            return words(f"task.where.{rule.where}")
        if not core.judges_crossings(rule):
            return self.naming.at(core.banks.index(rule.where))

        def either(key: str, names: Sequence[str] | None, labels: dict[str, str]) -> str:
            chosen = [labels[name] for name in names or ()]
            listed = words.listing(chosen, "or", most=len(chosen))
            return listed and words(f"task.where.{key}", names=listed)

        banks = {name: self.naming.the_bank(bank) for bank, name in enumerate(core.banks)}
        return words(
            "task.where.crossings",
            boat=either("boat", rule.boat, dict(zip(self.naming.boat_names, self.naming.boats))),
            origin=either("origin", rule.from_, banks),
            destination=either("destination", rule.to, banks),
        )


# Rules as a puzzle book words them. These are keys of the sentences under [ban].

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
        bans = [self._ban(case, rule, where) for case in _cases(parse(rule.unsafe, self))]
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


def _cases(test: Expression) -> list[list[Expression]]:
    """For each way in which a test can be true, the conditions that then hold together."""
    return [list(_conditions(case)) for case in (test.parts if isinstance(test, ex.Or) else [test])]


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
