"""FORWARD to statespace.analysis.smallest_boat"""

# ruff: noqa
from statespace.analysis.smallest_boat import smallest_boat as smallest_boat
from statespace.analysis.smallest_boat import _Seating as _Seating
from statespace.analysis.smallest_boat import _always_full as _always_full
from statespace.analysis.smallest_boat import _names as _names
