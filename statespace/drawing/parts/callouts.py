"""The user's notes: each in a box where nothing is drawn, with a leader to its state."""

from collections.abc import Callable
from math import sqrt

import numpy as np
from PIL import Image, ImageDraw

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, extent, length, outlines, pad, unit
from statespace.drawing.paper.sheet import POINTS, Box, Dots, Mesh, Polyline, Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme, mix
from statespace.drawing.parts.fitting import Attempt
from statespace.drawing.parts.tokens import Token, text_token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

WIDTHS = (15, 8)  # in type sizes, that a note may be wrapped to
PAD, CLEAR, SHORTEST_LEADER = 3.0, 3.0, 10.0
MOST_CELLS, STRIDE = 1e6, 3  # in a map of the drawing, and from one place that is tried to the next
NEAREST, FURTHER = 1_500, 2_500  # how many places are tried close to the state, and beyond
CLEAR_CELLS = 2.5  # from a state to where its leader is first looked up, past its own outline
SAMPLES = 200  # points on a leader that are looked up in the map
# What each point of a leader costs, besides its length: over a line, a dot, and a card or text.
LINE, DOT, SOLID = 5, 40, 255
MARGINS = (1, 0), (0, 1), (2, 0), (2, 2)  # to try: how many across, and how many down
GROWTH = 0.4  # what each point that the drawing grows by costs


def with_callouts(scene: Scene, size: Size, lay_out: Callable[[Size], Attempt]) -> Attempt:
    """Where a drawing leaves no room for its notes, it is laid out again with margins for them."""
    first = lay_out(size)
    if not scene.emphasis.callouts:
        return first
    theme, room = first.page.theme, np.array(first.page.room)
    notes = {at: _tokens(theme, text) for at, text in scene.emphasis.callouts.items()}
    if drawing := _annotate(first, notes, room):
        return first._replace(drawing=drawing)

    margin = np.max([tokens[-1].size for tokens in notes.values()], axis=0) + 2 * SHORTEST_LEADER
    oversize = _annotate(first, notes, np.array(first.page.limit))  # if no size was given
    for sides in MARGINS:
        spare = margin * sides
        if (2 * spare > room).any():
            continue
        attempt = lay_out(Size(*(size.aim - spare) / POINTS))
        if oversize and _richness(attempt) != _richness(first):
            continue  # better too large than plainer
        if drawing := _annotate(attempt, notes, attempt.page.room + spare):
            attempt.page.size, attempt.page.room = size, tuple(attempt.page.room + spare)
            return attempt._replace(drawing=drawing)
    if not oversize:
        raise InputError("notes: they find no room; give the figure more, or shorten them")
    return first._replace(drawing=oversize)


def _richness(attempt: Attempt) -> object:
    """What an attempt shows, to compare with another."""
    cards = attempt.cards
    return attempt.page.remarks, cards and (cards.style, len(cards.shown))


def _tokens(theme: Theme, text: str) -> list[Token]:
    """A note in each shape that it may take, the widest first. A word is never split."""
    typeface, size = theme.typeface, theme.small
    longest_word = min(typeface.widest(text.split(), size), WIDTHS[0] * size)
    shapes = (typeface.wrap(text, max(width * size, longest_word), size) for width in WIDTHS)
    return [text_token(theme, lines, size, align=0) for lines in dict.fromkeys(map(tuple, shapes))]


def _annotate(attempt: Attempt, notes: dict[int, list[Token]], room: Array) -> Sheet | None:
    """A copy of the drawing with its notes; None if one of them finds no place within the room."""
    assert attempt.drawing
    theme, sheet = attempt.drawing.theme, Sheet(attempt.drawing.theme)
    sheet.overlay(attempt.drawing)
    widest = max(max(token.size) for tokens in notes.values() for token in tokens)
    ground = _Map(sheet, reach=widest + 4 * SHORTEST_LEADER)
    ink = theme.ink if theme.grey else mix(theme.palette[0], theme.ink, 0.25)
    tint = mix(theme.paper, theme.palette[0], 0.1 if theme.grey else 0.18)
    for state, tokens in notes.items():
        target, room = _target(sheet, state), np.maximum(room, sheet.size)
        places = [
            (*place, token)
            for token in tokens
            if (place := ground.find(np.add(token.size, 2 * PAD), target, sheet.bounds(), room))
        ]
        if not places:
            return None
        _, box, leader, token = min(places, key=lambda place: place[0])
        with sheet.part("callout", state=state):
            sheet.polyline(leader, Pen(None, ink, 0.6 * looks.weight(theme)))
            sheet.dots(leader[0], Pen(ink, width=0), "o", 2.6 * looks.weight(theme))
            sheet.box(box, Pen(tint))
            token.centre_on(sheet, *box.mean(axis=0))
        ground.paint(leader, DOT)
        ground.paint(outlines(box), SOLID, filled=True)
    return sheet


