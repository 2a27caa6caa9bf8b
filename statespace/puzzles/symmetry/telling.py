"""FORWARD to statespace.puzzles.symmetry.families"""

# ruff: noqa
from statespace.puzzles.symmetry.families import MOST_LISTED as MOST_LISTED
from statespace.puzzles.symmetry.families import interchangeable as interchangeable
