"""Listing and counting solutions."""

from collections import Counter
from fractions import Fraction
from itertools import islice, pairwise
from math import comb
from random import Random
from unittest.mock import patch

import networkx as nx
import pytest

import statespace as ss
from statespace.space import distances, optimal


def test_the_bridge_cheapest_first():
    space = ss.explore("bridge")
    wanted = [17] * 2 + [19] * 6 + [20] * 12
    for cutoff in (None, 5, 10**9):
        assert [s.cost for s in islice(space.shortest_simple_paths(cutoff), 20)] == wanted


def test_cheapest_first_lists_every_solution_once_and_in_order():
    space = ss.explore("bridge", times=[1, 3, 8])
    listed, every = list(space.shortest_simple_paths()), list(space.all_simple_paths())
    assert [s.cost for s in listed] == sorted(s.cost for s in every)
    assert set(listed) == set(every)

    # Three cheap detours together cost more than a dear one.
    costs = {"ab": 2, "bc": 2, "cd": 2, "ax": 2, "xb": 2, "by": 2, "yc": 2, "cz": 2, "zd": 2}
    costs["ad"] = 11
    roads = ss.Problem("a", lambda s: [(r, r[1], costs[r]) for r in costs if r[0] == s], "d".__eq__)
    found = [s.cost for s in ss.explore(roads).shortest_simple_paths()]
    assert found == [6, 8, 8, 8, 10, 10, 10, 11, 12]


@pytest.mark.parametrize("seed", range(40))
def test_cheapest_first_agrees_with_networkx(seed):
    chance = Random(seed)
    graph = nx.gnp_random_graph(9, 0.4, seed, directed=seed % 2)
    for edge in graph.edges.values():
        edge["weight"] = chance.choice([1, 2, 10**17] if seed % 3 else [1])
    space = ss.explore(ss.from_graph(graph, 0, 8))
    for cutoff in (None, 4):
        wanted = list(nx.all_simple_paths(graph, 0, 8, cutoff))
        found = [list(solution.states) for solution in space.shortest_simple_paths(cutoff)]
        costs = [nx.path_weight(graph, path, "weight") for path in found]
        assert sorted(found) == sorted(wanted)
        assert costs == sorted(costs)


def test_listing_the_cheapest_first_keeps_to_its_limit():
    space = ss.explore("bridge", limits=ss.Limits(partial_paths=20))
    with pytest.raises(ss.TooLarge, match="partial_paths"):
        list(space.shortest_simple_paths())


def test_the_next_best_of_a_large_space_need_no_graph():
    space = ss.explore("bridge", times=[1, 2, 4, 8, 16, 32, 64], limits=ss.Limits(graph_edges=700))
    best = space.summary()
    costs = [s.cost for s in islice(space.shortest_simple_paths(), best.optimal_solutions + 1)]
    assert best.safe_edges > 700
    assert costs == [best.optimum] * best.optimal_solutions + [best.optimum + 1]


@pytest.mark.parametrize("search", ["shortest_path", "all_simple_paths"])
def test_networkx_solves_even_on_its_own_copy_of_the_graph(search):
    """A back end copies the nodes and edges, and so never calls a subclass's methods."""
    real = getattr(nx, search)

    def on_a_copy(graph, *arguments, **keywords):
        return real(nx.DiGraph(graph), *arguments, **keywords)

    with patch.object(nx, search, side_effect=on_a_copy) as called:
        found = getattr(ss.explore("missionaries"), search)()
        lengths = [len(found)] if search == "shortest_path" else list(map(len, found))
    assert called.called
    assert lengths == ([11] if search == "shortest_path" else [11] * 4)


def test_simple_paths_keep_coming_where_plain_search_gets_lost():
    space = ss.explore("missionaries", m=60, c=60, seats=4)
    solutions = list(islice(space.all_simple_paths(), space.summary().optimal_solutions + 100))
    assert len(set(solutions)) == len(solutions) == 461
    assert len(set(solutions[-1].states)) == len(solutions[-1].states)
    assert ss.check(space, solutions[-1]).valid


@pytest.mark.parametrize("diagonal", [None, 2], ids=["layer to layer", "skipping layers"])
@pytest.mark.parametrize("wide", [0, 10**9], ids=["matrices", "integers"])
def test_long_counts_are_exact(wide, diagonal):
    n = 70

    def moves(at):
        steps = [("east", 1, 0, 1), ("north", 0, 1, 1)]
        steps += [("both", 1, 1, diagonal)] if diagonal else []
        return [(name, (at[0] + x, at[1] + y), cost) for name, x, y, cost in steps]

    grid = ss.Problem((0, 0), moves, lambda at: at == (n, n), lambda at: max(at) > n)
    delannoy = sum(comb(n, k) ** 2 * 2**k for k in range(n + 1))
    with patch.object(optimal, "WIDE", wide):
        count = ss.explore(grid).summary().optimal_solutions
    assert count == (delannoy if diagonal else comb(2 * n, n))


@pytest.mark.parametrize(("name", "count"), [("couples", 486), ("bridge", 2), ("jugs", 1)])
def test_searching_in_waves_finds_the_same_solutions(name, count):
    at_once = list(ss.explore(name).optimal_paths())
    with patch.object(distances, "EDGES_PER_WAVE", 1):
        space = ss.explore(name)
        assert list(space.optimal_paths()) == at_once
    assert space.summary().optimal_solutions == len(at_once) == count


@pytest.mark.parametrize("name", ["couples", "bridge", "two-boats"])
def test_shares_are_fractions_of_the_optimal_solutions(name):
    space = ss.explore(name)
    paths = [solution.states for solution in space.optimal_paths()]
    graph = space.view("optimal")

    def shares(items):
        return {item: float(Fraction(n, len(paths))) for item, n in Counter(items).items()}

    assert dict(graph.nodes(data="share")) == shares(state for path in paths for state in path)
    edges = {(a, b): share for a, b, share in graph.edges(data="share")}
    assert edges == shares(step for path in paths for step in pairwise(path))
    assert {share for _, share in space.graph.nodes(data="share")} == {None}


def test_a_second_move_to_one_state_is_kept_beside_the_cheapest():
    ways = {"home": [("walk", "work", 3), ("cycle", "work", 1), ("bus", "work", 2)]}
    view = ss.explore(ss.Problem("home", ways.get, "work".__eq__))._core.select("all")
    assert [crossing.label for crossing in view.crossings] == ["cycle"]
    assert [crossing.label for crossing in view.alternatives[0]] == ["walk", "bus"]
