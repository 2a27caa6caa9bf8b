"""The commands that check and compare people's answers."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

import statespace as ss
from statespace.cli.arguments import (
    Parameters,
    space_of,
    takes_budget,
    takes_export,
    takes_fold,
    takes_json,
    takes_puzzle,
)
from statespace.cli.figure_options import (
    takes_figure_options,
)
from statespace.cli.output import (
    export,
    print_csv,
    print_result,
    require_figure,
)


@click.command()
@takes_puzzle
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--csv", "as_csv", is_flag=True, help="Print the marks as CSV.")
@takes_json
def check(
    puzzle: str, parameters: Parameters, files: tuple[str, ...], as_csv: bool, as_json: bool
) -> None:
    """Judge someone's solution, or mark several.

    A FILE has a crossing or a state on each line, a list of loads, or the output of solve --json.
    Several files get a row each, and so do the lines of a .jsonl file.
    """
    from statespace.checking.check import is_batch

    if as_csv and as_json:
        raise ss.InputError("give --csv or --json, not both")
    paths = [Path(file) for file in files]
    if len(paths) == 1 and not (as_csv or is_batch(paths[0])):
        verdict = ss.check(puzzle, paths[0], **parameters)
        print_result(verdict, as_json)
        sys.exit(0 if verdict else 1)
    marks = ss.mark(puzzle, paths, **parameters)
    if as_csv:
        print_csv(marks.to_csv())
    else:
        print_result(marks, as_json)
    if marks.unreadable:
        sys.exit(2)
    sys.exit(0 if marks else 1)


@click.command()
@takes_puzzle
@click.argument("moves_files", nargs=-1)
@click.option("--limit", type=click.IntRange(1), help="Optimal solutions; by default up to 4.")
@takes_export("--draw", "figure", help="Draw them over the space, with timelines.")
@takes_figure_options
@takes_fold
@takes_budget
@takes_json
def compare(
    puzzle: str,
    parameters: Parameters,
    moves_files: tuple[str, ...],
    limit: int | None,
    figure: str | None,
    fold: bool,
    limits: ss.Limits,
    as_json: bool,
    **options: Any,
) -> None:
    """Set solutions side by side.

    They come from MOVES_FILES, and bear their names; or else are varied optimal ones.
    A lone solution is set beside an optimal one, if the space is within the limits.
    """
    require_figure(options, figure)
    if moves_files and limit:
        raise ss.InputError("--limit picks optimal solutions, so it cannot go with files")
    game = ss.load(puzzle, **parameters)
    named = _read_solutions(game, moves_files)
    space = partial(space_of, game, limits, fold)  # only worked out where it is needed
    if len(named) == 1:
        with suppress(ss.TooLarge):  # then it stands alone
            named[_free_name(game._core.words("compare.optimal"), named)] = space().shortest_path()
    asked = None if limits == ss.Limits() else limits  # unasked, only a small space is worked out
    comparison = ss.compare(named, limits=asked) if named else ss.compare(space(), limit=limit)
    if named and fold:
        comparison = replace(comparison, space=space())
    export(comparison, figure, options)
    print_result(comparison, as_json)


def _read_solutions(game: ss.Game, files: tuple[str, ...]) -> dict[str, ss.Solution]:
    """Each solution under its file's name or, where files share a name, under its path."""
    from statespace.checking.check import Judge

    named: dict[str, ss.Solution] = {}
    stems = [Path(file).stem for file in files]
    for file, stem in zip(files, stems):
        for verdict in Judge(game, {}).verdicts(Path(file)):
            if verdict.status != "solved":
                raise ss.InputError(f"{file} is no solution. {verdict.message}")
            named[_free_name(stem if stems.count(stem) == 1 else file, named)] = verdict.solution
    return named


def _free_name(name: str, taken: dict[str, ss.Solution]) -> str:
    """The name or, if it is taken, the name with the first number that is free."""
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2))
    return next(free for free in chain([name], numbered) if free not in taken)
