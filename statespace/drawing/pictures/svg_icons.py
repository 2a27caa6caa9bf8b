"""Reads an SVG of flat shapes and plain text. It is drawn as a browser would, or refused.

Whatever is not listed here as understood, or as making no difference, is refused.
"""

import colorsys
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import combinations
from math import floor, hypot, isclose, log10, radians, sqrt
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fontTools.misc.arrayTools import insetRect, sectRect, unionRect
from fontTools.misc.transform import Identity, Transform
from PIL import ImageColor

from statespace.drawing.paper.theme import THEMES
from statespace.drawing.pictures import outlines
from statespace.drawing.pictures.outlines import NUMBER, Bounds, Steps, numbers
from statespace.drawing.pictures.picture import COAT, Layer, Picture
from statespace.support.errors import InputError
from statespace.support.text import quote

Style = Mapping[str, str]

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
GEOMETRY = SHAPES | GROUPS | {"svg": ("viewBox", "x", "y", "preserveAspectRatio")}
# These show only where something refers to them.
UNSEEN = {"defs", "title", "desc", "metadata", "script", "style", "clipPath", "mask", "filter"}
UNSEEN |= {"linearGradient", "radialGradient", "pattern", "marker", "symbol"}
# These are accepted on text only at rest. Editors leave them on shapes too, where they do nothing.
PLAIN_TEXT = {
    **dict.fromkeys(["font", "text-decoration", "text-decoration-line", "text-transform"], "none"),
    **dict.fromkeys(["font-style", "font-variant", "font-stretch"], "normal"),
    **dict.fromkeys(["letter-spacing", "word-spacing"], "normal"),
    **dict.fromkeys(["baseline-shift", "alignment-baseline"], "baseline"),
    "writing-mode": "horizontal-tb",
    "direction": "ltr",
}
# What a shape takes from the groups around it, with SVG's defaults.
INHERITED = {
    "color": "",  # the root's, which a couple's colour replaces
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "paint-order": "normal",
    "visibility": "visible",
    "font-size": "16",
    "font-weight": "normal",
    "text-anchor": "start",
    "dominant-baseline": "auto",
    **PLAIN_TEXT,
}
OWN_ONLY = {"display", "opacity", "transform", "transform-origin", "clip-path", "vector-effect"}
# Editors spell these out. They are accepted with the value that has no effect.
AT_REST = {
    **dict.fromkeys(["marker", "marker-start", "marker-mid", "marker-end"], "none"),
    "filter": "none",
    "mask": "none",
    "mix-blend-mode": "normal",
    "transform-box": "view-box",
    "clip": "auto",
}
NO_DIFFERENCE = re.compile(
    # Names, and editors' notes.
    r"id|class|style|name|title|role|version|baseprofile|lang|t|p-id|\{.*|(data|aria|-inkscape)-.*"
    # How it behaves on a web page.
    r"|on[a-z]+|focusable|tabindex|cursor|pointer-events|zoomandpan|overflow|vertical-align"
    # Hints to a renderer, and settings of what is itself refused.
    r"|.*-rendering|color-interpolation.*|enable-background|isolation|(solid|stop)-(color|opacity)"
    r"|clip-rule|stroke-dashoffset|pathlength"
    # Settings of text, which is one line in our own font.
    r"|font-.*|text-(align|indent|orientation|decoration-.*)|line-height|white-space"
    r"|block-progression|inline-size|shape-(padding|margin)"
)
PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
MOST_ELEMENTS = 10_000  # counting each that a <use> repeats
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
BASELINES = {"auto": 0, "alphabetic": 0, "middle": 0.273, "central": 0.346}  # in type sizes
BOLD = ("bold", "bolder", "600", "700", "800", "900")
XLINK = "{http://www.w3.org/1999/xlink}href"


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
    """One file, while it is read.

    Attributes:
        left, top, width, height: of its view box.
        diagonal: what 100% is of a length that has no direction.
        unseen: a length that is too small to notice.
        digits: how many decimals its outlines keep.
        coat: the root's `color`, and its opacity.
    """

    def __init__(self, root: Element) -> None:
        if _tag_of(root) != "svg":
            raise ValueError(f"it begins with {quote(_tag_of(root))}")
        self.root, self.sheet = root, _StyleSheet(root)
        self.by_id = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
        self.left, self.top, self.width, self.height = _view_box(root)
        self.frame = (0, 0, self.width, self.height)
        self.diagonal = hypot(self.width, self.height) / sqrt(2)
        self.unseen = min(self.width, self.height) / 200
        self.digits = 1 - floor(log10(self.unseen))
        self.coat = _colour(self.sheet.properties(root).get("color", "black"))
        self.elements = 0
        self.type_sizes: list[float] = []

    def picture(self, icon: str) -> Picture:
        if self._transform(self.sheet.properties(self.root)) != Identity:
            raise _unsupported("a transform on <svg>", "put it on a <g> inside")
        placed = Transform().translate(-self.left, -self.top)
        layers = tuple(self._layers(self.root, INHERITED, placed))
        reaches = [_reach(layer) for layer in layers]
        if not any(sectRect(reach, self.frame)[0] for reach in reaches):
            raise InputError("the picture is empty")
        picture = Picture(icon, self.width, self.height, layers, coat=self.coat[0])
        spills = not all(self._holds(self.frame, reach) for reach in reaches)
        return replace(picture, spills=spills, smallest_type=min(self.type_sizes, default=0))

    def _layers(self, element: Element, outer: Style, placed: Transform) -> list[Layer]:
        """What an element paints, in order. It inherits from `outer`."""
        tag, own = _tag_of(element), self.sheet.properties(element)
        # Editors keep their notes in namespaces.
        if tag in UNSEEN or tag.startswith("{") or own.get("display") == "none":
            return []
        if tag not in SHAPES | GROUPS and element is not self.root:
            raise _unsupported(f"<{tag}>")
        self.elements += element is not self.root
        if self.elements > MOST_ELEMENTS:
            raise _unsupported(f"more than {MOST_ELEMENTS:,} shapes and groups")
        _require_understood(own)
        style = {key: own.get(key, value) for key, value in outer.items()}
        if element is self.root:
            style["color"] = ""  # which stands for the coat
        placed = placed.transform(self._transform(own))

        layers, children = [], list(element)
        if tag == "text":
            layers = self._paint(self._letters(element, style, placed), {**own, **style}, placed)
        elif tag in SHAPES:
            layers = self._paint(self._steps(element, placed), {**own, **style}, placed)
        elif tag == "use":
            placed = placed.translate(*(self._measure(element, key) for key in "xy"))
            children.append(self._used(element))
        for child in children:
            layers += self._layers(child, style, placed)
        if layers and own.get("clip-path", "none") != "none":
            self._require_uncut(layers, own["clip-path"], placed)
        return self._faded(layers, _fraction(own.get("opacity", "1")))

    def _used(self, use: Element) -> Element:
        link = use.get("href") or use.get(XLINK, "")
        target = self.by_id.get(link)
        if target is None or _tag_of(target) not in SHAPES | GROUPS:
            raise _unsupported(f"a <use> of {quote(link)}, which is no shape or group in the file")
        return target

    def _transform(self, own: Style) -> Transform:
        return _transform_of(own, self.width, self.height)

    def _measure(self, element: Element, key: str, em: float | None = None) -> float:
        text = element.get(key, "0")
        if em and text.endswith("em"):
            return float(text.removesuffix("em")) * em
        whole = self.height if "y" in key or key == "height" else self.width
        return _length(text, self.diagonal if key == "r" else whole)

    def _steps(self, shape: Element, placed: Transform) -> Steps:
        tag = _tag_of(shape)
        if tag == "path":
            data = shape.get("d", "")
        elif tag in ("polygon", "polyline"):
            points = " ".join(map(str, numbers(shape.get("points", ""))))
            data = points and f"M{points}{'Z' if tag == 'polygon' else ''}"
        else:
            given = (key for key in SHAPES[tag] if shape.get(key, "auto") != "auto")
            data = outlines.basic_shape(tag, {key: self._measure(shape, key) for key in given})
        return outlines.with_dots(outlines.trace(data, placed), 10.0**-self.digits)

    def _letters(self, text: Element, style: Style, placed: Transform) -> Steps:
        """One line, in the font that Matplotlib brings, so that it is the same everywhere."""
        from statespace.drawing.pictures.lettering import EM, lettering

        for key, at_rest in PLAIN_TEXT.items():
            _keyword(style, key, at_rest)
        if len(text) or "%" in style["font-size"]:
            raise _unsupported("text with elements inside it, or with a size in per cent")
        if not (line := " ".join((text.text or "").split())):
            return ()
        bold = _keyword(style, "font-weight", "normal", "300", "400", "500", *BOLD) in BOLD
        typeface = THEMES["light"].typeface
        typeface.warn_of_missing(line)
        data, width = lettering(line, typeface, bold)
        size = _length(style["font-size"], 0)
        self.type_sizes.append(size * hypot(placed.yx, placed.yy))
        for keys in ("x", "y"), ("dx", "dy"):
            placed = placed.translate(*(self._measure(text, key, size) for key in keys))
        left = -width * ANCHORS[_keyword(style, "text-anchor", *ANCHORS)]
        drop = EM * BASELINES[_keyword(style, "dominant-baseline", *BASELINES)]
        return outlines.trace(data, placed.scale(size / EM).translate(left, drop))

    def _paint(self, steps: Steps, style: Style, placed: Transform) -> list[Layer]:
        """A shape's fill and its stroke: one layer, unless the stroke lies under or has mitres."""
        if not steps or _keyword(style, "visibility", "visible", "hidden", "collapse") != "visible":
            return []
        bare = filled = Layer(outlines.outline_of(steps, self.digits))
        fill, opacity = self._ink(style, "fill")
        if opacity and [verb for verb, _ in steps] != ["M", "L"]:  # a line has no inside
            even_odd = _keyword(style, "fill-rule", "nonzero", "evenodd") == "evenodd"
            filled = replace(bare, fill=fill, fill_opacity=opacity, even_odd=even_odd)
        order = [*style["paint-order"].split(), "fill", "stroke"]
        if order.index("stroke") < order.index("fill"):
            layers = [*self._stroked(bare, steps, style, placed), filled]
        else:
            layers = self._stroked(filled, steps, style, placed)
        return [layer for layer in layers if layer != bare]

    def _stroked(self, layer: Layer, steps: Steps, style: Style, placed: Transform) -> list[Layer]:
        """The layer with the style's stroke, if there is one, and then the mitres of that."""
        paint, opacity = self._ink(style, "stroke")
        width = _length(style["stroke-width"], self.diagonal)
        # A transform makes a round pen an ellipse, whose axes are `mean` plus and minus `spread`.
        a, b, c, d, _, _ = placed
        spread, mean = sorted([hypot(a + d, b - c) / 2, hypot(a - d, b + c) / 2])
        if not opacity or width * mean <= 0:
            return [layer]
        _keyword(style, "stroke-dasharray", "none", "0")
        _keyword(style, "vector-effect", "none")
        if width * spread > self.unseen:
            raise _unsupported("a stroke that is stretched one way", "turn the stroke into a path")
        cap = _keyword(style, "stroke-linecap", "butt", "round", "square")
        join = _keyword(style, "stroke-linejoin", "miter", "round", "bevel")
        layer = replace(layer, stroke=paint, stroke_width=width * mean, stroke_opacity=opacity)
        layer = replace(layer, cap=cap, join="round" if join == "round" else "bevel")
        limit = float(style["stroke-miterlimit"])
        if join == "miter" and (tips := outlines.mitres(steps, layer.stroke_width, limit)):
            outline = outlines.outline_of(tips, self.digits)
            return [layer, Layer(outline, paint, fill_opacity=opacity)]
        return [layer]

    def _ink(self, style: Style, key: str) -> tuple[str, float]:
        """The paint of the "fill" or the "stroke", and its opacity."""
        text = style["color"] if style[key].lower() == "currentcolor" else style[key]
        paint, opacity = _colour(text) if text else (COAT, self.coat[1])
        return paint, opacity * _fraction(style[f"{key}-opacity"])

    def _faded(self, layers: list[Layer], opacity: float) -> list[Layer]:
        """A group fades as a whole. Fading each paint is the same only if none covers another."""
        if opacity in (0, 1):
            return layers if opacity else []
        inner = [insetRect(_reach(layer), self.unseen, self.unseen) for layer in layers]
        has_both = any("none" not in (layer.fill, layer.stroke) for layer in layers)
        if has_both or any(sectRect(a, b)[0] for a, b in combinations(inner, 2)):
            raise _unsupported(
                "one opacity for fills or strokes that overlap",
                "give each its own fill-opacity or stroke-opacity, or save it as a PNG",
            )
        return [_fainter(layer, opacity) for layer in layers]

    def _require_uncut(self, layers: list[Layer], reference: str, placed: Transform) -> None:
        """Design tools clip to their frame. That is accepted, for it hides nothing in the view."""
        clip = self.by_id.get(reference.removeprefix("url(").removesuffix(")").strip("'\" "))
        _, seen = sectRect(reduce(unionRect, map(_reach, layers)), self.frame)
        window = None if clip is None else self._window(clip, placed)
        if not window or not self._holds(window, seen):
            raise _unsupported("a clip-path, other than a rectangle around the whole picture")

    def _window(self, element: Element, placed: Transform) -> Bounds | None:
        """The rectangle that a `<clipPath>`, or its only child, amounts to."""
        tag, own = _tag_of(element), self.sheet.properties(element)
        is_relative = own.get("clippathunits") == "objectBoundingBox"
        if is_relative or own.keys() & {"clip-path", "display", "visibility"}:
            return None
        placed = placed.transform(self._transform(own))
        if tag == "clipPath" and len(element) == 1:
            return self._window(element[0], placed)
        if tag == "use":
            shift = (self._measure(element, key) for key in "xy")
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


