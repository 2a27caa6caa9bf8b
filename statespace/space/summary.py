"""The counts of a space."""

from typing import Any

from statespace.support.report import Report, Table
from statespace.support.text import long_integers, number, rounded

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
        counts = {key.replace("_", " "): (value, meanings.get(key)) for key, value in self.items()}
        # A count of many digits would stretch the table, so it is rounded there and given below.
        long = {key: n for key, (n, _) in counts.items() if isinstance(n, int) and n >= 10**21}
        rows = [
            [key, rounded(value) if key in long else value, meaning]
            for key, (value, meaning) in counts.items()
            if value is not None
        ]
        exact = [f"Exactly {number(value)} {key}." for key, value in long.items()]
        return [self._name, Table([], rows), *exact]
