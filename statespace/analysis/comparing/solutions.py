"""FORWARD to statespace.analysis.comparisons"""

# ruff: noqa
from statespace.analysis.comparisons import MOST_COLUMNS as MOST_COLUMNS
from statespace.analysis.comparisons import Comparison as Comparison
