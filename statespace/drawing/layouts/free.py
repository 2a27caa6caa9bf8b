"""States that stand freely: at the user's own positions, or where springs put them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np
from scipy.sparse import coo_array, csgraph

from statespace.drawing.layouts.arcs import cards_at
from statespace.drawing.paper.curves import around, length, overlaps, unit
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.axes import axes_room, draw_axes
from statespace.drawing.parts.cards import Cards, card_rows, picture_heights
from statespace.drawing.parts.dots import LARGEST_DOT, OVERHANG, SMALLEST_DOT, draw_dots, draw_lines
from statespace.drawing.parts.faces import is_compact
from statespace.drawing.parts.fitting import Attempt, graph_attempts
from statespace.drawing.parts.legend import entries, key
from statespace.drawing.parts.links import Labeller, link_tokens
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.tokens import Token, row, text_token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

APART = 11.0  # the least room between two cards: enough for an arrow
ROOMY = 70.0  # the most, between neighbours
MOST_STRETCH, MAP_STRETCH = 1.6, 1.3  # of one axis against the other
FULLEST = 0.7  # the most of the room that cards can cover
SPARE_PLACES = (1.2, 1.6, 2.2)  # for each card, where they are spread over the room
NUDGES, REFITS = 40, 4  # the most rounds of each
MOST_RELAXED = 400  # states; relaxing takes every pair of them
PIVOTS = 60  # with more states, distances are measured from only so many
RELAXATIONS = 100


def free(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    """Where cards have no room at the user's positions, and hold only text, a map is tried."""
    layout = _Free(scene, theme, size)
    attempts = graph_attempts(scene, theme, size, layout.with_cards, layout.with_dots)
    if layout.positions is None or not _suits_a_map(scene) or np.isinf(size.aim).any():
        yield from attempts
        return
    every = scene.labelled_links
    for tried, attempt in enumerate(attempts):
        # A map is better than bare dots, and than cards that would lose the costs on their lines.
        if attempt.cards is None or (tried == 1 and scene.timed):
            yield layout.as_map(scene, every, [])
        if attempt.cards is None and every and "edge_labels" not in scene.style.asked:
            yield layout.as_map(scene, [], [scene.words("fit.no_labels")])
        yield attempt


