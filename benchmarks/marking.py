"""Marks lists of loads, against a validator for one puzzle: `python -m benchmarks.marking`.

The answers are for the actors and agents, with four seats, and have prose around them. Each takes
the pairs over in an order of its own, and half of them have one load made wrong. Both sides find
each answer's list, and give its status and its first wrong crossing. Our time includes loading the
puzzle, but not enumerating it, which only the optimum and `progress` need.
"""

import json
import random
import re
import sys

import statespace as ss
from benchmarks.timing import alone

SEATS = 4
CASES = [(3, 5_000), (5, 5_000), (10, 2_000), (20, 1_000), (100, 100)]  # pairs, answers


def answers(pairs, count):
    chance = random.Random(pairs)
    for _ in range(count):
        escort, *others = ([f"a_{i}", f"A_{i}"] for i in chance.sample(range(1, pairs + 1), pairs))
        loads = [load for pair in others for load in (escort + pair, escort)][:-1]
        if chance.random() < 0.5:
            loads[chance.randrange(len(loads))] = chance.sample(escort + chance.choice(others), 2)
        closing = f"I tried {chance.randrange(10**6)} ideas first.\n" * chance.randrange(2)
        yield f"One pair rows the others over.\n\nmoves = {json.dumps(loads)}\n{closing}"


def validate(pairs, text):
    """What a benchmark's author would write."""

    def is_safe(company):
        agents = {name[2:] for name in company if name[0] == "A"}
        return not agents or all(name[2:] in agents for name in company if name[0] == "a")

    here, there = {f"{role}_{i}" for role in "aA" for i in range(1, pairs + 1)}, set()
    left = here
    loads = json.loads(re.findall(r"moves = (\[.*\])", text)[-1])
    for number, names in enumerate(loads, 1):
        load = set(names)
        if not (left and 0 < len(load) == len(names) <= SEATS and load <= here):
            return "illegal", number
        here -= load
        there |= load
        if not (is_safe(load) and is_safe(here) and is_safe(there)):
            return "illegal", number
        here, there = there, here
    return "incomplete" if left else "solved", None


def theirs(pairs, texts):
    return [validate(pairs, text) for text in texts]


def ours(pairs, texts):
    verdicts = ss.mark("actors-agents", texts, n=pairs, seats=SEATS).verdicts.values()
    return [(verdict.status, verdict.fault and verdict.fault.crossing) for verdict in verdicts]


def job(case):
    mark, pairs, count = case
    texts = list(answers(pairs, count))
    mark(pairs, texts[:1])  # imports
    return lambda: mark(pairs, texts), list


def main():
    print("| Pairs | Answers | Ours, s | Validator, s | Ours ÷ validator |\n|--:|--:|--:|--:|--:|")
    for case in CASES:
        (time, _, marks), (peer, _, wanted) = (alone(job, (mark, *case)) for mark in (ours, theirs))
        if marks != wanted:
            sys.exit(f"{case}: our marks are not the validator's")
        print(f"| {case[0]} | {case[1]:,} | {time:.3f} | {peer:.3f} | {time / peer:.1f} |")


if __name__ == "__main__":
    main()
