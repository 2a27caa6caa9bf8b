"""Why a game is lost or a move refused, worded to stand within the page's sentences."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, lcm

from statespace.puzzles.parts import Rule
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.expression import Compare, Number, Or, Ratio, as_ratio
from statespace.puzzles.rules.parser import parse
from statespace.puzzles.telling.bans import Bans, Name
from statespace.puzzles.telling.task import ban_sentences
from statespace.puzzles.values import Exact
from statespace.support.text import clause


def with_clauses(puzzle: Puzzle) -> Puzzle:
    """The same puzzle, with a clause as the reason of every rule."""
    words = puzzle._core.words

    def reason(rule: Rule) -> str | None:
        if rule.reason or not rule.wording:
            return rule.reason and clause(rule.reason)
        told = words.sentences(ban_sentences(puzzle._core, rule))
        return words("page.rule_broken", rule=clause(told) or rule.wording)

    return replace(puzzle, rules=[replace(rule, reason=reason(rule)) for rule in puzzle.rules])


def time_limit(puzzle: Puzzle) -> Exact | None:
    """The most that a game may take, if a rule on every crossing says so."""
    core, limits = puzzle._core, []
    tick = Fraction(1, lcm(*(time.denominator for time in core.times or ())))
    for rule in filter(core.judges_crossings, core.rules):
        if callable(rule.unsafe) or rule.from_ or rule.to or rule.boat:
            continue
        test = parse(rule.unsafe, Bans(core))
        for case in test.parts if isinstance(test, Or) else [test]:
            match case:
                case Compare(
                    (Name("elapsed"), Number() | Ratio() as bound), (">" | ">=" as sign,)
                ) | Compare((Number() | Ratio() as bound, Name("elapsed")), ("<" | "<=" as sign,)):
                    most = as_ratio(bound).exactly([])
                    limits.append((ceil(most / tick) - 1) * tick if "=" in sign else most)
    return min(limits, default=None)