def _reach(layer: Layer) -> Bounds:
    """How far its paint goes."""
    margin = layer.stroke_width * (sqrt(0.5) if layer.cap == "square" else 0.5)
    return insetRect(outlines.bounds_of(outlines.trace(layer.outline)), -margin, -margin)


def _view_box(root: Element) -> list[float]:
    sizes = [root.get(key, "100%") for key in ("width", "height")]
    if "viewBox" in root.attrib:
        box = numbers(root.attrib["viewBox"])
    elif not any("%" in size for size in sizes):
        box = [0, 0, *(_length(size, 0) for size in sizes)]
    else:
        raise InputError("the picture has no size; give it a viewBox")
    if len(box) != 4 or min(box[2:]) <= 0:
        raise InputError("the picture has no size; its viewBox needs x, y, a width and a height")
    fit = root.get("preserveAspectRatio", "")
    if ("none" in fit or "slice" in fit) and not any("%" in size for size in sizes):
        width, height = (_length(size, 0) for size in sizes)
        if not isclose(width * box[3], height * box[2], rel_tol=0.01):
            raise _unsupported("a size that stretches or crops its viewBox")
    return box


def _unsupported(what: str, remedy: str = "save it as a PNG") -> InputError:
    return InputError(f"an SVG icon is flat shapes, and cannot have {what}; {remedy}")


