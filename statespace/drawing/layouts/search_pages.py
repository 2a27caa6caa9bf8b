"""A page for each step of a search: its tree or its space, with the frontier beside it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from statespace.drawing.layouts.fit import fit
from statespace.drawing.layouts.unfolding import path_pen, unfolding
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import pad
from statespace.drawing.paper.sheet import POINTS, Owner, Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.drawing.parts.cards import RADIUS, Cards, picture_heights, shows_states
from statespace.drawing.parts.page import MARGIN, enlarge
from statespace.drawing.parts.tokens import Token, column, text_token
from statespace.drawing.scenes.results import Frame, StepsScene
from statespace.drawing.scenes.scene import Emphasis
from statespace.support.arrays import Array
from statespace.support.errors import InputError

RING = 2.0  # how far a ring stands out from a card
PAD = 7.0
NARROWEST = 10  # in type sizes
SLIDE = (10, 5.625)  # inches, at the usual type size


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

    draw = unfolding if scene.is_tree else _on_the_space
    sheets = draw(scene, theme, Size(left / POINTS, height / POINTS))
    for sheet, frame in zip(sheets, scene.frames):
        sheet.shapes[:1] = ground.shapes  # in place of its own paper
        _ring_states(sheet, frame)
        sidebar.draw(sheet, frame, left, height - MARGIN)
    return sheets


def step_sheet(scene: StepsScene, theme: Theme, size: Size) -> Sheet:
    """The one page that a still figure shows."""
    return step_sheets(scene, theme, size)[scene.still]


def _on_the_space(scene: StepsScene, theme: Theme, size: Size) -> list[Sheet]:
    """The space is there from the start, and its states get their numbers one by one."""
    page, whole = fit(scene, theme, size), Sheet(theme)
    whole.overlay(page, ((size.aim[0] - page.size[0]) / 2, 0))
    # What every page has comes first, so that a GIF renders it once.
    fixed = [shape for shape in whole.shapes if shape.owner.part != "note"]
    notes = [shape for shape in whole.shapes if shape.owner.part == "note"]
    lines = {it.owner.link: it for it in fixed if it.owner.part == "edge" and not it.pen.fill}
    sheets = []
    for frame in scene.frames:
        sheet = Sheet(theme)
        sheet.spots = whole.spots
        sheet.shapes = fixed + [note for note in notes if note.owner.state not in frame.unnumbered]
        for step in pairwise(frame.path):
            if line := lines.get(step) or lines.get(step[::-1]):
                with sheet.part("path"):
                    sheet.polyline(line.points, path_pen(theme))
        sheets.append(sheet)
    return sheets


def _ring_states(sheet: Sheet, frame: Frame) -> None:
    """Of those in view: the way to the state that is visited, that state, and the frontier."""
    theme, in_view = sheet.theme, np.isfinite(sheet.spots[:, 0, 0])
    for state in (state for state in frame.path[:-1] if in_view[state]):
        sheet.box(sheet.spots[state], path_pen(theme), RADIUS, f"path-{state}")
    for state in dict.fromkeys(state for state, _ in frame.frontier if in_view[state]):
        _ring(sheet, sheet.spots[state], _waiting_pen(theme), f"waiting-{state}")
    _ring(
        sheet, sheet.spots[frame.visited[0]], _visiting_pen(theme), f"visiting-{frame.visited[0]}"
    )


def _ring(sheet: Sheet, corners: Array, pen: Pen, name: str | None = None) -> None:
    sheet.box(pad(corners, RING / 2), pen, RADIUS + RING / 2, name)


def _visiting_pen(theme: Theme) -> Pen:
    return Pen(None, theme.accent, 2.4 * looks.weight(theme))


def _waiting_pen(theme: Theme) -> Pen:
    dash = looks.DOTTED if theme.grey else ()
    return Pen(None, theme.palette[0], 1.8 * looks.weight(theme), dash)


class _Sidebar:
    """The step's number, the card that is visited, and the cards of the frontier in order."""

    def __init__(self, scene: StepsScene, theme: Theme) -> None:
        self.scene, self.theme = scene, theme
        no_goals = np.zeros(len(scene), bool)
        plain = replace(scene, states=replace(scene.states, goals=no_goals), emphasis=Emphasis())
        plain = plain.with_writing(details={})
        least = picture_heights(plain, theme)[-1] if shows_states(plain) else None
        self.cards = Cards(plain, theme, least or 1.3 * theme.type_size)
        entries = {entry for frame in scene.frames for entry in (frame.visited, *frame.frontier)}
        self.tokens = {entry: self._card(*entry) for entry in entries}
        widest = max(token.width for token in self.tokens.values())
        self.inner = max(widest, NARROWEST * theme.type_size)
        self.width = self.inner + 2 * PAD
        tallest = max(token.height for token in self.tokens.values())
        self.least_height = tallest + 5 * PAD + 5 * LEADING * theme.type_size  # with five lines

    def draw(self, sheet: Sheet, frame: Frame, left: float, bottom: float) -> None:
        theme, top = self.theme, MARGIN + PAD

        def put(token: Token, part: str, ring: Pen | None = None) -> None:
            nonlocal top
            with sheet.part(part):
                token.centre_on(sheet, left + self.width / 2, top + token.height / 2)
                if ring:
                    corner = np.array([left + (self.width - self.cards.size[0]) / 2, top])
                    _ring(sheet, np.array([corner, corner + self.cards.size]), ring)
            top += token.height + (PAD if ring else PAD / 2)

        put(self._words(frame.heading, theme.type_size, bold=True), "step")
        put(self._words(frame.doing, theme.small), "step")
        put(self.tokens[frame.visited], "step", _visiting_pen(theme))
        put(self._words(frame.waiting, theme.small), "frontier")
        for at, entry in enumerate(frame.frontier):
            rest = len(frame.frontier) - at
            more = self._words(self.scene.words("tree.more", n=rest), theme.small)
            after = more.height + PAD if rest > 1 else 0  # room to say that others are left out
            if top + self.tokens[entry].height + after > bottom - PAD / 2:
                put(more, "frontier")
                break
            put(self.tokens[entry], "frontier", _waiting_pen(theme))

    def _words(self, text: str, size: float, bold: bool = False) -> Token:
        lines = self.theme.typeface.wrap(text, self.inner, size, bold)
        return text_token(self.theme, lines, size, self.theme.ink, bold)

    def _card(self, state: int, values: str) -> Token:
        width, height = self.cards.size

        def draw(sheet: Sheet, left: float, middle: float) -> None:
            copy = Sheet(self.theme)  # whose shapes must not share their names with the graph's
            self.cards.draw(copy, state, np.array([left + width / 2, middle]))
            owner = Owner("beside", state=state)
            sheet.shapes += [replace(shape, name=None, owner=owner) for shape in copy.shapes]

        card = Token(width, height, draw)
        below = text_token(self.theme, values.splitlines(), self.theme.tiny, self.theme.ink)
        return column([card, below], gap=RING) if values else card
