"""Makes the scene of any graph from a builder's draft of it and the user's options."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from statespace.drawing.builders.casting import pictures_of, remembered, spaced
from statespace.drawing.builders.emphasis import GraphLookup, emphasis_of
from statespace.drawing.options import Options, Positions
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.scene import (
    MOST_CARDS,
    Arrangement,
    Cells,
    Dangers,
    Links,
    Scene,
    States,
    Style,
    Trail,
    Whereabouts,
    Writing,
)
from statespace.language import Language
from statespace.puzzles.game import Game
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import printable, quote


@dataclass(frozen=True, kw_only=True)
class Draft:
    """What a builder knows of a graph, be it a view of a space, a tree or a user's own.

    Attributes:
        game: None for a user's graph that has no state of a river puzzle.
        nodes, texts: each state as the user knows it, and how it reads.
        reasons: why each unsafe state is.
        sizes: in a folded space, how many named states each one stands for.
        details, key: one more line for some cards, and a sentence that explains such lines.
        layout: unless the options name another.
    """

    title: str
    caption: str
    words: Language
    game: Game | None
    cast: Cast | None
    nodes: Sequence[Hashable]
    texts: Sequence[str]
    states: States
    links: Links
    trails: tuple[Trail, ...]
    reasons: Mapping[int, str]
    sizes: Mapping[int, int]
    lookup: GraphLookup
    details: Mapping[int, str] = field(default_factory=dict)
    key: str = ""
    left_out: str = ""
    layout: str = "layers"
    cells: Cells | None = None

    @property
    def river_states(self) -> dict[int, State]:
        """Those whose cards show banks. A user may have added other nodes to a river's graph."""
        nodes = self.nodes if self.cast else ()
        return {at: node for at, node in enumerate(nodes) if isinstance(node, State)}


def assemble(draft: Draft, options: Options) -> Scene:
    if options.labels == "tuples" and draft.game is None:
        raise InputError('labels: "tuples" are for the states of a river puzzle')
    whereabouts, memories = _whereabouts(draft), _memories(draft)
    scene = Scene(
        title=draft.title,
        caption=draft.caption,
        left_out=draft.left_out,
        words=draft.words,
        kind=draft.game._core.kind if draft.game else "problem",
        states=draft.states,
        links=draft.links if options.edge_labels else _without_echoes(draft),
        writing=Writing(
            texts=_texts(draft, options),
            notes=_end_notes(draft.words, draft.states),
            details=_details(draft, memories),
            memories=tuple(sorted({line for lines in memories.values() for line in lines})),
            key=_key(draft),
        ),
        trails=draft.trails,
        dangers=_dangers(draft, whereabouts),
        cast=draft.cast,
        picture_of=pictures_of(draft.game),
        whereabouts=whereabouts,
        emphasis=emphasis_of(draft.nodes, draft.links, draft.lookup, draft.words, options),
        arrangement=_arrangement(draft, options),
        style=_style(options),
        nodes=draft.nodes,
    )
    return _as_exercise(scene, draft.game, options) if options.exercise else scene


def number_visits(scene: Scene, visits: Mapping[int, Iterable[int]]) -> Scene:
    """With the numbers of a search's visits beside each state, before any "start" or "goal"."""
    words = scene.words
    notes = {at: words.commas(map(str, numbers)) for at, numbers in visits.items()}
    for at, end in scene.writing.notes.items():
        notes[at] = words("tree.note", number=notes[at], end=end) if at in notes else end
    return scene.with_writing(notes=notes)


def _without_echoes(draft: Draft) -> Links:
    """A move that is only named after the card that it leads to needs only its cost."""
    links = draft.links
    is_small_problem = draft.game and not draft.cast and len(draft.nodes) <= MOST_CARDS
    if not (is_small_problem and any(move.cost for move in links.moves)):
        return links
    ways = [*zip(links.forth, links.heads), *zip(links.back, links.tails)]
    telling = {at for at, end in ways if at >= 0 and links.moves[at].text != draft.texts[end]}
    moves = (
        move if at in telling else replace(move, text="") for at, move in enumerate(links.moves)
    )
    return replace(links, moves=tuple(moves))


def _whereabouts(draft: Draft) -> Whereabouts:
    if draft.cast is None:
        return Whereabouts()
    cast, states, size = draft.cast, draft.river_states, len(draft.nodes)
    heads = np.zeros((len(cast.actors), len(cast.banks), size), np.int64)
    heads[..., list(states)] = np.array([state._heads for state in states.values()]).T
    moorings = np.full((len(cast.boats), size), -1)
    moorings[:, list(states)] = np.array([state._moorings for state in states.values()]).T
    return Whereabouts(heads, moorings)


