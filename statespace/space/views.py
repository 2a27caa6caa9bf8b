"""Named parts of a space, as arrays for graphs and drawings to be made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statespace.enumeration.base import Exits
from statespace.puzzles.game import Crossing
from statespace.space.solver import Solver
from statespace.support.arrays import Array, Lookup, distinct
from statespace.support.errors import TooLarge, one_of
from statespace.support.text import count_of, listing

VIEWS = ("all", "safe", "frontier", "reachable", "optimal")


@dataclass(frozen=True)
class View:
    """Some states in the order of their codes, and some edges in the order of their sources.

    Attributes:
        name: which of the `VIEWS` it is, or is a part of.
        numbers: each state's number; -1 if it is unsafe.
        sources, targets: positions in `codes`.
        moves: positions in `crossings`.
        alternatives: for each of `crossings`, any other moves between the same two states.
    """

    solver: Solver
    codes: Array
    numbers: Array
    sources: Array
    targets: Array
    moves: Array
    crossings: list[Crossing]
    alternatives: list[tuple[Crossing, ...]]
    name: str | None = None

    def spread(self, values: Array, unsafe: object) -> Array:
        """Something known for each safe state, for each state of this view."""
        spread = np.full(len(self.codes), unsafe, values.dtype)
        spread[self.numbers >= 0] = values[self.numbers[self.numbers >= 0]]
        return spread

    @property
    def start(self) -> int:
        """The start's position; -1 if it is not here."""
        found = np.flatnonzero(self.codes == self.solver.enumeration.start)
        return int(found[0]) if len(found) else -1

    @property
    def is_goal(self) -> Array:
        return self.spread(self.solver.is_goal, False)

    @property
    def is_reachable(self) -> Array:
        return self.spread(self.solver.from_start, -1) >= 0

    @property
    def weights(self) -> Array:
        """The whole weight of each of the `crossings`."""
        return np.array(list(map(self.solver.enumeration.weight, self.crossings)), object)

    def edges(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.sources.tolist(), self.targets.tolist(), self.moves.tolist())

    def find(self, codes: Array) -> Array:
        """The positions of states; -1 for those that are not here."""
        return Lookup(self.codes, 2**63)(codes)

    def distances(self) -> Array:
        """The whole weight of the best way from the start, to unsafe states too; -1 for none."""
        found = self.spread(self.solver.from_start, -1)
        fatal = np.flatnonzero((self.numbers < 0)[self.targets] & (found >= 0)[self.sources])
        if len(fatal):  # an unsafe state is as near as the best of the edges into it makes it
            found = found.astype(object)
            totals = found[self.sources[fatal]] + self.weights[self.moves[fatal]]
            found[self.targets[fatal]] = totals  # any of them, in place of the -1
            np.minimum.at(found, self.targets[fatal], totals)
        return found

    @cached_property
    def shares(self) -> tuple[Array, Array]:
        """The fraction of the optimal solutions that pass through each state, and each edge."""
        optimal = self.solver.optimal
        states, edges = np.zeros(len(self.codes)), np.zeros(len(self.moves))
        if len(optimal.states):
            before, after = optimal.counts_around()
            solutions, at = after[0], self.spread(optimal.positions, -1)
            on = at >= 0
            states[on] = before[at[on]] * after[at[on]] / solutions
            taken = optimal.takes(self.numbers[self.sources], self.numbers[self.targets])
            sources, targets = at[self.sources[taken]], at[self.targets[taken]]
            edges[taken] = before[sources] * after[targets] / solutions
        return states, edges


