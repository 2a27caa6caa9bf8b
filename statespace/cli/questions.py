"""The commands that check, explain, compare and sweep."""

from __future__ import annotations

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import statespace as ss
from statespace.cli.arguments import (
    Parameters,
    output,
    ranges,
    takes_budget,
    takes_figure_options,
    takes_json,
    takes_puzzle,
)
from statespace.cli.output import answer, print_json, print_text, write
from statespace.support.report import to_json
from statespace.support.text import counted


@click.command()
@takes_puzzle
@click.argument("moves_file")
@takes_json
def check(puzzle: str, parameters: Parameters, moves_file: str, as_json: bool) -> None:
    """Judge someone's solution.

    MOVES_FILE has a crossing on each line, a JSON list of loads, or the output of solve --json.
    """
    verdict = ss.check(ss.load(puzzle, **parameters), Path(moves_file))
    answer(verdict, as_json)
    sys.exit(0 if verdict else 1)


@click.command()
@takes_puzzle
@click.option("--state", help='One state, such as "right: farmer, wolf [boat]".')
@click.option("--limit", type=click.IntRange(0), default=20, help="States of each kind.")
@takes_budget
@takes_json
def explain(
    puzzle: str,
    parameters: Parameters,
    state: str | None,
    limit: int,
    limits: ss.Limits,
    as_json: bool,
) -> None:
    """Say why a puzzle is unsolvable or a state unsafe, and what stands out."""
    space = ss.explore(ss.load(puzzle, **parameters), limits=limits)
    explanation = ss.explain(space, limit) if state is None else ss.explain_state(space, state)
    answer(explanation, as_json)


@click.command()
@takes_puzzle
@click.argument("moves_files", nargs=-1)
@click.option("--limit", type=click.IntRange(1), default=4, help="Optimal solutions; by default 4.")
@output("--draw", "figure", help="Draw them over the space, with timelines.")
@takes_figure_options
@takes_budget
@takes_json
def compare(
    puzzle: str,
    parameters: Parameters,
    moves_files: tuple[str, ...],
    limit: int,
    figure: str | None,
    limits: ss.Limits,
    as_json: bool,
    **options: Any,
) -> None:
    """Set solutions side by side.

    They come from MOVES_FILES, or else are the optimal ones. A lone solution is set beside an
    optimal one.
    """
    from statespace.analysis.check import check_each

    loaded, solutions = ss.load(puzzle, **parameters), []
    for name in moves_files:
        for verdict in check_each(loaded, Path(name)):
            if not verdict:
                raise ss.InputError(f"{name} is no solution. {verdict.message}")
            solutions.append(verdict.solution)
    if len(solutions) == 1:
        solutions.append(ss.explore(loaded, limits=limits).shortest_path())
    comparison = ss.compare(solutions or ss.explore(loaded, limits=limits), limit=limit)
    write(comparison, figure, options)
    answer(comparison, as_json)


@click.command()
@takes_puzzle
@click.option(
    "--vary",
    metavar="NAME=VALUES",
    multiple=True,
    required=True,
    callback=ranges,
    help="Such as n=2..8 or seats=2,3,4; m,c=2..8 moves two together. Repeatable.",
)
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="Processes to use.")
@output("-o", "--output", "path", help="Write the rows (.csv, .json) or a heat map instead.")
@output("--draw", "figure", help="Draw a heat map too.")
@click.option("--value", help="The count that the heat map shows; by default optimum.")
@click.option("--title", help="For the heat map.")
@click.option("--font", help="For the heat map.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@takes_budget
@takes_json
def sweep(
    puzzle: str,
    parameters: Parameters,
    vary: dict[str, Any],
    jobs: int,
    path: str | None,
    figure: str | None,
    as_csv: bool,
    limits: ss.Limits,
    as_json: bool,
    **options: Any,
) -> None:
    """Count a puzzle over ranges of its parameters."""
    from concurrent.futures import ProcessPoolExecutor
    from signal import SIG_DFL, SIGINT, signal

    from statespace.analysis.sweep import sweep_over

    # Workers die at Ctrl-C, so that it neither waits for them nor prints their tracebacks.
    pool = ProcessPoolExecutor(jobs, None, signal, (SIGINT, SIG_DFL)) if jobs > 1 else None
    with pool or nullcontext():
        rows = sweep_over(puzzle, vary, parameters, pool, limits)
    if all(row["status"] == "invalid" for row in rows):  # a slip in the command, not a finding
        raise ss.InputError(rows[0]["message"])
    write(rows, path, options)
    write(rows, figure, options)
    if as_json or as_csv:
        click.echo(to_json(rows) if as_json else rows.to_csv(), nl=False)
    elif path is None:
        print_text(rows)


@click.command("smallest-boat")
@takes_puzzle
@takes_budget
@takes_json
def smallest_boat(puzzle: str, parameters: Parameters, limits: ss.Limits, as_json: bool) -> None:
    """Find the fewest seats that work."""
    loaded = ss.load(puzzle, **parameters)
    seats = ss.smallest_boat(loaded, limits=limits)
    if as_json:
        print_json({"puzzle": loaded.name, "seats": seats})
    elif seats is None:
        print_text(f"{loaded.name}: no boat works, however many seats it has.")
    else:
        print_text(
            f"{loaded.name}: the smallest boat has {counted(seats, 'seat')}, the rower's included."
        )
