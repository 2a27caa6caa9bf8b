"""A page for each step of a search: one fixed layout, with the frontier beside it."""

from dataclasses import replace

import numpy as np

from statespace.drawing.layouts.fit import fit
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import pad
from statespace.drawing.paper.sheet import POINTS, Owner, Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.cards import RADIUS, Cards
from statespace.drawing.parts.page import MARGIN, enlarge
from statespace.drawing.parts.tokens import Token, column, text_token
from statespace.drawing.scenes.results import Frame, StepsScene
from statespace.drawing.scenes.scene import Emphasis
from statespace.support.arrays import Array
from statespace.support.errors import InputError

RING = 2.0  # how far a ring stands out from a card
PAD = 7.0
NARROWEST = 10  # in type sizes
LEAST_CARDS = 4  # of the frontier, to have room for unless a height forbids it


def step_sheets(scene: StepsScene, theme: Theme, size: Size) -> list[Sheet]:
    """Finished pages, all of one size."""
    sidebar = _Sidebar(scene, theme)
    beside = sidebar.width + MARGIN
    if size.width is not None and beside > size.limit[0] / 2:
        raise InputError("this width leaves no room for the frontier beside the figure")
    page = fit(scene, theme, replace(size, width=size.width and size.width - beside / POINTS))
    height = max(page.size[1], min(sidebar.least_height + 2 * MARGIN, size.limit[1]))
    whole = enlarge(page, page.size[0] + beside, height)
    left = page.size[0]
    whole.box([left, MARGIN, left + sidebar.width, height - MARGIN], Pen(theme.pale), radius=6)
    # What every page has comes first, so that a GIF renders it once.
    fixed = [shape for shape in whole.shapes if _state_of(shape.owner) is None]
    changing = [shape for shape in whole.shapes if _state_of(shape.owner) is not None]

    sheets = []
    for frame in scene.frames:
        sheet = Sheet(theme)
        sheet.spots = whole.spots
        sheet.shapes = fixed + [shape for shape in changing if _is_shown(shape.owner, frame)]
        _ring_states(sheet, frame)
        sidebar.draw(sheet, frame, left, height - MARGIN)
        sheets.append(sheet)
    return sheets


def _state_of(owner: Owner) -> int | None:
    """The state that a shape appears with. A link appears with its head."""
    return owner.link[1] if owner.link else owner.state


def _is_shown(owner: Owner, frame: Frame) -> bool:
    return _state_of(owner) not in (frame.unnumbered if owner.part == "note" else frame.hidden)


def _ring_states(sheet: Sheet, frame: Frame) -> None:
    """The way to the state that is visited, that state, and the frontier."""
    theme, visiting = sheet.theme, _visiting_pen(sheet.theme)
    on_path = replace(visiting, width=visiting.width / 2)
    for state in frame.path[:-1]:
        sheet.box(sheet.spots[state], on_path, RADIUS, f"path-{state}")
    for state in dict.fromkeys(state for state, _ in frame.frontier):
        _ring(sheet, sheet.spots[state], _waiting_pen(theme), f"waiting-{state}")
    _ring(sheet, sheet.spots[frame.visited[0]], visiting, f"visiting-{frame.visited[0]}")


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
        self.cards = Cards(plain, theme, 1.3 * theme.type_size)
        entries = {entry for frame in scene.frames for entry in (frame.visited, *frame.frontier)}
        self.tokens = {entry: self._card(*entry) for entry in entries}
        widest = max(token.width for token in self.tokens.values())
        self.inner = max(widest, NARROWEST * theme.type_size)
        self.width = self.inner + 2 * PAD
        tallest = max(token.height for token in self.tokens.values())
        self.least_height = (LEAST_CARDS + 1) * (tallest + PAD) + 10 * theme.type_size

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
