"""Cards and legends are read back from a sheet's shapes, and compared with their states."""

import numpy as np
import pytest
from hypothesis import given, settings
from measuring import collisions, laid_out, said, shapes
from strategies import puzzle_of, specs

import statespace as ss
from statespace.drawing.builders.casting import cast_of, remembered
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.options import read_options
from statespace.drawing.paper.sheet import Box, Dots, Mesh, Pictured, Polyline, Sheet, Text
from statespace.drawing.paper.theme import THEMES, Pen, lightness
from statespace.drawing.parts.cards import Cards, card_rows, picture_heights

LABELS = ["cards", "compact", "letters", "tuples"]


def party(*names, boat=None, rules=(), **more):
    actors = [ss.Actor(name) if isinstance(name, str) else name for name in names]
    return ss.Puzzle(actors, boat or ss.Boat(2), rules, **more)


COMMITTEE = party("Alan", "Alice", "Ben", "Cara", "Chen", "Dev")
KNIGHTS = party("red_knight", "red_squire", "blue_knight", "blue_squire")
SANDBANK = party("shepherd", "cat", banks=["right", "sandbank", "left"])
SWAP = party(ss.Actor("Ann"), ss.Actor("Bo", start="right", goal="left"))
CANOE = party(
    ss.Actor("dad", weight=85), ss.Actor("Ines", weight=35), boat=ss.Boat(2, max_weight=120)
)


def laid_side_by_side(puzzle, labels, theme="light", rows=2, **options):
    """The scene, and a sheet with all its cards at their smallest."""
    asked = read_options({"labels": labels, "depth": 3} | options)
    scene, theme = space_scene(ss.explore(puzzle), asked), THEMES[theme]
    cards, sheet = Cards(scene, theme, picture_heights(scene, theme)[-1], rows), Sheet(theme)
    sheet.box([0, 0, *((cards.size + 20) * [len(scene), 1])], Pen())
    for state in range(len(scene)):
        cards.draw(sheet, state, (cards.size + 20) * [state + 0.5, 0.5])
    return scene, sheet


def frame(sheet, name):
    return next(shape.points for shape in sheet.shapes if shape.name == name)


def side_of_bar(sheet, state, boat):
    [bar] = shapes(sheet, Box | Polyline, f"bar-{state}-{boat}")
    (left, _), (right, bottom) = frame(sheet, f"card-{state}")
    low, high = bar.points.min(axis=0), bar.points.max(axis=0)
    assert (high - low >= 3).all()
    if isinstance(bar, Box):
        assert left < low[0] < high[0] < right and high[1] == pytest.approx(bottom)
        return "between"
    return {(True, False): "left", (False, True): "right"}[
        np.isclose(low[0], left), np.isclose(high[0], right)
    ]


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("puzzle", ["missionaries", "two-boats", "couples-island", SANDBANK])
def test_a_dark_bar_is_on_each_boats_side(puzzle, labels):
    scene, sheet = laid_side_by_side(puzzle, labels, "print", depth=2)
    for state, node in enumerate(scene.nodes):
        for boat, bank in enumerate(node.boats.values()):
            side = bank if bank in ("left", "right") else "between"
            assert side_of_bar(sheet, state, boat) == side
    assert all(lightness(s.pen.fill) < 100 for s in sheet.shapes if s.owner.part == "bar")
    assert collisions(sheet) == []


def test_an_island_has_water_all_round_and_right_is_on_the_right():
    scene, sheet = laid_side_by_side(SANDBANK, "cards")
    for state, node in enumerate(scene.nodes):
        island, river = frame(sheet, f"bank-{state}-1"), frame(sheet, f"river-{state}")
        assert (island[0] - river[0] >= 2).all() and (river[1] - island[1] >= 2).all()
        assert np.ptp(island[:, 0]) > 10
        xs = [picture.points[:, 0].mean() for picture in shapes(sheet, Pictured, f"card-{state}")]
        from_left = np.bincount(island[:, 0].searchsorted(xs), minlength=3).tolist()
        assert from_left == [sum(heads) for heads in reversed(node._heads)]


