"""A sheet as a Matplotlib figure, and that as SVG, PNG or PDF."""

import io
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.image import imread

from statespace.drawing.formats.artists import add_shapes
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.typeface import quiet_fonts
from statespace.support.arrays import Array

DPI, MOST_PIXELS, LONGEST_SIDE = 200, 30e6, 30_000
NOTEBOOK_DPI, CSS_DPI = 192, 96
METADATA: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}

# Whatever the user has set, these groups of settings are at Matplotlib's defaults while we draw.
_GROUPS = ("savefig", "svg", "pdf", "path", "patch", "lines", "text", "font", "image", "agg")
_SETTINGS: dict[Any, Any] = {
    **{key: v for key, v in matplotlib.rcParamsDefault.items() if key.split(".")[0] in _GROUPS},
    # What would differ from run to run, or hide the text from other programs.
    "svg.hashsalt": "statespace",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}
_LOCK = threading.RLock()


@contextmanager
def own_settings() -> Iterator[None]:
    """Matplotlib's settings and fonts are global, so one thread draws at a time."""
    with _LOCK, matplotlib.rc_context(_SETTINGS), quiet_fonts():
        yield


class Drawn(Figure):
    """A figure that shows itself once in a notebook, whether or not pyplot has been set up."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return image(self, "png", NOTEBOOK_DPI), {"width": round(self.get_figwidth() * CSS_DPI)}

    def _ipython_display_(self) -> None:
        png, size = self._repr_png_()
        shown = {"image/png": png, "text/plain": repr(self)}
        sys.modules["IPython.display"].display(shown, metadata={"image/png": size}, raw=True)
        if self.canvas.manager:  # or pyplot would show it again as the cell ends
            sys.modules["matplotlib.pyplot"].close(self)

    def draw(self, renderer: RendererBase) -> None:
        with _LOCK, quiet_fonts():
            super().draw(renderer)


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


def render(sheet: Sheet, ax: Axes | None = None) -> Figure:
    """Draw at the sheet's own size: on a new figure, or in the middle of the axes given."""
    ax = ax or new_axes(sheet.size)
    figure = _frame_axes(ax, sheet.bounds().mean(axis=0), sheet.size)
    with own_settings():
        add_shapes(ax, sheet)
    return figure


def from_png(png: bytes, dpi: float, ax: Axes | None, in_pyplot: bool) -> Figure:
    """A figure that holds another program's picture, at its own size."""
    pixels = imread(io.BytesIO(png))
    size = np.array([pixels.shape[1], pixels.shape[0]]) / dpi * POINTS
    ax = ax or new_axes(size, in_pyplot)
    ax.imshow(pixels, extent=(0, size[0], size[1], 0), origin="upper")
    return _frame_axes(ax, size / 2, size)


def image(figure: Figure, kind: str, dpi: float = DPI) -> bytes:
    width, height = figure.get_size_inches()
    dpi = min(dpi, np.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    out = io.BytesIO()
    extras: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if kind == "png" else {}
    with own_settings():
        figure.savefig(out, format=kind, dpi=dpi, metadata=METADATA[kind], **extras)
    return out.getvalue()


def pdf_pages(sheets: Sequence[Sheet]) -> bytes:
    """A PDF with a page for each sheet."""
    from matplotlib.backends.backend_pdf import PdfPages

    sheets[-1].warn_of_missing()
    out = io.BytesIO()
    with own_settings(), PdfPages(out, metadata=METADATA["pdf"]) as pages:
        for sheet in sheets:
            pages.savefig(render(sheet))
    return out.getvalue()


def _frame_axes(ax: Axes, centre: Array, size: Array) -> Figure:
    """Make the axes' unit a point, with y running down, around a drawing of this size."""
    room = np.maximum(np.array(size_of(ax).aim), size)
    (left, top), (right, bottom) = centre - room / 2, centre + room / 2
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    return _figure_of(ax)


def _figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure
