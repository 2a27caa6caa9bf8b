"""One river scene: where everyone is at each moment of a crossing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from statespace.drawing.layouts.scenery import (
    KEEL,
    draw_scenery,
    draw_torchlight,
    river_theme,
    survey,
)
from statespace.drawing.paper.curves import around, bezier
from statespace.drawing.paper.looks import trail_pen
from statespace.drawing.paper.sheet import Pictured, Sheet
from statespace.drawing.paper.theme import LEADING, Theme
from statespace.drawing.parts.tokens import Token, actor_token
from statespace.drawing.pictures.library import load_picture
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.results import Panel
from statespace.puzzles.game import Leg
from statespace.support.arrays import Array

MOST_ALIKE = 6  # past this, every group is one token with its count
BOARDING = 0.2  # the share of a crossing's time that is spent boarding, and again landing
LEAST_DECK, BOW_AND_STERN = 1.3, 0.55  # of a boat, in heights of a picture

Member = tuple[int, int | None]  # an actor and, for a whole group as one token, its head-count


class River:
    """Every actor has a place of its own on each bank, so that a gap shows who has left.

    Attributes:
        height: of a picture.
        hull: the length of a boat.
        first_place: where each actor's places begin, among those on a bank.
    """

    def __init__(
        self,
        cast: Cast,
        panels: Sequence[Panel],
        theme: Theme,
        height: float,
        rows: int,
        run: float,
    ) -> None:
        self.cast, self.panels, self.height = cast, panels, height
        self.theme = river_theme(theme, cast.is_bridge)
        self.token = cache(self._token)
        counts = [actor.count for actor in cast.actors]
        self.grouped = is_grouped(cast)
        everyone = self._members(counts)
        self.first_place = np.searchsorted([actor for actor, _ in everyone], range(len(counts)))
        legs = [self._members(leg.load) for panel in panels for leg in panel.legs]
        names = [boat.label for boat in cast.boats] if len(cast.boats) > 1 else []
        widths = [theme.typeface.widest(names, theme.tiny), *map(self._width, legs)]
        self.hull = max(LEAST_DECK * height, *widths) + BOW_AND_STERN * height
        sizes = np.reshape([self.token(*member).size for member in everyone], (-1, 2))
        self.landscape = survey(cast, theme, height, sizes, self.hull, rows, run)

    @property
    def size(self) -> Array:
        return self.landscape.size

    def draw_scenery(self, sheet: Sheet) -> None:
        draw_scenery(sheet, self.landscape, self.cast)

    def draw_waiting(self, sheet: Sheet, index: int, under_way: bool) -> None:
        """Those on the banks, before a panel's crossing or while it is under way."""
        ashore = self._ashore(index) if under_way else self.panels[index].heads
        for bank, heads in enumerate(ashore):
            with sheet.part("ashore", index, bank):
                for member, at in zip(self._members(heads), self._places(bank, heads)):
                    self._draw_member(sheet, member, at, faces_left=bank == len(ashore) - 1)

    def draw_boats(self, sheet: Sheet, index: int, moment: float) -> None:
        """With their passengers, at a moment from 0 to 1 of a panel's crossing."""
        panel = self.panels[index]
        under_way = {leg.boat: leg for leg in panel.legs if moment}
        for boat, bank in enumerate(panel.moorings):
            with sheet.part("aboard", index, boat):
                if boat in under_way:
                    self._draw_trip(sheet, under_way[boat], self._ashore(index), moment)
                else:
                    berth = self._berth(boat, bank)
                    self._draw_torch(sheet, boat, berth, right=bank > 0, aboard=self.hull / 2)
                    self._draw_hull(sheet, boat, berth)

    def draw_arrows(self, sheet: Sheet, index: int) -> None:
        """Under each boat that is under way, from where it left to where it lands."""
        pen = trail_pen(self.theme, 0)
        for leg in self.panels[index].legs:
            y = self.landscape.lanes[leg.boat] + self.landscape.wake
            leftward = leg.destination < leg.origin
            start = self._landing(leg.origin, y, leftward)
            end = self._landing(leg.destination, y, not leftward)
            sheet.arrow(np.vstack([start[::-1], end]), pen, f"trip-{index}-{leg.boat}")

    def _ashore(self, index: int) -> list[list[int]]:
        """The head-counts on each bank while the boats are under way."""
        ashore = np.array(self.panels[index].heads)
        for leg in self.panels[index].legs:
            ashore[leg.origin] -= leg.load
        return ashore.tolist()

    def _token(self, actor: int, count: int | None) -> Token:
        return actor_token(self.theme, self.cast.actors[actor], self.height, count)

    def _members(self, heads: Sequence[int]) -> list[Member]:
        if not self.grouped:
            return [(actor, None) for actor, n in enumerate(heads) for _ in range(n)]
        alone = [actor.count == 1 for actor in self.cast.actors]
        return [(actor, None if alone[actor] else n) for actor, n in enumerate(heads) if n]

    def _width(self, members: Sequence[Member]) -> float:
        return sum(self.token(*member).width for member in members)

    def _places(
        self, bank: int, heads: Sequence[int], beside: Sequence[int] | None = None
    ) -> Iterator[Array]:
        """Where these stand on a bank, after those who are there `beside` them."""
        for actor, n in enumerate(heads):
            first = self.first_place[actor]
            if self.grouped:
                yield from self.landscape.places[bank, first : first + min(n, 1)]
            else:
                first += beside[actor] if beside else 0
                yield from self.landscape.places[bank, first : first + n]

    def _berth(self, boat: int, bank: int) -> Array:
        """The middle of a moored boat, at the level of its passengers' feet."""
        left, right = self.landscape.shores
        islands = self.landscape.islands[..., 0].mean(axis=1)
        berths = [left + self.hull / 2, *islands, right - self.hull / 2]
        return np.array([berths[bank], self.landscape.lanes[boat]])

    def _landing(self, bank: int, y: float, from_left: bool) -> Array:
        """The last stretch of an arrow at this level: into a shore, or up to an island."""
        left, right = self.landscape.shores
        inset = 0.3 * self.height
        if bank in (0, len(self.cast.banks) - 1):
            return np.array([[right - inset if bank else left + inset, y]])
        (west, _), (east, bottom) = self.landscape.islands[bank - 1]
        # It turns past the island's middle, and so past the boat.
        x, bend = west + (east - west) * (0.7 if from_left else 0.3), (y - bottom) / 2
        return bezier((x - bend if from_left else x + bend, y), (x, y), (x, bottom))

    def _draw_trip(self, sheet: Sheet, leg: Leg, ashore: list[list[int]], moment: float) -> None:
        """The passengers walk to their seats, the boat crosses, and they walk to their places."""
        start, end = self._berth(leg.boat, leg.origin), self._berth(leg.boat, leg.destination)
        boarded, crossed, landed = (
            _ease(np.interp(moment, span, [0, 1]))
            for span in [(0, BOARDING), (BOARDING, 1 - BOARDING), (1 - BOARDING, 1)]
        )
        at, rightward = start + (end - start) * crossed, leg.destination > leg.origin
        members = self._members(leg.load)
        origins = self._places(leg.origin, leg.load, ashore[leg.origin])
        ends = self._places(leg.destination, leg.load, ashore[leg.destination])
        x = at[0] - self._width(members) / 2
        self._draw_torch(sheet, leg.boat, at, rightward, self._width(members))
        for member, origin, destination in zip(members, origins, ends):
            width, height = self.token(*member).size
            seat = np.array([x + width / 2, at[1] - height / 2 - self._perch(leg.boat, member[0])])
            place = origin + (seat - origin) * boarded + (destination - seat) * landed
            self._draw_member(sheet, member, place, faces_left=not rightward)
            x += width
        self._draw_hull(sheet, leg.boat, at)

    def _draw_member(self, sheet: Sheet, member: Member, at: Array, faces_left: bool) -> None:
        token, first = self.token(*member), len(sheet.shapes)
        token.centre_on(sheet, *at)
        for index, shape in enumerate(sheet.shapes[first:], first):
            # A user's own picture may have writing on it, so only ours turn round.
            if faces_left and isinstance(shape, Pictured) and shape.picture.is_built_in:
                sheet.shapes[index] = replace(shape, mirrored=True)

    def _perch(self, boat: int, actor: int) -> float:
        """Those with writing on them sit high enough for the hull not to hide it."""
        character = self.cast.actors[actor]
        written = character.mark or character.time or character.weight or not character.picture
        return 0.16 * self.height if written and self.cast.boats[boat].picture == "boat" else 0

    def _draw_torch(self, sheet: Sheet, boat: int, at: Array, right: bool, aboard: float) -> None:
        """If this boat is one: to the right or the left of a party that is `aboard` wide."""
        if self.cast.boats[boat].picture == "torch":
            picture = load_picture("torch", grey=self.theme.grey)
            size = np.array([picture.aspect, 1]) * 0.75 * self.height
            ahead = (aboard + size[0]) / 2 + 1
            middle = at + np.array([ahead if right else -ahead, -0.55 * self.height])
            if self.cast.is_bridge:
                draw_torchlight(sheet, middle - [0, size[1] / 5], self.height)
            sheet.picture(around(middle, size), picture)

    def _draw_hull(self, sheet: Sheet, boat: int, at: Array) -> None:
        """Over its passengers' feet. Boats are named only where there are several."""
        craft, theme, keel = self.cast.boats[boat], self.theme, KEEL * self.height
        if craft.picture == "boat":
            sheet.picture(around(at, (self.hull, 2 * keel)), load_picture("boat", grey=theme.grey))
        if len(self.cast.boats) > 1:
            below = at + np.array([0, keel + theme.tiny * LEADING / 2])
            sheet.text(below, craft.label, theme.tiny, theme.ink)


def is_grouped(cast: Cast) -> bool:
    return any(actor.count > MOST_ALIKE for actor in cast.actors)


def token_count(cast: Cast) -> int:
    """How many tokens stand for the whole cast."""
    most = 1 if is_grouped(cast) else MOST_ALIKE
    return sum(min(actor.count, most) for actor in cast.actors)


def _ease(share: float) -> float:
    """Slow to start and to stop."""
    return share * share * (3 - 2 * share)
