r"""Mathematics within text.

A formula is marked with control characters, which no user's text keeps. So only what `mark` has
been given can be mathematics, and a dollar sign anywhere else is a dollar sign.

>>> runs(mark(r"at $t = 0$ it costs \$5"))
[('at ', False), ('t = 0', True), (' it costs $5', False)]
"""

import re

FENCE = "\x02"  # on either side of a formula
SPACE = "\x03"  # within one, so that it counts as a single word
_TYPED = re.compile(r"\\\$|\$((?:\\.|[^\\$])+)\$", re.DOTALL)


def mark(text: str) -> str:
    r"""With each `$…$` as a formula, and each `\$` as a dollar sign."""

    def marked(match: re.Match[str]) -> str:
        return FENCE + re.sub(r"\s", SPACE, match[1]) + FENCE if match[1] else "$"

    return _TYPED.sub(marked, text)


def runs(text: str) -> list[tuple[str, bool]]:
    """The pieces of a text, and whether each is a formula. A formula has no dollar signs."""
    pieces = text.replace(SPACE, " ").split(FENCE)
    return [(piece, at % 2 == 1) for at, piece in enumerate(pieces) if piece]


def as_typed(text: str) -> str:
    """For where no formula can be set."""
    return text.replace(FENCE, "$").replace(SPACE, " ")
