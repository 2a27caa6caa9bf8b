"""What several test files share."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import pytest

import statespace as ss
from statespace.cli.program import program

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples" / "puzzles"
WGC = (SAMPLES / "wolf-goat-cabbage.toml").read_text(encoding="utf-8")
RIVERS = [name for name in ss.CATALOGUE if isinstance(ss.load(name), ss.Puzzle)]
SMALL = [name for name in ss.CATALOGUE if name != "eight-puzzle"]  # quick to explore, and to draw
NASTY = ['a: "b"', "back\\slash \\N", "<b>x</b> &amp;", "$5 or $6", "node", "</script><!--"]


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments):
    """The command line, in this process. A traceback fails the test."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        program(list(map(str, arguments)), prog_name="statespace")
    return Run(ended.value.code, out.getvalue(), err.getvalue())


def jugs():
    def moves(state):
        big, small = state
        down, up = min(big, 3 - small), min(small, 4 - big)
        return {
            "fill big": (4, small),
            "fill small": (big, 3),
            "empty big": (0, small),
            "empty small": (big, 0),
            "pour big": (big - down, small + down),
            "pour small": (big + up, small - up),
        }

    return ss.Problem((0, 0), moves, lambda state: state[0] == 2, name="Water jugs")


def nasty_puzzle():
    """Wolf, goat and cabbage, with text that other languages would take for markup."""
    names = ["farmer", "wolf", "goat", "cabbage"]
    return ss.Puzzle(
        [ss.Actor(name, label=label) for name, label in zip(names, NASTY)],
        ss.Boat(2, rowers=["farmer"], name=NASTY[4]),
        [ss.Rule("wolf and goat and not farmer", NASTY[5])],
        name=NASTY[2],
        description=NASTY[5],
        banks=["=1+1", "@far"],
    )
