"""The ways to load the boats and send them off, whoever happens to be on the banks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import prod

import numpy as np

from statespace.enumeration.base import as_batch, whole_weights
from statespace.enumeration.numbering import Moorings, Numbering
from statespace.enumeration.sieve import sieve
from statespace.puzzles.game import Crossing, Leg
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import Laws
from statespace.puzzles.state import State
from statespace.support.arrays import Array, integer_type, offsets
from statespace.support.errors import TooLarge
from statespace.support.limits import Limits

BOAT = 1  # its place in a load's code, where the shore is place 0
LOADING = "the ways to load a boat"
STAYS = -1  # the load of a boat that does not move


@dataclass(frozen=True)
class Moves:
    """The moves from one mooring of the boats. The last axis of each array runs over them.

    Attributes:
        mooring: each boat's bank.
        loads: `[boat, move]`, an index into that boat's legal loads, or `STAYS`.
        landings: `[boat, move]`, each boat's bank afterwards.
        need: `[actor, bank, move]`, who must be there to set out.
        shifts: `[actor, move]`, what each actor's travels add to the code.
        steps: what the whole move adds to the code, the boats' travels included.
        weights: the time that it takes, as a whole number, in a timed puzzle.
    """

    mooring: tuple[int, ...]
    loads: Array
    landings: Array
    need: Array
    shifts: Array
    steps: Array
    weights: Array | None

    def __len__(self) -> int:
        return len(self.steps)

    @cached_property
    def joint(self) -> Array:
        """Which moves send more than one boat."""
        return (self.loads != STAYS).sum(axis=0) > 1

    def fit(self, numbering: Numbering, codes: Array, actors: Iterable[int]) -> Array:
        """`[code, move]`: whether enough of each of these actors are there to set out."""
        fits = np.ones((len(codes), len(self)), bool)
        for actor in actors:
            heads = numbering.heads(codes, actor)
            for bank in set(self.mooring):
                fits &= heads[bank, :, None] >= self.need[actor, bank]
        return fits


def lawful_loads(puzzle: Puzzle, laws: Laws, limits: Limits, most: int | None = None) -> Array:
    """`[actor, load]`, smallest first. A load is a placing between the shore and the boat.

    More than `most` are refused, even within the limits.
    """
    numbering = Numbering(puzzle._core.counts, 2)
    fewer = replace(limits, loads=min(limits.loads, most or limits.loads))
    require, spend = (partial(each.require, "loads", what=LOADING) for each in (fewer, limits))
    codes = sieve(numbering, laws, slice(BOAT, BOAT + 1), require, spend)
    loads = numbering.decode(codes[::-1])[:, BOAT]  # so that the first actors' loads come first
    return loads[:, np.argsort(loads.sum(axis=0, dtype=np.int64), kind="stable")]


class Fleet:
    """A puzzle's boats, with their legal loads and their moves, and the codes of its states.

    Attributes:
        joint: whether several boats may move at once.
        scale, times: the whole weight that stands for a cost of 1, and each actor's weight.
        first_codes: for each mooring, its least code.
        code_type: an integer type that holds every code; the narrower, the quicker.
    """

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.core, self.limits = puzzle, puzzle._core, limits
        self.moorings = moorings = Moorings(self.core, limits)
        self.numbering = Numbering(self.core.counts, len(puzzle.banks), moorings.count)
        boats = self.core.boats
        self.joint = puzzle.simultaneous and len(boats) > 1
        self.scale, times = whole_weights(self.core.times or [])
        self.times = np.array(times, integer_type(max(times))) if times else None
        self.first_codes = np.arange(moorings.count + 1, dtype=np.int64) * self.numbering.span
        self.code_type = np.promote_types(integer_type(int(self.first_codes[-1])), np.int32)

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
        moorings = list(np.ndindex(self.moorings.shape))
        choices = sum(self._count_picks(self._trips(mooring)) for mooring in moorings)
        self.limits.require("loads", choices, "the ways to load and send the boats", per=2)
        return list(map(self._moves, moorings))

    @cached_property
    def first_move(self) -> Array:
        """For each mooring, the number of its first move."""
        return offsets(np.array([len(moves) for moves in self.moves]))

    def lawful_codes(self, laws: Laws, what: str) -> Array:
        """The sorted codes of the states that break none of these laws."""

        def require(found: float) -> None:
            self.limits.require("states", found * self.moorings.per_placing, what)

        lawful = sieve(self.numbering, laws, slice(None), require)
        return self.moorings.states(lawful, self.numbering.span, self.numbering.heads)

    def by_mooring(self, codes: Array) -> Iterator[tuple[int, Array]]:
        """Each mooring that any of some sorted codes have, and those that have it."""
        bounds = codes.searchsorted(self.first_codes)
        for mooring in np.flatnonzero(np.diff(bounds)).tolist():
            yield mooring, codes[bounds[mooring] : bounds[mooring + 1]].astype(self.code_type)

    def encode(self, state: State) -> int:
        """The code of who and what is where in a state."""
        heads, moorings = as_batch(state)
        [code] = self.first_codes[self.moorings.encode(moorings)] + self.numbering.encode(heads)
        return int(code)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        """`heads[actor, bank, n]` and `moorings[boat, n]`."""
        codes = codes.astype(self.code_type, copy=False)  # the default type may have only 32 bits
        indices = (codes // self.numbering.span).astype(np.intp)
        return self.numbering.decode(codes), self.moorings.decode(indices)

    def aboard(self, moves: Moves, boat: int) -> Array:
        """`[actor, move]`: who is in one boat. Nobody is, where it stays."""
        loads = np.pad(self.loads[boat], [(0, 0), (0, 1)])  # an empty one last, for `STAYS`
        return loads[:, moves.loads[boat]]

    def crossing(self, number: int) -> Crossing:
        """What the move with this number is to the user."""
        index = int(self.first_move.searchsorted(number, "right")) - 1
        moves, column = self.moves[index], number - self.first_move[index]
        choices = zip(moves.mooring, moves.landings[:, column].tolist(), moves.loads[:, column])
        legs = [
            Leg(boat, origin, destination, tuple(self.loads[boat][:, load].tolist()))
            for boat, (origin, destination, load) in enumerate(choices)
            if load != STAYS
        ]
        return self.core.crossing(list(map(self.core.trip, legs)))

    def _list_loads(self, most: int | None) -> list[Array]:
        return [lawful_loads(self.puzzle, boat.laws, self.limits, most) for boat in self.core.boats]

    def _moves(self, mooring: tuple[int, ...]) -> Moves:
        """What each choice needs, adds to the code and costs."""
        loads, landings = self._choices(mooring)
        counts, strides = np.array(self.numbering.counts), self.numbering.strides
        dtype = integer_type(int(counts.max()) * len(mooring))
        need = np.zeros((*strides.shape, loads.shape[1]), dtype)
        shifts = np.zeros((len(counts), loads.shape[1]), np.int64)
        for boat, bank in enumerate(mooring):
            sails = loads[boat] != STAYS
            aboard = self.loads[boat][:, loads[boat, sails]]
            need[:, bank, sails] += aboard
            shift_per_head = strides[:, landings[boat, sails]] - strides[:, [bank]]
            shifts[:, sails] += aboard * shift_per_head
        boats_shift = self.moorings.encode(landings) - self.moorings.encode(np.array(mooring))
        steps = shifts.sum(axis=0) + boats_shift * self.numbering.span
        afloat, weights = need.sum(axis=1), None
        if self.times is not None:  # the slowest sets the pace
            weights = np.where(afloat > 0, self.times[:, None], 0).max(axis=0)

        # Several boats together may want more of an actor than there are.
        order = np.flatnonzero((afloat <= counts[:, None]).all(axis=0))
        if self.puzzle.simultaneous:  # moves with the same effect side by side, cheapest first
            if weights is not None:
                order = order[np.argsort(weights[order], kind="stable")]
            order = order[np.argsort(steps[order], kind="stable")]
        return Moves(
            mooring,
            loads[:, order],
            landings[:, order],
            need.take(order, axis=2),
            shifts[:, order],
            steps[order],
            None if weights is None else weights[order],
        )

    def _choices(self, mooring: tuple[int, ...]) -> tuple[Array, Array]:
        """The `loads` and `landings` of every way to send one boat or, if they may, several."""
        shores = [np.array(self.core.neighbours[bank], np.intp) for bank in mooring]
        picks = self._picks(self._trips(mooring))
        loads = np.full_like(picks, STAYS)
        landings = np.repeat(np.array(mooring)[:, None], picks.shape[1], axis=1)
        for boat, banks in enumerate(shores):
            # A trip's number is its load's index times the number of landings, plus its landing's.
            sails = picks[boat] != STAYS
            loads[boat, sails], shore = np.divmod(picks[boat, sails], max(1, len(banks)))
            landings[boat, sails] = banks[shore]
        return loads, landings

    def _trips(self, mooring: tuple[int, ...]) -> list[int]:
        """How many ways there are to load and send each boat."""
        shores = (self.core.neighbours[bank] for bank in mooring)
        return [loads.shape[1] * len(banks) for loads, banks in zip(self.loads, shores)]

    def _count_picks(self, trips: list[int]) -> int:
        return prod(n + 1 for n in trips) - 1 if self.joint else sum(trips)

    def _picks(self, trips: list[int]) -> Array:
        """`[boat, choice]`: the number of one of the boat's so many trips, or `STAYS`."""
        count = self._count_picks(trips)
        if self.joint:
            picks = np.indices([n + 1 for n in trips]).reshape(len(trips), -1) + STAYS
            return picks[:, 1:]  # in the first, every boat stays
        picks = np.full((len(trips), count), STAYS)
        boats = np.repeat(np.arange(len(trips)), trips)
        picks[boats, np.arange(count)] = np.concatenate([np.arange(n) for n in trips])
        return picks
