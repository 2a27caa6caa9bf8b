"""Who is found to be interchangeable, and who is not."""

import re
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import pytest
from helpers import SAMPLES, run
from hypothesis import given
from hypothesis import strategies as st
from strategies import expressions

import statespace as ss
from statespace.puzzles.symmetry.families import find_families

COUPLES = [{("h1", "w1"), ("h2", "w2"), ("h3", "w3"), ("h4", "w4")}]
WITHOUT_THE_FIRST = [COUPLES[0] - {("h1", "w1")}]


def found(puzzle):
    """Each family as a set of units, in an order that owes nothing to the puzzle's."""
    names = puzzle._core.names
    families = (f.units for f in find_families(puzzle._core))
    return sorted(({tuple(sorted(names[a] for a in u)) for u in f} for f in families), key=min)


def couples(rules):
    men = [ss.Actor(f"h{i}", tags=["men"], weight=1) for i in "1234"]
    wives = [ss.Actor(f"w{i}", weight=1) for i in "1234"]
    return ss.Puzzle([*men, *wives], ss.Boat(3), rules)


def others(i, between):
    return between.join(f"h{j}" for j in "1234" if j != i)


WORDINGS = {
    "a tag": [f"w{i} and men and not h{i}" for i in "1234"],
    "every order": [
        "w1 and men and not h1",
        "not h2 and (men and w2)",
        "0 < men and h3 == 0 and w3 >= 1",
        "not (h4 or not w4 or men < 1)",
    ],
    "each pair": [f"w{i} and h{j} and not h{i}" for i, j in permutations("1234", 2)],
    "or": [f"w{i} and not h{i} and ({others(i, ' or ')})" for i in "1234"],
    "plus": [f"w{i} > h{i} and {others(i, ' + ')} > 0" for i in "1234"],
    "one rule": [" or ".join(f"w{i} and men and not h{i}" for i in "3142")],
    "one sum": [f"men * ({' + '.join(f'w{i} * (1 - h{i})' for i in '2413')}) > 0"],
}


@pytest.mark.parametrize("rules", WORDINGS.values(), ids=WORDINGS)
def test_couples_are_found_however_they_are_written(rules):
    for random in map(Random, range(3)):
        puzzle = couples(random.sample(rules, len(rules)))
        assert found(replace(puzzle, actors=random.sample(puzzle.actors, 8))) == COUPLES


@pytest.mark.parametrize(
    "change", [{"weight": 2}, {"start": "right"}, {"goal": "any"}, {"tags": ["tall"]}, {"count": 2}]
)
def test_one_wife_who_differs_leaves_her_couple_out(change):
    puzzle = couples(WORDINGS["a tag"])
    actors = [replace(a, **change) if a.name == "w1" else a for a in puzzle.actors]
    assert found(replace(puzzle, actors=actors)) == WITHOUT_THE_FIRST


@pytest.mark.parametrize(
    "rule",
    [
        ss.Rule("w1 and men and not h1", where="banks"),
        ss.Rule("w1 and men and not h1", where="crossings"),
        ss.Rule("w1 and men > 1 and not h1"),
    ],
)
def test_one_rule_that_differs_leaves_its_couple_out(rule):
    assert found(couples([rule, *WORDINGS["a tag"][1:]])) == WITHOUT_THE_FIRST


@pytest.mark.parametrize("test", ["w1", "origin.w1", "right.h1 and not men", "previous.w1 and men"])
def test_a_rule_on_crossings_tells_apart_whom_it_names(test):
    rules = [*WORDINGS["a tag"], ss.Rule(test, where="crossings")]
    assert found(couples(rules)) == WITHOUT_THE_FIRST


def test_a_unit_may_have_a_tag_of_its_own_if_its_rules_use_it():
    actors = [ss.Actor(f"{role}{i}", tags=[f"couple{i}"]) for role in "hw" for i in "1234"]
    rules = [f"w{i} and not h{i} and everyone > couple{i}" for i in "1234"]
    assert found(ss.Puzzle(actors, rules=rules)) == COUPLES
    remembering = ss.Rule("previous.couple1 > 1", where="crossings")
    assert found(ss.Puzzle(actors, rules=[*rules, remembering])) == WITHOUT_THE_FIRST


