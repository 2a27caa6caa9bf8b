"""States as dots, wherever a layout has put them."""

from dataclasses import replace
from itertools import product

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, extent, length, normal, pad, unit
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, mix
from statespace.drawing.scenes.scene import Role, Scale, Scene
from statespace.support.arrays import Array, run_starts

MOST_LINES = 12_000  # past this, lines are a grey wash, so only one way into each state is drawn
MOST_TRACED = 600  # no eye can follow one of more lines than these, so they get no heads or bows
THINNEST_LINE, THICKEST_LINE = 0.15, 0.7
STRAND, STRAND_PITCH = 1.4, 1.9  # a trail's width, and from one trail's middle to the next
ARROWHEAD, BOW = 3.4, 11.0  # a head's length, and the most that a line bows out
LEVELS = 24  # of colour or thickness: shapes that are alike are drawn together
SMALLEST_DOT, LARGEST_DOT = 1.4, 7.0
OVERHANG = 7.0  # how far a goal's star or a ring may reach from a dot's centre


def draw_lines(sheet: Sheet, scene: Scene, at: Array, in_layers: bool = False) -> None:
    """The links, and then the trails. They are straight, but for those within a layer."""
    theme, links, shown = sheet.theme, scene.links, _links_to_draw(scene, at)
    tails, heads, few = links.tails[shown], links.heads[shown], len(links) <= MOST_TRACED
    ends = np.column_stack([tails, heads])
    lines = at[ends]
    within_layer = scene.states.ranks[tails] == scene.states.ranks[heads]
    if few and in_layers and within_layer.any():
        lines = _bow(lines, within_layer)

    # The more lines there are, the thinner and paler they get.
    thin = float(np.clip(14 / np.sqrt(len(shown) + 1), THINNEST_LINE, THICKEST_LINE))
    strength = 0.9 if len(shown) < 200 else 0.6
    fatal = scene.states.roles[heads] == Role.UNSAFE
    colours = (fatal, fatal_colour(theme)), (~fatal, theme.line)
    levels = np.full(len(shown), -1)
    if scale := scene.emphasis.thickness:
        levels = looks.levels(scale.fractions[shown], LEVELS)
    with sheet.part("lines"):
        for level, (chosen, colour) in product(np.unique(levels).tolist(), colours):
            width = thin if level < 0 else thin * looks.thick(theme, level / LEVELS)
            pen = Pen(None, mix(theme.paper, colour, strength), width)
            alike = chosen & (levels == level)
            sheet.mesh(lines[alike], pen, links=ends[alike])
    if few and not (scene.is_tree or links.onward_only):
        one_way = (links.back[shown] < 0) & ~fatal
        sheet.mesh(_arrowheads(lines[one_way]), Pen(theme.line), "arrowheads", links=ends[one_way])
    _draw_trails(sheet, scene, at)


def fatal_colour(theme: Theme) -> str:
    """Of a line into an unsafe dot."""
    return mix(theme.paper, theme.unsafe, 0.6)


def _links_to_draw(scene: Scene, at: Array) -> Array:
    links, shown = scene.links, np.arange(len(scene.links))
    if len(links) > MOST_LINES:  # one into each state: the shortest from an earlier layer
        lengths = length(at[links.tails] - at[links.heads])
        backward = scene.states.ranks[links.tails] >= scene.states.ranks[links.heads]
        shown = np.lexsort((lengths, backward, links.heads))
        shown = shown[run_starts(links.heads[shown])]
    if len(scene.trails) > 1 and not scene.emphasis.thickness:
        shown = np.setdiff1d(shown, scene.marked_links)  # or a line would show between strands
    return shown


