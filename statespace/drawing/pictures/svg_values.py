"""What an SVG element says of itself: its properties, and their colours, lengths and transforms.

Whatever is not listed here as understood, or as making no difference, is refused.
"""

import colorsys
import re
from collections.abc import Mapping
from math import isfinite, radians
from xml.etree.ElementTree import Element

from fontTools.misc.transform import Transform
from PIL import ImageColor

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
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def unsupported(what: str, remedy: str = "save it as a PNG") -> InputError:
    return InputError(f"an SVG icon is flat shapes, and cannot have {what}; {remedy}")


class StyleSheet:
    """A file's `<style>` rules, as Illustrator writes them: each for a tag, a class or an id."""

    def __init__(self, root: Element) -> None:
        text = _uncommented("".join(style.text or "" for style in root.iterfind(".//{*}style")))
        rules = []
        for rule in filter(str.strip, text.split("}")):
            selectors, _, body = rule.partition("{")
            for selector in map(str.strip, selectors.split(",")):
                if not re.fullmatch(r"[.#]?[\w-]+", selector):
                    raise unsupported(f"the style rule {quote(selector)}")
                rules.append((selector, _declarations(body)))
        # An id outranks a class, which outranks a tag. Among equals, the last wins.
        self.rules = sorted(rules, key=lambda rule: ".#".find(rule[0][0]))

    def properties(self, element: Element) -> Style:
        """Its attributes but for its geometry; over them the rules; over those its `style`."""
        geometry = GEOMETRY.get(tag_of(element), ())
        found = {key.lower(): v.strip() for key, v in element.items() if key not in geometry}
        classes = (f".{name}" for name in element.get("class", "").split())
        selectors = {tag_of(element), f"#{element.get('id')}", *classes}
        for selector, declarations in self.rules:
            if selector in selectors:
                found |= declarations
        found |= _declarations(_uncommented(element.get("style", "")))
        if tag_of(element) == "svg":  # the figure decides an icon's size
            found = {key: v for key, v in found.items() if key not in ("width", "height")}
        if found.get("color", "").lower() == "currentcolor":  # which is to inherit it
            del found["color"]
        return {key: value for key, value in found.items() if value not in ("", "inherit")}


def require_understood(properties: Style) -> None:
    for key, value in properties.items():
        is_read = key in INHERITED or key in OWN_ONLY
        if not (is_read or AT_REST.get(key) == value or NO_DIFFERENCE.fullmatch(key)):
            raise unsupported(f"{quote(key)} set to {quote(value)}")


def tag_of(element: Element) -> str:
    return element.tag.removeprefix("{http://www.w3.org/2000/svg}")


def keyword(style: Style, key: str, *understood: str) -> str:
    """A property that must be one of these. The first is its default."""
    if (value := style.get(key, understood[0]).lower()) not in understood:
        raise unsupported(f"{quote(key)} set to {quote(value)}")
    return value


def numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(NUMBER, text)]
    if re.sub(NUMBER, "", text).replace(",", "").strip() or not all(map(isfinite, found)):
        raise ValueError(f"{quote(text)} is no list of numbers")
    return found


def length(text: str, whole: float) -> float:
    """In pixels. `whole` is what 100% stands for."""
    units = PIXELS | {"%": whole / 100}
    match = re.fullmatch(f"({NUMBER})(.*)", text.strip().lower())
    if not match or match[2] not in units:
        raise unsupported(f"the length {quote(text)}", "use px, pt, mm, cm, in or %")
    return numbers(match[1])[0] * units[match[2]]


def fraction(text: str, whole: float = 1) -> float:
    """From 0 to 1, such as an opacity."""
    return min(1.0, max(0.0, length(text, whole) / whole))


def colour(text: str) -> tuple[str, float]:
    """As "#rrggbb", and its opacity."""
    text = text.lower()
    if text in ("none", "transparent"):
        return "#000000", 0.0
    if text in ImageColor.colormap or re.fullmatch("#[0-9a-f]+", text):
        red, green, blue, alpha = (*ImageColor.getrgb(text), 255)[:4]
        return "#" + bytes([red, green, blue]).hex(), alpha / 255
    match re.findall(r"[^\s,/()]+", text):
        case ["rgb" | "rgba", r, g, b, *rest] if len(rest) < 2:
            channels = fraction(r, 255), fraction(g, 255), fraction(b, 255)
        case ["hsl" | "hsla", hue, saturation, light, *rest] if len(rest) < 2:
            turn = float(hue.removesuffix("deg")) / 360
            channels = colorsys.hls_to_rgb(turn, fraction(light, 100), fraction(saturation, 100))
        case _:
            raise unsupported(f"the paint {quote(text)}")
    return "#" + bytes(round(255 * c) for c in channels).hex(), fraction(rest[0]) if rest else 1.0


def transform_of(properties: Style, width: float, height: float) -> Transform:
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
                raise unsupported(f"the transform {quote(step.strip() + ')')}")
    return result.translate(-origin[0], -origin[1])


def _origin(text: str, width: float, height: float) -> tuple[float, float]:
    x, y, *_ = [*text.split(), "center"]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    shares = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
    return length(shares.get(x, x), width), length(shares.get(y, y), height)


def _declarations(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";"))
    return {key.strip().lower(): value.strip() for key, _, value in pairs}


def _uncommented(css: str) -> str:
    return re.sub(r"/\*.*?(\*/|$)", "", css, flags=re.DOTALL)
