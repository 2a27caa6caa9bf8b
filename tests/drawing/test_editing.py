"""What an author does with a figure: points at states, adds words, and opens it in an editor."""

import io
import re
import subprocess
from collections import Counter
from xml.etree import ElementTree

import nbclient
import nbformat
import networkx as nx
import numpy as np
import pytest
from helpers import NASTY, nasty_puzzle, run
from matplotlib import pyplot
from matplotlib.path import Path
from matplotlib.transforms import Bbox
from measuring import faults, laid_out, meeting, named, said, shapes, texts
from PIL import Image
from readback import SVG, exported, from_mermaid, svg_inches, svg_words

import statespace as ss
from statespace.drawing.formats.figure import image
from statespace.drawing.paper.sheet import Box, Dots, Mesh, Pictured, Polyline, Text

GOAT, MISSIONARIES = ss.explore("wolf-goat-cabbage"), ss.explore("missionaries")
COUPLES = ss.explore("couples", n=4, seats=3)
START = GOAT.view("reachable").nodes[GOAT.start]["label"]
LAYOUTS = [
    (GOAT, {}),
    (GOAT, {"direction": "right", "view": "reachable"}),
    (GOAT, {"layout": "spring"}),
    (GOAT, {"layout": "cube"}),
    (GOAT, {"layout": "tree"}),
    (MISSIONARIES, {"layout": "lattice"}),
    (COUPLES, {"view": "all"}),  # as dots
    (ss.compare(*GOAT.optimal_paths()), {}),
]


def states_on(subject):
    return (
        subject.solutions[0] if hasattr(subject, "solutions") else subject.shortest_path()
    ).states


def pixels_of(figure):
    figure.savefig(out := io.BytesIO(), format="png", dpi=figure.dpi, facecolor="white")
    return np.asarray(Image.open(out).convert("RGB")).astype(int)


@pytest.mark.parametrize(("subject", "options"), LAYOUTS)
def test_a_position_is_where_its_state_is_seen(subject, options):
    figure, (_, ax) = pyplot.subplots(1, 2, figsize=(10, 10), width_ratios=[1, 6], dpi=72)
    state = states_on(subject)[3]
    colours = {"theme": ss.Theme(ramp=["#ff00ff"]), "color": {state: 1}, "legend": False}
    ss.draw(subject, ax=ax, labels="none", **colours, **options)
    is_coloured = (pixels_of(figure) == [255, 0, 255]).all(axis=2)
    x, y = ax.transData.transform(ss.positions(ax)[state])
    row, column = int(figure.bbox.height - y), int(x)
    assert is_coloured[row - 1 : row + 2, column - 1 : column + 2].any()
    assert ss.positions(figure) == ss.positions(ax)


@pytest.mark.parametrize(
    "pos",
    [
        {0: (1e6, -3), 1: (1e6 + 2, -3), 2: (1e6 + 1, -1.5)},
        {0: (0, 7), 1: (0.001, 7), 2: (0.002, 7)},
        {0: (5, 0), 1: (5, 10), 2: (5, 30)},
        {0: (2, 3)},
    ],
)
def test_the_users_positions_are_the_data_coordinates(pos):
    figure = ss.draw(nx.path_graph(len(pos)), pos=pos)
    figure.canvas.draw()
    (ax,), cards = figure.axes, named(figure, "card-")
    assert (ss.positions(figure), faults(figure), ax.yaxis_inverted()) == (pos, [], False)
    for node, at in pos.items():
        middle = cards[f"card-{node}"].get_window_extent().get_points().mean(axis=0)
        assert ax.transData.transform(at) == pytest.approx(middle, abs=0.1)
    assert {text.get_fontsize() for text in ax.texts} == {9}


def test_what_the_user_adds_lies_on_top():
    figure = ss.draw(GOAT, depth=0)
    figure.axes[0].scatter(*ss.positions(figure)[GOAT.start], s=100, color="#ff00ff")
    assert (pixels_of(figure) == [255, 0, 255]).all(axis=2).sum() > 100


def test_positions_are_refused_where_there_are_none_or_several():
    figure, grid = pyplot.subplots(1, 2, figsize=(10, 6))
    for ax in grid:
        ss.draw(GOAT, ax=ax, depth=0)
    story, by_dot = ss.storyboard("soldiers"), ss.draw(GOAT, engine="graphviz", depth=0)
    for holder, message in [(figure, "2 graphs"), (story, "no graph"), (by_dot, "no graph")]:
        with pytest.raises(ss.InputError, match=message):
            ss.positions(holder)
    with pytest.raises(ss.InputError, match="expected a Matplotlib figure"):
        ss.positions(GOAT)