class _StyleSheet:
    """A file's `<style>` rules, as Illustrator writes them: each for a tag, a class or an id."""

    def __init__(self, root: Element) -> None:
        text = _uncommented("".join(style.text or "" for style in root.iterfind(".//{*}style")))
        rules = []
        for rule in filter(str.strip, text.split("}")):
            selectors, _, body = rule.partition("{")
            for selector in map(str.strip, selectors.split(",")):
                if not re.fullmatch(r"[.#]?[\w-]+", selector):
                    raise _unsupported(f"the style rule {quote(selector)}")
                rules.append((selector, _declarations(body)))
        # An id outranks a class, which outranks a tag. Among equals, the last wins.
        self.rules = sorted(rules, key=lambda rule: ".#".find(rule[0][0]))

    def properties(self, element: Element) -> Style:
        """Its attributes but for its geometry; over them the rules; over those its `style`."""
        geometry = GEOMETRY.get(_tag_of(element), ())
        found = {key.lower(): v.strip() for key, v in element.items() if key not in geometry}
        classes = (f".{name}" for name in element.get("class", "").split())
        selectors = {_tag_of(element), f"#{element.get('id')}", *classes}
        for selector, declarations in self.rules:
            if selector in selectors:
                found |= declarations
        found |= _declarations(_uncommented(element.get("style", "")))
        if _tag_of(element) == "svg":  # the figure decides an icon's size
            found = {key: v for key, v in found.items() if key not in ("width", "height")}
        if found.get("color", "").lower() == "currentcolor":  # which is to inherit it
            del found["color"]
        return {key: value for key, value in found.items() if value not in ("", "inherit")}


