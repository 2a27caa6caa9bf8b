"""Writes shapes into an SVG with one group for each state and line, for an editor to pick up.

Matplotlib draws many dots, lines or equal pictures in one go. Here each is an element of its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from html import escape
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
Element = str | Artist  # its markup, or what has Matplotlib write that

_PANELS: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # drawn so far, by a file's writer


class SvgGroups:
    """One drawing in one file.

    Attributes:
        prefix: of the ids, which must differ from panel to panel.
        flip: from Matplotlib's points, whose y runs up, to the file's.
        to_page, scale: from the sheet's points to the file's.
        links: by the states at their ends. A trail may take one from its head to its tail.
        definitions: of dots, pictures and clips. They lie in no group, so any can be deleted.
    """

    def __init__(self, renderer: Any, transform: Transform, scene: Scene | None) -> None:
        self.renderer, self.scene = renderer, scene
        panel = _PANELS[renderer.writer] = _PANELS.get(renderer.writer, 0) + 1
        self.prefix = f"panel{panel}-" if panel > 1 else ""
        self.flip = Affine2D().scale(1, -1).translate(0, renderer.height)
        self.to_page = Affine2D((transform + self.flip).get_matrix())
        self.scale = abs(self.to_page.get_matrix()[0, 0])
        forth = {ends: link for link, ends in enumerate(scene.links.pairs() if scene else ())}
        self.links = {ends[::-1]: link for ends, link in forth.items()} | forth
        self.definitions: dict[str, str] = {}
        self.dot_id, self.picture_id = cache(self._define_dot), cache(self._define_picture)

    def write(self, drawn: Iterable[tuple[Shape, Artist | None]], frame: Bbox | None) -> None:
        """Write shapes that have these artists, cut off at the frame if there is one."""
        groups: dict[Group, list[Element]] = defaultdict(list)
        for at, (shape, artist) in enumerate(drawn):
            if artist and not (artist.axes and artist.get_visible()):
                continue  # the user has taken it away
            owners = self._owners(shape) or [("shape", at)]
            for group, element in zip(cycle(owners), self._elements(shape, artist)):
                groups[group].append(element)
                if shape.owner.part not in BESIDE:  # a group lies as deep as its last such shape
                    groups[group] = groups.pop(group)
        clip = self._clip(frame.transformed(self.flip)) if frame else ""

        # Matplotlib's writer is slow for many thousands of tags, so ours go straight to its file.
        self.renderer.writer.comment("statespace")  # which closes any tag that it has left open
        write = self.renderer.writer._XMLWriter__write
        write(f"<defs>\n{''.join(self.definitions.values())}</defs>\n")
        write(f'<g id="{self.prefix}drawing"{clip}>\n')
        for (kind, at), elements in groups.items():
            if kind != "shape":
                elements = [self._opening(kind, at), *elements, "</g>\n"]
            for element in elements:
                if isinstance(element, str):
                    write(element)
                else:
                    type(element).draw(element, self.renderer)
        write("</g>\n")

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

    def _opening(self, kind: str, at: int) -> str:
        """Of a group: the id that DOT gives it, and its text. An exercise gives nothing away."""
        scene = self.scene
        assert scene
        states = scene.links.ends(at) if kind == "link" else (at,)
        is_secret = scene.style.exercise and not scene.style.edge_labels
        title = scene.link_label(at) if kind == "link" and not is_secret else ""
        if not title and not any(map(scene.is_blank, states)):
            sign = " → " if kind == "link" and scene.links.back[at] < 0 else " – "
            title = sign.join(scene.writing.texts[state] for state in states)
        tag = f'<g id="{self.prefix}s{"-s".join(map(str, states))}">'
        return f"{tag}<title>{escape(as_typed(title), quote=False)}</title>\n" if title else tag

    def _elements(self, shape: Shape, artist: Any) -> Sequence[Element]:
        if isinstance(shape, Pictured):
            picture = shape.picture
            (left, top), (right, bottom) = self.to_page.transform(shape.points).tolist()
            left, right = (right, left) if shape.mirrored else (left, right)
            across, down = (right - left) / picture.width, (bottom - top) / picture.height
            placing = f"matrix({across:.5g} 0 0 {down:.5g} {left:.2f} {top:.2f})"
            return [f'<use xlink:href="#{self.picture_id(picture)}" transform="{placing}"/>\n']
        if isinstance(shape, Dots):
            name = self.dot_id(shape.marker, shape.size, shape.pen)
            places = self.to_page.transform(shape.points).tolist()
            return [f'<use xlink:href="#{name}" x="{x:.2f}" y="{y:.2f}"/>\n' for x, y in places]
        if isinstance(shape, Mesh) and shape.links is not None:
            count, corners, _ = shape.points.shape
            outline = "M" + "L".join(["%.2f %.2f"] * corners) + ("z" if shape.pen.fill else "")
            path = _path(outline, self._properties(shape.pen))
            pieces = self.to_page.transform(shape.points.reshape(-1, 2)).reshape(count, -1).tolist()
            return [path % tuple(piece) for piece in pieces]
        return [artist]

    def _define(self, kind: str, tag: str, content: str, attributes: str = "") -> str:
        """Returns its id, which tells its content, since one web page may hold several files."""
        name = f"{self.prefix}{kind}-{crc32((attributes + content).encode()):08x}"
        self.definitions[name] = f'<{tag} id="{name}"{attributes}>\n{content}</{tag}>\n'
        return name

    def _define_dot(self, marker: str, size: float, pen: Pen) -> str:
        outline = path_data(marker_path(marker).transformed(Affine2D().scale(size * self.scale)))
        return self._define("dot", "g", _path(outline, self._properties(pen)))

    def _define_picture(self, picture: Picture) -> str:
        frame = Bbox.from_bounds(0, 0, picture.width, picture.height)
        if picture.png:
            content = f'<image {_rectangle(frame)} xlink:href="{picture.uri}"/>\n'
        else:
            caps = {"stroke-linecap": "round"}
            content = "".join(_path(it.outline, caps | it.properties) for it in picture.layers)
            content = content.replace(COAT, picture.coat)
        return self._define("picture", "g", content, self._clip(frame) if picture.spills else "")

    def _clip(self, frame: Bbox) -> str:
        """The attribute that cuts a group off at a frame."""
        name = self._define("frame", "clipPath", f"<rect {_rectangle(frame)}/>")
        return f' clip-path="url(#{name})"'

    def _properties(self, pen: Pen) -> dict[str, str]:
        pen = replace(pen, width=pen.width * self.scale)
        paints = {"fill": pen.fill or "none", "stroke": pen.stroke or "none"}
        dashes = {"stroke-dasharray": pen.dasharray} if pen.dash else {}
        return {**paints, "stroke-width": f"{pen.width:.3g}", **dashes}


def _path(outline: str, properties: Mapping[str, str]) -> str:
    """With a `style`, since Matplotlib's style sheet would outrank attributes."""
    style = ";".join(f"{name}:{value}" for name, value in properties.items())
    return f'<path d="{outline}" style="{style}"/>\n'


def _rectangle(box: Bbox) -> str:
    width, height = abs(box.width), abs(box.height)
    return f'x="{box.xmin:g}" y="{box.ymin:g}" width="{width:g}" height="{height:g}"'
