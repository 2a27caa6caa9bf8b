"""FORWARD to statespace.analysis.search_tree"""

# ruff: noqa
from statespace.analysis.search_tree import Frontiers as Frontiers
from statespace.analysis.search_tree import Step as Step
from statespace.analysis.search_tree import state_text as state_text
