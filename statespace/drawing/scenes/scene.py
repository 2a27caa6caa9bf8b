"""What a figure shows, as frozen, plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

import numpy as np

from statespace.drawing.scenes.cast import Cast, Move
from statespace.language import Language
from statespace.support.arrays import Array


@dataclass(frozen=True)
class Cells:
    """A cell is a row of two head-counts: how many of each group are on the first bank.

    Attributes:
        safe: the cells that hold a safe state, whether or not the figure shows it.
        reached: if the puzzle has no solution, those that can be reached; else None.
    """

    safe: Array
    reached: Array | None


MOST_CARDS = 150
MOST_CARD_LINKS = 1_500
MOST_DOTS = 20_000
MOST_EDGES = 2_000_000
MOST_TRAILS = 8  # as many as a theme can tell apart
MOST_CLASSES = 8  # likewise, of highlights and of kinds of colour


class Role(IntEnum):
    """What a state is in a figure. The last three occur only in the figures of searches."""

    SAFE = 0
    UNSAFE = 1
    UNREACHABLE = 2
    REPEATED = 3
    DEAD_END = 4
    WAITING = 5


class Band(IntEnum):
    """The part of a layered figure that a state lies in."""

    REACHED = 0
    FATAL = 1  # unsafe, and one step from a reached state
    APART = 2  # nothing leads here from the start


@dataclass(frozen=True)
class Links:
    """One line for each pair of joined states.

    Attributes:
        tails, heads: the states at its ends.
        forth: the move from tail to head, as a position in `Scene.moves`.
        back: the move from head to tail; -1 if the line goes one way only, and so has an arrow.
    """

    tails: Array
    heads: Array
    forth: Array
    back: Array

    def __len__(self) -> int:
        return len(self.tails)

    def ends(self, link: int) -> tuple[int, int]:
        return int(self.tails[link]), int(self.heads[link])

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
class Group:
    """Some states, and their words in the legend."""

    name: str
    states: frozenset[int]


@dataclass(frozen=True)
class Scale:
    """A number for each state or link, to be shown as a colour or a thickness.

    Attributes:
        fractions: each value's place from the least (0) to the most (1); NaN for no value.
        least, most: those two values, as text.
    """

    name: str
    fractions: Array
    least: str
    most: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Titled:
    """What every kind of scene has. An empty title or caption is left out.

    Attributes:
        words: the language, for what only a layout knows to say, such as its legend.
        legend: whether to draw one.
    """

    title: str
    caption: str
    words: Language
    legend: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Scene(Titled):
    """A graph to draw. A state is its position in `roles`, and a link its position in `links`.

    Attributes:
        kind: "river" or "problem", which picks between "crossing" and "move" in the words.
        roles, ranks, bands: each state's `Role`, its layer from 0, and its `Band`.
        texts: each state as text: its label, or the tuple or the user's text if `labels` is "text".
        start: the start; -1 if a user's graph has none.
        goals: whether each state is one.
        onward_only: whether the ways back are left out, so that an arrow does not mean one-way.
        notes: a word or two beside a card, such as "start" or the number of a visit.
        details: small lines within a card: a class's size, what is remembered, or g, h and f.
        cast, heads, moorings: of a river puzzle; `heads[actor, bank, state]` and
            `moorings[boat, state]`. Without a cast, cards show `texts`.
        rules: the reasons that make some of these states unsafe.
        broken: for each unsafe state, the rule that is broken on each bank, as a position in
            `rules`, or None. A state that has no banks has one entry.
        highlights: states to ring.
        colours: how to fill the states: by a scale, with a colour bar, or by groups.
        thickness: of the links.
        layout: "layers", "tree", "spring", "lattice", "cube", or "pos" for `positions`.
        cells: for the lattice of a whole space, which of its cells are safe and reached.
        positions: `[state, xy]`, the user's own, in any unit and with y running up.
        direction: "down" or "right"; None for whichever fits better.
        labels: "cards" (pictures where there are any), "letters", "text" or "none".
        key: sentences for the legend, such as what a tuple counts. With "text" or "none" labels,
            lines show their moves' texts too, and this explains them.
        trails_only: whether a marked link's label leaves out a move that no trail makes.
        exercise: whether every card but the start's is left blank.
    """

    kind: str
    roles: Array
    ranks: Array
    bands: Array
    texts: tuple[str, ...]
    start: int
    goals: Array
    links: Links
    moves: tuple[Move, ...]
    onward_only: bool = False
    trails: tuple[Trail, ...] = ()
    notes: Mapping[int, str] = field(default_factory=dict)
    details: Mapping[int, tuple[str, ...]] = field(default_factory=dict)

    cast: Cast | None = None
    heads: Array = field(default_factory=lambda: np.zeros((0, 0, 0), int))
    moorings: Array = field(default_factory=lambda: np.zeros((0, 0), int))
    rules: tuple[str, ...] = ()
    broken: Mapping[int, tuple[int | None, ...]] = field(default_factory=dict)

    highlights: tuple[Group, ...] = ()
    colours: Scale | tuple[Group, ...] = ()
    thickness: Scale | None = None

    layout: str = "layers"
    cells: Cells | None = None
    positions: Array | None = None
    direction: str | None = None
    labels: str = "cards"
    key: str = ""
    edge_labels: bool = True
    trails_only: bool = False
    exercise: bool = False

    def __len__(self) -> int:
        return len(self.roles)

    @property
    def is_tree(self) -> bool:
        return self.layout == "tree"

    @property
    def fits_cards(self) -> bool:
        return len(self) <= MOST_CARDS and len(self.links) <= MOST_CARD_LINKS

    @property
    def timed(self) -> bool:
        return any(move.cost for move in self.moves)

    @cached_property
    def marked(self) -> frozenset[int]:
        """The states on any trail."""
        return frozenset(state for trail in self.trails for state in trail.states if state >= 0)

    @property
    def marked_links(self) -> list[int]:
        """Those that any trail takes."""
        return [link for link, takers in self._takers.items() if takers]

    def has_banks(self, state: int) -> bool:
        """False also for a node that a user has added to a river's graph, which shows its text."""
        return self.cast is not None and bool(self.moorings[0, state] >= 0)

    def is_blank(self, state: int) -> bool:
        return self.exercise and state != self.start

    def takers(self, link: int) -> list[tuple[int, bool]]:
        """The trails that take a link, and whether each goes from its tail to its head."""
        return self._takers.get(link, [])

    def is_marked(self, link: int) -> bool:
        return bool(self.takers(link))

    def link_moves(self, link: int) -> list[Move]:
        """What labels a link: its move and, if that reads differently, the move back.

        "There" is the way that the first trail on it goes, or else from tail to head.
        """
        there, back = self.links.forth[link], self.links.back[link]
        ways = [onward for _, onward in self.takers(link)]
        ways += [] if ways and self.trails_only else [True, False]
        made = [self.moves[move] for way in ways if (move := there if way else back) >= 0]
        return made[:1] + [move for move in made if move.label != made[0].label][:1]

    def link_label(self, link: int) -> str:
        """Those moves as text: "MC", or "fill / empty"."""
        return " / ".join(move.label for move in self.link_moves(link))

    @cached_property
    def _takers(self) -> dict[int, list[tuple[int, bool]]]:
        steps, takers = [set(trail.steps) for trail in self.trails], {}
        marked = np.isin([self.links.tails, self.links.heads], list(self.marked)).all(axis=0)
        for link in np.flatnonzero(marked).tolist():
            ends = self.links.ends(link)
            ways = [(ends, True), (ends[::-1], False)]
            takers[link] = [(n, on) for n, s in enumerate(steps) for way, on in ways if way in s]
        return takers
