"""Reading what people write: a verdict where there is one reading, and otherwise a refusal."""

import json
import re
from dataclasses import replace

import pytest
from helpers import ROOT, SAMPLES

import statespace as ss

MOVES = ROOT / "tests" / "samples" / "moves"
EXPECTED = json.loads((MOVES / "expected.json").read_text(encoding="utf-8"))
WGC, MC, BRIDGE = "wolf-goat-cabbage", "missionaries", "bridge"
SEVEN = ["farmer, goat", "farmer", "farmer, wolf", "farmer, goat", "farmer, cabbage", "farmer"]
SIX = "\n".join(SEVEN) + "\n"
SEVEN += ["farmer, goat"]
LOADS = [load.split(", ") for load in SEVEN]
GOOSE = ss.Puzzle(["farmer", "goose", "grain"], ss.Boat(2, rowers=["farmer"]))


def outcome(puzzle, moves, /, **parameters):
    """The status, with the crossing at fault or else the number of crossings."""
    verdict = ss.check(puzzle, moves, **parameters)
    return verdict.status, verdict.fault.crossing if verdict.fault else verdict.crossings


def numbered(form):
    return "\n".join(form.format(n=n, load=load) for n, load in enumerate(SEVEN, 1))


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    case = EXPECTED[name]
    puzzle = MOVES / case["puzzle"] if case["puzzle"].endswith(".toml") else case["puzzle"]
    given = case.get("set", {}).items()
    parameters = {k: json.loads(f"[{v}]") if isinstance(v, str) else v for k, v in given}
    expected = case["status"], case.get("crossings", case.get("crossing"))
    try:
        assert outcome(puzzle, MOVES / name, **parameters) == expected
    except ss.InputError:
        assert case["status"] == "refused" or case.get("may_refuse")


@pytest.mark.parametrize(
    "moves",
    [
        numbered("{n}. {load}").replace(", ", " + ").replace("\n", "\r\n\r\n"),
        numbered("Step {n}: {load}.").replace(", ", " and ").upper(),
        "# mine\n" + numbered("- The {load}").replace(", ", " takes the "),
        numbered("**{n}.** {load} # why not\n---"),
        numbered("### Step {n}: {load}"),
        numbered("**Step {n}:**\n- {load}"),
        numbered("{load} across the river"),
        numbered("第{n}步：{load}"),
        numbered("{n}.\t{load}"),
        "Sure! This is a classic.\n" + numbered("{n}. {load}") + "\n\nThe trick is to go back.",
        "Here is how the farmer can get everything across:\n" + numbered("{load}"),
        "Carry the goat across -> Row back -> Carry the wolf across -> Return with the goat -> "
        "Carry the cabbage across -> Row back -> Carry the goat across",
        [f"- {n}. {m}" for n, m in enumerate(SEVEN, 1)],
        "\n".join(map(json.dumps, LOADS)),
        f"Sure [I think]!\n<answer>moves = {json.dumps(LOADS)}</answer>\nThat's optimal.",
        "# plan\n" + json.dumps(LOADS, indent=1),
        json.dumps({"answer": LOADS}),
        json.dumps(SEVEN),
        f"moves = {LOADS}  # not {LOADS[1:]}\n#moves = {LOADS[2:]}",
        f"```python\nplan = {LOADS}\n```",
        LOADS,
        [load[1:] for load in LOADS],
        [dict.fromkeys(load, 1) for load in LOADS],
    ],
)
def test_the_ways_that_people_lay_out_a_solution(moves):
    assert outcome(WGC, moves) == ("solved", 7)


