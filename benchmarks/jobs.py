"""What is timed. A job sets up, untimed, and returns the work and a reading of its answer."""

import io
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.baselines import bitmask
from benchmarks.cases import conflicts, explore, load


def _warm():
    """Import what statespace imports on first use."""
    space = explore("mc-30-20-3")
    space.shortest_path()
    space.view("reachable")


def summary(case):
    def work():
        space = explore(case)
        return space, space.summary()

    def answer(result):
        space, counts = result
        assert not space.symmetry, "folding must not flatter the engine"
        crossings = int(space._core.solver.forward.degrees[space._core.solver.reachable].sum())
        return counts.reachable, crossings, counts.optimum

    _warm()
    return work, answer


def folded_summary(case):
    _warm()
    explore("jealous-7-4").summary()
    return lambda: explore(case).summary(), lambda counts: (counts.reachable, counts.optimum)


def with_a_rule(case):
    """The same puzzle, with a rule on crossings that looks at both banks and forbids a few."""
    import statespace as ss

    rule = ss.Rule("everyone == 1 and origin.everyone == destination.everyone", where="crossings")

    def work():
        puzzle = load(case)
        return ss.explore(replace(puzzle, rules=[*puzzle.rules, rule])).summary()

    _warm()
    return work, lambda counts: counts.safe


def safe_states(case):
    work, _ = summary(case)
    return work, lambda result: result[1].safe


def optimum(case):
    work, answer = summary(case)
    return work, lambda result: answer(result)[2]


def shortest_path(case):
    _warm()
    return lambda: explore(case).shortest_path(), lambda solution: solution.cost


def reachable_graph(case):
    def answer(graph):
        goal = (d["distance"] for _, d in graph.nodes(data=True) if d["distance_to_goal"] == 0)
        return len(graph), graph.size(), min(goal)

    _warm()
    return lambda: explore(case).view("reachable"), answer


def count_paths(case):
    _warm()
    return lambda: explore(case).count_simple_paths(), int


def picture(case):
    import statespace as ss

    def png(space):
        with tempfile.TemporaryDirectory() as folder:
            ss.export(space, Path(folder, "space.png"), view="reachable")
            return Path(folder, "space.png").read_bytes()

    space = explore(case)
    png(explore("mc-3-3-2"))
    return lambda: png(space), lambda image: image[:4]


def smallest_ferry(case):
    import statespace as ss

    graph = conflicts(case)
    ss.smallest_boat("ferry")
    return lambda: ss.smallest_boat("ferry", conflicts=graph), int


def alcuin_script(case):
    from benchmarks.baselines import alcuin

    graph = conflicts(case)
    return lambda: alcuin.smallest_boat(graph), int


def bitmask_search(case):
    return lambda: bitmask.run(case), tuple


def bitmask_states(case):
    return lambda: bitmask.run(case), lambda result: (result[0], result[2])


def networkx_script(case):
    from benchmarks.baselines import nx_script

    return lambda: nx_script.run(case), lambda r: (len(r[0]), 2 * r[0].size(), r[1])


def networkx_paths(case):
    import networkx as nx

    space = explore(case)
    graph = nx.convert_node_labels_to_integers(space.view("reachable"), label_attribute="state")
    numbers = {state: number for number, state in graph.nodes(data="state")}
    ends = numbers[space.start], numbers[space.goals[0]]
    return lambda: sum(1 for _ in nx.all_simple_paths(graph, *ends)), int


def networkx_picture(case):
    import matplotlib

    matplotlib.use("agg")
    import matplotlib.pyplot as plt
    import networkx as nx

    from benchmarks.baselines import nx_script

    def work():
        out = io.BytesIO()
        nx.draw(graph, ax=plt.figure().gca())
        plt.savefig(out, format="png")
        return out.getvalue()

    graph, _ = nx_script.run(case)
    return work, lambda png: png[:4]


def _process(*command):
    return lambda: subprocess.run(command, capture_output=True, check=True), lambda _: None


def command(arguments):
    return _process(Path(sys.executable).with_name("statespace"), *arguments.split())


def answer_or_refusal(arguments):
    def work():
        program = Path(sys.executable).with_name("statespace")
        return subprocess.run([program, *arguments.split()], capture_output=True, text=True)

    def read(done):
        assert done.returncode == 0 or "too large" in done.stderr, done.stderr

    return work, read


def import_networkx(_):
    return _process(sys.executable, "-c", "import networkx")
