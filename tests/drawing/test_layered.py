"""Layered figures: any space of up to a hundred states can be printed as it comes."""

import random
import re
import shutil
from collections import Counter
from itertools import count, islice, pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from helpers import SMALL
from measuring import collisions, laid_out, said, shapes
from scipy.optimize import isotonic_regression
from strategies import puzzle_of

import statespace as ss
from benchmarks import crossings as benchmark
from statespace.drawing.builders.dispatch import scene_of
from statespace.drawing.layered.lanes import spread
from statespace.drawing.options import Options
from statespace.drawing.paper.sheet import Box, Dots, Polyline, Sheet, Text
from statespace.drawing.paper.theme import lightness
from statespace.drawing.parts.links import Labeller
from statespace.drawing.parts.tokens import text_token

OWN = Path(__file__).parent.parent / "samples" / "own"
NAMES = ["Ann", "Ben", "Cara", "cat", "dog", "Eve", "farmer", "goat", "Hal", "wolf"]


def random_puzzle(seed):
    """Of a kind that people write: some rowers, some quarrels, and perhaps a twist."""
    dice = random.Random(seed)
    names = dice.sample(NAMES, dice.randint(3, 10))
    actors = {name: {} for name in names}
    boat = {"capacity": dice.randint(2, len(names)), "rowers": names[: dice.choice([1, 1, 2, 10])]}
    quarrels = (dice.sample(names[1:], 2) for _ in range(dice.randint(0, 2 * len(names) - 4)))
    rules = [{"unsafe": f"{a} and {b} and not {names[0]}"} for a, b in quarrels]
    spec = {"actors": actors, "boat": boat, "rules": rules}
    twist = dice.choice(["", "", "times", "groups", "island", "boats", "memory"])
    if twist == "times":
        actors |= {name: {"time": dice.randint(1, 12)} for name in names}
    elif twist == "groups":
        actors |= {name: {"count": dice.randint(2, 6)} for name in names[:2]}
    elif twist == "island":
        spec["banks"] = ["left", "island", "right"]
    elif twist == "boats":
        spec["boat"] = [boat | {"name": "raft"}, {"name": "kayak", "capacity": 1}]
    elif twist == "memory":
        rules.append({"where": "crossings", "unsafe": f"{names[1]} and previous.{names[1]}"})
    return puzzle_of(spec)


def random_spaces(number):
    spaces = (ss.explore(random_puzzle(seed)) for seed in count())
    return islice((space for space in spaces if 20 <= space.summary().reachable <= 100), number)


def drawn_cards(sheet):
    return np.flatnonzero(~np.isnan(sheet.spots[:, 0, 0]))


def assert_printable(sheet, space, size=(6.5, 9)):
    assert (sheet.size / 72 <= np.add(size, 1e-3)).all()
    assert not [dots for dots in shapes(sheet, Dots) if dots.owner.part == "dots"]
    assert len(drawn_cards(sheet)) >= space.summary().reachable
    assert collisions(sheet) == []


def lines_of(sheet):
    return [m for m in shapes(sheet, Polyline) if m.owner.part == "edge" and not m.pen.fill]


@pytest.mark.parametrize(
    "source", [*SMALL, *sorted(OWN.glob("*.toml"))], ids=lambda s: Path(s).stem
)
def test_the_catalogue_and_the_samples_are_printable(source):
    space = ss.explore(source)
    sheet = laid_out(space)
    if space.summary().reachable <= 100:
        assert_printable(sheet, space)
    assert re.fullmatch(r"[^.]*; [^.]*\.", said(sheet, "caption"))


def test_random_puzzles_are_printable():
    for space in random_spaces(20):
        assert_printable(laid_out(space), space)