LAST_LINES = {
    ("solved", 7): """
        Finally, take the goat across the river.
        The farmer then takes the goat to the other side
        goat
        Take the goat alone
        FG (→)
        [farmer, goat] -> right
        再把羊带到对岸
        Ferry the goat from the near side to the far side
        the farmer goes back to the right with the goat
        Action: take goat
        农夫带羊过河（左岸：无，右岸：农夫、狼、羊、白菜）
        *farmer* rows `goat` $\\rightarrow$ right
        农夫带着山羊到对岸
        农夫把羊从左岸运到右岸
        由农夫带羊过河
        农夫将羊送到对岸。""",
    ("illegal", 7): """
        the goat crosses alone
        farmer returns with goat
        farmer goat <-
        farmer goat to left
        farmer goat from right
        farmer takes goat to the near bank
        the goat rows over
        Take the goat over (WC | FG)
        羊独自过河
        农夫带羊返回""",
    ("incomplete", 7): """
        Row over
        farmer takes nothing""",
    ("illegal", 8): """
        farmer takes the goat across and returns
        Take the goat over, then row back
        Take the goat across. Come back.
        农夫带羊过河后返回
        农夫带羊过河，然后独自返回""",
    None: """
        the goat crosses without the farmer
        Send the goat over alone
        farmer takes the goat and returns
        farmer takes the goat back across
        farmer takes the goat across (and returns)
        farmer takes the goat (twice)
        farmer (with goat)
        farmer sends the goat across
        farmer crosses and leaves the goat there
        farmer goes to the goat
        farmer returns from the goat
        farmer does not take the goat
        farmer takes goat or wolf
        farmer; goat
        farmer → goat
        Take the goat over → wolf, cabbage
        Goat over. Wolf and cabbage.
        <farmer, goat>
        left: farmer, goat
        farmer, goat <- right
        farmer, goat, left
        take it across
        Repeat until all are across
        the same steps again
        ...
        -
        Take the goat over (the wolf comes too)
        Take the goat over (or the cabbage)
        Take the goat over (then he swims home)
        Take the goat over (skip this one)
        Take the goat over (the farmer stays)
        Take the goat over (he stays)
        Take the goat over (the wolf follows to the right bank)
        Cross (goat aboard, wolf stays)
        Cross (we can't leave the goat on the left)
        Cross (this time with the goat)
        Cross (taking the goat so that it is not eaten)
        Take the goat over, leaving the farmer behind
        Take the goat right over
        Only the goat crosses
        The boat crosses by itself
        Remaining: goat
        Take the goat across and leave it there
        Take the goat over (wolf and cabbage are waiting)
        State: goat
        农夫带羊过河（还有狼）
        过河带羊
        农夫返回带羊""",
}


@pytest.mark.parametrize(
    ("line", "expected"),
    [(line.strip(), end) for end, text in LAST_LINES.items() for line in text.strip().split("\n")],
)
def test_every_word_of_the_last_line_counts(line, expected):
    if expected:
        assert outcome(WGC, SIX + line) == expected
    else:
        with pytest.raises(ss.InputError, match="line 7"):
            ss.check(WGC, SIX + line)


