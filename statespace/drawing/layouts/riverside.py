"""One river scene: its landscape, and where everyone is at each moment of a crossing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from statespace.drawing.paper.curves import around, bezier
from statespace.drawing.paper.looks import GRASS, trail_pen
from statespace.drawing.paper.sheet import Pictured, Sheet
from statespace.drawing.paper.theme import LEADING, THEMES, Pen, Theme, mix
from statespace.drawing.parts.tokens import Token, actor_token
from statespace.drawing.pictures.library import load_picture
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.results import Panel, Storyboard
from statespace.puzzles.game import Leg
from statespace.support.arrays import Array

MOST_ALIKE = 6  # past this, every group is one token with its count
BOARDING = 0.2  # the share of a crossing's time that is spent boarding, and again landing
LEAST_DECK, BOW_AND_STERN = 1.3, 0.55  # of a boat, in heights of a person
KEEL = 0.3  # how far a hull reaches below its passengers' feet, in heights of a person
NIGHT, FLAME, WOOD = "#101a33", "#ffd866", "#b97a42"
NIGHT_LAND, NIGHT_SKY, MOONLIGHT = "#2a3650", "#1d2b52", "#fff4c9"
TURN = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])
# Places, as shares of the sky and of the water.
MOON = (0.63, 0.48)
STARS = [(0.05, 0.3), (0.17, 0.2), (0.31, 0.45), (0.42, 0.25), (0.52, 0.6), (0.8, 0.2), (0.94, 0.3)]
RIPPLES = [(0.3, 0.1), (0.72, 0.2), (0.12, 0.42), (0.9, 0.52)]


def rivers(story: Storyboard, theme: Theme, heights: Array, run: float) -> Iterator["River"]:
    """For each height of a person in turn, scenes with ever more rows on a bank."""
    if not story.cast:
        return
    tokens = max(1, token_count(story.cast))
    fewest = max(2, ceil(sqrt(tokens / 1.7)))  # pictures are taller than they are wide
    choices = [fewest, fewest + 1, fewest * 3 // 2]
    if story.cast.has_couples:  # the two of a couple stay in one column
        choices = [rows - rows % 2 for rows in choices]
    for height in heights.tolist():
        for rows in sorted({min(tokens, rows) for rows in choices}):
            yield River(story.cast, story.panels, theme, height, rows, run)


def token_count(cast: Cast) -> int:
    """How many tokens stand for the whole cast."""
    counts = [actor.count for actor in cast.actors]
    return sum(map(bool, counts) if max(counts) > MOST_ALIKE else counts)


class Member(NamedTuple):
    """One of an actor, or a whole group as one token; and its place among those on a bank."""

    actor: int
    token: Token
    place: int


class River:
    """Banks at the sides, islands between, and boats in front, with the corner at (0, 0).

    Everyone has a place of their own on each bank, so that a gap shows who has left.

    Args:
        person: the height of a picture. All else is in proportion.
        rows: of places on a bank.
        run: how far a boat moves from bank to bank, in heights of a person.

    Attributes:
        hull: the length of a boat.
        horizon, shores: the y where the sky ends, and the x where the water begins and ends.
        islands: the corners of each.
        lanes, wake: for each boat, the y of its passengers' feet; and from there to its arrow.
        places: `[bank, place, xy]`, the middle of each.
    """

    def __init__(
        self,
        cast: Cast,
        panels: Sequence[Panel],
        theme: Theme,
        person: float,
        rows: int,
        run: float,
    ) -> None:
        self.cast, self.panels, self.person = cast, panels, person
        self.theme = _by_night(theme) if cast.is_bridge else theme
        self._token = cache(lambda at, n: actor_token(self.theme, cast.actors[at], person, n))
        boats, islands = len(cast.boats), len(cast.banks) - 2
        pad, self.horizon, line = 0.22 * person, 0.55 * person, theme.tiny * LEADING

        # A boat holds the widest party, a place anyone, and a bank everyone.
        parties = [_width(self._members(leg.load)) for panel in panels for leg in panel.legs]
        names = [boat.label for boat in cast.boats] if boats > 1 else []
        deck = max(LEAST_DECK * person, theme.typeface.widest(names, theme.tiny), *parties)
        self.hull = deck + BOW_AND_STERN * person
        everyone = self._members([actor.count for actor in cast.actors])
        cell = np.max([(1, person), *(one.token.size for one in everyone)], axis=0) + 0.08 * person
        count, name = len(everyone), theme.typeface.widest(cast.banks, theme.tiny)
        bank = max(ceil(count / rows) * cell[0], name) + 2 * pad

        # An island holds everyone in about the length of two boats.
        island_rows = max(1, ceil(count / max(1, int(2 * self.hull / cell[0]))))
        island_width = max(ceil(count / island_rows) * cell[0], name) + 3 * pad
        island = np.array([island_width, island_rows * cell[1] + line + pad])
        reach = max(island_width, 1.1 * self.hull) + 2 * pad  # from one island to the next
        water = max(islands * reach + pad, (1 + 0.7 * islands) * self.hull + run * person)
        self.shores, width = (bank, bank + water), 2 * bank + water
        middles = width / 2 + (np.arange(islands) - (islands - 1) / 2) * reach
        island_y = self.horizon + island[1] / 2
        self.islands = around(np.column_stack([middles, [island_y] * islands]), island)

        # A lane has the passengers, the hull, its name if there are several, and an arrow.
        self.wake = KEEL * person + (line if boats > 1 else 0) + 4.5 * theme.scale
        lane = cell[1] + self.wake + 4 * theme.scale
        behind = self.horizon + island[1] if islands else self.horizon / 2  # heads against the sky
        needed = behind + lane * boats
        depth = max(needed, self.horizon + rows * cell[1] + line)
        self.lanes = behind + cell[1] + lane * np.arange(boats) + (depth - needed) / 2
        self.size = np.array([width, depth])

        ashore, on_island = (_grid(cast, count, n) * cell for n in (rows, island_rows))
        bank_y = (0.8 * self.horizon + depth - line) / 2
        self.places = [
            ashore + np.array([bank / 2, bank_y]),
            *(on_island + np.array([x, island_y - (line + pad) / 2]) for x in middles),
            ashore + np.array([width - bank / 2, bank_y]),
        ]

    def draw_scenery(self, sheet: Sheet) -> None:
        """What never moves: sky, water, banks, islands and, by night, a bridge."""
        theme, person, night = self.theme, self.person, self.cast.is_bridge
        (width, depth), (left, right) = self.size, self.shores
        _draw_sky(sheet, theme, np.array([width, self.horizon]), night)
        sheet.box([(0, self.horizon), (width, depth)], Pen(theme.water))
        _draw_ripples(sheet, theme, np.array([(left, self.horizon), (right, depth)]), person)

        grass = theme.line if theme.grey else mix(GRASS, theme.land, 0.7 if night else 0.15)
        ground = Pen(theme.land if theme.grey else mix(theme.land, grass, 0.2), grass, 0.7)
        bank = _bank(left, self.horizon, depth, person)
        for land in [bank, bank * [-1, 1] + [width, 0], *map(_island, self.islands)]:
            sheet.polyline(land, ground)
        for level in self.lanes if night else ():
            _draw_bridge(sheet, theme, (left - 0.15 * person, right + 0.15 * person), level, person)

        # Each bank's name stands at its foot.
        islands = [((west + east) / 2, foot - 1) for (west, _), (east, foot) in self.islands]
        feet = [(left / 2, depth), *islands, ((right + width) / 2, depth)]
        for name, (x, y) in zip(self.cast.banks, feet):
            sheet.text((x, y - theme.tiny * LEADING / 2 - 0.5), name, theme.tiny, theme.muted)

    def draw_waiting(self, sheet: Sheet, index: int, under_way: bool) -> None:
        """Those on the banks, before a panel's crossing or while it is under way."""
        ashore = self._ashore(index) if under_way else self.panels[index].heads
        for bank, heads in enumerate(ashore):
            with sheet.part("ashore", index, bank):
                for _, token, place in self._members(heads):
                    _draw_facing(sheet, token, self.places[bank][place], bank == len(ashore) - 1)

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
            y = self.lanes[leg.boat] + self.wake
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

    def _members(self, heads: Sequence[int], beside: Sequence[int] = ()) -> list[Member]:
        """On a bank, they take the places after those who are there `beside` them."""
        grouped = any(actor.count > MOST_ALIKE for actor in self.cast.actors)
        members, first = [], 0  # the actor's first place
        for at, (actor, n) in enumerate(zip(self.cast.actors, heads)):
            if grouped and actor.count > 1:
                members += [Member(at, self._token(at, n), first)] if n else []
                first += 1
            else:
                free = first + (beside[at] if beside else 0)
                members += [Member(at, self._token(at, None), free + k) for k in range(n)]
                first += actor.count
        return members

    def _berth(self, boat: int, bank: int) -> Array:
        """The middle of a moored boat, at the level of its passengers' feet."""
        left, right = self.shores
        islands = self.islands[..., 0].mean(axis=1)
        berths = [left + self.hull / 2, *islands, right - self.hull / 2]
        return np.array([berths[bank], self.lanes[boat]])

    def _landing(self, bank: int, y: float, from_left: bool) -> Array:
        """The last stretch of an arrow at this level: into a shore, or up to an island."""
        left, right = self.shores
        inset = 0.3 * self.person
        if bank in (0, len(self.cast.banks) - 1):
            return np.array([[right - inset if bank else left + inset, y]])
        (west, _), (east, bottom) = self.islands[bank - 1]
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
        leaving = self._members(leg.load, beside=ashore[leg.origin])
        arriving = self._members(leg.load, beside=ashore[leg.destination])
        self._draw_torch(sheet, leg.boat, at, rightward, _width(leaving))
        x = at[0] - _width(leaving) / 2
        for (actor, token, place), (*_, new_place) in zip(leaving, arriving):
            seat = np.array([x + token.width / 2, at[1] - token.height / 2])
            seat[1] -= self._perch(leg.boat, actor)
            before, after = self.places[leg.origin][place], self.places[leg.destination][new_place]
            now = before + (seat - before) * boarded + (after - seat) * landed
            _draw_facing(sheet, token, now, left=not rightward)
            x += token.width
        self._draw_hull(sheet, leg.boat, at)

    def _perch(self, boat: int, actor: int) -> float:
        """Those with writing on them sit high enough for the hull not to hide it."""
        character = self.cast.actors[actor]
        written = character.mark or character.time or character.weight or not character.picture
        return 0.16 * self.person if written and self.cast.boats[boat].picture == "boat" else 0

    def _draw_torch(self, sheet: Sheet, boat: int, at: Array, right: bool, aboard: float) -> None:
        """If this boat is one: to the right or the left of a party that is `aboard` wide."""
        if self.cast.boats[boat].picture == "torch":
            picture = load_picture("torch", grey=self.theme.grey)
            size = np.array([picture.aspect, 1]) * 0.75 * self.person
            ahead = (aboard + size[0]) / 2 + 1
            middle = at + np.array([ahead if right else -ahead, -0.55 * self.person])
            if self.cast.is_bridge and not self.theme.grey:  # the flame glows
                for radius, warmth in (0.42, 0.12), (0.3, 0.28):
                    glow = middle - [0, size[1] / 5] + CIRCLE * radius * self.person
                    sheet.polyline(glow, Pen(mix(self.theme.water, FLAME, warmth)))
            sheet.picture(around(middle, size), picture)

    def _draw_hull(self, sheet: Sheet, boat: int, at: Array) -> None:
        """Over its passengers' feet. Boats are named only where there are several."""
        craft, theme, keel = self.cast.boats[boat], self.theme, KEEL * self.person
        if craft.picture == "boat":
            sheet.picture(around(at, (self.hull, 2 * keel)), load_picture("boat", grey=theme.grey))
        if len(self.cast.boats) > 1:
            below = at + np.array([0, keel + theme.tiny * LEADING / 2])
            sheet.text(below, craft.label, theme.tiny, theme.ink)


