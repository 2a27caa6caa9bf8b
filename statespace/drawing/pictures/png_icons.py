"""Reads a PNG as a picture."""

import io

import numpy as np
from PIL import Image, ImageOps

from statespace.drawing.pictures.picture import Picture
from statespace.support.errors import InputError

MOST_PIXELS = 256  # along the longer side: sharp at 60 pt, and small enough for the page


def read_png(icon: str, content: bytes, grey: bool) -> Picture:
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
