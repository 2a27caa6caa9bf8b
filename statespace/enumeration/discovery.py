"""The enumerations that discover their states, by breadth-first search from the start.

Either way, a state's code is its place in the order of discovery.
"""

import sys
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from statespace.enumeration.base import PlacedEnumeration, StoredEnumeration, whole_weights
from statespace.enumeration.moves import Fleet, Moves
from statespace.enumeration.underway import Underway
from statespace.puzzles.game import Crossing
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.scope import Memory
from statespace.puzzles.state import State
from statespace.support.arrays import Array, batches, distinct, integer_type
from statespace.support.errors import InputError, TooLarge
from statespace.support.limits import Limits
from statespace.support.progress import progress
from statespace.support.text import quote, simplest

# What else is allowed for each state that the limits allow, so that endless work is soon refused.
MOVES_PER_STATE, BYTES_PER_STATE = 10, 1_000  # in a `Problem`
LOADS_PER_STATE = 20  # that are judged, where rules remember
TRIALS_PER_STATE = 10_000  # of a state, a move and an actor
STATES_PER_BATCH = 50  # the least that a batch counts for, however thin its layer is


class ProblemEnumeration(StoredEnumeration):
    """A user's `Problem`, one state at a time. Each edge is a move of its own."""

    puzzle: Problem
    reversible = False
    start = 0

    def __init__(self, problem: Problem, limits: Limits) -> None:
        self.puzzle, self.limits = problem, limits
        self._states: list[Hashable] = []
        self._codes: dict[Hashable, int] = {}
        self._reasons: dict[int, str] = {}
        self._crossings: list[Crossing] = []
        self._alternatives: dict[int, list[Crossing]] = {}
        self._targets: list[int] = []
        self._moves_seen = self._moves_wasted = self._bytes_held = 0

        self._discover(problem.start)
        try:  # the list of states grows while it is read
            degrees = [
                0 if code in self._reasons else self._expand(state)
                for code, state in enumerate(progress(iter(self._states), "exploring"))
            ]
        except RecursionError as error:
            raise TooLarge("too large: a state is nested past Python's limit") from error
        self._require_room()

        safe = np.array([code not in self._reasons for code in range(len(self._states))])
        goals = [is_safe and bool(problem.is_goal(s)) for s, is_safe in zip(self._states, safe)]
        targets, moves = np.array(self._targets, np.intp), np.arange(len(self._targets))
        weights, scale = self._weights()
        self.store(safe, np.array(goals), np.array(degrees), targets, moves, weights, scale)

    def crossing(self, move: int) -> Crossing:
        return self._crossings[move]

    def alternatives(self, move: int) -> tuple[Crossing, ...]:
        return tuple(self._alternatives.get(move, ()))

    def nodes(self, codes: Array) -> list[Hashable]:
        return [self._states[code] for code in codes.tolist()]

    def labels(self, codes: Array) -> list[str]:
        return list(map(self.puzzle.text, self.nodes(codes)))

    def reasons(self, codes: Array) -> list[str]:
        return [self._reasons[code] for code in codes.tolist()]

    def code(self, node: Hashable) -> int:
        try:
            return self._codes[node]
        except (KeyError, TypeError):
            raise InputError(f"{quote(node)} is not a state of this space") from None

    def _discover(self, state: Hashable) -> int:
        """A state's code. A new one is judged, and joins those that wait to be expanded."""
        try:
            code = self._codes.setdefault(state, len(self._states))
        except TypeError:
            raise InputError(f"the state {quote(state)} is not hashable; use tuples") from None
        if code == len(self._states):
            if state is None:
                raise InputError("None cannot be a state; leave out the moves that cannot be made")
            self._states.append(state)
            self._bytes_held += (size := sys.getsizeof(state))
            if size > BYTES_PER_STATE:  # states that double in size cannot wait for the next check
                self.limits.require("problem_states", size, "the size of one state", per=10)
            if reason := self.puzzle.reason(state):
                self._reasons[code] = reason
        return code

    def _expand(self, state: Hashable) -> int:
        """Add an edge for the cheapest move to each other state, and say how many there are."""
        edges: dict[int, int] = {}  # by their targets
        for crossing, following in self.puzzle._core.ways_on(state, self._waste):
            target = self._discover(following)
            edge = edges.setdefault(target, len(self._targets))
            if edge == len(self._targets):
                self._targets.append(target)
                self._crossings.append(crossing)
            else:
                self._add_alternative(edge, crossing)
            self._moves_seen += 1
            if not self._moves_seen % 64:
                self._require_room()
        return len(edges)

    def _waste(self) -> None:
        """Count a move that changes nothing, which has cost time all the same."""
        self._moves_wasted += 1
        if not self._moves_wasted % 64:
            self._require_room()

    def _add_alternative(self, edge: int, crossing: Crossing) -> None:
        """Of two moves between the same states, the cheaper is the edge."""
        if crossing.exact_cost < self._crossings[edge].exact_cost:
            self._crossings[edge], crossing = crossing, self._crossings[edge]
        self._alternatives.setdefault(edge, []).append(crossing)

    def _require_room(self) -> None:
        """Three ways never to end: more states, more moves, or ever larger states."""
        require, limit = self.limits.require, "problem_states"
        require(limit, len(self._states), "the states of this problem")
        moves = self._moves_seen + self._moves_wasted / 2
        require(limit, moves, "the moves of this problem", MOVES_PER_STATE)
        require(limit, self._bytes_held, "the size of this problem's states", BYTES_PER_STATE)

    def _weights(self) -> tuple[Array | None, int]:
        """Each edge's whole weight, unless every move costs 1, and the scale."""
        costs = [crossing.exact_cost for crossing in self._crossings]
        if set(costs) <= {1}:
            return None, 1
        scale, weights = whole_weights(costs)
        return np.array(weights, integer_type(max(weights))), scale


