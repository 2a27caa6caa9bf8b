"""Files that a release wrote with `show --toml`, `solve --json` and `language` open whole."""

import json
import re
import tomllib

import pytest
from helpers import ROOT, run

import statespace as ss

RELEASED = ROOT / "tests" / "released"
STORED = pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("[0-9]*/*.toml")), ids=lambda path: path.stem
)


def written_with(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


@STORED
def test_a_puzzle_file_keeps_every_key_and_every_count(path):
    again = run("show", path, "--toml").out
    assert tomllib.loads(again) == tomllib.loads(path.read_text(encoding="utf-8"))
    assert dict(ss.explore(path).summary()) == written_with(path)["summary"]


@STORED
def test_a_solution_file_keeps_every_crossing(path):
    stored = written_with(path)
    assert run("check", path, path.with_suffix(".json")).status == 0
    for solution in stored["solutions"]:
        verdict = ss.check(path, json.dumps({**stored, "solutions": [solution]}))
        assert (verdict.status, verdict.solution.to_dict()) == ("solved", solution)


def test_a_parameter_called_language_is_still_set():
    puzzle = ss.load(RELEASED / "0.1.0" / "names.toml", language=2)
    assert (puzzle.parameters["language"], puzzle.language) == (2, "en")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("languages/*.toml")), ids=lambda p: p.stem)
def test_a_whole_language_file_still_speaks(path, tmp_path):
    """A translator's change to it shows, and every kind of result can be told."""
    text = path.read_text(encoding="utf-8")
    mine = tmp_path / "mine.toml"
    mine.write_text(re.sub(r'(?m)^left = ".*"', 'left = "PORT"', text, count=1), encoding="utf-8")
    for name in ss.CATALOGUE:
        assert run("show", name, "--language", mine).status == 0
    assert "PORT" in run("solve", "couples", "--language", mine).out
    for command in ("explain", "compare", "search"):
        assert run(command, "bridge", "--language", mine).status == 0
    for name in ("figure.svg", "page.html"):
        assert run("draw", "family", "--language", mine, "-o", tmp_path / name).status == 0
