"""Reads an SVG of flat shapes and plain text. It is drawn as a browser would, or refused."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import combinations
from math import floor, hypot, isclose, log10, sqrt
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fontTools.misc.arrayTools import insetRect, sectRect, unionRect
from fontTools.misc.transform import Identity, Transform

from statespace.drawing.paper.theme import THEMES
from statespace.drawing.pictures import outlines
from statespace.drawing.pictures.outlines import Bounds, Steps
from statespace.drawing.pictures.picture import COAT, Layer, Picture
from statespace.drawing.pictures.svg_values import (
    INHERITED,
    PLAIN_TEXT,
    Style,
    StyleSheet,
    colour,
    fraction,
    keyword,
    length,
    numbers,
    require_understood,
    tag_of,
    transform_of,
    unsupported,
)
from statespace.support.errors import InputError
from statespace.support.text import quote

MOST_ELEMENTS = 10_000  # counting each that a <use> repeats
# The elements that are drawn, each with the attributes that give its geometry.
SHAPES = {
    "path": ("d",),
    "polygon": ("points",),
    "polyline": ("points",),
    "line": ("x1", "y1", "x2", "y2"),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "text": ("x", "y", "dx", "dy"),
}
GROUPS = {"g": (), "a": ("href", "target"), "use": ("href", "x", "y", "width", "height")}
ROOT = ("viewBox", "x", "y", "width", "height", "preserveAspectRatio")
# These show only where something refers to them.
UNSEEN = {"defs", "title", "desc", "metadata", "script", "style", "clipPath", "mask", "filter"}
UNSEEN |= {"linearGradient", "radialGradient", "pattern", "marker", "symbol"}
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
BASELINES = {"auto": 0, "alphabetic": 0, "middle": 0.273, "central": 0.346}  # in type sizes
BOLD = ("bold", "bolder", "600", "700", "800", "900")
XLINK = "{http://www.w3.org/1999/xlink}href"


class Patch(NamedTuple):
    """A layer, and how far its paint reaches."""

    layer: Layer
    bounds: Bounds


def read_svg(icon: str, content: bytes | str) -> Picture:
    """`icon` is what the picture is known by, such as its path."""
    try:
        return _Document(ElementTree.fromstring(content)).picture(icon)
    except InputError:
        raise
    # Older versions of fontTools raise AttributeError on a path that they cannot follow.
    except (SyntaxError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
        raise InputError(f"this is not an SVG that can be read: {error}") from None
    except RecursionError:
        raise InputError("its groups are nested too deeply, or a <use> refers to itself") from None


class _Document:
    def __init__(self, root: Element) -> None:
        if tag_of(root) != "svg":
            raise ValueError(f"it begins with {quote(tag_of(root))}")
        self.root, self.sheet = root, StyleSheet(root)
        self.by_id = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
        self.left, self.top, self.width, self.height = _view_box(root)
        self.frame = (0, 0, self.width, self.height)
        self.unseen = min(self.width, self.height) / 200  # a length too small to notice
        self.digits = 1 - floor(log10(self.unseen))  # the decimals that are kept
        self.coat, self.coat_opacity = "#000000", 1.0
        self.elements = 0
        self.type_sizes: list[float] = []

    def picture(self, icon: str) -> Picture:
        own = dict(self.sheet.properties(self.root, ROOT))
        self.coat, self.coat_opacity = colour(_own_colour(own) or "black")
        own.pop("color", None)
        if transform_of(own, self.width, self.height) != Identity:
            raise unsupported("a transform on <svg>", "put it on a <g> inside")
        placed = Transform().translate(-self.left, -self.top)
        patches = self._patches(self.root, own, INHERITED, placed)
        if not any(sectRect(patch.bounds, self.frame)[0] for patch in patches):
            raise InputError("the picture is empty")
        spills = not all(self._holds(self.frame, patch.bounds) for patch in patches)
        layers = _merged([patch.layer for patch in patches])
        return Picture(
            icon,
            self.width,
            self.height,
            layers,
            self.coat,
            spills=spills,
            smallest_type=min(self.type_sizes, default=0),
        )

    def _patches(
        self, element: Element, own: Style, outer: Style, placed: Transform
    ) -> list[Patch]:
        """What an element paints, in order. It inherits from `outer`."""
        if own.get("display") == "none":
            return []
        require_understood(own)
        style = {key: own.get(key, value) for key, value in outer.items()}
        style["color"] = _own_colour(own) or outer["color"]
        placed = placed.transform(transform_of(own, self.width, self.height))
        patches, children = [], list(element)
        if tag_of(element) == "text":
            patches += self._paint(self._letters(element, style, placed), {**own, **style}, placed)
        elif tag_of(element) in SHAPES:
            patches += self._paint(self._steps(element, placed), {**own, **style}, placed)
        elif tag_of(element) == "use":
            placed = placed.translate(*(self._length(element, key) for key in "xy"))
            children.append(self._used(element))
        for child in children:
            if (properties := self._properties(child)) is not None:
                patches += self._patches(child, properties, style, placed)
        if own.get("clip-path", "none") != "none":
            self._require_uncut(patches, own["clip-path"], placed)
        return self._faded(patches, fraction(own.get("opacity", "1")))

    def _properties(self, element: Element) -> Style | None:
        """None for an element that shows nothing. Editors keep their notes in namespaces."""
        tag = tag_of(element)
        if tag in UNSEEN or tag.startswith("{"):
            return None
        self.elements += 1
        if self.elements > MOST_ELEMENTS:
            raise unsupported(f"more than {MOST_ELEMENTS:,} shapes and groups")
        own = self.sheet.properties(element, (SHAPES | GROUPS).get(tag, ()))
        if tag not in SHAPES | GROUPS and own.get("display") != "none":
            raise unsupported(f"<{tag}>")
        return own

    def _used(self, use: Element) -> Element:
        target = use.get("href") or use.get(XLINK, "")
        if target not in self.by_id or tag_of(self.by_id[target]) not in SHAPES | GROUPS:
            raise unsupported(f"a <use> of {quote(target)}, which is no shape or group in the file")
        return self.by_id[target]

    def _length(self, element: Element, key: str, em: float | None = None) -> float:
        text = element.get(key, "0")
        if em and text.endswith("em"):
            return float(text.removesuffix("em")) * em
        whole = self.height if "y" in key or key == "height" else self.width
        return length(text, self._diagonal if key == "r" else whole)

    @property
    def _diagonal(self) -> float:
        """What 100% is of a length that has no direction."""
        return hypot(self.width, self.height) / sqrt(2)

    def _steps(self, shape: Element, placed: Transform) -> Steps:
        tag = tag_of(shape)
        if tag == "path":
            data = shape.get("d", "")
        elif tag in ("polygon", "polyline"):
            points = " ".join(map(str, numbers(shape.get("points", ""))))
            data = points and f"M{points}{'Z' if tag == 'polygon' else ''}"
        else:
            given = (key for key in SHAPES[tag] if shape.get(key, "auto") != "auto")
            data = outlines.basic_shape(tag, {key: self._length(shape, key) for key in given})
        return outlines.with_dots(outlines.trace(data, placed), 10.0**-self.digits)

    def _letters(self, text: Element, style: Style, placed: Transform) -> Steps:
        """One line, in the font that Matplotlib brings, so that it is the same everywhere."""
        from statespace.drawing.pictures.lettering import EM, lettering

        for key, at_rest in PLAIN_TEXT.items():
            keyword(style, key, at_rest)
        if len(text) or "%" in style["font-size"]:
            raise unsupported("text with elements inside it, or with a size in per cent")
        if not (line := " ".join((text.text or "").split())):
            return ()
        bold = keyword(style, "font-weight", "normal", "300", "400", "500", *BOLD) in BOLD
        typeface = THEMES["light"].typeface
        typeface.warn_of_missing(line)
        data, width = lettering(line, typeface, bold)
        size = length(style["font-size"], 0)
        self.type_sizes.append(size * hypot(placed.yx, placed.yy))
        for keys in ("x", "y"), ("dx", "dy"):
            placed = placed.translate(*(self._length(text, key, size) for key in keys))
        left = -width * ANCHORS[keyword(style, "text-anchor", *ANCHORS)]
        drop = EM * BASELINES[keyword(style, "dominant-baseline", *BASELINES)]
        return outlines.trace(data, placed.scale(size / EM).translate(left, drop))

    def _paint(self, steps: Steps, style: Style, placed: Transform) -> list[Patch]:
        """A shape's fill and its stroke."""
        if not steps or keyword(style, "visibility", "visible", "hidden", "collapse") != "visible":
            return []
        patches = list(self._stroke(steps, style, placed))
        fill, opacity = self._ink(style, "fill")
        if opacity and [verb for verb, _ in steps] != ["M", "L"]:  # a line has no inside
            even_odd = keyword(style, "fill-rule", "nonzero", "evenodd") == "evenodd"
            order = [*style["paint-order"].split(), "fill", "stroke"]
            place = len(patches) if order.index("stroke") < order.index("fill") else 0
            patches.insert(place, self._fill(steps, fill, opacity, even_odd))
        return patches

    def _stroke(self, steps: Steps, style: Style, placed: Transform) -> Iterator[Patch]:
        paint, opacity = self._ink(style, "stroke")
        width = length(style["stroke-width"], self._diagonal)
        if not opacity or width <= 0:
            return
        keyword(style, "stroke-dasharray", "none", "0")
        keyword(style, "vector-effect", "none")
        # A transform makes a round pen an ellipse, whose axes are `mean` plus and minus `spread`.
        a, b, c, d, _, _ = placed
        spread, mean = sorted([hypot(a + d, b - c) / 2, hypot(a - d, b + c) / 2])
        if width * spread > self.unseen:
            raise unsupported("a stroke that is stretched one way", "turn the stroke into a path")
        width *= mean
        cap = keyword(style, "stroke-linecap", "butt", "round", "square")
        join = keyword(style, "stroke-linejoin", "miter", "round", "bevel")
        if not width:
            return
        outline = outlines.outline_of(steps, self.digits)
        yield Patch(
            Layer(
                outline,
                "none",
                paint,
                width,
                1,
                opacity,
                cap=cap,
                join=join.replace("miter", "bevel"),
            ),
            outlines.bounds_of(steps, width * (sqrt(0.5) if cap == "square" else 0.5)),
        )
        limit = float(style["stroke-miterlimit"])
        if join == "miter" and (tips := outlines.mitres(steps, width, limit)):
            yield self._fill(tips, paint, opacity)

    def _fill(self, steps: Steps, paint: str, opacity: float, even_odd: bool = False) -> Patch:
        outline = outlines.outline_of(steps, self.digits)
        return Patch(
            Layer(outline, paint, "none", 0, opacity, even_odd=even_odd), outlines.bounds_of(steps)
        )

    def _ink(self, style: Style, key: str) -> tuple[str, float]:
        """The paint of the "fill" or the "stroke", and its opacity."""
        text = style["color"] if style[key].lower() == "currentcolor" else style[key]
        paint, opacity = colour(text) if text else (COAT, self.coat_opacity)
        return paint, opacity * fraction(style[f"{key}-opacity"])

    def _faded(self, patches: list[Patch], opacity: float) -> list[Patch]:
        """A group fades as a whole. Fading each layer is the same only if none covers another."""
        if opacity in (0, 1):
            return patches if opacity else []
        inner = [insetRect(patch.bounds, self.unseen, self.unseen) for patch in patches]
        if any(sectRect(a, b)[0] for a, b in combinations(inner, 2)):
            raise unsupported(
                "one opacity for fills or strokes that overlap",
                "give each its own fill-opacity or stroke-opacity, or save it as a PNG",
            )
        return [Patch(_fainter(layer, opacity), bounds) for layer, bounds in patches]

    def _require_uncut(self, patches: list[Patch], reference: str, placed: Transform) -> None:
        """Design tools clip to their frame. That is accepted, for it hides nothing in the view."""
        if not patches:
            return
        clip = self.by_id.get(reference.removeprefix("url(").removesuffix(")").strip("'\" "))
        _, seen = sectRect(reduce(unionRect, (patch.bounds for patch in patches)), self.frame)
        window = None if clip is None else self._window(clip, placed)
        if not window or not self._holds(window, seen):
            raise unsupported("a clip-path, other than a rectangle around the whole picture")

    def _window(self, element: Element, placed: Transform) -> Bounds | None:
        """The rectangle that a `<clipPath>`, or its only child, amounts to."""
        tag = tag_of(element)
        own = self.sheet.properties(element, (SHAPES | GROUPS).get(tag, ()))
        if own.keys() & {"clip-path", "display", "visibility"}:
            return None
        placed = placed.transform(transform_of(own, self.width, self.height))
        if (
            tag == "clipPath"
            and len(element) == 1
            and own.get("clippathunits") != "objectBoundingBox"
        ):
            return self._window(element[0], placed)
        if tag == "use":
            shift = (self._length(element, key) for key in "xy")
            return self._window(self._used(element), placed.translate(*shift))
        is_polygon = tag in ("rect", "path", "polygon")
        return outlines.rectangle_of(self._steps(element, placed)) if is_polygon else None

    def _holds(self, outer: Bounds, inner: Bounds) -> bool:
        room = insetRect(outer, -self.unseen, -self.unseen)
        return bool(unionRect(room, inner) == room)


