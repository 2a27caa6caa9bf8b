"""Searches and heuristics, against published counts, NetworkX and a plain replay."""

import json
import pickle
from copy import deepcopy
from fractions import Fraction
from math import inf, nan

import networkx as nx
import numpy as np
import pytest
from helpers import jugs, run
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import puzzle_of, specs

import statespace as ss
from benchmarks import searching as eight

STRATEGIES = ["bfs", "dfs", "ids", "ucs", "greedy", "astar"]


def searched(game, strategy, h, **options):
    return ss.search(
        game, strategy, heuristic=h if strategy in ("greedy", "astar") else None, **options
    )


def on_graph(edges, goal="G", **more):
    """A problem from edges such as "SA1": from S to A at a cost of 1."""

    def moves(state):
        return [
            (edge[:2], edge[1], int(edge[2:] or 1)) for edge in edges.split() if edge[0] == state
        ]

    return ss.Problem("S", moves, goal.__eq__, **more)


@st.composite
def graphs(draw):
    """One-way edges with costs, some of them parallel, and some unsafe nodes."""
    nodes = st.integers(0, 7)
    costs = st.sampled_from([1, 2, 3, 7, Fraction(1, 3)])
    edges = draw(st.lists(st.tuples(nodes, nodes, costs), min_size=8, max_size=24))
    unsafe = draw(st.sets(nodes, max_size=1))

    def moves(state):
        return [(f"edge {n}", b, cost) for n, (a, b, cost) in enumerate(edges) if a == state]

    return ss.Problem(0, moves, lambda state: state == 7, unsafe.__contains__)


GAMES = graphs() | specs(most_states=60).map(puzzle_of)


def test_the_published_counts_of_breadth_first_search():
    three, five = (ss.search("missionaries", "bfs", m=n, c=n) for n in (3, 5))
    assert (len(three.visited), len(three.solution), three.status) == (15, 11, "solved")
    assert (len(five.visited), five.solution, five.status) == (13, None, "unsolvable")
    assert len(ss.search("missionaries", "bfs", m=5, c=4).solution) == 15
    assert "13 visits show that there is no solution" in str(five)


@pytest.mark.parametrize(
    "strategy, visited, cost",
    [
        ("bfs", "SABCG", 14),
        ("dfs", "SACG", 6),
        ("ids", "S SAB SACBG", 14),
        ("ucs", "SACBG", 6),
        ("greedy", "SBG", 14),
        ("astar", "SACG", 6),
    ],
)
def test_each_strategy_on_a_graph_worked_by_hand(strategy, visited, cost):
    problem = on_graph("SA1 SB5 AC2 BG9 CG3")
    found = searched(problem, strategy, {"S": 4, "A": 4, "B": 2, "C": 3, "G": 0}.get)
    assert ("".join(found.visited), found.solution.cost) == (visited.replace(" ", ""), cost)


def test_a_star_reopens_a_state_and_greedy_search_does_not():
    problem, h = on_graph("SA1 SB1 AC1 BC2 CG3"), {"S": 0, "A": 4, "B": 1, "C": 0, "G": 0}.get
    found = ss.search(problem, "astar", heuristic=h)
    assert ("".join(found.visited), found.solution.cost) == ("SBCACG", 5)
    assert [(s.g, s.h, s.f) for s in found.steps[2:5]] == [(3, 0, 3), (1, 4, 5), (2, 0, 2)]
    assert [[(n.state, n.f) for n in s.frontier] for s in found.steps[2:5]] == [
        [("A", 5), ("G", 6)],
        [("C", 2), ("G", 6)],
        [("G", 5)],
    ]
    h = {"S": 0, "A": 4, "B": 1, "C": 0, "D": 9, "G": 0}.get
    greedy = ss.search(on_graph("SA1 SB1 AC1 BC2 CD1 DG1"), "greedy", heuristic=h)
    assert "".join(greedy.visited) == "SBCADG"


def test_depth_first_search_claims_a_state_on_getting_to_it():
    found = ss.search(on_graph("SA SB AB BG"), "dfs")
    assert found.solution.states == tuple("SABG")
    assert [node.state for node in found.steps[1].frontier] == ["B"]


@settings(max_examples=60)
@given(GAMES, st.randoms(use_true_random=False))
def test_every_strategy_agrees_with_the_graph(game, random):
    space = ss.explore(game)
    graph, optimum = space.view("reachable"), space.summary().optimum
    true = {node: graph.nodes[node].get("distance_to_goal", inf) for node in graph}
    rough = {node: min(h, 99) * random.choice([0, 0.5, 0.999]) for node, h in true.items()}
    for strategy in STRATEGIES:
        found = searched(game, strategy, rough.get)
        if optimum is None:
            assert (found.status, set(found.visited)) == ("unsolvable", set(graph))
            continue
        assert found.solution.states[0] == space.start and found.solution.states[-1] in space.goals
        assert nx.is_path(graph, found.solution.states)
        if strategy in ("ucs", "astar"):
            assert found.solution.cost == optimum
        if strategy in ("bfs", "ids"):
            hops = nx.shortest_path_length(graph, space.start)
            assert len(found.solution) == min(hops.get(goal, inf) for goal in space.goals)
    if optimum is not None:
        perfect = ss.search(game, "astar", heuristic=true.get)
        assert set(perfect.visited) <= set(space.view("optimal"))


