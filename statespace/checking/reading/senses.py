"""Decides what needs a whole answer to a river puzzle, and notes how else it might be read."""

from itertools import takewhile

from statespace.checking.grammar.ways import Compass
from statespace.checking.reading.steps import Fields, Script, Written, orders_in
from statespace.checking.reading.tuples import settle_tuples
from statespace.puzzles.puzzle import Puzzle
from statespace.support.errors import InputError

_NO_CROSSING = "this may be a crossing or only a remark; number the steps, or put '#' before it"
_ONLY_CLOSING = "this may be a crossing or only a remark; say who crosses, or put '#' before it"


def settle(puzzle: Puzzle, script: Script) -> None:
    """Gives its ways their sense, and its tuples their layout."""
    crossings = [step for _, step in script.steps if isinstance(step, tuple)]
    Compass(puzzle).settle(dict.fromkeys(orders_in(crossings)))
    states = len(script.steps) - len(crossings)
    if 0 < len(crossings) < states // 2:
        where = next(where for where, step in script.steps if isinstance(step, tuple))
        raise InputError(f"{where}: this reads as a crossing among states; write one or the other")
    if crossings and states <= len(crossings) + 1:  # whole tuples only illustrate the crossings
        script.steps = [
            (where, step)
            for where, step in script.steps
            if not (isinstance(step, Fields) and len(step.values) > len(puzzle.actors))
        ]
    settle_tuples(puzzle, script)


def doubt_closing_words(puzzle: Puzzle, script: Script) -> None:
    """Closing words may read as a crossing: "We crossed!", "0 hens left", "a, b, c across"."""
    everyone = dict(enumerate(puzzle._core.counts))

    def may_close(step: Written) -> bool:
        if not isinstance(step, tuple) or "back" in step[0].ways:
            return False
        return step[0].vague or step[0].hedged or step[0].load == everyone

    closing = list(takewhile(lambda entry: may_close(entry[1]), reversed(script.steps)))
    if closing and (rest := script.steps[: -len(closing)]):
        script.rivals.append((rest, f"{closing[-1][0]}: {_ONLY_CLOSING}"))


def doubt_remarks(puzzle: Puzzle, script: Script) -> None:
    """Among lines with no numbers, a title or a remark may read as a crossing."""

    def aboard(step: Written) -> list[int]:
        return [actor for order in orders_in([step]) for actor in order.load]

    def is_bare(step: Written) -> bool:
        return isinstance(step, tuple) and step[0].bare

    steps, size = script.steps, len(puzzle.actors)
    top, first = steps[0]
    rivals = []
    if len(aboard(first)) == size or aboard(first) == [puzzle._core.sole_rower]:
        rivals.append((top, steps[1:]))  # "Wolf, goat, cabbage"; 农夫过河
    if bare := next((where for where, step in steps if is_bare(step)), None):
        rivals.append((bare, [s for s in steps if not is_bare(s[1])]))  # "Wolf and cabbage alone"
    script.rivals += [(rest, f"{where}: {_NO_CROSSING}") for where, rest in rivals if rest]
