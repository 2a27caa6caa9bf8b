"""Two groups on a grid: a cell for each pair of head-counts on the first bank."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from statespace.drawing.layouts.arcs import SIDES, Labeller
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import (
    along,
    around,
    bezier,
    length,
    normal,
    outlines,
    pad,
    unit,
)
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, mix
from statespace.drawing.parts.axes import draw_axis, number_ticks, round_step
from statespace.drawing.parts.cards import shows_pictures
from statespace.drawing.parts.dots import MOST_LINES, OVERHANG, draw_dots
from statespace.drawing.parts.fitting import Attempt
from statespace.drawing.parts.legend import Entry, cast_entries, entries, notation
from statespace.drawing.parts.links import draw_link, half_width, link_token
from statespace.drawing.parts.page import Page
from statespace.drawing.parts.tokens import disc_token, row, text_token
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Cells, Role, Scene
from statespace.language import Language
from statespace.support.arrays import Array
from statespace.support.errors import InputError

# The least sides of cells that have room for rules between them, for arrowheads, for who crosses.
RULED, ROOMY, WORDY = 12.0, 34.0, 60.0
LARGEST_CELL = 100.0
GUTTER = 5.0  # between the numbers up the side and the cells
MOST_FATAL, MOST_LABELS = 60, 40


def lattice(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    cast = scene.cast
    if not cast or len(cast.banks) != 2 or sum(actor.count > 0 for actor in cast.actors) != 2:
        raise InputError('the lattice needs two banks and two groups; try the layout "layers"')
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
    """The dots, arcs and labels, drawn on their ground.

    Attributes:
        dot: the size of one.
        at: each state's dot.
        entries, key: for the page around the sheet.
        labelled: the links that are to have labels.
        has_loads: whether those say who crosses, as the user's own labels do not.
        lost: the options that were given, and are not kept.
    """

    def __init__(self, scene: Scene, cast: Cast, theme: Theme, room: tuple[float, float]) -> None:
        self.scene, self.cast, self.theme, self.sheet = scene, cast, theme, Sheet(theme)
        self.ground = _Ground(cast, theme, room)
        self.cell, self.at = self.ground.cell, self.ground.places(scene)
        self.is_roomy = self.cell >= ROOMY * theme.scale
        self.dot = float(np.clip(self.cell / 9, 1.2, 6.5))
        self.entries, self.key = entries(scene, theme, cards=False, lines=False), self._dots_key()
        self.is_asked, self.lost = "edge_labels" in scene.style.asked, frozenset[str]()
        safe, fatal = self._chosen_links()
        self.labelled = self._links_to_label(safe, fatal)
        self.has_loads = bool(self.labelled) and any(move.legs for move in scene.links.moves)

        if cells := scene.arrangement.cells:
            self.entries += self.ground.draw_regions(self.sheet, cells, scene.words)
        self.ground.draw_axes(self.sheet, scene.words)
        arcs = self._draw_links(safe, fatal)
        draw_dots(self.sheet, scene, self.at, self.dot)
        self._write(arcs)

    def _dots_key(self) -> list[str]:
        words, (left, right) = self.scene.words, self.cast.banks
        boat, *others = (boat.label for boat in self.cast.boats)
        key = [words("lattice.sides", boat=boat, left=left, right=right)]
        return [*key, words("lattice.rows", boats=words.listing(others))] if others else key

    def _draw_links(self, safe: list[int], fatal: list[int]) -> dict[int, Array]:
        """Returns the arcs that labels must keep off: all but the faint ones."""
        scene, sheet, theme, words = self.scene, self.sheet, self.theme, self.scene.words
        arcs = {link: self._arc(*scene.links.ends(link)) for link in fatal + safe}
        if scene.emphasis.thickness or (self.is_roomy and len(safe) <= MOST_LABELS):
            faint = []
        else:
            kept = {*scene.marked_links, *self.labelled} if self.is_roomy else set()
            faint = [link for link in safe if link not in kept]
        pen = Pen(stroke=mix(theme.paper, theme.line, 0.6), width=0.5 if self.is_roomy else 0.35)
        ends = np.array([scene.links.ends(link) for link in faint])
        sheet.mesh(np.array([arcs[link] for link in faint]), pen, "lines", links=ends)
        strong = sorted(arcs.keys() - set(faint))
        for link in sorted(strong, key=scene.is_marked):
            draw_link(sheet, scene, link, arcs[link])
        if faint and not self.is_roomy:  # arrowheads would hide the dots
            width = float(np.clip(self.cell / 8, 0.8, 1.6))
            for index, trail in enumerate(scene.trails):
                lines = np.array([self._arc(*step) for step in trail.steps])
                pen = replace(looks.trail_pen(theme, index), width=width)
                sheet.mesh(lines, pen, f"trail-{index}", links=np.array(trail.steps))

        bare = {link for link in safe if not scene.is_marked(link)}
        optimal = np.flatnonzero(scene.links.optimal) if scene.links.optimal is not None else ()
        dark = bare.intersection(strong, optimal)
        dark_pen, plain_pen = (looks.plain_pen(scene, theme, best) for best in (True, False))
        samples = [
            (dark, Entry("line", dark_pen, words("legend.other_optimal"))),
            (bare - dark, Entry("line", plain_pen, words("lattice.crossing"))),
            (fatal, Entry("arrow", looks.line_pen(theme, Role.UNSAFE), words("lattice.fatal"))),
        ]
        named = sum(bool(trail.name) for trail in scene.trails)  # their entries stay first
        self.entries[named:named] = [entry for links, entry in samples if links]
        self.key += self._not_drawn(list(arcs))
        return {link: arcs[link] for link in strong}

    def _not_drawn(self, drawn: list[int]) -> list[str]:
        """How many lines are not, and where those lead."""
        scene, words = self.scene, self.scene.words
        if not len(roles := scene.states.roles[np.delete(scene.links.heads, drawn)]):
            return []
        counts = {role: int((roles == role).sum()) for role in (Role.UNSAFE, Role.UNREACHABLE)}
        kinds = [words(f"legend.undrawn.{r.name.lower()}", n=n) for r, n in counts.items() if n]
        which = words("legend.undrawn.which", kinds=words.listing(kinds)) if kinds else ""
        return [words("lattice.left_out", n=len(roles), lines=len(scene.links)), which]

    def _links_to_label(self, safe: list[int], fatal: list[int]) -> list[int]:
        """If labels were asked for, all that have one; else the marked ones, or all of a few."""
        scene = self.scene
        marked = list(filter(scene.is_marked, safe))
        if self.is_asked:
            own = [link for link in fatal if not scene.link_moves(link)[0].legs]  # the user's
            others = (link for link in safe + own if not scene.is_marked(link))
            return [*marked, *filter(scene.link_label, others)]
        chosen = marked or safe
        return chosen if scene.style.edge_labels and len(chosen) <= MOST_LABELS else []

    def _chosen_links(self) -> tuple[list[int], list[int]]:
        """Those between reachable states and, if they are why there is no solution, fatal ones."""
        scene, links = self.scene, self.scene.links
        onward = scene.states.roles[links.tails] == Role.SAFE
        safe, fatal = (
            np.flatnonzero(onward & (scene.states.roles[links.heads] == role)).tolist()
            for role in (Role.SAFE, Role.UNSAFE)
        )
        stuck = scene.arrangement.cells is not None and scene.arrangement.cells.reached is not None
        return (
            safe if len(safe) <= MOST_LINES else scene.marked_links,
            fatal if stuck and self.is_roomy and len(fatal) <= MOST_FATAL else [],
        )

    def _arc(self, tail: int, head: int) -> Array:
        """Long crossings bow one way, clear of the dots that they pass; short ones, the other."""
        start, end = self.at[tail], self.at[head]
        chord = float(length(end - start))
        heading = unit(end - start)
        if heading @ [1, -1.01] <= 0:  # it points right or up, whichever way the link runs
            heading = -heading
        is_long = chord > 1.5 * self.cell
        bow = min(0.36 * chord, self.cell) if is_long else -0.14 * chord
        # A curve goes only half way to its control, and so stays in the frame.
        reach = pad(self.ground.frame, 0.3 * self.cell)
        control = np.clip((start + end) / 2 + normal(heading) * bow, *reach)
        line = bezier(start, control, end, samples=25)
        gap = min(0.3, (self.dot / 2 + 2) / chord)  # the share that is left free at each dot
        return along(line, np.linspace(gap, 1 - gap, 25 if self.is_roomy else 7))

    def _write(self, arcs: dict[int, Array]) -> None:
        """The states' notes and texts; and labels, unless the notes number a search's visits."""
        scene, states, writing = self.scene, self.scene.states, self.scene.writing
        # The start and the goals have markers of their own, and need no notes.
        noted = any(state != states.start and not states.goals[state] for state in writing.notes)
        notes = {state: [note] for state, note in writing.notes.items()} if noted else {}
        if scene.style.labels == "text":
            safe = np.flatnonzero(states.roles == Role.SAFE).tolist()
            notes = {at: [*notes.get(at, ()), *writing.texts[at].splitlines()] for at in safe}
            self.key[:0] = [*notation(scene, self.has_loads), writing.key]

        dropped = len(notes)
        unlabelled = len(self.labelled) if self.is_asked else 0
        if self.is_roomy:
            dots = around(self.at, (self.dot + 4,) * 2)
            halves = {link: half_width(scene, self.theme, link) for link in arcs}
            labeller = Labeller(self.sheet, np.vstack([dots, self.ground.outside()]), arcs, halves)
            self._draw_notes(labeller, notes, bold=noted)
            dropped = labeller.dropped
            if self.labelled and (self.is_asked or not noted):
                self._draw_labels(labeller)
                unlabelled = labeller.dropped - dropped
        if dropped or unlabelled:
            self.key.append(scene.words("lattice.no_room", n=dropped + unlabelled))
        if unlabelled and self.is_asked:
            self.lost = frozenset(["edge_labels"])

    def _draw_notes(self, labeller: Labeller, notes: dict[int, list[str]], bold: bool) -> None:
        for state, lines in notes.items():
            note = text_token(self.theme, lines, self.theme.small, self.theme.ink, bold)
            reach = np.add(note.size, self.dot) / 2 + 4
            # Never towards the other dot of the cell, whose note it might seem.
            inward = -1 if self.scene.whereabouts.moorings[0, state] else 1
            sides = SIDES[SIDES[:, 0] != inward]
            ever_further = np.vstack([far * sides for far in (1, 1.2, 1.4, 1.7, 2)])
            places = self.at[state] + ever_further * reach
            with self.sheet.part("note", state=state):
                labeller.note(note, places)

    def _draw_labels(self, labeller: Labeller) -> None:
        """The crossings of a lone marked path are numbered in order."""
        scene, theme, words = self.scene, self.theme, self.scene.words
        steps = list(map(set, scene.trails[0].steps)) if len(scene.trails) == 1 else []
        has_room = self.cell >= WORDY * theme.scale and len(self.cast.boats) == 1
        wordy = self.is_asked or has_room or not steps
        for link in self.labelled:
            tail, head = scene.links.ends(link)
            order = words.commas(str(n) for n, step in enumerate(steps, 1) if step == {tail, head})
            # On a disc, so that it is not read as a count of those beside it.
            disc = disc_token(theme, order, theme.tiny, Pen(theme.accent), theme.paper)
            tokens = [disc] if order else []
            if wordy and scene.link_label(link):
                tokens.append(link_token(scene, theme, link, 1.9 * theme.type_size))
            with self.sheet.part("label", link=(tail, head)):
                labeller.label(link, row(tokens, gap=2))
        if wordy and self.has_loads and scene.style.labels != "text":
            self.entries[:0] = cast_entries(self.cast, theme, shows_pictures(scene))
        if steps:
            self.key.append(words("lattice.numbered"))


class _Ground:
    """As large as the room allows. The first group counts to the right, and the second upwards.

    Attributes:
        cell: the side of one.
        frame: the corners of them all.
    """

    def __init__(self, cast: Cast, theme: Theme, room: tuple[float, float]) -> None:
        self.cast, self.theme = cast, theme
        self.groups = [index for index, actor in enumerate(cast.actors) if actor.count]
        self.counts = np.array([cast.actors[group].count for group in self.groups])
        self.line = theme.type_size * LEADING
        self.gutter = max(theme.typeface.width(str(self.counts[1]), theme.small) + GUTTER, OVERHANG)
        # The numbers stand to the left; below are the numbers and a title, and above is a title.
        inner = np.subtract(room, [self.gutter + OVERHANG + 1, 3 * self.line + 16])
        self.cell = float(np.clip(min(inner / (self.counts + 1)), 0.01, LARGEST_CELL * theme.scale))
        self.steps = np.array([self.cell, -self.cell])
        self.frame = np.sort(np.array([[-0.5, -0.5], self.counts + 0.5]) * self.steps, axis=0)

    def places(self, scene: Scene) -> Array:
        """Each state's dot. In its cell, the first boat moves it sideways; the rest pick a row."""
        first, *others = scene.whereabouts.moorings.astype(int)
        rows = 2 ** len(others)
        row = sum((bank << boat for boat, bank in enumerate(others)), np.zeros_like(first))
        above_middle = ((rows - 1) / 2 - row) * 2 / max(2, rows)
        in_cell = 0.3 * np.column_stack([first - 0.5, above_middle])
        return (scene.whereabouts.heads[self.groups, 0].T + in_cell) * self.steps

    def outside(self) -> Array:
        """Four vast rectangles that cover all but the frame."""
        (left, top), (right, bottom) = self.frame
        far = 1e6
        sides = [(-far, -far, left, far), (right, -far, far, far)]
        return np.reshape([*sides, (-far, -far, far, top), (-far, bottom, far, far)], (4, 2, 2))

    def draw_regions(self, sheet: Sheet, cells: Cells, words: Language) -> list[Entry]:
        """Returns their entries in the legend."""
        theme, entries = self.theme, []
        if len(cells.safe) < np.prod(self.counts + 1.0):
            pen = Pen(mix(theme.paper, theme.unsafe, 0.16))
            sheet.box(self.frame, pen)
            self._fill(sheet, cells.safe, Pen(theme.paper, theme.paper, 0.3), "safe")
            entries.append(Entry("patch", pen, words("lattice.unsafe")))
        if cells.reached is not None and len(cells.reached):
            pen = Pen(mix(theme.paper, theme.accent, 0.33 if theme.grey else 0.2))
            self._fill(sheet, cells.reached, pen, "reached")
            entries.append(Entry("patch", pen, words("lattice.reached")))
        return entries

    def draw_axes(self, sheet: Sheet, words: Language) -> None:
        theme, cell, size, (across, up) = self.theme, self.cell, self.theme.small, self.counts
        (left, top), (right, bottom) = self.frame
        if cell >= RULED:
            rules = [[(x, top), (x, bottom)] for x in left + np.arange(across + 1) * cell]
            rules += [[(left, y), (right, y)] for y in bottom - np.arange(up + 1) * cell]
            sheet.mesh(np.array(rules), Pen(stroke=mix(theme.paper, theme.line, 0.3), width=0.5))
        sheet.box(self.frame, Pen(stroke=theme.line, width=0.7))

        x_title, y_title = (
            words(key, actors=self.cast.actors[group].label, bank=self.cast.banks[0])
            for key, group in zip(["lattice.across", "lattice.up"], self.groups)
        )
        every = round_step(cell, 2 * size + theme.typeface.width(str(self.counts.max()), size))
        below, above = bottom + self.line / 2 + 5, top - self.line / 2 - 6
        with sheet.part("axis-across"):
            draw_axis(sheet, number_ticks(across, cell, every), below)
            sheet.text((right, below + self.line + 1), x_title, size, align=1)
        with sheet.part("axis-up"):
            draw_axis(sheet, number_ticks(up, -cell, every), left - GUTTER, upright=True, align=1)
            sheet.text((left - self.gutter, above), y_title, size, align=0)

    def _fill(self, sheet: Sheet, cells: Array, pen: Pen, name: str) -> None:
        sheet.mesh(outlines(around(cells * self.steps, (self.cell, self.cell))), pen, name)
