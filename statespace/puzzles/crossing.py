"""FORWARD to statespace.puzzles.game"""

# ruff: noqa
from statespace.puzzles.game import Load as Load
from statespace.puzzles.game import Trip as Trip
from statespace.puzzles.game import Crossing as Crossing
from statespace.puzzles.game import make_trip as make_trip
from statespace.puzzles.game import make_crossing as make_crossing
