"""Guesses which actors belong together, from the places that they take in the rules.

Nothing here is trusted: a wrong guess fails its proof, and those actors stay unfolded.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count, product

from statespace.puzzles.symmetry.forms import LARGEST_UNIT, NOBODY, Form

ROUNDS = 8  # how far along the relations a difference between actors is followed

Unit = tuple[int, ...]


class Ties:
    """How actors stand to one another.

    Attributes:
        colours: for each actor, a number that interchangeable actors share.
        relations: `relations[a][b]` is a number for how the rules mention `a` together with `b`.
    """

    def __init__(self, clauses: Iterable[Form], traits: Sequence[Hashable]) -> None:
        # Whatever is looked up here gets a small number of its own, the same each time.
        self._numbers: dict[Hashable, int] = defaultdict(count().__next__)
        self.colours = [self._numbers[trait] for trait in traits]
        self._mentions: dict[tuple[int, int], list[int]] = defaultdict(list)
        for clause in clauses:
            self._walk(clause)
        self.relations: list[dict[int, int]] = [{} for _ in traits]
        for (a, b), mentions in self._mentions.items():
            self.relations[a][b] = self._bag(mentions)
        for _ in range(ROUNDS):
            before, self.colours = self.colours, self._finer_colours()
            if len(set(self.colours)) == len(set(before)):
                break

    def by_colour(self, actors: Iterable[int]) -> list[list[int]]:
        """Those of the actors who have a look-alike among them, colour by colour."""
        alike = defaultdict(list)
        for actor in sorted(actors):
            alike[self.colours[actor]].append(actor)
        return [members for members in alike.values() if len(members) > 1]

    def units(self, actors: Iterable[int]) -> list[Unit]:
        """The sets that ties join. In each, every actor but the first is tied to an earlier one."""
        tied = self._ties(self.by_colour(actors))
        units, placed = [], set[int]()
        for first in sorted(tied):
            if first not in placed:
                placed.add(first)
                unit = [first]
                for actor in unit:  # which grows as we go
                    unit += sorted(tied[actor] - placed)
                    placed |= tied[actor]
                units.append(tuple(unit))
        return units

    def align(self, unit: Unit, model: Unit) -> Unit | None:
        """The unit in an order that puts each actor in the role of the model's, if one is found."""

        def role(actor: int, earlier: Sequence[int]) -> list[int | None]:
            return [self.colours[actor], *map(self.relations[actor].get, earlier)]

        order: list[int] = []
        for index, actor in enumerate(model):
            wanted = role(actor, model[:index])
            fitting = [a for a in unit if a not in order and role(a, order) == wanted]
            if not fitting:
                return None
            order.append(min(fitting))
        return tuple(order)

    def _bag(self, items: Iterable[Hashable]) -> int:
        """A number for some items, whatever their order."""
        return self._numbers[tuple(sorted([self._numbers[item] for item in items]))]

    def _walk(self, form: Form) -> tuple[int, dict[int, int]]:
        """A number for its shape with the names left out, and one for each actor's place in it."""
        if form.actor != NOBODY:
            shape = self._numbers[form.operator, self.colours[form.actor]]
            return shape, {form.actor: shape}
        parts = [(n, *self._walk(operand)) for operand, n in form.operands]
        shape = self._numbers[form.operator, self._bag((n, inner) for n, inner, _ in parts)]
        # An actor's place is all the paths that lead down to it, without regard to their order.
        steps = defaultdict(list)
        for n, _, inner_places in parts:
            for actor, place in inner_places.items():
                steps[actor].append((shape, n, place))
        places = {actor: self._bag(found) for actor, found in steps.items()}
        for a, b in _pairs(places):
            self._mentions[a, b].append(self._numbers[places[a], places[b]])
        return shape, places

    def _finer_colours(self) -> list[int]:
        """Actors keep one colour only if they have like relations to actors of like colours."""
        colours = self.colours
        return [
            self._numbers[colour, self._bag((how, colours[b]) for b, how in related.items())]
            for colour, related in zip(colours, self.relations)
        ]

    def _ties(self, alike: list[list[int]]) -> dict[int, set[int]]:
        """Two actors are tied when theirs is not the usual relation between their colours."""
        members = {self.colours[actors[0]]: actors for actors in alike}
        tied = {actor: set[int]() for actors in alike for actor in actors}
        related = defaultdict(list)  # by two colours, their pairs that are mentioned together
        for a in tied:
            for b in sorted(self.relations[a].keys() & tied.keys() - {a}):
                related[self.colours[a], self.colours[b]].append((a, b))
        for (first, second), pairs in related.items():
            if members[first][0] > members[second][0]:  # the same pairs, the other way round
                continue
            # In a draw, the looser relation is the usual one, so the closest come first.
            pairs.sort(key=lambda pair: -len(self._mentions[pair]))
            seen: Counter[int | None] = Counter(self.relations[a][b] for a, b in pairs)
            others = len(members[second]) - 1 if first == second else len(members[second])
            seen[None] = len(members[first]) * others - len(pairs)  # never mentioned together
            usual = max(reversed(seen), key=seen.__getitem__)
            suspects = pairs if usual is None else product(members[first], members[second])
            for a, b in suspects:
                if a != b and self.relations[a].get(b) != usual:
                    tied[a].add(b)
                    tied[b].add(a)
        return tied


def _pairs(places: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Each actor in a term with itself, and with the others unless too many share its place."""
    sharing = Counter(places.values()) if len(places) > LARGEST_UNIT else {}
    few = [actor for actor, place in places.items() if sharing.get(place, 0) <= LARGEST_UNIT]
    yield from product(few, few)
    yield from ((actor, actor) for actor in places.keys() - few)
