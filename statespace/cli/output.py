"""How commands deliver results. Each finishes its work, files included, before it prints."""

from typing import Any

import click

import statespace as ss
from statespace.support.report import to_json
from statespace.support.text import printable


def write(subject: Any, path: str | None, options: dict[str, Any]) -> None:
    """Export to a file, if one was asked for, with the options that were given."""
    if path is not None:
        ss.export(subject, path, **{k: v for k, v in options.items() if v is not None})
        click.echo(f"Wrote {printable(path)}", err=True)


def print_text(*parts: object) -> None:
    click.echo("\n\n".join(printable(str(part)) for part in parts if part is not None))


def print_json(value: object) -> None:
    click.echo(to_json(value), nl=False)


def answer(result: Any, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print_text(result)
