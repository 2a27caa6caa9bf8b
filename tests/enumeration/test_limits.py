"""Work that is too large ends in a refusal, and large numbers never wrap."""

from unittest.mock import patch

import numpy as np
import pytest
from helpers import run

import statespace as ss
from statespace.enumeration import sieve
from statespace.space import optimal, solver

MESSAGE = "too large: the machine ran out of memory"


def out_of_memory(*_, **__):
    raise MemoryError


def test_a_real_want_of_memory_is_a_refusal():
    greedy = ss.Rule(lambda _: np.empty(2**31 - 1, "V1000000"))
    crowd = ss.Puzzle([ss.Actor("ants", 9)], rules=[greedy])
    for work in ss.explore, ss.search, ss.smallest_boat:
        with pytest.raises(ss.TooLarge, match="ran out of memory") as refusal:
            work(crowd)
        assert refusal.value.__context__ is None


@pytest.mark.parametrize(
    "ask",
    [
        lambda space: space.summary(),
        lambda space: space.optimum,
        lambda space: space.goals,
        lambda space: space.graph,
        lambda space: next(space.optimal_paths()),
        ss.explain,
        ss.compare,
        str,
    ],
)
def test_so_it_is_in_work_that_is_put_off(ask):
    space = ss.explore("missionaries")
    with patch.object(solver, "distances", out_of_memory), pytest.raises(ss.TooLarge):
        ask(space)


def test_so_it_is_while_solutions_are_listed():
    solutions = ss.explore("missionaries").optimal_paths()
    with patch.object(optimal, "depth_first", out_of_memory), pytest.raises(ss.TooLarge):
        next(solutions)


def test_so_it_is_in_a_sweep_and_on_the_command_line():
    with patch.object(sieve.Sieve, "codes", out_of_memory):
        assert ss.sweep("couples", n=[3])[0]["status"] == "too large"
        assert run("count", "couples")[::2] == (2, f"statespace: error: {MESSAGE}\n")


def test_a_large_node_counts_as_several():
    limits = ss.Limits(search_nodes=5000)
    assert ss.search("missionaries", m=25, c=17, seats=4, limits=limits).generated > 3000
    assert ss.search("couples", n=30, depth=1).generated < 1000
    with pytest.raises(ss.TooLarge, match="the work of this search"):
        ss.search("couples", n=30, depth=1, limits=limits)


def test_moves_that_change_nothing_are_work_too():
    idle = ss.Problem(0, lambda n: (("wait", n) for _ in range(10**5)), bool)
    for work in ss.explore, ss.search:
        with pytest.raises(ss.TooLarge):
            work(idle, limits=ss.Limits(search_nodes=1000, problem_states=1000))


def test_crossings_that_a_rule_forbids_are_work_too():
    rule = ss.Rule("everyone > 0", where="crossings")
    stuck = ss.Puzzle([ss.Actor("ants", 900)], rules=[rule])
    assert ss.search(stuck).generated == 1
    with pytest.raises(ss.TooLarge):
        ss.search(stuck, limits=ss.Limits(search_nodes=500))


@pytest.mark.parametrize("folds", [False, True])
def test_codes_past_32_bits(folds):
    """These matter where NumPy's default integer has 32 bits, as in a browser."""
    pairs = [ss.Actor(name) for name in "abcdefgh"] if folds else []
    crowds = [ss.Actor(name, 10**5, goal="any") for name in ("ants", "bees")]
    rules = [f"1 < {crowd.name} < 99999" for crowd in crowds]
    space = ss.explore(ss.Puzzle([*crowds, *pairs, ss.Actor("z")], ss.Boat(3), rules))
    assert space._core.census.enumeration.folded == folds
    assert space.summary().states == 4 * 2 ** len(pairs) * (10**5 + 1) ** 2
    assert space.node(space.start) == space.start
    assert ss.check(space, space.shortest_path().to_dict()).valid
    assert space.start in space.folded().view("frontier")
    assert ss.explain_state(space, space.start).safe
