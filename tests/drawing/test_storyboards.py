"""Storyboards and GIFs are read back, by where things stand, and compared with their solutions."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from measuring import collisions, said, shapes
from PIL import Image, ImageSequence
from strategies import puzzle_of, specs

import statespace as ss
from statespace.drawing.builders.dispatch import scenes_of_motion
from statespace.drawing.builders.from_solution import storyboard_scene
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.formats.animation import gif
from statespace.drawing.layouts.storyboard import motion, storyboard
from statespace.drawing.options import Options
from statespace.drawing.paper.sheet import Box, Pictured, Sheet, Size, Text
from statespace.drawing.paper.theme import THEMES, Pen
from statespace.drawing.rendering import motion_frames

LIGHT = THEMES["light"]
RIVERS = [
    "wolf-goat-cabbage",
    "missionaries",
    "couples",
    "bridge",
    "soldiers",
    "adults-and-children",
    "family",
    "two-boats",
    "couples-island",
    "elopements",
]


@cache
def solved(name):
    return ss.explore(name).shortest_path()


def board(solution, theme=LIGHT, labels=None, **size):
    return storyboard(storyboard_scene(solution, labels), theme, Size(**size))


def named(sheet, name):
    return next(shape for shape in sheet.shapes if shape.name == name)


def seen(sheet, part):
    """The pictures of actors there, and the numbers or times beside them."""
    icons = [shape.picture.icon for shape in shapes(sheet, Pictured, part)]
    numbers = [shape.text for shape in shapes(sheet, Text, part) if shape.text.isdigit()]
    return Counter([icon for icon in icons if icon not in ("boat", "torch")] + numbers)


def expected(cast, heads):
    shown = Counter()
    for actor, count in zip(cast.actors, heads):
        shown.update([actor.picture] * count)
        if badge := actor.time or actor.mark or actor.weight:
            shown.update([badge] * count)
    return shown


def middles(sheet, part):
    return [shape.points[:, 0].mean() for shape in shapes(sheet, Pictured, part)]


@pytest.mark.parametrize("name", RIVERS)
def test_each_scene_shows_who_crosses_and_who_waits(name):
    solution = solved(name)
    puzzle, cast, sheet = (
        solution.puzzle,
        storyboard_scene(solution).cast,
        board(solution, width=8, height=22),
    )
    boats = [boat.name for boat in puzzle._core.boats]
    for index, state in enumerate(solution.states):
        panel, ashore = f"panel-{index}", np.array(state._heads)
        labels = {m.text: m.points[:, 0].mean() for m in shapes(sheet, Text, panel)}
        banks = np.array([labels[bank] for bank in puzzle.banks])
        assert list(banks) == sorted(banks)
        trips = solution.crossings[index].trips if index < len(solution) else ()
        for trip in trips:
            boat = boats.index(trip.boat)
            ends = [puzzle.banks.index(trip.origin), puzzle.banks.index(trip.destination)]
            ashore[ends[0]] -= puzzle._core.leg(trip).load
            assert seen(sheet, f"aboard-{index}-{boat}") == expected(
                cast, puzzle._core.leg(trip).load
            )
            assert all(
                min(banks[ends]) < x < max(banks[ends])
                for x in middles(sheet, f"aboard-{index}-{boat}")
            )
            tail = named(sheet, f"trip-{index}-{boat}").points[0, 0]
            tip = named(sheet, f"head-trip-{index}-{boat}").points[0, 0]
            assert [abs(banks - x).argmin() for x in (tail, tip)] == ends
        for bank, heads in enumerate(ashore):
            assert seen(sheet, f"ashore-{index}-{bank}") == expected(cast, heads)
            assert all(
                abs(banks - x).argmin() == bank for x in middles(sheet, f"ashore-{index}-{bank}")
            )
        for boat, bank in enumerate(state._moorings):
            if boats[boat] not in [trip.boat for trip in trips]:
                [hull] = shapes(sheet, Pictured, f"aboard-{index}-{boat}")
                x = np.interp(bank, [0, len(banks) - 1], hull.points[:, 0])  # the end by the shore
                assert abs(banks - x).argmin() == bank


def assert_tidy(sheet):
    """Only a hull may overlap anything: it hides its passengers' feet."""
    hulls = {id(shape) for shape in shapes(sheet, Pictured) if shape.picture.icon == "boat"}
    rest = Sheet(sheet.theme)
    rest.shapes = [shape for shape in sheet.shapes if id(shape) not in hulls]
    assert collisions(rest) == []


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", RIVERS)
def test_storyboards_are_tidy_and_fit_the_page(name, theme):
    sheet = board(solved(name), THEMES[theme])
    assert_tidy(sheet)
    assert (sheet.size <= [6.5 * 72, 9 * 72]).all()


