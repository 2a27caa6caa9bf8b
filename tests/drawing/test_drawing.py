"""The drawing calls: their options, their refusals, and their manners towards Matplotlib."""

import ast
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import matplotlib
import networkx as nx
import numpy as np
import pytest
from helpers import ROOT, run
from matplotlib import pyplot
from measuring import laid_out, said, shapes
from PIL import Image
from readback import exported, svg_inches, svg_words

import statespace as ss
from statespace.drawing.builders.subjects import space_to_draw
from statespace.drawing.options import OPTIONS, Options
from statespace.drawing.paper.sheet import Pictured, Text
from statespace.exports import FORMATS

GOAT = ss.explore("wolf-goat-cabbage")
SOLUTION, GRAPH = GOAT.shortest_path(), GOAT.view("reachable")
SWEEP = ss.sweep("missionaries", m=[2, 3], c=[2, 3])


def test_every_option_is_documented():
    manual = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    for name in OPTIONS:
        assert f"{name}:" in ss.draw.__doc__ or f"{name}," in ss.draw.__doc__
        assert f"`{name}`" in manual


def test_only_the_builders_know_of_spaces_and_puzzles():
    """The rest may check a value as a puzzle does, use a `Leg`, and name an option's type."""
    allowed = {
        "statespace.puzzles.values",
        "statespace.puzzles.game.Leg",
        "statespace.space.solution.Solution in options.py",
    }
    layers = ("puzzles", "enumeration", "space", "checking", "analysis", "drawing.builders")
    barred = tuple(f"statespace.{layer}." for layer in layers)
    files = [f for f in (ROOT / "statespace/drawing").rglob("*.py") if f.parent.name != "builders"]
    assert files
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                for name in (f"{node.module}.{alias.name}" for alias in node.names):
                    is_allowed = allowed & {name, f"{name} in {file.name}"}
                    assert is_allowed or not name.startswith(barred), (file, name)


