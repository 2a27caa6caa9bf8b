"""A task to hand out, with the format in which `check` is sure to read the answer."""

from typing import Any

from statespace.checking.grammar import Grammar
from statespace.checking.labels import Labels
from statespace.puzzles.loading import Source, load
from statespace.puzzles.puzzle import Puzzle
from statespace.space.statespace import StateSpace

MOST_LABELS = 12  # of a `Problem`'s moves, in a prompt


def prompt(puzzle: StateSpace | Source, /, **parameters: Any) -> str:
    """The task in sentences, and then the format of an answer, for a class or a language model.

    It is worded alike whether or not the puzzle can be solved, and its example is no help.

    Args:
        puzzle: a space, or whatever `load` takes.
        **parameters: the puzzle's, and `language`.

    Raises:
        InputError: the puzzle is wrong.

    >>> print(prompt("wolf-goat-cabbage").split("\\n\\n")[-1])
    <answer>
    1. farmer → right
    2. farmer → left
    </answer>
    """
    game = load(puzzle.puzzle if isinstance(puzzle, StateSpace) else puzzle, **parameters)
    words = game._core.words
    reader = Grammar(game) if isinstance(game, Puzzle) else Labels(game)
    if isinstance(reader, Grammar):
        core = reader.core
        how = [words("prompt.crossings")]
        how += [words("prompt.counts")] * (max(core.counts) > 1)
        how += [words("prompt.boats")] * (len(core.boats) > 1)
        how += [words("prompt.at_once")] * (len(core.boats) > 1 and core.simultaneous)
    else:
        labels = [words("prompt.quoted", text=label) for label in sorted(reader.labels.values())]
        how = [words("prompt.moves")]
        if labels:
            how.append(words("prompt.labels", labels=words.listing(labels, most=MOST_LABELS)))
    none = words("prompt.if_none", answer=words("prompt.no_solution"))
    lines = [f"{number}. {line}" for number, line in enumerate(example(reader), 1)]
    paragraphs = [
        "\n".join(game.task()),
        words.sentences([words("prompt.tags"), *how, none, words("prompt.example")]),
        "\n".join(["<answer>", *lines, "</answer>"]),
    ]
    return "\n\n".join(paragraphs)


def example(reader: Grammar | Labels) -> list[str]:
    """Lines of the right form that tell nothing of a solution.

    On a river, one rower goes over and comes back. A `Problem`'s move is, if possible, one that
    is not open at the start.
    """
    if isinstance(reader, Labels):
        game = reader.game
        first = {crossing.label for crossing, _ in game.ways_on(game.start)}
        labels = sorted(reader.labels.values(), key=lambda label: (label in first, label))
        return labels[:1] or [game.text(game.start)]
    core, naming = reader.core, reader.core.naming
    boat = core.boats[0]
    rower = naming.phrase(max(boat.rowers, key=lambda actor: core.counts[actor] > 0), 1)
    who = f"{naming.boats[0]}: {rower}" if core.boats[1:] else rower
    there = (*core.neighbours[boat.start], boat.start - 1)[0]
    return [f"{who} → {naming.banks[bank]}" for bank in (there, boat.start)]
