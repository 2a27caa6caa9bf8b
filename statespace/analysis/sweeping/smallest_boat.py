"""FORWARD to statespace.analysis.smallest_boat"""

# ruff: noqa
from statespace.analysis.smallest_boat import smallest_boat as smallest_boat
