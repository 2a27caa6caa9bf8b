"""A comparison's page: its graph and, under that, each solution along one axis of time."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, log10

import numpy as np

from statespace.drawing.layouts.fit import best_attempt, fit
from statespace.drawing.paper import looks
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, mix
from statespace.drawing.parts.axes import draw_ruled_axis, round_step
from statespace.drawing.parts.cards import shows_pictures
from statespace.drawing.parts.legend import Entry, cast_entries, legend
from statespace.drawing.parts.links import in_pictures
from statespace.drawing.parts.page import MARGIN, SLACK, enlarge
from statespace.drawing.parts.tokens import Token, actor_token, block, row, space, text_token
from statespace.drawing.scenes.cast import Cast, Character
from statespace.drawing.scenes.results import ComparisonScene, Span, Timeline

BETWEEN = 1.2  # one crossing and the next
GUTTER = 4.0  # between an actor and its row
MOST_ROWS = 3  # of a crossing's label


def with_timelines(scene: ComparisonScene, theme: Theme, size: Size) -> Sheet:
    """To fit, the timelines lose their rows of actors, and then go altogether."""
    if not any(timeline.spans for timeline in scene.timelines):
        return fit(scene, theme, size)
    if not (timelines := _fit_timelines(scene, theme, size)):
        caption = scene.words.sentences([scene.caption, scene.words("comparison.no_timelines")])
        return fit(replace(scene, caption=scene.caption and caption), theme, size)

    # The graph gets the height that the timelines leave, and is centred over their whole width.
    lower, gap = timelines.with_legend(), theme.type_size / 2
    shared = size.aim[1] - gap - MARGIN
    unnamed = tuple(replace(trail, name="") for trail in scene.trails)  # the timelines name them
    above = Size(size.width, (shared - lower.size[1]) / POINTS)
    graph = best_attempt(replace(scene, trails=unnamed), theme, above)
    assert graph.drawing
    graph.drawing.box(around(graph.drawing.bounds().mean(axis=0), (timelines.width, 0)), Pen())
    upper = graph.finish()
    width, height = upper.size

    if graph.cards is None and scene.cast:  # then the graph's legend does not say who is who
        explained = timelines.with_legend(cast_entries(scene.cast, theme, shows_pictures(scene)))
        lower = explained if height + explained.size[1] <= shared else lower
    sheet = enlarge(upper, width, height + gap + lower.size[1] + MARGIN)
    sheet.paste(lower, MARGIN, height + gap)
    return sheet


def _fit_timelines(scene: ComparisonScene, theme: Theme, size: Size) -> "_Timelines | None":
    """Within their share of the page."""
    width, height = size.aim[0] - 2 * MARGIN, size.aim[1]
    if max(len(timeline.spans) for timeline in scene.timelines) > width:
        return None  # not even a point for each crossing
    # With times, the rows are what explains the difference; without, the graph matters more.
    for cast, share in (scene.cast, 0.5 if scene.timed else 0.3), (None, 0.5):
        rows = len(scene.timelines) * len(cast.actors if cast else ())
        if rows * theme.type_size <= share * height:
            timelines = _Timelines(scene, theme, width, cast)
            if (timelines.with_legend().size <= [width + SLACK, share * height]).all():
                return timelines
    return None


class _Timelines:
    """For each solution a strip of its crossings and, given a cast, a row for each actor.

    Attributes:
        heads: the token that stands before each actor's row.
        row, strip: the height of each.
        left, scale: the x of no cost, and the points for each unit of it.
        banks, afloat, losing: the pens for where an actor is, and for a crossing that loses.
    """

    def __init__(
        self, scene: ComparisonScene, theme: Theme, width: float, cast: Cast | None
    ) -> None:
        self.scene, self.theme, self.width, self.cast = scene, theme, width, cast
        # From the colour of the land to that of the water, which the far bank lies beyond.
        near, far = mix(theme.land, theme.line, 0.12), mix(theme.water, theme.line, 0.15)
        shares = np.linspace(0, 1, len(cast.banks) if cast else 0).tolist()
        self.banks, self.afloat = [Pen(mix(near, far, share)) for share in shares], Pen(theme.muted)
        self.losing = Pen(looks.unsafe_tint(theme), theme.unsafe, 1.0)

        self.row = 1.4 * theme.type_size
        actors = enumerate(cast.actors if cast else ())
        self.heads = {at: self._head(actor) for at, actor in actors if actor.count}
        self.left = max((head.width + GUTTER for head in self.heads.values()), default=theme.small)
        self.spans = [span for timeline in scene.timelines for span in timeline.spans]
        self.longest = max(span.ends for span in self.spans)
        overhang = theme.typeface.width(self._cost_text(self.longest), theme.small) / 2 + 1
        self.scale = max(width - self.left - overhang, 1) / self.longest
        self.labels = {span: self._label(span) for span in self.spans}
        if not scene.timed and not all(label.width for label in self.labels.values()):
            # Among boxes of one length, an empty one would seem to be an empty boat.
            self.labels = {span: self._label(span, with_move=False) for span in self.spans}
        self.strip = 2 + max(self.row, *(label.height for label in self.labels.values()))

        self.sheet, top = Sheet(theme), 0.0
        for index, timeline in enumerate(scene.timelines):
            with self.sheet.part("timeline", index):
                top = self._draw_timeline(index, timeline, top) + 0.45 * theme.type_size
        with self.sheet.part("time-axis"):
            self._draw_axis(top - 0.3 * theme.type_size)

    def with_legend(self, first: Sequence[Entry] = ()) -> Sheet:
        """The timelines over their legend, which begins with any entries that are given."""
        words, entries, sheet = self.scene.words, list(first), Sheet(self.theme)
        if self.cast:
            near, *others = (Entry("patch", *bank) for bank in zip(self.banks, self.cast.banks))
            entries += [near, Entry("patch", self.afloat, words("comparison.afloat")), *others]
        if any(span.apart and not span.loss for span in self.spans):
            pen = Pen(self.theme.paper, self.theme.ink, 1.2)
            entries.append(Entry("card", pen, words("comparison.apart")))
        if any(span.loss for span in self.spans):
            entries.append(Entry("card", self.losing, words("comparison.losing")))
        sheet.overlay(self.sheet)
        if self.scene.legend:
            sheet.paste(legend(self.theme, entries, "", self.width), 0, sheet.bounds()[1, 1] + 2)
        return sheet

    def x(self, cost: float) -> float:
        return self.left + cost * self.scale

    def _draw_timeline(self, index: int, timeline: Timeline, top: float) -> float:
        """Returns where it ends."""
        sheet, theme, pen = self.sheet, self.theme, looks.trail_pen(self.theme, index)
        indent = 3.2 * theme.small
        lines = theme.typeface.wrap(timeline.name, self.width - indent, theme.small, bold=True)
        name = text_token(theme, lines, theme.small, bold=True, align=0)
        middle = top + name.height / 2
        sheet.arrow([(0, middle), (2.6 * theme.small, middle)], pen)
        name.draw(sheet, indent, middle)
        top += name.height + 2
        for number, span in enumerate(timeline.spans, 1):
            self._draw_crossing(span, top, pen, f"crossing-{index}-{number}")
        top += self.strip + 2
        for actor, head in self.heads.items():
            head.draw(sheet, self.left - GUTTER - head.width, top + self.row / 2)
            for number, span in enumerate(timeline.spans, 1):
                self._draw_whereabouts(span, actor, top, f"{index}-{number}-{actor}")
            top += self.row + 1
        return top

    def _draw_crossing(self, span: Span, top: float, trail: Pen, name: str) -> None:
        """A box as long as its cost."""
        theme, left, right = self.theme, self.x(span.begins), self.x(span.ends)
        if span.loss:
            pen = self.losing
        elif span.apart:
            pen = Pen(theme.paper, trail.stroke, 1.2)
        else:
            pen = Pen(theme.pale, theme.line, 0.5)
        gap = _gap(right - left)
        corners = [left + gap / 2, top, right - gap / 2, top + self.strip]
        self.sheet.box(corners, replace(pen, width=min(pen.width, gap)), gap, name)
        self.labels[span].centre_on(self.sheet, (left + right) / 2, top + self.strip / 2)

    def _label(self, span: Span, with_move: bool = True) -> Token:
        """As much as fits of who crosses and what that loses, in as few rows as can be."""
        scene, theme, width = self.scene, self.theme, (span.ends - span.begins) * self.scale
        width -= _gap(width) + 1
        loss = [text_token(theme, span.loss, theme.small, bold=True)] if span.loss else []
        if scene.cast and shows_pictures(scene) and span.move.legs:
            moves = [
                in_pictures(theme, scene.cast, span.move, self.row - 1, rows, theme.ink)
                for rows in range(1, MOST_ROWS + 1)
            ]
        else:
            words = [text_token(theme, w, theme.small, theme.ink) for w in span.move.text.split()]
            moves = [block(words, rows, theme.small / 3) for rows in range(1, MOST_ROWS + 1)]
        choices = [row([move, *loss], gap=2.5) for move in moves] if with_move else []
        return next((label for label in [*choices, *loss] if label.width <= width), space(0))

    def _draw_whereabouts(self, span: Span, actor: int, top: float, name: str) -> None:
        """An actor's row during one crossing, shared out among the banks and the boats."""
        left, right = self.x(span.begins), self.x(span.ends)
        inset = _gap(right - left) / 2
        ashore, afloat = [heads[actor] for heads in span.heads], 0
        for leg in span.move.legs:
            ashore[leg.origin] -= leg.load[actor]
            afloat += leg.load[actor]
        shares = [(n, self.banks[bank], f"ashore-{name}-{bank}") for bank, n in enumerate(ashore)]
        shares.insert(1, (afloat, self.afloat, f"afloat-{name}"))
        for heads, fill, share_name in shares:
            if heads:
                bottom = top + self.row * heads / (sum(ashore) + afloat)
                self.sheet.box([left + inset, top, right - inset, bottom], fill, name=share_name)
                top = bottom

    def _draw_axis(self, top: float) -> None:
        """With its name below. Its steps are fractions only where some costs are."""
        theme, ends = self.theme, (self.x(0), self.x(self.longest))
        unit = 10.0 ** min(0, floor(log10(self.longest)) - 1) if self.scene.timed else 1
        room = theme.typeface.width(self._cost_text(self.longest + unit), theme.small) + theme.small
        step = unit * round_step(unit * self.scale, room)
        if all(span.ends.is_integer() for span in self.spans):
            step = max(step, 1)
        costs = [n * step for n in range(int(self.longest / step + 1e-9) + 1)]
        draw_ruled_axis(self.sheet, [(self.x(n), self._cost_text(n)) for n in costs], ends, top)
        below = sum(ends) / 2, self.sheet.bounds()[1, 1] + theme.small * LEADING / 2
        self.sheet.text(below, self.scene.axis, theme.small, theme.muted)

    def _cost_text(self, cost: float) -> str:
        return self.scene.words.numeral(f"{cost:,.10g}")

    def _head(self, actor: Character) -> Token:
        if shows_pictures(self.scene):
            return actor_token(self.theme, actor, self.row)
        label = f"{actor.symbol} ({actor.time})" if actor.time else actor.symbol
        return text_token(self.theme, label, self.theme.small)


def _gap(width: float) -> float:
    """After a crossing of this width: less than usual, if it is very short."""
    return min(BETWEEN, width / 4)