class _StateLayer(NamedTuple):
    """Some safe states: their codes, their codes in the fleet, and their `memory[kind, n]`."""

    codes: Array
    fleet_codes: Array
    memory: Array

    def pick(self, which: Array) -> "_StateLayer":
        return _StateLayer(self.codes[which], self.fleet_codes[which], self.memory[:, which])


class MemoryEnumeration(StoredEnumeration, PlacedEnumeration):
    """A puzzle whose rules remember, a layer at a time. Its moves are numbered by its `Fleet`.

    A state's *key* is a tuple: the code that the fleet gives to who and what is where, and then a
    whole number for each thing remembered.
    """

    reversible = False
    start = 0

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.fleet = puzzle, Fleet(puzzle, limits)
        search = _MemorySearch(self.fleet, self._key(puzzle.start))
        self._codes = search.codes
        self._fleet_codes, self._memory = _columns(search.keys)

        safe = np.concatenate(search.safe)
        goals = puzzle._core.at_goal(*self.fleet.decode(self._fleet_codes))
        sources, targets, moves = np.concatenate(search.edges, axis=1)
        order = np.argsort(sources, kind="stable")
        times = [each.weights for each in self.fleet.moves if each.weights is not None]
        weights = np.concatenate(times)[moves[order]] if times else None
        degrees = np.bincount(sources, minlength=len(safe))
        self.store(safe, goals, degrees, targets[order], moves[order], weights, self.fleet.scale)

    def crossing(self, move: int) -> Crossing:
        return self.fleet.crossing(move)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.fleet.decode(self._fleet_codes[codes])

    def memory(self, codes: Array) -> Array:
        return self._memory[:, codes]

    def code_of(self, state: State) -> int:
        if (code := self._codes.get(self._key(state))) is None:
            raise InputError(f"{quote(state)} is not among the states that the start leads to")
        return code

    def _key(self, state: State) -> tuple[int, ...]:
        return self.fleet.encode(state), *state._memory


