"""Figures are measured: they keep to their size, and nothing in them collides."""

import re
import warnings
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
import tomli_w
from helpers import SMALL, nasty_puzzle
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D
from measuring import actors, collisions, faults, laid_out, named, part_of, said, shapes, texts
from strategies import puzzle_of, specs

import statespace as ss
from statespace.drawing.paper.looks import GRASS
from statespace.drawing.paper.sheet import Pictured, Text
from statespace.language import ENGLISH
from statespace.puzzles.translation import translate

CLASSICS = [
    "wolf-goat-cabbage",
    "fox-chicken-rice",
    "missionaries",
    "adults-and-children",
    "soldiers",
]
THEMES = ["light", "dark", "print"]
FEWER = settings(max_examples=settings.default.max_examples // 3)


def inches(sheet):
    return sheet.size / 72


def fits(sheet, width, height):
    return bool((inches(sheet) <= [width + 1e-3, height + 1e-3]).all())


def labelled(sheet):
    return {shape.owner.link for shape in sheet.shapes if shape.owner.part == "label"}


def test_the_measuring_finds_faults():
    figure = ss.draw("wolf-goat-cabbage")
    ax = figure.axes[0]
    ax.texts[3].set_fontsize(90)
    ax.texts[4].set_fontsize(5)
    ax.texts[5].set_position((-99, -99))
    first, *_, last = named(figure, "edge-").values()
    first.set_path(last.get_path().transformed(Affine2D().translate(0, -30)))
    kinds = " ".join(faults(figure))
    assert all(kind in kinds for kind in ("small", "overlap", "cut off", "runs through"))

    sheet = laid_out("wolf-goat-cabbage")
    for picture in shapes(sheet, Pictured):
        picture.points[:, 0] += 9
    kinds = " ".join(collisions(sheet))
    assert all(kind in kinds for kind in ("overlap", "sticks out", "runs through label"))


@pytest.mark.parametrize("name", CLASSICS)
def test_the_classics_fit_a_page_with_full_cards_and_labels(name):
    figure, sheet = ss.draw(name), laid_out(name)
    assert (figure.get_size_inches() <= [6.5, 9.001]).all()
    assert len(named(figure, "card-")) == len(ss.explore(name).view("frontier"))
    assert "an optimal solution" in said(sheet, "legend") and "has crossed" not in said(
        sheet, "legend"
    )
    links = {shape.owner.link for shape in sheet.shapes} - {None}
    assert len(labelled(sheet)) == (9 if name == "adults-and-children" else len(links))  # its path
    assert min(np.ptp(picture.points[:, 1]) for picture in actors(sheet)) >= 10
    assert faults(figure) + collisions(sheet) == []


def test_three_couples_folded_fit_a_page():
    sheet = laid_out(ss.explore("couples").folded())
    assert fits(sheet, 6.5, 9)
    assert shapes(sheet, Pictured, "card-0") and collisions(sheet) == []


@pytest.mark.parametrize("type_size", [12, 14])
def test_the_missionaries_fill_a_slide(type_size):
    sheet = laid_out("missionaries", width=13.3, height=7.5, theme=ss.Theme(type_size=type_size))
    assert fits(sheet, 13.3, 7.5) and (inches(sheet) > [12.5, 6.4]).all()
    assert len(labelled(sheet)) == 17 + 12
    assert min(text.size for text in shapes(sheet, Text)) > 10
    assert collisions(sheet) == []


@pytest.mark.parametrize("direction", ["down", "right"])
@pytest.mark.parametrize(("index", "name"), list(enumerate(SMALL)))
def test_the_catalogue_in_each_direction(index, name, direction):
    space = ss.explore(name, **{"n": 2} if name in ("couples-island", "actors-agents") else {})
    theme = THEMES[(index + len(direction)) % 3]
    sheet = laid_out(space, layout="layers", direction=direction, theme=theme)
    assert len(sheet.spots) >= len(space.view("reachable"))
    assert fits(sheet, 6.5, 9) and collisions(sheet) == []


@pytest.mark.parametrize("name", ["couples", "bridge", "family", "two-boats", "elopements"])
def test_larger_trees_and_comparisons_fit_a_page_too(name):
    for sheet in laid_out(name, layout="tree"), laid_out(ss.compare(name)):
        assert fits(sheet, 6.5, 9) and collisions(sheet) == []


def test_the_missionaries_compared_keep_their_pictures():
    sheet = laid_out(ss.compare("missionaries"))
    assert actors(sheet, "card-1") and actors(sheet, "timeline-3")


def test_type_stays_legible_in_axes_that_shrink_later():
    figure = ss.draw("wolf-goat-cabbage", ax=Figure((7, 9)).subplots())
    figure.subplots_adjust(right=0.5)
    figure.draw_without_rendering()
    assert min(text.get_fontsize() for text in figure.axes[0].texts) == 7


@FEWER
@given(
    specs(most_states=60),
    st.sampled_from(["all", "frontier", "optimal"]),
    st.sampled_from([{"direction": "down"}, {"direction": "right"}, {"layout": "spring"}, {}]),
    st.sampled_from(THEMES),
    st.sampled_from([7, 9, 13]),
    st.sampled_from([(None, None), (3.3, None), (5, 4), (14, 8), (30, 30)]),
)
def test_random_puzzles_keep_to_their_size(spec, view, options, theme, type_size, size):
    theme, (width, height) = replace(ss.Theme.named(theme), type_size=type_size), size
    sheet = laid_out(puzzle_of(spec), view=view, theme=theme, width=width, height=height, **options)
    assert len(sheet.spots) and fits(sheet, width or np.inf, height or np.inf)
    assert collisions(sheet) == []


@pytest.mark.filterwarnings("ignore:.*legend is left out")
def test_a_figure_gives_things_up_in_order_but_keeps_its_type():
    stages, space = [], ss.explore("wolf-goat-cabbage")
    for width, height in (6.5, 9), (5, 5.6), (3.4, 6), (2.2, 6), (1.9, 5), (1.5, 1.5):
        sheet = laid_out(space, width=width, height=height, direction="down")
        assert fits(sheet, width, height) and collisions(sheet) == []
        assert {text.size for text in shapes(sheet, Text, "caption")} <= {9}
        cards = sum((shape.name or "").startswith("card-") for shape in sheet.shapes)
        is_full = any((shape.name or "").startswith("river-") for shape in sheet.shapes)
        stages.append((cards, is_full, len(labelled(sheet))))
        assert ("6 unsafe states" in said(sheet, "left_out")) == (cards == 10)
    assert stages == sorted(stages, reverse=True)
    assert (stages[0], stages[-1]) == ((16, True, 16), (0, False, 0))
    assert {(16, False), (10, False)} <= {stage[:2] for stage in stages}


def test_a_bare_figure_warns_when_it_gets_plainer():
    bare = {"caption": False, "legend": False}
    assert not {"title", "caption", "legend"} & {
        part_of(m) for m in laid_out("soldiers", **bare).shapes
    }
    with pytest.warns(UserWarning, match="dot is a state"):
        laid_out("soldiers", width=1.2, height=1.2, **bare)


def test_too_little_room_is_refused():
    with pytest.raises(ss.InputError, match="width of 1 and a height of 1 "):
        laid_out("soldiers", width=1, height=1, theme=ss.Theme(type_size=60))


def test_a_grid_of_axes_keeps_readable_type():
    figure = Figure()
    for ax, name in zip(figure.subplots(2, 2).flat, CLASSICS):
        ss.draw(name, ax=ax)
    figure.draw_without_rendering()
    for ax in figure.axes:
        assert min(text.get_fontsize() for text in ax.texts) >= 7
        assert all(ax.bbox.padded(1).contains(*t.get_window_extent().max) for t in ax.texts)


@pytest.mark.parametrize(
    "options", [{}, {"labels": "letters", "width": 4}, {"width": 3, "height": 3}]
)
def test_other_words_overflow_nothing(options, tmp_path):
    def doubled(text):
        return (
            {k: doubled(v) for k, v in text.items()}
            if isinstance(text, dict)
            else text + re.sub("{.*?}", "", text)
        )

    tables = {"language": "en"}
    for key, text in ENGLISH.templates.items():
        *outer, name = key.split(".")
        reduce(lambda table, part: table.setdefault(part, {}), outer, tables)[name] = doubled(text)
    wordy = tmp_path / "wordy.toml"
    wordy.write_text(tomli_w.dumps(tables), encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):  # where no Chinese font is installed
        for language in ("zh", wordy):
            for puzzle in (ss.load("wolf-goat-cabbage"), nasty_puzzle()):
                assert collisions(laid_out(translate(puzzle, language), **options)) == []
        assert faults(ss.draw("missionaries", language="zh", **options)) == []


def test_the_legend_says_what_a_colour_bar_and_the_numbers_of_layers_are_for():
    space = ss.explore("missionaries")
    values = {state: state._heads[0][0] for state in space.view("safe")}
    words = " ".join(texts(ss.draw(space, view="safe", color=values)))
    assert "a node's value" in words and "from the start (reached states only)" in words


@pytest.mark.parametrize(
    ("name", "size", "cards"),
    [("wolf-goat-cabbage", {"width": 3.2, "height": 3.6}, 10), ("couples", {}, 40)],
)
def test_springs_give_up_unsafe_states_before_their_cards(name, size, cards):
    sheet = laid_out(name, layout="spring", **size)
    assert len({shape.owner.state for shape in sheet.shapes if shape.owner.part == "card"}) == cards
    assert "unsafe states" in said(sheet, "left_out") and not collisions(sheet)


def test_dots_keep_apart_and_their_lines_are_explained():
    sheet = laid_out("couples", layout="spring", view="frontier", width=4)
    at, dot = sheet.spots.mean(axis=1), np.ptp(sheet.spots[0], axis=0).max()
    assert np.sort(np.linalg.norm(at[:, None] - at, axis=2))[:, 1].min() >= dot
    assert "into an unsafe state" in said(sheet, "legend")


@pytest.mark.parametrize(("labels", "has_island"), [("tuples", False), ("compact", True)])
def test_the_legend_has_an_island_only_if_cards_do(labels, has_island):
    sheet = laid_out(ss.Puzzle(["a", "b"], banks=["left", "island", "right"]), labels=labels)
    green = [s for s in sheet.shapes if getattr(getattr(s, "pen", None), "stroke", "") == GRASS]
    assert {shape.owner.part for shape in green} == ({"card", "legend"} if has_island else set())
