"""FORWARD to statespace.drawing.scenes.scene"""

# ruff: noqa
from statespace.drawing.scenes.scene import Cells as Cells
