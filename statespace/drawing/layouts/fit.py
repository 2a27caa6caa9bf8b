"""Sends a scene to the layout that it asks for."""

import warnings

import numpy as np

from statespace.drawing.layered.layers import layers
from statespace.drawing.layouts.cube import cube
from statespace.drawing.layouts.free import free
from statespace.drawing.layouts.lattice import lattice
from statespace.drawing.options import MOST_INCHES
from statespace.drawing.paper.sheet import POINTS, Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.callouts import with_callouts
from statespace.drawing.parts.fitting import Attempt, first_to_fit
from statespace.drawing.scenes.scene import Scene
from statespace.support.text import listing

GROWTHS = (1.2, 1.5, 2, 3, 5, 10, 30)  # of a size that is too small for what was asked for

LAYOUTS = {
    "layers": layers,
    "tree": layers,
    "spring": free,
    "pos": free,
    "lattice": lattice,
    "cube": cube,
}


def fit(scene: Scene, theme: Theme, size: Size) -> Sheet:
    """The whole page of a scene: its title, caption, drawing and legend."""
    attempt = best_attempt(scene, theme, size)
    if attempt.lost:
        lost, advice = listing(sorted(attempt.lost)), _size_that_holds(scene, theme, size)
        warnings.warn(f"there is no room for the {lost} that you asked for; {advice}", stacklevel=2)
    return attempt.finish()


def _size_that_holds(scene: Scene, theme: Theme, size: Size) -> str:
    """Advice that has been tried."""
    for growth in GROWTHS if scene.fits_cards else ():
        width, height = np.minimum(
            np.ceil(np.multiply(size.aim, 2 * growth / POINTS)) / 2, MOST_INCHES
        )
        if not best_attempt(scene, theme, Size(width, height)).lost:
            return f"width={width:g} and height={height:g} would hold them"
    return "no size would hold them, so draw a smaller view or give a depth"


def best_attempt(scene: Scene, theme: Theme, size: Size) -> Attempt:
    """The richest way to show a scene within a size."""
    layout = LAYOUTS[scene.arrangement.layout]
    return with_callouts(scene, size, lambda size: first_to_fit(layout(scene, theme, size)))
