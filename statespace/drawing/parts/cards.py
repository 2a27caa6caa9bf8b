"""A state's card: its face, a bar on the boat's side, any details, and its outline."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Owner, Sheet
from statespace.drawing.paper.theme import LEADING, Pen, Theme
from statespace.drawing.parts import faces
from statespace.drawing.parts.faces import (
    PAD,
    RADIUS,
    Face,
    Spans,
    is_compact,
    shows_rivers,
    shows_states,
)
from statespace.drawing.parts.state_pictures import least_height
from statespace.drawing.parts.tokens import Token, box_token, text_token, wrapped_token
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

GOAL_RING, HIGHLIGHT_RING = 2.2, 2.8  # how far each stands out
LEAST_PICTURE, PICTURE_GROWTH = 10.0, 1.06  # each size is 6% above the last
PICTURE_SIZES, COMPACT_SIZES = 14, 9
WIDE_BAR = 1.4  # a full card has room for a wider bar
ROWS = (1, 2, 3)  # of actors or of text, on a card that is not compact
MOST_SLOT_ROWS = 5
BLANK_HEIGHTS = (32.0, 46.0)  # of a card to write in: from about 11 to 16 millimetres
HANDWRITING = 11.0  # the width of a letter


def shows_pictures(scene: Scene) -> bool:
    """Whether actors are pictures and coloured tokens, and not plain letters."""
    return scene.cast is not None and scene.style.labels in ("cards", "compact")


def shows_bars(scene: Scene) -> bool:
    return scene.cast is not None and scene.style.labels != "none"


def picture_heights(scene: Scene, theme: Theme, every: int = 1) -> list[float | None]:
    """Those to try, from the handsomest to the least that can be made out. For text, type sizes.

    A layout that is slow to try takes only `every` second or third, the least among them.
    """
    if scene.cast and scene.style.labels == "text":
        return [theme.type_size, theme.tiny]
    if shows_states(scene):
        least = least_height(list(map(scene.picture, scene.shown)), theme)
    elif is_compact(scene):
        least = theme.tiny * LEADING  # a token's letters just fit
    elif shows_pictures(scene):
        least = max(LEAST_PICTURE, theme.type_size)
    else:
        return [None]
    steps = range(0, COMPACT_SIZES if is_compact(scene) else PICTURE_SIZES, every)
    return [least * PICTURE_GROWTH**step for step in reversed(steps)]


def card_rows(scene: Scene) -> Sequence[int]:
    """The numbers of rows that give cards of different shapes, from the widest to the tallest."""
    if shows_states(scene) and not scene.writing.details:
        return ROWS[:1]
    if not (scene.cast and is_compact(scene)):
        return ROWS
    slots = max(1, len(faces.slot_holders(scene.cast)))
    fewest = {ceil(slots / rows): rows for rows in range(MOST_SLOT_ROWS, 0, -1)}  # by columns
    return sorted(fewest.values())


class Cards:
    """The cards of a scene, or of some `states`, all of the size that the fullest one needs.

    Args:
        height: one of `picture_heights`.
        rows: one of `card_rows`. More rows make a card narrower and taller.
        aside: whether any details lie to the right of a card's body, and not below it.

    Attributes:
        height: of the actors' pictures; None where there are none.
        faces, details: each state's.
        bar: the width of a boat's bar; 0 if there is none.
        size, body: the width and height of a card, and of the room for its face.
    """

    def __init__(
        self,
        scene: Scene,
        theme: Theme,
        height: float | None = None,
        rows: int = 1,
        aside: bool = False,
        states: list[int] | None = None,
    ) -> None:
        self.scene, self.theme, self.rows, self.aside = scene, theme, rows, aside
        self.height = (height or 1.7 * theme.type_size) if shows_pictures(scene) else None
        self.faces = self._faces(states or scene.shown, height)

        # The body holds any state's face. A bar may stand on each side of it.
        is_full = shows_rivers(scene) and not is_compact(scene)
        self.bar = looks.bar_width(theme) * (WIDE_BAR if is_full else shows_bars(scene))
        bars = np.array([self.bar * min(2, len(scene.cast.boats) if scene.cast else 0), 0])
        self.body = np.max([face.size for face in set(self.faces.values())], axis=0)
        if scene.style.exercise:
            self.body = np.maximum(self.body, _blank_size(scene, theme, self.height) - bars)
        if not (is_compact(scene) or shows_states(scene)):
            self.body[0] = self.body.max()  # never taller than it is wide

        # The details lie beside the body or below it.
        self.details = {
            state: wrapped_token(theme, "\n".join(lines), theme.tiny, theme.ink, rows, self.body[0])
            for state, lines in scene.writing.details.items()
            if lines and state in self.faces
        }
        pads = np.array([PAD, PAD / 3] if is_compact(scene) else [2 * PAD, PAD])
        details = np.max([(0, 0), *(token.size + pads for token in self.details.values())], axis=0)
        stacked = np.array([aside, not aside])  # the axis on which body and details add up
        self.size = np.where(stacked, self.body + details, np.maximum(self.body, details)) + bars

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
        is_blank = self.scene.is_blank(state)
        has_bars = self.bar and self.scene.has_banks(state) and not is_blank
        moorings = self.scene.whereabouts.moorings[:, state].tolist() if has_bars else []
        body = self._clear_of_bars(corners, moorings)
        rest, axis = body.copy(), 0 if self.aside else 1
        # A card without details is all body, unless it has slots to keep in their places.
        if state in self.details or (self.details and is_compact(self.scene)):
            body[1, axis] = rest[0, axis] = body[0, axis] + self.body[axis]
        with sheet.part("card", state=state):
            sheet.box(corners, Pen(faces.card_fill(self.scene, self.theme, state)), RADIUS)
            spans = self.faces[state].draw(sheet, state, body, is_blank)
            if state in self.details:  # ruled off, so that a number is not taken for an actor's
                sheet.polyline([rest[0], body[1]], Pen(None, self.theme.line, 0.4))
            if state in self.details and not is_blank:
                self.details[state].centre_on(sheet, *rest.mean(axis=0))
            for boat, bank in enumerate(moorings):
                with sheet.part("bar", boat, state=state):
                    self._draw_bar(sheet, boat, bank, corners, body, spans)
            sheet.box(corners, replace(pen, fill=None), RADIUS, name=f"card-{state}")
            self._draw_rings(sheet, state, centre, pen)

    def token(self, state: int, part: str) -> Token:
        """A copy of a card, as a nameless piece of another part of the page."""

        def draw(sheet: Sheet, box: Array) -> None:
            copy = Sheet(self.theme)
            self.draw(copy, state, box.mean(axis=0))
            sheet.shapes += [replace(shape, name=None, owner=Owner(part)) for shape in copy.shapes]

        return box_token(self.size, draw)

    def _faces(self, states: list[int], size: float | None) -> dict[int, Face]:
        """A node that a user has added to a river's graph shows its text among the others."""
        scene, theme, rows = self.scene, self.theme, self.rows
        if shows_states(scene):
            return dict.fromkeys(states, faces.picture_face(scene, theme, states, size or 0))
        made: dict[int, Face] = {}
        rivers = [state for state in states if shows_rivers(scene) and scene.has_banks(state)]
        if rivers and is_compact(scene):
            made = dict.fromkeys(
                rivers, faces.CompactFace(scene, theme, rivers, self.height or 0, rows)
            )
        elif rivers:
            made = dict.fromkeys(rivers, faces.RiverFace(scene, theme, rivers, self.height, rows))
        if texts := [state for state in states if state not in made]:
            type_size = min(size or theme.type_size, theme.type_size)
            made |= dict.fromkeys(texts, faces.text_face(scene, theme, texts, type_size, rows))
        return made

    def _clear_of_bars(self, corners: Array, moorings: list[int]) -> Array:
        if not self.scene.cast:
            return corners.copy()
        order = self.scene.cast.order
        left, right = (self.bar * (end in moorings) for end in (order[0], order[-1]))
        if len(moorings) > 1 and is_compact(self.scene):  # so that the slots keep their places
            left = right = self.bar
        return corners + np.array([[left, 0], [-right, 0]])

    def _draw_bar(
        self, sheet: Sheet, boat: int, bank: int, card: Array, body: Array, spans: Spans
    ) -> None:
        """Down the card's side or, for an island, under it. Each boat has its share of that."""
        assert self.scene.cast
        cast, boats = self.scene.cast, len(self.scene.cast.boats)
        if bank not in cast.islands:
            draw_side_bar(sheet, card, self.bar, boat, boats, bank == cast.order[0])
            return
        (left, _), (right, foot) = body
        evenly = np.linspace(left, right, len(cast.banks) + 1)[cast.order.index(bank) :]
        west, east = spans.get(bank, evenly[:2])
        west, east = np.linspace(west, east, boats + 1)[boat : boat + 2]
        draw_foot_bar(sheet, west, east, foot, boat)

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


