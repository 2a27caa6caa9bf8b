"""A sheet as a TikZ picture to edit: what belongs to a state is placed from that state's node."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from itertools import count, cycle, groupby
from pathlib import PurePath

import numpy as np
from fontTools.misc.transform import Transform

from statespace.drawing.formats.artists import marker_path
from statespace.drawing.formats.figure import own_settings
from statespace.drawing.formats.latex_text import latex
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import length
from statespace.drawing.paper.formulas import FENCE
from statespace.drawing.paper.sheet import Box, Dots, Mesh, Owner, Pictured, Shape, Sheet, Text
from statespace.drawing.paper.theme import LEADING
from statespace.drawing.pictures.lettering import lettering, path_data
from statespace.drawing.pictures.outlines import Step, trace
from statespace.drawing.pictures.picture import Picture
from statespace.drawing.scenes.scene import Role
from statespace.support.arrays import Array
from statespace.support.errors import InputError

# In words of pdfLaTeX's memory, as measured: what is free of it, and what each thing takes.
MEMORY = 2_800_000
COSTS = {r"\path": 200, r"\node": 650, "--": 40, "controls": 90, "circle": 150, "rounded": 250}
LONGEST = 16_000  # points: TeX has no greater length
PICTOGRAM = 100  # the height at which each is defined
ANCHORS = {0: ", anchor=base west", 0.5: "", 1: ", anchor=base east"}
CAPS = {"butt": "butt", "round": "round", "square": "rect"}
INSTEAD = r"write a .pdf, and use \includegraphics"

PICTOGRAM_MACROS = r"""% Each pictogram is drawn once, into a box. \pictured copies it, scaled across and up.
\def\pictogram#1#2{\expandafter\newbox\csname pictogram #1\endcsname
  \expandafter\sbox\csname pictogram #1\endcsname{\tikz[x=1bp, y=1bp, line cap=round, line join=round]{#2}}}%
\def\pictured#1#2#3{\scalebox{#2}[#3]{\expandafter\usebox\csname pictogram #1\endcsname}}%"""  # noqa: E501
OUTLINE_MACROS = r"""% Letters that pdfLaTeX lacks are drawn from outlines, by their number.
% Chinese is set as text if the document has loaded ctex, xeCJK or luatexja.
\def\outline#1#2{\expandafter\def\csname outline #1\endcsname{#2}}%
\def\outlined#1#2{\tikz[baseline=0pt, x=0.01em, y=0.01em]{\csname outline #1\endcsname}}%
\let\cjk\outlined
\ifdefined\xeCJKsetup \def\cjk#1#2{#2}\fi
\ifdefined\ltjsetparameter \def\cjk#1#2{#2}\fi
\ifdefined\ctexset \def\cjk#1#2{#2}\fi"""


def tikz(sheet: Sheet) -> str:
    r"""A file to `\input`. All that it defines is local to it."""
    if sheet.size.max() > LONGEST:
        raise InputError(f"the figure is larger than a page can be in LaTeX; {INSTEAD}")
    with own_settings():
        return "\n".join(_TikzPicture(sheet).lines()) + "\n"


