"""What each crossing of a solution lost against best play."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from statespace.puzzles.game import Crossing, Game
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.values import Exact
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, explore
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits
from statespace.support.text import plain

SMALL = Limits(states=200_000, loads=20_000, edges=5_000_000, problem_states=20_000)
MOST_ACTORS = 600  # past this, even finding that a space is too large takes seconds
MOST_SENTENCES = 5  # on what one solution lost

Loss = int | float | None


class Stop(NamedTuple):
    """After how many crossings a solution first comes to a state, and last sets out from it.

    The crossings between the two are a detour.
    """

    arrives: int
    leaves: int


def small_space(game: Game, limits: Limits = SMALL) -> StateSpace | None:
    """The space of a puzzle, if it is small enough to work out unasked, or fits the limits."""
    if limits == SMALL and isinstance(game, Puzzle) and len(game.actors) > MOST_ACTORS:
        return None
    try:
        return explore(game, limits=limits)
    except TooLarge:
        return None


def losses(space: StateSpace, solution: Solution) -> list[Loss]:
    """For each crossing, its cost less how much nearer it came to the goal.

    Best play loses 0. The loss is None once the goal is out of reach.
    """
    distances = pairwise(space._core.distances_to_goal(solution.states))
    return [_loss([crossing], *ends) for crossing, ends in zip(solution.crossings, distances)]


def excess(space: StateSpace, solution: Solution) -> Loss:
    """What all its crossings lost together: for a solution, how far it is above the optimum."""
    ends = space._core.distances_to_goal([solution.states[0], solution.states[-1]])
    return _loss(solution.crossings, *ends)


def _loss(crossings: Iterable[Crossing], before: Exact | None, after: Exact | None) -> Loss:
    if before is None or after is None:
        return None
    return plain(sum(crossing.exact_cost for crossing in crossings) - (before - after))


def stops(states: Sequence[Hashable]) -> list[Stop]:
    """The states that remain when every detour is cut out."""
    last_at = {state: at for at, state in enumerate(states)}
    found, at = [], 0
    while at < len(states):
        found.append(Stop(at, last_at[states[at]]))
        at = found[-1].leaves + 1
    return found


def losses_in_words(solution: Solution, lost: Sequence[Loss]) -> str:
    """Sentences on a solution's detours and costly crossings; none if it lost nothing."""
    game: Game = solution.puzzle
    words, kind = game._core.words, game._core.kind
    sentences, detours = [], []
    for arrives, leaves in stops(solution.states):
        if arrives and (loss := lost[arrives - 1]):
            label = solution.crossings[arrives - 1].label
            sentences.append(words(f"loss.slip.{kind}", number=arrives, label=label, loss=loss))
        if leaves > arrives:
            shape = "undone" if leaves - arrives == 2 else "circle"
            ends = {"first": arrives + 1, "last": leaves}
            sentences.append(words(f"loss.{shape}.{kind}", **ends))
            detours.append((shape, ends))

    solves = solution.states[0] == game.start and game.is_goal(solution.states[-1])
    if solves and None not in lost and len(detours) == len(sentences) == 1:
        [(shape, ends)] = detours  # but for this, it is optimal
        return words(f"loss.only_{shape}.{kind}", **ends)
    if more := sentences[MOST_SENTENCES:]:
        sentences[MOST_SENTENCES:] = [words("loss.more", n=len(more))]
    return words.sentences(sentences)
