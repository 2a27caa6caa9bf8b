"""The order and the places of the stations in a layered figure."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from measuring import laid_out
from scipy.optimize import isotonic_regression

from statespace.drawing.layered.lanes import spread


def test_stations_are_spread_as_scipy_s_isotonic_regression_would():
    random = np.random.default_rng(0)
    for length in range(1, 30):
        wishes, weights = random.normal(size=length), random.choice([1, 3, 1e6], length)
        found = spread(wishes, [0] * (length - 1), weights, (-99, 99))
        assert found == pytest.approx(isotonic_regression(wishes, weights=weights).x)


def crossings(sheet):
    """The pairs of lines between the same two rows of cards whose ends come in opposite orders."""
    places = [(y, x) for x, y in sheet.spots.mean(axis=1).tolist()]
    ends = {shape.owner.link for shape in sheet.shapes if shape.owner.part == "edge"}
    lines = [sorted(places[end] for end in pair) for pair in ends]
    return sum(
        top[0] == its_top[0] != bottom[0] == its_bottom[0]
        and (top[1] - its_top[1]) * (bottom[1] - its_bottom[1]) < 0
        for (top, bottom), (its_top, its_bottom) in combinations(lines, 2)
    )


def test_cards_are_ordered_so_that_few_lines_cross():
    roomy = {"layout": "layers", "direction": "down", "width": 40, "height": 40}
    graphs = [nx.gnm_random_graph(14, 19, seed) for seed in range(12)]
    assert sum(crossings(laid_out(graph, **roomy)) for graph in graphs) <= 6
    for name in "missionaries", "hanoi":
        assert crossings(laid_out(name, view="reachable", paths=[], **roomy)) == 0
