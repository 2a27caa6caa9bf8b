"""Reads the text of a rule into an `Expression`. Nothing is ever executed.

Python's `ast` is not used: it rewrites names to NFKC, reserves words such as `class`, and
cannot say what to write instead of `&&`.
"""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from unicodedata import normalize

from statespace.puzzles.rules import expression as ex
from statespace.puzzles.rules.expression import Ratio, as_ratio
from statespace.puzzles.values import KEYWORDS, MAX_NUMBER
from statespace.support.errors import InputError
from statespace.support.text import pasted_character, quote

MAX_LENGTH = 20_000
MAX_DEPTH = 50
MAX_RESULT = 10**100

Scope = Mapping[str, ex.Expression]  # it raises an InputError for a name that it does not know

_TOKEN = re.compile(r"[<>=!]=|=[<>]|<>|&&|\|\||\*\*|//|[-+*()<>=!&|/%^~,]|[^-+*()<>=!&|/%^~,\s]+")
_NUMERAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_FUNCTIONS = {"min": ex.Minimum, "max": ex.Maximum}
_INSTEAD = {
    **dict.fromkeys(["&&", "&", "AND", "And"], "and"),
    **dict.fromkeys(["||", "|", "OR", "Or"], "or"),
    **dict.fromkeys(["!", "~", "NOT", "Not"], "not"),
    **{"=": "==", "<>": "!=", "=<": "<=", "=>": ">=", "≤": "<=", "≥": ">=", "≠": "!="},
    **{"×": "*", "÷": "/", "−": "-", "–": "-"},
    **{"True": "1", "true": "1", "False": "0", "false": "0"},
}


def canonical(name: str) -> str:
    """One spelling for names that look alike, such as é typed as one character or as two."""
    return normalize("NFC", name)


