"""A sheet's shapes as Matplotlib artists, in axes whose unit is a point."""

from collections import defaultdict
from functools import cache
from typing import Any
from unicodedata import bidirectional

import matplotlib
import numpy as np
from matplotlib import collections
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import IdentityTransform, TransformedPath

from statespace.drawing.formats.picture_artists import add_pictures
from statespace.drawing.paper.sheet import POINTS, Box, Dots, Mesh, Pictured, Shape, Sheet, Text
from statespace.drawing.paper.theme import SMALLEST_TYPE
from statespace.support.arrays import Array
from statespace.support.errors import InputError
from statespace.support.progress import progress
from statespace.support.text import quote

SETS_ANY_SCRIPT = matplotlib.__version_info__ >= (3, 11)  # and so can set Arabic and Hebrew
# Text is measured without ligatures, and a PDF would embed its font a second time for them.
PLAIN_LETTERS: dict[str, Any] = {"fontfeatures": ["-liga"]} if SETS_ANY_SCRIPT else {}
ALIGNMENTS: dict[float, Any] = {0: "left", 0.5: "center", 1: "right"}
PIECES_TO_A_PATH = 300  # far quicker than a path for each piece, or one for them all


def add_shapes(ax: Axes, sheet: Sheet) -> None:
    """Later shapes lie on earlier ones. Equal pictures are drawn together, where the last is."""
    _require_settable(sheet)
    drawn: list[tuple[Shape, Artist]] = []
    pictures = defaultdict(list)
    frame = TransformedPath(Path.unit_rectangle(), ax.transAxes)  # or each would make its own
    font = cache(sheet.typeface.properties)
    for order, shape in enumerate(progress(sheet.shapes, "drawing")):
        level = 1 + order / len(sheet.shapes)  # its z-order
        if isinstance(shape, Pictured):
            pictures[shape.picture, shape.mirrored].append((shape.points, level))
            continue
        if isinstance(shape, Text):
            artist = _text_artist(shape, font(shape.text, shape.size, shape.bold))
        else:
            artist = _pen_artist(shape, ax)
        artist.set_gid(shape.name)
        artist.set_clip_path(frame)
        if isinstance(artist, collections.Collection):
            ax.add_collection(artist, autolim=False)
        else:
            ax.add_artist(artist)
        _settle(artist, level)
        drawn.append((shape, artist))
    for (picture, mirrored), copies in pictures.items():
        corners, levels = zip(*copies)
        for artist in add_pictures(ax, picture, np.array(corners), mirrored):
            _settle(artist, levels[-1])
    ax.add_artist(_Proportion(drawn))


def _require_settable(sheet: Sheet) -> None:
    """Refuse text that runs from right to left, where Matplotlib cannot set it."""
    if SETS_ANY_SCRIPT:
        return
    for text in (shape.text for shape in sheet.shapes if isinstance(shape, Text)):
        if any(bidirectional(char) in ("R", "AL") for char in text):
            raise InputError(
                f"Matplotlib {matplotlib.__version__} would set {quote(text)} backwards; for "
                'right-to-left text, install Matplotlib 3.11 or later, or use engine="graphviz"'
            )


def _settle(artist: Artist, level: float) -> None:
    artist.set_zorder(level)
    artist.set_clip_on(False)
    artist.set_in_layout(False)


class _Proportion(Artist):
    """Keeps type and strokes in proportion if the axes are resized later, as by a window.

    Type stays legible, though, even if it then crowds the drawing.
    """

    zorder = 0

    def __init__(self, drawn: list[tuple[Shape, Any]]) -> None:
        super().__init__()
        self.drawn, self.scale = drawn, 1.0
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes) and self.figure is not None
        scale = self.axes.bbox.width / np.ptp(self.axes.get_xlim()) * POINTS / self.figure.dpi
        if abs(scale / self.scale - 1) < 0.005:
            return
        self.scale = scale
        for shape, artist in self.drawn:
            if isinstance(shape, Text):
                artist.set_fontsize(max(SMALLEST_TYPE, shape.size * scale))
            else:
                artist.set_linewidth(shape.pen.width * scale)
            if isinstance(shape, Dots):
                artist.set_sizes([(shape.size * scale) ** 2])


def _text_artist(shape: Text, font: FontProperties) -> Artist:
    return TextArtist(
        *shape.anchor,
        shape.text,
        color=shape.pen.fill,
        fontproperties=font,
        horizontalalignment=ALIGNMENTS[shape.align],
        parse_math=False,
        usetex=False,
        **PLAIN_LETTERS,
    )


def _pen_artist(shape: Shape, ax: Axes) -> Artist:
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
            offset_transform=ax.transData,
            transform=IdentityTransform(),
            **paint,
        )
    if isinstance(shape, Mesh):
        parts = np.array_split(shape.points, len(shape.points) // PIECES_TO_A_PATH + 1)
        paths = [_compound(part, closed=pen.fill is not None) for part in parts]
        return collections.PathCollection(paths, transform=ax.transData, **paint)
    if isinstance(shape, Box):
        outline = BoxStyle.Round(0, shape.radius) if shape.radius else BoxStyle.Square(0)
        (left, top), (right, bottom) = shape.points
        path = outline(left, top, right - left, bottom - top, 1)
    else:
        path = _compound(shape.points[None], closed=pen.fill is not None)
    patch = PathPatch(path, **paint)
    patch.set_snap(False)
    return patch


def _compound(pieces: Array, closed: bool) -> Path:
    if closed:
        return Path.make_compound_path_from_polys(pieces)
    codes = np.full(pieces.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    return Path(pieces.reshape(-1, 2), codes.ravel())
