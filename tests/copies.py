"""Random puzzle files made of copied units, some with one copy slightly changed."""

from itertools import permutations
from math import comb, prod
from random import Random

from hypothesis import strategies as st

# {a} and {b} are two roles of one unit, and {c} is a role of another. "t" tags every first role,
# and {own} is a tag for the unit.
ON_PLACES = [
    "{b} and t and not {a}",
    "{b} and {c} and not {a}",
    "{a} and {b} and not solo",
    "{a} == 1 and everyone == 1",
    "{a} + {b} > 1 and t < 2",
    "{a} * {c} > solo + {b}",
    "t == 2 and solo",
    "{own} == 1 and t > {a}",
    "max({a}, {c}) > min({b}, solo) and t < 2",
    "({own} + t) % 2 and everyone / 2 > {a}",
]
ON_CROSSINGS = [
    "{a} and origin.{b}",
    "{b} and not destination.{a}",
    "{a} and near.{c} and not solo",
    "{own} and destination.{own}",
    "everyone > 1 and origin.t == 1",
]
REMEMBERING = [
    "turn == 1 and t > 1",
    "previous.{a} and {a} and {b}",
    "previous.t > everyone",
    "previous.{own} > {own}",
]
TIRING = ["trips.{a} > 1", "trips.{b} > 2", "trips.{own} > 2", "trips.t > 3"]


def copied_specs(most_states, memory=False):
    seeded = st.integers().map(Random)
    specs = seeded.map(lambda random: copied_spec(random, most_states, memory))
    return specs.filter(lambda spec: spec is not None)


def copied_spec(random, most_states, memory):
    """None if not even two copies fit."""

    def pick(*choices):
        return random.choice(choices)

    banks = pick(["near", "far"], ["near", "far"], ["near", "isle", "far"])
    boats = [{"capacity": pick(2, 2, 3, 1)} for _ in range(pick(1, 1, 2))]
    actors, rules, timed = {}, [], pick(False, False, True)
    spec = {"banks": banks, "actors": actors, "boat": boats, "simultaneous": pick(True, False)}

    def actor(**keys):
        time = {"time": pick(1, 2, 2.5)} if timed else {}
        return {"weight": pick(1, 1, 2), "goal": pick("far", "far", "far", "any"), **time, **keys}

    def states(cast):
        placings = (comb(a.get("count", 1) + len(banks) - 1, len(banks) - 1) for a in cast)
        return prod(placings) * len(banks) ** len(boats)

    actors["solo"] = actor(count=pick(1, 1, 0, 2), start=pick("near", "near", "far"))
    for family in "xy"[: pick(1, 1, 2)]:
        roles = [
            actor(tags=["t"]),
            *(actor(count=pick(1, 1, 1, 2)) for _ in range(pick(0, 1, 1, 2))),
        ]
        copies = pick(2, 3, 3, 4)
        while copies > 1 and states([*actors.values(), *roles * copies]) > most_states:
            copies -= 1
        if copies > 1:
            units = [[f"{family}{i}_{r}" for r in range(len(roles))] for i in range(copies)]
            actors |= {name: dict(role) for unit in units for name, role in zip(unit, roles)}
            for _ in range(pick(0, 1, 1, 2)):
                rules += _copied_rule(pick, units, banks, memory)
            for unit in units:
                if any(f"{unit[0]}_unit" in rule["unsafe"] for rule in rules):
                    for name in unit:
                        actors[name]["tags"] = [*actors[name].get("tags", []), f"{unit[0]}_unit"]
    if len(actors) == 1:
        return None

    for boat in boats:
        boat |= pick({}, {}, {}, {"rowers": ["t"]}, {"max_weight": 3}, {"goal": "far"})
    if len(boats) == 1 and actors["solo"]["count"] == 1 and pick(True, False, False):
        boats[0]["rowers"] = ["solo"]
    if pick(True, False, False):
        _change_one_copy(pick, spec, rules)
    rowers = boats[0].get("rowers", actors)
    crew = [a for name, a in actors.items() if {name, *a.get("tags", [])} & set(rowers)]
    if sum(member.get("count", 1) for member in crew) == 1:  # the boat never leaves a lone rower
        for member in crew:
            member["start"] = "near"
    if any("turn" in rule["unsafe"] for rule in rules):
        spec["period"] = 2
    spec["rules"] = random.sample(rules, len(rules))
    spec["actors"] = dict(random.sample(list(actors.items()), len(actors)))
    return spec


def _copied_rule(pick, units, banks, memory):
    if memory and pick(True, False, False):  # on every trip, or the oracle would count for ever
        text, keys = pick(*TIRING), {"where": "crossings"}
    elif pick(True, False, False):
        text = pick(*ON_CROSSINGS, *(REMEMBERING if memory else []))
        keys = {"where": "crossings", **pick({}, {"from": "near"}, {"to": "near"})}
    else:
        text, keys = pick(*ON_PLACES), {"where": pick("everywhere", "banks", "boats", banks[-1])}
    texts = (
        text.format(a=one[0], b=one[-1], c=other[0], own=f"{one[0]}_unit")
        for one, other in permutations(units, 2)
    )
    return [{"unsafe": text, **keys} for text in dict.fromkeys(texts)]


def _change_one_copy(pick, spec, rules):
    name = pick(*(name for name in spec["actors"] if name != "solo"))
    changed = spec["actors"][name]
    match pick("weight", "time", "goal", "start", "rower", "rule", "where"):
        case "weight":
            changed["weight"] += 1
        case "time" if "time" in changed:
            changed["time"] += 1
        case "goal":
            changed["goal"] = "near"
        case "start":
            changed["start"] = "far"
        case "rower" if len(spec["actors"]) > 3:
            spec["boat"][0]["rowers"] = [other for other in spec["actors"] if other != name]
        case "rule" if rules:
            rules.pop()
        case "where" if rules and rules[0]["where"] != "crossings":
            rules[0]["where"] = "near"
