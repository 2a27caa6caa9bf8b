"""The arguments that commands share, and how their values are read."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import Any, get_args

import click

import statespace as ss
from statespace.drawing.options import OPTIONS, Options, Subject, options_for
from statespace.exports import suffix_of
from statespace.support.errors import InputError, one_of
from statespace.support.files import same_file, spare, writable
from statespace.support.limits import Limits
from statespace.support.text import quote

# What a float or JSON holds exactly. Any other number stays text, which is read exactly too.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})|-?(0|[1-9][0-9]{0,7})\.[0-9]{1,7}")
# A quoted text, a round bracket, or whatever stands between commas and brackets.
_WORD = re.compile(r"""\s*"[^"]*"|[()]|[^][(),]+""")

OUTPUTS = ("path", "figure", "storyboard")  # the options that name a file to write

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


@dataclass
class GivenPuzzle:
    """A command's PUZZLE, with its `--set`, `--language`, `--budget` and `--fold`."""

    source: str
    parameters: dict[str, Any]
    limits: Limits
    fold: bool

    @cached_property
    def game(self) -> ss.Puzzle | ss.Problem:
        return ss.load(self.source, **self.parameters)

    @cached_property
    def space(self) -> ss.StateSpace:
        space = ss.explore(self.game, limits=self.limits)
        return space.folded() if self.fold else space


def require_figure(options: dict[str, Any], *paths: str | None) -> None:
    """Refuse a figure's options where no figure is asked for. Called before slow work."""
    given = [name.replace("_", "-") for name, value in options.items() if value is not None]
    if given and not any(paths):
        raise InputError(f"--{given[0]} is for a figure; add --draw FILE")


def require_one_format(**flags: bool) -> None:
    given = [name for name, is_given in flags.items() if is_given]
    if len(given) > 1:
        raise InputError(f"give --{given[0]} or --{given[1]}, not both")


def _together(*decorators: Decorator) -> Decorator:
    """Several decorators as one, in the order in which they would stand above a command."""

    def apply(command: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _values_of(text: str) -> list[Any]:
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


def _assignments(given: Sequence[str], option: str) -> dict[str, str]:
    """The NAME=VALUE texts of a repeated option, as a dict."""
    assignments = {}
    for text in given:
        name, _, value = text.partition("=")
        if not name.strip() or not value.strip():
            raise InputError(f"{option} takes NAME=VALUE, not {quote(text)}")
        if name.strip() in assignments:
            raise InputError(f"{option}: give each name only once")
        assignments[name.strip()] = value
    return assignments


def _parameters(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    """Each has one value, or else a list."""
    lists = {name: _values_of(text) for name, text in _assignments(given, "--set").items()}
    return {name: values[0] if len(values) == 1 else values for name, values in lists.items()}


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
    return {name: expand(_values_of(text)) for name, text in axes.items()}


def takes_export(*names: str, check: Callable[[str], object] = suffix_of, **how: Any) -> Decorator:
    """An option for a file to write. Its name is checked at once, so that a typo costs nothing."""

    def checked(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
        if path is not None:
            check(path)
        return path

    return click.option(*names, metavar="FILE", callback=checked, **how)


def takes_text_file(help: str) -> Decorator:
    """`-o FILE`, for what would be printed: a shell's `>` may write another encoding."""
    return takes_export("-o", "--output", "path", check=writable, help=help)


def takes_figure_options(subject: Subject) -> Decorator:
    """A flag for each drawing option that has a line of help. One that is not given is None."""
    taken = options_for(subject)
    return _together(*(_flag(name) for name in OPTIONS if name in taken and OPTIONS[name].help))


def _flag(name: str) -> Decorator:
    option, word = OPTIONS[name], name.replace("_", "-")
    if option.typed_as is bool and getattr(Options, name) is False:
        return click.option(f"--{word}", flag_value=True, default=None, help=option.help)
    if option.typed_as is bool:
        return click.option(f"--{word}/--no-{word}", default=None, help=option.help)
    kind: Any = click.IntRange(0) if option.typed_as is int else option.typed_as
    if choices := get_args(option.typed_as):
        kind = click.Choice(choices)
    return click.option(f"--{word}", type=kind, metavar=option.metavar, help=option.help)


def _spare_inputs(ctx: click.Context, puzzle: GivenPuzzle) -> None:
    """No output may replace an input, another output, or an icon that the puzzle's file names."""
    given = ctx.params
    taken = [puzzle.source, given["language"], given.get("font"), *given.get("files", ())]
    for option in ctx.command.params:
        if option.name in OUTPUTS and (path := given[option.name]):
            if any(file and same_file(path, file) for file in taken):
                raise InputError(
                    f"{option.opts[0]} {path} would overwrite a file that this command also "
                    "reads or writes; choose another name"
                )
            if os.path.exists(path) and os.path.isfile(puzzle.source):
                from statespace.puzzles.loading import icons_of

                spare(icons_of(puzzle.game), path)
            taken.append(path)


def _on_a_puzzle(command: Callable[..., None]) -> Callable[..., None]:
    """Hands a command its puzzle as one `GivenPuzzle`, once its files are checked."""

    @wraps(command)
    def run(puzzle: str, parameters: dict[str, Any], language: str | None, **others: Any) -> None:
        if language is not None:
            parameters["language"] = language
        limits, fold = others.pop("limits", Limits()), others.pop("fold", False)
        given = GivenPuzzle(puzzle, parameters, limits, fold)
        _spare_inputs(click.get_current_context(), given)
        command(given, **others)

    return run


takes_language = click.option("--language", help="en, zh, or the path of a language file.")
takes_puzzle = _together(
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
