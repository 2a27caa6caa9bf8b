"""FORWARD to statespace.drawing.builders.from_space"""

# ruff: noqa
from statespace.drawing.builders.from_space import FEW_UNSAFE as FEW_UNSAFE
from statespace.drawing.builders.from_space import FEW_STATES as FEW_STATES
from statespace.drawing.builders.from_space import OF_A_PROBLEM as OF_A_PROBLEM
from statespace.drawing.builders.from_space import Marked as Marked
from statespace.drawing.builders.from_space import space_scene as space_scene
from statespace.drawing.builders.from_space import view_scene as view_scene
from statespace.drawing.builders.from_space import with_puzzle_defaults as with_puzzle_defaults
from statespace.drawing.builders.from_space import default_view as default_view
from statespace.drawing.builders.from_space import chosen as chosen
from statespace.drawing.builders.from_space import holding as holding
from statespace.drawing.builders.from_space import marked_solutions as marked_solutions
from statespace.drawing.builders.from_space import _steps as _steps
from statespace.drawing.builders.from_space import _moves as _moves
from statespace.drawing.builders.from_space import _codes as _codes
from statespace.drawing.builders.from_space import _node as _node
from statespace.drawing.builders.from_space import _with_attributes as _with_attributes
