"""Counts the work of a search, since some nodes take far more time and memory than others."""

from collections.abc import Hashable, Iterator
from sys import getsizeof
from typing import Any

from statespace.puzzles.game import Way
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.support.limits import Limits

# What is worth one node.
BYTES_PER_NODE = 250  # of a `Problem`'s state
TERMS_PER_NODE = 20  # of a river's state and rules: head-counts, names, numbers and operators
LOADS_PER_NODE = 10  # that are looked through, for those at hand


class Budgeted:
    """A game as a search sees it, which refuses to go on past the limit `search_nodes`.

    Every move that is tried counts as a node, or as several where states or rules are large.
    """

    def __init__(self, game: Puzzle | Problem, limits: Limits) -> None:
        self.start, self.is_goal, self.reason = game.start, game.is_goal, game.reason
        self._game, self._limits = game, limits
        self._spent, self._per_move = 0.0, 1.0
        if isinstance(game, Puzzle):
            core = game._core
            tests = [*core.laws.expressions, *core.trip_laws.expressions]
            terms = len(core.names) * len(core.banks) + sum(test.size() for test, _ in tests)
            self._per_move = max(1, terms / TERMS_PER_NODE)

    def ways_on(self, state: Any, /) -> Iterator[Way]:
        ways: Iterator[tuple[Any, Hashable]]
        if isinstance(self._game, Puzzle):
            legality, boats = self._game._core.legality, self._game._core.boats
            self._spent += sum(len(legality.loads(b)) for b in range(len(boats))) / LOADS_PER_NODE
            ways = legality.ways_on(state, self._charge)
        else:
            # States that double in size would fill the memory within a few steps.
            size = getsizeof(state)
            if size > BYTES_PER_NODE:
                self._limits.require("search_nodes", size, "the size of one state", per=2)
            self._per_move = max(1, size / BYTES_PER_NODE)
            ways = self._game._core.ways_on(state, self._charge)
        for way in ways:
            self._charge()
            yield way

    def _charge(self) -> None:
        self._spent += self._per_move
        if self._spent > self._limits.search_nodes:
            self._limits.require("search_nodes", self._spent, "the work of this search")
