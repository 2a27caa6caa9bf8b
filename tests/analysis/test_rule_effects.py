"""What each rule does."""

import json
import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from copies import copied_specs
from helpers import run
from hypothesis import assume, given
from oracle import Oracle, plain
from strategies import FEWER, any_specs, puzzle_of

import statespace as ss
from statespace.space import machinery

PUZZLES = any_specs(60) | copied_specs(150) | copied_specs(80, memory=True)
WOLF = ss.load("wolf-goat-cabbage")


def figures(row):
    return row["unsafe"], row["alone"], row["optimum_without"]


def test_wolf_goat_and_cabbage():
    rows = ss.explain_rules("wolf-goat-cabbage")
    assert list(map(figures, rows)) == [(4, 2, 5), (4, 2, 5)]
    assert re.search(r"2 +the goat eats the cabbage +4 +2 +5$", str(rows))
    assert run("explain", "wolf-goat-cabbage", "--rules").out == f"{rows}\n"
    assert json.loads(run("explain", "wolf-goat-cabbage", "--rules", "--json").out) == {
        "puzzle": "Wolf, goat and cabbage",
        "optimum": 7,
        "rules": rows,
    }
    assert "狼" in run("explain", "wolf-goat-cabbage", "--rules", "--language", "zh").out
    for option in (["--state", "right: wolf"], ["--limit", 3]):
        assert run("explain", "wolf-goat-cabbage", "--rules", *option).status == 2


def assert_rows_are_the_oracle_s(spec, fold):
    oracle = Oracle(spec, most_states=200)
    assume(oracle.complete and spec["rules"])
    with patch.multiple(machinery, FEW_PLACINGS=0, LEAST_GAIN=1):
        space = ss.explore(puzzle_of(spec), limits=ss.Limits(problem_states=20_000))
        rows = ss.explain_rules(space.folded() if fold else space)
    numbered = dict(enumerate(spec["rules"], 1))
    assert sorted(number for row in rows for number in row["rules"]) == list(numbered)

    def broken(state):
        places = [(heads, ["everywhere", "banks", b]) for b, heads in zip(oracle.banks, state[0])]
        return {n for n, rule in numbered.items() if any(oracle.broken(rule, *p) for p in places)}

    faults = list(map(broken, map(plain, space.folded().graph) if fold else oracle.graph))
    for row in rows[:4]:
        own = set(row["rules"])
        assert row["unsafe"] == sum(bool(fault & own) for fault in faults)
        assert row["alone"] == sum(bool(fault) and fault <= own for fault in faults)
        others = [rule for number, rule in numbered.items() if number not in own]
        without = Oracle(spec | {"rules": others}, most_states=200)
        if without.complete:
            assert row["status"] == ("unsolvable" if without.optimum is None else "solvable")
            assert row["optimum_without"] == (without.optimum and float(without.optimum))
        if without.complete and without.remembered == oracle.remembered:
            same = without.graph.edges == oracle.graph.edges and len(without.safe) == len(
                oracle.safe
            )
            if not any(name.startswith("trips.") for name in oracle.remembered):
                assert row["changes_nothing"] == (same and without.optimum == oracle.optimum)


@FEWER
@given(PUZZLES)
def test_the_rows_of_named_states(spec):
    assert_rows_are_the_oracle_s(spec, fold=False)


@FEWER
@given(PUZZLES)
def test_the_rows_of_classes(spec):
    assert_rows_are_the_oracle_s(spec, fold=True)


@pytest.mark.parametrize(
    ("rule", "idle"),
    [
        (ss.Rule("wolf and goat and cabbage and not farmer"), True),
        (ss.Rule(lambda here: here.wolf and here.goat and here.cabbage and not here.farmer), True),
        (ss.Rule("everyone > 2", where="boats"), True),
        (ss.Rule("previous.everyone > 2", where="crossings"), True),
        (ss.Rule("wolf", where="crossings", to="left"), False),
        (ss.Rule("previous.goat and goat", where="crossings"), False),
        (ss.Rule("elapsed > 20", where="crossings"), False),
    ],
)
def test_a_rule_that_changes_nothing_is_said_to(rule, idle):
    puzzle = replace(WOLF, rules=[*WOLF.rules, rule])
    rows = ss.explain_rules(puzzle, limits=ss.Limits(problem_states=5000))
    assert [row["changes_nothing"] for row in rows] == [False, False, idle]
    assert ("Rule 3 changes nothing" in str(rows)) == idle


def test_a_rule_that_is_repeated_for_one_wife_is_not_taken_for_the_others():
    puzzle = ss.load("couples")
    rows = ss.explain_rules(replace(puzzle, rules=[*puzzle.rules, puzzle.rules[0]]))
    assert [row["optimum_without"] for row in rows] == [11, 9, 9, 11]


def test_a_hundred_couples_by_name_and_folded():
    space = ss.explore("couples", n=100, seats=4)
    rows = ss.explain_rules(space)
    # She and he are apart, some other man is with her, and the other wives and the boat are free.
    assert {row["unsafe"] for row in rows} == {2 * (2**99 - 1) * 2**99 * 2}
    assert [row["rules"] for row in rows] == [[number] for number in range(1, 101)]
    last = replace(space.puzzle, rules=space.puzzle.rules[:-1])
    assert rows[-1]["optimum_without"] == ss.explore(last).optimum
    [row] = ss.explain_rules(space.folded())
    assert row["unsafe"] == row["alone"] == space.folded().summary().unsafe
    assert row["optimum_without"] == 133  # three are gained by each round trip


def test_too_large_is_not_no_solution():
    rows = ss.explain_rules("missionaries", m=5, c=4, limits=ss.Limits(states=45))
    assert [(row["status"], row["optimum_without"]) for row in rows] == [("too large", None)]
    assert "too large" in str(rows) and "does not mean that there is no solution" in str(rows)
    stuck = ss.explain_rules("wolf-goat-cabbage", seats=1)
    assert [row["status"] for row in stuck] == ["unsolvable"] * 2
    assert "no solution" in str(stuck).splitlines()[-1] and "too large" not in str(stuck)


def test_a_problem_s_function_is_its_one_rule():
    def unsafe(n):
        return "past ten" if n > 10 else n == 5 and "five"

    def moves(n):
        return {"add one": n + 1, "double": 2 * n}

    problem = ss.Problem(1, moves, lambda n: n == 10, unsafe)
    [row] = ss.explain_rules(problem)
    assert (row["reason"], *figures(row)) == ("five or past ten", 7, 7, 4)
    endless = replace(problem, is_goal=lambda n: n == 0)
    [row] = ss.explain_rules(endless, limits=ss.Limits(search_nodes=100))
    assert row["status"] == "too large"
    assert str(ss.explain_rules("hanoi")).endswith("has no rules.")
