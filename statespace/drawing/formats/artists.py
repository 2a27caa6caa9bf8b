"""The Matplotlib artist for each kind of shape."""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any
from unicodedata import bidirectional

import matplotlib
import numpy as np
from matplotlib import collections
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import IdentityTransform, Transform

from statespace.drawing.formats.svg_groups import is_svg
from statespace.drawing.paper.formulas import FENCE, as_typed, runs
from statespace.drawing.paper.sheet import Box, Dots, Mesh, Shape, Sheet, Text
from statespace.drawing.paper.theme import Pen
from statespace.drawing.paper.typeface import Typeface
from statespace.support.arrays import Array
from statespace.support.errors import InputError
from statespace.support.text import quote

SETS_ANY_SCRIPT = matplotlib.__version_info__ >= (3, 11)  # and so can set Arabic and Hebrew
# Text is measured without ligatures, and a PDF would embed its font a second time for them.
PLAIN_LETTERS: dict[str, Any] = {"fontfeatures": ["-liga"]} if SETS_ANY_SCRIPT else {}
ALIGNMENTS: dict[float, Any] = {0: "left", 0.5: "center", 1: "right"}
FEW_DOTS = 50  # up to here, dots that are not states are one path
PIECES_TO_A_PATH = 300  # far quicker than a path for each piece, or one for them all
# The controls of the four quarters of a unit circle, clockwise from the top left.
_QUARTER = np.array([-1, -1 - 0.5523j, -0.5523 - 1j, -1j]) * 1j ** np.arange(4)[:, None]
QUARTERS = np.stack([_QUARTER.real, _QUARTER.imag], axis=-1)
_CORNER = [Path.CURVE4] * 3
ROUNDED = np.array([Path.MOVETO, *_CORNER, *[Path.LINETO, *_CORNER] * 3, Path.CLOSEPOLY])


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


class _Words(TextArtist):
    """An SVG's reader aligns a plain line, so measuring it would be time lost."""

    def draw(self, renderer: RendererBase) -> None:
        if not (is_svg(renderer) and self._is_plain()):
            super().draw(renderer)
            return
        context = renderer.new_gc()
        context.set_foreground(self.get_color())
        x, y = self.get_transform().transform(self.get_unitless_position())
        y = renderer.get_canvas_width_height()[1] - y
        renderer.open_group("text", self.get_gid())
        text, font = self.get_text(), self.get_fontproperties()
        renderer.draw_text(context, x, y, text, font, self.get_rotation(), mtext=self)
        renderer.close_group("text")

    def _is_plain(self) -> bool:
        """Whether it is saved as text, and the user has not turned, boxed or restyled it."""
        looks = self.get_rotation(), self.get_bbox_patch(), self.get_path_effects()
        modes = self.get_wrap(), self.get_usetex(), self.get_parse_math(), self.get_url()
        return (
            matplotlib.rcParams["svg.fonttype"] == "none"
            and self.get_verticalalignment() == "baseline"
            and "\n" not in self.get_text()
            and self.get_alpha() is None
            and not any(looks + modes)
        )


def text_artist(shape: Text, font: FontProperties, transform: Transform) -> Artist:
    is_formula = FENCE in shape.text
    return (_Formula if is_formula else _Words)(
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
    """A shape that has a name is a patch, which a user may want to find and change."""
    pen = shape.pen
    paint: dict[str, Any] = {
        "facecolor": pen.fill or "none",
        "edgecolor": pen.stroke or "none",
        "linewidth": pen.width,
        "linestyle": (0, pen.dash) if pen.dash else "solid",
        "joinstyle": "round",
    }
    if isinstance(shape, Mesh):
        parts = np.array_split(shape.points, len(shape.points) // PIECES_TO_A_PATH + 1)
        paths = [_compound(part, closed=pen.fill is not None) for part in parts]
        return collections.PathCollection(paths, transform=transform, **paint)
    if isinstance(shape, Dots) and (shape.states is not None or len(shape.points) > FEW_DOTS):
        return collections.PathCollection(
            [_marker(shape.marker)],
            [shape.size**2],
            offsets=shape.points,
            offset_transform=transform,
            transform=IdentityTransform(),
            **paint,
        )
    if shape.name:
        return PathPatch(_outline(shape), transform=transform, snap=False, **paint)
    return _Detail(_outline(shape), pen, transform)


class _Detail(Artist):
    """One of a figure's hundreds of small shapes. A patch takes several times as long."""

    def __init__(self, path: Path, pen: Pen, transform: Transform) -> None:
        super().__init__()
        self.path, self.pen, self.width = path, pen, pen.width
        self.set_transform(transform)

    def set_linewidth(self, width: float) -> None:
        self.width = width

    def draw(self, renderer: RendererBase) -> None:
        pen = self.pen
        if not self.get_visible() or not (pen.fill or pen.stroke):
            return
        context = renderer.new_gc()
        self._set_gc_clip(context)  # type: ignore[attr-defined]
        context.set_foreground(_rgba(pen.stroke or pen.fill), isRGBA=True)
        context.set_linewidth(self.width if pen.stroke else 0)
        if pen.dash:
            context.set_dashes(0, [dash * self.width for dash in pen.dash])
        context.set_snap(False)
        fill = _rgba(pen.fill) if pen.fill else None
        renderer.draw_path(context, self.path, self.get_transform().get_affine(), fill)
        context.restore()


_rgba = lru_cache(maxsize=1024)(to_rgba)  # Matplotlib's own cache is slow to reach


def _outline(shape: Shape) -> Path:
    if isinstance(shape, Box):
        return _rounded(shape.points, shape.radius)
    if isinstance(shape, Dots):
        marker = _marker(shape.marker)
        points = shape.points[:, None] + marker.vertices * np.array([shape.size, -shape.size])
        return Path(points.reshape(-1, 2), np.tile(np.asarray(marker.codes), len(points)))
    return _compound(shape.points[None], closed=shape.pen.fill is not None)


@cache
def _marker(name: str) -> Path:
    """One point across."""
    marker = MarkerStyle(name)
    return Path.make_compound_path(marker.get_path().transformed(marker.get_transform()))


def _rounded(corners: Array, radius: float) -> Path:
    """A box whose corners are quarter circles, so that it can be a disc."""
    (left, top), (right, bottom) = corners.tolist()
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    centres = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    if not radius:
        return _compound(centres[None], closed=True)
    points = (centres[:, None] + radius * QUARTERS).reshape(-1, 2)
    return Path(np.concatenate([points, points[:1]]), ROUNDED)


def _compound(pieces: Array, closed: bool) -> Path:
    if closed:
        return Path.make_compound_path_from_polys(pieces)
    if len(pieces) == 1:
        return Path(pieces[0])
    codes = np.full(pieces.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    return Path(pieces.reshape(-1, 2), codes.ravel())
