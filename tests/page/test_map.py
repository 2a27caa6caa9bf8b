"""The explorer's map and its menu of solutions, in a real browser."""

import pytest
from playing import WGC, unpacked
from playwright.sync_api import expect

import statespace as ss

# The map


def test_the_map_keeps_the_secret_until_it_is_asked(visit):
    you, graph = visit("missionaries"), ss.explore("missionaries").graph
    assert you.cards() == 1 and "11" not in you.find("main").inner_text()
    you.cross("missionary")
    you.keys("uuss")
    assert (you.cards(), you.cards(".unsafe")) == (4, 1)

    you.click("Show the whole map", "Show the distance")
    assert (you.cards(), you.cards(".unsafe")) == (len(graph), 12)
    for kind, count in [("unsafe", 12), ("unreachable", 4)]:
        you.find(f"#{kind}").uncheck()
        assert you.cards() == len(graph) - count
        you.find(f"#{kind}").check()

    you.find("#known .card.goal").click()
    you.says("You are looking at a goal.")
    assert all(label.endswith("right bank") for label in you.pieces)
    assert you.text("counters").split("\n")[:4] == [
        "your crossings",
        "2",
        "your distance left",
        "9",
    ]


def test_my_state_stays_drawn_and_can_be_found(visit):
    you = visit("missionaries")
    you.cross("missionary")
    you.find("#unsafe").uncheck()
    you.click("Show the whole map", "Zoom in", "Zoom in", "Zoom in")
    assert you.cards(".unsafe") == 1 and you.is_on_map(".ring.here")
    you.find("#map").focus()
    for _ in range(12):
        you.page.keyboard.press("ArrowDown")
    assert not you.is_on_map(".ring.here")
    you.click("Find me")
    assert you.is_on_map(".ring.here")


def test_a_drag_pans_and_picks_nothing(visit):
    you = visit(WGC)
    you.keys("s")
    x, y = you.middle(you.find("#known .card").first)
    you.page.mouse.move(x, y)
    you.page.mouse.down()
    you.page.mouse.move(x + 40, y + 20, steps=2)
    you.page.mouse.up()
    assert you.middle(you.find("#known .card").first) == pytest.approx((x + 40, y + 20), abs=1)
    you.says("Click those")


def test_a_crowded_map_is_folded_and_each_card_is_its_own(visit):
    space = ss.explore("couples-island")
    you = visit(space)
    you.keys("sssm")
    mine = you.pieces
    assert you.cards() == len(space.folded()._core.select("frontier").codes)
    places = you.find("#known .card").evaluate_all(
        "(cards) => cards.map((card) => card.parentNode.getAttribute('transform'))"
    )
    assert len(set(places)) == len(places)
    you.page.mouse.click(*you.middle(you.find("#known .card.goal")))
    you.says("You are looking at a goal.")
    you.page.mouse.click(*you.middle(you.find(".ring.here")))
    assert you.pieces == mine


def test_a_folded_space_is_played_by_name(visit):
    you = visit(ss.explore("couples").folded())
    you.keys("s" * 11 + "m")
    assert ss.check("couples", you.moves).excess == 0
    assert you.cards(":not(.unsafe, .unreachable)") == 16
    sizes = you.find("#known .card:not(.unsafe, .unreachable) .size").all_text_contents()
    assert sum(int(size[1:]) - 1 for size in sizes) + 16 == 40
    expect(you.find("#legend")).to_contain_text("× says how many", use_inner_text=True)


def test_a_folded_space_too_large_for_names_is_played_by_classes(visit):
    space = ss.explore("couples", n=13, seats=4)
    with pytest.raises(ss.TooLarge, match="folded"):
        ss.explorer(space)
    you = visit(space.folded())
    you.click("h1")
    you.says("wife 1 is with another man")
    you.keys("uhcss")
    cards, labels = you.frame.evaluate(READ)
    assert max(len(card["actors"]) for card in cards.values()) <= 6
    assert " 13×" in cards[str(unpacked(you.page.content())["start"])]["texts"]
    assert max(len(crew) for _, crew, _ in labels) <= 2
    for button in you.find("#go button").all():
        expect(button).to_be_in_viewport(ratio=0.99)
    you.keys("s" * 20)
    you.says("Nobody could do better")
    assert you.text("spent") == "23"
    assert [label.endswith("right bank") for label in you.pieces] == [True] * 26


