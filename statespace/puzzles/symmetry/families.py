"""Finds the families of interchangeable units, proves each one, and words them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.symmetry.forms import Form, clauses, rule_forms, unit_tags
from statespace.puzzles.symmetry.ties import Ties, Unit

MOST_PATTERNS = 256  # ways for one unit to stand on the banks
MOST_TRIES = 64  # families that a unit is tried against, before it is left to start its own
MOST_LISTED = 8  # units in a sentence


@dataclass(frozen=True)
class Family:
    """Units, any two of which can be swapped without changing the puzzle.

    Attributes:
        units: each is some actors' indices, in the same order of roles.
        patterns: how many ways one unit can stand on the banks.
    """

    units: tuple[Unit, ...]
    patterns: int

    @property
    def gain(self) -> Fraction:
        """How many placings of its units there are to each class of them."""
        n = len(self.units)
        return Fraction(self.patterns**n, comb(n + self.patterns - 1, n))


def placings(counts: Iterable[int], banks: int) -> int:
    """In how many ways actors with these head-counts can stand on the banks."""
    return prod(comb(count + banks - 1, banks - 1) for count in counts)


def find_families(core: CompiledPuzzle) -> tuple[Family, ...]:
    """The families in a puzzle. No actor is in two."""
    traits = _traits(core)
    if len(set(traits)) == len(traits) or _has_functions(core):
        return ()  # a function can tell anyone from anyone
    found = _Finder(core, traits).among(range(len(traits)))
    return tuple(sorted(found, key=lambda family: family.units))


def has_no_other_likeness(core: CompiledPuzzle, families: Sequence[Family]) -> bool:
    """Whether swaps within these families are surely all the renamings that keep the rules' forms.

    They are if only those who share a role in a family look alike. A ring of conflicts has no
    family, since no two of its items can be swapped, and yet it can be turned.
    """
    colours = _traits(core)
    if not _has_functions(core):
        colours = list(Ties(clauses(core), colours).colours)
    followers = sum(len(unit) for family in families for unit in family.units[1:])
    return len(set(colours)) == len(colours) - followers


def _has_functions(core: CompiledPuzzle) -> bool:
    return any(callable(rule.unsafe) for rule in core.rules)


def _traits(core: CompiledPuzzle) -> list[Hashable]:
    """For each actor, all that a swap must keep, the rules aside."""
    crews = [set(boat.rowers) for boat in core.boats]
    remembered = [memory.source.actors() for memory in core.memories if memory.source]
    traded = set(unit_tags(core))
    return [
        (
            core.counts[index],
            frozenset(actor.tags) - traded,
            actor.weight,
            actor.time,
            core.starts[index],
            core.goals[index],
            tuple(index in crew for crew in crews),
            tuple(index in source for source in remembered),
        )
        for index, actor in enumerate(core.actors)
    ]


class _Finder:
    """Takes the guesses of `Ties`, and keeps those that it can prove on the rules' clauses."""

    def __init__(self, core: CompiledPuzzle, traits: Sequence[Hashable]) -> None:
        self.core = core
        self.ties = Ties(forms := clauses(core), traits)
        self.clauses_of: dict[int, list[Form]] = defaultdict(list)  # those that name each actor
        for clause in forms:
            for actor in clause.actors():
                self.clauses_of[actor].append(clause)

    def among(self, actors: Iterable[int]) -> Iterator[Family]:
        """Of a family of units and the families inside those units, whichever folds more."""
        units = self.ties.units(actors)
        if len(units) == 1:  # nothing to swap it with, so try its actors one by one
            units = [(actor,) for actor in sorted(units[0])]
        look_alikes = defaultdict(list)
        for unit in units:
            look_alikes[tuple(sorted(self.ties.colours[a] for a in unit))].append(unit)
        for candidates in look_alikes.values():
            counts = (self.core.counts[actor] for actor in candidates[0])
            patterns = placings(counts, len(self.core.banks))
            if 1 < patterns <= MOST_PATTERNS:
                proved = self._part_by_proof(candidates)
            else:
                proved = [[unit] for unit in candidates]
            for members in proved:
                whole = Family(_in_order(members), patterns)
                inside = [family for unit in members for family in self.among(unit)]
                if whole.gain > prod(family.gain for family in inside):
                    yield whole
                else:
                    yield from inside

    def _part_by_proof(self, candidates: list[Unit]) -> list[list[Unit]]:
        """The candidates, parted into sets of units that can be swapped."""
        aligned = list(filter(None, (self.ties.align(u, candidates[0]) for u in candidates)))
        # A swap and a rotation give every order, so two tests settle the usual case.
        if len(aligned) == len(candidates) and self._keeps(aligned[:2]) and self._keeps(aligned):
            return [aligned]
        families: list[list[Unit]] = []
        for unit in candidates:
            for family in families[:MOST_TRIES]:
                match = self.ties.align(unit, family[0])
                if match and self._keeps([family[0], match]):
                    family.append(match)
                    break
            else:
                families.append([unit])
        return families

    def _keeps(self, cycle: list[Unit]) -> bool:
        """Whether the rules stay as they are when each unit takes the names of the next."""
        names = _rotation(cycle)
        touched = {clause for actor in names for clause in self.clauses_of[actor]}
        return all(clause.rename(names) in touched for clause in touched)


