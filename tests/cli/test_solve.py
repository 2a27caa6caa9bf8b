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


def test_a_seed_picks_the_solution_that_python_picks(tmp_path):
    picked = ss.explore("couples").random_path(seed=5)
    assert picked != ss.explore("couples").shortest_path()
    for options in (["--random", "--seed", 5], ["--seed", 5]):
        assert picked.table().text() in run("solve", "couples", *options).out
    assert len({run("solve", "couples", "--random").out for _ in range(4)}) > 1
    run("solve", "couples", "--seed", 5, "--draw", tmp_path / "a.dot")
    ss.export("couples", tmp_path / "b.dot", paths=[picked])
    assert (tmp_path / "a.dot").read_bytes() == (tmp_path / "b.dot").read_bytes()
    assert run("solve", "couples", "--random", "--set", "n=4").status == 1


def test_count_gives_layers_and_short_simple_paths():
    options = ["count", "couples", "--layers", "--simple-paths", "--max-crossings", 13]
    counts = json.loads(run(*options, "--json").out)
    assert counts["layers"] == [1, 9, 3, 1, 3, 3, 3, 3, 1, 3, 6, 1, 3]
    assert counts["simple_solutions"] == len(list(ss.explore("couples").all_simple_paths(13)))
    for language, heading in [("en", "classes"), ("zh", "类数")]:
        lines = run(*options, "--fold", "--language", language).out.splitlines()
        assert lines[-14].endswith(heading) and lines[-3].split() == ["10", "2"]


@pytest.mark.parametrize(
    "command",
    [
        ["solve", "--random", "--all"],
        ["solve", "--seed", 1, "--max-crossings", 20],
        ["count", "--max-crossings", 20],
    ],
)
def test_an_option_that_cannot_apply_to_a_question_is_refused(command):
    status, out, err = run(*command, "couples")
    assert (status, out) == (2, "") and "--max-crossings" in err
