"""What is on a card: a small river scene, the slots of a compact card, a picture, or text.

A face is measured for all the states at once, so that their cards are alike. Its `size` is the
least that it needs. `draw` spreads it over a card's body, and returns where it has put the banks.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import ceil

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, ink_on, lightness, mix
from statespace.drawing.parts.state_pictures import StatePictures
from statespace.drawing.parts.tokens import (
    Token,
    actor_token,
    block,
    boat_token,
    box_token,
    column,
    company,
    row,
    rule_token,
    wrapped_token,
)
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Role, Scene
from statespace.support.arrays import Array

PAD, SIDE_PAD = 2.4, 1.6  # within a card: above and below its actors, and beside them
RADIUS = 3.5  # of its corners
SHORE, SLOT_SHORE = 2.5, 1.6  # the water around an island: on a full card, and on a compact one
SLOT_PAD, SLOT_GAP = 1.4, 0.4  # around the slots, and between two of them
EMPTY_SLOT, BLANK_SLOT = 1.5, 17.0  # the dot in an empty slot, and a slot on a worksheet
MOST_SLOTS = 10  # past this many heads, a whole group has one slot
LEAST_BOAT, MOORING_GAP = 8.5, 0.4
NIGHT, DECK = "#27345c", "#c99a5b"
FADED = (Role.UNREACHABLE, Role.REPEATED, Role.WAITING)

Spans = dict[int, tuple[float, float]]  # the left and right of each bank that a face shows


def shows_rivers(scene: Scene) -> bool:
    """Whether cards show where the actors are, and not a text."""
    return scene.cast is not None and scene.style.labels in ("cards", "letters", "compact")


def shows_states(scene: Scene) -> bool:
    """Whether cards show a `Problem`'s pictures, and not its texts."""
    return scene.picture_of is not None and scene.style.labels == "cards"


def is_compact(scene: Scene) -> bool:
    return scene.cast is not None and scene.style.labels == "compact"


def is_tuple(scene: Scene, state: int) -> bool:
    """Whether a state's text is its tuple, and not its label or the user's own."""
    if not (scene.cast and scene.has_banks(state)):
        return False
    heads, moorings = scene.whereabouts.heads[..., state].T, scene.whereabouts.moorings[:, state]
    return scene.writing.texts[state] == scene.cast.as_tuple(heads.tolist(), moorings.tolist())


def card_fill(scene: Scene, theme: Theme, state: int) -> str:
    """The ground of a state's card."""
    if colour := looks.colour_of(scene, theme, state):
        return colour
    role, is_river = int(scene.states.roles[state]), shows_rivers(scene) and scene.has_banks(state)
    if is_river and not is_compact(scene) and role in (Role.SAFE, Role.UNSAFE):
        return theme.land
    fill = looks.card_pen(scene, theme, state).fill or theme.paper
    if role == Role.UNSAFE:
        fill = looks.unsafe_wash(theme)
    if lightness(fill) <= 128 and (shows_states(scene) or is_compact(scene)):
        return mix(fill, theme.land, 0.6)  # or dark pictures would be lost on a dark paper
    return fill


class TokenFace:
    """A token in the middle of each card, above the `foot` that a boat's bar may need."""

    def __init__(self, tokens: dict[int, Token], pad: tuple[float, float], foot: float) -> None:
        self.tokens, self.foot = tokens, foot
        largest = np.max([token.size for token in tokens.values()], axis=0)
        self.size = largest + np.multiply(pad, 2) + (0, foot)

    def draw(self, sheet: Sheet, state: int, body: Array, is_blank: bool) -> Spans:
        if not is_blank:
            self.tokens[state].centre_on(sheet, *body.mean(axis=0) - (0, self.foot / 2))
        return {}


def text_face(scene: Scene, theme: Theme, states: list[int], size: float, rows: int) -> TokenFace:
    """A state's label, its tuple or the user's text. Type below the usual size is set tight."""
    tokens, is_tight = {}, size < theme.type_size
    for state in states:
        text = "" if scene.style.labels == "none" else scene.writing.texts[state]
        if is_tight and is_tuple(scene, state):
            text = text[1:-1]  # the card's outline does the brackets' job
        words = wrapped_token(theme, text, size, _ink(scene, theme, state), rows)
        tokens[state] = row([words, *_flag(scene, theme, state)], gap=2)
    pad = (1.8, 1.4) if is_tight else (SIDE_PAD + size / 3, PAD)
    return TokenFace(tokens, pad, _foot(scene, theme))


def picture_face(scene: Scene, theme: Theme, states: list[int], height: float) -> TokenFace:
    """A `Problem`'s own picture of a state."""
    pictures = StatePictures(list(map(scene.picture, states)), theme, height)

    def token(state: int) -> Token:
        def draw(sheet: Sheet, box: Array) -> None:
            pictures.draw(sheet, scene.picture(state), box.mean(axis=0), _ink(scene, theme, state))

        return row([box_token(pictures.size, draw), *_flag(scene, theme, state)], gap=1)

    return TokenFace({state: token(state) for state in states}, (PAD, PAD), foot=0)


