"""`show` states a puzzle completely."""

import os
import re
from copy import deepcopy
from dataclasses import fields, replace
from itertools import product
from operator import add
from random import Random
from types import SimpleNamespace

import pytest
import tomli_w
from helpers import run

import statespace as ss

BASE = {
    "banks": ["near", "isle", "far"],
    "period": 2,
    "parameters": {"n": 2},
    "actors": {
        "ann": {"weight": 3, "time": 1, "tags": ["adults"]},
        "bo": {"weight": 4, "time": 2},
        "hens": {"count": 3, "weight": 1, "time": 5},
    },
    "boat": [{"name": "skiff"}, {"name": "raft"}],
    "rules": [
        {"unsafe": "hens > n and not adults", "reason": "chaos"},
        {"unsafe": "bo and turn == 1", "reason": "bo sleeps", "where": "crossings"},
    ],
}
ONLY_WORDING = {"name", "description", "source", "language", "label", "singular", "symbol", "icon"}
CHANGES = [
    ("banks", ["near", "reef", "far"], "reef"),
    ("routes", [["near", "far"]], "only between near and far"),
    ("simultaneous", True, "may set out together"),
    ("period", 7, "from 1 to 7"),
    ("parameters", {"n": 17}, "more than 17 of the hens"),
    ("actors.hens.count", 9, "9 hens"),
    ("actors.bo.tags", ["adults"], "“adults” means ann and bo"),
    ("actors.bo.weight", 7.5, "bo weighs 7.5"),
    ("actors.bo.time", "1/3", "bo takes 1/3"),
    ("actors.hens.start", {"near": 2, "isle": 1}, "At the start, 1 hen is at isle"),
    ("actors.bo.goal", "any", "bo may be anywhere"),
    ("actors.bo.goal", "isle", "bo must be at isle"),
    ("boat.1.capacity", 4, "At most 4 can cross with the raft"),
    ("boat.1.max_weight", 11, "The raft can carry a total weight of at most 11"),
    ("boat.1.min_load", 2, "At least 2 must cross with the raft"),
    ("boat.1.rowers", ["ann", "hens"], "raft cannot go without ann or one of the hens"),
    ("boat.1.start", "isle", "The raft starts at isle"),
    ("boat.1.goal", "isle", "The raft must end at isle"),
    ("rules.0.unsafe", "ann and hens and not bo", "ann must never be with any hen unless bo"),
    ("rules.1.reason", "mayhem", "(mayhem)"),
    ("rules.0.where", "isle", "At isle, no more"),
    ("rules.0.where", "boats", "While crossing, no more"),
    ("rules.1.from", "isle", "On a trip from isle"),
    ("rules.1.to", ["near", "far"], "On a trip to near or far"),
    ("rules.1.boat", "raft", "On a trip of the raft"),
]


def told(document):
    return "\n".join(ss.loads(tomli_w.dumps(document)).task())


@pytest.mark.parametrize(("path", "value", "sentence"), CHANGES)
def test_each_key_is_stated(path, value, sentence):
    table = changed = deepcopy(BASE)
    *steps, key = path.split(".")
    for step in steps:
        table = table[int(step) if step.isdigit() else step]
    table[key] = value
    assert sentence in told(changed) and sentence not in told(BASE)


def test_no_key_is_left_out_of_that():
    tried = {path.rpartition(".")[2] for path, _, _ in CHANGES} | {"actors", "boats", "rules"}
    for kind in (ss.Puzzle, ss.Actor, ss.Boat, ss.Rule):
        keys = {field.name.removesuffix("_") for field in fields(kind) if field.init}
        assert keys <= tried | ONLY_WORDING


# Reading a sentence back. Whatever it forbids must be just what the rule does.

