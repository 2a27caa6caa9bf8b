"""The smallest boat for a conflict graph, by a search over its independent sets.

It knows a theorem that statespace does not use: the cargo needs the room of a smallest vertex
cover, or one seat more.
"""

import numpy as np


def independent_sets(graph):
    bit = {node: 1 << i for i, node in enumerate(graph)}
    sets = [0]
    for node in graph:
        enemies = sum(bit[other] for other in graph[node])
        sets += [s | bit[node] for s in sets if not s & enemies]
    return np.array(sets, dtype=np.uint64)


def solvable(sets, sizes, n, room):
    """A state is who is left unwatched, and the farmer's side. The rest are with the farmer."""
    unseen, todo = np.ones((2, len(sets)), bool), [(0, 0)]
    unseen[0, 0] = False
    while todo and unseen[1, 0]:
        behind, side = todo.pop()
        fits = sizes >= n - sizes[behind] - room
        new = np.flatnonzero(fits & (sets & sets[behind] == 0) & unseen[1 - side])
        unseen[1 - side, new] = False
        todo += [(left, 1 - side) for left in new]
    return not unseen[1, 0]


def smallest_boat(graph):
    """Seats, the farmer's included."""
    sets, n = independent_sets(graph), len(graph)
    sizes = np.bitwise_count(sets).astype(int)
    cover = max(1, n - int(sizes.max()))
    return 1 + cover + (not solvable(sets, sizes, n, cover))