class CompactFace:
    """A panel of slots for the far bank and for any island. Each actor keeps one slot in each.

    Attributes:
        places: `[slot, xy]`, the middle of each slot, from the middle of its panel.
        widths: of the panels, from left to right.
        flag_room: to the right of them, for the number of a broken rule.
    """

    def __init__(
        self, scene: Scene, theme: Theme, states: list[int], height: float, rows: int
    ) -> None:
        assert scene.cast
        cast = scene.cast
        self.scene, self.theme, self.cast, self.rows = scene, theme, cast, rows
        self.holders = slot_holders(cast)
        self.token = cache(lambda at, n: actor_token(theme, cast.actors[at], height, n, tight=True))
        fullest = [
            self.token(at, cast.actors[at].count if member is None else None).size
            for at, member in self.holders
        ]
        sizes = np.maximum(np.reshape(fullest, (-1, 2)), BLANK_SLOT * scene.style.exercise)
        # The two of a couple share a column, and so does a group that fills one.
        first = sum(at == self.holders[0][0] for at, _ in self.holders)
        self.places, (width, tall) = _slots(sizes, rows, rows == (2 if cast.has_couples else first))
        self.widths = [width + 2 * SLOT_SHORE * (bank in cast.islands) for bank in cast.shown_banks]
        if cast.islands:  # the slots stand between its northern shore and its boat's bar
            tall += SLOT_SHORE + _foot(scene, theme) - 1.5 * SLOT_PAD
            self.places[:, 1] -= (_foot(scene, theme) - SLOT_SHORE) / 2
        self.flags = {state: row(_flag(scene, theme, state)) for state in states}
        widest = max(flag.width for flag in self.flags.values())
        self.flag_room = widest and widest + 1
        self.size = np.array([sum(self.widths) + self.flag_room, tall])

    def draw(self, sheet: Sheet, state: int, body: Array, is_blank: bool) -> Spans:
        (left, top), (right, bottom) = body - [(0, 0), (self.flag_room, 0)]
        edges = left + np.cumsum([0, *self.widths]) * (right - left) / sum(self.widths)
        spans, middle = dict(zip(self.cast.shown_banks, pairwise(edges))), (top + bottom) / 2
        for bank, (west, east) in spans.items():
            if bank in self.cast.islands:
                sheet.box([west, top, east, bottom], looks.water_pen(self.theme))
                west, east = spans[bank] = west + SLOT_SHORE, east - SLOT_SHORE
                coast = [west, top + SLOT_SHORE, east, bottom - SHORE]
                land = looks.island_pen(self.theme, self.theme.land)
                sheet.box(coast, land, RADIUS + 1, f"bank-{state}-{bank}")
            heads = self.scene.whereabouts.heads[:, bank, state] * (not is_blank)
            self._draw_slots(sheet, state, heads.tolist(), ((west + east) / 2, middle))
        self.flags[state].draw(sheet, right, middle)
        return spans

    def _draw_slots(
        self, sheet: Sheet, state: int, heads: list[int], centre: tuple[float, float]
    ) -> None:
        empty = []
        for (actor, member), place in zip(self.holders, self.places + centre):
            if heads[actor] > (member or 0):
                self.token(actor, heads[actor] if member is None else None).centre_on(sheet, *place)
            else:
                empty.append(place)
        ink = mix(self.theme.paper, self.theme.line, 0.7)
        pen, size = Pen(ink), EMPTY_SLOT * self.theme.scale
        if self.scene.style.exercise:
            pen, size = Pen(None, ink, 0.5), BLANK_SLOT - 1.5
        with sheet.part("slots", self.rows, state=state):
            sheet.dots(empty, pen, "o", size)


def slot_holders(cast: Cast) -> list[tuple[int, int | None]]:
    """For each slot, an actor and which member of it; None for a group with its number."""
    counts = [actor.count for actor in cast.actors]
    # An island repeats every slot, so it pays sooner to write a number, which is two slots wide.
    if cast.is_crowd or sum(counts) > MOST_SLOTS or (cast.islands and max(counts) > 2):
        return [(at, None if n > 1 else 0) for at, n in enumerate(counts) if n]
    return [(at, member) for at, n in enumerate(counts) for member in range(n)]


def _slots(sizes: Array, rows: int, downwards: bool) -> tuple[Array, Array]:
    """The middles of slots of these sizes, and their panel's size. A column fits its widest."""
    row, column = np.divmod(np.arange(len(sizes)), max(1, ceil(len(sizes) / rows)))
    if downwards:
        column, row = np.divmod(np.arange(len(sizes)), rows)
    widths = np.zeros(column.max(initial=0) + 1)
    np.maximum.at(widths, column, sizes[:, 0] + SLOT_GAP)
    step = sizes[:, 1].max(initial=0) + SLOT_GAP
    inner = np.array([widths.sum(), step * (row.max(initial=0) + 1)])
    middles = np.column_stack([(widths.cumsum() - widths / 2)[column], step * (row + 0.5)])
    return middles - inner / 2, inner + 2 * SLOT_PAD - SLOT_GAP


