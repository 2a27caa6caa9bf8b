"""A scene as a Mermaid flowchart. Its states are the nodes s0, s1 and so on."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from statespace.drawing.paper import looks
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts import legend
from statespace.drawing.parts.card_legend import how_to_read
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Role, Scale, Scene, Whereabouts
from statespace.support.progress import progress

MOST_CHARACTERS, MOST_EDGES = 50_000, 500  # Mermaid's own defaults


def mermaid(scene: Scene, theme: Theme) -> str:
    direction = scene.arrangement.direction or ("down" if scene.is_tree else "right")
    lines = [f"flowchart {'TD' if direction == 'down' else 'LR'}"]
    classes: dict[str, list[str]] = {}
    for state in range(len(scene)):
        shape = '[["{}"]]' if scene.states.goals[state] else '("{}")'
        lines.append(f"s{state}" + shape.format(_rows(_card(scene, state)) or " "))
        classes.setdefault(_css(_card_pen(scene, theme, state)), []).append(f"s{state}")

    strokes: dict[str, list[str]] = {}
    for link in progress(range(len(scene.links)), "writing"):
        lines.append(_link(scene, link))
        trail = next((trail for trail, _ in scene.takers(link)), None)
        strokes.setdefault(_css(looks.link_pen(scene, theme, link, trail)), []).append(str(link))

    key = [*_key(scene), scene.left_out] if scene.legend else [scene.caption and scene.left_out]
    if about := _rows([scene.title, scene.caption, *key]):
        lines.append(f'about["{about}"]')
        lines.append(f"style about fill:{theme.ground or 'none'},stroke:none,color:{theme.ink}")
    for index, (css, states) in enumerate(classes.items()):
        lines.append(f"classDef look{index} {css},color:{theme.ink}")
        lines.append(f"class {','.join(states)} look{index}")
    lines += [f"linkStyle {','.join(links)} {css}" for css, links in strokes.items()]
    chart = "\n    ".join(lines) + "\n"
    if len(chart) > MOST_CHARACTERS or len(scene.links) > MOST_EDGES:
        warnings.warn(
            "this chart is past Mermaid's default limits; to render it, raise its maxTextSize and "
            "maxEdges, or export a smaller view",
            stacklevel=4,  # the user's call to `export` or `draw`
        )
    return chart


def _card(scene: Scene, state: int) -> list[str]:
    """The lines of a node. With no samples to draw, it names its highlights and its kind."""
    if scene.is_blank(state):
        return ["\xa0" * 16]
    text = "" if scene.style.labels == "none" else scene.writing.texts[state]
    if scene.style.labels == "letters" and scene.cast and scene.has_banks(state):
        text = _in_letters(scene.cast, scene.whereabouts, state)
    elif scene.style.labels == "compact" and scene.cast and scene.has_banks(state):
        text = _in_slots(scene.cast, scene.whereabouts, state)
    broken = dict.fromkeys(rule for rule in scene.dangers.broken.get(state, ()) if rule is not None)
    colours = scene.emphasis.colours
    groups = [*scene.emphasis.highlights, *(() if isinstance(colours, Scale) else colours)]
    return [
        scene.writing.notes.get(state, ""),
        text,
        *scene.writing.details.get(state, ()),
        *(scene.dangers.rules[rule] for rule in broken),
        *(group.name for group in groups if state in group.states),
    ]


def _in_letters(cast: Cast, whereabouts: Whereabouts, state: int) -> str:
    """Each bank's actors and boats: "W C | F G [boat]"."""
    moorings, banks = whereabouts.moorings[:, state].tolist(), []
    for bank in cast.order:
        heads = whereabouts.heads[:, bank, state].tolist()
        boats = [f"[{boat.label}]" for boat, at in zip(cast.boats, moorings) if at == bank]
        banks.append(" ".join(cast.symbols(heads) + boats) or "-")
    return " | ".join(banks)


