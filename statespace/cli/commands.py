"""The commands. Each checks its options, does its work, writes its files, and only then prints."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import click

import statespace as ss
from statespace.cli.arguments import (
    GivenPuzzle,
    ranges,
    require_figure,
    require_one_format,
    takes_budget,
    takes_export,
    takes_figure_options,
    takes_fold,
    takes_json,
    takes_language,
    takes_puzzle,
    takes_text_file,
)
from statespace.cli.output import export, print_csv, print_json, print_result, print_text
from statespace.cli.program import program
from statespace.drawing.options import ANY_SUBJECT, Subject, options_for
from statespace.exports import DATA, SWEEP_ROWS, formats_in_words, is_written_by
from statespace.support.errors import one_of
from statespace.support.progress import progress

DEFAULT_LISTED = 20
MOST_MARKED = 4  # of the solutions listed, in a figure
HEURISTIC = (
    'An estimate of the cost to the goal: an expression, such as "left.everyone - 1", or a name '
    "that the problem offers, such as manhattan."
)


@program.command()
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
@takes_figure_options(Subject.SPACE)
@takes_budget
@takes_json
@takes_text_file("Write the answer to this file, as UTF-8.")
def solve(
    puzzle: GivenPuzzle,
    every: bool,
    limit: int | None,
    max_crossings: int | None,
    at_random: bool,
    seed: int | None,
    figure: str | None,
    storyboard: str | None,
    as_json: bool,
    path: str | None,
    **options: Any,
) -> None:
    """Print the counts and an optimal solution."""
    from statespace.space.solution import solution_file

    shared = {name: options[name] for name in options.keys() & options_for(ANY_SUBJECT)}
    require_figure({name: options[name] for name in options if name not in shared}, figure)
    require_figure(shared, figure, storyboard)
    if every and limit is None:
        limit = DEFAULT_LISTED
    at_random = at_random or seed is not None
    if at_random and (limit or max_crossings is not None):
        raise ss.InputError(
            "--random and --seed pick one of the optimal solutions, "
            "so --all, --limit and --max-crossings cannot apply"
        )
    space = puzzle.space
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
        export(solutions[0], storyboard, shared)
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


@program.command()
@takes_puzzle
@click.option("--states", is_flag=True, help="List every state too.")
@click.option("--layers", is_flag=True, help="Count the states at each depth from the start.")
@click.option("--simple-paths", is_flag=True, help="Count all solutions that repeat no state.")
@click.option("--max-crossings", type=click.IntRange(0), help="Only simple paths this short.")
@takes_fold
@takes_budget
@takes_json
def count(
    puzzle: GivenPuzzle,
    states: bool,
    layers: bool,
    simple_paths: bool,
    max_crossings: int | None,
    as_json: bool,
) -> None:
    """Count the states, crossings and solutions."""
    from statespace.space.conversions import state_records, state_table
    from statespace.space.summary import layer_table

    if max_crossings is not None and not simple_paths:
        raise ss.InputError("--max-crossings limits the count of simple paths; add --simple-paths")
    space = puzzle.space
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
        by_depth = layer_table(space._core.census, puzzle.fold).text() if layers else None
        print_text(summary, by_depth, view and state_table(view, brief=True).text())


@program.command(help=f"Draw or export the state space.\n\nThe formats are {formats_in_words()}.")
@takes_puzzle
@takes_export(
    "-o", "--output", "path", required=True, help="The file; its suffix picks the format."
)
@click.option("--no-solution", is_flag=True, help="Mark no solution.")
@takes_fold
@takes_figure_options(Subject.SPACE)
@takes_budget
def draw(puzzle: GivenPuzzle, path: str, no_solution: bool, **options: Any) -> None:
    from statespace.drawing.builders.subjects import space_to_draw

    depth = options["depth"]
    space = puzzle.space if puzzle.fold else space_to_draw(puzzle.game, puzzle.limits, depth)
    export(space, path, options | {"paths": [] if no_solution else None})


@program.command()
@takes_puzzle
@click.option("--state", help='One state, such as "(3,1,R)", "WC / FG" or "right: wolf".')
@click.option("--rules", is_flag=True, help="Say what each rule does, and the optimum without it.")
@click.option("--limit", type=click.IntRange(0), help="States of each kind; by default 20.")
@takes_fold
@takes_budget
@takes_json
def explain(
    puzzle: GivenPuzzle, state: str | None, rules: bool, limit: int | None, as_json: bool
) -> None:
    """Say why a puzzle is unsolvable or a state unsafe, what stands out, or what rules do."""
    if state is not None and limit is not None:
        raise ss.InputError("--limit cannot apply with --state, which explains one state")
    if rules and (state is not None or limit is not None):
        raise ss.InputError("--state and --limit cannot apply with --rules, which lists no state")
    space = puzzle.space
    if rules:
        print_result(ss.explain_rules(space), as_json)
    elif state is not None:
        print_result(ss.explain_state(space, state), as_json)
    else:
        print_result(ss.explain(space) if limit is None else ss.explain(space, limit), as_json)


@program.command()
@takes_puzzle
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--csv", "as_csv", is_flag=True, help="Print the marks as CSV.")
@takes_json
def check(puzzle: GivenPuzzle, files: tuple[str, ...], as_csv: bool, as_json: bool) -> None:
    """Judge someone's solution, or mark several.

    A FILE has a crossing or a state on each line, a list of loads, or the output of solve --json.
    Several files get a row each, and so do the lines of a .jsonl file.
    """
    from statespace.checking.answers import is_batch

    require_one_format(csv=as_csv, json=as_json)
    paths = [Path(file) for file in files]
    if len(paths) == 1 and not (as_csv or is_batch(paths[0])):
        verdict = ss.check(puzzle.game, paths[0])
        print_result(verdict, as_json)
        sys.exit(0 if verdict else 1)
    marks = ss.mark(puzzle.source, paths, **puzzle.parameters)
    if as_csv:
        print_csv(marks.to_csv())
    else:
        print_result(marks, as_json)
    if marks.unreadable:
        sys.exit(2)
    sys.exit(0 if marks else 1)


@program.command()
@takes_puzzle
@click.argument("files", nargs=-1, metavar="[MOVES_FILES]...")
@click.option("--limit", type=click.IntRange(1), help="Optimal solutions; by default up to 4.")
@takes_export("--draw", "figure", help="Draw them over the space, with timelines.")
@takes_figure_options(Subject.SPACE)
@takes_fold
@takes_budget
@takes_json
def compare(
    puzzle: GivenPuzzle,
    files: tuple[str, ...],
    limit: int | None,
    figure: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Set solutions side by side.

    They come from MOVES_FILES, and bear their names; or else are varied optimal ones.
    A lone solution is set beside an optimal one, if the space is within the limits.
    """
    from statespace.checking.check import free_names

    require_figure(options, figure)
    if files and limit:
        raise ss.InputError("--limit picks optimal solutions, so it cannot go with files")
    if files:
        found = list(_solutions_in(files, puzzle.game))
        if len(found) == 1:
            with suppress(ss.TooLarge):  # then it stands alone
                best = puzzle.space.shortest_path()
                found.append((puzzle.game._core.words("compare.optimal"), best))
        names, solutions = zip(*found)
        # Unless a budget asks for more, only a small space is worked out.
        limits = None if puzzle.limits == ss.Limits() else puzzle.limits
        comparison = ss.compare(dict(zip(free_names(names), solutions)), limits=limits)
        if puzzle.fold:
            comparison = replace(comparison, space=puzzle.space)
    else:
        comparison = ss.compare(puzzle.space, limit=limit)
    export(comparison, figure, options)
    print_result(comparison, as_json)