@pytest.mark.parametrize(
    ("puzzle", "moves", "loads"),
    [
        (MC, "Move 0 missionaries and 2 cannibals from left to right", ["2 cannibals"]),
        (MC, "cannibals x2\ncannibals: 1\n2xC", ["2 cannibals", "1 cannibal", "2 cannibals"]),
        (MC, "1M+1C cross to the right\n1M returns from the other side", ["MC", "1 missionary"]),
        (MC, "A cannibal takes a missionary over\nM returns with the boat", ["MC", "1 missionary"]),
        (MC, "Start: [3, 3, 1]\n2 cannibals go over → [3, 1, 0]", ["2 cannibals"]),
        ("soldiers", "The boys cross\nA boy returns", ["2 boys", "1 boy"]),
        (
            BRIDGE,
            "A and B cross (2 minutes)\n- Time: 2\nA returns with the torch",
            ["a, b", "a"],
        ),
        (BRIDGE, "1+2 = 2 min\n1 = 1 min\n5 10\nTotal: 13", ["a, b", "a", "c, d"]),
        (BRIDGE, "1、2过桥\n2返回\n5、10过桥", ["a, b", "b", "c, d"]),
        (WGC, 'moves = [["wolf"]]\nAnswer: ["goat", "nothing", "wolf"]', SEVEN[:3]),
        (ss.Puzzle(["Alice", "Alina", "Marta", "Maria"]), "Ac Mr", ["Alice, Marta"]),
        (ss.Puzzle(["big_dog", "dog"]), "The big dog crosses\nbig_dog", ["big_dog"] * 2),
        (ss.Puzzle([ss.Actor("hen", 3)]), "2 hens", ["2 hen"]),
        (WGC, "moves = []", []),
        ("jugs", "fill A\npour A B\npour(B, A)", ["fill A", "pour A into B", "pour B into A"]),
        (WGC, "goat\nHe crosses over again", SEVEN[:2]),
        (WGC, "农夫带羊过河\n带回羊", SEVEN[:1] * 2),
        ("couples", "Husband 2 and wife 2 cross\n丈夫2返回", ["h2, w2", "h2"]),
        ("family", "The policeman takes the prisoner across", ["officer, thief"]),
        (
            "jugs",
            "装满 B\n把B倒入A\npour from A to B",
            ["fill B", "pour B into A", "pour A into B"],
        ),
        (
            MC,
            "| # | Near | Boat | Far |\n|--|-|-|-|\n|0|MMMCCC|||\n|1|MMMC|CC →|CC|",
            ["2 cannibals"],
        ),
        (BRIDGE, [[1, 2], [2]], ["a, b", "b"]),
        (GOOSE, "Take the goose over\nGo back\nF Gr", ["farmer, goose", "farmer", "farmer, grain"]),
        (WGC, "| Trip | Cargo |\n|--|--|\n| 1 | goat |\n| 2 | - |", ["farmer, goat", "farmer"]),
        (WGC, "Initial state: FWGC |\nFarmer takes goat\nState: WC | FG", SEVEN[:1]),
        (SAMPLES / "wolf-goat-cabbage-zh.toml", "农夫、羊\n农夫＋羊", ["农夫, 羊"] * 2),
        ("couples-island", "H1W1 to island", ["boat: h1, w1 → island"]),
        ("two-boats", "2 cannibals cross in the skiff", ["skiff: 2 cannibals → right"]),
        ("jugs", "Answer:\n1) Fill B.\n2) POUR b -> a!", ["fill B", "pour B into A"]),
        ("hanoi", "A → C\nMove from A to B (CBA)", ["A to C", "A to B"]),
    ],
)
def test_who_is_read_to_cross(puzzle, moves, loads):
    labels = [crossing.label for crossing in ss.check(puzzle, moves).solution.crossings]
    assert labels == [load.replace("MC", "1 missionary, 1 cannibal") for load in loads]


HENS = ss.Puzzle([ss.Actor("farmer"), ss.Actor("hens", 3, label="鸡", symbol="H")])
GOAT, ALONE = "farmer, goat (left → right)", "farmer (right → left)"
CC, C = "2 cannibals (left → right)", "1 cannibal (right → left)"


@pytest.mark.parametrize(
    ("puzzle", "ways", "read"),
    [
        (
            WGC,
            [
                "farmer, goat",
                "Carry the goat to the far bank",
                "农夫把羊运到右岸",
                "farmer (F) + goat (G)",
                "- **Action:** goat  # safe",
                "第一步：农夫带羊过河",
                *(f"goat {way}" for way in ["to right", "from left", "left → right", "→", "over"]),
                *(f"goat {way}" for way in ["forward", "across", "to the other side"]),
                "| Cargo | From | To |\n|-|-|-|\n| goat | left | right |",
                "WC / FG",
                "left (wolf, cabbage) | right (farmer, goat) [boat]",
                "(0,0,0,0)\n(1,0,1,0)",
                [{"farmer": 1, "goat": 1}],
            ],
            [GOAT],
        ),
        (
            WGC,
            [
                "The farmer takes the goat across and returns",
                "Take the goat over. Row back.",
                "Take the goat over, then row back",
                "goat over, back",
                "FG → F",
                "goat →\nfarmer ←",
                "农夫带羊过河，农夫返回",
                "goat\n回来",
                "goat\nHe brings the boat back",
                'Here: [["farmer", "goat"], ["farmer"]]',
            ],
            [GOAT, ALONE],
        ),
        (
            WGC,
            ["goat\nThe farmer returns with the goat", "goat\n农夫带羊返回"],
            [GOAT, "farmer, goat (right → left)"],
        ),
        (WGC, ["the goat crosses alone"], ["goat (left → right)"]),
        (GOOSE, ["goose\nGo back"], ["farmer, goose (left → right)", ALONE]),
        (
            HENS,
            ["2 hens", "two hens", "hens x2", "hens: 2", "2H", "HH", "两只鸡", [["hens", "hens"]]],
            ["2 鸡 (left → right)"],
        ),
        (
            MC,
            [
                "两个野人过河\n一名野人把船划回来",
                "CC →\nC ←",
                [["cannibals", "cannibals"], ["cannibals"]],
                "(3,3,L)\n(3,1,R)\n(3,2,L)",
                "(3,3,1)\n(3,1,0)\n(3,2,1)",
                "(3,3,'left',0,0)\n(3,1,'right',0,2)\n(3,2,'left',0,1)",
                "331\n310\n321",
                "MMMC | CC B\nMMMCC B | C",
                "| C | M | Way |\n|-|-|-|\n|2|0|→|\n|1|0|←|",
                "| C | M |\n|-|-|\n|2|0|\n|1|0|",
                "| C | M | Boat |\n|-|-|-|\n|3|3|left|\n|1|3|right|\n|2|3|left|",
            ],
            [CC, C],
        ),
        (
            BRIDGE,
            ["1 and 2", "a b = 2 min", "A (1 min) and B (2 min) cross"],
            ["a, b (left → right)"],
        ),
        ("family", ["The policeman takes the thief over"], ["officer, thief (left → right)"]),
        ("couples", ["wife 2"], ["w2 (left → right)"]),
        ("two-boats", ["skiff: 2 cannibals to right"], ["skiff: 2 cannibals (left → right)"]),
    ],
)
def test_the_examples_in_the_released_manual_are_still_read(puzzle, ways, read):
    for moves in ways:
        assert ss.check(puzzle, moves).as_read == read, moves


