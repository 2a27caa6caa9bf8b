"""A sheet's shapes as Matplotlib artists, in axes whose unit is a point."""

import io
from collections import defaultdict
from functools import cache, lru_cache
from math import sqrt
from typing import Any
from unicodedata import bidirectional
from zlib import crc32

import matplotlib
import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from matplotlib import collections
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.image import AxesImage
from matplotlib.markers import MarkerStyle
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, IdentityTransform, TransformedPath
from PIL import Image

from statespace.drawing.paper.sheet import POINTS, Box, Dots, Mesh, Pictured, Shape, Sheet, Text
from statespace.drawing.paper.theme import SMALLEST_TYPE
from statespace.drawing.pictures.picture import COAT, Layer, Picture
from statespace.support.arrays import Array
from statespace.support.errors import InputError
from statespace.support.progress import progress
from statespace.support.text import quote

SETS_ANY_SCRIPT = matplotlib.__version_info__ >= (3, 11)  # and so can set Arabic and Hebrew
# Text is measured without ligatures, and a PDF would embed its font a second time for them.
PLAIN_LETTERS: dict[str, Any] = {"fontfeatures": ["-liga"]} if SETS_ANY_SCRIPT else {}
ALIGNMENTS: dict[float, Any] = {0: "left", 0.5: "center", 1: "right"}
PIECES_TO_A_PATH = 300  # far quicker than a path for each piece, or one for them all

Point = tuple[float, float]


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


def add_pictures(
    ax: Axes, picture: Picture, corners: Array, mirrored: bool = False
) -> list[Artist]:
    """Fill each box of `corners[n, 2, 2]` with a picture, on axes whose y runs down."""
    if picture.png:
        pixels = np.asarray(Image.open(io.BytesIO(picture.png)).convert("RGBA"))
        return [_add_image(ax, pixels[:, ::-1] if mirrored else pixels, box) for box in corners]
    sizes, centres = np.ptp(corners, axis=1).round(3), corners.mean(axis=1)
    return [
        ax.add_artist(_Copies(picture, centres[(sizes == size).all(axis=1)], size, mirrored))
        for size in np.unique(sizes, axis=0)
    ]


def _add_image(ax: Axes, pixels: Array, box: Array) -> Artist:
    (left, top), (right, bottom) = box
    image = AxesImage(ax, extent=(left, right, bottom, top), origin="upper", interpolation="auto")
    image.set_data(pixels)
    return ax.add_image(image)


class _Copies(Artist):
    """One picture at many places. It is traced once, which keeps files small and quick."""

    def __init__(self, picture: Picture, centres: Array, size: Array, mirrored: bool) -> None:
        super().__init__()
        self.picture, self.centres = picture, centres
        across, down = size / [picture.width, picture.height]
        self.centred = Affine2D().translate(-picture.width / 2, -picture.height / 2)
        self.centred.scale(-across if mirrored else across, down)

    def draw(self, renderer: RendererBase) -> None:
        to_page = self.get_transform()
        to_pixels = Affine2D(self.centred.get_matrix()).scale(*to_page.get_matrix().diagonal()[:2])
        places = to_page.transform(self.centres)
        # Matplotlib would restate each layer's style for each copy; SVG can refer to the whole.
        if svg := getattr(renderer, "writer", None):
            identity = repr((self.picture, to_pixels.get_matrix(), places[0]))
            name = f"picture-{crc32(identity.encode()):08x}"
            renderer.open_group("picture", gid=name)
            self._paint(renderer, to_pixels, places[:1])
            renderer.close_group("picture")
            for right, up in places[1:] - places[0]:
                svg.element("use", attrib={"xlink:href": f"#{name}"}, x=f"{right:g}", y=f"{-up:g}")
        else:
            self._paint(renderer, to_pixels, places)

    def _paint(self, renderer: RendererBase, to_pixels: Affine2D, places: Array) -> None:
        def colour(paint: str, opacity: float) -> tuple[float, float, float, float]:
            return to_rgba(self.picture.coat if paint == COAT else paint, opacity)

        points = Path(places)
        # Matplotlib takes widths in points; ours are in the picture's units, whatever its scale.
        unit = abs(to_pixels.get_matrix()[1, 1]) / renderer.points_to_pixels(1.0)
        for layer in self.picture.layers:
            pen = renderer.new_gc()
            pen.set_foreground(colour(layer.stroke, layer.stroke_opacity))
            pen.set_linewidth(0 if layer.stroke == "none" else _stroke_width(layer) * unit)
            pen.set_capstyle("round")
            pen.set_joinstyle("round")
            pen.set_snap(False)
            fill = None if layer.fill == "none" else colour(layer.fill, layer.fill_opacity)
            path = _layer_path(layer)
            if len(places) == 1:
                renderer.draw_path(pen, path, to_pixels + Affine2D().translate(*places[0]), fill)
            else:
                renderer.draw_markers(pen, path, to_pixels, points, IdentityTransform(), fill)
            pen.restore()


def _stroke_width(layer: Layer) -> float:
    """After the layer's transform, which scales areas by its determinant."""
    a, b, c, d, _, _ = layer.matrix
    return layer.stroke_width * sqrt(abs(a * d - b * c))


@lru_cache(maxsize=4096)
def _layer_path(layer: Layer) -> Path:
    pen = _Tracer()
    parse_path(layer.outline, pen)
    contours = [
        Path([at for at, _ in steps], [code for _, code in steps]) for steps in pen.contours
    ]
    if layer.even_odd:
        contours = _with_holes(contours)
    return Path.make_compound_path(*contours).transformed(Affine2D.from_values(*layer.matrix))


def _with_holes(contours: list[Path]) -> list[Path]:
    """Matplotlib leaves a hole only where a contour runs against the one around it."""
    turned = []
    for contour in contours:
        # Curves become polygons, finely enough at any scale, so that they can be reversed.
        zoom = 1000 / max(float(np.ptp(contour.vertices)), 1e-9)
        for polygon in contour.to_polygons(Affine2D().scale(zoom)):
            points = np.asarray(polygon) / zoom
            depth = sum(c.contains_point(points[0]) for c in contours if c is not contour)
            x, y = points.T
            clockwise = x[:-1] @ y[1:] > y[:-1] @ x[1:]  # by the sign of its area
            turned.append(Path(points if clockwise == depth % 2 else points[::-1], closed=True))
    return turned


class _Tracer(BasePen):  # type: ignore[misc]
    """Collects what fontTools reads, as Matplotlib's vertices and codes."""

    def __init__(self) -> None:
        super().__init__()
        self.contours: list[list[tuple[Point, np.uint8]]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([(point, Path.MOVETO)])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append((point, Path.LINETO))

    def _curveToOne(self, *points: Point) -> None:
        self.contours[-1] += [(point, Path.CURVE4) for point in points]

    def _closePath(self) -> None:
        self.contours[-1].append((self.contours[-1][0][0], Path.CLOSEPOLY))
