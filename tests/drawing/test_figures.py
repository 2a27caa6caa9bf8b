"""Figures of graphs are read back from their shapes, as a reader would, and compared with them."""

from collections import Counter
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from helpers import NASTY, nasty_puzzle
from measuring import collisions, laid_out, part_of, said, shapes

import statespace as ss
from statespace.drawing.paper.sheet import Box, Dots, Mesh, Pictured, Polyline, Text

PICTURES = {"missionaries": "missionary", "cannibals": "cannibal"}
MISSIONARIES = ss.explore("missionaries")


def by_name(sheet):
    return {shape.name: shape for shape in sheet.shapes if shape.name}


def card_at(sheet, point):
    """The one card whose outline, or goal's ring, passes by this point."""
    near = (sheet.spots[:, 0] - 3.5 <= point) & (point <= sheet.spots[:, 1] + 3.5)
    within = (sheet.spots[:, 0] < point) & (point < sheet.spots[:, 1])
    assert not within.all(axis=1).any()
    [card] = np.flatnonzero(near.all(axis=1))
    return card


def lines_of(sheet):
    """For each line: the cards where it starts and ends, whether it has a head, and its shape."""
    named = by_name(sheet)
    for name, line in named.items():
        if name.startswith("edge-"):
            head = named.get(f"head-{name}")
            end = head.points[0] if head else line.points[-1]
            yield card_at(sheet, line.points[0]), card_at(sheet, end), bool(head), line


def edges_of(sheet, nodes):
    """A line with no head stands for both ways."""
    lines = [(nodes[a], nodes[b], arrow) for a, b, arrow, _ in lines_of(sheet)]
    return {(a, b) for a, b, _ in lines} | {(b, a) for a, b, arrow in lines if not arrow}


def actors_among(things, puzzle):
    """Head-counts by name, from pictures or from letters."""
    actor_of = {PICTURES.get(actor.name, actor.name): actor.name for actor in puzzle.actors}
    actor_of |= {s: actor.name for s, actor in zip(puzzle._core.naming.symbols, puzzle.actors)}
    signs = [[t.picture.icon] if isinstance(t, Pictured) else t.text for t in things]
    return Counter(actor_of[sign] for group in signs for sign in group if sign in actor_of)


def states_of(sheet, space, cards=None):
    """The state that each card shows: who stands on which side of the water, and the boat."""
    named, states = by_name(sheet), []
    for card in cards or range(len(sheet.spots)):
        river = named[f"river-{card}"].points[:, 0].mean()
        things = shapes(sheet, Pictured | Text, f"card-{card}")
        left = actors_among([t for t in things if t.points[0, 0] < river], space.puzzle)
        right = actors_among([t for t in things if t.points[0, 0] > river], space.puzzle)
        hull = shapes(sheet, Pictured, f"boat-{card}-0")[0].points[:, 0].mean()
        shown = {"left": left, "right": right}, ["left" if hull < river else "right"]
        [state] = [s for s in space.graph if (s.banks, list(s.boats.values())) == shown]
        states.append(state)
    return states


def texts_of(sheet):
    return [said(sheet, f"card-{card}") for card in range(len(sheet.spots))]


def marked_steps(sheet, nodes):
    return {(nodes[a], nodes[b]) for a, b, _, line in lines_of(sheet) if line.name.count("-") == 3}


@pytest.mark.parametrize("name", ["missionaries", "wolf-goat-cabbage"])
@pytest.mark.parametrize(
    "options",
    [{}, {"direction": "right"}, {"labels": "letters"}, {"layout": "spring"}, {"width": 4}],
    ids=str,
)
def test_cards_lines_and_labels_show_the_graph(name, options):
    space = ss.explore(name)
    sheet = laid_out(space, view="all", paths=[], height=30, **{"width": 30} | options)
    if "width" in options:  # its cards have several rows, or are staggered
        dear = {"labels": "cards", "edge_labels": True}
        sheet = laid_out(space, view="reachable", paths=[], width=2.2, height=30, **dear)
    graph = space.view("reachable") if "width" in options else space.graph
    states = states_of(sheet, space)
    assert sorted(states) == sorted(graph)
    assert edges_of(sheet, states) == set(graph.edges)

    for a, b, _, line in lines_of(sheet) if "layout" not in options else ():
        label = shapes(sheet, Pictured | Text, line.name.replace("edge", "label"))
        before, after = (Counter(states[end].banks["left"]) for end in (a, b))
        assert actors_among(label, space.puzzle) == (before - after) + (after - before)


