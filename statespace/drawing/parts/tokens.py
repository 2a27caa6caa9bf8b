"""Small things that know their size before they are placed: a word, an actor, a row of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import LEADING, Pen, Theme, grey, mix
from statespace.drawing.pictures.library import load_picture
from statespace.drawing.pictures.picture import Layer, Picture
from statespace.drawing.scenes.cast import Cast, Character
from statespace.support.arrays import Array

# As shares of the height of a picture: a disc that stands for one, and three sizes of type.
DISC_SIZE, SYMBOL_SIZE, COUNT_SIZE, BADGE_SIZE = 0.74, 0.42, 0.36, 0.3
WIDEST_PICTURE = 2  # in heights; a wider one gets lower instead
NARROWEST_TEXT, WIDEST_TEXT = 5, 19  # in type sizes: between these, text may be wrapped to fit
DISC_INK = "#15191e"  # tokens are light in every theme
# A boat, as SVG paths in a square of 100.
_HULL, _MAINSAIL, _JIB = "M0 67H100L80 95H20z", "M50 0L90 58H50z", "M42 20V58H14z"
_RIGS = [(_MAINSAIL, _JIB), (), (_MAINSAIL,)]


@dataclass(frozen=True)
class Token:
    """`draw(sheet, left, middle)` draws it from that x, centred on that y."""

    width: float
    height: float
    draw: Callable[[Sheet, float, float], None]

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    def centre_on(self, sheet: Sheet, x: float, y: float) -> None:
        self.draw(sheet, x - self.width / 2, y)


def space(width: float) -> Token:
    return Token(width, 0, lambda *_: None)


def box_token(size: Sequence[float] | Array, draw: Callable[[Sheet, Array], None]) -> Token:
    """One that `draw` draws between two corners."""
    width, height = size
    box = np.array([[0, -height / 2], [width, height / 2]])
    return Token(width, height, lambda sheet, x, y: draw(sheet, np.add(box, (x, y))))


def row(tokens: Sequence[Token], gap: float = 0) -> Token:
    """Side by side, centred."""
    lefts = list(accumulate((token.width + gap for token in tokens), initial=0.0))
    width, height = max(0, lefts[-1] - gap), max((token.height for token in tokens), default=0)

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        for token, offset in zip(tokens, lefts):
            token.draw(sheet, left + offset, middle)

    return Token(width, height, draw)


def column(tokens: Sequence[Token], gap: float = 0) -> Token:
    """One above another, centred."""
    tops = list(accumulate((token.height + gap for token in tokens), initial=0.0))
    width, height = max((token.width for token in tokens), default=0), max(0, tops[-1] - gap)

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        for token, offset in zip(tokens, tops):
            token.centre_on(sheet, left + width / 2, middle + offset + (token.height - height) / 2)

    return Token(width, height, draw)


def block(tokens: Sequence[Token], rows: int, gap: float) -> Token:
    """Tokens in reading order, in at most this many rows, as narrow as whole tokens allow."""
    width = max((token.width for token in tokens), default=0)
    while True:
        lines: list[list[Token]] = [[]]
        used, wider = 0.0, []  # `wider`: the widths at which some row would take one more
        for token in tokens:
            if used + token.width > width + 1e-6:
                wider.append(used + token.width)
                lines.append([])
                used = 0.0
            lines[-1].append(token)
            used += token.width + gap
        if len(lines) <= rows:
            return column([row(line, gap) for line in lines], gap=0.5)
        width = min(wider)


def text_token(
    theme: Theme,
    lines: str | Sequence[str],
    size: float,
    ink: str | None = None,
    bold: bool = False,
    align: float = 0.5,
) -> Token:
    """One line or several, which are centred or, if `align` is 0, flush left."""
    lines = [lines] if isinstance(lines, str) else lines
    width = theme.typeface.widest(lines, size, bold)

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        sheet.text((left + width * align, middle), lines, size, ink, bold, align)

    return Token(width, len(lines) * size * LEADING, draw)


def wrapped_token(
    theme: Theme, text: str, size: float, ink: str, rows: int, room: float = 0
) -> Token:
    """Text that is wrapped to about this many rows, but never to less than its `room`."""
    typeface = theme.typeface
    longest_word = typeface.widest(text.split(), size)
    share = 1.2 * typeface.widest(text.splitlines(), size) / rows  # words never break evenly
    width = max(longest_word, NARROWEST_TEXT * size, share, room)
    return text_token(theme, typeface.wrap(text, min(width, WIDEST_TEXT * size), size), size, ink)


def disc_token(
    theme: Theme, text: str, size: float, pen: Pen, ink: str, height: float = 0, bold: bool = True
) -> Token:
    """Text on a disc, which widens if the text needs it."""
    height = max(height, size * LEADING)
    width = max(height, theme.typeface.width(text, size, bold) + size / (3 if bold else 5))

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        sheet.box([left, middle - height / 2, left + width, middle + height / 2], pen, height / 2)
        sheet.text((left + width / 2, middle), text, size, ink, bold)

    return Token(width, height, draw)


def rule_token(theme: Theme, number: str) -> Token:
    """The number by which the legend names a broken rule."""
    return disc_token(theme, number, theme.tiny, Pen(theme.unsafe_ink), theme.paper)


def picture_token(theme: Theme, icon: str, height: float, coat: str | None = None) -> Token:
    return _picture_token(load_picture(icon, coat, theme.grey), height)


def _picture_token(picture: Picture, height: float) -> Token:
    width = height * min(picture.aspect, WIDEST_PICTURE)
    half = width / picture.aspect / 2

    def draw(sheet: Sheet, left: float, middle: float) -> None:
        sheet.picture([left, middle - half, left + width, middle + half], picture)

    return Token(width, height, draw)


def actor_token(
    theme: Theme, actor: Character, height: float, count: int | None = None, tight: bool = False
) -> Token:
    """An actor's picture, or else its letters on a disc; then its badge, and before it a `count`.

    A `tight` one, for a slot, leaves its time or weight to the legend. So does a whole group its
    weight, which would be taken for a head-count.
    """
    if actor.picture:
        picture = picture_token(theme, actor.picture, actor.stature * height, actor.colour)
        figure = _at_foot(picture, height)  # a small one stands on the same ground
    else:
        size = max(theme.tiny, SYMBOL_SIZE * height)
        bold = height > 1.35 * size or len(actor.initials) == 1  # two bold letters are wide
        disc = max(DISC_SIZE * height, min(height, 1.45 * size))
        colour = grey(actor.colour or theme.line) if theme.grey else actor.colour or theme.line
        pen = Pen(mix(colour, "#ffffff", 0.5), mix(colour, DISC_INK, 0.55), 0.45)
        figure = disc_token(theme, actor.initials, size, pen, DISC_INK, disc, bold)
    parts = [figure]
    if badge := _badge(actor, tight or (count is not None and not actor.time)):
        words = text_token(theme, badge, max(theme.tiny, BADGE_SIZE * height), theme.ink)
        parts += [_at_foot(words, figure.height), space(1)]  # which ties it to the picture before
    if count is not None:
        beside = space(0.7 if tight else 1.5)
        words = text_token(theme, str(count), max(theme.small, COUNT_SIZE * height), theme.ink)
        parts = [beside, words, *parts, beside]
    return row(parts)


def _badge(actor: Character, tight: bool) -> str:
    """Its mark, and its time or weight: "2", "10" or "2 (10)"."""
    if tight or actor.mark == actor.time != "":
        return actor.mark
    amount = actor.time or actor.weight
    return f"{actor.mark} ({amount})" if actor.mark and amount else actor.mark or amount


def company(
    theme: Theme, cast: Cast, heads: Sequence[int], height: float | None, ink: str | None = None
) -> list[Token]:
    """Who is at one place: in pictures of this height or, without one, in letters."""
    if height is None:
        return [text_token(theme, symbol, theme.small, ink) for symbol in cast.symbols(heads)]
    tokens = []
    for actor, count in zip(cast.actors, heads):
        if count and cast.is_crowd and actor.count > 1:
            tokens.append(actor_token(theme, actor, height, count))
        elif count:
            one = actor_token(theme, actor, height, tight=cast.is_crowd and not actor.time)
            tokens += [one] * count
    return tokens


def boat_token(theme: Theme, cast: Cast, boat: int, width: float) -> Token:
    """A boat that reads at any size. Several differ in their sails, and then in their paint."""
    if (icon := cast.boats[boat].picture) != "boat":
        return picture_token(theme, icon, width * 1.2)
    wood = looks.wood(theme)
    paint = (wood, theme.paper)[boat // len(_RIGS) % 2]
    hull = Layer(_HULL, paint, wood, stroke_width=4.5)
    sails = [Layer(sail, "#ffffff", wood, stroke_width=5) for sail in _RIGS[boat % len(_RIGS)]]
    return _picture_token(Picture("sailing boat", 100, 100, (hull, *sails)), width)


def _at_foot(token: Token, height: float) -> Token:
    """At the foot of this height, if it is lower."""
    drop = max(0, height - token.height) / 2
    return Token(
        token.width, token.height + 2 * drop, lambda sheet, x, y: token.draw(sheet, x, y + drop)
    )
