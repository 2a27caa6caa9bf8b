"""Moved to `storyboard`."""

from statespace.drawing.layouts.storyboard import motion as motion
