"""A .tex file is compiled in an article, and its words and lines are found in the PDF."""

import io
import re
import shutil
import subprocess
from html import unescape

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import statespace as ss

ARTICLE = r"""\documentclass{article}\usepackage{tikz}\pagestyle{empty}
\pdfpagewidth=12in \pdfpageheight=14in \textheight=12in
\begin{document}%s\end{document}"""
PLACES = {"Avon": (0, 0), "Brook": (2, 0), "Cliff": (2, 1), "Dale": (0, 2)}
needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs LaTeX and Poppler"
)


def run(command, folder):
    done = subprocess.run(command.split(), cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]
    return done.stdout


def compiled(folder, *names):
    """Each figure on a page of its own. Returns the words."""
    pages = "".join(rf"\noindent\input{{{name}}}\newpage" for name in names)
    (folder / "article.tex").write_text(ARTICLE % pages)
    run("pdflatex -halt-on-error -interaction=nonstopmode article.tex", folder)
    return words(folder, "article.pdf")


def words(folder, pdf):
    """The middle of each, in points from the top left."""
    page = run(f"pdftotext -bbox {pdf} -", folder).decode()
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>', page)
    return {unescape(word): np.array(box, float).reshape(2, 2).mean(axis=0) for *box, word in found}


def pixels(folder, page=1):
    png = run(f"pdftoppm -png -r 72 -f {page} -l {page} article.pdf", folder)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


@needs_latex
def test_words_stand_as_in_our_pdf_and_move_with_their_node(tmp_path):
    for name in ("map.tex", "map.pdf"):
        ss.export(nx.path_graph(PLACES), tmp_path / name, pos=PLACES)
    before, expected = compiled(tmp_path, "map"), words(tmp_path, "map.pdf")
    shifts = [before[town] - expected[town] for town in PLACES]
    assert np.ptp(shifts, axis=0).max() < 0.5
    assert b"DejaVu" not in run("pdffonts article.pdf", tmp_path)

    text = (tmp_path / "map.tex").read_text()
    state = re.findall(r"shift=\{\((s\d+)\)\}", text.partition("{Avon}")[0])[-1]
    moved = re.sub(rf"\({state}\) at \((.*?),(.*?)\)", rf"({state}) at (\1,\2+40)", text)
    (tmp_path / "map.tex").write_text(moved)
    after = compiled(tmp_path, "map")
    steps = {town: (after[town] - before[town]).round().tolist() for town in PLACES}
    assert steps == {"Avon": [0, -40], "Brook": [0, 0], "Cliff": [0, 0], "Dale": [0, 0]}
    x, y = ((after["Avon"] + after["Brook"]) / 2).round().astype(int)
    assert pixels(tmp_path)[y - 3 : y + 4, x].min() < 220  # the line has followed


@needs_latex
def test_text_stays_text_and_mathematics_is_asked_for(tmp_path):
    title = r"#1 50% a&b {c} \relax <d>|e f--g → é x_y ~^`\" $z$ 狼ą"
    ss.export(nx.path_graph(2), tmp_path / "plain.tex", title=title, width=6)
    found = set(compiled(tmp_path, "plain"))
    assert {"#1", "50%", "a&b", "{c}", r"\relax", "<d>|e", "f--g", "→", "$"} <= found
    ss.export(nx.path_graph(2), tmp_path / "math.tex", title=r"at $\alpha$ 5%", math=True)
    assert {"α", "5%"} <= set(compiled(tmp_path, "math"))


@needs_latex
def test_every_still_figure_compiles_in_one_document(tmp_path):
    space = ss.explore("wolf-goat-cabbage")
    ss.export(space, tmp_path / "space.tex", language="zh")
    ss.storyboard(ss.explore("missionaries").shortest_path(), tmp_path / "story.tex", title="Story")
    ss.export(ss.sweep("missionaries", m=[1, 4], c=[1, 4]), tmp_path / "sweep.tex", title="Sweep")
    ss.export(
        ss.compare(*space.optimal_paths()), tmp_path / "both.tex", title="Both", labels="letters"
    )
    ss.export(ss.search(space, "bfs"), tmp_path / "search.tex", title="Search", labels="letters")
    found = compiled(tmp_path, "space", "story", "sweep", "both", "search")
    assert {"Story", "Sweep", "Both", "Search"} <= set(found)
    red, green, blue = pixels(tmp_path).T
    assert ((green > red + 30) & (green > blue + 30)).sum() > 100  # the cabbages
    text = (tmp_path / "space.tex").read_text()
    assert text.count(r"\pictogram{cabbage}") == 1 < text.count(r"\pictured{cabbage}")
    assert "marked line/.style" in text and "{狼}" in text


def test_what_latex_cannot_hold_is_refused(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "me.png")
    photo = ss.Puzzle([ss.Actor("me", icon=tmp_path / "me.png")], ss.Boat(1))
    grid = nx.grid_2d_graph(60, 60)
    for subject, options, complaint in [
        (photo, {}, "cannot hold .*me.png"),
        (grid, {"pos": {node: node for node in grid}}, "memory"),
        (photo, {"font": "DejaVu Serif"}, "font cannot apply to a TikZ picture"),
        (photo, {"engine": "graphviz"}, "engine cannot apply"),
    ]:
        with pytest.raises(ss.InputError, match=complaint):
            ss.export(subject, tmp_path / "figure.tex", **options)
    assert not (tmp_path / "figure.tex").exists()
