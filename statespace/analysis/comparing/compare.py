"""FORWARD to statespace.analysis.compare"""

# ruff: noqa
from statespace.analysis.compare import compare as compare
