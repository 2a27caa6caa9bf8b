"""Prints times, peak memory and ratios as a Markdown table, and checks that the answers agree.

Give words to run only the rows that contain one: `python -m benchmarks bridge`.
"""

import platform
import sys
from statistics import geometric_mean

from benchmarks import jobs
from benchmarks.timing import alone

LARGE = ["mc-600-400-6", "jealous-10-4", "bridge-16", "ferry-18-3"]
GRAPHS = ["mc-600-400-6", "jealous-10-4", "bridge-14"]
SPARSE = ["jealous-14-4", "mc-20000-20000-4"]
# The work, its cases, our job, the peer and its job.
WORKLOADS = [
    ("summary()", LARGE, jobs.summary, "bitmask", jobs.bitmask_search),
    ("summary(), tiny", ["mc-3-3-2"], jobs.summary, "bitmask", jobs.bitmask_search),
    ("summary(), deep", ["mc-1000-1000-4"], jobs.summary, "bitmask", jobs.bitmask_search),
    ("summary(), deep", ["mc-1000-1000-4"], jobs.summary, "nx_script", jobs.networkx_script),
    ('view("reachable")', GRAPHS, jobs.reachable_graph, "nx_script", jobs.networkx_script),
    ("shortest_path()", LARGE, jobs.shortest_path, "our summary()", jobs.optimum),
    ("summary(), sparse", SPARSE, jobs.summary, "bitmask", jobs.bitmask_search),
    ("count_simple_paths()", ["mc-5-3-3"], jobs.count_paths, "nx, listing", jobs.networkx_paths),
    ("whole process", ["count missionaries"], jobs.command, "import nx", jobs.import_networkx),
    ("whole process", ["--help"], jobs.command, "import nx", jobs.import_networkx),
    ("draw to PNG", ["mc-105-75-4"], jobs.picture, "nx.draw", jobs.networkx_picture),
]


def main(words):
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    print("| Work | Case | Ours, s | MB | Peer | Peer, s | MB | Peer ÷ ours |")
    print("|---|---|--:|--:|---|--:|--:|--:|")
    for work, cases, ours, name, peer in WORKLOADS:
        ratios = []
        for case in cases:
            if words and not any(word in f"{work} {case}" for word in words):
                continue
            (time, peak, answer), (slow, peer_peak, wanted) = alone(ours, case), alone(peer, case)
            if answer != wanted:
                sys.exit(f"{work} on {case}: our answer is {answer}, but {name} gives {wanted}")
            ratios.append(slow / time)
            cells = f"{time:.3g} | {peak:.0f} | {name} | {slow:.3g} | {peer_peak:.0f}"
            print(f"| {work} | {case} | {cells} | {ratios[-1]:.2f} |", flush=True)
        if len(ratios) > 1:
            print(f"| {work} | geometric mean | | | | | | {geometric_mean(ratios):.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
