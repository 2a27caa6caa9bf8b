"""FORWARD to statespace.drawing.options"""

# ruff: noqa
from statespace.drawing.options import read_options as checked  # FORWARD
