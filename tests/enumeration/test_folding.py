"""Folded answers are the named puzzle's, exactly."""

import json
from collections import Counter
from dataclasses import replace
from itertools import islice
from math import comb
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from copies import copied_specs
from helpers import run
from hypothesis import given
from strategies import puzzle_of

import statespace as ss
from statespace.enumeration import sieve
from statespace.enumeration.folded.voyages import Voyage
from statespace.space import machinery


def both_ways(puzzle):
    """A space that answers from every named state, and one that answers from classes if it can."""
    with patch.object(machinery, "FEW_PLACINGS", 10**9):
        named = ss.explore(puzzle)
    with (
        patch.multiple(machinery, FEW_PLACINGS=0, LEAST_GAIN=1),
        patch.object(sieve, "FEW", 0),
    ):
        return named, ss.explore(puzzle)


def best_within(space, cutoff):
    try:
        return space.shortest_path(cutoff).cost
    except ss.Unsolvable:
        return None


def assert_same_answers(puzzle):
    named, space = both_ways(puzzle)
    assert space.summary() == named.summary()
    assert set(space.goals) == set(named.goals)
    ours, theirs = ss.explain(space), ss.explain(named)
    assert sorted(ours.unreachable) == sorted(theirs.unreachable)
    assert sorted(ours.dead_ends) == sorted(theirs.dead_ends)
    assert ours.bottlenecks == theirs.bottlenecks
    if not named.solvable:
        assert ours.impasse.reachable == theirs.impasse.reachable
        blocked, named_blocked = ours.impasse.blocked, theirs.impasse.blocked
        assert bool(blocked) == bool(named_blocked)
        if blocked.keys() == named_blocked.keys():  # or else alike rules are counted as one
            assert blocked == named_blocked
        return
    if len(space.shortest_path()) > 1 and named.timed:
        cutoff = len(space.shortest_path()) - 1
        assert best_within(space, cutoff) == best_within(named, cutoff)
    listed = list(islice(space.optimal_paths(), 40))
    assert len(set(listed)) == min(40, named.summary().optimal_solutions)
    for solution in [space.shortest_path(), *listed[-1:]]:
        assert solution.cost == named.follow(solution.states).cost == named.summary().optimum
        assert space.follow(solution.states).cost == solution.cost
        assert ss.check(named, solution).valid


def assert_is_the_quotient(puzzle):
    """The folded graph is the named one with each class taken as a node."""
    named, _ = both_ways(puzzle)
    folded = named.folded()
    codes = np.array(list(map(folded._core.enumeration.code, named.graph)))
    node = dict(zip(named.graph, folded._core.enumeration.nodes(codes)))
    assert dict(folded.graph.nodes(data="size")) == Counter(node.values())
    for state, facts in named.graph.nodes(data=True):
        for key in ("safe", "reachable", "distance", "distance_to_goal", "goal"):
            assert folded.graph.nodes[node[state]].get(key) == facts.get(key)
    cheapest = {}
    for a, b, weight in named.graph.edges(data="weight"):
        cheapest[node[a], node[b]] = min(weight, cheapest.get((node[a], node[b]), weight))
    assert {(a, b): weight for a, b, weight in folded.graph.edges(data="weight")} == cheapest
    for a, b, label in list(folded.graph.edges(data="label"))[::50]:
        assert any(way.label == label and node[end] == b for way, end in puzzle.ways_on(a))
    for solution in islice(folded.optimal_paths(), 3):
        assert nx.is_path(folded.view("optimal"), [node[state] for state in solution.states])
        assert ss.check(named, solution).valid


@given(copied_specs(most_states=1500))
def test_folded_answers_are_the_named_ones(spec):
    assert_same_answers(puzzle_of(spec))


@given(copied_specs(most_states=200, memory=True))
def test_a_folded_graph_is_the_quotient(spec):
    assert_is_the_quotient(puzzle_of(spec))


@given(copied_specs(most_states=200))
def test_classes_that_are_gathered_from_named_states_are_the_quotient_too(spec):
    with patch.object(machinery, "FEW_PATTERNS", 0):
        assert_is_the_quotient(puzzle_of(spec))


