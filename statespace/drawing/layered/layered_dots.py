"""Layers of dots, for scenes whose cards would not fit."""

import numpy as np

from statespace.drawing.layered.stations import deepest_rank, rank_sizes, spine_of
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.drawing.parts.axes import draw_axis, number_ticks, round_step
from statespace.drawing.parts.dots import (
    BOW,
    LARGEST_DOT,
    OVERHANG,
    SMALLEST_DOT,
    draw_dots,
    draw_lines,
)
from statespace.drawing.parts.legend import Entry
from statespace.drawing.parts.tokens import text_token
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

LONGEST_STEP, WIDEST_PITCH = 70.0, 24.0  # between layers, and between the dots of one
LEAST_BAND = 20  # rows: another band is squeezed to the breadth of the reached states, or to this


def layers_of_dots(scene: Scene, theme: Theme, room: Array) -> Sheet:
    """Within any room. By default the layers follow the side that leaves the dots most space."""
    rows = _rows(scene)
    bands, count = np.unique(scene.states.bands).tolist(), int(scene.states.ranks.max()) + 1
    sizes = {band: rows[scene.states.bands == band].max() for band in bands}
    asked = scene.arrangement.direction
    down = asked == "down" if asked else _runs_down(count, sum(sizes.values()), room / theme.scale)

    def turn(points: Array | tuple[float, float]) -> Array:
        """From (along, across) to (x, y), or back."""
        return np.asarray(points)[..., ::-1] if down else np.asarray(points)

    # The room, less the layers' numbers and the gaps between bands, sets the spacing of the dots.
    number = turn((theme.typeface.width(str(count), theme.small), theme.small * LEADING))
    length, breadth = turn(room) - (max(2 * OVERHANG, number[0]), number[1] + 2 * OVERHANG)
    if (scene.states.ranks[scene.links.tails] == scene.states.ranks[scene.links.heads]).any():
        length -= BOW - OVERHANG  # lines within the last layer bow out past its dots
    gap = min(2 * OVERHANG, max(breadth, 0) / 8)
    breadth -= gap * (len(bands) - 1)
    pitch = np.clip(breadth / max(sum(sizes.values()), 1), 0, WIDEST_PITCH * theme.scale)
    longest = max(LONGEST_STEP * theme.scale, pitch * max(sizes.values()) / 2)  # lines fan out
    step = np.clip(length / max(count - 1, 1), 0, longest)

    sheet, across = Sheet(theme), rows * pitch
    for band in bands:
        across[scene.states.bands > band] += sizes[band] * pitch + gap
    if scene.states.counted:
        every = round_step(max(step, 0.01), 2 * number[0])
        ticks = number_ticks(deepest_rank(scene), step, every)
        with sheet.part("axis"):
            draw_axis(sheet, ticks, -OVERHANG - number[1] / 2, upright=down)

    at = turn(np.column_stack([scene.states.ranks * step, across]))
    draw_lines(sheet, scene, at, in_layers=True)
    draw_dots(sheet, scene, at, float(np.clip(0.55 * min(pitch, step), SMALLEST_DOT, LARGEST_DOT)))
    return sheet


def _runs_down(layers: int, rows: float, room: Array) -> bool:
    """Along the longer side, unless the whole can lie across it as a roomy strip."""
    is_strip = layers * 2 * LARGEST_DOT <= room[0] and rows * WIDEST_PITCH <= room[1] / 2
    long_and_thin = layers * 3 > rows
    return bool(not is_strip and long_and_thin == (room[1] > room[0]))


def _rows(scene: Scene) -> Array:
    """Each state's row in its band, from 0."""
    ranks, bands = scene.states.ranks, scene.states.bands
    counts = rank_sizes(scene)
    spine = spine_of(scene)
    rows = _order_rows(scene, counts, spine)

    # The reached states of each layer slide so that the marked solution runs straight.
    slide = np.zeros(len(counts))
    slide[list(spine)] = rows[list(spine.values())]
    rows -= np.where(bands == Band.REACHED, slide[ranks], (1 - counts[ranks, bands]) / 2)

    widest = max(LEAST_BAND, counts[:, Band.REACHED].max())
    for band in np.unique(bands):
        members = bands == band
        rows[members] -= rows[members].min()
        if band != Band.REACHED:
            rows[members] *= min(1, widest / max(rows[members].max(), 1))
    return rows


def _order_rows(scene: Scene, counts: Array, spine: dict[int, int]) -> Array:
    """Rows around 0, in one sweep: each layer in the order of its neighbours in those before."""
    ranks, bands, links = scene.states.ranks, scene.states.bands, scene.links
    # Each link, from the end in the later layer (`near`) to the other, sorted by that layer.
    near, far = np.append(links.tails, links.heads), np.append(links.heads, links.tails)
    backward = np.flatnonzero(ranks[far] < ranks[near])
    backward = backward[np.argsort(ranks[near[backward]], kind="stable")]
    near, far = near[backward], far[backward]
    link_ends = ranks[near].searchsorted(np.arange(len(counts) + 1))
    degrees = np.maximum(np.bincount(near, minlength=len(ranks)), 1)

    layers = np.split(np.argsort(ranks, kind="stable"), counts.sum(axis=1).cumsum()[:-1])
    middles = counts.cumsum(axis=1) - (counts + 1) / 2  # of each band, in a layer sorted by band
    rows, pulls = np.zeros((2, len(ranks)))
    for rank, states in enumerate(layers):
        into = slice(link_ends[rank], link_ends[rank + 1])
        np.add.at(pulls, near[into], rows[far[into]])
        states = states[np.lexsort((pulls[states] / degrees[states], bands[states]))]
        # It takes the middle place, for balance; but a tree's branches must not cross.
        if rank in spine and not scene.is_tree:
            others = states[states != spine[rank]]
            states = np.insert(others, counts[rank, Band.REACHED] // 2, spine[rank])
        rows[states] = np.arange(len(states)) - middles[rank, bands[states]]
    return rows


def axis_entries(scene: Scene, theme: Theme) -> list[Entry]:
    """What the layers' numbers count. A graph with no start has none."""
    if not scene.states.counted:
        return []
    meaning = scene.words("layers.depth" if scene.is_tree else f"layers.steps.{scene.kind}")
    if (scene.states.bands == Band.APART).any():  # they stand in the same rows, for want of others
        meaning = scene.words("layers.if_reached", steps=meaning)
    return [Entry(text_token(theme, "0, 1, 2", theme.small, theme.muted), Pen(), meaning)]
