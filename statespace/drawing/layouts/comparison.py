"""FORWARD to statespace.drawing.layouts.timelines"""

# ruff: noqa
from statespace.drawing.layouts.timelines import with_timelines as with_timelines
