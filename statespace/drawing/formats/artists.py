"""Shapes as Matplotlib artists.

Texts and named outlines are Matplotlib's own, which a user may find and change. The hundreds of
other shapes have artists that only paint, and take a fraction of the time.
"""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.markers import MarkerStyle
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform, TransformedBbox
from PIL import Image

from statespace.drawing.paper.formulas import FENCE, as_typed, runs
from statespace.drawing.paper.sheet import POINTS, Box, Dots, Mesh, Pictured, Polyline, Shape, Text
from statespace.drawing.paper.typeface import SETS_ANY_SCRIPT, Typeface
from statespace.drawing.pictures.outlines import trace
from statespace.drawing.pictures.picture import Layer
from statespace.support.arrays import Array
from statespace.support.progress import progress

# Text is measured without ligatures, and a PDF would embed its font a second time for them.
PLAIN_LETTERS: dict[str, Any] = {"fontfeatures": ["-liga"]} if SETS_ANY_SCRIPT else {}
ALIGNMENTS: dict[float, Any] = {0: "left", 0.5: "center", 1: "right"}
CAPS: dict[str, Any] = {"butt": "butt", "round": "round", "square": "projecting"}
CODES = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
FEW_DOTS = 50  # up to here, one path is quicker than a marker
PIECES_TO_A_PATH = 300  # far quicker than a path for each piece, or one for them all
ROWS = 2048  # that a picture is cut into, to find the inside of an even-odd fill
# The controls of the four quarters of a unit circle, clockwise from the top left.
_QUARTER = np.array([-1, -1 - 0.5523j, -0.5523 - 1j, -1j]) * 1j ** np.arange(4)[:, None]
QUARTERS = np.stack([_QUARTER.real, _QUARTER.imag], axis=-1)
ROUNDED = np.array([CODES[verb] for verb in "MCCCLCCCLCCCLCCCZ"])


def artists_of(
    shapes: Sequence[Shape], typeface: Typeface, transform: Transform
) -> Iterator[tuple[Shape, Artist | None]]:
    """Each shape with its artist. Equal pictures share one, which goes with the last of them."""
    copies = defaultdict(list)
    for shape in shapes:
        if isinstance(shape, Pictured):
            copies[_look(shape)].append(shape)
    by_last = {id(alike[-1]): alike for alike in copies.values()}
    font = cache(typeface.properties)
    for shape in progress(shapes, "drawing"):
        if isinstance(shape, Text):
            for run in _runs(shape, typeface):
                yield run, _text(run, font(run.text, run.size, run.bold), transform)
        elif isinstance(shape, Pictured):
            yield shape, _Copies(by_last[id(shape)], transform) if id(shape) in by_last else None
        elif isinstance(shape, Box | Polyline) and shape.name:
            yield shape, _patch(shape, transform)
        else:
            yield shape, _Detail(shape, transform)


def paint(shapes: Sequence[Shape], typeface: Typeface, page: Figure, renderer: Any) -> None:
    """Draw shapes at once, from the top left of a page that does not keep them."""
    scale = page.dpi / POINTS
    transform = Affine2D().scale(scale, -scale).translate(0, page.bbox.height)
    for _, artist in artists_of(shapes, typeface, transform):
        if artist:
            artist.set_figure(page)
            artist.draw(renderer)


def is_svg(renderer: RendererBase) -> bool:
    return hasattr(renderer, "writer")


def _runs(line: Text, typeface: Typeface) -> list[Text]:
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


def _text(shape: Text, font: FontProperties, transform: Transform) -> TextArtist:
    return _Words(
        *shape.anchor,
        as_typed(shape.text),
        color=shape.pen.fill,
        fontproperties=font,
        horizontalalignment=ALIGNMENTS[shape.align],
        transform=transform,
        parse_math=FENCE in shape.text,
        usetex=False,
        **PLAIN_LETTERS,
    )


class _Words(TextArtist):
    """A line of text, or a formula."""

    def draw(self, renderer: RendererBase) -> None:
        if self.get_parse_math():  # few readers of an SVG have Matplotlib's fonts for mathematics
            with matplotlib.rc_context({"svg.fonttype": "path"}):
                super().draw(renderer)
        elif is_svg(renderer) and self._is_plain():  # its reader aligns it, so it is not measured
            context = renderer.new_gc()
            context.set_foreground(self.get_color())
            x, y = self.get_transform().transform(self.get_unitless_position())
            y = renderer.get_canvas_width_height()[1] - y
            text, font = self.get_text(), self.get_fontproperties()
            renderer.open_group("text", self.get_gid())
            renderer.draw_text(context, x, y, text, font, self.get_rotation(), mtext=self)
            renderer.close_group("text")
        else:
            super().draw(renderer)

    def _is_plain(self) -> bool:
        """Whether it is saved as text, and the user has not turned, boxed or restyled it."""
        looks = self.get_rotation(), self.get_bbox_patch(), self.get_path_effects()
        modes = self.get_wrap(), self.get_usetex(), self.get_url()
        return (
            matplotlib.rcParams["svg.fonttype"] == "none"
            and self.get_verticalalignment() == "baseline"
            and "\n" not in self.get_text()
            and self.get_alpha() is None
            and not any(looks + modes)
        )