CAST = {
    "Ann": {"tags": ["adults"], "weight": 3},
    "Bo": {"tags": ["adults"], "weight": 2},
    "Cy": {"weight": 1.5},
    "hens": {"count": 3, "weight": 1},
    "cats": {"count": 2, "weight": 1},
}
NOUN = r"(?:any |at least one )?(\w+)"
THERE = "(?:present|aboard|left behind|at isle|aboard or at isle)"
ENGLISH = {
    rf"(\w+) must never be {THERE}": "{0}",
    rf"no (\w+) may ever be {THERE}": "{0}",
    rf"(\w+) must never be the only one {THERE}": "{0} and everyone == 1",
    rf"(\w+) must never be with {NOUN}": "{0} and others({1!r}, {0!r})",
    rf"no (\w+) may ever be with {NOUN}": "{0} and others({1!r}, {0!r})",
    rf"(\w+) must never be with both {NOUN} and {NOUN}": "{0} and others({1!r}, {0!r}) and {2}",
    rf"(\w+) must never be with {NOUN} or with {NOUN}": "{0} and (others({1!r}, {0!r}) or {2})",
    r"there must never be more (\w+) than (\w+)": "{0} > {1}",
    r"where there are (\w+), the (\w+) must never outnumber them": "{0} and {1} > {0}",
    r"where there are both (\w+) and (\w+), the \1 must outnumber the \2 by at least (\S+)": (
        "{0} and {1} and not {0} >= {1} + {2}"
    ),
    r"where there are (\w+), they must outnumber the (\w+)": "{0} and not {0} > {1}",
    r"where there are (\w+), the (\w+) must outnumber them": "{0} and not {1} > {0}",
    r"there must always be more (\w+) than (\w+)": "not {0} > {1}",
    rf"no more than ([1-9]) of the (\w+) may be {THERE} at a time": "{1} > {0}",
    rf"no more than ([1-9]) may be {THERE} at a time": "everyone > {0}",
    rf"nobody may ever be {THERE}": "everyone",
    rf"those {THERE} must weigh less than (\S+) in all": "not weight < {0}",
    rf"those {THERE} must not weigh more than (\S+) in all": "weight > {0}",
}
CHINESE = {
    r"(\w+)不能HERE": "{0}",
    r"任何(\w+)都不能HERE": "{0}",
    r"(\w+)不能独自HERE": "{0} and everyone == 1",
    r"(\w+)不能与(\w+)在一起": "{0} and others({1!r}, {0!r})",
    r"任何(\w+)都不能与(\w+)在一起": "{0} and others({1!r}, {0!r})",
    r"(\w+)不能同时与(\w+)和(\w+)在一起": "{0} and others({1!r}, {0!r}) and {2}",
    r"(\w+)既不能与(\w+)也不能与(\w+)在一起": "{0} and (others({1!r}, {0!r}) or {2})",
    r"(\w+)不能比(\w+)多": "{0} > {1}",
    r"只要有(\w+)HERE，(\w+)就不能比\1多": "{0} and {1} > {0}",
    r"只要(\w+)和(\w+)同时HERE，\1就必须比\2至少多 (\S+) 个": "{0} and {1} and {0} < {1} + {2}",
    r"只要有(\w+)HERE，(\w+)就必须比(\w+)多": "{0} and not {1} > {2}",
    r"(\w+)必须始终比(\w+)多": "not {0} > {1}",
    r"HERE的(\w+)不能超过 ([1-9]) 个": "{0} > {1}",
    r"HERE的不能超过 ([1-9]) 位": "everyone > {0}",
    r"谁都不能HERE": "everyone",
    r"HERE的总重量必须小于 (\S+)": "not weight < {0}",
    r"HERE的总重量不能超过 (\S+)": "weight > {0}",
}
PLACES = {  # the words for each place, which are looked for in this order
    "en": {"aboard or at isle": "both", "at isle": "isle", "left behind": "origin"},
    "zh": {"在船上或在isle": "both", "在isle": "isle", "留在出发的一岸": "origin"},
}


