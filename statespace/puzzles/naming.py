"""How actors, banks and boats are written, any company of actors, and a whole state."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import compress, count

import numpy as np

from statespace.language import Language
from statespace.puzzles.parts import Actor
from statespace.puzzles.rules.scope import Memory
from statespace.support.arrays import Array
from statespace.support.text import singular

Heads = Sequence[Sequence[int]]  # for each bank, the head-count of each actor

# NetworkX's bridge to Graphviz takes a colon in a node for a port, and mangles the others.
_LOOK_ALIKES = str.maketrans(':"\\\n\t', "∶”∖  ")
NOBODY = "-"
_WORD = re.compile(r"[A-Z]?[a-z]+|[\u4e00-\u9fff]|[^\W\d_]+")  # "oldLion" has two, as has "红马"
_JOINT = re.compile(r"(?<=[^\W\d_]{2})_(?=[^\W\d_]{2})")  # between words: not that of "a_1"


class Naming:
    """Names for programs, labels for people and symbols for figures.

    Attributes:
        banks, boats: their labels.
        bank_names, boat_names: what programs and files call them, in every language.
    """

    def __init__(
        self,
        actors: Sequence[Actor],
        counts: Sequence[int],
        banks: Sequence[str],
        boats: Sequence[str | None],
        words: Language,
    ) -> None:
        self.actors, self.counts, self.words = actors, counts, words
        self.bank_names = banks
        self.banks = tuple(words.name(bank) or bank for bank in banks)
        if len(boats) == 1:
            boats = [boats[0] or "boat"]
        self.boat_names = tuple(name or f"boat {n}" for n, name in enumerate(boats, 1))
        self.boats = tuple(
            (words.name(name) or name) if name else words("naming.boat", n=n)
            for n, name in enumerate(boats, 1)
        )
        self._commas = {True: words("list.comma"), False: ", "}  # by whether it is `labelled`
        self._phrases: dict[tuple[int, int, bool], str] = {}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What each individual, or each group as a whole, is called."""
        return tuple(self._noun(actor, n) for actor, n in enumerate(self.counts))

    def member(self, actor: int) -> str:
        """What one of a group is called."""
        return self._noun(actor, 1)

    def definite(self, actor: int) -> str:
        """All of an actor, within a sentence: "the farmer", "the hens", but "Tom"."""
        given, noun = self.actors[actor], self.plural(actor)
        is_noun = given.label in (None, self.words.name(given.name)) and self._is_noun(given.name)
        return self.words("naming.the", who=noun) if is_noun or self.counts[actor] != 1 else noun

    def some(self, actor: int, heads: int) -> str:
        """Within a sentence: "the farmer", or "2 hens"."""
        if self.counts[actor] == 1:
            return self.definite(actor)
        noun = self._in_prose(actor, self._noun(actor, heads))
        return self.words("naming.some", count=self.words.number(heads), who=noun)

    def any_one(self, actor: int) -> str:
        """Within a sentence: "the farmer", or "one of the hens"."""
        if self.counts[actor] == 1:
            return self.definite(actor)
        return self.words("naming.one_of", who=self.plural(actor))

    def each(self, who: int | str) -> str:
        """Within a sentence, one of a group or of those who have a tag: "hen", "man"."""
        if isinstance(who, int):
            return self._in_prose(who, self.member(who))
        if f"ban.member.{who}" in self.words.templates:
            return self.words(f"ban.member.{who}")
        word = self.words.name(who) or who
        return singular(who) if word == who else word

    def plural(self, who: int | str) -> str:
        """The same for all of them. A tag such as "student" has no plural that we are sure of."""
        if isinstance(who, int):
            return self._in_prose(who, self.labels[who])
        word = self.words.name(who, 2) or who
        return self.words("ban.tagged", tag=word) if word == singular(who) else word

    def at(self, bank: int) -> str:
        """Within a sentence: "on the left bank", or "at Calais"."""
        key = f"places.{self.bank_names[bank]}"
        if key not in self.words.templates:
            key = "naming.at"
        return self.words(key, bank=self.the_bank(bank))

    def the_bank(self, bank: int) -> str:
        """Within a sentence: "the right bank", "the attic", but "Calais"."""
        name, noun = self.bank_names[bank], _JOINT.sub(" ", self.banks[bank])
        if f"page.towards.{name}" in self.words.templates:
            return self.words(f"page.towards.{name}")
        takes_article = self.banks[bank] == name and self._is_noun(name)  # a translation may not
        return self.words("naming.the", who=noun) if takes_article else noun

    def with_capital(self, sentence: str) -> str:
        """A name that opens it keeps its case, since "a_1" and "A_1" may be two people."""
        opening = re.match("[a-z]+(?= )", sentence)
        is_ours = opening and opening[0] not in self._first_words
        return sentence[0].upper() + sentence[1:] if is_ours else sentence

    @cached_property
    def _first_words(self) -> set[str]:
        """Of the actors' own names. A label may begin with an article, which is no name."""
        nouns = map(self.plural, range(len(self.actors)))
        return {noun.partition(" ")[0] for noun in nouns} - {"the"}

    def _is_noun(self, name: str) -> bool:
        """Whether a name is a well-known one, or ends in one, as "big_dog" does."""
        head = re.split("[_ ]", name)[-1]
        return not name[0].isupper() and any(map(self.words.name, (name, head, singular(head))))

    def _in_prose(self, actor: int, noun: str) -> str:
        return noun if self.actors[actor].label else _JOINT.sub(" ", noun)

    def company(self, heads: Sequence[int], labelled: bool = True, nobody: str = NOBODY) -> str:
        """Who is at one place: "farmer, 2 hens"."""
        if self._individuals:
            phrases = list(compress(self._individuals[labelled], heads))
        else:
            phrases = [self.phrase(actor, n, labelled) for actor, n in enumerate(heads) if n]
        return self._commas[labelled].join(phrases) or nobody

    def companies(self, heads: Array, labelled: bool, nobody: str = NOBODY) -> list[str]:
        """The same for each column of `heads[actor, n]`, with labels or with names."""
        columns, comma = [], self._commas[labelled]
        for actor, row in enumerate(heads):  # each different head-count is worded only once
            counts, which = np.unique(row, return_inverse=True)
            phrases = [
                self.phrase(actor, n, labelled) + comma if n else "" for n in counts.tolist()
            ]
            columns.append(np.array(phrases, object)[which].tolist())
        return [text.removesuffix(comma) or nobody for text in map("".join, zip(*columns))]

    def phrase(self, actor: int, heads: int, labelled: bool = True) -> str:
        """Some of one actor: "farmer", "1 hen" or "2 hens"."""
        key = actor, heads, labelled
        if key not in self._phrases:
            name = self.actors[actor].name
            if self.counts[actor] == 1:
                phrase = self.labels[actor] if labelled else name
            elif labelled:
                phrase = self.words("naming.some", count=str(heads), who=self._noun(actor, heads))
            else:
                phrase = f"{heads} {self._singular_names[actor] if heads == 1 else name}"
            self._phrases[key] = phrase
        return self._phrases[key]

    def _noun(self, actor: int, heads: int) -> str:
        """The word for that many, with a number if others have the same: "knight 2"."""
        noun = self._own_noun(actor, heads)
        return f"{noun} {self._numbers[actor]}" if actor in self._numbers else noun

    @cached_property
    def _numbers(self) -> dict[int, int]:
        """For the actors who would be taken for another, in a task or in a list of moves."""
        bearers: dict[str, list[int]] = {}
        for actor, given in enumerate(self.actors):
            whole = self._own_noun(actor, self.counts[actor])
            for noun in dict.fromkeys([whole, given.singular or whole]):
                bearers.setdefault(noun, []).append(actor)
        owners = {given.name: actor for actor, given in enumerate(self.actors)}
        numbers: dict[int, int] = {}
        for noun, alike in bearers.items():
            if alike != [owners.get(noun, alike[0])]:  # it is shared, or is another's name
                numbers.update(zip(alike, (n for n in count(1) if f"{noun} {n}" not in bearers)))
        return numbers

    def _own_noun(self, actor: int, heads: int) -> str:
        """A label stays as it was typed."""
        given = self.actors[actor]
        if heads == 1 and given.singular:
            return given.singular
        if known := given.label or self.words.name(given.name, heads):
            return known
        one = self._singular_names[actor]
        if (known := self.words.name(one, heads)) and known != one:  # "pirates", by "pirate"
            return known
        return one if heads == 1 else given.name

    @cached_property
    def _singular_names(self) -> list[str]:
        """The name for one of each group, unless two actors would then be written alike."""
        names = [a.name if n == 1 else singular(a.name) for a, n in zip(self.actors, self.counts)]
        uses = Counter(names)
        return [name if uses[name] == 1 else a.name for name, a in zip(names, self.actors)]

    @cached_property
    def _individuals(self) -> dict[bool, Sequence[str]] | None:
        """The labels and the names, if there is no group: a large cast is then written quickly."""
        names = [actor.name for actor in self.actors]
        return {True: self.labels, False: names} if set(self.counts) == {1} else None

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """Each actor's own symbol, or the shortest start of its label that no other shares."""
        chosen = {index: a.symbol for index, a in enumerate(self.actors) if a.symbol}
        names = {actor.name.casefold() for actor in self.actors}  # no symbol may pass for another
        for attempt in count():  # those whose short forms clash try again with longer ones
            tries = {
                index: _abbreviation(label, self.actors[index].name, attempt)
                for index, label in enumerate(self.labels)
                if index not in chosen
            }
            if not tries:
                break
            uses = Counter([*tries.values(), *chosen.values()])
            for index, symbol in tries.items():
                own = symbol.casefold() == self.actors[index].name.casefold()
                if uses[symbol] == 1 and (own or symbol.casefold() not in names):
                    chosen[index] = symbol
        return tuple(chosen[index] for index in range(len(self.actors)))


