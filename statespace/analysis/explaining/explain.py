"""FORWARD to statespace.analysis.explanations"""

# ruff: noqa
from statespace.analysis.explanations import explain as explain
from statespace.analysis.explanations import Explanation as Explanation
