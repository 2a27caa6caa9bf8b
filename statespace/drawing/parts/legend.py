"""What each symbol in a figure means, which every format takes from here; and how that is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, ink_on
from statespace.drawing.parts.cards import shows_pictures, shows_rivers
from statespace.drawing.parts.tokens import (
    Token,
    actor_token,
    boat_token,
    row,
    rule_token,
    text_token,
)
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Role, Scale, Scene

MOST_RULES = 24
MOST_ACTORS = 40
RAMP_STEPS = 24
# In type sizes. Any other sample is a marker, which is 1 wide.
SAMPLE_WIDTHS = {
    "line": 2.2,
    "arrow": 2.6,
    "card": 2,
    "patch": 2,
    "ring": 2,
    "ramp": 6,
    "widths": 4,
}
SAMPLE_HEIGHT = 1.45


@dataclass(frozen=True)
class Entry:
    """A sample and its meaning.

    Attributes:
        sample: "card", "patch", "ring", "line", "arrow", "ramp", "widths" or a dot's marker; or
            a token, which is drawn as it is.
        inside: text on a card or a patch.
        ends: of a ramp of colours or of widths, the least and the most.
    """

    sample: str | Token
    pen: Pen
    meaning: str
    inside: str = ""
    ends: tuple[str, str] = ("", "")


def entries(scene: Scene, theme: Theme, cards: bool, lines: bool = True) -> list[Entry]:
    """For the symbols that this scene has, drawn as cards or as dots."""
    trails = [(n, trail) for n, trail in enumerate(scene.trails) if trail.name]
    sample = "arrow" if cards else "line"
    found = [Entry(sample, looks.trail_pen(theme, n), trail.name) for n, trail in trails]
    lines_are_moves = scene.cast or scene.states.start >= 0  # in any other graph, they may not be
    if lines and lines_are_moves:
        found += _line_entries(scene, theme, cards)
    return [*found, *_state_entries(scene, theme, cards), *_emphasis_entries(scene, theme, cards)]


def cast_entries(cast: Cast, theme: Theme, pictures: bool = True) -> list[Entry]:
    """Who is who, without symbols that are the labels already. A lone boat needs no entry."""
    found = []
    for actor in cast.actors[:MOST_ACTORS]:
        if pictures:
            token = actor_token(theme, actor, 1.5 * theme.type_size)
        else:
            token = text_token(theme, actor.symbol, theme.small, theme.ink, bold=True)
        is_plain = actor.symbol.casefold() in (actor.label.casefold(), actor.singular.casefold())
        if actor.count and (pictures or not is_plain):
            found.append(Entry(token, Pen(), actor.singular))
    if len(cast.boats) > 1:
        for index, boat in enumerate(cast.boats):
            token = boat_token(theme, cast, index, 1.1 * theme.type_size)
            found.append(Entry(token, Pen(), boat.label))
    return found


def ramp_entry(scale: Scale) -> Entry:
    """The colour bar."""
    return Entry("ramp", Pen(), scale.name, ends=(scale.least, scale.most))


def who_is_who(scene: Scene, theme: Theme) -> list[Entry]:
    """For the actors and boats on a scene's cards."""
    if scene.cast and shows_rivers(scene):
        return cast_entries(scene.cast, theme, shows_pictures(scene))
    return []


def key(scene: Scene, labelled: Sequence[int], cards: bool = True) -> list[str]:
    """Sentences on whatever the samples cannot show. `labelled` are the links with labels."""
    words, sentences = scene.words, [scene.writing.key] if scene.writing.key else []
    if len(scene.dangers.rules) > MOST_RULES:
        sentences.append(words("legend.more_rules", n=len(scene.dangers.rules) - MOST_RULES))
    if cards and scene.cast and shows_rivers(scene) and len(scene.cast.banks) > 2:
        sentences.append(words("legend.banks", banks=words.commas(scene.cast.banks)))
    if cards and scene.cast and shows_rivers(scene) and not shows_pictures(scene):
        timed = [actor for actor in scene.cast.actors[:MOST_ACTORS] if actor.time]
        if times := [words("legend.time", symbol=a.symbol, time=a.time) for a in timed]:
            sentences.append(words("legend.times", times=words.commas(times)))
    if labelled and scene.timed:
        sentences.append(words(f"legend.cost.{scene.kind}"))
    if any(len(scene.link_moves(link)) > 1 for link in labelled):
        sentences.append(words("legend.there_and_back"))
    return sentences


def _line_entries(scene: Scene, theme: Theme, cards: bool) -> list[Entry]:
    """Lines into unsafe or repeated states are dashed like those states, and need no entry."""
    plain = scene.states.roles[scene.links.heads] == Role.SAFE
    plain &= ~np.isin(np.arange(len(plain)), scene.marked_links)
    one_way, pen = scene.links.back < 0, looks.line_pen(theme)
    found = []
    if not cards and plain.any():
        return [Entry("line", pen, scene.words(f"legend.line.{scene.kind}"))]
    if (plain & ~one_way).any():
        found.append(Entry("line", pen, scene.words(f"legend.either_way.{scene.kind}")))
    if (plain & one_way).any():
        meaning = "line" if scene.is_tree or scene.links.onward_only else "one_way"
        found.append(Entry("arrow", pen, scene.words(f"legend.{meaning}.{scene.kind}")))
    return found


