"""Rules in a normal form, in which the order and the grouping of operands are gone.

Two rules with equal forms always agree. So a renaming of actors that turns a puzzle's set of forms
into itself is proved to change none of its rules.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.parser import canonical
from statespace.puzzles.rules.scope import FIRST_BANK, Memory

NOBODY = -1
LARGEST_UNIT = 8  # actors


class Form(NamedTuple):
    """An operator over a set of operands, or one actor's head-count.

    Attributes:
        operator: anything hashable, such as "and", or the places where a rule holds.
        operands: each with its coefficient in a sum, its power in a product, or else 1.
    """

    operator: Any
    operands: frozenset[tuple["Form", int]] = frozenset()
    actor: int = NOBODY

    def rename(self, names: Mapping[int, int]) -> "Form":
        """The same form, with each of these actors in the place of another."""
        if self.operands:
            return Form(self.operator, frozenset([(f.rename(names), n) for f, n in self.operands]))
        return Form(self.operator, actor=names[self.actor]) if self.actor in names else self

    def actors(self) -> set[int]:
        """Those whom it names one by one."""
        return {self.actor}.union(*(form.actors() for form, _ in self.operands)) - {NOBODY}


Terms = dict[Form, int]  # a sum, with the coefficient of each term
ONE = Form("one")


def rule_forms(core: CompiledPuzzle) -> list[Form]:
    """For each rule, its clauses under the set of places where it holds. `a or b` is two clauses.

    Every rule must be an expression.
    """
    normaliser, forms = _Normaliser(core), []
    for rule, law in zip(core.rules, core.rule_laws):
        assert isinstance(law.test, ex.Expression)
        wheres = ["banks", "boats"] if rule.where == "everywhere" else [rule.where]
        places = frozenset((where, law.boats, law.origins, law.destinations) for where in wheres)
        forms.append(_over(places, _spread("or", normaliser.truth(law.test, True))))
    return forms


def clauses(core: CompiledPuzzle) -> list[Form]:
    """Each condition that some rule forbids, under the set of places where any does.

    Each count of trips is a clause too, so that a swap must turn it into one that is kept alike.
    """
    places: dict[Form, set[Hashable]] = defaultdict(set)
    for rule in rule_forms(core):
        for clause, _ in rule.operands:
            places[clause].update(rule.operator)
    normaliser = _Normaliser(core)
    for memory in core.memories:
        if memory.travellers:
            places[normaliser.trips(memory)].add((memory.horizon, memory.cycle))
    return [_over(frozenset(where), [clause]) for clause, where in places.items()]


def unit_tags(core: CompiledPuzzle) -> dict[str, tuple[int, ...]]:
    """The tags that may each be one unit's own, such as `couple1`, and their bearers.

    They are small, several have one size, and rules use them. A form spells them out, so a swap
    may trade one for another. It must keep every other tag as it is.
    """
    used = {word.rpartition(".")[2] for word in core.mentioned}
    tags = {tag for actor in core.actors for tag in actor.tags if canonical(tag) in used}
    bearers = {tag: tuple(sorted(core.scope[canonical(tag)].actors())) for tag in tags}
    sizes = Counter(map(len, bearers.values()))
    return {
        tag: who for tag, who in bearers.items() if len(who) <= LARGEST_UNIT and sizes[len(who)] > 1
    }


class _Normaliser:
    """Turns expressions into forms."""

    def __init__(self, core: CompiledPuzzle) -> None:
        self.actors, self.places = len(core.names), FIRST_BANK + len(core.banks)
        self.spelt_out = set(unit_tags(core).values())
        self.memories = dict(enumerate(core.memories, self.places * self.actors))  # by column
        self.totals: dict[tuple[int, ...], Form] = {}

    def truth(self, test: ex.Expression, wanted: bool) -> Form:
        """The condition that the test is true or, if that is not what is wanted, false."""
        both, either = ("and", "or") if wanted else ("or", "and")
        match test:
            case ex.Not():
                return self.truth(test.operands[0], not wanted)
            case ex.And() | ex.Or():
                operator = both if isinstance(test, ex.And) else either
                return _join(operator, [self.truth(part, wanted) for part in test.operands])
            case ex.Compare():
                sides = pairwise(map(self.terms, test.operands))
                links = [_compare(a, sign, b, wanted) for sign, (a, b) in zip(test.signs, sides)]
                return _join(both, links)
        return _compare(self.terms(test), "!=", {}, wanted)

    def terms(self, value: ex.Expression) -> Terms:
        """A value as a sum of terms."""
        match value:
            case ex.Number():
                return _scale({ONE: 1}, value.number)
            case ex.HeadCount():
                return dict.fromkeys(self._head_counts(value.members), 1)
            case ex.Sum():
                return _add(map(self.terms, value.operands))
            case ex.Negative():
                return _scale(self.terms(value.operands[0]), -1)
            case ex.Product():
                return _multiply(map(self.terms, value.operands))
            case ex.Minimum() | ex.Maximum():
                choices = [_sum(self.terms(operand)) for operand in value.operands]
                return {_over(type(value).__name__, choices): 1}
            case ex.Remainder():
                return {_over(("%", value.modulus), [_sum(self.terms(value.operands[0]))]): 1}
            case ex.Not() | ex.And() | ex.Or() | ex.Compare():
                return {self.truth(value, True): 1}
        raise TypeError(f"no form for {value!r}")

    def trips(self, memory: Memory) -> Form:
        """A count of trips goes with its travellers when they are swapped."""
        return _over("trips", self._head_counts(memory.travellers))

    def _head_counts(self, columns: tuple[int, ...]) -> list[Form]:
        if (memory := self.memories.get(columns[0])) and memory.travellers:
            return [self.trips(memory)]
        place = columns[0] // self.actors
        if len(columns) <= LARGEST_UNIT and place < self.places:
            actors = tuple(column % self.actors for column in columns)
            if len(actors) == 1 or actors in self.spelt_out:
                return [Form(("count", place), actor=actor) for actor in actors]
        # No swap changes any other total, nor any other memory.
        return [self.totals.setdefault(columns, Form(("total", len(self.totals))))]


def _over(operator: Hashable, operands: Iterable[Form]) -> Form:
    return Form(operator, frozenset([(operand, 1) for operand in operands]))


def _sum(terms: Terms) -> Form:
    return Form("sum", frozenset(terms.items()))


def _spread(operator: str, form: Form) -> list[Form]:
    """The operands, if the form has this operator; else the form itself."""
    return [operand for operand, _ in form.operands] if form.operator == operator else [form]


def _join(operator: str, conditions: list[Form]) -> Form:
    operands = {operand for form in conditions for operand in _spread(operator, form)}
    return operands.pop() if len(operands) == 1 else _over(operator, operands)


def _scale(terms: Terms, factor: int) -> Terms:
    return {form: n * factor for form, n in terms.items()} if factor else {}


def _add(sums: Iterable[Terms]) -> Terms:
    total: Terms = {}
    for terms in sums:
        for form, n in terms.items():
            total[form] = total.get(form, 0) + n
    return {form: n for form, n in total.items() if n}


def _multiply(factors: Iterable[Terms]) -> Terms:
    """A product with its numbers gathered. Sums inside it are not multiplied out."""
    coefficient, powers = 1, Counter[Form]()
    for terms in factors:
        if len(terms) != 1:
            powers[_sum(terms)] += 1
            continue
        [(form, n)] = terms.items()
        coefficient *= n
        if form != ONE:
            powers.update(dict(form.operands) if form.operator == "product" else [form])
    if powers.total() > 1:
        return {Form("product", frozenset(powers.items())): coefficient}
    [form] = powers or [ONE]
    return _scale(dict(form.operands) if form.operator == "sum" else {form: 1}, coefficient)


_OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}


def _compare(left: Terms, sign: str, right: Terms, wanted: bool) -> Form:
    """Every value is whole, so an inequality says that some sum is positive."""
    sign = sign if wanted else _OPPOSITES[sign]
    gap = _add([left, _scale(right, -1)])
    if sign in ("==", "!="):
        either_way = gap, _scale(gap, -1)
        never_negative = [terms for terms in either_way if _counts_heads(terms)]
        if not never_negative:
            return _over(sign, map(_sum, either_way))
        gap = never_negative[0]  # which is 0 just when it is not positive
        sign = "<=" if sign == "==" else ">"
    if sign in ("<", "<="):
        gap = _scale(gap, -1)
    if sign in ("<=", ">="):  # `gap >= 0` is `gap + 1 > 0`
        gap = _add([gap, {ONE: 1}])
    return Form("positive", frozenset(gap.items()))


def _counts_heads(terms: Terms) -> bool:
    """Whether a sum only adds head-counts and numbers, and so is never negative."""
    return all(n > 0 and not form.operands for form, n in terms.items())
