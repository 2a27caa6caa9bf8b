"""Makes the scene of any graph."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NotRequired, TypedDict

import numpy as np

from statespace.drawing.builders.casting import cast_of
from statespace.drawing.options import Options, Positions
from statespace.drawing.scenes.cast import MOST_SYMBOLS, Cast
from statespace.drawing.scenes.scene import MOST_CARDS, Scene
from statespace.language import Language
from statespace.puzzles.game import Game
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import printable, quoted


def arranged(scene: Scene, nodes: Sequence[Hashable], options: Options) -> Scene:
    """The scene keeps its own layout unless the options name another."""
    scene = replace(
        scene,
        layout=options.layout or scene.layout,
        direction=options.direction,
        # Along a solution, the labels would spell out the answer to an exercise.
        edge_labels=not options.exercise if options.edge_labels is None else options.edge_labels,
    )
    if options.pos is not None:
        scene = replace(scene, layout="pos", positions=_positions(nodes, options.pos))
    return _blanked(scene, options) if options.exercise else scene


def end_notes(words: Language, start: int, goals: Array) -> dict[int, str]:
    """The words beside the start and the goals."""
    notes = dict.fromkeys(np.flatnonzero(goals).tolist(), words("notes.goal"))
    if start >= 0:
        notes[start] = words("notes.start_and_goal" if goals[start] else "notes.start")
    return notes


def _positions(nodes: Sequence[Hashable], pos: Positions) -> Array:
    rows = []
    for node in nodes:
        if isinstance(pos, Mapping) and node not in pos:
            raise InputError(f"pos: the node {quoted(node)} is drawn, but has no position")
        given = pos[node] if isinstance(pos, Mapping) else pos(node)
        try:
            x, y = np.asarray_chkfinite(given, float).reshape(2)
        except (TypeError, ValueError):
            raise InputError(f"pos: expected two finite numbers, not {quoted(given)}") from None
        rows.append((x, y))
    return np.array(rows)


def _blanked(scene: Scene, options: Options) -> Scene:
    """With no answer anywhere: no solution, no goal, no reasons and no counts."""
    if options.paths:
        raise InputError("paths cannot apply to an exercise, which marks no solution")
    if not scene.fits_cards:
        raise TooLarge(
            f"too large: an exercise has room for {MOST_CARDS} cards to write in, and this figure "
            f"has {len(scene):,} states; give a depth or a smaller view"
        )
    goals = np.zeros(len(scene), bool)
    return replace(
        scene,
        exercise=True,
        caption=scene.words("caption.exercise"),
        trails=(),
        rules=(),
        broken={},
        goals=goals,
        notes=end_notes(scene.words, scene.start, goals),
        details={at: lines for at, lines in scene.details.items() if at == scene.start},
    )


class CardFields(TypedDict):
    """The fields of a `Scene` that tell its states."""

    kind: str
    words: Language
    texts: tuple[str, ...]
    labels: str
    key: str
    details: dict[int, tuple[str, ...]]
    rules: tuple[str, ...]
    broken: dict[int, tuple[int | None, ...]]
    cast: Cast | None
    heads: NotRequired[Array]
    moorings: NotRequired[Array]


def cards_of(
    game: Game | None,
    words: Language,
    nodes: Sequence[Hashable],
    texts: Sequence[str],
    reasons: Mapping[int, str],
    options: Options,
    sizes: Mapping[int, int] | None = None,
) -> CardFields:
    """What the cards of these nodes show.

    Args:
        game: None for a user's graph that has no state of a river puzzle.
        texts: how each node reads.
        reasons: why each unsafe node is, by its position.
        sizes: in a folded space, how many states each node stands for.
    """
    labels = options.labels or "cards"
    if labels == "tuples" and game is None:
        raise InputError('labels: "tuples" are for the states of a river puzzle')
    cards = CardFields(
        kind=game.kind if game else "problem",
        words=words,
        texts=tuple(map(printable, map(str, map(labels, nodes))) if callable(labels) else texts),
        labels="text" if callable(labels) or labels == "tuples" else labels,
        key="",
        details={at: (words("count.states", n=size),) for at, size in (sizes or {}).items()},
        rules=(),
        broken={},
        cast=None,
    )
    breaches: dict[int, list[str | None]] = {at: [reason] for at, reason in reasons.items()}
    order: list[str] = []
    if isinstance(game, Puzzle):
        breaches |= _add_river(cards, game, nodes, list(reasons), options)
        order = [law.reason for law in game.compiled.laws.laws]
    if sizes:
        cards["key"] = words.sentences([cards["key"], words("key.classes")])
    found = dict.fromkeys(why for row in breaches.values() for why in row if why)
    rules = [why for why in dict.fromkeys([*order, *found]) if why in found]
    positions = {why: position for position, why in enumerate(rules)}
    cards["rules"] = tuple(rules)
    cards["broken"] = {
        at: tuple(positions[why] if why else None for why in row) for at, row in breaches.items()
    }
    return cards


def _add_river(
    cards: CardFields,
    puzzle: Puzzle,
    nodes: Sequence[Hashable],
    unsafe: list[int],
    options: Options,
) -> dict[int, list[str | None]]:
    """Place everyone on the banks. Returns, for the unsafe states, the reason on each bank."""
    cast = cast_of(puzzle)
    states = {at: node for at, node in enumerate(nodes) if isinstance(node, State)}
    heads = np.zeros((len(cast.actors), len(cast.banks), len(nodes)), np.int64)
    moorings = np.full((len(cast.boats), len(nodes)), -1)
    heads[..., list(states)] = np.array([state.heads for state in states.values()]).T
    moorings[:, list(states)] = np.array([state.moorings for state in states.values()]).T
    cards["cast"], cards["heads"], cards["moorings"] = cast, heads, moorings

    if puzzle.compiled.remembers:
        for at, state in states.items():
            cards["details"][at] = (*cards["details"].get(at, ()), *puzzle.remembered(state))
    if options.labels == "tuples":
        cards["texts"] = tuple(
            _as_tuple(cast, states[at]) if at in states else text
            for at, text in enumerate(cards["texts"])
        )
        cards["key"] = _tuple_key(cast, puzzle.words)
    elif cards["labels"] in ("text", "none") and options.edge_labels is not False:
        cards["key"] = cast.key(puzzle.words)

    unsafe = [at for at in unsafe if at in states]
    laws = puzzle.compiled.laws
    broken = laws.first_broken(heads[..., unsafe]).T.tolist() if unsafe else []
    return {
        at: [laws.laws[law].reason if law >= 0 else None for law in row]
        for at, row in zip(unsafe, broken)
    }


def _as_tuple(cast: Cast, state: State) -> str:
    """`(3,3,L)`: the head-counts on each bank but the last, and where the boats are."""
    initials = [bank[0].upper() for bank in cast.banks]
    names = initials if len(set(initials)) == len(initials) else cast.banks
    counts = " | ".join(",".join(map(str, heads)) for heads in state.heads[:-1])
    return f"({counts},{','.join(names[bank] for bank in state.moorings)})"


def _tuple_key(cast: Cast, words: Language) -> str:
    return words(
        "key.tuples",
        actors=words.listing([actor.label for actor in cast.actors], most=MOST_SYMBOLS),
        banks=words.listing(cast.banks[:-1]),
        boats=words.listing([boat.label for boat in cast.boats]),
    )
