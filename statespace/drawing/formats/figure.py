"""A sheet as a Matplotlib figure, and that as SVG, PNG or PDF."""

import io
import sys
import threading
import weakref
from collections.abc import Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure, FigureBase
from matplotlib.image import imread
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedPath

from statespace.drawing.formats.artists import artists_of, is_svg
from statespace.drawing.formats.svg_groups import SvgGroups
from statespace.drawing.paper.sheet import POINTS, Sheet, Size, Text
from statespace.drawing.paper.theme import SMALLEST_TYPE
from statespace.drawing.paper.typeface import is_truetype, quiet_fonts
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

DPI, MOST_PIXELS, LONGEST_SIDE = 200, 30e6, 30_000
NOTEBOOK_DPI, CSS_DPI = 192, 96
METADATA: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}

# Whatever the user has set, these groups of settings are at Matplotlib's defaults while we draw.
_GROUPS = r"^(savefig|svg|pdf|path|patch|lines|text|mathtext|font|image|agg)\."
_SETTINGS: dict[Any, Any] = {
    **matplotlib.rcParamsDefault.find_all(_GROUPS),
    # What would differ from run to run, or hide the text from other programs.
    "svg.hashsalt": "statespace",
    "svg.fonttype": "none",
}
_LOCK = threading.RLock()


@contextmanager
def own_settings() -> Iterator[None]:
    """Matplotlib's settings and fonts are global, so one thread draws at a time."""
    with _LOCK, matplotlib.rc_context(_SETTINGS), quiet_fonts():
        yield


class Drawn(Figure):
    """A figure that shows itself in a notebook, whether or not pyplot has been set up."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return image(self, "png", NOTEBOOK_DPI), {"width": round(self.get_figwidth() * CSS_DPI)}

    def _ipython_display_(self) -> None:
        png, size = self._repr_png_()
        shown = {"image/png": png, "text/plain": repr(self)}
        sys.modules["IPython.display"].display(shown, metadata={"image/png": size}, raw=True)

    def draw(self, renderer: RendererBase) -> None:
        with _LOCK, quiet_fonts():
            super().draw(renderer)


class Drawing(Artist):
    """A sheet in axes that the user may resize, zoom and add to. It looks after its artists.

    Attributes:
        scene: of a graph; None for any other figure.
        from_sheet: from the sheet's points to the axes' data coordinates.
        drawn: each shape with its artist.
    """

    zorder = 0.5  # its shapes too, which all lie under what a user adds, from 1 up

    def __init__(self, ax: Axes, sheet: Sheet, scene: Scene | None, from_sheet: Transform) -> None:
        super().__init__()
        self.scene, self.spots, self.paper = scene, sheet.spots, Bbox(sheet.bounds())
        self.from_sheet, self.scale = from_sheet, 1.0
        self.set(transform=from_sheet + ax.transData, in_layout=False)
        self.drawn = list(artists_of(sheet.shapes, sheet.typeface, self.get_transform()))
        self.artists = [artist for _, artist in self.drawn if artist]
        ax.add_artist(self)  # first, and so it is drawn first
        frame = TransformedPath(Path.unit_rectangle(), ax.transAxes)  # or each would make its own
        for artist in self.artists:
            artist.set_clip_path(frame)
            artist.set_clip_box(ax.bbox)
            artist.set_in_layout(False)
            artist.set_zorder(self.zorder)
            artist.draw = partial(_draw_unless_grouped, artist)  # type: ignore[method-assign]
            ax.add_artist(artist)
        self._clip(False)

    def positions(self) -> dict[Hashable, tuple[float, float]]:
        """Of the states that are shown, in data coordinates. Of equal nodes, the first counts."""
        assert self.scene
        at = self.scene.arrangement.positions
        if at is None:
            at = self.from_sheet.transform(self.spots.mean(axis=1))
        found: dict[Hashable, tuple[float, float]] = {}
        for node, (x, y), spot in zip(self.scene.nodes, at.tolist(), self.spots):
            if np.isfinite(spot).all():
                found.setdefault(node, (x, y))
        return found

    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes) and self.figure is not None
        paper, frame = self.paper.transformed(self.get_transform()), self.axes.bbox
        self._rescale(abs(paper.width) / self.paper.width * POINTS / self.figure.dpi)
        # Only a zoomed drawing is clipped, for clips are in the way of whoever edits a file.
        is_zoomed = frame.padded(1).count_contains(paper.corners()) < 4
        self._clip(is_zoomed and not is_svg(renderer))
        if is_svg(renderer):
            groups = SvgGroups(renderer, self.get_transform(), self.scene)
            groups.write(self.drawn, frame if is_zoomed else None)

    def _rescale(self, scale: float) -> None:
        """Type and strokes keep in proportion. Type stays legible, though, even if it crowds."""
        if abs(scale / self.scale - 1) < 0.005:
            return
        self.scale = scale
        for shape, artist in self.drawn:
            if isinstance(shape, Text) and isinstance(artist, TextArtist):
                artist.set_fontsize(max(SMALLEST_TYPE, shape.size * scale))
            elif isinstance(artist, Patch):
                artist.set_linewidth(shape.pen.width * scale)

    def _clip(self, clipped: bool) -> None:
        for artist in self.artists:
            if artist.get_clip_on() != clipped:  # or an open window would be drawn anew for ever
                artist.set_clip_on(clipped)


def _draw_unless_grouped(artist: Artist, renderer: RendererBase) -> None:
    """In an SVG, its `Drawing` has drawn it already."""
    if not is_svg(renderer):
        type(artist).draw(artist, renderer)


def _show_once(figure: Figure) -> None:
    """If a notebook's cell ends in one of pyplot's figures, pyplot must not show it again."""
    ipython = sys.modules.get("IPython")
    if not (figure.canvas.manager and ipython and (shell := ipython.get_ipython())):
        return
    printers = shell.display_formatter.ipython_display_formatter.singleton_printers

    def show(figure: Figure) -> None:
        from matplotlib import pyplot

        del printers[id(figure)]  # from now on it is shown as any figure is
        is_open = figure.canvas.manager and pyplot.fignum_exists(figure.canvas.manager.num)
        if is_open and hasattr(figure.canvas, "_repr_mimebundle_"):  # it is a widget
            pyplot.figure(figure)
            pyplot.show()
        else:
            sys.modules["IPython.display"].display(figure)
            if "inline" in matplotlib.get_backend():
                pyplot.close(figure)

    printers[id(figure)] = show
    weakref.finalize(figure, printers.pop, id(figure), None)


def new_axes(size: Array, in_pyplot: bool = False) -> Axes:
    """Axes that fill a new figure of this size in points. It may become pyplot's current figure."""
    look: dict[str, Any] = {"figsize": tuple(size / POINTS), "dpi": 100, "frameon": False}
    if in_pyplot:
        from matplotlib import pyplot

        figure = pyplot.figure(FigureClass=Drawn, **look)
    else:
        figure = Drawn(**look)
    figure.set_layout_engine("none")
    return figure.add_axes((0, 0, 1, 1))


