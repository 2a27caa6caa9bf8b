"""The counts of a space."""

from typing import Any

from statespace.support.report import Report, Table
from statespace.support.text import long_integers

KEYS = (
    "states",
    "safe",
    "unsafe",
    "reachable",
    "edges",
    "safe_edges",
    "solvable",
    "optimum",
    "optimal_solutions",
)
MEANINGS = {
    "states": "every state, safe or not",
    "safe": "no rule is broken",
    "unsafe": "a rule is broken",
    "reachable": "safe, and joined to the start through safe states",
    "edges": "legal moves out of safe states, each direction counted",
    "safe_edges": "those that end in a safe state",
    "optimal_solutions": "solutions at the optimum",
    "simple_solutions": "solutions that repeat no state",
}


class Summary(Report, dict[str, Any]):
    """A plain dict of the counts, whose keys are attributes too."""

    def __init__(self, name: str, measure: str, counts: dict[str, Any]) -> None:
        super().__init__(counts)
        self._name, self._measure = name, measure

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(key)
        return self[key]

    def __repr__(self) -> str:
        with long_integers():
            return super().__repr__()

    def report(self) -> list[str | Table]:
        meanings = {**MEANINGS, "optimum": self._measure}
        rows = [
            [key.replace("_", " "), value, meanings.get(key)]
            for key, value in self.items()
            if value is not None
        ]
        return [self._name, Table([], rows)]
