"""Every file format, read back by something other than our own code."""

import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pydot
import pytest
from helpers import NASTY, nasty_puzzle, run

import statespace as ss
from statespace.drawing.formats import graphviz

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
SUFFIXES = ["svg", "png", "pdf", "dot", "mmd", "html", "graphml", "json", "csv"]
# Two states that print alike, and one for each awkward text.
CHAIN = [1, "1", *NASTY, "=SUM(A1)"]
PROBLEM = ss.Problem(
    start=1,
    moves=lambda state: [(str(then), then) for then in CHAIN[CHAIN.index(state) + 1 :][:1]],
    is_goal=lambda state: state == CHAIN[-1],
)


def exported(tmp_path, subject, suffix, **options):
    ss.export(subject, file := tmp_path / f"out.{suffix}", **options)
    return file.read_text(encoding="utf-8")


def svg_words(svg):
    root = ElementTree.fromstring(svg)
    return [
        e.text.replace("\xa0", " ").strip() for e in root.iter("{http://www.w3.org/2000/svg}text")
    ]


def test_the_same_input_gives_the_same_bytes(tmp_path):
    script = f"""
import sys, statespace as ss
space = ss.explore("two-boats", m=2, c=2)
for suffix in {SUFFIXES}:
    ss.export(space, f"{{sys.argv[1]}}.{{suffix}}")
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
    for suffix in SUFFIXES:
        assert (tmp_path / f"1.{suffix}").read_bytes() == (tmp_path / f"2.{suffix}").read_bytes()


@pytest.mark.parametrize("subject", [PROBLEM, nasty_puzzle(), ss.load("bridge", times=[0.5, 1, 2])])
def test_graph_files_hold_the_graph(tmp_path, subject):
    def facts(graph):
        nodes = [(d["label"], d["safe"], d.get("reason")) for _, d in graph.nodes(data=True)]
        label = graph.nodes(data="label")
        return nodes, [
            (label[a], label[b], d["label"], d["weight"]) for a, b, d in graph.edges(data=True)
        ]

    wanted = facts(ss.explore(subject).graph)
    assert facts(nx.parse_graphml(exported(tmp_path, subject, "graphml"))) == wanted
    assert facts(nx.node_link_graph(json.loads(exported(tmp_path, subject, "json")))) == wanted


def test_csv(tmp_path):
    rows = list(csv.DictReader(exported(tmp_path, PROBLEM, "csv").splitlines()))
    assert [row["state"] for row in rows] == ["1", "1", *NASTY, "'=SUM(A1)"]
    header, *rows = csv.reader(exported(tmp_path, nasty_puzzle(), "csv").splitlines())
    assert (header[:3], len(rows)) == (["'=1+1", "'@far", "node"], 16)
    assert rows[0][:3] == [", ".join(NASTY[:4]), "", "'=1+1"]


def test_svg(tmp_path):
    assert set(NASTY) <= set(svg_words(exported(tmp_path, PROBLEM, "svg")))


def test_mermaid(tmp_path):
    text = exported(tmp_path, PROBLEM, "mmd")
    labels = re.findall(r'^    s\d+\W+?"([^"]*)"', text, re.M)
    assert not re.search(r"[<>$\\]", "".join(labels).replace("<br>", ""))
    assert set(NASTY) <= {html.unescape(label.replace("#", "&#")) for label in labels}


def test_dot_has_the_scene():
    [graph] = pydot.graph_from_dot_data(ss.to_pydot("missionaries", view="all").to_string())
    assert len([node for node in graph.get_nodes() if node.get_name().startswith("s")]) == 32
    assert len(graph.get_edges()) == ss.explore("missionaries").graph.to_undirected().size()
    [frame] = graph.get_subgraphs()
    assert (len(frame.get_subgraphs()), "outnumbered" in frame.get_label()) == (13, True)


@needs_dot
def test_graphviz_renders_text_as_typed(tmp_path):
    words = svg_words(exported(tmp_path, PROBLEM, "svg", engine="graphviz"))
    assert all(words.count(text) == 2 for text in NASTY)  # on the state, and on the move to it
    words = " ".join(svg_words(exported(tmp_path, nasty_puzzle(), "svg", engine="graphviz")))
    assert all(text in words for text in NASTY)


@needs_dot
@pytest.mark.parametrize("name", ss.CATALOGUE)
def test_graphviz_renders_the_catalogue(tmp_path, name):
    space = ss.explore(name, **{"n": 2} if name == "couples-island" else {})
    assert "goal" in svg_words(exported(tmp_path, space, "svg", engine="graphviz"))


@needs_dot
@pytest.mark.parametrize("options", [{}, {"layout": "tree"}, {"layout": "lattice"}])
def test_graphviz_pdfs_hold_no_date(tmp_path, options):
    ss.draw("missionaries", tmp_path / "m.pdf", engine="graphviz", **options)
    assert re.fullmatch(rb"%PDF(?!.*CreationDate).*", (tmp_path / "m.pdf").read_bytes(), re.S)


def test_without_dot_the_extra_renders(tmp_path, monkeypatch):
    pytest.importorskip("pygraphviz", reason="the extra [graphviz] is not installed")
    monkeypatch.setenv("PATH", "")
    assert "goal" in svg_words(exported(tmp_path, "missionaries", "svg", engine="graphviz"))


def test_without_any_graphviz_one_line_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(graphviz, "find_spec", lambda name: None)
    status, _, err = run("draw", "bridge", "-o", tmp_path / "b.svg", "--engine", "graphviz")
    assert (status, err.count("\n"), ".[graphviz]" in err) == (2, 1, True)


@needs_dot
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
