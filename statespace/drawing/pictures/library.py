"""Finds pictures: the built-in ones by name, and users' own by path."""

import io
import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from statespace.drawing.pictures.picture import Picture
from statespace.drawing.pictures.svg_icons import read_svg
from statespace.support.errors import InputError, one_of, within

MOST_BYTES = 5_000_000
MOST_PIXELS = 256  # along a PNG's longer side: sharp at 60 pt, and small enough for the page
BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("svg").glob("*.svg"))}
# Clothes for couples. Neighbours differ in lightness too, so they stay apart in grey.
COATS = ("#3d8fd6", "#f6c445", "#d9534f", "#8fd6b4", "#9467bd", "#f5b5d0", "#8c6d4f", "#e8ecef")


def load_picture(icon: str, coat: str | None = None, grey: bool = False) -> Picture:
    """A built-in picture by its name, or an SVG or PNG file by its path.

    `coat` is a colour for its clothes, as "#rrggbb".
    """
    if not icon.lower().endswith((".svg", ".png")):
        with within("icon"):
            return _load(one_of("picture", icon, BUILT_IN), 0, coat, grey)
    with within(icon):
        try:
            return _load(icon, os.path.getmtime(icon), coat, grey)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None


@lru_cache(maxsize=256)
def _load(icon: str, modified: float, coat: str | None, grey: bool) -> Picture:
    """`modified` is only for the cache, so that a notebook sees a file that has been redrawn."""
    path = BUILT_IN.get(icon, Path(icon))
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise InputError(f"the file is too large; the limit is {MOST_BYTES:,} bytes")
    if path.suffix.lower() == ".png":
        return _read_png(icon, content, grey)
    picture = read_svg(icon, content)
    picture = replace(picture, coat=coat or picture.coat)
    return picture.in_greys() if grey else picture


def _read_png(icon: str, content: bytes, grey: bool) -> Picture:
    try:
        image = _as_shown(Image.open(io.BytesIO(content), formats=["PNG"]))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError("the file is not a PNG that can be read") from None
    image.thumbnail((MOST_PIXELS, MOST_PIXELS))
    png = io.BytesIO()
    image.convert("LA" if grey else "RGBA").save(png, "PNG", icc_profile=None)
    return Picture(icon, image.width, image.height, png=png.getvalue())


def _as_shown(image: Image.Image) -> Image.Image:
    """The right way up, with eight bits for each of red, green, blue and opacity."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        levels = np.asarray(image)
        opaque = levels != image.info.get("transparency")
        image = Image.fromarray(np.dstack([levels >> 8, opaque * 255]).astype(np.uint8))
    return image.convert("RGBA")
