"""A direction for each of a few individuals. A corner holds two states: the boat on either bank."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from statespace.drawing.layouts.arcs import cards_at
from statespace.drawing.paper.curves import around, unit
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.dots import LARGEST_DOT, OVERHANG, draw_dots, draw_lines
from statespace.drawing.parts.fitting import Attempt, graph_attempts
from statespace.drawing.parts.links import link_tokens
from statespace.drawing.parts.tokens import company, row
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

# In steps of a grid: right, up, into the page, and down to a second cube.
DIRECTIONS = np.array([[2, 0], [0, -2], [1, -1], [0.5, 4]])
PAD = 5.0  # around the cards of a corner
LONGEST_STEP, DOTS_PLATE = 110.0, 0.6  # among dots: a step in points, and a plate in steps


def cube(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    cast = scene.cast
    axes = _axes(cast) if cast else None
    if not cast or axes is None:
        raise InputError(
            "the cube needs two banks, one boat, and at most four individuals besides a lone "
            'rower; try the layout "layers"'
        )
    if not all(map(scene.has_banks, range(len(scene)))):
        raise InputError("the cube has no place for a node that is not a state of the puzzle")
    frame, (left, right) = _Cube(scene, cast, theme, axes), cast.banks
    places = frame.centres(step=np.ones(2), apart=np.full(2, 0.1))
    if len(np.unique(places, axis=0)) < len(scene):
        raise InputError('these states would share a corner of the cube; try the layout "layers"')
    sentences = [
        scene.words("cube.directions", right=right),
        scene.words("cube.corners", boat=cast.boats[0].label, left=left, right=right),
    ]
    return graph_attempts(scene, theme, size, frame.with_cards, frame.with_dots, more_key=sentences)


def _axes(cast: Cast) -> list[int] | None:
    """The actor of each direction, if they can make a cube. A lone rower goes with the boat."""
    counts = [actor.count for actor in cast.actors]
    axes = [actor for actor, count in enumerate(counts) if count and actor != cast.sole_rower]
    is_simple = len(cast.banks) <= 2 and len(cast.boats) <= 1 and max(counts) <= 1
    return axes if is_simple and len(axes) <= len(DIRECTIONS) else None


class _Cube:
    """A square, a cube or two cubes, with a plate at each corner for its two states.

    Attributes:
        axes: the actor of each direction.
        crossed: who is on the far bank, `[corner, axis]`.
        corners: on the grid, `[corner, xy]`.
    """

    def __init__(self, scene: Scene, cast: Cast, theme: Theme, axes: list[int]) -> None:
        self.where, self.cast, self.theme, self.axes = scene.whereabouts, cast, theme, axes
        self.directions = DIRECTIONS[: len(axes)]
        self.crossed = np.array(list(product((0, 1), repeat=len(axes))))
        self.corners = self.crossed @ self.directions
        self.span = np.maximum(np.ptp(self.corners, axis=0), 1)

    def centres(self, step: Array, apart: Array) -> Array:
        """Of the states, for this step of the grid, with the two of a corner so far apart."""
        corners = self.where.heads[self.axes, 1].T @ self.directions
        return corners * step + (self.where.moorings[0, :, None] - 0.5) * apart

    def with_cards(self, scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        theme = self.theme
        heights = picture_heights(scene, theme)
        # Between two cubes run long lines, which only small, narrow cards leave room for.
        heights, rows = (heights, 1) if len(self.axes) < 4 else (heights[-1:], 2)
        for height in heights:
            cards = Cards(scene, theme, height, rows)
            tokens = link_tokens(scene, theme, labelled, cards.height)
            between = max([9, *(token.height for token in tokens.values())]) + 10
            apart = np.array([0.16 * cards.size[0], cards.size[1] + between])
            plate = cards.size + apart + 2 * PAD
            # "start" and "goal" stand out from the outermost corners.
            sizes = [note.size for state in scene.writing.notes if (note := cards.note(state))]
            notes = np.max([(0, 0), *sizes], axis=0) * [1, 2]
            # The corners fill the room, but lie no further apart than looks well.
            filling, roomy = (room - plate - notes - 2) / self.span, plate * 1.5 + [45, 25]
            step = np.minimum(filling, roomy)
            if (step < plate + 2).any():
                continue
            if drawn := cards_at(cards, self.centres(step, apart), tokens):
                sheet = self._frame(step, plate, cards.height)
                sheet.overlay(drawn)
                if (sheet.size <= room).all():
                    return sheet
        return None

    def with_dots(self, scene: Scene, theme: Theme, room: Array) -> Sheet:
        compass = self._compass(None).size[1] + PAD
        room = np.maximum(room - 2 * OVERHANG - [0, compass], 1)
        step = np.minimum(room / (self.span + DOTS_PLATE), LONGEST_STEP)
        plate = DOTS_PLATE * step
        sheet, at = self._frame(step, plate, None), self.centres(step, apart=plate / 2)
        draw_lines(sheet, scene, at)
        draw_dots(sheet, scene, at, min(LARGEST_DOT, step.min() / 5))
        return sheet

    def _frame(self, step: Array, plate: Array, height: float | None) -> Sheet:
        """A plate at each corner, bars along the edges, and who moves in which direction."""
        sheet, pale = Sheet(self.theme), self.theme.pale
        for axis, direction in enumerate(self.directions * step):
            starts = self.corners[self.crossed[:, axis] == 0] * step
            width = 0.09 * plate.min() if axis < 3 else 1.5  # thin, from cube to cube
            sheet.mesh(np.stack([starts, starts + direction], axis=1), Pen(None, pale, width))
        for corner in self.corners * step:
            sheet.box(around(corner, plate), Pen(pale), 0.12 * plate.min())
        # A cube leaves its top left free. A square does not, so its compass stands above it.
        compass, (left, top) = self._compass(height), sheet.bounds()[0]
        is_free = len(self.axes) > 2 and (compass.size <= step).all()
        sheet.paste(compass, left, top if is_free else top - compass.size[1] - PAD)
        return sheet

    def _compass(self, height: float | None) -> Sheet:
        sheet, length = Sheet(self.theme), max(26 * self.theme.scale, 1.6 * (height or 0))
        for actor, heading in zip(self.axes, unit(self.directions)):
            alone = [int(other == actor) for other in range(len(self.cast.actors))]
            name = row(company(self.theme, self.cast, alone, height))
            with sheet.part("direction", actor):
                sheet.arrow([(0, 0), heading * length], Pen(None, self.theme.muted, 0.9))
                name.centre_on(sheet, *(heading * (length + 3 + max(name.size) / 2)))
        return sheet
