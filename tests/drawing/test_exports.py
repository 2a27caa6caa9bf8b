"""Every picture format, read back by something other than our own code."""

import io
import os
import re
import subprocess
import sys
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from helpers import NASTY, SMALL, nasty_puzzle, run
from matplotlib.colors import to_hex
from PIL import Image
from readback import exported, from_dot, from_mermaid, svg_inches, svg_words

import statespace as ss
from statespace.drawing import graphviz
from statespace.drawing.formats import figure
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen
from statespace.drawing.pictures.library import load_picture

SUFFIXES = ["svg", "png", "pdf", "dot", "mmd", "html", "graphml", "json", "csv"]
# Two states that print alike, and one for each awkward text.
CHAIN = [1, "1", *NASTY, "direction LR"]
PROBLEM = ss.Problem(
    start=1,
    moves=lambda state: [(str(then), then) for then in CHAIN[CHAIN.index(state) + 1 :][:1]],
    is_goal=lambda state: state == CHAIN[-1],
)
GOAT = ss.explore("wolf-goat-cabbage")


def labelled(space, view="all"):
    graph = space.view(view)
    return nx.relabel_nodes(graph, dict(graph.nodes(data="label")))


def letters(who):
    return "".join(name[0].upper() * count for name, count in who.items())


def test_the_same_input_gives_the_same_bytes(tmp_path):
    script = f"""
import sys, statespace as ss
space = ss.explore("two-boats", m=2, c=2)
for suffix in {SUFFIXES}:
    ss.export(space, f"{{sys.argv[1]}}.{{suffix}}")
graph = space.view("reachable")
ss.export(graph, f"{{sys.argv[1]}}.gv", layout="spring", highlight=set(graph), color="goal")
sets = ss.Problem(frozenset("abc"), lambda s: {{c: s - {{c}} for c in sorted(s)}}, lambda s: not s)
print(list(space.graph.edges), space.shortest_path(), ss.explore(sets).shortest_path())
"""
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", script, tmp_path / seed],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
        )
        for seed in "12"
    ]
    assert outputs[0] == outputs[1]
    for suffix in [*SUFFIXES, "gv"]:
        assert (tmp_path / f"1.{suffix}").read_bytes() == (tmp_path / f"2.{suffix}").read_bytes()


def test_each_shape_is_painted_where_the_sheet_has_it():
    sheet = Sheet(ss.Theme())
    sheet.box([0, 0, 288, 144], Pen("#ffffff"), name="paper")
    sheet.box([10, 10, 40, 40], Pen("#ff0000"), radius=12)
    sheet.box([20, 20, 30, 30], Pen("#0000ff"))  # later, and so on top
    sheet.polyline([(50, 10), (90, 10), (50, 50)], Pen("#00ff00"))
    sheet.polyline([(100, 20), (140, 20)], Pen(None, "#000080", 4))
    sheet.mesh(np.array([[(150, y), (190, y)] for y in (20, 40)]), Pen(None, "#008080", 4))
    sheet.dots([(210, 20), (240, 20)], Pen("#800080"), "o", 10)
    sheet.polyline([(0, 70), (200, 70)], Pen(None, "#000000", 4, dash=(2, 2)))
    sheet.picture([10, 90, 50, 130], load_picture("cabbage"))
    sheet.text((280, 110), "███", 20, "#804000", align=1)
    drawn = figure.render(sheet)
    png = figure.image(drawn, "png", dpi=144)
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) / 255
    wanted = {
        "#ff0000": [(14, 25)],
        "#0000ff": [(25, 25)],
        "#00ff00": [(55, 15)],
        "#000080": [(102, 21), (138, 19)],
        "#008080": [(170, 20), (170, 40)],
        "#800080": [(210, 23), (240, 20)],
        "#000000": [(4, 70), (20, 70)],
        "#804000": [(258, 110)],
        "#ffffff": [(11, 11), (85, 45), (120, 24), (170, 30), (210, 27), (12, 70), (283, 110)],
    }
    assert pixels.shape == (288, 576, 3)
    for colour, places in wanted.items():
        assert {to_hex(pixels[2 * y, 2 * x]) for x, y in places} == {colour}
    red, green, blue = pixels[200:240, 40:80].mean(axis=(0, 1))
    assert green > max(red, blue) + 0.1  # the cabbage