@pytest.mark.parametrize(
    ("puzzle", "moves", "expected"),
    [
        (WGC, "(FWGC | 0) → (WC | FG)\n(WC | FG) → (FWC | G)", ("incomplete", 2)),
        (WGC, "FWGC /\nWC / FG\nW / FGC", ("illegal", 2)),
        (WGC, "| Step | Left | Right |\n|--|--|--|\n|0|FWGC|-|\n|1|WC|FG|", ("incomplete", 1)),
        (WGC, "(1,1,1,1,L)\n(0,0,1,1,R)", ("illegal", 1)),
        (MC, "[(3,3,1),(3,1,0),(3,2,1)]", ("incomplete", 2)),
        (MC, "(3,3,左), (3,1,右), (3,2,左)", ("incomplete", 2)),
        (MC, "MMMCCC B |\nMMMC | B CC\nMMMCC B | C", ("incomplete", 2)),
        (MC, "Left: 3M 3C | Right: 0M | Boat: left\nLeft: 3M 1C | Right: 2C", ("incomplete", 1)),
        (MC, [(3, 3, "L"), (3, 1, "L")], ("illegal", 1)),
        (MC, "(3,3,1)\n(3,0,0)", ("illegal", 1)),
        (BRIDGE, "1 2 5 10 |\n5 10 | 1 2", ("incomplete", 1)),
        (ss.load("couples-island", n=1), "(1,1 | 0,0,L)\n(0,0 | 1,1,I)", ("incomplete", 1)),
        (WGC, "Right: -, Left: FWGC\nRight: FWGC, Left:", ("illegal", 1)),
        ("jugs", "(0,0)\n(4,0)\n(1,3)", ("incomplete", 2)),
        ("jugs", "[[0, 0], [4, 0]]", ("incomplete", 1)),
        ("jugs", [(0, 0), (2, 2)], ("illegal", 1)),
        ("hanoi", "AAA\nCAA\nCCA", ("illegal", 2)),
    ],
)
def test_solutions_given_as_states(puzzle, moves, expected):
    assert outcome(puzzle, moves) == expected


@pytest.mark.parametrize(
    "text",
    [
        "State: (3,1,R)",
        "(3, 1, 'right', 0, 2)",
        "MMMC / CC B",
        "right: 2 cannibals, boat: right",
        "right: 2 cannibals [boat]",
        "left: MMMC, boat: right",
    ],
)
def test_explain_reads_the_same_states(text):
    expected = ss.explore(MC).state(right={"cannibals": 2}, boat="right")
    assert ss.explain_state(MC, text).state == ss.load(MC).text(expected)


def test_explain_refuses_a_tuple_whose_boat_may_be_on_either_bank():
    with pytest.raises(ss.InputError, match="not clearly one state"):
        ss.explain_state(MC, "(3,1,0)")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", [WGC, BRIDGE, "two-boats", "couples-island", "hanoi"])
