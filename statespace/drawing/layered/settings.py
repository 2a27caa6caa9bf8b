"""The settings that suit a scene, and what counts against each."""

from collections.abc import Sequence
from itertools import product, starmap

import numpy as np

from statespace.drawing.layered.elbows import suit_elbows
from statespace.drawing.layered.grid import Grid, Setting
from statespace.drawing.layered.stations import Stations, rank_sizes
from statespace.drawing.layered.straight_labels import insists_on_labels
from statespace.drawing.parts.cards import card_rows, is_compact, shows_rivers, shows_states
from statespace.drawing.parts.fitting import can_have_footnotes
from statespace.drawing.scenes.scene import Band, Scene
from statespace.support.arrays import Array

MOST_COLUMNS, LEAST_LAYERS, MOST_GOING_ON = 4, 5, 8  # layers in a column, and lines out of one
LONG = 19  # layers: a shorter figure is cut into columns only at the last
AREA_PER_LABEL = 20_000  # square points: a page has room for about a dozen
HIDDEN, SHORT_LINES = 3, 3  # faults: for a tier more in every layer, and for no room to spare


def settings_for(
    scene: Scene, stations: Stations, labelled: Sequence[int], room: Array
) -> list[Setting]:
    """Only a scene that can get no plainer may be cramped."""
    asked, is_plainest = scene.arrangement.direction, _is_plainest(scene, labelled)
    directions = [asked] if asked else ["down", "right"]
    aside = (False, True) if scene.writing.details else (False,)
    columns = _column_counts(scene, stations, is_plainest)
    elbows = _kinds_of_line(scene, stations, labelled, room)
    straight = (True, False) if stations.is_narrow or scene.is_tree else (False,)
    cramped = (False, True) if is_plainest else (False,)
    choices = product(directions, card_rows(scene), aside, columns, elbows, straight, cramped)
    return [setting for setting in starmap(Setting, choices) if _is_sensible(setting, stations)]


def has_plainer_cards(scene: Scene) -> bool:
    """Whether it had better take those than be short of room."""
    is_dear = scene.style.exercise or "labels" in scene.style.asked
    return not is_dear and (shows_rivers(scene) or shows_states(scene)) and not is_compact(scene)


def faults(scene: Scene, setting: Setting) -> float:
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
        (4, setting.cramped),
        (0.4 if compact else 1, abs(setting.rows - usual_rows)),
    ]
    return sum(weight * amount for weight, amount in drawbacks)


def crowding(grid: Grid) -> float:
    """Faults that only measuring shows: cards behind others, and lines that have little room."""
    needs = np.array(grid.needs)
    spare = float(grid.length - grid.length_with(needs)) / max(needs.sum(), 1)
    hidden = sum(tiers - 1 for _, tiers in grid.tiers.values()) / len(grid.stations.cards)
    return HIDDEN * hidden + (0 if grid.stations.is_narrow else SHORT_LINES / (1 + spare))


def _is_plainest(scene: Scene, labelled: Sequence[int]) -> bool:
    """Whether it has nothing left to give up, short of its cards."""
    has_spare_labels = labelled and not scene.style.costs_only
    return not (
        has_plainer_cards(scene)
        or (has_spare_labels and "edge_labels" not in scene.style.asked)
        or (is_compact(scene) and can_have_footnotes(scene))
        or scene.leave_out_unsafe()
    )


def _column_counts(scene: Scene, stations: Stations, is_plainest: bool) -> list[int]:
    """A figure is cut only where few lines go on to the next column."""
    sizes = rank_sizes(scene)
    is_long = len(sizes) >= LONG and not has_plainer_cards(scene)
    must_stay_whole = scene.is_tree or len(scene.trails) > 1 or sizes[:, Band.APART].any()
    if must_stay_whole or not (is_long or is_plainest):
        return [1]

    def cuts_few_lines(count: int) -> bool:
        return all(stations.lines[cut[-1]] <= MOST_GOING_ON for cut in stations.columns(count)[:-1])

    most = min(len(sizes) // LEAST_LAYERS, MOST_COLUMNS)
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


def _is_sensible(setting: Setting, stations: Stations) -> bool:
    if setting.cramped:
        return not (setting.elbows or setting.straight)
    if setting.columns > 1:  # elbows cannot lead to the next column, and a thin one must not wander
        return not setting.elbows and (setting.straight or not stations.is_narrow)
    return True