def test_svg_has_every_state_every_edge_and_text_as_typed(tmp_path):
    svg = exported(tmp_path, PROBLEM, "svg")
    assert all(svg_words(svg).count(text) == 2 for text in NASTY)  # a state, and the move to it
    assert len(re.findall(r'id="card-\d+"', svg)) == len(CHAIN)
    assert re.findall(r'id="edge-(\d+)-(\d+)-0"', svg) == list(
        pairwise(map(str, range(len(CHAIN))))
    )


@pytest.mark.parametrize("name", ["wolf-goat-cabbage", "missionaries", "bridge", "jugs"])
def test_dot_and_mermaid_hold_the_graph(tmp_path, name):
    space = ss.explore(name)
    options = {"view": "all", "paths": [], "layout": "layers"}
    wanted, dot = labelled(space), from_dot(space, **options)
    dot = nx.relabel_nodes(dot, dict(dot.nodes(data="tooltip")))
    chart = from_mermaid(exported(tmp_path, space, "mmd", **options))
    names = {s: next(x for x in lines if x in wanted) for s, lines in chart.nodes(data="lines")}
    chart = nx.relabel_nodes(chart, names)
    assert sorted(dot.edges()) == sorted(chart.edges) == sorted(wanted.edges)
    assert set(dot) == set(chart) == set(wanted)
    for node, facts in wanted.nodes(data=True):
        in_dot, in_chart = dot.nodes[node], chart.nodes[node]
        assert ("start" in in_dot["words"]) == ("start" in in_chart["lines"]) == facts["start"]
        assert (in_dot.get("peripheries") == "2") == in_chart["goal"] == facts["goal"]
        assert ("dashed" in in_dot["style"]) == (not facts["safe"])
        assert facts["safe"] or facts["reason"] in in_chart["lines"]
        for _, _, css in chart.in_edges(node, data="css") if "distance" in facts else ():
            assert ("dasharray:none" in css) == facts["safe"]


def test_dot_cards_have_the_left_bank_on_the_left_and_lines_say_who_crosses():
    space = ss.explore("missionaries")
    dot = from_dot(space, view="all", paths=[])
    states = {label: state for state, label in space.graph.nodes(data="label")}
    banks = {name: states[label].banks for name, label in dot.nodes(data="tooltip")}
    for name, words in dot.nodes(data="words"):
        row = [letters(banks[name]["left"]), "▲", letters(banks[name]["right"])]
        assert [word for word in words if word not in ("start", "goal")] == list(filter(None, row))
        moored = states[dot.nodes[name]["tooltip"]].boats["boat"]
        assert f'ALIGN="{moored.upper()}"' in dot.nodes[name]["label"]
    for a, b, text in dot.edges(data="text"):
        here, there = banks[a]["left"], banks[b]["left"]
        moved = {n: abs(here.get(n, 0) - there.get(n, 0)) for n in ("missionaries", "cannibals")}
        assert text == letters(moved)
    assert "the missionaries are outnumbered" in dot.graph["words"]


def test_dot_and_mermaid_mark_the_solution(tmp_path):
    path = list(GOAT.optimal_paths())[1]
    steps = set(pairwise(GOAT.graph.nodes[state]["label"] for state in path.states))
    dot = from_dot(GOAT, paths=path, theme=ss.Theme(accent="#123456"))
    name = dot.nodes(data="tooltip")
    assert {(name[a], name[b]) for a, b, c in dot.edges(data="color") if c == "#123456"} == steps
    chart = from_mermaid(exported(tmp_path, GOAT, "mmd", paths=path))
    name = {state: lines[-1] for state, lines in chart.nodes(data="lines")}
    assert {(name[a], name[b]) for a, b, marked in chart.edges(data="marked") if marked} == steps


def test_dot_takes_highlights_colours_and_thickness():
    graph, theme = nx.path_graph("abc"), ss.Theme(ramp=["#000000", "#ffffff"], palette=["#abcdef"])
    widths = {("a", "b"): 1, ("c", "b"): 7}
    colours = {"a": 0, "b": 10, "c": 2}
    dot = from_dot(graph, color=colours, thickness=widths, highlight={"odd": "c"}, theme=theme)
    dot = nx.relabel_nodes(dot, dict(dot.nodes(data="tooltip")))
    assert dict(dot.nodes(data="fillcolor")) == {"a": "#000000", "b": "#ffffff", "c": "#333333"}
    assert [name for name, label in dot.nodes(data="label") if "#abcdef" in label] == ["c"]
    assert float(dot["b"]["c"][0]["penwidth"]) > 3 * float(dot["a"]["b"][0]["penwidth"])
    assert {"odd", "0", "10", "1", "7"} <= set(dot.graph["words"])


