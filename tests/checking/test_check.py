"""Verdicts: what is at fault, how it is told, and whole classes."""

import json
import pickle
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import SMALL, run

import statespace as ss

WGC = "wolf-goat-cabbage"
SOLUTION = ["goat", "farmer", "wolf", "goat", "cabbage", "farmer", "goat"]


@pytest.mark.parametrize(
    ("puzzle", "moves", "crossing", "kind", "words"),
    [
        (WGC, ["farmer goat", "farmer wolf"], 2, "absent", "wolf is not on the right bank"),
        (WGC, {"crossings": [["goat"]]}, 1, "rowers", "without the farmer"),
        (WGC, ["farmer goat wolf", "wolf"], 1, "capacity", "at most 2"),
        (WGC, ["farmer wolf", "cabbage"], 1, "rule", "cabbage at left"),
        (WGC, ["farmer goat to left"], 1, "boat_elsewhere", "is at left"),
        (WGC, [*SOLUTION, "farmer"], 8, "past_goal", "already"),
        (WGC, "FWGC /\nFWGC /", 1, "no_such_move", "no crossing leads"),
        ("missionaries", [[]], 1, "min_load", "at least 1"),
        ("missionaries", "1 cannibal\n2 cannibals", 2, "absent", "only 1"),
        ("adults-and-children", ["man, child"], 1, "max_weight", "at most 80"),
        ("couples", ["h1 w2"], 1, "rule", "in the boat"),
        ("couples-island", ["h1 w1 to right"], 1, "no_route", "no route"),
        ("two-boats", ["skiff: MC; canoe: C"], 1, "rule", "at right"),
        ("two-boats", ["skiff: C; skiff: C"], 1, "simultaneous", "two trips"),
        ("jugs", ["fill A", "fill A"], 2, "no_such_move", "jug A is full"),
    ],
)
def test_the_first_bad_crossing(puzzle, moves, crossing, kind, words):
    verdict = ss.check(puzzle, moves)
    assert (bool(verdict), verdict.fault.crossing, verdict.fault.kind) == (False, crossing, kind)
    assert words in verdict.message
    assert len(verdict.solution) == crossing - 1
    assert len(verdict.as_read) == crossing


def test_a_rejection_shows_what_was_read():
    verdict = ss.check(WGC, "Take the goat over\nReturn\nReturn with the wolf\nRow back")
    assert [line.split() for line in str(verdict).splitlines()[-3:]] == [
        ["1", "farmer,", "goat", "left", "→", "right"],
        ["2", "farmer", "right", "→", "left"],
        ["3", "farmer,", "wolf", "right", "→", "left"],
    ]


def test_those_left_behind_by_two_boats():
    puzzle = ss.Puzzle(
        [ss.Actor("guard"), ss.Actor("thief"), ss.Actor("relief", start="right", goal="any")],
        [ss.Boat(name="out"), ss.Boat(name="back", start="right")],
        [ss.Rule("thief and not guard and not relief", "escape")],
        simultaneous=True,
    )
    verdict = ss.check(puzzle, "out: guard; back: relief")
    assert "while the boats are afloat, escape at left" in verdict.message


def test_what_a_long_solution_lost():
    detour = ss.check(WGC, SOLUTION[:1] * 2 + SOLUTION)
    assert detour.excess == 2 and "crossings 1 and 2 undo each other" in detour.message
    escort = ss.check("bridge", "a b\na\na c\na\na d")
    assert escort.to_dict()["losses"] == [0, 0, 2, 0, 0] and "Crossing 3" in escort.message


def test_the_last_list_that_is_labelled_is_judged():
    verdict = ss.check(WGC, f"Plan: [['wolf']]\nAnswer: {[[name] for name in SOLUTION]}")
    assert verdict.valid and verdict.lists == 2 and "Only line 2" in verdict.message


@pytest.mark.parametrize("text", ["No solution.", "It fails.\n**Answer:** impossible", "无解"])
def test_no_solution_is_right_only_where_there_is_none(text):
    right, wrong = (ss.check("couples", text, n=n) for n in (4, 3))
    assert right.status == wrong.status == "no solution"
    assert (bool(right), right.progress, bool(wrong), wrong.progress) == (True, 1, False, 0)
    assert right.message.startswith("Right") and wrong.message.startswith("Wrong")


def test_no_solution_is_not_judged_where_the_space_is_too_large():
    with pytest.raises(ss.TooLarge, match="cannot be judged"):
        ss.check("bridge", "no solution", times=range(1, 61))
    marks = ss.mark("bridge", ["no solution"], times=range(1, 61))
    assert not marks and marks.to_dict()["answers"][0]["status"] == "too large"
    assert "too large" in str(marks)