# What the cards and labels show: each picture's actor, the texts, and where the water and bars are.
READ = """() => {
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const x = (one) => (({ left, right }) => (left + right) / 2)(one.getBoundingClientRect());
  const actors = (within) => all(within, "[data-actor]").map((one) => [+one.dataset.actor, x(one)]);
  const cards = all(document, "#known .card").map((card) => [card.dataset.state, {
    actors: actors(card), middle: x(card.firstChild), bars: all(card, ".bar").map(x),
    water: all(card, ".channel").map(x), texts: all(card, "text").map((one) => one.textContent),
  }]);
  const labels = all(document, ".move").map((one) =>
    [one.dataset.ends.split(","), actors(one).map(([actor]) => actor), one.matches(".made")]);
  return [Object.fromEntries(cards), labels];
}"""


def across(card):
    """Who is on the right bank. A compact card has no water, and shows no one else."""
    return {actor for actor, x in card["actors"] if all(x > water for water in card["water"])}


def test_on_a_folded_map_each_label_agrees_with_its_cards_and_the_trail_is_true(visit):
    puzzle = ss.load("couples")
    you, names = visit(ss.explore(puzzle).folded()), [actor.name for actor in puzzle.actors]

    def trail():
        cards, labels = you.frame.evaluate(READ)
        for (first, second), crew, _ in labels:
            assert across(cards[first]) ^ across(cards[second]) == set(crew)
        made = [" ".join(names[actor] for actor in crew) for _, crew, is_made in labels if is_made]
        return sorted(made), len(labels)

    you.cross("h3", "w3")
    you.cross("h3")
    assert trail() == (["h3", "h3 w3"], 2)
    # Back to the start by another way, and then into a class that is on the map under other names.
    for crew in ["w1", "w1 w3", "w1 w2", "w1"]:
        you.cross(*crew.split())
    crossings = ["h3", "h3 w3", "w1", "w1", "w1 w2", "w1 w3"]
    assert trail() == (crossings, 6)
    assert you.find("#known .size").all_text_contents().count("≈") == 2
    you.keys("m")
    made, labels = trail()
    assert made == crossings and labels > 30


def test_a_wide_map_has_compact_cards_that_show_who_has_crossed(visit):
    you = visit(ss.Puzzle(["farmer", "goat", "wolf", "cabbage", "hen"], ss.Boat(2)))
    assert you.cards(".compact") == 0
    you.keys("m")
    cards, _ = you.frame.evaluate(READ)
    _, right = unpacked(you.page.content())["river"]["heads"]
    assert you.cards(".compact") == len(cards) > 20
    for state, card in cards.items():
        assert across(card) == {actor for actor, heads in enumerate(right) if heads[int(state)]}
    expect(you.find("#remarks")).to_contain_text("A card shows who has crossed")


@pytest.mark.parametrize(
    "puzzle, options",
    [("jugs", {}), ("family", {"labels": "none"}), (WGC, {"layout": "cube"})],
    ids=["lattice", "dots", "cube"],
)
def test_every_line_of_the_trail_has_its_label(visit, puzzle, options):
    you = visit(puzzle, **options)
    you.keys("ssssm")
    assert you.find(".move.made").count() == 4
    if puzzle == "jugs":
        made = [line.split(". ")[1] for line in you.moves.splitlines()]
        assert you.find(".move.made").all_text_contents() == made


def test_a_card_has_its_bar_on_the_boats_side_or_under_its_island(visit):
    you = visit(ss.Puzzle(["farmer", "goat"], ss.Boat(2), banks=["left", "island", "right"]))
    you.keys("m")
    cards, _ = you.frame.evaluate(READ)
    [moorings] = unpacked(you.page.content())["river"]["moorings"]
    half = you.find("#known .paper").first.bounding_box()["width"] / 2
    sides = {n: (card["bars"][0] - card["middle"]) / half for n, card in cards.items()}
    assert [1 + (sides[str(n)] > 0.9) - (sides[str(n)] < -0.9) for n in range(27)] == moorings
    assert you.find("#known .islet").count() == 27


def test_a_double_click_picks_that_card_and_the_view_holds_still(visit):
    you = visit("family")
    you.keys("s" * 9)
    card = you.find("#known .paper").nth(7)
    spot = you.middle(card)
    you.page.mouse.dblclick(*spot)
    assert you.middle(you.find(".ring.looked")) == pytest.approx(spot, abs=1)
    assert you.middle(card) == pytest.approx(spot, abs=1)


def test_after_a_drag_the_buttons_zoom_about_the_middle(visit):
    you = visit("missionaries")
    you.keys("s" * 10)
    card, middle = you.find("#known .card").nth(1), you.middle(you.find("#map"))
    x, y = you.middle(card)
    you.page.mouse.move(*middle)
    you.page.mouse.down()
    you.page.mouse.move(2 * middle[0] - x, 2 * middle[1] - y, steps=8)
    you.page.mouse.up()
    you.keys("+++-")
    assert you.middle(card) == pytest.approx(middle, abs=2) and not you.is_on_map(".ring.here")


def test_a_problems_cards_show_its_pictures(visit):
    you = visit("hanoi")
    you.keys("m")
    drawn = you.find("#known .pictured-state").evaluate_all("(all) => all.map((s) => s.innerHTML)")
    assert len(set(drawn)) == you.cards() == 27
    box, card = (you.find(f"#known {part}").first.bounding_box() for part in ("svg", ".paper"))
    assert card["width"] / 2 < box["width"] < card["width"]


def test_no_solution_is_said_in_words(visit):
    you = visit(ss.load("missionaries", m=4, c=4))
    for key in "dm":
        you.keys(key)
        you.says("This puzzle has no solution")
        you.keys("f")
    assert (you.text("left"), you.text("optimum")) == ("no solution", "no solution")
    you = visit(WGC)
    you.cross("farmer")
    you.keys("d")
    assert (you.text("left"), you.text("optimum")) == ("no way", "7")


def test_the_whole_map_says_what_it_leaves_out(visit):
    space = ss.explore("missionaries", m=12, c=9)
    you, shown = visit(space), len(space.view("frontier"))
    assert "states" not in you.text("remarks")
    you.keys("m")
    assert you.cards() == shown
    assert f"The map has {shown} of the {2 * 13 * 10} states." in you.text("remarks")
    you.says(f"The map has {shown} of")  # on a phone, the legend is out of sight


def test_layouts_and_labels_shape_the_map(visit):
    def spot(text):
        return you.middle(you.find("#known .card", has_text=text))

    you = visit("jugs", labels="letters")
    you.keys("m")
    (left, bottom), (right, top) = spot("(0, 0)"), spot("(4, 3)")
    assert left < right and top < bottom and spot("(4, 0)") == pytest.approx((right, bottom), abs=1)

    you = visit("missionaries", labels="tuples", direction="right")
    you.keys("m")
    assert spot("(3,3,L)")[0] < spot("(1,1,R)")[0] < spot("(0,0,R)")[0]


# The menu of solutions


def test_solutions_go_on_from_here_or_can_be_undone(visit):
    you = visit(WGC)
    first, second = ss.explore(WGC).optimal_paths()
    you.find("#solution").select_option("Solution 2 of 2")
    you.find("#solution").focus()
    you.keys("sssS")  # the menu keeps no key for itself
    played = you.moves
    you.find("#solution").select_option("Solution 1 of 2")
    you.says("Undo brings your game back")
    you.click("Undo", "Step")
    assert you.moves.startswith(played) and you.text("spent") == "5"
    you.click("Watch")
    you.says("Solved!")
    assert ss.check(WGC, you.moves).solution == second != first


def test_paths_fill_the_menu(visit):
    space = ss.explore(WGC)
    second = list(space.optimal_paths())[1]
    detour = [*second.states[:2], *second.states[:4]]  # it turns back once, and stops short
    you = visit(space, paths={"Ann's": detour})
    expect(you.find("#solution")).to_contain_text("Ann's")
    you.keys("s" * 9)
    assert ss.check(WGC, you.moves).solution.states == (*detour, *second.states[4:])
    assert unpacked(ss.explorer(space, paths=[]).html)["answers"]["solutions"] == []


def test_the_menu_has_the_ideas_first_and_plays_the_one_that_is_chosen(visit):
    space = ss.explore("couples")
    you, folded = visit(space), space.folded()
    group = you.find("#solution optgroup").first
    assert group.get_attribute("label") == "the 4 ideas among 486 optimal solutions"
    assert group.locator("option").all_text_contents() == [f"Solution {n} of 486" for n in "1234"]
    played = []
    for number in range(4):
        you.find("#solution").select_option(index=number)
        you.keys("s" * 11)
        played.append(ss.check(space, you.moves).solution)
        you.keys("uu")  # to a state that other solutions pass too
    assert played == list(folded.optimal_paths())

    you.click("Reset")
    you.cross("h3", "w3")
    expect(you.find("#solution :checked")).to_have_text("Your own way")


def test_a_given_solution_is_played_with_its_own_moves(visit):
    problem = ss.Problem(0, lambda n: [("skip", 1, 1), ("hop", 1, 2)] * (not n), bool)
    you = visit(problem, paths=[ss.check(problem, "hop").solution])
    you.keys("s")
    assert you.moves == "1. hop"
