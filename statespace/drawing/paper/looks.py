"""The pens for a scene's states and links. Every format takes them from here, and so all agree."""

from dataclasses import replace
from functools import lru_cache
from math import isnan, sqrt

import numpy as np

from statespace.drawing.paper.theme import Pen, Theme, mix, shade
from statespace.drawing.scenes.scene import Role, Scale, Scene
from statespace.support.arrays import Array

DASHED, DOTTED, DASH_DOT = (3.2, 2.0), (1.0, 2.0), (7.0, 2.0, 1.0, 2.0)
TRAIL_DASHES: list[tuple[float, ...]] = [
    (),
    (3, 1),
    (1, 0.8),
    (4, 0.8, 1, 0.8),
    (8, 1),
    (2, 2),
    (1, 2),
    (3, 0.8, 1, 0.8, 1, 0.8),
]
GOLD, WOOD, GRASS = "#f0c020", "#a8642a", "#6fb254"
THINNEST, THICKEST = 0.5, 5.0  # of links that show a number
BAR = 3.4  # the width of the bar on the boat's side of a card
THINNING = (100, 400, 1_500), (1, 0.6, 0.4)  # so many lines have this share of the usual width
BROKEN_LINES = (Role.UNSAFE, Role.UNREACHABLE, Role.REPEATED)  # lead into states of these roles
MARKERS = {
    Role.SAFE: "o",
    Role.UNSAFE: "x",
    Role.UNREACHABLE: "D",
    Role.REPEATED: "D",
    Role.DEAD_END: "s",
    Role.WAITING: "^",
}


def weight(theme: Theme) -> float:
    """What strokes are multiplied by. They grow more slowly than the type."""
    return sqrt(theme.scale)


def role_pen(theme: Theme, role: int) -> Pen:
    """The card of a state that is on no trail and has no colour of its own."""
    width = 0.7 * weight(theme)
    match role:
        case Role.UNSAFE:
            return Pen(theme.paper, theme.unsafe, width, DASHED)
        case Role.UNREACHABLE:
            return Pen(theme.paper, theme.muted, width * 1.2, DOTTED)
        case Role.REPEATED:
            return Pen(theme.pale, theme.line, width * 1.2, DOTTED)
        case Role.DEAD_END:
            return Pen(mix(theme.paper, theme.line, 0.3), theme.ink, width * 1.6)
        case Role.WAITING:
            return Pen(theme.paper, theme.line, width, DASH_DOT)
    return Pen(theme.paper, theme.muted, width)


def card_pen(scene: Scene, theme: Theme, state: int) -> Pen:
    pen = role_pen(theme, int(scene.states.roles[state]))
    if state in scene.marked and len(scene.trails) == 1:
        pen = Pen(mix(theme.paper, theme.accent, 0.08), theme.accent, 1.4 * weight(theme))
    elif state in scene.marked:
        pen = Pen(theme.paper, theme.ink, 1.1 * weight(theme))
    return replace(pen, fill=colour_of(scene, theme, state) or pen.fill)


def colour_of(scene: Scene, theme: Theme, state: int) -> str | None:
    """The fill that the user's `color` gives a state, if any."""
    if isinstance(scene.emphasis.colours, Scale):
        fraction = scene.emphasis.colours.fractions[state]
        return None if isnan(fraction) else shade(theme, fraction)
    kinds = (n for n, group in enumerate(scene.emphasis.colours) if state in group.states)
    return next((kind_colour(theme, n) for n in kinds), None)


def shades(theme: Theme, steps: int) -> list[str]:
    """The ramp's colour at each level from 0 to `steps`."""
    return [shade(theme, level / steps) for level in range(steps + 1)]


def levels(fractions: Array, steps: int) -> Array:
    """A scale's fractions as levels from 0 to `steps`, or -1. Each level is drawn in one go."""
    return np.nan_to_num(np.round(fractions * steps), nan=-1).astype(int)


def kind_colour(theme: Theme, kind: int) -> str:
    """The fill for one kind of state: pale enough to write on."""
    return mix(theme.paper, theme.palette[kind % len(theme.palette)], 0.55)


def ring_pen(theme: Theme, highlight: int) -> Pen:
    """The ring around the states of one highlight."""
    dash = TRAIL_DASHES[highlight] if theme.grey else ()
    # In colour they begin with the second, for the first is that of `color`'s first kind and ramp.
    colour = theme.palette[(highlight if theme.grey else highlight + 1) % len(theme.palette)]
    return Pen(None, colour, 2 * weight(theme), dash)


