"""Division, remainders, `min` and `max`; and the counts of trips."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from helpers import ROOT, run
from hypothesis import example, given
from hypothesis import strategies as st
from oracle import Oracle, Reading, evaluate, plain
from strategies import FEWER, expressions, puzzle_of

import statespace as ss
from statespace.puzzles.rules.expression import CountBounds
from statespace.puzzles.rules.parser import parse_test

CROWD = ss.Puzzle([ss.Actor("a", 6), ss.Actor("b", 6)], parameters={"n": 2})
RANGES = st.lists(st.integers(0, 6), min_size=2, max_size=2).map(sorted)


def on_crossings(*tests):
    return [ss.Rule(test, where="crossings") for test in tests]


def walkers(times, *tests):
    actors = [ss.Actor(name, time=time) for name, time in zip("abcde", times)]
    return ss.Puzzle(actors, ss.Boat(2), on_crossings(*tests))


@given(expressions(["a", "b", "everyone"]), RANGES, RANGES)
@example("a % 3 > 1", [1, 4], [0, 0])
@example("a % 3 < 1", [1, 4], [0, 0])
@example("a % -3 < -1", [0, 3], [0, 0])
@example("a % -3 > -1", [1, 4], [0, 0])
@example("min(a, b) < 2 and max(a, b) > 4", [1, 3], [2, 5])
def test_bounds_hold_every_value_and_are_exact_at_a_point(text, a, b):
    test = parse_test(text, CROWD._core.scope)

    def verdict(*ranges):
        counts = CountBounds(lambda actor: tuple(np.array(ranges[actor])[:, None]), np.dtype(int))
        return tuple(bool(end[0]) for end in test.truth(counts))

    surely, possibly = verdict(a, b)
    for x, y in product(range(a[0], a[1] + 1), range(b[0], b[1] + 1)):
        truth = bool(evaluate(text, {"a": x, "b": y, "everyone": x + y, "n": 2}))
        assert surely <= truth <= possibly
        assert verdict((x, x), (y, y)) == (truth, truth) == (bool(test.at([x, y])),) * 2


@pytest.mark.parametrize(
    "test",
    [
        "a * 20 % 127 > 60",
        "-a * 21 % -128 < -60",
        "min(a * 10000000000 * 10000000000, b) % 7 == 3",
        "(a + 9223372036 * 1000000000) % 5 < max(b / 3, 1.5)",
        "a / 1000000007 / 1000000009 * 1000000007 * 1000000009 > b",
    ],
)
def test_no_step_wraps(test):
    space = ss.explore(replace(CROWD, rules=[ss.Rule(test, where="left")]))
    pairs = product(range(7), repeat=2)
    assert space.summary().unsafe == 2 * sum(evaluate(test, {"a": a, "b": b}) for a, b in pairs)


def test_counts_and_heuristics_divide_exactly():
    actors = [ss.Actor("a", "n / 2"), ss.Actor("b", "max(n % 4, 1)")]
    puzzle = ss.Puzzle(actors, ss.Boat("min(n, 2)"), parameters={"n": 6})
    assert puzzle.start.banks["left"] == {"a": 3, "b": 2}
    assert puzzle._core.measure_of("left.everyone / 3")(puzzle.start) == Fraction(5, 3)
    with pytest.raises(ss.InputError, match="count: must be a whole number"):
        replace(puzzle, parameters={"n": 5})
    assert ss.check_heuristic("missionaries", "left.everyone / 2").admissible
    astar = run("search", "missionaries", "--strategy", "astar", "--heuristic", "left.everyone/2")
    assert astar.status == 0 and "11 crossings" in astar.out


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("a / 0", "what follows '/' is 0"),
        ("a % (n - 2)", "what follows '%' is 0"),
        ("a / b", "what follows '/' must be made of numbers and parameters"),
        ("7 % everyone", "what follows '%' must be made of numbers and parameters"),
        ("a // 2", "there is no '//'"),
        ("min(a)", "min needs two or more values"),
        ("max(a, b", "expected ',' or '\\)'"),
        ("max(a or b, 1)", "give no number"),
        ("(a or b) % 2", "give no number"),
        ("min > 1", "unknown name 'min'"),
        ("a" + " % 2" * 5000, "too long|nested too deep"),
        ("a" + " % 2" * 500, "nested too deep"),
        ("min(1, " * 60 + "a" + ")" * 60, "nested too deep"),
        ("a" + " / 1000000000" * 20, "past the limit of 10\\^100"),
        ("trips.a > 1", 'give this rule where = "crossings"'),
    ],
    ids=lambda text: text[:20],
)
def test_bad_arithmetic_is_named(test, message):
    with pytest.raises(ss.InputError, match=message):
        replace(CROWD, rules=[test])


def test_names_that_a_puzzle_defines_keep_their_meaning():
    stored = ss.load(ROOT / "tests" / "released" / "0.2.0" / "later-words.toml")
    assert [memory.name for memory in stored._core.memories] == ["previous.weight"]
    actors = [ss.Actor("min", 2), ss.Actor("max"), ss.Actor("trips")]
    named = ss.Puzzle(actors, ss.Boat(2), on_crossings("min(min, max) or trips.trips > trips"))
    actors = [ss.Actor("a", 2), ss.Actor("b"), ss.Actor("c")]
    usual = ss.Puzzle(actors, ss.Boat(2), on_crossings("a and b or trips.c > c"))
    assert ss.explore(named).summary() == ss.explore(usual).summary()


@pytest.mark.parametrize(
    ("puzzle", "optimum", "solutions"),
    [
        (walkers([1, 2, 5, 10], "trips.a > 1"), 21, 6),
        (walkers([1, 4, 5, 8, 9], *(f"trips.{name} > 3" for name in "abcde")), 33, 24),
    ],
)
def test_walkers_who_tire(puzzle, optimum, solutions):
    summary = ss.explore(ss.loads(ss.to_toml(puzzle))).summary()
    assert (summary.optimum, summary.optimal_solutions) == (optimum, solutions)
    assert ss.search(puzzle, "ucs").solution.cost == optimum


@pytest.mark.parametrize(
    ("test", "horizon", "cycle"),
    [
        ("trips.a > 3 and b", 4, 1),
        ("trips.a >= 3 and b", 3, 1),
        ("trips.a and b", 1, 1),
        ("trips.a + trips.b == 5", 6, 1),
        ("trips.a / 2 > everyone", 7, 1),
        ("min(trips.a, 2) > b", 2, 1),
        ("trips.a % 3 == 2 and b", 0, 3),
        ("(trips.a + b) % 2 and trips.a > 4 or trips.a % 3 == b + c", 5, 6),
    ],
)
def test_trips_are_counted_only_as_far_as_a_rule_can_tell(test, horizon, cycle):
    puzzle = walkers([1, 1, 1], test)
    assert (puzzle._core.memories[0].horizon, puzzle._core.memories[0].cycle) == (horizon, cycle)
    assert ss.explore(puzzle).to_pandas()["trips.a"].max() < horizon + cycle


@FEWER
@given(expressions(["trips.a", "trips.a", "trips.t", "b", "origin.a"]), st.booleans())
def test_what_is_forgotten_never_matters(test, two_boats):
    """The oracle forgets nothing. Play both side by side, for ten crossings."""
    actors = {"a": {"tags": ["t"]}, "b": {"tags": ["t"]}, "c": {}}
    rules = [{"where": "crossings", "unsafe": f"c and ({test})"}]
    boats = [{"capacity": 2}, {"capacity": 1}][: 1 + two_boats]
    spec = {"actors": actors, "rules": rules, "boat": boats, "simultaneous": True}
    spec["parameters"] = {"n": 2}
    puzzle, reading = puzzle_of(spec), Reading(spec)
    layer = {reading.start: puzzle.start}
    for _ in range(10):
        layer, earlier = {}, layer
        for full, state in list(earlier.items())[-12:]:
            ours = {(plain(to)[:2], ways_of(puzzle, way)): to for way, to in puzzle.ways_on(state)}
            theirs = {
                (to[:2], tuple(filter(None, trips))): to for trips, to, _ in reading.crossings(full)
            }
            assert ours.keys() == theirs.keys()
            layer |= {theirs[key]: ours[key] for key in theirs}


def ways_of(puzzle, crossing):
    """A crossing's trips, as the oracle gives them."""
    return tuple((t.origin, t.destination, puzzle._core.leg(t).load) for t in crossing.trips)


