"""The machinery behind a `Puzzle`, which the package reaches as `puzzle._core`."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import ClassVar

import numpy as np

from statespace.puzzles import values
from statespace.puzzles.compiled import CompiledPuzzle
from statespace.puzzles.game import Crossing
from statespace.puzzles.legality import Legality
from statespace.puzzles.rules.parser import parse_amount
from statespace.puzzles.rules.scope import BankScope
from statespace.puzzles.state import State, make_state, why_unsafe
from statespace.support.arrays import Array
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import quote

Who = str | Iterable[str] | Mapping[str, int]  # "fox, hens", ["fox", "hens"] or {"hens": 2}
Moored = str | Mapping[str, str] | None  # the bank of every boat, or of each one by its name


class RiverCore(CompiledPuzzle):
    """A puzzle in numbers, with all that can be asked about its states. It is a `Core`."""

    kind: ClassVar[str] = "river"

    @cached_property
    def legality(self) -> Legality:
        """The start, the legal crossings and the goal."""
        return Legality(self)

    def reason(self, state: State, /) -> str | None:
        """The first rule that a state breaks, on any bank; None if it is safe."""
        by_bank = (self.laws.broken_at(here, bank) for bank, here in enumerate(state._heads))
        broken = list(filter(None, by_bank))
        return min(broken, key=self.laws.laws.index).reason if broken else None

    def why_unsafe(self, state: State, /) -> str:
        """Each rule that a state breaks, with its bank and who is there.

        >>> import statespace as ss
        >>> core = ss.load("wolf-goat-cabbage")._core
        >>> core.why_unsafe(core.find_state({"right": "farmer, wolf"}))
        'the goat eats the cabbage at left (goat, cabbage)'
        """
        return why_unsafe(self, state._heads)

    def relabel(self, crossing: Crossing, /) -> Crossing:
        """A crossing of this puzzle in another language, with its label in this one's."""
        return self.crossing(crossing.trips)

    def companies(self, state: State, /) -> list[str]:
        """For each bank, who is there and which boats, in words."""
        texts = [self.naming.company(here) for here in state._heads]
        for boat, bank in zip(self.naming.boats, state._moorings):
            texts[bank] += f" [{boat}]"
        return texts

    def memory_phrases(self, state: State, /) -> list[str]:
        """A short phrase for each thing that the rules remember in a state, such as "turn 2"."""
        return self.notation.memory_phrases(state._memory)

    def measure_of(self, expression: str, /) -> Callable[[State], values.Exact]:
        """A function of a state, from an expression with a bank before each actor or tag.

        >>> import statespace as ss
        >>> puzzle = ss.load("wolf-goat-cabbage")
        >>> puzzle._core.measure_of("left.everyone - 1")(puzzle.start)
        3
        """
        amount = parse_amount(expression, BankScope(self.scope, self.banks))
        return lambda state: amount.exactly(sum(state._heads, ()))

    def read_state(self, text: str, /) -> State:
        """The state whose own text this is, as it comes back from JSON.

        >>> import statespace as ss
        >>> ss.load("bridge")._core.read_state("left (c, d) | right (a, b) [torch]").boats
        {'torch': 'right'}
        """
        if (found := self.notation.read(text)) is not None:
            heads, moorings, memory = found
            complete = tuple(map(sum, zip(*heads))) == self.counts
            rowable = self.sole_rower is None or heads[moorings[0]][self.sole_rower]
            if (
                complete
                and rowable
                and (state := make_state(self, heads, moorings, memory)) == text
            ):
                return state
        example = quote(self.legality.start)
        raise InputError(f"{quote(text)} is not a state of this puzzle, as {example} is")

    def find_state(self, banks: Mapping[str, Who], boat: Moored = None) -> State:
        """The state with these actors on these banks; the rest are on the one bank not named."""
        if self.remembers:
            raise InputError(
                "this puzzle's states also hold what its rules remember, so give a node's whole "
                f"text, as in {str(self.legality.start)!r}"
            )
        heads = self._find_heads(banks)
        return make_state(self, heads.T.tolist(), self._find_moorings(heads, boat))

    def _find_heads(self, banks: Mapping[str, Who]) -> Array:
        """`heads[actor, bank]`, which must account for everyone."""
        heads = np.zeros((len(self.actors), len(self.banks)), np.int64)
        for bank, who in banks.items():
            index = self.banks.index(one_of("bank", bank, self.banks))
            if isinstance(who, str):
                who = who.replace(",", " ").split()
            for name, count in (who if isinstance(who, Mapping) else Counter(who)).items():
                actor = self.positions[one_of("actor", name, self.positions)]
                with within(name):
                    heads[actor, index] = values.whole(count, 0)
        unnamed = [index for index, bank in enumerate(self.banks) if bank not in banks]
        if len(unnamed) == 1:
            heads[:, unnamed[0]] = np.maximum(self.counts - heads.sum(axis=1), 0)
        for name, found, count in zip(self.names, heads.sum(axis=1), self.counts):
            if found != count:
                raise InputError(f"that places {found} of {name}, but the puzzle has {count}")
        return heads

    def _find_moorings(self, heads: Array, boat: Moored) -> list[int]:
        """Each boat's bank. That of a boat with a sole rower may go unsaid."""
        boats = self.naming.boat_names
        given = dict.fromkeys(boats, boat) if isinstance(boat, str) else dict(boat or {})
        at = {
            one_of("boat", name, boats): one_of("bank", bank, self.banks)
            for name, bank in given.items()
        }
        if (rower := self.sole_rower) is not None:
            bank = self.banks[int(heads[rower].argmax())]
            if at.setdefault(boats[0], bank) != bank:
                raise InputError(f"the {boats[0]} is always with {self.names[rower]}")
        if len(at) < len(boats):
            raise InputError("say where each boat is: boat=BANK, or boat={NAME: BANK, ...}")
        return [self.banks.index(at[name]) for name in boats]
