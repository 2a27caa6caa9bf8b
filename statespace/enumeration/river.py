"""The enumeration of a river-crossing puzzle, on whole arrays of states."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from statespace.enumeration.base import Exits, SievedEnumeration
from statespace.enumeration.edges import Edges
from statespace.enumeration.moves import Fleet
from statespace.enumeration.packed import adjacency
from statespace.enumeration.pairs import Pairs
from statespace.puzzles.game import Crossing
from statespace.puzzles.puzzle import Puzzle
from statespace.support.arrays import Array
from statespace.support.limits import Limits


class RiverEnumeration(SievedEnumeration):
    """Every named state of a puzzle whose rules remember nothing.

    Attributes:
        pairs: finds the edges between safe states, if those are fewer than the loads. Then the
            loads are listed only for the edges into unsafe states, which alone may be refused.
    """

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.fleet = fleet = Fleet(puzzle, limits)
        super().__init__(fleet)
        self.pairs = Pairs.if_fewer(fleet, self.safe)
        if self.pairs:
            self.forward = adjacency(fleet, self.safe, self.pairs.candidates(self.safe))
        else:  # one pass over the loads counts the `exits_from` too
            edges, legal = self.edges, [np.zeros(0, np.int32)]
            found = edges.candidates(self.safe, legal=legal)
            long_rows = max(map(len, fleet.moves)) > 64  # a single word is cheaper to keep
            again = edges.candidates if edges.by_tables_alone and long_rows else None
            self.forward = adjacency(fleet, self.safe, found, again, edges.all_safe)
            self.exits_from = np.concatenate(legal)

    @cached_property
    def edges(self) -> Edges:
        return Edges(self.fleet, self.numbers)

    @cached_property
    def exits_from(self) -> Array:  # type: ignore[override]
        found = self.edges.candidates(self.safe, safe_only=False)
        return np.concatenate([np.zeros(0, np.int32), *(batch.tried for batch in found)])

    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        if self.pairs and safe_only:
            for candidates in self.pairs.candidates(codes):
                yield from candidates.exits()
            return
        for batch in self.edges.candidates(codes, safe_only):
            for exits in batch.exits():
                if self.pairs:  # a move has one number, however it was found
                    exits = exits._replace(moves=self.pairs.moves(exits.sources, exits.targets))
                yield exits.pick(self.numbers(exits.targets) >= 0) if safe_only else exits

    def crossing(self, move: int) -> Crossing:
        return (self.pairs or self.fleet).crossing(move)