def test_counts_that_are_compared_with_each_other_never_end():
    puzzle = walkers([1, 1, 1], "trips.a > trips.b + 1")
    with pytest.raises(ss.TooLarge, match="what the rules remember"):
        ss.explore(puzzle, limits=ss.Limits(problem_states=2000))
    assert ss.search(puzzle).solution.cost == 3


def test_trips_are_for_expressions_and_for_those_who_can_cross():
    with pytest.raises(ss.InputError, match="unknown actor or tag 'weight'"):
        walkers([1, 2], "trips.weight > 1")
    with pytest.raises(ss.InputError, match="a function cannot ask for"):
        ss.explore(walkers([1, 2], "trips.a > 3 and b", lambda trip: trip["trips.a"] > 5))


@pytest.mark.parametrize("limited", ["h{0} > 3", "couple{0} > 4"])
def test_a_limit_on_each_unit_s_trips_folds_into_true_orbits(limited):
    own = "couple{}" if "couple" in limited else "anyone"  # a tag that no rule uses must be shared
    actors = {f"{who}{i}": {"tags": [who, own.format(i)]} for i in range(3) for who in "hw"}
    rules = [{"unsafe": f"w{i} and h and not h{i}"} for i in range(3)]
    rules += [{"where": "crossings", "unsafe": f"trips.{limited.format(i)}"} for i in range(3)]
    spec = {"actors": actors, "boat": {"capacity": 3}, "rules": rules}
    space = ss.explore(puzzle_of(spec))
    assert space.symmetry == [[("h0", "w0"), ("h1", "w1"), ("h2", "w2")]]

    def orbit(state):
        (left, _), boats, memory = state
        units = [(left[2 * i : 2 * i + 2], memory[i][1]) for i in range(3)]
        return boats, min(permutations(units))

    sizes = {orbit(plain(node)): size for node, size in space.folded().graph.nodes(data="size")}
    orbits = list(map(orbit, Oracle(spec).graph))
    assert sizes == {each: orbits.count(each) for each in set(orbits)}
    assert len(sizes) == space.folded().summary().states


def test_a_unit_with_another_limit_or_none_is_not_alike():
    assert ss.explore(walkers([1] * 4, "trips.a > 1", "trips.b > 1", "trips.c > 2")).symmetry == [
        [("a",), ("b",)]
    ]
    assert ss.explore(walkers([1] * 3, "trips.a > trips.a and trips.a < 2")).symmetry == [
        [("b",), ("c",)]
    ]


@pytest.mark.parametrize(("language", "phrase"), [("en", "a: 2+"), ("zh", "2+ 次")])
def test_a_count_that_stands_for_more_says_so(language, phrase):
    puzzle = ss.load(walkers([1, 5, 5, 5], "trips.a > 1 and everyone > 2"), language=language)
    assert phrase in puzzle.text(ss.explore(puzzle).shortest_path().states[-1])