class _Free:
    """The ways to draw the versions of one scene: on cards, as a map, and as dots.

    Attributes:
        margin: the room that any axes take.
        stretch: the most that x or y may be scaled by, against the other.
    """

    def __init__(self, scene: Scene, theme: Theme, size: Size) -> None:
        self.theme, self.size = theme, size
        self.positions, self.titles = scene.arrangement.positions, scene.arrangement.axes
        self._places: dict[int, Array] = {}  # by the number of states: with the unsafe, and without
        self.margin, self.stretch = np.zeros(2), 1.0  # springs keep their shape
        if self.positions is not None and self.titles:  # each axis shows its own unit
            self.margin, self.stretch = axes_room(self.positions, theme), np.inf
        elif self.positions is not None:
            self.stretch = MOST_STRETCH

    def with_cards(self, scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        theme, room = self.theme, np.maximum(room - self.margin, 1)
        heights = picture_heights(scene, theme, every=3)
        scenes = [scene, _notes_inside(scene)] if scene.writing.notes else [scene]
        shapes = list(product(scenes, card_rows(scene) if is_compact(scene) else (1, 2)))
        for noted, rows in shapes:
            best = None
            for height in reversed(heights):  # from the smallest, for as long as they fit
                if not (sheet := self._in_shape(Cards(noted, theme, height, rows), labelled, room)):
                    break
                best = sheet
            if best:
                return self._with_axes(best)
        # Rather than become dots, the plainest cards give up the springs' shape.
        if self.positions is None and is_compact(scene) and not scene.leave_out_unsafe():
            for noted, rows in shapes:
                if sheet := self._in_rows(Cards(noted, theme, heights[-1], rows), labelled, room):
                    return sheet
        return None

    def as_map(self, scene: Scene, labelled: Sequence[int], remarks: list[str]) -> Attempt:
        """Dots with their names."""
        legend = entries(scene, self.theme, cards=False)
        page = Page(scene, self.theme, self.size, legend, key(scene, labelled), remarks)
        place = partial(_fill, self._at(scene), stretch=MAP_STRETCH)
        draw, room = partial(_named_dots, scene, self.theme, labelled), np.array(page.room)
        return Attempt(page, _shrink_to_fit(place, draw, room - 2 * OVERHANG, room))

    def with_dots(self, scene: Scene, theme: Theme, room: Array) -> Sheet:
        room = np.maximum(room - self.margin - 2 * OVERHANG, 0)
        centres = _fill(self._at(scene), room, self.stretch)
        spacing = np.sqrt(np.prod(np.ptp(centres, axis=0) + 1) / len(centres))
        sheet, dot = Sheet(theme), float(np.clip(0.3 * spacing, SMALLEST_DOT, LARGEST_DOT))
        if self.positions is None and len(centres) <= MOST_RELAXED:
            centres = _nudge_apart(centres, np.full(2, dot + 2)).clip(0, room)
        draw_lines(sheet, scene, centres)
        draw_dots(sheet, scene, centres, dot)
        return self._with_axes(sheet)

    def _at(self, scene: Scene) -> Array:
        """Where the states that are shown belong, within a unit square. The user's y runs up."""
        if (count := len(scene.shown)) not in self._places:
            landscape = self.size.aim[0] > self.size.aim[1]
            at = _springs(scene, landscape) if self.positions is None else self.positions * [1, -1]
            at = at - at.min(axis=0)
            self._places[count] = at / (at.max() or 1)
        return self._places[count]

    def _with_axes(self, sheet: Sheet) -> Sheet:
        if self.positions is not None and self.titles:
            draw_axes(sheet, self.positions, self.titles)
        return sheet

    def _in_shape(self, cards: Cards, labelled: Sequence[int], room: Array) -> Sheet | None:
        """Each card where it belongs, or very near."""
        if (cell := _cell(cards, room)) is None:
            return None
        at = self._at(cards.scene)
        labels = link_tokens(cards.scene, self.theme, labelled, cards.height)

        def place(inner: Array) -> Array:
            centres = _fill(at, inner, stretch=1)
            if self.positions is None:
                return _nudge_apart(centres, cell)
            return _fill(at, inner, self.stretch) if _too_near(centres, cell).any() else centres

        def draw(centres: Array) -> Sheet | None:
            return None if _too_near(centres, cell).any() else cards_at(cards, centres, labels)

        # No link need be longer than it takes to pass a card and carry a label.
        tails, heads = _ends(cards.scene)
        lengths = length(at[tails] - at[heads])
        short = np.quantile(lengths[lengths > 0], 0.2) if lengths.any() else 1 / np.sqrt(len(at))
        widest_label = max((label.width for label in labels.values()), default=0)
        enough = _span(at) * (cell.max() + ROOMY * self.theme.scale + widest_label) / short
        return _shrink_to_fit(place, draw, np.minimum(room - cell + APART, enough), room)

    def _in_rows(self, cards: Cards, labelled: Sequence[int], room: Array) -> Sheet | None:
        """In staggered rows that fill the room, each card as near as it can be to its own place."""
        from scipy.optimize import linear_sum_assignment

        if (cell := _cell(cards, room)) is None:
            return None
        at, inner = self._at(cards.scene), room - cell
        width, height = _span(at)
        if not cards.scene.arrangement.direction and (width > height) != (room[0] > room[1]):
            at = at[:, ::-1]  # its long side along the room's
        wanted = _fill(at, inner, stretch=np.inf)
        labels = link_tokens(cards.scene, self.theme, labelled, cards.height)
        for spare in SPARE_PLACES:
            pitch = cell * max(1, np.sqrt(np.prod(room / cell) / (spare * len(at))))
            across, down = np.maximum(inner // pitch, 1).astype(int)
            grid = [(x, y) for y in range(down + 1) for x in np.arange(y % 2 / 2, across + 0.1)]
            spots = np.array(grid) / [across, down] * inner
            _, chosen = linear_sum_assignment(length(wanted[:, None] - spots) ** 2)
            if len(chosen) == len(at) and not _too_near(spots[chosen], cell).any():
                sheet = cards_at(cards, spots[chosen], labels)
                if sheet and (sheet.size <= room).all():
                    return sheet
        return None


def _shrink_to_fit(
    place: Callable[[Array], Array],
    draw: Callable[[Array], Sheet | None],
    inner: Array,
    room: Array,
) -> Sheet | None:
    """Lines and labels stand out beyond the states, so the `inner` room for those must give way."""
    for _ in range(REFITS):
        if (inner <= 0).any() or not (sheet := draw(centres := place(inner))):
            return None
        if ((over := sheet.size - room) <= 0).all():
            return sheet
        used = np.minimum(inner, _span(centres))
        inner = np.where(over > 0, used - over - 3, inner)
    return None


def _span(at: Array) -> Array:
    """The width and height that some points cover; never quite 0."""
    return np.maximum(np.ptp(at, axis=0), 1e-9)


def _fill(at: Array, room: Array, stretch: float) -> Array:
    """The points, scaled to fill the room: on one axis at most `stretch` times the other."""
    scales = room / _span(at)
    return at * np.fmin(scales, scales.min() * stretch)


def _cell(cards: Cards, room: Array) -> Array | None:
    """The room that each card needs; None if they could never all have it."""
    cell = cards.size + 2 * max(map(cards.margin, cards.scene.shown)) + APART
    return cell if len(cards.scene.shown) * np.prod(cell / room) <= FULLEST else None


def _notes_inside(scene: Scene) -> Scene:
    """For cards that have lines on every side."""
    notes, details = scene.writing.notes, scene.writing.details
    noted = {state: (note, *details.get(state, ())) for state, note in notes.items()}
    return scene.with_writing(notes={}, details={**details, **noted})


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


def _suits_a_map(scene: Scene) -> bool:
    """Whether its cards would hold nothing but a text."""
    has_more = scene.cast or scene.picture_of or scene.arrangement.axes or scene.style.exercise
    return scene.fits_cards and not has_more and scene.style.labels != "none"


def _named_dots(
    scene: Scene, theme: Theme, labelled: Sequence[int], centres: Array
) -> Sheet | None:
    """None unless every line shows between its dots, and every name and label finds room."""
    sheet, dot, cards = Sheet(theme), LARGEST_DOT * theme.scale, Cards(scene, theme)
    ends = centres[np.column_stack(_ends(scene))]
    if (np.ptp(ends, axis=1).max(axis=1) < 2 * dot).any():
        return None
    lines = dict(enumerate(ends + unit(ends[:, ::-1] - ends) * 0.7 * dot))
    labeller = Labeller(sheet, scene, lines, around(centres, (dot + 2, dot + 2)))
    draw_dots(sheet, scene, centres, dot)
    for state, (x, _) in enumerate(centres):
        write = partial(labeller.note, state, _name(cards, state, x), part="name")
        if not (write() or write(over_lines=True)):
            return None
    labels = link_tokens(scene, theme, labelled, None)
    return sheet if all(labeller.label(link, labels[link]) for link in labels) else None


def _name(cards: Cards, state: int, dot_x: float) -> Token:
    """A state's text over any details. Its note lies on the side away from its dot."""
    theme, writing = cards.theme, cards.scene.writing
    lines = [*writing.texts[state].splitlines(), *writing.details.get(state, ())]
    name = text_token(theme, lines, theme.small)
    if not (note := cards.note(state)):
        return name
    width, height = row([note, name], gap=theme.small / 3).size

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        note_first, right = left + width / 2 < dot_x + 1, left + width
        name.draw(sheet, right - name.width if note_first else left, middle)
        with sheet.part("note", state=state):
            note.draw(sheet, left if note_first else right - note.width, middle)

    return Token(width, height, draw)


def _springs(scene: Scene, landscape: bool) -> Array:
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
