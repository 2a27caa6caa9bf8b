"""What each rule does to a puzzle: the states that it makes unsafe, and the puzzle without it.

Rules go by their indices. The space of the puzzle without some of them is called *freer*.
Whatever is too large to work out is None.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from statespace.analysis.searches import search
from statespace.checking.losses import small_space
from statespace.enumeration.folded.classes import lawful_share
from statespace.language.report import Cell, Report, Table
from statespace.puzzles.loading import Source
from statespace.puzzles.parts import Actor
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Expression
from statespace.puzzles.rules.laws import Law, Laws
from statespace.puzzles.rules.parser import canonical, tokens_in
from statespace.puzzles.symmetry.families import find_families, rules_of_classes, twin_rules
from statespace.space.statespace import StateSpace, as_space
from statespace.support.errors import TooLarge
from statespace.support.limits import within_memory
from statespace.support.progress import progress
from statespace.support.text import clause

MOST_NAMED = 3  # reasons in one row, or rules by their numbers
LONG_COUNT = 10**15  # such a count would stretch the table, so it is rounded

Effect = dict[str, Any]


@within_memory
def explain_rules(space: StateSpace | Source, /, **parameters: Any) -> RuleEffects:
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
    return RuleEffects(space, _river_rows(space, space.puzzle))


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
        words, name = self._puzzle._core.words, self._puzzle._core.title
        if not self:
            return [words("effects.no_rules", name=name)]

        def count(n: int | None) -> Cell:
            return too_large if n is None else n if n < LONG_COUNT else words.short_number(n)

        too_large, rows, notes = words("effects.status.too_large"), [], []
        for row in self:
            numbers = words.listing(list(map(str, row["rules"])), most=MOST_NAMED)
            if (without := row["optimum_without"]) is None:
                without = words(f"effects.status.{row['status'].replace(' ', '_')}")
            counts = count(row["unsafe"]), count(row["alone"])
            rows.append([numbers, row["reason"], *counts, without])
            if row["changes_nothing"]:
                notes.append(words("effects.changes_nothing", n=len(row["rules"]), rules=numbers))
        if any(too_large in figures for _, _, *figures in rows):
            notes.append(words("effects.past_limits"))

        solved = "unsolvable" if self._optimum is None else "solvable"
        heading = words(f"effects.{solved}", name=name, optimum=self._optimum)
        key = words("effects.key.classes" if self._folded else "effects.key.states")
        header = [words(f"effects.table.{key}") for key in ("rule", "unsafe", "alone", "without")]
        table = Table(["#", *header], rows, words)
        return [words.sentences([heading, key]), table, *(["\n".join(notes)] if notes else [])]


def _outcome(optimum: float | None, refused: bool) -> Effect:
    """What a row says of the puzzle without its rules."""
    status = "too large" if refused else "unsolvable" if optimum is None else "solvable"
    return {"optimum_without": optimum, "status": status}


def _problem_rows(space: StateSpace, problem: Problem) -> list[Effect]:
    """A `Problem` has one rule, `unsafe`, since any reason that it gives may hide another."""
    if problem.unsafe is None:
        return []
    enumeration, words = space._core.enumeration, problem._core.words
    unsafe = np.setdiff1d(enumeration.every(), enumeration.safe)
    reasons = list(dict.fromkeys(enumeration.reasons(unsafe))) or [words("rule.forbidden")]
    reason = words.listing(reasons, "or", most=MOST_NAMED)
    try:  # without its rule a problem often has no end, and yet a search finds the best solution
        best = search(replace(problem, unsafe=None), "ucs", limits=space.limits).solution
        outcome = _outcome(best.cost if best else None, refused=False)
    except TooLarge:
        outcome = _outcome(None, refused=True)
    row = {"rules": [1], "reason": reason, "unsafe": len(unsafe), "alone": len(unsafe), **outcome}
    return [row | {"changes_nothing": len(unsafe) == 0}]


def _river_rows(space: StateSpace, puzzle: Puzzle) -> list[Effect]:
    """Alike rules share a row in a folded space. Elsewhere each gets a copy of the first's."""
    core, rows = puzzle._core, []
    grouping = rules_of_classes if space.is_folded else twin_rules
    for group in progress(grouping(core, space._core.folding.families), "trying rules"):
        by_row = [group] if space.is_folded else [[rule] for rule in group]
        effect = _effect(space, puzzle, by_row[0])
        for rules in by_row:
            reason, *others = dict.fromkeys(core.rule_laws[rule].reason for rule in rules)
            if others:
                reason = core.words("effects.and_the_like", reason=clause(reason))
            rows.append({"rules": [rule + 1 for rule in rules], "reason": reason, **effect})
    return sorted(rows, key=lambda row: row["rules"])


