"""Layers, random solutions and short simple paths, on named states and on classes."""

from collections import Counter
from itertools import islice
from math import sqrt
from unittest.mock import patch

import networkx as nx
import pytest
from copies import copied_specs
from helpers import jugs
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import Oracle
from scipy.stats import chisquare
from strategies import FEWER, any_specs, puzzle_of

import statespace as ss
from statespace.space import count_simple, machinery
from statespace.space.count_near import count_near

PUZZLES = any_specs(100) | copied_specs(300) | copied_specs(100, memory=True)


def by_classes(puzzle):
    """A named space that answers from its classes, if it has any."""
    with patch.multiple(machinery, FEW_PLACINGS=0, LEAST_GAIN=1):
        return ss.explore(puzzle)


def whole_oracle(spec):
    oracle = Oracle(spec, most_states=300)
    assume(oracle.complete)
    return oracle


def layers_of(graph, start):
    return list(map(len, nx.bfs_layers(graph, [start]))) if start in graph else []


def simple_paths_in(graph, start, goals, cutoff):
    """How many NetworkX lists."""
    graph = graph.copy()
    graph.remove_edges_from(list(graph.out_edges(goals)))
    found = len(list(islice(nx.all_simple_paths(graph, start, goals, cutoff), 2000)))
    assume(found < 2000)
    return found


def test_the_layers_of_the_classics():
    assert ss.explore("missionaries").layers() == [1, 3, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1]
    assert ss.explore("couples").layers() == [1, 9, 3, 1, 3, 3, 3, 3, 1, 3, 6, 1, 3]
    assert ss.explore("couples").folded().layers() == ss.explore("missionaries").layers()
    assert ss.explore(jugs()).layers() == layers_of(ss.explore(jugs()).graph, (0, 0))


@FEWER
@given(PUZZLES)
def test_layers_are_those_of_networkx(spec):
    oracle, space = whole_oracle(spec), by_classes(puzzle_of(spec))
    assert space.layers() == layers_of(oracle.safe, oracle.start)
    folded = space.folded()
    assert folded.layers() == layers_of(folded.view("safe"), folded.start)


def test_a_hundred_couples_are_answered_by_name():
    space = ss.explore("couples", n=100, seats=4)
    summary, layers = space.summary(), space.layers()
    # One to four wives can set out, or one or two couples.
    assert layers[:2] == [1, 100 + 4950 + 161_700 + 3_921_225 + 100 + 4950]
    assert sum(layers) == summary.reachable
    assert ss.check(space.puzzle, solution := space.random_path(7)).valid
    assert len(solution) == 197
    assert space.count_simple_paths(196) == 0
    assert space.count_simple_paths(198) == summary.optimal_solutions  # every length is odd
    assert space.count_simple_paths(199) > summary.optimal_solutions


def assert_fair(space, draws_each=12):
    solutions = [solution.states for solution in space.optimal_paths()]
    drawn = Counter(space.random_path(seed).states for seed in range(draws_each * len(solutions)))
    assert set(drawn) <= set(solutions)
    assert len(solutions) == 1 or chisquare([drawn[each] for each in solutions]).pvalue > 1e-5


