"""Labels for straight lines: hard against a line that runs along, or else on top of it."""

import numpy as np

from statespace.drawing.layered.grid import CLEAR, Grid
from statespace.drawing.paper import curves
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

FEW_LINKS = 60  # in a graph whose labels are worth covering lines for
STEEP = 0.8  # the slope of a line that runs along
PLACES = 0.5 + np.array(sorted(range(-8, 9), key=abs)) * 0.045  # on a line, from its middle
SHORT = 2.2  # in sizes of its label: a shorter line would be hidden by it
MARKED_COVERS = 2  # other lines, that the label of a marked one may lie on
ABOVE_COLUMN = 3.0  # points along: a line that goes on to the next column is above it until here
# What a label keeps clear: of another line if it stands aside, and of the next label if it can.
FROM_LINES, FROM_LABELS = 1.5 * CLEAR, 4 * CLEAR


def insists_on_labels(scene: Scene) -> bool:
    """Whether labels may cover other lines: they were asked for, or no card says what they do."""
    is_news = scene.style.costs_only or (not scene.cast and len(scene.links) <= FEW_LINKS)
    return is_news or "edge_labels" in scene.style.asked


def draw_straight_labels(sheet: Sheet, grid: Grid, lines: dict[int, Array], room: Array) -> bool:
    """Whether each found room. The sheet must have its spots, notes and numbers already."""
    placer = _LabelPlacer(sheet, grid, lines, room)
    return all(map(placer.draw, grid.labels))


class _LabelPlacer:
    """Draws labels one by one, each in the free place where it covers the fewest lines.

    Attributes:
        taken: the rectangles of cards and words, and of the labels so far.
        segments, owners: the straight pieces of all the lines, and the link of each.
    """

    def __init__(self, sheet: Sheet, grid: Grid, lines: dict[int, Array], room: Array) -> None:
        self.sheet, self.grid, self.lines, self.room = sheet, grid, lines, room
        self.insists = insists_on_labels(grid.scene)
        words = [shape.points for shape in sheet.shapes if shape.owner.part in ("note", "axis")]
        self.taken = np.concatenate([sheet.spots[grid.scene.shown], np.reshape(words, (-1, 2, 2))])
        starts = np.vstack([line[:-1] for line in lines.values()])
        ends = np.vstack([line[1:] for line in lines.values()])
        self.segments = np.stack([starts, ends], axis=1)
        self.owners = np.repeat(list(lines), [len(line) - 1 for line in lines.values()])

    def draw(self, link: int) -> bool:
        """Whether its label found room."""
        token, line = self.grid.labels[link], self._stretch(link)
        centres, is_on_line = self._places(link, line)
        boxes = curves.around(centres, np.add(token.size, 1))
        covered = self._lines_covered(link, boxes, is_on_line)
        allowed = np.where(is_on_line, self._may_cover(link, line), 0)
        free = self._have_room(boxes) & (covered <= allowed)
        if not free.any():
            return False
        best = np.where(free, covered, np.inf).argmin()
        kept_clear = curves.pad(boxes[[best]], CLEAR if self.insists else FROM_LABELS)
        self.taken = np.concatenate([self.taken, kept_clear])
        with self.sheet.part("label", link=self.grid.scene.links.ends(link)):
            if is_on_line[best]:
                self.sheet.box(boxes[best], Pen(self.grid.theme.paper), radius=3)
            token.centre_on(self.sheet, *centres[best])
        return True

    def _stretch(self, link: int) -> Array:
        """Its whole line or, if that goes on to the next column, the piece above that column."""
        line, (here, there, *_) = self.lines[link], self.grid.stations.chains[link]
        if here.layer != there.layer and min(here.layer, there.layer) in self.grid.gutters:
            return line[self.grid.turn(line)[:, 0] <= ABOVE_COLUMN][-2:]
        return line

    def _places(self, link: int, line: Array) -> tuple[Array, Array]:
        """The centres to try, the best first, and whether each is on the line."""
        grid, on_line = self.grid, curves.along(line, PLACES)
        length, breadth = np.ptp(grid.turn(line), axis=0)
        beside = np.zeros((0, 2))
        if breadth < STEEP * length and not grid.scene.style.costs_only:
            label_length, label_breadth = grid.turn(grid.labels[link].size)
            slant = breadth / length * label_length / 2  # the line comes nearer to one corner
            aside = grid.turn((0, label_breadth / 2 + grid.half_widths[link] + CLEAR + slant))
            beside = np.stack([on_line - aside, on_line + aside], axis=1).reshape(-1, 2)
        return np.vstack([beside, on_line]), np.repeat([False, True], [len(beside), len(on_line)])

    def _have_room(self, boxes: Array) -> Array:
        """Whether each is clear of cards and words, and keeps the drawing within its room."""
        first, last = curves.extent(np.vstack([self.segments, self.taken]))
        grown = np.maximum(boxes[:, 1], last) - np.minimum(boxes[:, 0], first)
        collides = curves.overlaps(curves.pad(boxes, CLEAR / 2), self.taken).any(axis=1)
        return (grown <= self.room).all(axis=1) & ~collides

    def _lines_covered(self, link: int, boxes: Array, is_on_line: Array) -> Array:
        """One that stands aside keeps well away from other lines, to leave no doubt whose it is."""
        boxes = np.where(is_on_line[:, None, None], boxes, curves.pad(boxes, FROM_LINES))
        starts, ends = self.segments[self.owners != link].swapaxes(0, 1)
        enters, leaves = curves.passes(starts, ends, boxes)
        return (enters < leaves).sum(axis=0)

    def _may_cover(self, link: int, line: Array) -> float:
        """How many other lines a label on its line may cover; -1 if it may not lie there at all."""
        if self.insists:
            return np.inf
        if (np.ptp(line, axis=0) < np.multiply(SHORT, self.grid.labels[link].size)).all():
            return -1
        return MARKED_COVERS if self.grid.scene.is_marked(link) else 0
