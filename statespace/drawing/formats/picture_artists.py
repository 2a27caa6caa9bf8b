"""Pictures as Matplotlib artists. They stay vectors in SVG and PDF."""

import io
from functools import lru_cache
from math import sqrt
from zlib import crc32

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.image import AxesImage
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform
from PIL import Image

from statespace.drawing.pictures.picture import COAT, Layer, Picture
from statespace.support.arrays import Array

Point = tuple[float, float]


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
            self._set_gc_clip(pen)  # type: ignore[attr-defined]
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
