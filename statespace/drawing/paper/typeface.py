"""Measures text and breaks it into lines, in fonts that really have its glyphs."""

import logging
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from unicodedata import category

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import LoadFlags

from statespace.support.errors import InputError, one_of

DEFAULT = "DejaVu Sans"  # ships with Matplotlib, so figures are the same everywhere
MISSING_WIDTH = 1.2  # in type sizes, of the box that stands for a character that no font has
HINTING = 1.03  # a renderer's hinting widens text a little

# A line may break after a space, and on either side of a Chinese or Japanese character; but
# never after opening punctuation, nor before closing punctuation.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "（【《〈「『“‘(\\[", "，。、；：！？）】》〉」』”’…·%,.;:!?)\\]"
_BREAK = re.compile(
    f"(?<= )(?! )|(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![{_OPENING}\xa0])(?![{_CLOSING} \xa0])"
)


class Typeface:
    """A font, with fallbacks for the characters that it lacks."""

    def __init__(self, font: str | None = None) -> None:
        self.family = _family(font) if font else DEFAULT

    def families(self, text: str) -> list[str]:
        """Those that a text needs, in the order to try them."""
        needed = {_provider(self.family, char) for char in text}
        first = dict.fromkeys([self.family, DEFAULT])
        fallbacks = [family for family in needed if family and family not in first]
        return [*first, *sorted(fallbacks, key=_preference)]

    def properties(self, text: str, size: float, bold: bool = False) -> FontProperties:
        # The generic family is for SVG viewers that have none of the others.
        families, weight = [*self.families(text), "sans-serif"], "bold" if bold else "normal"
        return FontProperties(family=families, style="normal", weight=weight, size=size)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """Of one line, in points."""
        return _length(self.family, text, bold) * size * HINTING

    def widest(self, lines: Iterable[str], size: float, bold: bool = False) -> float:
        return max((self.width(line, size, bold) for line in lines), default=0)

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Lines no wider than `width`. A word is only split if it is wider than that."""
        lines = []
        for paragraph in text.replace("\t", " ").split("\n"):
            line, used = "", 0.0
            for word in _BREAK.split(paragraph):
                whole = self.width(word.rstrip(" "), size, bold) <= width
                for piece in [word] if whole else word:
                    if line and used + self.width(piece.rstrip(" "), size, bold) > width + 1e-6:
                        lines.append(line.rstrip(" "))
                        line, used = "", 0.0
                    line, used = line + piece, used + self.width(piece, size, bold)
            lines.append(line.rstrip(" "))
        return lines

    def warn_of_missing(self, text: str) -> None:
        if missing := sorted(char for char in set(text) if not _provider(self.family, char)):
            warnings.warn(
                f"no installed font has {' '.join(missing[:8])}; install one that "
                "does, such as Noto Sans (on Debian, fonts-noto-core; for Chinese, "
                "fonts-wqy-microhei; for emoji, fonts-symbola), or pick one with font=",
                stacklevel=4,
            )


@contextmanager
def quiet_fonts() -> Iterator[None]:
    """Hold back Matplotlib's line for each missing glyph or bold face; we say it once."""
    log = logging.getLogger("matplotlib.font_manager")
    was_disabled, log.disabled = log.disabled, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            yield
    finally:
        log.disabled = was_disabled


@cache
def _provider(family: str, char: str) -> str | None:
    """The family that draws a character: this one if it can."""
    if char in "\n\t" or category(char) == "Cf" or ord(char) in _glyphs(family):
        return family
    if ord(char) in _glyphs(DEFAULT):
        return DEFAULT
    return next((other for other in _installed_families() if ord(char) in _glyphs(other)), None)


@lru_cache(maxsize=4096)
def _length(family: str, text: str, bold: bool) -> float:
    """A line's width, in type sizes."""
    return sum(_advance(family, char, bold) for char in text)


@cache
def _advance(family: str, char: str, bold: bool) -> float:
    """A character's width, in type sizes."""
    provider = _provider(family, char)
    if not provider:
        return MISSING_WIDTH
    with quiet_fonts():
        font = font_manager.get_font(_file(provider, bold))
        font.set_size(100, 72)
        glyph = font.load_char(ord(char), LoadFlags.NO_HINTING)
        return glyph.linearHoriAdvance / 2**16 / 100  # FreeType's fixed point, at size 100


def _file(family: str, bold: bool = False) -> str:
    wanted = FontProperties(family=[family], style="normal", weight="bold" if bold else "normal")
    return fontManager.findfont(wanted, fallback_to_default=False)


def _family(font: str) -> str:
    """The family of a font given by name or as a file."""
    if not os.path.isfile(font):
        return one_of("font", font, _installed_families())
    try:
        fontManager.addfont(font)
        return font_manager.get_font(font).family_name
    except (OSError, RuntimeError):
        raise InputError(f"{font} is not a font that Matplotlib can use") from None


@cache
def _installed_families() -> list[str]:
    """The usable families, best first. Matplotlib's own list misses newer fonts."""
    known = {font.fname for font in fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)
    names = {font.name for font in fontManager.ttflist}
    # Matplotlib cannot draw coloured emoji, and Last Resort has a box for every character.
    usable = (n for n in names if "Color" not in n and "LastResort" not in n.replace(" ", ""))
    return sorted(usable, key=_preference)


def _preference(family: str) -> tuple[bool, str]:
    """Sans-serif families come first."""
    return "Sans" not in family and "Hei" not in family, family


@cache
def _glyphs(family: str) -> frozenset[int]:
    with quiet_fonts(), suppress(OSError, RuntimeError, ValueError):
        return frozenset(font_manager.get_font(_file(family)).get_charmap())
    return frozenset()