@settings(max_examples=40)
@given(GAMES, st.sampled_from(STRATEGIES))
def test_the_steps_add_up(game, strategy):
    found = searched(game, strategy, lambda state: len(str(state)) % 3)
    roots = [node for node in found.nodes if node.parent is None]
    assert found.generated == len(roots) + sum(len(step.children) for step in found.steps)
    assert found.largest_frontier == max(
        len(found.steps[:1]), *(len(s.frontier) for s in found.steps), 0
    )
    for step, following in zip(found.steps, found.steps[1:]):
        assert step.frontier[0] is following.node
        assert len({node.state for node in step.frontier}) == len(step.frontier)
        if step.children:
            ways = [(child.crossing, child.state) for child in step.children]
            assert ways == list(game.ways_on(step.state))
        for child in step.children:
            assert (child.status == "unsafe") == bool(game.reason(child.state))
            assert child.g == sum(node.crossing.exact_cost for node in child.path[1:])
            assert (child in step.frontier) == (
                child.status == "new" and child.replaced != step.number
            )


def test_a_search_needs_no_enumeration():
    assert eight.our_astar(eight.START) == eight.plain_astar(eight.START) == (31, 6745)
    endless = ss.Problem(1, lambda n: {"add": n + 1, "double": 2 * n}, lambda n: n == 100)
    rows = ss.compare(ss.search(endless, "bfs"), ss.search(endless, "ids")).rows
    assert [(row["length"], row["optimal"]) for row in rows] == [(8, True), (8, True)]


def test_a_depth_that_stops_a_search_proves_nothing():
    assert ss.search("missionaries", "ids", depth=10).status == "cut off"
    assert ss.search("missionaries", "ids", depth=11).status == "solved"
    assert ss.search("missionaries", "bfs", m=4, c=4, depth=50).status == "unsolvable"


@pytest.mark.parametrize(
    "start, moves",
    [
        (0, lambda n: {"on": n + 1}),
        (0, lambda n: (("on", n + 1) for _ in iter(int, 1))),
        (2, lambda n: {"square": n * n}),
        ((), lambda row: {"longer": (*row, 0)}),
    ],
)
def test_a_search_without_end_meets_its_limit(start, moves):
    with pytest.raises(ss.TooLarge, match="search_nodes"):
        ss.search(
            ss.Problem(start, moves, lambda _: False), "dfs", limits=ss.Limits(search_nodes=5000)
        )


@pytest.mark.parametrize(
    "heuristic, complaint",
    [
        (lambda state: 1 / 0, "raised 'ZeroDivisionError' for the state 'left.*division by zero"),
        (lambda state: None, "gave None .* must return a number"),
        (lambda state: "3", "gave '3'"),
        (lambda state: nan, "gave nan"),
        (lambda: 3, "raised 'TypeError'"),
        ("left.everyon", "heuristic: .*everyon"),
        ({}, "dict has no value for the state 'left"),
        (3, "expected a function of a state, a dict by state"),
    ],
)
def test_a_bad_heuristic_gets_a_clear_error(heuristic, complaint):
    with pytest.raises(ss.InputError, match=complaint):
        ss.search("missionaries", "astar", heuristic=heuristic)
    with pytest.raises(ss.InputError, match=complaint):
        ss.check_heuristic("missionaries", heuristic)


@pytest.mark.parametrize(
    "call, complaint",
    [
        (lambda: ss.search("bridge", "a-star"), "did you mean 'astar'"),
        (lambda: ss.search("bridge", "astar"), "needs a heuristic"),
        (lambda: ss.search("bridge", "bfs", heuristic="1"), "uses no heuristic"),
        (lambda: ss.search("bridge", depth=-1), "depth"),
        (lambda: ss.search(jugs(), "astar", heuristic="1"), "give a Python function"),
        (lambda: ss.search(ss.explore("couples").folded()), "not a folded space"),
        (lambda: ss.search(ss.Problem(0, lambda _: {"go": []}, bool)), "not hashable"),
        (lambda: ss.search(ss.Problem(0, lambda _: {"go": None}, bool)), "None cannot be"),
    ],
)
def test_what_cannot_apply_is_refused(call, complaint):
    with pytest.raises(ss.InputError, match=complaint):
        call()


