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
    lines = [f"{number}. {line}" for number, line in enumerate(reader.example(), 1)]
    paragraphs = [
        "\n".join(game.task()),
        words.sentences([words("prompt.tags"), *how, none, words("prompt.example")]),
        "\n".join(["<answer>", *lines, "</answer>"]),
    ]
    return "\n\n".join(paragraphs)
