"""Why a space has no solution."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from statespace.enumeration.base import Exits
from statespace.language.report import Report, Table
from statespace.puzzles.game import Game
from statespace.puzzles.prose import boat_sentences
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Law, Laws
from statespace.puzzles.state import why_unsafe
from statespace.puzzles.symmetry.families import Family, rules_of_classes
from statespace.space.census import Census, MemberCensus
from statespace.support.arrays import Array, batches
from statespace.support.errors import TooLarge
from statespace.support.text import clause

MOST_EDGES = 2_000_000  # of the blocked ones, to put a reason to
MOST_REASONS = 6


@dataclass(frozen=True)
class Impasse(Report):
    """How far one gets, and what stops every way on. It prints as its message.

    Attributes:
        reachable: how many states can be reached.
        furthest: the one that comes nearest to the goal; None if the start is unsafe.
        blocked: for each reason, how many moves out of the reachable states it makes fatal. A move
            that breaks several rules counts for each.
        message: all of that, in words.

    >>> import statespace as ss
    >>> impasse = ss.explain("missionaries", m=4, c=4).impasse
    >>> impasse.reachable, list(impasse.blocked)
    (11, ['the missionaries are outnumbered'])
    """

    reachable: int
    furthest: Hashable | None
    blocked: dict[str, int]
    message: str

    def _report(self) -> list[str | Table]:
        return [self.message]


def impasse(census: Census) -> Impasse:
    """The `Impasse` of a space that has no solution."""
    game: Game = census.puzzle
    solver, words = census.solver, game._core.words
    if solver.start < 0:
        why = game._core.why_unsafe(game.start)
        return Impasse(0, None, {}, words("impasse.unsafe_start", why=why))

    reachable = census.count(solver.reachable)
    furthest, how_far = _furthest(census)
    try:
        blocked, complete = _fatal_edges(census)
        what_blocks = _what_blocks(game, blocked, complete)
    except TooLarge:  # the loads are too many to list
        blocked, what_blocks = Counter(), None
    sentences: list[str | None] = [words("impasse.reachable", n=reachable)]
    if isinstance(game, Puzzle) and not len(solver.goals):
        sentences.append(_why_no_goal(game, census))
    sentences += [how_far, what_blocks]
    if isinstance(game, Puzzle):
        sentences += _what_cannot_cross(game)
    return Impasse(reachable, furthest, dict(blocked), words.sentences(sentences))


def _furthest(census: Census) -> tuple[Hashable, str]:
    """The reachable node with the most arrived or, in a `Problem`, the furthest; and a sentence."""
    game, solver, enumeration = census.puzzle, census.solver, census.enumeration
    by_distance = solver.reachable[np.argsort(solver.from_start[solver.reachable], kind="stable")]
    codes = enumeration.safe[by_distance]
    if isinstance(game, Puzzle):
        astray = _count_astray(game, census, codes)
        best = codes[[astray.argmin()]]
        travellers = sum(sum(goal) for goal in game._core.goals if goal is not None)
        arrived = travellers - int(astray.min())
        key, counts = "impasse.at_best", {"n": arrived, "everyone": travellers}
    else:
        best, key, counts = codes[-1:], "impasse.furthest", {}
    [node], [label] = enumeration.nodes(best), enumeration.labels(best)
    return node, game._core.words(key, state=label, **counts)


def _what_blocks(game: Game, blocked: Counter[str], complete: bool) -> str:
    words = game._core.words
    if not blocked:
        return words(f"impasse.no_way_on.{game._core.kind}")
    key = f"impasse.{'fatal' if complete else 'fatal_at_least'}.{game._core.kind}"
    rules = [words(key, reason=clause(reason), n=n) for reason, n in blocked.most_common()]
    return words("impasse.blocked", rules=words.listing(rules, most=MOST_REASONS))


def _count_astray(puzzle: Puzzle, census: Census, codes: Array) -> Array:
    """For each of these states, how many are not where they should end."""
    nowhere = (0,) * len(puzzle.banks)
    goals = np.array([goal or nowhere for goal in puzzle._core.goals])[..., None]
    parts = (census.enumeration.decode(codes[rows])[0] for rows in batches(len(codes), goals.size))
    return np.concatenate([np.maximum(goals - heads, 0).sum(axis=(0, 1)) for heads in parts])


def _why_no_goal(puzzle: Puzzle, census: Census) -> str | None:
    core, words = puzzle._core, puzzle._core.words
    goals = [goal for goal in core.goals if goal is not None]
    if len(goals) == len(core.actors) and (why := why_unsafe(core, list(zip(*goals)))):
        return words("impasse.unsafe_goal", why=why)
    if core.remembers:  # then only the states that can be met are known
        return None
    if _count_astray(puzzle, census, census.enumeration.safe).min():
        return words("impasse.no_safe_goal")
    return words("impasse.boat_astray")


def _fatal_edges(census: Census) -> tuple[Counter[str], bool]:
    """The edges from reachable states to unsafe ones, by reason, and whether all were counted."""
    solver, enumeration = census.solver, census.enumeration
    fatal = (enumeration.exits_from - solver.forward.degrees)[solver.reachable]
    blocked, seen = Counter[str](), 0
    for exits in enumeration.exits(enumeration.safe[solver.reachable[fatal > 0]]):
        exits = exits.pick(enumeration.numbers(exits.targets) < 0)
        blocked += _by_reason(census, exits)
        seen += len(exits.moves)
        if seen > MOST_EDGES:
            break
    return blocked, seen == fatal.sum()


def _by_reason(census: Census, exits: Exits) -> Counter[str]:
    """For each reason, how many of these edges lead to a state that it makes unsafe."""
    if not isinstance(census.puzzle, Puzzle):
        return Counter(census.enumeration.reasons(exits.targets))
    core, edges = census.puzzle._core, np.ones(len(exits.targets), np.int64)
    families: Sequence[Family] = ()
    if isinstance(census, MemberCensus):  # a class's members break different rules of one kind
        edges, families = census.enumeration.named_edges(exits), census.enumeration.units.families
    ashore = set(map(id, core.laws.laws))
    kinds = (
        [law for rule in rules if id(law := core.rule_laws[rule]) in ashore]
        for rules in rules_of_classes(core, families)
    )
    by_reason: dict[str, list[Law]] = {}
    for laws in filter(None, kinds):
        reason = laws[0].reason
        if any(law.reason != reason for law in laws):
            reason = core.words("impasse.and_the_like", reason=clause(reason))
        by_reason.setdefault(reason, []).extend(laws)

    heads, _ = census.enumeration.decode(exits.targets)
    counted: Counter[str] = Counter()
    for reason, laws in by_reason.items():
        broken = Laws(tuple(laws)).first_broken(heads) >= 0  # [bank, edge]
        counted[reason] = int(edges[broken.any(axis=0)].sum())
    return +counted  # without the zeros


def _what_cannot_cross(puzzle: Puzzle) -> Iterator[str]:
    """What rules a crossing out before it is made."""
    core = puzzle._core
    yield from boat_sentences(core)
    ashore = {law.reason for law in core.laws.laws}
    afloat = (law for law in core.boats[0].laws.laws if law.kind == "rule")
    if rules := _any_of(puzzle, (law for law in afloat if law.reason not in ashore)):
        yield core.words("impasse.afloat", rules=rules)
    if rules := _any_of(puzzle, core.trip_laws.laws):
        yield core.words("impasse.on_crossings", rules=rules)


def _any_of(puzzle: Puzzle, laws: Iterable[Law]) -> str:
    """Some laws' reasons, as one clause."""
    reasons = list(dict.fromkeys(clause(law.reason) for law in laws))
    return puzzle._core.words.listing(reasons, "or", most=MOST_REASONS)
