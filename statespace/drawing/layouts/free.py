"""States at given positions: the user's own, or those of a spring layout."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from scipy.sparse import coo_array, csgraph

from statespace.drawing.layouts.arcs import SIDES, Labeller, arcs
from statespace.drawing.paper.curves import around, length, overlaps
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.axes import axes_room, draw_axes
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.dots import LARGEST_DOT, OVERHANG, SMALLEST_DOT, draw_dots, draw_lines
from statespace.drawing.parts.fitting import Attempt, graph_attempts
from statespace.drawing.parts.links import draw_link, half_width, link_token, link_tokens
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

APART = 11.0  # the least room between two cards: enough for an arrow
ROOMY = 70.0  # the most, between neighbours
MOST_STRETCH = 1.6  # of one axis against the other
FULLEST = 0.7  # the most of the room that cards can cover
NUDGES, REFITS = 40, 4  # the most rounds of each
MOST_RELAXED = 400  # states; relaxing takes every pair of them
PIVOTS = 60  # with more states, distances are measured from only so many
RELAXATIONS = 100


def free(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    """Draws a scene at its `positions` or, if it has none, where springs put its states."""
    width, height = size.aim
    if scene.arrangement.positions is None:
        at = spring(scene, landscape=width > height)
    else:
        at = scene.arrangement.positions * [1.0, -1.0]  # the user's y runs up
    at = at - at.min(axis=0)
    at /= at.max() or 1

    positions, titles = scene.arrangement.positions, scene.arrangement.axes
    margin = axes_room(positions, theme) if titles and positions is not None else 0

    def with_axes(sheet: Sheet) -> Sheet:
        if titles and positions is not None:
            draw_axes(sheet, positions, titles)
        return sheet

    def with_cards(scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        heights, room = picture_heights(scene, theme, every=3), np.maximum(room - margin, 1)
        scenes = [scene, _notes_inside(scene)] if scene.writing.notes else [scene]
        for noted, rows in product(scenes, (1, 2)):
            best = None
            for height in reversed(heights):  # from the smallest, for as long as they fit
                if not (sheet := _fit_cards(Cards(noted, theme, height, rows), at, labelled, room)):
                    break
                best = sheet
            if best:
                return with_axes(best)
        return None

    def with_dots(scene: Scene, theme: Theme, room: Array) -> Sheet:
        room = np.maximum(room - margin - 2 * OVERHANG, 0)
        centres = at * _scales(at, room, _stretch(scene))
        spacing = np.sqrt(np.prod(np.ptp(centres, axis=0) + 1) / len(at))
        sheet = Sheet(theme)
        draw_lines(sheet, scene, centres)
        draw_dots(sheet, scene, centres, float(np.clip(0.3 * spacing, SMALLEST_DOT, LARGEST_DOT)))
        return with_axes(sheet)

    return graph_attempts(scene, theme, size, with_cards, with_dots)


def _notes_inside(scene: Scene) -> Scene:
    """For cards that have lines on every side."""
    notes, details = scene.writing.notes, scene.writing.details
    noted = {state: (note, *details.get(state, ())) for state, note in notes.items()}
    return scene.with_writing(notes={}, details={**details, **noted})


def _scales(at: Array, room: Array, stretch: float) -> Array:
    """What x and y are multiplied by, to fill the room: one at most `stretch` times the other."""
    scales = room / np.maximum(np.ptp(at, axis=0), 1e-9)
    return np.minimum(scales, scales.min() * stretch)


def _stretch(scene: Scene) -> float:
    """Springs keep their shape. Where axes show the units, each may have its own."""
    if scene.arrangement.positions is None:
        return 1
    return np.inf if scene.arrangement.axes else MOST_STRETCH


def _fit_cards(cards: Cards, at: Array, labelled: Sequence[int], room: Array) -> Sheet | None:
    """Arcs, notes and labels stand out beyond the cards, so the cards are drawn in to make way."""
    scene = cards.scene
    cell = cards.size + 2 * max(map(cards.margin, range(len(scene)))) + APART
    if len(scene) * np.prod(cell / room) > FULLEST:
        return None
    tokens = link_tokens(scene, cards.theme, labelled, cards.height)
    # No link need be longer than it takes to pass a card and carry a label.
    lengths = length(at[scene.links.tails] - at[scene.links.heads])
    shortest = np.quantile(lengths[lengths > 0], 0.2) if lengths.any() else 1 / np.sqrt(len(at))
    widest_label = max((token.width for token in tokens.values()), default=0)
    enough = (cell.max() + ROOMY * cards.theme.scale + widest_label) / shortest
    # The room for the cards' centres.
    inner = np.minimum(room - cell + APART, np.maximum(np.ptp(at, axis=0), 1e-9) * enough)
    for _ in range(REFITS):
        if (inner <= 0).any():
            return None
        centres = at * _scales(at, inner, stretch=1)
        if scene.arrangement.positions is None:
            centres = _nudge_apart(centres, cell)
        elif _too_near(centres, cell).any():
            centres = at * _scales(at, inner, _stretch(scene))
        if _too_near(centres, cell).any() or not (sheet := cards_at(cards, centres, tokens)):
            return None
        if (sheet.size <= room).all():
            return sheet
        over = np.maximum(sheet.size - room, 0)
        used = np.minimum(inner, np.ptp(centres, axis=0))
        inner = np.where(over > 0, used - over - 3, inner)
    return None


def _too_near(centres: Array, cell: Array) -> Array:
    """Which cards are too near which."""
    boxes = around(centres, cell - 0.5)
    return overlaps(boxes, boxes) & ~np.eye(len(centres), dtype=bool)


def _nudge_apart(centres: Array, cell: Array) -> Array:
    """Cards that are too near push each other apart, each pair the shorter way."""
    for _ in range(NUDGES):
        first, second = np.nonzero(_too_near(centres, cell))
        if not len(first):
            break
        apart = centres[first] - centres[second]
        lacking = cell - abs(apart)
        shorter = lacking == lacking.min(axis=1, keepdims=True)
        pushes = np.sign(apart) * (0.5 * lacking + 0.3)  # each goes a little over half the way
        centres = centres.copy()
        np.add.at(centres, first, np.where(shorter, pushes, 0))
    return centres


def cards_at(cards: Cards, centres: Array, tokens: dict[int, Token]) -> Sheet | None:
    """None unless every line keeps clear of the cards, and every note and label finds room."""
    scene, sheet = cards.scene, Sheet(cards.theme)
    margins = np.array([cards.margin(state) for state in range(len(scene))])
    outlines = around(centres, cards.size + 2 * margins[:, None])
    if (lines := arcs(scene, cards.theme, outlines)) is None:
        return None
    links = sorted(lines, key=scene.is_marked)  # the marked ones lie on top, and are labelled first
    for link in links:
        draw_link(sheet, scene, link, lines[link])
    for state, centre in enumerate(centres):
        cards.draw(sheet, state, centre)
    sheet.spots = around(centres, cards.size)

    halves = {link: half_width(scene, cards.theme, link) for link in lines}
    labeller = Labeller(sheet, outlines, lines, halves)
    for state in scene.writing.notes:
        if note := cards.note(state):
            reach = (np.ptp(outlines[state], axis=0) + note.size) / 2 + 3
            places = centres[state] + np.vstack([SIDES, 1.35 * SIDES]) * reach
            with sheet.part("note", state=state):
                if not labeller.note(note, places):
                    return None
    for link in (link for link in reversed(links) if link in tokens):
        with sheet.part("label", link=scene.links.ends(link)):
            if not labeller.label(link, tokens[link]):
                narrower = link_token(scene, cards.theme, link, cards.height, rows=2)
                if not labeller.label(link, narrower):
                    return None
    return sheet


def spring(scene: Scene, landscape: bool) -> Array:
    """`[state, xy]`, with a link about one long, and the start at the top or the left."""
    count = len(scene)
    ends = scene.links.tails.astype(np.int32), scene.links.heads.astype(np.int32)
    graph = coo_array((np.ones(len(scene.links)), ends), shape=(count, count)).tocsr()
    pivots = np.linspace(0, count - 1, count if count <= MOST_RELAXED else PIVOTS).round()
    hops = csgraph.dijkstra(graph, directed=False, indices=pivots.astype(np.int32), unweighted=True)
    hops[np.isinf(hops)] = 0.7 * hops[np.isfinite(hops)].max() + 2  # separate pieces lie apart
    at = _classical_scaling(hops)
    if count <= MOST_RELAXED:
        at = _relax(at, hops)
    at = _turn_upright(at, scene)
    width, height = np.ptp(at, axis=0)
    direction = scene.arrangement.direction or ("right" if landscape and height > width else "down")
    return at[:, ::-1] if direction == "right" else at


def _classical_scaling(hops: Array) -> Array:
    """From the pivots' distances, the two directions in which the graph is most spread."""
    squares = hops.T**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    vectors, values, _ = np.linalg.svd(centred, full_matrices=False)
    at = np.zeros((len(squares), 2))
    at[:, : len(values)] = (vectors * np.sqrt(values))[:, :2]
    # States with the same neighbours would stay on one spot, were they not shaken a little.
    return at + np.random.default_rng(0).normal(0, 0.02, at.shape)


def _relax(at: Array, hops: Array) -> Array:
    """Stress majorization: each state moves to where the others want it, near ones most."""
    weights = np.divide(1, hops**4, out=np.zeros_like(hops), where=hops > 0)
    laplacian = np.diag(weights.sum(axis=1)) - weights
    solver = np.linalg.inv(laplacian + 1 / len(at))  # the constant only fixes the centre at 0
    for _ in range(RELAXATIONS):
        x, y = at.T
        pulls = weights * hops / np.maximum(np.hypot(x - x[:, None], y - y[:, None]), 1e-9)
        at = solver @ (pulls.sum(axis=1)[:, None] * at - pulls @ at)
    return at


def _turn_upright(at: Array, scene: Scene) -> Array:
    """Turned so that the start is at the top, and mirrored so that a goal is on the right."""
    points = (at - at.mean(axis=0)) @ [1, 1j]  # as complex numbers, which turn when multiplied
    first = max(scene.states.start, 0)
    points *= np.exp(1j * (-np.pi / 2 - np.angle(points[first])))
    if points[scene.states.goals].real.sum() < 0:
        points = -points.conj()
    return np.column_stack([points.real, points.imag])
