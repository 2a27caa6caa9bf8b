"""FORWARD to statespace.drawing.builders.subjects"""

# ruff: noqa
from statespace.drawing.builders.subjects import as_subject as prepared  # FORWARD
