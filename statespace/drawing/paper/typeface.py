"""Measures text and breaks it into lines, in installed fonts that really have its glyphs."""

import logging
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from math import ceil
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self
from unicodedata import bidirectional, category

import matplotlib
from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.mathtext import MathTextParser

from statespace.drawing.paper.formulas import FENCE, SPACE, runs
from statespace.support.errors import InputError, one_of
from statespace.support.text import quote

DEFAULT = "DejaVu Sans"  # ships with Matplotlib, so figures are the same everywhere
# Before, it sets Arabic and Hebrew backwards, and sees only the first face of a .ttc file.
SETS_ANY_SCRIPT = matplotlib.__version_info__ >= (3, 11)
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

# One Chinese character has different forms in different regions. For each region: the languages
# that are written there, and what the names of its fonts hold.
SIMPLIFIED = "simplified"
REGIONS = {
    "hong kong": (r"zh.*[-_](HK|MO)|yue", r"\bHK\b"),
    "traditional": (r"zh[-_](Hant|TW).*", r"\b(TC|TW)\b|JhengHei|MingLiU"),
    "japan": (r"ja([-_].*)?", r"\bJP\b|Hiragino(?!.*GB)|Meiryo|Yu Gothic|IPA"),
    "korea": (r"ko([-_].*)?", r"\bKR\b|Malgun|Nanum|Gothic Neo"),
    SIMPLIFIED: (r".*", r"\b(SC|CN|GB)\b|YaHei|SimHei|SimSun|WenQuanYi"),
}


class Typeface(NamedTuple):
    """A font, with fallbacks for the characters that it lacks.

    Attributes:
        family: the name of the font.
        region: whose forms of Chinese characters the fallbacks should have. All are equally wide.
    """

    family: str = DEFAULT
    region: str = SIMPLIFIED

    @classmethod
    def of(cls, font: str | None) -> Self:
        """For a font that is given by its name or as a file."""
        if not font:
            return cls()
        if not os.path.isfile(font):
            return cls(one_of("font", font, _installed(_home_of(font) or SIMPLIFIED)))
        try:
            fontManager.addfont(font)
            return cls(get_font(font).family_name)
        except (OSError, RuntimeError):
            raise InputError(f"{font} is not a font that Matplotlib can use") from None

    def for_language(self, code: str) -> Self:
        regions = (name for name, (codes, _) in REGIONS.items() if re.fullmatch(codes, code, re.I))
        return self._replace(region=next(regions))

    @property
    def math_style(self) -> str:
        """The set of Matplotlib's fonts for formulas that suits the family."""
        if self.family == DEFAULT:
            return "dejavusans"
        return "stixsans" if "Sans" in self.family else "stix"

    def families(self, text: str) -> list[str]:
        """Those that a text needs, in the order to try them."""
        first = [*dict.fromkeys([self.family, DEFAULT])]
        needed = {_provider(self, char) for char in text} - {None, *first}
        if not needed:  # which spares the search for installed fonts
            return first
        return first + [family for family in _installed(self.region) if family in needed]

    def properties(self, text: str, size: float, bold: bool = False) -> FontProperties:
        """For Matplotlib to set a text with. One that it would set backwards is refused."""
        if not SETS_ANY_SCRIPT and any(bidirectional(char) in ("R", "AL") for char in text):
            raise InputError(
                f"Matplotlib {matplotlib.__version__} would set {quote(text)} backwards; for "
                'right-to-left text, install Matplotlib 3.11 or later, or use engine="graphviz"'
            )
        return FontProperties(
            family=[*self.families(text), "sans-serif"],  # for SVG viewers that have no other
            style="normal",
            weight="bold" if bold else "normal",
            size=size,
            math_fontfamily=self.math_style,
        )

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """Of one line, in points."""
        return _length(self, text, bold) * size * HINTING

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
        if missing := sorted(char for char in set(text) if not _provider(self, char)):
            warnings.warn(
                f"no installed font has {' '.join(missing[:8])}; install one that "
                "does, such as Noto Sans (on Debian, fonts-noto-core; for Chinese, "
                "fonts-noto-cjk; for emoji, fonts-symbola), or pick one with font=",
                stacklevel=4,
            )


