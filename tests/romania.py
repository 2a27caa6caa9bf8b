"""The road map in Russell and Norvig's Artificial Intelligence: A Modern Approach, chapter 3."""

import networkx as nx

import statespace as ss

ROADS = """Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Zerind Oradea 71, Oradea Sibiu 151,
    Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120,
    Craiova Rimnicu 146, Craiova Pitesti 138, Sibiu Fagaras 99, Sibiu Rimnicu 80,
    Rimnicu Pitesti 97, Fagaras Bucharest 211, Pitesti Bucharest 101, Bucharest Giurgiu 90,
    Bucharest Urziceni 85, Urziceni Hirsova 98, Hirsova Eforie 86, Urziceni Vaslui 142,
    Vaslui Iasi 92, Iasi Neamt 87"""
# Each with its x and y, and its distance from Bucharest in a straight line.
TOWNS = """Arad 91 492 366, Bucharest 400 327 0, Craiova 253 288 160, Drobeta 165 299 242,
    Eforie 562 293 161, Fagaras 305 449 176, Giurgiu 375 270 77, Hirsova 534 350 151,
    Iasi 473 506 226, Lugoj 165 379 244, Mehadia 168 339 241, Neamt 406 537 234,
    Oradea 131 571 380, Pitesti 320 368 100, Rimnicu 233 410 193, Sibiu 207 457 253,
    Timisoara 94 410 329, Urziceni 456 350 80, Vaslui 509 444 199, Zerind 108 531 374"""


def romania():
    graph = nx.parse_edgelist(map(str.strip, ROADS.split(",")), data=[("weight", int)])
    for town, x, y, h in map(str.split, TOWNS.split(",")):
        graph.add_node(town, pos=(int(x), int(y)), h=int(h))
    return graph


def to_bucharest(strategy="astar"):
    graph = romania()
    problem = ss.from_graph(graph, "Arad", "Bucharest")
    return ss.search(problem, strategy, heuristic=dict(graph.nodes(data="h")))
