"""The ways to set a scene in layers, what counts against each, and how much room its lines need."""

from collections.abc import Sequence
from itertools import product, starmap

import numpy as np

from statespace.drawing.layered.elbows import suit_elbows
from statespace.drawing.layered.grid import Grid, Setting
from statespace.drawing.layered.stations import Stations
from statespace.drawing.parts.cards import card_rows
from statespace.drawing.parts.faces import is_compact, shows_rivers, shows_states
from statespace.drawing.parts.fitting import can_have_footnotes
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

# The least ease, below which a figure gives up its labels or full cards; and anything else.
FULL_EASE, FAIR_EASE = 0.92, 0.65
MOST_COLUMNS, LEAST_LAYERS, MOST_GOING_ON = 4, 5, 8  # layers in a column, and lines out of one
LONG = 19  # layers: a shorter figure is cut into columns only at the last
AREA_PER_LABEL = 20_000  # square points: a page has room for about a dozen
FEW_LINKS = 60  # in a graph whose labels are worth covering lines for


def settings_for(
    scene: Scene, stations: Stations, labelled: Sequence[int], room: Array
) -> list[Setting]:
    """Those that suit a scene, the likeliest first."""
    asked, is_plainest = scene.arrangement.direction, not least_ease(scene, labelled)
    directions = [asked] if asked else ["down", "right"]
    aside = (False, True) if scene.writing.details else (False,)
    columns = _column_counts(scene, stations, is_plainest)
    elbows = _kinds_of_line(scene, stations, labelled, room)
    choices = product(directions, card_rows(scene), aside, columns, elbows, [is_plainest])
    # Elbows cannot lead to the next column.
    settings = [it for it in starmap(Setting, choices) if it.columns == 1 or not it.elbows]
    return sorted(settings, key=lambda setting: faults(scene, setting))


def _has_plainer_cards(scene: Scene) -> bool:
    """Whether it had better take those than be short of room."""
    is_dear = scene.style.exercise or "labels" in scene.style.asked
    return not is_dear and (shows_rivers(scene) or shows_states(scene)) and not is_compact(scene)


def least_ease(scene: Scene, labelled: Sequence[int]) -> float:
    """The less a scene would lose by getting plainer, the more ease it asks. 0 at its plainest."""
    are_dear = scene.style.costs_only or "edge_labels" in scene.style.asked
    if _has_plainer_cards(scene) or (labelled and not are_dear):
        return FULL_EASE
    if (is_compact(scene) and can_have_footnotes(scene)) or scene.leave_out_unsafe():
        return FAIR_EASE
    return 0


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
    are_spare = labels_all and scene.cast and not (scene.is_tree or insists_on_labels(scene))
    if not are_spare or room.prod() / len(labelled) >= AREA_PER_LABEL:
        kinds.append(False)
    return kinds


def insists_on_labels(scene: Scene) -> bool:
    """Whether labels may cover other lines: they were asked for, or no card says what they do."""
    is_news = scene.style.costs_only or (not scene.cast and len(scene.links) <= FEW_LINKS)
    return is_news or "edge_labels" in scene.style.asked


def faults(scene: Scene, setting: Setting) -> float:
    """Those that are known before anything is measured. Their weights were chosen by eye."""
    on_its_side, compact = setting.direction == "right", is_compact(scene)
    suits_columns = not on_its_side and scene.states.ranks.max() >= LONG
    usual_rows = 2 if compact else 1
    drawbacks = [
        (0.5, setting.aside and not compact),
        (2 if scene.is_tree else 0.01, on_its_side),
        (1.5, not setting.elbows),
        (1.5 if suits_columns else 5, setting.columns - 1),
        (0.4 if compact else 1, abs(setting.rows - usual_rows)),
    ]
    return sum(weight * amount for weight, amount in drawbacks)


def measured_faults(grid: Grid) -> float:
    """Those that show once it is placed: a solution that bends, cards behind others, flat lines."""
    behind = sum(tiers - 1 for _, tiers in grid.tiers.values()) / len(grid.stations.cards)
    drawbacks = [
        (2, not grid.is_straight and (grid.stations.has_spine or grid.setting.columns > 1)),
        (1, behind > 0),
        (3 * grid.setting.columns, behind),
        (5, 1 / np.clip(grid.ease, 0.1, 1) - 1),
    ]
    return sum(weight * amount for weight, amount in drawbacks)
