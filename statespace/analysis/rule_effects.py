"""What each rule does to a puzzle: the states that it makes unsafe, and the puzzle without it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from statespace.analysis.searches import search
from statespace.enumeration.folded.class_sieve import sieve_classes
from statespace.enumeration.folded.classes import ClassNumbering
from statespace.enumeration.numbering import Moorings
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.loading import Source
from statespace.puzzles.parts import Actor
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Expression
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.rules.parser import canonical, words_in
from statespace.puzzles.symmetry.alike_rules import rules_of_classes, twin_rules
from statespace.puzzles.symmetry.families import Family, find_families, placings
from statespace.space.statespace import StateSpace, as_space, explore
from statespace.support.arrays import Array
from statespace.support.errors import TooLarge
from statespace.support.limits import within_memory
from statespace.support.progress import progress
from statespace.support.text import clause

MOST_NAMED = 3  # reasons in one row, or rules by their numbers
LONG_COUNT = 10**15  # such a count would stretch the table, so it is rounded

T = TypeVar("T")
Effect = dict[str, Any]


@within_memory
def explain_rules(space: StateSpace | Source, /, **parameters: Any) -> "RuleEffects":
    """Say what each rule does, by solving the puzzle again without it.

    Args:
        space: a space, or whatever `explore` takes. In a folded one, rules that differ only in
            who is who share a row and are taken away together, and the counts are of classes.
        **parameters: as for `explore`.

    Returns:
        The `RuleEffects`: a row for each rule.

    Raises:
        InputError: the puzzle or a parameter is wrong.
        TooLarge: the puzzle itself is past the limits.

    >>> row = explain_rules("wolf-goat-cabbage")[0]
    >>> row["reason"], row["unsafe"], row["alone"], row["optimum_without"]
    ('the wolf eats the goat', 4, 2, 5)
    """
    space = as_space(space, **parameters)
    if isinstance(space.puzzle, Problem):
        return RuleEffects(space, _problem_rows(space, space.puzzle))
    return RuleEffects(space, _Rules(space, space.puzzle).rows())


class RuleEffects(Report, list[Effect]):
    """A list with a dict for each rule. It prints as a table.

    The keys of a row are `rules`, the rule's number from 1 in a list; its `reason`; `unsafe`, the
    states that break it; `alone`, those that break no other rule; `optimum_without`; the `status`
    of the puzzle without it, which is "solvable", "unsolvable" or "too large"; and whether it
    `changes_nothing`. What is too large to work out is None.

    >>> [row["status"] for row in explain_rules("missionaries")]
    ['solvable']
    """

    def __init__(self, space: StateSpace, rows: list[Effect]) -> None:
        super().__init__(rows)
        self._puzzle, self._folded = space.puzzle, space.is_folded
        self._optimum = space._core.census.optimum

    def to_dict(self) -> dict[str, Any]:
        """What `explain --rules --json` prints.

        >>> explain_rules("missionaries").to_dict()["optimum"]
        11
        """
        return {"puzzle": self._puzzle.name, "optimum": self._optimum, "rules": list(self)}

    def _report(self) -> list[str | Table]:
        words = self._puzzle._core.words
        name = self._puzzle._core.title
        if not self:
            return [words("effects.no_rules", name=name)]
        solved = "unsolvable" if self._optimum is None else "solvable"
        heading = words(f"effects.{solved}", name=name, optimum=self._optimum)
        key = words("effects.key.classes" if self._folded else "effects.key.states")
        columns = "rule", "unsafe", "alone", "without"
        header = [words(f"effects.table.{column}") for column in columns]
        table = Table(["#", *header], list(map(self._cells, self)), words)
        notes = [
            words("effects.changes_nothing", n=len(row["rules"]), rules=self._numbers(row))
            for row in self
            if row["changes_nothing"]
        ]
        if any(map(_is_past_limits, self)):
            notes.append(words("effects.past_limits"))
        parts: list[str | Table] = [words.sentences([heading, key]), table]
        return [*parts, "\n".join(notes)] if notes else parts

    def _cells(self, row: Effect) -> list[Cell]:
        words = self._puzzle._core.words

        def count(n: int | None) -> Cell:
            if n is None:
                return words("effects.status.too_large")
            return n if n < LONG_COUNT else words.short_number(n)

        without = row["optimum_without"]
        if without is None:
            without = words(f"effects.status.{row['status'].replace(' ', '_')}")
        counts = count(row["unsafe"]), count(row["alone"])
        return [self._numbers(row), row["reason"], *counts, without]

    def _numbers(self, row: Effect) -> str:
        return self._puzzle._core.words.listing(list(map(str, row["rules"])), most=MOST_NAMED)


def _is_past_limits(row: Effect) -> bool:
    return row["unsafe"] is None or row["alone"] is None or row["status"] == "too large"


def _effect(
    *,
    unsafe: int | None,
    alone: int | None,
    optimum: float | None,
    refused: bool,
    unchanged: bool | None,
) -> Effect:
    """A row, but for its name. The optimum or the refusal is that of the puzzle without it."""
    status = "too large" if refused else "unsolvable" if optimum is None else "solvable"
    return {
        "unsafe": unsafe,
        "alone": alone,
        "optimum_without": optimum,
        "status": status,
        "changes_nothing": unchanged,
    }


def _unless_too_large(work: Callable[[], T]) -> T | None:
    with suppress(TooLarge):
        return work()
    return None


def _problem_rows(space: StateSpace, problem: Problem) -> list[Effect]:
    """A `Problem` has one rule, `unsafe`, since any reason that it gives may hide another."""
    if problem.unsafe is None:
        return []
    enumeration, words = space._core.enumeration, problem._core.words
    unsafe = np.setdiff1d(enumeration.every(), enumeration.safe)
    reasons = list(dict.fromkeys(enumeration.reasons(unsafe))) or [words("rule.forbidden")]
    name = {"rules": [1], "reason": words.listing(reasons, "or", most=MOST_NAMED)}
    # Without its rule a problem often has no end, and yet a search finds the best solution.
    freer = replace(problem, unsafe=None)
    found = _unless_too_large(lambda: search(freer, "ucs", limits=space.limits))
    optimum = found.solution.cost if found and found.solution is not None else None
    count, refused = len(unsafe), found is None
    effect = _effect(
        unsafe=count, alone=count, optimum=optimum, refused=refused, unchanged=count == 0
    )
    return [name | effect]


class _Rules:
    """Works out the rows of a river puzzle. Rules go by their indices.

    The space of the puzzle without a row's rules is called *freer*; it is None if it is too large.
    """

    def __init__(self, space: StateSpace, puzzle: Puzzle) -> None:
        self.space, self.puzzle, self.core, self.limits = space, puzzle, puzzle._core, space.limits
        self.families = space._core.folding.families
        self.totals = space._core.census.totals

    def rows(self) -> list[Effect]:
        rows, folded = [], self.space.is_folded
        groups = (rules_of_classes if folded else twin_rules)(self.core, self.families)
        for group in progress(groups, "trying rules"):
            # Twins each get a row, but only the first is worked out.
            by_row = [group] if folded else [[rule] for rule in group]
            effect = self._effect_of(by_row[0])
            rows += [self._name(rules) | effect for rules in by_row]
        return sorted(rows, key=lambda row: row["rules"])

    def _name(self, rules: list[int]) -> Effect:
        reason, *others = dict.fromkeys(self.core.rule_laws[rule].reason for rule in rules)
        if others:
            reason = self.core.words("effects.and_the_like", reason=clause(reason))
        return {"rules": [rule + 1 for rule in rules], "reason": reason}

    def _effect_of(self, rules: list[int]) -> Effect:
        without = self._without(rules)
        freer = self._explore(without)
        unsafe, alone = self._unsafe_and_alone(rules, freer)
        optimum = freer._core.census.optimum if freer else None
        unchanged = False if alone else self._changes_nothing(rules, without, freer)
        return _effect(
            unsafe=unsafe, alone=alone, optimum=optimum, refused=freer is None, unchanged=unchanged
        )

    def _explore(self, variant: Puzzle) -> StateSpace | None:
        return _unless_too_large(lambda: explore(variant, limits=self.limits))

    def _without(self, rules: list[int]) -> Puzzle:
        """The puzzle without these rules, and without its period if only they read `turn`."""
        others = [rule for index, rule in enumerate(self.puzzle.rules) if index not in rules]
        texts = (rule.unsafe for rule in others if isinstance(rule.unsafe, str))
        has_turns = any("turn" in words_in(text) for text in texts)
        return replace(self.puzzle, rules=others, period=self.puzzle.period if has_turns else None)

    def _changes_nothing(
        self, rules: list[int], without: Puzzle, freer: StateSpace | None
    ) -> bool | None:
        """Taking a rule away only adds, so equal counts mean the same states and crossings."""
        if freer and freer.optimum != self.space.optimum:
            return False
        if without._core.memories != self.core.memories:  # then its states are of another shape
            freer = self._explore(self._muted(rules))
            if freer is None:
                return False  # it has outgrown the limits that held the puzzle
        return freer.summary() == self.space.unfolded().summary() if freer else None

    def _muted(self, rules: list[int]) -> Puzzle:
        """The puzzle where these rules still remember, but judge no trip."""
        bank, muted = self.puzzle.banks[:1], list(self.puzzle.rules)
        for rule in rules:
            muted[rule] = replace(muted[rule], from_=bank, to=bank)  # no trip ends where it began
        return replace(self.puzzle, rules=muted)

    def _unsafe_and_alone(
        self, rules: list[int], freer: StateSpace | None
    ) -> tuple[int | None, int | None]:
        """How many states break these rules, and how many of those break no other."""
        # By identity, since a rule that is given twice makes two equal laws.
        own_ids = {id(self.core.rule_laws[rule]) for rule in rules}
        own = [law for law in self.core.laws.laws if id(law) in own_ids]
        others = [law for law in self.core.laws.laws if id(law) not in own_ids]
        if not own:  # they hold only afloat, or on crossings
            return 0, 0
        if self.core.remembers:
            keeping = self._met_states_keeping
        elif self.space.is_folded and self.families:
            keeping = self._classes_keeping
        else:  # the row is one rule, and what only it makes unsafe is safe in the freer space
            unsafe = _unless_too_large(lambda: self._states_breaking(rules[0]))
            alone = freer._core.census.totals.safe - self.totals.safe if freer else None
            return unsafe, alone
        return (
            _unless_too_large(lambda: self.totals.states - keeping(own)),
            _unless_too_large(lambda: keeping(others) - self.totals.safe),
        )

    def _met_states_keeping(self, laws: Sequence[Law]) -> int:
        """Where rules remember, the states are only those that were met."""
        enumeration = self.space._core.enumeration
        heads, _ = enumeration.decode(enumeration.every())
        broken = replace(self.core.laws, laws=tuple(laws)).first_broken(heads)
        return int((broken < 0).all(axis=0).sum())

    def _classes_keeping(self, laws: Sequence[Law]) -> int:
        _, lawful = self._sieve(self.core, self.families, laws)
        return len(lawful) * Moorings(self.core, self.limits).per_placing

    def _states_breaking(self, index: int) -> int:
        """The same share of the states break a rule as of the placings of those whom it names."""
        bare = self._bare_puzzle(index)._core
        numbering, lawful = self._sieve(bare, find_families(bare), bare.laws.laws)
        every = placings(bare.counts, len(bare.banks))
        breaking = every - sum(numbering.sizes(lawful))
        return self.totals.states * breaking // every

    def _bare_puzzle(self, index: int) -> Puzzle:
        """One rule, and only what it reads of the actors. So many are alike, and it folds well."""
        core, rule, test = self.core, self.puzzle.rules[index], self.core.rule_laws[index].test

        def reads(word: str) -> bool:
            return words is None or canonical(word) in words

        # A function may read anything. And a puzzle needs an actor, even if its rule names none.
        words = set(words_in(rule.unsafe)) if isinstance(rule.unsafe, str) else None
        named = test.actors() | {0} if isinstance(test, Expression) else range(len(core.actors))
        cast = [
            Actor(
                actor.name,
                count,
                tags=list(filter(reads, actor.tags)),
                weight=actor.weight if reads("weight") else None,
            )
            for position, (actor, count) in enumerate(zip(core.actors, core.counts))
            if position in named
        ]
        return Puzzle(cast, rules=[rule], banks=core.banks, parameters=core.parameters)

    def _sieve(
        self, core: CompiledPuzzle, families: Sequence[Family], laws: Sequence[Law]
    ) -> tuple[ClassNumbering, Array]:
        """The classes of placings that break none of these laws."""
        numbering = ClassNumbering(families, core.counts, len(core.banks))
        laws_at = [(replace(core.laws, laws=tuple(laws)), slice(None))]
        require = partial(self.limits.require, "states", what="the safe states")
        return numbering, sieve_classes(numbering, laws_at, require)