def _in_slots(cast: Cast, whereabouts: Whereabouts, state: int) -> str:
    """With a bar on the boat's side or, if there are several, each one's name: "F · G · ▌"."""
    moorings, banks = whereabouts.moorings[:, state].tolist(), []
    for bank in cast.order:
        boats = [f"[{boat.label}]" for boat, at in zip(cast.boats, moorings) if at == bank]
        bars = ["▌"] * len(boats) if len(cast.boats) == 1 else boats
        heads = whereabouts.heads[:, bank, state].tolist()
        slots = [] if bank == cast.home else [cast.slots(heads)]
        text = " ".join(bars + slots if bank == cast.order[0] else slots + bars)
        banks.append(f"({text})" if bank in cast.islands else text)
    return " ".join(filter(None, banks))


def _card_pen(scene: Scene, theme: Theme, state: int) -> Pen:
    pen = looks.card_pen(scene, theme, state)
    if int(scene.states.roles[state]) == Role.UNSAFE and not looks.colour_of(scene, theme, state):
        pen = replace(pen, fill=looks.unsafe_tint(theme))
    rings = looks.rings_of(scene, theme, state)
    return replace(rings[0], fill=pen.fill) if rings else pen


def _link(scene: Scene, link: int) -> str:
    """A marked link is a thick arrow. With several trails, it says which of them take it."""
    (tail, head), takers = scene.links.ends(link), scene.takers(link)
    arrow = "-->" if scene.links.back[link] < 0 else "---"
    text = scene.link_label(link) if scene.style.edge_labels else ""
    if takers:
        arrow = "==>" if len({onward for _, onward in takers}) == 1 else "<==>"
        tail, head = (tail, head) if takers[0][1] else (head, tail)
    if takers and len(scene.trails) > 1:
        text += f" [{','.join(dict.fromkeys(str(trail + 1) for trail, _ in takers))}]"
    return f's{tail} {arrow}|"{_escape(text)}"| s{head}' if text else f"s{tail} {arrow} s{head}"


def _key(scene: Scene) -> list[str]:
    words = scene.words
    key = "mermaid.trail_number" if len(scene.trails) > 1 else "mermaid.trail"
    lines = [words(key, number=n, name=trail.name) for n, trail in enumerate(scene.trails, 1)]
    if scene.dangers.rules:
        lines.append(words("mermaid.unsafe"))
    scales = {"colour": scene.emphasis.colours, "thickness": scene.emphasis.thickness}
    for kind, scale in scales.items():
        if isinstance(scale, Scale):
            ends = {"least": scale.least, "most": scale.most}
            lines.append(words(f"mermaid.{kind}", name=scale.name, **ends))
    labels, edge_labels = scene.style.labels, scene.style.edge_labels
    if scene.cast and labels == "compact":
        lines.append(how_to_read(scene.cast, words))
    if scene.cast and (labels in ("letters", "compact") or (labels == "cards" and edge_labels)):
        lines.append(scene.cast.key(words))
    labelled = range(len(scene.links) if edge_labels else 0)
    return lines + legend.key(scene, labelled, False)


def _rows(rows: Iterable[str]) -> str:
    return "<br>".join(_escape(row) for row in rows if row)


def _escape(text: str) -> str:
    """Anything that could be markup, Markdown, math or a statement becomes an entity code.

    Mermaid takes "direction LR" for a statement wherever it stands, even between quotes.
    """
    risky = r"""["#$%&*;<>\\_`~]|:(?! )|(?<=direction)\s"""
    return re.sub(risky, lambda match: f"#{ord(match[0])};", text).replace("\n", "<br>")


@cache
def _css(pen: Pen) -> str:
    parts = {"fill": pen.fill, "stroke": pen.stroke, "stroke-dasharray": pen.dasharray}
    given = [f"{name}:{value}" for name, value in parts.items() if value]
    return ",".join([*given, f"stroke-width:{pen.width + 0.5:.3g}px"])