def svg_pixels(svg, dpi):
    command = ["rsvg-convert", "-b", "white", "-d", str(dpi), "-p", str(dpi)]
    png = subprocess.check_output(command, input=svg)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def test_a_zoomed_panel_does_not_spill():
    figure, ax = pyplot.subplots(figsize=(16, 16), dpi=20)
    ax.set_position([0.3, 0.25, 0.4, 0.5])
    ss.draw(GOAT, ax=ax)
    x, y = ss.positions(ax)[states_on(GOAT)[3]]
    ax.set(xlim=(x - 80, x + 80), ylim=(y + 100, y - 100))
    figure.savefig(svg := io.BytesIO(), format="svg")
    for pixels in pixels_of(figure), svg_pixels(svg.getvalue(), 20):
        rows, columns = np.nonzero((pixels < 250).any(axis=2))
        assert len(rows) > 1000
        assert 79 <= rows.min() < rows.max() <= 241 and 95 <= columns.min() < columns.max() <= 225


def test_a_notebook_shows_a_figure_once_with_any_backend():
    cells = [
        "ss.draw(space)",
        "figure = ss.draw(space)",
        "figure",
        "_, ax = pyplot.subplots(); ss.draw(space, ax=ax)",
        "_, ax = pyplot.subplots(); ss.draw(space, ax=ax);",
    ]
    setup = "import statespace as ss, networkx as nx; from matplotlib import pyplot\n"
    setup += "space = nx.path_graph(2)\n%matplotlib inline"
    sources = [setup, *cells, "%matplotlib widget", *cells]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.execute(notebook)

    def kind(data):
        return "widget" if any("widget" in mime for mime in data) else "image/png" in data

    shown = [[kind(out.get("data", ())) for out in cell.outputs] for cell in notebook.cells]
    assert shown == [[], *[[True]] * 5, [], *[["widget"]] * 5]


def covered_by_callouts(sheet):
    """What any callout's box meets, and the cards and words that any leader does."""
    callouts = [shape for shape in sheet.shapes if shape.owner.part == "callout"]
    boxes = [shape for shape in callouts if isinstance(shape, Box)]
    leaders = [shape for shape in callouts if isinstance(shape, Polyline)]
    found = []
    for shape in sheet.shapes:
        is_card = isinstance(shape, Box) and shape.owner.state is not None
        for box, leader in zip(boxes, leaders):
            if shape.owner == box.owner:
                continue
            if is_card or isinstance(shape, Text | Pictured):
                inside = Bbox(shape.points).padded(-0.5)
                crossed = Path(leader.points).intersects_bbox(inside, filled=False)
                met = meeting(box.points, shape.points).any() or crossed
            elif isinstance(shape, Dots):
                met = Bbox(box.points).padded(shape.size / 2).count_contains(shape.points)
            elif isinstance(shape, Polyline | Mesh) and not shape.pen.fill:
                lines = shape.points.reshape(-1, *shape.points.shape[-2:])
                met = any(Path(line).intersects_bbox(Bbox(box.points), False) for line in lines)
            else:
                continue
            found += [shape.owner] if met else []
    return found


@pytest.mark.parametrize(("subject", "options"), LAYOUTS)
def test_a_note_points_at_its_state_and_covers_nothing(subject, options):
    notes = dict(zip(states_on(subject)[::3], ["We begin", "A longer note " * 3, NASTY[3]]))
    sheet = laid_out(subject, notes=notes, **options)
    assert covered_by_callouts(sheet) == []
    assert np.allclose(sheet.bounds(), sheet.shapes[0].points)  # all is on the paper

    figure = ss.draw(subject, notes=notes, **options)
    for state, note in notes.items():
        at = np.nanargmin(abs(sheet.spots.mean(axis=1) - ss.positions(figure)[state]).sum(axis=1))
        assert said(sheet, f"callout-{at}") == note.strip()
        outlines = [sheet.spots[at], *(box.points for box in shapes(sheet, Box, f"card-{at}"))]
        tip = shapes(sheet, Polyline, f"callout-{at}")[0].points[0]
        assert any(Bbox(corners).padded(1).contains(*tip) for corners in outlines)


