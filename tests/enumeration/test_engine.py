"""The engine against the published counts and against the slow enumerator."""

import json
from collections import ChainMap
from dataclasses import replace
from itertools import combinations, islice, pairwise
from pathlib import Path
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import Oracle, Reading, assert_same_graph, plain
from strategies import FEWER, any_specs, expressions, puzzle_of, specs

import statespace as ss
from statespace.enumeration import adjacency, edges, sieve
from statespace.enumeration.adjacency import Adjacency
from statespace.enumeration.river import RiverEnumeration
from statespace.puzzles.file import from_toml

SAMPLES = Path(__file__).parents[1] / "samples" / "puzzles"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_give_their_counts(name):
    space = ss.explore(SAMPLES / name)
    counts = dict(space.summary())
    if "simple_solutions" in EXPECTED[name]:
        counts["simple_solutions"] = space.count_simple_paths()
    assert counts == EXPECTED[name]
    assert (len(space.graph), space.graph.size()) == (counts["states"], counts["edges"])


@given(specs())
def test_node_for_node_and_edge_for_edge(spec):
    oracle = Oracle(spec)
    assert_same_graph(ss.explore(puzzle_of(spec)), oracle)
    # Small puzzles skip the bounds and SciPy, and fit one block, so take the large ones' way too.
    with (
        patch.object(sieve, "FEW", 0),
        patch.object(edges, "BLOCK_RADIX", 2),
        patch.object(adjacency, "FEW_EDGES", 0),
    ):
        assert_same_graph(ss.explore(puzzle_of(spec)), oracle)


