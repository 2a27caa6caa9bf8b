"""The table of a drawing's options, from which the checks, refusals and command line follow.

`PageOptions` and `DrawOptions` are the table: editors and mypy read there what a user may give, and
the rest of the package reads each keyword's `Option`. `Options` holds the values once they are
checked. This module imports no heavy library, as `--help` lists the table.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict, get_args

from statespace.puzzles import values
from statespace.support.errors import InputError, one_of, within
from statespace.support.files import FilePath
from statespace.support.text import listing, quote

if TYPE_CHECKING:
    from statespace.drawing.paper.theme import Theme
    from statespace.space.solution import Solution

FEWEST_INCHES, MOST_INCHES = 1, 200  # a PDF page can be no larger
MOST_TRAILS = 8  # as many marked paths as a theme can tell apart
MOST_NODES = 20_000  # of a path that is read from an iterator
MOST_NOTES = 50  # each is a search of the whole page for room

ViewName = Literal["all", "safe", "reachable", "frontier", "optimal"]
LayoutName = Literal["layers", "spring", "lattice", "cube", "tree"]
Direction = Literal["down", "right"]
LabelKind = Literal["cards", "compact", "letters", "tuples", "none"]
TreeSearch = Literal["bfs", "dfs"]
ThemeName = Literal["light", "dark", "print"]
Engine = Literal["matplotlib", "graphviz"]
Positions = Mapping[Any, Iterable[float]] | Callable[[Any], Iterable[float]]
EdgeLabels = Mapping[Any, object] | Callable[[Any, Any], object]
IN_LAYERS = (None, "layers", "tree")  # the layouts that have a direction


class Subject(Flag):
    """The kinds of thing that can be drawn."""

    SPACE = auto()
    GRAPH = auto()
    SOLUTION = auto()
    COMPARISON = auto()
    SEARCH = auto()
    SWEEP = auto()


VIEWS = Subject.SPACE | Subject.COMPARISON | Subject.SEARCH  # drawn as a part of a space
GRAPHS = VIEWS | Subject.GRAPH  # drawn as states and lines
UNMARKED = Subject.SPACE | Subject.GRAPH  # the others bring their own paths
ANY_SUBJECT = GRAPHS | Subject.SOLUTION | Subject.SWEEP


@dataclass(frozen=True)
class Option:
    """What there is to know of a keyword, besides its name and type.

    Attributes:
        applies_to: the subjects whose figures take it. A format may take fewer options still.
        typed_as: what the command line reads: str, int, float, bool, or a `Literal` of words.
        help: its line in `--help`. An option with none is not on the command line.
        check: gives the value to use, or raises. Text, a flag or one of some words needs none.
        metavar: what `--help` calls the value.
    """

    applies_to: Subject
    typed_as: Any = str
    help: str = ""
    check: Callable[[Any], Any] | None = None
    metavar: str | None = None

    def read(self, name: str, value: object) -> Any:
        if self.check:
            return self.check(value)
        if words := get_args(self.typed_as):
            return one_of(name, value, words)
        return values.flag(value) if self.typed_as is bool else values.text(value)


def _labels(value: Any) -> object:
    return value if callable(value) else one_of("kind of labels", value, get_args(LabelKind))


def _theme(value: Any) -> object:
    from statespace.drawing.paper.theme import Theme

    return value if isinstance(value, Theme) else one_of("theme", value, get_args(ThemeName))


def _inches(value: Any) -> float:
    inches = float(values.exact(value))
    if not FEWEST_INCHES <= inches <= MOST_INCHES:
        raise InputError(f"must be {FEWEST_INCHES} to {MOST_INCHES} inches, not {quote(value)}")
    return inches


def _paths(value: Any) -> object:
    """An iterator is read now, as it may be needed twice; but not far, as it may be endless."""
    if isinstance(value, str) or not (isinstance(value, Iterable) or hasattr(value, "crossings")):
        raise InputError(f"expected a solution or a list of solutions, not {quote(value)}")
    if not isinstance(value, Iterator):
        return value
    first = list(islice(value, MOST_TRAILS + 1))
    if all(isinstance(path, list) or hasattr(path, "crossings") for path in first):
        return first
    nodes = [*first, *islice(value, MOST_NODES)]  # they may be those of one path
    if len(nodes) > MOST_NODES:
        raise InputError(f"expected up to {MOST_TRAILS} paths, or {MOST_NODES:,} nodes of one")
    return nodes


def _caption(value: Any) -> object:
    return values.text(value) if isinstance(value, str) else values.flag(value)


def _highlight(value: Any) -> object:
    """Iterators are read now, since the nodes may be needed twice."""
    if isinstance(value, Mapping) and not isinstance(value, Set):  # `graph.nodes` is both
        return {name: _highlight(nodes) for name, nodes in value.items()}
    return list(value) if isinstance(value, Iterator) else value


def _positions(value: Any) -> object:
    if not isinstance(value, Mapping) and not callable(value):
        raise InputError(f"expected a dict from nodes to (x, y), not {quote(value)}")
    return value


def _axis_labels(value: Any) -> object:
    if len(titles := values.several(value)) != 2:
        raise InputError(f"expected two texts, for x and for y, not {quote(value)}")
    return tuple(map(values.text, titles))


def _edge_labels(value: Any) -> object:
    if isinstance(value, Mapping):
        return by_edge(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise InputError(f"expected a dict by edge or a function of two nodes, not {quote(value)}")
    return value if callable(value) else values.flag(value)


def by_edge(given: Mapping[Any, Any]) -> Mapping[tuple[Hashable, ...], Any]:
    """The same dict, if each key is two nodes, or two and a multigraph's key."""
    for edge in given:
        if not isinstance(edge, tuple) or len(edge) not in (2, 3):
            raise InputError(f"expected edges, such as (u, v), as its keys, not {quote(edge)}")
    return given


