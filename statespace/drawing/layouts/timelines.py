"""A comparison's page: its graph and, under that, each solution along one axis of time."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, inf, log10

from statespace.drawing.layouts.fit import best_attempt, fit
from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.theme import LEADING, Pen, Theme, mix
from statespace.drawing.parts.axes import TICK_TO_VALUE, draw_ruled_axis, round_step
from statespace.drawing.parts.cards import shows_pictures
from statespace.drawing.parts.legend import Entry, cast_entries, legend
from statespace.drawing.parts.links import in_pictures
from statespace.drawing.parts.page import MARGIN, SLACK, enlarge
from statespace.drawing.parts.tokens import Token, actor_token, block, row, space, text_token
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.results import ComparisonScene, Span, Timeline

BETWEEN = 1.2  # one crossing and the next
GUTTER = 4.0  # between an actor and its row
MOST_ROWS = 3  # of a crossing's label


def with_timelines(scene: ComparisonScene, theme: Theme, size: Size) -> Sheet:
    """To fit, the timelines lose their rows of actors, and then go altogether."""
    if not any(timeline.spans for timeline in scene.timelines):
        return fit(scene, theme, size)
    if not (lower := _fit_timelines(scene, theme, size)):
        return fit(_add_remark(scene, "comparison.no_timelines"), theme, size)

    # The graph gets the height that the timelines leave, and they get what it does not use.
    gap = theme.type_size / 2
    shared = size.aim[1] - gap - MARGIN
    unnamed = tuple(replace(trail, name="") for trail in scene.trails)  # the timelines name them
    above = Size(size.width, (shared - lower.size[1]) / POINTS)
    graph = best_attempt(replace(scene, trails=unnamed), theme, above)
    upper = graph.finish()
    spare = shared - upper.size[1]

    if graph.cards is None:  # then the graph's legend does not say who is who
        lower = _fit_timelines(scene, theme, size, _who_is_who(scene, theme), spare) or lower

    width, height = upper.size
    sheet = enlarge(upper, max(width, size.aim[0]), height + gap + lower.size[1] + MARGIN)
    _move_graph(sheet, (sheet.size[0] - width) / 2)
    sheet.paste(lower, MARGIN, height + gap)
    return sheet


def _who_is_who(scene: ComparisonScene, theme: Theme) -> list[Entry]:
    return cast_entries(scene.cast, theme, shows_pictures(scene)) if scene.cast else []


def _add_remark(scene: ComparisonScene, key: str) -> ComparisonScene:
    """With one more sentence in its caption, if it has one."""
    caption = scene.words.sentences([scene.caption, scene.words(key)])
    return replace(scene, caption=caption) if scene.caption else scene


def _move_graph(page: Sheet, right: float) -> None:
    """The paper and the words around the graph stay where they are."""
    shift = [right, 0]
    page.spots = page.spots + shift
    for at, shape in enumerate(page.shapes):
        if shape.owner.part not in ("paper", "title", "caption", "legend"):
            page.shapes[at] = replace(shape, points=shape.points + shift)


def _fit_timelines(
    scene: ComparisonScene, theme: Theme, size: Size, who: Sequence[Entry] = (), most: float = inf
) -> Sheet | None:
    """The timelines, within their share of a page and the `most` height."""
    width, height = size.aim[0] - 2 * MARGIN, size.aim[1]
    if max(len(timeline.spans) for timeline in scene.timelines) > width:
        return None  # not even a point for each crossing
    # With times, the rows are what explains the difference; without, the graph matters more.
    with_rows, without = (scene.cast, 0.5 if scene.timed else 0.3), (None, 0.5)
    for cast, share in with_rows, without:
        rows = len(scene.timelines) * len(cast.actors if cast else ())
        if rows * theme.type_size <= share * height:
            sheet = _Timelines(scene, theme, width, cast, who).sheet
            if (sheet.size <= [width + SLACK, min(share * height, most + SLACK)]).all():
                return sheet
    return None


class _Timelines:
    """For each solution a strip of its crossings and, given a cast, a row for each actor.

    Attributes:
        heads: the token that stands before each actor's row.
        row, strip: the height of each.
        left, scale: the x of no cost, and the points for each unit of it.
    """

    def __init__(
        self,
        scene: ComparisonScene,
        theme: Theme,
        width: float,
        cast: Cast | None,
        who: Sequence[Entry],
    ) -> None:
        self.scene, self.theme, self.cast, self.sheet = scene, theme, cast, Sheet(theme)
        self.row = 1.4 * theme.type_size
        self.spans = [span for timeline in scene.timelines for span in timeline.spans]
        self.longest = max(span.ends for span in self.spans)
        self.heads = {
            at: self._head(at)
            for at, actor in enumerate(cast.actors if cast else ())
            if actor.count
        }
        self.left = max((head.width + GUTTER for head in self.heads.values()), default=theme.small)
        overhang = theme.typeface.width(self._cost_text(self.longest), theme.small) / 2 + 1
        self.scale = max(width - self.left - overhang, 1) / self.longest
        self.labels = {span: self._label(span) for span in self.spans}
        if not scene.timed and not all(label.width for label in self.labels.values()):
            # Among boxes of one length, an empty one would seem to be an empty boat.
            self.labels = {span: self._label(span, with_move=False) for span in self.spans}
        self.strip = 2 + max(self.row, *(label.height for label in self.labels.values()))

        top = 0.0
        for index, timeline in enumerate(scene.timelines):
            with self.sheet.part("timeline", index):
                top = self._draw_timeline(index, timeline, top, width) + 0.45 * theme.type_size
        with self.sheet.part("time-axis"):
            top = self._draw_axis(top - 0.3 * theme.type_size)
        if scene.legend and (entries := [*who, *self._entries()]):
            room = width - overhang - theme.typeface.width(scene.axis, theme.small) - theme.small
            self.sheet.paste(legend(theme, entries, "", room), 0, top + 2)

    def x(self, cost: float) -> float:
        return self.left + cost * self.scale

    def _draw_timeline(self, index: int, timeline: Timeline, top: float, width: float) -> float:
        """Returns where it ends."""
        sheet, theme, pen = self.sheet, self.theme, looks.trail_pen(self.theme, index)
        indent = 3.2 * theme.small
        lines = theme.typeface.wrap(timeline.name, width - indent, theme.small, bold=True)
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
            pen = self._losing_pen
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
        assert self.cast
        left, right = self.x(span.begins), self.x(span.ends)
        inset = _gap(right - left) / 2
        ashore, afloat = [heads[actor] for heads in span.heads], 0
        for leg in span.move.legs:
            ashore[leg.origin] -= leg.load[actor]
            afloat += leg.load[actor]
        shares = [
            (n, self._bank_pen(bank), f"ashore-{name}-{bank}") for bank, n in enumerate(ashore)
        ]
        shares.insert(1, (afloat, self._afloat_pen, f"afloat-{name}"))
        for heads, fill, share_name in shares:
            if heads:
                bottom = top + self.row * heads / self.cast.actors[actor].count
                self.sheet.box([left + inset, top, right - inset, bottom], fill, name=share_name)
                top = bottom

    def _draw_axis(self, top: float) -> float:
        """Returns where its numbers end. Its name is below them, beside the legend."""
        theme, step, end = self.theme, self._step(), self.x(self.longest)
        costs = [n * step for n in range(int(self.longest / step + 1e-9) + 1)]
        ticks = [(self.x(cost), self._cost_text(cost)) for cost in costs]
        draw_ruled_axis(self.sheet, ticks, (self.x(0), end), top)
        line = theme.small * LEADING
        bottom = top + TICK_TO_VALUE + line
        name_at = end, bottom + line / 2
        self.sheet.text(name_at, self.scene.axis, theme.small, theme.muted, align=1)
        return bottom

    def _step(self) -> float:
        """The cost from one tick to the next. It is a fraction only where some costs are."""
        theme = self.theme
        unit = 10.0 ** min(0, floor(log10(self.longest)) - 1) if self.scene.timed else 1
        room = theme.typeface.width(self._cost_text(self.longest + unit), theme.small) + theme.small
        step = unit * round_step(unit * self.scale, room)
        return max(step, 1) if all(span.ends.is_integer() for span in self.spans) else step

    def _cost_text(self, cost: float) -> str:
        return self.scene.words.numeral(f"{cost:,.10g}")

    def _head(self, actor: int) -> Token:
        assert self.cast
        character, theme = self.cast.actors[actor], self.theme
        if shows_pictures(self.scene):
            return actor_token(theme, character, self.row)
        label = f"{character.symbol} ({character.time})" if character.time else character.symbol
        return text_token(theme, label, theme.small, theme.ink)

    def _entries(self) -> list[Entry]:
        words, entries = self.scene.words, []
        if self.cast:
            for bank, label in enumerate(self.cast.banks):
                entries.append(Entry("patch", self._bank_pen(bank), label))
            entries.insert(1, Entry("patch", self._afloat_pen, words("comparison.afloat")))
        if any(span.apart and not span.loss for span in self.spans):
            pen = Pen(self.theme.paper, self.theme.ink, 1.2)
            entries.append(Entry("card", pen, words("comparison.apart")))
        if any(span.loss for span in self.spans):
            entries.append(Entry("card", self._losing_pen, words("comparison.losing")))
        return entries

    def _bank_pen(self, bank: int) -> Pen:
        """From the colour of the land to that of the water, which the far bank lies beyond."""
        assert self.cast
        theme = self.theme
        near, far = mix(theme.land, theme.line, 0.12), mix(theme.water, theme.line, 0.15)
        return Pen(mix(near, far, bank / (len(self.cast.banks) - 1)))

    @property
    def _afloat_pen(self) -> Pen:
        return Pen(self.theme.muted)

    @property
    def _losing_pen(self) -> Pen:
        return Pen(looks.unsafe_tint(self.theme), self.theme.unsafe, 1.0)


def _gap(width: float) -> float:
    """After a crossing of this width: less than usual, if it is very short."""
    return min(BETWEEN, width / 4)
