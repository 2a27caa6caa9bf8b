"""Reads one state, for questions about it."""

from contextlib import suppress

from statespace.checking.grammar.positions import Positions
from statespace.checking.grammar.vocabulary import Vocabulary
from statespace.checking.grammar.words import STRANGE, unlabelled
from statespace.checking.reading.tuples import example, read_lone_tuple
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.state import State
from statespace.support.errors import InputError
from statespace.support.text import quote


def read_state(puzzle: Puzzle, text: str) -> State:
    """The state in a node's text, a figure's tuple, "WC / FG" or "right: farmer, goat"."""
    with suppress(InputError):
        return puzzle._core.read_state(text)
    vocabulary, positions = Vocabulary(puzzle), Positions(puzzle)
    words = unlabelled(vocabulary.words(text))
    if fields := positions.fields(words):
        position = read_lone_tuple(puzzle, fields)
    else:
        position = positions.position(words, partial=True)
    if position is None:
        for word in words:
            if word.kind in STRANGE and not fields:
                raise vocabulary.unknown(word)
        raise InputError(
            f"{quote(text)} is not clearly one state; write one as in {example(puzzle)} or "
            f"{quote(str(puzzle.start))}"
        )
    boats = puzzle._core.naming.boat_names
    if len(position.moorings) < len(boats) and puzzle._core.sole_rower is None:
        raise InputError(f"say where each boat is, as in '{puzzle.banks[0]}: [{boats[0]}]'")
    banks = {bank: puzzle._core.by_name(heads) for bank, heads in zip(puzzle.banks, position.heads)}
    moorings = {boats[boat]: puzzle.banks[bank] for boat, bank in position.moorings.items()}
    return puzzle._core.find_state(banks, moorings)
