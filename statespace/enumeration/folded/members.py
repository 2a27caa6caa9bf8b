"""From a class back to its named states, and from a sailing back to its named crossings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from statespace.enumeration.folded.classes import ClassNumbering
from statespace.enumeration.folded.voyages import EMPTY, Sailings, Voyage
from statespace.puzzles.game import Leg
from statespace.support.arrays import Array

Lineups = Sequence[Sequence[int]]  # for each family, each unit's pattern
Berth = tuple[int, int, int]  # a family, one of its units, and that unit's portion of the load


class _Party(NamedTuple):
    """Some units of one family that do the same thing, and who could be among them.

    Attributes:
        portions: one for each of its units.
        changes: whether they end in another pattern than they began in.
    """

    family: int
    portions: list[int]
    candidates: list[int]
    changes: bool = True


def named_placings(numbering: ClassNumbering, code: int) -> Iterator[Array]:
    """`heads[actor, place]` for each member of a class, lazily, the usual one first."""
    codes, parties = np.array([code]), []
    for index, family in enumerate(numbering.families):
        counts = family.counts(codes)[:, 0].tolist()
        for pattern in reversed(np.flatnonzero(counts).tolist()):
            parties.append(_Party(index, [pattern] * counts[pattern], list(range(family.copies))))
    first = numbering.decode(codes)[..., 0]
    for berths in _deals(parties, []):
        heads = first.copy()
        for index, unit, pattern in berths:
            family = numbering.families[index]
            heads[family.actors[unit]] = family.patterns[..., pattern]
        yield heads


def named_legs(
    voyage: Voyage,
    sailing: Sailings,
    lineups: Lineups,
    wanted: Lineups | None = None,
) -> Iterator[list[Leg]]:
    """The legs of each named crossing that one sailing makes from these lineups, lazily.

    The first keeps a falling lineup falling, if any does. With `wanted`, only units that then
    stand as they do there may move.
    """
    [load], loads = sailing.loads, voyage.loads
    others = loads.heads[..., load].copy()  # those aboard who are in no family
    for family in voyage.numbering.families:
        others[family.actors.ravel()] = 0
    for berths in _deals(list(_parties(voyage, sailing, lineups, wanted)), []):
        aboard = others.copy()
        for index, unit, portion in berths:
            actors = voyage.numbering.families[index].actors[unit]
            aboard[actors] = loads.ways_to_board[index][..., portion]
        named_loads = map(tuple, aboard.T.tolist())
        yield list(map(Leg, loads.boats, voyage.origins, voyage.destinations, named_loads))


def _parties(
    voyage: Voyage, sailing: Sailings, lineups: Lineups, wanted: Lineups | None
) -> Iterator[_Party]:
    """A sailing's berths, grouped by the change of pattern that their units make."""
    for index, lineup in enumerate(lineups):
        [load], patterns_after = sailing.loads, voyage.patterns_after[index]
        boarding, standing = voyage.loads.portions[index][:, load], sailing.patterns[index][:, 0]
        portions = defaultdict(list)  # by the patterns before and after
        for portion, before in zip(boarding.tolist(), standing.tolist()):
            if before != EMPTY:
                portions[before, int(patterns_after[portion, before])].append(portion)
        # Those who rise furthest are taken from the front, and those who fall from the back.
        for before, after in sorted(portions, key=lambda change: -abs(change[1] - change[0])):
            units = [unit for unit, pattern in enumerate(lineup) if pattern == before]
            if wanted:
                units = [unit for unit in units if wanted[index][unit] == after]
            candidates = units if after > before else units[::-1]
            yield _Party(index, portions[before, after], candidates, after != before)


def _deals(parties: list[_Party], berths: list[Berth]) -> Iterator[list[Berth]]:
    """Each way to fill the berths of these parties, after some that are filled."""
    if not parties:
        yield berths
        return
    party, taken = parties[0], {(family, unit) for family, unit, _ in berths}
    free = [unit for unit in party.candidates if (party.family, unit) not in taken]
    choices = combinations(free, len(party.portions))
    # Where boats pass each other, a unit may end as it began. Then any one will do.
    for units in choices if party.changes else islice(choices, 1):
        filled = [(party.family, unit, portion) for unit, portion in zip(units, party.portions)]
        yield from _deals(parties[1:], berths + filled)