def _require_understood(properties: Style) -> None:
    for key, value in properties.items():
        is_read = key in INHERITED or key in OWN_ONLY
        if not (is_read or AT_REST.get(key) == value or NO_DIFFERENCE.fullmatch(key)):
            raise _unsupported(f"{quote(key)} set to {quote(value)}")


def _tag_of(element: Element) -> str:
    return element.tag.removeprefix("{http://www.w3.org/2000/svg}")


def _keyword(style: Style, key: str, *understood: str) -> str:
    """A property that must be one of these. The first is its default."""
    if (value := style.get(key, understood[0]).lower()) not in understood:
        raise _unsupported(f"{quote(key)} set to {quote(value)}")
    return value


def _length(text: str, whole: float) -> float:
    """In pixels. `whole` is what 100% stands for."""
    units = PIXELS | {"%": whole / 100}
    match = re.fullmatch(f"({NUMBER})(.*)", text.strip().lower())
    if not match or match[2] not in units:
        raise _unsupported(f"the length {quote(text)}", "use px, pt, mm, cm, in or %")
    return numbers(match[1])[0] * units[match[2]]


def _fraction(text: str, whole: float = 1) -> float:
    """From 0 to 1, such as an opacity."""
    return min(1.0, max(0.0, _length(text, whole) / whole))


