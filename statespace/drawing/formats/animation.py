"""Sheets as the frames of a GIF."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import sqrt

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageColor

from statespace.drawing.formats.figure import own_settings, render
from statespace.drawing.paper.sheet import POINTS, Shape, Sheet
from statespace.drawing.paper.theme import Pen
from statespace.support.progress import progress

DPI, MOST_PIXELS = 110, 1.2e6  # in one frame
NEAR = 8  # of a colour's 256 levels: one so near to the paper's becomes the paper's


def gif(frames: Iterable[tuple[Sheet, float]]) -> bytes:
    """A looping GIF of finished pages of one size, each with the seconds that it shows for."""
    sheets, seconds = zip(*frames)
    sheets[0].warn_of_missing()
    # One palette for all: colours cannot flicker, and a frame stores only what has changed.
    samples = list(_images([sheets[at] for at in (0, len(sheets) // 2, -1)]))
    palette = _palette(samples, sheets[0].theme.paper)
    images = (
        image.quantize(palette=palette, dither=Image.Dither.NONE)
        for image in progress(_images(sheets), "animating", len(sheets))
    )
    out = io.BytesIO()
    next(images).save(
        out,
        "GIF",
        save_all=True,
        append_images=images,
        duration=[round(1000 * span) for span in seconds],
        loop=0,
    )
    return out.getvalue()


def _images(sheets: Sequence[Sheet]) -> Iterator[Image.Image]:
    """Shapes that a frame and the next both begin with are rendered once, and paint over."""
    first = sheets[0]
    paper, dpi = first.bounds(), min(DPI, POINTS * sqrt(MOST_PIXELS / first.size.prod()))

    def paint(under: Image.Image | None, shapes: Sequence[Shape]) -> Image.Image:
        layer = Sheet(first.theme)
        layer.typeface = first.typeface
        layer.box(paper, Pen())
        layer.shapes += shapes
        over = _rasterize(layer, dpi)
        # A GIF has no partly clear pixels, so even a transparent theme gets its paper.
        image = under.copy() if under else Image.new("RGB", over.size, first.theme.paper)
        image.paste(over, mask=over)
        return image

    # A stack of backgrounds: how many shapes each has, and its image.
    kept: list[tuple[int, Image.Image | None]] = [(0, None)]
    for sheet, following in pairwise([*sheets, Sheet(first.theme)]):
        shared = _count_shared(sheet.shapes, following.shapes)
        done, image = kept[-1]
        if shared > done:
            kept.append((shared, paint(image, sheet.shapes[done:shared])))
            done, image = kept[-1]
        yield paint(image, sheet.shapes[done:])
        kept = [(count, image) for count, image in kept if count <= shared]


def _count_shared(these: Sequence[Shape], those: Sequence[Shape]) -> int:
    """How many shapes both begin with."""
    differing = (at for at, (this, that) in enumerate(zip(these, those)) if this is not that)
    return next(differing, min(len(these), len(those)))


def _rasterize(sheet: Sheet, dpi: float) -> Image.Image:
    figure = render(sheet)
    figure.set_dpi(dpi)
    with own_settings():
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels)


def _palette(samples: Sequence[Image.Image], paper: str) -> Image.Image:
    """Of 255 colours: one index stays free for the pixels that a frame leaves as they were."""
    strip = Image.fromarray(np.vstack([np.asarray(sample) for sample in samples]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    # Pillow looks colours up roughly, and would take a near miss for the paper.
    colours, exact = np.reshape(palette.getpalette() or [], (-1, 3)), ImageColor.getrgb(paper)
    colours[abs(colours - exact).max(axis=1) <= NEAR] = exact
    palette.putpalette(colours.ravel().tolist())
    return palette
