"""The ways to load the boats and send them off, whoever happens to be on the banks."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import prod

import numpy as np

from statespace.enumeration.codebook import Codebook
from statespace.enumeration.numbering import Numbering
from statespace.enumeration.sieve import Sieve
from statespace.puzzles.game import Crossing, Leg
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Laws
from statespace.support.arrays import Array, integer_type, offsets
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits

BOAT = 1  # its place in a load's code, where the shore is place 0
LOADING = "the ways to load a boat"


@dataclass(frozen=True)
class Moves:
    """The moves from one mooring of the boats. The last axis of each array runs over them.

    Attributes:
        mooring: each boat's bank.
        landings: `[boat, move]`, each boat's bank afterwards.
        aboard: `[boat, actor, move]`. Nobody is in a boat that stays.
        need: `[actor, bank, move]`, who must be there to set out.
        shifts: `[actor, move]`, what each actor's travels add to the code.
        steps: what the whole move adds to the code, the boats' travels included.
        weights: the time that it takes, as a whole number, in a timed puzzle.
    """

    mooring: list[int]
    landings: Array
    aboard: Array
    need: Array
    shifts: Array
    steps: Array
    weights: Array | None

    def __len__(self) -> int:
        return len(self.steps)

    @cached_property
    def joint(self) -> Array:
        """Which moves send more than one boat."""
        return np.not_equal(self.landings.T, self.mooring).sum(axis=1) > 1


def lawful_loads(puzzle: Puzzle, laws: Laws, limits: Limits, most: int | None = None) -> Array:
    """`[actor, load]`, smallest first. A load is a placing between the shore and the boat.

    More than `most` are refused, even within the limits.
    """
    numbering = Numbering(puzzle._core.counts, 2)
    fewer = replace(limits, loads=min(limits.loads, most or limits.loads))
    require, spend = (partial(each.require, "loads", what=LOADING) for each in (fewer, limits))
    codes = Sieve(numbering, laws, require, spend, judged=slice(BOAT, None)).codes()
    loads = numbering.decode(codes[::-1])[:, BOAT]  # so that the first actors' loads come first
    return loads[:, np.argsort(loads.sum(axis=0, dtype=np.int64), kind="stable")]


class Fleet(Codebook):
    """The codes of a puzzle's named states, with its boats' legal loads and their moves."""

    @property
    def joint(self) -> bool:
        """Whether several boats may move at once."""
        return self.puzzle.simultaneous and len(self.core.boats) > 1

    @cached_property
    def loads(self) -> list[Array]:
        """For each boat, its `lawful_loads`."""
        return self._list_loads(None)

    def has_few_loads(self, most: int) -> bool:
        """Whether no boat has more than so many. Then they are kept."""
        try:
            self.loads = self._list_loads(most)
        except TooLarge:
            return False
        return True

    @cached_property
    def moves(self) -> list[Moves]:
        """By mooring. A move's *number* is its position in all of them laid end to end."""
        moorings = self.moorings.tolist()
        trips = list(map(self._count_trips, moorings))
        count = sum(prod(n + 1 for n in each) - 1 if self.joint else sum(each) for each in trips)
        self.limits.require("loads", count, "the ways to load and send the boats", per=2)
        return list(map(self._moves, moorings))

    @cached_property
    def first_move(self) -> Array:
        """For each mooring, the number of its first move."""
        return offsets(np.array([len(moves) for moves in self.moves]))

    def crossing(self, number: int) -> Crossing:
        """What the move with this number is to the user."""
        index = int(self.first_move.searchsorted(number, "right")) - 1
        moves, column = self.moves[index], number - self.first_move[index]
        landings, loads = moves.landings[:, column].tolist(), moves.aboard[..., column].tolist()
        legs = map(Leg, range(len(loads)), moves.mooring, landings, map(tuple, loads))
        return self.core.crossing([leg for leg in legs if leg.origin != leg.destination])

    def _list_loads(self, most: int | None) -> list[Array]:
        return [lawful_loads(self.puzzle, boat.laws, self.limits, most) for boat in self.core.boats]

    def _count_trips(self, mooring: list[int]) -> list[int]:
        """How many ways there are to load and send each boat."""
        shores = (self.core.neighbours[bank] for bank in mooring)
        return [loads.shape[1] * len(banks) for loads, banks in zip(self.loads, shores)]

    def _choices(self, mooring: list[int]) -> tuple[Array, Array]:
        """The `landings` and `aboard` of every way to send one boat or, if they may, several."""
        # `[boat, move]`: which of its trips each boat makes, counted from 1. At 0 it stays.
        trips = self._count_trips(mooring)
        if self.joint:
            picks = np.indices([n + 1 for n in trips]).reshape(len(trips), -1)[:, 1:]
        else:
            alone = np.eye(len(trips), dtype=np.intp)
            picks = np.hstack([np.outer(boat, np.arange(n) + 1) for boat, n in zip(alone, trips)])
        landings, aboard = [], []
        for loads, bank, pick in zip(self.loads, mooring, picks):
            shores = np.array(self.core.neighbours[bank], np.intp)  # each load goes to each in turn
            landings.append(np.append(bank, np.tile(shores, loads.shape[1]))[pick])
            by_trip = np.insert(loads.repeat(len(shores), axis=1), 0, 0, axis=1)
            aboard.append(by_trip.take(pick, axis=1))
        return np.array(landings), np.array(aboard)

    def _moves(self, mooring: list[int]) -> Moves:
        """What each choice needs, adds to the code and costs."""
        landings, aboard = self._choices(mooring)
        counts, strides = np.array(self.numbering.counts), self.numbering.strides
        dtype = integer_type(int(counts.max()) * len(mooring))
        need = np.zeros((*strides.shape, landings.shape[1]), dtype)
        shifts = np.zeros(aboard.shape[1:], np.int64)
        for origin, destinations, load in zip(mooring, landings, aboard):
            need[:, origin] += load
            shifts += load * (strides[:, destinations] - strides[:, [origin]])
        steps = shifts.sum(axis=0) + (landings.T - mooring) @ self.boat_worths
        afloat = need.sum(axis=1)
        weights = self.paces(afloat)

        # Several boats together may want more of an actor than there are.
        order = np.flatnonzero((afloat <= counts[:, None]).all(axis=0))
        if self.puzzle.simultaneous:  # moves with the same effect side by side, cheapest first
            keys = [steps[order]] if weights is None else [weights[order], steps[order]]
            order = order[np.lexsort(keys)]
        landings, aboard, need = (each.take(order, axis=-1) for each in (landings, aboard, need))
        weights = None if weights is None else weights[order]
        return Moves(mooring, landings, aboard, need, shifts[:, order], steps[order], weights)
