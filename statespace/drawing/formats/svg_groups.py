"""Writes shapes into an SVG with one group for each state and line, for an editor to pick up.

Matplotlib draws many dots, lines or equal pictures in one go. Here each is an element of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import cycle
from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

from matplotlib.artist import Artist
from matplotlib.transforms import Affine2D, Bbox, Transform

from statespace.drawing.formats.artists import marker_path
from statespace.drawing.paper.formulas import as_typed
from statespace.drawing.paper.sheet import Dots, Mesh, Pictured, Shape
from statespace.drawing.paper.theme import Pen
from statespace.drawing.pictures.lettering import path_data
from statespace.drawing.pictures.picture import COAT, Picture
from statespace.drawing.scenes.scene import Scene

BESIDE = ("note", "label", "callout")  # parts that cover nothing, and so may lie at any depth

Group = tuple[str, int]  # ("state", 3), ("link", 5), or ("shape", 40) for one that is in neither
Element = Callable[[], object]  # writes it

_PANELS: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # drawn so far, by a file's writer


class SvgGroups:
    """One drawing in one file.

    Attributes:
        prefix: of the ids, which must differ from panel to panel.
        flip: from Matplotlib's points, whose y runs up, to the file's.
        to_page, scale: from the sheet's points to the file's.
        links: by the states at their ends. A trail may take one from its head to its tail.
    """

    def __init__(self, renderer: Any, transform: Transform, scene: Scene | None) -> None:
        self.renderer, self.writer, self.scene = renderer, renderer.writer, scene
        panel = _PANELS[self.writer] = _PANELS.get(self.writer, 0) + 1
        self.prefix = f"panel{panel}-" if panel > 1 else ""
        self.flip = Affine2D().scale(1, -1).translate(0, renderer.height)
        self.to_page = Affine2D((transform + self.flip).get_matrix())
        self.scale = abs(self.to_page.get_matrix()[0, 0])
        forth = {ends: link for link, ends in enumerate(scene.links.pairs() if scene else ())}
        self.links = {ends[::-1]: link for ends, link in forth.items()} | forth
        self.dot_link, self.picture_link = cache(self._define_dot), cache(self._define_picture)

    def write(self, drawn: Iterable[tuple[Shape, Artist | None]], frame: Bbox | None) -> None:
        """Write shapes that have these artists, cut off at the frame if there is one."""
        groups: dict[Group, list[Element]] = defaultdict(list)
        self.writer.start("defs")  # outside the groups, so that any of those can be deleted
        clip = self._define_clip(f"{self.prefix}frame", frame and frame.transformed(self.flip))
        for at, (shape, artist) in enumerate(drawn):
            if artist and not (artist.axes and artist.get_visible()):
                continue  # the user has taken it away
            owners = self._owners(shape) or [("shape", at)]
            for group, element in zip(cycle(owners), self._elements(shape, artist)):
                groups[group].append(element)
                if shape.owner.part not in BESIDE:  # a group lies as deep as its last such shape
                    groups[group] = groups.pop(group)
        self.writer.end("defs")

        self.writer.start("g", id=f"{self.prefix}drawing", attrib=clip)
        for (kind, at), elements in groups.items():
            if kind != "shape":
                self._open_group(kind, at)
            for element in elements:
                element()
            if kind != "shape":
                self.writer.end("g")
        self.writer.end("g")

    def _owners(self, shape: Shape) -> list[Group]:
        """The state or link that a shape belongs to, if any, or one for each of its pieces."""
        owner = shape.owner
        if not self.scene:
            return []
        if isinstance(shape, Dots) and shape.states is not None:
            return [("state", state) for state in shape.states.tolist()]
        if isinstance(shape, Mesh) and shape.links is not None:
            return [("link", self.links[tail, head]) for tail, head in shape.links.tolist()]
        if owner.link:
            return [("link", self.links[owner.link])]
        return [] if owner.state is None or owner.part == "beside" else [("state", owner.state)]

    def _open_group(self, kind: str, at: int) -> None:
        """With the id that DOT gives it, and its text. An exercise gives nothing away by that."""
        scene = self.scene
        assert scene
        states = scene.links.ends(at) if kind == "link" else (at,)
        is_secret = scene.style.exercise and not scene.style.edge_labels
        title = scene.link_label(at) if kind == "link" and not is_secret else ""
        if not title and not any(map(scene.is_blank, states)):
            sign = " → " if kind == "link" and scene.links.back[at] < 0 else " – "
            title = sign.join(scene.writing.texts[state] for state in states)
        self.writer.start("g", id=self.prefix + "-".join(f"s{state}" for state in states))
        if title:
            self.writer.element("title", as_typed(title))

    def _elements(self, shape: Shape, artist: Any) -> list[Element]:
        if isinstance(shape, Pictured):
            return [self._copy_of_picture(shape)]
        if isinstance(shape, Dots):
            link = self.dot_link(shape.marker, shape.size, shape.pen)
            places = self.to_page.transform(shape.points).tolist()
            return [self._use(link, x=f"{x:.2f}", y=f"{y:.2f}") for x, y in places]
        if isinstance(shape, Mesh) and shape.links is not None:
            count, corners, _ = shape.points.shape
            outline = "M" + "L".join(["%.2f %.2f"] * corners) + ("z" if shape.pen.fill else "")
            pieces = self.to_page.transform(shape.points.reshape(-1, 2)).reshape(count, -1).tolist()
            path = partial(self.writer.element, "path", style=self._style(shape.pen))
            return [partial(path, d=outline % tuple(piece)) for piece in pieces]
        return [partial(type(artist).draw, artist, self.renderer)]

    def _copy_of_picture(self, shape: Pictured) -> Element:
        (left, top), (right, bottom) = self.to_page.transform(shape.points).tolist()
        if shape.mirrored:
            left, right = right, left
        across, down = (right - left) / shape.picture.width, (bottom - top) / shape.picture.height
        placing = f"matrix({across:.5g} 0 0 {down:.5g} {left:.2f} {top:.2f})"
        return self._use(self.picture_link(shape.picture), transform=placing)

    def _use(self, link: str, **placing: str) -> Element:
        return partial(self.writer.element, "use", attrib={"xlink:href": link, **placing})

    def _define_dot(self, marker: str, size: float, pen: Pen) -> str:
        outline = path_data(marker_path(marker).transformed(Affine2D().scale(size * self.scale)))
        name = self._name("dot", marker, size, self.scale, pen)
        self.writer.element("path", id=name, d=outline, style=self._style(pen))
        return f"#{name}"

    def _define_picture(self, picture: Picture) -> str:
        name = self._name("picture", picture)
        frame = Bbox.from_bounds(0, 0, picture.width, picture.height)
        clip = self._define_clip(f"{name}-frame", frame if picture.spills else None)
        self.writer.start("g", id=name, attrib=clip)
        if picture.png:
            self.writer.element("image", attrib={**_rectangle(frame), "xlink:href": picture.uri})
        for layer in picture.layers:
            style = _css({"stroke-linecap": "round", **layer.properties})
            self.writer.element("path", d=layer.outline, style=style.replace(COAT, picture.coat))
        self.writer.end("g")
        return f"#{name}"

    def _define_clip(self, name: str, frame: Bbox | None) -> dict[str, str]:
        """Returns the attributes of a group that is cut off at the frame."""
        if frame is None:
            return {}
        self.writer.start("clipPath", id=name)
        self.writer.element("rect", attrib=_rectangle(frame))
        self.writer.end("clipPath")
        return {"clip-path": f"url(#{name})"}

    def _name(self, kind: str, *content: object) -> str:
        """An id that tells its content, since one web page may hold several files."""
        return f"{self.prefix}{kind}-{crc32(repr(content).encode()):08x}"

    def _style(self, pen: Pen) -> str:
        pen = replace(pen, width=pen.width * self.scale)
        paints = {"fill": pen.fill or "none", "stroke": pen.stroke or "none"}
        dashes = {"stroke-dasharray": pen.dasharray} if pen.dash else {}
        return _css({**paints, "stroke-width": f"{pen.width:.3g}", **dashes})


def _css(properties: Mapping[str, str]) -> str:
    return ";".join(f"{name}:{value}" for name, value in properties.items())


def _rectangle(box: Bbox) -> dict[str, str]:
    sides = {"x": box.xmin, "y": box.ymin, "width": abs(box.width), "height": abs(box.height)}
    return {name: f"{length:g}" for name, length in sides.items()}
