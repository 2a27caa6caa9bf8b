"""Puts the game's data, its words, the script and the style into one self-contained page."""

import json
import re
import zlib
from base64 import b64encode
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from statespace.drawing.options import Options
from statespace.drawing.paper.theme import Theme, lightness
from statespace.language import ENGLISH, Language
from statespace.language.sentences import placeholders
from statespace.page.game_data import game_data
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError

STYLES = ("page", "stage", "map", "layout")
SCRIPTS = (
    *("basics", "verdicts", "game"),  # the game
    *("landscape", "scenery", "stage"),  # its scene
    *("tokens", "cards", "chart", "lines", "camera", "map"),  # its map
    *("play", "choices", "drag"),  # its controls
)
# A frame takes its light or dark from the style of its element, which can see the notebook's theme.
HOST_THEMES = (
    ":is([data-jp-theme-light=true], .vscode-light) iframe.statespace { color-scheme: light } "
    ":is([data-jp-theme-light=false], .vscode-dark) iframe.statespace { color-scheme: dark }"
)


@dataclass(frozen=True, repr=False)
class Explorer:
    """An explorer page. In a notebook it shows in a frame of its own.

    Attributes:
        html: the whole page, as `export` writes it.
        height: the height of its frame, in pixels.
        words: the page's language.

    >>> import statespace as ss
    >>> ss.explorer("wolf-goat-cabbage").html[:15]
    '<!doctype html>'
    """

    html: str
    height: int = 720
    words: Language = field(default=ENGLISH, compare=False)

    def __repr__(self) -> str:
        return f"<Explorer of {len(self.html):,} characters>"

    def _repr_html_(self) -> str:
        # An untrusted notebook drops the frame and the style, and so uncovers the note.
        return (
            f"<style>iframe.statespace + p {{ display: none }} {HOST_THEMES}</style>"
            f'<iframe class="statespace" srcdoc="{escape(self.html)}" '
            f'title="{escape(self.words("page.text.the_game"))}" '
            'sandbox="allow-scripts" allow="clipboard-write" '
            f'style="display:block;width:100%;height:{self.height}px;border:0"></iframe>'
            f"<p>{escape(self.words('page.untrusted'))}</p>"
        )


def explorer_page(space: StateSpace, options: Options) -> Explorer:
    """The page on which a space is played."""
    game, words, kind = space.puzzle, space.puzzle._core.words, space.puzzle._core.kind
    answers = [] if options.exercise else ["answers"]  # a table of words, a script and some HTML
    sentences = _sentences(words, "text", kind, *answers)
    sentences["spent"] = words(f"page.{'cost' if space.timed else 'steps'}.{kind}")
    sentences["between_sentences"] = words("list.between_sentences")
    script = "\n".join(_asset(f"{name}.js") for name in [*SCRIPTS, *answers, "start"])
    data = game_data(space, options)
    data |= {"words": sentences, "numerals": _numerals(words), "script": script}
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode())

    texts = sentences | {
        "language": words.code,
        "direction": words.locale.text_direction,
        "title": game._core.title if options.title is None else options.title,
        "story": game.description or "",
        "keys": words.sentences([sentences["keys"], sentences.get("more_keys")]),
    }
    escaped = {name: escape(text) for name, text in texts.items()}
    html = Template(_asset("page.html")).substitute(
        escaped,
        answers=Template(_asset("answers.html")).substitute(escaped) if answers else "",
        task="".join(f"<li>{escape(fact)}</li>" for fact in game.task() if fact != texts["story"]),
        style="".join(_asset(f"{name}.css") for name in STYLES) + _own_style(options),
        data=b64encode(packed).decode(),
        game=sha256(packed).hexdigest()[:16],  # names the saved game, which fits this data alone
        unpack=_asset("unpack.js"),
    )
    return Explorer(html, words=words)


@cache
def _asset(name: str) -> str:
    return files(__package__).joinpath("browser", name).read_text("utf-8")


def _sentences(words: Language, *tables: str) -> dict[str, str]:
    """Those in these tables of `page`, with their placeholders left for the script to fill."""
    prefixes, sentences = tuple(f"page.{table}." for table in tables), {}
    for key, english in ENGLISH.templates.items():
        if key.startswith(prefixes):
            unfilled = {name: "{" + name + "}" for name in placeholders(english)}
            sentences[key.rpartition(".")[2]] = words(key, **unfilled)
    return sentences


def _numerals(words: Language) -> dict[str, Any]:
    """How the language writes a number, so that the script's agree with Python's in any browser."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = words.locale
    signs = {"group": get_group_symbol(locale), "point": get_decimal_symbol(locale)}
    return signs | {"sizes": locale.decimal_formats[None].grouping}


def _own_style(options: Options) -> str:
    """The user's theme and font. With no theme, the page follows the browser's light or dark."""
    theme = Theme.named(options.theme) if isinstance(options.theme, str) else options.theme
    style = ""
    if theme:
        is_dark = lightness(theme.paper) < lightness(theme.ink)
        style = (
            f":root {{ color-scheme: {'dark' if is_dark else 'light'}; --panel: {theme.paper}; "
            f"--page: {theme.ground or 'transparent'}; --ink: {theme.ink}; --muted: {theme.muted}; "
            f"--blue: {theme.accent}; --red: {theme.unsafe_ink}; --channel: {theme.water}; "
            f"--card: {theme.land}; font-size: {theme.scale:.0%}; "
            f"filter: {'grayscale()' if theme.grey else 'none'}; }}"
        )
    if font := options.font or (theme and theme.font):
        if not re.fullmatch(r"[\w -]+", font):
            raise InputError("font: a page uses the reader's own fonts, so give a family's name")
        style += f'body {{ font-family: "{font}", system-ui, sans-serif; }}'
    return style