@pytest.mark.parametrize("name", ["missionaries", "wolf-goat-cabbage"])
def test_the_default_figure_tells_what_each_state_is(name):
    space = ss.explore(name)
    sheet = laid_out(space)
    states, named = states_of(sheet, space), by_name(sheet)
    assert sorted(states) == sorted(space.view("frontier"))
    assert marked_steps(sheet, states) == set(pairwise(space.shortest_path().states))

    axis = {
        text.points[:, 1].mean().round(3): int(text.text) for text in shapes(sheet, Text, "axis")
    }
    distances = nx.shortest_path_length(space.graph, space.start)
    ways_in = Counter(states[b] for _, b, _, _ in lines_of(sheet))
    reasons = {
        number.text: meaning.text
        for number, meaning in pairwise(shapes(sheet, Text, "legend"))
        if number.text.isdigit()
    }
    for card, state in enumerate(states):
        assert axis[sheet.spots[card, :, 1].mean().round(3)] == distances[state]
        note = "start" if state == space.start else "goal" if state in space.goals else ""
        assert (said(sheet, f"note-{card}"), f"goal-{card}" in named) == (note, note == "goal")
        tinted = [bank for n, bank in enumerate(state.banks) if f"bank-{card}-{n}" in named]
        assert tinted == [breach.bank for breach in state._breaches]
        assert bool(named[f"card-{card}"].pen.dash) == bool(tinted)
        if tinted:
            assert ways_in[state] == 1
            reason = reasons.get(said(sheet, f"card-{card}"), said(sheet, "legend"))
            assert state._breaches[0].reason in reason


@pytest.mark.parametrize("direction", ["down", "right"])
def test_the_marked_solution_and_an_unmarked_chain_run_level(direction):
    across = 0 if direction == "down" else 1
    sheet = laid_out(MISSIONARIES, direction=direction, width=14, height=14)
    marked = [line.points for *_, line in lines_of(sheet) if line.name.count("-") == 3]
    assert len(marked) == 11
    assert np.ptp(np.vstack(marked)[:, across]) < 0.1

    sheet = laid_out(MISSIONARIES, paths=[], direction=direction, width=14, height=14)
    chain = MISSIONARIES.shortest_path().states[3:9]
    cards = [card for card, state in enumerate(states_of(sheet, MISSIONARIES)) if state in chain]
    assert np.ptp(sheet.spots[cards, 0, across]) < 0.1


def test_each_of_several_solutions_has_its_own_strands_and_its_pen_in_the_legend():
    solutions = list(MISSIONARIES.optimal_paths())
    sheet = laid_out(MISSIONARIES, paths=solutions)
    states = states_of(sheet, MISSIONARIES)
    pens = [line.pen for line in shapes(sheet, Polyline, "legend") if line.pen.width > 1]
    assert len({pen.dash for pen in pens}) == len({pen.stroke for pen in pens}) == 4
    for pen, solution in zip(pens, solutions, strict=True):
        steps = {(states[a], states[b]) for a, b, _, line in lines_of(sheet) if line.pen == pen}
        assert steps == set(pairwise(solution.states))
    assert len({line.points.tobytes() for *_, line in lines_of(sheet) if line.pen in pens}) == 44


def test_a_crowd_is_written_with_numbers_throughout():
    space = ss.explore("missionaries", m=6, c=2)
    sheet = laid_out(space, view="reachable", height=20)
    shown = set()
    for card in range(len(sheet.spots)):
        river = by_name(sheet)[f"river-{card}"].points[0, 0]
        things = [
            t for t in shapes(sheet, Text | Pictured, f"card-{card}") if t.points[0, 0] < river
        ]
        shown.add(tuple((p.picture.icon, int(n.text)) for n, p in zip(things[::2], things[1::2])))
    lefts = (state.banks["left"].items() for state in space.view("reachable"))
    assert shown == {tuple((PICTURES[name], n) for name, n in left) for left in lefts}


