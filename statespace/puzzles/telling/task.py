"""A puzzle in plain sentences: enough to solve it with nothing else to hand."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain

from statespace.language.report import Table
from statespace.puzzles.compiled import PLACES, CompiledPuzzle
from statespace.puzzles.parts import Rule
from statespace.puzzles.rules.parser import words_in
from statespace.puzzles.symmetry.families import family_sentences, find_families
from statespace.puzzles.telling.bans import BUILT_IN_WORDS, Bans

FEWEST_ALIKE = 3  # rules that are told as one


def task_sentences(core: CompiledPuzzle) -> list[str]:
    """Its story, if it has one, and then every fact that bears on the answer."""
    facts = [sentence for paragraph in _Task(core).paragraphs() for sentence in paragraph]
    return [core.game.description, *facts] if core.game.description else facts


def boat_sentences(core: CompiledPuzzle) -> list[str]:
    """What each boat cannot do."""
    task = _Task(core)
    return [limit for index in range(len(core.boats)) for limit in task.limits(index)]


def task_report(core: CompiledPuzzle, source: str | None) -> list[str | Table]:
    """The same under the puzzle's name, a sentence to a line; then who is alike, and its source."""
    facts = ["\n".join(paragraph) for paragraph in _Task(core).paragraphs()]
    alike = "\n".join(family_sentences(core, find_families(core)))
    source = source and core.words("task.source", source=source)
    return [part for part in (core.game.name, core.game.description, *facts, alike, source) if part]


