"""The part of a legend that explains a river's cards: who is who, the boat's bar, an example."""

from dataclasses import replace

import numpy as np

from statespace.drawing.paper import looks
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Theme
from statespace.drawing.parts.cards import (
    Cards,
    card_rows,
    draw_foot_bar,
    draw_side_bar,
    picture_heights,
)
from statespace.drawing.parts.faces import RADIUS, SHORE, draw_island
from statespace.drawing.parts.tokens import Token, boat_token, box_token
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import Dangers, Emphasis, Role, Scene, Whereabouts
from statespace.language import Language
from statespace.support.arrays import Array

USUAL_ROWS = 3  # the legend keeps room for these, until the cards have their shape
SAMPLE = (2.5, 1.5)  # a small card, in type sizes


def side_sample(theme: Theme, cast: Cast, boat: int, with_boat: bool) -> Token:
    """An empty card with this boat's bar, and perhaps the boat itself."""
    bar, (width, height) = looks.bar_width(theme), np.multiply(SAMPLE, theme.small)

    def draw(sheet: Sheet, card: Array) -> None:
        sheet.box(card, looks.role_pen(theme, Role.SAFE), RADIUS)
        draw_side_bar(sheet, card, bar, boat, len(cast.boats), on_left=True)
        if with_boat:
            token = boat_token(theme, cast, boat, 0.65 * height)
            x, y = card.mean(axis=0)
            token.centre_on(sheet, x + bar / 2, y)

    return box_token((width, height), draw)


def island_sample(theme: Theme, with_island: bool, with_bar: bool) -> Token:
    """An island, or else an empty card; and perhaps the bar of a boat that lies there."""

    def draw(sheet: Sheet, card: Array) -> None:
        inset = SHORE if with_island else np.ptp(card[:, 0]) / 3
        (west, top), (east, foot) = card + np.array([[inset, 0], [-inset, 0]])
        if with_island:
            sheet.box(card, looks.water_pen(theme))
            south = foot - 1.5 - looks.bar_width(theme) * with_bar
            draw_island(sheet, [west, top + 1.5, east, south], theme.land)
        else:
            sheet.box(card, looks.role_pen(theme, Role.SAFE), RADIUS)
        if with_bar:
            draw_foot_bar(sheet, west, east, foot, boat=0)

    return box_token(np.multiply(SAMPLE, theme.small), draw)


def example(scene: Scene, theme: Theme, rows: int | None) -> tuple[Token, str]:
    """One of a scene's compact cards, of so many `rows` if they are known, and how to read it."""
    assert scene.cast
    cast, words = scene.cast, scene.words
    if scene.style.exercise:
        scene = _all_across(scene)
    state = _telling_state(scene)
    clauses = []
    for bank in cast.shown_banks:
        heads = scene.whereabouts.heads[:, bank, state].tolist()
        if who := cast.names(heads, words):
            place = cast.places[bank]
            there = words("legend.compact.there", who=who, place=place)
            clauses.append(there if cast.islands else who)
    here = words("legend.compact.here", clauses=words.commas(clauses)) if clauses else ""
    return _plain_card(scene, theme, state, rows), words.sentences([how_to_read(cast, words), here])


def how_to_read(cast: Cast, words: Language) -> str:
    """A compact card."""
    places = words.listing([cast.places[bank] for bank in cast.shown_banks])
    shown = words("legend.compact.places", places=places, home=cast.places[cast.home])
    if cast.start_together and not cast.islands:
        shown = words("legend.compact.crossed")
    if len(cast.boats) > 1:  # each has an entry of its own
        return words("legend.compact.plain", shown=shown)
    return words("legend.compact.with_bar", shown=shown, boat=cast.boats[0].label)


def _all_across(scene: Scene) -> Scene:
    """With everyone on the far bank in each state, which shows whose each slot is but no answer."""
    assert scene.cast
    cast, where = scene.cast, scene.whereabouts
    [far] = set(cast.shown_banks) - set(cast.islands)
    heads = np.zeros_like(where.heads)
    heads[:, far] = [[actor.count] for actor in cast.actors]
    return replace(scene, whereabouts=Whereabouts(heads, np.full_like(where.moorings, far)))


def _telling_state(scene: Scene) -> int:
    """An early safe state with a few slots filled."""
    assert scene.cast
    filled = (scene.whereabouts.heads[:, scene.cast.shown_banks] > 0).sum(axis=(0, 1))

    def drawbacks(state: int) -> tuple[bool, int, bool, int]:
        unsafe, unmarked = scene.states.roles[state] == Role.UNSAFE, state not in scene.marked
        rank = scene.states.ranks[state]
        return unsafe, abs(filled[state] - 2), unmarked, rank

    return min(filter(scene.has_banks, scene.shown), key=drawbacks)


def _plain_card(scene: Scene, theme: Theme, state: int, rows: int | None) -> Token:
    """Without the marks that it has in the figure, and as a part of the legend."""
    none = np.zeros(len(scene), int)
    states = replace(scene.states, roles=none, goals=none)
    plain = replace(scene, states=states, trails=(), dangers=Dangers(), emphasis=Emphasis())
    plain = plain.with_writing(details={}).with_style(exercise=False)
    rows = rows or max(n for n in card_rows(scene) if n <= USUAL_ROWS)
    height = picture_heights(scene, theme)[-1 if rows > 2 else -6]
    return Cards(plain, theme, height, rows, states=[state]).token(state, "legend")