class RiverFace:
    """The banks with the river between them, in pictures of a `height` or else in letters.

    Attributes:
        boat, river: the width of each.
        banks: for each state, what stands on its banks, from left to right.
        least: the width of each bank when it is empty. An island must still look like one.
    """

    def __init__(
        self, scene: Scene, theme: Theme, states: list[int], height: float | None, rows: int
    ) -> None:
        assert scene.cast
        self.scene, self.theme, self.cast = scene, theme, scene.cast
        self.height, self.rows, self.foot = height, rows, _foot(scene, theme)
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

    def draw(self, sheet: Sheet, state: int, body: Array, is_blank: bool) -> Spans:
        """The river lies wherever the actors leave room for it."""
        (left, top), (right, bottom), order = *body, self.cast.order
        needs = np.maximum([0 if is_blank else it.width for it in self.banks[state]], self.least)
        spare = right - left - self.river * (len(needs) - 1) - needs.sum()
        widths = needs + spare / len(needs)
        starts = left + np.cumsum([0, *(widths[:-1] + self.river)])
        spans = dict(zip(order, zip(starts, starts + widths)))
        middle = (top + bottom - self.foot) / 2

        self._draw_ground(sheet, state, spans, top, bottom)
        if is_blank:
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
        heads, banks = self.scene.whereabouts.heads[..., state].T.tolist(), []
        ink = self.theme.ink if self.height else _ink(self.scene, self.theme, state)
        for bank in self.cast.order:
            actors = self._actors(tuple(heads[bank]), ink)
            if flag := _flag(self.scene, self.theme, state, bank):
                has_spare_row = self.rows > 1 and actors.height < (self.height or 0) * self.rows
                actors = (column if has_spare_row else row)([actors, *flag], gap=1)
            banks.append(actors)
        return banks

    def _actors_of(self, heads: tuple[int, ...], ink: str) -> Token:
        are_words = self.cast.is_crowd or any(len(actor.symbol) > 1 for actor in self.cast.actors)
        between_symbols = self.theme.small * (0.4 if are_words else 0.15)
        gap = 0.2 if self.height else between_symbols
        return block(company(self.theme, self.cast, heads, self.height, ink), self.rows, gap)

    def _draw_ground(
        self, sheet: Sheet, state: int, spans: Spans, top: float, bottom: float
    ) -> None:
        """The water, any islands and bridges, and the banks where a rule is broken."""
        theme, cast, tint = self.theme, self.cast, looks.unsafe_tint(self.theme)
        broken = () if self.scene.is_blank(state) else self.scene.dangers.broken.get(state, ())
        unsafe = {bank for bank, rule in enumerate(broken) if rule is not None}
        first, last = cast.order[0], cast.order[-1]
        # An outer bank runs under the water, which hides its round corners there.
        for bank, under in (first, (0, RADIUS)), (last, (-RADIUS, 0)):
            if bank in unsafe:
                left, right = np.add(spans[bank], under)
                sheet.box([left, top, right, bottom], Pen(tint), RADIUS, f"bank-{state}-{bank}")
        water = Pen(NIGHT) if cast.is_bridge and not theme.grey else looks.water_pen(theme)
        sheet.box([spans[first][1], top, spans[last][0], bottom], water, name=f"river-{state}")
        for bank in cast.islands:
            coast = [spans[bank][0], top + SHORE, spans[bank][1], bottom - self.foot - 1]
            land = tint if bank in unsafe else card_fill(self.scene, theme, state)
            draw_island(sheet, coast, land, f"bank-{state}-{bank}")
        if cast.is_bridge:
            deck = (top + bottom - self.foot) / 2 + self.boat * 0.62  # just below the torch
            planks = Pen(theme.ink if theme.grey else DECK)
            for bank in cast.order[:-1]:
                shore = spans[bank][1]
                sheet.box([shore, deck, shore + self.river, deck + 1.4], planks)


Face = TokenFace | CompactFace | RiverFace


def draw_island(sheet: Sheet, coast: Sequence[float], fill: str, name: str | None = None) -> None:
    left, top, right, bottom = coast
    radius = min(7, (right - left) / 2, (bottom - top) / 2)
    sheet.box(coast, looks.island_pen(sheet.theme, fill), radius, name)


def _foot(scene: Scene, theme: Theme) -> float:
    """The height that a face leaves clear below, for the bar of a boat at an island."""
    return looks.bar_width(theme) if scene.cast and scene.cast.islands else 0


def _ink(scene: Scene, theme: Theme, state: int) -> str:
    if int(scene.states.roles[state]) in FADED and not scene.emphasis.colours:
        return theme.muted
    return ink_on(theme, card_fill(scene, theme, state))


def _flag(scene: Scene, theme: Theme, state: int, bank: int | None = None) -> list[Token]:
    """The number of the first rule that a state breaks, on a bank or anywhere, if it has one."""
    rule = scene.dangers.first_broken(state, bank)
    if rule is None or len(scene.dangers.rules) < 2:
        return []
    return [rule_token(theme, str(rule + 1))]