def test_dot_keeps_the_users_positions():
    pos = {"a": (0, 0), "b": (2, 0), "c": (2, 1)}
    dot = from_dot(nx.path_graph("abc"), pos=pos)
    a, b, c = (np.array(at.split(","), float) for _, at in dot.nodes(data="pos"))
    assert (a[0] < b[0], a[1] == b[1], b[0] == c[0], b[1] < c[1]) == (True,) * 4


def test_mermaid_text_is_never_markup_or_a_statement(tmp_path):
    chart = exported(tmp_path, PROBLEM, "mmd")
    labels = "".join(re.findall(r'"([^"]*)"', chart)).replace("<br>", "")
    assert not re.search(r"[<>$\\]|direction\s", labels)
    read = from_mermaid(chart)
    assert [lines[-1] for _, lines in read.nodes(data="lines")] == list(map(str, CHAIN))
    assert [text for *_, text in read.edges(data="text")] == CHAIN[1:]


def test_an_exercise_gives_nothing_away_in_any_format(tmp_path):
    start = GOAT.graph.nodes[GOAT.start]["label"]
    for suffix in ("svg", "dot", "mmd"):
        text = exported(tmp_path, GOAT, suffix, exercise=True, labels="letters")
        text = " ".join(svg_words(text)) if suffix == "svg" else text
        assert "start" in text
        assert "The boat" in text  # the rules
        assert not re.search(r"goal|solution|FG|left: wolf", text.replace(start, "")), suffix


def test_compact_cards_and_the_boats_bar_are_in_dot_and_mermaid(tmp_path):
    options = {"labels": "compact", "view": "optimal"}
    slots = ["· · · ·", "F · G ·", "· · G ·", "F W G C"]
    graph = from_dot(GOAT, **options)
    assert {*slots} <= {words[-1] for _, words in graph.nodes(data="words")}
    for name, label in graph.nodes(data="label"):
        bar_first = label.index('WIDTH="4"') < label.index("<FONT")
        assert bar_first == bool(re.search(r"left: [^|]*\[boat", graph.nodes[name]["tooltip"]))
    chart = from_mermaid(exported(tmp_path, GOAT, "mmd", **options))
    cards = {lines[-1] for _, lines in chart.nodes(data="lines")}
    assert {"▌ · · · ·", "F · G · ▌", "▌ · · G ·", "F W G C ▌"} <= cards
    assert all(
        "who has crossed" in " ".join(w) for w in (graph.graph["words"], chart.graph["lines"])
    )


def test_a_graphviz_tooltip_keeps_its_backslashes(tmp_path):
    svg = exported(tmp_path, nx.path_graph([r"a\Nb", "c"]), "svg", engine="graphviz")
    assert r'xlink:title="a\Nb"' in svg


def test_graphviz_renders_text_as_typed(tmp_path):
    words = svg_words(exported(tmp_path, PROBLEM, "svg", engine="graphviz"))
    assert all(words.count(text) == 2 for text in NASTY)  # on the state, and on the move to it
    words = " ".join(svg_words(exported(tmp_path, nasty_puzzle(), "svg", engine="graphviz")))
    assert all(text in words for text in NASTY)


@pytest.mark.parametrize("name", SMALL)
def test_graphviz_renders_the_catalogue(tmp_path, name):
    space = ss.explore(name)
    words = svg_words(exported(tmp_path, space, "svg", engine="graphviz", depth=2))
    assert {"start", space.puzzle.name} <= set(words)


@pytest.mark.parametrize(
    ("width", "height", "remark"),
    [(12, 12, None), (24, 5, None), (9, 7.5, "labels of lines"), (3.3, 5, "Each dot")],
)
def test_graphviz_keeps_to_a_size_by_getting_plainer(tmp_path, width, height, remark):
    svg = exported(tmp_path, "missionaries", "svg", engine="graphviz", width=width, height=height)
    assert np.all(np.array(svg_inches(svg)) <= (width, height))
    assert "scale(1 1)" in svg
    assert min(map(float, re.findall(r'font-size="([\d.]+)"', svg))) >= 7
    said = " ".join(svg_words(svg))
    assert re.findall("labels of lines|Each dot", said) == ([remark] if remark else [])


