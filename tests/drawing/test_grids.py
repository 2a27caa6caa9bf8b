"""The lattice, the cube and the heat map are read back by their own axes, and compared."""

from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
from measuring import collisions, laid_out, part_of, said, shapes

import statespace as ss
from statespace.drawing.builders.dispatch import scene_of
from statespace.drawing.layouts.fit import fit
from statespace.drawing.layouts.heatmap import heatmap
from statespace.drawing.options import Options
from statespace.drawing.paper.sheet import Dots, Mesh, Pictured, Polyline, Size, Text
from statespace.drawing.paper.theme import THEMES

LIGHT = THEMES["light"]
SIZES = [Size(), Size(3.3), Size(4, 3), Size(13.3, 7.5)]


def drawn(subject, theme=LIGHT, size=SIZES[0], **options):
    scene = scene_of(subject, Options(**options))
    return (heatmap if isinstance(subject, ss.Sweep) else fit)(scene, theme, size)


def named(sheet, name):
    return next(shape for shape in sheet.shapes if shape.name == name)


def ticks(sheet, part, axis):
    """Where each number stands along an axis."""
    numbers = [shape for shape in shapes(sheet, Text, part) if shape.text.isdigit()]
    return {int(shape.text): shape.points[:, axis].mean() for shape in numbers}


def along(axis, at):
    """The number at a position, going by the ticks."""
    return np.polyval(np.polyfit(list(axis.values()), list(axis), 1), at)


def lattice_reader(sheet):
    """From a point to (missionaries on the left, cannibals on the left, the boat's bank)."""
    axes = [ticks(sheet, "axis-across", 0), ticks(sheet, "axis-up", 1)]

    def read(point):
        x, y = map(along, axes, point)
        return round(x), round(y), int(x > round(x))

    return read


def place(state):
    return (*state._heads[0], state._moorings[0])


def links(sheet):
    return [shape for shape in sheet.shapes if (shape.name or "").startswith("edge-")]


@pytest.mark.parametrize(("m", "c", "seats"), [(3, 3, 2), (4, 2, 2), (4, 4, 2), (12, 7, 3)])
def test_the_lattice_puts_each_state_by_its_head_counts(m, c, seats):
    space = ss.explore("missionaries", m=m, c=c, seats=seats)
    sheet = drawn(space, layout="lattice", view="all")
    read = lattice_reader(sheet)
    assert said(sheet, "axis-across").endswith("missionaries at left →")
    found = {read(at): shape.marker for shape in shapes(sheet, Dots, "dots") for at in shape.points}
    reachable = space.view("reachable")
    assert found == {
        place(state): "o" if state in reachable else "D" if safe else "x"
        for state, safe in space.view("all").nodes(data="safe")
    }
    assert [read(shapes(sheet, Dots, "start")[0].points[0])] == [(m, c, 0)]
    assert (0, 0, 1) in map(read, shapes(sheet, Dots, "goals")[0].points)
    white = {read(cell.mean(axis=0))[:2] for cell in named(sheet, "safe").points}
    assert white == {place(state)[:2] for state in space.view("safe")}


def lattice_lines(sheet):
    """The dots that each line joins, and whether it is dashed."""
    read, dots = lattice_reader(sheet), sheet.spots.mean(axis=1)

    def nearest(point):
        return read(dots[np.hypot(*(dots - point).T).argmin()])

    return [(nearest(m.points[0]), nearest(m.points[-1]), m) for m in links(sheet)]


def test_the_lattice_draws_every_safe_crossing_and_numbers_the_solution():
    space = ss.explore("missionaries")
    sheet = drawn(space, layout="lattice")
    lines = lattice_lines(sheet)
    edges = space.view("reachable").edges
    assert {frozenset(line[:2]) for line in lines} == {frozenset(map(place, e)) for e in edges}
    solution, steps = space.shortest_path(), {}
    for tail, head, shape in lines:
        if shape.pen.stroke == LIGHT.accent:
            label = "label-{}-{}".format(*shape.name.split("-")[1:3])
            steps[int(said(sheet, label))] = tail, head
            aboard = [picture.picture.icon for picture in shapes(sheet, Pictured, label)]
            moved = abs(np.subtract(tail, head))
            assert aboard == ["missionary"] * moved[0] + ["cannibal"] * moved[1]
    assert steps == dict(enumerate(pairwise(map(place, solution.states)), 1))


