"""Builders make scenes. They alone, of all that draws, know of puzzles, spaces and searches.

`dispatch` sends each kind of subject to its own, such as `from_space` or `from_sweep`. Those that
draw a graph write a `Draft`, which `assembly` finishes. The rest are steps that they share.
"""
