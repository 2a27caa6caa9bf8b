"""The moves that a player can try in each state, and what comes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from statespace.drawing.scenes.scene import Scene
from statespace.enumeration.moves import lawful_loads
from statespace.puzzles.game import Crossing, Leg, Refusal
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.state import State
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.limits import Limits
from statespace.support.text import clause

MOST_LOADS = 50_000  # that can board one boat
MOST_KINDS = 12  # of a `Problem`'s moves, for each to keep its place


class MoveTable:
    """A view's edges, and any other moves that are added, with what comes of each.

    Attributes:
        moves, refusals: each crossing, and each sentence that refuses one, with its position.
        of_view: the position of each of the view's crossings.
        exits: for each state, the outcome of each move: a state, or -1 less a refusal.
        places: where each label stands among the buttons, if a `Problem` gives them an order.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.moves = {move: n for n, move in enumerate(dict.fromkeys(view.crossings))}
        self.of_view = [self.moves[crossing] for crossing in view.crossings]
        self.refusals: dict[str, int] = {}
        self.places: dict[str, int] = {}
        self.exits: list[dict[int, int]] = [{} for _ in view.codes]
        for source, target, move in view.edges():
            self.exits[source][self.of_view[move]] = target
            for other in view.alternatives[move]:
                self.add(source, other, target)

    def add(self, state: int, crossing: Crossing, outcome: int | str) -> None:
        """A move that leads to a state, or that a sentence refuses."""
        move = self.moves.setdefault(crossing, len(self.moves))
        if isinstance(outcome, str):
            outcome = -1 - self.refusal(outcome)
        self.exits[state][move] = outcome

    def between(self, source: int, target: int) -> int:
        """The cheapest move from one state to another, which is listed first."""
        return next(move for move, outcome in self.exits[source].items() if outcome == target)

    def refusal(self, sentence: str) -> int:
        """A sentence's position among the refusals, to which it is added if it is new."""
        return self.refusals.setdefault(sentence, len(self.refusals))

    def exits_data(self) -> dict[str, list[list[int]]]:
        """Each outcome as its change from that move's last one, which packs to a third."""
        latest, changes = [0] * len(self.moves), []
        for outcomes in self.exits:
            changes.append([outcome - latest[move] for move, outcome in outcomes.items()])
            for move, outcome in outcomes.items():
                latest[move] = outcome
        return {"moves": list(map(list, self.exits)), "changes": changes}

    def moves_data(self, timed: bool) -> list[dict[str, Any]]:
        """Each move as the script takes it. A weight is text, since it may have any size."""
        enumeration = self.view.solver.enumeration
        words = enumeration.puzzle._core.words
        return [
            {
                "label": crossing.label,
                "place": self.places.get(crossing.label, len(self.places)),
                "weight": str(enumeration.weight(crossing)),
                "cost": words.number(crossing.cost) if timed else None,
                **self._passage(crossing),
            }
            for crossing in self.moves
        ]

    def _passage(self, crossing: Crossing) -> dict[str, Any]:
        """For each trip, who goes in words, and its numbers. A `Problem`'s move has neither."""
        puzzle = self.view.solver.enumeration.puzzle
        if not isinstance(puzzle, Puzzle):
            return {}
        naming, legs = puzzle._core.naming, list(map(puzzle._core.leg, crossing.trips))
        companies = ([naming.some(at, n) for at, n in enumerate(leg.load) if n] for leg in legs)
        trips = [(leg.boat, leg.destination, leg.load) for leg in legs]
        return {"who": list(map(puzzle._core.words.listing, companies)), "trips": trips}


def add_closed_moves(problem: Problem, table: MoveTable) -> None:
    """The moves that are not open, with why: those that it lists, or all if it has few kinds."""
    view, words = table.view, problem._core.words
    kinds = {crossing.label: crossing for crossing in table.moves}
    unexplained = dict.fromkeys(kinds if len(kinds) <= MOST_KINDS else (), "")
    labels = [crossing.label for crossing in table.moves]
    playable = np.flatnonzero(view.is_reachable & ~view.is_goal)
    for state, node in zip(playable.tolist(), view.solver.enumeration.nodes(view.codes[playable])):
        listed, open_here = problem._core.blocked(node), {labels[m] for m in table.exits[state]}
        for label in listed:
            table.places.setdefault(label, len(table.places))
        for label, why in (listed or unexplained).items():
            if label not in open_here:
                sentence = words("page.refused", reason=clause(why or words("page.not_open")))
                table.add(state, kinds.get(label) or Crossing(label, 1), sentence)


