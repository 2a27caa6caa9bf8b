"""The options of a drawing, by name and type. The command line lists them without any library."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Literal, TypedDict, get_args

from statespace.support.errors import InputError
from statespace.support.files import FilePath, writable
from statespace.support.text import listing

if TYPE_CHECKING:
    from statespace.drawing.paper.theme import Theme
    from statespace.space.solution import Solution

ViewName = Literal["all", "safe", "reachable", "frontier", "optimal"]
Layout = Literal["layers", "spring", "lattice", "cube", "tree"]
Direction = Literal["down", "right"]
LabelKind = Literal["cards", "letters", "tuples", "none"]
TreeSearch = Literal["bfs", "dfs"]
ThemeName = Literal["light", "dark", "print"]
Engine = Literal["matplotlib", "graphviz"]
Labels = LabelKind | Callable[[Any], object]
Positions = Mapping[Any, Iterable[float]] | Callable[[Any], Iterable[float]]

CHOICES: dict[str, tuple[str, ...]] = {
    "view": get_args(ViewName),
    "layout": get_args(Layout),
    "direction": get_args(Direction),
    "labels": get_args(LabelKind),
    "search": get_args(TreeSearch),
    "theme": get_args(ThemeName),
    "engine": get_args(Engine),
}
IMAGES = ("svg", "png", "pdf")
SUFFIXES = (*IMAGES, "gif", "dot", "gv", "mmd", "html", "graphml", "json", "csv")


class PageOptions(TypedDict, total=False):
    """The keywords that `explorer` shares with `draw`, which explains them."""

    view: ViewName | None
    layout: Layout | None
    direction: Direction | None
    pos: Positions | None
    paths: Solution | Iterable[Solution | Hashable | Iterable[Hashable]] | None
    labels: Labels | None
    title: str | None
    font: str | None
    theme: ThemeName | Theme | None
    exercise: bool
    language: FilePath | None


class DrawOptions(PageOptions, total=False):
    """The keywords of `draw`, which explains them, and of `export`, `storyboard` and `to_pydot`.

    >>> import statespace as ss
    >>> for_the_book = ss.DrawOptions(theme="print", caption=False, width=4.5)
    >>> figure = ss.draw("wolf-goat-cabbage", **for_the_book)
    """

    depth: int | None
    search: TreeSearch | None
    width: float | None
    height: float | None
    caption: bool | str
    legend: bool
    edge_labels: bool | None
    highlight: Iterable[Hashable] | Mapping[str, Iterable[Hashable]] | None
    color: str | Mapping[Any, object] | None
    thickness: str | Mapping[Any, float] | None
    engine: Engine
    value: str | None


@dataclass(frozen=True, kw_only=True)
class Options:
    """Those keywords once checked, as scene builders get them. None leaves the choice to them.

    Attributes:
        paths: a solution or a list; an iterator has been read.
    """

    view: str | None = None
    layout: str | None = None
    direction: str | None = None
    pos: Positions | None = None
    paths: Any = None
    labels: str | Callable[[Any], object] | None = None
    title: str | None = None
    font: str | None = None
    theme: str | Theme | None = None
    exercise: bool = False
    language: FilePath | None = None
    depth: int | None = None
    search: str | None = None
    width: float | None = None
    height: float | None = None
    caption: bool | str = True
    legend: bool = True
    edge_labels: bool | None = None
    highlight: Any = None
    color: str | Mapping[Any, object] | None = None
    thickness: str | Mapping[Any, float] | None = None
    engine: str = "matplotlib"
    value: str | None = None

    @property
    def given(self) -> dict[str, Any]:
        """Those that are not at their defaults."""
        values = [(option, getattr(self, option.name)) for option in fields(self)]
        return {
            option.name: value
            for option, value in values
            if not (type(value) is type(option.default) and value == option.default)
        }

    def but(self, **changes: Any) -> Options:
        return replace(self, **changes)

    @property
    def has_grid(self) -> bool:
        """Whether every state has a place that is fixed beforehand, so that gaps would mislead."""
        return self.layout in ("lattice", "cube") or self.pos is not None

    def only(self, names: Collection[str]) -> Options:
        """These options, with the rest at their defaults."""
        return Options(**{name: getattr(self, name) for name in self.given if name in names})

    def allow_only(self, allowed: Collection[str], what: str) -> None:
        """Refuse any other option, which `what` would have to ignore."""
        if idle := [name for name in self.given if name not in allowed]:
            raise InputError(f"{listing(idle)} cannot apply to {what}")


EVERY_OPTION = frozenset(option.name for option in fields(Options))
OF_ANY_FIGURE = frozenset(
    {"title", "caption", "legend", "width", "height", "theme", "font", "language"}
)
OF_ANY_GRAPH = OF_ANY_FIGURE | {"layout", "direction", "pos", "labels", "edge_labels", "engine"}
OF_EMPHASIS = frozenset({"highlight", "color", "thickness"})


def kind_of(path: FilePath) -> str:
    """The format that a path's suffix asks for. Called before slow work, to catch typos early."""
    kind = writable(path).suffix.lower().removeprefix(".")
    if kind not in SUFFIXES:
        suffixes = listing([f".{known}" for known in SUFFIXES], "or")
        raise InputError(f"cannot write {path}: the suffix must be {suffixes}")
    return kind
