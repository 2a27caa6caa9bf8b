"""One crossing at a time: what is legal, why not, and how a state is written."""

import json
import pickle
from dataclasses import fields, is_dataclass
from fractions import Fraction

import pytest
from helpers import SAMPLES, jugs, nasty_puzzle

import statespace as ss


def trip(load, origin="left", destination="right", boat="boat"):
    return ss.Trip(boat, origin, destination, load)


def pair(*rules, **keys):
    actors = [ss.Actor("a", weight=0.5, time=1), ss.Actor("b", 2, weight=0.25, time="1/3")]
    return ss.Puzzle(actors, ss.Boat(2), rules, **keys)


def labels(puzzle, state=None):
    return [crossing.label for crossing, _ in puzzle.ways_on(state or puzzle.start)]


@pytest.mark.parametrize(
    ("name", "trips", "kind", "message"),
    [
        ("wolf-goat-cabbage", [trip({"goat": 1})], "rowers", "cannot go without the farmer"),
        ("missionaries", [trip({"cannibals": 3})], "capacity", "the boat takes at most 2"),
        ("missionaries", [trip({"cannibals": 4})], "absent", "only 3 are on the left bank"),
        ("missionaries", [trip({})], "min_load", "at least 1 aboard"),
        ("soldiers", [trip({"soldiers": 2})], "max_weight", "a weight of at most 2"),
        ("couples", [trip({"h1": 1, "w2": 1})], "rule", "her husband in the boat (h1, w2)"),
        ("couples", [trip({"h1": 1}, "right", "left")], "boat_elsewhere", "the boat is at left"),
        ("couples-island", [trip({"w1": 1})], "no_route", "no route from left to right"),
        ("couples", [trip({"w1": 1}), trip({"w2": 1})], "simultaneous", "only one boat"),
        (
            "two-boats",
            [trip({"missionaries": 1}, boat=boat) for boat in ("skiff", "canoe")],
            "rule",
            "while the boats are afloat, the missionaries are outnumbered at left",
        ),
    ],
)
def test_why_a_move_is_illegal(name, trips, kind, message):
    puzzle = ss.load(name)
    refusal = puzzle.attempt(puzzle.start, trips)
    assert refusal.kind == kind and message in refusal.message


@pytest.mark.parametrize("name", ["family", "two-boats", "bridge", "jugs", "hanoi"])
def test_each_way_on_can_be_attempted(name):
    game = ss.load(name)
    for state in ss.explore(game).shortest_path().states:
        for crossing, after in game.ways_on(state):
            assert game.attempt(state, crossing.trips or crossing.label) == (crossing, after)


@pytest.mark.parametrize(
    "trips", [[trip({"cannibals": n})] for n in (1.5, -1, "1", True)] + ["1 c"]
)
def test_what_is_no_crossing_cannot_be_attempted(trips):
    puzzle = ss.load("missionaries")
    with pytest.raises(ss.InputError, match=r"cannot hold|needs a trip"):
        puzzle.attempt(puzzle.start, trips)


@pytest.mark.parametrize("method", ["is_goal", "reason", "text", "ways_on"])
def test_a_state_may_be_given_as_text_but_not_be_another_puzzle_s(method):
    puzzle = ss.load("missionaries")
    ask = getattr(puzzle, method)
    answers = [ask(state) for state in (puzzle.start, str(puzzle.start))]
    first, second = map(list, answers) if method == "ways_on" else answers
    assert first == second
    with pytest.raises(ss.InputError, match="not a state of this puzzle"):
        ask(ss.load("missionaries", m=4).start)


def test_a_problem_refuses_an_unknown_move():
    refusal = jugs().attempt((0, 0), "drink")
    assert refusal.kind == "no_such_move" and "'fill big' or 'fill small'" in refusal.message


@pytest.mark.parametrize(
    ("unsafe", "keys", "allowed"),
    [
        ("weight > 0.5", {}, ["a", "1 b", "2 b"]),
        ("4 * weight == 2", {}, ["1 b", "a, 1 b"]),
        ("origin.weight < 0.5", {}, ["a", "1 b", "2 b"]),
        ("left.b == 1 and not destination.everyone", {}, ["a", "2 b"]),
        ("3 * elapsed > 1", {}, ["1 b", "2 b"]),
        ("a", {"to": "left"}, ["a", "1 b", "a, 1 b", "2 b"]),
        ("a", {"from_": ["left"], "boat": "boat"}, ["1 b", "2 b"]),
        (
            lambda here: here["origin.b"] == 2 or here.weight == Fraction(1, 4),
            {},
            ["a, 1 b", "2 b"],
        ),
    ],
)
def test_rules_on_crossings(unsafe, keys, allowed):
    assert labels(pair(ss.Rule(unsafe, where="crossings", **keys))) == allowed


def test_weight_in_a_rule_on_a_place():
    puzzle = pair(ss.Rule("weight == 0.75", "lopsided", "banks"))
    reasons = [puzzle.reason(state) for _, state in puzzle.ways_on(puzzle.start)]
    assert reasons == [None, "lopsided", "lopsided", None]


