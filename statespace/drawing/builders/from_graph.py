"""Builds the scene of any NetworkX graph. It claims only what is true of that graph."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, starmap
from math import inf
from numbers import Number
from typing import Any

import networkx as nx
import numpy as np

from statespace.drawing.builders import assembly, layering
from statespace.drawing.builders.casting import either, move_maker
from statespace.drawing.builders.emphasis import asked_paths, nodes_of
from statespace.drawing.builders.scales import exact_amount, in_digits, is_number
from statespace.drawing.options import Options
from statespace.drawing.scenes.cast import Move
from statespace.drawing.scenes.scene import MOST_CARDS, MOST_DOTS, MOST_EDGES, Scene, Trail
from statespace.language import load_language
from statespace.puzzles.problem import Problem, spell
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.puzzles.translation import translate
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import printable, quote

Data = Mapping[str, Any]
Best = tuple[Any, list[Hashable]] | None  # a path's cost and its nodes
FLAGS: dict[object, bool] = {
    **dict.fromkeys([1, "1", "true", "yes"], True),
    **dict.fromkeys([0, "0", "false", "no"], False),
}
DIGITS = 10  # of a cost: enough to hide the noise that adding floats leaves
LONGEST_FRACTION = 9_999  # the greatest denominator that a cost is written with
NOISE = 1e-13  # how far a float may be from its fraction


def graph_scene(graph: nx.Graph, options: Options, game: Puzzle | Problem | None = None) -> Scene:
    """The nodes may be the states of a `game`. Those of a river puzzle know theirs already."""
    if not len(graph):
        raise InputError("the graph has no nodes, so there is nothing to draw")
    if options.layout == "tree":
        raise InputError('the layout "tree" is for a space or a search; for a graph, try "layers"')
    if len(graph) > MOST_DOTS or graph.number_of_edges() > MOST_EDGES:
        raise TooLarge(
            f"too large: the limit for a figure is {MOST_DOTS:,} nodes and {MOST_EDGES:,} edges; "
            "draw a subgraph"
        )
    reader = _GraphReader(graph, options, game)
    scene = reader.scene()
    return assembly.as_exercise(scene, reader.game, options) if options.exercise else scene


class _GraphReader:
    """A graph's nodes and edges, as their attributes tell them or else their puzzle.

    Attributes:
        game: the one that was given, or else the puzzle of the first node that is a river's state.
        states: the nodes that are states of that puzzle, by position.
        records: each node's attributes.
        apart: whether opposite edges with different labels get an arrow each.
    """

    def __init__(self, graph: nx.Graph, options: Options, game: Puzzle | Problem | None) -> None:
        self.graph, self.options, self.nodes = graph, options, list(graph)
        self.positions = {node: at for at, node in enumerate(graph)}
        self.records: list[Data] = list(graph.nodes.values())

        # Only one puzzle can have the cards. The states of any other are only their text here.
        rivers = {at: node for at, node in enumerate(graph) if isinstance(node, State)}
        owners: list[Any] = [state._core.game for state in rivers.values()]
        game = game or next(iter(owners), None)
        self.states: dict[int, State] = {}
        for (at, state), owner in zip(rivers.items(), owners):
            if owner is game or owner == game:
                self.states[at] = state
            else:
                self.nodes[at] = str(state)
        self.has_own_name = not game or graph.name not in ("", game.name)
        self.game = translate(game, options.language) if game and options.language else game
        self.words = self.game._core.words if self.game else load_language(options.language or "en")

        everyone = range(len(graph))
        self.start = next((at for at in everyone if self._is_start(at)), -1)
        self.reasons = {at: why for at in everyone if (why := self._reason(at))}
        self.goals = np.array([self._is_goal(at) for at in everyone])
        weights = (weight for *_, weight in graph.edges(data="weight", default=1))
        self.timed = not all(is_number(weight) and weight == 1 for weight in weights)
        # Dots have no labels, the lattice has a single arc between two cells, and a `Problem` is to
        # look as it does in the figure of its whole space.
        has_labels = options.edge_labels not in (False, {}) and len(graph) <= MOST_CARDS
        has_room = has_labels and options.layout != "lattice" and not isinstance(game, Problem)
        self.apart = graph.is_directed() and has_room

    def scene(self) -> Scene:
        everyone, options = range(len(self.nodes)), self.options
        table: dict[Move, int] = {}
        edges = [(a, b, table.setdefault(move, len(table))) for a, b, move in self._edges()]
        sources, targets, made = np.array(edges, np.intp).reshape(-1, 3).T
        unsafe, moves = np.isin(everyone, list(self.reasons)), tuple(table)
        states = layering.states_of(sources, targets, unsafe, self.start, self.goals)
        links = layering.links_of(sources, targets, made, moves, states.ranks, self.apart)
        if not self.graph.is_directed():  # one label, whichever end a function is given first
            links = replace(links, back=links.forth)
        sizes = {at: self.records[at].get("size") for at in self.states}
        scene = assembly.plain_scene(
            self.game,
            self.words,
            nodes=self.nodes,
            texts=[self._text(at) for at in everyone],
            states=states,
            links=links,
            reasons=self.reasons,
            sizes={at: size for at, size in sizes.items() if isinstance(size, int)},
        )
        # No line can show a loop, so its card tells of it.
        loops = {at: [f"↺ {moves[move].label}".strip()] for at, end, move in edges if at == end}
        best = self._best()
        scene = replace(
            assembly.with_details(scene, loops),
            title=printable(str(self.graph.name)) if self.has_own_name else scene.title,
            caption=self._caption(best, scene.kind),
            trails=self._trails(best),
        )
        if options.own_edge_labels:  # the moves have them already
            options = replace(options, edge_labels=True)
        scene = assembly.with_options(scene, self.game, options, lambda: self.graph)
        return scene if any(move.label for move in moves) else scene.with_style(edge_labels=False)

    def _text(self, at: int) -> str:
        if self.game and at in self.states and self.options.language:
            return self.game.text(self.states[at])
        return printable(spell(self.records[at].get("label", self.nodes[at])))

    def _reason(self, at: int) -> str | None:
        data = self.records[at]
        safe = _flag(given := data.get("safe"))
        if safe is None and given is not None and self.start >= 0:  # a path may depend on it
            raise InputError(
                f'the node {quote(self.nodes[at])} has "safe" = {quote(given)}, '
                "which is neither true nor false"
            )
        if safe:
            return None
        if self.game and at in self.states and (why := self.game.reason(self.states[at])):
            return why
        if safe is None:
            return None
        return printable(str(data.get("reason") or self.words("graph.unsafe")))

    def _is_start(self, at: int) -> bool:
        if "start" in self.records[at] or not self.game:
            return bool(_flag(self.records[at].get("start")))
        return bool(self.nodes[at] == self.game.start)

    def _is_goal(self, at: int) -> bool:
        if "goal" in self.records[at] or not self.game or at not in self.states:
            return bool(_flag(self.records[at].get("goal")))
        return at not in self.reasons and bool(self.game.is_goal(self.states[at]))

    def _edges(self) -> Iterator[tuple[int, int, Move]]:
        """Each source, target and move. Parallel edges come once, and undirected ones twice."""
        graph, crossings = self.graph, self._crossings()
        own = assembly.labeller(labels) if (labels := self.options.own_edge_labels) else None
        for node, neighbours in graph.adjacency():
            for other, found in neighbours.items():
                ways = [(node, other)]
                if not self.apart and graph.has_edge(other, node):  # one line stands for both
                    ways.append((other, node))
                if own:
                    move = Move(next(filter(None, starmap(own, ways)), ""))
                else:
                    known = [crossing for way in ways for crossing in crossings.get(way, ())]
                    parallel = found.values() if graph.is_multigraph() else [found]
                    move = either([self._move(data, known) for data in parallel], self.words)
                yield self.positions[node], self.positions[other], move

    def _crossings(self) -> dict[Hashable, list[tuple[str, Move]]]:
        """The label and the move of each crossing between the puzzle's states, by its ends."""
        found: dict[Hashable, list[tuple[str, Move]]] = {}
        # Dots have no labels, and a class of a folded space may have a vast number of ways on.
        is_folded = any("size" in data for data in self.records)
        if not self.game or len(self.nodes) > MOST_CARDS or is_folded:
            return found
        move_of = move_maker(self.game, False, self.options.labels)
        for at, state in self.states.items():
            for crossing, then in () if at in self.reasons else state._core.game.ways_on(state):
                if then in self.positions:
                    found.setdefault((state, then), []).append((crossing.label, move_of(crossing)))
        return found

    def _move(self, data: Data, known: list[tuple[str, Move]]) -> Move:
        """The puzzle's own crossing, unless the user has given the edge another label."""
        cost = self._cost_text(data.get("weight", 1)) if self.timed else ""
        for label, move in known:
            if data.get("label") in (None, label):
                return replace(move, cost=cost)
        return Move(printable(str(data.get("label", ""))), cost)

    def _cost_text(self, cost: Any) -> str:
        if not is_number(cost) or (amount := exact_amount(cost)) is None:
            return "∞" if _cost(cost) == inf else printable(str(cost))
        ratio = amount if isinstance(amount, int) else amount.limit_denominator(LONGEST_FRACTION)
        if 10**DIGITS % ratio.denominator and -NOISE < ratio - amount < NOISE:
            return str(ratio)  # no decimal is a third
        return self.words.numeral(in_digits(amount, DIGITS))

    def _ways(self) -> nx.DiGraph:
        """The edges that a path may take, each at its least cost."""
        ways: nx.DiGraph = nx.empty_graph([self.nodes[self.start]], nx.DiGraph)
        for *ends, weight in self.graph.edges(data="weight", default=1):
            if (cost := _cost(weight)) is None:
                raise InputError(
                    f"the edge from {quote(ends[0])} to {quote(ends[1])} has the weight "
                    f"{quote(weight)}; to find a best path, each must be a number from 0 up"
                )
            for tail, head in [ends] if self.graph.is_directed() else [ends, ends[::-1]]:
                known = ways.get_edge_data(tail, head, {"weight": inf})["weight"]
                if self.positions[tail] not in self.reasons and cost < known:
                    ways.add_edge(tail, head, weight=cost)
        return ways

    def _best(self) -> Best:
        """The cost and the nodes of the best way from the start to a goal, through safe nodes."""
        if self.start < 0 or not self.goals.any():
            return None
        ways, start, weight = self._ways(), self.nodes[self.start], "weight" if self.timed else None
        costs = nx.shortest_path_length(ways, start, weight=weight)
        goals = {self.nodes[at] for at in np.flatnonzero(self.goals) if at not in self.reasons}
        goal = min(filter(goals.__contains__, costs), key=costs.__getitem__, default=None)
        return None if goal is None else (costs[goal], nx.shortest_path(ways, start, goal, weight))

    def _caption(self, best: Best, kind: str) -> str:
        words, noun = self.words, "count.states" if self.game or self.start >= 0 else "graph.nodes"
        edges = words("graph.edges", n=self.graph.number_of_edges())
        shown = words("graph.size", nodes=words(noun, n=len(self.nodes)), edges=edges)
        if self.start < 0 or not self.goals.any():
            return words("graph.only_size", shown=shown)
        if best is None:
            answer = words("graph.no_path")
        elif self.timed:
            answer = words(f"graph.cheapest.{kind}", cost=self._cost_text(best[0]))
        else:
            answer = words("graph.shortest", steps=words(f"count.steps.{kind}", n=best[0]))
        return words("caption.line", shown=shown, answer=answer)

    def _trails(self, best: Best) -> tuple[Trail, ...]:
        if self.options.paths is None:
            return (self._trail(self.words("graph.best_path"), best[1]),) if best else ()
        asked = asked_paths(self.options.paths, self.graph.__contains__)
        key = "graph.path_number" if len(asked) > 1 else "graph.marked_path"
        return tuple(
            self._trail(name or self.words(key, number=number), nodes_of(path))
            for number, (name, path) in enumerate(asked, 1)
        )

    def _trail(self, name: str, nodes: list[Hashable]) -> Trail:
        if not nodes:
            raise InputError("paths: a path needs one or more nodes")
        for node in nodes:
            if node not in self.graph:
                raise InputError(f"paths: {quote(node)} is not a node of this graph")
        for node, then in pairwise(nodes):
            if not self.graph.has_edge(node, then):
                raise InputError(f"paths: no edge leads from {quote(node)} to {quote(then)}")
        return Trail(name, tuple(self.positions[node] for node in nodes))


def _flag(value: object) -> bool | None:
    """True or false, however a file has kept it: GML has 1, and DOT has "True". Else None."""
    if isinstance(value, str):
        return FLAGS.get(value.lower())
    return FLAGS.get(value) if isinstance(value, Number | np.bool_) else None


def _cost(weight: Any) -> Fraction | int | float | None:
    """Exactly, so that no sum can overflow. None for what no path can be measured by."""
    if not is_number(weight):
        return None
    if (amount := exact_amount(weight)) is None:
        return inf if float(weight) == inf else None
    return amount if amount >= 0 else None
