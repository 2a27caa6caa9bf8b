"""Draws a sheet into an SVG with one group for each state and each line, for an editor to pick up.

Matplotlib draws many dots, lines or equal pictures in one go. Here each is an element of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import product
from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from statespace.drawing.formats.picture_artists import add_pictures
from statespace.drawing.paper.formulas import as_typed
from statespace.drawing.paper.sheet import Dots, Mesh, Pictured, Shape
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

BESIDE = ("note", "label", "callout")  # parts that cover nothing, and so may lie at any depth
COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE4: "C"}

Group = tuple[str, int]  # ("state", 3), ("link", 5), or ("shape", 40) for one that is in neither
Stroke = Callable[[], object]  # writes one element

_PANELS: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # drawn so far, by a file's writer


def is_svg(renderer: Any) -> bool:
    return hasattr(renderer, "writer")


class SvgGroups:
    """One drawing in one file.

    Attributes:
        to_page: from the sheet's points to the file's.
        prefix: of the ids, which must differ from panel to panel.
    """

    def __init__(self, renderer: Any, ax: Axes, transform: Transform, scene: Scene | None) -> None:
        self.renderer, self.writer, self.ax = renderer, renderer.writer, ax
        self.transform, self.scene = transform, scene
        panel = _PANELS[self.writer] = _PANELS.get(self.writer, 0) + 1
        self.prefix = f"panel{panel}-" if panel > 1 else ""
        self.to_page = Affine2D(transform.get_matrix()).scale(1, -1).translate(0, renderer.height)
        self.pictures: dict[object, tuple[str, Array, float]] = {}

    def write(self, drawn: list[tuple[Shape, Any]], clipped: bool) -> None:
        """A group lies as deep as the last of its shapes that could cover anything."""
        clip = self._clip() if clipped else {}
        self.writer.start("g", id=f"{self.prefix}drawing", attrib=clip)
        groups: dict[Group, list[Stroke]] = defaultdict(list)
        for at, (shape, artist) in enumerate(drawn):
            if artist.axes and artist.get_visible():  # or else the user has taken it away
                for group, stroke in self._strokes(at, shape, artist):
                    groups[group].append(stroke)
                    if shape.owner.part not in BESIDE:
                        groups[group] = groups.pop(group)
        for (kind, at), strokes in groups.items():
            if kind != "shape":
                self._open(kind, at)
            for stroke in strokes:
                stroke()
            if kind != "shape":
                self.writer.end("g")
        self.writer.end("g")

    def _clip(self) -> dict[str, str]:
        left, _, width, height = self.ax.bbox.bounds
        frame = {"x": left, "y": self.renderer.height - self.ax.bbox.y1}
        frame |= {"width": width, "height": height}
        self.writer.start("clipPath", id=f"{self.prefix}frame")
        self.writer.element("rect", attrib={name: f"{n:.2f}" for name, n in frame.items()})
        self.writer.end("clipPath")
        return {"clip-path": f"url(#{self.prefix}frame)"}

    def _open(self, kind: str, at: int) -> None:
        """With the id that DOT gives it, and its text. An exercise gives nothing away by that."""
        scene = self.scene
        assert scene
        states = scene.links.ends(at) if kind == "link" else (at,)
        title = scene.link_label(at) if kind == "link" else ""
        if scene.style.exercise and not scene.style.edge_labels:
            title = ""
        if not title and not any(map(scene.is_blank, states)):
            sign = " → " if kind == "link" and scene.links.back[at] < 0 else " – "
            title = sign.join(scene.writing.texts[state] for state in states)
        self.writer.start("g", id=self.prefix + "-".join(f"s{state}" for state in states))
        if title:
            self.writer.element("title", as_typed(title))

    def _strokes(self, at: int, shape: Shape, artist: Any) -> Iterable[tuple[Group, Stroke]]:
        owner, group = shape.owner, ("shape", at)
        if self.scene and isinstance(shape, Dots) and shape.states is not None:
            return zip(product(["state"], shape.states.tolist()), self._dots(shape, artist))
        if self.scene and isinstance(shape, Mesh) and shape.links is not None:
            links = (self._links[tail, head] for tail, head in shape.links.tolist())
            return zip(product(["link"], links), self._pieces(shape, artist))
        if self.scene and owner.link:
            group = "link", self._links[owner.link]
        elif self.scene and owner.state is not None and owner.part != "beside":
            group = "state", owner.state
        if isinstance(shape, Pictured):
            return [(group, self._picture(shape))]
        return [(group, partial(type(artist).draw, artist, self.renderer))]

    @cached_property
    def _links(self) -> dict[tuple[int, int], int]:
        """By the states at their ends. A trail may take one from its head to its tail."""
        assert self.scene
        forth = {ends: link for link, ends in enumerate(self.scene.links.pairs())}
        return {ends[::-1]: link for ends, link in forth.items()} | forth

    def _picture(self, shape: Pictured) -> Stroke:
        """Each is defined once, where its first copy is. One of pixels is so for each size."""
        corner, far = self.to_page.transform(shape.points)
        width = round(float(far[0] - corner[0]), 3)
        look = shape.picture, shape.mirrored, shape.picture.png and width
        if look not in self.pictures:
            name = f"{self.prefix}picture-{crc32(repr((look, corner.tolist())).encode()):08x}"
            self.pictures[look] = name, corner, width
            self.writer.start("defs")
            self.writer.start("g", id=name)
            for artist in add_pictures(self.ax, shape.picture, shape.points[None], shape.mirrored):
                artist.set(transform=self.transform, clip_on=False)
                artist.draw(self.renderer)
                artist.remove()
            self.writer.end("g")
            self.writer.end("defs")
        name, first, first_width = self.pictures[look]
        scale = width / first_width
        right, down = corner - scale * first
        placed = f"translate({right:.2f} {down:.2f}) scale({scale:.6g})"
        return partial(
            self.writer.element, "use", attrib={"xlink:href": f"#{name}"}, transform=placed
        )

    def _dots(self, shape: Dots, artist: Any) -> list[Stroke]:
        size = np.sqrt(artist.get_sizes()[0])
        steps = artist.get_paths()[0].iter_segments(Affine2D().scale(size, -size))
        outline = "".join(
            "z" if code == Path.CLOSEPOLY else COMMANDS[code] + " ".join(f"{n:.3f}" for n in at)
            for at, code in steps
        )
        style = _style(artist)
        name = f"dot-{crc32(repr((outline, style, shape.points[0].tolist())).encode()):08x}"
        self.writer.start("defs")
        self.writer.element("path", id=self.prefix + name, d=outline, style=style)
        self.writer.end("defs")
        places = self.to_page.transform(shape.points).tolist()
        return [partial(self._copy, f"#{self.prefix}{name}", x, y) for x, y in places]

    def _pieces(self, shape: Mesh, artist: Collection) -> list[Stroke]:
        count, corners, _ = shape.points.shape
        outline = "M" + "L".join(["%.2f %.2f"] * corners) + ("z" if shape.pen.fill else "")
        pieces = self.to_page.transform(shape.points.reshape(-1, 2)).reshape(count, -1).tolist()
        element = partial(self.writer.element, "path", style=_style(artist))
        return [partial(element, d=outline % tuple(piece)) for piece in pieces]

    def _copy(self, link: str, x: float, y: float) -> None:
        self.writer.element("use", attrib={"xlink:href": link, "x": f"{x:.2f}", "y": f"{y:.2f}"})


def _style(artist: Any) -> str:
    fill, stroke = (
        to_hex(colours[0]) if len(colours) else "none"
        for colours in (artist.get_facecolor(), artist.get_edgecolor())
    )
    style = f"fill:{fill};stroke:{stroke};stroke-width:{artist.get_linewidth()[0]:.3g}"
    if dashes := artist.get_linestyle()[0][1]:
        style += ";stroke-dasharray:" + " ".join(f"{dash:.3g}" for dash in dashes)
    return style
