"""`show` states a puzzle completely."""

from copy import deepcopy
from dataclasses import fields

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
    ("parameters", {"n": 17}, "is more than 17"),
    ("actors.hens.count", 9, "9 hens"),
    ("actors.bo.tags", ["adults"], "“adults” means ann and bo"),
    ("actors.bo.weight", 7.5, "The weight of bo is 7.5"),
    ("actors.bo.time", "1/3", "The crossing time of bo is 1/3"),
    ("actors.hens.start", {"near": 2, "isle": 1}, "At the start, 1 hen is at isle"),
    ("actors.bo.goal", "any", "bo may be anywhere"),
    ("actors.bo.goal", "isle", "bo must be at isle"),
    ("boat.1.capacity", 4, "The raft takes at most 4"),
    ("boat.1.max_weight", 11, "The raft bears a total weight of at most 11"),
    ("boat.1.min_load", 2, "The raft takes at least 2"),
    ("boat.1.rowers", ["ann", "hens"], "raft cannot go without ann or one of the hens"),
    ("boat.1.start", "isle", "The raft starts at isle"),
    ("boat.1.goal", "isle", "The raft must end at isle"),
    ("rules.0.unsafe", "ann and hens and not bo", "ann and any of the hens are there without bo"),
    ("rules.0.reason", "mayhem", "then mayhem"),
    ("rules.0.where", "isle", "never happen, at isle, that"),
    ("rules.0.where", "boats", "never happen, in a boat, that"),
    ("rules.1.from", "isle", "on a trip from isle"),
    ("rules.1.to", ["near", "far"], "on a trip to near or far"),
    ("rules.1.boat", "raft", "on a trip of the raft"),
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


@pytest.mark.parametrize(
    ("unsafe", "clause"),
    [
        ("not everyone", "nobody is aboard"),
        ("ann or bo and hens", "ann is aboard or (bo and any of the hens are aboard together)"),
        ("adults - hens > 0", "fewer hens than adults are aboard"),
        ("not (ann or bo)", "it is not so that (ann is aboard or bo is aboard)"),
        ("origin.hens >= n", "the number of hens left behind is at least 2"),
        ("2 * (hens - 1) != turn", "2 × (the number of hens aboard − 1) is not the turn"),
        ("ann + isle.ann", "ann is aboard or at isle"),
        ("previous.weight <= 1.5", "weight afloat on the crossing before is at most 1.5"),
        ("(ann > 0) + 1 == 2", "(1 if ann is aboard, or else 0) + 1 is 2"),
    ],
)
def test_expressions_in_words(unsafe, clause):
    rule = {"unsafe": unsafe, "where": "crossings"}
    assert f"{clause}." in told({**BASE, "rules": [*BASE["rules"], rule]})


def test_the_story_follows_the_parameters():
    story = run("show", "two-boats", "--set", "m=3", "--set", "c=3").out
    assert "3 missionaries and 3 cannibals" in story and "our missionaries" not in story


def test_a_problem_states_its_goal():
    story = run("show", "jugs", "--set", "sizes=5,3", "--set", "target=4").out
    assert "Jug A holds 5 litres" in story and "exactly 4 litres" in story
