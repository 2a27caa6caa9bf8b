"""A slow, obvious enumerator. It reads a file's plain data, and shares no code with the engine.

A state is (who, boats): for each bank a tuple of head-counts, and for each boat its bank's name.
"""

from fractions import Fraction
from itertools import product

import networkx as nx


class Reading:
    """What a puzzle file says about single states and crossings."""

    def __init__(self, spec):
        self.spec = spec
        self.banks = spec.get("banks", ["left", "right"])
        self.actors = spec["actors"]
        boats = spec.get("boat", {})
        self.boats = boats if isinstance(boats, list) else [boats]
        self.counts = [self.value(actor.get("count", 1)) for actor in self.actors.values()]
        self.start = (
            tuple(zip(*(self.split(name, "start", self.banks[0]) for name in self.actors))),
            tuple(boat.get("start", self.banks[0]) for boat in self.boats),
        )

    def value(self, given):
        if isinstance(given, str):
            return eval(given, {}, dict(self.spec.get("parameters", {})))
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
        return names

    def broken(self, rule, heads, places):
        return rule.get("where", "everywhere") in places and eval(
            rule["unsafe"], {}, self.names(heads)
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
                    yield who, boats

    def legal(self, boat, load):
        weights = (self.value(actor.get("weight", 0)) for actor in self.actors.values())
        weight = sum(w * n for w, n in zip(weights, load))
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
        who, boats = state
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
            for _, there, load in moving:
                heads[there] = tuple(a + b for a, b in zip(heads[there], load))
            landed = tuple(trip[1] if trip else at for trip, at in zip(trips, boats))
            cost = max(time for *_, load in moving for time, n in zip(times, load) if n)
            yield (tuple(heads.values()), landed), cost

    def is_goal(self, state):
        who, boats = state
        return (
            all(
                actor.get("goal") == "any" or heads == self.split(name, "goal", self.banks[-1])
                for (name, actor), heads in zip(self.actors.items(), zip(*who))
            )
            and all(boat.get("goal", "any") in ("any", at) for boat, at in zip(self.boats, boats))
            and (state == self.start or any(any(who[self.banks.index(at)]) for at in boats))
        )


class Oracle(Reading):
    """The whole graph."""

    def __init__(self, spec):
        super().__init__(spec)
        self.graph = nx.DiGraph()
        for state in self.states():
            self.graph.add_node(state, reason=self.reason(state[0]))
        for state in [s for s, reason in self.graph.nodes(data="reason") if reason is None]:
            for target, cost in self.crossings(state):
                if cost < self.graph.get_edge_data(state, target, {"weight": cost + 1})["weight"]:
                    self.graph.add_edge(state, target, weight=cost)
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
    names = [actor.name for actor in node.puzzle.actors]
    who = tuple(tuple(there.get(name, 0) for name in names) for there in node.banks.values())
    return who, tuple(node.boats.values())
