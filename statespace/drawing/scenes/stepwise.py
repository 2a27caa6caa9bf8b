"""FORWARD to statespace.drawing.scenes.results"""

# ruff: noqa
from statespace.drawing.scenes.results import Span as Span
from statespace.drawing.scenes.results import Timeline as Timeline
from statespace.drawing.scenes.results import ComparisonScene as ComparisonScene
from statespace.drawing.scenes.results import Frame as Frame
from statespace.drawing.scenes.results import StepsScene as StepsScene
from statespace.drawing.scenes.results import fields_of as fields_of