class _MemorySearch:
    """Breadth-first search from one key.

    Attributes:
        codes, keys: turn each into the other.
        safe: flags for the codes, a layer at a time.
        edges: `[source, target or move; edge]`, a batch at a time.
    """

    def __init__(self, fleet: Fleet, start: tuple[int, ...]) -> None:
        self.fleet, self.core = fleet, fleet.core
        self.judges = [Underway(fleet, moves) for moves in fleet.moves]
        self.additions = [self._additions(moves) for moves in fleet.moves]
        self.codes, self.keys = {start: 0}, [start]
        self.safe: list[Array] = []
        self.edges = [np.zeros((3, 0), np.int32)]
        self.batches = self.moves = self.trials = 0
        for layer in progress(self._layers(), "exploring"):
            moorings = layer.fleet_codes // fleet.numbering.span
            for mooring in distinct(moorings).tolist():
                rows = np.flatnonzero(moorings == mooring)
                for part in batches(len(rows), len(fleet.moves[mooring])):
                    self._expand(layer.pick(rows[part]), mooring)
                    self._require_room()

    def _layers(self) -> Iterator[_StateLayer]:
        """Each time, the safe ones of the states that were found since the last."""
        done = 0
        while done < len(self.keys):
            layer = _StateLayer(np.arange(done, len(self.keys)), *_columns(self.keys[done:]))
            done = len(self.keys)
            broken = self.core.laws.first_broken(self.fleet.numbering.decode(layer.fleet_codes))
            self.safe.append(broken.max(axis=0) < 0)
            yield layer.pick(self.safe[-1])

    def _expand(self, states: _StateLayer, mooring: int) -> None:
        """Make every legal move from some states with one mooring."""
        moves, numbering = self.fleet.moves[mooring], self.fleet.numbering
        actors = range(len(numbering.counts))
        rows, columns = np.nonzero(moves.fit(numbering, states.fleet_codes, actors))
        before, added = states.memory[:, rows], self.additions[mooring][:, columns]
        during, after = self._memories(before, added)
        heads = numbering.decode(states.fleet_codes)
        legal = self.judges[mooring].allows(heads, rows, columns, during)
        rows, columns, after = rows[legal], columns[legal], after[:, legal]

        fleet_codes = states.fleet_codes[rows] + moves.steps[columns]
        keys = zip(fleet_codes.tolist(), *after.tolist())
        targets = np.fromiter(map(self._discover, keys), np.int64)
        edges = np.array([states.codes[rows], targets, columns + self.fleet.first_move[mooring]])
        if self.fleet.joint:  # of the moves to one state, the first is the cheapest
            _, firsts = np.unique(edges[0] * len(self.keys) + targets, return_index=True)
            edges = edges[:, np.sort(firsts)]
        self.edges.append(edges.astype(np.int32))
        self.batches += 1
        self.moves += len(legal)
        self.trials += len(states.codes) * len(moves) * len(actors)

    def _additions(self, moves: Moves) -> Array:
        """`[kind, move]`: what a move gives to each memory."""
        aboard = [self.fleet.aboard(moves, boat).T.tolist() for boat in range(len(moves.mooring))]
        weights = [1] * len(moves) if moves.weights is None else moves.weights.tolist()
        costs = [simplest(Fraction(weight, self.fleet.scale)) for weight in weights]
        gains = [list(map(kind.gain, zip(*aboard), costs)) for kind in self.core.memories]
        return np.array(gains, object)

    def _memories(self, before: Array, added: Array) -> tuple[Array, Array]:
        """What the rules see during some moves, and what the next states carry."""
        during, after = zip(*map(Memory.advance, self.core.memories, before, added))
        return np.array(during), np.array(after)

    def _discover(self, key: tuple[int, ...]) -> int:
        code = self.codes.setdefault(key, len(self.keys))
        if code == len(self.keys):
            self.keys.append(key)
        return code

    def _require_room(self) -> None:
        states = max(len(self.keys), self.batches * STATES_PER_BATCH)
        work = max(states, self.moves / LOADS_PER_STATE, self.trials / TRIALS_PER_STATE)
        what = "the states, with what the rules remember,"
        self.fleet.limits.require("problem_states", work, what)


def _columns(keys: list[tuple[int, ...]]) -> tuple[Array, Array]:
    """The fleet's codes, and `memory[kind, n]` as Python's integers, since time has no bound."""
    columns = np.array(keys, object).T
    return columns[0].astype(np.int64), columns[1:]
