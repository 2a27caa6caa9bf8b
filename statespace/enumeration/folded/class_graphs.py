"""The two enumerations of a river puzzle's classes: by themselves, or from the named states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.base import Exits, PlacedEnumeration, StoredEnumeration, as_batch
from statespace.enumeration.folded.class_sieve import sieve_classes
from statespace.enumeration.folded.classes import ClassNumbering
from statespace.enumeration.folded.members import Lineups, named_legs, named_placings
from statespace.enumeration.folded.orbits import orbits
from statespace.enumeration.folded.voyages import SailingTable
from statespace.enumeration.numbering import Moorings
from statespace.puzzles.game import Crossing, Refusal, Trip
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.laws import NO_LAWS, Law, Laws
from statespace.puzzles.state import State, make_state
from statespace.puzzles.symmetry.families import Family, placings
from statespace.support.arrays import Array, Lookup, batches, integer_type, run_starts
from statespace.support.limits import Limits


class FoldedEnumeration(PlacedEnumeration):
    """Its states are classes. An edge is a move of its own, and a run of rows of the table.

    Attributes:
        multiplicities: for each edge of `forward`, how many named edges of its weight lead from
            one member of its source into its target.
    """

    folded = True

    def __init__(self, puzzle: Puzzle, families: Sequence[Family], limits: Limits) -> None:
        self.puzzle, self.families, self.limits = puzzle, families, limits
        core = puzzle._core
        self.reversible = not core.trip_laws.laws
        self.moorings = moorings = Moorings(core, limits)
        self.numbering = ClassNumbering(families, core.counts, len(puzzle.banks), moorings.count)
        self.states = moorings.per_placing * self.numbering.span
        self.named_states = moorings.per_placing * placings(core.counts, len(puzzle.banks))
        self.safe = self._lawful_codes(core.laws, "the safe classes")
        self.numbers = Lookup(self.safe, moorings.count * self.numbering.span)
        self.start = self.code(puzzle.start)
        self.table = SailingTable(puzzle, families, self.numbering, self.safe, limits)
        self._make_edges(self.table)
        parts = self.numbering.batches(len(self.safe))
        arrived = [core.at_goal(*self.decode(self.safe[rows])) for rows in parts]
        self.goals = np.flatnonzero(np.concatenate([[], *arrived]))

    def every(self) -> Array:
        return self._lawful_codes(NO_LAWS, "the classes")

    def exits(self, codes: Array, safe_only: bool = False) -> Iterator[Exits]:
        degrees, moves = self._edges.out_of(self.numbers(codes))
        exits = Exits(np.repeat(codes, degrees), self._edges.targets[moves], moves)
        yield exits.pick(self.numbers(exits.targets) >= 0) if safe_only else exits

    def crossing(self, move: int) -> Crossing:
        row = self._first_rows[move]
        source = self.table.sources[row : row + 1]
        lineups = [f.lineup(f.counts(source))[:, 0].tolist() for f in self.numbering.families]
        return self.puzzle._core.crossing(next(self._trips(row, lineups)))

    def decode(self, codes: Array) -> tuple[Array, Array]:
        moorings = codes.astype(np.int64) // self.numbering.span
        return self.numbering.decode(codes), self.moorings.decode(moorings)

    def encode(self, heads: Array, moorings: Array) -> Array:
        """The classes of any states `heads[actor, bank, n]`, `moorings[boat, n]`."""
        return self.moorings.encode(moorings) * self.numbering.span + self.numbering.encode(heads)

    def code_of(self, state: State) -> int:
        return int(self.encode(*as_batch(state))[0])

    def size_of(self, codes: Array) -> list[int]:
        return list(self.numbering.sizes(codes))

    def members(self, code: int) -> Iterator[State]:
        """The named states of a class, lazily."""
        moorings = self.moorings.decode(np.array(code // self.numbering.span)).tolist()
        for heads in named_placings(self.numbering, code):
            yield make_state(self.puzzle._core, heads.T.tolist(), moorings)

    def named_degrees(self, safe_only: bool) -> Array:
        """For each safe class, how many named edges leave one of its members."""
        ways = self._ways
        if safe_only:
            ways = np.where(self.numbers(self._edges.targets) >= 0, ways, 0)
        running_total = np.concatenate([[0], ways.cumsum()])
        return np.diff(running_total[self._edges.starts])

    def named_edges(self, exits: Exits) -> Array:
        """How many named edges each of these stands for, from all the members of its source."""
        return self.numbering.sizes(exits.sources) * self._ways[exits.moves]

    def ways_into(self, state: State, source: int, target: int) -> Iterator[tuple[Crossing, State]]:
        """The cheapest ways from a member of one safe class into another, lazily, by numbers."""
        rows, weights = self._rows_between(source, target), self.table.weights
        lineups = self._lineups(state)
        for row in rows:
            if weights[row] == weights[rows[0]]:
                yield from (self._cross(state, trips) for trips in self._trips(row, lineups))

    def crossing_between(
        self, state: State, following: State, source: int, target: int
    ) -> Crossing | None:
        """The cheapest named crossing between members of two safe classes, if there is any."""
        lineups = self._lineups(state), self._lineups(following)
        for row in self._rows_between(source, target):
            if trips := next(self._trips(row, *lineups), None):
                crossing, reached = self._cross(state, trips)
                if reached == following:
                    return crossing
        return None

    def _lawful_codes(self, laws: Laws, what: str) -> Array:
        """The codes of the classes that break none of these laws."""

        def require(classes: float) -> None:
            self.limits.require("states", classes * self.moorings.per_placing, what)

        lawful = sieve_classes(self.numbering, [(laws, slice(None))], require)
        return self.moorings.states(lawful, self.numbering.span, self.numbering.heads)

    def _make_edges(self, rows: SailingTable) -> None:
        """Make an edge of each run of rows with the same ends. A run's first row is cheapest."""
        opens = run_starts(rows.sources) | run_starts(rows.targets)
        firsts = np.flatnonzero(opens)
        cheapest = rows.weights == rows.weights[firsts][opens.cumsum() - 1]
        self._first_rows = np.append(firsts, len(opens))
        self._ways = np.add.reduceat(rows.ways, firsts)
        starts = np.append(rows.sources[firsts].searchsorted(self.safe), len(firsts))
        self._edges = Adjacency(starts, rows.targets[firsts], None)
        self.exits_from, self.scale = self._edges.degrees, rows.scale

        targets = self.numbers(self._edges.targets)
        weights = rows.weights[firsts] if self.puzzle._core.timed else None
        self.forward = Adjacency(starts, targets, weights).without(targets < 0)
        at_least_cost = np.add.reduceat(np.where(cheapest, rows.ways, 0), firsts)
        self.multiplicities = at_least_cost[targets >= 0]

    def _rows_between(self, source: int, target: int) -> range:
        """The table's rows from one safe class into another, by their numbers."""
        first, end = self._edges.starts[source : source + 2]
        moves = first + np.flatnonzero(self._edges.targets[first:end] == self.safe[target])
        return range(*self._first_rows[moves[0] : moves[0] + 2]) if len(moves) else range(0)

    def _lineups(self, state: State) -> Lineups:
        heads, _ = as_batch(state)
        return [family.lineup_of(heads)[:, 0].tolist() for family in self.numbering.families]

    def _trips(
        self, row: int, lineups: Lineups, wanted: Lineups | None = None
    ) -> Iterator[list[Trip]]:
        """Those of each named crossing that a row stands for. See `named_legs`."""
        for legs in named_legs(*self.table.sailing(row), lineups, wanted):
            yield list(map(self.puzzle._core.trip, legs))

    def _cross(self, state: State, trips: list[Trip]) -> tuple[Crossing, State]:
        way = self.puzzle.attempt(state, trips)
        assert not isinstance(way, Refusal), way
        return way


