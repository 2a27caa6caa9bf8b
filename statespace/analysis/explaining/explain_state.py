"""FORWARD to statespace.analysis.explanations"""

# ruff: noqa
from statespace.analysis.explanations import StateExplanation as StateExplanation
from statespace.analysis.explanations import explain_state as explain_state
