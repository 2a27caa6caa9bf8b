"""What is on a card: a small river scene, the slots of a compact card, a picture, or text.

A face is measured for all the states at once, so that their cards are alike. Its `size` is the
least that it needs, and `draw` spreads it over whatever it is given.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, ink_on, lightness, mix
from statespace.drawing.parts.slots import SHORE, Slots
from statespace.drawing.parts.state_pictures import StatePictures
from statespace.drawing.parts.tokens import (
    Token,
    block,
    boat_token,
    column,
    company,
    row,
    rule_token,
    wrapped_token,
)
from statespace.drawing.scenes.scene import Role, Scene
from statespace.support.arrays import Array

PAD, SIDE_PAD = 2.4, 1.6  # within a card: above and below its actors, and beside them
RADIUS = 3.5  # of its corners
LEAST_BOAT, MOORING_GAP = 8.5, 0.4
NIGHT, DECK = "#27345c", "#c99a5b"
FADED = (Role.UNREACHABLE, Role.REPEATED, Role.WAITING)

Spans = dict[int, tuple[float, float]]  # the left and right of each bank that a face shows


class Face:
    """What the kinds share. `draw` returns the spans of the banks that it has drawn.

    Attributes:
        foot: the height that it leaves clear below, for the bar of a boat at an island.
    """

    size: Array

    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.scene, self.theme = scene, theme
        self.roles: list[int] = scene.states.roles.tolist()
        self.foot = looks.bar_width(theme) if scene.cast and scene.cast.islands else 0

    def fill(self, state: int) -> str:
        if colour := looks.colour_of(self.scene, self.theme, state):
            return colour
        if self.roles[state] == Role.UNSAFE:
            return looks.unsafe_wash(self.theme)
        return looks.card_pen(self.scene, self.theme, state).fill or self.theme.paper

    def draw(self, sheet: Sheet, state: int, body: Array) -> Spans:
        raise NotImplementedError

    def _lighter(self, state: int, fill: str) -> str:
        """On a dark paper a ground for pictures is lighter, or dark ones would be lost."""
        coloured = looks.colour_of(self.scene, self.theme, state)
        return fill if coloured or lightness(fill) > 128 else mix(fill, self.theme.land, 0.6)

    def _middle(self, body: Array) -> float:
        return float(body[:, 1].sum() - self.foot) / 2

    def _draw_island(
        self, sheet: Sheet, state: int, bank: int, span: tuple[float, float], body: Array, fill: str
    ) -> None:
        top, bottom = body[0, 1] + SHORE, body[1, 1] - self.foot - 1
        draw_island(sheet, [span[0], top, span[1], bottom], fill, f"bank-{state}-{bank}")

    def _ink(self, state: int) -> str:
        faded = self.roles[state] in FADED and not self.scene.emphasis.colours
        return self.theme.muted if faded else ink_on(self.theme, self.fill(state))

    def _flag(self, *rules: int | None) -> list[Token]:
        """The number of the first of these rules that is broken, unless there is only one rule."""
        broken = [rule for rule in rules if rule is not None and len(self.scene.dangers.rules) > 1]
        return [rule_token(self.theme, str(rule + 1)) for rule in broken[:1]]


class TextFace(Face):
    """A state's label, its tuple or the user's text. Type below the usual size is set tight."""

    def __init__(
        self, scene: Scene, theme: Theme, states: Sequence[int], type_size: float, rows: int
    ) -> None:
        super().__init__(scene, theme)
        self.type_size, self.rows, self.tight = type_size, rows, type_size < theme.type_size
        self.tokens = {state: self._token(state) for state in states}
        pad = (1.8, 1.4) if self.tight else (SIDE_PAD + type_size / 3, PAD)
        sizes = [(0, type_size), *(token.size for token in self.tokens.values())]
        self.size = np.max(sizes, axis=0) + np.multiply(pad, 2) + [0, self.foot]

    def draw(self, sheet: Sheet, state: int, body: Array) -> Spans:
        if not self.scene.is_blank(state):
            self.tokens[state].centre_on(sheet, body[:, 0].mean(), self._middle(body))
        return {}

    def _token(self, state: int) -> Token:
        scene = self.scene
        text = "" if scene.style.labels == "none" else scene.writing.texts[state]
        if self.tight and is_tuple(scene, state):
            text = text[1:-1]  # the card's outline does the brackets' job
        words = wrapped_token(self.theme, text, self.type_size, self._ink(state), self.rows)
        return row([words, *self._flag(*scene.dangers.broken.get(state, ()))], gap=2)


class PictureFace(Face):
    """A `Problem`'s own picture of a state. A broken rule's number stands beside it."""

    def __init__(self, scene: Scene, theme: Theme, states: Sequence[int], height: float) -> None:
        super().__init__(scene, theme)
        self.pictures = StatePictures(list(map(scene.picture, states)), theme, height)
        self.flags = {at: row(self._flag(*scene.dangers.broken.get(at, ()))) for at in states}
        widest = max(flag.width for flag in self.flags.values())
        self.size = self.pictures.size + np.array([widest, 0]) + 2 * PAD

    def fill(self, state: int) -> str:
        return self._lighter(state, super().fill(state))

    def draw(self, sheet: Sheet, state: int, body: Array) -> Spans:
        if not self.scene.is_blank(state):
            flag, (x, y) = self.flags[state], body.mean(axis=0)
            centre = np.array([x - flag.width / 2, y])
            self.pictures.draw(sheet, self.scene.picture(state), centre, self._ink(state))
            flag.draw(sheet, centre[0] + self.pictures.size[0] / 2 + 1, y)
        return {}


class CompactFace(Face):
    """Slots for the far bank and for any island. A broken rule's number stands beside them."""

    def __init__(
        self, scene: Scene, theme: Theme, states: Sequence[int], height: float, rows: int
    ) -> None:
        super().__init__(scene, theme)
        assert scene.cast
        self.cast, self.slots = (
            scene.cast,
            Slots(scene.cast, theme, height, rows, scene.style.exercise),
        )
        self.flags = {at: row(self._flag(*scene.dangers.broken.get(at, ()))) for at in states}
        widest = max((flag.width for flag in self.flags.values()), default=0)
        self.flag_room = widest and widest + 1
        self.size = self.slots.size + np.array([self.flag_room, self.foot])

    def fill(self, state: int) -> str:
        return self._lighter(state, super().fill(state))

    def draw(self, sheet: Sheet, state: int, body: Array) -> Spans:
        (left, top), (right, bottom) = body
        spans, middle = self.slots.spans(left, right - self.flag_room), self._middle(body)
        for bank, (west, east) in spans.items():
            if bank in self.cast.islands:
                sheet.box([west, top, east, bottom], looks.water_pen(self.theme))
                west, east = spans[bank] = west + SHORE, east - SHORE
                self._draw_island(sheet, state, bank, (west, east), body, self.theme.land)
            heads = self.scene.whereabouts.heads[:, bank, state] * (not self.scene.is_blank(state))
            self.slots.draw(sheet, state, heads.tolist(), np.array([(west + east) / 2, middle]))
        self.flags[state].draw(sheet, right - self.flag_room, middle)
        return spans