def _width(members: Sequence[Member]) -> float:
    return sum(member.token.width for member in members)


def _ease(share: float) -> float:
    """Slow to start and to stop."""
    return share * share * (3 - 2 * share)


def _draw_facing(sheet: Sheet, token: Token, at: Array, left: bool) -> None:
    """A user's own picture may have writing on it, so only ours turn to the left."""
    first = len(sheet.shapes)
    token.centre_on(sheet, *at)
    for index, shape in enumerate(sheet.shapes[first:], first):
        if left and isinstance(shape, Pictured) and shape.picture.is_built_in:
            sheet.shapes[index] = replace(shape, mirrored=True)


def _grid(cast: Cast, count: int, rows: int) -> Array:
    """Columns and rows, counted from their middle. Groups fill rows; couples share a column."""
    if any(actor.count > 1 for actor in cast.actors):
        row, column = np.divmod(np.arange(count), ceil(count / rows))
    else:
        column, row = np.divmod(np.arange(count), rows)
    grid = np.column_stack([column, row])
    return grid - grid.max(axis=0, initial=0) / 2


def _by_night(theme: Theme) -> Theme:
    """In black and white only the sky is dark, to spare ink."""
    if theme.grey:
        return theme
    dark = THEMES["dark"]
    land, water = mix(theme.land, NIGHT_LAND, 0.9), mix(theme.water, NIGHT, 0.9)
    return replace(
        theme, paper=NIGHT, ink=dark.ink, muted=dark.ink, accent=FLAME, land=land, water=water
    )


