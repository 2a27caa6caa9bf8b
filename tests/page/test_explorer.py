"""The explorer page, in a real browser."""

import json
import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from helpers import NASTY, SMALL, nasty_puzzle, run
from playing import PHONE, WGC, unpacked
from playwright.sync_api import expect

import statespace as ss
from statespace.language import ENGLISH

# The game


def test_wolf_goat_and_cabbage_lost_once_and_played_to_the_end(visit):
    you = visit(WGC)
    assert you.find("#task li").all_inner_texts() == ss.load(WGC).task()[1:]
    assert you.find(".seat").count() == 2
    you.board("farmer")
    you.says("Nobody else can take the boat across")
    you.board("goat", "wolf")
    you.says("the boat takes at most 2")
    assert you.find(".seat:visible").count() == 0

    you.cross("goat", "wolf")
    you.says("the goat eats the cabbage on the left bank. Undo, and try another way.")
    assert you.find(".culprit").all_inner_texts() == ["goat", "cabbage"]
    expect(you.find(".bubble")).to_have_text("the goat eats the cabbage")
    you.click("Reset")

    for cargo in [["goat"], [], ["cabbage"], ["goat"], ["wolf"], []]:
        you.cross(*cargo)
        assert "farmer, with the boat" in you.pieces
    you.board("wolf")
    you.says("The boat is not on the right bank")
    you.cross("farmer", "goat")
    you.says("Solved! Nobody could do better.")
    expect(you.find(".banner")).to_have_text("Solved!")

    you.click("Copy moves")
    expect(you.button("Copied")).to_be_visible()
    you.says("Solved!")
    assert ss.check(WGC, you.page.evaluate("navigator.clipboard.readText()")).excess == 0


def test_a_longer_way_is_told_the_optimum(visit):
    you = visit(WGC)
    you.cross("farmer", "goat")
    you.cross("farmer", "goat")
    you.keys("s" * 7)
    you.says("The optimum is 7.")
    assert you.text("spent") == "9"


SHIFTS = ss.Puzzle(
    [ss.Actor("lions", 2), ss.Actor("owls", 2), ss.Actor("ants", 8)],
    ss.Boat(3),
    [
        ss.Rule("owls and turn <= 2", "owls sleep by day", where="crossings"),
        ss.Rule("lions and ants", "the lions tread on the ants", where="boats"),
    ],
    period=4,
)
FERRIES = ss.Puzzle(
    [ss.Actor("men", 2, weight=2), ss.Actor("boys", 3, weight=1)],
    [ss.Boat(max_weight=2, name="raft"), ss.Boat(3, min_load=2, name="barge")],
    [ss.Rule("boys == 1 and not men", "a boy is alone", where="banks")],
    banks=["left", "island", "right"],
)

# For each try, clicks boats, passengers and the button, and says what the page then shows.
TRY = """(tries) => tries.map(([clicks, choice]) => {
  const find = (selector) => document.querySelector(selector);
  for (const selector of [...clicks, `[name="send ${choice}"]`]) find(selector)?.click();
  const pieces = [...document.querySelectorAll(".piece")].map((piece) => piece.ariaLabel);
  const shown = [find("#moves").value, find("#stage").className, pieces];
  if (shown[1]) find("#undo").click();
  while (find(".aboard")) find(".aboard").click();
  return shown;
})"""


