"""A scene as a pydot graph. Its states are the nodes s0, s1 and so on.

Cards, the heading and the legend are Graphviz's HTML-like tables. All of a user's text is escaped,
by `_font` for a table or by `_quoted` for an attribute.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from html import escape
from statistics import mode
from typing import Any

import numpy as np
import pydot

from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import POINTS, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.paper.typeface import DEFAULT
from statespace.drawing.parts.card_legend import how_to_read
from statespace.drawing.parts.cards import shows_bars
from statespace.drawing.parts.faces import is_compact, shows_rivers
from statespace.drawing.parts.legend import Entry, amounts, entries, key
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Band, Role, Scene
from statespace.support.arrays import Array
from statespace.support.progress import progress
from statespace.support.text import printable

FRAME = 40  # the points of a figure's width that its padding and margins take
CARD, STEP = np.array([70, 28]), np.array([45, 22])  # about what a card and a labelled line need
BLANK_WIDTH, BLANK_HEIGHT = 80, 34  # room to write in
BAR = 4  # the width of the bar on a boat's side
SAMPLE = 46  # the points that a legend's sample and the gaps beside it take
BOATS = "▲◆■●△◇□○"
DOT_SAMPLES = {"o": "●", "x": "●", "D": "○", "s": "■", "^": "○", "*": "◉"}
LINE_SAMPLES = {"solid": "───", "dashed": "– – –", "dotted": "·····"}
SHARED = ("color", "fillcolor", "penwidth", "style", "dir", "weight", "id")  # may have a default

Attributes = dict[str, Any]


def dot_graph(
    scene: Scene, theme: Theme, size: Size, spots: Array | None, cards: bool, remark: str = ""
) -> pydot.Dot:
    """A graph of cards, or else of dots.

    Args:
        size: what the heading and the legend wrap at, and what the direction is chosen for.
        spots: where to pin the states, in points, with y running up. None ranks them by layers.
        remark: on what was left out to fit.
    """
    # The family need only be where the graph is rendered, so text is measured in our own.
    face = _quoted(f"{printable(theme.font or DEFAULT)},Helvetica,sans-serif")
    theme, width = replace(theme, font=None), size.aim[0] - FRAME
    graph = pydot.Dot("statespace", fontname=face, bgcolor=_quoted(theme.ground or "transparent"))
    attributes = graph.obj_dict["attributes"]
    attributes.update(outputorder="edgesfirst", nodesep=0.06, ranksep=0.16, pad=0.05)

    nodes = [_node(scene, theme, state, cards) for state in range(len(scene))]
    box = {"shape": "box", "margin": 0.01, "width": 0.2, "height": 0.2}
    shape = box if cards else {"shape": "point", "width": 0.06}
    graph.set_node_defaults(fontname=face, fontsize=theme.type_size, **shape, **_take_usual(nodes))
    for state, look in enumerate(nodes):
        if spots is not None:
            look["pos"] = '"{:.1f},{:.1f}!"'.format(*spots[state])
        graph.add_node(pydot.Node(f"s{state}", **look))

    links = progress(range(len(scene.links)), "building the DOT graph")
    edges = [edge for link in links for edge in _edges(scene, theme, link, cards)]
    usual = _take_usual(edges)
    graph.set_edge_defaults(fontname=face, fontsize=f"{theme.small:.3g}", arrowsize=0.55, **usual)
    for look in edges:
        graph.add_edge(pydot.Edge(**look))

    heading, legend = _heading(scene, theme, width), _legend(scene, theme, width, cards, remark)
    if spots is None:
        attributes["rankdir"] = "TB" if direction_of(scene, size) == "down" else "LR"
        graph.add_subgraph(_layers(scene, theme, legend))
    else:
        # Cards are spread until they clear each other, and lines bend round them.
        spread = {"layout": "neato", "inputscale": POINTS, "overlap": "scale", "splines": "true"}
        attributes.update(spread if cards else {"layout": "nop"})
        heading += legend  # this layout has no frame to hang a second label on
    if heading:
        attributes.update(label=f"<{_table(heading)}>", labelloc="t", labeljust="l")
    return graph


def direction_of(scene: Scene, size: Size) -> str:
    """The scene's own, or the one in which its layers are likely to fit better."""
    if scene.arrangement.direction:
        return scene.arrangement.direction
    in_layer = np.bincount(scene.states.ranks)
    abreast, along = in_layer.max() * CARD, len(in_layer) * (CARD + STEP)
    needed = {"down": (abreast[0], along[1]), "right": (along[0], abreast[1])}
    overflow = {way: max(1, *np.divide(room, size.aim)) for way, room in needed.items()}
    return "down" if overflow["down"] <= overflow["right"] else "right"


