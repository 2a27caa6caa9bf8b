"""A scene's cards, heading and legend, as Graphviz's HTML-like tables.

All of a user's text is escaped here, by `font` for a table or by `dot_string` for an attribute.
"""

from collections.abc import Iterable, Sequence
from html import escape

from statespace.drawing.paper import looks
from statespace.drawing.paper.theme import Pen, Theme, shade
from statespace.drawing.parts.card_legend import how_to_read
from statespace.drawing.parts.cards import is_compact, shows_bars, shows_rivers
from statespace.drawing.parts.legend import Entry, amounts, entries, key
from statespace.drawing.scenes.scene import Scene

BOATS = "▲◆■●△◇□○"
BLANK_WIDTH, BLANK_HEIGHT = 80, 34  # room to write in
BAR = 4  # the width of the bar on a boat's side
SAMPLE = 46  # the points that a legend's sample and the gaps beside it take
DOT_SAMPLES = {"o": "●", "x": "●", "D": "○", "s": "■", "^": "○", "*": "◉"}


def card(scene: Scene, theme: Theme, state: int) -> str:
    """The banks from left to right with the river between them, or else the state's text."""
    rows = []
    if note := scene.writing.notes.get(state):
        rows.append(cell(font(note, theme.small, theme.ink, bold=True)))
    if scene.is_blank(state):
        rows.append(cell(width=BLANK_WIDTH, height=BLANK_HEIGHT))
    elif is_compact(scene) and scene.has_banks(state):
        rows.append(cell(table([_slots(scene, theme, state)]), cellpadding=0))
    elif shows_rivers(scene) and scene.has_banks(state):
        rows.append(cell(table([_river(scene, theme, state)], cellpadding=1), cellpadding=0))
    else:
        text = "" if scene.style.labels == "none" else scene.writing.texts[state]
        rows.append(_place(scene, theme, state, text, _first_broken(scene, state)))
    rows += [
        cell(font(line, theme.tiny, theme.muted)) for line in scene.writing.details.get(state, ())
    ]
    inside = table(rows, cellpadding=2)
    if shows_bars(scene) and scene.has_banks(state) and not scene.is_blank(state):
        inside = _with_bars(scene, theme, state, inside)
    for ring in looks.rings_of(scene, theme, state):
        inside = table([cell(inside)], border=2, color=ring.stroke, style=_style(ring))
    return inside


def _with_bars(scene: Scene, theme: Theme, state: int, inside: str) -> str:
    """A bar on each side that has a boat, and one below for a boat at an island."""
    assert scene.cast
    order, moorings = scene.cast.order, set(scene.whereabouts.moorings[:, state].tolist())
    wood = looks.wood(theme)
    left, right = (cell(bgcolor=wood, width=BAR) * (order[end] in moorings) for end in (0, -1))
    rows = [left + cell(inside) + right]
    if moorings & set(scene.cast.islands):
        rows.append(cell() * bool(left) + cell(bgcolor=wood, height=BAR))
    return table(rows, cellpadding=0)


def _slots(scene: Scene, theme: Theme, state: int) -> str:
    """A cell for each bank that a compact card shows. An island's is the colour of water."""
    assert scene.cast
    cells, rule = [], _first_broken(scene, state)
    for bank in scene.cast.shown_banks:
        text = scene.cast.slots(scene.whereabouts.heads[:, bank, state].tolist())
        if bank in scene.cast.islands:
            cells.append(cell(font(text, theme.small, theme.ink), bgcolor=theme.water))
        else:
            cells.append(_place(scene, theme, state, text, rule))
    return "".join(cells)


def _first_broken(scene: Scene, state: int) -> int | None:
    return next((rule for rule in scene.dangers.broken.get(state, ()) if rule is not None), None)


def _river(scene: Scene, theme: Theme, state: int) -> str:
    assert scene.cast
    order, moorings = scene.cast.order, scene.whereabouts.moorings[:, state].tolist()
    broken, cells = scene.dangers.broken.get(state, [None] * len(order)), []
    for place, bank in enumerate(order):
        if place:
            # A boat lies to the right of its bank; at the last bank, to the left.
            near = _boats(moorings, order[place - 1])
            far = _boats(moorings, bank) if bank == order[-1] else ""
            boats = font(f"{near} {far}", theme.tiny, theme.ink)
            side = "RIGHT" if far else "LEFT"
            width = round(1.5 * theme.type_size)
            cells.append(cell(boats, bgcolor=theme.water, align=side, width=width))
        text = scene.cast.shorthand(scene.whereabouts.heads[:, bank, state].tolist())
        cells.append(_place(scene, theme, state, text, broken[bank]))
    return "".join(cells)


def _boats(moorings: Sequence[int], bank: int) -> str:
    return "".join(BOATS[boat % len(BOATS)] for boat, at in enumerate(moorings) if at == bank)


def _place(scene: Scene, theme: Theme, state: int, text: str, rule: int | None) -> str:
    """A bank, or the whole of a card that is text. The user's colour comes before the tint."""
    tinted = rule is not None and not looks.colour_of(scene, theme, state)
    markup = font(text, theme.small, theme.ink)
    if rule is not None and len(scene.dangers.rules) > 1:
        markup += font(f" ({rule + 1})", theme.tiny, theme.unsafe_ink, bold=True)
    return cell(markup, bgcolor=looks.unsafe_tint(theme) if tinted else None)


def heading(scene: Scene, theme: Theme, width: float) -> list[str]:
    """The rows of the title and the caption, no wider than `width` points."""
    name_line = f"\n{scene.words('worksheet.name')} {'_' * 24}" if scene.name_line else ""
    return [
        *_paragraph(theme, scene.title, width, theme.title_size, theme.ink, bold=True),
        *_paragraph(theme, scene.caption, width, theme.small, theme.muted),
        *_paragraph(theme, name_line, width, theme.type_size, theme.ink),
    ]