def random_try(puzzle, state, chance):
    """Some trips, legal or not, with the clicks that load them and the button that sends them."""
    naming = puzzle._core.naming
    ashore = [Counter(dict(enumerate(heads))) for heads in state._heads]
    boats = [boat for boat, at in enumerate(state._moorings) if any(state._heads[at])]
    most = len(boats) if puzzle.simultaneous else 1
    trips, clicks, choice = [], [], []
    for index in sorted(chance.sample(boats, chance.randint(1, most))):
        at, boat = state._moorings[index], puzzle._core.boats[index]
        here, to = list(ashore[at].elements()), chance.choice(puzzle._core.neighbours[at])
        load = Counter(chance.sample(here, min(len(here), chance.randint(1, boat.capacity or 2))))
        ashore[at] -= load
        if load:
            names = {puzzle.actors[actor].name: n for actor, n in sorted(load.items())}
            trips.append(ss.Trip(boat.name, puzzle.banks[at], puzzle.banks[to], names))
            clicks.append(f'.boat[title="{boat.name}"]')
            clicks += [
                f'.piece[aria-label$="{naming.at(at)}"][title^="{naming.member(actor)}"]'
                for actor in load.elements()
            ]
            choice += [index, to, *puzzle._core.leg(trips[-1]).load]
    return trips, [clicks, ",".join(map(str, choice))]


@pytest.mark.parametrize(
    "puzzle", ["two-boats", "elopements", SHIFTS, FERRIES], ids=["boats", "trips", "turns", "raft"]
)
def test_random_tries_get_the_puzzles_own_verdicts(visit, puzzle):
    puzzle, chance = ss.load(puzzle), random.Random(1)
    state, made, tries, expected = puzzle.start, [], [], []
    for _ in range(30):
        trips, clicks = random_try(puzzle, state, chance)
        tries.append(clicks)
        way = puzzle.attempt(state, trips)
        if isinstance(way, ss.Refusal):
            expected.append((made, "", None))
            continue
        crossing, after = way
        moves = [*made, f"{len(made) + 1}. {crossing.label}"]
        mood = "lost" if puzzle.reason(after) else "won" if puzzle.is_goal(after) else ""
        mood = mood or ("" if any(puzzle.ways_on(after)) else "lost")
        expected.append((moves, mood, list(map(sum, after._heads))))
        if not mood:
            state, made = after, moves
    assert len(made) > 3 and any(heads is None for _, _, heads in expected)

    def crowd(pieces, bank):
        words = [
            label.split()[0] for label in pieces if label.endswith(puzzle._core.naming.at(bank))
        ]
        return sum(int(word) if word.isdigit() else 1 for word in words)

    shown = visit(puzzle).frame.evaluate(TRY, tries)
    for (moves, mood, pieces), (*verdict, heads) in zip(shown, expected, strict=True):
        assert [moves.splitlines(), mood] == verdict
        assert heads in (None, [crowd(pieces, bank) for bank in range(len(puzzle.banks))])


@pytest.mark.parametrize("puzzle", ["bridge", "jugs", nasty_puzzle()])
def test_hints_from_the_keyboard_give_moves_that_check_accepts(visit, puzzle):
    you, space = visit(puzzle), ss.explore(puzzle)
    you.keys("hc" * len(space.shortest_path().crossings))
    you.says("Nobody could do better")
    assert you.text("spent") == str(space.summary().optimum)
    assert ss.check(space, you.moves).excess == 0


def test_the_bridge_tells_its_limit_and_when_time_is_up(visit):
    you = visit(ss.load("bridge", times=[1, 3, 5, 10], limit=17))
    you.cross("a,", "d,")
    expect(you.find(".memory")).to_contain_text("10")
    you.cross("d,")
    you.says("the torch burns out")
    assert you.text("spent") == "10 of 17"
    you.cross("d,", "a,")
    you.cross("a,", "c,")
    you.cross("a,")
    you.says("Time is up: no crossing can be made within the limit of 17.")
    expect(you.find(".banner")).to_have_text("The limit is reached")
    you.click("Take that crossing back")
    assert you.text("spent") == "16 of 17"


@pytest.mark.parametrize(
    "rule, limit",
    [
        (ss.Rule("elapsed >= 9", where="crossings"), "8.5"),
        (ss.Rule("a and b or 7.5 < elapsed", where="crossings"), "7.5"),
        (ss.Rule("elapsed > 9 or a and elapsed > 4", where="crossings"), "9"),
    ],
)
def test_the_limit_is_read_from_a_users_rule(rule, limit):
    puzzle = ss.Puzzle([ss.Actor("a", time=1), ss.Actor("b", time=2.5)], ss.Boat(2), [rule])
    assert unpacked(ss.explorer(puzzle).html)["river"]["limit"]["most"] == limit