def _draw_trails(sheet: Sheet, scene: Scene, at: Array) -> None:
    """Strands lie side by side, in the same order whichever way a line runs."""
    for index, trail in enumerate(scene.trails):
        ends = np.array(trail.steps, np.intp).reshape(-1, 2)
        steps = at[ends]
        normals = normal(unit(steps[:, 1] - steps[:, 0]))
        normals[normals @ [1, 0.01] < 0] *= -1  # all point to the right, or else down
        from_middle = index - (len(scene.trails) - 1) / 2
        aside = from_middle * STRAND_PITCH * normals[:, None]
        pen = replace(looks.trail_pen(sheet.theme, index), width=STRAND)
        sheet.mesh(steps + aside, pen, name=f"trail-{index}", links=ends)


def _bow(segments: Array, chosen: Array) -> Array:
    """Lines of many points. The chosen ones bow out, to pass the dots between their ends."""
    tails, spans = segments[:, :1], np.diff(segments, axis=1)
    t = np.linspace(0, 1, 13)[:, None]  # from tail to head
    depths = np.minimum(abs(spans[..., ::-1]) / 6, BOW) * chosen[:, None, None]
    return tails + spans * t + depths * 4 * t * (1 - t)  # a parabola, deepest half way


def _arrowheads(lines: Array) -> Array:
    """Two thirds of the way along, clear of the dots where lines meet."""
    piece, share = divmod((lines.shape[1] - 1) * 2 / 3, 1)
    tails, heads = lines[:, int(piece)], lines[:, int(piece) + 1]
    bases, ahead = tails + (heads - tails) * share, unit(heads - tails) * ARROWHEAD
    wings = 0.4 * normal(ahead)
    return np.stack([bases + ahead, bases + wings, bases - wings], axis=1)


def draw_dots(sheet: Sheet, scene: Scene, at: Array, size: float) -> None:
    """A marker for each state by its role, the start and goals larger. This sets the spots."""
    theme = sheet.theme
    fills, kinds = _fills(scene, theme)

    def draw(states: Array, pen: Pen, marker: str, across: float) -> None:
        """Those that the user has given a colour keep it."""
        for kind in np.unique(kinds[states]).tolist():
            coloured = pen if kind < 0 else replace(pen, fill=fills[kind])
            alike = np.flatnonzero(states & (kinds == kind))
            sheet.dots(at[alike], coloured, marker, across, states=alike)

    with sheet.part("dots"):
        for role, marker in looks.MARKERS.items():
            pen = replace(looks.dot_pen(theme, role), width=min(0.8, size / 6))
            looks_larger = marker in "Dx"  # for it reaches into the corners
            draw(scene.states.roles == role, pen, marker, size * (0.8 if looks_larger else 1))
    for index, group in enumerate(scene.emphasis.highlights):
        pen = replace(looks.ring_pen(theme, index), width=1.2)
        across = min(size + 3 + 2 * index, 2 * OVERHANG)
        ringed = np.array(sorted(group.states), np.intp)
        sheet.dots(at[ringed], pen, "o", across, f"highlight-{index}", states=ringed)
    with sheet.part("goals"):
        draw(scene.states.goals, looks.goal_pen(theme), "*", size + 6)
    with sheet.part("start"):  # a user's graph may have none
        draw(np.arange(len(scene)) == scene.states.start, looks.start_pen(theme), "o", size + 3)
    sheet.box(pad(extent(at), OVERHANG), Pen())  # unseen: it keeps room for the markers
    sheet.spots = around(at, (size, size))


def lines_left_out(scene: Scene) -> list[str]:
    """The remark that `draw_lines` leaves lines out, if it does."""
    many = len(scene.links) > MOST_LINES
    return [scene.words("fit.one_line_each", n=len(scene.links))] if many else []


def _fills(scene: Scene, theme: Theme) -> tuple[list[str], Array]:
    """The user's colours, and each state's place among them; -1 for none."""
    colours = scene.emphasis.colours
    if isinstance(colours, Scale):
        return looks.shades(theme, LEVELS), looks.levels(colours.fractions, LEVELS)
    kinds = np.full(len(scene), -1)
    for kind, group in enumerate(colours):
        kinds[list(group.states)] = kind
    return [looks.kind_colour(theme, kind) for kind in range(len(colours))], kinds