def over_an_island(actors, rules=(), banks=("left", "island", "right"), **boat):
    """Every trip starts or ends on an island, which makes a space deep and its cards large."""
    actors = [ss.Actor(name, count) for name, count in actors.items()]
    rules, routes = map(ss.Rule, rules), list(pairwise(banks))
    return ss.Puzzle(actors, ss.Boat(2, **boat), list(rules), banks=banks, routes=routes)


def slants(sheet):
    """The angle in degrees between the layers and each line's longest piece."""
    first, second, *_ = (text.points.mean(axis=0) for text in shapes(sheet, Text, "axis"))
    along = abs(second - first).argmax()
    pieces = (abs(np.diff(line.points, axis=0)) for line in lines_of(sheet))
    longest = np.array([steps[np.hypot(*steps.T).argmax()] for steps in pieces])
    return np.degrees(np.arctan2(longest[:, along], longest[:, 1 - along]))


VET = {"girl": 1, "dog": 1, "cats": 2, "mouse": 1}


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        (over_an_island({"guards": 2, "thieves": 2}, ["0 < guards < thieves"]), {}),
        (over_an_island(dict.fromkeys(["farmer", "dog", "hen", "corn"], 1), rowers=["farmer"]), {}),
        (OWN / "tunnel.toml", {}),
        (
            ss.Puzzle(
                [ss.Actor(name, count) for name, count in VET.items()],
                ss.Boat(3, rowers=["girl"]),
                [ss.Rule("cats and (dog or mouse) and not girl")],
            ),
            {"view": "reachable", "direction": "right"},
        ),
    ],
    ids=["guards", "farmer", "tunnel", "vet"],
)
def test_no_line_runs_too_flat_to_be_followed(puzzle, options):
    space = ss.explore(puzzle)
    sheet = laid_out(space, **options)
    assert_printable(sheet, space)
    flattest, tenth, median = np.quantile(slants(sheet), [0, 0.1, 0.5])
    assert flattest > 6 and tenth > 10.5 and median > 24


def test_a_group_has_one_slot_where_islands_repeat_it():
    space = ss.explore(over_an_island({"monks": 4}, banks=["west", "reef", "rock", "east"]))
    sheet = laid_out(space)
    assert_printable(sheet, space)
    counts = [list(map(int, said(sheet, f"card-{card}").split())) for card in drawn_cards(sheet)]
    ashore = [[n for n, *_ in state._heads[1:] if n] for state in space.view("reachable")]
    assert sorted(counts) == sorted(ashore)


def test_lines_that_would_run_flat_on_the_plainest_cards_are_thinned():
    sheet = laid_out(ss.load("couples", n=4, seats=3))
    assert len(lines_of(sheet)) == len(drawn_cards(sheet)) - 1
    assert "each state keeps a way in" in said(sheet, "left_out")


@pytest.mark.parametrize(("length", "lies_over_it"), [(25, False), (90, True)])
def test_no_label_hides_an_end_of_its_line(length, lies_over_it):
    scene, sheet = scene_of(nx.path_graph(2), Options()), Sheet(ss.Theme())
    labeller = Labeller(sheet, scene, {0: np.array([[0.0, 0], [length, 0]])}, np.zeros((0, 2, 2)))
    assert labeller.label(0, text_token(sheet.theme, "slide", 8), may_cover=np.inf, over=True)
    [(top, bottom)] = (text.points[:, 1] for text in shapes(sheet, Text))
    assert (top < 0 < bottom) == lies_over_it


def test_a_broad_layer_is_staggered_under_one_number():
    actors = {name: {} for name in NAMES[:6]}
    rules = [{"unsafe": "Ann and Ben and not Cara"}]
    space = ss.explore(puzzle_of({"actors": actors, "boat": {"capacity": 6}, "rules": rules}))
    sheet, thinned = laid_out(space, view="reachable"), laid_out(space)
    lines = space.view("reachable").size() // 2
    assert space.layers() == [1, 47, 46] and len(lines_of(sheet)) == lines > 400
    assert len(lines_of(thinned)) == 93
    assert f"Of {lines} lines, {lines - 93} are left out" in said(thinned, "left_out")
    assert_printable(sheet, space)
    assert said(sheet, "axis") == "0 1 2"