class _TikzPicture:
    """Names each colour, style and pictogram as it meets it.

    Attributes:
        centres: of the states that are shown, which have nodes.
        roles: what a style is called, if its pen is one of the usual ones.
        styles: the name of each, by its role and its options.
        outlined: the number of each run of letters that pdfLaTeX lacks.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, theme = sheet, sheet.theme
        self.origin = np.array([sheet.bounds()[0, 0], sheet.bounds()[1, 1]])  # the bottom left
        centres = enumerate(sheet.spots.mean(axis=1))
        self.centres = {state: at for state, at in centres if np.isfinite(at).all()}
        named = ((getattr(theme, field.name), field.name) for field in reversed(fields(theme)))
        self.theme_colours = dict(named)
        self.roles = {looks.trail_pen(theme, 0): "marked line"}
        for role in Role:
            word = role.name.lower().replace("_", " ")
            card = looks.role_pen(theme, role)
            for pen in card, replace(card, fill=None):
                self.roles.setdefault(pen, f"{word} state")
            self.roles.setdefault(looks.line_pen(theme, role), f"{word} line")
        self.colours: dict[str, str] = {}
        self.styles: dict[tuple[str, str], str] = {}
        self.pictures: dict[Picture, str] = {}
        self.outlined: dict[str, int] = {}

    def lines(self) -> Iterator[str]:
        body = list(self._body())
        pictograms = [line for item in self.pictures.items() for line in _pictogram(*item)]
        outlines = [self._outline(letters) for letters in self.outlined]
        uses = re.findall(r"\\(?:cjk|outlined)\{(\d+)\}", "".join(body))
        _require_room([*body, *pictograms, *(outlines[int(index)] for index in uses)])
        yield r"% To \input in a document that has \usepackage{tikz}."
        if any(FENCE in shape.text for shape in self.sheet.shapes if isinstance(shape, Text)):
            yield r"% Its formulas may also need \usepackage{amsmath, amssymb}."
        yield r"\begingroup"
        for colour, name in self.colours.items():
            yield rf"\definecolor{{{name}}}{{HTML}}{{{colour[1:].upper()}}}%"
        if self.pictures:
            yield PICTOGRAM_MACROS
            yield from pictograms
        if self.outlined:
            yield OUTLINE_MACROS
        for letters, index in self.outlined.items():
            yield rf"\outline{{{index}}}{{{outlines[index]}}}% {letters}"
        yield r"\begin{tikzpicture}[x=1bp, y=1bp, line join=round,"
        yield "  every node/.style={inner sep=0pt, outer sep=0pt},"
        yield "  state/.style 2 args={shape=rectangle, minimum width=#1bp, minimum height=#2bp},"
        for (_, options), name in self.styles.items():
            yield f"  {name}/.style={{{options}}},"
        yield "]"
        yield rf"\path (0,0) rectangle {_point(self.sheet.size * [1, -1])};"
        yield from body
        yield "\\end{tikzpicture}%\n\\endgroup%"

    def _body(self) -> Iterator[str]:
        if self.centres:
            yield "% The states. Move one, and its card and the ends of its lines go with it."
        for state, centre in self.centres.items():
            width, height = map(_number, np.ptp(self.sheet.spots[state], axis=0))
            place = _point(centre - self.origin)
            yield rf"\node[state={{{width}}}{{{height}}}] (s{state}) at {place} {{}};"
        for (origin, place), shapes in groupby(self.sheet.shapes, lambda x: self._home(x.owner)):
            commands = []
            for part, alike in groupby(shapes, lambda shape: shape.owner.part):
                commands += [f"% {part}"] if part else []
                commands += (line for x in alike for line in self._commands(x, np.array(origin)))
            if place:
                yield rf"\begin{{scope}}[shift={{({place})}}]"
                yield from (f"  {line}" for line in commands)
                yield r"\end{scope}"
            else:
                yield from commands

    def _home(self, owner: Owner) -> tuple[list[float], str]:
        """The point that an owner's shapes are placed from, and what TikZ calls it."""
        if owner.state in self.centres:
            return self.centres[owner.state].tolist(), f"s{owner.state}"
        if owner.part == "label" and (ends := self._ends(owner.link)):
            middle = (self.centres[ends[0]] + self.centres[ends[1]]) / 2
            return middle.tolist(), f"barycentric cs:s{ends[0]}=1,s{ends[1]}=1"
        return self.origin.tolist(), ""

    def _ends(self, link: Iterable[int] | None) -> list[int]:
        """The states at the ends of a link, if both have nodes."""
        ends = [] if link is None else list(link)
        return ends if all(state in self.centres for state in ends) else []

    def _commands(self, shape: Shape, origin: Array) -> Iterator[str]:
        if isinstance(shape, Pictured):
            yield self._pictured(shape, origin)
        elif isinstance(shape, Text):
            options = self._text_style(shape) + ANCHORS[shape.align]
            text = latex(shape.text, self.outlined)
            yield rf"\node[{options}] at {_point(shape.anchor - origin)} {{{text}}};"
        else:
            style = self._pen_style(shape)
            yield from (rf"\path[{style}] {path};" for path in self._paths(shape, origin))

    def _paths(self, shape: Shape, origin: Array) -> Iterator[str]:
        closed = shape.pen.fill is not None
        if isinstance(shape, Box):
            radius = min(shape.radius, *np.ptp(shape.points, axis=0) / 2)
            rounded = f"[rounded corners={_number(radius)}bp] " if radius else ""
            yield rounded + " rectangle ".join(map(_point, shape.points - origin))
        elif isinstance(shape, Dots):
            marker = _marker(shape)
            for index, at in enumerate(shape.points):
                state = self._ends(None if shape.states is None else [shape.states[index]])
                yield f"{self._beside(state[0], at) if state else _point(at - origin)} {marker}"
        elif isinstance(shape, Mesh):
            for index, piece in enumerate(shape.points):
                link = shape.owner.link if shape.links is None else shape.links[index]
                yield self._line(piece, origin, self._ends(link), closed)
        else:
            link = shape.owner.link if shape.owner.part == "edge" else None
            yield self._line(shape.points, origin, self._ends(link), closed)

    def _line(self, points: Array, origin: Array, ends: list[int], closed: bool) -> str:
        """Each half of a link's line goes with the state at its end."""
        if ends:
            first, last = self._holders(points, ends, closed)
            middle = len(points) / 2
            places = [self._beside(first if n < middle else last, p) for n, p in enumerate(points)]
        else:
            places = [_point(at) for at in points - origin]
        return " -- ".join([*places, "cycle"] if closed else places)

    def _holders(self, points: Array, ends: list[int], closed: bool) -> tuple[int, int]:
        """The states that the first half of a line and the second go with."""
        tail, head = ends
        to_tail, to_head = (length(points - self.centres[state]) for state in ends)
        if closed:  # an arrowhead stays whole, with the nearer state
            nearer = head if to_head.min() < to_tail.min() else tail
            return nearer, nearer
        runs_backwards = to_tail[0] + to_head[-1] > to_tail[-1] + to_head[0]
        return (head, tail) if runs_backwards else (tail, head)

    def _beside(self, state: int, at: Array) -> str:
        shift = _point(at - self.centres[state])
        return f"(s{state}.center)" if shift == "(0,0)" else f"([shift={{{shift}}}]s{state}.center)"

    def _pictured(self, shape: Pictured, origin: Array) -> str:
        picture = shape.picture
        if picture.png:
            raise InputError(f"a .tex file cannot hold {picture.icon}; use an SVG, or {INSTEAD}")
        if picture not in self.pictures:
            stem = re.sub("[^A-Za-z0-9 ]", "", PurePath(picture.icon).stem).strip() or "icon"
            self.pictures[picture] = _unused(stem, self.pictures.values())
        across, up = np.ptp(shape.points, axis=0) / [picture.aspect, 1] / PICTOGRAM
        scales = f"{{{-across if shape.mirrored else across:.4f}}}{{{up:.4f}}}"
        place = _point(shape.points.mean(axis=0) - origin)
        return rf"\node at {place} {{\pictured{{{self.pictures[picture]}}}{scales}}};"

    def _text_style(self, shape: Text) -> str:
        font = rf"\fontsize{{{_number(shape.size)}}}{{{_number(shape.size * LEADING)}}}"
        font += r"\bfseries" if shape.bold else r"\selectfont"
        options = f"anchor=base, text={self._colour(shape.pen.fill or '')}, font={font}"
        return self._style(f"{shape.owner.part or 'other'} text", options)

    def _pen_style(self, shape: Shape) -> str:
        pen = shape.pen
        options = [f"fill={self._colour(pen.fill)}"] if pen.fill else []
        if pen.stroke and pen.width:
            options += [f"draw={self._colour(pen.stroke)}", f"line width={_number(pen.width)}bp"]
        if pen.dash:
            dashes = zip(cycle(["on", "off"]), (_number(dash * pen.width) for dash in pen.dash))
            options += ["dash pattern=" + " ".join(f"{word} {size}bp" for word, size in dashes)]
        kind = "dot" if isinstance(shape, Dots) else "shape" if pen.fill else "line"
        role = self.roles.get(pen, f"{shape.owner.part or 'other'} {kind}")
        return self._style(role, ", ".join(options))

    def _style(self, role: str, options: str) -> str:
        if role.startswith("legend") and not role.endswith("text"):
            # A sign in the legend has the style of what it explains, and so changes with it.
            role = next((known for known, same in self.styles if same == options), role)
        if (role, options) not in self.styles:
            self.styles[role, options] = _unused(role, self.styles.values())
        return self.styles[role, options]

    def _colour(self, colour: str) -> str:
        name = self.theme_colours.get(colour, f"tint{len(self.colours)}")
        return self.colours.setdefault(colour, name)

    def _outline(self, letters: str) -> str:
        """In hundredths of the type's size."""
        data, width = lettering(letters, self.sheet.typeface)
        box = rf"\useasboundingbox (0,0) rectangle ({width:.0f},70);"
        return rf"{box} \fill[color=.] {_path(trace(data))};"


