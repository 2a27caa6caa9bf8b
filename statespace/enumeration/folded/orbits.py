"""The classes of states whose rules remember. A swap moves a count of trips with its travellers."""

from collections.abc import Iterator, Sequence

import numpy as np

from statespace.enumeration.base import PlacedEnumeration
from statespace.puzzles.rules.scope import Memory
from statespace.puzzles.symmetry.alike_rules import generators
from statespace.puzzles.symmetry.families import Family


def orbits(named: PlacedEnumeration, families: Sequence[Family]) -> list[int]:
    """For each named state, its class: all that swaps lead to, numbered as they are first met."""
    core, every = named.puzzle._core, named.every()
    (heads, moorings), memory = named.decode(every), named.memory(every)
    assert memory is not None

    def keys(actors: list[int]) -> Iterator[tuple[int, ...]]:
        """Each state, with these actors in the places of the first, the second and so on."""
        placings = heads[actors].reshape(-1, len(every))
        remembered = memory[_kinds(core.memories, actors)]
        return zip(*placings.tolist(), *moorings.tolist(), *remembered.tolist())

    everyone = list(range(len(heads)))
    positions = {key: at for at, key in enumerate(keys(everyone))}
    swaps = ([names.get(actor, actor) for actor in everyone] for names in generators(families))
    images = [np.array([positions[key] for key in keys(swap)]) for swap in swaps]
    # Each state takes the earliest position that a swap shows it, until none changes.
    first = np.arange(len(every))
    while not np.array_equal(earlier := np.min([first, *first.take(images)], axis=0), first):
        first = earlier[earlier]
    return list(np.unique(first, return_inverse=True)[1].tolist())


def _kinds(memories: Sequence[Memory], actors: Sequence[int]) -> list[int]:
    """For each memory, the one that takes its place. That there is one has been proved."""
    by_travellers = {(m.travellers, m.horizon, m.cycle): at for at, m in enumerate(memories)}
    return [
        by_travellers[tuple(sorted(actors[actor] for actor in m.travellers)), m.horizon, m.cycle]
        if m.travellers
        else at
        for at, m in enumerate(memories)
    ]
