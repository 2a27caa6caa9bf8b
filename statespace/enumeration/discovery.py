"""The enumerations that discover their states, by breadth-first search from the start.

Either way, a state's code is its place in the order of discovery.
"""

import sys
from collections.abc import Hashable, Iterator
from fractions import Fraction

import numpy as np

from statespace.enumeration.base import Exits, PlacedEnumeration, StoredEnumeration
from statespace.enumeration.codebook import whole_weights
from statespace.enumeration.moves import Fleet, Moves
from statespace.enumeration.underway import Underway
from statespace.puzzles.game import Crossing
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.scope import Memory
from statespace.puzzles.state import State
from statespace.support.arrays import Array, batches, distinct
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
        self.store_states(safe, np.array(goals))
        costs = [crossing.exact_cost for crossing in self._crossings]
        self.scale, weights = (1, None) if set(costs) <= {1} else whole_weights(costs)
        sources, targets = np.arange(len(safe)).repeat(degrees), np.array(self._targets, np.intp)
        self.store_edges(Exits(sources, targets, np.arange(len(targets))), weights)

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
            else:  # of two moves between the same states, the cheaper is the edge
                if crossing.exact_cost < self._crossings[edge].exact_cost:
                    self._crossings[edge], crossing = crossing, self._crossings[edge]
                self._alternatives.setdefault(edge, []).append(crossing)
            self._moves_seen += 1
            if not self._moves_seen % 64:
                self._require_room()
        return len(edges)

    def _waste(self) -> None:
        """Count a move that changes nothing, which has cost time all the same."""
        self._moves_wasted += 1
        if not self._moves_wasted % 64:
            self._require_room()

    def _require_room(self) -> None:
        """Three ways never to end: more states, more moves, or ever larger states."""
        require, limit = self.limits.require, "problem_states"
        require(limit, len(self._states), "the states of this problem")
        moves = self._moves_seen + self._moves_wasted / 2
        require(limit, moves, "the moves of this problem", MOVES_PER_STATE)
        require(limit, self._bytes_held, "the size of this problem's states", BYTES_PER_STATE)


class MemoryEnumeration(StoredEnumeration, PlacedEnumeration):
    """A puzzle whose rules remember, a layer at a time. Its moves are numbered by its `Fleet`.

    A state's *key* is a tuple: the code that the fleet gives to who and what is where, and then a
    whole number for each thing remembered. They are Python's integers, since time has no bound.
    """

    reversible = False
    start = 0

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.fleet = puzzle, Fleet(puzzle, limits)
        self._judges = [Underway(self.fleet, moves) for moves in self.fleet.moves]
        self._gains = list(map(self._gains_of, self.fleet.moves))
        self._keys = [self._key(puzzle.start)]
        self._codes = {self._keys[0]: 0}
        self._batches = self._loads = self._trials = 0

        flags: list[Array] = []
        edges = np.hstack([np.zeros((3, 0), np.int32), *progress(self._search(flags), "exploring")])
        self._table = np.array(self._keys, object).T
        goals = puzzle._core.at_goal(*self.decode(np.arange(len(self._keys))))
        self.store_states(np.concatenate(flags), goals)
        exits = Exits(*edges).pick(np.argsort(edges[0], kind="stable"))
        times = [moves.weights for moves in self.fleet.moves if moves.weights is not None]
        self.store_edges(exits, np.concatenate(times)[exits.moves] if times else None)
        self.scale = self.fleet.scale

    def crossing(self, move: int) -> Crossing:
        return self.fleet.crossing(move)

    def decode(self, codes: Array) -> tuple[Array, Array]:
        return self.fleet.decode(self._table[0, codes])

    def memory(self, codes: Array) -> Array:
        return self._table[1:, codes]

    def code_of(self, state: State) -> int:
        if (code := self._codes.get(self._key(state))) is None:
            raise InputError(f"{quote(state)} is not among the states that the start leads to")
        return code

    def _key(self, state: State) -> tuple[int, ...]:
        return self.fleet.encode(state), *state._memory

    def _search(self, flags: list[Array]) -> Iterator[Array]:
        """Batches of `[source, target or move; edge]`. `flags` is told which states are safe."""
        fleet, done = self.fleet, 0
        while done < len(self._keys):
            codes, keys = np.arange(done, len(self._keys)), np.array(self._keys[done:], object).T
            done = len(self._keys)
            heads, _ = fleet.decode(keys[0])
            flags.append(safe := fleet.core.laws.first_broken(heads).max(axis=0) < 0)
            moorings = (keys[0] // fleet.numbering.span).astype(np.intp)
            for mooring in distinct(moorings[safe]).tolist():
                here = np.flatnonzero(safe & (moorings == mooring))
                for part in batches(len(here), len(fleet.moves[mooring])):
                    yield self._expand(codes[here[part]], keys[:, here[part]], mooring)

    def _expand(self, codes: Array, keys: Array, mooring: int) -> Array:
        """Make every legal move from some states with one mooring."""
        fleet, numbering, moves = self.fleet, self.fleet.numbering, self.fleet.moves[mooring]
        where = keys[0].astype(np.int64)
        fits = numbering.fit(where, moves.need, numbering.loners, moves.mooring)
        rows, columns = np.nonzero(fits)
        # What the rules see during each move, and what the next state carries.
        memories = fleet.core.memories, keys[1:, rows], self._gains[mooring][:, columns]
        during, after = map(np.array, zip(*map(Memory.advance, *memories)))
        legal = self._judges[mooring].allows(numbering.decode(where), rows, columns, during)
        rows, columns, after = rows[legal], columns[legal], after[:, legal]

        following = zip((where[rows] + moves.steps[columns]).tolist(), *after.tolist())
        targets = np.fromiter(map(self._discover, following), np.int64)
        edges = np.array([codes[rows], targets, columns + fleet.first_move[mooring]])
        if fleet.joint:  # of the moves to one state, the first is the cheapest
            _, firsts = np.unique(edges[0] * len(self._keys) + targets, return_index=True)
            edges = edges[:, np.sort(firsts)]
        self._spend(len(legal), len(codes) * len(moves) * len(numbering.counts))
        return edges.astype(np.int32)

    def _gains_of(self, moves: Moves) -> Array:
        """`[kind, move]`: what a move gives to each memory."""
        loads = moves.aboard.transpose(2, 0, 1).tolist()  # [move][boat][actor]
        weights = [1] * len(moves) if moves.weights is None else moves.weights.tolist()
        costs = [simplest(Fraction(weight, self.fleet.scale)) for weight in weights]
        gains = [list(map(kind.gain, loads, costs)) for kind in self.fleet.core.memories]
        return np.array(gains, object)

    def _discover(self, key: tuple[int, ...]) -> int:
        code = self._codes.setdefault(key, len(self._keys))
        if code == len(self._keys):
            self._keys.append(key)
        return code

    def _spend(self, loads: int, trials: int) -> None:
        """Count the work of one more batch."""
        self._batches += 1
        self._loads += loads
        self._trials += trials
        states = max(len(self._keys), self._batches * STATES_PER_BATCH)
        work = max(states, self._loads / LOADS_PER_STATE, self._trials / TRIALS_PER_STATE)
        what = "the states, with what the rules remember,"
        self.fleet.limits.require("problem_states", work, what)
