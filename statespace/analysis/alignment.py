"""Lines solutions up on the states that they share."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

from statespace.checking.losses import stops

Path = Sequence[Hashable]
Meeting = tuple[int, ...]  # for each path, after how many crossings it is at a shared state


@dataclass(frozen=True)
class Fork:
    """After how many crossings each solution leaves the others, and meets them all again.

    >>> import statespace as ss
    >>> ss.compare("wolf-goat-cabbage").forks
    [Fork(parts=(2, 2), rejoins=(5, 5))]

    Attributes:
        rejoins: None if they end apart.
    """

    parts: tuple[int, ...]
    rejoins: tuple[int, ...] | None


def meetings(paths: Sequence[Path]) -> list[Meeting]:
    """Where all the paths are at one state, in order. A detour gets one before it and one after."""
    direct = [{path[stop.arrives]: stop for stop in stops(path)} for path in paths]
    shared = [state for state in direct[0] if all(state in other for other in direct)]
    for other in direct[1:]:  # shared states may come in another order
        known = set(shared)
        theirs = [state for state in other if state in known]
        if theirs != shared:
            blocks = SequenceMatcher(None, shared, theirs, autojunk=False).get_matching_blocks()
            shared = [state for at, _, size in blocks for state in shared[at : at + size]]
    found = (ends for state in shared for ends in zip(*(other[state] for other in direct)))
    return list(dict.fromkeys(found))


def forks(paths: Sequence[Path], met: Sequence[Meeting]) -> list[Fork]:
    """The stretches between meetings in which the paths are not all the same."""
    ends = tuple(len(path) - 1 for path in paths)
    return [
        Fork(first, last if last != ends or ends == met[-1] else None)
        for first, last in pairwise([*met, ends])
        if len({tuple(path[a : b + 1]) for path, a, b in zip(paths, first, last)}) > 1
    ]


def rows(paths: Sequence[Path], met: Sequence[Meeting]) -> list[tuple[int | None, ...]]:
    """The number of each path's crossing in each row of a table; None where it waits."""
    ends = tuple(len(path) - 1 for path in paths)
    return [
        row
        for first, last in pairwise([*met, ends])
        for row in zip_longest(*(range(a + 1, b + 1) for a, b in zip(first, last)))
    ]
