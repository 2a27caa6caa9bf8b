"""The workloads, named family-number-number…, and the same puzzles in statespace's terms."""

TIMES = [1, 3, 4, 6, 8, 9, 12, 15, 17, 20, 24, 27, 31, 35, 40, 46]  # bridge-n takes the first n
CONFLICTS = [(0, 1), (2, 3), (4, 5)]  # among the ferry's items


def parse(case):
    family, *numbers = case.split("-")
    return family, [int(number) for number in numbers]


def explore(case):
    """Build the puzzle and enumerate it."""
    import statespace as ss

    match parse(case):
        case "mc", [m, c, seats]:
            return ss.explore("missionaries", m=m, c=c, seats=seats)
        case "jealous", [n, seats]:
            return ss.explore("couples", n=n, seats=seats)
        case "bridge", [n]:
            return ss.explore("bridge", times=TIMES[:n])
        case "ferry", [n, cargo]:  # whose number leaves out the rower's seat
            items = [(item,) for item in range(n)]
            return ss.explore("ferry", conflicts=items + CONFLICTS, seats=cargo + 1)
    raise ValueError(case)
