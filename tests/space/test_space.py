"""The graph, the solvers and users' own problems."""

import io
import itertools
import json
import math
import pickle
from contextlib import contextmanager
from fractions import Fraction
from unittest.mock import patch

import networkx as nx
import pytest
from helpers import jugs
from hypothesis import given
from hypothesis import strategies as st

import statespace as ss
from statespace.enumeration import adjacency
from statespace.space import distances


@pytest.mark.parametrize(
    ("name", "length", "ways"), [("wolf-goat-cabbage", 7, 2), ("missionaries", 11, 4)]
)
def test_plain_networkx_gives_the_same(name, length, ways):
    space = ss.explore(name)
    graph, start, goal = space.graph, space.start, space.goals[0]
    assert type(graph) is nx.DiGraph
    assert len(nx.shortest_path(graph, start, goal, weight="weight")) - 1 == length
    paths = {tuple(path) for path in nx.all_simple_paths(graph, start, goal)}
    assert paths == {solution.states for solution in space.all_simple_paths()}
    assert len(paths) == ways


def test_the_filled_graph_is_an_ordinary_one():
    filled = ss.explore("two-boats").graph
    public = nx.DiGraph(**filled.graph)
    public.add_nodes_from(filled.nodes(data=True))
    public.add_edges_from(filled.edges(data=True))
    assert nx.utils.graphs_equal(filled, public)
    assert filled.pred == public.pred

    (a, b), (c, _), *_, (e, f) = filled.edges
    for graph in (filled, public):
        graph.edges[e, f]["label"] = "changed"
        graph.remove_edge(a, b)
        graph.remove_node(c)
        graph.add_edge(b, "new", weight=3)
    assert nx.utils.graphs_equal(filled, public)
    assert filled.pred == public.pred


def test_nodes_are_looked_up_written_and_pickled():
    space = ss.explore("wolf-goat-cabbage")
    node = space.state(right="farmer")
    assert node == space.state(left=["wolf", "goat", "cabbage"], boat="right")
    assert node.banks == {"left": {"wolf": 1, "goat": 1, "cabbage": 1}, "right": {"farmer": 1}}
    assert space.graph.nodes[node]["reason"] == "the wolf eats the goat"
    assert pickle.loads(pickle.dumps(node)).boats == {"boat": "right"}
    with pytest.raises(ss.InputError, match="did you mean 'goat'"):
        space.state(right="gaot")
    with pytest.raises(ss.InputError, match="always with farmer"):
        space.state(right="farmer", boat="left")

    file = io.BytesIO()
    nx.write_graphml(space.graph, file)
    assert set(nx.parse_graphml(file.getvalue()).edges) == set(space.graph.edges)


def test_an_unsafe_start_and_a_start_that_is_a_goal():
    space = ss.explore("missionaries", m=1, c=2)
    assert (space.summary().reachable, space.summary().solvable) == (0, False)
    with pytest.raises(ss.Unsolvable, match=r"start itself is unsafe.*outnumbered at left"):
        space.shortest_path()
    space = ss.explore(ss.Puzzle([ss.Actor("a", goal="left")]))
    assert (space.summary().optimum, space.summary().optimal_solutions) == (0, 1)
    assert [len(solution) for solution in space.all_simple_paths()] == [0]


def test_function_rules_see_who_is_there():
    def hens_left_with_fox(here):
        return "fox" in here and here.hens > 0 and not here["farmer"]

    actors = ["farmer", "fox", ss.Actor("hens", 2)]
    boat = ss.Boat(2, rowers="farmer")
    by_function = ss.explore(ss.Puzzle(actors, boat, [ss.Rule(hens_left_with_fox)]))
    by_text = ss.explore(ss.Puzzle(actors, boat, ["fox and hens and not farmer"]))
    assert by_function.summary() == by_text.summary()
    assert {why for _, why in by_function.graph.nodes(data="reason")} == {
        None,
        "hens left with fox",
    }
    with pytest.raises(ss.InputError, match="did you mean 'hens'"):
        ss.explore(ss.Puzzle(actors, boat, [ss.Rule(lambda here: here["hen"])]))


def test_a_function_rule_may_name_an_actor_like_a_method():
    def safe(rule):
        return ss.explore(ss.Puzzle(["a", "b", "items"], rules=[ss.Rule(rule)])).summary().safe

    assert safe(lambda here: here.items and here.a and not here.b) == safe("items and a and not b")


def test_times_too_fine_for_floats_are_still_exact():
    tiny = Fraction(1, 10**25)
    space = ss.explore("bridge", times=[1, 2, 3 + tiny, 10])  # without the tiny part, plans tie
    assert space.summary().optimal_solutions == 2
    assert ss.explore("bridge", times=[1, 2, 3, 10]).summary().optimal_solutions > 2


def test_a_vast_time_that_no_crossing_takes():
    actors = [ss.Actor("a", time=0.5), ss.Actor("b", 0, time=10**18), ss.Actor("c", time=0.01)]
    assert ss.explore(ss.Puzzle(actors)).summary().optimum == 0.5


def test_a_puzzle_with_no_safe_state_is_still_timed():
    space = ss.explore(ss.Puzzle([ss.Actor("a", time=2)], rules=["a"]))
    assert (space.summary().safe, space.timed) == (0, True)


