"""FORWARD to statespace.puzzles.problem"""

# ruff: noqa
from statespace.puzzles.problem import MapProblem as MapProblem
from statespace.puzzles.problem import from_graph as from_graph
from statespace.puzzles.problem import _cost as _cost