def _take_usual(everyone: list[Attributes]) -> Attributes:
    """Remove the commonest value of each shared attribute, to be said once as the default."""
    names = [name for name in SHARED if everyone and name in everyone[0]]
    usual = {name: mode(look[name] for look in everyone) for name in names}
    for look in everyone:
        for name in names:
            if look[name] == usual[name]:
                del look[name]
    return usual


def _node(scene: Scene, theme: Theme, state: int, cards: bool) -> Attributes:
    pen = looks.card_pen(scene, theme, state) if cards else _dot_pen(scene, theme, state)
    tip = " " if scene.is_blank(state) else scene.writing.texts[state]
    look = _stroke(pen, "filled") | {
        "fillcolor": _quoted(pen.fill or theme.paper),
        "tooltip": _quoted(tip.replace("\\", "\\\\")),  # Graphviz unescapes a tooltip twice
        "id": r'"\N"',  # its name
    }
    if cards:
        look["label"] = f"<{_card(scene, theme, state)}>"
    if scene.states.goals[state]:
        look["peripheries"] = "2"
    if len(scene.trails) == 1 and state in scene.marked:
        look["group"] = "solution"  # which Graphviz keeps in a straight line
    return look


def _dot_pen(scene: Scene, theme: Theme, state: int) -> Pen:
    """A point has one shape, so its fill must show what our own figures show by a marker."""
    role = int(scene.states.roles[state])
    if state == scene.states.start:
        pen = replace(looks.start_pen(theme), fill=theme.ink)
    elif scene.states.goals[state]:
        pen = looks.goal_pen(theme)
    else:
        pen = looks.dot_pen(theme, role)
        pen = replace(pen, fill=pen.stroke) if role == Role.UNSAFE else pen
    outline, *_ = *looks.rings_of(scene, theme, state), pen
    return replace(outline, fill=looks.colour_of(scene, theme, state) or pen.fill)


def _edges(scene: Scene, theme: Theme, link: int, cards: bool) -> list[Attributes]:
    """One edge, or one for each solution that takes the link. All are written along the ranks."""
    tail, head = scene.links.ends(link)
    backward = bool(scene.states.ranks[tail] > scene.states.ranks[head])
    first, second = (head, tail) if backward else (tail, head)
    strands: list[tuple[int | None, bool]] = [*scene.takers(link)] or [(None, True)]
    plain = {"src": f"s{first}", "dst": f"s{second}", "dir": "none", "weight": 3, "id": '""'}
    edges = []
    for trail, onward in strands:
        look = _stroke(looks.link_pen(scene, theme, link, trail)) | plain
        if trail is not None or scene.links.back[link] < 0:
            look["dir"] = "back" if onward == backward else "forward"
            look["weight"] = 1 if trail is None else 30  # a heavy edge is kept straight
        edges.append(look)
    edges[0]["id"] = r'"\H-\T"' if backward else r'"\T-\H"'  # the names of the link's ends
    if cards and scene.style.edge_labels and (text := scene.link_label(link)):
        edges[0]["label"] = _quoted(f" {text} ")
        edges[0]["fontcolor"] = _quoted(looks.label_ink(scene, theme, link))
    return edges


