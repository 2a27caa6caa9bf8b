"""What each symbol in a figure means, which every format takes from here; and how that is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen, Theme, ink_on
from statespace.drawing.parts.card_legend import example, island_sample, side_sample
from statespace.drawing.parts.cards import shows_bars, shows_pictures
from statespace.drawing.parts.dots import fatal_colour
from statespace.drawing.parts.faces import is_compact, is_tuple, shows_rivers
from statespace.drawing.parts.tokens import (
    Token,
    actor_token,
    boat_token,
    box_token,
    row,
    rule_token,
    text_token,
)
from statespace.drawing.scenes.cast import MOST_SYMBOLS, Cast
from statespace.drawing.scenes.scene import Role, Scale, Scene
from statespace.language import Language
from statespace.support.arrays import Array

MOST_RULES = 24
RAMP_STEPS = 24
# In type sizes. Any other sample is a box, which is 2 wide, or a marker, which is 1.
SAMPLE_WIDTHS = {"line": 2.2, "arrow": 2.6, "ramp": 6, "widths": 4}
SAMPLE_HEIGHT = 1.45


@dataclass(frozen=True)
class Entry:
    """A sample and its meaning.

    Attributes:
        sample: "card", "patch", "ring", "line", "arrow", "ramp", "widths" or a dot's marker; or
            a token, which is drawn as it is.
        inside: text on a card or a patch.
        ends: of a ramp of colours or of widths, the least and the most.
        apart: whether it comes last, on a line of its own, with the key beside it.
    """

    sample: str | Token
    pen: Pen
    meaning: str
    inside: str = ""
    ends: tuple[str, str] = ("", "")
    apart: bool = False


def entries(scene: Scene, theme: Theme, cards: bool, arrows: bool = False) -> list[Entry]:
    """For the symbols that this scene has, drawn as cards or as dots.

    Dots have `arrows` if their lines are drawn as those between cards are.
    """
    trails = [(n, trail) for n, trail in enumerate(scene.trails) if trail.name]
    sample = "arrow" if cards or arrows else "line"
    found = [Entry(sample, looks.trail_pen(theme, n), trail.name) for n, trail in trails]
    lines_are_moves = scene.cast or scene.states.start >= 0  # in any other graph, they may not be
    if lines_are_moves:
        found += _line_entries(scene, theme, cards or arrows)
    return [*found, *_state_entries(scene, theme, cards), *_emphasis_entries(scene, theme, cards)]


def cast_entries(
    cast: Cast, theme: Theme, pictures: bool = True, words: Language | None = None
) -> list[Entry]:
    """Who is who, without symbols that are the labels already. A lone boat needs no entry.

    Given `words`, an entry also says an actor's time and weight.
    """
    found = []
    for actor in cast.actors[:MOST_SYMBOLS]:
        if pictures:
            token = actor_token(theme, actor, 1.5 * theme.type_size, tight=bool(words))
        else:
            token = text_token(theme, actor.symbol, theme.small, theme.ink, bold=True)
        meaning = actor.described(words, actor.singular) if words else actor.singular
        if actor.count and (pictures or actor.symbol.casefold() != meaning.casefold()):
            found.append(Entry(token, Pen(), meaning))
    if len(cast.boats) > 1:
        for index, boat in enumerate(cast.boats):
            token = boat_token(theme, cast, index, 1.1 * theme.type_size)
            found.append(Entry(token, Pen(), boat.label))
    return found


def ramp_entry(scale: Scale) -> Entry:
    """The colour bar."""
    return Entry("ramp", Pen(), scale.name, ends=(scale.least, scale.most))


def who_is_who(scene: Scene, theme: Theme, rows: int | None = None) -> list[Entry]:
    """For what is on a river's cards: the actors, the boats' bars, islands and `rows` of slots."""
    if not (scene.cast and shows_bars(scene)):
        return []
    cast, words, found = scene.cast, scene.words, []
    if shows_rivers(scene):
        found += cast_entries(replace(cast, boats=()), theme, shows_pictures(scene), words)
    if not is_compact(scene) or len(cast.boats) > 1:  # or else the example explains it
        for index, boat in enumerate(cast.boats):
            sample = side_sample(theme, cast, index, with_boat=shows_rivers(scene))
            found.append(Entry(sample, Pen(), words("legend.side", boat=boat.label)))
    if cast.islands and shows_rivers(scene):
        names = words.listing([cast.banks[bank] for bank in cast.islands], "or")
        found.append(Entry(island_sample(theme, with_island=True, with_bar=False), Pen(), names))
    filled = [state for state in scene.shown if not scene.is_blank(state)]
    if moored := [bank for bank in cast.islands if bank in scene.whereabouts.moorings[:, filled]]:
        boats = words.listing([boat.label for boat in cast.boats], "or")
        places = words.listing([cast.places[bank] for bank in moored], "or")
        meaning = words("legend.moored", boat=boats, place=places)
        sample = island_sample(theme, with_island=shows_rivers(scene), with_bar=True)
        found.append(Entry(sample, Pen(), meaning))
    if is_compact(scene):
        card, how_to_read = example(scene, theme, rows)
        found.append(Entry(card, Pen(), how_to_read, apart=True))
    return found


def key(scene: Scene, labelled: Sequence[int], cards: bool = True) -> list[str]:
    """Sentences on whatever the samples cannot show. `labelled` are the links with labels."""
    words, moves = scene.words, [scene.link_moves(link) for link in labelled]
    has_loads = any(move.legs for both in moves for move in both)
    sentences = _cast_key(scene, scene.cast, cards, has_loads) if scene.cast else []
    sentences.append(scene.writing.key)
    if len(scene.dangers.rules) > MOST_RULES:
        sentences.append(words("legend.more_rules", n=len(scene.dangers.rules) - MOST_RULES))
    has_brackets = any(move.text and move.cost for both in moves for move in both)
    if has_brackets or (moves and scene.style.costs_only):
        sentences.append(words(f"legend.cost.{scene.kind}"))
    if any(len(both) > 1 for both in moves):
        sentences.append(words("legend.there_and_back"))
    return list(filter(None, sentences))


def notation(scene: Scene, has_loads: bool) -> list[str]:
    """How to read a river's tuples or, beside other texts, the symbols on its lines."""
    words, cast = scene.words, scene.cast
    if not cast or shows_rivers(scene):
        return []
    if not any(is_tuple(scene, state) for state in range(len(scene))):
        return [cast.key(words)] if has_loads else []
    tuples = words(
        "key.tuple",
        actors=words.listing([actor.label for actor in cast.actors], most=MOST_SYMBOLS),
        places=words.listing(cast.places[:-1]),
        boats=words.listing([boat.label for boat in cast.boats]),
        n=len(cast.boats),
    )
    return [tuples, words("key.load_tuple")] if has_loads else [tuples]