@given(expressions(["a", "b", "everyone"]), st.integers(0, 40), st.integers(0, 25), st.booleans())
def test_regions_are_ruled_out_only_where_every_state_is_unsafe(rule, a, b, island):
    banks = ["left", "island", "right"] if island else ["left", "right"]
    actors = {"a": {"count": a // (1 + 5 * island)}, "b": {"count": b // (1 + 5 * island)}}
    spec = {"banks": banks, "actors": actors, "boat": {"capacity": 1}, "rules": [{"unsafe": rule}]}
    oracle = Reading(spec)
    safe = {state for state in oracle.states() if oracle.reason(state[0]) is None}
    assert set(map(plain, ss.explore(puzzle_of(spec)).view("safe"))) == safe


@pytest.mark.parametrize("position", [0, 11, 22])
@pytest.mark.parametrize("in_pairs", [True, False])
def test_the_order_of_the_actors_does_not_decide_what_fits(position, in_pairs):
    items = [f"i{n}" for n in range(22)]
    pairs = [f"{a} and {b} and not farmer" for a, b in combinations(items, 2)]
    actors = [*items[:position], "farmer", *items[position:]]
    rules = pairs if in_pairs else ["everyone > 1 and not farmer"]
    puzzle = ss.Puzzle(actors, ss.Boat(2, rowers=["farmer"]), rules)
    assert len(RiverEnumeration(puzzle, ss.Limits(states=100_000)).safe) == 46


def test_pairs_of_large_state_numbers_do_not_wrap():
    far = 2**15  # of 2**17 states: in 32 bits, the pairs (0, 1) and (far, 1) would be one number
    edges = Adjacency.of(2**17, np.array([0, far]), np.array([1, 2], np.int32), None)
    found = edges.find(np.array([0, far, far], np.int32), np.array([1, 2, 1], np.int32))
    assert found.tolist() == [0, 1, -1]


@given(specs(most_states=100))
def test_function_rules_agree_with_expressions(spec):
    def function(text):
        return lambda here: eval(text, {}, ChainMap({"min": min, "max": max}, here))

    puzzle = puzzle_of(spec)
    rules = [ss.Rule(function(r.unsafe), r.reason or r.unsafe, r.where) for r in puzzle.rules]
    assert_same_graph(ss.explore(replace(puzzle, rules=rules)), Oracle(spec))


@given(specs(100) | specs(100, crossings=True))
def test_views_and_distances(spec):
    space, oracle = ss.explore(puzzle_of(spec)), Oracle(spec)
    reachable = set(oracle.distance)
    behind = nx.single_source_dijkstra_path_length(oracle.graph, oracle.start) if reachable else {}
    ahead = oracle.goals and nx.multi_source_dijkstra_path_length(
        oracle.graph.reverse(), oracle.goals
    )
    for node, data in space.graph.nodes(data=True):
        state = plain(node)
        assert (data["safe"], data["reachable"]) == (state in oracle.safe, state in reachable)
        assert data.get("distance") == (float(behind[state]) if state in behind else None)
        assert data.get("distance_to_goal") == (float(ahead[state]) if state in ahead else None)

    optimal = oracle.graph.edge_subgraph(
        (a, b)
        for a, b, weight in oracle.safe.edges(data="weight")
        if a in reachable and b in ahead and behind[a] + weight + ahead[b] == oracle.optimum
    )
    wanted = {
        "safe": oracle.safe,
        "reachable": oracle.graph.subgraph(reachable),
        "frontier": oracle.graph.subgraph(behind),
        "optimal": oracle.graph.subgraph([oracle.start]) if oracle.optimum == 0 else optimal,
    }
    for name, graph in wanted.items():
        view = nx.relabel_nodes(space.view(name), plain)
        assert (set(view), set(view.edges)) == (set(graph), set(graph.edges)), name


@given(specs(40) | specs(40, crossings=True), st.integers(0, 7))
def test_solutions(spec, cutoff):
    space, oracle = ss.explore(puzzle_of(spec)), Oracle(spec)
    if oracle.optimum is None:
        with pytest.raises(ss.Unsolvable):
            space.shortest_path()
        assert not [*space.all_simple_paths(), *space.optimal_paths()]
        assert space.count_simple_paths() == 0
        return
    graph = oracle.solving_graph()
    assume(graph.size() <= 60)

    def cost(path):
        return sum(graph.edges[edge]["weight"] for edge in pairwise(path))

    def paths(solutions):
        return sorted(tuple(map(plain, solution.states)) for solution in solutions)

    every = sorted(map(tuple, islice(nx.all_simple_paths(graph, oracle.start, oracle.goals), 999)))
    assume(len(every) < 999)
    short = [path for path in every if len(path) - 1 <= cutoff]
    assert paths(space.all_simple_paths()) == every
    assert paths(space.all_simple_paths(cutoff=cutoff)) == short
    assert paths(space.optimal_paths()) == [p for p in every if cost(p) == oracle.optimum]
    for most, wanted in [(None, every), (cutoff, short)] if len(every) < 200 else []:
        cheapest_first = list(space.shortest_simple_paths(most))
        assert paths(cheapest_first) == wanted
        assert [s.cost for s in cheapest_first] == sorted(float(cost(path)) for path in wanted)
    assert space.count_simple_paths() == len(every)
    assert space.shortest_path().cost == float(oracle.optimum)
    assert oracle.distance[plain(space.goals[0])] == oracle.optimum
    if short:
        best = space.shortest_path(cutoff)
        assert (best.cost, len(best) <= cutoff) == (float(min(map(cost, short))), True)
    else:
        with pytest.raises(ss.Unsolvable, match="within"):
            space.shortest_path(cutoff)
    unavoidable = set.intersection(*(set(path[1:-1]) for path in every))
    assert set(map(plain, ss.explain(space).bottlenecks)) == unavoidable


@FEWER
@given(any_specs(100), st.data())
def test_the_checker_accepts_just_the_crossings_of_the_graph(spec, data):
    puzzle, rules = puzzle_of(spec), Reading(spec)
    who, moorings, _ = rules.start
    assume(rules.reason(who) is None and not rules.is_goal(rules.start))
    crossings = rules.crossings(rules.start)
    legal = {trips: state for trips, state, _ in crossings if rules.reason(state[0]) is None}
    loads = st.tuples(*(st.integers(0, n + 1) for n in rules.counts)).filter(any)
    courses = [st.tuples(st.just(at), st.sampled_from(rules.banks), loads) for at in moorings]
    made_up = st.tuples(*(course | st.none() for course in courses)).filter(any)

    for trips in [*list(legal)[:3], *data.draw(st.lists(made_up, min_size=3, max_size=3))]:
        crossing = [
            {"boat": boat.name, "from": trip[0], "to": trip[1], "load": load}
            for boat, trip in zip(puzzle._core.boats, trips)
            if trip and (load := {name: n for name, n in zip(rules.actors, trip[2]) if n})
        ]
        verdict = ss.check(puzzle, {"crossings": [crossing]})
        assert (verdict.fault is None) == (trips in legal)
        if trips in legal:
            assert plain(verdict.solution.states[1]) == legal[trips]
            assert verdict.valid == rules.is_goal(legal[trips])


@FEWER
@given(specs(most_states=100))
def test_listed_solutions_pass_the_checker(spec):
    space = ss.explore(puzzle_of(spec))
    for solution in islice(space.all_simple_paths(), 5):
        labels = [crossing.label for crossing in solution.crossings]
        for moves in (solution.to_dict(), labels):
            assert ss.check(space, moves).solution == solution
            assert ss.check(space, moves).valid


@given(any_specs(300))
def test_files_round_trip(spec):
    puzzle = puzzle_of(spec)
    assert from_toml(ss.to_toml(puzzle), "other", {}) == puzzle
