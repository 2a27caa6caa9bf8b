# FORWARD by hand: see the function's body.
# ruff: noqa
# mypy: ignore-errors
from statespace.drawing import rendering
from statespace.drawing.builders.dispatch import scene_of


def sheet_of(subject, options, size):
    return rendering.sheet_of(scene_of(subject, options), options, size)