class RiverFace(Face):
    """The banks with the river between them, in pictures of a `height` or else in letters.

    Attributes:
        boat, river: the width of each.
        banks: for each state, what stands on its banks, from left to right.
        least: the width of each bank when it is empty. An island must still look like one.
    """

    def __init__(
        self, scene: Scene, theme: Theme, states: Sequence[int], height: float | None, rows: int
    ) -> None:
        super().__init__(scene, theme)
        assert scene.cast
        self.cast, self.height, self.rows = scene.cast, height, rows
        self.boat = max(LEAST_BOAT, 0.62 * (height or theme.type_size))
        self.river = self.boat * 1.4
        self._actors = cache(self._actors_of)
        self.banks = {state: self._banks(state) for state in states}

        self.least = [0, *[self.river] * len(self.cast.islands), 0]
        sizes = np.array([[bank.size for bank in banks] for banks in self.banks.values()])
        width = np.maximum(sizes[..., 0], self.least).sum(axis=1).max()
        width += (self.river + 2 * SIDE_PAD) * (len(self.cast.banks) - 1)
        boats = self.boat * max(1.2, len(self.cast.boats))  # they lie one above another
        self.size = np.array([width + 2 * SIDE_PAD, max(boats, sizes[..., 1].max()) + 2 * PAD])
        if self.cast.islands:
            self.size[1] += SHORE / 2 + self.foot

    def fill(self, state: int) -> str:
        is_land = self.roles[state] in (Role.SAFE, Role.UNSAFE)
        coloured = looks.colour_of(self.scene, self.theme, state)
        return self.theme.land if is_land and not coloured else super().fill(state)

    def draw(self, sheet: Sheet, state: int, body: Array) -> Spans:
        """The river lies wherever the actors leave room for it."""
        left, right = body[:, 0]
        blank, order = self.scene.is_blank(state), self.cast.order
        needs = np.array([0.0 if blank else bank.width for bank in self.banks[state]])
        needs = np.maximum(needs, self.least)
        spare = right - left - self.river * (len(needs) - 1) - needs.sum()
        widths = needs + spare / len(needs)
        starts = left + np.cumsum([0, *(widths[:-1] + self.river)])
        spans, middle = dict(zip(order, zip(starts, starts + widths))), self._middle(body)

        self._draw_ground(sheet, state, spans, body)
        if blank:
            return spans
        for token, x in zip(self.banks[state], starts + widths / 2):
            token.centre_on(sheet, x, middle)
        for boat, bank in enumerate(self.scene.whereabouts.moorings[:, state].tolist()):
            token, (west, east) = boat_token(self.theme, self.cast, boat, self.boat), spans[bank]
            x = east + MOORING_GAP if bank == order[0] else west - token.width - MOORING_GAP
            y = middle + (boat - (len(self.cast.boats) - 1) / 2) * self.boat
            with sheet.part("boat", boat, state=state):
                token.draw(sheet, x, y)
        return spans

    def _banks(self, state: int) -> list[Token]:
        """A broken rule's number goes in a spare row if its bank has one, or else beside it."""
        heads = self.scene.whereabouts.heads[..., state].T.tolist()
        ink = self.theme.ink if self.height else self._ink(state)
        broken, banks = self.scene.dangers.broken.get(state), []
        for bank in self.cast.order:
            actors = self._actors(tuple(heads[bank]), ink)
            if broken and (flag := self._flag(broken[bank])):
                has_spare_row = self.rows > 1 and actors.height < (self.height or 0) * self.rows
                actors = (column if has_spare_row else row)([actors, *flag], gap=1)
            banks.append(actors)
        return banks

    def _actors_of(self, heads: tuple[int, ...], ink: str) -> Token:
        are_words = self.cast.is_crowd or any(len(actor.symbol) > 1 for actor in self.cast.actors)
        between_symbols = self.theme.small * (0.4 if are_words else 0.15)
        gap = 0.2 if self.height else between_symbols
        return block(company(self.theme, self.cast, heads, self.height, ink), self.rows, gap)

    def _draw_ground(self, sheet: Sheet, state: int, spans: Spans, body: Array) -> None:
        """The water, any islands and bridges, and the banks where a rule is broken."""
        theme, cast, tint = self.theme, self.cast, looks.unsafe_tint(self.theme)
        broken = () if self.scene.is_blank(state) else self.scene.dangers.broken.get(state, ())
        unsafe = {bank for bank, rule in enumerate(broken) if rule is not None}
        first, last, (top, bottom) = cast.order[0], cast.order[-1], body[:, 1]
        # An outer bank runs under the water, which hides its round corners there.
        for bank, under in (first, (0, RADIUS)), (last, (-RADIUS, 0)):
            if bank in unsafe:
                left, right = np.add(spans[bank], under)
                sheet.box([left, top, right, bottom], Pen(tint), RADIUS, f"bank-{state}-{bank}")
        water = Pen(NIGHT) if cast.is_bridge and not theme.grey else looks.water_pen(theme)
        sheet.box([spans[first][1], top, spans[last][0], bottom], water, name=f"river-{state}")
        for bank in cast.islands:
            land = tint if bank in unsafe else self.fill(state)
            self._draw_island(sheet, state, bank, spans[bank], body, land)
        if cast.is_bridge:
            deck = self._middle(body) + self.boat * 0.62  # just below the torch
            planks = Pen(theme.ink if theme.grey else DECK)
            for bank in cast.order[:-1]:
                shore = spans[bank][1]
                sheet.box([shore, deck, shore + self.river, deck + 1.4], planks)


def draw_island(sheet: Sheet, coast: Sequence[float], fill: str, name: str | None = None) -> None:
    left, top, right, bottom = coast
    radius = min(7, (right - left) / 2, (bottom - top) / 2)
    sheet.box(coast, looks.island_pen(sheet.theme, fill), radius, name)


def is_tuple(scene: Scene, state: int) -> bool:
    """Whether a state's text is its tuple, and not its label or the user's own."""
    if not (scene.cast and scene.has_banks(state)):
        return False
    heads, moorings = scene.whereabouts.heads[..., state].T, scene.whereabouts.moorings[:, state]
    return scene.writing.texts[state] == scene.cast.as_tuple(heads.tolist(), moorings.tolist())
