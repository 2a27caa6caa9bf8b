"""The `solve` and `count` commands."""

import json
import subprocess
import sys

import pytest
from helpers import run

import statespace as ss


def test_all_lists_the_cheapest_first():
    listed = json.loads(run("solve", "bridge", "--all", "--json").out)
    assert [s["cost"] for s in listed["solutions"]] == [17] * 2 + [19] * 6 + [20] * 12
    assert listed["stopped"]


def test_the_answer_is_written_as_it_is_printed(tmp_path):
    for form in (["--json"], []):
        command = ["solve", "bridge", "--language", "zh", *form]
        status, out, _ = run(*command, "-o", tmp_path / "answer")
        assert (status, out) == (0, "")
        assert (tmp_path / "answer").read_bytes() == run(*command).out.encode()


def test_a_figure_marks_no_solution_that_is_too_long(tmp_path):
    assert run("solve", "bridge", "--max-crossings", 0, "--draw", tmp_path / "a.dot").status == 1
    ss.export("bridge", tmp_path / "none.dot", paths=[])
    ss.export("bridge", tmp_path / "marked.dot")
    drawn, none, marked = ((tmp_path / f"{n}.dot").read_bytes() for n in ("a", "none", "marked"))
    assert drawn == none != marked


def test_a_list_of_solutions_can_go_with_a_data_file(tmp_path):
    assert run("solve", "bridge", "--all", "--draw", tmp_path / "a.json").status == 0
    assert len(json.loads((tmp_path / "a.json").read_bytes())["nodes"]) == 32


@pytest.mark.parametrize("option", ["--search dfs", "--legend", "--depth 0", "--title x"])
def test_an_option_for_no_figure_is_refused(option):
    status, out, err = run("solve", "bridge", *option.split())
    assert (status, out) == (2, "")
    assert f"{option.split()[0]} is for a figure" in err


def test_an_option_that_a_storyboard_cannot_use_is_refused(tmp_path):
    status, _, err = run("solve", "bridge", "--storyboard", tmp_path / "a.svg", "--view", "safe")
    assert (status, "--view" in err, list(tmp_path.iterdir())) == (2, True, [])


def test_folding_counts_and_lists_ideas():
    listed = json.loads(run("solve", "couples", "--fold", "--limit", 5, "--json").out)
    assert listed["summary"]["optimal_solutions"] == len(listed["solutions"]) == 4
    counted = json.loads(run("count", "couples", "--fold", "--states", "--json").out)
    assert sum(state["size"] for state in counted["state_list"]) == 128


def test_a_hundred_couples_are_listed_from_their_classes():
    sizes = ["--set", "n=100", "--set", "seats=4"]
    listed = json.loads(run("solve", "couples", *sizes, "--limit", 2, "--json").out)
    assert [solution["cost"] for solution in listed["solutions"]] == [197, 197]


@pytest.mark.parametrize("name", ["missionaries", "bridge", "jugs"])
def test_counting_a_small_puzzle_imports_no_graph_library(name):
    command = [sys.executable, "-X", "importtime", "-m", "statespace", "count", name]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert [library for library in ("numpy", "scipy", "networkx") if library in imports] == [
        "numpy"
    ]


def test_listing_solutions_leaves_a_tree_as_it_is(tmp_path):
    listed, plain = tmp_path / "listed.dot", tmp_path / "plain.dot"
    result = run("solve", "wolf-goat-cabbage", "--all", "--layout", "tree", "--draw", listed)
    run("solve", "wolf-goat-cabbage", "--layout", "tree", "--draw", plain)
    assert "Solution 2" in result.out
    assert listed.read_bytes() == plain.read_bytes()
