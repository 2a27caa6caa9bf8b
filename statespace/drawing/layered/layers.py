"""Cards in layers, by crossings from the start or by depth in a search tree.

Of all the settings, each with the largest pictures that it has room for, the handsomest is drawn.
"""

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product, starmap
from typing import NamedTuple

import numpy as np

from statespace.drawing.layered.elbows import Elbows, suit_elbows
from statespace.drawing.layered.grid import CLEAR, PANEL_PAD, Grid, Setting
from statespace.drawing.layered.layered_dots import axis_entries, layers_of_dots
from statespace.drawing.layered.ordering import order
from statespace.drawing.layered.stations import Stations, deepest_rank
from statespace.drawing.layered.straight_lines import StraightLines
from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Pen, Theme
from statespace.drawing.parts.axes import draw_axis
from statespace.drawing.parts.cards import (
    Cards,
    card_rows,
    is_compact,
    picture_heights,
    shows_rivers,
    shows_states,
)
from statespace.drawing.parts.fitting import Attempt, can_have_footnotes, graph_attempts
from statespace.drawing.parts.labeller import SIDES, Labeller
from statespace.drawing.parts.links import half_width, link_tokens
from statespace.drawing.parts.page import SLACK
from statespace.drawing.parts.tokens import Token
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

HANDICAP = 0.8  # each of a setting's faults counts as if its pictures were this much smaller
PER_TIER, FLATNESS = 3, 8  # faults: for a tier more in every layer, and for gaps of no length
# The least ease, below which a figure gives up its labels or full cards; unsafe states; lines.
FULL_EASE, FAIR_EASE, THIN_EASE = 0.85, 0.65, 0.35
MOST_FAILURES = 4  # to find room for the labels, before they are given up
MOST_COLUMNS, LEAST_LAYERS, MOST_GOING_ON = 4, 5, 8  # layers in a column, and lines out of one
LONG = 19  # layers: a shorter figure is cut into columns only at the last
AREA_PER_LABEL = 20_000  # square points: a page has room for about a dozen
FEW_LINKS = 60  # in a graph whose labels are worth covering lines for
MARKED_COVERS = 2  # other lines, that the label of a marked one may lie on
SHORT = 2.2  # in sizes of its label: a shorter line would be hidden by it
NOTE_GAP = 1.3 * CLEAR  # between a note and its card


class Plan(NamedTuple):
    """A grid that fits, its lines, and how handsome they are."""

    grid: Grid
    lines: Elbows | StraightLines
    merit: float