def _effect(space: StateSpace, puzzle: Puzzle, rules: list[int]) -> Effect:
    """The row of these rules, but for their numbers and their reason."""
    others = [rule for index, rule in enumerate(puzzle.rules) if index not in rules]
    has_turns = any("turn" in tokens_in(r.unsafe) for r in others if isinstance(r.unsafe, str))
    without = replace(puzzle, rules=others, period=puzzle.period if has_turns else None)
    freer = small_space(without, space.limits)
    unsafe, alone = _unsafe_and_alone(space, puzzle, rules, freer)
    outcome = _outcome(freer._core.census.optimum if freer else None, refused=freer is None)

    # Taking a rule away only adds, so equal counts mean the same states and crossings.
    named, unchanged = space.unfolded(), None
    if alone or (freer and freer.optimum != space.optimum):
        unchanged = False
    elif without._core.memories != puzzle._core.memories:  # its states are of another shape
        muted = small_space(_muted(puzzle, rules), space.limits)  # too large only if it has grown
        unchanged = muted is not None and muted.summary() == named.summary()
    elif freer:
        unchanged = freer.summary() == named.summary()
    return {"unsafe": unsafe, "alone": alone, **outcome, "changes_nothing": unchanged}


def _muted(puzzle: Puzzle, rules: list[int]) -> Puzzle:
    """The puzzle where these rules still remember, but judge no trip."""
    bank, muted = puzzle.banks[:1], list(puzzle.rules)
    for rule in rules:
        muted[rule] = replace(muted[rule], from_=bank, to=bank)  # no trip ends where it began
    return replace(puzzle, rules=muted)


def _unsafe_and_alone(
    space: StateSpace, puzzle: Puzzle, rules: list[int], freer: StateSpace | None
) -> tuple[int | None, int | None]:
    """How many states break these rules, and how many of those break no other."""
    core, totals, families = puzzle._core, space._core.census.totals, space._core.folding.families
    own_ids = {id(core.rule_laws[rule]) for rule in rules}  # a rule given twice has equal laws
    own = [law for law in core.laws.laws if id(law) in own_ids]
    others = [law for law in core.laws.laws if id(law) not in own_ids]
    if not own:  # they hold only afloat, or on crossings
        return 0, 0

    def keeping(laws: Sequence[Law]) -> int:
        """How many of the space's classes, or of the states that were met, break none of these."""
        if not core.remembers:
            return int(totals.states * lawful_share(puzzle, families, laws, space.limits, True))
        heads, _ = space._core.enumeration.decode(space._core.enumeration.every())
        return int((Laws(tuple(laws)).first_broken(heads) < 0).all(axis=0).sum())

    unsafe = alone = None
    if core.remembers or (space.is_folded and families):
        with suppress(TooLarge):
            unsafe = totals.states - keeping(own)
        with suppress(TooLarge):
            alone = keeping(others) - totals.safe
    else:  # the row is one rule, and what only it makes unsafe is safe in the freer space
        alone = freer._core.census.totals.safe - totals.safe if freer else None
        with suppress(TooLarge):
            bare = _bare_puzzle(puzzle, rules[0])
            alike, laws = find_families(bare._core), bare._core.laws.laws
            share = lawful_share(bare, alike, laws, space.limits, folded=False)
            unsafe = int(totals.states * (1 - share))
    return unsafe, alone


def _bare_puzzle(puzzle: Puzzle, index: int) -> Puzzle:
    """One rule, and only what it reads of the actors.

    The same share of its states break the rule. But so many actors are alike that it folds well.
    """
    core, rule, test = puzzle._core, puzzle.rules[index], puzzle._core.rule_laws[index].test

    def reads(word: str) -> bool:
        return words is None or canonical(word) in words

    # A function may read anything. And a puzzle needs an actor, even if its rule names none.
    words = set(tokens_in(rule.unsafe)) if isinstance(rule.unsafe, str) else None
    named = test.actors() | {0} if isinstance(test, Expression) else range(len(core.actors))
    cast = []
    for at in sorted(named):
        actor = core.actors[at]
        tags, weight = list(filter(reads, actor.tags)), actor.weight if reads("weight") else None
        cast.append(Actor(actor.name, core.counts[at], tags=tags, weight=weight))
    return Puzzle(cast, rules=[rule], banks=core.banks, parameters=core.parameters)
