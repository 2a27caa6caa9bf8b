"""Times the features that have no peer, at a usual size and at ten times that or more."""

import tempfile
import warnings
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import statespace as ss
from benchmarks import jobs
from benchmarks.cases import TIMES
from benchmarks.timing import alone


def function_rule(m):
    rule = ss.Rule(lambda here: 0 < here.m < here.c)
    actors = [ss.Actor("m", m), ss.Actor("c", m * 2 // 3)]
    return ss.explore(ss.Puzzle(actors, ss.Boat(4), [rule])).summary()


def burning_torch(n):
    return ss.explore("bridge", times=list(range(1, n + 1)), limit=6 * n).summary()


def three_trips_each(n):
    bridge = ss.load("bridge", times=TIMES[:n])
    rules = [ss.Rule(f"trips.{walker.name} > 3", where="crossings") for walker in bridge.actors]
    return ss.explore(replace(bridge, rules=rules)).summary()


def couples(n):
    return ss.explore("couples", n=n, seats=4)


def check(n):
    first = ["a_1", "A_1"]
    moves = [load for i in range(2, n + 1) for load in ([*first, f"a_{i}", f"A_{i}"], first)]
    return ss.check("actors-agents", moves[:-1], n=n, seats=4)


def crowd(m):
    """About m² / 2 reachable states."""
    return ss.explore("missionaries", m=m, c=m * 7 // 10, seats=4)


def write(subject, suffix, **options):
    # Mermaid's chart is past what its renderer takes by default, and says so.
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        ss.export(subject, Path(folder, f"figure.{suffix}"), **options)


def export(suffix, m):
    write(crowd(m), suffix)


def soldiers(n):
    """Their solution has 4n crossings."""
    return ss.explore("soldiers", n=n).shortest_path()


def mark(n):
    lines = ["goat over", "back", "wolf over", "goat back", "cabbage over", "back", "goat over"]
    sentences = [f"Row {line}." if line == "back" else f"Take the {line}." for line in lines]
    answers = {f"student {i}": "\n".join(sentences[: 5 + i % 3]) for i in range(n)}
    return str(ss.mark("wolf-goat-cabbage", answers))


def search(m):
    puzzle = ss.load("missionaries", m=m, c=m * 7 // 10, seats=4)
    return ss.search(puzzle, "ucs").solution


def five_couples():
    return ss.explore("couples", n=5, seats=3)


def cheapest(n):
    return list(islice(ss.explore("bridge", times=TIMES[:6]).shortest_simple_paths(), n))


# What is timed for a size n, and the two sizes.
FEATURES = {
    "n couples and an island": (lambda n: ss.explore("couples-island", n=n).summary(), 5, 7),
    "two boats, n missionaries": (
        lambda n: ss.explore("two-boats", m=n, c=n // 2).summary(),
        60,
        400,
    ),
    "a function rule, n missionaries": (function_rule, 60, 600),
    "a `Problem`: Hanoi, n discs": (lambda n: ss.explore("hanoi", discs=n).summary(), 8, 11),
    "a torch that burns out, n walkers": (burning_torch, 6, 9),
    "three trips each, n walkers": (three_trips_each, 5, 7),
    "`layers()`, n couples": (lambda n: couples(n).layers(), 10, 100),
    "`random_path()`, n couples": (lambda n: couples(n).random_path(1), 10, 100),
    "`explain_rules`, n couples": (lambda n: str(ss.explain_rules(couples(n))), 10, 100),
    "`count_simple_paths(optimum + 2)`, n couples": (
        lambda n: couples(n).count_simple_paths(2 * n - 1),
        10,
        100,
    ),
    "`to_pandas()`, n missionaries": (lambda n: crowd(n).to_pandas(), 30, 200),
    "`check`, n couples": (check, 100, 1000),
    "`mark`, n answers": (mark, 30, 300),
    "`folded()` graph, n couples": (
        lambda n: couples(n).folded().view("frontier"),
        10,
        100,
    ),
    "`search`, n missionaries": (search, 20, 70),
    "`check_heuristic`, n missionaries": (
        lambda n: ss.check_heuristic(crowd(n), "0.25 * left.everyone"),
        60,
        200,
    ),
    "the task in Chinese, n couples": (
        lambda n: str(ss.load("couples", n=n, language="zh")),
        10,
        100,
    ),
    "`explain`, n missionaries": (lambda n: str(ss.explain(crowd(n))), 60, 600),
    "`compare`, n solutions": (lambda n: str(ss.compare(five_couples(), limit=n)), 100, 1000),
    "n of `optimal_paths()`": (
        lambda n: list(islice(five_couples().optimal_paths(), n)),
        10_000,
        100_000,
    ),
    "n of `all_simple_paths()`": (
        lambda n: list(islice(five_couples().all_simple_paths(), n)),
        1000,
        10_000,
    ),
    "n of `shortest_simple_paths()`, 6 walkers": (cheapest, 200, 2000),
    "`sweep`, n cases": (
        lambda n: ss.sweep("missionaries", m=range(n // 10), c=range(10)),
        100,
        1000,
    ),
    "cards to .png, n soldiers": (lambda n: write(ss.explore("soldiers", n=n), "png"), 1, 4),
    "a storyboard to .png, n soldiers": (lambda n: write(soldiers(n), "png"), 2, 20),
    "a solution to .gif, n soldiers": (lambda n: write(soldiers(n), "gif"), 2, 20),
    "a search's steps to .pdf, n soldiers": (
        lambda n: write(ss.search("soldiers", n=n), "pdf"),
        1,
        10,
    ),
    "springs to .png, Hanoi with n discs": (
        lambda n: write(ss.explore("hanoi", discs=n), "png"),
        3,
        5,
    ),
    **{
        f"export to .{suffix}, n missionaries": (partial(export, suffix), 30, 100)
        for suffix in ("svg", "png", "pdf", "dot", "mmd", "html", "graphml", "json", "csv")
    },
}
COMMANDS = [
    "solve missionaries",
    "solve missionaries --language zh",
    "solve couples --all",
    "solve couples --set n=100 --set seats=4",
    "show elopements",
    "count elopements",
    "explain family",
    "compare couples",
    "search missionaries --strategy bfs,dfs,ids,ucs",
    "check-heuristic missionaries --heuristic left.everyone",
]


def feature(case):
    name, size = case
    work = partial(FEATURES[name][0], size)
    work()  # imports
    return work, id


def main():
    print("| Feature | n | s | Larger n | s | MB |\n|---|--:|--:|--:|--:|--:|")
    for name, (_, usual, large) in FEATURES.items():
        (short, _, _), (long, peak, _) = (alone(feature, (name, size)) for size in (usual, large))
        print(f"| {name} | {usual:,} | {short:.3f} | {large:,} | {long:.2f} | {peak:.0f} |")
    for command in COMMANDS:
        print(f"| `statespace {command}` | | {alone(jobs.command, command)[0]:.2f} | | | |")


if __name__ == "__main__":
    main()
