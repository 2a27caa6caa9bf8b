"""The explorer page, in a real browser."""

import json
import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from helpers import NASTY, nasty_puzzle, run
from playing import PHONE, WGC, unpacked
from playwright.sync_api import expect

import statespace as ss
from statespace.language import ENGLISH

# The game


def test_wolf_goat_and_cabbage_lost_once_and_played_to_the_end(visit):
    you = visit(WGC)
    assert you.find("#task li").all_inner_texts() == ss.load(WGC).task()[1:]
    assert you.find(".seat").count() == 2
    you.cross()
    you.says("Nobody is ready to cross.")
    you.cross("goat")
    you.says("That cannot be done: the boat cannot go without the farmer.")
    you.board("farmer", "wolf")
    you.says("the boat takes at most 2")
    assert you.find(".seat:visible").count() == 0

    you.cross("goat", "wolf")
    you.says("the goat eats the cabbage on the left bank. Undo, and try another way.")
    assert you.find(".culprit").all_inner_texts() == ["goat", "cabbage"]
    expect(you.find(".bubble")).to_have_text("the goat eats the cabbage")
    you.click("Reset")

    for cargo in [["goat"], [], ["cabbage"], ["goat"], ["wolf"], []]:
        you.cross("farmer", *cargo)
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
  for (const selector of [...clicks, `[data-choice="${choice}"]`]) find(selector)?.click();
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


def test_a_rule_on_crossings_is_named_and_memory_is_shown(visit):
    puzzle = ss.load("bridge", times=[1, 3, 5, 10], limit=17)
    you = visit(puzzle)
    you.cross("a,", "d,")
    expect(you.find(".memory")).to_contain_text("10")
    you.cross("d,")
    you.says("the torch burns out")
    assert you.text("spent") == "10"


def test_passengers_ride_across_and_then_step_out(visit):
    you = visit(WGC, motion="no-preference")
    you.board("farmer", "goat")
    you.frame.evaluate(
        """() => {
          const farmer = document.querySelector(".piece");
          window.ride = [];
          new MutationObserver(() => ride.push([farmer.ariaLabel, parseFloat(farmer.style.left)]))
            .observe(farmer, { attributes: true });
        }"""
    )
    you.cross()
    expect(you.piece("goat, on the right bank")).to_be_visible()
    seats = [x for label, x in you.frame.evaluate("ride") if label == "farmer, with the boat"]
    assert seats[-1] > seats[0] + 50


