"""Sweeps, and the smallest boat."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import pytest
from helpers import SAMPLES, run

import statespace as ss


def test_a_sweep_marks_bad_cases_and_loses_no_row():
    rows = ss.sweep("couples", n=[0, 3, 4, 80], seats=2, limits=ss.Limits(states=200))
    assert [row["status"] for row in rows] == ["invalid", "solvable", "unsolvable", "too large"]
    assert [row["solvable"] for row in rows] == [None, True, False, None]
    frame = pd.DataFrame(rows)
    assert (frame.shape[0], frame.loc[1, "optimum"], frame.loc[3, "n"]) == (4, 11, 80)


def test_pandas_takes_counts_of_any_size():
    rows = ss.sweep("missionaries", m=[3, 2500], c=20, seats=4)
    assert rows[1]["optimal_solutions"] > 10**30
    assert pd.DataFrame(rows)["optimal_solutions"].tolist() == [
        r["optimal_solutions"] for r in rows
    ]


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_executors_give_the_same_rows(pool):
    arguments = SAMPLES / "missionaries.toml", {"m,c": range(1, 6), "seats": [0, 2, 3]}
    with pool(2) as executor:
        assert ss.sweep(*arguments, executor=executor) == ss.sweep(*arguments)


def test_a_list_parameter_is_varied_only_on_request():
    assert [row["optimum"] for row in ss.sweep("bridge", times=[1, 2, 5, 10], seats=[2, 4])] == [
        17,
        10,
    ]
    assert [row["optimum"] for row in ss.sweep("bridge", {"times": [[1, 2], [1, 2, 5]]})] == [2, 8]


def test_smallest_boat():
    assert [ss.smallest_boat("couples", n=n) for n in range(1, 8)] == [2, 2, 2, 3, 3, 4, 4]
    assert ss.smallest_boat("missionaries", m=2, c=3) is None
    assert ss.smallest_boat(ss.Puzzle([ss.Actor("a", 40)], ss.Boat(min_load=23))) == 24
    assert ss.smallest_boat(ss.Puzzle(["a", "b"], rules=[ss.Rule("a", where="boats")])) is None


@pytest.mark.parametrize(
    ("boat", "rule", "seats"),
    [
        (ss.Boat("seats", min_load="seats"), "0", 4),
        (ss.Boat("seats + 1", min_load="seats"), "0", 2),
        (ss.Boat("seats"), "everyone < seats", 4),
        (ss.Boat("seats", min_load="seats - 1"), "everyone < 3", 4),
        (ss.Boat("n", min_load="n"), "0", 4),
        (ss.Boat("n - 1"), "0", 2),
    ],
)
def test_what_shares_the_capacity_s_parameter_follows_it_but_the_cast(boat, rule, seats):
    rules, parameters = [ss.Rule(rule, where="boats")], {"n": 4, "seats": 2}
    puzzle = ss.Puzzle([ss.Actor("people", "n")], boat, rules, parameters=parameters)
    assert ss.smallest_boat(puzzle) == seats


def test_a_parameter_that_cannot_follow_the_seats_is_refused():
    puzzle = ss.Puzzle([ss.Actor("a", 4)], ss.Boat("2 * k", min_load="k"), parameters={"k": 1})
    with pytest.raises(ss.InputError, match="sweep over it"):
        ss.smallest_boat(puzzle)
    with pytest.raises(ss.InputError, match="no boat"):
        ss.smallest_boat("jugs")


def test_rules_that_remember_and_problems():
    assert [ss.smallest_boat("bridge", limit=limit) for limit in (17, 16, 10, 9)] == [2, 3, 4, None]
    assert [row["optimum"] for row in ss.sweep("bridge", limit=[16, 17])] == [None, 17]
    assert [row["optimum"] for row in ss.sweep("hanoi", discs=[1, 2, 3])] == [1, 3, 7]


def test_to_pandas_keeps_every_digit():
    rows = ss.sweep("couples", n=[0, 3, 9, 100], seats=4)
    frame = rows.to_pandas()
    for key in ("optimum", "reachable", "optimal_solutions"):
        assert frame[key].tolist()[1:] == [row[key] for row in rows[1:]]
        assert pd.isna(frame[key][0])
    assert frame["optimum"].dtype == "Int64"


def test_what_cannot_take_effect_is_refused():
    idle = ss.Puzzle(["a"], parameters={"n": 1})
    with pytest.raises(ss.InputError, match="nothing uses"):
        ss.sweep(idle, n=[1, 2])
    with pytest.raises(ss.InputError, match="give each only once"):
        ss.sweep("couples", {"n": [1, 2]}, n=[3, 4])
    for extra in (["--title", "T"], ["--csv", "--json"]):
        assert run("sweep", "couples", "--vary", "n=1,2", *extra).status == 2
    assert run("explain", "couples", "--state", "right: [boat]", "--limit", "1").status == 2


def test_a_space_brings_its_budget():
    space = ss.explore("missionaries", limits=ss.Limits(states=25))
    assert [row["status"] for row in ss.sweep(space, m=[3, 30])] == ["solvable", "too large"]
    assert ss.sweep(space, m=[30], limits=ss.Limits())[0]["status"] == "solvable"
    with pytest.raises(ss.TooLarge, match="states=25"):
        ss.smallest_boat(space, m=30)
    with pytest.raises(ss.InputError, match="expected Limits"):
        ss.sweep("couples", n=[3], limits=5)


def test_a_sweep_knows_what_its_optima_count():
    def either(timed=False):
        return ss.load("bridge" if timed else "missionaries")

    sweeps = [ss.sweep(either, timed=cases) for cases in ([False], [True], [False, True])]
    assert [rows._measure for rows in sweeps] == ["fewest.river", "least.river", None]
    assert "measure" not in sweeps[0][0]
