"""Any other puzzle: as plain functions over hashable states, or as a NetworkX graph."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from statespace.language import ENGLISH, Language, load_language
from statespace.language.report import Report, Table
from statespace.puzzles import values
from statespace.puzzles.game import Crossing, Refusal, Way
from statespace.puzzles.phrases import Phrase, phrase
from statespace.puzzles.values import checked, settle
from statespace.support.errors import InputError, within
from statespace.support.files import FilePath
from statespace.support.text import printable, quote

if TYPE_CHECKING:
    import networkx as nx

MOST_KEPT = 10_000  # different moves to keep for use again
Moves = Iterable[tuple[Any, ...]] | Mapping[str, Hashable]


def spell(state: object, write: Callable[[object], str] = str) -> str:
    """A state as Python prints it, but with sets in an order that is the same on every run."""
    if isinstance(state, frozenset):
        return f"{{{', '.join(sorted(spell(item, repr) for item in state))}}}"
    if type(state) is tuple and "frozenset(" in repr(state):
        return f"({', '.join(spell(item, repr) for item in state)})"
    return write(state)


def _heuristics(value: object) -> dict[str, Any]:
    named = values.table(value)
    for name, heuristic in named.items():
        if not (isinstance(name, str) and (callable(heuristic) or isinstance(heuristic, Mapping))):
            raise InputError(
                f"each is a name with a function or a dict, not {quote(name)}: {quote(heuristic)}"
            )
    return named


def _function(value: object) -> object:
    if not callable(value):
        raise InputError(f"expected a function of a state, not {quote(value)}")
    return value


_FUNCTION = checked(_function)


@dataclass(frozen=True)
class Problem(Report):
    """A search problem of your own. It is a `Game`, and prints as its task.

    Attributes:
        start: any hashable value but None, as every state is.
        moves: gives `(label, next_state)` or `(label, next_state, cost)` for each move from a
            state, or a dict from labels to next states. Moves go one way, and cost 1 by default.
        is_goal: gives something true for a goal.
        unsafe: gives a reason, or just something true, for a state that has no way out.
        name: its title.
        description: the task in words, with its goal.
        label: gives a state's text in tables and figures.
        language: "en", "zh" or the path of a language file.
        figure: the drawing options to use by default, such as `layout`, or `pos` as a function of
            a state with its `axis_labels`.
        picture: gives a state as SVG text, which cards, storyboards, GIFs and the page then show.
        heuristics: estimates of the cost to the goal, by name, for `search` to choose from.
        blocked: gives a dict from labels to reasons why those moves would not be open in a state.
            `check` and the page say them of any move that `moves` does not offer there.
        wordings: given a state and the label of a move from it, gives other texts by which an
            answer may name that move. `check` reads them, and holds an answer to what they say.

    Raises:
        InputError: a value is of the wrong kind.

    >>> import statespace as ss
    >>> doubling = Problem(
    ...     start=1,
    ...     moves=lambda n: [("add one", n + 1), ("double", 2 * n)],
    ...     is_goal=lambda n: n == 10,
    ...     unsafe=lambda n: n > 10 and "past ten",
    ... )
    >>> ss.explore(doubling).shortest_path().states
    (1, 2, 4, 5, 10)
    """

    start: Hashable
    moves: Callable[[Any], Moves] = field(metadata=_FUNCTION)
    is_goal: Callable[[Any], object] = field(metadata=_FUNCTION)
    unsafe: Callable[[Any], object] | None = field(default=None, metadata=_FUNCTION)
    _: KW_ONLY
    name: str = field(default="Search problem", metadata=checked(values.title))
    description: str | None = field(default=None, metadata=checked(values.text))
    label: Callable[[Any], object] = field(default=spell, metadata=_FUNCTION)
    language: FilePath = field(default="en", metadata=checked(values.name_or_path))
    figure: Mapping[str, Any] = field(
        default_factory=dict, hash=False, metadata=checked(values.table)
    )
    picture: Callable[[Any], str] | None = field(default=None, metadata=_FUNCTION)
    heuristics: Mapping[str, Any] = field(
        default_factory=dict, hash=False, metadata=checked(_heuristics)
    )
    blocked: Callable[[Any], Mapping[str, object]] | None = field(default=None, metadata=_FUNCTION)
    wordings: Callable[[Any, str], Iterable[str]] | None = field(default=None, metadata=_FUNCTION)
    # A catalogue problem's name, story, moves and so on, so that they can be translated.
    _phrases: tuple[Phrase, ...] = field(default=(), repr=False, compare=False)
    _core: ProblemCore = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        settle(self)
        object.__setattr__(self, "_core", ProblemCore(self))

    def ways_on(self, state: Hashable, /) -> Iterator[Way]:
        """Each move that changes something, with the state that it leads to.

        Raises:
            InputError: `moves` gave something that is not a move.

        >>> import statespace as ss
        >>> [(move.label, state) for move, state in ss.load("hanoi").ways_on("AAA")]
        [('A to B', 'BAA'), ('A to C', 'CAA')]
        """
        return self._core.ways_on(state)

    def attempt(self, state: Hashable, label: str, /) -> Way | Refusal:
        """The move with exactly this label and the state after it, or why there is none.

        Raises:
            InputError: several different moves have the label.

        >>> import statespace as ss
        >>> ss.load("jugs").attempt((0, 0), "fill A")[1]
        (4, 0)
        >>> ss.load("jugs").attempt((0, 0), "empty A").message
        'jug A is empty'
        """
        core, ways = self._core, list(self.ways_on(state))
        meant = {way for way in ways if label in (way[0].label, way[0].name)}
        if len(meant) > 1:
            raise InputError(f"several moves are labelled {quote(label)}")
        if meant:
            return meant.pop()
        if why := core.blocked(state).get(core.move_label(label, core.words)):
            return Refusal("no_such_move", why)
        legal = core.words.listing([quote(crossing.label) for crossing, _ in ways], "or", most=8)
        key = "refusal.no_such_move" if ways else "refusal.no_moves"
        return Refusal("no_such_move", core.words(key, moves=legal))

    def reason(self, state: Hashable, /) -> str | None:
        """Why a state is unsafe; None if it is safe.

        >>> import statespace as ss
        >>> climb = ss.Problem(0, lambda n: {"up": n + 1}, bool, lambda n: n > 9 and "too high")
        >>> climb.reason(9), climb.reason(10)
        (None, 'too high')
        """
        if not (reason := self.unsafe and self.unsafe(state)):
            return None
        return printable(reason) if isinstance(reason, str) else self._core.words("rule.forbidden")

    def text(self, state: Hashable, /) -> str:
        """A state in words.

        >>> import statespace as ss
        >>> ss.load("jugs").text((4, 0))
        '(4, 0)'
        """
        return printable(str(self.label(state)))

    def task(self) -> list[str]:
        """Its description, where it starts, and the aim.

        >>> import statespace as ss
        >>> ss.load("jugs").task()[1]
        'The start is (0, 0).'
        """
        start = self._core.words("task.problem_start", state=self.text(self.start))
        facts = [start, self._core.words("task.problem_aim")]
        return [self.description, *facts] if self.description else facts

    def _report(self) -> list[str | Table]:
        return [self.name, "\n".join(self.task())]


class ProblemCore:
    """The machinery behind a `Problem`, which is its `_core`. It is a `Core`."""

    kind: ClassVar[str] = "problem"

    def __init__(self, problem: Problem) -> None:
        self.game, self.title, self.words = problem, problem.name, load_language(problem.language)
        self._phrases: dict[str, Phrase] = {text: text for text in problem._phrases}
        # Those made so far, by a move's label, or by its label and its cost as text.
        self._crossings: dict[str | tuple[str, str], Crossing] = {}

    def ways_on(self, state: Hashable, wasted: Callable[[], None] | None = None) -> Iterator[Way]:
        """The problem's `ways_on`. It calls `wasted` for each move that changes nothing."""
        moves = self.game.moves(state) or ()
        if hasattr(moves, "items"):
            moves = moves.items()
        known = self._crossings
        for move in moves if hasattr(moves, "__iter__") else [moves]:
            if not (isinstance(move, tuple) and 2 <= len(move) <= 3 and isinstance(move[0], str)):
                raise InputError(
                    f"moves({quote(state)}) gave {quote(move)}; each move must be "
                    "(label, next_state) or (label, next_state, cost), with a text label"
                )
            if move[1] != state:  # a cost goes by its text, so that 0.1 is exactly a tenth
                key = move[0] if len(move) == 2 else (move[0], str(move[2]))
                yield known.get(key) or self._new_crossing(key), move[1]
            elif wasted:
                wasted()

    def blocked(self, state: Hashable) -> dict[str, str]:
        """The moves that the problem's `blocked` lists, in order: why each is not open, or ""."""
        if not self.game.blocked:
            return {}
        said = {}
        with within(f"blocked({quote(state)})"):
            for name, why in values.table(self.game.blocked(state)).items():
                label = self.move_label(values.text(name), self.words)
                said[label] = self.move_label(values.text(why or ""), self.words)
        return said | {move.label: "" for move, _ in self.ways_on(state) if move.label in said}

    def why_unsafe(self, state: Hashable, /) -> str:
        """Why an unsafe state is so."""
        return self.game.reason(state) or ""

    def relabel(self, crossing: Crossing, /) -> Crossing:
        """A move of this problem in another language, with its label in this one's."""
        name = crossing.name or crossing.label
        label = self.move_label(name, self.words)
        return replace(crossing, label=label, name=None if label == name else name)

    def move_label(self, name: str, words: Language) -> str:
        """A move's name, or why it is not open, in some language. A user's own stays as it is."""
        is_translated = words is not ENGLISH and name in self._phrases
        return self._phrases[name].in_language(words) if is_translated else name

    def _new_crossing(self, key: str | tuple[str, str]) -> Crossing:
        """Makes the crossing for a move, and keeps it while there is room."""
        name, cost = (key, 1) if isinstance(key, str) else key
        with within("a move's cost"):
            crossing = self.relabel(Crossing(printable(name), values.positive(cost)))
        if len(self._crossings) < MOST_KEPT:
            self._crossings[key] = crossing
        return crossing


