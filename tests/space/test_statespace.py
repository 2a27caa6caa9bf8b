"""The front door: text for nodes, solutions that are shared safely, and languages."""

import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice

import pytest

import statespace as ss


@pytest.mark.parametrize(
    ("name", "parameters"),
    [("missionaries", {}), ("bridge", {"limit": 17}), ("couples", {"n": 20, "seats": 4})],
)
def test_nodes_come_back_from_json(name, parameters):
    space = ss.explore(name, **parameters)
    solution = space.shortest_path()
    texts = json.loads(json.dumps(solution.states))
    assert space.follow(texts) == solution
    assert space.state(texts[3]).banks == solution.states[3].banks
    with pytest.raises(ss.InputError, match="not a state"):
        space.state(texts[3] + "?")


def test_a_problem_s_states_are_found_by_their_text_unless_two_share_it():
    space = ss.explore("jugs")
    assert space.follow(["(0, 0)", (4, 0)]).states == ((0, 0), (4, 0))
    blurred = ss.Problem(0, lambda n: {"on": min(n + 1, 2)}, bool, label=lambda n: "some")
    with pytest.raises(ss.InputError, match="several states"):
        ss.explore(blurred).state("some")


def test_distances_are_exact():
    space = ss.explore("bridge", times=["1/3", 1, 2])
    first = space.shortest_path().states[1]
    assert space.optimum == space.distance(first) + space.distance_to_goal(first) == Fraction(10, 3)
    river = ss.explore("wolf-goat-cabbage")
    assert river.distance(river.state(right="farmer")) is None


def test_editing_a_solution_s_data_leaves_the_space_alone():
    space = ss.explore("wolf-goat-cabbage")
    space.shortest_path().to_dict()["crossings"][0][0]["load"].clear()
    space.summary()["optimum"] = 0
    assert ss.check(space, space.shortest_path()).valid
    assert space.summary().optimum == 7


@pytest.mark.parametrize("n", [4, 9])
def test_threads_list_the_same_solutions_as_one_alone(n):
    def listed(space):
        return list(islice(space.optimal_paths(), 300))

    wanted, interval = listed(ss.explore("couples", n=n, seats=4)), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            found = list(pool.map(listed, [ss.explore("couples", n=n, seats=4)] * 6))
    finally:
        sys.setswitchinterval(interval)
    assert found == [wanted] * 6


def test_a_function_may_return_a_problem():
    def climb(*, top=3):
        return ss.Problem(0, lambda n: {"up": min(n + 1, top)}, lambda n: n == top)

    assert ss.explore(climb, top=5).summary().optimum == 5


def test_results_survive_pickling():
    space = ss.explore("couples", n=9, seats=4)
    solution = space.shortest_path()
    copied, summary = pickle.loads(pickle.dumps([space, space.summary()]))
    assert (copied.shortest_path(), str(summary)) == (solution, str(space))


def test_a_space_keeps_its_nodes_and_its_folding_in_another_language():
    space = ss.explore("couples").folded()
    retold = space.in_language("zh")
    assert (retold.summary(), list(retold.graph)) == (space.summary(), list(space.graph))
    assert retold.graph.name != space.graph.name


@pytest.mark.parametrize("name", ["two-boats", "jugs"])
def test_a_solution_is_retold_as_if_found_in_that_language(name):
    retold = ss.explore(name).shortest_path().in_language("zh")
    assert str(retold) == str(ss.explore(name, language="zh").shortest_path())


def public(result, base=object):
    names = set(dir(result)) - set(dir(base))
    return " ".join(sorted(name for name in names if not name.startswith("_")))


def test_a_space_shows_only_what_the_manual_documents():
    assert public(ss.explore("couples")) == (
        "all_simple_paths count_simple_paths distance distance_to_goal folded follow goals graph "
        "impasse in_language is_folded layers limits node optimal_paths optimum puzzle "
        "random_path shortest_path shortest_simple_paths solvable start state summary symmetry "
        "timed to_pandas unfolded view"
    )


def test_results_show_no_machinery():
    space = ss.explore("couples")
    assert public(space.summary(), dict).split() == sorted(space.summary())
    assert public(space.shortest_path()) == (
        "cost costs crossings extent in_language puzzle states table timed to_dict"
    )
    assert public(ss.explore("couples", n=4).impasse) == "blocked furthest message reachable"
    assert public(ss.sweep("couples", n=[2]), list) == "axes fixed name to_csv to_pandas"
