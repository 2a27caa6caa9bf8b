"""The workloads, named family-number-number…, and the same puzzles in statespace's terms."""

from dataclasses import replace

# The walkers of bridge-n take the first n.
TIMES = [1, 3, 4, 6, 8, 9, 12, 15, 17, 20, 24, 27, 31, 35, 40, 46, 53, 61, 70, 79, 89]
CONFLICTS = [(0, 1), (2, 3), (4, 5)]  # among the ferry's items


def parse(case):
    family, *numbers = case.split("-")
    return family, [int(number) for number in numbers]


def conflicts(case):
    """For gnp-n-seed, a random graph in which half of the pairs of n items are in conflict."""
    import networkx as nx

    _, [n, seed, *_] = parse(case)
    return nx.gnp_random_graph(n, 0.5, seed=seed)


def load(case):
    import statespace as ss

    match parse(case):
        case "mc", [m, c, seats]:
            return ss.load("missionaries", m=m, c=c, seats=seats)
        case "jealous", [n, seats]:
            return ss.load("couples", n=n, seats=seats)
        case "bridge", [n]:
            return ss.load("bridge", times=TIMES[:n])
        case "ferry", [n, room]:  # whose number leaves out the rower's seat
            items = [(item,) for item in range(n)]
            return ss.load("ferry", conflicts=items + CONFLICTS, seats=room + 1)
        case "gnp", [_, _, seats]:
            return ss.load("ferry", conflicts=conflicts(case), seats=seats)
        case "cargo", [n, room]:
            # The ferry, with a different weight for each item. The boat bears any load that fits
            # its seats, so that the peer need not weigh them.
            ferry = load(f"ferry-{n}-{room}")
            actors = [replace(actor, weight=weight) for weight, actor in enumerate(ferry.actors)]
            return replace(ferry, actors=actors, boats=replace(ferry.boats[0], max_weight=n * room))
    raise ValueError(case)


def explore(case):
    """Build the puzzle and enumerate it."""
    import statespace as ss

    return ss.explore(load(case))
