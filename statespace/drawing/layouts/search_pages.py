"""A page for each step of a search: its tree or its space so far, with the frontier beside it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import numpy as np

from statespace.drawing.layered.layered_dots import axis_entries
from statespace.drawing.layouts.fit import fit
from statespace.drawing.layouts.tree_windows import Capacity, GrowingTree
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, pad, round_corners
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.drawing.parts.axes import draw_axis
from statespace.drawing.parts.cards import Cards, picture_heights
from statespace.drawing.parts.faces import RADIUS, is_compact, shows_rivers, shows_states
from statespace.drawing.parts.legend import Entry, entries, key, who_is_who
from statespace.drawing.parts.links import draw_link, link_tokens
from statespace.drawing.parts.page import MARGIN, Page, enlarge
from statespace.drawing.parts.tokens import Token, box_token, column, text_token
from statespace.drawing.scenes.results import Frame, StepsScene
from statespace.drawing.scenes.scene import Emphasis
from statespace.support.arrays import Array
from statespace.support.errors import InputError

SLIDE = (10, 5.625)  # inches, at the usual type size
RING = 1.0  # how far a ring stands out from a card
PAD, NARROWEST = 7.0, 10  # within the sidebar; and its least width, in type sizes
# In a tree, in points at the usual type size.
CLEAR, CARD_GAP, CORNER = 2.5, 6.0, 3.0
STEM, ARROW = 6.5, 8.0  # from a card to where its lines part, and the least from there on
MOST_SPREAD = 1.4  # of the distance between cards, where there is room to spare
ENOUGH = Capacity(breadth=6, levels=4)  # to follow a tree by: with less, cards get smaller


def step_sheets(scene: StepsScene, theme: Theme, size: Size) -> list[Sheet]:
    """Finished pages, each of exactly this size."""
    width, height = POINTS * np.array(
        [size.width or SLIDE[0] * theme.scale, size.height or SLIDE[1] * theme.scale]
    )
    sidebar = _Sidebar(scene, theme)
    left = width - sidebar.width - MARGIN
    if left < width / 2:
        raise InputError("this width leaves no room for the frontier beside the figure")
    if height < sidebar.least_height + 2 * MARGIN:
        raise InputError("this height leaves no room for the frontier beside the figure")
    ground = enlarge(Sheet(theme), width, height)
    ground.box([left, MARGIN, width - MARGIN, height - MARGIN], Pen(theme.pale), radius=6)

    draw = _on_the_tree if scene.is_tree else _on_the_space
    sheets = list(draw(scene, theme, Size(left / POINTS, height / POINTS)))
    for sheet, frame in zip(sheets, scene.frames):
        sheet.shapes[:1] = ground.shapes  # in place of its own paper
        _mark(sheet, frame)
        sidebar.draw(sheet, frame, left, height - MARGIN)
    return sheets


def step_sheet(scene: StepsScene, theme: Theme, size: Size) -> Sheet:
    """The one page that a still figure shows."""
    return step_sheets(scene, theme, size)[scene.still]


def _on_the_space(scene: StepsScene, theme: Theme, size: Size) -> Iterator[Sheet]:
    """The space is there from the start, and its states get their numbers one by one."""
    page, whole = fit(scene, theme, size), Sheet(theme)
    whole.overlay(page, ((size.aim[0] - page.size[0]) / 2, 0))
    return (_so_far(whole, frame) for frame in scene.frames)


def _on_the_tree(scene: StepsScene, theme: Theme, size: Size) -> Iterator[Sheet]:
    """The tree unfolds, on cards. If the whole will not fit, the part that grows is shown."""
    tree = GrowingTree(scene)
    spacing = _best_spacing(scene, tree, theme, size)
    if min(spacing.capacity) < 1:
        raise InputError("this size has no room for a card of the tree; give the figure more")
    blank = Sheet(theme)
    blank.box([0, 0, *spacing.page.room], Pen(), name="room")
    page = spacing.page.around(blank)
    corner = spacing.turn(next(shape.points[0] for shape in page.shapes if shape.name == "room"))

    for frames, places in tree.windows(spacing.capacity):
        centres, whole = spacing.centres(places, corner), Sheet(theme)
        whole.shapes += page.shapes
        spacing.draw(whole, centres)
        for frame in frames:
            sheet = _so_far(whole, frame)
            shown = [node for node in centres if node not in frame.hidden]
            for node in shown:
                if set(tree.children[node]) - frame.hidden - centres.keys():
                    with sheet.part("more", state=node):
                        below = centres[node] + spacing.card / (4, 2) + (0, spacing.stem / 2)
                        _ellipsis(theme).centre_on(sheet, *spacing.turn(below))
            depths = {centres[node][1]: str(tree.depths[node]) for node in shown}
            with sheet.part("axis"):
                upright = spacing.direction == "down"
                draw_axis(sheet, depths.items(), corner[0] + spacing.axis / 2, upright)
            yield sheet


def _so_far(whole: Sheet, frame: Frame) -> Sheet:
    """What a step shows of a drawing. Steps share their shapes, so a GIF renders those once."""
    sheet, notes = Sheet(whole.theme), []
    for shape in whole.shapes:
        part, _, state, link = shape.owner
        if part == "note":
            notes += [shape] if state not in frame.unnumbered else []
        elif (link[1] if link else state) not in frame.hidden:
            sheet.shapes.append(shape)
    sheet.shapes += notes  # last, since they come in any order
    sheet.spots = whole.spots.copy()
    sheet.spots[list(frame.hidden)] = np.nan
    return sheet


def _mark(sheet: Sheet, frame: Frame) -> None:
    """Of what is in view: the way to the state that is visited, that state, and the frontier."""
    theme, in_view = sheet.theme, np.isfinite(sheet.spots[:, 0, 0])
    pen = Pen(None, theme.accent, 1.2 * looks.weight(theme))
    lines = [shape for shape in sheet.shapes if shape.owner.part == "edge"]
    links = {line.owner.link for line in lines}
    steps = {step if step in links else step[::-1] for step in pairwise(frame.path)}
    for line in (line for line in lines if line.owner.link in steps):
        with sheet.part("path"):
            sheet.polyline(line.points, replace(pen, fill=line.pen.fill and theme.accent))
    for state in (state for state in frame.path[:-1] if in_view[state]):
        sheet.box(sheet.spots[state], pen, RADIUS, f"path-{state}")
    for state in dict.fromkeys(state for state, _ in frame.frontier if in_view[state]):
        _draw_ring(sheet, sheet.spots[state], waiting=True, name=f"waiting-{state}")
    state, _ = frame.visited
    _draw_ring(sheet, sheet.spots[state], waiting=False, name=f"visiting-{state}")


def _draw_ring(sheet: Sheet, card: Array, waiting: bool, name: str | None = None) -> None:
    """Around a state that is waiting, or else is being visited."""
    theme, weight = sheet.theme, looks.weight(sheet.theme)
    pen = Pen(None, theme.accent, 2.4 * weight)
    if waiting:
        pen = Pen(None, theme.palette[0], 1.8 * weight, looks.DOTTED if theme.grey else ())
    sheet.box(pad(card, RING), pen, RADIUS + RING, name)


class _Sidebar:
    """The step's number, the card that is visited, and the cards of the frontier in order."""

    def __init__(self, scene: StepsScene, theme: Theme) -> None:
        self.scene, self.theme = scene, theme
        no_goals = np.zeros(len(scene), bool)
        plain = replace(scene, states=replace(scene.states, goals=no_goals), emphasis=Emphasis())
        plain = plain.with_writing(details={})
        least = picture_heights(plain, theme)[-1] if shows_states(plain) else None
        self.cards = Cards(plain, theme, least or 1.3 * theme.type_size)
        visited = {frame.visited for frame in scene.frames}
        waiting = {entry for frame in scene.frames for entry in frame.frontier}
        self.visited = {entry: self._card(*entry, waiting=False) for entry in visited}
        self.waiting = {entry: self._card(*entry, waiting=True) for entry in waiting}
        sizes = [token.size for token in (*self.visited.values(), *self.waiting.values())]
        widest, tallest = np.max(sizes, axis=0)
        self.inner = max(widest, NARROWEST * theme.type_size)
        self.width = self.inner + 2 * PAD
        self.least_height = tallest + 5 * PAD + 5 * LEADING * theme.type_size  # with five lines

    def draw(self, sheet: Sheet, frame: Frame, left: float, bottom: float) -> None:
        heading, top = self._words(frame.heading, heading=True), MARGIN + PAD
        step = column([heading, self._words(frame.doing), self.visited[frame.visited]], PAD / 2)
        queue = [self._words(frame.waiting)]
        room = bottom - top - step.height - queue[0].height - 2 * PAD
        for at, entry in enumerate(frame.frontier):
            rest, card = len(frame.frontier) - at, self.waiting[entry]
            more = self._words(self.scene.words("tree.more", n=rest))
            # Unless it is the last, a card leaves room to say that others are left out.
            if card.height + (more.height + PAD if rest > 1 else 0) > room:
                queue.append(more)
                break
            queue.append(card)
            room -= card.height + PAD
        for part, token in ("step", step), ("frontier", column(queue, PAD)):
            with sheet.part(part):
                token.centre_on(sheet, left + self.width / 2, top + token.height / 2)
            top += token.height + PAD

    def _words(self, text: str, heading: bool = False) -> Token:
        size = self.theme.type_size if heading else self.theme.small
        lines = self.theme.typeface.wrap(text, self.inner, size, heading)
        return text_token(self.theme, lines, size, bold=heading)

    def _card(self, state: int, values: str, waiting: bool) -> Token:
        """In its ring, over its values."""
        card = self.cards.token(state, "beside")

        def draw(sheet: Sheet, corners: Array) -> None:
            card.centre_on(sheet, *corners.mean(axis=0))
            _draw_ring(sheet, corners, waiting)

        below = [text_token(self.theme, values.splitlines(), self.theme.tiny)] if values else []
        return column([box_token(card.size, draw), *below], gap=2 * RING)