def _dangers(draft: Draft, whereabouts: Whereabouts) -> Dangers:
    """A river's state has a reason, or None, for each bank. Any other state has just the one."""
    reasons: dict[int, list[str | None]] = {at: [why] for at, why in draft.reasons.items()}
    as_stated: list[str] = []
    if isinstance(draft.game, Puzzle) and reasons:
        laws = draft.game._core.laws
        as_stated = [law.reason for law in laws.laws]
        if unsafe := [at for at in draft.river_states if at in reasons]:
            broken = laws.first_broken(whereabouts.heads[..., unsafe]).T.tolist()
            for at, banks in zip(unsafe, broken):
                reasons[at] = [as_stated[law] if law >= 0 else None for law in banks]

    # The rules that are broken here, numbered in the order that the puzzle states them.
    met = dict.fromkeys(why for banks in reasons.values() for why in banks if why)
    rules = tuple(why for why in dict.fromkeys([*as_stated, *met]) if why in met)
    numbers: dict[str | None, int] = {why: number for number, why in enumerate(rules)}
    return Dangers(rules, {at: tuple(map(numbers.get, banks)) for at, banks in reasons.items()})


def _texts(draft: Draft, options: Options) -> tuple[str, ...]:
    if callable(options.labels):
        return tuple(printable(str(options.labels(node))) for node in draft.nodes)
    texts = list(draft.texts)
    if options.labels == "tuples" and draft.cast:
        for at, state in draft.river_states.items():
            texts[at] = draft.cast.as_tuple(state._heads, state._moorings)
    return tuple(texts)


def _end_notes(words: Language, states: States) -> dict[int, str]:
    """The words beside the start and the goals."""
    notes = dict.fromkeys(np.flatnonzero(states.goals).tolist(), words("notes.goal"))
    if (start := states.start) >= 0:
        notes[start] = words("notes.start_and_goal" if states.goals[start] else "notes.start")
    return notes


def _memories(draft: Draft) -> dict[int, Sequence[str]]:
    """What each state remembers, if anything."""
    if not (isinstance(draft.game, Puzzle) and draft.game._core.remembers):
        return {}
    core, states = draft.game._core, draft.river_states.items()
    return {at: lines for at, state in states if (lines := remembered(core, state))}


def _details(draft: Draft, memories: Mapping[int, Sequence[str]]) -> dict[int, tuple[str, ...]]:
    """The size of a state's class, then what it remembers, and then the builder's own line."""
    details: dict[int, tuple[str, ...]] = {
        at: (draft.words("count.states", n=size),) for at, size in draft.sizes.items()
    }
    for at, lines in memories.items():
        details[at] = (*details.get(at, ()), *lines)
    for at, line in draft.details.items():
        details[at] = (*details.get(at, ()), line)
    return details


def _key(draft: Draft) -> str:
    return draft.words.sentences([draft.words("key.classes") if draft.sizes else "", draft.key])


def _style(options: Options) -> Style:
    labels = options.labels or "cards"
    return Style(
        labels="text" if callable(labels) or labels == "tuples" else labels,
        # Along a solution, the labels would spell out the answer to an exercise.
        edge_labels=not options.exercise
        if options.edge_labels is None
        else bool(options.edge_labels),
        exercise=options.exercise,
        asked=frozenset(name for name in ("labels", "edge_labels") if getattr(options, name)),
    )


def _arrangement(draft: Draft, options: Options) -> Arrangement:
    if options.pos is not None:
        positions = _positions(draft.nodes, options.pos)
        return Arrangement("pos", positions=positions, axes=options.axis_labels)
    if options.axis_labels:
        raise InputError("axis_labels applies only to a figure that is placed by pos")
    return Arrangement(options.layout or draft.layout, options.direction, cells=draft.cells)


def _positions(nodes: Sequence[Hashable], pos: Positions) -> Array:
    rows = []
    for node in nodes:
        if isinstance(pos, Mapping) and node not in pos:
            raise InputError(f"pos: the node {quote(node)} is drawn, but has no position")
        given = pos[node] if isinstance(pos, Mapping) else pos(node)
        try:
            x, y = np.asarray_chkfinite(given, float).reshape(2)
        except (TypeError, ValueError):
            raise InputError(f"pos: expected two finite numbers, not {quote(given)}") from None
        rows.append((x, y))
    return np.array(rows)


def _as_exercise(scene: Scene, game: Game | None, options: Options) -> Scene:
    """With the rules, and nothing given away: no solution, no goal, no reasons and no counts."""
    if options.paths:
        raise InputError("paths cannot apply to an exercise, which marks no solution")
    if not scene.fits_cards:
        raise TooLarge(
            f"too large: an exercise has room for {MOST_CARDS} cards to write in, and this figure "
            f"has {len(scene):,} states; give a depth or a smaller view"
        )
    states = replace(scene.states, goals=np.zeros(len(scene), bool))
    details = {at: lines for at, lines in scene.writing.details.items() if at == states.start}
    rules = game.task() if game else []
    if isinstance(game, Puzzle):  # its story would only say the rules twice
        rules = [spaced(game._core, rule) for rule in rules if rule != game.description]
    return replace(
        scene,
        caption=scene.words.sentences([*rules, scene.words("caption.exercise")]),
        left_out="",
        name_line=True,
        links=replace(scene.links, optimal=None),
        states=states,
        writing=replace(
            scene.writing, notes=_end_notes(scene.words, states), details=details, memories=()
        ),
        trails=(),
        dangers=Dangers(),
    )
