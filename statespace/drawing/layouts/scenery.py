"""What never moves in a river scene: sky, water, banks, islands and, by night, a bridge."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from statespace.drawing.paper.curves import around, bezier
from statespace.drawing.paper.looks import GRASS
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import LEADING, THEMES, Pen, Theme, mix
from statespace.drawing.scenes.cast import Cast
from statespace.support.arrays import Array

KEEL = 0.3  # how far a hull reaches below its passengers' feet, in heights of a person
NIGHT, FLAME, WOOD = "#101a33", "#ffd866", "#b97a42"
NIGHT_LAND, NIGHT_SKY, MOONLIGHT = "#2a3650", "#1d2b52", "#fff4c9"
TURN = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])
# Places, as shares of the sky and of the water.
MOON = (0.63, 0.48)
STARS = [(0.05, 0.3), (0.17, 0.2), (0.31, 0.45), (0.42, 0.25), (0.52, 0.6), (0.8, 0.2), (0.94, 0.3)]
RIPPLES = [(0.3, 0.1), (0.72, 0.2), (0.12, 0.42), (0.9, 0.52)]


@dataclass(frozen=True)
class Landscape:
    """The measures of a river scene: banks at the sides, islands between, and boats in front.

    Attributes:
        size: of the scene, whose corner is at (0, 0).
        person: the height of a picture. All else is in proportion.
        horizon: the level where the sky ends.
        shores: where the water begins and ends.
        islands: the corners of each.
        lanes: for each boat, the level of its passengers' feet.
        wake: from that level down to the boat's arrow.
        places: `[bank, place, xy]`, the middle of each token's own place on each bank.
    """

    size: Array
    person: float
    horizon: float
    shores: tuple[float, float]
    islands: Array
    lanes: Array
    wake: float
    places: Array


def survey(
    cast: Cast, theme: Theme, person: float, tokens: Array, hull: float, rows: int, run: float
) -> Landscape:
    """Room on every bank for all the `tokens[n, size]`, in `rows` rows, and for boats this long.

    `run` is how far a boat moves from bank to bank, in heights of a person.
    """
    count = len(tokens)
    cell = np.max([(1, person), *tokens], axis=0) + 0.08 * person  # the room for any one of them
    pad, sky, line = 0.22 * person, 0.55 * person, theme.tiny * LEADING
    name = theme.typeface.widest(cast.banks, theme.tiny)
    bank = max(ceil(count / rows) * cell[0], name) + 2 * pad

    # An island holds everyone in about the length of two boats.
    islands, abreast = len(cast.banks) - 2, max(1, int(2 * hull / cell[0]))
    island_rows = ceil(count / abreast)
    island_width = max(ceil(count / max(1, island_rows)) * cell[0], name) + 3 * pad
    island = np.array([island_width, island_rows * cell[1] + line + pad])
    reach = max(island_width, 1.1 * hull) + 2 * pad  # from one island to the next
    water = max(islands * reach + pad, (1 + 0.7 * islands) * hull + run * person)
    width = 2 * bank + water
    middles = width / 2 + (np.arange(islands) - (islands - 1) / 2) * reach

    # A lane has the passengers, the hull, its name if there are several, and an arrow.
    wake = KEEL * person + (line if len(cast.boats) > 1 else 0) + 4.5 * theme.scale
    lane = cell[1] + wake + 4 * theme.scale
    behind = sky + island[1] if islands else sky / 2  # heads may stand out against the sky
    lanes = behind + cell[1] + lane * np.arange(len(cast.boats))
    needed = behind + lane * len(cast.boats)
    depth = max(needed, sky + rows * cell[1] + line)

    ashore, on_island = (_grid(cast, count, n) * cell for n in (rows, max(1, island_rows)))
    level, island_level = (0.8 * sky + depth - line) / 2, sky + island_rows * cell[1] / 2
    places = [
        ashore + np.array([bank / 2, level]),
        *(on_island + np.array([x, island_level]) for x in middles),
        ashore + np.array([width - bank / 2, level]),
    ]
    return Landscape(
        size=np.array([width, depth]),
        person=person,
        horizon=sky,
        shores=(bank, bank + water),
        islands=around(np.column_stack([middles, [sky + island[1] / 2] * islands]), island),
        lanes=lanes + (depth - needed) / 2,
        wake=wake,
        places=np.array(places),
    )


def _grid(cast: Cast, count: int, rows: int) -> Array:
    """Columns and rows, counted from their middle. Groups fill rows; couples share a column."""
    if any(actor.count > 1 for actor in cast.actors):
        row, column = np.divmod(np.arange(count), ceil(count / rows))
    else:
        column, row = np.divmod(np.arange(count), rows)
    grid = np.column_stack([column, row])
    return grid - grid.max(axis=0, initial=0) / 2


def river_theme(theme: Theme, night: bool) -> Theme:
    """The theme within a scene. In black and white only the sky is dark, to spare ink."""
    if not night or theme.grey:
        return theme
    dark = THEMES["dark"]
    land, water = mix(theme.land, NIGHT_LAND, 0.9), mix(theme.water, NIGHT, 0.9)
    return replace(
        theme, paper=NIGHT, ink=dark.ink, muted=dark.ink, accent=FLAME, land=land, water=water
    )


def draw_scenery(sheet: Sheet, landscape: Landscape, cast: Cast) -> None:
    theme, person = river_theme(sheet.theme, cast.is_bridge), landscape.person
    (width, depth), (left, right) = landscape.size, landscape.shores
    _draw_sky(sheet, theme, landscape, cast.is_bridge)
    sheet.box([(0, landscape.horizon), (width, depth)], Pen(theme.water))
    _draw_ripples(sheet, theme, landscape, person)

    grass = theme.line if theme.grey else mix(GRASS, theme.land, 0.7 if cast.is_bridge else 0.15)
    ground = Pen(theme.land if theme.grey else mix(theme.land, grass, 0.2), grass, 0.7)
    bank = _bank(left, landscape.horizon, depth, person)
    sheet.polyline(bank, ground)
    sheet.polyline(bank * [-1, 1] + [width, 0], ground)  # its mirror image
    for corners in landscape.islands:
        sheet.polyline(_island(corners), ground)
    if cast.is_bridge:
        for level in landscape.lanes:
            _draw_bridge(sheet, theme, (left - 0.15 * person, right + 0.15 * person), level, person)

    # Each bank's name stands at its foot.
    islands = [((west + east) / 2, foot - 1) for (west, _), (east, foot) in landscape.islands]
    feet = [(left / 2, depth), *islands, ((right + width) / 2, depth)]
    for name, (x, y) in zip(cast.banks, feet):
        sheet.text((x, y - theme.tiny * LEADING / 2 - 0.5), name, theme.tiny, theme.muted)


def draw_torchlight(sheet: Sheet, flame: Array, person: float) -> None:
    """The glow around a flame."""
    theme = river_theme(sheet.theme, night=True)
    for radius, warmth in [] if theme.grey else [(0.42, 0.12), (0.3, 0.28)]:
        sheet.polyline(flame + CIRCLE * radius * person, Pen(mix(theme.water, FLAME, warmth)))


def _draw_sky(sheet: Sheet, theme: Theme, landscape: Landscape, night: bool) -> None:
    sky = np.array([landscape.size[0], landscape.horizon])
    if not night:
        sheet.box([0, 0, *sky], Pen(mix(theme.paper, theme.water, 0.3)))
        return
    dark, light = ("#303030", "#ffffff") if theme.grey else (NIGHT_SKY, MOONLIGHT)
    sheet.box([0, 0, *sky], Pen(dark))
    sheet.dots(STARS * sky, Pen(light), "o", 0.09 * sky[1])
    moon, radius = sky * MOON, 0.32 * sky[1]
    sheet.polyline(moon + CIRCLE * radius, Pen(light))
    sheet.polyline(moon + (CIRCLE * 0.85 + [0.5, -0.25]) * radius, Pen(dark))  # leaves a crescent


def _draw_ripples(sheet: Sheet, theme: Theme, landscape: Landscape, person: float) -> None:
    (left, right), top = landscape.shores, landscape.horizon
    centres = np.multiply(RIPPLES, [right - left, landscape.size[1] - top]) + np.array([left, top])
    angles = TURN[::4]
    two_waves = np.column_stack([angles / np.pi - 1, -0.25 * abs(np.sin(angles))])
    ripple = two_waves * 0.2 * person
    pen = Pen(stroke=mix(theme.water, "#ffffff", 0.3), width=0.03 * person)
    sheet.mesh(centres[:, None] - ripple, pen)


def _bank(shore: float, horizon: float, depth: float, person: float) -> Array:
    """The left bank: a hill against the sky, and a winding shore."""
    brow = 0.3 * horizon
    hill = bezier((0, 2 * brow), (0.4 * shore, 0), (0.8 * shore, 2 * brow), (shore, horizon))
    y = np.linspace(horizon, depth, 25)
    x = shore + 0.07 * person * np.sin((y - horizon) / (0.3 * person))
    return np.vstack([hill, np.column_stack([x, y]), [(0, depth)]])


def _island(corners: Array) -> Array:
    """Between an oval and a rectangle, with an uneven coast."""
    squarish = np.sign(CIRCLE) * abs(CIRCLE) ** 0.55
    bays = 0.98 + 0.02 * np.sin(7 * TURN)
    return corners.mean(axis=0) + squarish * bays[:, None] * np.ptp(corners, axis=0) / 2


def _draw_bridge(
    sheet: Sheet, theme: Theme, ends: tuple[float, float], level: float, person: float
) -> None:
    """Planks, and a rope that hangs between two posts."""
    wood = theme.line if theme.grey else WOOD
    (left, right), top = ends, level - 0.75 * person
    rope = bezier((left, top), ((left + right) / 2, level - 0.3 * person), (right, top), samples=9)
    sheet.polyline(rope, Pen(stroke=wood, width=0.035 * person))
    hangers = np.stack([rope, np.column_stack([rope[:, 0], [level] * len(rope)])], axis=1)
    sheet.mesh(hangers[1:-1], Pen(stroke=mix(wood, theme.water, 0.5), width=0.02 * person))
    sheet.mesh(hangers[[0, -1]], Pen(stroke=wood, width=0.09 * person))  # the posts
    deck = around(((left + right) / 2, level + 0.08 * person), (right - left, 0.16 * person))
    sheet.box(deck, Pen(wood))
    joints = [[(x, deck[0, 1]), (x, deck[1, 1])] for x in np.linspace(left, right, 17)[1:-1]]
    sheet.mesh(np.array(joints), Pen(stroke=theme.water, width=0.02 * person))