def _draw_sky(sheet: Sheet, theme: Theme, sky: Array, night: bool) -> None:
    if not night:
        sheet.box([0, 0, *sky], Pen(mix(theme.paper, theme.water, 0.3)))
        return
    dark, light = ("#303030", "#ffffff") if theme.grey else (NIGHT_SKY, MOONLIGHT)
    sheet.box([0, 0, *sky], Pen(dark))
    sheet.dots(STARS * sky, Pen(light), "o", 0.09 * sky[1])
    moon, radius = sky * MOON, 0.32 * sky[1]
    sheet.polyline(moon + CIRCLE * radius, Pen(light))
    sheet.polyline(moon + (CIRCLE * 0.85 + [0.5, -0.25]) * radius, Pen(dark))  # leaves a crescent


def _draw_ripples(sheet: Sheet, theme: Theme, water: Array, person: float) -> None:
    centres, angles = water[0] + RIPPLES * np.ptp(water, axis=0), TURN[::4]
    two_waves = np.column_stack([angles / np.pi - 1, -0.25 * abs(np.sin(angles))])
    ripple = two_waves * 0.2 * person
    pen = Pen(stroke=mix(theme.water, "#ffffff", 0.3), width=0.03 * person)
    sheet.mesh(centres[:, None] - ripple, pen)