def _notes(value: Any) -> object:
    if not isinstance(value, Mapping):
        raise InputError(f"expected a dict from nodes to texts, not {quote(value)}")
    if len(value) > MOST_NOTES:
        raise InputError(f"a figure has room for {MOST_NOTES}; to write on every state, use labels")
    return {node: values.title(text) for node, text in value.items()}


def _attribute(value: Any) -> object:
    """Pairs, such as `graph.degree` gives, are as good as a dict."""
    try:
        return value if isinstance(value, str) else dict(value)
    except (TypeError, ValueError):
        raise InputError(f"expected an attribute's name or a dict, not {quote(value)}") from None


class PageOptions(TypedDict, total=False):
    """The keywords that `explorer` shares with `draw`, which explains them."""

    view: Annotated[
        ViewName | None, Option(VIEWS, ViewName, "The states to show; by default, what reads well.")
    ]
    layout: Annotated[LayoutName | None, Option(GRAPHS, LayoutName, "By default, layers.")]
    direction: Annotated[
        Direction | None,
        Option(GRAPHS, Direction, "Of layers and trees; by default, whichever fits better."),
    ]
    pos: Annotated[Positions | None, Option(GRAPHS, check=_positions)]
    paths: Annotated[
        "Solution | Iterable[Solution | Hashable | Iterable[Hashable]] | None",
        Option(UNMARKED, check=_paths),
    ]
    labels: Annotated[
        LabelKind | Callable[[Any], object] | None,
        Option(GRAPHS | Subject.SOLUTION, LabelKind, "By default, cards.", _labels),
    ]
    title: Annotated[str | None, Option(ANY_SUBJECT, str, "Instead of the puzzle's name.")]
    font: Annotated[
        str | None, Option(ANY_SUBJECT, str, "A font family or file.", values.name_or_path)
    ]
    theme: Annotated[
        "ThemeName | Theme | None", Option(ANY_SUBJECT, ThemeName, "By default, light.", _theme)
    ]
    exercise: Annotated[
        bool, Option(UNMARKED | Subject.SEARCH, bool, "Blanks to fill in, and no answers.")
    ]
    # The command line gives its own `--language` to the puzzle.
    language: Annotated[FilePath | None, Option(ANY_SUBJECT, check=values.name_or_path)]


class DrawOptions(PageOptions, total=False):
    """The keywords of `draw`, which explains them, and of `export`, `storyboard` and `to_pydot`.

    >>> import statespace as ss
    >>> for_the_book = ss.DrawOptions(theme="print", caption=False, width=4.5)
    >>> figure = ss.draw("wolf-goat-cabbage", **for_the_book)
    """

    depth: Annotated[
        int | None,
        Option(
            VIEWS, int, "Only this many crossings from the start.", partial(values.whole, least=0)
        ),
    ]
    search: Annotated[
        TreeSearch | None, Option(Subject.SPACE, TreeSearch, "For the tree; by default bfs.")
    ]
    step: Annotated[
        int | None,
        Option(
            Subject.SEARCH, int, "Draw the search after this visit.", partial(values.whole, least=1)
        ),
    ]
    width: Annotated[float | None, Option(ANY_SUBJECT, float, "The most inches across.", _inches)]
    height: Annotated[float | None, Option(ANY_SUBJECT, float, "The most inches down.", _inches)]
    caption: Annotated[
        bool | str,
        Option(ANY_SUBJECT, bool, "Whether a figure has its title and caption.", _caption),
    ]
    legend: Annotated[bool, Option(ANY_SUBJECT, bool, "Whether a figure has its legend.")]
    edge_labels: Annotated[
        bool | EdgeLabels | None,
        Option(GRAPHS, bool, "Whether lines say who crosses.", _edge_labels),
    ]
    axis_labels: Annotated[tuple[str, str] | None, Option(GRAPHS, check=_axis_labels)]
    notes: Annotated[Mapping[Any, str] | None, Option(GRAPHS, check=_notes)]
    math: Annotated[bool, Option(ANY_SUBJECT, bool, "Set $…$ in the title as mathematics.")]
    highlight: Annotated[
        Iterable[Hashable] | Mapping[str, Iterable[Hashable]] | None,
        Option(GRAPHS, check=_highlight),
    ]
    color: Annotated[
        str | Mapping[Any, object] | None,
        Option(GRAPHS, str, "Colour states by, say, distance_to_goal.", _attribute, "ATTRIBUTE"),
    ]
    thickness: Annotated[
        str | Mapping[Any, float] | None,
        Option(GRAPHS, str, "Thicken lines by, say, weight.", _attribute, "ATTRIBUTE"),
    ]
    engine: Annotated[Engine, Option(GRAPHS, Engine, "By default, matplotlib.")]
    value: Annotated[
        str | None,
        Option(Subject.SWEEP, str, "The count that the heat map shows; by default optimum."),
    ]


