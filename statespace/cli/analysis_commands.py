"""The commands that search a puzzle, or vary its parameters."""

from __future__ import annotations

import sys
from typing import Any

import click

import statespace as ss
from statespace.cli.arguments import (
    Parameters,
    ranges,
    takes_budget,
    takes_export,
    takes_fold,
    takes_json,
    takes_puzzle,
)
from statespace.cli.figure_options import (
    takes_heat_map_options,
    takes_search_options,
)
from statespace.cli.output import (
    export,
    print_csv,
    print_json,
    print_result,
    print_text,
    require_figure,
)
from statespace.exports import SWEEP_ROWS, is_written_by
from statespace.support.errors import one_of

HEURISTIC = (
    'An estimate of the cost to the goal: an expression, such as "left.everyone - 1", or a name '
    "that the problem offers, such as manhattan."
)


@click.command()
@takes_puzzle
@click.option(
    "--strategy",
    default="bfs",
    metavar="NAMES",
    help="bfs (the default), dfs, ids, ucs, greedy or astar; or several, between commas.",
)
@click.option("--heuristic", metavar="TEXT", help=HEURISTIC)
@click.option("--max-depth", type=click.IntRange(0), help="Expand no node this deep.")
@click.option("--steps", is_flag=True, help="Show each step's children and frontier.")
@takes_export("--draw", "figure", help="Draw its tree; a .gif or .pdf goes step by step.")
@takes_search_options
@takes_budget
@takes_json
def search(
    puzzle: str,
    parameters: Parameters,
    strategy: str,
    heuristic: str | None,
    max_depth: int | None,
    steps: bool,
    figure: str | None,
    limits: ss.Limits,
    as_json: bool,
    **options: Any,
) -> None:
    """Search from the start, or compare several searches.

    The heuristic goes to greedy and astar. The exit status is 1 if no search finds a solution.
    """
    from statespace.analysis.search_loop import STRATEGIES

    require_figure(options, figure)
    names = [one_of("strategy", name.strip(), STRATEGIES) for name in strategy.split(",")]
    informed = [name for name in names if STRATEGIES[name].informed]
    if heuristic is not None and not informed:
        raise ss.InputError("--heuristic is for greedy and astar; add one to --strategy")
    if len(names) > 1 and (steps or figure):
        raise ss.InputError("--steps and --draw are for one --strategy at a time")

    game = ss.load(puzzle, **parameters)
    searches = [
        ss.search(
            game,
            name,
            heuristic=heuristic if name in informed else None,
            depth=max_depth,
            limits=limits,
        )
        for name in names
    ]
    found = searches[0]
    shown = found._steps_to_write() if steps else []  # refused, if at all, before a file is written
    export(found, figure, options)
    if len(searches) > 1:
        print_result(ss.compare(searches, limits=limits), as_json)
    elif as_json:
        print_json(found.to_dict(steps))
    else:
        print_text(*shown, found)
    sys.exit(0 if any(found.solution for found in searches) else 1)


@click.command("check-heuristic")
@takes_puzzle
@click.option("--heuristic", metavar="TEXT", required=True, help=HEURISTIC)
@takes_budget
@takes_json
def check_heuristic(
    puzzle: str, parameters: Parameters, heuristic: str, limits: ss.Limits, as_json: bool
) -> None:
    """Say whether a heuristic is admissible and consistent.

    It is tried on every reachable state, and the worst case against each is shown.
    """
    space = ss.explore(ss.load(puzzle, **parameters), limits=limits)
    print_result(ss.check_heuristic(space, heuristic), as_json)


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
@takes_export("-o", "--output", "path", help="Write the rows (.csv, .json) or a heat map instead.")
@takes_export("--draw", "figure", help="Draw a heat map too.")
@takes_heat_map_options
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@takes_fold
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
    fold: bool,
    limits: ss.Limits,
    as_json: bool,
    **options: Any,
) -> None:
    """Count a puzzle over ranges of its parameters."""
    from statespace.analysis.sweeps import sweep_over

    if as_csv and as_json:
        raise ss.InputError("give --csv or --json, not both")
    path_is_figure = path is not None and not is_written_by(SWEEP_ROWS, path)
    require_figure(options, figure, path if path_is_figure else None)
    rows = sweep_over(puzzle, vary, parameters, limits, fold, jobs=jobs)
    if all(row["status"] == "invalid" for row in rows):  # a slip in the command, not a finding
        raise ss.InputError(rows[0]["message"])
    export(rows, path, options if path_is_figure else {})
    try:
        export(rows, figure, options)
    finally:  # a figure that cannot be drawn loses no row
        if as_json:
            print_json(rows)
        elif as_csv:
            print_csv(rows.to_csv())
        elif path is None:
            print_text(rows)
    if any(row["status"] == "interrupted" for row in rows):
        raise KeyboardInterrupt


@click.command("smallest-boat")
@takes_puzzle
@takes_budget
@takes_json
def smallest_boat(puzzle: str, parameters: Parameters, limits: ss.Limits, as_json: bool) -> None:
    """Find the fewest seats that work."""
    game = ss.load(puzzle, **parameters)
    seats = ss.smallest_boat(game, limits=limits)
    if as_json:
        print_json({"puzzle": game.name, "seats": seats})
    else:
        key = "smallest_boat.none" if seats is None else "smallest_boat.found"
        print_text(game._core.words(key, name=game._core.title, n=seats))
