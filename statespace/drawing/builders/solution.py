"""FORWARD to statespace.drawing.builders.from_solution"""

# ruff: noqa
from statespace.drawing.builders.from_solution import MOST_STEPS as MOST_STEPS
from statespace.drawing.builders.from_solution import storyboard_scene as storyboard_scene
from statespace.drawing.builders.from_solution import _headings as _headings
from statespace.drawing.builders.from_solution import _in_symbols as _in_symbols