def test_a_printed_solution_reads_back(name, language):
    space = ss.explore(name, language=language)
    best = space.shortest_path()
    assert ss.check(space, str(best)).solution.crossings == best.crossings


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"Sure!\n\n{numbered('{n}. {load}')}\n\nI hope that helps.", (3, 9)),
        (f"My moves:\n{numbered('{load}')}", (2, 8)),
        (f"1. wolf\n<answer>\n{numbered('{load}')}\n</answer>", (3, 9)),
        (f"Here.\n```text\n{numbered('{load}')}\n```", (3, 9)),
        (
            f"moves = [['wolf']]\nNo.\nmoves = {LOADS}\nFinal state: [[], ['F', 'W', 'G', 'C']]",
            (3, 3),
        ),
    ],
)
def test_a_verdict_says_which_lines_it_is_about(text, lines):
    verdict = ss.check(WGC, text)
    assert verdict.valid and verdict.lines == lines
    assert re.findall(r"\d+", verdict.message.split("Only")[1]) == sorted({*map(str, lines)})
    assert "只评判了" in ss.check(WGC, text, language="zh").message


def test_an_answer_that_is_all_moves_is_not_said_to_be_a_part():
    verdict = ss.check(WGC, f"# Ann\n{numbered('{load}')}\n")
    assert verdict.lines == (2, 8) and "Only" not in verdict.message
    assert ss.check(WGC, LOADS).lines is None


@pytest.mark.parametrize(
    ("puzzle", "moves", "crossing", "kind"),
    [
        (WGC, "goat\nWG / FC", 1, "false_state"),
        (WGC, "FWGC | → goat → WC | FG\nFWC | G → farmer → FWC | G", 2, "false_state"),
        (MC, "CC (3,1,R)\nC (3,1,L)", 2, "false_state"),
        (MC, "(3,3,L) → (3,1,R)\n(2,2,R) → (3,2,L)", 2, "false_state"),
        ("jugs", "fill A → (4, 0)\nfill B (4, 2)", 2, "false_state"),
        (BRIDGE, "a b (2)\na (2 min)", 2, "false_time"),
        (BRIDGE, "a b (2 min, total 2)\na (1 min, total 1)", 2, "false_time"),
        (BRIDGE, "1. a b\n2. a\n3. c d\n4. b\n5. a b\nTotal: 15 minutes", 5, "false_time"),
        (BRIDGE, "Who\tTime\na, b\t2\na\t3\nc, d\t5", 3, "false_time"),
        ("hanoi", "Move disk 1 from rod A to rod C\nMove disk 3 from A to B", 2, "no_such_move"),
        ("hanoi", [[1, 0, 2], [1, 0, 1]], 2, "no_such_move"),
        ("couples", [{"h1": 1, "w1": 1}, {"h9": 1}], 2, "unknown_actor"),
        ("couples", [["h1", "h1"]], 1, "absent"),
    ],
)
def test_what_is_written_beside_a_move_is_checked(puzzle, moves, crossing, kind):
    verdict = ss.check(puzzle, moves)
    assert (verdict.fault.crossing, verdict.fault.kind) == (crossing, kind)
    assert (len(verdict.solution.states), len(verdict.as_read)) == (crossing, crossing)


def test_what_a_state_remembers_is_checked():
    text = "\n".join(ss.explore(BRIDGE, limit=17).shortest_path().states)
    assert outcome(BRIDGE, text, limit=17) == ("solved", 5)
    assert outcome(BRIDGE, text.replace("elapsed 2", "elapsed 3"), limit=17) == ("illegal", 1)


@pytest.mark.parametrize(
    "rows",
    [
        ["Step\tWho", "1\tgoat", "2\tfarmer"],
        ["| Step | Who |\n|-|-|", "| 1 | goat |", "| 2 | farmer |"],
        ["#  who crosses\n0  (start)", "1  goat", "2  farmer"],
    ],
)
def test_no_row_of_a_table_is_left_out(rows):
    header, first, second = rows
    assert outcome(WGC, f"{header}\n{first}\n \n{second}\n\nDone.  Bye.") == ("incomplete", 2)
    for between, words in [("So far so good.", "ends the table"), (f"\n{header}", "line 1 or")]:
        with pytest.raises(ss.InputError, match=words):
            ss.check(WGC, f"{header}\n{first}\n{between}\n{second}")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_break_spaces_are_spaces(language):
    space = ss.explore(WGC, language=language)
    for text in (str(space.shortest_path()), numbered("Step {n}: {load}"), str(LOADS)):
        assert outcome(space, text.replace(" ", "\xa0")) == ("solved", 7)


