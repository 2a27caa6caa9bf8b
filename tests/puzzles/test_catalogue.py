"""The catalogue against the known answers."""

import networkx as nx
import pytest
from helpers import RIVERS, SAMPLES, run

import statespace as ss

ANSWERS = [
    ("wolf-goat-cabbage", {}, 7, 2),
    ("fox-chicken-rice", {}, 7, 2),
    ("ferry", {}, 7, 2),
    ("missionaries", {}, 11, 4),
    ("missionaries", {"m": 4, "c": 4}, None, 0),
    ("missionaries", {"m": 6, "c": 6, "seats": 3}, None, 0),
    ("missionaries", {"m": 5, "c": 5, "seats": 3}, 11, 25),
    *(("missionaries", {"m": n, "c": n, "seats": 4}, 2 * n - 3, 361) for n in (7, 8, 30, 20_000)),
    ("missionaries", {"m": 8, "c": 3, "margin": 1}, 21, 20),
    *(
        (name, {"n": n, "seats": seats}, optimum, ways)
        for name in ("couples", "actors-agents")
        for n, seats, optimum, ways in [
            (3, 2, 11, 486),
            (5, 3, 11, 711_480),
            (4, 2, None, 0),
            (6, 3, None, 0),
        ]
    ),
    ("bridge", {}, 17, 2),
]


@pytest.mark.parametrize(("name", "parameters", "optimum", "ways"), ANSWERS)
def test_optimum_and_number_of_ways(name, parameters, optimum, ways):
    summary = ss.explore(name, **parameters).summary()
    assert (summary.optimum, summary.optimal_solutions) == (optimum, ways)


@pytest.mark.parametrize("n", [2, 3, 4, 5])
def test_islands_and_soldiers(n):
    assert ss.explore("couples-island", n=n).summary().optimum == 8 * n - 6
    assert ss.explore("soldiers", n=n).summary().optimum == 4 * n


def test_bridges():
    assert ss.explore("bridge", times=[1, 3, 6, 8, 12]).summary().optimum == 29
    solution = ss.explore("bridge", times=[1, 1, 4, 4, 4], seats=3).shortest_path()
    assert (solution.cost, len(solution)) == (8, 5)


@pytest.mark.parametrize(
    ("conflicts", "seats"),
    [
        (["a-b", "b-c", "c-d"], 3),
        ([("big dog", "farmer"), ("farmer", "not"), ("not", "2")], 3),
        *((nx.complete_graph(n), n) for n in (2, 3, 4, 5)),
        *((nx.star_graph(leaves), 3) for leaves in (3, 4, 6)),
    ],
)
def test_ferries(conflicts, seats):
    assert ss.smallest_boat("ferry", conflicts=conflicts) == seats


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("adults-and-children", "adults-and-children"),
        ("soldiers", "soldiers-and-boys"),
        ("family", "family"),
        ("two-boats", "two-boats"),
        ("missionaries", "missionaries"),
        ("couples-island", "four-couples-island"),
    ],
)
def test_entries_are_their_files(name, file):
    ours, theirs = ss.explore(name).graph, ss.explore(SAMPLES / f"{file}.toml").graph
    assert set(ours.edges) == set(theirs.edges)
    assert dict(ours.nodes(data=True)) == dict(theirs.nodes(data=True))


@pytest.mark.parametrize("name", RIVERS)
def test_show_prints_a_file_that_loads_back(name, tmp_path):
    (tmp_path / "mine.toml").write_text(run("show", name, "--toml").out, encoding="utf-8")
    assert ss.load(tmp_path / "mine.toml") == ss.load(name)
    assert ss.load(name).description in run("show", name).out
    assert name in run("list").out


def test_fourteen_couples_fit_the_default_limits():
    summary = ss.explore("couples", n=14, seats=4).summary()
    assert (summary.states, summary.reachable, summary.optimum) == (2**29, 98_296, 25)


@pytest.mark.parametrize(("m", "c", "seats", "paths"), [(5, 3, 3, 638_069), (7, 4, 2, 18_542_043)])
def test_simple_paths(m, c, seats, paths):
    assert ss.explore("missionaries", m=m, c=c, seats=seats).count_simple_paths() == paths


def test_dudeneys_elopements():
    summary = ss.explore("elopements").summary()
    assert (summary.optimum, summary.optimal_solutions) == (17, 43_200)


@pytest.mark.parametrize(
    ("times", "limit", "optimum"),
    [((1, 2, 5, 10), 17, 17), ((1, 3, 5, 10), 17, None), ((1, 2, 5, 10), 16.5, None)],
)
def test_a_torch_that_burns_out(times, limit, optimum):
    assert ss.explore("bridge", times=times, limit=limit).summary().optimum == optimum


@pytest.mark.parametrize("discs", [1, 3, 5])
def test_hanoi(discs):
    summary = ss.explore("hanoi", discs=discs).summary()
    assert (summary.states, summary.optimum) == (3**discs, 2**discs - 1)


@pytest.mark.parametrize(
    ("sizes", "target", "optimum"), [((5, 3), 4, 6), ((4, 3), 2, 4), ((6, 4), 3, None)]
)
def test_jugs(sizes, target, optimum):
    assert ss.explore("jugs", sizes=sizes, target=target).summary().optimum == optimum


def test_an_unknown_name_lists_the_catalogue_or_points_to_a_near_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("pyproject.toml", "my-ducks.toml"):
        (tmp_path / name).touch()
    with pytest.raises(ss.InputError, match=r"choose from wolf-goat-cabbage, .* or eight-puzzle$"):
        ss.load("xyzzy")
    with pytest.raises(ss.InputError, match=r"did you mean 'my-ducks\.toml'"):
        ss.load("my-ducks")
    with pytest.raises(ss.InputError, match="it is a folder"):
        ss.load(tmp_path)