@pytest.mark.parametrize("unsafe", ["elapsed > 5", "elapsed >= 6", "5.5 < elapsed"])
def test_without_times_the_limit_counts_crossings(unsafe):
    puzzle = ss.Puzzle(["a", "b", "c"], ss.Boat(2), [ss.Rule(unsafe, where="crossings")])
    limit = unpacked(ss.explorer(puzzle).html)["river"]["limit"]
    assert limit["why"] == "No crossing is left: the limit is 5."
    assert limit["late"]


def test_passengers_make_a_real_journey_and_then_step_out(visit):
    you = visit(WGC, PHONE, motion="no-preference")
    start = you.find(".boat").bounding_box()
    you.cross("goat")
    expect(you.find(".underway")).to_be_visible()
    assert "goat, with the boat" in you.pieces
    expect(you.piece("goat, on the right bank")).to_be_visible()
    assert you.find(".boat").bounding_box()["x"] - start["x"] > 1.5 * start["width"]


def test_reduced_motion_dark_mode_and_themes(visit):
    def paper(you):
        colour = you.find("body").evaluate("(body) => getComputedStyle(body).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour)))

    you = visit(WGC)
    you.keys("s" * 7)
    assert you.frame.evaluate("document.getAnimations().length") == 0
    assert paper(you) > 600
    you.page.emulate_media(color_scheme="dark")
    assert paper(you) < 150
    assert paper(visit(WGC, scheme="dark", theme="light")) > 600
    assert paper(visit(WGC, theme=ss.Theme(paper="#010203", ink="white"))) == 6


def test_a_bridge_is_a_bridge_and_times_and_weights_show(visit):
    you = visit("bridge")
    assert [you.find(part).count() for part in (".deck", ".torch", ".hull")] == [1, 1, 0]
    assert you.find(".badges").all_inner_texts() == ["1", "2", "5", "10"]
    you = visit("adults-and-children")
    assert you.find(".badges").all_inner_texts() == ["80", "80", "40", "40"]
    expect(you.find(".plate")).to_contain_text("80")


def test_at_an_island_the_boat_is_moored_and_keys_choose_the_bank(visit):
    you = visit("couples-island")
    you.keys("hc")
    island = you.find(".ground").nth(1).bounding_box()
    boat, jetty = you.find(".boat").bounding_box(), you.find(".jetty").nth(1)
    assert island["x"] < boat["x"] < boat["x"] + boat["width"] < island["x"] + island["width"]
    assert boat["y"] < you.middle(jetty)[1] < boat["y"] + boat["height"]

    you.board("h1")
    you.keys("c")
    you.says("Choose a bank")
    assert you.find("#go button:has(kbd:visible)").count() == 2 and you.text("spent") == "1"
    you.keys("2")
    assert you.moves.endswith("h1 → right")
    you.keys("uh")
    you.says("cross to the left bank next")
    you.keys("dc")
    assert you.moves.endswith("→ left")


def test_two_boats_and_an_island_have_a_choice_of_bank_for_each_boat(visit):
    boats = [ss.Boat(1, name="raft"), ss.Boat(1, name="barge")]
    puzzle = ss.Puzzle(["Ann", "Bo"], boats, banks=["left", "island", "right"], simultaneous=True)
    you = visit(puzzle, (390, 844))
    you.board("Ann", "Bo")
    assert " ".join(you.text("go").split()) == "raft island right barge island right Send the boats"
    assert you.overflows() == you.small_targets() == []
    you.click("Send the raft to the island", "Send the boats")
    you.says("choose a bank for each boat")
    you.keys("4c")
    assert you.moves == "1. raft: Ann → island; barge: Bo → right"
    you.keys("rh")
    you.says("take the raft to the right bank. At the same time, let")
    you.keys("c")
    you.says("Solved!")


def test_dragging_with_a_mouse_and_a_finger(visit):
    you = visit("missionaries", PHONE)
    boat, near, far = you.find(".boat"), *you.find(".bank").all()
    for drag in you.drag, you.swipe:
        drag(you.piece("missionary, on the left"), boat)
        drag(you.piece("missionary, with"), near)
        assert you.pieces["missionary, on the left bank"] == 3
        drag(boat, far)
        you.says("Nobody is ready to cross.")
        drag(you.piece("cannibal, on the left"), boat)
        drag(you.piece("cannibal, on the left"), boat)
        drag(you.find(".hull"), far)
        assert you.moves == "1. 2 cannibals" and you.page.evaluate("scrollY") == 0
        you.keys("r")


def test_focus_is_never_dropped(visit):
    you = visit(SHIFTS)

    def press(button):
        button.focus()
        you.page.keyboard.press("Enter")
        assert you.find("button:focus:enabled").count() == 1

    press(you.piece("8 ants"))
    press(you.piece("ant, with the boat"))  # which is then gone
    expect(you.piece("8 ants")).to_be_focused()
    scene = you.find("#land").element_handle()
    you.page.set_viewport_size({"width": 900, "height": 600})
    scene.wait_for_element_state("hidden")
    expect(you.piece("8 ants")).to_be_focused()
    press(you.piece("lion"))
    for name in "Cross to the right bank", "Reset", "Clear map":
        press(you.button(name))


def test_with_two_boats_the_button_says_what_will_happen(visit):
    you = visit("two-boats")
    you.says("Click a boat to choose it.")
    you.cross("cannibal, on the left", "cannibal, on the left")
    you.find('.boat[title="canoe"] .hull').click()
    you.board("cannibal, on the left")
    you.find('.boat[title="skiff"] .hull').click()
    expect(you.find("#go button")).to_have_text("Send the canoe to the right bank")
    you.board("cannibal, on the right")
    assert you.text("go") == "Send the skiff to the left bank\nSend the canoe to the right bank"
    you.cross()
    assert you.moves.endswith("2. skiff: 1 cannibal → left; canoe: 1 cannibal → right")


def test_a_double_click_is_one_action(visit):
    you = visit(WGC)
    you.page.mouse.dblclick(*you.middle(you.piece("goat")))
    assert "goat, with the boat" in you.pieces
    you.find("#go button").dblclick()
    you.says("Click those who should cross")
    assert you.moves == "1. farmer, goat"

    you = visit("hanoi")
    you.find("#go button:enabled").first.dblclick()
    assert you.text("spent") == "1"


@pytest.mark.parametrize("puzzle, size", [("missionaries", PHONE), ("hanoi", (1000, 640))])
def test_the_controls_stay_under_the_pointer(visit, puzzle, size):
    you = visit(puzzle, size)
    spot = you.middle(you.button("Step"))
    you.page.mouse.click(*spot, click_count=6)
    assert (you.text("spent"), you.middle(you.button("Step"))) == ("6", spot)


def test_no_false_hope(visit):
    you = visit(ss.load("missionaries", m=4, c=4))
    you.cross("missionary")
    you.says("outnumbered")
    assert "another way" not in you.text("message")
    you.keys("uh")
    you.says("This puzzle has no solution: only 11 states can be reached")
    expect(you.button("Step")).to_be_hidden()
    you.keys("s")
    assert you.moves == ""


def test_a_game_that_is_over_at_the_start(visit):
    visit(ss.load("missionaries", m=20, c=30)).says("The game is lost before it begins.")
    visit(ss.Problem(0, lambda n: [], lambda n: True)).says("Solved!")


def test_a_move_that_is_not_open_keeps_its_place_and_says_why(visit):
    you = visit("hanoi")
    places = [you.middle(button) for button in you.find("#go button").all()]
    you.button("C to A").click(force=True)
    you.says(f"That cannot be done: {ss.load('hanoi').blocked('AAA')['C to A']}.")
    start = you.find("#stage svg").inner_html()
    you.keys("2")
    assert you.moves == "1. A to C" and you.find("#stage svg").inner_html() != start
    assert [you.middle(button) for button in you.find("#go button").all()] == places


def test_a_users_picture_fills_the_scene_and_brings_no_script(visit):
    def picture(n):
        bar = f'<rect width="{n + 1}" height="3" onclick="alert(1)"/><script>alert(1)</script>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">{bar}</svg>'

    you = visit(ss.Problem(0, lambda n: {"up": min(n + 1, 3)}, lambda n: n == 3, picture=picture))
    you.click("up")
    bar = you.find("#stage path").bounding_box()
    assert bar["height"] > 200 and bar["width"] / bar["height"] == pytest.approx(2 / 3, abs=0.01)
    assert "alert" not in json.dumps(unpacked(you.page.content()))


def test_reasons_are_sentences():
    rules = [
        ss.Rule("dog and cat and not man", "The dog bites the cat."),
        ss.Rule("cat and mouse and not man"),
        ss.Rule("dog + 2 * mouse == 3 + man"),
        ss.Rule("dog", "He will not go back!", "crossings", to="left"),
    ]
    data = unpacked(ss.explorer(ss.Puzzle(["man", "dog", "cat", "mouse"], ss.Boat(2), rules)).html)
    assert {breach["sentence"] for breach in data["breaches"] if breach["bank"] == 0} == {
        "Oh no: The dog bites the cat on the left bank.",
        "Oh no: the rule “The cat must never be with the mouse unless the man is there too” "
        "is broken on the left bank.",
        "Oh no: the rule “dog + 2 * mouse == 3 + man” is broken on the left bank.",
    }
    assert any("He will not go back, on the trip" in refusal for refusal in data["refusals"])


def test_a_problems_loss_and_twin_moves(visit):
    def moves(n):
        return [("hop", n + 1, 2), ("skip", n + 1, 0.5), ("leap", n + 5)]

    you = visit(ss.Problem(0, moves, lambda n: n == 2, lambda n: n > 2 and "you fall off."))
    you.click("hop (2)", "leap (1)")
    you.says("you fall off. Undo")
    you.click("Undo", "skip (0.5)")
    you.says("The optimum is 1.")
    assert you.text("spent") == "2.5"


@pytest.mark.parametrize("times", [(Fraction(1, 3), 2.5, 4, 5), (0.1, 0.2, 1234.4)])
def test_times_read_as_in_check(visit, times):
    puzzle = ss.load("bridge", times=times)
    you = visit(puzzle)
    you.keys("sssss")
    assert f"time {you.text('spent')}." in str(ss.check(puzzle, you.moves))


# Nothing is lost


def test_undo_takes_back_anything_and_a_reload_keeps_it_all(visit):
    you = visit(WGC)

    def position():
        return you.pieces, you.moves, you.cards()

    you.cross("wolf")
    you.keys("uu")
    assert position()[1:] == ("", 2)  # the map remembers
    past = []
    for action in ["Step", "Step", "Hint", "Clear map", "Reset"]:
        past.append(position())
        you.click(action)
        assert position() != past[-1]
    last = position()
    you.page.reload()
    you.says("Click those")
    assert position() == last
    for earlier in reversed(past):
        you.click("Undo")
        assert position()[:2] == earlier[:2]
    assert you.cards() == 4


def test_each_tab_keeps_its_own_game(visit):
    you = visit(WGC)
    you.keys("sss")
    with you.page.expect_popup() as opened:
        you.page.evaluate("open(location.href, '_blank', 'noopener')")
    with opened.value as other:
        expect(other.locator("#spent")).to_have_text("3")  # a new tab takes up the latest game
        other.keyboard.type("rs")
        expect(other.locator("#spent")).to_have_text("1")
    you.page.reload()
    expect(you.find("#spent")).to_have_text("3")

    you.keys("r")
    you.cross("wolf")
    you.click("Clear map", "Take that crossing back")
    assert (you.moves, you.cards()) == ("", 2)


# Exercises and keys


def test_an_exercise_holds_no_answer(visit, tmp_path):
    assert run("draw", "missionaries", "--exercise", "-o", tmp_path / "x.html").status == 0
    html = (tmp_path / "x.html").read_text("utf-8")
    data = unpacked(html)
    assert data["answers"] is None
    told = html.replace(re.search('text/plain">(.*?)<', html)[1], json.dumps(data))
    assert re.findall("(?i)hint|optim|solution|distance|whole map", told) == []

    assert unpacked(ss.explorer("bridge", exercise=True).html)["notes"] == {}  # no least times

    you = visit(WGC, exercise=True)
    you.keys("hsmd")
    assert (you.cards(), you.moves) == (1, "")
    for cargo in [["goat"], [], ["cabbage"], ["goat"], ["wolf"], [], ["goat"]]:
        you.cross("farmer", *cargo)
    assert (you.text("message"), you.cards()) == ("Solved!", 8)


def test_keys(visit):
    you = visit(WGC)
    you.piece("goat").focus()
    you.page.keyboard.press("Enter")
    expect(you.piece("goat, with the boat")).to_be_focused()
    you.keys("SsP")
    you.says("You are looking at another state")
    assert you.pieces["goat, on the right bank"] == 1
    you.keys("NN")
    assert you.pieces["goat, on the left bank"] == 1
    you.page.keyboard.press("Escape")
    you.says("Click those")


def test_a_key_that_is_pressed_while_the_page_loads_counts(visit, tmp_path):
    you = visit(WGC)
    press = "<script type=module>dispatchEvent(new KeyboardEvent('keydown', {key: 's'}))</script>"
    (tmp_path / "page.html").write_text(ss.explorer(WGC).html + press, "utf-8")
    you.page.reload()
    expect(you.find("#spent")).to_have_text("1")


# Where it is shown


def test_in_a_notebook_a_long_task_leaves_room_for_the_map(visit):
    you = visit("family", (836, 740), around="{}")
    expect(you.find("#task ul")).to_be_visible()
    assert you.find("#map").bounding_box()["height"] > 200
    assert you.middle(you.button("Clear map"))[1] == you.middle(you.button("Copy moves"))[1]
    you.click("Step")
    assert you.find("#map").bounding_box()["height"] > 400


@pytest.mark.parametrize(
    "puzzle, size, around, least",
    [
        ("missionaries", PHONE, None, 200),
        ("couples-island", (390, 844), None, 200),
        ("missionaries", (844, 390), None, 90),
        ("family", (600, 740), "{}", 200),
    ],
    ids=["upright", "island", "sideways", "notebook"],
)
def test_on_a_small_screen_all_is_in_sight_and_fit_for_a_finger(visit, puzzle, size, around, least):
    you = visit(puzzle, size, around)
    expect(you.find("#task .story")).to_be_in_viewport()
    you.click("Step")
    you.keys("ss")
    tools = "#find", "#fit", "#out", "#in"
    for part in "#stage", "#message", "#go", "#step", *tools, "#map", ".ring.here":
        expect(you.find(part)).to_be_in_viewport(ratio=0.99)
    assert you.find("#map").bounding_box()["height"] >= least
    assert you.overflows() == you.small_targets() == []


@pytest.mark.parametrize("puzzle, who", [("two-boats", "missionary"), ("couples-island", "h2")])
def test_a_loss_on_a_phone_shows_the_whole_reason_and_the_culprits(visit, puzzle, who):
    you = visit(puzzle, (360, 640))
    if puzzle == "couples-island":  # a rule is then broken on two banks
        you.board("w1", "w2")
        you.keys("c")
        you.board("w2")
        you.keys("1")
    you.board(who)
    you.find("#go button").first.click()
    you.says("Oh no")
    assert you.find("#message").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    expect(you.find("#message")).to_be_in_viewport(ratio=1)
    tops = [culprit.bounding_box()["y"] for culprit in you.find(".culprit").all()]
    bubbles = [bubble.bounding_box() for bubble in you.find(".bubble").all()]
    assert min(tops) >= max((box["y"] + box["height"] for box in bubbles), default=0)


STUDENTS = [f"Doctoral student from {town}" for town in ("Edinburgh", "Heidelberg")]


@pytest.mark.parametrize("others, where", [(0, ".piece .name"), (8, "#cast bdi")])
def test_names_are_whole_under_the_pictures_or_in_a_key(visit, others, where):
    actors = [ss.Actor(f"s{n}", label=label) for n, label in enumerate(STUDENTS)]
    you = visit(ss.Puzzle([*actors, *"abcdefgh"[:others]], ss.Boat(2)), PHONE)
    for name in STUDENTS:
        expect(you.find(where, has_text=name)).to_be_in_viewport(ratio=1)
    assert you.overflows() == []


@pytest.mark.parametrize(
    "actors",
    [
        [ss.Actor("k1", label="knight"), ss.Actor("k2", label="knight"), "horse"],
        [ss.Actor("ewes", 2, label="sheep"), ss.Actor("rams", 2, label="sheep")],
        [ss.Actor("a", label="b"), ss.Actor("b", label="a"), ss.Actor("c", label="b 1")],
    ],
)
def test_moves_can_be_checked_although_labels_clash(actors):
    puzzle = ss.Puzzle(actors, ss.Boat(2))
    data = unpacked(ss.explorer(puzzle).html)
    assert len({actor["label"] for actor in data["river"]["actors"]}) == len(actors)
    for solution in ss.explore(puzzle).optimal_paths():
        labels = [crossing.label for crossing in solution.crossings]
        assert set(labels) <= {move["label"] for move in data["moves"]}
        moves = "\n".join(f"{n}. {label}" for n, label in enumerate(labels, 1))
        assert ss.check(puzzle, moves).solution == solution


def test_an_arabic_page_runs_from_the_right_but_the_left_bank_stays_left(visit, tmp_path):
    (tmp_path / "ar.toml").write_text('language = "ar"')
    you = visit(WGC, language=tmp_path / "ar.toml")
    expect(you.find("html")).to_have_attribute("dir", "rtl")
    left, right = map(you.middle, you.find(".bank").all())
    assert you.middle(you.find("#map")) < left < right and you.overflows() == []


def test_the_page_follows_a_notebooks_theme(visit):
    you = visit(WGC, around="<body data-jp-theme-light=false>{}", scheme="null")
    expect(you.find("body")).to_have_css("background-color", "rgb(20, 24, 30)")
    you.page.evaluate("document.body.dataset.jpThemeLight = true")
    expect(you.find("body")).to_have_css("background-color", "rgb(247, 245, 240)")


def test_in_a_notebook_frame_that_starts_with_no_size(visit):
    space = ss.explore("couples", n=4, seats=3)
    you = visit(space, (900, 600), around="<div hidden>{}</div><div style=height:900px></div>")
    you.page.evaluate("document.querySelector('div').hidden = false")
    you.click("Step")
    you.keys("s" * 7)
    assert you.is_on_map(".ring.here") and you.pieces.total() == 8
    assert you.frame.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(you.find("#task ul")).to_be_hidden()  # it has made room for the map
    expect(you.page.get_by_text("run this cell")).to_be_hidden()

    you.page.evaluate("scrollTo(0, 0)")
    you.page.mouse.move(*you.middle(you.find("#map")))
    you.page.mouse.wheel(0, 200)
    you.page.wait_for_function("scrollY > 0")


def test_an_untrusted_notebook_says_to_run_the_cell():
    kept = re.sub(r"(?s)<(style|iframe).*?</\1>", "", ss.explorer(WGC)._repr_html_())
    assert kept == "<p>To play here, run this cell again, or trust the notebook.</p>"


def test_text_stays_text_and_labels_are_used(visit):
    you = visit(nasty_puzzle(), around="{}")
    expect(you.find("h1")).to_have_text(NASTY[2])
    assert sorted(you.find(".name").all_text_contents()) == sorted(NASTY[:4])
    you.cross()
    you.says(NASTY[5])
    assert you.moves == f"1. {NASTY[0]}"


def test_long_words_overflow_nothing(visit, tmp_path):
    doubled = [
        f"{key} = {json.dumps(f'{text} {text}')}"
        for key, text in ENGLISH.templates.items()
        if key.startswith("page.") and isinstance(text, str)
    ]
    (tmp_path / "long.toml").write_text("\n".join(['language = "de"', *doubled]), "utf-8")
    puzzle = ss.Puzzle([ss.Actor("a", label="Anne " * 20), "b"], ss.Boat(2, name="barge" * 30))
    you = visit(puzzle, PHONE, language=tmp_path / "long.toml")
    you.keys("hd")
    assert you.find(".boat").bounding_box()["width"] < PHONE[0] / 2
    assert you.overflows() == []
    you = visit(ss.Problem(0, lambda n: [("go " * 90, 1)], bool, name="x" * 90), PHONE)
    assert you.overflows() == []


def test_a_chinese_page_has_no_english(visit):
    you = visit(WGC, language="zh")
    you.keys("hchmd")
    labels = you.find("[aria-label]").evaluate_all("(all) => all.map((one) => one.ariaLabel)")
    shown = " ".join([*you.find("title, header, main").all_text_contents(), *labels])
    told = json.dumps(list(unpacked(you.page.content())["words"].values()), ensure_ascii=False)
    words = set(re.findall(r"[A-Za-z]{2,}", shown + re.sub(r"\{\w+\}", "", told)))
    assert words <= {"Esc", "Escape", "Ctrl", "JavaScript"}
    assert ss.check(WGC, you.moves).fault is None


@pytest.mark.parametrize("name", SMALL)
def test_classic_pages_are_small(name):
    assert len(ss.explorer(name).html.encode()) < 150_000


@pytest.mark.parametrize(
    "options, message",
    [
        ({"view": "optimal"}, "to be played"),
        ({"layout": "tree"}, "to be played"),
        ({"pos": lambda state: (0, 0)}, "a position of its own"),
        ({"font": "x}</style>"}, "a family's name"),
    ],
)
def test_options_that_a_page_cannot_take(options, message):
    with pytest.raises(ss.InputError, match=message):
        ss.explorer(WGC, **options)


def test_a_large_page_is_refused():
    with pytest.raises(ss.TooLarge, match="12,000 states"):
        ss.explorer(ss.explore("couples-island", n=5))


@pytest.mark.parametrize(("code", "time"), [("de", "1.234.567,5"), ("hi", "12,34,567.5")])
def test_the_script_writes_numbers_as_python_does(visit, tmp_path, code, time):
    (tmp_path / "words.toml").write_text(f'language = "{code}"')
    you = visit(ss.load("bridge", times=[1, 1234567.5]), language=tmp_path / "words.toml")
    you.click("Show the distance")
    expect(you.find("#left")).to_have_text(time)  # Python wrote this one
    you.cross("a", "b")
    expect(you.find("#spent")).to_have_text(time)


def test_a_bank_called_right_is_on_the_right(visit):
    you = visit(ss.Puzzle(["farmer", "goat"], banks=["right", "left"]))
    right, left = (label.bounding_box()["x"] for label in you.find("span.bank").all())
    assert left < right and you.middle(you.piece("goat"))[0] > right
    you.cross("farmer", "goat")
    you.says("Solved!")
    assert you.middle(you.piece("goat"))[0] < right