def _colour(text: str) -> tuple[str, float]:
    """As "#rrggbb", and its opacity."""
    text = text.lower()
    if text in ("none", "transparent"):
        return "#000000", 0.0
    if text in ImageColor.colormap or re.fullmatch("#[0-9a-f]+", text):
        red, green, blue, alpha = (*ImageColor.getrgb(text), 255)[:4]
        return "#" + bytes([red, green, blue]).hex(), alpha / 255
    match re.findall(r"[^\s,/()]+", text):
        case ["rgb" | "rgba", r, g, b, *rest] if len(rest) < 2:
            channels = _fraction(r, 255), _fraction(g, 255), _fraction(b, 255)
        case ["hsl" | "hsla", hue, saturation, light, *rest] if len(rest) < 2:
            turn = float(hue.removesuffix("deg")) / 360
            channels = colorsys.hls_to_rgb(turn, _fraction(light, 100), _fraction(saturation, 100))
        case _:
            raise _unsupported(f"the paint {quote(text)}")
    return "#" + bytes(round(255 * c) for c in channels).hex(), _fraction(rest[0]) if rest else 1.0


def _transform_of(properties: Style, width: float, height: float) -> Transform:
    """An element's own, about its `transform-origin`, in a view box of this size."""
    origin = _origin(properties.get("transform-origin", "0 0"), width, height)
    result = Transform().translate(*origin)
    text = re.sub(r"(?<=\d)(px|deg)", "", properties.get("transform", "").removeprefix("none"))
    for step in filter(str.strip, text.split(")")):
        name, _, arguments = step.partition("(")
        match name.replace(",", "").strip(), numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as matrix:
                result = result.transform(matrix)
            case "translate", ([_] | [_, _]) as shift:
                result = result.translate(*shift)
            case "scale", ([_] | [_, _]) as factors:
                result = result.scale(*factors)
            case "rotate", [angle]:
                result = result.rotate(radians(angle))
            case "rotate", [angle, x, y]:
                result = result.translate(x, y).rotate(radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                result = result.skew(radians(angle), 0)
            case "skewY", [angle]:
                result = result.skew(0, radians(angle))
            case _:
                raise _unsupported(f"the transform {quote(step.strip() + ')')}")
    return result.translate(-origin[0], -origin[1])


def _origin(text: str, width: float, height: float) -> tuple[float, float]:
    x, y, *_ = [*text.split(), "center"]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    shares = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
    return _length(shares.get(x, x), width), _length(shares.get(y, y), height)


def _declarations(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";"))
    return {key.strip().lower(): value.strip() for key, _, value in pairs}


def _uncommented(css: str) -> str:
    return re.sub(r"/\*.*?(\*/|$)", "", css, flags=re.DOTALL)
