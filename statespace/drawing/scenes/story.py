"""FORWARD to statespace.drawing.scenes.results"""

# ruff: noqa
from statespace.drawing.scenes.results import Panel as Panel
from statespace.drawing.scenes.results import Storyboard as Storyboard
