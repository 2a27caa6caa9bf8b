"""The README, the manual and the notebooks say what the code does."""

import doctest
import re
import shlex
from dataclasses import asdict

import nbformat
import pytest
from helpers import ROOT, run
from nbclient import NotebookClient

import statespace as ss

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    """A block that starts with `# NAME` is a file; code runs, and what is shown must come out."""
    monkeypatch.chdir(tmp_path)
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for language, text in blocks(page):
        if language in ("toml", "text"):
            (tmp_path / text.split()[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for example in text.split("$ statespace ")[1:]:
                command, shown = example.split("\n", 1)
                result = run(*shlex.split(command))
                assert result.status < 2, result.err
                matches = doctest.OutputChecker().check_output
                assert matches(shown or "...", result.out, doctest.ELLIPSIS), result.out


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")([^#)"]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_stated_budget_is_the_real_one():
    text = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", text, re.M)
    assert {name: int(n.replace(",", "")) for name, n in stated} == asdict(ss.Limits())


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_give_their_stored_outputs(path, tmp_path):
    def outputs(notebook):
        """Text in full, and how many pictures."""
        found = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        printed = "".join(
            output.get("text", "") for output in found if output.get("name") == "stdout"
        )
        data = [output.get("data", {}) for output in found]
        shown = (d.get("text/html", d["text/plain"]) for d in data if d and "image/png" not in d)
        values = [value for value in shown if "<iframe" not in value]
        return printed, values, sum("image/png" in d for d in data)

    notebook = nbformat.read(path, 4)
    stored = outputs(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert outputs(notebook) == stored
    code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert stored[2] == len(
        re.findall(r"ss\.(draw|storyboard)\(|plt\.show\(", code)
    )  # each shows once
