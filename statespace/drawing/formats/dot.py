"""A scene as a pydot graph. Its states are the nodes s0, s1 and so on."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pydot

from statespace.drawing.formats import dot_labels
from statespace.drawing.formats.dot_labels import dot_string, table
from statespace.drawing.paper import looks
from statespace.drawing.paper.fonts import DEFAULT
from statespace.drawing.paper.sheet import POINTS, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.scenes.scene import Band, Role, Scene
from statespace.support.arrays import Array
from statespace.support.progress import progress
from statespace.support.text import printable

PAD = 0.05  # inches around the whole
FRAME = 40  # the points of a figure's width that its padding and margins take
CARD, STEP = np.array([70, 28]), np.array([45, 22])  # about what a card and a labelled line need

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
    family, theme = theme.font or DEFAULT, replace(theme, font=None)
    width = size.aim[0] - FRAME
    heading = dot_labels.heading(scene, theme, width)
    legend = dot_labels.legend(scene, theme, width, cards, remark)
    graph = _empty_graph(theme, family, cards)

    for state in range(len(scene)):
        look = _node(scene, theme, state, cards)
        if spots is not None:
            look["pos"] = '"{:.1f},{:.1f}!"'.format(*spots[state])
        graph.add_node(pydot.Node(f"s{state}", **look))
    for link in progress(range(len(scene.links)), "building the DOT graph"):
        for edge in _edges(scene, theme, link, cards and scene.style.edge_labels):
            graph.add_edge(edge)

    attributes = graph.obj_dict["attributes"]
    if spots is None:
        attributes["rankdir"] = "TB" if direction_of(scene, size) == "down" else "LR"
        graph.add_subgraph(_layers(scene, theme, legend))
    else:
        # Cards are spread until they clear each other, and lines bend round them.
        spread = {"layout": "neato", "inputscale": POINTS, "overlap": "scale", "splines": "true"}
        attributes.update(spread if cards else {"layout": "nop"})
        heading += legend  # this layout has no frame to hang a second label on
    if heading:
        attributes.update(label=f"<{table(heading)}>", labelloc="t", labeljust="l")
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


def _empty_graph(theme: Theme, family: str, cards: bool) -> pydot.Dot:
    face = dot_string(f"{printable(family)},Helvetica,sans-serif")
    ground = dot_string(theme.ground or "transparent")
    graph = pydot.Dot("statespace", fontname=face, bgcolor=ground, outputorder="edgesfirst")
    graph.obj_dict["attributes"].update(nodesep=0.06, ranksep=0.16, pad=PAD)
    shape: Attributes = {"shape": "point", "width": 0.06}
    if cards:
        shape = {"shape": "box", "margin": 0.01, "width": 0.2, "height": 0.2}
    graph.set_node_defaults(fontname=face, fontsize=theme.type_size, **shape)
    type_size = f"{theme.small:.3g}"
    graph.set_edge_defaults(fontname=face, fontsize=type_size, arrowsize=0.55, **_usual_edge(theme))
    return graph


def _node(scene: Scene, theme: Theme, state: int, cards: bool) -> Attributes:
    pen = looks.card_pen(scene, theme, state) if cards else _dot_pen(scene, theme, state)
    look = {"label": f"<{dot_labels.card(scene, theme, state)}>"} if cards else {}
    look |= _stroke(pen, "filled") | {"fillcolor": dot_string(pen.fill or theme.paper)}
    tip = " " if scene.is_blank(state) else scene.writing.texts[state]
    look["tooltip"] = dot_string(tip.replace("\\", "\\\\"))  # Graphviz unescapes a tooltip twice
    look["id"] = f"s{state}"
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
    rings = looks.rings_of(scene, theme, state)
    fill = looks.colour_of(scene, theme, state) or pen.fill
    return replace(rings[0] if rings else pen, fill=fill)


def _layers(scene: Scene, theme: Theme, legend: list[str]) -> pydot.Subgraph:
    """A numbered rank for each layer, in a frame whose own label is the legend."""
    label = f"<{table(legend)}>" if legend else '""'
    frame = pydot.Subgraph(
        "cluster_layers", label=label, labelloc="b", labeljust="l", peripheries=0, margin=2
    )
    states = scene.states
    last_numbered = states.ranks[states.bands != Band.APART].max() if states.start >= 0 else -1
    look: Attributes = {
        "shape": "plain",
        "fontsize": theme.tiny,
        "fontcolor": dot_string(theme.muted),
    }
    for rank in range(states.ranks.max() + 1):
        layer = pydot.Subgraph(f"layer{rank}", rank="same")
        number = dot_string(str(rank) if rank <= last_numbered else "")
        layer.add_node(pydot.Node(f"rank{rank}", label=number, group="ranks", **look))
        for state in np.flatnonzero(states.ranks == rank):
            layer.add_node(pydot.Node(f"s{state}"))
        frame.add_subgraph(layer)
        if rank:  # an unseen chain holds the layers in order
            frame.add_edge(pydot.Edge(f"rank{rank - 1}", f"rank{rank}", style="invis", weight=50))
    return frame


def _edges(scene: Scene, theme: Theme, link: int, labelled: bool) -> list[pydot.Edge]:
    """One edge, or one for each solution that takes the link. All are written along the ranks."""
    tail, head = scene.links.ends(link)
    backward = bool(scene.states.ranks[tail] > scene.states.ranks[head])
    first, second = (head, tail) if backward else (tail, head)
    strands: list[tuple[int | None, bool]] = [*scene.takers(link)] or [(None, True)]
    edges: list[pydot.Edge] = []
    usual = _usual_edge(theme)
    for trail, onward in strands:
        look = _stroke(looks.link_pen(scene, theme, link, trail)).copy()
        if trail is not None or scene.links.back[link] < 0:
            look["dir"] = "back" if onward == backward else "forward"
            look["weight"] = "1" if trail is None else "30"  # a heavy edge is kept straight
        if labelled and not edges and (text := scene.link_label(link)):
            look["label"] = dot_string(f" {text} ")
            look["fontcolor"] = dot_string(looks.label_ink(scene, theme, link))
        if not edges:
            look["id"] = f'"s{tail}-s{head}"'
        own = {name: value for name, value in look.items() if usual.get(name) != value}
        edges.append(pydot.Edge(f"s{first}", f"s{second}", **own))
    return edges


@cache
def _usual_edge(theme: Theme) -> Attributes:
    """A line between safe states that goes both ways. Other edges say only how they differ."""
    return _stroke(looks.line_pen(theme)) | {"dir": "none", "weight": "3"}


@cache
def _stroke(pen: Pen, *styles: str) -> Attributes:
    return {
        "color": dot_string(pen.stroke or "transparent"),
        "penwidth": f"{pen.width:.3g}",
        "style": dot_string(",".join([*styles, dot_labels.dashing(pen)])),
    }
