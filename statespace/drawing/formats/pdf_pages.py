"""Sheets as the pages of a PDF. They share most of their shapes, so each is traced only once."""

import io
from collections.abc import Sequence
from functools import cache
from typing import Any

from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from matplotlib.figure import Figure

from statespace.drawing.formats.artists import paint
from statespace.drawing.formats.figure import DPI, METADATA, embedding, own_settings
from statespace.drawing.paper.sheet import POINTS, Shape, Sheet, Text
from statespace.drawing.paper.typeface import Typeface
from statespace.support.arrays import Array
from statespace.support.progress import progress

NO_PART_OF_A_LOOK = ("points", "name", "owner", "links", "states")


def pdf_pages(sheets: Sequence[Sheet]) -> bytes:
    """A PDF with a page for each sheet. They must all be of one size."""
    typeface, inches, out = sheets[0].typeface, tuple(sheets[0].size / POINTS), io.BytesIO()
    shapes = {id(shape): shape for sheet in sheets for shape in sheet.shapes}
    texts = "".join(shape.text for shape in shapes.values() if isinstance(shape, Text))
    typeface.warn_of_missing(texts)
    with own_settings(), embedding(typeface.families(texts)):
        file: Any = PdfFile(out, metadata=METADATA["pdf"])  # type: ignore[no-untyped-call]
        page = Figure(inches, POINTS)
        traced: dict[object, tuple[Array, bytes]] = {}  # the first shape of each look

        @cache
        def commands_for(identity: int) -> bytes:
            """Those that drew the first shape like this one, moved to its place."""
            shape = shapes[identity]
            anchor = shape.points.reshape(-1, 2)[0]
            if (look := _look(shape, anchor)) not in traced:
                traced[look] = anchor, _record(shape, typeface, page, file)
            first, drawing = traced[look]
            right, down = anchor - first
            return b"q 1 0 0 1 %.3f %.3f cm\n%bQ\n" % (right, -down, drawing)

        for sheet in progress(sheets, "drawing"):
            file.newPage(*inches)
            file.write(b"".join(commands_for(id(shape)) for shape in sheet.shapes))
        file.finalize()
        file.close()
    return out.getvalue()


def _look(shape: Shape, anchor: Array) -> object:
    """What two shapes have in common if they differ only in their places."""
    details = (value for name, value in vars(shape).items() if name not in NO_PART_OF_A_LOOK)
    outline = (shape.points - anchor).round(2)
    return type(shape), outline.shape, outline.tobytes(), *details


def _record(shape: Shape, typeface: Typeface, page: Figure, file: Any) -> bytes:
    """The commands that Matplotlib would write for a shape. Its fonts and markers join the file."""
    width, height = page.get_size_inches()
    stream = file.currentstream
    file.currentstream = recording = io.BytesIO()
    renderer: Any = RendererPdf(file, DPI, height, width)  # type: ignore[no-untyped-call]
    paint([shape], typeface, page, renderer)
    renderer.finalize()
    file.currentstream = stream
    return recording.getvalue()