def _layers(scene: Scene, theme: Theme, legend: list[str]) -> pydot.Subgraph:
    """A numbered rank for each layer, in a frame whose own label is the legend."""
    label = f"<{_table(legend)}>" if legend else '""'
    frame = pydot.Subgraph(
        "cluster_layers", label=label, labelloc="b", labeljust="l", peripheries=0, margin=2
    )
    # These defaults reach only what is new here: the numbers, and an unseen chain between them.
    frame.set_node_defaults(shape="plain", style="solid", group="ranks")
    frame.set_node_defaults(fontsize=theme.tiny, fontcolor=_quoted(theme.muted))
    frame.set_edge_defaults(style="invis", dir="none", weight=50)
    states = scene.states
    last_numbered = states.ranks[states.bands != Band.APART].max() if states.start >= 0 else -1
    for rank in range(states.ranks.max() + 1):
        layer = pydot.Subgraph(f"layer{rank}", rank="same")
        layer.add_node(pydot.Node(f"rank{rank}", label=rank if rank <= last_numbered else '""'))
        for state in np.flatnonzero(states.ranks == rank):
            layer.add_node(pydot.Node(f"s{state}"))
        frame.add_subgraph(layer)
        if rank:
            frame.add_edge(pydot.Edge(f"rank{rank - 1}", f"rank{rank}"))
    return frame


def _card(scene: Scene, theme: Theme, state: int) -> str:
    """The banks from left to right with the river between them, or else the state's text."""
    cast = scene.cast if scene.has_banks(state) and not scene.is_blank(state) else None
    rows = []
    if note := scene.writing.notes.get(state):
        rows.append(_cell(_font(note, theme.small, theme.ink, bold=True)))
    if scene.is_blank(state):
        rows.append(_cell(width=BLANK_WIDTH, height=BLANK_HEIGHT))
    elif cast and shows_rivers(scene):
        banks = _slots if is_compact(scene) else _river
        rows.append(_cell(_table([banks(scene, cast, theme, state)]), cellpadding=0))
    else:
        text = "" if scene.style.labels == "none" else scene.writing.texts[state]
        rows.append(_place(scene, theme, state, text))
    for line in scene.writing.details.get(state, ()):
        rows.append(_cell(_font(line, theme.tiny, theme.muted)))
    card = _table(rows, cellpadding=2)
    if cast and shows_bars(scene):
        card = _with_bars(card, cast, theme, set(scene.whereabouts.moorings[:, state].tolist()))
    for ring in looks.rings_of(scene, theme, state):
        card = _table([_cell(card)], border=2, color=ring.stroke, style=_dashing(ring))
    return card


def _with_bars(card: str, cast: Cast, theme: Theme, moorings: set[int]) -> str:
    """A bar on each side that has a boat, and one below for a boat at an island."""
    bar = _cell(bgcolor=looks.wood(theme), width=BAR)
    left, right = (bar if cast.order[end] in moorings else "" for end in (0, -1))
    rows = [left + _cell(card) + right]
    if moorings & set(cast.islands):
        rows.append((left and _cell()) + _cell(bgcolor=looks.wood(theme), height=BAR))
    return _table(rows, cellpadding=0)


def _slots(scene: Scene, cast: Cast, theme: Theme, state: int) -> str:
    """A cell for each bank that a compact card shows. An island's is the colour of water."""
    cells = []
    for bank in cast.shown_banks:
        text = cast.slots(scene.whereabouts.heads[:, bank, state].tolist())
        if bank in cast.islands:
            cells.append(_cell(_font(text, theme.small, theme.ink), bgcolor=theme.water))
        else:
            cells.append(_place(scene, theme, state, text))
    return "".join(cells)