class _Task:
    def __init__(self, core: CompiledPuzzle) -> None:
        self.core, self.naming = core, core.naming
        self.words, self.bans = core.words, Bans(core)
        self.cast = [actor for actor, count in enumerate(self.core.counts) if count]
        self.own_openings = tuple(f"{label} " for label in self.naming.labels)

    def paragraphs(self) -> list[list[str]]:
        aim = "least_time" if self.core.timed else "fewest_crossings"
        pace = [self.words("task.slowest")] if self.core.timed else []
        return [
            [*self._positions("start", self.core.starts), *self._goals(), *self._routes()],
            [*self._boats(), *self._amounts("weight"), *self._amounts("time"), *pace],
            [*self._rules()],
            [self.words(f"task.{aim}")],
        ]

    def _say(self, key: str, heads: dict[int, int], **values: object) -> str:
        """A sentence about so many of each of these actors."""
        naming = self.naming
        who = [
            naming.definite(actor) if naming.counts[actor] == 1 else naming.phrase(actor, count)
            for actor, count in heads.items()
        ]
        return self.words(
            f"task.{key}", who=self.words.in_runs(who), n=sum(heads.values()), **values
        )

    def _all_of(self, actors: Iterable[int]) -> dict[int, int]:
        return {actor: self.core.counts[actor] for actor in actors}

    def _positions(self, key: str, splits: Sequence[Sequence[int] | None]) -> Iterator[str]:
        for bank in range(len(self.core.banks)):
            there = {a: split[bank] for a in self.cast if (split := splits[a]) and split[bank]}
            if there and key == "goal" and there == self._all_of(self.cast):
                yield self.words("task.goal_for_all", place=self.naming.at(bank))
            elif there:
                yield self._say(key, there, place=self.naming.at(bank))

    def _goals(self) -> Iterator[str]:
        yield from self._positions("goal", self.core.goals)
        if free := [actor for actor in self.cast if self.core.goals[actor] is None]:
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
        def say(key: str, **values: object) -> str:
            return self.words(f"task.boat.{key}", boat=self.naming.boats[index], **values)

        boat = self.core.boats[index]
        if boat.goal is not None:
            yield say("goal", place=self.naming.at(boat.goal))
        if boat.capacity is not None:
            yield say("capacity", n=boat.capacity)
        if boat.max_weight is not None:
            yield say("max_weight", weight=boat.max_weight)
        if boat.min_load > 1:
            yield say("min_load", n=boat.min_load)
        if len(boat.rowers) < len(self.core.actors):
            rowers = [self.naming.any_one(actor) for actor in boat.rowers]
            yield say("rowers", who=self.words.listing(rowers, "or", most=len(rowers)))

    def _amounts(self, key: str) -> Iterator[str]:
        """A sentence for each different weight, or each different time."""
        by_amount: dict[object, list[int]] = {}
        for actor in self.cast:
            by_amount.setdefault(getattr(self.core.actors[actor], key), []).append(actor)
        for amount, actors in by_amount.items():
            if amount is not None:
                yield self._say(key, self._all_of(actors), amount=amount)

    def _rules(self) -> Iterator[str]:
        """What the names in the rules mean, and then each rule, once for all that are like it."""
        core, words = self.core, self.words
        told: dict[Hashable, dict[tuple[str, ...], list[str]]] = {}  # by shape, then by names
        quoted: list[str] = []  # the tokens of the rules that are given as expressions
        for rule in core.rules:
            where, (shape, names) = self._where(rule), self._shape(rule)
            bans = self.bans.sentences(rule, where)
            if not bans and isinstance(rule.unsafe, str):
                quoted += words_in(rule.unsafe)
            alike = told.setdefault((where, bool(bans), shape), {})
            alike.setdefault(names, bans or [self._as_written(rule, where)])

        if core.period is not None:
            yield words("task.period", n=core.period)
        yield from self._meanings(quoted)
        if any(rule.where == "everywhere" for rule in core.rules):
            yield words("task.rule.everywhere")
        for alike in told.values():
            first, *others = alike.values()
            if len(alike) >= FEWEST_ALIKE:
                others = [[self._likewise(list(alike))]]
            yield from map(self._with_capital, chain(first, *others))

    def _shape(self, rule: Rule) -> tuple[Hashable, tuple[str, ...]]:
        """A rule with gaps for its actors and tags, and the names that fill the gaps."""
        if not isinstance(rule.unsafe, str):
            return id(rule), ()
        groups, gaps, shape = self.bans.groups, dict[str, Hashable](), []
        for place, _, who in (word.rpartition(".") for word in words_in(rule.unsafe)):
            if who in groups and who != "everyone":
                gaps.setdefault(who, (len(gaps), who in self.bans.actors, groups[who].most))
            shape.append((place, gaps.get(who, who)))
        return tuple(shape), tuple(gaps)

    def _likewise(self, casts: list[tuple[str, ...]]) -> str:
        roles = [list(map(self._label, names)) for names in zip(*casts) if len(set(names)) > 1]
        units = [self.words.commas(unit) for unit in zip(*roles)]
        first, *others = (self.words("symmetry.unit", who=u) if roles[1:] else u for u in units)
        return self.words("task.rule.likewise", first=first, others=self.words.in_runs(others))

    def _as_written(self, rule: Rule, where: str) -> str:
        if not isinstance(rule.unsafe, str):
            return self.words("task.rule.bare", where=where, condition=self.core.reason_of(rule))
        key = "task.rule.with_reason" if rule.reason else "task.rule.bare"
        return self.words(key, where=where, condition=f"“{rule.wording}”", reason=rule.reason)

    def _with_capital(self, sentence: str) -> str:
        """A name keeps its case, since "a_1" and "A_1" may be two people."""
        is_ours = re.match("[a-z]+ ", sentence) and not sentence.startswith(self.own_openings)
        return sentence[0].upper() + sentence[1:] if is_ours else sentence

    def _meanings(self, quoted: list[str]) -> Iterator[str]:
        """Of the tags that the rules use, and of the other words in those that are quoted."""
        bans, words = self.bans, self.words
        tags = {word.rpartition(".")[2] for word in self.core.mentioned} - {
            *bans.actors,
            "everyone",
        }
        names = {self._label(who): who for who in bans.groups if who in tags}
        if quoted:
            yield words("task.meaning.names")
        for word in dict.fromkeys(part for token in quoted for part in token.split(".")):
            if word in bans.values:
                yield words("task.tag", tag=word, who=bans.values[word])
            elif word in {*BUILT_IN_WORDS, "everyone"} - bans.own_words:
                yield words(f"task.meaning.{word}")
            elif word in bans.groups and word != self._label(word):
                names[word] = word
        for shown, who in names.items():
            yield self._say("tag", self._all_of(bans.groups[who].members), tag=shown)

    def _label(self, who: str) -> str:
        """Of an actor or a tag."""
        if who in self.bans.actors:
            return self.naming.labels[self.bans.actors[who]]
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
