"""FORWARD to statespace.analysis.comparisons"""

# ruff: noqa
from statespace.analysis.comparisons import Fork as Fork
