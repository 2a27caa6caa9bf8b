"""States as dots, wherever a layout has put them."""

from dataclasses import replace

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, unit
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, mix
from statespace.drawing.scenes.scene import Role, Scale, Scene
from statespace.support.arrays import Array, run_starts

MOST_LINES = 12_000  # past this, lines are a grey wash, so only one way into each state is drawn
MOST_TRACED = 600  # no eye can follow one of more lines than these, so they get no heads or bows
ARROWHEAD, BOW = 3.4, 11.0
LEVELS = 24  # of colour or thickness: shapes that are alike are drawn together
LARGEST_DOT = 7.0
OVERHANG = 7.0  # how far a goal's star or a ring may reach from a dot's centre


def draw_lines(sheet: Sheet, scene: Scene, at: Array, in_layers: bool = False) -> None:
    """The links, and then the trails. They are straight, but for those within a layer."""
    theme, links = sheet.theme, scene.links
    shown = np.arange(len(links))
    if len(links) > MOST_LINES:
        lengths = np.hypot(*(at[links.tails] - at[links.heads]).T)
        backward = scene.ranks[links.tails] >= scene.ranks[links.heads]
        shown = np.lexsort((lengths, backward, links.heads))
        shown = shown[run_starts(links.heads[shown])]
    if len(scene.trails) > 1 and not scene.thickness:  # or a line would show between strands
        shown = np.setdiff1d(shown, scene.marked_links)
    segments = np.stack([at[links.tails[shown]], at[links.heads[shown]]], axis=1)
    few = len(links) <= MOST_TRACED
    within = scene.ranks[links.tails[shown]] == scene.ranks[links.heads[shown]]
    lines = _bow(segments, within) if few and in_layers and within.any() else segments
    fatal = scene.roles[links.heads[shown]] == Role.UNSAFE
    levels = (
        looks.levels(scene.thickness.fractions[shown], LEVELS)
        if scene.thickness
        else np.full(len(shown), -1)
    )
    thin = float(np.clip(14 / np.sqrt(len(shown) + 1), 0.15, 0.7))
    strength = 0.9 if len(shown) < 200 else 0.6
    for level in np.unique(levels).tolist():
        width = thin if level < 0 else thin * looks.thick(theme, level / LEVELS)
        for chosen, colour in (fatal, mix(theme.paper, theme.unsafe, 0.6)), (~fatal, theme.line):
            pen = Pen(None, mix(theme.paper, colour, strength), width)
            with sheet.part("lines"):
                sheet.mesh(lines[chosen & (levels == level)], pen)
    if few and not (scene.is_tree or scene.onward_only):
        one_way = lines[(links.back[shown] < 0) & ~fatal]
        sheet.mesh(_arrowheads(one_way), Pen(theme.line), "arrowheads")
    for index, trail in enumerate(scene.trails):
        steps = at[np.array(trail.steps, np.intp).reshape(-1, 2)]
        # Strands lie side by side, in the same order whichever way a line runs.
        normals = unit(steps[:, 1] - steps[:, 0])[:, ::-1] * [1, -1]
        normals[normals @ [1, 0.01] < 0] *= -1
        aside = (index - (len(scene.trails) - 1) / 2) * 1.9 * normals[:, None]
        pen = replace(looks.trail_pen(theme, index), width=1.4)
        sheet.mesh(steps + aside, pen, name=f"trail-{index}")


def _bow(segments: Array, chosen: Array) -> Array:
    """Lines of many points. The chosen ones bow out, to pass the dots between their ends."""
    tails, spans, t = segments[:, :1], np.diff(segments, axis=1), np.linspace(0, 1, 13)[:, None]
    depths = np.minimum(abs(spans[..., ::-1]) / 6, BOW)
    return tails + spans * t + np.where(chosen[:, None, None], depths, 0) * 4 * t * (1 - t)


def _arrowheads(lines: Array) -> Array:
    """Two thirds of the way along, clear of the dots where lines meet."""
    piece, share = divmod((lines.shape[1] - 1) * 2 / 3, 1)
    tails, heads = lines[:, int(piece)], lines[:, int(piece) + 1]
    bases, ahead = tails + (heads - tails) * share, unit(heads - tails) * ARROWHEAD
    wings = ahead[:, ::-1] * [0.4, -0.4]
    return np.stack([bases + ahead, bases + wings, bases - wings], axis=1)


def draw_dots(sheet: Sheet, scene: Scene, at: Array, size: float) -> None:
    """A marker for each state by its role, the start and goals larger. This sets the spots."""
    theme = sheet.theme
    fills, kinds = _fills(sheet, scene)
    with sheet.part("dots"):
        for role, marker in looks.MARKERS.items():
            pen = replace(looks.dot_pen(theme, role), width=min(0.8, size / 6))
            for kind in np.unique(kinds[scene.roles == role]).tolist():
                states = (scene.roles == role) & (kinds == kind)
                coloured = pen if kind < 0 else replace(pen, fill=fills[kind])
                sheet.dots(at[states], coloured, marker, size * (0.8 if marker in "Dx" else 1))
    for index, group in enumerate(scene.highlights):
        pen = replace(looks.ring_pen(theme, index), width=1.2)
        across = min(size + 3 + 2 * index, 2 * OVERHANG)
        sheet.dots(at[sorted(group.states)], pen, "o", across, f"highlight-{index}")
    start = np.flatnonzero(np.arange(len(scene)) == scene.start)  # a user's graph may have none
    ends = [
        (np.flatnonzero(scene.goals), looks.goal_pen(theme), "*", 6 + size, "goals"),
        (start, looks.start_pen(theme), "o", 3 + size, "start"),
    ]
    for states, pen, marker, across, name in ends:
        for kind in np.unique(kinds[states]).tolist():  # they keep the user's colours
            coloured = pen if kind < 0 else replace(pen, fill=fills[kind])
            with sheet.part(name):
                sheet.dots(at[states[kinds[states] == kind]], coloured, marker, across)
    sheet.box([at.min(axis=0) - OVERHANG, at.max(axis=0) + OVERHANG], Pen())
    sheet.spots = around(at, (size, size))


def lines_left_out(scene: Scene) -> list[str]:
    """The remark that `draw_lines` leaves lines out, if it does."""
    many = len(scene.links) > MOST_LINES
    return [scene.words("fit.one_line_each", n=len(scene.links))] if many else []


def _fills(sheet: Sheet, scene: Scene) -> tuple[list[str], Array]:
    """The user's colours, and each state's place among them; -1 for none."""
    if isinstance(scene.colours, Scale):
        return looks.shades(sheet.theme, LEVELS), looks.levels(scene.colours.fractions, LEVELS)
    kinds = np.full(len(scene), -1)
    for kind, group in enumerate(scene.colours):
        kinds[list(group.states)] = kind
    return [looks.kind_colour(sheet.theme, kind) for kind in range(len(scene.colours))], kinds