def test_two_large_units_fold_within_a_budget_that_holds_their_named_states():
    actors = [ss.Actor(f"{unit}{i}", weight=i + 1) for unit in "xy" for i in range(6)]
    rules = [ss.Rule(f"{u}{i} and {u}{i + 1} and everyone == 2") for u in "xy" for i in range(5)]
    space = ss.explore(ss.Puzzle(actors, ss.Boat(2), rules), limits=ss.Limits(edges=200_000))
    summary = space.folded().summary()
    assert (summary.states, summary.optimum) == (2 * comb(2**6 + 1, 2), 2 * 12 - 3)


FERRY = {"conflicts": [*((item,) for item in range(18)), (0, 1), (2, 3), (4, 5)], "seats": 4}
# With three seats: some of the wives are across, or up to three couples (two, if the boat is back).
STUCK = 2 * (2**100 - 1) + sum(comb(100, k) for k in (1, 2, 3, 1, 2))
HUNDRED = 7_605_903_601_369_376_408_980_219_232_248


@pytest.mark.parametrize(
    ("name", "parameters", "reachable", "optimum", "digits", "leading", "folded"),
    [
        ("couples", {"n": 3}, 40, 11, 3, "486", (16, 4)),
        ("couples", {"n": 5, "seats": 3}, 184, 11, 6, "711480", (28, 25)),
        ("couples", {"n": 20, "seats": 4}, 6_291_448, 37, 52, "137740022762", (118, 361)),
        ("actors-agents", {"n": 100, "seats": 4}, HUNDRED, 197, 448, "353641825523", (598, 361)),
        ("couples", {"n": 100, "seats": 3}, STUCK, None, 1, "0", (205, 0)),
        ("ferry", FERRY, 221_184, 11, 7, "2956800", (260, 4)),
    ],
)
def test_known_counts(name, parameters, reachable, optimum, digits, leading, folded):
    space = ss.explore(name, **parameters)
    named, classes = space.summary(), space.folded().summary()
    assert (named.reachable, named.optimum) == (reachable, optimum)
    assert (len(str(named.optimal_solutions)), str(named.optimal_solutions)[:12]) == (
        digits,
        leading,
    )
    assert (classes.reachable, classes.optimal_solutions) == folded
    assert sum(size for _, size in space.folded().view("reachable").nodes(data="size")) == reachable


@pytest.mark.parametrize("n", [127, 128])
def test_counts_of_units_do_not_wrap(n):
    """With seats for all and no rules, any of those by the boat may go."""
    summary = ss.explore(ss.Puzzle([f"a{i}" for i in range(n)])).summary()
    assert (summary.reachable, summary.edges) == (2 * 2**n - 2, 2 * (3**n - 2**n))


def test_large_groups_cross_beside_a_family():
    couples = ss.load("couples", n=2, seats=4)
    actors = [*couples.actors, ss.Actor("hens", 130), ss.Actor("foxes", 40)]
    puzzle = replace(couples, actors=actors, rules=[*couples.rules, "0 < hens < 3 * foxes"])
    named, space = both_ways(puzzle)
    assert space.summary() == named.summary()


def test_a_vast_group_stands_beside_a_family():
    ants = ss.Actor("ants", 10**8, goal="any")
    puzzle = ss.Puzzle([ants, *"abcdefgh"], ss.Boat(3), ["1 < ants < 99999999"])
    named, space = both_ways(puzzle)
    assert space._core.census.enumeration.folded
    assert space.summary() == named.summary()


def test_an_edge_stands_only_for_its_cheapest_crossings():
    """As two boats pass, the quick may change places, or the slow: either way the class is kept."""
    actors = [ss.Actor(f"{pace}{i}", time=t) for pace, t in [("q", 1), ("s", 2)] for i in "12"]
    puzzle = ss.Puzzle(actors, [ss.Boat(2), ss.Boat(2)], simultaneous=True)
    named = ss.explore(puzzle)
    classes = named.folded()._core.enumeration
    nodes, forward = classes.nodes(classes.safe), classes.forward
    for a, b, weight, count in zip(
        forward.sources, forward.targets, forward.weights, classes.multiplicities
    ):
        ways = named.graph[nodes[a]].items()
        costs = [way["weight"] for end, way in ways if classes.code(end) == classes.safe[b]]
        assert costs.count(weight) == count


