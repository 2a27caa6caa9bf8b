"""The commands. Each one finishes its work, files included, before it prints anything."""

from __future__ import annotations

import sys
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

import click

import statespace as ss
from statespace.cli.arguments import (
    output,
    ranges,
    takes_budget,
    takes_figure_options,
    takes_json,
    takes_puzzle,
)
from statespace.support.report import Table, to_json
from statespace.support.text import counted, printable

Parameters = dict[str, Any]
DEFAULT_LISTED = 20


def _explore(puzzle: str, parameters: Parameters, limits: ss.Limits) -> ss.StateSpace:
    return ss.explore(ss.load(puzzle, **parameters), limits=limits)


def _export(subject: Any, path: str | None, options: dict[str, Any]) -> None:
    if path is not None:
        ss.export(subject, path, **{k: v for k, v in options.items() if v is not None})
        click.echo(f"Wrote {printable(path)}", err=True)


def _print(*parts: object) -> None:
    click.echo("\n\n".join(printable(str(part)) for part in parts if part is not None))


def _print_json(value: object) -> None:
    click.echo(to_json(value), nl=False)


@click.command()
@takes_puzzle
@click.option("--all", "every", is_flag=True, help="List solutions, the optimal ones first.")
@click.option(
    "--limit", type=click.IntRange(1), help=f"List this many; by default {DEFAULT_LISTED}."
)
@click.option("--max-crossings", type=click.IntRange(0), help="Only solutions this short.")
@output("--draw", "figure", help="Draw the space with the solution marked.")
@output("--storyboard", help="Draw the solution as river scenes.")
@takes_figure_options
@takes_budget
@takes_json
def solve(
    puzzle: str,
    parameters: Parameters,
    every: bool,
    limit: int | None,
    max_crossings: int | None,
    figure: str | None,
    storyboard: str | None,
    limits: ss.Limits,
    as_json: bool,
    **options: Any,
) -> None:
    """Print the counts and an optimal solution."""
    from statespace.space.solution import solution_file

    space = _explore(puzzle, parameters, limits)
    limit = limit or (DEFAULT_LISTED if every else None)
    try:
        found, why = [space.shortest_path(max_crossings)], None
    except ss.Unsolvable as error:
        found, why = [], str(error)
    if found and limit:
        found = _listed(space, max_crossings, min(limit + 1, sys.maxsize))
    solutions, stopped = found[:limit], len(found) > (limit or 1)

    _export(
        space, figure, options | {"paths": solutions[:4]} if limit or max_crossings else options
    )
    if solutions:
        _export(solutions[0], storyboard, {key: options[key] for key in ("title", "font")})
    if as_json:
        extras = {"summary": space.summary(), "stopped": stopped} | ({"why": why} if why else {})
        _print_json(solution_file(space.puzzle, solutions) | extras)
    else:
        headed = (
            f"Solution{f' {n}' * bool(limit)}: {solution.extent}\n\n{solution.table().text()}"
            for n, solution in enumerate(solutions, 1)
        )
        complete = (
            f"That is all: {counted(len(solutions), 'solution')}." if limit and solutions else None
        )
        stop = f"Stopped at {counted(len(solutions), 'solution')}. Raise --limit for more."
        _print(space.summary(), *headed, why, stop if stopped else complete)
    sys.exit(0 if solutions else 1)


def _listed(space: ss.StateSpace, cutoff: int | None, most: int) -> list[ss.Solution]:
    """Up to `most` solutions, cheapest first. The optimal ones need no graph."""
    from statespace.support.progress import progress

    first = space.shortest_path(cutoff)
    fit = cutoff is None or not space.timed  # whether every optimal solution is short enough
    known = list(islice(space.optimal_paths(), most)) if fit else [first]
    if len(known) < most:
        seen = {solution.states for solution in known}
        others = (s for s in space.all_simple_paths(cutoff) if s.states not in seen)
        known = list(progress(islice(chain(known, others), most), "listing solutions"))
    return sorted(known, key=lambda solution: solution.cost)