def select(solver: Solver, name: str, most_states: int, most_edges: int, purpose: str) -> View:
    """A view by name. Past the sizes given, a refusal that names the views that would fit."""
    one_of("view", name, VIEWS)

    if not fits(solver, name, most_states, most_edges):
        states, edges = _least_size(solver, name)
        others = [f'"{view}"' for view in VIEWS if fits(solver, view, most_states, most_edges)]
        advice = f"These views would fit: {listing(others)}" if others else "No view would fit"
        over = "over " if name == "frontier" else ""
        size = f"{over}{count_of(states, 'state')} and {count_of(edges, 'edge')}"
        raise TooLarge(
            f'too large: the view "{name}" has {size}, but the limit {purpose} is '
            f"{most_states:,} states and {most_edges:,} edges. {advice}"
        )
    enumeration = solver.enumeration
    inner = enumeration.safe[_safe_part(solver, name)]
    exits = _exits_in(solver, name, inner)
    if name == "frontier":
        inner = distinct(np.concatenate([inner, exits.targets]))
    return assemble(solver, enumeration.every() if name == "all" else inner, exits, name)


def fits(solver: Solver, name: str, most_states: int, most_edges: int) -> bool:
    """Whether a view has no more states and edges than these."""
    try:
        states, edges = _least_size(solver, name)
    except TooLarge:  # the edges into unsafe states are too many even to count
        return False
    if states > most_states or edges > most_edges:
        return False
    return name != "frontier" or states + len(_unsafe_neighbours(solver)) <= most_states


def around_start(solver: Solver, name: str, depth: int, most_states: int) -> View:
    """The part of a view within `depth` crossings of the start, however large the whole is."""
    one_of("view", name, VIEWS)
    enumeration = solver.enumeration
    seen = layer = np.array([enumeration.start])
    for _ in range(depth):
        layer = np.setdiff1d(_exits_in(solver, name, layer).targets, seen)
        seen = np.union1d(seen, layer)
        if len(seen) > most_states:
            raise TooLarge(f"too large: over {most_states:,} states lie that near; lower the depth")
        if not len(layer):
            break
    exits = _exits_in(solver, name, seen)
    return assemble(solver, seen, exits.pick(np.isin(exits.targets, seen)), name)


def assemble(solver: Solver, codes: Array, exits: Exits, name: str | None = None) -> View:
    """The view of some sorted codes, and of edges between them."""
    enumeration = solver.enumeration
    moves = int(exits.moves.max(initial=0)) + 1
    used, find = distinct(exits.moves, moves), Lookup(codes, int(codes.max(initial=0)) + 1)
    return View(
        solver,
        codes,
        enumeration.numbers(codes),
        find(exits.sources),
        find(exits.targets),
        Lookup(used, moves)(exits.moves),
        [enumeration.crossing(move) for move in used.tolist()],
        [enumeration.alternatives(move) for move in used.tolist()],
        name,
    )


def _exits_in(solver: Solver, name: str, codes: Array) -> Exits:
    """The edges of a view that leave these states."""
    codes = codes[solver.enumeration.numbers(codes) >= 0]
    exits = solver.enumeration.all_exits(codes, safe_only=name not in ("all", "frontier"))
    if name != "optimal":
        return exits
    numbers = solver.enumeration.numbers
    return exits.pick(solver.optimal.takes(numbers(exits.sources), numbers(exits.targets)))


def _safe_part(solver: Solver, name: str) -> Array | slice:
    """The numbers of a view's safe states."""
    if name == "optimal":
        return np.sort(solver.optimal.states)
    return slice(None) if name in ("all", "safe") else solver.reachable


def _unsafe_neighbours(solver: Solver) -> Array:
    enumeration = solver.enumeration
    targets = enumeration.all_exits(enumeration.safe[solver.reachable]).targets
    return distinct(targets[enumeration.numbers(targets) < 0])


def _least_size(solver: Solver, name: str) -> tuple[int, int]:
    """A view's states and edges, without finding them: so without the frontier's unsafe states."""
    enumeration = solver.enumeration
    if name == "optimal":
        return len(solver.optimal.states), len(solver.optimal.back.targets)
    degrees = enumeration.exits_from if name in ("all", "frontier") else solver.forward.degrees
    degrees = degrees[_safe_part(solver, name)]
    return enumeration.states if name == "all" else len(degrees), int(degrees.sum(dtype=np.int64))
