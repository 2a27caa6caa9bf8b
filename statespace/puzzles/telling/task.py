"""A puzzle in plain sentences: enough to solve it with nothing else to hand."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from statespace.language import ENGLISH
from statespace.language.report import Table
from statespace.puzzles.compiled import PLACES, CompiledPuzzle
from statespace.puzzles.parts import Rule
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.rules.parser import tokens_in
from statespace.puzzles.symmetry.families import family_sentences, find_families
from statespace.puzzles.telling.bans import Bans
from statespace.support.text import clause


def boat_sentences(core: CompiledPuzzle) -> list[str]:
    """What each boat cannot do."""
    return list(chain(*map(Task(core).limits, range(len(core.boats)))))


def ban_sentences(core: CompiledPuzzle, rule: Rule) -> list[str]:
    """What one rule forbids; nothing if it can only be quoted."""
    return list(map(core.naming.with_capital, Task(core).bans_of(rule)))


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
        quoted: list[str] = []  # the tokens of the rules that are given as expressions
        for rule, law in zip(core.rules, core.rule_laws):
            where, (shape, names) = self._where(rule), self._shape(rule)
            bans = self.bans_of(rule)
            if not bans and isinstance(rule.unsafe, str):
                quoted += tokens_in(rule.unsafe)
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

    def _meanings(self, quoted: list[str]) -> Iterator[str]:
        """Of the tags that the rules use, and of the other words in those that are quoted."""
        bans, words = self.bans, self.words
        own = bans.groups.keys() - {"everyone"}
        tags = own.intersection(w.rpartition(".")[2] for w in self.core.mentioned) - {*bans.actors}
        names = {self._label(tag): tag for tag in sorted(tags)}
        if quoted:
            yield words("task.meaning.names")
        for word in dict.fromkeys(part for token in quoted for part in token.split(".")):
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
