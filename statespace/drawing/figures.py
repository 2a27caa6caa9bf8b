"""From a subject to a Matplotlib figure: its scene, its layout, its format."""

from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from statespace.drawing.formats.figure import (
    from_png,
    image,
    new_axes,
    own_settings,
    render,
    size_of,
)
from statespace.drawing.layouts.fit import fit
from statespace.drawing.layouts.heatmap import heatmap
from statespace.drawing.layouts.storyboard import storyboard
from statespace.drawing.layouts.timelines import with_timelines
from statespace.drawing.options import Options
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.scenes.results import ComparisonScene, HeatMap, Storyboard
from statespace.drawing.scenes.scene import Scene
from statespace.drawing.subjects import graph_scene_of, scene_of, theme_of

LAYOUTS: dict[type, Callable[[Any, Theme, Size], Sheet]] = {
    Scene: fit,
    ComparisonScene: with_timelines,
    Storyboard: storyboard,
    HeatMap: heatmap,
}


def figure(
    subject: object, options: Options, ax: Axes | None = None, in_pyplot: bool = False
) -> Figure:
    """In the axes given, or else new; if `in_pyplot`, a new one becomes pyplot's current one."""
    size = Size(options.width, options.height) if ax is None else size_of(ax)
    if options.engine == "graphviz":
        from statespace.drawing.formats.graphviz import DPI

        return from_png(_by_graphviz(subject, options, size, "png"), DPI, ax, in_pyplot)
    sheet = sheet_of(subject, options, size)
    return render(sheet, ax or new_axes(sheet.size, in_pyplot))


def sheet_of(subject: object, options: Options, size: Size) -> Sheet:
    scene = scene_of(subject, options)
    with own_settings():
        sheet = LAYOUTS[type(scene)](scene, theme_of(options), size)
    sheet.warn_of_missing()
    return sheet


def still(subject: object, options: Options, kind: str) -> bytes:
    """An SVG, PNG or PDF file."""
    if options.engine == "graphviz":
        return _by_graphviz(subject, options, Size(options.width, options.height), kind)
    return image(figure(subject, options), kind)


def _by_graphviz(subject: object, options: Options, size: Size, kind: str) -> bytes:
    from statespace.drawing.formats.graphviz import fitted_graph, render_dot

    graph = fitted_graph(graph_scene_of(subject, options, "Graphviz"), theme_of(options), size)
    return render_dot(graph.to_string(), kind)
