"""A figure of a user's graph says only what is true of it, however its numbers are kept."""

from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import networkx as nx
import numpy as np
import pytest
from measuring import collisions, laid_out, said, shapes, texts
from readback import from_dot

import statespace as ss
from statespace.drawing.paper.curves import along
from statespace.drawing.paper.sheet import Polyline, Text


def roads(*weights, kind=nx.Graph):
    """From a to c: straight, or by way of b."""
    graph = kind()
    graph.add_weighted_edges_from(zip("aab", "cbc", weights))
    graph.nodes["a"]["start"] = graph.nodes["c"]["goal"] = True
    return graph


def caption(graph):
    return said(laid_out(graph), "caption")


def test_the_missionaries_come_back_from_gml_with_their_unsafe_states():
    graph = ss.explore("missionaries").view("all").to_undirected()
    graph = nx.parse_gml(nx.generate_gml(graph, stringizer=str))
    assert "has 11 moves" in caption(graph)


@pytest.mark.parametrize(
    ("yes", "no"),
    [(1, 0), (np.True_, np.False_), (np.int8(1), np.int8(0)), (1.0, 0.0), ("True", "false")],
)
def test_a_flag_is_read_however_it_was_kept(yes, no):
    graph = roads(100, 1, 1)
    nx.set_node_attributes(graph, {"a": {"start": yes}, "b": {"safe": no}, "c": {"goal": yes}})
    assert caption(graph).endswith("costs 100.")


def test_a_state_that_the_user_calls_unsafe_is_so_and_a_doubtful_flag_is_refused():
    space = ss.explore("wolf-goat-cabbage")
    graph = nx.DiGraph(space.view("reachable"))
    graph.nodes[space.shortest_path().states[1]]["safe"] = False
    assert "no safe path" in caption(graph)
    graph.nodes[space.start]["safe"] = "mostly"
    with pytest.raises(ss.InputError, match="neither true nor false"):
        ss.draw(graph)


@pytest.mark.parametrize(
    ("weights", "ending"),
    [
        ((Decimal(100), Decimal("0.5"), Decimal("1.5")), "costs 2."),
        ((100, Decimal("0.1"), 0.2), "costs 0.3."),
        ((100, Fraction(1, 4), np.float32(0.5)), "costs 0.75."),
        ((300, np.int8(100), np.int8(100)), "costs 200."),
        ((10**401, 10**400, 0.5), "costs 1e400."),
        ((inf, 1, 1), "costs 2."),
        ((inf, 1, Decimal("Infinity")), "no safe path leads to a goal."),
    ],
)
@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
def test_weights_of_any_kind_are_used(weights, ending, kind):
    assert caption(roads(*weights, kind=kind)).endswith(ending)


@pytest.mark.parametrize("weight", [nan, Decimal("NaN"), -1, -inf, "3", None, 1j])
def test_a_weight_that_measures_no_path_is_refused_or_else_just_shown(weight):
    graph = roads(100, 1, weight)
    with pytest.raises(ss.InputError, match=r"'[bc]' to '[bc]' has the weight"):
        ss.draw(graph)
    del graph.nodes["c"]["goal"]
    assert {"100", str(weight)} <= set(texts(ss.draw(graph)))


