"""A file is written whole or not at all, and never over something that is needed."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import run

import statespace as ss


def test_a_write_that_fails_halfway_leaves_the_earlier_file(tmp_path, monkeypatch):
    def disk_fills(path, content):
        with open(path, "wb") as file:
            file.write(content[:10])
        raise OSError(28, "No space left on device")

    target = tmp_path / "m.csv"
    target.write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", disk_fills)
    with pytest.raises(ss.InputError, match="No space left"):
        ss.export("missionaries", target)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "earlier")


@pytest.mark.parametrize("mode", [0o664, 0o600, 0o666])
def test_a_file_keeps_its_mode(tmp_path, mode):
    target = tmp_path / "m.csv"
    target.touch()
    target.chmod(mode)
    ss.export("missionaries", target)
    assert target.read_text() and stat.S_IMODE(target.stat().st_mode) == mode


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert run("show", "bridge", "-o", tmp_path / "pipe").status == 2
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(
    "command",
    [
        "compare missionaries kept.json --draw kept.json",
        "compare missionaries kept.json --draw link.json",
        "solve missionaries --draw a.svg --storyboard ./a.svg",
        "sweep couples --vary n=2,3 -o a.png --draw a.png",
        "show kept.json --toml -o kept.json",
        "show bridge --language kept.json -o kept.json",
    ],
)
def test_no_output_replaces_an_input_or_another_output(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kept.json").write_text("kept")
    Path("link.json").symlink_to("kept.json")
    result = run(*command.split())
    assert result.status == 2 and "would overwrite" in result.err
    assert len(list(tmp_path.iterdir())) == 2 and Path("kept.json").read_text() == "kept"


def test_a_full_disk_gets_a_message():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "statespace", "show", "bridge"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr == "statespace: error: cannot write the output: No space left on device\n"


def test_printed_files_are_written_as_utf8(tmp_path):
    path = tmp_path / "p.toml"
    run("show", "missionaries", "--language", "zh", "--toml", "-o", path)
    assert ss.loads(path.read_bytes().decode()) == ss.load("missionaries", language="zh")


@pytest.mark.parametrize("write", [ss.export, ss.draw])
def test_no_figure_replaces_the_icon_that_it_shows(write, tmp_path):
    icon, drawn = tmp_path / "hen.svg", '<svg viewBox="0 0 9 9"><path d="M0 0H9V9Z"/></svg>'
    icon.write_text(drawn)
    puzzle = ss.Puzzle([ss.Actor("hen", icon=icon)])
    space = ss.explore(puzzle)
    for subject in (puzzle, space.shortest_path(), space.graph, ss.search(puzzle)):
        with pytest.raises(ss.InputError, match="it is the icon of hen"):
            write(subject, icon)
    assert icon.read_text() == drawn
