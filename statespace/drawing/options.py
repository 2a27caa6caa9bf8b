"""The table of a drawing's options, from which the checks, refusals and command line follow.

`PageOptions` and `DrawOptions` are the table: editors and mypy read each keyword's type there, and
the rest of the package reads its `Option`. It imports no heavy library, as `--help` lists it.
"""

import os
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from enum import Flag, auto
from itertools import islice
from types import SimpleNamespace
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
        check: gives the value to use, or raises. Without one, it must be among the choices.
        choices: a `Literal` of the words that it takes.
        help: its line in `--help`. An option with none is not on the command line.
        typed_as: what the command line reads, if not a choice: str, int, float or bool.
        metavar: what `--help` calls the value.
    """

    applies_to: Subject
    check: Callable[[Any], Any] | None = None
    choices: Any = None
    default: object = None
    help: str = ""
    typed_as: type = str
    metavar: str | None = None


def _labels(value: Any) -> object:
    return value if callable(value) else one_of("kind of labels", value, get_args(LabelKind))


def _theme(value: Any) -> object:
    from statespace.drawing.paper.theme import Theme

    return value if isinstance(value, Theme) else one_of("theme", value, get_args(ThemeName))


def _depth(value: Any) -> int:
    return values.whole(value, 0)


def _step(value: Any) -> int:
    return values.whole(value, 1)


def _inches(value: Any) -> float:
    inches = float(values.exact(value))
    if not FEWEST_INCHES <= inches <= MOST_INCHES:
        raise InputError(f"must be {FEWEST_INCHES} to {MOST_INCHES} inches, not {quote(value)}")
    return inches


def _paths(value: Any) -> object:
    """An iterator is read now, as it may be needed twice; but not far, as it may be endless."""
    if isinstance(value, str) or not (isinstance(value, Iterable) or hasattr(value, "crossings")):
        raise InputError(f"expected a solution or a list of solutions, not {quote(value)}")
    return list(islice(value, MOST_TRAILS + 1)) if isinstance(value, Iterator) else value


def _caption(value: Any) -> object:
    return values.text(value) if isinstance(value, str) else values.flag(value)


def _file_or_name(value: Any) -> str:
    return values.text(os.fspath(value) if isinstance(value, os.PathLike) else value)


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
    if isinstance(value, Mapping) or callable(value):
        return value
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise InputError(f"expected a dict by edge or a function of two nodes, not {quote(value)}")
    return values.flag(value)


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
        ViewName | None,
        Option(VIEWS, choices=ViewName, help="The states to show; by default, what reads well."),
    ]
    layout: Annotated[
        LayoutName | None,
        Option(GRAPHS, choices=LayoutName, help="By default, layers."),
    ]
    direction: Annotated[
        Direction | None,
        Option(
            GRAPHS,
            choices=Direction,
            help="Of layers and trees; by default, whichever fits better.",
        ),
    ]
    pos: Annotated[
        Positions | None,
        Option(GRAPHS, _positions),
    ]
    paths: Annotated[
        "Solution | Iterable[Solution | Hashable | Iterable[Hashable]] | None",
        Option(UNMARKED, _paths),
    ]
    labels: Annotated[
        LabelKind | Callable[[Any], object] | None,
        Option(GRAPHS | Subject.SOLUTION, _labels, choices=LabelKind, help="By default, cards."),
    ]
    title: Annotated[
        str | None,
        Option(ANY_SUBJECT, values.text, help="Instead of the puzzle's name."),
    ]
    font: Annotated[
        str | None,
        Option(ANY_SUBJECT, _file_or_name, help="A font family or file."),
    ]
    theme: Annotated[
        "ThemeName | Theme | None",
        Option(ANY_SUBJECT, _theme, choices=ThemeName, help="By default, light."),
    ]
    exercise: Annotated[
        bool,
        Option(
            UNMARKED | Subject.SEARCH,
            values.flag,
            default=False,
            help="Blanks to fill in, and no answers.",
            typed_as=bool,
        ),
    ]
    language: Annotated[
        FilePath | None,
        Option(ANY_SUBJECT, _file_or_name),  # the command line gives its own to the puzzle
    ]


class DrawOptions(PageOptions, total=False):
    """The keywords of `draw`, which explains them, and of `export`, `storyboard` and `to_pydot`.

    >>> import statespace as ss
    >>> for_the_book = ss.DrawOptions(theme="print", caption=False, width=4.5)
    >>> figure = ss.draw("wolf-goat-cabbage", **for_the_book)
    """

    depth: Annotated[
        int | None,
        Option(VIEWS, _depth, help="Only this many crossings from the start.", typed_as=int),
    ]
    search: Annotated[
        TreeSearch | None,
        Option(Subject.SPACE, choices=TreeSearch, help="For the tree; by default bfs."),
    ]
    step: Annotated[
        int | None,
        Option(Subject.SEARCH, _step, help="Draw the search after this visit.", typed_as=int),
    ]
    width: Annotated[
        float | None,
        Option(ANY_SUBJECT, _inches, help="The most inches across.", typed_as=float),
    ]
    height: Annotated[
        float | None,
        Option(ANY_SUBJECT, _inches, help="The most inches down.", typed_as=float),
    ]
    caption: Annotated[
        bool | str,
        Option(
            ANY_SUBJECT,
            _caption,
            default=True,
            help="Whether a figure has its title and caption.",
            typed_as=bool,
        ),
    ]
    legend: Annotated[
        bool,
        Option(
            ANY_SUBJECT,
            values.flag,
            default=True,
            help="Whether a figure has its legend.",
            typed_as=bool,
        ),
    ]
    edge_labels: Annotated[
        bool | EdgeLabels | None,
        Option(GRAPHS, _edge_labels, help="Whether lines say who crosses.", typed_as=bool),
    ]
    axis_labels: Annotated[
        tuple[str, str] | None,
        Option(GRAPHS, _axis_labels),
    ]
    notes: Annotated[
        Mapping[Any, str] | None,
        Option(GRAPHS, _notes),
    ]
    math: Annotated[
        bool,
        Option(
            ANY_SUBJECT,
            values.flag,
            default=False,
            help="Set $…$ in the title as mathematics.",
            typed_as=bool,
        ),
    ]
    highlight: Annotated[
        Iterable[Hashable] | Mapping[str, Iterable[Hashable]] | None,
        Option(GRAPHS, _highlight),
    ]
    color: Annotated[
        str | Mapping[Any, object] | None,
        Option(
            GRAPHS, _attribute, help="Colour states by, say, distance_to_goal.", metavar="ATTRIBUTE"
        ),
    ]
    thickness: Annotated[
        str | Mapping[Any, float] | None,
        Option(GRAPHS, _attribute, help="Thicken lines by, say, weight.", metavar="ATTRIBUTE"),
    ]
    engine: Annotated[
        Engine,
        Option(GRAPHS, choices=Engine, default="matplotlib", help="By default, matplotlib."),
    ]
    value: Annotated[
        str | None,
        Option(
            Subject.SWEEP,
            values.text,
            help="The count that the heat map shows; by default optimum.",
        ),
    ]


OPTIONS: dict[str, Option] = {
    name: get_args(annotation)[1] for name, annotation in DrawOptions.__annotations__.items()
}


def options_for(subjects: Subject) -> set[str]:
    """The names of the options that each of these subjects takes."""
    return {name for name, option in OPTIONS.items() if subjects in option.applies_to}


class Options(SimpleNamespace):
    """A checked value for each option, as an attribute. None leaves the choice to the builder."""

    def __init__(self, **given: Any) -> None:
        super().__init__(**{name: option.default for name, option in OPTIONS.items()} | given)

    @property
    def given(self) -> dict[str, Any]:
        """Those that are not at their defaults."""

        def is_default(value: object, default: object) -> bool:
            return type(value) is type(default) and value == default  # `==` alone fails on arrays

        every = vars(self).items()
        return {name: v for name, v in every if not is_default(v, OPTIONS[name].default)}

    @property
    def has_grid(self) -> bool:
        """Whether every state has a place that is fixed beforehand, so that gaps would mislead."""
        return self.layout in ("lattice", "cube") or self.pos is not None

    @property
    def has_own_edge_labels(self) -> bool:
        return not isinstance(self.edge_labels, bool | None)

    def but(self, **changes: Any) -> "Options":
        return Options(**vars(self) | changes)

    def only(self, names: Collection[str]) -> "Options":
        """These options, with the rest at their defaults."""
        return Options(**{name: getattr(self, name) for name in names})

    def allow_only(self, allowed: Collection[str], what: str) -> None:
        """Refuse any other option, which `what` would have to ignore."""
        if idle := [name for name in self.given if name not in allowed]:
            raise InputError(f"{listing(idle)} cannot apply to {what}")


def read_options(keywords: Mapping[str, Any]) -> Options:
    """A user's keywords, checked one by one and against each other. None means the default."""
    given = {}
    for name, value in keywords.items():
        option = OPTIONS[one_of("option", name, sorted(OPTIONS))]
        if value is None:
            continue
        with within(name):
            choices = get_args(option.choices)
            given[name] = option.check(value) if option.check else one_of(name, value, choices)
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
        options.allow_only(
            OPTIONS.keys() - {"step", "notes", "math", "axis_labels"}, 'the engine "graphviz"'
        )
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