def test_a_full_figure_makes_room_for_a_note_or_refuses(tmp_path):
    grid = nx.grid_2d_graph(30, 30)
    options = {"pos": lambda node: node, "width": 4, "height": 4, "caption": False}
    notes = {(15, 15): "the middle of it all"}
    sheet = laid_out(grid, notes=notes, **options)
    assert (covered_by_callouts(sheet), len(shapes(sheet, Box, "callout-465"))) == ([], 1)
    assert max(svg_inches(exported(tmp_path, grid, "svg", notes=notes, **options))) <= 4.001
    with pytest.raises(ss.InputError, match="notes: they find no room"):
        ss.draw(grid, notes={(15, 15): "word " * 400}, **options)


def test_a_note_on_a_folded_space_goes_to_the_class():
    space = ss.explore("couples")
    after_one = [path.states[1] for path in space.optimal_paths()]
    words = texts(ss.draw(space.folded(), notes={after_one[0]: "one", after_one[-1]: "two"}))
    assert {"one", "two"} <= set(words)


def test_own_edge_labels_reach_every_format(tmp_path):
    a, b, c = states_on(GOAT)[:3]
    labels = {(a, b): NASTY[2], (c, b): 7}
    for engine in "matplotlib", "graphviz":
        words = svg_words(exported(tmp_path, GOAT, "svg", edge_labels=labels, engine=engine))
        assert NASTY[2] in words and not any("who crosses" in word for word in words)
    chart = from_mermaid(exported(tmp_path, GOAT, "mmd", edge_labels=labels))
    assert sorted(filter(None, nx.get_edge_attributes(chart, "text").values())) == ["7", NASTY[2]]

    def label(state, then):
        return "on" if (state, then) == (a, b) else "back" if (then, state) == (a, b) else None

    assert {"on /", "back"} <= set(texts(ss.draw(GOAT, edge_labels=label)))
    assert "↺ stay" in texts(ss.draw(nx.DiGraph([(0, 0), (0, 1)]), edge_labels={(0, 0): "stay"}))
    undirected = ss.draw(nx.path_graph("ab"), edge_labels=lambda u, v: u + v, caption=False)
    assert sorted(texts(undirected)) in (["a", "ab", "b"], ["a", "b", "ba"])


def test_notes_labels_and_formulas_reach_an_animation(tmp_path):
    def first_frame(**options):
        ss.export(ss.Problem(0, lambda n: {"on": 1}, lambda n: n), tmp_path / "a.gif", **options)
        return Image.open(tmp_path / "a.gif").convert("RGB").tobytes()

    options = [{}, {"math": True}, {"notes": {0: "here"}}, {"edge_labels": {(0, 1): "mine"}}]
    assert len({first_frame(title="$x^2$", width=4, height=2, **o) for o in options}) == 4


def formulas(figure):
    return {text.get_text() for text in figure.axes[0].texts if text.get_parse_math()}


def test_only_the_texts_of_the_call_become_mathematics():
    space = ss.explore(nasty_puzzle())
    start, then = space.shortest_path().states[:2]
    options = {
        "title": r"\$5 for $a + b$",
        "caption": "$c$",
        "notes": {start: "$n$"},
        "edge_labels": {(start, then): "$e$"},
        "highlight": {"$h$": [start]},
        "paths": {"$p$": [start, then]},
        "depth": 1,
    }
    assert formulas(ss.draw(space, **options)) == set()
    figure = ss.draw(space, math=True, **options)
    assert formulas(figure) == {"$a + b$", "$c$", "$n$", "$e$", "$h$", "$p$"}
    assert {"$5 for ", NASTY[3]} <= set(texts(figure)) and faults(figure) == []


def test_a_formula_is_measured_whole_and_kept_as_outlines(tmp_path):
    graph = nx.DiGraph()
    graph.add_edge(r"$\sum_{i=0}^n x_i$", "$a + b + c + d + e + f + g$", label=r"$\frac{1}{2}$")
    figure = ss.draw(graph, math=True)
    assert (formulas(figure), faults(figure)) == ({*graph, r"$\frac{1}{2}$"}, [])
    assert svg_words(exported(tmp_path, graph, "svg", math=True, caption=False)) == []

    file = tmp_path / "a.svg"
    assert run("draw", "hanoi", "-o", file, "--title", "In $2^n - 1$", "--math").status == 0
    assert "In" in svg_words(file.read_text(encoding="utf-8"))


