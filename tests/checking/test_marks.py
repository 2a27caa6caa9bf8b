"""Prompts to hand out, and marks for what comes back: in batches, as CSV and as a DataFrame."""

import csv
import io
import json
from dataclasses import replace

import pytest
from helpers import SMALL, nasty_puzzle, run
from hypothesis import given
from strategies import FEWER, any_specs, puzzle_of

import statespace as ss

ROWS = [
    {"id": "q1", "answer": [["h1", "w1"]], "parameters": {"n": 1}, "model": "x"},
    {"id": "q1", "answer": "Hm.\u2028\n<answer>no solution</answer>", "parameters": {"n": 4}},
    {"answer": 'moves = [["w1", "w2"], ["h9"]]'},
    {"id": 0, "answer": "w1 w2"},
    {"id": "=prose", "answer": "They swim."},
    {"id": "blank", "answer": None},
    {"id": "wrong", "answer": "w1", "parameters": {"size": 1}},
]
STATUSES = ["solved", "no solution", "illegal", "incomplete", *["unreadable"] * 4]


@pytest.fixture
def batch(tmp_path):
    lines = [*(json.dumps(row, ensure_ascii=False) for row in ROWS), "# more", '{"id": "cut", "ans']
    (tmp_path / "answers.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    return tmp_path / "answers.jsonl"


def test_each_line_of_a_batch_gets_a_row(batch):
    result = run("check", "couples", batch, "--csv")
    rows = list(csv.DictReader(io.StringIO(result.out.removeprefix("\ufeff"))))
    assert [row["status"] for row in rows] == STATUSES and result.status == 2
    assert [row["name"] for row in rows] == ["q1", "q1", "3", "0", "'=prose", "blank", "wrong", "9"]
    assert [row["n"] for row in rows[:3]] == ["1", "4", ""]
    assert [row["valid"] for row in rows[:3]] == ["True", "True", "False"]
    assert (rows[2]["fault_crossing"], rows[2]["fault_kind"]) == ("2", "unknown_actor")
    assert float(rows[3]["progress"]) == pytest.approx(1 / 11)
    answers = json.loads(run("check", "couples", batch, "--json").out)["answers"]
    assert [row["status"] for row in answers] == STATUSES
    assert "8 份答案中有 2 份正确" in run("check", "couples", batch, "--language", "zh").out


def test_marks_in_python(batch):
    marks = ss.mark("couples", batch)
    assert list(marks.verdicts) == ["q1", "q1 (2)", "3", "0"]
    frame = marks.to_pandas()
    assert frame["status"].tolist() == STATUSES and frame["valid"].sum() == 2
    assert frame["crossings"].dropna().tolist() == [1, 0, 1, 1]
    assert list(ss.mark("couples", ["w1 w2", "?", [["w1"]]]).verdicts) == ["1", "3"]
    assert ss.mark("couples", []).to_pandas().empty


def test_a_lines_parameters_go_over_those_that_are_set(batch):
    batch.write_text('{"answer": "no solution", "parameters": {"n": 4}}')
    assert run("check", "couples", batch, "--set", "n=3").status == 0
    assert run("check", "couples", batch, "--set", "seats=3").status == 1


def test_what_is_no_batch_is_refused(batch):
    with pytest.raises(ss.InputError, match="`mark` takes"):
        ss.check("couples", batch)
    with pytest.raises(ss.InputError, match="as a list"):
        ss.mark("couples", "w1 w2")
    assert "not both" in run("check", "couples", batch, "--csv", "--json").err
    batch.write_text(json.dumps(ROWS, indent=1))
    assert "one object on each line" in run("check", "couples", batch).err
    batch.write_text("\n")
    assert "empty" in run("check", "couples", batch).err


def require_a_harmless_example(game):
    """`check` reads it, and it leads nowhere."""
    text = ss.prompt(game)
    assert text.startswith("\n".join(game.task()))
    verdict = ss.check(game, text)
    assert verdict.status != "solved" and verdict.lines[1] == text.count("\n")
    assert verdict.fault or verdict.solution.states[-1]._heads == game.start._heads
    return text[text.rindex("<answer>") :]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", SMALL)
def test_a_prompts_example_is_read_and_is_no_first_move(name, language):
    space = ss.explore(name, language=language)
    require_a_harmless_example(space.puzzle)
    first = ss.check(space, ss.prompt(space)).losses
    assert first is None or first[0] > 0


@FEWER
@given(any_specs(most_states=60))
def test_the_example_of_any_puzzle_is_read_and_owes_nothing_to_its_rules(spec):
    puzzle = puzzle_of(spec)
    free = replace(puzzle, rules=(), period=None)
    examples = [ss.prompt(game).rpartition("<answer>")[2] for game in (puzzle, free)]
    verdict = ss.check(puzzle, ss.prompt(puzzle))
    assert examples[0] == examples[1] and verdict.lines
    assert verdict.fault or verdict.solution.states[-1].banks == puzzle.start.banks


def test_show_prints_the_prompt():
    shown = run("show", "couples", "--prompt", "--set", "n=2", "--language", "zh").out
    assert shown == ss.prompt("couples", n=2, language="zh") + "\n" and "无解" in shown
    assert "not both" in run("show", "couples", "--prompt", "--toml").err


def test_a_prompt_does_not_tell_whether_there_is_a_solution():
    solvable, hopeless = (ss.prompt("missionaries", m=n, c=n) for n in (3, 4))
    assert solvable.split("\n\n")[1:] == hopeless.split("\n\n")[1:]
    require_a_harmless_example(nasty_puzzle())