def _river(scene: Scene, cast: Cast, theme: Theme, state: int) -> str:
    """A cell for each bank, and one for the water between each two."""
    moorings, cells = scene.whereabouts.moorings[:, state].tolist(), []
    boats = {
        bank: "".join(BOATS[boat % len(BOATS)] for boat, at in enumerate(moorings) if at == bank)
        for bank in cast.order
    }
    for before, bank in zip([None, *cast.order], cast.order):
        if before is not None:
            # A boat lies to the right of its bank; at the last bank, to the left.
            far = boats[bank] if bank == cast.order[-1] else ""
            afloat = _font(f"{boats[before]} {far}", theme.tiny, theme.ink)
            side, width = "RIGHT" if far else "LEFT", round(1.5 * theme.type_size)
            cells.append(_cell(afloat, bgcolor=theme.water, align=side, width=width))
        text = cast.shorthand(scene.whereabouts.heads[:, bank, state].tolist())
        cells.append(_place(scene, theme, state, text, bank))
    return "".join(cells)


def _place(scene: Scene, theme: Theme, state: int, text: str, bank: int | None = None) -> str:
    """A bank, or a whole card, tinted if a rule is broken there. The user's colour comes first."""
    rule = scene.dangers.first_broken(state, bank)
    tinted = rule is not None and not looks.colour_of(scene, theme, state)
    markup = _font(text, theme.small, theme.ink)
    if rule is not None and len(scene.dangers.rules) > 1:
        markup += _font(f" ({rule + 1})", theme.tiny, theme.unsafe_ink, bold=True)
    return _cell(markup, bgcolor=looks.unsafe_tint(theme) if tinted else None)


def _heading(scene: Scene, theme: Theme, width: float) -> list[str]:
    """The rows of the title and the caption, no wider than `width` points."""
    name_line = f"\n{scene.words('worksheet.name')} {'_' * 24}" if scene.name_line else ""
    return [
        *_paragraph(theme, scene.title, width, theme.title_size, theme.ink, bold=True),
        *_paragraph(theme, scene.caption, width, theme.small, theme.muted),
        *_paragraph(theme, name_line, width, theme.type_size, theme.ink),
    ]


def _legend(scene: Scene, theme: Theme, width: float, cards: bool, remark: str) -> list[str]:
    """The rows of the legend, and under them the key and a remark on what was left out."""
    words, cast, samples, sentences = scene.words, scene.cast, [], []
    if scene.legend:
        samples = [(_sample(theme, it), it.meaning) for it in entries(scene, theme, cards)]
    if scene.legend and cards:
        if cast and is_compact(scene):
            sentences.append(how_to_read(cast, words))
        elif cast and shows_rivers(scene):
            for n, boat in enumerate(cast.boats):
                sign = _font(BOATS[n % len(BOATS)], theme.tiny, theme.ink)
                samples.append((_cell(sign), boat.label))
        if cast and shows_rivers(scene):
            sentences += [cast.key(words), *amounts(cast, words)]
        if cast and shows_bars(scene):
            boats = words.listing([boat.label for boat in cast.boats], "or")
            bar = _font("▌", theme.small, looks.wood(theme))
            samples.append((_cell(bar), words("legend.side", boat=boats)))
        sentences += key(scene, range(len(scene.links) if scene.style.edge_labels else 0))
    left_out = scene.left_out if scene.legend or scene.caption else ""
    paragraph = words.sentences([*sentences, left_out, remark])
    rows = [_columns(theme, samples, width)] if samples else []
    return rows + _paragraph(theme, paragraph, width, theme.small, theme.muted)


def _columns(theme: Theme, samples: list[tuple[str, str]], width: float) -> str:
    """Samples and their meanings, in as many columns as fit."""
    typeface, room = theme.typeface, max(width - SAMPLE, SAMPLE)
    texts = [typeface.wrap(meaning, room, theme.small) for _, meaning in samples]
    widest = max(typeface.widest(lines, theme.small) for lines in texts)
    across = max(1, min(3, int(width / (widest + SAMPLE))))
    cells = [
        sample + _cell(_font("\n".join(lines), theme.small, theme.ink), align="LEFT", balign="LEFT")
        for (sample, _), lines in zip(samples, texts)
    ]
    rows = ["".join(cells[first : first + across]) for first in range(0, len(cells), across)]
    return _cell(_table(rows, cellspacing=3), align="LEFT")


