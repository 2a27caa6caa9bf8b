"""A state's card: a small river scene with the left bank on the left, or else its text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, ink_on, mix
from statespace.drawing.parts.tokens import (
    Token,
    block,
    boat_token,
    column,
    company,
    disc_token,
    row,
    space,
    text_token,
)
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Role, Scene
from statespace.support.arrays import Array

PAD, SIDE_PAD = 2.4, 1.6  # within a card: above and below its actors, and beside them
RADIUS = 3.5  # of its corners
LEAST_BOAT, MOORING_GAP = 8.5, 0.4
GOAL_RING, HIGHLIGHT_RING = 2.2, 2.8  # how far each stands out
NARROWEST_TEXT, WIDEST_TEXT = 5, 19  # in type sizes: between these, text may be wrapped to fit
LEAST_PICTURE, PICTURE_GROWTH, PICTURE_SIZES = 10.0, 1.06, 14  # each size is 6% above the last
NIGHT, DECK = "#27345c", "#c99a5b"
FADED = (Role.UNREACHABLE, Role.REPEATED, Role.WAITING)


def shows_rivers(scene: Scene) -> bool:
    return scene.cast is not None and scene.style.labels in ("cards", "letters")


def shows_pictures(scene: Scene) -> bool:
    return scene.cast is not None and scene.style.labels == "cards" and scene.cast.has_pictures


def picture_heights(scene: Scene, theme: Theme, every: int = 1) -> list[float | None]:
    """Those to try, from the handsomest to the least that can be made out.

    A layout that is slow to try takes only `every` second or third, the least among them.
    """
    if not shows_pictures(scene):
        return [None]
    least = max(LEAST_PICTURE, theme.type_size)
    return [least * PICTURE_GROWTH**step for step in reversed(range(0, PICTURE_SIZES, every))]


class Cards:
    """The cards of a scene, or of some `states`, all of the size that the fullest one needs.

    Attributes:
        height: of the pictures; None for letters or text.
        rows: how many a bank's actors may stand in, which makes a card narrower and taller.
        boat, river: the width of each.
        banks, details: each state's tokens.
        size: a card's width and height.
        body: those of its main part. Any details lie below that or, if `aside`, to its right.
    """

    def __init__(
        self,
        scene: Scene,
        theme: Theme,
        height: float | None = None,
        rows: int = 1,
        aside: bool = False,
        states: Sequence[int] | None = None,
    ) -> None:
        self.scene, self.theme, self.rows, self.aside = scene, theme, rows, aside
        self.height = (height or 1.7 * theme.type_size) if shows_pictures(scene) else None
        self.cast = scene.cast if shows_rivers(scene) else None
        self.boat = max(LEAST_BOAT, 0.62 * (self.height or theme.type_size))
        self.river = self.boat * 1.4
        self._actors = cache(self._actors_of)

        self.banks = {state: self._banks(state) for state in states or range(len(scene))}
        self.details = {
            state: self._text("\n".join(lines), theme.tiny, theme.muted)
            for state, lines in scene.writing.details.items()
            if lines and state in self.banks
        }
        self.body = self._body_size()
        sizes = [(token.width + 2 * PAD, token.height + PAD) for token in self.details.values()]
        details = np.max([(0, 0), *sizes], axis=0)
        stacked = np.array([aside, not aside])  # the axis on which body and details add up
        self.size = np.where(stacked, self.body + details, np.maximum(self.body, details))

    def margin(self, state: int) -> float:
        """How far a card's outline and rings stand out from its size."""
        rings = sum(state in group.states for group in self.scene.emphasis.highlights)
        return 0.5 + rings * HIGHLIGHT_RING + (GOAL_RING if self.scene.states.goals[state] else 0)

    def note(self, state: int) -> Token | None:
        """What stands beside a card, such as "start"."""
        if not (words := self.scene.writing.notes.get(state)):
            return None
        marked = state in self.scene.marked and len(self.scene.trails) == 1
        ink = self.theme.accent if marked else self.theme.ink
        return text_token(self.theme, words, self.theme.small, ink, bold=True)

    def draw(self, sheet: Sheet, state: int, centre: Array) -> None:
        corners, pen = around(centre, self.size), looks.card_pen(self.scene, self.theme, state)
        body, rest = corners.copy(), corners.copy()  # a card without details is all body
        if state in self.details:
            axis = 0 if self.aside else 1
            body[1, axis] = rest[0, axis] = corners[0, axis] + self.body[axis]
        with sheet.part("card", state=state):
            sheet.box(corners, Pen(self._fill(state)), RADIUS)
            if self.cast and self.scene.has_banks(state):
                self._draw_river_scene(sheet, self.cast, state, body)
            elif not self.scene.is_blank(state):
                self.banks[state][0].centre_on(sheet, *body.mean(axis=0))
            if state in self.details and not self.scene.is_blank(state):
                self.details[state].centre_on(sheet, *rest.mean(axis=0))
                if self.aside:
                    sheet.polyline([rest[0], body[1]], Pen(None, self.theme.line, 0.4))
            sheet.box(corners, replace(pen, fill=None), RADIUS, name=f"card-{state}")
            self._draw_rings(sheet, state, centre, pen)

    def _body_size(self) -> Array:
        """It is never taller than it is wide."""
        between = self.river + 2 * SIDE_PAD
        width = 2 * SIDE_PAD + max(row(banks, between).width for banks in self.banks.values())
        tallest = max(bank.height for banks in self.banks.values() for bank in banks)
        if self.cast:  # the boats lie one above another
            tallest = max(tallest, self.boat * max(1.2, len(self.cast.boats)))
        height = max(tallest, self.theme.type_size) + 2 * PAD
        return np.array([max(width, height), height])

    def _draw_rings(self, sheet: Sheet, state: int, centre: Array, outline: Pen) -> None:
        """A goal's second outline, and around that a ring for each highlight."""
        out = 0.0
        if self.scene.states.goals[state]:
            out += GOAL_RING
            ring = Pen(None, outline.stroke, 0.7)
            sheet.box(around(centre, self.size + 2 * out), ring, RADIUS + out, f"goal-{state}")
        for ring in looks.rings_of(self.scene, self.theme, state):
            out += HIGHLIGHT_RING
            sheet.box(around(centre, self.size + 2 * out - 1), ring, RADIUS + out)

    def _fill(self, state: int) -> str:
        scene, theme = self.scene, self.theme
        if colour := looks.colour_of(scene, theme, state):
            return colour
        if self.cast and scene.states.roles[state] in (Role.SAFE, Role.UNSAFE):
            return theme.land
        if not self.cast and scene.states.roles[state] == Role.UNSAFE:
            return mix(theme.paper, looks.unsafe_tint(theme), 0.6)
        return looks.card_pen(scene, theme, state).fill or theme.paper

    def _banks(self, state: int) -> list[Token]:
        """What stands on each bank. A card of text has one "bank"."""
        scene, theme = self.scene, self.theme
        faded = scene.states.roles[state] in FADED and not scene.emphasis.colours
        ink = theme.muted if faded else ink_on(theme, self._fill(state))
        broken = scene.dangers.broken.get(state, ())
        if self.cast and scene.has_banks(state):
            on_each_bank = scene.whereabouts.heads[..., state].T.tolist()
            banks = [self._actors(tuple(heads), ink) for heads in on_each_bank]
        else:
            text = "" if scene.style.labels == "none" else scene.writing.texts[state]
            size = theme.type_size
            padding = space(size / 3)
            banks = [row([padding, self._text(text, size, ink, self.rows), padding])]
            broken = tuple(rule for rule in broken if rule is not None)[:1]
        for bank, rule in enumerate(broken):
            if rule is not None and len(scene.dangers.rules) > 1:
                banks[bank] = self._flag(banks[bank], rule)
        return banks

    def _flag(self, bank: Token, rule: int) -> Token:
        """With the number of its broken rule: in a spare row if it has one, or else beside it."""
        has_spare_row = self.rows > 1 and bank.height < (self.height or 0) * self.rows
        arrange = column if has_spare_row else row
        return arrange([bank, rule_token(self.theme, str(rule + 1))], gap=1)

    def _actors_of(self, heads: tuple[int, ...], ink: str) -> Token:
        assert self.cast
        are_words = self.cast.is_crowd or any(len(actor.symbol) > 1 for actor in self.cast.actors)
        between_symbols = self.theme.small * (0.4 if are_words else 0.15)
        gap = 0.2 if self.height else between_symbols
        return block(company(self.theme, self.cast, heads, self.height, ink), self.rows, gap)

    def _text(self, text: str, size: float, ink: str, rows: int = 1) -> Token:
        """Wrapped to about this many rows."""
        typeface = self.theme.typeface
        longest_word = typeface.widest(text.split(), size)
        share = 1.2 * typeface.widest(text.splitlines(), size) / rows  # words never break evenly
        width = max(longest_word, NARROWEST_TEXT * size, share)
        lines = typeface.wrap(text, min(width, WIDEST_TEXT * size), size)
        return text_token(self.theme, lines, size, ink)

    def _draw_river_scene(self, sheet: Sheet, cast: Cast, state: int, body: Array) -> None:
        """The river lies wherever the actors leave room for it."""
        scene, theme = self.scene, self.theme
        (left, top), (right, bottom) = body
        blank = scene.is_blank(state)
        needs = np.array([0.0 if blank else bank.width for bank in self.banks[state]])
        spare = right - left - self.river * (len(needs) - 1) - needs.sum()
        widths = needs + spare / len(needs)
        starts = left + np.cumsum([0, *(widths[:-1] + self.river)])
        ends, middle = starts + widths, (top + bottom) / 2

        self._draw_ground(sheet, cast, state, np.column_stack([starts, ends]), top, bottom)
        if blank:
            return
        for token, x in zip(self.banks[state], starts + widths / 2):
            token.centre_on(sheet, x, middle)
        for boat, bank in enumerate(scene.whereabouts.moorings[:, state].tolist()):
            token = boat_token(theme, cast, boat, self.boat)
            x = starts[bank] - token.width - MOORING_GAP if bank else ends[0] + MOORING_GAP
            y = middle + (boat - (len(cast.boats) - 1) / 2) * self.boat
            with sheet.part("boat", boat, state=state):
                token.draw(sheet, x, y)

    def _draw_ground(
        self, sheet: Sheet, cast: Cast, state: int, spans: Array, top: float, bottom: float
    ) -> None:
        """The water, any islands and bridges, and the banks where a rule is broken.

        `spans` has the left and right of each bank.
        """
        theme = self.theme
        broken = () if self.scene.is_blank(state) else self.scene.dangers.broken.get(state, ())
        tint = Pen(looks.unsafe_tint(theme))
        unsafe = {bank for bank, rule in enumerate(broken) if rule is not None}
        # An outer bank runs under the water, which hides its round corners there.
        for bank, under in (0, (0, RADIUS)), (len(spans) - 1, (-RADIUS, 0)):
            if bank in unsafe:
                left, right = spans[bank] + under
                sheet.box([left, top, right, bottom], tint, RADIUS, f"bank-{state}-{bank}")
        water = Pen(NIGHT if cast.is_bridge and not theme.grey else theme.water)
        sheet.box([spans[0, 1], top, spans[-1, 0], bottom], water, name=f"river-{state}")
        for bank, (left, right) in enumerate(spans[1:-1], 1):
            land = tint if bank in unsafe else Pen(self._fill(state))
            radius = min(5, (right - left) / 2)
            sheet.box([left, top + 1.5, right, bottom - 1.5], land, radius, f"bank-{state}-{bank}")
        if cast.is_bridge:
            deck = (top + bottom) / 2 + self.boat * 0.62  # just below the torch
            planks = Pen(theme.ink if theme.grey else DECK)
            for _, shore in spans[:-1]:
                sheet.box([shore, deck, shore + self.river, deck + 1.4], planks)


def rule_token(theme: Theme, number: str) -> Token:
    """The number by which the legend names a broken rule."""
    return disc_token(theme, number, theme.tiny, Pen(theme.unsafe_ink), theme.paper)
