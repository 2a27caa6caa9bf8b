"""Prints times, peak memory and ratios as Markdown tables, and checks that the answers agree.

Give words to run only the rows that contain one: `python -m benchmarks bridge`.
"""

import platform
import sys
from collections.abc import Callable
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks import jobs
from benchmarks.timing import alone


class Workload(NamedTuple):
    work: str
    cases: list[str]
    ours: Callable
    peer_name: str | None = None
    peer: Callable | None = None
    peer_case: str | None = None  # if it is not ours; then the answers are not compared


def against_bitmask(work, cases):
    return Workload(work, cases, jobs.summary, "bitmask", jobs.bitmask_search)


UNLIKE = ["mc-1000-650-5", "mc-1300-800-7", "bridge-16", "bridge-19", "cargo-16-4", "cargo-19-3"]
ALIKE = ["jealous-14-4", "ferry-18-3"]
LARGE = ["mc-600-400-6", "bridge-16", "cargo-18-3"]
GRAPHS = ["mc-600-400-6", "jealous-10-4", "bridge-14"]
FERRIES = ["gnp-22-7", "gnp-31-8", "gnp-39-9"]
ENDLESS = [
    "search couples --set n=36",
    "search couples --set n=90 --strategy dfs",
    f"count jugs --set sizes={','.join(map(str, range(11, 36)))}",
    "count couples-island --set n=110",
]
TABLES = {
    "No symmetry": [
        against_bitmask("summary()", UNLIKE),
        Workload("summary(), near the limits", ["bridge-21", "mc-3000-2000-4"], jobs.summary),
    ],
    "Few safe states": [
        Workload("smallest_boat()", FERRIES, jobs.smallest_ferry, "alcuin", jobs.alcuin_script),
        Workload("shortest_path()", ["gnp-39-9-34"], jobs.shortest_path),
        Workload('view("reachable")', ["gnp-22-7-18"], jobs.reachable_graph),
    ],
    "An answer or a refusal": [
        Workload(
            "whole process",
            ENDLESS,
            jobs.answer_or_refusal,
            "count missionaries",
            jobs.command,
            "count missionaries",
        )
    ],
    "Folded": [
        Workload("summary()", ALIKE, jobs.folded_summary, "bitmask", jobs.bitmask_states),
        Workload(
            "summary()",
            ["jealous-100-4"],
            jobs.folded_summary,
            "bitmask, 11 couples",
            jobs.bitmask_states,
            "jealous-11-4",
        ),
        Workload(
            "whole process",
            ["sweep actors-agents --vary n=2..100 --vary seats=2,3,4"],
            jobs.command,
        ),
    ],
    "Other work": [
        against_bitmask("summary(), tiny", ["mc-3-3-2"]),
        against_bitmask("summary(), wide", ["mc-700-450-5"]),
        against_bitmask("summary(), deep", ["mc-1000-1000-4"]),
        against_bitmask("summary(), sparse", ["mc-20000-20000-4"]),
        Workload(
            "summary(), deep", ["mc-1000-1000-4"], jobs.summary, "nx_script", jobs.networkx_script
        ),
        Workload(
            'view("reachable")', GRAPHS, jobs.reachable_graph, "nx_script", jobs.networkx_script
        ),
        Workload("shortest_path()", LARGE, jobs.shortest_path, "our summary()", jobs.optimum),
        Workload(
            "a rule on crossings", LARGE, jobs.with_a_rule, "ours without it", jobs.safe_states
        ),
        Workload(
            "count_simple_paths()",
            ["mc-5-3-3"],
            jobs.count_paths,
            "nx, listing",
            jobs.networkx_paths,
        ),
        Workload(
            "whole process",
            ["count missionaries", "--help"],
            jobs.command,
            "import nx",
            jobs.import_networkx,
        ),
        Workload("draw to PNG", ["mc-105-75-4"], jobs.picture, "nx.draw", jobs.networkx_picture),
    ],
}


def rows(workload, cases):
    """Time each case, and then give the mean of the ratios."""
    ratios = []
    for case in cases:
        time, peak, answer = alone(workload.ours, case)
        ours = f"| {workload.work} | {case} | {time:.3g} | {peak:.0f} |"
        if workload.peer is None:
            yield f"{ours} | | | |"
            continue
        slow, peer_peak, wanted = alone(workload.peer, workload.peer_case or case)
        if answer != wanted and not workload.peer_case:
            sys.exit(f"{case}: our answer is {answer}, but {workload.peer_name} gives {wanted}")
        ratios.append(slow / time)
        ratio = f"{slow / time:.2f}" if slow > time else f"{slow / time:.2g}"
        yield f"{ours} {workload.peer_name} | {slow:.3g} | {peer_peak:.0f} | {ratio} |"
    if len(ratios) > 2:
        yield f"| {workload.work} | geometric mean | | | | | | {geometric_mean(ratios):.3g} |"


def main(words):
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for title, workloads in TABLES.items():
        chosen = [
            (
                workload,
                [case for case in workload.cases if asked(words, title, workload.work, case)],
            )
            for workload in workloads
        ]
        if any(cases for _, cases in chosen):
            print(f"\n## {title}\n")
            print("| Work | Case | Ours, s | MB | Peer | Peer, s | MB | Peer ÷ ours |")
            print("|---|---|--:|--:|---|--:|--:|--:|")
        for workload, cases in chosen:
            for row in rows(workload, cases):
                print(row, flush=True)


def asked(words, *names):
    return not words or any(word in " ".join(names) for word in words)


if __name__ == "__main__":
    main(sys.argv[1:])