@click.command()
@takes_puzzle
@click.option("--states", is_flag=True, help="List every state too.")
@click.option("--simple-paths", is_flag=True, help="Count all solutions that repeat no state.")
@takes_budget
@takes_json
def count(
    puzzle: str,
    parameters: Parameters,
    states: bool,
    simple_paths: bool,
    limits: ss.Limits,
    as_json: bool,
) -> None:
    """Count the states, crossings and solutions."""
    from statespace.analysis.listing import state_records, state_table

    space = _explore(puzzle, parameters, limits)
    view, summary = space.select("all") if states else None, space.summary()
    if simple_paths:
        summary["simple_solutions"] = space.count_simple_paths()
    if as_json:
        _print_json(summary | ({"state_list": state_records(view)} if view else {}))
    else:
        _print(summary, view and state_table(view, ("safe", "reachable", "reason")).text())


@click.command()
@takes_puzzle
@output("-o", "--output", "path", required=True, help="The file; its suffix picks the format.")
@click.option("--no-solution", is_flag=True, help="Mark no solution, as for an exercise.")
@takes_figure_options
@takes_budget
def draw(
    puzzle: str,
    parameters: Parameters,
    path: str,
    no_solution: bool,
    limits: ss.Limits,
    **options: Any,
) -> None:
    """Draw or export the state space.

    The formats are .svg, .png, .pdf, .dot, .mmd, .html (playable), .graphml, .json and .csv.
    """
    _export(
        _explore(puzzle, parameters, limits), path, options | {"paths": [] if no_solution else None}
    )


@click.command()
@takes_puzzle
@click.argument("moves_file")
@takes_json
def check(puzzle: str, parameters: Parameters, moves_file: str, as_json: bool) -> None:
    """Judge someone's solution.

    MOVES_FILE has a crossing on each line, a JSON list of loads, or the output of solve --json.
    """
    from pathlib import Path

    verdict = ss.check(ss.load(puzzle, **parameters), Path(moves_file))
    _print_json(verdict.to_dict()) if as_json else _print(verdict.message)
    sys.exit(0 if verdict else 1)


@click.command()
@takes_puzzle
@click.option("--state", help='One state, such as "right: farmer, wolf [boat]".')
@click.option(
    "--limit", type=click.IntRange(0), default=DEFAULT_LISTED, help="States of each kind."
)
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
    space = _explore(puzzle, parameters, limits)
    answer = ss.explain(space, limit) if state is None else ss.explain_state(space, state)
    _print_json(answer.to_dict()) if as_json else _print(answer)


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
    from pathlib import Path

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
    _export(comparison, figure, options)
    _print_json(comparison.to_dict()) if as_json else _print(comparison)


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
    _export(rows, path, options)
    _export(rows, figure, options)
    if as_json or as_csv:
        click.echo(to_json(rows) if as_json else rows.to_csv(), nl=False)
    elif path is None:
        _print(rows)


@click.command("smallest-boat")
@takes_puzzle
@takes_budget
@takes_json
def smallest_boat(puzzle: str, parameters: Parameters, limits: ss.Limits, as_json: bool) -> None:
    """Find the fewest seats that work."""
    loaded = ss.load(puzzle, **parameters)
    seats = ss.smallest_boat(loaded, limits=limits)
    if as_json:
        _print_json({"puzzle": loaded.name, "seats": seats})
    elif seats is None:
        _print(f"{loaded.name}: no boat works, however many seats it has.")
    else:
        _print(
            f"{loaded.name}: the smallest boat has {counted(seats, 'seat')}, the rower's included."
        )


@click.command("list")
@takes_json
def catalogue(as_json: bool) -> None:
    """List the puzzles in the catalogue."""
    from statespace.puzzles.loading import defaults

    entries = [(n, defaults(n), (e.__doc__ or "").split("\n")[0]) for n, e in ss.CATALOGUE.items()]
    if as_json:
        _print_json([dict(zip(("name", "parameters", "about"), entry)) for entry in entries])
    else:
        rows = [[name, ", ".join(parameters), about] for name, parameters, about in entries]
        _print(Table(["name", "parameters", "about"], rows).text())


@click.command()
@takes_puzzle
@click.option("--toml", is_flag=True, help="Print a file to start a variant from.")
@takes_json
def show(puzzle: str, parameters: Parameters, toml: bool, as_json: bool) -> None:
    """Tell a puzzle's story and rules."""
    from statespace.puzzles.file import to_document

    loaded = ss.load(puzzle, **parameters)
    if as_json:
        _print_json(to_document(loaded))
    else:
        _print(ss.to_toml(loaded).rstrip() if toml else loaded)


ALL = [solve, count, draw, explain, check, compare, sweep, smallest_boat, catalogue, show]
