"""A sweep keeps its finished rows, whatever befalls one case."""

import csv
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from helpers import ROOT

import statespace as ss
from statespace.analysis.sweeps import sweep_over

MANUAL = (ROOT / "docs" / "designing.md").read_text(encoding="utf-8")
PARALLEL = MANUAL.split("## In parallel")[1].split("```")[1].removeprefix("python")

# The command, with a catalogue entry that sends Ctrl-C to the command's own process at n = 3.
INTERRUPTED = """
import os, signal, time
import statespace as ss
from statespace.cli.program import main

def slow(*, n=1):
    if n == 3:
        time.sleep(0.5)
        os.kill(int(os.environ["SWEEP"]), signal.SIGINT)
    time.sleep(60 if n >= 3 else 0)
    return ss.load("couples", n=n)

ss.CATALOGUE["couples-slowly"] = slow
if __name__ == "__main__":
    os.environ["SWEEP"] = str(os.getpid())
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main()
"""


def fatal_at_three(*, n=1):
    if n == 3:
        os._exit(1)
    return ss.load("couples", n=n, seats=4)


def interrupted_at_three(*, n=1):
    if n == 3:
        raise KeyboardInterrupt
    return ss.load("couples", n=n)


def test_a_worker_that_dies_fails_only_its_own_case():
    cases = {"n": [1, 2, 3, 4, 5, 3, 6, 7]}
    wanted = ["failed" if n == 3 else "solvable" for n in cases["n"]]
    with ProcessPoolExecutor(2) as executor:
        rows = ss.sweep(fatal_at_three, cases, executor=executor)
    assert [row["status"] for row in rows] == wanted
    assert "died" in rows[2]["message"]
    assert sweep_over(fatal_at_three, cases, {}, None, fold=False, jobs=2) == rows


def test_an_interrupted_sweep_returns_what_it_has():
    with pytest.warns(UserWarning, match="after 2 of 4 cases"):
        rows = ss.sweep(interrupted_at_three, n=[1, 2, 3, 4])
    assert [row["status"] for row in rows] == ["solvable"] * 2 + ["interrupted"] * 2
    assert "interrupted" in str(rows)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_interrupted_command_writes_what_it_has(jobs, tmp_path):
    script, table = tmp_path / "command.py", tmp_path / "rows.csv"
    script.write_text(INTERRUPTED)
    options = ["--vary", "n=1..9", "--jobs", jobs, "-o", table, "--draw", tmp_path / "map.svg"]
    command = [sys.executable, script, "sweep", "couples-slowly", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=50)
    assert (done.returncode, "Traceback" in done.stderr) == (128 + signal.SIGINT, False), (
        done.stderr
    )
    rows = csv.DictReader(table.read_text().splitlines())
    assert [row["optimum"] for row in rows] == ["1", "5", *[""] * 7]


def spawning(script, tmp_path):
    """What a script prints where processes are spawned, as on Windows and macOS."""
    path = tmp_path / "script.py"
    spawn = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)\n"
    path.write_text(spawn + script, encoding="utf-8")
    return subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=50).stdout


def test_the_manuals_example_works_where_processes_are_spawned(tmp_path):
    assert spawning(PARALLEL, tmp_path) == "[2, 6, 11, 16]\n"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def walkers", "if __name__ == '__main__':\n  def walkers", "cannot import your function"),
        ("sweep(walkers", "sweep(lambda *, n=4: walkers(n=n)", "cannot import your function"),
        ('if __name__ == "__main__"', "if True", "no worker process can start"),
    ],
)
def test_a_worker_that_cannot_begin_says_why(old, new, cause, tmp_path):
    printed = spawning(PARALLEL.replace(old, new).replace('"optimum"', '"message"'), tmp_path)
    assert (printed.count(cause), "memory" in printed) == (4, False)
