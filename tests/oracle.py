"""A slow, obvious enumerator. It reads a file's plain data, and shares no code with the engine.

A state is (who, boats, memory): for each bank a tuple of head-counts, for each boat its bank's
name, and a pair of a name and a value for each thing that the rules on crossings remember.
"""

import re
from fractions import Fraction
from functools import cache
from itertools import product
from types import SimpleNamespace

import networkx as nx


@cache
def as_python(expression):
    """Python's own reading of an expression, but with fractions where it would use floats."""
    exact = re.sub(r"\b\d+\.\d+", r"Fraction('\g<0>')", expression).replace("/", "* Fraction(1) /")
    return compile(exact.strip(), "rule", "eval")


def evaluate(expression, names):
    return eval(as_python(expression), {"Fraction": Fraction}, names)


class Reading:
    """What a puzzle file says about single states and crossings."""

    def __init__(self, spec):
        self.spec = spec
        self.banks = spec.get("banks", ["left", "right"])
        self.actors = spec["actors"]
        boats = spec.get("boat", {})
        self.boats = boats if isinstance(boats, list) else [boats]
        self.counts = [self.value(actor.get("count", 1)) for actor in self.actors.values()]
        rules = spec.get("rules", [])
        self.trip_rules = [rule for rule in rules if rule.get("where") == "crossings"]
        text = " ".join(rule["unsafe"] for rule in self.trip_rules)
        self.remembered = sorted(
            {*re.findall(r"\b(?:turn|elapsed|(?:previous|trips)\.\w+)\b", text)}
        )
        self.start = (
            tuple(zip(*(self.split(name, "start", self.banks[0]) for name in self.actors))),
            tuple(boat.get("start", self.banks[0]) for boat in self.boats),
            tuple((name, 1 if name == "turn" else 0) for name in self.remembered),
        )

    def value(self, given):
        if isinstance(given, str):
            value = evaluate(given, dict(self.spec.get("parameters", {})))
            return int(value) if value == int(value) else value
        return given if isinstance(given, int) else Fraction(str(given))

    def split(self, name, key, default):
        where = self.actors[name].get(key, default)
        if isinstance(where, str):
            where = {where: self.actors[name].get("count", 1)}
        return tuple(self.value(where.get(bank, 0)) for bank in self.banks)

    def names(self, heads):
        names = {**self.spec.get("parameters", {}), "everyone": sum(heads)}
        for (name, actor), count in zip(self.actors.items(), heads):
            for alias in [name, *actor.get("tags", [])]:
                names[alias] = names.get(alias, 0) + count
        weights = (self.value(actor.get("weight", 0)) for actor in self.actors.values())
        return {"weight": sum(w * n for w, n in zip(weights, heads)), **names}

    def broken(self, rule, heads, places):
        return rule.get("where", "everywhere") in places and evaluate(
            rule["unsafe"], self.names(heads)
        )

    def reason(self, who):
        for rule in self.spec.get("rules", []):
            for bank, heads in zip(self.banks, who):
                if self.broken(rule, heads, ["everywhere", "banks", bank]):
                    return rule.get("reason", rule["unsafe"])
        return None

    def rowers(self, boat, heads):
        allowed = set(boat.get("rowers", self.actors))
        cast = zip(self.actors.items(), heads)
        return sum(n for (name, actor), n in cast if allowed & {name, *actor.get("tags", [])})

    def states(self):
        sole = len(self.boats) == 1 and self.rowers(self.boats[0], self.counts) == 1
        splits = [
            [split for split in product(range(n + 1), repeat=len(self.banks)) if sum(split) == n]
            for n in self.counts
        ]
        for placing in product(*splits):
            who = tuple(zip(*placing))
            for boats in product(self.banks, repeat=len(self.boats)):
                if not sole or self.rowers(self.boats[0], who[self.banks.index(boats[0])]):
                    yield who, boats, ()

    def legal(self, boat, load):
        weight = self.names(load)["weight"]
        rules = self.spec.get("rules", [])
        return (
            self.value(boat.get("min_load", 1)) <= sum(load) <= self.value(boat.get("capacity", 99))
            and weight <= self.value(boat.get("max_weight", 10**9))
            and self.rowers(boat, load)
            and not any(self.broken(rule, load, ["everywhere", "boats"]) for rule in rules)
        )

    def trips(self, boat, here, who):
        yield None
        routes = self.spec.get("routes")
        for load in product(*(range(n + 1) for n in who[self.banks.index(here)])):
            if self.legal(boat, load):
                for there in self.banks:
                    if there != here and (routes is None or {here, there} in map(set, routes)):
                        yield here, there, load

    def crossings(self, state):
        """For each legal one: a trip or None for each boat, the next state, and the cost."""
        who, boats, memory = state
        times = [self.value(actor.get("time", 1)) for actor in self.actors.values()]
        for trips in product(*(self.trips(b, at, who) for b, at in zip(self.boats, boats))):
            moving = [trip for trip in trips if trip]
            if not moving or (len(moving) > 1 and not self.spec.get("simultaneous")):
                continue
            heads = dict(zip(self.banks, who))
            for here, _, load in moving:
                heads[here] = tuple(a - b for a, b in zip(heads[here], load))
            if min(map(min, heads.values())) < 0:
                continue
            if len(moving) > 1 and self.reason(heads.values()) is not None:
                continue
            cost = max(time for *_, load in moving for time, n in zip(times, load) if n)
            during, after = self.remember(dict(memory), moving, cost)
            if any(self.barred(n, trip, heads, during) for n, trip in enumerate(trips) if trip):
                continue
            for _, there, load in moving:
                heads[there] = tuple(a + b for a, b in zip(heads[there], load))
            landed = tuple(trip[1] if trip else at for trip, at in zip(trips, boats))
            yield trips, (tuple(heads.values()), landed, tuple(after.items())), cost

    def remember(self, memory, moving, cost):
        """What the rules see during a crossing, and what they keep of it."""
        if "elapsed" in memory:
            memory["elapsed"] += cost
        afloat = self.names([sum(heads) for heads in zip(*(load for *_, load in moving))])
        for name in memory:
            if name.startswith("trips.") and afloat[name.removeprefix("trips.")]:
                memory[name] += 1  # for ever, where the engine stops once no rule can tell
        after = dict(memory)
        for name in memory:
            if name == "turn":
                after[name] = memory[name] % self.spec["period"] + 1
            elif name.startswith("previous."):
                after[name] = afloat[name.removeprefix("previous.")]
        return memory, after

    def barred(self, boat, trip, ashore, memory):
        here, there, load = trip
        places = {bank: SimpleNamespace(**self.names(heads)) for bank, heads in ashore.items()}
        names = {**self.names(load), **places, **memory}
        for kind in "previous", "trips":
            kept = {name.removeprefix(f"{kind}."): value for name, value in memory.items()}
            names[kind] = SimpleNamespace(**kept)
        names |= {"origin": places[here], "destination": places[there]}
        course = {"boat": self.boats[boat].get("name"), "from": here, "to": there}
        return any(
            all(name in listed(rule.get(key, name)) for key, name in course.items())
            and evaluate(rule["unsafe"], names)
            for rule in self.trip_rules
        )

    def is_goal(self, state):
        who, boats, _ = state
        return (
            all(
                actor.get("goal") == "any" or heads == self.split(name, "goal", self.banks[-1])
                for (name, actor), heads in zip(self.actors.items(), zip(*who))
            )
            and all(boat.get("goal", "any") in ("any", at) for boat, at in zip(self.boats, boats))
            and (state[:2] == self.start[:2] or any(any(who[self.banks.index(b)]) for b in boats))
        )


