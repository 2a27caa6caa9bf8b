"""Builds the storyboard of a solution, and the diagram that goes beside its animation."""

from collections.abc import Hashable
from dataclasses import replace

from statespace.drawing.builders.casting import cast_of, pictures_of, spaced
from statespace.drawing.builders.from_space import space_scene
from statespace.drawing.options import Options, Subject, options_for
from statespace.drawing.scenes.cast import Cast
from statespace.drawing.scenes.results import Panel, Storyboard
from statespace.drawing.scenes.scene import Scene
from statespace.puzzles.game import Crossing, Game, Leg
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space
from statespace.support.errors import InputError, TooLarge

MOST_STEPS = 200
FEW_STATES = 24  # past this, a diagram beside the river keeps to the optimal states


def storyboard_scene(solution: Solution, labels: object = None) -> Storyboard:
    """`labels` is "cards", for pictures where there are any, or "letters"."""
    game: Game = solution.puzzle
    words = game._core.words
    if len(solution) > MOST_STEPS:
        raise TooLarge(f"too large: a storyboard has a limit of {MOST_STEPS} steps")
    cast = cast_of(game)
    if labels not in (None, "cards", "letters"):
        raise InputError('labels: a storyboard takes "cards" or "letters"')
    picture_of = None if labels == "letters" else pictures_of(game)
    if cast and labels == "letters":
        lettered = (replace(a, picture=None, mark="", initials=a.symbol) for a in cast.actors)
        cast = replace(cast, actors=tuple(lettered))

    def panel(heading: str, state: Hashable, crossing: Crossing | None) -> Panel:
        if not (cast and isinstance(game, Puzzle) and isinstance(state, State)):
            picture = picture_of(state) if picture_of else None
            return Panel(heading, game.text(state), picture=picture)
        legs = map(game._core.leg, crossing.trips if crossing else ())
        place, heads = cast.order.index, tuple(state._heads[bank] for bank in cast.order)
        return Panel(
            heading=spaced(state._core, heading),
            text=" | ".join(cast.shorthand(here) or "–" for here in heads),
            heads=heads,
            moorings=tuple(map(place, state._moorings)),
            legs=tuple(Leg(x.boat, place(x.origin), place(x.destination), x.load) for x in legs),
        )

    return Storyboard(
        title=game._core.title,
        caption=words("storyboard.caption", extent=solution.extent),
        words=words,
        cast=cast and _from_left_to_right(cast),
        panels=tuple(map(panel, _headings(solution), solution.states, [*solution.crossings, None])),
    )


def diagram_scene(solution: Solution, space: StateSpace | None, options: Options) -> Scene | None:
    """The solution in its space. None if that is too large, unless the options ask for it."""
    try:
        space = space or as_space(solution.puzzle)
        is_free = options.view is None and options.depth is None and not options.has_grid
        is_crowded = is_free and space.solvable and len(space._core.solver.reachable) > FEW_STATES
        view = options.view or ("optimal" if is_crowded else "reachable")
        return space_scene(space, replace(options, paths=[solution], view=view))
    except TooLarge:
        if options.given.keys() - options_for(Subject.SOLUTION):
            raise
        return None


def _headings(solution: Solution) -> list[str]:
    """Each crossing, with the time when it is over; and then the end."""
    game, words = solution.puzzle, solution.puzzle._core.words
    told = [_in_words(game, crossing) for crossing in solution.crossings]
    if solution.timed:
        key = f"storyboard.so_far.{game._core.kind}"
        told = [words(key, move=move, cost=cost) for move, cost in zip(told, solution.costs[1:])]
    return [*told, words("storyboard.end")]


def _in_words(game: Game, crossing: Crossing) -> str:
    """Its label, without the name of a boat that is the only one."""
    if not isinstance(game, Puzzle) or len(game._core.boats) > 1 or len(game.banks) == 2:
        return crossing.label
    core, [trip] = game._core, crossing.trips
    leg = core.leg(trip)
    who, bank = core.naming.company(leg.load), core.naming.banks[leg.destination]
    return core.words("storyboard.trip", who=who, bank=bank)


def _from_left_to_right(cast: Cast) -> Cast:
    """With its banks numbered as they stand on the page."""
    return replace(
        cast,
        banks=tuple(cast.banks[bank] for bank in cast.order),
        places=tuple(cast.places[bank] for bank in cast.order),
        order=tuple(sorted(cast.order)),
        home=cast.order.index(cast.home),
    )