def _fainter(layer: Layer, opacity: float) -> Layer:
    if layer.fill == "none":
        return replace(layer, stroke_opacity=layer.stroke_opacity * opacity)
    return replace(layer, fill_opacity=layer.fill_opacity * opacity)


def _merged(layers: list[Layer]) -> tuple[Layer, ...]:
    """A fill and the stroke that follows it along the same outline are one layer."""
    merged = layers[:1]
    for layer in layers[1:]:
        last = merged[-1]
        if last.outline == layer.outline and last.stroke == layer.fill == "none":
            merged[-1] = replace(
                layer, fill=last.fill, fill_opacity=last.fill_opacity, even_odd=last.even_odd
            )
        else:
            merged.append(layer)
    return tuple(merged)


def _own_colour(own: Style) -> str:
    """What an element sets `currentColor` to, if anything."""
    text = own.get("color", "")
    return "" if text.lower() == "currentcolor" else text


def _view_box(root: Element) -> list[float]:
    sizes = [root.get(key, "100%") for key in ("width", "height")]
    if "viewBox" in root.attrib:
        box = numbers(root.attrib["viewBox"])
    elif not any("%" in size for size in sizes):
        box = [0, 0, *(length(size, 0) for size in sizes)]
    else:
        raise InputError("the picture has no size; give it a viewBox")
    if len(box) != 4 or min(box[2:]) <= 0:
        raise InputError(
            "the picture has no size; its viewBox needs a corner, a width and a height"
        )
    fit = root.get("preserveAspectRatio", "")
    if ("none" in fit or "slice" in fit) and not any("%" in size for size in sizes):
        width, height = (length(size, 0) for size in sizes)
        if not isclose(width * box[3], height * box[2], rel_tol=0.01):
            raise unsupported("a size that stretches or crops its viewBox")
    return box
