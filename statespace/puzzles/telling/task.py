"""A puzzle in plain sentences: enough to solve it with nothing else to hand."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from statespace.language.report import Table
from statespace.puzzles.compiled import PLACES, CompiledPuzzle
from statespace.puzzles.parts import Rule
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.symmetry.families import family_sentences, find_families
from statespace.puzzles.telling.conditions import Conditions

Value = TypeVar("Value", bound=Hashable)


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
        self.words, self.conditions = core.words, Conditions(core)
        self.cast = [actor for actor, count in enumerate(self.core.counts) if count]

    def paragraphs(self) -> list[list[str]]:
        aim = "least_time" if self.core.timed else "fewest_crossings"
        return [
            [*self._positions("start", self.core.starts), *self._goals(), *self._routes()],
            [*self._boats(), *self._fleet(), *self._amounts("weight"), *self._times()],
            [*self._tags(), *self._rules()],
            [self.words(f"task.{aim}")],
        ]

    def _say(self, key: str, heads: dict[int, int], **values: object) -> str:
        """A sentence about so many of each of these actors."""
        naming = self.naming
        who = [
            naming.definite(actor) if naming.counts[actor] == 1 else naming.phrase(actor, count)
            for actor, count in heads.items()
        ]
        listed = self.words.listing(who, most=len(who))
        return self.words(f"task.{key}", who=listed, n=sum(heads.values()), **values)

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
        banks, words = self.naming.banks, self.words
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

    def _fleet(self) -> Iterator[str]:
        if len(self.core.boats) > 1:
            yield self.words("task.at_once" if self.core.simultaneous else "task.one_at_a_time")

    def _amounts(self, key: str) -> Iterator[str]:
        """A sentence for each different weight, or each different time."""
        amounts = ((actor, getattr(self.core.actors[actor], key)) for actor in self.cast)
        for amount, actors in _grouped(amounts).items():
            if amount is not None:
                yield self._say(key, self._all_of(actors), amount=amount)

    def _times(self) -> Iterator[str]:
        yield from self._amounts("time")
        if self.core.timed:
            yield self.words("task.slowest")

    def _tags(self) -> Iterator[str]:
        tags = ((actor, tag) for actor in self.cast for tag in self.core.actors[actor].tags)
        for tag, actors in _grouped(tags).items():
            yield self._say("tag", self._all_of(actors), tag=self.words.name(tag, 2) or tag)

    def _rules(self) -> Iterator[str]:
        if self.core.period is not None:
            yield self.words("task.period", n=self.core.period)
        trip_laws = iter(self.core.trip_laws.laws)
        for rule in self.core.rules:
            on_crossing = self.core.judges_crossings(rule)
            where = self._trips(next(trip_laws)) if on_crossing else self._places(rule)
            if callable(rule.unsafe):
                reason = self.core.reason_of(rule)
                yield self.words("task.rule.bare", where=where, condition=reason)
            else:
                condition = self.conditions.clause(rule.unsafe, on_crossing)
                key = "task.rule.with_reason" if rule.reason else "task.rule.bare"
                yield self.words(key, where=where, condition=condition, reason=rule.reason)

    def _places(self, rule: Rule) -> str:
        if rule.where in PLACES:
            return self.words(f"task.where.{rule.where}")
        return self.naming.at(self.core.banks.index(rule.where))

    def _trips(self, law: Law) -> str:
        def either(key: str, indices: frozenset[int] | None, labels: Sequence[str]) -> str:
            if indices is None:
                return ""
            names = self.words.listing([labels[index] for index in sorted(indices)], "or", most=100)
            return self.words(f"task.where.{key}", names=names)

        return self.words(
            "task.where.crossings",
            boat=either("boat", law.boats, self.naming.boats),
            origin=either("origin", law.origins, self.naming.banks),
            destination=either("destination", law.destinations, self.naming.banks),
        )


def _grouped(pairs: Iterable[tuple[int, Value]]) -> dict[Value, list[int]]:
    groups: dict[Value, list[int]] = {}
    for actor, value in pairs:
        groups.setdefault(value, []).append(actor)
    return groups
