"""A figure's colours and type. Roles differ in line or shape too, so greyscale loses nothing."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from statespace.puzzles import values
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import quote

if TYPE_CHECKING:
    from statespace.drawing.paper.typeface import Typeface

SMALLEST_TYPE, LARGEST_TYPE = 7.0, 72.0
USUAL_TYPE = 9.0
LEADING = 1.25  # a line's height, in type sizes

ORANGE, GREEN, PINK, SKY = "#e69f00", "#009e73", "#cc79a7", "#56b4e9"  # apart to the colour-blind
VIOLET, OLIVE, BROWN, SLATE = "#7b52ab", "#c9bb1c", "#8c6d31", "#7f8c99"


@dataclass(frozen=True)
class Pen:
    """How a shape is filled and stroked. Dashes are in stroke widths."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0.8
    dash: tuple[float, ...] = ()

    @property
    def dasharray(self) -> str:
        """As CSS takes it."""
        return " ".join(f"{length * self.width:g}" for length in self.dash) or "none"


@dataclass(frozen=True, kw_only=True)
class Theme:
    """The look of a figure. A colour is anything that Matplotlib takes as one.

    >>> Theme(accent="crimson", type_size=14).accent
    '#dc143c'

    Attributes:
        paper: The background. Tints are mixed with it, even if it is transparent.
        ink: The colour of text.
        muted: The colour of captions, and of the outlines of cards.
        line: The colour of crossings.
        accent: The colour of the marked solution.
        unsafe: The colour of unsafe states, and of the crossings into them.
        water: The colour of the river.
        land: The colour of its banks.
        paths: The colours of the marked solutions after the first.
        palette: The colours of highlights, and of the kinds that `color` tells apart.
        ramp: The colours of numbers, from the least to the most.
        type_size: The size of text in points, from 7 to 72. Titles are larger, and labels smaller.
        font: The name of a font family, or the path of a font file.
        transparent: Whether to leave the background unpainted.
        grey: Whether pictures lose their colours.

    Raises:
        InputError: If a colour cannot be read, or the type size is out of range.
    """

    paper: str = "#ffffff"
    ink: str = "#1f2933"
    muted: str = "#5a6673"
    line: str = "#8794a1"
    accent: str = "#0a67ad"
    unsafe: str = "#d1541c"
    water: str = "#b5dcf4"
    land: str = "#fcf8ec"
    paths: tuple[str, ...] = (ORANGE, GREEN, PINK, ink, SKY, VIOLET, BROWN)
    palette: tuple[str, ...] = (ORANGE, GREEN, PINK, SKY, VIOLET, OLIVE, BROWN, SLATE)
    ramp: tuple[str, ...] = ("#fffbe0", "#fde28a", "#f9b25c", "#ec7f62", "#c4609a")
    type_size: float = USUAL_TYPE
    font: str | None = None
    transparent: bool = False
    grey: bool = False

    def __post_init__(self) -> None:
        for field in fields(self):
            with within(field.name):
                value = _read_field(field.name, getattr(self, field.name))
            object.__setattr__(self, field.name, value)

    @staticmethod
    def named(name: str) -> Theme:
        """A built-in theme, to use as it is or to vary with `dataclasses.replace`.

        >>> from dataclasses import replace
        >>> slide = replace(Theme.named("dark"), type_size=14)

        Args:
            name: "light", "dark" or "print" (black and white).

        Returns:
            The theme.

        Raises:
            InputError: If there is no theme of that name.
        """
        return THEMES[one_of("theme", name, THEMES)]

    @cached_property
    def typeface(self) -> Typeface:
        """What measures text in the font."""
        from statespace.drawing.paper.typeface import Typeface

        return Typeface.of(self.font)

    @property
    def scale(self) -> float:
        """How much larger than usual the type is. Strokes and gaps grow with it."""
        return self.type_size / USUAL_TYPE

    @property
    def title_size(self) -> float:
        """The type size of a title."""
        return self.type_size * 1.45

    @property
    def small(self) -> float:
        """The type size of labels and the legend."""
        return max(SMALLEST_TYPE, self.type_size * 8 / 9)

    @property
    def tiny(self) -> float:
        """The type size of the numbers beside pictures."""
        return max(SMALLEST_TYPE, self.type_size * 7 / 9)

    @property
    def ground(self) -> str | None:
        """The colour that the page is painted with, or `None` if it is transparent."""
        return None if self.transparent else self.paper

    @property
    def pale(self) -> str:
        """The colour of a panel that differs only a little from the paper."""
        return mix(self.paper, self.line, 0.11)

    @property
    def unsafe_ink(self) -> str:
        """The colour of text about unsafe states."""
        return mix(self.unsafe, self.ink, 0.22)


@lru_cache(maxsize=1024)
def mix(first: str, second: str, share: float) -> str:
    """The colour that is this share of the way from the first to the second."""
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def shade(theme: Theme, fraction: float) -> str:
    """The colour at a fraction, from 0 to 1, of the theme's ramp."""
    place = fraction * (len(theme.ramp) - 1)
    below = int(place)
    return mix(theme.ramp[below], theme.ramp[min(below + 1, len(theme.ramp) - 1)], place - below)


def ink_on(theme: Theme, fill: str) -> str:
    """The theme's ink or its paper, whichever reads better on a fill."""
    return max(theme.ink, theme.paper, key=lambda ink: abs(lightness(ink) - lightness(fill)))


@lru_cache(maxsize=1024)
def lightness(colour: str) -> float:
    """From 0 to 255, with the weights that television gives red, green and blue."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


def grey(colour: str) -> str:
    """The grey that is as light."""
    return "#" + f"{round(lightness(colour)):02x}" * 3


def _read_field(name: str, value: object) -> object:
    match name:
        case "transparent" | "grey":
            return values.flag(value)
        case "font":
            return None if value is None else str(value)
        case "type_size":
            if not SMALLEST_TYPE <= (size := float(values.amount(value))) <= LARGEST_TYPE:
                raise InputError(f"must be from 7 to 72 points, but is {quote(value)}")
            return size
        case "paths" | "palette" | "ramp":
            if not (colours := values.several(value)):
                raise InputError("expected at least one colour")
            return tuple(map(_colour, colours))
    return _colour(value)


def _colour(value: object) -> str:
    """As "#rrggbb". The built-in themes are written so, and need no Matplotlib."""
    if isinstance(value, str) and re.fullmatch("#[0-9a-f]{6}", value):
        return value
    from matplotlib.colors import to_hex

    try:
        return to_hex(value)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        raise InputError(
            f'expected a colour, like "teal" or "#0a67ad", not {quote(value)}'
        ) from None


THEMES = {
    "light": Theme(),
    "dark": Theme(
        paper="#161b22",
        ink="#e8edf2",
        muted="#a3afbc",
        line="#7d8a98",
        accent="#62b8ff",
        unsafe="#ff8f57",
        water="#22597f",
        land="#4b5563",
        paths=("#f5b93a", "#3ecf9f", "#eb9bc7", "#e8edf2", "#a5e3f7", "#b392f0", "#c9a66b"),
        ramp=("#262c4a", "#45397a", "#7d3f86", "#b04a6c", "#c9702e"),
    ),
    "print": Theme(
        ink="#000000",
        muted="#404040",
        line="#707070",
        accent="#000000",
        unsafe="#303030",
        water="#dedede",
        land="#ffffff",
        paths=("#606060", "#000000", "#808080"),
        palette=("#000000", "#b0b0b0", "#585858", "#dcdcdc", "#2c2c2c", "#848484"),
        ramp=("#ffffff", "#8a8a8a"),
        grey=True,
    ),
}