def rings_of(scene: Scene, theme: Theme, state: int) -> list[Pen]:
    highlights = enumerate(scene.emphasis.highlights)
    return [ring_pen(theme, n) for n, group in highlights if state in group.states]


def unsafe_tint(theme: Theme) -> str:
    """The fill of a bank where a rule is broken."""
    return mix(theme.paper, theme.unsafe, 0.13 if theme.grey else 0.33)


def unsafe_wash(theme: Theme) -> str:
    """The fill of an unsafe card that has no banks to tint."""
    return mix(theme.paper, unsafe_tint(theme), 0.6)


def water_pen(theme: Theme) -> Pen:
    """On a card. In black and white it is darker than in a scene, to stand out around an island."""
    return Pen(mix(theme.water, theme.ink, 0.08 * theme.grey))


def island_pen(theme: Theme, fill: str) -> Pen:
    return Pen(fill, theme.muted if theme.grey else GRASS, 0.8)


def wood(theme: Theme) -> str:
    """The colour of boats."""
    return theme.ink if theme.grey else mix(WOOD, theme.ink, 0.2)


def bar_width(theme: Theme) -> float:
    return BAR * weight(theme)


def bar_pen(theme: Theme, boat: int) -> Pen:
    """The bar on a boat's side of a card. Every second boat's is the colour of ink."""
    return Pen(theme.ink if boat % 2 else wood(theme))


def dot_pen(theme: Theme, role: int) -> Pen:
    pen = role_pen(theme, role)
    return Pen(pen.stroke if role in (Role.SAFE, Role.DEAD_END) else pen.fill, pen.stroke, 0.6)


def start_pen(theme: Theme) -> Pen:
    """The start among dots."""
    return Pen(theme.paper, theme.ink, 1.4)


def goal_pen(theme: Theme) -> Pen:
    """The star of a goal among dots."""
    return Pen(theme.paper if theme.grey else GOLD, theme.ink, 0.6)


def trail_pen(theme: Theme, trail: int) -> Pen:
    colour = theme.paths[(trail - 1) % len(theme.paths)] if trail else theme.accent
    return Pen(None, colour, 1.7 * weight(theme), TRAIL_DASHES[trail])


def line_pen(theme: Theme, role: int = Role.SAFE) -> Pen:
    """A line into a state of this role."""
    width = 0.8 * weight(theme)
    if role == Role.UNSAFE:
        return Pen(None, mix(theme.paper, theme.unsafe, 0.85), width * 0.9, DASHED)
    return Pen(None, theme.line, width, DOTTED if role in BROKEN_LINES else ())


def plain_pen(scene: Scene, theme: Theme, optimal: bool) -> Pen:
    """A line into a safe state. Optimal ones are darker, and all are thinner the more there are."""
    width = line_pen(theme).width * _thinning(len(scene.links))
    if scene.links.optimal is None:
        return Pen(None, theme.line, width)
    if optimal:
        return Pen(None, mix(theme.muted, theme.line, 0.25), width)
    return Pen(None, mix(theme.paper, theme.line, 0.62), 0.8 * width)


@lru_cache
def _thinning(lines: int) -> float:
    return float(np.interp(lines, *THINNING))


def link_pen(scene: Scene, theme: Theme, link: int, trail: int | None = None) -> Pen:
    """A link's line, or the strand of one trail along it."""
    role, optimal = int(scene.states.roles[scene.links.heads[link]]), scene.links.optimal
    if trail is not None:
        pen = trail_pen(theme, trail)
    elif role in BROKEN_LINES:
        pen = line_pen(theme, role)
    else:
        pen = plain_pen(scene, theme, optimal is not None and optimal[link])
    scale = scene.emphasis.thickness
    if scale is None or isnan(fraction := scale.fractions[link]):
        return pen
    return replace(pen, width=thick(theme, fraction))


def thick(theme: Theme, fraction: float) -> float:
    """The width of a line that shows a number, at this fraction from the least to the most."""
    return (THINNEST + (THICKEST - THINNEST) * fraction) * weight(theme)


def label_ink(scene: Scene, theme: Theme, link: int) -> str:
    if scene.is_marked(link):
        return theme.accent if len(scene.trails) == 1 else theme.ink
    fatal = int(scene.states.roles[scene.links.heads[link]]) == Role.UNSAFE
    return theme.unsafe_ink if fatal else theme.muted
