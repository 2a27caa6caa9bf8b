"""Two counted groups, one on each axis. A cell holds a dot for each way to moor the boats."""

from dataclasses import replace

import numpy as np

from statespace.drawing import legend, style
from statespace.drawing.curves import along, around, bezier, outlines
from statespace.drawing.layouts.dots import MOST_LINES, draw_dots, draw_ends
from statespace.drawing.layouts.labelling import Labeller
from statespace.drawing.legend import Entry
from statespace.drawing.page import Drawing
from statespace.drawing.scene import MOST_DOTS, Scene
from statespace.drawing.sheet import Sheet, unit
from statespace.drawing.strokes import draw_link, label_look
from statespace.drawing.style import BODY, FATAL, MUTED, PATHS, SMALL, Pen, Role
from statespace.drawing.typeface import Typeface
from statespace.enumeration.river import RiverEnumeration
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge

UNSAFE_CELL = Pen("#fbe3d1")
REACHED_CELL = Pen("#d6e9f7")
ROOMY = 44.0  # cells this large have room for labels


def lattice(scene: Scene, typeface: Typeface) -> Drawing:
    puzzle, enumeration = scene.river, scene.space.enumeration
    groups = [a for a, count in enumerate(puzzle.setting.counts) if count] if puzzle else []
    if (
        not isinstance(enumeration, RiverEnumeration)
        or len(groups) != 2
        or len(enumeration.puzzle.banks) != 2
    ):
        raise InputError('the lattice needs two banks and two groups; try the layout "layers"')
    puzzle = enumeration.puzzle
    if len(enumeration.safe) > MOST_DOTS:
        raise TooLarge(f"too large: the lattice shades at most {MOST_DOTS:,} safe states")
    counts = np.array(puzzle.setting.counts)[groups]
    cell = float(min(92, max(520 / (counts.max() + 1), min(ROOMY, 760 / (counts.max() + 1)))))
    scale, size = np.array([cell, -cell]), float(np.clip(cell / 9, 1.2, 6.5))
    sheet = Sheet(typeface)

    frame = np.array([[-0.5, -0.5], counts + 0.5]) * scale
    sheet.box(frame, UNSAFE_CELL)
    safe = np.unique(enumeration.decode(enumeration.safe)[0][groups, 0].T, axis=0)
    sheet.mesh(outlines(around(safe * scale, (cell, cell))), Pen(style.PAPER, style.PAPER, 0.3))
    if scene.space.routes.optimum is None:
        reached = scene.heads[groups, 0].T[scene.roles == Role.SAFE]
        sheet.mesh(outlines(around(reached * scale, (cell, cell))), REACHED_CELL)
    _axes(
        sheet,
        frame,
        counts,
        cell,
        [f"{puzzle.naming.labels[g]} at {puzzle.banks[0]}" for g in groups],
    )

    # The first boat's bank moves a dot sideways; any other boats' banks move it down.
    others = np.ravel_multi_index(
        (0 * scene.moorings[0], *scene.moorings[1:]), (1, *[2] * (len(scene.moorings) - 1))
    )
    rows = 2 ** (len(scene.moorings) - 1)
    berths = np.column_stack(
        [scene.moorings[0] - 0.5, (others - (rows - 1) / 2) * 2 / max(2, rows)]
    )
    at = scene.heads[groups, 0].T * scale + berths * cell * 0.3

    shown = _links_shown(scene)
    lines = {
        link: _arc(*at[[scene.links.tails[link], scene.links.heads[link]]], cell, size)
        for link in shown
    }
    pairs = scene.links.pairs()
    marked = [link for link in shown if scene.takers(*pairs[link])]
    plain = sorted(set(shown) - set(marked))
    if cell >= ROOMY:
        for link in plain + marked:
            draw_link(sheet, scene, link, lines[link])
    else:
        sheet.mesh(np.array([lines[link] for link in plain]), Pen(stroke="#b9c2cb", width=0.35))
        for pen, trail in zip(PATHS, scene.trails):
            arcs = [_arc(at[a], at[b], cell, size) for a, b in trail.steps]
            sheet.mesh(np.array(arcs), replace(pen, width=min(1.6, cell / 8)))
    draw_dots(sheet, scene, at, size)
    draw_ends(sheet, scene, at, size)
    sheet.spots = around(at, (size, size))

    boats = [boat.name for boat in puzzle.setting.boats]
    key = [
        f"In each cell, the left dot has the {boats[0]} at {puzzle.banks[0]}, and the right dot at {puzzle.banks[1]}."
    ]
    key += [f"Its rows are the banks of the {', '.join(boats[1:])}."] * (len(boats) > 1)
    if cell >= ROOMY and len(shown) <= 200:
        labeller = Labeller(
            sheet, around(at, (size + 9, size + 9)), [lines[link] for link in shown]
        )
        steps = (
            {frozenset(step): n for n, step in enumerate(scene.trails[0].steps, 1)}
            if len(scene.trails) == 1
            else {}
        )
        safe_links = [link for link in plain if scene.roles[pairs[link][1]] == Role.SAFE]
        for link in marked or (safe_links if len(safe_links) <= 40 else []):
            number = f"{steps[frozenset(pairs[link])]}. " if steps else ""
            labeller.label(
                shown.index(link), number + scene.link_label(link), *label_look(scene, *pairs[link])
            )
        key += [*legend.key(scene, cards=False, link_labels=True), *labeller.key]
    entries = legend.entries(scene, cards=False, lines=False)
    entries.insert(
        len(scene.trails), Entry("line", style.CROSSING, "a crossing between reachable states")
    )
    if any(scene.roles[pairs[link][1]] == Role.UNSAFE for link in shown):
        entries.insert(1, Entry("arrow", FATAL, "a crossing into an unsafe state"))
    entries += [Entry("patch", UNSAFE_CELL, "the unsafe region")] * bool(
        len(safe) < (counts + 1).prod()
    )
    entries += [Entry("patch", REACHED_CELL, "as far as one can get")] * (
        scene.space.routes.optimum is None
    )
    return Drawing(sheet, entries, key)