def size_of(ax: Axes) -> Size:
    """The room that the user's axes have, once their figure's own layout has been worked out."""
    figure = _figure_of(ax)
    ax.set_axis_off()
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    assert ax.figure is not None
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return Size(box.width / figure.dpi, box.height / figure.dpi)


def render(sheet: Sheet, ax: Axes | None = None, scene: Scene | None = None) -> Figure:
    """Draw at the sheet's own size: on a new figure, or in the middle of the axes given.

    The axes' unit is a point, with y running down, unless the scene has the user's positions.
    """
    ax = ax or new_axes(sheet.size)
    own = scene.arrangement.positions if scene else None
    from_sheet = Affine2D() if own is None else _onto(sheet.spots.mean(axis=1), own)
    figure = _frame_axes(ax, sheet.bounds().mean(axis=0), sheet.size, from_sheet)
    with own_settings():
        Drawing(ax, sheet, scene, from_sheet)
    return figure


def _onto(points: Array, positions: Array) -> Affine2D:
    """What takes the states' points on the sheet to their positions, with y running up."""
    shown = np.isfinite(points).all(axis=1)
    points, positions = points[shown], positions[shown]
    spans = np.ptp(points, axis=0)
    known = spans > 1e-6  # states in one row say nothing of the scale across it
    scales = np.divide(np.ptp(positions, axis=0), spans, out=np.zeros(2), where=known)
    across, down = np.where(known, scales, scales.max() or 1 / POINTS)
    return Affine2D().translate(*-points[0]).scale(across, -down).translate(*positions[0])


def positions_in(holder: object) -> dict[Hashable, tuple[float, float]]:
    """Of the graph in some axes, or of the only one in a figure."""
    if not isinstance(holder, Axes | FigureBase):
        raise InputError(f"expected a Matplotlib figure or axes, not a {type(holder).__name__}")
    drawings = holder.artists if isinstance(holder, Axes) else holder.findobj(Drawing)
    latest = {drawing.axes: drawing for drawing in drawings if isinstance(drawing, Drawing)}
    graphs = [drawing for drawing in latest.values() if drawing.scene]
    if len(graphs) > 1:
        raise InputError(f"this figure holds {len(graphs)} graphs; give the axes of one")
    if not graphs:
        raise InputError(
            "no graph has been drawn here; a storyboard, a heat map and a picture by Graphviz "
            "have no positions"
        )
    return graphs[0].positions()


def from_png(png: bytes, dpi: float, ax: Axes | None, in_pyplot: bool) -> Figure:
    """A figure that holds another program's picture, at its own size."""
    pixels = imread(io.BytesIO(png))
    size = np.array([pixels.shape[1], pixels.shape[0]]) / dpi * POINTS
    ax = ax or new_axes(size, in_pyplot)
    ax.imshow(pixels, extent=(0, size[0], size[1], 0), origin="upper")
    return _frame_axes(ax, size / 2, size, Affine2D())


def image(figure: Figure, kind: str, dpi: float = DPI) -> bytes:
    width, height = figure.get_size_inches()
    dpi = min(dpi, np.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    out = io.StringIO() if kind == "svg" else io.BytesIO()  # or each tag is encoded on its own
    extras: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if kind == "png" else {}
    texts = figure.findobj(TextArtist) if kind == "pdf" else []
    with own_settings(), embedding(name for text in texts for name in text.get_fontfamily()):
        figure.savefig(out, format=kind, dpi=dpi, metadata=METADATA[kind], **extras)
    return out.getvalue().encode() if isinstance(out, io.StringIO) else out.getvalue()


def embedding(families: Iterable[str]) -> AbstractContextManager[None]:
    """How a PDF holds these fonts: as TrueType, which publishers ask for, if they all are.

    Matplotlib would call any other font TrueType too, and a printer then drops its characters.
    """
    return matplotlib.rc_context({"pdf.fonttype": 42 if all(map(is_truetype, families)) else 3})


def _frame_axes(ax: Axes, centre: Array, size: Array, from_sheet: Affine2D) -> Figure:
    """Set the limits so that a drawing of this size, in points, is shown at that size."""
    room = np.maximum(np.array(size_of(ax).aim), size)
    (left, top), (right, bottom) = from_sheet.transform([centre - room / 2, centre + room / 2])
    across, down, _ = abs(from_sheet.get_matrix().diagonal())
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect=across / down)
    _show_once(_figure_of(ax))
    return _figure_of(ax)


def _figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure
