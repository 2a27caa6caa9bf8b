"""Random plays, legal and illegal, get the same verdict however they are worded.

The right verdict comes from the plain model here, which shares nothing with the checker.
"""

import json
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import FEWER

import statespace as ss
from statespace.checking.lexicon import WORDS
from statespace.checking.referee import Referee


class Model(NamedTuple):
    """A catalogue puzzle with two seats. `unsafe` judges the head-counts at one place."""

    name: str
    cast: dict
    unsafe: object = lambda here: False
    rower: str | None = None


MODELS = [
    Model(
        "wolf-goat-cabbage",
        dict.fromkeys(["farmer", "wolf", "goat", "cabbage"], 1),
        lambda here: here["goat"] and (here["wolf"] or here["cabbage"]) and not here["farmer"],
        "farmer",
    ),
    Model(
        "missionaries",
        {"missionaries": 3, "cannibals": 3},
        lambda here: 0 < here["missionaries"] < here["cannibals"],
    ),
    Model("bridge", dict.fromkeys("abcd", 1)),
]
SINGULAR = {"missionaries": "missionary", "cannibals": "cannibal"}
CHINESE = dict(
    zip([*MODELS[0].cast, *MODELS[1].cast], ["农夫", "狼", "羊", "白菜", "传教士", "野人"])
)
TIMES = {"a": "1", "b": "2", "c": "5", "d": "10"}
BANKS = ["left", "right"]


class Leg(NamedTuple):
    """A crossing as it is claimed, and who is then on each bank if it can be made at all."""

    load: Counter
    origin: int
    banks: list | None


@st.composite
def plays(draw):
    """A model, a walk that mostly keeps to the rules, and the verdict that it deserves."""
    model, random = draw(st.sampled_from(MODELS)), draw(st.randoms(use_true_random=True))
    banks, boat, legs, seen = [Counter(model.cast), Counter()], 0, [], []
    length, careless = draw(st.integers(1, 20)), draw(st.sampled_from([0, 0.05, 0.3]))
    while len(legs) < length and (banks[0] or random.random() < 0.3):
        slips = random.random() < careless
        for _ in range(40):
            pool = list((Counter(model.cast) if slips else banks[boat]).elements())
            load = Counter(random.sample(pool, min(len(pool), random.randint(1, 2 + slips))))
            load |= Counter(filter(None, [model.rower]))
            origin = random.randint(0, 1) if slips else boat
            after = [banks[0] - load, banks[1] + load] if not boat else None
            after = after or [banks[0] + load, banks[1] - load]
            possible = origin == boat and load <= banks[boat]
            legal = possible and load.total() <= 2 and not any(map(model.unsafe, [load, *after]))
            if slips or (legal and (after, boat) not in seen):
                break
        legs.append(Leg(load, origin, after if possible else None))
        if not legal or not banks[0]:
            return model, legs, ("illegal", len(legs))
        seen += [(after, boat), (banks, 1 - boat)]
        banks, boat = after, 1 - boat
    return model, legs, ("incomplete" if banks[0] else "solved", len(legs))


def phrases(load, numbers="0 1 2 3"):
    return [
        f"{numbers.split()[n]} {SINGULAR[name] if n == 1 else name}" if name in SINGULAR else name
        for name, n in load.items()
    ]


def letters(heads):
    return "".join(name[0].upper() for name in heads.elements())


def sentence(model, leg):
    who = " and ".join(phrases(leg.load, "no one two three"))
    return f"Then {who} {['row over', 'come back'][leg.origin]}."


def command(model, leg):
    if not model.rower:
        return f"Move {', '.join(phrases(leg.load))} to the {['far', 'near'][leg.origin]} side"
    cargo = " and the ".join(name for name in leg.load if name != model.rower)
    way = ["over", "back"][leg.origin]
    return f"Carry the {cargo} {way}" if cargo else f"Row {way} alone"


def in_chinese(model, leg):
    who = [
        f"{'零一两三'[n]}个{CHINESE[name]}" if name in SINGULAR else CHINESE.get(name, name)
        for name, n in sorted(leg.load.items(), key=lambda item: item[0] != model.rower)
    ]
    goal = ["右岸", "左岸"][leg.origin]
    if model.rower and who[1:]:
        return f"{who[0]}把{'和'.join(who[1:])}运到{goal}"
    return "和".join(who) + ("返回" if leg.origin else f"划船到{goal}")


def with_banks(model, leg):
    who = " + ".join(TIMES.get(name) or name for name in phrases(leg.load))
    return f"{who} ({BANKS[leg.origin]} -> {BANKS[1 - leg.origin]})"


def table(model, legs):
    rows = [
        f"| {n} | {letters(leg.load)} | {BANKS[leg.origin]} → {BANKS[1 - leg.origin]} |"
        for n, leg in enumerate(legs, 1)
    ]
    return "\n".join(["| Step | Aboard | Direction |", "|---|---|---|", *rows])


def as_tuple(model, banks, boat):
    return f"({','.join(str(banks[0][name]) for name in model.cast)},{'LR'[boat]})"


def side_by_side(model, banks, boat):
    return " | ".join(map(letters, banks))


def as_node(model, banks, boat):
    sides = [f"{bank} ({', '.join(phrases(heads))})" for bank, heads in zip(BANKS, banks)]
    sides[boat] += " [boat]"
    return " | ".join(sides)


def wordings(model, legs, frame):
    """Every form that can say all that the play claims."""
    for say in (sentence, command, in_chinese, with_banks):
        yield "\n".join(frame.format(n=n, line=say(model, leg)) for n, leg in enumerate(legs, 1))
    yield table(model, legs)
    yield (table(model, legs).replace("|---|---|---|\n", "").replace(" | ", "\t").replace("|", ""))
    if all(leg.origin == n % 2 for n, leg in enumerate(legs)):
        loads = [[SINGULAR.get(name, name) for name in leg.load.elements()] for leg in legs]
        if model.name == "missionaries" and legs[0].load.total() < 6:
            counts = [f"({leg.load['cannibals']}, {leg.load['missionaries']})" for leg in legs]
            yield "\n".join(["(C, M)", *counts])
        yield " → ".join(letters(leg.load) for leg in legs)
        yield f"A first try: {[['nobody'], *loads]}\n**Final answer:** {json.dumps(loads)}"
    if all(leg.banks for leg in legs):
        states = [[Counter(model.cast), Counter()], *(leg.banks for leg in legs)]
        for show in (as_tuple, side_by_side, as_node):
            lines = [show(model, banks, n % 2) for n, banks in enumerate(states)]
            yield "\n".join(frame.format(n=n, line=line) for n, line in enumerate(lines))
            yield json.dumps(lines)
            yield "\n".join(f"{before} -> {after}" for before, after in pairwise(lines))
            yield "\n".join(f"{command(model, g)} → {line}" for g, line in zip(legs, lines[1:]))


FRAMES = ["{line}", "{n}. {line}", "- **Step {n}:** {line} # so", "### Step {n}\n{line}"]
REFEREES = {model.name: Referee(model.name, {}) for model in MODELS}


@settings(max_examples=settings.default.max_examples * 2 // 3)
@given(plays(), st.sampled_from(FRAMES))
def test_every_wording_gets_the_right_verdict(play, frame):
    model, legs, expected = play
    for text in wordings(model, legs, frame):
        verdict = REFEREES[model.name].verdict(text)
        number = verdict.fault.crossing if verdict.fault else verdict.crossings
        assert (verdict.status, number) == expected, text
        read = [Counter(crossing.trips[0].load) for crossing in verdict.solution.crossings]
        assert read == [leg.load for leg in legs[: verdict.crossings]], text


FILLERS = WORDS["filler"].split()
INTRUDERS = """not never twice omit stays wrong instead maybe swims except x2 (no) ? ✗ 不 没有 作废
    7 two wolf cabbage cannibal missionary d 狼 野人 without back left 返回 2min""".split()  # noqa: SIM905


def reading(model, line):
    """A line's steps, or None if it is refused."""
    with suppress(ss.InputError):
        return REFEREES[model.name].reader.grammar.read(line)


@given(plays(), st.text(ascii_lowercase, min_size=5, max_size=8), st.randoms(use_true_random=True))
def test_no_word_is_passed_over_unless_it_is_a_filler(play, made_up, random):
    model, legs, _ = play
    leg = legs[-1]
    lines = [say(model, leg) for say in (sentence, command, in_chinese, with_banks)]
    lines += [show(model, leg.banks, 0) for show in (as_tuple, side_by_side, as_node) if leg.banks]
    for line in lines:
        words, plain = line.split(), reading(model, line)
        assert (
            plain and reading(model, f"{random.choice(FILLERS).replace('_', ' ')} {line}") == plain
        )
        for word in [made_up, *random.sample(INTRUDERS, 6)]:
            at = random.randint(0, len(words))
            changed = " ".join([*words[:at], word, *words[at:]])
            says_it_again = word in ("back", "返回") and leg.origin
            assert says_it_again or reading(model, changed) != plain, changed


@FEWER
@given(plays(), st.sampled_from(FRAMES), st.randoms(use_true_random=True))
def test_an_answer_stays_read_when_a_load_is_made_wrong(play, frame, random):
    model, legs, _ = play
    at, cast = random.randrange(len(legs)), list(Counter(model.cast).elements())
    load = Counter(random.sample(cast, random.randint(1, 3)))
    legs[at] = Leg(load | Counter(filter(None, [model.rower])), legs[at].origin, legs[at].banks)
    for text in wordings(model, legs, frame):
        for framed in (text, f"Moves needed to get everyone over:\n{text}"):
            assert REFEREES[model.name].verdict(framed).status, framed