def test_jugs_and_hanoi():
    summary = ss.explore(jugs()).summary()
    assert (summary.states, summary.edges, summary.optimum) == (14, 50, 6)

    def moves(pegs):
        for disc, peg in enumerate(pegs):
            for other in set("ABC") - set(pegs[: disc + 1]) if peg not in pegs[:disc] else ():
                yield f"{peg} to {other}", pegs[:disc] + other + pegs[disc + 1 :]

    summary = ss.explore(ss.Problem("AAAAA", moves, lambda pegs: pegs == "CCCCC")).summary()
    assert (summary.states, summary.optimum, summary.optimal_solutions) == (243, 31, 1)


@contextmanager
def as_if_large(wave_cost):
    waves = patch.object(distances, "EDGES_PER_WAVE", wave_cost)
    with patch.object(adjacency, "FEW_EDGES", 0), waves:
        yield


ARCS = st.lists(
    st.tuples(*[st.integers(0, 6)] * 2, st.sampled_from([1, 2, 0.1, math.sqrt(2)])),
    min_size=6,
    max_size=24,
)


@given(
    ARCS, st.sets(st.integers(3, 6), min_size=1, max_size=2), st.sets(st.integers(1, 6), max_size=1)
)
def test_problems_with_one_way_moves(arcs, goals, unsafe):
    problem = ss.Problem(
        0,
        lambda state: [(f"arc {n}", b, cost) for n, (a, b, cost) in enumerate(arcs) if a == state],
        goals.__contains__,
        unsafe.__contains__,
    )
    space, graph = ss.explore(problem), nx.empty_graph(1, nx.DiGraph)
    counts, whole = space.summary(), space.graph
    for wave_cost in (1, 10**9):  # the two ways of large spaces
        with as_if_large(wave_cost):
            large = ss.explore(problem)
            assert nx.utils.graphs_equal(large.graph, whole)
            assert large.summary() == counts
    for a, b, cost in sorted(arcs, key=lambda arc: -arc[2]):
        if a != b and a not in unsafe:
            graph.add_edge(a, b, weight=Fraction(str(cost)))
    graph = graph.subgraph({0} | nx.descendants(graph, 0)).copy()
    assert set(space.graph.edges) == set(graph.edges)

    graph.remove_edges_from(list(graph.out_edges(goals & set(graph))))
    paths = sorted(map(tuple, nx.all_simple_paths(graph, 0, (goals - unsafe) & set(graph))))
    assert sorted(solution.states for solution in space.all_simple_paths()) == paths
    assert space.count_simple_paths() == len(paths)
    if paths:
        costs = [nx.path_weight(graph, path, "weight") for path in paths]
        assert space.summary().optimal_solutions == costs.count(min(costs))
        assert space.shortest_path().cost == float(min(costs))
        assert set(ss.explain(space).bottlenecks) == set.intersection(
            *(set(p[1:-1]) for p in paths)
        )


def test_moves_keep_their_order():
    problem = ss.Problem("s", lambda s: [("z", "z"), ("stay", s), ("a", "a")], lambda s: False)
    assert list(ss.explore(problem).graph["s"]) == ["z", "a"]


@pytest.mark.parametrize(
    ("moves", "error", "words"),
    [
        (lambda n: [("up", n + 1)], ss.TooLarge, "problem_states"),
        (lambda n: [("up", 2 * n + 1)], ss.TooLarge, "size"),
        (lambda n: itertools.repeat(("flip", 1 - n)), ss.TooLarge, "moves"),
        (lambda n: [("up", n * n + 2)], ss.TooLarge, "one state"),
        (lambda n: [("up", (n,))], ss.TooLarge, "nested|problem_states"),
        (lambda n: n + 1, ss.InputError, "text label"),
        (lambda n: [(n, n + 1)], ss.InputError, "text label"),
        (lambda n: [("up", 1, 0)], ss.InputError, "positive"),
        (lambda n: [("up", 1, [2])], ss.InputError, "number"),
        (lambda n: [("up", [n])], ss.InputError, "hashable"),
    ],
)
def test_bad_and_endless_problems(moves, error, words):
    with pytest.raises(error, match=words):
        ss.explore(ss.Problem(0, moves, bool), limits=ss.Limits(problem_states=30_000))


def test_limits_refuse_and_can_be_raised():
    with pytest.raises(ss.TooLarge, match="states=19"):
        ss.explore("missionaries", limits=ss.Limits(states=19))
    with pytest.raises(ss.TooLarge, match="edges=20"):
        ss.explore("missionaries", limits=ss.Limits(edges=20))
    assert ss.explore("missionaries", limits=ss.Limits(states=20)).summary().safe == 20
    with pytest.raises(ss.TooLarge, match="partial_paths"):
        ss.explore("couples", n=6, seats=4).count_simple_paths()
    with pytest.raises(ss.InputError, match="SciPy's 32-bit indices"):
        ss.Limits(edges=2**31)

    space = ss.explore("missionaries", m=2000, c=2000, seats=4)
    with pytest.raises(
        ss.TooLarge, match='would fit: "safe", "frontier", "reachable" and "optimal"'
    ):
        len(space.graph)
    assert len(space.view("reachable")) == space.summary().reachable


def test_results_show_themselves_as_tables():
    space = ss.explore("bridge")
    results = [space, space.summary(), space.shortest_path(), ss.compare(space)]
    for result in [*results, ss.sweep("soldiers", n=[1, 2]), ss.explain(space)]:
        assert result._repr_html_().count("<table>") >= 1
    assert json.loads(json.dumps(space.summary()))["optimum"] == 17
