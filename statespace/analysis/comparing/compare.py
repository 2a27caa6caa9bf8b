"""FORWARD to statespace.analysis.compare"""

# ruff: noqa
from statespace.analysis.compare import compare as compare
from statespace.analysis.compare import _names as _names
from statespace.analysis.compare import _strategies as _strategies
from statespace.analysis.compare import _solution as _solution