@lru_cache(maxsize=4096)
def _length(typeface: Typeface, text: str, bold: bool) -> float:
    """A line's width, in type sizes."""
    style = typeface.math_style
    return sum(
        _formula_size(run, style)[0] if math else sum(_advance(typeface, c, bold) for c in run)
        for run, math in runs(text)
    )


@cache
def _advance(typeface: Typeface, char: str, bold: bool) -> float:
    """A character's width, in type sizes."""
    if not (family := _provider(typeface, char)):
        return MISSING_WIDTH
    with quiet_fonts():
        font = _font(family, bold)
        font.set_size(100, 72)
        glyph = font.load_char(ord(char), LoadFlags.NO_HINTING)
        return glyph.linearHoriAdvance / 2**16 / 100  # FreeType's fixed point, at size 100


@lru_cache(maxsize=1024)
def _formula_size(formula: str, style: str) -> tuple[float, float]:
    """Its width and height, in type sizes."""
    if foreign := [char for char in formula if ord(char) not in _glyphs(DEFAULT)]:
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


@cache
def _provider(typeface: Typeface, char: str) -> str | None:
    """The family that draws a character: the typeface's own if it can."""
    if char in ("\n", "\t", FENCE, SPACE) or category(char) == "Cf":  # these need no glyph
        return typeface.family
    for family in typeface.family, DEFAULT:
        if ord(char) in _glyphs(family):
            return family
    return next((it for it in _installed(typeface.region) if ord(char) in _glyphs(it)), None)


def _font(family: str, bold: bool = False) -> FT2Font:
    wanted = FontProperties(family=[family], style="normal", weight="bold" if bold else "normal")
    return get_font(fontManager.findfont(wanted, fallback_to_default=False))


@cache
def _glyphs(family: str) -> frozenset[int]:
    with quiet_fonts(), suppress(OSError, RuntimeError, ValueError):
        return frozenset(_font(family).get_charmap())
    return frozenset()


@cache
def is_truetype(family: str) -> bool:
    """Whether its outlines are TrueType's. Those of Noto Sans CJK and most .otf files are not."""
    table = get_font(fontManager.findfont(FontProperties(family=[family]))).get_sfnt_table("maxp")
    return table is not None and table["version"] == (1, 0)


@cache
def _installed(region: str) -> list[str]:
    """The usable families, the best for this region first. Matplotlib's list misses newer fonts."""
    known = {font.fname for font in fontManager.ttflist}
    for path in sorted(set(findSystemFonts()) - known):
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)
    if not SETS_ANY_SCRIPT:
        _unpack_faces(region)

    def preference(family: str) -> tuple[bool, bool, bool, str]:
        is_foreign = _home_of(family) not in (region, None)
        return is_foreign, not _is_sans(family), _home_of(family) is None, family

    names = {font.name for font in fontManager.ttflist}
    # Matplotlib cannot draw coloured emoji, and Last Resort has a box for every character.
    usable = (n for n in names if "Color" not in n and "LastResort" not in n.replace(" ", ""))
    return sorted(usable, key=preference)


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


def _home_of(family: str) -> str | None:
    """The region that a font was made for, if its name tells."""
    return next((name for name, (_, words) in REGIONS.items() if re.search(words, family)), None)


def _is_sans(family: str) -> bool:
    return bool(re.search("Sans|Hei|Gothic|PingFang", family)) and "Mono" not in family


def _unpack_faces(region: str) -> None:
    """Where a .ttc file begins with another region's face, give ours a file of its own."""
    from fontTools.ttLib import TTCollection

    for font in list(fontManager.ttflist):
        is_foreign = _home_of(font.name) not in (region, None)
        if not (is_foreign and _is_sans(font.name) and font.fname.lower().endswith(".ttc")):
            continue
        with TTCollection(font.fname, lazy=True) as faces:
            for face in faces:
                family, style, name = map(face["name"].getDebugName, (1, 2, 6))
                if _home_of(family) == region and _is_sans(family) and font.weight in (400, 700):
                    face.recalcBBoxes = face.recalcTimestamp = False
                    face.save(file := os.path.join(_scratch().name, f"{name}-{style}.otf"), None)
                    fontManager.addfont(file)


@cache
def _scratch() -> TemporaryDirectory[str]:
    """A folder that lasts as long as the program."""
    return TemporaryDirectory(prefix="statespace-", ignore_cleanup_errors=True)
