"""The fonts that are installed, and which of them suit a language."""

import logging
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from tempfile import TemporaryDirectory

import matplotlib
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager

from statespace.support.errors import InputError, one_of

DEFAULT = "DejaVu Sans"  # ships with Matplotlib, so figures are the same everywhere
SEES_EVERY_FACE = matplotlib.__version_info__ >= (3, 11)  # of a .ttc file, and not just the first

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


def region_of(language: str) -> str:
    return next(name for name, (codes, _) in REGIONS.items() if re.fullmatch(codes, language, re.I))


def family_of(font: str) -> str:
    """The family of a font given by name or as a file."""
    if not os.path.isfile(font):
        return one_of("font", font, installed_families(_home_of(font) or SIMPLIFIED))
    try:
        fontManager.addfont(font)
        return font_manager.get_font(font).family_name
    except (OSError, RuntimeError):
        raise InputError(f"{font} is not a font that Matplotlib can use") from None


def file_of(family: str, bold: bool = False) -> str:
    wanted = FontProperties(family=[family], style="normal", weight="bold" if bold else "normal")
    return fontManager.findfont(wanted, fallback_to_default=False)


@cache
def glyphs(family: str) -> frozenset[int]:
    with quiet_fonts(), suppress(OSError, RuntimeError, ValueError):
        return frozenset(font_manager.get_font(file_of(family)).get_charmap())
    return frozenset()


@cache
def is_truetype(family: str) -> bool:
    """Whether its outlines are TrueType's. Those of Noto Sans CJK and most .otf files are not."""
    font = font_manager.get_font(fontManager.findfont(FontProperties(family=[family])))
    table = font.get_sfnt_table("maxp")
    return table is not None and table["version"] == (1, 0)


@cache
def installed_families(region: str) -> list[str]:
    """The usable families, the best for this region first. Matplotlib's list misses newer fonts."""
    known = {font.fname for font in fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)
    if not SEES_EVERY_FACE:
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
