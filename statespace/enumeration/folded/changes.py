"""The named crossings between two classes, told by what they do to the units' patterns."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from statespace.enumeration.base import as_batch
from statespace.enumeration.folded.class_graphs import FoldedEnumeration
from statespace.enumeration.folded.members import named_legs
from statespace.puzzles.state import State, make_state
from statespace.support.arrays import Array

Stand = tuple[int, int]  # a family, and one of its patterns
Shift = tuple[Stand, Stand]  # how a unit stands before a crossing, and after it


class Change(NamedTuple):
    """Some named crossings that differ only in which units make the shifts.

    Attributes:
        shifts: how many units make each one. The others end as they began.
        ways: how many such crossings leave any one member of the class.
    """

    shifts: Counter[Shift]
    weight: int
    ways: int


def stands_in(classes: FoldedEnumeration, state: State) -> list[Stand]:
    """How each unit stands, family by family."""
    return _stands(_lineups(classes, as_batch(state)[0]))


def changes_between(classes: FoldedEnumeration, source: int, target: int) -> list[Change]:
    """Those from one safe class into another, by their numbers, the cheapest first."""
    table, codes = classes.table, classes.safe[[source]]
    first, end = table.sources.searchsorted([codes[0], codes[0] + 1])
    heads, _ = classes.decode(codes)
    lineups, changes = _lineups(classes, heads), []
    for row in first + np.flatnonzero(table.targets[first:end] == classes.safe[target]):
        after = heads[..., 0].astype(np.int64)
        for leg in next(named_legs(*table.sailing(row), lineups)):
            after[:, leg.origin] -= leg.load
            after[:, leg.destination] += leg.load
        pairs = zip(_stands(lineups), _stands(_lineups(classes, after[..., None])))
        shifts = Counter((old, new) for old, new in pairs if old != new)
        changes.append(Change(shifts, int(table.weights[row]), int(table.ways[row])))
    return changes


def member_with(classes: FoldedEnumeration, number: int, stands: list[Stand]) -> State:
    """The member of a safe class whose units stand so."""
    heads, moorings = (array[..., 0] for array in classes.decode(classes.safe[[number]]))
    patterns = np.array([pattern for _, pattern in stands])
    for family in classes.numbering.families:
        lineup, patterns = np.split(patterns, [family.copies])
        family.spread(family.patterns, lineup[:, None], heads[..., None])
    return make_state(classes.puzzle._core, heads.T.tolist(), moorings.tolist())


def _lineups(classes: FoldedEnumeration, heads: Array) -> list[list[int]]:
    return [family.lineup_of(heads)[:, 0].tolist() for family in classes.numbering.families]


def _stands(lineups: list[list[int]]) -> list[Stand]:
    return [(family, pattern) for family, lineup in enumerate(lineups) for pattern in lineup]
