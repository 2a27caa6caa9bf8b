"""Two groups on a grid: a cell for each pair of head-counts on the first bank."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around, length, normal, outlines, pad, unit
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, mix
from statespace.drawing.parts.axes import draw_axis, number_ticks, round_step
from statespace.drawing.parts.cards import shows_pictures
from statespace.drawing.parts.dots import MOST_LINES, OVERHANG, draw_dots
from statespace.drawing.parts.fitting import Attempt
from statespace.drawing.parts.legend import Entry, cast_entries, entries, notation
from statespace.drawing.parts.links import SIDES, Labeller, link_token
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.tokens import disc_token, row, text_token
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Cells, Role, Scene
from statespace.support.arrays import Array
from statespace.support.errors import InputError

# The least sides of cells that have room for rules between them, for arrowheads, for who crosses.
RULED, ROOMY, WORDY = 12.0, 34.0, 60.0
LARGEST_CELL = 100.0
GUTTER = 5.0  # between the numbers up the side and the cells
FEW_LINES, MOST_FATAL = 40, 60  # past the first, lines are faint, and have no labels unless asked


def lattice(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    cast = scene.cast
    if not cast or len(cast.banks) != 2 or sum(actor.count > 0 for actor in cast.actors) != 2:
        raise InputError(
            'the lattice needs two banks and two groups, with nobody else; try the layout "layers"'
        )
    if not all(map(scene.has_banks, range(len(scene)))):
        raise InputError("the lattice has no place for a node that is not a state of the puzzle")
    places = np.vstack([scene.whereabouts.heads[:, 0], scene.whereabouts.moorings]).T
    if len(np.unique(places, axis=0)) < len(scene):
        raise InputError('the lattice cannot show what rules remember; try the layout "layers"')
    # The legend depends on the size of a cell, and takes room from it: settle on a size that fits.
    room = Page(scene, theme, size).room
    while True:
        drawing = _Lattice(scene, cast, theme, room)
        page = Page(scene, theme, size, drawing.entries, drawing.key)
        fits = page.room[1] >= min(room[1], drawing.sheet.size[1])
        yield Attempt(page, drawing.sheet if fits else None, lost=drawing.lost)
        room = page.room


class _Lattice:
    """As large as the room allows. The first group counts to the right, and the second upwards.

    Attributes:
        scene: with only the links that are drawn.
        cell, dot: the size of each.
        frame: the corners of all the cells.
        at: each state's dot.
        entries, key: for the page around the sheet.
        lost: the options that were given, and are not kept.
    """

    def __init__(self, scene: Scene, cast: Cast, theme: Theme, room: tuple[float, float]) -> None:
        self.cast, self.theme, self.words, self.sheet = cast, theme, scene.words, Sheet(theme)
        self.groups = [index for index, actor in enumerate(cast.actors) if actor.count]
        self.counts = np.array([cast.actors[group].count for group in self.groups])
        self.gutter = max(theme.typeface.width(str(self.counts[1]), theme.small) + GUTTER, OVERHANG)
        # The numbers stand to the left; below are the numbers and a title, and above is a title.
        inner = np.subtract(room, [self.gutter + OVERHANG + 1, 3 * theme.type_size * LEADING + 16])
        self.cell = float(np.clip(min(inner / (self.counts + 1)), 0.01, LARGEST_CELL * theme.scale))
        self.dot = float(np.clip(self.cell / 9, 1.2, 6.5))
        self.is_roomy = self.cell >= ROOMY * theme.scale
        self.steps = np.array([self.cell, -self.cell])
        self.frame = np.sort(np.array([[-0.5, -0.5], self.counts + 0.5]) * self.steps, axis=0)
        self.at = self._places(scene)

        drawn, is_clear = self._choose_links(scene)
        self.scene = scene.with_links(drawn)
        self.entries = entries(self.scene, theme, cards=False, arrows=is_clear)
        self.key = [*self._dots_key(), *_not_drawn(scene, drawn)]
        self.is_asked, self.lost = "edge_labels" in scene.style.asked, frozenset[str]()
        if cells := scene.arrangement.cells:
            self._draw_regions(cells)
        self._draw_axes()
        labelled = self._links_to_label()
        labeller = self._draw_links(is_clear, labelled)
        draw_dots(self.sheet, scene, self.at, self.dot)
        self._write(labeller, labelled)

    def _places(self, scene: Scene) -> Array:
        """Each state's dot. In its cell, the first boat moves it sideways; the rest pick a row."""
        first, *others = scene.whereabouts.moorings.astype(int)
        rows = 2 ** len(others)
        row = sum((bank << boat for boat, bank in enumerate(others)), np.zeros_like(first))
        above_middle = ((rows - 1) / 2 - row) * 2 / max(2, rows)
        in_cell = 0.3 * np.column_stack([first - 0.5, above_middle])
        return (scene.whereabouts.heads[self.groups, 0].T + in_cell) * self.steps

    def _choose_links(self, scene: Scene) -> tuple[Array, bool]:
        """Which are drawn, and whether they are few enough to be drawn as among cards."""
        roles, links, cells = scene.states.roles, scene.links, scene.arrangement.cells
        from_safe = roles[links.tails] == Role.SAFE
        drawn = from_safe & (roles[links.heads] == Role.SAFE)
        fatal = from_safe & (roles[links.heads] == Role.UNSAFE)
        is_clear = bool(scene.emphasis.thickness or (self.is_roomy and drawn.sum() <= FEW_LINES))
        if drawn.sum() > MOST_LINES:
            drawn[:] = False
        is_stuck = cells is not None and cells.reached is not None
        if is_stuck and self.is_roomy and fatal.sum() <= MOST_FATAL:  # they are why it is
            drawn, is_clear = drawn | fatal, True
        drawn[scene.marked_links] = True
        return drawn, is_clear

    def _links_to_label(self) -> list[int]:
        """If labels were asked for, all that have one; else the marked ones, or all of a few."""
        scene, marked = self.scene, self.scene.marked_links
        is_fatal = scene.states.roles[scene.links.heads] == Role.UNSAFE
        if not self.is_asked:
            chosen = marked or np.flatnonzero(~is_fatal).tolist()
            return chosen if scene.style.edge_labels and len(chosen) <= FEW_LINES else []
        # Of the lines into unsafe states, only those with the user's own words have a label.
        return marked + [
            link
            for link in range(len(scene.links))
            if scene.link_label(link) and not scene.is_marked(link)
            if not (is_fatal[link] and scene.link_moves(link)[0].legs)
        ]

    def _dots_key(self) -> list[str]:
        words, (left, right) = self.words, self.cast.banks
        boat, *others = (boat.label for boat in self.cast.boats)
        key = [words("lattice.sides", boat=boat, left=left, right=right)]
        return [*key, words("lattice.rows", boats=words.listing(others))] if others else key

    def _draw_regions(self, cells: Cells) -> None:
        sheet, theme = self.sheet, self.theme

        def fill(chosen: Array, pen: Pen, name: str) -> None:
            sheet.mesh(outlines(around(chosen * self.steps, (self.cell, self.cell))), pen, name)

        if len(cells.safe) < np.prod(self.counts + 1.0):
            pen = Pen(mix(theme.paper, theme.unsafe, 0.16))
            sheet.box(self.frame, pen)
            fill(cells.safe, Pen(theme.paper, theme.paper, 0.3), "safe")
            self.entries.append(Entry("patch", pen, self.words("lattice.unsafe")))
        if cells.reached is not None and len(cells.reached):
            pen = Pen(mix(theme.paper, theme.accent, 0.33 if theme.grey else 0.2))
            fill(cells.reached, pen, "reached")
            self.entries.append(Entry("patch", pen, self.words("lattice.reached")))

    def _draw_axes(self) -> None:
        sheet, theme, cell, size = self.sheet, self.theme, self.cell, self.theme.small
        (left, top), (right, bottom) = self.frame
        (across, up), line = self.counts, theme.type_size * LEADING
        if cell >= RULED:
            rules = [[(x, top), (x, bottom)] for x in left + np.arange(across + 1) * cell]
            rules += [[(left, y), (right, y)] for y in bottom - np.arange(up + 1) * cell]
            sheet.mesh(np.array(rules), Pen(stroke=mix(theme.paper, theme.line, 0.3), width=0.5))
        sheet.box(self.frame, Pen(stroke=theme.line, width=0.7))

        x_title, y_title = (
            self.words(key, actors=self.cast.actors[group].label, bank=self.cast.banks[0])
            for key, group in zip(["lattice.across", "lattice.up"], self.groups)
        )
        every = round_step(cell, 2 * size + theme.typeface.width(str(self.counts.max()), size))
        below, above = bottom + line / 2 + 5, top - line / 2 - 6
        with sheet.part("axis-across"):
            draw_axis(sheet, number_ticks(across, cell, every), below)
            sheet.text((right, below + line + 1), x_title, size, align=1)
        with sheet.part("axis-up"):
            draw_axis(sheet, number_ticks(up, -cell, every), left - GUTTER, upright=True, align=1)
            sheet.text((left - self.gutter, above), y_title, size, align=0)

    def _draw_links(self, is_clear: bool, labelled: list[int]) -> Labeller:
        """Of many, most are faint, and labels need not keep off those."""
        scene, theme = self.scene, self.theme
        ends = np.column_stack([scene.links.tails, scene.links.heads])
        arcs, is_strong = self._arcs(ends), np.full(len(ends), is_clear)
        if self.is_roomy:
            is_strong[scene.marked_links + labelled] = True
        pen = Pen(stroke=mix(theme.paper, theme.line, 0.6), width=0.5 if self.is_roomy else 0.35)
        self.sheet.mesh(arcs[~is_strong], pen, "lines", links=ends[~is_strong])
        if not (is_clear or self.is_roomy):  # arrowheads would hide the dots
            width = float(np.clip(self.cell / 8, 0.8, 1.6))
            for index, trail in enumerate(scene.trails):
                steps = np.array(trail.steps, np.intp).reshape(-1, 2)
                pen = replace(looks.trail_pen(theme, index), width=width)
                self.sheet.mesh(self._arcs(steps), pen, f"trail-{index}", links=steps)

        # Labels keep off the dots, and off the frames of this size that lie all around this one.
        beyond = self.frame + np.sign(SIDES)[:, None] * np.ptp(self.frame, axis=0)
        taken = np.vstack([around(self.at, (self.dot + 2, self.dot + 2)), beyond])
        strong = {link: arcs[link] for link in np.flatnonzero(is_strong).tolist()}
        return Labeller(self.sheet, scene, strong, taken)

    def _arcs(self, ends: Array) -> Array:
        """Long crossings bow one way, clear of the dots that they pass; short ones, the other."""
        start, end = self.at[ends[:, :1]], self.at[ends[:, 1:]]
        chord, heading = length(end - start), unit(end - start)
        heading[heading @ [1, -1.01] <= 0] *= -1  # right or up, whichever way the link runs
        bow = np.where(chord > 1.5 * self.cell, np.minimum(0.36 * chord, self.cell), -0.14 * chord)
        control = (start + end) / 2 + normal(heading) * bow[..., None]
        # A curve goes only half way to its control, and so stays in the frame.
        control = control.clip(*pad(self.frame, 0.3 * self.cell))
        gap = np.minimum(0.3, (self.dot / 2 + 2) / chord)  # the share that is left free at each dot
        t = np.linspace(gap, 1 - gap, 25 if self.is_roomy else 7, axis=1)
        return (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end  # a Bézier curve

    def _write(self, labeller: Labeller, labelled: list[int]) -> None:
        """The states' notes and texts; and labels, unless the notes number a search's visits."""
        scene, states, writing = self.scene, self.scene.states, self.scene.writing
        # The start and the goals have markers of their own, and need no notes.
        numbered = any(state != states.start and not states.goals[state] for state in writing.notes)
        notes = {state: [note] for state, note in writing.notes.items()} if numbered else {}
        has_loads = bool(labelled) and any(move.legs for move in scene.links.moves)
        if scene.style.labels == "text":
            safe = np.flatnonzero(states.roles == Role.SAFE).tolist()
            notes = {at: [*notes.get(at, ()), *writing.texts[at].splitlines()] for at in safe}
            self.key[:0] = [*notation(scene, has_loads), writing.key]

        unnoted, unlabelled = len(notes), len(labelled) if self.is_asked else 0
        if self.is_roomy:
            unnoted -= sum(self._note(labeller, at, lines, numbered) for at, lines in notes.items())
            if labelled and (self.is_asked or not numbered):
                unlabelled = len(labelled) - self._label(labeller, labelled, has_loads)
        if unnoted or unlabelled:
            self.key.append(self.words("lattice.no_room", n=unnoted + unlabelled))
        if unlabelled and self.is_asked:
            self.lost = frozenset(["edge_labels"])

    def _note(self, labeller: Labeller, state: int, lines: list[str], bold: bool) -> bool:
        """Never towards the other dot of the cell, whose note it might seem."""
        inward = -1 if self.scene.whereabouts.moorings[0, state] else 1
        places = np.vstack([far * SIDES[SIDES[:, 0] != inward] for far in (1, 1.2, 1.4, 1.7, 2)])
        note = text_token(self.theme, lines, self.theme.small, bold=bold)
        return labeller.note(state, note, places)

    def _label(self, labeller: Labeller, labelled: list[int], has_loads: bool) -> int:
        """Numbers the crossings of a lone marked path. Returns how many labels found room."""
        scene, theme, words, placed = self.scene, self.theme, self.words, 0
        steps = list(map(set, scene.trails[0].steps)) if len(scene.trails) == 1 else []
        has_room = self.cell >= WORDY * theme.scale and len(self.cast.boats) == 1
        says_moves = self.is_asked or has_room or not steps
        for link in labelled:
            ends = set(scene.links.ends(link))
            order = words.commas(str(n) for n, step in enumerate(steps, 1) if step == ends)
            # On a disc, so that it is not read as a count of those beside it.
            disc = disc_token(theme, order, theme.tiny, Pen(theme.accent), theme.paper)
            tokens = [disc] if order else []
            if says_moves and scene.link_label(link):
                tokens.append(link_token(scene, theme, link, 1.9 * theme.type_size))
            placed += labeller.label(link, row(tokens, gap=2))
        if says_moves and has_loads and scene.style.labels != "text":
            self.entries[:0] = cast_entries(self.cast, theme, shows_pictures(scene))
        if steps:
            self.key.append(words("lattice.numbered"))
        return placed


def _not_drawn(scene: Scene, drawn: Array) -> list[str]:
    """Sentences on how many lines are not, and where those lead."""
    if drawn.all():
        return []
    words, roles = scene.words, scene.states.roles[scene.links.heads[~drawn]]
    counts = {role: int((roles == role).sum()) for role in (Role.UNSAFE, Role.UNREACHABLE)}
    kinds = [words(f"legend.undrawn.{r.name.lower()}", n=n) for r, n in counts.items() if n]
    which = words("legend.undrawn.which", kinds=words.listing(kinds)) if kinds else ""
    return [words("lattice.left_out", n=len(roles), lines=len(scene.links)), which]
