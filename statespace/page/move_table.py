"""The moves that a player can try in each state, and what comes of them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, product
from typing import Any, cast

import numpy as np

from statespace.drawing.scenes.scene import Scene
from statespace.enumeration.moves import lawful_loads
from statespace.puzzles.game import Crossing, Refusal, Trip
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Law
from statespace.puzzles.state import State
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.limits import Limits
from statespace.support.text import number


class MoveTable:
    """A view's edges, and any other moves that are added, with what comes of each.

    Attributes:
        moves, refusals: each crossing, and each sentence that refuses one, with its position.
        of_view: the position of each of the view's crossings.
        exits: for each state, the outcome of each move: a state, or -1 less a refusal.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.moves = {move: n for n, move in enumerate(dict.fromkeys(view.crossings))}
        self.of_view = [self.moves[crossing] for crossing in view.crossings]
        self.refusals: dict[str, int] = {}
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
        return [
            {
                "label": crossing.label,
                "weight": str(enumeration.weight(crossing)),
                "cost": number(crossing.cost) if timed else None,
                **self._passage(crossing),
            }
            for crossing in self.moves
        ]

    def _passage(self, crossing: Crossing) -> dict[str, Any]:
        """Who goes, in words, and the trips in numbers. A `Problem`'s move has neither."""
        puzzle = self.view.solver.enumeration.puzzle
        if not isinstance(puzzle, Puzzle):
            return {}
        naming = puzzle._core.naming
        trips = [
            (naming.boat_names.index(t.boat), puzzle.banks.index(t.destination), t.heads(puzzle))
            for t in crossing.trips
        ]
        afloat = map(sum, zip(*(load for _, _, load in trips)))
        who = [
            naming.definite(actor) if naming.counts[actor] == 1 else naming.phrase(actor, n)
            for actor, n in enumerate(afloat)
            if n
        ]
        return {"who": puzzle._core.words.listing(who), "trips": trips}


MOST_LOADS = 50_000


def add_verdicts(
    puzzle: Puzzle, scene: Scene, boats: list[dict[str, Any]], table: MoveTable, limits: Limits
) -> None:
    """What holds in every state is added to the boats, and the rest to the table of moves."""
    limits = replace(limits, loads=MOST_LOADS)
    lawful = [_add_loads(puzzle, index, boat, table, limits) for index, boat in enumerate(boats)]
    _add_unlisted(puzzle, scene, table, lawful)


def _add_loads(
    puzzle: Puzzle, index: int, boat: dict[str, Any], table: MoveTable, limits: Limits
) -> Array:
    """Give a boat a verdict on each load that can board it. Returns those that may also go."""
    laws = puzzle._core.boats[index].laws
    # Whoever breaks the first limit of size is not let aboard; any other law is met on leaving.
    at_boarding = tuple(law for law in laws.laws if law.kind in ("capacity", "max_weight"))[:1]
    loads = lawful_loads(puzzle, replace(laws, laws=at_boarding), limits)
    broken = laws.first_broken(loads[:, None])[0]

    def refusal(law: Law) -> str:
        if law.kind == "rule":
            return puzzle._core.words("page.refused_afloat", boat=boat["label"], reason=law.reason)
        return puzzle._core.words("page.refused", reason=law.reason)

    verdicts = [*(table.refusal(refusal(law)) for law in laws.laws), None]
    keys = (",".join(map(str, load)) for load in loads.T.tolist())
    boat["loads"] = {key: verdicts[law] for key, law in zip(keys, broken.tolist())}
    boat["room"] = int(loads.sum(axis=0).max())
    boat["full"] = refusal(at_boarding[0]) if at_boarding else None
    return loads[:, broken < 0]


def _add_unlisted(puzzle: Puzzle, scene: Scene, table: MoveTable, lawful: list[Array]) -> None:
    """Ask the puzzle about each move that the boats allow, and that is still no edge.

    A rule on crossings refuses it, or it strands someone, or it has the same end as another move.
    """
    view, enumeration = table.view, table.view.solver.enumeration
    unlisted = list(_unlisted(puzzle, scene, table, lawful))
    nodes = enumeration.nodes(view.codes[[state for state, _ in unlisted]])
    for (state, crossing), node in zip(unlisted, nodes):
        way = puzzle.attempt(cast(State, node), crossing.trips)
        if isinstance(way, Refusal):
            table.add(state, crossing, puzzle._core.words("page.refused", reason=way.message))
        else:
            table.add(state, crossing, int(view.codes.searchsorted(enumeration.code(way[1]))))


def _unlisted(
    puzzle: Puzzle, scene: Scene, table: MoveTable, lawful: list[Array]
) -> Iterator[tuple[int, Crossing]]:
    """Those moves, each with a state that has the passengers for it."""
    playable = table.view.is_reachable & ~table.view.is_goal
    for mooring in np.unique(scene.moorings[:, playable], axis=1).T:
        states = np.flatnonzero(playable & np.equal(scene.moorings.T, mooring).all(axis=1))
        heads = scene.heads[..., states]
        for trips, needed in _sailings(puzzle, mooring.tolist(), lawful):
            if able := states[(heads >= needed[..., None]).all(axis=(0, 1))].tolist():
                crossing = puzzle._core.crossing(trips)
                move = table.moves.get(crossing)
                yield from ((state, crossing) for state in able if move not in table.exits[state])


def _sailings(
    puzzle: Puzzle, mooring: list[int], lawful: list[Array]
) -> Iterator[tuple[list[Trip], Array]]:
    """Each way to send off lawful loads from these banks, and `[actor, bank]` who it needs."""
    banks, compiled = puzzle.banks, puzzle._core
    choices = [
        [
            (
                Trip(boat.name, banks[origin], banks[destination], puzzle._core.by_name(load)),
                origin,
                load,
            )
            for load in loads.T.tolist()
            for destination in compiled.neighbours[origin]
        ]
        for boat, origin, loads in zip(compiled.boats, mooring, lawful)
    ]
    most = len(choices) if puzzle.simultaneous else 1
    together = (boats for n in range(1, most + 1) for boats in combinations(choices, n))
    for sailing in chain.from_iterable(product(*boats) for boats in together):
        needed = np.zeros((len(puzzle.actors), len(banks)), np.int64)
        for _, origin, load in sailing:
            needed[:, origin] += load
        yield [trip for trip, _, _ in sailing], needed
