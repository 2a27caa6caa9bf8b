"""FORWARD to statespace.analysis.heuristics"""

# ruff: noqa
from statespace.analysis.heuristics import ROUNDING as ROUNDING
from statespace.analysis.heuristics import Counterexample as Counterexample
from statespace.analysis.heuristics import check_heuristic as check_heuristic
from statespace.analysis.heuristics import _distances as _distances
from statespace.analysis.heuristics import _inconsistency as _inconsistency
from statespace.analysis.heuristics import _too_high as _too_high
from statespace.analysis.heuristics import _rounded as _rounded
from statespace.analysis.heuristics import HeuristicCheck as HeuristicCheck