def test_a_long_space_goes_on_in_another_column():
    space = ss.explore(OWN / "long.toml")
    sheet = laid_out(space)
    numbers = shapes(sheet, Text, "axis")
    assert [int(number.text) for number in numbers] == list(range(len(space.layers())))
    assert len({number.points[:, 0].mean().round() for number in numbers}) > 1
    for line in lines_of(sheet):  # each still joins its own two cards
        ends = sheet.spots[list(line.owner.link)]
        outside = np.maximum(ends[:, 0] - line.points[[0, -1]], line.points[[0, -1]] - ends[:, 1])
        assert outside.max() < 8


def test_many_lines_are_straight_and_those_of_optimal_solutions_are_darker():
    space = ss.explore(OWN / "committee.toml")
    lines = lines_of(laid_out(space))
    assert len(lines) == space.view("reachable").size() / 2
    assert all(len(line.points) == 2 for line in lines)
    assert len({tuple(end) for line in lines for end in line.points}) == 2 * len(lines)
    shades = Counter(lightness(line.pen.stroke) for line in lines)
    assert len(lines) - shades[max(shades)] == space.view("optimal").size()


def test_a_timed_figure_shows_least_times_and_the_costs_of_its_path():
    space = ss.explore(OWN / "tunnel.toml")
    sheet = laid_out(space)
    times = [re.search(r"\d+", said(sheet, f"card-{card}"))[0] for card in drawn_cards(sheet)]
    graph = space.view("reachable")
    least = nx.single_source_dijkstra_path_length(graph, space.start)
    assert sorted(map(int, times)) == sorted(least.values())
    labels = (text.text for text in shapes(sheet, Text) if text.owner.part == "label")
    costs = [int(label.strip("()")) for label in labels]
    assert sorted(costs) == sorted(step.cost for step in space.shortest_path().crossings)
    assert said(sheet, "axis").split() == list(map(str, range(len(space.layers()))))


@pytest.mark.parametrize("size", [(6.5, 1.6), (3.3, 4)])
def test_the_missionaries_keep_their_tuples_in_little_room(size):
    space = ss.explore("missionaries")
    sheet = laid_out(space, labels="tuples", width=size[0], height=size[1])
    assert_printable(sheet, space, size)
    assert len({said(sheet, f"card-{card}") for card in drawn_cards(sheet)}) == 16


@pytest.mark.parametrize(
    "asked", [{"labels": "cards"}, {"labels": "tuples"}, {"edge_labels": True}]
)
def test_a_warning_gives_a_size_that_holds_what_was_asked_for(asked):
    with pytest.warns(UserWarning, match="no room for the .*labels") as caught:
        laid_out("bridge", width=3, height=3, **asked)
    width, height = map(float, re.findall(r"=([\d.]+)", str(caught[0].message)))
    sheet = laid_out("bridge", width=width, height=height, **asked)  # a warning is an error here
    assert len(drawn_cards(sheet)) == 30 and collisions(sheet) == []
    if "edge_labels" in asked:
        assert len({m.owner.link for m in sheet.shapes if m.owner.part == "label"}) == 56


def test_the_last_line_counts_what_is_left_out():
    space = ss.explore("missionaries")
    crossings = space.view("frontier").size() - space.view("reachable").size() - 12
    whole, small = laid_out(space), laid_out(space, width=3, height=6)
    assert said(whole, "left_out") == f"Not shown: {crossings} more crossings into unsafe states."
    assert (len(drawn_cards(small)), said(small, "left_out")) == (
        16,
        "Not shown: 12 unsafe states.",
    )
    assert not [box for box in shapes(whole, Box) if (box.name or "").startswith("panel")]
    assert said(laid_out(space, view="all"), "left_out") == ""