# A player who loads the boats by hand can try moves that are no edges. Each needs a verdict.


def load_verdicts(puzzle: Puzzle, boat: int, table: MoveTable, limits: Limits) -> dict[str, Any]:
    """What holds of a boat in every state.

    `loads` has, for each load that can board it, the refusal that it meets on leaving, or None.
    `room` is the size of the largest, and `full` tells one more passenger why not.
    """
    core = puzzle._core
    laws = core.boats[boat].laws
    # Whoever breaks the first limit of size is not let aboard; any other law is met on leaving.
    at_boarding = tuple(law for law in laws.laws if law.kind in ("capacity", "max_weight"))[:1]
    loads = lawful_loads(puzzle, replace(laws, laws=at_boarding), replace(limits, loads=MOST_LOADS))
    broken = laws.first_broken(loads[:, None])[0].tolist()  # for each load a law, or -1

    def why_not(law: Law) -> str:
        if law.kind == "rule":
            name = core.naming.boats[boat]
            return core.words("page.refused_afloat", boat=name, reason=law.reason)
        return core.words("page.refused", reason=law.reason)

    refusals = [table.refusal(why_not(law)) for law in laws.laws]
    keys = (",".join(map(str, load)) for load in loads.T.tolist())
    return {
        "loads": {key: None if law < 0 else refusals[law] for key, law in zip(keys, broken)},
        "room": int(loads.sum(axis=0).max()),
        "full": why_not(at_boarding[0]) if at_boarding else None,
    }


def add_missing_moves(puzzle: Puzzle, scene: Scene, table: MoveTable) -> None:
    """Ask the puzzle about each move that the boats allow, and that is still no edge.

    A rule on crossings refuses it, or it strands someone, or it has the same end as another move.
    """
    view, enumeration = table.view, table.view.solver.enumeration
    missing = list(_missing_moves(puzzle, scene, table))
    nodes = enumeration.nodes(view.codes[[state for state, _ in missing]])
    for (state, crossing), node in zip(missing, nodes):
        way = puzzle.attempt(cast(State, node), crossing.trips)
        if isinstance(way, Refusal):
            table.add(state, crossing, puzzle._core.words("page.refused", reason=way.message))
        else:
            _, after = way
            table.add(state, crossing, int(view.codes.searchsorted(enumeration.code(after))))


def _missing_moves(
    puzzle: Puzzle, scene: Scene, table: MoveTable
) -> Iterator[tuple[int, Crossing]]:
    """Those moves, each with a state that has the passengers for it."""
    core = puzzle._core
    playable = table.view.is_reachable & ~table.view.is_goal
    heads, moorings = scene.whereabouts.heads, scene.whereabouts.moorings
    everyone = [core.counts] * len(core.banks)
    # The departures are listed once for each mooring, and tried on all its states at once.
    for mooring in np.unique(moorings[:, playable], axis=1).T:
        states = np.flatnonzero(playable & np.equal(moorings.T, mooring).all(axis=1))
        their_heads = heads[..., states]
        for legs in sorted(core.legality.departures(everyone, mooring.tolist()), key=_by_boats):
            if able := states[_have_passengers(their_heads, legs)].tolist():
                crossing = core.crossing([core.trip(leg) for leg in legs])
                move = table.moves.get(crossing)
                yield from ((state, crossing) for state in able if move not in table.exits[state])


def _by_boats(legs: Sequence[Leg]) -> tuple[int, list[int]]:
    """Each boat alone comes first, then each pair of them, and so on."""
    return len(legs), [leg.boat for leg in legs]


def _have_passengers(heads: Array, legs: Sequence[Leg]) -> Array:
    """Which states of `heads[actor, bank, state]` have everyone there who is to set out."""
    needed = np.zeros(heads.shape[:2], np.int64)
    for leg in legs:
        needed[:, leg.origin] += leg.load
    return np.asarray((heads >= needed[..., None]).all(axis=(0, 1)))
