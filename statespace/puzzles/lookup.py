"""FORWARD to statespace.puzzles.core"""

# ruff: noqa
from statespace.puzzles.core import Who as Who
from statespace.puzzles.core import find_state as find_state
