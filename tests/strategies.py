"""Random puzzle files that use every key of the format."""

from itertools import combinations
from math import comb, prod

import tomli_w
from hypothesis import assume, settings
from hypothesis import strategies as st

from statespace.puzzles.file import from_toml

FEWER = settings(max_examples=settings().max_examples // 3)  # for the slower properties
AMOUNTS = st.sampled_from([1, 2, 3, 0.1, 0.2, 0.3, 2.5])
DIVISORS = st.sampled_from(["2", "2", "3", "-2", "1.5", "(1 + 3)"])


def expressions(names):
    atoms = st.sampled_from(names) | st.sampled_from(names) | st.integers(0, 3).map(str)
    numbers = st.recursive(
        atoms,
        lambda inner: (
            st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner)
            | st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
            | st.builds("{} {} {}".format, inner, st.sampled_from("/%"), DIVISORS)
            | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner)
            | inner.map("-{}".format)
            | st.builds("({} < {})".format, inner, inner)
            | inner.map("(not {})".format)
        ),
        max_leaves=3,
    )
    signs = st.sampled_from(["<", "<=", ">", ">=", "==", "!="])
    tests = (
        numbers
        | st.builds("{} {} {}".format, numbers, signs, numbers)
        | st.builds("{} {} {} {} {}".format, numbers, signs, numbers, signs, numbers)
    )
    return st.recursive(
        tests,
        lambda inner: (
            st.builds("{} and {}".format, inner, inner)
            | st.builds("{} and not {}".format, inner, inner)
            | st.builds("({} or {})".format, inner, inner)
        ),
        max_leaves=3,
    )


