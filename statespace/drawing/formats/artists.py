"""The Matplotlib artist for each kind of shape."""

from dataclasses import replace
from itertools import pairwise
from typing import Any
from unicodedata import bidirectional

import matplotlib
import numpy as np
from matplotlib import collections
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import IdentityTransform, Transform

from statespace.drawing.paper.curves import outlines, pad
from statespace.drawing.paper.formulas import FENCE, as_typed, runs
from statespace.drawing.paper.sheet import Box, Dots, Mesh, Shape, Sheet, Text
from statespace.drawing.paper.typeface import Typeface
from statespace.support.arrays import Array
from statespace.support.errors import InputError
from statespace.support.text import quote

SETS_ANY_SCRIPT = matplotlib.__version_info__ >= (3, 11)  # and so can set Arabic and Hebrew
# Text is measured without ligatures, and a PDF would embed its font a second time for them.
PLAIN_LETTERS: dict[str, Any] = {"fontfeatures": ["-liga"]} if SETS_ANY_SCRIPT else {}
ALIGNMENTS: dict[float, Any] = {0: "left", 0.5: "center", 1: "right"}
PIECES_TO_A_PATH = 300  # far quicker than a path for each piece, or one for them all
# The controls of the four quarters of a unit circle, clockwise from the top left.
_QUARTER = np.array([-1, -1 - 0.5523j, -0.5523 - 1j, -1j]) * 1j ** np.arange(4)[:, None]
QUARTERS = np.stack([_QUARTER.real, _QUARTER.imag], axis=-1)


def require_settable(sheet: Sheet) -> None:
    """Refuse text that runs from right to left, where Matplotlib cannot set it."""
    if SETS_ANY_SCRIPT:
        return
    for text in (shape.text for shape in sheet.shapes if isinstance(shape, Text)):
        if any(bidirectional(char) in ("R", "AL") for char in text):
            raise InputError(
                f"Matplotlib {matplotlib.__version__} would set {quote(text)} backwards; for "
                'right-to-left text, install Matplotlib 3.11 or later, or use engine="graphviz"'
            )


def runs_of(line: Text, typeface: Typeface) -> list[Text]:
    """A line's formulas and the words between them. Matplotlib sets each in fonts of their own."""
    if FENCE not in line.text:
        return [line]
    texts = [f"{FENCE}{run}{FENCE}" if math else run for run, math in runs(line.text)]
    widths = [typeface.width(text, line.size, line.bold) for text in texts]
    edges = line.anchor[0] - line.align * sum(widths) + np.cumsum([0, *widths])
    return [
        replace(line, text=text, align=0, points=np.column_stack([ends, line.points[:, 1]]))
        for text, ends in zip(texts, pairwise(edges))
    ]


class _Formula(TextArtist):
    """An SVG gets its outlines, since few readers have Matplotlib's fonts for mathematics."""

    def draw(self, renderer: RendererBase) -> None:
        with matplotlib.rc_context({"svg.fonttype": "path"}):
            super().draw(renderer)


def text_artist(shape: Text, font: FontProperties, transform: Transform) -> Artist:
    is_formula = FENCE in shape.text
    return (_Formula if is_formula else TextArtist)(
        *shape.anchor,
        as_typed(shape.text),
        color=shape.pen.fill,
        fontproperties=font,
        horizontalalignment=ALIGNMENTS[shape.align],
        transform=transform,
        parse_math=is_formula,
        usetex=False,
        **PLAIN_LETTERS,
    )


def pen_artist(shape: Shape, transform: Transform) -> Artist:
    pen = shape.pen
    paint: dict[str, Any] = {
        "facecolor": pen.fill or "none",
        "edgecolor": pen.stroke or "none",
        "linewidth": pen.width,
        "linestyle": (0, pen.dash) if pen.dash else "solid",
        "joinstyle": "round",
    }
    if isinstance(shape, Dots):
        marker = MarkerStyle(shape.marker)
        return collections.PathCollection(
            [marker.get_path().transformed(marker.get_transform())],
            [shape.size**2],
            offsets=shape.points,
            offset_transform=transform,
            transform=IdentityTransform(),
            **paint,
        )
    if isinstance(shape, Mesh):
        parts = np.array_split(shape.points, len(shape.points) // PIECES_TO_A_PATH + 1)
        paths = [_compound(part, closed=pen.fill is not None) for part in parts]
        return collections.PathCollection(paths, transform=transform, **paint)
    if isinstance(shape, Box):
        path = _rounded(shape.points, shape.radius)
    else:
        path = _compound(shape.points[None], closed=pen.fill is not None)
    patch = PathPatch(path, transform=transform, **paint)
    patch.set_snap(False)
    return patch


def _rounded(corners: Array, radius: float) -> Path:
    """A box whose corners are quarter circles, so that it can be a disc."""
    radius = min(radius, *np.ptp(corners, axis=0) / 2)
    centres = outlines(pad(corners, -radius))
    if not radius:
        return _compound(centres[None], closed=True)
    points = (centres[:, None] + radius * QUARTERS).reshape(-1, 2)
    codes = [Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4] * 4
    return Path(np.vstack([points, points[0]]), [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


def _compound(pieces: Array, closed: bool) -> Path:
    if closed:
        return Path.make_compound_path_from_polys(pieces)
    codes = np.full(pieces.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    return Path(pieces.reshape(-1, 2), codes.ravel())
