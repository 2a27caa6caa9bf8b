"""From a scene to a Matplotlib figure or a picture's file: picks its layout, then its format."""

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
from statespace.drawing.layouts.search_pages import step_sheet, step_sheets
from statespace.drawing.layouts.storyboard import motion, storyboard
from statespace.drawing.layouts.timelines import with_timelines
from statespace.drawing.options import Options, theme_of
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.paper.theme import Theme
from statespace.drawing.scenes.results import ComparisonScene, HeatMap, StepsScene, Storyboard
from statespace.drawing.scenes.scene import Scene, Titled

STEP_SECONDS, LAST_SECONDS = 1.2, 4.0  # that a search's steps show for

LAYOUTS: dict[type, Callable[[Any, Theme, Size], Sheet]] = {
    Scene: fit,
    ComparisonScene: with_timelines,
    StepsScene: step_sheet,
    Storyboard: storyboard,
    HeatMap: heatmap,
}


def sheet_of(scene: Titled, options: Options, size: Size) -> Sheet:
    with own_settings():
        sheet = LAYOUTS[type(scene)](scene, theme_of(options), size)
    sheet.warn_of_missing()
    return _in_language(sheet, scene)


def figure_of(
    scene: Titled, options: Options, ax: Axes | None = None, in_pyplot: bool = False
) -> Figure:
    """In the axes given, or else new; if `in_pyplot`, a new one becomes pyplot's current one."""
    size = _size(options) if ax is None else size_of(ax)
    if options.engine == "graphviz" and isinstance(scene, Scene):
        from statespace.drawing import graphviz

        png = graphviz.picture(scene, theme_of(options), size, "png")
        return from_png(png, graphviz.DPI, ax, in_pyplot)
    sheet = sheet_of(scene, options, size)
    graph = scene if isinstance(scene, Scene) else None
    return render(sheet, ax or new_axes(sheet.size, in_pyplot), graph)


def picture_file(scene: Titled, options: Options, suffix: str) -> bytes:
    """An SVG, PNG, PDF or TikZ picture."""
    if suffix == "tex":
        from statespace.drawing.formats.tikz import tikz

        return tikz(sheet_of(scene, options, _size(options))).encode()
    if options.engine == "graphviz" and isinstance(scene, Scene):
        from statespace.drawing import graphviz

        return graphviz.picture(scene, theme_of(options), _size(options), suffix)
    return image(figure_of(scene, options), suffix)


def step_pages(scene: StepsScene, options: Options) -> list[Sheet]:
    with own_settings():
        pages = step_sheets(scene, theme_of(options), _size(options))
    return [_in_language(page, scene) for page in pages]


def steps_file(scene: StepsScene, options: Options, suffix: str) -> bytes:
    """A PDF with a page for each step of a search, or a GIF with a frame for each."""
    from statespace.drawing.formats.animation import gif
    from statespace.drawing.formats.pdf_pages import pdf_pages

    pages = step_pages(scene, options)
    if suffix == "pdf":
        return pdf_pages(pages)
    seconds = [STEP_SECONDS] * (len(pages) - 1) + [LAST_SECONDS]
    return gif(zip(pages, seconds))


def motion_frames(
    story: Storyboard, diagram: Scene | None, options: Options
) -> list[tuple[Sheet, float]]:
    """Each with the seconds that it shows for."""
    with own_settings():
        frames = list(motion(story, diagram, theme_of(options), _size(options)))
    return [(_in_language(frame, story), seconds) for frame, seconds in frames]


def _in_language(sheet: Sheet, scene: Titled) -> Sheet:
    """To be set in the fonts that suit the scene's language."""
    sheet.typeface = sheet.typeface.for_language(scene.words.code)
    return sheet


def _size(options: Options) -> Size:
    return Size(options.width, options.height)
