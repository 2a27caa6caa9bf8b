"""Sheets as the frames of a GIF. A pixel is one integer, which holds its four channels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import sqrt
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import GifImagePlugin, Image, ImageColor

from statespace.drawing.formats.artists import paint
from statespace.drawing.formats.figure import own_settings
from statespace.drawing.paper.sheet import POINTS, Shape, Sheet
from statespace.support.arrays import Array
from statespace.support.progress import progress

DPI, MOST_PIXELS = 110, 1.2e6  # in one frame
UNCHANGED = 255  # the index of a pixel that a frame leaves as it was
NEAR = 8  # of a colour's 256 levels: one so near to the paper's becomes the paper's


def gif(frames: Iterable[tuple[Sheet, float]]) -> bytes:
    """A looping GIF of finished pages of one size, each with the seconds that it shows for."""
    sheets, seconds = zip(*frames)
    sheets[0].warn_of_missing()
    with own_settings():
        # One palette for all: colours cannot flicker, and a frame stores only what has changed.
        samples = list(_paintings([sheets[at] for at in (0, len(sheets) // 2, -1)]))
        palette = _palette(samples, sheets[0].theme.paper)
        screen = Image.new("P", samples[0].shape[::-1])
        screen.putpalette(bytes(palette.getpalette() or []).ljust(3 * 256, b"\0"))
        chunks, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
        before = ~samples[0]  # unlike the first frame at every pixel
        # Pillow's own writer would hold every frame until the last.
        for pixels, span in zip(progress(_paintings(sheets), "animating", len(sheets)), seconds):
            patch, corner = _changes(before, pixels, palette)
            timing = {"duration": round(1000 * span), "transparency": UNCHANGED, "disposal": 1}
            chunks += GifImagePlugin.getdata(patch, corner, **timing)
            before = pixels
    return b"".join([*chunks, b";"])


def _paintings(sheets: Sequence[Sheet]) -> Iterator[Array]:
    """Each frame's pixels. Shapes that frames in a row begin with are painted once."""
    first = sheets[0]
    dpi = min(DPI, POINTS * sqrt(MOST_PIXELS / first.size.prod()))
    # A GIF has no partly clear pixels, so even a transparent theme gets its paper.
    figure = Figure(tuple(first.size / POINTS), dpi, facecolor=first.theme.paper, frameon=True)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()

    # A stack of backgrounds: how many shapes each has, and its pixels.
    kept = [(0, canvas.copy_from_bbox(figure.bbox))]
    shared = [*(_count_shared(a.shapes, b.shapes) for a, b in pairwise(sheets)), 0]
    for at, sheet in enumerate(sheets):
        done, background = kept[-1]
        canvas.restore_region(background)
        for count in sorted(set(accumulate(shared[at:], min))):  # all that later frames begin with
            if count > done:
                paint(sheet.shapes[done:count], first.typeface, figure, canvas.renderer)
                kept.append((done := count, canvas.copy_from_bbox(figure.bbox)))
        paint(sheet.shapes[done:], first.typeface, figure, canvas.renderer)
        yield np.array(canvas.buffer_rgba()).view(np.uint32)[..., 0]
        kept = [(count, background) for count, background in kept if count <= shared[at]]


def _count_shared(these: Sequence[Shape], those: Sequence[Shape]) -> int:
    """How many shapes both begin with."""
    differing = (at for at, (this, that) in enumerate(zip(these, those)) if this is not that)
    return next(differing, min(len(these), len(those)))


def _changes(
    before: Array, pixels: Array, palette: Image.Image
) -> tuple[Image.Image, tuple[int, int]]:
    """The least patch that turns one frame into the next, and its top left corner."""
    changed = before != pixels
    changed[0, 0] |= not changed.any()  # a frame cannot be empty
    rows, columns = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
    window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    fresh = _as_image(pixels[window][changed[window]][None])
    patch = np.full(changed[window].shape, UNCHANGED, np.uint8)
    indices = fresh.quantize(palette=palette, dither=Image.Dither.NONE)
    patch[changed[window]] = np.asarray(indices)[0]
    return Image.fromarray(patch), (int(columns[0]), int(rows[0]))


def _as_image(pixels: Array) -> Image.Image:
    return Image.frombytes("RGB", pixels.shape[::-1], pixels.tobytes(), "raw", "RGBX")


def _palette(samples: Sequence[Array], paper: str) -> Image.Image:
    """Of 255 colours, which leaves one index for `UNCHANGED`."""
    palette = _as_image(np.vstack(samples)[::2]).quantize(
        UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1
    )
    # Pillow looks colours up roughly, and would take a near miss for the paper.
    colours, exact = np.reshape(palette.getpalette() or [], (-1, 3)), ImageColor.getrgb(paper)
    colours[abs(colours - exact).max(axis=1) <= NEAR] = exact
    palette.putpalette(colours.ravel().tolist())
    return palette