def words_in(text: str) -> list[str]:
    """The words of a name or a label.

    >>> words_in("red_knight2"), words_in("Émile Zola")
    (['red', 'knight'], ['Émile', 'Zola'])
    """
    return _WORD.findall(text)


def initials_of(naming: Naming) -> list[str]:
    """Each actor's symbol if that is short or was chosen, or else two letters of its label."""
    found = list(naming.symbols)
    for actor, symbol in enumerate(naming.symbols):
        if len(symbol.rstrip("0123456789")) > 2 and not naming.actors[actor].symbol:
            taken = spellings_of_others(naming, actor) | {other.casefold() for other in found}
            # A pair of letters must not be two symbols run together either.
            pairs = _pairs(naming.labels[actor])
            free = [
                p for p in pairs if p.casefold() not in taken and not set(p.casefold()) <= taken
            ]
            # The best begins nobody else's name.
            clear = [p for p in free if not any(other.startswith(p.casefold()) for other in taken)]
            found[actor] = [*clear, *free, symbol][0]
    return found


def _pairs(label: str) -> Iterator[str]:
    """From the best: the initials of two words, then the first letter with a later consonant."""
    if words := words_in(label):
        rest = "".join(words)[1:].lower()
        seconds = [word[0] for word in words[1:]] + sorted(rest, key="aeiou".__contains__)
        yield from (words[0][0].upper() + second.lower() for second in seconds)


