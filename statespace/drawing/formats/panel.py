"""A sheet in Matplotlib axes, which the user may resize, zoom, add to and save."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib import collections
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Bbox, Transform, TransformedPath

from statespace.drawing.formats.artists import pen_artist, require_settable, runs_of, text_artist
from statespace.drawing.formats.picture_artists import add_pictures
from statespace.drawing.formats.svg_groups import SvgGroups, is_svg
from statespace.drawing.paper.sheet import POINTS, Dots, Pictured, Shape, Sheet, Text
from statespace.drawing.paper.theme import SMALLEST_TYPE
from statespace.drawing.scenes.scene import Scene
from statespace.support.progress import progress


class Drawing(Artist):
    """A sheet in some axes. It adds the artists of the shapes, and looks after them.

    Type and strokes stay in proportion if the axes are resized or zoomed. Type stays legible,
    though, even if it then crowds the drawing.

    Attributes:
        scene: of a graph; None for any other figure.
        from_sheet: from the sheet's points to the axes' data coordinates.
        drawn: each shape with its artist. Equal pictures share theirs.
    """

    zorder = 0.4  # just before its shapes, which all lie under what a user adds, from 1 up

    def __init__(self, ax: Axes, sheet: Sheet, scene: Scene | None, from_sheet: Transform) -> None:
        super().__init__()
        require_settable(sheet)
        self.scene, self.spots, self.paper = scene, sheet.spots, Bbox(sheet.bounds())
        self.from_sheet, self.scale, self.clipped = from_sheet, 1.0, False
        self.set(transform=from_sheet + ax.transData, in_layout=False)
        self.drawn: list[tuple[Shape, Any]] = []
        self.artists: list[Artist] = []
        self._add_shapes(ax, sheet)
        ax.add_artist(self)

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
        paper = self.paper.transformed(self.get_transform())
        self._rescale(abs(paper.width) / self.paper.width * POINTS / self.figure.dpi)
        # Only a zoomed drawing is clipped, for clips are in the way of whoever edits a file.
        zoomed = self.axes.bbox.padded(1).count_contains(paper.corners()) < 4
        self._clip(zoomed and not is_svg(renderer))
        if is_svg(renderer):
            groups = SvgGroups(renderer, self.axes, self.get_transform(), self.scene)
            groups.write(self.drawn, zoomed)

    def _add_shapes(self, ax: Axes, sheet: Sheet) -> None:
        """Each lies on those before. Equal pictures are drawn together, where the last is."""
        transform, font = self.get_transform(), cache(sheet.typeface.properties)
        frame = TransformedPath(Path.unit_rectangle(), ax.transAxes)  # or each would make its own
        copies = defaultdict(list)
        for order, shape in enumerate(sheet.shapes):
            if isinstance(shape, Pictured):
                copies[shape.picture, shape.mirrored].append(order)
        pictures = {}
        for (picture, mirrored), orders in copies.items():
            corners = np.array([sheet.shapes[order].points for order in orders])
            artists = add_pictures(ax, picture, corners, mirrored)
            pictures[picture, mirrored] = artists[0]
            for artist in artists:
                artist.set_transform(transform)
                artist.set_clip_path(frame)
                self._adopt(ax, artist, orders[-1] / len(sheet.shapes))

        for order, shape in enumerate(progress(sheet.shapes, "drawing")):
            if isinstance(shape, Pictured):
                self.drawn.append((shape, pictures[shape.picture, shape.mirrored]))
                continue
            for piece in runs_of(shape, sheet.typeface) if isinstance(shape, Text) else [shape]:
                if isinstance(piece, Text):
                    artist = text_artist(piece, font(piece.text, piece.size, piece.bold), transform)
                else:
                    artist = pen_artist(piece, transform)
                artist.set_gid(piece.name)
                artist.set_clip_path(frame)
                if isinstance(artist, collections.Collection):
                    ax.add_collection(artist, autolim=False)
                else:
                    ax.add_artist(artist)
                self._adopt(ax, artist, order / len(sheet.shapes))
                self.drawn.append((piece, artist))

    def _adopt(self, ax: Axes, artist: Any, depth: float) -> None:
        artist.set_zorder(0.5 + depth / 2)
        artist.set_clip_box(ax.bbox)
        artist.set_clip_on(False)
        artist.set_in_layout(False)
        artist.draw = partial(_draw_unless_grouped, artist)
        self.artists.append(artist)

    def _rescale(self, scale: float) -> None:
        if abs(scale / self.scale - 1) < 0.005:
            return
        self.scale = scale
        for shape, artist in self.drawn:
            if isinstance(shape, Text):
                artist.set_fontsize(max(SMALLEST_TYPE, shape.size * scale))
            elif not isinstance(shape, Pictured):
                artist.set_linewidth(shape.pen.width * scale)
            if isinstance(shape, Dots) and isinstance(artist, collections.PathCollection):
                artist.set_sizes([(shape.size * scale) ** 2])

    def _clip(self, clipped: bool) -> None:
        if clipped != self.clipped:
            self.clipped = clipped
            for artist in self.artists:
                artist.set_clip_on(clipped)


def _draw_unless_grouped(artist: Artist, renderer: RendererBase) -> None:
    """In an SVG, its `Drawing` has drawn it already."""
    if not is_svg(renderer):
        type(artist).draw(artist, renderer)