def listed(names):
    return names if isinstance(names, list) else [names]


class Oracle(Reading):
    """The whole graph or, where rules remember, what can be met from the start.

    `complete` says whether that ended within `most_states`.
    """

    def __init__(self, spec, most_states=10_000):
        super().__init__(spec)
        self.graph = nx.DiGraph()
        states = [self.start] if self.remembered else list(self.states())
        self.graph.add_nodes_from(states)
        for state in states:
            self.graph.nodes[state]["reason"] = reason = self.reason(state[0])
            if reason is not None or len(states) > most_states:
                continue
            for _, target, cost in self.crossings(state):
                if target not in self.graph:
                    states.append(target)
                if cost < self.graph.get_edge_data(state, target, {"weight": cost + 1})["weight"]:
                    self.graph.add_edge(state, target, weight=cost)
        self.complete = len(states) <= most_states
        self.safe = self.graph.subgraph(s for s, r in self.graph.nodes(data="reason") if r is None)
        self.goals = [state for state in self.safe if self.is_goal(state)]
        self.distance = {}
        if self.start in self.safe:
            self.distance = nx.single_source_dijkstra_path_length(self.safe, self.start)
        self.optimum = min(
            (self.distance[g] for g in self.goals if g in self.distance), default=None
        )

    def solving_graph(self):
        graph = self.safe.copy()
        graph.remove_edges_from(list(graph.out_edges(self.goals)))
        return graph

    def optimal_count(self):
        ways = dict.fromkeys(self.distance, 0)
        for state in sorted(self.distance, key=self.distance.get):
            ways[state] += state == self.start
            for target, edge in self.safe[state].items():
                if self.distance[state] + edge["weight"] == self.distance[target]:
                    ways[target] += ways[state]
        return sum(ways[goal] for goal in self.goals if self.distance.get(goal, -1) == self.optimum)


def plain(node):
    """One of the engine's nodes as one of the oracle's states."""
    names = [actor.name for actor in node._core.actors]
    who = tuple(tuple(there.get(name, 0) for name in names) for there in node.banks.values())
    kinds = zip(node._core.memories, node._memory)
    memory = sorted((kind.name, Fraction(value, kind.scale)) for kind, value in kinds)
    return who, tuple(node.boats.values()), tuple(memory)


def assert_same_graph(space, oracle):
    graph = space.graph
    reasons = {plain(node): reason for node, reason in graph.nodes(data="reason")}
    assert reasons == dict(oracle.graph.nodes(data="reason"))
    weights = {(plain(a), plain(b)): weight for a, b, weight in graph.edges(data="weight")}
    assert weights == {(a, b): float(weight) for a, b, weight in oracle.graph.edges(data="weight")}
    assert plain(space.start) == oracle.start
    assert sorted(map(plain, space.goals)) == sorted(oracle.goals)
    assert space.summary() == {
        "states": len(oracle.graph),
        "safe": len(oracle.safe),
        "unsafe": len(oracle.graph) - len(oracle.safe),
        "reachable": len(oracle.distance),
        "edges": oracle.graph.size(),
        "safe_edges": oracle.safe.size(),
        "solvable": oracle.optimum is not None,
        "optimum": None if oracle.optimum is None else float(oracle.optimum),
        "optimal_solutions": oracle.optimal_count(),
    }
