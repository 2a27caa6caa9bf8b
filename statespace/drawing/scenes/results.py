"""The scenes of results: a solution's storyboard, a comparison, a search's steps, a heat map."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from statespace.drawing.pictures.picture import Picture
from statespace.drawing.scenes.cast import Cast, Move
from statespace.drawing.scenes.scene import (
    Band,
    Links,
    Role,
    Scale,
    Scene,
    States,
    Titled,
    Whereabouts,
    Writing,
)
from statespace.puzzles.game import Leg
from statespace.support.arrays import Array


@dataclass(frozen=True)
class Panel:
    """A state, and the crossing that is made from it. The last panel has no crossing.

    Attributes:
        heading: the crossing in words.
        text: the state in words or symbols, for where no river is drawn.
        heads: `[bank][actor]`, before anyone boards.
        moorings: each boat's bank.
        legs: the crossing.
        picture: a `Problem`'s own, if it has any.
    """

    heading: str
    text: str
    heads: tuple[tuple[int, ...], ...] = ()
    moorings: tuple[int, ...] = ()
    legs: tuple[Leg, ...] = ()
    picture: Picture | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Storyboard(Titled):
    """A panel for each state of a solution. Banks are numbered from the left, if it has a cast."""

    panels: tuple[Panel, ...]
    cast: Cast | None

    @property
    def pictures(self) -> list[Picture]:
        """A `Problem`'s, one for each panel; or none."""
        return [panel.picture for panel in self.panels if panel.picture]

    def as_states(self) -> Scene:
        """The states of a river's panels with no lines between them, to be drawn as cards."""
        zeros, none = np.zeros(len(self.panels), int), np.zeros(0, int)
        return Scene(
            title=self.title,
            caption=self.caption,
            words=self.words,
            kind="river",
            states=States(zeros + Role.SAFE, zeros, zeros + Band.REACHED, 0, zeros.astype(bool)),
            links=Links(none, none, none, none),
            writing=Writing(tuple(panel.text for panel in self.panels)),
            cast=self.cast,
            whereabouts=Whereabouts(
                heads=np.array([panel.heads for panel in self.panels]).T,
                moorings=np.array([panel.moorings for panel in self.panels]).T,
            ),
        )


@dataclass(frozen=True)
class Span:
    """One crossing on a timeline.

    Attributes:
        begins, ends: the cost so far.
        loss: what it lost against best play, as text; empty if nothing.
        apart: whether the solutions have parted here.
        heads: of a river puzzle, each bank's head-counts when it begins.
    """

    begins: float
    ends: float
    move: Move
    loss: str
    apart: bool
    heads: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Timeline:
    name: str
    spans: tuple[Span, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class ComparisonScene(Scene):
    """A graph with a timeline for each of its trails.

    Attributes:
        axis: what the timelines measure.
    """

    timelines: tuple[Timeline, ...]
    axis: str


@dataclass(frozen=True)
class Frame:
    """One step of a search. A state is its position in the scene.

    Attributes:
        heading, doing, waiting: which step this is, what it does, and what its frontier is.
        visited, frontier: the state that it visits, and those that then wait, the next first; each
            with lines on what it remembers and on its values.
        hidden: the states that are not generated yet.
        unnumbered: those whose notes would give away a later step.
        path: from the start to the state that it visits.
    """

    heading: str
    doing: str
    waiting: str
    visited: tuple[int, str]
    frontier: tuple[tuple[int, str], ...]
    hidden: frozenset[int]
    unnumbered: frozenset[int]
    path: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class StepsScene(Scene):
    """A graph that gives no step away, and the steps of a search on it.

    Attributes:
        still: which of the frames a still figure shows.
    """

    frames: tuple[Frame, ...]
    still: int = -1


def fields_of(scene: Scene) -> dict[str, Any]:
    """To make a `ComparisonScene` or a `StepsScene` from a plain one."""
    return {field.name: getattr(scene, field.name) for field in fields(Scene)}


@dataclass(frozen=True)
class Axis:
    """A varied parameter and its values, as text."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class HeatMap(Titled):
    """The first parameter runs across, the second down, and each choice of the rest has a panel.

    Attributes:
        headings: of the panels.
        statuses, texts: each case's status and number, `[across, down, panel]`; "" for no number.
        scale: its fractions have that shape too. None if no case has a number.
    """

    across: Axis
    down: Axis
    headings: tuple[str, ...]
    statuses: Array
    texts: Array
    scale: Scale | None