def test_the_lattice_writes_your_labels_beside_their_dots():
    sheet = drawn(ss.explore("missionaries"), layout="lattice", labels=lambda s: str(place(s)))
    read, dots = lattice_reader(sheet), sheet.spots.mean(axis=1)
    notes = [shape for shape in shapes(sheet, Text) if shape.owner.part == "note"]
    assert len(notes) >= 14 and collisions(sheet) == []
    for note in notes:
        dot = dots[note.owner.state]
        assert note.text == str(read(dot)) and np.hypot(*(note.points.mean(axis=0) - dot)) < 55


@pytest.mark.parametrize("labels", ["cards", "none"])
@pytest.mark.parametrize("layout", ["lattice", "layers", "spring"])
def test_the_strands_of_four_solutions_touch_nothing(layout, labels):
    space = ss.explore("missionaries")
    labels = None if labels == "cards" else labels  # the default, which may become compact
    sheet = drawn(space, layout=layout, labels=labels, paths=[*space.optimal_paths()])
    assert collisions(sheet) == []


def test_a_bundle_of_eight_strands_turns_clear_of_its_small_cards():
    space = ss.explore("adults-and-children")
    paths = list(islice(space.shortest_simple_paths(), 8))
    assert collisions(drawn(space, labels="none", paths=paths)) == []


def test_the_lattice_shows_how_far_an_unsolvable_puzzle_gets():
    space = ss.explore("missionaries", m=4, c=4)
    sheet, reachable = drawn(space, layout="lattice"), space.view("reachable")
    shaded = {
        lattice_reader(sheet)(cell.mean(axis=0))[:2] for cell in named(sheet, "reached").points
    }
    assert shaded == {place(state)[:2] for state in reachable}
    dashed = {(tail, head) for tail, head, shape in lattice_lines(sheet) if shape.pen.dash}
    fatal = [(a, b) for a, b in space.view("all").edges(reachable) if b not in reachable]
    assert dashed == {(place(a), place(b)) for a, b in fatal}


def test_the_cube_moves_each_actor_in_the_direction_of_its_compass():
    space = ss.explore("wolf-goat-cabbage")
    scene = scene_of(space, Options(layout="cube", view="all"))
    sheet, graph = fit(scene, LIGHT, Size()), space.view("all")
    states = [
        next(s for s in graph if space.puzzle.text(s) == text) for text in scene.writing.texts
    ]
    at = {s: named(sheet, f"card-{n}").points.mean(axis=0) for n, s in enumerate(states)}
    assert len(at) == 16
    for actor, name in enumerate(["wolf", "goat", "cabbage"], 1):
        assert shapes(sheet, Pictured, f"direction-{actor}")[0].picture.icon == name
        arrow = shapes(sheet, Polyline, f"direction-{actor}")[0].points
        heading = (arrow[-1] - arrow[0]) @ [1, 1j]
        for a in states:
            for b in states:
                if np.subtract(b._heads[1], a._heads[1]).tolist() == np.eye(4)[actor].tolist():
                    assert abs(np.angle((at[b] - at[a]) @ [1, 1j] / heading)) < np.pi / 8

    def touched(point):
        return states[np.hypot(*(point - point.clip(*sheet.spots.swapaxes(0, 1))).T).argmin()]

    joined = {frozenset(map(touched, line.points[[0, -1]])) for line in links(sheet)}
    assert joined == set(map(frozenset, graph.edges))


@pytest.mark.parametrize(("theme", "size"), list(zip([*THEMES, "light"], SIZES)), ids=str)
def test_each_is_legible_within_its_size(theme, size):
    for subject, options in [
        (ss.explore("missionaries"), {"layout": "lattice"}),
        (ss.explore("missionaries", m=30, c=20, seats=4), {"layout": "lattice"}),
        (ss.explore("wolf-goat-cabbage"), {"layout": "cube"}),
        (ss.sweep("missionaries", m=range(1, 6), c=range(1, 4), seats=[2, 3]), {}),
    ]:
        sheet = drawn(subject, THEMES[theme], size, **options)
        assert collisions(sheet) == []
        assert (sheet.size <= np.add(size.aim, 0.01)).all()


