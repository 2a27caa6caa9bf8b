"""Figures, measured as they are rendered."""

import subprocess
import sys
import warnings
from itertools import pairwise

import matplotlib
import numpy as np
import pytest
from helpers import NASTY, SAMPLES, jugs, nasty_puzzle
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from measuring import faults, named, texts
from strategies import puzzle_of, specs

import statespace as ss
from statespace.drawing.layouts.lattice import REACHED_CELL

SMALL = [ss.load(name, **{"n": 2} if name == "couples-island" else {}) for name in ss.CATALOGUE]
FEWER = settings(max_examples=settings.default.max_examples // 4)


def test_the_measuring_finds_faults():
    figure = ss.draw("wolf-goat-cabbage")
    ax = figure.axes[0]
    ax.texts[3].set_fontsize(90)
    ax.texts[4].set_fontsize(5)
    ax.texts[5].set_position((-99, -99))
    first, *_, last = named(figure, "edge-").values()
    first.set_path(last.get_path().transformed(matplotlib.transforms.Affine2D().translate(-30, 0)))
    kinds = " ".join(faults(figure))
    assert all(kind in kinds for kind in ("small", "overlap", "cut off", "runs through"))


@pytest.mark.parametrize("puzzle", [*SMALL, jugs(), nasty_puzzle()], ids=lambda puzzle: puzzle.name)
def test_every_catalogue_puzzle_is_fit_to_print(puzzle):
    space = ss.explore(puzzle)
    figures = [ss.draw(space), ss.draw(space, layout="tree", depth=3), ss.storyboard(space)]
    figures.append(ss.draw(ss.compare(space), view="optimal"))
    if space.summary().states <= 150:
        figures.append(ss.draw(space, view="all"))
    for figure in figures:
        assert named(figure, "card-")
        assert faults(figure) == []


@pytest.mark.parametrize(
    ("name", "parameters", "options"),
    [
        ("wolf-goat-cabbage", {}, {"layout": "cube"}),
        ("wolf-goat-cabbage", {}, {"layout": "cube", "labels": "tuples"}),
        ("bridge", {}, {"layout": "cube"}),
        ("missionaries", {}, {"layout": "lattice"}),
        ("missionaries", {"m": 4, "c": 4}, {"layout": "lattice"}),
        ("missionaries", {"m": 60, "c": 45, "seats": 4}, {"layout": "lattice"}),
        ("two-boats", {}, {"layout": "lattice"}),
        ("missionaries", {}, {"layout": "tree"}),
        ("missionaries", {}, {"layout": "tree", "search": "dfs", "labels": "tuples"}),
        ("missionaries", {}, {"width": 7, "labels": "none"}),
        ("missionaries", {}, {"labels": lambda state: f"{state}\nsecond line"}),
        ("missionaries", {"c": 4}, {}),
        ("soldiers", {"n": 20}, {}),
        ("couples-island", {}, {}),
        ("couples-island", {"n": 3}, {"layout": "tree"}),
    ],
)
def test_layouts(name, parameters, options):
    assert faults(ss.draw(ss.explore(name, **parameters), **options)) == []


@FEWER
@given(
    specs(most_states=60),
    st.sampled_from(["all", "frontier", "optimal", "tree", "cube", "lattice", "story"]),
)
def test_random_puzzles_are_fit_to_print(spec, kind):
    space = ss.explore(puzzle_of(spec))
    try:
        if kind == "story":
            figures = [ss.storyboard(space), ss.draw(ss.compare(space))]
        else:
            figures = [
                ss.draw(
                    space, **{"layout" if kind in ("tree", "cube", "lattice") else "view": kind}
                )
            ]
    except (ss.InputError, ss.Unsolvable):  # not that kind of puzzle
        figures = [ss.draw(space, width=5)]
    assert [fault for figure in figures for fault in faults(figure)] == []


def test_a_figure_has_every_state_and_one_line_for_each_pair():
    space = ss.explore("missionaries")
    figure = ss.draw(space, view="all")
    assert len(named(figure, "card-")) == 32
    assert len(named(figure, "edge-")) == space.graph.to_undirected().size()
    words = " ".join(texts(ss.draw(space)))
    for part in ("32 states, 20 safe, 16 reachable", "Left out: 4 unreachable", "outnumbered"):
        assert part in words


def test_the_marked_solution_runs_straight_and_is_the_printed_one():
    space = ss.explore("missionaries")
    edges = [edge for name, edge in named(ss.draw(space), "edge-").items() if name.count("-") == 3]
    heights = np.concatenate([edge.get_path().vertices[:, 1] for edge in edges])
    assert (len(edges), np.ptp(heights) < 0.5) == (11, True)

    for options in ({}, {"layout": "tree"}):
        figure = ss.draw(space, labels="tuples", **options)
        bold = {t.get_text() for t in figure.axes[0].texts if t.get_fontweight() == "bold"}
        loads = [crossing.trips[0].load for crossing in space.shortest_path().crossings]
        wanted = {
            "M" * load.get("missionaries", 0) + "C" * load.get("cannibals", 0) for load in loads
        }
        assert {text for text in bold if set(text) <= set("MC")} == wanted


def test_search_trees_visit_in_order():
    children = {"s": "ab", "a": "cs", "b": "dx", "c": "", "d": "g", "g": ""}
    problem = ss.Problem("s", lambda n: {f"to {c}": c for c in children[n]}, "g".__eq__, "x".__eq__)

    def visits(search):
        drawn = texts(ss.draw(problem, layout="tree", search=search))
        pairs = [(b.split()[0], a) for a, b in pairwise(drawn) if a in children and b[0].isdigit()]
        assert {"repeated: met before", "dead end: no new child"} <= set(drawn)
        return "".join(state for _, state in sorted(pairs))

    assert (visits("bfs"), visits("dfs")) == ("sabcdg", "sacbdg")


def test_the_lattice_says_what_it_leaves_out_and_shades_all_that_is_reachable():
    def reached(figure):
        fills = {
            to_hex(c.get_facecolor()[0]): c
            for c in figure.axes[0].collections
            if c.get_facecolor().size
        }
        return len(fills[REACHED_CELL.fill].get_paths()[0].to_polygons())

    assert "Lines left out: 24 of 41." in " ".join(texts(ss.draw("missionaries", layout="lattice")))
    four = ss.explore("missionaries", m=4, c=4)
    cells = {tuple(node.heads[0]) for node in four.view("reachable")}
    assert reached(ss.draw(four, layout="lattice", depth=1)) == len(cells)


def test_a_fragment_of_a_huge_space():
    figure = ss.draw(ss.explore("missionaries", m=600, c=400, seats=2), depth=1)
    assert len(named(figure, "card-")) == 6


def test_cards_then_dots_then_a_refusal():
    figure = ss.draw(ss.explore("missionaries", m=100, c=70, seats=4))
    assert not named(figure, "card-")
    assert max(len(c.get_offsets()) for c in figure.axes[0].collections) > 4000
    with pytest.raises(ss.TooLarge, match='would fit: "optimal"'):
        ss.draw(ss.explore("bridge", times=range(1, 15)))


def test_a_long_space_wraps():
    width, height = ss.draw(ss.explore("soldiers", n=20)).get_size_inches()
    assert 1 < width / height < 2.5


def test_shared_edges_show_every_solution():
    space = ss.explore("missionaries")
    strands = [
        e for name, e in named(ss.draw(ss.compare(space)), "edge-").items() if name.count("-") == 3
    ]
    assert len({edge.get_path().vertices.tobytes() for edge in strands}) == 44
    assert len({str(edge.get_linestyle()) for edge in strands}) == 4


def test_heat_maps():
    figure = ss.draw(ss.sweep("couples", n=[0, 3, 4, 80], seats=[2, 3]))
    assert [text for text in texts(figure) if text in ("11", "×", "?", "–")][:5] == [
        "–",
        "–",
        "11",
        "×",
        "?",
    ]
    cube = ss.sweep("missionaries", m=range(1, 5), c=range(3), seats=[1, 2, 3])
    for other in (
        figure,
        ss.draw(cube, value="optimal_solutions"),
        ss.draw(ss.sweep("soldiers", n=range(70))),
    ):
        assert faults(other) == []


def test_text_stays_text():
    words = " ".join(texts(ss.draw(nasty_puzzle())))
    assert all(text in words for text in NASTY)


def test_chinese_has_real_glyphs():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure = ss.draw(SAMPLES / "wolf-goat-cabbage-zh.toml")
    if caught and "no installed font" in str(caught[0].message):
        pytest.skip("no Chinese font is installed")
    fonts = [
        matplotlib.font_manager.findfont(f) for f in figure.axes[0].texts[0].get_fontfamily()[:-1]
    ]
    assert any(matplotlib.font_manager.get_font(font).get_char_index(ord("狼")) for font in fonts)
    assert (caught, faults(figure)) == ([], [])


def test_a_missing_glyph_gets_one_message(tmp_path):
    with pytest.warns(UserWarning, match="install") as caught:
        ss.draw("bridge", tmp_path / "b.png", title="\U0010fffc \U0010fffd", font="DejaVu Serif")
    assert len(caught) == 1


def test_drawing_into_given_axes_leaves_matplotlib_alone(tmp_path):
    before, figure = dict(dict.items(matplotlib.rcParams)), Figure((14, 5))
    left, right = figure.subplots(1, 2)
    assert ss.draw("wolf-goat-cabbage", tmp_path / "a.svg", ax=left) is figure
    assert (faults(figure, smallest=1), len(right.patches)) == ([], 0)
    assert dict(dict.items(matplotlib.rcParams)) == before
    script = (
        "import statespace as ss, sys; ss.draw('bridge'); print('matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