def test_a_worksheet_has_the_rules_a_line_for_a_name_and_room_to_write():
    puzzle = ss.load("wolf-goat-cabbage")
    sheet = laid_out(puzzle, exercise=True)
    assert_printable(sheet, ss.explore(puzzle))
    assert all(rule in said(sheet, "caption") for rule in puzzle.task()[1:])
    assert (
        said(sheet, "name") == "Name:"
        and np.ptp(shapes(sheet, Polyline, "name")[0].points[:, 0]) > 144
    )
    assert (np.ptp(sheet.spots[drawn_cards(sheet)], axis=1) >= [54, 30]).all()


def test_the_states_near_the_start_are_drawn_however_large_the_space():
    space = ss.explore("couples", n=20)
    assert len(laid_out(space, depth=1).spots) == 1 + 40 + 20 + 20 * 19  # alone, or in twos
    assert len(laid_out(space, depth=1, view="reachable").spots) == 1 + 20 + 20 + 20 * 19 // 2


@pytest.mark.parametrize("view", ["frontier", "reachable", "optimal"])
def test_meeting_the_states_near_the_start_agrees_with_enumerating_them(view):
    space = ss.explore("couples", n=7, seats=4)
    near = nx.ego_graph(space.view(view), space.start)
    assert len(laid_out(space, depth=1, view=view).spots) == len(near)


@pytest.mark.parametrize("start", [False, True])
def test_every_arrow_of_an_acyclic_graph_points_one_way(start):
    graph = nx.DiGraph(nx.gnm_random_graph(12, 16, seed=3).edges)
    graph.nodes[0]["start"] = start
    assert sum(degree == 0 for _, degree in graph.in_degree) > 1
    sheet = laid_out(graph, layout="layers", direction="down")
    assert len(lines_of(sheet)) == 16 and not said(sheet, "axis")
    assert all(line.points[0, 1] < line.points[-1, 1] for line in lines_of(sheet))


def test_the_rows_of_a_road_map_count_the_fewest_moves():
    roads = nx.path_graph("abcde")
    roads.add_edge("a", "d", weight=50)
    roads.nodes["a"]["start"] = roads.nodes["e"]["goal"] = True
    sheet = laid_out(roads, direction="down")
    rows = {
        text.points[:, 1].mean().round(): int(text.text) for text in shapes(sheet, Text, "axis")
    }
    towns = {
        said(sheet, f"card-{n}"): rows[y.round()]
        for n, y in enumerate(sheet.spots[..., 1].mean(axis=1))
    }
    assert towns == nx.shortest_path_length(roads, "a")
    assert "moves from the start" in said(sheet, "legend") and "cheapest" not in said(
        sheet, "legend"
    )


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_no_more_lines_cross_than_in_graphviz():
    _, ours, theirs = zip(*benchmark.compare())
    assert len(ours) > 20 and 0 < sum(ours) <= sum(theirs)


def test_lines_that_bow_out_of_the_last_layer_of_dots_stay_on_the_page():
    sheet = laid_out(ss.explore("hanoi", discs=5), layout="layers", direction="down", height=5)
    assert shapes(sheet, Dots, "dots") and sheet.size[1] <= 5 * 72 + 0.01


def test_the_best_of_the_orders_tried_is_kept():
    lines = lines_of(laid_out(ss.explore(OWN / "hikers.toml")))
    crossings = benchmark.count({line.owner.link: line.points for line in lines})
    assert 0 < crossings <= 180  # the worst of them has about 240


def test_stations_are_spread_as_scipy_s_isotonic_regression_would():
    random = np.random.default_rng(0)
    for length in range(1, 30):
        wishes, weights = random.normal(size=length), random.choice([1, 3, 1e6], length)
        found = spread(wishes, [0] * (length - 1), weights, -99, 99)
        assert found == pytest.approx(isotonic_regression(wishes, weights=weights).x)
