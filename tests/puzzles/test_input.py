"""Files as people really save them, mistakes, limits and fuzzing."""

import json
import tomllib
from contextlib import suppress

import pytest
import tomli_w
from helpers import SAMPLES, WGC, run
from hypothesis import given
from hypothesis import strategies as st

import statespace as ss

RULE = '"wolf and goat and not farmer"'


def edited(old, new):
    assert old in WGC
    return WGC.replace(old, new, 1)


def count(tmp_path, content, *options):
    file = tmp_path / "我的 puzzles" / "Mine.TOML"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("count", file, "--json", *options)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + WGC,
        WGC.replace("\n", "\r\n"),
        edited("capacity = 2", 'capacity = " 2 "'),
        edited("capacity = 2", "capacity = 2.0"),
        edited('["farmer"]', '"farmer"'),
        edited(RULE, '"""\n  wolf and goat\n\tand not farmer \n"""'),
        WGC.replace("wolf", "class"),
        WGC.replace("wolf = ", '"caf\u00e9" = ').replace("wolf and", "cafe\u0301 and"),
        'format = "1"\n' + WGC,
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    assert count(tmp_path, content) == count(tmp_path, WGC)
    assert json.loads(count(tmp_path, content).out)["optimum"] == 7


MISTAKES = [
    (edited("capacity", "capacty"), "boat: unknown key 'capacty'; did you mean 'capacity'"),
    (edited("[[rules]]", "[[rule]]"), "did you mean 'rules'"),
    (
        edited("goat = {}", "goat = { cuont = 2 }"),
        "actors.goat: unknown key 'cuont'; did you mean 'count'",
    ),
    (
        edited("wolf and goat", "wolf and gaot"),
        "rules[1].unsafe: unknown name 'gaot'; did you mean 'goat'",
    ),
    (
        edited('["farmer"]', '["famer"]'),
        "boat.rowers: unknown rower 'famer'; did you mean 'farmer'",
    ),
    (
        edited("goat = {}", 'goat = { goal = "rigth" }'),
        "actors.goat.goal: unknown bank 'rigth'; did you mean 'right'",
    ),
    (edited("capacity = 2", "max_weight = 2"), "actors.farmer.weight: missing"),
    (edited("farmer = {}", "farmer = { time = 1 }"), "actors.wolf.time: missing"),
    (WGC.replace("{}", "{ time = 0 }"), "only for those who cannot row"),
    (edited("goat = {}", "goat = { start = { left = 2 } }"), "adds up to 2"),
    (edited("capacity = 2", 'start = "right"'), "away from its only rower"),
    (WGC + 'banks = ["a", "b"]', "belongs at the top"),
    (WGC + "capacity = 2", "'capacity' belongs under [boat]"),
    (edited("capacity = 2", 'unsafe = "wolf"'), "'unsafe' belongs under [[rules]]"),
    (edited("goat = {}", "goat = {}\ncapacity = 2"), "this key belongs under [boat]"),
    (edited("goat = {}", "goat = 2"), "{ count = 2 } for a group"),
    (edited("goat = {}", 'goat = { tags = "small, hungry" }'), "several names as a list"),
    ('banks = ["any", "b"]\n' + WGC, "cannot name a bank"),
    ("format = 2\nnovelty = 1", "format 2"),
    ("", "empty"),
    (WGC.encode("utf-16"), "save it as UTF-8"),
    (WGC.encode("utf-16-le"), "save it as UTF-8"),
    ('name = "狼羊菜"'.encode("gbk"), "save it as UTF-8"),
    (f"```toml\n{WGC}```", "code fence"),
    (edited("capacity = 2", "capacity\xa0= 2"), "no-break space"),
    (edited("wolf and", "wolf\xa0and"), "no-break space"),
    (edited(RULE, "“wolf and goat”"), "curly quote"),
    (edited("wolf = ", "狼 = "), "needs quotes"),
    (edited("wolf and", "wolf &&"), "write 'and'"),
    (edited("not farmer", "!farmer"), "write 'not'"),
    (edited("not farmer", "farmer = 0"), "write '=='"),
    (edited(RULE, '"(wolf or goat) > 1"'), "cannot be added or compared"),
    (edited(RULE, "\"__import__('os')\""), "unknown name"),
    (edited("wolf = ", '"big wolf" = '), "cannot stand in a rule"),
    (edited("wolf = {}", 'wolf = { tags = ["goat"] }'), "both an actor and a tag"),
    (WGC + "[parameters]\ngoat = 1", "both an actor and a parameter"),
    (edited("wolf = ", "everyone = "), "built-in total"),
    (edited("wolf = {}", "wolf = { count = -1 }"), "negative"),
    (edited("wolf = {}", "wolf = { count = 1.5 }"), "whole number"),
    (edited("wolf = {}", "wolf = { count = true }"), "expected a number"),
    # Past a limit.
    (edited("wolf = {}", "wolf = { count = 1000000000000 }"), "too large"),
    ("[actors]\n" + "".join(f"a{i}.time = {i + 1}\n" for i in range(80)), "too large"),
    (
        "boat.capacity = 2\n[actors]\n" + "".join(f"a{i}.time = {i + 1}\n" for i in range(40)),
        "limit states",
    ),
    ("[actors]\n" + "".join(f"a{i}.time = {i + 1}\n" for i in range(19)), "limit"),
    (edited(RULE, f'"{"not " * 50_000}wolf"'), "too long"),
    (edited(RULE, f'"{"(" * 99}wolf{")" * 99}"'), "too deep"),
    (edited("capacity = 2", "capacity = " + "9" * 5000), "too many digits"),
    (edited("wolf = {}", "wolf = { weight = 1e999999999 }"), "limit"),
    ("a = " + "[" * 5000, "too deep"),
    ("a" + ".a" * 200_000 + " = 1", "too deep"),
    ("[actors]\n" + "".join(f"a{i} = {{}}\n" for i in range(20_000)), "limit of 10,000"),
    (WGC + "#" * 2_000_000, "file is too large"),
]


