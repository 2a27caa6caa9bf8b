"""The moves that a player can try in each state, and what comes of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

import numpy as np

from statespace.drawing.scenes.scene import Scene
from statespace.enumeration.moves import lawful_loads
from statespace.puzzles.game import Crossing, Refusal
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Law, Laws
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
        playable: the states in which a player may have to move.
        moves, refusals: each crossing, and each sentence that refuses one, with its position.
        exits: for each state, the outcome of each move: a state, or -1 less a refusal.
        places: where each label stands among the buttons, if a `Problem` gives them an order.
    """

    def __init__(self, view: View) -> None:
        self.view, self.enumeration = view, view.solver.enumeration
        self.playable = np.flatnonzero(view.is_reachable & ~view.is_goal)
        self.moves: dict[Crossing, int] = {}
        self.refusals: dict[str, int] = {}
        self.places: dict[str, int] = {}
        self.exits: list[dict[int, int]] = [{} for _ in view.codes]
        ways = zip(view.crossings, view.alternatives)
        moves = [list(map(self.move, [cheapest, *others])) for cheapest, others in ways]
        for source, target, way in view.edges():
            for move in moves[way]:
                self.exits[source][move] = target

    def move(self, crossing: Crossing) -> int:
        """A crossing's position among the moves, to which it is added if it is new."""
        return self.moves.setdefault(crossing, len(self.moves))

    def refusal(self, sentence: str) -> int:
        """The same for a sentence among the refusals."""
        return self.refusals.setdefault(sentence, len(self.refusals))

    def refuse(self, state: int, crossing: Crossing, reason: str) -> None:
        sentence = self.enumeration.puzzle._core.words("page.refused", reason=reason)
        self.exits[state][self.move(crossing)] = -1 - self.refusal(sentence)

    def exits_data(self) -> dict[str, list[list[int]]]:
        """Each outcome as its change from that move's last one, which packs to a third."""
        latest, changes = [0] * len(self.moves), []
        for outcomes in self.exits:
            changes.append([outcome - latest[move] for move, outcome in outcomes.items()])
            for move, outcome in outcomes.items():
                latest[move] = outcome
        return {"moves": list(map(list, self.exits)), "changes": changes}

    def move_data(self, crossing: Crossing, timed: bool) -> dict[str, Any]:
        """A move as the script takes it. Its weight is text, since that may have any size."""
        game, words = self.enumeration.puzzle, self.enumeration.puzzle._core.words
        data: dict[str, Any] = {
            "label": crossing.label,
            "place": self.places.get(crossing.label, len(self.places)),
            "weight": str(self.enumeration.weight(crossing)),
            "cost": words.number(crossing.cost) if timed else None,
        }
        if isinstance(game, Puzzle):  # for each trip, who goes in words, and its numbers
            naming, legs = game._core.naming, list(map(game._core.leg, crossing.trips))
            crews = ([naming.some(at, n) for at, n in enumerate(leg.load) if n] for leg in legs)
            data["who"] = list(map(words.listing, crews))
            data["trips"] = [(leg.boat, leg.destination, leg.load) for leg in legs]
        return data


def add_closed_moves(problem: Problem, scene: Scene, table: MoveTable) -> None:
    """The moves that are not open, with why: those that it lists, or all if it has few kinds."""
    kinds = {crossing.label: crossing for crossing in table.moves}
    unexplained = dict.fromkeys(kinds if len(kinds) <= MOST_KINDS else (), "")
    labels = [crossing.label for crossing in table.moves]
    for state in table.playable.tolist():
        listed = problem._core.blocked(scene.nodes[state])
        open_here = {labels[move] for move in table.exits[state]}
        for label in listed:
            table.places.setdefault(label, len(table.places))
        for label, why in (listed or unexplained).items():
            if label not in open_here:
                reason = clause(why or problem._core.words("page.not_open"))
                table.refuse(state, kinds.get(label) or Crossing(label, 1), reason)


# A player who loads the boats by hand can try moves that are no edges. Each needs a verdict.


def load_verdicts(puzzle: Puzzle, boat: int, table: MoveTable, limits: Limits) -> dict[str, Any]:
    """What holds of a boat in every state.

    `loads` has, for each load that can board it, the refusal that it meets on leaving, or None.
    `room` is the size of the largest, and `full` tells one more passenger why not.
    """
    core, laws = puzzle._core, puzzle._core.boats[boat].laws
    # Whoever breaks the first limit of size is not let aboard; any other law is met on leaving.
    at_boarding = tuple(law for law in laws.laws if law.kind in ("capacity", "max_weight"))[:1]
    loads = lawful_loads(puzzle, Laws(at_boarding), replace(limits, loads=MOST_LOADS))
    broken = laws.first_broken(loads[:, None])[0].tolist()  # for each load a law, or -1

    def why_not(law: Law) -> str:
        key = "page.refused_afloat" if law.kind == "rule" else "page.refused"
        return core.words(key, boat=core.naming.boats[boat], reason=law.reason)

    refusals = [table.refusal(why_not(law)) for law in laws.laws]
    keys = (",".join(map(str, load)) for load in loads.T.tolist())
    return {
        "loads": {key: None if law < 0 else refusals[law] for key, law in zip(keys, broken)},
        "room": int(loads.sum(axis=0).max()),
        "full": why_not(at_boarding[0]) if at_boarding else None,
    }


def add_missing_moves(puzzle: Puzzle, scene: Scene, table: MoveTable) -> None:
    """Ask the puzzle about each move that the boats allow, and that is still no edge.

    A rule on crossings refuses it or, where boats go at once, it strands someone or has the same
    end as another move.
    """
    if not (puzzle._core.trip_laws.laws or puzzle.simultaneous):
        return
    for crossing, states in _departures(puzzle, scene, table.playable):
        move = table.move(crossing)
        for state in (state for state in states if move not in table.exits[state]):
            way = puzzle.attempt(cast(State, scene.nodes[state]), crossing.trips)
            if isinstance(way, Refusal):
                table.refuse(state, crossing, way.message)
            else:
                code = table.enumeration.code(way[1])
                table.exits[state][move] = int(table.view.codes.searchsorted(code))


def _departures(puzzle: Puzzle, scene: Scene, among: Array) -> Iterator[tuple[Crossing, list[int]]]:
    """Each way to send the boats, with those of some states that have the passengers for it."""
    core, moorings = puzzle._core, scene.whereabouts.moorings[:, among].T
    # They are listed once for each mooring, and tried on all its states at once.
    for mooring in np.unique(moorings, axis=0):
        states = among[(moorings == mooring).all(axis=1)]
        heads = scene.whereabouts.heads[..., states]  # [actor, bank, state]
        for legs in core.departures([core.counts] * len(core.banks), mooring.tolist()):
            needed = np.zeros(heads.shape[:2], np.int64)
            for leg in legs:
                needed[:, leg.origin] += leg.load
            if able := states[(heads >= needed[..., None]).all(axis=(0, 1))].tolist():
                yield core.crossing(legs), able
