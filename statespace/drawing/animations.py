# FORWARD by hand: see the functions' bodies.
# ruff: noqa
# mypy: ignore-errors
from statespace.drawing.builders.dispatch import scene_of_steps, scenes_of_motion
from statespace.drawing.rendering import motion_frames, step_pages


def steps(search, options):
    return step_pages(scene_of_steps(search, options), options)


def frames(subject, options):
    return motion_frames(*scenes_of_motion(subject, options), options)
