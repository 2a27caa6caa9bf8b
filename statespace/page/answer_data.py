"""What an exercise leaves out: distances, hints, solutions, and remarks on the whole map."""

from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from statespace.analysis.compare import compare
from statespace.drawing.builders.from_space import marked_solutions
from statespace.drawing.options import Options
from statespace.page.move_table import MoveTable
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace
from statespace.space.views import View
from statespace.support.arrays import Array
from statespace.support.errors import InputError

MOST_SOLUTIONS = 20  # in the menu, unless they are given


class MenuItem(NamedTuple):
    """A solution in the menu, perhaps under a heading."""

    name: str
    solution: Solution
    heading: str = ""


def answer_data(space: StateSpace, table: MoveTable, options: Options) -> dict[str, Any]:
    """The optimum, each state's cost to the goal and its hint, and the solutions in the menu."""
    solver, words = space._core.solver, space.puzzle._core.words
    to_goal = table.view.spread(solver.to_goal, -1)
    weights = to_goal.tolist()
    texts = {w: words.number(solver.enumeration.cost(w)) for w in set(weights) - {-1}}
    unsolvable = None
    if not space.solvable:
        unsolvable = words("page.unsolvable", n=space.unfolded().summary().reachable)
    return {
        "optimum": str(solver.optimum) if space.solvable else None,
        "unsolvable": unsolvable,
        "left": [texts.get(weight) for weight in weights],
        "hints": _hints(table, to_goal).tolist(),
        "solutions": [_item_data(space, table, item) for item in _menu(space, options)],
        "omitted": _omitted(space, table.view),
    }


def _hints(table: MoveTable, to_goal: Array) -> Array:
    """For each state, the first move that brings the goal nearer by just what it costs; or -1."""
    view = table.view
    before, after = to_goal[view.sources], to_goal[view.targets]
    is_best = (after >= 0) & (after + view.weights[view.moves] == before)
    states, first = np.unique(view.sources[is_best], return_index=True)
    hints = np.full(len(to_goal), -1)
    hints[states] = np.array(table.of_view, int)[view.moves[is_best][first]]
    return hints


def _omitted(space: StateSpace, view: View) -> dict[str, str]:
    """Sentences on what the whole map leaves out. Which lines it draws depends on its filters."""
    words, total = space.puzzle._core.words, space._core.enumeration.states
    key = "map.some_classes" if space.is_folded else "map.some_states"
    ways_in = np.bincount(view.targets, minlength=len(view.codes))[view.numbers < 0]
    return {
        "states": words(key, shown=len(view.codes), total=total) if len(view.codes) < total else "",
        "lines": words("map.first_ways"),
        "fatalLines": words("map.first_fatal_ways") if (ways_in > 1).any() else "",
    }


def _menu(space: StateSpace, options: Options) -> list[MenuItem]:
    """The solutions that were asked for, or else optimal ones: ideas first, and then renamings."""
    if options.paths is not None:
        return [MenuItem(*named) for named in marked_solutions(space, options)]
    if not space.optimum:
        return []
    words, named = space.puzzle._core.words, space.unfolded()
    ideas = compare(space.folded() if space.symmetry else space, limit=MOST_SOLUTIONS)
    total = named.summary().optimal_solutions
    renamings = () if space.is_folded else islice(space.optimal_paths(), MOST_SOLUTIONS)
    unlike = {solution.states: solution for solution in chain(ideas.solutions, renamings)}

    headings = ["", ""]  # of the ideas, and of the rest
    if len(ideas.solutions) == ideas.ideas != total:
        scope = words("compare.scope.ideas", n=ideas.ideas, total=total)
        headings = [scope, words("map.renamings")]
    items, many = [], words.short_number(total)
    for number, solution in enumerate(islice(unlike.values(), MOST_SOLUTIONS), 1):
        name = words("map.one_of", solution=words("page.solution", number=number), total=many)
        items.append(MenuItem(name, solution, headings[number > len(ideas.solutions)]))
    return items


def _item_data(space: StateSpace, table: MoveTable, item: MenuItem) -> dict[str, Any]:
    codes = np.array([space._core.enumeration.code(state) for state in item.solution.states])
    states = table.view.find(codes).tolist()
    if states[0] != table.view.start:
        raise InputError("paths: on a page, each must set out from the start")
    moves = []
    for (source, target), crossing in zip(pairwise(states), item.solution.crossings):
        # It may take the dearer of two moves. A game by classes has it under other names.
        own = table.moves.get(crossing, -1)
        is_here = table.exits[source].get(own) == target
        moves.append(own if is_here else table.between(source, target))
    return {"name": item.name, "heading": item.heading, "moves": moves}
