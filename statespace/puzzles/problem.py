"""Any other puzzle, as plain functions over hashable states."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, ClassVar

from statespace.puzzles import values
from statespace.puzzles.parts import settle
from statespace.support.errors import InputError, within
from statespace.support.text import printable, quoted


def spell(state: object, write: Callable[[object], str] = str) -> str:
    """A state as Python prints it, but with sets in an order that is the same on every run."""
    if isinstance(state, frozenset):
        return f"{{{', '.join(sorted(spell(item, repr) for item in state))}}}"
    if type(state) is tuple and "frozenset(" in repr(state):
        return f"({', '.join(spell(item, repr) for item in state)})"
    return write(state)


@dataclass(frozen=True)
class Problem:
    """A search problem of your own.

    >>> import statespace as ss
    >>> doubling = Problem(
    ...     start=1,
    ...     moves=lambda n: [("add one", n + 1), ("double", 2 * n)],
    ...     is_goal=lambda n: n == 10,
    ...     unsafe=lambda n: n > 10 and "past ten",
    ... )
    >>> ss.explore(doubling).shortest_path().states
    (1, 2, 4, 5, 10)

    Attributes:
        moves: gives `(label, next_state)` or `(label, next_state, cost)` for each move from a
            state, or a dict from labels to next states. Moves go one way, and cost 1 by default.
        unsafe: gives a reason, or just something true, for a state that has no way out.
        label: gives a state's text in tables and figures.
    """

    start: Hashable
    moves: Callable[[Any], Iterable[tuple[Any, ...]] | Mapping[str, Hashable]]
    is_goal: Callable[[Any], object]
    unsafe: Callable[[Any], object] | None = None
    _: KW_ONLY
    name: str = "Search problem"
    label: Callable[[Any], object] = spell

    step: ClassVar[str] = "move"  # the words for one move, and for what it costs
    measure: ClassVar[str] = "cost"

    def __post_init__(self) -> None:
        functions = dict.fromkeys(["moves", "is_goal", "unsafe", "label"], _function)
        settle(self, "", name=values.title, **functions)

    def moves_from(self, state: Hashable) -> Iterator[tuple[str, Hashable, values.Exact]]:
        """The label, next state and exact cost of each move that changes something."""
        moves = self.moves(state) or ()
        moves = moves if isinstance(moves, Iterable) else [moves]  # and so refused below
        for move in moves.items() if isinstance(moves, Mapping) else moves:
            if not (isinstance(move, tuple) and 2 <= len(move) <= 3 and isinstance(move[0], str)):
                raise InputError(
                    f"moves({quoted(state)}) gave {quoted(move)}; each move must be "
                    "(label, next_state) or (label, next_state, cost), with a text label"
                )
            if move[1] != state:
                yield move[0], move[1], _cost(str(move[2])) if len(move) == 3 else 1

    def text(self, state: Hashable) -> str:
        return printable(str(self.label(state)))

    def reason(self, state: Hashable) -> str | None:
        """Why a state is unsafe, if it is."""
        if self.unsafe and (reason := self.unsafe(state)):
            return printable(reason) if isinstance(reason, str) else "the state is forbidden"
        return None


@lru_cache(maxsize=4096)
def _cost(given: str) -> values.Exact:
    with within("a move's cost"):
        cost = values.exact(given)
        if cost <= 0:
            raise InputError(f"must be positive, but is {quoted(given)}")
    return cost


def _function(value: object) -> object:
    if not callable(value):
        raise InputError(f"expected a function of a state, not {quoted(value)}")
    return value
