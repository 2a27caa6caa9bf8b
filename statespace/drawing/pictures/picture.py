"""A picture as plain data: painted outlines, or the bytes of a PNG."""

from base64 import b64encode
from dataclasses import dataclass, replace
from html import escape

from statespace.drawing.paper.theme import grey

COAT = "currentColor"  # the paint of clothes, which couples change in order to match


@dataclass(frozen=True)
class Layer:
    """One outline, as SVG path data. A paint is "#rrggbb", `COAT` or "none"."""

    outline: str
    fill: str = "none"
    stroke: str = "none"
    stroke_width: float = 0.0
    fill_opacity: float = 1.0
    stroke_opacity: float = 1.0
    even_odd: bool = False
    cap: str = "round"
    join: str = "round"  # or "bevel": a mitre is a layer of its own

    @property
    def properties(self) -> dict[str, str]:
        """How SVG says that it is painted, where caps and joins are round by default."""
        said = {"fill": self.fill, "stroke": self.stroke}
        if self.stroke != "none":
            said["stroke-width"] = f"{self.stroke_width:g}"
        if self.fill_opacity < 1:
            said["fill-opacity"] = f"{self.fill_opacity:g}"
        if self.stroke_opacity < 1:
            said["stroke-opacity"] = f"{self.stroke_opacity:g}"
        if self.even_odd:
            said["fill-rule"] = "evenodd"
        if (self.cap, self.join) != ("round", "round"):
            said |= {"stroke-linecap": self.cap, "stroke-linejoin": self.join}
        return said


@dataclass(frozen=True)
class Picture:
    """Layers that are painted in order, or else a PNG.

    Attributes:
        icon: the built-in name, or the path, that it was loaded by.
        width, height: in the units of its layers, or in pixels.
        coat: the colour that `COAT` stands for.
        spills: whether layers reach past its edges, and so must be clipped.
        smallest_type: the least size of its text, in the units of its layers, or 0 if it has none.
    """

    icon: str
    width: float
    height: float
    layers: tuple[Layer, ...] = ()
    coat: str = "#000000"
    png: bytes | None = None
    spills: bool = False
    smallest_type: float = 0.0

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @property
    def is_built_in(self) -> bool:
        return "." not in self.icon

    @property
    def uri(self) -> str:
        """Its PNG, for an SVG to hold."""
        return f"data:image/png;base64,{b64encode(self.png or b'').decode()}"

    def colour(self, paint: str) -> str:
        return self.coat if paint == COAT else paint

    def in_greys(self) -> "Picture":
        """The same layers, each paint as light as it was."""
        layers = (replace(x, fill=_grey(x.fill), stroke=_grey(x.stroke)) for x in self.layers)
        return replace(self, layers=tuple(layers), coat=_grey(self.coat))

    def symbol(self, name: str) -> str:
        """An SVG `<symbol>`. It is written from the layers, so nothing else of a file gets in."""
        body = ""
        if self.png:
            body = f'<image width="{self.width:g}" height="{self.height:g}" href="{self.uri}"/>'
        for layer in self.layers:
            paint = " ".join(f'{key}="{value}"' for key, value in layer.properties.items())
            body += f'<path d="{escape(layer.outline)}" {paint}/>'
        return (
            f'<symbol id="{escape(name)}" viewBox="0 0 {self.width:g} {self.height:g}" '
            f'stroke-linecap="round" stroke-linejoin="round">{body}</symbol>'
        )


def _grey(paint: str) -> str:
    return grey(paint) if paint.startswith("#") else paint
