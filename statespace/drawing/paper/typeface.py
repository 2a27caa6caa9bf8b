"""Measures text and breaks it into lines, in fonts that really have its glyphs."""

import re
import warnings
from collections.abc import Iterable
from copy import copy
from functools import cache, lru_cache
from math import ceil
from typing import Self
from unicodedata import category

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import LoadFlags
from matplotlib.mathtext import MathTextParser

from statespace.drawing.paper.fonts import (
    DEFAULT,
    SIMPLIFIED,
    family_of,
    file_of,
    glyphs,
    installed_families,
    quiet_fonts,
    region_of,
)
from statespace.drawing.paper.formulas import FENCE, SPACE, runs
from statespace.support.errors import InputError
from statespace.support.text import quote

MISSING_WIDTH = 1.2  # in type sizes, of the box that stands for a character that no font has
HINTING = 1.03  # a renderer's hinting widens text a little
AFTER_FORMULA = 0.1  # in type sizes: a slanted letter leans out of its width
TALLEST_FORMULA = 1.6  # in type sizes, that one line has room for

# A line may break after a space, and on either side of a Chinese or Japanese character; but
# never after opening punctuation, nor before closing punctuation.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "（【《〈「『“‘(\\[", "，。、；：！？）】》〉」』”’…·%,.;:!?)\\]"
_BREAK = re.compile(
    f"(?<= )(?! )|(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![{_OPENING}\xa0])(?![{_CLOSING} \xa0])"
)
_UNBREAKABLE = re.compile(f"{FENCE}.*?{FENCE}|.")  # a formula, or one character


class Typeface:
    """A font, with fallbacks for the characters that it lacks.

    Attributes:
        region: whose forms of Chinese characters the fallbacks should have. All are equally wide.
        math_style: the set of Matplotlib's fonts for formulas that suits the family.
    """

    def __init__(self, font: str | None = None) -> None:
        self.family, self.region = family_of(font) if font else DEFAULT, SIMPLIFIED
        other_style = "stixsans" if "Sans" in self.family else "stix"
        self.math_style = "dejavusans" if self.family == DEFAULT else other_style

    def for_language(self, code: str) -> Self:
        other = copy(self)
        other.region = region_of(code)
        return other

    def families(self, text: str) -> list[str]:
        """Those that a text needs, in the order to try them."""
        first = [*dict.fromkeys([self.family, DEFAULT])]
        needed = {_provider(self.family, char, self.region) for char in text} - {None, *first}
        if not needed:  # which spares the search for installed fonts
            return first
        return first + [family for family in installed_families(self.region) if family in needed]

    def properties(self, text: str, size: float, bold: bool = False) -> FontProperties:
        return FontProperties(
            family=[*self.families(text), "sans-serif"],  # for SVG viewers that have no other
            style="normal",
            weight="bold" if bold else "normal",
            size=size,
            math_fontfamily=self.math_style,
        )

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """Of one line, in points."""
        return _length(self.family, self.math_style, text, bold) * size * HINTING

    def widest(self, lines: Iterable[str], size: float, bold: bool = False) -> float:
        return max((self.width(line, size, bold) for line in lines), default=0)

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Lines no wider than `width`. A word is only split if it is wider than that."""
        lines = []
        for paragraph in text.replace("\t", " ").split("\n"):
            line, used = "", 0.0
            for word in _BREAK.split(paragraph):
                whole = self.width(word.rstrip(" "), size, bold) <= width
                for piece in [word] if whole else _UNBREAKABLE.findall(word):
                    if line and used + self.width(piece.rstrip(" "), size, bold) > width + 1e-6:
                        lines.append(line.rstrip(" "))
                        line, used = "", 0.0
                    line, used = line + piece, used + self.width(piece, size, bold)
            lines.append(line.rstrip(" "))
        gaps = [[""] * self.headroom(line) for line in lines]
        return [row for line, gap in zip(lines, gaps) for row in (*gap, line, *gap)]

    def headroom(self, line: str) -> int:
        """How many empty lines a tall formula, such as a sum, needs above it and below."""
        if FENCE not in line:
            return 0
        tallest = max(_formula_size(run, self.math_style)[1] for run, math in runs(line) if math)
        return ceil((tallest / TALLEST_FORMULA - 1) / 2)

    def warn_of_missing(self, text: str) -> None:
        if missing := sorted(char for char in set(text) if not _provider(self.family, char)):
            warnings.warn(
                f"no installed font has {' '.join(missing[:8])}; install one that "
                "does, such as Noto Sans (on Debian, fonts-noto-core; for Chinese, "
                "fonts-noto-cjk; for emoji, fonts-symbola), or pick one with font=",
                stacklevel=4,
            )


@cache
def _provider(family: str, char: str, region: str = SIMPLIFIED) -> str | None:
    """The family that draws a character: this one if it can."""
    if char in ("\n", "\t", FENCE, SPACE) or category(char) == "Cf" or ord(char) in glyphs(family):
        return family
    if ord(char) in glyphs(DEFAULT):
        return DEFAULT
    return next((other for other in installed_families(region) if ord(char) in glyphs(other)), None)


@lru_cache(maxsize=4096)
def _length(family: str, math_style: str, text: str, bold: bool) -> float:
    """A line's width, in type sizes."""
    return sum(
        _formula_size(run, math_style)[0] if math else sum(_advance(family, c, bold) for c in run)
        for run, math in runs(text)
    )


@cache
def _advance(family: str, char: str, bold: bool) -> float:
    """A character's width, in type sizes."""
    provider = _provider(family, char)
    if not provider:
        return MISSING_WIDTH
    with quiet_fonts():
        font = font_manager.get_font(file_of(provider, bold))
        font.set_size(100, 72)
        glyph = font.load_char(ord(char), LoadFlags.NO_HINTING)
        return glyph.linearHoriAdvance / 2**16 / 100  # FreeType's fixed point, at size 100


@lru_cache(maxsize=1024)
def _formula_size(formula: str, style: str) -> tuple[float, float]:
    """Its width and height, in type sizes."""
    if foreign := [char for char in formula if ord(char) not in glyphs(DEFAULT)]:
        raise InputError(f"math: a formula cannot hold {foreign[0]}; write it outside the $ signs")
    font = FontProperties(size=100, math_fontfamily=style)
    try:
        width, height, *_ = MathTextParser("path").parse(f"${formula}$", 72, font)
    except (ValueError, RecursionError):
        raise InputError(
            f"math: Matplotlib cannot set the formula {quote(f'${formula}$')}; "
            "for a dollar sign, write \\$"
        ) from None
    return width / 100 + AFTER_FORMULA, height / 100