def legend(scene: Scene, theme: Theme, width: float, cards: bool, remark: str) -> list[str]:
    """The rows of the legend, and under them the key and a remark on what was left out."""
    words, rows, sentences = scene.words, [], []
    if scene.legend:
        pairs = [_entry(theme, entry) for entry in entries(scene, theme, cards)]
        if cards:
            sentences = key(scene, range(len(scene.links) if scene.style.edge_labels else 0))
        if (cast := scene.cast) and cards and shows_rivers(scene):
            sentences[:0] = [cast.key(words), *amounts(cast, words)]
        if cast and cards and is_compact(scene):
            sentences.insert(0, how_to_read(cast, words))
        elif cast and cards and shows_rivers(scene):
            pairs += [
                (cell(font(BOATS[n % len(BOATS)], theme.tiny, theme.ink)), boat.label)
                for n, boat in enumerate(cast.boats)
            ]
        if cast and cards and shows_bars(scene):
            boats = words.listing([boat.label for boat in cast.boats], "or")
            bar = font("▌", theme.small, looks.wood(theme))
            pairs.append((cell(bar), words("legend.side", boat=boats)))
        rows = _columns(theme, pairs, width)
    left_out = scene.left_out if scene.legend or scene.caption else ""
    paragraph = words.sentences([*sentences, left_out, remark])
    return rows + _paragraph(theme, paragraph, width, theme.small, theme.muted)


def _columns(theme: Theme, pairs: list[tuple[str, str]], width: float) -> list[str]:
    """Samples and their meanings, in as many columns as fit."""
    if not pairs:
        return []
    typeface, room = theme.typeface, max(width - SAMPLE, SAMPLE)
    texts = [typeface.wrap(meaning, room, theme.small) for _, meaning in pairs]
    widest = max(typeface.widest(lines, theme.small) for lines in texts)
    across = max(1, min(3, int(width / (widest + SAMPLE))))
    cells = [
        sample + cell(font("\n".join(lines), theme.small, theme.ink), align="LEFT", balign="LEFT")
        for (sample, _), lines in zip(pairs, texts)
    ]
    rows = ["".join(cells[first : first + across]) for first in range(0, len(cells), across)]
    return [cell(table(rows, cellspacing=3), align="LEFT")]


def _entry(theme: Theme, entry: Entry) -> tuple[str, str]:
    """A cell with the entry's sample, and its meaning."""
    pen, meaning = entry.pen, entry.meaning
    if entry.sample in ("line", "arrow"):
        line = {"solid": "───", "dashed": "– – –", "dotted": "·····"}[dashing(pen)]
        line += "▸" if entry.sample == "arrow" else ""
        return cell(font(line, theme.small, pen.stroke or theme.line)), meaning
    if entry.sample in ("ramp", "widths"):
        least, most = (cell(font(end, theme.small, theme.ink)) for end in entry.ends)
        steps = "".join(cell(bgcolor=shade(theme, n / 6), width=5) for n in range(7))
        wedge = cell(font("─━▬", theme.small, theme.line))
        return cell(table([least + (steps if entry.sample == "ramp" else wedge) + most])), meaning
    if entry.sample in DOT_SAMPLES:
        ink = pen.fill if pen.fill != theme.paper else pen.stroke
        return cell(font(DOT_SAMPLES[str(entry.sample)], theme.small, ink or theme.ink)), meaning
    inside = font(entry.inside, theme.tiny, theme.unsafe_ink, bold=True)
    border = 2 if entry.sample == "ring" else 1
    # A cell that is both dashed and filled crashes Graphviz 2.43's xdot and JSON writers.
    filled = table([cell(inside, bgcolor=pen.fill, width=20)])
    return cell(filled, border=border, color=pen.stroke, style=_style(pen), cellpadding=0), meaning


def _paragraph(
    theme: Theme, text: str, width: float, size: float, ink: str, bold: bool = False
) -> list[str]:
    lines = theme.typeface.wrap(text, width, size, bold) if text else []
    return [cell(font(line, size, ink, bold), align="LEFT") for line in lines]


def dashing(pen: Pen) -> str:
    """The nearest of Graphviz's three kinds of line."""
    if not pen.dash:
        return "solid"
    return "dotted" if pen.dash[0] <= 1 else "dashed"


def _style(pen: Pen) -> str | None:
    return dashing(pen) if pen.dash else None


def dot_string(text: str) -> str:
    """For an attribute's value."""
    return '"' + _literal(text).replace('"', '\\"').replace("\n", "\\n") + '"'


def font(text: str, size: float, ink: str, bold: bool = False) -> str:
    """For a table's cell."""
    markup = _literal(text or " ").replace("]", "&#93;").replace("\n", "<BR/>")
    markup = f"<B>{markup}</B>" if bold else markup
    return f'<FONT POINT-SIZE="{size:.3g}" COLOR="{ink}">{markup}</FONT>'


def cell(markup: str = "", **attributes: object) -> str:
    """Attributes that are None are left out."""
    return f"<TD{_attributes(attributes)}>{markup}</TD>"


def table(rows: Iterable[str], **attributes: object) -> str:
    plain = {"border": 0, "cellborder": 0, "cellspacing": 0, "cellpadding": 1}
    body = "".join(f"<TR>{row}</TR>" for row in rows)
    return f"<TABLE{_attributes(plain | attributes)}>{body}</TABLE>"


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(f' {k.upper()}="{v}"' for k, v in attributes.items() if v is not None)


def _literal(text: str) -> str:
    """Graphviz reads entities and backslash escapes in every kind of label."""
    return escape(text.replace("\\", "\\\\"), quote=False)
