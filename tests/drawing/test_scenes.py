"""A scene says what is true of the space or the graph that it was built from."""

import dataclasses
import io
import pickle
from itertools import cycle, pairwise

import networkx as nx
import numpy as np
import pytest
from helpers import SAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot

import statespace as ss
from statespace.drawing.builders.dispatch import scene_of
from statespace.drawing.builders.subjects import as_subject
from statespace.drawing.options import read_options
from statespace.drawing.scenes.scene import Band, Role

GOAT, MISSIONARIES = ss.explore("wolf-goat-cabbage"), ss.explore("missionaries")


def scene(subject, **options):
    asked = read_options(options)
    return scene_of(as_subject(subject, asked), asked)


def edges(shown):
    """Between the states' texts. A two-way link gives both."""
    found = set()
    for (tail, head), back in zip(shown.links.pairs(), shown.links.back):
        ends = shown.writing.texts[tail], shown.writing.texts[head]
        found |= {ends, ends[::-1]} if back >= 0 else {ends}
    return found


def by_label(graph):
    return nx.relabel_nodes(graph, dict(graph.nodes(data="label")))


def line_labels(shown):
    pairs = enumerate(shown.links.pairs())
    return {
        (shown.writing.texts[a], shown.writing.texts[b]): shown.link_label(n) for n, (a, b) in pairs
    }


def trail(shown, number=0):
    return [shown.writing.texts[state] for state in shown.trails[number].states]


@pytest.mark.parametrize("name", ["wolf-goat-cabbage", "missionaries", "two-boats", "bridge"])
@pytest.mark.parametrize("of_graph", [False, True])
def test_a_scene_holds_the_graph(name, of_graph):
    space = ss.explore(name)
    graph, shown = space.graph, scene(space.graph) if of_graph else scene(space, view="all")
    assert edges(shown) == set(by_label(graph).edges)
    assert len(shown) == len(graph)
    for state, facts in graph.nodes(data=True):
        at = shown.writing.texts.index(facts["label"])
        role = Role.SAFE if facts["reachable"] else Role.UNREACHABLE
        assert shown.states.roles[at] == (role if facts["safe"] else Role.UNSAFE)
        assert (at == shown.states.start, shown.states.goals[at]) == (facts["start"], facts["goal"])
        assert (shown.states.bands[at] == Band.APART) == ("distance" not in facts)
        assert space.timed or shown.states.ranks[at] == facts.get(
            "distance", shown.states.ranks[at]
        )
        assert list(map(tuple, shown.whereabouts.heads[..., at].T)) == state._heads
        assert tuple(shown.whereabouts.moorings[:, at]) == state._moorings
        rules = zip(space.puzzle.banks, shown.dangers.broken.get(at, ()))
        broken = {bank: shown.dangers.rules[rule] for bank, rule in rules if rule is not None}
        assert broken == {breach.bank: breach.reason for breach in state._breaches}
    for link, (tail, head) in enumerate(shown.links.pairs()):
        heads = shown.whereabouts.heads[..., tail].copy()
        for leg in shown.links.moves[shown.links.forth[link]].legs:
            heads[:, leg.origin] -= leg.load
            heads[:, leg.destination] += leg.load
        assert np.array_equal(heads, shown.whereabouts.heads[..., head])
    assert nx.path_weight(by_label(graph), trail(shown), "weight") == space.summary().optimum


def test_a_scene_is_frozen_and_holds_no_space_or_puzzle():
    """Of the puzzles it has only the `Leg`, a tuple of numbers, and its nodes, as keys."""
    shown = scene(MISSIONARIES, color="distance", highlight=[MISSIONARIES.start])
    with pytest.raises(dataclasses.FrozenInstanceError):
        shown.kind = "problem"
    held = set()

    class Spy(pickle.Unpickler):
        def find_class(self, module, name):
            held.add(f"{module}.{name}")
            return super().find_class(module, name)

    Spy(io.BytesIO(pickle.dumps(dataclasses.replace(shown, nodes=())))).load()
    layers = tuple(f"statespace.{name}" for name in ("puzzles", "enumeration", "space", "analysis"))
    assert {name for name in held if name.startswith(layers)} == {"statespace.puzzles.game.Leg"}


def test_an_unsafe_state_is_joined_by_its_first_way_in():
    shown, graph = scene(MISSIONARIES), by_label(MISSIONARIES.view("frontier"))
    kept, distance = edges(shown), graph.nodes(data="distance")
    for state, safe in graph.nodes(data="safe"):
        ways = [source for source in graph.pred[state] if (source, state) in kept]
        if safe:
            assert len(ways) == graph.in_degree(state)
        else:
            assert [distance[source] + 1 for source in ways] == [distance[state]]
    assert len(kept) < graph.size()


