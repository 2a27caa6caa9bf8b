"""Which nodes of a growing tree are in view at each step, and where. No sizes are known yet."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from statespace.drawing.scenes.results import Frame, StepsScene


class Capacity(NamedTuple):
    """How many cards a page has room for: side by side, and one below another."""

    breadth: float
    levels: int


class GrowingTree:
    """A scene's tree, and the windows that follow its growth."""

    def __init__(self, scene: StepsScene) -> None:
        self.frames, self.depths = scene.frames, scene.states.ranks.tolist()
        self.parents = {child: parent for parent, child in scene.links.pairs()}
        self.children: list[list[int]] = [[] for _ in range(len(scene))]
        for child, parent in self.parents.items():
            self.children[parent].append(child)
        self.order: dict[int, int] = {}  # from left to right, among those of one depth
        layer = [scene.states.start]
        while layer:
            self.order |= {node: at for at, node in enumerate(layer)}
            layer = [child for node in layer for child in self.children[node]]

    def windows(self, capacity: Capacity) -> Iterator[tuple[tuple[Frame, ...], dict[int, float]]]:
        """Steps that share one view, and each node's place across it, in cards from the first.

        A window lasts for as many steps as it can, so that nothing moves unless it must.
        """
        first = 0
        while first < len(self.frames):
            nodes, end = {self.frames[first].path[-1]}, first
            while end < len(self.frames):
                if not (more := self._with(nodes, self._family(self.frames[end]), capacity)):
                    break
                nodes, end = more, end + 1
            frames = self.frames[first : max(end, first + 1)]  # one family may be too broad
            yield frames, self._tidy(self._fill(nodes, frames[0], capacity))
            first += len(frames)

    def fits(self, nodes: Set[int], capacity: Capacity) -> bool:
        levels = len({self.depths[node] for node in nodes})
        return levels <= capacity.levels and max(self._tidy(nodes).values()) + 1 <= capacity.breadth

    def _family(self, frame: Frame) -> list[int]:
        """The node that a step visits, with its parent and its children."""
        children = [child for child in self.children[frame.path[-1]] if child not in frame.hidden]
        return [*frame.path[-2:], *children]

    def _with(self, nodes: Set[int], others: Iterable[int], capacity: Capacity) -> set[int] | None:
        """Both, and the ancestors that join them to the top row; None if there is no room."""
        more = {*nodes, *others}
        top = min(self.depths[node] for node in more)
        for node in list(more):
            while self.depths[node] > top and (node := self.parents[node]) not in more:
                more.add(node)
        return more if self.fits(more, capacity) else None

    def _fill(self, nodes: set[int], frame: Frame, capacity: Capacity) -> set[int]:
        """Spare room goes to what was generated earlier: to children, and then to a row above."""
        tried = set(frame.hidden)
        while True:
            below = {child for node in nodes for child in self.children[node]} - nodes - tried
            above = {self.parents[node] for node in nodes if node in self.parents} - nodes - tried
            if not (below or above):
                return nodes
            fruitful_first = sorted(below, key=lambda node: (not self.children[node], -node))
            for others in [[node] for node in fruitful_first] or [list(above)]:
                nodes = self._with(nodes, others, capacity) or nodes
                tried.update(others)

    def _tidy(self, nodes: Set[int]) -> dict[int, float]:
        """Each parent midway over its children, and each subtree as close to the last as can be."""

        def side_by_side(roots: list[int]) -> dict[int, float]:
            places: dict[int, float] = {}
            edges: dict[int, float] = {}  # at each depth, the first place that is free
            for root in roots:
                subtree = subtrees.pop(root)
                needs = (edges[d] - x for n, x in subtree.items() if (d := self.depths[n]) in edges)
                shift = max(needs, default=0)
                for node, x in subtree.items():  # at each depth, they come from left to right
                    places[node], edges[self.depths[node]] = x + shift, x + shift + 1
            return places

        subtrees: dict[int, dict[int, float]] = {}
        for node in sorted(nodes, reverse=True):  # children come after their parents
            children = [child for child in self.children[node] if child in nodes]
            below = side_by_side(children)
            middle = (below[children[0]] + below[children[-1]]) / 2 if children else 0
            subtrees[node] = {node: middle, **below}
        places = side_by_side(sorted(subtrees, key=self.order.__getitem__))
        first = min(places.values())
        return {node: x - first for node, x in places.items()}