class MapProblem(Problem):
    """One whose states are places. A search of it is drawn on its map, unless asked otherwise."""


def from_graph(graph: nx.Graph, /, start: Hashable, goal: Hashable) -> Problem:
    """The problem of finding a way through a graph, as that graph is now.

    Args:
        graph: any NetworkX graph. An edge's `weight` is its cost, by default 1. A `label` names a
            node or an edge, and a node's `pos` places it in figures.
        start: the node where the way starts.
        goal: the node where it must end.

    Returns:
        A `Problem` whose states are the nodes. A move with no label is named after where it leads.

    Raises:
        InputError: it is no graph, a node is not in it, or a weight is not a positive number.

    >>> import networkx as nx
    >>> import statespace as ss
    >>> roads = nx.Graph()
    >>> roads.add_weighted_edges_from([("A", "B", 2), ("B", "C", 3), ("A", "C", 6)])
    >>> ss.search(from_graph(roads, "A", "C"), "ucs").solution.states
    ('A', 'B', 'C')
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise InputError(f"expected a NetworkX graph, not {quote(graph)}")
    for role, node in ("start", start), ("goal", goal):
        if node not in graph:
            raise InputError(f"{role}: {quote(node)} is not a node of this graph")

    texts = {node: spell(data.get("label", node)) for node, data in graph.nodes(data=True)}
    moves: dict[Hashable, list[tuple[str, Hashable, values.Exact]]] = {node: [] for node in graph}
    for node, neighbours in graph.adjacency():
        for other, found in neighbours.items():
            for data in found.values() if graph.is_multigraph() else [found]:
                cost = _cost(node, other, data.get("weight", 1))
                moves[node].append((str(data.get("label", texts[other])), other, cost))

    positions = nx.get_node_attributes(graph, "pos")
    name, aim = phrase("route.name"), phrase("route.aim", goal=printable(texts[goal]))
    return (MapProblem if positions else Problem)(
        start,
        moves.__getitem__,
        partial(operator.eq, goal),
        name=printable(str(graph.name)) or name,
        description=aim,
        label=texts.__getitem__,
        figure={"pos": positions} if positions else {},
        _phrases=(name, aim),
    )


def _cost(node: Hashable, other: Hashable, weight: object) -> values.Exact:
    if type(weight) is int and 0 < weight <= values.MAX_NUMBER:  # the usual case needs no more time
        return weight
    with within(f"the weight of the edge from {quote(node)} to {quote(other)}"):
        return values.positive(weight)