@pytest.mark.parametrize(
    ("subject", "options", "caption"),
    [
        (
            MISSIONARIES,
            {},
            "16 reachable states; 4 optimal solutions of 11 crossings.",
        ),
        (GOAT, {"view": "all"}, "16 states, 10 reachable; 2 optimal solutions of 7 crossings."),
        (
            MISSIONARIES,
            {"view": "safe"},
            "20 safe states, 16 reachable; 4 optimal solutions of 11 crossings.",
        ),
        (
            MISSIONARIES,
            {"view": "optimal"},
            "14 states on optimal solutions; 4 optimal solutions of 11 crossings.",
        ),
        (
            ss.load("missionaries", m=4, c=4),
            {"view": "reachable"},
            "11 reachable states; no solution.",
        ),
        ("bridge", {}, "30 reachable states; 2 optimal solutions, total time 17."),
        (GOAT, {"depth": 1}, "Within 1 crossing of the start; 2 optimal solutions of 7 crossings."),
        (GOAT, {"caption": "Mine."}, "Mine."),
        (nx.path_graph(3), {}, "3 nodes and 2 edges."),
    ],
)
def test_captions(subject, options, caption):
    assert scene(subject, **options).caption == caption


def test_a_bare_figure_keeps_only_a_title_that_was_asked_for():
    assert (scene(GOAT, caption=False).title, scene(GOAT, caption=False).caption) == ("", "")
    assert scene(GOAT, caption=False, title="Figure 1").title == "Figure 1"


@pytest.mark.parametrize("options", [{"depth": 2}, {"view": "optimal"}])
def test_a_solution_that_was_asked_for_is_whole(options):
    space = ss.explore("bridge")
    path = max(space.all_simple_paths(cutoff=5), key=lambda solution: solution.cost)
    shown = scene(space, paths=path, **options)
    texts = [space.graph.nodes[state]["label"] for state in path.states]
    assert trail(shown) == texts
    assert set(pairwise(texts)) <= edges(shown)
    assert set(shown.writing.texts) == set(texts) | set(scene(space, **options).writing.texts)
    assert "The marked paths add" in shown.caption


def test_paths_may_be_named():
    first, second = GOAT.optimal_paths()
    shown = scene(GOAT, paths={"mine": first, "yours": list(second.states)})
    assert [t.name for t in shown.trails] == ["mine: 7 crossings", "yours: 7 crossings"]
    assert trail(shown, 0) != trail(shown, 1)
    assert scene(GOAT, paths=first.states[:3]).trails[0].name == "the marked path: 2 crossings"


def test_a_path_is_read_whole_from_an_iterator_unless_that_is_endless():
    states = MISSIONARIES.shortest_path().states
    assert len(trail(scene(MISSIONARIES, paths=reversed(states)))) == len(states) == 12
    for endless in cycle(states[:2]), cycle([list(states)]):
        with pytest.raises(ss.InputError, match=r"paths: .* 8 "):
            scene(MISSIONARIES, paths=endless)


def test_every_move_of_a_problem_is_on_its_line():
    moves = {0: [("up", 1), ("jump", 1, 3)], 1: [("down", 0), ("out", 2)]}
    problem = ss.Problem(0, moves.get, lambda state: state == 2)
    assert line_labels(scene(problem)) == {
        ("0", "1"): "up (1) or jump (3) / down (1)",
        ("1", "2"): "out (1)",
    }
    assert line_labels(scene(problem, paths=[1, 0]))["0", "1"].startswith("down (1) / up")
    [marked] = scene(problem, paths=ss.check(problem, ["jump", "out"]).solution).trails
    assert marked.name == "the marked path: 2 moves, cost 4"


def test_a_problem_whose_states_are_our_nodes_shows_their_text():
    safe = GOAT.view("reachable")
    problem = ss.Problem(
        GOAT.start, lambda s: [(safe[s][t]["label"], t) for t in safe[s]], GOAT.goals.__contains__
    )
    shown = scene(problem)
    assert (shown.cast, edges(shown)) == (None, set(safe.edges))
    assert len(ss.draw(problem).axes[0].texts) > len(safe)


def test_one_figure_uses_one_notation():
    crowd = scene(ss.load("missionaries", m=5, c=3, seats=3), depth=1)
    assert {"1M 1C", "3C", "2M"} <= set(line_labels(crowd).values())
    assert crowd.cast.symbols([5, 3]) == ["5M", "3C"]
    tuples = scene(MISSIONARIES, labels="tuples", depth=1, view="reachable")
    assert line_labels(tuples) == {
        ("(3,3,L)", "(2,2,R)"): "(1,1)",
        ("(3,3,L)", "(3,1,R)"): "(0,2)",
        ("(3,3,L)", "(3,2,R)"): "(0,1)",
    }


