"""The steps that make the scene of any graph: a view of a space, a tree, or a user's own."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

import networkx as nx
import numpy as np

from statespace.drawing.builders.casting import cast_of, pictures_of, remembered, spaced
from statespace.drawing.builders.emphasis import StandIn, emphasis_of
from statespace.drawing.options import EdgeLabels, Options, Positions
from statespace.drawing.scenes.cast import Cast, Move
from statespace.drawing.scenes.scene import (
    MOST_CARDS,
    Arrangement,
    Dangers,
    Links,
    Scene,
    States,
    Style,
    Whereabouts,
    Writing,
)
from statespace.language import Language
from statespace.puzzles.game import Game
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.support.arrays import Array
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import printable, quote


def plain_scene(
    game: Game | None,
    words: Language,
    nodes: Sequence[Hashable],
    texts: Sequence[str],
    states: States,
    links: Links,
    reasons: Mapping[int, str],
    sizes: Mapping[int, int],
) -> Scene:
    """A graph with all that its puzzle says of it, but with no caption, trail or option yet.

    Args:
        game: None for a user's graph that has no state of a river puzzle.
        nodes, texts: each state as the user knows it, and how it reads.
        reasons: why each unsafe state is.
        sizes: in a folded space, how many named states each one stands for.
    """
    cast = cast_of(game)
    scene = Scene(
        title=game._core.title if game else "",
        caption="",
        words=words,
        kind=game._core.kind if game else "problem",
        states=states,
        links=links,
        writing=Writing(tuple(texts), _end_notes(words, states)),
        cast=cast,
        picture_of=pictures_of(game),
        whereabouts=_whereabouts(cast, nodes) if cast else Whereabouts(),
        nodes=nodes,
    )
    if sizes:
        counts = {at: [words("count.states", n=size)] for at, size in sizes.items()}
        scene = with_details(scene, counts, words("key.classes"))
    if isinstance(game, Puzzle) and game._core.remembers:
        memories = {at: remembered(game._core, state) for at, state in _on_banks(nodes).items()}
        every = sorted({line for lines in memories.values() for line in lines})
        scene = with_details(scene, memories).with_writing(memories=tuple(every))
    return replace(scene, dangers=_dangers(scene, game, reasons))


def with_details(scene: Scene, more: Mapping[int, Sequence[str]], key: str = "") -> Scene:
    """With more lines at the foot of some cards, and a sentence that explains such lines."""
    details = scene.writing.details
    longer = {at: (*details.get(at, ()), *lines) for at, lines in more.items() if lines}
    key = scene.words.sentences([scene.writing.key, key])
    return scene.with_writing(details={**details, **longer}, key=key)


def _end_notes(words: Language, states: States) -> dict[int, str]:
    """The words beside the start and the goals."""
    notes = dict.fromkeys(np.flatnonzero(states.goals).tolist(), words("notes.goal"))
    if (start := states.start) >= 0:
        notes[start] = words("notes.start_and_goal" if states.goals[start] else "notes.start")
    return notes


def _on_banks(nodes: Sequence[Hashable]) -> dict[int, State]:
    """A river's states, by position. A user may have added other nodes to its graph."""
    return {at: node for at, node in enumerate(nodes) if isinstance(node, State)}


def _whereabouts(cast: Cast, nodes: Sequence[Hashable]) -> Whereabouts:
    states = _on_banks(nodes)
    heads = np.zeros((len(cast.actors), len(cast.banks), len(nodes)), np.int64)
    heads[..., list(states)] = np.array([state._heads for state in states.values()]).T
    moorings = np.full((len(cast.boats), len(nodes)), -1)
    moorings[:, list(states)] = np.array([state._moorings for state in states.values()]).T
    return Whereabouts(heads, moorings)


def _dangers(scene: Scene, game: Game | None, given: Mapping[int, str]) -> Dangers:
    """A river's state has a reason, or None, for each bank. Any other state has just the one."""
    reasons: dict[int, list[str | None]] = {at: [why] for at, why in given.items()}
    as_stated: list[str] = []
    if isinstance(game, Puzzle) and (unsafe := list(filter(scene.has_banks, given))):
        laws = game._core.laws
        as_stated = [law.reason for law in laws.laws]
        broken = laws.first_broken(scene.whereabouts.heads[..., unsafe]).T.tolist()
        for at, banks in zip(unsafe, broken):
            reasons[at] = [as_stated[law] if law >= 0 else None for law in banks]

    # The rules that are broken here, numbered in the order that the puzzle states them.
    met = dict.fromkeys(why for banks in reasons.values() for why in banks if why)
    rules = tuple(why for why in dict.fromkeys([*as_stated, *met]) if why in met)
    numbers: dict[str | None, int] = {why: number for number, why in enumerate(rules)}
    return Dangers(rules, {at: tuple(map(numbers.get, banks)) for at, banks in reasons.items()})


