"""Puts the game's data, its words, the script and the style into one self-contained page."""

import json
import re
import zlib
from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from statespace.drawing.options import Options
from statespace.drawing.paper.theme import Theme
from statespace.language import ENGLISH, Language
from statespace.language.sentences import placeholders
from statespace.page.game_data import game_data
from statespace.space.statespace import StateSpace
from statespace.support.errors import InputError

STYLES = ("page", "stage", "map", "layout")
SCRIPTS = (
    *("basics", "verdicts", "game"),  # the game
    *("landscape", "scenery", "names", "stage"),  # its scene
    *("tokens", "cards", "chart", "lines", "camera", "map"),  # its map
    *("play", "choices", "drag", "keys", "task"),  # its controls
)
# A frame takes its light or dark from the style of its element, which can see the notebook's theme.
HOST_THEMES = (
    ":is([data-jp-theme-light=true], .vscode-light) iframe.statespace { color-scheme: light } "
    ":is([data-jp-theme-light=false], .vscode-dark) iframe.statespace { color-scheme: dark }"
)


@dataclass(frozen=True, repr=False)
class Explorer:
    """An explorer page. In a notebook it shows in a frame of its own.

    >>> import statespace as ss
    >>> ss.explorer("wolf-goat-cabbage").html[:15]
    '<!doctype html>'

    Attributes:
        html: the whole page, as `export` writes it.
        height: of the frame, in pixels.
        words: the page's language.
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
    game = space.puzzle
    words, kind = game._core.words, game._core.kind
    data = game_data(space, options)
    sentences = _templates(words, "page.text.", "page.map.", f"page.{kind}.")
    sentences["spent"] = words(f"page.{'cost' if space.timed else 'steps'}.{kind}")
    scripts = list(SCRIPTS)
    keys = [sentences.pop("keys")]  # how to play by keyboard
    if not options.exercise:
        sentences |= _templates(words, "page.answers.")
        scripts.append("answers")
        keys.append(sentences.pop("more_keys"))
    data["words"] = sentences | {"between_sentences": words("list.between_sentences")}
    data["numerals"] = _numerals(words)

    texts = sentences | {
        "language": words.code,
        "direction": words.locale.text_direction,
        "title": game._core.title if options.title is None else options.title,
        "story": game.description or "",
        "keys": words.sentences(keys),
    }
    escaped = {name: escape(text) for name, text in texts.items()}
    facts = [fact for fact in game.task() if fact != game.description]
    html = Template(_asset("page.html")).substitute(
        escaped,
        answers="" if options.exercise else Template(_asset("answers.html")).substitute(escaped),
        task="".join(f"<li>{escape(fact)}</li>" for fact in facts),
        style="".join(_asset(f"{name}.css") for name in STYLES) + _own_style(options),
        data=_pack(data, "\n".join(_asset(f"{name}.js") for name in [*scripts, "start"])),
        unpack=_asset("unpack.js"),
    )
    return Explorer(html, words=words)


def _asset(name: str) -> str:
    return files(__package__).joinpath("browser", name).read_text("utf-8")


def _templates(words: Language, *tables: str) -> dict[str, str]:
    """The templates in these tables, with their placeholders left for the script to fill."""
    templates = {}
    for key, english in sorted(ENGLISH.templates.items()):
        for table in tables:
            if key.startswith(table):
                unfilled = {name: "{" + name + "}" for name in placeholders(english)}
                templates[key.removeprefix(table)] = words(key, **unfilled)
    return templates


def _numerals(words: Language) -> dict[str, Any]:
    """How the language writes a number, so that the script's agree with Python's in any browser."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = words.locale
    signs = {"group": get_group_symbol(locale), "point": get_decimal_symbol(locale)}
    return signs | {"sizes": locale.decimal_formats[None].grouping}


def _pack(data: dict[str, Any], script: str) -> str:
    """Both, deflated, in base 64. The `key` names the saved game, which fits this data alone."""
    key = sha256(json.dumps(data).encode()).hexdigest()[:16]
    text = json.dumps(data | {"key": f"statespace {key}", "script": script}, separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(), level=9)).decode()


def _own_style(options: Options) -> str:
    """The user's theme and font. With no theme, the page follows the browser's light or dark."""
    theme = Theme.named(options.theme) if isinstance(options.theme, str) else options.theme
    style = ""
    if theme:
        is_dark = _brightness(theme.paper) < _brightness(theme.ink)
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


def _brightness(colour: str) -> int:
    """Of "#rrggbb": its red, green and blue together."""
    return sum(bytes.fromhex(colour.removeprefix("#")))
