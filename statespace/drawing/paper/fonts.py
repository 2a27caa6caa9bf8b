"""Forwards to `typeface`."""

from statespace.drawing.paper.typeface import quiet_fonts as quiet_fonts
