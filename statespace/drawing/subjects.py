"""FORWARD to statespace.drawing.builders.dispatch"""

# ruff: noqa
from statespace.drawing.builders.dispatch import scene_of as scene_of
