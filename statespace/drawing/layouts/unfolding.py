"""A search tree that unfolds, on cards. If the whole will not fit, the part that grows is shown."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from statespace.drawing.layered.layered_dots import axis_entries
from statespace.drawing.layouts.tree_windows import Capacity, GrowingTree, Window
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, round_corners
from statespace.drawing.paper.sheet import Shape, Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.drawing.parts.axes import draw_axis
from statespace.drawing.parts.cards import Cards, is_compact, picture_heights, shows_rivers
from statespace.drawing.parts.legend import Entry, entries, key, who_is_who
from statespace.drawing.parts.links import draw_link, link_tokens
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.results import Frame, StepsScene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

# In points, at the usual type size.
CLEAR, CARD_GAP, CORNER = 2.5, 6.0, 3.0
STEM, ARROW = 6.5, 8.0  # from a card to where its lines part, and the least from there on
MOST_SPREAD = 1.4  # of the distance between cards, where there is room to spare
ENOUGH = Capacity(breadth=6, levels=4)  # to follow a tree by: with less, cards get smaller


def unfolding(scene: StepsScene, theme: Theme, size: Size) -> list[Sheet]:
    """A page for each step."""
    tree = GrowingTree(scene)
    spacing = _best_spacing(scene, tree, theme, size)
    if min(spacing.capacity) < 1:
        raise InputError("this size has no room for a card of the tree; give the figure more")
    blank = Sheet(theme)
    blank.box([0, 0, *spacing.page.room], Pen())
    blank.spots = np.zeros((1, 2, 2))  # to learn where the page puts its drawing
    page = spacing.page.around(blank)
    views = (_Slides(spacing, tree, window, page) for window in tree.windows(spacing.capacity))
    return [view.sheet(frame) for view in views for frame in view.frames]


def path_pen(theme: Theme) -> Pen:
    """For the way from the start to the node that is visited."""
    return Pen(None, theme.accent, 1.2 * looks.weight(theme))


class _Spacing:
    """One way to space a tree. Pairs of lengths are (across, along).

    Attributes:
        before: the room across that a card's middle needs before it, for its number and its label.
        pitch: from one card to the next, at the least.
        lead: the room along, before the first row, for the lines from nodes that are out of view.
    """

    def __init__(self, cards: Cards, page: Page, labels: dict[int, Token], direction: str) -> None:
        self.cards, self.page, self.labels, self.direction = cards, page, labels, direction
        scene, theme = cards.scene, cards.theme
        notes = filter(None, map(cards.note, scene.writing.notes))
        note, label = (
            self.turn(np.max([(0, 0), *(token.size for token in tokens)], axis=0))
            for tokens in (notes, labels.values())
        )
        self.card = self.turn(cards.size) + 2 * max(map(cards.margin, scene.shown))
        self.clear, self.stem, self.lead = np.multiply([CLEAR, STEM, ARROW], theme.scale)
        beside = self.card[0] / 2 + note[0] + self.clear
        self.before = max(beside, label[0] + self.clear)
        self.pitch = np.array(
            [
                max(beside + self.card[0] / 2, label[0] + self.clear) + CARD_GAP * theme.scale,
                self.card[1] + self.stem + max(self.lead, label[1] + self.clear),
            ]
        )
        number = theme.typeface.width(str(scene.states.ranks.max()), theme.small)
        self.axis = self.turn((number, theme.small * LEADING))[0] + 2 * self.clear
        ends = self.axis + self.before + self.card[0] / 2, self.lead + self.card[1] + self.stem
        self.room = self.turn(page.room) - ends - self.clear  # from the first middle to the last
        breadth, levels = self.room / self.pitch + 1
        self.capacity = Capacity(breadth, int(levels))

    def turn(self, points: Array | tuple[float, float]) -> Array:
        """From (across, along) to (x, y), or back."""
        return np.asarray(points, float)[..., :: 1 if self.direction == "down" else -1]


def _best_spacing(scene: StepsScene, tree: GrowingTree, theme: Theme, size: Size) -> _Spacing:
    """The richest that holds the whole tree; or else one that shows enough of it, with labels."""
    every = [link for link in range(len(scene.links)) if scene.link_label(link)]
    every = every if scene.style.edge_labels else []
    styles = [scene]
    if shows_rivers(scene) and not is_compact(scene) and "labels" not in scene.style.asked:
        styles.append(scene.with_style(labels="compact"))
    directions = [scene.arrangement.direction] if scene.arrangement.direction else ["down", "right"]
    cards = cache(Cards)

    def spacings(shown: StepsScene, labelled: list[int], whole: bool) -> Iterator[_Spacing]:
        legend = [*entries(shown, theme, True), *axis_entries(shown, theme)]
        legend += [] if whole else [Entry(_ellipsis(theme), Pen(), scene.words("tree.out_of_view"))]
        heights, sentences = picture_heights(shown, theme, every=3), key(shown, labelled)
        pages = {
            rows: Page(shown, theme, size, [*who_is_who(shown, theme, rows), *legend], sentences)
            for rows in ((1, 2) if shown.cast else (1,))  # text reads best unbroken
        }
        for direction, (rows, page), height in product(directions, pages.items(), heights):
            labels = link_tokens(shown, theme, labelled, height)
            yield _Spacing(cards(shown, theme, height, rows), page, labels, direction)

    # A river's cards show who has crossed, so it may do without labels to be seen whole.
    labellings = [every, []] if scene.cast and "edge_labels" not in scene.style.asked else [every]
    for labelled in labellings if scene.fits_cards else ():
        for spacing in spacings(scene, labelled, whole=True):
            if tree.fits(set(scene.shown), spacing.capacity):
                return spacing

    family = max(map(len, tree.children))
    enough = np.array([max(ENOUGH.breadth, family), ENOUGH.levels])
    shares = {}
    for spacing in (it for shown in styles for it in spacings(shown, every, whole=False)):
        shares[spacing] = min(spacing.capacity / enough)
        if shares[spacing] >= 1:
            break
    return max(shares, key=shares.__getitem__)


def _ellipsis(theme: Theme) -> Token:
    """Three dots, which stand for children that are out of view."""
    dot = 1.6 * theme.scale

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        for x in left + dot * np.array([0.5, 2.5, 4.5]):
            sheet.box(around(np.array([x, middle]), (dot, dot)), Pen(theme.ink), dot / 2)

    return Token(5 * dot, dot, draw)


class _Slides:
    """A window on a page. Each node is drawn once, and its steps pick from those shapes."""

    def __init__(self, spacing: _Spacing, tree: GrowingTree, window: Window, page: Sheet) -> None:
        self.spacing, self.tree, self.page, self.frames = spacing, tree, page, window.frames
        self.scene, self.theme = spacing.cards.scene, spacing.cards.theme
        self.nodes = sorted(window.places)
        cells = np.array([(window.places[node], tree.depths[node]) for node in self.nodes])
        cells -= cells.min(axis=0)
        spans = cells.max(axis=0)
        pitch = np.minimum(spacing.room / np.maximum(spans, 0.1), MOST_SPREAD * spacing.pitch)
        corner = spacing.turn(page.spots[0, 0])
        first = spacing.axis + spacing.before, spacing.lead + spacing.card[1] / 2
        spare = (spacing.room - spans * pitch) * (0.5, 0)  # it is centred across
        self.axis_at = corner[0] + spacing.axis / 2
        self.centres = dict(zip(self.nodes, corner + first + spare + cells * pitch))
        self.lines = {node: self._line(node) for node in self.nodes if node in tree.parents}
        self.shapes = {node: self._shapes(node) for node in self.nodes}
        self.numbers = {node: self._number(node) for node in self.nodes}

    def sheet(self, frame: Frame) -> Sheet:
        spacing, theme, sheet = self.spacing, self.theme, Sheet(self.theme)
        shown = [node for node in self.nodes if node not in frame.hidden]
        sheet.shapes = self.page.shapes + [shape for node in shown for shape in self.shapes[node]]
        numbered = (node for node in shown if node not in frame.unnumbered)
        sheet.shapes += [shape for node in numbered for shape in self.numbers[node]]
        sheet.spots = np.full((len(self.scene), 2, 2), np.nan)
        centres = spacing.turn(np.array([self.centres[node] for node in shown]))
        sheet.spots[shown] = around(centres, spacing.cards.size)

        for node in (node for node in frame.path if node in self.lines):
            with sheet.part("path"):
                sheet.arrow(self.lines[node], path_pen(theme))
        for node in shown:
            if set(self.tree.children[node]) - frame.hidden - self.centres.keys():
                across, along = spacing.card
                below = self.centres[node] + (across / 4, (along + spacing.stem) / 2)
                with sheet.part("more", state=node):
                    _ellipsis(theme).centre_on(sheet, *spacing.turn(below))
        depths = {self.tree.depths[node]: self.centres[node][1] for node in shown}
        with sheet.part("axis"):
            ticks = [(along, str(depth)) for depth, along in depths.items()]
            draw_axis(sheet, ticks, self.axis_at, upright=spacing.direction == "down")
        return sheet

    def _line(self, node: int) -> Array:
        """The line into a node; a short one if its parent is out of view."""
        spacing, half = self.spacing, (0, self.spacing.card[1] / 2)
        end = self.centres[node] - half
        if (parent := self.tree.parents[node]) not in self.centres:
            return spacing.turn(np.array([end - (0, spacing.lead), end]))
        start = self.centres[parent] + half
        if abs(start[0] - end[0]) < 0.01:
            return spacing.turn(np.array([start, end]))
        fork = start[1] + spacing.stem
        turns = [start, (start[0], fork), (end[0], fork), end]
        return spacing.turn(round_corners(turns, CORNER * self.theme.scale))

    def _shapes(self, node: int) -> list[Shape]:
        """Its card, and the line into it with its label. That is the link before its position."""
        spacing, sheet, link = self.spacing, Sheet(self.theme), node - 1
        if node in self.lines:
            draw_link(sheet, self.scene, link, self.lines[node])
        if self.tree.parents.get(node) in self.centres and (label := spacing.labels.get(link)):
            size = spacing.turn(label.size)
            back = size / 2 + (spacing.clear, (spacing.card[1] + spacing.clear) / 2)
            with sheet.part("label", link=self.scene.links.ends(link)):
                label.centre_on(sheet, *spacing.turn(self.centres[node] - back))
        spacing.cards.draw(sheet, node, spacing.turn(self.centres[node]))
        return sheet.shapes

    def _number(self, node: int) -> list[Shape]:
        spacing, sheet = self.spacing, Sheet(self.theme)
        if note := spacing.cards.note(node):
            back = (spacing.card[0] + spacing.turn(note.size)[0]) / 2 + spacing.clear
            with sheet.part("note", state=node):
                note.centre_on(sheet, *spacing.turn(self.centres[node] - (back, 0)))
        return sheet.shapes
