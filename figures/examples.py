"""Runs the examples on a page of the manual, for the tests and for the pictures that they make."""

import doctest
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from statespace.cli.program import program

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    """The language and the text of each fenced block."""
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pictures(page):
    """The names of the files in this folder that the page shows."""
    return re.findall(r"figures/([\w-]+\.(?:png|gif))", page.read_text(encoding="utf-8"))


def run_examples(page):
    """Run each block in the current folder. Whatever output the page shows must come out."""
    names = {}
    for language, text in blocks(page):
        if language in ("toml", "text"):  # a file, which names itself in a comment at its top
            Path(text.split()[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for example in text.split("$ statespace ")[1:]:
                command, shown = example.split("\n", 1)
                printed = run_command(command)
                matches = doctest.OutputChecker().check_output
                assert matches(shown or "...", printed, doctest.ELLIPSIS), printed


def run_command(command):
    out, err = StringIO(), StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            program(shlex.split(command), prog_name="statespace")
    except SystemExit as end:
        assert end.code < 2, err.getvalue()  # 1 is a rejected answer, which a page may show
    return out.getvalue()