def _patch(shape: Shape, transform: Transform) -> PathPatch:
    pen = shape.pen
    return PathPatch(
        *_paths(shape),
        facecolor=pen.fill or "none",
        edgecolor=pen.stroke or "none",
        linewidth=pen.width,
        linestyle=(0, pen.dash) if pen.dash else "solid",
        joinstyle="round",
        snap=False,
        transform=transform,
        gid=shape.name,
    )


class _Detail(Artist):
    """A shape that is drawn with a pen. Its strokes and dots grow with its transform."""

    def __init__(self, shape: Shape, transform: Transform) -> None:
        super().__init__()
        self.shape = shape
        self.set_transform(transform)

    def draw(self, renderer: RendererBase) -> None:
        shape, pen, to_page = self.shape, self.shape.pen, self.get_transform().get_affine()
        if not (self.get_visible() and (colour := pen.stroke or pen.fill)):
            return
        pixels = abs(to_page.get_matrix()[0, 0])  # in one of the sheet's points
        width = pen.width * pixels / renderer.points_to_pixels(1.0)
        context = _context(self, renderer)
        context.set_foreground(colour)
        context.set_linewidth(width if pen.stroke else 0)
        if pen.dash:
            context.set_dashes(0, [dash * width for dash in pen.dash])
        if isinstance(shape, Mesh):
            context.set_snap(None)  # a grid lies on whole pixels, and so shows no seams
        fill = to_rgba(pen.fill) if pen.fill else None
        if isinstance(shape, Dots) and len(shape.points) > FEW_DOTS:
            marker, sized = marker_path(shape.marker), Affine2D().scale(shape.size * pixels)
            renderer.draw_markers(context, marker, sized, Path(shape.points), to_page, fill)
        else:
            for path in _paths(shape):
                renderer.draw_path(context, path, to_page, fill)
        context.restore()


class _Copies(Artist):
    """One picture of one size, at many places."""

    def __init__(self, shapes: list[Pictured], transform: Transform) -> None:
        super().__init__()
        self.picture, self.mirrored = shapes[0].picture, shapes[0].mirrored
        self.corners = np.array([shape.points for shape in shapes])
        self.set_transform(transform)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        if self.picture.png:
            self._draw_pixels(renderer, self.picture.png)
            return
        boxes = self.get_transform().transform(self.corners.reshape(-1, 2)).reshape(-1, 2, 2)
        # A picture that is clipped needs a frame for each copy, so each is painted alone.
        for batch in boxes[:, None] if self.picture.spills else [boxes]:
            context, frame = _context(self, renderer), Bbox(np.sort(batch[0], axis=0))
            if self.picture.spills:
                if not (seen := Bbox.intersection(frame, context.get_clip_rectangle() or frame)):
                    continue
                context.set_clip_rectangle(seen)
            for layer in self.picture.layers:
                self._draw_layer(renderer, context, layer, batch)
            context.restore()

    def _draw_pixels(self, renderer: RendererBase, png: bytes) -> None:
        pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
        for corners in self.corners:
            image = BboxImage(TransformedBbox(Bbox(corners), self.get_transform()), origin="upper")
            image.set(data=pixels[:, ::-1] if self.mirrored else pixels, interpolation="auto")
            image.set(figure=self.figure, clip_box=self.clipbox, clip_on=self.get_clip_on())
            image.draw(renderer)

    def _draw_layer(
        self, renderer: RendererBase, context: GraphicsContextBase, layer: Layer, boxes: Array
    ) -> None:
        picture, places = self.picture, boxes.mean(axis=1)
        across, down = (boxes[0, 1] - boxes[0, 0]) / [picture.width, picture.height]
        sized = Affine2D().translate(-picture.width / 2, -picture.height / 2)
        sized.scale(-across if self.mirrored else across, down)

        def stamp(path: Path, fill: Any, width: float) -> None:
            """As a marker, a path is traced only once, which keeps files small and quick."""
            context.set_linewidth(width * abs(down) / renderer.points_to_pixels(1.0))
            if len(places) == 1:  # a marker would move to the nearest pixel
                placed = Affine2D(sized.get_matrix()).translate(*places[0])
                renderer.draw_path(context, path, placed, fill)
            else:
                renderer.draw_markers(context, path, sized, Path(places), IdentityTransform(), fill)

        context.set_foreground(to_rgba(picture.colour(layer.stroke), layer.stroke_opacity), True)
        context.set_capstyle(CAPS[layer.cap])
        context.set_joinstyle(layer.join)  # type: ignore[arg-type]
        fill = None
        if layer.fill != "none":
            fill = to_rgba(picture.colour(layer.fill), layer.fill_opacity)
        if layer.even_odd:
            stamp(_even_odd_inside(layer.outline, picture.height), fill, 0)
            fill = None
        stamp(_outline_path(layer.outline), fill, layer.stroke_width)


