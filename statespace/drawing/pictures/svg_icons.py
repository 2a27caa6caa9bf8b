"""Reads an SVG of flat shapes and plain text. It is drawn as a browser would, or refused."""

from dataclasses import replace
from functools import reduce
from itertools import combinations
from math import floor, hypot, isclose, log10, sqrt
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fontTools.misc.arrayTools import insetRect, sectRect, unionRect
from fontTools.misc.transform import Identity, Transform

from statespace.drawing.paper.theme import THEMES
from statespace.drawing.pictures import outlines, svg_values
from statespace.drawing.pictures.outlines import Bounds, Steps
from statespace.drawing.pictures.picture import COAT, Layer, Picture
from statespace.drawing.pictures.svg_values import Style, keyword, length, tag_of, unsupported
from statespace.support.errors import InputError
from statespace.support.text import quote

MOST_ELEMENTS = 10_000  # counting each that a <use> repeats
# These show only where something refers to them.
UNSEEN = {"defs", "title", "desc", "metadata", "script", "style", "clipPath", "mask", "filter"}
UNSEEN |= {"linearGradient", "radialGradient", "pattern", "marker", "symbol"}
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
        if tag_of(root) != "svg":
            raise ValueError(f"it begins with {quote(tag_of(root))}")
        self.root, self.sheet = root, svg_values.StyleSheet(root)
        self.by_id = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
        self.left, self.top, self.width, self.height = _view_box(root)
        self.frame = (0, 0, self.width, self.height)
        self.diagonal = hypot(self.width, self.height) / sqrt(2)
        self.unseen = min(self.width, self.height) / 200
        self.digits = 1 - floor(log10(self.unseen))
        self.coat = svg_values.colour(self.sheet.properties(root).get("color", "black"))
        self.elements = 0
        self.type_sizes: list[float] = []

    def picture(self, icon: str) -> Picture:
        if self._transform(self.sheet.properties(self.root)) != Identity:
            raise unsupported("a transform on <svg>", "put it on a <g> inside")
        placed = Transform().translate(-self.left, -self.top)
        layers = tuple(self._layers(self.root, svg_values.INHERITED, placed))
        reaches = [_reach(layer) for layer in layers]
        if not any(sectRect(reach, self.frame)[0] for reach in reaches):
            raise InputError("the picture is empty")
        picture = Picture(icon, self.width, self.height, layers, coat=self.coat[0])
        spills = not all(self._holds(self.frame, reach) for reach in reaches)
        return replace(picture, spills=spills, smallest_type=min(self.type_sizes, default=0))

    def _layers(self, element: Element, outer: Style, placed: Transform) -> list[Layer]:
        """What an element paints, in order. It inherits from `outer`."""
        tag, own = tag_of(element), self.sheet.properties(element)
        # Editors keep their notes in namespaces.
        if tag in UNSEEN or tag.startswith("{") or own.get("display") == "none":
            return []
        if tag not in svg_values.SHAPES | svg_values.GROUPS and element is not self.root:
            raise unsupported(f"<{tag}>")
        self.elements += element is not self.root
        if self.elements > MOST_ELEMENTS:
            raise unsupported(f"more than {MOST_ELEMENTS:,} shapes and groups")
        svg_values.require_understood(own)
        style = {key: own.get(key, value) for key, value in outer.items()}
        if element is self.root:
            style["color"] = ""  # which stands for the coat
        placed = placed.transform(self._transform(own))

        layers, children = [], list(element)
        if tag == "text":
            layers = self._paint(self._letters(element, style, placed), {**own, **style}, placed)
        elif tag in svg_values.SHAPES:
            layers = self._paint(self._steps(element, placed), {**own, **style}, placed)
        elif tag == "use":
            placed = placed.translate(*(self._length(element, key) for key in "xy"))
            children.append(self._used(element))
        for child in children:
            layers += self._layers(child, style, placed)
        if layers and own.get("clip-path", "none") != "none":
            self._require_uncut(layers, own["clip-path"], placed)
        return self._faded(layers, svg_values.fraction(own.get("opacity", "1")))

    def _used(self, use: Element) -> Element:
        link = use.get("href") or use.get(XLINK, "")
        target = self.by_id.get(link)
        if target is None or tag_of(target) not in svg_values.SHAPES | svg_values.GROUPS:
            raise unsupported(f"a <use> of {quote(link)}, which is no shape or group in the file")
        return target

    def _transform(self, own: Style) -> Transform:
        return svg_values.transform_of(own, self.width, self.height)

    def _length(self, element: Element, key: str, em: float | None = None) -> float:
        text = element.get(key, "0")
        if em and text.endswith("em"):
            return float(text.removesuffix("em")) * em
        whole = self.height if "y" in key or key == "height" else self.width
        return length(text, self.diagonal if key == "r" else whole)

    def _steps(self, shape: Element, placed: Transform) -> Steps:
        tag = tag_of(shape)
        if tag == "path":
            data = shape.get("d", "")
        elif tag in ("polygon", "polyline"):
            points = " ".join(map(str, svg_values.numbers(shape.get("points", ""))))
            data = points and f"M{points}{'Z' if tag == 'polygon' else ''}"
        else:
            given = (key for key in svg_values.SHAPES[tag] if shape.get(key, "auto") != "auto")
            data = outlines.basic_shape(tag, {key: self._length(shape, key) for key in given})
        return outlines.with_dots(outlines.trace(data, placed), 10.0**-self.digits)

    def _letters(self, text: Element, style: Style, placed: Transform) -> Steps:
        """One line, in the font that Matplotlib brings, so that it is the same everywhere."""
        from statespace.drawing.pictures.lettering import EM, lettering

        for key, at_rest in svg_values.PLAIN_TEXT.items():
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

    def _paint(self, steps: Steps, style: Style, placed: Transform) -> list[Layer]:
        """A shape's fill and its stroke: one layer, unless the stroke lies under or has mitres."""
        if not steps or keyword(style, "visibility", "visible", "hidden", "collapse") != "visible":
            return []
        bare = filled = Layer(outlines.outline_of(steps, self.digits))
        fill, opacity = self._ink(style, "fill")
        if opacity and [verb for verb, _ in steps] != ["M", "L"]:  # a line has no inside
            even_odd = keyword(style, "fill-rule", "nonzero", "evenodd") == "evenodd"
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
        width = length(style["stroke-width"], self.diagonal)
        # A transform makes a round pen an ellipse, whose axes are `mean` plus and minus `spread`.
        a, b, c, d, _, _ = placed
        spread, mean = sorted([hypot(a + d, b - c) / 2, hypot(a - d, b + c) / 2])
        if not opacity or width * mean <= 0:
            return [layer]
        keyword(style, "stroke-dasharray", "none", "0")
        keyword(style, "vector-effect", "none")
        if width * spread > self.unseen:
            raise unsupported("a stroke that is stretched one way", "turn the stroke into a path")
        cap = keyword(style, "stroke-linecap", "butt", "round", "square")
        join = keyword(style, "stroke-linejoin", "miter", "round", "bevel")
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
        paint, opacity = svg_values.colour(text) if text else (COAT, self.coat[1])
        return paint, opacity * svg_values.fraction(style[f"{key}-opacity"])

    def _faded(self, layers: list[Layer], opacity: float) -> list[Layer]:
        """A group fades as a whole. Fading each paint is the same only if none covers another."""
        if opacity in (0, 1):
            return layers if opacity else []
        inner = [insetRect(_reach(layer), self.unseen, self.unseen) for layer in layers]
        has_both = any("none" not in (layer.fill, layer.stroke) for layer in layers)
        if has_both or any(sectRect(a, b)[0] for a, b in combinations(inner, 2)):
            raise unsupported(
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
            raise unsupported("a clip-path, other than a rectangle around the whole picture")

    def _window(self, element: Element, placed: Transform) -> Bounds | None:
        """The rectangle that a `<clipPath>`, or its only child, amounts to."""
        tag, own = tag_of(element), self.sheet.properties(element)
        is_relative = own.get("clippathunits") == "objectBoundingBox"
        if is_relative or own.keys() & {"clip-path", "display", "visibility"}:
            return None
        placed = placed.transform(self._transform(own))
        if tag == "clipPath" and len(element) == 1:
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


def _reach(layer: Layer) -> Bounds:
    """How far its paint goes."""
    margin = layer.stroke_width * (sqrt(0.5) if layer.cap == "square" else 0.5)
    return insetRect(outlines.bounds_of(outlines.trace(layer.outline)), -margin, -margin)


def _view_box(root: Element) -> list[float]:
    sizes = [root.get(key, "100%") for key in ("width", "height")]
    if "viewBox" in root.attrib:
        box = svg_values.numbers(root.attrib["viewBox"])
    elif not any("%" in size for size in sizes):
        box = [0, 0, *(length(size, 0) for size in sizes)]
    else:
        raise InputError("the picture has no size; give it a viewBox")
    if len(box) != 4 or min(box[2:]) <= 0:
        raise InputError("the picture has no size; its viewBox needs x, y, a width and a height")
    fit = root.get("preserveAspectRatio", "")
    if ("none" in fit or "slice" in fit) and not any("%" in size for size in sizes):
        width, height = (length(size, 0) for size in sizes)
        if not isclose(width * box[3], height * box[2], rel_tol=0.01):
            raise unsupported("a size that stretches or crops its viewBox")
    return box