@pytest.mark.parametrize("layout", ["layers", "spring"])
@pytest.mark.parametrize("own", [False, True])
def test_opposite_edges_each_have_an_arrow_and_a_label(layout, own):
    labels = {("a", "b"): 0.1, ("b", "a"): 0.9, ("b", "c"): 0.5, ("c", "b"): 0.5}
    graph = nx.DiGraph(list(labels))
    nx.set_edge_attributes(graph, {} if own else labels, "weight")
    options = {"layout": layout, "paths": ["a", "b"], "edge_labels": labels if own else None}
    sheet = laid_out(graph, **options)
    assert collisions(sheet) == []
    centres = sheet.spots.mean(axis=1)
    lines = {part: shapes(sheet, Polyline, f"edge-{part}") for part in ("0-1", "1-0")}
    for (part, (_, head)), text, target in zip(lines.items(), ["0.1", "0.9"], [1, 0]):
        assert np.hypot(*(centres - head.points[0]).T).argmin() == target
        [label] = shapes(sheet, Text, f"label-{part}")
        assert (label.text, label.bold) == (text, target == 1)  # only one way is marked
    there, back = (along(line.points, 0.5) for line, _ in lines.values())
    assert np.hypot(*(there - back)) > 8
    assert [text.text for text in shapes(sheet, Text)].count("0.5") == 1
    if layout == "layers":
        found = {(u, v): text for u, v, text in from_dot(graph, **options).edges(data="text")}
        assert (found["s0", "s1"], found["s1", "s0"]) == ("0.1", "0.9")


def test_a_depth_draws_a_space_that_is_too_large_to_explore():
    puzzle = ss.load("couples", n=20)
    assert len(ss.positions(ss.draw(puzzle, depth=1, view="reachable"))) == 1 + 20 + 190 + 20


def test_every_arrow_of_an_acyclic_graph_points_one_way():
    for seed in range(5):
        edges = nx.gnm_random_graph(9, 10, seed).edges
        graph = nx.DiGraph(sorted(edges, key=lambda edge: -edge[1]))
        at = ss.positions(ss.draw(graph, layout="layers", direction="down"))
        assert all(at[u][1] < at[v][1] for u, v in graph.edges)


def test_a_road_map_has_the_rows_and_the_legend_that_it_shows():
    graph = nx.Graph()
    graph.add_weighted_edges_from([*zip("abcd", "bcde", [1, 2, 3, 4]), ("a", "c", 50)])
    graph.nodes["a"]["start"] = graph.nodes["e"]["goal"] = True
    sheet = laid_out(graph, direction="down")
    rows = {int(tick.text): tick.points[:, 1].mean() for tick in shapes(sheet, Text, "axis")}
    moves = nx.shortest_path_length(graph, "a")
    assert sheet.spots.mean(axis=1)[:, 1] == pytest.approx([rows[moves[town]] for town in graph])
    legend = said(sheet, "legend")
    assert "moves from the start" in legend
    assert not any(word in legend for word in ("bracket", "cheapest", "one way"))


@pytest.mark.parametrize(
    ("values", "ends"),
    [
        ([100.1, 100.5, 100.9], "100.1 100.9"),
        ([0.1234561, 0.1234565, 0.1234569], "0.1234561 0.1234569"),
        (np.array([-100, 0, 100], np.int8), "-100 100"),
        (np.array([0, 30_000, 60_000], np.float16), "0 60,000"),
        ([-1e308, 0, 1e308], "-1e308 1e308"),
        ([0.0, 5 * 10**399, 10**400], "0 1e400"),
        ([10**20, 10**20 + 2, 10**20 + 4], "1e20 1e20 + 4"),
        ([Decimal("1e-9"), Fraction(2, 10**9), 3e-9], "1e-9 3e-9"),
    ],
)
def test_a_scale_tells_its_ends_apart_for_any_numbers(values, ends):
    graph, theme = nx.path_graph(4), ss.Theme(ramp=["#000000", "#0000c8"])
    sheet = laid_out(graph, color=dict(enumerate([*values, nan])), theme=theme)
    fills = [shapes(sheet, object, f"card-{node}")[0].pen.fill for node in range(3)]
    assert (fills, ends in said(sheet, "legend")) == (["#000000", "#000064", "#0000c8"], True)
    sheet = laid_out(graph, thickness=dict(zip(graph.edges, values)))
    assert ends in said(sheet, "legend")
    lines = sorted(shape.pen.width for shape in sheet.shapes if shape.owner.part == "edge")
    assert lines == pytest.approx([0.5, 2.75, 5])