@pytest.mark.parametrize("options", [{}, {"layout": "tree"}, {"layout": "lattice"}])
def test_graphviz_pdfs_hold_no_date(tmp_path, options):
    ss.draw("missionaries", tmp_path / "m.pdf", engine="graphviz", **options)
    assert re.fullmatch(rb"%PDF(?!.*CreationDate).*", (tmp_path / "m.pdf").read_bytes(), re.S)


def test_without_dot_the_extra_renders(tmp_path, monkeypatch):
    pytest.importorskip("pygraphviz")
    monkeypatch.setenv("PATH", "")
    assert "goal" in svg_words(exported(tmp_path, "missionaries", "svg", engine="graphviz"))


def test_without_any_graphviz_one_line_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(graphviz, "find_spec", lambda name: None)
    status, _, err = run("draw", "bridge", "-o", tmp_path / "b.svg", "--engine", "graphviz")
    assert (status, err.count("\n"), ".[graphviz]" in err) == (2, 1, True)
    assert run("draw", "bridge", "-o", tmp_path / "b.dot").status == 0


def test_a_failed_export_leaves_the_earlier_file(tmp_path, monkeypatch):
    (file := tmp_path / "b.svg").write_text("earlier")
    monkeypatch.setattr(graphviz, "SECONDS", 0.001)
    with pytest.raises(ss.TooLarge, match="seconds"):
        ss.export("bridge", file, engine="graphviz")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "earlier")


def test_a_failed_write_leaves_no_draft(tmp_path):
    (tmp_path / "b.csv").mkdir()
    with pytest.raises(ss.InputError, match="cannot write"):
        ss.export("bridge", tmp_path / "b.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["b.csv"]


def test_dot_ranks_the_layers_and_tints_the_bank_where_a_rule_is_broken():
    dot, graph = from_dot(GOAT, direction="right"), GOAT.graph
    states = {label: state for state, label in graph.nodes(data="label")}
    columns = {}
    for _, node in dot.nodes(data=True):
        state = states[node["tooltip"]]
        columns.setdefault(float(node["pos"].split(",")[0]), set()).add(
            graph.nodes[state]["distance"]
        )
        cells = re.findall(r"<TD([^>]*)><FONT", node["label"])
        tinted = {bank for bank, cell in zip(("left", "right"), cells[-3::2]) if "BGCOLOR" in cell}
        assert tinted == {breach.bank for breach in state._breaches}
    assert [columns[x] for x in sorted(columns)] == [{distance} for distance in range(9)]
    [frame] = ss.to_pydot(GOAT).get_subgraphs()
    held = [len(layer.get_nodes()) - 1 for layer in frame.get_subgraphs()]  # less its number
    assert held == np.bincount([d for _, d in graph.nodes(data="distance")]).tolist()


def test_a_path_that_runs_back_has_its_arrows_and_folded_cards_their_sizes(tmp_path):
    folded = ss.explore("couples", n=2).folded()
    back = [folded.node(state) for state in folded.shortest_path().states[::-1]]
    facts, theme = folded.graph.nodes, ss.Theme(accent="#123456")
    steps = set(pairwise(facts[state]["label"] for state in back))
    dot = from_dot(folded, paths=back, theme=theme)
    name = dot.nodes(data="tooltip")
    assert {(name[a], name[b]) for a, b, c in dot.edges(data="color") if c == "#123456"} == steps
    sizes = {name[node]: int(words[-1].split()[0]) for node, words in dot.nodes(data="words")}
    assert sizes == dict(labelled(folded, "reachable").nodes(data="size"))
    chart = from_mermaid(exported(tmp_path, folded, "mmd", paths=back, theme=theme))
    name = {state: lines[-2] for state, lines in chart.nodes(data="lines")}
    assert {
        (name[a], name[b]) for a, b, css in chart.edges(data="css") if "#123456" in css
    } == steps


def test_mermaid_takes_letters_and_a_direction(tmp_path):
    chart = exported(tmp_path, GOAT, "mmd", labels="letters", direction="down", view="optimal")
    read = from_mermaid(chart)
    name = {state: lines[-1] for state, lines in read.nodes(data="lines")}
    lines = {(name[a], text, name[b]) for a, b, text in read.edges(data="text")}
    assert ("F W G C [boat] | -", "FG", "W C | F G [boat]") in lines
    assert chart.startswith("flowchart TD")