def _links_shown(scene: Scene) -> list[int]:
    """Those between reachable states and, where they are why there is no solution, the fatal ones."""
    tails, heads = scene.links.tails, scene.links.heads
    shown = (scene.roles[tails] == Role.SAFE) & (scene.roles[heads] == Role.SAFE)
    if shown.sum() > MOST_LINES:
        shown = np.isin(tails, list(scene.marked)) & np.isin(heads, list(scene.marked))
    fatal = (scene.roles[tails] == Role.SAFE) & (scene.roles[heads] == Role.UNSAFE)
    if scene.space.routes.optimum is None and fatal.sum() <= 60:
        shown |= fatal
    return np.flatnonzero(shown).tolist()


def _arc(start: Array, end: Array, cell: float, size: float) -> Array:
    """Bowed, so that a long crossing clears the dots and the shorter crossings along its way."""
    length = float(np.hypot(*(end - start)))
    heading = unit(end - start) * (1 if (end - start) @ [1, -1.01] > 0 else -1)
    bow = (
        heading[::-1]
        * [1, -1]
        * (min(0.36 * length, cell) if length > 1.5 * cell else -0.14 * length)
    )
    line = bezier(start, (start + end) / 2 + bow, end, samples=25)
    gap = min(0.3, (size / 2 + 2) / length)
    return along(line, np.linspace(gap, 1 - gap, 25 if cell >= ROOMY else 7))


def _axes(sheet: Sheet, frame: Array, counts: Array, cell: float, names: list[str]) -> None:
    (left, bottom), (right, top) = frame
    if cell >= 12:
        grid = Pen(stroke="#e9e2dc", width=0.5)
        xs, ys = left + np.arange(counts[0] + 1) * cell, bottom - np.arange(counts[1] + 1) * cell
        sheet.mesh(np.array([[(x, top), (x, bottom)] for x in xs]), grid)
        sheet.mesh(np.array([[(left, y), (right, y)] for y in ys]), grid)
    sheet.box(frame, Pen(stroke=style.RULE, width=0.7))
    every = next(n * 10**k for k in range(19) for n in (1, 2, 5) if n * 10**k * cell >= 34)
    for count in range(0, counts[0] + 1, every):
        sheet.text(count * cell, bottom + 11, str(count), SMALL, MUTED)
    for count in range(0, counts[1] + 1, every):
        sheet.text(left - 6, -count * cell, str(count), SMALL, MUTED, align=1)
    sheet.text((left + right) / 2, bottom + 27, f"{names[0]} →".replace("\n", " "), BODY)
    sheet.text(left - 12, top - 14, f"↑ {names[1]}".replace("\n", " "), BODY, align=0)