class GatheredClasses(StoredEnumeration, PlacedEnumeration):
    """The classes, found by sorting the named states into them."""

    folded = True

    def __init__(self, named: PlacedEnumeration, families: Sequence[Family]) -> None:
        self.named, self.puzzle, self.reversible = named, named.puzzle, named.reversible
        self._every = named.every()
        self._classes, stands = self._gather(families)
        self._sizes = np.bincount(self._classes)
        # For each class, the named code of the member that stands for it.
        self._members = self._every[stands]
        self.start = self.code_of(self.puzzle.start)

        numbers = named.numbers(self._members)
        exits, weights = self._cheapest(np.sort(self._members[numbers >= 0]))
        degrees = np.bincount(self._class_of(exits.sources), minlength=len(self._members))
        goals, targets = np.isin(numbers, named.goals), self._class_of(exits.targets)
        times = weights if self.puzzle._core.timed else None
        self.store(numbers >= 0, goals, degrees, targets, exits.moves, times, named.scale)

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

    def _gather(self, families: Sequence[Family]) -> tuple[Array, Array]:
        """For each named state, its class, and for each class, the member that stands for it."""
        numbering = ClassNumbering(families, self.puzzle._core.counts, len(self.puzzle.banks))
        codes: dict[tuple[int, ...], int] = {}
        classes, in_order = [], []
        for rows in batches(len(self._every), max(map(len, numbering.families)), 1 << 20):
            heads, moorings = self.named.decode(self._every[rows])
            placings = numbering.encode(heads)
            keys = zip(placings.tolist(), *moorings.tolist())
            classes += [codes.setdefault(key, len(codes)) for key in keys]
            in_order.append((numbering.decode(placings) == heads).all(axis=(0, 1)))
        if self.puzzle._core.remembers:  # then a placing does not settle the class
            classes = orbits(self.named, families)
        # Of a class's members whose units are in falling order, the first stands for it.
        ordered = np.flatnonzero(np.concatenate(in_order))
        _, firsts = np.unique(np.take(classes, ordered), return_index=True)
        return np.array(classes), ordered[firsts]

    def _cheapest(self, members: Array) -> tuple[Exits, Array]:
        """One named edge from each of these into each class, by class, and its weight."""
        exits = self.named.all_exits(members)
        moves, which = np.unique(exits.moves, return_inverse=True)
        costs = [self.named.weight(self.crossing(move)) for move in moves.tolist()]
        weights = np.array(costs, integer_type(max(costs, default=0)))
        sources, targets = self._class_of(exits.sources), self._class_of(exits.targets)
        elsewhere = exits.targets != self._members[targets]  # in a tie, end on the node itself
        order = np.lexsort((elsewhere, weights[which], targets, sources))
        kept = order[run_starts(sources[order]) | run_starts(targets[order])]
        return exits.pick(kept), weights[which[kept]]


def lawful_share(
    puzzle: Puzzle, families: Sequence[Family], laws: Sequence[Law], limits: Limits, folded: bool
) -> Fraction:
    """The share of a puzzle's states, or of its classes, that break none of these laws."""
    core, banks = puzzle._core, len(puzzle.banks)
    numbering = ClassNumbering(families, core.counts, banks)
    require = partial(limits.require, "states", what="the safe states")
    laws_at = [(replace(core.laws, laws=tuple(laws)), slice(None))]
    lawful = sieve_classes(numbering, laws_at, require)
    if folded:
        return Fraction(len(lawful), numbering.span)
    return Fraction(sum(numbering.sizes(lawful)), placings(core.counts, banks))
