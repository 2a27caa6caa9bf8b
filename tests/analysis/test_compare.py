"""Comparing solutions, and what each crossing lost."""

import json
import re
from itertools import islice

import networkx as nx
import pytest
from helpers import jugs, run
from hypothesis import given, settings
from hypothesis import strategies as st

import statespace as ss
from statespace.language.report import Table

ESCORT = "a b\na\na c\na\na d"


def with_detour(space, after, states):
    """The shortest solution, with some states put in after a crossing."""
    best = space.shortest_path().states
    return space.follow([*best[: after + 1], *states, *best[after:]])


def tables(comparison):
    return [part for part in comparison._report() if isinstance(part, Table)]


def test_the_optimal_solutions_of_the_missionaries():
    comparison = ss.compare("missionaries")
    assert (comparison.lengths, len(comparison.shared_states)) == ([11] * 4, 10)
    assert [(f.parts[0], f.rejoins[0]) for f in comparison.forks] == [(0, 2), (9, 11)]
    assert {trips["missionaries"] + trips["cannibals"] for trips in comparison.trips} == {18}


def test_the_bridge_names_the_crossing_that_cost_two():
    escort = ss.check("bridge", ESCORT).solution
    comparison = ss.compare({"best": ss.explore("bridge").shortest_path(), "escort": escort})
    assert (comparison.costs, comparison.trips[1]) == ([17, 19], {"a": 5, "b": 1, "c": 1, "d": 1})
    assert (comparison.losses[1], comparison.excesses) == ([0, 0, 2, 0, 0], [0, 2])
    assert "escort: Crossing 3 (a, c) loses 2 against best play." in str(comparison)
    assert "part after crossing 2 and rejoin after crossing 5" in str(comparison)
    assert tables(comparison)[-1].rows[2] == ["3) c, d", "3) a, c (loses 2)"]


def test_after_a_detour_the_rest_still_matches():
    space = ss.explore("missionaries")
    best = space.shortest_path()
    comparison = ss.compare({"mine": with_detour(space, 2, best.states[3:4]), "best": best})
    assert "mine: It follows the optimum, but crossings 3 and 4 undo each other." in str(comparison)
    assert "crossings 3 and 4 undo each other" in ss.check(space, comparison.solutions[0]).message
    assert [(fork.parts, fork.rejoins) for fork in comparison.forks] == [((2, 2), (4, 2))]
    table = tables(comparison)[-1]
    assert list(table.header) == ["mine", "best"]
    assert table.rows[2:4] == [["3) 2 cannibals", ""], ["4) 2 cannibals (loses 2)", ""]]
    assert table.rows[4:] == [
        [f"{n + 2}) {crossing.label}", f"{n}) {crossing.label}"]
        for n, crossing in enumerate(best.crossings[2:], 3)
    ]


def test_several_detours_are_each_told():
    space = ss.explore("missionaries")
    s = space.shortest_path().states
    long = space.follow([s[0], s[1], s[0], *s[1:6], s[6], s[7], s[6], *s[5:]])
    assert (
        "solution 1: Crossings 1 and 2 undo each other. Crossings 8 to 11 end where they began."
    ) in str(ss.compare(long, space.shortest_path()))


@settings(max_examples=30)
@given(st.sampled_from(["bridge", "jugs", "couples"]), st.randoms(use_true_random=False))
def test_random_plays_lose_their_excess_and_line_up(name, random):
    space = ss.explore(name)
    graph = space.view("reachable")

    def play():
        states = [space.start]
        while states[-1] not in space.goals and random.random() < 0.9:
            states.append(random.choice(list(graph[states[-1]])))
        rest = nx.multi_source_dijkstra(graph.reverse(), space.goals, states[-1])[1]
        return space.follow(states[:-1] + rest[::-1])

    comparison = ss.compare([play() for _ in range(3)])
    for solution, lost in zip(comparison.solutions, comparison.losses):
        assert min(lost) >= 0 and sum(lost) == solution.cost - space.summary().optimum
    for meeting in comparison._meetings:
        assert len({s.states[at] for s, at in zip(comparison.solutions, meeting)}) == 1
    for solution, column in zip(comparison.solutions, zip(*tables(comparison)[-1].rows)):
        told = [re.sub(r" \(loses.*", "", cell) for cell in column if cell]
        assert told == [f"{n}) {c.label}" for n, c in enumerate(solution.crossings, 1)]


def test_solutions_that_end_apart_do_not_rejoin():
    [fork] = ss.compare(jugs()).forks
    assert (fork.parts, fork.rejoins) == ((0, 0), None)


def test_by_default_the_ideas_are_picked_and_not_their_renamings():
    def idea(solution):
        """How many husbands and how many wives cross each time."""
        return tuple(
            "".join(sorted(name[0] for name in c.trips[0].load)) for c in solution.crossings
        )

    comparison = ss.compare("couples")
    assert len(set(map(idea, comparison.solutions))) == 4
    assert comparison.scope == "the 4 ideas among 486 optimal solutions"
    assert all(ss.check("couples", solution).excess == 0 for solution in comparison.solutions)
    assert ss.compare("wolf-goat-cabbage").scope == "all 2 optimal solutions"
    assert ss.compare("couples", limit=3).scope == "3 of 486 optimal solutions"
    assert len(ss.compare(ss.explore("couples").folded()).shared_states) == 10
    assert ss.compare("couples", n=20, seats=4).lengths == [37] * 4


