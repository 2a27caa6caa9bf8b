"""A file is written whole or not at all, and never over something that is needed."""

import json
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
        with pytest.raises(ss.InputError, match="would overwrite"):
            write(subject, icon)
    assert icon.read_text() == drawn


@pytest.fixture
def own_files(tmp_path, monkeypatch):
    """A puzzle, its language and its icon, in a folder below the current one."""
    monkeypatch.chdir(tmp_path)
    files = {
        "p.toml": 'language = "de.toml"\nparameters.n = 2\n'
        'actors."狼" = { count = "n", icon = "i.svg" }\nboat.capacity = 2',
        "de.toml": 'language = "de"\nnames.left = "links"',
        "i.svg": '<svg viewBox="0 0 9 9"><path d="M0 0H9V9Z"/></svg>',
        "puzzle.json": "actors.hen = {}",
        "words.csv": 'language = "de"',
        "draft.toml": "[actors",
    }
    Path("mine").mkdir()
    for name, text in files.items():
        Path("mine", name).write_text(text, encoding="utf-8")
    yield
    assert {name: Path("mine", name).read_text(encoding="utf-8") for name in files} == files


@pytest.mark.parametrize(
    "command",
    [
        "solve mine/p.toml -o mine/de.toml",
        "solve mine/p.toml -o mine/i.svg",
        "solve mine/p.toml --json -o mine/../mine/i.svg",
        "show mine/p.toml -o mine/i.svg",
        "sweep mine/p.toml --vary n=1,2 --draw mine/i.svg",
        "search mine/p.toml --draw mine/i.svg",
        "show missionaries -o mine/p.toml",
        "solve missionaries -o mine/draft.toml",
        "draw missionaries -o mine/puzzle.json",
        "draw missionaries --set language=mine/words.csv -o mine/words.csv",
    ],
)
def test_no_output_replaces_what_a_user_wrote(command, own_files):
    result = run(*command.split())
    assert result.status == 2 and "would overwrite" in result.err


def test_nor_does_an_export(own_files):
    with pytest.raises(ss.InputError, match="would overwrite"):
        ss.export(ss.load("mine/puzzle.json"), "mine/puzzle.json")
    with pytest.raises(ss.InputError, match="would overwrite"):
        ss.export("bridge", "mine/words.csv", language="mine/words.csv")
    with pytest.raises(ss.InputError, match="would overwrite"):
        ss.export(ss.sweep("mine/p.toml", n=[1, 2]), "mine/i.svg")
    with pytest.raises(ss.InputError, match="would overwrite"):
        ss.export("bridge", "mine/i.svg", font="mine/i.svg")


def test_an_earlier_output_is_replaced(own_files):
    for command in ["solve -o a.txt", "show --json -o a.json", "draw -o a.csv"] * 2:
        name, *options = command.split()
        assert run(name, "mine/p.toml", *options).status == 0


@pytest.mark.parametrize("folder", [".", "mine", "mine/sub", "other", "link"])
def test_a_puzzle_written_elsewhere_still_finds_its_files(own_files, folder):
    for name in ("mine/sub", "other/deep"):
        Path(name).mkdir(parents=True)
    Path("link").symlink_to("other/deep")
    assert run("show", "mine/p.toml", "--toml", "-o", f"{folder}/q.toml").status == 0
    copy = ss.load(f"{folder}/q.toml")
    assert Path(copy.language).samefile("mine/de.toml")
    assert Path(copy.actors[0].icon).samefile("mine/i.svg")
    run("show", "mine/p.toml", "--json", "-o", f"{folder}/q.json")
    language = json.loads(Path(folder, "q.json").read_bytes())["language"]
    assert Path(folder, language).samefile("mine/de.toml")


def test_a_language_file_needs_no_suffix_to_be_found(own_files):
    Path("deutsch").write_text('language = "de"\nnames.left = "links"')
    run("show", "bridge", "--language", "deutsch", "--toml", "-o", "mine/q.toml")
    os.chdir("mine")
    assert "links" in run("solve", "q.toml").out
    os.chdir("..")


def test_csv_has_a_byte_order_mark_unless_it_is_ascii(own_files):
    ss.export("mine/p.toml", "states.csv")
    assert Path("states.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    ss.export("missionaries", "states.csv")
    assert Path("states.csv").read_bytes().isascii()
    sweep = ["sweep", "ferry", "--vary", "conflicts=狼-羊,a-b"]
    run(*sweep, "-o", "rows.csv")
    command = [sys.executable, "-m", "statespace", *sweep, "--csv"]
    with open("shell.csv", "wb") as file:
        subprocess.run(command, stdout=file)
    piped = subprocess.run(command, capture_output=True).stdout
    assert (
        Path("shell.csv").read_bytes() == Path("rows.csv").read_bytes() == b"\xef\xbb\xbf" + piped
    )
