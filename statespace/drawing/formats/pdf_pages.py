"""Sheets as the pages of a PDF. They share most of their shapes, so each is traced only once."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf

from statespace.drawing.formats.artists import pen_artist, require_settable, runs_of, text_artist
from statespace.drawing.formats.figure import DPI, METADATA, embedding, new_axes, own_settings
from statespace.drawing.formats.picture_artists import add_pictures
from statespace.drawing.paper.sheet import POINTS, Pictured, Shape, Sheet, Text
from statespace.drawing.paper.typeface import Typeface
from statespace.support.arrays import Array
from statespace.support.progress import progress

NO_PART_OF_A_LOOK = ("points", "name", "owner", "links", "states")


def pdf_pages(sheets: Sequence[Sheet]) -> bytes:
    """A PDF with a page for each sheet. They must all be of one size."""
    whole = Sheet(sheets[0].theme)
    whole.typeface = sheets[0].typeface
    whole.shapes = list({id(shape): shape for sheet in sheets for shape in sheet.shapes}.values())
    require_settable(whole)
    whole.warn_of_missing()
    texts = "".join(shape.text for shape in whole.shapes if isinstance(shape, Text))

    out, size = io.BytesIO(), sheets[0].size
    with own_settings(), embedding(whole.typeface.families(texts)):
        file: Any = PdfFile(out, metadata=METADATA["pdf"])  # type: ignore[no-untyped-call]
        recorder = _Recorder(file, size, whole.typeface)
        commands: dict[int, bytes] = {}  # by the shape's identity
        for sheet in progress(sheets, "drawing"):
            file.newPage(*size / POINTS)
            commands |= {
                id(it): recorder.commands(it) for it in sheet.shapes if id(it) not in commands
            }
            file.write(b"".join(commands[id(shape)] for shape in sheet.shapes))
        file.finalize()
        file.close()
    return out.getvalue()


class _Recorder:
    """Has Matplotlib draw the first shape of each look, and moves that drawing for the others."""

    def __init__(self, file: Any, size: Array, typeface: Typeface) -> None:
        self.file, self.size, self.typeface = file, size, typeface
        self.ax: Axes = new_axes(size)
        self.ax.set(xlim=(0, size[0]), ylim=(size[1], 0))
        self.ax.figure.set_dpi(POINTS)
        self.traced: dict[object, tuple[Array, bytes]] = {}

    def commands(self, shape: Shape) -> bytes:
        """What draws a shape on any page."""
        anchor = shape.points.reshape(-1, 2)[0]
        details = (value for name, value in vars(shape).items() if name not in NO_PART_OF_A_LOOK)
        outline = (shape.points - anchor).round(2)
        look = (type(shape), outline.shape, outline.tobytes(), *details)
        if not (traced := self.traced.get(look)):
            traced = self.traced[look] = anchor, self._trace(shape)
        right, down = anchor - traced[0]
        return b"q 1 0 0 1 %.3f %.3f cm\n%bQ\n" % (right, -down, traced[1])

    def _trace(self, shape: Shape) -> bytes:
        page, recording = self.file.currentstream, io.BytesIO()
        self.file.currentstream = recording
        width, height = self.size / POINTS
        renderer: Any = RendererPdf(self.file, DPI, height, width)  # type: ignore[no-untyped-call]
        for artist in self._artists(shape):
            artist.set_figure(self.ax.figure)
            artist.set_clip_on(False)
            artist.draw(renderer)
        renderer.finalize()
        self.file.currentstream = page
        return recording.getvalue()

    def _artists(self, shape: Shape) -> list[Artist]:
        transform, font = self.ax.transData, self.typeface.properties
        if isinstance(shape, Pictured):
            return add_pictures(self.ax, shape.picture, shape.points[None], shape.mirrored)
        if isinstance(shape, Text):
            runs = runs_of(shape, self.typeface)
            return [text_artist(run, font(run.text, run.size, run.bold), transform) for run in runs]
        return [pen_artist(shape, transform)]
