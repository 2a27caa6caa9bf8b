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
    you.keys("uhc" + "s" * 22)
    you.says("Nobody could do better")
    assert you.text("spent") == "23"
    assert [label.endswith("right bank") for label in you.pieces] == [True] * 26


def test_layouts_and_labels_shape_the_map(visit):
    def spot(text):
        return you.middle(you.find("#known .card", has_text=text))

    you = visit("jugs")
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
    you.find("#solution").select_option("Solution 2")
    you.find("#solution").focus()
    you.keys("sssS")  # the menu keeps no key for itself
    played = you.moves
    you.find("#solution").select_option("Solution 1")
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
