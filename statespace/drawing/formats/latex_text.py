"""Users' text as LaTeX that prints just that text, with any engine and no package."""

import re
from itertools import groupby
from unicodedata import east_asian_width, normalize

from statespace.drawing.paper.formulas import runs

_WORDED = {
    "\\": "backslash", "^": "asciicircum", "~": "asciitilde", "`": "asciigrave",
    "<": "less", ">": "greater", "|": "bar",
}  # fmt: skip
_SIGNS = {
    "→": "rightarrow", "←": "leftarrow", "↔": "leftrightarrow", "↑": "uparrow", "↓": "downarrow",
    "×": "times", "·": "cdot", "≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "∞": "infty",
}  # fmt: skip
COMMANDS = {
    **{char: "\\" + char for char in "#$%&_{}"},
    **{char: rf"\text{name}{{}}" for char, name in _WORDED.items()},
    **{char: rf"$\{name}$" for char, name in _SIGNS.items()},
    '"': r"\texttt{\char34}",  # the usual fonts have a curly quote in its place
    "−": "$-$",
    "\xa0": "~",
}
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030a\u030c\u0327]")
# Where TeX would make one thing of two: dashes, quotation marks or spaces.
_LIGATURE = re.compile(r"(?<=([-', ]))(?=\1)|(?<=[!?])(?=‘)")


def latex(text: str, outlined: dict[str, int]) -> str:
    r"""Letters that pdfLaTeX lacks are numbered in `outlined`, for the file to draw itself.

    >>> print(latex("50% of a_b → 狼", {}))
    50\% of a\_b $\rightarrow$ \cjk{0}{狼}
    """
    pieces = []
    for run, is_formula in runs(normalize("NFC", text)):
        if is_formula:
            pieces.append(f"${run}$")
            continue
        for macro, chars in groupby(run, _macro):
            letters = "".join(chars)
            if macro:
                number = outlined.setdefault(letters, len(outlined))
                pieces.append(rf"\{macro}{{{number}}}{{{letters}}}")
            else:
                pieces.append(_LIGATURE.sub("{}", "".join(COMMANDS.get(c, c) for c in letters)))
    return "".join(pieces)


def _macro(char: str) -> str:
    """The one that sets a character, if it needs any."""
    is_latin = char < "\u0180" and _ACCENTED.fullmatch(normalize("NFD", char))
    if char.isascii() or is_latin or char in COMMANDS or char in "ßæÆøØœŒłŁ–—‘’“”…":
        return ""
    return "cjk" if east_asian_width(char) in "WF" and char < "\U00010000" else "outlined"