def limits(cast: Cast, words: Language) -> list[str]:
    """What each boat bears, where that is limited."""
    return [
        words(
            "legend.seats_and_limit" if boat.seats else "legend.limit",
            boat=boat.label,
            n=boat.seats,
            weight=boat.max_weight,
        )
        for boat in cast.boats
        if boat.max_weight
    ]


def amounts(cast: Cast, words: Language) -> list[str]:
    """The actors' times and weights, for a legend that has no entries to give them."""
    actors = [a for a in cast.actors[:MOST_SYMBOLS] if a.count and (a.time or a.weight)]
    said = [actor.described(words, actor.singular) for actor in actors]
    return [words("legend.times", times=words.commas(said))] if said else []


def _cast_key(scene: Scene, cast: Cast, cards: bool, has_loads: bool) -> list[str]:
    """Without `cards`, there are no entries on the cast either."""
    words, sentences = scene.words, notation(scene, has_loads)
    left_to_right = [cast.banks[bank] for bank in cast.order]
    is_plain = left_to_right == [words.name("left"), words.name("right")]
    if cards and shows_rivers(scene) and not is_compact(scene) and not is_plain:
        sentences.append(words("legend.banks", banks=words.commas(left_to_right)))
    if not (cards and shows_rivers(scene)):
        sentences += amounts(cast, words)
    elif cast.is_crowd and not is_compact(scene):
        sentences.append(words("legend.how_many"))
    if has_loads and shows_rivers(scene):
        sentences.append(words("legend.loads"))
    return sentences + limits(cast, words)


