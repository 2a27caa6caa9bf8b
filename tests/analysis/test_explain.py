"""Explaining a puzzle and a state."""

import networkx as nx

import statespace as ss


def test_why_four_pairs_cannot_cross():
    impasse = ss.explain(space := ss.explore("missionaries", m=4, c=4)).impasse
    frontier = space.view("frontier")
    fatal = sum(not frontier.nodes[target]["safe"] for _, target in frontier.edges)
    assert (impasse.reachable, impasse.blocked) == (11, {"the missionaries are outnumbered": fatal})
    assert sum(impasse.furthest.banks["right"].values()) == 4
    assert "4 of 8" in impasse.message


def test_other_reasons_for_no_solution():
    def why(*arguments):
        return ss.explain(ss.Puzzle(*arguments)).impasse.message

    assert "goal itself is unsafe: crowd at right" in why(
        ["a", "b"], ss.Boat(), [ss.Rule("everyone > 1", "crowd", "right")]
    )
    assert "No load may go where seasick" in why(
        ["a"], ss.Boat(), [ss.Rule("a", "seasick", "boats")]
    )


def test_states_that_stand_out():
    space = ss.explore("missionaries")
    explanation = ss.explain(space)
    assert set(explanation.unreachable) == set(space.view("safe")) - set(space.view("reachable"))
    assert set(explanation.dead_ends) == {
        space.state(right="cannibals", boat="right"),
        space.state(left="cannibals", boat="left"),
    }
    assert len(explanation.bottlenecks) == 8


def test_why_a_state_is_unsafe():
    space = ss.explore("missionaries")
    [breach] = ss.explain_state(space, "right: 2 missionaries [boat]").breaches
    assert (breach.bank, breach.who) == ("left", {"missionaries": 1, "cannibals": 3})
    for node, safe in space.graph.nodes(data="safe"):
        assert ss.explain_state(space, str(node)) == ss.explain_state(space, node)
        assert ss.explain_state(space, node).safe == safe


def test_a_state_is_placed_between_the_start_and_the_goal():
    for space in (ss.explore("missionaries"), ss.explore("bridge"), ss.explore("jugs")):
        graph = space.view("reachable")
        behind = nx.shortest_path_length(graph, space.start, weight="weight")
        goals = [goal for goal in space.goals if goal in graph]
        ahead = nx.multi_source_dijkstra_path_length(graph.reverse(), goals)
        for node in graph:
            wanted = f"at distance {behind[node]} from the start; {ahead[node]} from the goal."
            assert ss.explain_state(space, node).message.endswith(wanted)


def test_a_state_that_is_unreachable_or_lost():
    lonely = ss.explain_state("missionaries", "left: [boat]")
    assert (lonely.safe, lonely.reachable) == (True, False)
    assert (
        "no way on"
        in ss.explain_state("missionaries", "right: 1 cannibal [boat]", m=4, c=4).message
    )
    assert ss.explain_state("jugs", "(4,0)") == ss.explain_state("jugs", (4, 0))


def test_a_state_of_a_hundred_couples_is_explained_by_its_own_names():
    space = ss.explore("couples", n=100, seats=4)
    assert "wife 77 is" in ss.explain_state(space, space.state(right="h77", boat="right")).message
    over = space.state(right="w5 w50 w60 w99", boat="right")
    assert "1 from the start; 196 from the goal" in ss.explain_state(space, over).message


def test_a_boat_that_cannot_be_brought_back():
    for actors in (["a"], ["a", "b"], ["a", ss.Actor("b", goal="right")]):
        message = ss.explain(ss.Puzzle(actors, ss.Boat(goal="left"))).impasse.message
        assert "The goal cannot be reached" in message
        assert "No safe state" not in message
    shy = ss.Puzzle(["a", ss.Actor("b", goal="any")], rules=[ss.Rule("a", where="right")])
    assert "No safe state has every actor at its goal" in ss.explain(shy).impasse.message


def test_the_torch_is_why():
    told = str(ss.explain("bridge", times=[1, 3, 5, 10], limit=17))
    assert "where the torch burns out. That rule is why" in told
    assert "5 crossings, time 20" in told
    assert "is why" not in str(ss.explain("bridge", limit=17, seats=1))


def test_rules_of_one_kind_are_one_reason_in_a_large_puzzle():
    space = ss.explore("couples", n=8, seats=3)
    frontier = space.view("frontier")
    fatal = sum(not frontier.nodes[target]["safe"] for _, target in frontier.edges)
    reason = "wife 1 is with another man without her husband, or the like"
    assert space.impasse.blocked == {reason: fatal}
