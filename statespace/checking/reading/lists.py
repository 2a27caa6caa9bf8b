"""Finds lists among prose, as JSON or Python write them, or without their quotes."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from statespace.checking.grammar.words import DEEPEST
from statespace.support.errors import InputError
from statespace.support.text import pasted_character

GAP = r"(?:\s|(?:\#|//).*)*+"  # comments too
_OPENING = re.compile(rf"""\[{GAP}(?:([\[({{])|["'“‘\]])""")
_TOKEN = re.compile(
    rf"""{GAP}(?: (?P<sign>[][(){{}},:]) | (?P<json>"(?:[^"\\\n]|\\.)*+") | '(?P<text>[^'\n]*+)'
                | (?P<bare>[^][(){{}},:"'\#\n]++) | (?P<stray>.|\Z) )""",
    re.X,
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class Found(NamedTuple):
    """A list in a text: where it is, whether it holds lists, and its items or what is wrong."""

    start: int
    end: int
    nested: bool
    items: Any
    error: str | None = None


def find_lists(text: str) -> Iterator[Found]:
    """Each outermost list that begins with a bracket or a quoted string, or is empty."""
    at = 0
    while opening := _OPENING.search(text, at):
        found = parse(text, opening.start())
        yield found._replace(nested=bool(opening[1]))
        at = found.end


def parse(text: str, start: int) -> Found:
    """The list or object that opens at `start`."""
    parser = _ListParser(text, start)
    try:
        items = parser.value(parser.token(), 0)
    except InputError as error:
        return Found(start, max(parser.at, start + 1), True, None, str(error))
    return Found(start, parser.at, True, items)


class _ListParser:
    def __init__(self, text: str, at: int) -> None:
        self.text, self.at = text, at

    def token(self) -> re.Match[str]:
        token = _TOKEN.match(self.text, self.at)
        assert token  # a stray is anything at all
        self.at = token.end()
        return token

    def value(self, token: re.Match[str], depth: int) -> Any:
        if token["sign"] in _CLOSERS and depth < DEEPEST:
            return self._items(_CLOSERS[token["sign"]], depth + 1)
        if token["json"]:
            try:
                return json.loads(token["json"])
            except ValueError:
                raise self._broken(token) from None
        if token["text"] is not None:
            return token["text"]
        if token["bare"]:
            bare = token["bare"].strip()
            return int(bare) if re.fullmatch(r"-?[0-9]{1,18}", bare) else bare
        raise self._broken(token)

    def _items(self, closer: str, depth: int) -> list[Any] | dict[str, Any]:
        items: list[Any] = []
        pairs: dict[str, Any] = {}
        while (token := self.token())["sign"] != closer:
            item, token = self.value(token, depth), self.token()
            if token["sign"] == ":" and closer == "}" and not items:
                pairs[str(item)], token = self.value(self.token(), depth), self.token()
            elif pairs:
                raise self._broken(token)
            else:
                items.append(item)
            if token["sign"] == closer:
                break
            if token["sign"] != ",":
                raise self._broken(token)
        return pairs or items

    def _broken(self, token: re.Match[str]) -> InputError:
        seen = token[token.lastgroup or 0][:1]
        if stranger := pasted_character(seen):
            return InputError(f"there is {stranger}")
        what = f"did not expect {seen!r}" if seen else "a bracket is not closed"
        return InputError(f"not valid JSON: {what}")