def draw_side_bar(
    sheet: Sheet, card: Array, width: float, boat: int, boats: int, on_left: bool
) -> None:
    """One boat's share of a card's side. It follows the card's round corners."""
    (left, top), (right, bottom) = card
    turn = np.linspace(0, np.pi / 2, 6)
    sine, cosine = RADIUS * (1 - np.sin(turn)), RADIUS * (1 - np.cos(turn))
    levels, insets = np.append(top + cosine, bottom - sine), np.append(sine, cosine)
    first, last = np.linspace(top, bottom, boats + 1)[boat : boat + 2]
    ys = np.append(levels.clip(first, last), [last, first])
    xs = np.append(np.interp(ys[:-2], levels, insets).clip(max=width), [width, width])
    outline = np.column_stack([left + xs if on_left else right - xs, ys])
    sheet.polyline(outline, looks.bar_pen(sheet.theme, boat))


def draw_foot_bar(sheet: Sheet, west: float, east: float, foot: float, boat: int) -> None:
    """For a boat at an island."""
    top = foot - looks.bar_width(sheet.theme)
    sheet.box([west, top, east, foot], looks.bar_pen(sheet.theme, boat), radius=1)


def _blank_size(scene: Scene, theme: Theme, pictures: float | None) -> tuple[float, float]:
    """Room to write a state by hand: a letter for each actor in two lines, or else its text."""
    least, most = BLANK_HEIGHTS
    height = float(np.clip(least * (pictures or 0) / LEAST_PICTURE, least, most))
    if is_compact(scene):  # whose slots are made large enough
        return least, least
    if not (scene.cast and shows_rivers(scene)):
        longest = max(len(line) for text in scene.writing.texts for line in text.split("\n"))
        return max(1.5 * height, 0.7 * HANDWRITING * min(longest, 14)), height
    cast = scene.cast
    letters = len("".join(cast.symbols([actor.count for actor in cast.actors])))
    bank = HANDWRITING * max(2.5, letters / 2)
    return (bank + HANDWRITING) * len(cast.banks), height
