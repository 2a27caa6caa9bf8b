"""Rules on crossings, with and without memory, in the engine."""

import json
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import assume, given
from oracle import Oracle, assert_same_graph
from strategies import FEWER, any_specs, puzzle_of, specs

import statespace as ss
from statespace.enumeration import edges

SAMPLES = Path(__file__).parents[1] / "samples" / "crossings"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_published_puzzles_give_their_answers(name):
    space = ss.explore(SAMPLES / name)
    assert {key: space.summary()[key] for key in EXPECTED[name]} == EXPECTED[name]
    if EXPECTED[name]["solvable"]:
        assert ss.check(space.puzzle, space.shortest_path().to_dict()).valid


@FEWER
@given(specs(150, crossings=True))
def test_rules_without_memory_edge_for_edge(spec):
    with patch.object(edges, "BLOCK_RADIX", 2):
        assert_same_graph(ss.explore(puzzle_of(spec)), Oracle(spec))


@FEWER
@given(specs(40, memory=True) | specs(30, crossings=True, memory=True))
def test_rules_with_memory_edge_for_edge(spec):
    oracle = Oracle(spec, most_states=200)
    assume(oracle.complete)
    assert_same_graph(ss.explore(puzzle_of(spec)), oracle)


@FEWER
@given(any_specs(60))
def test_the_arrays_agree_with_the_plain_definition_in_order(spec):
    puzzle = puzzle_of(spec)
    try:
        space = ss.explore(puzzle, limits=ss.Limits(problem_states=2_000))
    except ss.TooLarge:
        assume(False)
    assert space.start == puzzle.start
    for state, data in list(space.graph.nodes(data=True))[:60]:
        assert (data.get("reason"), data["label"]) == (puzzle.reason(state), puzzle.text(state))
        assert data["goal"] == (data["safe"] and puzzle.is_goal(state))
        ways = {}
        for crossing, target in puzzle.ways_on(state) if data["safe"] else ():
            ways.setdefault(target, {"label": crossing.label, "weight": crossing.cost})
        assert dict(space.graph[state]) == ways
        if not (puzzle.simultaneous and puzzle._core.remembers):
            assert list(space.graph[state]) == list(ways)


@pytest.mark.parametrize("test", ["origin.a * b == 2", "origin.a * destination.b == 2"])
def test_states_with_one_product_may_differ_once_the_boat_has_left(test):
    actors, rules = {"a": {"count": 4}, "b": {"count": 4}}, [{"where": "crossings", "unsafe": test}]
    spec = {"actors": actors, "boat": {"capacity": 2}, "rules": rules}
    assert_same_graph(ss.explore(puzzle_of(spec)), Oracle(spec))


def test_a_function_judges_crossings_as_its_expression_does():
    def left_with_other_men(trip):
        return any(
            trip[f"origin.w{n}"] and trip["origin.men"] and not trip[f"origin.h{n}"] for n in "123"
        )

    puzzle = ss.load(SAMPLES / "left-behind.toml")
    afloat = [rule for rule in puzzle.rules if rule.where == "boats"]
    rules = [*afloat, ss.Rule(left_with_other_men, where="crossings")]
    assert ss.explore(replace(puzzle, rules=rules)).summary() == ss.explore(puzzle).summary()


def test_a_one_way_river_is_not_rowed_back():
    upstream = ss.Rule("everyone", where="crossings", from_="right")
    space = ss.explore(ss.Puzzle(["a", "b"], rules=[upstream]))
    assert (space.summary().optimum, space.summary().reachable) == (1, 4)
    alone = space.graph.nodes[space.state(right="a", boat="right")]
    assert alone["distance"] == space.graph.nodes[space.start]["distance_to_goal"] == 1
    assert "distance_to_goal" not in alone


@pytest.mark.parametrize(
    ("name", "parameters"), [("wolf-goat-cabbage", {}), ("couples", {"n": 6, "seats": 4})]
)
def test_time_that_never_ends_meets_the_limit(name, parameters):
    puzzle = ss.load(name, **parameters)
    endless = replace(puzzle, rules=[*puzzle.rules, ss.Rule("elapsed < 0", where="crossings")])
    with pytest.raises(ss.TooLarge, match=r"remember.*problem_states=10,000"):
        ss.explore(endless, limits=ss.Limits(problem_states=10_000)).summary()


def test_memory_needs_only_the_states_that_are_met():
    two_crossings = ss.Rule("elapsed > 2", where="crossings")
    crowd = ss.Puzzle([f"p{n}" for n in range(40)], ss.Boat(1), [two_crossings])
    assert ss.explore(crowd).summary().states == 42