def test_what_has_no_place_is_refused():
    for name, layout in [("couples", "lattice"), ("missionaries", "cube"), ("hanoi", "cube")]:
        with pytest.raises(ss.InputError, match=f"the {layout} needs"):
            ss.draw(name, layout=layout)
    graph = ss.explore("wolf-goat-cabbage").view("safe").copy()
    graph.add_node("mine")
    with pytest.raises(ss.InputError, match="no place for a node"):
        ss.draw(graph, layout="cube")
    with pytest.raises(ss.InputError, match="share a corner"):
        ss.draw(ss.explore("bridge", times=[1, 2], limit=9), layout="cube")


def heat_cells(sheet, panel):
    """For each (across, down): its fill, and its text or marker."""
    numbers = [shape for shape in shapes(sheet, Text, f"axes-{panel}") if shape.text.isdigit()]
    across = {int(m.text): m.points[:, 0].mean() for m in numbers if m.align == 0.5}
    down = {int(m.text): m.points[:, 1].mean() for m in numbers if m.align == 1}

    def read(point):
        return tuple(round(along(axis, at)) for axis, at in zip([across, down], point))

    part = f"panel-{panel}"
    fills = {read(c.mean(axis=0)): m.pen.fill for m in shapes(sheet, Mesh, part) for c in m.points}
    signs = {read(m.points.mean(axis=0)): m.text for m in shapes(sheet, Text, part)}
    signs |= {read(at): m.marker for m in shapes(sheet, Dots, part) for at in m.points}
    return {cell: (fill, signs.get(cell)) for cell, fill in fills.items()}


@pytest.mark.parametrize("value", ["optimum", "optimal_solutions"])
def test_the_heat_map_gives_each_case_its_number_and_a_darker_shade_for_more(value):
    sweep = ss.sweep("missionaries", m=range(1, 7), c=range(1, 5), seats=[0, 2, 3])
    sheet, shades = drawn(sweep, THEMES["print"], value=value), []
    for panel, seats in enumerate([0, 2, 3]):
        assert said(sheet, f"axes-{panel}").endswith(f"c m seats = {seats}")
        cells = heat_cells(sheet, panel)
        for row in (row for row in sweep if row["seats"] == seats):
            fill, text = cells[row["m"], row["c"]]
            if row["status"] == "solvable":
                assert text == f"{row[value]:,}"
                shades.append((row[value], -int(fill[1:3], 16)))
            else:
                assert text == {"unsolvable": "×", "invalid": "–"}[row["status"]]
    darkness = [dark for _, dark in sorted(shades)]
    assert darkness == sorted(darkness) and len(set(darkness)) > 5
    assert f"{max(shades)[0]:,}" in said(sheet, "legend").split()


def test_a_heat_map_too_small_for_numbers_still_tells_unsolvable_from_too_large():
    limits = ss.Limits(states=40)
    sweep = ss.sweep("missionaries", m=range(1, 7), c=range(1, 7), limits=limits)
    sheet = drawn(sweep, size=Size(1.2, 6), value="optimum")
    markers = {"solvable": None, "unsolvable": "x", "too large": "s"}
    assert {row["status"] for row in sweep} == set(markers)
    found = {cell: sign for cell, (_, sign) in heat_cells(sheet, 0).items()}
    assert found == {(row["m"], row["c"]): markers[row["status"]] for row in sweep}
    assert "left out" in said(sheet, "left_out")


def test_cases_that_were_never_counted_are_not_called_unsolvable():
    sweep = ss.sweep("missionaries", m=[1, 2], c=[1, 2])
    for row, status in zip(sweep[2:], ["failed", "interrupted"]):
        row.update(status=status, optimum=None)
    sheet = drawn(sweep)
    assert [sign for _, (_, sign) in sorted(heat_cells(sheet, 0).items())] == ["1", "×", "!", "…"]
    assert "interrupted" in said(sheet, "legend")


