"""The figures of searches and comparisons, read back and compared with what they show."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from helpers import jugs, run
from measuring import collisions, laid_out, part_of, said, shapes
from PIL import Image
from readback import from_dot

import statespace as ss
from statespace.drawing.builders.dispatch import scene_of, scene_of_steps
from statespace.drawing.options import read_options
from statespace.drawing.paper.sheet import Box, Pictured, Polyline, Text
from statespace.drawing.rendering import step_pages
from statespace.drawing.scenes.scene import Role

TO_GO = {"heuristic": "left.everyone - 1"}


def steps(search, **options):
    asked = read_options(options)
    return step_pages(scene_of_steps(search, asked), asked)


def named(sheet, prefix, kind=Box):
    """The shapes with such names, by the numbers in those names."""
    found = (shape for shape in shapes(sheet, kind) if (shape.name or "").startswith(f"{prefix}-"))
    return {tuple(map(int, shape.name.split("-")[1:])): shape for shape in found}


def bridge():
    escort = ss.check("bridge", "a b\na\na c\na\na d").solution
    return ss.compare({"best": ss.explore("bridge").shortest_path(), "escort": escort})


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "ids", "ucs", "greedy", "astar"])
def test_a_tree_shows_each_node_under_its_parent_with_its_visit(strategy):
    guide = {"heuristic": lambda s: abs(s[0] - 2)} if strategy in ("greedy", "astar") else {}
    found = ss.search(jugs(), strategy, **guide)
    root = found.steps[-1].node.path[0]
    nodes = [node for node in found.nodes if node.path[0] is root]
    drawn = laid_out(found, height=30)
    assert not collisions(drawn)
    edges = {ends[:2] for ends in named(drawn, "edge", Polyline)}
    assert edges == {(nodes.index(node.parent), at) for at, node in enumerate(nodes) if node.parent}
    for at, node in enumerate(nodes):
        values = {"ucs": f" g {node.g}", "greedy": f" h {node.h}"}
        values["astar"] = f" {node.g} + {node.h} = {node.g + node.h}"
        assert said(drawn, f"card-{at}") == str(node.state) + values.get(strategy, "")
        assert re.findall(r"\d+", said(drawn, f"note-{at}")) == (
            [str(node.visit)] if node.visit else []
        )
    marked = {ends[:2] for ends in named(drawn, "edge", Polyline) if ends[2:]}
    assert marked == set(pairwise(map(nodes.index, found.steps[-1].node.path)))


@pytest.mark.parametrize(
    "options, roles",
    [
        ({}, {"SAFE": 12, "DEAD_END": 3, "REPEATED": 16, "UNSAFE": 18}),
        ({"view": "safe"}, {"SAFE": 12, "DEAD_END": 3, "REPEATED": 16}),
        ({"depth": 1}, {"SAFE": 1, "WAITING": 3, "UNSAFE": 2}),
    ],
)
def test_the_tree_of_a_space_is_that_of_its_search(options, roles):
    scene = scene_of(ss.explore("missionaries"), read_options({"layout": "tree", **options}))
    assert Counter(Role(role).name for role in scene.states.roles) == roles
    if "depth" not in options:
        same = scene_of(ss.search("missionaries"), read_options(options))
        assert (scene.writing.texts, scene.writing.notes, scene.trails) == (
            same.writing.texts,
            same.writing.notes,
            same.trails,
        )


def test_a_folded_space_has_a_tree_of_classes():
    scene = scene_of(
        ss.explore("couples").folded(), read_options({"layout": "tree", "view": "safe"})
    )
    assert len(scene.writing.notes) == 15 and len(scene.trails[0].steps) == 11
    assert sum(int(scene.writing.details[at][0].split()[0]) for at in scene.writing.notes) == 40 - 3


def test_a_tree_is_coloured_by_each_node_s_own_value():
    found = ss.search(jugs(), "ucs")
    costs = np.array([node.g for node in found.nodes])
    scene = scene_of(found, read_options({"color": "g", "highlight": [(0, 0)]}))
    assert scene.emphasis.colours.fractions == pytest.approx(costs / costs.max())
    assert {scene.writing.texts[at] for at in scene.emphasis.highlights[0].states} == {"(0, 0)"}


def test_visits_are_numbered_on_the_space():
    found = ss.search(jugs(), "dfs")
    drawn = laid_out(found, layout="layers")
    cards = {at: said(drawn, f"card-{at}") for (at,) in named(drawn, "card")}
    numbers = {cards[at]: re.findall(r"\d+", said(drawn, f"note-{at}")) for at in cards}
    assert len(cards) == 14 and not collisions(drawn)
    assert {text: n for text, n in numbers.items() if n} == {
        str(state): [str(number)] for number, state in enumerate(found.visited, 1)
    }


@pytest.mark.parametrize("strategy, layout", [("bfs", None), ("ids", None), ("ucs", "layers")])
def test_each_page_shows_its_step_on_one_layout(strategy, layout):
    found = ss.search(jugs(), strategy)
    pages, places = steps(found, layout=layout, width=30, height=20), {}
    assert len(pages) == len(found.steps) and len({tuple(page.size) for page in pages}) == 1
    for page, step in zip(pages, found.steps):
        cards = {at: said(page, f"card-{at}").partition(" g ")[0] for (at,) in named(page, "card")}
        waiting = [str(node.state) for node in step.frontier if node.parent]
        assert [cards[at] for (at,) in named(page, "visiting")] == [str(step.state)]
        assert [cards[at] for (at,) in named(page, "waiting")] == waiting
        beside = [
            m.text for m in shapes(page, object) if m.owner.part == "beside" and hasattr(m, "text")
        ]
        assert beside == [str(step.state), *waiting]
        assert f"Step {step.number} of" in said(page, "step")
        if layout is None:
            so_far = found.steps[step.node.path[0].visit - 1 : step.number]
            assert len(cards) == 1 + sum(len(earlier.children) for earlier in so_far)
            assert len(named(page, "edge", Polyline)) == len(cards) - 1
        notes = " ".join(said(page, f"note-{at}") for at in cards)
        assert max(map(int, re.findall(r"\d+", notes)), default=step.number) == step.number
        for name, card in named(page, "card").items():
            assert np.array_equal(places.setdefault(name, card.points), card.points)
    assert not collisions(pages[len(pages) // 2])


def test_a_gif_and_a_pdf_have_a_page_for_each_step(tmp_path):
    found = ss.search("wolf-goat-cabbage", "astar", depth=2, **TO_GO)
    ss.export(found, tmp_path / "a.gif", width=6, height=4)
    ss.draw(found, tmp_path / "a.pdf")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == len(found.steps) == 3
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) == 3
    assert (steps(found, width=6, height=4)[0].size <= [6.01 * 72, 4.01 * 72]).all()
    assert run("search", "jugs", "--max-depth", "1", "--draw", tmp_path / "b.pdf").status == 1
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "b.pdf").read_bytes())) == 3


def test_timed_solutions_lie_on_one_axis():
    comparison = bridge()
    drawn = laid_out(comparison)
    assert not collisions(drawn) and (drawn.size <= [6.51 * 72, 9.01 * 72]).all()
    boxes, afloat, ashore = (named(drawn, kind) for kind in ("crossing", "afloat", "ashore"))
    ticks = {
        m.text: m.points[:, 0].mean()
        for m in drawn.shapes
        if part_of(m) == "time-axis" and hasattr(m, "text")
    }
    zero, minute = ticks["0"], (ticks["10"] - ticks["0"]) / 10
    for index, solution in enumerate(comparison.solutions):
        assert said(drawn, f"timeline-{index}").startswith(comparison.names[index])
        for number, crossing in enumerate(solution.crossings, 1):
            span = (boxes[index, number].points[:, 0] - zero) / minute
            assert span == pytest.approx(solution.costs[number - 1 : number + 1], abs=0.05)
            aboard = {"abcd"[key[2]] for key in afloat if key[:2] == (index, number)}
            assert aboard == set(crossing.trips[0].load)
            for actor, name in enumerate("abcd"):
                [bank] = [b for b, who in enumerate(solution.states[number]._heads) if who[actor]]
                banks = [key[3] for key in ashore if key[:3] == (index, number, actor)]
                assert banks == ([] if name in aboard else [bank])
    assert [key for key, box in boxes.items() if box.pen.stroke == drawn.theme.unsafe] == [(1, 3)]
    assert {key[1] for key, box in boxes.items() if box.pen != boxes[0, 1].pen} == {3, 4, 5}
    assert "+2" in said(drawn, "timeline-1") and "+" not in said(drawn, "timeline-0")


@pytest.mark.parametrize("name, states", [("missionaries", 14), ("couples", 14), ("jugs", 14)])
def test_a_comparison_has_a_trail_and_a_timeline_for_each(name, states):
    comparison = ss.compare(name)
    drawn = laid_out(comparison)
    assert not collisions(drawn) and (drawn.size <= [6.51 * 72, 9.01 * 72]).all()
    assert (laid_out(comparison, width=4, height=5).size <= [4.01 * 72, 5.01 * 72]).all()
    assert len(named(drawn, "card")) == states
    assert len(named(drawn, "crossing")) == sum(comparison.lengths)
    assert len([ends for ends in named(drawn, "edge", Polyline) if ends[2:]]) == sum(
        comparison.lengths
    )


def test_a_comparison_says_when_it_shows_only_its_solutions():
    comparison = ss.compare("bridge")
    assert "the layers count along them" in said(laid_out(comparison), "left_out")
    assert "Only these solutions are shown." in said(
        laid_out(comparison, layout="spring"), "left_out"
    )
    assert "Only these" not in said(laid_out(comparison, view="reachable"), "left_out")


def test_the_lines_of_hundreds_are_as_thick_as_their_share():
    space = ss.explore("couples")
    comparison, graph = ss.compare(space, limit=486), space.view("optimal")
    scene, drawn = scene_of(comparison, read_options({})), laid_out(comparison, width=30, height=30)
    nodes = {graph.nodes[node]["label"]: node for node in graph}
    lines = named(drawn, "edge", Polyline)
    shares = [
        graph.edges[nodes[scene.writing.texts[a]], nodes[scene.writing.texts[b]]]["share"]
        for a, b in lines
    ]
    assert len(lines) == graph.number_of_edges() and not scene.trails
    assert np.corrcoef(shares, [line.pen.width for line in lines.values()])[0, 1] > 0.9999


def test_both_go_to_graphviz():
    assert len(from_dot(ss.search("missionaries"))) == 49
    assert len(from_dot(bridge())) == len({s for it in bridge().solutions for s in it.states})


@pytest.mark.parametrize(
    "subject, file, options, complaint",
    [
        (lambda: ss.search("jugs"), "a.svg", {"paths": []}, "cannot apply"),
        (lambda: ss.search("jugs"), "a.gif", {"depth": 2}, "cannot apply"),
        (lambda: ss.search("jugs"), "a.pdf", {"engine": "graphviz"}, "cannot apply"),
        (lambda: ss.compare([ss.search("jugs")]), "a.svg", {}, "draw each search"),
        (bridge, "a.svg", {"layout": "tree"}, "cannot apply"),
        (lambda: ss.search("hanoi", discs=6), "a.gif", {}, "holds 300"),
    ],
)
def test_what_cannot_be_drawn_is_refused(subject, file, options, complaint, tmp_path):
    with pytest.raises(ss.StateSpaceError, match=complaint):
        ss.export(subject(), tmp_path / file, **options)
    assert not list(tmp_path.iterdir())


def test_a_node_that_a_cheaper_one_replaced_is_no_repeat():
    def slowest(state):
        return max([0, *({"a": 1, "b": 2, "c": 5}[walker] for walker in state.banks["left"])])

    found = ss.search("bridge", "astar", heuristic=slowest, times=[1, 2, 5])
    scene = scene_of(found, read_options({"view": "all"}))
    assert any(node.replaced for node in found.nodes)
    repeats = [node.status == "repeated" for node in found.nodes]
    assert (scene.states.roles == Role.REPEATED).tolist() == repeats


@pytest.mark.parametrize("name", ["missionaries", "bridge"])
def test_solutions_with_two_seats_and_three_are_drawn_together(name, tmp_path):
    solutions = [ss.explore(name, seats=seats).shortest_path() for seats in (2, 3)]
    for given in solutions, solutions[::-1]:
        scene = scene_of(ss.compare(given), read_options({}))
        assert [[scene.writing.texts[at] for at in trail.states] for trail in scene.trails] == [
            list(map(solution.puzzle.text, solution.states)) for solution in given
        ]
        assert [line.spans[-1].ends for line in scene.timelines] == [it.cost for it in given]
    ss.export(ss.compare(solutions), tmp_path / "both.html")
    assert (tmp_path / "both.html").stat().st_size


def test_solutions_whose_times_differ_share_no_figure():
    walks = [ss.explore("bridge", times=[1, 2, slow]).shortest_path() for slow in (5, 6)]
    with pytest.raises(ss.InputError, match="at their own costs"):
        ss.draw(ss.compare(walks))


def test_the_ideas_of_three_couples_keep_their_pictures_and_are_named_once():
    drawn = laid_out(ss.compare("couples"))
    assert len(shapes(drawn, Pictured, "card-0")) == 6
    assert sum("solution 4" in shape.text for shape in shapes(drawn, Text)) == 1