@pytest.mark.parametrize(
    ("given", "drawn"),
    [
        ("right left", "left right"),
        ("east_bank ford west_bank", "west_bank ford east_bank"),
        ("right island home", "home island right"),
        ("near far island", "near island far"),
        ("右岸 左岸", "左岸 右岸"),
        ("shore island", "shore island"),
    ],
)
def test_banks_stand_where_their_names_say(given, drawn):
    cast = cast_of(party("a", banks=given.split()))
    assert [given.split()[bank] for bank in cast.order] == drawn.split()


@pytest.mark.parametrize("puzzle", [COMMITTEE, SWAP])
def test_each_actor_keeps_one_slot_which_is_filled_on_the_far_bank(puzzle):
    scene, sheet = laid_side_by_side(puzzle, "compact")
    initials, slots = [actor.initials for actor in scene.cast.actors], {}
    for state, node in enumerate(scene.nodes):
        letters, far = shapes(sheet, Text, f"card-{state}"), node._heads[1]
        assert [text.text for text in letters] == [x for x, n in zip(initials, far) if n]
        empty = sum(len(dots.points) for dots in shapes(sheet, Dots, f"slots-{state}-2"))
        assert empty == far.count(0)
        for text in letters:
            at = text.points.mean(axis=0) - frame(sheet, f"card-{state}")[0]
            assert slots.setdefault(text.text, at) == pytest.approx(at, abs=3.5)  # a bar's width


def test_a_group_shows_its_number_and_a_class_its_size():
    scene, sheet = laid_side_by_side("missionaries", "compact", view="reachable")
    for state, node in enumerate(scene.nodes):  # a small group has a slot for each member
        assert len(shapes(sheet, Pictured, f"card-{state}")) == sum(node._heads[1])
    scene, sheet = laid_side_by_side(ss.load("missionaries", m=6, c=5), "compact", view="reachable")
    for state, node in enumerate(scene.nodes):
        assert said(sheet, f"card-{state}").split() == [str(n) for n in node._heads[1] if n]
    sheet = laid_out(ss.explore("couples").folded(), labels="compact")
    assert "3 states" in [text.text for text in shapes(sheet, Text) if text.owner.part == "card"]


def test_a_hundred_compact_cards_of_ten_actors_take_under_two_thirds_of_a_page():
    scene = space_scene(ss.explore(party(*"abcdefghij")), read_options({"depth": 1}))
    scene, theme = scene.with_style(labels="compact"), THEMES["light"]
    least = picture_heights(scene, theme)[-1]
    sizes = np.array([Cards(scene, theme, least, rows).size for rows in card_rows(scene)])
    assert 100 * sizes.prod(axis=1).min() < 2 / 3 * 6.5 * 9 * 72**2
    assert 15 * sizes[:, 0].min() < 6 * 72


def test_tight_tuples_drop_their_brackets_but_a_users_text_keeps_them():
    scene, sheet = laid_side_by_side("missionaries", "tuples", view="reachable")
    start = f"card-{scene.states.start}"
    assert said(sheet, start) == "3,3,L" and np.ptp(frame(sheet, start)[:, 0]) < 28
    assert said(laid_side_by_side("missionaries", lambda _: "(a)")[1], start) == "(a)"


@settings(max_examples=25)
@given(specs())
def test_random_puzzles_get_tidy_cards(spec):
    for labels in LABELS:
        assert collisions(laid_side_by_side(puzzle_of(spec), labels, depth=1)[1]) == []


# The cast


def load_read(puzzle, letters):
    """None if they are read as nobody, or refused."""
    try:
        crossings = ss.check(puzzle, [[letters]]).solution.crossings
    except ss.InputError:
        return None
    return dict(crossings[0].trips[0].load) if crossings else None


@pytest.mark.parametrize(
    "names",
    [
        "Alan Alice Ann An_other Ben Cara Chen",
        "Maria Marta Mario Mo",
        "big_dragon big_drake bad_dodo B D",
        "Leon Leonie Leo",
    ],
)
def test_check_never_reads_a_tokens_letters_as_someone_else(names):
    puzzle = party(*names.split(), boat=ss.Boat(1))
    actors = cast_of(puzzle).actors
    assert len({actor.initials.casefold() for actor in actors}) == len(actors)
    assert len({actor.colour for actor in actors}) == len(actors)
    for given_actor, actor in zip(puzzle.actors, actors):
        assert len(actor.initials) <= 2
        meant = {given_actor.name: 1}
        assert load_read(puzzle, actor.symbol) == meant
        assert load_read(puzzle, actor.initials) in (meant, None)