@pytest.mark.parametrize(("content", "words"), MISTAKES, ids=[words for _, words in MISTAKES])
def test_mistakes_are_named(tmp_path, content, words):
    status, out, err = count(tmp_path, content)
    assert (status, out) == (2, "")
    assert words in err
    assert "Mine.TOML" in err or err.startswith("statespace: error: too large")


def test_toml_1_1():
    text = "[actors]\nhens = {\n  count = 2,\n  label = 'hens',\n}\n"
    assert ss.loads(text).actors == (ss.Actor("hens", 2, label="hens"),)


def test_a_parameter_that_nothing_uses_cannot_be_set(tmp_path):
    path = tmp_path / "p.toml"
    path.write_text("parameters = { n = 2, spare = 1 }\nactors.hens.count = 'n'")
    assert ss.load(path, n=3).start.banks["left"] == {"hens": 3}
    for source in (path, ss.load(path)):
        with pytest.raises(ss.InputError, match="nothing uses the parameter 'spare'"):
            ss.load(source, spare=2)


def test_a_file_is_built_only_with_the_parameters_that_are_given(tmp_path):
    text = "parameters.seats = 0\nboat.capacity = 'seats'\nactors.wolf = {}"
    (tmp_path / "p.toml").write_text(text)
    for read, source in [(ss.load, tmp_path / "p.toml"), (ss.loads, text)]:
        puzzle = read(source, seats=2, language="zh")
        assert (puzzle._core.boats[0].capacity, puzzle._core.naming.labels) == (2, ("狼",))


def test_paths_in_a_file_start_from_its_folder(tmp_path):
    (tmp_path / "de.toml").write_text('language = "de"\nnames.left = "links"')
    (tmp_path / "p.toml").write_text('language = "de.toml"\nactors.hen.icon = "hen.svg"')
    puzzle = ss.load(tmp_path / "p.toml")
    assert puzzle.actors[0].icon == str(tmp_path / "hen.svg")
    assert puzzle.text(puzzle.start).startswith("links: hen")


