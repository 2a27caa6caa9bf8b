"""A link's line, with a strand for each solution that takes it, and its label."""

from collections.abc import Iterable
from dataclasses import replace

from statespace.drawing.paper.curves import beside
from statespace.drawing.paper.looks import label_ink, link_pen
from statespace.drawing.paper.sheet import WING, Sheet, arrowhead
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import LEAST_PICTURE, shows_pictures
from statespace.drawing.parts.tokens import (
    Token,
    block,
    boat_token,
    column,
    company,
    row,
    text_token,
)
from statespace.drawing.scenes.cast import Cast, Move
from statespace.drawing.scenes.scene import Scene
from statespace.support.arrays import Array

BETWEEN_STRANDS = 2.0
WIDEST = 13  # of a label, in type sizes
SMALLER = 0.85  # a label's pictures against a card's, and a boat against its passengers


def draw_link(sheet: Sheet, scene: Scene, link: int, line: Array) -> None:
    """`line` runs from the link's tail to its head."""
    tail, head = scene.links.ends(link)
    name, takers = f"edge-{tail}-{head}", scene.takers(link)
    with sheet.part("edge", link=(tail, head)):
        if not takers:
            draw = sheet.arrow if scene.links.back[link] < 0 else sheet.polyline
            draw(line, link_pen(scene, sheet.theme, link), name)
        for place, (trail, onward) in enumerate(takers):
            pen = link_pen(scene, sheet.theme, link, trail)
            from_middle = place - (len(takers) - 1) / 2
            strand = beside(line, from_middle * (pen.width + BETWEEN_STRANDS))
            sheet.arrow(strand if onward else strand[::-1], pen, f"{name}-{place}")


def half_width(scene: Scene, theme: Theme, link: int) -> float:
    """How far a link's strands and arrowheads reach to each side of its line."""
    takers = scene.takers(link)
    pen = link_pen(scene, theme, link, takers[0][0] if takers else None)
    if not takers and scene.links.back[link] >= 0:
        return pen.width / 2
    outermost_strand = max(0, len(takers) - 1) * (pen.width + BETWEEN_STRANDS) / 2
    return outermost_strand + WING * arrowhead(pen)


def link_tokens(
    scene: Scene, theme: Theme, links: Iterable[int], height: float | None, rows: int = 1
) -> dict[int, Token]:
    """The labels of these links. Many read and look alike, and are measured once."""
    made: dict[object, Token] = {}
    tokens = {}
    for link in links:
        look = scene.link_label(link), label_ink(scene, theme, link), scene.is_marked(link)
        if look not in made:
            made[look] = link_token(scene, theme, link, height, rows)
        tokens[link] = made[look]
    return tokens


def link_token(
    scene: Scene, theme: Theme, link: int, height: float | None = None, rows: int = 1
) -> Token:
    """`height` is that of the pictures on the cards; `rows` makes a label narrow and tall."""
    ink, moves = label_ink(scene, theme, link), scene.link_moves(link)
    if scene.cast and shows_pictures(scene) and all(move.legs for move in moves):
        height = max(LEAST_PICTURE, theme.type_size, SMALLER * (height or 0))
        # Beside a marked path, which shows its costs, the times on the pictures are enough.
        if scene.trails and not scene.is_marked(link) and any(it.time for it in scene.cast.actors):
            moves = [replace(move, cost="") for move in moves]
        tokens = [in_pictures(theme, scene.cast, move, height, rows, ink) for move in moves]
        if len(tokens) > 1:
            tokens.insert(1, text_token(theme, "/", theme.small, ink))
        return row(tokens, gap=2)
    size, bold = theme.small, scene.is_marked(link)
    text = " /\n".join(move.label for move in moves)
    longest_word = theme.typeface.widest(text.split(), size, bold)
    width = max(WIDEST * size / rows**1.5, longest_word)
    lines = theme.typeface.wrap(text, min(width, WIDEST * size), size, bold)
    return text_token(theme, lines, size, ink, bold)


def in_pictures(theme: Theme, cast: Cast, move: Move, height: float, rows: int, ink: str) -> Token:
    """Who is aboard, each party after its boat if there are several; and any cost."""
    tokens = []
    for leg in move.legs:
        if len(cast.boats) > 1:
            tokens.append(boat_token(theme, cast, leg.boat, SMALLER * height))
        tokens += company(theme, cast, leg.load, height)
    aboard = block(tokens, rows, gap=0.6)
    if not move.cost:
        return aboard
    cost = text_token(theme, f"({move.cost})", theme.small, ink)
    return column([aboard, cost]) if rows > 1 else row([aboard, cost], gap=2)
