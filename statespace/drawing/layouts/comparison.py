"""FORWARD to statespace.drawing.layouts.timelines"""

# ruff: noqa
from statespace.drawing.layouts.timelines import with_timelines as with_timelines
from statespace.drawing.layouts.timelines import _remarked as _remarked
from statespace.drawing.layouts.timelines import _move_graph as _move_graph
from statespace.drawing.layouts.timelines import _fitted as _fitted
