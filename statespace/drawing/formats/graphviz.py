"""Runs the system's Graphviz, or the one in pygraphviz's wheel, to render DOT or to fit it."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
import pydot

from statespace.drawing.formats.dot import FRAME, direction_of, dot_graph
from statespace.drawing.paper.sheet import Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.scenes.scene import Scene
from statespace.support.errors import InputError, StateSpaceError, TooLarge

SECONDS = 30
DPI = 150
# In a process of its own, so that it too can be stopped.
_BUNDLED = (
    "import sys, pygraphviz; graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode()); "
    "graph.draw(sys.stdout.buffer, sys.argv[1], 'dot', ' '.join(sys.argv[2:]))"
)


def fitted_graph(scene: Scene, theme: Theme, size: Size) -> pydot.Dot:
    """The richest graph that keeps to the size. Only Graphviz can tell, so it tries each."""
    if size == Size():
        return dot_graph(scene, theme, size)
    for graph in _ever_plainer(scene, theme, size):
        svg = render_dot(graph.to_string(), "svg")
        found = re.search(rb'<svg width="([0-9.]+)pt" height="([0-9.]+)pt"', svg)
        if found and np.all(np.array(found.groups(), float) <= size.limit):
            return graph
    raise InputError(
        "Graphviz cannot fit this figure into that size; allow more room"
        + ("" if scene.style.exercise else ", or leave out the caption and the legend")
    )


def _ever_plainer(scene: Scene, theme: Theme, size: Size) -> Iterator[pydot.Dot]:
    """Each way round, then without the labels of lines, and then as dots in less and less room."""
    directions = [direction_of(scene, size)]
    if scene.arrangement.layout in ("layers", "tree") and not scene.arrangement.direction:
        directions.append("right" if directions == ["down"] else "down")
    steps = [(scene, "")]
    if scene.style.edge_labels:
        steps.append((scene.with_style(edge_labels=False), scene.words("fit.no_labels")))
    for step, remark in steps if scene.fits_cards else []:
        for direction in directions:
            yield dot_graph(step.with_arrangement(direction=direction), theme, size, remark=remark)
    room = np.array(size.aim) - FRAME
    for share in () if scene.style.exercise else (0.9, 0.7, 0.5, 0.3):
        yield dot_graph(scene, theme, size, room * [1, share], scene.words("fit.dots"))


def render_dot(source: str, kind: str) -> bytes:
    options = [f"-Gdpi={DPI}"] if kind == "png" else []
    if program := shutil.which("dot"):
        command = [program, f"-T{kind}", *options]
    elif find_spec("pygraphviz"):
        command = [sys.executable, "-P", "-c", _BUNDLED, kind, *options]
    else:
        raise StateSpaceError(
            "Graphviz is not installed: get it from your package manager or graphviz.org, "
            'or run pip install ".[graphviz]" in a copy of statespace'
        )
    try:
        done = subprocess.run(command, input=source.encode(), capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise TooLarge(
            f"too large: Graphviz passed its limit of {SECONDS} seconds; "
            "draw a smaller view, or use the default engine"
        ) from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
        raise StateSpaceError(f"Graphviz failed: {''.join(complaint) or done.returncode}")
    if kind != "pdf":
        return done.stdout
    # Blank the date in a PDF, keeping its length, so that the same input gives the same bytes.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda m: b" " * len(m[0]), done.stdout)
