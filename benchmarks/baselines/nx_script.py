"""The script that one ordinarily writes: tuples, frozensets, combinations and `add_edge`.

Each family gives a start, a goal, the legal moves with their costs, and a test of safety.
"""

from collections import deque
from itertools import combinations

import networkx as nx

from benchmarks.cases import TIMES, parse


def run(case):
    """The graph of reachable states, and the optimum."""
    family, numbers = parse(case)
    start, goal, moves, safe = FAMILIES[family](*numbers)
    timed = family == "bridge"
    graph, queue = nx.Graph(), deque([start])
    graph.add_node(start)
    while queue:
        state = queue.popleft()
        for target, cost in moves(state):
            if safe(target):
                if target not in graph:
                    queue.append(target)
                if timed:
                    graph.add_edge(state, target, weight=cost)
                else:
                    graph.add_edge(state, target)
    return graph, nx.shortest_path_length(graph, start, goal, weight="weight" if timed else None)


def missionaries(men, cannibals, seats):
    def fine(m, c):
        return m == 0 or m >= c

    loads = [(m, c) for m in range(seats + 1) for c in range(seats + 1 - m) if m + c and fine(m, c)]

    def moves(state):
        m, c, side = state
        sign = -1 if side == 0 else 1
        for dm, dc in loads:
            m2, c2 = m + sign * dm, c + sign * dc
            if 0 <= m2 <= men and 0 <= c2 <= cannibals:
                yield (m2, c2, 1 - side), 1

    def safe(state):
        return fine(state[0], state[1]) and fine(men - state[0], cannibals - state[1])

    return (men, cannibals, 0), (0, 0, 1), moves, safe


def individuals(people, seats, fine=None, cost=None):
    everyone = frozenset(people)

    def moves(state):
        left, side = state
        here = left if side == 0 else everyone - left
        for size in range(1, seats + 1):
            for group in combinations(here, size):
                if fine is None or fine(group):
                    after = left.difference(group) if side == 0 else left.union(group)
                    yield (after, 1 - side), cost(group) if cost else 1

    def safe(state):
        return fine is None or (fine(state[0]) and fine(everyone - state[0]))

    return (everyone, 0), (frozenset(), 1), moves, safe


def jealous(n, seats):
    def fine(group):
        men = {i for sex, i in group if sex == "H"}
        return not men or all(i in men for sex, i in group if sex == "W")

    return individuals([(sex, i) for sex in "HW" for i in range(n)], seats, fine)


def bridge(n):
    return individuals(TIMES[:n], 2, cost=max)


FAMILIES = {"mc": missionaries, "jealous": jealous, "bridge": bridge}