def _state_entries(scene: Scene, theme: Theme, cards: bool) -> list[Entry]:
    words, found = scene.words, []

    def entry(role: Role, meaning: str) -> Entry:
        if cards:
            return Entry("card", looks.role_pen(theme, role), meaning)
        return Entry(looks.MARKERS[role], looks.dot_pen(theme, role), meaning)

    if not cards and scene.states.start >= 0:
        found.append(Entry("o", looks.start_pen(theme), words("legend.start")))
    if not cards and scene.states.goals.any():
        found.append(Entry("*", looks.goal_pen(theme), words("legend.goal")))
    for role in (Role.UNREACHABLE, Role.REPEATED, Role.DEAD_END, Role.WAITING):
        if (scene.states.roles == role).any():
            found.append(entry(role, words(f"legend.{role.name.lower()}")))
    if cards and scene.dangers.rules:
        outline = looks.role_pen(theme, Role.UNSAFE)
        pen = Pen(looks.unsafe_tint(theme), outline.stroke, outline.width, outline.dash)
        for n, reason in enumerate(scene.dangers.rules[:MOST_RULES], 1):
            found.append(Entry("card", pen, reason, str(n) if len(scene.dangers.rules) > 1 else ""))
    elif (scene.states.roles == Role.UNSAFE).any():
        found.append(entry(Role.UNSAFE, words("legend.unsafe")))
    return found


def _emphasis_entries(scene: Scene, theme: Theme, cards: bool) -> list[Entry]:
    """For `highlight`, `color` and `thickness`."""
    rings = enumerate(scene.emphasis.highlights)
    found = [Entry("ring", looks.ring_pen(theme, n), group.name) for n, group in rings]
    if isinstance(scale := scene.emphasis.colours, Scale):
        found.append(ramp_entry(scale))
    else:
        for n, group in enumerate(scale):
            pen = Pen(looks.kind_colour(theme, n), theme.muted, 0.6)
            found.append(Entry("card" if cards else "o", pen, group.name))
    if widths := scene.emphasis.thickness:
        ends = widths.least, widths.most
        found.append(Entry("widths", Pen(theme.line), widths.name, ends=ends))
    return found


def legend(theme: Theme, entries: Sequence[Entry], key: str, width: float) -> Sheet:
    """The entries flow like words, within a width, and the key follows as a paragraph."""
    sheet, gap = Sheet(theme), 1.5 * theme.small
    lines: list[list[Token]] = []
    for entry in entries:
        token = _entry_token(theme, entry, width)
        if not lines or row([*lines[-1], token], gap).width > width:
            lines.append([])
        lines[-1].append(token)
    top = 0.0
    with sheet.part("legend"):
        for line in (row(tokens, gap) for tokens in lines):
            line.draw(sheet, 0, top + line.height / 2)
            top += line.height + 3
        sheet.paragraph(top, key, width, theme.small, theme.muted)
    return sheet


def _entry_token(theme: Theme, entry: Entry, width: float) -> Token:
    size = theme.small
    sample = entry.sample if isinstance(entry.sample, Token) else _sample_token(theme, entry)
    if entry.sample in ("ramp", "widths"):
        least, most = (text_token(theme, end, size, theme.muted) for end in entry.ends)
        sample = row([least, sample, most], gap=3)
    lines = theme.typeface.wrap(entry.meaning, max(width - sample.width - size / 2, size), size)
    return row([sample, text_token(theme, lines, size, align=0)], gap=size / 2)


def _sample_token(theme: Theme, entry: Entry) -> Token:
    kind, pen, size = str(entry.sample), entry.pen, theme.small
    inside = theme.typeface.width(entry.inside, size, bold=True) + 4
    width, height = max(SAMPLE_WIDTHS.get(kind, 1) * size, inside), SAMPLE_HEIGHT * size

    def draw(sheet: Sheet, left: float, y: float) -> None:
        centre, right = (left + width / 2, y), left + width
        box = around(centre, (width, height))
        match kind:
            case "line":
                sheet.polyline([(left, y), (right, y)], pen)
            case "arrow":
                sheet.arrow([(left, y), (right, y)], pen)
            case "card" | "ring":
                sheet.box(box, pen, radius=2.5)
                if entry.inside:
                    rule_token(theme, entry.inside).centre_on(sheet, *centre)
            case "patch":
                sheet.box(box, pen)
                ink = ink_on(theme, pen.fill or theme.paper)
                sheet.text(centre, entry.inside, theme.tiny, ink, bold=True)
            case "ramp":  # each step runs under the next, so that no seam shows
                for step, colour in enumerate(looks.shades(theme, RAMP_STEPS - 1)):
                    start = left + width * step / RAMP_STEPS
                    sheet.box([start, y - height / 2, right, y + height / 2], Pen(colour))
                sheet.box(box, Pen(None, theme.line, 0.4))
            case "widths":
                thin, thick = looks.thick(theme, 0) / 2, looks.thick(theme, 1) / 2
                wedge = [(left, y - thin), (right, y - thick), (right, y + thick), (left, y + thin)]
                sheet.polyline(wedge, pen)
            case marker:
                sheet.dots(centre, pen, marker, size * (1.15 if marker == "*" else 0.65))

    return Token(width, height, draw)
