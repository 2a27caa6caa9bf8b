"""FORWARD to statespace.analysis.searches"""

# ruff: noqa
from statespace.analysis.search_loop import Node as Node
from statespace.analysis.searches import Step as Step
