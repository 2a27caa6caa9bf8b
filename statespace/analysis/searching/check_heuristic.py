"""FORWARD to statespace.analysis.heuristics"""

# ruff: noqa
from statespace.analysis.heuristics import ROUNDING as ROUNDING
from statespace.analysis.heuristics import Counterexample as Counterexample
from statespace.analysis.heuristics import check_heuristic as check_heuristic
from statespace.analysis.heuristics import HeuristicCheck as HeuristicCheck