def test_reduced_motion_dark_mode_and_themes(visit):
    def paper(you):
        colour = you.find("body").evaluate("(body) => getComputedStyle(body).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour)))

    you = visit(WGC)
    you.keys("s" * 7)
    assert you.frame.evaluate("document.getAnimations().length") == 0
    assert paper(you) > 600 > 150 > paper(visit(WGC, scheme="dark"))
    assert paper(visit(WGC, scheme="dark", theme="light")) > 600
    assert paper(visit(WGC, theme=ss.Theme(paper="#010203", ink="white"))) == 6


def test_a_bridge_is_a_bridge_and_times_and_weights_show(visit):
    you = visit("bridge")
    assert [you.find(part).count() for part in (".deck", ".torch", ".hull")] == [1, 1, 0]
    assert you.find(".badges").all_inner_texts() == ["1", "2", "5", "10"]
    you = visit("adults-and-children")
    assert you.find(".badges").all_inner_texts() == ["80", "80", "40", "40"]
    expect(you.find(".plate")).to_contain_text("80")


def test_a_boat_moors_on_the_side_that_it_came_from(visit):
    you = visit(ss.Puzzle(["farmer", "goat"], ss.Boat(2), banks=["left", "island", "right"]))
    island, sides = you.middle(you.find(".ground").nth(1))[0], []
    for bank in ["island", "right bank", "island"]:
        you.board("farmer")
        you.click(f"Cross to the {bank}")
        sides.append(you.middle(you.find(".boat"))[0] > island)
    assert sides == [False, True, True]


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
    you.page.mouse.dblclick(*you.middle(you.piece("farmer")))
    assert [label for label in you.pieces if "boat" in label] == ["farmer, with the boat"]
    you.board("goat")
    you.find("#go button").dblclick()
    you.says("Click those who should cross.")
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


def test_a_problems_loss_and_twin_moves(visit):
    def moves(n):
        return [("hop", n + 1, 2), ("skip", n + 1, 0.5), ("leap", n + 5)]

    you = visit(ss.Problem(0, moves, lambda n: n == 2, lambda n: n > 2 and "you fall off"))
    you.click("hop (2)", "leap (1)")
    you.says("you fall off")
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

    you.cross("farmer", "wolf")
    you.keys("uuu")
    assert position()[1:] == ("", 2)  # the map remembers
    past = []
    for action in ["Step", "Hint", "Clear map", "Reset"]:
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
    assert you.cards() == 3


# Exercises and keys


def test_an_exercise_holds_no_answer(visit, tmp_path):
    assert run("draw", "missionaries", "--exercise", "-o", tmp_path / "x.html").status == 0
    html = (tmp_path / "x.html").read_text("utf-8")
    data = unpacked(html)
    assert data["answers"] is None
    told = html.replace(re.search('text/plain">(.*?)<', html)[1], json.dumps(data))
    assert re.findall("(?i)hint|optim|solution|distance|whole map", told) == []

    you = visit(WGC, exercise=True)
    you.keys("hsmd")
    assert (you.cards(), you.moves) == (1, "")
    for cargo in [["goat"], [], ["cabbage"], ["goat"], ["wolf"], [], ["goat"]]:
        you.cross("farmer", *cargo)
    assert (you.text("message"), you.cards()) == ("Solved!", 8)


def test_keys(visit):
    you = visit(WGC)
    you.piece("farmer").focus()
    you.page.keyboard.press("Enter")
    expect(you.piece("farmer, with the boat")).to_be_focused()
    you.keys("SsP")
    you.says("You are looking at another state")
    assert you.pieces["farmer, on the right bank"] == 1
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


def test_on_a_phone_a_puzzle_with_no_story_states_its_rules_first(visit):
    you = visit(SHIFTS, PHONE)
    expect(you.find("#task li", has_text="owls sleep by day")).to_be_in_viewport()
    you = visit(WGC, PHONE)
    expect(you.find("#task summary")).to_be_in_viewport()
    expect(you.find("#task ul")).to_be_hidden()


def test_in_a_notebook_a_long_task_leaves_room_for_the_map(visit):
    you = visit("family", (836, 740), around="{}")
    expect(you.find("#task ul")).to_be_visible()
    assert you.find("#map").bounding_box()["height"] > 200
    assert you.middle(you.button("Clear map"))[1] == you.middle(you.button("Copy moves"))[1]
    you.click("Step")
    assert you.find("#map").bounding_box()["height"] > 400


@pytest.mark.parametrize("puzzle", ["missionaries", "two-boats"])
def test_on_a_phone_the_scene_its_message_and_the_controls_are_together(visit, puzzle):
    you = visit(puzzle, PHONE)
    you.keys("smd")
    step = you.button("Step").bounding_box()
    assert step["y"] + step["height"] < PHONE[1]
    assert you.overflows() == []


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
    assert you.find(".name").all_inner_texts() == NASTY[:4]
    you.cross(NASTY[0])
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
    assert you.find(".boat").bounding_box()["width"] < PHONE[0] / 3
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


@pytest.mark.parametrize("name", ss.CATALOGUE)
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
    assert left < right and you.find(".piece").first.bounding_box()["x"] > right
    you.cross("farmer", "goat")
    you.says("Solved!")
    assert you.find(".piece").first.bounding_box()["x"] < right
