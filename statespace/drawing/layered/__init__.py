"""Layers and trees: stations for cards and lines, their order, their places, and the lines between.

A link has a station in each layer that it passes, and changes course only in the gaps between
layers. So a line never has to cross a card. *Along* is the way that the layers follow one another,
down or right, and *across* is the other way.

    stations → ordering → grid and lanes, across → straight_lines or elbows → grid, along

The lines come before the gaps, since a gap must suit how far its lines go across. `settings.py`
lists the ways to set a scene, and `layers.py` plans them and draws the handsomest.
"""