def test_couples_match_by_colour_and_number_and_walkers_show_their_times():
    def start_of(sheet):
        [card] = (n for n in range(len(sheet.spots)) if said(sheet, f"note-{n}") == "start")
        return shapes(sheet, Pictured, f"card-{card}"), said(sheet, f"card-{card}").split()

    people, numbers = start_of(laid_out("couples", depth=1))
    looks = {(person.picture.icon, number) for person, number in zip(people, numbers)}
    assert looks == {(icon, number) for icon in ("man", "woman") for number in "123"}
    assert len({(person.picture.coat, number) for person, number in zip(people, numbers)}) == 3
    assert len({person.picture.coat for person in people}) == 3

    walkers, times = start_of(laid_out("bridge", depth=0))
    assert ([walker.picture.icon for walker in walkers], times) == (
        ["runner", "walker", "person", "elder"],
        ["1", "2", "5", "10", "0"],
    )
    assert "D d\xa0takes\xa010" in said(laid_out("bridge", labels="letters", depth=0), "legend")


def test_an_island_holds_those_who_are_on_it():
    space = ss.explore("couples-island", n=2)
    sheet = laid_out(space, view="reachable", depth=1)
    found = []
    for card in range(len(sheet.spots)):
        shores = by_name(sheet)[f"bank-{card}-1"].points[:, 0]
        people = [
            picture.points[:, 0].mean() for picture in shapes(sheet, Pictured, f"card-{card}")
        ]
        found.append(np.bincount(shores.searchsorted(people), minlength=3).tolist())
    near = nx.ego_graph(space.view("reachable"), space.start)
    assert sorted(found) == sorted([sum(heads) for heads in state._heads] for state in near)


def test_an_exercise_shows_only_the_start_and_never_becomes_dots():
    sheet = laid_out(MISSIONARIES, exercise=True, view="frontier")
    filled = {
        part_of(m)
        for m in shapes(sheet, Pictured | Text | Polyline)
        if m.owner.part in ("card", "boat")
    }
    assert (len(sheet.spots), len(filled)) == (28, 2)
    with pytest.raises(ss.InputError, match="more room"):
        laid_out(MISSIONARIES, exercise=True, width=2, height=2)


@pytest.mark.parametrize("layout", ["layers", "spring"])
@pytest.mark.parametrize("seed", range(6))
def test_any_graph_is_drawn_as_it_is(layout, seed):
    graph = nx.gnm_random_graph(9, 13, seed, directed=seed % 2 == 0)
    graph.add_edges_from([(20, 21), (21, 22)])
    graph.add_node(30)
    sheet = laid_out(graph, layout=layout)
    nodes = list(map(int, texts_of(sheet)))
    assert sorted(nodes) == sorted(graph)
    assert edges_of(sheet, nodes) == set(graph.to_directed().edges)
    assert collisions(sheet) == []


def test_the_jugs_stand_on_their_grid_and_no_two_lines_run_together():
    space = ss.explore("jugs")
    sheet = laid_out(space, paths=[], labels="letters", edge_labels=False)
    nodes = [
        next(node for node in space.graph if text.startswith(str(node))) for text in texts_of(sheet)
    ]
    centres = sheet.spots.mean(axis=1) * [1, -1]
    assert all(np.corrcoef(centres[:, k], np.array(nodes)[:, k])[0, 1] > 0.9999 for k in (0, 1))
    assert edges_of(sheet, nodes) == set(space.graph.edges)
    assert collisions(sheet) == []
    bows = [line.points for *_, line in lines_of(sheet) if len(line.points) > 3]
    assert len(bows) > 8
    for first, second in combinations(bows, 2):
        gaps = np.linalg.norm(first[:, None] - second, axis=-1).min(axis=1)
        assert np.median(gaps) > 4


def test_hanoi_is_an_upright_triangle_whose_lines_are_equal_and_never_cross():
    sheet = laid_out("hanoi", labels="letters")
    at = dict(zip(texts_of(sheet), sheet.spots.mean(axis=1) @ [1, 1j]))
    sides = [abs(at[a] - at[b]) for a, b in combinations(["AAA", "BBB", "CCC"], 2)]
    assert max(sides) / min(sides) < 1.05
    assert min(at, key=lambda state: at[state].imag) == "AAA"
    lines = [(at[a], at[b]) for a, b in edges_of(sheet, list(at))]
    lengths = [abs(a - b) for a, b in lines]
    assert max(lengths) / min(lengths) < 1.3

    def parts(a, b, c, d):
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9

    assert not any(parts(*p, *q) and parts(*q, *p) for p, q in combinations(lines, 2))


