"""What a figure shows, as frozen, plain data. It holds no space, no puzzle and no geometry.

Matplotlib, Graphviz, Mermaid and the explorer page all start from a scene, so they agree. The
nouns come first, and `Scene` puts them together. In all of them a state is its position in
`States.roles`, and a link its position in `Links.tails`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from statespace.drawing.pictures.picture import Picture
from statespace.drawing.scenes.cast import Cast, Move
from statespace.language import Language
from statespace.support.arrays import Array

MOST_CARDS = 150
MOST_CARD_LINKS = 2_500  # as many as a hundred states on two banks can have
MOST_DOTS = 20_000
MOST_EDGES = 2_000_000
MOST_CLASSES = 8  # of highlights and of kinds of colour: as many as a theme can tell apart


class Role(IntEnum):
    """What a state is in a figure. Those from `REPEATED` to `WAITING` are for searches."""

    SAFE = 0
    UNSAFE = 1
    UNREACHABLE = 2
    REPEATED = 3
    DEAD_END = 4
    WAITING = 5
    LEFT_OUT = 6  # it keeps its number, but is not drawn


class Band(IntEnum):
    """The part of a layered figure that a state lies in."""

    REACHED = 0
    FATAL = 1  # unsafe, and one step from a reached state
    APART = 2  # nothing leads here from the start


@dataclass(frozen=True)
class States:
    """What each state is, and where it belongs.

    Attributes:
        roles, ranks, bands: each state's `Role`, its layer from 0, and its `Band`.
        start: the start; -1 if a user's graph has none.
        goals: whether each state is one.
        counted: whether the layers count the steps from the start, and so have numbers.
    """

    roles: Array
    ranks: Array
    bands: Array
    start: int
    goals: Array
    counted: bool = True


@dataclass(frozen=True)
class Links:
    """One line for each pair of joined states.

    Attributes:
        tails, heads: the states at its ends.
        forth: the move from tail to head, as a position in `moves`.
        back: the move from head to tail; -1 if the line goes one way only, and so has an arrow.
        moves: each different move, once.
        onward_only: whether the ways back are left out, so that an arrow does not mean one-way.
        optimal: whether each lies on an optimal solution, if those lines are to stand out.
    """

    tails: Array
    heads: Array
    forth: Array
    back: Array
    moves: tuple[Move, ...] = ()
    onward_only: bool = False
    optimal: Array | None = None

    def __len__(self) -> int:
        return len(self.tails)

    def ends(self, link: int) -> tuple[int, int]:
        return int(self.tails[link]), int(self.heads[link])

    def pick(self, chosen: Array) -> Self:
        arrays = {name: a for name, a in vars(self).items() if isinstance(a, np.ndarray)}
        picked: dict[str, Any] = {name: array[chosen] for name, array in arrays.items()}
        return replace(self, **picked)

    def pairs(self) -> list[tuple[int, int]]:
        return list(zip(self.tails.tolist(), self.heads.tolist()))


@dataclass(frozen=True)
class Trail:
    """A marked solution: its words in the legend, if any, and its states; -1 for any not shown."""

    name: str
    states: tuple[int, ...]

    @property
    def steps(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in pairwise(self.states) if min(a, b) >= 0]


@dataclass(frozen=True)
class Writing:
    """What is written of the states.

    Attributes:
        texts: each state's label or, in the style "text", its tuple or the user's text.
        notes: a word or two beside a card, such as "start" or the number of a visit.
        details: small lines within a card: a class's size, what is remembered, or g, h and f.
        memories: those of the details that say what is remembered, each once.
        key: sentences for the legend, such as what a tuple counts. In the styles "text" and
            "none", lines show their moves' texts too, and this explains them.
    """

    texts: tuple[str, ...]
    notes: Mapping[int, str] = field(default_factory=dict)
    details: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    memories: tuple[str, ...] = ()
    key: str = ""


@dataclass(frozen=True)
class Dangers:
    """Why the unsafe states are.

    Attributes:
        rules: each reason, once.
        broken: for each unsafe state, the rule that is broken on each bank, as a position in
            `rules`, or None: `(0, None)`. A state that has no banks has one entry.
    """

    rules: tuple[str, ...] = ()
    broken: Mapping[int, tuple[int | None, ...]] = field(default_factory=dict)

    def first_broken(self, state: int, bank: int | None = None) -> int | None:
        """The first rule that a state breaks, on one bank or else anywhere."""
        rules = enumerate(self.broken.get(state, ()))
        return next((rule for at, rule in rules if rule is not None and bank in (at, None)), None)


@dataclass(frozen=True)
class Whereabouts:
    """Where the cast stands in each state. Both arrays are empty in a scene with no cast.

    Attributes:
        heads: `[actor, bank, state]`.
        moorings: `[boat, state]`; -1 in a node that a user has added to a river's graph.
    """

    heads: Array = field(default_factory=lambda: np.zeros((0, 0, 0), int))
    moorings: Array = field(default_factory=lambda: np.zeros((0, 0), int))


@dataclass(frozen=True)
class Group:
    """Some states, and their words in the legend."""

    name: str
    states: frozenset[int]


@dataclass(frozen=True)
class Scale:
    """A number for each state, link or cell of a heat map, to be shown as a colour or a thickness.

    Attributes:
        fractions: each value's place from the least (0) to the most (1); NaN for no value.
        least, most: those two values, as text.
    """

    name: str
    fractions: Array
    least: str
    most: str


@dataclass(frozen=True)
class Emphasis:
    """What a user has worked out, and wants to have seen.

    Attributes:
        highlights: states to ring.
        colours: how to fill the states: by a scale, with a colour bar, or by groups.
        thickness: of the links.
        callouts: the notes that the user has written on states.
    """

    highlights: tuple[Group, ...] = ()
    colours: Scale | tuple[Group, ...] = ()
    thickness: Scale | None = None
    callouts: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cells:
    """The regions of a lattice. A cell is a row of two head-counts, those of the first bank.

    Attributes:
        safe: the cells that hold a safe state, whether or not the figure shows it.
        reached: if the puzzle has no solution, those that can be reached; else None.
    """

    safe: Array
    reached: Array | None


@dataclass(frozen=True)
class Arrangement:
    """How the states are to be placed.

    Attributes:
        layout: "layers", "tree", "spring", "lattice", "cube", or "pos" for `positions`.
        direction: "down" or "right"; None for whichever fits better.
        positions: `[state, xy]`, the user's own, in any unit and with y running up.
        axes: the titles of the x and y axes, if `positions` are to have any.
        cells: for the lattice of a whole space.
    """

    layout: str = "layers"
    direction: str | None = None
    positions: Array | None = None
    axes: tuple[str, str] | None = None
    cells: Cells | None = None


@dataclass(frozen=True)
class Style:
    """How much the cards and lines say. A layout that is short of room takes a plainer style.

    Attributes:
        labels: "cards" (pictures where there are any), "letters", "text" or "none".
        edge_labels: whether lines say their moves.
        trails_only: whether a marked link's label leaves out a move that no trail makes.
        costs_only: whether a label is a move's cost alone.
        exercise: whether every card but the start's is left blank.
        asked: which of the options "labels" and "edge_labels" the user gave. Those go last.
    """

    labels: str = "cards"
    edge_labels: bool = True
    trails_only: bool = False
    costs_only: bool = False
    exercise: bool = False
    asked: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True, eq=False)
class Titled:
    """What every kind of scene has. An empty title or caption is left out.

    Attributes:
        words: the language, for what only a layout knows to say, such as its legend.
        legend: whether to draw one.
        left_out: a sentence on what the figure does not show, for the line under the legend.
        name_line: whether it is to be handed out, and has a line for a name.
    """

    title: str
    caption: str
    words: Language
    legend: bool = True
    left_out: str = ""
    name_line: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Scene(Titled):
    """A graph to draw.

    Attributes:
        kind: "river" or "problem", which picks between "crossing" and "move" in the words.
        cast: of a river puzzle. Without one, cards show their texts.
        picture_of: gives a node's picture, where a `Problem` has them. None is made until needed.
        nodes: each state as the user knows it. It is only ever a key, for what names states.
        without_unsafe: what `left_out` says once the unsafe states have gone; empty if they stay.
        may_thin: whether lines may be left out, as the user has not said which to show.
    """

    kind: str
    states: States
    links: Links
    writing: Writing
    trails: tuple[Trail, ...] = ()
    dangers: Dangers = field(default_factory=Dangers)
    cast: Cast | None = None
    picture_of: Callable[[Hashable], Picture] | None = None
    whereabouts: Whereabouts = field(default_factory=Whereabouts)
    emphasis: Emphasis = field(default_factory=Emphasis)
    arrangement: Arrangement = field(default_factory=Arrangement)
    style: Style = field(default_factory=Style)
    nodes: Sequence[Hashable] = ()
    without_unsafe: str = ""
    may_thin: bool = False

    def __len__(self) -> int:
        return len(self.states.roles)

    def with_writing(self, **changes: Any) -> Self:
        return replace(self, writing=replace(self.writing, **changes))

    def with_emphasis(self, **changes: Any) -> Self:
        return replace(self, emphasis=replace(self.emphasis, **changes))

    def with_arrangement(self, **changes: Any) -> Self:
        return replace(self, arrangement=replace(self.arrangement, **changes))

    def with_style(self, **changes: Any) -> Self:
        return replace(self, style=replace(self.style, **changes))

    def leave_out_unsafe(self) -> Self | None:
        """None if it has none that may go, or if the user has pointed at one."""
        unsafe = self.states.roles == Role.UNSAFE
        ringed = [state for group in self.emphasis.highlights for state in group.states]
        if (
            not (self.without_unsafe and unsafe.any())
            or unsafe[[*ringed, *self.emphasis.callouts]].any()
        ):
            return None
        states = replace(self.states, roles=np.where(unsafe, Role.LEFT_OUT, self.states.roles))
        safe = replace(self, states=states, dangers=Dangers(), left_out=self.without_unsafe)
        return safe.with_links(~unsafe[self.links.heads])

    def with_links(self, kept: Array) -> Self:
        scale = self.emphasis.thickness
        thickness = scale and replace(scale, fractions=scale.fractions[kept])
        return replace(self, links=self.links.pick(kept)).with_emphasis(thickness=thickness)

    @cached_property
    def shown(self) -> list[int]:
        """The states that are not left out."""
        return np.flatnonzero(self.states.roles != Role.LEFT_OUT).tolist()

    @property
    def is_tree(self) -> bool:
        return self.arrangement.layout == "tree"

    @property
    def fits_cards(self) -> bool:
        return len(self) <= MOST_CARDS and len(self.links) <= MOST_CARD_LINKS

    @property
    def timed(self) -> bool:
        return any(move.cost for move in self.links.moves)

    @cached_property
    def marked(self) -> frozenset[int]:
        """The states on any trail."""
        return frozenset(state for trail in self.trails for state in trail.states if state >= 0)

    @property
    def marked_links(self) -> list[int]:
        """Those that any trail takes."""
        return sorted(self._takers)

    @property
    def labelled_links(self) -> list[int]:
        """Those that have something to say, unless the style leaves labels out."""
        return list(
            filter(self.link_label, range(len(self.links) if self.style.edge_labels else 0))
        )

    def has_banks(self, state: int) -> bool:
        """False also for a node that a user has added to a river's graph, which shows its text."""
        return self.cast is not None and bool(self.whereabouts.moorings[0, state] >= 0)

    def picture(self, state: int) -> Picture:
        assert self.picture_of
        return self.picture_of(self.nodes[state])

    def is_blank(self, state: int) -> bool:
        return self.style.exercise and state != self.states.start

    def takers(self, link: int) -> list[tuple[int, bool]]:
        """The trails that take a link, and whether each goes from its tail to its head."""
        return self._takers.get(link, [])

    def is_marked(self, link: int) -> bool:
        return link in self._takers

    def link_moves(self, link: int) -> list[Move]:
        """What labels a link: one move and, if that reads differently, the move the other way.

        The first is the one that the first trail on it makes, or else the one from tail to head.
        """
        links = self.links
        ways = [onward for _, onward in self.takers(link)]
        if not (ways and self.style.trails_only):
            ways += [True, False]
        numbers = [links.forth[link] if onward else links.back[link] for onward in ways]
        made = [links.moves[number] for number in numbers if number >= 0]
        if self.style.costs_only:
            made = [Move(f"({move.cost})") for move in made]
        unlike = [move for move in made if move.label != made[0].label]
        return made[:1] + unlike[:1]

    def link_label(self, link: int) -> str:
        """Those moves as text: "MC", or "fill / empty"."""
        return " / ".join(move.label for move in self.link_moves(link))

    @cached_property
    def _takers(self) -> dict[int, list[tuple[int, bool]]]:
        # Only the links between two marked states are looked at, which are few.
        between = np.isin([self.links.tails, self.links.heads], list(self.marked)).all(axis=0)
        links = {self.links.ends(link): link for link in np.flatnonzero(between).tolist()}
        takers: dict[int, list[tuple[int, bool]]] = {}
        for number, trail in enumerate(self.trails):
            for step in dict.fromkeys(trail.steps):
                if (link := links.get(step, links.get(step[::-1]))) is not None:
                    takers.setdefault(link, []).append((number, step in links))
        return takers