def test_a_red_knight_is_red_and_has_a_mark_for_black_and_white():
    actors = cast_of(KNIGHTS).actors
    assert [actor.mark for actor in actors] == ["r", "r", "b", "b"]
    assert [np.argmax(list(bytes.fromhex(actor.colour[1:]))) for actor in actors] == [0, 0, 2, 2]
    assert "red knight" in said(laid_out(KNIGHTS), "legend")
    assert cast_of(party(ss.Actor("a_b", label="x_y"))).actors[0].label == "x_y"


def test_a_small_monkey_is_smaller_than_a_big_one():
    _, sheet = laid_side_by_side(party("big_monkey", "small_monkey"), "cards", depth=0)
    big, small = (np.ptp(m.points[:, 1]) for m in shapes(sheet, Pictured, "card-0"))
    assert small < 0.8 * big


@pytest.mark.parametrize("walkers", [4, 7])
def test_walkers_differ_in_gait_and_coat(walkers):
    actors = cast_of(ss.load("bridge", times=range(1, walkers + 1))).actors
    assert (actors[0].picture, actors[-1].picture) == ("runner", "elder")
    assert len({a.colour for a in actors}) == len({(a.picture, a.mark) for a in actors}) == walkers


@pytest.mark.parametrize("labels", LABELS)
def test_weights_and_the_boats_limit_are_in_the_figure(labels):
    legend = said(laid_out(CANOE, labels=labels), "legend")
    assert all(text in legend for text in ("dad weighs 85", "Ines weighs 35", "at most 120"))
    assert "最多载重 120" in said(laid_out(CANOE, labels=labels, language="zh"), "legend")
    assert "最多载重" not in said(laid_out(SWAP, labels=labels, language="zh"), "legend")


def test_memory_is_said_in_words_and_only_where_there_is_any():
    rules = [ss.Rule("Ann and previous.Ann or trips.Bo > 4", where="crossings")]
    space = ss.explore(party("Ann", "Bo", rules=rules))
    phrases = {tuple(remembered(space.puzzle._core, state)) for state in space.view("reachable")}
    assert {(), ("Ann just crossed",), ("trips of Bo: 1",)} <= phrases
    assert not any(phrase.endswith(" 0") for card in phrases for phrase in card)


@pytest.mark.parametrize("subject", ["wolf-goat-cabbage", "jugs"])
@pytest.mark.parametrize("labels", [None, "tuples"])
def test_a_worksheets_blanks_can_be_written_in(subject, labels):
    options = {"labels": labels} if subject != "jugs" else {"layout": "layers"}
    sheet = laid_out(subject, exercise=True, **options)
    assert (np.ptp(sheet.spots, axis=1) >= [0.65 * 72, 0.44 * 72]).all()


# The legend


def sign_of(shape):
    """What a reader would look up, whatever its size and place; None for what needs no key."""
    pen = shape.pen
    if isinstance(shape, Pictured):
        is_a_state = shape.picture.icon == "state.svg"  # which speaks for itself
        return None if is_a_state else (shape.picture.icon, shape.picture.coat)
    if isinstance(shape, Dots):
        return None if shape.size < 2 and not pen.stroke else (shape.marker, pen.fill)
    if isinstance(shape, Polyline) and pen.fill and len(shape.points) > 8:
        return "bar", pen.fill
    if isinstance(shape, Polyline) and pen.stroke and shape.owner.part in ("edge", "legend"):
        return "line", pen.stroke, pen.dash
    if isinstance(shape, Box) and pen.dash:
        return "outline", pen.stroke, pen.dash
    if isinstance(shape, Box) and pen.fill and pen.stroke and shape.radius > 3.5:
        return "token or island", pen.stroke
    return None