@pytest.mark.parametrize(
    ("puzzle", "moves", "progress"),
    [
        (WGC, SOLUTION, 1),
        (WGC, SOLUTION[:3], 3 / 7),
        (WGC, [*SOLUTION[:3], "farmer"], 3 / 7),
        (WGC, ["goat", "goat"], 0),
        ("bridge", "a b\na", 3 / 17),
        ("bridge", "d", 0),  # further from the goal than the start is
        (ss.load("couples", n=4), "h1 w1", None),
        (ss.load("bridge", times=range(1, 61)), "p1", None),
    ],
)
def test_progress(puzzle, moves, progress):
    assert ss.check(puzzle, moves).progress == pytest.approx(progress)


def test_a_rule_on_crossings_is_named_though_its_memory_never_ends():
    rule = ss.Rule("elapsed == 3", "the tide turns", where="crossings")
    puzzle = ss.Puzzle([ss.Actor("a", time=1), ss.Actor("b", time=2)], rules=[rule])
    assert "crossing 3: the tide turns" in ss.check(puzzle, "a\na\na").message
    assert ss.check(puzzle, "a b").valid


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", [*SMALL, "timed"])
def test_what_we_write_reads_back_in_either_language(name, language):
    name, parameters = ("bridge", {"limit": 17}) if name == "timed" else (name, {})
    solution = ss.explore(name, language=language, **parameters).shortest_path()
    space = ss.explore(name, language={"en": "zh", "zh": "en"}[language], **parameters)
    labels = "\n".join(f"{n}. {c.label}" for n, c in enumerate(solution.crossings, 1))
    nodes = list(solution.states)
    texts = "\n".join(map(solution.puzzle.text, nodes)), json.dumps(nodes)
    for moves in (solution, json.dumps(solution.to_dict()), labels, nodes, *texts):
        verdict = ss.check(space, moves)
        assert (verdict.excess, verdict.solution.states) == (0, solution.states)


def test_a_hundred_couples_need_no_enumeration():
    def pair(i):
        return [f"a_{i}", f"A_{i}"]

    moves = [load for i in range(2, 101) for load in (pair(1) + pair(i), pair(1))][:-1]
    verdict = ss.check("actors-agents", moves, n=100, seats=4)
    assert (verdict.valid, verdict.crossings) == (True, 197)
    moves[150] = ["a_1", "A_1", "a_77"]
    assert ss.check("actors-agents", moves, n=100, seats=4).fault.crossing == 151


def test_memory_follows_the_answer_and_not_the_cast():
    puzzle, text = ss.load("actors-agents", n=100), "a_1\n" * 10_000 + "a_1 A_2"
    tracemalloc.start()
    verdict = ss.check(puzzle, text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert verdict.fault.crossing == 10_001
    assert peak < 10_000_000  # the head-counts of every state would take 32 MB


def test_a_string_is_text_and_a_path_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("goat", "answer.txt"):
        Path(name).write_text("\n".join(SOLUTION))
    assert ss.check(WGC, Path("goat")).valid
    assert ss.check(WGC, "goat").crossings == 1
    with pytest.raises(ss.InputError, match=r"give Path\('answer.txt'\)"):
        ss.check(WGC, "answer.txt")


@pytest.mark.parametrize(("puzzle", "moves"), [(WGC, SOLUTION), (WGC, "wolf"), ("jugs", "fill A")])
def test_a_verdict_can_be_pickled(puzzle, moves):
    verdict = ss.check(puzzle, moves)
    copy = pickle.loads(pickle.dumps(verdict))
    assert (copy.to_dict(), str(copy)) == (verdict.to_dict(), str(verdict))
    assert copy.solution == verdict.solution


def test_a_class_gets_a_row_for_each_file(tmp_path):
    answers = {"a": "\n".join(SOLUTION), "b": "gaot", "c": "wolf", "d": None, "e": "goat"}
    for name, text in answers.items():
        if text:
            (tmp_path / name).write_text(text)
    statuses = ["solved", "unreadable", "illegal", "unreadable", "incomplete"]
    a, _, c, *_ = files = [tmp_path / name for name in answers]
    table = run("check", WGC, *files)
    assert [line.split()[1] for line in table.out.splitlines()[1:6]] == statuses
    rows = json.loads(run("check", WGC, *files, "--json").out)["answers"]
    assert [(row["name"], row["status"]) for row in rows] == list(zip(map(str, files), statuses))
    assert [table.status, run("check", WGC, a, c).status, run("check", WGC, a, a).status] == [
        2,
        1,
        0,
    ]


def test_a_reason_written_as_a_sentence_stands_within_ours():
    rules = [ss.Rule("cat and not men", "The cat runs off.")]
    puzzle = ss.Puzzle([ss.Actor("men", 2), "cat"], ss.Boat(2), rules)
    assert ss.check(puzzle, "2 men").fault.message == "The cat runs off at left (cat)"
    assert ss.check(puzzle, "cat").fault.message == "The cat runs off in the boat (cat)"
    assert "off." not in ss.explain(replace(puzzle, boats=ss.Boat(1))).impasse.message[:-1]
