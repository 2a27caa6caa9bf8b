"""How commands deliver results: printed, or written to a file."""

import sys
from typing import Any

import click

import statespace as ss
from statespace.support.files import write_bytes
from statespace.support.text import printable


def export(subject: Any, path: str | None, options: dict[str, Any]) -> None:
    """Export to a file, if one was asked for, with the options that were given."""
    if path is not None:
        given = {name: value for name, value in options.items() if value is not None}
        ss.export(subject, path, **given)
        _tell_of_file(path)


def print_text(*parts: object, path: str | None = None) -> None:
    """Print paragraphs or, given a path, write them there."""
    paragraphs = [printable(str(part)) for part in parts if part is not None]
    _deliver("\n\n".join(paragraphs) + "\n", path)


def print_json(value: object, path: str | None = None) -> None:
    from statespace.language.report import to_json

    _deliver(to_json(value), path)


def print_csv(text: str) -> None:
    """A file that the shell's `>` fills is for a spreadsheet, so it may need a byte-order mark."""
    from statespace.language.report import csv_file

    is_file = sys.stdout.seekable() and not sys.stdout.isatty()
    click.echo(csv_file(text).decode() if is_file else text, nl=False)


def print_result(result: Any, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print_text(result)


def _deliver(text: str, path: str | None) -> None:
    if path is None:
        click.echo(text, nl=False)
    else:
        write_bytes(path, text.encode(errors="backslashreplace"))
        _tell_of_file(path)


def _tell_of_file(path: str) -> None:
    click.echo(f"Wrote {printable(path)}", err=True)
