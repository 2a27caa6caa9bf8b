"""Sends a scene to the layout that it asks for."""

from statespace.drawing.layered.layers import layers
from statespace.drawing.layouts.cube import cube
from statespace.drawing.layouts.free import free
from statespace.drawing.layouts.lattice import lattice
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.fitting import Attempt, first_to_fit
from statespace.drawing.scenes.scene import Scene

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
    return best_attempt(scene, theme, size).finish()


def best_attempt(scene: Scene, theme: Theme, size: Size) -> Attempt:
    """The richest way to show a scene within a size."""
    return first_to_fit(LAYOUTS[scene.arrangement.layout](scene, theme, size))
