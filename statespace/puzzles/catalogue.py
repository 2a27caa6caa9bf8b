"""The well-known puzzles. Each entry is a function whose keywords are its parameters."""

from collections.abc import Callable, Sequence
from typing import Any

from statespace.puzzles import values
from statespace.puzzles.classics import eight_puzzle, hanoi, jugs
from statespace.puzzles.parts import Actor, Amount, Boat, Rule
from statespace.puzzles.phrases import paragraph, phrase
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.puzzles.rules.parser import canonical
from statespace.support.errors import InputError, within
from statespace.support.text import quote

MAX_COUPLES = 2_000
ISLAND_STORY = paragraph(phrase("couples.story"), phrase("couples_island.story"))


def _titles(key: str, **values: int) -> dict[str, Any]:
    """An entry's name and story. The catalogue is written in English, and then translated."""
    return {"name": phrase(f"{key}.name", **values), "description": phrase(f"{key}.story")}


# A farmer, and things that cannot be left together.


def wolf_goat_cabbage(*, seats: int = 2) -> Puzzle:
    """A farmer ferries three things, two of which would eat another."""
    return _food_chain("wolf", "goat", "cabbage", seats)


def fox_chicken_rice(*, seats: int = 2) -> Puzzle:
    """The same food chain, with another cast."""
    return _food_chain("fox", "chicken", "rice", seats)


def _food_chain(top: str, middle: str, bottom: str, seats: int) -> Puzzle:
    return Puzzle(
        [Actor(name) for name in ("farmer", top, middle, bottom)],
        Boat("seats", rowers=["farmer"]),
        [
            Rule(f"{eater} and {eaten} and not farmer", phrase("eats", eater=eater, eaten=eaten))
            for eater, eaten in [(top, middle), (middle, bottom)]
        ],
        parameters={"seats": seats},
        **_titles(f"{top}_{middle}_{bottom}"),
    )


def ferry(*, conflicts: Any = ("wolf-goat", "goat-cabbage"), seats: int = 2) -> Puzzle:
    """A farmer ferries any items, some pairs of which cannot be left together.

    `conflicts` is a list of pairs, each two names or "a-b", or a NetworkX graph. A lone name, or
    a node with no edge, is an item that is in no conflict.
    """
    with within("conflicts"):
        items, pairs = _conflicts(conflicts)
    taken = {*values.KEYWORDS, "everyone", "seats"}
    names = {item: _fresh_name(str(item), taken) for item in items}
    farmer = _fresh_name("farmer", taken)
    return Puzzle(
        [
            Actor(farmer),
            *(Actor(n, label=None if n == item else str(item)) for item, n in names.items()),
        ],
        Boat("seats", rowers=[farmer]),
        [
            Rule(
                f"{names[a]} and {names[b]} and not {farmer}",
                phrase("ferry.reason", a=str(a), b=str(b)),
            )
            for a, b in pairs
        ],
        parameters={"seats": seats},
        **_titles("ferry", n=len(items)),
    )


def _conflicts(given: Any) -> tuple[list[Any], list[tuple[Any, ...]]]:
    """All the items, and the pairs of them that are in conflict."""
    if hasattr(given, "edges"):
        groups = [*((node,) for node in given), *given.edges()]
    else:
        split = (g.split("-") if isinstance(g, str) else g for g in values.several(given))
        groups = [tuple(str(item).strip() for item in values.several(group)) for group in split]
    for group in groups:
        if len(set(group)) != len(group) or len(group) not in (1, 2) or "" in group:
            raise InputError(f"each is a pair of different names, not {quote(group)}")
    items = list(dict.fromkeys(item for group in groups for item in group))
    return items, [group for group in groups if len(group) == 2]


def _fresh_name(label: str, taken: set[str]) -> str:
    """A name that can stand in a rule, as near to the label as may be."""
    name = "".join(char if f"_{char}".isidentifier() else "_" for char in canonical(label))
    name = name if name.isidentifier() else f"item_{name}"
    while name in taken:
        name += "_"
    taken.add(name)
    return name


# Groups, families and walkers.


def missionaries(*, m: int = 3, c: int = 3, seats: int = 2, margin: int = 0) -> Puzzle:
    """Two groups cross, and one must never outnumber the other."""
    with within("margin"):
        variant = "_with_margin" if values.whole(margin) else ""
    unsafe = "missionaries and cannibals and missionaries - cannibals < margin"
    return Puzzle(
        [Actor("missionaries", "m"), Actor("cannibals", "c")],
        Boat("seats"),
        [Rule(unsafe, phrase(f"missionaries.reason{variant}"))],
        name=phrase("missionaries.name"),
        description=phrase(f"missionaries.story{variant}"),
        parameters={"m": m, "c": c, "seats": seats, "margin": margin},
    )


def two_boats(*, m: int = 4, c: int = 4) -> Puzzle:
    """Missionaries and cannibals with a skiff and a canoe that can move at once."""
    return Puzzle(
        [Actor("missionaries", "m"), Actor("cannibals", "c")],
        [Boat(2, name="skiff"), Boat(1, name="canoe")],
        [Rule("0 < missionaries < cannibals", phrase("missionaries.reason"))],
        simultaneous=True,
        parameters={"m": m, "c": c},
        **_titles("two_boats"),
    )