def _look(shape: Pictured) -> object:
    """What equal pictures have in common. Those of another part may lie at another depth."""
    (left, top), (right, bottom) = shape.points.tolist()
    size = round(right - left, 3), round(bottom - top, 3)
    return shape.picture, shape.mirrored, size, shape.owner.part


def _context(artist: Artist, renderer: RendererBase) -> GraphicsContextBase:
    context = renderer.new_gc()
    artist._set_gc_clip(context)  # type: ignore[attr-defined]
    context.set_snap(False)
    return context


@cache
def marker_path(name: str) -> Path:
    """A dot that is one point across."""
    marker = MarkerStyle(name)
    return Path.make_compound_path(marker.get_path().transformed(marker.get_transform()))


def _paths(shape: Shape) -> list[Path]:
    """A mesh may take several, and any other shape takes one."""
    if isinstance(shape, Dots):
        marker = marker_path(shape.marker)
        points = shape.points[:, None] + marker.vertices * np.array([shape.size, -shape.size])
        return [Path(points.reshape(-1, 2), np.tile(np.asarray(marker.codes), len(points)))]
    if isinstance(shape, Box):
        return [_rounded(shape.points, shape.radius)]
    pieces = shape.points if isinstance(shape, Mesh) else shape.points[None]
    batches = (pieces[at : at + PIECES_TO_A_PATH] for at in range(0, len(pieces), PIECES_TO_A_PATH))
    join = Path.make_compound_path_from_polys if shape.pen.fill else _lines
    return [join(batch) for batch in batches]


def _lines(pieces: Array) -> Path:
    codes = np.full(pieces.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    return Path(pieces.reshape(-1, 2), codes.ravel())


def _rounded(corners: Array, radius: float) -> Path:
    """A box whose corners are quarter circles, so that it can be a disc."""
    (left, top), (right, bottom) = corners.tolist()
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    centres = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    if not radius:
        return Path.make_compound_path_from_polys(centres[None])
    points = (centres[:, None] + radius * QUARTERS).reshape(-1, 2)
    return Path(np.concatenate([points, points[:1]]), ROUNDED)


@lru_cache(maxsize=4096)
def _outline_path(outline: str) -> Path:
    steps = [(at, CODES[verb]) for verb, points in trace(outline) for at in points or [0j]]
    path = Path([(at.real, at.imag) for at, _ in steps], [code for _, code in steps])
    path.should_simplify = False
    return path


@lru_cache(maxsize=256)
def _even_odd_inside(outline: str, height: float) -> Path:
    """Matplotlib has no even-odd rule, so what it would fill is cut into trapezia."""
    zoom = ROWS / height
    polygons = _outline_path(outline).to_polygons(Affine2D().scale(zoom), closed_only=False)
    starts = np.concatenate(polygons)
    ends = np.concatenate([np.roll(polygon, -1, axis=0) for polygon in polygons])
    (x0, y0), (x1, y1) = starts.T, ends.T
    y0, y1 = y0.round(), y1.round()
    slopes = (x1 - x0) / np.where(y0 == y1, 1, y1 - y0)
    trapezia = []
    tops: dict[tuple[int, int], int] = {}  # of those under way, by their left and right edges
    for row in range(ROWS + 1):
        # From left to right, the edges that cross a row take turns to enter and to leave.
        edges = np.flatnonzero(((y0 <= row) != (y1 <= row)) & (row < ROWS))
        edges = edges[np.argsort(x0[edges] + slopes[edges] * (row + 0.5 - y0[edges]))]
        going_on = {pair: tops.pop(pair, row) for pair in zip(edges[::2], edges[1::2])}
        for (left, right), top in tops.items():  # those that end here
            corners = (left, top), (right, top), (right, row), (left, row)
            trapezia.append([(x0[e] + slopes[e] * (y - y0[e]), y) for e, y in corners])
        tops = going_on
    return Path.make_compound_path_from_polys(np.reshape(trapezia, (-1, 4, 2)) / zoom)
