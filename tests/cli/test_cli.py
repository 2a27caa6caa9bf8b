"""The command line, as a user meets it."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
from fractions import Fraction
from functools import partial

import pytest
from helpers import SAMPLES, run
from wcwidth import wcswidth

COMMAND = [sys.executable, "-m", "statespace"]
CHINESE = SAMPLES / "wolf-goat-cabbage-zh.toml"


def test_the_main_job(tmp_path):
    status, out, _ = run("solve", "missionaries", "--draw", tmp_path / "m.svg")
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert [row[:2] for row in rows[2:6]] == [
        ["states", "32"],
        ["safe", "20"],
        ["unsafe", "12"],
        ["reachable", "16"],
    ]
    assert [row[0] for row in rows if "→" in row] == [str(n) for n in range(1, 12)]
    assert "4 optimal solutions of 11 crossings" in (tmp_path / "m.svg").read_text(encoding="utf-8")


def test_long_decimals_are_set_exactly():
    shown = run("show", "bridge", "--set", "times=123456.123456789012,1", "--json").out
    assert Fraction(json.loads(shown)["actors"]["a"]["time"]) == Fraction("123456.123456789012")


def test_a_timed_solution_shows_the_running_time():
    assert run("solve", "bridge").out.splitlines()[-1].endswith(" 17")


def test_listing_solutions_says_when_it_stops():
    assert "Stopped at 20 solutions" in run("solve", "couples", "--all").out
    assert "That is all: 4 solutions" in run("solve", "missionaries", "--all", "--limit", 4).out
    listed = json.loads(run("solve", "adults-and-children", "--all", "--json").out)
    assert (len(listed["solutions"]), listed["stopped"]) == (8, False)


def test_the_fastest_plan_is_not_the_shortest():
    def best(*options):
        found = run("solve", SAMPLES / "fastest-is-not-fewest.toml", "--json", *options)
        return found.status, [
            (s["cost"], len(s["crossings"])) for s in json.loads(found.out)["solutions"]
        ]

    assert best() == (0, [(0.8, 5)])
    assert best("--max-crossings", 3) == (0, [(0.9, 3)])
    assert best("--max-crossings", 2) == (1, [])


@pytest.mark.parametrize(
    "name", ["wolf-goat-cabbage", "two-boats", "couples-island", "bridge", CHINESE]
)
def test_check_and_compare_read_what_solve_writes(name, tmp_path):
    file = tmp_path / "solutions.json"
    file.write_text(run("solve", name, "--limit", 2, "--json").out, encoding="utf-8")
    assert run("check", name, file).out.endswith("That is optimal.\n")
    assert len(json.loads(run("compare", name, file, "--json").out)["solutions"]) == 2


def test_a_solution_file_of_format_1_opens(tmp_path):
    trip = {"boat": "boat", "from": "left", "to": "right", "load": {"farmer": 1, "goat": 1}}
    document = {"format": 1, "puzzle": "Goat", "solutions": [{"cost": 1, "crossings": [[trip]]}]}
    (tmp_path / "s.json").write_text(json.dumps(document))
    assert run("check", SAMPLES / "only-the-goat.toml", tmp_path / "s.json").status == 0
    assert run("check", "wolf-goat-cabbage", tmp_path / "s.json").status == 1


def test_count_lists_states():
    listed = json.loads(run("count", "missionaries", "--states", "--simple-paths", "--json").out)
    states = listed["state_list"]
    assert (len(states), listed["simple_solutions"]) == (32, 4)
    assert [
        sum(key in s and bool(s[key]) for s in states) for key in ("safe", "reachable", "reason")
    ] == [20, 16, 12]
    assert run("count", "wolf-goat-cabbage", "--states").out.count("eats the") == 6


def test_sweep(tmp_path):
    options = "couples", "--vary", "n=2..4", "--vary", "seats=2,3"
    rows = json.loads(run("sweep", *options, "--json", "--jobs", 2).out)
    assert [row["optimum"] for row in rows] == [5, 3, 11, 5, None, 9]
    run("sweep", *options, "-o", tmp_path / "s.csv", "--draw", tmp_path / "s.png")
    table = list(csv.DictReader(io.StringIO((tmp_path / "s.csv").read_text())))
    assert [row["status"] for row in table] == [row["status"] for row in rows]
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("solve missionaries --set m=4 --set c=4", 1, "Only 11 states can be reached"),
        ("compare missionaries --set m=4 --set c=4", 1, "no solution"),
        ("count missionaries --set m=4 --set c=4 --json", 0, '"solvable": false'),
        ("solve bridge --set times=1,3,6,8,12", 0, "time 29"),
        ("smallest-boat ferry --set conflicts=a-b,b-c,c-d", 0, "3 seats"),
        ("solve bridge --set times=(1,2,5,10)", 0, "time 17"),
        ("solve bridge --set times=1/3,1/3", 0, "time 1/3"),
        ("solve ferry --set conflicts=[[wolf,goat],('goat','cabbage')]", 0, "7 crossings"),
        ("solve ferry --set conflicts=[a-b,b-c", 2, "brackets"),
        ("solve bridge --limit 2 --max-crossings 5", 0, "Solution 2: 5 crossings, time 17"),
        ("explain missionaries --state right:2C", 2, "where each boat is"),
        ("explain missionaries --state left:[boat]|right:2C", 0, "Safe and reachable"),
        ("sweep couples --vary n=2-4", 2, "2..8"),
        ("sweep couples --vary n=1,8..6", 2, "upwards"),
        ("sweep couples --vary n=2,3 --set seats=2,3", 2, "expected a number"),
        ("smallest-boat missionaries --set c=4", 0, "no boat works"),
        ("explain wolf-goat-cabbage --state right:farmer", 0, "the wolf eats the goat at left"),
        ("explain couples --set n=4 --json", 0, '"blocked"'),
        ("count missionaries --budget states=10", 2, "states=10"),
        ("count missionaries --budget staets=10", 2, "did you mean 'states'"),
        ("count misionaries", 2, "did you mean 'missionaries'"),
        ("count missionaries --set seat=3", 2, "did you mean 'seats'"),
        ("count missionaries --set m=3 --set m=4", 2, "only once"),
        ("show jugs --toml", 2, "only a river puzzle"),
        ("count missionaries --set m", 2, "NAME=VALUE"),
        ("count missionaries --set m=1.5", 2, "whole number"),
        ("count nowhere.toml", 2, "nowhere.toml: cannot read"),
        ("solve missionaries --draw no/folder/m.svg", 2, "no folder"),
        ("draw missionaries -o m.bmp", 2, "suffix"),
        ("draw missionaries -o m.svg --view rechable", 2, "'reachable'"),
        ("draw bridge -o m.svg --layout lattice", 2, "two groups"),
        ("sweep couples --vary n=2..", 2, "range"),
        ("sweep couples --vary k=2..3", 2, "unknown parameter"),
        ("sweep couples --vary n=1..999999999999", 2, "too large"),
    ],
)
def test_statuses_and_messages(command, status, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*command.split())
    assert result.status == status
    assert words in result.out + result.err
    assert status < 2 or (result.out, list(tmp_path.iterdir())) == ("", [])


def test_counts_with_thousands_of_digits():
    options = "count", "missionaries", "--set", "m=60000", "--set", "c=3", "--set", "seats=4"
    digits = json.loads(run(*options, "--json").out, parse_int=str)["optimal_solutions"]
    assert len(digits) > 4300
    assert digits in run(*options).out.replace(",", "")


def test_wide_characters_line_up():
    rows = [line for line in run("solve", CHINESE).out.splitlines() if "→" in line]
    assert len({wcswidth(row[: row.index("→")]) for row in rows}) == 1


def test_an_ascii_locale():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [*COMMAND, "solve", CHINESE], env=os.environ | locale, capture_output=True
    )
    assert done.stdout.decode() == run("solve", CHINESE).out


def test_a_closed_pipe_gives_no_traceback():
    arguments = [*COMMAND, "count", "couples-island", "--states"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_slow_work_shows_progress_and_stops_at_ctrl_c():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    arguments = [*COMMAND, "sweep", "missionaries", "--vary", "m=1..300", "--vary", "c=1..300"]
    # A background job ignores Ctrl-C, and would pass that on to the command.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=theirs, preexec_fn=heed_ctrl_c
    ) as process:
        os.close(theirs)
        shown = b""
        while b"sweeping" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        rows = process.stdout.read().decode().splitlines()
        assert process.wait() == 130 and "solvable" in rows[1] and "interrupted" in rows[-1]
    os.close(ours)


def test_help_imports_no_heavy_library():
    script = (
        "import sys, statespace.cli; print({'numpy', 'networkx', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("command", ["language", "show bridge --toml"])
def test_a_file_to_edit_is_never_replaced(command, tmp_path):
    file = tmp_path / "mine.toml"
    assert run(*command.split(), "-o", file).status == 0
    file.write_text("my work")
    assert run(*command.split(), "-o", file).status == 2
    assert file.read_text() == "my work"
