"""The explorer page, in a real browser."""

import re
import shutil

import pytest
from helpers import NASTY, jugs, nasty_puzzle
from playwright.sync_api import expect, sync_playwright

import statespace as ss

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a puzzle's page. Any console message or request but the page's own fails the test."""
    page = browser.new_page(viewport={"width": 1300, "height": 850}, reduced_motion="reduce")
    file, noise = tmp_path / "page.html", []
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", noise.append)
    page.on("request", lambda request: request.url != file.as_uri() and noise.append(request.url))

    def opened(puzzle, framed=False):
        ss.export(puzzle, file)
        if framed:
            file.write_text(f"<meta charset=utf-8>{ss.explorer(puzzle)._repr_html_()}", "utf-8")
        page.goto(file.as_uri())
        return page

    yield opened
    page.close()
    assert noise == []


def board(page, *actors):
    for actor in actors:
        page.get_by_role("button", name=f"{actor}, at").and_(page.locator(":enabled")).first.click()


def cross(page, *actors, to=""):
    board(page, *actors)
    page.get_by_role("button", name=f"Cross to {to}").click()


def says(page, words):
    expect(page.get_by_role("status")).to_contain_text(words)


def score(page):
    return [page.locator(f"#{name}").inner_text() for name in ("spent", "optimum", "left")]


def test_wolf_goat_and_cabbage_lost_once_and_played_to_the_end(visit):
    page = visit("wolf-goat-cabbage")
    cross(page, "goat")
    says(page, "no rower")
    cross(page, "farmer", "wolf")
    says(page, "over capacity")
    page.get_by_role("button", name="goat, in the boat").click()
    cross(page)
    says(page, "Lost: the goat eats the cabbage (left)")
    page.get_by_role("button", name="Undo").click()

    for cargo in [["goat"], [], ["cabbage"], ["goat"], ["wolf"], []]:
        cross(page, "farmer", *cargo)
    assert score(page) == ["6", "7", "1"]
    board(page, "wolf")
    says(page, "There is no boat at right")
    cross(page, "farmer", "goat")
    says(page, "Solved! That is optimal.")
    assert (page.locator("#trail path").count(), page.locator("#trail .been").count()) == (7, 7)
    page.get_by_role("button", name="Copy moves").click()
    says(page, "The moves are")
    assert ss.check("wolf-goat-cabbage", page.locator("#moves").input_value()).valid
    page.get_by_role("button", name="Reset").click()
    assert score(page) == ["0", "7", "7"]


def test_the_diagram(visit):
    page = visit("missionaries")
    page.get_by_role("button", name="Fit").click()
    goal = page.locator("#diagram text", has_text=re.compile("^goal$")).bounding_box()
    page.mouse.click(goal["x"] + goal["width"] / 2, goal["y"] + goal["height"] * 2)
    says(page, "This state is a goal")
    assert page.locator(".bank").last.locator(".actor").count() == 6

    for group in ("unsafe", "unreachable"):
        page.get_by_label(group, exact=True).uncheck()
        assert page.locator(f"#diagram .{group}:visible").count() == 0
        page.get_by_label(group, exact=True).check()
        assert page.locator(f"#diagram .{group}:visible").count() > 0

    def window():
        return [float(n) for n in page.locator("#diagram").get_attribute("viewBox").split()]

    before = window()
    page.get_by_role("button", name="Zoom in").click()
    assert window()[2] < before[2]
    before = window()
    page.locator("#diagram").press("ArrowRight")
    assert window()[0] > before[0]


@pytest.mark.parametrize(
    "puzzle", ["bridge", "two-boats", "couples-island", jugs(), nasty_puzzle()]
)
def test_hints_from_the_keyboard_give_moves_that_check_accepts(visit, puzzle):
    page, space = visit(puzzle), ss.explore(puzzle)
    for _ in space.shortest_path().crossings:
        page.keyboard.type("hc")
    says(page, "That is optimal")
    assert score(page)[0] == str(space.summary().optimum)
    assert ss.check(space, page.locator("#moves").input_value()).excess == 0


def test_boats_that_leave_together(visit):
    page = visit(
        ss.Puzzle(
            [ss.Actor("guard"), ss.Actor("thief"), ss.Actor("relief", start="right", goal="any")],
            [ss.Boat(name="out"), ss.Boat(name="back", start="right")],
            [ss.Rule("thief and not guard and not relief", "the thief escapes")],
            simultaneous=True,
        )
    )
    cross(page, "guard", "relief")
    says(page, "while the boats are afloat, the thief escapes")
    cross(page, "thief")
    says(page, "Solved")


def test_playing_a_solution_on_a_phone(visit):
    page = visit("wolf-goat-cabbage")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.clock.install()
    page.get_by_label("An optimal solution").select_option(index=1)
    page.get_by_role("button", name="Step").click()
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(10_000)
    second = list(ss.explore("wolf-goat-cabbage").optimal_paths())[1]
    assert ss.check("wolf-goat-cabbage", page.locator("#moves").input_value()).solution == second


def test_tab_and_enter_board_the_boat(visit):
    page = visit("wolf-goat-cabbage")
    page.get_by_role("button", name="farmer, at").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="farmer, in the boat")).to_be_focused()


def test_text_stays_text_in_a_notebook_frame_too(visit):
    frame = visit(nasty_puzzle(), framed=True).frame_locator("iframe")
    expect(frame.locator("h1")).to_have_text(NASTY[2])
    frame.get_by_role("button", name=f"{NASTY[0]}, at").click()
    frame.get_by_role("button", name="Cross to").click()
    expect(frame.get_by_role("status")).to_contain_text(NASTY[5])


def test_an_unsolvable_puzzle_says_so(visit):
    page = visit(ss.load("missionaries", m=4, c=4))
    page.get_by_role("button", name="Hint").click()
    says(page, "Only 11 states can be reached")


@pytest.mark.parametrize("name", [name for name in ss.CATALOGUE if name != "couples-island"])
def test_classic_pages_are_small(name):
    assert len(ss.explorer(name).html.encode()) < 150_000


def test_a_large_page_is_refused():
    with pytest.raises(ss.TooLarge, match="12,000 states"):
        ss.explorer(ss.explore("couples-island", n=5))