def test_a_one_way_crossing_back_into_a_class_need_not_go_straight_back():
    rules = [
        *(ss.Rule(f"w{i} and destination.h{i}", where="crossings") for i in "12"),
        ss.Rule("everyone == 1", where="crossings", from_="left"),
        ss.Rule("origin.everyone == 2", where="crossings", from_="right"),
    ]
    assert_same_answers(ss.Puzzle(["h1", "w1", "h2", "w2"], ss.Boat(2), rules))


def test_twelve_couples_and_an_island_take_8n_minus_6():
    solution = ss.explore("couples-island", n=12).shortest_path()
    assert ss.check("couples-island", solution, n=12).crossings == 90
    assert ss.check("couples-island", solution, n=12).valid


@pytest.mark.parametrize("name", ["couples", "elopements"])
def test_every_named_solution_is_listed_once(name):
    named, space = both_ways(ss.load(name, n=3))
    assert Counter(space.optimal_paths()) == Counter(named.optimal_paths())


def test_two_named_states_of_joined_classes_need_not_be_joined():
    space = ss.explore("couples", n=20, seats=4)
    over, back = space.state(right="w1 w2", boat="right"), space.state(right="w2", boat="left")
    assert [way.label for way in space.follow([space.start, over, back]).crossings][1] == "w1"
    with pytest.raises(ss.InputError, match="no crossing leads"):
        space.follow([space.start, over, space.state(right="w3", boat="left")])


def test_with_no_symmetry_each_class_is_one_state():
    for name in ("missionaries", "jugs"):
        space = ss.explore(name)
        assert space.folded().summary() == space.summary()
        assert dict(space.folded().graph.nodes(data="size")) == dict.fromkeys(space.graph, 1)
        assert "size" not in space.graph.nodes[space.start]


def test_what_does_not_fold_is_refused_with_a_pointer():
    space = ss.explore("couples", n=100, seats=4)
    assert len(next(space.shortest_simple_paths())) == 197
    for ask in (lambda: space.graph, space.all_simple_paths, space.count_simple_paths):
        with pytest.raises(ss.TooLarge, match=r"folded\(\)"):
            ask()
    with pytest.raises(ss.TooLarge) as refusal:
        ss.explore("missionaries", limits=ss.Limits(states=10))
    assert "fold" not in str(refusal.value)


def test_classes_are_the_way_round_a_small_budget():
    assert ss.explore("couples", limits=ss.Limits(states=30)).summary().optimal_solutions == 486


@pytest.mark.parametrize("budget", [{"states": 500}, {"loads": 300}, {"edges": 5_000}])
def test_classes_have_limits_too(budget):
    with pytest.raises(ss.TooLarge, match=f"limit {next(iter(budget))}="):
        ss.explore("couples", n=100, seats=30, limits=ss.Limits(**budget))


@pytest.mark.parametrize(
    ("rules", "step"),
    [([], "sailings"), ([ss.Rule("everyone == 7", where="crossings")], "outcomes")],
)
def test_too_many_crossings_are_refused_early(rules, step):
    crowd = ss.Puzzle([ss.Actor(f"a{i}") for i in range(150)], ss.Boat(), rules)
    with patch.object(Voyage, step) as taken, pytest.raises(ss.TooLarge, match="edges="):
        ss.explore(crowd, limits=ss.Limits(edges=2_500_000))
    taken.assert_not_called()


@given(copied_specs(most_states=1500))
def test_an_early_refusal_counts_only_crossings_that_exist(spec):
    find = Voyage.sailings

    def checked(voyage, codes, require):
        found = find(voyage, codes, require)
        assert voyage.fewest_sailings(codes) <= len(found.loads)
        return found

    with patch.object(Voyage, "sailings", checked):
        both_ways(puzzle_of(spec))


def test_the_commands_fold_on_request():
    assert json.loads(run("count", "couples", "--fold", "--json").out)["reachable"] == 16
    rows = json.loads(run("sweep", "couples", "--vary", "n=2,3", "--fold", "--json").out)
    assert rows[1]["optimal_solutions"] == 4
    told = run("explain", "couples", "--fold", "--state", "right: w2 [boat]").out
    assert "It stands for 3 states." in told