def test_couples_match_by_number_and_walkers_show_their_times():
    actors = scene(ss.load("couples", n=2)).cast.actors
    assert [(a.picture, a.mark) for a in actors] == [
        *[("man", "1"), ("woman", "1"), ("man", "2"), ("woman", "2")]
    ]
    cast = scene("bridge").cast
    assert [(a.time, a.mark) for a in cast.actors] == [(t, "") for t in ("1", "2", "5", "10")]
    assert (cast.is_bridge, scene(GOAT).cast.is_bridge) == (True, False)
    twins = scene(ss.load("bridge", times=[1, 1, 2])).cast.actors
    assert len({(actor.picture, actor.mark) for actor in twins}) == 3


def test_a_problem_has_its_own_default_figure():
    jugs = scene("jugs")
    assert [str(tuple(map(int, at))) for at in jugs.arrangement.positions] == list(
        jugs.writing.texts
    )
    assert (jugs.arrangement.layout, scene("hanoi").arrangement.layout) == ("pos", "spring")
    assert scene("jugs", direction="down").arrangement.layout == "layers"


def test_a_graph_with_an_edge_removed_claims_only_what_is_true_of_it():
    graph = GOAT.view("reachable")
    first, second = (path.states for path in GOAT.optimal_paths())
    graph.remove_edge(*first[2:4])
    shown = scene(graph)
    assert trail(shown) == [graph.nodes[state]["label"] for state in second]
    assert shown.caption.startswith("10 states and 19 edges; the shortest safe path")
    graph.remove_edge(*second[2:4])
    cut = scene(graph)
    assert (cut.trails, "no safe path" in cut.caption) == ((), True)
    assert np.bincount(cut.states.roles).tolist() == [3, 0, 7]


def test_no_path_runs_through_an_unsafe_node_of_an_undirected_copy():
    graph = MISSIONARIES.graph.to_undirected()
    assert nx.shortest_path_length(graph, MISSIONARIES.start, MISSIONARIES.goals[0]) < 11
    shown = scene(graph)
    assert (len(trail(shown)), "11 crossings" in shown.caption) == (12, True)
    assert {move.text for move in shown.links.moves} == {"M", "C", "MM", "MC", "CC"}


def test_our_nodes_keep_their_cards_in_any_graph():
    graph = nx.Graph(list(GOAT.graph.edges))  # with no attribute at all
    graph.add_edge(GOAT.start, "home", label="walk")
    graph.add_node(MISSIONARIES.start)
    shown = scene(graph)
    strangers = {shown.writing.texts[at] for at in range(len(shown)) if not shown.has_banks(at)}
    assert strangers == {"home", MISSIONARIES.start}
    assert (len(shown.dangers.broken), len(trail(shown))) == (6, 8)
    assert set(line_labels(shown).values()) == {"F", "FW", "FG", "FC", "walk"}
    assert "home" in [text.get_text() for text in ss.draw(graph).axes[0].texts]


def test_parallel_edges_and_loops_are_told():
    graph = nx.MultiDiGraph([("a", "b", {"label": "x"}), ("a", "b", {"label": "y"})])
    graph.add_edge("b", "b", label="wait")
    shown = scene(graph)
    assert (line_labels(shown), shown.writing.details) == ({("a", "b"): "x or y"}, {1: ("↺ wait",)})


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), max_size=14),
    st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]),
    st.sampled_from([None, "layers"]),
    st.booleans(),
)
def test_any_graph_is_drawn_whole(pairs, kind, layout, has_ends):
    graph = kind(pairs)
    graph.add_nodes_from([(0, {"start": has_ends}), (1, {"goal": has_ends})])
    shown = scene(graph, layout=layout)
    assert edges(shown) == {(str(a), str(b)) for a in graph for b in graph[a] if a != b}
    assert bool(shown.trails) == (has_ends and nx.has_path(graph, 0, 1))
    patches = ss.draw(graph, layout=layout).axes[0].patches
    assert sum((patch.get_gid() or "").startswith("card-") for patch in patches) == len(graph)
    pyplot.close("all")


@pytest.mark.parametrize("of_graph", [False, True])
def test_colours_highlights_and_thickness_go_to_the_right_states(of_graph):
    space = ss.explore("bridge")
    graph = space.view("reachable")
    central = nx.betweenness_centrality(graph)
    chosen = {"ends": [space.start, *space.goals], "one": list(graph)[5]}
    shown = scene(graph if of_graph else space, color=central, highlight=chosen, thickness="weight")
    node = {label: state for state, label in graph.nodes(data="label")}
    nodes = [node[text] for text in shown.writing.texts]
    least, most = min(central.values()), max(central.values())
    assert shown.emphasis.colours.fractions * (most - least) + least == pytest.approx(
        [central[state] for state in nodes]
    )
    assert {g.name: {nodes[at] for at in g.states} for g in shown.emphasis.highlights} == {
        "ends": set(chosen["ends"]),
        "one": {chosen["one"]},
    }
    weights = [graph[nodes[a]][nodes[b]]["weight"] for a, b in shown.links.pairs()]
    assert shown.emphasis.thickness.fractions * 9 + 1 == pytest.approx(weights)
    assert (shown.emphasis.thickness.least, shown.emphasis.thickness.most) == ("1", "10")


