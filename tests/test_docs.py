"""The README, the manual and the notebooks say what the code does."""

import re
from dataclasses import asdict

import nbformat
import pytest
from examples import PAGES, ROOT, blocks, pictures, run_examples
from nbclient import NotebookClient

import statespace as ss

NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


def test_the_gallery_shows_each_picture_beside_the_lines_that_write_it():
    entries = (ROOT / "docs/gallery.md").read_text(encoding="utf-8").split("\n### ")[1:]
    assert entries
    for entry in entries:
        (shown,) = re.findall(r'src="../figures/([\w-]+)\.', entry)
        assert re.findall(r'"([\w-]+)\.(?:png|gif|html)"', entry) == [shown]


def test_every_stored_picture_is_shown():
    stored = {file.name for kind in ("png", "gif") for file in ROOT.glob(f"figures/*.{kind}")}
    assert stored == {name for page in PAGES for name in pictures(page)}


def test_the_reference_has_every_public_name():
    text = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\.\. (?:auto\w+|data):: (\w+)", text, re.M)
    assert sorted(listed) == sorted(ss.__all__)


def test_the_readme_links_to_every_page_and_to_nothing_missing():
    """Building the site checks the links inside the manual, of which the README is no part."""
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    linked = {ROOT / link for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text)}
    assert all(file.exists() for file in linked)
    assert {page.stem for page in PAGES if page not in linked} == {"README", "index", "changelog"}


def test_the_stated_budget_is_the_real_one():
    text = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", text, re.M)
    assert {name: int(n.replace(",", "")) for name, n in stated} == asdict(ss.Limits())


def test_quick_work_that_ends_early_leaves_no_progress_bar_in_a_notebook():
    source = "import statespace.support.progress as p\np.DELAY = 60\n"
    source += "for item in p.progress(range(99), 'looking'): break"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    assert NotebookClient(notebook).execute().cells[0].outputs == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_give_their_stored_outputs(path, tmp_path):
    def outputs(notebook):
        """Text in full, and how many pictures."""
        found = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        printed = "".join(
            output.get("text", "") for output in found if output.get("name") == "stdout"
        )
        data = [output.get("data", {}) for output in found]
        data = [d for d in data if WIDGET not in d]  # a progress bar shows only on a slow machine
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
