"""Reads SVG and PNG files. Of SVG it takes flat shapes, and refuses what it would draw wrongly."""

import io
import re
from collections.abc import Iterator, Mapping
from math import isfinite, radians
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from PIL import Image, ImageColor

from statespace.drawing.pictures.picture import COAT, Layer, Picture
from statespace.support.errors import InputError
from statespace.support.text import quote

MOST_PIXELS = 256  # along a PNG's longer side: sharp at 60 pt, and small enough for the page
SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polygon", "polyline"}
UNSEEN = {"defs", "title", "desc", "metadata", "script"}
EFFECTS = ("clip-path", "mask", "filter", "stroke-dasharray", "marker-start", "marker-end")
# What a shape takes from the groups around it, with SVG's defaults.
INHERITED = {
    "fill": "black",
    "stroke": "none",
    "stroke-width": "1",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "fill-rule": "nonzero",
    "visibility": "visible",
}


def read_png(icon: str, content: bytes, grey: bool) -> Picture:
    try:
        image = Image.open(io.BytesIO(content), formats=["PNG"]).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError("the file is not a PNG that can be read") from None
    image.thumbnail((MOST_PIXELS, MOST_PIXELS))
    png = io.BytesIO()
    image.convert("LA" if grey else "RGBA").save(png, "PNG")
    return Picture(icon, image.width, image.height, png=png.getvalue())


def read_svg(icon: str, content: bytes) -> Picture:
    try:
        root = ElementTree.fromstring(content)
        if root.find(".//{*}style") is not None:
            raise _unsupported("a style sheet")
        left, top, width, height = _view_box(root)
        layers = tuple(_layers(root, INHERITED, Transform().translate(-left, -top), 1.0))
        coat = _paint(_properties(root).get("color", "black"))
    except InputError:
        raise
    except (SyntaxError, ValueError, TypeError, LookupError, RecursionError) as error:
        raise InputError(f"the file is not an SVG that can be read: {error}") from None
    if not layers or min(width, height) <= 0:
        raise InputError("the picture is empty")
    return Picture(icon, width, height, layers, coat)


def _view_box(root: Element) -> list[float]:
    if "viewBox" in root.attrib:
        return _numbers(root.attrib["viewBox"])
    if "width" in root.attrib and "height" in root.attrib:
        return [0, 0, _length(root.attrib["width"]), _length(root.attrib["height"])]
    raise InputError("the picture has no size; give it a viewBox")


def _layers(
    group: Element, inherited: Mapping[str, str], transform: Transform, opacity: float
) -> Iterator[Layer]:
    """The shapes in an element, in the order that they are painted."""
    own = _properties(group)
    if own.get("display") == "none":
        return
    for effect in EFFECTS:
        if own.get(effect, "none") != "none":
            raise _unsupported(effect)
    style = {key: own.get(key, value) for key, value in inherited.items()}
    transform = transform.transform(_transform(own.get("transform", "")))
    opacity *= float(own.get("opacity", 1))
    if group.tag.removeprefix(SVG) in SHAPES and style["visibility"] == "visible":
        yield _layer(group, style, transform, opacity)
    for child in group:
        tag = child.tag.removeprefix(SVG)
        if tag in SHAPES or tag == "g":
            yield from _layers(child, style, transform, opacity)
        elif tag not in UNSEEN and not tag.startswith("{"):  # editors keep notes in namespaces
            raise _unsupported(f"<{tag}>")


def _layer(shape: Element, style: Mapping[str, str], transform: Transform, opacity: float) -> Layer:
    builder = PathBuilder()
    geometry = {key: value for key, value in shape.items() if key != "transform"}
    builder.add_path_from_element(Element(shape.tag, geometry))
    outline = "".join(builder.paths)
    # Traced now, so that bad data is met while its file can still be named.
    parse_path(outline, pen := ControlBoundsPen(None))
    if outline.strip()[:1] not in "Mm" or not all(map(isfinite, pen.bounds or ())):
        raise ValueError(f"a shape has the outline {quote(outline)}")
    return Layer(
        outline,
        _paint(style["fill"]),
        _paint(style["stroke"]),
        _length(style["stroke-width"]),
        _opacity(opacity * float(style["fill-opacity"])),
        _opacity(opacity * float(style["stroke-opacity"])),
        style["fill-rule"] == "evenodd",
        tuple(transform),
    )


def _properties(element: Element) -> dict[str, str]:
    """Its attributes, and over them what its `style` says."""
    declarations = (part.partition(":") for part in element.get("style", "").split(";"))
    return element.attrib | {key.strip(): value.strip() for key, _, value in declarations}


def _transform(text: str) -> Transform:
    result = Transform()
    for name, arguments in re.findall(r"(\w+)\s*\(([^)]*)\)", text):
        match name, _numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as matrix:
                result = result.transform(matrix)
            case "translate", shift:
                result = result.translate(*shift)
            case "scale", factors:
                result = result.scale(*factors)
            case "rotate", [angle]:
                result = result.rotate(radians(angle))
            case "rotate", [angle, x, y]:
                result = result.translate(x, y).rotate(radians(angle)).translate(-x, -y)
            case _:
                raise _unsupported(f"the transform {quote(name)}")
    return result


def _paint(text: str) -> str:
    if text in ("none", COAT):
        return text
    try:
        red, green, blue = ImageColor.getrgb(text)  # type: ignore[misc]
    except ValueError:
        raise _unsupported(f"the paint {quote(text)}") from None
    return "#" + bytes([red, green, blue]).hex()


def _numbers(text: str) -> list[float]:
    return [float(n) for n in re.findall(r"[-+]?(?:\d*\.\d+|\d+)(?:[eE][-+]?\d\d?)?", text)]


def _length(text: str) -> float:
    if not isfinite(length := float(text.removesuffix("px"))) or length < 0:
        raise ValueError(f"{quote(text)} is no length")
    return length


def _opacity(value: float) -> float:
    return min(1.0, max(0.0, value))


def _unsupported(what: str) -> InputError:
    return InputError(f"an SVG icon is flat shapes, and cannot have {what}; save it as a PNG")
