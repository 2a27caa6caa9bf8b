"""The budget of work and memory that a state space may spend."""

from dataclasses import dataclass, fields

from statespace.support.errors import InputError, TooLarge
from statespace.support.text import number, quote

INDEXED = ("states", "edges", "problem_states")  # the limits on what SciPy must index
MOST_INDEXED = 2_000_000_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    """How large a job may grow before it is refused with `TooLarge`.

    Attributes:
        states: safe states kept. It also bounds the work of finding them.
        loads: ways to load and send the boats from one mooring.
        edges: crossings between safe states. It also bounds the work of finding them.
        problem_states: states of a `Problem`, which are visited one by one in Python.
        graph_nodes: nodes of a NetworkX graph.
        graph_edges: edges of a NetworkX graph.
        partial_paths: partial paths that `count_simple_paths` tallies, or a search for
            solutions within a cutoff keeps.
        search_nodes: nodes that `search` generates, with 250 bytes of state each on average.

    Raises:
        InputError: a limit is not a whole number from 1, or is more than SciPy can index.

    >>> Limits(states=100).states
    100
    """

    states: int = 5_000_000
    loads: int = 500_000
    edges: int = 100_000_000
    problem_states: int = 250_000
    graph_nodes: int = 1_000_000
    graph_edges: int = 6_000_000
    partial_paths: int = 5_000_000
    search_nodes: int = 1_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not int or value < 1:
                raise InputError(
                    f"the limit {field.name} must be a whole number from 1, not {quote(value)}"
                )
            if field.name in INDEXED and value > MOST_INDEXED:
                raise InputError(
                    f"the limit {field.name} can be {number(MOST_INDEXED)} at most, "
                    "which is all that SciPy's 32-bit indices can hold"
                )

    def require(self, name: str, amount: float, what: str, per: int = 1) -> None:
        """Refuse an amount that is more than `per` times the limit called `name`."""
        limit = getattr(self, name)
        if amount > limit * per:
            raise TooLarge(
                f"too large: {what} would pass the limit {name}={number(limit)}. "
                f"Raise it with --budget {name}=N, or limits=Limits({name}=N) in Python"
            )