def test_arithmetic_never_wraps():
    def unsafe(rule):
        puzzle = ss.Puzzle([ss.Actor("a", 600)], ss.Boat(1), [ss.Rule(rule, where="left")])
        return ss.explore(puzzle).summary().unsafe // 2

    big = 10**18
    assert unsafe(f"a * {big} * {big} > 100 * {big} * {big}") == 500
    assert unsafe("a * a * a * a * a * a * a * a < 0") == 0
    assert unsafe("(a > 0) + (a > 1) == 2") == 599


def test_control_characters_reach_no_output(tmp_path):
    (tmp_path / "p.toml").write_text(edited("wolf = {}", 'wolf = { label = "\\u001b[2Jw" }'))
    for command in ("solve", "show", "explain"):
        assert "\\x1b[2Jw" in run(command, tmp_path / "p.toml").out


PIECES = [
    "a",
    "b",
    "n",
    "everyone",
    "and",
    "or",
    "not",
    "0",
    "7",
    "9" * 18,
    *"()+-*<>=!&,. \n",
    "<=",
    "==",
]
SCALARS = st.integers(-2, 4) | st.floats() | st.booleans() | st.text(max_size=4) | st.dates()
WORDS = st.sampled_from(["left", "right", "any", "boats", "farmer", "m", "count", "1/3", "2.5"])
VALUES = st.recursive(
    SCALARS | WORDS | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
KEYS = """format name description source banks routes simultaneous parameters actors boat rules
    count tags weight time start goal label symbol capacity max_weight min_load rowers
    unsafe reason where from to period singular"""
FILES = [file.read_text(encoding="utf-8") for file in sorted(SAMPLES.glob("*.toml"))]
SMALL = ss.Limits(states=3_000, loads=3_000, edges=50_000)


def use(text):
    """A file is refused with our own error, or else everything works on it."""
    try:
        puzzle = ss.loads(text)
        space = ss.explore(puzzle, limits=SMALL)
        solvable, explanation = space.summary().solvable, str(ss.explain(space))
    except (ss.InputError, ss.TooLarge):
        return
    assert ss.loads(ss.to_toml(puzzle)) == puzzle
    assert puzzle.task()[-1].startswith("Find a way")
    assert ("has no solution" in explanation) != solvable
    assert not solvable or ss.check(space, space.shortest_path()).valid


@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_fuzz_the_rule_parser(rule):
    actors = {"a": {"count": 3}, "b": {}}
    use(tomli_w.dumps({"parameters": {"n": 2}, "actors": actors, "rules": [{"unsafe": rule}]}))


@given(st.sampled_from(FILES), st.data())
def test_fuzz_the_puzzle_reader(text, data):
    at = data.draw(st.integers(0, len(text)))
    use(text[:at] + data.draw(st.text(max_size=3)) + text[at + data.draw(st.integers(0, 9)) :])

    document = tomllib.loads(text)
    tables = [document, *document["actors"].values(), *document.get("rules", [])]
    tables += document["boat"] if isinstance(document["boat"], list) else [document["boat"]]
    for _ in range(8):
        table, key = data.draw(st.sampled_from(tables)), data.draw(st.sampled_from(KEYS.split()))
        before = dict(table)
        table[key] = data.draw(VALUES)
        use(tomli_w.dumps(document))
        table.clear()
        table.update(before)


SPEECH = [
    "skiff",
    "canoe",
    "cannibals",
    "M",
    "2C",
    "2",
    "0",
    "x",
    "to",
    "from",
    "left",
    "right",
    "->",
    *';,:.[]{}"\n',
]
FIELDS = st.sampled_from(
    ["load", "to", "from", "boat", "solutions", "crossings", "format", "cannibals"]
)
DATA = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(SPEECH),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=3),
)


@given(st.text() | st.lists(st.sampled_from(SPEECH)).map(" ".join) | DATA.map(json.dumps) | DATA)
def test_fuzz_the_moves_reader(moves):
    for name in ("missionaries", "two-boats"):
        with suppress(ss.StateSpaceError):
            assert ss.check(name, moves).status in ("illegal", "incomplete")
        with suppress(ss.StateSpaceError):
            assert ss.explain_state(name, str(moves)).message
