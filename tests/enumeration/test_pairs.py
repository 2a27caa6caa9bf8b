"""Edges from pairs of safe states, and edges kept as bits, against the loads and the oracle."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from unittest.mock import patch

import networkx as nx
import pytest
from helpers import run
from hypothesis import assume, given
from oracle import Oracle, assert_same_graph
from strategies import FEWER, puzzle_of, specs

import statespace as ss
from statespace.analysis import smallest_boat
from statespace.enumeration import packed
from statespace.enumeration.moves import Fleet
from statespace.puzzles.values import several
from statespace.space import distances

SPECS = specs(120) | specs(120, crossings=True)


def by_pairs():
    return patch.object(Fleet, "has_few_loads", lambda *_: False)


@contextmanager
def as_bits():
    with (
        patch.object(packed, "_is_worth_packing", lambda states, *_: states),
        patch.object(distances, "EDGES_PER_WAVE", 1),
    ):
        yield


def results(space):
    """All that depends on the edges, in its own order."""
    graphs = [list(space.view(name).edges(data=True)) for name in ("safe", "frontier", "optimal")]
    listed = space.optimal_paths(), space.all_simple_paths()
    return dict(space.summary()), graphs, [list(islice(paths, 20)) for paths in listed]


def conflicts(items, seed):
    return nx.gnp_random_graph(items, 0.5, seed=seed)


def ferry(items, seed, **parameters):
    return ss.load("ferry", conflicts=conflicts(items, seed), **parameters)


@FEWER
@given(SPECS)
def test_pairs_give_what_the_loads_give_in_the_same_order(spec):
    puzzle = puzzle_of(spec)
    assume(not (puzzle.simultaneous and len(puzzle._core.boats) > 1))
    with by_pairs():
        space = ss.explore(puzzle)
    assert space._core.enumeration.pairs
    assert_same_graph(space, Oracle(spec))
    assert results(space) == results(ss.explore(puzzle))


@FEWER
@given(SPECS)
def test_edges_kept_as_bits_give_the_same_results(spec):
    puzzle = puzzle_of(spec)
    wanted = results(ss.explore(puzzle))
    with as_bits():
        assert results(ss.explore(puzzle)) == wanted
        with by_pairs():
            assert results(ss.explore(puzzle)) == wanted


@pytest.mark.parametrize(
    "puzzle", [ss.load("bridge", times=[1, 3, 4, 6, 8, 9, 12, 15]), ferry(12, 3, seats=10)]
)
def test_a_shallow_space_is_counted_and_solved_without_unpacking_it(puzzle):
    wanted = ss.explore(puzzle)
    with as_bits(), patch("statespace.space.paths.SMALL_GRAPH", 0):
        space = ss.explore(puzzle)
        assert space.summary() == wanted.summary()
        assert space.shortest_path() == wanted.shortest_path()
    assert space._core.solver.forward.packed


@FEWER
@given(SPECS)
def test_one_search_of_the_pairs_finds_the_smallest_boat(spec):
    puzzle = puzzle_of(spec)
    assume(not any(isinstance(boat.capacity, str) for boat in several(puzzle.boats)))
    with patch.object(smallest_boat, "_few_safe_states", lambda *_: None):
        wanted = ss.smallest_boat(puzzle)
    with patch.object(smallest_boat, "FIRST_BATCH", 1):
        assert ss.smallest_boat(puzzle) == wanted


@pytest.mark.parametrize(("items", "seats"), [(19, 14), (40, 34)])
def test_the_smallest_ferry_has_the_room_of_a_vertex_cover(items, seats):
    _, left_alone = nx.max_weight_clique(nx.complement(conflicts(items, 1)), weight=None)
    assert ss.smallest_boat(ferry(items, 1)) == seats == 1 + items - left_alone


def test_a_ferry_may_need_a_seat_more_than_the_first_crossing_does():
    assert ss.smallest_boat("ferry", conflicts=nx.star_graph(4)) == 3


def test_one_seat_is_enough_where_nobody_has_to_cross():
    assert ss.smallest_boat("missionaries", m=0, c=0) == 1
    assert ss.smallest_boat(ss.Puzzle([ss.Actor("ants", 3, goal="left")])) == 1


def test_a_boat_with_too_many_loads_to_list_loses_only_the_edges_into_unsafe_states(tmp_path):
    puzzle = ferry(26, 2, seats=ss.smallest_boat(ferry(26, 2)))
    space = ss.explore(puzzle)
    assert ss.check(puzzle, space.shortest_path().to_dict()).valid
    counts, graph = space.summary(), space.view("optimal")
    left_alone = [(), *nx.enumerate_all_cliques(nx.complement(conflicts(26, 2)))]
    assert (counts.edges, counts.safe) == (None, 2 * len(left_alone))
    assert counts.optimum == nx.shortest_path_length(graph, space.start, space.goals[0])
    with pytest.raises(ss.TooLarge, match="loads"):
        space.view("frontier")
    smaller = replace(puzzle, parameters={"seats": puzzle.parameters["seats"] - 1})
    with pytest.raises(ss.Unsolvable):
        ss.explore(smaller).shortest_path()
    (path := tmp_path / "ferry.toml").write_text(ss.to_toml(puzzle), encoding="utf-8")
    assert [run(command, path).status for command in ("count", "solve", "explain")] == [0, 0, 0]


def test_the_reachable_graph_needs_no_list_of_loads():
    puzzle = ferry(13, 4, seats=10)
    graph = ss.explore(puzzle, limits=ss.Limits(loads=500)).view("reachable")
    with patch.object(Fleet, "has_few_loads", lambda *_: True):
        wanted = ss.explore(puzzle).view("reachable")
    assert list(graph.edges(data=True)) == list(wanted.edges(data=True)) != []