def groups_of(svg):
    """By id, the title and the elements of each state's and line's group."""
    root = ElementTree.fromstring(svg)
    ids = Counter(element.get("id") for element in root.iter() if element.get("id"))
    assert ids.most_common(1)[0][1] == 1
    groups = (g for g in root.iter(f"{SVG}g") if re.fullmatch(r"s\d+(-s\d+)?", g.get("id", "")))
    return {group.get("id"): (group.findtext(f"{SVG}title"), group) for group in groups}


@pytest.mark.parametrize(
    ("subject", "options"),
    [
        (MISSIONARIES, {}),
        (COUPLES, {"view": "reachable", "layout": "spring", "width": 3, "height": 3}),
        (MISSIONARIES, {"view": "reachable", "layout": "lattice", "width": 2.5}),
    ],
)
def test_an_svg_has_a_group_for_each_state_and_line_of_the_dot(tmp_path, subject, options):
    groups = groups_of(exported(tmp_path, subject, "svg", **options))
    plain = {"view": options.get("view")}
    by_dot = groups_of(exported(tmp_path, subject, "svg", engine="graphviz", **plain))
    assert groups.keys() == by_dot.keys()
    for name, (title, _) in groups.items():
        if "-" not in name:
            tooltip = by_dot[name][1].find(f".//{SVG}a").get("{http://www.w3.org/1999/xlink}title")
            assert title == tooltip


def test_a_group_holds_all_of_its_state_or_line(tmp_path):
    root = ElementTree.fromstring(exported(tmp_path, GOAT, "svg", notes={GOAT.start: "mine"}))
    drawing = root.find(f".//{SVG}g[@id='drawing']")
    loose = [child for child in drawing if not re.match(r"s\d", child.get("id", ""))]
    groups = groups_of(ElementTree.tostring(root))
    start = next(group for title, group in groups.values() if title == START)
    assert {text.text for text in start.iter(f"{SVG}text")} == {"start", "mine"}
    assert ElementTree.tostring(start).count(b'href="#picture-') == 5  # four actors and their boat
    first = next(group for title, group in groups.values() if title == "FG")
    assert len(first.findall(f"{SVG}use")) == 2
    assert not [child for child in loose if re.match("card|edge|head", child.get("id", ""))]


def test_users_text_stays_text_in_a_title(tmp_path):
    groups = groups_of(exported(tmp_path, nx.path_graph(NASTY), "svg"))
    assert [groups[f"s{at}"][0] for at in range(len(NASTY))] == NASTY


def test_the_titles_of_an_exercise_give_nothing_away(tmp_path):
    groups = groups_of(exported(tmp_path, GOAT, "svg", exercise=True))
    assert [title for title, _ in groups.values() if title] == [START]


@pytest.mark.parametrize(("subject", "options"), [LAYOUTS[0], LAYOUTS[5], LAYOUTS[6]])
def test_grouping_leaves_the_picture_as_it_was(tmp_path, monkeypatch, subject, options):
    grouped = exported(tmp_path, subject, "svg", **options)
    monkeypatch.setattr("statespace.drawing.formats.figure.is_svg", lambda renderer: False)
    plain = exported(tmp_path, subject, "svg", **options)
    assert groups_of(grouped) and not groups_of(plain)
    difference = abs(svg_pixels(grouped.encode(), 100) - svg_pixels(plain.encode(), 100))
    assert (difference.max(axis=2) > 80).mean() < 0.0002


@pytest.mark.parametrize(
    "edit", [{}, {"color": "red"}, {"rotation": 30}, {"bbox": {}}, {"va": "top"}, {"text": "a\nb"}]
)
def test_an_svg_holds_text_as_matplotlib_would_set_it(monkeypatch, edit):
    figure = ss.draw(GOAT)
    figure.axes[0].texts[0].set(**edit)
    quick = image(figure, "svg")
    monkeypatch.setattr("statespace.drawing.formats.artists.is_svg", lambda renderer: False)
    assert quick == image(figure, "svg")


def test_the_panels_of_one_svg_have_ids_of_their_own():
    figure, outer = pyplot.subplots(figsize=(10, 6))
    for ax in outer, outer.inset_axes([0.5, 0, 0.5, 1]):
        ss.draw(GOAT, ax=ax, depth=1)
    figure.savefig(out := io.StringIO(), format="svg")
    ids = re.findall(r'id="((?:panel2-)?s\d+)"', out.getvalue())
    assert len(ids) == len(set(ids)) == 2 * len(ss.positions(outer))