def test_the_command_line_reads_the_tables_without_a_heavy_library():
    script = """
import sys, statespace.cli, statespace.exports
print({"numpy", "matplotlib", "networkx"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_every_option_has_a_checked_value():
    assert list(vars(Options())) == list(OPTIONS)


def test_every_format_is_documented():
    for suffix in FORMATS:
        assert f".{suffix}" in ss.export.__doc__


REFUSED = [
    (GOAT, "svg", {"layuot": "cube"}, "did you mean 'layout'"),
    (SOLUTION, "svg", {"view": "bogus", "layout": "cube"}, "unknown view"),
    (SOLUTION, "svg", {"view": "all", "layout": "cube"}, "view and layout cannot apply"),
    (SOLUTION, "svg", {"engine": "graphviz"}, "engine cannot apply"),
    (SOLUTION, "dot", {}, "for a space, a graph, a comparison or a search;"),
    (SOLUTION, "html", {}, "for a space"),
    (SOLUTION, "gif", {"exercise": True}, "exercise cannot apply"),
    (SWEEP, "svg", {"labels": "letters"}, "labels cannot apply"),
    (SWEEP, "csv", {"value": "states"}, "value cannot apply"),
    (SWEEP, "gif", {}, "is for a space, a solution or a search;"),
    (GOAT, "svg", {"value": "states"}, "value cannot apply"),
    (GOAT, "svg", {"search": "dfs"}, "only to the layout"),
    (GOAT, "svg", {"layout": "tree", "paths": SOLUTION}, "paths cannot apply"),
    (GOAT, "svg", {"layout": "cube", "direction": "down"}, "only to layers"),
    (GOAT, "svg", {"layout": "cube", "pos": {}}, "not both"),
    (GOAT, "svg", {"pos": {GOAT.start: (0, 0)}}, "has no position"),
    (GOAT, "svg", {"pos": lambda state: (0, np.nan)}, "finite"),
    (GOAT, "svg", {"exercise": True, "paths": SOLUTION}, "marks no solution"),
    (GOAT, "svg", {"width": 0}, "1 to 200 inches"),
    (GOAT, "svg", {"legend": "never"}, "true or false"),
    (GOAT, "svg", {"theme": "drak"}, "did you mean 'dark'"),
    (GOAT, "svg", {"color": "distanc"}, "did you mean 'distance'"),
    (GOAT, "svg", {"color": "label"}, "too many"),
    (GOAT, "svg", {"color": {"elsewhere": 1}}, "no value for any node"),
    (GOAT, "svg", {"thickness": "label"}, "expected a number"),
    (GOAT, "svg", {"thickness": {GOAT.start: 1}}, "expected edges"),
    (GOAT, "svg", {"highlight": ["nowhere"]}, "not a node"),
    (GOAT, "svg", {"highlight": [[GOAT.start]]}, "expected nodes"),
    (GOAT, "svg", {"paths": [SOLUTION] * 9}, "at most 8"),
    (GOAT, "svg", {"paths": "all"}, "expected a solution"),
    (GOAT, "json", {"layout": "cube", "title": "T"}, "layout and title cannot apply"),
    (GOAT, "mmd", {"width": 4}, "width cannot apply"),
    (GOAT, "mmd", {"layout": "cube"}, "cannot apply to a Mermaid"),
    (GOAT, "html", {"color": "distance"}, "color cannot apply"),
    (GOAT, "svg", {"notes": {"nowhere": "x"}}, "not a node that this figure shows"),
    (GOAT, "svg", {"notes": {GOAT.goals[0]: "x"}, "depth": 1}, "not a node that this figure shows"),
    (GOAT, "svg", {"notes": {GOAT.start: 3}}, "expected text"),
    (GOAT, "svg", {"notes": ["x"]}, "expected a dict"),
    (GOAT, "svg", {"notes": dict.fromkeys(range(51), "x")}, "room for 50"),
    (SOLUTION, "svg", {"notes": {GOAT.start: "x"}}, "notes cannot apply"),
    *[(GOAT, suffix, {"notes": {}}, "notes cannot apply") for suffix in ("dot", "mmd", "html")],
    *[(GOAT, suffix, {"math": True}, "math cannot apply") for suffix in ("dot", "mmd", "html")],
    (GOAT, "svg", {"notes": {}, "math": True, "engine": "graphviz"}, "notes and math cannot"),
    (GOAT, "svg", {"math": True, "title": r"$\nonesuch$"}, "cannot set the formula"),
    (GOAT, "svg", {"math": True, "title": "$狼$"}, "outside the"),
    (GOAT, "svg", {"edge_labels": {"ab": "x"}}, "expected edges"),
    (GOAT, "svg", {"edge_labels": {(1, 2): "x"}}, "there is no edge"),
    (GOAT, "svg", {"edge_labels": {SOLUTION.states[-2:]: "x"}, "depth": 1}, "no label for any"),
    (GOAT, "svg", {"edge_labels": ["x"]}, "expected a dict by edge"),
    (GOAT, "html", {"edge_labels": {}}, "edge_labels cannot apply"),
    (GOAT, "svg", {"color": {GOAT.start: np.nan}}, "no value for any node"),
    (GRAPH, "svg", {"view": "all"}, "view cannot apply"),
    (GRAPH, "svg", {"layout": "tree"}, "tree"),
    (GRAPH, "svg", {"paths": [GOAT.start, GOAT.goals[0]]}, "no edge leads"),
    (GRAPH, "csv", {}, "for a space, a comparison or a sweep;"),
    (nx.path_graph(2), "svg", {"labels": "tuples"}, "river"),
    (nx.Graph(), "svg", {}, "no nodes"),
    (42, "svg", {}, "expected a puzzle"),
]


@pytest.mark.parametrize(("subject", "suffix", "options", "message"), REFUSED)
def test_what_cannot_apply_is_refused(tmp_path, subject, suffix, options, message):
    for call in (ss.export, ss.draw):
        with pytest.raises(ss.InputError, match=message):
            call(subject, tmp_path / f"x.{suffix}", **options)
    assert (list(tmp_path.iterdir()), pyplot.get_fignums()) == ([], [])


def test_a_figure_with_no_file_is_pyplots_current_one():
    figure = ss.draw(GOAT)
    assert pyplot.gcf() is figure
    pyplot.savefig(out := io.BytesIO(), format="png", dpi=30)
    assert np.asarray(Image.open(out).convert("L")).std() > 10


@pytest.mark.parametrize("suffix", ["png", "dot", "graphml"])
def test_drawing_to_a_file_leaves_nothing_open(tmp_path, suffix):
    figure = ss.draw(GOAT, tmp_path / f"a.{suffix}", view="reachable")
    assert "goal" in [text.get_text() for text in figure.axes[0].texts]
    assert (pyplot.get_fignums(), (tmp_path / f"a.{suffix}").exists()) == ([], True)


def test_the_users_settings_do_not_leak_into_exports_nor_ours_out(tmp_path):
    alone = exported(tmp_path, GOAT, "svg")
    theirs = {
        "savefig.bbox": "tight",
        "savefig.transparent": True,
        "savefig.facecolor": "red",
        "svg.fonttype": "path",
        "path.sketch": (1, 100, 2),
        "font.variant": "small-caps",
        "figure.constrained_layout.use": True,
        "figure.edgecolor": "blue",
    }
    with matplotlib.rc_context(theirs):
        before = dict(matplotlib.rcParams)
        assert exported(tmp_path, GOAT, "svg") == alone
        assert dict(matplotlib.rcParams) == before


def test_threads_export_the_same_as_one_alone(tmp_path):
    def export(number):
        ss.export(GOAT, file := tmp_path / f"{number}.svg", depth=1)
        return file.read_bytes()

    alone, before = export("alone"), dict(matplotlib.rcParams)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(export, range(8))) == {alone}
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_in_the_users_axes_a_figure_fits_and_its_text_keeps_its_size(layout):
    figure, grid = pyplot.subplots(2, 2, figsize=(8, 8), layout=layout)
    for ax, subject in zip(grid.flat, [GOAT, "missionaries", SWEEP, GRAPH]):
        assert ss.draw(subject, ax=ax) is figure
    figure.canvas.draw()
    assert len(pyplot.get_fignums()) == 1
    for ax in grid.flat:
        assert min(text.get_fontsize() for text in ax.texts) >= 7
        for text in ax.texts:
            assert ax.bbox.padded(1).count_contains(text.get_window_extent().corners()) == 4
    with pytest.raises(ss.InputError, match="size is that of the axes"):
        ss.draw(GOAT, ax=grid[0, 0], width=3)


@pytest.mark.parametrize("subject", [GOAT, SOLUTION, SWEEP, GRAPH])
def test_width_and_height_hold_for_every_subject(tmp_path, subject):
    width, height = svg_inches(exported(tmp_path, subject, "svg", width=3.3, height=6))
    assert (width <= 3.301, height <= 6.001) == (True, True)


def test_themes_paint_the_ground(tmp_path):
    def corner(theme):
        ss.export(GOAT, tmp_path / "a.png", theme=theme, depth=0)
        return Image.open(tmp_path / "a.png").convert("RGBA").getpixel((2, 2))

    assert corner("light") == (255, 255, 255, 255)
    assert max(corner("dark")[:3]) < 60
    assert corner(ss.Theme(paper="#102030")) == (16, 32, 48, 255)
    assert corner(ss.Theme(transparent=True))[3] == 0


def test_the_command_line_passes_its_options_on(tmp_path):
    file = tmp_path / "command.svg"
    flags = "--view reachable --labels tuples --direction right --width 9 --height 4 --theme print"
    flags += " --no-caption --no-legend --no-edge-labels --color distance --no-solution"
    assert run("draw", "wolf-goat-cabbage", "-o", file, *flags.split()).status == 0
    options = {"view": "reachable", "labels": "tuples", "direction": "right", "theme": "print"}
    options |= {"width": 9, "height": 4, "color": "distance", "paths": []}
    bare = exported(
        tmp_path, GOAT, "svg", caption=False, legend=False, edge_labels=False, **options
    )
    assert file.read_text(encoding="utf-8") == bare
    words = {word for word in svg_words(bare) if not word.isdigit() and word[0] != "("}
    assert words == {"start", "goal"}
    assert run("draw", "wolf-goat-cabbage", "-o", file, "--exercise").status == 0
    assert "Fill in the blank cards." in " ".join(svg_words(file.read_text(encoding="utf-8")))
    for flags, marked in [([], True), (["--no-solution"], False)]:
        assert (
            run("draw", "soldiers", "-o", file, "--layout", "tree", "--set=n=1", *flags).status == 0
        )
        assert ("the solution found" in file.read_text(encoding="utf-8")) == marked
    status, _, err = run("draw", "bridge", "-o", tmp_path / "a.csv", "--no-solution")
    assert (status, "cannot apply" in err) == (2, True)


def test_a_font_and_a_depth_reach_the_file(tmp_path):
    assert "DejaVu Serif" in exported(tmp_path, GOAT, "svg", font="DejaVu Serif", depth=0)
    assert "Not Installed" in exported(tmp_path, GOAT, "dot", font="Not Installed")
    assert len(exported(tmp_path, GOAT, "csv", depth=1).splitlines()) == 1 + 5


def words_on(sheet):
    return sorted(shape.text for shape in shapes(sheet, Text))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["hanoi", "jugs"])
def test_near_the_start_a_problem_looks_the_same_unexplored(name, language):
    game, options = ss.load(name), {"depth": 2, "paths": [], "caption": "", "language": language}
    unexplored = space_to_draw(game, ss.Limits(problem_states=5), depth=2)
    met, known = laid_out(unexplored, **options), laid_out(game, **options)
    assert words_on(met) == words_on(known) and len(met.spots) == len(known.spots) > 4
    assert len(shapes(met, Pictured)) == len(shapes(known, Pictured)) > 0


def test_a_depth_needs_no_space_and_claims_no_solution(tmp_path):
    crowd = ss.load("bridge", times=range(1, 26))
    sheet = laid_out(crowd, depth=1)
    assert len(sheet.spots) == 1 + 25 + 25 * 24 // 2 and "solution" not in said(sheet, "legend")
    assert said(sheet, "caption").endswith("of the start; the whole space is too large to solve.")
    for suffix, options in [("csv", {}), ("gif", {}), ("svg", {"view": "optimal"})]:
        with pytest.raises(ss.TooLarge, match="the safe states"):
            ss.export(crowd, tmp_path / f"a.{suffix}", depth=1, **options)
    small = "--budget", "problem_states=5", "-o", tmp_path / "a.svg"
    assert run("draw", "hanoi", "--depth", "2", *small).status == 0


def test_a_path_is_drawn_whole_on_an_unexplored_space():
    found = ss.explore("jugs").shortest_path()
    unexplored = space_to_draw(found.puzzle, ss.Limits(problem_states=5), depth=1)
    assert set(found.states) <= set(ss.positions(ss.draw(unexplored, depth=1, paths=found)))
    with pytest.raises(ss.InputError, match="paths"):
        ss.draw(unexplored, depth=1, paths=[(0, 0), (1, 1)])


def test_the_titles_of_axes_may_be_formulas():
    options = {"pos": {0: (0, 0), 1: (1, 1)}, "axis_labels": ("$x_1$", "$y^2$")}
    assert "$x_1$" in words_on(laid_out(nx.path_graph(2), **options))
    with_math = laid_out(nx.path_graph(2), math=True, **options)
    assert not {"$x_1$", "$y^2$"} & set(words_on(with_math))


def test_an_unnamed_puzzle_is_titled_in_the_language_of_its_figure():
    assert said(laid_out(ss.Puzzle(["a", "b"]), language="zh"), "title") == "过河问题"


def test_a_colour_that_is_off_the_scale_has_an_entry():
    graph = nx.path_graph(5)
    nx.set_node_attributes(graph, dict(enumerate([1, 2, np.inf, np.nan, np.inf])), "far")
    legend = said(laid_out(graph, color="far"), "legend")
    assert "far: ∞" in legend and "far: not a number" in legend and "−∞" not in legend
    with pytest.raises(ss.InputError, match="no line can be inf thick"):
        ss.draw(graph, thickness={(0, 1): 1, (1, 2): np.inf})


@pytest.mark.parametrize("subject", [GOAT, GRAPH, ss.search(GOAT)], ids=type)
def test_a_label_needs_an_edge_but_not_a_drawn_one(subject):
    first, second, third, *_, last, goal = SOLUTION.states
    labels, near = {(first, second): "go"}, {} if subject is GRAPH else {"depth": 1}
    assert "go" in words_on(laid_out(subject, edge_labels=labels | {(last, goal): "x"}, **near))
    for typo in [(first, third), ("nowhere", first), (3, 4)]:
        with pytest.raises(ss.InputError, match="edge_labels: there is no edge"):
            ss.draw(subject, edge_labels=labels | {typo: "lost"})


@pytest.mark.parametrize("make", [ss.explore, ss.search])
def test_checking_a_label_hides_no_exception_and_gives_a_problem_only_its_states(make):
    faults = []

    def moves(n):
        if faults:
            raise faults[0]
        return {"up": n + 1} if n < 3 else {}

    subject = make(ss.Problem(0, moves, lambda n: n == 3))
    assert "go" in words_on(laid_out(subject, edge_labels={(0, 1): "go", (2, 3): "x"}, depth=1))
    with pytest.raises(ss.InputError, match="there is no edge"):
        ss.draw(subject, edge_labels={(0, 1): "go", ("zero", 1): "lost"})
    faults.append(KeyError("mine"))
    with pytest.raises(KeyError, match="mine"):
        ss.draw(subject, edge_labels={(0, 1): "go"})


def test_an_exercise_near_the_start_of_a_space_that_is_counted_by_classes():
    sheet = laid_out(ss.load("couples", n=7, seats=2), depth=1, view="reachable", exercise=True)
    assert len(sheet.spots) == 1 + 7 + 21 + 7 and "Fill in" in said(sheet, "caption")


@pytest.mark.parametrize("third", [Fraction(1, 3), 1 / 3])
def test_a_third_is_written_as_a_fraction(third):
    graph = nx.DiGraph([("a", "b", {"weight": third}), ("b", "c", {"weight": 3.5})])
    graph.nodes["a"]["start"] = graph.nodes["c"]["goal"] = True
    sheet = laid_out(graph)
    assert {"1/3", "3.5"} <= set(words_on(sheet)) and said(sheet, "caption").endswith("23/6.")