def _sample(theme: Theme, entry: Entry) -> str:
    pen, kind = entry.pen, str(entry.sample)
    if kind in ("line", "arrow"):
        line = LINE_SAMPLES[_dashing(pen) or "solid"] + ("▸" if kind == "arrow" else "")
        return _cell(_font(line, theme.small, pen.stroke or theme.line))
    if kind in ("ramp", "widths"):
        least, most = (_cell(_font(end, theme.small, theme.ink)) for end in entry.ends)
        steps = "".join(_cell(bgcolor=colour, width=5) for colour in looks.shades(theme, 6))
        wedge = _cell(_font("─━▬", theme.small, theme.line))
        return _cell(_table([least + (steps if kind == "ramp" else wedge) + most]))
    if kind in DOT_SAMPLES:
        ink = pen.fill if pen.fill != theme.paper else pen.stroke
        return _cell(_font(DOT_SAMPLES[kind], theme.small, ink or theme.ink))
    inside = _font(entry.inside, theme.tiny, theme.unsafe_ink, bold=True)
    # A cell that is both dashed and filled crashes Graphviz 2.43's xdot and JSON writers.
    filled = _table([_cell(inside, bgcolor=pen.fill, width=20)])
    border = 2 if kind == "ring" else 1
    return _cell(filled, border=border, color=pen.stroke, style=_dashing(pen), cellpadding=0)


def _paragraph(
    theme: Theme, text: str, width: float, size: float, ink: str, bold: bool = False
) -> list[str]:
    lines = theme.typeface.wrap(text, width, size, bold) if text else []
    return [_cell(_font(line, size, ink, bold), align="LEFT") for line in lines]


@cache
def _stroke(pen: Pen, *styles: str) -> Attributes:
    return {
        "color": _quoted(pen.stroke or "transparent"),
        "penwidth": f"{pen.width:.3g}",
        "style": _quoted(",".join([*styles, _dashing(pen) or "solid"])),
    }


def _dashing(pen: Pen) -> str | None:
    """The nearer of Graphviz's two kinds of broken line."""
    if not pen.dash:
        return None
    return "dotted" if pen.dash[0] <= 1 else "dashed"


def _table(rows: Iterable[str], **attributes: object) -> str:
    plain = {"border": 0, "cellborder": 0, "cellspacing": 0, "cellpadding": 1}
    return _tag("TABLE", "".join(f"<TR>{row}</TR>" for row in rows), plain | attributes)


def _cell(markup: str = "", **attributes: object) -> str:
    return _tag("TD", markup, attributes)


def _tag(name: str, markup: str, attributes: Attributes) -> str:
    """Attributes that are None are left out."""
    given = "".join(f' {key.upper()}="{v}"' for key, v in attributes.items() if v is not None)
    return f"<{name}{given}>{markup}</{name}>"


def _font(text: str, size: float, ink: str, bold: bool = False) -> str:
    """Text for a table's cell."""
    markup = _literal(text or " ").replace("]", "&#93;").replace("\n", "<BR/>")
    markup = f"<B>{markup}</B>" if bold else markup
    return f'<FONT POINT-SIZE="{size:.3g}" COLOR="{ink}">{markup}</FONT>'


def _quoted(text: str) -> str:
    """Text for an attribute's value."""
    return '"' + _literal(text).replace('"', '\\"').replace("\n", "\\n") + '"'


def _literal(text: str) -> str:
    """Graphviz reads entities and backslash escapes in every kind of label."""
    return escape(text.replace("\\", "\\\\"), quote=False)