def company(heads):
    """The value of every name among these head-counts. A singular counts the same."""
    here = dict(zip(CAST, heads))
    here["weight"] = sum(CAST[name]["weight"] * here[name] for name in CAST)
    here |= {"adults": here["Ann"] + here["Bo"], "everyone": sum(heads), "n": 2}
    here |= {name[:-1]: here[name] for name in ("hens", "cats", "adults")}

    def others(who, besides):
        overlap = who.startswith("adult") and besides in ("Ann", "Bo")
        return here[who] - (1 if who == besides or overlap else 0)

    return here | {"others": others}


def read_back(sentence, language):
    """What a sentence forbids, as Python, and the place whose company it speaks of."""
    place = next((p for words, p in PLACES[language].items() if words in sentence), "here")
    if language == "en":
        ban = re.sub(r"^On a trip, (among all those [^,]*, )?", "", sentence[:-1])
        ban = ban if ban.startswith(tuple(CAST)) else ban[0].lower() + ban[1:]
        ban, _, guards = ban.removesuffix(" is there too").partition(" unless ")
        guards, table = re.split(", | or ", guards.replace("at least one ", "")), ENGLISH
    else:
        ban = re.sub(
            "^渡河时，(把.*?算在一起，)?|(?<=[与和])任何|至少一个|也在场", "", sentence[:-1]
        )
        ban = re.sub("|".join([*PLACES["zh"], "在船上", "在场"]), "HERE", ban)
        ban, _, guards = ban.replace("母鸡", "hens").replace("猫", "cats").partition("，除非")
        guards, table = re.split("[、或]", guards), CHINESE
    matches = ((re.fullmatch(form, ban, re.ASCII), test) for form, test in table.items())
    [test] = [test.format(*match.groups()) for match, test in matches if match]
    return " and not ".join([f"({test})", *filter(None, guards)]), place


def random_rule(random, on_trips):
    style = random.choice(["{}", "origin.{}", "isle.{}", "{0} + isle.{0}"]) if on_trips else "{}"
    cast = random.sample([*CAST, "adults"], 3) if random.random() < 0.5 else ["hens", "cats", "Ann"]

    def name(who):
        return style.format(who) if random.random() < 0.97 else who

    def noise():
        return random.choice(
            ["{a}", "{b} > 0", "not {c}", "{c} == 0", "not ({b} or {c})", "not ({b} and {c})"] * 2
            + ["{e} == 1", "not {e}", "{a} >= 1", "{b} > n", "({b} or {c})", "{a} or {c}", "{w}"]
        )

    shape = random.choice(
        [
            *("{a}", "{c}", "{a} and {b}", "{c} and {a}", "{a} and {c}", "{c} and {a} and {b}"),
            *("{c} and ({a} or {b})", "{c} and {e} == 1", "0 < {a} < {b}", "{b} > {a} > 0"),
            *("{a} and {b} > {a}", "{b} > {a}", "{a} and {b} and {a} - {b} < {n}", "{a} > {n}"),
            *("{e} > {n}", "{w} > {n}", "{a} < {b} and {a} > 0", "{a} and {b} and {a} < {b}"),
            *("{a} >= {n}", "{e} >= {n}", "{w} >= {n}", "0 < {a} <= {b}", "{b} and {b} >= {a}"),
            *("{a} <= {b}", "{a} and {b} and {a} - {b} <= {n}", "{a} and {c} <= {n}", "{a} > -1"),
        ]
    )
    if random.random() < 0.25:  # a near miss
        shape = shape.replace(
            *random.choice([("and", "or"), ("< ", "<= "), (">", "<"), ("> ", ">= ")]), 1
        )
    operands = [shape, *(noise() for _ in range(random.choice([0, 0, 1, 1, 2])))]
    random.shuffle(operands)
    a, b, c, e, w = map(name, [*cast, "everyone", "weight"])
    n = random.choice([0, 1, "n", 2.5])
    return " and ".join(operands).format(a=a, b=b, c=c, e=e, w=w, n=n)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_sentence_forbids_just_what_its_rule_does(language):
    random, worded = Random(1), 0
    everywhere = list(product(*(range(keys.get("count", 1) + 1) for keys in CAST.values())))
    actors = [ss.Actor(name, **keys) for name, keys in CAST.items()]
    for _ in range(int(os.environ.get("EXAMPLES", 600))):
        on_trips = random.random() < 0.4
        unsafe = random_rule(random, on_trips)
        rule = ss.Rule(unsafe, where="crossings" if on_trips else "everywhere")
        keys = {"banks": ["near", "isle"], "parameters": {"n": 2}, "language": language}
        said = ss.Puzzle(actors, rules=[rule], **keys).task()[:-1]
        if unsafe in said[-1]:  # it is quoted
            continue
        worded += 1
        plain = ss.Puzzle(actors, **keys).task()
        news = (s for s in said if s not in plain and not re.match("These|In the|规则|在各岸", s))
        bans = [read_back(sentence, language) for sentence in news]
        for heads in everywhere:
            others = {place: random.choice(everywhere) for place in ("origin", "isle")}
            at = {"here": heads, **others, "both": tuple(map(add, heads, others["isle"]))}
            dotted = {place: SimpleNamespace(**company(at[place])) for place in others}
            breaks = bool(eval(unsafe, company(heads) | dotted))
            assert any(eval(test, company(at[place])) for test, place in bans) == breaks, said
    assert worded > 200