def test_a_printed_time_is_read_as_its_language_writes_it(tmp_path):
    german = tmp_path / "de.toml"
    german.write_text('language = "de"\nsolution.who = "wer"')
    french = tmp_path / "fr.toml"  # its words and numbers hold no-break spaces
    french.write_text('language = "fr"\nsolution.who = "qui\\u00a0passe"')
    polish = tmp_path / "pl.toml"
    polish.write_text('language = "pl"')
    for language in (german, french, polish, "en"):
        space = ss.explore(BRIDGE, times=[0.5, 1200, "7/3"], language=language)
        assert ss.check(space, str(space.shortest_path())).excess == 0


def test_tuples_in_another_order_need_a_header():
    loads = "(2,0) (1,0) (2,0) (1,0) (0,2) (1,1) (0,2) (1,0) (2,0) (1,0) (2,0)".replace(" ", "\n")
    with pytest.raises(ss.InputError, match=r"header such as \(M, C\)"):
        ss.check(MC, loads)
    assert outcome(MC, f"(C, M)\n{loads}") == ("solved", 11)
    assert outcome(MC, f"(M, C)\n{loads}") == ("illegal", 1)
    with pytest.raises(ss.InputError, match="order of the task"):
        ss.check("jugs", "(0,0) → (3,0) → (0,3) → (3,3) → (2,4)")


def test_a_refusal_names_a_few_lines_and_shows_a_right_one():
    with pytest.raises(ss.InputError) as refused:
        ss.check(WGC, "goat\n" + "swim\n" * 9)
    assert re.findall(r"line (\d+):", str(refused.value)) == ["2", "3", "4", "5", "6"]
    assert str(refused.value).endswith("like 'farmer → right'.")
    with pytest.raises(ss.InputError, match="'empty A'") as refused:
        ss.check("jugs", "xyz")
    assert str(refused.value).isascii()


def test_a_problem_supplies_its_own_wordings():
    def wordings(n, label):
        return [f"climb from floor {n}"] if label == "up" else []

    stairs = ss.Problem(0, lambda n: {"up": n + 1}, lambda n: n == 2, lambda n: n > 2)
    with pytest.raises(ss.InputError, match="unknown move"):
        ss.check(stairs, "climb from floor 0")
    stairs = replace(stairs, wordings=wordings)
    assert ss.check(stairs, "Climb from floor 0.\nup").as_read == ["up", "up"]
    assert outcome(stairs, "climb from floor 0\nclimb from floor 7") == ("illegal", 2)


def test_a_label_far_from_the_start_is_learnt_on_the_way():
    def moves(n):
        return {"on" if n < 1_500 else "jump": n + 1}

    far = ss.Problem(0, moves, lambda n: n == 1_501, lambda n: n > 1_501)
    assert outcome(far, "on\n" * 1_500 + "jump") == ("solved", 1_501)


def test_a_crossing_past_the_goal_may_carry_one_of_each_group():
    moves = "CC C CC C MM MC MM C CC C CC MC".replace(" ", " row\n")
    assert outcome(MC, f"{moves} return") == ("illegal", 12)


def test_a_refusal_shows_a_line_in_the_puzzles_language():
    with pytest.raises(ss.InputError, match="'农夫 → 右岸'"):
        ss.check(WGC, "农夫想了想", language="zh")


@pytest.mark.parametrize("frame", ["// mine\n{}", "```json\n{}\n```\n"])
def test_a_solution_file_may_have_a_comment_or_a_fence(frame):
    document = {"format": 1, "solutions": [{"cost": 7, "crossings": LOADS}]}
    assert outcome(WGC, frame.format(json.dumps(document))) == ("solved", 7)


def test_a_problems_label_may_look_like_a_steps_number():
    def moves(n):
        return {f"move {k}": [0, 1, 2, 3][n] + k for k in (1, 2)}  # it raises past the unsafe 4

    hops = ss.Problem(0, moves, lambda n: n == 3, lambda n: n > 3)
    assert ss.check(hops, "Move 2.\n# move 2\nmove 1").solution.states == (0, 2, 3)
    assert ss.check(hops, "move 2\nmove 2\nmove 1").fault.crossing == 2


