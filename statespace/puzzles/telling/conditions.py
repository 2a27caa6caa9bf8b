"""A rule's expression in words: "the wolf and the goat are together without the farmer"."""

from dataclasses import dataclass

from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.expression import Ratio
from statespace.puzzles.rules.parser import canonical, parse

SIGNS = {
    "<": "less",
    ">": "more",
    "<=": "at_most",
    ">=": "at_least",
    "!=": "differs",
    "==": "equals",
}


@dataclass(frozen=True)
class _Name(ex.Expression):
    """A name as it was written, such as "origin.wolf"."""

    text: str


class _AsWritten(dict[str, ex.Expression]):
    def __missing__(self, name: str) -> ex.Expression:
        return _Name(name)


class Conditions:
    """Words the expressions of one puzzle's rules."""

    def __init__(self, core: CompiledPuzzle) -> None:
        self.words, self.naming, self.defined = core.words, core.naming, core.scope
        self.actors = {canonical(actor.name): index for index, actor in enumerate(core.actors)}
        self.banks = {canonical(bank): index for index, bank in enumerate(core.banks)}
        meanings = self.defined.items()
        self.scope = _AsWritten(
            {n: m if isinstance(m, ex.Number) else _Name(n) for n, m in meanings}
        )
        self.here = self.words("condition.place.there")

    def clause(self, expression: str, on_crossing: bool) -> str:
        """The expression as a clause that is true just when it is."""
        self.here = self.words(f"condition.place.{'aboard' if on_crossing else 'there'}")
        return self._truth(parse(expression, self.scope))

    def _truth(self, test: ex.Expression) -> str:
        words = self.words
        if isinstance(test, ex.And):
            return self._all_of(test)
        if isinstance(test, ex.Or):
            return self._joined(test, "or")
        if isinstance(test, ex.Compare):
            links = zip(test.signs, test.operands, test.operands[1:])
            return self._chained([self._compared(*link) for link in links])
        denied = test.operands[0] if isinstance(test, ex.Not) else None
        if present := self._present(denied or test):
            who, place = present
            key = "present" if denied is None else "absent"
            return words(f"condition.{key}.{self._number(who)}", who=self._noun(who), place=place)
        if denied is not None:
            return words("condition.not", clause=self._bracketed(denied))
        return words("condition.differs", a=self._amount(test), b=0)

    def _compared(self, sign: str, a: ex.Expression, b: ex.Expression) -> str:
        for strict, count, zero in [(">", a, b), ("<", b, a)]:
            if sign == strict and zero == ex.Number(0) and self._present(count):
                return self._truth(count)
        if b == ex.Number(0) and isinstance(a, ex.Sum) and len(a.operands) == 2:
            first, second = a.operands
            if isinstance(second, ex.Negative):  # `x - y < 0` is `x < y`
                a, b = first, second.operands[0]
        smaller, larger = (a, b) if sign == "<" else (b, a)
        if sign in ("<", ">") and (fewer := self._fewer(smaller, larger)):
            return fewer
        return self.words(f"condition.{SIGNS[sign]}", a=self._amount(a), b=self._amount(b))

    def _fewer(self, a: ex.Expression, b: ex.Expression) -> str | None:
        """`a < b`, if both count a group at one place."""
        few, many = self._present(a), self._present(b)
        if not (isinstance(a, _Name) and isinstance(b, _Name) and few and many):
            return None
        if few[1] != many[1] or {self._number(few[0]), self._number(many[0])} != {"group"}:
            return None
        nouns = {"few": self._noun(few[0]), "many": self._noun(many[0])}
        return self.words("condition.fewer", place=few[1], **nouns)

    def _all_of(self, test: ex.And) -> str:
        """The usual rule asks who is at one place and who is not, and reads best as one clause."""
        there, away, others = [], [], []
        for condition in test.operands:
            if found := self._present(condition):
                there.append(found)
            elif isinstance(condition, ex.Not) and (found := self._present(condition.operands[0])):
                away.append(found)
            else:
                others.append(condition)
        places = {place for _, place in [*there, *away]}
        if len(there) < 2 or len(places) > 1:
            return self._joined(test, "and")
        who, without = (
            [self.words(f"condition.any.{self._number(w)}", who=self._noun(w)) for w, _ in found]
            for found in (there, away)
        )
        together = self.words(
            "condition.together_without" if away else "condition.together",
            who=self.words.listing(who),
            place=places.pop(),
            others=self.words.listing(without, "or"),
        )
        return self._chained([together, *map(self._bracketed, others)])

    def _joined(self, test: ex.Operation, conjunction: str) -> str:
        return self._chained([self._bracketed(c) for c in test.operands], conjunction)

    def _chained(self, clauses: list[str], conjunction: str = "and") -> str:
        return self.words(f"condition.{conjunction}").join(clauses)

    def _bracketed(self, test: ex.Expression) -> str:
        chain = isinstance(test, ex.Compare) and len(test.signs) > 1
        clause = self._truth(test)
        if chain or isinstance(test, ex.And | ex.Or):
            return self.words("condition.brackets", inside=clause)
        return clause

    def _amount(self, value: ex.Expression) -> str:
        words = self.words
        if isinstance(value, ex.Number):
            return words("condition.number", n=value.number)
        if isinstance(value, Ratio):
            return words("condition.number", n=value.exactly([]))
        if isinstance(value, _Name):
            return self._quantity(value.text)
        if isinstance(value, ex.Negative):
            return f"−{self._factor(value.operands[0])}"
        if isinstance(value, ex.Product):
            return " × ".join(map(self._factor, value.operands))
        if isinstance(value, ex.Sum):
            first, *others = value.operands
            return self._amount(first) + "".join(map(self._term, others))
        return words("condition.as_number", clause=self._truth(value))

    def _term(self, term: ex.Expression) -> str:
        if isinstance(term, ex.Negative):
            return f" − {self._factor(term.operands[0])}"
        return f" + {self._amount(term)}"

    def _factor(self, value: ex.Expression) -> str:
        amount = self._amount(value)
        return (
            self.words("condition.brackets", inside=amount) if isinstance(value, ex.Sum) else amount
        )

    def _quantity(self, name: str) -> str:
        who, place = self._split(name)
        if who not in self.defined:
            return self.words(f"condition.{who}", place=place)  # weight, turn or elapsed
        if who == "everyone":
            return self.words("condition.everyone", place=place)
        return self.words(f"condition.count.{self._number(who)}", who=self._noun(who), place=place)

    def _present(self, test: ex.Expression) -> tuple[str, str] | None:
        """Who and where, if this is the head-count of an actor, a tag or everyone."""
        if isinstance(test, _Name) and (found := self._split(test.text))[0] in self.defined:
            return found
        if isinstance(test, ex.Sum):  # as in `wolf + island.wolf`
            terms = list(filter(None, map(self._present, test.operands)))
            if len(terms) == len(test.operands) and len({who for who, _ in terms}) == 1:
                return terms[0][0], self.words.listing([place for _, place in terms], "or")
        return None

    def _split(self, name: str) -> tuple[str, str]:
        """Who is counted, and the place in words."""
        place, dot, who = name.rpartition(".")
        if not dot:
            return who, self.here
        if place in self.banks:
            return who, self.naming.at(self.banks[place])
        return who, self.words(f"condition.place.{place}")

    def _number(self, who: str) -> str:
        """Which sentence fits this name."""
        if who in self.actors and self.naming.counts[self.actors[who]] == 1:
            return "individual"
        return "anyone" if who == "everyone" else "group"

    def _noun(self, who: str) -> str:
        if who not in self.actors:
            return self.words.name(who, 2) or who
        actor = self.actors[who]
        individual = self.naming.counts[actor] == 1
        return self.naming.definite(actor) if individual else self.naming.labels[actor]