def _line_entries(scene: Scene, theme: Theme, arrows: bool) -> list[Entry]:
    """One for each kind of line that no trail covers."""
    links, kind = scene.links, scene.kind
    roles, one_way = scene.states.roles[links.heads], links.back < 0
    bare = ~np.isin(np.arange(len(links)), scene.marked_links)
    plain = bare & ~np.isin(roles, looks.BROKEN_LINES)

    def entry(chosen: Array, pen: Pen, key: str) -> list[Entry]:
        sample = "arrow" if arrows and one_way[chosen].all() else "line"
        return [Entry(sample, pen, scene.words(f"legend.{key}"))] if chosen.any() else []

    if not arrows:
        pen = looks.line_pen(theme)
        fatal = entry(roles == Role.UNSAFE, replace(pen, stroke=fatal_colour(theme)), "into.unsafe")
        return entry(plain, pen, f"line.{kind}") + fatal
    best = plain & (False if links.optimal is None else links.optimal)
    dark, pale = (looks.plain_pen(scene, theme, optimal) for optimal in (True, False))
    found = entry(best, dark, "other_optimal" if scene.trails else "optimal")
    # An arrow among the optimal lines still needs its entry.
    plain &= ~best if one_way[best].all() else ~best | one_way
    arrow = "line" if scene.is_tree or links.onward_only else "one_way"
    found += entry(plain & ~one_way, pale, f"either_way.{kind}")
    found += entry(plain & one_way, pale, f"{arrow}.{kind}")
    for role in looks.BROKEN_LINES:
        found += entry(
            bare & (roles == role), looks.line_pen(theme, role), f"into.{role.name.lower()}"
        )
    return found


def _state_entries(scene: Scene, theme: Theme, cards: bool) -> list[Entry]:
    words, found = scene.words, []

    def entry(role: Role, meaning: str) -> Entry:
        if cards:
            return Entry("card", looks.role_pen(theme, role), meaning)
        return Entry(looks.MARKERS[role], looks.dot_pen(theme, role), meaning)

    if not cards and scene.states.start >= 0:  # in any other graph, a dot may not be a state
        found.append(entry(Role.SAFE, words("legend.state")))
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
    sheet, gap = Sheet(theme), 1.25 * theme.small
    lines: list[list[Token]] = []

    def has_room(line: list[Token], token: Token) -> bool:
        return row([*line, token], gap).width <= width

    flowing = [_entry_token(theme, entry, width) for entry in entries if not entry.apart]
    for token in flowing:
        # Rather than have a line to itself, the last goes wherever there is room.
        open_lines = reversed(lines) if token is flowing[-1] else lines[-1:]
        if line := next((line for line in open_lines if has_room(line, token)), None):
            line.append(token)
        else:
            lines.append([token])
    in_one_line = text_token(theme, key, theme.small, theme.muted, align=0)
    if apart := next((entry for entry in entries if entry.apart), None):
        lines.append([_entry_token(theme, apart, width, key)])
        key = ""
    elif key and lines and has_room(lines[-1], in_one_line):
        lines[-1].append(in_one_line)
        key = ""
    top = 0.0
    with sheet.part("legend"):
        for tokens in (row(line, gap) for line in lines):
            tokens.draw(sheet, 0, top + tokens.height / 2)
            top += tokens.height + 2.5
        sheet.paragraph(top, key, width, theme.small, theme.muted)
    return sheet


def _entry_token(theme: Theme, entry: Entry, width: float, key: str = "") -> Token:
    size = theme.small
    sample = entry.sample if isinstance(entry.sample, Token) else _sample_token(theme, entry)
    if entry.sample in ("ramp", "widths"):
        least, most = (text_token(theme, end, size, theme.muted) for end in entry.ends)
        sample = row([least, sample, most], gap=3)
    room = max(width - sample.width - size / 2, size)
    lines = theme.typeface.wrap(f"{entry.meaning}\n{key}" if key else entry.meaning, room, size)
    return row([sample, text_token(theme, lines, size, align=0)], gap=size / 2)


def _sample_token(theme: Theme, entry: Entry) -> Token:
    kind, pen, size = str(entry.sample), entry.pen, theme.small
    inside = theme.typeface.width(entry.inside, size, bold=True) + 4
    width = max(SAMPLE_WIDTHS.get(kind, 2 if len(kind) > 1 else 1) * size, inside)
    height = SAMPLE_HEIGHT * size

    def draw(sheet: Sheet, box: Array) -> None:
        (left, right), centre, y = box[:, 0], box.mean(axis=0), box[:, 1].mean()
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

    return box_token((width, height), draw)