OPTIONS: dict[str, Option] = {
    name: get_args(annotation)[1] for name, annotation in DrawOptions.__annotations__.items()
}
OF_GRAPHVIZ = OPTIONS.keys() - {"step", "notes", "math", "axis_labels"}


def options_for(subjects: Subject) -> set[str]:
    """The names of the options that each of these subjects takes."""
    return {name for name, option in OPTIONS.items() if subjects in option.applies_to}


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each option as its check gives it, or its default. None leaves the choice to the builder."""

    view: str | None = None
    layout: str | None = None
    direction: str | None = None
    pos: Positions | None = None
    paths: "Solution | Iterable[Any] | None" = None
    labels: str | Callable[[Any], object] | None = None
    title: str | None = None
    font: str | None = None
    theme: "str | Theme | None" = None
    exercise: bool = False
    language: str | None = None
    depth: int | None = None
    search: str | None = None
    step: int | None = None
    width: float | None = None
    height: float | None = None
    caption: bool | str = True
    legend: bool = True
    edge_labels: bool | EdgeLabels | None = None
    axis_labels: tuple[str, str] | None = None
    notes: dict[Hashable, str] | None = None
    math: bool = False
    highlight: object = None
    color: str | dict[Hashable, Any] | None = None
    thickness: str | dict[Any, Any] | None = None
    engine: str = "matplotlib"
    value: str | None = None

    @property
    def given(self) -> dict[str, Any]:
        """Those that are not at their defaults."""

        def is_default(value: object, default: object) -> bool:
            return type(value) is type(default) and value == default  # `==` alone fails on arrays

        every = vars(self).items()
        return {name: v for name, v in every if not is_default(v, getattr(Options, name))}

    @property
    def has_grid(self) -> bool:
        """Whether every state has a place that is fixed beforehand, so that gaps would mislead."""
        return self.layout in ("lattice", "cube") or self.pos is not None

    @property
    def own_edge_labels(self) -> EdgeLabels | None:
        return None if isinstance(self.edge_labels, bool) else self.edge_labels

    def allow_only(self, allowed: Collection[str], what: str) -> None:
        """Refuse any other option, which `what` would have to ignore."""
        if idle := [name for name in self.given if name not in allowed]:
            raise InputError(f"{listing(idle)} cannot apply to {what}")


def read_options(keywords: Mapping[str, Any]) -> Options:
    """A user's keywords, checked one by one and against each other. None means the default."""
    given = {}
    for name, value in keywords.items():
        option = OPTIONS[one_of("option", name, sorted(OPTIONS))]
        if value is not None:
            with within(name):
                given[name] = option.read(name, value)
    options = Options(**given)
    _refuse_clashes(options)
    return options


def _refuse_clashes(options: Options) -> None:
    if options.pos is not None and options.layout:
        raise InputError("give either pos or layout, not both")
    if options.direction and (options.pos is not None or options.layout not in IN_LAYERS):
        raise InputError("direction applies only to layers and trees")
    if options.search and options.layout != "tree":
        raise InputError('search applies only to the layout "tree"')
    if options.engine == "graphviz":
        options.allow_only(OF_GRAPHVIZ, 'the engine "graphviz"')
    if options.step and (options.exercise or options.depth is not None):
        raise InputError("exercise and depth cannot apply to one step of a search")
    if options.exercise and options.layout == "lattice":
        raise InputError("exercise cannot apply to the lattice, which has no cards to write in")


def theme_of(options: Options) -> "Theme":
    """The theme that was asked for, in the font that was."""
    from statespace.drawing.paper.theme import Theme

    given = options.theme or "light"
    theme = given if isinstance(given, Theme) else Theme.named(given)
    return replace(theme, font=options.font) if options.font else theme