class _Spacing:
    """One way to space a tree, and to draw it. Pairs of lengths are (across, along).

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

    def centres(self, places: dict[int, float], corner: Array) -> dict[int, Array]:
        """Of the nodes of a window, in the order that they are generated. It is centred across."""
        nodes = sorted(places)
        cells = np.array([(places[node], self.cards.scene.states.ranks[node]) for node in nodes])
        cells -= cells.min(axis=0)
        spans = cells.max(axis=0)
        pitch = np.minimum(self.room / np.maximum(spans, 0.1), MOST_SPREAD * self.pitch)
        spare = self.room[0] - spans[0] * pitch[0]
        first = self.axis + self.before + spare / 2, self.lead + self.card[1] / 2
        return dict(zip(nodes, corner + first + cells * pitch))

    def draw(self, sheet: Sheet, centres: dict[int, Array]) -> None:
        """Each node's card and number, and the line into it with its label."""
        scene, cards = self.cards.scene, self.cards
        sheet.spots = np.full((len(scene), 2, 2), np.nan)
        for node, centre in centres.items():
            if (link := node - 1) >= 0:  # a tree's links come in the order of their heads
                parent = centres.get(scene.links.ends(link)[0])
                draw_link(sheet, scene, link, self.turn(self._line(parent, centre)))
                if parent is not None and (label := self.labels.get(link)):
                    back = self.turn(label.size) / 2 + (self.clear, (self.card[1] + self.clear) / 2)
                    with sheet.part("label", link=scene.links.ends(link)):
                        label.centre_on(sheet, *self.turn(centre - back))
            cards.draw(sheet, node, self.turn(centre))
            sheet.spots[node] = around(self.turn(centre), cards.size)
            if note := cards.note(node):
                aside = (self.card[0] + self.turn(note.size)[0]) / 2 + self.clear
                with sheet.part("note", state=node):
                    note.centre_on(sheet, *self.turn(centre - (aside, 0)))

    def _line(self, parent: Array | None, child: Array) -> Array:
        """Between the cards with these centres; a short one if the parent is out of view."""
        end = child - (0, self.card[1] / 2)
        if parent is None:
            return np.array([end - (0, self.lead), end])
        start = parent + np.array([0, self.card[1] / 2])
        if abs(start[0] - end[0]) < 0.01:
            return np.array([start, end])
        fork = start[1] + self.stem
        turns = [start, (start[0], fork), (end[0], fork), end]
        return round_corners(turns, CORNER * self.cards.theme.scale)


def _best_spacing(scene: StepsScene, tree: GrowingTree, theme: Theme, size: Size) -> _Spacing:
    """The richest that holds the whole tree; or else one that shows enough of it, with labels."""
    every, styles = scene.labelled_links, [scene]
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