def _require_room(lines: list[str]) -> None:
    text = "".join(lines)
    if sum(cost * text.count(thing) for thing, cost in COSTS.items()) > MEMORY:
        raise InputError(f"the figure has more shapes than LaTeX's memory holds; {INSTEAD}")


def _pictogram(picture: Picture, name: str) -> Iterator[str]:
    scale = PICTOGRAM / picture.height
    yield rf"\pictogram{{{name}}}{{"
    frame = "clip" if picture.spills else "useasboundingbox"
    yield rf"  \{frame} (0,0) rectangle {_point((picture.aspect * PICTOGRAM, PICTOGRAM))};"
    for layer in picture.layers:
        options = []
        for key, paint, opacity in [
            ("fill", layer.fill, layer.fill_opacity),
            ("draw", layer.stroke, layer.stroke_opacity),
        ]:
            if paint != "none":
                red, green, blue = bytes.fromhex(picture.colour(paint)[1:])
                options += [f"{key}={{rgb,255:red,{red};green,{green};blue,{blue}}}"]
                options += [f"{key} opacity={_number(opacity)}"] * (opacity < 1)
        if layer.stroke != "none":
            options += [f"line width={_number(layer.stroke_width * scale)}bp"]
        if (layer.cap, layer.join) != ("round", "round"):
            options += [f"line cap={CAPS[layer.cap]}", f"line join={layer.join}"]
        options += ["even odd rule"] * layer.even_odd
        steps = trace(layer.outline, Transform().scale(scale))
        if any(abs(at) > LONGEST for _, points in steps for at in points):
            raise InputError(f"{picture.icon} has a shape that is too large for LaTeX; {INSTEAD}")
        yield rf"  \path[{', '.join(options)}] {_path(steps)};"
    yield "}%"


def _marker(dots: Dots) -> str:
    """A path around the current point."""
    if dots.marker == "o":
        return f"circle[radius={_number(dots.size / 2)}]"
    steps = trace(path_data(marker_path(dots.marker)), Transform().scale(dots.size))
    return _path(steps).replace("(", "+(")


def _path(steps: Iterable[Step]) -> str:
    forms = {"M": "{}", "L": "-- {}", "C": ".. controls {} and {} .. {}", "Z": "-- cycle"}
    pieces = (forms[verb].format(*(_point((p.real, p.imag)) for p in at)) for verb, at in steps)
    # TeX reads a line at a time, into a buffer of limited size.
    return "".join(("\n    " if n % 4 == 0 else " ") + x for n, x in enumerate(pieces, 1)).strip()


def _point(at: Iterable[float]) -> str:
    """A sheet's y runs down, and TikZ's runs up."""
    x, y = at
    return f"({_number(x)},{_number(-y)})"


def _number(value: float) -> str:
    return f"{round(float(value), 2) + 0:g}"


def _unused(name: str, taken: Iterable[str]) -> str:
    """The name, or else "name 2", "name 3"…"""
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(new for new in names if new not in taken)