def test_the_signs_in_a_problems_labels_keep_their_meaning():
    def moves(n):
        return {"+1": n + 1, "Up": n + 2, "up": n + 3, "1. down": n - 2} | ({"-1": 0} if n else {})

    line = ss.Problem(0, moves, lambda n: n == 9, lambda n: abs(n) > 9)
    assert ss.check(line, ["+1.", "Up", "up", "1. down", "-1"]).solution.states == (
        0,
        1,
        3,
        6,
        4,
        0,
    )
    assert ss.check(line, "-1").fault.kind == "no_such_move"
    with pytest.raises(ss.InputError, match="could be 'Up' or 'up'"):
        ss.check(line, "UP")


@pytest.mark.parametrize(
    ("puzzle", "moves", "words"),
    [
        (WGC, "farmer\n\nfarmer gaot", "line 3: .*did you mean 'goat'"),
        (WGC, f"Wolf Goat Cabbage\n\n{SIX}", "line 1 stands apart"),
        (WGC, f"{numbered('{n}. {load}')}\n\nThen row back.", "line 1 or 9"),
        (WGC, f"Try [['wolf']], or {LOADS}", "may begin on line 1"),
        (WGC, "<answer>\n1. goat\n2. farm", "never closed"),
        (WGC, "1. goat\n2. farmer\n\nThere is no solution.", "line 1 or 4"),
        (WGC, [["farmer", ""]], "a name is empty"),
        ("hanoi", "Move disk 1 from A to C [1, 0, 2]", "unknown move"),
        ("hanoi", "[[1, 1, 3], [2, 1, 2]]", "entry 1: unknown move"),
        (ss.load("jugs", sizes=[3, 3]), "fill the 3 litre jug", "unknown move"),
        (WGC, f"moves = [['wolf']]\nOr rather {LOADS}", "line 1 or 2"),
        (WGC, f"moves = [['wolf']]\nNo:\n{SIX}", "line 1 or 3"),
        (WGC, "It cannot be done.\nmoves = []", "the list is empty"),
        (MC, "(3,1)\n(3,2)\n(3,0)\n(3,1)", "begin states with the start"),
        (ss.load("hanoi", discs=2), "AB\nAC\nBC", "must be the start"),
        (BRIDGE, "Answer:\n17 minutes", "no moves"),
        (BRIDGE, 10, "expected text or a list"),
        (WGC, "|" * 50_000, "one part for each bank"),
        (WGC, '["farmer", "goat"]', "one load or two"),
        (WGC, "Wolf, goat and cabbage\ngoat", "line 1: this may be a title"),
        (WGC, "1. goat\n\n" + "Hm.\n" * 25 + "Row back\n" + "Hm.\n" * 25, "line 1 or 28"),
        (WGC, "sheep\nfarmer", "line 1: unknown word 'sheep'"),
        (WGC, SIX + "goat\nfarmer swims home", "line 8: unknown word"),
        (WGC, f"Solution 1:\n{SIX}Solution 2:\n{SIX}", "line 2 or 9"),
        (WGC, "1. goat\n2. farmer\n1. wolf", "line 3: the numbers start again"),
        (WGC, "1. goat\nStep 2\n3. wolf", "line 2"),
        (WGC, "### Step 1: goat\nTake the goat over", "line 2: give each move"),
        (WGC, "Take the goat across\nRow across\nReturn", "line 2: .*either way"),
        (
            WGC,
            "1. Take the goat across\n   - The farmer and the goat cross",
            "line 2: give each move",
        ),
        (WGC, "(" * 5000 + "goat" + ")" * 5000, "a bracket may"),
        (MC, "A cannibal crosses (with a cannibal)", "line 1: (a bracket may|it is not clear)"),
        (BRIDGE, "1 and 2\nMove 2\n5 and 10", "line 2"),
        (WGC, " \n# farmer, goat", "empty"),
        (WGC, ["goat", "", "wolf"], "entry 2"),
        (WGC, 'moves = [["goat"]]\nmoves = [["goat"], ["farmer"', "line 2: the list is cut off"),
        (WGC, '{"format": 2}', "format 2"),
        (WGC, "/ FWGC\nFG / WC", "the first state must be the start"),
        (WGC, "FWGC /\nWC / F", "line 2: .*places 0 of goat"),
        (MC, "(1,1,R)\n(1,0,L)", "what the tuples count"),
        (MC, "MC, M, CC", "one crossing on each line"),
        (MC, "MC ->\nM ->", "either way"),
        (MC, "cannibals cross", "how many"),
        (MC, "cannibal (2)", "line 1: (a bracket may|it is not clear)"),
        (MC, "cannibal 1 and cannibal 2", "not clear"),
        (MC, "two cannibals cross and return", "not clear"),
        (BRIDGE, "a c 2", "by name or by time"),
        (BRIDGE, "1 and 2 minutes", "not clear"),
        (BRIDGE, "A crosses with B and C returns", "not clear"),
        ("family", "Take the thief across", "the rower included"),
        ("two-boats", "a cannibal in the skiff and a cannibal in the canoe", "not clear"),
        ("two-boats", "2 cannibals", "name its boat"),
        ("couples-island", "h1 w1\nh1", "line 2: name its destination"),
        (ss.load(BRIDGE, times=[1, 1, 2]), "1 and 2", "could be a or b"),
        (ss.load(BRIDGE, times=[1, 1, 2]), "1, 2", "could be a or b"),
        (WGC, "0. farmer gaot\n1. farmer\n2. wolf", "line 1: unknown word"),
        (GOOSE, "Go", "or a symbol"),
        (ss.Puzzle(["Ann", "ANN"]), "ann", "could be 'ANN' or 'Ann'"),
        (WGC, "Goat over. Wolf and cabbage left.", "line 1"),
        (WGC, "| Cargo | East |\n|--|--|\n| goat | wolf |", "'East' is not clear"),
        (MC, "Two cannibals cross, 1 cannibal left", "not clear"),
        (MC, "Two cannibals cross (one returns)", "line 1: (a bracket may|it is not clear)"),
        ("family", [["officer", "thief"], ["officer"], ["officer", "sons"]], "one or several"),
        *(("two-boats", text, "line 1") for text in (";", "; ;", ". ;", "(;)", "Move: ;")),
        ("jugs", "fill B\npour into A B", "line 2: unknown move"),
        ("jugs", "fill B\npour -> A B", "line 2: unknown move"),
        ("jugs", "fill B\nempty into A", "line 2: unknown move"),
        ("jugs", "fill A (pour A into B)", "unknown move"),
        ("jugs", "fill A (no)", "unknown move"),
        ("jugs", "fill B\n~~fill A~~", "line 2: unknown move"),
        ("hanoi", "A ⟵ C", "unknown move"),
        (WGC, SIX + "Over!", "line 7"),
        (WGC, SIX + "Take the goat over. Over!", "line 7"),
        (BRIDGE, "1. a b\n2. a\n3. c d\n4. b\n5. a b\na, b, c and d across!", "line 6"),
        ("jugs", "fill B (then empty it)", "unknown move"),
        ("jugs", "fill B\npour B into A\nfill B\npour B into A\nempty all jugs", "line 5"),
        ("jugs", "fill A\ntop up the small one", "line 2: unknown move"),
    ],
)
def test_what_has_no_reading_or_two_is_refused(puzzle, moves, words):
    with pytest.raises(ss.InputError, match=words):
        ss.check(puzzle, moves)


def test_a_numbered_cast_above_prose_is_not_taken_for_the_moves():
    cast = "1. Wolf\n2. The goat\n3. Cabbage\n"
    with pytest.raises(ss.InputError, match="the answer may begin on line 2 or 6"):
        ss.check("wolf-goat-cabbage", f"They are:\n{cast}\nHe ferries them one by one, with care.")
    assert ss.check("wolf-goat-cabbage", cast).status == "illegal"


def test_a_first_line_that_stands_apart_may_be_a_title_unless_it_is_a_tuple():
    with pytest.raises(ss.InputError, match="line 1 stands apart, so it may be a title"):
        ss.check("missionaries", "CC\n\nC\nCC\nC")
    assert ss.check("missionaries", "(3,3,L)\n\n(3,1,R)\n(3,2,L)\n(3,0,R)").crossings == 3
