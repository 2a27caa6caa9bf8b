"""Builders make scenes. They alone, of all that draws, know of puzzles, spaces and searches.

`dispatch` sends each kind of subject to its own, such as `from_space` or `from_sweep`. Those that
draw a graph begin with the plain scene of `assembly`, add what only they know, and then apply the
user's options. The other modules are steps that they share.
"""
