"""The flags of the commands that draw, made from the table of options. One not given is None."""

from typing import Any, get_args

import click

from statespace.cli.arguments import Decorator, together
from statespace.drawing.options import ANY_SUBJECT, OPTIONS, Subject, options_for


def _flag(name: str) -> Decorator:
    option, word = OPTIONS[name], name.replace("_", "-")
    if option.typed_as is bool and option.default is False:
        return click.option(f"--{word}", flag_value=True, default=None, help=option.help)
    if option.typed_as is bool:
        return click.option(f"--{word}/--no-{word}", default=None, help=option.help)
    kind: Any = click.IntRange(0) if option.typed_as is int else option.typed_as
    if option.choices:
        kind = click.Choice(get_args(option.choices))
    return click.option(f"--{word}", type=kind, metavar=option.metavar, help=option.help)


def _flags_for(subjects: Subject) -> Decorator:
    taken = options_for(subjects)
    return together(*(_flag(name) for name in OPTIONS if name in taken and OPTIONS[name].help))


takes_figure_options = _flags_for(Subject.SPACE)
takes_search_options = _flags_for(Subject.SEARCH)
takes_heat_map_options = _flags_for(Subject.SWEEP)


def for_any_figure(options: dict[str, Any]) -> dict[str, Any]:
    """Those that apply to a storyboard as well as to a space."""
    return {name: value for name, value in options.items() if name in options_for(ANY_SUBJECT)}