def with_options(
    scene: Scene,
    game: Game | None,
    options: Options,
    graph: Callable[[], nx.Graph],
    stand_in: StandIn = lambda state: None,
) -> Scene:
    """With the labels, the emphasis and the arrangement that the user has asked for.

    Args:
        graph: gives the attributes that `color` and `thickness` may name. Its nodes are in the
            scene's order.
        stand_in: for a state that is not drawn, the node that stands for it, if any does.
    """
    labels, links = options.labels or "cards", scene.links
    if labels == "tuples" and game is None:
        raise InputError('labels: "tuples" are for the states of a river puzzle')
    style = Style(
        labels="text" if callable(labels) or labels == "tuples" else labels,
        edge_labels=options.edge_labels is None or bool(options.edge_labels),
        asked=frozenset(name for name in ("labels", "edge_labels") if getattr(options, name)),
    )
    if options.own_edge_labels:
        links = _relabel(links, scene.nodes, options.own_edge_labels)
    elif isinstance(game, Problem) and scene.timed and scene.fits_cards and not options.edge_labels:
        links = _without_echoes(links, scene.writing.texts)
    return replace(
        scene.with_writing(texts=_texts(scene, options)),
        links=links,
        emphasis=emphasis_of(scene, options, graph, stand_in),
        arrangement=_arrangement(scene, options),
        style=style,
    )


def _texts(scene: Scene, options: Options) -> tuple[str, ...]:
    if callable(options.labels):
        return tuple(printable(str(options.labels(node))) for node in scene.nodes)
    texts = list(scene.writing.texts)
    if options.labels == "tuples" and scene.cast:
        for at, state in _on_banks(scene.nodes).items():
            texts[at] = scene.cast.as_tuple(state._heads, state._moorings)
    return tuple(texts)


def _without_echoes(links: Links, texts: Sequence[str]) -> Links:
    """A move that is only named after the card that it leads to needs only its cost."""
    ways = [*zip(links.forth, links.heads), *zip(links.back, links.tails)]
    telling = {at for at, end in ways if at >= 0 and links.moves[at].text != texts[end]}
    moves = [move if at in telling else Move("", move.cost) for at, move in enumerate(links.moves)]
    return replace(links, moves=tuple(moves))


def _relabel(links: Links, nodes: Sequence[Hashable], labels: EdgeLabels) -> Links:
    """With the user's own labels. On a line that goes both ways, one may serve for both."""
    label, forth, back = labeller(labels), [], []
    table: dict[str, int] = {}
    for (tail, head), is_two_way in zip(links.pairs(), links.back >= 0):
        there = label(nodes[tail], nodes[head])
        home = label(nodes[head], nodes[tail]) if is_two_way else ""
        forth.append(table.setdefault(there or home, len(table)))
        back.append(table.setdefault(home or there, len(table)) if is_two_way else -1)
    moves = tuple(map(Move, table))
    return replace(links, forth=np.array(forth, np.intp), back=np.array(back, np.intp), moves=moves)


def labeller(labels: EdgeLabels) -> Callable[[Hashable, Hashable], str]:
    """From two nodes to the text of their edge. Parallel edges share a line, and so a text."""

    def text(label: object) -> str:
        return "" if label is None else printable(str(label))

    if callable(labels):
        return lambda *ends: text(labels(*ends))
    texts: dict[tuple[Hashable, ...], list[str]] = {}
    for edge, label in labels.items():
        texts.setdefault(edge[:2], []).append(text(label))
    return lambda *ends: ", ".join(filter(None, texts.get(ends, ())))


def _arrangement(scene: Scene, options: Options) -> Arrangement:
    if options.pos is not None:
        positions = np.array([_position(node, options.pos) for node in scene.nodes])
        return Arrangement("pos", positions=positions, axes=options.axis_labels)
    if options.axis_labels:
        raise InputError("axis_labels applies only to a figure that is placed by pos")
    usual = "layers" if scene.states.start >= 0 or options.direction else "spring"
    return Arrangement(options.layout or usual, options.direction)


def _position(node: Hashable, pos: Positions) -> Array:
    if isinstance(pos, Mapping) and node not in pos:
        raise InputError(f"pos: the node {quote(node)} is drawn, but has no position")
    given = pos[node] if isinstance(pos, Mapping) else pos(node)
    try:
        return np.asarray_chkfinite(given, float).reshape(2)
    except (TypeError, ValueError):
        raise InputError(f"pos: expected two finite numbers, not {quote(given)}") from None


def as_exercise(scene: Scene, game: Game | None, options: Options) -> Scene:
    """With the rules, and nothing given away: no solution, no goal, no reasons and no counts."""
    if options.paths:
        raise InputError("paths cannot apply to an exercise, which marks no solution")
    require_cards(scene, advice="give a depth or a smaller view")
    states = replace(scene.states, goals=np.zeros(len(scene), bool))
    details = {at: lines for at, lines in scene.writing.details.items() if at == states.start}
    scene = scene.with_writing(notes=_end_notes(scene.words, states), details=details, memories=())
    rules = game.task() if game else []
    if isinstance(game, Puzzle):  # its story would only say the rules twice
        rules = [spaced(game._core, rule) for rule in rules if rule != game.description]
    return replace(
        # Along a solution, the labels of lines would spell out the answer.
        scene.with_style(exercise=True, edge_labels=bool(options.edge_labels)),
        caption=scene.words.sentences([*rules, scene.words("caption.exercise")]),
        left_out="",
        name_line=True,
        links=replace(scene.links, optimal=None),
        states=states,
        trails=(),
        dangers=Dangers(),
    )


def require_cards(exercise: Scene, advice: str) -> None:
    if not exercise.fits_cards:
        raise TooLarge(
            f"too large: an exercise has room for {MOST_CARDS} cards to write in, and this figure "
            f"has {len(exercise):,} states; {advice}"
        )