def _rotation(units: Sequence[Unit]) -> dict[int, int]:
    """The renaming by which each unit takes the names of the next."""
    return {a: b for old, new in zip(units, [*units[1:], units[0]]) for a, b in zip(old, new)}


def _in_order(units: list[Unit]) -> tuple[Unit, ...]:
    """The same units, with their roles in the order in which the first one's actors are listed."""
    roles = zip(*units)  # for each role, its actor in every unit
    return tuple(zip(*sorted(roles)))


def family_sentences(core: CompiledPuzzle, families: Sequence[Family]) -> list[str]:
    """A sentence for each family."""
    words, labels = core.words, core.naming.labels
    sentences = []
    for family in families:
        units = [words.commas(labels[actor] for actor in unit) for unit in family.units]
        kind = "units" if len(family.units[0]) > 1 else "actors"
        if kind == "units":
            units = [words("symmetry.unit", who=unit) for unit in units]
        listed = words.listing(units, most=MOST_LISTED)
        sentences.append(words(f"symmetry.{kind}", who=listed, n=len(units)))
    return sentences


# Which of a puzzle's rules are one rule, said of different units.


def generators(families: Sequence[Family]) -> list[dict[int, int]]:
    """For each family, a swap of two units and a rotation of all, which give every order."""
    return [_rotation(units) for family in families for units in (family.units[:2], family.units)]


def twin_rules(core: CompiledPuzzle, families: Sequence[Family]) -> list[list[int]]:
    """The rules, in groups such that what is true of one is true of each, but for the names."""
    forms = rule_forms(core) if families else []
    renamed = (Counter(form.rename(names) for form in forms) for names in generators(families))
    if families and all(each == Counter(forms) for each in renamed):
        return _groups([[form] for form in forms], families)
    return [[index] for index in range(len(core.rules))]


def rules_of_classes(core: CompiledPuzzle, families: Sequence[Family]) -> list[list[int]]:
    """The rules, in groups such that all the members of a class break the same groups."""
    if not families:
        return [[index] for index in range(len(core.rules))]
    return _groups([[clause for clause, _ in form.operands] for form in rule_forms(core)], families)


def _groups(pieces: Sequence[Collection[Form]], families: Sequence[Family]) -> list[list[int]]:
    """Two rules are in one group if a swap turns a piece of one into a piece of the other."""
    owners = defaultdict(list)
    for rule, forms in enumerate(pieces):
        for form in forms:
            owners[form].append(rule)
    groups = {rule: [rule] for rule in range(len(pieces))}
    for names in generators(families):
        for form, rules in owners.items():
            if (image := form.rename(names)) != form:
                for rule in [*rules, *owners.get(image, [])]:
                    if (group := groups[rules[0]]) is not (other := groups[rule]):
                        group += other
                        groups |= dict.fromkeys(other, group)
    return [sorted(group) for rule, group in groups.items() if rule == min(group)]