def test_a_state_carries_what_is_remembered():
    rule = ss.Rule("previous.b and b or turn == 3 or elapsed > 9", where="crossings")
    puzzle = pair(rule, period=3)
    _, state = puzzle.attempt(puzzle.start, [trip({"b": 2})])
    assert state == "left (a) | right (2 b) [boat] | previous.b 2 | turn 2 | elapsed 1/3"
    assert puzzle._core.memory_phrases(state) == ["last load b 2", "turn 2", "elapsed 1/3"]
    assert puzzle._core.read_state(str(state))._memory == state._memory
    assert labels(puzzle, state) == []


@pytest.mark.parametrize(
    ("rule", "keys", "cause"),
    [
        (ss.Rule("origin.a"), {}, "only on a crossing"),
        (ss.Rule("turn > 1", where="boats"), {}, "only on a crossing"),
        (ss.Rule("turn > 1", where="crossings"), {}, "'turn' needs a period"),
        (ss.Rule("a", where="crossings"), {"period": 2}, "no rule on crossings asks"),
        (ss.Rule("rihgt.a", where="crossings"), {}, "unknown bank 'rihgt'; did you mean 'right'"),
        (ss.Rule("origin.z", where="crossings"), {}, "unknown actor or tag 'z'"),
        (ss.Rule("a", where="crossings", to="sea"), {}, r"rules\[1\].to: unknown bank"),
        (ss.Rule("a", where="crossings", boat="raft"), {}, "unknown boat"),
        (ss.Rule("a", from_="left"), {}, r'from: only a rule with where = "crossings"'),
    ],
)
def test_mistakes_in_rules_on_crossings(rule, keys, cause):
    with pytest.raises(ss.InputError, match=cause):
        pair(rule, **keys)


def test_a_function_has_no_memory():
    with pytest.raises(ss.InputError, match="a function cannot ask for 'elapsed'"):
        labels(pair(ss.Rule(lambda here: here.elapsed > 3, where="crossings")))


@pytest.mark.parametrize("puzzle", ["two-boats", "family", nasty_puzzle()], ids=repr)
def test_a_node_reads_back_from_its_text(puzzle):
    space = ss.explore(puzzle)
    for node in space.graph:
        again = space.puzzle._core.read_state(json.loads(json.dumps(node)))
        assert (again.banks, again.boats) == (node.banks, node.boats)
        assert not set(node) & set(':"\\')


@pytest.mark.parametrize(
    "text",
    [
        "left (farmer, wolf, goat) [boat] | right ()",
        "left (farmer, wolf, goat, cabbage) | right () [boat]",
        "left (farmer, wolf, goat, cabbage) | right ()",
        "left (farmer, wolf, goat, cabbage, dog) [boat] | right ()",
    ],
)
def test_text_that_is_no_state(text):
    with pytest.raises(ss.InputError, match="not a state"):
        ss.load("wolf-goat-cabbage")._core.read_state(text)


def test_one_of_a_group_is_singular_unless_that_would_confuse():
    assert ss.explore("missionaries").state(right=["cannibals"], boat="right") == (
        "left (3 missionaries, 2 cannibals) | right (1 cannibal) [boat]"
    )
    twins = ss.explore(ss.Puzzle([ss.Actor("hen", 2), ss.Actor("hens", 2)]))
    assert len(twins.graph) == 18


def test_editing_a_solution_s_data_leaves_the_space_alone():
    space = ss.explore(SAMPLES / "missionaries.toml")
    space.shortest_path().to_dict()["crossings"][0][0]["load"].clear()
    with pytest.raises(TypeError):
        space.shortest_path().crossings[0].trips[0].load.clear()
    assert ss.check(space, pickle.loads(pickle.dumps(space.shortest_path()))).valid


def test_too_many_loads_to_try_one_by_one():
    puzzle = ss.load("couples", n=100, seats=4)
    with pytest.raises(ss.TooLarge, match="ways to load"):
        next(puzzle.ways_on(puzzle.start))


GAME = "name description start ways_on attempt is_goal reason text task"
PUBLIC_MEMBERS = {
    ss.Game: GAME,
    ss.Puzzle: f"{GAME} actors boats rules source banks routes simultaneous period language "
    "parameters",
    ss.Problem: f"{GAME} moves unsafe label language figure picture heuristics blocked wordings",
    ss.State: "banks boats",
    ss.Trip: "boat origin destination load",
    ss.Crossing: "label cost trips exact_cost name",
}


@pytest.mark.parametrize("kind", PUBLIC_MEMBERS, ids=lambda kind: kind.__name__)
def test_the_machinery_is_hidden(kind):
    members = set(dir(kind)) - set(dir(str) if kind is ss.State else ())
    members |= {field.name for field in fields(kind)} if is_dataclass(kind) else set()
    public = {name for name in members if not name.startswith("_")}
    assert public == set(PUBLIC_MEMBERS[kind].split())


def test_departures_are_the_legal_loads_of_those_at_hand():
    boats = [ss.Boat(2, name="skiff", rowers=["a"]), ss.Boat(1, name="canoe")]
    puzzle = ss.Puzzle(["a", "b"], boats, [ss.Rule("b", where="crossings")], simultaneous=True)
    departures = puzzle._core.departures([(1, 1), (0, 0)], [0, 0])
    assert [{leg.boat: leg.load for leg in legs} for legs in departures] == [
        {1: (1, 0)},
        {1: (0, 1)},
        {0: (1, 0)},
        {0: (1, 0), 1: (0, 1)},
        {0: (1, 1)},
    ]
