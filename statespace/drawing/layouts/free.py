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
from statespace.drawing.parts.cards import Cards, card_rows, is_compact, picture_heights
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
SPARE_PLACES = (1.2, 1.6, 2.2)  # for each card, where they are spread over the room
NUDGES, REFITS = 40, 4  # the most rounds of each
MOST_RELAXED = 400  # states; relaxing takes every pair of them
PIVOTS = 60  # with more states, distances are measured from only so many
RELAXATIONS = 100


def free(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    """Draws a scene at its `positions` or, if it has none, where springs put its states."""
    positions, titles = scene.arrangement.positions, scene.arrangement.axes
    placings: dict[int, Array] = {}  # by the number of states: with the unsafe ones, and without

    def places(scene: Scene) -> Array:
        """Of the states that are shown, within a unit square. The user's y runs up."""
        if (count := len(scene.shown)) not in placings:
            landscape = size.aim[0] > size.aim[1]
            at = spring(scene, landscape) if positions is None else positions * [1.0, -1.0]
            at = at - at.min(axis=0)
            placings[count] = at / (at.max() or 1)
        return placings[count]

    margin = axes_room(positions, theme) if titles and positions is not None else 0

    def with_axes(sheet: Sheet) -> Sheet:
        if titles and positions is not None:
            draw_axes(sheet, positions, titles)
        return sheet

    def with_cards(scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        heights, room = picture_heights(scene, theme, every=3), np.maximum(room - margin, 1)
        scenes = [scene, _notes_inside(scene)] if scene.writing.notes else [scene]
        at, shapes = places(scene), card_rows(scene) if is_compact(scene) else (1, 2)
        for noted, rows in product(scenes, shapes):
            best = None
            for height in reversed(heights):  # from the smallest, for as long as they fit
                if not (sheet := _fit_cards(Cards(noted, theme, height, rows), at, labelled, room)):
                    break
                best = sheet
            if best:
                return with_axes(best)
        if positions is None and is_compact(scene) and not scene.leave_out_unsafe():
            # Rather than become dots, the cards give up the springs' shape and fill the room.
            every = (
                Cards(noted, theme, heights[-1], rows) for noted, rows in product(scenes, shapes)
            )
            sheets = (_spread_cards(cards, at, labelled, room) for cards in every)
            return next(filter(None, sheets), None)
        return None

    def with_dots(scene: Scene, theme: Theme, room: Array) -> Sheet:
        at, room = places(scene), np.maximum(room - margin - 2 * OVERHANG, 0)
        centres = at * _scales(at, room, _stretch(scene))
        spacing = np.sqrt(np.prod(np.ptp(centres, axis=0) + 1) / len(at))
        sheet, dot = Sheet(theme), float(np.clip(0.3 * spacing, SMALLEST_DOT, LARGEST_DOT))
        if positions is None and len(at) <= MOST_RELAXED:
            centres = _nudge_apart(centres, np.full(2, dot + 2)).clip(0, room)
        draw_lines(sheet, scene, centres)
        draw_dots(sheet, scene, centres, dot)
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
    cell = cards.size + 2 * max(map(cards.margin, scene.shown)) + APART
    if len(at) * np.prod(cell / room) > FULLEST:
        return None
    tokens = link_tokens(scene, cards.theme, labelled, cards.height)
    # No link need be longer than it takes to pass a card and carry a label.
    tails, heads = _ends(scene)
    lengths = length(at[tails] - at[heads])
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


def _spread_cards(cards: Cards, at: Array, labelled: Sequence[int], room: Array) -> Sheet | None:
    """In staggered rows that fill the room, each card as near as it can be to its own place."""
    from scipy.optimize import linear_sum_assignment

    scene = cards.scene
    cell = cards.size + 2 * max(map(cards.margin, scene.shown)) + APART
    if len(at) * np.prod(cell / room) > FULLEST:
        return None
    spans = np.maximum(np.ptp(at, axis=0), 1e-9)
    at = at / spans
    if not scene.arrangement.direction and (spans[0] > spans[1]) != (room[0] > room[1]):
        at = at[:, ::-1]
    tokens, inner = link_tokens(scene, cards.theme, labelled, cards.height), room - cell
    for spare in SPARE_PLACES:
        pitch = cell * max(1, np.sqrt(np.prod(room / cell) / (spare * len(at))))
        across, down = np.maximum(inner // pitch, 1).astype(int)
        places = [(x, y) for y in range(down + 1) for x in np.arange(y % 2 / 2, across + 0.1)]
        if len(places) < len(at):
            continue
        spots = np.array(places) / [across, down] * inner
        _, chosen = linear_sum_assignment(length(at[:, None] * inner - spots) ** 2)
        if not _too_near(spots[chosen], cell).any():
            sheet = cards_at(cards, spots[chosen], tokens)
            if sheet and (sheet.size <= room).all():
                return sheet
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


def cards_at(cards: Cards, at: Array, tokens: dict[int, Token]) -> Sheet | None:
    """None unless every line keeps clear of the cards, and every note and label finds room.

    Args:
        at: the centres of the states that are shown.
    """
    scene, sheet = cards.scene, Sheet(cards.theme)
    centres = np.full((len(scene), 2), np.nan)
    centres[scene.shown] = at
    margins = np.array([cards.margin(state) for state in range(len(scene))])
    outlines = around(centres, cards.size + 2 * margins[:, None])
    if (lines := arcs(scene, cards.theme, outlines)) is None:
        return None
    links = sorted(lines, key=scene.is_marked)  # the marked ones lie on top, and are labelled first
    for link in links:
        draw_link(sheet, scene, link, lines[link])
    for state in scene.shown:
        cards.draw(sheet, state, centres[state])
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
    """`[shown state, xy]`, with a link about one long, and the start at the top or the left."""
    count = len(scene.shown)
    graph = coo_array((np.ones(len(scene.links)), _ends(scene)), shape=(count, count)).tocsr()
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


def _ends(scene: Scene) -> tuple[Array, Array]:
    """The tails and heads of the links, as positions among the states that are shown."""
    tails, heads = np.searchsorted(scene.shown, [scene.links.tails, scene.links.heads])
    return tails.astype(np.int32), heads.astype(np.int32)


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
    first = np.searchsorted(scene.shown, scene.states.start)
    points *= np.exp(1j * (-np.pi / 2 - np.angle(points[first])))
    if points[scene.states.goals[scene.shown]].real.sum() < 0:
        points = -points.conj()
    return np.column_stack([points.real, points.imag])
