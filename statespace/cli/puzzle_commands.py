"""The commands that list and state puzzles, and start a translation."""

from __future__ import annotations

import os

import click

import statespace as ss
from statespace.cli.arguments import (
    Parameters,
    takes_json,
    takes_language,
    takes_puzzle,
    takes_text_file,
)
from statespace.cli.output import (
    print_json,
    print_template,
    print_text,
)


@click.command("list")
@takes_language
@takes_json
def catalogue(language: str | None, as_json: bool) -> None:
    """List the puzzles in the catalogue."""
    from statespace.language import load_language
    from statespace.language.report import Table
    from statespace.puzzles.loading import defaults

    words, keys = load_language(language or "en"), ("name", "parameters", "about")
    entries = [(name, defaults(name), words(f"about.{name}")) for name in ss.CATALOGUE]
    if as_json:
        print_json([dict(zip(keys, entry)) for entry in entries])
    else:
        rows = [[name, ", ".join(parameters), about] for name, parameters, about in entries]
        print_text(Table([words(f"about.columns.{key}") for key in keys], rows).text())


@click.command()
@takes_puzzle
@click.option("--toml", is_flag=True, help="Print a file to start a variant from.")
@click.option("--prompt", is_flag=True, help="Add the format in which to answer, for check.")
@takes_json
@takes_text_file("Write it to this file, as UTF-8.")
def show(
    puzzle: str, parameters: Parameters, toml: bool, prompt: bool, as_json: bool, path: str | None
) -> None:
    """State a puzzle in plain sentences."""
    from statespace.puzzles.file import to_document

    flags = {"--toml": toml, "--prompt": prompt, "--json": as_json}
    if (given := [flag for flag in flags if flags[flag]])[1:]:
        raise ss.InputError(f"give {given[0]} or {given[1]}, not both")
    game = ss.load(puzzle, **parameters)
    folder = os.path.dirname(path or "") or "."
    if toml:
        print_template(ss.to_toml(game, folder), path)
    elif not as_json:
        print_text(ss.prompt(game) if prompt else game, path=path)
    elif isinstance(game, ss.Puzzle):
        print_json(to_document(game, folder), path)
    else:
        print_json({"name": game.name, "description": game.description, "start": game.start}, path)


@click.command()
@takes_text_file("Write it to this new file.")
def language(path: str | None) -> None:
    """Print the English sentences, to start a translation from.

    Give the translated file's path to --language.
    """
    from statespace.language.sentences import english_text

    print_template(english_text(), path)