def parse(text: str, scope: Scope) -> ex.Expression:
    """The expression that `text` spells, its names looked up in `scope`. It may hold fractions."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"the expression is too long; the limit is {MAX_LENGTH:,} characters")
    if pasted := pasted_character(text):
        raise InputError(f"{quote(text)} has {pasted}")
    parser = _Parser(text, scope)
    result = parser.either()
    if parser.tokens:
        raise parser.error("an operator such as 'and'")
    return result


def parse_test(text: str, scope: Scope) -> ex.Expression:
    """An expression on whole numbers alone, which is true just when `text` is."""
    return _whole_ratio(text, parse(text, scope)).numerator


def parse_amount(text: str, scope: Scope) -> Ratio:
    """An expression that must give a number."""
    return _whole_ratio(text, _numeric(parse(text, scope)))


def tokens_in(text: str) -> list[str]:
    """The names, numbers and signs of an expression."""
    return _TOKEN.findall(canonical(text))


def _whole_ratio(text: str, expression: ex.Expression) -> Ratio:
    """The expression with its fractions taken out, if its values cannot grow too large."""
    ratio = as_ratio(expression)
    if max(ratio.numerator.ceiling(), ratio.denominator) > MAX_RESULT:
        raise InputError(f"{quote(text)} can give numbers past the limit of 10^100")
    return ratio


def _numeric(operand: ex.Expression) -> ex.Expression:
    if isinstance(operand, ex.And | ex.Or):
        raise InputError("'and' and 'or' give no number, so they cannot be added or compared")
    return operand


def _product(factors: list[ex.Expression]) -> ex.Expression:
    return ex.Product(tuple(map(_numeric, factors))) if len(factors) > 1 else factors[0]


def _height(expression: ex.Expression) -> int:
    return 1 + max(map(_height, expression.parts), default=0)


def _require_shallow(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"the expression is nested too deep; the limit is {MAX_DEPTH} levels")


class _Parser:
    """Recursive descent with Python's precedence, from the loosest operator to the tightest."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope
        self.tokens = tokens_in(text)[::-1]  # the next one is last, to be popped
        self.depth = 0

    def either(self) -> ex.Expression:
        operands, _ = self.chain(self.both, "or")
        return ex.Or(operands) if len(operands) > 1 else operands[0]

    def both(self) -> ex.Expression:
        operands, _ = self.chain(self.negation, "and")
        return ex.And(operands) if len(operands) > 1 else operands[0]

    def negation(self) -> ex.Expression:
        return ex.Not((self.descend(self.negation),)) if self.take("not") else self.comparison()

    def comparison(self) -> ex.Expression:
        operands, signs = self.chain(self.sum, *ex.SIGNS)
        return ex.Compare(tuple(map(_numeric, operands)), signs) if signs else operands[0]

    def sum(self) -> ex.Expression:
        terms, signs = self.chain(self.product, "+", "-")
        if not signs:
            return terms[0]
        signed = zip(("+", *signs), map(_numeric, terms))
        return ex.Sum(tuple(term if sign == "+" else ex.Negative((term,)) for sign, term in signed))

    def product(self) -> ex.Expression:
        factors = [self.factor()]
        while sign := self.take("*", "/", "%"):
            factor = _numeric(self.factor())
            if sign == "*":
                factors.append(factor)
            elif sign == "/":
                factors.append(ex.constant(1 / self.divisor(factor, sign)))
            else:  # a remainder takes all that came before, so each one nests deeper
                modulus = ex.constant(self.divisor(factor, sign))
                factors = [ex.Remainder((_numeric(_product(factors)), modulus))]
                _require_shallow(_height(factors[0]))
        return _product(factors)

    def divisor(self, factor: ex.Expression, sign: str) -> Fraction:
        """What follows `/` or `%`, which must be known before any state is."""
        where, amount = f"in {quote(self.text)}, what follows '{sign}'", as_ratio(factor)
        if amount.numerator.actors():
            raise InputError(f"{where} must be made of numbers and parameters alone")
        if not (value := amount.exactly([])):
            raise InputError(f"{where} is 0, and nothing can be divided by 0")
        return Fraction(value)

    def factor(self) -> ex.Expression:
        if sign := self.take("-", "+"):
            operand = _numeric(self.descend(self.factor))
            return ex.Negative((operand,)) if sign == "-" else operand
        if self.take("("):
            inside = self.descend(self.either)
            if not self.take(")"):
                raise self.error("')'")
            return inside
        token = self.tokens[-1] if self.tokens else ""
        if token in _FUNCTIONS and self.tokens[-2:-1] == ["("]:  # otherwise it is a name
            return self.descend(self.call)
        if _NUMERAL.fullmatch(token):
            if len(token) > 50 or (value := Fraction(token)) > MAX_NUMBER:
                raise InputError(f"the number {quote(token)} is past the limit of 10^18")
            self.tokens.pop()
            return ex.constant(value)
        is_name = all(part.isidentifier() for part in token.split("."))
        if token in self.scope or (is_name and token not in (*KEYWORDS, *_INSTEAD)):
            return self.scope[self.tokens.pop()]
        raise self.error("a name or a number")

    def call(self) -> ex.Expression:
        name, _ = self.tokens.pop(), self.take("(")
        operands, commas = self.chain(self.either, ",")
        if not self.take(")"):
            raise self.error("',' or ')'")
        if not commas:
            raise InputError(f"in {quote(self.text)}, {name} needs two or more values to pick from")
        return _FUNCTIONS[name](tuple(map(_numeric, operands)))

    def chain(
        self, operand: Callable[[], ex.Expression], *operators: str
    ) -> tuple[tuple[ex.Expression, ...], tuple[str, ...]]:
        """One or more operands, and the operators between them."""
        operands, signs = [operand()], []
        while sign := self.take(*operators):
            signs.append(sign)
            operands.append(operand())
        return tuple(operands), tuple(signs)

    def descend(self, inside: Callable[[], ex.Expression]) -> ex.Expression:
        self.depth += 1
        _require_shallow(self.depth)
        result = inside()
        self.depth -= 1
        return result

    def take(self, *wanted: str) -> str | None:
        """Consumes the next token, if it is one of these."""
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None

    def error(self, wanted: str) -> InputError:
        found = self.tokens[-1] if self.tokens else None
        if found in _INSTEAD:
            advice = f"write '{_INSTEAD[found]}' instead of '{found}'"
        elif found in ("//", "**", "^"):
            advice = f"there is no '{found}'; the arithmetic is +, -, *, /, %, min and max"
        else:
            advice = f"expected {wanted}, but found {quote(found) if found else 'the end'}"
        return InputError(f"in {quote(self.text)}, {advice}")