@pytest.mark.parametrize(
    ("unsafe", "english", "chinese"),
    [
        (
            "ann and previous.ann",
            "ann must never make two crossings in a row.",
            "ann不能连续两次渡河。",
        ),
        ("trips.bo > 1", "bo must not cross more than once.", "bo渡河不能超过 1 次。"),
        ("bo and trips.bo > n", "bo must not cross more than 2 times.", "bo渡河不能超过 2 次。"),
        ("trips.bo >= 2", "bo must not cross more than once.", "bo渡河不能超过 1 次。"),
        ("trips.bo > 0", "bo must never cross.", "bo不能渡河。"),
        ("elapsed >= 17", "The total time must be less than 17.", "总用时必须少于 17。"),
        ("elapsed > 17.5", "The total time must not be more than 17.5.", "总用时不能超过 17.5。"),
    ],
)
def test_rules_about_the_past(unsafe, english, chinese):
    rule = {"unsafe": unsafe, "where": "crossings"}
    for language, sentence in [("en", english), ("zh", chinese)]:
        document = {**BASE, "language": language}
        assert sentence in told({**document, "rules": [*BASE["rules"], rule]}).split("\n")
        narrow = {**rule, "to": "far"}  # then the sentence would forbid too much
        assert f"“{unsafe}”" in told({**document, "rules": [*BASE["rules"], narrow]})


@pytest.mark.parametrize(
    ("unsafe", "sentence"),
    [
        ("hens >= 2", "o more than 1 of the hens may be"),
        ("hens > 1.5", "o more than 1 of the hens may be"),
        ("0 < hens <= dogs", "here there are hens, they must outnumber the dogs."),
        ("elapsed >= 7.5", "The number of crossings must not be more than 7."),
    ],
)
def test_a_bound_is_worded_in_whole_numbers(unsafe, sentence):
    actors, rule = [ss.Actor("hens", 3), ss.Actor("dogs", 3)], ss.Rule(unsafe, where="crossings")
    assert sentence in str(ss.Puzzle(actors, rules=[rule]))


def test_an_unnamed_puzzle_has_a_title_in_its_language():
    puzzle = ss.Puzzle(["a", "b"], language="zh")
    assert str(puzzle).startswith("过河问题") and puzzle.name == "River crossing"
    space = ss.explore(puzzle)
    assert "River" not in f"{space} {space.shortest_path()} {ss.explain(space)}"


