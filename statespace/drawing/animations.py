"""From a subject to the frames of an animation, each a sheet and the seconds that it shows for."""

from collections.abc import Iterable
from dataclasses import replace

from statespace.analysis.searches import Search
from statespace.drawing.builders.from_search import steps_scene
from statespace.drawing.builders.from_solution import storyboard_scene
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.formats.figure import own_settings
from statespace.drawing.layouts.motion import motion
from statespace.drawing.layouts.search_pages import step_sheets
from statespace.drawing.options import OF_ANY_GRAPH, OF_EMPHASIS, Options
from statespace.drawing.paper.sheet import Sheet, Size
from statespace.drawing.subjects import OF_A_RESULT, headed, theme_of
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space
from statespace.support.errors import InputError, TooLarge

STEP_SECONDS, LAST_SECONDS = 1.2, 4.0
FEW_STATES = 24  # past this, a diagram beside the river is a tangle
Frames = Iterable[tuple[Sheet, float]]
OF_THE_DIAGRAM = {"view", "depth", "layout", "direction", "pos", "edge_labels"} | OF_EMPHASIS


def frames(subject: object, options: Options) -> Frames:
    """A space plays its shortest solution."""
    if isinstance(subject, Search):
        *sheets, last = steps(subject, options)
        return [*((sheet, STEP_SECONDS) for sheet in sheets), (last, LAST_SECONDS)]
    with own_settings():
        if isinstance(subject, StateSpace):
            return list(_played(subject.shortest_path(), subject, options))
        if isinstance(subject, Solution):
            return list(_played(subject, None, options))
    raise InputError("a .gif file is for a solution, a space or a search")


def steps(found: Search, options: Options) -> list[Sheet]:
    """A page for each step of a search."""
    options.allow_only(OF_A_RESULT - {"engine", "depth"}, "the steps of a search")
    scene = headed(steps_scene(found, options), options)
    with own_settings():
        return step_sheets(scene, theme_of(options), Size(options.width, options.height))


def _played(solution: Solution, space: StateSpace | None, options: Options) -> Frames:
    """The river and, beside it, the diagram, which a space too large to draw goes without."""
    options.allow_only((OF_ANY_GRAPH | OF_THE_DIAGRAM) - {"engine"}, "the animation of a solution")
    if options.layout == "tree":
        raise InputError('the layout "tree" cannot apply to a solution; animate a search instead')
    story = headed(storyboard_scene(solution, options.labels), options)
    try:
        space = space or as_space(solution.puzzle)
        beside = replace(options, paths=[solution], view=options.view or _view(space, options))
        diagram = space_scene(space, beside)
    except TooLarge:
        if OF_THE_DIAGRAM.intersection(options.given):
            raise
        diagram = None
    return motion(story, diagram, theme_of(options), Size(options.width, options.height))


def _view(space: StateSpace, options: Options) -> str:
    """The reachable states or, where those would crowd the diagram, the optimal ones."""
    crowded = space.solvable and len(space.solver.reachable) > FEW_STATES
    is_free = options.depth is None and not options.has_grid
    return "optimal" if crowded and is_free else "reachable"
