"""FORWARD to statespace.drawing.scenes.results"""

# ruff: noqa
from statespace.drawing.scenes.results import Axis as Axis
from statespace.drawing.scenes.results import HeatMap as HeatMap