TIRED = party("Ann", "Bo", rules=[ss.Rule("Ann and previous.Ann", where="crossings")])
FIGURES = [
    *((puzzle, {}) for puzzle in (KNIGHTS, SANDBANK, SWAP, CANOE, TIRED, "bridge", "jugs")),
    *(("wolf-goat-cabbage", {"labels": labels}) for labels in [*LABELS, "none"]),
    *(("wolf-goat-cabbage", {"layout": layout}) for layout in ("spring", "cube", "tree")),
    ("wolf-goat-cabbage", {"exercise": True}),
    ("wolf-goat-cabbage", {"view": "optimal"}),
    ("missionaries", {"view": "all", "width": 12, "height": 12}),
    ("missionaries", {"layout": "lattice"}),
    ("missionaries", {"layout": "tree", "search": "dfs"}),
    ("two-boats", {"labels": "compact", "depth": 1}),
    ("couples-island", {}),
    (SANDBANK, {"labels": "compact"}),
    (COMMITTEE, {}),
    (ss.load("bridge", times=(1, 2, 5, 8, 9)), {}),
    (ss.search("wolf-goat-cabbage", "bfs"), {}),
    (ss.load("bridge", times=(1, 2)), {"paths": []}),
]


@pytest.mark.parametrize(("subject", "options"), FIGURES)
def test_the_legend_explains_every_sign_that_is_drawn_and_no_other(subject, options):
    sheet = laid_out(subject, **options)
    explained = {sign_of(shape) for shape in sheet.shapes if shape.owner.part == "legend"}
    drawn = {sign_of(shape) for shape in sheet.shapes if shape.owner.part != "legend"}
    if shapes(sheet, Mesh):  # among dots, lines are paler than their samples
        explained = {sign for sign in explained if sign and sign[0] != "line"}
        drawn = {sign for sign in drawn if sign and sign[0] != "line"}
    assert explained - {None} == drawn - {None}

    legend = said(sheet, "legend")
    labels = [shape for shape in sheet.shapes if shape.owner.part == "label"]
    assert labels or "A line's" not in legend
    assert ("in brackets" in legend) == any(
        "(" in getattr(label, "text", "") for label in labels if options.get("labels") != "tuples"
    )


@pytest.mark.parametrize(
    "pair",
    [
        "dwarves/dwarf",
        "Wolves/Wolf",
        "agents/agent",
        "spies/spy",
        "loaves/loaf",
        "knives/knife",
        "olives/olive",
        "valves/valve",
        "fishermen/fisherman",
        "Women/Woman",
        "mice/mouse",
        "police/police",
        "oxen/ox",
        "geese/goose",
        "heroes/hero",
        "canoes/canoe",
        "buses/bus",
        "genies/genie",
        "cacti/cactus",
        "emus/emu",
        "UFOS/UFOS",
    ],
)
def test_a_legend_names_one_of_a_group(pair):
    plural, singular = pair.split("/")
    [actor] = cast_of(ss.Puzzle([ss.Actor(plural, 4)])).actors
    assert (actor.label, actor.singular) == (plural, singular)


def test_the_legend_reads_out_its_compact_card():
    sheet = laid_out("wolf-goat-cabbage", labels="compact")
    assert "Here: farmer and goat." in said(sheet, "legend")
    example = [shape.picture.icon for shape in shapes(sheet, Pictured, "legend")][4:]
    assert example == ["farmer", "goat"]
    worksheet = laid_out("wolf-goat-cabbage", labels="compact", exercise=True)
    assert "Here: farmer, wolf, goat and cabbage." in said(worksheet, "legend")
    assert {dots.size > 15 for dots in shapes(worksheet, Dots)} == {True}  # slots to write in


@pytest.mark.parametrize("puzzle", [COMMITTEE, party(*"abcde"), party(*"abc")])
def test_the_example_has_the_shape_of_the_figures_cards(puzzle):
    sheet = laid_out(puzzle, labels="compact")
    outlines = [box for box in shapes(sheet, Box, "legend") if box.pen.stroke and not box.pen.fill]
    [example], card = (
        (np.ptp(box.points, axis=0) for box in outlines),
        np.ptp(sheet.spots[0], axis=0),
    )
    assert example[0] / example[1] == pytest.approx(card[0] / card[1], rel=0.15)