@pytest.mark.parametrize(("width", "height"), [(3.3, 20), (13.3, 7.5), (4, 4.5), (9, 3)])
@pytest.mark.parametrize("name", ["missionaries", "bridge", "two-boats", "jugs"])
def test_a_given_size_holds(name, width, height):
    sheet = board(solved(name), width=width, height=height)
    assert_tidy(sheet)
    assert (sheet.size <= [72 * width, 72 * height]).all()


def test_a_storyboard_too_long_for_scenes_has_a_card_for_each_state():
    solution = solved("couples-island")
    sheet, cast = board(solution), storyboard_scene(solution).cast
    assert "A card shows" in said(sheet, "left_out")
    for index, state in enumerate(solution.states):
        shores = named(sheet, f"bank-{index}-1").points[:, 0]
        banks = shores.searchsorted(middles(sheet, f"card-{index}"))
        assert np.bincount(banks, minlength=3).tolist() == list(map(sum, state._heads))
        assert seen(sheet, f"card-{index}") == expected(cast, np.sum(state._heads, axis=0))


def test_a_storyboard_too_small_for_pictures_lists_its_steps():
    smaller = board(solved("wolf-goat-cabbage"), width=2.25, height=1.7)
    steps = [f"({n}) {c.label}" for n, c in enumerate(solved("wolf-goat-cabbage").crossings, 1)]
    assert said(smaller, "steps") == " ".join(steps)


def test_headings_give_each_crossing_and_the_time_so_far():
    solution = solved("bridge")
    sheet = board(solution)
    for n, (crossing, time) in enumerate(zip(solution.crossings, solution.costs[1:])):
        assert said(sheet, f"heading-{n}") == f"{n + 1} {crossing.label} (time so far: {time})"
    assert said(sheet, "heading-5") == "The end"
    icons = {shape.picture.icon for shape in shapes(sheet, Pictured)}
    assert icons == {"torch", "runner", "walker", "person", "elder"}


def test_a_bank_called_right_is_on_the_right():
    puzzle = ss.Puzzle([ss.Actor("old_lion")], ss.Boat(1), banks=["right", "left"])
    sheet = board(ss.explore(puzzle).shortest_path())
    names = {text.text: text.points[:, 0].mean() for text in shapes(sheet, Text, "panel-1")}
    [lion] = [m.points[:, 0].mean() for m in shapes(sheet, Pictured) if m.owner.part == "ashore"]
    assert names["left"] < names["right"] and lion == pytest.approx(names["left"], abs=5)
    assert named(sheet, "head-trip-0-0").points[0, 0] < named(sheet, "trip-0-0").points[0, 0]
    assert "old lion" in said(sheet, "heading-0")


def test_a_problem_shows_its_states_under_its_moves():
    solution = solved("jugs")
    sheet = board(solution, labels="letters")
    for n, (state, crossing) in enumerate(zip(solution.states, solution.crossings)):
        assert said(sheet, f"plaque-{n}") == solution.puzzle.text(state)
        assert said(sheet, f"heading-{n}") == f"{n + 1} {crossing.label}"


def test_letters_and_crowds():
    sheet = board(solved("wolf-goat-cabbage"), labels="letters")
    assert [said(sheet, part) for part in ("ashore-0-0", "aboard-0-0")] == ["W C", "F G"]
    crowd = ss.explore("missionaries", m=20, c=9, seats=6).shortest_path()
    sheet = board(crowd)
    assert_tidy(sheet)
    for n, state in enumerate(crowd.states[:-1]):
        parts = [f"ashore-{n}-0", f"aboard-{n}-0", f"ashore-{n}-1"]
        assert sum(int(t) for part in parts for t in said(sheet, part).split()) == 29
        waiting = 1 - state._moorings[0]
        counts = [str(count) for count in state._heads[waiting] if count]
        assert said(sheet, f"ashore-{n}-{waiting}").split() == counts


def test_what_a_storyboard_refuses():
    with pytest.raises(ss.InputError, match="labels"):
        ss.storyboard("missionaries", labels="tuples")
    with pytest.raises(ss.TooLarge, match="200 steps"):
        ss.storyboard(ss.explore("soldiers", n=51))


