"""A `Problem`'s pictures of its states, and the axes of a figure that is placed by `pos`."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from measuring import collisions, laid_out, said, shapes
from PIL import Image

import statespace as ss
from statespace.drawing.paper.sheet import Pictured, Text


def bar(n):
    """Its paint says which state it is of."""
    return (
        f'<svg viewBox="0 0 60 20"><rect width="60" height="10" fill="#ff00{n:02x}"/>'
        f'<text y="18" font-size="8" fill="currentColor">{n}</text></svg>'
    )


def ladder(top=3, **more):
    moves = {"moves": lambda n: {"up": min(n + 1, top)}, "is_goal": lambda n: n == top}
    return ss.Problem(0, **moves, **{"picture": bar, **more})


def states_in(pictured):
    return [int(shape.picture.layers[0].fill[-2:], 16) for shape in pictured]


def type_sizes(sheet):
    return [
        shape.picture.smallest_type * np.ptp(shape.points[:, 1]) / shape.picture.height
        for shape in shapes(sheet, Pictured)
    ]


@pytest.mark.parametrize(
    "options", [{}, {"layout": "tree"}, {"layout": "spring"}, {"pos": lambda n: (n, n % 2)}]
)
def test_each_card_shows_its_own_state(options):
    sheet = laid_out(ladder(), **options)
    assert [states_in(shapes(sheet, Pictured, f"card-{n}")) for n in range(4)] == [
        [0],
        [1],
        [2],
        [3],
    ]
    assert collisions(sheet) == []


def test_a_storyboard_and_a_gif_show_each_state_in_turn(tmp_path):
    solution = ss.explore(ladder()).shortest_path()
    assert states_in(shapes(laid_out(solution), Pictured)) == [0, 1, 2, 3]
    lit = replace(ladder(1), picture=lambda n: bar(255 * n))
    ss.export(ss.explore(lit).shortest_path(), tmp_path / "up.gif")
    with Image.open(tmp_path / "up.gif") as gif:
        blues = []
        for frame in 0, gif.n_frames - 1:
            gif.seek(frame)
            red, green, blue = np.asarray(gif.convert("RGB")).T
            blues.append(np.median(blue[(red > 240) & (green < 15)]))
    assert blues[0] < 15 and blues[1] > 240


@pytest.mark.parametrize("size", [2.2, 3, 4.5, 9])
@pytest.mark.parametrize("name", ["jugs", "hanoi"])
def test_no_text_in_a_picture_is_under_seven_points(name, size):
    for subject in name, ss.explore(name).shortest_path():
        sheet = laid_out(subject, width=size, height=size)
        assert min(type_sizes(sheet), default=7) > 6.999 and collisions(sheet) == []


def test_where_pictures_do_not_fit_cards_show_the_texts():
    tiny_print = ladder(picture=lambda n: bar(n).replace('"8"', '"0.1"'))
    for sheet in laid_out(tiny_print), laid_out(ladder(), labels="letters"):
        assert not shapes(sheet, Pictured) and said(sheet, "card-2") == "2"
    assert said(laid_out(ss.explore(tiny_print).shortest_path()), "plaque-2") == "2"
    with pytest.warns(UserWarning, match="no room for the labels"):
        laid_out(tiny_print, labels="cards")


def test_an_exercise_shows_only_the_start():
    assert states_in(shapes(laid_out(ladder(), exercise=True), Pictured)) == [0]


def test_pictures_are_made_once_and_only_for_cards():
    asked = []
    long = ladder(250, picture=lambda n: asked.append(n) or bar(n))
    laid_out(long)
    assert asked == []
    laid_out(long, depth=2)
    assert asked == [0, 1, 2]


def test_pictures_follow_the_theme():
    [dark, *_], [grey, *_] = (
        shapes(laid_out(ladder(), theme=t), Pictured) for t in ("dark", "print")
    )
    assert dark.picture.coat == ss.Theme.named("dark").ink
    assert len(set(bytes.fromhex(grey.picture.layers[0].fill[1:]))) == 1


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (lambda n: 1 / 0, "its function raised ZeroDivisionError"),
        (lambda n: None, "expected SVG text, not None"),
        (lambda n: "<svg", "this is not an SVG"),
        (lambda n: '<svg viewBox="0 0 9 9"><image/></svg>', ".*cannot have <image>$"),
    ],
)
def test_a_bad_picture_names_its_state(picture, message, tmp_path):
    problem = ladder(picture=lambda n: picture(n) if n == 2 else bar(n))
    with pytest.raises(ss.InputError, match=f"the picture of the state '2': {message}"):
        ss.draw(problem, tmp_path / "bad.svg")
    assert not list(tmp_path.iterdir())


def elements(name, state, tag, **parameters):
    svg = ElementTree.fromstring(ss.load(name, **parameters).picture(state))
    return svg.findall(f"{{*}}{tag}")


def test_the_classics_show_their_states():
    assert [text.text for text in elements("jugs", (1, 3), "text")] == ["A", "1/4", "B", "3/3"]
    waters = [p.get("d") for p in elements("jugs", (1, 3), "path") if p.get("fill") == "#6db8ea"]
    levels = [float(water.split()[1].partition("H")[0]) for water in waters]
    [ground] = {float(water.partition("V")[2].partition("q")[0]) + 1.5 for water in waters}
    assert ground - levels[1] == pytest.approx(3 * (ground - levels[0]))

    tiles = elements("eight-puzzle", "867254301", "text")
    assert "".join(tile.text for tile in tiles) == "86725431"
    assert [tile.get("x") for tile in tiles[-2:]] == [tiles[0].get("x"), tiles[2].get("x")]

    pegs = {float(text.get("x")): text.text for text in elements("hanoi", "CAC", "text")}
    discs = sorted(
        tuple(float(rect.get(key)) for key in ("width", "x", "y"))
        for rect in elements("hanoi", "CAC", "rect")
        if rect.get("rx") == "2"
    )
    assert "".join(pegs[x + width / 2] for width, x, _ in discs) == "CAC"
    assert discs[0][2] < discs[2][2] == discs[1][2]


@pytest.mark.parametrize("subject", ["jugs", "hanoi", "eight-puzzle"])
def test_the_classics_have_pictures_by_default(subject):
    if subject == "eight-puzzle":
        subject = ss.search(subject, "astar", heuristic="manhattan")
    sheet = laid_out(subject)
    assert len(shapes(sheet, Pictured)) == len(sheet.spots) and collisions(sheet) == []


def axis(sheet, part, along):
    """Its title, and where each value stands."""
    *values, title = shapes(sheet, Text, part)
    return title.text, {value.text: value.points[:, along].mean() for value in values}


@pytest.mark.parametrize("sizes", [(4, 3), (170, 11)])
def test_the_jugs_stand_at_their_litres(sizes):
    sheet = laid_out(ss.load("jugs", sizes=sizes), width=6, height=6)
    (x_title, xs), (y_title, ys) = axis(sheet, "axis-across", 0), axis(sheet, "axis-up", 1)
    assert (x_title, y_title) == ("litres in jug A", "litres in jug B")
    (left, top), (right, bottom) = np.percentile(sheet.spots.mean(axis=1), [0, 100], axis=0)
    assert xs == pytest.approx({n: left + (right - left) * int(n) / sizes[0] for n in xs})
    assert ys == pytest.approx({n: bottom + (top - bottom) * int(n) / sizes[1] for n in ys})
    assert min(len(xs), len(ys)) >= 4 and (sheet.size <= 6 * 72).all()


def test_axes_for_any_positions():
    sheet = laid_out(ladder(), pos=lambda n: (n / 10 - 0.1, 5), axis_labels=("time", "height"))
    assert {"-0.10", "0.00", "0.20"} <= set(axis(sheet, "axis-across", 0)[1])
    assert said(sheet, "axis-up") == "5 height" and collisions(sheet) == []
    assert "水壶 A" in said(laid_out("jugs", language="zh"), "axis-across")
    for other in {"layout": "spring"}, {"exercise": True}, {"pos": lambda state: state[::-1]}:
        assert not said(laid_out("jugs", **other), "axis-across")
    with pytest.raises(ss.InputError, match="only to a figure that is placed by pos"):
        laid_out("hanoi", axis_labels=("x", "y"))
    with pytest.raises(ss.InputError, match="expected two texts"):
        laid_out("jugs", axis_labels="x")