@pytest.mark.parametrize(
    "make",
    [
        lambda: ss.explore("bridge", times=[1, 1, 2, 2, 3]),
        lambda: ss.explore("couples").folded(),
        lambda: ss.explore("bridge", times=[1, 2, 2, 3], limit=9),
        lambda: by_classes(ss.load("couples", n=3, seats=3)),
        lambda: by_classes(ss.load("bridge", times=[1, 1, 2, 2, 2])),
        # One first move leads on to one solution, and the other to three, which end at two goals.
        lambda: ss.explore(
            ss.Problem(
                "s",
                lambda at: {
                    to: to
                    for to in {"s": "ab", "a": "c", "b": "cd", "c": "y", "d": "yz"}.get(at, "")
                },
                lambda at: at in "yz",
            )
        ),
    ],
)
def test_every_optimal_solution_is_as_likely(make):
    space = make()
    assert_fair(space, draws_each=max(8, 400 // space.summary().optimal_solutions))


@FEWER
@given(PUZZLES, st.booleans())
def test_random_solutions_of_random_puzzles_are_fair(spec, fold):
    whole_oracle(spec)
    space = by_classes(puzzle_of(spec))
    space = space.folded() if fold else space
    assume(0 < space.summary().optimal_solutions <= 12)
    assert_fair(space, draws_each=8)
    assert ss.check(space.unfolded(), space.random_path()).valid


def test_counts_too_large_for_a_float_are_drawn_from_exactly():
    """Of the 3 × 2¹¹⁰⁰ solutions, a third begin with the move "few"."""

    def moves(state):
        if state == "start":
            return {"few": (0, 0), "many": "fork"}
        if state == "fork":
            return {"left": (1, 2), "right": (1, 3)}
        step, _ = state
        sides = [0] if step == 0 else [0, 1]
        return {f"to {side}": (step + 1, side) for side in sides if step <= 1100}

    space = ss.explore(ss.Problem("start", moves, lambda state: state[0] == 1101))
    assert space.summary().optimal_solutions == 3 * 2**1100
    few = sum(space.random_path(seed).crossings[0].label == "few" for seed in range(150))
    assert abs(few - 50) < 3 * sqrt(150 * 2 / 9) < 75 - 50


def test_a_seed_repeats_a_solution_and_five_couples_open_in_many_ways():
    space = ss.explore("couples", n=5, seats=3)
    assert space.random_path(3) == ss.explore("couples", n=5, seats=3).random_path(seed=3)
    assert len({space.random_path().states for _ in range(5)}) > 1
    openings = {space.random_path(seed).states[1] for seed in range(300)}
    assert openings == set(space.view("optimal")[space.start])


def test_no_random_solution_without_a_solution_or_with_a_bad_seed():
    with pytest.raises(ss.Unsolvable, match="Only 11 states"):
        ss.explore("missionaries", m=4, c=4).random_path()
    for seed in (-1, 0.5, "one"):
        with pytest.raises(ss.InputError, match="seed: expected a whole number"):
            ss.explore("bridge").random_path(seed)


@FEWER
@given(PUZZLES, st.integers(-1, 5), st.booleans())
def test_both_methods_count_the_short_simple_paths_that_networkx_lists(spec, spare, fold):
    oracle, space = whole_oracle(spec), by_classes(puzzle_of(spec))
    assume(oracle.optimum)
    graph, start, goals = oracle.safe, oracle.start, oracle.goals
    if fold:
        space = space.folded()
        graph, start, goals = space.view("safe"), space.start, space.goals
    depths = nx.shortest_path_length(graph, start)
    cutoff = min(depths[goal] for goal in goals if goal in depths) + spare
    assume(max(dict(graph.out_degree).values()) ** cutoff < 10**7)
    listed = simple_paths_in(graph, start, goals, cutoff)
    assert space.count_simple_paths(cutoff) == listed
    assert count_near(space._core.census, cutoff, space.limits) == listed
    if spare >= 0 and graph.size() < 60:
        assert count_simple._simpath(space._core.solver, cutoff, space.limits) == listed


@pytest.mark.parametrize("cutoff", [0, 10, 11, 13, 15, 19, 25, 1000])
def test_three_couples_within_a_cutoff(cutoff):
    named = ss.explore("couples")
    graph = named.view("reachable")
    listed = sum(
        1 for _ in nx.all_simple_paths(graph, named.start, named.goals[0], min(cutoff, 15))
    )
    count = by_classes(named.puzzle).count_simple_paths(cutoff)
    assert count == listed if cutoff <= 15 else listed < count <= named.count_simple_paths()
    assert count == count_near(by_classes(named.puzzle)._core.census, cutoff, named.limits)


def test_five_couples_are_counted_by_their_classes_as_by_their_names():
    space = ss.explore("couples", n=5, seats=3, limits=ss.Limits(partial_paths=50_000))
    assert space.count_simple_paths(13) == count_near(space._core.census, 13, ss.Limits())


def test_a_problem_s_simple_paths_within_a_cutoff():
    space = ss.explore(jugs())
    for cutoff in range(15):
        assert space.count_simple_paths(cutoff) == len(list(space.all_simple_paths(cutoff)))


def test_a_cutoff_is_checked_and_a_count_past_the_limit_is_refused():
    with pytest.raises(ss.InputError, match="cutoff: cannot be negative"):
        ss.explore("bridge").count_simple_paths(-1)
    with pytest.raises(ss.TooLarge, match="partial_paths=100"):
        ss.explore("couples", limits=ss.Limits(partial_paths=100)).count_simple_paths(15)