def spellings_of_others(naming: Naming, actor: int) -> set[str]:
    """Whatever an answer could call anyone or anything else."""
    others = [other for other in range(len(naming.actors)) if other != actor]
    rows = naming.symbols, naming.labels, [given.name for given in naming.actors]
    spellings = [row[other] for row in rows for other in others]
    return {text.casefold() for text in (*spellings, *naming.banks, *naming.boats)}


def _abbreviation(label: str, name: str, attempt: int) -> str:
    """Ever longer short forms, which keep a closing number: "W1" for "wife 1"."""
    words = "".join(re.findall(r"[^\W_]", label)) or "".join(label.split())
    stem = words.rstrip("0123456789")
    digits = words[len(stem) :]
    if attempt == 1:  # as typed, which tells a_1 from A_1
        return stem[:1] + digits
    if attempt < 5:
        return stem[: max(1, attempt)].capitalize() + digits
    return name + "'" * (attempt - 5)


class Notation:
    """Writes states one at a time or by the array, as nodes or `labelled` for people.

    A node is the same in every language: `left (wolf, cabbage) | right (farmer, goat) [boat]`.
    """

    def __init__(self, naming: Naming, memories: Sequence[Memory]) -> None:
        self.naming, self.memories = naming, memories
        self._frames: dict[tuple[tuple[int, ...], bool], str] = {}

    def line(
        self, heads: Heads, moorings: tuple[int, ...], memory: Sequence[int], labelled: bool
    ) -> str:
        """One state."""
        nobody = NOBODY if labelled else ""
        companies = [self.naming.company(here, labelled, nobody) for here in heads]
        return self._frame(moorings, labelled).format(*companies) + self._ending(memory, labelled)

    def lines(
        self, heads: Array, moorings: Array, memory: Array | None, labelled: bool
    ) -> list[str]:
        """For the states of `heads[actor, bank, n]`, `moorings[boat, n]` and `memory[k, n]`."""
        shape = (len(self.naming.banks),) * len(moorings)  # each mooring is framed only once
        used, which = np.unique(np.ravel_multi_index(tuple(moorings), shape), return_inverse=True)
        different = np.transpose(np.unravel_index(used, shape)).tolist()
        frames = np.array([self._frame(tuple(mooring), labelled) for mooring in different], object)
        nobody = NOBODY if labelled else ""
        companies = [self.naming.companies(h, labelled, nobody) for h in heads.swapaxes(0, 1)]
        lines = list(map(str.format, frames[which].tolist(), *companies))
        if memory is None or not self.memories:
            return lines
        return [line + self._ending(m, labelled) for line, m in zip(lines, memory.T.tolist())]

    def memory_phrases(self, memory: Sequence[int]) -> list[str]:
        """A short phrase for each thing that a state remembers: "turn 2"."""
        return [self._memory_phrase(kind, value) for kind, value in zip(self.memories, memory)]

    def read(self, text: str) -> tuple[Heads, tuple[int, ...], tuple[int, ...]] | None:
        """The head-counts, moorings and memory that a node's text gives, if it has that form."""
        naming = self.naming
        boats = [re.escape(f" [{name.translate(_LOOK_ALIKES)}]") for name in naming.boat_names]
        moored = "".join(f"({boat})?" for boat in boats)
        banks = (re.escape(bank.translate(_LOOK_ALIKES)) for bank in naming.bank_names)
        # Each bank gives a group for its company, then one for each boat that may be there.
        pattern = r" \| ".join(rf"{bank} \(([^()]*)\){moored}" for bank in banks)
        amounts = [rf"{re.escape(m.name)} (\d{{1,60}}(?:/[1-9]\d{{0,60}})?)" for m in self.memories]
        if not (match := re.fullmatch(r" \| ".join([pattern, *amounts]), text)):
            return None
        groups = iter(match.groups())
        heads, moorings = [], [0] * len(boats)
        for bank in range(len(naming.banks)):
            heads.append(self._heads_in(next(groups)))
            for boat in range(len(boats)):
                if next(groups):
                    moorings[boat] = bank
        memory = tuple(int(Fraction(n) * kind.scale) for n, kind in zip(groups, self.memories))
        return heads, tuple(moorings), memory

    def _heads_in(self, company: str) -> list[int]:
        """A phrase that names no actor counts nobody, so the state will not write back the same."""
        phrases = set(company.split(", "))
        amounts = {1, *map(int, re.findall(r"\b([0-9]{1,19}) ", company))}
        return [
            next((n for n in sorted(amounts) if self.naming.phrase(actor, n, False) in phrases), 0)
            for actor in range(len(self.naming.actors))
        ]

    def _frame(self, moorings: tuple[int, ...], labelled: bool) -> str:
        """A format with the banks and the boats, and a gap for each bank's company."""
        if (moorings, labelled) not in self._frames:
            naming = self.naming
            if labelled:  # \0 stands for the gap until the braces in users' text are escaped
                banks = [naming.words("state.bank", bank=b, who="\0") for b in naming.banks]
                boats = list(naming.boats)
            else:
                banks = [f"{bank.translate(_LOOK_ALIKES)} (\0)" for bank in naming.bank_names]
                boats = [name.translate(_LOOK_ALIKES) for name in naming.boat_names]
            for boat, bank in zip(boats, moorings):
                banks[bank] += f" [{boat}]"
            escaped = (bank.replace("{", "{{").replace("}", "}}") for bank in banks)
            gaps = (bank.replace("\0", f"{{{index}}}") for index, bank in enumerate(escaped))
            self._frames[moorings, labelled] = " | ".join(gaps)
        return self._frames[moorings, labelled]

    def _ending(self, memory: Sequence[int], labelled: bool) -> str:
        """What a state remembers, to follow its banks."""
        if labelled:
            phrases = self.memory_phrases(memory)
        else:
            phrases = [f"{m.name} {Fraction(n, m.scale)}" for m, n in zip(self.memories, memory)]
        return "".join(f" | {phrase}" for phrase in phrases)

    def _memory_phrase(self, memory: Memory, value: int) -> str:
        words, amount = self.naming.words, Fraction(value, memory.scale)
        kind, _, who = memory.name.partition(".")
        n: object = amount
        if memory.travellers and value >= memory.horizon:  # it stands for larger counts too
            n = f"{value}+" if memory.cycle == 1 else f"{value} + {memory.cycle}k"
        if not who:
            return words(f"memory.{kind}", n=n)
        names = [actor.name for actor in self.naming.actors]
        if who in names:
            return words(f"memory.{kind}", who=self.naming.labels[names.index(who)], n=n)
        if who == "everyone" or (kind, who) == ("previous", "weight"):
            return words(f"memory.{kind}_{who}", n=n)
        return words(f"memory.{kind}", who=words.name(who, 2) or who, n=n)