def bridge(
    *, times: Sequence[Amount] = (1, 2, 5, 10), seats: int = 2, limit: Amount | None = None
) -> Puzzle:
    """Walkers of different speeds share one torch, which may burn for a limited time."""
    with within("times"):
        paces = values.several(times)
    rules = []
    if limit is not None:
        with within("limit"):
            most = values.amount(limit)
        rules = [Rule(f"elapsed > {most}", phrase("bridge.reason"), "crossings")]
    return Puzzle(
        [
            Actor(chr(ord("a") + i) if len(paces) <= 26 else f"p{i + 1}", time=time, icon="walker")
            for i, time in enumerate(paces)
        ],
        Boat("seats", name="torch"),
        rules,
        parameters={"seats": seats},
        **_titles("bridge"),
    )


def adults_and_children() -> Puzzle:
    """A boat that bears one adult, or two children."""
    return Puzzle(
        [Actor("man", weight=80), Actor("woman", weight=80), Actor("children", 2, weight=40)],
        Boat(max_weight=80),
        **_titles("adults_and_children"),
    )


def soldiers(*, n: int = 3) -> Puzzle:
    """Soldiers borrow a boat from two boys, and must give it back."""
    return Puzzle(
        [Actor("soldiers", "n", weight=2), Actor("boys", 2, weight=1, goal="left")],
        Boat(max_weight=2, goal="left"),
        parameters={"n": n},
        **_titles("soldiers"),
    )


def family(*, seats: int = 2) -> Puzzle:
    """A quarrelsome family, an officer and a thief."""
    members = {"father": 1, "mother": 1, "sons": 2, "daughters": 2}
    return Puzzle(
        [
            *(Actor(name, count, tags=["family"]) for name, count in members.items()),
            Actor("officer"),
            Actor("thief"),
        ],
        Boat("seats", rowers=["father", "mother", "officer"]),
        [
            Rule("father and daughters and not mother", phrase("family.father")),
            Rule("mother and sons and not father", phrase("family.mother")),
            Rule("thief and family and not officer", phrase("family.thief")),
        ],
        parameters={"seats": seats},
        **_titles("family"),
    )


# Pairs in which one guards the other: jealous couples and their kin.


def couples(*, n: int = 3, seats: int = 2) -> Puzzle:
    """Jealous husbands and their wives."""
    rules = [_jealousy(i, "couples.reason") for i in _numbers(n)]
    return _pairs("couples", n, seats, rules)


def actors_agents(*, n: int = 3, seats: int = 2) -> Puzzle:
    """The jealous couples as reasoning benchmarks name them: a_1, A_1 and so on."""
    rules = [
        Rule(f"a_{i} and agents and not A_{i}", phrase("actors_agents.reason", i=str(i)))
        for i in _numbers(n)
    ]
    return _pairs("actors_agents", n, seats, rules, names=("A_", "a_", "agents"))


def couples_island(*, n: int = 4, seats: int = 2) -> Puzzle:
    """The jealous couples, with an island where every trip must start or end."""
    rules = [_jealousy(i, "couples.reason") for i in _numbers(n)]
    banks = ["left", "island", "right"]
    routes = [["left", "island"], ["island", "right"]]
    return _pairs(
        "couples_island", n, seats, rules, description=ISLAND_STORY, banks=banks, routes=routes
    )


def elopements(*, n: int = 4, seats: int = 2) -> Puzzle:
    """Dudeney's jealous couples, with an island that a boat going straight across must pass."""
    rules, ends = [_jealousy(i, "elopements.reason") for i in _numbers(n)], ["lawn", "shore"]
    for i in _numbers(n):
        unsafe = f"w{i} + island.w{i} and men + island.men and not h{i} + island.h{i}"
        reason = phrase("elopements.passing", n=i)
        rules.append(Rule(unsafe, reason, "crossings", from_=ends, to=ends))
    banks = ["lawn", "island", "shore"]
    return _pairs("elopements", n, seats, rules, banks=banks, source=phrase("elopements.source"))


def _pairs(
    entry: str,
    n: int,
    seats: int,
    rules: Sequence[Rule],
    names: tuple[str, str, str] = ("h", "w", "men"),
    **keys: Any,
) -> Puzzle:
    """`names` are for a guard, a ward and all the guards. `keys` are any more of the puzzle's."""
    (guard, ward, tag), actors = names, []
    for i in (numbers := _numbers(n)):
        actors += [Actor(f"{guard}{i}", tags=[tag], icon="man"), Actor(f"{ward}{i}", icon="woman")]
    keys = _titles(entry, n=len(numbers)) | keys
    return Puzzle(actors, Boat("seats"), rules, parameters={"seats": seats}, **keys)


def _numbers(n: int) -> range:
    """Those of `n` pairs, from 1."""
    with within("n"):
        if values.whole(n, 1) > MAX_COUPLES:
            raise InputError(f"is past the limit of {MAX_COUPLES:,} pairs")
        return range(1, values.whole(n) + 1)


def _jealousy(i: int, reason: str) -> Rule:
    return Rule(f"w{i} and men and not h{i}", phrase(reason, n=i))


CATALOGUE: dict[str, Callable[..., Puzzle | Problem]] = {
    "wolf-goat-cabbage": wolf_goat_cabbage,
    "fox-chicken-rice": fox_chicken_rice,
    "ferry": ferry,
    "missionaries": missionaries,
    "couples": couples,
    "actors-agents": actors_agents,
    "couples-island": couples_island,
    "elopements": elopements,
    "bridge": bridge,
    "adults-and-children": adults_and_children,
    "soldiers": soldiers,
    "family": family,
    "two-boats": two_boats,
    "jugs": jugs,
    "hanoi": hanoi,
    "eight-puzzle": eight_puzzle,
}