def test_values_that_are_no_numbers_get_a_legend():
    groups = scene(GOAT, color="safe").emphasis.colours
    assert {group.name: len(group.states) for group in groups} == {"safe: no": 6, "safe: yes": 10}


def test_a_highlight_says_what_the_view_leaves_out():
    [group] = scene(GOAT, view="reachable", highlight={"all": list(GOAT.graph)}).emphasis.highlights
    assert (group.name, len(group.states)) == ("all (6 not shown)", 10)


def test_a_folded_card_says_how_many_states_it_stands_for():
    named = ss.explore("couples")
    folded, member = named.folded(), named.state(right="w3", boat="right")
    shown = scene(folded, highlight=member)
    sizes = {
        shown.writing.texts[at]: int(line.split()[0])
        for at, [line] in shown.writing.details.items()
    }
    assert sizes == dict(by_label(folded.view("reachable")).nodes(data="size"))
    assert (sum(sizes.values()), len(trail(shown))) == (40, 12)
    assert set(pairwise(trail(shown))) <= edges(shown)
    assert [sizes[shown.writing.texts[at]] for at in shown.emphasis.highlights[0].states] == [3]
    assert shown.caption.startswith("16 reachable classes of states; 4 optimal solutions")
    assert scene(folded.view("reachable")).writing.details == shown.writing.details


def test_a_card_shows_what_is_remembered_and_a_one_way_crossing_has_an_arrow():
    space = ss.explore("bridge", times=[1, 2, 3], limit=6)
    graph, shown = space.view("reachable"), scene(space, view="reachable")
    assert edges(shown) == set(by_label(graph).edges)
    assert (shown.links.back < 0).all()
    for state, facts in graph.nodes(data=True):
        *memories, least = shown.writing.details[shown.writing.texts.index(facts["label"])]
        assert least == str(facts["distance"]), state
        assert all(least in memory for memory in memories) and memories


def test_a_language_reaches_spaces_and_their_graphs():
    for subject in (GOAT, GOAT.graph):
        shown = scene(subject, language="zh")
        assert [actor.label for actor in shown.cast.actors[:2]] == ["农夫", "狼"]
        assert (shown.words.code, "farmer" in "".join(shown.writing.texts)) == ("zh", False)


def test_a_timed_puzzle_is_layered_by_the_fewest_crossings():
    space = ss.explore(SAMPLES / "fastest-is-not-fewest.toml")
    graph, shown = by_label(space.view("reachable")), scene(space, view="reachable", paths=[])
    start = shown.writing.texts[shown.states.start]
    for text, rank in zip(shown.writing.texts, shown.states.ranks):
        assert rank == nx.shortest_path_length(graph, start, text)


def test_unreachable_neighbours_lie_in_different_layers():
    shown = scene(ss.load("missionaries", m=4, c=4), view="safe")
    apart = [(a, b) for a, b in shown.links.pairs() if shown.states.roles[a] == Role.UNREACHABLE]
    assert {abs(shown.states.ranks[a] - shown.states.ranks[b]) for a, b in apart} == {1}


def test_a_strangers_graph_is_read_by_its_attributes():
    graph = nx.DiGraph()
    graph.add_nodes_from([("s", {"start": True}), ("pit", {"safe": False, "reason": "deep"})])
    graph.add_nodes_from(["near", "far"], goal=True)
    graph.add_weighted_edges_from([("s", "near", 9), ("s", "a", 0.1), ("a", "far", 0.2)])
    graph.add_weighted_edges_from([("s", "pit", 0), ("pit", "near", 0), ("pit", "beyond", 0)])
    graph.add_edge("a", "s", weight=5)
    shown = scene(graph, thickness="weight")
    assert (trail(shown), shown.caption[-10:]) == (["s", "a", "far"], "costs 0.3.")
    roles = {
        text: role
        for text, role in zip(shown.writing.texts, shown.states.roles)
        if role != Role.SAFE
    }
    assert (roles, shown.dangers.rules) == (
        {"pit": Role.UNSAFE, "beyond": Role.UNREACHABLE},
        ("deep",),
    )
    widths = dict(zip(line_labels(shown), shown.emphasis.thickness.fractions * 9))
    assert (line_labels(shown)["a", "s"], widths["a", "s"]) == ("5", pytest.approx(5))


def test_with_two_boats_a_line_names_the_boat():
    labels = line_labels(scene("two-boats", depth=1, view="reachable")).values()
    assert {"skiff CC, canoe C", "skiff MC"} <= set(labels)