@pytest.mark.parametrize("name", ["wolf-goat-cabbage", "two-boats"])
def test_the_boat_crosses_while_the_ring_follows_the_solution(name):
    space, solution = ss.explore(name), solved(name)
    story = storyboard_scene(solution)
    diagram = space_scene(space, Options(view="optimal", paths=[solution]))
    frames = [sheet for sheet, _ in motion(story, diagram, LIGHT, Size())]
    assert len(frames) == 13 * len(solution) + 1
    for n, state in enumerate(solution.states):
        resting = frames[13 * n]
        for bank, heads in enumerate(state._heads):
            assert seen(resting, f"ashore-{n}-{bank}") == expected(story.cast, heads)
        [card] = [
            at for at, text in enumerate(diagram.writing.texts) if text == space.puzzle.text(state)
        ]
        ring = named(resting, "now").points
        assert ring.mean(axis=0) == pytest.approx(resting.spots[card].mean(axis=0))
    for n, panel in enumerate(story.panels[:-1]):
        for leg in panel.legs:
            hull = [middles(frame, f"aboard-{n}-{leg.boat}")[-1] for frame in frames[13 * n :][:13]]
            assert hull == sorted(hull, reverse=leg.destination < leg.origin)
            assert len(set(hull)) > 7


def test_motion_without_a_diagram_says_so():
    first, _ = next(motion(storyboard_scene(solved("missionaries")), None, LIGHT, Size()))
    assert "too large for a diagram" in said(first, "left_out")


def test_a_gif_holds_its_frames_and_their_times(tmp_path):
    still = Sheet(replace(LIGHT, transparent=True))
    still.box([0, 0, 72, 36], Pen(), name="paper")
    still.box([0, 24, 72, 36], Pen("#0000ff"))
    frames = []
    for step in range(3):
        frames.append((sheet := Sheet(still.theme), 0.2 * (step + 1)))
        sheet.shapes += still.shapes
        sheet.box([24 * step, 0, 24 * step + 24, 12], Pen("#ff0000"))
    (path := tmp_path / "steps.gif").write_bytes(gif(frames))
    with Image.open(path) as image:
        for step, frame in enumerate(ImageSequence.Iterator(image)):
            pixels = np.array(frame.convert("RGB"))[9::18, 18::36].tolist()
            assert pixels[0] == [[255, 0, 0] if at == step else [255] * 3 for at in range(3)]
            assert pixels[2] == [[0, 0, 255]] * 3
            assert frame.info["duration"] == 200 * (step + 1)
        assert (image.n_frames, image.info["loop"]) == (3, 0)


def test_a_solution_exports_to_a_gif_of_the_size_given(tmp_path):
    solution = ss.explore("missionaries", m=1, c=1).shortest_path()
    for name in "ab":
        ss.export(solution, tmp_path / f"{name}.gif", width=5, height=3)
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()
    with Image.open(tmp_path / "a.gif") as image:
        assert image.convert("RGB").getpixel((1, 1)) == (255, 255, 255)
        assert image.width <= 5 * 110 and image.height <= 3 * 110
        assert len({frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(image)}) > 10


@settings(max_examples=25)
@given(specs())
def test_random_puzzles_get_tidy_storyboards_with_everyone_in_each_scene(spec):
    space = ss.explore(puzzle_of(spec))
    assume(space.summary().solvable)
    solution = space.shortest_path()
    sheet = board(solution, labels="letters")
    assert_tidy(sheet)
    for index in range(len(solution.states)):
        discs = [m for m in shapes(sheet, Box) if m.owner.numbers[:-1] == (index,)]
        assert len(discs) == sum(solution.puzzle._core.counts)


def test_a_users_icons_reach_the_file(tmp_path):
    """Their paths start from the puzzle file's folder."""
    Image.new("RGB", (8, 8), "#ff00ff").save(tmp_path / "ann.png")
    (tmp_path / "pea.svg").write_text(
        '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#00ff00"/></svg>'
    )
    actors = 'ann = { icon = "ann.png" }\npea = { icon = "pea.svg" }'
    (tmp_path / "p.toml").write_text(f"format = 1\n[actors]\n{actors}\n[boat]\ncapacity = 2")
    ss.storyboard(tmp_path / "p.toml", tmp_path / "p.png")
    with Image.open(tmp_path / "p.png") as image:
        colours = {colour: n for n, colour in image.convert("RGB").getcolors(2**24)}
    assert min(colours[255, 0, 255], colours[0, 255, 0]) > 2_000


def test_wide_scenes_stand_side_by_side_and_not_in_one_tall_column():
    sheet = board(ss.explore("bridge", times=[1, 1, 4, 4, 4], seats=3).shortest_path())
    first, second = (named(sheet, f"panel-{index}").points for index in (0, 1))
    assert first[0, 1] == pytest.approx(second[0, 1]) and first[1, 0] < second[0, 0]
    assert collisions(sheet) == []


@pytest.mark.parametrize(
    ("name", "asked", "view"),
    [("bridge", None, "optimal"), ("bridge", "safe", "safe"), ("missionaries", None, "reachable")],
)
def test_a_crowded_diagram_beside_the_river_keeps_to_the_optimal_states(name, asked, view):
    space = ss.explore(name)
    options = Options(view=asked)
    [(first, _), *_] = motion_frames(*scenes_of_motion(space, options), options)
    assert len(first.spots) == len(space.view(view))
