"""Layers and trees: stations for cards and lines, their order, their places, and the lines between.

Layers of cards alternate with layers of labels, and a link has a station in each layer that it
passes. So a line never has to cross a card or a label. *Along* is the way that the layers follow
one another, down or right, and *across* is the other way.
"""
