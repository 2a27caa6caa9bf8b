"""The budget of work and memory that a state space may spend."""

from dataclasses import dataclass, fields

from statespace.support.errors import InputError, TooLarge
from statespace.support.text import number, quoted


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
        partial_paths: partial paths that `count_simple_paths` tallies.
    """

    states: int = 5_000_000
    loads: int = 500_000
    edges: int = 100_000_000
    problem_states: int = 250_000
    graph_nodes: int = 1_000_000
    graph_edges: int = 6_000_000
    partial_paths: int = 5_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not int or value < 1:
                raise InputError(
                    f"the limit {field.name} must be a whole number from 1, not {quoted(value)}"
                )

    def require(self, name: str, amount: float, what: str, per: int = 1) -> None:
        """Refuse an amount that is more than `per` times the limit called `name`."""
        limit = getattr(self, name)
        if amount > limit * per:
            raise TooLarge(
                f"too large: {what} would pass the limit {name}={number(limit)}. "
                f"Raise it with --budget {name}=N, or limits=Limits({name}=N) in Python"
            )
