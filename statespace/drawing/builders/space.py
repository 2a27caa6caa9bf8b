"""FORWARD to statespace.drawing.builders.from_space"""

# ruff: noqa
from statespace.drawing.builders.from_space import FEW_UNSAFE as FEW_UNSAFE
from statespace.drawing.builders.from_space import FEW_STATES as FEW_STATES
from statespace.drawing.builders.from_space import OF_A_PROBLEM as OF_A_PROBLEM
from statespace.drawing.builders.from_space import Marked as Marked
from statespace.drawing.builders.from_space import space_scene as space_scene
from statespace.drawing.builders.from_space import view_scene as view_scene
from statespace.drawing.builders.from_space import with_puzzle_defaults as with_puzzle_defaults
from statespace.drawing.builders.from_space import marked_solutions as marked_solutions