def test_a_search_numbers_its_visits_on_the_lattice():
    found = ss.search("missionaries", "bfs")
    scene = scene_of(found, Options(layout="lattice"))
    sheet = fit(scene, LIGHT, Size())
    read, dots = lattice_reader(sheet), sheet.spots.mean(axis=1)
    visits = {int(said(sheet, f"note-{n}").split()[0]): read(dots[n]) for n in scene.writing.notes}
    assert visits == dict(enumerate(map(place, found.visited), 1))


def test_a_cube_of_dots_has_every_crossing_and_a_bar_along_each_edge():
    space = ss.explore("wolf-goat-cabbage")
    scene = scene_of(space, Options(layout="cube", view="all"))
    sheet, graph = fit(scene, LIGHT, Size(2.5, 3)), space.view("all")
    assert not shapes(sheet, Pictured, "card-0")
    dots = sheet.spots.mean(axis=1)

    def text_at(point):
        return scene.writing.texts[np.hypot(*(dots - point).T).argmin()]

    lines = [line for mesh in shapes(sheet, Mesh, "lines") for line in mesh.points]
    assert {frozenset(map(text_at, line)) for line in lines} == {
        frozenset(map(space.puzzle.text, edge)) for edge in graph.edges
    }
    bars = [bar for m in shapes(sheet, Mesh) if m.pen.stroke == LIGHT.pale for bar in m.points]
    corners = Counter(tuple(end.round(1)) for bar in bars for end in bar)
    assert list(corners.values()) == [3] * 8


def test_a_lattice_with_no_marked_path_labels_its_lines_only_if_asked():
    space = ss.explore("missionaries", m=4, c=4)
    for asked, labels in [(None, 0), (True, space.view("reachable").number_of_edges() // 2)]:
        sheet = drawn(space, layout="lattice", edge_labels=asked)
        assert len({part_of(m) for m in sheet.shapes if m.owner.part == "label"}) == labels


@pytest.mark.parametrize(
    ("name", "vary", "meaning"),
    [
        ("missionaries", {"m": [3, 4]}, "the fewest crossings"),
        ("bridge", {"seats": [2, 3]}, "the least total time"),
        ("hanoi", {"discs": [1, 2]}, "the fewest moves"),
    ],
)
def test_a_heat_map_says_what_its_optimum_counts(name, vary, meaning):
    assert said(drawn(ss.sweep(name, vary)), "legend").endswith(meaning)


def test_the_lattice_explains_its_lines():
    space = ss.explore("missionaries", m=4, c=3)
    legend = said(drawn(space, layout="lattice"), "legend")
    fatal = sum(not space.graph.nodes[head]["safe"] for _, head in space.graph.edges)
    assert "other optimal solutions" in legend
    assert f"Of those, {fatal} lead into unsafe states" in legend


def test_the_lattice_keeps_a_users_labels_or_says_so():
    space = ss.explore("missionaries", m=4, c=3)
    options = {"layout": "lattice", "edge_labels": lambda a, b: "x"}
    sheet = drawn(space, size=Size(12, 12), **options)
    lines = space.view("reachable").to_undirected().number_of_edges()
    assert sum(shape.text == "x" for shape in shapes(sheet, Text)) == lines
    assert not shapes(sheet, Pictured)
    with pytest.warns(UserWarning, match="no room for the edge_labels"):
        assert "found no room" in said(drawn(space, size=Size(2.5), **options), "legend")


def test_the_words_around_a_narrow_comparison_start_at_the_margin():
    sheet = laid_out(ss.compare("wolf-goat-cabbage"))
    margin = shapes(sheet, Text, "title")[0].points[0, 0]
    assert shapes(sheet, Text, "left_out")[0].points[0, 0] == pytest.approx(margin)
    *values, name = shapes(sheet, Text, "time-axis")
    ends = [value.points[:, 0].mean() for value in (values[0], values[-1])]
    assert name.text == "crossings" and name.points[:, 0].mean() == pytest.approx(np.mean(ends))