@st.composite
def specs(draw, most_states=300, crossings=False, memory=False):
    """With `crossings`, some rules judge trips; with `memory`, one of those remembers."""

    def maybe(table, key, values, odds=3):
        if draw(st.integers(1, odds)) == odds:
            table[key] = draw(values)

    banks = ["near", "isle", "far"][: draw(st.sampled_from([2, 2, 3]))]
    a_bank = st.sampled_from(banks)
    n = draw(st.integers(1, 3))
    spec = {"format": 1, "name": "Random", "banks": banks, "parameters": {"n": n}}
    maybe(spec, "description", st.just("A story."))
    maybe(spec, "source", st.just("A source."))
    pairs = list(map(list, combinations(banks, 2)))
    maybe(spec, "routes", st.lists(st.sampled_from(pairs), min_size=1, max_size=3))
    boats = [{} for _ in range(draw(st.sampled_from([1, 1, 1, 2, 2, 3])))]
    spec["simultaneous"] = draw(st.booleans())
    timed, weighed = draw(st.booleans()), draw(st.booleans())

    spec["actors"], counts = {}, {}
    for name in ["p", "q", "r", "s"][: draw(st.sampled_from([1, 2, 2, 3, 3, 4]))]:
        count = draw(st.sampled_from([1, 1, 1, 2, 3, 4, 0]))
        sizes = [comb(c + len(banks) - 1, c) for c in [*counts.values(), count]]
        if prod(sizes) * len(banks) ** len(boats) > most_states:
            continue
        counts[name] = count
        actor = spec["actors"][name] = {"count": "n" if count == n else count}
        split = st.integers(0, count).map(lambda k, c=count: {banks[0]: k, banks[-1]: c - k})
        maybe(actor, "tags", st.lists(st.sampled_from(["t", "u"]), unique=True))
        maybe(actor, "start", a_bank | split, odds=5)
        maybe(actor, "goal", a_bank | split | st.just("any"), odds=4)
        maybe(actor, "label", st.just(f"the {name}"))
        maybe(actor, "symbol", st.just(name * 2))
        maybe(actor, "time", AMOUNTS, odds=1) if timed else None
        maybe(actor, "weight", AMOUNTS | st.just(0), odds=1) if weighed else None
    assume(counts)
    tags = sorted({tag for actor in spec["actors"].values() for tag in actor.get("tags", [])})

    for index, boat in enumerate(boats):
        maybe(boat, "name", st.just(f"raft{index}"))
        maybe(
            boat,
            "capacity",
            st.sampled_from([2, 2, 1, 3, "n", "n + 1", "min(4 * n / 2, 3)"]),
            odds=2,
        )
        maybe(boat, "min_load", st.sampled_from([1, 2, "n"]), odds=6)
        maybe(boat, "rowers", st.lists(st.sampled_from([*counts, *tags]), min_size=1, max_size=2))
        maybe(boat, "start", a_bank, odds=5)
        maybe(boat, "goal", a_bank | st.just("any"), odds=5)
        maybe(boat, "max_weight", AMOUNTS | st.just("2 * n"), odds=2) if weighed else None
    spec["boat"] = boats if boats[1:] else boats[0]

    spec["rules"] = []
    groups = [*counts, *tags, "everyone", *(["weight"] if weighed else [])]
    for index in range(draw(st.integers(0, 2))):
        first = draw(st.sampled_from(list(counts)))
        rest = draw(expressions([*groups, "n"]))
        guard = draw(st.sampled_from([f"{first} and ", f"{first} == 1 and ", ""]))
        rule = {"unsafe": guard + rest}
        maybe(rule, "reason", st.just(f"rule {index}"))
        maybe(rule, "where", st.sampled_from(["everywhere", "banks", "boats", *banks]), odds=2)
        spec["rules"].append(rule)

    tests = []
    if crossings:
        dotted = [f"{at}.{who}" for at in ["origin", "destination", *banks] for who in groups]
        either = st.sampled_from(dotted) | st.sampled_from([*groups, "n"])
        for _ in range(draw(st.integers(1, 2))):
            names = draw(st.lists(either, min_size=2, max_size=4))
            tests.append(f"{draw(either)} and {draw(expressions(names))}")
    if memory:
        recalled = st.sampled_from(groups).map("previous.{}".format) | st.just("turn")
        counted = [group for group in groups if group != "weight"]
        recalled |= st.sampled_from(counted).map("trips.{}".format)
        names = [draw(recalled), draw(recalled), draw(st.sampled_from(groups))]
        if "turn" in names:
            spec["period"] = draw(st.integers(1, 3))
        tests.append(f"{names[0]} > {names[1]} and {draw(expressions(names))}")
        for name in dict.fromkeys(name for name in names if name.startswith("trips.")):
            tired = f"{name} > {draw(st.integers(1, 3))}"  # or the oracle would count for ever
            spec["rules"].append({"where": "crossings", "unsafe": tired})
        if draw(st.booleans()):  # it judges every trip, or else time would never end
            late = f"elapsed > {draw(st.integers(1, 5))}"
            spec["rules"].append({"where": "crossings", "unsafe": late})
    for test in tests:
        rule = {"where": "crossings", "unsafe": test}
        maybe(rule, "from", a_bank | st.lists(a_bank, min_size=1, max_size=2, unique=True))
        maybe(rule, "to", a_bank, odds=4)
        if named := [boat["name"] for boat in boats if "name" in boat]:
            maybe(rule, "boat", st.sampled_from(named))
        spec["rules"].append(rule)

    # The one mistake that these choices can make: a lone rower who starts away from the boat.
    allowed = set(boats[0].get("rowers", counts))
    rowers = [a for a in counts if allowed & {a, *spec["actors"][a].get("tags", [])}]
    if len(boats) == 1 and sum(counts[a] for a in rowers) == 1:
        for rower in rowers:
            spec["actors"][rower]["start"] = boats[0].get("start", banks[0])
    return spec


def any_specs(most_states):
    """Plain puzzles, those with rules on crossings, and small ones that remember."""
    remembering = specs(min(most_states, 40), memory=True) | specs(30, crossings=True, memory=True)
    return specs(most_states) | specs(most_states, crossings=True) | remembering


def puzzle_of(spec):
    return from_toml(tomli_w.dumps(spec), "random", {})
