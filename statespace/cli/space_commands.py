"""The commands that solve, count, draw and explain a puzzle."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import islice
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
    takes_text_file,
)
from statespace.cli.figure_options import (
    for_any_figure,
    takes_figure_options,
)
from statespace.cli.output import (
    export,
    print_json,
    print_result,
    print_text,
    require_figure,
)
from statespace.exports import DATA, formats_in_words, is_written_by
from statespace.support.progress import progress

DEFAULT_LISTED = 20
MOST_MARKED = 4  # of the solutions listed, in a figure


@click.command()
@takes_puzzle
@click.option("--all", "every", is_flag=True, help="List solutions, the cheapest first.")
@click.option(
    "--limit", type=click.IntRange(1), help=f"List this many; by default {DEFAULT_LISTED}."
)
@click.option("--max-crossings", type=click.IntRange(0), help="Only solutions this short.")
@click.option("--random", "at_random", is_flag=True, help="Pick an optimal solution at random.")
@click.option("--seed", type=click.IntRange(0), help="Do so with this seed, to repeat the pick.")
@takes_fold
@takes_export("--draw", "figure", help="Draw the space with the solution marked.")
@takes_export("--storyboard", help="Draw the solution as river scenes.")
@takes_figure_options
@takes_budget
@takes_json
@takes_text_file("Write the answer to this file, as UTF-8.")
def solve(
    puzzle: str,
    parameters: Parameters,
    every: bool,
    limit: int | None,
    max_crossings: int | None,
    at_random: bool,
    seed: int | None,
    fold: bool,
    figure: str | None,
    storyboard: str | None,
    limits: ss.Limits,
    as_json: bool,
    path: str | None,
    **options: Any,
) -> None:
    """Print the counts and an optimal solution."""
    from statespace.space.solution import solution_file

    for_storyboard = for_any_figure(options) if storyboard else {}
    for_space_alone = {name: options[name] for name in options if name not in for_storyboard}
    require_figure(for_space_alone, figure)
    if every and limit is None:
        limit = DEFAULT_LISTED
    at_random = at_random or seed is not None
    if at_random and (limit or max_crossings is not None):
        raise ss.InputError(
            "--random and --seed pick one of the optimal solutions, "
            "so --all, --limit and --max-crossings cannot apply"
        )
    space = space_of(ss.load(puzzle, **parameters), limits, fold)
    try:
        best = space.random_path(seed) if at_random else space.shortest_path(max_crossings)
        solutions, why = [best], None
    except ss.Unsolvable as error:
        solutions, why = [], str(error)
    stopped = False  # by the limit, short of the last solution
    if solutions and limit:
        found = space.shortest_simple_paths(max_crossings)
        solutions = list(progress(islice(found, min(limit, sys.maxsize)), "listing solutions"))
        stopped = next(found, None) is not None

    if solutions:
        export(solutions[0], storyboard, for_storyboard)
    elif storyboard:
        click.echo("With no solution, there is no storyboard to write.", err=True)
    marks_listed = limit and options.get("layout") != "tree"  # a tree marks what its search finds
    shows_paths = figure is not None and not is_written_by(DATA, figure)
    if shows_paths and (marks_listed or at_random or max_crossings is not None):
        options["paths"] = solutions[:MOST_MARKED]
    export(space, figure, options)

    if as_json:
        extras = {"summary": space.summary(), "stopped": stopped} | ({"why": why} if why else {})
        print_json(solution_file(space.puzzle, solutions) | extras, path)
    else:
        told = _paragraphs(solutions, bool(limit), stopped) if solutions else [why]
        print_text(space.summary(), *told, path=path)
    sys.exit(0 if solutions else 1)


def _paragraphs(solutions: list[ss.Solution], listed: bool, stopped: bool) -> Iterator[str]:
    words = solutions[0].puzzle._core.words
    for number, solution in enumerate(solutions, 1):
        yield words("solve.numbered" if listed else "solve.best", n=number, extent=solution.extent)
        yield solution.table().text()
    if listed:
        yield words("solve.stopped" if stopped else "solve.all", n=len(solutions))


@click.command()
@takes_puzzle
@click.option("--states", is_flag=True, help="List every state too.")
@click.option("--layers", is_flag=True, help="Count the states at each depth from the start.")
@click.option("--simple-paths", is_flag=True, help="Count all solutions that repeat no state.")
@click.option("--max-crossings", type=click.IntRange(0), help="Only simple paths this short.")
@takes_fold
@takes_budget
@takes_json
def count(
    puzzle: str,
    parameters: Parameters,
    states: bool,
    layers: bool,
    simple_paths: bool,
    max_crossings: int | None,
    fold: bool,
    limits: ss.Limits,
    as_json: bool,
) -> None:
    """Count the states, crossings and solutions."""
    from statespace.space.conversions import state_records, state_table
    from statespace.space.summary import layer_table

    if max_crossings is not None and not simple_paths:
        raise ss.InputError("--max-crossings limits the count of simple paths; add --simple-paths")
    space = space_of(ss.load(puzzle, **parameters), limits, fold)
    view = space._core.select("all") if states else None
    summary = space.summary()
    if max_crossings is not None:
        summary["max_crossings"] = max_crossings
    if simple_paths:
        summary["simple_solutions"] = space.count_simple_paths(max_crossings)
    if as_json:
        summary |= {"layers": space.layers()} if layers else {}
        print_json(summary | ({"state_list": state_records(view)} if view else {}))
    else:
        by_depth = layer_table(space._core.census, fold).text() if layers else None
        print_text(summary, by_depth, view and state_table(view, brief=True).text())


@click.command(help=f"Draw or export the state space.\n\nThe formats are {formats_in_words()}.")
@takes_puzzle
@takes_export(
    "-o", "--output", "path", required=True, help="The file; its suffix picks the format."
)
@click.option("--no-solution", is_flag=True, help="Mark no solution.")
@takes_fold
@takes_figure_options
@takes_budget
def draw(
    puzzle: str,
    parameters: Parameters,
    path: str,
    no_solution: bool,
    fold: bool,
    limits: ss.Limits,
    **options: Any,
) -> None:
    from statespace.drawing.builders.subjects import space_to_draw

    space = space_to_draw(ss.load(puzzle, **parameters), limits, options["depth"])
    space = space.folded() if fold else space
    export(space, path, options | {"paths": [] if no_solution else None})


@click.command()
@takes_puzzle
@click.option("--state", help='One state, such as "(3,1,R)", "WC / FG" or "right: wolf".')
@click.option("--rules", is_flag=True, help="Say what each rule does, and the optimum without it.")
@click.option("--limit", type=click.IntRange(0), help="States of each kind; by default 20.")
@takes_fold
@takes_budget
@takes_json
def explain(
    puzzle: str,
    parameters: Parameters,
    state: str | None,
    rules: bool,
    limit: int | None,
    fold: bool,
    limits: ss.Limits,
    as_json: bool,
) -> None:
    """Say why a puzzle is unsolvable or a state unsafe, what stands out, or what rules do."""
    if state is not None and limit is not None:
        raise ss.InputError("--limit cannot apply with --state, which explains one state")
    if rules and (state is not None or limit is not None):
        raise ss.InputError("--state and --limit cannot apply with --rules, which lists no state")
    space = space_of(ss.load(puzzle, **parameters), limits, fold)
    if rules:
        print_result(ss.explain_rules(space), as_json)
    elif state is not None:
        print_result(ss.explain_state(space, state), as_json)
    else:
        print_result(ss.explain(space) if limit is None else ss.explain(space, limit), as_json)
