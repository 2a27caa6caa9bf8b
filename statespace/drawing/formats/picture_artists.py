"""Pictures as Matplotlib artists. They stay vectors in SVG and PDF."""

import io
from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np
from fontTools.misc.transform import Identity
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.image import AxesImage
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from PIL import Image

from statespace.drawing.pictures.outlines import trace
from statespace.drawing.pictures.picture import Layer, Picture
from statespace.support.arrays import Array

CODES = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
CAPS: dict[str, Any] = {"butt": "butt", "round": "round", "square": "projecting"}
ROWS = 2048  # that a picture is cut into, to find the inside of an even-odd fill


def add_pictures(
    ax: Axes, picture: Picture, corners: Array, mirrored: bool = False
) -> list[Artist]:
    """Fill each box of `corners[n, 2, 2]` with a picture, on axes whose y runs down."""
    if picture.png:
        pixels = np.asarray(Image.open(io.BytesIO(picture.png)).convert("RGBA"))
        return [_add_image(ax, pixels[:, ::-1] if mirrored else pixels, box) for box in corners]
    centres = defaultdict(list)  # by size
    for (left, top), (right, bottom) in corners.tolist():
        size = round(right - left, 3), round(bottom - top, 3)
        centres[size].append(((left + right) / 2, (top + bottom) / 2))
    return [
        ax.add_artist(_Copies(picture, np.array(alike), np.array(size), mirrored))
        for size, alike in sorted(centres.items())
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
        # A picture that is clipped needs a frame for each copy, so each is painted alone.
        for batch in places[:, None] if self.picture.spills else [places]:
            pen = renderer.new_gc()
            self._set_gc_clip(pen)  # type: ignore[attr-defined]
            if self.picture.spills:
                frame = Bbox.from_bounds(0, 0, self.picture.width, self.picture.height)
                corners = to_pixels.transform(frame.get_points()) + batch
                frame = Bbox(np.sort(corners, axis=0))
                seen = Bbox.intersection(frame, pen.get_clip_rectangle() or frame)
                pen.set_clip_rectangle(seen or Bbox(np.add(batch, [[0.0], [1e-3]])))
            for layer in self.picture.layers:
                self._paint(renderer, pen, layer, to_pixels, batch)
            pen.restore()

    def _paint(
        self,
        renderer: RendererBase,
        pen: GraphicsContextBase,
        layer: Layer,
        to_pixels: Affine2D,
        places: Array,
    ) -> None:
        def draw(path: Path, fill: Any, width: float) -> None:
            # Matplotlib takes widths in points; ours are in the picture's units.
            pen.set_linewidth(
                width * abs(to_pixels.get_matrix()[1, 1]) / renderer.points_to_pixels(1.0)
            )
            if len(places) == 1:
                placed = Affine2D(to_pixels.get_matrix()).translate(*places[0])
                renderer.draw_path(pen, path, placed, fill)
            else:
                renderer.draw_markers(pen, path, to_pixels, Path(places), IdentityTransform(), fill)

        stroke = to_rgba(self.picture.colour(layer.stroke), layer.stroke_opacity)
        pen.set_foreground(stroke, isRGBA=True)
        pen.set_capstyle(CAPS[layer.cap])
        pen.set_joinstyle(layer.join)  # type: ignore[arg-type]
        pen.set_snap(False)
        fill = None
        if layer.fill != "none":
            fill = to_rgba(self.picture.colour(layer.fill), layer.fill_opacity)
        if layer.even_odd:
            draw(_even_odd_inside(layer.outline, self.picture.height), fill, 0)
            fill = None
        draw(_path(layer.outline), fill, 0 if layer.stroke == "none" else layer.stroke_width)


@lru_cache(maxsize=4096)
def _path(outline: str) -> Path:
    steps = [
        (at, CODES[verb]) for verb, points in trace(outline, Identity) for at in points or [0j]
    ]
    path = Path([(at.real, at.imag) for at, _ in steps], [code for _, code in steps])
    path.should_simplify = False
    return path


@lru_cache(maxsize=256)
def _even_odd_inside(outline: str, height: float) -> Path:
    """Matplotlib has no even-odd rule, so what it would fill is cut into trapezia."""
    zoom = ROWS / height
    polygons = _path(outline).to_polygons(Affine2D().scale(zoom), closed_only=False)
    starts = np.concatenate(polygons)
    ends = np.concatenate([np.roll(polygon, -1, axis=0) for polygon in polygons])
    (x0, y0), (x1, y1) = starts.T, ends.T
    y0, y1 = y0.round(), y1.round()
    slopes = (x1 - x0) / np.where(y0 == y1, 1, y1 - y0)
    trapezia = []
    tops: dict[tuple[int, int], int] = {}  # of those under way, by their left and right edges
    for row in range(ROWS + 1):
        edges = np.flatnonzero(((y0 <= row) != (y1 <= row)) & (row < ROWS))
        edges = edges[np.argsort(x0[edges] + slopes[edges] * (row + 0.5 - y0[edges]))]
        going_on = {pair: tops.pop(pair, row) for pair in zip(edges[::2], edges[1::2])}
        for (left, right), top in tops.items():
            corners = (left, top), (right, top), (right, row), (left, row)
            trapezia.append([(x0[e] + slopes[e] * (y - y0[e]), y) for e, y in corners])
        tops = going_on
    return Path.make_compound_path_from_polys(np.reshape(trapezia, (-1, 4, 2)) / zoom)