@pytest.mark.parametrize("others", ["", " f g"])
def test_ideas_are_not_counted_where_a_ring_can_be_turned(others):
    conflicts = f"a-b b-c c-d d-e e-a{others}".split()
    comparison = ss.compare("ferry", conflicts=conflicts, seats=4 + bool(others))
    assert comparison.ideas is None
    space = ss.explore("ferry", conflicts=conflicts, seats=4 + bool(others))
    every = space.folded().summary().optimal_solutions
    assert "idea" not in ss.compare(space, limit=every).scope


@pytest.mark.parametrize(
    ("language", "scope", "name"),
    [("en", "1 solution and 1 attempt", "attempt 1"), ("zh", "1 个解和1 次尝试", "尝试 1")],
)
def test_an_unfinished_answer_is_an_attempt_and_has_no_rank(language, scope, name):
    attempt = ss.check("bridge", "a b\na", language=language).solution
    best = ss.explore("bridge", language=language).shortest_path()
    comparison = ss.compare(attempt, best)
    assert (comparison.scope, comparison.names[0], comparison.excesses) == (scope, name, [None, 0])
    assert tables(comparison)[0].rows[0][1:] == [False, True]
    assert [row["solved"] for row in comparison.to_dict()["solutions"]] == [False, True]
    summary = tables(ss.compare(attempt, *[best] * 8))[0]
    assert [row[:4] for row in summary.rows] == [[8, True, 5, 17], [1, False, 2, 3]]


def test_a_figure_calls_an_attempt_unfinished(tmp_path):
    attempt = ss.check("bridge", "a b\na").solution
    ss.export(ss.compare(attempt, ss.explore("bridge").shortest_path()), tmp_path / "f.svg")
    assert "unfinished after 2 crossings" in (tmp_path / "f.svg").read_text(encoding="utf-8")


def test_a_few_of_many_differ_early_as_well_as_late():
    solutions = ss.compare("missionaries", m=5, c=5, seats=3).solutions
    assert len({s.states[1] for s in solutions}) > 1 and len({s.states[-2] for s in solutions}) > 1


def test_hundreds_get_a_summary():
    every = ss.compare("couples", limit=1000)
    assert len({solution.states for solution in every.solutions}) == 486
    assert max(map(len, str(every).splitlines())) < 100 and str(every).count("\n") < 20
    cheapest = ss.compare(islice(ss.explore("bridge").shortest_simple_paths(), 20))
    assert [row[:4] for row in tables(cheapest)[0].rows] == [
        [2, 5, 17, 0],
        [6, 5, 19, 2],
        [12, 5, 20, 3],
    ]


def test_variants_lose_against_their_own_best_play_and_a_large_space_against_none():
    two, three = (ss.explore("missionaries", seats=n).shortest_path() for n in (2, 3))
    assert ss.compare(two, three).excesses == [0, 0]
    assert ss.compare(two, two, limits=ss.Limits(states=2)).losses == [[None] * 11] * 2


def test_searches_get_the_table_of_a_report():
    searches = [ss.search("bridge", name) for name in ("bfs", "ucs", "bfs")]
    comparison = ss.compare(searches)
    assert comparison.names[::2] == ["breadth-first search", "breadth-first search (2)"]
    for found, cells, optimal in zip(searches, tables(comparison)[0].rows, [False, True, False]):
        effort = [len(found.visited), found.generated, found.largest_frontier]
        assert cells[1:] == [*effort, 5, found.solution.cost, optimal]
    assert ss.compare({"found": searches[0], "best": searches[1].solution}).costs == [19, 17]
    failed = ss.compare([ss.search("missionaries", m=4, c=4)]).rows[0]
    assert (failed["status"], failed["cost"], failed["optimal"]) == ("unsolvable", None, None)


@pytest.mark.parametrize(
    "subjects, options, complaint",
    [
        (lambda s: [s], {}, "two or more"),
        (lambda s: [s, s], {"limit": 1}, "go with a puzzle"),
        (lambda s: [s, ss.search("jugs")], {}, "different puzzles"),
        (lambda s: [{"a": s, "b": "text"}], {}, "takes solutions or searches"),
        (lambda s: [{" ": s, "b": s}], {}, "cannot be blank"),
        (lambda s: [{}], {}, "takes solutions or searches"),
    ],
)
def test_what_cannot_be_compared_is_refused(subjects, options, complaint):
    with pytest.raises(ss.InputError, match=complaint):
        ss.compare(*subjects(ss.explore("bridge").shortest_path()), **options)


def test_the_command_names_solutions_for_their_files(tmp_path):
    (ada := tmp_path / "ada.txt").write_text(ESCORT)
    solutions = json.loads(run("compare", "bridge", ada, "--json").out)["solutions"]
    assert [(s["name"], sum(s["losses"])) for s in solutions] == [("ada", 2), ("optimal", 0)]
    assert len(json.loads(run("compare", "bridge", ada, ada, "--json").out)["solutions"]) == 2
    assert run("compare", "bridge", ada, "--limit", "2").status == 2
    assert "all 4 optimal solutions" in run("compare", "couples", "--fold").out


def test_a_lone_solution_in_too_large_a_space_stands_alone(tmp_path):
    (tmp_path / "ada.txt").write_text("a b\na\na c\na\na d")
    result = run("compare", "bridge", tmp_path / "ada.txt", "--budget", "states=5", "--json")
    [solution] = json.loads(result.out)["solutions"]
    assert (solution["cost"], solution["losses"]) == (19, [None] * 5)
