"""The catalogue against the known answers."""

import pickle
from dataclasses import replace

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


def test_decanting_eight_litres():
    space = ss.explore("jugs", sizes=(8, 5, 3), start=(8, 0, 0), goal=(4, 4, 0), tap=False)
    solution = space.shortest_path()
    assert (space.summary().reachable, len(solution), solution.states[-1]) == (16, 7, (4, 4, 0))
    settings = ["sizes=8,5,3", "start=8,0,0", "goal=4,4,0", "tap=false"]
    assert "7 moves" in run("solve", "jugs", *(f"--set={setting}" for setting in settings)).out
    assert ss.check(space, [crossing.label for crossing in solution.crossings]).excess == 0
    assert "no water may be added" in space.puzzle.description
    assert "不能加水" in ss.load(space.puzzle, language="zh").description


def test_jugs_may_start_with_water_beside_a_tap():
    jugs = ss.load("jugs", start=(1, 3), goal=(4, 0))
    assert ss.explore(jugs).shortest_path().states == ((1, 3), (4, 0))
    assert "empty jugs" not in jugs.description and "The goal is (4, 0)." in jugs.description


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("jugs", {"start": (5, 0)}, "start: jug A holds 4 litres, not 5"),
        ("jugs", {"goal": 2}, "goal: expected 2 amounts"),
        ("jugs", {"goal": (2, 0), "target": 2}, "not both"),
        ("jugs", {"tap": False}, "give a start"),
        ("eight-puzzle", {"start": 12345678}, "start: expected each of the digits 0 to 8 once"),
        ("eight-puzzle", {"goal": "112345678"}, "goal: expected each"),
    ],
)
def test_classics_refuse_what_they_would_have_to_guess(name, parameters, message):
    with pytest.raises(ss.InputError, match=message):
        ss.load(name, **parameters)


@pytest.fixture(scope="module")
def hardest():
    return ss.explore("eight-puzzle", start="867254301")


def test_the_hardest_eight_puzzle(hardest):
    assert (hardest.summary().reachable, hardest.summary().optimum) == (181_440, 31)
    assert ss.check_heuristic(hardest, "manhattan").consistent
    assert "the gap is already at that edge" in ss.check(hardest, "down").message
    with pytest.raises(ss.TooLarge, match="A depth, such as 2"):
        ss.draw(hardest)
    assert len(ss.positions(ss.draw(hardest, depth=2))) == 9


def test_heuristics_by_name():
    """Russell and Norvig give these three numbers for this board."""
    puzzle = ss.load("eight-puzzle", start="724 506 831", goal=[[0, 1, 2], [3, 4, 5], [6, 7, 8]])
    assert [puzzle.heuristics[name](puzzle.start) for name in ("misplaced", "manhattan")] == [8, 18]
    assert ss.search(puzzle, "astar", heuristic="manhattan").solution.cost == 26
    for name in ("manhattan", "misplaced"):
        options = ["--set=goal=012345678", "--set=start=142305678", "--heuristic", name]
        assert "2 moves" in run("search", "eight-puzzle", "--strategy", "astar", *options).out
    with pytest.raises(ss.InputError, match="did you mean 'manhattan'"):
        ss.search(puzzle, "astar", heuristic="manhatan")
    with pytest.raises(ss.InputError, match="offers none by name"):
        ss.search("hanoi", "astar", heuristic="manhattan")


def test_a_heuristic_may_be_a_dict():
    steps = ss.Problem(0, lambda n: {"on": min(n + 1, 2)}, lambda n: n == 2)
    assert ss.check_heuristic(steps, {0: 2, 1: 1, 2: 0}).consistent
    offered = replace(steps, heuristics={"rash": {0: 3, 1: 1, 2: 0}})
    assert ss.check_heuristic(offered, "rash").overestimate.state == 0
    with pytest.raises(ss.InputError, match="dict has no value for the state '1'"):
        ss.search(steps, "astar", heuristic={0: 2})
    with pytest.raises(ss.InputError, match="heuristics: each is a name with a function"):
        replace(steps, heuristics={"rash": 3})


@pytest.mark.parametrize(
    "answer",
    [
        "gap up, gap left",
        "U, L",
        "1. Move the blank up.\n2. Move the blank to the left.",
        "Slide tile 5 down\nMove 2 to the right",
        "空格上移，2向右移动",
        "867254301 -> 867204351 -> 867024351",
    ],
)
def test_answers_to_the_eight_puzzle(hardest, answer):
    assert ss.check(hardest, answer).as_read == ["gap up", "gap left"]


@pytest.mark.parametrize(
    ("name", "answer", "english", "chinese"),
    [
        ("jugs", "fill A, fill A", "jug A is full", "水壶 A 是满的"),
        ("jugs", "pour B into A", "jug B is empty", "水壶 B 是空的"),
        ("hanoi", "B to C", "peg B has no disc", "B 柱上没有圆盘"),
        ("hanoi", "A to C, A to C", "on A is larger than the one on C", "比 C 柱的大"),
    ],
)
def test_a_move_that_is_not_open_says_why(name, answer, english, chinese):
    assert english in ss.check(name, answer).message
    assert chinese in ss.check(name, answer, language="zh").message


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["jugs", "hanoi", "eight-puzzle"])
def test_each_move_is_open_or_has_a_reason(name, language):
    puzzle = pickle.loads(pickle.dumps(ss.load(name, language=language)))
    state, order = puzzle.start, list(puzzle._core.blocked(puzzle.start))
    for step in range(30):
        ways, blocked = list(puzzle.ways_on(state)), puzzle._core.blocked(state)
        assert list(blocked) == order
        assert [move.label for move, _ in ways] == [move for move in order if not blocked[move]]
        assert all(why.isascii() == (language == "en") for why in blocked.values() if why)
        _, state = ways[step * step % len(ways)]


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
