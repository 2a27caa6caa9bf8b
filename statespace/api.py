"""The public calls that draw and export. Matplotlib and pydot are imported only when needed."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias, Unpack

from statespace import exports
from statespace.drawing.builders.subjects import as_subject, kind_of, spare_inputs
from statespace.drawing.options import (
    DrawOptions,
    Options,
    PageOptions,
    Subject,
    options_for,
    read_options,
)
from statespace.puzzles import values
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space
from statespace.support.errors import InputError, within
from statespace.support.files import FilePath, write_bytes
from statespace.support.limits import within_memory

if TYPE_CHECKING:
    import networkx as nx
    import pydot
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from statespace.analysis.comparisons import Comparison
    from statespace.analysis.searches import Search
    from statespace.analysis.sweeps import Sweep
    from statespace.page.explorer import Explorer
    from statespace.puzzles.loading import Source

    Space: TypeAlias = StateSpace | Source
    Drawable: TypeAlias = Space | nx.Graph | Solution | Comparison | Search | Sweep


@within_memory
def draw(
    subject: Drawable,
    /,
    path: FilePath | None = None,
    *,
    ax: Axes | None = None,
    **options: Unpack[DrawOptions],
) -> Figure:
    """Draw a space, a NetworkX graph, a solution, a comparison, a search or a sweep.

    With neither `path` nor `ax`, the figure becomes pyplot's current one, for `plt.show()`.

    >>> figure = draw("wolf-goat-cabbage", layout="cube", theme="print")

    Args:
        subject: a solution is drawn as a storyboard, a search as its tree, and a sweep as a heat
            map. A space may also be given as anything that `explore` takes.
        path: a file to write as well; its suffix picks the format, as in `export`.
        ax: Matplotlib axes to draw into. The figure is made to fit them.
        **options: the keywords below.

    Keyword Args:
        view: "all", "safe", "reachable", "frontier" or "optimal". By default, what reads well.
        depth: show only what lies within this many crossings of the start.
        paths: the solutions or lists of nodes to mark, or a dict from their names to them. By
            default the shortest; `[]` for none.
        layout: "layers", "spring", "lattice", "cube" or "tree".
        direction: of layers and trees, "down" or "right". By default, whichever fits better.
        pos: your own positions: a dict as NetworkX's layouts return, or a function of a node.
        axis_labels: two texts, which give the x and y of `pos` an axis each.
        search: "bfs" or "dfs", for the tree.
        step: of a search, the slide after this visit, from 1.
        width, height: the most inches. To fit, a figure gets plainer; its text never shrinks.
        labels: "cards", "compact", "letters", "tuples", "none", or a function from a state to text.
        edge_labels: False leaves them out. Your own are a dict by edge, or a function of two nodes.
        notes: a dict from nodes to texts. Each is a callout beside its state, and covers nothing.
        math: True sets `$…$` in the texts that you give as mathematics.
        title: instead of the puzzle's name; "" for none.
        caption: False leaves it out, with the title unless one is given; a text replaces it.
        legend: False leaves it out.
        theme: "light", "dark", "print" or a `Theme`.
        font: a family's name, or a font file.
        highlight: nodes to ring, or a dict from the legend's words to nodes.
        color: a node attribute's name, or a dict from nodes to values.
        thickness: an edge attribute's name, or a dict from edges to numbers.
        exercise: True blanks every card but the start's, and shows no answer. A search's tree
            keeps its states, and has blanks for its order and its g, h and f.
        language: "en", "zh" or the path of a language file. By default, the puzzle's.
        engine: "matplotlib" or "graphviz".
        value: the count that a heat map shows; by default "optimum".

    Returns:
        The Matplotlib figure; with `ax`, the one that holds it.

    Raises:
        InputError: an option is wrong or cannot apply, or the file cannot be written.
        TooLarge: there is too much to draw. The message says what would fit.
        StateSpaceError: Graphviz was asked for, and is missing or has failed.
    """
    from matplotlib.axes import Axes

    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.formats.figure import image
    from statespace.drawing.rendering import figure_of

    if not isinstance(ax, Axes | None):
        raise InputError(f"ax: expected one Matplotlib Axes, not a {type(ax).__name__}")
    suffix = "" if path is None else exports.suffix_of(path)
    asked = read_options(options)
    if ax is not None and (asked.width or asked.height):
        raise InputError("with ax, the size is that of the axes; leave out width and height")
    subject = as_subject(subject, asked)
    if path is None:
        return figure_of(scene_of(subject, asked), asked, ax, in_pyplot=True)

    spare_inputs(subject, asked, path)
    writer = exports.writer_for(suffix, kind_of(subject), asked)
    if writer is exports.PICTURE and asked.engine == "matplotlib":  # the file is this very figure
        figure = figure_of(scene_of(subject, asked), asked, ax)
        content = image(figure, suffix)
    else:  # the file may take options that the figure does not, as an animation does
        content = writer.write(subject, asked, suffix)  # first, as it may refuse
        taken = options_for(kind_of(subject))
        of_figure = Options(**{name: getattr(asked, name) for name in taken})
        figure = figure_of(scene_of(subject, of_figure), of_figure, ax)
    write_bytes(path, content)
    return figure


def positions(figure: Figure | Axes, /) -> dict[Hashable, tuple[float, float]]:
    """Where `draw` has put each state, so that you can add to its figure.

    >>> import statespace as ss
    >>> space = ss.explore("wolf-goat-cabbage")
    >>> ax = ss.draw(space).axes[0]
    >>> note = ax.annotate("here", ss.positions(ax)[space.start])

    Args:
        figure: what `draw` returned or, if that has several drawings, the axes of one.

    Returns:
        A dict from nodes to `(x, y)`, in the axes' data coordinates. With `pos`, they are your
        own. A state that recurs in a tree is given where it was first generated.

    Raises:
        InputError: the figure holds no graph that Matplotlib has drawn, or holds several.
    """
    from statespace.drawing.formats.figure import positions_in

    return positions_in(figure)


@within_memory
def storyboard(
    solution: Solution | Space,
    /,
    path: FilePath | None = None,
    *,
    ax: Axes | None = None,
    **options: Unpack[DrawOptions],
) -> Figure:
    """Draw a strip of river scenes, one for each crossing.

    >>> figure = storyboard("wolf-goat-cabbage", width=6)

    Args:
        solution: a solution, or a space or puzzle whose shortest solution is meant.
        path: a file to write as well.
        ax: Matplotlib axes to draw into.
        **options: those of `draw` that any figure takes, and `labels`.

    Returns:
        The Matplotlib figure.

    Raises:
        Unsolvable: the puzzle has no solution.
        InputError, TooLarge: as in `draw`.
    """
    found = solution if isinstance(solution, Solution) else as_space(solution).shortest_path()
    return draw(found, path, ax=ax, **options)


@within_memory
def export(subject: Drawable, /, path: FilePath, **options: Unpack[DrawOptions]) -> None:
    """Write a file whose suffix picks the format. If that fails, any earlier file is kept.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     export("missionaries", f"{folder}/space.graphml", view="reachable")

    Args:
        subject: anything that `draw` takes.
        path: pictures are .svg, .png, .pdf and .tex (TikZ), and graphs also go to .dot or .gv, and
            to .mmd (Mermaid). A solution moves in a .gif, and a search goes step by step to .gif
            and .pdf. A space goes to .html (the explorer) and as data, by default all of it, to
            .graphml, .json and .csv; a sweep to .json and .csv.
        **options: those of `draw` that apply to the format.

    Raises:
        InputError, TooLarge, StateSpaceError: as in `draw`.
    """
    suffix, asked = exports.suffix_of(path), read_options(options)
    subject = as_subject(subject, asked)
    spare_inputs(subject, asked, path)
    writer = exports.writer_for(suffix, kind_of(subject), asked)
    write_bytes(path, writer.write(subject, asked, suffix))


@within_memory
def to_pydot(space: Drawable, /, **options: Unpack[DrawOptions]) -> pydot.Dot:
    """The figure that `draw` would show, as a Graphviz graph.

    >>> to_pydot("wolf-goat-cabbage", direction="right").get_rankdir()
    'LR'

    Args:
        space: a space, a NetworkX graph, a comparison or a search.
        **options: those of `draw`. To keep to `width` or `height`, Graphviz must be installed.

    Returns:
        The graph. Its nodes are named s0, s1 and so on.

    Raises:
        InputError, TooLarge, StateSpaceError: as in `draw`.
    """
    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.graphviz import pydot_graph

    asked = read_options(options)
    subject = as_subject(space, asked)
    exports.writer_for("dot", kind_of(subject), asked)  # to refuse what a .dot file would
    return pydot_graph(scene_of(subject, asked), asked)


@within_memory
def explorer(space: Space, /, height: int = 720, **options: Unpack[PageOptions]) -> Explorer:
    """The puzzle as a game with a map of its states, to play in a notebook.

    >>> explorer("wolf-goat-cabbage").html[:15].lower()
    '<!doctype html>'

    Args:
        space: a space, or anything that `explore` takes.
        height: of its frame, in pixels.
        **options: `view`, `layout`, `direction`, `pos`, `paths`, `labels`, `title`, `font`,
            `theme`, `exercise` and `language`, as in `draw`.

    Returns:
        The page. Its `html` is what `export` would write.

    Raises:
        InputError: an option is wrong or cannot apply.
        TooLarge: the space is past a page's limit.
    """
    from statespace.page.explorer import explorer_page

    asked = read_options(options)
    with within("height"):
        pixels = values.whole(height, 1)
    subject = as_subject(space, asked)
    if kind_of(subject) is not Subject.SPACE:
        raise InputError("the explorer page is for a space or a puzzle")
    asked.allow_only(exports.PAGE.takes, exports.PAGE.noun)
    return replace(explorer_page(subject, asked), height=pixels)