def test_any_kind_of_number_will_do_and_below_zero_is_zero():
    for value, h in [(np.int8(2), 2), (np.float32(0.5), 0.5), (-3, 0), (inf, inf)]:
        found = ss.search("bridge", "astar", heuristic=lambda _, value=value: value)
        assert found.steps[0].h == h
        assert "Infinity" not in json.dumps(found.to_dict(steps=True))


def test_a_deep_search_can_be_pickled():
    found = ss.search("soldiers", "dfs", n=400)
    assert pickle.loads(pickle.dumps(found)).solution == found.solution
    last = found.steps[-1]
    assert last.node.depth > 1_500
    assert pickle.loads(pickle.dumps(last)).to_dict() == last.to_dict()
    for node in (pickle.loads(pickle.dumps(last.node)), deepcopy(last.node)):
        assert tuple(way.state for way in node.path) == found.solution.states


def test_the_two_heuristics_of_the_missionaries():
    good, bad = (ss.check_heuristic("missionaries", f"left.everyone - {n}") for n in (1, 0))
    assert (good.admissible, good.consistent, bad.admissible) == (True, False, False)
    assert (bad.overestimate.h, bad.overestimate.bound) == (2, 1)
    assert bad.overestimate.state.boats == {"boat": "left"}
    assert (good.inconsistency.h - good.inconsistency.next_h, good.inconsistency.crossing.cost) == (
        2,
        1,
    )
    assert "At worst it gives 2 for a true cost of 1" in str(bad)


def test_rounding_is_no_fault_but_the_least_exact_excess_is():
    space = ss.explore("bridge", times=[0.1, 0.2, "1/3", 0.7])
    true = nx.get_node_attributes(space.graph, "distance_to_goal")
    assert ss.check_heuristic(space, true.get).consistent
    assert not ss.check_heuristic(on_graph(f"SG{10**17}"), {"S": 10**17 + 1, "G": 0}.get).admissible
    raised = ss.check_heuristic(on_graph("SG"), lambda _: 1)
    assert (raised.inconsistency.state, raised.inconsistency.crossing) == ("G", None)


@settings(max_examples=60)
@given(graphs(), st.lists(st.sampled_from([0, 0, 1, 2, 3, 5]), min_size=7, max_size=7))
def test_check_heuristic_finds_the_worst_cases(problem, values):
    h = [*values, 0].__getitem__
    graph = nx.MultiDiGraph()
    for a in range(8):
        for _, b, cost in problem.moves(a):
            if not problem.reason(a) and not problem.reason(b):
                graph.add_edge(a, b, weight=cost)
    graph.add_nodes_from([0, 7])
    reached = set() if problem.reason(0) else nx.descendants(graph, 0) | {0}
    true = nx.shortest_path_length(graph, target=7, weight="weight")
    over = [h(s) - true[s] for s in reached if s in true and h(s) > true[s]]
    drops = [h(a) - h(b) - w for a, b, w in graph.edges(reached, "weight") if h(a) > h(b) + w]

    result = ss.check_heuristic(problem, h)
    assert (result.states, result.overestimates) == (len(reached), len(over))
    for case, excesses in (result.overestimate, over), (result.inconsistency, drops):
        assert (case.h - case.bound if case else 0) == pytest.approx(max(excesses, default=0))
    assert (result.admissible, result.consistent) == (not over, not drops)


def test_the_search_command():
    both = run("search", "bridge", "--strategy", "bfs,astar", "--heuristic", "left.everyone")
    assert [line.split()[-3:] for line in both.out.splitlines()[-2:]] == [
        ["5", "19", "no"],
        ["5", "17", "yes"],
    ]
    document = json.loads(run("search", "missionaries", "--json", "--steps").out)
    assert [step["state"] for step in document["steps"]] == document["visited"]
    assert (len(document["visited"]), document["solution"]["cost"]) == (15, 11)
    assert run("search", "jugs", "--steps").out.count("\nvisited") == len(ss.search("jugs").visited)
    assert run("search", "missionaries", "--set", "m=4", "--set", "c=4").status == 1
    for wrong in ("--heuristic=1", "--strategy=astar", "--budget=search_nodes=5", "--theme=dark"):
        result = run("search", "missionaries", wrong)
        assert (result.status, result.out) == (2, "")


def test_the_check_heuristic_command():
    result = run("check-heuristic", "missionaries", "--heuristic", "left.everyone", "--json")
    document = json.loads(result.out)
    assert (document["admissible"], document["overestimate"]["bound"]) == (False, 1)


def test_a_heuristic_s_check_never_points_to_the_folding_that_it_refuses():
    with pytest.raises(ss.TooLarge, match="limit states=") as refusal:
        ss.check_heuristic("couples", "0", n=30)
    assert "fold" not in str(refusal.value)
