"""Searches of NetworkX graphs, against NetworkX's own and against a textbook's."""

import random
from math import inf, nan

import networkx as nx
import pytest
from measuring import collisions, laid_out, said
from romania import romania, to_bucharest

import statespace as ss


def test_romania_is_searched_as_in_the_textbook():
    found = to_bucharest()
    assert found.visited == ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]
    assert [step.f for step in found.steps] == [366, 393, 413, 415, 417, 418]
    assert (found.solution.cost, to_bucharest("greedy").solution.cost) == (418, 450)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_finds_the_same_costs(kind):
    dice = random.Random(1)
    for _ in range(40):
        graph = nx.empty_graph(9, kind)
        for _ in range(14):
            graph.add_edge(dice.randrange(9), dice.randrange(9), weight=dice.randint(1, 20) / 4)
        cheapest, fewest = (ss.search(ss.from_graph(graph, 0, 8), by) for by in ("ucs", "bfs"))
        if nx.has_path(graph, 0, 8):
            assert cheapest.solution.cost == nx.dijkstra_path_length(graph, 0, 8)
            assert len(fewest.solution) == nx.shortest_path_length(graph, 0, 8)
        else:
            assert set(fewest.visited) == {0, *nx.descendants(graph, 0)}
            assert cheapest.status == "unsolvable"


def test_labels_name_states_and_moves():
    graph = nx.DiGraph([(1, 2, {"label": "ferry"}), (2, 3)])
    graph.nodes[3]["label"] = "home"
    problem = ss.from_graph(graph, 1, 3)
    assert [move.label for move in ss.search(problem).solution.crossings] == ["ferry", "home"]
    assert problem.task()[0] == "Find a way to home."
    assert said(laid_out(ss.search(problem), language="zh"), "title") == "寻路问题"


@pytest.mark.parametrize("weight", [0, -1, nan, inf, None, "far", True])
def test_a_bad_weight_is_refused_with_its_edge(weight):
    with pytest.raises(ss.InputError, match="weight of the edge from 'a' to 'b'"):
        ss.from_graph(nx.Graph([("a", "b", {"weight": weight})]), "a", "b")


def test_what_is_no_node_or_no_graph_is_refused():
    with pytest.raises(ss.InputError, match="goal: 'Paris' is not a node"):
        ss.from_graph(romania(), "Arad", "Paris")
    with pytest.raises(ss.InputError, match="expected a NetworkX graph"):
        ss.from_graph({1: [2]}, 1, 2)


def test_the_visits_are_drawn_on_the_map(tmp_path):
    found, graph = to_bucharest(), romania()
    assert ss.positions(ss.draw(found, tmp_path / "a.svg")) == dict(graph.nodes(data="pos"))
    drawn = laid_out(found)
    notes = {said(drawn, f"name-{at}"): said(drawn, f"note-{at}") for at in range(len(graph))}
    assert notes.keys() == set(graph)
    assert {town: int(note[0]) for town, note in notes.items() if note} == {
        town: number for number, town in enumerate(found.visited, 1)
    }
    labels = [
        int(it.text) for it in drawn.shapes if it.owner.part == "label" and "text" in vars(it)
    ]
    assert sorted(labels) == sorted(weight for *_, weight in graph.edges(data="weight"))
    assert not [fault for fault in collisions(drawn) if "overlap" in fault]
