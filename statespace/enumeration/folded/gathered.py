"""The classes, gathered from the named states: where rules remember, or the units are large."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from statespace.enumeration.base import Exits, PlacedEnumeration, StoredEnumeration
from statespace.enumeration.codebook import Codebook
from statespace.enumeration.folded.classes import Units
from statespace.puzzles.game import Crossing
from statespace.puzzles.state import State
from statespace.puzzles.symmetry.families import Family, generators
from statespace.support.arrays import Array, batches, integer_type, run_starts
from statespace.support.limits import Limits


class GatheredClasses(StoredEnumeration, PlacedEnumeration):
    """Its codes are in the order in which the named states first meet the classes."""

    folded = True

    def __init__(
        self, named: PlacedEnumeration, families: Sequence[Family], limits: Limits
    ) -> None:
        self.named, self.puzzle, self.scale = named, named.puzzle, named.scale
        self.reversible, self._every = named.reversible, named.every()
        self._classes, self._members = self._gather(families, limits)
        self._sizes, self.start = np.bincount(self._classes), self.code_of(self.puzzle.start)

        numbers = named.numbers(self._members)
        self.store_states(numbers >= 0, np.isin(numbers, named.goals))
        (sources, targets, moves), weights = self._cheapest(np.sort(self._members[numbers >= 0]))
        exits = Exits(self._class_of(sources), self._class_of(targets), moves)
        self.store_edges(exits, weights if self.puzzle._core.timed else None)

    def crossing(self, move: int) -> Crossing:
        return self.named.crossing(move)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.named.decode(self._members[codes])

    def memory(self, codes: Array) -> Array | None:
        return self.named.memory(self._members[codes])

    def code_of(self, state: State) -> int:
        return int(self._class_of(np.array(self.named.code_of(state))))

    def size_of(self, codes: Array) -> list[int]:
        return list(map(int, self._sizes[codes]))

    def ways_into(self, state: State, source: int, target: int) -> Iterator[tuple[Crossing, State]]:
        """A cheapest way from a member of one safe class into another, by their numbers."""
        exits, _ = self._cheapest(np.array([self.named.code_of(state)]))
        exits = exits.pick(self._class_of(exits.targets) == self.safe[target])
        return zip(map(self.crossing, exits.moves.tolist()), self.named.nodes(exits.targets))

    def _class_of(self, named_codes: Array) -> Array:
        return self._classes.take(self._every.searchsorted(named_codes))

    def _gather(self, families: Sequence[Family], limits: Limits) -> tuple[Array, Array]:
        """For each named state, its class; and for each class, the member that stands for it."""
        units = Units(families, self.puzzle._core.counts, len(self.puzzle.banks))
        codebook, codes, falling = Codebook(self.puzzle, limits, units.digits), [], []
        for rows in batches(len(self._every), units.patterns, 1 << 20):
            heads, moorings = self.named.decode(self._every[rows])
            codes.append(codebook.encode_all(heads, moorings))
            falling.append((np.diff(units.lineup(heads), axis=0) <= 0).all(axis=0))
        memory = self.named.memory(self._every)  # with which a placing does not settle the class
        keys = np.concatenate(codes) if memory is None else self._orbits(families, memory)
        _, firsts, classes = np.unique(keys, return_index=True, return_inverse=True)
        classes = np.argsort(np.argsort(firsts))[classes]
        # Of a class's members with a falling lineup, the first stands for it.
        ordered = np.flatnonzero(np.concatenate(falling))
        return classes, self._every[ordered[np.unique(classes[ordered], return_index=True)[1]]]

    def _orbits(self, families: Sequence[Family], memory: Array) -> Array:
        """For each named state, the first that swaps lead to. They take counts of trips along."""
        heads, moorings = self.named.decode(self._every)
        kinds = [replace(k, name="") if k.travellers else k for k in self.puzzle._core.memories]

        def keys(swap: dict[int, int]) -> Iterator[tuple[int, ...]]:
            """Each state after a swap. That each memory has its counterpart has been proved."""
            actors = [swap.get(actor, actor) for actor in range(len(heads))]
            moved = (tuple(sorted(actors[actor] for actor in k.travellers)) for k in kinds)
            rows = [kinds.index(replace(k, travellers=who)) for k, who in zip(kinds, moved)]
            placings = heads[actors].reshape(-1, len(self._every))
            return zip(*placings.tolist(), *moorings.tolist(), *memory[rows].tolist())

        positions = {key: at for at, key in enumerate(keys({}))}
        images = [[positions[key] for key in keys(swap)] for swap in generators(families)]
        # Each state takes the earliest position that a swap shows it, until none changes.
        first, after = np.arange(len(self._every)), np.array(images)
        while not np.array_equal(earlier := np.minimum(first, first[after].min(axis=0)), first):
            first = earlier[earlier]
        return first

    def _cheapest(self, members: Array) -> tuple[Exits, Array]:
        """One named edge from each of these into each class, by class, and its weight."""
        exits = self.named.all_exits(members)
        moves, which = np.unique(exits.moves, return_inverse=True)
        costs = [self.named.weight(self.crossing(move)) for move in moves.tolist()]
        weights = np.array(costs, integer_type(max(costs, default=0)))[which]
        sources, targets = self._class_of(exits.sources), self._class_of(exits.targets)
        elsewhere = exits.targets != self._members[targets]  # in a tie, end on the node itself
        order = np.lexsort((elsewhere, weights, targets, sources))
        kept = order[run_starts(sources[order]) | run_starts(targets[order])]
        return exits.pick(kept), weights[kept]