def _solutions_in(files: tuple[str, ...], game: ss.Game) -> Iterator[tuple[str, ss.Solution]]:
    """Each after its file's name or, where files share a name, after its path."""
    from statespace.checking.referee import Referee

    referee, stems = Referee(game, {}), [Path(file).stem for file in files]
    for file, stem in zip(files, stems):
        for verdict in referee.verdicts(Path(file)):
            if verdict.status != "solved":
                raise ss.InputError(f"{file} is no solution. {verdict.message}")
            yield stem if stems.count(stem) == 1 else file, verdict.solution


@program.command()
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
@takes_figure_options(Subject.SEARCH)
@takes_budget
@takes_json
def search(
    puzzle: GivenPuzzle,
    strategy: str,
    heuristic: str | None,
    max_depth: int | None,
    steps: bool,
    figure: str | None,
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

    game, limits = puzzle.game, puzzle.limits
    heuristics = dict.fromkeys(informed, heuristic)
    searches = [
        ss.search(game, name, heuristic=heuristics.get(name), depth=max_depth, limits=limits)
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


@program.command("check-heuristic")
@takes_puzzle
@click.option("--heuristic", metavar="TEXT", required=True, help=HEURISTIC)
@takes_budget
@takes_json
def check_heuristic(puzzle: GivenPuzzle, heuristic: str, as_json: bool) -> None:
    """Say whether a heuristic is admissible and consistent.

    It is tried on every reachable state, and the worst case against each is shown.
    """
    print_result(ss.check_heuristic(puzzle.space, heuristic), as_json)


@program.command()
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
@takes_figure_options(Subject.SWEEP)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@takes_fold
@takes_budget
@takes_json
def sweep(
    puzzle: GivenPuzzle,
    vary: dict[str, Any],
    jobs: int,
    path: str | None,
    figure: str | None,
    as_csv: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Count a puzzle over ranges of its parameters."""
    from statespace.analysis.sweeps import sweep_over

    require_one_format(csv=as_csv, json=as_json)
    path_is_figure = path is not None and not is_written_by(SWEEP_ROWS, path)
    require_figure(options, figure, path if path_is_figure else None)
    rows = sweep_over(puzzle.source, vary, puzzle.parameters, puzzle.limits, puzzle.fold, jobs=jobs)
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


@program.command("smallest-boat")
@takes_puzzle
@takes_budget
@takes_json
def smallest_boat(puzzle: GivenPuzzle, as_json: bool) -> None:
    """Find the fewest seats that work."""
    game = puzzle.game
    seats = ss.smallest_boat(game, limits=puzzle.limits)
    if as_json:
        print_json({"puzzle": game.name, "seats": seats})
    else:
        key = "smallest_boat.none" if seats is None else "smallest_boat.found"
        print_text(game._core.words(key, name=game._core.title, n=seats))


@program.command("list")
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


@program.command()
@takes_puzzle
@click.option("--toml", is_flag=True, help="Print a file to start a variant from.")
@click.option("--prompt", is_flag=True, help="Add the format in which to answer, for check.")
@takes_json
@takes_text_file("Write it to this file, as UTF-8.")
def show(puzzle: GivenPuzzle, toml: bool, prompt: bool, as_json: bool, path: str | None) -> None:
    """State a puzzle in plain sentences."""
    from statespace.puzzles.file import to_document

    require_one_format(toml=toml, prompt=prompt, json=as_json)
    game, folder = puzzle.game, os.path.dirname(path or "") or "."
    if toml:
        _print_template(ss.to_toml(game, folder), path)
    elif not as_json:
        print_text(ss.prompt(game) if prompt else game, path=path)
    elif isinstance(game, ss.Puzzle):
        print_json(to_document(game, folder), path)
    else:
        print_json({"name": game.name, "description": game.description, "start": game.start}, path)


@program.command()
@takes_text_file("Write it to this new file.")
def language(path: str | None) -> None:
    """Print the English sentences, to start a translation from.

    Give the translated file's path to --language.
    """
    from statespace.language.sentences import english_text

    _print_template(english_text(), path)


def _print_template(text: str, path: str | None) -> None:
    """Print a file for the user to edit, or write it where it replaces no such work."""
    if path is not None and os.path.isfile(path) and os.path.getsize(path):
        raise ss.InputError(f"{path} exists, and may hold your edits; remove it or name another")
    print_text(text.rstrip(), path=path)
