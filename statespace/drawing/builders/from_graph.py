"""Builds the scene of any NetworkX graph. It claims only what is true of that graph."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import inf
from numbers import Number
from typing import Any

import networkx as nx
import numpy as np

from statespace.drawing.builders import layering
from statespace.drawing.builders.assembly import Draft, assemble
from statespace.drawing.builders.casting import cast_of, either, move_of
from statespace.drawing.builders.emphasis import GraphLookup, asked_paths, nodes_of
from statespace.drawing.builders.own_words import labeller, relabel
from statespace.drawing.builders.scales import exact_amount, in_digits, is_number
from statespace.drawing.options import Options
from statespace.drawing.scenes.cast import Move
from statespace.drawing.scenes.scene import (
    MOST_CARDS,
    MOST_DOTS,
    MOST_EDGES,
    Links,
    Scene,
    Trail,
)
from statespace.language import load_language
from statespace.puzzles.game import Crossing
from statespace.puzzles.problem import Problem, spell
from statespace.puzzles.state import State
from statespace.puzzles.translation import translate
from statespace.support.errors import InputError, TooLarge
from statespace.support.text import printable, quote

Data = Mapping[str, Any]
FLAGS: dict[object, bool] = {
    **dict.fromkeys([1, "1", "true", "yes"], True),
    **dict.fromkeys([0, "0", "false", "no"], False),
}
DIGITS = 10  # of a cost: enough to hide the noise that adding floats leaves
LONGEST_FRACTION, NOISE = (
    9_999,
    1e-13,
)  # a denominator, and how far a float may be from its fraction


def graph_scene(graph: nx.Graph, options: Options, problem: Problem | None = None) -> Scene:
    """If the nodes are the states of a `problem`, they get its pictures and its language."""
    if not len(graph):
        raise InputError("the graph has no nodes, so there is nothing to draw")
    if options.layout == "tree":
        raise InputError('the layout "tree" is for a space or a search; for a graph, try "layers"')
    if len(graph) > MOST_DOTS or graph.number_of_edges() > MOST_EDGES:
        raise TooLarge(
            f"too large: the limit for a figure is {MOST_DOTS:,} nodes and {MOST_EDGES:,} edges; "
            "draw a subgraph"
        )
    scene = assemble(_GraphReader(graph, options, problem).draft(), options)
    has_labels = any(move.label for move in scene.links.moves)
    return scene if has_labels else scene.with_style(edge_labels=False)


class _GraphReader:
    """A graph's nodes and edges, as their attributes tell them or else their puzzle.

    Attributes:
        game: the puzzle of the first node that is a river's state, if any is; or the problem.
        states: the nodes that are states of that puzzle, by position.
        records: each node's attributes.
    """

    def __init__(self, graph: nx.Graph, options: Options, problem: Problem | None) -> None:
        self.graph, self.options, self.nodes = graph, options, list(graph)
        self.positions = {node: at for at, node in enumerate(self.nodes)}

        # Only one puzzle can have the cards. The states of any other show their text.
        owners = {at: node._core.game for at, node in enumerate(graph) if isinstance(node, State)}
        puzzle = next(iter(owners.values()), problem)
        self.states: dict[int, State] = {
            at: self.nodes[at] for at, game in owners.items() if game is puzzle or game == puzzle
        }
        self.game = translate(puzzle, options.language) if puzzle and options.language else puzzle
        self.cast = cast_of(self.game)
        self.words = self.game._core.words if self.game else load_language(options.language or "en")
        renamed = not puzzle or graph.name not in ("", puzzle.name)
        own_name = printable(str(graph.name))
        self.title = self.game._core.title if self.game and not renamed else own_name

        self.records: list[Data] = [data for _, data in graph.nodes(data=True)]
        everyone = range(len(graph))
        self.start = next((at for at in everyone if self._is_start(at)), -1)
        self.reasons = {at: why for at in everyone if (why := self._reason(at))}
        self.goals = np.array([self._is_goal(at) for at in everyone])
        weights = (weight for *_, weight in graph.edges(data="weight", default=1))
        self.timed = not all(is_number(weight) and weight == 1 for weight in weights)

    def draft(self) -> Draft:
        everyone = range(len(self.nodes))
        nodes = [  # another puzzle's state is only its text here
            str(node) if isinstance(node, State) and at not in self.states else node
            for at, node in enumerate(self.nodes)
        ]
        edges, moves = self._edges()
        sources, targets, made = np.array(edges, np.intp).reshape(-1, 3).T
        unsafe = np.isin(everyone, list(self.reasons))
        onward = ~unsafe[sources]
        steps = layering.steps_from(self.start, len(nodes), sources[onward], targets[onward])
        reachable = (steps >= 0) | (self.start < 0)
        states = layering.states_of(
            steps, sources, targets, unsafe, reachable, self.start, self.goals
        )
        sizes = {at: self.records[at].get("size") for at in self.states}
        return Draft(
            title=self.title,
            caption=self._caption(),
            words=self.words,
            game=self.game,
            cast=self.cast,
            nodes=nodes,
            texts=[self._text(at) for at in everyone],
            states=states,
            links=self._labelled(layering.links_of(sources, targets, made, moves, states.ranks)),
            trails=self._trails(),
            reasons=self.reasons,
            sizes={at: size for at, size in sizes.items() if isinstance(size, int)},
            lookup=GraphLookup(lambda: self.graph, nodes),
            details=self._loops({a: moves[move].label for a, b, move in edges if a == b}),
            layout="layers" if self.start >= 0 or self.options.direction else "spring",
        )

    def _labelled(self, links: Links) -> Links:
        """With the user's own labels, if any; and with two arrows where opposite labels differ."""
        options, is_directed = self.options, self.graph.is_directed()
        # Dots have no labels, and the lattice has a single arc between two cells.
        has_labels = options.edge_labels is not False and len(self.nodes) <= MOST_CARDS
        apart = is_directed and has_labels and options.layout != "lattice"
        apart &= not isinstance(self.game, Problem)  # as in the figure of its whole space
        if options.has_own_edge_labels:
            links = relabel(links, self.nodes, options.edge_labels, apart)
        if not is_directed:  # its edge has one label, whichever end a function is given first
            return replace(links, back=links.forth)
        return _part_opposites(links) if apart else links

    def _loops(self, labels: dict[int, str]) -> dict[int, str]:
        """No line can show a loop, so its card tells of it."""
        if self.options.has_own_edge_labels:
            own = labeller(self.options.edge_labels)
            labels = {at: own(self.nodes[at], self.nodes[at]) for at in labels}
        return {at: f"↺ {label}".strip() for at, label in labels.items()}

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

    def _edges(self) -> tuple[list[tuple[int, int, int]], tuple[Move, ...]]:
        """Each source, target and position in the table of moves. Undirected edges come twice."""
        table: dict[Move, int] = {}
        edges = []
        for node, neighbours in self.graph.adjacency():
            source = self.positions[node]
            for other, found in neighbours.items():
                target = self.positions[other]
                parallel = found.values() if self.graph.is_multigraph() else [found]
                move = either([self._move(source, target, data) for data in parallel], self.words)
                edges.append((source, target, table.setdefault(move, len(table))))
        return edges, tuple(table)

    def _move(self, source: int, target: int, data: Data) -> Move:
        """The puzzle's own crossing, unless the user has given the edge another label."""
        cost = self._cost_text(data.get("weight", 1)) if self.timed else ""
        forth, back = self._crossings[source, target], self._crossings[target, source]
        known = forth if self.graph.is_directed() else forth + back
        if crossing := next((c for c in known if data.get("label") in (None, c.label)), None):
            tuples = self.options.labels == "tuples"
            return replace(move_of(self.game, self.cast, crossing, False, tuples), cost=cost)
        return Move(printable(str(data.get("label", ""))), cost)

    def _cost_text(self, cost: Any) -> str:
        if not is_number(cost) or (amount := exact_amount(cost)) is None:
            return "∞" if _cost(cost) == inf else printable(str(cost))
        ratio = amount if isinstance(amount, int) else amount.limit_denominator(LONGEST_FRACTION)
        if 10**DIGITS % ratio.denominator and -NOISE < ratio - amount < NOISE:
            return str(ratio)  # no decimal is a third
        return self.words.numeral(in_digits(amount, DIGITS))

    @cached_property
    def _crossings(self) -> defaultdict[tuple[int, int], list[Crossing]]:
        """Between the puzzle's states, by their positions."""
        found: defaultdict[tuple[int, int], list[Crossing]] = defaultdict(list)
        # Dots have no labels, and a class of a folded space may have a vast number of ways on.
        if len(self.nodes) > MOST_CARDS or any("size" in data for data in self.records):
            return found
        for at, state in self.states.items():
            if at not in self.reasons:
                for crossing, then in state._core.game.ways_on(state):
                    found[at, self.positions.get(then, -1)].append(crossing)
        return found

    @cached_property
    def _ways(self) -> nx.DiGraph:
        """The edges that a path may take, between positions, each at its least cost."""
        ways: nx.DiGraph = nx.DiGraph()
        ways.add_node(self.start)
        for source, target, weight in self.graph.edges(data="weight", default=1):
            if (cost := _cost(weight)) is None:
                raise InputError(
                    f"the edge from {quote(source)} to {quote(target)} has the weight "
                    f"{quote(weight)}; to find a best path, each must be a number from 0 up"
                )
            ends = self.positions[source], self.positions[target]
            for tail, head in [ends] if self.graph.is_directed() else [ends, ends[::-1]]:
                known = ways.get_edge_data(tail, head, {"weight": inf})["weight"]
                if tail not in self.reasons and cost < known:
                    ways.add_edge(tail, head, weight=cost)
        return ways

    @cached_property
    def _best(self) -> tuple[Any, list[Hashable]] | None:
        """The cost and nodes of the best way from the start to a goal, through safe nodes."""
        if self.start < 0 or not self.goals.any():
            return None
        weight = "weight" if self.timed else None
        costs = nx.shortest_path_length(self._ways, self.start, weight=weight)
        goals = [at for at in costs if self.goals[at] and at not in self.reasons]
        if not goals:
            return None
        goal = min(goals, key=costs.__getitem__)
        path = nx.shortest_path(self._ways, self.start, goal, weight=weight)
        return costs[goal], [self.nodes[at] for at in path]

    def _caption(self) -> str:
        words, kind = self.words, self.game._core.kind if self.game else "problem"
        noun = "count.states" if self.game or self.start >= 0 else "graph.nodes"
        shown = words(
            "graph.size",
            nodes=words(noun, n=len(self.nodes)),
            edges=words("graph.edges", n=self.graph.number_of_edges()),
        )
        if self.start < 0 or not self.goals.any():
            return words("graph.only_size", shown=shown)
        if self._best is None:
            best = words("graph.no_path")
        elif self.timed:
            best = words(f"graph.cheapest.{kind}", cost=self._cost_text(self._best[0]))
        else:
            best = words("graph.shortest", steps=words(f"count.steps.{kind}", n=self._best[0]))
        return words("caption.line", shown=shown, answer=best)

    def _trails(self) -> tuple[Trail, ...]:
        paths: list[tuple[str, list[Hashable]]] = []
        if self.options.paths is None:
            paths = [(self.words("graph.best_path"), self._best[1])] if self._best else []
        else:
            asked = asked_paths(self.options.paths, self.graph.__contains__)
            for count, (name, path) in enumerate(asked, 1):
                nodes = nodes_of(path)
                self._require_path(nodes)
                key = "graph.path_number" if len(asked) > 1 else "graph.marked_path"
                paths.append((name or self.words(key, number=count), nodes))
        return tuple(
            Trail(name, tuple(self.positions[node] for node in nodes)) for name, nodes in paths
        )

    def _require_path(self, nodes: list[Hashable]) -> None:
        if not nodes:
            raise InputError("paths: a path needs one or more nodes")
        for node in nodes:
            if node not in self.graph:
                raise InputError(f"paths: {quote(node)} is not a node of this graph")
        for node, then in pairwise(nodes):
            if not self.graph.has_edge(node, then):
                raise InputError(f"paths: no edge leads from {quote(node)} to {quote(then)}")


def _part_opposites(links: Links) -> Links:
    """An arrow for each way, where the two ways of a link have different labels."""
    labels = np.array([move.label for move in links.moves], object)
    unlike = (links.back >= 0) & (labels[links.forth] != labels[links.back])
    return replace(
        links,
        tails=np.append(links.tails, links.heads[unlike]),
        heads=np.append(links.heads, links.tails[unlike]),
        forth=np.append(links.forth, links.back[unlike]),
        back=np.append(np.where(unlike, -1, links.back), np.full(unlike.sum(), -1)),
    )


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
