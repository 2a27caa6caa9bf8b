"""Which of a puzzle's rules are one rule, said of different units."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.symmetry.families import Family
from statespace.puzzles.symmetry.forms import Form, rule_forms


def generators(families: Sequence[Family]) -> Iterator[dict[int, int]]:
    """For each family, a swap of two units and a rotation of all, which give every order."""
    for family in families:
        for units in family.units[:2], family.units:
            following = units[1:] + units[:1]
            yield {a: b for old, new in zip(units, following) for a, b in zip(old, new)}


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
