"""The arguments that commands share, and how their values are read."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import wraps
from typing import Any

import click

import statespace as ss
from statespace.exports import suffix_of
from statespace.support.errors import InputError, one_of
from statespace.support.files import same_file, spare, writable
from statespace.support.limits import Limits
from statespace.support.text import quote

# What a float or JSON holds exactly. Any other number stays text, which is read exactly too.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})|-?(0|[1-9][0-9]{0,7})\.[0-9]{1,7}")
# A quoted text, a round bracket, or whatever stands between commas and brackets.
_WORD = re.compile(r"""\s*"[^"]*"|[()]|[^][(),]+""")

FILE_OPTIONS = ("language", "font")  # options that may name a file to read

Parameters = dict[str, Any]
Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def together(*decorators: Decorator) -> Decorator:
    """Several decorators as one, in the order in which they would stand above a command."""

    def apply(command: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def values_of(text: str) -> list[Any]:
    """What stands between commas: numbers, names, or lists in brackets. Quotes are optional."""

    def as_json(match: re.Match[str]) -> str:
        word = match[0].strip()
        if word in ("", "(", ")") or _NUMBER.fullmatch(word):
            return word.replace("(", "[").replace(")", "]")
        return json.dumps(word.strip("'\""))

    items = _WORD.sub(as_json, text).removesuffix(",")
    try:
        return json.loads(f"[{items}]")
    except (ValueError, RecursionError):
        raise InputError(f"the brackets and commas in {quote(text)} do not make a list") from None


def _value_of(text: str) -> Any:
    """One value, or else a list."""
    found = values_of(text)
    return found[0] if len(found) == 1 else found


def _assignments(given: Sequence[str], option: str) -> dict[str, str]:
    """The NAME=VALUE texts of a repeated option, as a dict."""
    pairs = [text.partition("=") for text in given]
    for text, (name, _, value) in zip(given, pairs):
        if not name.strip() or not value.strip():
            raise InputError(f"{option} takes NAME=VALUE, not {quote(text)}")
    assignments = {name.strip(): value for name, _, value in pairs}
    if len(assignments) < len(given):
        raise InputError(f"{option}: give each name only once")
    return assignments


def _parameters(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    return {name: _value_of(text) for name, text in _assignments(given, "--set").items()}


def _limits(_: click.Context, __: click.Parameter, given: Sequence[str]) -> Limits:
    known = [field.name for field in fields(Limits)]
    limits = {}
    for name, text in _assignments(given, "--budget").items():
        digits = re.sub("[_, ]", "", text)
        size = re.fullmatch(r"([0-9]{1,18})(?:e([0-9]{1,2}))?", digits)  # such as 5000, or 5e3
        if not size:
            raise InputError(f"--budget takes a whole number, not {quote(text)}")
        limits[one_of("limit", name, known)] = int(size[1]) * 10 ** int(size[2] or 0)
    return Limits(**limits)


def ranges(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, Iterable[Any]]:
    """`2..8`, `2,3,4`, `1..3,10`, or lists such as `[1,2],[1,5]`."""

    def expand(items: list[Any]) -> Iterable[Any]:
        for item in items:
            ends = re.fullmatch(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})", str(item))
            if ends and int(ends[1]) <= int(ends[2]):
                yield from range(int(ends[1]), int(ends[2]) + 1)
            elif ".." in str(item) or re.fullmatch(r"\d+ *[-:] *\d+", str(item)):
                raise InputError(f"--vary: write a range upwards, as 2..8, not {quote(item)}")
            else:
                yield item

    axes = _assignments(given, "--vary")
    return {name: expand(values_of(text)) for name, text in axes.items()}


class _Output(click.Option):
    """A file that a command writes."""


def _text_file(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        writable(path)
    return path


def _figure_file(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        suffix_of(path)
    return path


def takes_export(*names: str, help: str, required: bool = False) -> Decorator:
    """An option for a figure or an export, whose suffix picks the format."""
    return click.option(
        *names, cls=_Output, metavar="FILE", callback=_figure_file, required=required, help=help
    )


def takes_text_file(help: str) -> Decorator:
    """`-o FILE`, for what would be printed: a shell's `>` may write another encoding."""
    return click.option(
        "-o", "--output", "path", cls=_Output, metavar="FILE", callback=_text_file, help=help
    )


def _require_separate_files(ctx: click.Context) -> None:
    """No output may replace an input, or another output."""
    taken: list[str] = []
    inputs_first = sorted(ctx.command.params, key=lambda parameter: isinstance(parameter, _Output))
    for parameter in inputs_first:
        value = ctx.params.get(parameter.name or "")
        if not value:
            continue
        if isinstance(parameter, _Output) and any(same_file(value, path) for path in taken):
            raise InputError(
                f"{parameter.opts[0]} {value} would overwrite a file that this command also "
                "reads or writes; choose another name"
            )
        if isinstance(parameter, _Output | click.Argument) or parameter.name in FILE_OPTIONS:
            taken += filter(None, value) if isinstance(value, tuple) else [value]


def _spare_icons(ctx: click.Context, puzzle: str, parameters: Parameters) -> None:
    """Nor may an output replace a picture that the puzzle's file names."""
    outputs = (ctx.params[p.name or ""] for p in ctx.command.params if isinstance(p, _Output))
    existing = [path for path in outputs if path and os.path.exists(path)]
    if existing and os.path.isfile(puzzle):
        from statespace.puzzles.loading import icons_of

        icons = icons_of(ss.load(puzzle, **parameters))
        for path in existing:
            spare(icons, path)


def _on_a_puzzle(command: Callable[..., None]) -> Callable[..., None]:
    """Checks a command's files, and passes `--language` to it as one of the parameters."""

    @wraps(command)
    def run(*, parameters: Parameters, language: str | None, **others: Any) -> None:
        ctx = click.get_current_context()
        _require_separate_files(ctx)
        _spare_icons(ctx, others["puzzle"], parameters)
        if language is not None:
            parameters = {**parameters, "language": language}
        command(parameters=parameters, **others)

    return run


takes_language = click.option("--language", help="en, zh, or the path of a language file.")
takes_puzzle = together(
    click.argument("puzzle"),
    click.option(
        "--set",
        "parameters",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_parameters,
        help="Set a parameter. Repeatable.",
    ),
    takes_language,
    _on_a_puzzle,
)
takes_budget = click.option(
    "--budget",
    "limits",
    metavar="NAME=N",
    multiple=True,
    callback=_limits,
    help="Change a limit, such as states or edges. Repeatable.",
)
takes_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


takes_fold = click.option(
    "--fold", is_flag=True, help="Take states that differ only in who is who as one."
)


def space_of(game: ss.Puzzle | ss.Problem, limits: ss.Limits, fold: bool) -> ss.StateSpace:
    space = ss.explore(game, limits=limits)
    return space.folded() if fold else space