def test_a_wife_who_cannot_row_and_a_rule_that_is_a_function():
    puzzle = couples(WORDINGS["a tag"])
    boat = ss.Boat(3, rowers=["men", "w2", "w3", "w4"])
    assert found(replace(puzzle, boats=boat)) == WITHOUT_THE_FIRST
    assert found(couples([*WORDINGS["a tag"], ss.Rule(lambda here: False)])) == []


def test_several_families_at_once():
    pairs = ["a-b", "c-d", "e-f", "p-q", "q-r", "s-t", "t-u", "x", "y", "z"]
    assert found(ss.load("ferry", conflicts=pairs)) == [
        {("a", "b"), ("c", "d"), ("e", "f")},
        {("p",), ("r",)},
        {("s",), ("u",)},
        {("x",), ("y",), ("z",)},
    ]
    assert found(ss.load("bridge", times=[1, 5, 1, 5, 2])) == [{("a",), ("c",)}, {("b",), ("d",)}]
    assert found(ss.load(SAMPLES / "three-couples.toml")) == [COUPLES[0] - {("h4", "w4")}]


def test_look_alikes_are_not_taken_on_trust():
    """In a ring of six and two rings of three, everyone has two foes."""
    ring = [f"{a}-{b}" for a, b in zip("abcdef", "bcdefa")]
    triangles = [f"{a}-{b}" for three in ("pqr", "xyz") for a, b in combinations(three, 2)]
    assert found(ss.load("ferry", conflicts=ring + triangles)) == [
        {("p",), ("q",), ("r",)},
        {("x",), ("y",), ("z",)},
    ]


def test_look_alikes_that_are_not_all_alike_are_sorted_into_families():
    """Five pairs of twins sit in a ring, at odds with both neighbouring pairs."""
    ring = zip("abcde", "bcdea")
    conflicts = [f"{a}{i}-{b}{j}" for a, b in ring for i, j in product("12", repeat=2)]
    twins = [{(f"{name}1",), (f"{name}2",)} for name in "abcde"]
    assert found(ss.load("ferry", conflicts=conflicts)) == twins


@given(expressions(["{x}", "{y}", "c"]), st.sampled_from(["", "<>", "+-", "*+", "12"]))
def test_a_swap_that_is_found_changes_no_verdict(text, slip):
    """The second rule mirrors the first, perhaps with one sign changed."""
    mirrored = text.format(x="b", y="a")
    rules = [text.format(x="a", y="b"), mirrored.replace(*slip, 1) if slip else mirrored]
    puzzle = ss.Puzzle([ss.Actor("a", 2), ss.Actor("b", 2), ss.Actor("c", 3)], rules=rules)

    def unsafe(a, b, c):
        return any(eval(rule, {"a": a, "b": b, "c": c}) for rule in rules)

    companies = product(range(3), range(3), range(4))
    symmetric = all(unsafe(a, b, c) == unsafe(b, a, c) for a, b, c in companies)
    assert symmetric if found(puzzle) else mirrored != rules[1]


def test_show_and_explain_say_who_is_interchangeable():
    for command in ("show", "explain"):
        assert "(h1, w1), (h2, w2) and (h3, w3)" in run(command, "couples").out
        assert "interchangeable: wolf and cabbage" in run(command, "wolf-goat-cabbage").out
        assert "interchangeable" not in run(command, "bridge").out


@pytest.mark.parametrize("n", [4, 5])
def test_alike_rules_block_equally_many_crossings(n):
    """Each is counted again here, one crossing at a time."""
    space = ss.explore("couples", n=n)
    graph, blocked = space.view("frontier"), ss.explain(space).impasse.blocked

    def is_jealous(here, i):
        return f"w{i}" in here and f"h{i}" not in here and "h" in " ".join(here)

    banks = [re.findall(r"\(([^)]*)\)", target) for _, target in graph.edges]
    counts = [
        sum(any(is_jealous(here.split(", "), i) for here in both) for both in banks)
        for i in range(1, n + 1)
    ]
    assert list(blocked.values()) == counts and len(set(counts)) == 1