def test_colours_thickness_and_rings_follow_the_users_numbers():
    graph = nx.path_graph(5)
    values, widths = {0: 3, 1: 0, 2: 9, 3: 5}, dict(zip(graph.edges, [2, 8, 1, 4]))
    sheet = laid_out(graph, color=values, thickness=widths, highlight=[1, 4], theme="print")
    nodes = list(map(int, texts_of(sheet)))
    boxes = {node: shapes(sheet, Box, f"card-{card}") for card, node in enumerate(nodes)}
    assert sorted(values, key=lambda node: boxes[node][0].pen.fill) == [2, 3, 0, 1]  # darkest first
    assert {node for node in nodes if len(boxes[node]) == 3} == {1, 4}
    drawn = {
        tuple(sorted((nodes[a], nodes[b]))): line.pen.width for a, b, _, line in lines_of(sheet)
    }
    assert sorted(drawn, key=drawn.get) == sorted(widths, key=widths.get)
    assert {"0", "9", "1", "8"} <= set(said(sheet, "legend").split())


@pytest.mark.parametrize(
    "options", [{"direction": "down"}, {"direction": "right"}, {"layout": "spring"}]
)
def test_dots_show_the_graph(options):
    space = ss.explore("missionaries", m=14, c=9, seats=3)
    graph, path = space.view("reachable"), space.shortest_path().states
    assert len(graph) > 150
    sheet = laid_out(space, view="reachable", **options)

    def pairs(meshes):
        return [tuple(map(tuple, line.round(4))) for mesh in meshes for line in mesh.points]

    drawn = nx.Graph(pairs(shapes(sheet, Mesh, "lines")))
    dots = {tuple(at.round(4)) for shape in shapes(sheet, Dots, "dots") for at in shape.points}
    assert (set(drawn), drawn.size()) == (dots, graph.size() // 2)
    [[start]], [[goal]] = (
        [m.points.round(4) for m in shapes(sheet, Dots, p)] for p in ("start", "goals")
    )
    distances = nx.shortest_path_length(drawn, tuple(start))
    wanted = nx.shortest_path_length(graph, space.start)
    assert Counter((distances[dot], drawn.degree(dot)) for dot in drawn) == Counter(
        (wanted[state], graph.out_degree(state)) for state in graph
    )
    trail = pairs([by_name(sheet)["trail-0"]])
    assert all(drawn.has_edge(*step) for step in trail)
    assert (trail[0][0], trail[-1][1], len(trail)) == (tuple(start), tuple(goal), len(path) - 1)


def test_a_one_way_line_between_dots_has_a_head():
    graph = nx.path_graph(200, nx.DiGraph)
    graph.add_edges_from((node + 1, node) for node in range(50))
    sheet = laid_out(graph, pos={node: (node, 0) for node in graph})
    heads = by_name(sheet)["arrowheads"].points[..., 0]
    assert len(heads) == 149 and (heads[:, 0] > heads[:, 1]).all()


def test_a_line_within_a_layer_of_dots_bows_past_those_between():
    graph = nx.complete_graph(12)  # so that no order makes every pair neighbours
    graph.nodes[0]["start"] = True
    nx.set_node_attributes(graph, "a label far too long for any card here", "label")
    sheet = laid_out(graph, width=2.5, height=2.5, direction="down")
    dots = sheet.spots.mean(axis=1)
    lines = np.concatenate([mesh.points for mesh in shapes(sheet, Mesh, "lines")])
    level = lines[np.isclose(lines[:, 0, 1], lines[:, -1, 1])]
    spans = abs(level[:, 0, 0] - level[:, -1, 0])
    passing = level[spans > 1.5 * spans.min()]  # the others join neighbours
    radius = np.ptp(sheet.spots[1], axis=0).max() / 2
    assert len(passing) and np.linalg.norm(passing[:, 6, None] - dots, axis=-1).min() > radius > 1


def test_dots_keep_the_users_colours_and_rings():
    graph = nx.path_graph(200)
    pos = {node: (node, node % 7) for node in graph}
    sheet = laid_out(graph, pos=pos, color={n: n for n in graph}, highlight=[0, 199], theme="print")
    fills = sorted(
        (x, dots.pen.fill) for dots in shapes(sheet, Dots, "dots") for x, _ in dots.points
    )
    assert len(fills) == 200
    assert all(a >= b for (_, a), (_, b) in pairwise(fills)) and fills[0][1] > fills[-1][1]
    assert by_name(sheet)["highlight-0"].points[:, 0].tolist() == [fills[0][0], fills[-1][0]]


def test_a_wash_of_lines_is_thinned_and_says_so():
    sheet = laid_out(ss.explore("missionaries", m=100, c=70, seats=4))
    assert sum(len(mesh.points) for mesh in shapes(sheet, Mesh, "lines")) == len(sheet.spots) - 1
    assert "only one into each state" in said(sheet, "left_out")


def test_text_stays_text():
    figure = ss.draw(nasty_puzzle())
    words = " ".join(text.get_text() for text in figure.axes[0].texts)
    assert all(text in words for text in [*NASTY[:4], NASTY[5]])


def test_a_path_that_turns_back_has_an_arrow_each_way():
    first, second, *_ = states = MISSIONARIES.shortest_path().states
    sheet = laid_out(MISSIONARIES, paths=[[first, second, *states]])
    steps = marked_steps(sheet, states_of(sheet, MISSIONARIES))
    assert steps == {*pairwise(states), (second, first)}


def test_a_folded_card_says_how_many_states_it_stands_for():
    folded = ss.explore("couples").folded()
    sizes = [int(text.split()[-2]) for text in texts_of(laid_out(folded))]
    assert sorted(sizes) == sorted(size for _, size in folded.view("reachable").nodes(data="size"))


def test_labels_give_the_way_back_and_the_cost():
    space = ss.explore("jugs")
    sheet = laid_out(space, layout="layers", labels="letters", width=30, height=30)
    nodes = [next(n for n in space.graph if str(n) == text) for text in texts_of(sheet)]
    for a, b, _, line in lines_of(sheet):
        label = said(sheet, "-".join(["label", *line.name.split("-")[1:3]]))
        ways = [(nodes[a], nodes[b]), (nodes[b], nodes[a])]
        moves = [space.graph.edges[way]["label"] for way in ways if way in space.graph.edges]
        assert label == " / ".join(moves)
    labels = [text.text for text in shapes(laid_out("bridge"), Text) if text.owner.part == "label"]
    assert sum(int(text.strip("()")) for text in labels if text[0] == "(") == 17


def test_each_of_two_boats_lies_at_its_own_bank():
    space = ss.explore("two-boats")
    start = space.start
    skiff_gone = next(s for s in space.graph[start] if s._moorings == (1, 0))
    sheet = laid_out(space.graph.subgraph([skiff_gone]))
    river = by_name(sheet)["river-0"].points[:, 0].mean()
    [skiff], [canoe] = (shapes(sheet, Pictured, f"boat-0-{boat}") for boat in (0, 1))
    assert canoe.points[:, 0].mean() < river < skiff.points[:, 0].mean()
    assert len(skiff.picture.layers) > len(canoe.picture.layers)  # the sails


def test_kinds_have_the_colours_that_the_legend_gives_them():
    kinds = dict(zip(range(4), ["ash", "oak", "ash", "elm"]))
    sheet = laid_out(nx.path_graph(4), color=kinds)
    legend = zip(shapes(sheet, Box, "legend"), shapes(sheet, Text, "legend"), strict=True)
    meanings = {box.pen.fill: text.text for box, text in legend}
    for card, node in enumerate(map(int, texts_of(sheet))):
        assert meanings[shapes(sheet, Box, f"card-{card}")[0].pen.fill] == kinds[node]


def test_unsafe_dots_have_their_own_marker_and_lines_under_the_right_numbers():
    sheet = laid_out(MISSIONARIES, view="frontier", width=4, height=3, direction="right")
    [crosses] = [dots.points for dots in shapes(sheet, Dots, "dots") if dots.marker == "x"]
    axis = {
        text.points[:, 0].mean().round(3): int(text.text) for text in shapes(sheet, Text, "axis")
    }
    frontier = MISSIONARIES.view("frontier")
    distances = nx.shortest_path_length(frontier, MISSIONARIES.start)
    unsafe = [distances[state] for state in frontier if state._breaches]
    assert sorted(axis[x.round(3)] for x, _ in crosses) == sorted(unsafe)
    [fatal] = [
        m for m in shapes(sheet, Mesh, "lines") if m.pen.stroke[1:3] > m.pen.stroke[5:]
    ]  # red
    assert sorted(fatal.points[:, 1].tolist()) == sorted(crosses.tolist())
