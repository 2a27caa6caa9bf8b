"""Counts the crossings of lines in default figures, and in Graphviz's `dot` with the same layers.

python -m benchmarks.crossings
"""

import json
import subprocess
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np

import statespace as ss
from statespace.drawing.builders.dispatch import scene_of
from statespace.drawing.layouts.fit import best_attempt
from statespace.drawing.options import Options
from statespace.drawing.paper.curves import bezier
from statespace.drawing.paper.sheet import Polyline, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

SAMPLES = Path(__file__).parent.parent / "tests" / "samples" / "own"

Lines = dict[tuple[int, int], Array]  # by the states at their ends


def compare() -> Iterator[tuple[str, int, int]]:
    """For each puzzle that is drawn with cards: its name, our crossings, and those of `dot`."""
    small = [name for name in ss.CATALOGUE if name != "eight-puzzle"]  # that is too large to draw
    for source in [*small, *sorted(SAMPLES.glob("*.toml"))]:
        scene = scene_of(ss.explore(source), Options(layout="layers"))
        attempt = best_attempt(scene, Theme(), Size())
        if attempt.drawing and attempt.cards:
            ours = {
                shape.owner.link: shape.points
                for shape in attempt.drawing.shapes
                if isinstance(shape, Polyline) and shape.owner.link and not shape.pen.fill
            }
            yield Path(source).stem, count(ours), count(lines_of_dot(attempt.cards))


def lines_of_dot(scene: Scene) -> Lines:
    ranks = scene.states.ranks
    layers = [[state for state in scene.shown if ranks[state] == rank] for rank in set(ranks)]
    statements = [f"{{rank=same {' '.join(map(str, layer))}}}" for layer in layers]
    for ends in scene.links.pairs():
        upper, lower = sorted(ends, key=ranks.__getitem__)
        statements.append(f"{upper} -> {lower} [minlen={ranks[lower] - ranks[upper]}]")
    source = f"digraph {{node [shape=box] edge [dir=none] {' '.join(statements)}}}"
    done = subprocess.run(["dot", "-Tjson"], input=source.encode(), capture_output=True, check=True)
    graph = json.loads(done.stdout)
    lines = {}
    for edge in graph["edges"]:
        tail, head = (int(graph["objects"][edge[end]]["name"]) for end in ("tail", "head"))
        controls = np.array([point.split(",") for point in edge["pos"].split()], float)
        pieces = (controls[at : at + 4] for at in range(0, len(controls) - 1, 3))
        lines[tail, head] = np.vstack([bezier(*piece, samples=6) for piece in pieces])
    return lines


def count(lines: Lines) -> int:
    """The pairs of lines that cross, among those that have no state in common."""
    boxes = {ends: (*line.min(axis=0), *line.max(axis=0)) for ends, line in lines.items()}
    return sum(
        bool((_straddles(lines[a], lines[b]) & _straddles(lines[b], lines[a]).T).any())
        for a, b in combinations(lines, 2)
        if not set(a) & set(b)
        and all(boxes[a][k] <= boxes[b][k + 2] and boxes[b][k] <= boxes[a][k + 2] for k in (0, 1))
    )


def _straddles(line: Array, other: Array) -> Array:
    """`[piece, piece of the other]`: whether the other's ends lie on both sides of the piece."""
    starts, others = (line @ [1, 1j])[:, None], other @ [1, 1j]
    on_left = ((others - starts[:-1]) * np.diff(starts, axis=0).conj()).imag > 0
    return on_left[:, :-1] != on_left[:, 1:]


if __name__ == "__main__":
    rows = list(compare())
    rows.append(("in all", sum(row[1] for row in rows), sum(row[2] for row in rows)))
    for name, ours, theirs in [("", "ours", "dot"), *rows]:
        print(f"{name:24}{ours:>6}{theirs:>6}")
