"""Graphs and data files, read back by the libraries that users read them with."""

import csv
import io
import json
from itertools import product

import networkx as nx
import pandas
import pytest
from helpers import nasty_puzzle
from oracle import plain

import statespace as ss

SPACES = {
    "plain": lambda: ss.explore("wolf-goat-cabbage"),
    "fractions": lambda: ss.explore("bridge", times=[0.5, 1, 2]),
    "markup": lambda: ss.explore(nasty_puzzle()),
    "problem": lambda: ss.explore("jugs"),
    "memory": lambda: ss.explore("bridge", times=[1, 2, 5], limit=9),
    "folded": lambda: ss.explore("couples").folded(),
}
READERS = {
    "graphml": nx.read_graphml,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_bytes()), edges="edges"),
}


def by_label(graph):
    labels = dict(graph.nodes(data="label"))
    nodes = {labels[node]: data for node, data in graph.nodes(data=True)}
    return nodes, {(labels[a], labels[b]): data for a, b, data in graph.edges(data=True)}


@pytest.mark.parametrize("view", ["all", "optimal"])
@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("kind", SPACES)
def test_a_file_holds_the_graph(kind, suffix, view, tmp_path):
    space, path = SPACES[kind](), tmp_path / f"space.{suffix}"
    ss.export(space, path, view=view)
    graph = READERS[suffix](path)
    assert graph.is_directed()
    assert graph.name == space.puzzle.name
    assert by_label(graph) == by_label(space.view(view))

    nodes, _ = by_label(graph)
    assert [label for label in nodes if nodes[label]["start"]] == [space.puzzle.text(space.start)]
    goals = {label for label in nodes if nodes[label]["goal"]}
    assert goals
    assert goals == set(map(space.puzzle.text, space.goals)) & set(nodes)


def table(space, tmp_path, **options):
    ss.export(space, tmp_path / "space.csv", **options)
    return list(csv.DictReader(io.StringIO((tmp_path / "space.csv").read_text(encoding="utf-8"))))


def test_a_csv_file_has_a_row_for_each_state(tmp_path):
    space = ss.explore("wolf-goat-cabbage")
    facts = ["safe", "reachable", "distance", "distance_to_goal", "reason"]
    actors = ["farmer", "wolf", "goat", "cabbage"]
    assert list(table(space, tmp_path)[0])[:9] == ["left", "right", "boat", *facts, "left.farmer"]
    assert table(space, tmp_path) == [
        {bank: ", ".join(who) for bank, who in node.banks.items()}
        | node.boats
        | {fact: str(data.get(fact, "")) for fact in facts}
        | {f"{bank}.{a}": str(who.get(a, 0)) for bank, who in node.banks.items() for a in actors}
        for node, data in space.graph.nodes(data=True)
    ]


def test_a_csv_file_tells_apart_states_that_differ_in_memory(tmp_path):
    rows = table(SPACES["memory"](), tmp_path)
    states = {(row["left"], row["torch"], row["memory"]) for row in rows}
    assert len(states) == len(rows) > len({state[:2] for state in states})


@pytest.mark.parametrize("view", ["all", "optimal"])
@pytest.mark.parametrize("name", SPACES)
def test_a_data_frame_holds_the_nodes_and_the_numbers_of_the_csv_file(name, view, tmp_path):
    space = SPACES[name]()
    frame, graph, rows = space.to_pandas(view), space.view(view), table(space, tmp_path, view=view)
    assert list(frame.index) == list(graph)
    rows = [{key.lstrip("'"): cell for key, cell in row.items()} for row in rows]  # of formulas
    for (node, data), cells, row in zip(graph.nodes(data=True), frame.to_dict("records"), rows):
        if isinstance(node, ss.State):
            assert {boat: cells.pop(boat) for boat in node.boats} == node.boats
            for bank, actor in product(node.banks, space.puzzle._core.names):
                key = f"{bank}.{actor}"
                assert cells.pop(key) == node.banks[bank].get(actor, 0) == int(row[key])
            for key, value in plain(node)[2]:
                assert cells.pop(key) == float(value) == float(row[key])
        assert {key: cell for key, cell in cells.items() if pandas.notna(cell)} == data


def test_a_data_frame_keeps_huge_sizes_and_a_boat_with_an_attribute_s_name():
    folded = ss.explore("couples", n=70, seats=4).folded()
    assert sum(folded.to_pandas("reachable")["size"]) == folded.unfolded().summary().reachable
    frame = ss.explore(ss.Puzzle(["a", "b"], ss.Boat(name="safe"))).to_pandas()
    assert frame["safe"].all() and set(frame["safe (boat)"]) == {"left", "right"}


def test_a_negative_state_is_a_number_in_csv(tmp_path):
    down = ss.Problem(0, lambda n: [("down", n - 1)] if n > -1 else [], lambda n: n == -1)
    assert [row["state"] for row in table(ss.explore(down), tmp_path)] == ["0", "-1"]


@pytest.mark.parametrize("kind", ["gexf", "graphml"])
def test_networkx_writes_and_reads_fractional_times(kind, tmp_path):
    graph = SPACES["fractions"]().graph
    getattr(nx, f"write_{kind}")(graph, tmp_path / "graph")
    read = getattr(nx, f"read_{kind}")(tmp_path / "graph")
    assert set(read.edges(data="weight")) == set(graph.edges(data="weight"))
    assert dict(read.nodes(data="distance")) == dict(graph.nodes(data="distance"))
    assert {type(weight) for *_, weight in graph.edges(data="weight")} == {float}


@pytest.mark.parametrize("name", ["missionaries", "two-boats"])
def test_networkx_hands_the_graph_to_pydot_and_back(name):
    import pydot

    graph = ss.explore(name, m=2, c=1).graph
    [parsed] = pydot.graph_from_dot_data(nx.nx_pydot.to_pydot(graph).to_string())
    read = nx.nx_pydot.from_pydot(parsed)
    assert (set(read), set(read.edges())) == (set(graph), set(graph.edges))