def layers(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    with_cards, axis = _Planner(theme).handsomest, axis_entries(scene, theme)
    return graph_attempts(scene, theme, size, with_cards, layers_of_dots, axis)


class _Planner:
    """For the versions of one scene. It keeps what is slow to make, and is the same for several."""

    def __init__(self, theme: Theme) -> None:
        self.theme, self.ordered = theme, cache(order)
        self._stations: dict[object, Stations] = {}
        self._cards: dict[object, Cards] = {}

    def handsomest(self, scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        plans = islice(self._plans(scene, labelled, room), MOST_FAILURES)
        return next(filter(None, (_draw(plan, room) for plan in plans)), None)

    def _plans(self, scene: Scene, labelled: Sequence[int], room: Array) -> Iterator[Plan]:
        """The handsomest first. Planning is slow, so a setting waits until it could be next."""
        theme, stations = self.theme, self._stations_of(scene)
        heights, least_ease = picture_heights(scene, theme), _least_ease(scene, labelled)
        half_widths = [half_width(scene, theme, link) for link in range(len(scene.links))]
        labels_at = cache(lambda height, rows: link_tokens(scene, theme, labelled, height, rows))

        @cache
        def plan(setting: Setting, height: float | None) -> Plan | None:
            cards = self._cards_of(scene, height, setting.rows, setting.aside)
            if (cards.size * _least_cards(stations, setting) > room).any():
                return None
            # Narrow cards get narrow labels, where the labels' width is what counts.
            labels = labels_at(height, min(setting.rows, 2) if setting.direction == "right" else 1)
            grid = Grid(scene, self.ordered(stations), cards, labels, half_widths, setting, room)
            return _place(grid, height or 1)

        def has_ease(setting: Setting, height: float | None, least: float = 1) -> bool:
            return (made := plan(setting, height)) is not None and made.grid.ease >= least

        waiting: list[Plan] = []
        settings = _settings(scene, stations, labelled, room)
        for setting in sorted(settings, key=lambda setting: _faults(scene, setting)):
            at_best = (heights[0] or 1) * HANDICAP ** _faults(scene, setting)
            while waiting and waiting[0].merit >= at_best:
                yield waiting.pop(0)
            if not has_ease(setting, heights[-1], least_ease):
                continue
            # Pictures grow only while the lines have all that they want.
            larger = [] if setting.staggered or not has_ease(setting, heights[-1]) else heights[:-1]
            largest = bisect_left(larger, True, key=lambda height: has_ease(setting, height))
            # The smallest are in reserve, for labels that find no room.
            for height in [*larger[largest:][:1], heights[-1]]:
                if made := plan(setting, height):
                    insort(waiting, made, key=lambda made: -made.merit)
        yield from waiting

    def _stations_of(self, scene: Scene) -> Stations:
        """Versions only lose states and links, so those with equally many have the same ones."""
        key = len(scene.shown), len(scene.links)
        if key not in self._stations:
            self._stations[key] = Stations(scene)
        return self._stations[key]

    def _cards_of(self, scene: Scene, height: float | None, rows: int, aside: bool) -> Cards:
        """Versions that differ only in their lines have the same cards."""
        key = len(scene.shown), scene.style.labels, id(scene.writing), height, rows, aside
        if key not in self._cards:
            self._cards[key] = Cards(scene, self.theme, height, rows, aside)
        return self._cards[key]


def _settings(
    scene: Scene, stations: Stations, labelled: Sequence[int], room: Array
) -> Iterator[Setting]:
    """Those that suit a scene. Only one that can get no plainer may be staggered."""
    asked, is_plainest = scene.arrangement.direction, _least_ease(scene, labelled) <= THIN_EASE
    directions = [asked] if asked else ["down", "right"]
    aside = (False, True) if scene.writing.details else (False,)
    columns = _column_counts(scene, stations, is_plainest)
    elbows = _kinds_of_line(scene, stations, labelled, room)
    straight = (True, False) if stations.is_narrow or scene.is_tree else (False,)
    staggered = (False, True) if is_plainest else (False,)
    choices = product(directions, card_rows(scene), aside, columns, elbows, straight, staggered)
    for setting in starmap(Setting, choices):
        if setting.staggered:
            is_sensible = not (setting.elbows or setting.straight)
        else:  # elbows cannot lead to the next column, and a thin column must not wander
            wanders = stations.is_narrow and not setting.straight
            is_sensible = setting.columns == 1 or not (setting.elbows or wanders)
        if is_sensible:
            yield setting


def _has_plainer_cards(scene: Scene) -> bool:
    """Whether it had better take those than be short of room."""
    is_dear = scene.style.exercise or "labels" in scene.style.asked
    return not is_dear and (shows_rivers(scene) or shows_states(scene)) and not is_compact(scene)


def _least_ease(scene: Scene, labelled: Sequence[int]) -> float:
    """The less a scene would lose by getting plainer, the less flat its lines may run."""
    are_dear = scene.style.costs_only or "edge_labels" in scene.style.asked
    if _has_plainer_cards(scene) or (labelled and not are_dear):
        return FULL_EASE
    if (is_compact(scene) and can_have_footnotes(scene)) or scene.leave_out_unsafe():
        return FAIR_EASE
    return THIN_EASE if scene.may_thin else 0


def _column_counts(scene: Scene, stations: Stations, is_plainest: bool) -> list[int]:
    """A figure is cut only where few lines go on to the next column."""
    is_long = len(stations.layers) >= LONG and not _has_plainer_cards(scene)
    must_stay_whole = scene.is_tree or len(scene.trails) > 1 or Band.APART in stations.bands
    if must_stay_whole or not (is_long or is_plainest):
        return [1]

    def cuts_few_lines(count: int) -> bool:
        return all(stations.lines[cut[-1]] <= MOST_GOING_ON for cut in stations.columns(count)[:-1])

    most = min(len(stations.layers) // LEAST_LAYERS, MOST_COLUMNS)
    return [1, *filter(cuts_few_lines, range(2, most + 1))]


def _kinds_of_line(
    scene: Scene, stations: Stations, labelled: Sequence[int], room: Array
) -> list[bool]:
    """True for lines with elbows, and False for straight ones."""
    labels_all = len(labelled) > len(scene.marked_links)
    is_formal = scene.is_tree or labels_all or scene.style.exercise or len(scene.trails) > 1
    kinds = [True] if is_formal and suit_elbows(stations) else []
    # Among many straight lines it is hard to tell whose a label is, and a river's cards say it all.
    are_spare = labels_all and scene.cast and not (scene.is_tree or _insists_on_labels(scene))
    if not are_spare or room.prod() / len(labelled) >= AREA_PER_LABEL:
        kinds.append(False)
    return kinds


def _insists_on_labels(scene: Scene) -> bool:
    """Whether labels may cover other lines: they were asked for, or no card says what they do."""
    is_news = scene.style.costs_only or (not scene.cast and len(scene.links) <= FEW_LINKS)
    return is_news or "edge_labels" in scene.style.asked


def _faults(scene: Scene, setting: Setting) -> float:
    """Those that are known before anything is measured. Their weights were chosen by eye."""
    on_its_side, compact = setting.direction == "right", is_compact(scene)
    suits_columns = not on_its_side and scene.states.ranks.max() >= LONG
    usual_rows = 2 if compact else 1
    drawbacks = [
        (0.5, setting.aside and not compact),
        (2 if scene.is_tree else 0.01, on_its_side),
        (1.5, not setting.elbows),
        (2, not setting.straight),
        (1.5 if suits_columns else 5, setting.columns - 1),
        (1, setting.staggered),
        (0.4 if compact else 1, abs(setting.rows - usual_rows)),
    ]
    return sum(weight * amount for weight, amount in drawbacks)


def _least_cards(stations: Stations, setting: Setting) -> tuple[float, float]:
    """How many cards wide and high a setting is at the least, which is quick to know."""
    across = 1 if setting.staggered else stations.broadest
    along = len(stations.layers) / setting.columns
    return (across, along) if setting.direction == "down" else (along, across)


def _place(grid: Grid, height: float) -> Plan | None:
    """Only now does it show how many cards lie behind others, and how flat the lines run."""
    if not grid.place_across():
        return None
    lines = Elbows(grid) if grid.setting.elbows else StraightLines(grid)
    if not grid.place_along(*lines.gaps()):
        return None
    hidden = sum(tiers - 1 for _, tiers in grid.tiers.values()) / len(grid.stations.cards)
    faults = _faults(grid.scene, grid.setting) + PER_TIER * hidden
    faults += FLATNESS * max(0, 1 - grid.ease)
    return Plan(grid, lines, height * HANDICAP**faults)


def _draw(plan: Plan, room: Array) -> Sheet | None:
    """The backdrop, then lines, notes and labels, and cards on top. None if a label has no room."""
    grid, scene, sheet = plan.grid, plan.grid.scene, Sheet(plan.grid.theme)
    lines = [grid.turn(line) for line in plan.lines.routes()]
    centres = np.full((len(scene), 2), np.nan)
    centres[scene.shown] = grid.turn(np.array(list(map(grid.centre, grid.stations.cards.values()))))
    sheet.spots = around(centres, grid.cards.size)

    _draw_backdrop(sheet, grid)
    labeller = Labeller(sheet, scene, dict(enumerate(lines)), sheet.spots[scene.shown])
    for state, station in grid.stations.cards.items():
        if note := grid.cards.note(state):
            along, across = grid.centre(station)
            across -= grid.rooms[station][1] + NOTE_GAP + grid.turn(note.size)[1] / 2
            with sheet.part("note", state=state):
                note.centre_on(sheet, *grid.turn((along, across)))
    if isinstance(plan.lines, Elbows):
        plan.lines.draw_labels(sheet)
    elif grid.labels and not _draw_labels(labeller, grid.labels, room):
        return None
    for state in scene.shown:
        grid.cards.draw(sheet, state, centres[state])
    return sheet if (sheet.size <= room + SLACK).all() else None


def _draw_labels(labeller: Labeller, labels: Mapping[int, Token], room: Array) -> bool:
    """On straight lines, clear of other words and within the room. False if one finds no place."""
    sheet, scene = labeller.sheet, labeller.scene
    words = [shape.points for shape in sheet.shapes if shape.owner.part in ("note", "axis")]
    beyond = around(sheet.bounds().mean(axis=0) + SIDES[:4] * room, room)
    labeller.taken = np.concatenate([labeller.taken, np.reshape(words, (-1, 2, 2)), beyond])
    for link, token in labels.items():
        is_short = (np.ptp(labeller.lines[link], axis=0) < np.multiply(SHORT, token.size)).all()
        covers = -1 if is_short else MARKED_COVERS * scene.is_marked(link)  # -1: not even its own
        if not labeller.label(link, token, np.inf if _insists_on_labels(scene) else covers):
            return False
    return True


def _draw_backdrop(sheet: Sheet, grid: Grid) -> None:
    """Panels behind the states that lie apart and each staggered layer, and the layers' numbers."""
    pen, deepest = Pen(grid.theme.pale), deepest_rank(grid.scene)

    def corners(first_layer: int, last_layer: int, near: float, far: float) -> Array:
        start, end = grid.along(first_layer, 0), grid.along(last_layer, 1)
        return grid.turn(np.array([(start, near), (end, far)]))

    if len(grid.lanes) > len(grid.columns):  # the last lane is for those apart
        layers = [run.stations[0].layer for run in grid.lanes[-1].runs]
        near, far = grid.spans[-1]
        panel = corners(layers[0], layers[-1], near - PANEL_PAD, far + PANEL_PAD)
        sheet.box(panel, pen, radius=6, name=f"panel-{Band.APART}")
    for layer in sorted({station.layer for station in grid.tiers}):
        places, half = [grid.at[s] for s in grid.stations.layers[layer]], grid.card_breadth / 2
        sheet.box(corners(layer, layer, min(places) - half, max(places) + half), pen, radius=4)
    for column, (near, _) in zip(grid.columns, grid.spans) if grid.axis_room else ():
        ticks = [(grid.along(layer, 0.5), str(layer)) for layer in column if layer <= deepest]
        across = near - (grid.axis_room + grid.theme.small / 2) / 2
        with sheet.part("axis"):
            draw_axis(sheet, ticks, across, upright=grid.setting.direction == "down")
