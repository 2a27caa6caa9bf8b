"""Searches that unfold, single steps and exercises, read back and compared with the search."""

import re
import shutil
import subprocess
from itertools import pairwise

import numpy as np
import pytest
from helpers import jugs, run
from measuring import collisions, laid_out, said, shapes
from PIL import Image
from romania import to_bucharest

import statespace as ss
from statespace.drawing.builders.dispatch import scene_of_steps
from statespace.drawing.options import read_options
from statespace.drawing.paper.sheet import Box, Pictured, Text
from statespace.drawing.rendering import step_pages

LECTURE = {"width": 13.3, "height": 7.5, "theme": ss.Theme(type_size=14)}


def pages_of(search, **options):
    asked = read_options(options)
    return step_pages(scene_of_steps(search, asked), asked)


def cards(page):
    boxes = (box for box in shapes(page, Box) if (box.name or "").startswith("card-"))
    return {box.owner.state: box.points.tolist() for box in boxes}


@pytest.mark.parametrize("options", [{}, {"direction": "right", "language": "zh"}])
def test_the_missionaries_unfold_on_a_slide(options):
    found = ss.search("missionaries")
    pages = pages_of(found, **LECTURE, **options)
    for page, step in zip(pages, found.steps, strict=True):
        shown = {found.nodes[at] for at in cards(page)}
        assert {*step.node.path[-2:], *step.children} <= shown
        assert all(node.born <= step.number for node in shown)
        assert all(len(shapes(page, Pictured, f"card-{at}")) == 6 for at in cards(page))
        assert page.size == pytest.approx([13.3 * 72, 7.5 * 72]) and not collisions(page)
        assert min(text.size for text in shapes(page, Text)) > 10
    moves = sum(not cards(a).items() <= cards(b).items() for a, b in pairwise(pages))
    assert moves <= (6 if options else 4)


def test_one_step_is_its_page_among_the_rest():
    found = ss.search("hanoi", "dfs")
    page, alone = pages_of(found)[6], laid_out(found, step=7)
    assert cards(alone) == cards(page) and "Step 7 of" in said(alone, "step")
    assert all(shapes(alone, Pictured, f"card-{at}") for at in cards(alone))


def test_a_step_of_a_long_search_and_of_a_broad_one():
    counting = ss.Problem(0, lambda n: {"up": n + 1}, lambda n: n == 400)
    page = laid_out(ss.search(counting), step=350)
    assert [said(page, f"card-{at}") for at in cards(page)][-2:] == ["349", "350"]
    broad = ss.Problem(0, lambda n: {f"m{k}": k for k in range(99)}, bool)
    page = laid_out(ss.search(broad), step=1)
    assert len(cards(page)) > 5 and shapes(page, Box, "more-0") and not collisions(page)


@pytest.mark.skipif(not shutil.which("gs"), reason="needs Ghostscript")
def test_a_pdf_s_page_has_the_size_and_the_look_of_that_step(tmp_path):
    found, size = ss.search("wolf-goat-cabbage"), {"width": 8, "height": 4.5}
    ss.export(found, tmp_path / "all.pdf", **size)
    options = ["--step", "7", "--width", "8", "--height", "4.5", "--draw", tmp_path / "one.pdf"]
    assert run("search", "wolf-goat-cabbage", *options).status == 0
    pixels = []
    for name, pages, page in ("all", len(found.steps), 7), ("one", 1, 1):
        pdf, png = tmp_path / f"{name}.pdf", tmp_path / f"{name}.png"
        boxes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) ", pdf.read_bytes())
        assert boxes == [(b"576", b"324")] * pages
        only = [f"-dFirstPage={page}", f"-dLastPage={page}", "-dGraphicsAlphaBits=4"]
        subprocess.run(["gs", "-q", "-sDEVICE=pnggray", *only, "-o", png, pdf], check=True)
        with Image.open(png) as image:
            pixels.append(np.asarray(image, float))
    assert abs(pixels[0] - pixels[1]).mean() < 0.05 * (255 - pixels[1]).mean()


def test_a_map_gets_its_numbers_one_by_one():
    page = laid_out(to_bucharest(), step=3, **LECTURE)
    numbered = {said(page, f"name-{at}") for at in range(20) if said(page, f"note-{at}")}
    assert numbered == {"Arad", "Sibiu", "Rimnicu"}


def test_deepening_says_its_limit():
    limits = [said(page, "step") for page in pages_of(ss.search(jugs(), "ids", depth=1))]
    assert [re.search(r"limit (\d)", text)[1] for text in limits] == ["0", "1", "1", "1"]


def test_an_exercise_has_states_but_no_answers():
    found = to_bucharest()
    drawn = laid_out(found, exercise=True)
    for at, node in enumerate(found.nodes):
        assert said(drawn, f"card-{at}") == f"{node.state} ___ + ___ = ___"
        assert said(drawn, f"note-{at}") == ("___" if node.status == "new" else "")
    assert "418" not in " ".join(text.text for text in shapes(drawn, Text))
    assert all(shape.pen.stroke != drawn.theme.accent for shape in drawn.shapes)


@pytest.mark.parametrize("discs", [2, 5])
def test_a_tree_speaks_of_numbers_only_if_it_has_them(discs):
    texts = shapes(laid_out(ss.search("hanoi", discs=discs)), Text)
    claims = "order of the visits" in " ".join(text.text for text in texts)
    assert claims == any(text.owner.part == "note" for text in texts) == (discs == 2)


@pytest.mark.parametrize(
    "file, options, complaint",
    [
        ("a.png", {"step": 99}, "ends at step 15"),
        ("a.png", {"step": 0}, "step"),
        ("a.gif", {"step": 1}, "step cannot apply"),
        ("a.dot", {"step": 1}, "step cannot apply"),
        ("a.png", {"step": 1, "exercise": True}, "cannot apply"),
        ("a.png", {"exercise": True, "layout": "layers"}, "is its tree"),
        ("a.png", {"exercise": True, "width": 2, "height": 2}, "needs cards"),
        ("a.pdf", {"width": 2}, "no room"),
    ],
)
def test_what_cannot_be_drawn_is_refused(file, options, complaint, tmp_path):
    with pytest.raises(ss.InputError, match=complaint):
        ss.export(ss.search("missionaries"), tmp_path / file, **options)