@pytest.mark.parametrize(
    "unsafe",
    [
        "ann and previous.bo",
        "previous.ann",
        "bo and not previous.bo",
        "ann + previous.ann",
        "trips.hens > 2",
        "ann and origin.bo",
        "ann and adults",
        "hens and ann and hens - adults < 1",
        "hens and adults and hens - bo < 1",
        "max(hens, bo) % 2 > weight / 3",
    ],
)
def test_any_other_rule_is_quoted_with_its_reason(unsafe):
    rule = {"unsafe": unsafe, "where": "crossings", "reason": "it sinks"}
    assert f"forbidden: “{unsafe}” (it sinks)." in told({**BASE, "rules": [*BASE["rules"], rule]})


def test_the_words_of_a_quoted_rule_are_explained():
    actors = [ss.Actor("a", label="Ada"), ss.Actor("turn")]
    rule = ss.Rule("origin.a + turn + everyone == n", where="crossings")
    said = str(ss.Puzzle(actors, rules=[rule], parameters={"n": 3}))
    assert all(s in said for s in ("“a” means Ada", "“n” means 3", "“origin.”", "“everyone” co"))
    assert "“turn”" not in said  # here it is an actor
    assert "counts those who are crossing" in said
    said = str(ss.Puzzle([ss.Actor("names", 3)], rules=[ss.Rule("names % 2")]))
    assert said.count("In a quoted rule") == 1 and "counts those who are crossing" not in said


def test_the_classics_read_as_in_a_book():
    assert "The wolf must never be with the goat unless the farmer is there too." in (
        ss.load("wolf-goat-cabbage").task()
    )
    assert "At most 2 can cross with the torch at a time." in run("show", "bridge").out
    for language in ("en", "zh"):  # a_1 is not A_1
        assert "\na_1" in run("show", "actors-agents", "--language", language).out
    for name in ss.CATALOGUE:
        assert "forbidden" not in run("show", name).out


def test_everyday_nouns_get_an_article_and_names_do_not():
    weights = {"porter": 70, "big_dog": 30, "a_1": 30, "Wolf": 5}
    actors = [ss.Actor(name, weight=weight) for name, weight in weights.items()]
    actors.append(ss.Actor("old_goats", 1200, weight=9))
    said = ss.Puzzle(actors, rules=["big_dog and Wolf"], banks=["attic", "Calais"]).task()
    assert said[0].endswith("the big dog, a_1, Wolf and 1,200 old goats are at the attic.")
    assert "In the end, everyone must be at Calais." in said
    assert "The big dog must never be with Wolf." in said
    assert any(
        s.startswith("The porter weighs 70, the big dog and a_1 weigh 30 each") for s in said
    )


def test_a_tag_need_not_be_a_plural():
    actors = [ss.Actor(f"{tag}{n}", tags=[tag]) for tag in ("student", "prof") for n in (1, 2)]
    said = ss.Puzzle(actors, rules=["student and not prof"]).task()
    assert "No student may ever be present unless at least one prof is there too." in said


def test_a_rule_is_stated_once_for_all_who_are_alike():
    puzzle = ss.load("couples", n=50)
    assert "The same goes for (w2, h2) to (w50, h50), in place of (w1, h1)." in puzzle.task()
    assert len(str(puzzle)) < 1000
    assert "The same" not in str(ss.load("couples", n=4))
    without_w4 = replace(puzzle, rules=puzzle.rules[:3] + puzzle.rules[4:7])
    assert "for (w2, h2), (w3, h3), (w5, h5), (w6, h6) and (w7, h7), in" in str(without_w4)
    ashore = replace(puzzle, rules=[*puzzle.rules[4:], replace(puzzle.rules[3], where="banks")])
    assert "On any bank, w4 must never" in str(ashore) and "(w4, h4)" not in ashore.task()[-3]


def test_the_story_follows_the_parameters():
    story = run("show", "two-boats", "--set", "m=3", "--set", "c=3").out
    assert "3 missionaries and 3 cannibals" in story and "our missionaries" not in story


def test_a_problem_states_its_goal():
    story = run("show", "jugs", "--set", "sizes=5,3", "--set", "target=4").out
    assert "Jug A holds 5 litres" in story and "exactly 4 litres" in story
