"""Cards in layers, by crossings from the start or by depth in a search tree."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, partial
from heapq import heappop, heappush
from itertools import product, starmap

import numpy as np

from statespace.drawing.layered.elbows import Elbows, suit_elbows
from statespace.drawing.layered.grid import CLEAR, Grid, Setting
from statespace.drawing.layered.layered_dots import axis_entries, layers_of_dots
from statespace.drawing.layered.ordering import order
from statespace.drawing.layered.routing import Router, draw_straight_labels, insists_on_labels
from statespace.drawing.layered.stations import Stations, deepest_rank, rank_sizes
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
from statespace.drawing.parts.links import draw_link, half_width, link_tokens
from statespace.drawing.parts.page import SLACK
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

HANDICAP = 0.8  # each of a setting's faults counts as if its pictures were this much smaller
MOST_COLUMNS, LEAST_LAYERS, MOST_GOING_ON = 4, 5, 8  # layers in a column, and lines out of one
LONG = 19  # layers: a shorter figure is cut into columns only at the last
AREA_PER_LABEL = 20_000  # square points: a page has room for about a dozen
MOST_FAILURES = 4  # to find room for the labels, before they are given up


def layers(scene: Scene, theme: Theme, size: Size) -> Iterator[Attempt]:
    with_cards, axis = _Settings(theme).with_cards, axis_entries(scene, theme)
    return graph_attempts(scene, theme, size, with_cards, layers_of_dots, axis)


class _Settings:
    """Tries the ways to set the versions of a scene. Their cards and stations are made once."""

    def __init__(self, theme: Theme) -> None:
        self.theme, self.cards = theme, cache(Cards)
        self._alike: dict[object, Scene] = {}
        self._stations: dict[tuple[int, int], Stations] = {}  # by how many states and links

    def with_cards(self, scene: Scene, labelled: Sequence[int], room: Array) -> Sheet | None:
        """The handsomest drawing within the room."""
        theme, heights = self.theme, picture_heights(scene, self.theme)
        if (extent := (len(scene.shown), len(scene.links))) not in self._stations:
            self._stations[extent] = order(Stations(scene))
        stations, has_plainer = self._stations[extent], _has_plainer_cards(scene)
        broadest = rank_sizes(scene).sum(axis=1).max()
        half_widths = [half_width(scene, theme, link) for link in range(len(scene.links))]
        labels_at = cache(lambda height, rows: link_tokens(scene, theme, labelled, height, rows))

        def cards_at(setting: Setting, size: int) -> Cards:
            shape = heights[size], setting.rows, setting.aside
            # Versions that differ only in their lines have the same cards.
            alike = self._alike.setdefault(
                (extent[0], scene.style.labels, id(scene.writing)), scene
            )
            return self.cards(alike, theme, *shape, tuple(scene.shown))

        @cache
        def grid_at(setting: Setting, size: int) -> Grid:
            # Narrow cards get narrow labels, where the labels' width is what counts.
            rows = min(setting.rows, 2) if setting.direction == "right" else 1
            labels = labels_at(heights[size], rows)
            return Grid(
                scene, stations, cards_at(setting, size), labels, half_widths, setting, room
            )

        def might_fit(setting: Setting) -> bool:
            """A quick test, which spares a hopeless setting the cost of its grid."""
            across, along = (
                1 if setting.cramped else broadest,
                len(stations.layers) / setting.columns,
            )
            counts = (across, along) if setting.direction == "down" else (along, across)
            return bool((cards_at(setting, -1).size * counts <= room).all())

        def rank(setting: Setting, size: int, grid: Grid | None = None) -> float:
            """The lower the better. Until its grid is measured, the best that it might be."""
            faults = _faults(scene, setting) + (_crowding(grid) if grid else 0)
            return -(heights[size] or 1) * HANDICAP**faults

        # Each setting starts from the largest pictures; but a cramped one has no room to spare.
        least, failures = len(heights) - 1, 0
        settings = enumerate(_settings(scene, stations, labelled, room))
        queue = [(rank(s, least * s.cramped), n, s, least * s.cramped, False) for n, s in settings]
        queue.sort()
        while queue and failures < MOST_FAILURES:
            _, n, setting, size, measured = heappop(queue)
            if measured:
                grid = grid_at(setting, size)
                if sheet := _draw(grid, room):
                    return sheet
                failures += not setting.elbows
                # Corners may need a little more room; labels among straight lines, all there is.
                if np.isfinite(sum(grid.needs)) and size < least:
                    size = size + 1 if setting.elbows else least
                    heappush(queue, (rank(setting, size), n, setting, size, False))
            elif might_fit(setting):
                smallest = grid_at(setting, least)
                if smallest.fits_with_ease if has_plainer else smallest.fits:
                    eases = partial(lambda s, k: grid_at(s, k).fits_with_ease, setting)
                    size = bisect_left(range(least), True, size, key=eases)
                    measure = rank(setting, size, grid_at(setting, size))
                    heappush(queue, (measure, n, setting, size, True))
        return None


def _settings(
    scene: Scene, stations: Stations, labelled: Sequence[int], room: Array
) -> list[Setting]:
    """Those that suit a scene. Only one that can get no plainer is cramped."""
    asked, sizes = scene.arrangement.direction, rank_sizes(scene)
    is_plainest = not (_has_plainer_cards(scene) or scene.leave_out_unsafe())
    is_plainest &= not (is_compact(scene) and can_have_footnotes(scene))
    is_plainest &= not labelled or scene.style.costs_only or "edge_labels" in scene.style.asked
    is_long = is_plainest or (len(sizes) >= LONG and not _has_plainer_cards(scene))
    is_whole = scene.is_tree or len(scene.trails) > 1 or sizes[:, Band.APART].any()
    most = len(sizes) // LEAST_LAYERS if is_long and not is_whole else 1
    columns = [1] + [
        count
        for count in range(2, min(most, MOST_COLUMNS) + 1)
        if all(stations.lines[c[-1]] <= MOST_GOING_ON for c in stations.columns(count)[:-1])
    ]
    labels_all = len(labelled) > len(scene.marked_links)
    is_formal = scene.is_tree or labels_all or scene.style.exercise or len(scene.trails) > 1
    elbows = [True] if is_formal and suit_elbows(stations) else []
    # Among many straight lines it is hard to tell whose a label is, and a river's cards say it all.
    is_spare = labels_all and scene.cast and not (scene.is_tree or insists_on_labels(scene))
    if not is_spare or room.prod() / len(labelled) >= AREA_PER_LABEL:
        elbows.append(False)
    choices = product(
        [asked] if asked else ["down", "right"],
        card_rows(scene),
        (False, True) if scene.writing.details else (False,),
        columns,
        elbows,
        (True, False) if stations.is_narrow or scene.is_tree else (False,),
        (False, True) if is_plainest else (False,),
    )
    return [
        s
        for s in starmap(Setting, choices)
        if not (s.elbows and s.columns > 1)
        and not (s.cramped and (s.elbows or s.straight))
        and (s.columns == 1 or s.straight or s.cramped or not stations.is_narrow)
    ]


def _has_plainer_cards(scene: Scene) -> bool:
    """Whether it had better take those than be short of room."""
    is_dear = scene.style.exercise or "labels" in scene.style.asked
    return not is_dear and (shows_rivers(scene) or shows_states(scene)) and not is_compact(scene)


def _faults(scene: Scene, setting: Setting) -> float:
    on_its_side = setting.direction == "right"
    drawbacks = [
        (0.5, setting.aside and not is_compact(scene)),
        (2 if scene.is_tree else 0.01, on_its_side),
        (1.5, not setting.elbows),
        (2, not setting.straight),
        (5 if on_its_side or scene.states.ranks.max() < LONG else 1.5, setting.columns - 1),
        (4, setting.cramped),
        (0.4 if is_compact(scene) else 1, abs(setting.rows - (2 if is_compact(scene) else 1))),
    ]
    return sum(weight * amount for weight, amount in drawbacks)


def _crowding(grid: Grid) -> float:
    """Faults that only measuring shows: cards behind others, and lines that have little room."""
    needs = np.array(grid.needs)
    spare = (grid.length - grid.length_with(needs)) / max(needs.sum(), 1)
    hidden = sum(tiers - 1 for _, tiers in grid.tiers.values()) / len(grid.stations.cards)
    return 3 * hidden + (0 if grid.stations.is_narrow else 3 / (1 + float(spare)))


def _draw(grid: Grid, room: Array) -> Sheet | None:
    """None if its lines or its labels turn out to need more room."""
    scene, sheet = grid.scene, Sheet(grid.theme)
    grid.place_across()
    elbows = Elbows(grid) if grid.setting.elbows else None
    for gap, parts in elbows.parts.items() if elbows else ():
        grid.needs[gap] = max(grid.needs[gap], sum(parts))
    if not (np.isfinite(sum(grid.needs)) and grid.fits):
        return None
    grid.place_along()
    router = elbows or Router(grid)
    lines = {link: grid.turn(router.line(link)) for link in range(len(scene.links))}

    _draw_backdrop(sheet, grid)
    optimal = scene.links.optimal if scene.links.optimal is not None else np.zeros(len(lines))
    for link in sorted(lines, key=lambda link: (scene.is_marked(link), optimal[link])):
        draw_link(sheet, scene, link, lines[link])
    _draw_notes(sheet, grid)
    centres = np.full((len(scene), 2), np.nan)
    centres[scene.shown] = grid.turn(np.array(list(map(grid.centre, grid.stations.cards.values()))))
    sheet.spots = around(centres, grid.cards.size)
    if elbows:
        elbows.draw_labels(sheet)
    elif grid.labels and not draw_straight_labels(sheet, grid, lines, room):
        return None
    for state in scene.shown:
        grid.cards.draw(sheet, state, centres[state])
    return sheet if (sheet.size <= room + SLACK).all() else None


def _draw_notes(sheet: Sheet, grid: Grid) -> None:
    for station, note in grid.notes.items():
        along, across = grid.centre(station)
        across -= grid.rooms[station][1] + 1.3 * CLEAR + grid.turn(note.size)[1] / 2
        with sheet.part("note", state=station.state):
            note.centre_on(sheet, *grid.turn((along, across)))


def _draw_backdrop(sheet: Sheet, grid: Grid) -> None:
    """Panels for the states that lie apart and for staggered layers, and each layer's number."""
    theme, deepest = grid.theme, deepest_rank(grid.scene)
    if len(grid.lanes) > len(grid.columns):
        (first, last), runs = grid.spans[-1], grid.lanes[-1].runs
        start, end = (grid.along(runs[-n].stations[0].layer, n) for n in (0, 1))
        corners = np.array([(start, first - 2 * CLEAR), (end, last + 2 * CLEAR)])
        sheet.box(grid.turn(corners), Pen(theme.pale), 6, name=f"panel-{Band.APART}")
    for layer in sorted({station.layer for station in grid.tiers}):  # its tiers belong together
        places = [grid.at[station] for station in grid.stations.layers[layer]]
        reach = grid.card_breadth / 2
        corners = np.array(
            [
                (grid.along(layer, 0), min(places) - reach),
                (grid.along(layer, 1), max(places) + reach),
            ]
        )
        sheet.box(grid.turn(corners), Pen(theme.pale), 4)
    for column, (first, _) in zip(grid.columns, grid.spans) if grid.axis_room else ():
        ticks = [(grid.along(layer, 0.5), str(layer)) for layer in column if layer <= deepest]
        with sheet.part("axis"):
            across = first - (grid.axis_room + theme.small / 2) / 2
            draw_axis(sheet, ticks, across, upright=grid.setting.direction == "down")
