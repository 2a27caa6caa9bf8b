"""What words of direction claim about where the boat is."""

from collections.abc import Collection

from statespace.checking.grammar.words import Word
from statespace.checking.reading.steps import Order
from statespace.puzzles.puzzle import Puzzle

ARROWS = ("rightward", "leftward")
WAYS = ("over", "back", "across", *ARROWS)
_ON_THE_RIGHT = ("right", "east", "右", "东")


class Compass:
    """A puzzle's near and far banks.

    Attributes:
        near: where the first boat starts.
        plain: whether all start there, so that "over" and "back" can mean only one thing.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        compiled = puzzle._core
        self.last = len(puzzle.banks) - 1
        self.near = compiled.boats[0].start
        self.far = 0 if self.near == self.last else self.last
        self.plain = all(boat.start == self.near for boat in compiled.boats) and all(
            start[self.near] == count for start, count in zip(compiled.starts, compiled.counts)
        )
        self._mirrored = puzzle.banks[0].casefold().startswith(_ON_THE_RIGHT)

    def bank(self, place: Word) -> int | None:
        """The bank that a word for a place means, if that is clear."""
        if place.kind == "bank":
            return place.value
        return {"near": self.near, "far": self.far}.get(place.kind) if self.plain else None

    def settle(self, orders: Collection[Order]) -> None:
        """Turn the ways of an answer's trips into claims. Some take their sense from the rest."""
        used = {way for order in orders for way in order.ways}
        arrows = (way for order in orders for way in ARROWS if way in order.ways)
        # With the first bank on the right of a map, arrows may follow the map or the order.
        outward_on_a_map = "leftward" if self.near == 0 else "rightward"
        on_a_map = self._mirrored and next(arrows, "") == outward_on_a_map
        left, right = (self.last, 0) if on_a_map else (0, self.last)
        for order in orders:
            if not (order.ways or order.hedged):
                continue
            ways, named = order.ways, (order.origin, order.destination) != (None, None)
            firm, soft = set[int](), set[int]()
            if order.hedged and order.destination is not None:
                soft.add(order.destination)
            # A bank's name outweighs these: one can well go "back to the right".
            if "back" in ways and not named:
                (firm if self.plain and not ways & {"over", "across"} else soft).add(self.near)
            elif "over" in ways and not named:
                (firm if self.plain and "across" not in ways else soft).add(self.far)
            elif ways == {"across"} and not named and "back" in used:
                soft.add(self.far)
            if "leftward" in ways:
                firm.add(left)
            if "rightward" in ways and "leftward" in used:
                firm.add(right)
            elif ways == {"rightward"} and not named:  # it may be mere punctuation
                soft.add(right)
            order.not_from = () if order.hedged else tuple(firm)
            order.hardly_from = tuple(soft | firm)