def _target(sheet: Sheet, state: int) -> Array:
    """The corners of a state's card with its rings or, if it has no card, of its dot."""
    own = [
        shape.points.reshape(-1, 2)
        for shape in sheet.shapes
        if shape.owner.part == "card" and shape.owner.state == state
    ]
    return extent(np.concatenate(own)) if own else sheet.spots[state]


class _Map:
    """What is drawn where, on a grid that reaches beyond the drawing. Tinted ground is free."""

    def __init__(self, sheet: Sheet, reach: float) -> None:
        self.origin, far = pad(sheet.bounds(), reach)
        self.cell = max(1.0, sqrt(np.prod(far - self.origin) / MOST_CELLS))
        self.image = Image.new("L", tuple(self._cells(far).tolist()))
        self.pencil = ImageDraw.Draw(self.image)
        solids = []
        for shape in sheet.shapes:
            pen, is_owned = shape.pen, shape.owner.state is not None or bool(shape.owner.link)
            if isinstance(shape, Dots):
                for dot in outlines(around(shape.points, (shape.size, shape.size))):
                    self.paint(dot, DOT, filled=True)
            elif isinstance(shape, Polyline | Mesh):
                if pen.fill is None or is_owned:
                    for line in shape.points.reshape(-1, *shape.points.shape[-2:]):
                        self.paint(line, LINE, bool(pen.fill), pen.width)
            elif is_owned or not isinstance(shape, Box):
                is_on_card = shape.owner.part in ("card", "boat")  # where a leader may begin
                solids.append(shape.points if is_on_card else pad(shape.points, CLEAR / 2))
            elif pen.stroke:  # a frame
                self.paint(outlines(shape.points)[[0, 1, 2, 3, 0]], LINE)
        for corners in solids:
            self.paint(outlines(corners), SOLID, filled=True)

    def paint(self, points: Array, cost: int, filled: bool = False, width: float = 1) -> None:
        cells = self._cells(points).ravel().tolist()
        if filled:
            self.pencil.polygon(cells, cost)
        else:
            self.pencil.line(cells, cost, max(1, round(width / self.cell)))

    def find(
        self, size: Array, target: Array, bounds: Array, room: Array
    ) -> tuple[float, Array, Array] | None:
        """The cost, corners and leader of the best box of this size, if any has a clear leader."""
        costs = np.asarray(self.image)
        boxes = self._empty_boxes(costs, size)
        grown = np.maximum(boxes[:, 1], bounds[1]) - np.minimum(boxes[:, 0], bounds[0])
        # A leader aims from the middle of the state at the nearest point of its box.
        centre, half = target.mean(axis=0), np.ptp(target, axis=0) / 2
        ends = centre.clip(boxes[:, 0], boxes[:, 1])
        starts = centre + (ends - centre) / (abs(ends - centre) / half).max(axis=1, keepdims=True)
        lengths = length(ends - starts)

        order = np.argsort(lengths, kind="stable")
        order = order[((grown <= room + 1e-6).all(axis=1) & (lengths >= SHORTEST_LEADER))[order]]
        tried = np.append(order[:NEAREST], order[NEAREST :: len(order) // FURTHER + 1])
        clear_of_state = starts[tried] + unit(ends - starts)[tried] * CLEAR_CELLS * self.cell
        x, y = self._cells(np.linspace(clear_of_state, ends[tried], SAMPLES)).T
        crossed = costs[y, x]
        total = lengths[tried] * (1 + crossed.mean(axis=1)) + GROWTH * grown[tried].sum(axis=1)
        total[(crossed == SOLID).any(axis=1)] = np.inf
        if np.isinf(total).all():
            return None
        best = tried[total.argmin()]
        return total.min(), boxes[best], np.array([starts[best], ends[best]])

    def _empty_boxes(self, costs: Array, size: Array) -> Array:
        """By a table of how many cells are taken above and to the left of each."""
        table = np.pad((costs > 0).cumsum(axis=0).cumsum(axis=1), (1, 0))
        across, down = np.ceil((size + 2 * CLEAR) / self.cell).astype(int)
        rows = table[down::STRIDE] - table[:-down:STRIDE]
        top, left = np.nonzero(rows[:, across::STRIDE] == rows[:, :-across:STRIDE])
        corners = self.origin + np.column_stack([left, top]) * STRIDE * self.cell + CLEAR
        return np.stack([corners, corners + size], axis=1)

    def _cells(self, points: Array) -> Array:
        return ((points - self.origin) / self.cell).astype(int)