def _bank(shore: float, horizon: float, depth: float, person: float) -> Array:
    """The left bank: a hill against the sky, and a winding shore."""
    brow = 0.3 * horizon
    hill = bezier((0, 2 * brow), (0.4 * shore, 0), (0.8 * shore, 2 * brow), (shore, horizon))
    y = np.linspace(horizon, depth, 25)
    x = shore + 0.07 * person * np.sin((y - horizon) / (0.3 * person))
    return np.vstack([hill, np.column_stack([x, y]), [(0, depth)]])


def _island(corners: Array) -> Array:
    """Between an oval and a rectangle, with an uneven coast."""
    squarish = np.sign(CIRCLE) * abs(CIRCLE) ** 0.55
    bays = 0.98 + 0.02 * np.sin(7 * TURN)
    return corners.mean(axis=0) + squarish * bays[:, None] * np.ptp(corners, axis=0) / 2


def _draw_bridge(
    sheet: Sheet, theme: Theme, ends: tuple[float, float], level: float, person: float
) -> None:
    """Planks, and a rope that hangs between two posts."""
    wood = theme.line if theme.grey else WOOD
    (left, right), top = ends, level - 0.75 * person
    rope = bezier((left, top), ((left + right) / 2, level - 0.3 * person), (right, top), samples=9)
    sheet.polyline(rope, Pen(stroke=wood, width=0.035 * person))
    hangers = np.stack([rope, np.column_stack([rope[:, 0], [level] * len(rope)])], axis=1)
    sheet.mesh(hangers[1:-1], Pen(stroke=mix(wood, theme.water, 0.5), width=0.02 * person))
    sheet.mesh(hangers[[0, -1]], Pen(stroke=wood, width=0.09 * person))  # the posts
    deck = around(((left + right) / 2, level + 0.08 * person), (right - left, 0.16 * person))
    sheet.box(deck, Pen(wood))
    joints = [[(x, deck[0, 1]), (x, deck[1, 1])] for x in np.linspace(left, right, 17)[1:-1]]
    sheet.mesh(np.array(joints), Pen(stroke=theme.water, width=0.02 * person))
