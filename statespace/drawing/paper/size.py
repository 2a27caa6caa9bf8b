"""FORWARD to statespace.drawing.paper.sheet"""

# ruff: noqa
from statespace.drawing.paper.sheet import PAGE as PAGE
from statespace.drawing.paper.sheet import POINTS as POINTS
from statespace.drawing.paper.sheet import Size as Size
from statespace.drawing.paper.sheet import UNLIMITED as UNLIMITED
